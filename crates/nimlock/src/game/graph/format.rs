//! The layouts that a user may name.

use crate::ask::choice::choices;

choices! {
    /// How a file lays out a graph.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum GraphFormat {
        /// Each line has a node, and then the nodes that it moves to
        List = "list",
        /// As in contests: a line with the numbers of nodes and moves, and then one move a line
        Counted = "counted",
        /// The DOT language of Graphviz
        Dot = "dot",
        /// One move a line, in its first two columns; other columns, such as weights, play no part
        Edges = "edges",
        /// An adjacency matrix, from row to column; nodes with no labels count from 0
        Matrix = "matrix",
        /// The same, with nodes that count from 1
        MatrixFromOne = "matrix-from-1",
    }
}
