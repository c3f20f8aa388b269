//! `nimlock nim`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::process::{run, run_with};

fn numbers(text: &str) -> Vec<u64> {
    text.split_whitespace()
        .map(|n| n.parse().unwrap())
        .collect()
}

/// Each winning move, as the heaps that it changes and what it leaves of each.
fn changes(answer: &Value) -> Vec<Vec<(usize, Vec<u64>)>> {
    let change = |change: &Value| {
        let leaves = serde_json::from_value(change["leaves"].clone()).unwrap();
        (change["heap"].as_u64().unwrap() as usize, leaves)
    };
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!(answer["winner"] == "first", !moves.is_empty(), "{answer}");
    assert_eq!(answer["all_moves"], true);
    let changes = |one: &Value| {
        one["changes"]
            .as_array()
            .unwrap()
            .iter()
            .map(change)
            .collect()
    };
    moves.iter().map(changes).collect()
}

#[test]
fn nim_has_exactly_these_winning_moves() {
    // The moves are heap:take, when the last to take wins and when it loses.
    for (position, normal, misere) in [
        ("1 3 5 7", "", ""),
        ("3 5 8", "3:2", "3:2"),
        ("1 2 4 7 8", "5:8", "5:8"),
        ("3 5 7", "1:1 2:1 3:1", "1:1 2:1 3:1"),
        ("2 5 4", "1:1", "1:1"),
        ("3 4 5", "1:2", "1:2"),
        ("4 4", "", ""),
        ("2 2 5 5", "", ""),
        ("1 5", "2:4", "2:5"),
        ("1 1 5", "3:5", "3:4"),
        ("1", "1:1", ""),
        ("1 1", "", "1:1 2:1"),
        ("1 1 1", "1:1 2:1 3:1", ""),
        ("15 --max-take 3", "1:3", "1:2"),
        ("13 --max-take 3", "1:1", ""),
        ("12 --max-take 3", "", "1:3"),
        ("21 --max-take 3", "1:1", ""),
        ("3 5 8 --max-take 3", "1:2 2:2 3:2", "1:3 2:2 3:2"),
        ("4 4 --max-take 3", "", "1:3 2:3"),
        ("5 5 --max-take 3", "", "1:1 2:1"),
        ("5 4 --max-take 3", "1:1 2:3", ""),
        ("4 6 --max-take 3", "1:2 2:2", "1:2 2:1"),
    ] {
        let heaps = numbers(position.split("--").next().unwrap());
        for (flag, expected) in [("", normal), ("--misere", misere)] {
            let take = |(heap, leaves): &(usize, Vec<u64>)| {
                format!("{heap}:{}", heaps[heap - 1] - leaves.iter().sum::<u64>())
            };
            let moves = changes(&run(&format!("nim {position} {flag} --json")).json());
            let takes: Vec<_> = moves.iter().flatten().map(take).collect();
            assert_eq!(takes.join(" "), expected, "{position} {flag}");
        }
    }
}

