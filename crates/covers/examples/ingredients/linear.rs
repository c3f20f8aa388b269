//! Short linear codes, as saturating sets: points of a projective space, such that every point is
//! a combination of at most `wrong` of them. For several cosets, the combinations start from the
//! multiples of some more points.
//!
//! The set is a union of orbits under a cyclic group drawn at random, and a hill climb swaps one
//! orbit at a time. A group gets more steps the nearer it comes to the best so far.
//!
//! Or it starts from a longer code with some columns dropped, and moves one column at a time, to a
//! place drawn by how many of the missed points that would reach.

use std::collections::BTreeMap;

use nimlock_covers::ingredients::{Checks, Code, Start};
use nimlock_limits::Limits;
use nimlock_verify::Field;
use nimlock_verify::construction::{Digit, Matrix};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::space::Space;
use crate::{Outcome, Random};

/// Shortening starts afresh after this many steps.
const ROUND: u64 = 1500;

pub struct Goal {
    pub symbols: u32,
    pub rings: usize,
    pub checks: usize,
    pub wrong: usize,
    /// 1 for a linear code.
    pub cosets: usize,
}

impl Goal {
    /// Searches from nothing, or from the columns of a `longer` code.
    pub fn find(
        &self,
        longer: Option<&[u32]>,
        steps: u64,
        found: String,
        random: &mut Random,
    ) -> Outcome<Code> {
        let field = Field::new(self.symbols).ok_or("the symbols must be a prime power")?;
        let fits = self
            .symbols
            .checked_pow(self.checks as u32)
            .is_some_and(|size| size <= 1 << 21);
        if !fits || self.rings > 128 || self.checks < 2 {
            return Err(
                "choose up to 128 rings, at least 2 checks, and up to 2^21 syndromes".into(),
            );
        }
        let space = Space::new(field, self.checks);
        let (points, set) = match longer {
            Some(longer) => (self.shorten(&space, longer, steps, random)?, vec![0]),
            None => self.search(&space, steps, random)?,
        };
        let (prime, degree) = Field::prime_power(self.symbols).ok_or("no field")?;
        let checks = self.checks * degree as usize;
        let digit = |vector: u32| Digit {
            modulus: prime,
            column: (0..checks as u32)
                .map(|i| vector / prime.pow(i) % prime)
                .collect(),
        };
        let ring = |&point: &u32| {
            let multiples = space.multiples(point);
            (0..degree)
                .map(|place| digit(multiples[prime.pow(place) as usize - 1]))
                .collect()
        };
        let matrix = Matrix {
            rings: points.iter().map(ring).collect(),
            moduli: vec![prime; checks],
            set: set.iter().map(|&s| digit(s).column).collect(),
        };
        let cosets = matrix.into_cosets(self.wrong)?;
        let is_normal = |&ring: &usize| cosets.check_normal(ring, &Limits::NONE).is_ok();
        Ok(Code {
            found,
            wrong: self.wrong,
            normal: (0..self.rings)
                .filter(|_| self.symbols <= 3)
                .find(is_normal),
            starts: self.starts(&space, &points, random),
            checks: Checks::of(&cosets),
            set: cosets.parts().2.to_vec(),
        })
    }

