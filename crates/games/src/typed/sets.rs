//! Sets of Grundy values that a table keeps up from cell to cell, so that a loop is one look-up.

use nimlock_limits::{Exceeded, Limits};

use super::layout::{Block, Line};
use super::part::MOST_NUMBERS;

/// In a cell whose value the table cannot tell. It outlasts `|`, and so does any mark made of it.
pub(super) const UNKNOWN: u32 = 1 << 31;

/// The values that one cell's options have been seen to have, one by one.
#[derive(Default)]
pub(super) struct Seen {
    /// The set, while no value has reached 64.
    pub(super) low: u64,
    /// From then on, for each value the last cell that saw it. The length is a power of 2.
    stamps: Vec<u32>,
    stamp: u32,
    /// All the values, ORed.
    pub(super) any: u32,
    pub(super) has_move: bool,
}

impl Seen {
    #[inline]
    pub(super) fn begin(&mut self, cell: usize) {
        (self.low, self.any, self.has_move, self.stamp) = (0, 0, false, cell as u32 + 1);
    }

    /// Makes room for a value of the table, and so for its Nim-sums with the others.
    #[inline]
    pub(super) fn allow(&mut self, value: u32) {
        if value >= 64 && value != UNKNOWN && value as usize >= self.stamps.len() {
            self.stamps = vec![0; (value as usize + 1).next_power_of_two()];
        }
    }

    pub(super) fn is_narrow(&self) -> bool {
        self.stamps.is_empty()
    }

    /// Sees some values. There is at least one, unless the caller minds `has_move` itself.
    #[inline(always)]
    pub(super) fn all(&mut self, values: impl Iterator<Item = u32>) {
        let (mut low, mut any) = (self.low, self.any);
        if self.is_narrow() {
            values.for_each(|value| (low, any) = (low | 1 << (value % 64), any | value));
        } else {
            let (stamp, stamps) = (self.stamp, &mut self.stamps[..]);
            let mask = stamps.len() - 1;
            values.for_each(|value| (stamps[value as usize & mask], any) = (stamp, any | value));
        }
        (self.low, self.any) = (low, any);
    }

    /// The least value that is neither here nor in the words of `more`, which are full before `start`.
    #[inline(always)]
    pub(super) fn mex(&self, start: usize, more: impl Fn(usize) -> u64) -> u32 {
        for word in start.. {
            let mut open = !(more(word) | if word == 0 { self.low } else { 0 });
            while open != 0 {
                let value = 64 * word + open.trailing_zeros() as usize;
                if self.stamps.get(value) != Some(&self.stamp) {
                    return value as u32;
                }
                open &= open - 1;
            }
        }
        unreachable!("every set is finite")
    }
}

/// Which words of one line's set are in use.
#[derive(Clone, Copy, Default)]
struct Extent {
    /// Those before this one are full.
    full: u32,
    /// Only those from the first of these to before the second hold anything.
    used: [u32; 2],
    /// [`UNKNOWN`] if the line has such a cell.
    any: u32,
}

/// For a ray, the values so far on each line.
///
/// A cell comes a fixed distance after the one before it on its line. So the sets stand in a ring of
/// that length, and a line that begins takes the place of one that has ended.
pub(super) struct Ray {
    /// The place, the step and the side of each number that a move changes.
    steps: Vec<(usize, i64, i64)>,
    extents: Vec<Extent>,
    /// The words of each set.
    words: usize,
    bits: Vec<u64>,
    at: usize,
}

impl Ray {
    pub(super) fn new(block: &Block, step: &[i64; MOST_NUMBERS], distance: usize) -> Self {
        let changed = block.order.iter().filter(|&&place| step[place] != 0);
        Self {
            steps: changed
                .map(|&place| (place, step[place], block.sides[place]))
                .collect(),
            extents: vec![Extent::default(); distance],
            words: 1,
            bits: vec![0; distance],
            at: 0,
        }
    }

    pub(super) fn bytes(lines: usize, words: usize) -> usize {
        lines.saturating_mul(size_of::<Extent>() + 8 * words)
    }

    pub(super) fn held(&self) -> usize {
        Self::bytes(self.extents.len(), self.words)
    }

    /// Turns to the cell with these numbers, and returns the words of its set that are full.
    #[inline(always)]
    pub(super) fn begin(&mut self, numbers: &[i64; MOST_NUMBERS], seen: &mut Seen) -> usize {
        let (mut has_move, mut is_outside) = (true, false);
        for &(place, step, side) in &self.steps {
            let before = numbers[place % MOST_NUMBERS].wrapping_sub(step);
            (has_move, is_outside) = (has_move & (before >= 0), is_outside | (before >= side));
        }
        let extent = &mut self.extents[self.at];
        if !has_move || is_outside {
            self.bits[self.at * self.words..][extent.used[0] as usize..extent.used[1] as usize]
                .fill(0);
            *extent = Extent::default();
            extent.any = if has_move { UNKNOWN } else { 0 };
        }
        seen.has_move |= has_move;
        seen.any |= extent.any;
        extent.full as usize
    }

    #[inline(always)]
    pub(super) fn word(&self, word: usize) -> u64 {
        if word < self.words {
            self.bits[self.at * self.words + word]
        } else {
            0
        }
    }

    #[inline(always)]
    pub(super) fn has_room(&self, value: u32) -> bool {
        (value & !UNKNOWN) as usize / 64 < self.words
    }

