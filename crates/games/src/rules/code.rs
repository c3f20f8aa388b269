//! Guy and Smith's codes for take-and-break games ("The G-values of various games", 1956).
//!
//! Digit `t` says what may follow taking `t` objects from a heap: bit `p` allows leaving exactly
//! `p` non-empty heaps. An octal digit allows up to two heaps, a hexadecimal one three.

use std::fmt;
use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::CheckedSub;

use super::heap_game::{Facts, HeapGame};
use super::spans;
use super::words::Words;
use crate::play::big::word;
use crate::play::moves::Visit;

/// The most digits in a code. Every digit costs a pass over the splits of every heap.
pub(crate) const MAX_CODE_DIGITS: usize = 1000;

/// The title and the digits of each game that is named at the head of [`NAMES`].
pub(super) const NAMED: [(&str, &[u8]); 5] = [
    ("Kayles", &[0, 7, 7]),
    ("Dawson's Chess", &[0, 1, 3, 7]),
    ("Dawson's Kayles", &[0, 0, 7]),
    ("Officers", &[0, 6]),
    ("Treblecross", &[0, 0, 0, 7]),
];

/// An octal or hexadecimal code, such as `0.77` or `0.3F`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Code(Arc<[u8]>);

impl Code {
    /// The code with these digits, the one before the point first.
    ///
    /// `None` if a digit is above 15, or the first allows a move that changes nothing.
    pub fn new(digits: &[u8]) -> Option<Self> {
        let sound = digits.first()? & 3 == 0 && digits.iter().all(|&digit| digit < 16);
        let last = digits.iter().rposition(|&digit| digit != 0).unwrap_or(0);
        sound.then(|| Self(digits[..=last].into()))
    }

    /// The digits, indexed by the number taken. Never empty; no zeros trail the point.
    pub fn digits(&self) -> &[u8] {
        &self.0
    }

    /// The most that one move takes.
    pub fn max_take(&self) -> u64 {
        self.0.len() as u64 - 1
    }

    /// Whether some move leaves three heaps.
    pub fn is_hexadecimal(&self) -> bool {
        self.0.iter().any(|&digit| digit > 7)
    }

    /// Whether a move may take `take` objects and leave `parts` non-empty heaps.
    pub fn allows(&self, take: u64, parts: usize) -> bool {
        let digit = usize::try_from(take).ok().and_then(|take| self.0.get(take));
        parts < 4 && digit.is_some_and(|digit| digit >> parts & 1 == 1)
    }

    pub(super) fn try_for_each_option<B>(
        &self,
        heap: u64,
        mut visit: impl FnMut(&[u64]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        (0..=self.max_take().min(heap)).try_for_each(|take| {
            (0..4)
                .filter(|&parts| self.allows(take, parts))
                .try_for_each(|parts| for_each_partition(heap - take, parts, &mut visit))
        })
    }

    /// Its place in [`NAMED`].
    fn named(&self) -> Option<usize> {
        NAMED.iter().position(|game| game.1 == self.digits())
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:X}.", self.0[0])?;
        match &self.0[1..] {
            [] => f.write_str("0"),
            digits => digits.iter().try_for_each(|digit| write!(f, "{digit:X}")),
        }
    }
}

/// The names of games and samples of codes, each with a line for the help.
pub(super) const NAMES: &[(&str, &str)] = &[
    ("kayles", "knock down one pin or two neighbours"),
    (
        "dawson-chess",
        "knock down a pin and whichever pins touch it",
    ),
    ("dawson-kayles", "knock down two neighbouring pins"),
    (
        "officers",
        "take 1 but never the last, and split the rest in two if you like",
    ),
    ("treblecross", "take three neighbours from a row"),
    ("0.137", "any octal code"),
    ("0.3F", "any hexadecimal code"),
    ("0.03[7]", "a code whose digits in brackets repeat for ever"),
    (
        "0.07!",
        "a code in which ! after a digit makes its parts unequal",
    ),
];

impl Words for Code {
    fn notation(&self) -> String {
        self.to_string()
    }

    fn title(&self) -> String {
        match self.named() {
            Some(game) => format!("{} ({self})", NAMED[game].0),
            None if self.is_hexadecimal() => format!("the hexadecimal game {self}"),
            None => format!("the octal game {self}"),
        }
    }

    fn moves_in_words(&self) -> String {
        if let Some(game) = self.named() {
            return NAMES[game].1.to_owned();
        }
        let mut ways = Vec::from_iter(match self.0[0] {
            0 => None,
            digit => Some(digit_in_words(None, digit)),
        });
        for (first, &digit) in self.0.iter().enumerate().skip(1) {
            if digit != 0 && !self.0[1..first].contains(&digit) {
                let takes = (1..=self.max_take()).filter(|&take| self.0[take as usize] == digit);
                let takes = spans::in_words(&Vec::from_iter(takes));
                ways.push(digit_in_words(Some(&takes), digit));
            }
        }
        match ways.is_empty() {
            true => "nothing is allowed".to_owned(),
            false => ways.join("; or "),
        }
    }

    fn always_takes(&self) -> bool {
        self.0[0] == 0
    }
}

/// What `digit` allows a move that takes one of these, or nothing.
pub(super) fn digit_in_words(takes: Option<&str>, digit: u8) -> String {
    let pieces = ["", "two", "three", "two or three"][usize::from(digit >> 2)];
    let Some(takes) = takes else {
        return format!("split a heap in {pieces}");
    };
    let whole = format!("take a whole heap of {takes}");
    let some = format!("take {takes} from a heap");
    match (digit & 3, pieces.is_empty()) {
        (1, true) => whole,
        (2, true) => format!("take {takes} from a larger heap"),
        (_, true) => some,
        (0, _) => format!("{some} and split the rest in {pieces}"),
        (1, _) => format!("{whole}; or {some} and split the rest in {pieces}"),
        (2, _) => {
            format!("take {takes} from a larger heap, and split the rest in {pieces} if you like")
        }
        _ => format!("{some}, and split the rest in {pieces} if you like"),
    }
}

impl HeapGame for Code {
    fn options(&self, heap: u64, visit: Visit<u64>) -> ControlFlow<()> {
        self.try_for_each_option(heap, visit)
    }

    fn allows(&self, heap: &BigUint, pieces: &[BigUint]) -> bool {
        let take = heap.checked_sub(&pieces.iter().sum());
        take.is_some_and(|take| Self::allows(self, word(&take), pieces.len()))
    }

    fn facts(&self) -> Facts {
        Facts {
            splits: self.0.iter().any(|&digit| digit > 3),
            reach: Some((self.max_take(), if self.is_hexadecimal() { 3 } else { 2 })),
            ..Facts::default()
        }
    }
}

/// Visits each way to write `total` as `parts` ascending positive numbers, up to three.
pub(super) fn for_each_partition<B>(
    total: u64,
    parts: usize,
    visit: &mut impl FnMut(&[u64]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    match parts {
        0 if total == 0 => visit(&[]),
        1 if total > 0 => visit(&[total]),
        2 => (1..=total / 2).try_for_each(|a| visit(&[a, total - a])),
        3 => (1..=total / 3).try_for_each(|a| {
            (a..=(total - a) / 2).try_for_each(|b| visit(&[a, b, total - a - b]))
        }),
        _ => Continue(()),
    }
}
