//! Positions too large to compute, solved as if a period that is only observed went on.
//!
//! Each heap past the computed values gives way to the Nim heap of the value that the repetition
//! foretells. A move of that stand-in is then sought among the real moves. Nothing here is proved.

use std::ops::ControlFlow::{self, Break, Continue};

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;
use num_traits::CheckedSub;
use rustc_hash::FxHashMap;

use super::heaps::Position;
use super::rule::Rule;
use super::solution::{Method, Outcome, Solution};
use super::solver::Solver;
use crate::misere;
use crate::play::big::word;
use crate::play::ending::Ending;
use crate::play::moves::{Change, Move};
use crate::rules::{Cycle, HeapRule, Shortcut};
use crate::sequence::{HeapValues, Sequence};
use crate::typed::{Game, Part, Unsolved, for_a_while};

/// The stints of work that an exact answer gets first, and that the search for one real move gets.
const TICKS: u64 = 100;

/// The heaps that are watched for a repetition, where no theorem could prove one. A heap of less
/// than ten times as many is computed, if the time allows.
const WATCHED: u64 = 1_000_000;

/// That the values of one rule go on as they were seen to.
#[derive(Clone, Debug)]
pub struct Assumption {
    /// The rule.
    pub rule: HeapRule,
    /// How they repeat.
    pub cycle: Cycle,
    /// The heaps that were computed.
    pub heaps: u64,
    /// Their values, up to the end of the first cycle.
    values: Vec<u64>,
}

impl Assumption {
    /// What the values of `rule` end in, unless `watching` lets them reach `largest` or a proof.
    ///
    /// With `is_wild` they are its misère values, and no move may split a heap.
    fn watch(
        (rule, is_wild): (&HeapRule, bool),
        (largest, watched): (u64, u64),
        watching: &Limits,
        limits: &Limits,
    ) -> Result<Option<Self>, Exceeded> {
        let (base, shift) = rule.shifted().unwrap_or_else(|| (rule.clone(), 0));
        let mut sequence = Sequence::new(base);
        let end = match largest {
            _ if largest < 10 * watched => largest + 1 + shift,
            _ if sequence.may_prove_period() && !is_wild => u64::MAX,
            _ => watched,
        };
        // A limit that ends the watch leaves what was seen so far.
        if is_wild {
            let mut values = misere::Values::new(sequence.clone());
            let _ = values.extend(end, true, &mut misere::Solver::new(), watching);
            values.read(0..values.computed(), |_, values| {
                values
                    .iter()
                    .for_each(|&value| sequence.restore(value as u32));
                limits.tick()
            })?;
        } else {
            let _ = sequence.extend(end, watching);
        }
        if sequence.value(largest.saturating_add(shift)).is_some()
            || sequence.arithmetic_period().is_some()
        {
            return Ok(None);
        }
        // Values that only change at each doubling of the heap always end in a short repetition.
        let seen = sequence.repetition(limits)?;
        let seen = seen.filter(|&seen| {
            !sequence.is_refuted(seen) && seen.cycle.preperiod <= sequence.computed() / 2
        });
        Ok(seen.map(|seen| {
            let (preperiod, period) = (
                seen.cycle.preperiod.saturating_sub(shift),
                seen.cycle.period,
            );
            let mut values = Vec::new();
            sequence.append(shift..shift + preperiod + period, &mut values);
            let cycle = Cycle {
                preperiod,
                period,
                saltus: seen.saltus,
            };
            Self {
                rule: rule.clone(),
                cycle,
                heaps: sequence.computed() - shift,
                values,
            }
        }))
    }

    /// The value that it foretells for `heap`.
    pub fn value(&self, heap: &BigUint) -> BigUint {
        let (place, gain) = self.cycle.reduce(heap);
        gain + self.values[place as usize]
    }

