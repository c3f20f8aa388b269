//! Staircase Nim: move any number from one stair to the one before it. Stair 1 keeps its objects.
//!
//! Every move changes exactly one of the stairs 2, 4, 6…, and each of those can be lowered at
//! will. So they play as Nim heaps, under either ending (Sprague, "Über zwei Abarten von Nim", 1937).

use std::ops::ControlFlow::{self, Continue};
use std::ops::RangeInclusive;

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;

use super::joint_game::{
    Columns, Explanation, JointFormula, JointGame, Losing, Order, Shortcuts, Theorem,
};
use super::text::{Notation, Reading, Text};
use super::words::Words;
use crate::play::big::{pass, word};
use crate::play::ending::Ending;
use crate::play::listing::Listing;
use crate::play::moves::{Change, Move, Visit};
use crate::play::tally::Tally;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Staircase;

impl Notation for Staircase {
    const NAMES: &[(&str, &str)] = &[(
        "staircase",
        "move any number from one stair to the one before it, towards stair 1",
    )];

    fn read(text: &Text) -> Reading<Self> {
        text.naming("staircase", Self)
    }
}

impl Words for Staircase {
    fn notation(&self) -> String {
        "staircase".to_owned()
    }

    fn title(&self) -> String {
        "staircase Nim".to_owned()
    }

    fn moves_in_words(&self) -> String {
        Self::NAMES[0].1.to_owned()
    }

    fn always_takes(&self) -> bool {
        false
    }

    fn usage(&self) -> Option<&'static str> {
        Some("Type a stair and a number: `3 2` moves 2 from stair 3 to stair 2.")
    }

    fn move_in_words(&self, heaps: &[BigUint], changes: &[Change]) -> Option<String> {
        let [to, from] = changes else { return None };
        let count = &heaps[from.heap()] - &from.leaves()[0];
        let (from, to) = (from.heap() + 1, to.heap() + 1);
        Some(format!("Move {count} from stair {from} to stair {to}"))
    }
}

fn tally(stairs: &[BigUint], ending: Ending) -> Tally {
    Tally::new(stairs.iter().skip(1).step_by(2), ending)
}

/// Lists the moves that bring a counted stair to its `target`.
fn list(
    stairs: &[BigUint],
    index: impl Fn(usize) -> usize,
    target: impl Fn(&BigUint) -> BigUint,
    listing: &mut Listing,
) -> ControlFlow<()> {
    let slide = |from: usize, count: BigUint| {
        Move::new([
            Change::to(index(from - 1), &stairs[from - 1] + &count),
            Change::to(index(from), &stairs[from] - &count),
        ])
    };
    for (at, size) in stairs.iter().enumerate().skip(1).step_by(2) {
        let target = target(size);
        listing.pass_by(pass(&target))?;
        if target < *size {
            listing.push(slide(at, size - target))?;
        } else if (stairs.get(at + 1)).is_some_and(|above| target <= size + above) {
            listing.push(slide(at + 1, target - size))?;
        }
    }
    Continue(())
}

impl JointGame for Staircase {
    fn order(&self) -> Order {
        Order::Fixed
    }

    /// A stair must have room to grow.
    fn state(&self, stairs: &[BigUint]) -> Vec<u64> {
        Vec::from_iter(stairs.iter().map(|stair| word(stair).min(u64::MAX / 2)))
    }

    fn options(&self, stairs: &[u64], visit: Visit<u64>) -> ControlFlow<()> {
        let mut next = stairs.to_vec();
        (1..stairs.len()).try_for_each(|from| {
            for count in 1..=stairs[from] {
                next[from - 1] = stairs[from - 1].saturating_add(count);
                next[from] = stairs[from] - count;
                visit(&next)?;
            }
            (next[from - 1], next[from]) = (stairs[from - 1], stairs[from]);
            Continue(())
        })
    }

    fn normalise(&self, stairs: &mut [u64]) {
        stairs[0] = 0;
    }

    fn allows(&self, stairs: &[BigUint], left: &[BigUint]) -> bool {
        let changed = (0..stairs.len()).filter(|&at| stairs[at] != left[at]);
        matches!(Vec::from_iter(changed)[..], [to, from] if to + 1 == from
            && left[from] < stairs[from]
            && &left[to] + &left[from] == &stairs[to] + &stairs[from])
    }

    fn follow_take(&self, stairs: &mut [BigUint], at: usize, taken: &BigUint) {
        if at > 0 {
            stairs[at - 1] += taken;
        }
    }

    fn shortcuts(&self) -> Shortcuts<'_> {
        Shortcuts {
            theorem: Some(self),
            formula: Some(self),
            tables: None,
        }
    }
}

impl Theorem for Staircase {
    fn first_wins(
        &self,
        stairs: &[BigUint],
        ending: Ending,
        _: &Limits,
    ) -> Result<Option<bool>, Exceeded> {
        Ok(Some(tally(stairs, ending).first_wins()))
    }

    fn list(&self, stairs: &[BigUint], ending: Ending, listing: &mut Listing) -> ControlFlow<()> {
        let tally = tally(stairs, ending);
        list(stairs, |at| at, |size| tally.target(size), listing)
    }

    fn explain(&self, _: &[BigUint], _: Ending, _: &Limits) -> Result<Explanation, Exceeded> {
        let text = "Only stairs 2, 4, 6 and so on count, and they play as heaps of Nim. Whatever is \
                    moved onto one of them, the other player can move on to the next.";
        Ok(Explanation {
            text: text.to_owned(),
            columns: Some(Columns::EverySecond("stair")),
        })
    }

    fn losing(&self, piles: u64, _: &RangeInclusive<u128>, _: Ending) -> Option<Losing> {
        Some(Losing::Columns {
            counted: piles / 2,
            modulus: 2,
        })
    }
}

impl JointFormula for Staircase {
    fn value(&self, stairs: &[BigUint]) -> Option<BigUint> {
        Some(tally(stairs, Ending::Normal).nim_sum)
    }

    fn list_flipping(
        &self,
        stairs: &[BigUint],
        indices: &[usize],
        flips: &BigUint,
        listing: &mut Listing,
    ) -> Option<ControlFlow<()>> {
        Some(list(stairs, |at| indices[at], |size| size ^ flips, listing))
    }
}
