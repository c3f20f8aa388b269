//! A short path through the tries: the nearest neighbour's tour, improved by 2-opt moves (Croes,
//! 1958) with a falling threshold and a fixed amount of work.

use nimlock_limits::Limits;

use super::ORDERING_STEPS;
use crate::random::CountedRng;

/// The most tries that [`shortest_path`] takes. It starts by comparing every pair.
pub const MOST_ON_PATH: usize = 20_000;

/// The nearest tries that a path is likely to go on to.
const NEIGHBOURS: usize = 10;

/// The numbers below `count`, in an order in which the distances from each to the next add up to little.
/// Once it is stopped it gives the best so far, if it has any.
pub fn shortest_path(
    count: usize,
    distance: &dyn Fn(usize, usize) -> u64,
    seed: u64,
    limits: &Limits,
) -> Option<Vec<usize>> {
    let work = &mut CountedRng::new(0);
    let mut compare_all = || {
        work.spend(20 * count);
        work.poll(limits)
    };
    let nearest = |from: usize| {
        compare_all()?;
        let mut others: Vec<_> = (0..count)
            .filter(|&to| to != from)
            .map(|to| (distance(from, to), to))
            .collect();
        if others.len() > NEIGHBOURS {
            others.select_nth_unstable(NEIGHBOURS);
            others.truncate(NEIGHBOURS);
        }
        others.sort_unstable();
        Some(others.iter().map(|&(_, to)| to).chain([count]).collect())
    };
    let neighbours: Vec<Vec<usize>> = (0..count).map(nearest).collect::<Option<_>>()?;
    // A last stop that is next to all the others closes the path into a tour.
    let distance = |a: usize, b: usize| {
        if a.max(b) == count {
            0
        } else {
            distance(a, b) as i64
        }
    };
    let mut tour: Vec<usize> = (0..=count).collect();
    for at in 1..count {
        compare_all()?;
        let next = (at..count).min_by_key(|&next| distance(tour[at - 1], tour[next]));
        tour.swap(at, next.unwrap_or(at));
    }
    let mut places = vec![0; count + 1];
    (tour.iter().enumerate()).for_each(|(place, &stop)| places[stop] = place);
    let mut length: i64 = tour.windows(2).map(|pair| distance(pair[0], pair[1])).sum();
    let (mut best, mut rng) = ((length, tour.clone()), CountedRng::new(seed));
    let limit = ORDERING_STEPS.min(100_000 * (count as u64).pow(2));
    // Short lists get many coolings, and long ones one.
    let cooling = limit.min(200_000 * count as u64);
    while count > 2 && rng.steps < limit && rng.poll(limits).is_some() {
        // Join a stop to a neighbour, by reversing the stretch after one of them or before the other.
        let stop = rng.below(count);
        let (ends, shift) = ([stop, *rng.pick(&neighbours[stop])], rng.below(2) * count);
        let [a, b] = ends.map(|end| (places[end] + shift) % (count + 1));
        let (a, b) = (a.min(b), a.max(b));
        let (after_a, after_b) = (tour[a + 1], tour[(b + 1) % (count + 1)]);
        let change = distance(tour[a], tour[b]) + distance(after_a, after_b)
            - distance(tour[a], after_a)
            - distance(tour[b], after_b);
        let heat =
            1 + 64 * (cooling - rng.steps % cooling) / cooling * best.0 as u64 / count as u64;
        let allowed = rng.below(heat as usize) * rng.below(64) * rng.below(64) / (64 * 64 * 24);
        rng.spend(40);
        if change <= allowed as i64 * i64::from(cooling < limit) {
            tour[a + 1..=b].reverse();
            (a + 1..=b).for_each(|place| places[tour[place]] = place);
            rng.spend(b - a);
            length += change;
            if length < best.0 {
                best = (length, tour.clone());
            }
        }
    }
    let mut tour = best.1;
    let last = tour.iter().position(|&stop| stop == count).unwrap_or(count);
    tour.rotate_left(last);
    Some(tour.split_off(1))
}
