//! Codes with the marks of CGSuite: digits in brackets repeat for ever, as in `0.03[7]`, and `!` after
//! a digit says that the heaps it leaves must all differ, as in `4!.0`.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use nimlock_limits::{Exceeded, Limits, Pace};
use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive};

use super::code::{Code, digit_in_words, for_each_partition};
use super::heap::HeapRule;
use super::heap_game::{Facts, HeapGame, Misere, Shortcut, Tabulate, Tabulated, TakeSet};
use super::spans;
use super::words::Words;
use crate::play::moves::Visit;

/// The bit of a digit that stands for its `!`.
pub(super) const UNEQUAL: u8 = 16;

/// A code that no [`Code`] can stand for.
#[derive(Debug, PartialEq, Eq, Hash)]
struct MarkedCode {
    /// By the number taken. There is at least the one before the point.
    head: Vec<u8>,
    /// What follows them over and over, if anything does.
    cycle: Vec<u8>,
}

/// The game of these digits, in its shortest form. The first must be one that a [`Code`] may have.
pub(super) fn rule(mut head: Vec<u8>, mut cycle: Vec<u8>) -> HeapRule {
    // Only a split has parts that can differ.
    (head.iter_mut().chain(&mut cycle))
        .for_each(|digit| *digit &= if *digit & 12 == 0 { 3 } else { u8::MAX });
    if cycle.is_empty() {
        cycle.push(0);
    }
    let repeats = |&length: &usize| {
        cycle.len().is_multiple_of(length) && cycle[length..] == cycle[..cycle.len() - length]
    };
    cycle.truncate((1..).find(repeats).expect("its own length does"));
    while head.len() > 1 && head.last() == cycle.last() {
        head.pop();
        cycle.rotate_right(1);
    }
    if cycle == [0] {
        cycle.clear();
    }
    match (&head[..], &cycle[..], Code::new(&head)) {
        ([0], [3], _) => HeapRule::Nim,
        ([4], [3], _) => HeapRule::Lasker,
        (&[digit], [], _) if digit == 4 | UNEQUAL => HeapRule::Grundy,
        (_, [], Some(code)) => HeapRule::Code(code),
        _ => HeapRule::Other(Arc::new(MarkedCode { head, cycle })),
    }
}

/// Visits what `digit` lets a move make of the `total` objects that it does not take.
fn for_each_rest(
    digit: u8,
    total: u64,
    mut visit: impl FnMut(&[u64]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    (0..4)
        .filter(|parts| digit >> parts & 1 == 1)
        .try_for_each(|parts| {
            for_each_partition(total, parts, &mut |parts| match digit & UNEQUAL == 0
                || parts.is_sorted_by(|a, b| a < b)
            {
                true => visit(parts),
                false => Continue(()),
            })
        })
}

/// A set of values, a bit each.
#[derive(Clone, Default)]
struct Set(Vec<u64>);

impl Set {
    fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        (self.0.iter_mut().zip(&other.0)).for_each(|(word, other)| *word |= other);
    }
}

impl MarkedCode {
    fn digit(&self, take: u64) -> u8 {
        match take.checked_sub(self.head.len() as u64) {
            None => self.head[take as usize],
            Some(past) => {
                (past.checked_rem(self.cycle.len() as u64)).map_or(0, |at| self.cycle[at as usize])
            }
        }
    }

    fn digits(&self) -> impl Iterator<Item = u8> + Clone {
        self.head.iter().chain(&self.cycle).copied()
    }

