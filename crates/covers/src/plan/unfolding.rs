//! Several small rings stand in for one large ring, when their words fall into one cover with a ring
//! wrong for each of its symbols.
//!
//! The cosets of a Hamming code do that for rings of 4, 8 and 9. No linear code does it for a ring of
//! 6, but some small football pools have such a partition (Östergård and Hämäläinen, 1997). Those
//! that a search has found are among the stored ingredients.

use nimlock_verify::construction::{Split, Unfold};
use nimlock_verify::{Construction, Flaw, Lock};
use num_bigint::BigUint;

use super::adapt::fit;
use super::{Plan, Planning, Tier, lock_of, perfect, sums, widening, without};
use crate::ingredients::{Ingredients, StoredSplit};

#[derive(Clone, Copy)]
struct Fold<'a> {
    small: &'a [u32],
    /// The size of the ring that they stand in for.
    size: u32,
    /// Their partition, unless it is the cosets of a Hamming code.
    stored: Option<&'a StoredSplit>,
}

const fn hamming(small: &[u32], size: u32) -> Fold<'_> {
    let stored = None;
    Fold {
        small,
        size,
        stored,
    }
}

const THREE_TWOS: Fold = hamming(&[2; 3], 4);

fn folds(ingredients: &Ingredients) -> impl Iterator<Item = Fold<'_>> {
    let stored = ingredients.partitions.iter().map(|split| Fold {
        small: &split.checks.rings,
        size: split.classes.len() as u32,
        stored: Some(split),
    });
    let linear = [THREE_TWOS, hamming(&[2; 7], 8), hamming(&[3; 4], 9)];
    linear.into_iter().chain(stored)
}

pub(super) fn plan<'a>(
    planning: &mut Planning<'_, 'a>,
    lock: &Lock,
    _: Option<&BigUint>,
) -> Option<Plan<'a>> {
    // Only a short pool has few enough ways to mix the folds.
    let is_short = widening::is_short_pool(lock);
    let mut outers = vec![(lock.clone(), Vec::new())];
    for fold in folds(planning.planner.ingredients) {
        for at in 0..if is_short { outers.len() } else { 1 } {
            let again = |(outer, folds): &(Lock, Vec<Fold<'a>>)| {
                Some((folded(outer, fold)?, [&folds[..], &[fold]].concat()))
            };
            let repeated = std::iter::successors(again(&outers[at]), again);
            outers.extend(repeated.take(sums::MOST_RINGS / fold.small.len()));
        }
    }
    let mut plans = Vec::new();
    for (outer, folds) in outers.into_iter().skip(1) {
        let plan = planning.plan(Tier::Basic, &outer);
        plans.extend(plan.map(|plan| unfolded(plan, folds, lock)));
    }
    // A ring of 3 is first widened to 4.
    if is_short
        && let Some(outer) = folded(
            lock,
            Fold {
                size: 3,
                ..THREE_TWOS
            },
        )
    {
        let plan = widening::widened(planning.best(&outer), &outer, 3);
        plans.extend(plan.map(|plan| unfolded(plan, vec![THREE_TWOS], lock)));
    }
    Plan::least(plans)
}

/// `lock` with the small rings of a fold as one ring, if it has them.
fn folded(lock: &Lock, Fold { small, size, .. }: Fold) -> Option<Lock> {
    let mut rings = without(lock.rings(), small)?;
    rings.push(size);
    lock_of(rings, lock.wrong()).filter(|outer| outer.matching() > 0)
}

fn unfolded<'a>(outer: Plan<'a>, folds: Vec<Fold<'a>>, lock: &Lock) -> Plan<'a> {
    let each =
        |Fold { small, size, .. }: &Fold| BigUint::from(small.iter().product::<u32>() / size);
    let (size, lock) = (
        outer.size() * folds.iter().map(each).product::<BigUint>(),
        lock.clone(),
    );
    Plan::new(size, move |limits| {
        let mut cover = outer.build(limits)?;
        for &fold @ Fold { size, .. } in &folds {
            let mut rings = cover.lock().rings().to_vec();
            rings.sort_by_key(|&q| q != size);
            let first = Lock::new(rings, lock.wrong()).unwrap_or_else(|| cover.lock().clone());
            let inner = partition(fold)?;
            let small = inner.matrix.lock().notation();
            let name = format!("a ring of {size} unfolded into {size} covers of {small}");
            cover = Construction::new(Unfold(fit(cover, &first)?, inner), name)?;
        }
        fit(cover, &lock)
    })
}

/// All the words of a fold's small rings, as covers with one ring wrong.
fn partition(fold: Fold) -> Result<Split, Flaw> {
    if let Some(stored) = fold.stored {
        return stored.split();
    }
    let matrix = Lock::new(fold.small.to_vec(), 1)
        .as_ref()
        .and_then(perfect::hamming);
    Ok(Split {
        matrix: matrix.ok_or_else(|| Flaw::False("there is no such Hamming code".into()))?,
        classes: (0..fold.size).map(|syndrome| vec![syndrome]).collect(),
    })
}

#[cfg(test)]
mod tests {
    use nimlock_limits::Limits;

    use super::*;

    #[test]
    fn each_fold_has_a_partition_into_covers() {
        for fold in folds(Ingredients::embedded()) {
            let split = partition(fold).unwrap();
            let profile = Vec::from_iter((0..fold.size).map(|class| u8::from(class > 0)));
            assert_eq!(split.profiles(&Limits::NONE), Ok(vec![profile]));
        }
    }
}
