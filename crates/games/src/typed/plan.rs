//! Compiled rules: straight code on registers, between loops whose ends are worked out in advance.
//!
//! Each term is computed in the outermost loop that can know it. The last loop is usually not run
//! at all. Its results lie on lines, and whoever wants them gets the lines' ends.

use rustc_hash::FxHashSet;

use super::batch::{Memory, Moves};
use super::draft::{Check, Domain, Draft, ends, exception};
use super::lanes::{Program, Step, work};
use super::operator::{FAR, Operator};
use super::part::MOST_NUMBERS;
use super::terms::{Id, ZERO};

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

/// A last loop in whose value k every number of the result is linear.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Last {
    pub(super) over: Loop,
    /// One value to leave out.
    pub(super) except: Id,
    pub(super) filters: Vec<Program>,
    /// What to make of each value that passes, if only then are the numbers linear in it.
    pub(super) map: Option<Program>,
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
    /// For each, the rule with that number as its memory, if it is one.
    pub(super) memories: Vec<Option<Memory>>,
    pub(super) unrolled: Option<Moves>,
}

impl Code {
    pub(super) fn new(mut draft: Draft) -> Self {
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
        let numbers = draft.result.iter().flat_map(|part| &part.1).copied();
        let moving = Vec::from_iter(numbers.filter(|&number| terms.uses(number, name)));
        let is_linear = moving
            .iter()
            .all(|&number| terms.affine(number, name).is_some());
        let is_mapped = !is_linear && moving.len() == 1;
        let last = loops.pop_if(|_| is_linear || is_mapped).map(|over| {
            let mut tests = tests_at.pop().unwrap_or_default();
            let except = tests.first().and_then(|&test| exception(terms, test, name));
            tests.drain(..usize::from(except.is_some()));
            let except = except.unwrap_or_else(|| terms.number(-FAR));
            let program = |&output: &Id| Program::new(terms, &[name], &[output], true);
            Last {
                over,
                except,
                filters: tests.iter().map(program).collect(),
                map: moving.first().filter(|_| is_mapped).map(program),
            }
        });
        let targets = Vec::from_iter(draft.result.iter().map(|(kind, numbers)| {
            let line = |&number| match terms.affine(number, name) {
                Some(line) if is_linear => line,
                _ if is_mapped && moving == [number] => [ZERO, terms.number(1)],
                _ => [number, ZERO],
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
                    .chain(&last.map)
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
