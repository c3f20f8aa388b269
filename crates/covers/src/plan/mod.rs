//! The planner: the smallest cover that the constructions and the atlas make together.
//!
//! It is a dynamic program over locks in standard form. Each rule offers a size, and a way to
//! build the cover that is only followed for the winner. A rule is one file, and one line in
//! `RULES`. Nothing here is trusted: a cover leaves the planner through the checker.

mod adapt;
mod amalgam;
mod arrays;
mod blocks;
mod blockwise;
mod blow_up;
mod concatenation;
mod fillings;
mod lengthening;
mod long_sums;
mod perfect;
mod plain;
mod recipe;
mod stored;
mod sums;
#[cfg(test)]
mod tests;
mod unequal_copies;
mod unfolding;
mod widening;

use std::rc::Rc;

use nimlock_limits::Limits;
use nimlock_verify::{Flaw, Lock, VerifiedCover};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

pub use self::adapt::fit;
pub use self::blockwise::without;
pub use self::blow_up::two_blocks;
use self::fillings::Fillings;
pub use self::recipe::EXACT_UP_TO;
use self::recipe::{Built, Plan};
use crate::atlas::Atlas;
use crate::ingredients::Ingredients;

/// Offers a plan for a lock. It may give up if it cannot beat the size that is already reached.
type Rule = for<'a> fn(&mut Planning<'_, 'a>, &Lock, Option<&BigUint>) -> Option<Plan<'a>>;

/// A tie goes to the first, so the plainest rules come first.
const RULES: &[(Tier, Rule)] = &[
    (Tier::Basic, plain::constant),
    (Tier::Basic, blow_up::latin_squares),
    (Tier::Basic, perfect::plan),
    (Tier::Basic, stored::plan),
    (Tier::Basic, stored::code),
    (Tier::Basic, blockwise::plan),
    (Tier::Basic, concatenation::plan),
    (Tier::Whole, blow_up::partition),
    (Tier::Whole, blow_up::equal_copies),
    (Tier::Whole, blocks::plan),
    (Tier::Any, sums::plan),
    (Tier::Any, long_sums::plan),
    (Tier::Any, amalgam::plan),
    (Tier::Any, adapt::merged),
    (Tier::Any, adapt::punctured),
    (Tier::Any, unfolding::plan),
    (Tier::Any, lengthening::plan),
    (Tier::Any, widening::plan),
    (Tier::Any, unequal_copies::plan),
];

/// Which rules a plan may end with. Each tier includes those before it. A rule that starts from a
/// harder lock asks for an earlier tier than its own, so planning never goes round in a circle.
#[derive(Clone, Copy, PartialEq)]
enum Tier {
    /// Made from no other plan.
    Basic,
    /// Treats all rings together, and starts from at most half the symbols.
    Whole,
    Any,
}

/// What is remembered between questions is dropped when it has more plans than this.
const MOST_REMEMBERED: usize = 200_000;

/// Plans covers, and remembers the plans of smaller locks between questions. An answer never
/// depends on the questions before it.
pub struct Planner<'a> {
    atlas: &'a Atlas<'a>,
    ingredients: &'a Ingredients,
    /// For locks that are planned with little effort, and with much.
    memos: [Memo<'a>; 2],
    fillings: Rc<Fillings<'a>>,
    amalgams: amalgam::Amalgams<'a>,
}

#[derive(Default)]
struct Memo<'a> {
    /// By tier.
    plans: [FxHashMap<Lock, Option<Plan<'a>>>; 3],
    /// About how much memory they hold.
    bytes: u128,
}

/// The work on one question.
struct Planning<'p, 'a> {
    planner: &'p mut Planner<'a>,
    limits: &'p Limits<'p>,
    thorough: bool,
    /// Once the limits are passed, nothing more is planned or remembered.
    halted: Option<Flaw>,
}

/// The lock with these rings, largest first, if there is a ring.
fn lock_of(rings: Vec<u32>, wrong: usize) -> Option<Lock> {
    Lock::new(rings, wrong).map(|lock| lock.standard())
}

