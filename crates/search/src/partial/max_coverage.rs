//! Maximum coverage: the most weight that a fixed number of tries open.
//!
//! One try is exchanged at a time, by threshold accepting (Dueck and Scheuer, 1990).

use nimlock_limits::Limits;

use super::Instance;
use crate::random::CountedRng;
use crate::set_cover::rows::Rows;

/// The new tries that one exchange weighs.
const DRAWN: usize = 12;

/// The exchanges, for each try, in the shortest cooling. Some coolings are many times as long.
const COOLING: usize = 200;

/// Some tries, and what they open.
#[derive(Clone)]
pub(super) struct Choice<'a> {
    rows: &'a Rows,
    instance: &'a Instance<'a>,
    tries: Vec<u32>,
    /// The tries that open each secret.
    counts: Vec<u32>,
    pub(super) opened: u64,
    /// Room for a row.
    room: Vec<u32>,
}

impl<'a> Choice<'a> {
    /// `None` if it was stopped.
    pub(super) fn new(
        rows: &'a Rows,
        instance: &'a Instance,
        tries: &[u32],
        limits: &Limits,
    ) -> Option<Self> {
        let mut choice = Self {
            rows,
            instance,
            tries: Vec::new(),
            counts: vec![0; instance.weights.len()],
            opened: 0,
            room: Vec::new(),
        };
        let (work, steps) = (&mut CountedRng::new(0), 200 + 4 * rows.degree(0));
        for &attempt in tries {
            choice.add(attempt);
            work.spend(steps);
            work.poll(limits)?;
        }
        Some(choice)
    }

    fn random_try(&self, rng: &mut CountedRng) -> u32 {
        match self.instance.candidates {
            Some(candidates) => *rng.pick(candidates),
            None => rng.below(self.instance.weights.len()) as u32,
        }
    }

    fn add(&mut self, attempt: u32) {
        self.tries.push(attempt);
        for &secret in self.rows.row(attempt as usize, &mut self.room) {
            let secret = secret as usize;
            self.opened +=
                u64::from(self.instance.weights[secret]) * u64::from(self.counts[secret] == 0);
            self.counts[secret] += 1;
        }
    }

    fn remove(&mut self, at: usize) -> u32 {
        let attempt = self.tries.swap_remove(at);
        for &secret in self.rows.row(attempt as usize, &mut self.room) {
            let secret = secret as usize;
            self.counts[secret] -= 1;
            self.opened -=
                u64::from(self.instance.weights[secret]) * u64::from(self.counts[secret] == 0);
        }
        attempt
    }

    /// The best of some tries near a random one, or near `old`, and the weight that it would add.
    fn replacement(&mut self, old: u32, rng: &mut CountedRng) -> (u64, u32) {
        let other = self.tries.get(rng.below(self.tries.len())).copied();
        let around = match rng.below(4) {
            0 => self.random_try(rng),
            1 => other.unwrap_or(old),
            _ => old,
        };
        let mut near = self.rows.row(around as usize, &mut self.room).to_vec();
        rng.spend(100 + 2 * (DRAWN + 5) * near.len());
        near.retain(|&attempt| self.instance.allows(attempt));
        let with_gain = |attempt: u32| {
            let gain = |&secret: &u32| {
                u64::from(self.instance.weights[secret as usize])
                    * u64::from(self.counts[secret as usize] == 0)
            };
            (
                self.rows
                    .row(attempt as usize, &mut self.room)
                    .iter()
                    .map(gain)
                    .sum(),
                attempt,
            )
        };
        let drawn = (0..DRAWN.min(near.len())).map(|_| *rng.pick(&near));
        drawn
            .filter(|&attempt| attempt != old)
            .map(with_gain)
            .max_by_key(|pair| pair.0)
            .unwrap_or((0, old))
    }

    /// The best `count` tries met, and their weight. `limits` hears that weight.
    ///
    /// An exchange is kept unless it loses more than a random threshold, which falls to 0 again and
    /// again. Whole numbers keep the result the same on every machine.
    pub(super) fn improve(
        mut self,
        count: usize,
        rng: &mut CountedRng,
        limits: &dyn Fn(&CountedRng, u64) -> bool,
    ) -> (u64, Vec<u32>) {
        let mut best = (self.opened, self.tries.clone());
        for cooling in 1usize.. {
            let length = (COOLING * count).saturating_mul(1 << cooling.trailing_zeros().min(8));
            let heat = (best.0 / count as u64) >> (1 + rng.below(6));
            for left in (0..length).rev() {
                if !limits(rng, best.0) {
                    return best;
                }
                let (before, full) = (self.opened, self.tries.len() >= count);
                let old = match full {
                    true => self.remove(rng.below(count)),
                    false => self.random_try(rng),
                };
                let (gain, new) = self.replacement(old, rng);
                let threshold = (u128::from(heat + 1) * left as u128 / length as u128) as usize;
                let kept = self.opened + gain + rng.below(threshold + 1) as u64 >= before;
                self.add(if kept { new } else { old });
                if self.opened > best.0 {
                    best = (self.opened, self.tries.clone());
                }
            }
        }
        best
    }
}
