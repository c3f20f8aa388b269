//! Subtraction games: take one of a finite set of numbers.
//!
//! Each value follows from as many before it as the largest take, so the values are periodic in
//! the end (Berlekamp, Conway and Guy, *Winning Ways*, 1982, chapter 4).

use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigUint;

use super::heap_game::{Facts, HeapGame, Shortcut, TakeSet, plain_take, visit_rest};
use super::spans;
use super::text::{Notation, Reading, Text, fault};
use super::words::{Words, subtraction_title};
use crate::play::moves::Visit;

/// The numbers that may be taken: ascending, distinct and above 0.
pub(super) type Takes = Arc<[u64]>;

impl Notation for Takes {
    const NAMES: &[(&str, &str)] = &[("take:1,3,4", "take one of these numbers")];

    fn read(text: &Text) -> Reading<Self> {
        let spans = spans::read(spans::after_take(text)?, text);
        Some(spans.and_then(|spans| match spans.is_empty() {
            true => fault("the subtraction set is empty; list the takes, as in take:1,3,4"),
            false => spans::expand(&spans).map(Self::from),
        }))
    }
}

impl Words for Takes {
    fn notation(&self) -> String {
        spans::write("take:", self)
    }

    fn title(&self) -> String {
        subtraction_title(self)
    }

    fn moves_in_words(&self) -> String {
        format!("take {} from one heap", spans::in_words(self))
    }
}

impl HeapGame for Takes {
    fn options(&self, heap: u64, visit: Visit<u64>) -> ControlFlow<()> {
        let mut takes = self.iter().take_while(|&&take| take <= heap);
        takes.try_for_each(|&take| visit_rest(heap, take, visit))
    }

    fn allows(&self, heap: &BigUint, pieces: &[BigUint]) -> bool {
        let take = plain_take(heap, pieces).and_then(|take| u64::try_from(take).ok());
        take.is_some_and(|take| self.binary_search(&take).is_ok())
    }

    fn facts(&self) -> Facts {
        Facts {
            reach: self.last().map(|&most| (most, 1)),
            bytes: size_of_val(&self[..]) as u64,
            ..Facts::SUBTRACTION
        }
    }

    fn shortcut(&self) -> Shortcut<'_> {
        Shortcut::Takes(self)
    }
}

impl TakeSet for Takes {
    fn below(&self, end: u64) -> Vec<u64> {
        self[..self.partition_point(|&take| take < end)].to_vec()
    }
}
