//! Positions that hold parts of typed games.
//!
//! Each such part gets a stand-in that the solver knows: the Nim heap of its value or, if play can
//! go round in circles, a token on the graph of its rules.
//!
//! Where the values are slow to come, a lazier question takes turns with them. The largest part is
//! only asked whether its value is that of the rest (Lemoine and Viennot, "Nimbers are inevitable",
//! 2012). If that answers first, the values have what is left of the budget.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::heaps::Position;
use super::placed::Placed;
use super::rule::Rule;
use super::solution::{Method, Outcome, Solution};
use super::solver::Solver;
use super::{loopy, parts::Sum};
use crate::play::big::word;
use crate::play::ending::Ending;
use crate::play::listing::Listing;
use crate::play::moves::Move;
use crate::rules::HeapRule;
use crate::typed::{Goal, Part, Unfolded, Unsolved, for_a_while};

/// The stints of work that the values get in the first round. The lazy question gets a quarter.
const FIRST_TICKS: u64 = 256;

/// What a part holds here, with its stand-in.
const BYTES_PER_PART: u64 = 250;

/// Looking up one part costs about as much as examining this many options in a sequence.
const WORK_PER_PART: u64 = 10;

/// Up to this size, a misère sum of ordinary heaps may have a quotient found for it.
const LARGEST_FOR_QUOTIENT: i64 = 1000;

/// What takes the place of a typed part.
#[derive(Clone)]
enum StandIn {
    Heap(u32),
    Token(Arc<Unfolded>),
}

/// `position` with the first heap of each of `parts` replaced, and its other heaps empty.
fn replaced(position: &Position, parts: &[Placed], stand_ins: &[StandIn]) -> Position {
    let (mut new, nim) = (Position::default(), Rule::Heap(HeapRule::Nim));
    let (mut indices, mut parts) = (
        vec![None; position.rules().len()],
        parts.iter().zip(stand_ins).peekable(),
    );
    while let Some(heap) = position.heaps().get(new.heaps().len()) {
        let at = new.heaps().len();
        let index = &mut indices[position.rule_index(at)];
        let Some((placed, stand_in)) = parts.next_if(|part| part.0.heaps.start == at) else {
            let index = *index.get_or_insert_with(|| new.add_rule(position.rule(at)));
            new.push_like(index, heap.clone(), position.shape(at));
            continue;
        };
        let (index, size) = match stand_in {
            StandIn::Heap(value) => (new.add_rule(&nim), *value as usize),
            StandIn::Token(unfolded) => (
                *index.get_or_insert_with(|| new.add_rule(&Rule::Graph(unfolded.graph.clone()))),
                unfolded.node(placed.game, &[placed.part]),
            ),
        };
        new.push(index, size.into());
        for _ in 1..placed.heaps.len() {
            let index = new.add_rule(&nim);
            new.push(index, BigUint::ZERO);
        }
    }
    new
}

/// Roughly, how many parts lie below it.
fn size(placed: &Placed) -> u128 {
    (placed.part.numbers.iter()).fold(1, |size: u128, &number| {
        size.saturating_mul(number as u128 + 1)
    })
}

/// The index of the part that `made` is a move of.
fn moved(parts: &[Placed], made: &Move) -> Option<usize> {
    parts
        .binary_search_by_key(&made.changes()[0].heap(), |placed| placed.heaps.start)
        .ok()
}

impl Solver {
    fn stand_ins(&mut self, parts: &[Placed], limits: &Limits) -> Result<Vec<StandIn>, Unsolved> {
        let mut stand_ins = vec![StandIn::Heap(0); parts.len()];
        // The largest come first, so that one table serves.
        let mut order = Vec::from_iter(0..parts.len());
        order.sort_by_cached_key(|&at| std::cmp::Reverse(size(&parts[at])));
        for (done, at) in order.into_iter().enumerate() {
            let Placed { game, part, .. } = &parts[at];
            if done % 4096 == 4095 {
                limits.tick()?;
            }
            if matches!(stand_ins[at], StandIn::Token(_)) {
                continue;
            } else if let Some(value) = self.typed.of(game, Goal::VALUE, part, limits)? {
                stand_ins[at] = StandIn::Heap(value);
                continue;
            }
            let same = || (0..parts.len()).filter(|&other| parts[other].game == *game);
            self.typed.forget(game);
            let token = StandIn::Token(
                Unfolded::new(game, same().map(|other| parts[other].part), limits)?.into(),
            );
            same().for_each(|other| stand_ins[other] = token.clone());
        }
        Ok(stand_ins)
    }

