use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering};

use nimlock_limits::Exceeded;

use super::*;
use crate::lower::lower_bound;

const LIMITS: &Limits = &Limits::NONE;

fn lock(rings: &[u32], wrong: usize) -> Lock {
    Lock::new(rings.to_vec(), wrong).unwrap()
}

/// The size of the cover that constructions alone give, once the checker has passed it.
fn constructed(rings: &[u32], wrong: usize) -> u64 {
    let cover = Planner::new(&Atlas::default()).checked(&lock(rings, wrong), LIMITS);
    let cover = cover.and_then(|cover| cover.retested(LIMITS)).unwrap();
    cover.size().try_into().unwrap()
}

fn lower(lock: &Lock) -> BigUint {
    lower_bound(lock, LIMITS).unwrap().lower().clone()
}

#[test]
fn four_rings_meet_the_blow_up_formula() {
    for q in 3..=21u64 {
        let formula = (1..=q / 3)
            .map(|b| (q - 2 * b).pow(3) + 8 * (q - 2 * b) * b * b)
            .min();
        assert_eq!(Some(constructed(&[q as u32; 4], 1)), formula, "{q}");
    }
}

#[test]
fn three_unequal_rings_are_solved() {
    let optima = [
        ([2, 3, 4], 5),
        ([3, 3, 4], 6),
        ([3, 5, 5], 10),
        ([3, 6, 6], 12),
        ([4, 4, 8], 14),
        ([4, 8, 8], 22),
        ([5, 8, 8], 26),
    ];
    for (rings, optimum) in optima {
        assert_eq!(
            (constructed(&rings, 1), lower(&lock(&rings, 1))),
            (optimum, optimum.into()),
            "{rings:?}"
        );
    }
}

#[test]
fn each_construction_gives_its_known_size() {
    assert_eq!(constructed(&[2; 22], 3), 4096);
    for (rings, wrong, size) in [
        (&[2; 23][..], 3, 4096),
        (&[3; 11], 2, 729),
        (&[4; 8], 2, 256),
        (&[4; 5], 1, 64),
        (&[4; 11], 1, 131_072),
        (&[2; 33], 8, 2048),
        (&[2; 64], 1, 1 << 58),
        (&[8; 8], 2, 21_760),
        (&[3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 2, 2, 2], 2, 1944),
        (&[4, 2, 2, 2, 2], 1, 8),
        (&[8, 4, 4, 4, 4, 4, 4, 4, 4], 1, 16384),
        (&[2; 13], 2, 128),
        (&[2; 24], 2, 65536),
        (&[10; 5], 1, 2944),
        (&[7; 6], 1, 4435),
        (&[8; 6], 1, 8192),
        (&[16; 5], 3, 64),
        (&[14; 8], 6, 42),
        (&[5; 7], 5, 5),
        (&[7, 1, 5], 0, 35),
        (&[7, 1, 5], 2, 1),
    ] {
        assert_eq!(
            constructed(rings, wrong),
            size,
            "{rings:?} with {wrong} wrong"
        );
    }
}

#[test]
fn small_locks_are_proved_optimal() {
    let mut planner = Planner::new(Atlas::embedded());
    for (q, n, wrong, optimum) in [
        (4, 4, 1, 24u8),
        (3, 4, 1, 9),
        (2, 5, 1, 7),
        (2, 6, 1, 12),
        (2, 8, 1, 32),
        (4, 4, 2, 7),
    ] {
        let lock = lock(&vec![q; n], wrong);
        assert_eq!(
            (
                lower(&lock),
                planner.checked(&lock, LIMITS).unwrap().size().clone()
            ),
            (optimum.into(), optimum.into()),
            "{lock:?}"
        );
    }
}

