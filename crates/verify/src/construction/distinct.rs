//! A cover with each try kept only where it first comes.
//!
//! Merged symbols, dropped rings and covering arrays with spare symbols can make two tries equal.

use std::ops::ControlFlow;

use nimlock_limits::Limits;

use super::{Claim, Construction, Matrix, Rule, Visit};
use crate::Flaw;

/// A list too long for a table of this many bytes is read in several passes, each for a share.
const LARGEST_TABLE: u64 = 1 << 30;
const MOST_PASSES: u128 = 64;

/// A cover, and which of its tries have come before.
#[derive(Clone, Debug)]
pub struct Distinct {
    source: Construction,
    /// One bit for each try of the source.
    repeats: Vec<u64>,
}

impl Distinct {
    /// `cover` with no try twice. Unless its steps rule that out, this streams every try.
    pub fn of(cover: Construction, limits: &Limits) -> Result<Construction, Flaw> {
        if !cover.may_repeat() {
            return Ok(cover);
        }
        let repeats = repeats(&cover, limits)?;
        let name = match repeats.iter().any(|&word| word != 0) {
            true => format!("{}, less the tries that then repeat", cover.method()),
            false => String::new(),
        };
        let source = cover;
        Construction::new(Self { source, repeats }, name)
    }
}

fn repeats(cover: &Construction, limits: &Limits) -> Result<Vec<u64>, Flaw> {
    let count = u128::from(u64::try_from(cover.size()).unwrap_or(u64::MAX));
    let rings = cover.lock().rings().iter();
    let widths: Vec<u32> = rings.map(|q| 32 - (q - 1).leading_zeros()).collect();
    let mut key = Vec::new();
    pack(&vec![0; widths.len()], &widths, &mut key);
    let (words, flags) = (key.len(), count.div_ceil(64));
    let room = u128::from((limits.memory / 2).clamp(1, LARGEST_TABLE));
    let passes = (count * 16 * words as u128).div_ceil(room);
    let passes = passes.clamp(1, MOST_PASSES);
    let slots = 2 * count / passes + 256;
    limits.afford(8 * (flags + slots * words as u128))?;

    let mut repeats = vec![0u64; flags as usize];
    for pass in 0..passes as u64 {
        let (mut table, mut place) = (vec![0u64; slots as usize * words], 0);
        cover.try_for_each(limits, |attempt| {
            pack(attempt, &widths, &mut key);
            let hash = hash(&key);
            if (hash & 0xffff) % passes as u64 == pass {
                let first = ((u128::from(hash) * slots) >> 64) as usize;
                let seen = find_or_add(&mut table, first, &key);
                let seen = seen.ok_or_else(|| Flaw::too_large(2 * u128::from(limits.memory)))?;
                repeats[place / 64] |= u64::from(seen) << (place % 64);
            }
            place += 1;
            Ok(())
        })?;
    }
    Ok(repeats)
}

/// Writes the symbols as bits after a leading 1, so that no key starts as an empty slot does.
fn pack(attempt: &[u32], widths: &[u32], key: &mut Vec<u64>) {
    key.clear();
    let (mut word, mut used) = (1u64, 1);
    for (&symbol, &width) in attempt.iter().zip(widths) {
        if used + width > 64 {
            key.push(word);
            (word, used) = (0, 0);
        }
        (word, used) = (word << width | u64::from(symbol), used + width);
    }
    key.push(word);
}

fn hash(key: &[u64]) -> u64 {
    let mix = |hash: u64| {
        let product = u128::from(hash) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    mix(key.iter().fold(0, |hash, word| mix(hash ^ word)))
}

/// Whether `key` was in the table already, or `None` if the table is full.
fn find_or_add(table: &mut [u64], first: usize, key: &[u64]) -> Option<bool> {
    (first..table.len() / key.len())
        .chain(0..first)
        .find_map(|at| {
            let slot = &mut table[at * key.len()..][..key.len()];
            if slot[0] == 0 {
                slot.copy_from_slice(key);
                return Some(false);
            }
            (slot[0] == key[0] && slot == key).then_some(true)
        })
}

impl Rule for Distinct {
    fn claim(&self) -> Result<Claim, Flaw> {
        let ones = self.repeats.iter().map(|word| u64::from(word.count_ones()));
        let size = self.source.size() - ones.sum::<u64>();
        Claim::of(self.source.lock(), size, false)
    }

    fn parts(&self) -> Vec<&Construction> {
        vec![&self.source]
    }

    fn check(&self, _: &Limits) -> Result<(), Flaw> {
        Ok(())
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        let mut place = 0;
        self.source.for_each(&mut |attempt| {
            let repeat = self.repeats[place / 64] >> (place % 64) & 1 == 1;
            place += 1;
            match repeat {
                true => ControlFlow::Continue(()),
                false => visit(attempt),
            }
        })
    }

    fn matrix(&self) -> Option<Matrix> {
        self.source.matrix()
    }

    fn reason(&self) -> Option<&'static str> {
        None
    }
}
