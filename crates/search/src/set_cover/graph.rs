//! The orbit graph: each orbit of a group is one node, and costs as much as it has members.

use nimlock_limits::Limits;

use super::orbits::{self, Partition};
use super::rows::{ListsBuilder, MOST_BYTES, Rows};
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
        let Partition {
            orbit_of,
            representatives,
            sizes: costs,
        } = partition?;

        let moves = space.moves(points);
        let mut near = ListsBuilder::new(costs.len());
        for &representative in &representatives {
            let from = space.spread(representative);
            near.extend(
                moves
                    .iter()
                    .map(|step| orbit_of[space.reduce(from + step) as usize]),
            );
            rng.spend((orbits::lookup(space.size) + 2) * moves.len());
            rng.poll(limits)?;
            near.end_row()?;
        }
        let rows = near.finish().widen(points.wrong, rng, limits)?;
        Some(Self {
            orbit_of,
            representatives,
            costs,
            rows,
        })
    }

    /// A hash of the orbits' costs and degrees, whatever their order.
    pub(crate) fn shape(&self) -> u64 {
        let node = |(orbit, &cost): (usize, &u32)| {
            let pair = u64::from(cost) << 32 | self.rows.degree(orbit) as u64;
            let mixed = pair.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (mixed ^ mixed >> 29).wrapping_mul(mixed | 1)
        };
        self.costs
            .iter()
            .enumerate()
            .map(node)
            .fold(0, u64::wrapping_add)
    }
}
