//! What the inner loops need of a vector, and the vectors that `fearless_simd` supplies.

use std::ops::{BitAnd, BitOr, BitXor};

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x16, u16x8, u32x4};

/// The bytes that a loop takes at a time: a whole number of vectors, whatever their width.
pub(in crate::sequence) const RUN: usize = 64;

/// Proof that the processor has vectors of [`Vector::WIDTH`] bytes.
pub(in crate::sequence) trait Vector: Copy {
    type Bytes: Copy
        + BitAnd<Output = Self::Bytes>
        + BitOr<Output = Self::Bytes>
        + BitXor<Output = Self::Bytes>;
    /// The same processor's vectors of 16 bytes.
    type Narrow: Vector;
    /// 16, 32 or 64.
    const WIDTH: usize;

    fn narrow(self) -> Self::Narrow;
    /// Runs `task` where the compiler may use these instructions.
    fn run<T: Task>(self, task: T) -> T::Output;
    /// Reads exactly [`Vector::WIDTH`] bytes.
    fn load(self, bytes: &[u8]) -> Self::Bytes;
    /// Writes exactly [`Vector::WIDTH`] bytes.
    fn store(self, vector: Self::Bytes, bytes: &mut [u8]);
    /// These four bytes, over and over.
    fn repeat(self, bytes: u32) -> Self::Bytes;
    /// Each pair of bytes as a number, shifted right by four bits.
    fn shift_by_four(self, vector: Self::Bytes) -> Self::Bytes;
    /// `entries`, ready to be looked up.
    fn table(self, entries: &[u8; 16]) -> Self::Bytes;
    /// The entry at each index. All must be below 16.
    fn look_up(self, table: Self::Bytes, indices: Self::Bytes) -> Self::Bytes;
    /// The entry at each index, or 0 for an index past 15.
    fn look_up_or_zero(self, table: Self::Bytes, indices: Self::Bytes) -> Self::Bytes;
    /// A bit for each byte that is 0.
    fn zeros(self, vector: Self::Bytes) -> u64;

    /// Whether `rising`, read forwards, and `falling`, read backwards, anywhere have the Nim-sum
    /// `sum`. A compiler that builds for speed turns this into vector instructions by itself.
    #[inline(always)]
    fn has_sum(self, rising: &[u16; RUN], falling: &[u16; RUN], sum: u16) -> bool {
        let mut least = u16::MAX;
        for at in 0..RUN {
            least = least.min(rising[at] ^ falling[RUN - 1 - at] ^ sum);
        }
        least == 0
    }
}

/// Work that is generic over the vector.
///
/// Whatever `run` calls with the vector must be `#[inline(always)]`, like `run` itself: a function
/// or closure that stays apart is compiled without the instructions.
pub(in crate::sequence) trait Task {
    type Output;
    fn run<V: Vector>(self, vector: V) -> Self::Output;
}

/// Added with saturation, this sets the top bit of an index past 15. x86 then gives 0 for it.
#[cfg(target_arch = "x86_64")]
pub(super) const PAST_THE_TABLE: u8 = 0x70;

/// Declares the target's own instruction set for vectors of 128 bits.
macro_rules! native_128 {
    ($simd:ident, $name:literal, $detect:expr) => {
        pub(super) type Native128 = fearless_simd::$simd;
        pub(super) const NAME_128: &str = $name;
        pub(super) fn detect_128(level: Level) -> Option<Native128> {
            $detect(level)
        }
    };
}
#[cfg(target_arch = "x86_64")]
native_128!(Sse4_2, "sse4", Level::as_sse4_2);
#[cfg(target_arch = "aarch64")]
native_128!(Neon, "neon", Level::as_neon);
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
native_128!(WasmSimd128, "simd128", Level::as_wasm_simd128);
#[cfg(not(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
native_128!(Fallback, "none", |_| None);

#[derive(Clone, Copy)]
pub(in crate::sequence) struct Bits128<S>(pub(super) S);

