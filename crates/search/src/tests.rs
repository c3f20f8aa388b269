//! The search against the definitions that it stands for.

use nimlock_limits::Limits;
use nimlock_verify::VerifiedCover;

use super::*;
use crate::random::CountedRng;
use crate::set_cover::rows::Rows;
use crate::set_cover::{Graph, Outline, Solver};
use crate::symmetry::{Change, Family, Symmetry};

fn lock(rings: &[u32], wrong: usize) -> Lock {
    Lock::new(rings.to_vec(), wrong).unwrap()
}

fn request(lock: &Lock, steps: u64) -> Request<'_> {
    Request {
        lock,
        seed: 1,
        steps: Some(steps),
        target: 0,
        start: None,
        known: None,
        normal: false,
        limits: Limits {
            threads: 2,
            ..Limits::NONE
        },
    }
}

/// The size of the cover found, once the checker has passed it.
fn checked(outcome: &Outcome) -> u64 {
    let cover = outcome
        .best
        .as_ref()
        .unwrap()
        .cover("", &Limits::NONE)
        .unwrap();
    VerifiedCover::new(cover, &nimlock_limits::Limits::NONE)
        .unwrap()
        .construction()
        .size()
        .try_into()
        .unwrap()
}

/// Visits the graphs of groups from every family, and of those that every change makes of them.
fn for_each_graph(mut visit: impl FnMut(&Lock, &Points, &Symmetry, &space::Space, &Graph)) {
    use Change::*;
    let mut rng = CountedRng::new(5);
    for lock in [
        lock(&[3; 5], 1),
        lock(&[4; 4], 2),
        lock(&[6, 6, 3, 2, 2], 2),
        lock(&[2; 9], 3),
        lock(&[9, 9, 5], 1),
    ] {
        let (points, scope) = prepare(&lock).unwrap();
        for family in [Family::Action, Family::Tower, Family::Linear].repeat(7) {
            let fresh = Symmetry::fresh(family, 60.0, &points, scope, &mut rng);
            let changed = [Subgroup, Supergroup, Sibling, Action]
                .map(|change| fresh.as_ref()?.changed(change, &points, scope, &mut rng));
            for symmetry in changed.into_iter().chain([fresh]).flatten() {
                let space = symmetry.space(&points, scope).unwrap();
                let outline = Outline::new(
                    &points,
                    &space,
                    symmetry.generators(),
                    1000,
                    &mut rng,
                    &Limits::NONE,
                );
                let graph = outline
                    .unwrap()
                    .widen(points.wrong, &mut rng, &Limits::NONE)
                    .unwrap();
                visit(&lock, &points, &symmetry, &space, &graph);
            }
        }
    }
}

#[test]
fn graphs_join_exactly_the_orbits_with_members_close_together() {
    let mut kinds = [0; 2];
    for_each_graph(|lock, points, symmetry, space, graph| {
        let whole = space::Space::whole(points);
        let words: Vec<Vec<u32>> = (0..whole.size as u32)
            .map(|number| whole.lift(number))
            .collect();
        let orbit = |word: &[u32]| graph.orbit_of[space.syndrome(word) as usize] as usize;
        let mut members = vec![0; graph.costs.len()];
        for word in &words {
            members[orbit(word)] += 1;
            assert!(
                symmetry
                    .generators()
                    .iter()
                    .all(|g| orbit(&points.apply(g, word)) == orbit(word))
            );
        }
        assert!(
            members
                .iter()
                .zip(&graph.costs)
                .all(|(count, &cost)| count * space.size == cost as usize * whole.size)
        );
        for word in words.iter().step_by(7) {
            let expected: std::collections::BTreeSet<_> = words
                .iter()
                .filter(|w| lock.opens(w, word))
                .map(|w| orbit(w))
                .collect();
            let mut row = Vec::new();
            row.extend(
                graph
                    .rows
                    .row(orbit(word), &mut Vec::new())
                    .iter()
                    .map(|&near| near as usize),
            );
            row.sort_unstable();
            assert_eq!(row, Vec::from_iter(expected));
        }
        kinds[usize::from(matches!(graph.rows, Rows::Bits(_)))] += 1;
    });
    assert!(kinds.iter().all(|&count| count > 50), "{kinds:?}");
}

#[test]
fn the_solver_keeps_its_scores_equal_to_a_recount() {
    let mut rng = CountedRng::new(2);
    for_each_graph(|_, _, _, _, graph| {
        let mut solver = Solver::completing(graph, |_| true, &[], &mut rng, &Limits::NONE).unwrap();
        solver.run(100, 1, &mut rng, &|_| true);
        solver.assert_consistent();
    });
}

#[test]
fn a_budget_in_steps_gives_one_answer_on_any_number_of_threads() {
    let lock = lock(&[3, 3, 3, 3, 2, 2, 2], 1);
    let outcome = |threads| {
        search(&Request {
            limits: Limits {
                threads,
                ..Limits::NONE
            },
            ..request(&lock, 100_000_000)
        })
        .unwrap()
    };
    let alone = outcome(1);
    assert_eq!((&alone, &alone), (&outcome(2), &outcome(5)));
    // This changes only when the search behaves differently.
    assert_eq!(
        (checked(&alone), alone.steps, alone.trials),
        (72, 100_016_108, 688)
    );
}

