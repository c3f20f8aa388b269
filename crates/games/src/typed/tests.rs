//! Compiled rules and their tables, against the rules as written and the definition of a value.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow::Continue;

use nimlock_limits::{Limits, Pace};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::part::orders;
use super::syntax::Interpreter;
use super::*;
use crate::play::ending::Ending;

/// The options of a part by the interpreter alone, or `None` if the rules are undefined there.
pub(crate) fn plain_options(game: &Game, part: &Part) -> Option<BTreeSet<Vec<Part>>> {
    let (kind, mut found) = (&game.kinds()[part.kind], BTreeSet::new());
    for rule in game.rules.iter().filter(|rule| rule.kind == part.kind) {
        for order in
            orders(kind.numbers)
                .into_iter()
                .take(if kind.is_free { usize::MAX } else { 1 })
        {
            let mut interpreter = Interpreter {
                source: &game.source,
                rule,
                names: order.iter().map(|&at| part.numbers[at]).collect(),
                pace: &mut Pace::new(&Limits::NONE),
                visit: &mut |option, _| {
                    game.normalise(option);
                    found.insert(option.to_vec());
                    Ok(())
                },
                fault: &mut String::new(),
            };
            interpreter.run(0).ok()?;
        }
    }
    Some(found)
}

/// The value, and the misère value. `None` where play is undefined, goes round, or goes too far.
fn plain_values(
    game: &Game,
    part: Part,
    known: &mut HashMap<Part, Option<[u32; 2]>>,
    depth: usize,
) -> Option<[u32; 2]> {
    if let Some(&values) = known.get(&part) {
        return values;
    }
    known.insert(part, None);
    (depth < 300 && part.numbers.iter().all(|&number| number < 300)).then_some(())?;
    let mut seen = [BTreeSet::new(), BTreeSet::new()];
    for option in plain_options(game, &part)? {
        let mut sum = [0, u32::from(option.is_empty())];
        for &piece in &option {
            let values = plain_values(game, piece, known, depth + 1)?;
            sum = [sum[0] ^ values[0], values[1]];
        }
        (0..2).for_each(|ending| _ = seen[ending].insert(sum[ending]));
    }
    let mex = |ending: usize| (0..).find(|value| !seen[ending].contains(value)).unwrap();
    let values = Some([mex(0), if seen[1].is_empty() { 1 } else { mex(1) }]);
    known.insert(part, values);
    values
}

fn expression(random: &mut Random, names: &[&str], depth: u32) -> String {
    if depth == 0 || random.random_ratio(1, 4) {
        return match random.random_ratio(2, 3) {
            true => (*names.choose(random).unwrap()).to_owned(),
            false => random.random_range(0..6).to_string(),
        };
    }
    let forms = [
        "(A+B)",
        "(A-B)",
        "(A-B)",
        "A*B",
        "2*A",
        "(A/B)",
        "(A/2)",
        "(A%B)",
        "(A%3)",
        "min(A,B)",
        "max(A,B)",
        "gcd(A,B)",
        "abs(A)",
        "isqrt(A)",
        "popcount(A)",
        "xor(A,B)",
        "(A&B)",
        "(A**2)",
        "2**(A%5)",
        "(-A)",
    ];
    let form = forms.choose(random).unwrap();
    let [a, b] = [(); 2].map(|()| expression(random, names, depth - 1));
    form.replace('A', &a).replace('B', &b)
}

fn condition(random: &mut Random, names: &[&str], depth: u32) -> String {
    if depth > 0 && random.random_ratio(1, 3) {
        let [a, b] = [(); 2].map(|()| condition(random, names, depth - 1));
        return ["A && B", "A && B", "(A || B)", "(not A)"]
            .choose(random)
            .unwrap()
            .replace('A', &a)
            .replace('B', &b);
    }
    let forms = [
        "A<B",
        "A<=B",
        "A>B",
        "A>=B",
        "A==B",
        "A!=B",
        "A!=B",
        "A%B==0",
        "is_prime(A)",
        "is_square(A)",
        "A",
        "A in [1,B,4]",
        "A in 2..B",
        "A not in digits(B)",
        "A in divisors(B)",
    ];
    let [a, b] = [(); 2].map(|()| expression(random, names, 1));
    forms
        .choose(random)
        .unwrap()
        .replace('A', &a)
        .replace('B', &b)
}

