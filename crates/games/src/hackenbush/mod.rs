//! Green Hackenbush: a move cuts one edge, and whatever is then not joined to the ground falls.

mod chains;
mod fusion;
mod search;
#[cfg(test)]
mod tests;

use nimlock_limits::{Exceeded, Limits};

use crate::play::ending::Ending;

pub use search::MOST_SEARCHED_EDGES;

/// Edges between numbered nodes. They may be loops, and may be repeated.
#[derive(Clone, Copy, Debug)]
pub struct Bush<'a> {
    /// The number of nodes.
    pub nodes: usize,
    /// The two ends of each edge.
    pub edges: &'a [[u32; 2]],
    /// The node that is the ground.
    pub ground: u32,
}

/// Who wins a bush, and by which cuts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Whether the player to move wins.
    pub first_wins: bool,
    /// The Grundy value under normal play.
    pub value: u64,
    /// The index of every edge whose cut wins, ascending.
    pub cuts: Vec<usize>,
    /// The edges that were never joined to the ground, and so are out of play.
    pub fallen: Vec<usize>,
}

impl Bush<'_> {
    /// Solves the bush. Under misère play it has at most [`MOST_SEARCHED_EDGES`].
    pub fn solve(self, ending: Ending, limits: &Limits) -> Result<Verdict, Exceeded> {
        let fused = fusion::Fused::new(self.nodes, self.edges, self.ground, limits)?;
        let (first_wins, cuts) = match ending {
            Ending::Normal => (fused.value() != 0, fused.winning_cuts(limits)?),
            Ending::Misere => search::misere(self.edges, self.ground, limits)?,
        };
        Ok(Verdict {
            first_wins,
            value: fused.value().into(),
            cuts,
            fallen: fused.fallen(),
        })
    }
}
