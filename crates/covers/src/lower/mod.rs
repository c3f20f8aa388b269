//! Choosing the strongest lower bound among the formulas, the stored proofs and their combinations.

pub mod climb;
pub mod guide;
pub mod simplex;
pub mod stored;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::rc::Rc;

use nimlock_limits::{Exceeded, Limits};
use nimlock_verify::bound::{Easier, LoneTry, Proof, Split, ThreeMatches};
use nimlock_verify::{Flaw, Lock, ProvedBound};
use num_bigint::BigUint;

use self::climb::highest;
use self::guide::Finder;
use self::stored::Stored;

/// Splits are tried on locks of at most this many rings, and until this many locks are known.
const MOST_RINGS: usize = 40;
const MOST_LOCKS: usize = 1000;

/// Hands `proof` to the checker, with a guide for what it leaves out.
pub fn check(lock: &Lock, proof: Proof, limits: &Limits) -> Result<ProvedBound, Flaw> {
    ProvedBound::check(lock, proof, &Finder, limits)
}

/// The strongest bound for `lock` that needs no search, once the checker has passed it.
///
/// If the limits leave no room to check a stored proof, it is the strongest of the formulas.
pub fn lower_bound(lock: &Lock, limits: &Limits) -> Result<ProvedBound, Flaw> {
    lower_bound_for(lock, 0, 0, limits)
}

/// The same for someone who only waits for a list of `target` tries. A stored proof that cannot show such a
/// list to be the shortest gives way to the formulas, unless it is checked within so many `ticks`.
pub fn lower_bound_for(
    lock: &Lock,
    target: u64,
    ticks: u32,
    limits: &Limits,
) -> Result<ProvedBound, Flaw> {
    let standard = lock.standard();
    let checked =
        |plan: &Plan, limits: &Limits| plan.proof().map(|proof| check(lock, proof, limits));
    let [plain, best] = [&[], stored::all()].map(|stored| {
        let known = HashMap::new();
        Prover {
            stored,
            limits,
            known,
        }
        .best(&standard)
    });
    let (plain, best) = (plain?, best?);
    let fallback = checked(&plain, limits).unwrap_or(Err(Flaw::Exceeded(Exceeded::Stopped)))?;
    let game = |lower| Proof::from(ThreeMatches { lower });
    let stronger = || match highest(&best.lower, |lower| {
        game(lower).check(lock, &Finder, limits).is_ok()
    }) {
        Some(lower) => check(lock, game(lower), limits).map(Some),
        None if best.lower <= plain.lower => Ok(None),
        None if best.lower >= target.into() => checked(&best, limits).transpose(),
        None if ticks == 0 => Ok(None),
        None => limits
            .for_ticks(ticks, |limits| checked(&best, limits))
            .transpose(),
    };
    match stronger() {
        Ok(Some(bound)) => Ok(bound),
        Err(Flaw::False(reason)) => Err(Flaw::False(reason)),
        Ok(None) | Err(_) => Ok(fallback),
    }
}

