//! `nimlock pool`, and `nimlock check --coupon`.

use serde_json::{Value, json};

use crate::process::{Folder, run};

fn rows(answer: &Value) -> Vec<String> {
    serde_json::from_value(answer["rows"].clone()).unwrap()
}

/// Every outcome of a coupon that has commas between its matches.
fn outcomes(coupon: &str) -> Vec<String> {
    let with_match = |starts: Vec<String>, signs: &str| {
        starts
            .iter()
            .flat_map(|start| signs.chars().map(move |sign| format!("{start}{sign}")))
            .collect()
    };
    coupon.split(',').fold(vec![String::new()], with_match)
}

fn best_score(rows: &[String], outcome: &str) -> usize {
    let score = |row: &String| {
        row.chars()
            .zip(outcome.chars())
            .filter(|(a, b)| a == b)
            .count()
    };
    rows.iter().map(score).max().unwrap()
}

#[test]
fn a_coupon_is_read_as_players_write_it() {
    let answer =
        run("pool x2 2X1 1 21 1x2 X 1X --guarantee 6 --price 0.75 --method construct --json")
            .json();
    assert_eq!(
        json!([
            answer["rings"],
            answer["wrong"],
            answer["size"],
            answer["cost"]
        ]),
        json!([[2, 3, 1, 2, 3, 1, 2], 1, 12, 9.0])
    );
    let all = outcomes("X2,1X2,1,12,1X2,X,1X");
    assert!(rows(&answer).iter().all(|row| all.contains(row)));
    assert!(
        all.iter()
            .all(|outcome| best_score(&rows(&answer), outcome) >= 6)
    );
    assert_eq!(
        run("pool X2 2 12 --wrong 0 --json").json()["tries"],
        json!([[0, 0, 0], [0, 0, 1], [1, 0, 0], [1, 0, 1]])
    );
}

#[test]
fn four_triples_have_the_known_guarantee_table() {
    let answer = run("pool --triples 4 --guarantee 12/13 --json").json();
    assert_eq!(
        answer["table"],
        json!([{"outcomes": 9, "rows": [1, 0, 0, 8]}, {"outcomes": 72, "rows": [0, 1, 3, 3]}])
    );
    assert_eq!(answer, run("pool --triples 4 --guarantee 12 --json").json());
    let text = run("pool --triples 4 --matches 13 --price 2").answer();
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in [
        "9 rows guarantee 12 of 13 right",
        "costs 18.",
        "does not improve the expected return",
        "72 of 81 88.89% 0 1 3 3 2",
    ] {
        assert!(words.contains(phrase), "no {phrase:?} in {text}");
    }
}

#[test]
fn no_system_has_more_rows_than_the_operators_sell() {
    // Triples, doubles, wrong, and the rows of a Stryktipset or Quiniela system.
    for (triples, doubles, wrong, sold) in [
        (0, 11, 3, 16),
        (0, 7, 1, 16),
        (10, 0, 2, 567),
        (10, 0, 3, 153),
        (11, 0, 2, 729),
        (2, 5, 2, 12),
        (2, 6, 1, 64),
        (3, 3, 1, 24),
        (4, 0, 1, 9),
        (4, 4, 1, 144),
        (4, 4, 2, 24),
        (4, 5, 2, 48),
        (4, 6, 2, 72),
        (4, 6, 3, 24),
        (4, 7, 2, 144),
        (4, 7, 3, 48),
        (5, 0, 2, 18),
        (5, 3, 2, 36),
        (5, 5, 2, 108),
        (6, 3, 2, 72),
        (6, 3, 3, 24),
        (6, 4, 3, 44),
        (7, 0, 2, 36),
        (7, 2, 2, 108),
        (7, 2, 3, 34),
        (8, 0, 2, 81),
        (8, 0, 3, 27),
        (8, 2, 2, 324),
        (9, 0, 2, 222),
    ] {
        let line = format!(
            "pool --triples {triples} --doubles {doubles} --wrong {wrong} --method construct --json"
        );
        assert!(rows(&run(&line).json()).len() <= sold, "{line}");
    }
}

