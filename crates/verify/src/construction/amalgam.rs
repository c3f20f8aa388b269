//! The amalgamated direct sum (Graham and Sloane, 1985; Lobstein and van Wee, 1989, for more than
//! two symbols): covers side by side that share one ring.
//!
//! For each symbol of the shared ring, count the other rings in which a secret differs from the
//! nearest try with that symbol. In a normal part the `q` counts add up to at most `q × wrong`, and
//! so they do in the whole. Either some count is below `wrong`, which leaves room for the shared
//! ring to differ, or all equal `wrong`, and the secret's own symbol will do.

use std::ops::ControlFlow;

use nimlock_limits::Limits;
use num_bigint::BigUint;

use super::{Claim, Construction, Cosets, Matrix, Rule, Step, Visit};
use crate::Flaw;

/// Covers made by the matrix method, each with the ring that it shares.
///
/// The shared ring comes first, then each part's other rings in order.
#[derive(Clone, Debug)]
pub struct Amalgam(pub Vec<(Construction, usize)>);

impl Rule for Amalgam {
    fn claim(&self) -> Result<Claim, Flaw> {
        let shared = |(part, ring): &(Construction, usize)| part.lock().rings().get(*ring).copied();
        let q = self.0.first().and_then(shared);
        let q = q
            .filter(|&q| q < 1 << 16)
            .filter(|_| self.0.iter().all(|part| shared(part) == q));
        let q = q.ok_or_else(|| Flaw::new("the parts of an amalgam share no ring"))?;
        let (mut rings, mut wrong) = (vec![q], 0);
        let mut with_symbol = vec![BigUint::from(1u8); q as usize];
        for (part, ring) in &self.0 {
            let (before, after) = part.lock().rings().split_at(*ring);
            rings.extend(before.iter().chain(&after[1..]));
            wrong += part.lock().wrong();
            let tally = cosets_of(part)?.tally(*ring);
            let tally = tally.ok_or_else(|| Flaw::new("the shared ring's size is not a prime"))?;
            (with_symbol.iter_mut().zip(tally)).for_each(|(all, count)| *all *= count);
        }
        Claim::new(rings, wrong, with_symbol.into_iter().sum(), false)
    }

    fn parts(&self) -> Vec<&Construction> {
        self.0.iter().map(|(part, _)| part).collect()
    }

    fn check(&self, limits: &Limits) -> Result<(), Flaw> {
        (self.0.iter()).try_for_each(|(part, ring)| cosets_of(part)?.check_normal(*ring, limits))
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        let (first, ring) = &self.0[0];
        let mut symbols = 0..first.lock().rings()[*ring];
        symbols.try_for_each(|symbol| extend(&self.0, &mut vec![symbol], visit))
    }

    /// The direct sum, with the shared ring's columns added up.
    fn matrix(&self) -> Option<Matrix> {
        let (first, ring) = &self.0[0];
        let mut matrix = first.matrix()?;
        matrix.rings[..=*ring].rotate_right(1);
        for (part, ring) in &self.0[1..] {
            let at = matrix.rings.len() + ring;
            matrix = matrix.beside(&part.matrix()?)?;
            let shared = matrix.rings.remove(at).pop()?.column;
            super::matrix::add(&mut matrix.rings[0][0].column, 1, &shared, &matrix.moduli);
        }
        Some(matrix)
    }

    fn reason(&self) -> Option<&'static str> {
        Some(
            "An amalgamated sum saves a ring, because some symbol on the shared ring always suits \
             all the parts together.",
        )
    }
}

fn cosets_of(part: &Construction) -> Result<&Cosets, Flaw> {
    match part.step() {
        Step::Cosets(cosets) => Ok(cosets),
        _ => Err(Flaw::new("a part of an amalgam is not given by syndromes")),
    }
}

fn extend(
    parts: &[(Construction, usize)],
    word: &mut Vec<u32>,
    visit: &mut Visit,
) -> ControlFlow<()> {
    let Some(((part, ring), rest)) = parts.split_first() else {
        return visit(word);
    };
    let length = word.len();
    part.for_each(&mut |attempt| {
        if attempt[*ring] != word[0] {
            return ControlFlow::Continue(());
        }
        word.truncate(length);
        word.extend(attempt[..*ring].iter().chain(&attempt[ring + 1..]));
        extend(rest, word, visit)
    })
}
