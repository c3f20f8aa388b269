//! Misère play on one heap that never splits: each size is won or lost by the smaller ones.

use std::ops::ControlFlow::{Break, Continue};

use nimlock_limits::{Exceeded, Pace};

use crate::play::listing::Listing;
use crate::play::moves::Change;
use crate::rules::HeapRule;

/// Whether the player to move wins each heap of the last rule that was asked about.
#[derive(Default)]
pub(super) struct LoneHeaps(Option<(HeapRule, Vec<bool>)>);

impl LoneHeaps {
    pub(super) fn solve(
        &mut self,
        rule: &HeapRule,
        heap: u64,
        listing: &mut Listing,
    ) -> Result<bool, Exceeded> {
        listing.limits.afford(heap.saturating_mul(2))?;
        self.0.take_if(|held| held.0 != *rule);
        let wins = &mut self.0.get_or_insert_with(|| (rule.clone(), Vec::new())).1;
        let is_lost = |wins: &[bool], left: &[u64]| !wins[left.iter().sum::<u64>() as usize];
        let mut pace = Pace::new(&listing.limits);
        for size in wins.len() as u64..=heap {
            pace.spend(4 * size)?;
            let mut can_move = false;
            let found = rule.options(size, &mut |left| {
                can_move = true;
                if is_lost(wins, left) {
                    Break(())
                } else {
                    Continue(())
                }
            });
            wins.push(found.is_break() || !can_move);
        }
        let _ = rule.options(heap, &mut |left| match is_lost(wins, left) {
            true => listing.push(Change::split(0, left.iter().copied())),
            false => Continue(()),
        });
        Ok(wins[heap as usize])
    }
}
