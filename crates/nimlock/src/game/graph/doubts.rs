//! Nearly any text can be read as a list of nodes and their moves. These are the other things that
//! it may be, each of which is a refusal.

use std::collections::HashSet;

use nimlock_read::{Row, Separator, Table, counts_up};

use super::counted::pair;
use super::notes::Purpose;
use super::words::{
    MOST_TITLES, doubt, fault, from_numbers, is_among, is_flag, is_gap, is_marked, is_number,
    natural,
};
use crate::Error;

/// How the formats that are not read begin, in lower case.
const FOREIGN: [(&str, &str); 15] = [
    ("*arcs", "Pajek with no *Vertices"),
    ("*edges", "Pajek with no *Vertices"),
    ("<?xml", "XML"),
    ("<graphml", "GraphML"),
    ("<gexf", "GEXF"),
    ("graph [", "GML"),
    ("creator \"", "GML"),
    ("leda.graph", "LEDA's format"),
    ("dl n", "UCINET's format"),
    ("nodedef>", "GDF"),
    ("igraph ", "igraph's summary"),
    ("flowchart ", "Mermaid"),
    ("graph td", "Mermaid"),
    ("graph lr", "Mermaid"),
    ("@startuml", "PlantUML"),
];

/// Fails if `table`, which was made of `text`, could well be something else than a list.
pub(super) fn rule_out(text: &str, table: &Table, purpose: Purpose) -> Result<(), Error> {
    let found = foreign(text, table).or_else(|| counts(table));
    let found = match purpose {
        // Its lines have two names, or are refused.
        Purpose::Bush => found,
        Purpose::Moves => found.or_else(|| nameless(table)).or_else(|| columns(table)),
    };
    found.or_else(|| spaced_cell(table)).map_or(Ok(()), Err)
}

fn foreign(text: &str, table: &Table) -> Option<Error> {
    let announced = table.rows().take(MOST_TITLES).find_map(|row| {
        let begins = |start: &str| {
            (row.text().get(..start.len())).is_some_and(|own| own.eq_ignore_ascii_case(start))
        };
        Some((row.line, FOREIGN.iter().find(|(start, _)| begins(start))?.1))
    });
    // Numbered nodes with their labels, a lone `#`, and then the edges.
    let trivial = || {
        let (line, _) = (1..)
            .zip(text.lines())
            .find(|(_, line)| line.trim() == "#")?;
        let mut nodes = table.rows().take_while(|row| row.line < line);
        counts_up(nodes.clone().filter_map(|row| row.get(0)))?;
        nodes
            .any(|row| row.get(1).is_some_and(|label| !is_number(label)))
            .then_some((line, "TGF"))
    };
    let (line, name) = announced.or_else(trivial)?;
    Some(fault(
        line,
        format_args!(
            "this is {name}, which is not read; save the graph as DOT, or as one move a line"
        ),
    ))
}

/// A line whose first cell is empty, where the last line's is not.
fn nameless(table: &Table) -> Option<Error> {
    let is_nameless = |row: &Row| row.get(0) == Some("") && !is_marked(*row);
    table
        .rows()
        .next_back()
        .filter(|row| !is_nameless(row) || table.len() == 1)?;
    let readings = "this line starts with no node, and may head a matrix that is not square, or not all numbers";
    Some(doubt(
        table.rows().find(is_nameless)?.line,
        readings,
        "list if it is none",
    ))
}

/// A first line that would be right as counts.
fn counts(table: &Table) -> Option<Error> {
    let mut rows = from_numbers(table);
    let (first, left) = (rows.next()?, rows.clone().count() as u64);
    let stated: Vec<u64> = first.cells().take(5).map(natural).collect::<Option<_>>()?;
    let width = rows.clone().next()?.len();
    let has_edges = |nodes: u64, edges: u64| {
        let pairs = rows
            .clone()
            .map_while(|row| pair(row).filter(|_| row.len() == width));
        let ends = pairs
            .take_while(|ends| ends[0].max(ends[1]) <= nodes)
            .flatten();
        let (found, least, most) = ends.fold((0, 1, 0), |(found, least, most), end| {
            (found + 1, end.min(least), end.max(most))
        });
        edges > 0 && found / 2 == edges && most - least < nodes
    };
    let entries = || rows.clone().map(|row| row.len() as u64).sum::<u64>();
    let counts_itself = |row: Row| row.get(0).and_then(natural) == Some(row.len() as u64 - 1);
    let is_nameless = match stated[..] {
        [nodes, edges, ref more @ ..]
            if (more.is_empty() || width == 2 && more.len() == 1) && has_edges(nodes, edges) =>
        {
            let readings =
                format!("{nodes} {edges} may count the nodes and the edges, or be an edge itself");
            return Some(doubt(first.line, &readings, "counted or to list"));
        }
        // METIS, in which a line's place says whose neighbours it has.
        [nodes, edges] => {
            left == nodes && entries() == 2 * edges && rows.clone().any(|row| row.len() != 2)
        }
        [nodes] => left == nodes && rows.clone().all(counts_itself),
        _ => false,
    };
    let readings = "this may count the lines below, which then do not start with their nodes";
    is_nameless.then(|| {
        doubt(
            first.line,
            readings,
            "list if they do, or else put each line's node first",
        )
    })
}

