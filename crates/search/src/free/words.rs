//! Combinations packed into one integer, and walks over the balls around them.

use std::ops::Range;

use crate::space::points::Points;

/// A combination with a field for each ring. The top bit of each field is spare, so that one addition
/// finds every ring in which two combinations differ.
pub(crate) type Word = u64;

/// Combinations are numbered as [`Points::number`] numbers them.
pub(crate) struct Words {
    pub(crate) rings: Vec<Ring>,
    pub(crate) count: usize,
    pub(crate) spare_bits: u64,
    symbol_bits: u64,
    ring_at_bit: [u8; 64],
    /// The rings before this one, and the others, span about as many combinations.
    middle: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Ring {
    pub(crate) size: u32,
    pub(crate) stride: u32,
    shift: u32,
    mask: u64,
}

impl Ring {
    #[inline(always)]
    pub(crate) fn symbol(&self, word: Word) -> u32 {
        (word >> self.shift & self.mask) as u32
    }

    #[inline(always)]
    pub(crate) fn showing(&self, symbol: u32) -> Word {
        u64::from(symbol) << self.shift
    }

    /// `word`, with `symbol` on this ring.
    pub(crate) fn with(&self, word: Word, symbol: u32) -> Word {
        word ^ self.showing(self.symbol(word) ^ symbol)
    }
}

/// For each distance, the values of some rings that are so far from a word: their part of a
/// combination's number, and of its word.
pub(crate) type Spheres = Vec<Vec<(u32, Word)>>;

impl Words {
    /// Whether a combination of this lock fits a word.
    pub(crate) fn fit(points: &Points) -> bool {
        let bits = |&size: &usize| (size.max(2) - 1).ilog2() + 2;
        points.sizes.iter().map(bits).sum::<u32>() <= Word::BITS
    }

    /// The combinations must [fit](Self::fit). They have numbers only if there are fewer than 2³².
    pub(crate) fn new(points: &Points) -> Self {
        let (mut rings, mut ring_at_bit) = (Vec::new(), [0; 64]);
        let (mut stride, mut shift, mut spare_bits, mut symbol_bits, mut middle) = (1, 0, 0, 0, 0);
        for (ring, &size) in points.sizes.iter().enumerate() {
            let (size, bits) = (size as u32, (size.max(2) - 1).ilog2() + 1);
            let mask = (1 << bits) - 1;
            rings.push(Ring {
                size,
                stride,
                shift,
                mask,
            });
            middle += usize::from(
                f64::from(stride) * f64::from(stride) * f64::from(size) <= points.secrets,
            );
            ring_at_bit[(shift + bits) as usize] = ring as u8;
            (spare_bits, symbol_bits) = (
                spare_bits | 1 << (shift + bits),
                symbol_bits | mask << shift,
            );
            (stride, shift) = (u32::saturating_mul(stride, size), shift + bits + 1);
        }
        Self {
            rings,
            count: stride as usize,
            spare_bits,
            symbol_bits,
            ring_at_bit,
            middle,
        }
    }

    /// The rings that vary fastest in a combination's number, and the others.
    pub(crate) fn halves(&self) -> (&[Ring], &[Ring]) {
        self.rings.split_at(self.middle)
    }

    pub(crate) fn pack(&self, symbols: &[u32]) -> Word {
        self.rings
            .iter()
            .zip(symbols)
            .map(|(ring, &symbol)| ring.showing(symbol))
            .sum()
    }

    pub(crate) fn unpack(&self, word: Word) -> Vec<u32> {
        self.rings.iter().map(|ring| ring.symbol(word)).collect()
    }

    pub(crate) fn word(&self, number: u32) -> Word {
        self.rings
            .iter()
            .map(|ring| ring.showing(number / ring.stride % ring.size))
            .sum()
    }

    pub(crate) fn number(&self, word: Word) -> u32 {
        self.rings
            .iter()
            .map(|ring| ring.symbol(word) * ring.stride)
            .sum()
    }

    /// A bit for each ring in which they differ.
    #[inline(always)]
    pub(crate) fn differing(&self, a: Word, b: Word) -> u64 {
        ((a ^ b) + self.symbol_bits) & self.spare_bits
    }

    /// Visits the rings of such bits.
    #[inline(always)]
    pub(crate) fn for_each_ring(&self, mut bits: u64, mut visit: impl FnMut(usize)) {
        while bits != 0 {
            visit(self.ring_at_bit[bits.trailing_zeros() as usize % 64].into());
            bits &= bits - 1;
        }
    }

    /// The spheres around `centre` in each half of the rings, with the ring `skipped` left at 0. The
    /// first half varies fastest in a combination's number.
    pub(crate) fn spheres(
        &self,
        centre: Word,
        radius: usize,
        skipped: Option<usize>,
        halves: &mut [Spheres; 2],
    ) {
        let ranges: [Range<usize>; 2] = [0..self.middle, self.middle..self.rings.len()];
        for (spheres, range) in halves.iter_mut().zip(ranges) {
            let rings = || {
                range
                    .clone()
                    .filter(|&ring| Some(ring) != skipped)
                    .map(|ring| &self.rings[ring])
            };
            spheres.resize(radius + 1, Vec::new());
            spheres.iter_mut().for_each(Vec::clear);
            spheres[0].push(rings().fold((0, 0), |(number, word), ring| {
                let own = ring.symbol(centre);
                (number + own * ring.stride, word + ring.showing(own))
            }));
            for ring in rings() {
                let own = ring.symbol(centre);
                for distance in (1..=radius).rev() {
                    let (nearer, sphere) = spheres.split_at_mut(distance);
                    for symbol in (0..ring.size).filter(|&symbol| symbol != own) {
                        let moved = |&(number, word): &(u32, Word)| {
                            (
                                number + symbol * ring.stride - own * ring.stride,
                                word ^ ring.showing(own ^ symbol),
                            )
                        };
                        sphere[0].extend(nearer[distance - 1].iter().map(moved));
                    }
                }
            }
        }
    }
}

/// Visits the combinations at `distance` from the centre of `halves`, and counts them.
#[inline(always)]
pub(crate) fn walk(
    [fast, slow]: &[Spheres; 2],
    distance: usize,
    mut visit: impl FnMut(usize, Word),
) -> usize {
    let mut count = 0;
    for (fast, slow) in fast[..=distance].iter().zip(slow[..=distance].iter().rev()) {
        for &(base, upper) in slow.iter().filter(|_| !fast.is_empty()) {
            for &(offset, lower) in fast {
                visit((base + offset) as usize, upper | lower);
            }
        }
        count += fast.len() * slow.len();
    }
    count
}
