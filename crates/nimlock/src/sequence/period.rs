//! Whether a game's Grundy values repeat.

use std::fmt;
use std::time::Duration;

use nimlock_games::rules::HeapRule;
use nimlock_games::sequence::{BYTES_PER_HEAP, HeapValues, Kernel, Period, Repetition, Theorem};
use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::fold::Fold;
use super::series::{chosen_kernel, sequence_of};
use crate::ask::option::options;
use crate::budget::Meter;
use crate::game::{Rules, repeating};
use crate::json::{Exact, SCHEMA};
use crate::wording::{counted, grouped};
use crate::{Budget, Error};

const DEFAULT_TIME: Duration = Duration::from_secs(120);

/// A longer period is given without its values, and a longer preperiod without the folded table.
pub(super) const MOST_VALUES: u64 = 1_000_000;

options! {
    /// How far to look for a period.
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct Looking => looking {
        /// Compute at most this many heaps [default: two minutes' worth; in a survey, 50,000]
        pub heaps: Option<u64> = value("N"),
    }
}

/// Asks for the period of a game's Grundy values.
#[derive(Clone, Debug)]
#[must_use]
pub struct PeriodJob {
    pub(super) rules: Rules,
    pub(super) looking: Looking,
}

looking!(PeriodJob.looking);

/// A proved period, or what was seen where none is proved.
///
/// It displays as the verdict, and then the values folded at the period if they are few or with
/// `{:#}`. It serializes as the JSON of `nimlock period --json`.
#[derive(Clone, Debug)]
pub struct PeriodAnswer {
    rule: HeapRule,
    /// The heaps that were computed.
    pub(super) heaps: u64,
    pub(super) finding: Finding,
    /// Where they are few enough: the values before the preperiod, and those of one period.
    values: [Option<Vec<u64>>; 2],
}

#[derive(Clone, Debug)]
pub(super) enum Finding {
    Periodic {
        preperiod: u64,
        period: BigUint,
    },
    /// Proved, with a saltus above 0.
    Arithmetic(Repetition),
    Unproved {
        /// What the values end in.
        observed: Option<Repetition>,
        /// Whether that is proved not to last.
        breaks: bool,
        /// The limit that ended the work.
        ended: Option<Exceeded>,
    },
}

impl PeriodJob {
    /// The job for a game that is a sum of single heaps.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            looking: Looking::default(),
        }
    }

    /// Looks for a period. Unless a number of heaps was given, the default time is two minutes, and
    /// it stops at 10⁴ heaps of a hexadecimal game, or at 10⁶ where no theorem could prove a period.
    pub fn run(&self, budget: &Budget) -> Result<PeriodAnswer, Error> {
        let (rule, asked) = (self.rules.of_heap("period")?, self.looking.heaps);
        let meter = budget.start(asked.is_none().then_some(DEFAULT_TIME));
        let heaps = asked.unwrap_or(match rule {
            HeapRule::Code(code) if code.is_hexadecimal() => 10_000,
            _ if may_prove_period(rule) => u64::MAX,
            _ => 1_000_000,
        });
        // Unless a number of heaps was given, running out of memory is an answer.
        if asked.is_some() && !rule.has_closed_form() {
            let needed = heaps.saturating_mul(BYTES_PER_HEAP);
            meter.afford(format_args!("computing {} heaps", grouped(heaps)), needed)?;
        }
        let work = (
            heaps,
            MOST_VALUES.min(meter.memory() / 32),
            chosen_kernel()?,
        );
        let answer = meter.with_limits(asked, |limits| {
            PeriodAnswer::find(rule, work, limits, &meter)
        });
        self.rules.check_defined(answer.heaps.saturating_sub(1))?;
        Ok(answer)
    }
}

fn may_prove_period(rule: &HeapRule) -> bool {
    sequence_of(rule, Kernel::best()).0.may_prove_period()
}

/// The period that a rule's formula shows.
fn by_formula(rule: &HeapRule) -> Option<Finding> {
    let rising = |preperiod, period| {
        let cycle = Period { preperiod, period };
        Finding::Arithmetic(Repetition {
            cycle,
            saltus: period,
        })
    };
    match rule {
        HeapRule::Range(range) => Some(Finding::Periodic {
            preperiod: 0,
            period: range.period(),
        }),
        HeapRule::Nim => Some(rising(0, 1)),
        HeapRule::Lasker => Some(rising(1, 4)),
        _ => None,
    }
}

