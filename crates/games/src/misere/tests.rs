//! Every method against a plain game-tree search.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::rules::{HeapRule, Rules};
use crate::sequence::{HeapValues, Sequence};

pub(super) fn rule(text: &str) -> HeapRule {
    match text.parse() {
        Ok(Rules::Heap(rule)) => rule,
        other => panic!("{text}: {other:?}"),
    }
}

/// Misère play from its definition. A heap is the index of its rule, and its size.
struct Tree {
    rules: Vec<HeapRule>,
    solved: HashMap<Vec<(usize, u64)>, bool>,
    values: HashMap<Vec<(usize, u64)>, u64>,
}

impl Tree {
    fn new(rules: &str) -> Self {
        let (rules, solved) = (rules.split(' ').map(rule).collect(), HashMap::new());
        Self {
            rules,
            solved,
            values: HashMap::new(),
        }
    }

    fn options(&self, sum: &[(usize, u64)]) -> Vec<Vec<(usize, u64)>> {
        let mut options = Vec::new();
        for (at, &(rule, heap)) in sum.iter().enumerate() {
            self.rules[rule].for_each_option(heap, |parts| {
                let mut left = sum.to_vec();
                left.splice(at..=at, parts.iter().map(|&part| (rule, part)));
                options.push(left);
            });
        }
        options
    }

    /// The mex of the options' values, or 1 where there is no move.
    fn grundy_value(&mut self, mut sum: Vec<(usize, u64)>) -> u64 {
        sum.retain(|&(_, heap)| heap > 0);
        sum.sort_unstable();
        if let Some(&value) = self.values.get(&sum) {
            return value;
        }
        let taken: Vec<_> = (self
            .options(&sum)
            .into_iter()
            .map(|left| self.grundy_value(left)))
        .collect();
        let value = (u64::from(taken.is_empty())..)
            .find(|value| !taken.contains(value))
            .unwrap();
        self.values.insert(sum, value);
        value
    }

    fn first_wins(&mut self, mut sum: Vec<(usize, u64)>) -> bool {
        sum.sort_unstable();
        if let Some(&wins) = self.solved.get(&sum) {
            return wins;
        }
        let options = self.options(&sum);
        let wins = options.is_empty() || options.into_iter().any(|left| !self.first_wins(left));
        self.solved.insert(sum, wins);
        wins
    }

    /// A sum of at most `total` objects, in heaps of at most `largest`.
    fn random_sum(
        &self,
        random: &mut Xoshiro256PlusPlus,
        largest: u64,
        mut total: u64,
    ) -> Vec<(usize, u64)> {
        let mut heap = |random: &mut Xoshiro256PlusPlus| {
            let heap = random.random_range(0..=largest.min(total));
            total -= heap;
            (random.random_range(0..self.rules.len()), heap)
        };
        let count = random.random_range(0..7);
        (0..count).map(|_| heap(random)).collect()
    }
}

fn solve(solver: &mut Solver, rules: &[HeapRule], sum: &[(usize, u64)]) -> Verdict {
    let heaps: Vec<_> = (sum.iter().map(|&(rule, heap)| (rule, BigUint::from(heap)))).collect();
    let heaps = heaps.iter().map(|(rule, heap)| (&rules[*rule], heap));
    solver.solve(heaps, &Limits::NONE).unwrap()
}

const SUMS: [&str; 16] = [
    "nim",
    "lasker",
    "take:1,3,4",
    "take:2-5",
    "take:squares",
    "kayles",
    "dawson-chess",
    "officers",
    "treblecross",
    "grundy",
    "4.3",
    "0.3F",
    "nim kayles take:1,3,4",
    "lasker take:2,5 take:squares nim",
    "0.123 dawson-kayles",
    "grundy lasker",
];

#[test]
fn the_solver_agrees_with_the_game_tree() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut solver = Solver::new();
    for rules in SUMS {
        let mut tree = Tree::new(rules);
        for _ in 0..150 {
            let sum = tree.random_sum(&mut random, 14, 20);
            let verdict = solve(&mut solver, &tree.rules, &sum);
            let expected = tree.first_wins(sum.clone());
            assert_eq!(verdict.first_wins, expected, "{rules}: {sum:?}");
        }
    }
}

/// The search on its own, since the solver leaves most small sums to a quotient.
#[test]
fn the_search_agrees_with_the_game_tree() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let effort = &mut effort::Effort::new(&Limits::NONE, u64::MAX);
    for rules in SUMS {
        let mut tree = Tree::new(rules);
        let mut forms = forms::Forms::new(tree.rules.len());
        let mut search = search::SolvedSums::default();
        for _ in 0..150 {
            let sum = tree.random_sum(&mut random, 14, 20);
            let form = |&(at, heap)| forms.of_heap((at, &tree.rules[at]), heap, effort).unwrap();
            let of_sum = sum.iter().map(form).collect();
            let wins = search.first_wins(&forms, of_sum, &|_: &[u32]| None, effort);
            assert_eq!(wins, Ok(tree.first_wins(sum.clone())), "{rules}: {sum:?}");
        }
    }
}

