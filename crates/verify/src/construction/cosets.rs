//! The matrix method (Blokhuis and Lam, 1984; Östergård, 1991), which includes every linear code.
//!
//! Each symbol adds a column to a word's *syndrome*, and the tries are the words whose syndrome
//! lies in a chosen set. They open the lock exactly when every syndrome can be moved into that set
//! by changing at most `wrong` rings, so the check visits syndromes and never the secrets.

use std::ops::ControlFlow;

use nimlock_limits::{Exceeded, Limits, Pace};
use num_bigint::BigUint;

use super::matrix::{Digit, Matrix, add, solve};
use super::{Claim, Rule, Visit};
use crate::coverage::{doublings, with_handicaps};
use crate::odometer::digits_of;
use crate::{Field, Flaw, Lock, Tries};

/// The words whose syndrome lies in a set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cosets {
    lock: Lock,
    moduli: Vec<u32>,
    rings: Vec<Vec<Digit>>,
    set: Vec<u32>,
    /// For each coordinate, the ring and digit whose column is that unit vector.
    pivots: Vec<(usize, usize)>,
}

impl Cosets {
    /// Coordinate `j` of a syndrome counts modulo `moduli[j]`, and `set` numbers syndromes with the
    /// first coordinate least significant. Every unit vector must be among the columns.
    pub fn new(
        rings: Vec<Vec<Digit>>,
        wrong: usize,
        moduli: Vec<u32>,
        mut set: Vec<u32>,
    ) -> Result<Self, Flaw> {
        let sizes: Option<Vec<u32>> = (rings.iter())
            .map(|digits| product(digits.iter().map(|digit| digit.modulus)))
            .collect();
        let lock = sizes.and_then(|sizes| Lock::new(sizes, wrong));
        let lock = lock.ok_or_else(|| Flaw::new("the digits make no lock"))?;
        let syndromes = product(moduli.iter().copied()).filter(|_| moduli.iter().all(|&m| m > 1));
        let syndromes = syndromes.ok_or_else(|| Flaw::new("the moduli are out of range"))?;
        set.sort_unstable();
        set.dedup();
        Flaw::unless(set.iter().all(|&s| s < syndromes), OUT_OF_RANGE)?;
        for Digit { modulus, column } in rings.iter().flatten() {
            let wraps = |(&entry, &m): (&u32, &u32)| {
                entry < m && u64::from(entry) * u64::from(*modulus) % u64::from(m) == 0
            };
            let sound = column.len() == moduli.len() && column.iter().zip(&moduli).all(wraps);
            Flaw::unless(sound, "a column does not wrap round with its digit")?;
        }
        let pivot = |j: usize| {
            let is_unit = |digit: &Digit| {
                let mut entries = digit.column.iter().enumerate();
                digit.modulus == moduli[j] && entries.all(|(i, &entry)| entry == u32::from(i == j))
            };
            (0..rings.len()).find_map(|ring| Some((ring, rings[ring].iter().position(is_unit)?)))
        };
        let pivots: Option<Vec<_>> = (0..moduli.len()).map(pivot).collect();
        let pivots = pivots.ok_or_else(|| Flaw::new("a unit vector is not among the columns"))?;
        Ok(Self {
            lock,
            moduli,
            rings,
            set,
            pivots,
        })
    }

    /// The lock that it claims to open.
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// The number of syndromes in all.
    pub fn syndromes(&self) -> u32 {
        self.moduli.iter().product()
    }

    /// The digits of each ring, the moduli and the set, as [`Cosets::new`] takes them.
    pub fn parts(&self) -> (&[Vec<Digit>], &[u32], &[u32]) {
        (&self.rings, &self.moduli, &self.set)
    }

