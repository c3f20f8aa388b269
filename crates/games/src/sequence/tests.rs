//! Every method, kernel and thread count against the definition.

use std::sync::atomic::{AtomicU64, Ordering};

use num_bigint::BigUint;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::rules::{Code, Rules};

fn rule(text: &str) -> HeapRule {
    match text.parse() {
        Ok(Rules::Heap(rule)) => rule,
        other => panic!("{text}: {other:?}"),
    }
}

fn by_definition(rule: &HeapRule, heaps: u64) -> Vec<u32> {
    let mut values = Vec::new();
    (0..heaps).for_each(|_| values.push(plain::next_value(rule, &values)));
    values
}

fn on_threads(threads: usize) -> Limits<'static> {
    Limits {
        threads,
        ..Limits::NONE
    }
}

#[track_caller]
fn assert_values(sequence: &Sequence, expected: &[u32]) {
    let differs = |&(heap, &value): &(u64, &u32)| sequence.value(heap) != Some(value.into());
    let (rule, kernel) = (sequence.rule(), sequence.engine.kernel.name());
    assert_eq!(
        (0..).zip(expected).find(differs),
        None,
        "{rule} with {kernel}"
    );
}

fn check_everywhere(rule: &HeapRule, heaps: u64) {
    let expected = by_definition(rule, heaps);
    for kernel in Kernel::available() {
        for threads in [1, 3] {
            let mut sequence = Sequence::new(rule.clone()).with_kernel(kernel);
            sequence
                .extend_directly(heaps, &on_threads(threads))
                .unwrap();
            assert_eq!(sequence.computed(), heaps);
            assert_values(&sequence, &expected);
        }
    }
}

fn random_code(random: &mut Xoshiro256PlusPlus, base: u8) -> HeapRule {
    let length = random.random_range(2..7);
    let mut digits: Vec<_> = (0..length).map(|_| random.random_range(0..base)).collect();
    digits[0] &= if random.random_ratio(1, 4) { 12 } else { 0 };
    HeapRule::Code(Code::new(&digits).unwrap())
}

fn proved(text: &str) -> (u64, u64) {
    let mut sequence = Sequence::new(rule(text));
    sequence.extend(u64::MAX, &Limits::NONE).unwrap();
    let Period { preperiod, period } = sequence.period().unwrap();
    (preperiod, period)
}

#[test]
fn random_octal_games_follow_the_definition() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    for _ in 0..60 {
        check_everywhere(&random_code(&mut random, 8), random.random_range(1..2500));
    }
}

#[test]
fn random_hexadecimal_games_follow_the_definition() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    for _ in 0..40 {
        check_everywhere(&random_code(&mut random, 16), 260);
    }
}

#[test]
fn random_subtraction_games_follow_the_definition() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    for most in (1..40).map(|step| step * step + 2) {
        let takes = (1..most)
            .filter(|_| random.random_ratio(1, 3))
            .chain([most]);
        check_everywhere(&HeapRule::Set(takes.collect()), 3000);
    }
    check_everywhere(&HeapRule::Squares, 60_000);
}

/// Long enough for threads, for large values (0.004), and for sizes in the colouring (0.106).
#[test]
fn long_sequences_follow_the_definition() {
    for text in ["0.004", "0.106", "0.376", "0.64", "grundy"] {
        check_everywhere(&rule(text), 14_000);
    }
}

/// The planner keeps each method to the games that suit it, so this forces them on the others.
#[test]
fn both_methods_are_exact_on_any_game() {
    let (start, heaps) = (400, 1400);
    for text in [
        "0.007",
        "0.06",
        "0.106",
        "0.6",
        "0.7777",
        "4.045",
        "0.600000000000006",
        "0.34000000000000000405",
        "grundy",
    ] {
        let rule = rule(text);
        let expected: Vec<_> = by_definition(&rule, heaps as u64)
            .iter()
            .map(|&v| v as u16)
            .collect();
        let (moves, known) = (moves::Moves::new(&rule, heaps).unwrap(), &expected[..start]);
        let mut census = colouring::Census::default();
        census.count(known);
        let colouring = census.sparsest(&rule).unwrap().0;
        for vectors in Kernel::available().map(Kernel::vectors) {
            for (vectors, block) in vectors
                .iter()
                .flat_map(|&vectors| [(vectors, None), (vectors, Some(128))])
            {
                let (mut values, mut sparse) =
                    (known.to_vec(), sparse::Sparse::new(colouring, &moves));
                (sparse.run(
                    &mut values,
                    (&moves, vectors),
                    (heaps, 1e3, block),
                    &Limits::NONE,
                ))
                .unwrap();
                assert!(values.len() == heaps || sparse.is_outgrown());
                assert!(
                    expected.starts_with(&values),
                    "sparse on {text} in blocks of {block:?}"
                );
            }
            for (colouring, threads) in [
                (None, 1),
                (None, 2),
                (Some(colouring), 1),
                (Some(colouring), 2),
            ] {
                let (mut values, mut dense) = (known.to_vec(), dense::Dense::default());
                let plan = dense::Plan {
                    colouring,
                    vectors,
                    flagged: 100,
                    cost: 1e5,
                };
                while values.len() < heaps {
                    let largest = *values.iter().max().unwrap();
                    (dense.run(
                        (&mut values, largest),
                        (&moves, plan),
                        (heaps, threads),
                        &Limits::NONE,
                    ))
                    .unwrap();
                }
                assert!(values == expected, "dense on {text} with {threads} threads");
            }
        }
    }
}

