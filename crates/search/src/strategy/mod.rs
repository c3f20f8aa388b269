//! Which trial comes next, on which thread, and what is kept of it.

mod breeder;
mod cover;
mod pool;
mod schedule;
mod seen;
mod trial;

pub(crate) use self::breeder::{Breeder, fresh_ways};
pub(crate) use self::cover::Cover;
pub(crate) use self::schedule::run;
