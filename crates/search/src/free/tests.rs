//! The search without a graph, against counting from the definition.

use nimlock_limits::Limits;
use nimlock_verify::Lock;

use super::*;
use crate::space::Space;

/// Each lock with its points, and for every two combinations the rings in which they differ.
fn for_each_lock(mut visit: impl FnMut(&Points, &dyn Fn(u32, u32) -> Vec<usize>)) {
    for (rings, wrong) in [
        (&[5, 4, 4, 3][..], 2),
        (&[2; 8], 3),
        (&[9, 8, 3], 1),
        (&[3; 5], 3),
    ] {
        let points = Points::new(&Lock::new(rings.to_vec(), wrong).unwrap());
        let space = Space::whole(&points);
        let words: Vec<_> = (0..space.size as u32)
            .map(|number| space.lift(number))
            .collect();
        let differs =
            |a: u32, b: u32, ring: usize| words[a as usize][ring] != words[b as usize][ring];
        visit(&points, &|a, b| {
            (0..rings.len())
                .filter(|&ring| differs(a, b, ring))
                .collect()
        });
    }
}

#[test]
fn scores_are_sums_over_balls() {
    let rng = &mut CountedRng::new(1);
    for_each_lock(|points, differing| {
        let words = Words::new(points);
        let values: Vec<f32> = (0..words.count).map(|_| rng.below(3) as f32).collect();
        let mut scores = values.clone();
        scores::sum_over_balls(&mut scores, &words, points.wrong, rng, &Limits::NONE).unwrap();
        for (a, score) in (0..).zip(scores) {
            let near = (0..)
                .zip(&values)
                .filter(|&(b, _)| differing(a, b).len() <= points.wrong);
            assert_eq!(score.round(), near.map(|(_, value)| value).sum::<f32>());
        }
    });
}

#[test]
fn losses_stay_equal_to_a_recount() {
    let rng = &mut CountedRng::new(2);
    for_each_lock(|points, differing| {
        let mut search = FreeSearch::completing(&[], 200, points, rng, &Limits::NONE).unwrap();
        search.shorten(rng.steps + 300_000, 1, rng);
        assert!(search.moves > 20);
        let rings = points.sizes.len();
        let (mut own, mut losses) = (
            vec![0; search.list.len()],
            vec![0; search.wrong_there.len()],
        );
        for secret in 0..search.cells.len() as u32 {
            let wrong = |slot: usize| differing(search.words.number(search.list[slot]), secret);
            let openers: Vec<_> = search
                .used()
                .filter(|&slot| wrong(slot).len() <= points.wrong)
                .collect();
            assert_eq!(
                search.shut.iter().filter(|shut| shut.0 == secret).count(),
                usize::from(openers.is_empty())
            );
            if let [slot] = openers[..] {
                let (weight, wrong) = (1 + i64::from(search.extra[secret as usize]), wrong(slot));
                own[slot] += weight;
                let lost =
                    (0..rings).filter(|ring| wrong.len() == points.wrong && !wrong.contains(ring));
                lost.for_each(|ring| losses[slot * rings + ring] += weight);
            }
        }
        assert!(search.tries.iter().map(|attempt| attempt.own).eq(own));
        let kept = (search.wrong_there.iter().enumerate())
            .map(|(at, there)| search.tries[at / rings].edge - there);
        assert!(kept.eq(losses));
    });
}

#[test]
fn what_is_left_without_spares_opens_everything_and_is_all_needed() {
    let rng = &mut CountedRng::new(3);
    for_each_lock(|points, differing| {
        let secrets = points.secrets as u32;
        let start: Vec<u32> = (0..30)
            .map(|_| rng.below(secrets as usize) as u32)
            .collect();
        let tries = without_spares(&start, points, rng, &Limits::NONE).unwrap();
        // Counts drop the last spare try first, and bits the first.
        let mut longer = [&start[..], &tries].concat();
        let mut by_bits = dense::needed(&longer, points, rng, &Limits::NONE).unwrap();
        longer.reverse();
        let mut by_counts = without_spares(&longer, points, rng, &Limits::NONE).unwrap();
        by_bits.sort_unstable();
        by_counts.sort_unstable();
        assert_eq!(by_bits, by_counts);
        let openers = |secret| {
            tries
                .iter()
                .copied()
                .filter(|&t| differing(t, secret).len() <= points.wrong)
                .collect()
        };
        let openers: Vec<Vec<u32>> = (0..secrets).map(openers).collect();
        assert!(!openers.contains(&Vec::new()));
        assert!(
            tries
                .iter()
                .all(|&attempt| openers.contains(&vec![attempt]))
        );
        let space = Space::whole(points);
        let extra = (0..secrets).find(|number| !tries.contains(number)).unwrap();
        let mut needed = |tries: &[u32]| all_needed(tries, &space, points, rng, &Limits::NONE);
        assert_eq!(needed(&tries), Some(true));
        assert_eq!(needed(&[&tries[..], &[extra]].concat()), Some(false));
    });
}