#[test]
fn reaches_known_sizes() {
    for (rings, wrong, target) in [
        (&[3; 6][..], 1, 73),
        (&[5; 5], 2, 35),
        (&[4; 7], 3, 32),
        (&[2; 14], 3, 64),
        (&[9; 7], 3, 729),
    ] {
        let lock = lock(rings, wrong);
        assert!(
            checked(
                &search(&Request {
                    target,
                    ..request(&lock, 20_000_000_000)
                })
                .unwrap()
            ) <= target,
            "{lock:?}"
        );
    }
}

#[test]
fn searches_a_space_of_over_ten_to_the_nine_through_its_syndromes() {
    let lock = lock(&[2; 31], 1);
    assert_eq!(
        checked(
            &search(&Request {
                target: 1 << 26,
                ..request(&lock, 20_000_000_000)
            })
            .unwrap()
        ),
        1 << 26
    );
}

#[test]
fn linear_covers_pass_the_checker() {
    for (rings, wrong, tries) in [
        (&[2; 13][..], 2, 128),
        (&[4; 5], 2, 16),
        (&[9; 6], 2, 729),
        (&[3; 8], 2, 81),
    ] {
        let (points, scope) = prepare(&lock(rings, wrong)).unwrap();
        let found = matrices::linear_cover(
            &points,
            tries as f64 + 1.0,
            1 << 32,
            &mut CountedRng::new(1),
            &Limits::NONE,
        )
        .unwrap();
        let best = Cover::cosets(found, vec![0], &points).orbits(&points, scope);
        assert_eq!(
            checked(&Outcome {
                best,
                steps: 0,
                trials: 0
            }),
            tries
        );
    }
}

#[test]
fn completes_the_list_that_it_starts_from() {
    let (lock, mut start) = (lock(&[3; 4], 1), Tries::new(4));
    (0..8).for_each(|i| start.push(&[i / 3, i % 3, (i / 3 + i) % 3, (i / 3 + 2 * i) % 3]));
    assert!(
        checked(
            &search(&Request {
                start: Some(&start),
                ..request(&lock, 0)
            })
            .unwrap()
        ) <= 9
    );
}

#[test]
fn finds_covering_arrays_and_proofs_that_the_checker_passes() {
    let rows = search_array(&lock(&[3; 5], 3), &[], 1, None, 11, &Limits::NONE).unwrap();
    assert_eq!(rows.len(), 11);
    assert_eq!(
        nimlock_verify::construction::Array::Rows { symbols: 3, rows }.check(5, 2),
        Ok(())
    );

    let proof = find_proof(&lock(&[3; 5], 1), 27, &Limits::NONE);
    assert_eq!(proof.unwrap().rule(), "classification");
    // Too many tries for a classification.
    let lock = lock(&[3; 7], 1);
    let proof = find_proof(&lock, 147, &Limits::NONE).unwrap();
    assert_eq!(
        (
            proof.rule(),
            proof.check(&lock, &nimlock_covers::lower::guide::Finder, &Limits::NONE)
        ),
        ("program", Ok(147u8.into()))
    );
    assert_eq!(find_proof(&self::lock(&[2; 4], 1), 5, &Limits::NONE), None);
}

#[test]
fn finds_a_tail_cover_of_the_least_size() {
    use nimlock_verify::construction::{Step, Tail};

    let base = nimlock_covers::two_blocks(2, 1).unwrap().tries();
    let lock = lock(&[3; 6], 3);
    let rows = search_tail(&lock, &base, 1, 6, &Limits::NONE).unwrap();
    let cover = nimlock_verify::Construction::new(Step::Tail(Tail(lock, rows)), "").unwrap();
    assert_eq!(
        (cover.size(), cover.check(&nimlock_limits::Limits::NONE)),
        (&6u8.into(), Ok(()))
    );
}

#[test]
fn matrices_with_their_syndromes_pass_the_checker() {
    let (rng, mut covers) = (&mut CountedRng::new(1), 0);
    for lock in [
        lock(&[3, 3, 3, 3, 2, 2, 2], 1),
        lock(&[12, 10, 6, 4, 4], 2),
        lock(&[5; 6], 3),
    ] {
        let (points, scope) = prepare(&lock).unwrap();
        let (mut shapes, mut best) = (matrices::Shapes::new(&points), u64::MAX);
        for turn in 0..12 {
            let run = if turn == 0 {
                shapes.first()
            } else {
                shapes.next(best * 3 / 2, 0)
            };
            let found = matrices::search(&run.unwrap(), &points, u64::MAX, rng, &Limits::NONE);
            if let Some((checks, syndromes)) = found.cover {
                let cover =
                    Cover::cosets(symmetry::linear::Affine::bare(checks), syndromes, &points);
                let outcome = Outcome {
                    best: cover.orbits(&points, scope),
                    steps: 0,
                    trials: 0,
                };
                assert_eq!(checked(&outcome), cover.size);
                (best, covers) = (best.min(cover.size), covers + 1);
            }
        }
    }
    assert!(covers > 12, "{covers}");
}

