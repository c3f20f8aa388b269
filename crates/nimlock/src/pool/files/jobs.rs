//! The questions about pools that take the text of a file.

use nimlock_verify::Grid;

use super::chances;
use super::export::Slip;
use super::rows::RowFile;
use crate::budget::Meter;
use crate::pool::{AuditAnswer, Coupon, PoolJob, Results, ScoreAnswer};
use crate::wording::counted;
use crate::{Budget, Error};

impl Coupon {
    /// The coupon that `text`, a file of rows, names; or else the signs that its rows use.
    pub fn of_rows(text: &str) -> Result<Self, Error> {
        RowFile::read(text, None, false, &Budget::default().start(None))?.coupon()
    }

    /// Only the outcomes in `text`, a file of rows, need be covered. Each must be on the coupon.
    pub fn only_outcomes(self, text: &str) -> Result<Self, Error> {
        self.read_outcomes(text, &Budget::default().start(None))
    }

    /// The chances in `text`: for each match a line that ends in percentages such as `50 30 20`, or
    /// in odds such as `1.85 3.40 4.50`. Conditions on odds and favourites need them.
    pub fn with_chances(self, text: &str) -> Result<Self, Error> {
        self.read_chances(text, &Budget::default().start(None))
    }

    pub(crate) fn read_outcomes(mut self, text: &str, meter: &Meter) -> Result<Self, Error> {
        let file = RowFile::read(text, Some(&self.signs), false, meter)?;
        self.note_reading("The outcomes", &file);
        self.only_listed(file.rows)
    }

    pub(crate) fn read_chances(mut self, text: &str, meter: &Meter) -> Result<Self, Error> {
        self.chances = Some(chances::read(text, self.matches(), meter)?);
        Ok(self)
    }

    fn note_reading(&mut self, what: &str, file: &RowFile) {
        // Only the rows that are audited can be said to run down the columns.
        let notes = (file.notes.iter()).map(|note| note.replace("; --columns says otherwise", ""));
        (self.telling.notes).extend(notes.map(|note| format!("{what}: {note}")));
    }
}

impl PoolJob {
    /// Starts the search from the rows in `text`, a row file of any format.
    pub fn start_from(self, text: &str) -> Result<Self, Error> {
        Ok(self.read_start(text, &Budget::default().start(None))?.0)
    }

    /// Weighs outcomes by the chances in `text`, as [`Coupon::with_chances`] reads them.
    pub fn chances(mut self, text: &str) -> Result<Self, Error> {
        self.coupon = self.coupon.with_chances(text)?;
        Ok(self)
    }

    /// The job, and the game that the file is for.
    pub(crate) fn read_start(mut self, text: &str, meter: &Meter) -> Result<(Self, Slip), Error> {
        let file = RowFile::read(text, Some(&self.coupon.signs), false, meter)?;
        self.coupon.note_reading("The rows to start from", &file);
        let bytes = file.rows.len() as u64 * (48 + 8 * file.rows.rings() as u64);
        meter.afford("holding the rows to start from", bytes)?;
        Ok((self.start_from_rows(&file.rows), file.slip.game()))
    }
}

/// Asks whether a file of rows keeps a coupon's guarantee.
///
/// With no coupon at hand, [`Coupon::of_rows`] infers one.
#[derive(Clone, Debug)]
#[must_use]
pub struct AuditJob {
    coupon: Coupon,
    text: String,
    columns: bool,
}

impl AuditJob {
    /// The job for the text of a row file in any format.
    pub fn new(coupon: Coupon, text: impl Into<String>) -> Self {
        Self {
            coupon,
            text: text.into(),
            columns: false,
        }
    }

    /// Whether each row is sure to be a column of the text. Otherwise the text's shape decides.
    pub fn columns(mut self, columns: bool) -> Self {
        self.columns = columns;
        self
    }

    /// Reads the rows, and tests every outcome.
    pub fn run(&self, budget: &Budget) -> Result<AuditAnswer, Error> {
        let meter = budget.start(None);
        let file = RowFile::read(&self.text, Some(&self.coupon.signs), self.columns, &meter)?;
        file.audit(self.coupon.clone(), &meter)
    }
}

impl RowFile {
    pub(crate) fn audit(self, mut coupon: Coupon, meter: &Meter) -> Result<AuditAnswer, Error> {
        let notes = &mut coupon.telling.notes;
        notes.push(format!("Read {}.", counted(self.rows.len(), "row", "rows")));
        notes.extend(self.notes);
        notes.extend(
            (self.slip.goals.first()).map(|_| "The goals of match 15 play no part.".to_owned()),
        );
        AuditAnswer::new(coupon, self.rows, meter)
    }
}

/// Asks how many of a file's rows are in each prize class.
#[derive(Clone, Debug)]
#[must_use]
pub struct ScoreJob {
    text: String,
    results: Results,
    columns: bool,
}

impl ScoreJob {
    /// The job for the text of a row file in any format.
    pub fn new(text: impl Into<String>, results: Results) -> Self {
        Self {
            text: text.into(),
            results,
            columns: false,
        }
    }

    /// Whether each row is sure to be a column of the text. Otherwise the text's shape decides.
    pub fn columns(mut self, columns: bool) -> Self {
        self.columns = columns;
        self
    }

    /// Reads the rows, and scores each.
    pub fn run(&self, budget: &Budget) -> Result<ScoreAnswer, Error> {
        let meter = budget.start(None);
        let read = |results: Results| {
            let any = Grid(vec![vec![0, 1, 2]; results.matches()]);
            RowFile::read(&self.text, Some(&any), self.columns, &meter).map(|file| (file, results))
        };
        let quiniela = self
            .results
            .as_quiniela()
            .and_then(|results| read(results).ok());
        let (file, results) = match (read(self.results.clone()), quiniela) {
            (Err(_), Some(quiniela)) => quiniela,
            (Err(error), None) => return Err(self.other_length(&meter).unwrap_or(error)),
            (Ok(read), _) => read,
        };
        ScoreAnswer::new(file.rows, &file.slip.goals, results, file.notes, &meter)
    }

    /// The error to give if the rows are sound, and it is the result that does not fit them.
    fn other_length(&self, meter: &Meter) -> Option<Error> {
        let matches = RowFile::read(&self.text, None, self.columns, meter)
            .ok()?
            .rows
            .rings();
        Some(Error::input(format_args!(
            "--result has {}, and the rows have {matches}; give a sign for each, with ? for a match that is not over",
            counted(self.results.matches(), "match", "matches")
        )))
        .filter(|_| matches != self.results.matches())
    }
}
