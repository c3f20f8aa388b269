//! The least common value that a heap's options lack.
//!
//! Each heap's guess is an option of the next, so the moves are sorted by how far back they reach.
//! Those that leave the group are marked for all its heaps at once, those that leave a quarter of
//! it for that quarter, and the nearest few heap by heap. A band is marked when a heap needs it.

use std::array;

use super::ranks::{BANDS, GROUP, Ranks, Taps};
use super::shifts::Shifts;
use crate::sequence::colouring::COMMON;
use crate::sequence::kernel::{BAND, Marks, Task, Vector};

/// The lanes of the narrowest vector.
pub(super) const QUARTER: usize = 16;

/// The bands in a machine word.
const WORD_BANDS: usize = 4;

/// The codes of the quarter before a group, then those of the group.
pub(super) type Codes = [u16; QUARTER + GROUP];

/// Every code is below this.
const CODES: usize = 2 * COMMON as usize;

/// For each distance under a [`QUARTER`], the first word of common ranks that a heap that far on
/// gets from one code.
type Row = [u64; QUARTER];

/// The moves that reach back less than a [`QUARTER`].
#[derive(Clone, Debug)]
struct Near {
    /// A bit for each distance that has any.
    distances: u32,
    rows: Box<[Row; CODES]>,
}

impl Near {
    /// What they give a heap, from the `row` of the heap at each distance before it.
    ///
    /// The nearest come last, and only if there are any, since the heap must wait for them.
    #[inline(always)]
    fn ranks<'a>(&self, mut ranks: u64, row: impl Fn(usize) -> &'a Row) -> u64 {
        macro_rules! add {
            ($([$($distance:literal)*])*) => {$(
                if self.distances & ($(1 << $distance)|*) != 0 {
                    $(ranks |= row($distance)[$distance];)*
                }
            )*};
        }
        add!([15 14 13 12] [11 10 9 8] [7 6 5 4 3] [2] [1]);
        ranks
    }
}

/// Every move that can give a common value.
#[derive(Clone, Debug)]
pub(super) struct Guesser {
    near: Near,
    middle: Taps,
    /// Each stands for a move at each of the `shifts` farther back.
    far: Taps,
    pub(super) shifts: Shifts,
}

/// The far marks of the bands that one group needed, and those of the group before it, unshifted.
#[derive(Default)]
pub(super) struct Far {
    /// The heap at which the group ends.
    end: usize,
    before: Vec<Marks<GROUP>>,
    bands: Vec<Marks<GROUP>>,
    shifted: Vec<Marks<GROUP>>,
}

impl Far {
    pub(super) fn bands(&self) -> usize {
        self.bands.len()
    }
}

/// What the moves that reach back `reach` heaps or more give a group, when other threads mark them.
pub(super) struct Distant<'a> {
    pub(super) reach: usize,
    /// Where those moves land.
    pub(super) ranks: &'a Ranks,
    /// The first bands, already marked.
    pub(super) marks: &'a [Marks<GROUP>],
}

impl Guesser {
    pub(super) fn new(shifts: Shifts) -> Self {
        let rows = vec![[0; QUARTER]; CODES]
            .try_into()
            .expect("the lengths agree");
        Self {
            near: Near { distances: 0, rows },
            middle: Taps::default(),
            far: Taps::default(),
            shifts,
        }
    }

    /// Adds a move from each heap `n` to the code of heap `n - distance`, Nim-added to `key`.
    ///
    /// The key must be rare, unless the distance is under a [`QUARTER`]. If it is a split with the
    /// least take, `shift` is 0, and otherwise how much more it takes.
    pub(super) fn add(&mut self, (distance, shift): (u32, usize), key: u16) {
        let shift = shift * usize::from(self.shifts.most() > 0);
        if distance as usize - shift >= GROUP {
            if shift == 0 {
                self.far.insert(distance, key);
            }
        } else if distance as usize >= QUARTER {
            self.middle.insert(distance, key);
        } else {
            self.near.distances |= 1 << distance;
            (0..64).for_each(|rank| {
                self.near.rows[usize::from(COMMON ^ rank ^ key)][distance as usize] |= 1 << rank
            });
        }
    }

    /// The marks in `band` of the moves that reach back `reach` heaps or more.
    #[inline(always)]
    pub(super) fn mark_distant<V: Vector>(
        &self,
        vector: V,
        group: (&Ranks, usize),
        (band, reach): (usize, usize),
    ) -> Marks<GROUP> {
        let mut marks = [[0; GROUP]; 2];
        (self.far).mark(vector, group, (band, reach..usize::MAX), &mut marks);
        marks
    }
}

/// Guesses the next group into `codes` and `ranks`. It fails if a guess lies beyond the pages.
pub(super) struct Guess<'a> {
    pub(super) guesser: &'a Guesser,
    pub(super) ranks: &'a mut Ranks,
    pub(super) codes: &'a mut Codes,
    pub(super) distant: Option<Distant<'a>>,
    /// It must be fresh if a move was added since it was last used.
    pub(super) far: &'a mut Far,
}