    /// The columns, and the syndromes of the tries.
    fn search(
        &self,
        space: &Space,
        steps: u64,
        random: &mut Random,
    ) -> Outcome<(Vec<u32>, Vec<u32>)> {
        let points = space.all_points();
        let mut blocks = Vec::from_iter(space.blocks());
        blocks.retain(|((order, _), _)| *order <= self.rings);
        let (mut seen, mut step, mut record) = (vec![0; space.points.len()], 0u32, usize::MAX);
        while u64::from(step) < steps {
            let rules = &blocks.choose(random).ok_or("no group")?.1;
            let Some(map) = space.random_map(rules, random) else {
                continue;
            };
            let mut by_length = BTreeMap::<usize, Vec<u32>>::new();
            let mut placed = vec![false; map.len()];
            for &point in &points {
                if !placed[point as usize] {
                    let orbit = space.orbit(point, &map);
                    orbit.iter().for_each(|&p| placed[p as usize] = true);
                    by_length.entry(orbit.len()).or_default().push(point);
                }
            }
            step += 4;
            let each = self.symbols as usize - 1;
            let has_zero =
                self.cosets == 1 || self.cosets % each == 1 || (each == 1 && random.random());
            let drawn = [self.rings, (self.cosets - usize::from(has_zero)) / each]
                .map(|count| random_orbits(count, space, &map, &by_length, random));
            let [Some(mut orbits), Some(of_set)] = drawn else {
                continue;
            };
            orbits.extend(of_set);
            // The columns of the rings, and after them the points of the set.
            let mut columns = space.columns(&orbits.concat());
            let (mut cost, mut least, mut idle) = (usize::MAX, usize::MAX, 0);
            let mut shut = Vec::new();
            while idle
                < orbits.len()
                    * if least / 2 <= record {
                        12 * orbits.len()
                    } else {
                        8
                    }
            {
                let at = random.random_range(0..orbits.len());
                let first: usize = orbits[..at].iter().map(Vec::len).sum();
                // Most moves go to a point that opens one of those that are shut.
                let mut point = shut.choose(random).copied().unwrap_or(0);
                let (of_rings, of_set) = columns.split_at(self.rings);
                let last = if first < self.rings { of_set } else { of_rings };
                let pools = std::iter::repeat_n(of_rings, self.wrong - 1).chain([last]);
                for pool in pools.filter(|pool| !pool.is_empty()) {
                    let column = pool.choose(random).and_then(|column| column.choose(random));
                    point = space.points[space.add(point, *column.ok_or("no ring")?) as usize];
                }
                let mut orbit = space.orbit(point, &map);
                if point == 0 || orbit.len() != orbits[at].len() {
                    let point = by_length[&orbits[at].len()]
                        .choose(random)
                        .ok_or("no orbit")?;
                    orbit = space.orbit(*point, &map);
                }
                let mut other = space.columns(&orbit);
                columns[first..][..other.len()].swap_with_slice(&mut other);
                (step, idle) = (step + 1, idle + 1);
                let (of_rings, of_set) = columns.split_at(self.rings);
                let zero = has_zero.then_some(0);
                for start in of_set.iter().map(|multiples| multiples[0]).chain(zero) {
                    seen[start as usize] = step;
                    space.combine(of_rings, (start, 0), self.wrong, &mut |p, _| {
                        seen[p as usize] = step
                    });
                }
                let is_shut = |&&p: &&u32| seen[p as usize] != step;
                let new = points.iter().filter(is_shut).count() + usize::from(seen[0] != step);
                if new <= cost.saturating_add(usize::from(random.random_ratio(1, 8))) {
                    (cost, orbits[at]) = (new, orbit);
                    shut = points.iter().filter(is_shut).copied().collect();
                } else {
                    columns[first..][..other.len()].swap_with_slice(&mut other);
                }
                if cost < least {
                    (least, record, idle) = (cost, record.min(cost), 0);
                }
                if cost == 0 {
                    let set = columns[self.rings..].concat().into_iter().chain(zero);
                    return Ok((orbits.concat()[..self.rings].to_vec(), set.collect()));
                }
            }
        }
        Err(format!("no such code was found; the best missed {record} points").into())
    }

    fn shorten(
        &self,
        space: &Space,
        longer: &[u32],
        steps: u64,
        random: &mut Random,
    ) -> Outcome<Vec<u32>> {
        let (points, size) = (space.all_points(), space.points.len());
        let (mut chosen, mut record) = (Vec::new(), usize::MAX);
        for step in 0..steps {
            if step % ROUND == 0 {
                chosen = longer.iter().map(|&c| space.points[c as usize]).collect();
                // A concatenated code ends in its Hamming codes, which are the easiest to spare.
                let first = if random.random() {
                    0
                } else {
                    longer.len() * 3 / 4
                };
                chosen[first..].shuffle(random);
                chosen.truncate(self.rings);
            }
            let moved = chosen.swap_remove(random.random_range(0..self.rings));
            let mut distances = vec![usize::MAX; size];
            let mut note = |point: u32, used: u128| {
                let distance = &mut distances[point as usize];
                *distance = (*distance).min(used.count_ones() as usize);
            };
            space.combine(&space.columns(&chosen), (0, 0), self.wrong, &mut note);
            let near = points
                .iter()
                .filter(|&&p| distances[p as usize] < self.wrong);
            let near: Vec<u32> = near.flat_map(|&p| space.multiples(p)).chain([0]).collect();
            // For each place: how many missed points it reaches, and the last of them.
            let (mut gains, mut missed) = (vec![(0, 0); size], 0);
            for &point in points
                .iter()
                .filter(|&&p| distances[p as usize] > self.wrong)
            {
                missed += 1;
                for &other in &near {
                    let gain = &mut gains[space.points[space.add(point, other) as usize] as usize];
                    *gain = (gain.0 + usize::from(gain.1 != point), point);
                }
            }
            let most = points
                .iter()
                .map(|&p| gains[p as usize].0)
                .max()
                .unwrap_or(0);
            let good = points.iter().filter(|&&p| gains[p as usize].0 + 8 > most);
            let good: Vec<u32> = good.copied().collect();
            let weight = |&p: &u32| (gains[p as usize].0 as f64 - most as f64).exp();
            chosen.push(good.choose_weighted(random, weight).map_or(moved, |&p| p));
            record = record.min(missed - gains[chosen[self.rings - 1] as usize].0);
            if record == 0 {
                return Ok(chosen);
            }
        }
        Err(format!("no such code was found; the best missed {record} points").into())
    }

