//! Rows that run across the lines.
//!
//! A layout is a number of matches, and whether the first column numbers the rows. It fits if every
//! line is a row of it or a title. The first row says which layouts are worth trying.

use std::collections::HashSet;

use nimlock_read::{Aside, Row, Table};
use nimlock_verify::Grid;

use super::words::{self, Parts, Word, letters};
use super::{Found, MOST_ROWS, TASK, fault};
use crate::Error;
use crate::budget::Meter;
use crate::error::message;
use crate::pool::signs::{self, Goals, MOST_MATCHES, QUINIELA_MATCHES, sign};
use crate::wording::{counted, grouped, quoted};

/// The line at which a layout failed, or `u32::MAX` if the budget ended; and why.
type Miss = (u32, Error);

struct Layout<'a> {
    matches: usize,
    is_numbered: bool,
    /// The letters of the word before each row, such as `rad`.
    name: &'a str,
    /// A list in brackets has nothing but rows.
    has_titles: bool,
}

/// The rows of `table`, with so many `matches` if that is known.
pub(super) fn read(
    table: &Table,
    matches: Option<usize>,
    has_titles: bool,
    meter: &Meter,
) -> Result<Found, Error> {
    let (mut words, mut headed, mut first) = (Vec::new(), None, None);
    for row in table.names().into_iter().chain(table.rows()) {
        meter.tick(TASK)?;
        words::split(row, &mut words);
        let Parts { name, number, body } = Parts::new(&words);
        let signs = words::tail(body).len();
        let is_quiniela = |word: &Word| word.len() >= QUINIELA_MATCHES;
        if let Some(columns) = words::numbered_columns(&words) {
            headed = Some(columns);
        } else if body.iter().any(|word| word.is_signs() || is_quiniela(word))
            && !body.iter().any(Word::is_name)
        {
            first = Some(row);
            // `Week 12` is a row only if no other line is.
            if name.is_empty()
                || number.is_some()
                || signs > 0 && signs + 1 >= body.len() && body.len() > 1
            {
                break;
            }
        }
    }
    let none = || Error::input("there are no rows in it; write one on each line, such as 1X21");
    let first = first.or(table.rows().next_back()).ok_or_else(none)?;
    words::split(first, &mut words);
    let Parts { name, body, .. } = Parts::new(&words);
    let name = String::from_iter(letters(name).filter(|_| !body.is_empty()));

    let (mut fits, mut misses) = (Vec::<Found>::new(), Vec::new());
    let after_number = body.get(1..).unwrap_or_default();
    let all = matches.map_or_else(
        || [widths(body), widths(after_number)].concat(),
        |own| vec![own],
    );
    for (matches, is_numbered) in all.into_iter().flat_map(|own| [(own, false), (own, true)]) {
        if fits.iter().all(|found| found.rows.rings() != matches) {
            let layout = Layout {
                matches,
                is_numbered,
                name: &name,
                has_titles,
            };
            match layout.read(table, meter) {
                Ok(found) => fits.push(found),
                Err((u32::MAX, exceeded)) => return Err(exceeded),
                Err(miss) => misses.push(miss),
            }
        }
    }
    fits.retain(|found| !found.rows.is_empty());
    if let Some(at) = fits
        .iter()
        .position(|found| Some(found.rows.rings()) == headed)
    {
        return Ok(fits.swap_remove(at));
    }
    if let [one, other, ..] = &fits[..] {
        let (one, other) = (one.shape(), other.shape());
        return Err(fault(
            first,
            message!("could start {one}, or {other}; say which with ", --coupon),
        ));
    }
    let furthest = misses.into_iter().rev().max_by_key(|miss| miss.0);
    fits.pop().ok_or_else(|| match furthest {
        Some((_, error)) => error,
        None if body.is_empty() => none(),
        None => fault(
            first,
            format_args!(
                "is no row of up to {MOST_MATCHES} matches; write one on each line, such as 1X21"
            ),
        ),
    })
}

