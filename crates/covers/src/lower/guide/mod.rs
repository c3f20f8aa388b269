//! Finding what a short certificate leaves out: the prices of the game, and the maps between cases.
//!
//! The checker asks for them as it goes, and trusts none of them.

mod maps;
#[cfg(test)]
mod plain_game;
mod prices;
mod sieves;
#[cfg(test)]
mod tests;
mod trees;

use nimlock_verify::bound::game::Pricer;
use nimlock_verify::bound::{Classification, Guide, Work};
use nimlock_verify::{Flaw, Lock};

pub use self::trees::{Style, classify};

/// The guide of every check that nimlock makes.
pub struct Finder;

impl Guide for Finder {
    fn pricer(&self) -> Pricer {
        let mut recent = Vec::new();
        Box::new(move |line, work| prices::climb(line, &mut recent, work))
    }

    fn classify(&self, lock: &Lock, lower: u32, work: &mut Work) -> Result<Classification, Flaw> {
        let style = Style {
            smaller: u32::MAX,
            ..Style::default()
        };
        classify(lock, lower, &style, work)
    }
}