#[test]
fn a_search_takes_over_where_the_quotient_is_too_large() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    for (rules, largest) in [("0.31011", 12), ("officers", 18), ("0.3F nim", 13)] {
        let (mut tree, mut solver) = (Tree::new(rules), Solver::new());
        for _ in 0..60 {
            let mut sum = tree.random_sum(&mut random, 8, 10);
            sum.push((0, largest));
            let verdict = solve(&mut solver, &tree.rules, &sum);
            assert_eq!(verdict.method, Method::Search, "{rules}: {sum:?}");
            let expected = tree.first_wins(sum.clone());
            assert_eq!(verdict.first_wins, expected, "{rules}: {sum:?}");
        }
    }
}

fn counts(quotient: &Quotient) -> (usize, usize) {
    let monoid = quotient.monoid();
    let losing = monoid.elements().filter(|&at| monoid.is_losing(at));
    (monoid.order(), losing.count())
}

/// Orders and counts of losing elements, as Siegel's MisereSolver gives them.
const COMPLETE: [(&str, usize, usize); 12] = [
    ("0.77", 40, 9),
    ("0.123", 20, 5),
    ("0.15", 42, 12),
    ("0.115", 42, 12),
    ("0.144", 30, 5),
    ("0.34", 12, 3),
    ("0.75", 8, 2),
    ("0.152", 34, 6),
    ("0.53", 16, 3),
    ("0.71", 36, 9),
    ("0.72", 24, 5),
    ("0.52", 6, 2),
];

#[test]
fn finds_the_known_complete_quotients() {
    for (code, order, losing) in COMPLETE {
        let (quotient, shortfall) = Quotient::of(&rule(code), u64::MAX, &Limits::NONE);
        assert_eq!((counts(&quotient), shortfall), ((order, losing), None));
        assert!(quotient.is_complete(), "{code}");
    }
}

#[test]
fn finds_the_known_partial_quotients() {
    for (rules, heap, known) in [
        ("0.26", 14, (18, 4)),
        ("grundy", 28, (48, 7)),
        ("0.07", 33, (638, 109)),
        ("nim", 64, (130, 2)),
    ] {
        let (quotient, shortfall) = Quotient::of(&rule(rules), heap, &Limits::NONE);
        assert_eq!((counts(&quotient), shortfall), (known, None));
        assert!(!quotient.is_complete(), "{rules}");
        assert_eq!(quotient.maps()[0].element(&(heap + 1).into()), None);
    }
}

/// Limits that stop the work at their `ticks`-th look at the clock.
fn stopping_after<T>(ticks: u64, work: impl FnOnce(&Limits) -> T) -> T {
    let count = AtomicU64::new(0);
    let keep_going = &|_| count.fetch_add(1, Ordering::Relaxed) < ticks;
    work(&Limits {
        keep_going,
        ..Limits::NONE
    })
}

/// Complete, partial and interrupted quotients alike, past the start of their periods.
#[test]
fn quotients_of_all_two_digit_codes_agree_with_the_game_tree() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    let octal = (0..64).flat_map(|code| [format!("0.{code:02o}"), format!("4.{code:02o}")]);
    for code in octal.chain(["0.8", "0.9", "0.B", "0.F", "0.1A"].map(String::from)) {
        let mut tree = Tree::new(&code);
        let (quotient, _) = stopping_after(30, |limits| Quotient::of(&tree.rules[0], 999, limits));
        let (monoid, map) = (quotient.monoid(), &quotient.maps()[0]);
        let largest = (0..=20).take_while(|&heap| map.reaches(heap)).last();
        for _ in 0..60 {
            let sum = tree.random_sum(&mut random, largest.unwrap(), 22);
            let elements = (sum.iter()).map(|&(_, heap)| map.element(&heap.into()).unwrap());
            let loses = monoid.is_losing(monoid.product_of(elements));
            assert_eq!(loses, !tree.first_wins(sum.clone()), "{code}: {sum:?}");
        }
    }
}

#[test]
fn no_two_elements_of_a_quotient_play_alike() {
    for (code, ..) in COMPLETE {
        let (quotient, _) = Quotient::of(&rule(code), u64::MAX, &Limits::NONE);
        let monoid = quotient.monoid();
        let outcomes = |a| (monoid.elements()).map(move |b| monoid.is_losing(monoid.product(a, b)));
        let distinct: HashSet<Vec<_>> = monoid.elements().map(|a| outcomes(a).collect()).collect();
        assert_eq!(distinct.len(), monoid.order(), "{code}");
    }
}

