//! Linear covers, by local search on the columns of a parity-check matrix.
//!
//! A move drops one column and puts in the one that leaves fewest syndromes out of reach. Only
//! columns that reach one chosen syndrome are weighed, and most are given up on early.

use nimlock_limits::Limits;

use crate::random::CountedRng;
use crate::space::points::{Points, factors};
use crate::space::{Space, Spread};
use crate::symmetry::linear::{self, Affine, Checks, symbol_map};

/// The most syndromes. Past this a move takes too long to make enough of them.
const MOST_SYNDROMES: f64 = 2e6;

/// The most columns that one move weighs.
const MOST_CANDIDATES: usize = 3000;

/// The size of the field, if the rings are all one prime power.
pub(crate) fn field_size(points: &Points) -> Option<usize> {
    let (size, primes) = (points.sizes[0], factors(points.sizes[0]));
    let suits = points.sizes.iter().all(|&other| other == size) && primes.first() == primes.last();
    (suits && linear::applies(points)).then_some(size)
}

struct Vectors {
    space: Space,
    size: u32,
    /// Multiplication of one coordinate by a generator of the field.
    scalar: Vec<u16>,
}

impl Vectors {
    /// Every multiple of `column` but 0.
    fn multiples(&self, column: u32) -> Vec<Spread> {
        let scaled = |&vector: &u32| {
            let places = std::iter::successors(Some(1), |place| Some(place * self.size))
                .take_while(|&place| place <= vector);
            Some(
                places
                    .map(|place| {
                        u32::from(self.scalar[(vector / place % self.size) as usize]) * place
                    })
                    .sum(),
            )
        };
        let multiples = std::iter::successors(Some(column), scaled).take(self.size as usize - 1);
        multiples.map(|vector| self.space.spread(vector)).collect()
    }

    /// The syndromes that fewer than `radius` of `steps` reach, as flags and a list, and those that
    /// `radius` of them do not.
    fn reach(
        &self,
        steps: &[Spread],
        radius: usize,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> Option<(Vec<bool>, Vec<u32>, Vec<Spread>)> {
        let (mut near, mut listed, mut from) = (vec![false; self.space.size], vec![0], 0);
        near[0] = true;
        for _ in 1..radius {
            for at in std::mem::replace(&mut from, listed.len())..listed.len() {
                let start = self.space.spread(listed[at]);
                let reached = steps.iter().map(|step| self.space.reduce(start + step));
                listed.extend(
                    reached.filter(|&vector| !std::mem::replace(&mut near[vector as usize], true)),
                );
                rng.spend(2 * steps.len());
                rng.poll(limits)?;
            }
        }
        let mut reached = near.clone();
        for &vector in &listed[from..] {
            let start = self.space.spread(vector);
            steps
                .iter()
                .for_each(|step| reached[self.space.reduce(start + step) as usize] = true);
            rng.spend(2 * steps.len());
            rng.poll(limits)?;
        }
        rng.spend(2 * self.space.size);
        let far = (0..self.space.size as u32).filter(|&vector| !reached[vector as usize]);
        Some((
            near,
            listed,
            far.map(|vector| self.space.spread(vector)).collect(),
        ))
    }
}

/// A linear cover of fewer than `tries` tries, if one turns up in about `steps` steps.
pub(crate) fn linear_cover(
    points: &Points,
    tries: f64,
    steps: u64,
    rng: &mut CountedRng,
    limits: &Limits,
) -> Option<Affine> {
    let (size, rings) = (field_size(points)?, points.sizes.len());
    let (mut checks, mut syndromes) = (0, 1.0);
    while points.secrets / syndromes >= tries {
        (checks, syndromes) = (checks + 1, syndromes * size as f64);
    }
    (checks > 0 && checks < rings && syndromes <= MOST_SYNDROMES.min(points.ball)).then_some(())?;
    let primes = factors(size);
    let space = Space::bare(vec![primes[0] as u32; checks * primes.len()]);
    rng.spend(space.table_size());
    let vectors = Vectors {
        space,
        size: size as u32,
        scalar: symbol_map::scalar(size),
    };

    // The first columns are unit vectors, and stay.
    let column = |ring: usize| if ring < checks { size.pow(ring as u32) } else { 1 + rng.below(syndromes as usize - 1) } as u32;
    let mut columns: Vec<u32> = (0..rings).map(column).collect();
    let limit = rng.steps + steps;
    while rng.steps < limit && limits.has_time() {
        let ring = checks + rng.below(rings - checks);
        let others = (0..rings)
            .filter(|&other| other != ring)
            .flat_map(|other| vectors.multiples(columns[other]));
        let (near, listed, far) =
            vectors.reach(&others.collect::<Vec<_>>(), points.wrong, rng, limits)?;
        let mut fewest = far.len();
        let aim = far.get(rng.below(far.len())).copied().unwrap_or(0);
        for _ in 0..listed.len().min(MOST_CANDIDATES) {
            let candidate = vectors
                .space
                .reduce(aim + vectors.space.spread(*rng.pick(&listed)));
            let multiples = vectors.multiples(candidate);
            let mut looked = 0;
            let stays_far = |&&vector: &&Spread| {
                looked += 1;
                !multiples
                    .iter()
                    .any(|step| near[vectors.space.reduce(vector + step) as usize])
            };
            let left = far.iter().filter(stays_far).take(fewest).count();
            rng.spend(40 + multiples.len() * (20 * checks + 2 * looked) + 3 * looked);
            rng.poll(limits)?;
            if left < fewest {
                (fewest, columns[ring]) = (left, candidate);
            }
        }
        if fewest == 0 {
            // A digit's unit stands for a power of the field's generator.
            let digits = |&column: &u32| vectors.multiples(column).into_iter().take(primes.len());
            let numbers: Vec<u32> = columns
                .iter()
                .flat_map(digits)
                .map(|spread| vectors.space.reduce(spread))
                .collect();
            return Some(Affine::bare(Checks::of_columns(points, &numbers)));
        }
    }
    None
}
