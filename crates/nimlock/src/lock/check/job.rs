//! Verifying anyone's list of tries, a matrix, or a certificate.

use nimlock_verify::analysis::{Analysis, Verdict};
use nimlock_verify::partial::{CheckedList, Secrets};
use nimlock_verify::{Dials, Grid, Tries};

use super::answer::{CheckAnswer, Findings};
use crate::ask::option::options;
use crate::ask::value::Text;
use crate::budget::Meter;
use crate::error::message;
use crate::lock::bounds::certificate::{self, Judgement};
use crate::lock::list::code::{Code, Reading};
use crate::lock::list::reading;
use crate::lock::list::tried::Tried;
use crate::lock::list::written::{Modulus, Sizes, Written, YesOrNo, matrix_methods, written};
use crate::lock::options::Allowance;
use crate::lock::{Layout, Lock, Symbols, known, own_flaw};
use crate::wording::{counted, visible};
use crate::{Budget, Error};

/// Up to this many combinations, a list that fails is tried with more rings wrong.
const MOST_RETRIED: u32 = 20_000_000;

options! {
    /// Asks whether a list of tries opens a lock, or whether a certificate proves its bound.
    ///
    /// What is not said is taken from the text, and the answer tells how.
    #[derive(Clone, Debug)]
    #[must_use]
    pub struct CheckJob(
        /// The list, matrix or certificate, or - for standard input
        text: Text = positional("FILE"),
    ) {
        written: Written = group(),
        allowance: Allowance = group(),
        /// A ring matches within T steps, wrapping round [default: from the file]
        pub tolerance: Option<u32> = value("T"),
        /// Test only the secrets that fit this, ring by ring: "3 ? 1,4-6"
        pub known: Option<String> as impl Into<String> = value("ENTRIES"),
        /// Test only the secrets that these tries leave shut, as they have failed
        pub tried: Option<Tried> as Vec<Vec<u32>> = value("FILE"),
    }
}

written!(CheckJob.written);
matrix_methods!(CheckJob);

/// The secrets that a list must open, where they are not all those of an unworn lock.
#[derive(Default)]
struct Narrowed {
    tolerance: u32,
    known: Option<Grid>,
    tried: Option<Tries>,
}

impl CheckJob {
    /// The job for the text of a list, a matrix or a certificate.
    pub fn new(text: impl Into<String>) -> Self {
        Self::of(text.into().into())
    }

    /// How many rings may be wrong. The default is what the text says, or else 1.
    pub fn wrong(mut self, wrong: usize) -> Self {
        (self.allowance.wrong, self.allowance.r#match) = (Some(wrong), None);
        self
    }

    /// How many rings must match.
    pub fn matching(mut self, matching: usize) -> Self {
        self.allowance.r#match = Some(matching);
        self
    }

    /// Whether any option speaks of a lock.
    pub(crate) fn is_of_lock(&self) -> bool {
        self.tolerance.is_some()
            || self.known.is_some()
            || self.tried.is_some()
            || self.written != Written::default()
    }

    /// Reads the text, and tests every combination, every syndrome or every step.
    pub fn run(&self, budget: &Budget) -> Result<CheckAnswer, Error> {
        let meter = budget.start(None);
        match certificate::is_certificate(&self.text.text) {
            true if self.known.is_some() || self.tried.is_some() || self.tolerance > Some(0) => {
                Err(whole_lock("a certificate speaks of"))
            }
            true => self.text.read(|text| self.check_certificate(text, &meter)),
            false => self.check_code(&meter),
        }
    }

    fn wrong_asked(&self) -> Option<usize> {
        self.allowance.wrong.or(self.written.wrong())
    }

    fn check_certificate(&self, text: &str, meter: &Meter) -> Result<CheckAnswer, Error> {
        let asked = |stated: &Lock| {
            let rings = self.written.sizes().unwrap_or(stated.rings());
            let lock = Lock::new(rings.iter().copied())?;
            match self.allowance.r#match {
                Some(matching) => lock.with_matching(matching),
                None => lock.with_wrong(
                    self.wrong_asked()
                        .unwrap_or(stated.wrong().min(rings.len())),
                ),
            }
        };
        let Judgement {
            lock,
            lower,
            verdict,
        } = certificate::judge(text, asked, meter)?;
        Ok(CheckAnswer::of_certificate(lock, lower, verdict))
    }

