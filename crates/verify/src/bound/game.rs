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
//! is at or above one in the list. A position is shown safe by prices for the tries, by how often they
//! have matched, at which every unsafe symbol costs more than its share of them all. The guide offers
//! the prices, and they are checked here in integers.

use std::collections::HashMap;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Rule, Work, equal_rings};
use crate::{Flaw, Lock};

const MOST_TRIES: u32 = 1 << 22;

const MOST_MATCHES: usize = 6;

/// The kinds of goods: the tries that have matched never, once, and so on; and all tries together.
pub const GOODS: usize = MOST_MATCHES + 1;

/// A number of each kind of goods.
pub type Goods = [i32; GOODS];

/// Entry `i` of a position counts the tries that have matched more than `i` times. Entry `i` of a
/// symbol's *hand* counts its tries that have matched just `i` times. Choosing it adds the two.
pub type Counts = [i32; MOST_MATCHES];

/// Shows safe as much as it can of each line of one ring.
pub type Pricer = Box<dyn FnMut(&mut Line, &mut Work) -> Result<(), Flaw>>;

/// A secret built so that no try matches it often enough. For equal rings and 2 to 6 matching.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// The bound.
    pub lower: u32,
    /// For the second entry of a position, the third and so on: how many of its values are judged
    /// as one, by the largest. That is quicker, and proves a little less. Where none is given it is 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub strides: Vec<u16>,
}

impl Rule for Game {
    fn inner_version(&self) -> u64 {
        if self.strides.is_empty() && self.lower <= 1 << 14 {
            2
        } else {
            3
        }
    }

    /// Shows that `lower - 1` tries leave a secret shut. Fewer do too, since tries may be repeated.
    fn bound(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
        let small = lock.rings()[0] <= MOST_TRIES && self.lower <= MOST_TRIES;
        let applies = small && (2..=MOST_MATCHES).contains(&lock.matching());
        let condition = "2 to 6 matching, with at most 2^22 symbols and tries";
        let symbols = equal_rings(lock, applies, condition)? as i32;
        let fits = self.strides.len() + 2 <= lock.matching() && !self.strides.contains(&0);
        Flaw::unless(fits, "a stride is 0, or there are too many")?;
        let mut strides = [1; MOST_MATCHES];
        (strides[1..].iter_mut().zip(&self.strides)).for_each(|(to, &from)| *to = from.into());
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
                    strides,
                    before: vec![lost],
                    known: HashMap::new(),
                };
                let (entry, pricer) = (lock.matching() - 2, &mut work.guide.pricer());
                ring.list_unsafe(entry, [0; MOST_MATCHES], &unsafe_from, pricer, work)?;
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
    strides: Counts,
    /// Each unsafe position before this ring is at or above one of these, once the list is made.
    before: Vec<Counts>,
    /// For a position with its first entry left 0, the least first entry that is not known safe.
    known: HashMap<Counts, i32>,
}

impl Ring {
    /// Lists the unsafe positions that are within a stride of `position` past `entry`. Says whether even
    /// the least of them is unsafe. Each unsafe position that they can lead to is at or above one `after`.
    fn list_unsafe(
        &mut self,
        entry: usize,
        mut position: Counts,
        after: &[Counts],
        pricer: &mut Pricer,
        work: &mut Work,
    ) -> Result<bool, Flaw> {
        let stride = self.strides[entry];
        let least = position[entry + 1] / stride * stride;
        if entry == 0 {
            work.afford(100 * self.known.len() as u128)?;
            let (ring, safe) = (&*self, least - 1);
            let mut line = Line {
                ring,
                position,
                after,
                safe,
            };
            let listed = line.listed();
            pricer(&mut line, work)?;
            position[0] = listed.min(line.safe + 1);
            self.before
                .extend((position[0] < listed).then_some(position));
            let first = std::mem::take(&mut position[0]);
            self.known.insert(position, first);
            return Ok(first <= least);
        }
        let most = if entry < self.played { self.tries } else { 0 };
        let mut after = after.to_vec();
        for count in (least..=most).step_by(stride as usize) {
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
            if self.list_unsafe(entry - 1, position, &after, pricer, work)? {
                // All that follow are above the position just listed.
                return Ok(count == least);
            }
        }
        Ok(false)
    }
}

