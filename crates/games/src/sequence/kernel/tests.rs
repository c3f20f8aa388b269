//! Each loop, with each instruction set, against its definition.

use std::array;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::*;

fn members<const LANES: usize>(marks: &Marks<LANES>, lane: usize) -> u16 {
    u16::from_le_bytes([marks[0][lane], marks[1][lane]])
}

#[inline(always)]
fn check_mark<V: Vector, const LANES: usize>(vector: V, random: &mut Random) {
    let (at, offset) = (200, random.random_range(0..3) << 4);
    let mut byte = || random.random_range(0..64) | (random.random_range(0..16) / 15 * 0xc0);
    let bytes: Vec<u8> = (0..at).map(|_| byte()).collect();
    let pairs: Vec<(u8, u8)> = (0..24).map(|_| (byte().wrapping_mul(5), byte())).collect();
    let tap = |&(distance, key): &(u8, u8)| Tap::new(distance.into(), key);
    let taps: Vec<_> = pairs.iter().map(tap).collect();
    let mut marks = [[0; LANES], [2; LANES]];
    mark(vector, (&bytes, at), (&taps, offset), &mut marks);
    for lane in 0..LANES {
        let numbers = (pairs
            .iter()
            .map(|&(distance, key)| (usize::from(distance), key)))
        .filter(|(distance, _)| (LANES..=at).contains(distance))
        .map(|(distance, key)| bytes[at + lane - distance] ^ key ^ offset);
        let expected =
            (numbers.filter(|&number| number < 16)).fold(1 << 9, |set, at| set | 1 << at);
        assert_eq!(members(&marks, lane), expected);
    }
}

#[inline(always)]
fn check_marks_from<V: Vector>(vector: V, random: &mut Random) {
    let least = array::from_fn(|_| random.random_range(0..=16));
    let marks = marks_from(vector, &least);
    let mut others = marks.map(|half| half.map(|byte| !byte));
    others[1][usize::from(least[0]) * 3] >>= least[1] % 2;
    let is_full = (0..RUN).all(|lane| members(&marks, lane) | members(&others, lane) == u16::MAX);
    assert_eq!(unite(vector, &mut others, &marks), is_full);
    (0..RUN).for_each(|lane| assert_eq!(members(&marks, lane), (0xffff_u32 << least[lane]) as u16));
}

#[inline(always)]
fn check_sums<V: Vector, const PLACES: usize>(vector: V, random: &mut Random) {
    let mut numbers = |count| -> Vec<u16> {
        (0..count)
            .map(|_| random.random::<u16>() & 0x1737 & u16::MAX >> (4 * (4 - PLACES)))
            .collect()
    };
    let (left, right, wanted) = (numbers(5 * RUN), numbers(5 * RUN), numbers(8));
    let digit = |number: u16, place: usize| (number >> (4 * place) & 15) as u8;
    let digits = |list: &[u16]| -> [Vec<u8>; 2] {
        array::from_fn(|byte| {
            list.iter()
                .map(|number| number.to_le_bytes()[byte])
                .collect()
        })
    };
    let mut tables = DigitTables::default();
    for (slot, &sum) in wanted.iter().enumerate() {
        (0..PLACES).for_each(|place| tables[place][usize::from(digit(sum, place))] |= 1 << slot);
        let (rising, falling) = (&left[slot..], &right[slot..]);
        let first = (rising.iter().zip(falling.iter().rev())).position(|(a, b)| a ^ b == sum);
        assert_eq!(find_sum(vector, (rising, falling), sum), first);
    }
    let expected = Vec::from_iter(
        left.iter()
            .zip(&right)
            .map(|(a, b)| wanted.contains(&(a ^ b))),
    );
    let sides = [digits(&left), digits(&right)];
    let [left, right] = (sides.each_ref()).map(|side| side.each_ref().map(Vec::as_slice));
    let mut hits = Vec::new();
    sieve::<V, PLACES>(vector, (left, right), &tables, |lanes| {
        hits.extend((0..RUN).map(|lane| lanes >> lane & 1 == 1))
    });
    assert_eq!(hits, expected);
}

#[test]
fn every_loop_follows_its_definition_at_every_width() {
    struct Checks;
    impl Task for Checks {
        type Output = ();

        #[inline(always)]
        fn run<V: Vector>(self, vector: V) {
            let random = &mut Random::seed_from_u64(1);
            for _ in 0..200 {
                check_mark::<_, RUN>(vector, random);
                check_mark::<_, 16>(vector.narrow(), random);
                check_marks_from(vector, random);
                check_sums::<_, 3>(vector, random);
                check_sums::<_, 4>(vector, random);
            }
        }
    }
    (Kernel::available().filter_map(Kernel::vectors)).for_each(|vectors| vectors.run(Checks));
}

#[test]
fn a_processor_with_vectors_has_the_kernel_of_128_bits() {
    let names: Vec<_> = Kernel::available().map(Kernel::name).collect();
    assert_eq!(names.last(), Some(&"portable"));
    assert_eq!(names.contains(&"neon"), cfg!(target_arch = "aarch64"));
    assert!(names.contains(&"sse4") || !names.contains(&"avx2"));
}