    /// The values below `end`. What a digit makes of a total is found once, and handed on to every
    /// heap that can take down to it.
    fn values(&self, end: u64, limits: &Limits) -> Result<Vec<u32>, Exceeded> {
        let mut kinds = Vec::from_iter(self.digits().skip(1).filter(|&digit| digit != 0));
        kinds.sort_unstable();
        kinds.dedup();
        let (mut values, mut pace, mut words) = (Vec::<u32>::new(), Pace::new(limits), 1);
        // For each of the next heaps, its options so far through the head and through the cycle.
        let mut ahead = VecDeque::from(vec![
            [Set::default(), Set::default()];
            self.head.len() + self.cycle.len() + 1
        ]);
        let mut rests = |digit: u8, total: u64, values: &[u32], words: usize| {
            let mut set = vec![0; words];
            let _ = for_each_rest(digit, total, |parts| {
                let sum = parts
                    .iter()
                    .fold(0, |sum, &part| sum ^ values[part as usize]);
                set[sum as usize / 64] |= 1 << (sum % 64);
                Continue(())
            });
            let splits = u64::from(digit & 4 != 0) * total
                + u64::from(digit & 8 != 0) * total.saturating_pow(2) / 8;
            pace.spend(splits + (words * self.digits().count()) as u64)
                .map(|()| Set(set))
        };
        for heap in 0..end {
            limits.afford(8 * (heap + 2 * (ahead.len() * words) as u64))?;
            let [mut options, lasting] = std::mem::take(&mut ahead[0]);
            options.add(&rests(self.head[0], heap, &values, words)?);
            options.add(&lasting);
            let full = options
                .0
                .iter()
                .take_while(|&&word| word == u64::MAX)
                .count();
            let value =
                64 * full as u32 + options.0.get(full).map_or(0, |word| word.trailing_ones());
            values.push(value);
            words = words.max((value as usize / 64 + 1).next_power_of_two());
            // A move through the cycle is open again to the heap one cycle larger.
            ahead[self.cycle.len()][1].add(&lasting);
            for &kind in &kinds {
                let set = rests(kind, heap, &values, words)?;
                for (take, _) in self
                    .digits()
                    .enumerate()
                    .skip(1)
                    .filter(|&(_, digit)| digit == kind)
                {
                    ahead[take][usize::from(take >= self.head.len())].add(&set);
                }
            }
            ahead.rotate_left(1);
        }
        Ok(values)
    }
}

impl Words for MarkedCode {
    fn notation(&self) -> String {
        let digit = |digit: &u8| {
            format!(
                "{:X}{}",
                digit & 15,
                if digit & UNEQUAL == 0 { "" } else { "!" }
            )
        };
        let [whole, fraction, cycle] = [&self.head[..1], &self.head[1..], &self.cycle]
            .map(|digits| String::from_iter(digits.iter().map(digit)));
        match (fraction.is_empty(), cycle.is_empty()) {
            (true, true) => format!("{whole}.0"),
            (_, true) => format!("{whole}.{fraction}"),
            _ => format!("{whole}.{fraction}[{cycle}]"),
        }
    }

    fn title(&self) -> String {
        format!("the take-and-break game {}", self.notation())
    }

    fn moves_in_words(&self) -> String {
        let (start, step) = (self.head.len() as u64, self.cycle.len() as u64);
        let ways = (0..start + step)
            .filter(|&take| self.digit(take) != 0)
            .map(|take| {
                let takes = match step {
                    _ if take < start => spans::in_words(&[take]),
                    1 => format!("{take} or more"),
                    _ => format!("{take}, {}, {} and so on", take + step, take + 2 * step),
                };
                let digit = self.digit(take);
                let unequal = if digit & UNEQUAL == 0 {
                    ""
                } else {
                    ", with no two parts alike"
                };
                digit_in_words((take > 0).then_some(&takes), digit & 15) + unequal
            });
        Vec::from_iter(ways).join("; or ")
    }

    fn always_takes(&self) -> bool {
        self.head[0] == 0
    }
}

impl HeapGame for MarkedCode {
    fn options(&self, heap: u64, visit: Visit<u64>) -> ControlFlow<()> {
        // Where the cycle only takes whole heaps, the takes in between are passed over.
        let leaves_some = self.cycle.iter().any(|&digit| digit > 1);
        let end = if leaves_some {
            heap
        } else {
            heap.min(self.head.len() as u64)
        };
        ((0..end).chain([heap]))
            .try_for_each(|take| for_each_rest(self.digit(take), heap - take, &mut *visit))
    }

    fn allows(&self, heap: &BigUint, pieces: &[BigUint]) -> bool {
        let Some(take) = heap.checked_sub(&pieces.iter().sum()) else {
            return false;
        };
        // A take past the head has the digit of any that is whole cycles smaller.
        let (start, step) = (self.head.len(), self.cycle.len().max(1));
        let take = take
            .checked_sub(&start.into())
            .map_or(take, |past| past % step + start);
        let digit = self.digit(take.to_u64().expect("it is within the first cycle"));
        pieces.len() < 4
            && digit >> pieces.len() & 1 == 1
            && (digit & UNEQUAL == 0 || pieces.is_sorted_by(|a, b| a < b))
    }

