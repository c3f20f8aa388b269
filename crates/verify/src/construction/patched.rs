//! Cosets that nearly open a lock, and single tries for what they leave shut.
//!
//! The cosets leave shut exactly the secrets whose syndrome is too far from the chosen ones. Only those are
//! listed, and tested against the single tries.

use std::ops::ControlFlow;

use nimlock_limits::{Limits, Pace};

use super::{Claim, Cosets, Rule, Visit};
use crate::{Flaw, Tries};

/// The cosets, and the single tries.
#[derive(Clone, Debug)]
pub struct Patched(pub Cosets, pub Tries);

impl Rule for Patched {
    fn claim(&self) -> Result<Claim, Flaw> {
        let Self(cosets, singles) = self;
        let fits = singles.iter().all(|attempt| cosets.lock().holds(attempt));
        Flaw::unless(fits, "a try does not fit the rings")?;
        Claim::of(cosets.lock(), cosets.size() + singles.len(), true)
    }

    fn check(&self, limits: &Limits) -> Result<(), Flaw> {
        let (Self(cosets, singles), lock) = (self, self.0.lock());
        let symbols: u128 = lock.rings().iter().map(|&q| u128::from(q)).sum();
        limits.afford(
            8 * u128::from(cosets.syndromes()) + symbols * (singles.len() as u128 / 8 + 8),
        )?;
        let distances = cosets.distances(cosets.parts().2, None, limits)?;
        let is_far = |&(_, &distance): &(u32, &u8)| {
            distance == u8::MAX || usize::from(distance) > lock.wrong()
        };
        let far = Vec::from_iter(
            (0..)
                .zip(&distances)
                .filter(is_far)
                .map(|(syndrome, _)| syndrome),
        );

        // For each 64 tries, each ring and each symbol, the tries that have it.
        let none = Vec::from_iter(lock.rings().iter().map(|&q| vec![0u64; q as usize]));
        let mut holders = vec![none; singles.len().div_ceil(64)];
        for (number, attempt) in singles.iter().enumerate() {
            for (ring, &symbol) in holders[number / 64].iter_mut().zip(attempt) {
                ring[symbol as usize] |= 1 << (number % 64);
            }
        }
        let (mut pace, mut outcome) = (Pace::new(limits), Ok(()));
        // Those that match at least 0, 1, … times.
        let mut matching = vec![u64::MAX; lock.matching() + 1];
        let _ = cosets.for_each_in(&far, &mut |secret| {
            let opens = holders.iter().any(|holders| {
                matching[1..].fill(0);
                for (ring, &symbol) in holders.iter().zip(secret) {
                    (1..matching.len()).rev().for_each(|times| {
                        matching[times] |= matching[times - 1] & ring[symbol as usize]
                    });
                }
                matching[lock.matching()] != 0
            });
            outcome = Flaw::unless(opens, format_args!("no try opens {secret:?}"))
                .and_then(|()| Ok(pace.spend(secret.len() * (8 + holders.len()))?));
            outcome
                .as_ref()
                .map_or(ControlFlow::Break(()), |()| ControlFlow::Continue(()))
        });
        outcome
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        self.0.for_each(visit)?;
        self.1.iter().try_for_each(visit)
    }

    fn reason(&self) -> Option<&'static str> {
        Some(
            "Most of the tries are cosets of a code. The few combinations that those leave shut are \
             known by their checksums, and one of the other tries opens each.",
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::construction::Digit;
    use crate::{Construction, coverage};

    proptest! {
        #![proptest_config(crate::seeded(400))]
        #[test]
        fn agrees_with_testing_every_secret(
            last in [0u32..3, 0u32..3, 0u32..3],
            set in prop::collection::vec(0u32..27, 0..4),
            singles in prop::collection::vec([0u32..3, 0u32..3, 0u32..3, 0u32..3], 0..80),
            wrong in 1usize..3,
        ) {
            let digit = |column: [u32; 3]| vec![Digit { modulus: 3, column: column.to_vec() }];
            let rings = [[1, 0, 0], [0, 1, 0], [0, 0, 1], last].map(digit).to_vec();
            let cosets = Cosets::new(rings, wrong, vec![3; 3], set).unwrap();
            let cover = Construction::new(Patched(cosets, Tries::of(4, singles)), "").unwrap();
            let shut = coverage(cover.lock(), &cover.tries(), &Limits::NONE).unwrap().uncovered;
            prop_assert_eq!(cover.check(&Limits::NONE).is_ok(), shut == 0);
        }
    }
}
