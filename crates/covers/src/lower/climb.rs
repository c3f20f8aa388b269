//! Raising a bound as far as the game or a classification can take it.

use std::sync::atomic::{AtomicU32, Ordering};

use nimlock_limits::Limits;
use nimlock_verify::bound::{Game, Proof, Work};
use nimlock_verify::{Flaw, Lock};
use num_bigint::BigUint;

use super::guide::{Finder, Style, classify};

/// Runs `work` for at most so many ticks, which are the same on any machine.
pub fn for_ticks<T>(most: u32, limits: &Limits, work: impl FnOnce(&Limits) -> T) -> T {
    let ticks = AtomicU32::new(0);
    work(&limits.lasting(&|_| ticks.fetch_add(1, Ordering::Relaxed) < most && limits.has_time()))
}

/// The highest bound above `known` that `proves` accepts, found in steps that double and then halve,
/// to within one part in `parts`.
pub fn highest(known: &BigUint, parts: u32, mut proves: impl FnMut(u32) -> bool) -> Option<u32> {
    let first = u32::try_from(known + 1u8)
        .ok()
        .filter(|&next| next < 1 << 30 && proves(next))?;
    let (mut lower, mut step) = (first, 1 + first / 64);
    while lower < 1 << 30 && proves(lower + step) {
        (lower, step) = (lower + step, 2 * step);
    }
    let mut fails = lower + step;
    while lower + 1 + lower / parts < fails {
        let middle = lower.midpoint(fails);
        *(if proves(middle) {
            &mut lower
        } else {
            &mut fails
        }) = middle;
    }
    Some(lower)
}

/// The best game above `known` whose check takes at most so many ticks. Coarse games are played first,
/// and then finer ones for as long as they are quick enough.
pub fn game(lock: &Lock, known: &BigUint, ticks: u32, limits: &Limits) -> Option<Proof> {
    let (symbols, entries) = (
        f64::from(lock.common_size()?),
        lock.matching().checked_sub(2)?,
    );
    let (mut best, mut known, mut last) = (None, known.clone(), None);
    for values in (0..8).map(|round| 4.0 * symbols * 8f64.powi(round)) {
        // Each entry of a position goes about `symbols` times as far as the next, and the last to `symbols`.
        let stride =
            |entry: usize| (symbols.powi((entries - entry) as i32) / values).max(1.0) as u16;
        let mut strides = Vec::from_iter((0..entries).map(stride));
        strides.retain(|&stride| stride > 1);
        if last.replace(strides.clone()).as_ref() == Some(&strides) {
            break;
        }
        let claim = |lower| {
            Proof::from(Game {
                lower,
                strides: strides.clone(),
            })
        };
        let mut is_slow = false;
        let won = highest(&known, 400, |lower| {
            let outcome = for_ticks(ticks, limits, |limits| {
                claim(lower).check(lock, &Finder, limits)
            });
            is_slow |= matches!(outcome, Err(Flaw::Exceeded(_)));
            outcome.is_ok()
        });
        match won {
            Some(lower) => (best, known) = (Some(claim(lower)), lower.into()),
            None if is_slow => break,
            None => {}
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
    };
    for_ticks(ticks, limits, |limits| {
        classify(lock, lower, &style, &mut Work::new(limits)).map(Proof::from)
    })
}
