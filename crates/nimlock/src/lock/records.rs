//! The cells where nimlock's list is smaller than the published tables that we know of.

use std::io::{self, Write};
use std::path::Path;

use nimlock_covers::Planner;
use nimlock_covers::atlas::{Atlas, Kind};
use nimlock_verify::{Construction, VerifiedCover};
use num_bigint::BigUint;
use sha2::{Digest, Sha256};

use crate::atomic_file::AtomicFile;
use crate::budget::Meter;
use crate::lock::job::without_repeats;
use crate::lock::published::figures::Figure;
use crate::lock::{Lock, LockAnswer, LockJob, Method, PublishedTable, Symbols, own_flaw};
use crate::wording::grouped;
use crate::{Budget, Error};

const CHECKER: &str = include_str!("../../records/check_cover.py");

/// A longer record would take gigabytes, so it is written out only when it is asked for by name.
const MOST_LISTED: u64 = 10_000_000;

pub(crate) struct Record {
    lock: &'static Lock,
    published: &'static Figure,
    cover: VerifiedCover,
}

impl Record {
    fn is_listed(&self) -> bool {
        *self.cover.size() <= MOST_LISTED.into()
    }
}

pub(crate) fn records(budget: &Budget) -> Result<Vec<Record>, Error> {
    let (mut planner, meter) = (Planner::new(Atlas::embedded()), budget.start(None));
    let mut records = Vec::new();
    for (lock, cell) in PublishedTable::shipped().cells() {
        let is_open = |upper: &&Figure| cell.figures()[0] < Some(&upper.tries);
        let Some(published) = cell.upper.as_ref().filter(is_open) else {
            continue;
        };
        let cover = meter.checking(|limits| planner.checked(&lock.0, limits));
        let cover = cover.map_err(|flaw| own_flaw(flaw, &meter))?;
        if published.tries > *cover.size() {
            let cover = meter.checking(|limits| without_repeats(&cover, limits));
            let cover = cover.map_err(|flaw| own_flaw(flaw, &meter))?;
            records.push(Record {
                lock,
                published,
                cover,
            });
        }
    }
    Ok(records)
}

/// The lock of a stored cover within `cover` that is smaller than any published, if there is one.
fn new_part(cover: &Construction) -> Option<nimlock_verify::Lock> {
    if !cover.parts().is_empty() {
        return cover.parts().into_iter().find_map(new_part);
    }
    let lock = cover.lock().standard();
    let stored = [Kind::Cover, Kind::Tail].map(|kind| Atlas::embedded().get(kind, &lock));
    let is_stored = stored
        .iter()
        .flatten()
        .any(|entry| *cover.size() == entry.size.into());
    let published = PublishedTable::shipped().upper(&Lock(lock.clone()));
    let is_new = published.is_none_or(|published| cover.size() < published);
    (is_stored && is_new).then_some(lock)
}

/// The records as a Markdown table.
pub(crate) fn markdown(records: &[Record]) -> String {
    let row = |Record {
                   lock,
                   published,
                   cover,
               }: &Record| {
        let (rings, wrong) = (lock.0.notation(), lock.wrong());
        let (size, upper) = (grouped(cover.size()), grouped(&published.tries));
        let needs = match new_part(cover.construction()) {
            Some(part) if part == *cover.lock() => "a new cover".to_owned(),
            Some(part) => format!("the new cover of {}/{}", part.notation(), part.wrong()),
            None => "known ingredients".to_owned(),
        };
        format!(
            "| {rings} | {wrong} | {size} | {upper} | {} | {needs} |\n",
            published.by.as_deref().unwrap_or_default()
        )
    };
    let head = "| rings | wrong | nimlock | published | source | it needs |\n| --- | ---: | ---: | ---: | --- | --- |\n";
    records
        .iter()
        .map(row)
        .fold(head.to_owned(), |table, row| table + &row)
}

/// The order of each record's symmetry group, as a Markdown table. Each search has so many `steps`.
pub(crate) fn symmetries(records: &[Record], steps: u64, budget: &Budget) -> Result<String, Error> {
    let meter = budget.start(None);
    let row = |record @ Record { lock, cover, .. }: &Record| {
        let found = meter.checking(|limits| {
            if !record.is_listed() {
                return Ok(None);
            }
            let tries = cover.construction().listed(limits)?;
            Ok(nimlock_search::automorphisms(
                &lock.0, &tries, steps, limits,
            ))
        });
        let found = found.map_err(|flaw| own_flaw(flaw, &meter))?;
        meter.tick("finding the symmetries")?;
        let order = found.map(|found| {
            let order: BigUint = found
                .orbits
                .iter()
                .map(|&size| BigUint::from(size))
                .product();
            let rest = if found.is_whole { "" } else { "a multiple of " };
            format!("{rest}{}", grouped(order))
        });
        let (rings, wrong, size) = (lock.0.notation(), lock.wrong(), grouped(cover.size()));
        let order = order.unwrap_or_else(|| "too large to search".to_owned());
        Ok(format!("| {rings} | {wrong} | {size} | {order} |\n"))
    };
    let head = "| rings | wrong | tries | order of the group |\n| --- | ---: | ---: | ---: |\n";
    [Ok(head.to_owned())]
        .into_iter()
        .chain(records.iter().map(row))
        .collect()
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
/// The certificates of the lower-bound records go beside them. Says what it wrote.
pub(crate) fn export(records: &[Record], folder: &Path, budget: &Budget) -> Result<String, Error> {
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
    let (listed, too_long): (Vec<_>, Vec<_>) = records.iter().partition(|r| r.is_listed());
    for &&Record { lock, .. } in &listed {
        let job = LockJob::new(lock.clone()).method(Method::Construct);
        let answer = job.symbols(Symbols::from_number(0)).run(budget)?;
        let rings = lock.0.notation().replace('^', "p").replace(',', "_");
        let name = format!("K_{rings}_R{}_M{}.txt", lock.wrong(), answer.size());
        sums += &format!(
            "{}  {name}\n",
            save_list(&answer, &folder.join(&name), meter)?
        );
    }
    sums_file.write(|out| out.write_all(sums.as_bytes()))?;
    let (count, folder) = (listed.len(), folder.display());
    let mut report = format!(
        "Wrote {count} lists to {folder}. There, `python3 check_cover.py K_*.txt` checks them.\n"
    );
    for Record { lock, cover, .. } in too_long {
        let (rings, wrong, size) = (lock.0.notation(), lock.wrong(), grouped(cover.size()));
        report += &format!(
            "One of {size} tries is left out. `nimlock lock {rings} --wrong {wrong} --method construct` writes it.\n"
        );
    }
    Ok(report)
}
