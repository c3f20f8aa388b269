//! The q^m-concatenating construction (Davydov, 1990 and 1995), which turns one short code into a
//! family of long ones with the same covering radius `R`.
//!
//! The syndrome gets `R` more parts, each an element of a field. Each ring of the short code has an
//! *indicator* `β` in the field, and becomes one ring for each element `ξ`, on which a symbol `a`
//! also adds `aξ, aξβ, aξβ², …` to the new parts. The indicator ∞ adds `aξ` to the last part alone.
//! The last few parts each get a Hamming code of their own.
//!
//! Suppose that `v` rings with distinct indicators mend the old syndrome. By Vandermonde's
//! determinant their `ξ`s can be chosen to mend the first `v` new parts too, or with ∞ among them
//! the first `v - 1` and the last. Each other part takes one ring of its Hamming code: `R` in all.
//!
//! With `R = 2` and every element among the indicators, a right old syndrome needs only one Hamming
//! code: two copies of the ring whose indicator is the ratio of the new parts mend both, and cancel
//! in the old syndrome. If the first new part is right, the second's Hamming code mends that.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use nimlock_limits::Limits;
use num_bigint::BigUint;

use super::cosets::Cosets;
use super::matrix::{Digit, Matrix, solve};
use super::{Claim, Rule, Visit};
use crate::odometer::digits_of;
use crate::{Field, Flaw};

/// The most rings that may be wrong: one bit stands for each number up to it.
const MOST_WRONG: usize = 7;

/// A long code, with what it was made from.
#[derive(Clone, Debug)]
pub struct Concatenation {
    short: Cosets,
    /// For each ring of the short code. The field's size stands for ∞.
    indicators: Vec<u32>,
    hamming: Cosets,
    /// How many of the new parts have a Hamming code.
    guarded: usize,
    long: Matrix,
    pivots: Vec<(usize, usize)>,
}

impl Concatenation {
    /// The field has an element for each syndrome of `hamming`, a code with one ring wrong, and its
    /// size stands for ∞ among the `indicators`. The last `guarded` new parts get a copy of that code.
    pub fn new(
        short: Cosets,
        indicators: Vec<u32>,
        hamming: Cosets,
        guarded: usize,
    ) -> Result<Self, Flaw> {
        let misfit = || Flaw::new("the pieces of a concatenated code do not fit together");
        let size = hamming.syndromes();
        let (field, (prime, degree)) = Field::new(size)
            .zip(Field::prime_power(size))
            .ok_or_else(misfit)?;
        let (wrong, degree) = (short.lock().wrong(), degree as usize);
        let over_prime = |code: &Cosets| {
            let (rings, moduli, _) = code.parts();
            let digits = rings.iter().flatten().map(|digit| &digit.modulus);
            digits.chain(moduli).all(|&m| m == prime)
                && rings.iter().all(|ring| (1..=degree).contains(&ring.len()))
        };
        let fits = over_prime(&short)
            && over_prime(&hamming)
            && (hamming.lock().wrong(), hamming.parts().2) == (1, &[0])
            && (guarded.max(1)..=MOST_WRONG).contains(&wrong)
            && indicators.len() == short.lock().rings().len()
            && indicators.iter().all(|&indicator| indicator <= size);
        fits.then_some(()).ok_or_else(misfit)?;

        let mut long = short.matrix_of(short.parts().2);
        let (old, radices) = (long.moduli.len(), vec![prime; degree]);
        long.moduli.resize(old + wrong * degree, prime);
        let checks = long.moduli.len();
        long.set.iter_mut().for_each(|s| s.resize(checks, 0));
        long.rings.clear();
        for (ring, &indicator) in short.parts().0.iter().zip(&indicators) {
            let copy = |element: u32, (place, digit): (u32, &Digit)| {
                let (mut digit, mut value) =
                    (digit.clone(), field.multiply(prime.pow(place), element));
                for part in 1..=wrong {
                    let added = if indicator < size || part == wrong {
                        value
                    } else {
                        0
                    };
                    digit.column.extend(digits_of(added.into(), &radices));
                    if indicator < size {
                        value = field.multiply(value, indicator);
                    }
                }
                digit
            };
            let copies =
                (0..size).map(|element| (0..).zip(ring).map(|d| copy(element, d)).collect());
            long.rings.extend(copies);
        }
        for part in wrong - guarded..wrong {
            let mut rings = hamming.parts().0.to_vec();
            for Digit { column, .. } in rings.iter_mut().flatten() {
                column.splice(..0, std::iter::repeat_n(0, old + part * degree));
                column.resize(checks, 0);
            }
            long.rings.extend(rings);
        }
        let pivots = long.reduce().ok_or_else(misfit)?;
        Ok(Self {
            short,
            indicators,
            hamming,
            guarded,
            long,
            pivots,
        })
    }

    /// For each old syndrome, bit `v` says that `v` rings mend it: one of `rings`, and before that
    /// those that `before` counts.
    fn with_one_of(
        &self,
        rings: &[usize],
        before: &[u8],
        limits: &Limits,
    ) -> Result<Vec<u8>, Flaw> {
        let mut after = vec![0; before.len()];
        for &ring in rings {
            limits.tick()?;
            for symbol in 1..self.short.lock().rings()[ring] {
                let shift = self.short.shift(&self.short.added_by(ring, symbol), 1);
                shift.join(before, &mut after, |after, before| after | before << 1);
            }
        }
        Ok(after)
    }
}