#[test]
fn every_plan_builds_passes_the_checker_and_is_no_shorter_than_the_lower_bound() {
    let equal =
        (2..=12u32).flat_map(|q| (1..=if q == 2 { 24 } else { 8 }).map(move |n| vec![q; n]));
    let mixed = (1..=6).flat_map(|t| (1..=7).map(move |b| [vec![2; b], vec![3; t]].concat()));
    let odd = (0..60u32).map(|i| {
        (0..3 + i % 3)
            .map(|j| 1 + (i * i + 7 * j * (i + j)) % 11)
            .collect()
    });
    let mut locks: Vec<Lock> = Atlas::embedded()
        .entries()
        .map(|entry| entry.lock.clone())
        .collect();
    locks.extend(
        equal
            .chain(mixed)
            .chain(odd)
            .flat_map(|rings| (0..=rings.len().min(7)).map(move |wrong| lock(&rings, wrong))),
    );
    let mut planner = Planner::new(Atlas::embedded());
    for lock in locks {
        let cover = planner.checked(&lock, LIMITS).unwrap();
        assert_eq!(cover.lock(), &lock);
        assert!(lower(&lock) <= *cover.size(), "{lock:?}");
        if lock.combinations() <= 100_000u32.into() {
            let tries = cover.construction().tries();
            assert_eq!(BTreeSet::from_iter(tries.iter()).len(), tries.len());
            let cover = cover.retested(LIMITS).unwrap();
            assert!(cover.every_secret_tested(), "{lock:?}");
        }
    }
}

#[test]
fn an_answer_does_not_depend_on_earlier_questions_or_stops() {
    let long: Vec<u32> = (2..50).collect();
    let locks = [
        lock(&long, 3),
        lock(&long[..9], 3),
        lock(&[11; 6], 3),
        lock(&[2; 45], 2),
    ];
    let (mut planner, ticks) = (Planner::new(Atlas::embedded()), AtomicU32::new(0));
    let brief = Limits {
        keep_going: &|_| ticks.fetch_add(1, Ordering::Relaxed) % 40 < 39,
        ..Limits::NONE
    };
    for lock in locks {
        assert_eq!(
            planner.checked(&lock, &brief).err(),
            Some(Flaw::Exceeded(Exceeded::Stopped))
        );
        let fresh = Planner::new(Atlas::embedded()).checked(&lock, LIMITS);
        let again = planner.checked(&lock, LIMITS);
        assert_eq!(again.unwrap().size(), fresh.unwrap().size());
    }
}

#[test]
fn stored_ingredients_reach_the_published_sizes() {
    for (q, rings, wrong, published) in [
        (2, 19, 5, 64),
        (2, 25, 6, 512),
        (2, 23, 2, 32_768),
        (2, 31, 3, 524_288),
        (2, 51, 2, 1 << 41),
        (5, 11, 7, 25),
        (14, 8, 3, 51_670),
    ] {
        let cover = Planner::new(Atlas::embedded()).checked(&lock(&vec![q; rings], wrong), LIMITS);
        assert!(
            u64::try_from(cover.unwrap().size()).unwrap() <= published,
            "{q}^{rings}"
        );
    }
}

#[test]
fn long_codes_have_the_documented_lengths() {
    let mut planner = Planner::new(Atlas::embedded());
    let mut reach = |q: u32, wrong, codes: &[(u32, u32)]| {
        for &(rings, checks) in codes {
            let cover = planner.checked(&lock(&vec![q; rings as usize], wrong), LIMITS);
            let size = BigUint::from(q).pow(rings - checks);
            assert!(*cover.unwrap().size() <= size, "{q}^{rings}");
        }
    };
    reach(
        2,
        2,
        &[(39, 9), (51, 10), (79, 11), (110, 12), (159, 13), (215, 14)],
    );
    reach(
        2,
        2,
        &[(319, 15), (431, 16), (639, 17), (831, 18), (900, 18)],
    );
    reach(2, 3, &[(77, 15), (133, 17), (165, 18), (829, 26)]);
    reach(3, 2, &[(22, 6), (44, 7), (80, 8), (242, 10), (323, 11)]);
}

#[test]
fn unequal_copies_reach_the_published_adjoint_codes() {
    for (q, rings, published) in [(8, 8, 342_272), (9, 9, 6_053_198), (13, 8, 12_259_982)] {
        assert!(constructed(&vec![q; rings], 1) <= published, "{q}^{rings}");
    }
}
