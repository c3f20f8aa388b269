//! Finding a repetition in a sequence, and the theorems that make a plain one last for ever.
//!
//! Let a move take at most `t` objects and leave at most `k` heaps, and let `G(n + p) = G(n)` for
//! `n0 <= n < k n0 + (k - 1) p + t`, with `n0 >= 1`. For any larger `n`, each option of `n + p` has a
//! part of at least `n0 + p`, and each option of `n` a part of at least `n0`. Changing that part by
//! `p` pairs the options off, so the two heaps have one value. For `k = 2` this is the theorem of
//! Guy and Smith, "The G-values of various games" (1956).

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;

use super::values::chunks;
use crate::rules::HeapRule;

/// `G(n + period) = G(n)` from `n = preperiod` on. Both are the least that will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The first heap of the periodic part.
    pub preperiod: u64,
    /// The length of the cycle.
    pub period: u64,
}

impl Period {
    /// The least heap that has the same place in the cycle as `heap`.
    pub fn reduce(self, heap: u64) -> u64 {
        match heap.checked_sub(self.preperiod) {
            Some(past) => self.preperiod + past % self.period,
            None => heap,
        }
    }
}

/// `G(n + period) = G(n) + saltus` from the preperiod on, whether proved or only observed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repetition {
    /// Where it starts, and its length.
    pub cycle: Period,
    /// What each cycle adds to the values. It is 0 for a true period.
    pub saltus: u64,
}

impl Repetition {
    /// The repetition that covers the last quarter of `values`, and two whole cycles at least.
    pub(super) fn ending<T: Copy + Into<u64>>(
        values: &[T],
        limits: &Limits,
    ) -> Result<Option<Self>, Exceeded> {
        /// Fewer values than this agree too often by chance.
        const LEAST_WINDOW: usize = 8;
        let at = |heap: usize| values[heap].into();
        let steps = values.len().saturating_sub(1);
        let window = LEAST_WINDOW.max(steps / 4);
        let step = |heap| at(heap + 1).wrapping_sub(at(heap));
        Ok(repetition(steps, window, step, limits)?.and_then(|cycle| {
            let (start, period) = (cycle.preperiod as usize, cycle.period as usize);
            let saltus = at(start + period).checked_sub(at(start))?;
            (start + 2 * period <= values.len()).then_some(Self { cycle, saltus })
        }))
    }

    /// The shortest and earliest form of a proved repetition, given the values of its first cycle.
    pub(super) fn least(self, stored: impl Fn(u64) -> u64) -> Self {
        let Period { preperiod, period } = self.cycle;
        let value = |heap: u64| match heap < preperiod + period {
            true => stored(heap),
            false => stored(heap - period) + self.saltus,
        };
        let rise = |step: u64| value(preperiod + step).wrapping_sub(value(preperiod));
        let holds =
            |heap: u64, step: u64| value(heap + step) == value(heap).wrapping_add(rise(step));
        let mut steps = (1..period).filter(|&step| period.is_multiple_of(step));
        let period = (steps
            .find(|&step| (preperiod..preperiod + period).all(|heap| holds(heap, step))))
        .unwrap_or(period);
        let last_break = (0..preperiod).rfind(|&heap| !holds(heap, period));
        let preperiod = last_break.map_or(0, |heap| heap + 1);
        Self {
            cycle: Period { preperiod, period },
            saltus: rise(period),
        }
    }

    /// The least heap that has the same place in the cycle as `heap`, and what `heap` adds to its value.
    pub(super) fn reduce(self, heap: &BigUint) -> (u64, BigUint) {
        let Period { preperiod, period } = self.cycle;
        match u64::try_from(heap) {
            Ok(heap) if heap < preperiod => (heap, BigUint::ZERO),
            _ => {
                let past = heap - preperiod;
                let phase = (&past % period).iter_u64_digits().next().unwrap_or(0);
                (preperiod + phase, past / period * self.saltus)
            }
        }
    }
}

