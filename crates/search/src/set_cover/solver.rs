//! Weighted set cover by local search with row weights (Gao, Weise and Li, 2014).
//!
//! The chosen orbits always cost less than the best cover so far. An orbit that stays uncovered
//! grows heavier, until covering it is worth uncovering others. Only losses are kept up to date:
//! gains are counted afresh for the few candidates of each move, which is cheaper.

use fearless_simd::{Level, dispatch};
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
    /// The exclusive or of their slots: the one slot, when there is only one.
    coverers: u32,
    weight: u32,
}

/// The chosen orbits. The slots are a power of 2, so that any exclusive or of them is one.
#[derive(Default)]
struct Slots {
    orbits: Vec<u32>,
    /// The weight that each alone covers.
    losses: Vec<u32>,
    /// One over its cost, or not a number if the slot is free.
    shares: Vec<f32>,
    /// When each was added.
    ages: Vec<u32>,
    free: Vec<u32>,
    /// No slot from here on has been used.
    used: usize,
}

impl Slots {
    fn vacant(&mut self) -> usize {
        let slot = self.free.pop().map_or(self.used, |slot| slot as usize);
        self.used = self.used.max(slot + 1);
        if slot == self.orbits.len() {
            let count = (2 * slot).max(16);
            for list in [&mut self.orbits, &mut self.losses, &mut self.ages] {
                list.resize(count, 0);
            }
            self.shares.resize(count, f32::NAN);
        }
        slot
    }

    fn chosen(&self) -> impl Iterator<Item = usize> {
        (0..self.used).filter(|&slot| !self.shares[slot].is_nan())
    }

    /// The one that loses least for its cost. A tie goes to the oldest.
    #[inline(always)]
    fn cheapest(&self) -> usize {
        let slots = ..self.used.next_multiple_of(16);
        let rate = |(&loss, share): (&u32, &f32)| (loss as i32 as f32 * share).abs().to_bits();
        // Floats that are not negative are in the order of their bits, and what is not a number is last.
        let rates = || self.losses[slots].iter().zip(&self.shares[slots]).map(rate);
        let least = rates().fold(u32::MAX, u32::min);
        let ages = || {
            rates()
                .zip(&self.ages[slots])
                .map(|(rate, &age)| if rate == least { age } else { u32::MAX })
        };
        let oldest = ages().fold(u32::MAX, u32::min);
        (0..).zip(ages()).fold(0, |found: u32, (slot, age)| {
            found.max(if age == oldest { slot } else { 0 })
        }) as usize
    }
}

pub(crate) struct Solver<'a> {
    graph: &'a Graph,
    level: Level,
    demands: Vec<Demand>,
    /// The uncovered orbits, and during a move some that are covered again.
    open: Vec<u32>,
    /// The weight of each uncovered orbit, and 0 for the rest.
    open_weights: Vec<u32>,
    slots: Slots,
    added: u32,
    cost: u64,
    /// The move at which each orbit last came or went.
    changed: Vec<u32>,
    moves: u32,
    /// No less than the sum of the weights.
    added_weight: u64,
    weighted_rows: Vec<(u32, u16)>,
    sums: Vec<Sums>,
    /// Room for a row that is not kept as a list.
    row: Vec<u32>,
    /// The cost of the best cover so far.
    pub(crate) best_cost: u64,
    pub(crate) best: Vec<u32>,
}

/// The weight that each orbit starts with. A few moves then change little.
const FIRST_WEIGHT: u32 = 6;

