//! Moore's Nim, in which a move takes from up to k heaps.
//!
//! The player to move loses when, in every binary column, the count of ones is a multiple of
//! k + 1 (Moore, "A generalization of the game called Nim", 1910). Under misère play, once no heap is above 1, the count must be one more than a
//! multiple instead.

use std::ops::ControlFlow::{self, Continue};
use std::ops::RangeInclusive;

use nimlock_limits::{Exceeded, Limits, Pace};
use num_bigint::BigUint;

use super::joint_game::{
    Columns, Explanation, JointFormula, JointGame, Losing, Order, Shortcuts, Theorem,
    for_each_lowering,
};
use super::text::{Notation, Reading, Text, fault};
use super::words::Words;
use crate::play::ending::Ending;
use crate::play::listing::Listing;
use crate::play::moves::{Change, Move, Visit};
use crate::play::tally::Tally;

/// Building one column of one heap costs about as much as examining this many options.
const WORK_PER_DIGIT: u64 = 4;

/// The most heaps that a move touches, at least one.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Moore(u64);

impl Notation for Moore {
    const NAMES: &[(&str, &str)] = &[("moore:2", "take any numbers from at most 2 of the heaps")];

    fn read(text: &Text) -> Reading<Self> {
        Some(match text.after("moore")? {
            "" => fault("say how many heaps a move may touch, as in moore:2"),
            heaps => text.number(heaps).and_then(|heaps| match heaps.try_into() {
                Ok(heaps @ 1..) => Ok(Self(heaps)),
                _ => fault("a move may touch from 1 to 2^64 - 1 heaps, as in moore:2"),
            }),
        })
    }
}

impl Words for Moore {
    fn notation(&self) -> String {
        format!("moore:{}", self.0)
    }

    fn title(&self) -> String {
        format!("Moore's Nim ({})", self.notation())
    }

    fn moves_in_words(&self) -> String {
        format!("take any numbers from at most {} of the heaps", self.0)
    }

    fn usage(&self) -> Option<&'static str> {
        Some(
            "Type a heap and a number, or several such pairs: `1 2, 2 2` takes 2 from heaps 1 and 2.",
        )
    }
}

impl JointGame for Moore {
    fn order(&self) -> Order {
        Order::Free
    }

    fn options(&self, heaps: &[u64], visit: Visit<u64>) -> ControlFlow<()> {
        for_each_lowering(heaps, self.0, visit)
    }

    fn allows(&self, heaps: &[BigUint], left: &[BigUint]) -> bool {
        let changed = || heaps.iter().zip(left).filter(|(heap, left)| heap != left);
        changed().count() as u64 <= self.0 && changed().all(|(heap, left)| left < heap)
    }

    fn shortcuts(&self) -> Shortcuts<'_> {
        Shortcuts {
            theorem: Some(self),
            formula: Some(self),
            tables: None,
        }
    }
}

impl Theorem for Moore {
    fn first_wins(
        &self,
        heaps: &[BigUint],
        ending: Ending,
        limits: &Limits,
    ) -> Result<Option<bool>, Exceeded> {
        Digits::new(heaps, self.0, ending)
            .first_wins(limits)
            .map(Some)
    }

    fn list(&self, heaps: &[BigUint], ending: Ending, listing: &mut Listing) -> ControlFlow<()> {
        Digits::new(heaps, self.0, ending).list(listing)
    }

    fn explain(&self, _: &[BigUint], ending: Ending, _: &Limits) -> Result<Explanation, Exceeded> {
        let (reach, modulus) = (self.0, self.0.saturating_add(1));
        let text = format!(
            "Write each heap in binary. The player to move loses when the 1s in every column are a \
             multiple of {modulus} (Moore): a move changes from 1 to {reach} heaps, so it upsets its \
             highest column, and the reply can mend every column. {}",
            match ending {
                Ending::Misere =>
                    "When the last move loses and no heap is above 1, the losing counts \
                                   of 1s are instead one more than a multiple.",
                Ending::Normal => "",
            },
        );
        let columns = Some(Columns::Modulo(modulus));
        Ok(Explanation { text, columns })
    }

    fn losing(&self, piles: u64, _: &RangeInclusive<u128>, _: Ending) -> Option<Losing> {
        Some(Losing::Columns {
            counted: piles,
            modulus: self.0.min(piles).saturating_add(1),
        })
    }
}

impl JointFormula for Moore {
    fn value(&self, heaps: &[BigUint]) -> Option<BigUint> {
        match self.0 {
            1 => Some(Tally::new(heaps, Ending::Normal).nim_sum),
            reach => (heaps.len() as u64 <= reach).then(|| heaps.iter().sum()),
        }
    }
}

/// A position, seen as columns of binary digits.
struct Digits<'a> {
    heaps: &'a [BigUint],
    /// The most heaps that a move touches. More than there are would change nothing.
    reach: usize,
    columns: u64,
    ending: Ending,
}

