//! Each cell of a hunt against its target.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use nimlock_covers::Planner;
use nimlock_covers::atlas::Atlas;
use serde::Serialize;

use super::cell::{Cell, GameCell, Known, LockCell, Subject};
use super::folder;
use crate::json::SCHEMA;
use crate::wording::{counted, grouped};
use crate::{Budget, Error, ErrorKind};

/// What a hunt's folder holds. It displays as a table, and serializes as `hunt status --json`.
#[derive(Serialize)]
pub struct Status {
    schema: u32,
    units: usize,
    /// The cells whose best cover is smaller than the atlas's.
    improvements: usize,
    cells: Vec<Row>,
}

#[derive(Default, Serialize)]
struct Row {
    name: String,
    /// Tries for a lock, and heaps for a game.
    target: Option<u64>,
    best: Option<u64>,
    atlas: Option<u64>,
    published: Option<u64>,
    lower: Option<u64>,
    preperiod: Option<u64>,
    period: Option<u64>,
    finished: bool,
    state: String,
    found_by: Option<String>,
    units: usize,
    faults: Vec<String>,
}

fn lock_row(cell: LockCell, known: Option<Known>) -> Row {
    let best = cell.size();
    let row = Row {
        target: cell.target,
        best,
        published: cell.published,
        state: "not planned within the budget".to_owned(),
        found_by: cell.best.as_ref().map(|best| best.found_by.clone()),
        ..Row::default()
    };
    let Some(known) = known else {
        return row;
    };
    let (aim, beats) = (cell.aim(known), |mark: Option<u64>| {
        best.zip(mark).is_some_and(|(best, mark)| best < mark)
    });
    let standing = match (aim, best) {
        (None, _) if best == Some(known.lower()) => "optimal".to_owned(),
        (None, Some(best)) if cell.target >= Some(best) => "target met".to_owned(),
        (None, _) if cell.target.is_some() => {
            format!("impossible: at least {}", grouped(known.lower()))
        }
        (None, _) => "known to be optimal".to_owned(),
        (Some(aim), Some(best)) => format!("{} to go", grouped(best - aim)),
        (Some(_), None) => "no cover yet".to_owned(),
    };
    let feat = match beats(Some(known.upper())) {
        true if beats(cell.published) => "; beats the atlas and the published size",
        true => "; beats the atlas",
        false => "",
    };
    Row {
        target: cell.target.or(aim),
        atlas: Some(known.upper()),
        lower: Some(known.lower()),
        finished: aim.is_none(),
        state: standing + feat,
        ..row
    }
}

fn game_row(cell: GameCell) -> Row {
    let (preperiod, period) = cell
        .best
        .map_or((None, None), |best| (best.preperiod, best.period));
    let state = match period.zip(preperiod) {
        Some((period, from)) => format!("period {} from heap {}", grouped(period), grouped(from)),
        None => "no period proved".to_owned(),
    };
    Row {
        target: Some(cell.heaps),
        best: cell.best.map(|best| best.heaps),
        preperiod,
        period,
        finished: cell.is_finished(),
        state,
        found_by: cell
            .best
            .map(|best| format!("nimlock period {} --heaps {}", cell.rules, best.heaps)),
        ..Row::default()
    }
}

impl Status {
    /// Reads the hunt in `folder`, which may be running.
    /// A cell that there is no time or memory to plan lacks the atlas's figures.
    pub fn read(folder: &Path, budget: &Budget) -> Result<Self, Error> {
        Self::read_knowing(folder, &HashMap::new(), budget)
    }

    /// The same, when some cells are `known` already, by their stems.
    pub(super) fn read_knowing(
        folder: &Path,
        known: &HashMap<String, Known>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (mut planner, meter) = (Planner::new(Atlas::embedded()), budget.start(None));
        let mut row = |cell: Cell| {
            let (name, known) = (cell.name(), known.get(&cell.stem()).copied());
            let row = match cell.subject {
                Subject::Lock(own) => {
                    let planned = || meter.may_finish().then(|| own.known(&mut planner, &meter));
                    let known = match known.map(Ok).or_else(planned) {
                        Some(Err(error)) if error.kind() == ErrorKind::Limit => None,
                        known => known.transpose()?,
                    };
                    lock_row(own, known)
                }
                Subject::Game(own) => game_row(own),
            };
            Ok(Row {
                name,
                units: cell.done.len(),
                faults: cell.faults,
                ..row
            })
        };
        let mut cells = folder::cells(folder)?;
        // 10^5 comes after 9^5, and games after locks.
        cells.sort_by_key(|cell| {
            (
                matches!(cell.subject, Subject::Game(_)),
                cell.name().find('^'),
            )
        });
        let cells: Vec<Row> = cells
            .into_iter()
            .map(&mut row)
            .collect::<Result<_, Error>>()?;
        Ok(Self {
            schema: SCHEMA,
            units: cells.iter().map(|row| row.units).sum(),
            improvements: cells
                .iter()
                .filter(|row| row.best.is_some() && row.best < row.atlas)
                .count(),
            cells,
        })
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} of {} finished, in {}. {} the atlas.",
            grouped(self.cells.iter().filter(|row| row.finished).count()),
            counted(self.cells.len(), "cell", "cells"),
            counted(self.units, "unit", "units"),
            counted(self.improvements, "cover beats", "covers beat"),
        )?;
        let width = self
            .cells
            .iter()
            .map(|row| row.name.len())
            .fold(4, usize::max);
        let mut line = |name: &str, figures: [String; 5], state: &str| {
            let [target, best, atlas, published, units] = figures;
            write!(
                f,
                "\n{name:width$}  {target:>10}  {best:>10}  {atlas:>10}  {published:>10}  {units:>5}  {state}"
            )
        };
        line(
            "cell",
            ["target", "best", "atlas", "published", "units"].map(String::from),
            "state",
        )?;
        for row in &self.cells {
            let figures = [
                row.target,
                row.best,
                row.atlas,
                row.published,
                Some(row.units as u64),
            ];
            line(
                &row.name,
                figures.map(|figure| figure.map_or("-".to_owned(), grouped)),
                &row.state,
            )?;
        }
        self.cells
            .iter()
            .flat_map(|row| &row.faults)
            .try_for_each(|fault| write!(f, "\nFault: {fault}"))
    }
}
