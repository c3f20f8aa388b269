//! Blow-ups whose symbols get unequal copies (the adjoint codes of Kéri and Östergård, 2005).
//!
//! It matters which symbols get the spare copies, since that decides how many boxes are large. With
//! the other rings fixed, each symbol's cost depends on its own copies alone, so the best copies for
//! one ring are a small knapsack. The rings take turns until none gains.

use std::collections::BTreeMap;

use nimlock_limits::Limits;
use nimlock_verify::construction::{Step, census};
use nimlock_verify::{Construction, Flaw, Lock};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::blow_up::{self, MOST_SYMBOLS, even_parts};
use super::fillings::Fillings;
use super::{Plan, Planning, Tier, lock_of};

/// A small cover has at most this many tries, or else this many syndromes times symbols.
const MOST_TRIES: u32 = 40_000;
const MOST_SHIFTS: u64 = 500_000;

/// A cover of at most this many tries is tuned from several starts, and with any numbers of copies.
const FEW_TRIES: u32 = 1000;

/// So is a cover with at most this many syndromes, but only among the numbers that it starts with.
const FEW_SYNDROMES: u32 = 100;

/// The boxes of a cover with no more tries than this can be far from a random sample.
const VERY_FEW_TRIES: u32 = 100;

/// Rings of more symbols are tuned only in the lock that was asked for. Such a lock has very many
/// smaller ones to plan, and a copy more or less means little to them.
const MOST_TUNED_SYMBOLS: u32 = 32;

const MOST_ROUNDS: usize = 4;

/// A shape of box is counted with this many bits for each length of side, below the tuned symbol.
const COUNT_BITS: usize = 5;
const MOST_LENGTHS: usize = 24;

/// For each ring and each symbol of the small cover, its number of copies.
type Copies = Vec<Vec<u32>>;

pub(super) fn plan<'a>(
    planning: &mut Planning<'_, 'a>,
    lock: &Lock,
    least: Option<&BigUint>,
) -> Option<Plan<'a>> {
    below(
        planning,
        lock,
        real(least?),
        lock.rings()[0] <= MOST_TUNED_SYMBOLS,
    )
}

/// `best`, the plan for the lock that was asked for, or a better one that [`plan`] did not tune.
pub(super) fn polished<'a>(
    planning: &mut Planning<'_, 'a>,
    lock: &Lock,
    best: Plan<'a>,
) -> Plan<'a> {
    if lock.rings()[0] <= MOST_TUNED_SYMBOLS || lock.wrong() == 0 {
        return best;
    }
    let tuned = below(planning, lock, real(best.size()), true);
    tuned
        .filter(|tuned| tuned.size() < best.size())
        .unwrap_or(best)
}

fn below<'a>(
    planning: &mut Planning<'_, 'a>,
    lock: &Lock,
    mut least: f64,
    tune: bool,
) -> Option<Plan<'a>> {
    let rings = Some(lock.rings()).filter(|_| blow_up::suits(lock))?;
    let mut best = None;
    for symbols in (2..=rings[rings.len() - 1].min(rings[0] - 1).min(MOST_SYMBOLS)).rev() {
        if let Some(plan) = from_symbols(planning, lock, symbols, least, tune)
            && real(plan.size()) < least
        {
            (least, best) = (real(plan.size()), Some(plan));
        }
    }
    best
}

fn real(size: &BigUint) -> f64 {
    size.to_f64().unwrap_or(f64::INFINITY)
}

