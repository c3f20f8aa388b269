//! A table whose headings number the matches in another order, or among other columns.

use nimlock_read::{Row, Separator, Table, is_index_name, plain_key};

use super::words::is_signs;
use crate::pool::signs::MOST_MATCHES;

/// Such headings.
pub(super) struct Columns<'t> {
    pub(super) headings: Row<'t>,
    /// The column of each match.
    places: Vec<usize>,
}

impl<'t> Columns<'t> {
    /// The headings at the top of `table`, unless they say no more than the columns' order does.
    pub(super) fn find(table: &'t Table) -> Option<Self> {
        let mut top = table.names().into_iter().chain(table.rows()).take(10);
        top.find_map(Self::new)
    }

    fn new(headings: Row<'t>) -> Option<Self> {
        let names = Vec::from_iter(headings.cells().take(3 * MOST_MATCHES).map(plain_key));
        let stem = |name: &String| name.trim_end_matches(|c: char| c.is_ascii_digit()).len();
        let third = names
            .iter()
            .find(|name| name[stem(name)..].parse() == Ok(3))?;
        let start = &third[..stem(third)];
        let number = |(at, name): (usize, &String)| {
            Some((name.strip_prefix(start)?.parse::<usize>().ok()?, at))
        };
        let mut numbered = Vec::from_iter(names.iter().enumerate().filter_map(number));
        numbered.sort_unstable();
        let counts = (numbered.first()?.0.min(1)..)
            .zip(&numbered)
            .all(|(due, own)| due == own.0);
        let places = Vec::from_iter(numbered.iter().map(|own| own.1));
        let others = || (0..names.len()).filter(|at| !places.contains(at));
        // `1,X,2,3` is a row with a slip, and `Teams,1,2,3` may number the rows of a printed system.
        let is_row = start.is_empty()
            && (places.len() < 4
                || others().any(|at| !names[at].is_empty() && is_signs(&names[at])));
        let has_more = start.starts_with(['m', 'g', 'p'])
            && others().any(|at| at > 0 || !is_index_name(&names[at]));
        (counts && !is_row && (has_more || !places.is_sorted()))
            .then_some(Self { headings, places })
    }

    /// The headings of the columns that are no match.
    pub(super) fn others(&self) -> impl Iterator<Item = &'t str> {
        let all = self.headings.cells().enumerate();
        all.filter(|(at, _)| !self.places.contains(at))
            .map(|(_, name)| name)
    }

    /// `row` with only the matches' cells, in their order. A line of one cell stays as it is.
    pub(super) fn rewrite(&self, row: Row, text: &mut String) {
        let cells = Vec::from_iter(row.cut(self.headings.separator()).cells());
        if cells.len() < 2 && self.headings.separator() != Separator::Spaces {
            return text.push_str(row.text());
        }
        for &at in &self.places {
            let cell = cells.get(at).filter(|cell| !cell.is_empty());
            text.extend([cell.unwrap_or(&"?"), "\t"]);
        }
    }
}
