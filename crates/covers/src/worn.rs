//! Tries for worn dials, which match a window of symbols.
//!
//! Two dials are a torus, and a try is a square on it (McEliece and Taylor, "Covering tori with
//! squares", 1973). The checker judges each list that is made here.

use nimlock_limits::Limits;
use nimlock_verify::{Dials, Flaw, Grid, Tries};

/// Few tries on one ring whose windows hold all of `symbols`, starting after the widest gap.
fn centres(dials: &Dials, ring: usize, symbols: &[u32]) -> Vec<u32> {
    let (size, count) = (dials.lock.rings()[ring], symbols.len());
    let gap = |&at: &usize| (symbols[at] + size - symbols[(at + count - 1) % count]) % size;
    let start = (0..count).rev().max_by_key(gap).unwrap_or(0);
    let mut centres = Vec::from_iter((count == 1).then(|| symbols[0]));
    for &symbol in symbols[start..].iter().chain(&symbols[..start]) {
        if centres
            .last()
            .is_none_or(|&last| dials.steps(ring, last, symbol) > dials.tolerance)
        {
            centres.push(dials.centre(ring, symbol));
        }
    }
    centres
}

/// On each ring, few symbols whose windows hold all of the secrets'. Tries that open these on a lock
/// with no wear open the secrets.
pub fn window_centres(dials: &Dials, secrets: &Grid) -> Grid {
    let rising = |(ring, symbols): (usize, &Vec<u32>)| {
        let mut centres = centres(dials, ring, symbols);
        centres.sort_unstable();
        centres.dedup();
        centres
    };
    Grid(secrets.0.iter().enumerate().map(rising).collect())
}

/// Two whole dials that must both match. The tries go once round one dial in even steps, and many
/// times round the other, so that the tries near any symbol of the first go right round the second.
fn staggered(dials: &Dials, rings: [usize; 2]) -> Vec<Vec<u32>> {
    let sizes = rings.map(|ring| u64::from(dials.lock.rings()[ring]));
    let windows = rings.map(|ring| u64::from(dials.window(ring)));
    let alone = [0, 1].map(|at| sizes[at].div_ceil(windows[at]));
    // The laps of dial `fast`, if `count` tries can do it. The plain grid always can.
    let laps = |count: u64, fast: usize| {
        let (slow, laps) = (1 - fast, windows[fast] * count / sizes[fast]);
        let enough = windows[slow] * count >= sizes[slow] * alone[fast];
        let span = u128::from((alone[fast] - 1) * laps) * u128::from(sizes[fast]);
        (enough && span >= u128::from(sizes[fast] - windows[fast]) * u128::from(count))
            .then_some(laps)
    };
    let fewest = |fast: usize| sizes[1 - fast] * alone[fast] / windows[1 - fast];
    let plans = (fewest(0).min(fewest(1))..)
        .flat_map(|count| [0, 1].map(|fast| Some((count, fast, laps(count, fast)?))));
    let (count, fast, laps) = plans.flatten().next().unwrap_or_default();
    let symbol = |i: u64, at: usize| {
        let turned = if at == fast { i * laps % count } else { i };
        (turned * sizes[at] / count) as u32
    };
    (0..count)
        .map(|i| vec![symbol(i, 0), symbol(i, 1)])
        .collect()
}

/// Tries that match all of `secrets` on every ring, and their name.
pub fn worn_cover(
    dials: &Dials,
    secrets: &Grid,
    limits: &Limits,
) -> Result<(Tries, &'static str), Flaw> {
    let (count, grid) = (secrets.0.len(), window_centres(dials, secrets));
    // No list here is longer than the plain grid.
    grid.count(64 + 12 * count, limits.memory)?;
    let (centres, mut tries) = (grid.0, Tries::new(count));
    // Staggering gains only where the windows do not fit the dial exactly.
    let has_slack = |&ring: &usize| {
        let size = dials.lock.rings()[ring];
        secrets.0[ring].len() == size as usize && !size.is_multiple_of(dials.window(ring))
    };
    let slack: Vec<usize> = (0..count).filter(has_slack).collect();
    let pairs = slack.as_chunks().0;
    let single = |ring: usize| {
        (
            vec![ring],
            centres[ring].iter().map(|&symbol| vec![symbol]).collect(),
        )
    };
    let singles = (0..count)
        .filter(|ring| !pairs.as_flattened().contains(ring))
        .map(single);
    let parts = pairs
        .iter()
        .map(|&pair| (pair.to_vec(), staggered(dials, pair)));
    tries.push(&vec![0; count]);
    for (rings, part) in parts.chain(singles) {
        let before = std::mem::replace(&mut tries, Tries::new(count));
        for mut attempt in before.iter().map(<[u32]>::to_vec) {
            for symbols in &part {
                rings
                    .iter()
                    .zip(symbols)
                    .for_each(|(&ring, &symbol)| attempt[ring] = symbol);
                tries.push(&attempt);
                if tries.len() % 4096 == 0 {
                    limits.tick()?;
                }
            }
        }
    }
    Ok((
        tries,
        if pairs.is_empty() {
            "a grid of windows"
        } else {
            "a staggered grid of windows"
        },
    ))
}

#[cfg(test)]
mod tests {
    use nimlock_verify::Lock;
    use nimlock_verify::partial::{CheckedList, ListBound, Secrets};

    use super::*;

    fn checked(dials: &Dials, grid: &Grid) -> CheckedList {
        let (tries, _) = worn_cover(dials, grid, &Limits::NONE).unwrap();
        let secrets = Secrets::new(dials.clone(), grid.clone()).unwrap();
        let useful = secrets.useful_tries();
        assert!(
            tries
                .iter()
                .all(|attempt| useful.number_of(attempt).is_some())
        );
        let list = CheckedList::new(secrets, tries, &Limits::NONE).unwrap();
        assert_eq!(list.shut(), 0, "{dials:?}");
        list
    }

    #[test]
    fn two_dials_meet_the_lower_bound() {
        for (a, b, tolerance) in
            (1..=26).flat_map(|a| (1..=26).flat_map(move |b| [1, 2, 3].map(|t| (a, b, t))))
        {
            let dials = Dials {
                lock: Lock::new(vec![a, b], 0).unwrap(),
                tolerance,
            };
            let list = checked(&dials, &Grid(vec![(0..a).collect(), (0..b).collect()]));
            let mut bound = ListBound::new(list.secrets());
            bound.use_slices();
            assert_eq!(list.size(), bound.lower(), "{dials:?}");
        }
    }

    #[test]
    fn narrowed_dials_use_windows_across_the_wrap() {
        let secrets = Grid(vec![vec![0, 1, 5, 9], vec![4], (0..10).collect()]);
        let dials = Dials {
            lock: Lock::new(vec![10; 3], 0).unwrap(),
            tolerance: 1,
        };
        assert_eq!(checked(&dials, &secrets).size(), 8);
    }
}
