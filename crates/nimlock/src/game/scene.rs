//! A game after some moves, with all that a page needs to show it and to go on.

use std::fmt;

use nimlock_games::position::{self, Rule};
use num_bigint::BigUint;
use serde::Serialize;

use super::moves::Move;
use super::parts::{has_parts, number_of};
use super::play::{Match, Preset};
use super::position::{PartAt, Reader};
use super::typed;
use crate::ask::choice::choices;
use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::error::message;
use crate::json::SCHEMA;
use crate::wording::grouped;
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::job::<SceneJob>("play");

/// Every object is drawn and every move is listed, so these are small.
const MOST_HEAPS: usize = 20;
const LARGEST_HEAP: u8 = 100;
const MOST_MOVES: usize = 5000;

choices! {
    /// How the computer chooses its move.
    #[derive(Clone, Copy, PartialEq)]
    enum Computer {
        Perfect = "perfect",
        Fallible = "fallible",
    }
}

options! {
    struct SceneJob {
        /// A well-known game
        preset: Preset = value("NAME").default("classic").conflicts(&["heaps", "rules"]),
        /// The sizes of the heaps at the start
        heaps: Option<String> = value("HEAPS"),
        /// The game
        rules: Option<String> = value("RULES"),
        /// Whoever takes last loses
        misere: bool = switch(),
        /// The moves so far, as they are typed
        moves: Option<Vec<String>> = value("MOVES"),
        /// The computer then makes one more
        reply: Option<Computer> = value("NAME"),
        /// Seed the computer's choices
        seed: u64 = value("N").default("1"),
    }
}

impl Request for SceneJob {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        reply.answer(&self.run(budget)?)
    }
}

#[derive(Serialize)]
struct Scene {
    schema: u32,
    start: String,
    first_heaps: Vec<u64>,
    rules: String,
    misere: bool,
    rules_in_words: String,
    ending: &'static str,
    heaps: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<Vec<Part>>,
    board: Board,
    /// Whether a move may leave several heaps in place of one.
    splits: bool,
    to_move: usize,
    winner: Option<usize>,
    /// Whether the player to move can force a win.
    winning: bool,
    /// Whether best play never ends.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    drawn: bool,
    columns: Option<Columns>,
    explanation: Option<String>,
    moves: Vec<Choice>,
    turns: Vec<Turn>,
    turning_point: Option<usize>,
}

/// What the heaps stand for.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Board {
    Heaps,
    Stairs,
    /// The rows of Chomp.
    Chocolate,
    /// The places of the heads.
    Coins,
    /// Treblecross's stretches of safe squares.
    Squares,
    /// The numbers of a typed game's parts.
    Parts,
}

#[derive(Serialize)]
struct Part {
    text: String,
    /// The numbers of its heaps.
    heaps: Vec<usize>,
}

fn parts(position: &position::Position) -> Option<Vec<Part>> {
    let part = |at| Part {
        text: PartAt(position, at).to_string(),
        heaps: Vec::from_iter(
            position
                .part(at)
                .map_or(at..at + 1, |placed| placed.heaps)
                .map(|heap| heap + 1),
        ),
    };
    has_parts(position).then(|| position.part_starts().map(part).collect())
}

impl Board {
    fn of(position: &position::Position) -> Self {
        if has_parts(position) {
            return Self::Parts;
        }
        let [rule] = position.rules() else {
            return Self::Heaps;
        };
        match rule.words().notation().as_str() {
            "staircase" => Self::Stairs,
            "chomp" => Self::Chocolate,
            "treblecross-board" => Self::Squares,
            _ if rule.turns_coins() => Self::Coins,
            _ => Self::Heaps,
        }
    }

    /// The legal moves, up to one too many, each with how it is typed. Squares that leave the same
    /// heaps are one move to the solver, but a player can mark any of them.
    fn moves(self, position: &position::Position) -> Result<Vec<(String, position::Move)>, Error> {
        if self != Self::Squares {
            let moves = position.some_moves(MOST_MOVES + 1).into_iter();
            return Ok(Vec::from_iter(
                moves.map(|made| (typed::write_move(position, &made), made)),
            ));
        }
        (1..)
            .zip(small(position.heaps()))
            .flat_map(|(heap, size)| (1..=size).map(move |square| format!("{heap} {square}")))
            .map(|line| typed::read_move(position, &line).map(|made| (line, made)))
            .collect()
    }

    /// Where several squares make the move `made`, it is typed as `given`, or else as the first.
    fn played(
        self,
        before: &position::Position,
        made: &position::Move,
        given: Option<&String>,
    ) -> Result<Played, Error> {
        let mut ways = match self {
            Self::Squares => self.moves(before)?,
            _ => Vec::new(),
        };
        ways.retain(|(_, way)| way == made);
        let way = ways
            .iter()
            .find(|way| Some(&way.0) == given)
            .or(ways.first());
        let words = Move {
            position: before,
            changes: made,
        };
        Ok(Played {
            typed: way.map_or_else(|| typed::write_move(before, made), |way| way.0.clone()),
            words: words.to_string(),
            heaps: small(before.after(made).heaps()),
            parts: parts(&before.after(made)),
        })
    }
}

/// The Grundy value of each heap, and their Nim-sum.
#[derive(Serialize)]
struct Columns {
    values: Vec<u64>,
    sum: u64,
}

