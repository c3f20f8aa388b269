//! `table`: the bounds of many locks.

mod cells;
mod grid;
mod write;

use std::io::Write;
use std::ops::RangeInclusive;

use self::cells::Table;
use self::grid::Grid;
use crate::ask::choice::choices;
use crate::ask::kind::Kind;
use crate::ask::metered::Out;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::{Output, Text};
use crate::lock::Lock;
use crate::lock::published::PublishedTable;
use crate::lock::published::figures::Published;
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<Tabulate>(
    "table",
    "Print a grid of lower and upper bounds",
    "\
Examples:
  nimlock table --sizes 2-10 --rings 3-6 --wrong 1
  nimlock table --wrong 1-3 --format svg --out map.svg
  nimlock table --sizes 3 --rings 4-9 --format latex
  nimlock table --compare published.tsv       every cell of that table, with the counts",
);

choices! {
    #[derive(Clone, Copy, PartialEq)]
    enum Format {
        Text = "text",
        Csv = "csv",
        Markdown = "markdown" | "md",
        Latex = "latex" | "tex",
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
        /// Set this table's figures beside the cells, in place of those that nimlock ships, and count likewise
        published: Option<Text> = value("FILE").conflicts(&["compare"]),
        /// The form of the table; svg is a heat map
        format: Format = value("FORMAT").default("text"),
        /// Write the table out
        file: Option<Output> = value("FILE").flag("out"),
    }
}

impl Tabulate {
    fn locks(&self, table: &PublishedTable) -> Result<Vec<(Lock, Published)>, Error> {
        let within = |range: &Option<RangeInclusive<u32>>, value: usize| {
            range.as_ref().is_none_or(|r| r.contains(&(value as u32)))
        };
        let wanted = |lock: &Lock| {
            (lock.rings().iter()).all(|&size| within(&self.sizes, size as usize))
                && within(&self.rings, lock.rings().len())
                && within(&self.wrong, lock.wrong())
        };
        let locks = match self.compare {
            Some(_) => Vec::from_iter(
                table
                    .cells()
                    .iter()
                    .map(|cell| cell.0.clone())
                    .filter(wanted),
            ),
            None => cells::locks(self.sizes.clone(), self.rings.clone(), self.wrong.clone())?,
        };
        let with_figures = |lock: Lock| {
            let published = table.to_beat(&lock);
            (lock, published)
        };
        Ok(locks.into_iter().map(with_figures).collect())
    }
}

impl Request for Tabulate {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let given = self.compare.as_ref().or(self.published.as_ref());
        let (published, compared) = (
            PublishedTable::given_or_shipped(given, None, budget)?,
            given.is_some(),
        );
        let table = Table::new(self.locks(&published)?, published.account.clone(), budget)?;
        let write = |out: &mut Out| match self.format {
            Format::Csv => table.write_csv(out),
            Format::Svg => write!(out, "{}", Grid::new(&table)),
            Format::Latex => Grid::new(&table).write_latex(out),
            format => Grid::new(&table).write(format == Format::Markdown, out),
        };
        let usual = reply.is_in_words().then_some(&Output::Screen);
        let output = self.file.as_ref().or(usual);
        reply.file(output, write)?;
        let on_screen = matches!(output, Some(Output::Screen));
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
