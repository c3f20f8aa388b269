//! Reading a list that is plain text, CSV, or a program's source or output.

mod brackets;
mod latex;
mod lines;
mod phrases;

use std::borrow::Cow;

use self::brackets::Cutter;
use super::is_digits;
use super::tokens::{self, Token};

use super::sheet::{FIELD, Row, Sheet};
use super::stated::Stated;
use super::{READING, pace};
use crate::Error;
use crate::budget::Meter;
use crate::lock::{Symbols, header};

/// The rows of `text`. What it says of itself goes to `stated`.
pub(super) fn read<'a>(
    text: &'a str,
    symbols: Option<&Symbols>,
    stated: &mut Stated,
    notes: &mut Vec<String>,
    meter: &Meter,
) -> Result<Sheet<'a>, Error> {
    let longest = text.lines().map(str::len).max().unwrap_or(0) as u64;
    meter.afford(READING, 12 * text.len() as u64 + 16 * longest)?;
    let (cleared, mut sheet) = (lines::clear(text, meter)?, Sheet::new(text));
    let mut cutter = Cutter::new(&mut sheet, stated, symbols, meter);
    let mut take = |line: u32, tokens: &mut Vec<Token>| {
        pace(line as usize, meter)?;
        cutter.take_line(line, tokens)
    };
    if let Some(delimiter) = delimiter(&cleared.text) {
        records(&cleared.text, delimiter, cleared.signs, &mut take)?;
    } else {
        let mut tokens = Vec::new();
        for (number, line) in (1..).zip(cleared.text.lines()) {
            tokens.clear();
            tokens::cut(line, cleared.signs, &mut tokens);
            take(number, &mut tokens)?;
        }
    }
    if cutter.finish() {
        notes.push("A bracket is never closed, so the file may be cut short.".to_owned());
    }
    unfold(&mut sheet, &cleared.folds)?;

    // A comment among the tries speaks of some of them, and not of the list.
    let data = || sheet.rows.iter().filter(|row| sheet.has_no_prose(row));
    let among =
        data().next().map_or(0, |row| row.line)..data().next_back().map_or(0, |row| row.line);
    let outside = cleared
        .comments
        .iter()
        .filter(|(line, _)| !among.contains(line));
    read_comments(outside.copied(), stated, meter)?;
    Ok(sheet)
}

pub(super) fn read_comments<'a>(
    comments: impl Iterator<Item = (u32, &'a str)>,
    stated: &mut Stated,
    meter: &Meter,
) -> Result<(), Error> {
    for (line, comment) in comments {
        meter.tick(READING)?;
        if !comment.contains(header::START.trim_start_matches("# ")) {
            let (plain, mut tokens) = (latex::plain(comment, true), Vec::new());
            tokens::cut(&plain, false, &mut tokens);
            phrases::take(&mut tokens, stated, line, true)?;
        }
    }
    Ok(())
}

/// `line` as LaTeX would print it.
pub(super) fn without_markup(line: &str) -> Cow<'_, str> {
    match latex::is_latex(line) {
        true => latex::plain(line, true).replace(tokens::ROW_END, "").into(),
        false => line.into(),
    }
}

/// What parts the fields, if most lines are those of a table.
fn delimiter(text: &str) -> Option<u8> {
    let sample = Vec::from_iter(text.lines().filter(|line| !line.is_empty()).take(200));
    let is_table = |&delimiter: &u8| {
        let is_record = |line: &&&str| {
            line.contains(char::from(delimiter)) && !line.contains(['(', ')', '[', ']', '{', '}'])
        };
        // Semicolons end the rows of a matrix, if each field has several words.
        let is_matrix = |line: &&str| {
            let is_row = |field: &str| field.split_whitespace().nth(1).is_some();
            line.contains(';') && line.trim_end_matches(';').split(';').all(is_row)
        };
        sample.iter().filter(is_record).count() * 2 > sample.len()
            && !(delimiter == b';' && sample.last().is_some_and(is_matrix))
            && !sample
                .iter()
                .any(|line| line.contains(['[', '{']) && line.contains(';'))
    };
    [b'\t', b';', b','].into_iter().find(is_table)
}

/// Gives `take` the tokens of each record of a table.
fn records(
    text: &str,
    delimiter: u8,
    signs: bool,
    take: &mut impl FnMut(u32, &mut Vec<Token>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    let (mut reader, mut record) = (
        builder.from_reader(text.as_bytes()),
        csv::StringRecord::new(),
    );
    let damaged = |cause| Error::input(format_args!("it is not CSV ({cause}); save it again"));
    while reader.read_record(&mut record).map_err(damaged)? {
        let fields = || record.iter().filter(|field| !field.trim().is_empty());
        let decimal =
            fields().nth(1).is_some() && fields().all(|f| before_decimal_comma(f).is_some());
        let mut tokens = Vec::with_capacity(record.len());
        for field in fields() {
            let (start, whole) = (
                tokens.len(),
                before_decimal_comma(field).filter(|_| decimal),
            );
            tokens::cut(whole.unwrap_or(field), signs, &mut tokens);
            if let Some(Token::Word(_, gap)) = tokens.get_mut(start) {
                *gap = FIELD;
            }
        }
        take(line_of(&record, text), &mut tokens)?;
    }
    Ok(())
}

/// The line on which a record of `text` starts. The parser counts from before any empty lines.
pub(super) fn line_of(record: &csv::StringRecord, text: &str) -> u32 {
    record.position().map_or(1, |position| {
        let before = text.as_bytes()[position.byte() as usize..].iter();
        position.line() as u32 + before.take_while(|&&byte| byte == b'\n').count() as u32
    })
}

fn before_decimal_comma(field: &str) -> Option<&str> {
    let whole = field
        .trim()
        .strip_suffix('0')?
        .trim_end_matches('0')
        .strip_suffix(',')?;
    is_digits(whole).then_some(whole)
}

/// Sets side by side the blocks of columns in which a wide matrix was printed.
fn unfold(sheet: &mut Sheet, folds: &[u32]) -> Result<(), Error> {
    if folds.is_empty() {
        return Ok(());
    }
    let (rows, titles): (Vec<_>, Vec<_>) =
        (sheet.rows.iter().cloned()).partition(|row| sheet.has_no_prose(row));
    let block = |row: &Row| folds.partition_point(|&fold| fold < row.line);
    let blocks = Vec::from_iter(rows.chunk_by(|a, b| block(a) == block(b)));
    let height = blocks.first().map_or(0, |rows| rows.len());
    if let Some(odd) = blocks.iter().find(|rows| rows.len() != height) {
        return Err(Error::input(format_args!(
            "line {}: these columns have {} rows, and the first have {height}; print the whole matrix again",
            odd[0].line,
            odd.len()
        )));
    }
    sheet.rows = titles;
    for (at, first) in rows[..height].iter().enumerate() {
        let parts = blocks.iter().map(|rows| &rows[at]);
        let words = parts.flat_map(|row| (0..row.len()).map(move |word| (row, word)));
        let row = sheet.copied(first, words);
        sheet.rows.push(row);
    }
    sheet.rows.sort_by_key(|row| row.line);
    Ok(())
}
