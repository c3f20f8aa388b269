//! The misère Grundy values of a rule's heaps (Grundy and Smith, 1956).
//!
//! A position's value is the mex of its options' values, or 1 if it has no move. That is also the
//! size of the one Nim heap beside which it loses. Unlike normal values they do not add up, so where
//! a move splits a heap, each value is asked of the solver.

use std::ops::Range;

use nimlock_limits::{Exceeded, Limits};

use super::effort::{Effort, Halt};
use super::solver::Solver;
use crate::rules::HeapRule;
use crate::sequence::{self, BYTES_PER_HEAP, HeapValues, Period};

/// The misère Grundy values of one rule, computed from heap 0 up as they are asked for.
#[derive(Clone, Debug)]
pub struct Values(Method);

#[derive(Clone, Debug)]
enum Method {
    /// The normal values, with 0 and 1 exchanged.
    Tame(Box<sequence::Sequence>),
    Listed {
        rule: HeapRule,
        values: Vec<u32>,
        period: Option<Period>,
    },
}

impl Values {
    /// The values of the rule of `normal`, which has nothing computed yet.
    pub fn new(normal: sequence::Sequence) -> Self {
        let rule = normal.rule().clone();
        Self(match rule.is_tame() {
            true => Method::Tame(normal.into()),
            false => Method::Listed {
                rule,
                values: Vec::new(),
                period: None,
            },
        })
    }

    /// How many values, from heap 0, are held in memory.
    pub fn computed(&self) -> u64 {
        match &self.0 {
            Method::Tame(normal) => normal.computed(),
            Method::Listed { values, .. } => values.len() as u64,
        }
    }

    /// Makes the values of all heaps below `heaps` known. After an error, what was computed is kept.
    ///
    /// Unless `direct`, it stops early at a proved period. Give each call the same solver.
    pub fn extend(
        &mut self,
        heaps: u64,
        direct: bool,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<(), Exceeded> {
        let (rule, values, period) = match &mut self.0 {
            Method::Tame(normal) if direct => return normal.extend_directly(heaps, limits),
            Method::Tame(normal) => return normal.extend(heaps, limits),
            Method::Listed {
                rule,
                values,
                period,
            } => (&*rule, values, period),
        };
        let mut taken = Vec::new();
        while period.is_none() && (values.len() as u64) < heaps {
            let heap = values.len() as u64;
            let held = (heap + 1) * BYTES_PER_HEAP;
            limits.afford(held)?;
            let limits = Limits {
                memory: limits.memory - held,
                keep_going: &|_| (limits.keep_going)(Some(heap)),
                ..*limits
            };
            limits.reached(heap)?;
            if !rule.splits() {
                values.push(mex(rule, values, &mut taken, &limits)?);
                continue;
            }
            let value = solver.grundy_value([(rule, &heap.into())], &limits)?;
            values.push(
                value
                    .try_into()
                    .expect("a value is at most the number of options"),
            );
            let proved = solver
                .period(rule)
                .filter(|proved| !direct && proved.start + proved.length <= heap);
            *period = proved.map(|proved| Period {
                preperiod: proved.start,
                period: proved.length,
            });
        }
        Ok(())
    }
}

/// The value of the first heap that `values` lacks, when no move leaves two heaps.
fn mex(
    rule: &HeapRule,
    values: &[u32],
    taken: &mut Vec<bool>,
    limits: &Limits,
) -> Result<u32, Exceeded> {
    taken.clear();
    let effort = &mut Effort::new(limits, u64::MAX);
    let listed = effort.for_each_option(rule, values.len() as u64, |parts| {
        let value = values[parts.first().map_or(0, |&part| part as usize)] as usize;
        taken.resize(taken.len().max(value + 1), false);
        taken[value] = true;
    });
    listed.map_err(|_: Halt| Exceeded::Stopped)?;
    Ok(taken.iter().take_while(|&&taken| taken).count() as u32 + u32::from(taken.is_empty()))
}

impl HeapValues for Values {
    fn append(&self, heaps: Range<u64>, list: &mut Vec<u64>) {
        match &self.0 {
            Method::Tame(normal) => {
                let first = list.len();
                normal.append(heaps, list);
                (list[first..].iter_mut()).for_each(|value| *value ^= u64::from(*value < 2));
            }
            Method::Listed { values, period, .. } => {
                let heaps = heaps.map(|heap| period.map_or(heap, |period| period.reduce(heap)));
                list.extend(
                    heaps.map_while(|heap| {
                        Some(u64::from(*values.get(usize::try_from(heap).ok()?)?))
                    }),
                );
            }
        }
    }

    fn cycle(&self) -> Option<Period> {
        match &self.0 {
            Method::Tame(normal) => normal.cycle(),
            Method::Listed { period, .. } => *period,
        }
    }
}
