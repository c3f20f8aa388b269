//! The rows of a football pool that are likeliest to win a prize: weighted maximum coverage of the
//! words over three signs, by balls of one radius.
//!
//! A ball may hold thousands of outcomes, and each row that is chosen lowers the gain of most others.
//! So the greedy choice recounts single rows while that is cheap (Minoux, 1978), and otherwise all of
//! them at once, by a transform whose cost does not depend on the radius. Annealing then changes one
//! sign of one row at a time, which touches only the rim of its ball.

use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use nimlock_limits::{Limits, on_threads};

use crate::random::CountedRng;

/// The low bits of a cell count the rows that reach its outcome. The high bits are its weight.
const COUNT_BITS: u32 = 20;
const COUNT: u64 = (1 << COUNT_BITS) - 1;

/// What the weights add up to, but for rounding.
const WHOLE: f64 = (1u64 << (63 - COUNT_BITS)) as f64;

/// The inverse of 3, modulo 2^64.
const THIRD: u64 = 0xaaaa_aaaa_aaaa_aaab;

/// A budget in steps is shared among this many runs, however many threads there are.
const COUNTED_RUNS: usize = 2;

/// The moves, for each row, in the first cooling. Each later one is twice as long.
const COOLING: u64 = 40;

/// The weight of a cell's outcome if exactly `rows` reach it, and otherwise 0.
#[inline]
fn weight_if(cell: u64, rows: u64) -> u64 {
    (cell >> COUNT_BITS) * u64::from(cell & COUNT == rows)
}

/// Some rows, and the outcomes that they reach. Both are numbers in base 3, with a digit a match.
#[derive(Clone)]
pub struct Likeliest {
    matches: usize,
    cells: Vec<u64>,
    rows: Vec<u32>,
    /// The weight of the outcomes that some row reaches, and of all.
    reached: u64,
    whole: u64,
    /// Room for the outcomes around one row, by their matches wrong.
    spheres: Vec<Vec<u32>>,
}

impl Likeliest {
    /// The memory that the greedy choice takes for each outcome, in bytes.
    pub const BYTES_PER_OUTCOME: u64 = 48;

    /// No rows yet. `chances` has one for each of the 3^`matches` outcomes, and is `None` for those
    /// that are not wanted. A row reaches an outcome if it has at most `wrong` matches wrong.
    pub fn new(matches: usize, wrong: usize, chances: impl Fn(usize) -> Option<f64>) -> Self {
        let outcomes = 0..3usize.pow(matches as u32);
        let sum: f64 = outcomes.clone().filter_map(&chances).sum();
        let weight = |chance: f64| ((chance / sum * WHOLE + 0.5) as u64).max(1);
        let cells = Vec::from_iter(outcomes.map(|at| chances(at).map_or(0, weight) << COUNT_BITS));
        Self {
            matches,
            whole: cells.iter().map(|cell| cell >> COUNT_BITS).sum(),
            cells,
            rows: Vec::new(),
            reached: 0,
            spheres: vec![Vec::new(); wrong.min(matches) + 1],
        }
    }

    /// The rows, rising.
    pub fn into_rows(mut self) -> Vec<u32> {
        self.rows.sort_unstable();
        self.rows.dedup();
        self.rows
    }

    /// Fills `spheres` around `row`, leaving alone the match whose digit is worth `fixed`.
    fn surround(&mut self, row: u32, fixed: u32, work: &mut CountedRng) {
        self.spheres.iter_mut().for_each(Vec::clear);
        self.spheres[0].push(row);
        let (mut rest, mut place) = (row, 1u32);
        for _ in 0..self.matches {
            let shifts = [1, 2].map(|by| ((rest + by) % 3).wrapping_sub(rest % 3));
            let [one, other] = shifts.map(|shift| shift.wrapping_mul(place));
            for wrong in (1..self.spheres.len()).rev().filter(|_| place != fixed) {
                let (inner, outer) = self.spheres.split_at_mut(wrong);
                let moved = |at: &u32| [at.wrapping_add(one), at.wrapping_add(other)];
                outer[0].extend(inner[wrong - 1].iter().flat_map(moved));
            }
            (rest, place) = (rest / 3, place * 3);
        }
        let outcomes: usize = self.spheres.iter().map(Vec::len).sum();
        work.spend(8 * self.matches * self.spheres.len() + 3 * outcomes);
    }