    /// How many tries have each symbol on `ring`, if it is one digit with a prime modulus.
    pub fn tally(&self, ring: usize) -> Option<Vec<BigUint>> {
        let q = self.lock.rings()[ring];
        if self.rings[ring].len() != 1 || Field::prime_power(q) != Some((q, 1)) {
            return None;
        }
        // The symbols are equally common, unless this digit alone makes up a coordinate.
        let alone = |&j: &usize| {
            self.rings
                .iter()
                .flatten()
                .filter(|d| d.column[j] != 0)
                .count()
                == 1
        };
        let Some(j) = self
            .pivots
            .iter()
            .position(|&(r, _)| r == ring)
            .filter(alone)
        else {
            return Some(vec![self.size() / q; q as usize]);
        };
        let (place, mut counts): (u32, _) =
            (self.moduli[..j].iter().product(), vec![0u32; q as usize]);
        self.set
            .iter()
            .for_each(|syndrome| counts[(syndrome / place % q) as usize] += 1);
        let each = self.lock.combinations() / self.syndromes();
        Some(counts.into_iter().map(|count| &each * count).collect())
    }

    /// The number of tries.
    pub fn size(&self) -> BigUint {
        self.lock.combinations() / self.syndromes() * self.set.len()
    }

    /// Streams the words whose syndrome lies in `set`.
    pub(super) fn for_each_in(&self, set: &[u32], visit: &mut Visit) -> ControlFlow<()> {
        let syndromes = set.iter().map(|&syndrome| self.coordinates(syndrome));
        solve((&self.rings, &self.moduli), &self.pivots, syndromes, visit)
    }

    /// The same words, with each syndrome written out.
    pub(super) fn matrix_of(&self, set: &[u32]) -> Matrix {
        let mut rings = self.rings.clone();
        let is_free = |ring: &Vec<Digit>| ring.iter().flat_map(|d| &d.column).all(|&e| e == 0);
        for (ring, &q) in rings.iter_mut().zip(self.lock.rings()) {
            if is_free(ring) {
                *ring = Digit::free(q, self.moduli.len());
            }
        }
        Matrix {
            rings,
            moduli: self.moduli.clone(),
            set: set.iter().map(|&s| self.coordinates(s)).collect(),
        }
    }

    /// What `symbol` on `ring` adds to a syndrome.
    pub(super) fn added_by(&self, ring: usize, mut symbol: u32) -> Vec<u32> {
        let mut added = vec![0; self.moduli.len()];
        for Digit { modulus, column } in &self.rings[ring] {
            add(&mut added, symbol % modulus, column, &self.moduli);
            symbol /= modulus;
        }
        added
    }

    /// The coordinates of the syndrome with this number.
    pub fn coordinates(&self, syndrome: u32) -> Vec<u32> {
        digits_of(syndrome.into(), &self.moduli).collect()
    }

    pub(super) fn check_syndromes(&self, limits: &Limits) -> Result<(), Flaw> {
        let distances = self.distances(&self.set, None, limits)?;
        let near = |&d: &u8| d != u8::MAX && usize::from(d) <= self.lock.wrong();
        Flaw::unless(distances.iter().all(near), TOO_FAR)
    }

    /// The rings that hold a pivot, and the others.
    fn pivot_rings(&self) -> (Vec<usize>, Vec<usize>) {
        (0..self.rings.len()).partition(|&ring| self.pivots.iter().any(|pivot| pivot.0 == ring))
    }

