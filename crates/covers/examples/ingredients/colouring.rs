//! Splitting a planned cover into classes, so that its blockwise sum with a stored split opens a
//! longer lock.
//!
//! Classes are unions of cosets of a subcode, which random parity checks make ever smaller. Only
//! the secrets that some colouring has failed on are kept as constraints, and a weighted local
//! search recolours one coset at a time until those hold.

use std::collections::BTreeSet;

use nimlock_covers::atlas::Atlas;
use nimlock_covers::ingredients::{Ingredients, StoredSplit};
use nimlock_covers::{Planner, describe_lock, without};
use nimlock_limits::Limits;
use nimlock_verify::construction::{Blockwise, Cosets, Matrix, Profile, Split};
use nimlock_verify::{Lock, VerifiedCover};
use num_bigint::BigUint;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use crate::small_splits::identity;
use crate::{Outcome, Random, stored};

const LIMITS: &Limits = &Limits::NONE;

const MOST_SYNDROMES: u32 = 1 << 20;
const MOST_COSETS: usize = 800;
const MOST_CLASSES: usize = 16;

/// Cosets further than this past the cover's radius are taken to be out of a secret's reach.
const REACH: usize = 2;

/// What one cover and one partner get: subcodes, and counted work.
const SUBCODES: usize = 2000;
const WORK: i64 = 100_000_000;
const NEW_CONSTRAINTS: usize = 100;
const MOVES: usize = 600;

/// The covers' locks and sizes, and the partners' profiles, that have failed.
pub type Tried = BTreeSet<(Lock, BigUint, Vec<Vec<i32>>)>;

/// A split that makes the planner's cover of `lock` shorter, if one is found.
pub fn improve(
    lock: &Lock,
    all: &Ingredients,
    seed: u64,
    tried: &mut Tried,
) -> Outcome<Option<StoredSplit>> {
    let mut planner = Planner::with_ingredients(Atlas::embedded(), all);
    let known = planner.checked(lock, LIMITS)?.size().clone();
    let mut chances = Vec::new();
    for partner in &all.splits {
        // What the partner adds beside a seminormal cover.
        let mut seminormal = vec![1; partner.classes.len()];
        seminormal[0] = 0;
        let added = Blockwise::radius(&[seminormal], &partner.profiles);
        let rest =
            without(lock.rings(), &partner.checks.rings).zip(lock.wrong().checked_sub(added));
        if let Some(base) = rest.and_then(|(rings, wrong)| Lock::new(rings, wrong)) {
            let (cover, sizes) = (planner.checked(&base, LIMITS)?, partner.split()?.sizes());
            let size = cover.size() * sizes.iter().sum::<BigUint>() / sizes.len();
            if size < known && base.wrong() > 0 && *cover.size() >= sizes.len().into() {
                chances.push((size, cover, partner, added));
            }
        }
    }
    chances.sort_by(|a, b| a.0.cmp(&b.0));
    for (_, cover, partner, added) in chances {
        let shifted = |p: &Profile| p.iter().map(|&d| i32::from(d) - added as i32).collect();
        let profiles = partner.profiles.iter().map(shifted).collect();
        let key = (cover.lock().clone(), cover.size().clone(), profiles);
        if tried.contains(&key) {
            continue;
        }
        let mut search = Colourer {
            partner,
            wrong: lock.wrong(),
            random: Random::seed_from_u64(seed),
            work: WORK,
        };
        let Some(split) = search.split(&cover)? else {
            tried.insert(key);
            continue;
        };
        let (rings, wrong) = (lock.notation(), lock.wrong());
        let split = stored(split, format!("colour {seed} {rings}/{wrong}"))?;
        let size = split.size_with(partner);
        if size < known {
            let base = describe_lock(cover.lock());
            println!("{rings}/{wrong}: {size} for {known}, from {base}");
            return Ok(Some(split));
        }
    }
    Ok(None)
}

struct Colourer<'a> {
    partner: &'a StoredSplit,
    /// In the whole sum.
    wrong: usize,
    random: Random,
    work: i64,
}

/// A secret: the cosets within its reach, each with its distance, and how often it has failed.
struct Constraint {
    near: Vec<(usize, u8)>,
    weight: u32,
}

