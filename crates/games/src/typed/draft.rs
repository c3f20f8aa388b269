//! A rule for one order of its numbers, as loops and inequalities, and what can be proved of it.

use std::cell::Cell;

use super::operator::{FAR, Operator};
use super::part::{Kind, MOST_NUMBERS};
use super::prove::Facts;
use super::syntax::{Among, Clause, Rule};
use super::terms::{Id, Term, Terms, ZERO};

/// What a loop runs over, before its bounds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Domain {
    Integers,
    List(Vec<Id>),
    Divisors(Id),
    Digits(Id),
}

impl Domain {
    pub(super) fn terms(&self) -> &[Id] {
        match self {
            Self::Integers => &[],
            Self::List(items) => items,
            Self::Divisors(of) | Self::Digits(of) => std::slice::from_ref(of),
        }
    }
}

/// Something that must hold for a move to be legal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Check {
    pub(super) term: Id,
    /// The loops that have begun when it is made.
    pub(super) level: usize,
    /// Whether the term must be at least 0, and may be checked out of turn. Otherwise it must be true.
    pub(super) is_inequality: bool,
}

pub(super) struct Draft<'a> {
    pub(super) terms: &'a mut Terms,
    fuel: &'a Cell<usize>,
    pub(super) kind: usize,
    pub(super) domains: Vec<Domain>,
    pub(super) checks: Vec<Check>,
    pub(super) result: Vec<(usize, Vec<Id>)>,
    pub(super) choices: usize,
    /// Terms that are at least 0 with no check.
    given: Vec<Id>,
    /// Whether something so far may be undefined. No later check may then hide that by coming first.
    is_risky: bool,
}

impl<'a> Draft<'a> {
    /// The rule's names stand for the part's numbers in this `order`.
    ///
    /// A short last loop within a range would hide the lines that the range runs along. So it is
    /// fixed at its value number `choice`, and the rule needs a draft for each of its `choices`.
    pub(super) fn new(
        (rule, order, choice): (&Rule, &[usize], usize),
        kinds: &[Kind],
        terms: &'a mut Terms,
        fuel: &'a Cell<usize>,
    ) -> Self {
        let mut names = Vec::from_iter(order.iter().copied().chain(MOST_NUMBERS..ZERO));
        let mut draft = Self {
            terms,
            fuel,
            kind: rule.kind,
            domains: Vec::new(),
            checks: Vec::new(),
            result: Vec::new(),
            given: (0..order.len()).collect(),
            is_risky: false,
            choices: 1,
        };
        for clause in &rule.clauses {
            match clause {
                Clause::For(among) => {
                    let name = order.len() + draft.domains.len();
                    let may_fix = name + 1 == rule.names.len()
                        && order.len() <= 3
                        && draft.domains.contains(&Domain::Integers);
                    match may_fix.then(|| draft.few_values(among, &names)).flatten() {
                        Some(values) => {
                            draft.note_risk(&values);
                            (names[name], draft.choices) = (values[choice], values.len());
                        }
                        None => draft.add_loop(among, &names),
                    }
                }
                Clause::If(test) => {
                    let test = draft.terms.lower(test, &names);
                    draft.add_test(test);
                }
            }
        }
        for (kind, numbers) in &rule.result {
            let mut numbers = Vec::from_iter(numbers.iter().map(|number| {
                let number = draft.terms.lower(number, &names);
                draft.terms.difference(number, ZERO, 0)
            }));
            if kinds[*kind].is_free {
                draft.keep_in_place(&mut numbers);
            }
            numbers
                .iter()
                .for_each(|&number| draft.add_inequality(number, ZERO, 0));
            draft.result.push((*kind, numbers));
        }
        draft.find_divisors();
        draft
    }

    /// Puts each number in braces where the one that it comes from stood, so that moves are short.
    fn keep_in_place(&self, numbers: &mut [Id]) {
        let mut is_placed = [false; MOST_NUMBERS];
        for is_unchanged in [true, false] {
            for place in 0..numbers.len() {
                let fits = |&at: &usize| match is_unchanged {
                    true => numbers[at] == place,
                    false => self.terms.linear(numbers[at]).factor(place) == 1,
                };
                let found = (0..numbers.len()).filter(|&at| !is_placed[at]).find(fits);
                if let Some(at) = found.filter(|_| !is_placed[place]) {
                    numbers.swap(at, place);
                    is_placed[place] = true;
                }
            }
        }
    }

