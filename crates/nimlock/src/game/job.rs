//! From a position to its winner and winning moves.

use nimlock_games::position::{
    self, Assumption, Assumptions, Ending, Rule, Solution, Solver, Unsolved,
};
use nimlock_limits::Limits;
use web_time::Instant;

use super::answer::NimAnswer;
use super::explain;
use super::limits::{DEFAULT_TIME, refusal, solving};
use super::position::Position;
use super::rules::ending;
use crate::ask::option::options;
use crate::budget::Meter;
use crate::error::message;
use crate::{Budget, Error};

/// Every winning move of Nim fits, since a heap has at most one.
const DEFAULT_MOST_MOVES: usize = 10_000;

options! {
    /// What is asked of a position.
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct Asking => asking {
        /// Whoever takes last loses
        pub misere: bool = switch(),
        /// Teach the method on this position
        pub explain: bool = switch(),
        /// Also give the genus: the value, with the misère values beside 0, 1, 2, … heaps of 2
        pub genus: bool = switch(),
        /// For a heap too large to compute, assume that an observed period goes on, which proves nothing
        pub assume_period: bool = switch(),
        /// List at most this many winning moves [default: 10,000 more than the heaps]
        pub most_moves: Option<usize> = value("N").key("max_moves"),
    }
}

/// Asks who wins a position, and by which moves.
#[derive(Clone, Debug)]
#[must_use]
pub struct NimJob {
    position: Position,
    asking: Asking,
}

asking!(NimJob.asking);

impl NimJob {
    /// The job under normal play, in which whoever takes last wins.
    pub fn new(position: Position) -> Self {
        let asking = Asking::default();
        Self { position, asking }
    }

    /// Solves the position exactly, or says which limit it is past. The default time is 10 seconds.
    pub fn run(&self, budget: &Budget) -> Result<NimAnswer, Error> {
        Session::new(budget).answer(self.position.clone(), self.asking)
    }
}

fn validate(position: &position::Position, ending: Ending) -> Result<(), Error> {
    let refuse = |cause| Error::input(message!("{cause}; leave out ", --misere));
    position.validate_ending(ending).map_err(refuse)
}

/// Solves one position after another, each within the budget, and keeps what it has computed.
pub(crate) struct Session<'a> {
    budget: &'a Budget,
    meter: Meter<'a>,
    solver: Solver,
    assumptions: Assumptions,
}

impl<'a> Session<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self {
            budget,
            meter: budget.start(None),
            solver: Solver::default(),
            assumptions: Assumptions::default(),
        }
    }

    /// Works on `position` in the memory that is left beside it.
    pub(super) fn within<T>(
        &mut self,
        position: &position::Position,
        work: impl FnOnce(&mut Solver, &Limits) -> Result<T, Unsolved>,
    ) -> Result<T, Error> {
        let work = |limits: &Limits| work(&mut self.solver, limits);
        let result = solving(&self.meter, |limits| {
            Unsolved::beside(limits, position.bytes(), work)
        });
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
        validate(position, ending)?;
        self.within(position, |solver, limits| {
            solver.solve(position, ending, room, limits)
        })
    }

    /// Solves exactly where that is in reach, and else from what a third of the time shows.
    fn solve_assuming(
        &mut self,
        position: &position::Position,
        ending: Ending,
        room: usize,
    ) -> Result<(Solution, Vec<Assumption>), Error> {
        validate(position, ending)?;
        let (started, time) = (
            Instant::now(),
            self.meter.time().unwrap_or(DEFAULT_TIME) / 3,
        );
        let mut assumptions = std::mem::take(&mut self.assumptions);
        let result = self.within(position, |solver, limits| {
            let watching = |done| (limits.keep_going)(done) && started.elapsed() < time;
            assumptions.solve(
                solver,
                (position, ending, room),
                &limits.lasting(&watching),
                limits,
            )
        });
        self.assumptions = assumptions;
        result
    }

    pub(crate) fn answer(
        &mut self,
        position: Position,
        asking: Asking,
    ) -> Result<NimAnswer, Error> {
        let room = (asking.most_moves).unwrap_or(position.heaps().len() + DEFAULT_MOST_MOVES);
        let ending = ending(asking.misere);
        let (solution, assumed) = match asking.assume_period {
            true => (self.solve_assuming(&position.0, ending, room))
                .map(|(solution, assumed)| (solution, Some(assumed)))?,
            false => (self.solve(&position.0, ending, room)?, None),
        };
        let mut answer = NimAnswer {
            solution,
            assumed,
            position,
            ending,
            explanation: None,
            genus: None,
        };
        if asking.genus {
            let position = &answer.position.0;
            let genus = self.within(position, |solver, limits| {
                Ok(solver.genus(position, limits)?)
            })?;
            let refusal = message!(
                "a genus is found only for heaps that are each a game of their own under misère play; leave out ",
                --genus
            );
            answer.genus = Some(genus.ok_or_else(|| Error::input(refusal))?.to_string());
        }
        if asking.explain && !answer.is_proved() {
            answer.explanation = Some(explain::assumed(&answer));
        } else if asking.explain {
            let words = self
                .meter
                .checking(|limits| explain::explain(&answer, &mut self.solver, limits));
            let refuse = |cause| refusal(self.budget, "explaining this position", cause);
            answer.explanation = Some(words.map_err(refuse)?);
        }
        Ok(answer)
    }
}
