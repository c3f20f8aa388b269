use nimlock_limits::Limits;
use nimlock_verify::{Dials, Grid, Lock, Tries};

use super::*;
use crate::random::CountedRng;
use crate::set_cover::rows::Rows;
use crate::set_cover::{Graph, Solver};

fn cube() -> Ball {
    Ball {
        matches: vec![vec![vec![0], vec![1], vec![2]]; 3],
        wrong: 1,
    }
}

fn search<'a>(ball: &'a Ball, weights: &'a [u32], threads: usize) -> PartialSearch<'a> {
    PartialSearch {
        instance: Instance {
            ball,
            weights,
            candidates: None,
        },
        seed: 1,
        steps: Some(4_000_000),
        limits: Limits {
            threads,
            ..Limits::NONE
        },
    }
}

fn opened(ball: &Ball, weights: &[u32], tries: &[u32]) -> u32 {
    let opens = |&secret: &u32| {
        tries
            .iter()
            .any(|&attempt| ball.row(attempt as usize).contains(&secret))
    };
    (0..27)
        .filter(opens)
        .map(|secret| weights[secret as usize])
        .sum()
}

/// The most weight that any `count` more tries, from `first` on, can bring `tries` to.
fn most_by_exhaustion(
    ball: &Ball,
    weights: &[u32],
    tries: &mut Vec<u32>,
    first: u32,
    count: usize,
) -> u32 {
    let with = |attempt| {
        tries.push(attempt);
        let most = most_by_exhaustion(ball, weights, tries, attempt + 1, count - 1);
        tries.pop();
        most
    };
    let longer = (first..27).filter(|_| count > 0).map(with).max();
    longer.unwrap_or_else(|| opened(ball, weights, tries))
}

#[test]
fn finds_what_going_through_every_list_finds() {
    let (ball, mut rng) = (cube(), CountedRng::new(7));
    for _ in 0..4 {
        let weights: Vec<u32> = (0..27)
            .map(|_| rng.below(9).saturating_sub(5) as u32)
            .collect();
        let all: u32 = weights.iter().sum();
        let best =
            [1, 2, 3].map(|count| most_by_exhaustion(&ball, &weights, &mut Vec::new(), 0, count));
        for (count, best) in (1..).zip(best) {
            let tries = search(&ball, &weights, 2).most_opened(&[], count, all.into());
            assert!(tries.len() <= count && opened(&ball, &weights, &tries) == best);
        }
        let cover = search(&ball, &weights, 2).shortest(None, 0).unwrap();
        assert_eq!(opened(&ball, &weights, &cover), all);
        assert_eq!(
            cover.len().min(4),
            1 + best.iter().filter(|&&best| best < all).count()
        );
    }
}

#[test]
fn steps_give_the_same_lists_on_any_number_of_threads() {
    let (ball, weights) = (cube(), [1; 27]);
    let lists = |threads| {
        (
            search(&ball, &weights, threads).shortest(None, 0),
            search(&ball, &weights, threads).most_opened(&[], 4, 27),
        )
    };
    assert_eq!(lists(1), lists(3));
}

#[test]
fn the_solver_works_on_rows_that_are_not_listed() {
    let graph = Graph {
        rows: Rows::Ball(cube()),
        ..search(&cube(), &[1; 27], 1).graph(&Limits::NONE).unwrap()
    };
    let rng = &mut CountedRng::new(1);
    let mut solver = Solver::completing(&graph, |_| true, &[], rng, &Limits::NONE).unwrap();
    solver.run(2000, 0, rng, &|_| true);
    solver.assert_consistent();
    assert_eq!(
        (solver.best_cost, opened(&cube(), &[1; 27], &solver.best)),
        (5, 27)
    );
}

/// The least `cost` of any order that starts with `order[..fixed]`.
fn least(order: &mut [usize], fixed: usize, cost: &dyn Fn(&[usize]) -> u64) -> u64 {
    let with = |next| {
        order.swap(fixed, next);
        let least = least(order, fixed + 1, cost);
        order.swap(fixed, next);
        least
    };
    (fixed..7).map(with).min().unwrap_or_else(|| cost(order))
}