impl PeriodAnswer {
    /// Computes within `limits`, and then judges what it has for as long as `meter` allows.
    ///
    /// It keeps the values of a period, and those before it, if they are at most `kept`.
    pub(super) fn find(
        rule: &HeapRule,
        (heaps, kept, kernel): (u64, u64, Kernel),
        limits: &Limits,
        meter: &Meter,
    ) -> Self {
        let (mut sequence, shift) = sequence_of(rule, kernel);
        let ended = limits
            .tick()
            .and_then(|()| sequence.extend(heaps.saturating_add(shift), limits))
            .err();
        let may_finish = |_| meter.may_finish();
        let last_look = &limits.lasting(&may_finish);
        let ended = ended.or(sequence.look_for_period(last_look).err());
        let plain = sequence.period().map(|cycle| Finding::Periodic {
            preperiod: cycle.preperiod.saturating_sub(shift),
            period: cycle.period.into(),
        });
        let proved =
            (by_formula(rule).or(plain)).or(sequence.arithmetic_period().map(Finding::Arithmetic));
        let finding = proved.unwrap_or_else(|| {
            let observed = sequence.repetition(last_look);
            Finding::Unproved {
                observed: observed.unwrap_or(None).map(|mut seen| {
                    seen.cycle.preperiod = seen.cycle.preperiod.saturating_sub(shift);
                    seen
                }),
                breaks: matches!(observed, Ok(Some(seen)) if sequence.is_refuted(seen)),
                ended: ended.or(observed.err()),
            }
        });
        let heaps = sequence.computed().saturating_sub(shift);
        let mut answer = Self {
            rule: rule.clone(),
            heaps,
            finding,
            values: [None, None],
        };
        if let Some(Period { preperiod, period }) = answer.repetition().map(|found| found.cycle) {
            answer.values = [(0, preperiod), (preperiod, period)].map(|(first, count)| {
                let mut values = (count <= kept).then(Vec::new)?;
                sequence.append(first + shift..first + shift + count, &mut values);
                Some(values)
            });
        }
        answer
    }

    /// The game, in the notation of `--rules`.
    pub fn rules(&self) -> String {
        self.rule.to_string()
    }

    /// The least period, if one is proved to hold for ever.
    pub fn period(&self) -> Option<&BigUint> {
        match &self.finding {
            Finding::Periodic { period, .. } => Some(period),
            _ => None,
        }
    }

    /// The first heap from which a proved period holds.
    pub fn preperiod(&self) -> Option<u64> {
        match self.finding {
            Finding::Periodic { preperiod, .. } => Some(preperiod),
            _ => None,
        }
    }

    /// The least `p` for which G(n + p) = G(n) + saltus is proved, with a saltus above 0.
    pub fn arithmetic_period(&self) -> Option<u64> {
        self.arithmetic().map(|proved| proved.cycle.period)
    }

    /// The first heap from which a proved arithmetic period holds.
    pub fn arithmetic_preperiod(&self) -> Option<u64> {
        self.arithmetic().map(|proved| proved.cycle.preperiod)
    }

    /// What each proved arithmetic period adds to the values.
    pub fn saltus(&self) -> Option<u64> {
        self.arithmetic().map(|proved| proved.saltus)
    }

    fn arithmetic(&self) -> Option<Repetition> {
        match self.finding {
            Finding::Arithmetic(proved) => Some(proved),
            _ => None,
        }
    }

    /// The values of one period, from the preperiod on, if they are at most a million. The period is
    /// the proved one, plain or arithmetic, or else the one that is only observed.
    pub fn period_values(&self) -> Option<&[u64]> {
        self.values[1].as_deref()
    }

    /// The repetition that the computed values end in, unless a plain period is proved.
    fn observed(&self) -> Option<Repetition> {
        match self.finding {
            Finding::Unproved { observed, .. } => observed,
            _ => self.arithmetic().filter(|_| self.heaps > 0),
        }
    }

    /// The repetition that is proved, or else observed.
    fn repetition(&self) -> Option<Repetition> {
        let Finding::Periodic {
            preperiod,
            ref period,
        } = self.finding
        else {
            return self.arithmetic().or(self.observed());
        };
        let period = period.try_into().ok()?;
        Some(Repetition {
            cycle: Period { preperiod, period },
            saltus: 0,
        })
    }

