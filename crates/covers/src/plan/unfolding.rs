//! Several small rings stand in for one large ring, when their words fall into one cover with a ring
//! wrong for each of its symbols.
//!
//! The cosets of a Hamming code do that for rings of 4, 8 and 9. No linear code does it for a ring of
//! 6, but two small football pools have such a partition (Östergård and Hämäläinen, 1997).

use nimlock_verify::construction::{Cosets, Digit, Split, Unfold};
use nimlock_verify::{Construction, Flaw, Lock};
use num_bigint::BigUint;

use super::adapt::fit;
use super::{Plan, Planning, Tier, lock_of, perfect, sums, widening, without};

/// The small rings, and the size of the ring that they stand in for.
type Fold = (&'static [u32], u32);

const FOLDS: [Fold; 5] = [
    (&[2; 3], 4),
    (&[2; 7], 8),
    (&[3; 4], 9),
    (&[3, 3, 2, 2], 6),
    (&[3, 2, 2, 2, 2], 6),
];

/// The class of each word, with the first ring turning fastest. Each is a solution, by a SAT solver,
/// of "every ball shows all six classes", which the checker tests again at each use.
const SIX_CLASSES: [(&[u32], &str); 2] = [
    (FOLDS[3].0, "321045450504132213504213132321450045"),
    (
        FOLDS[4].0,
        "412503350214035142421035530421142035214350503421",
    ),
];

pub(super) fn plan<'a>(
    planning: &mut Planning<'_, 'a>,
    lock: &Lock,
    _: Option<&BigUint>,
) -> Option<Plan<'a>> {
    // Only a short pool has few enough ways to mix the folds.
    let is_short = widening::is_short_pool(lock);
    let mut outers = vec![(lock.clone(), Vec::new())];
    for fold in FOLDS {
        for at in 0..if is_short { outers.len() } else { 1 } {
            let again = |(outer, folds): &(Lock, Vec<Fold>)| {
                Some((folded(outer, fold)?, [&folds[..], &[fold]].concat()))
            };
            let repeated = std::iter::successors(again(&outers[at]), again);
            outers.extend(repeated.take(sums::MOST_RINGS / fold.0.len()));
        }
    }
    let mut plans = Vec::new();
    for (outer, folds) in outers.into_iter().skip(1) {
        let plan = planning.plan(Tier::Basic, &outer);
        plans.extend(plan.map(|plan| unfolded(plan, folds, lock)));
    }
    // A ring of 3 is first widened to 4.
    if is_short && let Some(outer) = folded(lock, (FOLDS[0].0, 3)) {
        let plan = widening::widened(planning.best(&outer), &outer, 3);
        plans.extend(plan.map(|plan| unfolded(plan, vec![FOLDS[0]], lock)));
    }
    Plan::least(plans)
}

/// `lock` with the small rings of a fold as one ring, if it has them.
fn folded(lock: &Lock, (small, size): Fold) -> Option<Lock> {
    let mut rings = without(lock.rings(), small)?;
    rings.push(size);
    lock_of(rings, lock.wrong()).filter(|outer| outer.matching() > 0)
}

fn unfolded<'a>(outer: Plan<'a>, folds: Vec<Fold>, lock: &Lock) -> Plan<'a> {
    let each = |(small, size): &Fold| BigUint::from(small.iter().product::<u32>() / size);
    let (size, lock) = (
        outer.size() * folds.iter().map(each).product::<BigUint>(),
        lock.clone(),
    );
    Plan::new(size, move |limits| {
        let mut cover = outer.build(limits)?;
        for &(small, size) in &folds {
            let mut rings = cover.lock().rings().to_vec();
            rings.sort_by_key(|&q| q != size);
            let first = Lock::new(rings, lock.wrong()).unwrap_or_else(|| cover.lock().clone());
            let inner = partition(small, size)?;
            let small = inner.matrix.lock().notation();
            let name = format!("a ring of {size} unfolded into {size} covers of {small}");
            cover = Construction::new(Unfold(fit(cover, &first)?, inner), name)?;
        }
        fit(cover, &lock)
    })
}

/// All the words of `rings`, as `count` covers with one ring wrong.
fn partition(rings: &[u32], count: u32) -> Result<Split, Flaw> {
    let lock = Lock::new(rings.to_vec(), 1);
    if let Some(matrix) = lock.as_ref().and_then(perfect::hamming) {
        let classes = (0..count).map(|syndrome| vec![syndrome]).collect();
        return Ok(Split { matrix, classes });
    }
    let units = (rings.iter().zip(perfect::units(rings.len() as u32)))
        .map(|(&modulus, column)| vec![Digit { modulus, column }]);
    let matrix = Cosets::new(units.collect(), 1, rings.to_vec(), Vec::new())?;
    let stored = SIX_CLASSES.iter().find(|(small, _)| *small == rings);
    let (_, digits) = stored.ok_or_else(|| Flaw::False("there is no such partition".into()))?;
    let class = |c| {
        (0..)
            .zip(digits.chars())
            .filter(move |pair| pair.1.to_digit(10) == Some(c))
    };
    let classes = (0..count).map(|c| class(c).map(|pair| pair.0).collect());
    let classes = classes.collect();
    Ok(Split { matrix, classes })
}

#[cfg(test)]
mod tests {
    use nimlock_limits::Limits;

    use super::*;

    #[test]
    fn each_fold_has_a_partition_into_covers() {
        for (small, size) in FOLDS {
            let split = partition(small, size).unwrap();
            let profile = Vec::from_iter((0..size).map(|class| u8::from(class > 0)));
            assert_eq!(split.profiles(&Limits::NONE), Ok(vec![profile]));
        }
    }
}