/// Rules whose moves mostly lower their numbers, in all the shapes that the compiler tells apart.
pub(crate) fn random_rules(random: &mut Random, most_numbers: usize) -> String {
    let own = &["a", "b", "c"][..random.random_range(1..=most_numbers)];
    let brackets = *[["(", ")"], ["{", "}"]].choose(random).unwrap();
    let (has_kinds, splits) = (random.random_ratio(1, 6), random.random_ratio(1, 4));
    let part = |kind: &str, numbers: Vec<String>| {
        format!("{kind}{}{}{}", brackets[0], numbers.join(","), brackets[1])
    };
    let rules = (0..random.random_range(1..=3) + usize::from(has_kinds)).map(|index| {
        let (mut names, mut clauses) = (own.to_vec(), String::new());
        let loops = &["k", "j"][..*[0, 1, 1, 1, 1, 1, 2].choose(random).unwrap()];
        for name in loops {
            let forms = [
                "1..N",
                "1..N",
                "1..N",
                "1..N",
                "1..3",
                "1..N/2",
                "2..N-1",
                "[1,3,4]",
                "1..E",
                "E..N",
                "[2,E]",
                "divisors(N)",
                "digits(N)",
            ];
            let form = forms
                .choose(random)
                .unwrap()
                .replace('N', own.choose(random).unwrap());
            let limit = format!("min({},40)", expression(random, &names, 1));
            clauses += &format!(
                " for {name} in {}",
                form.replace("E..", "0+E%9..").replace('E', &limit)
            );
            names.push(name);
            if form.starts_with("digits") || random.random_ratio(1, 20) {
                clauses += &format!(" if {name} != 0");
            }
            if random.random_ratio(1, 4) {
                clauses += &format!(" if {}", condition(random, &names, 2));
            }
        }
        if random.random_ratio(1, 8) {
            clauses += &format!(" if {}", condition(random, &names, 1));
        }
        let pieces = if splits {
            random.random_range(0..=3)
        } else {
            usize::from(random.random_ratio(19, 20))
        };
        let result = Vec::from_iter((0..pieces).map(|piece| {
            let lowered = random.random_range(0..own.len());
            let numbers = own.iter().enumerate().map(|(at, name)| {
                let forms: &[&str] = match at == lowered {
                    true if piece == 1 => &["K", "K-1"],
                    true => &[
                        "N-K",
                        "N-K",
                        "N-K",
                        "N-K",
                        "N-2*K",
                        "N-K*K",
                        "N-K-1",
                        "N-K-abs(E)",
                        "(N-1)/2",
                    ],
                    false => &[
                        "N", "N", "N", "N", "N-K", "N-K", "N-2*K", "N-K*O", "min(N,E)", "N+K", "K",
                    ],
                };
                let form = forms
                    .choose(random)
                    .unwrap()
                    .replace('E', &expression(random, &names, 1));
                form.replace('N', name)
                    .replace('O', own[0])
                    .replace('K', loops.choose(random).unwrap_or(&"1"))
            });
            part(if has_kinds { "row" } else { "" }, numbers.collect())
        }));
        let left = part(
            if has_kinds && index > 0 { "row" } else { "" },
            own.iter().map(|&name| name.into()).collect(),
        );
        let result = if pieces == 0 {
            "nothing".to_owned()
        } else {
            result.join(", ")
        };
        format!("{left} -> {result}{clauses}")
    });
    Vec::from_iter(rules).join("; ")
}

