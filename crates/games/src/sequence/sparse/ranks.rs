//! The ranks of the common heaps, a byte each, as the vector kernel reads them.
//!
//! A byte holds 15 bands of 16 ranks, and the 16th band stands for any other heap. A second page of
//! bytes holds the next 15 bands, where the values need it.

use std::ops::Range;

use nimlock_limits::Exceeded;

use crate::sequence::colouring::COMMON;
use crate::sequence::kernel::{self, BAND, Marks, RUN, Tap, Vector};
use crate::sequence::values::reserve;

/// The consecutive heaps that are guessed, and proved, together.
pub(super) const GROUP: usize = RUN;

pub(super) const PAGES: usize = 2;
const PAGE_BANDS: usize = 15;
const PAGE_RANKS: u16 = (PAGE_BANDS * BAND) as u16;

/// The ranks stay below this.
pub(super) const RANK_LIMIT: u16 = PAGES as u16 * PAGE_RANKS;

/// The bands of one colour.
pub(super) const BANDS: usize = COMMON as usize / BAND;

/// Bytes before heap 0, read by the lanes that are just too small for a move.
const PAD: usize = GROUP;

/// The page that holds a band, and what its bytes there have above their low four bits.
pub(super) fn place(band: usize) -> (usize, u8) {
    (band / PAGE_BANDS, (band % PAGE_BANDS * BAND) as u8)
}

#[derive(Clone, Debug)]
pub(super) struct Ranks {
    /// Heap `n` is at `PAD + n - dropped` of each.
    pages: Vec<Vec<u8>>,
    dropped: usize,
    /// For each band, a heap from which on it does not occur.
    ends: [usize; BANDS],
}

impl Ranks {
    pub(super) fn new() -> Self {
        Self {
            pages: vec![vec![u8::MAX; PAD]],
            dropped: 0,
            ends: [0; BANDS],
        }
    }

    pub(super) fn heaps(&self) -> usize {
        self.pages[0].len() + self.dropped - PAD
    }

    /// The bands that the pages can hold.
    pub(super) fn bands(&self) -> usize {
        self.pages.len() * PAGE_BANDS
    }

    /// Adds a page, unless it has them all.
    pub(super) fn widen(&mut self) -> bool {
        let room = self.pages.len() < PAGES;
        if room {
            self.pages.push(vec![u8::MAX; self.pages[0].len()]);
        }
        room
    }

    pub(super) fn reserve(&mut self, heaps: usize) -> Result<(), Exceeded> {
        (self.pages.iter_mut()).try_for_each(|page| reserve(page, PAD + heaps))
    }

    /// Appends heaps with these codes, whose common ranks must fit the pages.
    pub(super) fn extend(&mut self, codes: &[u16]) {
        self.extend_common(codes, 0);
        let end = self.heaps();
        for code in codes.iter().filter_map(|code| code.checked_sub(COMMON)) {
            self.ends[usize::from(code) / BAND % BANDS] = end;
        }
    }

    /// The same for common heaps whose ranks lie in the first `bands`.
    #[inline(always)]
    pub(super) fn extend_common(&mut self, codes: &[u16], bands: usize) {
        for (index, page) in self.pages.iter_mut().enumerate() {
            let base = COMMON + index as u16 * PAGE_RANKS;
            page.extend(
                codes
                    .iter()
                    .map(|code| code.wrapping_sub(base).min(255) as u8),
            );
        }
        let end = self.heaps();
        self.ends[..bands].fill(end);
    }

    pub(super) fn truncate(&mut self, heaps: usize) {
        (self.pages.iter_mut()).for_each(|page| page.truncate(PAD + heaps - self.dropped));
    }

    /// A copy of the last `heaps` heaps.
    pub(super) fn tail(&self, heaps: usize) -> Self {
        let dropped = self.heaps() - heaps;
        let tail = |page: &Vec<u8>| page[dropped - self.dropped..].to_vec();
        Self {
            pages: self.pages.iter().map(tail).collect(),
            dropped,
            ends: self.ends,
        }
    }

    /// A page, and the index of `heap` in it.
    #[inline(always)]
    pub(super) fn page(&self, page: usize, heap: usize) -> (&[u8], usize) {
        (&self.pages[page], PAD + heap - self.dropped)
    }
}

/// Moves that every heap `n` has, each to the rank of the common heap `n - distance`, Nim-added to
/// a key. They are filed by the key's band, nearest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Taps(Vec<Vec<Tap>>);

impl Taps {
    pub(super) fn insert(&mut self, distance: u32, key: u16) {
        let (band, low) = (usize::from(key) / BAND, usize::from(key) % BAND);
        if self.0.len() <= band {
            self.0.resize(band + 1, Vec::new());
        }
        let at = self.0[band].partition_point(|tap| tap.distance <= distance);
        self.0[band].insert(at, Tap::new(distance, low as u8));
    }

    /// Marks the ranks of `band` that the taps at `distances` give the heaps from `first` on.
    #[inline(always)]
    pub(super) fn mark<V: Vector, const LANES: usize>(
        &self,
        vector: V,
        (ranks, first): (&Ranks, usize),
        (band, distances): (usize, Range<usize>),
        marks: &mut Marks<LANES>,
    ) {
        for (key_band, taps) in self.0.iter().enumerate() {
            // Only one band of sources lands in `band`, and taps too near to reach it are idle.
            let source = band ^ key_band;
            let end = ranks.ends[source % BANDS];
            if end == 0 || taps.is_empty() {
                continue;
            }
            let nearest = distances.start.max((first + 1).saturating_sub(end));
            let before = |distance| match distance {
                _ if distance <= taps[0].distance as usize => 0,
                _ if distance > taps[taps.len() - 1].distance as usize => taps.len(),
                _ => taps.partition_point(|tap| (tap.distance as usize) < distance),
            };
            let (start, end) = (before(nearest), before(distances.end));
            if start < end {
                let (page, offset) = place(source);
                kernel::mark(
                    vector,
                    ranks.page(page, first),
                    (&taps[start..end], offset),
                    marks,
                );
            }
        }
    }
}
