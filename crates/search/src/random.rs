//! Random choices that are the same on every machine, and the count of work done with them.

use nimlock_limits::Limits;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The caller is asked whether to go on once in this many steps: a millisecond or two.
const STEPS_BETWEEN_ASKING: u64 = 1 << 20;

/// A seeded random number generator that also counts its owner's work.
pub(crate) struct CountedRng {
    stream: Xoshiro256PlusPlus,
    /// The steps that its owner has taken. A step takes a nanosecond or two.
    pub(crate) steps: u64,
    ask_at: u64,
    /// The step at which the work at hand is to stop.
    deadline: u64,
}

impl CountedRng {
    pub(crate) fn new(seed: u64) -> Self {
        let stream = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self {
            stream,
            steps: 0,
            ask_at: STEPS_BETWEEN_ASKING,
            deadline: u64::MAX,
        }
    }

    pub(crate) fn seed(&mut self) -> u64 {
        self.stream.next_u64()
    }

    pub(crate) fn spend(&mut self, steps: usize) {
        self.steps += steps as u64;
    }

    /// `None` if the work must stop. It seldom asks `limits`, so any loop can afford to call it.
    #[inline]
    pub(crate) fn poll(&mut self, limits: &Limits) -> Option<()> {
        if self.steps >= self.ask_at {
            (self.steps < self.deadline && limits.has_time()).then_some(())?;
            self.ask_at = self.steps + STEPS_BETWEEN_ASKING;
        }
        Some(())
    }

    /// Runs `work`, which [`Self::poll`] stops after about so many more steps.
    pub(crate) fn within<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.deadline;
        self.deadline = outer.min(self.steps.saturating_add(steps));
        let outcome = work(self);
        self.deadline = outer;
        outcome
    }

    /// A number in `0..count`.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.seed()) * count as u128) >> 64) as usize
    }

    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
