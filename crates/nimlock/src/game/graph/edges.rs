//! One edge a row, as spreadsheets, pandas, R and Gephi save it.

use std::collections::{HashMap, HashSet};

use nimlock_read::graph::Drawing;
use nimlock_read::{Aside, Row, Separator, Table, counts_up, is_index_name, plain_key};

use super::drawing::Sketch;
use super::format::GraphFormat;
use super::matrix::Matrix;
use super::words::{MOST_TITLES, doubt, fault, is_marked, is_number, words};
use crate::Error;
use crate::wording::quoted;

/// What the two ends of an edge are called, as plain keys.
pub(super) const ENDS: [[&str; 2]; 12] = [
    ["from", "to"],
    ["source", "target"],
    ["source", "destination"],
    ["source", "dest"],
    ["src", "dst"],
    ["src", "dest"],
    ["origin", "destination"],
    ["parent", "child"],
    ["tail", "head"],
    ["node1", "node2"],
    ["fromnode", "tonode"],
    ["fromnodeid", "tonodeid"],
];

/// The names of a node's column, and of a column that lists all its moves.
const NODES: [&str; 4] = ["node", "position", "state", "from"];
const MOVES: [&str; 5] = ["moves", "movesto", "options", "successors", "children"];

/// A third column of this name follows the two ends, whatever those are called.
const AFTER_ENDS: [&str; 4] = ["weight", "cost", "color", "colour"];

/// What programs write where they have no value.
const MISSING: [&str; 10] = [
    "NA", "N/A", "n/a", "NaN", "nan", "inf", "NULL", "null", "None", "-",
];

/// Where a table has the ends of its edges.
#[derive(Clone, Copy)]
struct Columns {
    ends: [usize; 2],
    /// Whether the second of those, and the cells past the header's, list a node's moves.
    lists_moves: bool,
}

impl Columns {
    fn at(ends: [usize; 2]) -> Self {
        let lists_moves = false;
        Self { ends, lists_moves }
    }

    fn named(header: Row) -> Option<Self> {
        (header.text().len() < 1000 && !header.text().contains("->")).then_some(())?;
        let names = Vec::from_iter(header.cells().map(plain_key));
        let place = |name: &&str| names.iter().position(|cell| cell == name);
        let edge = ENDS
            .iter()
            .find_map(|[from, to]| Some([place(from)?, place(to)?]));
        let moves = || {
            let ends = [NODES.iter().find_map(place)?, MOVES.iter().find_map(place)?];
            Some(Self {
                ends,
                lists_moves: true,
            })
        };
        let before_weight =
            || (AFTER_ENDS.iter().find_map(place) == Some(2)).then(|| Self::at([0, 1]));
        edge.map(Self::at).or_else(moves).or_else(before_weight)
    }
}

/// Finds the header, and makes the rows above it titles.
fn head(table: &mut Table) -> Result<Option<Columns>, Error> {
    if let Some(names) = table.names() {
        return Ok(Columns::named(names));
    }
    let below = |header: Row| table.rows().filter(move |row| row.line > header.line);
    let fits = |header: Row, columns: &Columns| {
        let ends = columns.ends.map(|at| header.get(at).unwrap_or(""));
        let mut rows = below(header).filter(|row| row.text() != header.text());
        // In `source target`, then `target end`, they are nodes.
        let names_one = |row: Row| row.cells().any(|cell| ends.contains(&cell));
        let are_nodes = header.len() == 2 && rows.clone().any(names_one);
        // In `Moves from a to b` they are words of a title.
        let is_spaced = header.separator() == Separator::Spaces;
        let is_apart = is_spaced && columns.ends[0].abs_diff(columns.ends[1]) > 1;
        let are_words = is_apart && rows.clone().any(|row| row.len() != header.len());
        let is_like_it = |row: Row| {
            row.separator() == header.separator()
                && (!is_spaced || columns.lists_moves || row.len() >= header.len())
        };
        !are_nodes && !are_words && rows.any(is_like_it)
    };
    let found = (table.rows().take(MOST_TITLES)).find_map(|row| {
        Some((
            row,
            Columns::named(row).filter(|columns| fits(row, columns))?,
        ))
    });
    let Some((header, columns)) = found else {
        return Ok(None);
    };
    let above = table.rows().take_while(|row| row.line < header.line);
    let above = above.filter(|row| row.len() > 1 && row.separator() == header.separator());
    let starts: HashMap<_, _> = above
        .filter_map(|row| Some((row.get(0)?, row.line)))
        .collect();
    let cells = || {
        below(header)
            .take_while(|_| !starts.is_empty())
            .flat_map(Row::cells)
    };
    if let Some(&line) = cells().find_map(|cell| starts.get(cell)) {
        return Err(fault(
            line,
            "this stands above the header, and may be an edge or a title; give one table, with its header first",
        ));
    }
    let (line, text) = (header.line, header.text().to_owned());
    table.head(|row| row.line == line);
    table.set_aside(Aside::Names, |row| row.text() == text);
    Ok(Some(columns))
}

