//! What a lock is, the forms that a claim about one takes, and the checkers of those claims.
//!
//! Nothing here knows how a claim was found. A reader who doubts a result reads this crate alone.

pub mod analysis;
pub mod bound;
pub mod construction;
mod coverage;
mod dials;
mod field;
mod flaw;
mod grid;
mod lock;
mod odometer;
pub mod partial;
mod tries;
pub mod unlock;
mod verified;

pub use bound::ProvedBound;
pub use construction::Construction;
pub use coverage::{Coverage, coverage};
pub use dials::Dials;
pub use field::Field;
pub use flaw::Flaw;
pub use grid::Grid;
pub use lock::Lock;
pub use tries::Tries;
pub use verified::VerifiedCover;

#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
