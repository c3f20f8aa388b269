//! Putting triples and doubles where the chances say.
//!
//! A coupon's chance is a product over its matches, and a match with k signs is best given its k
//! likeliest. So the best coupon for each count of triples and doubles follows from those for one
//! match fewer.

use std::collections::BTreeMap;

use nimlock_verify::Grid;

use super::chances::Chances;

/// For each count of triples and doubles that `fits`, the chance of the likeliest coupon and the
/// number of signs in each of its matches. Fewer of either must fit too.
fn likeliest(
    chances: &Chances,
    fits: impl Fn([u32; 2]) -> bool,
) -> BTreeMap<[u32; 2], (f64, Vec<u8>)> {
    let mut best = BTreeMap::from([([0, 0], (1.0, Vec::new()))]);
    for at in 0..chances.matches() {
        let [first, second, _] = chances.ranked(at).map(|sign| chances.of(at, sign));
        for ([triples, doubles], (chance, sizes)) in std::mem::take(&mut best) {
            for (counts, size, own) in [
                ([triples, doubles], 1, first),
                ([triples, doubles + 1], 2, first + second),
                ([triples + 1, doubles], 3, 1.0),
            ] {
                if fits(counts) && best.get(&counts).is_none_or(|old| chance * own >= old.0) {
                    best.insert(counts, (chance * own, [&sizes[..], &[size]].concat()));
                }
            }
        }
    }
    best
}

fn signs(chances: &Chances, sizes: &[u8]) -> Grid {
    let signs = |(at, &size): (usize, &u8)| {
        let mut signs = chances.ranked(at)[..size.into()].to_vec();
        signs.sort_unstable();
        signs
    };
    Grid(sizes.iter().enumerate().map(signs).collect())
}

/// The likeliest coupon with so many triples and doubles, which are no more than the matches.
pub(super) fn with_counts(chances: &Chances, triples: usize, doubles: usize) -> Grid {
    let due = [triples as u32, doubles as u32];
    let best = likeliest(chances, |counts| counts[0] <= due[0] && counts[1] <= due[1]);
    signs(chances, &best[&due].1)
}

/// The likeliest coupon whose full system has at most so many `rows`, of which there is at least one.
pub(super) fn within_rows(chances: &Chances, rows: u64) -> Grid {
    let size = |[triples, doubles]: [u32; 2]| 3u128.pow(triples) << doubles;
    let best = likeliest(chances, |counts| size(counts) <= rows.into()).into_values();
    let best = best.reduce(|best, other| if other.0 > best.0 { other } else { best });
    signs(chances, &best.unwrap_or_default().1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(20))]
        #[test]
        fn no_coupon_is_likelier(
            shares in prop::array::uniform4(prop::array::uniform3(1u8..20)),
            (triples, doubles, rows) in (0u32..3, 0u32..3, 1u64..60),
        ) {
            let chances = Chances::Shares(shares.map(|three| three.map(f64::from)).to_vec());
            let chance = |coupon: &Grid| -> f64 {
                let of = |(at, signs): (usize, &Vec<u32>)| signs.iter().map(|&sign| chances.of(at, sign)).sum::<f64>();
                coupon.0.iter().enumerate().map(of).product()
            };
            let counts = |coupon: &Grid| [3, 2].map(|size| coupon.sizes().iter().filter(|&&own| own == size).count() as u32);
            let size = |coupon: &Grid| u64::from(coupon.sizes().iter().product::<u32>());
            let (placed, full) = (with_counts(&chances, triples as usize, doubles as usize), within_rows(&chances, rows));
            prop_assert!(counts(&placed) == [triples, doubles] && size(&full) <= rows);
            for sets in Grid(vec![Vec::from_iter(1..8); 4]).words(0..7 * 7 * 7 * 7).iter() {
                let other = Grid(sets.iter().map(|set| (0..3).filter(|sign| set >> sign & 1 == 1).collect()).collect());
                prop_assert!(counts(&other) != [triples, doubles] || chance(&other) <= chance(&placed) + 1e-12);
                prop_assert!(size(&other) > rows || chance(&other) <= chance(&full) + 1e-12);
            }
        }
    }
}
