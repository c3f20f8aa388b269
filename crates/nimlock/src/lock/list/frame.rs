//! Telling the tries of a table from its titles, column names and row numbers.
//!
//! A line or a column is set aside only if it cannot be data. Where it could be either, the file is
//! refused.

use nimlock_read::{Aside, Row, Syntax, Table, is_digits, whole};

use super::reader::{Reader, Title, not_a_try};
use super::words::{Look, Word, length};
use super::{Layout, READING, pace, prose};
use crate::Error;
use crate::error::message;

impl Reader<'_> {
    /// Leaves only tries in `table`, takes the facts around them, and readies the cutter.
    pub(super) fn frame(&mut self, table: &mut Table) -> Result<(), Error> {
        let longest = table.rows().map(|row| row.text().len()).max();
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
        // Among the tries, a comment speaks of its own row, and can change only a matrix.
        let among = table
            .asides()
            .take(if self.kind().is_some() { usize::MAX } else { 0 });
        for (_, row) in among.filter(|(what, row)| *what == Aside::Comment && !is_outside(row.line))
        {
            self.meter.tick(READING)?;
            prose::warnings(row.text(), row.line, &mut self.facts);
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
        self.cut_edges(table, is_settled)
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
