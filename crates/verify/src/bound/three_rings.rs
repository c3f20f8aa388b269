//! Three small rings with one wrong, by going through what each layer can miss.
//!
//! A layer misses some rows and some columns, and every cell where those meet needs a try in
//! another layer. So a row holds a try for each such cell in it, and one for each layer that does
//! not miss it; and likewise a column. The check finds that every pattern asks for too many.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::thin_layers::thinnest;
use super::{Rule, Work};
use crate::{Flaw, Lock};

const LARGEST_RING: u32 = 10;

/// The rows, or the columns.
#[derive(Clone, Copy)]
struct Lines {
    count: usize,
    /// For each line, the layers so far that miss it.
    missed_by: [u32; LARGEST_RING as usize],
    /// For each line, the crossing lines at which it needs a try.
    needed: [u32; LARGEST_RING as usize],
    /// No line holds fewer tries.
    thinnest: u32,
}

impl Lines {
    /// The sets of lines that a layer may miss. Of lines that are alike so far, it takes the first.
    fn choices(&self) -> Vec<u32> {
        let in_order = |set: &u32| {
            (1..self.count)
                .all(|i| self.missed_by[i] != self.missed_by[i - 1] || set >> (i - 1) & 3 != 2)
        };
        (0..1 << self.count).filter(in_order).collect()
    }

    fn with(mut self, layer: u32, missed: u32, crossing: u32) -> Self {
        for line in (0..self.count).filter(|line| missed >> line & 1 == 1) {
            self.missed_by[line] |= 1 << layer;
            self.needed[line] |= crossing;
        }
        self
    }

    fn least_tries(&self, layers: u32) -> u32 {
        let line = |i: usize| {
            let met = layers - self.missed_by[i].count_ones();
            met.max(self.needed[i].count_ones()).max(self.thinnest)
        };
        (0..self.count).map(line).sum()
    }
}

struct PatternWalk<'a, 'b> {
    layers: u32,
    tries: u32,
    work: &'a mut Work<'b>,
}

impl PatternWalk<'_, '_> {
    /// Whether the layers from `layer` on can be chosen. Layers come in order of the tries that they
    /// need: `spent` in all so far, and `least` for each still to come.
    fn possible(
        &mut self,
        layer: u32,
        [rows, columns]: [Lines; 2],
        spent: u32,
        least: u32,
    ) -> Result<bool, Flaw> {
        if rows.least_tries(layer).max(columns.least_tries(layer)) > self.tries {
            return Ok(false);
        }
        if layer == self.layers {
            return Ok(true);
        }
        let most = (self.tries - spent) / (self.layers - layer);
        let met = |lines: &Lines, missed: u32| lines.count as u32 - missed.count_ones();
        let [mut row_sets, mut column_sets] = [rows.choices(), columns.choices()];
        row_sets.retain(|&set| met(&rows, set) <= most);
        column_sets.retain(|&set| met(&columns, set) <= most);
        self.work
            .spend(2000 + 10 * row_sets.len() * column_sets.len())?;
        for &row_set in &row_sets {
            for &column_set in &column_sets {
                let tries = met(&rows, row_set).max(met(&columns, column_set));
                let next = || {
                    [
                        rows.with(layer, row_set, column_set),
                        columns.with(layer, column_set, row_set),
                    ]
                };
                if tries >= least && self.possible(layer + 1, next(), spent + tries, tries)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// Every pattern of the rows and columns that layers miss. For three rings and one wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LayerPatterns {
    /// The bound.
    pub lower: u32,
}

impl Rule for LayerPatterns {
    fn bound(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
        check(lock, self.lower, work)?;
        Ok(self.lower.into())
    }

    fn describe(&self, _: &Lock) -> String {
        "going through the rows and columns that each layer can miss".into()
    }
}

fn check(lock: &Lock, lower: u32, work: &mut Work) -> Result<(), Flaw> {
    let applies = lock.wrong() == 1 && lock.rings()[0] <= LARGEST_RING;
    let (&[a, b, layers], true) = (lock.rings(), applies) else {
        return Err(Flaw::new(
            "it needs three rings of at most 10, with one wrong",
        ));
    };
    let tries = lower.saturating_sub(1);
    let Some(thinnest) = thinnest([a, b, layers].map(u64::from), tries.into()) else {
        return Ok(());
    };
    let lines = |count: u32, thinnest: u64| Lines {
        count: count as usize,
        missed_by: Default::default(),
        needed: Default::default(),
        thinnest: thinnest as u32,
    };
    let mut search = PatternWalk {
        layers,
        tries,
        work,
    };
    let possible = search.possible(0, [lines(a, thinnest[0]), lines(b, thinnest[1])], 0, 0)?;
    Flaw::unless(!possible, format_args!("a pattern allows {tries} tries"))
}
