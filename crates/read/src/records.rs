//! The table that a list or a map of a tree holds.

use std::collections::HashMap;

use nimlock_limits::{Limits, Pace};

use crate::tree::Gap;
use crate::{Aside, Error, Fault, Node, Shape, Table, is_digits};

/// What the keys of a map stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keys {
    /// Each names a column.
    Columns,
    /// Each labels a row.
    Rows,
}

struct Builder<'l> {
    table: Table<'static>,
    /// The cells so far, each with a tab after it.
    row: String,
    pace: Pace<'l>,
}

impl Node<'_> {
    /// The table in a list of rows or records, a map of them or of columns, or pandas' `split` form.
    ///
    /// Without `keys`, a map is read only if just one of its two levels is numbered, which is then
    /// the rows. A list in a record is one cell, with spaces between its items.
    pub fn table(self, keys: Option<Keys>, limits: &Limits) -> Result<Table<'static>, Error> {
        let mut builder = Builder {
            table: Table::new("", self.tree.syntax)?,
            row: String::new(),
            pace: Pace::new(limits),
        };
        let is_frame = self
            .pairs()
            .all(|(key, _)| ["columns", "index", "data", "schema"].contains(&key));
        match (self.shape(), self.get(&["data"]).filter(|_| is_frame)) {
            (Shape::Scalar, _) => {
                for line in self.text().unwrap_or("").lines() {
                    builder.text(line);
                    builder.end_row(self.line())?;
                }
            }
            (Shape::List, _) => builder.rows(self.items())?,
            (Shape::Map, Some(data)) => {
                if let Some(names) = self.get(&["columns"]) {
                    builder.names(names.items().filter_map(Node::text), names.line())?;
                }
                builder.rows(data.items())?;
            }
            (Shape::Map, None) => match keys.or_else(|| self.keys()) {
                Some(Keys::Rows) => builder.rows(self.pairs().map(|(_, row)| row))?,
                Some(Keys::Columns) => builder.columns(self)?,
                None => return Err(Error::at(self.line(), Fault::TwoReadings)),
            },
        }
        let Builder { mut table, .. } = builder;
        for (what, row) in self.tree.asides() {
            table.store.set_aside(what, row.line, row.text())?;
        }
        Ok(table)
    }

    fn keys(self) -> Option<Keys> {
        let is_numbered = |map: Node| map.pairs().all(|(key, _)| is_digits(key));
        let (_, first) = self.pairs().next()?;
        match (is_numbered(self), is_numbered(first), first.shape()) {
            (true, false, Shape::Map) => Some(Keys::Rows),
            (false, true, Shape::Map) => Some(Keys::Columns),
            _ => None,
        }
    }
}

impl Builder<'_> {
    #[inline]
    fn text(&mut self, text: &str) {
        match text.bytes().any(|byte| byte == b'\t' || byte == b'\n') {
            true => self.row.push_str(&text.replace(['\t', '\n'], " ")),
            false => self.row.push_str(text),
        }
    }

    /// Adds a scalar, or a record's list of them. Anything deeper becomes a cell that nobody reads.
    fn cell(&mut self, node: Option<Node>) {
        match node.map(|node| node.texts()) {
            Some(Some(texts)) => self.text(&texts.join(" ")),
            Some(None) => self.text("[…]"),
            None => {}
        }
        self.row.push('\t');
    }

    fn end_row(&mut self, line: u32) -> Result<(), Error> {
        self.pace.spend(self.row.len() + 8)?;
        self.table
            .store
            .afford(self.table.len(), &self.pace.limits)?;
        self.table.push_tabbed(line, &self.row)?;
        self.row.clear();
        Ok(())
    }

    fn names<'t>(&mut self, names: impl Iterator<Item = &'t str>, line: u32) -> Result<(), Error> {
        for name in names {
            self.text(name);
            self.row.push('\t');
        }
        self.end_row(line)?;
        self.table.head(|_| true);
        // Keys are a part of the syntax, and no line of their own.
        self.table
            .store
            .asides
            .retain(|aside| aside.0 != Aside::Names);
        Ok(())
    }

    fn rows<'t>(&mut self, rows: impl Iterator<Item = Node<'t>> + Clone) -> Result<(), Error> {
        let Some(first) = rows.clone().next() else {
            return Ok(());
        };
        if first.shape() == Shape::Map {
            return self.records(rows, first.line());
        }
        let is_matrix = rows.clone().all(|row| row.shape() == Shape::Scalar)
            && rows.clone().any(|row| row.stored().gap != Gap::Plain);
        let mut line = first.line();
        for row in rows {
            if !is_matrix || row.stored().gap != Gap::Plain {
                self.end_row(std::mem::replace(&mut line, row.line()))?;
            }
            for cell in row
                .items()
                .chain((row.shape() != Shape::List).then_some(row))
            {
                let text = cell
                    .text()
                    .filter(|_| cell == row || cell.stored().gap != Gap::Semicolon);
                self.text(text.ok_or_else(|| Error::at(cell.line(), Fault::Nested))?);
                self.row.push('\t');
            }
        }
        self.end_row(line)
    }

    fn records<'t>(
        &mut self,
        records: impl Iterator<Item = Node<'t>> + Clone,
        line: u32,
    ) -> Result<(), Error> {
        let (mut names, mut places) = (Vec::new(), HashMap::new());
        for (key, _) in records.clone().flat_map(Node::pairs) {
            self.pace.spend(16)?;
            places.entry(key).or_insert_with(|| {
                names.push(key);
                names.len() - 1
            });
        }
        self.names(names.iter().copied(), line)?;
        for record in records {
            if record.shape() != Shape::Map {
                return Err(Error::at(
                    record.line(),
                    Fault::Expected("a record like the first"),
                ));
            }
            let mut cells = vec![None; names.len()];
            for (key, value) in record.pairs() {
                if cells[places[key]].replace(value).is_some() {
                    return Err(Error::at(value.line(), Fault::TwoColumns(key.to_owned())));
                }
            }
            cells.into_iter().for_each(|cell| self.cell(cell));
            self.end_row(record.line())?;
        }
        Ok(())
    }

    fn columns(&mut self, map: Node) -> Result<(), Error> {
        self.names(map.pairs().map(|(key, _)| key), map.line())?;
        let mut columns = Vec::from_iter(map.pairs().map(|(_, column)| {
            let items = column.items().map(|item| ("", item));
            (column, items.chain(column.pairs()))
        }));
        loop {
            let mut first = None;
            for (column, entries) in &mut columns {
                let entry = entries.next();
                let (model, _) = *first.get_or_insert((entry.map(|(key, _)| key), entry));
                if model != entry.map(|(key, _)| key) || column.shape() == Shape::Scalar {
                    let fault = Fault::Expected("a column with the same rows as the first");
                    return Err(Error::at(column.line(), fault));
                }
                self.cell(entry.map(|(_, cell)| cell));
            }
            match first {
                Some((_, Some((_, cell)))) => self.end_row(cell.line())?,
                _ => return Ok(()),
            }
        }
    }
}
