//! A file with one position on each line.

use super::drawing::at_line;
use crate::Error;
use crate::wording::quoted;

/// What a column of heaps may be called, less any number.
const HEAP_TITLES: [&str; 8] = [
    "heap", "heaps", "pile", "piles", "row", "size", "position", "v",
];

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '|')
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_gap).filter(|cell| !cell.is_empty())
}

/// The lines that are positions, by their numbers. Where heaps are `numbers`, titles and a header
/// may come first.
pub(crate) fn positions(
    text: &str,
    numbers: bool,
) -> Result<impl Iterator<Item = (usize, &str)>, Error> {
    let lines = text
        .lines()
        .map(|line| line.split_once('#').map_or(line, |line| line.0));
    let lines = (1..)
        .zip(lines)
        .filter(|(_, line)| !line.chars().all(is_gap) && !line.starts_with("```"));
    let is_title = move |&(_, line): &(usize, &str)| numbers && (is_prose(line) || is_header(line));
    let (titles, positions) = (
        lines.clone().take_while(is_title),
        lines.skip_while(is_title),
    );
    let empty =
        || Error::input("there are no positions in it; write the heaps of one on each line");
    let (_, first) = positions.clone().next().ok_or_else(empty)?;
    // A header that names a column otherwise may stand over row numbers, or over answers.
    if let Some((number, line)) = titles.last()
        && (line.starts_with([',', ';', '\t']) != first.starts_with([',', ';', '\t'])
            || (cells(line).count() == cells(first).count() && !is_header(line)))
    {
        return Err(at_line(number)(Error::input(format_args!(
            "{} may name a column that holds no heap; keep only the heaps, and put # before this line",
            quoted(line)
        ))));
    }
    Ok(positions)
}

/// Whether a line starts with a word, and has more words than numbers.
fn is_prose(line: &str) -> bool {
    let is_word = |cell: &str| cell.starts_with(char::is_alphabetic) && !cell.contains('@');
    cells(line).next().is_some_and(is_word)
        && 2 * cells(line).filter(|cell| is_word(cell)).count() > cells(line).count()
}

/// Whether every column is called a heap, or by one letter.
fn is_header(line: &str) -> bool {
    let is_name = |cell: &str| {
        let name = cell
            .trim_end_matches(|c: char| c.is_ascii_digit() || c == '_')
            .to_lowercase();
        HEAP_TITLES.contains(&name.as_str())
            || (name.len() == 1 && name.chars().all(char::is_alphabetic))
    };
    let mut before = "";
    cells(line).all(|cell| {
        // As in `heap 1`.
        let is_its_number = before.len() > 1 && is_name(before) && cell.parse::<u8>().is_ok();
        before = cell;
        is_name(cell) || is_its_number
    })
}
