//! Every rule against a plain game-tree search.

use std::collections::{BTreeSet, HashMap};

use nimlock_limits::Limits;
use num_bigint::BigUint;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::*;
use crate::play::big::word;
use crate::rules::{HeapRule, Rules, names};

mod graphs;
mod real_games;
mod typed;

const ENDINGS: [Ending; 2] = [Ending::Normal, Ending::Misere];

/// The whole game tree, with no theory of sums.
#[derive(Default)]
struct Tree(HashMap<Node, (u64, bool)>);

type Node = (Vec<Rule>, Vec<(usize, u64)>);

impl Tree {
    /// The Grundy value, and whether the player to move wins misère play.
    fn search(&mut self, position: &Position) -> (u64, bool) {
        let heaps = position.heaps().iter().enumerate();
        let mut heaps: Vec<_> = heaps
            .map(|(at, heap)| (position.rule_index(at), word(heap)))
            .collect();
        if (position.rules().iter()).any(|rule| matches!(rule, Rule::Joint(_) | Rule::Typed(_))) {
            (heaps.iter_mut().enumerate())
                .for_each(|(at, heap)| heap.0 += 1000 * position.shape(at).0);
        } else {
            heaps.sort_unstable();
        }
        let key = (position.rules().to_vec(), heaps);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let moves = position.some_moves(usize::MAX);
        let next: Vec<_> = moves
            .iter()
            .map(|next| self.search(&position.after(next)))
            .collect();
        let value = (0..)
            .find(|&value| next.iter().all(|next| next.0 != value))
            .unwrap();
        let found = (value, next.is_empty() || next.iter().any(|next| !next.1));
        self.0.insert(key, found);
        found
    }

    fn first_wins(&mut self, position: &Position, ending: Ending) -> bool {
        match (ending, self.search(position)) {
            (Ending::Normal, (value, _)) => value != 0,
            (Ending::Misere, (_, wins)) => wins,
        }
    }

    fn check(&mut self, solver: &mut Solver, position: &Position, ending: Ending) {
        let mut solution = solver
            .solve(position, ending, usize::MAX, &Limits::NONE)
            .unwrap();
        let mut moves = position.some_moves(usize::MAX);
        moves.retain(|next| !self.first_wins(&position.after(next), ending));
        moves.sort();
        solution.moves.sort();
        let found = (
            solution.first_wins(),
            solution.moves.clone(),
            solution.all_moves,
        );
        assert_eq!(
            found,
            (self.first_wins(position, ending), moves, true),
            "{ending:?} {position:?}"
        );
        if let Some(value) = solution.value {
            assert_eq!(value, self.search(position).0.into(), "{position:?}");
        }
    }
}

fn rule(text: &str) -> Rule {
    text.parse::<Rules>().unwrap().into()
}

fn position<N: Into<BigUint>>(heaps: impl IntoIterator<Item = (Rule, N)>) -> Position {
    let mut position = Position::default();
    for (rule, heap) in heaps {
        let rule = position.add_rule(&rule);
        position.push(rule, heap.into());
    }
    position.validate().unwrap();
    position
}

/// Checks random positions with one heap for each of `rules`, each of up to `largest` objects.
fn agrees_with_the_tree(rules: &[Rule], largest: u64) {
    let (mut tree, mut solver, mut random) =
        (Tree::default(), Solver::default(), Random::seed_from_u64(7));
    let mut checked = 0;
    for ending in ENDINGS {
        for round in 0..60 {
            // Half of the rounds are endgames, where misère play differs most.
            let largest = if round % 2 == 0 {
                largest
            } else {
                largest.min(1 + round % 3)
            };
            let heaps = rules
                .iter()
                .map(|rule| (rule.clone(), random.random_range(0..=largest)));
            let mut position = Position::default();
            for (rule, heap) in heaps {
                let rule = position.add_rule(&rule);
                position.push(rule, heap.into());
            }
            if position
                .validate()
                .and(position.validate_ending(ending))
                .is_ok()
            {
                tree.check(&mut solver, &position, ending);
                checked += 1;
            }
        }
    }
    assert!(checked > 0, "{rules:?}");
}

