//! Expressions as the compiler holds them: each is stored once, and its number is its register.

use rustc_hash::FxHashMap;

use super::operator::{Operator, UNDEFINED};
use super::parse::MOST_LOOPS;
use super::part::MOST_NUMBERS;
use super::syntax::{Among, Expression, Form};

/// A term. The first are the names: the numbers of the part, and then those of the loops.
pub(super) type Id = usize;

pub(super) const ZERO: Id = MOST_NUMBERS + MOST_LOOPS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Term {
    Name,
    Number(i64),
    Applied(Operator, Id, Id),
}

/// A constant plus multiples of terms that are not sums, in ascending order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Linear {
    pub(super) atoms: Vec<(Id, i64)>,
    pub(super) constant: i64,
}

impl Linear {
    pub(super) fn factor(&self, atom: Id) -> i64 {
        (self.atoms.iter().find(|held| held.0 == atom)).map_or(0, |held| held.1)
    }

    /// The sum of these multiples, unless a factor would pass 2^62.
    pub(super) fn sum(multiples: &[(i64, &Self)]) -> Option<Self> {
        let add = |sum: i64, times: i64, factor: i64| {
            let sum = sum.checked_add(times.checked_mul(factor)?)?;
            (sum.unsigned_abs() < 1 << 62).then_some(sum)
        };
        let mut sum = Self::default();
        for &(times, linear) in multiples {
            sum.constant = add(sum.constant, times, linear.constant)?;
            for &(atom, factor) in &linear.atoms {
                match sum.atoms.binary_search_by_key(&atom, |held| held.0) {
                    Ok(at) => sum.atoms[at].1 = add(sum.atoms[at].1, times, factor)?,
                    Err(at) => sum.atoms.insert(at, (atom, add(0, times, factor)?)),
                }
            }
        }
        sum.atoms.retain(|held| held.1 != 0);
        Some(sum)
    }
}

pub(super) struct Terms {
    pub(super) all: Vec<Term>,
    /// For each term, a bit for each name that it uses.
    uses: Vec<u16>,
    ids: FxHashMap<Term, Id>,
}

impl Terms {
    pub(super) fn new() -> Self {
        let mut terms = Self {
            all: vec![Term::Name; ZERO],
            uses: (0..ZERO).map(|name| 1 << name).collect(),
            ids: FxHashMap::default(),
        };
        terms.number(0);
        terms
    }

    fn add(&mut self, term: Term, uses: u16) -> Id {
        *self.ids.entry(term).or_insert_with(|| {
            self.all.push(term);
            self.uses.push(uses);
            self.all.len() - 1
        })
    }

    pub(super) fn number(&mut self, number: i64) -> Id {
        self.add(Term::Number(number), 0)
    }

    pub(super) fn constant(&self, id: Id) -> Option<i64> {
        match self.all[id] {
            Term::Number(number) => Some(number),
            _ => None,
        }
    }

    pub(super) fn uses(&self, id: Id, name: Id) -> bool {
        self.uses[id] >> name & 1 == 1
    }

    /// How many loops must have begun before it has a value.
    pub(super) fn level(&self, id: Id) -> usize {
        (u16::BITS - (self.uses[id] >> MOST_NUMBERS).leading_zeros()) as usize
    }

    fn is_truth(&self, id: Id) -> bool {
        matches!(self.all[id], Term::Applied(operator, ..) if operator.gives_truth())
    }

    pub(super) fn apply(&mut self, operator: Operator, a: Id, b: Id) -> Id {
        match (operator, self.constant(a), self.constant(b)) {
            (_, Some(a), Some(b)) if operator.apply(a, b) != UNDEFINED => {
                self.number(operator.apply(a, b))
            }
            (Operator::Plus | Operator::Minus, _, Some(0)) | (Operator::Times, _, Some(1)) => a,
            (Operator::Plus, Some(0), _) | (Operator::Times, Some(1), _) => b,
            (Operator::And, Some(1), _) if self.is_truth(b) => b,
            (Operator::And, _, Some(1)) if self.is_truth(a) => a,
            (Operator::Power, _, Some(2)) => self.apply(Operator::Times, a, a),
            _ => self.add(Term::Applied(operator, a, b), self.uses[a] | self.uses[b]),
        }
    }

    /// The term of an expression whose names are these terms.
    pub(super) fn lower(&mut self, expression: &Expression, names: &[Id]) -> Id {
        match &expression.form {
            Form::Number(number) => self.number(*number),
            Form::Name(name) => names[*name],
            Form::Applied(operator, sides) => {
                let (a, b) = (self.lower(&sides[0], names), self.lower(&sides[1], names));
                self.apply(*operator, a, b)
            }
            Form::In(sides) => {
                let member = self.lower(&sides.0, names);
                self.membership(member, &sides.1, names)
            }
        }
    }

