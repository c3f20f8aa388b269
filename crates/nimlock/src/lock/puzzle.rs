//! A lock, as users give it and read of it.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use nimlock_verify::Tries;
use num_bigint::BigUint;

use crate::error::{Message, message};
use crate::wording::{counted, grouped, quoted};
use crate::{Error, number};

pub(super) const MOST_RINGS: usize = 1000;
const LARGEST_RING: u32 = 1_000_000_000;

/// Rings of symbols, and how many of them may be wrong while the lock still opens.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lock(pub(crate) nimlock_verify::Lock);

impl Lock {
    /// A lock with rings of these sizes, one of which may be wrong.
    ///
    /// There may be up to 1,000 rings, of 1 to 10⁹ symbols each.
    pub fn new(rings: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        let rings: Vec<u32> = rings.into_iter().take(MOST_RINGS + 1).collect();
        if rings.len() > MOST_RINGS {
            let most = grouped(MOST_RINGS);
            return Err(Error::limit(format_args!(
                "a lock has at most {most} rings; give fewer"
            )));
        }
        if let Some(at) = rings
            .iter()
            .position(|size| !(1..=LARGEST_RING).contains(size))
        {
            let (ring, size, most) = (at + 1, grouped(rings[at]), grouped(LARGEST_RING));
            return Err(Error::input(format_args!(
                "ring {ring} has size {size}; give each ring from 1 to {most} symbols"
            )));
        }
        let lock = nimlock_verify::Lock::new(rings, 1).map(Self);
        lock.ok_or_else(|| Error::input("the lock has no rings; give their sizes, such as 8 8 8"))
    }

    /// The same rings, `wrong` of which may be wrong.
    pub fn with_wrong(self, wrong: usize) -> Result<Self, Error> {
        self.at_most_all(message!(--wrong), wrong)?;
        Ok(nimlock_verify::Lock::new(self.rings().to_vec(), wrong).map_or(self, Self))
    }

    /// The same rings, `matching` of which must match.
    pub fn with_matching(self, matching: usize) -> Result<Self, Error> {
        self.at_most_all(message!(--r#match), matching)?;
        let wrong = self.rings().len() - matching;
        self.with_wrong(wrong)
    }

    fn at_most_all(&self, option: Message, count: usize) -> Result<(), Error> {
        let all = self.rings().len();
        if count <= all {
            return Ok(());
        }
        let rings = counted(all, "ring", "rings");
        Err(Error::input(message!(
            option,
            " {count} is more than the lock's {rings}; choose {all} or fewer"
        )))
    }

    /// The number of symbols on each ring.
    pub fn rings(&self) -> &[u32] {
        self.0.rings()
    }

    /// How many rings may be wrong.
    pub fn wrong(&self) -> usize {
        self.0.wrong()
    }

    /// The number of combinations.
    pub fn combinations(&self) -> BigUint {
        self.0.combinations()
    }

    /// The size of its rings, if it is the classic puzzle: three equal rings, two to match.
    pub(crate) fn classic(&self) -> Option<u32> {
        self.0
            .common_size()
            .filter(|_| (self.rings().len(), self.wrong()) == (3, 1))
    }

    /// The lock in words, with its wear.
    pub(super) fn worn(&self, tolerance: u32) -> String {
        match tolerance {
            0 => self.to_string(),
            steps => format!("{self} to within {}", grouped(steps)),
        }
    }

    /// `tries` without repeats, if they all fit the rings.
    pub(super) fn fitting(&self, tries: &[Vec<u32>]) -> Result<Tries, Error> {
        match tries.iter().find(|attempt| !self.0.holds(attempt)) {
            None => Ok(Tries::of(self.rings().len(), BTreeSet::from_iter(tries))),
            Some(attempt) => Err(Error::input(format_args!(
                "the try {attempt:?} does not fit the rings; count symbols from 0"
            ))),
        }
    }

    /// `8×8×8`, or `3^4×2^6` for many rings.
    pub(crate) fn shape(&self) -> String {
        match self.rings() {
            [only] => format!("{only}-symbol"),
            few if few.len() <= 4 => few.iter().map(u32::to_string).collect::<Vec<_>>().join("×"),
            _ => self.0.notation().replace(',', "×"),
        }
    }
}

/// Reads `8 8 8`, `8,8,8`, `8x8x8`, `8^3` or `3^4,2^4`. One ring may be wrong.
impl FromStr for Lock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut rings = Vec::new();
        let between = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | 'x' | 'X' | '×' | '*');
        for run in text.split(between).filter(|run| !run.is_empty()) {
            let (size, count) = run.split_once('^').unwrap_or((run, "1"));
            let place = |error: Error| error.at(format_args!("rings {}", quoted(text)));
            let (size, count): (u32, usize) = (
                number::whole(size).map_err(place)?,
                number::whole(count).map_err(place)?,
            );
            rings.extend(
                std::iter::repeat_n(size, count).take((MOST_RINGS + 1).saturating_sub(rings.len())),
            );
        }
        Self::new(rings)
    }
}

/// `8×8×8 lock on which 2 of 3 rings must match`.
impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rings = counted(self.rings().len(), "ring", "rings");
        write!(
            f,
            "{} lock on which {} of {rings} must match",
            self.shape(),
            self.0.matching()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_notation() {
        for text in ["8 8 8", "8,8,8", "8x8x8", "8×8×8", "8^3", "8^2, 8"] {
            assert_eq!(text.parse(), Lock::new([8, 8, 8]), "{text}");
        }
        assert_eq!("3^2,2^2 1e1".parse(), Lock::new([3, 3, 2, 2, 10]));
        for text in ["", "8^0", "8^", "0", "8^99999999999", "2e9", "-1"] {
            assert!(text.parse::<Lock>().is_err(), "{text}");
        }
    }
}
