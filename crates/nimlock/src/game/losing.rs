//! The losing positions of a game that is no sum of single heaps.

use nimlock_games::position::{Position, Rule, Solver, Unsolved, losing_pairs};
use nimlock_limits::Limits;
use num_bigint::BigUint;

use super::limits::{refusal, solving};
use super::rules::{Rules, ending};
use crate::{Budget, Error};

/// How many numbers one position has, if any that many are one, and `rules` have no sequence of values.
pub(crate) fn numbers_of(rules: &Rules) -> Option<usize> {
    match &rules.0 {
        _ if rules.is_two_heap() => Some(2),
        Rule::Typed(typed) => Some(typed.game.kinds()[0].numbers).filter(|&numbers| numbers > 1),
        Rule::Joint(game) => {
            let takes = |count| game.check(&vec![BigUint::from(1u8); count]).is_ok();
            (takes(1) && !takes(2)).then_some(1)
        }
        _ => None,
    }
}

/// The numbers of each position of `width` numbers below `side` that loses, sorted. The default time
/// is 10 seconds.
pub(crate) fn losing(
    rules: &Rules,
    (width, side): (usize, u64),
    misere: bool,
    budget: &Budget,
) -> Result<Vec<u64>, Error> {
    let (rule, ending, side) = (
        &rules.0,
        ending(misere),
        side.try_into().unwrap_or(u32::MAX),
    );
    let find = |limits: &Limits| -> Result<_, Unsolved> {
        if width == 2 {
            return Ok(losing_pairs(rule, side, ending, limits)?.into_flattened());
        }
        // The largest position comes first, so that one table serves.
        let (mut solver, mut found) = (Solver::default(), Vec::new());
        for index in (0..u64::from(side).saturating_pow(width as u32)).rev() {
            let digit = |place: usize| {
                index / u64::from(side).saturating_pow(place as u32) % u64::from(side)
            };
            limits.tick()?;
            limits.afford(32 * found.len())?;
            let position = Position::of(rule, (0..width).rev().map(digit));
            if solver.solve(&position, ending, 0, limits)?.first_loses() {
                found.extend((0..width).map(digit));
            }
        }
        found.reverse();
        Ok(found)
    };
    solving(&budget.start(None), find)
        .map_err(|cause| refusal(budget, "finding these positions", cause))
}
