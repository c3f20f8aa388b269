//! Each way that a proof can be wrong. The rules meet true optima in the tests of their guide, in `covers`.

use nimlock_limits::Exceeded;

use super::*;

fn lock(rings: &[u32], wrong: usize) -> Lock {
    Lock::new(rings.to_vec(), wrong).unwrap()
}

fn bound(proof: &Proof, rings: &[u32], wrong: usize) -> Result<u32, String> {
    let bound = proof.bound(&lock(rings, wrong));
    bound
        .map(|bound| bound.try_into().unwrap())
        .map_err(|flaw| flaw.to_string())
}

#[test]
fn formulas_give_their_known_values() {
    assert_eq!(bound(&Proof::from(Sphere {}), &[3; 4], 1), Ok(9));
    assert_eq!(bound(&Proof::from(Excess {}), &[2; 8], 1), Ok(32));
    assert_eq!(bound(&Proof::from(Excess {}), &[4; 8], 1), Ok(2731));
    assert_eq!(bound(&Proof::from(Rodemich {}), &[9; 4], 1), Ok(243));
    assert_eq!(bound(&Proof::from(RareSymbols {}), &[13; 5], 3), Ok(43));
    assert_eq!(bound(&WholePlanes {}.into(), &[6; 5], 1), Ok(336));
    // Perfect codes meet it.
    assert_eq!(bound(&WholePlanes {}.into(), &[5; 6], 1), Ok(625));
    assert_eq!(bound(&WholePlanes {}.into(), &[2; 7], 1), Ok(16));
    assert_eq!(bound(&NoArray {}.into(), &[8; 5], 3), Ok(17));
    assert_eq!(
        bound(
            &LoneTry {
                proof: Box::new(NoArray {}.into())
            }
            .into(),
            &[9; 6],
            4
        ),
        Ok(18)
    );
    for n in 2..40 {
        assert_eq!(
            bound(&Proof::from(RareSymbols {}), &[n; 3], 1),
            Ok((n * n).div_ceil(2))
        );
        assert_eq!(
            bound(&Proof::from(ThinPlanes {}), &[n; 3], 1),
            Ok((n * n).div_ceil(2))
        );
    }
}

#[track_caller]
fn rejects(proof: Proof, rings: &[u32], wrong: usize, message: &str) {
    let flaw = bound(&proof, rings, wrong).unwrap_err();
    assert!(flaw.contains(message), "{flaw}");
}

/// Two rings of 2, none wrong, in two cells: each needs 2 tries.
fn program(lower: u32, tree: Vec<Branch>) -> Proof {
    Proof::from(Program {
        lower,
        rings: 1,
        tree,
    })
}

fn both_cells() -> Branch {
    Branch::Weights(vec![(0, 1), (1, 1)])
}

#[test]
fn accepts_a_sound_tree() {
    let impossible = Branch::Weights(vec![(0, 1), (3, 1)]);
    let tree = vec![Branch::Split(vec![0], 1), impossible, both_cells()];
    assert_eq!(bound(&program(4, tree), &[2, 2], 0), Ok(4));
}

#[test]
fn rejects_a_dual_that_overshoots() {
    rejects(
        program(5, vec![both_cells()]),
        &[2, 2],
        0,
        "program: the weights at node 0",
    );
}

#[test]
fn rejects_a_missing_branch() {
    rejects(
        program(4, vec![Branch::Split(vec![0], 1), both_cells()]),
        &[2, 2],
        0,
        "branch is missing",
    );
}

#[test]
fn rejects_a_row_borrowed_from_the_other_branch() {
    let impossible = || Branch::Weights(vec![(0, 1), (3, 1)]);
    let tree = vec![Branch::Split(vec![0], 1), impossible(), impossible()];
    rejects(program(9, tree), &[2, 2], 0, "node 2");
}

#[test]
fn rejects_a_row_that_does_not_exist() {
    rejects(
        program(1, vec![Branch::Weights(vec![(3, 1)])]),
        &[2, 2],
        0,
        "node 0",
    );
}

