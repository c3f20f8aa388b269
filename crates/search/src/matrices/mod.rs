//! Local search on the parity-check matrix itself, for covers that are a few cosets of a code.

mod columns;
mod joint;
mod patch;
mod sets;
mod shapes;

pub(crate) use self::columns::{field_size, linear_cover};
use nimlock_limits::Limits;

use self::joint::{Choice, JointSearch};
pub(crate) use self::patch::{can_patch, expected_tries, patch};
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
    /// The syndromes that those miss, if their secrets are few enough to patch.
    pub(crate) missed: Vec<u32>,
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
    let filled = (search.pick_matrix(run.picking, rng))
        .and_then(|()| search.fill(run.chosen.unwrap_or(usize::MAX), rng));
    let (mut next, mut nearest, mut idle) = (filled, None::<(Choice, Vec<u32>)>, 0);
    while let Some(missed) = next {
        idle += 1;
        if missed.is_empty() {
            found.cover = search.cosets(&search.choice, &[]).or(found.cover);
            (nearest, idle) = (None, 0);
            search.choice.syndromes.pop();
        } else if nearest
            .as_ref()
            .is_none_or(|fewest| missed.len() < fewest.1.len())
        {
            (nearest, idle) = (Some((search.choice.clone(), missed)), 0);
        }
        let goes_on = idle < run.patience
            && rng.steps < limit.min(run.steps)
            && !search.choice.syndromes.is_empty();
        next = goes_on.then(|| search.sweep(rng)).flatten();
    }
    if let Some((choice, missed)) = nearest {
        found.miss = (choice.syndromes.len(), missed.len());
        let scale = points.secrets / run.moduli.iter().map(|&m| f64::from(m)).product::<f64>();
        let listed = if can_patch(points, scale as u64 * missed.len() as u64) {
            &missed[..]
        } else {
            &[]
        };
        found.nearest = search.cosets(&choice, listed);
        if let Some((_, syndromes)) = &mut found.nearest {
            found.missed = syndromes.split_off(choice.syndromes.len());
        }
    }
    found
}
