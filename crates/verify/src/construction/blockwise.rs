//! The blockwise direct sum (Honkala, 1991; Etzion and Greenberg, 1993; Östergård and Kaikkonen,
//! 1998): two lists are split into equally many classes, and only tries of like classes are paired.
//!
//! A secret's *profile* in one list is its distance from each class. The distances of like classes
//! add up, and the least sum must be at most `wrong`. Whichever class is which, that least sum is
//! never more than when one profile rises and the other falls, so sorted profiles are enough. This
//! includes amalgams of normal and seminormal codes over any number of symbols.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use nimlock_limits::{Limits, Pace};
use num_bigint::BigUint;

use super::cosets::Cosets;
use super::matrix::Matrix;
use super::{Claim, Rule, Visit};
use crate::Flaw;

/// Words in classes, by their syndromes. They need not open any lock.
#[derive(Clone, Debug)]
pub struct Split {
    /// The matrix. Its own set plays no part.
    pub matrix: Cosets,
    /// The syndromes of each class.
    pub classes: Vec<Vec<u32>>,
}

/// A secret's distances from the classes of a [`Split`], rising.
pub type Profile = Vec<u8>;

impl Split {
    /// The number of words in each class.
    pub fn sizes(&self) -> Vec<BigUint> {
        let each = self.matrix.lock().combinations() / self.matrix.syndromes();
        (self.classes.iter().map(|class| &each * class.len())).collect()
    }

    /// The worst profiles: any secret's is at most one of these in every place.
    pub fn profiles(&self, limits: &Limits) -> Result<Vec<Profile>, Flaw> {
        let count = self.matrix.syndromes() as usize;
        limits.afford(count as u128 * (self.classes.len() as u128 + 3))?;
        let distances = |class: &Vec<u32>| self.matrix.distances(class, None, limits);
        let distances: Vec<_> = self
            .classes
            .iter()
            .map(distances)
            .collect::<Result<_, _>>()?;
        let (mut all, mut profile, mut pace) = (BTreeSet::new(), Vec::new(), Pace::new(limits));
        for syndrome in 0..count {
            pace.spend(16 * distances.len())?;
            profile.clear();
            profile.extend(distances.iter().map(|class| class[syndrome]));
            profile.sort_unstable();
            if !all.contains(&profile) {
                all.insert(profile.clone());
            }
        }
        let is_below = |a: &Profile, b: &Profile| a != b && a.iter().zip(b).all(|(a, b)| a <= b);
        let is_worst = |&a: &&Profile| !all.iter().any(|b| is_below(a, b));
        Ok(all.iter().filter(is_worst).cloned().collect())
    }

    /// Whether each syndrome is in at most one class.
    pub(super) fn is_partition(&self) -> bool {
        let mut all = self.classes.concat();
        all.sort_unstable();
        all.is_sorted_by(|a, b| a < b) && all.last() < Some(&self.matrix.syndromes())
    }
}

/// Two splits, and how many rings may be wrong in all.
#[derive(Clone, Debug)]
pub struct Blockwise(pub Split, pub Split, pub usize);

impl Blockwise {
    /// The most rings that can be wrong for a secret with these two profiles.
    pub fn distance(first: &[u8], second: &[u8]) -> usize {
        let pairs = first.iter().zip(second.iter().rev());
        let reached = pairs.filter(|&(&a, &b)| a.max(b) < u8::MAX);
        let sums = reached.map(|(&a, &b)| usize::from(a) + usize::from(b));
        sums.min().unwrap_or(usize::MAX)
    }

    /// The same for any secret, given the worst profiles of both splits.
    pub fn radius(first: &[Profile], second: &[Profile]) -> usize {
        let worst = |a: &Profile| second.iter().map(|b| Self::distance(a, b)).max();
        first.iter().filter_map(worst).max().unwrap_or(usize::MAX)
    }

