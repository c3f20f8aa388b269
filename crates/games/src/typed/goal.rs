//! How much of a value is wanted.

use crate::play::ending::Ending;

/// What is asked of each part: its Grundy value, or the cap if that is less.
///
/// Where no move splits, capped values follow from capped values. So to ask whether a part has the
/// value t, as a sum does of its largest, is to ask for its value under the cap t + 1 (compare Lemoine
/// and Viennot, "Nimbers are inevitable", 2012). Who wins is the value under the cap 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub(super) cap: u32,
    /// The value of a part with no move, and of `nothing`.
    pub(super) idle: u32,
}

impl Goal {
    /// The Grundy value under normal play.
    pub const VALUE: Self = Self {
        cap: u32::MAX,
        idle: 0,
    };

    /// 0 for a lost part and 1 for a won one. No move of the game may split.
    pub fn outcome(ending: Ending) -> Self {
        let idle = u32::from(ending == Ending::Misere);
        Self { cap: 1, idle }
    }

    /// The value if it is at most `most`, where that is a saving. No move of the game may split.
    pub fn up_to(most: u64) -> Option<Self> {
        let cap = u32::try_from(most).ok().filter(|&most| most < 62)? + 1;
        Some(Self { cap, idle: 0 })
    }

    /// The value of an option that leaves nothing.
    pub fn of_nothing(self) -> u32 {
        self.idle
    }

    pub(super) fn is_exact(self) -> bool {
        self.cap == u32::MAX
    }

    /// Whether options with this set of values decide a part, whatever its others are.
    #[inline]
    pub(super) fn is_met(self, seen: u64) -> bool {
        seen.trailing_ones() >= self.cap
    }

    /// The value of a part whose options lack `mex`, if all of them are known.
    #[inline]
    pub(super) fn settle(self, mex: u32, has_move: bool, is_sure: bool) -> Option<u32> {
        is_sure.then(|| {
            if has_move {
                mex.min(self.cap)
            } else {
                self.idle
            }
        })
    }
}