impl Task for Guess<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(mut self, vector: V) -> bool {
        let group = self.ranks.heaps();
        let mut words = [[0u64; QUARTER]; BANDS / WORD_BANDS];
        let far = &mut *self.far;
        std::mem::swap(&mut far.before, &mut far.bands);
        if far.end != group {
            far.before.clear();
        }
        far.end = group + GROUP;
        far.bands.clear();
        far.shifted.clear();
        let near = &self.guesser.near.rows;
        let mut rows = [&near[0]; QUARTER + GROUP];
        (rows.iter_mut().zip(&self.codes[..QUARTER]))
            .for_each(|(row, &code)| *row = &near[usize::from(code) % CODES]);
        for start in (0..GROUP).step_by(QUARTER) {
            let (mut lane, mut bands) = (0, 0);
            while lane < QUARTER {
                if bands == self.ranks.bands() {
                    return false;
                }
                let marks = self.mark_quarter(vector, group, start, bands);
                let (word, shift) = (&mut words[bands / WORD_BANDS], bands % WORD_BANDS * BAND);
                let kept = (1 << shift) - 1;
                for (lane, word) in word.iter_mut().enumerate() {
                    let band = u64::from(marks[0][lane]) | u64::from(marks[1][lane]) << 8;
                    *word = *word & kept | band << shift;
                }
                bands += 1;
                lane = self.guess_lanes((&words, &mut rows), bands * BAND, start, lane);
            }
            self.ranks
                .extend_common(&self.codes[QUARTER + start..][..QUARTER], bands);
        }
        true
    }
}

impl<'a> Guess<'a> {
    /// What all but the near moves give, in `band`, the quarter at `start` of the group.
    #[inline(always)]
    fn mark_quarter<V: Vector>(
        &mut self,
        vector: V,
        group: usize,
        start: usize,
        band: usize,
    ) -> Marks<QUARTER> {
        let (guesser, ranks) = (self.guesser, &*self.ranks);
        if self.far.bands.len() == band {
            let known = self
                .distant
                .as_ref()
                .and_then(|distant| distant.marks.get(band));
            let marks = self.mark_far(vector, (group, band), known);
            let before = match self.far.before.get(band) {
                Some(&before) => before,
                None if guesser.shifts.most() > 0 => {
                    self.mark_far(vector, (group - GROUP, band), None)
                }
                None => marks,
            };
            self.far.bands.push(marks);
            self.far
                .shifted
                .push(guesser.shifts.spread(vector, &before, &marks));
        }
        let far = &self.far.shifted[band];
        let mut marks = array::from_fn(|half| far[half].as_chunks().0[start / QUARTER]);
        let quarter = (ranks, group + start);
        (guesser.middle).mark(vector.narrow(), quarter, (band, 0..usize::MAX), &mut marks);
        marks
    }

    /// The far marks of a group in a band, given the distant ones if they are known.
    #[inline(always)]
    fn mark_far<V: Vector>(
        &self,
        vector: V,
        (group, band): (usize, usize),
        known: Option<&Marks<GROUP>>,
    ) -> Marks<GROUP> {
        let (mut marks, reach) = match (&self.distant, known) {
            (None, _) => ([[0; GROUP]; 2], usize::MAX),
            (Some(distant), Some(&marks)) => (marks, distant.reach),
            (Some(Distant { reach, ranks, .. }), None) => (
                self.guesser
                    .mark_distant(vector, (ranks, group), (band, *reach)),
                *reach,
            ),
        };
        (self.guesser.far).mark(vector, (self.ranks, group), (band, 0..reach), &mut marks);
        marks
    }

    /// Guesses from `lane` on, and returns the first lane whose guess is not below `marked`.
    #[inline(always)]
    fn guess_lanes(
        &mut self,
        (words, rows): (&[[u64; QUARTER]], &mut [&'a Row; QUARTER + GROUP]),
        marked: usize,
        start: usize,
        mut lane: usize,
    ) -> usize {
        let near = &self.guesser.near;
        let rows: &mut [_; 2 * QUARTER] = rows[start..].first_chunk_mut().expect("it is a quarter");
        let codes: &mut [_; 2 * QUARTER] = self.codes[start..]
            .first_chunk_mut()
            .expect("it is a quarter");
        let mut last = rows[QUARTER - 1 + lane % (QUARTER + 1)];
        while lane < QUARTER {
            let at = QUARTER + lane;
            let row = |distance| {
                if distance == 1 {
                    last
                } else {
                    rows[at - distance]
                }
            };
            let (mut taken, mut base) = (near.ranks(words[0][lane], row), 0);
            while taken == u64::MAX && base + 64 < marked {
                base += 64;
                let row = |distance: usize| {
                    &near.rows[(usize::from(codes[at - distance]) ^ base) % CODES]
                };
                taken = near.ranks(words[base / 64][lane], row);
            }
            let rank = base + taken.trailing_ones() as usize;
            if rank >= marked.min(COMMON.into()) {
                break;
            }
            last = &near.rows[usize::from(COMMON) + rank];
            (codes[at], rows[at]) = (COMMON | rank as u16, last);
            lane += 1;
        }
        lane
    }
}
