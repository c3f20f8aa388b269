//! `table`: the bounds of many locks.

use std::collections::HashSet;
use std::io::Write;
use std::ops::RangeInclusive;

use crate::ask::choice::choices;
use crate::ask::kind::Kind;
use crate::ask::metered::Out;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::{Output, Text};
use crate::lock::table::grid::Grid;
use crate::lock::table::published::Published;
use crate::lock::table::{self, Table};
use crate::lock::{Lock, PublishedTable};
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<Tabulate>(
    "table",
    "Print a grid of lower and upper bounds",
    "\
Examples:
  nimlock table --sizes 2-10 --rings 3-6 --wrong 1
  nimlock table --wrong 1-3 --format svg --out map.svg
  nimlock table --compare published.tsv       every cell of that table, with the counts",
);

choices! {
    #[derive(Clone, Copy, PartialEq)]
    enum Format {
        Text = "text",
        Csv = "csv",
        Markdown = "markdown" | "md",
        Svg = "svg",
    }
}

options! {
    struct Tabulate {
        /// The symbols on a ring [default: 2-10]
        sizes: Option<RangeInclusive<u32>> = value("RANGE"),
        /// The number of rings [default: 3-6]
        rings: Option<RangeInclusive<u32>> = value("RANGE"),
        /// The rings that may be wrong [default: 1]
        wrong: Option<RangeInclusive<u32>> = value("RANGE"),
        /// Use the cells of this published table that lie in the ranges, and count better, equal and worse
        compare: Option<Text> = value("FILE"),
        /// Add this published table's figures to the cells in the ranges, and count likewise
        published: Option<Text> = value("FILE").conflicts(&["compare"]),
        /// The form of the table; svg is a heat map
        format: Format = value("FORMAT").default("text"),
        /// Write the table out
        file: Option<Output> = value("FILE").flag("out"),
    }
}

impl Tabulate {
    fn locks(&self, budget: &Budget) -> Result<Vec<(Lock, Option<Published>)>, Error> {
        let read = |file: &Text| file.read(|text| PublishedTable::read(text, budget));
        let Some(compared) = &self.compare else {
            let locks = table::locks(self.sizes.clone(), self.rings.clone(), self.wrong.clone())?;
            let (published, meter) = (
                self.published.as_ref().map(read).transpose()?,
                budget.start(None),
            );
            let with_figures = |lock: Lock| {
                meter.tick("the table")?;
                let figures = published.as_ref().map(|table| Published {
                    lower: table.lower(&lock).cloned(),
                    upper: table.upper(&lock).cloned(),
                    lock: lock.clone(),
                    source: String::new(),
                });
                Ok((
                    lock,
                    figures.filter(|cell| cell.lower.is_some() || cell.upper.is_some()),
                ))
            };
            return locks.into_iter().map(with_figures).collect();
        };
        let within = |range: &Option<RangeInclusive<u32>>, value: usize| {
            range.as_ref().is_none_or(|r| r.contains(&(value as u32)))
        };
        let mut seen = HashSet::new();
        let wanted = |Published { lock, .. }: &Published| {
            (lock.rings().iter()).all(|&size| within(&self.sizes, size as usize))
                && within(&self.rings, lock.rings().len())
                && within(&self.wrong, lock.wrong())
                && seen.insert(lock.clone())
        };
        let cells = read(compared)?.0.into_iter().filter(wanted);
        Ok(cells.map(|cell| (cell.lock.clone(), Some(cell))).collect())
    }
}

impl Request for Tabulate {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let table = Table::new(self.locks(budget)?, budget)?;
        let write = |out: &mut Out| match self.format {
            Format::Csv => table.write_csv(out),
            Format::Svg => write!(out, "{}", Grid::new(&table)),
            format => Grid::new(&table).write(format == Format::Markdown, out),
        };
        let usual = reply.is_in_words().then_some(&Output::Screen);
        let output = self.file.as_ref().or(usual);
        reply.file(output, write)?;
        let (on_screen, compared) = (
            matches!(output, Some(Output::Screen)),
            self.compare.is_some() || self.published.is_some(),
        );
        match self.format {
            Format::Text | Format::Markdown if on_screen && compared => {
                reply.stream(|out| writeln!(out).and_then(|()| table.write_comparison(out)))
            }
            _ if on_screen => Ok(()),
            _ if !reply.is_in_words() => reply.answer(&table),
            _ if compared => reply.say(|out| table.write_comparison(out)),
            _ => Ok(()),
        }
    }
}
