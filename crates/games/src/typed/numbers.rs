//! Digits, primes and divisors.

use std::sync::LazyLock;

/// Below this, least prime factors are looked up.
const SIEVED: usize = 1 << 16;

static SMALL: LazyLock<Sieve> = LazyLock::new(|| Sieve::below(SIEVED));

/// The decimal digits of a number that is not negative, as a set of bits.
#[inline]
pub(super) fn digits(number: i64) -> u32 {
    let (mut rest, mut set) = (number as u64, 0);
    loop {
        set |= 1 << (rest % 10);
        rest /= 10;
        if rest == 0 {
            return set;
        }
    }
}

/// Stein's method with no branch to mispredict, since a table may need 10^8 of these.
pub(super) fn gcd(mut a: u64, mut b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    while b != 0 {
        b >>= b.trailing_zeros();
        (a, b) = (a.min(b), a.abs_diff(b));
    }
    a << twos
}

fn times(a: u64, b: u64, modulus: u64) -> u64 {
    match a.checked_mul(b) {
        Some(product) => product % modulus,
        None => (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64,
    }
}

/// The test of Miller and Rabin. The first 4 primes as bases decide every number below
/// 3,215,031,751 (Pomerance, Selfridge and Wagstaff, 1980), and the first 12 every number of 64 bits
/// (Sorenson and Webster, 2017).
pub(super) fn is_prime(number: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if let Some(factor) = SMALL.least_factor(number) {
        return number > 1 && factor == number;
    } else if BASES.iter().any(|&base| number.is_multiple_of(base)) {
        return false;
    }
    let twos = (number - 1).trailing_zeros();
    let passes = |&base: &u64| {
        let odd = (number - 1) >> twos;
        let mut power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
            let square = times(power, power, number);
            match odd >> bit & 1 {
                1 => times(square, base, number),
                _ => square,
            }
        });
        power == 1
            || (0..twos).any(|_| {
                let square = times(power, power, number);
                std::mem::replace(&mut power, square) == number - 1
            })
    };
    let needed = if number < 3_215_031_751 { 4 } else { 12 };
    BASES[..needed].iter().all(passes)
}

/// Some prime factor of an odd number above 1, by Pollard's rho. Adds its steps to `work`.
fn prime_factor(mut number: u64, work: &mut u64) -> u64 {
    if let Some(small) = (3..64).step_by(2).find(|&odd| number.is_multiple_of(odd)) {
        return small;
    }
    let mut shift = 0;
    while !is_prime(number) {
        shift += 1;
        let next = |x: u64| (times(x, x, number) + shift) % number;
        let (mut slow, mut fast) = (next(2), next(next(2)));
        while gcd(slow.abs_diff(fast), number) == 1 {
            (slow, fast) = (next(slow), next(next(fast)));
            *work += 50;
        }
        number = gcd(slow.abs_diff(fast), number);
    }
    *work += 1000;
    number
}

/// The least prime factor of each odd number below some end, or 0 for a prime.
#[derive(Default)]
pub(super) struct Sieve(Vec<u16>);

impl Sieve {
    /// The most that is sieved: 32 MB, and a tenth of a second.
    pub(super) const LONGEST: usize = 1 << 25;

    pub(super) fn below(end: usize) -> Self {
        let mut least = vec![0u16; end / 2];
        for odd in (3..=end.isqrt()).step_by(2) {
            if least[odd / 2] == 0 {
                for factor in least.iter_mut().skip(odd * odd / 2).step_by(odd) {
                    *factor = if *factor == 0 { odd as u16 } else { *factor };
                }
            }
        }
        Self(least)
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&self.0[..]) as u64
    }

    #[inline]
    fn least_factor(&self, number: u64) -> Option<u64> {
        Some(match *self.0.get(usize::try_from(number / 2).ok()?)? {
            _ if number.is_multiple_of(2) => 2,
            0 => number,
            factor => factor.into(),
        })
    }

    /// Puts the divisors of `number` in the empty `list`, in no order, and returns the work done.
    pub(super) fn divisors(&self, number: i64, list: &mut Vec<i64>) -> u64 {
        if number < 1 {
            return 0;
        }
        let twos = number.trailing_zeros();
        let (mut rest, mut work) = (number as u64 >> twos, 0);
        list.extend((0..=twos).map(|power| 1 << power));
        while rest > 1 {
            let known = self.least_factor(rest).or_else(|| SMALL.least_factor(rest));
            let prime = known.unwrap_or_else(|| prime_factor(rest, &mut work));
            let coprime = list.len();
            loop {
                let end = list.len();
                list.extend_from_within(end - coprime..);
                (list[end..].iter_mut()).for_each(|divisor| *divisor *= prime as i64);
                rest = if rest == prime { 1 } else { rest / prime };
                if rest < prime || !rest.is_multiple_of(prime) {
                    break;
                }
            }
        }
        work + list.len() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_and_divisors_agree_with_trial_division() {
        // The last three fool the first 2, 3 and 4 bases.
        let large = [
            67 * 67 * 71 * 71,
            1_000_003 * 1_000_003,
            1_373_653,
            25_326_001,
            3_215_031_751,
        ];
        for number in (1..300i64).chain(65_400..66_000).chain(large) {
            let small = (1..=number.isqrt()).filter(|small| number % small == 0);
            let mut expected = Vec::from_iter(small.flat_map(|small| [small, number / small]));
            expected.sort_unstable();
            expected.dedup();
            assert_eq!(is_prime(number as u64), expected.len() == 2, "{number}");
            for sieve in [Sieve::default(), Sieve::below(65_801)] {
                let mut found = Vec::new();
                sieve.divisors(number, &mut found);
                found.sort_unstable();
                assert_eq!(found, expected);
            }
        }
        assert!(is_prime((1 << 61) - 1) && !is_prime(149_491 * 747_451 * 34_233_211));
    }
}