    /// What follows from `inequalities`, about `goals` too.
    pub(super) fn assuming(
        &self,
        inequalities: impl IntoIterator<Item = Id>,
        goals: &[Id],
    ) -> Facts<'_> {
        let given = Vec::from_iter(self.given.iter().copied().chain(inequalities));
        Facts::new(self.terms, &given, goals, self.fuel)
    }

    pub(super) fn inequalities(&self) -> impl Iterator<Item = Id> {
        (self.checks.iter().filter(|check| check.is_inequality)).map(|check| check.term)
    }

    /// The checks that are `picked`, in order, as terms that must be true.
    pub(super) fn conditions(&mut self, picked: impl Fn(Id) -> bool) -> Vec<Id> {
        let checks = self.checks.iter().filter(|check| picked(check.term));
        Vec::from_iter(checks.map(|check| match check.is_inequality {
            true => self.terms.apply(Operator::AtLeast, check.term, ZERO),
            false => check.term,
        }))
    }

    fn numbers(&self) -> Vec<Id> {
        self.result
            .iter()
            .flat_map(|part| &part.1)
            .copied()
            .collect()
    }

    fn note_risk(&mut self, terms: &[Id]) {
        let facts = self.assuming(self.inequalities(), terms);
        let may_fail = |&(_, operator, a, b): &(Id, Operator, Id, Id)| match operator {
            Operator::Quotient | Operator::Remainder => !facts.at_least(b, 1),
            Operator::Root | Operator::Popcount => !facts.at_least(a, 0),
            Operator::IsDigit => !facts.at_least(b, 0),
            operator => operator == Operator::Power,
        };
        self.is_risky = self.is_risky || self.terms.needed(terms).iter().any(may_fail);
    }

    /// The values of a loop, if it always has the same small number of them.
    fn few_values(&mut self, among: &Among, names: &[Id]) -> Option<Vec<Id>> {
        const MOST: usize = 7;
        match among {
            Among::List(items) if items.len() <= MOST => Some(
                items
                    .iter()
                    .map(|item| self.terms.lower(item, names))
                    .collect(),
            ),
            Among::Range(low, high) => {
                let [low, high] = [low, high].map(|end| self.terms.lower(end, names));
                let width = self.terms.difference(high, low, 0);
                let width = (self.terms.constant(width))
                    .filter(|width| (0..MOST as i64).contains(width))?;
                Some(
                    (0..=width)
                        .map(|more| self.terms.difference(low, ZERO, more))
                        .collect(),
                )
            }
            _ => None,
        }
    }

    fn add_loop(&mut self, among: &Among, names: &[Id]) {
        let name = MOST_NUMBERS + self.domains.len();
        let mut lower = |expression| self.terms.lower(expression, names);
        let (domain, mut ends) = match among {
            Among::Range(low, high) => (Domain::Integers, vec![lower(low), lower(high)]),
            Among::List(items) => (Domain::List(items.iter().map(lower).collect()), Vec::new()),
            Among::Divisors(of) => (Domain::Divisors(lower(of)), Vec::new()),
            Among::Digits(of) => (Domain::Digits(lower(of)), Vec::new()),
        };
        self.note_risk(&[&ends, domain.terms()].concat());
        if let [low, high] = ends[..] {
            let was_risky = std::mem::take(&mut self.is_risky);
            self.add_inequality(name, low, 0);
            self.add_inequality(high, name, 0);
            self.is_risky = was_risky;
        } else {
            let constants = domain.terms().iter().map(|&item| self.terms.constant(item));
            ends = match (&domain, constants.collect::<Option<Vec<_>>>()) {
                (Domain::Divisors(of), _) => vec![self.terms.number(1), *of],
                (Domain::Digits(of), _)
                    if self.assuming(self.inequalities(), &[*of]).at_least(*of, 0) =>
                {
                    vec![ZERO, self.terms.number(9)]
                }
                (Domain::Digits(_), _) => {
                    self.is_risky = true;
                    Vec::new()
                }
                (_, items) => (items.iter())
                    .flat_map(|items| {
                        [items.iter().min(), items.iter().max()]
                            .into_iter()
                            .flatten()
                    })
                    .map(|&end| self.terms.number(end))
                    .collect(),
            };
            if let [low, high] = ends[..] {
                let bounds =
                    [(name, low), (high, name)].map(|(a, b)| self.terms.difference(a, b, 0));
                // Those of divisors say something of the number too, which holds only within the loop.
                match domain {
                    Domain::Divisors(_) => self.checks.extend(bounds.map(|term| Check {
                        term,
                        level: self.domains.len() + 1,
                        is_inequality: true,
                    })),
                    _ => self.given.extend(bounds),
                }
            }
        }
        self.domains.push(domain);
    }

    fn add_check(&mut self, term: Id, is_inequality: bool) {
        let level = match self.is_risky {
            true => self.domains.len(),
            false => self.terms.level(term),
        };
        self.checks.push(Check {
            term,
            level,
            is_inequality,
        });
    }

    /// Requires that `a` be at least `b + gap`.
    fn add_inequality(&mut self, a: Id, b: Id, gap: i64) {
        match (self.terms.all[a], self.terms.all[b]) {
            _ if self.is_risky => {
                let excess = self.terms.difference(a, b, -gap);
                let test = self.terms.apply(Operator::AtLeast, excess, ZERO);
                self.add_check(test, false);
            }
            (Term::Applied(Operator::Min, x, y), _) => {
                [x, y]
                    .into_iter()
                    .for_each(|a| self.add_inequality(a, b, gap));
            }
            (_, Term::Applied(Operator::Max, x, y))
                if !matches!(self.terms.all[a], Term::Applied(..)) =>
            {
                [x, y]
                    .into_iter()
                    .for_each(|b| self.add_inequality(a, b, gap));
            }
            _ => {
                let excess = self.terms.difference(a, b, -gap);
                self.add_check(excess, true);
            }
        }
    }

    fn add_test(&mut self, test: Id) {
        let (operator, a, b) = match self.terms.all[test] {
            Term::Applied(Operator::And, a, b) => {
                self.add_test(a);
                return self.add_test(b);
            }
            Term::Applied(operator, a, b) if operator.gives_truth() => (operator, a, b),
            _ => (Operator::Unequal, test, ZERO),
        };
        let is_at_least =
            |a, b| (self.assuming(self.inequalities(), &[a, b])).proves(&[(1, a), (-1, b)], 0);
        let is_linear = |id| (self.terms.linear(id).atoms.iter()).all(|atom| atom.0 < ZERO);
        let sides: &[(Id, Id, i64)] = match operator {
            _ if self.is_risky => &[],
            Operator::AtLeast => &[(a, b, 0)],
            Operator::AtMost => &[(b, a, 0)],
            Operator::More => &[(a, b, 1)],
            Operator::Less => &[(b, a, 1)],
            Operator::Equal if is_linear(a) && is_linear(b) => &[(a, b, 0), (b, a, 0)],
            Operator::Unequal if is_at_least(a, b) => &[(a, b, 1)],
            Operator::Unequal if is_at_least(b, a) => &[(b, a, 1)],
            _ => &[],
        };
        let was_risky = self.is_risky;
        self.note_risk(&[test]);
        let is_risky = std::mem::replace(&mut self.is_risky, was_risky);
        if sides.is_empty() || is_risky {
            self.add_check(test, false);
        } else {
            sides
                .iter()
                .for_each(|&(a, b, gap)| self.add_inequality(a, b, gap));
        }
        self.is_risky = is_risky;
    }

    /// Reads `for k in 1..n if n % k == 0` as `for k in divisors(n)`.
    fn find_divisors(&mut self) {
        for level in 1..=self.domains.len() {
            let name = MOST_NUMBERS + level - 1;
            let first =
                (self.checks.iter()).position(|check| check.level == level && !check.is_inequality);
            if let Some(at) = first.filter(|_| self.domains[level - 1] == Domain::Integers)
                && let Term::Applied(Operator::Equal, rest, ZERO) =
                    self.terms.all[self.checks[at].term]
                && let Term::Applied(Operator::Remainder, of, by) = self.terms.all[rest]
                && by == name
                && self.terms.level(of) < level
            {
                let earlier = self
                    .checks
                    .iter()
                    .filter(|check| check.level <= level && check.is_inequality);
                let facts = self.assuming(earlier.map(|check| check.term), &[of]);
                if facts.at_least(of, 1) && facts.at_least(name, 1) {
                    self.domains[level - 1] = Domain::Divisors(of);
                    self.checks.remove(at);
                }
            }
        }
    }

    /// Whether every check that is `picked` follows from `inequalities` and a result that is legal.
    fn are_needless(&self, picked: impl Fn(&Check) -> bool, inequalities: Vec<Id>) -> bool {
        let goals = Vec::from_iter(self.checks.iter().filter(|check| picked(check)));
        let terms = Vec::from_iter(goals.iter().map(|check| check.term));
        let facts = self.assuming(inequalities.into_iter().chain(self.numbers()), &terms);
        goals
            .iter()
            .all(|check| check.is_inequality && facts.at_least(check.term, 0))
    }

    /// The numbers of the result, if it is one part of the rule's own kind.
    fn lone_result(&self) -> Option<&[Id]> {
        match &self.result[..] {
            [(kind, numbers)] if *kind == self.kind => Some(numbers),
            _ => None,
        }
    }

    /// The step d, if the options of p are exactly p - d, p - 2d, … for as long as none is negative.
    pub(super) fn ray(&mut self) -> Option<[i64; MOST_NUMBERS]> {
        const NAME: Id = MOST_NUMBERS;
        let mut step = [0; MOST_NUMBERS];
        for (place, &number) in self.lone_result()?.iter().enumerate() {
            let linear = self.terms.linear(number);
            step[place] = -linear.factor(NAME);
            let others = linear.atoms.iter().filter(|atom| atom.0 != NAME);
            (others.eq([&(place, 1)]) && linear.constant == 0).then_some(())?;
        }
        let from_one = self.terms.difference(NAME, ZERO, -1);
        let is_ray = self.domains == [Domain::Integers]
            && step.iter().any(|&step| step > 0)
            && self.are_needless(|_| true, vec![from_one])
            && self.assuming(self.inequalities(), &[]).at_least(NAME, 1);
        is_ray.then_some(step)
    }

    /// Whether the number at `place` only limits the moves, by not falling below 0. Parts that
    /// differ in that number alone then have the same moves.
    pub(super) fn is_steady(&self, place: usize) -> bool {
        let is_free = |&id: &Id| !self.terms.uses(id, place);
        let is_shifted = |(at, &number): (usize, &Id)| {
            let linear = self.terms.linear(number);
            linear.factor(place) == i64::from(at == place)
                && (linear.atoms.iter()).all(|atom| atom.0 == place || is_free(&atom.0))
        };
        (self.lone_result()).is_some_and(|numbers| numbers.iter().enumerate().all(is_shifted))
            && self.domains.iter().flat_map(Domain::terms).all(is_free)
            && self.are_needless(
                |check| !is_free(&check.term),
                self.inequalities().filter(is_free).collect(),
            )
    }

    /// Whether the number at `place` bars no move once it is as large as that at `other`.
    pub(super) fn is_idle_past(&mut self, place: usize, other: usize) -> bool {
        let excess = self.terms.difference(place, other, 0);
        let is_free = |&id: &Id| !self.terms.uses(id, place);
        let known = self
            .inequalities()
            .filter(is_free)
            .chain([excess])
            .collect();
        self.are_needless(|check| !is_free(&check.term), known)
    }

    /// Whether a lone number always falls, and its pieces add up to no more than it was.
    pub(super) fn lowers(&mut self) -> bool {
        let (pieces, mut known) = (self.numbers(), Vec::from_iter(self.inequalities()));
        for (name, domain) in (MOST_NUMBERS..).zip(&self.domains) {
            if let Domain::Digits(of) = *domain {
                known.push(self.terms.difference(of, name, 0));
            }
        }
        let facts = self.assuming(known, &pieces);
        let rest = Vec::from_iter(pieces.iter().map(|&piece| (-1, piece)).chain([(1, 0)]));
        facts.at_least(0, 1)
            && facts.proves(&rest, 0)
            && pieces
                .iter()
                .all(|&piece| facts.proves(&[(1, 0), (-1, piece)], -1))
    }

    /// Whether loop `at` stays within `times` the first number, and `more`, of 0.
    pub(super) fn stays_within(&mut self, at: usize, times: i64, more: i64) -> bool {
        let name = MOST_NUMBERS + at;
        match &self.domains[at] {
            Domain::List(items) => items.len() as i64 <= more,
            Domain::Digits(_) => true,
            Domain::Divisors(_) if times > 0 => true,
            _ => {
                let checks = self.checks.clone().into_iter();
                let bounds = checks.filter(|check| check.level <= at + 1 && self.is_bound(check));
                let bounds = Vec::from_iter(bounds.map(|check| check.term));
                let facts = self.assuming(bounds, &[]);
                [1, -1]
                    .iter()
                    .all(|&sign| facts.proves(&[(times, 0), (sign, name)], more))
            }
        }
    }

    /// Whether the check needs no test of each value of its loop, since it only moves the loop's ends.
    pub(super) fn is_bound(&mut self, check: &Check) -> bool {
        check.is_inequality
            && check.level > 0
            && (self
                .terms
                .affine(check.term, MOST_NUMBERS + check.level - 1))
            .is_some()
    }

    /// Drops the inequalities that follow from those that are checked no later.
    pub(super) fn prune(&mut self) {
        for at in 0..self.checks.len() {
            let check = self.checks[at];
            let others = self
                .checks
                .clone()
                .into_iter()
                .enumerate()
                .filter(|(other_at, other)| {
                    let is_earlier = other.level < check.level || other.level == 0;
                    *other_at != at
                        && other.is_inequality
                        && (is_earlier || (other.level == check.level && self.is_bound(other)))
                });
            let others = Vec::from_iter(others.map(|(_, other)| other.term));
            if check.is_inequality && self.assuming(others, &[check.term]).at_least(check.term, 0) {
                self.checks[at].term = ZERO;
            }
        }
        self.checks
            .retain(|check| !(check.is_inequality && check.term == ZERO));
    }
}