#[test]
fn both_orders_are_the_best_of_all_on_seven_tries() {
    let ball = Ball {
        matches: vec![(0..4).map(|symbol| vec![symbol]).collect(); 3],
        wrong: 1,
    };
    let mut rng = CountedRng::new(3);
    for seed in 0..5 {
        let tries: Vec<u32> = (0..7).map(|at| 9 * at + rng.below(9) as u32).collect();
        let rows: Vec<_> = tries
            .iter()
            .map(|&attempt| ball.row(attempt as usize))
            .collect();
        let waiting = |order: &[usize]| {
            (0..64)
                .filter_map(|secret| order.iter().position(|&at| rows[at].contains(&secret)))
                .sum::<usize>() as u64
        };
        let found = min_sum::improved(
            &search(&ball, &[1; 64], 1).instance,
            tries.clone(),
            &mut rng,
            &Limits::NONE,
        );
        let found: Vec<_> = found
            .iter()
            .map(|attempt| tries.binary_search(attempt).unwrap())
            .collect();
        assert_eq!(
            waiting(&found),
            least(&mut [0, 1, 2, 3, 4, 5, 6], 0, &waiting)
        );

        let distance = |a: usize, b: usize| {
            u64::from((tries[a] % 8).abs_diff(tries[b] % 8) + (tries[a] % 5).abs_diff(tries[b] % 5))
        };
        let length = |order: &[usize]| {
            order
                .windows(2)
                .map(|pair| distance(pair[0], pair[1]))
                .sum()
        };
        let mut path = shortest_path(7, &distance, seed, &Limits::NONE).unwrap();
        assert_eq!(length(&path), least(&mut [0, 1, 2, 3, 4, 5, 6], 0, &length));
        path.sort_unstable();
        assert_eq!(path, [0, 1, 2, 3, 4, 5, 6]);
    }
}

#[test]
fn only_candidates_are_used() {
    let (ball, weights) = (cube(), [1; 27]);
    let candidates: Vec<u32> = (0..27).filter(|attempt| attempt % 4 != 1).collect();
    let mut search = search(&ball, &weights, 1);
    search.instance.candidates = Some(&candidates);
    let (all, most) = (
        search.shortest(None, 0).unwrap(),
        search.most_opened(&[], 3, 27),
    );
    assert_eq!(
        [&all, &most].map(|tries| opened(&ball, &weights, tries)),
        [27, 21]
    );
    assert!(
        all.iter()
            .chain(&most)
            .all(|attempt| candidates.contains(attempt))
    );
}

#[test]
fn a_stopped_search_keeps_what_it_was_given() {
    let ball = Ball {
        matches: vec![(0..10).map(|symbol| vec![symbol]).collect(); 5],
        wrong: 1,
    };
    let (weights, all) = (vec![1; 100_000], Vec::from_iter(0..100_000));
    let stopped = PartialSearch {
        limits: Limits::NONE.lasting(&|_| false),
        ..search(&ball, &weights, 1)
    };
    assert_eq!(stopped.shortest(Some(&all), 0).as_ref(), Some(&all));
    assert_eq!(
        stopped
            .most_opened(std::slice::from_ref(&all), 500, u64::MAX)
            .len(),
        500
    );
    let mut order = stopped.instance.soonest(
        &all,
        all.len(),
        1,
        u64::MAX,
        &Limits::NONE.lasting(&|_| false),
    );
    order.sort_unstable();
    assert_eq!(order, all);
}

#[test]
fn a_grid_of_neighbouring_symbols_takes_one_click_a_try() {
    let dials = Dials {
        lock: Lock::new(vec![3, 10, 4, 2, 9], 0).unwrap(),
        tolerance: 0,
    };
    let grid = Grid(vec![
        vec![0, 1, 2],
        vec![0, 1, 8, 9],
        vec![2],
        vec![0, 1],
        vec![3, 4, 5],
    ]);
    let tries = Tries::of(5, (0..72).map(|number| grid.word(number * 5 % 72)));
    let order = gray_order(&dials, &tries, &Limits::NONE).unwrap();
    let turns = order
        .windows(2)
        .map(|pair| [0, 1].map(|at| tries.get(pair[at] as usize)));
    assert_eq!(
        Vec::from_iter(turns.map(|[from, to]| dials.clicks(from, to))),
        [1; 71]
    );
}
