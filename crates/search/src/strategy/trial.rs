//! One trial. Most draw a group, build its orbit graph, and search it for as long as it looks promising.

use std::sync::Arc;

use nimlock_limits::Limits;

use super::cover::{Cover, Stopped};
use super::seen::Seen;
use crate::arrays::ArraySearch;
use crate::blocks::Parted;
use crate::free::{self, FreeSearch};
use crate::random::CountedRng;
use crate::set_cover::{Graph, Outline, Solver};
use crate::space::Space;
use crate::space::points::Points;
use crate::symmetry::linear::Affine;
use crate::symmetry::{Change, Family, Scope, Symmetry};
use crate::{blocks, matrices};

/// The longest search of one graph in one trial, so that no thread holds up the others: about 1 s.
pub(super) const MOST_STEPS: u64 = 1_000_000_000;

/// A run that is in the middle of something may take this many times its steps.
const OVERRUN: u64 = 4;

/// A graph is searched in this many rounds at most, each four times as long as the one before.
pub(crate) const ROUNDS: usize = 5;

/// Too few cosets for a cover, and the syndromes that they miss if those can be patched.
pub(crate) struct NearMiss(pub(crate) Cover, pub(crate) Vec<u32>);

/// What a trial came to.
#[derive(Default)]
pub(crate) struct Report {
    /// The best cover found, if the group was usable.
    pub(crate) cover: Option<Cover>,
    /// The same without its spare tries, if it has any.
    pub(crate) pruned: Option<Cover>,
    /// The cover, if there was no time to look for its spare tries.
    pub(crate) unpruned: Option<Cover>,
    /// Covers that lack a normal ring, when one is wanted. Their groups may still lead to one.
    pub(crate) abnormal: Vec<Cover>,
    /// Too few cosets for a cover.
    pub(crate) near_miss: Option<NearMiss>,
    /// How many those are, and the syndromes that they miss.
    pub(crate) miss: (usize, usize),
    /// How far the searches for covering arrays have come, if it went on with them.
    pub(crate) arrays: Option<Vec<ArraySearch>>,
    /// The cover as tries in blocks, if it was found so.
    pub(crate) parted: Option<Parted>,
    /// The size of the cover before each round that it was considered for.
    pub(crate) sizes: Vec<u64>,
    pub(crate) steps: u64,
}

pub(crate) enum Source {
    /// A new group with about this many orbits.
    Fresh(Family, f64),
    /// A search of about this many steps for a linear cover.
    Columns(u64),
    /// A search for a matrix and a few syndromes.
    Matrix(matrices::Run),
    /// About this many more steps of the search for a covering array on each block of the symbols.
    Blocks(Vec<ArraySearch>, u64),
    /// About this many steps of dropping tries from blocks, or of searching new blocks.
    Sharing(Option<Arc<Parted>>, u64),
    /// About this many steps of the search for single tries beside some cosets.
    Patch(Arc<NearMiss>, u64),
    /// Each secret that is still shut in its turn, as a first cover (a lexicode).
    InOrder,
    /// About this many steps of changing single symbols, from tries that need not be a cover yet.
    Free(Arc<Cover>, u64),
    /// A change to the group of an earlier cover, whose own group has been deepened so many times.
    Bred(Change, Arc<Cover>, u32),
}

pub(crate) struct Trial {
    pub(crate) source: Source,
    pub(crate) seed: u64,
    pub(crate) scope: Scope,
    /// The size of the best cover so far.
    pub(crate) best: Option<u64>,
    /// The same, or that of the caller's cover if it is less.
    pub(crate) to_beat: u64,
    pub(crate) seen: Seen,
    /// A cover must be smaller than this to enter each round.
    pub(crate) bars: [u64; ROUNDS],
    /// Whether only a cover with a normal ring counts.
    pub(crate) normal: bool,
    /// The search is over at this size.
    pub(crate) target: u64,
    /// About the most steps that a group may take, so that none holds up a young search.
    pub(crate) allowance: u64,
}

/// The moves after which a cover of so few orbits is seldom bettered.
fn enough_moves(orbits: usize) -> u64 {
    16 << (orbits / 3).min(40)
}

