//! The scores of a pool's rows: in every outcome, or in the one that is being played.

use std::collections::HashMap;

use nimlock_limits::{Limits, Pace};

use super::{CheckedList, tables};
use crate::{Flaw, Grid, Tries};

/// Outcomes in which equally many rows get each score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoreClass {
    /// The rows with no match wrong, with one, and so on.
    pub rows: Vec<u32>,
    /// How many outcomes those are.
    pub outcomes: u64,
}

/// The guarantee table: the outcomes in classes, best first.
#[derive(Clone, Debug)]
pub struct ScoreTable(Vec<ScoreClass>);

impl ScoreTable {
    /// Tells outcomes apart by their `scores` top scores, which are at least one.
    pub fn new(list: &CheckedList, scores: usize, limits: &Limits) -> Result<Self, Flaw> {
        let (secrets, mut pace) = (list.secrets(), Pace::new(limits));
        let tally = tables::tally(
            secrets.dials(),
            list.tries(),
            secrets.grid(),
            scores,
            limits,
        )?;
        let (count, mut class) = (tally.len() / scores, vec![0; scores]);
        let mut classes: HashMap<Vec<u32>, u64> = HashMap::new();
        for outcome in (0..count).filter(|&outcome| secrets.has(outcome)) {
            (0..scores).for_each(|wrong| class[wrong] = tally[wrong * count + outcome]);
            if let Some(outcomes) = classes.get_mut(&class) {
                *outcomes += 1;
            } else {
                limits.afford((4 * tally.len() + classes.len() * (160 + 4 * scores)) as u128)?;
                classes.insert(class.clone(), 1);
            }
            pace.spend(32 + scores)?;
        }
        let class = |(rows, outcomes)| ScoreClass { rows, outcomes };
        let mut classes: Vec<_> = classes.into_iter().map(class).collect();
        classes.sort_unstable_by(|a, b| b.rows.cmp(&a.rows));
        Ok(Self(classes))
    }

    /// The classes, best first.
    pub fn classes(&self) -> &[ScoreClass] {
        &self.0
    }
}

/// How rows stand against a result that may be partly known.
#[derive(Clone, Debug)]
pub struct Standing {
    matches: usize,
    /// For each row, the matches that it is sure to have right, and those that it may have.
    scores: Vec<(u32, u32)>,
}

impl Standing {
    /// `possible` has the signs that each match may still end in.
    pub fn new(rows: &Tries, possible: &Grid, limits: &Limits) -> Result<Self, Flaw> {
        let (matches, mut pace) = (possible.0.len(), Pace::new(limits));
        Flaw::unless(rows.rings() == matches, "the result has another length")?;
        limits.afford(8 * rows.len() as u128)?;
        let score = |row: &[u32]| {
            pace.spend(4 * matches)?;
            let alive = || (possible.0.iter().zip(row)).filter(|(signs, own)| signs.contains(own));
            let sure = alive().filter(|(signs, _)| signs.len() == 1);
            Ok((sure.count() as u32, alive().count() as u32))
        };
        let scores = rows.iter().map(score).collect::<Result<_, Flaw>>()?;
        Ok(Self { matches, scores })
    }

    /// For each row, the matches that it is sure to have right, and those that it may have.
    pub fn scores(&self) -> &[(u32, u32)] {
        &self.scores
    }

    /// Entry i counts the rows that have i matches right so far.
    pub fn rows_with_right(&self) -> Vec<u64> {
        self.counts(|score| score.0)
    }

    /// Entry i counts the rows that end with i right at best.
    pub fn rows_with_possible(&self) -> Vec<u64> {
        self.counts(|score| score.1)
    }

    fn counts(&self, of: impl Fn(&(u32, u32)) -> u32) -> Vec<u64> {
        let mut counts = vec![0; self.matches + 1];
        (self.scores.iter()).for_each(|score| counts[of(score) as usize] += 1);
        counts
    }
}
