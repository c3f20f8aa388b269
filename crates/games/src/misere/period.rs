//! The periodicity theorem for quotients (Plambeck and Siegel, 2008, after Guy and Smith, 1956).
//!
//! Let a move take at most `t` objects and leave at most `k` heaps. Suppose that heaps `n` and
//! `n + p` have one element for all `s ≤ n < k·s + (k − 1)·p + t`, where `s ≥ 1`. For any larger
//! `n`, each option of `n + p` has a part of at least `s + p`, and each option of `n` a part of at
//! least `s`. Changing that part by `p` shows that the options of the two heaps have the same
//! elements. So what was verified for heap `n` holds for heap `n + p`, and so on for ever.

use nimlock_limits::Exceeded;
use num_bigint::BigUint;

use super::effort::Effort;
use super::monoid::Element;
use crate::rules::HeapRule;

/// From heap `start` on, heaps that differ by `length` play alike in every sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The first heap of the periodic part, at least 1.
    pub start: u64,
    /// The length of the period.
    pub length: u64,
}

impl Period {
    /// The least heap that the period makes equal to `heap`.
    pub fn reduce(&self, heap: &BigUint) -> u64 {
        match u64::try_from(heap) {
            Ok(heap) if heap < self.start => heap,
            _ => {
                let phase = (heap - self.start) % self.length;
                self.start + phase.iter_u64_digits().next().unwrap_or(0)
            }
        }
    }

    /// The shortest period that the theorem proves from the verified elements of heaps 0, 1, ….
    pub(super) fn prove(
        rule: &HeapRule,
        elements: &[Element],
        effort: &Effort,
    ) -> Result<Option<Self>, Exceeded> {
        let heaps = elements.len() as u64;
        let Some(room) =
            reach(rule).and_then(|(take, parts)| Some(heaps.checked_sub(take)? / parts))
        else {
            return Ok(None);
        };
        let matches = suffix_matches(elements, effort)?;
        Ok((1..room).find_map(|length| {
            let start = (heaps - length - matches[length as usize] as u64).max(1);
            (start + length <= room).then_some(Self { start, length })
        }))
    }
}

/// Whether the theorem covers `rule`, so that a partial quotient may prove itself complete.
pub fn can_prove_period(rule: &HeapRule) -> bool {
    reach(rule).is_some()
}

/// The `t` and `k` of the theorem, for the rules that it covers.
fn reach(rule: &HeapRule) -> Option<(u64, u64)> {
    match rule {
        HeapRule::Set(takes) => Some((*takes.last()?, 1)),
        HeapRule::Range(range) => Some((range.most().try_into().ok()?, 1)),
        HeapRule::Code(code) => {
            let allowed = code.digits().iter().fold(2, |all, digit| all | digit);
            Some((code.max_take(), allowed.ilog2().into()))
        }
        _ => None,
    }
}

/// For each shift above 0, how many of the last terms match those so far before: the Z algorithm.
fn suffix_matches(terms: &[Element], effort: &Effort) -> Result<Vec<usize>, Exceeded> {
    let term = |from_end: usize| terms.iter().nth_back(from_end);
    let mut matches = vec![0; terms.len()];
    let (mut from, mut to) = (0, 0usize);
    for shift in 1..terms.len() {
        if shift.is_multiple_of(1 << 20) {
            effort.tick()?;
        }
        let mut length = matches[shift - from].min(to.saturating_sub(shift));
        while term(shift + length) == term(length) {
            length += 1;
        }
        matches[shift] = length;
        if shift + length > to {
            (from, to) = (shift, shift + length);
        }
    }
    Ok(matches)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::misere::tests::rule;

    /// Elements that have period 3 from heap 4 on.
    fn prove(code: &str, heaps: u16) -> Option<Period> {
        let element = |heap| if heap < 4 { 7 } else { heap % 3 };
        prove_from(code, &(0..heaps).map(element).collect::<Vec<_>>())
    }

    fn prove_from(code: &str, elements: &[Element]) -> Option<Period> {
        Period::prove(
            &rule(code),
            elements,
            &Effort::new(&nimlock_limits::Limits::NONE, 0),
        )
        .unwrap()
    }

    #[test]
    fn asks_for_exactly_the_heaps_that_the_theorem_needs() {
        let (start, length) = (4, 3);
        for (code, heaps) in [("take:2,5", 12), ("0.77", 16), ("0.3F", 23)] {
            assert_eq!(prove(code, heaps - 1), None, "{code}");
            assert_eq!(prove(code, heaps), Some(Period { start, length }), "{code}");
        }
        assert_eq!(prove("grundy", 100), None);
    }

    #[test]
    fn the_first_dead_heaps_prove_nothing() {
        assert_eq!(prove_from("0.4", &[0; 3]), None);
        assert_eq!(prove_from("0.04", &[0; 4]), None);
    }
}
