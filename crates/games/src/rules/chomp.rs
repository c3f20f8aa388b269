//! Chomp (Gale, "A curious Nim-type game", 1974). A move eats a square of a bar of chocolate, and
//! every square that is neither in an earlier row nor in an earlier column. Whoever must eat the
//! corner loses, so the corner counts as no move. The heaps are the lengths of the rows.
//!
//! No formula is known beyond two rows, where the player to move loses just when the first is
//! longer by one: every move spoils that, and every other shape has one move that restores it.
//! Otherwise all the shapes within the bar are valued, in the order of a dictionary. A shape's place
//! in that order is a sum with one term for each row, so each option is found in one step.

use std::ops::ControlFlow::{self, Continue};

use nimlock_limits::{Exceeded, Limits, Pace};
use num_bigint::BigUint;
use num_traits::Zero;

use super::joint_game::{
    Explanation, JointGame, Order, Shortcuts, StateValues, TableResult, Tables, Theorem,
};
use super::text::{Notation, Reading, Text};
use super::words::Words;
use crate::play::ending::Ending;
use crate::play::listing::Listing;
use crate::play::mex::Mex;
use crate::play::moves::{Change, Visit};

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Chomp;

impl Notation for Chomp {
    const NAMES: &[(&str, &str)] = &[(
        "chomp",
        "bite a bar with rows of these lengths; whoever must eat the corner loses",
    )];

    fn read(text: &Text) -> Reading<Self> {
        text.naming("chomp", Self)
    }
}

impl Words for Chomp {
    fn notation(&self) -> String {
        "chomp".to_owned()
    }

    fn title(&self) -> String {
        "Chomp".to_owned()
    }

    fn moves_in_words(&self) -> String {
        "eat one square, the rest of its row, and as much of each later row as lies in those columns"
            .to_owned()
    }

    fn ending_in_words(&self, ending: Ending) -> Option<&'static str> {
        Some(match ending {
            Ending::Normal => "player left with only the corner loses",
            Ending::Misere => "player left with only the corner wins",
        })
    }

    fn usage(&self) -> Option<&'static str> {
        Some(
            "Type a row and a number: `2 3` eats the last 3 squares of row 2, and what lies below them.",
        )
    }

    fn opening(&self) -> &'static str {
        "6 6 6 6"
    }

    fn move_in_words(&self, _: &[BigUint], changes: &[Change]) -> Option<String> {
        let (row, square) = (changes[0].heap() + 1, &changes[0].leaves()[0] + 1u8);
        Some(format!("Bite at square {square} of row {row}"))
    }
}

/// The two rows of a bar that has no third.
fn two_rows(rows: &[BigUint], ending: Ending) -> Option<(&BigUint, BigUint)> {
    let is_thin = ending == Ending::Normal && rows.get(2).is_none_or(Zero::is_zero);
    is_thin.then(|| (&rows[0], rows.get(1).cloned().unwrap_or_default()))
}

impl JointGame for Chomp {
    fn check(&self, rows: &[BigUint]) -> Result<(), String> {
        match rows.windows(2).position(|pair| pair[0] < pair[1]) {
            Some(at) => Err(format!(
                "row {} of Chomp is longer than row {}; give the longest first, such as 5 4 2",
                at + 2,
                at + 1
            )),
            None if rows[0].is_zero() => {
                Err("Chomp needs its corner; give the rows' lengths, such as 5 4 2".to_owned())
            }
            None => Ok(()),
        }
    }

    fn order(&self) -> Order {
        Order::Descending
    }

    fn options(&self, rows: &[u64], visit: Visit<u64>) -> ControlFlow<()> {
        let mut left = rows.to_vec();
        for row in (0..rows.len()).rev() {
            for kept in (u64::from(row == 0)..rows[row]).rev() {
                let longer = left[row..].iter_mut().take_while(|length| **length > kept);
                longer.for_each(|length| *length = kept);
                visit(&left)?;
            }
            if rows[row] > 0 {
                left[row..].copy_from_slice(&rows[row..]);
            }
        }
        Continue(())
    }

    fn allows(&self, rows: &[BigUint], left: &[BigUint]) -> bool {
        let mut bitten = rows.iter().zip(left).skip_while(|(row, left)| row == left);
        bitten.next().is_some_and(|(row, kept)| {
            kept < row && !left[0].is_zero() && bitten.all(|(row, left)| left == row.min(kept))
        })
    }

    fn follow_take(&self, rows: &mut [BigUint], at: usize, _: &BigUint) {
        let kept = rows[at].clone();
        (rows[at..].iter_mut()).for_each(|row| *row = (&kept).min(row).clone());
    }

