//! The direct sum (Cohen, Honkala, Litsyn and Lobstein, *Covering Codes*, 1997, chapter 3).
//!
//! Some try of each part comes close on that part's rings, so the wrong rings add up.

use std::ops::ControlFlow;

use nimlock_limits::Limits;

use super::{Claim, Construction, Matrix, Rule, Visit};
use crate::Flaw;

/// Every try of one cover followed by every try of another.
#[derive(Clone, Debug)]
pub struct Sum(pub Construction, pub Construction);

impl Rule for Sum {
    fn claim(&self) -> Result<Claim, Flaw> {
        let Self(a, b) = self;
        Claim::new(
            [a.lock().rings(), b.lock().rings()].concat(),
            a.lock().wrong() + b.lock().wrong(),
            a.size() * b.size(),
            a.may_repeat() || b.may_repeat(),
        )
    }

    fn parts(&self) -> Vec<&Construction> {
        vec![&self.0, &self.1]
    }

    fn check(&self, _: &Limits) -> Result<(), Flaw> {
        Ok(())
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        let mut word = Vec::new();
        self.0.for_each(&mut |first| {
            first.clone_into(&mut word);
            self.1.for_each(&mut |second| {
                word.truncate(first.len());
                word.extend_from_slice(second);
                visit(&word)
            })
        })
    }

    fn matrix(&self) -> Option<Matrix> {
        self.0.matrix()?.beside(&self.1.matrix()?)
    }

    fn reason(&self) -> Option<&'static str> {
        Some("In a direct sum each part comes close on its own rings, and the wrong rings add up.")
    }
}
