use nimlock_limits::Exceeded;
use num_bigint::BigInt;

use super::*;
use crate::matrix::{Matrix, dot};

fn lock(runs: &[(u32, usize)], wrong: usize) -> Lock {
    Lock::new(runs.iter().flat_map(|&(q, n)| vec![q; n]).collect(), wrong).unwrap()
}

const FREELY: Request = Request {
    known: 0.0,
    threads: 1,
    solving: &Limits::NONE,
    rounding: &Limits::NONE,
};

fn proved(lock: &Lock, request: &Request) -> Result<Option<u64>, Flaw> {
    let proof = Program::new(lock, 1, &Limits::NONE)?.solve(request)?;
    let bound =
        proof.map(|proof| nimlock_covers::lower::check(lock, proof.into(), &Limits::NONE).unwrap());
    Ok(bound.map(|bound| bound.lower().try_into().unwrap()))
}

/// The equal rings are in Gijswijt and Polak's tables, with van Wee's law for the binary ones.
#[test]
fn the_program_has_its_known_values() {
    for (lock, rounds, unknowns, value) in [
        (lock(&[(2, 6)], 1), 1, 23, 11.5981),
        (lock(&[(3, 5)], 1), 0, 41, 24.7180),
        (lock(&[(4, 4)], 1), 0, 25, 22.7330),
        (lock(&[(5, 5)], 1), 0, 41, 161.0328),
        (lock(&[(2, 12)], 3), 1, 102, 18.6887),
        (lock(&[(3, 5), (2, 1)], 1), 0, 121, 43.9425),
    ] {
        let (program, mut last) = (
            Program::whole(&lock, rounds, &Limits::NONE).unwrap(),
            [0.0; 2],
        );
        let watch: &mut Watch = &mut |estimate, _| {
            last = [estimate.floor, estimate.ceiling].map(f64::cbrt);
            Ok(last[1] - last[0] > 2e-5)
        };
        program.follow(&FREELY, watch).unwrap();
        assert_eq!(program.unknowns(), unknowns);
        assert!(
            last.iter().all(|end| (end - value).abs() < 1e-4),
            "{lock:?}: {last:?}"
        );
    }
}

#[test]
fn a_certificate_keeps_the_last_unit_of_a_large_bound() {
    assert_eq!(
        proved(
            &lock(&[(19, 7)], 2),
            &Request {
                threads: 2,
                ..FREELY
            }
        ),
        Ok(Some(130_081))
    );
}

#[test]
fn proves_no_more_than_a_cover_has_and_nothing_that_is_known() {
    for (lock, size) in [
        (lock(&[(2, 7)], 1), 16),
        (lock(&[(3, 4)], 1), 9),
        (lock(&[(3, 3), (2, 1)], 1), 9),
        (lock(&[(4, 1), (2, 4)], 1), 8),
    ] {
        assert_eq!(proved(&lock, &FREELY), Ok(Some(size)), "{lock:?}");
        assert_eq!(
            proved(
                &lock,
                &Request {
                    known: size as f64,
                    ..FREELY
                }
            ),
            Ok(None)
        );
    }
}

#[test]
fn the_smallest_locks_do_it_no_harm() {
    for (runs, wrong, size) in [
        (&[(2, 1)][..], 0, 2),
        (&[(2, 2)], 1, 2),
        (&[(3, 2)], 2, 1),
        (&[(3, 1), (2, 1)], 0, 6),
        (&[(1_000_000_000, 2)], 1, 1_000_000_000),
    ] {
        assert!(proved(&lock(runs, wrong), &FREELY).unwrap() <= Some(size));
    }
}

#[test]
fn keeps_to_its_limits() {
    let lock = lock(&[(3, 6)], 1);
    let solving = &Limits {
        keep_going: &|_| false,
        ..Limits::NONE
    };
    // The starting point is still rounded, and proves less than counting balls does.
    assert!(proved(&lock, &Request { solving, ..FREELY }).unwrap() < Some(57));
    let solving = &Limits {
        memory: 100_000,
        ..Limits::NONE
    };
    assert!(matches!(
        proved(&lock, &Request { solving, ..FREELY }),
        Err(Flaw::Exceeded(Exceeded::Memory { .. }))
    ));
    assert!(matches!(
        Program::new(&self::lock(&[(3, 40)], 1), 1, &Limits::NONE),
        Err(Flaw::False(_))
    ));
}

/// Integers of 90 bits, from a fixed sequence.
fn integers(rows: usize, columns: usize) -> Vec<Vec<BigInt>> {
    let number = |at: usize| {
        (BigInt::from(at + 2).pow(40) % (BigInt::from(3).pow(57))) - BigInt::from(3).pow(56)
    };
    (0..rows)
        .map(|i| (0..columns).map(|j| number(i * columns + j + 5)).collect())
        .collect()
}

#[test]
fn sliced_products_agree_with_exact_ones() {
    let exact = integers(9, 70);
    let matrix = Matrix::from_fn(9, 70, |i, j| Double::of_integer(&exact[i][j]));
    let product = matrix.times_transposed(&matrix);
    for (i, j) in (0..9).flat_map(|i| (0..9).map(move |j| (i, j))) {
        let sum: BigInt = exact[i].iter().zip(&exact[j]).map(|(a, b)| a * b).sum();
        for found in [product[(i, j)], dot(matrix.row(i), matrix.row(j))] {
            assert!((found - Double::of_integer(&sum)).high.abs() < 1e-28 * product[(i, i)].high);
        }
    }
}

#[test]
fn the_blocked_factor_is_the_plain_one() {
    let exact = integers(150, 200);
    let rows = Matrix::from_fn(150, 200, |i, j| {
        Double::of_integer(&exact[i][j]).shifted(-90).high
    });
    let matrix = rows.times_transposed(&rows);
    let (plain, blocked) = (
        matrix.clone().cholesky().unwrap(),
        matrix.damped_cholesky(&Limits::NONE).unwrap(),
    );
    assert!((0..150).all(|i| (0..=i).all(|j| (plain[(i, j)] - blocked[(i, j)]).abs() < 1e-9)));
}