impl Rule for Concatenation {
    fn claim(&self) -> Result<Claim, Flaw> {
        let symbols = |ring: &Vec<Digit>| ring.iter().map(|digit| digit.modulus).product();
        let rings = self.long.rings.iter().map(symbols).collect();
        let free = self.long.rings.iter().flatten().count() - self.pivots.len();
        let size = BigUint::from(self.long.moduli[0]).pow(free as u32) * self.long.set.len();
        Claim::new(rings, self.short.lock().wrong(), size, false)
    }

    fn check(&self, limits: &Limits) -> Result<(), Flaw> {
        self.hamming.check(limits)?;
        let (size, wrong) = (self.hamming.syndromes(), self.short.lock().wrong());
        let mut classes = BTreeMap::<u32, Vec<usize>>::new();
        for (ring, &indicator) in self.indicators.iter().enumerate() {
            classes.entry(indicator).or_default().push(ring);
        }
        let infinite = classes.remove(&size).unwrap_or_default();
        limits.afford(2 * u128::from(self.short.syndromes()))?;
        let mut counts = vec![0u8; self.short.syndromes() as usize];
        (self.short.parts().2.iter()).for_each(|&syndrome| counts[syndrome as usize] = 1);
        for rings in classes.values() {
            let longer = self.with_one_of(rings, &counts, limits)?;
            (counts.iter_mut().zip(longer)).for_each(|(counts, longer)| *counts |= longer);
        }
        let with_infinity = self.with_one_of(&infinite, &counts, limits)?;

        let from = |fewest: usize| (fewest..=wrong).fold(0u8, |bits, count| bits | 1 << count);
        let fewest = wrong - self.guarded;
        let is_complete = wrong == 2 && self.guarded > 0 && classes.len() == size as usize;
        let (finite, infinite) = (
            from(fewest) | u8::from(is_complete),
            from(wrong.min(fewest + 1)),
        );
        let mended = |(a, b): (&u8, &u8)| a & finite != 0 || b & infinite != 0;
        Flaw::unless(
            counts.iter().zip(&with_infinity).all(mended),
            "a syndrome of the short code is not mended by enough rings with distinct indicators",
        )
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        let Matrix { rings, moduli, set } = &self.long;
        solve((rings, moduli), &self.pivots, set.iter().cloned(), visit)
    }

    fn matrix(&self) -> Option<Matrix> {
        Some(self.long.clone())
    }

    fn reason(&self) -> Option<&'static str> {
        Some(
            "A concatenated code gives each ring of a short code a copy for every element of a \
             field, and the checksum some more parts. The rings that mend the short checksum can be \
             chosen among their copies to mend the new parts as well.",
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::construction::tests::{LIMITS, cosets, made, opens};

    /// Whether it passes its own check, and whether its matrix passes the test of every syndrome.
    fn verdicts(code: Concatenation) -> (bool, bool) {
        let cover = made(code);
        let plain = cover.matrix().unwrap().into_cosets(cover.lock().wrong());
        (
            cover.check(LIMITS).is_ok(),
            plain.unwrap().check(LIMITS).is_ok(),
        )
    }

    proptest! {
        #![proptest_config(crate::seeded(400))]
        #[test]
        fn a_code_that_passes_covers_every_syndrome(
            q in 2u32..4,
            wrong in 2usize..4,
            columns in prop::collection::vec(0u32..27, 1..5),
            indicators in prop::collection::vec(0u32..20, 7),
            guarded in 0usize..4,
            set in prop::collection::vec(0u32..27, 1..3),
        ) {
            let hamming = if q == 2 { cosets(2, 2, &[3], 1, &[0]) } else { cosets(3, 1, &[], 1, &[0]) };
            let indicators = indicators[..3 + columns.len()].iter().map(|i| i % (7 - q)).collect();
            let short = cosets(q, 3, &columns, wrong, &set);
            if let Ok(code) = Concatenation::new(short, indicators, hamming, guarded) {
                prop_assert_ne!(verdicts(code), (true, false));
            }
        }
    }

    #[test]
    fn four_rings_give_the_code_of_length_19() {
        let code = |indicators: [u32; 4], guarded| {
            let (short, hamming) = (cosets(2, 3, &[7], 2, &[0]), cosets(2, 2, &[3], 1, &[0]));
            Concatenation::new(short, indicators.into(), hamming, guarded).unwrap()
        };
        let cover = made(code([0, 1, 2, 3], 1));
        assert_eq!(
            (cover.lock().notation(), cover.size()),
            ("2^19".into(), &4096u32.into())
        );
        assert!(cover.check(LIMITS).is_ok() && opens(&cover));
        assert_eq!(verdicts(code([0, 1, 2, 2], 1)), (false, false));
        assert_eq!(verdicts(code([0, 1, 2, 4], 1)), (false, false));
        assert_eq!(verdicts(code([0, 1, 2, 3], 0)), (false, false));
        assert_eq!(verdicts(code([0, 1, 2, 4], 2)), (true, true));
    }
}
