//! The driver, with workers that the tests play themselves.

use serde_json::{Value, json};

use super::*;
use crate::Job;

fn open(list: &str, folder: &Path) -> Hunt {
    Hunt::open(
        Plan::parse(list, &Budget::default()).unwrap(),
        folder,
        &Budget::default(),
    )
    .unwrap()
}

fn work(unit: &Unit) -> Value {
    let outcome = unit
        .job()
        .parse::<Job>()
        .unwrap()
        .run(&Budget::default())
        .unwrap();
    serde_json::from_str(&outcome.head().unwrap()).unwrap()
}

fn status(folder: &Path) -> Value {
    serde_json::to_value(Status::read(folder, &Budget::default()).unwrap()).unwrap()
}

#[test]
fn rejects_each_kind_of_false_cover_and_runs_the_unit_again() {
    let folder = tempfile::tempdir().unwrap();
    let other = work(
        &open("3^4\n2^5 --target 7\nbudget --steps 1e6", folder.path())
            .next_unit()
            .unwrap(),
    );
    let list = "3^5 --target 27\nbudget --steps 1e7";
    let honest = work(&open(list, folder.path()).next_unit().unwrap());
    let line = honest["entry"].as_str().unwrap();
    let fields: Vec<&str> = line.split('\t').collect();
    let with = |at: usize, field: &str| {
        [&fields[..at], &[field], &fields[at + 1..]]
            .concat()
            .join("\t")
    };
    // One word with no symmetry, which it rightly says.
    let one_try = "cover\t3^5\t1\t1\t-\t\t3,3,3,3,3 3,1;3,3;3,9;3,r;3,29  0";
    for (entry, reason) in [
        (with(3, "26"), "not 26"),
        (one_try.to_owned(), "its cover is false"),
        (other["entry"].as_str().unwrap().to_owned(), "another lock"),
        ("nonsense".to_owned(), "not a cover"),
    ] {
        let mut hunt = open(list, folder.path());
        let (unit, lie) = (
            hunt.next_unit().unwrap(),
            json!({"schema": 1, "complete": true, "entry": entry}),
        );
        let job = unit.job().to_owned();
        let Ok(Some(News::Fault(report))) = hunt.accept(unit, Ok(&lie.to_string())) else {
            panic!("{entry} passed")
        };
        assert!(report.contains(reason), "{report}");
        assert_eq!(hunt.next_unit().unwrap().job(), job);
    }
    let cell = &status(folder.path())["cells"][2];
    assert_eq!((&cell["best"], &cell["units"]), (&Value::Null, &json!(0)));
    assert_eq!(cell["faults"].as_array().unwrap().len(), 4);
}

#[test]
fn a_gain_in_one_cell_is_the_start_of_its_neighbour() {
    let folder = tempfile::tempdir().unwrap();
    let list = "7,5,4,3,3 --target 1e3\n7,5,4,3,3,2\nbudget --steps 3e7";
    let mut hunt = open(list, folder.path());
    let unit = hunt.next_unit().unwrap();
    let outcome = work(&unit);
    hunt.accept(unit, Ok(&outcome.to_string())).unwrap();
    let cells = status(folder.path())["cells"].clone();
    let [small, large] = ["7,5,4,3^2 ", "7,5,4,3^2,2 "].map(|name| {
        let is_named = |cell: &&Value| cell["name"].as_str().unwrap().starts_with(name);
        cells.as_array().unwrap().iter().find(is_named).unwrap()
    });
    let doubled = 2 * small["best"].as_u64().unwrap();
    assert!(
        doubled < large["atlas"].as_u64().unwrap(),
        "the atlas has overtaken this test"
    );
    let mut job = || serde_json::from_str::<Value>(hunt.next_unit().unwrap().job()).unwrap();
    let (first, second) = (job(), job());
    assert_eq!(
        (&first["from"], &first["beat"]),
        (&Value::Null, &json!(doubled))
    );
    assert_eq!(second["from"].as_array().unwrap().len() as u64, doubled);
}

#[test]
fn a_unit_that_keeps_failing_sets_its_cell_aside() {
    let folder = tempfile::tempdir().unwrap();
    let (mut hunt, mut attempts) = (open("3^6", folder.path()), 0);
    while let Some(unit) = hunt.next_unit() {
        hunt.accept(unit, Err("the worker died")).unwrap();
        attempts += 1;
    }
    assert_eq!(attempts, 3);
}

#[test]
fn a_worse_cover_that_comes_late_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut hunt = open("3^5,2^4 --target 300\nbudget --steps 4e6", folder.path());
    let units = std::iter::repeat_with(|| hunt.next_unit().unwrap()).take(5);
    let mut results: Vec<_> = units.map(|unit| (work(&unit), unit)).collect();
    results.retain(|(outcome, _)| outcome["size"].is_u64());
    results.sort_by_key(|(outcome, _)| outcome["size"].as_u64());
    let best = results[0].0["size"].clone();
    assert_ne!(best, results[results.len() - 1].0["size"]);
    for (outcome, unit) in results {
        hunt.accept(unit, Ok(&outcome.to_string())).unwrap();
    }
    assert_eq!(status(folder.path())["cells"][0]["best"], best);
}

#[test]
fn the_cell_that_is_close_gets_most_of_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let mut hunt = open(
        "3^6 --target 72\n4^6 --target 232 --wrong 1\n5^5 --wrong 2 --target 25\nbudget --steps 1e7",
        folder.path(),
    );
    // Each gets a real first unit. After that the workers find nothing better.
    for turn in 0..60 {
        let unit = hunt.next_unit().unwrap();
        let outcome = if turn < 3 {
            work(&unit)
        } else {
            json!({"schema": 1, "complete": true})
        };
        hunt.accept(unit, Ok(&outcome.to_string())).unwrap();
    }
    let status = status(folder.path());
    let figures = |cell: &Value| {
        (
            cell["best"].as_f64().unwrap() / cell["target"].as_f64().unwrap(),
            cell["units"].as_u64().unwrap(),
        )
    };
    let mut cells: Vec<_> = status["cells"]
        .as_array()
        .unwrap()
        .iter()
        .map(figures)
        .collect();
    cells.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(cells[0].1 > 2 * cells[2].1 && cells[2].1 > 0, "{cells:?}");
}

#[test]
fn each_unit_is_told_its_memory() {
    let folder = tempfile::tempdir().unwrap();
    let mut hunt = open("3^6 --target 72\nbudget --memory 2GB", folder.path());
    let job: serde_json::Value = serde_json::from_str(hunt.next_unit().unwrap().job()).unwrap();
    assert_eq!(job["memory"], 2_000_000_000);
}
