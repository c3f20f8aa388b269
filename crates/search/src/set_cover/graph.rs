//! The orbit graph: each orbit of a group is one node, and costs as much as it has members.

use nimlock_limits::Limits;

use super::rows::{ListsBuilder, MOST_BYTES, Rows};
use crate::random::CountedRng;
use crate::space::points::{Permutation, Points};
use crate::space::{Map, Space};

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
        const UNSEEN: u32 = u32::MAX;
        let maps: Vec<Map> = generators
            .iter()
            .map(|g| space.map(&space.axes(points, g)))
            .collect();
        rng.spend(300 * points.count() * (maps.len() + 1) + space.size / 2 + space.table_size());
        // A lookup among the orbits is slower once they outgrow the cache.
        let lookup = 3 + (space.size >> 17).min(9);

        let mut orbit_of = vec![UNSEEN; space.size];
        let (mut representatives, mut costs, mut members) = (Vec::new(), Vec::new(), Vec::new());
        for first in 0..space.size as u32 {
            if orbit_of[first as usize] != UNSEEN {
                continue;
            }
            if representatives.len() == most_orbits {
                return None;
            }
            let (orbit, mut next) = (representatives.len() as u32, 0);
            orbit_of[first as usize] = orbit;
            members.clear();
            members.push(first);
            while let Some(&member) = members.get(next) {
                let halves = space.halves_of(member);
                for map in &maps {
                    let image = space.image(map, halves);
                    if std::mem::replace(&mut orbit_of[image as usize], orbit) == UNSEEN {
                        members.push(image);
                    }
                }
                next += 1;
            }
            representatives.push(first);
            costs.push(members.len() as u32);
            rng.spend(members.len() * (6 + (lookup + 2) * maps.len()));
            rng.poll(limits)?;
        }

        let moves = space.moves(points);
        let mut near = ListsBuilder::new(costs.len());
        for &representative in &representatives {
            let from = space.spread(representative);
            near.extend(
                moves
                    .iter()
                    .map(|step| orbit_of[space.reduce(from + step) as usize]),
            );
            rng.spend((lookup + 2) * moves.len());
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
