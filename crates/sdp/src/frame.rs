//! The scaling of Nesterov and Todd: for each cone, the coordinates in which its matrix `S` and its
//! dual `Y` are one and the same diagonal matrix, `RᵀSR = R⁻¹YR⁻ᵀ = Λ`.
//!
//! Near the central path `Λ` is close to a multiple of the identity, however ill-conditioned `S` is.
//! So only the change of coordinates needs high precision.

use std::sync::{Mutex, PoisonError};

use nimlock_limits::Limits;
use nimlock_verify::Flaw;

use crate::matrix::{Matrix, Real, add_multiple};
use crate::model::{Cone, Part};

/// How many times faster a dense product is than a sparse one, for each multiplication.
const DENSE_GAIN: usize = 16;

/// The unknowns whose parts are scaled in one product.
const BATCH: usize = 32;

pub(crate) struct Frame<T> {
    /// `R`; for a diagonal cone, the column of its squares.
    forward: Matrix<T>,
    transposed: Matrix<T>,
    diagonal: bool,
    /// `Λ`.
    pub(crate) values: Vec<f64>,
}

impl<T: Real> Frame<T> {
    /// The frame, if both matrices are positive definite.
    pub(crate) fn new(diagonal: bool, primal: Matrix<T>, dual: &Matrix<T>) -> Option<Self> {
        let (transposed, values) = if diagonal {
            let pairs = || {
                primal
                    .cells
                    .iter()
                    .zip(&dual.cells)
                    .map(|(s, y)| (s.rough(), y.rough()))
            };
            pairs().all(|(s, y)| s > 0.0 && y > 0.0).then_some(())?;
            let cells = pairs().map(|(s, y)| (y / s).sqrt().into()).collect();
            (
                Matrix {
                    rows: 1,
                    columns: primal.rows,
                    cells,
                },
                pairs().map(|(s, y)| (s * y).sqrt()).collect(),
            )
        } else {
            // With S = LLᵀ and LᵀYL = QΛ²Qᵀ, R is L⁻ᵀQΛ^½.
            let lower = primal.cholesky()?;
            let (squares, vectors) = lower.transposed().around(dual).map(T::rough).eigen()?;
            let mut rows = Matrix::from_fn(lower.rows, lower.rows, |i, j| {
                (vectors[(i, j)] * squares[i].sqrt().sqrt()).into()
            });
            (0..lower.rows).for_each(|i| lower.solve_upper(rows.row_mut(i)));
            (rows, squares.into_iter().map(f64::sqrt).collect())
        };
        Some(Self {
            forward: transposed.transposed(),
            transposed,
            diagonal,
            values,
        })
    }

    fn change(&self, by: &Matrix<T>, matrix: &Matrix<T>) -> Matrix<T> {
        match self.diagonal {
            true => Matrix::from_fn(matrix.rows, 1, |i, _| by.cells[i] * matrix.cells[i]),
            false => by.around(matrix),
        }
    }

    /// A change of `S`, in this frame.
    pub(crate) fn scaled(&self, primal: &Matrix<T>) -> Matrix<T> {
        self.change(&self.transposed, primal)
    }

    /// A change of `Y`, out of this frame.
    pub(crate) fn unscaled(&self, dual: &Matrix<T>) -> Matrix<T> {
        self.change(&self.forward, dual)
    }

    /// The sum of the scaled changes of `S` and `Y` that brings their product to `target`, allowing
    /// for the product of the changes that an earlier `guess` made.
    pub(crate) fn aim(&self, target: f64, guess: Option<[&Matrix<f64>; 2]>) -> Matrix<T> {
        let (values, size) = (&self.values, self.values.len());
        if self.diagonal {
            let second = |i| guess.map_or(0.0, |[s, y]| s[(i, 0)] * y[(i, 0)]);
            return Matrix::from_fn(size, 1, |i, _| {
                ((target - second(i)) / values[i] - values[i]).into()
            });
        }
        let second = guess.map_or_else(|| Matrix::zero(size, size), |[s, y]| s.times_transposed(y));
        Matrix::from_fn(size, size, |i, j| {
            let first = if i == j {
                target / values[i] - values[i]
            } else {
                0.0
            };
            (first - (second[(i, j)] + second[(j, i)]) / (values[i] + values[j])).into()
        })
    }

    /// `Λ + length · change`.
    pub(crate) fn moved(&self, length: f64, change: &Matrix<f64>) -> Matrix<f64> {
        let start = |i, j| {
            if i == j || self.diagonal {
                self.values[i]
            } else {
                0.0
            }
        };
        Matrix::from_fn(change.rows, change.columns, |i, j| {
            start(i, j) + length * change[(i, j)]
        })
    }

