//! A game in progress, and the computer's choice of move.

use std::cmp::Reverse;

use nimlock_games::position::{Ending, Method, Move, Outcome, Position, Rule, Solution};
use num_bigint::BigUint;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::job::{Asking, Session};
use super::rules::{ending, ending_in_words};
use crate::ask::choice::choices;
use crate::{Budget, Error};

/// The moves of each heap, and of all heaps, that a losing or careless computer looks at.
const MOVES_PER_HEAP: usize = 12;
const MOST_MOVES: usize = 60;

choices! {
    /// A well-known game.
    #[derive(Clone, Copy)]
    pub(crate) enum Preset {
        /// 1 3 5 7, and the last to take wins
        Classic = "classic",
        /// 3 5 8, take 1 to 3, and the last to take loses
        Capped = "capped",
        /// One pile of 15, take 1 to 3, and the last to take loses
        Pile = "pile",
    }
}

impl Preset {
    /// Its heaps and rules as they are typed, and whether the last to take loses.
    pub(crate) fn game(self) -> (&'static str, &'static str, bool) {
        match self {
            Self::Classic => ("1 3 5 7", "nim", false),
            Self::Capped => ("3 5 8", "take:1-3", true),
            Self::Pile => ("15", "take:1-3", true),
        }
    }
}

/// A move that was made.
pub(crate) struct Turn {
    pub(crate) before: Position,
    pub(crate) made: Move,
    /// A better move that was there: one that won, or that kept a draw where the one made lost.
    pub(crate) missed: Option<Move>,
}

/// Players are 0, who moves first, and 1.
pub(crate) struct Match<'a> {
    session: Session<'a>,
    ending: Ending,
    random: Xoshiro256PlusPlus,
    pub(crate) position: Position,
    pub(crate) turns: Vec<Turn>,
}

impl<'a> Match<'a> {
    /// Fails if the position cannot be solved within `budget`.
    pub(crate) fn new(
        position: super::Position,
        misere: bool,
        seed: u64,
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        let (session, random) = (
            Session::new(budget),
            Xoshiro256PlusPlus::seed_from_u64(seed),
        );
        let mut game = Self {
            session,
            ending: ending(misere),
            random,
            position: position.0,
            turns: Vec::new(),
        };
        game.winning_moves().map(|_| game)
    }

    /// What a move may do, and who wins at the end.
    pub(crate) fn rules_in_words(&self) -> String {
        format!(
            "A move: {}. The {}.",
            self.moves_in_words(),
            self.ending_in_words()
        )
    }

    pub(super) fn moves_in_words(&self) -> String {
        let rules = self.position.rules().iter();
        Vec::from_iter(rules.map(|rule| rule.words().moves_in_words())).join("; or ")
    }

