//! Parity checks that given symmetries keep. The translations that pass every check form a group,
//! and the search works modulo that group.

use nimlock_limits::Limits;
use nimlock_verify::construction::Digit;

use super::subspace::{
    Matrix, Subspace, Vector, add_multiple, apply, kernel, random_combination, units,
};
use super::symbol_map;
use crate::random::CountedRng;
use crate::space::Space;
use crate::space::points::{Permutation, Points, factors};

/// The checks on the digits of one prime.
#[derive(Clone)]
struct Layer {
    /// Each digit's ring, and its place in that ring's symbols.
    digits: Vec<(usize, u32)>,
    checks: Subspace,
}

/// A parity-check matrix for each prime that divides a ring's size.
#[derive(Clone)]
pub(crate) struct Checks(Vec<Layer>);

impl Checks {
    /// No check at all.
    pub(crate) fn none(points: &Points) -> Self {
        let mut digits = Vec::new();
        for (ring, &size) in points.sizes.iter().enumerate() {
            let mut place = 1;
            for prime in factors(size) {
                digits.push((prime as u16, ring, place));
                place *= prime as u32;
            }
        }
        digits.sort_unstable();
        let layer = |same: &[(u16, usize, u32)]| Layer {
            digits: same.iter().map(|&(_, ring, place)| (ring, place)).collect(),
            checks: Subspace::zero(same[0].0),
        };
        Self(digits.chunk_by(|a, b| a.0 == b.0).map(layer).collect())
    }

    /// A check of each digit from the place `low` on, so that the code keeps to the symbols below that.
    pub(super) fn below(points: &Points, low: usize) -> Self {
        let mut all = Self::none(points);
        for Layer { digits, checks } in &mut all.0 {
            let high = units(digits.len()).into_iter().zip(&*digits);
            high.filter(|(_, digit)| digit.1 as usize >= low)
                .for_each(|(unit, _)| _ = checks.insert(unit));
        }
        all
    }

    /// The checks on rings of one prime whose digits have these columns, as numbers in that base.
    pub(crate) fn of_columns(points: &Points, columns: &[u32]) -> Self {
        let mut all = Self::none(points);
        let (checks, mut rest) = (&mut all.0[0].checks, columns.to_vec());
        let prime = u32::from(checks.prime);
        while rest.iter().any(|&column| column > 0) {
            checks.insert(rest.iter().map(|column| (column % prime) as u16).collect());
            rest.iter_mut().for_each(|column| *column /= prime);
        }
        all
    }

    /// The same for any rings. Each prime has its number of rows, and its columns followed by some
    /// syndromes. Those come back as [`Self::space`] numbers them. `None` if the rank is not full.
    pub(crate) fn with_syndromes(
        points: &Points,
        layers: &[(usize, Vec<u32>)],
    ) -> Option<(Self, Vec<u32>)> {
        let (mut all, mut syndromes, mut place) = (Self::none(points), Vec::new(), 1);
        for (Layer { digits, checks }, (rank, columns)) in all.0.iter_mut().zip(layers) {
            let prime = u32::from(checks.prime);
            for row in 0..*rank as u32 {
                let is_new = checks.insert(
                    columns
                        .iter()
                        .map(|c| (c / prime.pow(row) % prime) as u16)
                        .collect(),
                );
                (is_new && checks.pivots[row as usize] < digits.len()).then_some(())?;
            }
            syndromes.resize(columns.len() - digits.len(), 0);
            for row in &mut checks.basis {
                let entries = row.split_off(digits.len());
                (syndromes.iter_mut().zip(entries))
                    .for_each(|(number, entry)| *number += u32::from(entry) * place);
                place *= prime;
            }
        }
        Some((all, syndromes))
    }

