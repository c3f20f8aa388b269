//! Lines of words about nodes that are numbered from 1, as Pajek and DIMACS have.

use crate::{Cells, Error, Row, Separator, Syntax};

/// A line's words. Quotes hold one together.
pub(super) fn words(row: Row<'_>) -> Cells<'_> {
    row.cut(Separator::Spaces).cells()
}

/// The nodes that a file has announced.
#[derive(Clone, Copy)]
pub(super) struct Nodes {
    pub(super) syntax: Syntax,
    pub(super) count: u32,
}

impl Nodes {
    /// The node that `word` numbers, counted from 0.
    pub(super) fn find(self, word: Option<&str>, line: u32) -> Result<u32, Error> {
        let number = word.and_then(|word| word.parse::<u32>().ok()?.checked_sub(1));
        number.filter(|&node| node < self.count).ok_or_else(|| {
            let cause = format_args!("a node's number from 1 to {} is due", self.count);
            Error::damaged(line, self.syntax, cause)
        })
    }
}
