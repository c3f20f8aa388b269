//! Tries that each keep to one block of the symbols, for locks where few rings must match.
//!
//! With few enough blocks, any secret has as many rings in one block as must match. So it is enough
//! that the tries of each block are a covering array (Kéri and Östergård, 2005). That is one start. The
//! search in `sharing` drops tries from it, or from blocks of any other sides, and never visits the secrets.

mod block;
mod sharing;

use nimlock_limits::Limits;
use nimlock_verify::{Field, Lock};

use self::sharing::Sharing;
use crate::arrays::{self, ArraySearch};
use crate::random::CountedRng;
use crate::space::points::Points;

/// The most tries of a block that starts from nothing.
const MOST_FRESH: usize = 400;

/// The turns in which the blocks must settle once a try is dropped. Some rounds have many times as many.
const TURNS: usize = 12;

/// For each block, its number of symbols and its tries.
#[derive(Clone)]
pub(crate) struct Parted {
    blocks: Vec<(usize, Vec<Vec<u32>>)>,
}

impl Parted {
    pub(crate) fn size(&self) -> u64 {
        self.blocks
            .iter()
            .map(|(_, tries)| tries.len() as u64)
            .sum()
    }

    pub(crate) fn sides(&self) -> Vec<usize> {
        self.blocks.iter().map(|&(side, _)| side).collect()
    }

    /// The tries, in the symbols of the lock.
    pub(crate) fn tries(&self) -> Vec<Vec<u32>> {
        let (mut all, mut first) = (Vec::new(), 0);
        for (side, tries) in &self.blocks {
            all.extend(
                tries
                    .iter()
                    .map(|row| row.iter().map(|symbol| first + symbol).collect()),
            );
            first += *side as u32;
        }
        all
    }
}

fn matching(points: &Points) -> usize {
    points.sizes.len() - points.wrong
}

/// `symbols` in `count` blocks that are as even as can be.
fn even(symbols: usize, count: usize) -> Vec<usize> {
    (0..count).map(|block| (symbols + block) / count).collect()
}

/// The size of each block if they are as many as can be, and more than one.
fn sides(points: &Points) -> Option<Vec<usize>> {
    let (symbols, rings) = (points.sizes[0], points.sizes.len());
    let count =
        ((rings - 1).checked_div(matching(points) - 1)).map_or(symbols, |count| count.min(symbols));
    let suits = count > 1
        && points.sizes.iter().all(|&size| size == symbols)
        && rings <= sharing::MOST_RINGS;
    suits.then(|| even(symbols, count))
}

/// Whether the symbols can be put in blocks that this search can handle.
pub(crate) fn applies(points: &Points) -> bool {
    sides(points).is_some_and(|sides| sharing::suits(&sides, points.sizes.len()))
}

/// No covering arrays on the blocks have fewer tries.
pub(crate) fn least(points: &Points) -> Option<u64> {
    let rows = |&side: &usize| (side as u64).pow(matching(points) as u32);
    Some(sides(points)?.iter().map(rows).sum())
}

/// The covering arrays that about `steps` more steps find. `searches` has one for each size of block past
/// 1, or is empty at first.
pub(crate) fn arrays(
    points: &Points,
    searches: &mut Vec<ArraySearch>,
    steps: u64,
    rng: &mut CountedRng,
    limits: &Limits,
) -> Option<Parted> {
    let (sides, rings, mut blocks) = (sides(points)?, points.sizes.len(), Vec::new());
    for alike in sides.chunk_by(|a, b| a == b) {
        let mut rows = vec![vec![0; rings]];
        if alike[0] > 1 {
            let at = alike[0] - sides[0].max(2);
            if at == searches.len() {
                let block = Lock::new(vec![alike[0] as u32; rings], points.wrong)?;
                searches.push(ArraySearch::new(&block, rng, limits)?);
            }
            let (search, limit) = (&mut searches[at], rng.steps + steps / 2);
            while rng.steps < limit && !search.is_least() && rng.poll(limits).is_some() {
                search.trial(rng, limits);
            }
            rows = search.best()?.to_vec();
        }
        blocks.extend(alike.iter().map(|&side| (side, rows.clone())));
    }
    Some(Parted { blocks })
}

