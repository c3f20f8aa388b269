//! Three rings of any sizes, two of which must match. It extends the two Latin squares of
//! Kalbfleisch and Stanton (1969), and is proved here.
//!
//! Call the rings rows, columns and layers, and split each into the same number of blocks. Every
//! cell where a block's rows meet its columns gets a try, and those tries are dealt to the *other*
//! blocks' layers so that each such layer meets all the block's rows and columns. Take a secret. If
//! its row or its column is in another block than its layer, a try in that layer has it. If not,
//! its row and column are in one block, and that cell has a try.

use std::ops::ControlFlow;

use nimlock_limits::Limits;
use num_bigint::BigUint;

use super::{Claim, Rule, Visit};
use crate::{Flaw, Lock};

/// For each block, its numbers of rows, columns and layers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocks(pub Vec<[u32; 3]>);

impl Blocks {
    /// The number of tries in `block`, when the lock has `layers` layers in all.
    pub fn tries([rows, columns, own]: [u32; 3], layers: u32) -> u64 {
        u64::from(rows.max(columns)) * u64::from(rows.min(columns).max(layers - own))
    }
}

impl Rule for Blocks {
    fn claim(&self) -> Result<Claim, Flaw> {
        let total = |ring: usize| {
            self.0
                .iter()
                .try_fold(0u32, |sum, b| sum.checked_add(b[ring]))
        };
        let rings: Option<Vec<u32>> = (0..3).map(total).collect();
        let lock = (rings.and_then(|rings| Lock::new(rings, 1)))
            .filter(|_| self.0.iter().all(|block| block[0] > 0 && block[1] > 0))
            .ok_or_else(|| Flaw::new("a block has no row or no column"))?;
        let tries = |&block| BigUint::from(Self::tries(block, lock.rings()[2]));
        Claim::of(&lock, self.0.iter().map(tries).sum::<BigUint>(), false)
    }

    fn check(&self, _: &Limits) -> Result<(), Flaw> {
        Ok(())
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        let layers: u32 = self.0.iter().map(|block| block[2]).sum();
        let mut first = [0; 3];
        for &[rows, columns, own] in &self.0 {
            let (short, others) = (rows.min(columns), layers - own);
            for diagonal in 0..short.max(others) {
                let other = diagonal % others.max(1);
                let layer = if other < first[2] || others == 0 {
                    other
                } else {
                    other + own
                };
                for i in 0..rows.max(columns) {
                    let j = ((u64::from(i) + u64::from(diagonal)) % u64::from(short)) as u32;
                    let (row, column) = if rows >= columns { (i, j) } else { (j, i) };
                    visit(&[first[0] + row, first[1] + column, layer])?;
                }
            }
            first = [first[0] + rows, first[1] + columns, first[2] + own];
        }
        ControlFlow::Continue(())
    }

    fn reason(&self) -> Option<&'static str> {
        Some(
            "With blocks, a secret whose row or column is in another block than its layer is opened \
             from its own layer. Otherwise its row and column meet inside a block, where every cell \
             has a try.",
        )
    }
}
