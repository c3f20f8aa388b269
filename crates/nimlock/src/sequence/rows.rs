//! Periods as CSV, a game on each row, and what an older such file adds to a survey cut short.

use std::collections::HashMap;
use std::io::{self, Write};

use nimlock_read::{Dialect, Table, plain_key};

use super::period::PeriodAnswer;
use crate::Error;
use crate::budget::Meter;

/// The keys of the JSON, with those inside `observed` spelt out.
const COLUMNS: [&str; 11] = [
    "rules",
    "proved",
    "preperiod",
    "period",
    "arithmetic_preperiod",
    "arithmetic_period",
    "saltus",
    "heaps",
    "observed_preperiod",
    "observed_period",
    "observed_saltus",
];

type Row = [String; COLUMNS.len()];

fn row(game: &PeriodAnswer) -> Row {
    let (json, cell) = (game.json(), |number: Option<u64>| {
        number.map_or_else(String::new, |number| number.to_string())
    });
    [
        json.rules,
        json.proved
            .map_or_else(String::new, |proved| proved.to_string()),
        cell(json.preperiod),
        game.period().map_or_else(String::new, ToString::to_string),
        cell(json.arithmetic_preperiod),
        cell(json.arithmetic_period),
        cell(json.saltus),
        json.heaps.to_string(),
        cell(json.observed.map(|seen| seen.preperiod)),
        cell(json.observed.map(|seen| seen.period)),
        cell(json.observed.map(|seen| seen.saltus)),
    ]
}

/// How much a row says: whether it has a proved period of either kind, and else from how many heaps.
fn fullness([_, _, _, period, _, rising, _, heaps, ..]: &Row) -> Option<u64> {
    let heaps = heaps.parse().ok()?;
    Some(if period.is_empty() && rising.is_empty() {
        heaps
    } else {
        u64::MAX
    })
}

/// The rows of an older survey that say more than a new one.
#[derive(Default)]
pub(super) struct Kept {
    /// In place of the new rows at these places.
    fuller: HashMap<usize, Row>,
    others: Vec<Row>,
}

impl Kept {
    /// `None` unless `text` holds the rows of a survey and nothing else.
    pub(super) fn read(
        text: &str,
        games: &[PeriodAnswer],
        meter: &Meter,
    ) -> Result<Option<Self>, Error> {
        let mut table = match meter.checking(|limits| Table::read(text, &Dialect::HASH, limits)) {
            Err(nimlock_read::Error::Exceeded(cause)) => {
                return Err(meter.refuse("reading the older survey", cause));
            }
            Err(_) => return Ok(None),
            Ok(table) => table,
        };
        table.head(|row| row.cells().map(plain_key).eq(COLUMNS.map(plain_key)));
        if table
            .asides()
            .any(|(aside, _)| aside != nimlock_read::Aside::Names)
            || table.names().is_none() && !table.is_empty()
        {
            return Ok(None);
        }
        let places = HashMap::<_, usize>::from_iter(games.iter().map(PeriodAnswer::rules).zip(0..));
        let mut kept = Self::default();
        for old in table.rows() {
            meter.tick("reading the older survey")?;
            let mut cells = old.cells();
            let old: Row = std::array::from_fn(|_| cells.next().unwrap_or_default().to_owned());
            match places.get(&old[0]) {
                _ if cells.next().is_some() || fullness(&old).is_none() => return Ok(None),
                Some(&at) if fullness(&old) > fullness(&row(&games[at])) => {
                    drop(kept.fuller.insert(at, old))
                }
                Some(_) => {}
                None => kept.others.push(old),
            }
        }
        Ok(Some(kept))
    }

    pub(super) fn count(&self) -> usize {
        self.fuller.len() + self.others.len()
    }

    /// Writes the rows of `games`, with these.
    pub(super) fn write_csv(&self, games: &[PeriodAnswer], out: impl Write) -> io::Result<()> {
        // A failure to write must come through as it is, since it may be a closed pipe or a refusal.
        let plain = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(cause) => cause,
            other => io::Error::other(format!("{other:?}")),
        };
        let mut table = csv::Writer::from_writer(out);
        table.write_record(COLUMNS).map_err(plain)?;
        let rows = (games.iter().enumerate())
            .map(|(at, game)| self.fuller.get(&at).cloned().unwrap_or_else(|| row(game)));
        rows.chain(self.others.iter().cloned())
            .try_for_each(|row| table.write_record(row).map_err(plain))?;
        table.flush()
    }
}
