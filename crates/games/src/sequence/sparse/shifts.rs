//! Sharing the splits of one total among the heaps that different takes bring down to it.

use crate::sequence::bits::ones;
use crate::sequence::kernel::{Marks, RUN, Vector};
use crate::sequence::moves::Moves;

/// Splits are shared only if every move takes less than this.
const SPREAD: usize = 16;

/// How far each take that splits lies past the least, a bit each. Only 0, if they share nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shifts(u64);

impl Shifts {
    pub(super) fn of(moves: &Moves) -> Self {
        let is_short = (moves.singles.iter().chain(&moves.splits)).all(|&take| take < SPREAD);
        let shifts = moves
            .splits
            .iter()
            .filter(|_| is_short)
            .map(|take| take - moves.splits[0]);
        Self(shifts.fold(1, |bits, shift| bits | 1 << shift))
    }

    pub(super) fn most(self) -> usize {
        self.0.ilog2() as usize
    }

    /// The takes that one tap serves.
    pub(super) fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Gives each lane the marks of the lanes that lie these shifts before it, where `before` ends
    /// at the first.
    #[inline(always)]
    pub(super) fn spread<V: Vector>(
        self,
        vector: V,
        before: &Marks<RUN>,
        marks: &Marks<RUN>,
    ) -> Marks<RUN> {
        let mut spread = *marks;
        if self.most() == 0 {
            return spread;
        }
        let lanes = [[before[0], marks[0]], [before[1], marks[1]]];
        for shift in ones(self.0 - 1) {
            unrolled!(for half in ..2 => {
                let shifted = &lanes[half].as_flattened()[RUN - shift % SPREAD..];
                unrolled!(for index in ..RUN / V::WIDTH => {
                    let marks = &mut spread[half][index * V::WIDTH..][..V::WIDTH];
                    vector.store(vector.load(marks) | vector.load(&shifted[index * V::WIDTH..][..V::WIDTH]), marks);
                });
            });
        }
        spread
    }
}