    fn shortcuts(&self) -> Shortcuts<'_> {
        Shortcuts {
            theorem: Some(self),
            formula: None,
            tables: Some(self),
        }
    }
}

impl Theorem for Chomp {
    fn first_wins(
        &self,
        rows: &[BigUint],
        ending: Ending,
        _: &Limits,
    ) -> Result<Option<bool>, Exceeded> {
        Ok(two_rows(rows, ending).map(|(first, second)| second + 1u8 != *first))
    }

    fn list(&self, rows: &[BigUint], ending: Ending, listing: &mut Listing) -> ControlFlow<()> {
        match two_rows(rows, ending) {
            Some((first, second)) if *first == second => listing.push(Change::to(1, second - 1u8)),
            Some((_, second)) => listing.push(Change::to(0, second + 1u8)),
            None => listing.close(),
        }
    }

    fn explain(&self, _: &[BigUint], _: Ending, _: &Limits) -> Result<Explanation, Exceeded> {
        let text = "With at most two rows, the player to move loses just when the first row is longer \
                    than the second by one, as it is when only the corner is left. Every move from \
                    such a shape spoils that, and from any other shape one move restores it.";
        Ok(Explanation {
            text: text.to_owned(),
            columns: None,
        })
    }
}

impl Tables for Chomp {
    fn table(&self, rows: &[u64], ending: Ending, limits: &Limits) -> Option<TableResult> {
        Some(Shapes::new(rows, ending, limits).map(|table| Box::new(table) as _))
    }

    fn is_small(&self, rows: &[u64]) -> bool {
        rows[0] < 100
    }
}

/// The values of all the shapes within a bar.
struct Shapes {
    /// For each row and length, the ways to fill this row and the later ones with this row shorter.
    places: Vec<Vec<usize>>,
    values: Vec<u32>,
}

impl Shapes {
    fn new(bar: &[u64], ending: Ending, limits: &Limits) -> Result<Self, Exceeded> {
        let bar = &bar[..bar.partition_point(|&length| length > 0)];
        let squares = bar
            .iter()
            .fold(0u64, |sum, &length| sum.saturating_add(length));
        limits.afford(squares.saturating_mul(48))?;
        let (mut places, mut pace) = (vec![Vec::new(); bar.len()], Pace::new(limits));
        for (row, &longest) in bar.iter().enumerate().rev() {
            let below: &[usize] = places.get(row + 1).map_or(&[1], |below| below);
            let mut shorter = vec![0usize];
            for length in 0..=longest as usize {
                let ways = below[(length + 1).min(below.len() - 1)];
                shorter.push(shorter[length].saturating_add(ways));
                pace.spend(1)?;
            }
            places[row] = shorter;
        }
        let count = places[0][bar[0] as usize + 1];
        limits.afford(
            (count as u64)
                .saturating_mul(4)
                .saturating_add(squares * 48),
        )?;

        // The empty shape comes first, and is never reached. Then comes the corner alone.
        let mut values = Vec::with_capacity(count);
        values.extend([0, u32::from(ending == Ending::Misere)]);
        let (mut shape, mut mex) = (vec![1], Mex::default());
        while values.len() < count {
            // The next shape lengthens the last row that can be, and empties those after it.
            shape.push(0);
            while let [.., above, last] = shape[..] {
                if last < above
                    && bar
                        .get(shape.len() - 1)
                        .is_some_and(|&most| (last as u64) < most)
                {
                    break;
                }
                shape.pop();
            }
            let mut height = shape.len();
            shape[height - 1] += 1;
            for kept in 0..shape[0] {
                while shape[height - 1] <= kept {
                    height -= 1;
                }
                let mut place = values.len();
                for row in (usize::from(kept == 0)..height).rev() {
                    place -= places[row][shape[row]] - places[row][kept];
                    mex.see(values[place]);
                }
                pace.spend(height as u64)?;
            }
            values.push(mex.take());
        }
        Ok(Self { places, values })
    }
}

impl StateValues for Shapes {
    fn value(&self, shape: &[u64]) -> Option<u32> {
        let mut rows = shape.iter().take_while(|&&length| length > 0).enumerate();
        let place = rows.try_fold(0, |place, (row, &length)| {
            let (_, lengths) = self.places.get(row)?.split_last()?;
            Some(place + lengths.get(usize::try_from(length).ok()?)?)
        });
        self.values.get(place?).copied()
    }

    fn bytes(&self) -> u64 {
        let places = self.places.iter().map(|row| size_of_val(&row[..]));
        (size_of_val(&self.values[..]) + places.sum::<usize>()) as u64
    }
}
