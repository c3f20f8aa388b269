//! `nimlock check`.

use serde_json::{Value, json};

use crate::process::{Folder, Run, run_with};

const TRIES: &str = include_str!("../../samples/version-1.tries");
const CERTIFICATES: &str = include_str!("../../samples/version-1.certificates");

fn check(text: &str, flags: &str) -> Run {
    let arguments: Vec<_> = ["check", "-"]
        .into_iter()
        .chain(flags.split_whitespace())
        .collect();
    run_with(&arguments, text)
}

/// The JSON of a check that must have found the claim false.
fn refuted(text: &str, flags: &str) -> Value {
    let run = check(text, &format!("{flags} --json"));
    assert_eq!(run.status, 1, "{run:?}");
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn reads_back_what_lock_writes() {
    let folder = Folder::new();
    for lock in [
        "12 12 12",
        "3^4 --symbols 1X2",
        "2 5 3 4 --wrong 2",
        "3 3 --symbols red,green,blue",
    ] {
        let written = folder
            .run(&format!(
                "lock {lock} --method construct --out tries --json"
            ))
            .json();
        let read = folder.run("check tries --json").json();
        assert_eq!(
            json!([read["covers"], read["size"], read["rings"], read["wrong"]]),
            json!([true, written["size"], written["rings"], written["wrong"]])
        );
    }
}

#[test]
fn names_a_combination_that_stays_shut() {
    let answer = refuted("000\n110\n", "--rings 2^3");
    assert_eq!(
        json!([answer["covers"], answer["size"], answer["uncovered"]]),
        json!([false, 2, 2])
    );
    assert!([json!([1, 0, 1]), json!([0, 1, 1])].contains(&answer["witness"]));
}

#[test]
fn says_how_it_read_the_file_and_which_flag_settles_a_doubt() {
    let text = check("\u{feff}My list\r\n(1,1,1)\r\n(2,2,2) # the last\r\n", "").answer();
    assert!(
        text.starts_with("Yes: 2 tries") && text.contains("Read 2 tries"),
        "{text}"
    );
    assert!(
        check("1 1 1\n2 2 2\n", "--rings 3^3")
            .stdout
            .contains("--symbols 0-")
    );
}

#[test]
fn the_verdict_states_the_whole_claim() {
    let narrowed =
        "# nimlock tries 2 --rings 10^2 --wrong 0 --symbols 0-9 --tolerance 1 --known 2-4/5\n3 5\n";
    let (words, answer) = (
        check(narrowed, "").answer(),
        check(narrowed, "--json").json(),
    );
    assert!(
        words.starts_with("Yes: 1 try opens the 3 combinations that fit 2-4/5, among the 100"),
        "{words}"
    );
    assert!(
        words.contains("to within 1") && !words.contains("any"),
        "{words}"
    );
    assert_eq!(
        json!([answer["secrets"], answer["tolerance"], answer["inferred"]]),
        json!([3, 1, false])
    );

    let stated = refuted(narrowed, "--rings 10^2");
    assert_eq!(
        json!([
            stated["secrets"],
            stated["tolerance"],
            stated["wrong"],
            stated["uncovered"]
        ]),
        json!([100, 0, 0, 99])
    );
    assert!(stated["notes"].to_string().contains("--known 2-4/5"));
    assert!(
        check("000\n111\n", "")
            .answer()
            .contains("inferred from the list")
    );
}

#[test]
fn a_flag_overrides_the_file_with_a_note() {
    let answer = refuted("# q = 2, R = 3\n000\n111\n", "--rings 3^3 --wrong 1");
    let notes = answer["notes"].to_string();
    assert!(
        notes.contains("rings as 2^3") && notes.contains("radius as 3"),
        "{notes}"
    );
}

#[test]
fn a_flag_settles_each_doubt() {
    for (text, flags, size) in [
        ("0\n14\n25\n", "--rings 3^4 --layout number", 3),
        (
            "0 1 2\n0 1 1\n0 0 2\n0 1 0\n",
            "--rings 3^4 --layout columns",
            3,
        ),
        ("0,1,2\n0,0,0\n2,2,2\n", "--header yes", 2),
        ("0,1,2\n0,0,0\n2,2,2\n", "--header no", 3),
        ("0 0 0, 1 1 1\n2 2 2, 0 0 1\n", "--rings 0-2 0-2 0-2", 4),
    ] {
        assert_eq!(refuted(text, flags)["size"], size, "{text}");
    }
    assert_eq!(
        refuted("0\n1\n", "--rings 3,2 --wrong 0 --layout number")["witness"],
        json!([1, 0])
    );
}

#[test]
fn refuses_what_is_no_list() {
    check("", "").assert_refused(&["no tries"]);
    check("n = 0\n1f\n", "--layout hex").assert_refused(&["length as 0"]);
    check("1 2 3\n1 2\n", "").assert_refused(&["line 2", "2 symbols"]);
    check("1 2 9\n", "--rings 3^3").assert_refused(&["line 1", "'9' is outside ring 3"]);
}

#[test]
fn files_of_version_1_open_whole() {
    let list = check(TRIES, "--json").json();
    assert_eq!(
        json!([list["rings"], list["wrong"], list["size"]]),
        json!([[3, 3, 3, 3], 1, 9])
    );
    for certificate in CERTIFICATES.lines() {
        assert_eq!(
            check(certificate, "--json").json()["valid"],
            true,
            "{certificate}"
        );
    }
}

#[test]
fn a_file_of_version_3_records_what_was_tried() {
    let text = include_str!("../../samples/version-3.tries");
    let answer = check(text, "--json").json();
    assert_eq!(
        json!([answer["secrets"], answer["tried"], answer["known"]]),
        json!([2, 4, "1-2/?"])
    );
    assert!(
        check(text, "")
            .answer()
            .contains("left after 4 failed tries, among the 9")
    );
    assert_eq!(refuted(text, "--rings 3^2")["uncovered"], 7);
    assert_eq!(
        refuted(&text.replace("/2,2", ""), "")["witness"],
        json!([1, 1])
    );
    check(&text.replace("2,2", "2,x"), "").assert_refused(&["damaged"]);
}

#[test]
fn a_list_after_failed_tries_opens_what_they_left() {
    let folder = Folder::new();
    folder.write("failed", "111-124\n444\n");
    for format in ["plain", "csv", "json", "gap", "sage", "magma"] {
        let line =
            format!("lock 4^3 --tried failed --steps 1e5 --format {format} --out rest --json");
        let written = folder.run(&line).json();
        let read = folder.run("check rest --json").json();
        assert_eq!(
            json!([read["secrets"], read["tried"]]),
            json!([written["secrets"], 9]),
            "{format}"
        );
    }
    folder
        .run("lock 4^3 --tried failed --steps 1e5 --out rest")
        .answer();
    assert_eq!(folder.run("check rest --rings 4^3").status, 1);
    folder.run("check rest --rings 4^3 --tried failed").answer();
}

/// Each has its right answer, or the refusal that its row allows.
#[test]
fn files_from_other_programs_are_never_misread() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/lists/files");
    let text = |name: &str| std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
    for case in text("index.tsv").lines().skip(1) {
        let [line, has, refusal] = Vec::from_iter(case.split('\t'))[..] else {
            panic!("{case}")
        };
        let mut arguments = Vec::from_iter(line.split(' ').chain(["--json"]));
        let file = text(std::mem::replace(&mut arguments[1], "-"));
        let run = run_with(&arguments, &file);
        if run.status == 2 {
            let key = refusal.trim_start_matches("--");
            assert!(
                refusal != "-"
                    && [&run.stdout, &run.stderr]
                        .iter()
                        .any(|said| said.contains(key)),
                "{line}: {run:?}"
            );
            continue;
        }
        let [has, answer] =
            [has, &run.stdout].map(|json| serde_json::from_str::<Value>(json).expect(line));
        for (key, value) in has.as_object().unwrap() {
            assert_eq!(&answer[key], value, "{line}: {key}");
        }
    }
}

