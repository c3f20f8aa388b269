//! From floating-point duals to a short certificate in integers.
//!
//! Each dual block is written as a sum of squares `x·xᵀ`, so it stays semidefinite however the `x`
//! are rounded. One grain decides every rounding: a vector of length `σ` is rounded to multiples of
//! `grain / σ`, so short vectors take few digits and the shortest vanish.

use nimlock_limits::Limits;
use nimlock_verify::Flaw;
use nimlock_verify::bound::semidefinite::{Cut, Product, Semidefinite, Square};

use crate::double::Double;
use crate::matrix::{Matrix, add_multiple};
use crate::model::{Model, Origin};

/// The most bits in an integer of a certificate.
const MOST_BITS: i32 = 60;

/// Integers, and the power of 2 that they count.
type Rounded = (i32, Vec<i64>);

/// Vectors whose squares add up to `matrix`, each after the power of 2 next below its largest entry:
/// Cholesky's method, taking the largest pivot each time.
fn vectors(mut matrix: Matrix<Double>) -> Vec<(i32, Vec<Double>)> {
    let (mut left, mut vectors) = (Vec::from_iter(0..matrix.rows), Vec::new());
    while let Some(&row) = left
        .iter()
        .max_by(|&&a, &&b| matrix[(a, a)].high.total_cmp(&matrix[(b, b)].high))
    {
        if matrix[(row, row)].high <= 0.0 {
            break;
        }
        let (root, mut vector) = (
            matrix[(row, row)].root(),
            vec![Double::default(); matrix.rows],
        );
        left.iter()
            .for_each(|&i| vector[i] = matrix[(row, i)] / root);
        left.retain(|&i| i != row);
        left.iter()
            .for_each(|&i| add_multiple(matrix.row_mut(i), -vector[i], &vector));
        vectors.push((root.high.log2().floor() as i32, vector));
    }
    vectors
}

fn round(numbers: &[Double], unit: i32) -> Rounded {
    let largest = numbers
        .iter()
        .fold(f64::MIN_POSITIVE, |most, x| most.max(x.high.abs()));
    let unit = unit.max(largest.log2().ceil() as i32 - MOST_BITS);
    (
        unit,
        numbers.iter().map(|x| x.shifted(-unit).nearest()).collect(),
    )
}

fn values((unit, integers): &Rounded) -> Vec<Double> {
    integers
        .iter()
        .map(|&x| Double::of_integer(&x.into()).shifted(*unit))
        .collect()
}

/// The coarsest certificate that the duals give for a cube above `goal`, if they give one.
pub(crate) fn certificate(
    model: &Model<Double>,
    cuts: &[Cut],
    duals: &[Matrix<Double>],
    goal: f64,
    limits: &Limits,
) -> Result<Option<Semidefinite>, Flaw> {
    let cones = || model.cones.iter().zip(duals);
    let squares = Vec::from_iter(cones().map(|(cone, dual)| {
        if cone.is_diagonal() {
            Vec::new()
        } else {
            vectors(dual.clone())
        }
    }));
    let rounded = |grain: i32| {
        Vec::from_iter(
            cones()
                .zip(&squares)
                .map(|((cone, dual), vectors)| match cone.origin {
                    Origin::Block { .. } => {
                        let all = vectors
                            .iter()
                            .map(|(size, vector)| round(vector, grain - size));
                        all.filter(|(_, integers)| integers.iter().any(|&x| x != 0))
                            .collect()
                    }
                    Origin::Products(_) => {
                        dual.cells.iter().map(|&y| round(&[y], grain + 1)).collect()
                    }
                    Origin::Signs => Vec::new(),
                }),
        )
    };
    let proves = |grain: i32| {
        let weights = cones().zip(rounded(grain)).map(|((cone, dual), rounded)| {
            let mut matrix = Matrix::zero(dual.rows, dual.columns);
            for (at, vector) in rounded.iter().map(values).enumerate() {
                match cone.is_diagonal() {
                    true => matrix.cells[at] = vector[0],
                    false => (0..dual.rows)
                        .for_each(|i| add_multiple(matrix.row_mut(i), vector[i], &vector)),
                }
            }
            matrix
        });
        limits
            .tick()
            .map(|()| model.cube(&model.adjoint(&Vec::from_iter(weights))) > goal)
    };
    // The errors must be about as small as the least room that the signs leave.
    let room = duals.last().into_iter().flat_map(|signs| &signs.cells);
    let room = room
        .fold(f64::MAX, |least, room| least.min(room.high))
        .log2() as i32;
    let (mut fine, mut coarse, mut found) = (room - 22, room + 10, false);
    while fine + 1 < coarse {
        let middle = fine.midpoint(coarse);
        match proves(middle)? {
            true => (fine, found) = (middle, true),
            false => coarse = middle,
        }
    }
    Ok(found
        .then(|| assemble(model, cuts, rounded(fine)))
        .flatten())
}

/// Undoes the scaling, and multiplies everything by the least power of 4 that leaves it whole.
fn assemble(
    model: &Model<Double>,
    cuts: &[Cut],
    rounded: Vec<Vec<Rounded>>,
) -> Option<Semidefinite> {
    let least = |scales: &[i32]| scales.iter().copied().min().unwrap_or(0);
    let units = model
        .cones
        .iter()
        .zip(&rounded)
        .flat_map(|(cone, rounded)| {
            rounded
                .iter()
                .enumerate()
                .map(move |(row, (unit, _))| match cone.is_diagonal() {
                    true => (unit + cone.scales[row]).div_euclid(2),
                    false => unit + least(&cone.scales),
                })
        });
    let common = -units.min()?;
    let mut proof = Semidefinite {
        cuts: cuts.to_vec(),
        squares: Vec::new(),
        products: Vec::new(),
    };
    for (cone, rounded) in model
        .cones
        .iter()
        .zip(rounded)
        .filter(|(_, rounded)| !rounded.is_empty())
    {
        match &cone.origin {
            Origin::Block { shape, kept, rows } => {
                let base = least(&cone.scales);
                let mut square = Square {
                    factor: cone.factor,
                    block: shape.clone(),
                    shifts: vec![0; *rows],
                    vectors: Vec::new(),
                };
                for (&row, scale) in kept.iter().zip(&cone.scales) {
                    square.shifts[row] = (scale - base).try_into().ok()?;
                }
                for (unit, integers) in rounded {
                    let mut vector = vec![0; *rows];
                    kept.iter()
                        .zip(integers)
                        .for_each(|(&row, x)| vector[row] = x);
                    square
                        .vectors
                        .push(((unit + base + common).try_into().ok()?, vector));
                }
                proof.squares.push(square);
            }
            Origin::Products(rows) => {
                for ((&(kind, place), scale), (unit, weight)) in
                    rows.iter().zip(&cone.scales).zip(rounded)
                {
                    let shift = (unit + scale + 2 * common).try_into().ok()?;
                    let product =
                        Product(cone.factor, kind, place, weight[0].try_into().ok()?, shift);
                    proof.products.extend((weight[0] > 0).then_some(product));
                }
            }
            Origin::Signs => {}
        }
    }
    Some(proof)
}