#[test]
fn conditions_narrow_the_outcomes_and_save_rows() {
    let (folder, coupon) = (Folder::new(), "1X2,1X2,1X2,1X2,1X2,1X");
    let mut wanted = outcomes(coupon);
    wanted.retain(|outcome| {
        (3..=4).contains(&outcome.matches('1').count())
            && ["111", "XXX", "222"]
                .iter()
                .all(|run| !outcome.contains(run))
    });
    folder.write("wanted", wanted.join("\n"));
    for narrowing in ["--only ones=3-4 --only run=2", "--outcomes wanted"] {
        let answer = folder
            .run(&format!(
                "pool {coupon} {narrowing} --steps 1e7 --out rows --json"
            ))
            .json();
        assert_eq!(answer["outcomes"], wanted.len());
        assert!(
            rows(&answer).len() < 25
                && wanted
                    .iter()
                    .all(|outcome| best_score(&rows(&answer), outcome) >= 5)
        );
        assert_eq!(
            folder
                .run(&format!("check rows --coupon {coupon} {narrowing}"))
                .status,
            0
        );
        assert_eq!(
            folder.run(&format!("check rows --coupon {coupon}")).status,
            1
        );
    }
}

#[test]
fn a_budget_goes_to_the_likely_outcomes() {
    let folder = Folder::new();
    folder.write("chances", "70 20 10\n10 20 70\n20 60 20\n");
    let chance = |outcome: &String| {
        let chances = [[0.7, 0.2, 0.1], [0.1, 0.2, 0.7], [0.2, 0.6, 0.2]];
        outcome
            .chars()
            .zip(chances)
            .map(|(sign, three)| three["1X2".find(sign).unwrap()])
            .product::<f64>()
    };
    let all = outcomes("1X2,1X2,1X2");
    let total = |rows: &[String]| {
        all.iter()
            .filter(|outcome| best_score(rows, outcome) >= 2)
            .map(chance)
            .sum::<f64>()
    };
    let pairs = all
        .iter()
        .flat_map(|a| all.iter().map(|b| total(&[a.clone(), b.clone()])));
    let best = pairs.fold(0.0, f64::max);
    let answer = folder
        .run("pool --triples 3 --budget 2 --chances chances --steps 1e7 --json")
        .json();
    assert!(
        (total(&rows(&answer)) - best).abs() < 1e-9
            && (answer["chance"].as_f64().unwrap() - best).abs() < 1e-9
    );
}

#[test]
fn an_audit_gives_the_real_guarantee_and_an_outcome_that_breaks_the_claim() {
    let folder = Folder::new();
    folder.write("rows", "1111\nxxx1\n2222\n");
    let audit = |claim| {
        folder.run(&format!(
            "check rows --coupon 1X2,1X2,1X2,1 --guarantee {claim} --json"
        ))
    };
    let (broken, rows) = (audit(3), ["1111", "XXX1", "2222"].map(String::from));
    let answer: Value = serde_json::from_str(&broken.stdout).unwrap();
    let missed = outcomes("1X2,1X2,1X2,1")
        .into_iter()
        .filter(|outcome| best_score(&rows, outcome) < 3);
    assert_eq!(
        json!([broken.status, answer["guarantee"], answer["uncovered"]]),
        json!([1, 2, missed.count()])
    );
    assert_eq!(best_score(&rows, answer["outcome"].as_str().unwrap()), 2);
    assert_eq!(audit(2).json()["covers"], true);
}

#[test]
fn each_format_is_written_and_read_back_into_the_same_file() {
    let folder = Folder::new();
    for (bankers, format, expected) in [
        (1, "plain", "12\nX2\n"),
        (1, "csv", "1,2\nX,2\n"),
        (1, "veikkaus", "12\nx2\n"),
        (
            12,
            "svenska-spel",
            "Stryktipset\r\nE,1,2,2,2,2,2,2,2,2,2,2,2,2\r\nE,X,2,2,2,2,2,2,2,2,2,2,2,2\r\n",
        ),
        (
            13,
            "quiniela --goals 0m",
            "122222222222220M\nX22222222222220M\n",
        ),
    ] {
        let coupon = format!("1X{} --wrong 0 --format {format}", ",2".repeat(bankers));
        assert_eq!(run(&format!("pool {coupon}")).answer(), expected);
        folder.write("rows", expected);
        for again in ["pool --from rows", "check rows --coupon"] {
            folder.run(&format!("{again} {coupon} --out rows")).answer();
            assert_eq!(folder.read("rows"), expected);
        }
    }
}

