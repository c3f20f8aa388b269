//! Certificates, tables of bounds, and programs for outside solvers.

pub(crate) mod answer;
#[cfg(not(target_family = "wasm"))]
mod cadical;
pub(crate) mod certificate;
pub(crate) mod programs;
pub(crate) mod records;
pub(crate) mod request;
#[cfg(feature = "sdp")]
pub(crate) mod sdpa;

pub use self::answer::{BoundsAnswer, BoundsJob};
use crate::{Budget, Error};

impl BoundsJob {
    /// Answers at once from formulas, constructions and stored proofs.
    ///
    /// If `budget` names a time, it then looks for better proofs for up to that long: it solves a
    /// semidefinite program, and goes through cases. For that it also runs the SAT solver `cadical`,
    /// if that is installed, and checks what it says.
    pub fn run(&self, budget: &Budget) -> Result<BoundsAnswer, Error> {
        #[cfg(not(target_family = "wasm"))]
        let outside = cadical::start;
        #[cfg(target_family = "wasm")]
        let outside: crate::lock::bounds::answer::Outside = |_, _, _| None;
        self.answer(&budget.start(None), outside)
    }
}