    pub(super) fn ending_in_words(&self) -> &'static str {
        ending_in_words(self.position.rules(), self.ending)
    }

    /// The index of the last turn that threw a win away. Errors alternate, so it is the loser's.
    pub(crate) fn turning_point(&self) -> Option<usize> {
        self.turns.iter().rposition(|turn| turn.missed.is_some())
    }

    pub(super) fn first_loses(&mut self, position: &Position) -> Result<bool, Error> {
        Ok(self.session.solve(position, self.ending, 0)?.first_loses())
    }

    pub(super) fn first_wins(&mut self, position: &Position) -> Result<bool, Error> {
        Ok(self.session.solve(position, self.ending, 0)?.first_wins())
    }

    /// The Grundy value of each heap, if those decide `position`.
    pub(super) fn values(&mut self, position: &Position) -> Result<Option<Vec<BigUint>>, Error> {
        let decide = self.session.solve(position, self.ending, 0)?.method == Method::Values;
        let values = decide.then(|| {
            (self.session).within(position, |solver, limits| solver.values(position, limits))
        });
        Ok(values
            .transpose()?
            .and_then(|values| values.into_iter().collect()))
    }

    /// Why the position is won or lost.
    pub(super) fn explanation(&mut self) -> Result<Option<String>, Error> {
        let asking = Asking {
            misere: self.ending == Ending::Misere,
            explain: true,
            most_moves: Some(1),
            ..Asking::default()
        };
        let position = super::position::Position(self.position.clone());
        Ok(self.session.answer(position, asking)?.explanation)
    }

    pub(crate) fn to_move(&self) -> usize {
        self.turns.len() % 2
    }

    pub(crate) fn winner(&self) -> Option<usize> {
        self.position
            .is_over()
            .then(|| self.to_move() ^ usize::from(self.ending == Ending::Normal))
    }

    fn solve(&mut self, position: &Position) -> Result<Solution, Error> {
        self.session.solve(position, self.ending, MOST_MOVES)
    }

    pub(crate) fn winning_moves(&mut self) -> Result<Vec<Move>, Error> {
        Ok(self.solve(&self.position.clone())?.moves)
    }

    /// A move that keeps the position drawn, if it is.
    pub(crate) fn drawing_move(&mut self) -> Result<Option<Move>, Error> {
        Ok(match self.solve(&self.position.clone())?.outcome {
            Outcome::Draw(keeping) => Some(keeping),
            _ => None,
        })
    }

    /// Makes a legal move.
    pub(crate) fn make(&mut self, made: Move) -> Result<(), Error> {
        let next = self.position.after(&made);
        let before = self.solve(&self.position.clone())?;
        let missed = match (before.outcome, self.solve(&next)?.outcome) {
            (Outcome::Win, Outcome::Win | Outcome::Draw(_)) => before.moves.into_iter().next(),
            (Outcome::Draw(keeping), Outcome::Win) => Some(keeping),
            _ => None,
        };
        self.turns.push(Turn {
            before: std::mem::replace(&mut self.position, next),
            made,
            missed,
        });
        Ok(())
    }

    /// Takes back `count` moves, if that many were made.
    pub(crate) fn undo(&mut self, count: usize) -> bool {
        let Some(kept) = self.turns.len().checked_sub(count) else {
            return false;
        };
        self.turns
            .drain(kept..)
            .take(1)
            .for_each(|turn| self.position = turn.before);
        true
    }

    /// The computer's move. A `fallible` one plays one move in three without thinking.
    ///
    /// When it is losing, it leaves the fewest winning replies, and as much as it can to play with.
    pub(crate) fn choose(&mut self, fallible: bool) -> Result<Option<Move>, Error> {
        let legal = self.position.some_moves(MOVES_PER_HEAP);
        if fallible && self.random.random_ratio(1, 3) {
            return Ok(legal.choose(&mut self.random).cloned());
        }
        let mut winning = self.winning_moves()?;
        if self
            .position
            .rules()
            .iter()
            .any(|rule| rule.has_cycle() || matches!(rule, Rule::Typed(_)))
        {
            // Only the first is sure to get nearer to the end.
            winning.truncate(1);
        }
        if let Some(winning) = winning.choose(&mut self.random) {
            return Ok(Some(winning.clone()));
        } else if let Some(keeping) = self.drawing_move()? {
            return Ok(Some(keeping));
        }
        let mut rated = Vec::new();
        for candidate in legal
            .iter()
            .step_by(legal.len().div_ceil(MOST_MOVES).max(1))
        {
            let next = self.position.after(candidate);
            let (replies, left) = (
                self.solve(&next)?.moves.len(),
                next.heaps().iter().sum::<BigUint>(),
            );
            // A reply is hard to find only if there are wrong ones beside it.
            let forced = next.some_moves(MOVES_PER_HEAP).len() <= replies;
            rated.push(((forced, replies, Reverse(left)), candidate));
        }
        Ok(rated.into_iter().min().map(|(_, best)| best.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::typed::{read_move, write_move};
    use crate::game::{Position as Heaps, Rules};

    fn game<'a>(
        rules: &str,
        heaps: &str,
        misere: bool,
        seed: u64,
        budget: &'a Budget,
    ) -> Match<'a> {
        Match::new(
            Heaps::parse(&rules.parse::<Rules>().unwrap(), heaps).unwrap(),
            misere,
            seed,
            budget,
        )
        .unwrap()
    }

    #[test]
    fn the_perfect_player_never_errs_and_the_fallible_one_does() {
        let (budget, mut errors) = (Budget::default(), 0);
        let games = [
            ("nim", "3 5 8"),
            ("kayles", "7 9"),
            ("0.3F", "12"),
            ("grundy", "11 6"),
            ("wythoff", "9 14"),
            ("fibonacci", "30"),
        ];
        let games = games.into_iter().chain([
            ("moore:2", "3 4 6"),
            ("staircase", "1 2 3 4"),
            ("chomp", "5 4 4"),
            ("mock-turtles", "2 5 7"),
            ("take:all-but:2,3", "9 4@wythoff 6@wythoff"),
            ("take:2,5", "9 7@lasker"),
            (
                "{a,b} -> {a, b-k*a} for k in 1..b if a > 0",
                "7 25 4@kayles",
            ),
            (
                "ring(n) -> nothing if n < 3; ring(n) -> ring(k), ring(n-k-1) for k in 1..n-2",
                "9",
            ),
        ]);
        for (seed, (rules, heaps)) in (0..).zip(games.flat_map(|game| [game; 4])) {
            let mut game = game(rules, heaps, seed % 2 == 1, seed, &budget);
            let (perfect, first_wins) = (
                seed as usize / 2 % 2,
                !game.winning_moves().unwrap().is_empty(),
            );
            while let Some(chosen) = game.choose(game.to_move() != perfect).unwrap() {
                assert!(game.position.allows(&chosen), "{rules}");
                let typed = write_move(&game.position, &chosen);
                assert_eq!(
                    read_move(&game.position, &typed).ok(),
                    Some(chosen.clone()),
                    "{typed}"
                );
                game.make(chosen).unwrap();
            }
            assert!(
                game.turns
                    .iter()
                    .skip(perfect)
                    .step_by(2)
                    .all(|turn| turn.missed.is_none()),
                "{rules}"
            );
            assert!(
                game.winner() == Some(perfect) || first_wins == (perfect == 1),
                "{rules}"
            );
            errors += game
                .turns
                .iter()
                .filter(|turn| turn.missed.is_some())
                .count();
        }
        assert!(errors > 0);
    }

    #[test]
    fn a_losing_computer_leaves_one_winning_reply_and_takes_little() {
        let budget = Budget::default();
        let mut game = game("nim", "1 3 5 7", false, 0, &budget);
        let chosen = game.choose(false).unwrap().unwrap();
        game.make(chosen).unwrap();
        assert_eq!(game.winning_moves().unwrap().len(), 1);
        assert!(game.position.heaps().iter().sum::<BigUint>() >= 12u8.into());
    }
}
