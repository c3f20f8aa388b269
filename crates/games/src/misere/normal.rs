//! The values of heaps in normal play, which several results on misère play speak of.

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::period::Period;
use crate::rules::HeapRule;
use crate::sequence::{Sequence, Summary};

/// The Grundy sequences of the rules met so far.
#[derive(Default)]
pub(super) struct NormalValues(FxHashMap<HeapRule, Sequence>);

impl NormalValues {
    fn reaching(
        &mut self,
        rule: &HeapRule,
        heap: u64,
        limits: &Limits,
    ) -> Result<&Sequence, Exceeded> {
        let values = (self.0.entry(rule.clone())).or_insert_with(|| Sequence::new(rule.clone()));
        values.extend(heap.saturating_add(1), limits)?;
        Ok(values)
    }

    pub(super) fn value(
        &mut self,
        rule: &HeapRule,
        heap: &BigUint,
        limits: &Limits,
    ) -> Result<BigUint, Exceeded> {
        if let Some(value) = rule.closed_value_big(heap) {
            return Ok(value);
        }
        let values = self.reaching(rule, u64::try_from(heap).unwrap_or(u64::MAX), limits)?;
        values.value_big(heap).ok_or(Exceeded::Stopped)
    }

    /// The Nim-sum of the values of `heaps`.
    pub(super) fn sum<'a>(
        &mut self,
        heaps: impl IntoIterator<Item = (&'a HeapRule, &'a BigUint)>,
        limits: &Limits,
    ) -> Result<BigUint, Exceeded> {
        (heaps.into_iter()).try_fold(BigUint::ZERO, |sum, (rule, heap)| {
            Ok(sum ^ self.value(rule, heap, limits)?)
        })
    }

    /// A number that no value of the heaps up to `heap` passes.
    pub(super) fn bound(
        &mut self,
        rule: &HeapRule,
        heap: u64,
        limits: &Limits,
    ) -> Result<u64, Exceeded> {
        /// Values that go on rising are not read past this many.
        const MOST_READ: u64 = 1 << 20;
        let values = self.reaching(rule, heap, limits)?;
        let heaps = match values.period() {
            Some(_) => values.computed().min(heap.saturating_add(1)),
            None if heap < values.computed().max(MOST_READ) => heap + 1,
            None => return Ok(u64::MAX),
        };
        Ok(Summary::of(values, heaps, None, limits)?
            .largest
            .map_or(0, |(value, _)| value))
    }

    /// The plain period of a rule's values, if one is proved.
    pub(super) fn period(&self, rule: &HeapRule) -> Option<Period> {
        let (preperiod, length) = match rule {
            HeapRule::Range(range) => (0, range.period().try_into().ok()?),
            _ => self
                .0
                .get(rule)?
                .period()
                .map(|cycle| (cycle.preperiod, cycle.period))?,
        };
        let start = preperiod.max(1);
        Some(Period { start, length })
    }
}
