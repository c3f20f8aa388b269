//! Grundy sequences (nim-sequences) and their periods.
//!
//! [`Sequence`] is the way in. Behind it `engine` picks, for each stretch of heaps, one of four
//! exact methods: `plain` (the definition), `sparse`, `dense` and `triples`. `period` proves plain
//! periods, and `arithmetic` those with a saltus.

#[macro_use]
mod kernel;

mod arithmetic;
mod bits;
mod colouring;
mod dense;
mod engine;
mod moves;
mod period;
mod plain;
mod sparse;
mod summary;
#[cfg(test)]
mod tests;
mod triples;
mod values;

use std::ops::{ControlFlow, Range};

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;

pub use colouring::Colouring;
pub use kernel::Kernel;
pub use period::{Period, Repetition, Theorem};
pub use summary::{HeapValues, Rare, Summary};

use arithmetic::Decision;
use engine::Engine;
use values::{Values, with_list};

use crate::rules::{Code, Cycle, HeapRule, Tabulated};

/// The steps that the proof of an arithmetic period may take, beyond four for each pair of heaps
/// computed. So it never costs much more than the values did.
const PROOF_STEPS: u64 = 1 << 22;

/// A game's own method is asked for at least this many heaps, and then this many times more. What it
/// does over again is at most a fifteenth.
const OWN_START: u64 = 64;
const OWN_GROWTH: u64 = 16;

/// The memory of one heap: its value and its rank in a sparse space, or one wide value.
pub const BYTES_PER_HEAP: u64 = 4;

/// The Grundy values of the heaps of one rule, computed from heap 0 up as they are asked for.
#[derive(Clone, Debug)]
pub struct Sequence {
    rule: HeapRule,
    values: Values,
    engine: Engine,
    proved: Option<Repetition>,
    /// The last repetition that was shown to break.
    refuted: Option<Repetition>,
    /// The number of heaps at which to look for a period next.
    next_look: u64,
}

impl Sequence {
    /// The sequence of `rule`, with nothing computed yet.
    pub fn new(rule: HeapRule) -> Self {
        Self {
            rule,
            values: Values::Narrow(Vec::new()),
            engine: Engine::new(Kernel::best()),
            proved: None,
            refuted: None,
            next_look: 16,
        }
    }

    /// Uses `kernel` in place of the fastest one.
    #[must_use]
    pub fn with_kernel(mut self, kernel: Kernel) -> Self {
        self.engine.kernel = kernel;
        self
    }

    /// Takes `value` on trust as that of the next heap, to resume an earlier computation.
    pub fn restore(&mut self, value: u32) {
        self.values.push(value);
    }

    /// The rule whose values these are.
    pub fn rule(&self) -> &HeapRule {
        &self.rule
    }

