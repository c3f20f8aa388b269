//! What `values` gives for a game that is no sum of single heaps: the table of its values on two
//! numbers, or the positions that lose.

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use super::list::Format;
use super::plot::Plot;
use super::values::ValuesJob;
use crate::ask::metered::Out;
use crate::ask::outcome::Listed;
use crate::error::{Message, message};
use crate::game::losing::losing;
use crate::game::{Rules, TableAnswer, TableJob};
use crate::json::{SCHEMA, Sequence};
use crate::wording::{counted, grouped};
use crate::{Budget, Error};

/// The losing pairs are drawn in words up to this many heaps.
const MOST_DRAWN: u64 = 40;

#[derive(Serialize)]
pub(super) struct Joint {
    schema: u32,
    #[serde(serialize_with = "notation")]
    rules: Rules,
    misere: bool,
    heaps: u64,
    /// Of the list, if it has more than one column.
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<u64>,
    #[serde(skip)]
    list: List,
}

enum List {
    Values(TableAnswer),
    /// The numbers of each position in turn, and how many one has.
    Losing(Vec<u64>, usize),
}

fn notation<S: serde::Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&rules.0.words().notation())
}

impl Joint {
    /// With a `width` it finds the losing positions of that many numbers.
    pub(super) fn find(
        job: &ValuesJob,
        width: Option<usize>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (rules, heaps) = (job.rules.0.clone(), job.heaps);
        let given = [
            ("misere", job.misere && width.is_none()),
            ("offset", job.offset > 0),
            ("checkpoint", job.checkpoint.is_some()),
        ];
        if let Some((key, _)) = given.iter().find(|(_, given)| *given) {
            return Err(Error::input(message!(
                "{rules} has no sequence of values, only positions; leave out ",
                Message::option(key)
            )));
        }
        let list = match width {
            None => List::Values(TableJob::new(rules.clone(), heaps).run(budget)?),
            Some(width) => List::Losing(losing(&rules, (width, heaps), job.misere, budget)?, width),
        };
        let rows = match &list {
            List::Values(_) => Some(heaps),
            List::Losing(numbers, width) => (*width > 1).then(|| (numbers.len() / width) as u64),
        };
        Ok(Self {
            schema: SCHEMA,
            rules,
            misere: job.misere,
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
            (List::Losing(numbers, _), Format::Bfile) => {
                numbered(&mut numbers.iter().copied(), 1, out)
            }
            (List::Losing(numbers, width), _) => {
                let gap = if format == Format::Csv { "," } else { " " };
                if format == Format::Csv {
                    let names = ["heap", "other"]
                        .map(String::from)
                        .into_iter()
                        .chain((3..).map(|at| format!("heap_{at}")));
                    writeln!(out, "{}", Vec::from_iter(names.take(*width)).join(gap))?;
                }
                numbers.chunks(*width).try_for_each(|position| {
                    write!(out, "{}", position[0])?;
                    (position[1..].iter()).try_for_each(|number| write!(out, "{gap}{number}"))?;
                    writeln!(out)
                })
            }
        }
    }

    /// The losing positions, if they are of two numbers.
    fn pairs(&self) -> Option<&[[u64; 2]]> {
        match &self.list {
            List::Losing(numbers, 2) => Some(numbers.as_chunks().0),
            _ => None,
        }
    }

    fn title(&self) -> String {
        let ending = if self.misere {
            " under misère play"
        } else {
            ""
        };
        format!("{}{ending}", self.rules)
    }

    /// The picture, for two numbers.
    pub(super) fn svg(&self) -> Option<String> {
        let pairs = match &self.list {
            List::Values(table) => return Some(table.svg()),
            List::Losing(..) => self.pairs()?,
        };
        let (title, key) = (
            format!("Losing positions of {}", self.title()),
            "First heap upwards, second across.",
        );
        let mut plot = Plot::new(title, [key, "losing position"], [self.heaps; 2]);
        (pairs.iter()).for_each(|&[heap, other]| plot.add([other, heap], false));
        Some(plot.to_string())
    }
}

impl fmt::Display for Joint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, heaps) = (self.title(), &self.heaps);
        let List::Losing(ref numbers, width) = self.list else {
            return write!(
                f,
                "Grundy values of {rules}, with both heaps below {}.",
                grouped(heaps)
            );
        };
        let (count, all) = (
            counted(numbers.len() / width, "losing position", "losing positions"),
            ["the heap", "both heaps"]
                .get(width - 1)
                .unwrap_or(&"all heaps"),
        );
        write!(
            f,
            "{count} of {rules}, with {all} below {}.",
            grouped(heaps)
        )?;
        if let Some(pairs) = self.pairs().filter(|_| (1..=MOST_DRAWN).contains(heaps)) {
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

impl Listed for Joint {
    fn list(&self) -> (&'static str, u64) {
        match self.list {
            List::Values(_) => ("values", self.heaps.pow(2)),
            List::Losing(ref numbers, _) => ("losing", numbers.len() as u64),
        }
    }

    fn head(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    fn write_list(&self, out: &mut Out) -> serde_json::Result<()> {
        match &self.list {
            List::Values(table) => serde_json::to_writer(out, &Sequence(|| table.rows())),
            List::Losing(heaps, 1) => serde_json::to_writer(out, heaps),
            List::Losing(numbers, width) => {
                serde_json::to_writer(out, &Sequence(|| numbers.chunks(*width)))
            }
        }
    }

    fn flatten(&self, numbers: &mut Vec<u32>) {
        match &self.list {
            List::Values(table) => table.rows().for_each(|row| numbers.extend(row)),
            List::Losing(heaps, _) => numbers.extend(heaps.iter().map(|&heap| heap as u32)),
        }
    }

    fn picture(&self) -> Option<String> {
        self.svg()
    }
}
