//! Names and numbers in a graph's file, and the refusal of a line.

use nimlock_read::{Row, Table, whole};

use crate::Error;
use crate::error::{Message, message};

/// A header or a matrix starts within this many lines.
pub(super) const MOST_TITLES: usize = 20;

/// Whether a character only ever stands between the names of a list.
pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | ':' | '"' | '|')
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// Whether `word` is one of `all`, which have spaces between them, in either case of letter.
pub(super) fn is_among(word: &str, all: &str) -> bool {
    all.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// The number in a cell, which may have a decimal comma.
pub(super) fn number(cell: &str) -> Option<f64> {
    let digits = cell.trim_start_matches(['-', '+', '.']);
    digits
        .starts_with(|c: char| c.is_ascii_digit())
        .then_some(())?;
    (cell.parse().ok()).or_else(|| cell.replacen(',', ".", 1).parse().ok())
}

pub(super) fn is_number(cell: &str) -> bool {
    number(cell).is_some()
}

pub(super) fn natural(cell: &str) -> Option<u64> {
    whole(cell)?.parse().ok()
}

pub(super) fn is_flag(cell: &str) -> bool {
    matches!(natural(cell), Some(0 | 1))
}

/// Whether a row has the colon or the arrow of a list, and so is no row of a table.
pub(super) fn is_marked(row: Row) -> bool {
    row.text().contains([':', '>', '→'])
}

/// The rows from the first that starts with a number.
pub(super) fn from_numbers<'t>(table: &'t Table) -> impl Iterator<Item = Row<'t>> + Clone {
    (table.rows()).skip_while(|row| !row.get(0).is_some_and(is_number))
}

pub(super) fn fault(line: u32, cause: impl Into<Message>) -> Error {
    Error::input(cause).at(format_args!("line {line}"))
}

/// The refusal of a line with two readings, which the `formats` tell apart.
pub(super) fn doubt(line: u32, readings: &str, formats: &str) -> Error {
    fault(
        line,
        message!("{readings}; set ", --graph_format, " to {formats}"),
    )
}
