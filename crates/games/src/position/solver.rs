//! Choosing the method that decides a position.

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;

use super::heaps::Position;
use super::joint_values::JointValues;
use super::lone_misere::LoneHeaps;
use super::parts::{Part, Sum, shifted_move};
use super::rule::Rule;
use super::solution::{Method, Outcome, Solution};
use super::sum::Valued;
use super::typed_values::TypedValues;
use super::values::Tables;
use super::{loopy, misere_sum};
use crate::misere;
use crate::play::big::word;
use crate::play::ending::Ending;
use crate::play::listing::Listing;
use crate::play::moves::Change;
use crate::play::search::GameTree;
use crate::rules::{Cycle, HeapRule, JointGame};
use crate::typed::Unsolved;

/// Under misère play the normal-play value is a courtesy. Without a period to hope for, it is
/// computed up to this heap, which takes a few milliseconds.
const HEAPS_VALUED: u64 = 1000;

/// The outcome, the value, and the method.
pub(super) type Verdict = (Outcome, Option<BigUint>, Method);

/// Solves positions. Keep it between them: it remembers sequences, quotients and searches.
#[derive(Default)]
pub struct Solver {
    tables: Tables,
    joint: JointValues,
    pub(super) typed: TypedValues,
    misere: misere::Solver,
    lone: LoneHeaps,
    /// The misère search of the last rules that needed one.
    search: Option<(Vec<Rule>, GameTree<Part>)>,
}

impl Solver {
    /// Solves a position that is [valid](Position::validate), [under this
    /// ending](Position::validate_ending) too, and lists at most `room` winning moves. The answer
    /// stands unless the position then has a [fault](Position::fault).
    pub fn solve(
        &mut self,
        position: &Position,
        ending: Ending,
        room: usize,
        limits: &Limits,
    ) -> Result<Solution, Unsolved> {
        if let Some(solution) = self.solve_typed(position, (ending, room), limits)? {
            return Ok(solution);
        }
        let is_tame = |rule: &Rule| matches!(rule, Rule::Heap(rule) if rule.is_tame());
        let solution = self.listed(room, limits, |solver, listing| match position.rules() {
            [Rule::Joint(game)] => solver.joint(position, &**game, ending, listing),
            rules if ending == Ending::Normal || rules.iter().all(is_tame) => {
                solver.by_values(position, ending, listing)
            }
            _ => solver.wild(position, listing),
        });
        Ok(solution?)
    }

    /// The solution that `work` gives the verdict and the moves of.
    pub(super) fn listed(
        &mut self,
        room: usize,
        limits: &Limits,
        work: impl FnOnce(&mut Self, &mut Listing) -> Result<Verdict, Exceeded>,
    ) -> Result<Solution, Exceeded> {
        let mut listing = Listing::new(room, limits);
        let verdict = work(self, &mut listing);
        if verdict.is_err() || listing.was_exceeded() {
            self.forget_searches();
        }
        let (outcome, value, method) = verdict?;
        let (moves, all_moves) = listing.finish()?;
        Ok(Solution {
            outcome,
            value,
            moves,
            all_moves,
            method,
        })
    }

    /// The Grundy value of each heap, or `None` where it is infinite. A joint game, or a part of a
    /// typed one, has its value at its first heap, and 0 at the others.
    pub fn values(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Vec<Option<BigUint>>, Unsolved> {
        let stand_in = self.with_stand_ins(position, limits)?;
        let position = stand_in.as_ref().unwrap_or(position);
        limits.afford(2 * position.bytes())?;
        let mut values = Vec::with_capacity(position.heaps().len());
        let result = (self.valued(position, limits))
            .and_then(|mut valued| valued.each_value(limits, |_, value| values.push(value)));
        result.inspect_err(|_| self.forget_searches())?;
        Ok(values)
    }

    /// The genus, if the position is a sum of single heaps under misère play too.
    pub fn genus(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Option<misere::Genus>, Exceeded> {
        let genus = position.single_heap_rules().map(|rules| {
            let heaps = position.heaps().iter().enumerate();
            self.misere.genus(
                heaps.map(|(at, heap)| (rules[position.rule_index(at)], heap)),
                limits,
            )
        });
        genus.transpose()
    }

    /// The cycle of the values of `rule`, if solving has proved one.
    pub fn cycle(&self, rule: &HeapRule) -> Option<Cycle> {
        self.tables.cycle(rule)
    }

    /// A search that has failed is spoilt.
    fn forget_searches(&mut self) {
        self.search = None;
        self.joint.drop_searches();
    }

    fn valued<'a>(
        &'a mut self,
        position: &'a Position,
        limits: &Limits,
    ) -> Result<Valued<'a>, Exceeded> {
        let tables = &mut self.tables;
        let valuers = limits.beside(self.joint.bytes(), |limits| {
            tables.prepare(position, limits)
        })?;
        Ok(Valued::new(position, valuers, &mut self.joint))
    }

