//! One run of presses that holds every code of a keypad. The checker judges it.
//!
//! A code leads from its presses but the last to its presses but the first. A walk that takes each
//! such step once (Euler) ends a new code with every press: a de Bruijn sequence. Only where the
//! code has each worn key just once does that graph fall apart, and the run is a superpermutation.

use nimlock_limits::{Exceeded, Limits, Pace};
use nimlock_verify::unlock::Keypad;

/// The keys to press, for a keypad that has some `codes`.
pub(super) fn run(keypad: &Keypad, codes: u64, limits: &Limits) -> Result<Vec<u32>, Exceeded> {
    limits.afford(codes.saturating_mul(32))?;
    let places = match keypad.uses_all && keypad.keys.len() == keypad.length {
        true => every_order(keypad.length, limits)?,
        false => limits.beside(32 * codes, |limits| circuit(keypad, limits))?,
    };
    Ok(places.iter().map(|&at| keypad.keys[at as usize]).collect())
}

/// Hierholzer's method. A state is the last presses but one of a code, as a number.
fn circuit(keypad: &Keypad, limits: &Limits) -> Result<Vec<u32>, Exceeded> {
    let (keys, held) = (keypad.keys.len() as u64, keypad.length as u32 - 1);
    let states = keys.pow(held);
    limits.afford(states.saturating_mul(4))?;
    let presses = |number: u64| (0..=held).map(move |at| number / keys.pow(at) % keys);
    let is_code = |code: u64| {
        let used = || presses(code).fold(0u64, |used, key| used | 1 << key);
        !keypad.uses_all || u64::from(used().count_ones()) == keys
    };
    let start = match keypad.uses_all {
        true => (0..keys).fold(0, |state, key| state * keys + key),
        false => 0,
    };
    let (mut next_key, mut pace) = (vec![0u32; states as usize], Pace::new(limits));
    let (mut walk, mut backwards) = (vec![start], Vec::new());
    while let Some(&last) = walk.last() {
        let next = &mut next_key[(last % states) as usize];
        let first = last % states * keys;
        match (u64::from(*next)..keys).find(|key| is_code(first + key)) {
            Some(key) => {
                *next = key as u32 + 1;
                walk.push(first + key);
            }
            None => backwards.extend(walk.pop().map(|code| (code % keys) as u32)),
        }
        pace.spend(8 * keypad.length)?;
    }
    // The walk began with a state, which is several presses and no code.
    backwards.pop();
    backwards.extend(presses(start).take(held as usize).map(|key| key as u32));
    backwards.reverse();
    Ok(backwards)
}

/// Each order of one key fewer is pressed, then the new key, then that order again, and these
/// overlap as the orders did. That takes 1! + 2! + … + n! presses.
fn every_order(keys: usize, limits: &Limits) -> Result<Vec<u32>, Exceeded> {
    let (mut run, mut pace) = (vec![0u32], Pace::new(limits));
    for new in 1..keys {
        let mut longer = run[..new - 1].to_vec();
        for order in run.windows(new) {
            longer.push(order[new - 1]);
            let used = order.iter().fold(0u64, |used, key| used | 1 << key);
            if used.count_ones() as usize == new {
                longer.push(new as u32);
                longer.extend(order);
            }
            pace.spend(4 * new)?;
        }
        run = longer;
    }
    Ok(run)
}
