//! The search for short lists of tries.
//!
//! Good covers are symmetric. The search draws a group of symmetries, merges each of its orbits
//! into one node, and solves the much smaller weighted set cover. It tries many groups, drops poor
//! ones early, and breeds from the best. What it returns is a claim, for the checker to judge.
//!
//! Its stages are `space`, `symmetry` and `set_cover`. Where balls are too large for a graph,
//! `matrices`, `blocks` and `free` do without one. `strategy` shares out the work among them all.

mod arrays;
mod automorphisms;
mod blocks;
mod free;
mod matrices;
pub mod partial;
#[cfg(not(target_family = "wasm"))]
mod proofs;
mod random;
mod set_cover;
mod space;
mod strategy;
mod symmetry;
mod tails;
#[cfg(test)]
mod tests;

use nimlock_covers::Orbits;
use nimlock_limits::Limits;
use nimlock_verify::{Lock, Tries};

use crate::random::CountedRng;
use crate::space::points::Points;
use crate::strategy::{Breeder, Cover};
use crate::symmetry::Scope;

pub use crate::arrays::search_array;
pub use crate::automorphisms::{Automorphisms, automorphisms};
#[cfg(not(target_family = "wasm"))]
pub use crate::proofs::find_proof;
pub use crate::tails::search_tail;

/// The most memory that one thread uses, in bytes.
pub const MEMORY_PER_THREAD: u64 = 400_000_000;

/// The most secrets for which a list can be polished with no symmetry.
pub const MOST_POLISHED: u64 = free::MOST_SECRETS;

/// The most secrets or syndromes that one trial visits.
const MOST_VECTORS: f64 = 2e7;

/// The most symbols on all rings together.
const MOST_POINTS: u64 = 2048;

/// Sizes are counted exactly in floating point, which holds up to here.
const MOST_SECRETS: f64 = 1e15;

/// What to search for, and for how long.
pub struct Request<'a> {
    /// The lock. At least one ring must match, and at least one may be wrong.
    pub lock: &'a Lock,
    /// Decides every random choice.
    pub seed: u64,
    /// Stops after this much counted work, with the same result on any machine and any threads.
    pub steps: Option<u64>,
    /// Stops at a list this short.
    pub target: u64,
    /// A list to complete and improve on, for a lock of at most [`MOST_POLISHED`] secrets.
    pub start: Option<&'a Tries>,
    /// The size of a cover that the caller has already, which tells the search what to aim at.
    pub known: Option<u64>,
    /// Whether only a cover with a normal ring counts, which an amalgamated sum can use.
    pub normal: bool,
    /// They hear the best size so far. Their memory limits the threads, but one always runs.
    pub limits: Limits<'a>,
}

/// What a search came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The best cover, if there was time to find any.
    pub best: Option<Orbits>,
    /// The work done.
    pub steps: u64,
    /// The groups drawn.
    pub trials: u64,
}

fn prepare(lock: &Lock) -> Option<(Points, Scope)> {
    let symbols: u64 = lock.rings().iter().map(|&q| u64::from(q)).sum();
    let posed = lock.wrong() > 0 && lock.rings().iter().filter(|&&q| q > 1).count() > lock.wrong();
    let points = (posed && symbols <= MOST_POINTS).then(|| Points::new(lock))?;
    // Good covers seldom open a secret more than a few times over.
    let tries = 4.0 * points.secrets / points.ball;
    let scope = Scope {
        most_vectors: MOST_VECTORS,
        tries,
    };
    let in_reach = points.secrets <= MOST_SECRETS
        && (strategy::fresh_ways(&points, scope).next().is_some() || blocks::applies(&points));
    in_reach.then_some((points, scope))
}

/// Whether the search has any group to try on `lock`.
pub fn in_reach(lock: &Lock) -> bool {
    prepare(lock).is_some()
}

/// Searches, unless the lock is out of reach.
pub fn search(request: &Request) -> Option<Outcome> {
    let (points, scope) = prepare(request.lock)?;
    let mut breeder = Breeder::new(&points, scope, request);
    let start = request
        .start
        .filter(|_| points.secrets <= MOST_POLISHED as f64);
    let (rng, limits) = (&mut CountedRng::new(0), &request.limits);
    let numbers = start.map(|tries| tries.iter().map(|attempt| points.number(attempt)).collect());
    if let Some(cover) =
        numbers.and_then(|numbers| Cover::completing(numbers, &points, rng, limits))
    {
        let cosets = cover.as_cosets(&points, rng, limits);
        cosets.into_iter().chain([cover]).for_each(|cover| {
            let counts = !request.normal || cover.is_normal(&points, scope, rng, limits);
            breeder.adopt(cover, counts);
        });
    }
    let affordable = usize::try_from(limits.memory / MEMORY_PER_THREAD).unwrap_or(usize::MAX);
    let breeder = strategy::run(breeder, &points, request, limits.threads.min(affordable));
    Some(Outcome {
        best: (breeder.best.or(breeder.last_resort)).and_then(|best| best.orbits(&points, scope)),
        steps: breeder.steps,
        trials: breeder.trials,
    })
}
