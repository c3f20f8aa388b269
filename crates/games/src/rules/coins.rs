//! Coin-turning games. A move turns over some coins of a row, and the last of them must go from
//! heads to tails. The heaps are the places of the heads, from 1.
//!
//! Under normal play a row is the sum of its heads, each as if alone: turning a second head to
//! tails is like adding a copy of it, and equal games cancel. The values of one head at n are from
//! Berlekamp, Conway and Guy, *Winning Ways*, 1982, chapter 14:
//!
//! - Turning Turtles, up to two coins: n.
//! - Mock Turtles, up to three: the nth odious number, which has an odd number of 1s in binary.
//! - Ruler, any consecutive coins: the largest power of 2 that divides n.

use std::ops::ControlFlow::{self, Continue};

use num_bigint::BigUint;
use num_traits::Zero;

use super::heap_game::{Aim, Facts, Formula, HeapGame, Misere, Shortcut};
use super::text::{Notation, Reading, Text};
use super::words::{Words, listed};
use crate::play::big::{pass, word};
use crate::play::histogram::Histogram;
use crate::play::listing::Listing;
use crate::play::moves::{Change, Visit};

/// A move of Ruler is listed if the places of its coins fit in this many bits.
const MOST_BITS_LISTED: u64 = 1 << 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Coins {
    TurningTurtles,
    MockTurtles,
    Ruler,
}

impl Notation for Coins {
    const NAMES: &[(&str, &str)] = &[
        (
            "turning-turtles",
            "turn over one or two coins; the heaps are the heads",
        ),
        ("mock-turtles", "turn over one, two or three coins"),
        ("ruler", "turn over any run of neighbouring coins"),
    ];

    fn read(text: &Text) -> Reading<Self> {
        let all = [Self::TurningTurtles, Self::MockTurtles, Self::Ruler];
        (all.into_iter()).find_map(|game| text.naming(Self::NAMES[game as usize].0, game))
    }
}

impl Words for Coins {
    fn notation(&self) -> String {
        Self::NAMES[*self as usize].0.to_owned()
    }

    fn title(&self) -> String {
        ["Turning Turtles", "Mock Turtles", "Ruler"][*self as usize].to_owned()
    }

    fn moves_in_words(&self) -> String {
        let turn = Self::NAMES[*self as usize]
            .1
            .split(';')
            .next()
            .unwrap_or("");
        format!("{turn}, of which the highest-numbered must go from heads to tails")
    }

    fn always_takes(&self) -> bool {
        false
    }

    fn usage(&self) -> Option<&'static str> {
        Some("The heads are shown. Type the coins to turn over: `4 5` turns coins 4 and 5.")
    }

    fn move_in_words(&self, heaps: &[BigUint], changes: &[Change]) -> Option<String> {
        let (head, coins) = (&heaps[changes[0].heap()], changes[0].leaves());
        Some(match coins {
            [none] if none.is_zero() => format!("Turn over coin {head}"),
            [first, _, _, ..] => format!("Turn over coins {first} to {head}"),
            _ => format!(
                "Turn over coins {}",
                listed(coins.iter().chain([head]), "and")
            ),
        })
    }
}

fn is_odious(number: &BigUint) -> bool {
    number.count_ones() % 2 == 1
}

/// The Nim-sum of the Ruler values of the coins up to `last`: its Gray code.
fn gray(last: &BigUint) -> BigUint {
    last ^ (last >> 1u8)
}

fn from_gray(mut code: BigUint) -> BigUint {
    let mut shift = 1;
    while shift < code.bits() {
        code ^= &code >> shift;
        shift *= 2;
    }
    code
}

impl HeapGame for Coins {
    fn options(&self, head: u64, visit: Visit<u64>) -> ControlFlow<()> {
        if head == 0 {
            return Continue(());
        }
        visit(&[])?;
        if *self == Self::Ruler {
            let mut run = Vec::new();
            return (1..head).rev().try_for_each(|first| {
                run.insert(0, first);
                visit(&run)
            });
        }
        (1..head).rev().try_for_each(|coin| visit(&[coin]))?;
        let seconds = (1..head).rev().take_while(|_| *self == Self::MockTurtles);
        (seconds.flat_map(|second| (1..second).map(move |first| [first, second])))
            .try_for_each(|coins| visit(&coins))
    }

