//! A move to a given value from a heap of any size: a run of the automaton, read back.

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::automaton::{Game, State};
use crate::rules::Code;
use crate::sequence::period::Repetition;

/// How a state was reached: the index of the one before it, and the digits that the parts took.
type Origin = (u32, u8);

/// The parts, ascending, that one move from `heap` leaves with the Nim-sum `target`.
///
/// The repetition must be proved, and the heap at least `heaps_needed` for it.
pub(in crate::sequence) fn option_with_value(
    (code, repetition): (&Code, Repetition),
    value: impl Fn(u64) -> u64,
    (heap, target): (&BigUint, &BigUint),
    limits: &Limits,
) -> Result<Option<Vec<BigUint>>, Exceeded> {
    let game = Game::new(code, repetition, value);
    let word = |number: &BigUint| number.iter_u64_digits().next().unwrap_or(0);
    let (cycles, phase) = (heap - game.start).div_rem(&game.period.into());
    let (low, high) = (word(target) % (1 << game.shift), target >> game.shift);

    let mut starts = FxHashMap::default();
    for (count, next) in game.moves(game.start + word(&phase)).enumerate() {
        if count % 4096 == 0 {
            limits.tick()?;
        }
        let (own_low, state) = game.begin(next);
        if own_low == low {
            starts.entry(state).or_insert(next);
        }
    }
    let (mut states, moves): (Vec<State>, Vec<_>) = starts.into_iter().unzip();

    let (mut layers, mut bytes) = (Vec::<Vec<Origin>>::new(), 0);
    for place in 0..cycles.bits() {
        let letter = usize::from(cycles.bit(place)) + 2 * usize::from(high.bit(place));
        let mut reached = FxHashMap::default();
        for (index, &state) in states.iter().enumerate() {
            for (digits, _, next) in game.steps(state).filter(|step| step.1 == letter) {
                reached.entry(next).or_insert((index as u32, digits));
            }
        }
        let origins: Vec<Origin>;
        (states, origins) = reached.into_iter().unzip();
        bytes += (size_of_val(&origins[..]) + size_of_val(&origins)) as u64;
        limits.afford(bytes)?;
        limits.tick()?;
        layers.push(origins);
    }

    let rest = u64::try_from(high >> cycles.bits()).ok();
    let Some(mut index) = (states.iter()).position(|state| rest.is_some() && state.rest() == rest)
    else {
        return Ok(None);
    };
    let mut extra = [BigUint::ZERO; 3];
    for (place, origins) in layers.iter().enumerate().rev() {
        let (before, digits) = origins[index];
        for (at, extra) in extra.iter_mut().enumerate() {
            if digits >> at & 1 == 1 {
                extra.set_bit(place as u64, true);
            }
        }
        index = before as usize;
    }
    let parts = moves[index]
        .parts
        .into_iter()
        .zip(extra)
        .filter(|&(part, _)| part > 0);
    let mut parts: Vec<_> = parts
        .map(|(part, extra)| extra * game.period + part)
        .collect();
    parts.sort_unstable();
    Ok(Some(parts))
}
