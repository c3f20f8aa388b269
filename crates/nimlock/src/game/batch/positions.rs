//! What the rows of a batch mean.

use nimlock_games::position::Rule;
use nimlock_read::{Aside, Dialect, Row, Separator, Syntax, Table, Tree, is_digits};

use crate::Error;
use crate::budget::Meter;
use crate::game::position::{Position, Reader};
use crate::game::rules::Rules;
use crate::wording::quoted;

/// What a column of heaps may be called, less any number.
const HEAP_TITLES: [&str; 8] = [
    "heap", "heaps", "pile", "piles", "row", "size", "position", "v",
];

fn words(row: Row<'_>) -> impl Iterator<Item = &str> + Clone {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '|');
    row.text().split(is_gap).filter(|word| !word.is_empty())
}

fn refusal(row: Row, cause: &str) -> Error {
    Error::input(format_args!(
        "line {}: {} {cause}",
        row.line,
        quoted(row.text())
    ))
}

/// The table whose rows are the positions. On a graph any word may be a node, so it has no title.
pub(super) fn table<'a>(
    text: &'a str,
    rules: &Rules,
    misere: bool,
    meter: &Meter,
) -> Result<Table<'a>, Error> {
    let has_numbers = !matches!(rules.0, Rule::Graph(_));
    let mut table = meter.reading(|limits| {
        let may_nest = has_numbers && text.trim_start().starts_with(['[', '(', '{']);
        match may_nest
            .then(|| Tree::read(text, &Dialect::HASH, limits))
            .transpose()?
        {
            Some(Some(tree)) => tree.root()?.table(None, limits),
            _ => Table::read(text, &Dialect::HASH, limits),
        }
    })?;
    let above = table
        .rows()
        .take_while(|&row| has_numbers && (is_prose(row) || is_header(row)));
    let above = above.last().map_or(0, |row| row.line);
    let Some(first) = table.rows().find(|row| row.line > above) else {
        return Err(Error::input(
            "there are no positions in it; write the heaps of one on each line",
        ));
    };
    // A header that names a column otherwise may stand over row numbers, or over answers.
    let is_doubtful = |header: &Row| match is_header(*header) {
        true => header.get(0) == Some("") && first.get(0) != Some("") || !is_in_order(*header),
        false => {
            table.names().is_some()
                || words(*header).count() == words(first).count()
                || header.separator() != Separator::Spaces && header.len() == first.len()
        }
    };
    let header = table.names().or(table.rows().find(|row| row.line == above));
    if let Some(header) = header.filter(is_doubtful) {
        return Err(refusal(
            header,
            "may name a column that holds no heap, or heaps out of order; keep only the heaps, and put # before this line",
        ));
    }
    let is_named = header.is_some_and(is_header) && table.head(|row| row.line == above);
    table.frame(|row| is_named || row.line > above);
    if let Some(header) = table.names().map(|names| names.text().to_owned()) {
        table.set_aside(Aside::Names, |row| row.text() == header);
    }
    let names_another_game = |word: &str| {
        let is_named = nimlock_games::rules::names().any(|(name, _)| name == word && name != "nim");
        matches!(word, "misere" | "misère") && !misere
            || is_named && word.parse().as_ref() != Ok(rules)
    };
    let mut titles = table.asides().filter(|(what, _)| *what == Aside::Title);
    let is_meaningful = |row: Row| {
        let title = row.text().to_lowercase();
        title
            .split(|c: char| !c.is_alphabetic() && c != '-')
            .any(names_another_game)
    };
    if let Some((_, title)) = titles.find(|&(_, row)| is_meaningful(row)) {
        return Err(refusal(
            title,
            "names another game than the one asked about; ask about that, or put # before this line",
        ));
    }
    drop(titles);
    Ok(table)
}

/// Whether a line starts with a word, and has more words than numbers.
fn is_prose(row: Row) -> bool {
    let is_word = |word: &str| word.starts_with(char::is_alphabetic) && !word.contains('@');
    words(row).next().is_some_and(is_word)
        && 2 * words(row).filter(|word| is_word(word)).count() > words(row).count()
}

/// Whether every column is called a heap, or by one letter.
fn is_header(row: Row) -> bool {
    let is_name = |word: &str| {
        let name = word
            .trim_end_matches(|c: char| c.is_ascii_digit() || c == '_')
            .to_lowercase();
        HEAP_TITLES.contains(&name.as_str())
            || (name.len() == 1 && name.chars().all(char::is_alphabetic))
    };
    let mut before = "";
    words(row).all(|word| {
        // As in `heap 1`.
        let is_its_number = before.len() > 1 && is_name(before) && word.parse::<u8>().is_ok();
        before = word;
        is_name(word) || is_its_number
    })
}

/// Whether the numbers in the columns' names rise.
fn is_in_order(header: Row) -> bool {
    let numbers = header.text().split(|c: char| !c.is_ascii_digit());
    numbers
        .filter_map(|number| number.parse::<u64>().ok())
        .is_sorted()
}

/// Whether `text` is a number with marks between its thousands, as `1 500` or `12,000,000`.
fn is_grouped(text: &str) -> bool {
    let mut groups = text.split([' ', ',', '\u{a0}', '\u{202f}', '\u{2009}']);
    let is_first = |first: &str| is_digits(first) && first.len() <= 3 && !first.starts_with('0');
    groups.next().is_some_and(is_first)
        && !is_digits(text)
        && groups.all(|group| is_digits(group) && group.len() == 3)
}

pub(super) fn position<'t>(
    row: Row<'t>,
    table: &Table,
    rules: &Rules,
    reader: &mut Reader<'t>,
) -> Result<Position, Error> {
    if matches!(rules.0, Rule::Graph(_)) {
        return reader.read(row.text());
    }
    let mark = match row.separator() {
        Separator::Tab => b'\t',
        Separator::Semicolon => b';',
        Separator::Comma => b',',
        _ => b' ',
    };
    if let Some(position) = reader.plain(row.text(), mark)? {
        return Ok(position);
    }
    let mut named = table
        .names()
        .into_iter()
        .flat_map(Row::cells)
        .zip(row.cells());
    if let Some((name, _)) = named.find(|(name, cell)| cell.is_empty() && !name.is_empty()) {
        let name = quoted(name);
        return Err(Error::input(format_args!(
            "{name} is empty; write 0 for an empty heap"
        )));
    }
    let is_text = matches!(table.syntax(), Syntax::Aligned | Syntax::Delimited);
    let spaced = row.cut(Separator::Spaces);
    let has_spaces = spaced.get(1).is_some();
    let (cells, words) = (row.cells(), spaced.cells().filter(|_| has_spaces));
    // Between semicolons, `2,5` may be two and a half.
    let is_decimal = |cell: &str| {
        row.separator() < Separator::Comma
            && cell
                .split_once(',')
                .is_some_and(|(whole, part)| is_digits(whole) && is_digits(part))
    };
    match cells
        .chain(words)
        .find(|cell| is_text && (is_grouped(cell) || is_decimal(cell)))
    {
        None => reader.read(row.text()),
        Some(cell) => Err(Error::input(format_args!(
            "{} may be one heap or several; write whole numbers with no mark for thousands, and one separator between heaps",
            quoted(cell)
        ))),
    }
}