    /// The secrets that are 0 on every ring with no pivot have every syndrome. So it is enough to
    /// test those, at a bit each, where a try has spent a wrong ring for each other symbol there.
    pub(super) fn check_secrets(&self, limits: &Limits) -> Result<(), Flaw> {
        let ((kept, fixed), wrong) = (self.pivot_rings(), self.lock.wrong());
        let listed = u64::try_from(self.size()).unwrap_or(u64::MAX);
        let held = 8 * u128::from(listed) * kept.len() as u128;
        limits.afford(held)?;
        let (mut tries, mut word) = (vec![Tries::new(kept.len()); wrong + 1], vec![0; kept.len()]);
        let mut pace = Pace::new(limits);
        let stream = self.for_each(&mut |attempt| {
            let spent = fixed.iter().filter(|&&ring| attempt[ring] != 0).count();
            (word.iter_mut().zip(&kept)).for_each(|(symbol, &ring)| *symbol = attempt[ring]);
            tries.get_mut(spent).into_iter().for_each(|t| t.push(&word));
            (pace.spend(16 * attempt.len())).map_or(ControlFlow::Break(()), ControlFlow::Continue)
        });
        stream
            .continue_value()
            .ok_or(Flaw::Exceeded(Exceeded::Stopped))?;
        let rings: Vec<u32> = kept.iter().map(|&ring| self.lock.rings()[ring]).collect();
        let rest = Limits {
            memory: limits.memory - held as u64,
            ..*limits
        };
        let shut = with_handicaps(&rings, wrong, &tries, &rest)?.uncovered;
        Flaw::unless(shut == 0, TOO_FAR)
    }

    /// Checks that `ring` is *normal* (Graham and Sloane): take the tries with each of its `q`
    /// symbols in turn, and count the other rings in which the nearest differs from a secret.
    /// Those `q` counts never add up to more than `q × wrong`.
    pub fn check_normal(&self, ring: usize, limits: &Limits) -> Result<(), Flaw> {
        limits.afford(9 * u128::from(self.syndromes()))?;
        let distances = self.distances(&self.set, Some(ring), limits)?;
        let reached = !distances.contains(&u8::MAX);
        Flaw::unless(reached, "the other rings do not reach every syndrome")?;
        let mut sums: Vec<u32> = distances.iter().map(|&d| d.into()).collect();
        for digit in &self.rings[ring] {
            let single = sums.clone();
            for times in 1..digit.modulus as usize {
                limits.tick()?;
                (self.shift(&digit.column, times)).join(&single, &mut sums, u32::saturating_add);
            }
        }
        let most = u64::from(self.lock.rings()[ring]) * self.lock.wrong() as u64;
        let normal = |&sum: &u32| sum < u32::MAX && u64::from(sum) <= most;
        Flaw::unless(sums.iter().all(normal), "the shared ring is not normal")
    }

    /// For each syndrome, the fewest rings other than `skipped` that move it into `set`, or 255.
    pub fn distances(
        &self,
        set: &[u32],
        skipped: Option<usize>,
        limits: &Limits,
    ) -> Result<Vec<u8>, Flaw> {
        let count = self.syndromes() as usize;
        let offsets = self
            .halves()
            .map(|half| half.iter().map(|&m| u128::from(m)).product::<u128>());
        limits.afford(3 * count as u128 + 16 * offsets.iter().sum::<u128>())?;
        Flaw::unless(set.iter().all(|&s| s < self.syndromes()), OUT_OF_RANGE)?;
        let (mut distances, mut pace) = (vec![u8::MAX; count], Pace::new(limits));
        set.iter().for_each(|&s| distances[s as usize] = 0);
        let (mut nearest, mut before) = (Vec::new(), Vec::new());
        for ring in (0..self.rings.len()).filter(|&ring| Some(ring) != skipped) {
            nearest.clone_from(&distances);
            for digit in &self.rings[ring] {
                for times in doublings(digit.modulus as usize) {
                    pace.spend(count)?;
                    before.clone_from(&nearest);
                    (self.shift(&digit.column, times)).join(&before, &mut nearest, u8::min);
                }
            }
            for (distance, nearest) in distances.iter_mut().zip(&nearest) {
                *distance = (*distance).min(nearest.saturating_add(1));
            }
        }
        Ok(distances)
    }

    fn halves(&self) -> [&[u32]; 2] {
        self.moduli.split_at(self.moduli.len() / 2).into()
    }

