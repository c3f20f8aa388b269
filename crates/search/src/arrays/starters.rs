//! Local search on starter rows, whose orbits under a group make up an array.
//!
//! The starters need only show one pattern from each orbit of patterns. A starter that some
//! symmetries keep has a short orbit, and its symbols change together so that it stays short. A move
//! shows a missing pattern by one change, and what stays missing grows heavier.

use nimlock_limits::Limits;

use super::patterns::{PatternOrbits, Patterns};
use crate::random::CountedRng;
use crate::space::points::Points;
use crate::symmetry::groups::Group;

/// For each point, the cells that a row holds along with it, or none if no row can hold it.
pub(super) type Ties = Vec<Vec<(usize, u32)>>;

/// The ties of the rows that the elements of `subgroup` keep.
pub(super) fn ties(
    group: &Group,
    subgroup: &[u16],
    patterns: &Patterns,
    rng: &mut CountedRng,
) -> Ties {
    let tied = |point: usize| {
        let mut orbit: Vec<_> = subgroup
            .iter()
            .map(|&n| usize::from(group.element(n)[point]))
            .collect();
        orbit.sort_unstable();
        orbit.dedup();
        let cell = |point: usize| (point / patterns.symbols, (point % patterns.symbols) as u32);
        let cells: Vec<_> = orbit.into_iter().map(cell).collect();
        let fits = cells.windows(2).all(|pair| pair[0].0 != pair[1].0);
        if fits { cells } else { Vec::new() }
    };
    rng.spend(patterns.columns * patterns.symbols * (40 + 6 * subgroup.len()));
    (0..patterns.columns * patterns.symbols).map(tied).collect()
}

struct Starter {
    row: Vec<u32>,
    /// The pattern that it shows in each set of columns.
    shows: Vec<usize>,
    /// `None` if no symmetry keeps it.
    ties: Option<Ties>,
    /// The rows in its orbit, at most.
    cost: usize,
    /// The move from which each column may change again.
    free_from: Vec<u64>,
}

pub(super) struct Starters<'a> {
    patterns: &'a Patterns,
    points: &'a Points,
    group: &'a Group,
    orbits: PatternOrbits,
    starters: Vec<Starter>,
    /// For each orbit of patterns, how often the starters show it.
    shown: Vec<u32>,
    weights: Vec<i64>,
    /// Every orbit that is missing, and between moves no other.
    missing: Vec<u32>,
    moves: u64,
}

impl<'a> Starters<'a> {
    pub(super) fn new(
        patterns: &'a Patterns,
        points: &'a Points,
        group: &'a Group,
        rng: &mut CountedRng,
    ) -> Self {
        let orbits = patterns.orbits(&group.generators, rng);
        Self {
            patterns,
            points,
            group,
            starters: Vec::new(),
            shown: vec![0; orbits.count()],
            weights: vec![1; orbits.count()],
            missing: Vec::new(),
            orbits,
            moves: 0,
        }
    }

    /// The rows of the array, at most.
    pub(super) fn size(&self) -> usize {
        self.starters.iter().map(|starter| starter.cost).sum()
    }

    pub(super) fn len(&self) -> usize {
        self.starters.len()
    }

    /// Adds `row`, unless that makes more than `most` rows, and says whether it did.
    pub(super) fn add(&mut self, row: Vec<u32>, most: usize, rng: &mut CountedRng) -> bool {
        let symbols = self.patterns.symbols;
        let holds =
            |point: u16| row[usize::from(point) / symbols] as usize == usize::from(point) % symbols;
        let mut stabiliser = self.group.everything();
        stabiliser.retain(|&number| {
            let element = self.group.element(number);
            (0..row.len()).all(|column| holds(element[column * symbols + row[column] as usize]))
        });
        rng.spend(200 + 12 * self.group.order() + 8 * self.patterns.sets.len() + self.len());
        let cost = self.group.order() / stabiliser.len();
        if self.size() + cost > most {
            return false;
        }
        let shows = self.patterns.shown_by(&row);
        (shows.iter()).for_each(|&pattern| self.shown[self.orbits.orbit_of[pattern] as usize] += 1);
        self.starters.push(Starter {
            ties: (stabiliser.len() > 1).then(|| ties(self.group, &stabiliser, self.patterns, rng)),
            free_from: vec![0; row.len()],
            row,
            shows,
            cost,
        });
        true
    }

    /// Drops the starter that alone shows least, for its cost.
    pub(super) fn remove_cheapest(&mut self, rng: &mut CountedRng) {
        let orbit = |&pattern: &usize| self.orbits.orbit_of[pattern] as usize;
        let mut rate = |starter: &Starter| {
            let alone = starter.shows.iter().filter(|p| self.shown[orbit(p)] == 1);
            rng.spend(2 * starter.shows.len());
            ((alone.count() << 16) / starter.cost, rng.seed())
        };
        if let Some(at) = (0..self.len()).min_by_key(|&at| rate(&self.starters[at])) {
            let starter = self.starters.swap_remove(at);
            starter.shows.iter().for_each(|p| self.shown[orbit(p)] -= 1);
        }
    }