    fn facts(&self) -> Facts {
        match self.digits().all(|digit| digit == 0 || digit == 3) {
            true => Facts::SUBTRACTION,
            false => Facts {
                splits: self.digits().any(|digit| digit > 3),
                ..Facts::default()
            },
        }
    }

    fn shortcut(&self) -> Shortcut<'_> {
        match self.facts().misere {
            Misere::Subtraction => Shortcut::Takes(self),
            _ => Shortcut::Table(self),
        }
    }
}

impl TakeSet for MarkedCode {
    fn below(&self, end: u64) -> Vec<u64> {
        (1..end).filter(|&take| self.digit(take) == 3).collect()
    }
}

impl Tabulate for MarkedCode {
    fn values(&self, end: u64, limits: &Limits) -> Result<Tabulated, Exceeded> {
        let (values, cycle) = (Self::values(self, end, limits)?, None);
        Ok(Tabulated { values, cycle })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::play::mex::Mex;
    use crate::rules::Rules;
    use crate::sequence::Sequence;

    #[test]
    fn each_code_has_one_form_that_reads_back() {
        for (text, form) in [
            ("0.037[77]", "0.03[7]"),
            (".3[03]", "0.[30]"),
            ("0.77[0]", "0.77"),
            ("0.3!7!0", "0.37!"),
            ("c!.", "C!.0"),
            ("4!.0", "grundy"),
            ("0.3[3]", "nim"),
            ("4.[3]", "lasker"),
        ] {
            let rules: Rules = text.parse().unwrap();
            assert_eq!(
                (rules.to_string(), form.parse()),
                (form.to_owned(), Ok(rules))
            );
        }
        for (text, cure) in [
            ("0.[7", "brackets"),
            ("0.[7]3", "brackets"),
            ("0.[]", "brackets"),
            ("0.!7", "after a digit"),
            ("0.7!!", "after a digit"),
            ("3!.0", "must split"),
        ] {
            assert!(
                text.parse::<Rules>()
                    .unwrap_err()
                    .to_string()
                    .contains(cure),
                "{text}"
            );
        }
    }

    #[test]
    fn random_codes_follow_their_digits() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for turn in 0..150 {
            let (mask, heaps) = if turn % 5 == 0 { (31, 40) } else { (23, 110) };
            let mut digits = |least| {
                Vec::from_iter(
                    (0..random.random_range(least..4)).map(|_| random.random::<u8>() & mask),
                )
            };
            let (mut head, cycle) = (digits(1), digits(0));
            head[0] &= !3;
            let (rule, mut expected) = (rule(head.clone(), cycle.clone()), Vec::new());
            for heap in 0..heaps {
                let mut options = Vec::new();
                for (take, digit) in (0..=heap).zip(head.iter().chain(cycle.iter().cycle())) {
                    let _ = (0..4)
                        .filter(|parts| digit >> parts & 1 == 1)
                        .try_for_each(|parts| {
                            for_each_partition::<()>(heap - take, parts, &mut |parts| {
                                let has_twins = parts.windows(2).any(|pair| pair[0] == pair[1]);
                                options.extend(
                                    (digit & UNEQUAL == 0 || !has_twins).then(|| parts.to_vec()),
                                );
                                Continue(())
                            })
                        });
                }
                let mut listed = Vec::new();
                rule.for_each_option(heap, |parts| listed.push(parts.to_vec()));
                let big = |parts: &Vec<u64>| {
                    Vec::from_iter(parts.iter().map(|&part| BigUint::from(part)))
                };
                assert!(
                    listed
                        .iter()
                        .step_by(17)
                        .all(|parts| rule.allows(&heap.into(), &big(parts)))
                );
                listed.sort_unstable();
                options.sort_unstable();
                assert!(listed == options, "{rule} at {heap}");
                let sum = |parts: &Vec<u64>| {
                    parts
                        .iter()
                        .fold(0, |sum, &part| sum ^ expected[part as usize])
                };
                expected.push(Mex::default().of(Vec::<u32>::from_iter(options.iter().map(sum))));
            }
            let mut sequence = Sequence::new(rule.clone());
            sequence.extend(heaps, &Limits::NONE).unwrap();
            assert!(
                (0..)
                    .zip(expected)
                    .all(|(heap, value)| sequence.value(heap) == Some(value.into())),
                "{rule}"
            );
        }
    }
}
