//! A push-button key box, whose code is a set of buttons.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use nimlock_limits::Limits;

use crate::Flaw;

/// The codes that a key box may have. A set of buttons has a bit for each, from the lowest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keybox {
    /// The number of buttons, at most [`Self::MOST_BUTTONS`].
    pub buttons: u32,
    /// How many of them the code may have.
    pub lengths: RangeInclusive<u32>,
    /// The buttons that it is known to have.
    pub known: u64,
    /// Sets that have failed.
    pub tried: BTreeSet<u64>,
}

impl Keybox {
    /// The most buttons, with which a count of sets still fits its word.
    pub const MOST_BUTTONS: u32 = 60;

    fn fits(&self, set: u64) -> bool {
        set >> self.buttons == 0
            && set & self.known == self.known
            && self.lengths.contains(&set.count_ones())
    }

    /// Whether `set` may be the code. This is the definition.
    pub fn allows(&self, set: u64) -> bool {
        self.fits(set) && !self.tried.contains(&set)
    }

    /// The number of sets that it allows.
    pub fn codes(&self) -> Result<u64, Flaw> {
        let is_box = self.buttons <= Self::MOST_BUTTONS && self.known >> self.buttons == 0;
        Flaw::unless(is_box, "the buttons do not fit a key box")?;
        let known = self.known.count_ones();
        // `ways` chooses `length - known` of the other buttons.
        let (mut codes, mut ways) = (0, 1);
        for length in known..=self.buttons {
            codes += ways * u64::from(self.lengths.contains(&length));
            ways = ways * u64::from(self.buttons - length) / u64::from(length - known + 1);
        }
        Ok(codes - self.tried.iter().filter(|&&set| self.fits(set)).count() as u64)
    }
}

/// Every code of a key box, once each. A try opens only itself, so no shorter list will do.
#[derive(Clone, Debug)]
pub struct ButtonSets {
    keybox: Keybox,
    sets: Vec<u64>,
}

impl ButtonSets {
    /// Checks that `sets` are codes, that they differ, and that they are as many as the codes.
    pub fn new(keybox: Keybox, sets: Vec<u64>, limits: &Limits) -> Result<Self, Flaw> {
        let are_enough = keybox.codes()? == sets.len() as u64;
        Flaw::unless(are_enough, "the tries are not as many as the codes")?;
        let are_codes = sets.iter().all(|&set| keybox.allows(set));
        Flaw::unless(are_codes, "a try cannot be the code")?;
        limits.afford(16 * sets.len() as u128)?;
        limits.tick()?;
        let mut sorted = sets.clone();
        sorted.sort_unstable();
        Flaw::unless(sorted.is_sorted_by(|a, b| a < b), "a try comes twice")?;
        Ok(Self { keybox, sets })
    }

    /// The box that they open.
    pub fn keybox(&self) -> &Keybox {
        &self.keybox
    }

    /// The tries, in order.
    pub fn sets(&self) -> &[u64] {
        &self.sets
    }
}
