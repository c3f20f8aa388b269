//! Dense matrices in either precision. Every large product is matrixmultiply's, in `f64`.
//!
//! For double-doubles, each row is cut into slices so short that `f64` multiplies them with no
//! error (Ozaki, Ogita, Oishi and Rump, 2012). Six such products give about 95 bits.

use std::ops::{Add, Div, Index, IndexMut, Mul, Neg, Range, Sub};

use ndarray::linalg::general_mat_mul;
use ndarray::{ArrayView2, ArrayViewMut2};
use nimlock_limits::Limits;
use nimlock_verify::Flaw;

use crate::double::Double;

/// The rows of a product that are made at a time, and the columns of a factorisation.
const PANEL: usize = 96;

/// The numbers that the solver can work in.
pub(crate) trait Real:
    Copy
    + Default
    + Send
    + Sync
    + From<f64>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    /// The relative error of a product of matrices.
    const EPSILON: f64;

    /// A matrix, made ready to be multiplied.
    type Ready<'a>;

    fn widened(self) -> Double;
    fn root(self) -> Self;
    fn ready(matrix: &Matrix<Self>) -> Self::Ready<'_>;

    /// Writes to `out` the products of these rows of `a` with the first `columns` rows of `b`.
    fn panel(
        out: &mut [Self],
        a: &Self::Ready<'_>,
        rows: Range<usize>,
        b: &Self::Ready<'_>,
        columns: usize,
    );

    fn rough(self) -> f64 {
        self.widened().high
    }
}

/// Adds the products to `kept` times what `out` holds.
fn add_panel(
    out: &mut [f64],
    kept: f64,
    a: &Matrix<f64>,
    rows: Range<usize>,
    b: &Matrix<f64>,
    columns: usize,
) {
    let inner = a.columns;
    fn view(cells: &[f64], rows: Range<usize>, inner: usize) -> ArrayView2<'_, f64> {
        let cells = &cells[rows.start * inner..rows.end * inner];
        ArrayView2::from_shape((rows.len(), inner), cells).expect("the cells are whole rows")
    }
    let out = ArrayViewMut2::from_shape((rows.len(), columns), out);
    let out = &mut out.expect("the panel has a cell for each product");
    let (left, right) = (
        view(&a.cells, rows, inner),
        view(&b.cells, 0..columns, inner),
    );
    general_mat_mul(1.0, &left, &right.t(), kept, out);
}

impl Real for f64 {
    const EPSILON: f64 = 1e-15;
    type Ready<'a> = &'a Matrix<f64>;

    fn widened(self) -> Double {
        self.into()
    }

    fn root(self) -> Self {
        self.sqrt()
    }

    fn ready(matrix: &Matrix<Self>) -> &Matrix<Self> {
        matrix
    }

    fn panel(
        out: &mut [Self],
        a: &&Matrix<Self>,
        rows: Range<usize>,
        b: &&Matrix<Self>,
        columns: usize,
    ) {
        add_panel(out, 0.0, a, rows, b, columns);
    }
}

impl Real for Double {
    const EPSILON: f64 = 1e-28;

    /// The first slice, the second, the rest, all but the first, and the whole.
    type Ready<'a> = [Matrix<f64>; 5];

    fn widened(self) -> Double {
        self
    }

    fn root(self) -> Self {
        Double::root(self)
    }

    fn ready(matrix: &Matrix<Self>) -> Self::Ready<'_> {
        let bits = (52 - matrix.columns.next_power_of_two().ilog2() as i32) / 2;
        let mut slices = std::array::from_fn(|_| Matrix::zero(matrix.rows, matrix.columns));
        for i in 0..matrix.rows {
            let largest = matrix
                .row(i)
                .iter()
                .fold(1e-200, |most, x| x.high.abs().max(most));
            // Adding and taking away this number rounds to `bits` bits of the largest.
            let first = 1.5 * 2f64.powi(largest.log2().floor() as i32 + 53 - bits);
            let second = first * 2f64.powi(-bits);
            for (j, x) in matrix.row(i).iter().enumerate() {
                let top = (x.high + first) - first;
                let next = (x.high - top + second) - second;
                let parts = [
                    top,
                    next,
                    x.high - top - next + x.low,
                    x.high - top + x.low,
                    x.high,
                ];
                (slices.iter_mut().zip(parts))
                    .for_each(|(slice, part): (&mut Matrix<f64>, _)| slice[(i, j)] = part);
            }
        }
        slices
    }

    fn panel(
        out: &mut [Self],
        a: &Self::Ready<'_>,
        rows: Range<usize>,
        b: &Self::Ready<'_>,
        columns: usize,
    ) {
        // The first two sums are exact.
        let [large, middle, small] = [&[(0, 0)][..], &[(0, 1), (1, 0)], &[(0, 2), (1, 3), (2, 4)]]
            .map(|pairs| {
                let mut sum = vec![0.0; out.len()];
                for &(i, j) in pairs {
                    add_panel(&mut sum, 1.0, &a[i], rows.clone(), &b[j], columns);
                }
                sum
            });
        for (at, out) in out.iter_mut().enumerate() {
            *out = Double::sum(large[at], middle[at]) + small[at].into();
        }
    }
}

