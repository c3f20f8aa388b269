//! Periods as CSV, a game on each row.

use std::io::{self, Write};

use crate::sequence::PeriodAnswer;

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

pub(crate) fn write_csv(games: &[PeriodAnswer], out: impl Write) -> io::Result<()> {
    // A failure to write must come through as it is, since it may be a closed pipe or a refusal.
    let plain = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    };
    let mut table = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(out);
    table.write_record(COLUMNS).map_err(plain)?;
    for game in games {
        let observed = game.observed();
        let row = (
            (game.rules(), game.period().is_some()),
            (game.preperiod(), game.period().map(ToString::to_string)),
            (
                game.arithmetic_preperiod(),
                game.arithmetic_period(),
                game.saltus(),
            ),
            game.heaps,
            observed.map(|seen| seen.cycle.preperiod),
            observed.map(|seen| seen.cycle.period),
            observed.map(|seen| seen.saltus),
        );
        table.serialize(row).map_err(plain)?;
    }
    table.flush()
}
