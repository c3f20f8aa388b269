//! Nim: take any number. A heap is its own Grundy value (Bouton, 1901).

use std::ops::ControlFlow::{self, Continue};

use num_bigint::BigUint;

use super::heap_game::{Aim, Facts, Formula, HeapGame, Shortcut, plain_take, visit_rest};
use super::text::{Notation, Reading, Text};
use super::words::Words;
use crate::play::histogram::Histogram;
use crate::play::listing::Listing;
use crate::play::moves::{Change, Visit};

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Nim;

impl Notation for Nim {
    const NAMES: &[(&str, &str)] = &[("nim", "take any number from one heap")];

    fn read(text: &Text) -> Reading<Self> {
        text.naming("nim", Self)
    }
}

impl Words for Nim {
    fn notation(&self) -> String {
        "nim".to_owned()
    }

    fn title(&self) -> String {
        "Nim".to_owned()
    }

    fn moves_in_words(&self) -> String {
        "take any number from one heap".to_owned()
    }
}

impl HeapGame for Nim {
    fn options(&self, heap: u64, visit: Visit<u64>) -> ControlFlow<()> {
        (1..=heap).try_for_each(|take| visit_rest(heap, take, visit))
    }

    fn allows(&self, heap: &BigUint, pieces: &[BigUint]) -> bool {
        plain_take(heap, pieces).is_some()
    }

    fn facts(&self) -> Facts {
        Facts::SUBTRACTION
    }

    fn shortcut(&self) -> Shortcut<'_> {
        Shortcut::Formula(self)
    }
}

impl Formula for Nim {
    fn value(&self, heap: &BigUint) -> BigUint {
        heap.clone()
    }

    fn small_value(&self, heap: u64) -> Option<u64> {
        Some(heap)
    }

    fn list(&self, aim: &Aim, listing: &mut Listing) -> ControlFlow<()> {
        match aim.target < aim.heap {
            true => listing.push(Change::to(aim.at, aim.target.clone())),
            false => Continue(()),
        }
    }

    fn histogram(&self, end: u128) -> Histogram {
        Histogram::below(end)
    }
}
