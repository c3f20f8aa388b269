//! Tries that each keep to one block of the symbols, for locks where few rings must match.
//!
//! With few enough blocks, any secret has as many rings in one block as must match. So it is enough
//! that the tries of each block are a covering array (Kéri and Östergård, 2005). The arrays are searched
//! for from nothing. Changes of one symbol then often drop more tries.

use nimlock_limits::Limits;
use nimlock_verify::Lock;

use crate::arrays::ArraySearch;
use crate::free;
use crate::random::CountedRng;
use crate::space::points::Points;

/// The size of each block, if the lock can be split.
fn sides(points: &Points) -> Option<Vec<usize>> {
    let (symbols, rings) = (points.sizes[0], points.sizes.len());
    let count = ((rings - 1).checked_div(rings - points.wrong - 1))
        .map_or(symbols, |count| count.min(symbols));
    let suits =
        count > 1 && points.sizes.iter().all(|&size| size == symbols) && free::suits(points, 1.0);
    suits.then(|| (0..count).map(|block| (symbols + block) / count).collect())
}

/// No such cover has fewer tries.
pub(crate) fn least(points: &Points) -> Option<u64> {
    let matching = (points.sizes.len() - points.wrong) as u32;
    Some(
        sides(points)?
            .iter()
            .map(|&side| (side as u64).pow(matching))
            .sum(),
    )
}

/// The cover that about `steps` more steps find, with its tries numbered as [`Points::number`] numbers
/// them. `searches` has one for each size of block past 1, or is empty at first.
pub(crate) fn search(
    points: &Points,
    searches: &mut Vec<ArraySearch>,
    steps: u64,
    rng: &mut CountedRng,
    limits: &Limits,
) -> Option<Vec<u32>> {
    let (sides, rings) = (sides(points)?, points.sizes.len());
    let (mut tries, mut first) = (Vec::new(), 0);
    for alike in sides.chunk_by(|a, b| a == b) {
        let mut rows = vec![vec![0; rings]];
        if alike[0] > 1 {
            let at = alike[0] - sides[0].max(2);
            if at == searches.len() {
                let block = Lock::new(vec![alike[0] as u32; rings], points.wrong)?;
                searches.push(ArraySearch::new(&block)?);
            }
            let (search, limit) = (&mut searches[at], rng.steps + steps / 2);
            while rng.steps < limit && !search.is_least() && rng.poll(limits).is_some() {
                search.trial(rng, limits);
            }
            rows = search.best()?.to_vec();
        }
        for &side in alike {
            let moved = |row: &Vec<u32>| {
                points.number(&Vec::from_iter(row.iter().map(|symbol| first + symbol)))
            };
            tries.extend(rows.iter().map(moved));
            first += side as u32;
        }
    }
    Some(tries)
}