#[derive(Serialize)]
struct Choice {
    typed: String,
    words: String,
    /// The number of the part that it replaces.
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<usize>,
    changes: Vec<Changed>,
    wins: bool,
    columns: Option<Columns>,
}

#[derive(Serialize)]
struct Changed {
    heap: usize,
    leaves: Vec<u64>,
}

#[derive(Serialize)]
struct Turn {
    #[serde(flatten)]
    made: Played,
    /// A move that would have won, if the one made threw a win away.
    missed: Option<Played>,
}

#[derive(Serialize)]
struct Played {
    typed: String,
    words: String,
    heaps: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<Vec<Part>>,
}

fn small(numbers: &[BigUint]) -> Vec<u64> {
    numbers
        .iter()
        .map(|number| number.try_into().unwrap_or(u64::MAX))
        .collect()
}

fn columns(game: &mut Match, position: &position::Position) -> Result<Option<Columns>, Error> {
    Ok(game.values(position)?.map(|values| {
        let values = small(&values);
        Columns {
            sum: values.iter().fold(0, |sum, value| sum ^ value),
            values,
        }
    }))
}

impl SceneJob {
    /// The heaps and the rules as they are typed, and whether the last to take loses.
    fn start(&self) -> (&str, &str, bool) {
        let (heaps, rules, misere) = self.preset.game();
        (
            self.heaps.as_deref().unwrap_or(heaps),
            self.rules.as_deref().unwrap_or(rules),
            self.misere || misere,
        )
    }

    fn moves(&self) -> &[String] {
        self.moves.as_deref().unwrap_or_default()
    }

    fn run(&self, budget: &Budget) -> Result<Scene, Error> {
        let (heaps, rules, misere) = self.start();
        let rules = (rules.parse()).map_err(|error: Error| error.at(message!(--rules)))?;
        let start = Reader::new(&rules, budget).read(heaps);
        let start = start.map_err(|error| error.at(message!(--heaps)))?;
        if start.heaps().len() > MOST_HEAPS
            || start.heaps().iter().any(|heap| *heap > LARGEST_HEAP.into())
        {
            return Err(Error::limit(message!(
                --heaps,
                ": a game here starts with at most {MOST_HEAPS} heaps of at most {LARGEST_HEAP}; give fewer or smaller ones"
            )));
        }
        let mut game = Match::new(
            start,
            misere,
            self.seed.wrapping_add(self.moves().len() as u64),
            budget,
        )?;
        for (number, line) in (1..).zip(self.moves()) {
            let made = typed::read_move(&game.position, line);
            game.make(made.map_err(|error| error.at(format_args!("move {number}")))?)?;
        }
        if let Some(reply) = self.reply
            && let Some(chosen) = game.choose(reply == Computer::Fallible)?
        {
            game.make(chosen)?;
        }
        self.describe(game)
    }

    fn describe(&self, mut game: Match) -> Result<Scene, Error> {
        let position = game.position.clone();
        let board = Board::of(&position);
        let legal = board.moves(&position)?;
        if legal.len() > MOST_MOVES {
            return Err(Error::limit(message!(
                --heaps,
                ": this position has more than ",
                grouped(MOST_MOVES),
                " moves to choose from; give smaller heaps"
            )));
        }
        let mut moves = Vec::new();
        for (typed, changes) in &legal {
            let (choice, next) = (
                Move {
                    position: &position,
                    changes,
                },
                position.after(changes),
            );
            moves.push(Choice {
                typed: typed.clone(),
                words: choice.to_string(),
                changes: choice
                    .changes()
                    .map(|(heap, leaves)| Changed {
                        heap: heap + 1,
                        leaves: small(leaves),
                    })
                    .collect(),
                part: has_parts(&position)
                    .then(|| number_of(&position, changes.changes()[0].heap())),
                wins: game.first_loses(&next)?,
                columns: columns(&mut game, &next)?,
            });
        }
        let mut turns = Vec::new();
        for (at, turn) in game.turns.iter().enumerate() {
            let missed =
                (turn.missed.as_ref()).map(|missed| board.played(&turn.before, missed, None));
            turns.push(Turn {
                made: board.played(&turn.before, &turn.made, self.moves().get(at))?,
                missed: missed.transpose()?,
            });
        }
        let (start, rules, misere) = self.start();
        Ok(Scene {
            schema: SCHEMA,
            start: start.to_owned(),
            first_heaps: small(
                game.turns
                    .first()
                    .map_or(&position, |turn| &turn.before)
                    .heaps(),
            ),
            rules: rules.to_owned(),
            misere,
            rules_in_words: game.moves_in_words(),
            ending: game.ending_in_words(),
            heaps: small(position.heaps()),
            parts: parts(&position),
            board,
            splits: position.rules().iter().any(Rule::splits),
            to_move: game.to_move(),
            winner: game.winner(),
            winning: game.first_wins(&position)?,
            drawn: game.drawing_move()?.is_some(),
            columns: columns(&mut game, &position)?,
            explanation: game.explanation()?,
            moves,
            turns,
            turning_point: game.turning_point(),
        })
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "Player {} has won ({}).", winner + 1, self.ending),
            None => write!(
                f,
                "Player {} is to move ({}).",
                self.to_move + 1,
                self.ending
            ),
        }
    }
}
