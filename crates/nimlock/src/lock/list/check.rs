//! Verifying anyone's list of tries, a matrix, or a certificate.

use nimlock_verify::analysis::{Analysis, Verdict};
use nimlock_verify::partial::{CheckedList, Secrets};
use nimlock_verify::{Dials, Grid, Tries};

use super::layout::Layout;
use super::list;
use super::reading::{Code, Hints, Reading, Wrong, reading_options};
use super::stated::MatrixKind;
use crate::budget::Meter;
use crate::lock::bounds::certificate::{self, Judgement};
use crate::lock::check::{CheckAnswer, Findings};
use crate::lock::{Lock, Symbols, known, own_flaw};
use crate::wording::counted;
use crate::{Budget, Error};

/// Up to this many combinations, a list that fails is tried with more rings wrong.
const MOST_RETRIED: u32 = 20_000_000;

/// Asks whether a list of tries opens a lock, or whether a certificate proves its bound.
///
/// What is not said is taken from the text, and the answer tells how.
#[derive(Clone, Debug)]
#[must_use]
pub struct CheckJob {
    text: String,
    hints: Hints,
    wrong: Option<Wrong>,
    tolerance: Option<u32>,
    known: Option<String>,
}

impl CheckJob {
    /// The job for the text of a list, a matrix or a certificate.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            hints: Hints::default(),
            wrong: None,
            tolerance: None,
            known: None,
        }
    }

    reading_options!();

    /// How many rings may be wrong. The default is what the text says, or else 1.
    pub fn wrong(mut self, wrong: usize) -> Self {
        self.wrong = Some(Wrong::AtMost(wrong));
        self
    }

    /// A ring matches within this many steps. Every ring must then match, unless that is said too.
    pub fn tolerance(mut self, steps: u32) -> Self {
        self.tolerance = Some(steps);
        self
    }

    /// Tests only the secrets that fit an entry for each ring, in the list's labels: `3 ? 1,4-6`.
    pub fn known(mut self, entries: impl Into<String>) -> Self {
        self.known = Some(entries.into());
        self
    }

    /// Reads the text, and tests every combination, every syndrome or every step.
    pub fn run(&self, budget: &Budget) -> Result<CheckAnswer, Error> {
        let meter = budget.start(None);
        match certificate::is_certificate(&self.text) {
            true if self.known.is_some() || self.tolerance > Some(0) => Err(Error::input(
                "a certificate speaks of a whole lock with no wear; leave out --tolerance and --known",
            )),
            true => self.check_certificate(&meter),
            false => self.check_code(&meter),
        }
    }

    fn check_certificate(&self, meter: &Meter) -> Result<CheckAnswer, Error> {
        let asked = |stated: &Lock| {
            let rings = self.hints.rings.as_deref().unwrap_or(stated.rings());
            let lock = Lock::new(rings.iter().copied())?;
            let wrong = Wrong::AtMost(stated.wrong().min(rings.len()));
            self.wrong.unwrap_or(wrong).on(lock)
        };
        let Judgement {
            lock,
            lower,
            verdict,
        } = certificate::judge(&self.text, asked, meter)?;
        Ok(CheckAnswer::of_certificate(lock, lower, verdict))
    }

    /// The wear and what is known. A user who gives the rings has stated the lock, and the text
    /// cannot then make the claim weaker.
    fn narrowing(&self, reading: &mut Reading) -> Result<(u32, Option<Grid>), Error> {
        let Reading {
            lock,
            symbols,
            tolerance,
            known,
            notes,
            ..
        } = reading;
        let trusts_text = self.hints.rings.is_none();
        let mut tell = |flag: &str, stated: &str, is_given: bool| match (is_given, trusts_text) {
            (true, _) => notes.push(format!(
                "The file says {flag} {stated}; the flag overrides that."
            )),
            (false, false) => notes.push(format!(
                "The file says {flag} {stated}. With --rings that counts only if it is given too."
            )),
            (false, true) => {}
        };
        if *tolerance > 0 && self.tolerance != Some(*tolerance) {
            tell(
                "--tolerance",
                &tolerance.to_string(),
                self.tolerance.is_some(),
            );
        }
        if let Some((entries, _)) = known
            .as_ref()
            .filter(|(entries, _)| self.known.as_ref() != Some(entries))
        {
            tell(
                "--known",
                &crate::wording::visible(entries),
                self.known.is_some(),
            );
        }
        let stated = known
            .as_ref()
            .filter(|_| trusts_text)
            .map(|(entries, symbols)| (entries, symbols));
        let known = self
            .known
            .as_ref()
            .map(|entries| (entries, &*symbols))
            .or(stated);
        Ok((
            self.tolerance
                .unwrap_or(if trusts_text { *tolerance } else { 0 }),
            known
                .map(|(entries, symbols)| known::read(entries, lock, symbols))
                .transpose()?,
        ))
    }

    fn check_code(&self, meter: &Meter) -> Result<CheckAnswer, Error> {
        let mut reading = list::read(&self.text, &self.hints, meter)?;
        let (tolerance, known) = self.narrowing(&mut reading)?;
        let wrong = reading.settle_wrong(self.wrong)?;
        let Reading {
            code,
            lock,
            inferred,
            symbols,
            mut notes,
            ..
        } = reading;
        if wrong.is_none() && self.tolerance.is_none() {
            notes.push(
                "Took it that one ring may be wrong; --wrong or --match says otherwise.".to_owned(),
            );
        }
        let lock = lock.with_wrong(wrong.unwrap_or(self.tolerance.is_none().into()))?;
        if inferred && wrong.is_none() && lock.0.standard().matching() == 0 {
            return Err(Error::input(
                "the tries differ in one ring at most, so they do not show their lock; give --rings, and --layout number if each number is a try",
            ));
        }
        let (verdict, enough) = match &code {
            Code::List(tries) => {
                let test = |lock: &Lock| test(lock, tolerance, known.as_ref(), tries, meter);
                let verdict = test(&lock)?;
                if let Some(repeats) = usize::try_from(verdict.size())
                    .ok()
                    .map(|size| tries.len() - size)
                    .filter(|&repeats| repeats > 0)
                {
                    notes.push(format!(
                        "Left out {}.",
                        counted(repeats, "repeated try", "repeated tries")
                    ));
                }
                let opens = |&wrong: &usize| {
                    let verdict = lock.clone().with_wrong(wrong).and_then(|lock| test(&lock));
                    verdict.is_ok_and(|verdict| verdict.witness().is_none())
                };
                let is_worth_it =
                    verdict.witness().is_some() && lock.combinations() <= MOST_RETRIED.into();
                let mut more = (lock.wrong() + 1..lock.rings().len())
                    .take_while(|_| is_worth_it && meter.has_time());
                (verdict, more.find(opens))
            }
            Code::Cosets(_) if tolerance > 0 || known.is_some() => {
                return Err(Error::input(
                    "a matrix is judged on a whole lock with no wear; leave out --tolerance and --known",
                ));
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
        notes.extend(enough.map(|wrong| format!("The list does open it with --wrong {wrong}.")));
        Ok(CheckAnswer::of_list(Findings {
            verdict,
            known,
            inferred,
            symbols,
            notes,
        }))
    }
}

fn test(
    lock: &Lock,
    tolerance: u32,
    known: Option<&Grid>,
    tries: &Tries,
    meter: &Meter,
) -> Result<Verdict, Error> {
    let verdict = if (tolerance, known) == (0, None) {
        meter.checking(|limits| Verdict::of_list(&lock.0, tries, limits))
    } else {
        let grid = known.cloned().map_or_else(|| known::anything(lock), Ok)?;
        let secrets = Secrets::new(
            Dials {
                lock: lock.0.clone(),
                tolerance,
            },
            grid,
        );
        meter.checking(|limits| {
            Ok(Verdict::from(&CheckedList::new(
                secrets?,
                tries.clone(),
                limits,
            )?))
        })
    };
    verdict.map_err(|flaw| own_flaw(flaw, meter))
}
