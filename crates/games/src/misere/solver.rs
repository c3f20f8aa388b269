//! Who wins a misère sum, its misère Grundy value, and its genus.

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;

use super::genus::Genus;
use super::normal::NormalValues;
use super::period::Period;
use super::race::Race;
use super::tame::Tame;
use super::trees::{Heap, word};
use super::verdict::{Method, Verdict};
use crate::rules::HeapRule;

/// Most games have heaps that equal the Nim heaps below this. A larger one may make their quotient
/// far larger, so it is kept out if it can be.
const SMALL_NIM: u64 = 4;

/// A heap past this size needs a quotient with a period.
const PAST_SEARCHING: u64 = 100;

/// An exact solver for misère sums. Keep it between calls: it remembers what it has proved.
#[derive(Default)]
pub struct Solver {
    normal: NormalValues,
    race: Option<Race>,
}

/// Heaps, with those of subtraction games as the Nim heaps that they equal.
type Sum<'a> = Vec<(&'a HeapRule, BigUint)>;

impl Solver {
    /// A solver that knows nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says who wins the sum of `heaps`, each under its own rule.
    ///
    /// A sum with a rule that the solver does not hold makes it start afresh, with the rules of
    /// that sum. So solve a position first, and then the positions that its moves leave.
    pub fn solve<'a>(
        &mut self,
        heaps: impl IntoIterator<Item = (&'a HeapRule, &'a BigUint)>,
        limits: &Limits,
    ) -> Result<Verdict, Exceeded> {
        let sum = self.simplified(heaps, limits)?;
        if let Some(tame) = Tame::of(&sum) {
            let (first_wins, method) = (tame.grundy_value() != BigUint::ZERO, Method::Tame);
            return Ok(Verdict { first_wins, method });
        }
        let (race, heaps) = enter(&mut self.race, sum);
        // A sum loses beside just one Nim heap, so to find that it loses beside another is enough.
        let nim = race.index(&HeapRule::Nim);
        let nim_heaps = (0..heaps.len()).filter(|&at| Some(heaps[at].0) == nim);
        let largest = nim_heaps.max_by_key(|&at| &heaps[at].1);
        let is_huge = |(rule, heap): &Heap| Some(*rule) != nim && word(heap) > PAST_SEARCHING;
        if let Some(at) =
            largest.filter(|&at| word(&heaps[at].1) >= SMALL_NIM && heaps.iter().any(is_huge))
        {
            race.note(&heaps);
            let mut others = heaps.clone();
            for size in 0..SMALL_NIM {
                others[at].1 = size.into();
                let Verdict { first_wins, method } =
                    race.solve(&others, &mut self.normal, limits)?;
                if !first_wins {
                    return Ok(Verdict {
                        first_wins: true,
                        method,
                    });
                }
            }
        }
        race.solve(&heaps, &mut self.normal, limits)
    }

    /// The misère Grundy value of a sum: the size of the one Nim heap beside which it loses.
    ///
    /// So the only winning move in a Nim heap, however large, is to the value of the other heaps.
    pub fn grundy_value<'a>(
        &mut self,
        heaps: impl IntoIterator<Item = (&'a HeapRule, &'a BigUint)>,
        limits: &Limits,
    ) -> Result<BigUint, Exceeded> {
        let mut sum = self.simplified(heaps, limits)?;
        if let Some(tame) = Tame::of(&sum) {
            return Ok(tame.grundy_value());
        }
        // It is most often the normal value, or else small.
        let (last, likely) = (sum.len(), self.normal_value(&sum, limits)?);
        let small = (0..SMALL_NIM)
            .map(BigUint::from)
            .filter(|_| word(&likely) >= SMALL_NIM);
        let mut sizes = small
            .chain([likely.clone()])
            .chain((0u64..).map(BigUint::from));
        sum.push((&HeapRule::Nim, BigUint::ZERO));
        let (race, mut heaps) = enter(&mut self.race, sum);
        loop {
            heaps[last].1 = sizes.next().unwrap_or_default();
            if !race.solve(&heaps, &mut self.normal, limits)?.first_wins {
                break;
            }
        }
        Ok(heaps.swap_remove(last).1)
    }

    /// The genus of a sum.
    pub fn genus<'a>(
        &mut self,
        heaps: impl IntoIterator<Item = (&'a HeapRule, &'a BigUint)>,
        limits: &Limits,
    ) -> Result<Genus, Exceeded> {
        let mut sum = self.simplified(heaps, limits)?;
        if let Some(tame) = Tame::of(&sum) {
            return Ok(tame.genus());
        }
        let value = self.normal_value(&sum, limits)?;
        sum.push((&HeapRule::Nim, BigUint::ZERO));
        let (race, heaps) = enter(&mut self.race, sum);
        race.genus(&heaps, value, &mut self.normal, limits)
    }

    /// The proved period of the heaps of `rule`, in the company of the heaps solved so far.
    ///
    /// Ask after [`Solver::solve`]. With a period, the moves from a huge heap fall into few
    /// kinds: each splitting move plays like one whose small parts are below `start + length`.
    pub fn period(&self, rule: &HeapRule) -> Option<Period> {
        match rule.is_subtraction() {
            true => self.normal.period(rule),
            false => self.race.as_ref()?.period(rule, &self.normal),
        }
    }

    fn simplified<'a>(
        &mut self,
        heaps: impl IntoIterator<Item = (&'a HeapRule, &'a BigUint)>,
        limits: &Limits,
    ) -> Result<Sum<'a>, Exceeded> {
        let simplified = |(rule, heap): (&'a HeapRule, &BigUint)| match rule.is_subtraction() {
            true => Ok((&HeapRule::Nim, self.normal.value(rule, heap, limits)?)),
            false => Ok((rule, heap.clone())),
        };
        heaps.into_iter().map(simplified).collect()
    }

    fn normal_value(&mut self, sum: &Sum, limits: &Limits) -> Result<BigUint, Exceeded> {
        (self.normal).sum(sum.iter().map(|(rule, heap)| (*rule, heap)), limits)
    }
}

/// The race that holds all the rules of `sum`, new if need be, and the heaps as it numbers them.
fn enter<'a>(race: &'a mut Option<Race>, sum: Sum) -> (&'a mut Race, Vec<Heap>) {
    race.take_if(|race| sum.iter().any(|(rule, _)| race.index(rule).is_none()));
    let race = race.get_or_insert_with(|| {
        let mut rules = Vec::new();
        for &(rule, _) in &sum {
            if !rules.contains(rule) {
                rules.push(rule.clone());
            }
        }
        Race::new(rules)
    });
    let heaps = (sum.into_iter()).filter_map(|(rule, heap)| Some((race.index(rule)?, heap)));
    let heaps = heaps.collect();
    (race, heaps)
}