#[test]
fn compiled_rules_give_the_options_of_the_interpreter() {
    let (mut random, mut faults) = (Random::seed_from_u64(1), [0; 2]);
    for _ in 0..1500 {
        let text = random_rules(&mut random, 3);
        let game = Game::parse(&text).unwrap_or_else(|cause| panic!("{text}: {cause}"));
        for most in [1, 3, 3, 8, 8, 30, 90] {
            let kind = random.random_range(0..game.kinds().len());
            let part = Part::new(
                kind,
                (0..game.kinds()[kind].numbers).map(|_| random.random_range(0..=most)),
            );
            let mut found = BTreeSet::new();
            let result = game.options(&part, &Limits::NONE, &mut |option| {
                game.normalise(option);
                found.insert(option.to_vec());
                Continue(())
            });
            match plain_options(&game, &part) {
                Some(expected) => assert_eq!(
                    (result, &found),
                    (Ok(Continue(())), &expected),
                    "{text} {part:?}"
                ),
                None => faults[usize::from(result.is_err())] += 1,
            }
            if game.is_on_heaps() {
                let is_lower = |option: &Vec<Part>| {
                    option
                        .iter()
                        .all(|piece| piece.numbers[0] < part.numbers[0])
                };
                assert!(
                    found.iter().all(is_lower) && (part.numbers[0] > 0 || found.is_empty()),
                    "{text}"
                );
            }
        }
    }
    // A fault goes unseen only in a result that is no move anyway, or in a term that cancels.
    assert!(faults[1] > 4 * faults[0], "{faults:?}");
}

/// Compares every goal on a box, by table and then part by part. Returns whether all of it is defined.
fn agrees(text: &str, most: i64) -> bool {
    let (game, mut known) = (Game::parse(text).unwrap(), HashMap::new());
    let count = game.kinds()[0].numbers as u32;
    let part = |index: i64| {
        Part::new(
            0,
            (0..count)
                .rev()
                .map(|place| index / (most + 1).pow(place) % (most + 1)),
        )
    };
    let plain = |part: Part| Some((part, plain_values(&game, part, &mut known, 0)?));
    let Some(expected) = (0..(most + 1).pow(count))
        .map(part)
        .map(plain)
        .collect::<Option<Vec<_>>>()
    else {
        return false;
    };
    let lazy = [
        Goal::outcome(Ending::Normal),
        Goal::outcome(Ending::Misere),
        Goal::up_to(2).unwrap(),
    ];
    for goal in lazy
        .into_iter()
        .filter(|_| !game.splits())
        .chain([Goal::VALUE])
    {
        let capped = |values: &[u32; 2]| values[goal.idle as usize].min(goal.cap);
        let mut found = HashMap::new();
        let see = |found: &mut HashMap<Part, u32>, part: &Part, value: Option<u32>| {
            _ = found.insert(*part, value.unwrap())
        };
        survey(&game, ([0, most], goal), &Limits::NONE, (&mut found, see)).unwrap();
        for (part, values) in &expected {
            assert_eq!(
                found.get(part).unwrap_or(&goal.cap),
                &capped(values),
                "{text} {goal:?} {part:?}"
            );
        }
        let mut values = Values::new(&game, goal);
        for (part, expected) in expected.iter().rev().step_by(7) {
            // The work is stopped again and again, and must lose nothing that is right.
            let mut tries = (0..).map(|round| {
                for_a_while(1 << round, &Limits::NONE, |limits| {
                    values.of(&game, part, limits)
                })
            });
            assert_eq!(
                tries.find_map(Result::ok),
                Some(Some(capped(expected))),
                "{text} {goal:?} {part:?}"
            );
        }
    }
    true
}

#[test]
fn random_rules_have_the_values_of_the_definition() {
    let (mut random, mut defined) = (Random::seed_from_u64(2), 0);
    for _ in 0..250 {
        let text = random_rules(&mut random, 3);
        let most = [130, 26, 6][Game::parse(&text).unwrap().kinds()[0].numbers - 1];
        defined += usize::from(agrees(&text, most));
    }
    assert!(defined > 80, "{defined}");
}

