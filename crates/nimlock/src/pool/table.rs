//! The guarantee table: for each outcome, how many rows have all right, all but one, and so on.

use std::collections::BTreeMap;
use std::fmt;

use nimlock_limits::Exceeded;
use nimlock_verify::Flaw;
use nimlock_verify::partial::{CheckedList, ScoreClass, ScoreTable};

use super::coupon::Coupon;
use super::signs::QUINIELA_MATCHES;
use crate::Error;
use crate::budget::Meter;
use crate::lock::own_flaw;
use crate::wording::{grouped, percent};

/// Pools pay for this many scores, from the top down.
const PAID: usize = 4;

/// The lowest score that wins a prize.
pub(super) fn lowest_paid(matches: usize) -> usize {
    (matches + 1).saturating_sub(PAID + usize::from(matches == QUINIELA_MATCHES))
}

/// A table with more classes than this is summed up, unless it is asked for in full.
const MOST_SHOWN: usize = 24;

/// The checker's classes of outcomes. There are none if the time ran out first.
#[derive(Clone, Debug)]
pub(super) struct Table {
    matches: usize,
    rows: u32,
    table: Option<ScoreTable>,
}

/// The scores that the table tells apart, if so many matches may be wrong.
fn scores(matches: usize, wrong: usize) -> usize {
    PAID.max(wrong + 1).min(matches + 1)
}

impl Table {
    /// The number of outcomes on `coupon`, if there is room for a table of them.
    pub(super) fn afford(coupon: &Coupon, meter: &Meter) -> Result<usize, Error> {
        let bytes = 8 * scores(coupon.matches(), coupon.lock.wrong());
        (coupon.signs.count(bytes, meter.memory())).map_err(|flaw| own_flaw(flaw, meter))
    }

    pub(super) fn new(rows: &CheckedList, meter: &Meter) -> Result<Self, Error> {
        let matches = rows.tries().rings();
        let scores = scores(matches, rows.secrets().dials().lock.wrong());
        let table = match meter.checking(|limits| ScoreTable::new(rows, scores, limits)) {
            Err(Flaw::Exceeded(Exceeded::Stopped)) => None,
            table => Some(table.map_err(|flaw| own_flaw(flaw, meter))?),
        };
        Ok(Self {
            matches,
            rows: rows.size() as u32,
            table,
        })
    }

    fn classes(&self) -> &[ScoreClass] {
        self.table.as_ref().map_or(&[], ScoreTable::classes)
    }

    /// For each line, its outcomes, and for each score the fewest and the most rows.
    fn lines(&self, in_full: bool) -> Vec<(u64, Vec<(u32, u32)>)> {
        let mut lines = BTreeMap::new();
        for (
            at,
            ScoreClass {
                rows: class,
                outcomes,
            },
        ) in self.classes().iter().enumerate()
        {
            let key = if in_full {
                at
            } else {
                class.iter().take_while(|&&rows| rows == 0).count()
            };
            let counts: Vec<u32> = class
                .iter()
                .copied()
                .chain([self.rows - class.iter().sum::<u32>()])
                .collect();
            let (all, ranges) = lines
                .entry(key)
                .or_insert((0, vec![(u32::MAX, 0); counts.len()]));
            *all += outcomes;
            (ranges.iter_mut().zip(counts))
                .for_each(|(range, count)| *range = (range.0.min(count), range.1.max(count)));
        }
        lines.into_values().collect()
    }

    fn is_short(&self) -> bool {
        self.classes().len() <= MOST_SHOWN
    }

    /// The cells of the table as it displays, headings first.
    pub(super) fn summary(&self) -> Vec<Vec<String>> {
        self.cells(self.is_short())
    }

    fn cells(&self, in_full: bool) -> Vec<Vec<String>> {
        let (lines, width) = (
            self.lines(in_full),
            self.classes().first().map_or(0, |class| class.rows.len()),
        );
        let all: u64 = lines.iter().map(|(outcomes, _)| outcomes).sum();
        let scores = (0..width).map(|wrong| format!("{} right", self.matches - wrong));
        let fewer = self
            .matches
            .checked_sub(width)
            .map(|score| format!("{score} or fewer"));
        let mut cells = vec![
            ["outcomes", "share"]
                .map(String::from)
                .into_iter()
                .chain(scores)
                .chain(fewer)
                .collect::<Vec<_>>(),
        ];
        for (outcomes, ranges) in lines {
            let start = [
                format!("{} of {}", grouped(outcomes), grouped(all)),
                percent(outcomes as f64 / all as f64),
            ];
            let range = |(least, most)| {
                if least == most {
                    grouped(least)
                } else {
                    format!("{}-{}", grouped(least), grouped(most))
                }
            };
            cells.push(
                start
                    .into_iter()
                    .chain(ranges.into_iter().map(range))
                    .take(cells[0].len())
                    .collect(),
            );
        }
        cells
    }
}

/// `{:#}` gives every class, however many there are.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.table.is_none() {
            return f.write_str("The time ran out before the guarantee table was made; `nimlock check` makes it from the rows.");
        }
        let in_full = f.alternate() || self.is_short();
        f.write_str("The rows with each score")?;
        match in_full {
            true => f.write_str(", in each class of outcomes:")?,
            false => write!(
                f,
                ", by the best score (--full-table gives all {} classes):",
                grouped(self.classes().len())
            )?,
        }
        write_aligned(f, &self.cells(in_full))
    }
}

/// Starts a new line for each line of `cells`, with the columns set to the right.
pub(super) fn write_aligned(f: &mut fmt::Formatter<'_>, cells: &[Vec<String>]) -> fmt::Result {
    let width = |at: usize| cells.iter().map(|line| line[at].len()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..cells[0].len()).map(width).collect();
    cells.iter().try_for_each(|line| {
        writeln!(f)?;
        (line.iter().zip(&widths)).try_for_each(|(cell, width)| write!(f, "  {cell:>width$}"))
    })
}

/// A class in JSON, with the rows by their matches wrong.
#[derive(serde::Serialize)]
pub(super) struct Class<'a> {
    outcomes: u64,
    rows: &'a [u32],
}

impl Table {
    pub(super) fn json(&self) -> Vec<Class<'_>> {
        let classes = self.classes().iter();
        classes
            .map(|class| Class {
                outcomes: class.outcomes,
                rows: &class.rows,
            })
            .collect()
    }
}