/// The last rows, if they have one width of three or more, and only titles, lone nodes and a header
/// of words are beside them.
fn block<'t>(table: &'t Table) -> Option<Vec<Row<'t>>> {
    let rows = table.rows().filter(|row| row.len() > 1);
    let width = rows.clone().next_back()?.len();
    let is_alike = |row: &Row| row.len() == width && !is_marked(*row) && !row.text().ends_with('}');
    let mut block = Vec::from_iter(
        rows.clone()
            .rev()
            .take_while(|row| width > 2 && is_alike(row)),
    );
    let first = block.last()?.line;
    let mut titles = rows.take_while(|row| row.line < first);
    let is_title = |row: Row| !is_marked(row) && !row.cells().take(2).any(is_number);
    (titles.clone().count() < block.len().min(MOST_TITLES) && titles.all(is_title)).then_some(())?;
    let is_words = |row: &Row| !row.cells().any(is_number);
    if block.len() > 1 && block.iter().position(is_words) == Some(block.len() - 1) {
        block.pop();
    }
    block.reverse();
    Some(block)
}

/// A block of rows that may be a table with columns that are no moves.
fn columns(table: &Table) -> Option<Error> {
    let rows = block(table)?;
    let (width, starts) = (rows[0].len(), rows.iter().filter_map(|row| row.get(0)));
    let all = |from: usize, test: fn(&str) -> bool| {
        rows.iter().all(|row| row.cells().skip(from).all(test))
    };
    let is_side = |cell: &str| is_among(cell, "red blue green left right");
    let repeats_a_move = |row: &Row| row.cells().skip(1).collect::<HashSet<_>>().len() < width - 1;
    let repeats_a_node = starts.clone().collect::<HashSet<_>>().len() < rows.len();
    // A table of edges has no row for a node alone, but may have its count first.
    let is_table = table
        .rows()
        .all(|row| row.line < rows[0].line || row.len() > 1);
    let has_weights = is_table && all(2, is_number) && (width == 3 || !all(0, is_number));
    let (readings, formats) = if rows.len() > 2 && all(1, is_flag) && rows.len() != width {
        (
            "this looks like a matrix of 0s and 1s, but is not square",
            "list if it is none",
        )
    } else if rows.len() == width && all(0, is_number) && rows.iter().any(repeats_a_move) {
        (
            "this may be a matrix of weights, or a list",
            "matrix, to matrix-from-1 or to list",
        )
    } else if rows.len() > 1 && counts_up(starts).is_some() && all(1, |cell| !is_number(cell)) {
        (
            "the first column may number the rows, or name nodes",
            "list if it names nodes, or else take it out",
        )
    } else if repeats_a_node || has_weights || is_table && all(2, is_side) {
        (
            "the third column may be a weight, a label or a second move",
            "edges or to list",
        )
    } else {
        return None;
    };
    Some(doubt(rows[0].line, readings, formats))
}

/// A spreadsheet puts no space after its separator, and no quotes round a name with spaces.
fn spaced_cell(table: &Table) -> Option<Error> {
    let is_cut = |row: Row| row.separator() != Separator::Spaces;
    let is_spaced = |row: Row| {
        let (cell, rest) = row.text().split_once([',', ';', '\t', '|'])?;
        let is_plain = !is_marked(row) && !row.text().contains(['"', '(', '[', '{']);
        Some(is_plain && cell.trim().contains(' ') && rest.starts_with(|c| !is_gap(c)))
    };
    // The first line may be a title with a comma in it.
    let mut rows = table.rows().skip(usize::from(!table.rows().all(is_cut)));
    let row = rows.find(|&row| is_cut(row) && is_spaced(row) == Some(true))?;
    Some(doubt(
        row.line,
        "a space may part two names or lie within one",
        "list or to edges",
    ))
}
