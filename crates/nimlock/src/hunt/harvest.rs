//! Taking results out of a hunt's folder. Every cover passes the checker again on its way.

use std::fs;
use std::path::{Path, PathBuf};

use nimlock_covers::Planner;
use nimlock_covers::atlas::{Atlas, Entry};

use super::cell::{Cell, Subject};
use super::folder::{self, Folder};
use crate::atomic_file::AtomicFile;
use crate::lock::records;
use crate::lock::{Lock, LockAnswer, improve};
use crate::{Budget, Error};

/// The cell's best cover, if it is a lock that has one.
fn cover(cell: &Cell, folder: &Path, budget: &Budget) -> Result<Option<Entry<'static>>, Error> {
    match &cell.subject {
        Subject::Lock(own) => own
            .checked(&budget.start(None))
            .map_err(|error| error.at(folder.display())),
        Subject::Game(_) => Ok(None),
    }
}

/// Adds the hunts in `sources` to the one in `into`, which need not exist yet.
pub fn merge(sources: &[PathBuf], into: &Path, budget: &Budget) -> Result<(), Error> {
    let mut cells = Vec::new();
    for source in sources {
        for cell in folder::cells(source)? {
            cover(&cell, source, budget)?;
            cells.push(cell);
        }
    }
    let folder = Folder::hold(into)?;
    cells.into_iter().try_for_each(|cell| {
        budget.start(None).tick("merging the hunts")?;
        folder.enter(cell).map(drop)
    })
}

/// Adds to an atlas file the covers that improve on nimlock's own, and names each with its size.
pub fn import(folder: &Path, path: &Path, budget: &Budget) -> Result<Vec<(String, u64)>, Error> {
    let (cells, file) = (folder::cells(folder)?, AtomicFile::claim(path)?);
    let (mut names, mut entries) = (Vec::new(), Vec::new());
    let (mut planner, meter) = (Planner::new(Atlas::embedded()), budget.start(None));
    for cell in &cells {
        if let Subject::Lock(own) = &cell.subject
            && let Some(size) = own.size()
            && size < own.known(&mut planner, &meter)?.upper()
            && let Some(entry) = cover(cell, folder, budget)?
        {
            names.push((cell.name(), entry.size));
            entries.push(entry);
        }
    }
    let refused = improve::store(&file, path, entries, &meter)?;
    Ok(names
        .into_iter()
        .zip(refused)
        .filter_map(|(name, known)| known.is_none().then_some(name))
        .collect())
}

/// Writes each best cover to `out` as a plain list, and counts them.
pub fn export(folder: &Path, out: &Path, budget: &Budget) -> Result<usize, Error> {
    let (cells, mut count) = (folder::cells(folder)?, 0);
    fs::create_dir_all(out).map_err(|cause| Error::writing(out, &cause))?;
    for cell in &cells {
        if let Some(entry) = cover(cell, folder, budget)? {
            let meter = budget.start(None);
            let answer = LockAnswer::of_entry(Lock(entry.lock.clone()), &entry, &meter)?;
            let name = format!("{}_M{}.txt", cell.stem(), entry.size);
            records::save_list(&answer, &out.join(name), &meter)?;
            count += 1;
        }
    }
    Ok(count)
}