/// The positions that differ in their first entry alone.
pub struct Line<'a> {
    ring: &'a Ring,
    position: Counts,
    after: &'a [Counts],
    safe: i32,
}

/// A position, with the tries that the ring must deal.
pub struct Stock {
    position: Counts,
    rarest: i32,
    goods: Goods,
}

impl Stock {
    /// All the tries.
    pub fn goods(&self) -> &Goods {
        &self.goods
    }

    /// The least that a symbol needs to lead to `target`, if there is so much.
    #[inline]
    pub fn hand(&self, target: &Counts) -> Option<Goods> {
        let counts: Counts = std::array::from_fn(|i| (target[i] - self.position[i]).max(0));
        let all = self.rarest.max(counts.iter().sum());
        let pairs = counts.iter().zip(&self.goods);
        let possible = pairs.fold(true, |so_far, (count, most)| so_far & (count <= most));
        possible.then(|| std::array::from_fn(|i| counts.get(i).copied().unwrap_or(all)))
    }
}

impl Line<'_> {
    /// The symbols of the ring.
    pub fn symbols(&self) -> i32 {
        self.ring.symbols
    }

    /// The line is shown safe up to this first entry.
    pub fn safe(&self) -> i32 {
        self.safe
    }

    /// The least first entry that was not shown safe on the line so many strides back in `entry`.
    pub fn earlier(&self, entry: usize, strides: i32) -> Option<i32> {
        let mut smaller = self.position;
        smaller[entry] -= strides * self.ring.strides[entry];
        (smaller[entry] >= 0).then(|| self.ring.known.get(&smaller).copied())?
    }

    /// From this first entry on, the line is above a position that is listed already.
    pub fn listed(&self) -> i32 {
        let earlier = (1..MOST_MATCHES).filter_map(|entry| self.earlier(entry, 1));
        earlier.fold(self.ring.tries + 1, i32::min)
    }

    /// The largest position that `first` stands for.
    pub fn stock(&self, first: i32) -> Stock {
        let &Ring {
            tries,
            rarest,
            played,
            strides,
            ..
        } = self.ring;
        let (mut position, mut next) = (self.position, 0);
        position[0] = first;
        for entry in (0..MOST_MATCHES.min(played)).rev() {
            next = (position[entry] + (strides[entry] - 1)).clamp(next, tries);
            position[entry] = next;
        }
        let goods = std::array::from_fn(|i| match i {
            0 => tries - position[0],
            MOST_MATCHES => tries,
            _ => position[i - 1] - position[i],
        });
        Stock {
            position,
            rarest,
            goods,
        }
    }

    /// Shows `first` safe, or gives the unsafe position that is too cheap to reach at these prices.
    pub fn test(
        &mut self,
        first: i32,
        prices: [u32; GOODS],
        work: &mut Work,
    ) -> Result<Option<Counts>, Flaw> {
        work.spend(2 * self.after.len())?;
        let stock = self.stock(first);
        let cost = |goods: &Goods| -> u64 {
            let pairs = goods.iter().zip(prices);
            pairs
                .map(|(&count, price)| u64::from(count as u32) * u64::from(price))
                .sum()
        };
        let share = cost(&stock.goods) / self.ring.symbols as u64;
        let costs =
            (self.after.iter()).filter_map(|target| Some((cost(&stock.hand(target)?), target)));
        let cheapest = costs
            .min_by_key(|found| found.0)
            .filter(|found| found.0 <= share);
        if cheapest.is_none() {
            self.safe = self.safe.max(stock.position[0]);
        }
        Ok(cheapest.map(|found| *found.1))
    }
}