    /// The position with stand-ins, if it has typed parts.
    pub(super) fn with_stand_ins(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Option<Position>, Unsolved> {
        let parts = self.typed_parts(position, limits)?;
        let stand_ins = self.stand_ins(&parts, limits)?;
        Ok((!parts.is_empty()).then(|| replaced(position, &parts, &stand_ins)))
    }

    fn typed_parts<'a>(
        &self,
        position: &'a Position,
        limits: &Limits,
    ) -> Result<Vec<Placed<'a>>, Exceeded> {
        limits.afford(position.typed_parts().count() as u64 * BYTES_PER_PART)?;
        Ok(position.typed_parts().collect())
    }

    /// Solves the position, if it has typed parts.
    pub(super) fn solve_typed(
        &mut self,
        position: &Position,
        (ending, room): (Ending, usize),
        limits: &Limits,
    ) -> Result<Option<Solution>, Unsolved> {
        let parts = self.typed_parts(position, limits)?;
        let Some(largest) = parts.iter().max_by_key(|placed| size(placed)) else {
            return Ok(None);
        };
        let is_alone = largest.heaps.len() == position.heaps().len();
        let mut may_be_lazy = !largest.game.splits() && (ending == Ending::Normal || is_alone);
        let (mut ticks, mut early) = (FIRST_TICKS, None::<Solution>);
        let stand_ins = loop {
            let is_last = !may_be_lazy || early.is_some();
            let share = match early {
                Some(_) if self.typed.are_out_of_reach => 0,
                _ if is_last => u64::MAX,
                _ => ticks,
            };
            let cause = match for_a_while(share, limits, |limits| self.stand_ins(&parts, limits)) {
                Ok(stand_ins) => break stand_ins,
                Err(cause @ Unsolved::Undefined(_)) => return Err(cause),
                Err(cause) if is_last || !limits.has_time() => {
                    self.typed.are_out_of_reach |= early.is_some();
                    return early.map(Some).ok_or(cause);
                }
                Err(cause) => cause,
            };
            let share = if cause.lacks_memory() {
                u64::MAX
            } else {
                ticks / 4
            };
            match for_a_while(share, limits, |limits| {
                self.lazily(position, largest, (ending, room), limits)
            }) {
                Ok(Some(found)) if cause.lacks_memory() || found.value.is_some() => {
                    return Ok(Some(found));
                }
                Ok(Some(found)) => early = Some(found),
                Err(fault @ Unsolved::Undefined(_)) => return Err(fault),
                _ if cause.lacks_memory() => return Err(cause),
                Ok(None) => may_be_lazy = false,
                Err(cause) => may_be_lazy = !cause.lacks_memory(),
            }
            ticks = ticks.saturating_mul(2);
        };

        let loops = stand_ins
            .iter()
            .any(|stand_in| matches!(stand_in, StandIn::Token(_)))
            || position.rules().iter().any(Rule::has_cycle);
        if ending == Ending::Normal {
            return self
                .by_stand_ins(position, (&parts, &stand_ins), (room, loops), limits)
                .map(Some);
        } else if let (true, false, [StandIn::Heap(value)]) =
            (is_alone, largest.game.splits(), &stand_ins[..])
        {
            let value = Some((*value).into());
            let found = early.map_or_else(
                || self.lazily(position, largest, (ending, room), limits),
                |found| Ok(Some(found)),
            )?;
            return Ok(found.map(|found| Solution { value, ..found }));
        }
        let is_small = |placed: &Placed| placed.part.numbers[0] <= LARGEST_FOR_QUOTIENT;
        let solution = self.listed(room, limits, |solver, listing| {
            match position.single_heap_rules() {
                _ if loops => Ok((
                    loopy::solve(&Sum::new(position, limits)?, listing)?,
                    None,
                    Method::Search,
                )),
                Some(_) if parts.iter().all(is_small) => solver.wild(position, listing),
                _ => solver.searched(position, listing),
            }
        });
        Ok(Some(solution?))
    }

    /// Lists the options of `placed` that have the value `target`.
    fn list_to(
        &mut self,
        placed: &Placed,
        (goal, target): (Goal, u32),
        listing: &mut Listing,
    ) -> Result<ControlFlow<()>, Unsolved> {
        let (limits, mut seen, mut failure) = (listing.limits, FxHashSet::default(), None);
        let visit = &mut |option: &mut [Part]| {
            // Under a cap, the options need not have been solved yet.
            let work = if goal == Goal::VALUE {
                WORK_PER_PART
            } else {
                10 * WORK_PER_PART
            };
            listing.spend(work * (1 + option.len() as u64))?;
            let mut sum = Some(if option.is_empty() {
                goal.of_nothing()
            } else {
                0
            });
            for part in &*option {
                let value = self.typed.of(placed.game, goal, part, &limits);
                let value = value
                    .map_err(|cause| failure = Some(cause))
                    .map_or(Break(()), Continue)?;
                sum = sum.zip(value).map(|(sum, value)| sum ^ value);
            }
            match sum {
                Some(sum) if sum == target && seen.insert(placed.spelt(option)) => {
                    listing.push(placed.leaving(option))?
                }
                Some(_) => {}
                None => listing.skip_some(),
            }
            Continue(())
        };
        let flow = match goal == Goal::VALUE {
            true => placed.game.options(&placed.part, &limits, visit),
            false => placed
                .game
                .options_from_smallest(&placed.part, &limits, visit),
        };
        match failure.map_or(flow, Err) {
            Err(Unsolved::Exceeded(cause) | Unsolved::Growing(cause, _)) => {
                Ok(listing.unless(Err(cause)))
            }
            flow => flow,
        }
    }

    /// Solves a position by way of the one in which `parts` are replaced.
    fn by_stand_ins(
        &mut self,
        position: &Position,
        (parts, stand_ins): (&[Placed], &[StandIn]),
        (room, loops): (usize, bool),
        limits: &Limits,
    ) -> Result<Solution, Unsolved> {
        let replaced = replaced(position, parts, stand_ins);
        let mut solution = self.solve(
            &replaced,
            Ending::Normal,
            room.saturating_add(parts.len()),
            limits,
        )?;
        let mut listing = Listing::new(room, limits);
        // A heap can only be lowered, while a part may have options of a greater value too.
        let flips = solution
            .value
            .as_ref()
            .and_then(|sum| u32::try_from(sum).ok());
        for (placed, stand_in) in parts.iter().zip(stand_ins) {
            if let (StandIn::Heap(value), Some(flips @ 1..)) = (stand_in, flips) {
                if listing.is_spent() && value ^ flips > *value {
                    listing.skip_some();
                } else if self
                    .list_to(placed, (Goal::VALUE, value ^ flips), &mut listing)?
                    .is_break()
                {
                    break;
                }
            }
        }
        let mut real = |made: Move| {
            let Some(at) = moved(parts, &made) else {
                return Ok(made);
            };
            let (placed, to) = (&parts[at], word(&made.changes()[0].leaves()[0]));
            let mut one = Listing::new(1, limits);
            let _ = match &stand_ins[at] {
                StandIn::Heap(_) => self.list_to(placed, (Goal::VALUE, to as u32), &mut one)?,
                StandIn::Token(unfolded) => {
                    placed
                        .game
                        .options(&placed.part, limits, &mut |option| match unfolded
                            .node(placed.game, option)
                            as u64
                            == to
                        {
                            true => one.push(placed.leaving(option)),
                            false => Continue(()),
                        })?
                }
            };
            (one.finish()?.0.pop()).ok_or(Unsolved::from(Exceeded::Stopped))
        };
        if let Outcome::Draw(keeping) = solution.outcome {
            solution.outcome = Outcome::Draw(real(keeping)?);
        }
        for made in std::mem::take(&mut solution.moves) {
            let is_listed =
                moved(parts, &made).is_some_and(|at| matches!(stand_ins[at], StandIn::Heap(_)));
            if !is_listed && listing.push(real(made)?).is_break() {
                break;
            }
        }
        let (mut moves, all_moves) = listing.finish()?;
        if !loops {
            moves.sort_by_key(|made| made.changes()[0].heap());
        }
        let has_tokens = stand_ins
            .iter()
            .any(|stand_in| matches!(stand_in, StandIn::Token(_)));
        Ok(Solution {
            moves,
            all_moves: all_moves && solution.all_moves,
            method: if has_tokens {
                Method::Search
            } else {
                Method::Values
            },
            ..solution
        })
    }

    /// Decides the position with no more of the value of `largest` than that needs, if it can.
    fn lazily(
        &mut self,
        position: &Position,
        largest: &Placed,
        (ending, room): (Ending, usize),
        limits: &Limits,
    ) -> Result<Option<Solution>, Unsolved> {
        let largest = std::slice::from_ref(largest);
        let with_value = |value| replaced(position, largest, &[StandIn::Heap(value)]);
        let mut values = self.values(&with_value(0), limits)?.into_iter();
        let rest = values
            .try_fold(BigUint::ZERO, |sum, value| Some(sum ^ value?))
            .map(|rest| word(&rest));
        let goal = match ending {
            Ending::Normal => rest.and_then(Goal::up_to),
            Ending::Misere => Some(Goal::outcome(ending)),
        };
        let Some((goal, rest)) = goal.zip(rest.map(|rest| rest as u32)) else {
            return Ok(None);
        };
        let Some(value) = self
            .typed
            .of(largest[0].game, goal, &largest[0].part, limits)?
        else {
            return Ok(None);
        };
        let is_exact = value <= rest && ending == Ending::Normal;
        let mut listing = Listing::new(room, limits);
        if value != rest && room > 0 {
            let _ = self.list_to(&largest[0], (goal, rest), &mut listing)?;
        }
        if value < rest {
            let others = self.solve(&with_value(value), ending, room.saturating_add(1), limits)?;
            let mut moves = others
                .moves
                .into_iter()
                .filter(|made| moved(largest, made).is_none());
            if moves.try_for_each(|made| listing.push(made)).is_break() || !others.all_moves {
                listing.skip_some();
            }
        } else if value > rest && (room == 0 || largest[0].heaps.len() < position.heaps().len()) {
            listing.skip_some();
        }
        let (moves, all_moves) = listing.finish()?;
        Ok(Some(Solution {
            outcome: Outcome::of(value != rest),
            value: is_exact.then(|| (value ^ rest).into()),
            moves,
            all_moves,
            method: Method::Search,
        }))
    }
}
