//! Counted work, so that two methods can take turns under one budget.

use std::ops::ControlFlow::{Break, Continue};

use nimlock_limits::{Exceeded, Limits};

use crate::rules::HeapRule;

/// Steps between looks at the clock: under a millisecond of work.
const STEPS_PER_TICK: u64 = 4096;

/// Why a method stopped short. Whatever it had finished stays valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// Its turn is over, and it may be resumed.
    TurnOver,
    /// The caller's budget ran out.
    Exceeded(Exceeded),
    /// The next heap needs a monoid past the fixed limits.
    TooLarge,
    /// The verifier rejected a monoid, which is a bug.
    Rejected,
}

impl From<Exceeded> for Halt {
    fn from(cause: Exceeded) -> Self {
        Self::Exceeded(cause)
    }
}

/// One turn of one method.
pub(super) struct Effort<'a> {
    limits: &'a Limits<'a>,
    allowed: u64,
    spent: u64,
    next_tick: u64,
    /// Bytes held by everything but the structure that is now growing.
    pub(super) held_elsewhere: u64,
    /// The progress to report.
    pub(super) heaps_done: u64,
}

impl<'a> Effort<'a> {
    /// A turn of `allowed` steps, each about one look-up in a hash table.
    pub(super) fn new(limits: &'a Limits<'a>, allowed: u64) -> Self {
        Self {
            limits,
            allowed,
            spent: 0,
            next_tick: 0,
            held_elsewhere: 0,
            heaps_done: 0,
        }
    }

    /// Counts `steps`, and now and then checks the clock and the `bytes` in use.
    #[inline]
    pub(super) fn spend(&mut self, steps: usize, bytes: impl FnOnce() -> u64) -> Result<(), Halt> {
        self.spent += steps as u64;
        if self.spent < self.next_tick {
            return Ok(());
        }
        self.next_tick = self.spent + STEPS_PER_TICK;
        self.tick()?;
        self.afford(bytes())?;
        (self.spent <= self.allowed)
            .then_some(())
            .ok_or(Halt::TurnOver)
    }

    /// Visits the options of `heap`, of which there may be billions, looking at the clock meanwhile.
    pub(super) fn for_each_option(
        &mut self,
        rule: &HeapRule,
        heap: u64,
        mut visit: impl FnMut(&[u64]),
    ) -> Result<(), Halt> {
        const OPTIONS_PER_STEP: u64 = 8;
        let mut options = 0;
        let stopped = rule.try_for_each_option(heap, |parts| {
            visit(parts);
            options += 1;
            match options % (OPTIONS_PER_STEP * STEPS_PER_TICK) {
                0 => self.tick().map_or_else(Break, Continue),
                _ => Continue(()),
            }
        });
        self.spent += options / OPTIONS_PER_STEP;
        stopped
            .break_value()
            .map_or(Ok(()), |cause| Err(cause.into()))
    }

    /// Looks at the clock.
    pub(super) fn tick(&self) -> Result<(), Exceeded> {
        self.limits.reached(self.heaps_done)
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// Fails if the growing structure may not hold `bytes`.
    pub(super) fn afford(&self, bytes: u64) -> Result<(), Exceeded> {
        (self.limits).afford(self.held_elsewhere.saturating_add(bytes))
    }
}
