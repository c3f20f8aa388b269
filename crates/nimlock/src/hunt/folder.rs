//! A hunt's folder: `hunt.json` with the version, a file for each cell, and a lock.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::cell::Cell;
use crate::atomic_file::{AtomicFile, DRAFT_PREFIX};
use crate::error::message;
use crate::{Error, input};

const FORMAT: &str = "nimlock hunt";
const VERSION: u32 = 1;

/// No cell's file comes near this.
const LARGEST_FILE: u64 = 1 << 28;

#[derive(Serialize, Deserialize)]
struct Label {
    format: String,
    version: u32,
}

/// A folder that nobody else writes to while this lives.
pub(super) struct Folder {
    cells: PathBuf,
    /// The system lets go of it when the process ends, however that happens.
    _lock: File,
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    serde_json::from_str(&input::read_text(path, LARGEST_FILE)?).map_err(|cause| {
        Error::input(format_args!(
            "{} is damaged at line {}; restore it, or move it away to start it afresh",
            path.display(),
            cause.line()
        ))
    })
}

fn write(path: &Path, contents: &impl Serialize) -> Result<(), Error> {
    AtomicFile::claim(path)?.write(|out| {
        serde_json::to_writer_pretty(&mut *out, contents)?;
        writeln!(out)
    })
}

fn check_label(folder: &Path) -> Result<(), Error> {
    let (path, name) = (folder.join("hunt.json"), folder.display());
    match path.exists().then(|| read::<Label>(&path)).transpose()? {
        Some(label) if label.format == FORMAT && label.version == VERSION => Ok(()),
        Some(label) if label.format == FORMAT => Err(Error::input(format_args!(
            "{name} holds a hunt of version {}, and this nimlock reads version {VERSION}; upgrade nimlock",
            label.version
        ))),
        _ => Err(Error::input(message!(
            "{name} holds no hunt; name the ",
            --dir,
            " of one"
        ))),
    }
}

/// The paths in `folder` whose names pass `wanted`, in order.
fn files(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries
        .map_err(|cause| Error::reading(folder, &cause))?
        .into_iter();
    let mut paths: Vec<_> = entries
        .filter(|entry| wanted(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    Ok(paths)
}

/// Every cell of the hunt in `folder`, which may be running.
pub(super) fn cells(folder: &Path) -> Result<Vec<Cell>, Error> {
    check_label(folder)?;
    let paths = files(&folder.join("cells"), |name| {
        name.ends_with(".json") && !name.starts_with('.')
    })?;
    paths.iter().map(|path| read(path)).collect()
}

impl Folder {
    /// Makes the folder if need be, and locks it.
    pub(super) fn hold(path: &Path) -> Result<Self, Error> {
        let (label, cells) = (path.join("hunt.json"), path.join("cells"));
        if label.exists() {
            check_label(path)?;
        }
        let unwritable = |cause| Error::writing(path, &cause);
        fs::create_dir_all(&cells).map_err(unwritable)?;
        let lock = File::options()
            .write(true)
            .truncate(false)
            .create(true)
            .open(path.join("hunt.lock"))
            .map_err(unwritable)?;
        lock.try_lock().map_err(|cause| match cause {
            TryLockError::WouldBlock => Error::input(format_args!(
                "another hunt is at work in {}; wait for it, or use another folder and merge the two later",
                path.display()
            )),
            TryLockError::Error(cause) => unwritable(cause),
        })?;
        // What a killed hunt was writing.
        for draft in files(&cells, |name| name.starts_with(DRAFT_PREFIX))? {
            fs::remove_file(draft).map_err(unwritable)?;
        }
        if !label.exists() {
            write(
                &label,
                &Label {
                    format: FORMAT.to_owned(),
                    version: VERSION,
                },
            )?;
        }
        Ok(Self { cells, _lock: lock })
    }

    pub(super) fn path(&self) -> &Path {
        self.cells.parent().unwrap_or(&self.cells)
    }

    fn file_of(&self, cell: &Cell) -> PathBuf {
        self.cells.join(format!("{}.json", cell.stem()))
    }

    /// Joins `cell` with what the folder has of it, and saves the result.
    pub(super) fn enter(&self, mut cell: Cell) -> Result<Cell, Error> {
        let path = self.file_of(&cell);
        let stored: Option<Cell> = path.exists().then(|| read(&path)).transpose()?;
        stored.iter().for_each(|stored| cell.absorb(stored.clone()));
        if stored.as_ref() != Some(&cell) {
            self.save(&cell)?;
        }
        Ok(cell)
    }

    pub(super) fn save(&self, cell: &Cell) -> Result<(), Error> {
        write(&self.file_of(cell), cell)
    }
}
