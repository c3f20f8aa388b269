//! The game of Haas, Halupczok and Schlage-Puchta (*Lower bounds for q-ary codes with large covering
//! radius*, 2009), for any number `k` of matching rings.
//!
//! Build a secret ring by ring, so that no try ever matches it `k` times. Start with the symbol, on
//! any ring, that is in the fewest tries. After that, all that is kept of the past is that number,
//! and the *position*: how many tries have matched at least once, at least twice, and so on. A
//! position is *safe* if the secret can be finished however the other rings deal the tries to their
//! symbols. So is any smaller one, since a try can be treated as if it had matched.
//!
//! The check works back from the last ring, and keeps a list of positions such that each unsafe one
//! is at or above one in the list. To show a position safe it prices the tries, by how often they
//! have matched, so that every unsafe symbol costs more than its share of them all. The prices come
//! from a linear program in floating point, and are then checked in integers.

use std::collections::HashMap;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::prices::{Goods, MOST_MATCHES, prices};
use super::{Rule, Work, equal_rings};
use crate::{Flaw, Lock};

const MOST_TRIES: u32 = 1 << 14;

/// How often prices are tried for one position, and how many symbols go into setting them.
const MOST_ROUNDS: usize = 40;
const MOST_RECENT: usize = 16;

/// Entry `i` of a position counts the tries that have matched more than `i` times. Entry `i` of a
/// symbol's *hand* counts its tries that have matched just `i` times. Choosing it adds the two.
type Counts = [i32; MOST_MATCHES];

/// A secret built so that no try matches it often enough. For equal rings and 2 to 6 matching.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// The bound.
    pub lower: u32,
}

impl Rule for Game {
    /// Shows that `lower - 1` tries leave a secret shut. Fewer do too, since tries may be repeated.
    fn bound(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
        let small = lock.rings()[0] <= MOST_TRIES && self.lower <= MOST_TRIES;
        let applies = small && (2..=MOST_MATCHES).contains(&lock.matching());
        let symbols = equal_rings(
            lock,
            applies,
            "2 to 6 matching, with at most 16,384 symbols and tries",
        )? as i32;
        let (tries, mut rarest) = (self.lower.saturating_sub(1) as i32, 0);
        // A start that is safe when every symbol is in `rarest` tries is safe when they are in more.
        while rarest <= tries / symbols {
            let mut lost = [0; MOST_MATCHES];
            lost[lock.matching() - 1] = 1;
            let mut unsafe_from = vec![lost];
            for played in (1..lock.rings().len()).rev() {
                let mut ring = Ring {
                    symbols,
                    tries,
                    rarest,
                    played,
                    matching: lock.matching(),
                    before: vec![lost],
                    known: HashMap::new(),
                    recent: Vec::new(),
                };
                ring.list_unsafe(lock.matching() - 2, [0; MOST_MATCHES], &unsafe_from, work)?;
                unsafe_from = ring.before;
            }
            let starts = unsafe_from
                .iter()
                .filter(|position| position[1..].iter().all(|&count| count == 0));
            let first_unsafe = starts
                .map(|position| position[0])
                .min()
                .unwrap_or(tries + 1);
            Flaw::unless(
                first_unsafe > rarest,
                format_args!("{tries} tries may win if the rarest symbol is in {rarest} of them"),
            )?;
            rarest = first_unsafe;
        }
        Ok(self.lower.into())
    }

    fn describe(&self, _: &Lock) -> String {
        "building a secret ring by ring (the game of Haas, Halupczok and Schlage-Puchta)".into()
    }
}

/// One move of the game.
struct Ring {
    symbols: i32,
    tries: i32,
    /// Every symbol of every ring is in at least this many tries.
    rarest: i32,
    /// The rings before this one.
    played: usize,
    matching: usize,
    /// Each unsafe position before this ring is at or above one of these, once the list is made.
    before: Vec<Counts>,
    /// For a position with its first entry left 0, the least first entry that is not known safe.
    known: HashMap<Counts, i32>,
    /// The unsafe positions after this ring that set the latest prices.
    recent: Vec<Counts>,
}

impl Ring {
    /// Lists the unsafe positions that agree with `position` past `entry`. Says whether even the
    /// least of them is unsafe. Each unsafe position that they can lead to is at or above one `after`.
    fn list_unsafe(
        &mut self,
        entry: usize,
        mut position: Counts,
        after: &[Counts],
        work: &mut Work,
    ) -> Result<bool, Flaw> {
        let least = position[entry + 1];
        if entry == 0 {
            return Ok(self.first_unsafe(position, after, work)? <= least);
        }
        let most = if entry < self.played { self.tries } else { 0 };
        let mut after = after.to_vec();
        for count in least..=most {
            position[entry] = count;
            // No entry ever falls. Of positions that then differ in the first alone, the least will do.
            work.spend(after.len() * entry * entry)?;
            after
                .iter_mut()
                .for_each(|target| target[entry] = target[entry].max(count));
            if entry > 1 {
                after.sort_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
            }
            after.dedup_by(|next, kept| {
                let same = next[1..] == kept[1..];
                kept[0] = if same { kept[0].min(next[0]) } else { kept[0] };
                same
            });
            if self.list_unsafe(entry - 1, position, &after, work)? {
                // All that follow are above the position just listed.
                return Ok(count == least);
            }
        }
        Ok(false)
    }

