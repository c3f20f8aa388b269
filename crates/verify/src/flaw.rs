//! Why a claim was not accepted.

use std::fmt::Display;

use nimlock_limits::Exceeded;

/// Why a claim was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// A step of the claim is malformed or false.
    #[error("{0}")]
    False(String),
    /// The claim may be true, but checking it passed the limits.
    #[error(transparent)]
    Exceeded(#[from] Exceeded),
}

impl Flaw {
    pub(crate) fn new(reason: impl Display) -> Self {
        Self::False(reason.to_string())
    }

    pub(crate) fn unless(holds: bool, reason: impl Display) -> Result<(), Self> {
        if holds {
            Ok(())
        } else {
            Err(Self::new(reason))
        }
    }

    pub(crate) fn too_large(needed: u128) -> Self {
        Exceeded::memory(needed).into()
    }
}
