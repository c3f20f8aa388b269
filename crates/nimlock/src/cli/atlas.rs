//! `nimlock atlas`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{ArgMatches, Command};

use super::arguments::{command, read};
use super::terminal::watch;
use crate::ask::option::{Field, options};
use crate::ask::spending::Spending;
use crate::lock::improve::Attempt;
use crate::lock::records;
use crate::{Budget, Error};

options! {
    struct Improve {
        attempt: Attempt = group(),
        spending: Spending = group(),
    }

    struct Records {
        /// Write them to this folder as plain lists, with checksums and a Python checker
        export: Option<PathBuf> = value("FOLDER"),
        /// Give the order of each list's symmetry group, with this much counted work for each, such as 1e9
        symmetries: Option<u64> = value("STEPS").conflicts(&["export"]),
        spending: Spending = group(),
    }
}

pub(super) fn declare() -> Command {
    let improve = command(
        "improve",
        "Search one lock, for a minute by default, and update an atlas file if that improves it",
        "Example, in nimlock's own source tree:\n  nimlock atlas improve 6^5 --wrong 2 --time 600",
        &Improve::specs(),
    );
    let records = command(
        "records",
        "List the locks whose list is smaller than the published tables that we know of",
        "Example:\n  nimlock atlas records --export records/",
        &Records::specs(),
    );
    let about = "Improve the stored covers, or export those that beat the published tables";
    command("atlas", about, "", &[])
        .subcommands([improve, records])
        .subcommand_required(true)
        .arg_required_else_help(true)
}

pub(super) fn run(matches: &ArgMatches) -> Result<(), Error> {
    match matches.subcommand() {
        Some(("improve", matches)) => read::<Improve>(matches)?.run(),
        Some((_, matches)) => read::<Records>(matches)?.run(),
        None => Ok(()),
    }
}

impl Improve {
    fn run(self) -> Result<(), Error> {
        let (budget, progress) = watch(self.spending.apply(Budget::default()));
        let report = self.attempt.run(&budget);
        progress.finish_and_clear();
        Ok(writeln!(io::stdout(), "{}", report?)?)
    }
}

impl Records {
    fn run(self) -> Result<(), Error> {
        let (budget, _) = watch(self.spending.apply(Budget::default()).running());
        let records = records::records(&budget)?;
        let report = match (self.export, self.symmetries) {
            (Some(folder), _) => records::export(&records, &folder, &budget)?,
            (None, Some(steps)) => records::symmetries(&records, steps, &budget)?,
            (None, None) => records::markdown(&records),
        };
        Ok(io::stdout().write_all(report.as_bytes())?)
    }
}
