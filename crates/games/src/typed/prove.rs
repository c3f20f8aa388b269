//! Proofs of inequalities between terms, by which the compiler learns what rules can never do.
//!
//! Deny the claim, and eliminate one unknown after another until the contradiction 0 > 0 is left
//! (Fourier and Motzkin). A product, quotient or function is an unknown, of which a few bounds are
//! known. A failure to prove costs only speed.

use std::cell::Cell;

use num_integer::Integer;

use super::operator::Operator;
use super::terms::{Id, Linear, Terms};

/// A system that grows past this is given up.
const MOST_INEQUALITIES: usize = 100;

/// Sums that are known to be at least 0.
pub(super) struct Facts<'a> {
    terms: &'a Terms,
    known: Vec<Linear>,
    /// The work that all the proofs about one game may still do.
    fuel: &'a Cell<usize>,
}

impl<'a> Facts<'a> {
    /// What follows, about `goals` too, if each of `given` is at least 0.
    pub(super) fn new(terms: &'a Terms, given: &[Id], goals: &[Id], fuel: &'a Cell<usize>) -> Self {
        let known = Vec::new();
        let mut facts = Self { terms, known, fuel };
        if fuel.get() == 0 {
            return facts;
        }
        facts.known.extend(given.iter().map(|&id| terms.linear(id)));
        for (id, operator, a, b) in terms.needed(&[given, goals].concat()) {
            if facts.burn(10) && !matches!(operator, Operator::Plus | Operator::Minus) {
                facts.learn(id, operator, a, b);
            }
        }
        facts
    }

    fn burn(&self, work: usize) -> bool {
        self.fuel.set(self.fuel.get().saturating_sub(work));
        self.fuel.get() > 0
    }

    fn sum(&self, multiples: &[(i64, Id)], constant: i64) -> Option<Linear> {
        let atoms = Vec::new();
        multiples
            .iter()
            .try_fold(Linear { atoms, constant }, |sum, &(times, id)| {
                Linear::sum(&[(1, &sum), (times, &self.terms.linear(id))])
            })
    }

    /// Adds the bounds of `x`, which is `operator` applied to `a` and `b`.
    fn learn(&mut self, x: Id, operator: Operator, a: Id, b: Id) {
        let floor = |id| {
            (0..=2)
                .take_while(|&least| self.at_least(id, least))
                .last()
                .unwrap_or(-1)
        };
        let mut new = Vec::new();
        let mut know = |holds: bool, multiples: &[(i64, Id)], constant| {
            new.extend(self.sum(multiples, constant).filter(|_| holds));
        };
        match (operator, self.terms.constant(a), self.terms.constant(b)) {
            (Operator::Times, None, None) => {
                let (least_a, least_b) = (floor(a), floor(b));
                know(least_a >= 0 && least_b >= 0, &[(1, x), (-least_b, a)], 0);
                know(least_a >= 0 && least_b >= 0, &[(1, x), (-least_a, b)], 0);
            }
            (Operator::Quotient, _, Some(by @ 1..)) if self.at_least(a, 0) => {
                know(true, &[(1, a), (-by, x)], 0);
                know(true, &[(by, x), (-1, a)], by - 1);
            }
            (Operator::Quotient, ..) if self.at_least(a, 0) && self.at_least(b, 1) => {
                know(true, &[(1, x)], 0);
                know(true, &[(1, a), (-floor(b), x)], 0);
            }
            (Operator::Remainder, ..) if self.at_least(a, 0) && self.at_least(b, 1) => {
                know(true, &[(1, x)], 0);
                know(true, &[(1, a), (-1, x)], 0);
                know(true, &[(1, b), (-1, x)], -1);
            }
            (Operator::Power, ..) if self.at_least(a, 1) && self.at_least(b, 0) => {
                know(true, &[(1, x)], -1);
                know(self.at_least(b, 1), &[(1, x), (-1, a)], 0);
                know(self.at_least(a, 2), &[(1, x), (-1, b)], -1);
            }
            (Operator::Root | Operator::Popcount, ..) if self.at_least(a, 0) => {
                know(true, &[(1, x)], -floor(a).min(1));
                know(true, &[(1, a), (-1, x)], 0);
            }
            (Operator::Min, ..) => {
                let least = floor(a).min(floor(b));
                know(least >= 0, &[(1, x)], -least);
                [a, b]
                    .into_iter()
                    .for_each(|side| know(true, &[(1, side), (-1, x)], 0));
            }
            (Operator::Max, ..) => [a, b]
                .into_iter()
                .for_each(|side| know(true, &[(1, x), (-1, side)], 0)),
            (Operator::Gcd, ..) => know(true, &[(1, x)], -floor(a).max(floor(b)).clamp(0, 1)),
            (Operator::Abs, ..) => know(true, &[(1, x)], 0),
            _ => {}
        }
        self.known.extend(new);
    }

    /// Whether `id` is proved to be at least `least`.
    pub(super) fn at_least(&self, id: Id, least: i64) -> bool {
        self.proves(&[(1, id)], -least)
    }

    /// Whether the sum of these multiples and `constant` is proved to be at least 0.
    pub(super) fn proves(&self, multiples: &[(i64, Id)], constant: i64) -> bool {
        let denial = || {
            let mut denial = Linear::sum(&[(-1, &self.sum(multiples, constant)?)])?;
            denial.constant -= 1;
            Some(denial)
        };
        self.burn(self.known.len() + 1) && denial().is_some_and(|denial| self.refutes(denial))
    }

    fn refutes(&self, denial: Linear) -> bool {
        let mut system = self.known.clone();
        system.push(denial);
        loop {
            system.iter_mut().for_each(tighten);
            if system
                .iter()
                .any(|sum| sum.atoms.is_empty() && sum.constant < 0)
            {
                return true;
            }
            // Of sums that differ only in their constants, the least says most.
            system.sort_unstable();
            system.dedup_by(|later, first| later.atoms == first.atoms);
            let last = system.iter().filter_map(|sum| sum.atoms.last()).max();
            let Some(&(atom, _)) = last.filter(|_| system.len() <= MOST_INEQUALITIES) else {
                return false;
            };
            let (with, without): (Vec<_>, Vec<_>) =
                system.into_iter().partition(|sum| sum.factor(atom) != 0);
            system = without;
            for rising in with.iter().filter(|sum| sum.factor(atom) > 0) {
                for falling in with.iter().filter(|sum| sum.factor(atom) < 0) {
                    if !self.burn(rising.atoms.len() + falling.atoms.len()) {
                        return false;
                    }
                    system.extend(Linear::sum(&[
                        (-falling.factor(atom), rising),
                        (rising.factor(atom), falling),
                    ]));
                }
            }
        }
    }
}

/// Divides by the common factor. The unknowns are whole, so the constant may be rounded down.
fn tighten(sum: &mut Linear) {
    let common = sum.atoms.iter().fold(0, |common, held| held.1.gcd(&common));
    if common > 1 {
        sum.atoms.iter_mut().for_each(|held| held.1 /= common);
        sum.constant = sum.constant.div_euclid(common);
    }
}
