//! Telling the tries of a table from its titles, column names and row numbers.
//!
//! A line or a column is set aside only if it cannot be data. Where it could be either, the file is
//! refused.

use std::collections::HashSet;

use nimlock_read::{
    Aside, Row, Separator, Syntax, Table, counts_up, is_digits, is_index_name, plain_key, whole,
};

use super::facts::Key;
use super::reading::Reader;
use super::words::{Look, Word, is_numbered_name, length, look};
use super::{Layout, READING, is_among, pace, prose, refuse};
use crate::Error;
use crate::error::message;
use crate::wording::quoted;

/// Names of a column that holds each try whole, and of columns that say something else of it.
const WHOLE: &str = "word codeword code combination guess vector";
const REMARKS: &str =
    "weight distance syndrome count chance probability note notes comment remarks name label orbit";

/// The columns' names stand within this many lines of the top.
const EARLY: usize = 50;

/// A title or a footer, and its words that state no fact.
pub(super) struct Title {
    line: u32,
    text: String,
    words: Vec<String>,
}

fn number(word: &str) -> Option<u64> {
    word.parse().ok()
}

/// A name without the number at its end.
fn stem(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit())
}

fn set_aside_first(table: &mut Table, what: Aside) {
    let mut is_first = true;
    table.set_aside(what, |_| std::mem::take(&mut is_first));
}

/// The refusal of a row that is no try.
pub(super) fn not_a_try(line: u32, text: &str) -> Error {
    let shown = quoted(&text.replace('\t', " "));
    refuse(
        line,
        match text.contains("..") || text.contains(['…', '⋮', '⋯', '⋱']) || text.contains("dots")
        {
            true => format!("{shown} leaves something out; print the list in full, with every try"),
            false => format!(
                "{shown} is not a try; mend the line, or start it with # to make it a comment"
            ),
        },
    )
}

