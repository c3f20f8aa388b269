//! Named nodes and the edges between them, as a reader collects them.

use nimlock_limits::{Exceeded, Limits, Pace};
use rustc_hash::FxHashMap;

/// What a node and an edge cost at most, here and in whatever solves the graph.
const BYTES_PER_NODE: u64 = 200;
const BYTES_PER_EDGE: u64 = 64;

/// Names, numbered from 0 in order of first mention.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    /// All the names in one, and where each ends.
    letters: String,
    ends: Vec<usize>,
    /// Most names fit a machine word, and are then found with no visit to their letters.
    short: FxHashMap<u64, u32>,
    long: FxHashMap<Box<str>, u32>,
}

fn packed(name: &str) -> Option<u64> {
    (name.len() < 8).then(|| {
        name.bytes()
            .fold(1, |word, byte| word << 8 | u64::from(byte))
    })
}

impl Names {
    /// The number of names.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// The number of this name.
    pub fn number(&self, name: &str) -> Option<usize> {
        let node = packed(name).map_or_else(|| self.long.get(name), |word| self.short.get(&word));
        node.map(|&node| node as usize)
    }

    /// The name with this number.
    pub fn name(&self, node: usize) -> &str {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.letters[start..self.ends[node]]
    }

    pub(crate) fn add(&mut self, name: &str) -> u32 {
        let node = self.count() as u32;
        self.letters.push_str(name);
        self.ends.push(self.letters.len());
        match packed(name) {
            Some(word) => self.short.insert(word, node),
            None => self.long.insert(name.into(), node),
        };
        node
    }
}

/// A graph that grows within its limits.
pub struct Edges<'a> {
    names: Names,
    pairs: Vec<[u32; 2]>,
    bytes: u64,
    pace: Pace<'a>,
}

impl<'a> Edges<'a> {
    /// A graph with no node.
    pub fn new(limits: &Limits<'a>) -> Self {
        // Nodes and edges are numbered in 32 bits.
        let memory = limits.memory.min(BYTES_PER_EDGE << 30);
        Self {
            names: Names::default(),
            pairs: Vec::new(),
            bytes: 0,
            pace: Pace::new(&Limits { memory, ..*limits }),
        }
    }

    /// The number of the node with this name, which is added if it is new.
    pub fn node(&mut self, name: &str) -> Result<u32, Exceeded> {
        self.pace.spend(20)?;
        if let Some(node) = self.names.number(name) {
            return Ok(node as u32);
        }
        self.grow(BYTES_PER_NODE + 3 * name.len() as u64)?;
        Ok(self.names.add(name))
    }

    /// Adds an edge from each of `from` to each of `to`.
    pub fn join(&mut self, from: &[u32], to: &[u32]) -> Result<(), Exceeded> {
        self.grow((from.len() as u64 * to.len() as u64).saturating_mul(BYTES_PER_EDGE))?;
        from.iter().try_for_each(|&from| {
            self.pairs.extend(to.iter().map(|&to| [from, to]));
            self.pace.spend(16 * to.len() as u64)
        })
    }

    /// Fails if this many more nodes would not fit.
    pub fn afford_nodes(&self, count: u64) -> Result<(), Exceeded> {
        let needed = count.saturating_mul(BYTES_PER_NODE);
        self.pace.limits.afford(needed.saturating_add(self.bytes))
    }

    fn grow(&mut self, bytes: u64) -> Result<(), Exceeded> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.pace.limits.afford(self.bytes)
    }

    /// The nodes, and the two ends of each edge in the order given.
    pub fn finish(self) -> (Names, Vec<[u32; 2]>) {
        (self.names, self.pairs)
    }
}
