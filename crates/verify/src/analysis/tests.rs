use std::collections::BTreeSet;

use nimlock_limits::Exceeded;
use proptest::prelude::*;

use super::*;
use crate::Field;
use crate::odometer::every_word;

fn distance(a: &[u32], b: &[u32]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a != b).count()
}

/// Holds `analysis` against the definitions, one combination and one codeword at a time.
fn assert_plain(analysis: &Analysis, code: &BTreeSet<Vec<u32>>) {
    let lock = analysis.lock();
    let nearest = |word: &[u32]| code.iter().map(|c| distance(c, word)).min().unwrap();
    let (mut counts, mut spare) = (Vec::new(), code.clone());
    for word in every_word(lock.rings()) {
        let at = nearest(&word);
        counts.resize(counts.len().max(at + 1), BigUint::ZERO);
        counts[at] += 1u8;
        let mut opening = code.iter().filter(|attempt| lock.opens(attempt, &word));
        if let (Some(only), None) = (opening.next(), opening.next()) {
            spare.remove(only);
        }
    }
    assert_eq!(analysis.at_distance(), counts);
    assert_eq!(nearest(analysis.farthest()), analysis.radius());
    let pairs = (code.iter()).flat_map(|a| code.iter().map(move |b| distance(a, b)));
    assert_eq!(analysis.min_distance(), pairs.filter(|&d| d > 0).min());
    match analysis.spare() {
        Spare::These(tries) => {
            assert_eq!(tries.len(), spare.len());
            assert!(tries.iter().all(|attempt| spare.contains(attempt)));
        }
        Spare::All => assert_eq!(&spare, code),
        Spare::Unknown => {}
    }
}

fn product(field: &Field, a: &[u32], b: &[u32]) -> u32 {
    (a.iter().zip(b)).fold(0, |sum, (&a, &b)| field.add(sum, field.multiply(a, b)))
}

/// A field, a length, and a matrix with many zeros, so that some are direct sums.
fn matrices(
    rows: impl Fn(usize) -> std::ops::Range<usize>,
) -> impl Strategy<Value = (Field, Vec<Vec<u32>>)> {
    let shapes = vec![
        (2, 5),
        (2, 13),
        (3, 8),
        (4, 6),
        (5, 3),
        (8, 4),
        (9, 4),
        (11, 4),
    ];
    prop::sample::select(shapes).prop_flat_map(move |(q, length)| {
        let row = prop::collection::vec(prop_oneof![1 => Just(0), 3 => 0..q], length);
        let matrix = prop::collection::vec(row, rows(length));
        (Just(Field::new(q).unwrap()), matrix)
    })
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn a_list_agrees_with_the_definitions(
        rings in prop_oneof![
            prop::collection::vec(1u32..6, 1..8),
            prop::collection::vec(1u32..40, 1..4),
            Just(vec![1100, 3]),
        ],
        wrong in prop::option::of(0usize..4),
        symbols in prop::collection::vec(any::<[u32; 7]>(), 1..25),
    ) {
        let word = |raw: &[u32; 7]| Vec::from_iter(rings.iter().zip(raw).map(|(q, s)| s % q));
        let tries = Tries::of(rings.len(), symbols.iter().map(word));
        let analysis = Analysis::of_list(&rings, &tries, wrong, &Limits::NONE).unwrap();
        assert_plain(&analysis, &symbols.iter().map(word).collect());
        let tested = Verdict::of_list(analysis.lock(), &tries, &Limits::NONE).unwrap();
        let derived = Verdict::from(&analysis);
        prop_assert_eq!((tested.size(), tested.uncovered()), (derived.size(), derived.uncovered()));
    }

    #[test]
    fn a_generator_agrees_with_its_span(
        (field, rows) in matrices(|length| 1..(length / 3).max(2) + 1),
        wrong in prop::option::of(0usize..6),
    ) {
        let length = rows[0].len();
        let column = |j: usize| Vec::from_iter(rows.iter().map(|row| row[j]));
        let word = |times: Vec<u32>| (0..length).map(|j| product(&field, &times, &column(j))).collect();
        let span = every_word(&vec![field.size(); rows.len()]).into_iter().map(word).collect();
        let code = CosetCode::spanned(&field, &Tries::of(length, &rows), &Limits::NONE).unwrap();
        assert_plain(&Analysis::of_cosets(&code, wrong, &Limits::NONE).unwrap(), &span);
    }

    #[test]
    fn parity_checks_agree_with_the_words_that_pass_them(
        (field, rows) in matrices(|length| length - length / 3..length + 2),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 1..4),
        wrong in prop::option::of(0usize..6),
    ) {
        let words = every_word(&vec![field.size(); rows[0].len()]);
        let syndrome = |word: &[u32]| Vec::from_iter(rows.iter().map(|row| product(&field, row, word)));
        let mut set = Vec::from_iter(picks.iter().map(|pick| syndrome(pick.get::<Vec<u32>>(&words))));
        // With dependent checks, perhaps no word has this one.
        set.extend((picks.len() == 3).then(|| vec![1; rows.len()]));
        let passing = words.iter().filter(|word| set.contains(&syndrome(word))).cloned().collect();
        let checks = Tries::of(rows[0].len(), &rows);
        let code = CosetCode::checked_by(&field, &checks, &set, &Limits::NONE).unwrap();
        assert_plain(&Analysis::of_cosets(&code, wrong, &Limits::NONE).unwrap(), &passing);
    }
}

