//! How many words of a linear code have each weight.
//!
//! The dual code has one word for each syndrome, so it is no larger than the table of distances.
//! Its weights are counted, and give the code's by the identity of MacWilliams: a dual word of weight
//! j adds (1 - z)^j (1 + (q - 1)z)^(n - j), and the sum is divided by the size of the dual. That
//! holds for any subgroup, since a ring's characters sum to q - 1 or to -1 over its other symbols.

use nimlock_limits::{Limits, Pace};
use num_bigint::{BigInt, BigUint};

use super::CosetCode;
use crate::Flaw;

/// The product of two polynomials.
fn product(a: &[BigInt], b: &[BigInt]) -> Vec<BigInt> {
    let mut product = vec![BigInt::ZERO; a.len() + b.len() - 1];
    for (i, a) in a.iter().enumerate() {
        (product[i..].iter_mut().zip(b)).for_each(|(sum, b)| *sum += a * b);
    }
    product
}

impl CosetCode {
    /// How many codewords differ from 0 on no ring, on one, and so on. `None` unless the code is
    /// linear over a prime field, on equal rings of at most 128 symbols.
    pub fn weights(&self, limits: &Limits) -> Result<Option<Vec<BigUint>>, Flaw> {
        let (sizes, prime) = (
            self.sizes(),
            self.rings[0].first().map_or(0, |digit| digit.modulus),
        );
        let digits = self.rings.iter().flatten().map(|digit| &digit.modulus);
        let is_linear = self.set.len() == 1
            && self.set.iter().flatten().all(|&entry| entry == 0)
            && crate::Field::prime_power(prime) == Some((prime, 1))
            && digits.chain(&self.moduli).all(|&modulus| modulus == prime)
            && sizes.iter().all(|&q| q == sizes[0] && q <= 128);
        if !is_linear {
            return Ok(None);
        }
        let mut weights = vec![BigInt::from(1)];
        for (_, summand) in self.summands(limits)? {
            let dual = summand.dual_weights(prime as u8, limits)?;
            let (mut sum, mut power) = (Vec::new(), vec![BigInt::from(1)]);
            for &count in &dual {
                limits.tick()?;
                sum = product(&sum, &[1.into(), (sizes[0] - 1).into()]);
                (sum.iter_mut().zip(&power)).for_each(|(sum, term)| *sum += term * count);
                power = product(&power, &[1.into(), (-1).into()]);
            }
            let size: u64 = dual.iter().sum();
            weights = product(
                &weights,
                &Vec::from_iter(sum.into_iter().map(|sum| sum / size)),
            );
        }
        Ok(weights
            .into_iter()
            .map(|count| count.to_biguint())
            .collect())
    }

    /// How many combinations of the checks read no ring, one ring, and so on.
    fn dual_weights(&self, prime: u8, limits: &Limits) -> Result<Vec<u64>, Flaw> {
        const LANES: usize = 16;
        let (length, degree) = (self.rings.len(), self.rings[0].len());
        // A check has a block of bytes for each digit of each 16 rings. Bits need only one block.
        let planes = if prime == 2 { 1 } else { degree };
        let check = |at: usize| {
            let mut blocks = vec![[0u8; LANES]; length.div_ceil(LANES) * planes];
            for (ring, digits) in self.rings.iter().enumerate() {
                for (place, digit) in digits.iter().enumerate() {
                    let block = &mut blocks[ring / LANES * planes + place % planes];
                    block[ring % LANES] |= (digit.column[at] as u8) << (place / planes);
                }
            }
            blocks
        };
        let checks = Vec::from_iter((0..self.moduli.len()).map(check));
        let (mut counts, mut pace) = (vec![0; length + 1], Pace::new(limits));
        counts[0] = 1;
        // Multiples weigh the same, so the last check in a combination is taken once.
        for (last, first) in checks.iter().enumerate() {
            let (mut word, mut counter, mut added) =
                (vec![[0; LANES]; first.len()], vec![0; last], first);
            loop {
                pace.spend(word.len())?;
                counts[add_and_weigh(&mut word, added, prime, planes)] += u64::from(prime - 1);
                // In a Gray code, each step adds one check: that of the counter's digit that rises.
                let Some(rising) = counter.iter().position(|&digit| digit + 1 < prime) else {
                    break;
                };
                counter[..rising].fill(0);
                counter[rising] += 1;
                added = &checks[rising];
            }
        }
        Ok(counts)
    }
}

/// Adds `check` to `word`, and counts the rings on which that is then not 0.
#[inline]
fn add_and_weigh<const LANES: usize>(
    word: &mut [[u8; LANES]],
    check: &[[u8; LANES]],
    prime: u8,
    planes: usize,
) -> usize {
    let (mut weight, mut any, mut plane) = (0, [0u8; LANES], 0);
    for (block, added) in word.iter_mut().zip(check) {
        let reduced = |sum: u8| sum.min(sum.wrapping_sub(prime));
        *block = match prime {
            2 => std::array::from_fn(|at| block[at] ^ added[at]),
            _ => std::array::from_fn(|at| reduced(block[at].wrapping_add(added[at]))),
        };
        (any, plane) = (std::array::from_fn(|at| any[at] | block[at]), plane + 1);
        if plane == planes {
            weight += usize::from(
                any.iter()
                    .fold(0u8, |sum, &byte| sum.wrapping_add(byte.min(1))),
            );
            (any, plane) = ([0; LANES], 0);
        }
    }
    weight
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odometer::every_word;
    use crate::{Field, Tries};

    #[test]
    fn the_weights_are_those_of_the_listed_words() {
        let mut state = 1u64;
        for (q, length, dimension) in [
            (2, 19, 9),
            (2, 6, 6),
            (3, 9, 4),
            (4, 7, 3),
            (5, 5, 1),
            (8, 5, 2),
            (9, 5, 2),
            (27, 3, 1),
        ]
        .repeat(3)
        {
            let field = Field::new(q).unwrap();
            let mut entry = |row: usize, column: usize| {
                state = state
                    .wrapping_mul(6_364_136_223_846_793_005)
                    .wrapping_add(1);
                let random = (state >> 33) as u32 % (q + 2) % q;
                if column < dimension {
                    u32::from(row == column)
                } else {
                    random
                }
            };
            let rows = Vec::from_iter(
                (0..dimension)
                    .map(|row| Vec::from_iter((0..length).map(|column| entry(row, column)))),
            );
            let mut counts = vec![BigUint::ZERO; length + 1];
            for times in every_word(&vec![q; dimension]) {
                let symbol = |at: usize| {
                    rows.iter().zip(&times).fold(0, |sum, (row, &t)| {
                        field.add(sum, field.multiply(t, row[at]))
                    })
                };
                counts[(0..length).filter(|&at| symbol(at) != 0).count()] += 1u8;
            }
            let code =
                CosetCode::spanned(&field, &Tries::of(length, &rows), &Limits::NONE).unwrap();
            assert_eq!(code.weights(&Limits::NONE), Ok(Some(counts)), "{rows:?}");
        }
    }
}