    pub(super) fn fold(&self) -> Option<Fold<'_>> {
        let values = [self.values[0].as_deref()?, self.period_values()?];
        Some(Fold {
            repetition: self.repetition()?,
            values,
        })
    }

    /// Whether the budget ended the work before it had a proof.
    pub(super) fn is_cut_short(&self) -> bool {
        matches!(self.finding, Finding::Unproved { ended: Some(_), .. })
    }

    pub(super) fn is_untried(&self) -> bool {
        self.is_cut_short() && self.heaps == 0
    }

    pub(super) fn json(&self) -> Json<'_> {
        let observed = |Repetition {
                            cycle: Period { preperiod, period },
                            saltus,
                        }| Observed {
            preperiod,
            period,
            saltus,
        };
        Json {
            schema: SCHEMA,
            rules: self.rules(),
            proved: (!self.is_untried()).then(|| self.period().is_some()),
            preperiod: self.preperiod(),
            period: self.period().map(Exact),
            arithmetic_preperiod: self.arithmetic_preperiod(),
            arithmetic_period: self.arithmetic_period(),
            saltus: self.saltus(),
            heaps: self.heaps,
            observed: self.observed().map(observed),
            period_values: self.period_values(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Json<'a> {
    schema: u32,
    pub(super) rules: String,
    /// Of a plain period. A game that was never tried has no verdict.
    pub(super) proved: Option<bool>,
    pub(super) preperiod: Option<u64>,
    period: Option<Exact<'a>>,
    pub(super) arithmetic_preperiod: Option<u64>,
    pub(super) arithmetic_period: Option<u64>,
    pub(super) saltus: Option<u64>,
    pub(super) heaps: u64,
    pub(super) observed: Option<Observed>,
    period_values: Option<&'a [u64]>,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Observed {
    pub(super) preperiod: u64,
    pub(super) period: u64,
    pub(super) saltus: u64,
}

pub(super) fn repetition_in_words(Repetition { cycle, saltus }: Repetition) -> String {
    repeating(cycle.preperiod, cycle.period, saltus)
}

impl fmt::Display for PeriodAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_verdict(f)?;
        let fold = self.fold().filter(|fold| f.alternate() || fold.is_small());
        fold.map_or(Ok(()), |fold| write!(f, "\n\n{fold}"))
    }
}

impl PeriodAnswer {
    fn write_verdict(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (title, heaps) = (self.rule.title(), counted(self.heaps, "heap", "heaps"));
        let theorem = Theorem::covering(sequence_of(&self.rule, Kernel::best()).0.rule());
        match &self.finding {
            Finding::Periodic { preperiod, period } => {
                writeln!(
                    f,
                    "Proved: the Grundy values of {title} have period {} from heap {} on.",
                    grouped(period),
                    grouped(preperiod)
                )?;
                match theorem {
                    Some(Theorem::GuySmith { parts: 3, .. }) => write!(
                        f,
                        "By Guy and Smith's theorem, extended to three parts, the first {heaps} show that it holds for ever."
                    ),
                    Some(Theorem::GuySmith { .. }) => write!(
                        f,
                        "By Guy and Smith's theorem, the first {heaps} show that it holds for ever."
                    ),
                    Some(Theorem::Window { max_take }) => write!(
                        f,
                        "Each value follows from the {} before it, and such a run has repeated.",
                        grouped(max_take)
                    ),
                    None => write!(
                        f,
                        "Taking from a to b, heap n has the value (n mod (a + b)) / a, rounded down."
                    ),
                }
            }
            Finding::Arithmetic(Repetition { cycle, saltus }) => {
                writeln!(
                    f,
                    "Proved: the Grundy values of {title} have arithmetic period {}, with saltus {}, from heap {} on.",
                    grouped(cycle.period),
                    grouped(saltus),
                    grouped(cycle.preperiod)
                )?;
                write!(
                    f,
                    "So G(n + {}) = G(n) + {saltus}, and there is no plain period. ",
                    cycle.period
                )?;
                f.write_str(match self.rule {
                    HeapRule::Code(_) => "A finite automaton checked the mex rule for every heap.",
                    _ if self.rule.has_closed_form() => "That follows from the game's formula.",
                    _ => "All that the later values depend on has repeated.",
                })
            }
            Finding::Unproved { .. } if self.rule.has_closed_form() => {
                write!(
                    f,
                    "No period is proved for {title}, but a formula gives the value of any heap."
                )
            }
            Finding::Unproved {
                observed,
                breaks,
                ended,
            } => {
                write!(f, "No period is proved for {title} in {heaps}.")?;
                if let Some(observed) = observed {
                    write!(
                        f,
                        "\nObserved only: the values repeat {}.",
                        repetition_in_words(*observed)
                    )?;
                }
                if *breaks {
                    write!(f, " It is proved that this breaks at some larger heap.")?;
                }
                f.write_str(match (may_prove_period(&self.rule), ended) {
                    (false, _) => {
                        "\nNo theorem here covers this game, so a repetition can only be observed."
                    }
                    (_, Some(Exceeded::Stopped)) => "\nTime ran out; --time gives it more.",
                    (_, Some(Exceeded::Memory { .. })) => {
                        "\nMemory ran out; --memory gives it more."
                    }
                    (_, None) => "\nMore heaps may prove one; --heaps sets how many.",
                })
            }
        }
    }
}

impl Serialize for PeriodAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json().serialize(serializer)
    }
}
