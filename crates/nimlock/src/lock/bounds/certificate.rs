//! The file that holds a lower bound with its proof.

use std::collections::HashMap;

use nimlock_covers::lower;
use nimlock_verify::{Flaw, ProvedBound};
use num_bigint::BigUint;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::budget::Meter;
use crate::json::Exact;
use crate::lock::{Lock, own_flaw};
use crate::wording::{grouped, quoted};
use crate::{Error, number};

const FORMAT: &str = "nimlock-certificate";

/// The keys of a [`File`]. Any other might change what is claimed.
const KEYS: [&str; 6] = ["format", "version", "rings", "wrong", "lower", "proof"];

/// The newest version. A certificate says the first version that has all its rules.
const VERSION: u64 = 3;

/// The most memory that one byte of a proof takes while it is read.
const BYTES_TO_READ: u64 = 40;

#[derive(Serialize, Deserialize)]
struct File<Lower, P> {
    format: String,
    version: u64,
    rings: Vec<u32>,
    wrong: usize,
    lower: Lower,
    proof: P,
}

/// What a certificate claims, and whether it proves that.
pub(crate) struct Judgement {
    pub(crate) lock: Lock,
    pub(crate) lower: BigUint,
    /// The proof's last step in words, or its false step.
    pub(crate) verdict: Result<String, String>,
}

pub(crate) fn write(bound: &ProvedBound) -> String {
    let file = File {
        format: FORMAT.to_owned(),
        version: bound.proof().version(),
        rings: bound.lock().rings().to_vec(),
        wrong: bound.lock().wrong(),
        lower: Exact(bound.lower()),
        proof: bound.proof(),
    };
    serde_json::to_string(&file).unwrap_or_default() + "\n"
}

pub(crate) fn is_certificate(text: &str) -> bool {
    text.trim_start().starts_with('{') && (text.contains(FORMAT) || text.contains("\"proof\""))
}

/// Reads a certificate and checks every step. `asked` turns the lock that it states into the one
/// that the user asks about. Running out of budget is an error, never a verdict.
pub(crate) fn judge(
    text: &str,
    asked: impl FnOnce(&Lock) -> Result<Lock, Error>,
    meter: &Meter,
) -> Result<Judgement, Error> {
    #[derive(Deserialize)]
    struct Head {
        version: u64,
    }
    let damaged = |cause: serde_json::Error| {
        Error::input(format_args!(
            "the certificate is damaged ({cause}); write it again with `nimlock bounds --certificate`"
        ))
    };
    meter.afford(
        "reading the certificate",
        BYTES_TO_READ.saturating_mul(text.len() as u64),
    )?;
    let Head { version } = serde_json::from_str(text).map_err(damaged)?;
    if !(1..=VERSION).contains(&version) {
        return Err(Error::input(format_args!(
            "the certificate has version {version}, and this nimlock reads up to version {VERSION}; use a newer nimlock"
        )));
    }
    meter.tick("reading the certificate")?;
    let keys: HashMap<String, IgnoredAny> = serde_json::from_str(text).map_err(damaged)?;
    if let Some(key) = keys
        .keys()
        .filter(|key| !KEYS.contains(&key.as_str()))
        .min()
    {
        return Err(Error::input(format_args!(
            "the certificate has the key {}, which its proof does not speak of; remove it, as a certificate has only {}",
            quoted(key),
            KEYS.join(", ")
        )));
    }
    let file: File<Value, &RawValue> = serde_json::from_str(text).map_err(damaged)?;
    let lower = file
        .lower
        .as_str()
        .map_or_else(|| file.lower.to_string(), str::to_owned);
    let lower = number::big(&lower).map_err(|error| error.at("the certificate's lower bound"))?;
    let stated = Lock::new(file.rings)?.with_wrong(file.wrong)?;
    let lock = asked(&stated)?;
    meter.tick("reading the certificate")?;
    let verdict = match serde_json::from_str(file.proof.get()) {
        Err(cause) => Err(format!("the proof is malformed: {cause}")),
        Ok(_) if lock.0.standard() != stated.0.standard() => {
            Err(format!("it speaks of the {stated}"))
        }
        Ok(proof) => match meter.checking(|limits| lower::check(&lock.0, proof, limits)) {
            Ok(bound) if *bound.lower() >= lower => Ok(bound.reason()),
            Ok(bound) => Err(format!(
                "{}: it proves only {}",
                bound.proof().rule(),
                grouped(bound.lower())
            )),
            Err(Flaw::False(step)) => Err(step),
            Err(out_of_budget) => return Err(own_flaw(out_of_budget, meter)),
        },
    };
    Ok(Judgement {
        lock,
        lower,
        verdict,
    })
}
