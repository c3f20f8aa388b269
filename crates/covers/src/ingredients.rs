//! The short codes and the splits that constructions start from, as `examples/ingredients` found
//! them. They are claims: each passes the checker whenever it is used, and all of them do in a test.

use std::sync::LazyLock;

use nimlock_verify::construction::{Cosets, Digit, Profile, Split};
use nimlock_verify::{Flaw, Lock};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

/// Everything that is stored. Its file is JSON, with one ingredient on a line.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ingredients {
    /// Short codes.
    pub codes: Vec<Code>,
    /// Halves of blockwise direct sums.
    pub splits: Vec<StoredSplit>,
    /// All the words of a few small rings, in equal covers with one ring wrong.
    pub partitions: Vec<StoredSplit>,
}

impl Ingredients {
    /// Those that are built in.
    pub fn embedded() -> &'static Self {
        static BUILT_IN: LazyLock<Ingredients> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../ingredients.json"))
                .expect("ingredients.json is sound")
        });
        &BUILT_IN
    }
}

/// A parity-check matrix, with each column as the number of a syndrome.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checks {
    /// The size of each ring, the largest first.
    pub rings: Vec<u32>,
    moduli: Vec<u32>,
    /// The modulus of each digit, ring after ring.
    digits: Vec<u32>,
    columns: Vec<u32>,
}

impl Checks {
    /// The matrix of `cosets`.
    pub fn of(cosets: &Cosets) -> Self {
        let (rings, moduli, _) = cosets.parts();
        let number = |digit: &Digit| {
            (digit.column.iter().zip(moduli).rev()).fold(0, |number, (c, m)| number * m + c)
        };
        Self {
            rings: cosets.lock().rings().to_vec(),
            moduli: moduli.to_vec(),
            digits: rings.iter().flatten().map(|digit| digit.modulus).collect(),
            columns: rings.iter().flatten().map(number).collect(),
        }
    }

    /// The number of words with any one syndrome.
    pub(crate) fn coset_size(&self) -> BigUint {
        let product = |factors: &[u32]| {
            factors
                .iter()
                .map(|&f| BigUint::from(f))
                .product::<BigUint>()
        };
        product(&self.rings) / product(&self.moduli)
    }

    fn cosets(&self, wrong: usize, set: Vec<u32>) -> Result<Cosets, Flaw> {
        let mut digits = self
            .digits
            .iter()
            .zip(&self.columns)
            .map(|(&modulus, &number)| {
                let entry = |rest: &mut u32, &m: &u32| Some(std::mem::replace(rest, *rest / m) % m);
                let column = self.moduli.iter().scan(number, entry).collect();
                Digit { modulus, column }
            });
        let ring = |&size: &u32| {
            let mut rest = size;
            let next = || {
                let digit = (rest > 1).then(|| digits.next())??;
                rest /= digit.modulus;
                Some(digit)
            };
            std::iter::from_fn(next).collect()
        };
        Cosets::new(
            self.rings.iter().map(ring).collect(),
            wrong,
            self.moduli.clone(),
            set,
        )
    }
}

/// A linear code with equal rings, or a few cosets of one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Code {
    /// The arguments with which it was found.
    pub found: String,
    /// Its covering radius.
    pub wrong: usize,
    /// A ring on which it can be amalgamated.
    pub normal: Option<usize>,
    /// The ways in which it can start a concatenated code.
    pub starts: Vec<Start>,
    /// Its parity checks.
    pub checks: Checks,
    /// The syndromes of its tries.
    pub set: Vec<u32>,
}

/// A code's rings in classes, such that rings of distinct classes mend any syndrome.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Start {
    /// At least this many such rings do it, and at most as many as may be wrong.
    pub fewest: usize,
    /// The class of each ring, from 0 with no gap.
    pub classes: Vec<u32>,
}

impl Code {
    /// The code, written out.
    pub fn cosets(&self) -> Result<Cosets, Flaw> {
        self.checks.cosets(self.wrong, self.set.clone())
    }

    pub(crate) fn size(&self) -> BigUint {
        self.checks.coset_size() * self.set.len()
    }

    pub(crate) fn is_for(&self, lock: &Lock) -> bool {
        self.wrong == lock.wrong() && self.checks.rings == lock.rings()
    }
}

/// Words in classes, the largest class first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredSplit {
    /// What it is, and how it was found.
    pub found: String,
    /// Its worst profiles.
    pub profiles: Vec<Profile>,
    /// Its parity checks.
    pub checks: Checks,
    /// The syndromes of each class.
    pub classes: Vec<Vec<u32>>,
}

impl StoredSplit {
    /// The split, written out.
    pub fn split(&self) -> Result<Split, Flaw> {
        Ok(Split {
            matrix: self.checks.cosets(0, Vec::new())?,
            classes: self.classes.clone(),
        })
    }

    /// The size of its blockwise sum with `other`, when large classes are paired with small ones.
    pub fn size_with(&self, other: &Self) -> BigUint {
        let pairs = self.classes.iter().zip(other.classes.iter().rev());
        let syndromes: usize = pairs.map(|(a, b)| a.len() * b.len()).sum();
        self.checks.coset_size() * other.checks.coset_size() * syndromes
    }
}

#[cfg(test)]
mod tests {
    use nimlock_limits::Limits;
    use nimlock_verify::Construction;

    use super::*;

    #[test]
    fn every_ingredient_is_as_it_is_stated() {
        let (
            Ingredients {
                codes,
                splits,
                partitions,
            },
            limits,
        ) = (Ingredients::embedded(), &Limits::NONE);
        assert!(!codes.is_empty() && !splits.is_empty());
        for code in codes {
            let cosets = code.cosets().unwrap();
            let normal = code.normal.map(|ring| cosets.check_normal(ring, limits));
            let cover = Construction::new(cosets, "").unwrap();
            assert_eq!(
                cover.check(limits).and(normal.unwrap_or(Ok(()))),
                Ok(()),
                "{}",
                code.found
            );
            assert!(code.is_for(cover.lock()) && *cover.size() == code.size());
        }
        for stored in splits.iter().chain(partitions) {
            let profiles = stored.split().and_then(|split| split.profiles(limits));
            assert_eq!(profiles.as_ref(), Ok(&stored.profiles), "{}", stored.found);
        }
    }
}
