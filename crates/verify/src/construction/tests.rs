//! The check of each step, against the test of every secret.

use std::collections::BTreeSet;

use nimlock_limits::Exceeded;
use proptest::prelude::*;

use super::*;
use crate::odometer::every_word;
use crate::{Field, VerifiedCover, coverage};

pub(super) const LIMITS: &Limits = &Limits::NONE;

fn lock(rings: &[u32], wrong: usize) -> Lock {
    Lock::new(rings.to_vec(), wrong).unwrap()
}

pub(super) fn made(step: impl Into<Step>) -> Construction {
    Construction::new(step, "").unwrap()
}

fn constant(symbols: u32, rings: usize, wrong: usize) -> Construction {
    made(Constant(lock(&vec![symbols; rings], wrong)))
}

/// Whether the streamed tries open the lock. They must be as many and as distinct as claimed, and
/// be the words of the cover's matrix, if it has one.
pub(super) fn opens(cover: &Construction) -> bool {
    let tries = cover.tries();
    assert_eq!(*cover.size(), tries.len().into());
    let distinct: BTreeSet<Vec<u32>> = tries.iter().map(<[u32]>::to_vec).collect();
    assert!(cover.may_repeat() || distinct.len() == tries.len());
    let is_small = cover.lock().combinations() <= 10_000u32.into();
    if let Some(matrix) = cover.matrix().filter(|_| is_small) {
        assert_eq!(words_of(&matrix, cover.lock().rings()), distinct);
    }
    coverage(cover.lock(), &tries, LIMITS).unwrap().uncovered == 0
}

fn words_of(matrix: &Matrix, rings: &[u32]) -> BTreeSet<Vec<u32>> {
    let is_try = |word: &Vec<u32>| {
        let mut syndrome = vec![0; matrix.moduli.len()];
        for (&symbol, digits) in word.iter().zip(&matrix.rings) {
            digits.iter().fold(symbol, |rest, digit| {
                matrix::add(
                    &mut syndrome,
                    rest % digit.modulus,
                    &digit.column,
                    &matrix.moduli,
                );
                rest / digit.modulus
            });
        }
        matrix.set.contains(&syndrome)
    };
    every_word(rings).into_iter().filter(is_try).collect()
}

/// A filling that uses each way: slices down to the shortest side, then polynomials if they can.
fn filling(sides: &[u32], strength: usize) -> Arc<Filling> {
    let (sides, field) = (Filling::shape(sides), Field::new(4).unwrap());
    Arc::new(match sides[..] {
        [first, ref rest @ ..] if strength > 1 && first == 3 => {
            let inner = filling(&[&[2], rest].concat(), strength);
            Filling::grown((&sides, strength), 2, inner, filling(rest, strength - 1)).unwrap()
        }
        [4, ..] if strength > 0 => {
            Filling::of_array(&sides, strength, Array::Polynomials(field)).unwrap()
        }
        _ => Filling::plain(&sides, strength),
    })
}

fn sound(cover: &Construction) -> bool {
    cover.check(LIMITS).is_ok() && opens(cover)
}

/// Rings of `q` symbols: `checks` unit columns, then those that `columns` number.
pub(super) fn cosets(q: u32, checks: usize, columns: &[u32], wrong: usize, set: &[u32]) -> Cosets {
    let (moduli, count) = (vec![q; checks], q.pow(checks as u32));
    let units = (0..checks as u32).map(|j| q.pow(j));
    let digit = |number: u32| {
        let column = crate::odometer::digits_of(number.into(), &moduli).collect();
        vec![Digit { modulus: q, column }]
    };
    let rings = units.chain(columns.iter().copied()).map(digit).collect();
    Cosets::new(
        rings,
        wrong,
        moduli.clone(),
        set.iter().map(|s| s % count).collect(),
    )
    .unwrap()
}

