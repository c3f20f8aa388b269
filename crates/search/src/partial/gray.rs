//! The reflected Gray code in mixed radix (Knuth, The Art of Computer Programming, 7.2.1.1).
//!
//! The fastest ring runs up its symbols, the next ring turns one step, and the fastest runs down
//! again. So a whole grid of neighbouring symbols takes one click a try.

use nimlock_limits::Limits;
use nimlock_verify::{Dials, Grid, Tries};

/// The places of `tries`, in the order in which the code of their grid passes them. `None` if it was
/// stopped, or if the grid has more than 2⁶⁴ combinations.
pub fn gray_order(dials: &Dials, tries: &Tries, limits: &Limits) -> Option<Vec<u32>> {
    let grid = Grid::around(tries);
    (grid.0.iter()).try_fold(1u64, |count, ring| count.checked_mul(ring.len() as u64))?;
    // A ring's run starts after its widest gap. The ring with the shortest steps runs fastest.
    let run = |ring: usize| {
        let symbols = &grid.0[ring];
        let before = |at: usize| symbols[(at + symbols.len() - 1) % symbols.len()];
        let gap = |at: usize| u64::from(dials.steps(ring, before(at), symbols[at]));
        let first = (0..symbols.len()).rev().max_by_key(|&at| gap(at));
        let clicks = (0..symbols.len()).filter(|&at| Some(at) != first).map(gap);
        let mean = 1024 * clicks.sum::<u64>() / (symbols.len() as u64).saturating_sub(1).max(1);
        (std::cmp::Reverse(mean), ring, first.unwrap_or(0))
    };
    let mut runs: Vec<_> = (0..tries.rings()).map(run).collect();
    runs.sort_unstable();
    let rank = |attempt: &[u32]| {
        runs.iter().fold(0u64, |rank, &(_, ring, first)| {
            let (symbols, count) = (&grid.0[ring], grid.0[ring].len());
            let digit = (symbols.partition_point(|&s| s < attempt[ring]) + count - first) % count;
            let digit = if rank % 2 == 0 {
                digit
            } else {
                count - 1 - digit
            };
            rank * count as u64 + digit as u64
        })
    };
    let mut ranks = Vec::with_capacity(tries.len());
    for (at, attempt) in (0u32..).zip(tries.iter()) {
        (at % 4096 < 4095 || limits.has_time()).then_some(())?;
        ranks.push((rank(attempt), at));
    }
    ranks.sort_unstable();
    Some(ranks.into_iter().map(|(_, at)| at).collect())
}