#[test]
fn an_export_never_passes_the_operators_limit() {
    let folder = Folder::new();
    folder.write("rows", "M19683,1X2,1X2,1X2,1X2,1X2,1X2,1X2,1X2,1X2");
    for line in [
        "pool --triples 13 --guarantee 12",
        "check rows --coupon 1,1,1,1,1,1,1,1,1",
    ] {
        folder
            .run(&format!("{line} --format veikkaus --out rows"))
            .assert_refused(&["at most 10,000"]);
    }
    assert!(folder.read("rows").starts_with("M19683"));
}

#[test]
fn refuses_bad_input_and_names_the_match_or_the_condition() {
    for (line, phrase) in [
        ("1X2 1Y 2", "match 2: '1Y' has the unknown sign 'Y'"),
        ("1X2 11", "match 2: '11' has a sign twice"),
        ("1X2 1X --guarantee 3", "more than the coupon's 2 matches"),
        ("1X2 1X --guarantee 12/13", "the coupon has 2"),
        (
            "--triples 4 --guarantee 14",
            "more than the coupon's 4 matches",
        ),
        (
            "--triples 4 --only ones=3-4 --only xs=2-",
            "the condition xs=2- and those before it",
        ),
        ("--triples 4 --only fives=1", "'fives=1'"),
        ("--triples 4 --format svenska-spel", "13 matches"),
        ("--triples 14 --format quiniela", "--goals"),
        ("--triples 40", "--memory"),
    ] {
        run(&format!("pool {line}")).assert_refused(&[phrase]);
    }
}

/// Nine rows that guarantee 12 of 13, with four triples and then nine bankers.
fn nine_rows() -> Vec<String> {
    rows(&run("pool --triples 4 --guarantee 12/13 --json").json())
}

#[test]
fn a_result_puts_the_rows_in_their_prize_classes() {
    let (folder, rows) = (Folder::new(), nine_rows());
    folder.write("rows", rows.join("\n"));
    let result = "X21X111121111";
    let mut expected = vec![0; 14];
    (rows.chunks(1)).for_each(|row| expected[best_score(row, result)] += 1);
    let answer = folder
        .run(&format!("score rows --result {result} --json"))
        .json();
    assert_eq!(answer["rows_with_right"], json!(expected));
    assert_eq!(answer["best_rows"][0]["right"], best_score(&rows, result));

    // With the bankers in and the triples still playing, the system's guarantee is what is sure.
    let answer = folder
        .run("score rows --result ????111111111 --json")
        .json();
    assert_eq!(
        json!([
            answer["rows_with_right"][9],
            answer["rows_with_possible"][13],
            answer["guarantee"]
        ]),
        json!([9, 9, 12])
    );
    let text = folder.run("score rows --result=----111111111").answer();
    assert!(text.contains("at least 12 of 13"), "{text}");
    folder
        .run("score rows --result 1X2")
        .assert_refused(&["3 matches, and the rows have 13"]);

    folder.write(
        "rows",
        "1X21X21X21X21X1M\n1X21X21X21X21X11\n1X21X21X21X2110M\n",
    );
    for result in ["1X21X21X21X21X1M", "1X21X21X21X21X11"] {
        let answer = folder
            .run(&format!("score rows --result {result} --json"))
            .json();
        assert_eq!(
            json!([answer["rows_with_right"][14], answer["rows_with_goals"]]),
            json!([2, 1])
        );
    }
}

#[test]
fn check_infers_the_coupon_and_says_so() {
    let (folder, rows) = (Folder::new(), nine_rows());
    let labelled = (1..)
        .zip(&rows)
        .map(|(number, row)| format!("Rad {number}: {row}\n"));
    folder.write("rows", labelled.collect::<String>());
    let answer = folder.run("check rows --json").json();
    assert_eq!(
        json!([
            answer["coupon"],
            answer["inferred"],
            answer["secrets"],
            answer["guarantee"]
        ]),
        json!(["1X2 1X2 1X2 1X2 1 1 1 1 1 1 1 1 1", true, 81, 12])
    );
    assert!(
        folder
            .run("check rows")
            .answer()
            .contains("inferred from the rows")
    );
    assert_eq!(folder.run("check rows --guarantee 13").status, 1);
    for spared in 0..rows.len() {
        let mut rest = rows.clone();
        rest.remove(spared);
        folder.write("rows", rest.join("\n"));
        assert_eq!(folder.run("check rows").status, 1);
    }

    // nimlock's own JSON names its coupon and its guarantee.
    folder.write("rows", run("pool 1X2 X2 1X2 1X2 --wrong 2 --json").answer());
    let answer = folder.run("check rows --json").json();
    assert_eq!(
        json!([answer["coupon"], answer["wrong"], answer["inferred"]]),
        json!(["1X2 X2 1X2 1X2", 2, false])
    );
}