/// Any numbers will do as the values so far, and these fill every digit that the sieve looks up.
#[test]
fn the_dense_method_goes_on_from_large_values() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(8);
    for (text, bits) in [("0.764", 9), ("0.007", 12), ("0.76", 13), ("0.7777", 14)] {
        let (rule, heaps) = (rule(text), 1 << (bits + 2));
        let mut values = Vec::from_iter((0..heaps).map(|_| random.random::<u16>() >> (16 - bits)));
        let known = values.clone();
        (0..70).for_each(|_| values.push(plain::next_value(&rule, &values) as u16));
        for kernel in Kernel::available() {
            let (moves, mut sifted) = (moves::Moves::new(&rule, heaps).unwrap(), known.clone());
            let plan = dense::Plan {
                colouring: None,
                vectors: kernel.vectors(),
                flagged: heaps / 8,
                cost: 1e5,
            };
            let (values_so_far, stretch) =
                ((&mut sifted, u16::MAX >> (16 - bits)), (values.len(), 1));
            dense::Dense::default()
                .run(values_so_far, (&moves, plan), stretch, &Limits::NONE)
                .unwrap();
            assert!(sifted == values, "{text} with {}", kernel.name());
        }
    }
}

/// Nim with a cap, and one more take: its values need both pages of ranks.
#[test]
fn ranks_fill_both_pages() {
    for cap in [239, 240, 300, 479, 480] {
        check_everywhere(&HeapRule::Set((1..=cap).chain([1000]).collect()), 3000);
    }
}

/// Up to its first gap, a subtraction set plays as Nim.
#[test]
fn values_outgrow_the_sparse_method() {
    let takes = (1..8300).chain([9000]);
    let mut sequence = Sequence::new(HeapRule::Set(takes.collect()));
    sequence.extend_directly(8301, &Limits::NONE).unwrap();
    assert_values(&sequence, &(0..8300).chain([0]).collect::<Vec<_>>());
}

#[test]
fn values_outgrow_sixteen_bits() {
    let takes = (1..65_600).chain([70_000]);
    let mut sequence = Sequence::new(HeapRule::Set(takes.collect()));
    (0..65_500).for_each(|value| sequence.restore(value));
    sequence.extend_directly(65_601, &Limits::NONE).unwrap();
    assert_values(&sequence, &(0..65_600).chain([0]).collect::<Vec<_>>());
}

#[test]
fn a_stopped_sequence_goes_on_to_the_same_values() {
    for (text, heaps) in [("0.6", 40_000), ("0.007", 9000), ("0.3F", 300)] {
        let mut whole = Sequence::new(rule(text));
        whole.extend_directly(heaps, &Limits::NONE).unwrap();
        let calls = AtomicU64::new(0);
        let limits = Limits {
            keep_going: &|_| calls.fetch_add(1, Ordering::Relaxed) % 5 < 4,
            ..on_threads(2)
        };
        let mut pieces = Sequence::new(rule(text));
        let stops = (0..).take_while(|_| pieces.extend_directly(heaps, &limits).is_err());
        assert!(stops.count() > 10);
        assert!(
            (0..heaps).all(|heap| pieces.value(heap) == whole.value(heap)),
            "{text}"
        );
    }
}

#[test]
fn similar_games_part_at_heap_519() {
    let value = |text, heap| {
        let mut sequence = Sequence::new(rule(text));
        sequence.extend(520, &Limits::NONE).unwrap();
        sequence.value(heap).unwrap()
    };
    assert_eq!(value("0.161", 518), value("0.36", 518));
    assert_eq!((value("0.161", 519), value("0.36", 519)), (2, 4));
}

