//! What is known of a lock, with no search for a cover.

use std::fmt;

use nimlock_covers::Planner;
use nimlock_covers::atlas::Atlas;
use nimlock_covers::lower::lower_bound;
use nimlock_verify::bound::Bracket;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::certificate;
use crate::Error;
use crate::budget::Meter;
use crate::json::{Exact, SCHEMA};
use crate::lock::published::Beside;
use crate::lock::{Lock, own_flaw};
use crate::wording::{counted, grouped};

/// The fewest tries for a lock lie between two figures.
///
/// It displays as the verdict, and serializes as the JSON of `nimlock bounds --json`.
#[derive(Clone, Debug)]
pub struct BoundsAnswer {
    pub(super) bracket: Bracket,
    /// What was left out of the search for a better proof.
    pub(super) notes: Vec<String>,
    pub(super) published: Beside,
}

/// The checked bounds that need no search.
pub(super) fn at_once(lock: &Lock, meter: &Meter) -> Result<Bracket, Error> {
    let bracket = meter.checking(|limits| {
        let cover = Planner::new(Atlas::embedded()).checked(&lock.0, limits)?;
        Bracket::new(lower_bound(&lock.0, limits)?, cover)
    });
    bracket.map_err(|flaw| own_flaw(flaw, meter))
}

impl BoundsAnswer {
    /// It is proved that no list is shorter than this.
    pub fn lower(&self) -> &BigUint {
        self.bracket.lower()
    }

    /// [`Method::Construct`](crate::lock::Method::Construct) gives a list of exactly this many tries.
    pub fn upper(&self) -> &BigUint {
        self.bracket.upper()
    }

    /// The proof of the lower bound, as a certificate that `check` verifies.
    pub fn certificate(&self) -> String {
        certificate::write(self.bracket.bound())
    }
}

impl fmt::Display for BoundsAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (lower, tries) = (grouped(self.lower()), counted(self.upper(), "try", "tries"));
        let range = match self.bracket.is_optimal() {
            true => "exactly".to_owned(),
            false => format!("from {lower} to"),
        };
        writeln!(
            f,
            "The shortest list has {range} {tries} for any {}.",
            Lock(self.bracket.lock().clone())
        )?;
        writeln!(f, "At least {lower}: {}.", self.bracket.bound().reason())?;
        write!(
            f,
            "At most {}: {}.",
            grouped(self.upper()),
            self.bracket.cover().method()
        )?;
        if !self.bracket.is_optimal() {
            write!(f, "\nnimlock has no proof of where in that range it lies.")?;
        }
        self.published.follow(f)?;
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

#[derive(Serialize)]
struct Json<'a> {
    schema: u32,
    rings: &'a [u32],
    wrong: usize,
    lower: Exact<'a>,
    upper: Exact<'a>,
    optimal: bool,
    lower_reason: String,
    upper_reason: &'a str,
    notes: &'a [String],
    #[serde(flatten)]
    published: &'a Beside,
}

impl Serialize for BoundsAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = Json {
            schema: SCHEMA,
            rings: self.bracket.lock().rings(),
            wrong: self.bracket.lock().wrong(),
            lower: Exact(self.lower()),
            upper: Exact(self.upper()),
            optimal: self.bracket.is_optimal(),
            lower_reason: self.bracket.bound().reason(),
            upper_reason: self.bracket.cover().method(),
            notes: &self.notes,
            published: &self.published,
        };
        json.serialize(serializer)
    }
}