    fn membership(&mut self, member: Id, among: &Among, names: &[Id]) -> Id {
        let mut compare = |operator, other: &Expression| {
            let other = self.lower(other, names);
            self.apply(operator, member, other)
        };
        match among {
            Among::Range(low, high) => {
                let (low, high) = (
                    compare(Operator::AtLeast, low),
                    compare(Operator::AtMost, high),
                );
                self.apply(Operator::And, low, high)
            }
            Among::List(items) => {
                let tests = Vec::from_iter(items.iter().map(|item| compare(Operator::Equal, item)));
                self.fold(Operator::Or, &tests, 0)
            }
            Among::Divisors(of) => compare(Operator::IsDivisor, of),
            Among::Digits(of) => compare(Operator::IsDigit, of),
        }
    }

    /// Joins terms in a shallow tree.
    pub(super) fn fold(&mut self, operator: Operator, terms: &[Id], if_none: i64) -> Id {
        match terms {
            [] => self.number(if_none),
            [only] => *only,
            _ => {
                let (left, right) = terms.split_at(terms.len() / 2);
                let (left, right) = (self.fold(operator, left, 0), self.fold(operator, right, 0));
                self.apply(operator, left, right)
            }
        }
    }

    pub(super) fn linear(&self, id: Id) -> Linear {
        let sum = match self.all[id] {
            Term::Number(constant) => Some(Linear {
                atoms: Vec::new(),
                constant,
            }),
            Term::Applied(operator @ (Operator::Plus | Operator::Minus), a, b) => {
                let sign = if operator == Operator::Plus { 1 } else { -1 };
                Linear::sum(&[(1, &self.linear(a)), (sign, &self.linear(b))])
            }
            Term::Applied(Operator::Times, a, b) => match (self.constant(a), self.constant(b)) {
                (Some(times), _) => Linear::sum(&[(times, &self.linear(b))]),
                (_, Some(times)) => Linear::sum(&[(times, &self.linear(a))]),
                _ => None,
            },
            _ => None,
        };
        sum.unwrap_or_else(|| Linear {
            atoms: vec![(id, 1)],
            constant: 0,
        })
    }

    /// `a - b + more`, in the one spelling that equal sums share.
    pub(super) fn difference(&mut self, a: Id, b: Id, more: i64) -> Id {
        let (more, plain) = (self.number(more), self.apply(Operator::Minus, a, b));
        let plain = self.apply(Operator::Plus, plain, more);
        let linear = self.linear(plain);
        let (mut added, mut taken) = (Vec::new(), Vec::new());
        for (atom, factor) in linear.atoms {
            let size = self.number(factor.abs());
            let multiple = self.apply(Operator::Times, size, atom);
            if factor > 0 { &mut added } else { &mut taken }.push(multiple);
        }
        added.push(self.number(linear.constant));
        let [added, taken] = [added, taken].map(|terms| self.fold(Operator::Plus, &terms, 0));
        self.apply(Operator::Minus, added, taken)
    }

    /// The terms a and b, free of `name`, for which `id` is a + b·name, if there are such.
    pub(super) fn affine(&mut self, id: Id, name: Id) -> Option<[Id; 2]> {
        Some((self.split(id, name)?).map(|term| self.difference(term, ZERO, 0)))
    }

    fn split(&mut self, id: Id, name: Id) -> Option<[Id; 2]> {
        Some(match self.all[id] {
            _ if !self.uses(id, name) => [id, ZERO],
            Term::Name => [ZERO, self.number(1)],
            Term::Applied(operator @ (Operator::Plus | Operator::Minus), a, b) => {
                let (a, b) = (self.split(a, name)?, self.split(b, name)?);
                [0, 1].map(|at| self.apply(operator, a[at], b[at]))
            }
            Term::Applied(Operator::Times, a, b) if !(self.uses(a, name) && self.uses(b, name)) => {
                let (moving, fixed) = if self.uses(a, name) { (a, b) } else { (b, a) };
                (self.split(moving, name)?).map(|term| self.apply(Operator::Times, term, fixed))
            }
            _ => return None,
        })
    }

    /// What `roots` become when the names of the first loops are replaced by `values`.
    pub(super) fn substitute(&mut self, roots: &[Id], values: &[Id]) -> Vec<Id> {
        let mut new = FxHashMap::from_iter((MOST_NUMBERS..).zip(values.iter().copied()));
        for (id, operator, a, b) in self.needed(roots) {
            let [a, b] = [a, b].map(|id| new.get(&id).copied().unwrap_or(id));
            new.insert(id, self.apply(operator, a, b));
        }
        roots.iter().map(|id| *new.get(id).unwrap_or(id)).collect()
    }

    /// The operations that `roots` need, each after those that it uses.
    pub(super) fn needed(&self, roots: &[Id]) -> Vec<(Id, Operator, Id, Id)> {
        let (mut found, mut open) = (std::collections::BTreeMap::new(), roots.to_vec());
        while let Some(id) = open.pop() {
            if let Term::Applied(operator, a, b) = self.all[id]
                && found.insert(id, (id, operator, a, b)).is_none()
            {
                open.extend([a, b]);
            }
        }
        found.into_values().collect()
    }
}
