//! Choosing the next trial. Which group is tried matters far more than how long it is searched.
//!
//! Each way of drawing a group has a share of the work, and the one furthest behind its share goes
//! next. The groups in the pool are bred from, and the ways that led to them get larger shares.
//! A trial goes on only while it keeps up with its peers, which is successive halving (Karnin, Koren
//! and Somekh, 2013).

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::cover::Cover;
use super::pool::{Origin, Pool};
use super::seen::Seen;
use super::trial::{MOST_STEPS, NearMiss, ROUNDS, Report, Source, Trial};
use crate::arrays::ArraySearch;
use crate::blocks::Parted;
use crate::matrices::{self, Shapes};
use crate::random::CountedRng;
use crate::set_cover::Graph;
use crate::space::points::Points;
use crate::symmetry::{Change, Family, Scope};
use crate::symmetry::{groups, linear};
use crate::{Request, blocks, free};

/// The sizes of graph that fresh groups aim at.
const ORBITS: [f64; 7] = [40.0, 120.0, 360.0, 1100.0, 3300.0, 10_000.0, 30_000.0];

/// The shares of the work. They were tuned on locks of 700 to 300,000 combinations, and halving or
/// doubling any one of them changes little.
const FRESH_SHARE: f64 = 0.42;
const ACTION_TIMES: f64 = 2.5;
const COLUMNS_SHARE: f64 = 0.06;
const BRED_SHARES: [(Change, f64); 5] = [
    (Change::Deepen, 0.08),
    (Change::Subgroup, 0.18),
    (Change::Supergroup, 0.05),
    (Change::Sibling, 0.24),
    (Change::Action, 0.08),
];

/// The least share of each of these ways, and what it gains while it is the one that does best.
const MATRIX_SHARE: (f64, f64) = (0.08, 0.2);
const BLOCKS_SHARE: (f64, f64) = (0.02, 0.6);
const SHARING_SHARE: (f64, f64) = (0.02, 3.0);
const PATCH_SHARE: f64 = 0.15;
const FREE_SHARE: (f64, f64) = (0.04, 1.0);

/// Where the secrets are too many to visit, matrices have this many times their share.
const MATRICES_ALONE: f64 = 12.0;

/// The choices of blocks whose best tries are kept.
const MOST_PARTED: usize = 6;

/// A gain counts as recent for about this many steps, and then for as many as came before it.
const RECENT_STEPS: f64 = 3e8;

/// The steps that a group may take at the start of a search.
const FIRST_ALLOWANCE: u64 = 30_000_000;

/// The part of the fresh share that is spread evenly. The rest follows the pool.
const EVEN_PART: f64 = 0.4;

#[derive(Clone, Copy)]
enum Way {
    Fresh(Family, f64),
    Columns,
    Matrix,
    Blocks,
    Sharing,
    Patch,
    Free,
    Bred(Change, f64),
}

struct Arm {
    way: Way,
    /// The steps that it has taken, each divided by its share at the time.
    clock: f64,
    /// What its trials have been taking.
    usual_steps: f64,
    /// Its trials since one gave a cover.
    failures: u32,
    /// The steps of the whole search when it last gave the best cover.
    gained_at: Option<u64>,
    /// The sizes with which its latest trials came up for each round.
    recent: [VecDeque<u64>; ROUNDS],
}

impl Arm {
    const REMEMBERED: usize = 24;

    /// For each round: the part of recent trials that it is for, and the percentages above the best
    /// cover within which a trial always gets it and past which none does.
    const ADMISSION: [(f64, u64, u64); ROUNDS] = [
        (0.9, 20, 200),
        (0.4, 10, 40),
        (0.2, 3, 20),
        (0.2, 0, 10),
        (0.2, 0, 5),
    ];

    fn new(way: Way, points: &Points) -> Self {
        // A large graph waits until the small ones have had as much work as it will take.
        let usual_steps = match way {
            Way::Fresh(Family::Linear, orbits) => orbits * orbits * 5.0,
            Way::Fresh(_, orbits) => (orbits * orbits * 5.0).max(points.secrets * 15.0),
            _ => 0.0,
        };
        Self {
            way,
            clock: usual_steps * 30.0,
            usual_steps,
            failures: 0,
            gained_at: None,
            recent: Default::default(),
        }
    }

