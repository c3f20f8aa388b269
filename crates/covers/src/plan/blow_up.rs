//! Blow-ups of constant tries, and those with equally many copies of every symbol.

use std::collections::BTreeMap;
use std::rc::Rc;

use nimlock_limits::Limits;
use nimlock_verify::construction::{BlowUp, Constant, Filling};
use nimlock_verify::{Construction, Flaw, Lock};
use num_bigint::BigUint;
use num_integer::Integer;

use super::adapt::fit;
use super::fillings::Fillings;
use super::{Built, Plan, Planning};

/// Longer locks are left to other rules.
const MOST_RINGS: usize = 16;

/// The most symbols in a small cover, or the most copies of each.
pub(super) const MOST_SYMBOLS: u32 = 16;

/// Whether blow-ups are worth planning for `lock`. Three equal rings have Latin squares.
pub(super) fn suits(lock: &Lock) -> bool {
    lock.rings().len() <= MOST_RINGS && lock.matching() >= 2 && !is_classic(lock)
}

fn is_classic(lock: &Lock) -> bool {
    (lock.rings().len(), lock.wrong()) == (3, 1) && lock.common_size().is_some()
}

/// The blow-up of `base` in which every box has its best filling.
pub(super) fn build(
    base: Construction,
    copies: Vec<Vec<u32>>,
    fillings: &Fillings,
    limits: &Limits,
) -> Result<BlowUp, Flaw> {
    let matching = base.lock().matching();
    BlowUp::new(base, copies, |sides| fillings.best(sides, matching), limits)
}

/// Three rings of `first + second` symbols, with a Latin square on each of the two blocks.
pub fn two_blocks(first: u32, second: u32) -> Built {
    let mut blocks = vec![first, second];
    blocks.retain(|&side| side > 0);
    let lock = Lock::new(vec![blocks.len() as u32; 3], 1)
        .ok_or_else(|| Flaw::False("no symbols".into()))?;
    let base = Construction::new(Constant(lock), "one try for each block")?;
    let name = match blocks[..] {
        [side] => format!("one Latin square of side {side}"),
        _ => format!("two Latin squares, of sides {first} and {second}"),
    };
    let square = |sides: &[u32]| Filling::plain(sides, 2).into();
    let blow_up = BlowUp::new(base, vec![blocks; 3], square, &Limits::NONE)?;
    Construction::new(blow_up, name)
}

pub(super) fn latin_squares<'a>(
    _: &mut Planning<'_, 'a>,
    lock: &Lock,
    _: Option<&BigUint>,
) -> Option<Plan<'a>> {
    let q = lock.common_size().filter(|_| is_classic(lock))?;
    two_blocks(q.div_ceil(2), q / 2).ok().map(Plan::of)
}

/// `total` in `parts` parts that differ by at most one, the larger first.
pub(super) fn even_parts(total: u32, parts: u32) -> Vec<u32> {
    (0..parts)
        .map(|part| total / parts + u32::from(part < total % parts))
        .collect()
}

/// The same number of copies of every symbol.
pub(super) fn equal_copies<'a>(
    planning: &mut Planning<'_, 'a>,
    lock: &Lock,
    _: Option<&BigUint>,
) -> Option<Plan<'a>> {
    let rings = Some(lock.rings()).filter(|_| suits(lock))?;
    let common = rings.iter().fold(0, |common, q| q.gcd(&common));
    let divisors = (1..=common.isqrt().min(MOST_SYMBOLS)).filter(|&d| common.is_multiple_of(d));
    let factors = divisors.flat_map(|d| [d, common / d]);
    // The copies are listed symbol by symbol.
    let factors = factors.filter(|&factor| factor > 1 && rings[0] / factor <= 1 << 16);
    Plan::least(factors.filter_map(|factor| {
        let small = Lock::new(rings.iter().map(|q| q / factor).collect(), lock.wrong())?;
        let base = planning.best(&small.standard());
        let fillings = Rc::clone(&planning.planner.fillings);
        let filling = fillings.best(&vec![factor; rings.len()], lock.matching());
        Some(Plan::new(base.size() * filling.size(), move |limits| {
            let copies = small.rings().iter().map(|&q| vec![factor; q as usize]);
            let base = fit(base.build(limits)?, &small)?;
            let name = format!("a blow-up with {factor} copies of every symbol");
            Construction::new(build(base, copies.collect(), &fillings, limits)?, name)
        }))
    }))
}

/// The symbols in so few parts that enough rings of any secret fall in one of them.
pub(super) fn partition<'a>(
    planning: &mut Planning<'_, 'a>,
    lock: &Lock,
    _: Option<&BigUint>,
) -> Option<Plan<'a>> {
    let (q, n) = (
        lock.common_size().filter(|_| suits(lock))?,
        lock.rings().len(),
    );
    let count = (((n - 1) / (lock.matching() - 1)) as u32).min(q);
    let fillings = Rc::clone(&planning.planner.fillings);
    // Parts far from the mean are never best: the cost is convex but for gaps between fields.
    let sides = (q / count).saturating_sub(3).max(1)..=(q / count).saturating_add(4).min(q);
    let sides = sides.filter(|&side| count > 1 || side == q);
    let filled = |side| (side, fillings.best(&vec![side; n], lock.matching()));
    let filled: Vec<_> = sides.map(filled).collect();
    let mut best = BTreeMap::from([(0, (BigUint::ZERO, Vec::new()))]);
    for _ in 0..count {
        for (used, (size, parts)) in std::mem::take(&mut best) {
            for (side, filling) in filled.iter().filter(|(side, _)| *side <= q - used) {
                let (used, size) = (used + side, &size + filling.size());
                if best.get(&used).is_none_or(|known| size < known.0) {
                    best.insert(used, (size, [&parts[..], &[*side]].concat()));
                }
            }
        }
    }
    let (size, mut parts) = best.remove(&q)?;
    parts.sort_unstable_by(|a, b| b.cmp(a));
    let small = Lock::new(vec![count; n], lock.wrong())?;
    Some(Plan::new(size, move |limits| {
        let base = Construction::new(Constant(small.clone()), "one try for each part")?;
        let name = format!(
            "the symbols in parts of {}, with a covering array on each",
            listed(&parts)
        );
        Construction::new(
            build(base, vec![parts.clone(); n], &fillings, limits)?,
            name,
        )
    }))
}

pub(super) fn listed(numbers: &[u32]) -> String {
    let numbers: Vec<String> = numbers.iter().map(u32::to_string).collect();
    numbers.join(", ")
}
