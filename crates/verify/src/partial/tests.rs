use nimlock_limits::{Exceeded, Limits};
use proptest::prelude::*;

use super::*;
use crate::{Dials, Flaw, Grid, Lock, Tries};

const FREE: &Limits = &Limits::NONE;

fn whole(rings: &[u32], wrong: usize, tolerance: u32) -> Secrets {
    let lock = Lock::new(rings.to_vec(), wrong).unwrap();
    let grid = Grid(rings.iter().map(|&size| (0..size).collect()).collect());
    Secrets::new(Dials { lock, tolerance }, grid).unwrap()
}

fn words(grid: &Grid) -> Vec<Vec<u32>> {
    let count = grid.count(1, u64::MAX).unwrap();
    (0..count).map(|number| grid.word(number)).collect()
}

fn opens(dials: &Dials, attempt: &[u32], secret: &[u32]) -> bool {
    dials.wrong_rings(attempt, secret) <= dials.lock.wrong()
}

/// Whether `size` of `tries` open all of `shut`.
fn some_list_opens(dials: &Dials, tries: &[Vec<u32>], shut: &[Vec<u32>], size: u64) -> bool {
    let Some(first) = shut.first() else {
        return true;
    };
    let finishes = |attempt: &Vec<u32>| {
        let rest = shut.iter().filter(|secret| !opens(dials, attempt, secret));
        some_list_opens(dials, tries, &Vec::from_iter(rest.cloned()), size - 1)
    };
    size > 0
        && tries
            .iter()
            .filter(|t| opens(dials, t, first))
            .any(finishes)
}

proptest! {
    #![proptest_config(crate::seeded(150))]
    #[test]
    fn every_count_agrees_with_the_definition(
        given in prop::collection::vec([0u32..7, 0u32..2, 0u32..6, 0u32..3], 1..9),
        failed in prop::collection::vec([0u32..7, 0u32..2, 0u32..6, 0u32..3], 0..3),
        kept in prop::collection::btree_set(0u32..7, 1..8),
        tolerance in 0u32..3,
        wrong in 0usize..3,
    ) {
        let dials = whole(&[7, 2, 6, 3], wrong, tolerance).dials().clone();
        let grid = Grid(vec![kept.into_iter().collect(), vec![1], (0..6).collect(), vec![0, 2]]);
        let mut left = words(&grid);
        left.retain(|secret| !failed.iter().any(|attempt| opens(&dials, attempt, secret)));
        let secrets = Secrets::new(dials.clone(), grid).unwrap();
        let secrets = secrets.after(&Tries::of(4, &failed), FREE).unwrap();
        prop_assert_eq!(secrets.count(), &left.len().into());

        let twice = Tries::of(4, given.iter().chain(&given[..1]));
        let list = CheckedList::new(secrets.clone(), twice, FREE).unwrap();
        let tries: Vec<&[u32]> = list.tries().iter().collect();
        prop_assert_eq!(tries.len(), std::collections::BTreeSet::from_iter(&given).len());
        prop_assert_eq!(list.repeats(), given.len() + 1 - tries.len());
        let wrongs = |secret: &[u32]| Vec::from_iter(tries.iter().map(|t| dials.wrong_rings(t, secret)));
        let nearest = |secret: &Vec<u32>| wrongs(secret).into_iter().min().unwrap();
        let shut: Vec<_> = left.iter().filter(|secret| nearest(secret) > wrong).cloned().collect();
        prop_assert_eq!((list.shut(), list.witness()), (shut.len() as u64, shut.first().cloned()));
        let farthest = left.iter().rev().map(|s| (s.clone(), nearest(s))).max_by_key(|pair| pair.1);
        prop_assert_eq!(list.farthest(FREE).unwrap(), farthest);
        let weight = |secret: &Vec<u32>| secret.iter().map(|&s| f64::from(s + 1)).product::<f64>();
        prop_assert_eq!(
            list.chance(&|_, symbol| (symbol + 1).into(), FREE).unwrap(),
            left.iter().filter(|secret| !shut.contains(secret)).map(weight).sum::<f64>()
        );

        let class = |secret: &Vec<u32>| {
            Vec::from_iter((0..3).map(|k| wrongs(secret).iter().filter(|&&w| w == k).count() as u32))
        };
        let table = ScoreTable::new(&list, 3, FREE).unwrap();
        for found in table.classes() {
            prop_assert_eq!(left.iter().filter(|s| class(s) == found.rows).count() as u64, found.outcomes);
        }
        prop_assert_eq!(table.classes().iter().map(|c| c.outcomes).sum::<u64>(), left.len() as u64);

        let mut bound = ListBound::new(&secrets);
        bound.use_counting(FREE).unwrap();
        let reach = |t: &Vec<u32>| left.iter().filter(|secret| opens(&dials, t, secret)).count() as u64;
        let every_try = words(whole(&[7, 2, 6, 3], 0, 0).grid());
        prop_assert_eq!(bound.most_opened_by(1), every_try.iter().map(reach).max());

        let backwards = Vec::from_iter((0..tries.len() as u32).rev());
        let bounded = BoundedList::new(list.clone(), bound, FREE).unwrap();
        let ordered = OrderedList::new(bounded, &backwards, FREE).unwrap();
        let wait = |s: &Vec<u32>| wrongs(s).iter().rev().position(|&w| w <= wrong).map(|at| at + 1);
        let waits: Vec<usize> = left.iter().filter_map(wait).collect();
        prop_assert_eq!(ordered.mean_tries(), waits.iter().sum::<usize>() as f64 / waits.len().max(1) as f64);
        let at_once = waits.iter().filter(|&&wait| wait == 1).count();
        prop_assert_eq!(ordered.chance_after(0), at_once as f64 / left.len().max(1) as f64);
    }

    #[test]
    fn slices_never_pass_the_shortest_list_for_what_is_known(
        first in prop::collection::btree_set(0u32..7, 1..6),
        second in prop::collection::btree_set(0u32..6, 1..4),
        tolerance in 1u32..3,
    ) {
        let all = whole(&[7, 6], 0, tolerance);
        let grid = Grid([first, second].map(Vec::from_iter).to_vec());
        let mut bound = ListBound::new(&Secrets::new(all.dials().clone(), grid.clone()).unwrap());
        bound.use_slices();
        prop_assert!(!some_list_opens(all.dials(), &words(all.grid()), &words(&grid), bound.lower() - 1));
    }

    #[test]
    fn the_bounds_reach_the_shortest_list_and_never_pass_it(
        kept in prop::collection::vec(prop::bool::weighted(0.4), 30),
        allowed in prop::option::of(prop::collection::vec(any::<bool>(), 30)),
        (wrong, tolerance) in prop_oneof![Just((1, 0)), Just((0, 1)), Just((2, 0))],
    ) {
        let all = whole(&[5, 3, 2], wrong, tolerance);
        let (dials, every) = (all.dials().clone(), words(all.grid()));
        let marked = |marks: &[bool]| Vec::from_iter((0..30).filter(|&n| marks[n]).map(|n| every[n].clone()));
        let (left, tries) = (marked(&kept), allowed.as_ref().map_or(every.clone(), |marks| marked(marks)));
        let secrets = all.only(kept).unwrap();
        let candidates = CheckedList::new(secrets.clone(), Tries::of(3, &tries), FREE).unwrap();
        prop_assume!(candidates.shut() == 0);
        let mut bound = match allowed {
            Some(_) => ListBound::among(&secrets, &candidates),
            None => ListBound::new(&secrets),
        };
        bound.use_slices();
        bound.use_volume();
        bound.use_counting(FREE).unwrap();
        bound.use_exhaustion(30, FREE);
        prop_assert_eq!(Some(bound.lower()), (0..).find(|&size| some_list_opens(&dials, &tries, &left, size)));
    }
}

