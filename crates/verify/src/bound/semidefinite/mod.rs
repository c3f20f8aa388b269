//! The semidefinite bound on triples of words, after Gijswijt and Polak, *Semidefinite lower bounds
//! for covering codes* (2025), here for unequal rings too and with more laws.
//!
//! Move a cover `C` by a random symmetry of the space of `N` words, and let `χ(w)` say whether the
//! moved copy holds `w`. The unknowns are `y(u,v,w) = E[χ(u)χ(v)χ(w)] ≥ 0`, and `N·Σ y(0,u,v)` over
//! all `u` and `v` is `|C|³`. For a [`Factor`] `f` that no cover makes negative:
//!
//! - `E[f·(Σ a(u)χ(u) + b)²] ≥ 0` for any numbers `a(u)` and `b`. These are the [`Square`]s.
//! - `E[f·χ(u)χ(v)]`, `E[f·χ(u)(1 - χ(v))]` and `E[f·(1 - χ(u))(1 - χ(v))]` are at least 0. These
//!   are the [`Product`]s.
//!
//! A certificate only says which of them to add. The sum is built here, in integers, and reads
//! `Σ d·y ≥ b`. With `|C|³ = Σ c·y`, every `c > 0`, and `d/c` the largest such ratio, `|C|³ ≥ b·c/d`.

mod law;
#[cfg(test)]
mod tests;
mod triples;

use num_bigint::{BigInt, BigUint};
use serde::{Deserialize, Serialize};

pub use self::law::{Cut, Factor, Law};
use self::triples::add;
pub use self::triples::{Block, CONSTANT, Form, Triples};
use super::{Rule, Work, divide_up};
use crate::{Flaw, Lock};

/// Non-negative terms whose sum bounds the cube of a cover's size.
///
/// A term names its factor by number: 0 is `χ(0)`, 1 is `1 - χ(0)`, 2 is the slack of the
/// sphere-covering law, and those of the cuts follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Semidefinite {
    /// The further laws, each derived from those before it.
    pub cuts: Vec<Cut>,
    /// The terms from the semidefinite blocks.
    pub squares: Vec<Square>,
    /// The terms from the linear constraints.
    pub products: Vec<Product>,
}

/// The sum of `xᵀ·B·x` over some vectors `x`, for one block `B` of one factor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Square {
    /// The factor.
    pub factor: usize,
    /// The block's `[a, k]` for each size of ring.
    pub block: Vec<[usize; 2]>,
    /// Entry `i` of every vector is multiplied by 2 to the power `shifts[i]`.
    pub shifts: Vec<u8>,
    /// Each vector, after a further power of 2 by which all of it is multiplied.
    pub vectors: Vec<(u8, Vec<i64>)>,
}

/// A factor, the kind of product (0, 1 or 2), the place of its triple in [`Triples::all`], a weight,
/// and a power of 2 by which the weight is multiplied.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Product(pub usize, pub usize, pub usize, pub u64, pub u16);

impl Square {
    /// The sum of `x·xᵀ`, row by row.
    fn matrix(&self, rows: usize, work: &mut Work) -> Result<Vec<BigInt>, Flaw> {
        let fits = self.shifts.len() == rows && self.vectors.iter().all(|(_, x)| x.len() == rows);
        Flaw::unless(
            fits,
            format_args!("the block {:?} has {rows} rows", self.block),
        )?;
        let mut matrix = vec![BigInt::ZERO; rows * rows];
        for (shift, x) in &self.vectors {
            work.spend(5 * rows * rows)?;
            for i in (0..rows).filter(|&i| x[i] != 0) {
                for j in (0..=i).filter(|&j| x[j] != 0) {
                    let product = BigInt::from(i128::from(x[i]) * i128::from(x[j]));
                    matrix[i * rows + j] += product << (2 * usize::from(*shift));
                }
            }
        }
        for (i, j) in (0..rows).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            matrix[i * rows + j] <<= usize::from(self.shifts[i]) + usize::from(self.shifts[j]);
            matrix[j * rows + i] = matrix[i * rows + j].clone();
        }
        Ok(matrix)
    }
}

impl Semidefinite {
    /// The sum of the terms, as a form in the unknowns that no cover makes negative.
    fn sum(&self, triples: &Triples, work: &mut Work) -> Result<Form, Flaw> {
        let factors = triples.factors(&self.cuts, work)?;
        let mut forms = vec![Form::new(); factors.len()];
        let missing = |what: &str| Flaw::new(format_args!("there is no such {what}"));
        for same in self.squares.chunk_by(|a, b| a.block == b.block) {
            let block = triples.block(&same[0].block, work)?;
            for square in same {
                let form = forms.get_mut(square.factor).ok_or(missing("factor"))?;
                let matrix = square.matrix(block.rows, work)?;
                work.spend(20 * block.terms.len())?;
                for (row, column, triple, coefficient) in &block.terms {
                    add(
                        form,
                        *triple,
                        &matrix[row * block.rows + column] * coefficient,
                    );
                }
            }
        }
        for &Product(factor, kind, place, weight, shift) in &self.products {
            work.spend(100 + usize::from(shift))?;
            Flaw::unless(shift < 1024, "a weight is too large")?;
            let form = forms.get_mut(factor).ok_or_else(|| missing("factor"))?;
            let triple = triples.all().get(place).ok_or_else(|| missing("triple"))?;
            for (triple, sign) in triples
                .product(kind, *triple)
                .ok_or_else(|| missing("product"))?
            {
                add(form, triple, (BigInt::from(weight) * sign) << shift);
            }
        }
        let mut sum = Form::new();
        for (factor, form) in factors.iter().zip(&forms) {
            for (triple, coefficient) in triples.times(factor, form, work)? {
                add(&mut sum, triples.unknown(triple), coefficient);
            }
        }
        Ok(sum)
    }
}

impl Rule for Semidefinite {
    fn bound(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
        let triples = Triples::new(lock, work)?;
        let mut sum = self.sum(&triples, work)?;
        let b = -sum.remove(&CONSTANT).unwrap_or_default();
        let (objective, mut c, mut d) = (triples.objective(work)?, &BigInt::from(1), &BigInt::ZERO);
        for (unknown, coefficient) in &sum {
            if coefficient * c > d * &objective[unknown] {
                (c, d) = (&objective[unknown], coefficient);
            }
        }
        let positive = b > BigInt::ZERO && *d > BigInt::ZERO;
        Flaw::unless(positive, "the terms add up to no bound")?;
        let cube = divide_up(b.magnitude() * c.magnitude(), d.magnitude());
        Ok((cube - 1u8).cbrt() + 1u8)
    }

    fn describe(&self, _: &Lock) -> String {
        "a semidefinite program on triples of tries (after Gijswijt and Polak)".into()
    }

    fn inner_version(&self) -> u64 {
        2 + u64::from(self.cuts.iter().any(|cut| cut.pairs.is_some()))
    }
}
