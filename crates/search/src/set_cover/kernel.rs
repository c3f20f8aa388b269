//! The vector loops on rows of bits. Each is written once and compiled for every instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32, u64x8};

/// The bits in a [`Block`].
pub(crate) const BLOCK_BITS: usize = 512;

/// The rows that are read side by side: no more than a processor can fetch ahead.
const ROWS_AT_ONCE: usize = 24;

/// A piece of a row of bits.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Block(pub(crate) [u64; 8]);

/// A 16-bit sum for each bit of a block, in the order that vectors find easiest.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Sums([[u16; 32]; 16]);

/// The sum for `column`.
#[inline]
pub(crate) fn sum_at(sums: &[Sums], column: usize) -> u16 {
    sums[column / BLOCK_BITS].0[column % 16][column / 16 % 32]
}

/// For each column, adds up the weights of the listed rows that have its bit. `rows` pairs a row's
/// first block with its weight, and the weights together must fit 16 bits.
pub(crate) fn weigh(level: Level, bits: &[Block], rows: &[(u32, u16)], sums: &mut [Sums]) {
    dispatch!(level, simd => weigh_with(simd, bits, rows, sums));
}

#[inline(always)]
fn weigh_with<S: Simd>(simd: S, bits: &[Block], rows: &[(u32, u16)], sums: &mut [Sums]) {
    let (zero, width) = (u16x32::splat(simd, 0), sums.len());
    sums.fill(Sums::default());
    let pieces = rows.chunks(ROWS_AT_ONCE);
    for (rows, offset) in pieces.flat_map(|rows| (0..width).map(move |offset| (rows, offset))) {
        let (sums, mut totals) = (&mut sums[offset], [zero; 16]);
        for (total, sums) in totals.iter_mut().zip(&sums.0) {
            *total = u16x32::from_slice(simd, sums);
        }
        for &(first, weight) in rows {
            let lanes: u16x32<S> =
                u64x8::from_slice(simd, &bits[first as usize + offset].0).bitcast();
            let weight = u16x32::splat(simd, weight);
            for (bit, total) in totals.iter_mut().enumerate() {
                let absent = (lanes & u16x32::splat(simd, 1 << bit)).simd_eq(zero);
                *total = absent.select(*total, *total + weight);
            }
        }
        for (total, sums) in totals.iter().zip(&mut sums.0) {
            total.store_slice(sums);
        }
    }
}

/// Sets each of `unions` to the union of some `blocks`: those that `listed` has between two `ends`.
pub(crate) fn unite(level: Level, blocks: &[Block], lists: (&[u32], &[u32]), unions: &mut [Block]) {
    dispatch!(level, simd => unite_with(simd, blocks, lists, unions));
}

#[inline(always)]
fn unite_with<S: Simd>(
    simd: S,
    blocks: &[Block],
    (ends, listed): (&[u32], &[u32]),
    unions: &mut [Block],
) {
    for (union, ends) in unions.iter_mut().zip(ends.windows(2)) {
        let mut all = u64x8::splat(simd, 0);
        for &at in &listed[ends[0] as usize..ends[1] as usize] {
            all |= u64x8::from_slice(simd, &blocks[at as usize].0);
        }
        all.store_slice(&mut union.0);
    }
}

/// Writes the places of the ones to `places`, which has room for 8 more than all, and counts them. They
/// are written eight at a time, so that the loop seldom ends where it was not expected to.
pub(crate) fn list(level: Level, blocks: &[Block], places: &mut [u32]) -> usize {
    let mut count = 0;
    dispatch!(level, _simd => for (first, mut word) in (0..).step_by(64).zip(blocks.iter().flat_map(|block| block.0)) {
        let end = count + word.count_ones() as usize;
        while count < end {
            for place in &mut places[count..count + 8] {
                (*place, word) = (first + word.trailing_zeros(), word & word.wrapping_sub(1));
            }
            count += 8;
        }
        count = end;
    });
    count
}

/// The number of ones.
pub(crate) fn count(level: Level, blocks: &[Block]) -> usize {
    dispatch!(level, _simd => blocks.iter().flat_map(|block| block.0).map(|word| word.count_ones() as usize).sum())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::CountedRng;

    #[test]
    fn vectors_agree_with_one_bit_at_a_time() {
        const WIDTH: usize = 3;
        let mut rng = CountedRng::new(1);
        let mut sparse = || Block([(); 8].map(|()| rng.seed() & rng.seed() & rng.seed()));
        let bits: Vec<Block> = (0..9 * WIDTH).map(|_| sparse()).collect();
        let has = |row: &[Block], column: usize| {
            row[column / 512].0[column / 64 % 8] >> (column % 64) & 1
        };
        let (rows, weights) = ([7, 0, 4], [60_000, 1, 300]);
        let weighted: Vec<_> = rows
            .iter()
            .map(|row| row * WIDTH as u32)
            .zip(weights)
            .collect();
        for level in [Level::new(), Level::baseline()] {
            let (mut sums, mut union) = ([Sums::default(); WIDTH], [Block::default(); WIDTH]);
            weigh(level, &bits, &weighted, &mut sums);
            let listed =
                (0..WIDTH as u32).flat_map(|offset| rows.map(|row| row * WIDTH as u32 + offset));
            unite(
                level,
                &bits,
                (&[0, 3, 6, 9], &Vec::from_iter(listed)),
                &mut union,
            );
            let mut ones = count(level, &union);
            for column in 0..WIDTH * BLOCK_BITS {
                let part = |&(first, weight): &(u32, u16)| {
                    has(&bits[first as usize..], column) as u16 * weight
                };
                let expected: u16 = weighted.iter().map(part).sum();
                assert_eq!(sum_at(&sums, column), expected);
                assert_eq!(has(&union, column), u64::from(expected > 0));
                ones -= usize::from(expected > 0);
            }
            assert_eq!(ones, 0);
        }
    }
}