#[test]
fn a_table_longer_than_a_strip_agrees_with_the_definition() {
    let secrets = whole(&[3, 2500, 2], 1, 1);
    let tries = Tries::of(3, (0..2500).map(|at| [at % 3, at, at / 7 % 2]));
    let dials = Dials {
        tolerance: 0,
        ..secrets.dials().clone()
    };
    let tally = tables::tally(&dials, &tries, secrets.grid(), 2, FREE).unwrap();
    for number in (0..15_000).step_by(97) {
        let secret = secrets.grid().word(number);
        let with = |k| {
            tries
                .iter()
                .filter(|t| dials.wrong_rings(t, &secret) == k)
                .count() as u32
        };
        assert_eq!([tally[number], tally[15_000 + number]], [with(0), with(1)]);
    }
}

#[test]
fn refuses_a_claim_whose_parts_do_not_belong_together() {
    let secrets = whole(&[2, 2, 2], 1, 0);
    let list = |tries: &[[u32; 3]]| CheckedList::new(secrets.clone(), Tries::of(3, tries), FREE);
    let cover = list(&[[0, 0, 0], [1, 1, 1]]).unwrap();
    let pair = |bound| BoundedList::new(cover.clone(), bound, FREE);
    assert!(list(&[[0, 0, 2]]).is_err());
    assert!(pair(ListBound::new(&whole(&[2, 2, 2], 0, 0))).is_err());
    assert!(
        pair(ListBound::among(
            &secrets,
            &list(&[[0, 0, 0], [1, 1, 0]]).unwrap()
        ))
        .is_err()
    );
    for order in [&[0][..], &[0, 0], &[0, 2], &[0, 1, 1]] {
        assert!(OrderedList::new(pair(ListBound::new(&secrets)).unwrap(), order, FREE).is_err());
    }
    assert!(Secrets::new(secrets.dials().clone(), Grid(vec![vec![1, 0]; 3])).is_err());
}

#[test]
fn running_out_of_budget_is_no_verdict() {
    let check = |memory, going: bool| {
        let limits = Limits {
            memory,
            keep_going: &|_| going,
            threads: 1,
        };
        CheckedList::new(whole(&[100; 3], 0, 1), Tries::of(3, [[0; 3]]), &limits).unwrap_err()
    };
    assert!(matches!(
        check(100_000, true),
        Flaw::Exceeded(Exceeded::Memory { .. })
    ));
    assert_eq!(check(u64::MAX, false), Flaw::Exceeded(Exceeded::Stopped));
}

#[test]
fn a_result_that_is_partly_known_gives_sure_and_possible_scores() {
    let rows = Tries::of(3, [[0, 0, 0], [0, 1, 2], [2, 1, 2]]);
    let possible = Grid(vec![vec![0], vec![0, 1, 2], vec![0, 1]]);
    let standing = Standing::new(&rows, &possible, FREE).unwrap();
    assert_eq!(standing.rows_with_right(), [1, 2, 0, 0]);
    assert_eq!(standing.rows_with_possible(), [0, 1, 1, 1]);
}
