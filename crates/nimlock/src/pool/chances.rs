//! How likely each sign of each match is.

use nimlock_limits::Limits;
use nimlock_verify::{Flaw, Grid};

/// The weight of the likeliest outcome. The search works in whole numbers.
const HEAVIEST: f64 = (1u32 << 30) as f64;

/// The figures for 1, X and 2 in each match. None is negative or NaN.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Chances {
    /// Shares of any whole.
    Shares(Vec<[f64; 3]>),
    /// Decimal odds, whose inverses are such shares. The bookmaker's margin is spread evenly.
    Odds(Vec<[f64; 3]>),
}

impl Eq for Chances {}

impl Chances {
    /// The chances in the match at this place, which add up to 1.
    pub(crate) fn of_match(&self, at: usize) -> [f64; 3] {
        let shares = match self {
            Self::Shares(shares) => shares[at],
            Self::Odds(odds) => odds[at].map(f64::recip),
        };
        shares.map(|share| share / shares.iter().sum::<f64>())
    }

    /// The odds as they were given, or else the fair ones.
    pub(super) fn odds(&self, at: usize) -> [f64; 3] {
        match self {
            Self::Shares(_) => self.of_match(at).map(f64::recip),
            Self::Odds(odds) => odds[at],
        }
    }

    /// The likeliest sign. A tie goes to the first.
    pub(super) fn favourite(&self, at: usize) -> u32 {
        let chances = self.of_match(at);
        let likeliest = (0..3)
            .rev()
            .max_by(|&a, &b| chances[a].total_cmp(&chances[b]));
        likeliest.unwrap_or(0) as u32
    }

    /// The chance of each outcome that is `wanted`, as a whole number from 1 up.
    pub(super) fn weights(
        &self,
        coupon: &Grid,
        wanted: impl Fn(usize) -> bool,
        limits: &Limits,
    ) -> Result<Vec<u32>, Flaw> {
        let chances = coupon.products(&|at, sign| self.of_match(at)[sign as usize], limits)?;
        let kept = (0..chances.len()).filter(|&number| wanted(number));
        let likeliest = kept.map(|n| chances[n]).fold(f64::MIN_POSITIVE, f64::max);
        let weight = |chance: &f64| (chance / likeliest * HEAVIEST + 1.0) as u32;
        Ok(chances.iter().map(weight).collect())
    }
}