#[test]
fn each_shortcut_has_the_values_of_the_definition() {
    for (text, most) in [
        (
            "{a,b} -> {a-k,b} for k in 1..a; {a,b} -> {a-k,b-k} for k in 1..a",
            70,
        ),
        (
            "(a,b) -> (a-k,b-2*k) for k in 1..a; (a,b) -> (a,b-3*k) for k in 1..b; (a,b) -> (a-2,b-1)",
            70,
        ),
        (
            "(a,b) -> (a-2*k,b-65*k) for k in 1..a; (a,b) -> (a-k,b+k) for k in 1..a",
            70,
        ),
        (
            "(a,b) -> (a+k,b-k) for k in 1..b; (a,b) -> (a-k,b) for k in 1..a",
            30,
        ),
        (
            "{a,b,c} -> {a-k,b,c} for k in 1..a; {a,b,c} -> {a-k,b-k,c-k} for k in 1..a",
            24,
        ),
        ("{a,b} -> {a, b-k*a} for k in 1..b if a > 0", 70),
        ("n -> n-k for k in 1..n/2", 290),
        ("n -> n-k*k for k in 1..n; n -> n-k for k in 1..70", 290),
        ("n -> n-k for k in 1..40; n -> n-k for k in 41..70", 200),
        (
            "n -> k, n-k for k in 1..n-1 if k != n-k; n -> n-k for k in 1..n",
            150,
        ),
        ("(n,most) -> (n-k,2*k) for k in 1..min(n,most)", 70),
        ("(last,n) -> (k,n-k) for k in 1..4 if k != last", 40),
        (
            "(w,h) -> (i,h), (w-i,h) for i in 2..w-2; (w,h) -> (w,i), (w,h-i) for i in 2..h-2",
            30,
        ),
        (
            "even(n) -> odd(n-k) for k in [1,2]; odd(n) -> even(n-k) for k in [1,3]",
            100,
        ),
        (
            "(n,most) -> (n-k,min(2*k,n-k)) for k in 1..most if k % 5 != 0",
            150,
        ),
        (
            "(n,last) -> (n-k,k) for k in last/2+1..2*last+30 if k != last",
            150,
        ),
        (
            "(n,last) -> (n-k,k) for k in max(1,(last*7) % 31)..n-last%9 if k != last+1",
            70,
        ),
        (
            "{a,b} -> {b-k,a/2} for k in [1,a+1] for j in k..2 if (a+j) % 3 != 0",
            70,
        ),
        (
            "n -> n-1; n -> n/2 if n > 0; n -> n-isqrt(n)-k for k in 1..20",
            290,
        ),
        ("(n,most) -> (n-k,3*k) for k in 2..most if k != 7", 99),
        ("n -> n-d*e for d in digits(n) for e in 1..2 if d > 0", 290),
        (
            "{a,b} -> {a-k,b-j} for k in 1..a for j in k-1..k+1; {a,b} -> {a-k,b} for k in 1..a",
            40,
        ),
        ("n -> i, n-k-i for i in 0..n for k in [1,i+2] if k != 5", 60),
        ("n -> n+k for k in 1..10 if n+k <= 100", 100),
    ] {
        assert!(agrees(text, most), "{text}");
    }
}

#[test]
fn a_table_that_repeats_reaches_any_number() {
    let game = Game::parse("(n,last) -> (n-k,k) for k in [1,2,3,7] if k != last").unwrap();
    let (mut known, mut values) = (HashMap::new(), Values::new(&game, Goal::VALUE));
    let plain = Vec::from_iter(
        (0..299).map(|n| plain_values(&game, Part::new(0, [n, 2]), &mut known, 0).unwrap()[0]),
    );
    let period = (1..70)
        .find(|&period| (150..299).all(|n| plain[n] == plain[n - period]))
        .unwrap();
    for (n, expected) in plain.into_iter().enumerate().skip(150).rev() {
        let far = Part::new(0, [(n + period * 10usize.pow(15)) as i64, 2]);
        let found = for_a_while(100, &Limits::NONE, |limits| values.of(&game, &far, limits));
        assert_eq!(found, Ok(Some(expected)), "{n}");
    }
}

