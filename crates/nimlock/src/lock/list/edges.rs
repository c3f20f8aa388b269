//! A first row or a first column of numbers, which may count the others and be no data.

use std::collections::HashSet;

use nimlock_read::{Aside, Syntax, Table, counts_up, is_digits};

use super::facts::Key;
use super::reader::Reader;
use super::words::{Word, length, number};
use super::{Layout, READING, pace, refuse};
use crate::Error;
use crate::error::message;
use crate::wording::quoted;

fn set_aside_first(table: &mut Table, what: Aside) {
    let mut is_first = true;
    table.set_aside(what, |_| std::mem::take(&mut is_first));
}

impl Reader<'_> {
    /// Sets them aside, or refuses two readings. Names may have settled what the first column is.
    pub(super) fn cut_edges(
        &mut self,
        table: &mut Table,
        mut is_settled: bool,
    ) -> Result<(), Error> {
        self.cut_counts(table);
        is_settled |= self.cut_labels(table)? || self.cut_column_numbers(table)?;
        if !is_settled && self.has_row_numbers(table)? {
            self.number_rows(table);
        }
        if table.names().is_none() && !self.has_column_numbers && self.first_is_names(table)? {
            set_aside_first(table, Aside::Names);
            // The rows may count up only now.
            self.undecided = None;
            if !is_settled && !self.cutter.is_numbered && self.has_row_numbers(table)? {
                self.number_rows(table);
            }
        }
        Ok(())
    }

    /// Sets aside a first line that counts the tries, alone or with their length and alphabet.
    fn cut_counts(&self, table: &mut Table) {
        let Some((first, second)) = table.row(0).zip(table.row(1)) else {
            return;
        };
        let [counts, next] = [first, second].map(|row| self.cutter.words(row));
        let width = if let [only] = &next[..] {
            length(only)
        } else {
            next.len()
        };
        let has = |wanted: usize| counts.iter().any(|word| *word == wanted.to_string());
        let is_unlike = counts.len() != next.len()
            || counts.len() == 1 && self.written.layout.is_none() && length(&counts[0]) != width;
        // A try that lacks one symbol may hold both numbers too.
        let is_slip = counts.len() > 2
            && next.len() > 1
            && counts.len().abs_diff(width) == 1
            && counts.iter().all(|word| word.len() == 1);
        if table.len() > 2
            && counts.len() <= 4
            && is_unlike
            && !is_slip
            && counts.iter().all(|word| is_digits(word))
            && has(table.len() - 1)
            && (counts.len() == 1 || has(width))
        {
            set_aside_first(table, Aside::Title);
        }
    }

    /// Settles whether the rows have marked labels, which then all must.
    fn cut_labels(&mut self, table: &Table) -> Result<bool, Error> {
        let label = table
            .row(0)
            .and_then(|row| Some((row.line, row.labelled()?.0)))
            .filter(|_| self.cutter.has_labels);
        self.cutter.has_labels = label.is_some();
        let Some((line, label)) = label else {
            return Ok(false);
        };
        self.aside(Aside::Labels, line, label);
        match table.rows().find(|row| row.labelled().is_none()) {
            Some(row) => Err(refuse(
                row.line,
                format_args!(
                    "it has no label, as line {line} has {}; label every try or none",
                    quoted(label)
                ),
            )),
            None => Ok(true),
        }
    }

    fn firsts<'t>(&'t self, table: &'t Table) -> impl Iterator<Item = Word<'t>> {
        let mut words = Vec::new();
        table.rows().map(move |row| {
            self.cutter.cut(row, &mut words);
            words.first().cloned().unwrap_or_default()
        })
    }

    fn number_rows(&mut self, table: &Table) {
        let first = self.firsts(table).next().unwrap_or_default().into_owned();
        self.aside(Aside::Labels, table.account().lines[0], &first);
        self.cutter.is_numbered = true;
    }

    /// Sets aside the numbers with which pandas heads every column but its index.
    fn cut_column_numbers(&mut self, table: &mut Table) -> Result<bool, Error> {
        let Some((first, second)) = table
            .row(0)
            .zip(table.row(1))
            .filter(|_| self.written.has_header() != Some(false))
        else {
            return Ok(false);
        };
        let (names, is_indented) = (self.cutter.words(first), first.get(0) == Some(""));
        let start = counts_up(names.iter().map(AsRef::as_ref));
        self.has_column_numbers = (start == Some(0) || start == Some(1) && is_indented)
            && names.len() + 1 == self.cutter.words(second).len()
            && (is_indented
                || HashSet::<Word>::from_iter(self.firsts(table).skip(1)).len() + 1 == table.len());
        if self.has_column_numbers {
            set_aside_first(table, Aside::Names);
            self.number_rows(table);
        }
        self.meter.tick(READING).map(|()| self.has_column_numbers)
    }

    /// Whether the first column counts the rows, where no name says what it is.
    fn has_row_numbers(&mut self, table: &Table) -> Result<bool, Error> {
        let Some(row) = table
            .row(0)
            .filter(|_| !self.is_turned && self.header_line.is_none())
        else {
            return Ok(false);
        };
        let (first, count) = (self.cutter.words(row), table.len() as u64);
        let start = first
            .first()
            .filter(|word| word.len() == 1)
            .and_then(|word| number(word));
        let Some(start) = start.filter(|&start| start <= 2 && first.len() > 1) else {
            return Ok(false);
        };
        let rises = || {
            self.firsts(table)
                .map(|word| number(&word))
                .is_sorted_by(|a, b| a < b)
        };
        // The try is one word, or one cell.
        let word = if first.len() == 2 {
            length(&first[1])
        } else {
            0
        };
        if row.len() == 2
            && first.len() > 2
            && row.get(0) == Some(&first[0])
            && row.get(1).is_some_and(|cell| cell.starts_with(['(', '[']))
        {
            return Ok(true);
        }
        if let Some(rings) = self.length() {
            return Ok(rings != first.len()
                && (rings + 1 == first.len() || rings == word)
                && rises());
        }
        let counts = self
            .firsts(table)
            .zip(start..)
            .all(|(word, due)| number(&word) == Some(due));
        if !counts
            || start > 1
            || count < 2
            || first.len() == 2 && word < 3
            || self.kind().is_some()
        {
            return Ok(false);
        }
        let (last, mut is_constant, mut most, mut is_padded) = (start + count - 1, true, 0, false);
        for (at, (row, due)) in table.rows().zip(start..).enumerate() {
            pace(at, self.meter)?;
            for word in self.cutter.words(row).iter().skip(1) {
                is_constant &= number(word) == Some(due);
                is_padded |= word.len() > 2 && (word.starts_with('0') || !is_digits(word));
                most = most.max(number(word).unwrap_or(0));
            }
        }
        let is_past_q = self.facts.value(Key::Q).is_some_and(|q| count > q.into());
        if is_past_q
            || word > 0
                && (is_padded
                    || self
                        .written
                        .layout
                        .is_some_and(|layout| layout != Layout::Spaced))
        {
            return Ok(true);
        }
        // Nobody numbers a repetition code, or just two rows, with their own symbols.
        if is_constant || count == 2 && last <= most && word == 0 {
            return Ok(false);
        }
        let rings = if word > 0 { word } else { first.len() - 1 };
        self.undecided = Some(refuse(
            row.line,
            message!(
                "the first column may be a ring, or the numbers of the rows; say which by giving ",
                --rings,
                " for ",
                first.len(),
                " rings or for {rings}"
            ),
        ));
        Ok(false)
    }

    /// Whether the first row is the columns' numbers or letters, which look like a try.
    fn first_is_names(&self, table: &Table) -> Result<bool, Error> {
        let Some(row) = table
            .row(0)
            .filter(|_| table.len() > 1 && self.header_line.is_none())
        else {
            return Ok(false);
        };
        if let Some(header) = self.written.has_header() {
            return Ok(header);
        }
        let (first, is_cut) = (self.cutter.words(row), table.syntax() == Syntax::Delimited);
        let start = counts_up(first.iter().map(AsRef::as_ref));
        let letters = first
            .iter()
            .map(|word| word.parse::<char>().ok().filter(|c| c.is_alphabetic()));
        let is_lettered = letters
            .clone()
            .zip(letters.skip(1))
            .all(|(a, b)| a.zip(b).is_some_and(|(a, b)| a as u32 + 1 == b as u32));
        let is_shape = first.len() == 2
            && first[1] == "2"
            && first[0] == (table.len() - 1).to_string()
            && table.len() > 4;
        let is_like_names = match first.len() {
            _ if self.is_turned || self.cutter.has_labels || self.facts.counts(table.len()) => {
                false
            }
            0 | 1 => false,
            count
                if table
                    .row(1)
                    .is_some_and(|next| self.cutter.words(next).len() != count) =>
            {
                false
            }
            2 => {
                is_cut && start == Some(0) && !self.is_input || is_shape && self.length().is_none()
            }
            _ if is_cut => start.is_some() || is_lettered,
            _ => start.is_some() && self.kind().is_none(),
        };
        if !is_like_names || self.facts.counts(table.len() - 1) {
            return Ok(is_like_names);
        }
        let (mut least, mut most) = (u64::MAX, 0);
        for (at, row) in table.rows().enumerate().skip(1) {
            pace(at, self.meter)?;
            for symbol in self
                .cutter
                .words(row)
                .iter()
                .filter_map(|word| number(word))
            {
                (least, most) = (least.min(symbol), most.max(symbol));
            }
        }
        let (base, rings) = (start.unwrap_or(0).min(least), self.rings(first.len()));
        let is_outside = |(ring, word): (usize, &Word)| {
            let symbol = match self.symbols() {
                Some(symbols) => symbols.find(ring, word).map_or(u64::MAX, u64::from),
                None => number(word).map_or(0, |symbol| symbol - base),
            };
            symbol
                >= rings
                    .as_ref()
                    .and_then(|rings| rings.get(ring))
                    .map_or(u64::MAX, |&size| size.into())
        };
        if first.iter().enumerate().any(is_outside) {
            return Ok(is_cut || start == Some(0) || table.len() > 4);
        }
        // People type 1 2 3 as a try, and no program heads plain columns so.
        if start == Some(1)
            && (self.is_input || !is_cut && (rings.is_some() || first.len() as u64 <= most))
            || self.is_input && !is_cut
        {
            return Ok(false);
        }
        Err(refuse(
            row.line,
            message!(
                quoted(row.text()),
                " may be a try, or the names of the columns; say which with ",
                --header,
                " no or ",
                --header,
                " yes, or start the line with # if it is no try"
            ),
        ))
    }
}