impl<S: Simd> Vector for Bits128<S> {
    type Bytes = u8x16<S>;
    type Narrow = Self;
    const WIDTH: usize = 16;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    fn run<T: Task>(self, task: T) -> T::Output {
        self.0.vectorize(
            #[inline(always)]
            || task.run(self),
        )
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Self::Bytes {
        u8x16::from_slice(self.0, bytes)
    }

    #[inline(always)]
    fn store(self, vector: Self::Bytes, bytes: &mut [u8]) {
        vector.store_slice(bytes);
    }

    #[inline(always)]
    fn repeat(self, bytes: u32) -> Self::Bytes {
        u32x4::splat(self.0, bytes).bitcast()
    }

    #[inline(always)]
    fn shift_by_four(self, vector: Self::Bytes) -> Self::Bytes {
        (vector.bitcast::<u16x8<S>>() >> 4).bitcast()
    }

    #[inline(always)]
    fn table(self, entries: &[u8; 16]) -> Self::Bytes {
        self.load(entries)
    }

    #[inline(always)]
    fn look_up(self, table: Self::Bytes, indices: Self::Bytes) -> Self::Bytes {
        self.0.swizzle_dyn_u8x16(table, indices)
    }

    #[inline(always)]
    fn look_up_or_zero(self, table: Self::Bytes, indices: Self::Bytes) -> Self::Bytes {
        self.0.swizzle_dyn_precise_u8x16(table, indices)
    }

    #[inline(always)]
    fn zeros(self, vector: Self::Bytes) -> u64 {
        (self.0).to_bitmask_mask8x16(self.0.simd_eq_u8x16(vector, self.repeat(0)))
    }

    #[inline(always)]
    fn has_sum(self, rising: &[u16; RUN], falling: &[u16; RUN], sum: u16) -> bool {
        let (simd, sum) = (self.0, u16x8::splat(self.0, sum));
        let mut least = u16x8::splat(simd, u16::MAX);
        unrolled!(for half in ..2 => {
            unrolled!(for index in ..RUN / 16 => {
                let at = half * RUN / 2 + index * 8;
                let left = u16x8::from_slice(simd, &rising[at..][..8]);
                let right = u16x8::from_slice(simd, &falling[RUN - 8 - at..][..8]);
                least = simd.min_u16x8(least, left ^ simd.reverse_u16x8(right) ^ sum);
            });
        });
        simd.any_true_mask16x8(simd.simd_eq_u16x8(least, u16x8::splat(simd, 0)))
    }
}

#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(super) struct Bits256(pub(super) fearless_simd::Avx2);

#[cfg(target_arch = "x86_64")]
impl Vector for Bits256 {
    type Bytes = fearless_simd::u8x32<fearless_simd::Avx2>;
    type Narrow = Bits128<fearless_simd::Avx2>;
    const WIDTH: usize = 32;

    #[inline(always)]
    fn narrow(self) -> Self::Narrow {
        Bits128(self.0)
    }

    fn run<T: Task>(self, task: T) -> T::Output {
        self.0.vectorize(
            #[inline(always)]
            || task.run(self),
        )
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Self::Bytes {
        Self::Bytes::from_slice(self.0, bytes)
    }

    #[inline(always)]
    fn store(self, vector: Self::Bytes, bytes: &mut [u8]) {
        vector.store_slice(bytes);
    }

    #[inline(always)]
    fn repeat(self, bytes: u32) -> Self::Bytes {
        fearless_simd::u32x8::splat(self.0, bytes).bitcast()
    }

    #[inline(always)]
    fn shift_by_four(self, vector: Self::Bytes) -> Self::Bytes {
        (vector.bitcast::<fearless_simd::u16x16<_>>() >> 4).bitcast()
    }

    #[inline(always)]
    fn table(self, entries: &[u8; 16]) -> Self::Bytes {
        Self::Bytes::block_splat(self.narrow().load(entries))
    }

    #[inline(always)]
    fn look_up(self, table: Self::Bytes, indices: Self::Bytes) -> Self::Bytes {
        self.0.swizzle_dyn_within_blocks_u8x32(table, indices)
    }

    #[inline(always)]
    fn look_up_or_zero(self, table: Self::Bytes, indices: Self::Bytes) -> Self::Bytes {
        let past = self.0.splat_u8x32(PAST_THE_TABLE);
        self.look_up(table, self.0.saturating_add_u8x32(indices, past))
    }

    #[inline(always)]
    fn zeros(self, vector: Self::Bytes) -> u64 {
        (self.0).to_bitmask_mask8x32(self.0.simd_eq_u8x32(vector, self.repeat(0)))
    }
}
