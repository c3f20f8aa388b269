//! The hunt's own driver, for Python to feed to an executor.

use std::collections::HashMap;
use std::path::PathBuf;

use nimlock::Budget;
use nimlock::hunt::{self, News, Plan, Status, Unit};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::job::{Stop, interruptible, raised};

/// A hunt that holds its folder until it is closed.
#[pyclass(module = "nimlock._native")]
pub struct Hunt {
    hunt: Option<hunt::Hunt>,
    /// The units in flight, by their tickets.
    units: HashMap<u64, Unit>,
    tickets: u64,
}

impl Hunt {
    fn open(&mut self) -> PyResult<&mut hunt::Hunt> {
        self.hunt
            .as_mut()
            .ok_or_else(|| PyValueError::new_err("the hunt is closed"))
    }
}

#[pymethods]
impl Hunt {
    /// `budget` is one more line of `jobs`, which overrides the others.
    #[new]
    fn new(
        py: Python,
        jobs: String,
        folder: PathBuf,
        budget: Option<String>,
        shard: Option<String>,
    ) -> PyResult<Self> {
        let hunt = interruptible(py, &Stop::default(), move |reading| {
            let mut plan = Plan::parse(&jobs, reading)?;
            budget.map_or(Ok(()), |line| plan.read_line(&line))?;
            shard
                .map(|shard| shard.parse())
                .transpose()?
                .into_iter()
                .for_each(|shard| plan.shard(shard));
            hunt::Hunt::open(plan, &folder, &Budget::default())
        })?;
        Ok(Self {
            hunt: Some(hunt),
            units: HashMap::new(),
            tickets: 0,
        })
    }

    /// A ticket, and the job that it stands for.
    fn next_unit(&mut self) -> PyResult<Option<(u64, String)>> {
        Ok(self.open()?.next_unit().map(|unit| {
            self.tickets += 1;
            let job = unit.job().to_owned();
            self.units.insert(self.tickets, unit);
            (self.tickets, job)
        }))
    }

    /// `report` is the outcome, or if the unit `failed`, why. Gives any news, and whether it is good.
    fn accept(
        &mut self,
        py: Python,
        ticket: u64,
        report: &str,
        failed: bool,
    ) -> PyResult<Option<(String, bool)>> {
        let unit = self
            .units
            .remove(&ticket)
            .ok_or_else(|| PyValueError::new_err("no unit has this ticket"))?;
        let (hunt, outcome) = (self.open()?, if failed { Err(report) } else { Ok(report) });
        Ok(py
            .detach(|| hunt.accept(unit, outcome))
            .map_err(raised)?
            .map(|news| match news {
                News::Gain(words) => (words, true),
                News::Fault(words) => (words, false),
            }))
    }

    fn is_over(&self) -> bool {
        self.hunt.as_ref().is_none_or(hunt::Hunt::is_over)
    }

    fn close(&mut self) {
        self.hunt = None;
    }
}

/// The JSON of `nimlock hunt status`, with its words as `text`.
#[pyfunction]
pub fn hunt_status(py: Python, folder: PathBuf) -> PyResult<String> {
    let status = interruptible(py, &Stop::default(), move |budget| {
        Status::read(&folder, budget)
    })?;
    let mut json = serde_json::json!(status);
    json["text"] = status.to_string().into();
    Ok(json.to_string())
}