/// `body` without the `E` of a single row or the `M8` of a block, and the size of that block.
fn unmarked<'w, 't>(body: &'w [Word<'t>]) -> (&'w [Word<'t>], Option<usize>) {
    match body.split_first() {
        Some((mark, rest)) if matches!(mark.text, "E" | "e") || mark.block_size().is_some() => {
            (rest, mark.block_size())
        }
        _ => (body, None),
    }
}

/// The numbers of matches for which `body` may be a row, or several.
fn widths(body: &[Word]) -> Vec<usize> {
    let (body, block) = unmarked(body);
    let all = block.map_or_else(|| body.iter().map(Word::len).sum(), |_| body.len());
    let is_even = body.len() > 1 && body.iter().all(|word| word.len() == body[0].len());
    let each = (is_even && block.is_none())
        .then(|| body[0].len())
        .filter(|&each| each > 1);
    let quiniela = (all == QUINIELA_MATCHES + 2).then_some(QUINIELA_MATCHES);
    let widths = [Some(all), each, quiniela].into_iter().flatten();
    widths
        .filter(|width| (1..=MOST_MATCHES).contains(width))
        .collect()
}

impl Layout<'_> {
    fn read(&self, table: &Table, meter: &Meter) -> Result<Found, Miss> {
        let mut found = Found::new(self.matches, table);
        let (mut words, mut signs, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        let (mut opening, mut footer, mut work) = (HashSet::new(), None, 0);
        let miss = |row: Row, cause: &str| (row.line, fault(row, cause));
        for row in table.rows() {
            work += row.text().len() + 16;
            if work > 1 << 16 {
                work = 0;
                let held = found.afford(row.text().len() / self.matches, meter);
                held.map_err(|exceeded| (u32::MAX, exceeded))?;
            }
            words::split(row, &mut words);
            let Parts {
                name,
                number,
                mut body,
            } = Parts::new(&words);
            let is_named_so =
                name.is_empty() && self.name.is_empty() || letters(name).eq(self.name.chars());
            let is_labelled = is_named_so
                && !name.is_empty()
                && (number.is_some() || !body.is_empty())
                && !body.iter().any(Word::is_name);
            let is_names = words::numbered_columns(&words).is_some();
            if is_names || self.has_titles && !is_labelled && words::is_title(&words, self.matches)
            {
                // What stands above the rows may come again, as on each page of a print.
                let (own, mut what) = (String::from_iter(letters(&words)), Aside::Title);
                if found.rows.is_empty() {
                    opening.insert(own);
                } else if !opening.contains(&own) {
                    (footer, what) = (footer.or(Some(row)), Aside::Footer);
                }
                let what = if is_names { Aside::Names } else { what };
                found.account.add(what, row.line, row.text());
                continue;
            } else if let Some(footer) = footer {
                return Err(miss(
                    footer,
                    "stands among the rows, and is none; mend it, or put # before it",
                ));
            } else if !is_named_so && !self.has_titles {
                return Err(miss(
                    row,
                    "is no row, so the list holds more than rows; take the rest out",
                ));
            } else if !is_named_so {
                return Err(miss(
                    row,
                    "could be a row or a title; write it as the other rows are, or put # before it",
                ));
            }
            let bare = || body.first()?.text.parse::<u64>().ok();
            let is_before_packed = matches!(body, [own, packed] if packed.len() == self.matches && own.len().max(2) < self.matches);
            if self.is_numbered {
                let bare = bare().filter(|own| numbers.last() != Some(own));
                numbers.push(bare.ok_or_else(|| {
                    miss(
                        row,
                        "has no number of its own, as the other rows have; mend the line",
                    )
                })?);
            }
            if self.is_numbered || is_before_packed && bare().is_some() {
                body = &body[1..];
            }
            if body.len() < words.len() {
                found.account.add(Aside::Labels, row.line, words[0].text);
            }
            found.hold(row.line);
            match unmarked(body) {
                (body, Some(size)) => {
                    let block = self.block(body, size).map_err(|cause| miss(row, &cause))?;
                    found
                        .afford(size, meter)
                        .map_err(|exceeded| (u32::MAX, exceeded))?;
                    signs.resize(self.matches, 0);
                    for number in 0..size {
                        block.spell(number, &mut signs);
                        found.rows.push(&signs);
                    }
                }
                (body, None) => {
                    let goals = self
                        .row(body, &mut signs)
                        .map_err(|cause| miss(row, &cause))?;
                    found.goals.extend(goals);
                    signs
                        .chunks(self.matches)
                        .for_each(|row| found.rows.push(row));
                }
            }
        }
        found
            .afford(0, meter)
            .map_err(|exceeded| (u32::MAX, exceeded))?;
        match !self.is_numbered
            || !self.name.is_empty() && numbers.iter().any(|&own| own > 2)
            || are_row_numbers(numbers)
        {
            true => Ok(found),
            false => Err((
                0,
                Error::input("the first column is neither signs nor the rows' numbers; mend it"),
            )),
        }
    }

    fn wrong_length(&self, found: usize) -> String {
        let (found, matches) = (counted(found, "match", "matches"), self.matches);
        format!("has {found}, where {matches} are needed; mend the line, or the coupon")
    }

    /// Puts in `signs` the one row or more that `body` holds, and gives its Quiniela goals.
    fn row(&self, body: &[Word], signs: &mut Vec<u32>) -> Result<Option<Goals>, String> {
        let typed = || body.iter().flat_map(|word| word.text.chars());
        let rest = || String::from_iter(typed().skip(QUINIELA_MATCHES).take(3));
        let goals = (self.matches == QUINIELA_MATCHES)
            .then(|| signs::goals(&rest()))
            .flatten();
        signs.clear();
        for typed in typed().take(goals.map_or(usize::MAX, |_| self.matches)) {
            signs.push(sign(typed).ok_or_else(|| {
                let (unknown, place) = (quoted(&typed.to_string()), signs.len() + 1);
                format!("has the unknown sign {unknown} in match {place}; use 1, X and 2")
            })?);
        }
        if signs.len() != self.matches
            && (body.is_empty() || body.iter().any(|word| word.len() != self.matches))
        {
            return Err(self.wrong_length(signs.len()));
        } else if body.len() == 1
            || body.len() == signs.len() && body.iter().all(|word| word.starts_cell)
        {
            return Ok(goals);
        }
        // A row may be printed in groups, but `1X 2 1` is the signs of a coupon.
        let mut left = self.matches;
        let cells = body
            .chunk_by(|_, next| !next.starts_cell)
            .map_while(|cell| {
                let size = cell.iter().map(Word::len).sum::<usize>().min(left);
                left -= size;
                (size > 0).then_some(size)
            });
        let groups = Vec::from_iter(cells);
        let (last, inner) = groups.split_last().unwrap_or((&0, &[]));
        match inner.iter().all(|size| *size == inner[0] && size >= last) || inner.iter().all(|&size| size > 2) {
            true => Ok(goals),
            false => Err("seems to have several signs for one match; give single rows, or start a block with its count, as in M4,1X,2,12".into()),
        }
    }

    /// The signs of each match in a block of `size` rows.
    fn block(&self, body: &[Word], size: usize) -> Result<Grid, String> {
        if body.len() != self.matches {
            return Err(self.wrong_length(body.len()));
        }
        let is_set = |signs: &Vec<u32>| HashSet::<&u32>::from_iter(signs).len() == signs.len();
        let signs = |word: &Word| signs::signs(word.text).filter(is_set);
        let block = body.iter().map(signs).collect::<Option<_>>().map(Grid);
        let block = block.filter(|block| block.count(1, MOST_ROWS as u64) == Ok(size));
        block.ok_or_else(|| match size > MOST_ROWS {
            true => format!("has more than {} rows; split it", grouped(MOST_ROWS)),
            false => format!("is not a block of {size} rows; mend its signs or its count"),
        })
    }
}

/// Whether they count up, perhaps afresh on each coupon, or are too many different ones to be signs.
fn are_row_numbers(mut numbers: Vec<u64>) -> bool {
    let follows =
        |pair: &[u64]| pair[0].checked_add(1) == Some(pair[1]) || pair[0] > 2 && pair[1] == 1;
    if numbers.len() > 1 && numbers.windows(2).all(follows) {
        return true;
    }
    numbers.sort_unstable();
    numbers.len() > 3 && numbers.is_sorted_by(|a, b| a < b)
}