#[test]
fn the_compiler_finds_rays_and_heaps() {
    let rays = |text: &str| {
        Game::parse(text).unwrap().plans[0]
            .iter()
            .map(|plan| plan.ray.is_some())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        rays("{a,b,c} -> {b-k,c,a-k} for k in 1..min(a,b)"),
        [true; 3]
    );
    assert_eq!(
        rays("(a,b) -> (a-k,b-2*k) for k in 1..b/2 if a > 0; (a,b) -> (a-k,b) for k in 1..b"),
        [true, false]
    );
    for (text, shape) in [
        ("n -> n-k for k in [1,3,4]", [true; 3]),
        ("n -> n-k*k for k in 1..n", [true, true, false]),
        ("n -> n-k for k in 1..n if is_prime(k)", [true, true, false]),
        ("n -> n-1; n -> n/2 if n > 0", [true, false, false]),
        (
            "n -> n-d for d in digits(n) if d != 0",
            [true, false, false],
        ),
        (
            "n -> n/d for d in divisors(n) if d > 1",
            [true, false, false],
        ),
        (
            "n -> i, n-k-i for k in 1..2 for i in 0..n-k",
            [true, false, false],
        ),
        ("n -> n/2", [false; 3]),
        ("n -> n-1 for k in 1..1e18 if is_prime(k)", [false; 3]),
    ] {
        let game = Game::parse(text).unwrap();
        assert_eq!(
            [
                game.is_on_heaps(),
                game.is_subtraction(),
                game.has_finite_takes()
            ],
            shape,
            "{text}"
        );
    }
}

#[test]
fn expressions_mean_what_rust_means() {
    use num_integer::Integer;
    type Condition = fn(i64, i64) -> bool;
    let cases: [(&str, Condition); 12] = [
        ("n % k == 0 && k < n", |n, k| n % k == 0 && k < n),
        ("gcd(n,k)==1||!(k>2)", |n, k| n.gcd(&k) == 1 || k <= 2),
        ("n - k - 1 >= n / 2 / 2 * 3", |n, k| n - k > n / 4 * 3),
        ("k & k - 1 == 0", |_, k| k & (k - 1) == 0),
        ("not k == 2 and k < 5 or n == 9", |n, k| {
            (k != 2 && k < 5) || n == 9
        }),
        ("-k**2 + 2**3**2 > 400", |_, k| 512 - k * k > 400),
        ("k == n || n % (n - k) == 0", |n, k| {
            k == n || n % (n - k) == 0
        }),
        ("abs(k - 9) <= isqrt(n)", |n, k| (k - 9).abs() <= n.isqrt()),
        ("min(k, 3) + max(n, 9) != xor(n, k | 1)", |n, k| {
            k.min(3) + n.max(9) != n ^ (k | 1)
        }),
        ("(k - 9) / 4 == (3 - n) % 3", |n, k| {
            (k - 9) / 4 == (3 - n) % 3
        }),
        ("popcount(k) in [1, 3] and k not in 4..7", |_, k| {
            k.count_ones() % 2 == 1 && k != 31 && !(4..=7).contains(&k)
        }),
        ("is_square(k - 2) || k in digits(n)", |n, k| {
            [2, 3, 6, 11, 18, 27, 38].contains(&k) || k == n % 10 || k == n / 10
        }),
    ];
    for (text, meaning) in cases {
        let game = Game::take_if(text).unwrap();
        for n in 0..40 {
            let expected = (1..=n)
                .filter(|&k| meaning(n, k))
                .map(|k| vec![Part::new(0, [n - k])]);
            let (expected, mut found) = (Vec::from_iter(expected), Vec::new());
            let _ = game.options(&Part::new(0, [n]), &Limits::NONE, &mut |option| {
                found.push(option.to_vec());
                Continue(())
            });
            assert_eq!(found, expected, "{text}");
            assert_eq!(
                plain_options(&game, &Part::new(0, [n])),
                Some(expected.into_iter().collect()),
                "{text}"
            );
        }
    }
}

