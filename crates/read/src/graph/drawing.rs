//! What a parser hands a graph to.

use nimlock_limits::Exceeded;

use crate::Aside;

/// The first line that held data, and the last.
pub type Lines = [u32; 2];

/// What an attribute belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The whole graph, or a subgraph.
    Graph,
    /// A node.
    Node,
    /// An edge.
    Edge,
}

/// What a file says beside its nodes and edges. Any of it may change what they mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note<'a> {
    /// Edges have no direction.
    Undirected,
    /// Repeated edges are one.
    Strict,
    /// A key, and its value.
    Attribute(Part, &'a str, &'a str),
    /// A title or a comment.
    Aside(Aside, &'a str),
}

/// A graph that is being built.
pub trait Drawing {
    /// Fails if this many more nodes would not fit.
    fn afford(&mut self, nodes: u64) -> Result<(), Exceeded>;
    /// The number of the node with this name. New names are numbered in turn, from 0.
    fn node(&mut self, name: &str) -> Result<u32, Exceeded>;
    /// Adds an edge from each of `from` to each of `to`.
    fn join(&mut self, from: &[u32], to: &[u32]) -> Result<(), Exceeded>;
    /// Takes an entry of an adjacency matrix, as it is written, with its row and its column.
    fn entry(&mut self, line: u32, ends: [u32; 2], value: &str) -> Result<(), Exceeded>;
    /// Takes whatever else a line says.
    fn note(&mut self, line: u32, note: Note);
}
