//! Numbers past a machine word.

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;

/// A heap as a machine word. One too large becomes the largest, which no table can hold either.
pub(crate) fn word(heap: &BigUint) -> u64 {
    u64::try_from(heap).unwrap_or(u64::MAX)
}

/// The work of one pass over a number, such as an addition.
pub(crate) fn pass(number: &BigUint) -> u64 {
    8 + number.bits() / 128
}

/// A number for a sentence: in full, unless nobody could read it.
pub fn brief(number: &BigUint) -> String {
    const MOST_BITS: u64 = 1000;
    match number.bits() {
        ..=MOST_BITS => number.to_string(),
        bits => format!("(a number of {bits} bits)"),
    }
}

/// ⌊√n⌋, by one step of Newton's method from the root of the upper half, so that it can be stopped.
pub(crate) fn sqrt(n: &BigUint, limits: &Limits) -> Result<BigUint, Exceeded> {
    if n.bits() <= 1024 {
        return Ok(n.sqrt());
    }
    let dropped = n.bits() / 4 - 1;
    let guess = sqrt(&(n >> (2 * dropped)), limits)? << dropped;
    limits.tick()?;
    // The step never lands below the root, and from so good a guess at most 1 above it.
    let mut root = (n / &guess + guess) >> 1u8;
    limits.tick()?;
    while &root * &root > *n {
        root -= 1u8;
    }
    Ok(root)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roots_are_exact_on_both_sides_of_a_square() {
        for exponent in [300, 324, 700, 2001, 5003] {
            let root = BigUint::from(3u8).pow(exponent);
            let square = &root * &root;
            assert_eq!(sqrt(&square, &Limits::NONE), Ok(root.clone()));
            assert_eq!(sqrt(&(square - 1u8), &Limits::NONE), Ok(root - 1u8));
        }
    }
}