#[test]
fn rejects_nodes_after_the_last_leaf() {
    rejects(
        program(4, vec![both_cells(), both_cells()]),
        &[2, 2],
        0,
        "past the last leaf",
    );
}

#[test]
fn rejects_a_formula_outside_its_conditions() {
    // Three arrays of 3 symbols do open this lock with 27 tries.
    rejects(NoArray {}.into(), &[9; 4], 2, "no-array: it needs");
    rejects(WholePlanes {}.into(), &[9; 3], 1, "whole-planes: it needs");
    rejects(
        LoneTry {
            proof: Box::new(Sphere {}.into()),
        }
        .into(),
        &[9; 3],
        2,
        "lone-try: it needs",
    );
    rejects(Proof::from(Rodemich {}), &[9; 4], 2, "rodemich: it needs");
    rejects(Proof::from(Excess {}), &[3, 2, 2], 1, "excess: it needs");
    rejects(
        Proof::from(RareSymbols {}),
        &[5; 4],
        1,
        "rare-symbols: it needs",
    );
    rejects(
        Proof::from(ThinPlanes {}),
        &[5; 4],
        1,
        "thin-planes: it needs",
    );
}

#[test]
fn rejects_an_easier_lock_that_is_harder() {
    for rings in [vec![4, 3, 3], vec![3, 3, 3, 2]] {
        rejects(
            Proof::from(Easier {
                rings,
                proof: Proof::from(Sphere {}).into(),
            }),
            &[3; 3],
            1,
            "more or larger",
        );
    }
}

#[test]
fn rejects_a_split_that_spends_too_much_and_names_the_step_inside() {
    let split = |wrong, rest: Proof| {
        Proof::from(Split {
            rings: 2,
            wrong,
            first: Proof::from(Sphere {}).into(),
            rest: rest.into(),
        })
    };
    assert_eq!(bound(&split(0, Proof::from(Sphere {})), &[2; 4], 1), Ok(4));
    rejects(
        split(1, Proof::from(Sphere {})),
        &[2; 4],
        1,
        "split: the first part",
    );
    rejects(
        split(0, Proof::from(Rodemich {})),
        &[2; 4],
        1,
        "split: rodemich: it needs",
    );
}

#[test]
fn a_refutation_needs_every_lemma_to_follow_and_the_empty_clause() {
    // One ring of 2 and one try: both words are forced, which takes the counter past 1.
    let refutation = |lower, literals: &[i32], hints: &[u64]| {
        Proof::from(Refutation {
            lower,
            lemmas: vec![Lemma(99, literals.to_vec(), hints.to_vec())],
        })
    };
    let chain = [1, 2, 4, 8, 9];
    assert_eq!(bound(&refutation(2, &[], &chain), &[2], 0), Ok(2));
    rejects(
        refutation(3, &[], &chain),
        &[2],
        0,
        "refutation: lemma 99 does not follow",
    );
    rejects(
        refutation(2, &[], &[1, 4, 8, 9]),
        &[2],
        0,
        "lemma 99 does not follow",
    );
    rejects(
        refutation(2, &[], &[77]),
        &[2],
        0,
        "lemma 99 does not follow",
    );
    rejects(
        refutation(2, &[1], &[1]),
        &[2],
        0,
        "the empty clause is never derived",
    );
}

#[test]
fn spheres_add_up_to_the_ball() {
    for wrong in 0..=6 {
        let lock = lock(&[5, 5, 3, 2, 2, 2], wrong);
        let spheres = counting::spheres(&lock, &mut Work::new(&Limits::NONE)).unwrap();
        assert_eq!(spheres.iter().sum::<BigUint>(), lock.opened_by_one_try());
    }
}

