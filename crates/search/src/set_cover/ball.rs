//! The combinations near each other, worked out when they are needed.

use nimlock_limits::Limits;

use crate::random::CountedRng;

/// Rings on which a symbol may match several. Combinations are numbered in dictionary order.
#[derive(Clone, Debug)]
pub struct Ball {
    /// For each ring and symbol, the symbols that it matches, rising. Matching is mutual.
    pub matches: Vec<Vec<Vec<u32>>>,
    /// How many rings may be wrong.
    pub wrong: usize,
}

impl Ball {
    /// The combinations that `number` opens.
    pub(crate) fn row(&self, number: usize) -> Vec<u32> {
        // By their wrong rings, the combinations that differ only in the rings seen so far.
        let mut levels = vec![Vec::new(); self.wrong + 1];
        levels[0].push(number as u32);
        let (mut rest, mut stride) = (number as u32, 1);
        for ring in self.matches.iter().rev() {
            let (size, own) = (ring.len() as u32, rest % ring.len() as u32);
            let near = &ring[own as usize];
            let moved = |from: u32, symbol: u32| from + symbol * stride - own * stride;
            for wrong in (0..=self.wrong).rev() {
                let (fewer, level) = levels.split_at_mut(wrong);
                let level = &mut level[0];
                let known = 0..level.len();
                for &symbol in near.iter().filter(|&&symbol| symbol != own) {
                    known
                        .clone()
                        .for_each(|at| level.push(moved(level[at], symbol)));
                }
                if let Some(fewer) = fewer.last() {
                    for symbol in (0..size).filter(|symbol| near.binary_search(symbol).is_err()) {
                        level.extend(fewer.iter().map(|&from| moved(from, symbol)));
                    }
                }
            }
            (rest, stride) = (rest / size, stride * size);
        }
        levels.concat()
    }

    /// For each combination, the sum of `weights` over its row. `None` if it was stopped.
    pub(crate) fn sums(
        &self,
        weights: &[u32],
        work: &mut CountedRng,
        limits: &Limits,
    ) -> Option<Vec<u64>> {
        // Level k sums over the combinations with at most k wrong among the rings seen so far.
        let mut levels =
            vec![Vec::from_iter(weights.iter().map(|&weight| u64::from(weight))); self.wrong + 1];
        let mut stride = 1;
        for ring in self.matches.iter().rev() {
            let (size, mut line) = (ring.len(), vec![0; ring.len()]);
            let blocks = (0..weights.len()).step_by(stride * size);
            for first in blocks.flat_map(|block| block..block + stride) {
                for wrong in (0..=self.wrong).rev() {
                    work.spend(4 * size * (1 + ring[0].len()));
                    work.poll(limits)?;
                    let fewer = |symbol: usize| {
                        wrong
                            .checked_sub(1)
                            .map_or(0, |w| levels[w][first + symbol * stride])
                    };
                    let all: u64 = (0..size).map(fewer).sum();
                    let extra = |&symbol: &u32| {
                        levels[wrong][first + symbol as usize * stride] - fewer(symbol as usize)
                    };
                    (line.iter_mut().zip(ring))
                        .for_each(|(sum, near)| *sum = all + near.iter().map(extra).sum::<u64>());
                    (line.iter().enumerate())
                        .for_each(|(symbol, &sum)| levels[wrong][first + symbol * stride] = sum);
                }
            }
            stride *= size;
        }
        levels.pop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_and_sums_follow_the_definition() {
        let worn = (0..5)
            .map(|a| (0..5).filter(|b| (a + 6 - b) % 5 <= 2).collect())
            .collect();
        let exact = |size| (0..size).map(|symbol| vec![symbol]).collect();
        let matches: Vec<Vec<Vec<u32>>> = vec![exact(3), worn, exact(1), exact(2)];
        let word = |number: u32| [number / 10, number / 2 % 5, 0, number % 2];
        let weights: Vec<u32> = (0..30).map(|number| number * number % 7).collect();
        for wrong in 0..=3 {
            let ball = Ball {
                matches: matches.clone(),
                wrong,
            };
            for (number, sum) in (0..).zip(
                ball.sums(&weights, &mut CountedRng::new(0), &Limits::NONE)
                    .unwrap(),
            ) {
                let opens = |&other: &u32| {
                    let misses = |&ring: &usize| {
                        !matches[ring][word(number)[ring] as usize].contains(&word(other)[ring])
                    };
                    (0..4).filter(misses).count() <= wrong
                };
                let mut row = ball.row(number as usize);
                row.sort_unstable();
                assert_eq!(row, Vec::from_iter((0..30).filter(opens)));
                assert_eq!(
                    sum,
                    row.iter()
                        .map(|&at| u64::from(weights[at as usize]))
                        .sum::<u64>()
                );
            }
        }
    }
}