    /// Makes every set longer, beside `held` bytes.
    pub(super) fn widen(&mut self, held: usize, limits: &Limits) -> Result<(), Exceeded> {
        let words = self.words + self.words.div_ceil(2);
        limits.afford(held.saturating_add(Self::bytes(self.extents.len(), words)))?;
        let mut bits = vec![0; self.extents.len() * words];
        for (new, old) in bits.chunks_mut(words).zip(self.bits.chunks(self.words)) {
            new[..old.len()].copy_from_slice(old);
        }
        (self.bits, self.words) = (bits, words);
        Ok(())
    }

    /// Adds the cell's own value to its line.
    #[inline(always)]
    pub(super) fn end(&mut self, value: u32) {
        let (extent, word) = (&mut self.extents[self.at], value / 64);
        if value == UNKNOWN {
            extent.any = UNKNOWN;
        } else {
            let set = &mut self.bits[self.at * self.words..][..self.words];
            set[word as usize] |= 1 << (value % 64);
            let first = if extent.used[1] == 0 {
                word
            } else {
                extent.used[0].min(word)
            };
            extent.used = [first, extent.used[1].max(word + 1)];
            while set.get(extent.full as usize) == Some(&u64::MAX) {
                extent.full += 1;
            }
        }
        self.at = if self.at + 1 == self.extents.len() {
            0
        } else {
            self.at + 1
        };
    }
}

/// The values on a stretch of a line that slides along, as that of `n-k for k in 1..n/2` does.
#[derive(Default)]
pub(super) struct Window {
    /// The last stretch that was asked for, and the one that is held. Both ascend.
    asked: Line,
    held: Option<Line>,
    counts: Vec<u32>,
    unknown: u32,
    bits: Vec<u64>,
    /// A bit for each full word.
    full: Vec<u64>,
    /// Whether the current cell uses it.
    pub(super) is_on: bool,
}

impl Window {
    /// A shorter stretch is quicker to read.
    pub(super) const SHORTEST: i64 = 24;

    pub(super) fn held(&self) -> usize {
        5 * self.counts.len()
    }

    #[inline]
    fn count(&mut self, value: u32, change: i32) {
        if value == UNKNOWN {
            self.unknown = self.unknown.wrapping_add_signed(change);
            return;
        }
        let (at, word) = (value as usize, value as usize / 64);
        if at >= self.counts.len() {
            self.counts.resize((at + 1).next_power_of_two().max(64), 0);
            self.bits.resize(self.counts.len() / 64, 0);
            self.full.resize(self.bits.len() / 64 + 1, 0);
        }
        self.counts[at] = self.counts[at].wrapping_add_signed(change);
        let set = |bits: &mut u64, bit: usize, is_on: bool| {
            *bits = *bits & !(1 << (bit % 64)) | u64::from(is_on) << (bit % 64);
        };
        set(&mut self.bits[word], at, self.counts[at] > 0);
        set(&mut self.full[word / 64], word, self.bits[word] == u64::MAX);
    }

    /// Slides to `line` and returns the work done, if the last cell asked for nearly the same.
    #[inline]
    pub(super) fn slide(&mut self, line: Line, cells: &[u32]) -> Option<usize> {
        let (first, last) = (line.first.min(line.last), line.first.max(line.last));
        let (stride, step) = (line.stride.abs(), line.stride.unsigned_abs());
        let is_near = |old: &Line, share: usize| {
            let moved = old.first.abs_diff(first) + old.last.abs_diff(last);
            old.stride == stride
                && moved.saturating_mul(share) < last - first
                && (old.first == first || step == 1 || old.first.abs_diff(first) % step == 0)
        };
        let asked = std::mem::replace(
            &mut self.asked,
            Line {
                first,
                last,
                stride,
            },
        );
        if !is_near(&asked, 8) {
            return None;
        }
        let mut work = 0;
        let held = self.held.replace(self.asked);
        let mut count = |from: usize, end: usize, step: usize, change| {
            let mut cell = from;
            while cell < end {
                self.count(cells[cell], change);
                (cell, work) = (cell + step, work + 2);
            }
        };
        match held {
            Some(old) if is_near(&old, 1) => {
                count(first, old.first, step, 1);
                count(old.last + step, last + 1, step, 1);
                count(old.first, first, step, -1);
                count(last + step, old.last + 1, step, -1);
            }
            _ => {
                held.inspect(|old| count(old.first, old.last + 1, old.stride.unsigned_abs(), -1));
                count(first, last + 1, step, 1);
            }
        }
        self.is_on = true;
        Some(work + self.full.len())
    }

    /// Returns the words of its set that are full, if the cell uses it.
    #[inline]
    pub(super) fn begin(&self, seen: &mut Seen) -> usize {
        if !self.is_on {
            return 0;
        }
        seen.any |= if self.unknown > 0 { UNKNOWN } else { 0 };
        let whole = self
            .full
            .iter()
            .take_while(|&&bits| bits == u64::MAX)
            .count();
        64 * whole
            + self
                .full
                .get(whole)
                .map_or(0, |bits| bits.trailing_ones() as usize)
    }

    #[inline(always)]
    pub(super) fn word(&self, word: usize) -> u64 {
        self.bits
            .get(word)
            .copied()
            .filter(|_| self.is_on)
            .unwrap_or(0)
    }
}