impl Reader<'_> {
    pub(super) fn look(&self, row: Row) -> Look {
        let labelled = row.labelled().filter(|_| self.cutter.has_labels);
        let text = labelled.map_or(row, |(_, rest)| rest).text();
        let has_key = text
            .split_once(':')
            .is_some_and(|(key, _)| key.ends_with(char::is_alphabetic));
        // A spreadsheet keeps leading zeros as ="012".
        let is_relation = text.contains('=') && !text.starts_with("=\"")
            || text.contains(" < ")
            || text.contains(" > ");
        match self.cutter.dropped.is_empty() && (has_key || is_relation) {
            true => Look::Prose,
            false => look(&self.cutter.words(row), self.symbols()),
        }
    }

    /// Leaves only tries in `table`, takes the facts around them, and readies the cutter.
    pub(super) fn frame(&mut self, table: &mut Table) -> Result<(), Error> {
        let longest = table
            .rows()
            .chain(table.asides().map(|(_, row)| row))
            .map(|row| row.text().len())
            .max();
        self.meter
            .afford(READING, 40 * longest.unwrap_or(0) as u64)?;
        let is_text = matches!(
            table.syntax(),
            Syntax::Aligned | Syntax::Delimited | Syntax::Latex
        );
        let top = table.row(0).map_or(u32::MAX, |row| row.line);
        self.take_asides(table, |what, line| what == Aside::Comment && line < top)?;
        self.cutter.has_labels = is_text && !self.cutter.has_signs;
        if is_text && self.header_line.is_none() && self.written.has_header() != Some(false) {
            self.head(table)?;
        }
        let mut is_settled = self.drop_columns(table)?;
        if is_text {
            self.cut_titles(table)?;
        }
        let ends = table.account().lines;
        let is_outside = |line| line < ends[0] || line > ends[1];
        self.take_asides(table, |what, line| {
            what != Aside::Comment || line >= top && is_outside(line)
        })?;
        for (at, (_, row)) in table
            .asides()
            .filter(|(what, row)| *what == Aside::Comment && !is_outside(row.line))
            .enumerate()
        {
            pace(at, self.meter)?;
            if self.kind().is_some() {
                prose::warnings(row.text(), row.line, &mut self.facts);
            }
        }
        if table.is_empty() {
            return Err(self.no_tries());
        }
        if !is_text {
            return Ok(());
        }
        if table.names().is_none() && self.has_names_above(table) && table.name_by_title() {
            is_settled = self.drop_columns(table)?;
            let line = table.names().map(|names| names.line);
            self.titles.retain(|title| {
                Some(title.line) != line
                    || title
                        .words
                        .iter()
                        .all(|word| length(word) == 1 && word != "x")
            });
        }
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

    fn take_asides(
        &mut self,
        table: &Table,
        takes: impl Fn(Aside, u32) -> bool,
    ) -> Result<(), Error> {
        let own = self.header_line;
        for (what, row) in table
            .asides()
            .filter(|(what, row)| takes(*what, row.line) && Some(row.line) != own)
        {
            self.meter.tick(READING)?;
            let (line, text) = (row.line, row.text());
            if what == Aside::Names || what == Aside::Comment && !text.contains(char::is_alphabetic)
            {
                continue;
            }
            let words = prose::take(text, line, what == Aside::Comment, &mut self.facts)?;
            if what != Aside::Comment {
                self.meter
                    .afford(READING, 1000 * self.titles.len() as u64)?;
                self.titles.push(Title {
                    line,
                    text: text.to_owned(),
                    words,
                });
            }
        }
        Ok(())
    }

    fn no_tries(&self) -> Error {
        let starts_so = |title: &&Title| {
            title.words.iter().filter(|word| is_digits(word)).count() > 2
                || title.text.starts_with(char::is_numeric) && title.text.contains([',', '.'])
        };
        match self.titles.iter().find(starts_so) {
            Some(title) => not_a_try(title.line, &title.text),
            None => Error::input(message!(
                "there are no tries in it; write one try on each line, such as 1 2 3, and give ",
                --symbols,
                " if they are words"
            )),
        }
    }

    /// Finds a row of names that shows which columns are rings, or one that names the parameters.
    fn head(&mut self, table: &mut Table) -> Result<(), Error> {
        let rows = Vec::from_iter(table.rows().take(EARLY));
        for (at, pair) in rows.windows(2).enumerate() {
            let [names, values] = [pair[0], pair[1]].map(|row| Vec::from_iter(row.cells()));
            let has = |key: &str| names.iter().any(|name| name.eq_ignore_ascii_case(key));
            let is_whole = names.iter().any(|name| is_among(WHOLE, &plain_key(name)))
                && pair[0].separator() != Separator::Spaces
                && names.len() == values.len();
            let numbered = Vec::from_iter(names.iter().filter(|name| is_numbered_name(name)));
            let is_first =
                |name: &&&str| number(&name[stem(name).len()..]).is_some_and(|place| place < 2);
            let is_series = numbered.iter().any(is_first)
                && numbered
                    .windows(2)
                    .any(|two| stem(two[0]) == stem(two[1]) && two[0] != two[1]);
            // Each of x1, x2, x3 could also be two signs of a pool.
            let is_xs = is_series
                && (numbered.len() > 2 || numbered[0].starts_with('x'))
                && self.symbols().is_none_or(|own| !own.has(numbered[0]));
            let mut places = 0..;
            if has("q")
                && has("n")
                && names.len() == values.len()
                && values.iter().all(|value| is_digits(value))
            {
                for (name, value) in names.iter().zip(&values) {
                    self.facts.state(name, &[value], pair[1].line, false)?;
                }
                table.set_aside(Aside::Names, |_| {
                    places
                        .next()
                        .is_some_and(|place| place == at || place == at + 1)
                });
                break;
            } else if self.look(pair[0]) == Look::Symbols && !is_xs {
                break;
            } else if (is_series || is_whole)
                && matches!(values.len().checked_sub(names.len()), Some(0 | 1))
                || is_series && pair[0].separator() != Separator::Spaces
            {
                table.head(|_| places.next() == Some(at));
                break;
            }
        }
        Ok(())
    }

    /// Sets aside the rows above the first that looks like symbols, and below the last. Rows of
    /// letters count as symbols unless the others have none.
    fn cut_titles(&self, table: &mut Table) -> Result<(), Error> {
        let mut has_letters = None;
        let is_data = |row: Row, has_letters| match self.look(row) {
            _ if Some(row.line) == self.header_line => false,
            Look::Letters => has_letters,
            look => look != Look::Prose,
        };
        let is_edge = |row: &Row| self.meter.may_finish() && !is_data(*row, false);
        let mut edges = table
            .rows()
            .take_while(is_edge)
            .chain(table.rows().rev().take_while(is_edge));
        if edges.any(|row| self.look(row) == Look::Letters) {
            for (at, row) in table.rows().enumerate() {
                pace(at, self.meter)?;
                let is_plain = row
                    .text()
                    .bytes()
                    .all(|byte| byte.is_ascii_digit() || b" ,;\t".contains(&byte));
                match if is_plain {
                    Look::Symbols
                } else {
                    self.look(row)
                } {
                    Look::Symbols => has_letters = Some(false),
                    Look::Mixed => {
                        has_letters = Some(true);
                        break;
                    }
                    _ => {}
                }
            }
        }
        drop(edges);
        let has_letters = has_letters.unwrap_or(true) || self.written.has_header() == Some(false);
        table.frame(|row| !self.meter.may_finish() || is_data(row, has_letters));
        // A printed list has its heading again on each page.
        let heading = table
            .asides()
            .filter(|(what, _)| matches!(what, Aside::Title | Aside::Names))
            .last();
        if let Some(heading) = heading
            .filter(|(_, row)| self.look(*row) != Look::Symbols)
            .map(|(_, row)| row.text().to_owned())
        {
            table.set_aside(Aside::Names, |row| row.text() == heading);
        }
        self.meter.tick(READING)
    }

    /// Whether the last title is written as names are: a cell or a letter for each column.
    fn has_names_above(&self, table: &Table) -> bool {
        let above = table
            .asides()
            .filter(|(what, _)| *what == Aside::Title)
            .last();
        let above = above.filter(|(_, row)| Some(row.line) != self.header_line);
        above.zip(table.row(0)).is_some_and(|((_, row), first)| {
            let is_short = row
                .cells()
                .all(|name| length(name) == 1 || is_index_name(name));
            let is_cut =
                row.separator() != Separator::Spaces && Some(row.separator()) == table.separator();
            let is_terse = row.get(0).is_some_and(is_index_name)
                || row.cells().all(|name| !name.contains(' '));
            let is_said =
                self.written.has_header() == Some(true) && counts_up(first.cells()).is_none();
            row.cells().all(|name| whole(name).is_none())
                && (is_short || row.len() == first.len() && (is_cut && is_terse || is_said))
        })
    }

    /// Drops the columns whose names show that they are no rings. Gives whether the names settle
    /// what the first column is.
    fn drop_columns(&mut self, table: &Table) -> Result<bool, Error> {
        let (Some(head), Some(first)) = (
            table.names(),
            table.rows().find(|row| !row.text().starts_with('<')),
        ) else {
            return Ok(false);
        };
        let unnamed = (first.len() == head.len() + 1).then_some("");
        let names = Vec::from_iter(unnamed.into_iter().chain(head.cells()));
        if names.len() == 1 {
            return Ok(false);
        }
        let holds_try = |(name, cell): (&&str, &str)| {
            let is_long = |least| whole(cell).is_none_or(|number| number.len() > least);
            let name = plain_key(name);
            is_among(WHOLE, &name) && is_long(1) || is_among("try attempt", &name) && is_long(2)
        };
        let whole = names.iter().zip(first.cells()).position(holds_try);
        let is_series = names.iter().filter(|name| is_numbered_name(name)).count() > 1;
        let cells = Vec::from_iter(first.cells());
        let is_text = |at: usize| {
            let words = self.cutter.words(Row::new(0, cells.get(at).unwrap_or(&"")));
            look(&words, self.symbols()) != Look::Symbols
                && words.iter().map(|word| length(word)).sum::<usize>() != 1
        };
        let is_text = Vec::from_iter((0..names.len()).map(is_text));
        let (mut dropped, mut unknown, mut indices) = (Vec::new(), Vec::new(), 0);
        for (at, &name) in names.iter().enumerate() {
            let is_ring = if is_series {
                is_numbered_name(name)
            } else {
                whole == Some(at)
            };
            let is_distinct = || {
                HashSet::<Option<&str>>::from_iter(table.rows().map(|row| row.get(at))).len()
                    == table.len()
            };
            indices += usize::from(is_index_name(name));
            let is_index = !is_ring
                && is_index_name(name)
                && (name.is_empty() && at == 0 || indices < 4 && !name.is_empty() && is_distinct());
            let is_remark = !is_ring
                && (is_among(REMARKS, &plain_key(name))
                    || whole == Some(at)
                    || is_series && is_text[at]);
            if is_index || is_remark {
                self.aside(
                    if is_index {
                        Aside::Labels
                    } else {
                        Aside::Columns
                    },
                    head.line,
                    name,
                );
            } else if !is_ring && (is_series || whole.is_some()) {
                unknown.push(at);
            }
            dropped.push(is_index || is_remark);
        }
        let kept = dropped.iter().filter(|&&dropped| !dropped).count();
        if let Some(&at) = unknown
            .first()
            .filter(|_| !is_series || self.length() != Some(kept))
        {
            if is_series && self.length() != Some(kept - unknown.len()) {
                return Err(refuse(
                    head.line,
                    message!(
                        "the column ",
                        quoted(names[at]),
                        " may be a ring, or something else; say which with ",
                        --rings
                    ),
                ));
            }
            for at in unknown {
                dropped[at] = true;
                self.aside(Aside::Columns, head.line, names[at]);
            }
        }
        let rings = Vec::from_iter((0..names.len()).filter(|&at| !dropped[at]));
        if let Some(&at) = rings.last().filter(|&&at| is_series && at >= cells.len()) {
            return Err(refuse(
                first.line,
                format_args!(
                    "there is nothing under {}; fill every cell, or take out the name",
                    quoted(names[at])
                ),
            ));
        }
        if is_series
            && rings
                .iter()
                .all(|&at| stem(names[at]) == stem(names[rings[0]]))
        {
            let mut order = Vec::from_iter(0..rings.len());
            order
                .sort_by_key(|&ring| number(&names[rings[ring]][stem(names[rings[ring]]).len()..]));
            self.cutter.order = Some(order).filter(|order| !order.is_sorted());
        }
        let is_settled = is_series
            || dropped.first() == Some(&true)
            || names
                .iter()
                .all(|name| length(name) == 1 && !is_among("i n", name));
        if dropped.contains(&true) {
            (self.cutter.dropped, self.cutter.has_labels) = (dropped, false);
        }
        Ok(is_settled)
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

    /// Refuses a title that holds a try, or is one with a slip in it. `is_label` knows the symbols.
    pub(super) fn refuse_lookalikes(
        &self,
        layout: Layout,
        width: usize,
        is_label: &dyn Fn(&str) -> bool,
    ) -> Result<(), Error> {
        let is_lookalike = |title: &&Title| {
            let words = Vec::from_iter(
                title
                    .words
                    .iter()
                    .map(|word| whole(word).unwrap_or(word.into())),
            );
            let known = Vec::from_iter(words.iter().map(|word| is_label(word)));
            let (count, run) = (
                known.iter().filter(|&&known| known).count(),
                known.split(|known| !known).map(<[bool]>::len).max(),
            );
            let labels_in = |word: &str| {
                word.split_inclusive(|_| true)
                    .filter(|label| is_label(label))
                    .count()
            };
            let is_cut_short = words
                .iter()
                .all(|word| word.contains("..") || is_label(word))
                && count < words.len()
                || title.text.contains(['…', '⋮']) && !title.text.contains(char::is_alphabetic);
            is_cut_short
                || match (layout, &words[..]) {
                    (_, []) => false,
                    (Layout::Hex | Layout::Number, [first, rest @ ..]) => {
                        first.starts_with(char::is_numeric) && rest.len() < 2
                    }
                    (Layout::Packed, [first, rest @ ..]) => {
                        let is_whole = |word: &Word| {
                            length(word) == width
                                && labels_in(word) == width
                                && (rest.is_empty() || word.contains(char::is_numeric))
                        };
                        let is_slip = length(first).abs_diff(width) <= 1
                            && labels_in(first) + 1 >= width.max(3)
                            && first.contains(char::is_numeric);
                        words.iter().any(is_whole)
                            || is_slip
                            || width > 1 && run >= Some(width)
                            || title.text.contains("E+")
                    }
                    _ => {
                        let starts_so =
                            words.iter().take_while(|word| is_digits(word)).count() >= width;
                        let is_slip =
                            words.len() == width && count + 1 >= width && (width > 2 || known[0]);
                        let is_like = known.starts_with(&[true; 2])
                            || words.len() == width && 2 * count > width;
                        let letters = words.concat();
                        let lacks_gap = length(&letters) == width && labels_in(&letters) == width;
                        width > 1
                            && (run >= Some(width) || starts_so || is_slip || is_like || lacks_gap)
                    }
                }
        };
        self.titles
            .iter()
            .find(is_lookalike)
            .map_or(Ok(()), |title| Err(not_a_try(title.line, &title.text)))
    }
}
