//! A plan: a size, and a way to build a cover that is no larger.

use std::cell::OnceCell;
use std::rc::Rc;

use nimlock_limits::Limits;
use nimlock_verify::construction::{Distinct, Step};
use nimlock_verify::{Construction, Flaw};
use num_bigint::BigUint;

/// A planned cover of at most this many tries has no try twice, so its size is exact.
pub const EXACT_UP_TO: u32 = 100_000;

pub(super) type Built = Result<Construction, Flaw>;

type Builder<'a> = dyn Fn(&Limits) -> Built + 'a;

#[derive(Clone)]
pub(super) struct Plan<'a>(Rc<Recipe<Builder<'a>>>);

struct Recipe<Build: ?Sized> {
    size: BigUint,
    built: OnceCell<Construction>,
    build: Build,
}

impl<'a> Plan<'a> {
    pub(super) fn new(size: impl Into<BigUint>, build: impl Fn(&Limits) -> Built + 'a) -> Self {
        Self(Rc::new(Recipe {
            size: size.into(),
            built: OnceCell::new(),
            build,
        }))
    }

    /// A plan for a step that is at hand.
    pub(super) fn ready(step: impl Into<Step>, name: impl Into<String>) -> Option<Self> {
        Construction::new(step, name).ok().map(Self::of)
    }

    pub(super) fn of(cover: Construction) -> Self {
        Self::new(cover.size().clone(), move |_| Ok(cover.clone()))
    }

    pub(super) fn size(&self) -> &BigUint {
        &self.0.size
    }

    /// Builds the cover once, however many plans start from it.
    pub(super) fn build(&self, limits: &Limits) -> Built {
        if let Some(cover) = self.0.built.get() {
            return Ok(cover.clone());
        }
        limits.tick()?;
        let mut cover = (self.0.build)(limits)?;
        if *cover.size() <= EXACT_UP_TO.into() {
            cover = Distinct::of(cover, limits)?;
        }
        Ok(self.0.built.get_or_init(|| cover).clone())
    }

    /// The first of the smallest.
    pub(super) fn least(plans: impl IntoIterator<Item = Self>) -> Option<Self> {
        plans.into_iter().min_by(|a, b| a.size().cmp(b.size()))
    }
}