/// An orbit that came or went stays so for the first number of moves, and for up to the second more.
const TENURE: (u32, usize) = (3, 6);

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
        let orbits = graph.costs.len();
        let demand = |orbit: usize| Demand {
            // An orbit that is not wanted counts as covered twice over, so it never matters.
            count: if wanted(orbit) { 0 } else { 2 },
            coverers: 0,
            weight: FIRST_WEIGHT,
        };
        let mut solver = Self {
            graph,
            level: Level::new(),
            demands: (0..orbits).map(demand).collect(),
            open: (0..orbits as u32)
                .filter(|&orbit| wanted(orbit as usize))
                .collect(),
            open_weights: (0..orbits)
                .map(|orbit| u32::from(wanted(orbit)) * FIRST_WEIGHT)
                .collect(),
            slots: Slots::default(),
            added: 0,
            row: Vec::new(),
            cost: 0,
            changed: vec![0; orbits],
            moves: TENURE.0 + TENURE.1 as u32,
            added_weight: orbits as u64 * u64::from(FIRST_WEIGHT),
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
            let orbit = solver.open.swap_remove(rng.below(solver.open.len())) as usize;
            if solver.open_weights[orbit] > 0 {
                // Rows of bits are weighed by the list, which must then be exact.
                if let Rows::Bits(_) = graph.rows {
                    solver.open.push(orbit as u32);
                    solver.sift_open(rng);
                }
                let best = solver.best_cover_of(orbit, u32::MAX, rng);
                solver.add(best.unwrap_or(orbit), rng);
                rng.poll(limits)?;
            }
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
        let (mut asked_at, mut last) = (rng.steps, None);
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
            let settled = self.moves - TENURE.0 - rng.below(TENURE.1) as u32;
            let Some(added) = self.best_cover_of(orbit, settled, rng) else {
                continue;
            };
            let slot = self.add(added, rng);
            self.sift_open(rng);
            // 2. Pay for it, with any orbit but itself and, if both are small, the one before.
            let cost = |slot: usize| u64::from(self.graph.costs[self.slots.orbits[slot] as usize]);
            let is_small = |&other: &usize| 3 * (cost(slot) + cost(other)) < self.best_cost;
            let spared = [slot, last.replace(slot).filter(is_small).unwrap_or(slot)];
            let shares = spared.map(|slot| self.slots.shares[slot]);
            spared
                .iter()
                .for_each(|&slot| self.slots.shares[slot] = f32::NAN);
            while self.cost >= self.best_cost {
                self.remove_cheapest(rng);
            }
            (spared.into_iter().zip(shares))
                .for_each(|(slot, share)| self.slots.shares[slot] = share);
            // 3. Keep a cover, or make what is still open heavier.
            self.record(rng);
            for &orbit in &self.open {
                self.open_weights[orbit as usize] += 1;
            }
            self.added_weight += self.open.len() as u64;
            rng.spend(40 + self.open.len());
        }
    }

    /// Drops from `open` what is covered.
    fn sift_open(&mut self, rng: &mut CountedRng) {
        let mut kept = 0;
        for at in 0..self.open.len() {
            self.open[kept] = self.open[at];
            kept += usize::from(self.open_weights[self.open[at] as usize] > 0);
        }
        rng.spend(self.open.len());
        self.open.truncate(kept);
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
        self.slots.losses.fill(0);
        for (demand, open) in self.demands.iter_mut().zip(&mut self.open_weights) {
            (demand.weight, *open) = (1, u32::from(demand.count == 0));
            if demand.count == 1 {
                self.slots.losses[demand.coverers as usize] += 1;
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
        self.best = self
            .slots
            .chosen()
            .map(|slot| self.slots.orbits[slot])
            .collect();
        self.remove_cheapest(rng);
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
                let candidates = self.graph.rows.row(orbit, &mut self.row);
                for &candidate in candidates {
                    consider(
                        candidate as usize,
                        kernel::sum_at(&self.sums, candidate as usize).into(),
                    );
                }
                rng.spend(4 * candidates.len());
            }
        }
        best
    }

    /// Chooses `orbit`, and returns its slot. The updates have no branches, which would be guessed badly.
    fn add(&mut self, orbit: usize, rng: &mut CountedRng) -> usize {
        let (slot, row) = (
            self.slots.vacant(),
            self.graph.rows.row(orbit, &mut self.row),
        );
        let (demands, losses, mut loss) = (&mut self.demands[..], &mut self.slots.losses[..], 0);
        let open_weights = &mut self.open_weights[..demands.len()];
        for &near in row {
            let demand = &mut demands[near as usize];
            let open = std::mem::take(&mut open_weights[near as usize]);
            losses[demand.coverers as usize] -= demand.weight * u32::from(demand.count == 1);
            *demand = Demand {
                count: demand.count + 1,
                coverers: demand.coverers ^ slot as u32,
                weight: demand.weight.max(open),
            };
            loss += open;
        }
        rng.spend(30 + 4 * row.len());
        let (cost, slots) = (self.graph.costs[orbit], &mut self.slots);
        (slots.orbits[slot], slots.losses[slot]) = (orbit as u32, loss);
        (slots.shares[slot], slots.ages[slot]) = (1.0 / cost as f32, self.added);
        (self.changed[orbit], self.added) = (self.moves, (self.added + 1) % u32::MAX);
        self.cost += u64::from(cost);
        slot
    }

    fn remove_cheapest(&mut self, rng: &mut CountedRng) {
        let slot = dispatch!(self.level, _simd => self.slots.cheapest());
        let (orbit, mut end) = (self.slots.orbits[slot] as usize, self.open.len());
        let row = self.graph.rows.row(orbit, &mut self.row);
        self.open.resize(end + row.len(), 0);
        let (demands, losses) = (&mut self.demands[..], &mut self.slots.losses[..]);
        let (open, open_weights) = (&mut self.open[..], &mut self.open_weights[..demands.len()]);
        for &near in row {
            let demand = &mut demands[near as usize];
            (demand.count, demand.coverers) = (demand.count - 1, demand.coverers ^ slot as u32);
            let is_open = u32::from(demand.count == 0);
            losses[demand.coverers as usize] += demand.weight * u32::from(demand.count == 1);
            (open[end], open_weights[near as usize]) = (near, demand.weight * is_open);
            end += is_open as usize;
        }
        self.open.truncate(end);
        rng.spend(60 + self.slots.used / 4 + 4 * row.len());
        self.slots.shares[slot] = f32::NAN;
        self.slots.free.push(slot as u32);
        self.changed[orbit] = self.moves;
        self.cost -= u64::from(self.graph.costs[orbit]);
    }
}

#[cfg(test)]
impl Solver<'_> {
    /// Recounts everything that is kept up to date move by move.
    pub(crate) fn assert_consistent(&self) {
        let mut losses = vec![0; self.demands.len()];
        let orbits = Vec::from_iter(self.slots.chosen().map(|slot| self.slots.orbits[slot]));
        for (orbit, demand) in self.demands.iter().enumerate() {
            let mut coverers = self.graph.rows.row(orbit, &mut Vec::new()).to_vec();
            coverers.retain(|near| orbits.contains(near));
            assert_eq!(demand.count as usize, coverers.len());
            let listed = self.open.iter().filter(|&&open| open as usize == orbit);
            assert_eq!(listed.count(), usize::from(coverers.is_empty()));
            assert_eq!(self.open_weights[orbit] > 0, coverers.is_empty());
            if let [only] = coverers[..] {
                losses[only as usize] += demand.weight;
            }
        }
        assert!(
            (self.slots.chosen().zip(&orbits))
                .all(|(slot, &orbit)| self.slots.losses[slot] == losses[orbit as usize])
        );
        let costs = orbits
            .iter()
            .map(|&orbit| u64::from(self.graph.costs[orbit as usize]));
        assert_eq!(self.cost, costs.sum::<u64>());
    }
}
