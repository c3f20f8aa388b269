//! Which columns are rings, by their names.

use std::collections::HashSet;

use nimlock_read::{
    Aside, Row, Separator, Table, counts_up, is_digits, is_index_name, plain_key, whole,
};

use super::reader::Reader;
use super::words::{Look, is_numbered_name, length, look, number};
use super::{is_among, refuse};
use crate::Error;
use crate::error::message;
use crate::wording::quoted;

/// Names of a column that holds each try whole, and of columns that say something else of it.
const WHOLE: &str = "word codeword code combination guess vector";
const REMARKS: &str =
    "weight distance syndrome count chance probability note notes comment remarks name label orbit";

/// The columns' names stand within this many lines of the top.
const EARLY: usize = 50;

/// A name without the number at its end.
fn stem(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit())
}

impl Reader<'_> {
    /// Finds a row of names that shows which columns are rings, or one that names the parameters.
    pub(super) fn head(&mut self, table: &mut Table) -> Result<(), Error> {
        let rows = Vec::from_iter(table.rows().take(EARLY));
        for (at, pair) in rows.windows(2).enumerate() {
            let [names, values] = [pair[0], pair[1]].map(|row| Vec::from_iter(row.cells()));
            let has = |key: &str| names.iter().any(|name| name.eq_ignore_ascii_case(key));
            let is_whole = names.iter().any(|name| is_among(WHOLE, &plain_key(name)))
                && pair[0].separator() != Separator::Spaces
                && names.len() == values.len();
            let numbered = Vec::from_iter(names.iter().filter(|name| is_numbered_name(name)));
            let is_first =
                |name: &&&str| number(&name[stem(name).len()..]).is_some_and(|place| place < 2);
            let is_series = numbered.iter().any(is_first)
                && numbered
                    .windows(2)
                    .any(|two| stem(two[0]) == stem(two[1]) && two[0] != two[1]);
            // Each of x1, x2, x3 could also be two signs of a pool.
            let is_xs = is_series
                && (numbered.len() > 2 || numbered[0].starts_with('x'))
                && self.symbols().is_none_or(|own| !own.has(numbered[0]));
            let mut places = 0..;
            if has("q")
                && has("n")
                && names.len() == values.len()
                && values.iter().all(|value| is_digits(value))
            {
                for (name, value) in names.iter().zip(&values) {
                    self.facts.state(name, &[value], pair[1].line, false)?;
                }
                table.set_aside(Aside::Names, |_| {
                    places
                        .next()
                        .is_some_and(|place| place == at || place == at + 1)
                });
                break;
            } else if self.look(pair[0]) == Look::Symbols && !is_xs {
                break;
            } else if (is_series || is_whole)
                && matches!(values.len().checked_sub(names.len()), Some(0 | 1))
                || is_series && pair[0].separator() != Separator::Spaces
            {
                table.head(|_| places.next() == Some(at));
                break;
            }
        }
        Ok(())
    }

    /// Whether the last title is written as names are: a cell or a letter for each column.
    pub(super) fn has_names_above(&self, table: &Table) -> bool {
        let above = table
            .asides()
            .filter(|(what, _)| *what == Aside::Title)
            .last();
        let above = above.filter(|(_, row)| Some(row.line) != self.header_line);
        above.zip(table.row(0)).is_some_and(|((_, row), first)| {
            let is_short = row
                .cells()
                .all(|name| length(name) == 1 || is_index_name(name));
            let is_cut =
                row.separator() != Separator::Spaces && Some(row.separator()) == table.separator();
            let is_terse = row.get(0).is_some_and(is_index_name)
                || row.cells().all(|name| !name.contains(' '));
            let is_said =
                self.written.has_header() == Some(true) && counts_up(first.cells()).is_none();
            row.cells().all(|name| whole(name).is_none())
                && (is_short || row.len() == first.len() && (is_cut && is_terse || is_said))
        })
    }

    /// Drops the columns whose names show that they are no rings. Gives whether the names settle
    /// what the first column is.
    pub(super) fn drop_columns(&mut self, table: &Table) -> Result<bool, Error> {
        let (Some(head), Some(first)) = (
            table.names(),
            table.rows().find(|row| !row.text().starts_with('<')),
        ) else {
            return Ok(false);
        };
        let unnamed = (first.len() == head.len() + 1).then_some("");
        let names = Vec::from_iter(unnamed.into_iter().chain(head.cells()));
        if names.len() == 1 {
            return Ok(false);
        }
        let holds_try = |(name, cell): (&&str, &str)| {
            let is_long = |least| whole(cell).is_none_or(|number| number.len() > least);
            let name = plain_key(name);
            is_among(WHOLE, &name) && is_long(1) || is_among("try attempt", &name) && is_long(2)
        };
        let whole = names.iter().zip(first.cells()).position(holds_try);
        let is_series = names.iter().filter(|name| is_numbered_name(name)).count() > 1;
        let cells = Vec::from_iter(first.cells());
        let is_text = |at: usize| {
            let words = self.cutter.words(Row::new(0, cells.get(at).unwrap_or(&"")));
            look(&words, self.symbols()) != Look::Symbols
                && words.iter().map(|word| length(word)).sum::<usize>() != 1
        };
        let is_text = Vec::from_iter((0..names.len()).map(is_text));
        let (mut dropped, mut unknown, mut indices) = (Vec::new(), Vec::new(), 0);
        for (at, &name) in names.iter().enumerate() {
            let is_ring = if is_series {
                is_numbered_name(name)
            } else {
                whole == Some(at)
            };
            let is_distinct = || {
                HashSet::<Option<&str>>::from_iter(table.rows().map(|row| row.get(at))).len()
                    == table.len()
            };
            indices += usize::from(is_index_name(name));
            let is_index = !is_ring
                && is_index_name(name)
                && (name.is_empty() && at == 0 || indices < 4 && !name.is_empty() && is_distinct());
            let is_remark = !is_ring
                && (is_among(REMARKS, &plain_key(name))
                    || whole == Some(at)
                    || is_series && is_text[at]);
            if is_index || is_remark {
                self.aside(
                    if is_index {
                        Aside::Labels
                    } else {
                        Aside::Columns
                    },
                    head.line,
                    name,
                );
            } else if !is_ring && (is_series || whole.is_some()) {
                unknown.push(at);
            }
            dropped.push(is_index || is_remark);
        }
        let kept = dropped.iter().filter(|&&dropped| !dropped).count();
        if let Some(&at) = unknown
            .first()
            .filter(|_| !is_series || self.length() != Some(kept))
        {
            if is_series && self.length() != Some(kept - unknown.len()) {
                return Err(refuse(
                    head.line,
                    message!(
                        "the column ",
                        quoted(names[at]),
                        " may be a ring, or something else; say which with ",
                        --rings
                    ),
                ));
            }
            for at in unknown {
                dropped[at] = true;
                self.aside(Aside::Columns, head.line, names[at]);
            }
        }
        let rings = Vec::from_iter((0..names.len()).filter(|&at| !dropped[at]));
        if let Some(&at) = rings.last().filter(|&&at| is_series && at >= cells.len()) {
            return Err(refuse(
                first.line,
                format_args!(
                    "there is nothing under {}; fill every cell, or take out the name",
                    quoted(names[at])
                ),
            ));
        }
        if is_series
            && rings
                .iter()
                .all(|&at| stem(names[at]) == stem(names[rings[0]]))
        {
            let mut order = Vec::from_iter(0..rings.len());
            order
                .sort_by_key(|&ring| number(&names[rings[ring]][stem(names[rings[ring]]).len()..]));
            self.cutter.order = Some(order).filter(|order| !order.is_sorted());
        }
        let is_settled = is_series
            || dropped.first() == Some(&true)
            || names
                .iter()
                .all(|name| length(name) == 1 && !is_among("i n", name));
        if dropped.contains(&true) {
            (self.cutter.dropped, self.cutter.has_labels) = (dropped, false);
        }
        Ok(is_settled)
    }
}
