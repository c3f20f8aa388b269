//! `nimlock bounds`.

use serde_json::json;

use crate::process::{Folder, run};

#[test]
fn writes_a_certificate_that_check_accepts() {
    let folder = Folder::new();
    for (lock, size) in [
        ("4^4", 24),
        ("3^4", 9),
        ("2^5", 7),
        ("2^6", 12),
        ("2^8", 32),
        ("4^4 --wrong 2", 7),
        ("8 5 8", 26),
    ] {
        let bounds = folder
            .run(&format!("bounds {lock} --certificate proof --json"))
            .json();
        assert_eq!(
            json!([bounds["lower"], bounds["upper"]]),
            json!([size, size]),
            "{lock}"
        );
        let checked = folder.run("check proof --json").json();
        assert_eq!(
            json!([checked["valid"], checked["lower"]]),
            json!([true, size])
        );
    }
}

#[test]
fn time_finds_a_better_proof() {
    let at_once = run("bounds 4 3 2 2 --json").json();
    let given_time = run("bounds 4 3 2 2 --time 600 --json").json();
    assert!(at_once["lower"].as_u64() < given_time["lower"].as_u64());
    assert_eq!(given_time["lower"], given_time["upper"]);
}

#[test]
fn a_large_figure_is_a_string() {
    // The Hamming code of length 63.
    let bounds = run("bounds 2^63 --json").json();
    let size = (1u64 << 57).to_string();
    assert_eq!(
        json!([bounds["lower"], bounds["upper"]]),
        json!([size, size])
    );
}

/// Whether the clauses can be met, by trying both values of each variable in turn.
fn satisfiable(clauses: &[Vec<i32>]) -> bool {
    let Some(shortest) = clauses.iter().min_by_key(|clause| clause.len()) else {
        return true;
    };
    let assume = |literal: i32| {
        let open = clauses.iter().filter(|clause| !clause.contains(&literal));
        let rest = |clause: &Vec<i32>| clause.iter().copied().filter(|&l| l != -literal).collect();
        satisfiable(&open.map(rest).collect::<Vec<_>>())
    };
    shortest
        .first()
        .is_some_and(|&literal| assume(literal) || assume(-literal))
}

#[test]
fn the_exported_clauses_can_be_met_exactly_when_the_tries_will_do() {
    let folder = Folder::new();
    for tries in [2, 3] {
        folder
            .run(&format!("bounds 3 2 2 --dimacs lock.cnf --tries {tries}"))
            .answer();
        let text = folder.read("lock.cnf");
        let clause = |line: &str| {
            line.split(' ')
                .map(|l| l.parse().unwrap())
                .filter(|&l| l != 0)
                .collect()
        };
        let clauses: Vec<Vec<i32>> = text.lines().skip(2).map(clause).collect();
        assert!(
            text.lines()
                .nth(1)
                .unwrap()
                .ends_with(&format!(" {}", clauses.len()))
        );
        assert_eq!(satisfiable(&clauses), tries == 3);
    }
}

#[test]
fn the_exported_program_has_a_row_for_each_secret() {
    let folder = Folder::new();
    folder.run("bounds 2 2 --lp lock.lp").answer();
    let program = folder.read("lock.lp");
    assert_eq!(program.matches(">= 1").count(), 4);
    assert!(
        program.contains(" open_x0_0: x0_0 + x1_0 + x0_1 >= 1"),
        "{program}"
    );
}

#[test]
fn every_rule_of_versions_2_and_3_checks_and_gives_no_more_than_it_proves() {
    let folder = Folder::new();
    let samples = [
        include_str!("../../samples/version-2.certificates"),
        include_str!("../../samples/version-3.certificates"),
    ];
    for line in samples.concat().lines() {
        folder.write("proof", line);
        assert_eq!(folder.run("check proof --json").json()["valid"], true);
        let mut forged: serde_json::Value = serde_json::from_str(line).unwrap();
        forged["lower"] = json!(forged["lower"].as_u64().unwrap() + 1);
        folder.write("proof", forged.to_string());
        assert_eq!(folder.run("check proof").status, 1);
    }
}

#[test]
fn a_certificate_says_version_1_unless_it_needs_more() {
    let version = |lock| run(&format!("bounds {lock} --certificate -")).json()["version"].clone();
    assert_eq!(["8^3", "6^5", "17^4 --match 2"].map(version), [1, 2, 3]);
}

#[test]
fn a_certificate_with_a_key_that_it_does_not_prove_is_refused() {
    let folder = Folder::new();
    let mut certificate = run("bounds 8^3 --certificate -").json();
    certificate["tolerance"] = json!(1);
    folder.write("worn", certificate.to_string());
    folder.run("check worn").assert_refused(&["tolerance"]);
}