    /// The map that adds `times × column` to every syndrome.
    pub(super) fn shift(&self, column: &[u32], times: usize) -> Shift {
        let moved = |moduli: &[u32], column: &[u32]| {
            (moduli.iter().zip(column)).fold(vec![0], |lower: Vec<usize>, (&m, &entry)| {
                let (m, place, step) = (m as usize, lower.len(), entry as usize * times);
                let value = |v: usize| lower.iter().map(move |low| low + (v + step) % m * place);
                (0..m).flat_map(value).collect()
            })
        };
        let [low, high] = self.halves();
        Shift {
            low: moved(low, column),
            high: moved(high, &column[low.len()..]),
        }
    }
}

impl Matrix {
    /// The same words as a claim that `wrong` rings may be wrong, if the rows are independent and
    /// have fewer than 2³² syndromes.
    pub fn into_cosets(mut self, wrong: usize) -> Result<Cosets, Flaw> {
        let reduced = product(self.moduli.iter().copied()).and_then(|_| self.reduce());
        reduced.ok_or_else(|| Flaw::new("the rows are too many, or not independent"))?;
        let number = |syndrome: &Vec<u32>| {
            (syndrome.iter().zip(&self.moduli).rev()).fold(0, |number, (s, m)| number * m + s % m)
        };
        let set = self.set.iter().map(number).collect();
        Cosets::new(self.rings, wrong, self.moduli, set)
    }
}

const TOO_FAR: &str = "a syndrome is too far from the chosen set";
const OUT_OF_RANGE: &str = "a syndrome is out of range";

/// Where each value of the lower and of the upper half of a syndrome's coordinates goes.
pub(super) struct Shift {
    low: Vec<usize>,
    high: Vec<usize>,
}

impl Shift {
    /// `into[s] = join(into[s], from[the image of s])`, for as many syndromes as `into` has.
    pub(super) fn join<T: Copy>(&self, from: &[T], into: &mut [T], join: impl Fn(T, T) -> T) {
        let Self { low, high } = self;
        for (row, &high) in into.chunks_mut(low.len()).zip(high) {
            let source = &from[high * low.len()..][..low.len()];
            if low[0] == 0 {
                (row.iter_mut().zip(source)).for_each(|(cell, &new)| *cell = join(*cell, new));
            } else {
                (row.iter_mut().zip(low)).for_each(|(cell, &at)| *cell = join(*cell, source[at]));
            }
        }
    }
}

impl Rule for Cosets {
    fn claim(&self) -> Result<Claim, Flaw> {
        Claim::of(&self.lock, self.size(), false)
    }

    /// Takes the quicker of two exact tests.
    fn check(&self, limits: &Limits) -> Result<(), Flaw> {
        let (kept, sizes) = (self.pivot_rings().0, self.lock.rings());
        let secrets: BigUint = kept.iter().map(|&r| BigUint::from(sizes[r])).product();
        let by_secrets =
            secrets * kept.len() * self.lock.wrong() / 12u8 + self.size() * 10u8 * sizes.len();
        let digits = self.rings.iter().flatten();
        let passes: usize = digits.map(|d| doublings(d.modulus as usize).count()).sum();
        if !kept.is_empty() && by_secrets < BigUint::from(self.syndromes()) * passes {
            self.check_secrets(limits)
        } else {
            self.check_syndromes(limits)
        }
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        self.for_each_in(&self.set, visit)
    }

    fn matrix(&self) -> Option<Matrix> {
        Some(self.matrix_of(&self.set))
    }

    fn reason(&self) -> Option<&'static str> {
        (self.lock.wrong() > 0).then_some(
            "A code or a symmetric cover gives each combination a checksum, its syndrome, and tries \
             those whose syndrome is in a chosen set. Changing no more rings than may be wrong moves \
             any syndrome into that set.",
        )
    }
}

fn product(mut factors: impl Iterator<Item = u32>) -> Option<u32> {
    factors.try_fold(1, u32::checked_mul)
}
