//! The verdict on someone's list of tries, or certificate.

use std::fmt;

use nimlock_verify::analysis::Verdict;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::json::{Exact, SCHEMA};
use crate::lock::Lock;
use crate::lock::list::code::Telling;
use crate::wording::{counted, grouped};

/// Follows a verdict on rings that nothing stated.
pub(super) const INFERRED: &str =
    " That lock is inferred from the list itself; give --rings to state it.";

/// Whether the claim holds.
///
/// It displays as the verdict, and serializes as the JSON of `nimlock check --json`.
#[derive(Clone, Debug)]
pub struct CheckAnswer {
    lock: Lock,
    subject: Subject,
}

#[derive(Clone, Debug)]
enum Subject {
    List(Box<Findings>),
    /// The proof's last step in words, or its false step.
    Certificate {
        lower: BigUint,
        verdict: Result<String, String>,
    },
}

/// The checker's verdict on a list, and how the list was read.
#[derive(Clone, Debug)]
pub(super) struct Findings {
    pub(super) verdict: Verdict,
    /// What is known of the secret, if that leaves fewer than all combinations.
    pub(super) known: Option<String>,
    /// The tries that had failed.
    pub(super) tried: usize,
    pub(super) telling: Telling,
}

impl CheckAnswer {
    pub(super) fn of_list(findings: Findings) -> Self {
        Self {
            lock: Lock(findings.verdict.dials().lock.clone()),
            subject: Subject::List(findings.into()),
        }
    }

    /// `verdict` is the proof's last step in words, or its false step.
    pub(super) fn of_certificate(
        lock: Lock,
        lower: BigUint,
        verdict: Result<String, String>,
    ) -> Self {
        let subject = Subject::Certificate { lower, verdict };
        Self { lock, subject }
    }

    /// Whether the list opens every secret that was asked about, or the certificate is valid.
    pub fn holds(&self) -> bool {
        match &self.subject {
            Subject::List(findings) => findings.verdict.witness().is_none(),
            Subject::Certificate { verdict, .. } => verdict.is_ok(),
        }
    }

    /// The lock that the text was checked against.
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// Whether the rings were inferred from the tries, because nothing stated them.
    pub fn is_inferred(&self) -> bool {
        self.findings()
            .is_some_and(|findings| findings.telling.inferred)
    }

    /// A ring matched within this many steps.
    pub fn tolerance(&self) -> u32 {
        (self.findings()).map_or(0, |findings| findings.verdict.dials().tolerance)
    }

    /// The number of combinations that had to be opened.
    pub fn secrets(&self) -> BigUint {
        let tested = self.findings().map(|list| list.verdict.secrets().clone());
        tested.unwrap_or_else(|| self.lock.combinations())
    }

    /// A combination that the list leaves shut, with symbols counted from 0.
    pub fn witness(&self) -> Option<&[u32]> {
        self.findings()?.verdict.witness()
    }

    fn findings(&self) -> Option<&Findings> {
        match &self.subject {
            Subject::List(findings) => Some(findings),
            Subject::Certificate { .. } => None,
        }
    }
}

/// The sentence for `verdict`, after its "Yes" or "No". `known` is what the secrets fit, and `tried`
/// counts the tries that had failed.
pub(super) fn claim(verdict: &Verdict, known: Option<&str>, tried: usize) -> String {
    let lock = Lock(verdict.dials().lock.clone());
    let (worn, size, secrets) = (
        lock.worn(verdict.dials().tolerance),
        verdict.size(),
        verdict.secrets(),
    );
    let fit = |entries| {
        format!(
            "{} {entries}",
            counted(secrets, "combination that fits", "combinations that fit")
        )
    };
    let mut those = known.map_or_else(|| counted(secrets, "combination", "combinations"), fit);
    if tried > 0 {
        those += &format!(
            ", left after {}",
            counted(tried, "failed try", "failed tries")
        );
    }
    if !verdict.is_whole() {
        those += &format!(", among the {}", grouped(lock.combinations()));
    }
    let opens = counted(size, "try opens", "tries open");
    match verdict.witness() {
        None if verdict.is_whole() => format!("{opens} any {worn}."),
        None => format!("{opens} the {those} of the {worn}."),
        Some(_) => format!(
            "The list of {} misses {} of the {those} of the {worn}.",
            counted(size, "try", "tries"),
            grouped(verdict.uncovered())
        ),
    }
}

impl fmt::Display for CheckAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lock = &self.lock;
        match &self.subject {
            Subject::List(findings) => {
                let Findings {
                    verdict,
                    known,
                    tried,
                    telling,
                } = &**findings;
                let claim = claim(verdict, known.as_deref(), *tried);
                match verdict.witness().map(|secret| telling.symbols.show(secret)) {
                    None => write!(f, "Yes: {claim}")?,
                    Some(secret) => write!(f, "No: the secret {secret} stays shut. {claim}")?,
                }
                f.write_str(if telling.inferred { INFERRED } else { "" })?;
                telling
                    .notes
                    .iter()
                    .try_for_each(|note| write!(f, "\n{note}"))
            }
            Subject::Certificate { lower, verdict } => {
                let claim = format!(
                    "any {lock} takes at least {}",
                    counted(lower, "try", "tries")
                );
                match verdict {
                    Ok(reason) => write!(f, "Valid: {claim}.\nThe proof: {reason}."),
                    Err(step) => write!(
                        f,
                        "Not valid: the certificate does not prove that {claim}.\nThe failing step: {step}."
                    ),
                }
            }
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    schema: u32,
    rings: &'a [u32],
    wrong: usize,
    tolerance: u32,
    secrets: Exact<'a>,
    #[serde(flatten)]
    verdict: JsonVerdict<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonVerdict<'a> {
    List {
        known: Option<&'a str>,
        tried: usize,
        covers: bool,
        size: Exact<'a>,
        uncovered: Exact<'a>,
        witness: Option<&'a [u32]>,
        #[serde(flatten)]
        telling: &'a Telling,
    },
    Certificate {
        valid: bool,
        lower: Exact<'a>,
        failing_step: Option<&'a String>,
    },
}

impl Serialize for CheckAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let verdict = match &self.subject {
            Subject::List(findings) => JsonVerdict::List {
                known: findings.known.as_deref(),
                tried: findings.tried,
                covers: self.holds(),
                size: Exact(findings.verdict.size()),
                uncovered: Exact(findings.verdict.uncovered()),
                witness: self.witness(),
                telling: &findings.telling,
            },
            Subject::Certificate { lower, verdict } => JsonVerdict::Certificate {
                valid: self.holds(),
                lower: Exact(lower),
                failing_step: verdict.as_ref().err(),
            },
        };
        let json = Json {
            schema: SCHEMA,
            rings: self.lock.rings(),
            wrong: self.lock.wrong(),
            tolerance: self.tolerance(),
            secrets: Exact(&self.secrets()),
            verdict,
        };
        json.serialize(serializer)
    }
}
