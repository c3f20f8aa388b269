//! Triples of words up to symmetry, and the constraints on them.
//!
//! In a triple `(0,u,v)` each ring is of one of five kinds. Up to symmetry, the triple is how many
//! rings of each size are of each kind. Those counts are the digits of one number, so that a
//! polynomial in the kinds is a map from such numbers, and multiplying monomials adds them.

use std::collections::HashMap;

use num_bigint::BigInt;

use super::Work;
use crate::odometer::advance;
use crate::{Flaw, Lock};

/// The kinds of ring: all three words agree; `u` alone differs; `v` alone; `0` alone; all differ.
const SAME: usize = 0;
const U: usize = 1;
const V: usize = 2;
const BOTH: usize = 3;
const APART: usize = 4;

/// The most triples in a program.
const MOST_TRIPLES: u64 = 100_000;

/// Coefficients by triple. In a constraint of the factor `f`, the triple `(0,u,v)` stands for
/// `E[f·χ(u)χ(v)]`, until [`Triples::times`] turns it into unknowns.
pub type Form = HashMap<u64, BigInt>;

/// In a form, the term with no word: `E[f]`, or 1 among the unknowns.
pub const CONSTANT: u64 = u64::MAX;

pub(super) fn add(form: &mut Form, triple: u64, coefficient: BigInt) {
    if coefficient != BigInt::ZERO {
        *form.entry(triple).or_default() += coefficient;
    }
}

fn form(terms: &[(u64, i64)]) -> Form {
    let mut form = Form::new();
    terms
        .iter()
        .for_each(|&(triple, c)| add(&mut form, triple, c.into()));
    form
}

fn multiply(left: &Form, right: &Form, work: &mut Work) -> Result<Form, Flaw> {
    let mut product = Form::new();
    for (a, x) in left {
        work.spend(20 * right.len())?;
        right
            .iter()
            .for_each(|(b, y)| add(&mut product, a + b, x * y));
    }
    Ok(product)
}

fn power(base: &Form, exponent: usize, work: &mut Work) -> Result<Form, Flaw> {
    (0..exponent).try_fold(form(&[(0, 1)]), |so_far, _| multiply(base, &so_far, work))
}

/// A symmetric matrix of forms that is positive semidefinite for every cover and factor.
pub struct Block {
    /// Its rows.
    pub rows: usize,
    /// A row, a column, a triple and its coefficient there.
    pub terms: Vec<(usize, usize, u64, BigInt)>,
}

/// The `n` rings of `q` symbols.
struct Size {
    q: i64,
    n: usize,
    /// What one ring of each kind adds to a triple's number.
    place: [u64; 5],
}

impl Size {
    /// How many of these rings are of each kind.
    fn kinds(&self, triple: u64) -> [usize; 5] {
        let digit = |kind: usize| (triple / self.place[kind] % (self.n as u64 + 1)) as usize;
        let [u, v, both, apart] = [U, V, BOTH, APART].map(digit);
        [self.n - u - v - both - apart, u, v, both, apart]
    }

    /// Changing one symbol of the word `0`: a ring's kind before and after, and in how many ways.
    fn steps(&self) -> [(usize, usize, i64); 10] {
        let q = self.q;
        [
            (SAME, BOTH, q - 1),
            (BOTH, SAME, 1),
            (BOTH, BOTH, q - 2),
            (U, V, 1),
            (U, APART, q - 2),
            (V, U, 1),
            (V, APART, q - 2),
            (APART, U, 1),
            (APART, V, 1),
            (APART, APART, q - 3),
        ]
    }
}

/// The triples of one lock.
pub struct Triples {
    sizes: Vec<Size>,
    pub(super) lock: Lock,
    all: Vec<u64>,
}

impl Triples {
    /// How many triples `lock` has, up to symmetry: about six for each unknown.
    pub fn count(lock: &Lock) -> u64 {
        let ways = |run: &[u32]| {
            let kinds = if run[0] == 2 { 3 } else { 4 };
            (1..=kinds).fold(1u64, |ways, k| {
                ways.saturating_mul(run.len() as u64 + k) / k
            })
        };
        let lock = lock.standard();
        lock.rings()
            .chunk_by(|a, b| a == b)
            .map(ways)
            .fold(1, u64::saturating_mul)
    }

