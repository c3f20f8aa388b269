//! A cover as the search holds it: the orbits of a group.

use nimlock_covers::Orbits;
use nimlock_covers::atlas::normal_ring;
use nimlock_limits::Limits;
use nimlock_verify::construction::Cosets;
use nimlock_verify::{Construction, Tries};

use crate::free::{self, FreeSearch};
use crate::random::CountedRng;
use crate::set_cover::{Graph, Outline, Solver};
use crate::space::Space;
use crate::space::points::Points;
use crate::symmetry::linear::{self, Affine, Checks};
use crate::symmetry::{Scope, Symmetry};

/// A cover, and the group that it was found with.
#[derive(Clone)]
pub(crate) struct Cover {
    pub(crate) symmetry: Symmetry,
    pub(crate) size: u64,
    /// The number of orbits in its graph.
    pub(crate) orbits: usize,
    /// The [`Outline::shape`] of its graph.
    pub(crate) shape: u64,
    pub(crate) representatives: Vec<u32>,
    /// All its syndromes, rising.
    pub(crate) members: Vec<u32>,
    /// Its other tries, in a lock that is too large to number them.
    singles: Vec<Vec<u32>>,
}

/// The caller wanted the work stopped.
pub(crate) struct Stopped;

impl Cover {
    /// Some cosets of a code.
    pub(crate) fn cosets(code: Affine, mut members: Vec<u32>, points: &Points) -> Self {
        let syndromes = code.checks.syndromes();
        members.sort_unstable();
        members.dedup();
        Self {
            symmetry: Symmetry::Affine(code),
            size: (points.secrets / syndromes).round() as u64 * members.len() as u64,
            orbits: syndromes as usize,
            shape: syndromes as u64,
            representatives: members.clone(),
            members,
            singles: Vec::new(),
        }
    }

    /// Tries with no symmetry, numbered by [`Points::number`].
    pub(crate) fn list(mut members: Vec<u32>, points: &Points) -> Self {
        members.sort_unstable();
        members.dedup();
        Self {
            symmetry: Symmetry::Plain(Vec::new()),
            size: members.len() as u64,
            orbits: points.secrets as usize,
            shape: 0,
            representatives: members.clone(),
            members,
            singles: Vec::new(),
        }
    }

    /// Some cosets of the code of `near`, or none, and single tries.
    pub(crate) fn with_singles(
        near: Option<&Self>,
        singles: Vec<Vec<u32>>,
        points: &Points,
        scope: Scope,
        rng: &mut CountedRng,
    ) -> Option<Self> {
        let size = near.map_or(0, |near| near.size) + singles.len() as u64;
        if free::suits(points, size as f64) {
            let mut tries = near.map_or(Some(Vec::new()), |near| near.tries(points, scope, rng))?;
            tries.extend(singles.iter().map(|attempt| points.number(attempt)));
            return Some(Self::list(tries, points));
        }
        let none = Self::cosets(Affine::bare(Checks::none(points)), Vec::new(), points);
        Some(Self {
            size,
            singles,
            ..near.map_or(none, Self::clone)
        })
    }

    /// Whether its group leaves a graph small enough to breed from.
    pub(crate) fn has_graph(&self, points: &Points) -> bool {
        let is_symmetric =
            self.orbits < points.secrets as usize || !self.symmetry.generators().is_empty();
        self.singles.is_empty() && (is_symmetric || Graph::fits_whole(points))
    }

