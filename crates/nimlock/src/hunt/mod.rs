//! Long searches over many cells, cut into units that anyone may run.
//!
//! For the command and the Python binding; not part of the stable API.

mod active;
mod cell;
mod folder;
mod harvest;
mod list;
mod local;
mod status;

use std::path::Path;
use std::time::{Duration, Instant};

use nimlock_covers::atlas::{Atlas, Entry};
use serde_json::Value;

use self::active::{ActiveCell, Verdict};
use self::cell::{Known, LockCell, Subject};
use self::folder::Folder;
pub use self::harvest::{export, import, merge};
pub use self::list::{Plan, Shard};
pub use self::status::Status;
use crate::{Budget, Error};

/// A hunt that holds its folder. It hands out units, and judges what comes back.
pub struct Hunt {
    folder: Folder,
    cells: Vec<ActiveCell>,
    /// The built-in atlas, with the hunt's own covers.
    atlas: Atlas<'static>,
    /// The covers that this run has added to it.
    finds: u64,
    plan: Plan,
    budget: Budget,
    started: Instant,
    time: Option<Duration>,
}

/// A piece of work that has been handed out.
pub struct Unit {
    /// The place of its cell.
    active: usize,
    /// Tells it from the cell's other units, in every shard. For a lock it is the seed.
    number: u64,
    job: String,
}

/// Something worth telling about a unit.
pub enum News {
    /// A better result is stored.
    Gain(String),
    /// The unit failed, or its result was rejected.
    Fault(String),
}

impl Unit {
    /// The JSON of the [`Job`](crate::Job) that does it.
    pub fn job(&self) -> &str {
        &self.job
    }
}

impl Hunt {
    /// Starts or resumes the hunt in `folder`. A time in `budget` overrides that of `plan`.
    pub fn open(mut plan: Plan, folder: &Path, budget: &Budget) -> Result<Self, Error> {
        let (started, folder) = (Instant::now(), Folder::hold(folder)?);
        let time = budget.start(plan.time).time();
        let budget = time
            .into_iter()
            .fold(budget.clone(), Budget::time)
            .running();
        let (mut cells, mut atlas) = (Vec::new(), Atlas::embedded().clone());
        for cell in std::mem::take(&mut plan.cells) {
            budget.start(None).tick("opening the hunt")?;
            let cell = folder.enter(cell)?;
            // It is only a claim here. Whatever the planner makes of it passes the checker.
            if let Subject::Lock(LockCell {
                best: Some(best), ..
            }) = &cell.subject
            {
                Entry::parse(&best.entry).map(|entry| atlas.offer(entry.into_owned()));
            }
            cells.push(ActiveCell::new(cell, &plan)?);
        }
        Ok(Self {
            folder,
            cells,
            atlas,
            finds: 0,
            plan,
            budget,
            started,
            time,
        })
    }

    /// What the folder holds, with no planning of the cells that the hunt has planned already.
    pub fn status(&self) -> Result<Status, Error> {
        let known = self
            .cells
            .iter()
            .filter_map(|active| Some((active.cell.stem(), active.known?)));
        Status::read_knowing(self.folder.path(), &known.collect(), &self.budget)
    }

    /// The time that is left, if there is a limit.
    fn time_left(&self) -> Option<Duration> {
        self.time
            .map(|time| time.saturating_sub(self.started.elapsed()))
    }

    /// Whether time has run out.
    pub fn is_over(&self) -> bool {
        self.budget.start(None).interrupted() || self.time_left() == Some(Duration::ZERO)
    }

    /// The most promising unit, or `None` if there is nothing to start until another comes back.
    pub fn next_unit(&mut self) -> Option<Unit> {
        let spent: u64 = self.cells.iter().map(ActiveCell::units).sum();
        if self.is_over() || self.plan.units.is_some_and(|most| spent >= most) {
            return None;
        }
        let meter = self.budget.start(None);
        // A cell is planned when its turn comes, so that it gains from what its neighbours have found.
        let active = loop {
            let open = self.cells.iter().enumerate();
            let open = open.filter_map(|(at, active)| Some((at, active.turn(&self.plan)?)));
            let (at, _) = open.min_by(|a, b| a.1.total_cmp(&b.1))?;
            match self.cells[at].plan(&self.atlas, self.finds, &meter) {
                _ if self.is_over() => return None,
                Ok(false) => break at,
                Ok(true) => {}
                Err(error) => {
                    self.cells[at].set_aside(&error);
                    // The hunt goes on without that cell, whether or not its file can say why.
                    let _ = self.folder.save(&self.cells[at].cell);
                }
            }
        };
        let (number, mut job) = self.cells[active].hand_out(&self.plan, &meter)?;
        job["threads"] = 1.into();
        job["memory"] = self.plan.memory.unwrap_or(meter.memory()).into();
        job["time"] = self
            .time_left()
            .map_or(Value::Null, |time| (time.as_secs_f64() + 0.001).into());
        Some(Unit {
            active,
            number,
            job: job.to_string(),
        })
    }

    /// Takes back a unit with the JSON of its outcome, or with why it has none.
    ///
    /// A cover is rechecked before it counts. A unit that fails is handed out again.
    pub fn accept(
        &mut self,
        unit: Unit,
        outcome: Result<&str, &str>,
    ) -> Result<Option<News>, Error> {
        let (is_over, meter) = (self.is_over(), self.budget.start(None));
        let active = &mut self.cells[unit.active];
        let verdict = outcome.map_err(|why| format!("failed: {why}"));
        let verdict = verdict.and_then(|json| active.judge(unit.number, json, &self.plan, &meter));
        let news = match verdict {
            Ok(Verdict {
                complete,
                gain,
                entry,
            }) => {
                let planned = active.best_known().map(Known::upper);
                let gains = entry.filter(|entry| Some(entry.size) < planned);
                self.finds += u64::from(gains.is_some_and(|entry| self.atlas.offer(entry)));
                match complete || is_over {
                    true => {
                        active.settle(unit.number, complete, &self.plan);
                        gain.map(News::Gain)
                    }
                    false => Some(News::Fault(active.blame(unit.number, "was cut short"))),
                }
            }
            // The end of the time may leave too little of it to check a cover, which is no fault.
            Err(_) if is_over && (outcome.is_err() || !meter.may_finish()) => {
                active.settle(unit.number, false, &self.plan);
                None
            }
            Err(why) => Some(News::Fault(active.blame(unit.number, &why))),
        };
        self.folder.save(&active.cell).map(|()| news)
    }
}

#[cfg(test)]
mod tests;
