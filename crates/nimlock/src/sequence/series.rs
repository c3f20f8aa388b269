//! The values of one rule under one ending, as the engines hold them.

use std::ops::Range;

use nimlock_games::misere;
use nimlock_games::rules::HeapRule;
use nimlock_games::sequence::{HeapValues, Kernel, Period, Sequence};
use nimlock_limits::{Exceeded, Limits};

use crate::Error;
use crate::wording::quoted;

/// Names the vector instructions to use in place of the fastest. The values are the same.
const KERNEL: &str = "NIMLOCK_KERNEL";

pub(super) fn chosen_kernel() -> Result<Kernel, Error> {
    let Some(name) = std::env::var(KERNEL).ok().filter(|name| !name.is_empty()) else {
        return Ok(Kernel::best());
    };
    (Kernel::available().find(|kernel| kernel.name() == name)).ok_or_else(|| {
        let names = Vec::from_iter(Kernel::available().map(Kernel::name)).join(", ");
        Error::input(format_args!(
            "{KERNEL} is {}, which this processor cannot run; choose from {names}",
            quoted(&name)
        ))
    })
}

/// The sequence that holds the values of `rule`, and what to add to a heap to find its own there.
pub(super) fn sequence_of(rule: &HeapRule, kernel: Kernel) -> (Sequence, u64) {
    let (rule, shift) = rule.shifted().unwrap_or_else(|| (rule.clone(), 0));
    (Sequence::new(rule).with_kernel(kernel), shift)
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a job holds one")]
pub(super) enum Series {
    /// Heap `n` has the value of heap `n` plus this in the sequence.
    Normal(Sequence, u64),
    Misere(misere::Values),
}

impl Series {
    /// How many values are held in memory.
    pub(super) fn computed(&self) -> u64 {
        match self {
            Self::Normal(normal, shift) => normal.computed().saturating_sub(*shift),
            Self::Misere(misere) => misere.computed(),
        }
    }

    /// The progress that the engine reports until it has a new value.
    pub(super) fn progress(&self) -> u64 {
        match self {
            Self::Normal(normal, _) => normal.computed(),
            Self::Misere(misere) => misere.computed(),
        }
    }

    /// Makes the values below `heaps` known, if `direct` by computing every one.
    pub(super) fn extend(
        &mut self,
        (heaps, direct): (u64, bool),
        solver: &mut misere::Solver,
        limits: &Limits,
    ) -> Result<(), Exceeded> {
        match self {
            Self::Normal(normal, shift) if direct => normal.extend_directly(heaps + *shift, limits),
            Self::Normal(normal, shift) => normal.extend(heaps + *shift, limits),
            Self::Misere(misere) => misere.extend(heaps, direct, solver, limits),
        }
    }
}

impl HeapValues for Series {
    fn append(&self, heaps: Range<u64>, values: &mut Vec<u64>) {
        match self {
            Self::Normal(normal, shift) => {
                normal.append(heaps.start + shift..heaps.end + shift, values)
            }
            Self::Misere(misere) => misere.append(heaps, values),
        }
    }

    fn cycle(&self) -> Option<Period> {
        match self {
            Self::Normal(normal, _) => normal.cycle(),
            Self::Misere(misere) => misere.cycle(),
        }
    }
}
