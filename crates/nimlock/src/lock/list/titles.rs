//! Telling tries from titles, column names and row numbers.
//!
//! A row is set aside only if it cannot be a try. Where it could be either, the file is refused.

use std::collections::HashSet;

use super::element::is_element;
use super::layout::{Expected, Form, Layout, is_number, length, truth};
use super::sheet::{DASH, FIELD, Kind, Row, Sheet};
use super::stated::{Stated, plain_key};
use super::{is_digits, pace};
use crate::Error;
use crate::budget::Meter;
use crate::wording::counted;

/// The rows of a sheet, sorted.
pub(super) struct Sorted {
    /// Without their row numbers.
    pub(super) tries: Vec<Row>,
    /// Words before, after or between them. They have yet to pass [`refuse_lookalikes`].
    pub(super) titles: Vec<Row>,
}

pub(super) struct Sorter<'s, 'a> {
    pub(super) sheet: &'s Sheet<'a>,
    pub(super) form: Form<'s>,
    pub(super) expected: Expected<'s>,
    pub(super) stated: &'s Stated,
    /// Whether the first row names the columns, if that is known.
    pub(super) header: Option<bool>,
    /// Whether nimlock wrote the file, which then never numbers its columns.
    pub(super) is_own: bool,
}

const INDEX_NAMES: [&str; 12] = [
    "try", "no", "nr", "n", "number", "index", "idx", "id", "i", "row", "unnamed", "attempt",
];

