#![doc = include_str!("front_page.md")]
// Much that is private serves the command alone.
#![cfg_attr(
    not(all(feature = "cli", feature = "serve")),
    allow(dead_code, unused_imports)
)]

mod ask;
mod atomic_file;
mod budget;
#[cfg(feature = "cli")]
mod cli;
mod error;
pub mod game;
#[doc(hidden)]
pub mod hunt;
mod input;
mod job;
mod json;
pub mod lock;
mod number;
pub mod pool;
pub mod quotient;
pub mod sequence;
#[cfg(feature = "serve")]
mod serve;
mod svg;
pub mod unlock;
mod wording;

pub use ask::outcome::Outcome;
pub use budget::{Budget, Progress};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command;
pub use error::{Error, ErrorKind};
#[doc(hidden)]
pub use input::read_text;
pub use job::Job;
#[doc(hidden)]
pub use nimlock_covers::atlas::stored::supply as supply_stored_files;
/// Heaps and counts of any size.
pub use num_bigint::BigUint;

#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
