//! Tries for wheels or a dial, in an order that keeps a promise.

use std::collections::HashSet;

use nimlock_limits::{Limits, Pace};

use crate::partial::{BoundedList, CheckedList, ListBound, Secrets};
use crate::{Dials, Flaw, Tries};

/// Those of `secrets` that have all of `symbols` somewhere, each as often as it is named.
pub fn arrangements(secrets: Secrets, symbols: &[u32], limits: &Limits) -> Result<Secrets, Flaw> {
    let (grid, mut pace) = (secrets.grid(), Pace::new(limits));
    let (mut kept, mut code) = (vec![false; grid.count(2, limits.memory)?], grid.word(0));
    let times = |symbol: &u32, among: &[u32]| among.iter().filter(|&other| other == symbol).count();
    for (number, kept) in kept.iter_mut().enumerate() {
        grid.spell(number, &mut code);
        *kept = (symbols.iter()).all(|symbol| times(symbol, &code) >= times(symbol, symbols));
        pace.spend(code.len() * (1 + symbols.len()))?;
    }
    secrets.only(kept)
}

/// How far `attempt` is from `code`: the wheels that differ, and then the steps that they turn.
pub fn distance(dials: &Dials, code: &[u32], attempt: &[u32]) -> (usize, u64) {
    let differing = code.iter().zip(attempt).filter(|(a, b)| a != b).count();
    (differing, dials.clicks(code, attempt))
}

/// A dial that is turned one way to its first number, back to its second, and so on.
///
/// Its numbers rise clockwise, so a turn to the right brings lower ones to the mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spindle {
    /// The numbers on the dial.
    pub numbers: u32,
    /// Whether the first turn is to the right.
    pub starts_right: bool,
}

impl Spindle {
    /// Whether the number at this place, from 0, is reached by turning right.
    pub fn turns_right(self, place: usize) -> bool {
        self.starts_right == place.is_multiple_of(2)
    }

    /// The steps of the last turn of `attempt`, from 1 to once round.
    pub fn last_turn(self, attempt: &[u32]) -> u64 {
        let (from, to) = match *attempt {
            [.., from, to] => (from, to),
            _ => (0, attempt[0]),
        };
        let (higher, lower) = match self.turns_right(attempt.len() - 1) {
            true => (from, to),
            false => (to, from),
        };
        let numbers = u64::from(self.numbers);
        numbers - (numbers + u64::from(lower) - u64::from(higher)) % numbers
    }

    /// Whether `next` is reached from `before` by going on with its last turn. Within once round
    /// that moves no wheel but the last, so the other numbers need not be dialled again.
    pub fn turns_on(self, before: &[u32], next: &[u32]) -> bool {
        let last = next.len() - 1;
        before[..last] == next[..last] && self.last_turn(before) < self.last_turn(next)
    }
}

/// What is claimed of the order of some tries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Promise {
    /// Nothing.
    Nothing,
    /// Their [`distance`] from this code never falls.
    NearestFirst(Vec<u32>),
    /// No order of them has fewer tries that must be dialled from the start.
    FewestDiallings(Spindle),
}

/// Tries that open all of some secrets, in an order that keeps its promise.
#[derive(Clone, Debug)]
pub struct Route {
    list: BoundedList,
    promise: Promise,
}

impl Route {
    /// Tests each of `secrets` against `tries`, and their order against `promise`.
    pub fn new(
        secrets: Secrets,
        tries: Tries,
        bound: ListBound,
        promise: Promise,
        limits: &Limits,
    ) -> Result<Self, Flaw> {
        let list = CheckedList::new(secrets, tries, limits)?;
        Flaw::unless(list.shut() == 0, "a code stays shut")?;
        let (dials, tries) = (list.secrets().dials(), list.tries());
        match &promise {
            Promise::Nothing => {}
            Promise::NearestFirst(code) => {
                Flaw::unless(dials.lock.holds(code), "the code does not fit the wheels")?;
                let distances = tries.iter().map(|attempt| distance(dials, code, attempt));
                Flaw::unless(distances.is_sorted(), "a nearer try comes later")?;
            }
            Promise::FewestDiallings(spindle) => {
                let fits = dials.lock.common_size() == Some(spindle.numbers);
                Flaw::unless(fits, "the dial has other numbers")?;
                // Tries that differ before their last number need a dialling each, in any order.
                limits.afford(48 * tries.len() as u128)?;
                let (mut dialled, mut pace) = (HashSet::new(), Pace::new(limits));
                for (at, attempt) in tries.iter().enumerate() {
                    let turns_on = at > 0 && spindle.turns_on(tries.get(at - 1), attempt);
                    let is_needed = turns_on || dialled.insert(&attempt[..attempt.len() - 1]);
                    Flaw::unless(is_needed, "the same numbers are dialled twice")?;
                    pace.spend(attempt.len())?;
                }
            }
        }
        let list = BoundedList::new(list, bound, limits)?;
        Ok(Self { list, promise })
    }

    /// The tries in order, and their bound.
    pub fn list(&self) -> &BoundedList {
        &self.list
    }

    /// What holds of their order.
    pub fn promise(&self) -> &Promise {
        &self.promise
    }
}