#[test]
fn the_relations_take_each_product_to_its_name() {
    for (code, ..) in COMPLETE {
        let (quotient, _) = Quotient::of(&rule(code), u64::MAX, &Limits::NONE);
        let (monoid, relations) = (quotient.monoid(), quotient.monoid().relations());
        let divides = |left: &Word, word: &Word| left.iter().zip(word).all(|(a, b)| a <= b);
        for (a, b) in (monoid.elements()).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let factors = monoid.word(a).iter().zip(monoid.word(b));
            let mut word: Word = factors.map(|(a, b)| a + b).collect();
            while let Some((left, right)) = relations.iter().find(|(left, _)| divides(left, &word))
            {
                let right = monoid.word(*right);
                (0..word.len()).for_each(|at| word[at] = word[at] - left[at] + right[at]);
            }
            assert_eq!(&word, monoid.word(monoid.product(a, b)), "{code}");
        }
    }
}

/// A sum loses exactly when no move leaves a loss, however far past the verified heaps it is.
#[test]
fn large_heaps_obey_the_definition() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    for rules in ["kayles", "0.152", "kayles take:1,3,4", "0.75 0.52"] {
        let (tree, mut solver) = (Tree::new(rules), Solver::new());
        let mut losses = 0;
        for _ in 0..40 {
            let mut sum = tree.random_sum(&mut random, 900, 2000);
            sum.push((0, 1000));
            let verdict = solve(&mut solver, &tree.rules, &sum);
            assert!(matches!(verdict.method, Method::Quotient { .. }));
            let options = tree.options(&sum).into_iter();
            let mut replies = options.map(|left| solve(&mut solver, &tree.rules, &left));
            let has_winning_move = replies.any(|reply| !reply.first_wins);
            assert_eq!(verdict.first_wins, has_winning_move, "{rules}: {sum:?}");
            losses += usize::from(!verdict.first_wins);
        }
        assert!(losses > 0, "{rules}");
    }
}

#[test]
fn heaps_of_any_size_go_through_the_period() {
    let (kayles, mut solver) = (rule("kayles"), Solver::new());
    let huge = BigUint::from(12u8).pow(100);
    for rest in 72..96u8 {
        let sum = [BigUint::from(5u8), BigUint::from(rest)];
        let mut solve = |heaps: [BigUint; 2]| {
            let verdict = solver.solve(heaps.iter().map(|heap| (&kayles, heap)), &Limits::NONE);
            verdict.unwrap().first_wins
        };
        assert_eq!(solve([sum[0].clone(), &huge + rest]), solve(sum));
    }
    let (start, length) = (71, 12);
    assert_eq!(solver.period(&kayles), Some(Period { start, length }));
}

#[test]
fn a_stopped_solver_resumes() {
    let (kayles, heap) = (rule("kayles"), BigUint::from(1000u32));
    let expected = Solver::new().solve([(&kayles, &heap)], &Limits::NONE);
    let mut solver = Solver::new();
    let mut attempt = |ticks| stopping_after(ticks, |all| solver.solve([(&kayles, &heap)], all));
    assert_eq!(attempt(0), Err(Exceeded::Stopped));
    assert_eq!((1..).map(attempt).find(Result::is_ok), Some(expected));
}

#[test]
fn refuses_what_no_method_has_the_memory_for() {
    let limits = Limits {
        memory: 2_000_000,
        ..Limits::NONE
    };
    for (rules, heap) in [("grundy", 1u64 << 50), ("0.07", 1 << 50), ("0.6", 300)] {
        let verdict = Solver::new().solve([(&rule(rules), &heap.into())], &limits);
        assert!(matches!(verdict, Err(Exceeded::Memory { .. })), "{rules}");
    }
}

#[test]
fn a_quotient_grows_for_hundreds_of_heaps() {
    let (quotient, shortfall) = Quotient::of(&rule("0.644"), 333, &Limits::NONE);
    assert_eq!((quotient.monoid().order(), shortfall), (172, None));
}

#[test]
fn misere_values_follow_the_mex_rule() {
    for rules in SUMS
        .into_iter()
        .chain(["0.123", "0.3102"])
        .filter(|rules| !rules.contains(' '))
    {
        let mut tree = Tree::new(rules);
        let (mut values, mut listed) = (Values::new(Sequence::new(rule(rules))), Vec::new());
        (values.extend(19, false, &mut Solver::new(), &Limits::NONE)).unwrap();
        values.append(0..19, &mut listed);
        let expected: Vec<_> = (0..19)
            .map(|heap| tree.grundy_value(vec![(0, heap)]))
            .collect();
        assert_eq!(listed, expected, "{rules}");
    }
}