#[test]
fn a_mistake_is_marked_and_has_its_cure() {
    let deep = format!("n -> {}", "(".repeat(300));
    let long = format!("n -> n{}", "-1".repeat(300));
    for (text, place, cause) in [
        ("n -> n-k for k in 1..most", "character 22", "»most«"),
        ("n -> row(n-1)", "»row(n-1)«", "no rule starts with row(a)"),
        ("{a,b} -> (a,b-1)", "»(a,b-1)«", "such as {a, b}"),
        (
            "n -> n-1\nn -> n-j for k in 1..2",
            "line 2, character 8",
            "the names are n, k",
        ),
        (
            "n -> n-k for j in 1..k for k in 1..2",
            "1..»k«",
            "nothing here is called k",
        ),
        ("(a,a) -> (a,0)", "(a,»a«)", "already in use"),
        ("n+1 -> n", "n»+«1", "only names"),
        ("(a,0) -> (a,1)", "»0«", "a name of your own"),
        ("n -> n-k for k in {1,3}", "»{«", "[1, 3, 4]"),
        ("n -> n-k for k = 1..3", "»=«", "a..b"),
        ("n -> n-1 n -> n-2", "character 10", "the end of the rule"),
        ("n ->", "the end", "a number, n must"),
        ("{a,b,c,d,e,f,g} -> nothing", "»g«", "at most 6"),
        (&deep, "character", "at most 250"),
        (&long, "character", "at most 250"),
        (&"n -> n-1;".repeat(2000), "", "at most 10000"),
    ] {
        let message = Game::parse(text).unwrap_err();
        assert!(
            message.contains(place) && message.contains(cause),
            "{text}: {message}"
        );
    }
    for (text, place, cause) in [
        ("", "the end", "must come here"),
        ("n % == 0", "character 5", "a number, n or k"),
        ("k < m", "character 5", "the names are"),
        ("(k < n", "the end", "closing bracket"),
        ("k < n)", "character 6", "never opened"),
        ("k = 2", "character 3", "=="),
        ("1 < k < n", "character 7", "chained"),
        ("k^2 < n", "character 2", "pow(a, b)"),
        ("2k < n", "character 1", "2*k"),
        ("k < 0.5*n", "character 6", "whole"),
        ("gcd(k) == 1", "character 6", "two numbers"),
        ("k < n k", "character 7", "an operator"),
        ("n % k", "character 1", "not a condition"),
        (&"(".repeat(501), "", "at most 500"),
        (&"(".repeat(249), "the end", "must come here"),
    ] {
        let message = Game::take_if(text).unwrap_err();
        assert!(
            message.contains(place) && message.contains(cause),
            "{text}: {message}"
        );
    }
}

#[test]
fn rules_may_be_laid_out_as_in_a_file() {
    let file = "\u{feff}# Kayles\r\n\r\nRing(n) → row(n-k)  # first\r\n  FOR k in [1,\r\n 2];\r\nrow(N) ->\n row(n-1)\n";
    let game = Game::parse(file).unwrap();
    assert_eq!(
        game.one_line(),
        "Ring(n) -> row(n-k) FOR k in [1, 2]; row(N) -> row(n-1)"
    );
    let rows = [3, 4].map(|pins| vec![Part::new(1, [pins])]);
    assert_eq!(plain_options(&game, &Part::new(0, [5])), Some(rows.into()));
}

#[test]
fn only_what_play_reaches_is_refused() {
    let game = Game::parse("n -> n-2 if 1000 / (n-7) != 5000").unwrap();
    let value = |n| Values::new(&game, Goal::VALUE).of(&game, &Part::new(0, [n]), &Limits::NONE);
    assert_eq!(value(100_002), Ok(Some(1)));
    let Err(Unsolved::Undefined(message)) = value(100_001) else {
        panic!("7 is reached");
    };
    assert!(
        message.contains("1000 / (n-7) divides by zero when n is 7")
            && message.contains("if »1000"),
        "{message}"
    );
}

#[test]
fn endless_work_is_stopped_and_growth_is_named() {
    let solve = |text: &str, limits: &Limits| {
        let game = Game::parse(text).unwrap();
        for_a_while(20, limits, |limits| {
            Values::new(&game, Goal::VALUE).of(&game, &Part::new(0, [5]), limits)
        })
    };
    let small = Limits {
        memory: 1 << 20,
        ..Limits::NONE
    };
    assert!(matches!(
        solve("n -> n+1", &small),
        Err(Unsolved::Growing(Exceeded::Memory { .. }, 1000..))
    ));
    assert!(matches!(
        solve("n -> n+1", &Limits::NONE),
        Err(Unsolved::Growing(Exceeded::Stopped, _))
    ));
    for text in [
        "n -> n-1 for k in 1..1e18 if k*0 == n+gcd(k,2)",
        "n -> 0 for i in 1..1e18 for k in 1..0",
    ] {
        assert_eq!(
            solve(text, &Limits::NONE),
            Err(Exceeded::Stopped.into()),
            "{text}"
        );
    }
    assert_eq!(solve("n -> (n+1) % 7", &Limits::NONE), Ok(None));
}
