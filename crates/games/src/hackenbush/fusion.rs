//! The value of a bush, and all its winning cuts, from one depth-first walk.
//!
//! By the fusion principle the nodes of a cycle may be made one, which turns its edges into loops
//! of value 1. By the colon principle a bridge that carries value x has value x + 1 (Berlekamp,
//! Conway and Guy, *Winning Ways*, 1982, chapter 7).
//!
//! Cutting an edge that is no bridge makes bridges of the edges that lie on just the same cycles.
//! Those edges join some pieces in a ring, and the cut opens the ring into two chains.

use std::cmp::Reverse;

use nimlock_limits::{Exceeded, Limits, Pace};

use super::chains::beginnings;
use crate::graph::adjacency::Adjacency;

const NONE: u32 = u32::MAX;

/// What the walk and the tries of the longest ring hold.
const BYTES_PER_EDGE: u64 = 200;

/// A node in the tree of the walk.
#[derive(Clone, Copy)]
struct Node {
    depth: u32,
    parent: u32,
    /// The edge to its parent.
    stem: u32,
    /// The value of its subtree, with each edge that is not in the tree as a loop at its deeper end.
    value: u32,
    /// The edges out of the tree that span the stem. A bridge has none.
    spanned_by: i32,
}

pub(super) struct Fused<'a> {
    edges: &'a [[u32; 2]],
    nodes: Vec<Node>,
    /// The nodes in the order of the walk, from the ground.
    order: Vec<u32>,
    /// Each edge out of the tree, with its deeper end and then its other.
    spans: Vec<[u32; 3]>,
}

impl<'a> Fused<'a> {
    pub(super) fn new(
        count: usize,
        edges: &'a [[u32; 2]],
        ground: u32,
        limits: &Limits,
    ) -> Result<Self, Exceeded> {
        limits.afford((count + edges.len()) as u64 * BYTES_PER_EDGE)?;
        let pace = &mut Pace::new(limits);
        let ends = (0..)
            .zip(edges)
            .flat_map(|(edge, ends)| ends.map(|node| [node, edge]));
        let edges_at = Adjacency::new(count, ends, pace)?;
        let node = |depth, parent, stem| Node {
            depth,
            parent,
            stem,
            value: 0,
            spanned_by: 0,
        };
        let mut nodes = vec![node(NONE, NONE, NONE); count];
        nodes[ground as usize].depth = 0;
        let (mut order, mut spans) = (vec![ground], Vec::new());
        let mut path = vec![(ground, edges_at.of(ground).iter())];
        while let Some((at, rest)) = path.last_mut() {
            pace.spend(8)?;
            let (at, here) = (*at, nodes[*at as usize]);
            let Some(&edge) = rest.next() else {
                path.pop();
                if let Some(parent) = nodes.get_mut(here.parent as usize) {
                    parent.spanned_by += here.spanned_by;
                    parent.value ^= match here.spanned_by {
                        0 => here.value + 1,
                        _ => here.value ^ 1,
                    };
                }
                continue;
            };
            let [a, b] = edges[edge as usize];
            let other = a ^ b ^ at;
            if nodes[other as usize].depth == NONE {
                nodes[other as usize] = node(here.depth + 1, at, edge);
                order.push(other);
                path.push((other, edges_at.of(other).iter()));
            } else if nodes[other as usize].depth <= here.depth && edge != here.stem {
                spans.push([edge, at, other]);
                nodes[at as usize].value ^= 1;
                nodes[at as usize].spanned_by += 1;
                nodes[other as usize].spanned_by -= 1;
            }
        }
        spans.sort_by_key(|span| Reverse(nodes[span[2] as usize].depth));
        Ok(Self {
            edges,
            nodes,
            order,
            spans,
        })
    }

    fn node(&self, at: u32) -> Node {
        self.nodes[at as usize]
    }

    pub(super) fn value(&self) -> u32 {
        self.node(self.order[0]).value
    }

    pub(super) fn fallen(&self) -> Vec<usize> {
        Vec::from_iter(
            (0..self.edges.len()).filter(|&edge| self.node(self.edges[edge][0]).depth == NONE),
        )
    }

    pub(super) fn winning_cuts(&self, limits: &Limits) -> Result<Vec<usize>, Exceeded> {
        let mut wins = vec![false; self.edges.len()];
        // By what Nim-sum the value of each node's fused piece must change. No cut changes it by 0.
        let mut flips = vec![0; self.nodes.len()];
        flips[self.order[0] as usize] = self.value();
        for &at in &self.order[1..] {
            let node = self.node(at);
            let above = flips[node.parent as usize];
            flips[at as usize] = match (node.spanned_by, (node.value + 1) ^ above) {
                (1.., _) => above,
                (_, 0) => {
                    wins[node.stem as usize] = true;
                    0
                }
                (_, wanted) => node.value ^ (wanted - 1),
            };
        }
        for &[edge, at, _] in &self.spans {
            wins[edge as usize] = flips[at as usize] == 1;
        }

        // Two stems are on the same cycles if as many edges span them, and the shortest is the same.
        let shortest = self.shortest_spans(&mut Pace::new(limits))?;
        let cycles = |&at: &u32| (shortest[at as usize], self.node(at).spanned_by);
        let is_open = |&&at: &&u32| self.node(at).spanned_by > 0 && flips[at as usize] != 0;
        let mut stems: Vec<u32> = self.order.iter().filter(is_open).copied().collect();
        stems.sort_by_key(cycles);
        let (bits, mut pace) = (self.edges.len().max(1).ilog2() + 1, Pace::new(limits));
        for ring in stems.chunk_by(|a, b| cycles(a) == cycles(b)) {
            pace.spend(ring.len() as u64 * 200)?;
            let mut edges = Vec::from_iter(ring.iter().map(|&at| self.node(at).stem));
            let mut values = Vec::from_iter(ring.iter().map(|&at| self.node(at).value));
            if let (span, 1) = cycles(&ring[0]) {
                edges.push(span);
                values.push(0);
            }
            let mut pieces = Vec::from_iter(values.windows(2).map(|pair| pair[0] ^ pair[1] ^ 1));
            let closed = pieces
                .iter()
                .fold(edges.len() as u32 % 2, |sum, piece| sum ^ piece);
            let before = beginnings(&pieces, bits);
            pieces.reverse();
            let after = beginnings(&pieces, bits);
            for ((edge, before), after) in edges.into_iter().zip(before).zip(after.iter().rev()) {
                wins[edge as usize] = before ^ after ^ closed == flips[ring[0] as usize];
            }
        }
        Ok(Vec::from_iter((0..wins.len()).filter(|&edge| wins[edge])))
    }

    /// For each node, the edge that spans its stem and ends least far above it.
    fn shortest_spans(&self, pace: &mut Pace) -> Result<Vec<u32>, Exceeded> {
        let mut shortest = vec![NONE; self.nodes.len()];
        // Leads from a node towards the nearest above it that has no span yet.
        let mut above = Vec::from_iter(0..self.nodes.len() as u32);
        for &[edge, mut at, top] in &self.spans {
            loop {
                pace.spend(8)?;
                while above[at as usize] != at {
                    above[at as usize] = above[above[at as usize] as usize];
                    at = above[at as usize];
                }
                if self.node(at).depth <= self.node(top).depth {
                    break;
                }
                (shortest[at as usize], above[at as usize]) = (edge, self.node(at).parent);
            }
        }
        Ok(shortest)
    }
}