    /// The size that a cover must be under to get `round`: successive halving.
    fn bar(&self, round: usize, best: Option<u64>) -> u64 {
        let ((part, always, never), is_short) = (Self::ADMISSION[round], round < 2);
        let Some(best) = best else {
            return if is_short { u64::MAX } else { 0 };
        };
        let mut recent = Vec::from(self.recent[round].clone());
        recent.sort_unstable();
        let usual = recent
            .get((recent.len() as f64 * part) as usize)
            .map_or(0, |&size| size + u64::from(is_short));
        let above = |percent: u64| best.saturating_add(best.saturating_mul(percent) / 100);
        usual.clamp(above(always), above(never))
    }
}

/// What to remember of a trial until it is over.
pub(crate) struct Ticket {
    arm: usize,
    parent: Option<Arc<Cover>>,
    origin: Origin,
    share: f64,
    advance: f64,
    /// The shape of its matrix, if it searches for one.
    shape: Option<usize>,
}

pub(crate) struct Breeder<'a> {
    points: &'a Points,
    rng: CountedRng,
    arms: Vec<Arm>,
    fresh_arms: usize,
    pool: Pool,
    seen: Seen,
    shapes: Shapes,
    arrays: Vec<ArraySearch>,
    /// Cosets that free tries may complete, and the size that this is expected to come to.
    near_miss: Option<(f64, Arc<NearMiss>)>,
    /// The best tries in blocks, for a few choices of blocks. The fewest come first.
    parted: Vec<Arc<Parted>>,
    /// The size of the best cover from matrices, patched or not.
    by_matrices: Option<u64>,
    /// When the best cover came, if it is from blocks or from the caller, or descends from such a one.
    /// Nothing has tried single changes on those, and so they often gain.
    unpolished_at: Option<u64>,
    /// The runs of single changes since one of them gained.
    vain_polishes: u32,
    target: u64,
    normal: bool,
    scope: Scope,
    /// The size of a cover that the caller has, which matrices need not bother to match.
    known: u64,
    pub(crate) best: Option<Arc<Cover>>,
    /// A cover that may have spare tries, for a search that is stopped before it has another.
    pub(crate) last_resort: Option<Arc<Cover>>,
    pub(crate) steps: u64,
    pub(crate) trials: u64,
}

impl<'a> Breeder<'a> {
    pub(crate) fn new(points: &'a Points, scope: Scope, request: &Request) -> Self {
        let fresh = fresh_ways(points, scope).map(|(family, orbits)| Way::Fresh(family, orbits));
        let columns = matrices::field_size(points).map(|_| Way::Columns);
        let bred = BRED_SHARES.map(|(change, share)| Way::Bred(change, share));
        // The first ways are the quickest to give any cover.
        let ways = [
            Way::Matrix,
            Way::Free,
            Way::Blocks,
            Way::Sharing,
            Way::Patch,
        ]
        .into_iter()
        .chain(fresh)
        .chain(columns)
        .chain(bred);
        Self {
            points,
            rng: CountedRng::new(request.seed),
            arms: ways.map(|way| Arm::new(way, points)).collect(),
            fresh_arms: fresh_ways(points, scope).count(),
            pool: Pool::default(),
            seen: Seen::default(),
            shapes: Shapes::new(points),
            arrays: Vec::new(),
            near_miss: None,
            parted: Vec::new(),
            by_matrices: None,
            unpolished_at: None,
            vain_polishes: 0,
            target: request.target,
            normal: request.normal,
            scope,
            known: request.known.unwrap_or(u64::MAX),
            best: None,
            last_resort: None,
            steps: 0,
            trials: 0,
        }
    }

    /// Takes a cover to improve on, which may be the answer if it `counts`.
    pub(crate) fn adopt(&mut self, cover: Cover, counts: bool) {
        self.admit(cover, counts, Origin::default(), 0.0);
        self.unpolished_at = Some(0);
    }

    fn best_size(&self) -> Option<u64> {
        self.best.as_ref().map(|best| best.size)
    }

    /// From 1 just after a gain at step `at`, falling towards 0.
    fn recency(&self, at: Option<u64>) -> f64 {
        at.map_or(0.0, |at| {
            (at as f64 + RECENT_STEPS) / (self.steps as f64 + RECENT_STEPS)
        })
    }