    /// For each least number of rings that can mend every syndrome, few classes that still allow it.
    fn starts(&self, space: &Space, points: &[u32], random: &mut Random) -> Vec<Start> {
        if self.cosets > 1 || self.wrong > 4 || self.rings * self.symbols as usize > 1000 {
            return Vec::new();
        }
        let mut ways = BTreeMap::from([(0, vec![0u128])]);
        let columns = space.columns(points);
        let mut note = |point, used| ways.entry(point).or_default().push(used);
        space.combine(&columns, (0, 0), self.wrong, &mut note);
        let mut starts = Vec::<Start>::new();
        for fewest in (0..=self.wrong).rev() {
            ways.values_mut()
                .for_each(|ways| ways.sort_by_key(|used| used.count_ones()));
            let enough = |ways: &Vec<u128>| -> Vec<u128> {
                let ways = ways.iter().copied();
                ways.filter(|used| used.count_ones() as usize >= fewest)
                    .collect()
            };
            let ways: Vec<_> = ways.values().map(enough).collect();
            let given = (0..self.rings as u32).collect();
            let Some(classes) = fewest_classes(given, &ways, random) else {
                continue;
            };
            if starts
                .last()
                .is_none_or(|last| classes.iter().max() < last.classes.iter().max())
            {
                starts.push(Start { fewest, classes });
            }
        }
        starts
    }
}

/// Orbits with `count` points in all, most of them as long as will fit.
fn random_orbits(
    count: usize,
    space: &Space,
    map: &[u32],
    by_length: &BTreeMap<usize, Vec<u32>>,
    random: &mut Random,
) -> Option<Vec<Vec<u32>>> {
    let (mut orbits, mut left) = (Vec::new(), count);
    while left > 0 {
        let fitting: Vec<_> = by_length.range(..=left).collect();
        let (length, points) = match random.random_ratio(3, 4) {
            true => fitting.last()?,
            false => fitting.choose(random)?,
        };
        orbits.push(space.orbit(*points.choose(random)?, map));
        left -= *length;
    }
    Some(orbits)
}

/// Does away with one class after another, while each syndrome keeps a way with no class twice.
fn fewest_classes(mut best: Vec<u32>, ways: &[Vec<u128>], random: &mut Random) -> Option<Vec<u32>> {
    let is_blocked = |ways: &&Vec<u128>, classes: &[u32]| {
        !ways.iter().any(|&used| {
            let rings = std::iter::successors(Some(used), |rest| Some(rest & rest.wrapping_sub(1)));
            let rings = rings
                .take_while(|&rest| rest != 0)
                .map(u128::trailing_zeros);
            let met = rings.fold(0u128, |met, ring| met | 1 << classes[ring as usize]);
            met.count_ones() == used.count_ones()
        })
    };
    let cost = |classes: &[u32]| ways.iter().filter(|ways| is_blocked(ways, classes)).count();
    if cost(&best) > 0 {
        return None;
    }
    for count in (1..=*best.iter().max()?).rev() {
        let mut classes: Vec<u32> = best.iter().map(|class| class % count).collect();
        let mut least = cost(&classes);
        for _ in 0..(10_000_000 / ways.len()).min(20_000) {
            if least == 0 {
                break;
            }
            let ring = random.random_range(0..classes.len());
            let old = std::mem::replace(&mut classes[ring], random.random_range(0..count));
            match cost(&classes) {
                new if new <= least + usize::from(random.random_ratio(1, 50)) => least = new,
                _ => classes[ring] = old,
            }
        }
        if least > 0 {
            break;
        }
        best = classes;
    }
    Some(best)
}
