//! `nimlock period`.

use serde_json::{Value, json};

use crate::process::{Folder, run};

fn period(game: &str) -> Value {
    let answer = run(&format!("period {game} --json")).json();
    json!([answer["proved"], answer["preperiod"], answer["period"]])
}

#[test]
fn proves_known_periods() {
    assert_eq!(period("kayles"), json!([true, 71, 12]));
    assert_eq!(period("dawson-chess"), json!([true, 52, 34]));
    assert_eq!(period("take:1,3,4"), json!([true, 0, 7]));
    // Its first zeros repeat, and prove nothing.
    assert_eq!(period("0.4"), json!([true, 54, 34]));
}

#[test]
fn proves_arithmetic_periods_and_keeps_them_apart_from_plain_ones() {
    for (game, expected) in [
        ("0.28", json!([false, 1, 53, 16])),
        ("0.3F", json!([false, 0, 6, 3])),
        ("lasker", json!([false, 1, 4, 4])),
        ("0.F", json!([true, null, null, null])),
    ] {
        let answer = run(&format!("period {game} --json")).json();
        let keys = [
            "proved",
            "arithmetic_preperiod",
            "arithmetic_period",
            "saltus",
        ];
        assert_eq!(json!(keys.map(|key| &answer[key])), expected, "{game}");
    }
}

#[test]
fn a_repetition_with_no_proof_is_only_observed() {
    for game in ["grundy", "0.04"] {
        assert_eq!(
            period(&format!("{game} --heaps 1000")),
            json!([false, null, null])
        );
    }
    let words = run("period 0.F6 --heaps 1900").answer();
    assert!(
        words.contains("Observed only") && words.contains("this breaks"),
        "{words}"
    );
}

#[test]
fn surveys_subtraction_sets_to_csv() {
    let folder = Folder::new();
    let words = folder
        .run("period take:x,x,x --max 5 --out sets.csv")
        .answer();
    assert_eq!(words.trim(), "A period is proved for 10 of 10 games.");
    let table = folder.read("sets.csv");
    assert!(
        table.starts_with("rules,proved,preperiod,period,")
            && table.contains("\n\"take:1,3,4\",true,0,7,")
    );
    assert_eq!(table.lines().count(), 11);
    assert_eq!(run("period take:x,x,x --max 5 --format csv").stdout, table);
    run("period take:x,x").assert_refused(&["--max"]);
    run("period take:x,x,x --max 1e18").assert_refused(&["limit", "--max"]);
    run("period kayles --max 3").assert_refused(&["one game"]);
}

#[test]
fn surveys_a_family() {
    let survey = run("period 0.7x --heaps 2000").answer();
    assert!(survey.starts_with("A period is proved for 6 of 8 games."));
    assert!(survey.contains("0.77      proved: period 12 from heap 71"));
}

#[test]
fn gives_the_values_of_one_period() {
    let values = |game: &str| run(&format!("period {game} --json")).json()["period_values"].clone();
    assert_eq!(values("take:1,3,4"), json!([0, 1, 0, 1, 2, 3, 2]));
    assert_eq!(
        values("kayles"),
        json!([7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2])
    );
    assert_eq!(values("take:2-3"), json!([0, 0, 1, 1, 2]));
    assert_eq!(values("lasker"), json!([1, 2, 4, 3]));
    assert_eq!(values("0.[30] --heaps 100"), json!([0, 1]));
    assert_eq!(values("take:1-1e12"), Value::Null);
    assert_eq!(values("0.6 --heaps 100"), Value::Null);
}

#[test]
fn folds_the_values_at_the_period_and_marks_the_exceptions() {
    let words = run("period kayles").answer();
    assert!(
        words.contains("\n   0 | 0* 1  2  3* 1  4  3* 2  1  4* 2  6*\n"),
        "{words}"
    );
    assert!(words.ends_with("\n  72 | 4  1  2  8  1  4  7  2  1  8  2  7\n"));
    assert_eq!(words.matches('*').count(), 1 + 14);
    assert!(
        run("period lasker")
            .answer()
            .ends_with("\n  0 |  0*  1   2   4\n  4 |  3   5   6   8\n  8 |  7   9  10  12\n")
    );
    assert!(!run("period 0.156").answer().contains('|'));
    assert_eq!(
        run("period 0.156 --format table")
            .answer()
            .matches('|')
            .count(),
        11
    );
    run("period take:1-1e12 --format table").assert_refused(&["--format"]);
    run("period 0.7x --format table").assert_refused(&["--format"]);
}

#[test]
fn a_survey_cut_short_loses_no_row_and_says_what_it_never_tried() {
    let (folder, cut) = (
        Folder::new(),
        "period 0.7x --heaps 2000 --time 1e-9 --out s.csv",
    );
    assert!(folder.run(cut).answer().contains("8 were never tried"));
    assert!(folder.read("s.csv").contains("\n0.77,,,,,,,0,,,\n"));
    assert_eq!(
        run("period 0.7x --time 1e-9 --json").json()["games"][7]["proved"],
        Value::Null
    );

    folder.run("period 0.7x --heaps 2000 --out s.csv").answer();
    let full = folder.read("s.csv");
    for saved in [full.clone(), full.replace(',', ";").replace('\n', "\r\n")] {
        folder.write("s.csv", saved);
        assert!(folder.run(cut).answer().contains("keeps 8 rows"));
        assert_eq!(folder.read("s.csv"), full);
    }
    folder.run("period 0.6 --time 1e-9 --out s.csv").answer();
    assert!(full.lines().all(|row| folder.read("s.csv").contains(row)));

    for (old, flags) in [
        (&full[..], "--format text"),
        ("notes", ""),
        (&format!("# mine\n{full}"), ""),
    ] {
        folder.write("s.csv", old);
        (folder.run(format!("{cut} {flags}").trim())).assert_refused(&["s.csv", "--time"]);
        assert_eq!(folder.read("s.csv"), old);
    }
}

#[test]
fn an_assumed_period_is_never_called_proved() {
    let ask = |flags: &str| run(&format!("nim {flags} --rules take:powers-of-2 --time 6"));
    let huge = ask("1e30 --assume-period --json").json();
    // A heap's value is its remainder by 3.
    assert_eq!(json!([huge["proved"], huge["value"]]), json!([false, 1]));
    assert!(
        ask("1e30 --assume-period")
            .answer()
            .starts_with("Not proved")
    );
    assert_eq!(ask("100 --assume-period --json").json()["proved"], true);
    ask("1e30").assert_refused(&["no formula or proved period"]);
}
