//! From a position to its winner and winning moves.

use nimlock_games::position::{self, Ending, Rule, Solution, Solver};
use nimlock_limits::{Exceeded, Limits};

use super::answer::NimAnswer;
use super::explain;
use super::limits::{finishing, refusal, solving};
use super::position::Position;
use super::rules::ending;
use crate::{Budget, Error};

/// Every winning move of Nim fits, since a heap has at most one.
const DEFAULT_MOST_MOVES: usize = 10_000;

/// Asks who wins a position, and by which moves.
#[derive(Clone, Debug)]
#[must_use]
pub struct NimJob {
    position: Position,
    ending: Ending,
    most_moves: Option<usize>,
    explain: bool,
    genus: bool,
}

impl NimJob {
    /// The job under normal play, in which whoever takes last wins.
    pub fn new(position: Position) -> Self {
        Self {
            position,
            ending: Ending::Normal,
            most_moves: None,
            explain: false,
            genus: false,
        }
    }

    /// Whether whoever takes last loses.
    pub fn misere(mut self, misere: bool) -> Self {
        self.ending = ending(misere);
        self
    }

    /// Lists at most this many winning moves. The default is 10,000 more than there are heaps.
    pub fn most_moves(mut self, moves: usize) -> Self {
        self.most_moves = Some(moves);
        self
    }

    /// Whether the answer is to have an [explanation](NimAnswer::explanation).
    pub fn explain(mut self, explain: bool) -> Self {
        self.explain = explain;
        self
    }

    /// Whether the answer is to have the position's [genus](NimAnswer::genus).
    pub fn genus(mut self, genus: bool) -> Self {
        self.genus = genus;
        self
    }

    /// Solves the position exactly, or says which limit it is past. The default time is 10 seconds.
    pub fn run(&self, budget: &Budget) -> Result<NimAnswer, Error> {
        Session::new(budget).answer(self.clone())
    }
}

/// Solves one position after another, each within the budget, and keeps what it has computed.
pub(crate) struct Session<'a> {
    budget: &'a Budget,
    solver: Solver,
}

impl<'a> Session<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self {
            budget,
            solver: Solver::default(),
        }
    }

    /// Works on `position` in the memory that is left beside it.
    pub(super) fn within<T>(
        &mut self,
        position: &position::Position,
        work: impl FnOnce(&mut Solver, &Limits) -> Result<T, Exceeded>,
    ) -> Result<T, Error> {
        let work = |limits: &Limits| work(&mut self.solver, limits);
        let result = solving(self.budget, |limits| limits.beside(position.bytes(), work));
        if let Some(fault) = position.fault() {
            return Err(Error::input(fault));
        }
        let lacks_formula =
            |rule: &Rule| matches!(rule, Rule::Heap(rule) if !rule.has_closed_form());
        result.map_err(|cause| {
            let task = match position.rules().iter().any(lacks_formula) {
                true => "this position has no formula or proved period in reach, and solving it",
                false => "solving this position",
            };
            refusal(self.budget, task, cause)
        })
    }

    pub(crate) fn solve(
        &mut self,
        position: &position::Position,
        ending: Ending,
        room: usize,
    ) -> Result<Solution, Error> {
        position.validate_ending(ending).map_err(Error::input)?;
        self.within(position, |solver, limits| {
            solver.solve(position, ending, room, limits)
        })
    }

    pub(crate) fn answer(&mut self, job: NimJob) -> Result<NimAnswer, Error> {
        let room = (job.most_moves).unwrap_or(job.position.heaps().len() + DEFAULT_MOST_MOVES);
        let mut answer = NimAnswer {
            solution: self.solve(&job.position.0, job.ending, room)?,
            position: job.position,
            ending: job.ending,
            explanation: None,
            genus: None,
        };
        if job.genus {
            let position = &answer.position.0;
            let genus = self.within(position, |solver, limits| solver.genus(position, limits))?;
            let refusal = "a genus is found only for heaps that are each a game of their own \
                           under misère play; leave out --genus";
            answer.genus = Some(genus.ok_or_else(|| Error::input(refusal))?.to_string());
        }
        if job.explain {
            let words = finishing(self.budget, |limits| {
                explain::explain(&answer, &mut self.solver, limits)
            });
            let refuse = |cause| refusal(self.budget, "explaining this position", cause);
            answer.explanation = Some(words.map_err(refuse)?);
        }
        Ok(answer)
    }
}
