//! `nim`: who wins a position, or each position of a file.

use std::io::{self, Write};
use std::sync::OnceLock;

use num_bigint::BigUint;
use serde_json::Value as Json;

use crate::ask::keys::Keys;
use crate::ask::kind::Kind;
use crate::ask::maybe::Maybe;
use crate::ask::option::{Field, options};
use crate::ask::reply::{Reply, Request};
use crate::ask::spec::Spec;
use crate::ask::value::{Given, Shape, Text, Value, parsed, word};
use crate::game::graph::batch;
use crate::game::{GraphFormat, NimJob, Position, Reader, Rules, Session};
use crate::wording::grouped;
use crate::{Budget, Error, json, number};

pub(crate) const KIND: Kind = Kind::command::<Nim>(
    "nim",
    "Say who wins a take-away game, and by which moves",
    "\
Examples:
  nimlock nim 3 5 8                            who wins, and by which move
  nimlock nim 3 5 8 --max-take 3 --misere      take 1 to 3, and the last to take loses
  nimlock nim 1e30 7 --rules kayles --explain  any heap game, with the reasoning
  nimlock nim 7 12@kayles 9@take:1,3,4         heaps with rules of their own
  nimlock nim 96 --rules \"take-if:n % k == 0\"  any rule, as a condition
  nimlock nim a b --graph moves.dot            tokens on a graph, cycles too
  nimlock nim --batch positions.txt --json     one position a line",
);

/// One multiplication or division cannot be interrupted, so the memory limit is made to bound its length.
const BYTES_PER_BIT: u64 = 1000;

parsed! {
    Rules: Word = str::parse;
}

options! {
    /// Which game is played.
    pub(crate) struct Game {
        /// The game, such as take:1,3,4, kayles, 0.137 or wythoff [default: nim]
        rules: Catalogued = value("RULES"),
        /// Take at most K in a move
        max_take: Option<BigUint> = value("K").conflicts(&["rules"]),
        /// Play on this graph, whose lines are a node and its moves; the heaps are then nodes
        graph: Option<Text> = value("FILE").conflicts(&["rules", "max_take"]),
        /// How the graph's file is laid out [default: as the file shows]
        graph_format: Option<GraphFormat> = value("FORMAT").needs("graph"),
        /// In Fibonacci Nim, what the previous player took
        last: Option<BigUint> = value("T"),
        /// Whoever takes last loses
        misere: bool = switch(),
    }

    struct Nim {
        /// The sizes of the heaps: 3 5 8, 3,5,8 or 1e6
        heaps: Option<Heaps> = positional("HEAPS"),
        game: Game = group(),
        /// Teach the method on this position
        explain: bool = switch(),
        /// Also give the genus: the value, with the misère values beside 0, 1, 2, … heaps of 2
        genus: bool = switch(),
        /// Answer each line of this file (- for standard input) on one line
        batch: Option<Text> = value("FILE").conflicts(&["heaps"]).command_only(),
        /// List at most this many winning moves [default: 10,000 more than the heaps]
        max_moves: Option<usize> = value("N"),
    }
}

/// Rules whose long help lists every game that has a name.
pub(crate) struct Catalogued(Option<Rules>);

impl Field for Catalogued {
    fn declare(spec: Spec, all: &mut Vec<Spec>) {
        static HELP: OnceLock<String> = OnceLock::new();
        let line = |(name, moves)| format!("\n   {name:20} {moves}");
        let help = HELP.get_or_init(|| {
            let names = String::from_iter(nimlock_games::rules::names().map(line));
            format!(
                "{}{names}\n\n Plain words will do too, as in \"take at most 3\"",
                spec.help
            )
        });
        <Option<Rules>>::declare(Spec { help, ..spec }, all);
    }

    fn take(spec: Spec, keys: &mut Keys) -> Result<Self, Error> {
        Field::take(spec, keys).map(Self)
    }
}

impl Game {
    pub(crate) fn rules(&self, budget: &Budget) -> Result<Rules, Error> {
        let rules = match (&self.max_take, &self.graph) {
            (Some(most), _) => Rules::max_take(most.clone()),
            (_, Some(graph)) => graph.read(|text| Rules::graph_in(text, self.graph_format, budget)),
            _ => Ok(self.rules.0.clone().unwrap_or_default()),
        }?;
        self.last
            .clone()
            .map_or(Ok(rules.clone()), |last| rules.last(last))
    }

    /// The position with these heaps. Each is read apart, since a node's name may hold spaces.
    pub(crate) fn position(
        rules: &Rules,
        heaps: &[String],
        budget: &Budget,
    ) -> Result<Position, Error> {
        Reader::new(rules, budget).read(&heaps.join("\""))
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
                Game::position(rules, &words.map_err(|error| error.at("heaps"))?, budget)
            }
        }
    }

    fn job(&self, position: Position, usual_room: Option<usize>) -> NimJob {
        NimJob::new(position)
            .misere(self.game.misere)
            .explain(self.explain)
            .genus(self.genus)
            .maybe(self.max_moves.or(usual_room), NimJob::most_moves)
    }

    fn batch(&self, batch: &Text, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let (rules, in_words) = (self.game.rules(budget)?, reply.is_in_words());
        if self.explain && in_words {
            return Err(Error::input(
                "an explanation does not fit on one line; add --json, or leave out --explain",
            ));
        }
        let mut lines = batch.read(|text| batch::positions(text, self.game.graph.is_none()))?;
        let (mut reader, mut session) = (Reader::new(&rules, budget), Session::new(budget));
        let meter = budget.start(None);
        reply.stream(|out| {
            lines.try_for_each(|(number, line)| {
                // A line of text has room for one move.
                let answer = (meter.tick("answering every line"))
                    .and_then(|()| reader.read(line))
                    .and_then(|position| session.answer(self.job(position, in_words.then_some(1))));
                let place = |error: Error| batch.blame(error.at(format_args!("line {number}")));
                let answer = answer.map_err(|error| io::Error::other(place(error)))?;
                match in_words {
                    true => writeln!(out, "{answer:#}"),
                    false => json::write_line(out, &answer),
                }
            })
        })
    }
}

impl Request for Nim {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        if let Some(batch) = &self.batch {
            return self.batch(batch, budget, reply);
        }
        let position = self.position(&self.game.rules(budget)?, budget)?;
        let bits = || position.heaps().iter().map(BigUint::bits);
        let longest = bits().max().unwrap_or(0);
        // A byte for each bit leaves room for the copies that solving makes.
        budget.start(None).afford(
            format_args!("solving heaps of up to {} bits", grouped(longest)),
            bits().sum::<u64>() + longest * BYTES_PER_BIT,
        )?;
        let answer = self.job(position, None).run(budget)?;
        reply.answer(&answer)?;
        let explanation = answer.explanation();
        reply.say(|out| explanation.map_or(Ok(()), |words| writeln!(out, "\n{words}")))
    }
}
