//! Sorting the secrets or syndromes into the orbits of a group.

use nimlock_limits::Limits;

use crate::random::CountedRng;
use crate::space::points::{Permutation, Points};
use crate::space::{Map, Space};
use crate::symmetry::groups::Group;

const UNSEEN: u32 = u32::MAX;

/// The most values of the rings that share a table of images.
const TABLE: usize = 64;

/// The orbits, in the order of their first members.
#[derive(Debug, PartialEq)]
pub(crate) struct Partition {
    /// The orbit of each vector.
    pub(crate) orbit_of: Vec<u32>,
    pub(crate) representatives: Vec<u32>,
    pub(crate) sizes: Vec<u32>,
}

/// The steps of a lookup among so many vectors, which is slower once they outgrow the cache.
pub(super) fn lookup(vectors: usize) -> usize {
    2 + (vectors >> 18).min(6)
}

impl Partition {
    /// `mark` is given a vector, and marks its orbit with a number. It returns the orbit's size.
    fn new(
        vectors: usize,
        most: usize,
        mut mark: impl FnMut(u32, u32, &mut [u32]) -> Option<u32>,
    ) -> Option<Self> {
        let (mut orbit_of, mut representatives, mut sizes) =
            (vec![UNSEEN; vectors], Vec::new(), Vec::new());
        let mut first = 0;
        while let Some(skipped) = orbit_of[first..].iter().position(|&orbit| orbit == UNSEEN) {
            first += skipped;
            (sizes.len() < most).then_some(())?;
            sizes.push(mark(first as u32, sizes.len() as u32, &mut orbit_of)?);
            representatives.push(first as u32);
        }
        Some(Self {
            orbit_of,
            representatives,
            sizes,
        })
    }

    /// By following the generators. `None` if there are more than `most` orbits, or it was stopped.
    pub(crate) fn by_generators(
        (points, space): (&Points, &Space),
        generators: &[Permutation],
        most: usize,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> Option<Self> {
        let maps: Vec<Map> = generators
            .iter()
            .map(|g| space.map(&space.axes(points, g)))
            .collect();
        rng.spend(300 * points.count() * maps.len() + space.size / 2);
        let mut members = Vec::new();
        Self::new(space.size, most, |first, orbit, orbit_of| {
            let (mut next, mut size) = (0, 1);
            orbit_of[first as usize] = orbit;
            while next < size {
                members.resize(members.len().max(size + maps.len()), 0);
                members[0] = first;
                let halves = space.halves_of(members[next]);
                for map in &maps {
                    members[size] = space.image(map, halves);
                    size += usize::from(
                        std::mem::replace(&mut orbit_of[members[size] as usize], orbit) == UNSEEN,
                    );
                }
                next += 1;
            }
            rng.spend(size * (6 + (lookup(space.size) + 2) * maps.len()));
            rng.poll(limits).map(|()| size as u32)
        })
    }

    /// The same for the secrets, with all images of one worked out at once. The image of a secret is a
    /// sum over its rings, so the images are the sum of a row from each of a few tables.
    pub(crate) fn by_elements(
        points: &Points,
        group: &Group,
        most: usize,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> Option<Self> {
        let (order, mut worth, mut stride) = (group.order(), Vec::new(), 1);
        for &size in &points.sizes {
            worth.extend((0..size as u32).map(|symbol| symbol * stride));
            stride *= size as u32;
        }
        let mut tables = vec![vec![0u32; order]];
        for (ring, &size) in points.sizes.iter().enumerate() {
            let last = tables.pop_if(|last| last.len() * size <= order * TABLE);
            let (last, mut table) = (last.unwrap_or_else(|| vec![0; order]), Vec::new());
            for point in points.on(ring) {
                let own = Vec::from_iter(
                    (0..order).map(|at| worth[usize::from(group.element(at as u16)[point])]),
                );
                (last.chunks(order))
                    .for_each(|row| table.extend(row.iter().zip(&own).map(|(a, b)| a + b)));
            }
            rng.spend(200 * size + 2 * size * order + table.len() / 2);
            tables.push(table);
        }
        rng.spend(stride as usize / 2);
        let mut images = vec![0; order];
        Self::new(stride as usize, most, |first, orbit, orbit_of| {
            images.fill(0);
            tables.iter().fold(first, |rest, table| {
                let values = (table.len() / order) as u32;
                let row = &table[(rest % values) as usize * order..][..order];
                (images.iter_mut().zip(row)).for_each(|(image, part)| *image += part);
                rest / values
            });
            images
                .iter()
                .for_each(|&image| orbit_of[image as usize] = orbit);
            rng.spend(60 + order * lookup(stride as usize));
            let fixing = images.iter().filter(|&&image| image == first).count();
            rng.poll(limits).map(|()| (order / fixing) as u32)
        })
    }
}

/// The number of orbits of secrets: the mean number that an element keeps (Burnside's lemma).
pub(crate) fn count(points: &Points, group: &Group, rng: &mut CountedRng) -> f64 {
    let kept = |number: usize| {
        let element = group.element(number as u16);
        let mut ways = 1.0;
        // A kept secret has one choice for each cycle of rings: a symbol that comes back to itself.
        for ring in 0..points.sizes.len() {
            let on = points.on(ring);
            let back = |point: usize| {
                let later =
                    std::iter::successors(Some(point), |&point| Some(element[point].into()));
                later.skip(1).find(|&point| point < on.end)
            };
            if back(on.start).is_some_and(|point| on.contains(&point)) {
                ways *= on
                    .clone()
                    .filter(|&point| back(point) == Some(point))
                    .count() as f64;
            }
            if ways == 0.0 {
                break;
            }
        }
        ways
    };
    rng.spend(2 * group.order() * points.count());
    (0..group.order()).map(kept).sum::<f64>() / group.order() as f64
}

#[cfg(test)]
mod tests {
    use nimlock_verify::Lock;

    use super::*;
    use crate::symmetry::groups;

    #[test]
    fn elements_give_the_orbits_that_generators_do() {
        let (rng, limits) = (&mut CountedRng::new(1), &Limits::NONE);
        for rings in [vec![3; 5], vec![70, 4, 4], vec![3, 3, 2, 2, 2, 2, 1]] {
            let points = &Points::new(&Lock::new(rings, 1).unwrap());
            for _ in 0..30 {
                let Some(group) = groups::abstract_group(points, 2, 40, rng) else {
                    continue;
                };
                let generators = groups::act(&group, points, rng);
                let group = Group::new(points.count(), &generators, 40, rng).unwrap();
                let plain = Partition::by_generators(
                    (points, &Space::whole(points)),
                    &generators,
                    usize::MAX,
                    rng,
                    limits,
                );
                assert_eq!(
                    Partition::by_elements(points, &group, usize::MAX, rng, limits),
                    plain
                );
                assert_eq!(
                    count(points, &group, rng),
                    plain.unwrap().sizes.len() as f64
                );
            }
        }
    }
}
