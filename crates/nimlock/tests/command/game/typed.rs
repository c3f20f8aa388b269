//! Rules that are typed as moves, through each command that takes a game.

use serde_json::{Value, json};

use crate::process::{Run, run_with};

const EUCLID: &str = "{a,b} -> {a, b-k*a} for k in 1..b if a > 0";
const RING: &str =
    "ring(n) -> row(n-k) for k in 1..2; row(n) -> row(i), row(n-k-i) for k in 1..2 for i in 0..n-k";
const HALVES: &str = "n -> n-1; n -> n/2 if n > 0";
const NEVER_TWICE: &str = "(n,last) -> (n-k,k) for k in 1..4 if k != last";

/// Runs `line`, in which `R` stands for the rules.
fn run(line: &str, rules: &str, input: &str) -> Run {
    let arguments = line.split(' ').map(|word| word.replace('R', rules));
    let arguments = Vec::from_iter(arguments);
    run_with(&Vec::from_iter(arguments.iter().map(String::as_str)), input)
}

fn json(line: &str, rules: &str) -> Value {
    run(&format!("{line} --json"), rules, "").json()
}

#[test]
fn positions_have_their_winners_and_values() {
    let grundy = "n -> k, n-k for k in 1..n-1 if k != n-k";
    let cuts = "(w,h) -> (i,h), (w-i,h) for i in 2..w-2; (w,h) -> (w,i), (w,h-i) for i in 2..h-2";
    for (heaps, rules, winner, value) in [
        ("9 12 30", "n -> n-k for k in [1,3,4]", "first", 3),
        ("13 28", grundy, "first", 2),
        ("13 9 --misere", grundy, "second", 2),
        ("100 37", HALVES, "second", 0),
        ("1234", "n -> n-d for d in digits(n) if d > 0", "first", 4),
        (
            "45 61",
            "n -> n-k for k in 1..n if is_prime(k) || popcount(k) == 1",
            "first",
            2,
        ),
        ("7 25", EUCLID, "first", 3),
        ("7 25 9 14", EUCLID, "first", 3),
        ("{25,7} (9,14) 3@nim", EUCLID, "second", 0),
        ("13 21 --misere", EUCLID, "second", 0),
        ("40 0", NEVER_TWICE, "second", 0),
        ("9 2", RING, "first", 2),
        ("row(4) riNG(2)", RING, "first", 3),
        ("11 14", cuts, "first", 2),
        ("17 8", "n -> nothing if n == 5; n -> n-2", "first", 1),
        (
            "98304",
            "n -> n-d for d in divisors(n) if d < n",
            "first",
            15,
        ),
    ] {
        let answer = json(&format!("nim {heaps} --rules R"), rules);
        assert_eq!(
            (&answer["winner"], &answer["value"]),
            (&json!(winner), &json!(value)),
            "{heaps} {rules}"
        );
    }
    assert_eq!(json("nim {7,25}@R 12@kayles", EUCLID)["value"], 3 ^ 4);
    let circle = json("nim 5 --rules R", "n -> n-1 if n > 4; n -> n+1 if n == 4");
    assert_eq!(
        (&circle["winner"], &circle["drawing_move"]["parts"]),
        (&json!("draw"), &json!(["4"]))
    );
}

#[test]
fn moves_are_told_by_their_parts() {
    let words = run("nim 7 25 --rules R --explain", EUCLID, "").answer();
    assert!(
        words.starts_with("You win (last to move wins). Turn {7, 25} into {7, 11}."),
        "{words}"
    );
    assert!(words.contains("{7, 4}: a win, of value 1"), "{words}");
    let words = run("nim row(4) 1@nim row(1) --rules R --explain", RING, "").answer();
    assert!(
        words.contains(
            "Turn part 1, row(4), into row(1) and row(1), leaving row(1) row(1) 1 row(1)."
        ),
        "{words}"
    );
    assert!(
        words.contains("part 3: row(1) in the typed game has value 1"),
        "{words}"
    );
    let moves = &json("nim 2 3 --rules R", "(a,b) -> a, a; n -> n-1")["moves"];
    let changes = json!([{"heap": 1, "leaves": [2, 2]}, {"heap": 2, "leaves": []}]);
    assert_eq!(moves, &json!([{"changes": changes, "parts": ["2", "2"]}]));
}

