//! `nimlock unlock`.

use serde_json::{Value, json};

use crate::process::{Folder, run, run_with};

fn answer(line: &str) -> Value {
    run(&format!("unlock {line} --json")).json()
}

#[test]
fn each_kind_of_lock_gets_its_list() {
    for (line, key, count, is_optimal) in [
        ("wheels 3", "size", 1000, true),
        ("suitcase 3 --tried 000-299", "size", 700, true),
        ("suitcase 3 --tried 0-299,451,900-999", "size", 599, true),
        ("bike 4 --wrong 1", "size", 352, false),
        ("wheels 4 --digits 1,3,3,7", "size", 12, true),
        ("wheels 4 --digits 133? --known 3???", "size", 54, true),
        ("wheels 3 --symbols a-f --near BAD", "size", 216, true),
        ("wheels 3 --order clicks", "size", 1000, true),
        ("keybox --length 4-6", "size", 672, true),
        (
            "keybox --symbols 0-9,A,B --length 4 --known A",
            "size",
            165,
            true,
        ),
        ("keypad", "presses", 10_003, true),
        ("keypad --length 4 --keys 1,4,7", "presses", 39, true),
        ("keypad --length 4 --keys 2,5,6,9", "presses", 33, true),
        ("keypad --length 6 --keys 123456", "presses", 873, false),
        ("dial --tolerance 1 --length 2", "size", 187, true),
        ("dial --digits 4,12,37", "size", 6, true),
    ] {
        let answer = answer(line);
        assert_eq!(
            json!([answer[key], answer["optimal"]]),
            json!([count, is_optimal]),
            "{line}"
        );
        assert_eq!(
            answer["size"],
            answer["tries"].as_array().unwrap().len(),
            "{line}"
        );
    }
    let dial = answer("dial --numbers 40 --tolerance 1 --known 12/?/?");
    assert_eq!(dial["size"], 187);
    assert!(dial["turns"][0].as_str().unwrap().starts_with("R12 L"));
}

#[test]
fn the_list_is_numbered_and_says_how_long_it_takes() {
    assert_eq!(
        run("unlock wheels 3 --digits 0,0,7 --pace 3").answer(),
        "3 tries open all 3 codes that you have not ruled out. No shorter list does.\n\
         At 3 seconds a try, the whole list takes 9 seconds.\n\n1. 007\n2. 070\n3. 700\n"
    );
    let near = run("unlock bike 4 --near 4721").answer();
    assert!(near.contains("takes 5.6 hours") && near.contains("\n    1. 4721\n    2. 3721\n"));
    let popular = run("unlock suitcase 3 --popular").answer();
    assert!(popular.contains("No chance is claimed") && popular.contains("   2. 111\n"));
    let open = run("unlock keypad --length 6 --keys 123456").answer();
    assert!(!open.contains("shortest") && open.contains("at least 844"));
}

#[test]
fn what_was_ticked_off_is_read_back_and_printed() {
    let folder = Folder::new();
    let list = run("unlock suitcase 3 --near 472").answer();
    let ticked = list.lines().skip_while(|line| !line.is_empty()).take(29);
    folder.write("ticked", Vec::from_iter(ticked).join("\n"));
    let rest = folder.run("unlock suitcase 3 --near 472 --tried ticked --checklist list.html");
    assert!(rest.answer().starts_with("972 tries"));
    assert_eq!(folder.read("list.html").matches("checkbox").count(), 972);
    assert_eq!(
        run_with(
            &["unlock", "bike", "2", "--tried", "-", "--json"],
            "07\n10-19\n"
        )
        .json()["size"],
        89
    );
    folder
        .run("unlock wheels 3 --tried ticked --checklist ticked")
        .assert_refused(&["would replace"]);
}

#[test]
fn refuses_what_does_not_fit_the_lock() {
    for (line, phrase) in [
        ("unlock wheels 4 --digits 1,2,3,4,5", "--digits"),
        ("unlock wheels 4 --digits 1,2", "--digits"),
        (
            "unlock wheels 3 --digits 1,2,3 --known 4??",
            "no code is left",
        ),
        ("unlock wheels 4 --near 47x1", "no 'x'"),
        ("unlock wheels 3 --tried 0000-2999", "3 wheels"),
        ("unlock wheels 3 --tried 299-000", "backwards"),
        ("unlock wheels 3 --tried 000-999", "every combination"),
        ("unlock wheels 3 --tried missing.txt", "cannot read"),
        ("unlock wheels 3 --wrong 3", "--wrong"),
        ("unlock wheels", "number of wheels"),
        ("unlock wheels 12", "--max-tries"),
        ("unlock dial --keys 1,2", "is for a keypad"),
        ("unlock dial --numbers 0", "--numbers"),
        ("unlock keybox --length 11", "--length"),
        ("unlock keybox --tried 1123", "each button once"),
        ("unlock keybox --buttons 50", "--max-tries"),
        ("unlock keypad --keys 1,2,3,4,5", "--keys"),
        ("unlock keypad --length 30", "--max-tries"),
        ("lock 000-999", "nimlock unlock"),
    ] {
        run(line).assert_refused(&[phrase]);
    }
}