    /// Tries that need not be a cover: it is completed, and its spare tries are dropped.
    pub(crate) fn completing(
        mut start: Vec<u32>,
        points: &Points,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> Option<Self> {
        start.sort_unstable();
        start.dedup();
        if Graph::fits_whole(points) {
            let outline = Outline::new(
                points,
                &Space::whole(points),
                &[],
                Graph::MOST_ORBITS,
                rng,
                limits,
            )?;
            let shape = outline.shape(rng);
            let graph = outline.widen(points.wrong, rng, limits)?;
            let solver = Solver::completing(&graph, |_| true, &start, rng, limits)?;
            return Self::of(&solver, (&graph, shape), Symmetry::Plain(Vec::new()), 1);
        }
        free::suits(points, start.len() as f64).then_some(())?;
        let most = start.len() + (30.0 * points.secrets / points.ball) as usize;
        let tries = match FreeSearch::completing(
            &start,
            most.min(points.secrets as usize),
            points,
            rng,
            limits,
        ) {
            Some(mut search) => search.shorten(0, 0, rng),
            None => free::without_spares(&start, points, rng, limits)?,
        };
        Some(Self::list(tries, points))
    }

    /// A list as cosets of the largest code that keeps it, if any does. Its groups can then be bred.
    pub(crate) fn as_cosets(
        &self,
        points: &Points,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> Option<Self> {
        let checks = linear::applies(points)
            .then(|| Checks::kept_by(&self.members, points, rng, limits))??;
        (checks.syndromes() < points.secrets).then_some(())?;
        let (whole, space) = (Space::whole(points), checks.space(points));
        let syndrome = |&number: &u32| {
            rng.spend(100 + points.sizes.len() * points.sizes.len());
            rng.poll(limits)
                .map(|()| space.syndrome(&whole.lift(number)))
        };
        let syndromes = self.members.iter().map(syndrome).collect::<Option<_>>()?;
        Some(Self::cosets(Affine::bare(checks), syndromes, points))
    }

    /// Its tries, numbered by [`Points::number`], if they can be searched with no graph.
    pub(crate) fn tries(
        &self,
        points: &Points,
        scope: Scope,
        rng: &mut CountedRng,
    ) -> Option<Vec<u32>> {
        free::suits(points, self.size as f64).then_some(())?;
        if let Symmetry::Plain(_) = self.symmetry {
            return Some(self.members.clone());
        }
        let tries = self.words_of(&self.members, points, scope, rng)?;
        Some(tries.iter().map(|attempt| points.number(attempt)).collect())
    }

    /// The words that have these `syndromes` under its matrix.
    pub(crate) fn words_of(
        &self,
        syndromes: &[u32],
        points: &Points,
        scope: Scope,
        rng: &mut CountedRng,
    ) -> Option<Tries> {
        let Space { rings, moduli, .. } = self.symmetry.space(points, scope)?;
        let cosets = Cosets::new(rings, points.wrong, moduli, syndromes.to_vec()).ok()?;
        let words = Construction::new(cosets, "").ok()?.tries();
        rng.spend(2000 + 8 * words.len() * points.sizes.len());
        Some(words)
    }

    /// A symmetric cover may need every orbit and yet not every try. This is the shorter list, if there
    /// is one and the lock is small enough to tell. `Err` if it was stopped.
    pub(crate) fn without_spares(
        &self,
        points: &Points,
        scope: Scope,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> Result<Option<Self>, Stopped> {
        let space =
            free::suits(points, self.size as f64).then(|| self.symmetry.space(points, scope));
        let Some(space) = space.flatten() else {
            return Ok(None);
        };
        let by_syndromes = (2 * space.size * points.count() * points.wrong) as f64;
        if by_syndromes < self.size as f64 * (points.ball + 200.0).min(points.secrets / 200.0)
            && free::all_needed(&self.members, &space, points, rng, limits).ok_or(Stopped)?
        {
            return Ok(None);
        }
        let tries = self.tries(points, scope, rng);
        let kept = tries
            .and_then(|tries| free::needed(&tries, points, rng, limits))
            .ok_or(Stopped)?;
        Ok(((kept.len() as u64) < self.size).then(|| Self::list(kept, points)))
    }

    /// Whether it has a ring on which it can be amalgamated.
    pub(crate) fn is_normal(
        &self,
        points: &Points,
        scope: Scope,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> bool {
        let Some(Space {
            rings,
            moduli,
            size,
            ..
        }) = self.symmetry.space(points, scope)
        else {
            return false;
        };
        rng.spend(2 * size * points.count() * points.sizes.len());
        let cosets = Cosets::new(rings, points.wrong, moduli, self.members.clone());
        self.singles.is_empty() && cosets.is_ok_and(|cosets| normal_ring(&cosets, limits).is_some())
    }

    /// The best cover of `solver`, in which each syndrome stands for `scale` tries.
    pub(super) fn of(
        solver: &Solver,
        (graph, shape): (&Graph, u64),
        symmetry: Symmetry,
        scale: u64,
    ) -> Option<Self> {
        let mut chosen = vec![false; graph.costs.len()];
        solver
            .best
            .iter()
            .for_each(|&orbit| chosen[orbit as usize] = true);
        let members = (0..)
            .zip(&graph.orbit_of)
            .filter(|(_, orbit)| chosen[**orbit as usize]);
        Some(Self {
            size: solver.best_cost.checked_mul(scale)?,
            orbits: graph.costs.len(),
            shape,
            representatives: solver
                .best
                .iter()
                .map(|&o| graph.representatives[o as usize])
                .collect(),
            members: members.map(|(syndrome, _)| syndrome).collect(),
            singles: Vec::new(),
            symmetry,
        })
    }

    pub(crate) fn orbits(&self, points: &Points, scope: Scope) -> Option<Orbits> {
        let space = self.symmetry.space(points, scope)?;
        let symmetries = self
            .symmetry
            .generators()
            .iter()
            .map(|g| space.axes(points, g))
            .collect();
        let mut representatives = self.representatives.clone();
        representatives.sort_unstable();
        let Space { rings, moduli, .. } = space;
        Some(Orbits {
            rings,
            wrong: points.wrong,
            moduli,
            symmetries,
            representatives,
            singles: self.singles.clone(),
        })
    }
}
