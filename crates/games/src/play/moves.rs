//! A move, as the changes that it makes to heaps.

use std::ops::ControlFlow;
use std::slice;

use num_bigint::BigUint;

/// Receives one option: what a move leaves.
pub type Visit<'a, P> = &'a mut dyn FnMut(&[P]) -> ControlFlow<()>;

/// A list that is nearly always one item, which then costs no allocation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Few<T> {
    One(T),
    Many(Box<[T]>),
}

impl<T> Few<T> {
    fn new(items: Vec<T>) -> Self {
        match <[T; 1]>::try_from(items) {
            Ok([item]) => Self::One(item),
            Err(items) => Self::Many(items.into()),
        }
    }

    fn as_slice(&self) -> &[T] {
        match self {
            Self::One(item) => slice::from_ref(item),
            Self::Many(items) => items,
        }
    }
}

/// What a move does to one heap.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    heap: usize,
    leaves: Few<BigUint>,
    /// If the leaves are whole parts of a typed game, the kind of part that each belongs to.
    kinds: Option<Box<[u8]>>,
}

impl Change {
    /// Replaces the heap with this index by one heap.
    pub fn to(heap: usize, size: BigUint) -> Self {
        let leaves = Few::One(size);
        Self {
            heap,
            leaves,
            kinds: None,
        }
    }

    /// Replaces the heap with this index by `pieces`. No pieces leave an empty heap.
    pub fn split(heap: usize, pieces: impl IntoIterator<Item = impl Into<BigUint>>) -> Self {
        let mut pieces: Vec<BigUint> = pieces.into_iter().map(Into::into).collect();
        pieces.sort();
        Self::split_in_order(heap, pieces)
    }

    /// The same, for pieces that keep the order in which a player laid them out.
    pub fn split_in_order(heap: usize, mut pieces: Vec<BigUint>) -> Self {
        if pieces.is_empty() {
            pieces.push(BigUint::ZERO);
        }
        let leaves = Few::new(pieces);
        Self {
            heap,
            leaves,
            kinds: None,
        }
    }

    /// Replaces the heap by the numbers of some parts of a typed game, each with its part's kind.
    pub(crate) fn to_parts(heap: usize, numbers: impl IntoIterator<Item = (u8, BigUint)>) -> Self {
        let (kinds, leaves): (Vec<u8>, _) = numbers.into_iter().unzip();
        Self {
            heap,
            leaves: Few::new(leaves),
            kinds: Some(kinds.into()),
        }
    }

    pub(crate) fn kinds(&self) -> Option<&[u8]> {
        self.kinds.as_deref()
    }

    /// The same change, with its pieces laid out from the other side.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        Self::split_in_order(self.heap, self.leaves().iter().rev().cloned().collect())
    }

    /// The index of the heap, counting from 0.
    pub fn heap(&self) -> usize {
        self.heap
    }

    /// What replaces the heap. An emptied heap leaves one heap of 0, and in a typed game none.
    pub fn leaves(&self) -> &[BigUint] {
        self.leaves.as_slice()
    }
}

/// One move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move(Few<Change>);

impl Move {
    /// The move that makes all these changes.
    pub fn new(changes: impl IntoIterator<Item = Change>) -> Self {
        let mut changes: Vec<Change> = changes.into_iter().collect();
        changes.sort_by_key(Change::heap);
        Self(Few::new(changes))
    }

    /// The changes, in the order of their heaps.
    pub fn changes(&self) -> &[Change] {
        self.0.as_slice()
    }

    /// An estimate of the memory that the move holds.
    pub(crate) fn bytes(&self) -> u64 {
        let leaves = self.changes().iter().flat_map(Change::leaves);
        leaves
            .map(|leaf| size_of::<Self>() as u64 + leaf.bits() / 8)
            .sum()
    }

    /// The part of that which is in numbers of over 10,000 digits.
    pub(crate) fn untyped_bytes(&self) -> u64 {
        const TYPED_BITS: u64 = 33_220;
        let leaves = self.changes().iter().flat_map(Change::leaves);
        let bits = leaves.map(BigUint::bits).filter(|&bits| bits > TYPED_BITS);
        bits.sum::<u64>() / 8
    }
}

impl From<Change> for Move {
    fn from(change: Change) -> Self {
        Self(Few::One(change))
    }
}
