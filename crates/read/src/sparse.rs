//! Matrices given by their entries: MatrixMarket, and MacKay's alist.

use nimlock_limits::{Limits, Pace};

use crate::lines::unmarked;
use crate::{Account, Aside, Error, Row, Syntax};

/// One entry of a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry<'a> {
    /// Its row, from 0.
    pub row: u32,
    /// Its column, from 0.
    pub column: u32,
    /// Its value as written, or `1` if the file gives only places.
    pub value: &'a str,
    /// Its line in the file.
    pub line: u32,
}

/// A matrix that is empty but for its entries.
pub struct Sparse<'a> {
    /// How the file is written.
    pub syntax: Syntax,
    /// The number of rows.
    pub rows: u32,
    /// The number of columns.
    pub columns: u32,
    /// By row and then column, with no place twice. A symmetric matrix has both its halves.
    pub entries: Vec<Entry<'a>>,
    /// The comments, any of which may change what the entries mean.
    pub comments: Vec<Row<'a>>,
    lines: [u32; 2],
}

type Line<'a> = (u32, &'a str);

fn numbers(line: &str) -> Option<Vec<u32>> {
    line.split_whitespace()
        .map(|word| word.parse().ok())
        .collect()
}

impl<'a> Sparse<'a> {
    /// The matrix, if `text` announces MatrixMarket, or starts with the counts of an alist.
    pub fn read(text: &'a str, limits: &Limits) -> Result<Option<Self>, Error> {
        let lines = (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty());
        let is_comment = |(_, line): &Line| line.starts_with(['%', '#']);
        let data = lines.clone().filter(|line| !is_comment(line));
        let Some((first, banner)) = lines.clone().next() else {
            return Ok(None);
        };
        let is_market = (banner.trim_start_matches('%').get(..12)).is_some_and(|word| {
            banner.starts_with('%') && word.eq_ignore_ascii_case("matrixmarket")
        });
        let degrees = if is_market {
            None
        } else {
            degrees(data.clone())
        };
        if !is_market && degrees.is_none() {
            return Ok(None);
        }
        limits.afford(40 * text.len() as u64)?;
        let comments = lines.filter(is_comment).skip(is_market.into());
        let mut matrix = Self {
            syntax: if is_market {
                Syntax::MatrixMarket
            } else {
                Syntax::Alist
            },
            rows: 0,
            columns: 0,
            entries: Vec::new(),
            comments: comments
                .map(|(line, text)| Row::new(line, unmarked(text)))
                .collect(),
            lines: [data.clone().next(), data.clone().last()]
                .map(|line| line.map_or(first, |line| line.0)),
        };
        let mut pace = Pace::new(limits);
        match degrees {
            None => matrix.market((first, banner), data, &mut pace)?,
            Some(degrees) => matrix.alist(&degrees, data.skip(4), &mut pace)?,
        }
        Ok(Some(matrix))
    }

    /// What has been read.
    pub fn account(&self) -> Account {
        let mut account = Account::new(self.syntax, self.lines);
        (self.comments.iter()).for_each(|row| account.add(Aside::Comment, row.line, row.text()));
        account
    }

    fn damaged(&self, line: u32, cause: &str) -> Error {
        Error::damaged(line, self.syntax, cause)
    }