impl Trial {
    pub(crate) fn run(&self, points: &Points, limits: &Limits) -> Report {
        let (rng, mut report) = (&mut CountedRng::new(self.seed), Report::default());
        rng.spend(6000);
        report.cover = self.attempt(points, limits, &mut report, rng);
        // Whatever may become the answer is rid of spare tries now, while there is time.
        let beats = |cover: &&Cover| self.best.is_none_or(|best| cover.size < best);
        let is_in_parts = matches!(
            self.source,
            Source::Blocks(..) | Source::Sharing(..) | Source::Patch(..)
        );
        let may_have_some = |cover: &&Cover| is_in_parts || cover.orbits < points.secrets as usize;
        if let Some(cover) = report.cover.as_ref().filter(beats).filter(may_have_some) {
            match cover.without_spares(points, self.scope, rng, limits) {
                Ok(shorter) => report.pruned = shorter,
                Err(Stopped) => report.unpruned = report.cover.take(),
            }
        }
        for cover in [&mut report.cover, &mut report.pruned, &mut report.unpruned] {
            let lacks = |cover: &mut Cover| {
                self.normal && beats(&&*cover) && !cover.is_normal(points, self.scope, rng, limits)
            };
            report.abnormal.extend(cover.take_if(lacks));
        }
        report.steps = rng.steps;
        report
    }

    fn attempt(
        &self,
        points: &Points,
        limits: &Limits,
        report: &mut Report,
        rng: &mut CountedRng,
    ) -> Option<Cover> {
        let in_blocks = |parted: &Parted, rng: &mut CountedRng| {
            Cover::with_singles(None, parted.tries(), points, self.scope, rng)
        };
        let (symmetry, most_orbits) = match &self.source {
            Source::Columns(steps) => {
                let (tries, steps) = (self.scope.tries, MOST_STEPS.min(*steps));
                let code = rng.within(OVERRUN * steps, |rng| {
                    matrices::linear_cover(points, tries, steps, rng, limits)
                })?;
                return Some(Cover::cosets(code, vec![0], points));
            }
            Source::Matrix(run) => {
                let cover =
                    |(checks, syndromes)| Cover::cosets(Affine::bare(checks), syndromes, points);
                let found = matrices::search(run, points, MOST_STEPS, rng, limits);
                let near_miss = found
                    .nearest
                    .map(|near| NearMiss(cover(near), found.missed));
                (report.near_miss, report.miss) = (near_miss, found.miss);
                return found.cover.map(cover);
            }
            Source::Blocks(searches, steps) => {
                let searches = report.arrays.insert(searches.clone());
                let steps = MOST_STEPS.min(*steps);
                report.parted = rng.within(3 * OVERRUN * steps, |rng| {
                    blocks::arrays(points, searches, steps, rng, limits)
                });
                return in_blocks(report.parted.as_ref()?, rng);
            }
            Source::Sharing(start, steps) => {
                let budget = (self.to_beat, MOST_STEPS.min(*steps));
                report.parted = blocks::search(start.as_deref(), budget, points, rng, limits);
                return in_blocks(report.parted.as_ref()?, rng);
            }
            Source::Patch(near_miss, steps) => {
                let NearMiss(cosets, missed) = &**near_miss;
                let secrets = cosets.words_of(missed, points, self.scope, rng)?;
                let most = (self.to_beat.saturating_sub(cosets.size) as usize).saturating_mul(2);
                let singles = matrices::patch(
                    &secrets,
                    (most, (4 * MOST_STEPS).min(*steps)),
                    points,
                    rng,
                    limits,
                )?;
                return Cover::with_singles(Some(cosets), singles, points, self.scope, rng);
            }
            Source::InOrder => {
                return Some(Cover::list(
                    free::without_spares(&[], points, rng, limits)?,
                    points,
                ));
            }
            Source::Free(start, steps) => {
                let tries = start.tries(points, self.scope, rng)?;
                let most = tries.len().max(self.best? as usize * 9 / 8);
                let mut search = FreeSearch::completing(&tries, most, points, rng, limits)?;
                let limit = rng.steps + (*steps).max(rng.steps).min(4 * MOST_STEPS);
                let goal = usize::try_from(self.target).unwrap_or(usize::MAX);
                return Some(Cover::list(search.shorten(limit, goal, rng), points));
            }
            Source::Fresh(family, orbits) => (
                Symmetry::fresh(*family, *orbits, points, self.scope, rng)?,
                *orbits as usize * 4,
            ),
            Source::Bred(change, parent, _) => {
                let growth = if *change == Change::Subgroup { 8 } else { 3 };
                (
                    parent.symmetry.changed(*change, points, self.scope, rng)?,
                    parent.orbits * growth + 200,
                )
            }
        };
        let visits = symmetry.vectors(points) * (6 + 8 * symmetry.generators().len()) as f64;
        (visits <= self.allowance as f64).then_some(())?;
        let space = symmetry.space(points, self.scope)?;
        // Each orbit has a row to build and to weigh, as a list or as bits.
        let allowance = self.allowance as f64;
        let affordable = (allowance / (20.0 * points.ball)).max((2.0 * allowance).sqrt());
        // The tries that one syndrome stands for.
        let scale = (points.secrets / space.size as f64).round() as u64;
        if self.best.is_some_and(|best| scale >= best) {
            return None;
        }
        let outline = Outline::new(
            points,
            &space,
            symmetry.generators(),
            most_orbits.min(Graph::MOST_ORBITS).min(affordable as usize),
            rng,
            limits,
        )?;
        let shape = outline.shape(rng);
        let is_continued = matches!(
            self.source,
            Source::Bred(Change::Deepen | Change::Subgroup, ..)
        );
        (is_continued || !self.seen.has(shape)).then_some(())?;
        let graph = outline.widen(points.wrong, rng, limits)?;

        let (start, depth) = match &self.source {
            Source::Bred(Change::Subgroup, parent, _) => {
                (self.inherit(parent, points, &space, &graph, rng)?, 0)
            }
            Source::Bred(Change::Deepen, parent, depth) if rng.one_in(3) => {
                (self.inherit(parent, points, &space, &graph, rng)?, *depth)
            }
            Source::Bred(Change::Deepen, _, depth) => (Vec::new(), *depth),
            _ => (Vec::new(), 0),
        };
        let mut solver = Solver::completing(&graph, |_| true, &start, rng, limits)?;
        let limit = rng.steps + self.allowance;
        let limits = |rng: &CountedRng| rng.steps < limit && limits.has_time();
        let (goal, moves) = (
            (self.target / scale).max(1),
            4 + 5 * solver.best.len() as u64 / 4,
        );
        if depth > 0 {
            solver.run(
                enough_moves(solver.best.len()).min(moves << (4 + depth.min(20))),
                goal,
                rng,
                &limits,
            );
        } else {
            for (round, &bar) in self.bars.iter().enumerate() {
                let size = solver.best_cost.saturating_mul(scale);
                report.sizes.push(size);
                if size >= bar {
                    break;
                }
                solver.run(
                    enough_moves(solver.best.len()).min(moves << (2 * round)),
                    goal,
                    rng,
                    &limits,
                );
            }
        }

        rng.spend(space.size);
        Cover::of(&solver, (&graph, shape), symmetry, scale)
    }

