//! Affine maps of one ring's symbols.
//!
//! A symbol's digits are taken modulo the prime factors of the ring's size, smallest first, so a
//! ring of 12 is the group Z₂ × Z₂ × Z₃.

use crate::random::CountedRng;
use crate::space::points::{Permutation, cycles, factors};

fn add(primes: &[usize], mut a: usize, mut b: usize) -> usize {
    let (mut sum, mut place) = (0, 1);
    for &p in primes {
        sum += (a % p + b % p) % p * place;
        (a, b, place) = (a / p, b / p, place * p);
    }
    sum
}

pub(crate) fn translation(size: usize, by: usize) -> Permutation {
    let primes = factors(size);
    (0..size)
        .map(|symbol| add(&primes, symbol, by) as u16)
        .collect()
}

/// The additive map that takes each digit's unit to `image(digit, prime, first, span)`, a vector
/// below `span` among the digits of that prime, of which this is number `digit`.
fn additive(size: usize, mut image: impl FnMut(usize, usize, usize) -> usize) -> Permutation {
    let primes = factors(size);
    let mut map = vec![0u16];
    for same in primes.chunk_by(|a, b| a == b) {
        let (prime, place) = (same[0], map.len());
        for digit in 0..same.len() {
            let unit = place * image(digit, prime, prime.pow(same.len() as u32));
            for at in 0..map.len() * (prime - 1) {
                map.push(add(&primes, map[at].into(), unit) as u16);
            }
        }
    }
    map
}

fn is_invertible(map: &[u16]) -> bool {
    !map[1..].contains(&0)
}

pub(crate) fn random_linear(size: usize, rng: &mut CountedRng) -> Permutation {
    loop {
        let map = additive(size, |_, _, span| 1 + rng.below(span - 1));
        if is_invertible(&map) {
            return map;
        }
    }
}

/// Multiplication by a generator of the field on each prime's digits.
pub(crate) fn scalar(size: usize) -> Permutation {
    // Multiplying by x shifts the digits up, and the top one comes back as some vector.
    let shift = |top: usize| {
        move |digit: usize, prime: usize, span: usize| match prime.pow(digit as u32 + 1) {
            unit if unit < span => unit,
            _ => top,
        }
    };
    let generates = |span: usize, top: usize| {
        let map = additive(span, shift(top));
        is_invertible(&map) && cycles(&map).len() == 2
    };
    additive(size, |digit, prime, span| {
        let top = (1..span).find(|&top| generates(span, top)).unwrap_or(1);
        shift(top)(digit, prime, span)
    })
}

/// What `map` gives for `low` symbols on the low digits, and for the rest on the others.
pub(crate) fn in_two(
    size: usize,
    low: usize,
    mut map: impl FnMut(usize) -> Permutation,
) -> Permutation {
    let (below, above) = (map(low), map(size / low));
    (0..size)
        .map(|symbol| below[symbol % low] + low as u16 * above[symbol / low])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scalar_has_the_order_of_the_fields_together() {
        for (size, order) in [(2, 1), (7, 6), (8, 7), (9, 8), (12, 6), (20, 12)] {
            assert_eq!(
                cycles(&scalar(size)).iter().map(Vec::len).max(),
                Some(order)
            );
        }
    }
}
