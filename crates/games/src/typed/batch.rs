//! Rules compiled for many parts at once, with no loop left in them.

use super::draft::{Domain, Draft, ends, exception};
use super::lanes::Program;
use super::operator::{FAR, Operator};
use super::part::MOST_NUMBERS;
use super::terms::{Id, ZERO};

/// The most moves that a rule's loops are unrolled into.
const MOST_MOVES: usize = 24;

/// No more is unrolled once a game has this many terms.
const MOST_TERMS: usize = 20_000;

/// Moves with no loop left in them. For each, the outputs are its condition and then its numbers.
#[derive(Debug)]
pub(super) struct Moves {
    pub(super) program: Program,
    pub(super) kind: usize,
    pub(super) count: usize,
}

impl Moves {
    /// The moves that `draft` makes under `checks`, when its loops' names have each of these `values`.
    pub(super) fn new(
        draft: &mut Draft,
        checks: &[Id],
        names: &[Id],
        values: &[Vec<Id>],
    ) -> Option<Self> {
        let [(kind, numbers)] = &draft.result[..] else {
            return None;
        };
        let terms = &mut *draft.terms;
        let general = [&[terms.fold(Operator::And, checks, 1)], &numbers[..]].concat();
        let outputs = Vec::from_iter(
            values
                .iter()
                .flat_map(|values| terms.substitute(&general, values)),
        );
        Some(Self {
            program: Program::new(terms, names, &outputs, false),
            kind: *kind,
            count: values.len(),
        })
    }

    /// All the moves of a rule whose loops are digits, short lists, or ranges between constants.
    pub(super) fn unrolled(draft: &mut Draft, numbers: usize) -> Option<Self> {
        (draft.terms.all.len() < MOST_TERMS).then_some(())?;
        let (mut choices, mut checks) = (vec![Vec::new()], Vec::new());
        for (name, domain) in (MOST_NUMBERS..).zip(&draft.domains) {
            let items = match domain {
                Domain::List(items) => items.clone(),
                Domain::Integers => {
                    let sums =
                        Vec::from_iter(draft.inequalities().map(|check| draft.terms.linear(check)));
                    let end = |sign| {
                        sums.iter()
                            .filter(|sum| sum.atoms == [(name, sign)])
                            .map(|sum| sum.constant)
                            .min()
                    };
                    (-end(1)?..=end(-1)?)
                        .take(MOST_MOVES + 1)
                        .map(|value| draft.terms.number(value))
                        .collect()
                }
                Domain::Digits(of) => {
                    let terms = &mut *draft.terms;
                    let (set, two) = (terms.apply(Operator::Digits, *of, ZERO), terms.number(2));
                    let bit = terms.apply(Operator::Power, two, name);
                    let held = terms.apply(Operator::BitAnd, set, bit);
                    checks.push(terms.apply(Operator::More, held, ZERO));
                    (0..10).map(|digit| terms.number(digit)).collect()
                }
                Domain::Divisors(_) => return None,
            };
            (choices.len() * items.len() <= MOST_MOVES).then_some(())?;
            let longer = choices.iter().flat_map(|earlier: &Vec<Id>| {
                let items = draft.terms.substitute(&items, earlier);
                items
                    .into_iter()
                    .map(|item| [earlier, &[item][..]].concat())
            });
            choices = longer.collect();
        }
        checks.extend(draft.conditions(|_| true));
        Self::new(draft, &checks, &Vec::from_iter(0..numbers), &choices)
    }
}

/// A rule in which one number of the part is a memory.
#[derive(Debug)]
pub(super) struct Memory {
    /// From the part's numbers: the least k, the greatest, and the exception.
    pub(super) limits: Program,
    /// From those and k.
    pub(super) options: Moves,
    /// Another number of the part, if all memories that are as large allow the same.
    pub(super) bound: Option<usize>,
}

impl Memory {
    pub(super) fn new(draft: &mut Draft, numbers: usize, place: usize) -> Option<Self> {
        const NAME: Id = MOST_NUMBERS;
        let is_free = |draft: &Draft, id: Id| !draft.terms.uses(id, place);
        let mut results = draft.result.iter().flat_map(|part| &part.1);
        (draft.domains == [Domain::Integers] && results.all(|&number| is_free(draft, number)))
            .then_some(())?;
        let (mut bounds, mut others, mut except) = (Vec::new(), Vec::new(), None);
        for check in draft.checks.clone() {
            if draft.is_bound(&check) {
                bounds.push(check.term);
            } else if is_free(draft, check.term) {
                others.push(check.term);
            } else if except.is_none() && !check.is_inequality {
                except = Some(exception(draft.terms, check.term, NAME)?);
            } else {
                return None;
            }
        }
        let [low, high] = ends(draft.terms, bounds.into_iter(), NAME);
        let outputs = [
            low,
            high,
            except.unwrap_or_else(|| draft.terms.number(-FAR)),
        ];
        let (names, checks) = (
            Vec::from_iter(0..numbers),
            draft.conditions(|term| others.contains(&term)),
        );
        Some(Self {
            bound: (0..numbers).find(|&other| other != place && draft.is_idle_past(place, other)),
            limits: Program::new(draft.terms, &names, &outputs, false),
            options: Moves::new(
                draft,
                &checks,
                &[&names[..], &[NAME]].concat(),
                &[Vec::new()],
            )?,
        })
    }
}
