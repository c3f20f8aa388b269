//! Some of a lock's combinations: a choice of symbols on each ring.

use nimlock_limits::Limits;

use crate::{Flaw, Tries};

/// Every combination that has one of these symbols on each ring. Each ring's symbols rise.
///
/// Its combinations are numbered in dictionary order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid(pub Vec<Vec<u32>>);

impl Grid {
    /// The smallest grid that holds `tries`.
    pub fn around(tries: &Tries) -> Self {
        // Most symbols are small, and a bit marks those quickly.
        let mut used = vec![(0u128, Vec::new()); tries.rings()];
        for attempt in tries.iter() {
            for ((small, large), &symbol) in used.iter_mut().zip(attempt) {
                match symbol < u128::BITS {
                    true => *small |= 1 << symbol,
                    false => large.push(symbol),
                }
            }
        }
        let symbols = |(small, mut large): (u128, Vec<u32>)| {
            large.sort_unstable();
            large.dedup();
            let small = (0..u128::BITS).filter(|symbol| small >> symbol & 1 == 1);
            small.chain(large).collect()
        };
        Self(used.into_iter().map(symbols).collect())
    }

    /// The number of symbols on each ring.
    pub fn sizes(&self) -> Vec<u32> {
        self.0.iter().map(|ring| ring.len() as u32).collect()
    }

    /// The number of combinations, if `bytes` for each fit in `memory`.
    pub fn count(&self, bytes: usize, memory: u64) -> Result<usize, Flaw> {
        fitting(self.0.iter().map(Vec::len), bytes, memory)
    }

    /// The number of `word`, if it is in the grid.
    pub fn number_of(&self, word: &[u32]) -> Option<usize> {
        let step = |number, (ring, symbol): (&Vec<u32>, _)| {
            Some(number * ring.len() + ring.binary_search(symbol).ok()?)
        };
        self.0.iter().zip(word).try_fold(0, step)
    }

    /// The combination with this number.
    pub fn word(&self, number: usize) -> Vec<u32> {
        let mut word = vec![0; self.0.len()];
        self.spell(number, &mut word);
        word
    }

    /// The same, written over `word`.
    pub fn spell(&self, mut number: usize, word: &mut [u32]) {
        for (symbol, ring) in word.iter_mut().zip(&self.0).rev() {
            (*symbol, number) = (ring[number % ring.len()], number / ring.len());
        }
    }

    /// The combinations with these numbers.
    pub fn words(&self, numbers: impl Iterator<Item = usize>) -> Tries {
        let (mut tries, mut word) = (Tries::new(self.0.len()), vec![0; self.0.len()]);
        for number in numbers {
            self.spell(number, &mut word);
            tries.push(&word);
        }
        tries
    }

    /// For each combination, the product of `of(ring, symbol)` over its rings.
    pub fn products(
        &self,
        of: &dyn Fn(usize, u32) -> f64,
        limits: &Limits,
    ) -> Result<Vec<f64>, Flaw> {
        self.count(16, limits.memory)?;
        let mut products = vec![1.0];
        for (ring, symbols) in self.0.iter().enumerate() {
            limits.tick()?;
            let factors: Vec<f64> = symbols.iter().map(|&symbol| of(ring, symbol)).collect();
            let mut next = Vec::with_capacity(products.len() * factors.len());
            (products.iter())
                .for_each(|start| next.extend(factors.iter().map(|last| start * last)));
            products = next;
        }
        Ok(products)
    }
}

/// The product of `sizes`, if `bytes` for each fit in `memory`.
pub(crate) fn fitting(
    sizes: impl Iterator<Item = usize>,
    bytes: usize,
    memory: u64,
) -> Result<usize, Flaw> {
    let count = sizes.fold(1u128, |count, size| count.saturating_mul(size as u128));
    match count.saturating_mul(bytes.max(1) as u128) {
        needed if needed > u128::from(memory).min(isize::MAX as u128) => {
            Err(Flaw::too_large(needed))
        }
        _ => Ok(count as usize),
    }
}
