//! Locks on which three rings must match: the game of Haas, Halupczok and Schlage-Puchta (2009).
//!
//! Build a secret ring by ring, so that no try ever matches it three times. Start with the symbol,
//! on any ring, that is in the fewest tries. After that, all that is kept of the past is that number
//! and how many tries have matched once and twice. With only those two counts the game has a closed
//! form, quick enough to be played for any lock that is asked about. `game.rs` has the general one.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Rule, Work, equal_rings};
use crate::{Flaw, Lock};

/// The most symbols on a ring. The work grows as the fourth power.
const MOST_SYMBOLS: u32 = 32;
const MOST_RINGS: usize = 20;

/// A secret built so that no try matches it three times. For equal rings and three matching.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThreeMatches {
    /// The bound.
    pub lower: u32,
}

impl Rule for ThreeMatches {
    fn bound(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
        check(lock, self.lower, work)?;
        Ok(self.lower.into())
    }

    fn describe(&self, _: &Lock) -> String {
        "building a secret ring by ring (the game of Haas, Halupczok and Schlage-Puchta)".into()
    }
}

/// Shows that `lower - 1` tries leave a secret shut. Fewer do too, since tries may be repeated.
fn check(lock: &Lock, lower: u32, work: &mut Work) -> Result<(), Flaw> {
    let small = lock.rings()[0] <= MOST_SYMBOLS && lock.rings().len() <= MOST_RINGS;
    let condition = "three matching, with at most 32 symbols and 20 rings";
    let symbols: i64 = equal_rings(lock, small && lock.matching() == 3, condition)?.into();
    let tries = i64::from(lower.saturating_sub(1));
    Flaw::unless(tries < i64::pow(symbols, 3), "it claims too much")?;
    let mut safe_start = |rarest| {
        work.spend(lock.rings().len() * symbols.pow(2) as usize * 40)?;
        let game = Game {
            symbols,
            tries,
            rarest,
        };
        Ok::<_, Flaw>(game.safe(lock.rings().len() - 1)[0])
    };
    // Up to here, it makes no difference that the first symbol is the rarest.
    let easy = safe_start(0)?;
    (easy + 1..=tries / symbols).rev().try_for_each(|rarest| {
        Flaw::unless(
            safe_start(rarest)? >= rarest,
            format_args!("{tries} tries may win if the rarest symbol is in {rarest} of them"),
        )
    })
}

struct Game {
    symbols: i64,
    tries: i64,
    /// Every symbol of every ring is in at least this many tries.
    rarest: i64,
}

impl Game {
    /// With `rings` rings to go, and for each number of tries that have matched twice: a number
    /// that may have matched once with a shut secret still to be had, or -1. Fewer are safe as well,
    /// since a try that has not matched can be treated as if it had.
    fn safe(&self, rings: usize) -> Vec<i64> {
        // The last ring needs only a symbol that no twice-matched try has.
        let mut safe = vec![2 * self.tries; self.symbols as usize];
        for _ in 1..rings {
            let most_once = |twice: i64| {
                let (mut safe_once, mut unknown) = (-1, self.tries - twice + 1);
                while safe_once + 1 < unknown {
                    let once = (safe_once + unknown) / 2;
                    match self.has_safe_symbol(once, twice, &safe) {
                        true => safe_once = once,
                        false => unknown = once,
                    }
                }
                safe_once
            };
            safe = (0..self.symbols).map(most_once).collect();
        }
        safe
    }

    /// Whether the next ring must have a symbol that leads to a position in `safe`.
    fn has_safe_symbol(&self, once: i64, twice: i64, safe: &[i64]) -> bool {
        // Bar one symbol for each twice-matched try. The free symbols share the other tries.
        let (free, shared) = (
            self.symbols - twice,
            self.tries - twice * self.rarest.max(1),
        );
        // The fewest tries in an unsafe symbol, if `a` of them have matched once. With `z` in all,
        // choosing it leaves `twice + a` that have matched twice and `once + z - 2a` once.
        let fewest = |a: i64| {
            let too_many = safe.get((twice + a) as usize).map_or(0, |safe| safe + 1);
            (too_many - once + 2 * a).max(a).max(self.rarest)
        };
        // Allowing fractions of symbols, the cheapest way to make all of them unsafe with `once`
        // such tries uses one value of `a` that is below the mean, or mixes it with one above.
        let mean = (once / free).min(free);
        (0..=mean).all(|low| {
            let (alone, spare) = (fewest(low) * free, once - low * free);
            let mixed =
                |high: i64| (alone - shared) * (high - low) + (fewest(high) - fewest(low)) * spare;
            alone > shared && (mean + 1..=free).all(|high| mixed(high) > 0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(lock: &Lock, lower: u32) -> Result<(), Flaw> {
        super::check(lock, lower, &mut Work::new(&nimlock_limits::Limits::NONE))
    }

    #[test]
    fn reaches_the_published_figures_and_no_further() {
        for (symbols, rings, published) in [(6, 5, 36), (9, 8, 39), (21, 7, 497)] {
            let lock = Lock::new(vec![symbols; rings], rings - 3).unwrap();
            assert_eq!(check(&lock, published), Ok(()));
            assert!(check(&lock, published + 1).is_err());
        }
    }
}
