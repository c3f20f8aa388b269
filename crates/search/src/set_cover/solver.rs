//! Weighted set cover by local search with row weights (Gao, Weise and Li, 2014).
//!
//! The chosen orbits always cost less than the best cover so far. An orbit that stays uncovered
//! grows heavier, until covering it is worth uncovering others. Only losses are kept up to date:
//! gains are counted afresh for the few candidates of each move, which is cheaper.

use fearless_simd::Level;
use nimlock_limits::Limits;

use super::graph::Graph;
use super::kernel::{self, Sums};
use super::rows::Rows;
use crate::random::CountedRng;

/// What is known of an orbit as something to be covered.
#[derive(Clone, Copy)]
struct Demand {
    /// The number of chosen orbits near it.
    count: u32,
    /// Their exclusive or: the one orbit, when there is only one.
    coverers: u32,
    weight: u32,
    /// Its place in `open`, while it is there.
    place: u32,
}

/// A chosen orbit.
#[derive(Clone, Copy)]
struct Member {
    orbit: u32,
    /// One over its cost.
    share: f32,
}

pub(crate) struct Solver<'a> {
    graph: &'a Graph,
    level: Level,
    demands: Vec<Demand>,
    /// The uncovered orbits.
    open: Vec<u32>,
    /// The weight of each uncovered orbit, and 0 for the rest.
    open_weights: Vec<u32>,
    chosen: Vec<Member>,
    cost: u64,
    /// For a chosen orbit, the weight that it alone covers.
    losses: Vec<u32>,
    /// The move at which each orbit last came or went.
    changed: Vec<u32>,
    moves: u32,
    /// No less than the sum of the weights.
    added_weight: u64,
    weighted_rows: Vec<(u32, u16)>,
    sums: Vec<Sums>,
    /// The cost of the best cover so far.
    pub(crate) best_cost: u64,
    pub(crate) best: Vec<u32>,
}

/// Each move adds one to a weight, and a loss is a sum of weights. Starting the weights afresh
/// after this many additions keeps every sum within 32 bits.
const FORGET_AFTER: u64 = 1 << 30;

/// The most entries that one move weighs, of rows that are worked out as they are needed.
const MOST_WEIGHED: usize = 100_000;

/// The most open orbits whose rows of bits one move weighs. Past that it weighs a sample.
const MOST_VOTERS: usize = 512;

