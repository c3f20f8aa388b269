//! Adjacency matrices: an entry that is not 0 is an edge from its row to its column.

use std::collections::HashSet;

use nimlock_read::graph::Drawing;
use nimlock_read::{Aside, Row, Sparse, Table, counts_up, plain_key};

use super::drawing::{Sketch, weight};
use super::format::GraphFormat;
use super::notes::Purpose;
use super::words::{MOST_TITLES, doubt, fault, is_flag, is_marked, is_number};
use crate::Error;

/// The shape of a table that is a square matrix.
#[derive(Clone, Copy)]
pub(super) struct Matrix {
    size: usize,
    /// The line of its first row.
    first: u32,
    /// The line that names its columns.
    header: Option<u32>,
    /// Whether each row starts with its name.
    is_labelled: bool,
}

/// R prints the places of a matrix as `[2,]` and `[,2]`.
fn label(cell: &str) -> &str {
    let inner = cell
        .strip_prefix('[')
        .and_then(|cell| cell.strip_suffix(']'));
    let place = inner.and_then(|inner| inner.strip_prefix(',').or(inner.strip_suffix(',')));
    place.unwrap_or(cell)
}

/// The last `size` cells of a header, past any corner.
fn names(header: Row<'_>, size: usize) -> impl Iterator<Item = &str> + Clone {
    header.cells().skip(header.len() - size).map(label)
}

impl Matrix {
    /// The matrix in `table`. Unless it `is_stated` to be one, it must make no sense as a list.
    pub(super) fn find(table: &Table, is_stated: bool) -> Option<Self> {
        let starts = 0..table.len().min(MOST_TITLES);
        let mut shapes =
            starts.flat_map(|start| [true, false].map(|is_labelled| (start, is_labelled)));
        shapes.find_map(|(start, is_labelled)| {
            let above = start.checked_sub(1).and_then(|above| table.row(above));
            let header = table.names().or(above);
            let fits = |header| Self::fitting(table, start, header, is_labelled, is_stated);
            let is_title = |row: Row| row.len() < 3 || !row.cells().skip(1).all(is_number);
            let has_titles = |count| table.rows().take(count).all(is_title);
            let headed = header.and_then(|header| fits(Some(header)));
            // Words above that name rows, but not all of them, are no title.
            let labels = || table.rows().skip(start).filter_map(|row| row.get(0));
            let is_label = |name| labels().any(|label| label.eq_ignore_ascii_case(name));
            let names_rows = || {
                header.is_some_and(|header| {
                    header
                        .cells()
                        .take(MOST_TITLES)
                        .filter(|&name| is_label(name))
                        .count()
                        > 1
                })
            };
            (headed.filter(|_| has_titles(start.saturating_sub(1))))
                .or_else(|| fits(None).filter(|_| has_titles(start) && !names_rows()))
        })
    }

    fn fitting(
        table: &Table,
        start: usize,
        header: Option<Row>,
        is_labelled: bool,
        is_stated: bool,
    ) -> Option<Self> {
        let (rows, size, skipped) = (
            table.rows().skip(start),
            table.len() - start,
            usize::from(is_labelled),
        );
        // A spreadsheet leaves its corner empty, and perhaps its zeros too.
        let is_sheet = is_labelled && header.is_some_and(|header| header.get(0) == Some(""));
        let separator = header.or(table.row(start)).map(Row::separator);
        let is_row = |row: Row| {
            (row.len() == size + skipped || is_sheet && row.len() <= size)
                && row
                    .cells()
                    .skip(skipped)
                    .all(|entry| weight(entry).is_some())
                && !is_marked(row)
                && (row.len() == 1 || Some(row.separator()) == separator)
        };
        let is_header = |header: Row| (size..=size + skipped).contains(&header.len());
        (header.is_none_or(is_header) && rows.clone().all(is_row)).then_some(())?;
        let labels: HashSet<_> = match (header, is_labelled) {
            (_, true) => rows
                .clone()
                .filter_map(|row| row.get(0))
                .map(label)
                .collect(),
            (Some(header), false) => names(header, size).collect(),
            (None, false) => HashSet::new(),
        };
        let is_named = match header {
            Some(header) => {
                labels.len() == size && names(header, size).collect::<HashSet<_>>() == labels
            }
            None => labels.len() == size * skipped,
        };
        let entries = rows.clone().flat_map(|row| row.cells().skip(skipped));
        // No list names a move twice, as a row of three 0s and 1s would.
        let repeats = size > 2 && entries.clone().all(is_flag);
        let has_zero = entries.clone().any(|entry| weight(entry) == Some(0.0));
        let is_clear = match header {
            Some(header) if names(header, size).all(is_number) => {
                is_sheet || repeats && (is_labelled || counts_up(names(header, size)).is_some())
            }
            Some(_) => is_sheet || size > 1 && has_zero && (is_labelled || size > 2),
            None => repeats,
        };
        (is_named && (is_clear || is_stated)).then_some(Self {
            size,
            first: table.row(start)?.line,
            header: header.map(|header| header.line),
            is_labelled,
        })
    }

