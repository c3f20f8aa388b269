//! The order of tries that takes the least turning.

use nimlock_search::partial::{MOST_ON_PATH, gray_order, shortest_path};
use nimlock_verify::{Dials, Tries};

use crate::budget::Meter;

/// The places of `tries`: in the order of a Gray code, unless a search finds a better one in time.
pub(super) fn least_turning(dials: &Dials, tries: &Tries, seed: u64, meter: &Meter) -> Vec<u32> {
    let distance = |a: usize, b: usize| dials.clicks(tries.get(a), tries.get(b));
    let clicks = |order: &[u32]| -> u64 {
        let turns = order.windows(2);
        turns
            .map(|pair| distance(pair[0] as usize, pair[1] as usize))
            .sum()
    };
    let gray = meter.checking(|limits| gray_order(dials, tries, limits));
    let gray = gray.unwrap_or_else(|| (0..tries.len() as u32).collect());
    if tries.len() > MOST_ON_PATH || clicks(&gray) < tries.len() as u64 {
        return gray;
    }
    let path = shortest_path(
        tries.len(),
        &distance,
        seed,
        &meter.limits(&|_| meter.has_time()),
    );
    let path = path.map(|path| Vec::from_iter(path.into_iter().map(|at| at as u32)));
    path.filter(|path| clicks(path) < clicks(&gray))
        .unwrap_or(gray)
}