/// The header over a column of row numbers, as pandas and R write it, and the count of its cells.
fn numbered(table: &Table) -> Option<(u32, usize)> {
    let is_header = |row: &Row| row.len() > 2 && row.get(0).is_some_and(is_index_name);
    let header = table.rows().take(MOST_TITLES).find(is_header)?;
    let mut rows = table.rows().filter(|row| row.line > header.line).peekable();
    let is_numbered = |row: Row| row.len() <= header.len() && row.get(0).is_some_and(is_number);
    (rows.peek().is_some() && rows.all(is_numbered)).then(|| (header.line, header.len()))
}

/// The first of the last rows, if those are two names and a weight, which has a decimal mark where
/// no name has, and only titles come before.
fn weighted(table: &Table) -> Option<u32> {
    let is_weighted = |row: &Row| {
        let is_decimal = |cell: &str| cell.contains(['.', ',']) && is_number(cell);
        let has_decimals = row.cells().map(is_decimal).eq([false, false, true]);
        has_decimals && !is_marked(*row) && row.get(2).is_some_and(|weight| weight.contains('.'))
    };
    let count = table.rows().rev().take_while(is_weighted).count();
    let (first, mut titles) = (
        table.row(table.len() - count)?,
        table.rows().take(table.len() - count),
    );
    let is_title = |row: Row| !row.cells().take(2).any(is_number) && !is_marked(row);
    let rest = || table.rows().skip(table.len() - count).flat_map(Row::cells);
    let is_apart = |row: Row| rest().all(|cell| Some(cell) != row.get(0));
    (titles.len() < MOST_TITLES && titles.all(|row| is_title(row) && is_apart(row)))
        .then_some(first.line)
}

/// Reads `table` if it is one of edges or a matrix, by its `format` or by what it shows.
pub(super) fn or_matrix(
    table: &mut Table,
    format: Option<GraphFormat>,
    sketch: &mut Sketch,
) -> Result<bool, Error> {
    let is_matrix = matches!(
        format,
        Some(GraphFormat::Matrix | GraphFormat::MatrixFromOne)
    );
    if !is_matrix && let Some(columns) = head(table)? {
        return read(table, columns, sketch).map(|()| true);
    }
    let (numbered, is_edges) = (numbered(table), format == Some(GraphFormat::Edges));
    match (
        Matrix::find(table, is_matrix).filter(|_| !is_edges),
        numbered,
    ) {
        (Some(_), Some((line, 3))) if !is_matrix => {
            return Err(doubt(
                line,
                "this may be a matrix, or two numbered edges",
                "matrix or to edges",
            ));
        }
        (Some(matrix), _) => matrix.read(table, format, sketch)?,
        (None, _) if is_matrix => {
            let line = table.row(0).map_or(1, |row| row.line);
            return Err(fault(
                line,
                "this is no square matrix of numbers; give it a row and a column for each node",
            ));
        }
        (None, Some((line, cells))) if cells == 3 || is_edges => {
            table.head(|row| row.line == line);
            read(table, Columns::at([1, 2]), sketch)?;
        }
        (None, Some((line, _))) => {
            return Err(doubt(
                line,
                "the rows may be numbered edges, or each a node and its moves",
                "edges or to list",
            ));
        }
        (None, None) => {
            let Some(first) = weighted(table).or(is_edges.then_some(0)) else {
                return Ok(false);
            };
            table.frame(|row| row.line >= first);
            read(table, Columns::at([0, 1]), sketch)?;
        }
    }
    Ok(true)
}