#[test]
fn every_game_has_exactly_these_winning_moves() {
    // The moves are the positions that they leave, when the last to move wins and when it loses.
    for (rules, heaps, normal, misere) in [
        ("take:2,3", "4", "1", "2"),
        ("take:1,3", "4", "", "1 | 3"),
        ("take:1,3,4", "7", "", "3"),
        ("take:2-5", "9 13", "6 13 | 9 9 | 9 10", "6 13 | 8 9"),
        ("take:squares", "34", "", "18"),
        ("take:squares", "5 29", "5 20", "5 13"),
        ("kayles", "7 3", "2 3 4 | 2 7 | 3 6", "2 3 4 | 2 7 | 3 6"),
        (
            "kayles",
            "11",
            "1 8 | 2 7 | 3 6 | 5 5",
            "1 8 | 2 7 | 3 6 | 4 5 | 9",
        ),
        ("dawson-chess", "8", "", "1 4 | 6"),
        ("dawson-chess", "5 9", "", "2 9"),
        ("dawson-kayles", "15", "", "1 12 | 3 10 | 5 8"),
        ("officers", "6 9", "", ""),
        ("treblecross", "8", "", "1 4 | 2 3 | 5"),
        ("treblecross", "13", "2 8 | 5 5", ""),
        ("grundy", "20", "", "2 18"),
        ("grundy", "8 5", "", ""),
        (
            "lasker",
            "2 5 7",
            "1 2 5 6 | 2 2 5 5 | 2 3 4 5",
            "1 2 5 6 | 2 2 5 5 | 2 3 4 5",
        ),
        (
            "4.3",
            "6 3",
            "2 3 4 | 2 6 | 3 3 3 | 3 5",
            "2 3 4 | 2 6 | 3 3 3 | 3 5",
        ),
        (
            "0.3F",
            "9",
            "2 2 3 | 2 5",
            "1 3 3 | 1 6 | 2 2 3 | 2 5 | 3 4 | 7",
        ),
        ("wythoff", "3 5", "", ""),
        (
            "wythoff",
            "10 15",
            "8 13 | 9 15 | 10 6",
            "8 13 | 9 15 | 10 6",
        ),
        ("moore:2", "5 8 10", "5 5 5", "5 5 5"),
        ("moore:2", "5 5 5", "", ""),
    ] {
        let plain = |mut heaps: Vec<u64>| {
            if rules != "wythoff" {
                heaps.retain(|&heap| heap > 0);
                heaps.sort_unstable();
            }
            heaps
        };
        let left_by = |changes: Vec<(usize, Vec<u64>)>| {
            let mut parts: Vec<_> = numbers(heaps).into_iter().map(|heap| vec![heap]).collect();
            (changes.into_iter()).for_each(|(heap, leaves)| parts[heap - 1] = leaves);
            plain(parts.concat())
        };
        for (flag, expected) in [("", normal), ("--misere", misere)] {
            let answer = run(&format!("nim {heaps} --rules {rules} {flag} --json")).json();
            let found: BTreeSet<_> = changes(&answer).into_iter().map(left_by).collect();
            let expected = expected.split_terminator('|').map(numbers).map(plain);
            assert_eq!(found, expected.collect(), "{rules} {heaps} {flag}");
        }
    }
}

#[test]
fn a_player_with_no_move_wins_only_when_the_last_to_move_loses() {
    for position in ["0 0", "1 --rules take:2"] {
        for (flag, winner) in [("", "second"), ("--misere", "first")] {
            let answer = run(&format!("nim {position} {flag} --json")).json();
            assert_eq!(
                (&answer["winner"], &answer["moves"]),
                (&json!(winner), &json!([]))
            );
        }
    }
}

#[test]
fn answers_in_words_and_in_json() {
    assert_eq!(
        run("nim 3,5,8").answer(),
        "You win (last to take wins). Take 2 from heap 3, leaving 3 5 6.\n"
    );
    let answer = run("nim 3 5 8 --json").json();
    assert_eq!(
        (&answer["schema"], &answer["value"]),
        (&json!(1), &json!(14))
    );
    assert_eq!(
        answer["moves"],
        json!([{"changes": [{"heap": 3, "leaves": [6]}]}])
    );
    assert!(run("nim 3 5 --rules 0.3F").answer().contains("hexadecimal"));
    assert_eq!(
        run("nim 3 5 7 --max-moves 2 --json").json()["all_moves"],
        false
    );
    assert_eq!(run("multiply 8 8").answer(), "13\n");
}

#[test]
fn heaps_of_any_size_are_exact() {
    assert_eq!(
        run("nim 1e30 --json").json()["value"],
        format!("1{}", "0".repeat(30))
    );
    // 10³⁰ leaves 4 when divided by the period 12, as heap 76 does.
    let kayles = |heap| run(&format!("nim {heap} --rules kayles --max-moves 1 --json")).json();
    assert_eq!(kayles("1e30")["value"], kayles("76")["value"]);
    // Floating point gets this one wrong.
    assert_eq!(
        run("nim 165580140 267914295 --rules wythoff --json").json()["winner"],
        "second"
    );
    assert_eq!(
        run("nim 3000 4001 --rules kayles --misere --json").json()["winner"],
        "second"
    );
}

#[test]
fn a_sum_may_mix_rules() {
    let answer = run("nim 7 12@kayles 9@take:1,3,4 --json").json();
    assert_eq!(answer["value"], 7 ^ 4);
    assert_eq!(
        changes(&answer),
        [[(1, vec![4])], [(2, vec![5, 6])], [(3, vec![5])]]
    );
}

