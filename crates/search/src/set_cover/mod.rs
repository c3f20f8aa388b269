//! Stage 3: the weighted set cover that is left when each orbit of a group is one node.
//!
//! Merging the rows and columns of an incidence matrix by a group is the method of Kramer and Mesner
//! (1976). Östergård and Weakley (1999) brought it to covering codes.

mod ball;
mod graph;
mod kernel;
mod orbits;
pub(crate) mod rows;
mod solver;

pub use self::ball::Ball;
pub(crate) use self::graph::{Graph, Outline};
pub(crate) use self::solver::Solver;