    /// The same for what a move leaves. No heap at all is like an empty one.
    fn sum(&self, pieces: &[BigUint]) -> BigUint {
        let values = pieces.iter().map(|piece| self.value(piece));
        values
            .reduce(|sum, value| sum ^ value)
            .unwrap_or_else(|| self.values[0].into())
    }

    /// A move that brings the heap `at` to `target`, if one is soon found.
    fn find_move(
        &self,
        (position, at): (&Position, usize),
        target: &BigUint,
        limits: &Limits,
    ) -> Option<Move> {
        let heap = &position.heaps()[at];
        match (self.rule.shortcut(), i64::try_from(heap)) {
            (Shortcut::Typed(typed), Ok(heap)) => {
                let option = self.typed_option(typed.game(), heap, target, limits)?;
                let pieces = option
                    .iter()
                    .map(|part| part.numbers[0].unsigned_abs())
                    .filter(|&piece| piece > 0);
                Some((position.part(at)).map_or_else(
                    || Change::split(at, pieces).into(),
                    |placed| placed.leaving(&option),
                ))
            }
            // Typed rules cannot be asked about such a heap, but a subtraction game may take the same.
            (Shortcut::Typed(_), _) if !self.rule.is_subtraction() => None,
            _ => for_a_while(TICKS, limits, |limits| self.option(heap, target, limits))
                .map(|pieces| Change::split(at, pieces).into()),
        }
    }

    fn typed_option(
        &self,
        game: &Game,
        heap: i64,
        target: &BigUint,
        limits: &Limits,
    ) -> Option<Vec<Part>> {
        [Game::options, Game::options_from_smallest]
            .into_iter()
            .find_map(|walk| {
                let mut found = None;
                let _ = for_a_while(TICKS / 10, limits, |limits| {
                    walk(game, &Part::new(0, [heap]), limits, &mut |option| {
                        let pieces = Vec::from_iter(
                            option
                                .iter()
                                .map(|part| part.numbers[0].unsigned_abs().into()),
                        );
                        // Only heaps have values here, and in rules on other parts a 0 may have moves.
                        let is_known = option.iter().all(|part| part.kind == 0)
                            && (game.is_on_heaps() || !option.is_empty());
                        if is_known && self.sum(&pieces) == *target {
                            found = Some(option.to_vec());
                            return Break(());
                        }
                        Continue(())
                    })
                });
                found
            })
    }

    /// Tries the moves of a computed heap that has the same place in the cycle, with the difference
    /// left in the largest piece. Where the values rise, it tries the heaps of that value too.
    fn option(&self, heap: &BigUint, target: &BigUint, limits: &Limits) -> Option<Vec<BigUint>> {
        let Cycle {
            preperiod,
            period,
            saltus,
        } = self.cycle;
        let small = self.heaps - period + word(&((heap - (self.heaps - period)) % period));
        let is_typed = matches!(self.rule.shortcut(), Shortcut::Typed(_));
        let mut tried = 0u64;
        let mut attempt = |pieces: Vec<BigUint>, is_same_take: bool| {
            tried += 1;
            let is_legal = || {
                if is_typed {
                    is_same_take
                } else {
                    self.rule.allows(heap, &pieces)
                }
            };
            if self.sum(&pieces) == *target && is_legal() {
                return Break(Some(pieces));
            }
            match tried.is_multiple_of(1 << 12) && !limits.has_time() {
                true => Break(None),
                false => Continue(()),
            }
        };
        let mut search = || -> ControlFlow<Option<Vec<BigUint>>> {
            for place in (0..preperiod + period).filter(|_| saltus > 0) {
                let gain = target.checked_sub(&self.values[place as usize].into());
                let rest = gain.unwrap_or_default() / saltus * period + place;
                attempt(
                    Vec::from_iter(Some(rest).filter(|rest| rest.bits() > 0)),
                    false,
                )?;
            }
            self.rule.try_for_each_option(small, |pieces| {
                let (largest, others) = pieces.split_last().unwrap_or((&0, &[]));
                attempt(
                    others
                        .iter()
                        .map(|&piece| piece.into())
                        .chain([heap - small + largest])
                        .collect(),
                    true,
                )
            })
        };
        search().break_value().flatten()
    }
}