#[test]
fn svenska_spels_files_keep_their_game() {
    let folder = Folder::new();
    let [long, short] = [12, 7].map(|more| format!("\r\nE,X{}\r\n", ",1".repeat(more)));
    for (read, row, options, written) in [
        ("Europatipset", &long, "svenska-spel", "Europatipset"),
        ("Europatipset", &long, "stryktipset", "Stryktipset"),
        ("", &long, "europatipset", "Europatipset"),
        (
            "Topptipset,Stryk,Omg=812,Insats=2",
            &short,
            "svenska-spel",
            "Topptipset,Stryk,Omg=812,Insats=2",
        ),
        (
            "Topptipset,Omg=812,Insats=2",
            &short,
            "topptipset --stake 5",
            "Topptipset,Omg=812,Insats=5",
        ),
        (
            "",
            &short,
            "topptipset-europa --draw 77",
            "Topptipset,Europa,Omg=77,Insats=1",
        ),
    ] {
        folder.write("rows", format!("{read}{row}"));
        folder
            .run(&format!("check rows --out rows --format {options}"))
            .answer();
        assert_eq!(folder.read("rows"), format!("{written}{row}"));
    }
    folder.write("rows", format!("Topptipset{long}"));
    folder
        .run("check rows")
        .assert_refused(&["Topptipset", "line 2"]);
}

#[test]
fn odds_give_chances_and_conditions() {
    let folder = Folder::new();
    folder.write(
        "odds",
        "Lens - Nice 1,50 4,00 6,00\nLyon - Metz 5,00 4,00 1,60\nBrest - Lille 2,50 3,00 2,90\n",
    );
    let odds = [[1.5, 4.0, 6.0], [5.0, 4.0, 1.6], [2.5, 3.0, 2.9]];
    let own = |outcome: &str| {
        let signs = outcome.chars().map(|sign| "1X2".find(sign).unwrap());
        signs
            .zip(odds)
            .map(|(sign, three)| three[sign])
            .product::<f64>()
    };
    let mut wanted = outcomes("1X2,1X2,1X2");
    wanted.retain(|outcome| {
        (15.0..=50.0).contains(&own(outcome)) && best_score(&["121".into()], outcome) >= 1
    });
    let line = "pool 1N2 1N2 1N2 --wrong 0 --chances odds --only odds=15-50,distance=-2";
    let answer = folder.run(&format!("{line} --json")).json();
    assert_eq!(rows(&answer), wanted);
    let book: f64 = odds
        .iter()
        .map(|three| three.iter().map(|odds| 1.0 / odds).sum::<f64>())
        .product();
    let chance: f64 = wanted.iter().map(|outcome| 1.0 / own(outcome) / book).sum();
    assert!((answer["chance"].as_f64().unwrap() - chance).abs() < 1e-12);
    let written = folder.run(&format!("{line} --format plain")).answer();
    assert_eq!(written.trim(), wanted.join("\n").replace('X', "N"));
    run("pool 1X2 1X2 --only odds=5-9").assert_refused(&["--chances"]);
}

const WEEK: &str = "home;away;1;X;2\nAjax;PSV;50;30;20\nLens;Nice;10;20;70\nRoma;Ajax 2;34;33;33\nAIK;Malmö;20;45;35\nBrest;Lille;80;15;5\n";
const CHANCES: [[f64; 3]; 5] = [
    [0.5, 0.3, 0.2],
    [0.1, 0.2, 0.7],
    [0.34, 0.33, 0.33],
    [0.2, 0.45, 0.35],
    [0.8, 0.15, 0.05],
];

