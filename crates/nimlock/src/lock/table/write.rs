//! A table of bounds as CSV and JSON, and its comparison with a published one in words.

use std::cmp::Ordering;
use std::fmt;
use std::io::{self, Write};

use nimlock_covers::describe_lock;
use nimlock_read::Account;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::cells::{Cell, Table, Tally};
use super::grid::Grid;
use crate::json::{Exact, SCHEMA};
use crate::lock::published::figures::Published;

/// A user's text, which no spreadsheet will take for a formula.
fn inert(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    format!("{guard}{text}")
}

impl Table {
    /// The counts against the published table, and the cells that are better.
    pub(super) fn write_comparison(&self, out: &mut dyn Write) -> io::Result<()> {
        (self.read.iter())
            .try_for_each(|read| writeln!(out, "Read the published table {read}."))?;
        let Some([lower, upper]) = self.tallies() else {
            return writeln!(out, "The published table has none of these cells.");
        };
        for (
            name,
            Tally {
                better,
                equal,
                worse,
            },
        ) in [("Upper", upper), ("Lower", lower)]
        {
            writeln!(
                out,
                "{name} bounds against the published table: {better} better, {equal} equal, {worse} worse."
            )?;
        }
        for cell in self
            .cells
            .iter()
            .filter(|cell| cell.standing().contains(&Some(Ordering::Greater)))
        {
            let [lower, upper] = cell
                .published
                .figures()
                .map(|figure| figure.map_or("?".to_owned(), BigUint::to_string));
            let (lock, ours) = (describe_lock(cell.bounds.lock()), &cell.bounds);
            writeln!(
                out,
                "- {lock}: {} to {}, published {lower} to {upper}",
                ours.lower(),
                ours.upper()
            )?;
        }
        Ok(())
    }

    pub(super) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let names = [
            "rings",
            "q",
            "n",
            "wrong",
            "lower",
            "upper",
            "published_lower",
            "published_upper",
            "published_lower_by",
            "published_upper_by",
        ];
        let mut csv = csv::Writer::from_writer(Vec::new());
        let has_credits = self
            .cells
            .iter()
            .any(|cell| cell.published.credits() != [None; 2]);
        let columns = if has_credits { 10 } else { 8 };
        csv.write_record(&names[..columns])?;
        for cell in &self.cells {
            let (lock, bounds) = (cell.bounds.lock(), &cell.bounds);
            let shape = [
                lock.notation(),
                lock.common_size()
                    .map(|q| q.to_string())
                    .unwrap_or_default(),
                lock.rings().len().to_string(),
                lock.wrong().to_string(),
            ];
            let figures = [Some(bounds.lower()), Some(bounds.upper())]
                .into_iter()
                .chain(cell.published.figures());
            let figures = figures.map(|figure| figure.map(BigUint::to_string).unwrap_or_default());
            let credits = cell.published.credits().map(|by| inert(by.unwrap_or("")));
            csv.write_record(
                shape
                    .into_iter()
                    .chain(figures)
                    .chain(credits)
                    .take(columns),
            )?;
        }
        out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        Grid::new(self)
            .write(false, &mut text)
            .map_err(|_| fmt::Error)?;
        f.write_str(String::from_utf8_lossy(&text).trim_end())
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row<'a> {
            rings: &'a [u32],
            wrong: usize,
            lower: Exact<'a>,
            upper: Exact<'a>,
            #[serde(flatten)]
            published: &'a Published,
        }

        #[derive(Serialize)]
        struct Comparison {
            lower: Tally,
            upper: Tally,
        }

        #[derive(Serialize)]
        struct Json<'a> {
            schema: u32,
            cells: Vec<Row<'a>>,
            comparison: Option<Comparison>,
            #[serde(skip_serializing_if = "Option::is_none")]
            read: Option<&'a Account>,
        }

        let cells = self.cells.iter().map(|Cell { bounds, published }| Row {
            rings: bounds.lock().rings(),
            wrong: bounds.lock().wrong(),
            lower: Exact(bounds.lower()),
            upper: Exact(bounds.upper()),
            published,
        });
        let json = Json {
            schema: SCHEMA,
            cells: cells.collect(),
            read: self.read.as_ref(),
            comparison: (self.tallies()).map(|[lower, upper]| Comparison { lower, upper }),
        };
        json.serialize(serializer)
    }
}