impl<'a> Digits<'a> {
    fn new(heaps: &'a [BigUint], reach: u64, ending: Ending) -> Self {
        Self {
            heaps,
            reach: reach.min(heaps.len() as u64) as usize,
            columns: heaps.iter().map(BigUint::bits).fold(1, u64::max),
            ending,
        }
    }

    fn first_wins(&self, limits: &Limits) -> Result<bool, Exceeded> {
        limits.afford(self.columns * 8)?;
        let (mut ones, mut pace) = (vec![0; self.columns as usize], Pace::new(limits));
        for heap in self.heaps {
            (0..heap.bits())
                .for_each(|column| ones[column as usize] += usize::from(heap.bit(column)));
            pace.spend(1 + heap.bits())?;
        }
        let mut columns = (0..).zip(ones);
        Ok(columns.any(|(column, ones)| !self.is_balanced(ones, column, self.columns > 1)))
    }

    fn is_balanced(&self, ones: usize, column: u64, any_large: bool) -> bool {
        let is_last_stand = self.ending == Ending::Misere && column == 0 && !any_large;
        ones % (self.reach + 1) == usize::from(is_last_stand)
    }

    /// Lists the moves of a position that is won.
    fn list(&self, listing: &mut Listing) -> ControlFlow<()> {
        let (mut choices, limits) = (Choices::default(), listing.limits);
        while let Some(found) = listing.unless(self.build(&mut choices, &limits))? {
            listing.push(found)?;
            if !choices.advance() {
                break;
            }
            listing.spend(self.columns * self.heaps.len() as u64 * WORK_PER_DIGIT)?;
        }
        Continue(())
    }

    /// Balances the columns from the top. A heap that loses a 1 is free in every lower column.
    ///
    /// The free heaps and those still allowed span k + 1 counts, so no choice is a dead end.
    /// Only a game that is over has no move.
    fn build(&self, choices: &mut Choices, limits: &Limits) -> Result<Option<Move>, Exceeded> {
        let mut pace = Pace::new(limits);
        let mut free: Vec<(usize, BigUint)> = Vec::new();
        let mut is_free = vec![false; self.heaps.len()];
        let mut any_large = false;
        for column in (0..self.columns).rev() {
            pace.spend(self.heaps.len() as u64 * WORK_PER_DIGIT)?;
            limits.afford(size_of_val(&choices.made[..]) as u64 * 2)?;
            let has_one = |&heap: &usize| !is_free[heap] && self.heaps[heap].bit(column);
            let ones: Vec<usize> = (0..self.heaps.len()).filter(has_one).collect();
            let ways: Vec<(usize, usize)> = (0..=ones.len().min(self.reach - free.len()))
                .filter_map(|dropped| {
                    let kept = ones.len() - dropped;
                    let short = self.reach + 1 - kept % (self.reach + 1);
                    let added = [short, short + 1].map(|added| added % (self.reach + 1));
                    let fits = |&added: &usize| self.is_balanced(kept + added, column, any_large);
                    let added = added.into_iter().find(fits)?;
                    (added <= free.len()).then_some((dropped, added))
                })
                .collect();
            let Some(&(dropped, added)) = ways.get(choices.pick(ways.len())) else {
                return Ok(None);
            };
            free.iter_mut()
                .for_each(|(_, size)| size.set_bit(column, false));
            for at in choices.subset(free.len(), added) {
                free[at].1.set_bit(column, true);
            }
            for at in choices.subset(ones.len(), dropped) {
                let mut size = self.heaps[ones[at]].clone();
                size.set_bit(column, false);
                is_free[ones[at]] = true;
                free.push((ones[at], size));
            }
            any_large |= ones.len() - dropped + added > 0;
        }
        let changes = free.into_iter().map(|(heap, size)| Change::to(heap, size));
        Ok(Some(Move::new(changes)))
    }
}

/// An odometer over the choices that one run of [`Digits::build`] makes.
#[derive(Default)]
struct Choices {
    /// Each choice made, and the number that there were to choose from.
    made: Vec<(usize, usize)>,
    next: usize,
}

impl Choices {
    fn pick(&mut self, count: usize) -> usize {
        if self.next == self.made.len() {
            self.made.push((0, count));
        }
        self.next += 1;
        self.made[self.next - 1].0
    }

    /// Picks `size` ascending numbers below `count`.
    fn subset(&mut self, count: usize, size: usize) -> Vec<usize> {
        let mut least = 0;
        let pick = |left: usize| {
            least += self.pick(count - left - least) + 1;
            least - 1
        };
        (0..size).rev().map(pick).collect()
    }

    /// Turns to the next run, if there is one.
    fn advance(&mut self) -> bool {
        self.next = 0;
        while let Some((choice, count)) = self.made.pop() {
            if choice + 1 < count {
                self.made.push((choice + 1, count));
                return true;
            }
        }
        false
    }
}