    /// The checks of the largest code whose translations keep `words`, which are numbered by
    /// [`Points::number`] and rising.
    pub(crate) fn kept_by(
        words: &[u32],
        points: &Points,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> Option<Self> {
        let mut all = Self::none(points);
        for Layer { digits, checks } in &mut all.0 {
            let (prime, stride) = (u32::from(checks.prime), |ring| {
                points.sizes[..ring].iter().product::<usize>() as u32
            });
            let places: Vec<u32> = digits
                .iter()
                .map(|&(ring, place)| stride(ring) * place)
                .collect();
            let moved = |word: u32, by: &[u16]| {
                (places.iter().zip(by).filter(|(_, by)| **by > 0)).fold(
                    word,
                    |word, (place, &by)| {
                        let digit = word / place % prime;
                        word - digit * place + (digit + u32::from(by)) % prime * place
                    },
                )
            };
            // A translation that keeps the words takes the first of them to another.
            let mut code = Subspace::zero(checks.prime);
            for &word in words {
                let difference = |place: &u32| {
                    ((word / place + prime - words[0] / place % prime) % prime) as u16
                };
                let (by, mut tested) = (code.reduce(places.iter().map(difference).collect()), 0);
                let is_kept = |&word: &u32| {
                    tested += 1;
                    words.binary_search(&moved(word, &by)).is_ok()
                };
                if by.iter().any(|&entry| entry > 0) && words.iter().rev().all(is_kept) {
                    code.insert(by);
                }
                rng.spend((4 + code.basis.len() / 2 + tested) * (20 + 4 * places.len()));
                rng.poll(limits)?;
            }
            for free in (0..places.len()).filter(|digit| !code.pivots.contains(digit)) {
                let mut check = vec![0; places.len()];
                check[free] = 1;
                for (row, &pivot) in code.basis.iter().zip(&code.pivots) {
                    check[pivot] = (checks.prime - row[free]) % checks.prime;
                }
                checks.insert(check);
            }
        }
        Some(all)
    }

    /// For each prime: the prime, its number of checks, and its number of digits.
    pub(super) fn ranks(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        (self.0.iter()).map(|layer| {
            (
                layer.checks.prime.into(),
                layer.checks.basis.len(),
                layer.digits.len(),
            )
        })
    }

    pub(crate) fn syndromes(&self) -> f64 {
        (self
            .ranks()
            .flat_map(|(prime, rank, _)| vec![prime as f64; rank]))
        .product()
    }

    /// Adds random checks that `symmetries` keep, until each prime has `ranks` of them or nearly.
    pub(super) fn grow(
        &mut self,
        points: &Points,
        symmetries: &[Permutation],
        ranks: &[usize],
        rng: &mut CountedRng,
    ) {
        for (layer, &rank) in self.0.iter_mut().zip(ranks) {
            let maps = layer.maps(points, symmetries);
            layer.grow(&units(layer.digits.len()), &maps, rank, rng);
        }
    }

    /// Keeps a random part of the checks that `symmetries` keep, with at most `ranks` for each prime.
    pub(super) fn shrink(
        &mut self,
        points: &Points,
        symmetries: &[Permutation],
        ranks: &[usize],
        rng: &mut CountedRng,
    ) {
        for (layer, &rank) in self.0.iter_mut().zip(ranks) {
            if rank < layer.checks.basis.len() {
                let none = Subspace::zero(layer.checks.prime);
                let old = std::mem::replace(&mut layer.checks, none);
                layer.grow(&old.basis, &layer.maps(points, symmetries), rank, rng);
            }
        }
    }

    /// Draws one ring's columns anew, keeping only the symmetries in `scalars`.
    pub(super) fn redraw_ring(
        &mut self,
        points: &Points,
        scalars: &[Permutation],
        rng: &mut CountedRng,
    ) {
        let ring = rng.below(points.sizes.len());
        for layer in &mut self.0 {
            let (maps, old) = (layer.maps(points, scalars), layer.checks.clone());
            layer.checks = Subspace::zero(old.prime);
            for mut check in old.basis.iter().cloned() {
                let mut rest = Subspace::zero(old.prime);
                let off_ring = |row: &Vector| -> Vector {
                    (row.iter().zip(&layer.digits))
                        .map(|(&x, digit)| if digit.0 == ring { 0 } else { x })
                        .collect()
                };
                layer
                    .checks
                    .basis
                    .iter()
                    .for_each(|row| _ = rest.insert(off_ring(row)));
                if rest.insert(off_ring(&check)) {
                    for (entry, _) in check
                        .iter_mut()
                        .zip(&layer.digits)
                        .filter(|(_, digit)| digit.0 == ring)
                    {
                        *entry = rng.below(old.prime.into()) as u16;
                    }
                    let grown = layer.checks.spun(check, &maps, old.basis.len(), rng);
                    layer.checks = grown.unwrap_or_else(|| layer.checks.clone());
                }
            }
            layer.grow(&units(layer.digits.len()), &maps, old.basis.len(), rng);
        }
    }

    /// Generators of the translations that pass every check.
    pub(crate) fn translations(&self, points: &Points) -> Vec<Permutation> {
        let mut translations = Vec::new();
        for Layer { digits, checks } in &self.0 {
            for free in (0..digits.len()).filter(|digit| !checks.pivots.contains(digit)) {
                let mut by = vec![0; points.sizes.len()];
                by[digits[free].0] += digits[free].1;
                for (row, &pivot) in checks.basis.iter().zip(&checks.pivots) {
                    by[digits[pivot].0] +=
                        u32::from((checks.prime - row[free]) % checks.prime) * digits[pivot].1;
                }
                let shift = |(&size, by): (&usize, u32)| symbol_map::translation(size, by as usize);
                let shifts: Vec<_> = points.sizes.iter().zip(by).map(shift).collect();
                translations
                    .push(points.symmetry(|ring, symbol| (ring, shifts[ring][symbol].into())));
            }
        }
        translations
    }

    /// The number of syndromes that one try reaches.
    pub(super) fn reach(&self, points: &Points, rng: &mut CountedRng) -> usize {
        let space = self.space(points);
        // For each syndrome that is reached, the rings that it takes. A ring is used once, in its turn.
        let (mut taken, mut reached) = (vec![u8::MAX; space.size], vec![0]);
        taken[0] = 0;
        for steps in space.steps(points) {
            let open = reached
                .iter()
                .map(|&syndrome| (syndrome, taken[syndrome as usize] + 1));
            let open =
                Vec::from_iter(open.filter(|&(_, rings)| usize::from(rings) <= points.wrong));
            rng.spend(reached.len() + open.len() * (6 + 5 * steps.len()));
            for (from, rings) in open
                .into_iter()
                .map(|(syndrome, rings)| (space.spread(syndrome), rings))
            {
                for next in steps.iter().map(|step| space.reduce(from + step)) {
                    reached.extend((taken[next as usize] == u8::MAX).then_some(next));
                    taken[next as usize] = rings.min(taken[next as usize]);
                }
            }
        }
        rng.spend(300 * points.count() + space.table_size() + space.size / 16);
        reached.len()
    }

    pub(crate) fn space(&self, points: &Points) -> Space {
        let moduli: Vec<u32> = self
            .ranks()
            .flat_map(|(prime, rank, _)| vec![prime as u32; rank])
            .collect();
        let (mut rings, mut carriers) = (vec![Vec::new(); points.sizes.len()], Vec::new());
        for Layer { digits, checks } in &self.0 {
            for (at, &(ring, _)) in digits.iter().enumerate() {
                let mut column = vec![0; carriers.len()];
                column.extend(checks.basis.iter().map(|row| u32::from(row[at])));
                column.resize(moduli.len(), 0);
                rings[ring].push(Digit {
                    modulus: checks.prime.into(),
                    column,
                });
            }
            carriers.extend(checks.pivots.iter().map(|&pivot| digits[pivot]));
        }
        Space::new(moduli, rings, carriers)
    }
}

impl Layer {
    /// How each affine symmetry acts on checks.
    fn maps(&self, points: &Points, symmetries: &[Permutation]) -> Vec<Matrix> {
        let prime = u32::from(self.checks.prime);
        let map = |symmetry: &Permutation| {
            let image = |ring: usize, symbol: u32| {
                let first = points.on(points.ring_image(symmetry, ring)).start;
                (usize::from(symmetry[points.on(ring).start + symbol as usize]) - first) as u32
            };
            let entry = |(to, unit): (usize, u32), &(from, place): &(usize, u32)| {
                let digit = |symbol: u32| image(from, symbol) / unit % prime;
                let joined = points.ring_image(symmetry, from) == to;
                if joined {
                    ((digit(place) + prime - digit(0)) % prime) as u16
                } else {
                    0
                }
            };
            let row = |&to: &(usize, u32)| self.digits.iter().map(|from| entry(to, from)).collect();
            self.digits.iter().map(row).collect()
        };
        symmetries.iter().map(map).collect()
    }

