//! The rows that one way of reading gives.

use nimlock_verify::Tries;

use super::line::Line;
use crate::pool::signs::Goals;
use crate::wording::{counted, quoted};

/// The most rows in a file, with its blocks written out.
pub(super) const MOST_ROWS: usize = 5_000_000;

pub(super) struct Found {
    pub(super) rows: Tries,
    /// The Quiniela goals of the rows that have them.
    pub(super) goals: Vec<Goals>,
    /// How it was read.
    pub(super) notes: Vec<String>,
}

impl Found {
    pub(super) fn new(matches: usize) -> Self {
        Self {
            rows: Tries::new(matches),
            goals: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub(super) fn skipped(&mut self, titles: &[&Line]) {
        self.notes.extend(titles.first().map(|first| {
            let count = counted(titles.len(), "title", "titles");
            format!(
                "Skipped {count}, from line {}: {}.",
                first.number,
                quoted(first.text)
            )
        }));
    }
}
