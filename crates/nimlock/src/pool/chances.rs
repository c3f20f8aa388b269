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
    pub(super) fn are_odds(&self) -> bool {
        matches!(self, Self::Odds(_))
    }

    pub(super) fn figures(&self) -> &[[f64; 3]] {
        let (Self::Shares(figures) | Self::Odds(figures)) = self;
        figures
    }

    pub(super) fn matches(&self) -> usize {
        self.figures().len()
    }

    /// The chances in the match at this place, which add up to 1.
    pub(super) fn of_match(&self, at: usize) -> [f64; 3] {
        let shares = self.figures()[at].map(|own| if self.are_odds() { own.recip() } else { own });
        shares.map(|share| share / shares.iter().sum::<f64>())
    }

    pub(super) fn of(&self, at: usize, sign: u32) -> f64 {
        self.of_match(at)[sign as usize]
    }

    /// The odds as they were given, or else the fair ones.
    pub(super) fn odds(&self, at: usize) -> [f64; 3] {
        match self {
            Self::Shares(_) => self.of_match(at).map(f64::recip),
            Self::Odds(odds) => odds[at],
        }
    }

    /// The signs, the likeliest first. A tie goes to the first.
    pub(super) fn ranked(&self, at: usize) -> [u32; 3] {
        let mut signs = [0, 1, 2];
        signs.sort_by(|&a, &b| self.of(at, b).total_cmp(&self.of(at, a)));
        signs
    }

    /// The chance of each outcome that is `wanted`, as a whole number from 1 up.
    pub(super) fn weights(
        &self,
        coupon: &Grid,
        wanted: impl Fn(usize) -> bool,
        limits: &Limits,
    ) -> Result<Vec<u32>, Flaw> {
        let chances = coupon.products(&|at, sign| self.of(at, sign), limits)?;
        let kept = (0..chances.len()).filter(|&number| wanted(number));
        let likeliest = kept.map(|n| chances[n]).fold(f64::MIN_POSITIVE, f64::max);
        let weight = |chance: &f64| (chance / likeliest * HEAVIEST + 1.0) as u32;
        Ok(chances.iter().map(weight).collect())
    }
}