#[test]
fn proves_the_classical_periods() {
    assert_eq!(proved("kayles"), (71, 12));
    assert_eq!(proved("dawson-chess"), (52, 34));
    assert_eq!(proved("take:1,3,4"), (0, 7));
    assert_eq!(proved("0.16"), (105_351, 149_459));
}

#[test]
fn leading_zeros_prove_nothing() {
    assert_eq!(proved("0.4"), (54, 34));
    for heaps in 0..40 {
        let mut sequence = Sequence::new(rule("0.04"));
        sequence.extend(heaps, &Limits::NONE).unwrap();
        sequence.look_for_period(&Limits::NONE).unwrap();
        assert_eq!(sequence.period(), None, "from {heaps} heaps");
    }
}

#[test]
fn a_period_is_proved_from_exactly_the_heaps_that_the_theorem_needs() {
    for (text, needed) in [("kayles", 2 * (71 + 12) + 2), ("take:1,3,4", 7 + 4)] {
        for heaps in [needed - 1, needed] {
            let mut sequence = Sequence::new(rule(text));
            sequence.extend_directly(heaps, &Limits::NONE).unwrap();
            sequence.look_for_period(&Limits::NONE).unwrap();
            assert_eq!(sequence.period().is_some(), heaps == needed, "{text}");
        }
    }
}

#[test]
fn proved_periods_are_least_and_hold_far_beyond_their_proof() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(6);
    let mut found = 0;
    for _ in 0..150 {
        let mut sequence = Sequence::new(random_code(&mut random, 8));
        sequence.extend(300, &Limits::NONE).unwrap();
        let Some(Period { preperiod, period }) = sequence.period() else {
            continue;
        };
        let values = by_definition(sequence.rule(), 1200);
        assert_values(&sequence, &values);
        let holds = |from: u64, step: u64| {
            let tail = &values[from as usize..];
            tail.iter().zip(&tail[step as usize..]).all(|(a, b)| a == b)
        };
        assert!(preperiod == 0 || !holds(preperiod - 1, period));
        assert!((1..period).all(|shorter| !holds(preperiod, shorter)));
        found += 1;
    }
    assert!(found > 50);
}

fn extended(rule: HeapRule, heaps: u64) -> Sequence {
    let mut sequence = Sequence::new(rule);
    sequence.extend(heaps, &Limits::NONE).unwrap();
    sequence.look_for_period(&Limits::NONE).unwrap();
    sequence
}

#[test]
fn proves_the_known_arithmetic_periods() {
    for (text, period, saltus) in [
        ("0.28", 53, 16),
        ("0.29", 53, 16),
        ("0.9C", 36, 16),
        ("0.3F", 6, 3),
    ] {
        let sequence = extended(rule(text), 1000);
        let proved = sequence.arithmetic_period().unwrap();
        assert_eq!(
            (proved.cycle.period, proved.saltus, sequence.period()),
            (period, saltus, None)
        );
    }
    assert_eq!(proved("0.F").1, 2);
}

/// It breaks at heap 1,929.
#[test]
fn a_long_repetition_that_breaks_is_refuted() {
    let sequence = extended(rule("0.F6"), 1900);
    let seen = sequence.repetition(&Limits::NONE).unwrap().unwrap();
    assert_eq!(sequence.arithmetic_period(), None);
    assert!(seen.saltus > 0 && sequence.is_refuted(seen));
}

/// Each prefix of the true values that ends in a repetition is a guess, and most guesses are wrong.
#[test]
fn every_decision_on_an_arithmetic_period_agrees_with_the_later_values() {
    let (mut random, mut decisions) = (Xoshiro256PlusPlus::seed_from_u64(7), [0; 2]);
    for _ in 0..150 {
        let digits = [
            0,
            random.random_range(0..16),
            random.random_range(0..16),
            random.random_range(0..16),
        ];
        let code = Code::new(&digits).unwrap();
        let mut sequence = Sequence::new(HeapRule::Code(code.clone()));
        sequence.extend_directly(400, &Limits::NONE).unwrap();
        let value = sequence.stored();
        for (preperiod, period) in
            (1..4).flat_map(|start| (1..8).map(move |period| (start, period)))
        {
            let saltus = value(preperiod + period).saturating_sub(value(preperiod));
            let guess = Repetition {
                cycle: Period { preperiod, period },
                saltus,
            };
            let holds = |heaps: u64| {
                (preperiod..heaps - period).all(|heap| value(heap + period) == value(heap) + saltus)
            };
            if saltus > 0 && holds(arithmetic::heaps_needed(&code, guess)) {
                let decision =
                    arithmetic::decide((&code, guess), &value, (u64::MAX, 0), &Limits::NONE);
                let expected = if holds(400) {
                    Decision::Holds
                } else {
                    Decision::Breaks
                };
                assert_eq!(decision, Ok(expected), "{code}: {guess:?}");
                decisions[usize::from(holds(400))] += 1;
            }
        }
    }
    assert!(decisions.iter().all(|&count| count > 5), "{decisions:?}");
}

