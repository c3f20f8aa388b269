//! `nimlock count`.

use serde_json::json;

use crate::process::run;

#[test]
fn counts_exactly_or_by_a_modulus() {
    for (line, losing) in [
        ("nim --piles 3 --max 7", json!(42)),
        ("nim --piles 3 --min 0 --max 7", json!(64)),
        ("nim --piles 3 --max 7 --unordered --modulo 5", json!(2)),
        (
            "nim --piles 3 --max 576460752303423487",
            json!("332306998946228966496569508159815682"),
        ),
        ("take-if:n%k==0&&k<n --piles 3 --max 10", json!(308)),
        (
            "nim --piles 2 --max 1e18 --misere",
            json!("999999999999999999"),
        ),
        // All pairs of the same value: the eight odd sizes, and the eight even ones.
        ("take:1 --piles 2 --max 16", json!(128)),
        // Of all 2^1000 positions, those with an even number of 1s: 2^999.
        ("nim --piles 1000 --min 0 --max 1 --modulo 1000", json!(688)),
    ] {
        assert_eq!(
            run(&format!("count {line} --json")).json()["losing"],
            losing,
            "{line}"
        );
    }
    assert_eq!(
        run("count nim --piles 3 --max 7").answer(),
        "42 of the 343 positions lose for the player to move (last to take wins).\n\
         They are those of Nim with 3 heaps from 1 to 7, in every order.\n"
    );
}

#[test]
fn refuses_what_cannot_be_counted() {
    for (line, phrase) in [
        ("nim --piles 0 --max 7", "--piles"),
        ("nim --piles 2 --min 9 --max 7", "--min is above --max"),
        ("nim --piles 2 --max 7 --modulo 0", "--modulo"),
        ("nim --piles 2 --max 1e31", "10^30"),
        ("nim --piles 1e9 --max 7", "add --modulo"),
        ("wythoff --piles 3 --max 7", "exactly 2 heaps"),
        ("staircase --piles 3 --max 7 --unordered", "order"),
        ("ruler --piles 3 --max 7 --misere", "normal play only"),
        ("grundy --piles 3 --max 1e18", "--memory"),
        ("take-if:n/(k-3)>1 --piles 3 --max 7", "divides by zero"),
    ] {
        run(&format!("count {line}")).assert_refused(&[phrase]);
    }
}

#[test]
fn a_coin_has_one_head() {
    for (line, losing, positions) in [
        ("turning-turtles --piles 2 --max 4", 0, 12),
        ("turning-turtles --piles 3 --max 7 --unordered", 7, 35),
        ("turning-turtles --piles 2 --min 0 --max 2", 1, 7),
        ("mock-turtles --piles 4 --max 8 --unordered", 14, 70),
        ("ruler --piles 2 --max 4", 2, 12),
        ("ruler --piles 5 --max 4", 0, 0),
    ] {
        let answer = run(&format!("count {line} --json")).json();
        assert_eq!(
            [&answer["losing"], &answer["positions"]],
            [losing, positions],
            "{line}"
        );
    }
}