#[test]
fn a_check_that_is_out_of_budget_is_not_false() {
    let stopped = Limits {
        keep_going: &|_| false,
        ..Limits::NONE
    };
    let small = Limits {
        memory: 1000,
        ..Limits::NONE
    };
    let slow = Proof::from(Easier {
        rings: vec![2; 8],
        proof: Box::new(Exhaustion { lower: 32 }.into()),
    });
    assert_eq!(
        slow.check(&lock(&[2; 9], 1), &Unguided, &stopped),
        Err(Flaw::Exceeded(Exceeded::Stopped))
    );
    let unequal = lock(&Vec::from_iter(2..900), 400);
    assert_eq!(
        Proof::from(Sphere {}).check(&unequal, &Unguided, &stopped),
        Err(Flaw::Exceeded(Exceeded::Stopped))
    );
    let clauses = Proof::from(Refutation {
        lower: 9,
        lemmas: Vec::new(),
    });
    assert_eq!(
        clauses.check(&lock(&[3; 4], 1), &Unguided, &stopped),
        Err(Flaw::Exceeded(Exceeded::Stopped))
    );
    assert!(matches!(
        clauses.check(&lock(&[3; 4], 1), &Unguided, &small),
        Err(Flaw::Exceeded(Exceeded::Memory { .. }))
    ));
}

#[test]
fn a_bound_cannot_stand_beside_a_cover_of_another_lock() {
    use crate::construction::{List, Step};
    use crate::{Construction, Tries, VerifiedCover};

    let list = Step::List(List(lock(&[2, 2], 1), Tries::of(2, [[0, 0], [1, 1]])));
    let cover =
        VerifiedCover::by_structure(Construction::new(list, "").unwrap(), &Limits::NONE).unwrap();
    let beside = |rings| {
        let bound = ProvedBound::check(&lock(rings, 1), Sphere {}.into(), &Unguided, &Limits::NONE)
            .unwrap();
        Bracket::new(bound, cover.clone()).map(|bracket| bracket.is_optimal())
    };
    assert_eq!(beside(&[2, 2]), Ok(true));
    assert!(beside(&[2, 2, 2]).is_err());
}

#[test]
fn the_formulas_give_what_lean_computes() {
    let rows = Vec::from_iter(include_str!("../../tests/lean-values.tsv").lines().skip(1));
    for row in &rows {
        let [rule, rings, symbols, wrong, value] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}");
        };
        let rings = vec![symbols.parse().unwrap(); rings.parse().unwrap()];
        let proof = Proof::formulas()
            .find(|proof| proof.rule() == rule)
            .unwrap();
        let bound = proof.bound(&lock(&rings, wrong.parse().unwrap()));
        assert_eq!(bound.unwrap().to_string(), value, "{row}");
    }
    assert!(rows.len() > 1000);
}

#[test]
fn the_newer_formulas_give_their_known_values() {
    let four_rings = [16, 17, 18, 19, 20].map(|q| bound(&BlockExcess {}.into(), &[q; 4], 2));
    assert_eq!(four_rings, [87, 99, 111, 123, 135].map(Ok));
    assert_eq!(bound(&BlockExcess {}.into(), &[15; 5], 3), Ok(59));
    rejects(BlockExcess {}.into(), &[12; 3], 1, "block-excess: it needs");
    // Van Lint and van Wee's figure, which a cover meets, and one of Chen and Honkala's.
    let mixed = [vec![3; 13], vec![2]].concat();
    assert_eq!(bound(&Overlaps {}.into(), &mixed, 1), Ok(118_098));
    assert_eq!(bound(&Overlaps {}.into(), &[7; 10], 4), Ok(1007));
    assert_eq!(bound(&PairCover {}.into(), &[2; 11], 1), Ok(176));
    // Golay's code meets it.
    assert_eq!(bound(&PairCover {}.into(), &[2; 23], 3), Ok(4096));
    rejects(PairCover {}.into(), &[3; 5], 1, "pair-cover: it needs");
}

#[test]
fn a_semidefinite_proof_refuses_rings_that_it_cannot_hold() {
    let (cuts, squares, products) = Default::default();
    let proof = Semidefinite {
        cuts,
        squares,
        products,
    };
    rejects(proof.into(), &[u32::MAX; 3], 1, "at most 2^31 symbols");
}
