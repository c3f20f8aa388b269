//! Rows of cells, and the titles, names and comments around them.

use std::ops::Range;

use crate::row::Cut;
use crate::store::{Span, Store};
use crate::{Account, Aside, Error, Fault, Row, Separator, Syntax, plain_key};

#[derive(Clone, Copy)]
struct Stored {
    line: u32,
    span: Span,
    cut: Cut,
}

/// Rows of cells. At first every line with anything on it is a row, cut by its own separator.
/// [`Self::frame`] or [`Self::head`] then says which are data.
pub struct Table<'a> {
    pub(crate) store: Store<'a>,
    syntax: Syntax,
    rows: Vec<Stored>,
    names: Option<Stored>,
    /// The title that stands right above the data.
    above: Option<Stored>,
    separator: Option<Separator>,
}

impl<'a> Table<'a> {
    pub(crate) fn new(source: &'a str, syntax: Syntax) -> Result<Self, Error> {
        Ok(Self {
            store: Store::new(source)?,
            syntax,
            rows: Vec::new(),
            names: None,
            above: None,
            separator: (syntax != Syntax::Aligned).then_some(Separator::Tab),
        })
    }

    #[inline]
    pub(crate) fn push(&mut self, line: u32, text: &str, cut: Cut) -> Result<(), Error> {
        let span = self.store.keep(text)?;
        self.rows.push(Stored { line, span, cut });
        Ok(())
    }

    /// Adds a row that has a tab after each cell, unless they are all empty.
    pub(crate) fn push_tabbed(&mut self, line: u32, cells: &str) -> Result<(), Error> {
        match cells.trim_end() {
            "" => Ok(()),
            cells => self.push(line, cells, Cut::plain(Separator::Tab)),
        }
    }

    #[inline]
    fn show(&self, Stored { line, span, cut }: Stored) -> Row<'_> {
        let text = self.store.get(span);
        Row { line, text, cut }.cut(self.separator.unwrap_or(cut.separator))
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The rows, in order.
    #[inline]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator + Clone {
        self.rows.iter().map(|&row| self.show(row))
    }

    /// A row, from 0.
    pub fn row(&self, at: usize) -> Option<Row<'_>> {
        self.rows.get(at).map(|&row| self.show(row))
    }

    /// How the file is written.
    pub fn syntax(&self) -> Syntax {
        match self.syntax {
            Syntax::Aligned => match self.separator.unwrap_or_else(|| self.strongest()) {
                Separator::Spaces | Separator::Gaps => Syntax::Aligned,
                _ => Syntax::Delimited,
            },
            syntax => syntax,
        }
    }

    /// The separator of every row, once that is settled.
    pub fn separator(&self) -> Option<Separator> {
        self.separator
    }

    /// Cuts every row of a text by `separator`. The cells of other syntaxes stay as they are.
    pub fn separate(&mut self, separator: Separator) {
        if self.syntax == Syntax::Aligned {
            self.separator = Some(separator);
        }
    }

    fn strongest(&self) -> Separator {
        let own = self
            .rows
            .iter()
            .chain(&self.names)
            .map(|row| row.cut.separator);
        own.min().unwrap_or(Separator::Spaces)
    }

    fn take(&mut self, rows: Range<usize>, what: Aside) {
        let taken = self.rows.drain(rows).map(|row| (what, row.line, row.span));
        self.store.asides.extend(taken);
    }

    /// Keeps the rows from the first that is data to the last, and cuts them all by one separator.
    /// Those above become titles, and those below footers. The caller must refuse any row between
    /// that is not data.
    pub fn frame(&mut self, mut is_data: impl FnMut(Row) -> bool) {
        let end = self
            .rows()
            .rposition(&mut is_data)
            .map_or(self.len(), |last| last + 1);
        self.take(end..self.len(), Aside::Footer);
        let first = self.rows().position(is_data).unwrap_or(end);
        self.above = self.rows[..first].last().copied().or(self.above);
        self.take(0..first, Aside::Title);
        self.separator = self.separator.or_else(|| Some(self.strongest()));
    }

    /// Finds the first row that names the columns, and cuts all rows by one separator. Those above
    /// it become titles. Gives whether the table has names now.
    pub fn head(&mut self, is_names: impl FnMut(Row) -> bool) -> bool {
        let found = self.names.is_none().then(|| self.rows().position(is_names));
        if let Some(at) = found.flatten() {
            self.take(0..at, Aside::Title);
            self.names = Some(self.rows[0]);
            self.take(0..1, Aside::Names);
            self.separator = self.separator.or_else(|| Some(self.strongest()));
        }
        self.names.is_some()
    }

    /// Takes the title right above the data for the columns' names, if it has as many cells as the
    /// first row, or one fewer. Gives whether the table has names now.
    pub fn name_by_title(&mut self) -> bool {
        if let (None, Some(above), Some(first)) = (self.names, self.above, self.row(0))
            && matches!(first.len().checked_sub(self.show(above).len()), Some(0 | 1))
        {
            self.names = Some(above);
            let mut asides = self.store.asides.iter_mut();
            if let Some(title) = asides.rfind(|aside| aside.2.start == above.span.start) {
                title.0 = Aside::Names;
            }
        }
        self.names.is_some()
    }

    /// The names of the columns.
    pub fn names(&self) -> Option<Row<'_>> {
        self.names.map(|names| self.show(names))
    }

    /// The column whose name, as a [`plain_key`], is one of `names`.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>, Error> {
        let Some(row) = self.names() else {
            return Ok(None);
        };
        let is_named = |(_, name): &(usize, &str)| names.contains(&plain_key(name).as_str());
        let mut found = row.cells().enumerate().filter(is_named);
        match (found.next(), found.next()) {
            (_, Some((_, name))) => Err(row.fault(Fault::TwoColumns(name.to_owned()))),
            (first, None) => Ok(first.map(|(at, _)| at)),
        }
    }

    /// Moves the rows that pass `test` out of the data.
    pub fn set_aside(&mut self, what: Aside, mut test: impl FnMut(Row) -> bool) {
        let mut rows = std::mem::take(&mut self.rows);
        rows.retain(|&row| {
            let goes = test(self.show(row));
            (self.store.asides).extend(goes.then_some((what, row.line, row.span)));
            !goes
        });
        self.rows = rows;
    }

    /// All that is not data. Any of it may change what the data means.
    pub fn asides(&self) -> impl Iterator<Item = (Aside, Row<'_>)> + Clone {
        self.store.asides()
    }

    /// What has been read.
    pub fn account(&self) -> Account {
        let ends = [self.rows.first(), self.rows.last()];
        let mut account =
            Account::new(self.syntax(), ends.map(|row| row.map_or(1, |row| row.line)));
        for &(what, line, span) in &self.store.asides {
            account.add(what, line, self.store.get(span));
        }
        account
    }
}
