//! Which deals may stand beside which, as a graph in rows of bits. A deal may be linked to itself.

use crate::Flaw;
use crate::bound::Work;

/// The places of the ones.
#[inline(always)]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        first
    })
}

/// The members of a set.
#[inline(always)]
pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    (set.iter().enumerate()).flat_map(|(word, &bits)| ones(bits).map(move |bit| 64 * word + bit))
}

/// The set of the first `count` numbers.
pub(super) fn first(count: usize) -> Vec<u64> {
    let word = |from: usize| u64::MAX >> (64 - (count - from).min(64));
    (0..count).step_by(64).map(word).collect()
}

/// Each link is in the row of its first deal.
#[derive(Clone)]
pub(super) struct Links {
    words: usize,
    bits: Vec<u64>,
}

impl Links {
    /// So many deals, all linked.
    pub(super) fn all(count: usize) -> Self {
        let (mut later, mut bits) = (first(count), Vec::new());
        for deal in 0..count {
            bits.extend(&later);
            later[deal / 64] ^= 1 << (deal % 64);
        }
        let words = later.len();
        Self { words, bits }
    }

    #[inline(always)]
    pub(super) fn row(&self, deal: usize) -> &[u64] {
        &self.bits[deal * self.words..][..self.words]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, deal: usize) -> &mut [u64] {
        &mut self.bits[deal * self.words..][..self.words]
    }

    /// How many links each deal has.
    pub(super) fn degrees(&self) -> Vec<u32> {
        let mut degrees = vec![0; 64 * self.words];
        for (deal, row) in self.bits.chunks(self.words.max(1)).enumerate() {
            let others = members(row).map(|other| degrees[other] += 1).count();
            degrees[deal] += others as u32;
        }
        degrees
    }

    /// The deals of `among` that are linked to `deal`, whether they come before it or after.
    pub(super) fn beside(&self, deal: usize, among: &[u64]) -> Vec<u64> {
        let mut beside = self.row(deal).to_vec();
        let column = self.bits[deal / 64..].iter().step_by(self.words);
        for (other, bits) in column.take(deal).enumerate() {
            beside[other / 64] |= (bits >> (deal % 64) & 1) << (other % 64);
        }
        (beside.iter_mut().zip(among)).for_each(|(bits, among)| *bits &= among);
        beside
    }

    /// The links among the deals `kept`, which are numbered anew in their order.
    pub(super) fn among(&self, kept: &[u64]) -> Self {
        let (mut places, mut count) = (vec![0u16; 64 * kept.len()], 0);
        members(kept).for_each(|deal| (places[deal], count) = (count as u16, count + 1));
        let words = usize::div_ceil(count, 64);
        let mut bits = vec![0; count * words];
        for (deal, row) in members(kept).zip(bits.chunks_mut(words.max(1))) {
            let rows = self
                .row(deal)
                .iter()
                .zip(kept)
                .zip(places.as_chunks::<64>().0);
            for ((linked, kept), places) in rows.skip(deal / 64) {
                // The deals of one word go to at most two.
                let first = usize::from(places[kept.trailing_zeros() as usize % 64]);
                let moved = |bit: usize| 1u64 << (usize::from(places[bit % 64]) - first);
                let moved = u128::from(ones(linked & kept).map(moved).sum::<u64>()) << (first % 64);
                (row[first / 64..].iter_mut().zip([moved, moved >> 64]))
                    .for_each(|(bits, moved)| *bits |= moved as u64);
            }
        }
        Self { words, bits }
    }

    /// Whether `size` of the deals `among` are all linked, where one that is linked to itself may be
    /// taken again.
    pub(super) fn has_clique(
        &self,
        among: &[u64],
        size: usize,
        work: &mut Work,
    ) -> Result<bool, Flaw> {
        match *among {
            [among] => self.extends_word(among, size, work),
            _ => self.extends(among, size, &mut vec![0; size * self.words], work),
        }
    }

    /// The same as `extends`, for rows of one word.
    fn extends_word(&self, among: u64, size: usize, work: &mut Work) -> Result<bool, Flaw> {
        work.spend(2)?;
        let next = |deal: usize| among & self.bits[deal];
        match size {
            1 => return Ok(among != 0),
            2 => return Ok(ones(among).any(|deal| next(deal) != 0)),
            _ => {}
        }
        for next in ones(among).map(next).filter(|&next| next != 0) {
            if self.extends_word(next, size - 1, work)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn extends(
        &self,
        among: &[u64],
        size: usize,
        room: &mut [u64],
        work: &mut Work,
    ) -> Result<bool, Flaw> {
        let (next, room) = room.split_at_mut(self.words);
        for deal in members(among) {
            work.spend(1)?;
            let mut any = 0;
            for ((next, among), linked) in next.iter_mut().zip(among).zip(self.row(deal)) {
                *next = among & linked;
                any |= *next;
            }
            if size == 1 || (any != 0 && self.extends(next, size - 1, room, work)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
