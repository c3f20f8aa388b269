//! The orbit graph: each orbit of a group is one node, and costs as much as it has members.

use nimlock_limits::Limits;

use super::orbits::{self, Partition};
use super::rows::{Lists, ListsBuilder, MOST_BYTES, Rows};
use crate::random::CountedRng;
use crate::space::Space;
use crate::space::points::{Permutation, Points};
use crate::symmetry::groups::{Group, LARGEST};

pub(crate) struct Graph {
    /// The orbit of each syndrome.
    pub(crate) orbit_of: Vec<u32>,
    pub(crate) representatives: Vec<u32>,
    pub(crate) costs: Vec<u32>,
    pub(crate) rows: Rows,
}

impl Graph {
    /// The most orbits in any graph.
    pub(crate) const MOST_ORBITS: usize = 300_000;

    /// Whether the graph with no symmetry is small enough to build.
    pub(crate) fn fits_whole(points: &Points) -> bool {
        let bytes = points.secrets * (8.0 * points.ball).min((points.secrets + 512.0) / 8.0);
        points.secrets <= Self::MOST_ORBITS as f64 && bytes <= MOST_BYTES as f64
    }
}

/// A graph whose rows are for one wrong ring so far. That is enough to tell it from others.
pub(crate) struct Outline {
    partition: Partition,
    near: Lists,
}

impl Outline {
    /// `None` if it has more than `most_orbits` orbits, is past the memory limit, or was stopped.
    pub(crate) fn new(
        points: &Points,
        space: &Space,
        generators: &[Permutation],
        most_orbits: usize,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> Option<Self> {
        rng.spend(300 * points.count() + space.table_size());
        // Listing a group pays if it is small beside the secrets.
        let most = (space.size / points.count()).min(LARGEST);
        let is_whole = space.is_whole() && generators.len() > usize::from(space.size < 1 << 14);
        let group = is_whole.then(|| Group::new(points.count(), generators, most, rng));
        let partition = match group.flatten() {
            Some(group) if orbits::count(points, &group, rng) > most_orbits as f64 => None,
            Some(group) => Partition::by_elements(points, &group, most_orbits, rng, limits),
            None => Partition::by_generators((points, space), generators, most_orbits, rng, limits),
        };
        let partition = partition?;

        let moves = space.moves(points);
        let mut near = ListsBuilder::new(partition.sizes.len());
        for &representative in &partition.representatives {
            let from = space.spread(representative);
            near.extend(
                moves
                    .iter()
                    .map(|step| partition.orbit_of[space.reduce(from + step) as usize]),
            );
            rng.spend((orbits::lookup(space.size) + 2) * moves.len());
            rng.poll(limits)?;
            near.end_row()?;
        }
        let near = near.finish();
        Some(Self { partition, near })
    }

    /// A hash that conjugate groups mostly share, and others seldom do, by colour refinement. One orbit is
    /// marked after the first round, since the cosets of a code all look alike.
    pub(crate) fn shape(&self, rng: &mut CountedRng) -> u64 {
        const ROUNDS: usize = 4;
        let mix = |value: u32| {
            let mixed = value.wrapping_mul(0x9e37_79b9);
            (mixed ^ mixed >> 15)
                .wrapping_mul(0x85eb_ca6b)
                .rotate_left(13)
        };
        let mut colours = Vec::from_iter(self.partition.sizes.iter().map(|&size| mix(size)));
        for round in 0..ROUNDS {
            let refined = |(orbit, &own): (usize, &u32)| {
                let row = self.near.row(orbit).iter();
                mix(row.fold(mix(own), |sum, &other| {
                    sum.wrapping_add(colours[other as usize])
                }))
            };
            colours = colours.iter().enumerate().map(refined).collect();
            if let Some(least) = colours.iter_mut().min().filter(|_| round == 0) {
                *least = mix(!*least);
            }
            rng.spend(self.near.entries() / 2 + 8 * colours.len());
        }
        let wide = |&colour: &u32| u64::from(colour) << 32 | u64::from(mix(colour));
        colours.iter().map(wide).fold(0, u64::wrapping_add)
    }

    /// The graph for `wrong` rings. `None` if it is past the memory limit, or was stopped.
    pub(crate) fn widen(
        self,
        wrong: usize,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> Option<Graph> {
        Some(Graph {
            rows: self.near.widen(wrong, rng, limits)?,
            orbit_of: self.partition.orbit_of,
            representatives: self.partition.representatives,
            costs: self.partition.sizes,
        })
    }
}