impl Sorter<'_, '_> {
    fn words(&self, row: &Row) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.sheet.words(row)
    }

    pub(super) fn sort(&self, notes: &mut Vec<String>, meter: &Meter) -> Result<Sorted, Error> {
        let rows = &self.sheet.rows;
        let fits = |(at, row)| pace(at, meter).map(|()| self.form.fits(self.sheet, row));
        let mut fits = rows
            .iter()
            .enumerate()
            .map(fits)
            .collect::<Result<Vec<_>, _>>()?;
        let names = self.lettered_ends(&fits);
        names.iter().for_each(|&at| fits[at] = false);
        let ends = fits
            .iter()
            .position(|&fit| fit)
            .zip(fits.iter().rposition(|&fit| fit));
        let (first, last) = ends.ok_or_else(|| self.no_tries())?;
        let mut tries = Vec::from_iter(
            (first..=last)
                .filter(|&at| fits[at])
                .map(|at| rows[at].clone()),
        );

        let above = first
            .checked_sub(1)
            .map(|at| &rows[at])
            .filter(|row| row.is_data());
        let heads_numbers = above.is_some_and(|row| self.heads_row_numbers(row, &tries));
        let is_said = self.header == Some(true) && self.counts_from(&tries[0]).is_none();
        let is_headed = above.is_some_and(|row| {
            heads_numbers
                || is_said
                || names.contains(&(first - 1))
                || (row.gaps & FIELD != 0 && is_names(self.sheet, row))
        });
        let text = |row: &Row| Vec::from_iter(self.sheet.words(row));
        let openings: HashSet<_> = rows[..first].iter().map(text).collect();
        let (mut titles, mut skipped) = (Vec::new(), Vec::new());
        for (at, row) in rows.iter().enumerate().filter(|&(at, _)| !fits[at]) {
            let is_outside = !(first..last).contains(&at) || openings.contains(&text(row));
            let is_heading = names.contains(&at)
                || (at + 1 == first && (heads_numbers || (is_said && is_headed)))
                || (at < first && self.is_count(row, tries.len()));
            if !(is_heading || is_outside && self.is_prose(row)) {
                return Err(self.ragged(row, &rows[first]));
            }
            titles.extend((!is_heading).then(|| row.clone()));
            skipped.extend((row.is_data() || row.kind == Kind::Remark).then_some(row));
        }
        if !is_headed && self.first_is_names(&tries)? {
            skipped.insert(0, &rows[first]);
            tries.remove(0);
        }
        if let Some(row) = skipped.iter().min_by_key(|row| row.line) {
            let lines = counted(
                skipped.len(),
                "line that is no try",
                "lines that are no tries",
            );
            notes.push(format!(
                "Skipped {lines}, from line {}: {}.",
                row.line,
                self.sheet.shown(row)
            ));
        }
        if self.form.numbered || heads_numbers || self.has_row_numbers(&tries)? {
            notes.push("Took the first column for row numbers; --rings says otherwise.".to_owned());
            (tries.iter_mut()).for_each(|row| *row = row.part(1, row.len() - 1));
        }
        Ok(Sorted { tries, titles })
    }

    fn no_tries(&self) -> Error {
        let rows = || self.sheet.rows.iter();
        let lookalike = rows()
            .find(|row| row.is_data() && self.sheet.word(row, 0).starts_with(char::is_numeric));
        match lookalike {
            Some(row) => self.ragged(row, row),
            None if rows().any(|row| self.words(row).any(|word| word == "GF2")) => Error::input(
                "GAP has shown only the sizes of its vectors; print them with Display or Print",
            ),
            None => Error::input(
                "there are no tries in it; write one try on each line, such as 1 2 3, and give --symbols if they are words",
            ),
        }
    }

    /// Rows of letters that fit the form, but stand before or after rows that have none.
    fn lettered_ends(&self, fits: &[bool]) -> Vec<usize> {
        let (rows, form) = (&self.sheet.rows, &self.form);
        let is_sign = |c: char| matches!(c, 'x' | 'X' | 'N');
        let has_letters = |&at: &usize| {
            self.words(&rows[at])
                .any(|word| word.contains(|c: char| c.is_alphabetic() && !is_sign(c)))
        };
        let is_wide = self
            .expected
            .rings
            .is_some_and(|rings| rings.iter().any(|&q| q > 10));
        let is_title = |&at: &usize| {
            let (row, mut words) = (&rows[at], self.words(&rows[at]));
            let labels = match form.layout {
                Layout::Packed => Vec::from_iter(
                    words
                        .clone()
                        .flat_map(|word| word.split_inclusive(|_| true)),
                ),
                _ => Vec::from_iter(words.clone()),
            };
            let is_known = self
                .expected
                .symbols
                .is_some_and(|symbols| labels.iter().all(|label| symbols.has(label)));
            let is_slip = labels
                .iter()
                .all(|label| matches!(*label, "O" | "o" | "l" | "I"));
            let repeats = HashSet::<&&str>::from_iter(&labels).len() < labels.len();
            let may_be_digits = is_wide
                && form.layout == Layout::Packed
                && labels.iter().all(|label| ("a"..="f").contains(label));
            has_letters(&at)
                && words.all(|word| word.starts_with(char::is_alphabetic) && truth(word).is_none())
                && !(is_known || is_slip || may_be_digits)
                && (form.layout == Layout::Packed
                    || !repeats
                        && !self
                            .words(row)
                            .all(|word| is_element(word) && word.contains(['(', '^', '+', '.'])))
        };
        if !matches!(form.layout, Layout::Spaced | Layout::Packed) || self.header == Some(false) {
            return Vec::new();
        }
        let mut fitting = Vec::from_iter((0..rows.len()).filter(|&at| fits[at]));
        let leading = fitting.iter().take_while(|at| is_title(at)).count();
        let mut ends = Vec::from_iter(fitting.drain(..leading));
        while form.layout == Layout::Packed
            && let Some(last) = fitting.pop_if(|at| rows[*at].kind == Kind::Bare && is_title(at))
        {
            ends.push(last);
        }
        if ends.is_empty() || fitting.is_empty() || fitting.iter().any(has_letters) {
            ends.clear();
        }
        ends
    }

    /// Whether a row that is no try reads as words.
    fn is_prose(&self, row: &Row) -> bool {
        let is_word = |word: &str| word.contains(char::is_alphabetic) && !self.form.is_symbol(word);
        match row.kind {
            Kind::Label | Kind::Remark => true,
            Kind::Item => is_names(self.sheet, row),
            Kind::Bare | Kind::Bracketed => self.words(row).any(is_word),
        }
    }

    /// Whether the row is the number of tries, alone or with their length and alphabet.
    fn is_count(&self, row: &Row, count: usize) -> bool {
        let has = |number: usize| self.words(row).any(|word| word == number.to_string());
        match row.len() {
            _ if row.kind == Kind::Item || !self.words(row).all(is_digits) => false,
            1 => has(count),
            2..=4 => {
                has(count)
                    && has(self.form.width)
                    && (row.len() + 1 != self.form.width
                        || self.words(row).any(|word| word.len() > 1)
                        || row.len() == 2)
            }
            _ => false,
        }
    }

    fn numbers(&self, row: &Row) -> impl Iterator<Item = Option<u64>> + Clone {
        self.words(row).map(|word| word.parse().ok())
    }

    /// The start of the row, if it is 0, 1, 2, … or 1, 2, 3, …
    fn counts_from(&self, row: &Row) -> Option<u64> {
        (0..=1).find(|&start| {
            row.len() > 1
                && self
                    .numbers(row)
                    .zip(start..)
                    .all(|(word, n)| word == Some(n))
        })
    }

    fn first_column(&self, tries: &[Row]) -> Option<Vec<u64>> {
        tries.iter().map(|row| self.numbers(row).next()?).collect()
    }

    /// A row's number needs a symbol after it.
    fn can_be_numbered(&self, tries: &[Row]) -> bool {
        self.form.layout == Layout::Spaced && tries[0].len() > 1
    }

    /// Whether `above` names the columns of `tries`, and shows that the first numbers the rows.
    fn heads_row_numbers(&self, above: &Row, tries: &[Row]) -> bool {
        let width = tries[0].len();
        let is_short = above.len() + 1 == width
            && match self.counts_from(above) {
                Some(start) => start == 0 || above.gaps & FIELD != 0,
                None => {
                    is_names(self.sheet, above)
                        && self
                            .words(above)
                            .all(|word| length(word) == 1 || word.ends_with(char::is_numeric))
                }
            };
        let is_named = above.len() >= width
            && INDEX_NAMES.contains(&plain_key(self.sheet.word(above, 0)).as_str())
            && above.gaps & FIELD != 0
            && length(self.sheet.word(above, 0)) > 1;
        let is_expected = self
            .expected
            .length
            .is_none_or(|length| length + 1 == width);
        let are_distinct =
            |column: Vec<u64>| HashSet::<u64>::from_iter(column).len() == tries.len();
        self.can_be_numbered(tries)
            && (is_short || is_named)
            && is_expected
            && self.first_column(tries).is_some_and(are_distinct)
    }

    /// Whether the first row that fits is the columns' numbers, as pandas writes by default.
    fn first_is_names(&self, tries: &[Row]) -> Result<bool, Error> {
        let [first, rest @ ..] = tries else {
            return Ok(false);
        };
        if let Some(header) = self.header {
            return Ok(header && !rest.is_empty());
        }
        let is_line = self.form.layout == Layout::Spaced
            && first.kind == Kind::Bare
            && !rest.is_empty()
            && !self.is_own;
        let Some(start) = self.counts_from(first).filter(|_| is_line) else {
            return Ok(false);
        };
        match (
            self.stated.counts(tries.len()),
            self.stated.counts(rest.len()),
        ) {
            (Some(true), _) => return Ok(false),
            (_, Some(true)) => return Ok(true),
            _ => {}
        }
        let numbers = || rest.iter().flat_map(|row| self.numbers(row));
        let (least, most) = (
            numbers().flatten().min().unwrap_or(start),
            numbers().flatten().max(),
        );
        let last = start + first.len() as u64 - 1;
        let above_rest = last.saturating_sub(most.unwrap_or(0));
        let is_table = first.gaps & FIELD != 0;
        let could_be_try = match (self.expected.rings, self.expected.symbols) {
            (_, Some(symbols)) if !self.words(first).all(|word| symbols.has(word)) => false,
            (Some(rings), _) => {
                let highest = most.unwrap_or(0);
                let fits_from = |base: u64| {
                    (start..).zip(rings).all(|(n, &q)| n - base < q.into())
                        && rings.iter().any(|&q| highest < base + u64::from(q))
                };
                most.is_some() && fits_from(start.min(least).min(1))
            }
            (None, _) => most.is_some() && !(above_rest > 1 && rest.len() > 3),
        };
        let in_order = |a: &Row, b: &Row| self.numbers(a).le(self.numbers(b));
        let is_out_of_order =
            || rest.len() > 3 && rest.is_sorted_by(in_order) && !in_order(first, &rest[0]);
        let is_doubtful = match start {
            _ if self.expected.rings.is_none() && above_rest > 0 && first.len() > 2 => {
                is_table || (start == 0 && rest.len() > 3)
            }
            0 => (is_table && first.len() > 2) || is_out_of_order(),
            _ => is_table && (least == 0 || is_out_of_order()) && first.len() > 2,
        };
        match (could_be_try, is_doubtful) {
            (false, _) => Ok(is_table || start == 0 || rest.len() > 3),
            (true, false) => Ok(false),
            (true, true) => Err(Error::input(format_args!(
                "line {}: {} may be a try, or the numbers of the columns; say which with --header no or --header yes, or start the line with # if it is no try",
                first.line,
                self.sheet.shown(first)
            ))),
        }
    }

    /// Whether the first column counts the rows, where no heading says so.
    fn has_row_numbers(&self, tries: &[Row]) -> Result<bool, Error> {
        let width = tries[0].len();
        let is_possible = self.can_be_numbered(tries)
            && self
                .expected
                .length
                .map_or(width > 2 && tries.len() > 3, |length| length + 1 == width)
            && (tries.first().zip(tries.get(1)))
                .is_none_or(|(a, b)| self.numbers(a).next() < self.numbers(b).next());
        let rises = |column: &Vec<u64>| column[0] <= 2 && column.is_sorted_by(|a, b| a < b);
        if !is_possible || self.first_column(tries).filter(rises).is_none() {
            return Ok(false);
        }
        let others = tries
            .iter()
            .flat_map(|row| self.numbers(row).skip(1))
            .flatten();
        let (least, most) = (others.clone().min().unwrap_or(0), others.max().unwrap_or(0));
        let symbols = (most - least.min(1)).saturating_add(1);
        match tries.len() as u64 {
            _ if self.expected.length.is_some() => Ok(true),
            count if count <= symbols => Ok(false),
            count if count - 1 > symbols && width > 3 => Ok(true),
            _ => Err(Error::input(format_args!(
                "line {}: the first column may be a ring, or the numbers of the rows; say which with --rings",
                tries[0].line
            ))),
        }
    }

    /// The refusal of `row`, which is no try like `model`.
    fn ragged(&self, row: &Row, model: &Row) -> Error {
        let (line, text, width) = (row.line, self.sheet.shown(row), self.form.width);
        let mut words = self.words(row);
        let is_spaced = matches!(self.form.layout, Layout::Spaced | Layout::Columns);
        let found = match is_spaced {
            true => row.len(),
            false => words
                .clone()
                .map(length)
                .find(|&length| length != width)
                .unwrap_or(width),
        };
        let is_ellipsis = |word: &str| word.contains("..") || word.contains(['…', '⋮', '⋯', '⋱']);
        let others = format!(
            "{}, but line {} has {width}",
            counted(found, "symbol", "symbols"),
            model.line
        );
        Error::input(match self.form.layout {
            _ if words.clone().any(is_ellipsis) => format!(
                "line {line}: {text} leaves something out; print the list in full, with every try"
            ),
            _ if !is_spaced && row.gaps & DASH != 0 && words.clone().all(is_digits) => format!(
                "line {line}: {text} may be a range, or tries with a dash between; write out each try, with spaces or commas between"
            ),
            _ if row.kind == Kind::Label => format!(
                "line {line}: {text} starts a second list; give one list at a time, or start the line with # to make it a comment"
            ),
            Layout::Packed
                if words.all(is_number) && row.line != model.line
                    || row.kind == Kind::Item && found != width =>
            {
                format!(
                    "line {line}: {text} has {others}; mend the line, or put back the leading zeros that a spreadsheet drops, or say --layout number if each try is an integer"
                )
            }
            Layout::Spaced | Layout::Packed if found != width && !self.is_prose(row) => {
                format!("line {line}: {text} has {others}; give every try one symbol for each ring")
            }
            _ => return not_a_try(self.sheet, row),
        })
    }
}