#[test]
fn the_answer_says_what_was_read_and_what_was_set_aside() {
    let text = "My list\n\nTry;A;B;C\n1;0;0;0\n2;1;1;1\n";
    let words = check(text, "").answer();
    assert!(
        words.contains("Read 2 tries of 3 rings from lines 4 to 5, without the title, the column names and the row numbers."),
        "{words}"
    );
    let read = &check(text, "--json").json()["read"];
    assert_eq!(
        json!([read["syntax"], read["lines"]]),
        json!(["delimited", [4, 5]])
    );
    assert_eq!(
        read["set_aside"][0],
        json!({"what": "title", "lines": [1, 1], "count": 1, "text": "My list"})
    );
}

#[test]
fn a_certificate_that_claims_more_than_it_proves_is_rejected() {
    for certificate in CERTIFICATES.lines() {
        let mut forged: Value = serde_json::from_str(certificate).unwrap();
        forged["lower"] = json!(forged["lower"].as_u64().unwrap() + 1);
        let answer = refuted(&forged.to_string(), "");
        assert_eq!(answer["valid"], false);
        assert!(answer["failing_step"].is_string());
    }
}

fn certificate(version: u32, rings: &[u32], lower: u32, proof: Value) -> String {
    json!({"format": "nimlock-certificate", "version": version, "rings": rings, "wrong": 1, "lower": lower, "proof": proof}).to_string()
}