    /// The weight of the outcomes in the ball of `row` that exactly `rows` rows reach.
    fn weigh(&mut self, row: u32, rows: u64, work: &mut CountedRng) -> u64 {
        self.surround(row, 0, work);
        let weight = |&at: &u32| weight_if(self.cells[at as usize], rows);
        self.spheres.iter().flatten().map(weight).sum()
    }

    fn add(&mut self, row: u32, work: &mut CountedRng) {
        self.reached += self.weigh(row, 0, work);
        (self.spheres.iter().flatten()).for_each(|&at| self.cells[at as usize] += 1);
        self.rows.push(row);
    }

    fn remove(&mut self, nth: usize, work: &mut CountedRng) {
        let row = self.rows.swap_remove(nth);
        self.reached -= self.weigh(row, 1, work);
        (self.spheres.iter().flatten()).for_each(|&at| self.cells[at as usize] -= 1);
    }

    fn replace_all(&mut self, rows: &[u32], work: &mut CountedRng) {
        (0..self.rows.len()).for_each(|_| self.remove(0, work));
        rows.iter().for_each(|&row| self.add(row, work));
    }

    /// For each row, the weight that it would add.
    ///
    /// In one match, the map that sums the two other signs doubles `a + b + c`, and negates `b - a`
    /// and `c - a`. So in those coordinates, summing over a ball is a product, by the sum of the first
    /// coefficients of (1 + 2z)^(n-w) (1 - z)^w at a coordinate with w differences. It is exact,
    /// since 3 has an inverse modulo 2^64 and every true sum is less than that.
    fn gains(&self, gains: &mut Vec<u64>) {
        let factor = |differences: usize| {
            let mut terms = vec![0u64; self.spheres.len()];
            terms[0] = THIRD.wrapping_pow(self.matches as u32);
            for at in 0..self.matches {
                let by = if at < differences { u64::MAX } else { 2 };
                for k in (1..terms.len()).rev() {
                    terms[k] = terms[k].wrapping_add(terms[k - 1].wrapping_mul(by));
                }
            }
            terms.into_iter().fold(0, u64::wrapping_add)
        };
        gains.clear();
        gains.extend(self.cells.iter().map(|&cell| weight_if(cell, 0)));
        convolve(gains, &Vec::from_iter((0..=self.matches).map(factor)));
    }

    /// Adds the best of `bounds` again and again, up to `count` rows, while it adds more than `least`
    /// and `go_on` says so. Each has a bound on its gain, and its complement so that ties go in order.
    fn take(
        &mut self,
        bounds: &mut BinaryHeap<(u64, u32)>,
        (count, least): (usize, u64),
        work: &mut CountedRng,
        mut go_on: impl FnMut(&mut CountedRng) -> bool,
    ) {
        while self.rows.len() < count
            && let Some((bound, row)) = bounds.pop()
        {
            match self.weigh(!row, 0, work) {
                gain if gain == bound => self.add(!row, work),
                gain if gain > least => bounds.push((gain, row)),
                _ => {}
            }
            if !go_on(work) {
                break;
            }
        }
    }

    /// Adds the row that adds the most, until there are `count` or all is reached. If the time ends
    /// first, the rest are outcomes that are not yet reached, and it returns false.
    pub fn choose_greedily(&mut self, count: usize, limits: &Limits) -> bool {
        let (mut gains, work) = (Vec::new(), &mut CountedRng::new(0));
        while self.rows.len() < count && self.reached < self.whole {
            if !limits.has_time() {
                let rest = self.likeliest(count - self.rows.len());
                rest.into_iter().for_each(|row| self.add(row, work));
                return false;
            }
            self.gains(&mut gains);
            let least = gains.iter().max().map_or(0, |most| most / 2);
            let bounds = (0u32..).zip(&gains).filter(|&(_, &gain)| gain > least);
            let bounds = &mut bounds.map(|(row, &gain)| (gain, !row)).collect();
            let recount_at = work.steps + (self.matches * gains.len()) as u64;
            self.take(bounds, (count, least), work, |work| {
                work.steps < recount_at && work.poll(limits).is_some()
            });
        }
        true
    }

    /// The `count` likeliest of the outcomes that no row reaches.
    pub fn likeliest(&self, count: usize) -> Vec<u32> {
        let weight = |at: u32| weight_if(self.cells[at as usize], 0);
        let mut rows = Vec::from_iter((0..self.cells.len() as u32).filter(|&at| weight(at) > 0));
        if count < rows.len() {
            rows.select_nth_unstable_by_key(count, |&at| (!weight(at), at));
            rows.truncate(count);
        }
        rows
    }