    pub(super) fn read(
        self,
        table: &mut Table,
        format: Option<GraphFormat>,
        sketch: &mut Sketch,
    ) -> Result<(), Error> {
        match self.header {
            Some(line) => _ = table.head(|row| row.line == line),
            None => table.frame(|row| row.line >= self.first),
        }
        let header = table.names().filter(|_| self.header.is_some());
        let skipped = usize::from(self.is_labelled);
        let corner = header
            .filter(|header| header.len() > self.size)
            .and_then(|header| header.get(0));
        if let Some(line) = self.header
            && corner.map(plain_key).is_some_and(|corner| {
                ["to", "tofrom", "target", "targetsource"].contains(&corner.as_str())
            })
        {
            return Err(fault(
                line,
                "the corner says that the rows are where moves end; transpose the matrix",
            ));
        }
        let first = match format {
            Some(GraphFormat::MatrixFromOne) => 1,
            None if header.is_none()
                && !self.is_labelled
                && sketch.judge.purpose == Purpose::Moves =>
            {
                let readings = "this matrix has no labels, so its nodes may count from 0 or from 1";
                return Err(doubt(self.first, readings, "matrix or to matrix-from-1"));
            }
            _ => 0,
        };
        let labels = || table.rows().map(|row| label(row.get(0).unwrap_or("")));
        let columns: Result<Vec<u32>, Error> = match header {
            Some(header) => names(header, self.size)
                .map(|name| sketch.cell(name))
                .collect(),
            None if self.is_labelled => labels().map(|name| sketch.cell(name)).collect(),
            None => (first..first + self.size)
                .map(|node| sketch.cell(&node.to_string()))
                .collect(),
        };
        let columns = columns?;
        for ((row, name), &node) in table.rows().zip(labels()).zip(&columns) {
            sketch.meter.tick("reading this graph")?;
            let from = if self.is_labelled {
                sketch.cell(name)?
            } else {
                node
            };
            for (entry, &to) in row.cells().skip(skipped).zip(&columns) {
                sketch.within(|sketch| sketch.entry(row.line, [from, to], entry))?;
            }
        }
        Ok(())
    }
}

/// MatrixMarket, whose nodes count from 1.
pub(super) fn sparse(matrix: &Sparse, sketch: &mut Sketch) -> Result<(), Error> {
    if matrix.rows != matrix.columns {
        return Err(fault(
            matrix.account().lines[0],
            "the matrix is not square; give it a row and a column for each node",
        ));
    }
    sketch.asides(matrix.comments.iter().map(|&row| (Aside::Comment, row)));
    sketch.within(|sketch| {
        sketch.afford(matrix.rows.into())?;
        (1..=matrix.rows).try_for_each(|node| sketch.node(&node.to_string()).map(drop))?;
        let mut entries = matrix.entries.iter();
        entries
            .try_for_each(|entry| sketch.entry(entry.line, [entry.row, entry.column], entry.value))
    })
}
