//! A kind of question, as the ways in look it up.

use super::keys::Keys;
use super::option::Field;
use super::reply::Request;
use super::spec::{Spec, group};
use crate::Error;
use crate::ask::spending::Spending;

type Read = (Box<dyn Request>, Spending);

pub(crate) struct Kind {
    pub(crate) name: &'static str,
    /// One line for the command's help. A kind with none is a job alone.
    pub(crate) about: Option<&'static str>,
    pub(crate) examples: &'static str,
    own: fn() -> Vec<Spec>,
    take: fn(&mut Keys) -> Result<Box<dyn Request>, Error>,
}

impl Kind {
    /// A question that is a job, but no command.
    pub(crate) const fn job<R: Request + Field + 'static>(name: &'static str) -> Self {
        Self {
            name,
            about: None,
            examples: "",
            own: R::specs,
            take: |keys| Ok(Box::new(R::take(group(), keys)?)),
        }
    }

    /// A question that is both.
    pub(crate) const fn command<R: Request + Field + 'static>(
        name: &'static str,
        about: &'static str,
        examples: &'static str,
    ) -> Self {
        Self {
            about: Some(about),
            examples,
            ..Self::job::<R>(name)
        }
    }

    /// Its own options, then those of the budget.
    pub(crate) fn specs(&self) -> Vec<Spec> {
        [(self.own)(), Spending::specs()].concat()
    }

    pub(crate) fn read(&self, mut keys: Keys) -> Result<Read, Error> {
        keys.admit(&self.specs())?;
        let spending = Spending::take(group(), &mut keys)?;
        Ok(((self.take)(&mut keys)?, spending))
    }
}
