//! The file that says what to hunt, and for how long.

use std::collections::HashSet;
use std::str::FromStr;
use std::time::Duration;

use nimlock_games::sequence::Theorem;

use super::cell::{Cell, GameCell, LockCell, Subject};
use crate::ask::keys::Keys;
use crate::ask::option::{Field, options};
use crate::ask::spending::Bytes;
use crate::error::message;
use crate::game::Rules;
use crate::lock::options::Puzzle;
use crate::lock::published::read::has_header;
use crate::lock::{Lock, PublishedTable, unit};
use crate::wording::{grouped, quoted};
use crate::{Budget, Error, input, number};

/// A few seconds of one core.
const DEFAULT_STEPS: u64 = 2_000_000_000;
const MOST_CELLS: usize = 10_000;

/// What to hunt, and the budget.
pub struct Plan {
    pub(super) cells: Vec<Cell>,
    pub(super) time: Option<Duration>,
    pub(super) units: Option<u64>,
    pub(super) steps: u64,
    pub(super) seed: u64,
    pub(super) memory: Option<u64>,
    pub(super) shard: Shard,
}

/// One of several hunts that share a plan and do no unit twice. It parses from `I/N`.
#[derive(Clone, Copy)]
pub struct Shard {
    pub(super) index: u64,
    pub(super) count: u64,
}

impl FromStr for Shard {
    type Err = Error;

    /// Schedulers count from 0 or from 1, so N/N is the same as 0/N.
    fn from_str(text: &str) -> Result<Self, Error> {
        let part = |text| number::whole::<u32>(text).ok().map(u64::from);
        match text
            .split_once('/')
            .and_then(|(index, count)| part(index).zip(part(count)))
        {
            Some((index, count @ 1..)) if index <= count => Ok(Self {
                index: index % count,
                count,
            }),
            _ => Err(Error::input(format_args!(
                "{} is not a shard; write I/N with I at most N, such as 3/8",
                quoted(text)
            ))),
        }
    }
}

options! {
    struct LockLine {
        puzzle: Puzzle = group(),
        /// Stop at a list this short
        target: Option<u64> = value("N"),
        /// The shortest list that others have published
        published: Option<u64> = value("N"),
    }

    struct GameLine {
        /// An octal game
        rules: Rules = positional("RULES"),
        /// Give up after this many heaps
        heaps: u64 = value("N").default("1e7"),
    }

    struct BudgetLine {
        /// The seconds of one run
        time: Option<Duration> = value("SECONDS"),
        /// The units of all runs together
        units: Option<u64> = value("N"),
        /// The counted work of a cell's first unit
        steps: Option<u64> = value("N"),
        /// The seed of a cell's first unit
        seed: Option<u32> = value("N"),
        /// The most memory of each unit
        memory: Option<Bytes> = value("SIZE"),
    }
}

fn lock_cell(lock: &Lock, target: Option<u64>, published: Option<u64>) -> Subject {
    Subject::Lock(LockCell {
        rings: lock.0.standard().notation(),
        wrong: lock.wrong(),
        target,
        published,
        best: None,
    })
}

fn in_reach(lock: &Lock) -> bool {
    nimlock_search::in_reach(&lock.0.standard())
}

/// The keys of a line such as `6^5 --wrong 2`, `period 0.104` or `budget --time 60`, or of JSON.
fn keys_of(line: &str) -> Result<Keys, Error> {
    if line.starts_with('{') {
        return Keys::parse(line).map_err(|_| {
            Error::input(
                r#"it is not a JSON object; write one such as {"rings": "6^5", "wrong": 2}"#,
            )
        });
    }
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match first {
        "lock" => Keys::of_line("rings", rest),
        "period" => Keys::of_line("rules", rest),
        "budget" => Keys::of_line("budget", rest),
        _ if first.contains('.') || first.starts_with(char::is_alphabetic) => {
            Keys::of_line("rules", line)
        }
        _ => Keys::of_line("rings", line),
    }
}