    /// From 1 for a way whose `own` cover is the best known, or that has none yet, falling towards 0.
    fn standing(&self, own: Option<u64>) -> f64 {
        let behind = own.map_or(0.0, |own| own as f64 / self.to_beat() as f64 - 1.0);
        let damping = 1.0 + 20.0 * behind.max(0.0);
        1.0 / (damping * damping)
    }

    fn to_beat(&self) -> u64 {
        self.best_size().unwrap_or(u64::MAX).min(self.known)
    }

    fn is_worth_patching(&self) -> bool {
        self.near_miss
            .as_ref()
            .is_some_and(|(expected, near_miss)| {
                let NearMiss(cosets, listed) = &**near_miss;
                !listed.is_empty()
                    && cosets.size < self.to_beat()
                    && *expected < 1.1 * self.to_beat() as f64
            })
    }

    fn share(&self, arm: usize) -> f64 {
        let (points, recency) = (self.points, self.recency(self.arms[arm].gained_at));
        let is_large = !Graph::fits_whole(points);
        match (self.arms[arm].way, self.best_size()) {
            (Way::Fresh(family, _), _) => {
                let even = 1.0 / self.fresh_arms as f64;
                let times = if family == Family::Action && !is_large {
                    ACTION_TIMES
                } else {
                    1.0
                };
                times
                    * FRESH_SHARE
                    * (EVEN_PART * even + (1.0 - EVEN_PART) * self.pool.part_from(arm))
            }
            (Way::Columns, _) => COLUMNS_SHARE * if is_large { 1.0 } else { 0.2 },
            (Way::Matrix, None) if self.shapes.first().is_some() => MATRIX_SHARE.0,
            (Way::Matrix, Some(best)) if self.shapes.has_next(best.min(self.known), self.steps) => {
                let alone = f64::from(self.shapes.is_alone)
                    * MATRICES_ALONE
                    * self.standing(self.by_matrices).sqrt();
                let times = if is_large { 1.0 + alone } else { 0.25 };
                (MATRIX_SHARE.0 + MATRIX_SHARE.1 * self.pool.part_from(arm)) * times
            }
            (Way::Blocks, _)
                if is_large
                    && blocks::least(points).is_some_and(|least| least < self.to_beat()) =>
            {
                BLOCKS_SHARE.0 + BLOCKS_SHARE.1 * recency.sqrt()
            }
            (Way::Sharing, _) if is_large && blocks::applies(points) => {
                let own = self.parted.first().map(|parted| parted.size());
                let doubt = 1.0 + f64::from(own.is_none()) * f64::from(self.arms[arm].failures);
                SHARING_SHARE.0 + SHARING_SHARE.1 * self.standing(own) / (doubt * doubt)
            }
            (Way::Patch, _) if is_large && self.is_worth_patching() => PATCH_SHARE,
            (Way::Free, None) if is_large && free::suits(points, 1.0) => FREE_SHARE.0,
            (Way::Free, Some(best)) if is_large && free::suits(points, best as f64) => {
                // Counting the balls is costly, and wasted on a cover that a group will soon beat.
                let is_due = self.steps as f64 > 100.0 * best as f64 * points.ball;
                let hope = self.recency(self.unpolished_at) / f64::from(1 + self.vain_polishes);
                FREE_SHARE.0 * f64::from(is_due) + FREE_SHARE.1 * hope
            }
            (Way::Bred(_, share), _) if !self.pool.is_empty() => share,
            _ => 0.0,
        }
    }