    /// Adds checks from the span of `source`. A random one mostly drags too many others with it, so
    /// the draw is narrowed to kernels of polynomials in the maps, as in Parker's Meat-Axe.
    fn grow(&mut self, source: &[Vector], maps: &[Matrix], rank: usize, rng: &mut CountedRng) {
        let prime = self.checks.prime;
        let (mut narrowed, mut failures) = (source.to_vec(), 0);
        while self.checks.basis.len() < rank && failures < 12 {
            let vector = random_combination(prime, &narrowed, rng);
            match self.checks.spun(vector, maps, rank, rng) {
                Some(grown) if grown.basis.len() > self.checks.basis.len() => {
                    (self.checks, narrowed) = (grown, source.to_vec());
                    continue;
                }
                Some(_) => {}
                None => {
                    let polynomial = Polynomial::random(prime, rng);
                    let map = rng.pick(maps);
                    let image =
                        |vector: &Vector| self.checks.reduce(polynomial.at(prime, map, vector));
                    let smaller = kernel(prime, &narrowed, narrowed.iter().map(image));
                    let length = self.digits.len();
                    rng.spend(narrowed.len() * length * length * (4 + polynomial.0.len()) / 2);
                    if smaller.len() > self.checks.basis.len() {
                        narrowed = smaller;
                    }
                }
            }
            failures += 1;
        }
    }
}

/// Coefficients, the constant first.
struct Polynomial(Vector);

impl Polynomial {
    /// One that is likely to vanish on part of a map of small order.
    fn random(prime: u16, rng: &mut CountedRng) -> Self {
        let mut terms = vec![0; 2 + rng.below(3)];
        if rng.one_in(2) {
            // Powers that raising to the prime permutes: their sum is a constant on each factor of
            // x^order - 1 (Berlekamp).
            let order = 2 + rng.below(32);
            terms.resize(order.max(terms.len()), 0);
            let mut exponent = 1 + rng.below(order - 1);
            while std::mem::replace(&mut terms[exponent], 1) == 0 {
                exponent = exponent * usize::from(prime) % order;
            }
        } else {
            let dense = rng.one_in(2);
            terms.fill_with(|| {
                if dense {
                    rng.below(prime.into()) as u16
                } else {
                    0
                }
            });
            terms.pop();
            terms.push(1);
        }
        terms[0] = rng.below(prime.into()) as u16;
        Self(terms)
    }

    fn at(&self, prime: u16, map: &Matrix, vector: &[u16]) -> Vector {
        self.0
            .iter()
            .rev()
            .fold(vec![0; vector.len()], |sum, &term| {
                let mut sum = apply(prime, map, &sum);
                add_multiple(prime, &mut sum, term, vector);
                sum
            })
    }
}
