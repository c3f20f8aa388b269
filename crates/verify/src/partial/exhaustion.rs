//! Ruling out every short list for a small question, by branch and bound.
//!
//! Some try must open the shut secret that the fewest tries open, so the lists divide by the first
//! such try that they hold. A branch ends when even the tries that open the most cannot finish.

use nimlock_limits::Limits;

use super::Secrets;
use crate::Tries;

/// The most pairs of a try and a secret that are compared, on up to 16 rings.
const MOST_PAIRS: u64 = 1_500_000;

/// The steps that all the lists together may take: some hundredths of a second.
const STEPS: usize = 30_000_000;

type Bits = Vec<u64>;

pub(super) struct Exhaustion {
    /// The secrets that each try opens, and the tries that open each secret.
    opened_by: Vec<Bits>,
    openers_of: Vec<Bits>,
    steps_left: usize,
}

fn bits(count: usize, has: impl Fn(usize) -> bool) -> Bits {
    let mut bits = vec![0; count.div_ceil(64)];
    (0..count).for_each(|at| bits[at / 64] |= u64::from(has(at)) << (at % 64));
    bits
}

fn has(bits: &[u64], at: usize) -> bool {
    bits[at / 64] >> (at % 64) & 1 == 1
}

fn shared(a: &[u64], b: &[u64]) -> usize {
    (a.iter().zip(b).map(|(a, b)| (a & b).count_ones() as usize)).sum()
}

impl Exhaustion {
    /// `None` if the question is not small.
    pub(super) fn new(secrets: &Secrets, candidates: Option<&Tries>) -> Option<Self> {
        let (grid, dials) = (secrets.grid(), secrets.dials());
        let most_pairs = MOST_PAIRS / grid.0.len().div_ceil(16) as u64;
        let most_tries = most_pairs.checked_div(secrets.count().try_into().ok()?)?;
        let numbers = 0..grid.count(1, MOST_PAIRS).ok()?;
        let tries: Vec<Vec<u32>> = match candidates {
            Some(tries) if tries.len() as u64 > most_tries => return None,
            Some(tries) => tries.iter().map(<[u32]>::to_vec).collect(),
            None => {
                let useful = secrets.useful_tries();
                let count = useful.count(16, 16 * most_tries.min(20_000)).ok()?;
                (0..count).map(|number| useful.word(number)).collect()
            }
        };
        let secrets: Vec<_> = (numbers.filter(|&n| secrets.has(n)).map(|n| grid.word(n))).collect();
        let opened = |attempt: &Vec<u32>| {
            bits(secrets.len(), |at| {
                dials.wrong_rings(attempt, &secrets[at]) <= dials.lock.wrong()
            })
        };
        let opened_by: Vec<Bits> = tries.iter().map(opened).collect();
        let openers = |secret| bits(tries.len(), |at| has(&opened_by[at], secret));
        Some(Self {
            openers_of: (0..secrets.len()).map(openers).collect(),
            opened_by,
            steps_left: STEPS,
        })
    }

    /// Whether it is shown that no list of `size` tries opens every secret.
    pub(super) fn none_opens(&mut self, size: usize, limits: &Limits) -> bool {
        let [shut, free] = [&self.openers_of, &self.opened_by].map(|all| bits(all.len(), |_| true));
        self.none_finishes(size, &shut, free, limits)
    }

    /// The same for the `shut` secrets, with only the `free` tries.
    fn none_finishes(
        &mut self,
        size: usize,
        shut: &[u64],
        mut free: Bits,
        limits: &Limits,
    ) -> bool {
        let (tries, secrets) = (self.opened_by.len(), self.openers_of.len());
        let steps = 2 * tries * (shut.len() + 4) + secrets * (free.len() + 2);
        self.steps_left = self.steps_left.saturating_sub(steps + 200);
        let left = shared(shut, shut);
        if left == 0 || self.steps_left == 0 || limits.tick().is_err() {
            return false;
        }
        let gain = |at: usize| (shared(&self.opened_by[at], shut), at);
        let mut gains: Vec<_> = (0..tries).filter(|&at| has(&free, at)).map(gain).collect();
        gains.sort_unstable_by(|a, b| b.cmp(a));
        if gains
            .iter()
            .take(size)
            .map(|&(gain, _)| gain)
            .sum::<usize>()
            < left
        {
            return true;
        }
        let hardest = (0..secrets).filter(|&secret| has(shut, secret));
        let hardest = hardest.min_by_key(|&secret| shared(&self.openers_of[secret], &free));
        gains.retain(|&(_, at)| hardest.is_some_and(|secret| has(&self.opened_by[at], secret)));
        gains.into_iter().all(|(_, at)| {
            free[at / 64] &= !(1 << (at % 64));
            let rest: Bits = (shut.iter().zip(&self.opened_by[at]).map(|(a, b)| a & !b)).collect();
            self.none_finishes(size - 1, &rest, free.clone(), limits)
        })
    }
}