impl<'a> Solver<'a> {
    /// Completes `start` greedily to a cover of the `wanted` orbits, of which there is at least one.
    /// `None` if it was stopped first.
    pub(crate) fn completing(
        graph: &'a Graph,
        wanted: impl Fn(usize) -> bool,
        start: &[u32],
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> Option<Self> {
        let (orbits, mut open) = (graph.costs.len(), Vec::with_capacity(graph.costs.len()));
        let demand = |orbit: usize| {
            let place = open.len() as u32;
            open.extend(wanted(orbit).then_some(orbit as u32));
            Demand {
                // An orbit that is not wanted counts as covered twice over, so it never matters.
                count: if wanted(orbit) { 0 } else { 2 },
                coverers: 0,
                weight: 1,
                place,
            }
        };
        let mut solver = Self {
            graph,
            level: Level::new(),
            demands: (0..orbits).map(demand).collect(),
            open,
            open_weights: (0..orbits).map(|orbit| wanted(orbit).into()).collect(),
            chosen: Vec::new(),
            cost: 0,
            losses: vec![0; orbits],
            changed: vec![0; orbits],
            moves: 8,
            added_weight: orbits as u64,
            weighted_rows: Vec::new(),
            sums: Vec::new(),
            best_cost: u64::MAX,
            best: Vec::new(),
        };
        rng.spend(10 * orbits);
        for &orbit in start {
            solver.add(orbit as usize, rng);
            rng.poll(limits)?;
        }
        while !solver.open.is_empty() {
            let orbit = *rng.pick(&solver.open) as usize;
            let best = solver.best_cover_of(orbit, u32::MAX, rng);
            solver.add(best.unwrap_or(orbit), rng);
            rng.poll(limits)?;
        }
        // A start may hold any number of spare orbits.
        while solver.open.is_empty() {
            solver.record_one(rng);
            rng.poll(limits)?;
        }
        Some(solver)
    }

    /// Makes up to `moves` moves, while `limits` says so and the best cover costs more than `goal`.
    pub(crate) fn run(
        &mut self,
        moves: u64,
        goal: u64,
        rng: &mut CountedRng,
        limits: &dyn Fn(&CountedRng) -> bool,
    ) {
        let mut asked_at = rng.steps;
        for turn in 0..moves {
            let is_due = turn % 16 == 0 || rng.steps > asked_at + (1 << 20);
            if self.best_cost <= goal || (is_due && !limits(rng)) {
                return;
            }
            asked_at = if is_due { rng.steps } else { asked_at };
            if self.added_weight >= FORGET_AFTER {
                self.added_weight = self.forget_if_heavy();
            }
            self.moves += 1;
            // 1. Cover a random open orbit as well as possible, without undoing a recent move.
            let orbit = *rng.pick(&self.open) as usize;
            let settled = self.moves - 2 - rng.below(3) as u32;
            let Some(added) = self.best_cover_of(orbit, settled, rng) else {
                continue;
            };
            self.add(added, rng);
            // 2. Pay for it.
            while self.cost >= self.best_cost {
                self.remove_cheapest(added, rng);
            }
            // 3. Keep a cover, or make what is still open heavier.
            self.record(rng);
            for &orbit in &self.open {
                self.open_weights[orbit as usize] += 1;
            }
            self.added_weight += self.open.len() as u64;
            rng.spend(40 + self.open.len());
        }
    }

    /// Resets the weights if they are near their limit, and returns their total.
    fn forget_if_heavy(&mut self) -> u64 {
        let weight = |(demand, &open): (&Demand, &u32)| u64::from(demand.weight.max(open));
        let total = self
            .demands
            .iter()
            .zip(&self.open_weights)
            .map(weight)
            .sum();
        if total < FORGET_AFTER {
            return total;
        }
        self.losses.fill(0);
        for (demand, open) in self.demands.iter_mut().zip(&mut self.open_weights) {
            (demand.weight, *open) = (1, u32::from(demand.count == 0));
            if demand.count == 1 {
                self.losses[demand.coverers as usize] += 1;
            }
        }
        0
    }

    /// While the chosen orbits are a cover, notes it and drops one.
    fn record(&mut self, rng: &mut CountedRng) {
        while self.open.is_empty() {
            self.record_one(rng);
        }
    }

    fn record_one(&mut self, rng: &mut CountedRng) {
        self.best_cost = self.cost;
        self.best.clear();
        self.best
            .extend(self.chosen.iter().map(|member| member.orbit));
        self.remove_cheapest(usize::MAX, rng);
    }

    /// The orbit near `orbit` that gains most for its cost, of those unchanged since `settled`.
    fn best_cover_of(&mut self, orbit: usize, settled: u32, rng: &mut CountedRng) -> Option<usize> {
        let (costs, changed, limit) = (&self.graph.costs, &self.changed, self.best_cost);
        let (mut best, mut best_gain, mut best_cost, mut oldest) = (None, 0, 1, 0);
        let mut consider = |candidate: usize, gain: u64| {
            let cost = u64::from(costs[candidate]);
            let (own, rival) = (gain * best_cost, best_gain * cost);
            if own >= rival {
                let since = changed[candidate];
                if since <= settled && cost < limit && (own > rival || since < oldest) {
                    (best, best_gain, best_cost, oldest) = (Some(candidate), gain, cost, since);
                }
            }
        };
        match &self.graph.rows {
            Rows::Lists(lists) => {
                for &candidate in lists.row(orbit) {
                    let row = lists.row(candidate as usize);
                    let gain: u32 = row
                        .iter()
                        .map(|&near| self.open_weights[near as usize])
                        .sum();
                    consider(candidate as usize, gain.into());
                    rng.spend(8 + row.len() * 2 / 3);
                }
            }
            Rows::Ball(ball) => {
                let mut candidates = ball.row(orbit);
                let most = (MOST_WEIGHED / candidates.len()).max(4);
                if candidates.len() > most {
                    rng.shuffle(&mut candidates);
                }
                for candidate in candidates.into_iter().take(most) {
                    let row = ball.row(candidate as usize);
                    let weight = |&near: &u32| u64::from(self.open_weights[near as usize]);
                    consider(candidate as usize, row.iter().map(weight).sum());
                    rng.spend(200 + 3 * row.len());
                }
            }
            Rows::Bits(bits) => {
                // Weights are scaled down, rounding up, until their sum fits 16 bits.
                let weight = |&open: &u32| self.open_weights[open as usize];
                let total: u32 = self.open.iter().map(weight).sum();
                let room = u32::from(u16::MAX) - self.open.len() as u32;
                let shift = (0..32).find(|shift| total >> shift <= room).unwrap_or(31);
                let scaled = |open| {
                    (
                        open * bits.width as u32,
                        ((weight(open) - 1) >> shift) as u16 + 1,
                    )
                };
                self.weighted_rows.clear();
                let gap = self.open.len().div_ceil(MOST_VOTERS);
                let voters = self.open.iter().skip(rng.below(gap)).step_by(gap);
                self.weighted_rows.extend(voters.map(scaled));
                self.sums.resize(bits.width, Sums::default());
                kernel::weigh(
                    self.level,
                    &bits.blocks,
                    &self.weighted_rows,
                    &mut self.sums,
                );
                rng.spend(self.open.len() + (2 + 10 * bits.width) * (self.weighted_rows.len() + 2));
                self.graph.rows.for_each(orbit, |candidate| {
                    consider(candidate, kernel::sum_at(&self.sums, candidate).into());
                    rng.spend(4);
                });
            }
        }
        best
    }

    fn add(&mut self, orbit: usize, rng: &mut CountedRng) {
        let mut loss = 0;
        self.graph.rows.for_each(orbit, |near| {
            let demand = &mut self.demands[near];
            let before = *demand;
            demand.count += 1;
            demand.coverers ^= orbit as u32;
            if before.count == 0 {
                demand.weight = std::mem::take(&mut self.open_weights[near]);
                loss += demand.weight;
                self.open.swap_remove(before.place as usize);
                if let Some(&moved) = self.open.get(before.place as usize) {
                    self.demands[moved as usize].place = before.place;
                }
            } else if before.count == 1 {
                self.losses[before.coverers as usize] -= before.weight;
            }
            rng.spend(8);
        });
        let cost = self.graph.costs[orbit];
        (self.losses[orbit], self.changed[orbit]) = (loss, self.moves);
        self.chosen.push(Member {
            orbit: orbit as u32,
            share: 1.0 / cost as f32,
        });
        self.cost += u64::from(cost);
    }

    /// Drops the chosen orbit, other than `spared`, that loses least for its cost.
    fn remove_cheapest(&mut self, spared: usize, rng: &mut CountedRng) {
        // The list is in order of arrival, so a tie goes to the oldest.
        let (mut at, mut least) = (0, f32::INFINITY);
        for (place, member) in self.chosen.iter().enumerate() {
            let rate = self.losses[member.orbit as usize] as f32 * member.share;
            if rate < least && member.orbit as usize != spared {
                (at, least) = (place, rate);
            }
        }
        rng.spend(20 + 3 * self.chosen.len() / 2);
        let orbit = self.chosen.remove(at).orbit as usize;
        self.graph.rows.for_each(orbit, |near| {
            let demand = &mut self.demands[near];
            demand.count -= 1;
            demand.coverers ^= orbit as u32;
            if demand.count == 0 {
                demand.place = self.open.len() as u32;
                self.open.push(near as u32);
                self.open_weights[near] = demand.weight;
            } else if demand.count == 1 {
                self.losses[demand.coverers as usize] += demand.weight;
            }
            rng.spend(8);
        });
        self.changed[orbit] = self.moves;
        self.cost -= u64::from(self.graph.costs[orbit]);
    }
}

#[cfg(test)]
impl Solver<'_> {
    /// Recounts everything that is kept up to date move by move.
    pub(crate) fn assert_consistent(&self) {
        let mut losses = vec![0; self.losses.len()];
        for (orbit, demand) in self.demands.iter().enumerate() {
            let mut coverers = Vec::new();
            self.graph.rows.for_each(orbit, |near| {
                coverers.extend(
                    self.chosen
                        .iter()
                        .filter(|m| m.orbit as usize == near)
                        .map(|_| near),
                );
            });
            assert_eq!(demand.count as usize, coverers.len());
            assert_eq!(self.open.contains(&(orbit as u32)), coverers.is_empty());
            assert_eq!(self.open_weights[orbit] > 0, coverers.is_empty());
            if let [only] = coverers[..] {
                losses[only] += demand.weight;
            }
        }
        let orbits = || self.chosen.iter().map(|member| member.orbit as usize);
        assert!(orbits().all(|orbit| self.losses[orbit] == losses[orbit]));
        assert_eq!(
            self.cost,
            orbits()
                .map(|orbit| u64::from(self.graph.costs[orbit]))
                .sum::<u64>()
        );
    }
}