/// What was seen of each rule that did not reach its heaps, under normal play or wild misère play.
#[derive(Default)]
pub struct Assumptions(FxHashMap<(HeapRule, bool), Option<Assumption>>);

/// The rule that has the value of this heap, unless a formula does.
fn watched_rule(position: &Position, heap: usize) -> Option<&HeapRule> {
    match position.rule(heap) {
        Rule::Heap(rule) if !rule.has_closed_form() => Some(rule),
        Rule::Typed(typed) if position.shape(heap) == (0, 0) => typed.first_kind.as_ref(),
        _ => None,
    }
}

impl Assumptions {
    /// Solves `position` as [`Solver::solve`] does, and gives the assumptions that the solution rests on.
    ///
    /// Values are computed for as long as `watching` allows, which should be less than `limits`.
    pub fn solve(
        &mut self,
        solver: &mut Solver,
        (position, ending, room): (&Position, Ending, usize),
        watching: &Limits,
        limits: &Limits,
    ) -> Result<(Solution, Vec<Assumption>), Unsolved> {
        match for_a_while(TICKS, watching, |limits| {
            solver.solve(position, ending, room, limits)
        }) {
            Err(Unsolved::Exceeded(_) | Unsolved::Growing(..)) => {}
            exact => return Ok((exact?, Vec::new())),
        }
        // Misère values do not add up, so only a heap that stays alone has any use for them.
        let is_tame = |rule: &Rule| matches!(rule, Rule::Heap(rule) if rule.is_tame());
        let is_wild = ending == Ending::Misere && !position.rules().iter().all(is_tame);
        let is_alone = matches!((position.rules(), position.heaps()), ([Rule::Heap(rule)], [_]) if !rule.splits());
        let rule_of = |heap| watched_rule(position, heap).filter(|_| !is_wild || is_alone);

        // 1. Watch each rule, up to its largest heap.
        let mut largest = vec![None; position.rules().len()];
        for (at, heap) in position.heaps().iter().enumerate() {
            if let Some(rule) = rule_of(at) {
                let most = &mut largest[position.rule_index(at)].get_or_insert((rule, 0)).1;
                *most = word(heap).max(*most);
            }
        }
        let mut assumptions = Vec::new();
        for largest in largest {
            assumptions.push(match largest {
                None => None,
                Some((rule, largest)) => match self.0.get(&(rule.clone(), is_wild)) {
                    Some(seen) => seen.clone().filter(|seen| seen.heaps <= largest),
                    None => {
                        let seen = Assumption::watch(
                            (rule, is_wild),
                            (largest, WATCHED.min(limits.memory / 64)),
                            watching,
                            limits,
                        )?;
                        if let Some(fault) = rule.fault(largest) {
                            return Err(Unsolved::Undefined(fault));
                        }
                        (self.0).extend(
                            (seen.is_some() || largest >= 10 * WATCHED)
                                .then(|| ((rule.clone(), is_wild), seen.clone())),
                        );
                        seen
                    }
                },
            });
        }
        if assumptions.iter().all(Option::is_none) {
            return Ok((solver.solve(position, ending, room, limits)?, Vec::new()));
        }

        // 2. Solve the position with stand-ins.
        let assumed = |at: usize| {
            let seen = assumptions[position.rule_index(at)].as_ref();
            seen.filter(|seen| rule_of(at).is_some() && word(&position.heaps()[at]) >= seen.heaps)
        };
        let (mut stand_in, nim) = (Position::default(), Rule::Heap(HeapRule::Nim));
        let mut indices = FxHashMap::default();
        for (at, heap) in position.heaps().iter().enumerate() {
            let (key, rule, heap) = match assumed(at) {
                Some(seen) => (None, &nim, seen.value(heap)),
                None => (
                    Some(position.rule_index(at)),
                    position.rule(at),
                    heap.clone(),
                ),
            };
            let index = *indices
                .entry(key)
                .or_insert_with(|| stand_in.add_rule(rule));
            stand_in.push_like(index, heap, position.shape(at));
        }
        let mut solution = solver.solve(
            &stand_in,
            if is_wild { Ending::Normal } else { ending },
            room,
            limits,
        )?;

        // 3. Make the moves real. Those that raise a value are not looked for.
        let real = |made: Move| match (assumed(made.changes()[0].heap()), &made.changes()[0]) {
            (Some(seen), change) => seen.find_move(
                (position, change.heap()),
                &change.leaves().iter().sum(),
                limits,
            ),
            (None, _) => Some(made),
        };
        let moves = std::mem::take(&mut solution.moves).into_iter();
        solution.moves = moves
            .take_while(|_| limits.has_time())
            .filter_map(real)
            .collect();
        if let Outcome::Draw(keeping) = solution.outcome {
            solution.outcome = Outcome::Draw(real(keeping).ok_or(Exceeded::Stopped)?);
        }
        solution.all_moves = !solution.first_wins();
        solution.value.take_if(|_| is_wild);
        solution.method = Method::Values;
        Ok((solution, assumptions.into_iter().flatten().collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    /// With these rules the observed periods do go on, so plain solving says what the answers must be.
    #[test]
    fn a_period_that_lasts_gives_the_true_value_and_winning_moves() {
        for (text, ending, small) in [
            (
                "n -> n-k for k in 1..3 if n % 5 != k",
                Ending::Normal,
                &[7][..],
            ),
            ("n -> n-k for k in 1..3 if n % 5 != k", Ending::Misere, &[]),
            ("take-if:k <= 2 + n % 2", Ending::Normal, &[1]),
            ("take:powers-of-2", Ending::Misere, &[2]),
            ("0.03[7]", Ending::Normal, &[901]),
            ("0.77[1]", Ending::Normal, &[]),
        ] {
            let rule = Rule::from(text.parse::<Rules>().unwrap());
            let is_wild = ending == Ending::Misere && small.is_empty();
            let watched = watched_rule(&Position::of(&rule, [0u8]), 0)
                .unwrap()
                .clone();
            let seen = Assumption::watch(
                (&watched, is_wild),
                (u64::MAX, 1500),
                &Limits::NONE,
                &Limits::NONE,
            )
            .unwrap();
            assert_eq!(seen.as_ref().map(|seen| seen.heaps), Some(1500), "{text}");
            let mut assumptions = Assumptions([((watched, is_wild), seen)].into_iter().collect());
            let (mut solver, stopped) = (
                Solver::default(),
                Limits {
                    memory: 0,
                    ..Limits::NONE
                },
            );
            for heap in 2000..2012u32 {
                let position = Position::of(&rule, small.iter().chain([&heap]).copied());
                let (guess, rests_on) = (assumptions.solve(
                    &mut Solver::default(),
                    (&position, ending, 9),
                    &stopped,
                    &Limits::NONE,
                ))
                .unwrap();
                let truth = solver
                    .solve(&position, ending, usize::MAX, &Limits::NONE)
                    .unwrap();
                assert_eq!(
                    (rests_on.len(), &guess.outcome),
                    (1, &truth.outcome),
                    "{text} {heap}"
                );
                assert!(is_wild || guess.value == truth.value, "{text} {heap}");
                assert!(
                    guess.moves.iter().all(|made| truth.moves.contains(made)),
                    "{text} {heap}"
                );
                assert!(
                    ending == Ending::Misere || guess.moves.is_empty() != guess.first_wins(),
                    "{text} {heap}"
                );
            }
        }
    }
}