    /// Every row of every orbit, once.
    pub(super) fn rows(&self) -> Vec<Vec<u32>> {
        let images = |number: u16| {
            (self.starters.iter())
                .map(move |s| self.points.apply(self.group.element(number), &s.row))
        };
        let mut rows: Vec<_> = self
            .group
            .everything()
            .into_iter()
            .flat_map(images)
            .collect();
        rows.sort_unstable();
        rows.dedup();
        rows
    }

    /// Writes one cell, and returns the weight that goes missing by it, less the weight now shown.
    #[inline]
    fn write(&mut self, at: usize, column: usize, symbol: u32) -> i64 {
        let starter = &mut self.starters[at];
        let old = std::mem::replace(&mut starter.row[column], symbol);
        let mut change = 0;
        for &(set, worth) in &self.patterns.through[column] {
            let pattern = &mut starter.shows[set];
            let left = self.orbits.orbit_of[*pattern] as usize;
            *pattern = *pattern + symbol as usize * worth - old as usize * worth;
            let entered = self.orbits.orbit_of[*pattern] as usize;
            self.shown[left] -= 1;
            change += self.weights[left] * i64::from(self.shown[left] == 0);
            change -= self.weights[entered] * i64::from(self.shown[entered] == 0);
            self.shown[entered] += 1;
        }
        change
    }

    /// The cells that change when a starter takes `symbol` in `column`.
    fn cells_of(&self, (at, column, symbol): (usize, usize, u32), cells: &mut Vec<(usize, u32)>) {
        cells.clear();
        match &self.starters[at].ties {
            Some(ties) => cells.extend(&ties[column * self.patterns.symbols + symbol as usize]),
            None => cells.push((column, symbol)),
        }
    }

    /// The changes of one symbol that would show a pattern of `orbit`.
    fn changes(&self, orbit: usize, changes: &mut Vec<(usize, usize, u32)>, rng: &mut CountedRng) {
        let mut cells = Vec::with_capacity(self.patterns.columns);
        changes.clear();
        for &pattern in self.orbits.members(orbit) {
            cells.clear();
            cells.extend(self.patterns.cells(pattern));
            for (at, starter) in self.starters.iter().enumerate() {
                let mut differing = cells
                    .iter()
                    .filter(|&&(c, symbol)| starter.row[c] != symbol);
                if let (Some(&(column, symbol)), None) = (differing.next(), differing.next())
                    && starter.free_from[column] <= self.moves
                {
                    changes.push((at, column, symbol));
                }
            }
            rng.spend(8 * cells.len() + 6 * self.len());
        }
        changes.sort_unstable();
        changes.dedup();
    }

    /// Searches until every pattern is shown, and says whether it is. It gives up after `patience`
    /// moves with no progress, or several times that when little is missing.
    pub(super) fn complete(
        &mut self,
        patience: u64,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> bool {
        self.weights.fill(1);
        self.missing = (0..)
            .zip(&self.shown)
            .filter(|(_, shown)| **shown == 0)
            .map(|(orbit, _)| orbit)
            .collect();
        rng.spend(2 * self.shown.len());
        let in_reach =
            self.missing.is_empty() || self.len() * self.patterns.sets.len() >= self.shown.len();
        let (mut fewest, mut until) = (usize::MAX, u64::MAX);
        let (mut changes, mut cells, mut undo) = (Vec::new(), Vec::new(), Vec::new());
        while in_reach
            && !self.missing.is_empty()
            && self.moves < until
            && rng.poll(limits).is_some()
        {
            self.moves += 1;
            if self.missing.len() < fewest {
                fewest = self.missing.len();
                until = self.moves + patience * (1 + 16 / fewest as u64);
            }
            // 1. Weigh each change that shows a random missing orbit. With none, make any change.
            let orbit = *rng.pick(&self.missing) as usize;
            self.changes(orbit, &mut changes, rng);
            let any = (
                rng.below(self.len()),
                rng.below(self.patterns.columns),
                rng.below(self.patterns.symbols) as u32,
            );
            let mut best = (i64::MAX, 0, any);
            for &change in &changes {
                self.cells_of(change, &mut cells);
                let (at, mut loss) = (change.0, 0);
                for &(column, symbol) in &cells {
                    undo.push((column, self.starters[at].row[column]));
                    loss += self.write(at, column, symbol);
                }
                undo.drain(..)
                    .for_each(|(column, symbol)| _ = self.write(at, column, symbol));
                rng.spend(10 + 6 * cells.len() * self.patterns.through[0].len());
                if !cells.is_empty() {
                    best = best.min((loss, rng.seed(), change));
                }
            }
            // 2. Make the best, and list what it may have left missing.
            let at = best.2.0;
            self.cells_of(best.2, &mut cells);
            for &(column, symbol) in &cells {
                let left =
                    |&(set, _): &(usize, usize)| self.orbits.orbit_of[self.starters[at].shows[set]];
                self.missing
                    .extend(self.patterns.through[column].iter().map(left));
                self.write(at, column, symbol);
                self.starters[at].free_from[column] = self.moves + 2 + rng.below(2) as u64;
            }
            self.missing
                .retain(|&orbit| self.shown[orbit as usize] == 0);
            self.missing.sort_unstable();
            self.missing.dedup();
            // 3. What is still missing grows heavier.
            (self.missing.iter()).for_each(|&orbit| self.weights[orbit as usize] += 1);
            rng.spend(100 + 10 * self.missing.len());
        }
        self.missing.is_empty()
    }
}
