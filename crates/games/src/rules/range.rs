//! Subtraction games that allow every take from a least `a` to a most `b`.
//!
//! The Grundy value of heap `n` is ⌊(n mod (a + b)) / a⌋, by induction: the options of a heap are
//! the b - a + 1 heaps that end a before it, and they miss just its own run of a equal values.

use std::ops::ControlFlow::{self, Continue};
use std::ops::RangeInclusive;
use std::sync::Arc;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{CheckedSub, One, Zero};

use super::heap_game::{Aim, Facts, Formula, HeapGame, Shortcut, plain_take, visit_rest};
use super::spans;
use super::text::{Notation, Reading, Text};
use super::words::{Words, subtraction_title};
use crate::play::big::{brief, word};
use crate::play::histogram::Histogram;
use crate::play::listing::Listing;
use crate::play::moves::{Change, Visit};

/// The takes that a move may make. The bounds may be of any size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TakeRange(Arc<(BigUint, BigUint)>);

impl TakeRange {
    /// `None` unless 1 ≤ `least` ≤ `most`.
    pub fn new(least: impl Into<BigUint>, most: impl Into<BigUint>) -> Option<Self> {
        let (least, most) = (least.into(), most.into());
        (!least.is_zero() && least <= most).then(|| Self(Arc::new((least, most))))
    }

    /// The smallest take.
    pub fn least(&self) -> &BigUint {
        &self.0.0
    }

    /// The largest take.
    pub fn most(&self) -> &BigUint {
        &self.0.1
    }

    /// Whether this is Nim with a cap: the takes start at 1.
    pub fn is_cap(&self) -> bool {
        self.least().is_one()
    }

    /// The values repeat after this many heaps, from heap 0 on.
    pub fn period(&self) -> BigUint {
        self.least() + self.most()
    }

    /// The takes that `heap` is large enough for.
    pub fn takes(&self, heap: u64) -> RangeInclusive<u64> {
        let most = u64::try_from(self.most()).map_or(heap, |most| most.min(heap));
        match u64::try_from(self.least()) {
            Ok(least) => least..=most,
            Err(_) => RangeInclusive::new(1, 0),
        }
    }
}

impl Notation for TakeRange {
    const NAMES: &[(&str, &str)] = &[("take:2-5", "take a number in this range")];

    fn read(text: &Text) -> Reading<Self> {
        let spans = spans::read(spans::after_take(text)?, text).ok()?;
        let [(least, most)] = <[_; 1]>::try_from(spans).ok()?;
        Self::new(least, most).map(Ok)
    }
}

impl Words for TakeRange {
    fn notation(&self) -> String {
        match self.least() == self.most() {
            true => format!("take:{}", self.least()),
            false => format!("take:{}-{}", self.least(), self.most()),
        }
    }

    fn title(&self) -> String {
        subtraction_title(self)
    }

    fn moves_in_words(&self) -> String {
        let (least, most) = (brief(self.least()), brief(self.most()));
        match word(&(self.most() - self.least())) {
            0 => format!("take {least} from one heap"),
            1 => format!("take {least} or {most} from one heap"),
            _ => format!("take {least} to {most} from one heap"),
        }
    }
}

impl HeapGame for TakeRange {
    fn options(&self, heap: u64, visit: Visit<u64>) -> ControlFlow<()> {
        (self.takes(heap)).try_for_each(|take| visit_rest(heap, take, visit))
    }

    fn allows(&self, heap: &BigUint, pieces: &[BigUint]) -> bool {
        plain_take(heap, pieces).is_some_and(|take| (self.least()..=self.most()).contains(&&take))
    }

    /// The least take alone may be past a machine word.
    fn first_options(&self, heap: &BigUint, count: usize) -> Option<Vec<Vec<BigUint>>> {
        let takes = (0..count).map(|more| self.least() + more);
        let takes = takes.take_while(|take| take <= self.most());
        Some(Vec::from_iter(
            takes.map_while(|take| Some(vec![heap.checked_sub(&take)?])),
        ))
    }

    fn facts(&self) -> Facts {
        Facts {
            reach: Some((word(self.most()), 1)),
            ..Facts::SUBTRACTION
        }
    }

    fn shortcut(&self) -> Shortcut<'_> {
        Shortcut::Formula(self)
    }
}

impl Formula for TakeRange {
    fn value(&self, heap: &BigUint) -> BigUint {
        let small = u64::try_from(heap)
            .ok()
            .and_then(|heap| self.small_value(heap));
        small.map_or_else(|| heap % self.period() / self.least(), BigUint::from)
    }

    fn small_value(&self, heap: u64) -> Option<u64> {
        let Ok(least) = u64::try_from(self.least()) else {
            return Some(0);
        };
        let most = u64::try_from(self.most()).ok();
        let period = most.and_then(|most| least.checked_add(most));
        Some(period.map_or(heap, |period| heap % period) / least)
    }

    fn list(&self, aim: &Aim, listing: &mut Listing) -> ControlFlow<()> {
        let numbers = [self.least(), self.most(), aim.heap, aim.target];
        let mut push = |rest| listing.push(Change::to(aim.at, rest));
        // With numbers below 2^63, no sum or product here passes 2^128.
        if numbers.iter().all(|number| number.bits() < 64) {
            let numbers = numbers.map(|number| u128::from(word(number)));
            for_each_rest(numbers, |rest| push(rest.into()))
        } else {
            for_each_rest(numbers.map(Clone::clone), push)
        }
    }

    fn histogram(&self, end: u128) -> Histogram {
        let within = |number: &BigUint| u128::try_from(number).map_or(end + 1, |n| n.min(end + 1));
        let (least, period) = (within(self.least()), within(&self.period()));
        let add = |histogram: Histogram, (heaps, times): (u128, u128)| {
            let runs = histogram.with_run(0, heaps / least, (times * least) as i128);
            runs.with(heaps / least, (times * (heaps % least)) as i128)
        };
        let stretches = [(period, end / period), (end % period, 1)];
        stretches.into_iter().fold(Histogram::new(1), add)
    }
}

/// The heaps of one value come in a run of `least` each period, and a move can reach two periods.
fn for_each_rest<N: Integer + Clone>(
    [least, most, heap, target]: [N; 4],
    mut visit: impl FnMut(N) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let period = least.clone() + most.clone();
    let offset = target * least.clone();
    let past_offset = (offset.clone() + least.clone()).min(period.clone());
    let this = heap.clone() - heap.mod_floor(&period);
    let previous = (this >= period).then(|| this.clone() - period);
    if heap < least {
        return Continue(());
    }
    let past_highest = heap.clone() - least + N::one();
    let lowest = heap.clone() - most.min(heap);
    for start in [Some(this), previous].into_iter().flatten() {
        let first = (start.clone() + offset.clone()).max(lowest.clone());
        let mut rest = (start + past_offset.clone()).min(past_highest.clone());
        while rest > first {
            rest.dec();
            visit(rest.clone())?;
        }
    }
    Continue(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_cross_the_end_of_a_machine_word() {
        let wide = TakeRange::new(2u8, u64::MAX).unwrap();
        assert_eq!(wide.small_value(u64::MAX), Some(u64::MAX / 2));
        assert_eq!(wide.value(&wide.period()), BigUint::ZERO);
    }
}
