//! The graph that a reader is building.

use nimlock_games::graph::{Edges, Names};
use nimlock_limits::{Exceeded, Limits};

use crate::game::limits::refusal;
use crate::{Budget, Error};

const READING: &str = "reading this graph";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// The edges are moves, and need a direction.
    Moves,
    /// They are those of Hackenbush, and have none.
    Bush,
}

pub(super) struct Drawing<'a> {
    pub(super) purpose: Purpose,
    pub(super) budget: &'a Budget,
    edges: Edges<'a>,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(purpose: Purpose, limits: &Limits<'a>, budget: &'a Budget) -> Self {
        let edges = Edges::new(limits);
        Self {
            purpose,
            budget,
            edges,
        }
    }

    fn refuse(&self, cause: Exceeded) -> Error {
        refusal(self.budget, READING, cause)
    }

    pub(super) fn tick(&self) -> Result<(), Error> {
        self.budget.start(None).tick(READING)
    }

    pub(super) fn afford_nodes(&self, count: u64) -> Result<(), Error> {
        self.edges
            .afford_nodes(count)
            .map_err(|cause| self.refuse(cause))
    }

    /// The node with just this name.
    pub(super) fn node(&mut self, name: &str) -> Result<u32, Error> {
        self.edges.node(name).map_err(|cause| self.refuse(cause))
    }

    /// The node that a cell names. A column of numbers with a gap is saved as `2.0`, which is node 2.
    pub(super) fn cell(&mut self, name: &str) -> Result<u32, Error> {
        let whole = name
            .strip_suffix(".0")
            .filter(|whole| whole.parse::<u64>().is_ok());
        self.node(whole.unwrap_or(name))
    }

    /// Adds an edge from each of `from` to each of `to`.
    pub(super) fn join(&mut self, from: &[u32], to: &[u32]) -> Result<(), Error> {
        self.edges
            .join(from, to)
            .map_err(|cause| self.refuse(cause))
    }

    pub(super) fn edge(&mut self, from: &str, to: &str) -> Result<(), Error> {
        let ends = (self.cell(from)?, self.cell(to)?);
        self.join(&[ends.0], &[ends.1])
    }

    /// Fails if the edges must have a direction, for a file that says they have none.
    pub(super) fn allow_undirected(&self) -> Result<(), Error> {
        match self.purpose {
            Purpose::Bush => Ok(()),
            Purpose::Moves => Err(Error::input(
                "these edges have no direction, but a move needs one; \
                 give a directed graph, with both directions where a token may go both ways",
            )),
        }
    }

    pub(super) fn finish(self) -> (Names, Vec<[u32; 2]>) {
        self.edges.finish()
    }
}

pub(super) fn at_line(line: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("line {line}"))
}