fn read(table: &Table, columns: Columns, sketch: &mut Sketch) -> Result<(), Error> {
    let header = table.names();
    let names = Vec::from_iter(header.iter().flat_map(|header| header.cells()));
    // R and pandas print no name over their row numbers.
    let is_shifted = !columns.lists_moves
        && table
            .rows()
            .all(|row| header.is_some() && row.len() == names.len() + 1)
        && counts_up(table.rows().filter_map(|row| row.get(0))).is_some();
    let is_other = |at: &usize| !columns.ends.contains(at);
    match header {
        Some(header) => (0..names.len()).filter(is_other).for_each(|at| {
            let is_index = at == 0 && is_index_name(names[0]);
            let what = if is_index {
                Aside::Labels
            } else {
                Aside::Columns
            };
            sketch.set_aside(what, header.line, names[at]);
        }),
        None => (table
            .rows()
            .find_map(|row| Some((row.line, row.get(2)?)))
            .into_iter())
        .for_each(|(line, cell)| sketch.set_aside(Aside::Columns, line, cell)),
    }
    if let Some(first) = table.row(0).filter(|_| is_shifted) {
        sketch.set_aside(Aside::Labels, first.line, first.get(0).unwrap_or(""));
    }
    let (mut cells, mut spaced) = (Vec::new(), Vec::new());
    for row in table.rows() {
        sketch.within(|sketch| sketch.afford(row.text().len() as u64 / 8))?;
        cells.clear();
        cells.extend(row.cells().skip(is_shifted.into()));
        let [from, to] = columns.ends.map(|at| cells.get(at).copied().unwrap_or(""));
        if from.is_empty() {
            return Err(fault(
                row.line,
                "an edge has no start; fill in every row's first end",
            ));
        } else if [from, to]
            .iter()
            .any(|end| end.matches('"').count() % 2 == 1)
        {
            return Err(fault(
                row.line,
                "a quotation mark is not closed on its line; mend it",
            ));
        } else if let Some(end) = [from, to].into_iter().find(|end| MISSING.contains(end)) {
            return Err(fault(
                row.line,
                format_args!(
                    "{end} may be a node or mean none; leave the cell empty if there is no move"
                ),
            ));
        }
        let from = sketch.cell(from)?;
        for (at, &cell) in cells
            .iter()
            .enumerate()
            .filter(|(at, cell)| *at != columns.ends[0] && !cell.is_empty())
        {
            match names.get(at) {
                name if columns.lists_moves && (at == columns.ends[1] || name.is_none()) => {
                    let listed = cell
                        .strip_prefix('[')
                        .and_then(|cell| cell.strip_suffix(']'));
                    for to in words(listed.unwrap_or(cell)) {
                        sketch.edge(from, to.trim_matches('\''))?;
                    }
                }
                _ if at == columns.ends[1] => {
                    sketch.edge(from, cell)?;
                    spaced.extend(words(cell).nth(1).map(|_| (row.line, cell)));
                }
                None if header.is_some() => {
                    return Err(fault(
                        row.line,
                        "there are more columns than the header names; name them all, or drop the header",
                    ));
                }
                name => sketch.vet_cell(row.line, name.unwrap_or(&""), cell),
            }
        }
    }
    if spaced.is_empty() || sketch.judge.is_stated {
        return Ok(());
    }
    let start = columns.ends[0] + usize::from(is_shifted);
    let starts: HashSet<_> = table.rows().filter_map(|row| row.get(start)).collect();
    let names_others =
        |cell: &str| words(cell).any(|word| starts.contains(word.trim_matches(['[', ']', '\''])));
    match spaced
        .iter()
        .find(|(_, cell)| !starts.contains(cell) && names_others(cell))
    {
        None => Ok(()),
        Some(&(line, cell)) => {
            let readings = format!("{} may be one node or several", quoted(cell));
            Err(doubt(
                line,
                &readings,
                "edges if it is one, or else call its column moves",
            ))
        }
    }
}
