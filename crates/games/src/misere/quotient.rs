//! The misère quotient of Plambeck and Siegel, "Misère quotients for impartial games" (2008).
//!
//! Two sums are one element when swapping them never changes who wins.

use nimlock_limits::Exceeded;
use num_bigint::BigUint;

use super::effort::Halt;
use super::monoid::{Element, Monoid};
use super::period::Period;

/// A verified quotient for all sums of the heaps, up to some size, of some rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quotient {
    pub(super) monoid: Monoid,
    /// One for each rule.
    pub(super) maps: Vec<HeapMap>,
}

/// The elements of the heaps of one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeapMap {
    /// The elements of heaps 0, 1, …, as far as they were verified one by one.
    pub elements: Vec<Element>,
    /// The period that extends them to all heaps, if one is proved.
    pub period: Option<Period>,
}

/// Why a quotient ends before the heap that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// The budget ran out.
    Exceeded(Exceeded),
    /// The next heap needs a monoid past the fixed limits, perhaps an infinite one.
    TooLarge,
    /// The verifier rejected the next monoid, which is a bug.
    Rejected,
}

impl From<Halt> for Shortfall {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::TurnOver => Self::Exceeded(Exceeded::Stopped),
            Halt::Exceeded(cause) => Self::Exceeded(cause),
            Halt::TooLarge => Self::TooLarge,
            Halt::Rejected => Self::Rejected,
        }
    }
}

impl HeapMap {
    /// The element of `heap`, if it is proved.
    pub fn element(&self, heap: &BigUint) -> Option<Element> {
        let heap = match self.period {
            Some(period) => period.reduce(heap),
            None => u64::try_from(heap).ok()?,
        };
        self.elements.get(usize::try_from(heap).ok()?).copied()
    }

    pub(super) fn reaches(&self, heap: u64) -> bool {
        self.period.is_some() || heap < self.elements.len() as u64
    }
}

impl Quotient {
    /// With the elements of the heaps of each rule, and no period yet.
    pub(super) fn new(monoid: Monoid, elements: Vec<Vec<Element>>) -> Self {
        let map = |elements| HeapMap {
            elements,
            period: None,
        };
        let maps = elements.into_iter().map(map).collect();
        Self { monoid, maps }
    }

    /// Whether it covers heap `largest[i]` of each rule `i`.
    pub(super) fn reaches(&self, largest: &[u64]) -> bool {
        (self.maps.iter().zip(largest)).all(|(map, &heap)| map.reaches(heap))
    }

    /// The monoid and its losing elements.
    pub fn monoid(&self) -> &Monoid {
        &self.monoid
    }

    /// The map from heaps to elements, for each rule.
    pub fn maps(&self) -> &[HeapMap] {
        &self.maps
    }

    /// Whether it is proved for heaps of every size.
    pub fn is_complete(&self) -> bool {
        self.maps.iter().all(|map| map.period.is_some())
    }

    pub(super) fn bytes(&self) -> u64 {
        // Looking for a period takes a word a heap, beside the element.
        let heaps: usize = self.maps.iter().map(|map| map.elements.len()).sum();
        self.monoid.bytes() + (heaps * (size_of::<Element>() + size_of::<usize>())) as u64
    }
}
