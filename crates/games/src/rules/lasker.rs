//! Lasker's Nim: take any number, or split a heap in two (Lasker, *Brettspiele der Völker*, 1931).
//!
//! A heap is its own value, except that 4k + 3 and 4k + 4 have each other's (*Winning Ways*,
//! chapter 4). Only the empty heap has value 0, so the game is tame.

use std::ops::ControlFlow::{self, Continue};

use num_bigint::BigUint;

use super::heap_game::{
    Aim, Facts, Formula, HeapGame, Misere, Shortcut, is_plain_split, plain_take, visit_rest,
};
use super::text::{Notation, Reading, Text};
use super::words::Words;
use crate::play::big::word;
use crate::play::histogram::Histogram;
use crate::play::listing::Listing;
use crate::play::moves::{Change, Visit};

/// Every split is tried up to this size: a few milliseconds.
const MOST_SCANNED: u64 = 1 << 21;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Lasker;

impl Notation for Lasker {
    const NAMES: &[(&str, &str)] = &[(
        "lasker",
        "take any number from one heap, or split one in two",
    )];

    fn read(text: &Text) -> Reading<Self> {
        text.naming("lasker", Self)
    }
}

impl Words for Lasker {
    fn notation(&self) -> String {
        "lasker".to_owned()
    }

    fn title(&self) -> String {
        "Lasker's Nim".to_owned()
    }

    fn moves_in_words(&self) -> String {
        Self::NAMES[0].1.to_owned()
    }

    fn always_takes(&self) -> bool {
        false
    }
}

/// The map from heaps to values, which is its own inverse.
fn value(heap: &BigUint) -> BigUint {
    match (heap.bit(1), heap.bit(0)) {
        (false, false) if heap.bits() > 0 => heap - 1u8,
        (true, true) => heap + 1u8,
        _ => heap.clone(),
    }
}

impl HeapGame for Lasker {
    fn options(&self, heap: u64, visit: Visit<u64>) -> ControlFlow<()> {
        (1..=heap).try_for_each(|take| visit_rest(heap, take, visit))?;
        (1..=heap / 2).try_for_each(|small| visit(&[small, heap - small]))
    }

    fn allows(&self, heap: &BigUint, pieces: &[BigUint]) -> bool {
        plain_take(heap, pieces).is_some() || is_plain_split(heap, pieces)
    }

    fn facts(&self) -> Facts {
        Facts {
            splits: true,
            misere: Misere::Tame,
            ..Facts::default()
        }
    }

    fn shortcut(&self) -> Shortcut<'_> {
        Shortcut::Formula(self)
    }
}

impl Formula for Lasker {
    fn value(&self, heap: &BigUint) -> BigUint {
        value(heap)
    }

    fn small_value(&self, heap: u64) -> Option<u64> {
        match heap % 4 {
            0 => Some(heap.saturating_sub(1)),
            3 => heap.checked_add(1),
            _ => Some(heap),
        }
    }

    fn list(&self, aim: &Aim, listing: &mut Listing) -> ControlFlow<()> {
        let (rest, size) = (value(aim.target), word(aim.heap));
        if rest < *aim.heap {
            listing.push(Change::to(aim.at, rest))?;
        }
        // A split puts off the misère ending, unless it is that of 2, which leaves no large heap.
        let target = aim.target ^ BigUint::from(aim.is_endgame && size != 2);
        if size > MOST_SCANNED {
            // The one lower value that no take reaches is that of splitting off a single object.
            listing.skip_some();
            let rest = aim.heap - 1u8;
            return match value(&rest) ^ BigUint::ONE == target {
                true => listing.push(Change::split(aim.at, [BigUint::ONE, rest])),
                false => Continue(()),
            };
        }
        let (target, value) = (word(&target), |piece| self.small_value(piece).unwrap_or(0));
        (1..=size / 2)
            .filter(|&small| value(small) ^ value(size - small) == target)
            .try_for_each(|small| listing.push(Change::split(aim.at, [small, size - small])))?;
        listing.spend(size / 2)
    }

    fn histogram(&self, end: u128) -> Histogram {
        match end > 0 && end.is_multiple_of(4) {
            true => Histogram::below(end - 1).with(end, 1),
            false => Histogram::below(end),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_cross_the_end_of_a_machine_word() {
        let top = BigUint::from(u64::MAX);
        assert_eq!((value(&top), value(&(&top + 1u8))), (&top + 1u8, top));
        assert_eq!(Lasker.small_value(u64::MAX), None);
    }
}