#[test]
fn misere_values_by_a_period_are_those_of_each_heap() {
    let [short, direct] = [false, true].map(|direct| {
        let (mut values, mut listed) = (Values::new(Sequence::new(rule("0.52"))), Vec::new());
        stopping_after(50_000, |limits| {
            values.extend(600, direct, &mut Solver::new(), limits)
        })
        .unwrap();
        values.append(0..600, &mut listed);
        (values.computed(), listed)
    });
    assert!(short.0 < 300 && direct.0 == 600 && short.1 == direct.1);
}

/// By the solver, which mostly has a quotient, and by the table alone.
#[test]
fn the_genus_lists_the_values_beside_heaps_of_two() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(6);
    let effort = &mut effort::Effort::new(&Limits::NONE, u64::MAX);
    for rules in [
        "lasker",
        "take:1,3,4",
        "kayles",
        "grundy",
        "officers",
        "0.3F",
        "0.123 dawson-kayles",
    ] {
        let (mut tree, mut solver) = (Tree::new(&format!("nim {rules}")), Solver::new());
        let mut trees = trees::Trees::new(tree.rules.clone());
        for _ in 0..25 {
            let mut sum = tree.random_sum(&mut random, 11, 12);
            let heaps: Vec<trees::Heap> = sum
                .iter()
                .map(|&(rule, heap)| (rule, heap.into()))
                .collect();
            let with_rules = heaps.iter().map(|(rule, heap)| (&tree.rules[*rule], heap));
            let genus = solver.genus(with_rules, &Limits::NONE).unwrap();
            let searched = trees.superscripts(&heaps, effort).unwrap();
            assert_eq!(
                genus,
                Genus::new(genus.value.clone(), &searched),
                "{rules}: {sum:?}"
            );
            let tail = searched[searched.len() - 2..].iter().cycle().take(3);
            for &superscript in searched.iter().chain(tail) {
                assert_eq!(
                    tree.grundy_value(sum.clone()),
                    u64::from(superscript),
                    "{rules}: {sum:?}"
                );
                sum.push((0, 2));
            }
        }
    }
}

#[test]
fn the_genus_is_written_as_in_winning_ways() {
    for (rules, heap, genus) in [
        ("kayles", 5u8, "4^146"),
        ("grundy", 13, "3^1431"),
        ("nim", 0, "0^120"),
        ("kayles", 1, "1^031"),
        ("kayles", 2, "2^20"),
        ("nim", 8, "8^8(10)"),
    ] {
        let found = Solver::new().genus([(&rule(rules), &heap.into())], &Limits::NONE);
        assert_eq!(found.unwrap().to_string(), genus);
    }
}

/// Heaps of 16 and more are large to the solver, and still small enough for the game tree.
#[test]
fn large_nim_heaps_beside_other_games_agree_with_the_game_tree() {
    let (mut random, mut losses) = (Xoshiro256PlusPlus::seed_from_u64(7), 0);
    for rules in ["nim kayles", "nim 0.75"] {
        let mut tree = Tree::new(rules);
        for _ in 0..40 {
            let sizes = [(1, 0..8), (1, 0..4), (0, 16..20), (0, 14..20)];
            let sum = sizes.map(|(rule, sizes)| (rule, random.random_range(sizes)));
            let verdict = solve(&mut Solver::new(), &tree.rules, &sum);
            assert_eq!(
                verdict.first_wins,
                tree.first_wins(sum.into()),
                "{rules}: {sum:?}"
            );
            losses += usize::from(!verdict.first_wins);
        }
    }
    assert!(losses > 3);
}

#[test]
fn huge_heaps_of_different_games_are_decided() {
    let [nim, kayles, tame, wild] = ["nim", "kayles", "0.52", "0.31011"].map(rule);
    let (huge, mut solver) = (BigUint::from(10u8).pow(30), Solver::new());
    let limits = &Limits {
        memory: 100_000_000,
        ..Limits::NONE
    };
    let mut normal = Sequence::new(tame.clone());
    normal.extend(u64::MAX, limits).unwrap();
    let (sum, value) = (
        [(&tame, &huge), (&nim, &huge)],
        normal.value_big(&huge).unwrap() ^ &huge,
    );
    assert_eq!(solver.grundy_value(sum, limits), Ok(value.clone()));
    assert!(solver.period(&tame).is_some());
    assert_eq!(solver.genus(sum, limits), Ok(Genus::firm(value)));

    let verdict = solver
        .solve([(&wild, &12u8.into()), (&nim, &huge)], limits)
        .unwrap();
    assert_eq!((verdict.first_wins, verdict.method), (true, Method::Search));

    assert!(
        solver
            .solve([(&kayles, &huge), (&nim, &5u8.into())], limits)
            .unwrap()
            .first_wins
    );
    assert_eq!(
        solver.grundy_value([(&kayles, &huge)], limits),
        Ok(1u8.into())
    );
}