/// The least and greatest values of `name` at which all the `bounds` are at least 0.
pub(super) fn ends(terms: &mut Terms, bounds: impl Iterator<Item = Id>, name: Id) -> [Id; 2] {
    let (mut lows, mut highs) = (Vec::new(), Vec::new());
    for bound in bounds {
        let [a, b] = terms.affine(bound, name).expect("a bound is linear");
        match terms.constant(b) {
            Some(1) => lows.push(terms.difference(ZERO, a, 0)),
            Some(-1) => highs.push(a),
            slope => {
                if slope.is_none_or(|slope| slope > 0) {
                    lows.push(terms.apply(Operator::Lowest, a, b));
                }
                if slope.is_none_or(|slope| slope <= 0) {
                    highs.push(terms.apply(Operator::Highest, a, b));
                }
            }
        }
    }
    [(lows, Operator::Max, -FAR), (highs, Operator::Min, FAR)].map(|(mut ends, operator, far)| {
        ends.sort_unstable();
        terms.fold(operator, &ends, far)
    })
}

/// The one value of `name` that fails the test, if the test is so simple.
pub(super) fn exception(terms: &mut Terms, test: Id, name: Id) -> Option<Id> {
    let Term::Applied(Operator::Unequal, left, right) = terms.all[test] else {
        return None;
    };
    let gap = terms.difference(left, right, 0);
    let [a, b] = terms.affine(gap, name)?;
    match terms.constant(b)? {
        0 => None,
        -1 => Some(a),
        1 => Some(terms.difference(ZERO, a, 0)),
        _ => Some(terms.apply(Operator::Zero, a, b)),
    }
}