#[test]
fn counts_values_and_files_take_typed_rules() {
    assert_eq!(json("count R --piles 2 --max 60", EUCLID)["losing"], 1338);
    assert_eq!(
        json(
            "count R --piles 3 --max 40",
            "n -> n-d for d in divisors(n) if d < n"
        )["losing"],
        17120
    );
    assert_eq!(
        json("values R --heaps 6", RING)["values"],
        json!([0, 1, 2, 0, 0, 0])
    );
    assert_eq!(
        json("values R --heaps 3", EUCLID)["values"],
        json!([[0, 0, 0], [0, 1, 2], [0, 2, 1]])
    );
    let file = "# Euclid\r\n{a, b} -> {a, b - k*a}\r\n  for k in 1..b if a > 0\r\n";
    assert_eq!(
        run("nim 7 25 --rules-file - --json", "", file).json()["value"],
        3
    );
    assert_eq!(
        run("count --rules-file - --piles 2 --max 60 --json", "", file).json()["losing"],
        1338
    );
    assert_eq!(
        run("nim 12 --rules-file - --json", "", "# Pins\nKayles\n").json()["value"],
        4
    );
}

#[test]
fn a_game_is_played_to_its_end() {
    let game = run(
        "play 3 --rules R --two-players",
        RING,
        "ring(1)\n1: row(2)\nrow(0) row(0)\n",
    )
    .answer();
    assert!(
        game.contains("Try again: the rules do not allow that"),
        "{game}"
    );
    assert!(
        game.contains("Turn ring(3) into row(2)") && game.contains("Player 2 wins."),
        "{game}"
    );
    let job = json!({"job": "play", "rules": EUCLID, "heaps": "7 25", "moves": ["1:{7 18}"], "reply": "perfect"});
    let (job, mut scene) = (job.to_string().parse::<nimlock::Job>().unwrap(), Vec::new());
    job.run(&nimlock::Budget::default())
        .unwrap()
        .write_json(&mut scene)
        .unwrap();
    let scene: Value = serde_json::from_slice(&scene).unwrap();
    assert_eq!(
        scene["parts"],
        json!([{"text": "{7, 11}", "heaps": [1, 2]}])
    );
    assert_eq!(
        (&scene["moves"][0]["typed"], &scene["winning"]),
        (&json!("1:{7 4}"), &json!(false))
    );
}

#[test]
fn mistakes_and_endless_rules_are_refused() {
    for (line, rules, phrases) in [
        (
            "nim 5 --rules R",
            "n -> n-k for k in 1..most",
            &["character 22", "»most«"][..],
        ),
        (
            "nim 5 --rules R",
            "n -> row(n-1)",
            &["no rule starts with row"],
        ),
        ("nim 3 4 5 --rules R", EUCLID, &["heap 3", "give 2 heaps"]),
        ("nim 3 {4,5} --rules R", EUCLID, &["heap 1", "give 2 heaps"]),
        ("nim rug(3) --rules R", RING, &["ring(a) or row(a)"]),
        ("nim 1e19 1 --rules R", EUCLID, &["2^63"]),
        (
            "nim 5 --rules R --memory 4M",
            "n -> n+1",
            &["numbers grow", "--memory"],
        ),
        (
            "nim 5 --rules R --time 0.2",
            "n -> 1 for k in 1..1e18 if is_square(-k)",
            &["--time"],
        ),
        (
            "nim 9 --rules R",
            "n -> n-1 if 6/(n-3) > 0",
            &["divides by zero when n is 3"],
        ),
        (
            "values R --heaps 9",
            "n -> n-1 if 6/(n-3) > 0",
            &["divides by zero when n is 3"],
        ),
        (
            "values R --heaps 9",
            "n -> n if n == 4",
            &["from 4 can go round for ever"],
        ),
        ("count R --piles 3 --max 5", EUCLID, &["--piles"]),
        (
            "count R --piles 2 --max 5 --unordered",
            NEVER_TWICE,
            &["--unordered"],
        ),
    ] {
        run(line, rules, "").assert_refused(phrases);
    }
}