#[inline]
pub(crate) fn dot<T: Real>(a: &[T], b: &[T]) -> T {
    // Four sums that do not wait for each other.
    let (mut sums, whole) = ([T::default(); 4], a.len().min(b.len()) / 4 * 4);
    for (a, b) in a.chunks_exact(4).zip(b.chunks_exact(4)) {
        sums = std::array::from_fn(|i| sums[i] + a[i] * b[i]);
    }
    let rest = a[whole..].iter().zip(&b[whole..]);
    rest.fold(sums[0] + sums[1] + sums[2] + sums[3], |sum, (&a, &b)| {
        sum + a * b
    })
}

#[inline]
pub(crate) fn add_multiple<T: Real>(sum: &mut [T], times: T, term: &[T]) {
    sum.iter_mut()
        .zip(term)
        .for_each(|(sum, &x)| *sum = *sum + times * x);
}

/// Row by row.
#[derive(Clone, Debug)]
pub(crate) struct Matrix<T> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) cells: Vec<T>,
}

impl<T> Index<(usize, usize)> for Matrix<T> {
    type Output = T;

    #[inline]
    fn index(&self, (row, column): (usize, usize)) -> &T {
        &self.cells[row * self.columns + column]
    }
}

impl<T> IndexMut<(usize, usize)> for Matrix<T> {
    #[inline]
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut T {
        &mut self.cells[row * self.columns + column]
    }
}

impl<T: Real> Matrix<T> {
    pub(crate) fn zero(rows: usize, columns: usize) -> Self {
        Self {
            rows,
            columns,
            cells: vec![T::default(); rows * columns],
        }
    }

