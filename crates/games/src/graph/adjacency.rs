//! For each node a sorted list of numbers, all in one block of memory.

use nimlock_limits::{Exceeded, Pace};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Adjacency {
    /// Where each node's list starts, and where the last one ends.
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Adjacency {
    /// From pairs of a node and an item of its list. Repeats are dropped.
    pub(crate) fn new(
        nodes: usize,
        pairs: impl Iterator<Item = [u32; 2]> + Clone,
        pace: &mut Pace,
    ) -> Result<Self, Exceeded> {
        let mut ends = vec![0u32; nodes];
        for [node, _] in pairs.clone() {
            ends[node as usize] += 1;
            pace.spend(2)?;
        }
        let mut total = 0;
        for end in &mut ends {
            (*end, total) = (total, total + *end);
        }
        let mut unsorted = vec![0; total as usize];
        for [node, item] in pairs {
            unsorted[ends[node as usize] as usize] = item;
            ends[node as usize] += 1;
            pace.spend(4)?;
        }
        let (mut starts, mut items, mut start) = (vec![0], Vec::with_capacity(unsorted.len()), 0);
        for end in ends {
            let list = &mut unsorted[start..end as usize];
            list.sort_unstable();
            items.extend(list.chunk_by(u32::eq).map(|same| same[0]));
            starts.push(items.len() as u32);
            start = end as usize;
            pace.spend(2 + 4 * list.len() as u64)?;
        }
        Ok(Self { starts, items })
    }

    pub(crate) fn nodes(&self) -> std::ops::Range<u32> {
        0..self.starts.len() as u32 - 1
    }

    pub(crate) fn of(&self, node: u32) -> &[u32] {
        let node = node as usize;
        &self.items[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// The graph with every edge turned round.
    pub(crate) fn reversed(&self, pace: &mut Pace) -> Result<Self, Exceeded> {
        let turned = |from| self.of(from).iter().map(move |&to| [to, from]);
        Self::new(self.nodes().len(), self.nodes().flat_map(turned), pace)
    }
}
