//! One edge a row, as spreadsheets, pandas, R and Gephi save it.

use super::drawing::{Drawing, at_line};
use super::lines::{is_number, lines, words};
use crate::Error;

/// The header is among this many lines.
const MOST_TITLES: usize = 6;

/// What the columns of an edge's two ends are called, in lower case and without marks.
const ENDS: [[&str; 2]; 12] = [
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

/// Headers of a node's column, and of a column that lists all its moves.
const NODES: [&str; 4] = ["node", "position", "state", "from"];
const MOVES: [&str; 5] = ["moves", "movesto", "options", "successors", "children"];

pub(super) struct Sheet<'a> {
    text: &'a str,
    /// `None` for spaces.
    delimiter: Option<u8>,
    header: Option<Header<'a>>,
}

struct Header<'a> {
    number: usize,
    line: &'a str,
    cells: usize,
    ends: [usize; 2],
    /// Whether the second of those, and all after it, list a node's moves.
    lists_moves: bool,
}

fn delimiter(line: &str) -> Option<u8> {
    b"\t;,|"
        .iter()
        .copied()
        .find(|mark| line.as_bytes().contains(mark))
}

fn cells(line: &str, delimiter: Option<u8>) -> Vec<&str> {
    match delimiter {
        Some(mark) => line.split(char::from(mark)).collect(),
        None => line.split_whitespace().collect(),
    }
}

fn filled(line: &str, delimiter: Option<u8>) -> usize {
    cells(line, delimiter)
        .iter()
        .filter(|cell| words(cell).next().is_some())
        .count()
}

impl<'a> Header<'a> {
    fn of((number, line): (usize, &'a str), next: &str) -> Option<Self> {
        let plain = |cell: &str| {
            cell.replace(|c: char| !c.is_alphanumeric(), "")
                .to_lowercase()
        };
        (line.len() < 1000 && !line.contains("->")).then_some(())?;
        let names = Vec::from_iter(cells(line, delimiter(line)).into_iter().map(plain));
        let place = |name: &&str| names.iter().position(|cell| cell == name);
        let edge = ENDS
            .iter()
            .find_map(|[from, to]| Some([place(from)?, place(to)?]));
        let moves = || Some([NODES.iter().find_map(place)?, MOVES.iter().find_map(place)?]);
        // pandas and R leave the column of row numbers unnamed.
        let is_numbered = matches!(&names[..], [first, a, b] if first.is_empty() && !a.is_empty() && !b.is_empty())
            && cells(next, delimiter(line))
                .first()
                .is_some_and(|cell| is_number(cell.trim_matches('"')));
        Some(Self {
            number,
            line,
            cells: names.len(),
            ends: edge.or_else(moves).or(is_numbered.then_some([1, 2]))?,
            lists_moves: edge.is_none() && moves().is_some(),
        })
    }
}

impl<'a> Sheet<'a> {
    /// The table in `text`, if a header says which columns hold the ends of an edge.
    pub(super) fn with_header(text: &'a str) -> Option<Self> {
        let mut pairs = lines(text).zip(lines(text).skip(1)).take(MOST_TITLES);
        let header = pairs.find_map(|(line, next)| Header::of(line, next.1))?;
        let delimiter = delimiter(header.line);
        // `source target` may be a move like any other.
        let is_like_it =
            |(_, line): (usize, &str)| filled(line, delimiter) == filled(header.line, delimiter);
        let follows_edges = lines(text)
            .take_while(|line| line.0 < header.number)
            .any(is_like_it);
        let is_shared = |word| words(header.line).any(|name| name == word);
        let names_nodes = words(header.line).count() == 2
            && !words(header.line).all(is_number)
            && lines(text).any(|line| {
                line.0 > header.number && line.1 != header.line && words(line.1).any(is_shared)
            });
        let header = Some(header)
            .filter(|_| !follows_edges && !names_nodes)?
            .into();
        Some(Self {
            text,
            delimiter,
            header,
        })
    }

    /// A table with the ends in its first two columns.
    pub(super) fn bare(text: &'a str) -> Self {
        let delimiter = lines(text).last().and_then(|(_, line)| delimiter(line));
        Self {
            text,
            delimiter,
            header: None,
        }
    }

    pub(super) fn read(&self, drawing: &mut Drawing) -> Result<(), Error> {
        let is_row = |&(number, line): &(usize, &str)| {
            !line.trim_start().starts_with('#')
                && (self.header.as_ref())
                    .is_none_or(|header| number > header.number && line != header.line)
        };
        let Some(delimiter) = self.delimiter else {
            let mut rows = lines(self.text).filter(is_row);
            return rows.try_for_each(|(number, line)| {
                self.add(&cells(line, None), drawing)
                    .map_err(at_line(number))
            });
        };
        // The lines that are no rows stay as empty cells, so that the parser's count of lines holds.
        let rows = (1..).zip(self.text.lines());
        let rows = rows.flat_map(|row| {
            [
                if is_row(&row) && !row.1.is_empty() {
                    row.1
                } else {
                    " "
                },
                "\n",
            ]
        });
        let rows = String::from_iter(rows);
        let mut parser = csv::ReaderBuilder::new();
        let parser = parser
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true);
        let (mut parser, mut record) = (
            parser.from_reader(rows.as_bytes()),
            csv::StringRecord::new(),
        );
        while parser.read_record(&mut record).map_err(Error::input)? {
            let number = record.position().map_or(0, |place| place.line() as usize);
            let cells = record.iter().map(|cell| cell.trim().trim_matches('"'));
            self.add(&Vec::from_iter(cells), drawing)
                .map_err(at_line(number))?;
        }
        Ok(())
    }

    fn add(&self, cells: &[&str], drawing: &mut Drawing) -> Result<(), Error> {
        let Some(last) = cells.iter().rposition(|cell| !cell.is_empty()) else {
            return Ok(());
        };
        let header = self.header.as_ref();
        let [from, to] = header.map_or([0, 1], |header| header.ends);
        let cell = |at: usize| cells.get(at).copied().unwrap_or("");
        if cells.iter().any(|cell| cell.contains('\n')) {
            return Err(Error::input(
                "a quotation mark is not closed on its line; mend it",
            ));
        } else if cell(from).is_empty() {
            return Err(Error::input(
                "an edge has no start; fill in every row's first end",
            ));
        }
        let from = [drawing.cell(cell(from))?];
        if header.is_some_and(|header| header.lists_moves) {
            let moves = cells.iter().skip(to).flat_map(|cell| words(cell));
            let moves = moves
                .map(|name| drawing.cell(name))
                .collect::<Result<Vec<_>, _>>()?;
            return drawing.join(&from, &moves);
        } else if header.is_some_and(|header| last >= header.cells) {
            return Err(Error::input(
                "there are more columns than the header names; name them all, or drop the header",
            ));
        } else if cells
            .iter()
            .skip(2)
            .any(|cell| cell.eq_ignore_ascii_case("undirected"))
        {
            drawing.allow_undirected()?;
        }
        match cell(to) {
            "" => Ok(()),
            name @ ("NA" | "N/A" | "NaN" | "nan" | "NULL" | "null" | "None" | "-") => {
                Err(Error::input(format_args!(
                    "{name} may be a node or mean none; leave the cell empty if there is no move"
                )))
            }
            to => drawing.cell(to).and_then(|to| drawing.join(&from, &[to])),
        }
    }
}