fn each_agrees(names: &str, heaps: usize, largest: u64) {
    for name in names.split(' ') {
        agrees_with_the_tree(&vec![rule(name); heaps], largest);
    }
}

#[test]
fn every_game_in_the_catalogue_agrees_with_the_tree_alone_and_in_a_sum() {
    for (name, _) in names() {
        let rule = rule(name);
        let fits = |&heaps: &usize| Position::of(&rule, vec![1u8; heaps]).validate().is_ok();
        let heaps = vec![rule.clone(); (1..=3).rfind(fits).unwrap()];
        agrees_with_the_tree(&heaps, 7);
        agrees_with_the_tree(&[heaps, vec![self::rule("take:1-3")]].concat(), 4);
    }
}

#[test]
fn formulas_and_tables_give_the_least_missing_values() {
    for name in names()
        .map(|name| name.0)
        .chain(["take:1-4", "take:5", "take-if:k % 3 == 1"])
    {
        let (Rule::Heap(rule), mut values) = (rule(name), Vec::<u64>::new()) else {
            continue;
        };
        for heap in 0..90 {
            let mut seen = BTreeSet::new();
            rule.for_each_option(heap, |parts| {
                seen.insert(
                    parts
                        .iter()
                        .fold(0, |sum, &part| sum ^ values[part as usize]),
                );
            });
            values.extend((0..).find(|value| !seen.contains(value)));
        }
        let position = Position::of(&Rule::Heap(rule), 0..90u8);
        let found = Solver::default().values(&position, &Limits::NONE).unwrap();
        assert_eq!(
            Vec::from_iter(found.iter().flatten().map(word)),
            values,
            "{name}"
        );
    }
}

#[test]
fn nim_agrees_with_the_tree() {
    for heaps in 1..=4 {
        each_agrees("nim take:1 take:1-2 take:1-3 take:1-4", heaps, 9);
    }
}

#[test]
fn subtraction_games_agree_with_the_tree() {
    let names = "take:2 take:2-5 take:3-4 take:3-10 take:1,3,4 take:2,4,7 take:squares take:primes take:fibonacci \
 take:all-but:2,3,7 take:all-but:1,2,4 take-if:k%3==1 take-if:gcd(n,k)==1&&k<n take-if:2*k<=n";
    each_agrees(names, 1, 60);
    each_agrees(names, 3, 17);
}

#[test]
fn splitting_games_agree_with_the_tree() {
    let names =
        "kayles dawson-chess dawson-kayles officers treblecross grundy lasker 4.3 0.3F 8.12";
    each_agrees(names, 1, 14);
    each_agrees(names, 3, 5);
}

#[test]
fn joint_games_agree_with_the_tree() {
    each_agrees("wythoff", 2, 25);
    each_agrees("fibonacci", 1, 60);
    each_agrees("fibonacci:1 fibonacci:2 fibonacci:5 fibonacci:40", 1, 40);
    each_agrees("chomp", 2, 9);
    each_agrees("moore:1 moore:2 moore:3 moore:9 staircase", 3, 7);
    each_agrees("moore:2 moore:3 staircase", 5, 2);
    each_agrees("staircase", 4, 4);
}

#[test]
fn mixed_sums_agree_with_the_tree() {
    for (names, largest) in [
        ("nim lasker take:2-3", 7),
        ("nim kayles take:1,3,4", 7),
        ("wythoff nim wythoff", 5),
        ("fibonacci kayles", 8),
        ("wythoff fibonacci:2 wythoff", 6),
        ("moore:1 lasker moore:1", 4),
        ("mock-turtles ruler mock-turtles", 5),
        ("staircase moore:2 staircase moore:2 staircase", 2),
    ] {
        agrees_with_the_tree(&names.split(' ').map(rule).collect::<Vec<_>>(), largest);
    }
}

