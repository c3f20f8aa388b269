//! The options that say which game is played.

use std::ops::Deref;
use std::sync::OnceLock;

use num_bigint::BigUint;

use super::graph::{GraphFormat, Reading};
use super::rules::Rules;
use crate::ask::keys::Keys;
use crate::ask::option::{Field, options};
use crate::ask::spec::{Spec, group};
use crate::ask::value::{Given, Text, Value};
use crate::error::message;
use crate::{Budget, Error};

options! {
    pub(crate) struct WhichGame {
        /// The game, such as take:1,3,4, kayles, 0.137, wythoff or "n -> n-k for k in 1..n/2" [default: nim]
        rules: Catalogued = value("RULES"),
        /// Read the rules from this file
        rules_file: Option<Text> = value("FILE").conflicts(&["rules", "max_take", "graph"]),
        /// Take at most K in a move
        max_take: Option<BigUint> = value("K").conflicts(&["rules"]),
        /// Play on this graph, whose lines are a node and its moves; the heaps are then nodes
        graph: Option<Text> = value("FILE").conflicts(&["rules", "max_take"]),
        /// How the graph's file is laid out [default: as the file shows]
        graph_format: Option<GraphFormat> = value("FORMAT").needs("graph"),
        /// In Fibonacci Nim, what the previous player took
        last: Option<BigUint> = value("T"),
    }
}

/// Rules whose long help lists every game that has a name.
pub(crate) struct Catalogued(Option<Rules>);

impl Field for Catalogued {
    fn declare(spec: Spec, all: &mut Vec<Spec>) {
        static HELP: OnceLock<String> = OnceLock::new();
        let line = |(name, moves)| format!("\n   {name:22} {moves}");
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

/// The rules in a file, where a named game too may have comments.
fn read_rules(file: &Text) -> Result<Rules, Error> {
    let lines = file
        .text
        .lines()
        .map(|line| line.split('#').next().unwrap_or(line));
    file.read(|_| Vec::from_iter(lines).join("\n").parse())
}

/// Rules that are an argument, or else come from the file of `rules_file`.
#[derive(Clone, Debug)]
pub(crate) struct GivenRules<R = Rules>(pub(crate) R);

options! {
    struct RulesFile {
        /// Read the rules from this file
        rules_file: Option<Text> = value("FILE").conflicts(&["rules"]),
    }
}

impl<R: Value> Field for GivenRules<R> {
    fn declare(spec: Spec, all: &mut Vec<Spec>) {
        <Option<R>>::declare(spec, all);
        RulesFile::declare(group(), all);
    }

    fn take(spec: Spec, keys: &mut Keys) -> Result<Self, Error> {
        let Some(file) = RulesFile::take(group(), keys)?.rules_file else {
            let rules = <Option<R> as Field>::take(spec, keys)?.map(Self);
            let lack = || {
                message!(
                    "there are no \"rules\"; name a game, such as kayles, or give ",
                    --rules_file
                )
            };
            return rules.ok_or_else(|| Error::input(lack()));
        };
        let notation = read_rules(&file)?.0.words().notation();
        R::of(Given::Json(spec.key, notation.into())).map(Self)
    }
}

impl<R> Deref for GivenRules<R> {
    type Target = R;

    fn deref(&self) -> &R {
        &self.0
    }
}

impl WhichGame {
    /// The rules, and what was read of the file if they are a graph's.
    pub(crate) fn rules(&self, budget: &Budget) -> Result<(Rules, Option<Reading>), Error> {
        let (rules, reading) = match (&self.max_take, &self.graph) {
            (Some(most), _) => (Rules::max_take(most.clone())?, None),
            (_, Some(graph)) => {
                let (rules, reading) =
                    graph.read(|text| Rules::drawn(text, self.graph_format, budget))?;
                (rules, Some(reading))
            }
            _ => match &self.rules_file {
                Some(file) => (read_rules(file)?, None),
                None => (self.rules.0.clone().unwrap_or_default(), None),
            },
        };
        match &self.last {
            Some(last) => Ok((rules.last(last.clone())?, reading)),
            None => Ok((rules, reading)),
        }
    }
}
