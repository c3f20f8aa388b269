//! The inner loops, written once for vectors of any width, and the choice of instructions.
//!
//! `vector` says what the loops need of a processor, which is little more than a byte shuffle.
//! `Vectors::run` compiles a whole `Task` for one instruction set, so that the scalar code
//! around the loops gains from it too.

/// A loop of at most four turns, written out: the page's engine is built for size, and there the
/// compiler unrolls nothing.
macro_rules! unrolled {
    (for $index:ident in ..$end:expr => $body:block) => {
        const { assert!($end <= 4) };
        unrolled!($index, $end, $body, 0 1 2 3);
    };
    ($index:ident, $end:expr, $body:block, $($turn:literal)*) => {$({
        // With a bare literal, the compiler refuses an index past the end in a turn that is left out.
        let $index = std::convert::identity::<usize>($turn);
        if $index < const { $end } $body
    })*};
}

#[cfg(target_arch = "x86_64")]
mod avx512;
mod loops;
#[cfg(test)]
mod tests;
mod vector;

pub(super) use loops::{BAND, DigitTables, Marks, Tap, find_sum, mark, marks_from, sieve, unite};
pub(super) use vector::{RUN, Task, Vector};

use fearless_simd::Level;

/// The vector instructions that the engine uses. Every kernel gives the same values.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(Option<Vectors>);

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(super) enum Vectors {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    /// SSE4, NEON or WebAssembly's SIMD.
    Bits128(vector::Native128),
}

impl Kernel {
    /// The kernels that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let level = Level::new();
        let vectors = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect(level).map(Vectors::Avx512),
            #[cfg(target_arch = "x86_64")]
            level.as_avx2().map(Vectors::Avx2),
            vector::detect_128(level).map(Vectors::Bits128),
        ];
        let vectors = vectors.into_iter().filter(Option::is_some);
        vectors.chain([None]).map(Self)
    }

    /// The fastest kernel that this processor can run.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(None))
    }

    /// `avx512`, `avx2`, `sse4`, `neon`, `simd128` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Some(Vectors::Avx512(_)) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Some(Vectors::Avx2(_)) => "avx2",
            Some(Vectors::Bits128(_)) => vector::NAME_128,
            None => "portable",
        }
    }

    /// `None` for the portable kernel, under which the engine keeps to its scalar methods.
    pub(super) fn vectors(self) -> Option<Vectors> {
        self.0
    }
}

impl Vectors {
    /// Runs `task`, compiled for these instructions.
    pub(super) fn run<T: Task>(self, task: T) -> T::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(vector) => vector.run(task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => vector::Bits256(simd).run(task),
            Self::Bits128(simd) => vector::Bits128(simd).run(task),
        }
    }

    /// Roughly the cycles that the sieve takes for a split, where values reach `largest`.
    pub(super) fn sieve_cost(self, largest: f64) -> f64 {
        (0.15 + self.cost() / 10.0) * if largest < 4096.0 { 1.0 } else { 1.25 }
    }

    /// Roughly the cycles that one operation on a [`RUN`] of bytes takes.
    pub(super) fn cost(self) -> f64 {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => 0.6,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => 0.9,
            Self::Bits128(_) => 1.8,
        }
    }
}