fn failing_step(certificate: &str) -> String {
    refuted(certificate, "")["failing_step"]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn a_false_step_is_named() {
    let step = failing_step(&certificate(
        1,
        &[2, 2, 2],
        3,
        json!({"rule": "exhaustion", "lower": 3}),
    ));
    assert!(
        step.starts_with("exhaustion: a list of at most 2 tries"),
        "{step}"
    );
}

#[test]
fn a_proof_moved_to_another_lock_is_rejected() {
    assert!(
        failing_step(&certificate(
            1,
            &[5, 5, 5, 4],
            42,
            json!({"rule": "rodemich"})
        ))
        .contains("equal rings")
    );
}

#[test]
fn an_unknown_rule_is_rejected() {
    assert!(
        failing_step(&certificate(1, &[2, 2], 2, json!({"rule": "trust-me"}))).contains("trust-me")
    );
}

#[test]
fn a_cut_off_certificate_is_refused() {
    let whole = certificate(1, &[2, 2], 2, json!({"rule": "sphere"}));
    check(&whole[..whole.len() - 5], "").assert_refused(&["damaged"]);
}

#[test]
fn a_certificate_of_a_later_version_is_refused() {
    check(&certificate(4, &[2, 2], 2, json!({"rule": "sphere"})), "")
        .assert_refused(&["version 4"]);
}

#[test]
fn a_table_with_no_number_left_is_refused() {
    let folder = Folder::new();
    folder.write("list", "Try;name\n;3Sce\n");
    let run = folder.run("check list --rings 2^7 --layout number");
    run.assert_refused(&["line 2"]);
}

#[test]
fn a_list_in_blocks_is_checked_without_memory_for_its_secrets() {
    let folder = Folder::new();
    let written = folder.run("lock 9^10 --match 3 --method construct --out tries --json");
    let read = folder.run("check tries --memory 100MB --json").json();
    assert_eq!(
        json!([read["covers"], read["size"]]),
        json!([true, written.json()["size"]])
    );
    // With a try left out the blocks prove nothing, and every secret would have to be tested.
    let text = folder.read("tries");
    folder.write("fewer", text.trim_end().rsplit_once('\n').unwrap().0);
    folder
        .run("check fewer --memory 100MB")
        .assert_refused(&["--memory"]);
}