#[test]
fn two_matching_is_settled_for_four_rings_and_explained() {
    // From 40 on, a list needs orthogonal Latin squares of order 14, which nimlock does not build.
    for q in 2..40 {
        let bounds = run(&format!("bounds {q}^4 --match 2 --json")).json();
        assert_eq!(bounds["optimal"], true, "{q}");
    }
    assert_eq!(run("lock 15^5 --match 2 --json").json()["lower"], 59);
    let words = run("lock 17^4 --match 2 --explain")
        .answer()
        .replace('\n', " ");
    for phrase in [
        "99 tries",
        "No shorter list",
        "6² + 6² + 5² = 97",
        "none for 6",
        "adds 2",
    ] {
        assert!(words.contains(phrase), "{phrase}: {words}");
    }
}

#[test]
fn four_rings_are_explained_as_nine_tries_and_three_for_every_size() {
    let words = run("lock 10^4 --explain --steps 1000").answer();
    assert_eq!(words.matches("a box of").count(), 10);
    assert!(
        words.contains("a box of 4×4×4×4")
            && !words.contains("syndrome")
            && !words.contains("symmetry")
    );
    assert!(run("lock 5^3 --explain").answer().contains("⌈n²/2⌉"));
}

#[test]
fn a_check_that_runs_out_of_time_is_no_verdict() {
    let folder = Folder::new();
    folder.write(
        "slow",
        r#"{"format":"nimlock-certificate","version":1,"rings":[2,2,2,2,2,2,2,2],"wrong":1,"lower":32,"proof":{"rule":"exhaustion","lower":32}}"#,
    );
    folder
        .run("check slow --time 0.1")
        .assert_refused(&["--time"]);
}

#[test]
fn time_solves_the_semidefinite_program_or_says_that_it_is_left_out() {
    let folder = Folder::new();
    let lower = |answer: &serde_json::Value| answer["lower"].as_u64().unwrap();
    // The cases have too many cells here, so the search ends with the program.
    let lock = "bounds 300 5^4 --json";
    let solved = folder
        .run(&format!("{lock} --time 600 --certificate proof"))
        .json();
    assert!(lower(&solved) > lower(&folder.run(lock).json()));
    assert!(
        solved["lower_reason"]
            .as_str()
            .unwrap()
            .contains("semidefinite")
    );
    assert_eq!(folder.run("check proof --json").json()["valid"], true);

    let words = run("bounds 300^40 --time 600").answer();
    assert!(
        words.contains("The semidefinite program was left out")
            && words.contains("nimlock has no proof"),
        "{words}"
    );
}

#[test]
fn the_exported_semidefinite_program_has_the_layout_of_sdpa() {
    let text = run("bounds 3 3 2 --sdpa -").answer();
    let numbers =
        |line: &str| Vec::from_iter(line.split(' ').map(|word| word.parse::<f64>().unwrap()));
    let lines = Vec::from_iter(text.lines().skip(1).map(numbers));
    let (unknowns, sizes, costs) = (lines[0][0], &lines[2], &lines[3]);
    assert_eq!(
        [unknowns, lines[1][0]],
        [costs.len() as f64, sizes.len() as f64]
    );
    for entry in &lines[4..] {
        let size = sizes[entry[1] as usize - 1];
        assert!(
            entry[0] <= unknowns
                && entry[2] <= entry[3]
                && entry[3] <= size.abs()
                && (size > 0.0 || entry[2] == entry[3])
        );
    }
    // The first unknown is 8·y(0), since a ball has about 8 of the 18 words.
    assert_eq!(costs[0], 18.0 / 8.0);
}

#[test]
fn an_export_keeps_to_the_memory() {
    for export in ["--dimacs", "--lp", "--sdpa"] {
        run(&format!("bounds 2^12 --wrong 3 --memory 1M {export} -")).assert_refused(&["--memory"]);
    }
    run("bounds 3^50 --sdpa -").assert_refused(&["unknowns"]);
}

#[test]
fn published_figures_stand_apart_from_nimlocks_own() {
    let folder = Folder::new();
    folder.write("theirs.csv", "q,n,R,lower,upper\n5,4,1,47,51\n");
    let answer = folder
        .run("bounds 5^4 --published theirs.csv --json")
        .json();
    assert_eq!(
        json!([
            answer["lower"],
            answer["published_lower"],
            answer["published_upper"]
        ]),
        json!([46, 47, 51])
    );
    let words = folder.run("bounds 5^4 --published theirs.csv").answer();
    assert!(
        words.contains("not checked by nimlock: from 47 to 51"),
        "{words}"
    );
}

#[test]
fn a_long_proof_leaves_time_for_the_list() {
    let answer = run("lock 2^10 --wrong 3 --method construct --time 0.5 --threads 1 --json");
    assert_eq!(answer.json()["size"], 12);
}