/// Blocks of random sides near the even ones, with random tries or those of a code.
fn fresh(points: &Points, rng: &mut CountedRng) -> Option<Parted> {
    let (symbols, rings, most) = (points.sizes[0], points.sizes.len(), sides(points)?.len());
    let mut sides = even(symbols, most - rng.below(most - 1).min(rng.below(most)));
    for _ in 0..rng.below(4) {
        let (from, to) = (rng.below(sides.len()), rng.below(sides.len()));
        if sides[from] > 1 {
            sides[from] -= 1;
            sides[to] += 1;
        }
    }
    sides.sort_unstable();
    sharing::suits(&sides, rings).then_some(())?;
    let (strength, are_codes) = (matching(points), rng.one_in(2));
    // A code has only so many columns. The rings after those repeat some, the same in every block.
    let repeated = Vec::from_iter((0..rings).map(|ring| rng.below(ring.min(3) + 1)));
    let block = |side: usize| {
        let count = side.pow(strength as u32);
        let tries = match Field::new(side as u32).filter(|_| are_codes) {
            Some(field) => {
                let column = |ring: usize| {
                    if ring + side + 1 < rings {
                        repeated[ring] % (side + 1)
                    } else {
                        rings - 1 - ring
                    }
                };
                arrays::polynomials(&field, strength, &Vec::from_iter((0..rings).map(column)))
            }
            None if count > MOST_FRESH => return None,
            None => (0..count)
                .map(|_| (0..rings).map(|_| rng.below(side) as u32).collect())
                .collect(),
        };
        Some((side, tries))
    };
    let blocks = sides.into_iter().map(block).collect::<Option<_>>()?;
    Some(Parted { blocks })
}

/// The fewest tries that turn up in about so many `steps`, from `start` or from nothing. A fresh start is
/// given up early if it is far above `best`.
pub(crate) fn search(
    start: Option<&Parted>,
    (best, steps): (u64, u64),
    points: &Points,
    rng: &mut CountedRng,
    limits: &Limits,
) -> Option<Parted> {
    let (is_fresh, limit) = (start.is_none(), rng.steps + steps);
    let start = start.cloned().or_else(|| fresh(points, rng))?;
    let (sides, mut search) = (start.sides(), Sharing::new(&start, points, rng, limits)?);
    // The larger blocks need more tries, and are picked more often.
    let places = Vec::from_iter((0..sides.len()).flat_map(|at| vec![at; sides[at].pow(2) - 1]));
    let mut order = Vec::from_iter(0..sides.len());
    while !search.settle(0, 2, rng) {
        (rng.steps < limit && !places.is_empty() && rng.poll(limits).is_some()).then_some(())?;
        (0..=start.size() / 16).for_each(|_| search.add_any(*rng.pick(&places), rng));
    }
    let mut found = search.parted();
    for round in 0u32.. {
        // Tries are added to one block, in the hope that the others can then lose more.
        if round > 1 || !is_fresh {
            let at = *places.get(rng.below(places.len()))?;
            (0..rng.below(sides[at] + 2)).for_each(|_| search.add_any(at, rng));
            order.sort_by_cached_key(|&other| (other == at, rng.seed()));
        } else {
            rng.shuffle(&mut order);
        }
        let turns = match (is_fresh, round) {
            (true, 0) => 3,
            _ => {
                TURNS
                    << (round + 1)
                        .trailing_zeros()
                        .min(rng.seed().trailing_zeros())
            }
        };
        order
            .iter()
            .for_each(|&at| search.shave(at, turns, limit, rng));
        match search.parted() {
            next if next.size() <= found.size() => found = next,
            _ => search.restore(&found, rng),
        }
        let is_hopeless =
            is_fresh && found.size() > best.saturating_add(best / (4 << round.min(8)));
        if is_hopeless || rng.steps >= limit || !limits.has_time() {
            break;
        }
        rng.spend(1000);
    }
    Some(found)
}