#[test]
fn a_huge_heap_has_a_move_to_each_smaller_value_and_none_to_its_own() {
    for text in ["0.28", "0.9C", "0.3F", "0.209"] {
        let sequence = extended(rule(text), 1000);
        let HeapRule::Code(code) = sequence.rule() else {
            unreachable!()
        };
        let value = |heap: &BigUint| sequence.value_big(heap).unwrap();
        let huge = BigUint::from(10u8).pow(30);
        for heap in (0..160u8)
            .step_by(7)
            .flat_map(|heap| [heap.into(), &huge + heap])
        {
            let option = |target: &BigUint| {
                sequence
                    .option_with_value(&heap, target, &Limits::NONE)
                    .unwrap()
            };
            assert_eq!(option(&value(&heap)), None, "{text}: {heap}");
            for target in (0..5u8)
                .map(|fifths| value(&heap) * fifths / 5u8)
                .filter(|target| *target < value(&heap))
            {
                let parts = option(&target).unwrap();
                let taken = &heap - parts.iter().sum::<BigUint>();
                assert!(
                    code.allows(taken.try_into().unwrap(), parts.len())
                        && !parts.contains(&BigUint::ZERO)
                );
                assert_eq!(
                    parts
                        .iter()
                        .map(value)
                        .fold(BigUint::ZERO, |sum, part| sum ^ part),
                    target
                );
            }
        }
    }
}

#[test]
fn a_period_gives_the_values_and_the_summary_that_computing_them_gives() {
    for text in ["kayles", "0.156", "0.3F", "take:2,4,7", "0.4"] {
        for heaps in [0, 1, 700, 701]
            .into_iter()
            .chain([30_011].into_iter().filter(|_| text != "0.3F"))
        {
            let (short, mut direct) = (extended(rule(text), u64::MAX), Sequence::new(rule(text)));
            direct.extend_directly(heaps, &Limits::NONE).unwrap();
            let (mut values, mut expected) = (Vec::new(), Vec::new());
            short.append(0..heaps, &mut values);
            direct.append(0..heaps, &mut expected);
            assert!(values == expected, "{text}");
            let summary =
                |values| Summary::of(values, heaps, Some(&rule(text)), &Limits::NONE).unwrap();
            assert_eq!(summary(&short), summary(&direct), "{text}");

            let Summary {
                largest,
                last_zero,
                rare,
            } = summary(&short);
            let numbered = || (0..heaps as usize).map(|heap| (values[heap], heap as u64));
            assert_eq!(largest, numbered().rev().max_by_key(|&(value, _)| value));
            assert_eq!(
                last_zero,
                numbered()
                    .rfind(|&(value, _)| value == 0)
                    .map(|(_, heap)| heap)
            );
            if let Some(Rare {
                colouring,
                count,
                last,
            }) = rare
            {
                let rare = || numbered().filter(|&(value, heap)| colouring.is_rare(heap, value));
                assert_eq!(
                    (count, last),
                    (
                        rare().count() as u64,
                        rare().next_back().map(|(_, heap)| heap)
                    )
                );
            }
        }
    }
}

#[test]
fn games_with_takes_or_a_method_of_their_own_follow_the_definition() {
    check_everywhere(&rule("take:primes"), 2000);
    for text in ["take:all-but:2,3,7", "take:all-but:1", "take:all-but:4,5,9"] {
        let (sequence, values) = (
            extended(rule(text), u64::MAX),
            by_definition(&rule(text), 600),
        );
        assert_values(&sequence, &values);
        assert_eq!(
            Ok(sequence.arithmetic_period()),
            Repetition::ending(&values, &Limits::NONE),
            "{text}"
        );
    }
}

#[test]
fn memory_is_refused_before_it_is_taken() {
    let limits = Limits {
        memory: 40_000,
        ..Limits::NONE
    };
    let mut grundy = Sequence::new(HeapRule::Grundy);
    let needed = 4_000_000;
    assert_eq!(
        grundy.extend(1_000_000, &limits),
        Err(Exceeded::Memory { needed })
    );
    assert_eq!(grundy.computed(), 0);
    let mut officers = Sequence::new(rule("officers"));
    assert!(officers.extend(u64::MAX, &limits).is_err());
    assert_eq!(officers.computed(), 10_000);
}
