//! Typed games in sums, against the game tree and against the games that have names.

use super::*;
use crate::count::{Tuples, count};
use crate::graph::{Edges, Graph};
use crate::typed::tests::random_rules;
use crate::typed::{Goal, Part, Values, for_a_while};

const EUCLID: &str = "{a,b} -> {a, b-k*a} for k in 1..b if a > 0";
const RING: &str =
    "ring(n) -> row(n-k) for k in 1..2; row(n) -> row(i), row(n-k-i) for k in 1..2 for i in 0..n-k";

fn solve(position: &Position, ending: Ending) -> Solution {
    Solver::default()
        .solve(position, ending, usize::MAX, &Limits::NONE)
        .unwrap()
}

#[test]
fn typed_games_agree_with_the_tree_alone_and_in_sums() {
    for (rules, largest) in [
        (&[EUCLID; 2][..], 30),
        (&[EUCLID, EUCLID, "kayles", EUCLID, EUCLID], 4),
        (&[RING], 8),
        (&[RING, "wythoff", "wythoff"], 3),
        (
            &[
                "n -> n-1; n -> n/2 if n > 0",
                "take:1,3,4",
                "n -> n-1; n -> n/2 if n > 0",
            ],
            12,
        ),
        (
            &["n -> nothing if n == 0 || n == 5; n -> n-2", "mock-turtles"],
            6,
        ),
        (&["(a,b) -> a, b; n -> n-k for k in 1..2"; 2], 7),
    ] {
        agrees_with_the_tree(
            &Vec::from_iter(rules.iter().map(|text| rule(text))),
            largest,
        );
    }
}