    /// About the longest step along `change`, up to `length`, that stays in the cone.
    pub(crate) fn longest(&self, mut length: f64, change: &Matrix<f64>) -> f64 {
        for (i, value) in self.values.iter().enumerate() {
            let slope = change[(i, if self.diagonal { 0 } else { i })];
            length = if slope < 0.0 {
                length.min(-value / slope)
            } else {
                length
            };
        }
        while !self.diagonal && length > 1e-6 && self.moved(length, change).cholesky().is_none() {
            length *= if length > 0.3 { 0.97 } else { 0.8 };
        }
        length
    }

    /// Adds the inner products of the cone's scaled parts to the lower triangle of `schur`.
    pub(crate) fn add_schur(
        &self,
        cone: &Cone<T>,
        schur: &Mutex<Matrix<T>>,
        limits: &Limits,
    ) -> Result<(), Flaw> {
        let lock = || schur.lock().unwrap_or_else(PoisonError::into_inner);
        let constant = lock().rows;
        let parts = &cone.parts[..cone
            .parts
            .partition_point(|(unknown, _)| *unknown < constant)];
        let unknowns = Vec::from_iter(parts.iter().map(|part| part.0));
        let scaled = if self.diagonal {
            let mut rows = vec![Vec::new(); cone.rows()];
            for (at, (_, entries)) in parts.iter().enumerate() {
                for &(i, _, coefficient) in entries {
                    rows[usize::from(i)]
                        .push((at, coefficient * self.forward.cells[usize::from(i)]));
                }
            }
            let sparse: usize = rows.iter().map(|row| row.len().pow(2)).sum();
            if sparse * DENSE_GAIN < (rows.len() + DENSE_GAIN) * parts.len().pow(2) {
                let mut schur = lock();
                for (row, at) in rows
                    .iter()
                    .flat_map(|row| (0..row.len()).map(move |at| (row, at)))
                {
                    let (sums, times) = (schur.row_mut(unknowns[row[at].0]), row[at].1);
                    row[..=at].iter().for_each(|&(other, x)| {
                        let sum = &mut sums[unknowns[other]];
                        *sum = *sum + times * x;
                    });
                }
                return Ok(limits.tick()?);
            }
            let mut scaled = Matrix::zero(parts.len(), rows.len());
            for (i, row) in rows.iter().enumerate() {
                row.iter().for_each(|&(at, x)| scaled[(at, i)] = x);
            }
            scaled
        } else {
            self.scaled_parts(parts, limits)?
        };
        scaled.gram(limits, |rows, panel| {
            let mut schur = lock();
            for (at, products) in rows.clone().zip(panel.chunks(rows.end)) {
                let sums = schur.row_mut(unknowns[at]);
                for (&other, &product) in unknowns[..=at].iter().zip(products) {
                    sums[other] = sums[other] + product;
                }
            }
        })
    }

    /// For each part `A`, a row with the lower triangle of `RᵀAR`, weighted so that the rows have the
    /// inner products of the matrices.
    fn scaled_parts(&self, parts: &[Part<T>], limits: &Limits) -> Result<Matrix<T>, Flaw> {
        let size = self.values.len();
        let (root_two, half) = (T::from(2.0).root(), T::from(0.5));
        let (mut scaled, mut rows) = (
            Matrix::zero(parts.len(), size * (size + 1) / 2),
            Matrix::zero(size, size),
        );
        for (batch, some) in parts.chunks(BATCH).enumerate() {
            limits.tick()?;
            // With A = H + Hᵀ for a triangular H: first (HR)ᵀ for each part, then (HR)ᵀR.
            let mut stack = Matrix::zero(some.len() * size, size);
            for (at, (_, entries)) in some.iter().enumerate() {
                for same in entries.chunk_by(|a, b| a.0 == b.0) {
                    let i = usize::from(same[0].0);
                    let row = rows.row_mut(i);
                    row.fill(T::default());
                    for &(_, j, x) in same {
                        add_multiple(
                            row,
                            if usize::from(j) == i { x * half } else { x },
                            self.forward.row(j.into()),
                        );
                    }
                    row.iter()
                        .enumerate()
                        .for_each(|(k, &x)| stack[(at * size + k, i)] = x);
                }
            }
            let halves = stack.times_transposed(&self.transposed);
            for (at, half) in halves.cells.chunks(size * size).enumerate() {
                let mut cells = scaled.row_mut(batch * BATCH + at);
                for i in 0..size {
                    let row;
                    (row, cells) = cells.split_at_mut(i + 1);
                    (0..i).for_each(|j| {
                        row[j] = (half[i * size + j] + half[j * size + i]) * root_two
                    });
                    row[i] = half[i * size + i] + half[i * size + i];
                }
            }
        }
        Ok(scaled)
    }
}