    /// The orbits of `graph` that lie in the cover of `parent`, whose group holds this one.
    fn inherit(
        &self,
        parent: &Cover,
        points: &Points,
        space: &Space,
        graph: &Graph,
        rng: &mut CountedRng,
    ) -> Option<Vec<u32>> {
        let coarser = parent.symmetry.space(points, self.scope)?;
        let inside = |&(_, &representative): &(u32, &u32)| {
            let syndrome = coarser.syndrome(&space.lift(representative));
            parent.members.binary_search(&syndrome).is_ok()
        };
        rng.spend(graph.costs.len() * (60 + 25 * points.sizes.len()));
        Some(
            (0..)
                .zip(&graph.representatives)
                .filter(inside)
                .map(|(orbit, _)| orbit)
                .collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use nimlock_verify::Lock;

    use super::*;

    #[test]
    fn arrays_in_blocks_lose_the_tries_that_other_blocks_make_up_for() {
        let (points, scope) = crate::prepare(&Lock::new(vec![4; 8], 5).unwrap()).unwrap();
        let trial = Trial {
            source: Source::Blocks(Vec::new(), 10_000_000),
            seed: 1,
            scope,
            best: None,
            to_beat: u64::MAX,
            seen: Seen::default(),
            bars: [u64::MAX; ROUNDS],
            normal: false,
            target: 0,
            allowance: MOST_STEPS,
        };
        let report = trial.run(&points, &Limits::NONE);
        assert!(report.pruned.unwrap().size < report.cover.unwrap().size);
    }
}
