//! Trying a cell of the atlas, and keeping what improves it.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use nimlock_covers::atlas::{Atlas, Entry, Kind};
use nimlock_covers::{Planner, describe_lock};
use nimlock_verify::construction::Array;
use nimlock_verify::{Flaw, VerifiedCover};
use num_bigint::BigUint;

use super::options::{Puzzle, Searching};
use super::unit::{self, SearchUnit};
use super::{Lock, own_flaw};
use crate::ask::option::options;
use crate::atomic_file::AtomicFile;
use crate::budget::Meter;
use crate::error::message;
use crate::{Budget, Error, Progress, input};

/// The atlas that is built in, from the top of the source tree.
pub(crate) const SOURCE_FILE: &str = "crates/covers/atlas/covers.tsv";

const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// The most combinations of the rings before a tail.
const MOST_STARTS: u32 = 1_000_000;

options! {
    /// One search for a better entry.
    pub(crate) struct Attempt {
        puzzle: Puzzle = group(),
        /// The atlas file. The default is the one that is built into nimlock when it is compiled
        file: PathBuf = value("FILE").default(SOURCE_FILE),
        /// Search for a covering array, in which any --match rings show every choice of symbols
        array: bool = switch(),
        /// Search for tries whose last N rings all show one symbol, which suit many rings wrong
        tail: Option<usize> = value("N").conflicts(&["steps", "array"]),
        /// Search for a cover with a normal ring of 2 or 3 symbols, which amalgamated sums can use
        normal: bool = switch().conflicts(&["array", "tail"]),
        /// Start from the best cover or array that the file and the constructions give
        from_best: bool = switch().conflicts(&["tail"]),
        /// The size to beat, which tells the search how large a matrix to try
        beat: Option<u64> = value("N").conflicts(&["array", "tail"]),
        search: Searching = group(),
    }
}

fn read(path: &Path, meter: &Meter) -> Result<String, Error> {
    if path.exists() {
        input::read_text(path, meter.memory())
    } else {
        Ok(Atlas::default().to_string())
    }
}

fn parse<'a>(text: &'a str, path: &Path) -> Result<Atlas<'a>, Error> {
    Atlas::parse(text).map_err(|line| {
        Error::input(format_args!(
            "{}: line {line} is not from an atlas of version 1 or 2; name an atlas file, or a new file",
            path.display()
        ))
    })
}

/// Adds to an atlas file those of `entries` that help it. For each of the others, gives what is known.
pub(crate) fn store(
    file: &AtomicFile,
    path: &Path,
    entries: Vec<Entry<'static>>,
    meter: &Meter,
) -> Result<Vec<Option<BigUint>>, Error> {
    // Others may be at work on the same file. Where folders can be locked, they take turns.
    let turn = File::open(file.folder());
    while let Ok(Err(TryLockError::WouldBlock)) = turn.as_ref().map(File::try_lock) {
        meter.tick("waiting for another writer of the atlas")?;
        std::thread::sleep(Duration::from_millis(20));
    }
    let text = read(path, meter)?;
    let mut atlas = parse(&text, path)?;
    let offer = |entry: Entry<'static>| {
        let (kind, lock, size) = (entry.kind, Lock(entry.lock.clone()), entry.size);
        if kind != Kind::Array {
            match meter.checking(|limits| unit::best_known(&lock, &atlas, limits)) {
                // A cover that only ties may still serve in amalgams and blow-ups, where a sum cannot.
                Ok(known) if *known.size() < size.into() => return Ok(Some(known.size().clone())),
                // With no budget left to compare, the find is kept: the planner takes the smaller.
                Ok(_) | Err(Flaw::Exceeded(_)) => {}
                Err(flaw) => return Err(own_flaw(flaw, meter)),
            }
        }
        Ok((!atlas.offer(entry))
            .then(|| atlas.get(kind, &lock.0).map_or(size, |old| old.size).into()))
    };
    let refused = entries
        .into_iter()
        .map(offer)
        .collect::<Result<Vec<_>, Error>>()?;
    if refused.contains(&None) {
        file.write(|out| write!(out, "{atlas}"))?;
    }
    Ok(refused)
}

