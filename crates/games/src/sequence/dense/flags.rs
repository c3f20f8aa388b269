//! Noting Nim-sums one by one, a byte for each value, since a store is cheaper than setting a bit.

use bytemuck::must_cast;

use crate::sequence::kernel::BAND;

/// The consecutive totals that are flagged together, each in its own lane.
pub(super) const LANES: usize = 4;

/// A flag for every 16-bit value, so that indexing needs no check. The bytes beyond those keep the
/// lanes from competing for the same lines of the cache.
const LANE: usize = (1 << 16) + 1088;

/// All are clear between uses.
pub(super) struct Flags(Box<[[u8; LANE]; LANES]>);

impl Flags {
    pub(super) fn new() -> Self {
        Self(
            vec![[0; LANE]; LANES]
                .try_into()
                .expect("the lengths agree"),
        )
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, value: u16) {
        self.0[lane][usize::from(value)] = 1;
    }

    pub(super) fn clear_zero(&mut self, lane: usize) {
        self.0[lane][0] = 0;
    }

    /// Flags, for each total from `first` on, its splits that have one of these `parts`.
    pub(super) fn set_parts(&mut self, values: &[u16], first: usize, parts: &[(usize, u16)]) {
        let flags = &mut *self.0;
        for &(part, value) in parts {
            let others: &[u16; LANES] = values[first - part..]
                .first_chunk()
                .expect("they are known");
            let others = others
                .iter()
                .rev()
                .fold(0, |word, &other| word << 16 | u64::from(other));
            let sums = others ^ (u64::from(value) * 0x0001_0001_0001_0001);
            unrolled!(for lane in ..LANES => {
                flags[lane][usize::from((sums >> (16 * lane)) as u16)] = 1;
            });
        }
    }

    /// Flags the Nim-sum of each pair.
    pub(super) fn set_sums(&mut self, lane: usize, left: &[u16], right: &[u16]) {
        let flags = &mut self.0[lane];
        let ((lefts, left), (rights, right)) = (left.as_chunks::<16>(), right.as_chunks::<16>());
        for (&left, &right) in lefts.iter().zip(rights) {
            let [left, right]: [[u64; 4]; 2] = [must_cast(left), must_cast(right)];
            unrolled!(for word in ..4 => {
                let sums = left[word] ^ right[word];
                unrolled!(for at in ..4 => {
                    flags[usize::from((sums >> (16 * at)) as u16)] = 1;
                });
            });
        }
        (left.iter().zip(right)).for_each(|(a, b)| flags[usize::from(a ^ b)] = 1);
    }

    /// Clears the flags of the first `bands`, and gives each band's as bits.
    pub(super) fn drain(&mut self, lane: usize, bands: usize) -> impl Iterator<Item = u16> {
        // The product has the low bit of each byte in its top byte.
        let gather =
            |bytes| (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16;
        self.0[lane].as_chunks_mut::<BAND>().0[..bands]
            .iter_mut()
            .map(move |band| {
                let [low, high]: [[u8; 8]; 2] = must_cast(std::mem::take(band));
                gather(low) | gather(high) << 8
            })
    }
}
