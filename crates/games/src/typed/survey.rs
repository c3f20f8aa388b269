//! The values of all the parts in a box.

use nimlock_limits::{Limits, Pace};

use super::goal::Goal;
use super::part::Part;
use super::search::End;
use super::unfolded::Unfolded;
use super::values::{Boxed, Values};
use super::{Game, Unsolved};
use crate::graph::retrograde::is_loss;

/// The parts of the first kind whose numbers lie between `ends`, as a dictionary orders them.
fn parts(game: &Game, [least, most]: [i64; 2]) -> impl Iterator<Item = Part> + Clone {
    let count = game.kinds()[0].numbers;
    let first = Part::new(0, (0..count).map(|_| least));
    std::iter::successors((least <= most).then_some(first), move |part| {
        let mut next = *part;
        let place = next.numbers[..count]
            .iter()
            .rposition(|&number| number < most)?;
        next.numbers[place] += 1;
        next.numbers[place + 1..count].fill(least);
        Some(next)
    })
}

/// Shows `see` each part of the first kind whose numbers lie between `ends`, in every order of
/// them, with its value, or `None` if that is infinite.
///
/// Exact values come in the order of a dictionary. Under a cap, parts may come in any order, and
/// those that reach it may be left out. `found` is reset if the work must begin again.
pub fn survey<T: Default>(
    game: &Game,
    (ends, goal): ([i64; 2], Goal),
    limits: &Limits,
    (found, see): (&mut T, impl Fn(&mut T, &Part, Option<u32>)),
) -> Result<(), Unsolved> {
    if without_cycles(game, (ends, goal), limits, |part, value| {
        see(found, part, Some(value))
    })? {
        return Ok(());
    }
    *found = T::default();
    let unfolded = Unfolded::new(game, parts(game, ends), limits)?;
    for part in parts(game, ends) {
        let (graph, node) = (&unfolded.graph, unfolded.node(game, &[part]));
        let value = match goal.idle {
            0 => graph.value(node).map(|value| goal.cap.min(value as u32)),
            _ => Some((!is_loss(graph.misere_remoteness(node))).into()),
        };
        see(found, &part, value);
    }
    Ok(())
}

/// Returns `false` on meeting a cycle.
fn without_cycles(
    game: &Game,
    (ends, goal): ([i64; 2], Goal),
    limits: &Limits,
    mut see: impl FnMut(&Part, u32),
) -> Result<bool, Unsolved> {
    if ends[0] > ends[1] {
        return Ok(true);
    }
    let (count, mut pace) = (game.kinds()[0].numbers, Pace::new(limits));
    let wanted = (ends[0].abs_diff(ends[1]) + 1).saturating_pow(count as u32);
    limits.afford(wanted / 4)?;
    let mut values = Values::new(game, goal);
    values.expect(game, ends, wanted, limits)?;
    let table = values
        .table
        .take_if(|table| matches!(table, Boxed::Losses(losses) if losses.is_full()));
    if let Some(table @ Boxed::Losses(losses)) = &table {
        let is_wanted = |part: &Part| {
            part.numbers[..count]
                .iter()
                .all(|number| (ends[0]..=ends[1]).contains(number))
        };
        for (part, is_lost) in losses.not_won() {
            pace.spend(8)?;
            match is_lost {
                _ if !is_wanted(&part) => {}
                true => see(&part, 0),
                false => {
                    match values.search_beside(Some(table), (game, &part), u64::MAX, limits)? {
                        End::Value(value) => see(&part, value),
                        _ => return Ok(false),
                    }
                }
            }
        }
        return Ok(true);
    }
    for part in parts(game, ends) {
        pace.spend(4)?;
        match values.of(game, &part, limits)? {
            Some(value) => see(&part, value),
            None => return Ok(false),
        }
    }
    Ok(true)
}