impl Attempt {
    fn kind(&self) -> Kind {
        match self.tail {
            Some(_) => Kind::Tail,
            None if self.array => Kind::Array,
            None => Kind::Cover,
        }
    }

    /// Searches, updates the file if that helps, and says what happened.
    pub(crate) fn run(&self, budget: &Budget) -> Result<String, Error> {
        let meter = budget.start(self.search.steps.is_none().then_some(DEFAULT_TIME));
        let file = AtomicFile::claim(&self.file)?;
        let text = read(&self.file, &meter)?;
        let atlas = parse(&text, &self.file)?;
        let name = describe_lock(&self.puzzle.lock.0.standard());
        let found = match self.kind() {
            Kind::Cover => self.find_cover(&atlas, &meter)?,
            Kind::Array => self.find_array(&atlas, &meter)?,
            Kind::Tail => self.find_tail(&atlas, &meter)?,
        };
        let Some(entry) = found else {
            return Ok(format!("{name}: found nothing. The atlas is unchanged."));
        };

        let size = entry.size;
        Ok(match &store(&file, &self.file, vec![entry], &meter)?[..] {
            [Some(known)] => {
                format!("{name}: found {size}, and {known} is known. The atlas is unchanged.")
            }
            _ => format!(
                "{name}: found {size}, and stored it in {}.",
                self.file.display()
            ),
        })
    }

    fn command(&self, meter: &Meter, size: u64) -> String {
        let how = match self.kind() {
            Kind::Cover => {
                unit::flags(self.beat, self.from_best) + if self.normal { " --normal" } else { "" }
            }
            Kind::Array => format!(" --array{}", unit::flags(None, self.from_best)),
            Kind::Tail => format!(" --tail {}", self.tail.unwrap_or(0)),
        };
        let budget = match self.search.steps {
            Some(steps) => format!("--steps {steps}"),
            None => format!(
                "--time {} --threads {}",
                meter.time().unwrap_or_default().as_secs_f64(),
                meter.threads()
            ),
        };
        unit::command(&self.puzzle.lock, &how, self.search.seed, size, &budget)
    }

