//! The partitioning construction (Mollard, 1986, for perfect codes; Östergård, 1991, for covers).
//!
//! The first ring of a cover gives way to several: its symbol `s` becomes every word of class
//! `s`. Any word is in one class and within one ring of each, so a right symbol still costs nothing,
//! and a wrong one a single ring.

use std::ops::ControlFlow;

use nimlock_limits::Limits;

use super::{Claim, Construction, Digit, Matrix, Rule, Split, Visit};
use crate::Flaw;

/// A cover, and the classes that stand in for the symbols of its first ring.
#[derive(Clone, Debug)]
pub struct Unfold(pub Construction, pub Split);

impl Rule for Unfold {
    fn claim(&self) -> Result<Claim, Flaw> {
        let Self(outer, inner) = self;
        let (first, rest) = outer.lock().rings().split_at(1);
        let sizes = inner.sizes();
        let fits = first[0] as usize == sizes.len() && inner.is_partition();
        let fits = fits && sizes.iter().all(|size| *size == sizes[0]);
        Flaw::unless(fits, "a ring does not unfold so")?;
        Claim::new(
            [inner.matrix.lock().rings(), rest].concat(),
            outer.lock().wrong(),
            outer.size() * &sizes[0],
            outer.may_repeat(),
        )
    }

    fn parts(&self) -> Vec<&Construction> {
        vec![&self.0]
    }

    fn check(&self, limits: &Limits) -> Result<(), Flaw> {
        let is_near = |profile: &Vec<u8>| profile[0] == 0 && profile.iter().all(|&d| d <= 1);
        Flaw::unless(
            self.1.profiles(limits)?.iter().all(is_near),
            "a word is in no class, or more than a ring away from one",
        )
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        let mut word = Vec::new();
        self.0.for_each(&mut |attempt| {
            let (class, rest) = (&self.1.classes[attempt[0] as usize], &attempt[1..]);
            self.1.matrix.for_each_in(class, &mut |first| {
                first.clone_into(&mut word);
                word.extend_from_slice(rest);
                visit(&word)
            })
        })
    }

    fn matrix(&self) -> Option<Matrix> {
        let (mut matrix, (rings, moduli, _)) = (self.0.matrix()?, self.1.matrix.parts());
        let first = matrix.rings.remove(0);
        let is_linear = (0..).zip(&self.1.classes).all(|(s, class)| class == &[s]);
        if !is_linear || !first.iter().map(|digit| &digit.modulus).eq(moduli) {
            return None;
        }
        let carried = |digit: &Digit| {
            let mut column = vec![0; matrix.moduli.len()];
            for (&times, outer) in digit.column.iter().zip(&first) {
                super::matrix::add(&mut column, times, &outer.column, &matrix.moduli);
            }
            let modulus = digit.modulus;
            Digit { modulus, column }
        };
        let unfolded = |ring: &Vec<Digit>| ring.iter().map(carried).collect();
        let unfolded: Vec<_> = rings.iter().map(unfolded).collect();
        matrix.rings.splice(..0, unfolded);
        Some(matrix)
    }

    fn reason(&self) -> Option<&'static str> {
        Some(
            "Unfolding works because every combination of the small rings is in one class and \
             within one ring of each, so the classes behave as the symbols of one larger ring.",
        )
    }
}
