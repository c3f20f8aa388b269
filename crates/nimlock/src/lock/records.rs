//! The cells where nimlock's list is smaller than the published tables that we know of.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use nimlock_covers::Planner;
use nimlock_covers::atlas::{Atlas, Kind};
use nimlock_verify::{Construction, VerifiedCover};
use num_bigint::BigUint;
use sha2::{Digest, Sha256};

use super::list::published;
use crate::atomic_file::AtomicFile;
use crate::budget::Meter;
use crate::lock::table::published::Published;
use crate::lock::{LockAnswer, LockJob, Method, Symbols, own_flaw};
use crate::wording::grouped;
use crate::{Budget, Error};

/// For each such cell, the published figure and whose it is.
const PUBLISHED: &str = include_str!("../../records/published.tsv");

const CHECKER: &str = include_str!("../../records/check_cover.py");

pub(crate) struct Record {
    published: Published,
    cover: VerifiedCover,
}

pub(crate) fn records(budget: &Budget) -> Result<Vec<Record>, Error> {
    let (mut planner, meter) = (Planner::new(Atlas::embedded()), budget.start(None));
    let mut records = Vec::new();
    for published in published::read(PUBLISHED, &meter)? {
        let cover = meter.checking(|limits| planner.checked(&published.lock.0, limits));
        let cover = cover.map_err(|flaw| own_flaw(flaw, &meter))?;
        if published.upper.as_ref() > Some(cover.size()) {
            records.push(Record { published, cover });
        }
    }
    Ok(records)
}

/// The lock of a stored cover within `cover` that is smaller than any published, if there is one.
/// `figures` has the published size of every record.
fn new_part(
    cover: &Construction,
    figures: &BTreeMap<&nimlock_verify::Lock, &BigUint>,
) -> Option<nimlock_verify::Lock> {
    if !cover.parts().is_empty() {
        return cover
            .parts()
            .into_iter()
            .find_map(|part| new_part(part, figures));
    }
    let lock = cover.lock().standard();
    let stored = [Kind::Cover, Kind::Tail].map(|kind| Atlas::embedded().get(kind, &lock));
    let is_stored = stored
        .iter()
        .flatten()
        .any(|entry| *cover.size() == entry.size.into());
    // The tables have equal rings, and rings of 3 and 2 together. Nothing is published for the rest.
    let is_tabled = lock.common_size().is_some() || lock.rings()[0] <= 3;
    let is_new = figures
        .get(&lock)
        .map_or(!is_tabled, |&figure| cover.size() < figure);
    (is_stored && is_new).then_some(lock)
}

/// The records as a Markdown table.
pub(crate) fn markdown(records: &[Record]) -> String {
    let figures = records
        .iter()
        .filter_map(|record| Some((record.cover.lock(), record.published.upper.as_ref()?)));
    let figures: BTreeMap<_, _> = figures.collect();
    let row = |Record { published, cover }: &Record| {
        let (rings, wrong) = (published.lock.0.notation(), published.lock.wrong());
        let (size, upper) = (grouped(cover.size()), published.upper.as_ref().map(grouped));
        let needs = match new_part(cover.construction(), &figures) {
            Some(part) if part == *cover.lock() => "a new cover".to_owned(),
            Some(part) => format!("the new cover of {}/{}", part.notation(), part.wrong()),
            None => "known ingredients".to_owned(),
        };
        format!(
            "| {rings} | {wrong} | {size} | {} | {} | {needs} |\n",
            upper.unwrap_or_default(),
            published.source
        )
    };
    let head = "| rings | wrong | nimlock | published | source | it needs |\n| --- | ---: | ---: | ---: | --- | --- |\n";
    records
        .iter()
        .map(row)
        .fold(head.to_owned(), |table, row| table + &row)
}

/// A writer that stops when the budget does, and sums what passes through it.
struct Summing<'a> {
    out: &'a mut dyn Write,
    sum: Sha256,
    meter: &'a Meter<'a>,
}

impl Write for Summing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.meter
            .may_finish()
            .then_some(())
            .ok_or(io::ErrorKind::TimedOut)?;
        let written = self.out.write(bytes)?;
        self.sum.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Writes a file within the budget, and gives its SHA-256 in hexadecimal.
fn save(
    path: &Path,
    meter: &Meter,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<String, Error> {
    let mut sum = String::new();
    let written = AtomicFile::claim(path)?.write(|out| {
        let mut out = io::BufWriter::new(Summing {
            out,
            sum: Sha256::new(),
            meter,
        });
        write(&mut out)?;
        sum = format!(
            "{:x}",
            out.into_inner()
                .map_err(io::IntoInnerError::into_error)?
                .sum
                .finalize()
        );
        Ok(())
    });
    written.map_err(|error| meter.tick("writing the lists").err().unwrap_or(error))?;
    Ok(sum)
}

/// The same for a list.
pub(crate) fn save_list(answer: &LockAnswer, path: &Path, meter: &Meter) -> Result<String, Error> {
    save(path, meter, |out| answer.write_file(out))
}

/// Writes each record as a plain list, with `SHA256SUMS` and a checker that needs only Python.
/// The certificates of the lower-bound records go beside them.
pub(crate) fn export(records: &[Record], folder: &Path, budget: &Budget) -> Result<(), Error> {
    std::fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, &cause))?;
    let (sums_file, meter) = (
        AtomicFile::claim(&folder.join("SHA256SUMS"))?,
        &budget.start(None),
    );
    let mut sums = String::new();
    let own = [
        ("check_cover.py", CHECKER.to_owned()),
        ("records.md", markdown(records)),
    ];
    let own = own.map(|(name, text)| (name.to_owned(), text));
    for (name, text) in own.into_iter().chain(super::bounds::records::files(meter)?) {
        let sum = save(&folder.join(&name), meter, |out| {
            out.write_all(text.as_bytes())
        })?;
        sums += &format!("{sum}  {name}\n");
    }
    for Published { lock, .. } in records.iter().map(|record| &record.published) {
        let job = LockJob::new(lock.clone()).method(Method::Construct);
        let answer = job.symbols(Symbols::from_number(0)).run(budget)?;
        let rings = lock.0.notation().replace('^', "p").replace(',', "_");
        let name = format!("K_{rings}_R{}_M{}.txt", lock.wrong(), answer.size());
        sums += &format!(
            "{}  {name}\n",
            save_list(&answer, &folder.join(&name), meter)?
        );
    }
    sums_file.write(|out| out.write_all(sums.as_bytes()))
}
