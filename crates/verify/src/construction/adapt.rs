//! A cover moved to an easier lock: its rings in another order, some left off (puncturing), some
//! with symbols merged, and new ones that count as wrong.
//!
//! Read a secret as one of the harder lock, with anything on the rings left off. The try that opens
//! that still matches wherever it did.

use std::ops::ControlFlow;

use nimlock_limits::Limits;

use super::{Claim, Construction, Matrix, Rule, Visit};
use crate::{Flaw, Lock};

/// A cover, an easier lock, and for each ring of that the ring of the cover that it copies, which
/// must be no smaller, or `None` if it is ignored.
#[derive(Clone, Debug)]
pub struct Adapt(pub Construction, pub Lock, pub Vec<Option<usize>>);

impl Rule for Adapt {
    fn claim(&self) -> Result<Claim, Flaw> {
        let Self(source, lock, places) = self;
        Flaw::unless(places.len() == lock.rings().len(), "a ring has no place")?;
        let (mut unused, mut wrong) = (source.lock().rings().to_vec(), source.lock().wrong());
        let mut merges = false;
        for (place, &q) in places.iter().zip(lock.rings()) {
            match *place {
                Some(ring) => {
                    let size = unused.get_mut(ring).map_or(0, std::mem::take);
                    let fault = "a ring copies one that is smaller or already taken";
                    Flaw::unless(size >= q, fault)?;
                    merges |= size > q;
                }
                None => wrong += usize::from(q > 1),
            }
        }
        let allowed = wrong <= lock.wrong() || lock.matching() == 0;
        Flaw::unless(allowed, "more rings may be wrong than the lock allows")?;
        let may_repeat = source.may_repeat() || merges || unused.iter().any(|&q| q > 1);
        Claim::of(lock, source.size().clone(), may_repeat)
    }

    fn parts(&self) -> Vec<&Construction> {
        vec![&self.0]
    }

    fn check(&self, _: &Limits) -> Result<(), Flaw> {
        Ok(())
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        let Self(source, lock, places) = self;
        let mut word = vec![0; places.len()];
        source.for_each(&mut |attempt| {
            for ((symbol, place), &q) in word.iter_mut().zip(places).zip(lock.rings()) {
                *symbol = place.map_or(0, |ring| attempt[ring].min(q - 1));
            }
            visit(&word)
        })
    }

    fn matrix(&self) -> Option<Matrix> {
        let Self(source, lock, places) = self;
        let (sizes, mut ignored, mut order) = (source.lock().rings(), Vec::new(), Vec::new());
        for (place, &q) in places.iter().zip(lock.rings()) {
            match *place {
                Some(ring) if sizes[ring] > q => return None,
                Some(ring) => order.push(ring),
                None => {
                    order.push(sizes.len() + ignored.len());
                    ignored.push(q);
                }
            }
        }
        let mut matrix = source.matrix()?.beside(&Matrix::of_zeros(&ignored)?)?;
        for ring in (0..sizes.len()).filter(|ring| !order.contains(ring)) {
            matrix.puncture(ring)?;
        }
        let take = |&ring: &usize| std::mem::take(&mut matrix.rings[ring]);
        matrix.rings = order.iter().map(take).collect();
        Some(matrix)
    }

    fn reason(&self) -> Option<&'static str> {
        None
    }
}