    /// What the trial of `arm` is to do. One that has a parent takes its `origin`.
    fn source(&mut self, arm: usize, origin: &mut Origin) -> Source {
        match (self.arms[arm].way, self.best.clone()) {
            (Way::Fresh(family, orbits), _) => Source::Fresh(family, orbits),
            // These runs grow longer as the search goes on.
            (Way::Columns, _) => Source::Columns(self.steps / 100),
            (Way::Blocks, _) => Source::Blocks(self.arrays.clone(), 20_000_000 + self.steps / 30),
            (Way::Matrix, best) => {
                let run = match best {
                    None => self.shapes.first(),
                    Some(best) => self.shapes.next(best.size.min(self.known), self.steps),
                };
                run.map_or(Source::Columns(0), Source::Matrix)
            }
            (Way::Sharing, _) => {
                let rank = (0..2).map(|_| self.rng.below(self.parted.len())).min();
                let start = rank
                    .and_then(|rank| self.parted.get(rank))
                    .filter(|_| self.rng.one_in(2));
                Source::Sharing(start.cloned(), 30_000_000 + self.steps / 50)
            }
            (Way::Patch, _) => match &mut self.near_miss {
                Some((expected, near_miss)) => {
                    // It may be patched again, for longer, unless a likelier one turns up.
                    *expected *= 1.03;
                    Source::Patch(near_miss.clone(), self.steps / 15)
                }
                None => Source::Columns(0),
            },
            (Way::Free, None) => Source::InOrder,
            (Way::Free, Some(best)) => {
                let is_hopeful = |miss: &mut (f64, Arc<NearMiss>)| {
                    miss.0 < best.size as f64 && miss.1.1.is_empty() && self.rng.one_in(2)
                };
                let start = match self.near_miss.take_if(is_hopeful) {
                    Some((_, near_miss)) => Arc::new(near_miss.0.clone()),
                    None if !self.pool.is_empty() && self.rng.one_in(3) => {
                        let other = self.pool.draw(false, &mut self.rng).0;
                        if other.size <= best.size + best.size / 16 {
                            other
                        } else {
                            best
                        }
                    }
                    None => best,
                };
                Source::Free(start, self.steps / 10)
            }
            (Way::Bred(change, _), _) => {
                let (parent, depth, from) = self.pool.draw(change == Change::Deepen, &mut self.rng);
                *origin = from;
                Source::Bred(change, parent, depth)
            }
        }
    }

    pub(crate) fn plan(&mut self) -> (Trial, Ticket) {
        let shares = (0..self.arms.len()).map(|arm| (arm, self.share(arm)));
        let open = shares.filter(|&(_, share)| share > 0.0);
        let (arm, share) = open
            .min_by(|a, b| self.arms[a.0].clock.total_cmp(&self.arms[b.0].clock))
            .unwrap_or((0, 1.0));
        // An arm that has no share saves up no turns.
        let now = self.arms[arm].clock;
        (self.arms.iter_mut()).for_each(|arm| arm.clock = arm.clock.max(now));
        // Charge the usual cost now, so that other threads turn to other arms.
        let advance = self.arms[arm].usual_steps.max(1.0) / share;
        self.arms[arm].clock += advance;
        self.trials += 1;
        let mut origin = Origin {
            arm: Some(arm),
            trial: self.trials,
        };
        let (source, best) = (self.source(arm, &mut origin), self.best_size());
        let (parent, shape) = match &source {
            Source::Bred(_, parent, _) => (Some(parent.clone()), None),
            Source::Matrix(run) => (None, Some(run.shape)),
            _ => (None, None),
        };
        let trial = Trial {
            source,
            bars: std::array::from_fn(|round| self.arms[arm].bar(round, best)),
            seed: self.rng.seed(),
            scope: self.scope,
            best,
            to_beat: self.to_beat(),
            seen: self.seen.clone(),
            target: self.target,
            normal: self.normal,
            allowance: MOST_STEPS.min(FIRST_ALLOWANCE + self.steps / 16),
        };
        (
            trial,
            Ticket {
                arm,
                parent,
                origin,
                share,
                advance,
                shape,
            },
        )
    }