/// What `proof` gives, or nothing if it does not apply.
fn attempt(proof: &Proof, lock: &Lock, limits: &Limits) -> Result<Option<BigUint>, Flaw> {
    match proof.check(lock, &Finder, limits) {
        Err(Flaw::False(_)) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// A proof whose stored parts are still packed, and what it should prove.
struct Plan {
    lower: BigUint,
    step: Step,
}

enum Step {
    Formula(Proof),
    Stored(&'static Stored),
    Easier(Lock, Rc<Plan>),
    LoneTry(Rc<Plan>),
    Split {
        rings: usize,
        wrong: usize,
        parts: [Rc<Plan>; 2],
    },
}

impl Plan {
    fn proof(&self) -> Option<Proof> {
        Some(match &self.step {
            Step::Formula(proof) => proof.clone(),
            Step::Stored(stored) => stored.proof()?,
            Step::Easier(lock, plan) => Easier {
                rings: lock.rings().to_vec(),
                proof: plan.proof()?.into(),
            }
            .into(),
            Step::LoneTry(plan) => LoneTry {
                proof: plan.proof()?.into(),
            }
            .into(),
            &Step::Split {
                rings,
                wrong,
                ref parts,
            } => Split {
                rings,
                wrong,
                first: parts[0].proof()?.into(),
                rest: parts[1].proof()?.into(),
            }
            .into(),
        })
    }
}

struct Prover<'a> {
    stored: &'static [Stored],
    limits: &'a Limits<'a>,
    known: HashMap<Lock, Rc<Plan>>,
}

impl Prover<'_> {
    fn best(&mut self, lock: &Lock) -> Result<Rc<Plan>, Flaw> {
        if let Some(known) = self.known.get(lock) {
            return Ok(known.clone());
        }
        let mut best: Option<Plan> = None;
        let mut offer = |lower: &BigUint, step: &dyn Fn() -> Step| {
            if best.as_ref().is_none_or(|best| *lower > best.lower) {
                best = Some(Plan {
                    lower: lower.clone(),
                    step: step(),
                });
            }
        };
        for proof in Proof::formulas() {
            if let Some(lower) = attempt(&proof, lock, self.limits)? {
                offer(&lower, &|| Step::Formula(proof.clone()));
            }
        }
        let (rings, wrong) = (lock.rings(), lock.wrong());
        let no_harder = |other: &Lock| {
            other.wrong() == wrong
                && other.rings().len() <= rings.len()
                && other.rings().iter().zip(rings).all(|(a, b)| a <= b)
        };
        let usable = self.stored.iter().filter(|stored| no_harder(&stored.lock));
        if let Some(stored) = usable.max_by_key(|stored| (stored.lower, stored.lock == *lock)) {
            let (lower, step) = (BigUint::from(stored.lower), || Step::Stored(stored));
            let own = || {
                Rc::new(Plan {
                    lower: lower.clone(),
                    step: step(),
                })
            };
            match stored.lock == *lock {
                true => offer(&lower, &step),
                false => offer(&lower, &|| Step::Easier(stored.lock.clone(), own())),
            }
        }
        if lock.common_size().is_none() && rings.len() <= MOST_RINGS {
            // The largest rings alone, cut down to the size of the last of them.
            let counts = (wrong + 1..=rings.len())
                .filter(|&count| rings.get(count) != Some(&rings[count - 1]));
            for equal in counts.filter_map(|count| Lock::new(vec![rings[count - 1]; count], wrong))
            {
                let known = self.best(&equal)?;
                offer(&known.lower, &|| Step::Easier(equal.clone(), known.clone()));
            }
        }
        let splits = if rings.len() <= MOST_RINGS && lock.matching() > 0 {
            rings.len()
        } else {
            0
        };
        for (at, first_wrong) in (1..splits).flat_map(|at| (0..wrong.min(at)).map(move |w| (at, w)))
        {
            let first = Lock::new(rings[..at].to_vec(), first_wrong);
            let rest = Lock::new(rings[at..].to_vec(), wrong - first_wrong - 1);
            if let (Some(first), Some(rest), true) = (first, rest, self.known.len() < MOST_LOCKS) {
                let parts = [self.best(&first)?, self.best(&rest)?];
                let split = || Step::Split {
                    rings: at,
                    wrong: first_wrong,
                    parts: parts.clone(),
                };
                offer((&parts[0].lower).min(&parts[1].lower), &split);
            }
        }
        let (twice, room) = (
            BigUint::from(rings[0]) * 2u8,
            splits > 0 && self.known.len() < MOST_LOCKS,
        );
        if let Some(smaller) = LoneTry::smaller(lock)
            .filter(|_| room && best.as_ref().is_some_and(|best| best.lower < twice))
        {
            let known = self.best(&smaller.standard())?;
            let lower = twice.min(&known.lower + 1u8);
            best = best.filter(|best| best.lower >= lower).or(Some(Plan {
                lower,
                step: Step::LoneTry(known),
            }));
        }
        let best = Rc::new(best.ok_or_else(|| Flaw::False("no formula applies".into()))?);
        self.known.insert(lock.clone(), best.clone());
        Ok(best)
    }
}