#[test]
fn a_list_of_cosets_is_recognised() {
    let (lock, rng) = (lock(&[6, 6, 4, 3], 1), &mut CountedRng::new(1));
    let (points, scope) = prepare(&lock).unwrap();
    for _ in 0..10 {
        let code = symmetry::linear::Affine::random(&points, 12.0, 12.0, 24.0, rng);
        let tries = Cover::cosets(code, vec![0, 1, 5], &points).tries(&points, scope, rng);
        let list = Cover::list(tries.unwrap(), &points);
        let cosets = list.as_cosets(&points, rng, &Limits::NONE).unwrap();
        assert!(cosets.members.len() <= 3);
        let again = Cover::list(cosets.tries(&points, scope, rng).unwrap(), &points);
        assert_eq!(again.members, list.members);
    }
}

#[test]
fn large_balls_reach_published_sizes_by_blocks_and_single_changes() {
    for (rings, wrong, target) in [(&[10; 5][..], 3, 32), (&[8; 7], 5, 16)] {
        let lock = lock(rings, wrong);
        let request = Request {
            target,
            ..request(&lock, 2_000_000_000)
        };
        assert_eq!(checked(&search(&request).unwrap()), target);
    }
}

/// Covering arrays on every block take 54 and 81 tries.
#[test]
fn blocks_that_make_up_for_each_other_beat_covering_arrays() {
    for (rings, wrong, target) in [(&[14; 6][..], 4, 52), (&[9; 10], 7, 79)] {
        let lock = lock(rings, wrong);
        let request = Request {
            target,
            known: Some(target + 2),
            ..request(&lock, 20_000_000_000)
        };
        assert!(checked(&search(&request).unwrap()) <= target);
    }
}

#[test]
fn single_tries_patch_what_cosets_leave_shut() {
    let (lock, rng) = (lock(&[5, 5, 4, 4, 3, 3], 2), &mut CountedRng::new(1));
    let (points, limits) = (&Points::new(&lock), &Limits::NONE);
    let mut draw = |_| Vec::from_iter(lock.rings().iter().map(|&q| rng.below(q as usize) as u32));
    let secrets = Tries::of(6, (0..500).map(&mut draw));
    let [first, shorter] = [0, 20_000_000]
        .map(|steps| matrices::patch(&secrets, (100, steps), points, rng, limits).unwrap());
    assert!(shorter.len() < first.len());
    for singles in [first, shorter] {
        assert!(
            secrets
                .iter()
                .all(|secret| singles.iter().any(|attempt| lock.opens(attempt, secret)))
        );
    }
    assert_eq!(matrices::patch(&secrets, (3, 0), points, rng, limits), None);
}

#[test]
fn a_search_for_a_normal_cover_passes_over_shorter_ones() {
    // The nine tries of the Hamming code have no normal ring.
    let lock = lock(&[3; 4], 1);
    let found = |normal| {
        search(&Request {
            normal,
            ..request(&lock, 30_000_000)
        })
        .unwrap()
    };
    assert_eq!(checked(&found(false)), 9);
    let entry =
        nimlock_covers::atlas::Entry::of_checked_cover(&found(true).best.unwrap(), &Limits::NONE)
            .unwrap();
    assert!(
        entry.normal.is_some() && (10..=15).contains(&entry.size),
        "{entry}"
    );
}

#[test]
fn the_first_cover_has_no_spare_try() {
    for lock in [
        lock(&[7, 6, 5, 5, 4, 3], 2),
        lock(&[2; 15], 4),
        lock(&[257, 20, 7], 1),
    ] {
        let any_cover = Request {
            target: 1_000_000_000_000_000,
            ..request(&lock, 2_000_000_000)
        };
        let outcome = search(&any_cover).unwrap();
        let cover = outcome.best.unwrap().cover("", &Limits::NONE).unwrap();
        let tries = cover.tries();
        let shut = |skipped: usize| {
            let others = tries.iter().enumerate().filter(|&(at, _)| at != skipped);
            let others = Tries::of(tries.rings(), others.map(|(_, attempt)| attempt));
            nimlock_verify::coverage(&lock, &others, &nimlock_limits::Limits::NONE)
                .unwrap()
                .uncovered
        };
        assert_eq!(shut(usize::MAX), 0);
        assert!(
            (0..tries.len()).all(|skipped| shut(skipped) > 0),
            "{lock:?}"
        );
    }
}

#[test]
fn starter_rows_give_the_best_known_arrays() {
    for (symbols, columns, strength, size) in [
        (3, 6, 3, 33),
        (5, 7, 2, 29),
        (2, 12, 4, 24),
        (3, 10, 4, 159),
    ] {
        let lock = lock(&vec![symbols; columns], columns - strength);
        let rows = search_array(&lock, &[], 1, Some(2_000_000_000), size, &Limits::NONE).unwrap();
        assert_eq!(rows.len() as u64, size);
        let array = nimlock_verify::construction::Array::Rows { symbols, rows };
        assert_eq!(array.check(columns, strength), Ok(()));
    }
}
