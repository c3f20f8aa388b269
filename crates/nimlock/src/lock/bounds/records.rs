//! The cells where nimlock's lower bound is above the published tables that we know of.

use nimlock_covers::lower::lower_bound;
use nimlock_verify::ProvedBound;
use nimlock_verify::bound::Proof;
use num_bigint::BigUint;

use super::certificate;
use crate::Error;
use crate::budget::Meter;
use crate::lock::{PublishedTable, own_flaw};
use crate::wording::grouped;

const CHECKER: &str = include_str!("../../../records/check_bound.py");

struct Record {
    bound: ProvedBound,
    published: BigUint,
    source: String,
}

fn records(table: &PublishedTable, meter: &Meter) -> Result<Vec<Record>, Error> {
    let mut records = Vec::new();
    for (lock, figures) in table.cells() {
        // No proof passes a published cover, so a settled lock needs no look.
        let (Some(published), upper) = (figures.figures()[0], figures.figures()[1]) else {
            continue;
        };
        if Some(published) == upper {
            continue;
        }
        let bound = meter.checking(|limits| lower_bound(&lock.0, limits));
        let bound = bound.map_err(|flaw| own_flaw(flaw, meter))?;
        // A bound that ran out of time may be a weaker one.
        meter.tick("checking the records")?;
        if bound.lower() > published {
            records.push(Record {
                bound,
                published: published.clone(),
                source: figures.credits()[0].unwrap_or_default().into(),
            });
        }
    }
    Ok(records)
}

/// The step that a proof rests on.
fn main_step(proof: &Proof) -> &Proof {
    match proof {
        Proof::Easier(easier) => main_step(&easier.proof),
        _ => proof,
    }
}

fn markdown(records: &[Record]) -> String {
    let row = |Record {
                   bound,
                   published,
                   source,
               }: &Record| {
        let (rings, wrong, rule) = (
            bound.lock().notation(),
            bound.lock().wrong(),
            main_step(bound.proof()).rule(),
        );
        format!(
            "| {rings} | {wrong} | {} | {} | {source} | `{rule}` |\n",
            grouped(bound.lower()),
            grouped(published)
        )
    };
    let head = "| rings | wrong | nimlock | published | source | rule |\n| --- | ---: | ---: | ---: | --- | --- |\n";
    records
        .iter()
        .map(row)
        .fold(head.to_owned(), |table, row| table + &row)
}

fn files_of(records: &[Record]) -> Vec<(String, String)> {
    let file = |Record { bound, .. }: &Record| {
        let rings = bound.lock().notation().replace('^', "p").replace(',', "_");
        let kind = if matches!(main_step(bound.proof()), Proof::Semidefinite(_)) {
            ".sdp"
        } else {
            ""
        };
        let name = format!(
            "K_{rings}_R{}_L{}{kind}.json",
            bound.lock().wrong(),
            bound.lower()
        );
        (name, certificate::write(bound))
    };
    let others = [
        ("lower-records.md".into(), markdown(records)),
        ("check_bound.py".into(), CHECKER.into()),
    ];
    others.into_iter().chain(records.iter().map(file)).collect()
}

/// The name and text of each file of the export: the table, a checker that needs only Python, and
/// the certificates. The names of the semidefinite ones end in `.sdp.json`.
pub(crate) fn files(meter: &Meter) -> Result<Vec<(String, String)>, Error> {
    Ok(files_of(&records(PublishedTable::shipped(), meter)?))
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::Budget;

    #[test]
    fn lists_only_what_is_above_the_published_figure() {
        let (table, budget) = (
            "rings\tR\tlower\n3^7,2\t2\t42\n6^5\t1\t330\n2^7\t1\t16\n",
            Budget::default(),
        );
        let table = PublishedTable::read(table, &budget).unwrap();
        let files = files_of(&records(&table, &budget.start(None)).unwrap());
        let names = Vec::from_iter(files.iter().skip(2).map(|file| file.0.as_str()));
        assert_eq!(names, ["K_3p7_2_R2_L45.sdp.json", "K_6p5_R1_L336.json"]);
        assert!(
            files[0]
                .1
                .ends_with("| 6^5 | 1 | 336 | 330 |  | `whole-planes` |\n")
        );
    }

    #[test]
    #[ignore = "needs python3, and takes minutes"]
    fn the_page_lists_the_records_and_python_accepts_the_semidefinite_ones() {
        let (files, folder) = (
            files(&Budget::default().start(None)).unwrap(),
            tempfile::tempdir().unwrap(),
        );
        let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/lower-records.md");
        assert!(
            std::fs::read_to_string(page)
                .unwrap()
                .ends_with(&files[0].1)
        );
        files
            .iter()
            .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        let python = |names: &[&String]| {
            let mut command = Command::new("python3");
            command
                .current_dir(&folder)
                .arg("check_bound.py")
                .args(names)
                .status()
                .unwrap()
                .code()
        };
        let names = Vec::from_iter(
            files
                .iter()
                .map(|file| &file.0)
                .filter(|name| name.ends_with(".sdp.json")),
        );
        assert_eq!(python(&names), Some(0));

        let path = folder.path().join(names[0]);
        let mut forged: serde_json::Value =
            serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        forged["lower"] = (forged["lower"].as_u64().unwrap() + 1).into();
        std::fs::write(path, forged.to_string()).unwrap();
        assert_eq!(python(&names[..1]), Some(1));
    }
}