    fn find_cover(&self, atlas: &Atlas, meter: &Meter) -> Result<Option<Entry<'static>>, Error> {
        let start = meter.checking(|limits| {
            let best = self
                .from_best
                .then(|| unit::best_known(&self.puzzle.lock, atlas, limits));
            Ok(best.transpose()?.map(|best| unit::as_start(&best, limits)))
        });
        let start = start.map_err(|flaw| own_flaw(flaw, meter))?.map(|start| {
            start.ok_or_else(|| {
                Error::limit(message!(
                    "the best known cover is too large to start from; leave out ",
                    --from_best
                ))
            })
        });
        let start = start.transpose()?;
        let search = SearchUnit {
            puzzle: self.puzzle.clone(),
            search: self.search.clone(),
            beat: self.beat,
            below: (start.as_ref()).map(|tries| tries.len() as u64 + u64::from(self.normal)),
            from: start.map(Into::into),
        };
        let mut entry = search.search(self.normal, meter)?;
        entry
            .iter_mut()
            .for_each(|entry| entry.command = self.command(meter, entry.size).into());
        Ok(entry)
    }

    fn find_tail(&self, atlas: &Atlas, meter: &Meter) -> Result<Option<Entry<'static>>, Error> {
        let (lock, flawed) = (self.puzzle.lock.0.standard(), |flaw| own_flaw(flaw, meter));
        let (first, tail) = lock
            .rings()
            .split_at(lock.rings().len().saturating_sub(self.tail.unwrap_or(0)));
        let even = |&&size: &&u32| tail.last() == Some(&size) && !first.is_empty();
        let symbols = tail.first().filter(even).ok_or_else(|| {
            Error::input(message!(
                --tail,
                " takes some of the smallest rings, all of one size; choose fewer, and at least 1"
            ))
        })?;
        // Some symbol matches at least its share of any secret's tail.
        let spent = tail.len() - tail.len().div_ceil(*symbols as usize);
        let base = Lock::new(first.to_vec())?
            .with_wrong(lock.wrong().saturating_sub(spent).min(first.len()))?;
        if base.combinations() > MOST_STARTS.into() {
            return Err(Error::limit(message!(
                "the rings before the tail have over a million combinations; raise ",
                --tail
            )));
        }
        let base = meter.checking(|limits| {
            Planner::new(atlas)
                .checked(&base.0, limits)?
                .construction()
                .listed(limits)
        });
        let base = base.map_err(flawed)?;
        let go_on = |best| meter.keep_going(Progress::Tries { best, lower: 1 });
        let Some(rows) = nimlock_search::search_tail(
            &lock,
            &base,
            self.search.seed,
            self.search.target.unwrap_or(0),
            &meter.limits(&go_on),
        ) else {
            return Ok(None);
        };
        let entry = Entry::of_rows(
            Kind::Tail,
            lock,
            &rows,
            self.command(meter, rows.len() as u64),
        );
        entry
            .cover()
            .and_then(|cover| meter.checking(|limits| VerifiedCover::new(cover, limits)))
            .map_err(flawed)?;
        Ok(Some(entry))
    }

    fn find_array(&self, atlas: &Atlas, meter: &Meter) -> Result<Option<Entry<'static>>, Error> {
        let lock = self.puzzle.lock.0.standard();
        let symbols = lock.common_size().ok_or_else(|| {
            Error::input(message!(--array, " needs equal rings; give them as 3^6"))
        })?;
        let go_on = |best| meter.keep_going(Progress::Tries { best, lower: 1 });
        // An array with more or as many columns and symbols holds one for this lock.
        let is_alike = |entry: &&Entry| {
            let (columns, own) = (entry.lock.rings().len(), lock.rings().len());
            self.from_best
                && entry.kind == Kind::Array
                && entry.lock.matching() == lock.matching()
                && (own..own + 4).contains(&columns)
                && (symbols..=symbols + 1).contains(&entry.lock.rings()[0])
        };
        let starts: Vec<_> = atlas
            .entries()
            .filter(is_alike)
            .filter_map(Entry::rows)
            .collect();
        let Some(rows) = nimlock_search::search_array(
            &lock,
            &starts,
            self.search.seed,
            self.search.steps,
            self.search.target.unwrap_or(0),
            &meter.limits(&go_on),
        ) else {
            return Ok(None);
        };
        let entry = Entry::of_rows(
            Kind::Array,
            lock.clone(),
            &rows,
            self.command(meter, rows.len() as u64),
        );
        let checked = Array::Rows { symbols, rows }.check(lock.rings().len(), lock.matching());
        checked
            .map(|()| Some(entry))
            .map_err(|flaw| own_flaw(flaw, meter))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_find_is_kept_when_no_budget_is_left_to_compare_it() {
        let lock = Lock::new(vec![6; 5]).unwrap().with_wrong(2).unwrap();
        let find = Atlas::embedded().get(Kind::Cover, &lock.0).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("atlas");
        let budget = Budget::default().time(Duration::ZERO);
        let meter = budget.start(None);
        while meter.may_finish() {
            std::thread::sleep(Duration::from_millis(20));
        }
        let empty = Atlas::default();
        assert!((meter.checking(|limits| unit::best_known(&lock, &empty, limits))).is_err());

        let file = AtomicFile::claim(&path).unwrap();
        let refused = store(&file, &path, vec![find.clone()], &meter).unwrap();
        assert_eq!(refused, [None]);
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(text.contains(&find.to_string()));
    }
}
