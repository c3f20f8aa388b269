//! Matrices that are not written as rows: by their entries, or with an integer for each column.

use nimlock_read::{Sparse, Syntax, Table, is_digits, whole};
use nimlock_verify::Field;

use super::facts::{Key, Matrix};
use super::grid::Grid;
use super::reader::{MOST_RINGS, Reader};
use super::words::length;
use super::{Layout, READING, pace, prose, refuse};
use crate::Error;
use crate::error::message;
use crate::wording::quoted;

impl Reader<'_> {
    /// The entries of a sparse matrix, among their zeros.
    pub(super) fn dense(&mut self, matrix: &Sparse) -> Result<Grid, Error> {
        let (mut format, mut is_named, line) = (None, false, matrix.account().lines[0]);
        for row in &matrix.comments {
            self.meter.tick(READING)?;

            prose::take(row.text(), row.line, true, &mut self.facts)?;
            is_named |= row.text().starts_with("Field:");
            format = format.or(row
                .text()
                .split_once("Format:")
                .and_then(|(_, rest)| rest.split_whitespace().next()));
        }
        let (rows, columns) = (matrix.rows as usize, matrix.columns as usize);
        if matrix.syntax == Syntax::Alist {
            self.facts.matrix.get_or_insert(Matrix::ParityCheck);
            self.facts.set(Key::Field, (2, line))?;
            // Some programs write the rows' count first.
            self.is_turned |= self.length() == Some(rows) && rows != columns;
            if rows > columns && self.length().is_none() {
                return Err(refuse(
                    line,
                    message!(
                        "the code may have {columns} rings or {rows}, as programs differ on which comes first; say which with ",
                        --rings
                    ),
                ));
            }
        }
        if self.kind().is_none() {
            return Err(Error::input(message!(
                "the file does not say which matrix it is; give ",
                --generator,
                " or ",
                --parity_check
            )));
        }
        if rows.min(columns) == 0 || rows.min(columns) > MOST_RINGS {
            return Err(refuse(
                line,
                format_args!(
                    "the matrix is {rows} by {columns}; give one of 1 to {MOST_RINGS} rings"
                ),
            ));
        }
        self.meter
            .afford(READING, 16 * rows as u64 * columns as u64)?;
        // These are the conventions of the package QDistRnd, whose comment names any field but GF(2).
        self.facts.has_more = false;
        let (prime, degree) = self
            .field_size()?
            .and_then(Field::prime_power)
            .unwrap_or((0, 1));
        let are_powers = match format {
            None if degree > 1 && !is_named && matrix.syntax != Syntax::Alist => {
                return Err(refuse(
                    line,
                    "each entry may be an exponent or an element's number; say which in a comment, as in % Format: PowerInt or % Format: VectorInt",
                ));
            }
            None => degree > 1 && is_named,
            Some(name @ ("PowerInt" | "VectorInt")) => name == "PowerInt",
            Some("AdditiveInt") if degree == 1 => false,
            Some(other) => {
                return Err(refuse(
                    line,
                    format_args!(
                        "the format {} is not read over this field; use PowerInt or VectorInt",
                        quoted(other)
                    ),
                ));
            }
        };
        let (mut grid, mut entries) = (Grid::default(), matrix.entries.iter().peekable());
        grid.width = columns;
        for row in 0..matrix.rows {
            pace(row as usize, self.meter)?;
            let mut line = line;
            for column in 0..matrix.columns {
                let entry = entries.next_if(|entry| (entry.row, entry.column) == (row, column));
                line = entry.map_or(line, |entry| entry.line);
                let written = entry.map(|entry| whole(entry.value).unwrap_or(entry.value.into()));
                let label = match written.as_ref().map(|text| text.parse::<i64>()) {
                    Some(Ok(-1)) if are_powers => "0".into(),
                    Some(Ok(power @ 0..)) if are_powers && degree > 1 => {
                        format!("z^{}", power % i64::from(prime.pow(degree) - 1)).into()
                    }
                    Some(Ok(power @ 0..)) if are_powers => format!("Z({prime})^{power}").into(),
                    Some(Ok(number)) if degree == 1 && is_named && prime > 0 => {
                        number.rem_euclid(prime.into()).to_string().into()
                    }
                    _ => written.unwrap_or("0".into()),
                };
                grid.push(&label, line);
            }
            grid.end_rows(line);
        }
        Ok(grid)
    }

    /// The matrix whose columns are the integers in `table`, if that is how it is written.
    pub(super) fn of_integers(&self, table: &Table, is_flat: bool) -> Result<Option<Grid>, Error> {
        let rows = Vec::from_iter(
            table
                .rows()
                .take(MOST_RINGS + 1)
                .map(|row| self.cutter.words(row)),
        );
        let words = Vec::from_iter(rows.iter().flatten());
        let is_even = rows.iter().all(|row| row.len() == rows[0].len());
        let is_list = is_flat
            || rows.len() == 1
            || rows[0].len() == 1
            || !is_even
            || self
                .length()
                .is_some_and(|n| n != rows.len() && n == words.len());
        let is_word = |word: &&std::borrow::Cow<str>| {
            length(word) == length(words[0]) && length(word) > 1 && is_digits(word)
        };
        if !is_list
            || words.is_empty()
            || words.iter().all(is_word) && words.iter().any(|word| word.starts_with('0'))
        {
            return Ok(None);
        }
        let line = table.account().lines[0];
        let q = self
            .field_size()?
            .filter(|q| (2..=Field::LARGEST_CONWAY).contains(q))
            .ok_or_else(|| {
                refuse(
                    line,
                    message!(
                        "each integer is a column in base q, and nothing gives such a field; give ",
                        --rings,
                        ", as in 2^",
                        words.len()
                    ),
                )
            })?;
        if q < 10
            && words.len() > 1
            && words
                .iter()
                .all(|word| is_word(word) && word.chars().all(|c| c.is_digit(q)))
        {
            return Err(refuse(
                line,
                "each column may be an integer, or its own digits; put spaces between digits, or write integers as 0x or 0b",
            ));
        }
        let mut grid = self.digits(table, q, self.height(table, q))?;
        grid.transpose();
        Ok(Some(grid))
    }

    /// The integers in `table`, each as a row of so many digits.
    pub(super) fn digits(&self, table: &Table, q: u32, width: usize) -> Result<Grid, Error> {
        let (mut grid, line) = (Grid::default(), table.account().lines[0]);
        grid.width = width;
        for digit in self
            .numbers(table, Layout::Number, &vec![q; width])?
            .iter()
            .flatten()
        {
            grid.push(&digit.to_string(), line);
        }
        grid.end_rows(line);
        Ok(grid)
    }
}
