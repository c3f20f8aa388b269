//! A graph with the value of every node.

use std::hash::{Hash, Hasher};

use nimlock_limits::{Exceeded, Limits, Pace};

use super::adjacency::Adjacency;
use super::edges::Names;
use super::{retrograde, smith};
use crate::play::ending::Ending;

/// Named nodes, the moves between them, and their Grundy values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    names: Names,
    moves: Adjacency,
    values: Vec<u32>,
    ranks: Option<Vec<u32>>,
    misere_remoteness: Vec<u32>,
}

impl Graph {
    /// Solves the game whose moves go from the first node of each pair to the second.
    pub fn new(names: Names, pairs: &[[u32; 2]], limits: &Limits) -> Result<Self, Exceeded> {
        let pace = &mut Pace::new(limits);
        let moves = Adjacency::new(names.count(), pairs.iter().copied(), pace)?;
        let reversed = moves.reversed(pace)?;
        let (values, ranks) = smith::values(&moves, &reversed, pace)?;
        Ok(Self {
            misere_remoteness: retrograde::remoteness(&moves, &reversed, Ending::Misere, pace)?,
            names,
            moves,
            values,
            ranks,
        })
    }

    /// The names of the nodes.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// The nodes that a token on `node` may move to, ascending.
    pub fn moves(&self, node: usize) -> impl ExactSizeIterator<Item = usize> {
        self.moves.of(node as u32).iter().map(|&to| to as usize)
    }

    /// The Grundy value of a token on `node`, unless it is infinite.
    pub fn value(&self, node: usize) -> Option<u64> {
        Some(self.values[node])
            .filter(|&value| value != smith::INFINITE)
            .map(u64::from)
    }

    /// Whether play can go round for ever from some node.
    pub fn has_cycle(&self) -> bool {
        self.ranks.is_some()
    }

    /// What a move adds to the sum of the ranks. A winner who keeps that least gets to the end.
    pub(crate) fn delay(&self, from: usize, to: usize) -> i64 {
        (self.ranks.as_ref()).map_or(0, |ranks| i64::from(ranks[to]) - i64::from(ranks[from]))
    }

    /// The remoteness of a lone token under misère play.
    pub(crate) fn misere_remoteness(&self, node: usize) -> u32 {
        self.misere_remoteness[node]
    }
}

impl Hash for Graph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.names.count().hash(state);
    }
}
