//! `nimlock atlas`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{ArgMatches, Command};
use nimlock_covers::atlas::Kind;

use super::arguments::{command, read};
use super::terminal::watch;
use crate::ask::option::{Field, options};
use crate::ask::spending::Spending;
use crate::lock::atlas::{Attempt, SOURCE_FILE};
use crate::lock::options::{Puzzle, Searching};
use crate::lock::records;
use crate::{Budget, Error};

options! {
    struct Improve {
        puzzle: Puzzle = group(),
        /// The atlas file. The default is the one that is built into nimlock when it is compiled
        file: PathBuf = value("FILE").default(SOURCE_FILE),
        /// Search for a covering array, in which any --match rings show every choice of symbols
        array: bool = switch(),
        /// Search for tries whose last N rings all show one symbol, which suit many rings wrong
        tail: Option<usize> = value("N").conflicts(&["steps", "array"]),
        /// Start from the best cover or array that the file and the constructions give
        from_best: bool = switch().conflicts(&["tail"]),
        /// The size to beat, which tells the search how large a matrix to try
        beat: Option<u64> = value("N").conflicts(&["array", "tail"]),
        search: Searching = group(),
        spending: Spending = group(),
    }

    struct Records {
        /// Write them to this folder as plain lists, with checksums and a Python checker
        export: Option<PathBuf> = value("FOLDER"),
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
        let attempt = Attempt {
            lock: self.puzzle.lock()?,
            kind: match self.tail {
                Some(_) => Kind::Tail,
                None if self.array => Kind::Array,
                None => Kind::Cover,
            },
            tail: self.tail.unwrap_or(0),
            seed: self.search.seed,
            steps: self.search.steps,
            target: self.search.target.unwrap_or(0),
            beat: self.beat,
            from_best: self.from_best,
            path: &self.file,
        };
        let (budget, progress) = watch(self.spending.apply(Budget::default()));
        let report = attempt.run(&budget);
        progress.finish_and_clear();
        Ok(writeln!(io::stdout(), "{}", report?)?)
    }
}

impl Records {
    fn run(self) -> Result<(), Error> {
        let (budget, _) = watch(self.spending.apply(Budget::default()).running());
        let (records, mut out) = (records::records(&budget)?, io::stdout());
        let Some(folder) = self.export else {
            return Ok(out.write_all(records::markdown(&records).as_bytes())?);
        };
        records::export(&records, &folder, &budget)?;
        let (count, folder) = (records.len(), folder.display());
        Ok(writeln!(
            out,
            "Wrote {count} lists to {folder}. There, `python3 check_cover.py K_*.txt` checks them."
        )?)
    }
}