    fn by_values(
        &mut self,
        position: &Position,
        ending: Ending,
        listing: &mut Listing,
    ) -> Result<Verdict, Exceeded> {
        let (outcome, value) = self
            .valued(position, &listing.limits)?
            .solve(ending, listing)?;
        Ok((outcome, value, Method::Values))
    }

    /// The normal-play value, if it can be had.
    fn courtesy(&mut self, position: &Position, limits: &Limits) -> Option<BigUint> {
        let values = self.values(position, limits).ok()?;
        values
            .into_iter()
            .try_fold(BigUint::ZERO, |sum, value| Some(sum ^ value?))
    }

    /// A misère sum with no closed form.
    pub(super) fn wild(
        &mut self,
        position: &Position,
        listing: &mut Listing,
    ) -> Result<Verdict, Exceeded> {
        let limits = &{ listing.limits };
        let (outcome, method) = match (
            position.rules(),
            position.heaps(),
            position.single_heap_rules(),
        ) {
            ([Rule::Graph(graph)], [node], _) => {
                let moves = graph.moves(word(node) as usize);
                let moves =
                    moves.map(|to| (graph.misere_remoteness(to), Change::to(0, to.into()).into()));
                (
                    loopy::judge(moves.collect(), graph.has_cycle(), listing),
                    Method::Search,
                )
            }
            // With no period to hope for, a quotient would only be in the way.
            (_, [heap], Some(rules)) if !rules[0].splits() && rules[0].reach().is_none() => (
                Outcome::of(self.lone.solve(rules[0], word(heap), listing)?),
                Method::Search,
            ),
            (.., Some(rules)) => {
                let verdict = misere_sum::solve(
                    position,
                    &rules,
                    (&mut self.misere, &mut self.tables),
                    listing,
                )?;
                let method = match verdict.method {
                    misere::Method::Quotient { order, complete } => {
                        Method::Quotient { order, complete }
                    }
                    misere::Method::Search => Method::Search,
                    misere::Method::Tame => Method::Values,
                };
                (Outcome::of(verdict.first_wins), method)
            }
            (rules, ..) if rules.iter().any(Rule::has_cycle) => (
                loopy::solve(&Sum::new(position, limits)?, listing)?,
                Method::Search,
            ),
            _ => return self.searched(position, listing),
        };
        let is_slow = |rule: &Rule| match rule {
            Rule::Heap(rule) => rule.reach().is_some_and(|(_, pieces)| pieces > 2),
            _ => false,
        };
        let is_cheap = !position.rules().iter().any(is_slow)
            || (position.heaps().iter()).all(|heap| word(heap) <= HEAPS_VALUED);
        let value = is_cheap.then(|| self.courtesy(position, limits));
        Ok((outcome, value.flatten(), method))
    }

    /// One joint game: by its theorem, or else by its table.
    fn joint(
        &mut self,
        position: &Position,
        game: &dyn JointGame,
        ending: Ending,
        listing: &mut Listing,
    ) -> Result<Verdict, Exceeded> {
        let (heaps, limits) = (position.heaps(), &{ listing.limits });
        let (state, theorem) = (game.state(heaps), game.shortcuts().theorem);
        let by_theorem = |ending| {
            theorem.map_or(Ok(None), |theorem| {
                theorem.first_wins(heaps, ending, limits)
            })
        };
        let (first_wins, method) = if let Some((wins, theorem)) = by_theorem(ending)?.zip(theorem) {
            if wins {
                let _ = theorem.list(heaps, ending, listing);
            }
            (wins, Method::Formula)
        } else if let Some(table) = self.joint.table(game, &state, ending, limits)? {
            let (wins, indices) = (
                table.value(&state) != Some(0),
                Vec::from_iter(0..heaps.len()),
            );
            let _ = game.options(&state, &mut |option| match table.value(option) {
                Some(0) => listing.push(shifted_move(position, &indices, &state, option)),
                _ => listing.pass_by(state.len() as u64),
            });
            (wins, Method::Search)
        } else if ending == Ending::Normal {
            return self.by_values(position, ending, listing);
        } else {
            return self.searched(position, listing);
        };
        let loses_normally = || match ending {
            Ending::Normal => !first_wins,
            Ending::Misere => by_theorem(Ending::Normal) == Ok(Some(false)),
        };
        let value = match game.formula(heaps) {
            Some(value) => Some(value),
            None if loses_normally() => Some(BigUint::ZERO),
            None if method == Method::Search || game.is_small(&state) => {
                self.courtesy(position, limits)
            }
            None => None,
        };
        Ok((Outcome::of(first_wins), value, method))
    }

    /// Searches a misère sum in which play always ends.
    pub(super) fn searched(
        &mut self,
        position: &Position,
        listing: &mut Listing,
    ) -> Result<Verdict, Exceeded> {
        let sum = Sum::new(position, &{ listing.limits })?;
        self.search.take_if(|held| held.0 != position.rules());
        let fresh = || (position.rules().to_vec(), GameTree::new(Ending::Misere));
        let (first_wins, value) =
            sum.search(&mut self.search.get_or_insert_with(fresh).1, listing)?;
        Ok((Outcome::of(first_wins), Some(value.into()), Method::Search))
    }
}
