//! Raising a bound as far as the game or a classification can take it.

use nimlock_limits::Limits;
use nimlock_verify::bound::{Game, Proof, Work};
use nimlock_verify::{Flaw, Lock};
use num_bigint::BigUint;

use super::guide::{Finder, Style, classify};

/// The highest bound above `known` that `proves` accepts, found in steps that double and then halve.
pub fn highest(known: &BigUint, mut proves: impl FnMut(u32) -> bool) -> Option<u32> {
    let first = u32::try_from(known + 1u8)
        .ok()
        .filter(|&next| next < 1 << 30 && proves(next))?;
    let (mut lower, mut step) = (first, 1 + first / 64);
    while lower < 1 << 30 && proves(lower + step) {
        (lower, step) = (lower + step, 2 * step);
    }
    let mut fails = lower + step;
    while lower + 1 < fails {
        let middle = lower.midpoint(fails);
        *(if proves(middle) {
            &mut lower
        } else {
            &mut fails
        }) = middle;
    }
    Some(lower)
}

/// The best game above `known` whose check takes at most so many ticks. Where a higher bound is too slow
/// to check, it is played in longer strides.
pub fn game(lock: &Lock, known: &BigUint, ticks: u32, limits: &Limits) -> Option<Proof> {
    let (symbols, entries) = (lock.common_size()?, lock.matching().checked_sub(2)? as u32);
    let (mut known, mut best) = (known.clone(), None);
    for coarseness in [0, 1, 2, 4, 8, 16] {
        // Each entry of a position goes about `symbols` times as far as the next, and the last to `symbols`.
        let range = |entry: u32| u64::from(symbols).saturating_pow(entries - entry - 1);
        let stride =
            |entry| (range(entry).saturating_mul(coarseness) / 32).min(u16::MAX.into()) as u16;
        let strides = Vec::from_iter((0..entries).map(stride).take_while(|&stride| stride > 1));
        if coarseness > 0 && strides.is_empty() {
            continue;
        }
        let claim = |lower| {
            Proof::from(Game {
                lower,
                strides: strides.clone(),
            })
        };
        let mut is_slow = false;
        let won = highest(&known, |lower| {
            let outcome =
                limits.for_ticks(ticks, |limits| claim(lower).check(lock, &Finder, limits));
            if let Err(flaw) = &outcome {
                is_slow = matches!(flaw, Flaw::Exceeded(_));
            }
            outcome.is_ok()
        });
        if let Some(lower) = won {
            (known, best) = (lower.into(), Some(claim(lower)));
        }
        if !is_slow {
            break;
        }
    }
    best
}

/// A classification that shows `lower`, if one is found in so many ticks.
pub fn cases(lock: &Lock, lower: u32, ticks: u32, limits: &Limits) -> Result<Proof, Flaw> {
    let style = Style {
        smaller: ticks / 16,
        positions: ticks / 256,
        ahead: false,
        sift_after: Some(ticks / 64),
    };
    limits.for_ticks(ticks, |limits| {
        classify(lock, lower, &style, &mut Work::new(limits)).map(Proof::from)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn longer_strides_go_on_where_single_ones_grow_too_slow() {
        let (lock, known) = (Lock::new(vec![12; 7], 3).unwrap(), 300u32.into());
        let gains = |ticks| {
            let check = |proof: Proof| {
                Limits::NONE.for_ticks(ticks, |limits| proof.check(&lock, &Finder, limits))
            };
            let single = highest(&known, |lower| {
                let strides = Vec::new();
                check(Game { lower, strides }.into()).is_ok()
            });
            single.is_some_and(|single| {
                check(game(&lock, &known, ticks, &Limits::NONE).unwrap()).unwrap() > single.into()
            })
        };
        assert!((10..30).any(gains));
    }
}