impl<'a> Planner<'a> {
    /// A planner that draws on `atlas`.
    pub fn new(atlas: &'a Atlas<'a>) -> Self {
        Self::with_ingredients(atlas, Ingredients::embedded())
    }

    /// The same, with other ingredients than those that are built in.
    pub fn with_ingredients(atlas: &'a Atlas<'a>, ingredients: &'a Ingredients) -> Self {
        Self {
            atlas,
            ingredients,
            memos: Default::default(),
            fillings: Rc::new(Fillings::new(atlas)),
            amalgams: amalgam::Amalgams::default(),
        }
    }

    /// The smallest cover of `lock` that it can put together, checked step by step.
    ///
    /// Up to [`EXACT_UP_TO`] tries, no try comes twice. A longer cover may count some twice.
    pub fn checked(&mut self, lock: &Lock, limits: &Limits) -> Result<VerifiedCover, Flaw> {
        let bytes: u128 = self.memos.iter().map(|memo| memo.bytes).sum();
        let plans = self.memos.iter().flat_map(|memo| &memo.plans);
        if plans.map(FxHashMap::len).sum::<usize>() > MOST_REMEMBERED
            || limits.afford(4 * bytes).is_err()
        {
            *self = Self::with_ingredients(self.atlas, self.ingredients);
        }
        let standard = lock.standard();
        let mut planning = Planning {
            planner: self,
            limits,
            thorough: sums::has_few_parts(&standard),
            halted: None,
        };
        let plan = planning.best(&standard);
        let plan = unequal_copies::polished(&mut planning, &standard, plan);
        planning.halted.map_or(Ok(()), Err)?;
        VerifiedCover::by_structure(fit(plan.build(limits)?, lock)?, limits)
    }
}

impl<'a> Planning<'_, 'a> {
    fn best(&mut self, lock: &Lock) -> Plan<'a> {
        let plan = self.plan(Tier::Any, lock);
        plan.unwrap_or_else(|| plain::trivial(lock))
    }

    /// The best plan for a lock in standard form among the rules up to `tier`.
    fn plan(&mut self, tier: Tier, lock: &Lock) -> Option<Plan<'a>> {
        if let Some(plan) = self.memo().plans[tier as usize].get(lock) {
            return plan.clone();
        }
        let mut best = match tier {
            Tier::Basic => None,
            Tier::Whole => self.plan(Tier::Basic, lock),
            Tier::Any => self.plan(Tier::Whole, lock),
        };
        if lock.matching() > 0 && lock.wrong() > 0 {
            for (_, rule) in RULES.iter().filter(|rule| rule.0 == tier) {
                self.or_halt(Ok(()))?;
                let plan = rule(self, lock, best.as_ref().map(Plan::size));
                best = Plan::least(best.into_iter().chain(plan));
            }
        }
        if tier == Tier::Any && best.is_none() {
            best = Some(plain::trivial(lock));
        }
        let bytes = self.memo().bytes + 256 + 12 * lock.rings().len() as u128;
        let afforded = self.limits.tick().and(self.limits.afford(bytes));
        self.or_halt(afforded.map_err(Flaw::from))?;
        let memo = self.memo();
        memo.bytes = bytes;
        memo.plans[tier as usize].insert(lock.clone(), best.clone());
        best
    }

    fn memo(&mut self) -> &mut Memo<'a> {
        &mut self.planner.memos[usize::from(self.thorough)]
    }

    /// The value, if there is one and planning goes on. A failure of the limits ends the planning;
    /// any other only loses that one plan.
    fn or_halt<T>(&mut self, result: Result<T, Flaw>) -> Option<T> {
        if let Err(flaw @ Flaw::Exceeded(_)) = &result {
            self.halted.get_or_insert_with(|| flaw.clone());
        }
        result.ok().filter(|_| self.halted.is_none())
    }
}