    /// The wear, what is known and what has failed. A user who gives the rings has stated the lock,
    /// and the text cannot then make the claim weaker.
    fn narrowed(&self, reading: &mut Reading, meter: &Meter) -> Result<Narrowed, Error> {
        let Reading {
            lock,
            narrowing: own,
            telling,
            ..
        } = reading;
        let trusts_text = self.written.rings.is_none();
        let tolerance = (own.tolerance > 0 && self.tolerance != Some(own.tolerance))
            .then(|| format!("says --tolerance {}", own.tolerance));
        let known = own
            .known
            .as_ref()
            .filter(|&entries| self.known.as_ref() != Some(entries));
        for (stated, is_given) in [
            (tolerance, self.tolerance.is_some()),
            (
                known.map(|entries| format!("says --known {}", visible(entries))),
                self.known.is_some(),
            ),
            (
                own.tried.as_ref().map(|_| "records --tried".to_owned()),
                self.tried.is_some(),
            ),
        ] {
            telling
                .notes
                .extend(stated.and_then(|stated| match is_given {
                    true => Some(format!("The file {stated}; the flag overrides that.")),
                    false => (!trusts_text).then(|| {
                        format!(
                            "The file {stated}. With --rings that counts only if it is given too."
                        )
                    }),
                }));
        }
        let known = match (&self.known, own.known.as_ref().filter(|_| trusts_text)) {
            (Some(entries), _) => Some(known::read(entries, lock, &telling.symbols)?),
            (None, Some(entries)) => Some(
                self.text
                    .read(|_| known::read(entries, lock, &own.symbols))?,
            ),
            (None, None) => None,
        };
        let tried = match (&self.tried, own.tried.as_ref().filter(|_| trusts_text)) {
            (Some(tried), _) => Some(tried.tries(lock, &telling.symbols, meter)?),
            (None, Some(record)) => Some(self.text.read(|_| {
                Tried::recorded(record, &own.symbols, meter)?.tries(lock, &own.symbols, meter)
            })?),
            (None, None) => None,
        };
        let tolerance = self
            .tolerance
            .unwrap_or(if trusts_text { own.tolerance } else { 0 });
        Ok(Narrowed {
            tolerance,
            known,
            tried,
        })
    }

    fn check_code(&self, meter: &Meter) -> Result<CheckAnswer, Error> {
        let mut reading = self
            .text
            .read(|text| reading::read(text, &self.written, meter))?;
        let narrowed = self.narrowed(&mut reading, meter)?;
        let wrong = reading.settle_wrong(self.wrong_asked(), self.allowance.r#match)?;
        let Reading {
            code,
            lock,
            mut telling,
            ..
        } = reading;
        if wrong.is_none() && self.tolerance.is_none() {
            (telling.notes).push(
                "Took it that one ring may be wrong; --wrong or --match says otherwise.".to_owned(),
            );
        }
        let lock = lock.with_wrong(wrong.unwrap_or(self.tolerance.is_none().into()))?;
        if telling.inferred && wrong.is_none() && lock.0.standard().matching() == 0 {
            return Err(self.text.blame(Error::input(message!(
                "the tries differ in one ring at most, so they do not show their lock; give ",
                --rings,
                ", and ",
                --layout,
                " number if each number is a try"
            ))));
        }
        let (verdict, enough) = match &code {
            Code::List(tries) => {
                let verdict = narrowed.test(&lock, tries, meter)?;
                let repeats = usize::try_from(verdict.size()).map_or(0, |size| tries.len() - size);
                if repeats > 0 {
                    (telling.notes).push(format!(
                        "Left out {}.",
                        counted(repeats, "repeated try", "repeated tries")
                    ));
                }
                let opens = |&wrong: &usize| {
                    let verdict = lock
                        .clone()
                        .with_wrong(wrong)
                        .and_then(|lock| narrowed.test(&lock, tries, meter));
                    verdict.is_ok_and(|verdict| verdict.witness().is_none())
                };
                let is_worth_it =
                    verdict.witness().is_some() && lock.combinations() <= MOST_RETRIED.into();
                let mut more = (lock.wrong() + 1..lock.rings().len())
                    .take_while(|_| is_worth_it && meter.has_time());
                (verdict, more.find(opens))
            }
            Code::Cosets(_) if !narrowed.is_whole() => {
                return Err(whole_lock("a matrix is judged on"));
            }
            Code::Cosets(code) => {
                let analysis =
                    meter.checking(|limits| Analysis::of_cosets(code, Some(lock.wrong()), limits));
                let analysis = analysis.map_err(|flaw| own_flaw(flaw, meter))?;
                (
                    Verdict::from(&analysis),
                    Some(analysis.radius()).filter(|&radius| radius > lock.wrong()),
                )
            }
        };
        (telling.notes)
            .extend(enough.map(|wrong| format!("The list does open it with --wrong {wrong}.")));
        let known = narrowed.known.filter(|known| known.sizes() != lock.rings());
        Ok(CheckAnswer::of_list(Findings {
            known: known.map(|known| known::write(&known, &lock, &telling.symbols)),
            tried: narrowed.tried.map_or(0, |tried| tried.len()),
            verdict,
            telling,
        }))
    }
}

fn whole_lock(subject: &str) -> Error {
    Error::input(message!(
        "{subject} a whole lock with no wear; leave out ",
        --tolerance,
        ", ",
        --known,
        " and ",
        --tried
    ))
}

impl Narrowed {
    fn is_whole(&self) -> bool {
        self.tolerance == 0 && self.known.is_none() && self.tried.is_none()
    }

    fn test(&self, lock: &Lock, tries: &Tries, meter: &Meter) -> Result<Verdict, Error> {
        let verdict = if self.is_whole() {
            meter.checking(|limits| Verdict::of_list(&lock.0, tries, limits))
        } else {
            let grid = self
                .known
                .clone()
                .map_or_else(|| known::anything(lock), Ok)?;
            let dials = Dials {
                lock: lock.0.clone(),
                tolerance: self.tolerance,
            };
            meter.checking(|limits| {
                let mut secrets = Secrets::new(dials, grid)?;
                if let Some(failed) = &self.tried {
                    secrets = secrets.after(failed, limits)?;
                }
                Ok(Verdict::from(&CheckedList::new(
                    secrets,
                    tries.clone(),
                    limits,
                )?))
            })
        };
        verdict.map_err(|flaw| own_flaw(flaw, meter))
    }
}
