//! The inner loops, for vectors of any width.

use std::array;
use std::hint::black_box;

use super::vector::{RUN, Vector};

/// The most vectors in a run.
const VECTORS: usize = RUN / 16;

/// The numbers that one table lookup can tell apart.
pub(in crate::sequence) const BAND: usize = 16;

/// For each lane, a subset of a [`BAND`]: number `i` is bit `i % 8` of `marks[i / 8][lane]`.
pub(in crate::sequence) type Marks<const LANES: usize> = [[u8; LANES]; 2];

/// Gives each lane the byte that lies `distance` before it, Nim-added to a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sequence) struct Tap {
    pub(in crate::sequence) distance: u32,
    /// The key four times over, since a word is broadcast faster than a byte.
    keys: u32,
}

impl Tap {
    pub(in crate::sequence) fn new(distance: u32, key: u8) -> Self {
        let keys = u32::from_ne_bytes([key; 4]);
        Self { distance, keys }
    }
}

/// For each lane and tap, marks `bytes[at + lane - distance] ^ key ^ offset` if it is below
/// [`BAND`]. A tap is skipped unless all its bytes exist.
#[inline(always)]
pub(in crate::sequence) fn mark<V: Vector, const LANES: usize>(
    vector: V,
    (bytes, at): (&[u8], usize),
    (taps, offset): (&[Tap], u8),
    marks: &mut Marks<LANES>,
) {
    const BITS: [[u8; 16]; 2] = [
        [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128],
    ];
    let Some(last) = bytes.len().checked_sub(LANES) else {
        return;
    };
    let bits = [vector.table(&BITS[0]), vector.table(&BITS[1])];
    // Left to itself, the compiler works these two out again for each tap.
    let (at, offset) = (
        black_box(at),
        black_box(vector.repeat(u32::from_ne_bytes([offset; 4]))),
    );
    let mut sums = [[vector.repeat(0); VECTORS]; 2];
    for tap in taps {
        let start = at.wrapping_sub(tap.distance as usize);
        if start > last {
            continue;
        }
        let (sources, key) = (&bytes[start..][..LANES], vector.repeat(tap.keys) ^ offset);
        unrolled!(for index in ..LANES / V::WIDTH => {
            let numbers = vector.load(&sources[index * V::WIDTH..][..V::WIDTH]) ^ key;
            sums[0][index] = sums[0][index] | vector.look_up_or_zero(bits[0], numbers);
            sums[1][index] = sums[1][index] | vector.look_up_or_zero(bits[1], numbers);
        });
    }
    unrolled!(for index in ..LANES / V::WIDTH => {
        let [low, high] = marks;
        let low = &mut low[index * V::WIDTH..][..V::WIDTH];
        let high = &mut high[index * V::WIDTH..][..V::WIDTH];
        vector.store(vector.load(low) | sums[0][index], low);
        vector.store(vector.load(high) | sums[1][index], high);
    });
}

/// Marks, in each lane, the numbers from that lane's `least` up.
#[inline(always)]
pub(in crate::sequence) fn marks_from<V: Vector>(vector: V, least: &[u8; RUN]) -> Marks<RUN> {
    let mut marks = [[0; RUN]; 2];
    for (half, marks) in marks.iter_mut().enumerate() {
        let table = vector.table(&array::from_fn(|least| {
            (u16::MAX << least >> (8 * half)) as u8
        }));
        for (marks, least) in (marks.chunks_exact_mut(V::WIDTH)).zip(least.chunks_exact(V::WIDTH)) {
            vector.store(vector.look_up_or_zero(table, vector.load(least)), marks);
        }
    }
    marks
}

/// Adds `others` to `marks`, and says whether those are then full.
#[inline(always)]
pub(in crate::sequence) fn unite<V: Vector>(
    vector: V,
    marks: &mut Marks<RUN>,
    others: &Marks<RUN>,
) -> bool {
    let (ones, mut all) = (vector.repeat(u32::MAX), vector.repeat(u32::MAX));
    unrolled!(for half in ..2 => {
        unrolled!(for index in ..RUN / V::WIDTH => {
            let marks = &mut marks[half][index * V::WIDTH..][..V::WIDTH];
            let both = vector.load(marks) | vector.load(&others[half][index * V::WIDTH..][..V::WIDTH]);
            vector.store(both, marks);
            all = all & both;
        });
    });
    vector.zeros(all ^ ones) == u64::MAX >> (64 - V::WIDTH)
}

/// Eight sets of numbers, as [`sieve`] looks them up. A number is in set `i` if, for each of its
/// hexadecimal digits, `[place][digit]` has bit `i`.
pub(in crate::sequence) type DigitTables = [[u8; 16]; 4];

/// Which pairs have their Nim-sum in any of eight sets, by the method of Hyperscan's "Teddy".
///
/// `left` and `right` hold the pairs' low bytes and their high bytes, in whole [`RUN`]s.
/// The sums must have no more than `PLACES` digits, which is 3 or 4. For each run, `report` gets a bit for
/// each such pair.
#[inline(always)]
pub(in crate::sequence) fn sieve<V: Vector, const PLACES: usize>(
    vector: V,
    (left, right): ([&[u8]; 2], [&[u8]; 2]),
    tables: &DigitTables,
    mut report: impl FnMut(u64),
) {
    let mut loaded = [vector.repeat(0); PLACES];
    unrolled!(for place in ..PLACES => {
        loaded[place] = vector.table(&tables[place]);
    });
    let runs = left[0].len() / RUN;
    let left: [_; 2] = array::from_fn(|byte| &left[byte].as_chunks::<RUN>().0[..runs]);
    let right: [_; 2] = array::from_fn(|byte| &right[byte].as_chunks::<RUN>().0[..runs]);
    let low_digit = vector.repeat(0x0f0f_0f0f);
    for run in 0..runs {
        let mut misses = 0;
        unrolled!(for index in ..RUN / V::WIDTH => {
            let mut matches = vector.repeat(u32::MAX);
            unrolled!(for place in ..PLACES => {
                let sum = vector.load(&left[place / 2][run][index * V::WIDTH..][..V::WIDTH])
                    ^ vector.load(&right[place / 2][run][index * V::WIDTH..][..V::WIDTH]);
                let digit = match place % 2 {
                    0 if place == PLACES - 1 => sum,
                    0 => sum & low_digit,
                    _ => vector.shift_by_four(sum) & low_digit,
                };
                matches = matches & vector.look_up(loaded[place], digit);
            });
            misses |= vector.zeros(matches) << (index * V::WIDTH);
        });
        report(!misses);
    }
}

/// The first place at which `rising`, read forwards, and `falling`, read backwards, have the
/// Nim-sum `sum`.
#[inline(always)]
pub(in crate::sequence) fn find_sum<V: Vector>(
    vector: V,
    (rising, falling): (&[u16], &[u16]),
    sum: u16,
) -> Option<usize> {
    let runs = (rising.as_chunks::<RUN>().0.iter()).zip(falling.as_rchunks::<RUN>().1.iter().rev());
    let mut start = 0;
    for (rising, falling) in runs {
        if vector.has_sum(rising, falling, sum) {
            break;
        }
        start += RUN;
    }
    let mut pairs = rising[start..].iter().zip(falling.iter().rev().skip(start));
    pairs.position(|(a, b)| a ^ b == sum).map(|at| start + at)
}
