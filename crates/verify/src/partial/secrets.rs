//! The secrets that a claim speaks of.

use std::sync::Arc;

use nimlock_limits::Limits;
use num_bigint::BigUint;

use super::tables;
use crate::{Dials, Flaw, Grid, Lock, Tries};

/// A lock, its wear, and the combinations that its secret may be. A copy costs little.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secrets {
    dials: Dials,
    grid: Arc<Grid>,
    /// For each combination of the grid, whether it is left. `None` if all are.
    left: Option<Arc<Vec<bool>>>,
    count: BigUint,
    /// So many tries open all the combinations of the grid that are not left, if that is known.
    pub(super) failed: Option<u64>,
}

impl Secrets {
    /// Every combination of `grid`.
    pub fn new(dials: Dials, grid: Grid) -> Result<Self, Flaw> {
        let rings = dials.lock.rings();
        let fits = |(symbols, size): (&Vec<u32>, &u32)| {
            symbols.is_sorted_by(|a, b| a < b) && symbols.last().is_some_and(|last| last < size)
        };
        let fits = grid.0.len() == rings.len() && grid.0.iter().zip(rings).all(fits);
        Flaw::unless(fits, "the secrets do not fit the rings")?;
        Ok(Self {
            count: grid
                .0
                .iter()
                .map(|ring| BigUint::from(ring.len()))
                .product(),
            dials,
            grid: grid.into(),
            left: None,
            failed: Some(0),
        })
    }

    /// Those of them that none of `failed` opens. There may be none.
    pub fn after(self, failed: &Tries, limits: &Limits) -> Result<Self, Flaw> {
        let nearness = tables::nearness(&self.dials, failed, &self.grid, limits)?;
        let left = nearness.iter().map(|&wrong| !self.allows(wrong)).collect();
        let failed = self.failed.map(|before| before + failed.len() as u64);
        Ok(Self {
            failed,
            ..self.only(left)?
        })
    }

    /// Those of them that `kept` marks, by their numbers in the grid. There may be none.
    pub fn only(self, mut kept: Vec<bool>) -> Result<Self, Flaw> {
        let fits = self.grid.count(1, u64::MAX) == Ok(kept.len());
        Flaw::unless(fits, "the marks are not as many as the combinations")?;
        (kept.iter_mut().enumerate()).for_each(|(number, kept)| *kept &= self.has(number));
        let count = kept.iter().filter(|&&kept| kept).count().into();
        Ok(match count == self.count {
            true => self,
            false => Self {
                left: Some(kept.into()),
                count,
                failed: None,
                ..self
            },
        })
    }

    /// The lock and its wear.
    pub fn dials(&self) -> &Dials {
        &self.dials
    }

    /// The symbols that the secret may have on each ring.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether the secret may be the combination with this number in the grid.
    #[inline]
    pub fn has(&self, number: usize) -> bool {
        self.left.as_ref().is_none_or(|left| left[number])
    }

    /// How many there are.
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// Whether they are all the combinations of the grid.
    pub fn fill_grid(&self) -> bool {
        self.left.is_none()
    }

    /// Whether they are all the combinations of the lock.
    pub fn is_whole(&self) -> bool {
        self.count == self.dials.lock.combinations()
    }

    /// The lock whose rings have only the grid's symbols, if the dials are not worn.
    pub fn narrowed_lock(&self) -> Option<Lock> {
        Lock::new(self.grid.sizes(), self.dials.lock.wrong()).filter(|_| self.dials.tolerance == 0)
    }

    /// The grid, and the further symbols that are enough to try.
    ///
    /// A window can be slid until its first symbol is one that the secret may have, and lose
    /// nothing. So whatever any try opens of the secrets, one of these opens too.
    pub fn useful_tries(&self) -> Grid {
        let useful = |(ring, symbols): (usize, &Vec<u32>)| {
            let mut useful = symbols.clone();
            if (2..self.dials.lock.rings()[ring] as usize).contains(&symbols.len()) {
                useful.extend(symbols.iter().map(|&first| self.dials.centre(ring, first)));
                useful.sort();
                useful.dedup();
            }
            useful
        };
        Grid(self.grid.0.iter().enumerate().map(useful).collect())
    }

    /// Whether a try with so many wrong rings opens the lock.
    #[inline]
    pub(super) fn allows(&self, wrong: u16) -> bool {
        wrong < u16::MAX && usize::from(wrong) <= self.dials.lock.wrong()
    }

    /// The cells of a table over the grid that belong to secrets, with their numbers.
    pub(super) fn among<T: Copy>(&self, table: &[T]) -> impl Iterator<Item = (usize, T)> {
        (table.iter().copied().enumerate()).filter(|&(number, _)| self.has(number))
    }
}
