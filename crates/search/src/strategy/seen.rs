//! The graphs that have been searched lately. In a small lock, most groups that are drawn repeat one.

use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;

/// The most results that one memory spans.
const LONGEST: u64 = 1 << 20;

/// What was known after some results. A copy learns nothing more, so threads do not change an outcome.
#[derive(Clone, Default)]
pub(crate) struct Seen {
    /// For each shape, the number of results before it.
    firsts: Arc<RwLock<FxHashMap<u64, u64>>>,
    results: u64,
    forget_at: u64,
}

impl Seen {
    pub(crate) fn has(&self, shape: u64) -> bool {
        let firsts = self.firsts.read().unwrap_or_else(PoisonError::into_inner);
        firsts.get(&shape).is_some_and(|&at| at < self.results)
    }

    /// Notes a result. All is forgotten ever more seldom, so that each graph gets more than one chance.
    pub(crate) fn note(&mut self, shape: u64) {
        if self.results == self.forget_at {
            self.firsts = Arc::default();
            self.forget_at += (3 * self.results).clamp(64, LONGEST);
        }
        let mut firsts = self.firsts.write().unwrap_or_else(PoisonError::into_inner);
        firsts.entry(shape).or_insert(self.results);
        self.results += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_keeps_to_what_it_knew_and_the_original_forgets() {
        let mut seen = Seen::default();
        seen.note(1);
        let copy = seen.clone();
        seen.note(2);
        assert!(seen.has(1) && seen.has(2) && !seen.has(3));
        (3..1000).for_each(|shape| seen.note(shape));
        assert!(copy.has(1) && !copy.has(2));
        assert!(seen.has(999) && !seen.has(1));
    }
}