    /// Changes to the best `count` of `others`, completed greedily, if they alone reach more.
    pub fn consider(&mut self, others: &[u32], count: usize, limits: &Limits) {
        let (mut rival, work) = (self.clone(), &mut CountedRng::new(0));
        rival.cells.iter_mut().for_each(|cell| *cell &= !COUNT);
        (rival.rows, rival.reached) = (Vec::new(), 0);
        if others.len() <= count {
            for &row in others {
                rival.add(row, work);
                if work.poll(limits).is_none() {
                    return;
                }
            }
        } else {
            let bounds = &mut others.iter().map(|&row| (u64::MAX, !row)).collect();
            rival.take(bounds, (count, 0), work, |work| work.poll(limits).is_some());
        }
        if rival.reached > self.reached {
            *self = rival;
            self.choose_greedily(count, limits);
        }
    }

    /// Changes one sign of a row to the better of the two others, unless that loses more than `slack`.
    fn nudge(&mut self, nth: usize, slack: u64, rng: &mut CountedRng) {
        let (row, place) = (self.rows[nth], 3u32.pow(rng.below(self.matches) as u32));
        self.surround(row, place, rng);
        let (rim, own) = (&self.spheres[self.spheres.len() - 1], row / place % 3);
        let moved = |at: u32, by: u32| (at - own * place + (own + by) % 3 * place) as usize;
        let (mut loss, mut gains) = (0, [0, 0]);
        for &at in rim {
            loss += weight_if(self.cells[at as usize], 1);
            gains[0] += weight_if(self.cells[moved(at, 1)], 0);
            gains[1] += weight_if(self.cells[moved(at, 2)], 0);
        }
        let (gain, by) = (gains[0], 1).max((gains[1], 2));
        if gain + slack >= loss {
            for &at in rim {
                self.cells[at as usize] -= 1;
                self.cells[moved(at, by)] += 1;
            }
            (self.rows[nth], self.reached) = (moved(row, by) as u32, self.reached + gain - loss);
        }
    }

    /// The best rows met in longer and longer coolings, and their weight.
    fn anneal(mut self, rng: &mut CountedRng, steps: u64, limits: &Limits) -> (u64, Vec<u32>) {
        let (mut best, count) = ((self.reached, self.rows.clone()), self.rows.len());
        let own = |_| self.weigh(*rng.pick(&best.1), 1, rng);
        // The heat falls from this to a quarter of it. A wider ball loses less by one changed sign.
        let hottest = (0..16).map(own).sum::<u64>() / 16 / (25 * (self.spheres.len() as u64 - 1));
        for doublings in 0.. {
            let length = (COOLING * count as u64) << doublings.min(16);
            for left in (0..length).rev() {
                if best.0 == self.whole || rng.steps >= steps || rng.poll(limits).is_none() {
                    return best;
                }
                let heat = hottest * (64 + 192 * left / length) / 256;
                // Each further `heat` of loss is half as likely to be allowed.
                let slack = heat * u64::from(rng.seed().leading_zeros());
                let slack = slack + rng.seed() % (heat + 1);
                self.nudge(rng.below(count), slack, rng);
                if self.reached > best.0 {
                    best.0 = self.reached;
                    best.1.clone_from(&self.rows);
                }
            }
        }
        best
    }

    /// Looks for better rows until the time ends. With `steps` it stops after that much counted
    /// work, with the same result on any machine and any threads.
    pub fn improve(&mut self, seed: u64, steps: Option<u64>, limits: &Limits) {
        // The greedy choice is the best of one row, and of rows that reach only themselves.
        if self.rows.len() < 2 || self.spheres.len() < 2 || self.reached == self.whole {
            return;
        }
        let runs = steps.map_or(limits.threads, |_| COUNTED_RUNS) as u64;
        let steps = steps.map_or(u64::MAX, |steps| steps / runs);
        let (next, found) = (AtomicU64::new(0), Mutex::new(Vec::new()));
        on_threads(limits.threads.min(runs as usize), || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for run in numbers.take_while(|&run| run < runs) {
                let best =
                    (self.clone()).anneal(&mut CountedRng::new(seed ^ run << 48), steps, limits);
                (found.lock().unwrap_or_else(PoisonError::into_inner)).push(best);
            }
        });
        if let Some((_, rows)) = found.into_inner().unwrap_or_default().into_iter().max() {
            self.replace_all(&rows, &mut CountedRng::new(0));
        }
    }
}