    fn pairs(&self) -> impl Iterator<Item = (&Vec<u32>, &Vec<u32>)> {
        self.0.classes.iter().zip(&self.1.classes)
    }
}

impl Rule for Blockwise {
    fn claim(&self) -> Result<Claim, Flaw> {
        let Self(a, b, wrong) = self;
        let fits = a.classes.len() == b.classes.len() && a.is_partition() && b.is_partition();
        Flaw::unless(
            fits,
            "the classes of a blockwise sum overlap or do not pair up",
        )?;
        let size = a.sizes().iter().zip(b.sizes()).map(|(a, b)| a * b).sum();
        let rings = [a, b].map(|split| split.matrix.lock().rings()).concat();
        Claim::new(rings, *wrong, size, false)
    }

    fn check(&self, limits: &Limits) -> Result<(), Flaw> {
        let radius = Self::radius(&self.0.profiles(limits)?, &self.1.profiles(limits)?);
        Flaw::unless(
            radius <= self.2,
            "a secret may be far from every pair of classes",
        )
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        let mut word = Vec::new();
        self.pairs().try_for_each(|(a, b)| {
            self.0.matrix.for_each_in(a, &mut |first| {
                first.clone_into(&mut word);
                self.1.matrix.for_each_in(b, &mut |second| {
                    word.truncate(first.len());
                    word.extend_from_slice(second);
                    visit(&word)
                })
            })
        })
    }

    fn matrix(&self) -> Option<Matrix> {
        let pair = |(a, b): (&Vec<u32>, &Vec<u32>)| {
            (self.0.matrix.matrix_of(a)).beside(&self.1.matrix.matrix_of(b))
        };
        self.pairs().map(pair).reduce(|all, next| {
            let mut all = all?;
            all.set.extend(next?.set);
            Some(all)
        })?
    }

    fn reason(&self) -> Option<&'static str> {
        Some(
            "A blockwise sum pairs only the tries of like classes. Where a secret is far from one \
             class on its first rings, the classes are arranged so that some class is near enough \
             on both parts together.",
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Construction;
    use crate::construction::tests::{LIMITS, cosets, made, opens};

    fn split(matrix: Cosets, count: usize, colours: &[usize]) -> Split {
        let class = |c| (0..matrix.syndromes()).filter(move |&s| colours[s as usize] == c);
        let classes = (0..count).map(|c| class(c).collect()).collect();
        Split { matrix, classes }
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]
        #[test]
        fn a_sum_opens_its_lock_at_the_radius_that_passes(
            count in 1usize..4,
            colours in prop::collection::vec(0usize..6, 17),
            columns in prop::collection::vec(0u32..8, 2),
            wrong in 0usize..4,
        ) {
            let first = split(cosets(2, 3, &columns, 0, &[]), count, &colours);
            let second = split(cosets(3, 2, &columns[..1], 0, &[]), count, &colours[8..]);
            let cover = made(Blockwise(first, second, wrong));
            prop_assert!(opens(&cover) || cover.check(LIMITS).is_err());
        }
    }

    #[test]
    fn two_splits_of_the_even_words_make_the_extended_hamming_code() {
        let even = |colours| split(cosets(2, 3, &[7], 0, &[]), 4, colours);
        let (whole, broken) = ([0, 9, 9, 1, 9, 2, 3, 9], [0, 9, 9, 1, 9, 2, 2, 9]);
        for (colours, wrong, passes) in [(&whole, 2, true), (&whole, 1, false), (&broken, 2, false)]
        {
            let cover = made(Blockwise(even(&whole), even(colours), wrong));
            assert_eq!(
                (cover.check(LIMITS).is_ok(), opens(&cover)),
                (passes, passes)
            );
        }
        let mut overlapping = even(&whole);
        overlapping.classes[0].push(3);
        assert!(Construction::new(Blockwise(overlapping, even(&whole), 2), "").is_err());
    }
}