#[test]
fn digits_and_checks_may_have_any_moduli() {
    let digit = |modulus, column: [u32; 2]| Digit {
        modulus,
        column: column.to_vec(),
    };
    let rings = vec![
        vec![digit(4, [1, 0])],
        vec![digit(6, [0, 1])],
        vec![digit(2, [2, 3]), digit(3, [0, 2])],
        vec![digit(12, [2, 3])],
    ];
    let set = [vec![0, 0], vec![1, 4]];
    let passes = |w: &Vec<u32>| {
        let first = (w[0] + 2 * (w[2] % 2) + 2 * w[3]) % 4;
        let second = (w[1] + 3 * (w[2] % 2) + 2 * (w[2] / 2) + 3 * w[3]) % 6;
        set.contains(&vec![first, second])
    };
    let passing = every_word(&[4, 6, 6, 12]).into_iter().filter(passes);
    let code = CosetCode::new(rings, vec![4, 6], set.clone()).unwrap();
    let analysis = Analysis::of_cosets(&code, None, &Limits::NONE).unwrap();
    assert_plain(&analysis, &passing.collect());
}

#[test]
fn a_direct_sum_needs_only_the_syndromes_of_its_summands() {
    // Thirty repetition codes of length 3 have 2^60 syndromes.
    let row = |part: usize| Vec::from_iter((0..90).map(|ring| u32::from(ring % 30 == part)));
    let (field, generator) = (Field::new(2).unwrap(), Tries::of(90, (0..30).map(row)));
    let code = CosetCode::spanned(&field, &generator, &Limits::NONE).unwrap();
    let analysis = Analysis::of_cosets(&code, Some(29), &Limits::NONE).unwrap();
    assert_eq!((analysis.radius(), analysis.min_distance()), (30, Some(3)));
    assert_eq!(
        *Verdict::from(&analysis).uncovered(),
        BigUint::from(6u8).pow(30)
    );
}

#[test]
fn running_out_of_budget_is_no_verdict() {
    let tries = Tries::of(30, [[0; 30]]);
    let refusal = |rings, limits| Analysis::of_list(rings, &tries, None, &limits).unwrap_err();
    let (small, stopped) = (
        Limits {
            memory: 1 << 20,
            ..Limits::NONE
        },
        Limits {
            keep_going: &|_| false,
            ..Limits::NONE
        },
    );
    assert!(matches!(
        refusal(&[2; 30], small),
        Flaw::Exceeded(Exceeded::Memory { .. })
    ));
    assert_eq!(
        refusal(&[1; 30], stopped),
        Flaw::Exceeded(Exceeded::Stopped)
    );
}

#[test]
fn checks_that_miss_a_syndrome_are_rejected() {
    let ring = vec![Digit {
        modulus: 2,
        column: vec![1, 1],
    }];
    assert!(CosetCode::new(vec![ring], vec![2, 2], [vec![0, 0]]).is_err());
}
