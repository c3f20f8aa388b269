//! The repetition code: one try for each symbol, with that symbol on every ring.
//!
//! By the pigeonhole principle, when the rings number more than `symbols × (matching - 1)`, some
//! symbol occurs `matching` times in any secret.

use std::ops::ControlFlow;

use nimlock_limits::Limits;

use super::{Claim, Digit, Matrix, Rule, Visit};
use crate::{Flaw, Lock};

/// The constant tries of a lock with equal rings.
#[derive(Clone, Debug)]
pub struct Constant(pub Lock);

impl Rule for Constant {
    fn claim(&self) -> Result<Claim, Flaw> {
        let symbols = self.0.common_size();
        let symbols = symbols.ok_or_else(|| Flaw::new("the rings differ"))?;
        Claim::of(&self.0, symbols, false)
    }

    fn check(&self, _: &Limits) -> Result<(), Flaw> {
        let rings = self.0.rings();
        let spread = u64::from(rings[0]) * self.0.matching().saturating_sub(1) as u64;
        let crowded = spread < rings.len() as u64;
        Flaw::unless(crowded, "a secret can avoid every constant try")
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        let rings = self.0.rings();
        (0..rings[0]).try_for_each(|symbol| visit(&vec![symbol; rings.len()]))
    }

    /// The syndrome is each ring but the last, less the last.
    fn matrix(&self) -> Option<Matrix> {
        let rings = self.0.rings();
        let mut matrix = Matrix::of_zeros(&rings[1..])?;
        let mut last = Digit::free(rings[0], matrix.moduli.len());
        let digits = last.len();
        for (j, &modulus) in matrix.moduli.iter().enumerate() {
            last[j % digits].column[j] = modulus - 1;
        }
        matrix.rings.push(last);
        Some(matrix)
    }

    fn reason(&self) -> Option<&'static str> {
        Some(
            "Constant tries work because, with so many rings, some symbol occurs often enough in \
             any secret.",
        )
    }
}
