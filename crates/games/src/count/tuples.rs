//! The positions to count, and sums over them in which each heap has a sign.
//!
//! Give each of N sizes a sign, so that the signs add up to d, and give a position the product of
//! its heaps' signs. Over the ordered positions of K heaps those add up to d^K. Over the unordered
//! ones they add up to f(K), the coefficient of x^K in (1 - x)^-(N+d)/2 · (1 + x)^-(N-d)/2.
//! Differentiating that gives (k + 1) f(k + 1) = d f(k) + (N + k - 1) f(k - 1).
//!
//! Where no size may come twice, the series is (1 + x)^(N+d)/2 · (1 - x)^(N-d)/2. That is the same
//! with -N for N, and each position has K! orders.

use std::ops::RangeInclusive;

use nimlock_limits::{Exceeded, Limits, Pace};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Pow};

use crate::play::big::pass;
use crate::play::ending::Ending;

/// All the ways to choose some heaps.
#[derive(Clone, Debug)]
pub struct Tuples {
    /// The number of heaps.
    pub piles: u64,
    /// The sizes that each may have: at least one, and none above [`Self::LARGEST`].
    pub sizes: RangeInclusive<u128>,
    /// Whether the orders of the same heaps count as one.
    pub unordered: bool,
    /// Whether no size but 0 may come twice, as no coin has two heads. It is for normal play.
    pub distinct: bool,
    /// What to reduce the counts by, above 0. Without it they must have few enough digits to hold.
    pub modulus: Option<BigUint>,
    /// Who wins at the end.
    pub ending: Ending,
}

/// A signed sum, taken some `times`.
pub(super) struct Signed {
    /// N.
    pub(super) sizes: u128,
    /// d.
    pub(super) balance: i128,
    pub(super) times: BigInt,
}

impl Tuples {
    /// The largest size. Sums of such sizes and their values stay well within 128 bits.
    pub const LARGEST: u128 = 10u128.pow(30);

    pub(super) fn choices(&self) -> u128 {
        self.sizes.end() - self.sizes.start() + 1
    }

    /// About how many digits their number has, or infinity if that is over ten million.
    pub fn digits(&self) -> f64 {
        let (choices, piles) = (self.choices() as f64, self.piles as f64);
        let (fewer, more) = ((choices - 1.0).min(piles), (choices - 1.0).max(piles));
        match self.unordered {
            false => piles * choices.log10(),
            true if fewer > 2e7 => f64::INFINITY,
            true => (1..=fewer as u64)
                .map(|k| (1.0 + more / k as f64).log10())
                .sum(),
        }
    }

    pub(super) fn reduce(&self, count: BigUint) -> BigUint {
        match &self.modulus {
            Some(modulus) => count % modulus,
            None => count,
        }
    }

    /// Their number.
    pub(super) fn all(&self, limits: &Limits) -> Result<BigUint, Exceeded> {
        let all = Signed {
            sizes: self.choices(),
            balance: self.choices() as i128,
            times: BigInt::one(),
        };
        self.sum(&[all], 0, limits)
    }

    /// The total of `terms`, divided by 2^`bits`. That must be a count.
    pub(super) fn sum(
        &self,
        terms: &[Signed],
        bits: u32,
        limits: &Limits,
    ) -> Result<BigUint, Exceeded> {
        let (mut total, pace) = (BigInt::ZERO, &mut Pace::new(limits));
        let Some(modulus) = &self.modulus else {
            for term in terms {
                total += self.exact(term, pace)? * &term.times;
                pace.spend(pass(total.magnitude()).pow(2))?;
            }
            return Ok(total.magnitude() >> bits);
        };
        // The divisor is 2^bits, times K! if unordered. One part of it has an inverse. For the other,
        // which is made of the modulus's own primes, the work is done to a larger modulus.
        let (mut shared, mut coprime) = (BigUint::one(), BigUint::one());
        let factorial = (2..=self.piles).take_while(|_| self.unordered);
        for mut factor in (0..bits).map(|_| 2).chain(factorial) {
            while let common @ 2.. =
                u64::try_from(modulus % factor).map_or(1, |rest| rest.gcd(&factor))
            {
                (factor, shared) = (factor / common, shared * common);
                pace.spend(pass(&shared))?;
            }
            coprime = coprime * factor % modulus;
            pace.spend(8 * pass(modulus))?;
        }
        let working = BigInt::from(modulus * &shared);
        for term in terms {
            total += self.scaled(term, &working, pace)? * &term.times;
        }
        let inverse = coprime.modinv(modulus).unwrap_or_default();
        Ok(total.mod_floor(&working).magnitude() / shared * inverse % modulus)
    }

    /// N + k - 1.
    fn weight(&self, term: &Signed, k: u64) -> i128 {
        let sizes = term.sizes as i128;
        i128::from(k) - 1 + if self.distinct { -sizes } else { sizes }
    }

    fn exact(&self, term: &Signed, pace: &mut Pace) -> Result<BigInt, Exceeded> {
        if !self.unordered && !self.distinct {
            return Ok(Pow::pow(BigInt::from(term.balance), self.piles));
        }
        let (mut before, mut now) = (BigInt::ZERO, BigInt::one());
        for k in 0..self.piles {
            let earlier = before * self.weight(term, k);
            let next = match self.unordered {
                true => (&now * term.balance + earlier) / (k + 1),
                false => &now * term.balance + earlier * k,
            };
            (before, now) = (now, next);
            pace.spend(16 * pass(now.magnitude()))?;
        }
        Ok(now)
    }

    /// d^K or K! f(K), modulo `working`.
    fn scaled(&self, term: &Signed, working: &BigInt, pace: &mut Pace) -> Result<BigInt, Exceeded> {
        let work = 16 * pass(working.magnitude());
        if !self.unordered && !self.distinct {
            pace.spend(work.saturating_mul(work))?;
            return Ok(BigInt::from(term.balance).modpow(&self.piles.into(), working));
        }
        if let Ok(small) = u32::try_from(working).map(u64::from) {
            let balance = term.balance.rem_euclid(small.into()) as u64;
            let sizes = self.weight(term, 0).rem_euclid(small.into()) as u64;
            let (mut before, mut now) = (0, 1);
            for k in (0..self.piles).map(|k| k % small) {
                let weight = k * ((sizes + k) % small) % small;
                (before, now) = (now, (now * balance % small + before * weight) % small);
                pace.spend(16)?;
            }
            return Ok(now.into());
        }
        let (mut before, mut now) = (BigInt::ZERO, BigInt::one());
        for k in 0..self.piles {
            let next = &now * term.balance + before * k * self.weight(term, k);
            (before, now) = (now, next % working);
            pace.spend(work)?;
        }
        Ok(now)
    }
}