/// Whether the row is distinct names, such as `x y z` or `V1 V2 V3`.
fn is_names(sheet: &Sheet, row: &Row) -> bool {
    let is_name = |word: &str| {
        word.starts_with(char::is_alphabetic) && !matches!(word, "null" | "NaN" | "None")
    };
    row.len() > 1
        && sheet.words(row).all(is_name)
        && HashSet::<&str>::from_iter(sheet.words(row)).len() == row.len()
}

fn not_a_try(sheet: &Sheet, row: &Row) -> Error {
    Error::input(format_args!(
        "line {}: {} is not a try; mend the line, or start it with # to make it a comment",
        row.line,
        sheet.shown(row)
    ))
}

/// Refuses a title that holds a try, or is one with a slip in it. `is_label` knows the symbols.
pub(super) fn refuse_lookalikes(
    sheet: &Sheet,
    titles: &[Row],
    (layout, width): (Layout, usize),
    is_label: &dyn Fn(&str) -> bool,
) -> Result<(), Error> {
    let is_lookalike = |row: &&Row| {
        let words = sheet.words(row);
        let letters = words
            .clone()
            .flat_map(|word| word.split_inclusive(|_| true));
        let (all, known) = (
            letters.clone().count(),
            letters.filter(|letter| is_label(letter)).count(),
        );
        let labels = Vec::from_iter(words.clone().map(is_label));
        let (count, run) = (
            labels.iter().filter(|&&known| known).count(),
            labels.split(|known| !known).map(<[bool]>::len).max(),
        );
        let is_whole_try =
            |word: &str| length(word) == width && word.split_inclusive(|_| true).all(is_label);
        let starts_with_try = row.gaps & DASH == 0
            && match layout {
                Layout::Packed => {
                    is_digits(sheet.word(row, 0)) && sheet.word(row, 0).len() == width
                }
                _ => words.clone().take_while(|word| is_digits(word)).count() >= width,
            };
        let numbers = words.clone().filter(|word| is_number(word)).count();
        let is_near = row.is_data() && row.len().abs_diff(width) <= 1;
        match layout {
            Layout::Hex | Layout::Number => {
                row.kind != Kind::Label
                    && words
                        .clone()
                        .next()
                        .is_some_and(|word| word.starts_with(char::is_numeric))
                    && row.len() == 1
            }
            _ if width > 1 && (run >= Some(width) || starts_with_try) => true,
            _ if row.is_data() && all.abs_diff(width) <= 1 && known * 2 > all => true,
            Layout::Spaced if row.is_data() && row.len() == width && numbers * 2 > width => true,
            Layout::Packed => {
                words.clone().any(|word| {
                    is_whole_try(word)
                        && (word.contains(char::is_numeric)
                            || row.kind == Kind::Remark
                            || row.len() == 1)
                }) || words.clone().any(|word| {
                    row.is_data()
                        && length(word).abs_diff(width) <= 1
                        && word.chars().filter(char::is_ascii_digit).count() * 2 > length(word)
                        && !is_digits(word)
                })
            }
            _ if row.kind == Kind::Bracketed => is_near && count > 0,
            _ => {
                is_near
                    && (count * 2 > row.len()
                        || (row.len() == width
                            && count * 2 == width
                            && is_label(sheet.word(row, 0))))
            }
        }
    };
    titles
        .iter()
        .find(is_lookalike)
        .map_or(Ok(()), |row| Err(not_a_try(sheet, row)))
}