fn hamming() -> Cosets {
    cosets(2, 3, &[3, 5, 6, 7], 1, &[0])
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn syndromes_pass_exactly_when_every_secret_opens(
        q in 2u32..7,
        checks in 1usize..4,
        columns in prop::collection::vec(0u32..216, 0..4),
        wrong in 0usize..3,
        set in prop::collection::vec(0u32..216, 0..9),
    ) {
        let cosets = cosets(q, checks, &columns, wrong, &set);
        let tests = [cosets.check_secrets(LIMITS), cosets.check_syndromes(LIMITS)];
        prop_assert_eq!(tests.map(|test| test.is_ok()), [opens(&made(cosets)); 2]);
    }

    #[test]
    fn a_census_by_syndromes_agrees_with_listing(
        columns in prop::collection::vec(0u32..16, 3),
        set in prop::collection::vec(0u32..16, 0..5),
        marks in prop::collection::vec(prop::collection::vec(0u128..4, 4), 5),
    ) {
        let cosets = cosets(4, 2, &columns, 1, &set);
        let counted = census::by_syndromes(&cosets, &marks, LIMITS);
        prop_assert_eq!(counted, census::by_listing(&made(cosets), &marks, LIMITS));
    }

    #[test]
    fn leaving_out_repeats_keeps_the_first_of_each_try(
        words in prop::collection::vec([0u32..3, 0u32..5, 0u32..40], 1..900),
        memory in prop_oneof![Just(10_000u64), Just(1 << 20)],
    ) {
        let words: Vec<_> = words.iter().map(|word| word.map(|symbol| symbol << 24)).collect();
        let cover = made(List(lock(&[1 << 30; 3], 3), Tries::of(3, &words)));
        let kept = Distinct::of(cover, &Limits { memory, ..Limits::NONE }).unwrap();
        let mut seen = BTreeSet::new();
        let firsts = Tries::of(3, words.iter().filter(|&word| seen.insert(word)));
        prop_assert_eq!((kept.size(), kept.tries()), (&firsts.len().into(), firsts));
    }

    #[test]
    fn a_punctured_cover_keeps_its_matrix(
        columns in prop::collection::vec(0u32..27, 2),
        set in prop::collection::vec(0u32..27, 1..5),
        places in Just(vec![0, 1, 2, 3, 4]).prop_shuffle(),
    ) {
        let places = vec![Some(places[0]), None, Some(places[1]), Some(places[2])];
        let source = made(cosets(3, 3, &columns, 1, &set));
        let cover = made(Adapt(source, lock(&[3, 6, 3, 3], 2), places));
        prop_assert!(cover.matrix().is_some());
        prop_assert!(opens(&cover) || cover.check(LIMITS).is_err());
    }

    #[test]
    fn an_amalgam_that_passes_opens_its_lock(
        q in 2u32..4,
        columns in prop::collection::vec(0u32..27, 2..4),
        wrong in 1usize..3,
        set in prop::collection::vec(0u32..27, 1..5),
        ring in 0usize..5,
    ) {
        let part = made(Step::Cosets(cosets(q, 3, &columns, wrong, &set)));
        let cover = made(Step::Amalgam(Amalgam(vec![(part.clone(), ring), (part, 0)])));
        prop_assert!(opens(&cover) || cover.check(LIMITS).is_err());
    }

    #[test]
    fn any_blow_up_of_a_cover_opens_its_lock(
        copies in prop::collection::vec(prop::collection::vec(1u32..5, 2), 5),
        wrong in 2usize..6,
    ) {
        let fill = |sides: &[u32]| filling(sides, 5 - wrong);
        let cover = made(BlowUp::new(constant(2, 5, wrong), copies, fill, LIMITS).unwrap());
        prop_assert!(sound(&cover));
    }

    #[test]
    fn any_blocks_open_their_lock(blocks in prop::collection::vec([1u32..5, 1u32..5, 0u32..4], 1..5)) {
        prop_assume!(blocks.iter().any(|block| block[2] > 0));
        prop_assert!(sound(&made(Step::Blocks(Blocks(blocks)))));
    }
}

#[test]
fn constant_tries_pass_exactly_when_every_secret_opens() {
    for word in every_word(&[4, 7, 7]) {
        let cover = constant(word[0] + 1, word[1] as usize + 1, word[2] as usize);
        assert_eq!(cover.check(LIMITS).is_ok(), opens(&cover), "{word:?}");
    }
}

#[test]
fn arrays_from_formulas_have_their_strength() {
    let polynomials = |q| Array::Polynomials(Field::new(q).unwrap());
    let product = Array::Product(Box::new(polynomials(3)), Box::new(polynomials(4)));
    let mut cases = vec![(Array::Sums(6), 4, 3), (product, 4, 2)];
    for (q, strength) in [2, 3, 4, 5, 8, 9]
        .into_iter()
        .flat_map(|q| [(q, 1), (q, 2), (q, 3)])
    {
        cases.push((
            polynomials(q),
            Array::polynomial_columns(q, strength),
            strength,
        ));
    }
    for (array, columns, strength) in cases {
        let mut rows = Tries::new(columns);
        let _ = array.for_each(columns, strength, &mut |row| {
            rows.push(row);
            ControlFlow::Continue(())
        });
        assert_eq!(array.size(strength), rows.len().into());
        assert_eq!(array.check(columns, strength), Ok(()));
        assert!(array.check(columns + 1, strength).is_err());
        let symbols = array.symbols();
        assert_eq!(
            Array::Rows { symbols, rows }.check(columns, strength),
            Ok(())
        );
    }
}

#[test]
fn sums_amalgams_and_unfolded_rings_open_their_locks() {
    let seven = made(Step::Cosets(hamming()));
    let sum = made(Sum(seven.clone(), constant(3, 4, 2)));
    let amalgam = made(Step::Amalgam(Amalgam(vec![(seven.clone(), 2), (seven, 6)])));
    let (matrix, classes) = (hamming(), (0..8).map(|syndrome| vec![syndrome]).collect());
    let unfolded = made(Unfold(constant(8, 2, 1), Split { matrix, classes }));
    for (cover, rings, size) in [(sum, 11, 48u32), (amalgam, 13, 128), (unfolded, 8, 128)] {
        assert_eq!(
            (cover.lock().rings().len(), cover.size()),
            (rings, &size.into())
        );
        assert!(sound(&cover) && cover.matrix().is_some());
    }
}

