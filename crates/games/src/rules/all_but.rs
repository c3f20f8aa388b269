//! "All but" subtraction games: take any number that is not in a finite set X.
//!
//! Their values are arithmetically periodic (Angela Siegel, *Finite excluded subtraction sets and
//! infinite modular Nim*, 2005). They are placed here one value at a time. The first heap n that
//! has no value yet gets the next, g. Any other heap of value g cannot move to n, so it is n + x
//! for an x in X; it gets g if it has no value yet and cannot move to another heap of value g.
//!
//! So all later work depends only on which of the heaps up to n + max X have a value. That pattern
//! must recur, and when it does the period is proved.

use std::ops::ControlFlow;

use nimlock_limits::{Exceeded, Limits, Pace};
use num_bigint::BigUint;

use super::heap_game::{
    Cycle, Facts, HeapGame, Shortcut, Tabulate, Tabulated, plain_take, visit_rest,
};
use super::spans;
use super::text::{Notation, Reading, Text, fault};
use super::words::{Words, subtraction_title};
use crate::play::moves::Visit;

/// The numbers that may not be taken, ascending.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct AllBut(Vec<u64>);

impl Notation for AllBut {
    const NAMES: &[(&str, &str)] = &[("take:all-but:2,3,7", "take any number but these")];

    fn read(text: &Text) -> Reading<Self> {
        let spans = spans::read(text.after("take:all-but")?, text);
        Some(spans.and_then(|spans| match spans.is_empty() {
            true => fault("list the takes that are left out, as in take:all-but:2,3,7"),
            false => spans::expand(&spans).map(Self),
        }))
    }
}

impl Words for AllBut {
    fn notation(&self) -> String {
        spans::write("take:all-but:", &self.0)
    }

    fn title(&self) -> String {
        subtraction_title(self)
    }

    fn moves_in_words(&self) -> String {
        let barred = spans::in_words(&self.0);
        format!("take any number but {barred} from one heap")
    }
}

impl HeapGame for AllBut {
    fn options(&self, heap: u64, visit: Visit<u64>) -> ControlFlow<()> {
        let mut barred = self.0.iter().peekable();
        (1..=heap)
            .filter(|take| barred.next_if_eq(&take).is_none())
            .try_for_each(|take| visit_rest(heap, take, visit))
    }

    fn allows(&self, heap: &BigUint, pieces: &[BigUint]) -> bool {
        let is_barred = |take: u64| self.0.binary_search(&take).is_ok();
        plain_take(heap, pieces).is_some_and(|take| !u64::try_from(take).is_ok_and(is_barred))
    }

    fn facts(&self) -> Facts {
        Facts {
            bytes: size_of_val(&self.0[..]) as u64,
            ..Facts::SUBTRACTION
        }
    }

    fn shortcut(&self) -> Shortcut<'_> {
        Shortcut::Table(self)
    }
}

impl Tabulate for AllBut {
    fn values(&self, end: u64, limits: &Limits) -> Result<Tabulated, Exceeded> {
        let barred = &self.0[..self.0.partition_point(|&take| take < end)];
        tabulate(barred, end, barred.len() == self.0.len(), limits)
    }
}

const UNSET: u32 = u32::MAX;

/// The moment before a value is placed.
#[derive(Clone, Copy, Default)]
struct Moment {
    value: u32,
    /// The first heap with no value.
    heap: usize,
    /// How many later heaps have a value, and their distances from it added up.
    ahead: (usize, u128),
}

fn tabulate(
    barred: &[u64],
    end: u64,
    seeks_cycle: bool,
    limits: &Limits,
) -> Result<Tabulated, Exceeded> {
    let window = barred.last().copied().unwrap_or(0);
    let (mut values, mut group) = (Vec::new(), Vec::new());
    let (mut now, mut marked) = (Moment::default(), Moment::default());
    let (mut pace, mut end, mut cycle) = (Pace::new(limits), end, None);
    while (now.heap as u64) < end {
        let needed = window.saturating_add(now.heap as u64 + 2);
        // A list may have room for twice its length, and no value may reach `UNSET`.
        limits.afford(match needed < 1 << 31 {
            true => needed * 8,
            false => needed
                .saturating_mul(8)
                .max(limits.memory.saturating_add(1)),
        })?;
        values.resize(needed as usize, UNSET);

        // Brent's search for a cycle: compare with the moment at the last power of two.
        if seeks_cycle && cycle.is_none() && now.value > 0 && now.ahead == marked.ahead {
            pace.spend(window)?;
            let is_set = |at: Moment, offset| values[at.heap + offset] < at.value;
            if (0..window as usize).all(|offset| is_set(now, offset) == is_set(marked, offset)) {
                let found = Cycle {
                    preperiod: marked.heap as u64 + window,
                    period: (now.heap - marked.heap) as u64,
                    saltus: (now.value - marked.value).into(),
                };
                (end, cycle) = (found.preperiod + found.period, Some(found));
            }
        }
        if now.value.is_power_of_two() {
            marked = now;
        }

        values[now.heap] = now.value;
        group.clear();
        for &gap in barred {
            let is_apart = |&other: &u64| barred.binary_search(&(gap - other)).is_ok();
            if values[now.heap + gap as usize] == UNSET && group.iter().all(is_apart) {
                values[now.heap + gap as usize] = now.value;
                group.push(gap);
                now.ahead = (now.ahead.0 + 1, now.ahead.1 + u128::from(gap));
            }
            pace.spend(4 + 4 * group.len() as u64)?;
        }
        pace.spend(4)?;
        now.value += 1;
        loop {
            now.heap += 1;
            now.ahead.1 -= now.ahead.0 as u128;
            if values[now.heap] == UNSET {
                break;
            }
            now.ahead.0 -= 1;
        }
    }
    values.truncate(end as usize);
    if let Some(cycle) = &mut cycle {
        let at = |heap: u64| u64::from(values[heap as usize]);
        let breaks = |&heap: &u64| at(heap + cycle.period) != at(heap) + cycle.saltus;
        cycle.preperiod = (0..cycle.preperiod)
            .rfind(breaks)
            .map_or(0, |heap| heap + 1);
        values.truncate((cycle.preperiod + cycle.period) as usize);
    }
    Ok(Tabulated { values, cycle })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::big::word;
    use crate::play::mex::Mex;

    #[test]
    fn every_small_set_has_a_cycle_that_gives_the_values_of_the_definition() {
        for mask in 1..512u64 {
            let game = AllBut((1..=9).filter(|take| mask >> (take - 1) & 1 == 1).collect());
            let table = |end| game.values(end, &Limits::NONE).unwrap();
            let (whole, mut values) = (table(u64::MAX), Vec::<u32>::new());
            for heap in 0..300u64 {
                let rests = (0..heap).filter(|rest| !game.0.contains(&(heap - rest)));
                values.push(Mex::default().of(rests.map(|rest| values[rest as usize])));
                let (place, gain) = whole.cycle.unwrap().reduce(&heap.into());
                let found = u64::from(whole.values[place as usize]) + word(&gain);
                assert_eq!(found, values[heap as usize].into(), "{game:?} {heap}");
            }
            assert!(values.starts_with(&table(6).values), "{game:?}");
        }
    }
}
