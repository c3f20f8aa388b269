//! Which secrets a list of tries leaves shut, with one bit for each secret.
//!
//! The opened set starts as the tries, and grows once for each ring that may be wrong: a secret
//! joins when it differs from a member in one ring. The cost is about `rings × wrong` passes over
//! the bits, however many secrets one try opens.

use nimlock_limits::{Limits, Pace};

use crate::{Flaw, Lock, Tries};

/// What a list leaves shut.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    /// The number of distinct tries.
    pub size: u64,
    /// The number of secrets that no try opens.
    pub uncovered: u64,
    /// The first of them in dictionary order.
    pub witness: Option<Vec<u32>>,
}

impl Coverage {
    /// Fails unless every secret is opened.
    pub(crate) fn complete(self) -> Result<(), Flaw> {
        match self.witness {
            Some(secret) => Err(Flaw::new(format_args!("no try opens {secret:?}"))),
            None => Ok(()),
        }
    }
}

/// Long runs of words are copied and counted in pieces of this many, between looks at the clock.
const PIECE: usize = 1 << 16;

/// The last rings share a block of at least this many bits, so padding it to words costs little.
const LEAST_BLOCK: u128 = 512;

/// The bits in dictionary order, in blocks that each fix all rings before `split`.
struct Layout<'a> {
    rings: &'a [u32],
    split: usize,
    block_bits: usize,
    block_words: usize,
    blocks: usize,
}

impl<'a> Layout<'a> {
    fn new(rings: &'a [u32], memory: u64) -> Result<Self, Flaw> {
        let (mut split, mut block_bits) = (rings.len(), 1u128);
        while split > 0 && block_bits < LEAST_BLOCK {
            split -= 1;
            block_bits *= u128::from(rings[split]);
        }
        let blocks = (rings[..split].iter()).fold(1u128, |all, &q| all.saturating_mul(q.into()));
        let masks = rings[split..].iter().filter(|&&q| q > 1).count() as u128;
        let copies = blocks.saturating_mul(2).saturating_add(masks + 1);
        let needed = copies.saturating_mul(block_bits.div_ceil(64) * 8);
        if needed > u128::from(memory).min(isize::MAX as u128 / 8) {
            return Err(Flaw::too_large(needed));
        }
        Ok(Self {
            rings,
            split,
            block_bits: block_bits as usize,
            block_words: block_bits.div_ceil(64) as usize,
            blocks: blocks as usize,
        })
    }

    fn bit_of(&self, secret: &[u32]) -> usize {
        let rank = |from: usize, to: usize| {
            (from..to).fold(0, |rank, i| {
                rank * self.rings[i] as usize + secret[i] as usize
            })
        };
        rank(0, self.split) * self.block_words * 64 + rank(self.split, self.rings.len())
    }

    fn secret_at(&self, block: usize, bit: usize) -> Vec<u32> {
        let mut rank = block * self.block_bits + bit;
        let mut secret = vec![0; self.rings.len()];
        for (symbol, &q) in secret.iter_mut().zip(self.rings).rev() {
            *symbol = (rank % q as usize) as u32;
            rank /= q as usize;
        }
        secret
    }

    /// Adds to `new` every secret that differs from one in `old` in one ring before `split`.
    fn grow_across_blocks(
        &self,
        old: &[u64],
        new: &mut [u64],
        pace: &mut Pace,
    ) -> Result<(), Flaw> {
        const STRIP: usize = 512;
        let mut stride = self.block_words;
        for &q in self.rings[..self.split].iter().rev().filter(|&&q| q > 1) {
            let span = stride * q as usize;
            for (old, new) in old.chunks(span).zip(new.chunks_mut(span)) {
                let mut line = [0; STRIP];
                for start in (0..stride).step_by(STRIP) {
                    let line = &mut line[..STRIP.min(stride - start)];
                    line.fill(0);
                    for part in old.chunks(stride) {
                        unite(line, &part[start..]);
                        pace.spend(line.len())?;
                    }
                    for part in new.chunks_mut(stride) {
                        unite(&mut part[start..], line);
                        pace.spend(line.len())?;
                    }
                }
            }
            stride = span;
        }
        Ok(())
    }