#[test]
fn random_rules_agree_with_the_tree() {
    let (mut random, mut checked) = (Random::seed_from_u64(3), 0);
    for _ in 0..300 {
        let typed = rule(&random_rules(&mut random, 2));
        let numbers = typed.typed().map_or(1, |game| game.kinds()[0].numbers);
        let heaps = (0..numbers).map(|_| (typed.clone(), random.random_range(0..5u8)));
        let position = position(
            Vec::from_iter(heaps)
                .into_iter()
                .chain([(rule("nim"), random.random_range(0..3))]),
        );
        // The tree needs play to be defined, and to end soon.
        let solution = for_a_while(50, &Limits::NONE, |limits| {
            Solver::default().solve(&position, Ending::Normal, 0, limits)
        });
        let is_short = !typed.splits() || matches!(typed, Rule::Heap(_));
        if is_short
            && solution.is_ok_and(|found| found.method == Method::Values)
            && position.fault().is_none()
        {
            ENDINGS.into_iter().for_each(|ending| {
                Tree::default().check(&mut Solver::default(), &position, ending)
            });
            assert!(
                position
                    .some_moves(20)
                    .iter()
                    .all(|made| position.allows(made)),
                "{position:?}"
            );
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn each_named_game_typed_out_is_the_same_game() {
    let octal = |singles: &str, splits: &str| {
        format!("{singles}; n -> i, n-k-i for k in {splits} for i in 1..n-k-1")
    };
    let lower = "{a,b,c} -> {a-i,b-j,c} for i in 1..a for j in 0..b";
    let mut typed_out = HashMap::from([
        ("nim", (1, "n -> k for k in 0..n-1".to_owned())),
        ("take:2-5", (1, "n -> k for k in n-5..n-2".to_owned())),
        ("take:1,3,4", (1, "n -> k for k in [n-1,n-3,n-4]".to_owned())),
        ("take:squares", (1, "n -> n-k*k for k in 1..n".to_owned())),
        ("take:cubes", (1, "n -> n-k**3 for k in 1..n".to_owned())),
        ("take:triangular", (1, "n -> n-k for k in 1..n if is_square(8*k+1)".to_owned())),
        ("take:primes", (1, "n -> k for k in 0..n if is_prime(n-k)".to_owned())),
        ("take:fibonacci", (1, "n -> n-k for k in 1..n if is_square(5*k*k+4) or is_square(5*k*k-4)".to_owned())),
        ("take:powers-of-2", (1, "n -> n-k for k in 1..n if popcount(k) == 1".to_owned())),
        ("take:all-but:2,3,7", (1, "n -> n-k for k in 1..n if k not in [2,3,7]".to_owned())),
        ("take-if:n % k == 0", (1, "n -> n-d for d in divisors(n)".to_owned())),
        ("grundy", (1, "n -> k, n-k for k in 1..n-1 if k != n-k".to_owned())),
        ("lasker", (1, "n -> n-k for k in 1..n; n -> k, n-k for k in 1..n-1".to_owned())),
        ("kayles", (1, "n -> i, n-k-i for k in 1..2 for i in 0..n-k".to_owned())),
        ("dawson-chess", (1, octal("n -> nothing if n in 1..2; n -> n-k for k in 2..3", "[3]"))),
        ("dawson-kayles", (1, octal("n -> n-2", "[2]"))),
        ("officers", (1, octal("n -> n-1 if n > 1", "[1]"))),
        ("treblecross", (1, octal("n -> n-3", "[3]"))),
        ("0.3F", (1, "n -> n-1; n -> i, j, n-2-i-j for i in 0..n for j in 0..n".to_owned())),
        ("treblecross-board", (1, "n -> max(k-3,0), max(n-k-2,0) for k in 1..n".to_owned())),
        ("turning-turtles", (1, "n -> k for k in 0..n-1".to_owned())),
        ("mock-turtles", (1, "n -> i, j for i in 0..n-1 for j in 0..max(i-1,0)".to_owned())),
        ("ruler", (1, "n -> run(k,n-1) for k in 1..n; run(a,b) -> run(k,i-1), run(a,i-1), run(i+1,b) for i in a..b for k in 1..i".to_owned())),
        ("wythoff", (2, "{a,b} -> {a-k,b} for k in 1..a; {a,b} -> {a-k,b-k} for k in 1..a".to_owned())),
        ("fibonacci", (1, "n -> (n-k,2*k) for k in 1..n-1; (n,most) -> (n-k,2*k) for k in 1..most".to_owned())),
        ("moore:2", (3, lower.to_owned())),
        ("staircase", (3, "(a,b,c) -> (a+k,b-k,c) for k in 1..b; (a,b,c) -> (a,b+k,c-k) for k in 1..c".to_owned())),
        ("chomp", (3, "(a,b,c) -> (k,min(b,k),min(c,k)) for k in 1..a-1; (a,b,c) -> (a,k,min(c,k)) for k in 0..b-1; (a,b,c) -> (a,b,k) for k in 0..c-1".to_owned())),
    ]);
    let mut random = Random::seed_from_u64(4);
    for (name, (count, text)) in typed_out.drain() {
        let (named, typed) = (rule(name), rule(&text));
        let (mut by_name, mut by_text) = (Solver::default(), Solver::default());
        for (ending, largest) in [(Ending::Normal, 40 / count), (Ending::Misere, 9)] {
            for _ in 0..12 {
                let heaps = Vec::from_iter((0..count).map(|_| random.random_range(0..=largest)));
                let [named, typed] = [&named, &typed]
                    .map(|rule| Position::of(rule, heaps.iter().map(|&heap| heap as u64)));
                // A row of coins is a sum under normal play only.
                let is_sum = ending == Ending::Normal || !named.rule(0).turns_coins();
                if is_sum && named.validate().and(named.validate_ending(ending)).is_ok() {
                    let found = by_text.solve(&typed, ending, 0, &Limits::NONE).unwrap();
                    let expected = by_name.solve(&named, ending, 0, &Limits::NONE).unwrap();
                    assert_eq!(
                        found.outcome, expected.outcome,
                        "{name} {heaps:?} {ending:?}"
                    );
                    assert_eq!(
                        [found.value],
                        by_name.values(&named, &Limits::NONE).unwrap()[..1],
                        "{name} {heaps:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn rules_that_go_round_are_solved_as_their_graph() {
    let typed = rule("n -> n-k for k in [2,3]; n -> n+3 if n % 4 == 1 && n < 9; n -> n if n == 11");
    let Rule::Typed(rules) = &typed else { panic!() };
    let mut edges = Edges::new(&Limits::NONE);
    let nodes = Vec::from_iter((0..13).map(|n| edges.node(&n.to_string()).unwrap()));
    for n in 0..13 {
        for option in crate::typed::tests::plain_options(&rules.game, &Part::new(0, [n])).unwrap() {
            edges
                .join(
                    &[nodes[n as usize]],
                    &[nodes[option[0].numbers[0] as usize]],
                )
                .unwrap();
        }
    }
    let (names, pairs) = edges.finish();
    let (graph, mut draws) = (
        Rule::Graph(Graph::new(names, &pairs, &Limits::NONE).unwrap().into()),
        0,
    );
    for (ending, a, b) in ENDINGS
        .into_iter()
        .flat_map(|ending| (0..169u8).map(move |pair| (ending, pair / 13, pair % 13)))
    {
        let [typed, graph] = [&typed, &graph]
            .map(|rule| position([(rule.clone(), a), (self::rule("nim"), 1), (rule.clone(), b)]));
        let (found, expected) = (solve(&typed, ending), solve(&graph, ending));
        let told = |found: &Solution| {
            (
                found.first_wins(),
                found.first_loses(),
                BTreeSet::from_iter(found.moves.clone()),
            )
        };
        assert_eq!(told(&found), told(&expected), "{a} {b} {ending:?}");
        if let Outcome::Draw(keeping) = found.outcome {
            assert!(matches!(
                solve(&typed.after(&keeping), ending).outcome,
                Outcome::Draw(_)
            ));
            draws += 1;
        }
    }
    assert!(draws > 0);
}

#[test]
fn a_part_too_large_to_value_is_still_decided() {
    // In Euclid's game the player to move wins just if the numbers are equal, or their ratio is past φ.
    let limits = Limits {
        memory: 1 << 24,
        ..Limits::NONE
    };
    for (a, b, nim, wins) in [
        (3, 1 << 60, 0, true),
        (1 << 59, (1 << 59) + 1, 0, false),
        (1u64 << 59, (1 << 59) + 1, 2, true),
    ] {
        let position = position([(rule(EUCLID), a), (rule(EUCLID), b), (rule("nim"), nim)]);
        let found = Solver::default()
            .solve(&position, Ending::Normal, 1, &limits)
            .unwrap();
        assert_eq!(
            (found.first_wins(), found.moves.len(), found.method),
            (wins, wins.into(), Method::Search)
        );
        for made in &found.moves {
            let reply = Solver::default().solve(&position.after(made), Ending::Normal, 0, &limits);
            assert!(position.allows(made) && reply.unwrap().first_loses());
        }
    }
    let halving = rule("n -> n/k for k in 2..3 if n > 0");
    let game = halving.typed().unwrap();
    let value = Values::new(game, Goal::VALUE)
        .of(game, &Part::new(0, [1 << 62]), &limits)
        .unwrap();
    assert_eq!(
        solve(&Position::of(&halving, [1u64 << 62]), Ending::Normal).value,
        value.map(BigUint::from)
    );
}

#[test]
fn counts_and_lists_agree_with_solving_each_position() {
    let leaps = "(a,b) -> (a-k,b) for k in 1..a; (a,b) -> (a-1,b-2); (a,b) -> (b,a) if a == 3";
    let halves = "n -> n-1; n -> n/2 if n > 0";
    for (text, piles, largest) in [
        (EUCLID, 2, 30),
        (EUCLID, 4, 3),
        (leaps, 2, 5),
        (leaps, 4, 3),
        (RING, 2, 5),
        (halves, 1, 40),
        (halves, 3, 6),
    ] {
        let rule = rule(text);
        for (ending, unordered) in ENDINGS
            .into_iter()
            .flat_map(|ending| [(ending, false), (ending, true)])
        {
            let unordered = unordered && rule.order(piles.into()) == crate::rules::Order::Free;
            let all = (0..u64::pow(largest, piles)).map(|index| {
                Vec::from_iter(
                    (0..piles)
                        .rev()
                        .map(|at| 1 + index / largest.pow(at) % largest),
                )
            });
            let mut solver = Solver::default();
            let mut is_lost = |heaps: &Vec<u64>| {
                solver
                    .solve(
                        &Position::of(&rule, heaps.clone()),
                        ending,
                        0,
                        &Limits::NONE,
                    )
                    .unwrap()
                    .first_loses()
            };
            let lost = Vec::from_iter(
                all.filter(|heaps| (!unordered || heaps.is_sorted()) && is_lost(heaps)),
            );
            let tuples = Tuples {
                piles: piles.into(),
                sizes: 1..=largest.into(),
                unordered,
                distinct: false,
                modulus: None,
                ending,
            };
            assert_eq!(
                count(&rule, &tuples, &Limits::NONE).unwrap().losing,
                lost.len().into(),
                "{text} {tuples:?}"
            );
            if piles == 2 && !unordered && text != RING {
                let pairs = losing_pairs(&rule, largest as u32 + 1, ending, &Limits::NONE).unwrap();
                assert_eq!(
                    Vec::from_iter(
                        pairs
                            .into_iter()
                            .filter(|pair| !pair.contains(&0))
                            .map(Vec::from)
                    ),
                    lost
                );
            }
        }
    }
}