/// The chance that one of `rows` has so many `right` in that week.
fn chance_at_least(rows: &[String], right: usize) -> f64 {
    let chance = |outcome: &String| -> f64 {
        let signs = outcome.chars().map(|sign| "1X2".find(sign).unwrap());
        signs
            .zip(CHANCES)
            .map(|(sign, three)| three[sign])
            .product()
    };
    let all = outcomes("1X2,1X2,1X2,1X2,1X2");
    all.iter()
        .filter(|outcome| best_score(rows, outcome) >= right)
        .map(chance)
        .sum()
}

fn assert_chances(found: &Value, rows: &[String]) {
    assert_eq!(found.as_array().unwrap().len(), 6);
    for right in 0..=5 {
        assert!((found[right].as_f64().unwrap() - chance_at_least(rows, right)).abs() < 1e-12);
    }
}

#[test]
fn odds_and_money_give_rows_that_are_no_worse_than_the_greedy_ones() {
    let folder = Folder::new();
    folder.write("week", WEEK);
    let answer = folder
        .run("pool --chances week --money 2.20 --price 0.50 --guarantee 4 --steps 1e7 --json")
        .json();
    assert_eq!(
        json!([answer["size"], answer["cost"], answer["names"][2]]),
        json!([4, 2.0, "Roma - Ajax 2"])
    );
    assert_chances(&answer["chance_at_least"], &rows(&answer));
    let mut greedy = Vec::new();
    for _ in 0..4 {
        let with = |row: String| {
            (
                chance_at_least(&[&greedy[..], std::slice::from_ref(&row)].concat(), 4),
                row,
            )
        };
        let all = outcomes("1X2,1X2,1X2,1X2,1X2").into_iter().map(with);
        greedy.push(all.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1);
    }
    assert!(chance_at_least(&rows(&answer), 4) >= chance_at_least(&greedy, 4) - 1e-12);
    let favourites = &answer["favourites"];
    assert_eq!(
        json!([favourites["coupon"], favourites["cost"]]),
        json!(["1 2 1X X2 1", 2.0])
    );
    assert_chances(&favourites["chance_at_least"], &outcomes("1,2,1X,X2,1"));

    let answer = folder
        .run("pool --chances week --budget 30 --guarantee 4 --json")
        .json();
    assert_eq!(
        json!([answer["size"], answer["chance_at_least"][4]]),
        json!([27, 1.0])
    );
    for (line, phrase) in [
        ("--money 5", "--price"),
        ("--money 1 --price 2", "one row"),
        ("--triples 6", "5 matches"),
    ] {
        folder
            .run(&format!("pool --chances week {line}"))
            .assert_refused(&[phrase]);
    }
}

#[test]
fn signs_go_where_the_odds_say_and_names_go_through() {
    let folder = Folder::new();
    folder.write("week", WEEK);
    let line = "pool --chances week --triples 1 --doubles 2 --guarantee 4";
    let answer = folder.run(&format!("{line} --keep kept --json")).json();
    assert_eq!(answer["coupon"], "1X 2 1X2 X2 1");
    assert_chances(&answer["chance_at_least"], &rows(&answer));
    folder
        .run(&format!("{line} --keep kept"))
        .assert_refused(&["read-only"]);
    folder
        .run(&format!("{line} --keep week.txt --out kept"))
        .assert_refused(&["read-only"]);
    folder.write("old", "");
    folder
        .run(&format!("{line} --keep old"))
        .assert_refused(&["never changes"]);
    let words = folder.run(line).answer();
    assert_eq!(words.matches("4. AIK - Malmö:").count(), 2, "{words}");
    assert!(words.contains("does not improve the expected return"));

    folder
        .run(&format!("{line} --format sheet --out sheet"))
        .answer();
    for file in ["sheet", "kept"] {
        let audit = folder
            .run(&format!("check {file} --chances week --guarantee 4 --json"))
            .json();
        assert_chances(&audit["chance_at_least"], &rows(&answer));
        let score = folder
            .run(&format!("score {file} --result 12XX1 --json"))
            .json();
        assert_eq!(score["names"], answer["names"]);
    }
}

