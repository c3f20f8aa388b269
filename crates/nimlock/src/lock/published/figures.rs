//! What a published table has for one lock.

use std::borrow::Cow;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::json::Exact;

/// A published bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    pub(crate) tries: BigUint,
    /// Whose it is, if the table says.
    pub(crate) by: Option<Cow<'static, str>>,
}

/// What a table has for one lock. It serializes as `published_lower`, `published_upper` and
/// `published_by`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Published {
    pub(crate) lower: Option<Figure>,
    pub(crate) upper: Option<Figure>,
}

impl Published {
    /// The lower and the upper bound.
    pub(crate) fn figures(&self) -> [Option<&BigUint>; 2] {
        [&self.lower, &self.upper].map(|figure| Some(&figure.as_ref()?.tries))
    }

    /// Whose they are.
    pub(crate) fn credits(&self) -> [Option<&str>; 2] {
        [&self.lower, &self.upper].map(|figure| figure.as_ref()?.by.as_deref())
    }

    /// Keeps the better of each bound.
    pub(super) fn merge(&mut self, other: Self) {
        let lowers = other.lower.into_iter().chain(self.lower.take());
        let uppers = self.upper.take().into_iter().chain(other.upper);
        self.lower = lowers.max_by(|a, b| a.tries.cmp(&b.tries));
        self.upper = uppers.min_by(|a, b| a.tries.cmp(&b.tries));
    }
}

impl Serialize for Published {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Credits<'a> {
            lower: Option<&'a str>,
            upper: Option<&'a str>,
        }

        #[derive(Serialize)]
        struct Json<'a> {
            published_lower: Option<Exact<'a>>,
            published_upper: Option<Exact<'a>>,
            published_by: Option<Credits<'a>>,
        }

        let [published_lower, published_upper] = self.figures().map(|tries| tries.map(Exact));
        let [lower, upper] = self.credits();
        let json = Json {
            published_lower,
            published_upper,
            published_by: lower.or(upper).map(|_| Credits { lower, upper }),
        };
        json.serialize(serializer)
    }
}