#[test]
fn explains_each_part_of_the_method() {
    for (position, phrases) in [
        (
            "3 5 8",
            &[
                "heap 3: 8    1    0    0    0",
                "odd  odd  odd even",
                "0110 with 1000 gives 1110",
                "dissimilar",
            ][..],
        ),
        ("4 4 1", &["cancel in pairs"]),
        ("3 5 8 --max-take 3", &["remainder"]),
        ("1 1 5 --misere", &["odd number"]),
        ("7 3 --rules kayles", &["Grundy"]),
    ] {
        let text = run(&format!("nim {position} --explain")).answer();
        for phrase in phrases {
            assert!(
                text.contains(phrase) || text.replace('\n', " ").contains(phrase),
                "no {phrase:?} in {text}"
            );
        }
    }
}

#[test]
fn every_rule_can_be_explained_batched_and_played() {
    for rules in [
        "take:1,3,4",
        "take:squares",
        "0.3F",
        "grundy",
        "lasker",
        "wythoff",
        "fibonacci",
        "moore:2",
        "staircase",
        "take:primes",
        "take:all-but:2,3",
        "take-if:n%k==0",
        "ruler",
        "chomp",
    ] {
        let heaps = if rules == "fibonacci" { "10" } else { "7 4" };
        for flag in ["", "--misere"] {
            let plain = run(&format!("nim {heaps} --rules {rules} {flag}")).answer();
            let explained = run(&format!("nim {heaps} --rules {rules} {flag} --explain")).answer();
            assert!(explained.starts_with(&plain) && explained.len() > plain.len() + 50);

            let line = format!("nim --batch - --rules {rules} {flag} --json");
            let batch = run_with(&line.split_whitespace().collect::<Vec<_>>(), heaps).json();
            assert_eq!(
                batch,
                run(&format!("nim {heaps} --rules {rules} {flag} --json")).json()
            );

            let game = run(&format!(
                "play {heaps} --rules {rules} {flag} --first computer"
            ));
            assert!(
                game.answer().contains("Move 1. The computer"),
                "{rules} {flag}"
            );
        }
    }
}

#[test]
fn a_batch_gets_one_answer_a_line() {
    let batch = |input| run_with(&["nim", "--batch", "-", "--json"], input);
    let answers = batch("\u{feff}3 5 8\r\n1,1\r\n").answer();
    let winner = |line| serde_json::from_str::<Value>(line).unwrap()["winner"].clone();
    assert_eq!(
        answers.lines().map(winner).collect::<Vec<_>>(),
        ["first", "second"]
    );
    batch("1 2\n3 x\n").assert_refused(&["line 2", "'x'"]);
}

#[test]
fn refuses_bad_input() {
    for (line, phrase) in [
        ("nim 3 -5", "negative"),
        ("nim 3 five", "not a whole number"),
        ("nim 1e10000", "10,000 digits"),
        ("nim 3 --rules 0.7G", "'G' is not a digit"),
        ("nim 3 --rules take:", "empty"),
        ("nim 3 --rules kales", "did you mean kayles?"),
        ("nim 1e15 --rules grundy", "--memory"),
        ("nim 1 2 3 --rules wythoff", "exactly 2 heaps"),
        ("nim 2 3 --rules chomp", "longest first"),
        ("nim 3 3 --rules ruler --misere", "named twice"),
        (
            "nim 9 --rules treblecross-board --misere",
            "leave out --misere",
        ),
        ("nim 9 --last 2", "does not limit"),
        ("nim 9 --rules fibonacci --last 0", "at least 1"),
        ("nim 9 --rules take-if:k<<n", "character 3"),
        (
            "nim 9 --rules take-if:n%(n-k)==0",
            "n%(n-k) divides by zero when n is 1 and k is 1",
        ),
        (
            "nim 40 40 40 40 40 40 40 40 40 40 40 40 --rules chomp",
            "--memory",
        ),
        ("nim 1e6@wythoff 1e6@wythoff 4", "--memory"),
    ] {
        run(line).assert_refused(&[phrase]);
    }
}