    /// The same for the rings from `split` on.
    fn grow_within_blocks(
        &self,
        old: &[u64],
        new: &mut [u64],
        pace: &mut Pace,
    ) -> Result<(), Flaw> {
        let (mut line, mut stride) = (vec![0; self.block_words], 1);
        for &q in self.rings[self.split..].iter().rev().filter(|&&q| q > 1) {
            let q = q as usize;
            let mut first_symbol = vec![0u64; self.block_words];
            for start in (0..self.block_bits).step_by(stride * q) {
                (start..start + stride).for_each(|bit| first_symbol[bit / 64] |= 1 << (bit % 64));
                pace.spend(stride)?;
            }
            let blocks = (old.chunks(self.block_words)).zip(new.chunks_mut(self.block_words));
            for (old, new) in blocks {
                pace.spend(old.len())?;
                if old.iter().all(|&word| word == 0) {
                    continue;
                }
                // A block that is one line is opened whole by any secret in it.
                if q == self.block_bits {
                    new.fill(u64::MAX);
                    new[self.block_words - 1] >>= 64 * self.block_words - q;
                    continue;
                }
                // Fold each line onto its first symbol, then spread that over the line again.
                line.copy_from_slice(old);
                for step in doublings(q) {
                    smear_down(&mut line, step * stride);
                    pace.spend(line.len())?;
                }
                (line.iter_mut().zip(&first_symbol)).for_each(|(word, mask)| *word &= mask);
                for step in doublings(q) {
                    smear_up(&mut line, step * stride);
                    pace.spend(line.len())?;
                }
                unite(new, &line);
            }
            stride *= q;
        }
        Ok(())
    }

    fn tally(&self, size: u64, opened: &[u64], pace: &mut Pace) -> Result<Coverage, Flaw> {
        let (mut uncovered, mut witness) = (0, None);
        for (index, block) in opened.chunks(self.block_words).enumerate() {
            pace.spend(block.len())?;
            let ones: u64 = block.iter().map(|word| u64::from(word.count_ones())).sum();
            uncovered += self.block_bits as u64 - ones;
            if uncovered > 0 && witness.is_none() {
                let word = block.iter().position(|&word| word != u64::MAX);
                let shut = word.map(|at| 64 * at + block[at].trailing_ones() as usize);
                witness = shut.map(|bit| self.secret_at(index, bit));
            }
        }
        Ok(Coverage {
            size,
            uncovered,
            witness,
        })
    }
}

/// Steps whose sums over subsets are exactly `0..count`.
pub(crate) fn doublings(count: usize) -> impl Iterator<Item = usize> {
    let mut reached = 1;
    std::iter::from_fn(move || {
        let step = reached.min(count - reached);
        reached += step;
        (step > 0).then_some(step)
    })
}

fn unite(into: &mut [u64], from: &[u64]) {
    into.iter_mut().zip(from).for_each(|(a, b)| *a |= b);
}

/// `bits |= bits >> by`.
fn smear_down(bits: &mut [u64], by: usize) {
    for from in by / 64..bits.len() {
        let above = bits.get(from + 1).copied().unwrap_or(0);
        let pair = u128::from(above) << 64 | u128::from(bits[from]);
        bits[from - by / 64] |= (pair >> (by % 64)) as u64;
    }
}

/// `bits |= bits << by`.
fn smear_up(bits: &mut [u64], by: usize) {
    for from in (0..bits.len().saturating_sub(by / 64)).rev() {
        let below = from.checked_sub(1).map_or(0, |below| bits[below]);
        let pair = u128::from(bits[from]) << 64 | u128::from(below);
        bits[from + by / 64] |= (pair << (by % 64) >> 64) as u64;
    }
}

/// Tests every secret of `lock` against `tries`, with two bits of memory for each.
pub fn coverage(lock: &Lock, tries: &Tries, limits: &Limits) -> Result<Coverage, Flaw> {
    let tries = std::slice::from_ref(tries);
    with_handicaps(lock.rings(), lock.wrong(), tries, limits)
}