    /// The triples of the standard form of `lock`. The sizes of ring come largest first.
    pub fn new(lock: &Lock, work: &mut Work) -> Result<Self, Flaw> {
        let (lock, count) = (lock.standard(), Self::count(lock));
        let fits = count <= MOST_TRIPLES && lock.rings()[0] > 1;
        Flaw::unless(
            fits,
            "it takes at most 100,000 triples, and two symbols or more",
        )?;
        // Below this, the products of two sizes and of a size and a count fit in an `i64`.
        Flaw::unless(
            lock.rings()[0] <= 1 << 31,
            "it takes at most 2^31 symbols on a ring",
        )?;
        work.afford(4000 * u128::from(count))?;
        let digits = |run: &[u32]| (run.len() as u64 + 1).checked_pow(4);
        let runs = || lock.rings().chunk_by(|a, b| a == b);
        let numbers = runs().try_fold(1u64, |numbers, run| numbers.checked_mul(digits(run)?));
        Flaw::unless(
            numbers.is_some(),
            "its triples cannot be numbered in 64 bits",
        )?;
        let (mut sizes, mut all, mut unit) = (Vec::new(), vec![0], 1);
        for run in runs() {
            let (q, n, base) = (i64::from(run[0]), run.len(), run.len() as u64 + 1);
            let place = [0, unit, unit * base, unit * base.pow(2), unit * base.pow(3)];
            let size = Size { q, n, place };
            for kind in (U..=APART).filter(|&kind| kind < APART || q > 2) {
                let more = |&triple: &u64| {
                    (0..=size.kinds(triple)[SAME] as u64).map(move |k| triple + k * place[kind])
                };
                all = all.iter().flat_map(more).collect();
            }
            unit *= base.pow(4);
            sizes.push(size);
        }
        all.sort_unstable();
        Ok(Self {
            sizes,
            lock: lock.clone(),
            all,
        })
    }

    /// Every triple, in rising order.
    pub fn all(&self) -> &[u64] {
        &self.all
    }

    /// For each size of ring, its symbols and its rings.
    pub fn sizes(&self) -> impl Iterator<Item = (i64, usize)> {
        self.sizes.iter().map(|size| (size.q, size.n))
    }

    /// The triple that has the rings of one size alone as `triple` has them.
    pub fn part(&self, size: usize, triple: u64) -> u64 {
        let size = &self.sizes[size];
        (size.kinds(triple).iter().zip(size.place))
            .map(|(&count, place)| count as u64 * place)
            .sum()
    }

    /// The triple whose rings of each kind have become the kind that `kinds` has there.
    fn rename(&self, triple: u64, kinds: [usize; 5]) -> u64 {
        let renamed = |size: &Size| -> u64 {
            let counts = size.kinds(triple).into_iter().zip(kinds);
            counts
                .map(|(count, kind)| count as u64 * size.place[kind])
                .sum()
        };
        self.sizes.iter().map(renamed).sum()
    }

    /// The triple `(u,v,v)`, whose unknown is `y(u,v)`.
    pub fn pair(&self, triple: u64) -> u64 {
        self.rename(triple, [SAME, BOTH, BOTH, SAME, BOTH])
    }

    /// The triple `(0,v,u)`.
    pub fn swapped(&self, triple: u64) -> u64 {
        self.rename(triple, [SAME, V, U, BOTH, APART])
    }

    /// The least of the six orders of the words, which names their unknown.
    pub fn unknown(&self, triple: u64) -> u64 {
        if triple == CONSTANT {
            return CONSTANT;
        }
        let orders = [
            [U, V, BOTH],
            [U, BOTH, V],
            [V, U, BOTH],
            [V, BOTH, U],
            [BOTH, U, V],
            [BOTH, V, U],
        ];
        let renamed = orders.map(|[u, v, both]| self.rename(triple, [SAME, u, v, both, APART]));
        renamed.into_iter().fold(triple, u64::min)
    }

    /// The triple `(0,w,w)`, for a word `w` that is so far from `0` on the rings of each size.
    pub fn at_distance(&self, distance: &[usize]) -> u64 {
        (self.sizes.iter().zip(distance))
            .map(|(size, &d)| d as u64 * size.place[BOTH])
            .sum()
    }

