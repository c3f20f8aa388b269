//! `nim`: who wins a position, or each position of a file.

use std::io::Write;

use num_bigint::BigUint;
use serde_json::Value as Json;

use super::batch;
use super::job::{Asking, Session};
use super::options::WhichGame;
use super::position::Position;
use super::rules::Rules;
use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::{Given, Shape, Text, Value, word};
use crate::wording::grouped;
use crate::{Budget, Error, number};

pub(crate) const KIND: Kind = Kind::command::<Nim>(
    "nim",
    "Say who wins a take-away game, and by which moves",
    "\
Examples:
  nimlock nim 3 5 8                            who wins, and by which move
  nimlock nim 3 5 8 --max-take 3 --misere      take 1 to 3, and the last to take loses
  nimlock nim 1e30 7 --rules kayles --explain  any heap game, with the reasoning
  nimlock nim 7 12@kayles 9@take:1,3,4         heaps with rules of their own
  nimlock nim 96 --rules \"take-if:n % k == 0\"  any take, as a condition
  nimlock nim 7 25 --rules \"{a,b} -> {a, b-k*a} for k in 1..b if a > 0\"
                                               any game, as its moves: this is Euclid's
  nimlock nim a b --graph moves.dot            tokens on a graph, cycles too
  nimlock nim --batch positions.txt --json     one position a line",
);

/// One multiplication or division cannot be interrupted, so the memory limit is made to bound its length.
const BYTES_PER_BIT: u64 = 1000;

options! {
    struct Nim {
        /// The sizes of the heaps: 3 5 8, 3,5,8 or 1e6; in a typed game also whole parts, such as "row(4)"
        heaps: Option<Heaps> = positional("HEAPS"),
        game: WhichGame = group(),
        asking: Asking = group(),
        /// Answer each line of this file (- for standard input) on one line
        batch: Option<Text> = value("FILE").conflicts(&["heaps"]).command_only(),
    }
}

/// Heaps as they are typed. In a list of plain numbers, one such as `0xff` may have any length.
struct Heaps(Vec<Json>);

impl Value for Heaps {
    const SHAPE: Shape = Shape::Words;

    fn of(given: Given) -> Result<Self, Error> {
        Ok(Self(given.items()))
    }
}

impl Nim {
    fn position(&self, rules: &Rules, budget: &Budget) -> Result<Position, Error> {
        let Heaps(items) = self.heaps.as_ref().ok_or_else(|| {
            Error::input("there are no \"heaps\"; give their sizes, such as 3 5 8")
        })?;
        let plain = |item: &Json| match item.as_u64() {
            Some(heap) => Some(BigUint::from(heap)),
            None => number::hexadecimal(item.as_str()?),
        };
        match items.iter().map(plain).collect::<Option<Vec<_>>>() {
            Some(heaps) if self.game.graph.is_none() => Position::new(rules, heaps),
            _ => {
                let words: Result<Vec<_>, _> = items.iter().cloned().map(word).collect();
                Position::of_words(rules, &words.map_err(|error| error.at("heaps"))?, budget)
            }
        }
    }
}

impl Request for Nim {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let (rules, reading) = self.game.rules(budget)?;
        if let Some(batch) = &self.batch {
            return batch::answer(batch, &rules, self.asking, budget, reply);
        }
        let position = self.position(&rules, budget)?;
        let bits = || position.heaps().iter().map(BigUint::bits);
        let longest = bits().max().unwrap_or(0);
        // A byte for each bit leaves room for the copies that solving makes.
        budget.start(None).afford(
            format_args!("solving heaps of up to {} bits", grouped(longest)),
            bits().sum::<u64>() + longest * BYTES_PER_BIT,
        )?;
        let answer = Session::new(budget).answer(position, self.asking)?;
        match reading {
            Some(reading) => reading.beside(&answer, reply),
            None => reply.answer(&answer),
        }?;
        let explanation = answer.explanation();
        reply.say(|out| explanation.map_or(Ok(()), |words| writeln!(out, "\n{words}")))
    }
}
