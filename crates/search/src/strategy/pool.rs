//! The covers whose groups are bred from.
//!
//! A cover is ranked by its size and by its *wear*: the work that it has had without leading to
//! anything smaller. So the search leaves a family of groups that has stopped giving.

use std::sync::Arc;

use super::cover::Cover;
use crate::random::CountedRng;

const MOST_COVERS: usize = 20;

/// The most descendants of one fresh group, so that no family crowds out the rest.
const MOST_KIN: usize = 5;

/// The most covers of one size. Countless groups keep a good linear code, and they lead to nothing else.
const MOST_OF_A_SIZE: usize = 2;

/// A cover that has had 1% of all the work counts as this many percent larger.
const TIRING: f64 = 8.0;

/// The part of its parent's wear that a cover starts with, unless it is smaller.
const INHERITED: f64 = 0.7;

/// The fresh group that a cover descends from: the arm that drew it, and that trial's number.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    pub(crate) arm: Option<usize>,
    pub(crate) trial: u64,
}

struct Entry {
    cover: Arc<Cover>,
    origin: Origin,
    /// The times that its own group has been deepened.
    depth: u32,
    wear: f64,
}

/// Most promising first.
#[derive(Default)]
pub(crate) struct Pool(Vec<Entry>);

impl Pool {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The part of the pool that descends from the groups of `arm`.
    pub(crate) fn part_from(&self, arm: usize) -> f64 {
        self.0
            .iter()
            .filter(|entry| entry.origin.arm == Some(arm))
            .count() as f64
            / self.0.len().max(1) as f64
    }

    /// A parent, most likely a promising one, with its depth. The pool must not be empty.
    pub(crate) fn draw(&mut self, deepen: bool, rng: &mut CountedRng) -> (Arc<Cover>, u32, Origin) {
        let rank = (0..3).map(|_| rng.below(self.0.len())).min().unwrap_or(0);
        let entry = &mut self.0[rank];
        entry.depth += u32::from(deepen);
        (entry.cover.clone(), entry.depth, entry.origin)
    }

    /// Charges `parent` for a trial, and returns the wear that its `child` starts with.
    pub(crate) fn charge(&mut self, parent: &Arc<Cover>, steps: u64, child: Option<&Cover>) -> f64 {
        let Some(entry) = self
            .0
            .iter_mut()
            .find(|entry| Arc::ptr_eq(parent, &entry.cover))
        else {
            return 0.0;
        };
        entry.wear += steps as f64;
        if child.is_some_and(|child| child.size >= parent.size) {
            entry.wear * INHERITED
        } else {
            0.0
        }
    }

    /// `all_steps` is the work of the whole search so far.
    pub(crate) fn admit(&mut self, cover: Arc<Cover>, origin: Origin, wear: f64, all_steps: u64) {
        match self
            .0
            .iter_mut()
            .find(|entry| entry.cover.shape == cover.shape)
        {
            Some(twin) if cover.size < twin.cover.size => {
                (twin.cover, twin.wear) = (cover, twin.wear / 2.0)
            }
            Some(_) => {}
            None => self.0.push(Entry {
                cover,
                origin,
                depth: 0,
                wear,
            }),
        }
        let rank = |entry: &Entry| {
            entry.cover.size as f64 * (1.0 + TIRING * entry.wear / all_steps.max(1) as f64)
        };
        self.0.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        self.keep_at_most(MOST_KIN, |entry| entry.origin);
        self.keep_at_most(MOST_OF_A_SIZE, |entry| entry.cover.size);
        self.0.truncate(MOST_COVERS);
    }

    /// Keeps the first `most` entries of each `kind`.
    fn keep_at_most<K: PartialEq>(&mut self, most: usize, kind: impl Fn(&Entry) -> K) {
        let mut kinds = Vec::new();
        self.0.retain(|entry| {
            let own = kind(entry);
            let earlier = kinds.iter().filter(|&other| *other == own).count();
            kinds.push(own);
            earlier < most
        });
    }
}
