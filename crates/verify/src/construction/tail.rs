//! Tries that end in one symbol repeated (after the seminormal codes of Östergård, 1991).
//!
//! Only the start of a secret is enumerated. A symbol's *room* is how often it may then occur in the
//! secret's tail before some try that ends in it opens the lock. The lock can stay shut only if no
//! room is negative, and the rooms together hold a whole tail.

use std::ops::ControlFlow;

use nimlock_limits::{Limits, Pace};

use super::{Claim, Rule, Visit};
use crate::odometer::advance;
use crate::{Flaw, Lock, Tries};

/// A lock, and its tries with the repeated symbol written once.
#[derive(Clone, Debug)]
pub struct Tail(pub Lock, pub Tries);

impl Tail {
    /// The rings before the tail, and those of the tail.
    fn rings(&self) -> (&[u32], &[u32]) {
        self.0.rings().split_at(self.1.rings() - 1)
    }
}

impl Rule for Tail {
    fn claim(&self) -> Result<Claim, Flaw> {
        let rings = self.0.rings();
        let fits = |row: &[u32]| row.iter().zip(rings).all(|(symbol, q)| symbol < q);
        let even = || self.rings().1.windows(2).all(|pair| pair[0] == pair[1]);
        let holds = self.1.rings() <= rings.len() && even() && self.1.iter().all(fits);
        Flaw::unless(holds, "a try or its tail does not fit the rings")?;
        Claim::of(&self.0, self.1.len(), self.1.may_repeat())
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        self.1.iter().try_for_each(|row| {
            let mut attempt = row.to_vec();
            attempt.resize(self.0.rings().len(), row[row.len() - 1]);
            visit(&attempt)
        })
    }

    fn check(&self, limits: &Limits) -> Result<(), Flaw> {
        let ((first, tail), matching) = (self.rings(), self.0.matching() as i64);
        limits.afford(8 * u128::from(tail[0]))?;
        let (mut start, mut pace) = (vec![0; first.len()], Pace::new(limits));
        loop {
            pace.spend(self.1.len() * self.1.rings() + tail[0] as usize)?;
            let mut rooms = vec![tail.len() as i64; tail[0] as usize];
            for row in self.1.iter() {
                let matches = start.iter().zip(row).filter(|(a, b)| a == b).count() as i64;
                let room = &mut rooms[row[first.len()] as usize];
                *room = (matching - 1 - matches).min(*room);
            }
            let opens =
                rooms.iter().any(|&room| room < 0) || rooms.iter().sum::<i64>() < tail.len() as i64;
            Flaw::unless(
                opens,
                format_args!("no try opens a secret that starts {start:?}"),
            )?;
            if !advance(&mut start, first) {
                return Ok(());
            }
        }
    }

    fn reason(&self) -> Option<&'static str> {
        Some(
            "With one symbol repeated at the end of each try, a secret's last rings cannot avoid \
             every symbol. For each start of a secret, the tries that come near it leave too \
             little room to fill those rings.",
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::construction::Step;
    use crate::{Construction, coverage};

    proptest! {
        #![proptest_config(crate::seeded(400))]
        #[test]
        fn agrees_with_testing_every_secret(
            rows in prop::collection::vec([0u32..2, 0u32..3, 0u32..3], 1..9),
            tail in 1usize..5,
            matching in 1usize..4,
        ) {
            let lock = Lock::new([vec![2, 3], vec![3; tail]].concat(), 2 + tail - matching).unwrap();
            let mut tries = Tries::new(3);
            rows.iter().for_each(|row| tries.push(row));
            let cover = Construction::new(Step::Tail(Tail(lock.clone(), tries)), "").unwrap();
            let shut = coverage(&lock, &cover.tries(), &Limits::NONE).unwrap().uncovered;
            prop_assert_eq!(cover.check(&Limits::NONE).is_ok(), shut == 0);
        }
    }
}