#[test]
fn prizes_give_the_winnings() {
    let folder = Folder::new();
    let winnings = |line: &str| {
        folder
            .run(&format!("score rows --json --result {line}"))
            .json()["winnings"]
            .clone()
    };
    folder.write("rows", "1X21\n1X22\n1X11\nXX11\n");
    assert_eq!(winnings("1X21 --prizes 4=500,3=9.50"), 519.0);
    assert_eq!(winnings("1X2? --prizes 4=500"), Value::Null);
    folder
        .run("score rows --result 1X21 --prizes 13=5")
        .assert_refused(&["4 matches"]);
    folder.write("rows", "Topptipset,Omg=8,Insats=3\nE,1,1,1,1,1,1,1,X\n");
    assert_eq!(winnings("1111111X --prizes 8=100"), 300.0);
    folder.write("rows", "1X21X21X21X21X1M\n1X21X21X21X21X00\n");
    assert_eq!(winnings("1X21X21X21X21X1M --prizes 15=1000,14=10"), 1020.0);
}

#[test]
fn a_file_that_is_written_over_keeps_its_layout() {
    let folder = Folder::new();
    for (bankers, file) in [
        (13, "122222222222220M\nX22222222222220M\n"),
        (
            7,
            "Topptipset,Stryk,Omg=812,Insats=2\r\nE,1,2,2,2,2,2,2,2\r\nE,X,2,2,2,2,2,2,2\r\n",
        ),
        (2, "1,2,2\nX,2,2\n"),
    ] {
        folder.write("rows", file);
        for line in [
            "check rows".to_owned(),
            format!("pool 1X{} --from rows", ",2".repeat(bankers)),
        ] {
            folder.run(&format!("{line} --wrong 0 --out rows")).answer();
            assert_eq!(folder.read("rows"), file);
        }
    }
    folder.write("rows", run("pool 1X2 1X --json").answer());
    folder
        .run("check rows --out rows")
        .assert_refused(&["--format"]);
    let line = "pool --triples 3 --matches 8 --format topptipset --stake 3 --price 1 --json";
    let answer = run(line).json();
    assert_eq!(json!([answer["size"], answer["cost"]]), json!([5, 15.0]));
    run("pool --triples 3 --matches 8 --format stryktipset")
        .assert_refused(&["Stryktipset has 13 matches"]);
}

#[test]
fn odds_are_read_as_bookmakers_and_operators_give_them() {
    let folder = Folder::new();
    let four = "1X2,1X2,1X2,1X2";
    for (text, coupon, options, outcomes) in [
        (
            include_str!("../samples/odds/results-trimmed.csv"),
            four,
            "odds=44-74,distance:X222=0-3",
            27,
        ),
        (
            include_str!("../samples/odds/results-full.csv"),
            "1X2,1X2,1X2,1X2,1X2",
            "odds=119-359,distance:2XX12=0-3",
            81,
        ),
        (
            include_str!("../samples/odds/results-bookmakers.csv"),
            four,
            "odds=45-92,distance:X112=0-3 --bookmaker B365",
            34,
        ),
        (
            include_str!("../samples/odds/headings-german.csv"),
            four,
            "odds=58-146,distance:XX1X=0-3",
            32,
        ),
        (
            include_str!("../samples/odds/stryktipset-draws.json"),
            "1X2,1,1X2,X,2,1X,1X2,1,1,X2,2,1X2,1",
            "odds=600000-2280000,distance:X1XX21111X2X1=0-3",
            98,
        ),
        (
            include_str!("../samples/odds/quiniela-two-columns.txt"),
            "1X2,1,X,1X2,2,1,1X,1,1X2,2,X2,1,1X2,1",
            "odds=18400000-39700000,distance:21X22111X22111=0-3",
            58,
        ),
    ] {
        folder.write("odds", text);
        let answer = folder
            .run(&format!(
                "pool {coupon} --wrong 0 --chances odds --only {options} --json"
            ))
            .json();
        assert_eq!(answer["outcomes"], outcomes, "{text}");
        assert!(
            answer["names"][0].as_str().unwrap().contains(" - ")
                && answer["read"]["lines"][1].as_u64() > Some(4)
        );
    }
}

#[test]
fn says_how_a_bare_guarantee_and_a_hyphen_were_read() {
    let text = run("pool --triples 2 --doubles 3 --guarantee 5").answer();
    assert!(
        text.contains("as 5 of 5 matches") && text.contains("--guarantee 5/13"),
        "{text}"
    );
    let text = run("pool --triples 4 --guarantee 12").answer();
    assert!(
        text.contains("as 12 of 13 matches, with 9 bankers"),
        "{text}"
    );
    assert_eq!(
        run("pool 1-X-2 1-X-2 1-X-2 1-X-2 --wrong 1 --json").json()["size"],
        9
    );
}
