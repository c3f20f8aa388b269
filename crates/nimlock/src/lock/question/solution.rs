//! What the checker has passed for a question, and the words and keys that its askers share.

use nimlock_limits::Limits;
use nimlock_verify::Flaw;
use nimlock_verify::partial::{BoundedList, CheckedList, ListBound, OrderedList};
use num_bigint::BigUint;
use serde::Serialize;

use crate::json::exact;
use crate::lock::LockAnswer;

/// Tries, with their bound and where they came from.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    checked: Checked,
    pub(crate) method: String,
    /// Whether opening the most secrets for this size is what was asked. It is not if some are
    /// likelier than others, or if the search was stopped short of the budget.
    pub(super) counts_decide: bool,
    /// The answer for the narrowed lock, if this is that answer relabelled.
    pub(crate) plain: Option<LockAnswer>,
}

#[derive(Clone, Debug)]
enum Checked {
    AsFound(BoundedList),
    Ordered(OrderedList),
}

impl Solution {
    pub(super) fn new(list: BoundedList, method: String) -> Self {
        Self {
            checked: Checked::AsFound(list),
            method,
            counts_decide: true,
            plain: None,
        }
    }

    /// Tries that were chosen for their chance, and not for how many secrets they open.
    pub(crate) fn by_chance(list: BoundedList, method: String) -> Self {
        Self {
            counts_decide: false,
            ..Self::new(list, method)
        }
    }

    /// The same tries, taken from these places.
    pub(crate) fn in_order(self, places: &[u32], limits: &Limits) -> Result<Self, Flaw> {
        let list = match self.checked {
            Checked::AsFound(list) => list,
            Checked::Ordered(ordered) => ordered.list().clone(),
        };
        Ok(Self {
            checked: Checked::Ordered(OrderedList::new(list, places, limits)?),
            ..self
        })
    }

    fn bounded(&self) -> &BoundedList {
        match &self.checked {
            Checked::AsFound(list) => list,
            Checked::Ordered(ordered) => ordered.list(),
        }
    }

    pub(crate) fn list(&self) -> &CheckedList {
        self.bounded().list()
    }

    pub(crate) fn bound(&self) -> &ListBound {
        self.bounded().bound()
    }

    pub(crate) fn order(&self) -> Option<&OrderedList> {
        match &self.checked {
            Checked::AsFound(_) => None,
            Checked::Ordered(ordered) => Some(ordered),
        }
    }

    /// Whether no list is shorter, or if some secrets stay shut, no list as short does better.
    pub(crate) fn is_optimal(&self) -> bool {
        self.bounded().is_optimal() && (self.list().shut() == 0 || self.counts_decide)
    }

    pub(crate) fn figures(&self) -> Figures<'_> {
        Figures {
            size: self.list().size(),
            lower: self.bound().lower(),
            optimal: self.is_optimal(),
            method: &self.method,
            opened: self.list().opened(),
        }
    }
}

/// The keys that real locks and pools share.
#[derive(Serialize)]
pub(crate) struct Figures<'a> {
    size: u64,
    lower: u64,
    optimal: bool,
    method: &'a str,
    #[serde(serialize_with = "exact")]
    opened: BigUint,
}