#[test]
fn rejects_a_cover_with_one_try_removed() {
    let mut tries = Tries::new(7);
    made(Step::Cosets(hamming()))
        .tries()
        .iter()
        .skip(1)
        .for_each(|t| tries.push(t));
    let short = made(List(lock(&[2; 7], 1), tries));
    assert!(VerifiedCover::new(short.clone(), LIMITS).is_err());
    assert!(made(Sum(constant(2, 3, 1), short)).check(LIMITS).is_err());
}

#[test]
fn rejects_an_array_that_misses_a_pair() {
    let mut rows = Tries::new(3);
    [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 1]]
        .iter()
        .for_each(|row| rows.push(row));
    assert!(Filling::of_array(&[2; 3], 2, Array::Rows { symbols: 2, rows }).is_err());
}

#[test]
fn rejects_fillings_that_are_too_weak_or_too_small() {
    let blow_up = |sides: [u32; 3], strength| {
        let fill = |_: &[u32]| filling(&sides, strength);
        BlowUp::new(constant(2, 3, 1), vec![vec![3, 3]; 3], fill, LIMITS).is_ok()
    };
    assert!(blow_up([3; 3], 2) && !blow_up([3; 3], 1) && !blow_up([3, 3, 2], 2));
    assert!(Filling::of_array(&[3; 3], 2, Array::Sums(2)).is_err());
    let grown = |inner, slice| {
        let (inner, slice) = (filling(&[2; 4], inner), filling(&[2; 3], slice));
        Filling::grown((&[3, 2, 2, 2], 3), 2, inner, slice).is_ok()
    };
    assert!(grown(3, 2) && !grown(2, 2) && !grown(3, 1));
}

#[test]
fn a_stopped_check_gives_no_verdict() {
    let cover = made(hamming());
    let stopped = Limits {
        keep_going: &|_| false,
        ..Limits::NONE
    };
    assert_eq!(
        cover.check(&stopped),
        Err(Flaw::Exceeded(Exceeded::Stopped))
    );
    assert_eq!(cover.check(LIMITS), Ok(()));
}

#[test]
fn rejects_an_amalgam_on_a_ring_that_is_not_normal() {
    let tetracode = made(Step::Cosets(cosets(3, 2, &[4, 7], 1, &[0])));
    assert!(sound(&tetracode));
    let amalgam = made(Step::Amalgam(Amalgam(vec![
        (tetracode.clone(), 0),
        (tetracode, 0),
    ])));
    assert!(amalgam.check(LIMITS).is_err() && !opens(&amalgam));
}

#[test]
fn unfolds_only_into_a_partition_of_equal_covers() {
    let unfold = |classes: &[&[u32]]| {
        let one_try = made(Step::Cosets(cosets(classes.len() as u32, 1, &[], 1, &[0])));
        let (matrix, classes) = (cosets(2, 3, &[], 1, &[0]), classes.iter());
        let classes = classes.map(|class| class.to_vec()).collect();
        Construction::new(Unfold(one_try, Split { matrix, classes }), "")
    };
    for (classes, passes) in [
        (&[&[0, 7][..], &[1, 6], &[2, 5], &[3, 4]][..], true),
        (&[&[0, 1], &[7, 6], &[2, 5], &[3, 4]], false),
    ] {
        let cover = unfold(classes).unwrap();
        let verdicts = (cover.check(LIMITS).is_ok(), opens(&cover));
        assert_eq!(verdicts, (passes, passes));
    }
    // Classes may not leave a word out, share one, or differ in size.
    assert!(unfold(&[&[0, 7], &[1, 6]]).unwrap().check(LIMITS).is_err());
    assert!(unfold(&[&[0, 7, 1, 6], &[0, 5, 3, 4]]).is_err());
    assert!(unfold(&[&[0, 7], &[1, 6, 2, 5, 3, 4]]).is_err());
}

#[test]
fn adapts_only_to_an_easier_lock() {
    let adapt = |rings: &[u32], wrong, places: &[Option<usize>]| {
        Construction::new(
            Adapt(constant(3, 4, 2), lock(rings, wrong), places.to_vec()),
            "",
        )
    };
    assert!(sound(
        &adapt(
            &[2, 9, 3, 3, 1],
            3,
            &[Some(3), None, Some(0), Some(1), None]
        )
        .unwrap()
    ));
    assert!(adapt(&[4, 3, 3], 2, &[Some(0), Some(1), Some(2)]).is_err());
    assert!(adapt(&[3, 3, 3], 2, &[Some(0), Some(1), Some(1)]).is_err());
    assert!(adapt(&[3, 3, 3], 2, &[Some(0), Some(1), None]).is_err());
}

#[test]
fn rejects_a_column_that_does_not_wrap_with_its_digit() {
    let digit = |modulus| {
        vec![Digit {
            modulus,
            column: vec![1],
        }]
    };
    assert!(Cosets::new(vec![digit(3), digit(2)], 1, vec![3], vec![0]).is_err());
}