    pub(crate) fn record(&mut self, ticket: Ticket, report: Report) {
        let (steps, before) = (report.steps, self.best_size());
        self.steps = self.steps.saturating_add(steps);
        let arm = &mut self.arms[ticket.arm];
        arm.clock += steps as f64 / ticket.share - ticket.advance;
        arm.usual_steps += (steps as f64 - arm.usual_steps) / 4.0;
        arm.failures = arm.failures.saturating_add(1) * u32::from(report.cover.is_none());
        if let Some(cover) = &report.cover {
            self.seen.note(cover.shape);
        }
        for (recent, size) in arm.recent.iter_mut().zip(report.sizes) {
            recent.truncate(Arm::REMEMBERED - 1);
            recent.push_front(size);
        }
        if let Some(shape) = ticket.shape {
            self.shapes.record(shape, steps, report.miss);
        }
        if let Some(cover) = report.unpruned {
            self.last_resort = Some(cover.into());
        }
        if let Some(arrays) = report.arrays {
            self.arrays = arrays;
        }
        if let Some(parted) = report.parted {
            self.parted.insert(0, parted.into());
            self.parted.sort_by_key(|parted| parted.size());
            let mut seen = BTreeSet::new();
            self.parted.retain(|parted| seen.insert(parted.sides()));
            self.parted.truncate(MOST_PARTED);
        }
        if let Some(near_miss) = report.near_miss {
            self.consider_patching(near_miss, report.miss.1);
        }
        if let (Way::Matrix | Way::Patch, Some(cover)) = (self.arms[ticket.arm].way, &report.cover)
        {
            self.by_matrices = Some(cover.size.min(self.by_matrices.unwrap_or(u64::MAX)));
        }
        let wear = ticket.parent.map_or(0.0, |parent| {
            self.pool.charge(
                &parent,
                steps,
                report.cover.as_ref().or(report.abnormal.first()),
            )
        });
        for cover in report.cover.into_iter().chain(report.pruned) {
            self.admit(cover, true, ticket.origin, wear);
        }
        for cover in report.abnormal {
            self.admit(cover, false, ticket.origin, wear);
        }
        if let Way::Free = self.arms[ticket.arm].way {
            self.vain_polishes = (self.vain_polishes + 1) * u32::from(self.best_size() == before);
        }
        if self.best_size() != before {
            // A trial that gains is free.
            self.arms[ticket.arm].clock -= steps as f64 / ticket.share;
            self.arms[ticket.arm].gained_at = Some(self.steps);
            self.unpolished_at = match self.arms[ticket.arm].way {
                Way::Blocks | Way::Sharing | Way::Patch => Some(self.steps),
                Way::Free => self.unpolished_at.map(|_| self.steps),
                _ => None,
            };
        }
    }

    /// Keeps `near_miss` if it is the likeliest so far to become a short cover with some free tries.
    fn consider_patching(&mut self, near_miss: NearMiss, missed: usize) {
        let NearMiss(cosets, listed) = &near_miss;
        let shut = cosets.size / cosets.members.len() as u64 * missed as u64;
        let expected = cosets.size as f64 + matrices::expected_tries(self.points, shut);
        self.by_matrices = self.by_matrices.map(|own| own.min(expected as u64));
        if listed.is_empty() && !free::suits(self.points, expected) {
            return;
        }
        if self
            .near_miss
            .as_ref()
            .is_none_or(|known| expected < known.0)
        {
            self.near_miss = Some((expected, Arc::new(near_miss)));
        }
    }

    fn admit(&mut self, cover: Cover, counts: bool, origin: Origin, wear: f64) {
        let (has_graph, cover) = (cover.has_graph(self.points), Arc::new(cover));
        if counts && self.best_size().is_none_or(|best| cover.size < best) {
            self.scope.tries = cover.size.min(self.known) as f64;
            self.best = Some(cover.clone());
        }
        if has_graph {
            self.pool.admit(cover, origin, wear, self.steps);
        }
    }
}

/// The families and sizes of graph that suit a lock.
pub(crate) fn fresh_ways(points: &Points, scope: Scope) -> impl Iterator<Item = (Family, f64)> {
    let suits = move |&(family, orbits): &(Family, f64)| {
        let order = points.secrets / orbits;
        let fits = match family {
            // A code has no more words than the cover, and its other symmetries are few.
            Family::Linear => {
                linear::applies(points)
                    && points.secrets / scope.tries <= scope.most_vectors.min(orbits * 200.0)
            }
            // Orbits far longer than the cover are no use to it.
            _ => {
                let listable =
                    points.secrets <= scope.most_vectors && order * 0.6 <= groups::LARGEST as f64;
                listable && (order <= 8.0 * scope.tries || orbits == ORBITS[ORBITS.len() - 1])
            }
        };
        fits && (order >= 0.4 || orbits == ORBITS[0])
    };
    let families = [Family::Action, Family::Tower, Family::Linear];
    ORBITS
        .into_iter()
        .flat_map(move |orbits| families.map(|family| (family, orbits)))
        .filter(suits)
}
