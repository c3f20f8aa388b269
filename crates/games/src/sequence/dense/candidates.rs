//! The values that a heap may still have, of which the sieve tests eight bands at once.
//!
//! The sieve goes through its steps in a circle. A band whose candidates are all struck out makes
//! way for the next, and a candidate that lasts a whole turn is no option.

use crate::sequence::kernel::{BAND, DigitTables};

/// The bands that are tested at once.
const SLOTS: usize = 8;

/// The bits of each byte, a byte apart.
static SPREAD: [[u8; 8]; 256] = {
    let (mut spread, mut at) = ([[0; 8]; _], 0);
    while at < 8 * spread.len() {
        spread[at / 8][at % 8] = ((at / 8) >> (at % 8) & 1) as u8;
        at += 1;
    }
    spread
};

/// The values that no option of a heap is yet known to have.
pub(super) struct Candidates {
    /// Every value past the last band is one too.
    bands: Vec<Band>,
    /// No band before this has any.
    lowest: usize,
    /// The steps that the sieve has taken.
    pub(super) age: usize,
    /// The bands before this have had a slot, if they had any candidates.
    entered: usize,
    /// The age at which each slot was filled.
    since: [usize; SLOTS],
    /// The candidates in the slots, as the kernel looks them up.
    pub(super) tables: DigitTables,
}

#[derive(Clone, Copy)]
struct Band {
    /// A bit for each candidate.
    digits: u16,
    /// The bit of its slot, if it has had one.
    slot: u8,
}

impl Candidates {
    pub(super) fn new(bands: usize) -> Self {
        Self {
            bands: vec![
                Band {
                    digits: u16::MAX,
                    slot: 0
                };
                bands
            ],
            lowest: 0,
            age: 0,
            entered: 0,
            since: [0; SLOTS],
            tables: DigitTables::default(),
        }
    }

    #[inline(always)]
    pub(super) fn least(&mut self) -> u16 {
        while self
            .bands
            .get(self.lowest)
            .is_some_and(|band| band.digits == 0)
        {
            self.lowest += 1;
        }
        let digit = self
            .bands
            .get(self.lowest)
            .map_or(0, |band| band.digits.trailing_zeros());
        (self.lowest * BAND) as u16 + digit as u16
    }

    /// Whether the [least](Self::least), as last asked for, has met all of this many steps.
    #[inline(always)]
    pub(super) fn has_lasted(&self, steps: usize) -> bool {
        self.bands.get(self.lowest).is_none_or(|band| {
            let since = self.since.get(band.slot.trailing_zeros() as usize);
            since.map_or(0, |since| self.age - since) >= steps
        })
    }

    /// Strikes out a value that the tables held when the slots were last filled.
    #[inline(always)]
    pub(super) fn strike_hit(&mut self, value: u16) {
        let (band, digit) = (
            &mut self.bands[usize::from(value) / BAND],
            usize::from(value) % BAND,
        );
        band.digits &= !(1 << digit);
        self.tables[0][digit] &= !band.slot;
    }

    #[inline(always)]
    pub(super) fn strike(&mut self, value: u16) {
        if self.bands[usize::from(value) / BAND].digits >> (value % BAND as u16) & 1 == 1 {
            self.strike_hit(value);
        }
    }

    /// Strikes out the values of each band in turn. No band may have had a slot.
    pub(super) fn strike_all(&mut self, bands: impl Iterator<Item = u16>) {
        (self.bands.iter_mut().zip(bands)).for_each(|(band, values)| band.digits &= !values);
    }

    /// Gives the slots that have no candidates to the next bands that have some.
    #[inline(always)]
    pub(super) fn fill_slots(&mut self) {
        let mut busy = self.tables[0].iter().fold(0, |busy, slots| busy | slots);
        if busy == u8::MAX {
            return;
        }
        (self.tables[1..].as_flattened_mut().iter_mut()).for_each(|slots| *slots &= busy);
        while busy != u8::MAX
            && let Some(band) = self.bands.get_mut(self.entered)
        {
            let (number, free) = (self.entered, busy.trailing_ones() as usize % SLOTS);
            let (digits, slot) = (band.digits, u8::from(band.digits != 0) << free);
            (band.slot, self.since[free]) = (slot, self.age);
            (self.entered, busy) = (number + 1, busy | slot);
            for (half, digits) in self.tables[0]
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(digits.to_le_bytes())
            {
                let spread = u64::from_ne_bytes(SPREAD[usize::from(digits)]);
                *half = (u64::from_ne_bytes(*half) | spread << free).to_ne_bytes();
            }
            for place in 1..self.tables.len() {
                self.tables[place][number >> (4 * (place - 1)) & 15] |= slot;
            }
        }
    }
}
