//! Writing a system for an operator, from a program.

use std::io::Write;

use super::export::{Export, RowFormat, Slip};
use crate::Error;
use crate::pool::PoolAnswer;

/// Writes a system's rows as an operator or a pool program takes them.
///
/// ```
/// use nimlock::Budget;
/// use nimlock::pool::{Coupon, PoolJob, RowFormat, RowWriter};
///
/// let system = PoolJob::new(Coupon::of_counts(4, 0, 4)?).run(&Budget::default())?;
/// let mut file = Vec::new();
/// RowWriter::new(RowFormat::Topptipset).draw(812).write(&system, &mut file)?;
/// assert!(file.starts_with(b"Topptipset,Omg=812,Insats=1\r\nE,"));
/// # Ok::<(), nimlock::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RowWriter {
    format: RowFormat,
    goals: Option<String>,
    draw: Option<u32>,
    stake: Option<u32>,
}

impl RowWriter {
    /// The writer of `format`.
    pub fn new(format: RowFormat) -> Self {
        Self {
            format,
            goals: None,
            draw: None,
            stake: None,
        }
    }

    /// For the Quiniela: the goals of both teams in match 15, such as `1M`.
    pub fn goals(mut self, goals: impl Into<String>) -> Self {
        self.goals = Some(goals.into());
        self
    }

    /// For Topptipset: the number of the draw.
    pub fn draw(mut self, draw: u32) -> Self {
        self.draw = Some(draw);
        self
    }

    /// For Topptipset: the stake on each row. The default is 1.
    pub fn stake(mut self, stake: u32) -> Self {
        self.stake = Some(stake);
        self
    }

    /// Writes the rows, unless they have other matches than the format, or are too many for it.
    pub fn write(&self, system: &PoolAnswer, mut out: impl Write) -> Result<(), Error> {
        let (goals, numbers) = (self.goals.as_deref(), [self.draw, self.stake]);
        let export = Export::new(self.format, &system.coupon, Slip::default(), goals, numbers)?;
        export.admit(system.signs().len() as u64)?;
        Ok(export.write(system.signs(), &mut out)?)
    }
}