fn from_symbols<'a>(
    planning: &mut Planning<'_, 'a>,
    lock: &Lock,
    symbols: u32,
    least: f64,
    tune: bool,
) -> Option<Plan<'a>> {
    let (rings, matching) = (lock.rings(), lock.matching());
    let tier = if symbols <= 3 { Tier::Any } else { Tier::Whole };
    let base = planning.plan(tier, &lock_of(vec![symbols; rings.len()], lock.wrong())?)?;
    // At best, every box has the mean sides and just one point for each choice on them.
    let mean = |&q: &u32| f64::from(q) / f64::from(symbols);
    let tries = real(base.size());
    if tries * rings[..matching].iter().map(mean).product::<f64>() >= least {
        return None;
    }
    let (fillings, limits) = (planning.planner.fillings.clone(), planning.limits);
    let even: Copies = rings.iter().map(|&q| even_parts(q, symbols)).collect();
    let alike = rings.chunk_by(|a, b| a == b).count() <= 3;
    let is_few = tries <= FEW_TRIES.into();
    if tries > VERY_FEW_TRIES.into() && alike {
        let hope = match (tune, is_few) {
            (true, true) => 0.9,
            (true, false) => 0.97,
            (false, _) => 1.0,
        };
        if hope * tries * mean_points(&even, matching, &fillings) >= least {
            return None;
        }
    } else if !is_few && (lock.wrong() > 1 || tries > MOST_TRIES.into()) {
        return None;
    }
    let base = planning.or_halt(base.build(limits)).filter(is_countable)?;
    let tuner = Tuner {
        base: &base,
        fillings: &fillings,
        limits,
    };
    let copies = match tune && ((alike && planning.thorough) || (is_few && lock.wrong() == 1)) {
        true => planning.or_halt(tuner.best(even, is_few))?,
        false => even,
    };
    let name = match copies.iter().all(|ring| *ring == copies[0]) {
        true => format!(
            "a blow-up with {} copies of the symbols",
            blow_up::listed(&copies[0])
        ),
        false => "a blow-up with unequal copies of the symbols".to_owned(),
    };
    Plan::ready(
        planning.or_halt(blow_up::build(base, copies, &fillings, limits))?,
        name,
    )
}

fn is_countable(base: &Construction) -> bool {
    let symbols: u64 = base.lock().rings().iter().map(|&q| u64::from(q)).sum();
    *base.size() <= MOST_TRIES.into()
        || matches!(base.step(), Step::Cosets(cosets) if u64::from(cosets.syndromes()) * symbols <= MOST_SHIFTS)
}

/// The mean number of points in the box of a word drawn at random.
fn mean_points(copies: &Copies, matching: usize, fillings: &Fillings) -> f64 {
    let mut chances = BTreeMap::from([(Vec::new(), 1.0)]);
    for ring in copies {
        for (sides, chance) in std::mem::take(&mut chances) {
            for same in ring.chunk_by(|a, b| a == b) {
                let mut sides = [&sides[..], &same[..1]].concat();
                sides.sort_unstable();
                *chances.entry(sides).or_default() +=
                    chance * same.len() as f64 / ring.len() as f64;
            }
        }
    }
    let points =
        |(sides, chance): (Vec<u32>, f64)| chance * real(fillings.best(&sides, matching).size());
    chances.into_iter().map(points).sum()
}

struct Tuner<'t, 'a> {
    base: &'t Construction,
    fillings: &'t Fillings<'a>,
    limits: &'t Limits<'t>,
}

impl Tuner<'_, '_> {
    fn best(&self, even: Copies, is_few: bool) -> Result<Copies, Flaw> {
        // All the spare copies may go to one symbol, or to other symbols on each ring.
        let lopsided = |ring: &Vec<u32>| {
            let (symbols, total) = (ring.len() as u32, ring.iter().sum::<u32>());
            let mut copies = vec![total / symbols; ring.len()];
            copies[0] += total % symbols;
            copies
        };
        let turned = |turn: usize| {
            let mut copies = even.clone();
            for (ring, copies) in copies.iter_mut().enumerate() {
                let symbols = copies.len();
                copies.rotate_right(turn * ring * ring % symbols);
            }
            copies
        };
        let is_quick =
            matches!(self.base.step(), Step::Cosets(c) if c.syndromes() <= FEW_SYNDROMES);
        let turns = if is_quick { 4 } else { usize::from(is_few) };
        let mut starts: Vec<Copies> = (0..=turns).map(turned).collect();
        if is_few || is_quick {
            starts.push(even.iter().map(lopsided).collect());
        }
        starts.sort_unstable_by(|a, b| b.cmp(a));
        starts.dedup();
        let mut best = (f64::INFINITY, starts[0].clone());
        for mut copies in starts {
            let size = self.tune(&mut copies, is_few)?;
            if size < best.0 {
                best = (size, copies);
            }
        }
        Ok(best.1)
    }

