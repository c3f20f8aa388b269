//! The searches of the game tree, and what they share.

use num_bigint::BigUint;

use super::effort::{Effort, Halt};
use super::forms::{Form, Forms};
use super::genus::GenusTable;
use super::monoid::{Element, IDENTITY};
use super::quotient::Quotient;
use super::search::SolvedSums;
use crate::rules::HeapRule;

/// A heap, as the index of its rule and its size.
pub(super) type Heap = (usize, BigUint);

/// One Nim heap of this size or more is judged by the value of the rest, and is not searched.
const LARGE_NIM_HEAP: u64 = 64;

/// All that searching has found about the sums of some rules.
pub(super) struct Trees {
    rules: Vec<HeapRule>,
    forms: Forms,
    outcomes: SolvedSums,
    genera: GenusTable,
}

/// A heap past a machine word is past every table too.
pub(super) fn word(heap: &BigUint) -> u64 {
    u64::try_from(heap).unwrap_or(u64::MAX)
}

impl Trees {
    pub(super) fn new(rules: Vec<HeapRule>) -> Self {
        Self {
            forms: Forms::new(rules.len()),
            outcomes: SolvedSums::default(),
            genera: GenusTable::default(),
            rules,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.forms.bytes() + self.outcomes.bytes() + self.genera.bytes()
    }

    /// Whether the player to move wins. The search stops at any sum that `quotient` decides.
    pub(super) fn first_wins(
        &mut self,
        heaps: &[Heap],
        quotient: &Quotient,
        effort: &mut Effort,
    ) -> Result<bool, Halt> {
        let nim_heaps = heaps
            .iter()
            .enumerate()
            .filter(|(_, heap)| self.rules[heap.0] == HeapRule::Nim);
        let largest = nim_heaps.max_by_key(|(_, heap)| &heap.1);
        let Some((at, (_, size))) = largest.filter(|(_, heap)| word(&heap.1) >= LARGE_NIM_HEAP)
        else {
            return self.search(heaps, quotient, effort);
        };
        // The rest loses beside exactly one Nim heap.
        let mut heaps = heaps.to_vec();
        heaps[at].1 = BigUint::ZERO;
        while self.search(&heaps, quotient, effort)? {
            if heaps[at].1 == *size {
                return Ok(true);
            }
            heaps[at].1 += 1u8;
        }
        Ok(heaps[at].1 != *size)
    }

    pub(super) fn superscripts(
        &mut self,
        heaps: &[Heap],
        effort: &mut Effort,
    ) -> Result<Vec<u32>, Halt> {
        let (held, sum) = (effort.held_elsewhere, self.sum(heaps, effort)?);
        effort.held_elsewhere = held + self.bytes() - self.genera.bytes();
        self.genera.superscripts(&self.forms, sum, effort)
    }

    fn sum(&mut self, heaps: &[Heap], effort: &mut Effort) -> Result<Vec<Form>, Halt> {
        effort.held_elsewhere += self.bytes() - self.forms.bytes();
        let form = |(index, heap): &Heap| {
            self.forms
                .of_heap((*index, &self.rules[*index]), word(heap), effort)
        };
        heaps.iter().map(form).collect()
    }

    fn search(
        &mut self,
        heaps: &[Heap],
        quotient: &Quotient,
        effort: &mut Effort,
    ) -> Result<bool, Halt> {
        let (held, sum) = (effort.held_elsewhere, self.sum(heaps, effort)?);
        effort.held_elsewhere = held + self.bytes() - self.outcomes.bytes();
        let (monoid, elements) = (quotient.monoid(), self.elements_of_forms(quotient));
        let oracle = |sum: &[Form]| {
            let element = sum.iter().rev().try_fold(IDENTITY, |product, &form| {
                Some(monoid.product(product, elements[form as usize]?))
            })?;
            Some(!monoid.is_losing(element))
        };
        let first_wins = self.outcomes.first_wins(&self.forms, sum, &oracle, effort);
        effort.held_elsewhere = held;
        first_wins
    }

    fn elements_of_forms(&self, quotient: &Quotient) -> Vec<Option<Element>> {
        let mut elements = vec![None; self.forms.len()];
        for (index, map) in quotient.maps().iter().enumerate() {
            for (&form, &element) in self.forms.of_heaps(index).iter().zip(&map.elements) {
                elements[form as usize] = Some(element);
            }
        }
        elements
    }
}
