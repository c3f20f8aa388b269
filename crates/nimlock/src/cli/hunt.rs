//! `nimlock hunt`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{ArgMatches, Command};

use super::arguments::{command, read};
use super::terminal::{Screen, watch};
use crate::ask::option::{Field, options};
use crate::ask::reply::Terminal;
use crate::ask::spending::Spending;
use crate::ask::value::{Text, parsed};
use crate::hunt::{self, Hunt, News, Plan, Shard, Status};
use crate::lock::improve::SOURCE_FILE;
use crate::wording::{counted, grouped};
use crate::{Budget, Error, json};

const EXAMPLES: &str = "\
Each line of JOBS is a cell, a game or the budget. A table of published bounds will do too.
  6^5 --wrong 2 --target 53
  7^5 --published 766             with no target: one fewer than anyone has
  period 0.104 --heaps 1e7
  budget --time 3600

Examples:
  nimlock hunt cells.txt --dir hunt                  start, or resume
  nimlock hunt cells.txt --dir part3 --shard 3/8     one task of a job array
  nimlock hunt merge part* --dir hunt
  nimlock hunt status --dir hunt";

parsed! {
    Shard: Number = str::parse;
}

options! {
    struct Start {
        /// The file of cells or games, or - for standard input
        jobs: Text = positional("JOBS"),
        shown: Shown = group(),
        /// Do only part I of N, counted from 0 or from 1. Each part needs a folder of its own
        shard: Option<Shard> = value("I/N"),
        /// Stop once these cells have this many units done, counting earlier runs
        units: Option<u64> = value("N"),
        /// The counted work of a cell's first unit; later ones grow to 16 times that [default: 2e9]
        steps: Option<u64> = value("N"),
        /// The seed of a cell's first unit [default: 1]
        seed: Option<u32> = value("N"),
    }

    struct Folder {
        /// The folder that holds the hunt
        dir: PathBuf = value("FOLDER"),
        spending: Spending = group(),
    }

    struct Shown {
        folder: Folder = group(),
        /// Answer in JSON
        json: bool = switch(),
    }

    struct Import {
        folder: Folder = group(),
        /// The atlas file. The default is the one that is built into nimlock when it is compiled
        file: PathBuf = value("FILE").default(SOURCE_FILE),
    }

    struct Export {
        folder: Folder = group(),
        /// The folder for the lists
        out: PathBuf = value("FOLDER"),
    }
}

pub(super) fn declare() -> Command {
    let about =
        "Search many locks or games for hours, with the most time for those close to a record";
    let sources = clap::Arg::new("FOLDERS")
        .help("The folders to add")
        .value_parser(clap::value_parser!(PathBuf));
    let parts = [
        (
            "status",
            "Show each cell against its target. The hunt may be running",
            Shown::specs(),
        ),
        (
            "merge",
            "Add other hunts' folders to this one, which need not exist yet",
            Shown::specs(),
        ),
        (
            "import",
            "Add the covers that beat the atlas to an atlas file",
            Import::specs(),
        ),
        (
            "export",
            "Write each cell's best cover as a plain list",
            Export::specs(),
        ),
    ];
    command("hunt", about, EXAMPLES, &Start::specs())
        .subcommands(parts.map(|(name, about, specs)| command(name, about, "", &specs)))
        .mut_subcommand("merge", |merge| {
            merge.arg(sources.required(true).num_args(1..))
        })
        .args_conflicts_with_subcommands(true)
        .subcommand_negates_reqs(true)
        .disable_help_subcommand(true)
}

pub(super) fn run(matches: &ArgMatches) -> Result<(), Error> {
    let mut out = io::stdout();
    match matches.subcommand() {
        None => read::<Start>(matches)?.run(),
        Some(("import", matches)) => {
            let Import { folder, file } = read(matches)?;
            let added = hunt::import(&folder.dir, &file, &folder.budget())?;
            let covers = counted(added.len(), "cover", "covers");
            writeln!(out, "Added {covers} to {}.", file.display())?;
            Ok((added.iter())
                .try_for_each(|(name, size)| writeln!(out, "{name}: {}", grouped(size)))?)
        }
        Some(("export", matches)) => {
            let Export { folder, out: lists } = read(matches)?;
            let count = counted(
                hunt::export(&folder.dir, &lists, &folder.budget())?,
                "list",
                "lists",
            );
            Ok(writeln!(out, "Wrote {count} to {}.", lists.display())?)
        }
        Some((name, matches)) => {
            let shown: Shown = read(matches)?;
            let budget = shown.folder.budget();
            if name == "merge" {
                let sources = matches.get_many::<PathBuf>("FOLDERS").into_iter().flatten();
                hunt::merge(
                    &Vec::from_iter(sources.cloned()),
                    &shown.folder.dir,
                    &budget,
                )?;
            }
            shown.print(&Status::read(&shown.folder.dir, &budget)?, &mut out)
        }
    }
}

impl Folder {
    fn budget(&self) -> Budget {
        watch(self.spending.apply(Budget::default()).running()).0
    }
}

impl Shown {
    fn print(&self, status: &Status, out: &mut impl Write) -> Result<(), Error> {
        Ok(match self.json {
            true => json::write_line(out, status),
            false => writeln!(out, "{status}"),
        }?)
    }
}

impl Start {
    fn run(self) -> Result<(), Error> {
        let (budget, progress) = watch(self.shown.folder.spending.apply(Budget::default()));
        let mut plan = self.jobs.read(|text| Plan::parse(text, &budget))?;
        plan.limit(self.units, self.steps, self.seed)?;
        self.shard.into_iter().for_each(|shard| plan.shard(shard));
        // The results are in the folder, so the hunt goes on if nobody listens.
        let mut screen = Screen::new(progress, true);
        let mut hunt = Hunt::open(plan, &self.shown.folder.dir, &budget)?;
        let ran = hunt.run(|news| {
            match news {
                News::Gain(_) if self.shown.json => {}
                News::Gain(line) => writeln!(screen, "{line}")?,
                News::Fault(line) => drop(writeln!(io::stderr(), "warning: {line}")),
            }
            Ok(())
        });
        screen.settle();
        ran.and_then(|()| self.shown.print(&hunt.status()?, &mut screen))
    }
}
