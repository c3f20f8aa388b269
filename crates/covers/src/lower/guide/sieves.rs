//! Choosing a sieve: how deep its maps go, and weights that show most safe positions to be safe.

use nimlock_verify::Flaw;
use nimlock_verify::bound::Work;
use nimlock_verify::bound::classification::{Cases, MOST_MATCHES, Position, Sieve, Tree, UNSAFE};

use crate::lower::simplex::Packing;

/// About the most cases that are kept to be mapped to.
const MOST_CASES: f64 = 30_000.0;

/// The most safe positions that weights are fitted to.
const MOST_FITTED: usize = 60;

/// A sieve for `tree`, if it can have one.
pub(super) fn sieve(
    cases: &mut Cases,
    tree: &Tree,
    work: &mut Work,
) -> Result<Option<Sieve>, Flaw> {
    let Some(deals) = Sieve::deals(tree) else {
        return Ok(None);
    };
    let renamings: f64 = tree.tries.iter().map(|&count| factorial(count)).product();
    let counts = (1..tree.rings.len() - 2).scan(1.0 / renamings, |count, rings| {
        *count *= deals.len() as f64 / rings as f64;
        Some(*count)
    });
    let weights = (1..tree.rings.len() - 1).map(|left| weights(cases, tree, left, work));
    Ok(Some(Sieve {
        weights: weights.collect::<Result<_, _>>()?,
        depth: counts.take_while(|&count| count <= MOST_CASES).count(),
    }))
}

fn factorial(count: u8) -> f64 {
    (1..=count).map(f64::from).product()
}

/// The chance that a try has each allowance, after so many rings of a random secret.
fn chances(tree: &Tree, played: usize) -> Vec<f64> {
    let share = 1.0 / tree.rings[0] as f64;
    let mut chances = Vec::from_iter(tree.tries.iter().map(|&count| f64::from(count)));
    for at in (0..played).flat_map(|_| 0..tree.tries.len()) {
        chances[at] += share * (chances.get(at + 1).unwrap_or(&0.0) - chances[at]);
    }
    chances
}

/// The weights for so many rings `left`. Each unsafe position must be heavy, which is a linear program.
/// It is solved for some likely safe positions in turn, and the solutions are mixed to make most of them light.
fn weights(cases: &mut Cases, tree: &Tree, left: usize, work: &mut Work) -> Result<Vec<u8>, Flaw> {
    let chances = chances(tree, tree.rings.len() - left);
    let (counted, idle) = chances.split_at(left.min(chances.len()));
    let (mut all, mut safe) = (
        vec![([0; MOST_MATCHES], tree.count() as u8, 1.0)],
        Vec::new(),
    );
    let mut heavy = Vec::<Position>::new();
    // A position grows until it is unsafe, so the least unsafe ones are all met.
    for (allowance, &chance) in counted
        .iter()
        .enumerate()
        .filter(|(_, chance)| **chance > 0.0)
    {
        for (mut position, spare, odds) in std::mem::take(&mut all) {
            for count in 0..=spare {
                position[allowance] = count;
                if !cases.is_safe(&tree.rings[..left], position, work)? {
                    heavy.push(position);
                    break;
                }
                let odds = (0..count).fold(odds, |odds, _| odds * chance) / factorial(count);
                all.push((position, spare - count, odds));
            }
        }
    }
    let idle: f64 = idle.iter().sum();
    for (position, spare, odds) in all {
        safe.push((
            position,
            (0..spare).fold(odds, |odds, _| odds * idle) / factorial(spare),
        ));
    }
    safe.sort_by(|a, b| b.1.total_cmp(&a.1));
    let corner = |(aim, _): &(Position, f64)| {
        let stock = Vec::from_iter(
            (0..counted.len()).map(|at| f64::from(aim[at]) + 0.01 * (1.0 + at as f64)),
        );
        let needs = |position: usize, at: usize| f64::from(heavy[position][at]);
        let packing = Packing::best(&stock, &vec![1.0; heavy.len()], needs, f64::INFINITY)?;
        Some(packing.prices()[..counted.len()].to_vec())
    };
    let corners = Vec::from_iter(safe.iter().take(MOST_FITTED).filter_map(corner));
    let (mut best, mut prices) = (
        (-1.0, vec![UNSAFE; counted.len()]),
        vec![1.0; counted.len()],
    );
    for (part, corner) in [1.0, 0.5, 0.25, 0.1]
        .iter()
        .flat_map(|part| corners.iter().map(move |corner| (part, corner)))
    {
        work.spend(5 * (heavy.len() + safe.len()))?;
        let mixed = Vec::from_iter(
            prices
                .iter()
                .zip(corner)
                .map(|(old, new)| old + part * (new - old)),
        );
        let whole = |(price, &chance): (&f64, &f64)| match chance > 0.0 {
            true => (price * f64::from(UNSAFE) - 1e-6).ceil() as u8,
            false => UNSAFE,
        };
        let weights = Vec::from_iter(mixed.iter().zip(counted).map(whole));
        let is_light = |position: &Position| {
            let parts = position.iter().zip(&weights);
            parts
                .map(|(&count, &weight)| u32::from(count) * u32::from(weight))
                .sum::<u32>()
                < UNSAFE.into()
        };
        let shown: f64 = safe
            .iter()
            .filter(|safe| is_light(&safe.0))
            .map(|safe| safe.1)
            .sum();
        if shown >= best.0 && !heavy.iter().any(is_light) {
            (best, prices) = ((shown, weights), mixed);
        }
    }
    // A try that has too few rings left to open the lock weighs nothing.
    best.1.resize(chances.len(), 0);
    Ok(best.1)
}
