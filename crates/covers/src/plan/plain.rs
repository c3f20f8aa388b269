//! Covers that need no thought: one try, every try, and constant tries.

use nimlock_limits::Limits;
use nimlock_verify::construction::{Adapt, Constant, Cosets, Digit};
use nimlock_verify::{Construction, Flaw, Lock};
use num_bigint::BigUint;

use super::{Plan, Planning};

pub(super) fn constant<'a>(
    _: &mut Planning<'_, 'a>,
    lock: &Lock,
    _: Option<&BigUint>,
) -> Option<Plan<'a>> {
    lock.common_size()?;
    let name = "one try for each symbol, the same on every ring";
    let cover = Construction::new(Constant(lock.clone()), name).ok()?;
    cover.check(&Limits::NONE).ok().map(|()| Plan::of(cover))
}

/// One try if no ring need match, and otherwise every combination.
pub(super) fn trivial<'a>(lock: &Lock) -> Plan<'a> {
    let lock = lock.clone();
    if lock.matching() == 0 {
        return Plan::new(1u8, move |_| {
            let none = Lock::new(vec![1], 0).ok_or_else(|| Flaw::False("no lock".into()))?;
            let any = Construction::new(Constant(none), "")?;
            let ignored = Adapt(any, lock.clone(), vec![None; lock.rings().len()]);
            Construction::new(ignored, "any one try, since no ring need match")
        });
    }
    Plan::new(lock.combinations(), move |_| {
        let ring = |&modulus| {
            let column = Vec::new();
            vec![Digit { modulus, column }]
        };
        let rings = lock.rings().iter().map(ring).collect();
        let all = Cosets::new(rings, lock.wrong(), vec![], vec![0])?;
        Construction::new(all, "every combination")
    })
}