    /// The least first entry that is not shown safe. The position is listed with it, unless it is
    /// above one that is listed.
    fn first_unsafe(
        &mut self,
        position: Counts,
        after: &[Counts],
        work: &mut Work,
    ) -> Result<i32, Flaw> {
        work.afford(100 * self.known.len() as u128)?;
        let below = |entry: usize, by: i32| {
            let mut smaller = position;
            smaller[entry] -= by;
            self.known.get(&smaller).copied()
        };
        let listed = (1..self.matching)
            .filter_map(|entry| below(entry, 1))
            .fold(self.tries + 1, i32::min);
        let with_first = |first| std::array::from_fn(|i| if i == 0 { first } else { position[i] });
        // Neighbours suggest where to look first.
        let slope = below(1, 2)
            .zip(below(1, 1))
            .map_or(0, |(far, near)| far - near);
        let (mut safe, mut unknown) = (position[1] - 1, listed);
        let (mut probe, mut stride) = (below(1, 1).unwrap_or(listed) - slope - 1, 1);
        while safe + 1 < unknown {
            if stride > 8 {
                probe = safe.midpoint(unknown);
            }
            probe = probe.clamp(safe + 1, unknown - 1);
            match self.is_safe(with_first(probe), after, work)? {
                true => (safe, probe) = (probe, probe + stride),
                false => (unknown, probe) = (probe, probe - stride),
            }
            stride = 2 * stride.min(8);
        }
        self.known.insert(position, unknown);
        if unknown < listed {
            self.before.push(with_first(unknown));
        }
        Ok(unknown)
    }

    /// Whether the ring must have a safe symbol.
    fn is_safe(
        &mut self,
        position: Counts,
        after: &[Counts],
        work: &mut Work,
    ) -> Result<bool, Flaw> {
        // The goods are the tries that have matched never, once, and so on; and all tries together.
        let stock: Goods = std::array::from_fn(|i| match i {
            0 => self.tries - position[0],
            MOST_MATCHES => self.tries,
            _ => position[i - 1] - position[i],
        });
        // The least that a symbol needs to lead to `target`, if there is so much.
        let rarest = self.rarest;
        let hand = |target: &Counts| {
            let counts: Counts = std::array::from_fn(|i| (target[i] - position[i]).max(0));
            let all = rarest.max(counts.iter().sum());
            let possible = counts
                .iter()
                .zip(&stock)
                .fold(true, |so_far, (count, most)| so_far & (count <= most));
            possible.then(|| std::array::from_fn(|i| counts.get(i).copied().unwrap_or(all)))
        };
        for _ in 0..MOST_ROUNDS {
            work.spend(400 + 2 * after.len())?;
            let Some(prices) = prices(
                &stock,
                &Vec::from_iter(self.recent.iter().filter_map(hand)),
                self.symbols,
            ) else {
                break;
            };
            let cost = |goods: &Goods| {
                goods
                    .iter()
                    .zip(prices)
                    .map(|(&count, price)| count as u64 * u64::from(price))
                    .sum::<u64>()
            };
            let cheapest = after
                .iter()
                .filter_map(|target| Some((cost(&hand(target)?), target)))
                .min_by_key(|found| found.0);
            match cheapest {
                Some((least, target)) if least * self.symbols as u64 <= cost(&stock) => {
                    if self.recent.contains(target) {
                        break;
                    }
                    self.recent.insert(0, *target);
                    self.recent.truncate(MOST_RECENT);
                }
                _ => return Ok(true),
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bound::Proof;
    use crate::bound::plain_game::PlainGame;

    #[test]
    fn proves_only_games_that_are_won_and_most_of_those() {
        let (mut won, mut proved) = (0, 0);
        for (symbols, rings, matching) in [
            (2, 5, 4),
            (2, 7, 5),
            (2, 7, 6),
            (3, 5, 3),
            (3, 6, 4),
            (4, 4, 2),
        ] {
            let lock = Lock::new(vec![symbols; rings], rings - matching).unwrap();
            for tries in 1..=7 {
                let wins = PlainGame::leaves_a_secret(&lock, tries);
                let proves = Proof::from(Game { lower: tries + 1 })
                    .check(&lock, &nimlock_limits::Limits::NONE)
                    .is_ok();
                assert!(wins || !proves, "{tries} tries on {lock:?}");
                (won, proved) = (won + u32::from(wins), proved + u32::from(proves));
            }
        }
        assert!(proved * 10 >= won * 9, "{proved} of {won}");
    }
}