    /// Improves `copies` ring by ring, and gives the size that they reach.
    fn tune(&self, copies: &mut Copies, any_lengths: bool) -> Result<f64, Flaw> {
        let (mut size, mut idle) = (f64::INFINITY, 0);
        for ring in (0..copies.len()).cycle().take(MOST_ROUNDS * copies.len()) {
            let spare = u32::from(any_lengths);
            let shortest = (copies[ring].iter().min()).map_or(1, |&side| (side - spare).max(1));
            let mut sides: Vec<u32> = (copies[ring].iter())
                .flat_map(|&side| (side - spare).max(shortest)..=side.saturating_add(spare))
                .collect();
            sides.sort_unstable();
            sides.dedup();
            let Some(costs) = self.costs(copies, ring, &sides)? else {
                break;
            };
            let (cost, shared) = share_out(copies[ring].iter().sum(), &sides, &costs);
            idle += 1;
            if cost < size {
                (size, copies[ring], idle) = (cost, shared, 1);
            }
            if idle == copies.len() {
                break;
            }
        }
        Ok(size)
    }

    /// For each symbol of `ring` and each of `sides`: the points in that symbol's boxes, if it gets
    /// that many copies. There is none if the other rings have too many lengths of side to count.
    fn costs(
        &self,
        copies: &Copies,
        ring: usize,
        sides: &[u32],
    ) -> Result<Option<Vec<Vec<f64>>>, Flaw> {
        let mut lengths = copies.concat();
        lengths.sort_unstable();
        lengths.dedup();
        if lengths.len() > MOST_LENGTHS {
            return Ok(None);
        }
        let top = COUNT_BITS * MOST_LENGTHS;
        let mark = |side: &u32| 1 << (COUNT_BITS * lengths.partition_point(|other| other < side));
        let marks = |ring: &Vec<u32>| ring.iter().map(mark).collect();
        let mut marks: Vec<Vec<u128>> = copies.iter().map(marks).collect();
        marks[ring] = (0..copies[ring].len() as u128)
            .map(|symbol| symbol << top)
            .collect();

        let matching = self.base.lock().matching();
        let points = |others: u128| -> Vec<f64> {
            let mut shape = vec![1];
            for (at, &side) in lengths.iter().enumerate() {
                let count = (others >> (COUNT_BITS * at)) as usize % (1 << COUNT_BITS);
                shape.extend(std::iter::repeat_n(side, count));
            }
            let with = |&side: &u32| {
                shape[0] = side;
                real(self.fillings.best(&shape, matching).size())
            };
            sides.iter().map(with).collect()
        };
        let mut known = BTreeMap::new();
        let mut costs = vec![vec![0.0; sides.len()]; copies[ring].len()];
        self.limits.tick()?;
        for (total, count) in census(self.base, &marks, self.limits)? {
            let points = known
                .entry(total % (1 << top))
                .or_insert_with_key(|&others| points(others));
            let costs = costs[(total >> top) as usize].iter_mut();
            (costs.zip(points)).for_each(|(cost, points)| *cost += count as f64 * *points);
        }
        Ok(Some(costs))
    }
}

/// The cheapest way to give each symbol one of `sides`, with `total` copies in all.
fn share_out(total: u32, sides: &[u32], costs: &[Vec<f64>]) -> (f64, Vec<u32>) {
    let mut best = BTreeMap::from([(0u32, (0.0, Vec::new()))]);
    for (done, symbol) in costs.iter().enumerate() {
        let later = (costs.len() - done - 1) as u64;
        let reach = later * u64::from(sides[0])..=later * u64::from(sides[sides.len() - 1]);
        for (used, (before, chosen)) in std::mem::take(&mut best) {
            for (&side, cost) in sides.iter().zip(symbol) {
                let left = (total - used).checked_sub(side);
                let cost = before + cost;
                if left.is_some_and(|left| reach.contains(&left.into()))
                    && best.get(&(used + side)).is_none_or(|known| cost < known.0)
                {
                    best.insert(used + side, (cost, [&chosen[..], &[side]].concat()));
                }
            }
        }
    }
    best.remove(&total).unwrap_or((f64::INFINITY, Vec::new()))
}
