//! Testing the splits of a heap against sixteen candidates for its value at once.
//!
//! The splits are gone through in a circle. A candidate that a split gives makes way for the next
//! larger one, and a candidate that lasts a whole turn is no option.

use std::array;

use nimlock_limits::Exceeded;

use super::splits::Splits;
use crate::sequence::bits::ones;
use crate::sequence::kernel::{self, DigitTables, RUN, Task, Vector};
use crate::sequence::values::reserve;

/// The splits between two changes of the candidates.
const STEP: usize = 16 * RUN;

/// The candidates that are tested at once.
const SLOTS: usize = 16;

/// The values, as a list of their low bytes and one of their high bytes.
#[derive(Clone, Debug, Default)]
pub(super) struct Bytes {
    forwards: [Vec<u8>; 2],
    /// The first heaps, the last of them first, so that both parts of the splits ascend.
    backwards: [Vec<u8>; 2],
}

impl Bytes {
    /// The memory that serves heaps up to `heaps`.
    pub(super) fn needed(heaps: usize) -> u64 {
        2 * (heaps as u64 + Self::smaller_parts(heaps) as u64)
    }

    /// More than half the heaps, so that the lists serve a little further than was asked.
    fn smaller_parts(heaps: usize) -> usize {
        heaps / 8 * 5 + 8
    }

    pub(super) fn heaps(&self) -> usize {
        self.forwards[0].len()
    }

    pub(super) fn extend(&mut self, values: &[u16]) {
        for (byte, list) in self.forwards.iter_mut().enumerate() {
            list.extend(values.iter().map(|value| (value >> (8 * byte)) as u8));
        }
    }

    /// Gets ready for the heaps up to `heaps`, of which it must hold more than half.
    pub(super) fn prepare(&mut self, heaps: usize) -> Result<(), Exceeded> {
        for (forwards, backwards) in self.forwards.iter_mut().zip(&mut self.backwards) {
            reserve(forwards, heaps)?;
            if backwards.len() <= heaps / 2 {
                let parts = &forwards[..Self::smaller_parts(heaps).min(forwards.len())];
                *backwards = Vec::new();
                reserve(backwards, parts.len())?;
                backwards.extend(parts.iter().rev());
            }
        }
        Ok(())
    }
}

/// Finds the least `wanted` of the `candidates` that none of the `splits` gives.
pub(super) struct Sieve<'a, I> {
    pub(super) bytes: &'a Bytes,
    /// Each may be widened by up to a [`RUN`] of smaller parts, and still be splits.
    pub(super) splits: &'a [Splits],
    /// Ascending, each with whether it is already known that no split gives it.
    pub(super) candidates: I,
    pub(super) wanted: usize,
    /// The largest of the values.
    pub(super) largest: u16,
}

impl<I: Iterator<Item = (u16, bool)>> Task for Sieve<'_, I> {
    type Output = Vec<u16>;

    #[inline(always)]
    fn run<V: Vector>(self, vector: V) -> Vec<u16> {
        match self.largest {
            ..0x1000 => self.with_places::<V, 3>(vector),
            _ => self.with_places::<V, 4>(vector),
        }
    }
}

impl<I: Iterator<Item = (u16, bool)>> Sieve<'_, I> {
    #[inline(always)]
    fn with_places<V: Vector, const PLACES: usize>(mut self, vector: V) -> Vec<u16> {
        let turn: usize = (self.splits.iter())
            .map(|all| all.parts.len().div_ceil(STEP))
            .sum();
        let (mut slots, mut absent) = (Slots::<PLACES>::new(), Vec::new());
        let (mut take, mut rest) = (0, self.splits[0].clone());
        for step in 0.. {
            // 1. Fill the free slots, unless enough smaller values are known to be absent.
            while slots.busy != u16::MAX && absent.len() < self.wanted {
                match self.candidates.next() {
                    Some((value, false)) => slots.insert(value, step + turn),
                    Some((value, true)) => absent.push(value),
                    None => break,
                }
            }
            if slots.busy == 0 {
                break;
            }

            // 2. Strike out what the next step of splits gives.
            while rest.parts.is_empty() {
                take = (take + 1) % self.splits.len();
                rest = self.splits[take].clone();
            }
            let mut splits = rest.take(STEP);
            splits.parts.start = splits.parts.end - splits.parts.len().next_multiple_of(RUN);
            let Bytes {
                forwards,
                backwards,
            } = self.bytes;
            let (larger, last) = (splits.larger_parts(), backwards[0].len());
            let smaller = last - splits.parts.end..last - splits.parts.start;
            let left = array::from_fn(|byte| &backwards[byte][smaller.clone()]);
            let right = array::from_fn(|byte| &forwards[byte][larger.clone()]);
            slots.remove(kernel::sieve(vector, (left, right), &slots.tables));

            // 3. Whatever has now met every split is absent, and makes larger candidates needless.
            if step + 1 < turn {
                continue;
            }
            let lasted = slots.select(|_, deadline| deadline == step + 1);
            if lasted != 0 {
                absent.extend(ones(lasted.into()).map(|slot| slots.values[slot]));
                absent.sort_unstable();
                let enough = absent.get(self.wanted - 1).copied().unwrap_or(u16::MAX);
                slots.remove(lasted | slots.select(|value, _| value > enough));
            }
        }
        absent.sort_unstable();
        absent.truncate(self.wanted);
        absent
    }
}

/// The candidates that are being tested.
struct Slots<const PLACES: usize> {
    busy: u16,
    values: [u16; SLOTS],
    /// The step before which each will have met every split.
    deadlines: [usize; SLOTS],
    /// The values as the kernel looks them up.
    tables: DigitTables<PLACES>,
}

impl<const PLACES: usize> Slots<PLACES> {
    fn new() -> Self {
        Self {
            busy: 0,
            values: [0; SLOTS],
            deadlines: [0; SLOTS],
            tables: [[[0; 16]; 2]; PLACES],
        }
    }

    #[inline(always)]
    fn insert(&mut self, value: u16, deadline: usize) {
        let slot = self.busy.trailing_ones() as usize % SLOTS;
        (self.values[slot], self.deadlines[slot]) = (value, deadline);
        self.busy |= 1 << slot;
        for (place, table) in self.tables.iter_mut().enumerate() {
            table[slot / 8][usize::from(value >> (4 * place) & 15)] |= 1 << (slot % 8);
        }
    }

    #[inline(always)]
    fn remove(&mut self, slots: u16) {
        self.busy &= !slots;
        for tables in &mut self.tables {
            for (table, slots) in tables.iter_mut().zip(slots.to_le_bytes()) {
                table.iter_mut().for_each(|entry| *entry &= !slots);
            }
        }
    }

    /// The busy slots whose value and deadline pass `test`.
    #[inline(always)]
    fn select(&self, test: impl Fn(u16, usize) -> bool) -> u16 {
        let passes = |slot: usize| u16::from(test(self.values[slot], self.deadlines[slot])) << slot;
        (0..SLOTS).fold(0, |slots, slot| slots | passes(slot)) & self.busy
    }
}