#[test]
fn exactly_the_listed_moves_are_allowed() {
    let names = "nim take:2-3 take:1,4 take:squares 0.137 8.3F grundy lasker wythoff moore:1 moore:2 staircase \
 take:primes take:all-but:2,3 take-if:n%k==0 treblecross-board turning-turtles mock-turtles";
    let mut positions: Vec<_> = names
        .split(' ')
        .map(|name| position([(rule(name), 3u8), (rule(name), 6)]))
        .collect();
    positions.push(position([(rule("fibonacci"), 4u8), (rule("nim"), 6)]));
    positions.push(position([(rule("ruler"), 3u8), (rule("ruler"), 4)]));
    positions.push(position([(rule("chomp"), 6u8), (rule("chomp"), 3)]));
    let triples = (0..8u8).flat_map(|a| (0..8).flat_map(move |b| (0..8).map(move |c| [a, b, c])));
    let mut candidates = BTreeSet::new();
    for [a, b, c] in triples {
        candidates.insert(Move::new([
            Change::to(0, a.into()),
            Change::to(1, b.into()),
        ]));
        for (heap, pieces) in (0..3).flat_map(|heap| (1..=3).map(move |pieces| (heap, pieces))) {
            candidates.insert(Change::split(heap, [a, b, c].into_iter().take(pieces)).into());
        }
    }
    candidates.insert(Move::new([
        Change::to(0, 9u8.into()),
        Change::to(1, 0u8.into()),
    ]));
    candidates.insert(Move::new([
        Change::to(0, 8u8.into()),
        Change::to(1, 1u8.into()),
    ]));
    for position in positions {
        let allowed = candidates
            .iter()
            .filter(|candidate| position.allows(candidate));
        let listed = BTreeSet::from_iter(position.some_moves(usize::MAX));
        assert_eq!(
            BTreeSet::from_iter(allowed.cloned()),
            listed,
            "{position:?}"
        );
    }
}

#[test]
fn moves_from_huge_heaps_are_legal_and_leave_lost_positions() {
    let (mut solver, mut random) = (Solver::default(), Random::seed_from_u64(11));
    let tame = "nim:3 take:1-7:3 take:5-99999999999999999999999:2 take:2,4,7:2 lasker:1 lasker:3 \
                take:all-but:2,3,7:2 wythoff:2 fibonacci:1 moore:2:4 staircase:5";
    let cases = tame
        .split(' ')
        .flat_map(|case| ENDINGS.map(|ending| (case, ending)));
    let wild = [
        "kayles:2",
        "dawson-chess:1",
        "4.3:2",
        "mock-turtles:3",
        "turning-turtles:2",
        "ruler:3",
        "0.3F:2",
    ]
    .map(|case| (case, Ending::Normal));
    for (case, ending) in cases.chain(wild) {
        let (name, count) = case.rsplit_once(':').unwrap();
        for _ in 0..12 {
            let heaps = (0..count.parse().unwrap()).map(|_: u8| {
                (
                    rule(name),
                    random.random::<u128>() >> random.random_range(0..80),
                )
            });
            let position = position(heaps);
            let solution = solver.solve(&position, ending, 5, &Limits::NONE).unwrap();
            assert_eq!(
                solution.first_wins(),
                !solution.moves.is_empty(),
                "{position:?}"
            );
            let others = position
                .some_moves(3)
                .into_iter()
                .filter(|_| !solution.first_wins());
            for next in solution.moves.iter().cloned().chain(others) {
                assert!(position.allows(&next), "{position:?} {next:?}");
                let reply = solver
                    .solve(&position.after(&next), ending, 0, &Limits::NONE)
                    .unwrap();
                assert_ne!(
                    reply.first_wins(),
                    solution.first_wins(),
                    "{position:?} {next:?}"
                );
            }
        }
    }
}