/// Takes each match to its sum and two differences, multiplies a coordinate with w differences by
/// `factors[w]`, and goes back. That leaves a factor of 3 for each match.
fn convolve(cells: &mut [u64], factors: &[u64]) {
    let forth = |[a, b, c]: [u64; 3]| {
        let sum = a.wrapping_add(b).wrapping_add(c);
        [sum, b.wrapping_sub(a), c.wrapping_sub(a)]
    };
    let back = |[sum, b, c]: [u64; 3]| {
        let a = sum.wrapping_sub(b).wrapping_sub(c);
        [0, b, c].map(|difference| a.wrapping_add(difference.wrapping_mul(3)))
    };
    match cells {
        [only] => *only = only.wrapping_mul(factors[0]),
        [a, b, c] => {
            let three = forth([*a, *b, *c]);
            [*a, *b, *c] = back([0, 1, 2].map(|at| three[at].wrapping_mul(factors[at.min(1)])));
        }
        _ => {
            let third = cells.len() / 3;
            by_thirds(cells, forth);
            (cells.chunks_mut(third).zip([0, 1, 1]))
                .for_each(|(part, differences)| convolve(part, &factors[differences..]));
            by_thirds(cells, back);
        }
    }
}

/// Maps each three cells that differ only in the first match.
#[inline]
fn by_thirds(cells: &mut [u64], map: impl Fn([u64; 3]) -> [u64; 3]) {
    let (first, rest) = cells.split_at_mut(cells.len() / 3);
    let (second, third) = rest.split_at_mut(first.len());
    for ((a, b), c) in first.iter_mut().zip(second).zip(third) {
        [*a, *b, *c] = map([*a, *b, *c]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The weight that `rows` reach, by the definition.
    fn reached(empty: &Likeliest, rows: &[u32]) -> u64 {
        let places = || (0..empty.matches as u32).map(|at| 3u32.pow(at));
        let wrong = |a: u32, b: u32| places().filter(|at| a / at % 3 != b / at % 3).count();
        let is_reached = |at: u32| rows.iter().any(|&row| wrong(row, at) < empty.spheres.len());
        let weight = |(at, cell): (u32, &u64)| (cell >> COUNT_BITS) * u64::from(is_reached(at));
        (0..).zip(&empty.cells).map(weight).sum()
    }

    #[test]
    fn the_greedy_choice_is_the_plain_one_and_annealing_loses_nothing() {
        let (rng, mut improved) = (&mut CountedRng::new(1), 0);
        for case in 0..60 {
            let (matches, wrong, count) = (case % 6, rng.below(3), 1 + rng.below(7));
            let outcomes = 3u32.pow(matches as u32);
            let chance = |at| (at == 0 || !rng.one_in(9)).then(|| 1.0 + rng.below(50) as f64);
            let chances = Vec::from_iter((0..outcomes).map(chance));
            let empty = Likeliest::new(matches, wrong, |at| chances[at]);
            let mut plain = Vec::new();
            while plain.len() < count && reached(&empty, &plain) < empty.whole {
                let with = |&row: &u32| (reached(&empty, &[&plain[..], &[row]].concat()), !row);
                plain.extend((0..outcomes).max_by_key(with));
            }
            let mut rows = empty.clone();
            assert!(rows.choose_greedily(count, &Limits::NONE));
            assert_eq!(rows.rows, plain);

            let [one, two] = [1, 2].map(|threads| {
                let mut rows = rows.clone();
                rows.improve(
                    7,
                    Some(300_000),
                    &Limits {
                        threads,
                        ..Limits::NONE
                    },
                );
                assert_eq!(rows.reached, reached(&empty, &rows.rows));
                rows.into_rows()
            });
            assert_eq!(one, two);
            assert!(one.len() <= count && reached(&empty, &one) >= rows.reached);
            improved += usize::from(reached(&empty, &one) > rows.reached);
            rows.consider(&one, count, &Limits::NONE);
            assert!(rows.reached >= reached(&empty, &one));
        }
        assert!(improved > 0);
    }

    #[test]
    fn a_choice_that_is_stopped_still_has_its_rows() {
        let mut rows = Likeliest::new(4, 1, |at| Some(at as f64));
        assert!(!rows.choose_greedily(3, &Limits::NONE.lasting(&|_| false)));
        assert_eq!(rows.into_rows(), [78, 79, 80]);
    }
}