    fn allows(&self, head: &BigUint, coins: &[BigUint]) -> bool {
        let mut steps = coins.iter().zip(coins.iter().skip(1).chain([head]));
        !head.is_zero()
            && match self {
                Self::Ruler => steps.all(|(coin, next)| coin + 1u8 == *next),
                _ => coins.len() <= *self as usize + 1 && steps.all(|(coin, next)| coin < next),
            }
    }

    fn first_options(&self, head: &BigUint, _: usize) -> Option<Vec<Vec<BigUint>>> {
        (head.bits() > 64).then(|| vec![Vec::new()])
    }

    fn facts(&self) -> Facts {
        Facts {
            splits: *self != Self::TurningTurtles,
            misere: Misere::Coins,
            ..Facts::default()
        }
    }

    fn shortcut(&self) -> Shortcut<'_> {
        Shortcut::Formula(self)
    }
}

impl Formula for Coins {
    fn value(&self, head: &BigUint) -> BigUint {
        match (self, head.trailing_zeros()) {
            (Self::TurningTurtles, _) | (_, None) => head.clone(),
            (Self::Ruler, Some(zeros)) => BigUint::ONE << zeros,
            (Self::MockTurtles, _) => {
                let before = head - 1u8;
                (&before << 1u8) + u8::from(!is_odious(&before))
            }
        }
    }

    fn list(&self, aim: &Aim, listing: &mut Listing) -> ControlFlow<()> {
        let (head, target) = (aim.heap, aim.target);
        if head.is_zero() {
            return Continue(());
        }
        let (turn, last) = (|coins| Change::split_in_order(aim.at, coins), head - 1u8);
        match self {
            _ if target.is_zero() => listing.push(turn(Vec::new())),
            Self::TurningTurtles if target < head => listing.push(turn(vec![target.clone()])),
            Self::TurningTurtles => Continue(()),
            Self::Ruler => match from_gray(gray(&last) ^ target) {
                before if before > last => Continue(()),
                before => match word(&(&last - &before)) {
                    length if length > MOST_BITS_LISTED / head.bits().max(64) => {
                        listing.skip_some();
                        Continue(())
                    }
                    length => {
                        listing.push(turn((1..=length).map(|more| &before + more).collect()))?;
                        // Each coin will be written out, which is far slower than trying an option.
                        listing.spend(length * 100)
                    }
                },
            },
            // Less its last binary digit, a coin's value is the number of coins before it.
            Self::MockTurtles if is_odious(target) => match target >> 1u8 {
                before if before < last => listing.push(turn(vec![before + 1u8])),
                _ => Continue(()),
            },
            Self::MockTurtles => {
                // The higher of two numbers with this Nim-sum has a 1 in its highest column.
                let flips = target >> 1u8;
                let mut higher = BigUint::ZERO;
                loop {
                    higher.set_bit(flips.bits() - 1, true);
                    if higher >= last {
                        return Continue(());
                    }
                    listing.push(turn(vec![(&higher ^ &flips) + 1u8, &higher + 1u8]))?;
                    listing.spend(pass(head))?;
                    higher += 1u8;
                }
            }
        }
    }

    fn histogram(&self, end: u128) -> Histogram {
        let (empty, last) = ((end > 0).into(), end.saturating_sub(1));
        match self {
            Self::TurningTurtles => Histogram::below(end),
            // Adding the parity of the other digits to the last sends the nth odious number to 2n - 1.
            Self::MockTurtles => Histogram::new(2).with(0, empty).with_run(1, last, 1),
            Self::Ruler => (0..u128::BITS - last.leading_zeros())
                .fold(Histogram::new(1).with(0, empty), |all, zeros| {
                    all.with(1 << zeros, (last >> zeros).div_ceil(2) as i128)
                }),
        }
    }
}