impl Plan {
    /// Reads a cell, a game or the budget from each line, or else a table of published bounds.
    pub fn parse(text: &str, budget: &Budget) -> Result<Self, Error> {
        let text = input::tidy(text.into())?;
        let mut plan = Self {
            cells: Vec::new(),
            time: None,
            units: None,
            steps: DEFAULT_STEPS,
            seed: 1,
            memory: None,
            shard: Shard { index: 0, count: 1 },
        };
        if has_header(&text, &budget.start(None))? {
            let table = PublishedTable::read(&text, budget)?;
            for (lock, cell) in table.cells().iter().filter(|(lock, _)| in_reach(lock)) {
                let size = cell.figures()[1].and_then(|size| size.try_into().ok());
                plan.cells.push(Cell::new(lock_cell(lock, None, size)));
            }
        } else {
            for (number, line) in (1..).zip(text.lines()) {
                let line = line.split('#').next().unwrap_or("").trim();
                let read = (!line.is_empty()).then(|| plan.read_line(line)).transpose();
                read.map_err(|error| error.at(format_args!("line {number}")))?;
            }
        }
        let mut seen = HashSet::new();
        plan.cells.retain(|cell| seen.insert(cell.stem()));
        match plan.cells.len() {
            0 => Err(Error::input(
                "there is nothing to hunt; write a cell on each line, such as 6^5 --wrong 2 --target 53",
            )),
            1..=MOST_CELLS => Ok(plan),
            _ => Err(Error::limit(format_args!(
                "a hunt has at most {} cells; split it",
                grouped(MOST_CELLS)
            ))),
        }
    }

    /// Adds a cell or a game, or sets the budget.
    pub fn read_line(&mut self, line: &str) -> Result<(), Error> {
        let keys = keys_of(line)?;
        if keys.has("rules") {
            let GameLine { rules, heaps } = Field::read(keys)?;
            let rule = rules.of_heap("period")?;
            if Theorem::covering(rule).is_none() {
                return Err(Error::input(format_args!(
                    "no theorem here could prove a period of {rules}; hunt an octal game, such as 0.104"
                )));
            }
            self.cells.push(Cell::new(Subject::Game(GameCell {
                rules: rule.to_string(),
                heaps,
                best: None,
            })));
        } else if keys.has("rings")
            || !["time", "units", "steps", "seed", "memory"]
                .iter()
                .any(|key| keys.has(key))
        {
            let line = LockLine::read(keys)?;
            let lock = Some(line.puzzle.lock.clone()).filter(in_reach);
            let lock = lock.ok_or_else(unit::out_of_reach)?;
            (self.cells).push(Cell::new(lock_cell(&lock, line.target, line.published)));
        } else {
            let line = BudgetLine::read(keys)?;
            self.time = line.time.or(self.time);
            self.memory = line.memory.map(|bytes| bytes.0).or(self.memory);
            self.limit(line.units, line.steps, line.seed)?;
        }
        Ok(())
    }

    /// Sets the units that the cells are to have done in all, the steps of a cell's first unit, and
    /// that unit's seed.
    pub fn limit(
        &mut self,
        units: Option<u64>,
        steps: Option<u64>,
        seed: Option<u32>,
    ) -> Result<(), Error> {
        if steps == Some(0) {
            return Err(Error::input(message!(
                --steps,
                " 0 allows no search; choose more, such as 2e9"
            )));
        }
        self.units = units.or(self.units);
        self.steps = steps.unwrap_or(self.steps);
        self.seed = seed.map_or(self.seed, u64::from);
        Ok(())
    }

    /// Does only this shard's part. Every shard has every lock, with seeds of its own, and each game
    /// goes to one shard.
    pub fn shard(&mut self, shard: Shard) {
        let mut games = 0..;
        self.cells.retain(|cell| match cell.subject {
            Subject::Lock(_) => true,
            Subject::Game(_) => games
                .next()
                .is_some_and(|game| game % shard.count == shard.index),
        });
        self.shard = shard;
    }
}
