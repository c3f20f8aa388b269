//! How short a list can be: both bounds, the search for a better proof, certificates, and programs for
//! outside solvers.

pub(crate) mod answer;
#[cfg(not(target_family = "wasm"))]
mod cadical;
pub(crate) mod certificate;
pub(crate) mod job;
mod programs;
pub(crate) mod records;
#[cfg(feature = "sdp")]
mod sdpa;
mod search;

pub use self::answer::BoundsAnswer;
pub use self::job::BoundsJob;
