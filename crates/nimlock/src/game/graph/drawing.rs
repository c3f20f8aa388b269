//! The graph that is being read, and the account of it.

use std::fmt;

use nimlock_games::graph::{Edges, Names};
use nimlock_limits::{Exceeded, Limits};
use nimlock_read::graph::{Drawing, Lines, Note, Part};
use nimlock_read::{Account, Aside, Row, Syntax, is_digits, whole};
use serde::Serialize;

use super::notes::{Judge, Purpose};
use super::words::{fault, number};
use crate::Error;
use crate::ask::outcome::Answer;
use crate::ask::reply::Reply;
use crate::budget::Meter;
use crate::error::{Message, message};
use crate::wording::{counted, quoted};

/// What was read of a file. It displays as a sentence, and serializes as the key `read`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Reading {
    nodes: usize,
    edges: usize,
    #[serde(flatten)]
    account: Account,
    /// Whether the edges were the entries of a matrix, from row to column.
    matrix: bool,
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nodes = counted(self.nodes, "node", "nodes");
        let edges = counted(self.edges, "edge", "edges");
        let how = if self.matrix {
            " (each from a row to a column)"
        } else {
            ""
        };
        write!(f, "Read {nodes} and {edges}{how} {}.", self.account)
    }
}

impl Reading {
    /// Gives `answer`, with this after its words and as its key `read`.
    pub(crate) fn beside(&self, answer: &dyn Answer, reply: &mut Reply) -> Result<(), Error> {
        reply.add("read", serde_json::json!(self));
        reply.answer_as(answer, &format_args!("{answer}\n{self}"))
    }
}

/// A graph that has been read.
pub(crate) struct Drawn {
    pub(crate) names: Names,
    pub(crate) edges: Vec<[u32; 2]>,
    pub(crate) reading: Reading,
}

/// A graph that grows as its file is read.
pub(super) struct Sketch<'a> {
    pub(super) meter: &'a Meter<'a>,
    pub(super) judge: Judge,
    /// Whether the file may list an edge at both of its ends.
    pub(super) may_mirror: bool,
    is_matrix: bool,
    edges: Edges<'a>,
    account: Account,
    /// The first note that cannot be passed over.
    pub(super) objection: Option<Error>,
}

impl Drawing for Sketch<'_> {
    fn afford(&mut self, nodes: u64) -> Result<(), Exceeded> {
        self.edges.afford_nodes(nodes)
    }

    fn node(&mut self, name: &str) -> Result<u32, Exceeded> {
        self.edges.node(name)
    }

    fn join(&mut self, from: &[u32], to: &[u32]) -> Result<(), Exceeded> {
        self.edges.join(from, to)
    }

    fn entry(&mut self, line: u32, [from, to]: [u32; 2], value: &str) -> Result<(), Exceeded> {
        self.is_matrix = true;
        match weight(value) {
            Some(0.0) => return Ok(()),
            Some(1.0) => {}
            Some(0.0..) if self.judge.purpose == Purpose::Moves => {}
            _ => self.object(
                line,
                message!(
                    "the entry ",
                    quoted(value),
                    " may mean an edge, several or none; write 1 for an edge and 0 for none"
                ),
            ),
        }
        self.join(&[from], &[to])
    }

    fn note(&mut self, line: u32, note: Note) {
        match note {
            Note::Attribute(_, "", value) => self.account.add(Aside::Columns, line, value),
            Note::Attribute(_, key, _) => self.account.add(Aside::Keys, line, key),
            Note::Aside(what, text) => self.account.add(what, line, text),
            Note::Undirected | Note::Strict => {}
        }
        self.vet(line, note);
    }
}

/// What an entry of an adjacency matrix stands for.
pub(super) fn weight(entry: &str) -> Option<f64> {
    match entry {
        "0" | "" | "." | "False" | "FALSE" | "false" => Some(0.0),
        "1" | "x" | "X" | "True" | "TRUE" | "true" => Some(1.0),
        _ => number(entry),
    }
}