/// A reason why a repetition that has lasted long enough never ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theorem {
    /// Guy and Smith's, for octal games, and its extension to hexadecimal ones.
    GuySmith {
        /// The most that a move takes.
        max_take: u64,
        /// The most heaps that it leaves: 2 or 3.
        parts: u64,
    },
    /// In a finite subtraction game each value follows from the `max_take` before it, so one
    /// repeated window of that length repeats for ever.
    Window {
        /// The most that a move takes.
        max_take: u64,
    },
}

impl Theorem {
    /// The theorem that covers `rule`, if one does.
    pub fn covering(rule: &HeapRule) -> Option<Self> {
        match rule {
            HeapRule::Set(takes) => takes.last().map(|&max_take| Self::Window { max_take }),
            HeapRule::Code(code) => Some(Self::GuySmith {
                max_take: code.max_take(),
                parts: 2 + u64::from(code.is_hexadecimal()),
            }),
            _ => None,
        }
    }

    /// How many values, from heap 0, must agree with `period` to prove it.
    pub fn heaps_needed(self, Period { preperiod, period }: Period) -> u64 {
        match self {
            Self::GuySmith { max_take, parts } => parts * (preperiod.max(1) + period) + max_take,
            Self::Window { max_take } => (preperiod + period).saturating_add(max_take),
        }
    }

    /// The number of final values whose earlier appearance proves a period.
    fn window(self, heaps: usize) -> Option<usize> {
        match self {
            Self::GuySmith { max_take, parts } => {
                Some(heaps - heaps.checked_sub(max_take as usize)? / parts as usize)
            }
            Self::Window { max_take } => usize::try_from(max_take).ok(),
        }
    }

    /// The period that `values` prove, or else one that more values might.
    pub(super) fn candidate<T: Copy + Into<u64>>(
        self,
        values: &[T],
        limits: &Limits,
    ) -> Result<Option<Period>, Exceeded> {
        let heaps = values.len();
        let search = |window| repetition(heaps, window, |heap| values[heap].into(), limits);
        let window = self.window(heaps).unwrap_or(0);
        if let Self::Window { .. } = self {
            return search(window);
        }
        // A shorter window sees a period coming, and where it finds none the long one cannot.
        match search(window / 2)? {
            Some(early) if self.heaps_needed(early) > heaps as u64 => {
                Ok(search(window)?.or(Some(early)))
            }
            early => Ok(early),
        }
    }
}

/// The nearest earlier appearance of the last `window` of `heaps` values, as a period.
///
/// A rolling hash proposes, and an exact comparison decides.
fn repetition(
    heaps: usize,
    window: usize,
    at: impl Fn(usize) -> u64,
    limits: &Limits,
) -> Result<Option<Period>, Exceeded> {
    /// Any odd number with well-mixed bits.
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let Some(start) = heaps.checked_sub(window).filter(|_| window > 0) else {
        return Ok(None);
    };
    let tick = || limits.reached(heaps as u64);
    let push = |hash: u64, value: u64| hash.wrapping_mul(BASE).wrapping_add(value);
    let (mut wanted, mut power) = (0, 1);
    for chunk in chunks(start..heaps).rev() {
        tick()?;
        (chunk.rev()).for_each(|heap| (wanted, power) = (push(wanted, at(heap)), push(power, 0)));
    }
    let preperiod = |period: usize| {
        for mut chunk in chunks(0..heaps - period).rev() {
            tick()?;
            if let Some(last_break) = chunk.rfind(|&heap| at(heap) != at(heap + period)) {
                return Ok(last_break + 1);
            }
        }
        Ok(0)
    };
    let mut hash = wanted;
    for periods in chunks(1..start + 1) {
        tick()?;
        for period in periods {
            let leaving = at(heaps - period).wrapping_mul(power);
            hash = push(hash, at(start - period).wrapping_sub(leaving));
            if hash == wanted {
                let preperiod = preperiod(period)?;
                if preperiod + period <= start {
                    let (preperiod, period) = (preperiod as u64, period as u64);
                    return Ok(Some(Period { preperiod, period }));
                }
            }
        }
    }
    Ok(None)
}
