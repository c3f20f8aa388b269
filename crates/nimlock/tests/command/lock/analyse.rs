//! `nimlock analyse`, and `check` of a matrix.

use serde_json::{Value, json};

use crate::process::{Run, run_with};

const TETRACODE: &str = "1 0 1 1\n0 1 1 2\n";

fn run(line: &str, text: &str) -> Run {
    run_with(&Vec::from_iter(line.split(' ')), text)
}

fn keys(answer: &Value, keys: &str) -> Value {
    keys.split(' ').map(|key| answer[key].clone()).collect()
}

#[test]
fn a_list_has_its_measures_and_its_spare_tries() {
    let list = "000\n111\n011\n";
    let answer = run("analyse - --json", list).json();
    assert_eq!(
        keys(
            &answer,
            "size radius min_distance at_distance density spare inferred"
        ),
        json!([3, 1, 1, [3, 5], 1.5, [[0, 1, 1]], true])
    );
    let words = run("analyse - --rings 2^3", list).answer();
    assert!(
        words.starts_with("The covering radius is 1.\n3 tries open any 2×2×2"),
        "{words}"
    );
    assert!(
        words.contains("this try could be dropped:\n  0 1 1"),
        "{words}"
    );
    assert_eq!(
        run("analyse - --wrong 3 --json", list).json()["spare_count"],
        3
    );
}

#[test]
fn a_matrix_is_judged_in_its_syndromes() {
    for kind in ["--generator", "--parity-check"] {
        let answer = run(&format!("analyse - {kind} --rings 3^4 --json"), TETRACODE).json();
        assert_eq!(
            keys(
                &answer,
                "size radius min_distance at_distance perfect spare"
            ),
            json!([9, 1, 3, [9, 72], true, []])
        );
        let no = run(&format!("check - {kind} --rings K_3(4,0)"), TETRACODE);
        assert!(
            no.status == 1 && no.stdout.contains("misses 72 of the 81"),
            "{no:?}"
        );
    }
    let even = run(
        "check - --parity-check --rings 2^100 --json",
        &"1 ".repeat(100),
    )
    .json();
    assert_eq!(even["size"], "633825300114114700748351602688");
}

#[test]
fn a_linear_code_has_its_weights_however_it_is_given() {
    let weights =
        |line: &str, text| run(&format!("analyse - --json{line}"), text).json()["weights"].take();
    assert_eq!(
        weights(" --generator --rings 3^4", TETRACODE),
        json!([1, 0, 0, 8, 0])
    );
    assert_eq!(weights("", "000 011 101 110"), json!([1, 0, 3, 0]));
    assert_eq!(weights("", "000 011 101 111"), Value::Null);
    assert_eq!(
        weights(" --rings 2^3", "1 1 1\nsyndromes\n1\n"),
        Value::Null
    );
}

#[test]
fn the_answer_names_the_polynomial() {
    let words = |flags: &str| {
        run(
            &format!("analyse - --generator --rings 8^3{flags}"),
            "1 2 5",
        )
    };
    assert!(
        words("")
            .answer()
            .contains("x^3+x+1, the Conway polynomial")
    );
    assert!(
        words(" --polynomial 13")
            .answer()
            .contains("modulo x^3+x^2+1.")
    );
    words(" --polynomial x^3+1").assert_refused(&["does not make GF(8)"]);
}

#[test]
fn codewords_are_no_matrix() {
    let text = r#"{"q": 3, "codewords": [[0, 1, 1], [1, 0, 2]]}"#;
    run("check - --generator", text).assert_refused(&["holds codewords", "--generator"]);
}

#[test]
fn rings_of_four_are_the_field_and_not_the_integers() {
    let answer = run("analyse - --generator --rings 4^2 --json", "2 2").json();
    assert_eq!(answer["size"], 4);
    run("analyse - --generator --rings 6^2", "2 2").assert_refused(&["prime power"]);
    run("analyse - --generator --rings 3^2", "2 3").assert_refused(&["line 1", "GF(3)"]);
}

#[test]
fn matrices_of_version_1_open_whole() {
    for (text, rings, size) in [
        (
            include_str!("../../samples/version-1.matrix"),
            json!([4, 4, 4, 4, 4]),
            64,
        ),
        (
            include_str!("../../samples/version-1-digits.matrix"),
            json!([4, 2, 2, 3]),
            24,
        ),
    ] {
        let answer = run("check - --json", text).json();
        assert_eq!(
            keys(&answer, "covers rings size"),
            json!([true, rings, size])
        );
        run("check -", &text.replace("matrix 1", "matrix 2")).assert_refused(&["newer nimlock"]);
        run("check -", &format!("{text}1\n")).assert_refused(&["has 1 entry"]);
    }
}

#[test]
fn past_the_budget_there_is_no_verdict() {
    let ones = "1 ".repeat(60);
    for command in ["check", "analyse"] {
        run(&format!("{command} - --generator"), &ones).assert_refused(&["--memory"]);
        run(&format!("{command} - --rings 2^60"), &ones).assert_refused(&["--memory"]);
    }
}
