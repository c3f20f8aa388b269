//! Every way to count against solving each position.

use super::*;
use crate::position::Position;
use crate::rules::{Order, Rules, names};

fn rule(text: &str) -> Rule {
    text.parse::<Rules>().unwrap().into()
}

fn tuples(
    piles: u64,
    sizes: std::ops::RangeInclusive<u128>,
    unordered: bool,
    ending: Ending,
) -> Tuples {
    Tuples {
        piles,
        sizes,
        unordered,
        distinct: false,
        modulus: None,
        ending,
    }
}

/// Checks the exact count, and the count by some moduli, against `expected`.
fn check(rule: &Rule, tuples: &Tuples, expected: &(BigUint, BigUint)) {
    for modulus in [
        None,
        Some(1),
        Some(12),
        Some(1_000_000_007),
        Some(1u64 << 40),
    ] {
        let tuples = Tuples {
            modulus: modulus.map(BigUint::from),
            ..tuples.clone()
        };
        let found = count(rule, &tuples, &Limits::NONE).unwrap();
        let expected = (
            tuples.reduce(expected.0.clone()),
            tuples.reduce(expected.1.clone()),
        );
        assert_eq!(
            (found.losing, found.positions),
            expected,
            "{rule:?} {tuples:?}"
        );
    }
}

#[test]
fn every_game_is_counted_as_its_positions_are_solved() {
    let shapes = [
        (1, 0..=20),
        (2, 0..=11),
        (2, 4..=16),
        (3, 1..=7),
        (4, 0..=3),
        (4, 2..=5),
        (3, 0..=0),
    ];
    for name in names()
        .map(|name| name.0)
        .chain(["take:1-3", "moore:1", "moore:7"])
    {
        let rule = rule(name);
        let cases = [Ending::Normal, Ending::Misere]
            .into_iter()
            .flat_map(|ending| [(ending, false), (ending, true)]);
        for ((ending, unordered), (piles, sizes)) in
            cases.flat_map(|case| shapes.clone().map(|shape| (case, shape)))
        {
            let is_senseless = match &rule {
                Rule::Heap(rule) => ending == Ending::Misere && rule.is_normal_play_only(),
                Rule::Joint(game) => unordered && game.order() == Order::Fixed,
                Rule::Graph(_) | Rule::Typed(_) => false,
            };
            if !is_senseless
                && Position::of(&rule, vec![1u8; piles as usize])
                    .validate()
                    .is_ok()
            {
                let tuples = Tuples {
                    distinct: rule.turns_coins(),
                    ..tuples(piles, sizes, unordered, ending)
                };
                check(
                    &rule,
                    &tuples,
                    &one_by_one::count(&rule, &tuples, &Limits::NONE).unwrap(),
                );
            }
        }
    }
}

#[test]
fn huge_heaps_are_counted_as_their_positions_are_solved() {
    // A cycle with a saltus of 3, and values that are all powers of 2, have methods of their own.
    let names = [
        "nim",
        "lasker",
        "take:3-1000",
        "kayles",
        "take:all-but:2,4,6",
        "take:all-but:2,3,7",
        "ruler",
        "mock-turtles",
        "wythoff",
        "moore:2",
    ];
    for name in names {
        let rule = rule(name);
        for middle in [1 << 40, 3 << 61, 10u128.pow(29)] {
            for (piles, unordered) in [(2, false), (2, true), (3, false), (4, false), (4, true)] {
                let tuples = Tuples {
                    distinct: rule.turns_coins(),
                    ..tuples(piles, middle - 6..=middle + 7, unordered, Ending::Normal)
                };
                if name != "wythoff" || piles == 2 {
                    check(
                        &rule,
                        &tuples,
                        &one_by_one::count(&rule, &tuples, &Limits::NONE).unwrap(),
                    );
                }
            }
        }
    }
}

#[test]
fn counting_by_columns_agrees_with_the_transform() {
    for name in ["take:all-but:2,4,6", "take:all-but:1,2,3,5,8", "lasker"] {
        let Rule::Heap(rule) = rule(name) else {
            unreachable!()
        };
        let tuples = tuples(3, 17..=9000, false, Ending::Normal);
        let histogram = histogram(&rule, &tuples, &Limits::NONE).unwrap();
        assert_eq!(
            columns::losing(&histogram, &tuples, 2, &Limits::NONE),
            nim_sums::losing(&histogram, &tuples, &Limits::NONE)
        );
    }
}

#[test]
fn a_quotient_counts_as_its_positions_are_solved() {
    let rule = rule("0.75");
    let Rule::Heap(code) = &rule else {
        unreachable!()
    };
    let quotient = Quotient::of(code, u64::MAX, &Limits::NONE).0;
    for (piles, sizes) in [
        (1, 0..=40),
        (3, 2..=25),
        (5, 0..=7),
        (3, 1 << 70..=(1 << 70) + 9),
    ] {
        for unordered in [false, true] {
            let tuples = tuples(piles, sizes.clone(), unordered, Ending::Misere);
            let expected = one_by_one::count(&rule, &tuples, &Limits::NONE).unwrap().0;
            assert_eq!(
                monoid::losing(&quotient, &tuples, &Limits::NONE),
                Ok(expected)
            );
        }
    }
}

#[test]
fn counts_known_by_hand_come_out() {
    let losing = |name, piles, sizes| {
        let tuples = tuples(piles, sizes, false, Ending::Normal);
        count(&rule(name), &tuples, &Limits::NONE).unwrap().losing
    };
    // Any two different heaps have one third that balances them.
    let most = (1u128 << 59) - 1;
    assert_eq!(losing("nim", 3, 1..=most), (most * (most - 1)).into());
    assert_eq!(
        losing("take-if:n % k == 0 && k < n", 3, 1..=10),
        308u32.into()
    );
    // 1 2, 3 5, 4 7 and 6 10, both ways round.
    assert_eq!(losing("wythoff", 2, 1..=10), 8u32.into());
}
