//! Whether a game's Grundy values repeat.

use std::fmt;
use std::time::Duration;

use nimlock_games::rules::HeapRule;
use nimlock_games::sequence::{BYTES_PER_HEAP, Kernel, Period, Repetition, Sequence, Theorem};
use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;

use super::kernel;
use crate::budget::Meter;
use crate::game::Rules;
use crate::json::{Exact, SCHEMA};
use crate::wording::{counted, grouped};
use crate::{Budget, Error};

const DEFAULT_TIME: Duration = Duration::from_secs(120);

/// Asks for the period of a game's Grundy values.
#[derive(Clone, Debug)]
#[must_use]
pub struct PeriodJob {
    rules: Rules,
    heaps: Option<u64>,
}

/// A proved period, or what was seen where none is proved.
///
/// It displays as the verdict, and serializes as the JSON of `nimlock period --json`.
#[derive(Clone, Debug)]
pub struct PeriodAnswer {
    rule: HeapRule,
    /// The heaps that were computed.
    pub(crate) heaps: u64,
    pub(super) finding: Finding,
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
        Self { rules, heaps: None }
    }

    /// Computes at most this many heaps. By default it goes on until the budget ends, but only to
    /// 10⁴ heaps of a hexadecimal game, and to 10⁶ where no theorem could prove a period.
    pub fn heaps(mut self, heaps: u64) -> Self {
        self.heaps = Some(heaps);
        self
    }

    /// Looks for a period. Unless a number of heaps was given, the default time is two minutes.
    pub fn run(&self, budget: &Budget) -> Result<PeriodAnswer, Error> {
        let (rule, meter) = (
            self.rules.of_heap("period")?,
            budget.start(self.heaps.is_none().then_some(DEFAULT_TIME)),
        );
        let heaps = self.heaps.unwrap_or(match rule {
            HeapRule::Code(code) if code.is_hexadecimal() => 10_000,
            _ if may_prove_period(rule) => u64::MAX,
            _ => 1_000_000,
        });
        // Without --heaps, running out of memory is an answer. With it, it is known at once.
        if self.heaps.is_some() && !rule.has_closed_form() {
            let needed = heaps.saturating_mul(BYTES_PER_HEAP);
            meter.afford(format_args!("computing {} heaps", grouped(heaps)), needed)?;
        }
        let work = (heaps, kernel::chosen()?);
        let answer = meter.with_limits(self.heaps, |limits| {
            PeriodAnswer::find(rule, work, limits, &meter)
        });
        self.rules.check_defined(answer.heaps.saturating_sub(1))?;
        Ok(answer)
    }
}

fn may_prove_period(rule: &HeapRule) -> bool {
    Sequence::new(
        rule.shifted()
            .map_or_else(|| rule.clone(), |(rule, _)| rule),
    )
    .may_prove_period()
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
    pub(super) fn find(
        rule: &HeapRule,
        (heaps, kernel): (u64, Kernel),
        limits: &Limits,
        meter: &Meter,
    ) -> Self {
        let (base, shift) = rule.shifted().unwrap_or_else(|| (rule.clone(), 0));
        let mut sequence = Sequence::new(base).with_kernel(kernel);
        let ended = sequence.extend(heaps.saturating_add(shift), limits).err();
        let last_look = &Limits {
            keep_going: &|_| meter.may_finish(),
            ..*limits
        };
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
        Self {
            rule: rule.clone(),
            heaps: sequence.computed().saturating_sub(shift),
            finding,
        }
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

    /// The repetition that the computed values end in, unless a plain period is proved.
    pub(crate) fn observed(&self) -> Option<Repetition> {
        match self.finding {
            Finding::Unproved { observed, .. } => observed,
            _ => self.arithmetic().filter(|_| self.heaps > 0),
        }
    }
}

/// `every 6 heaps, rising by 3 each time, from heap 4 on`.
pub(super) fn repetition_in_words(Repetition { cycle, saltus }: Repetition) -> String {
    let rising = if saltus > 0 {
        format!(", rising by {} each time,", grouped(saltus))
    } else {
        String::new()
    };
    format!(
        "every {}{rising} from heap {} on",
        counted(cycle.period, "heap", "heaps"),
        grouped(cycle.preperiod)
    )
}

impl fmt::Display for PeriodAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (title, heaps, theorem) = (
            self.rule.title(),
            counted(self.heaps, "heap", "heaps"),
            Theorem::covering(
                &self
                    .rule
                    .shifted()
                    .map_or_else(|| self.rule.clone(), |(rule, _)| rule),
            ),
        );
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
        let observed = self.observed().map(|Repetition { cycle, saltus }| {
            json!({"preperiod": cycle.preperiod, "period": cycle.period, "saltus": saltus})
        });
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("schema", &SCHEMA)?;
        map.serialize_entry("rules", &self.rules())?;
        map.serialize_entry("proved", &self.period().is_some())?;
        map.serialize_entry("preperiod", &self.preperiod())?;
        map.serialize_entry("period", &self.period().map(Exact))?;
        map.serialize_entry("arithmetic_preperiod", &self.arithmetic_preperiod())?;
        map.serialize_entry("arithmetic_period", &self.arithmetic_period())?;
        map.serialize_entry("saltus", &self.saltus())?;
        map.serialize_entry("heaps", &self.heaps)?;
        map.serialize_entry("observed", &observed)?;
        map.end()
    }
}