/// The same, where each of `tries[k]` starts with `k` of its `wrong` rings spent.
pub(crate) fn with_handicaps(
    rings: &[u32],
    wrong: usize,
    tries: &[Tries],
    limits: &Limits,
) -> Result<Coverage, Flaw> {
    let (layout, pace) = (Layout::new(rings, limits.memory)?, &mut Pace::new(limits));
    let mut opened = vec![0u64; layout.blocks * layout.block_words];
    let mut before = vec![0u64; if wrong > 0 { opened.len() } else { 0 }];
    let mut size = 0;
    for spent in 0..=wrong {
        if spent > 0 {
            let mut grew = false;
            for (before, opened) in before.chunks_mut(PIECE).zip(opened.chunks(PIECE)) {
                grew = grew || before != opened;
                before.copy_from_slice(opened);
                pace.spend(4 * opened.len())?;
            }
            if !grew && spent >= tries.len() {
                break;
            }
            layout.grow_across_blocks(&before, &mut opened, pace)?;
            layout.grow_within_blocks(&before, &mut opened, pace)?;
        }
        for attempt in tries.get(spent).into_iter().flat_map(Tries::iter) {
            let fits =
                attempt.len() == rings.len() && attempt.iter().zip(rings).all(|(s, q)| s < q);
            Flaw::unless(fits, "a try does not fit the lock's rings")?;
            let bit = layout.bit_of(attempt);
            size += u64::from(spent == 0 && opened[bit / 64] >> (bit % 64) & 1 == 0);
            opened[bit / 64] |= 1 << (bit % 64);
            pace.spend(16 * rings.len())?;
        }
    }
    layout.tally(size, &opened, pace)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use nimlock_limits::Exceeded;

    use super::*;
    use crate::odometer::every_word;

    fn plain(lock: &Lock, tries: &Tries) -> Coverage {
        let mut shut = every_word(lock.rings());
        shut.retain(|secret| !tries.iter().any(|attempt| lock.opens(attempt, secret)));
        let (uncovered, witness) = (shut.len() as u64, shut.into_iter().min());
        let size = std::collections::BTreeSet::from_iter(tries.iter()).len() as u64;
        Coverage {
            size,
            uncovered,
            witness,
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]
        #[test]
        fn agrees_with_the_definition(
            rings in prop_oneof![
                prop::collection::vec(1u32..6, 1..8),
                prop::collection::vec(1u32..40, 1..4),
                prop::collection::vec(1u32..700, 1..2),
            ],
            wrong in 0usize..4,
            symbols in prop::collection::vec(any::<[u32; 7]>(), 0..25),
        ) {
            let lock = Lock::new(rings.clone(), wrong).unwrap();
            let mut tries = Tries::new(rings.len());
            for raw in symbols {
                tries.push(&rings.iter().zip(raw).map(|(q, s)| s % q).collect::<Vec<_>>());
            }
            prop_assert_eq!(coverage(&lock, &tries, &Limits::NONE).unwrap(), plain(&lock, &tries));
        }
    }

    #[test]
    fn refuses_a_space_past_the_memory_limit() {
        let lock = Lock::new(vec![u32::MAX; 9], 1).unwrap();
        let refusal = coverage(&lock, &Tries::new(9), &Limits::NONE);
        assert!(matches!(
            refusal,
            Err(Flaw::Exceeded(Exceeded::Memory { .. }))
        ));
    }

    #[test]
    fn stops_when_it_is_told_to() {
        let (lock, tries) = (Lock::new(vec![10; 8], 2).unwrap(), Tries::of(8, [[0; 8]]));
        let limits = Limits {
            keep_going: &|_| false,
            ..Limits::NONE
        };
        assert_eq!(
            coverage(&lock, &tries, &limits),
            Err(Flaw::Exceeded(Exceeded::Stopped))
        );
    }

    #[test]
    fn rejects_a_symbol_outside_its_ring() {
        let mut tries = Tries::new(2);
        tries.push(&[0, 2]);
        assert!(coverage(&Lock::new(vec![2, 2], 1).unwrap(), &tries, &Limits::NONE).is_err());
    }
}
