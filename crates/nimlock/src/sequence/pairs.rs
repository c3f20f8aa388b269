//! What `values` gives for a game on two numbers: the table of its values, or the pairs that lose.

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use super::list::Format;
use super::plot::Plot;
use super::values::ValuesJob;
use crate::ask::metered::Out;
use crate::ask::outcome::Listed;
use crate::error::{Message, message};
use crate::game::{Rules, TableAnswer, TableJob};
use crate::json::{SCHEMA, Sequence};
use crate::wording::{counted, grouped};
use crate::{Budget, Error};

/// The losing pairs are drawn in words up to this many heaps.
const MOST_DRAWN: u64 = 40;

#[derive(Serialize)]
pub(super) struct Pairs {
    schema: u32,
    #[serde(serialize_with = "notation")]
    rules: Rules,
    heaps: u64,
    /// Of the list.
    rows: u64,
    #[serde(skip)]
    list: List,
}

enum List {
    Values(TableAnswer),
    Losing(Vec<[u64; 2]>),
}

fn notation<S: serde::Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&rules.0.words().notation())
}

impl Pairs {
    pub(super) fn find(job: &ValuesJob, losing: bool, budget: &Budget) -> Result<Self, Error> {
        let (rules, heaps) = (job.rules.0.clone(), job.heaps);
        let given = [
            ("misere", job.misere),
            ("offset", job.offset > 0),
            ("checkpoint", job.checkpoint.is_some()),
        ];
        if let Some((key, _)) = given.iter().find(|(_, given)| *given) {
            return Err(Error::input(message!(
                "the values of {rules} form a table, under normal play; leave out ",
                Message::option(key)
            )));
        }
        let table = TableJob::new(rules.clone(), heaps).run(budget)?;
        let (rows, list) = match losing {
            false => (heaps, List::Values(table)),
            true => {
                let rows = (0..).zip(table.rows());
                let pairs = Vec::from_iter(rows.flat_map(|(heap, row)| {
                    (0..)
                        .zip(row)
                        .filter(|cell| *cell.1 == 0)
                        .map(move |(other, _)| [heap, other])
                }));
                (pairs.len() as u64, List::Losing(pairs))
            }
        };
        Ok(Self {
            schema: SCHEMA,
            rules,
            heaps,
            rows,
            list,
        })
    }

    /// A b-file has a table's whole antidiagonals, as the OEIS reads one, or the pairs' numbers in turn.
    pub(super) fn write(&self, format: Format, out: &mut Out) -> io::Result<()> {
        let numbered = |numbers: &mut dyn Iterator<Item = u64>, first: u64, out: &mut Out| {
            (first..)
                .zip(numbers)
                .try_for_each(|(index, number)| writeln!(out, "{index} {number}"))
        };
        match (&self.list, format) {
            (List::Values(table), Format::Lines) => writeln!(out, "{table}"),
            (List::Values(table), Format::Csv) => {
                writeln!(out, "heap,other,value")?;
                table.rows().enumerate().try_for_each(|(heap, row)| {
                    (row.iter().enumerate())
                        .try_for_each(|(other, value)| writeln!(out, "{heap},{other},{value}"))
                })
            }
            (List::Values(table), Format::Bfile) => {
                let rows = &Vec::from_iter(table.rows());
                let diagonal =
                    |sum| (0..=sum).map(move |heap: usize| rows[heap][sum - heap].into());
                numbered(&mut (0..rows.len()).flat_map(diagonal), 0, out)
            }
            (List::Losing(pairs), Format::Lines) => {
                (pairs.iter()).try_for_each(|[heap, other]| writeln!(out, "{heap} {other}"))
            }
            (List::Losing(pairs), Format::Csv) => {
                writeln!(out, "heap,other")?;
                (pairs.iter()).try_for_each(|[heap, other]| writeln!(out, "{heap},{other}"))
            }
            (List::Losing(pairs), Format::Bfile) => {
                numbered(&mut pairs.as_flattened().iter().copied(), 1, out)
            }
        }
    }

    pub(super) fn svg(&self) -> String {
        let pairs = match &self.list {
            List::Values(table) => return table.svg(),
            List::Losing(pairs) => pairs,
        };
        let (title, key) = (
            format!("Losing positions of {}", self.rules),
            "First heap upwards, second across.",
        );
        let mut plot = Plot::new(title, [key, "losing position"], [self.heaps; 2]);
        (pairs.iter()).for_each(|&[heap, other]| plot.add([other, heap], false));
        plot.to_string()
    }
}

impl fmt::Display for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rules, heaps, .. } = self;
        let terms = format!("of {rules}, with both heaps below {}.", grouped(heaps));
        let List::Losing(pairs) = &self.list else {
            return write!(f, "Grundy values {terms}");
        };
        write!(
            f,
            "{} {terms}",
            counted(pairs.len(), "losing position", "losing positions")
        )?;
        if (1..=MOST_DRAWN).contains(heaps) {
            f.write_str(" Each is a #, with the first heap upwards.\n")?;
            for heap in (0..*heaps).rev() {
                let mark = |other| {
                    if pairs.binary_search(&[heap, other]).is_ok() {
                        " #"
                    } else {
                        " ."
                    }
                };
                write!(f, "\n{heap:>2}{}", String::from_iter((0..*heaps).map(mark)))?;
            }
            let axis =
                String::from_iter((0..*heaps).step_by(5).map(|other| format!("{other:<10}")));
            write!(f, "\n   {}", axis.trim_end())?;
        }
        Ok(())
    }
}

impl Listed for Pairs {
    fn list(&self) -> (&'static str, u64) {
        match self.list {
            List::Values(_) => ("values", self.rows.pow(2)),
            List::Losing(_) => ("losing", 2 * self.rows),
        }
    }

    fn head(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    fn write_list(&self, out: &mut Out) -> serde_json::Result<()> {
        match &self.list {
            List::Values(table) => serde_json::to_writer(out, &Sequence(|| table.rows())),
            List::Losing(pairs) => serde_json::to_writer(out, pairs),
        }
    }

    fn flatten(&self, numbers: &mut Vec<u32>) {
        match &self.list {
            List::Values(table) => table.rows().for_each(|row| numbers.extend(row)),
            List::Losing(pairs) => {
                numbers.extend(pairs.as_flattened().iter().map(|&heap| heap as u32))
            }
        }
    }

    fn picture(&self) -> Option<String> {
        Some(self.svg())
    }
}
