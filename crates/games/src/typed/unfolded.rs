//! Rules that go round in circles, as the graph of all that some parts can become.
//!
//! A node is what is left of one part, which after a split is a sum.

use std::sync::Arc;

use nimlock_limits::{Exceeded, Limits, Pace};
use rustc_hash::FxHashMap;

use super::machine::{Machine, Manner};
use super::part::Part;
use super::{Game, Halt, Unsolved};
use crate::graph::{Graph, Names};

/// What a node and a move cost at most, here and in solving the graph.
const BYTES_PER_NODE: usize = 240;
const BYTES_PER_MOVE: usize = 40;

pub(crate) struct Unfolded {
    pub(crate) graph: Arc<Graph>,
    nodes: Nodes,
}

#[derive(Default)]
struct Nodes {
    numbers: FxHashMap<Arc<[Part]>, u32>,
    sums: Vec<Arc<[Part]>>,
    bytes: usize,
    largest: i64,
}

impl Nodes {
    fn number(
        &mut self,
        game: &Game,
        mut sum: Vec<Part>,
        pace: &mut Pace,
    ) -> Result<u32, Exceeded> {
        game.normalise(&mut sum);
        pace.spend(50 * (1 + sum.len()))?;
        self.bytes += BYTES_PER_MOVE;
        // Moves are numbered in 32 bits.
        pace.limits
            .afford(if self.bytes / BYTES_PER_MOVE >= 1 << 31 {
                usize::MAX
            } else {
                self.bytes
            })?;
        Ok(self.numbers.get(&sum[..]).copied().unwrap_or_else(|| {
            self.bytes += BYTES_PER_NODE + size_of_val(&sum[..]);
            self.largest = sum
                .iter()
                .flat_map(|part| part.numbers)
                .fold(self.largest, i64::max);
            let (number, sum) = (self.sums.len() as u32, Arc::<[Part]>::from(sum));
            self.numbers.insert(sum.clone(), number);
            self.sums.push(sum);
            number
        }))
    }
}

impl Unfolded {
    pub(crate) fn new(
        game: &Game,
        roots: impl Iterator<Item = Part>,
        limits: &Limits,
    ) -> Result<Self, Unsolved> {
        let (mut nodes, mut machine, pace) =
            (Nodes::default(), Machine::new(game), &mut Pace::new(limits));
        for root in roots {
            nodes.number(game, vec![root], pace)?;
        }
        let (mut pairs, mut names, start) = (Vec::new(), Names::default(), nodes.largest);
        while let Some(sum) = nodes.sums.get(names.count()).cloned() {
            let from = names.add(&format!("{:x}", names.count()));
            let result = (0..sum.len()).try_for_each(|at| {
                machine.options(
                    (game, &sum[at]),
                    Manner::InOrder,
                    pace,
                    &mut |option, pace| {
                        let left = [&sum[..at], &sum[at + 1..], option].concat();
                        pairs.push([from, nodes.number(game, left, pace)?]);
                        Ok(())
                    },
                )
            });
            match result {
                Ok(()) => {}
                Err(Halt::Exceeded(cause)) => {
                    return Err(Unsolved::from(cause).noting_growth(start, nodes.largest));
                }
                Err(_) => return Err(Unsolved::Undefined(machine.fault)),
            }
        }
        let graph = Graph::new(names, &pairs, limits)?.into();
        Ok(Self { graph, nodes })
    }

    /// The node of a root, or of something that a root can become.
    pub(crate) fn node(&self, game: &Game, sum: &[Part]) -> usize {
        let mut sum = sum.to_vec();
        game.normalise(&mut sum);
        self.nodes.numbers[&sum[..]] as usize
    }
}
