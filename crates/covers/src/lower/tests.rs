use super::*;

#[test]
fn a_bound_that_cannot_be_checked_in_the_budget_gives_way_to_a_weaker_one() {
    let stopped = Limits {
        keep_going: &|_| false,
        ..Limits::NONE
    };
    // A short proof is checked before the budget is first asked.
    let gives_way = |stored: &Stored| {
        let bound = lower_bound(&stored.lock, &stopped);
        bound.is_ok_and(|bound| *bound.lower() < stored.lower.into())
    };
    assert!(stored::all().iter().any(gives_way));
}

#[test]
fn a_long_proof_is_waited_for_only_if_it_could_meet_the_target() {
    let lock = Lock::new(vec![3; 8], 4).unwrap();
    let lower = |target| {
        lower_bound_for(&lock, target, 40, &Limits::NONE)
            .unwrap()
            .lower()
            .clone()
    };
    assert!(lower(9) == 9u8.into() && lower(10) < 9u8.into());
}

fn assert_proved(stored: &Stored) {
    let bound = stored
        .proof()
        .unwrap()
        .check(&stored.lock, &Finder, &Limits::NONE);
    assert_eq!(bound, Ok(stored.lower.into()), "{:?}", stored.lock);
}

#[test]
fn a_sample_of_the_stored_proofs_passes_the_checker() {
    stored::all().iter().step_by(19).for_each(assert_proved);
}

#[test]
#[ignore = "takes a minute or two"]
fn every_stored_proof_passes_the_checker() {
    stored::all().iter().for_each(assert_proved);
}

/// The figures are the claimed ones, which are what the checker gives when it passes them.
#[test]
fn no_bound_is_above_a_cover_of_the_atlas_or_the_planner() {
    let mut planner = crate::Planner::new(crate::atlas::Atlas::embedded());
    let covers = crate::atlas::Atlas::embedded()
        .entries()
        .map(|entry| entry.lock.clone());
    let one_wrong = (2..=21).flat_map(|q| (4..=8).filter_map(move |n| Lock::new(vec![q; n], 1)));
    let two_matching =
        (2..=21).flat_map(|q| (3..=8).filter_map(move |n| Lock::new(vec![q; n], n - 2)));
    let stored = stored::all().iter().map(|stored| stored.lock.clone());
    let mut prover = Prover {
        stored: stored::all(),
        limits: &Limits::NONE,
        known: HashMap::new(),
    };
    for lock in stored.chain(one_wrong).chain(two_matching).chain(covers) {
        assert!(
            prover.best(&lock).unwrap().lower
                <= *planner.checked(&lock, &Limits::NONE).unwrap().size(),
            "{lock:?}"
        );
    }
}
