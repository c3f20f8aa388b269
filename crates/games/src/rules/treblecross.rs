//! Treblecross by the length of its board: both players mark squares, and three in a row wins.
//!
//! A mark within two squares of another lets the opponent win at once, so sound play avoids those,
//! and whoever has no safe square loses. A mark thus leaves two shorter boards, each two squares
//! away from it. An empty board of n squares is the heap of n + 2 in the octal game 0.007
//! (Berlekamp, Conway and Guy, *Winning Ways*, 1982, chapter 4).
//!
//! When three in a row loses, those squares are no longer to be avoided, and none of this holds.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::heap_game::{Facts, HeapGame, Misere, Shortcut};
use super::text::{Notation, Reading, Text};
use super::words::Words;
use crate::play::big::word;
use crate::play::ending::Ending;
use crate::play::moves::{Change, Visit};

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Board;

impl Notation for Board {
    const NAMES: &[(&str, &str)] = &[(
        "treblecross-board",
        "mark squares on empty boards of these lengths; three in a row wins",
    )];

    fn read(text: &Text) -> Reading<Self> {
        text.naming(Self::NAMES[0].0, Self)
    }
}

impl Words for Board {
    fn notation(&self) -> String {
        Self::NAMES[0].0.to_owned()
    }

    fn title(&self) -> String {
        "Treblecross on a board".to_owned()
    }

    fn moves_in_words(&self) -> String {
        "mark one square, after which the two on each side of it are unsafe".to_owned()
    }

    fn always_takes(&self) -> bool {
        false
    }

    fn ending_in_words(&self, _: Ending) -> Option<&'static str> {
        Some("first to make three in a row wins")
    }

    fn usage(&self) -> Option<&'static str> {
        Some(
            "Type a board and a square: `1 4` marks square 4 of board 1. Only safe squares are shown.",
        )
    }

    fn opening(&self) -> &'static str {
        "15"
    }

    fn move_in_words(&self, heaps: &[BigUint], changes: &[Change]) -> Option<String> {
        let (number, left) = (changes[0].heap() + 1, changes[0].leaves());
        let board = &heaps[number - 1];
        let square = match (word(&left[0]), left.len()) {
            (0, _) => word(board).div_ceil(2),
            (after, 1) => word(board).checked_sub(after + 2)?,
            (before, _) => before + 3,
        };
        Some(format!("Mark square {square} of board {number}"))
    }

    fn left_by_typing(
        &self,
        board: &BigUint,
        square: &BigUint,
    ) -> Option<Result<Vec<BigUint>, String>> {
        Some(match (word(board), word(square)) {
            (board, square @ 1..) if square <= board => {
                Ok(sides(board, square).map(BigUint::from).into())
            }
            (board, _) => Err(format!("that board has {board} squares, numbered from 1")),
        })
    }
}

/// The safe squares on each side of a mark on `square`, which counts from 1.
fn sides(board: u64, square: u64) -> [u64; 2] {
    [square.saturating_sub(3), (board - square).saturating_sub(2)]
}

impl HeapGame for Board {
    fn options(&self, board: u64, visit: Visit<u64>) -> ControlFlow<()> {
        // Up to its mirror image, a mark is in the first half. On 3 squares every mark is alike.
        let first = if board == 3 { 2 } else { 1 };
        (first..=board.div_ceil(2)).try_for_each(|square| {
            let sides = sides(board, square);
            visit(&sides[sides.partition_point(|&side| side == 0)..])
        })
    }

    fn facts(&self) -> Facts {
        const REFUSAL: &str = "when three in a row loses, a marked board is no longer a sum of empty \
                               ones (the misère octal game 0.007 has the name treblecross)";
        Facts {
            splits: true,
            misere: Misere::Refused(REFUSAL),
            ..Facts::default()
        }
    }

    fn shortcut(&self) -> Shortcut<'_> {
        Shortcut::Shifted(&[0, 0, 0, 7], 2)
    }
}