    /// The entry at a place that counts from 1.
    fn entry(
        &self,
        place: [Option<u32>; 2],
        value: &'a str,
        line: u32,
    ) -> Result<Entry<'a>, Error> {
        match place.map(|index| index?.checked_sub(1)) {
            [Some(row), Some(column)] if row < self.rows && column < self.columns => Ok(Entry {
                row,
                column,
                value,
                line,
            }),
            _ => Err(self.damaged(
                line,
                "an entry is outside the matrix, whose places count from 1",
            )),
        }
    }

    fn sorted(&self, mut entries: Vec<Entry<'a>>) -> Result<Vec<Entry<'a>>, Error> {
        entries.sort_unstable_by_key(|entry| (entry.row, entry.column, entry.line));
        match entries
            .windows(2)
            .find(|pair| (pair[0].row, pair[0].column) == (pair[1].row, pair[1].column))
        {
            Some(pair) => Err(self.damaged(pair[1].line, "an entry is given twice")),
            None => Ok(entries),
        }
    }

    fn market(
        &mut self,
        (first, banner): Line,
        mut data: impl Iterator<Item = Line<'a>>,
        pace: &mut Pace,
    ) -> Result<(), Error> {
        let banner = banner.to_ascii_lowercase();
        let [
            _,
            "matrix",
            form @ ("coordinate" | "array"),
            kind @ ("integer" | "real" | "pattern"),
            symmetry @ ("general" | "symmetric"),
        ] = Vec::from_iter(banner.split_whitespace())[..]
        else {
            return Err(self.damaged(
                first,
                "only a general or symmetric matrix of integers, reals or places is read",
            ));
        };
        let (is_dense, is_symmetric) = (form == "array", symmetry == "symmetric");
        let (line, sizes) = data.next().unwrap_or((first, ""));
        let due;
        (self.rows, self.columns, due) = match (numbers(sizes).as_deref(), is_dense) {
            (Some(&[rows, columns, ..]), _) if is_symmetric && rows != columns => {
                return Err(self.damaged(line, "a symmetric matrix is square"));
            }
            (Some(&[rows, columns, count]), false) => (rows, columns, u64::from(count)),
            (Some(&[n, _]), true) if is_symmetric => (n, n, u64::from(n) * (u64::from(n) + 1) / 2),
            (Some(&[rows, columns]), true) => (rows, columns, u64::from(rows) * u64::from(columns)),
            _ => return Err(self.damaged(line, "the sizes are missing")),
        };
        // A dense matrix runs down each column, from the diagonal if it is symmetric.
        let rows = self.rows;
        let column = |column| {
            (if is_symmetric { column } else { 1 }..=rows).map(move |row| [Some(row), Some(column)])
        };
        let mut places = (1..=self.columns).filter(|_| rows > 0).flat_map(column);
        let (mut entries, mut count) = (Vec::new(), 0);
        for (line, text) in data {
            pace.spend(text.len() + 32)?;
            count += 1;
            if count > due {
                return Err(self.damaged(line, "there are more entries than it states"));
            }
            let mut words = text.split_whitespace();
            let place = match is_dense {
                true => places.next().unwrap_or_default(),
                false => [(); 2].map(|()| words.next()?.parse().ok()),
            };
            let value = if kind == "pattern" {
                Some("1")
            } else {
                words.next()
            };
            let value = value.filter(|_| words.next().is_none());
            let value = value.ok_or_else(|| self.damaged(line, "a line is not one entry"))?;
            entries.push(self.entry(place, value, line)?);
            if is_symmetric && place[0] != place[1] {
                entries.push(self.entry([place[1], place[0]], value, line)?);
            }
        }
        if count < due {
            return Err(self.damaged(line, "there are fewer entries than it states"));
        }
        self.entries = self.sorted(entries)?;
        Ok(())
    }

    /// Each column lists its rows, and then each row its columns. Zeros only pad the lines.
    fn alist(
        &mut self,
        [columns, rows]: &[Vec<u32>; 2],
        data: impl Iterator<Item = Line<'a>>,
        pace: &mut Pace,
    ) -> Result<(), Error> {
        (self.rows, self.columns) = (rows.len() as u32, columns.len() as u32);
        let words =
            data.flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)));
        let mut words = words.filter(|(_, word)| *word != "0");
        let mut half = |degrees: &[u32], is_columns: bool| {
            let mut entries = Vec::new();
            for (own, &degree) in (1..).zip(degrees) {
                for _ in 0..degree {
                    pace.spend(32)?;
                    let (line, word) = words
                        .next()
                        .ok_or_else(|| self.damaged(self.lines[1], "it ends early"))?;
                    let mut place = [Some(own), word.parse().ok()];
                    place.rotate_left(is_columns.into());
                    entries.push(self.entry(place, "1", line)?);
                }
            }
            self.sorted(entries)
        };
        let (down, across) = (half(columns, true)?, half(rows, false)?);
        let differs = down
            .iter()
            .zip(&across)
            .find(|(a, b)| (a.row, a.column) != (b.row, b.column));
        if let Some(line) = differs
            .map(|(_, entry)| entry.line)
            .or(words.next().map(|(line, _)| line))
        {
            return Err(self.damaged(line, "its rows and its columns disagree"));
        }
        self.entries = down;
        Ok(())
    }
}

/// The weights of the columns and of the rows, if the first four lines count as an alist's do.
/// Those of a plain table would be equally long.
fn degrees<'a>(mut data: impl Iterator<Item = Line<'a>>) -> Option<[Vec<u32>; 2]> {
    let mut next = |count: u32| {
        let (_, line) = data.next()?;
        let has_count = line.split_whitespace().take(count as usize + 1).count() == count as usize;
        has_count.then(|| numbers(line))?
    };
    let (sizes, most) = (next(2)?, next(2)?);
    let degrees = [next(sizes[0])?, next(sizes[1])?];
    let ones = |degrees: &[u32]| degrees.iter().map(|&degree| u64::from(degree)).sum::<u64>();
    let is_bounded = (0..2).all(|at| degrees[at].iter().max() == Some(&most[at]));
    (sizes != [2, 2] && is_bounded && ones(&degrees[0]) == ones(&degrees[1])).then_some(degrees)
}