impl Colourer<'_> {
    fn split(&mut self, cover: &VerifiedCover) -> Outcome<Option<Split>> {
        let (lock, classes) = (cover.lock(), self.partner.classes.len());
        let listed = || {
            let tries =
                (*cover.size() <= MOST_COSETS.into()).then(|| cover.construction().tries())?;
            let set = tries.iter().map(<[u32]>::to_vec).collect();
            Some(Matrix {
                set,
                ..identity(lock.rings())
            })
        };
        let Some(whole) = cover.matrix().or_else(listed) else {
            return Ok(None);
        };
        if !self.has_enough_neighbours(cover)? {
            return Ok(None);
        }
        let fits = |cosets: &Cosets| {
            cosets.syndromes() <= MOST_SYNDROMES && cosets.parts().2.len() <= MOST_COSETS
        };
        for attempt in 0..SUBCODES {
            let mut matrix = whole.clone();
            let mut best = None;
            // Most attempts go to large subcodes, which are quick to judge.
            let wanted = classes << (2 * (attempt + 1).trailing_zeros()).min(10);
            for _ in 0..40 {
                self.work -= 20_000 + 200 * matrix.set.len() as i64;
                match matrix.clone().into_cosets(lock.wrong()) {
                    Ok(cosets) if fits(&cosets) => best = Some((matrix, cosets)),
                    Ok(_) => break,
                    Err(_) => {}
                }
                match &best {
                    Some((last, _)) if last.set.len() < wanted => matrix = self.refined(last),
                    _ => break,
                }
            }
            let Some((_, cosets)) = best.filter(|_| self.work > 0) else {
                break;
            };
            // The cover's own cosets are the same every time.
            let is_forced = cosets.parts().2.len() == whole.set.len();
            if (attempt == 0 || !is_forced)
                && let Some(split) = self.colour(cosets)?
            {
                return Ok(Some(split));
            }
        }
        Ok(None)
    }

    /// False if some sampled secret stays shut even with its nearest tries all in different classes.
    fn has_enough_neighbours(&mut self, cover: &VerifiedCover) -> Outcome<bool> {
        let (lock, tries) = (cover.lock(), cover.construction().listed(LIMITS)?);
        Ok((0..2_000_000 / tries.len()).take(3000).all(|_| {
            let secret: Vec<u32> = lock
                .rings()
                .iter()
                .map(|&q| self.random.random_range(0..q))
                .collect();
            let distance =
                |attempt: &[u32]| attempt.iter().zip(&secret).filter(|(a, b)| a != b).count() as u8;
            self.is_in_reach(tries.iter().map(distance).collect(), lock.wrong() as u8)
        }))
    }

    fn is_in_reach(&self, mut distances: Vec<u8>, radius: u8) -> bool {
        distances.retain(|&distance| distance <= radius + REACH as u8);
        distances.sort_unstable();
        let at_best = std::array::from_fn(|class| distances.get(class).copied().unwrap_or(u8::MAX));
        self.penalty(at_best, radius) == 0
    }

    /// The same words, with one more parity check that may come out as anything.
    fn refined(&mut self, matrix: &Matrix) -> Matrix {
        let mut matrix = matrix.clone();
        let digit = matrix.rings.iter().flatten().choose(&mut self.random);
        let modulus = digit.map_or(2, |digit| digit.modulus);
        for digit in matrix.rings.iter_mut().flatten() {
            let entries = if digit.modulus == modulus { modulus } else { 1 };
            digit.column.push(self.random.random_range(0..entries));
        }
        matrix.moduli.push(modulus);
        let longer =
            |syndrome: Vec<u32>| (0..modulus).map(move |last| [&syndrome[..], &[last]].concat());
        matrix.set = matrix.set.into_iter().flat_map(longer).collect();
        matrix
    }

    /// 0 if a secret with these distances from the classes is opened, and else more the further off.
    fn penalty(&self, mut profile: [u8; MOST_CLASSES], radius: u8) -> u32 {
        let profile = &mut profile[..self.partner.classes.len()];
        profile.sort_unstable();
        let mut others = self.partner.profiles.iter();
        match others.all(|other| Blockwise::distance(profile, other) <= self.wrong) {
            true => 0,
            false => profile.iter().filter(|&&d| d > radius + 1).count().max(1) as u32,
        }
    }

    fn colour(&mut self, matrix: Cosets) -> Outcome<Option<Split>> {
        let (count, radius) = (self.partner.classes.len(), matrix.lock().wrong() as u8);
        let (_, moduli, set) = matrix.parts();
        let pass = i64::from(matrix.syndromes()) * (matrix.lock().rings().len() as i64 + 20);
        let weights = matrix.distances(&[0], None, LIMITS)?;
        let cosets: Vec<_> = set.iter().map(|&s| matrix.coordinates(s)).collect();
        let mut colours: Vec<usize> = (0..set.len()).map(|at| at % count).collect();
        let mut constraints = Vec::new();
        while self.work > 0 {
            self.work -= pass * count as i64;
            let mut classes = vec![Vec::new(); count];
            (set.iter().zip(&colours)).for_each(|(&s, &colour)| classes[colour].push(s));
            let distances = classes
                .iter()
                .map(|class| matrix.distances(class, None, LIMITS));
            let distances: Vec<_> = distances.collect::<Result<_, _>>()?;
            let fails = |&s: &u32| {
                let profile =
                    std::array::from_fn(|c| distances.get(c).map_or(0, |d| d[s as usize]));
                self.penalty(profile, radius) > 0
            };
            let failed: Vec<u32> = (0..matrix.syndromes()).filter(fails).collect();
            if failed.is_empty() {
                return Ok(Some(Split { matrix, classes }));
            }
            for &secret in failed.sample(&mut self.random, NEW_CONSTRAINTS) {
                let secret = matrix.coordinates(secret);
                let distance = |coset: &Vec<u32>| {
                    let entries = coset.iter().zip(&secret).zip(moduli).rev();
                    weights[entries.fold(0, |n, ((c, s), m)| n * m + (m + s - c) % m) as usize]
                };
                let near = cosets.iter().map(distance).enumerate();
                let near: Vec<_> = near.filter(|&(_, d)| d <= radius + REACH as u8).collect();
                if !self.is_in_reach(near.iter().map(|near| near.1).collect(), radius) {
                    return Ok(None);
                }
                constraints.push(Constraint { near, weight: 1 });
            }
            if !self.satisfy(&mut constraints, &mut colours, radius) {
                break;
            }
        }
        Ok(None)
    }

    fn satisfy(
        &mut self,
        constraints: &mut [Constraint],
        colours: &mut [usize],
        radius: u8,
    ) -> bool {
        let count = self.partner.classes.len();
        // For each constraint, distance and class: how many cosets are that far and in that class.
        let mut counts =
            vec![vec![[0u16; MOST_CLASSES]; usize::from(radius) + REACH + 1]; constraints.len()];
        let mut touching = vec![Vec::new(); colours.len()];
        for (at, constraint) in constraints.iter().enumerate() {
            for &(coset, distance) in &constraint.near {
                counts[at][usize::from(distance)][colours[coset]] += 1;
                touching[coset].push((at, usize::from(distance)));
            }
        }
        let penalty = |search: &Self, counts: &[[u16; MOST_CLASSES]]| {
            let mut profile = [u8::MAX; MOST_CLASSES];
            for (class, slot) in profile[..count].iter_mut().enumerate() {
                *slot = counts
                    .iter()
                    .position(|c| c[class] > 0)
                    .map_or(u8::MAX, |d| d as u8);
            }
            search.penalty(profile, radius)
        };
        let mut penalties: Vec<u32> = counts.iter().map(|counts| penalty(self, counts)).collect();
        for _ in 0..MOVES.min(4 * count * colours.len()) {
            let failing = (0..constraints.len()).filter(|&at| penalties[at] > 0);
            let failing: Vec<_> = failing.collect();
            let Some(&at) = failing.choose(&mut self.random) else {
                return true;
            };
            constraints[at].weight += 1;
            let close = &counts[at][..=usize::from(radius) + 1];
            let absent = (0..count).filter(|&class| close.iter().all(|counts| counts[class] == 0));
            let colour = (absent.choose(&mut self.random))
                .unwrap_or_else(|| self.random.random_range(0..count));
            let near = constraints[at]
                .near
                .iter()
                .filter(|near| near.1 <= radius + 1);
            let candidates = near.sample(&mut self.random, 8);
            let mut recolour = |coset: usize, from: usize, to: usize| {
                let mut change = 0;
                for &(at, distance) in &touching[coset] {
                    let here = &mut counts[at][distance];
                    (here[from], here[to]) = (here[from] - 1, here[to] + 1);
                    if here[from] == 0 || here[to] == 1 {
                        let new = penalty(self, &counts[at]);
                        let old = std::mem::replace(&mut penalties[at], new);
                        change +=
                            (i64::from(new) - i64::from(old)) * i64::from(constraints[at].weight);
                    }
                }
                change
            };
            let (mut best, mut work) = (None, 0);
            for &&(coset, _) in candidates.iter().filter(|near| colours[near.0] != colour) {
                let change = recolour(coset, colours[coset], colour);
                recolour(coset, colour, colours[coset]);
                best = best.into_iter().chain([(change, coset)]).min();
                work += 40 * touching[coset].len();
            }
            if let Some((..=0, coset)) = best {
                recolour(
                    coset,
                    std::mem::replace(&mut colours[coset], colour),
                    colour,
                );
            }
            self.work -= (work + constraints.len()) as i64;
        }
        false
    }
}