#[test]
fn a_shortened_list_says_whether_it_missed_a_move() {
    let mut solver = Solver::default();
    let mut claims = BTreeSet::new();
    for (size, other) in
        (120_000..120_012u64).flat_map(|size| [3u8, 9, 12, 15].map(|other| (size, other)))
    {
        let position = position([(rule("kayles"), size), (rule("nim"), other.into())]);
        let solution = solver
            .solve(&position, Ending::Normal, usize::MAX, &Limits::NONE)
            .unwrap();
        let mut kayles = crate::sequence::Sequence::new(HeapRule::Code(
            crate::rules::Code::new(&[0, 7, 7]).unwrap(),
        ));
        kayles.extend(size + 1, &Limits::NONE).unwrap();
        let mut all = 0;
        kayles.rule().for_each_option(size, |pieces| {
            let value = pieces
                .iter()
                .fold(0, |sum, &piece| sum ^ kayles.value(piece).unwrap());
            all += usize::from(value == u64::from(other));
        });
        let listed = solution
            .moves
            .iter()
            .filter(|found| found.changes()[0].heap() == 0)
            .count();
        assert_eq!(
            (solution.all_moves, listed == 0),
            (listed == all, all == 0),
            "{size} {other}"
        );
        claims.insert(solution.all_moves);
    }
    assert_eq!(claims.len(), 2);
}

#[test]
fn a_joint_game_in_a_sum_is_valued_beside_huge_heaps() {
    let huge = BigUint::ONE << 200u8;
    let heaps = [
        ("wythoff", 300u32.into()),
        ("nim", huge.clone()),
        ("wythoff", 500u32.into()),
        ("nim", huge + 4u8),
    ];
    let position = position(heaps.map(|(name, heap)| (rule(name), heap)));
    let mut solver = Solver::default();
    let mut solve = |position: &Position| {
        solver
            .solve(position, Ending::Normal, 99, &Limits::NONE)
            .unwrap()
    };
    let solution = solve(&position);
    assert_eq!(
        (solution.value, solution.moves.is_empty()),
        (Some(47u8.into()), false)
    );
    for made in &solution.moves {
        assert!(position.allows(made) && !solve(&position.after(made)).first_wins());
    }
}

#[test]
fn a_condition_that_is_undefined_for_the_heaps_is_a_fault() {
    let rule = rule("take-if:k < n && 5 % (n - k - 6) == 0");
    let fault = |heap: u8| {
        let position = Position::of(&rule, [heap]);
        Solver::default()
            .solve(&position, Ending::Normal, 1, &Limits::NONE)
            .unwrap();
        position.fault()
    };
    let message = fault(50).unwrap();
    assert!(message.contains(
        "character 10 of the condition, 5 % (n - k - 6) divides by zero when n is 7 and k is 1"
    ));
    assert_eq!(fault(6), None);
}

#[test]
fn long_work_stops_when_it_is_told_to() {
    let stopped = Limits {
        keep_going: &|_| false,
        ..Limits::NONE
    };
    let huge = BigUint::from(3u8).pow(30_000);
    for (name, heaps) in [
        ("fibonacci", vec![huge.clone()]),
        ("wythoff", vec![huge.clone(), huge.clone() * 2u8]),
        ("moore:2", vec![huge; 20]),
        ("chomp", vec![10u8.into(); 10]),
        ("take:all-but:1000000", vec![u64::MAX.into()]),
    ] {
        let result = Solver::default().solve(
            &Position::of(&rule(name), heaps),
            Ending::Normal,
            1,
            &stopped,
        );
        assert_eq!(
            result,
            Err(nimlock_limits::Exceeded::Stopped.into()),
            "{name}"
        );
    }
}

#[test]
fn a_large_subtraction_heap_beside_wild_ones_has_its_misere_moves() {
    let (mut tree, mut solver) = (Tree::default(), Solver::default());
    for name in ["nim", "take:1,3,4", "take:all-but:2"] {
        for (pins, heap) in [(1u8, 65u8), (4, 66), (5, 67), (5, 70)] {
            let position = position([(rule("kayles"), pins), (rule(name), heap)]);
            tree.check(&mut solver, &position, Ending::Misere);
        }
    }
}