#[test]
fn rules_by_condition_by_name_and_in_words_have_their_values() {
    for (heaps, rules, value) in [
        ("34", "take:primes", 0),
        ("50", "take:primes", 4),
        ("100", "take:fibonacci", 4),
        ("100", "take:all-but:2,3,7", 50),
        ("96", "take-if:n % k == 0 && k < n", 5),
        ("15", "take at most 3", 3),
        ("6", "take 1, 3 or 4", 2),
        ("6", "treblecross-board", 0),
        ("31@fibonacci:9", "nim", 8),
        ("300@wythoff 500@wythoff 4", "nim", 47),
        ("300@fibonacci 5", "nim", 21),
        ("10 2 2 2 2 2 2", "chomp", 0),
        ("3 8", "mock-turtles", 4 ^ 14),
        ("96@take-if:k < n && (n % k == 0 || k == 0) 1", "nim", 5 ^ 1),
    ] {
        let answer = run_with(&["nim", heaps, "--rules", rules, "--json"], "").json();
        assert_eq!(answer["value"], value, "{heaps} {rules}");
    }
    assert_eq!(
        run("nim 31 --rules fibonacci --last 9 --json").json()["value"],
        8
    );
}

#[test]
fn moves_and_rules_are_put_as_a_player_would() {
    for (line, phrase) in [
        (
            "3 3 3 --rules chomp",
            "Bite at square 2 of row 2, leaving 3 1 1.",
        ),
        ("7 --rules treblecross-board", "Mark square 4 of board 1"),
        (
            "2 3 4 --rules mock-turtles",
            "Turn over coins 2, 3 and 4, leaving no heads",
        ),
        (
            "4 5 --rules ruler",
            "Turn over coins 3 and 4, leaving heads at 3 5",
        ),
        (
            "5 --rules kayles --explain",
            "knock down one pin or two neighbours",
        ),
        (
            "5 --rules 0.773 --explain",
            "take 1 or 2 from a heap, and split the rest in two if you like; or take 3 from a heap.",
        ),
        (
            "1e30 --rules take:all-but:1 --explain",
            "rise by 1 every 2 heaps",
        ),
        ("4@wythoff 3 6@wythoff --explain", "are one game"),
    ] {
        let text = run(&format!("nim {line}")).answer().replace('\n', " ");
        assert!(text.contains(phrase), "{text}");
    }
}

#[test]
fn explaining_a_huge_fibonacci_heap_takes_little_memory_and_room() {
    let answer =
        run("nim 1e9999 --rules fibonacci --explain --max-moves 1 --memory 40MB --json").json();
    assert!(answer["explanation"].as_str().unwrap().len() < 2000);
}

#[test]
fn short_text_that_stands_for_huge_heaps_is_metered() {
    let heaps = "1e9999 ".repeat(10_000);
    run_with(&["nim", "--batch", "-", "--memory", "2MB"], heaps).assert_refused(&["--memory"]);
}

#[test]
fn gives_the_genus_and_moves_from_huge_heaps_of_wild_and_rising_games() {
    assert_eq!(
        run("nim 5 --rules kayles --genus --json").json()["genus"],
        "4^146"
    );
    assert!(
        run("nim 13 --rules grundy --genus")
            .answer()
            .ends_with("The genus is 3^1431.\n")
    );
    run("nim 3 5 --rules wythoff --genus").assert_refused(&["--genus"]);
    for line in ["1e30@kayles 1e30 --misere", "1e30 --rules 0.3F"] {
        let answer = run(&format!("nim {line} --json")).json();
        assert!(
            answer["winner"] == "first" && answer["moves"][0].is_object(),
            "{line}"
        );
    }
}

#[test]
fn one_heap_is_explained_by_its_table_and_pattern() {
    for (line, phrases) in [
        (
            "9 --rules take:1,3,4",
            [
                "you L W L W W W W L W L",
                "of 0 or 2 on dividing by 7",
                "9 = 1 × 7 + 2",
            ],
        ),
        (
            "15 --max-take 3 --misere",
            ["you W L W W W L", "of 1 on dividing by 4", "leaving 13"],
        ),
        (
            "5 --rules kayles",
            ["value 0 1 2 3 1 4", "Several heaps", "Why the move works"],
        ),
        (
            "5 --rules take:squares --misere",
            ["you W L W L W W", "has won", "Why the move works"],
        ),
    ] {
        let text = run(&format!("nim {line} --explain")).answer();
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        assert!(phrases.iter().all(|phrase| text.contains(phrase)), "{text}");
        assert!(!text.contains("column"), "{text}");
    }
    let even = run("nim 1 2 3 --explain").answer();
    assert!(even.contains("No column is odd"), "{even}");
}
