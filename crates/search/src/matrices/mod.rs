//! Local search on the parity-check matrix itself, for covers that are a few cosets of a code.

mod columns;
mod joint;
mod sets;
mod shapes;

pub(crate) use self::columns::{field_size, linear_cover};
use nimlock_limits::Limits;

use self::joint::JointSearch;
pub(crate) use self::shapes::{Run, Shapes};
use crate::random::CountedRng;
use crate::space::points::Points;
use crate::symmetry::linear::Checks;

/// A code, and syndromes as [`Checks::space`] numbers them.
pub(crate) type Cosets = (Checks, Vec<u32>);

/// What a run came to.
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) cover: Option<Cosets>,
    /// The nearest that it came with fewer cosets.
    pub(crate) nearest: Option<Cosets>,
    /// How many cosets those are, and the syndromes that they miss.
    pub(crate) miss: (usize, usize),
}

/// Searches until it has gone `run.patience` sweeps without progress, or is at step `limit`.
pub(crate) fn search(
    run: &Run,
    points: &Points,
    limit: u64,
    rng: &mut CountedRng,
    limits: &Limits,
) -> Found {
    let (mut search, mut found) = (
        JointSearch::new(points, &run.moduli, rng, limits),
        Found::default(),
    );
    if search.fill(run.chosen.unwrap_or(usize::MAX), rng).is_none() {
        return found;
    }
    if run.chosen.is_none() {
        found.cover = search.cosets(&search.choice);
        return found;
    }
    let (mut nearest, mut idle) = (None, 0);
    while rng.steps < limit.min(run.steps)
        && let Some(missed) = search.sweep(rng)
    {
        idle += 1;
        if missed == 0 {
            found.cover = search.cosets(&search.choice).or(found.cover);
            (nearest, idle) = (None, 0);
            search.choice.syndromes.pop();
        } else if nearest.as_ref().is_none_or(|&(_, fewest)| missed < fewest) {
            (nearest, idle) = (Some((search.choice.clone(), missed)), 0);
        }
        if idle >= run.patience || search.choice.syndromes.is_empty() {
            break;
        }
    }
    if let Some((choice, missed)) = nearest {
        (found.nearest, found.miss) = (search.cosets(&choice), (choice.syndromes.len(), missed));
    }
    found
}
