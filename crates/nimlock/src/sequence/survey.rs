//! The periods of a whole family of games, on all cores.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use nimlock_games::rules::HeapRule;
use nimlock_games::sequence::BYTES_PER_HEAP;
use nimlock_limits::Limits;
use rayon::prelude::*;
use serde::Serialize;

use super::family;
use super::period::{Finding, Looking, PeriodAnswer, looking, repetition_in_words};
use super::series::chosen_kernel;
use crate::ask::option::options;
use crate::game::Rules;
use crate::json::SCHEMA;
use crate::wording::{counted, grouped};
use crate::{Budget, Error, Progress};

const DEFAULT_HEAPS: u64 = 50_000;

/// A move of a hexadecimal game may leave three heaps, so its values come far more slowly.
const DEFAULT_HEXADECIMAL_HEAPS: u64 = 3_000;

/// A game's text, rules and answer, beyond four bytes for each letter of the family.
const BYTES_PER_GAME: u64 = 300;

/// A longer period is given without its values.
const MOST_VALUES: u64 = 1000;

/// Asks for the period of each game in a family.
///
/// ```
/// use nimlock::Budget;
/// use nimlock::sequence::SurveyJob;
///
/// let survey = SurveyJob::new("take:1,x").max(4).run(&Budget::default())?;
/// let periods = survey.games().iter().map(|game| game.period().unwrap().to_string());
/// assert_eq!(Vec::from_iter(periods), ["3", "2", "5"]);
/// # Ok::<(), nimlock::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SurveyJob {
    pub(super) family: String,
    pub(super) looking: Looking,
    pub(super) members: Members,
}

options! {
    /// Which games a family has.
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct Members => members {
        /// The largest x of a survey [default for a code: 7; up to 15 for hexadecimal games]
        pub max: Option<u64> = value("N"),
    }
}

looking!(SurveyJob.looking);
members!(SurveyJob.members);

/// What was found for each game of a family. It displays as a line for each.
#[derive(Clone, Debug, Serialize)]
pub struct SurveyAnswer {
    schema: u32,
    games: Vec<PeriodAnswer>,
}

impl SurveyJob {
    /// The job for a code such as `0.xx7`, or a subtraction set such as `take:1,x,x`, in which each
    /// `x` is open. The numbers of a set rise from left to right.
    pub fn new(family: impl Into<String>) -> Self {
        Self {
            family: family.into(),
            looking: Looking::default(),
            members: Members::default(),
        }
    }

    /// Looks for the periods, by default in 50,000 heaps of each game, or 3,000 if it is hexadecimal.
    /// The games that the budget does not reach are reported as such.
    pub fn run(&self, budget: &Budget) -> Result<SurveyAnswer, Error> {
        let (meter, kernel) = (budget.start(None), chosen_kernel()?);
        let members = family::members(&self.family, self.members.max, &meter)?;
        let held = members.len() as u64 * (BYTES_PER_GAME + 4 * self.family.len() as u64);
        let (heaps, threads) = (
            self.looking.heaps.unwrap_or(DEFAULT_HEAPS),
            meter.threads() as u64,
        );
        let needed = heaps.saturating_mul(BYTES_PER_HEAP * threads);
        meter.afford(
            format_args!("computing {} heaps on each thread", grouped(heaps)),
            needed,
        )?;
        meter.afford(
            format_args!("a survey of {} games", grouped(members.len())),
            held,
        )?;

        let kept = MOST_VALUES.min((meter.memory() - held) / 32 / members.len() as u64);
        let (done, total) = (AtomicU64::new(0), Some(members.len() as u64));
        let keep_going = |_| {
            let done = done.load(Ordering::Relaxed);
            meter.keep_going(Progress::Cells { done, total })
        };
        let limits = Limits {
            threads: 1,
            memory: meter.memory() / threads,
            keep_going: &keep_going,
        };
        let find = |text: &String| {
            meter.tick("the survey")?;
            let rules: Rules = text.parse()?;
            let rule = rules.of_heap("period")?;
            let heaps = match rule {
                HeapRule::Code(code) if code.is_hexadecimal() => {
                    self.looking.heaps.unwrap_or(DEFAULT_HEXADECIMAL_HEAPS)
                }
                _ => heaps,
            };
            let answer = PeriodAnswer::find(rule, (heaps, kept, kernel), &limits, &meter);
            done.fetch_add(1, Ordering::Relaxed);
            Ok(answer)
        };
        let pool = (threads > 1).then(|| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(meter.threads())
                .build()
        });
        let games: Result<_, Error> = match pool {
            Some(Ok(pool)) => {
                pool.install(|| members.par_iter().with_max_len(1).map(find).collect())
            }
            _ => members.iter().map(find).collect(),
        };
        Ok(SurveyAnswer {
            schema: SCHEMA,
            games: games?,
        })
    }
}

impl SurveyAnswer {
    /// The games, in the order of the family.
    pub fn games(&self) -> &[PeriodAnswer] {
        &self.games
    }

    /// The first line of its words.
    pub(super) fn tally(&self) -> String {
        let count =
            |test: fn(&PeriodAnswer) -> bool| self.games.iter().filter(|game| test(game)).count();
        let (plain, games) = (
            count(|game| game.period().is_some()),
            counted(self.games.len(), "game", "games"),
        );
        let arithmetic = match count(|game| game.saltus().is_some()) {
            0 => String::new(),
            count => format!(", and an arithmetic one for {} more", grouped(count)),
        };
        let cut = match [PeriodAnswer::is_cut_short, PeriodAnswer::is_untried].map(count) {
            [0, _] => String::new(),
            [cut, untried] => format!(
                " The budget ran out on {}, of which {} were never tried.",
                grouped(cut),
                grouped(untried)
            ),
        };
        format!(
            "A period is proved for {} of {games}{arithmetic}.{cut}",
            grouped(plain)
        )
    }
}

impl fmt::Display for SurveyAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.tally())?;
        let width = self
            .games
            .last()
            .map_or(0, |game| game.rules().len())
            .max(9);
        self.games.iter().try_for_each(|game| {
            write!(f, "\n{:<width$} ", game.rules())?;
            match game.finding {
                Finding::Periodic {
                    preperiod,
                    ref period,
                } => {
                    write!(
                        f,
                        "proved: period {} from heap {}",
                        grouped(period),
                        grouped(preperiod)
                    )
                }
                Finding::Arithmetic(proved) => {
                    write!(f, "proved: repeats {}", repetition_in_words(proved))
                }
                Finding::Unproved {
                    observed: Some(seen),
                    breaks,
                    ..
                } => {
                    let breaks = if breaks { ", but must break" } else { "" };
                    write!(
                        f,
                        "observed only: repeats {}{breaks}",
                        repetition_in_words(seen)
                    )
                }
                _ if game.is_untried() => f.write_str("not tried"),
                Finding::Unproved { ended: Some(_), .. } => {
                    write!(f, "out of time or memory at {} heaps", grouped(game.heaps))
                }
                Finding::Unproved { .. } => write!(f, "none in {} heaps", grouped(game.heaps)),
            }
        })
    }
}
