//! The options that say which game is played.

use std::sync::OnceLock;

use num_bigint::BigUint;

use super::graph::GraphFormat;
use super::rules::Rules;
use crate::ask::keys::Keys;
use crate::ask::option::{Field, options};
use crate::ask::spec::Spec;
use crate::ask::value::Text;
use crate::{Budget, Error};

options! {
    pub(crate) struct WhichGame {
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

impl WhichGame {
    pub(crate) fn rules(&self, budget: &Budget) -> Result<Rules, Error> {
        let rules = match (&self.max_take, &self.graph) {
            (Some(most), _) => Rules::max_take(most.clone()),
            (_, Some(graph)) => graph.read(|text| Rules::graph_in(text, self.graph_format, budget)),
            _ => Ok(self.rules.0.clone().unwrap_or_default()),
        }?;
        match &self.last {
            Some(last) => rules.last(last.clone()),
            None => Ok(rules),
        }
    }
}