    /// The number of such words.
    pub fn sphere(&self, distance: &[usize]) -> BigInt {
        let words = |(size, &d): (&Size, &usize)| {
            (0..d).fold(BigInt::from(1), |words, k| {
                words * (size.n - k) * (size.q - 1) / (k + 1)
            })
        };
        self.sizes.iter().zip(distance).map(words).product()
    }

    /// Every distance, split by the sizes of ring, that is at most `radius` in all.
    pub fn distances(&self, radius: usize) -> Vec<Vec<usize>> {
        let radices = Vec::from_iter(self.sizes.iter().map(|size| size.n as u32 + 1));
        let (mut digits, mut all) = (vec![0; radices.len()], vec![vec![0; radices.len()]]);
        while advance(&mut digits, &radices) {
            all.push(digits.iter().map(|&d| d as usize).collect());
        }
        all.retain(|distance| distance.iter().sum::<usize>() <= radius);
        all
    }

    /// `|C|³`, as a form in the unknowns.
    pub fn objective(&self, work: &mut Work) -> Result<Form, Flaw> {
        let mut all = form(&[(0, 1)]);
        for &Size { q, n, place: z } in &self.sizes {
            let mut ring = form(&[
                (0, 1),
                (z[U], q - 1),
                (z[V], q - 1),
                (z[BOTH], q - 1),
                (z[APART], (q - 1) * (q - 2)),
            ]);
            ring.values_mut().for_each(|ways| *ways *= q);
            all = multiply(&power(&ring, n, work)?, &all, work)?;
        }
        let mut objective = Form::new();
        all.into_iter()
            .for_each(|(triple, ways)| add(&mut objective, self.unknown(triple), ways));
        Ok(objective)
    }

    /// `χ(u)χ(v)`, `χ(u)(1 - χ(v))` or `(1 - χ(u))(1 - χ(v))`, for kind 0, 1 or 2.
    pub fn product(&self, kind: usize, triple: u64) -> Option<Vec<(u64, i8)>> {
        let u = self.rename(triple, [SAME, BOTH, SAME, BOTH, BOTH]);
        let v = self.rename(triple, [SAME, SAME, BOTH, BOTH, BOTH]);
        match kind {
            0 => Some(vec![(triple, 1)]),
            1 => Some(vec![(u, 1), (triple, -1)]),
            2 => Some(vec![(CONSTANT, 1), (u, -1), (v, -1), (triple, 1)]),
            _ => None,
        }
    }

    /// The block with `[a, k]` for each size of ring, where `m = n - a - 2k` is at least 0.
    ///
    /// It is `WᵀMW / 2^Σ(a+k)`, for `M(u,v) = E[f·χ(u)χ(v)]`. The column `(i₁, i₂, …)` of `W` is,
    /// at the word `u`, a product over the sizes of: `[u = 1] - [u = 2]` on each of `a` rings,
    /// `[u = 0]` on one ring less the same on another for each of `k` pairs of rings, and whether
    /// `u` is not 0 on just `i` of the other `m`. The first size counts fastest. The block with every
    /// `a = k = 0` has a last row for the number 1 in place of a sum of `χ(u)`.
    pub fn block(&self, shape: &[[usize; 2]], work: &mut Work) -> Result<Block, Flaw> {
        let fits = |(size, &[a, k]): (&Size, &[usize; 2])| {
            a.max(k) <= size.n && a + 2 * k <= size.n && (a == 0 || size.q > 2)
        };
        let exists = shape.len() == self.sizes.len() && self.sizes.iter().zip(shape).all(fits);
        Flaw::unless(exists, format_args!("there is no block {shape:?}"))?;
        let mut block = Block {
            rows: 1,
            terms: vec![(0, 0, 0, 1.into())],
        };
        for (size, &[a, k]) in self.sizes.iter().zip(shape) {
            let (r, z, m) = (size.q - 1, size.place, size.n - a - 2 * k);
            let single = form(&[(z[BOTH], 1), (z[APART], -1)]);
            let pair = form(&[(z[BOTH], r), (z[APART], r * (r - 1)), (z[U] + z[V], -r * r)]);
            let other = form(&[
                (0, 1),
                (z[U], r),
                (z[V], r),
                (z[BOTH], r),
                (z[APART], r * (r - 1)),
            ]);
            let fixed = multiply(&power(&single, a, work)?, &power(&pair, k, work)?, work)?;
            let mut terms = Vec::new();
            for (triple, x) in multiply(&fixed, &power(&other, m, work)?, work)? {
                work.spend(20 * block.terms.len())?;
                let kinds = size.kinds(triple);
                let [i, j] = [U, V]
                    .map(|word| block.rows * (kinds[word] + kinds[BOTH] + kinds[APART] - a - k));
                let joined = |(row, column, so_far, y): &(usize, usize, u64, BigInt)| {
                    (row + i, column + j, so_far + triple, &x * y)
                };
                terms.extend(block.terms.iter().map(joined));
            }
            block = Block {
                rows: block.rows * (m + 1),
                terms,
            };
        }
        if shape.iter().all(|&powers| powers == [0, 0]) {
            let last = block.rows;
            for (row, distance) in self.distances(usize::MAX).iter().enumerate() {
                let (triple, words) = (self.at_distance(distance), self.sphere(distance));
                block.terms.extend([
                    (row, last, triple, words.clone()),
                    (last, row, triple, words),
                ]);
            }
            block.terms.push((last, last, CONSTANT, 1.into()));
            block.rows += 1;
        }
        Ok(block)
    }

