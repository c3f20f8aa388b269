//! A sequence folded at its period, with the exceptions marked, as *Winning Ways* prints it.

use std::fmt;

use nimlock_games::sequence::{Period, Repetition};

/// A table with more rows than this, or more letters in a row, is not shown unasked.
const MOST_ROWS: u64 = 24;
const MOST_LETTERS: u64 = 150;

/// It displays as the table.
pub(super) struct Fold<'a> {
    pub(super) repetition: Repetition,
    /// The values before the preperiod, and those of one period from there on.
    pub(super) values: [&'a [u64]; 2],
}

impl Fold<'_> {
    /// The value that the repetition gives `heap`, carried back before its start too.
    fn regular(&self, heap: u64) -> i128 {
        let Repetition {
            cycle: Period { preperiod, period },
            saltus,
        } = self.repetition;
        let (past, period) = (i128::from(heap) - i128::from(preperiod), i128::from(period));
        i128::from(self.values[1][past.rem_euclid(period) as usize])
            + past.div_euclid(period) * i128::from(saltus)
    }

    fn value(&self, heap: u64) -> i128 {
        (self.values[0].get(heap as usize))
            .map_or_else(|| self.regular(heap), |&value| value.into())
    }

    /// It ends with the first row that has no exception, or with two where the values rise.
    fn end(&self) -> u64 {
        let Repetition {
            cycle: Period { preperiod, period },
            saltus,
        } = self.repetition;
        (preperiod.div_ceil(period) + 1 + saltus.min(1)) * period
    }

    fn digits(&self) -> usize {
        let largest = (0..self.end()).map(|heap| self.value(heap)).max();
        largest.unwrap_or(0).to_string().len()
    }

    pub(super) fn is_small(&self) -> bool {
        let period = self.repetition.cycle.period;
        self.end() / period <= MOST_ROWS && period * (self.digits() as u64 + 2) <= MOST_LETTERS
    }
}

impl fmt::Display for Fold<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Period { preperiod, period } = self.repetition.cycle;
        let (digits, margin) = (self.digits(), (self.end() - period).to_string().len());
        let key = if preperiod > 0 {
            ", with * on each exception"
        } else {
            ""
        };
        write!(
            f,
            "The values, in rows of {period} from the heap on the left{key}:"
        )?;
        for first in (0..self.end()).step_by(period as usize) {
            let cell = |heap| {
                let mark = if self.value(heap) == self.regular(heap) {
                    ' '
                } else {
                    '*'
                };
                format!(" {:>digits$}{mark}", self.value(heap))
            };
            let row = String::from_iter((first..first + period).map(cell));
            write!(f, "\n  {first:>margin$} |{}", row.trim_end())?;
        }
        Ok(())
    }
}
