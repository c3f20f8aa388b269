//! Compiled rules: straight code on registers, between loops whose ends are worked out in advance.
//!
//! Each term is computed in the outermost loop that can know it. The last loop is usually not run
//! at all. Its results lie on lines, and whoever wants them gets the lines' ends.

use rustc_hash::FxHashSet;

use super::draft::{Check, Domain, Draft};
use super::operator::{FAR, Operator};
use super::part::MOST_NUMBERS;
use super::terms::{Id, Term, Terms, ZERO};

/// Sets one register from two others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub(super) operator: Operator,
    pub(super) out: u32,
    pub(super) from: [u32; 2],
}

/// What is done when a part, or one more value of a loop, is known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Stage {
    /// Code, and the register that must then be true.
    pub(super) tests: Vec<(Vec<Step>, Id)>,
    pub(super) code: Vec<Step>,
    pub(super) work: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Loop {
    pub(super) domain: Domain,
    /// The least and the greatest value.
    pub(super) ends: [Id; 2],
}

/// A test of many values of the last loop at once. Its registers hold a lane for each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Filter {
    /// Register 0 is the loop's value, and the next are these terms. The last is the verdict.
    pub(super) inputs: Vec<Id>,
    pub(super) code: Vec<Step>,
    pub(super) work: usize,
}

/// A last loop in whose value k every number of the result is linear.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Last {
    pub(super) over: Loop,
    /// One value to leave out.
    pub(super) except: Id,
    pub(super) filters: Vec<Filter>,
}

/// One part of a result.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Target {
    pub(super) kind: usize,
    /// For each number, a and b of a + b·k.
    pub(super) numbers: Vec<[Id; 2]>,
}

/// The code of one rule, for one order of the part's numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Code {
    pub(super) start: Stage,
    pub(super) loops: Vec<(Loop, Stage)>,
    pub(super) last: Option<Last>,
    pub(super) targets: Vec<Target>,
}

#[derive(Debug)]
pub(super) struct Plan {
    pub(super) code: Code,
    /// The index of its rule.
    pub(super) rule: usize,
    pub(super) order: Vec<usize>,
    /// See [`Draft::ray`].
    pub(super) ray: Option<[i64; MOST_NUMBERS]>,
    /// For each number of the part, [`Draft::is_steady`].
    pub(super) is_steady: Vec<bool>,
}

impl Code {
    pub(super) fn new(mut draft: Draft) -> Self {
        draft.prune();
        let checks = draft.checks.clone().into_iter();
        let (bounds, tests): (Vec<Check>, Vec<Check>) =
            checks.partition(|check| draft.is_bound(check));
        let (terms, depth) = (&mut *draft.terms, draft.domains.len());
        let mut tests_at = vec![Vec::new(); depth + 1];
        for check in tests {
            tests_at[check.level].push(match check.is_inequality {
                true => terms.apply(Operator::AtLeast, check.term, ZERO),
                false => check.term,
            });
        }
        let mut loops = Vec::from_iter((1..).zip(draft.domains).map(|(level, domain)| {
            let bounds = bounds.iter().filter(|check| check.level == level);
            let ends = ends(
                terms,
                bounds.map(|check| check.term),
                MOST_NUMBERS + level - 1,
            );
            Loop { domain, ends }
        }));
        let mut roots = Vec::from_iter(
            loops
                .iter()
                .flat_map(|over| over.domain.terms().iter().chain(&over.ends).copied()),
        );

        let name = MOST_NUMBERS + depth.saturating_sub(1);
        let mut numbers = draft.result.iter().flat_map(|part| &part.1);
        let is_linear = numbers.all(|&number| terms.affine(number, name).is_some());
        let last = loops.pop_if(|_| is_linear).map(|over| {
            let mut tests = tests_at.pop().unwrap_or_default();
            let except = tests.first().and_then(|&test| exception(terms, test, name));
            tests.drain(..usize::from(except.is_some()));
            Last {
                over,
                except: except.unwrap_or_else(|| terms.number(-FAR)),
                filters: tests
                    .iter()
                    .map(|&test| Filter::new(terms, test, name))
                    .collect(),
            }
        });
        let targets = Vec::from_iter(draft.result.iter().map(|(kind, numbers)| {
            let line = |&number| {
                terms
                    .affine(number, name)
                    .filter(|_| is_linear)
                    .unwrap_or([number, ZERO])
            };
            Target {
                kind: *kind,
                numbers: numbers.iter().map(line).collect(),
            }
        }));
        roots.extend(
            targets
                .iter()
                .flat_map(|target| target.numbers.as_flattened()),
        );
        if let Some(last) = &last {
            roots.extend(
                last.filters
                    .iter()
                    .flat_map(|filter| &filter.inputs)
                    .chain([&last.except]),
            );
        }
        roots.extend(tests_at.iter().flatten());

        let mut done = FxHashSet::default();
        let mut code = |roots: &[Id], level: usize| {
            let due = terms.needed(roots).into_iter();
            let due = due.filter(|step| terms.level(step.0) <= level && done.insert(step.0));
            Vec::from_iter(due.map(|(out, operator, a, b)| Step {
                operator,
                out: out as u32,
                from: [a as u32, b as u32],
            }))
        };
        let mut stages = tests_at.iter().enumerate().map(|(level, tests)| {
            let tests = Vec::from_iter(tests.iter().map(|&test| (code(&[test], level), test)));
            let code = code(&roots, level);
            let work = 2 + work(&code) + tests.iter().map(|test| work(&test.0)).sum::<usize>();
            Stage { tests, code, work }
        });
        Self {
            start: stages.next().unwrap_or_default(),
            loops: loops.into_iter().zip(stages).collect(),
            last,
            targets,
        }
    }
}

/// What the code may cost, in the units of a pace.
fn work(code: &[Step]) -> usize {
    let cost = |step: &Step| match step.operator {
        Operator::IsPrime => 50,
        Operator::Gcd | Operator::IsDigit => 8,
        _ => 1,
    };
    code.iter().map(cost).sum()
}

/// The least and greatest values of `name` at which all the `bounds` are at least 0.
fn ends(terms: &mut Terms, bounds: impl Iterator<Item = Id>, name: Id) -> [Id; 2] {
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
fn exception(terms: &mut Terms, test: Id, name: Id) -> Option<Id> {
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

impl Filter {
    fn new(terms: &mut Terms, mut test: Id, name: Id) -> Self {
        if !terms.uses(test, name) || test == name {
            // The verdict needs a register of its own.
            let same = terms.apply(Operator::Equal, name, name);
            test = terms.apply(Operator::And, same, test);
        }
        let mut steps = terms.needed(&[test]);
        steps.retain(|step| terms.uses(step.0, name));
        let operands = steps.iter().flat_map(|step| [step.2, step.3]);
        let mut inputs = Vec::from_iter(operands.filter(|&id| !terms.uses(id, name)));
        inputs.sort_unstable();
        inputs.dedup();
        let register = |id: Id| match steps.binary_search_by_key(&id, |step| step.0) {
            Ok(at) => (1 + inputs.len() + at) as u32,
            Err(_) => inputs.binary_search(&id).map_or(0, |at| 1 + at as u32),
        };
        let code = Vec::from_iter(steps.iter().map(|&(out, operator, a, b)| Step {
            operator,
            out: register(out),
            from: [a, b].map(register),
        }));
        let work = work(&code);
        Self { inputs, code, work }
    }
}