    /// For each `d` up to `radius`: `form`, summed over every way to change the word `0` on `d`
    /// rings of one size. Changing `d` rings and then one reaches `d + 1` rings in `d + 1` ways,
    /// `d` rings in `d(q - 2)` ways, and `d - 1` rings in `(n - d + 1)(q - 1)` ways.
    pub fn moved(
        &self,
        size: usize,
        form: Form,
        radius: usize,
        work: &mut Work,
    ) -> Result<Vec<Form>, Flaw> {
        let (size, mut moved) = (&self.sizes[size], vec![form]);
        for d in 0..radius.min(size.n) {
            let mut next = Form::new();
            for (&triple, x) in &moved[d] {
                work.spend(200)?;
                let kinds = size.kinds(triple);
                for (from, to, ways) in size.steps() {
                    if kinds[from] > 0 && ways > 0 {
                        let after = triple - size.place[from] + size.place[to];
                        add(&mut next, after, x * (kinds[from] as i64 * ways));
                    }
                }
                add(&mut next, triple, x * (d as i64 * (2 - size.q)));
            }
            for (&triple, x) in moved[..d].last().into_iter().flatten() {
                add(
                    &mut next,
                    triple,
                    x * ((size.n - d + 1) as i64 * (1 - size.q)),
                );
            }
            next.retain(|_, x| *x != BigInt::ZERO);
            next.values_mut().for_each(|x| *x /= d + 1);
            moved.push(next);
        }
        Ok(moved)
    }

    /// `form` with the word `0` moved to each word `w`, summed with the weight of `w`'s distance.
    /// The distances all agree on the sizes before `size`, where the word has moved already.
    pub(super) fn spread(
        &self,
        size: usize,
        form: Form,
        weights: &[(Vec<usize>, BigInt)],
        work: &mut Work,
    ) -> Result<Form, Flaw> {
        let mut sum = Form::new();
        if size == self.sizes.len() {
            let weight: BigInt = weights.iter().map(|(_, weight)| weight).sum();
            form.into_iter()
                .for_each(|(triple, x)| add(&mut sum, triple, x * &weight));
            return Ok(sum);
        }
        let radius = weights.iter().map(|(distance, _)| distance[size]).max();
        for (d, moved) in self
            .moved(size, form, radius.unwrap_or(0), work)?
            .into_iter()
            .enumerate()
        {
            let here = Vec::from_iter(
                weights
                    .iter()
                    .filter(|(distance, _)| distance[size] == d)
                    .cloned(),
            );
            for (triple, x) in self.spread(size + 1, moved, &here, work)? {
                add(&mut sum, triple, x);
            }
        }
        Ok(sum)
    }
}