    pub(crate) fn from_fn(rows: usize, columns: usize, cell: impl Fn(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(rows * columns);
        (0..rows).for_each(|i| cells.extend((0..columns).map(|j| cell(i, j))));
        Self {
            rows,
            columns,
            cells,
        }
    }

    pub(crate) fn map<U>(&self, change: impl Fn(T) -> U) -> Matrix<U> {
        let cells = self.cells.iter().map(|&x| change(x)).collect();
        Matrix {
            rows: self.rows,
            columns: self.columns,
            cells,
        }
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[T] {
        &self.cells[row * self.columns..][..self.columns]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.cells[row * self.columns..][..self.columns]
    }

    pub(crate) fn transposed(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |i, j| self[(j, i)])
    }

    /// `self · otherᵀ`.
    pub(crate) fn times_transposed(&self, other: &Self) -> Self {
        if self.columns < 6 {
            return Self::from_fn(self.rows, other.rows, |i, j| dot(self.row(i), other.row(j)));
        }
        let mut product = Self::zero(self.rows, other.rows);
        T::panel(
            &mut product.cells,
            &T::ready(self),
            0..self.rows,
            &T::ready(other),
            other.rows,
        );
        product
    }

    /// `self · middle · selfᵀ`, for a symmetric `middle`.
    pub(crate) fn around(&self, middle: &Self) -> Self {
        let product = self.times_transposed(middle).times_transposed(self);
        Self::from_fn(self.rows, self.rows, |i, j| {
            (product[(i, j)] + product[(j, i)]) * 0.5.into()
        })
    }

    /// Hands over the lower triangle of `self · selfᵀ`, some rows at a time. Each row of a panel
    /// runs to the panel's last column.
    pub(crate) fn gram(
        &self,
        limits: &Limits,
        mut take: impl FnMut(Range<usize>, &[T]),
    ) -> Result<(), Flaw> {
        let (ready, mut buffer) = (
            T::ready(self),
            vec![T::default(); self.rows * PANEL.min(self.rows)],
        );
        for start in (0..self.rows).step_by(PANEL) {
            limits.tick()?;
            let rows = start..self.rows.min(start + PANEL);
            let out = &mut buffer[..rows.len() * rows.end];
            T::panel(out, &ready, rows.clone(), &ready, rows.end);
            take(rows, out);
        }
        Ok(())
    }

    /// Factors these columns, once the earlier ones have been taken from them. `mend` gives the
    /// pivot to use for a row, or fails.
    fn factor_columns(
        &mut self,
        columns: Range<usize>,
        mend: impl Fn(usize, T) -> Option<T>,
    ) -> Option<()> {
        let (first, mut inverses) = (columns.start, Vec::with_capacity(columns.len()));
        for i in first..self.rows {
            for j in first..columns.end.min(i + 1) {
                let rest = self[(i, j)] - dot(&self.row(i)[first..j], &self.row(j)[first..j]);
                if j < i {
                    self[(i, j)] = rest * inverses[j - first];
                } else {
                    self[(i, i)] = mend(i, rest)?.root();
                    inverses.push(T::from(1.0) / self[(i, i)]);
                }
            }
        }
        Some(())
    }

    /// The lower triangular `L` with `L·Lᵀ = self`, if this is positive definite.
    pub(crate) fn cholesky(mut self) -> Option<Self> {
        self.factor_columns(0..self.rows, |_, pivot| {
            (pivot.rough() > 0.0).then_some(pivot)
        })?;
        (0..self.rows).for_each(|i| self.row_mut(i)[i + 1..].fill(T::default()));
        Some(self)
    }

    /// The same for the lower triangle of a large matrix that rounding may have left singular. A
    /// pivot that is lost in the noise is raised, which damps the step in its direction.
    pub(crate) fn damped_cholesky(mut self, limits: &Limits) -> Result<Self, Flaw> {
        let noise = Vec::from_iter((0..self.rows).map(|i| self[(i, i)].rough() * T::EPSILON));
        (0..self.rows).for_each(|i| self[(i, i)] = self[(i, i)] + (2.0 * noise[i]).into());
        let mend = |i: usize, pivot: T| {
            Some(if pivot.rough() > noise[i] {
                pivot
            } else {
                (1e6 * noise[i]).into()
            })
        };
        for start in (0..self.rows).step_by(PANEL / 2) {
            let end = self.rows.min(start + PANEL / 2);
            self.factor_columns(start..end, mend);
            let below = Self::from_fn(self.rows - end, end - start, |i, j| {
                self[(end + i, start + j)]
            });
            below.gram(limits, |rows, panel| {
                for (i, products) in rows.clone().zip(panel.chunks(rows.end)) {
                    let row = self.row_mut(end + i)[end..].iter_mut();
                    row.zip(products)
                        .for_each(|(cell, &product)| *cell = *cell - product);
                }
            })?;
        }
        Ok(self)
    }

    /// Solves `L·x = b` in place, where this is `L`.
    pub(crate) fn solve_lower(&self, b: &mut [T]) {
        for i in 0..self.rows {
            b[i] = (b[i] - dot(&self.row(i)[..i], &b[..i])) / self[(i, i)];
        }
    }

    /// Solves `Lᵀ·x = b` in place.
    pub(crate) fn solve_upper(&self, b: &mut [T]) {
        for i in (0..self.rows).rev() {
            let x = b[i] / self[(i, i)];
            b[i] = x;
            add_multiple(&mut b[..i], -x, self.row(i));
        }
    }
}

impl Matrix<f64> {
    /// The eigenvalues of a positive definite matrix, and its eigenvectors as rows.
    ///
    /// Jacobi's one-sided method turns the columns of the Cholesky factor until they are orthogonal.
    pub(crate) fn eigen(self) -> Option<(Vec<f64>, Self)> {
        let mut vectors = self.cholesky()?.transposed();
        let size = vectors.rows;
        let lengths =
            |vectors: &Self| Vec::from_iter((0..size).map(|i| dot(vectors.row(i), vectors.row(i))));
        for _ in 0..30 {
            let (mut squares, mut worst) = (lengths(&vectors), 0f64);
            for (i, j) in (1..size).flat_map(|j| (0..j).map(move |i| (i, j))) {
                let (above, below) = vectors.cells.split_at_mut(j * size);
                let (a, b) = (&mut above[i * size..][..size], &mut below[..size]);
                let overlap = dot(a, b);
                let cosine_squared = overlap * overlap / (squares[i] * squares[j]);
                worst = worst.max(cosine_squared);
                if cosine_squared > 1e-20 {
                    let slope = (squares[j] - squares[i]) / (2.0 * overlap);
                    let tangent = slope.signum() / (slope.abs() + (1.0 + slope * slope).sqrt());
                    let cosine = (1.0 + tangent * tangent).sqrt().recip();
                    for (a, b) in a.iter_mut().zip(b) {
                        (*a, *b) = (cosine * (*a - tangent * *b), cosine * (*b + tangent * *a));
                    }
                    squares[i] -= tangent * overlap;
                    squares[j] += tangent * overlap;
                }
            }
            if worst < 1e-8 {
                break;
            }
        }
        let values = lengths(&vectors);
        let vectors = Self::from_fn(size, size, |i, j| vectors[(i, j)] / values[i].sqrt());
        Some((values, vectors))
    }
}
