//! Rows that run down the columns, with one line for each match, as systems are printed.
//!
//! Numbered matches may start again, for a further block of rows.

use nimlock_read::{Aside, Row, Table, is_index_name};

use super::words::{self, Word};
use super::{Found, TASK};
use crate::Error;
use crate::budget::Meter;
use crate::pool::signs::{MOST_MATCHES, sign};

struct Line<'t> {
    row: Row<'t>,
    number: Option<u64>,
    /// What stands between that and the signs.
    name: &'t str,
    signs: Vec<u32>,
    /// A title may end in a number such as 12, but not in a draw, nor in signs set apart.
    may_be_title: bool,
    /// Whether its name may be that of a row, as in `Rad 3: 1 X 2` or `Anna 1X21`.
    may_be_row: bool,
}

fn number(word: &Word) -> Option<u64> {
    word.marked_number().or_else(|| word.text.parse().ok())
}

impl<'t> Line<'t> {
    /// `None` if what stands before its signs can name no match.
    fn new(row: Row<'t>, words: &[Word<'t>], is_numbered: bool) -> Option<Self> {
        let number = words.first().and_then(number).filter(|_| is_numbered);
        let rest = &words[usize::from(number.is_some())..];
        let tail = words::tail(rest);
        let head = &rest[..rest.len() - tail.len()];
        let (text, is_named) = (row.text(), head.iter().any(Word::is_name));
        let place = |word: &Word| word.text.as_ptr().addr() - text.as_ptr().addr();
        let span = [rest, tail].map(|words| words.first().map_or(text.len(), place));
        let signs = tail
            .iter()
            .flat_map(|word| word.text.chars())
            .filter_map(sign);
        let first = head.first().map_or("", |word| word.text);
        let is_of_a_row = is_index_name(first) || first.eq_ignore_ascii_case("rad");
        let is_of_a_player =
            number.is_none() && tail.len() == 1 && tail[0].len() > 2 && !text.contains(['-', '–']);
        (is_named || head.is_empty()).then(|| Self {
            row,
            number,
            name: text[span[0]..span[1]].trim_end_matches(|c| " \t:;,|\"[(".contains(c)),
            signs: signs.collect(),
            may_be_row: is_named && (is_of_a_row || is_of_a_player),
            may_be_title: is_named && tail.len() < 2 && !tail.iter().any(Word::has_draw),
        })
    }
}

/// The rows, if `table` can be read so, with so many `matches` if that is known. Unless it
/// `is_stated` that they are columns, every line must be named alike.
pub(super) fn read(
    table: &Table,
    matches: Option<usize>,
    is_stated: bool,
    meter: &Meter,
) -> Result<Option<Found>, Error> {
    let (mut words, mut lines, mut names) = (Vec::new(), Vec::new(), Vec::new());
    let mut firsts = table.rows().take(2 * MOST_MATCHES).filter_map(|row| {
        words::split(row, &mut words);
        let first = words
            .first()
            .filter(|_| words::numbered_columns(&words).is_none())?;
        Some((number(first)?, first.is_signs()))
    });
    let is_numbered = firsts.any(|(number, is_sign)| number <= 3 && !is_sign);
    for row in table.rows() {
        meter.tick(TASK)?;
        words::split(row, &mut words);
        if words::numbered_columns(&words).is_some() {
            names.push(row);
            continue;
        }
        let Some(line) = Line::new(row, &words, is_numbered) else {
            return Ok(None);
        };
        let most = MOST_MATCHES as u64;
        if line.number > Some(most) && !line.may_be_title
            || !is_numbered && lines.len() > 2 * MOST_MATCHES
        {
            return Ok(None);
        }
        meter.afford(TASK, 100 * lines.len() as u64)?;
        lines.push(line);
    }
    let widest = lines.iter().map(|line| line.signs.len()).max();
    let (lines, titles): (Vec<_>, Vec<_>) = lines.iter().partition(|line| match is_numbered {
        true => {
            line.number.is_some() && !(line.may_be_title && line.number > Some(MOST_MATCHES as u64))
        }
        false => Some(line.signs.len()) == widest,
    });
    let blocks = Vec::from_iter(lines.chunk_by(|_, next| next.number != Some(1)));
    let first = blocks.first().copied().unwrap_or_default();
    let fits = |block: &&[&Line]| {
        let fits = |(due, line): (u64, &&Line)| {
            line.number.is_none_or(|own| own == due) && line.signs.len() == block[0].signs.len()
        };
        block.len() == first.len() && !block[0].signs.is_empty() && (1..).zip(*block).all(fits)
    };
    let is_sized =
        (1..=MOST_MATCHES).contains(&first.len()) && matches.is_none_or(|due| due == first.len());
    let is_doubtful =
        |line: &&Line| line.may_be_row || line.name.is_empty() != first[0].name.is_empty();
    if !is_sized
        || !is_stated && lines.iter().any(is_doubtful)
        || !blocks.iter().all(fits)
        || titles.iter().any(|line| !line.may_be_title)
    {
        return Ok(None);
    }
    let mut found = Found::new(first.len(), table);
    for block in blocks {
        found.afford(block[0].signs.len(), meter)?;
        block.iter().for_each(|line| found.hold(line.row.line));
        for at in 0..block[0].signs.len() {
            found
                .rows
                .push(&Vec::from_iter(block.iter().map(|line| line.signs[at])));
        }
    }
    let titles = titles.iter().map(|title| (Aside::Title, title.row));
    (titles.chain(names.into_iter().map(|row| (Aside::Names, row))))
        .for_each(|(what, row)| found.account.add(what, row.line, row.text()));
    found.names = first
        .iter()
        .map(|line| line.name.replace(['\t', ';', '|'], " - "))
        .collect();
    found.notes.push("Each row is a column.".to_owned());
    Ok(Some(found))
}