    /// Makes [`Sequence::value`] answer for every heap below `heaps`.
    ///
    /// It stops early at a proved period, plain or arithmetic, so `u64::MAX` asks for the period. Memory is checked as
    /// the values grow, and at once where no theorem could end the work early. After an error,
    /// what was computed is kept.
    pub fn extend(&mut self, heaps: u64, limits: &Limits) -> Result<(), Exceeded> {
        if Theorem::covering(&self.rule).is_none() {
            return self.extend_directly(heaps, limits);
        }
        while self.proved.is_none() {
            if self.computed() >= self.next_look {
                self.look_for_period(limits)?;
            } else if self.computed() < heaps {
                self.advance(heaps.min(self.next_look), limits)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Computes the value of every heap below `heaps`, whether or not there is a period.
    pub fn extend_directly(&mut self, heaps: u64, limits: &Limits) -> Result<(), Exceeded> {
        if self.rule.has_closed_form() || heaps <= self.computed() {
            return Ok(());
        }
        if self.has_own_method() {
            return self.extend_by_own_method(heaps, limits);
        }
        limits.afford(heaps.saturating_mul(BYTES_PER_HEAP))?;
        while self.computed() < heaps {
            self.advance(heaps, limits)?;
        }
        Ok(())
    }

    /// Whether more values might prove a period.
    pub fn may_prove_period(&self) -> bool {
        Theorem::covering(&self.rule).is_some()
            || self.has_own_method() && self.rule.is_subtraction()
    }

    fn has_own_method(&self) -> bool {
        self.rule.own_values(0, &Limits::NONE).is_some()
    }

    /// Such a method starts afresh each time, and ends at any period that it proves itself. It is
    /// asked for ever more heaps, so that a stop finds some done.
    fn extend_by_own_method(&mut self, heaps: u64, limits: &Limits) -> Result<(), Exceeded> {
        if !self.may_prove_period() {
            limits.afford(heaps.saturating_mul(BYTES_PER_HEAP))?;
        }
        let last = heaps.max(2 * self.computed());
        while self.proved.is_none() && self.computed() < heaps {
            let done = self.computed();
            let ends = std::iter::successors(Some(last), |end| Some(end / OWN_GROWTH));
            let end = ends
                .take_while(|&end| end > (2 * done).max(OWN_START))
                .last()
                .unwrap_or(last);
            // Until it ends it has no new value, whatever progress it reports.
            let keep_going = |_| limits.reached(done).is_ok();
            let table = self.rule.own_values(end, &limits.lasting(&keep_going));
            let Tabulated { values, cycle } = table.expect("it has a method of its own")?;
            self.values = Values::Wide(values);
            self.proved = cycle.map(
                |Cycle {
                     preperiod,
                     period,
                     saltus,
                 }| {
                    let cycle = Period { preperiod, period };
                    Repetition { cycle, saltus }.least(self.stored())
                },
            );
            // It gives fewer only where the rule has a fault.
            if self.computed() < end {
                break;
            }
        }
        Ok(())
    }

    /// Computes one stretch, if any heap below `heaps` is left.
    fn advance(&mut self, heaps: u64, limits: &Limits) -> Result<(), Exceeded> {
        let done = self.computed();
        if heaps <= done {
            return Ok(());
        }
        limits.afford((done + 1) * BYTES_PER_HEAP)?;
        let end = heaps.min(limits.memory / BYTES_PER_HEAP);
        let end = end.min(Engine::stretch_end(done as usize) as u64) as usize;
        (self.engine).advance(&self.rule, &mut self.values, end, limits)
    }

    /// Sets [`Sequence::period`] or [`Sequence::arithmetic_period`] if the values so far prove one.
    ///
    /// [`Sequence::extend`] calls this at growing intervals. Each call reads all the values.
    pub fn look_for_period(&mut self, limits: &Limits) -> Result<(), Exceeded> {
        let Some(theorem) = Theorem::covering(&self.rule).filter(|_| self.proved.is_none()) else {
            return Ok(());
        };
        let done = self.computed();
        let candidate = with_list!(&self.values, list => theorem.candidate(list, limits))?;
        let needed = candidate.map_or(u64::MAX, |period| theorem.heaps_needed(period));
        let plain = candidate.filter(|_| needed <= done);
        self.proved = match plain {
            Some(cycle) => Some(Repetition { cycle, saltus: 0 }),
            None => self.prove_arithmetic_period(limits)?,
        };
        // A period shows once two thirds of its proof are computed, so this step cannot overshoot.
        // Candidates may keep failing, so even the looks that they ask for are spaced.
        self.next_look = needed
            .clamp(done + done / 16, done + done / 2)
            .max(done + 1);
        Ok(())
    }

    fn prove_arithmetic_period(&mut self, limits: &Limits) -> Result<Option<Repetition>, Exceeded> {
        let (Some(code), done) = (self.hexadecimal_code(), self.computed()) else {
            return Ok(None);
        };
        let Some(repetition) = self.repetition(limits)?.filter(|&repetition| {
            repetition.saltus > 0
                && self.refuted != Some(repetition)
                && arithmetic::heaps_needed(code, repetition) <= done
        }) else {
            return Ok(None);
        };
        let steps = done
            .saturating_pow(2)
            .saturating_mul(4)
            .saturating_add(PROOF_STEPS);
        let decision =
            arithmetic::decide((code, repetition), self.stored(), (steps, done), limits)?;
        self.refuted = (decision == Decision::Breaks).then_some(repetition);
        Ok((decision == Decision::Holds).then_some(repetition))
    }

    /// The rule's code, if a move may leave three heaps. No octal game is known to need a saltus.
    fn hexadecimal_code(&self) -> Option<&Code> {
        match &self.rule {
            HeapRule::Code(code) if code.is_hexadecimal() => Some(code),
            _ => None,
        }
    }

    /// The values of the heaps that are known to be computed.
    fn stored(&self) -> impl Fn(u64) -> u64 {
        |heap| {
            self.values
                .get(heap as usize)
                .expect("the heap is computed")
        }
    }

    /// A repetition that the values so far end in. Nothing says that it lasts.
    pub fn repetition(&self, limits: &Limits) -> Result<Option<Repetition>, Exceeded> {
        with_list!(&self.values, list => Repetition::ending(list, limits))
    }

    /// Whether the [repetition](Sequence::repetition) was shown to break at some larger heap.
    pub fn is_refuted(&self, repetition: Repetition) -> bool {
        self.refuted == Some(repetition)
    }

    /// How many values, from heap 0, are held in memory.
    pub fn computed(&self) -> u64 {
        self.values.len() as u64
    }

    /// The value of `heap`, if a formula, the values so far or a proved period gives it, and it fits.
    #[inline]
    pub fn value(&self, heap: u64) -> Option<u64> {
        let stored = |heap| self.values.get(usize::try_from(heap).ok()?);
        stored(heap).or_else(|| match self.proved {
            Some(Repetition { cycle, saltus }) => {
                let cycles = (heap - cycle.preperiod) / cycle.period;
                (cycles.checked_mul(saltus)?).checked_add(stored(heap - cycles * cycle.period)?)
            }
            None => self.rule.closed_value(heap),
        })
    }

    /// [`Sequence::value`] for a heap of any size.
    pub fn value_big(&self, heap: &BigUint) -> Option<BigUint> {
        let small = u64::try_from(heap).ok().and_then(|heap| self.value(heap));
        small.map(BigUint::from).or_else(|| match self.proved {
            Some(repetition) => {
                let (heap, rise) = repetition.reduce(heap);
                Some(rise + self.value(heap)?)
            }
            None => self.rule.closed_value_big(heap),
        })
    }

    /// The heaps, ascending, that some move leaves of `heap` with the Nim-sum `value`.
    ///
    /// With an [arithmetic period](Sequence::arithmetic_period) of a code, the heap may have any
    /// size. Otherwise its options are tried in turn, and their values must be known.
    pub fn option_with_value(
        &self,
        heap: &BigUint,
        value: &BigUint,
        limits: &Limits,
    ) -> Result<Option<Vec<BigUint>>, Exceeded> {
        let small = u64::try_from(heap).unwrap_or(u64::MAX);
        let game = self.hexadecimal_code().zip(self.arithmetic_period());
        if let Some(game) =
            game.filter(|&(code, cycle)| small >= arithmetic::heaps_needed(code, cycle))
        {
            return arithmetic::option_with_value(game, self.stored(), (heap, value), limits);
        }
        let (value, mut tried) = (u64::try_from(value).ok(), 0u32);
        let found = self.rule.try_for_each_option(small, |parts| {
            tried = tried.wrapping_add(1);
            let sum = (parts.iter()).try_fold(0, |sum, &part| Some(sum ^ self.value(part)?));
            if sum.is_some() && sum == value {
                return ControlFlow::Break(Ok(parts.iter().map(|&part| part.into()).collect()));
            }
            match tried.is_multiple_of(1 << 16).then(|| limits.tick()) {
                Some(Err(stopped)) => ControlFlow::Break(Err(stopped)),
                _ => ControlFlow::Continue(()),
            }
        });
        found.break_value().transpose()
    }

    /// The plain period, once the computed values prove one. Rules with a closed form compute none.
    pub fn period(&self) -> Option<Period> {
        let plain = self.proved.filter(|repetition| repetition.saltus == 0);
        plain.map(|repetition| repetition.cycle)
    }

    /// The period with a saltus above 0, once one is proved.
    pub fn arithmetic_period(&self) -> Option<Repetition> {
        self.proved.filter(|repetition| repetition.saltus > 0)
    }
}

impl HeapValues for Sequence {
    fn append(&self, heaps: Range<u64>, values: &mut Vec<u64>) {
        let (first, stored) = (values.len(), |heap: u64| heap.min(self.computed()) as usize);
        let stored = stored(heaps.start)..stored(heaps.end);
        with_list!(&self.values, list => values.extend(list[stored].iter().map(|&value| u64::from(value))));
        // Past one whole cycle, each value follows from that of a cycle before, with no division.
        let rest = heaps.start + (values.len() - first) as u64..heaps.end;
        let (period, saltus) =
            (self.proved).map_or((u64::MAX, 0), |proved| (proved.cycle.period, proved.saltus));
        let cycle_end = rest.end.min(rest.start.saturating_add(period));
        values.extend((rest.start..cycle_end).map_while(|heap| self.value(heap)));
        (cycle_end..rest.end)
            .for_each(|_| values.push(values[values.len() - period as usize] + saltus));
    }

    fn cycle(&self) -> Option<Period> {
        match &self.rule {
            HeapRule::Range(range) => Some(Period {
                preperiod: 0,
                period: range.period().try_into().ok()?,
            }),
            _ => self.period(),
        }
    }
}