impl<'a> Sketch<'a> {
    pub(super) fn new(judge: Judge, meter: &'a Meter<'a>, limits: &Limits<'a>) -> Self {
        Self {
            meter,
            judge,
            may_mirror: false,
            is_matrix: false,
            edges: Edges::new(limits),
            account: Account::new(Syntax::Aligned, [1; 2]),
            objection: None,
        }
    }

    /// Words the refusal of a step that has run out of budget.
    pub(super) fn within<T>(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<T, Exceeded>,
    ) -> Result<T, Error> {
        step(self).map_err(|cause| self.meter.refuse("reading this graph", cause))
    }

    /// The node that a cell names. A column of numbers may be saved as `2.0`, which is node 2.
    pub(super) fn cell(&mut self, name: &str) -> Result<u32, Error> {
        let plain = match name.split_once(['e', 'E']) {
            _ if !name.starts_with(char::is_numeric) || is_digits(name) => None,
            Some((digit, "+00")) if is_digits(digit) => Some(digit.into()),
            _ if name.chars().all(char::is_numeric) => {
                return Err(Error::input(format_args!(
                    "the node {} has other digits than 0 to 9; write it with those",
                    quoted(name)
                )));
            }
            _ => whole(name).filter(|_| name.contains('.')),
        };
        self.within(|sketch| sketch.node(plain.as_deref().unwrap_or(name)))
    }

    pub(super) fn edge(&mut self, from: u32, to: &str) -> Result<(), Error> {
        let to = self.cell(to)?;
        self.within(|sketch| sketch.join(&[from], &[to]))
    }

    fn object(&mut self, line: u32, cause: Message) {
        self.objection.get_or_insert_with(|| fault(line, cause));
    }

    /// Judges a note that is accounted for elsewhere.
    pub(super) fn vet(&mut self, line: u32, note: Note) {
        if self.objection.is_none()
            && let Some(cause) = self.judge.objection(note)
        {
            self.object(line, cause);
        }
    }

    /// Judges a value of an edge.
    pub(super) fn vet_cell(&mut self, line: u32, column: &str, value: &str) {
        self.vet(line, Note::Attribute(Part::Edge, column, value));
    }

    /// Takes note of the titles and comments of a table or a tree.
    pub(super) fn asides<'t>(&mut self, asides: impl Iterator<Item = (Aside, Row<'t>)>) {
        for (what, row) in asides {
            match what {
                Aside::Names => self.account.add(what, row.line, row.text()),
                _ => self.note(row.line, Note::Aside(what, row.text())),
            }
        }
    }

    /// Records something that plays no part.
    pub(super) fn set_aside(&mut self, what: Aside, line: u32, text: &str) {
        self.account.add(what, line, text);
    }

    pub(super) fn finish(self, syntax: Syntax, lines: Lines) -> Result<Drawn, Error> {
        let (names, mut edges) = self.edges.finish();
        if self.judge.purpose == Purpose::Bush && (self.is_matrix || self.may_mirror) {
            let ways = [[0, 1], [1, 0]].map(|[low, high]| {
                let one_way = edges.iter().filter(|ends| ends[low] < ends[high]);
                let mut one_way = Vec::from_iter(one_way.map(|ends| [ends[low], ends[high]]));
                one_way.sort_unstable();
                one_way
            });
            let is_mirrored = ways[0] == ways[1] && !ways[0].is_empty();
            let has_mirror = |ends: &[u32; 2]| ways[1].binary_search(ends).is_ok();
            if self.is_matrix && is_mirrored {
                edges.retain(|[from, to]| from <= to);
            } else if is_mirrored || self.is_matrix && ways[0].iter().any(has_mirror) {
                return Err(fault(
                    lines[0],
                    "an edge that is given at both its ends may be one edge or two; write each edge on a line of its own, as in 0 1",
                ));
            }
        }
        let reading = Reading {
            nodes: names.count(),
            edges: edges.len(),
            account: Account {
                syntax,
                lines,
                ..self.account
            },
            matrix: self.is_matrix,
        };
        Ok(Drawn {
            names,
            edges,
            reading,
        })
    }
}
