//! Vectors of 512 bits, with AVX-512 F, BW and VL (Skylake-SP, Zen 4 and later).
//!
//! `fearless_simd` offers AVX-512 only from Ice Lake on, so this module does its own detection. The
//! only `unsafe` is the step from holding an [`Avx512`], or a vector that one made, to using the
//! features that it proves.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{bytes_of, must_cast, pod_read_unaligned};
use fearless_simd::{Avx2, Level};

use super::vector::{Bits128, PAST_THE_TABLE, Task, Vector};

/// Proof that this processor has AVX-512 F, BW and VL, and all that AVX2 stands for.
#[derive(Clone, Copy, Debug)]
pub(in crate::sequence) struct Avx512(Avx2);

#[derive(Clone, Copy)]
pub(in crate::sequence) struct Bytes(__m512i);

impl Avx512 {
    pub(super) fn detect(level: Level) -> Option<Self> {
        let detected = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl");
        level.as_avx2().filter(|_| detected).map(Self)
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $instruction:ident) => {
        impl $trait for Bytes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: only an `Avx512` makes `Bytes`.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        }
    };
}
operator!(BitAnd, bitand, _mm512_and_si512);
operator!(BitOr, bitor, _mm512_or_si512);
operator!(BitXor, bitxor, _mm512_xor_si512);

impl Vector for Avx512 {
    type Bytes = Bytes;
    type Narrow = Bits128<Avx2>;
    const WIDTH: usize = 64;

    #[inline(always)]
    fn narrow(self) -> Self::Narrow {
        Bits128(self.0)
    }

    fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl")]
        #[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,lzcnt,movbe,popcnt,xsave")]
        fn with_features<T: Task>(vector: Avx512, task: T) -> T::Output {
            task.run(vector)
        }
        // SAFETY: `self` proves the first line of features, and the `Avx2` in it the second.
        unsafe { with_features(self, task) }
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Bytes {
        Bytes(pod_read_unaligned(bytes))
    }

    #[inline(always)]
    fn store(self, vector: Bytes, bytes: &mut [u8]) {
        bytes.copy_from_slice(bytes_of(&vector.0));
    }

    #[inline(always)]
    fn repeat(self, bytes: u32) -> Bytes {
        // SAFETY: `self` proves the features.
        Bytes(unsafe { _mm512_set1_epi32(bytes as i32) })
    }

    #[inline(always)]
    fn shift_by_four(self, vector: Bytes) -> Bytes {
        // SAFETY: `self` proves the features.
        Bytes(unsafe { _mm512_srli_epi16::<4>(vector.0) })
    }

    #[inline(always)]
    fn table(self, entries: &[u8; 16]) -> Bytes {
        // SAFETY: `self` proves the features.
        Bytes(unsafe { _mm512_broadcast_i32x4(must_cast(*entries)) })
    }

    #[inline(always)]
    fn look_up(self, table: Bytes, indices: Bytes) -> Bytes {
        // SAFETY: `self` proves the features.
        Bytes(unsafe { _mm512_shuffle_epi8(table.0, indices.0) })
    }

    #[inline(always)]
    fn look_up_or_zero(self, table: Bytes, indices: Bytes) -> Bytes {
        // SAFETY: `self` proves the features.
        let indices =
            unsafe { _mm512_adds_epu8(indices.0, _mm512_set1_epi8(PAST_THE_TABLE as i8)) };
        self.look_up(table, Bytes(indices))
    }

    #[inline(always)]
    fn zeros(self, vector: Bytes) -> u64 {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_testn_epi8_mask(vector.0, vector.0) }
    }
}
