//! The parts of typed games within a position, and their moves.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use nimlock_limits::Limits;
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::heaps::Position;
use super::rule::Rule;
use crate::play::moves::{Change, Move};
use crate::typed::{Game, Part, for_a_while};

/// The stints of work that a look at one part's moves may take where no budget is at hand.
const TICKS: u64 = 2000;

/// One part of a typed game, and the heaps that hold its numbers.
#[derive(Clone, Debug)]
pub struct Placed<'a> {
    /// Its rules.
    pub game: &'a Arc<Game>,
    /// The indices of its heaps.
    pub heaps: Range<usize>,
    /// Its numbers, in the order of those.
    pub part: Part,
    /// Whether it is an ordinary heap, whose empty pieces are left out.
    is_heap: bool,
}

impl Position {
    /// The part that this heap belongs to, if its rule is [typed](Rule::typed) and it fits 63 bits.
    pub fn part(&self, heap: usize) -> Option<Placed<'_>> {
        let (game, (kind, place)) = (self.rule(heap).typed()?, self.shape(heap));
        let heaps = heap - place..heap - place + game.kinds()[kind].numbers;
        let mut part = Part::new(kind, []);
        for (number, heap) in part
            .numbers
            .iter_mut()
            .zip(self.heaps().get(heaps.clone())?)
        {
            *number = heap.try_into().ok()?;
        }
        let is_heap = matches!(self.rule(heap), Rule::Heap(_));
        Some(Placed {
            game,
            heaps,
            part,
            is_heap,
        })
    }

    /// The first heap of each part, where a heap of any other game counts as one.
    pub fn part_starts(&self) -> impl Iterator<Item = usize> {
        (0..self.heaps().len()).filter(|&heap| self.shape(heap).1 == 0)
    }

    /// The parts of typed games.
    pub(super) fn typed_parts(&self) -> impl Iterator<Item = Placed<'_>> {
        let has_any = self.rules().iter().any(|rule| rule.typed().is_some());
        (self.part_starts().take_while(move |_| has_any)).filter_map(|heap| self.part(heap))
    }
}

impl Placed<'_> {
    /// The move that leaves `option` in its place.
    pub fn leaving(&self, option: &[Part]) -> Move {
        let (first, kinds) = (self.heaps.start, self.game.kinds());
        let numbers = option.iter().flat_map(|part| {
            let numbers = part.numbers[..kinds[part.kind].numbers].iter();
            numbers.map(|number| (part.kind as u8, BigUint::from(number.unsigned_abs())))
        });
        match option {
            _ if self.is_heap => Change::split(
                first,
                numbers.map(|pair| pair.1).filter(|piece| piece.bits() > 0),
            )
            .into(),
            [only] if only.kind == self.part.kind => {
                let is_told = |&(place, _): &(usize, _)| {
                    only.numbers[place] != self.part.numbers[place]
                        || (place == 0 && *only == self.part)
                };
                Move::new(
                    numbers
                        .enumerate()
                        .filter(is_told)
                        .map(|(place, pair)| Change::to(first + place, pair.1)),
                )
            }
            _ => {
                let emptied = self
                    .heaps
                    .clone()
                    .skip(1)
                    .map(|heap| Change::to_parts(heap, []));
                Move::new(
                    [Change::to_parts(first, numbers)]
                        .into_iter()
                        .chain(emptied),
                )
            }
        }
    }

    /// What `made` leaves in its place, if it is a move of this part alone.
    pub fn left_by(&self, made: &Move) -> Option<Vec<Part>> {
        let (changes, kinds) = (made.changes(), self.game.kinds());
        changes
            .iter()
            .all(|change| self.heaps.contains(&change.heap()))
            .then_some(())?;
        let numbers = changes
            .iter()
            .flat_map(Change::leaves)
            .map(|number| number.try_into().ok());
        let numbers: Vec<i64> = numbers.collect::<Option<_>>()?;
        let mut left = Vec::new();
        if self.is_heap {
            left.extend(numbers.into_iter().map(|number| Part::new(0, [number])));
        } else if let Some(tags) = changes.first()?.kinds() {
            let mut at = 0;
            while let Some(&kind) = tags.get(at) {
                let count = kinds.get(usize::from(kind))?.numbers;
                left.push(Part::new(
                    kind.into(),
                    numbers.get(at..at + count)?.iter().copied(),
                ));
                at += count;
            }
        } else {
            left.push(self.part);
            for (change, number) in changes.iter().zip(numbers) {
                left[0].numbers[change.heap() - self.heaps.start] = number;
            }
        }
        Some(left)
    }

    /// Spells an option so that those which are one move are equal.
    pub(super) fn spelt(&self, option: &[Part]) -> Vec<Part> {
        let mut option = option.to_vec();
        option.retain(|part| !self.is_heap || part.numbers[0] > 0);
        self.game.normalise(&mut option);
        option
    }

    /// Up to `limit` legal moves. The part has been solved, so its first is found within reason.
    pub(super) fn moves(&self, limit: usize) -> Vec<Move> {
        let (mut moves, mut seen, ticks_left) =
            (Vec::new(), FxHashSet::default(), AtomicU64::new(u64::MAX));
        let keep_going = |_| ticks_left.fetch_sub(1, Relaxed) > 0;
        let _ = self.game.options(
            &self.part,
            &Limits::NONE.lasting(&keep_going),
            &mut |option| {
                ticks_left.fetch_min(TICKS, Relaxed);
                if seen.insert(self.spelt(option)) {
                    moves.push(self.leaving(option));
                }
                if moves.len() < limit {
                    Continue(())
                } else {
                    Break(())
                }
            },
        );
        moves
    }

    pub(super) fn allows(&self, made: &Move) -> bool {
        let Some(left) = self
            .left_by(made)
            .filter(|left| self.leaving(left) == *made || self.is_heap)
        else {
            return false;
        };
        let has_empty_piece =
            self.is_heap && left.len() > 1 && left.iter().any(|part| part.numbers[0] == 0);
        let left = self.spelt(&left);
        let seek = &mut |option: &mut [Part]| {
            if self.spelt(option) == left {
                Break(())
            } else {
                Continue(())
            }
        };
        let is_found = |found: Result<ControlFlow<()>, _>| found == Ok(Break(()));
        !has_empty_piece
            && (is_found(for_a_while(TICKS / 2, &Limits::NONE, |limits| {
                self.game.options_from_smallest(&self.part, limits, seek)
            })) || is_found(for_a_while(TICKS / 2, &Limits::NONE, |limits| {
                self.game.options(&self.part, limits, seek)
            })))
    }
}
