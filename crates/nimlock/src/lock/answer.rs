//! A checked list of tries, as text, a file and JSON.

use std::fmt;
use std::io::{self, Write};
use std::ops::ControlFlow;

use nimlock_covers::atlas::Entry;
use nimlock_covers::lower::lower_bound;
use nimlock_verify::bound::Bracket;
use nimlock_verify::construction::{Distinct, Matrix};
use nimlock_verify::{ProvedBound, VerifiedCover};
use num_bigint::BigUint;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::header::Header;
use super::list::{Export, ListFormat, Visit};
use super::published::Beside;
use super::{Lock, PublishedTable, Symbols, own_flaw};
use crate::Error;
use crate::budget::Meter;
use crate::json::{Exact, SCHEMA, exact};
use crate::wording::{counted, grouped};

/// Lists of up to this many symbols are put in order. Longer ones stream as they are made.
const MOST_SORTED: u64 = 2_000_000;

/// The most memory that sorting takes for a symbol.
const SORTING_BYTES: u64 = 20;

/// What became of the search.
#[derive(Clone, Debug)]
pub(super) enum Searched {
    NotNeeded,
    OutOfReach,
    Ran(Spent),
}

impl Searched {
    /// The ticks of a check that nobody notices: about a tenth of the search's work, or a moment.
    pub(super) fn ticks_for_a_proof(&self) -> u32 {
        match self {
            Self::Ran(spent) => (&spent.steps / 10_000_000u32)
                .try_into()
                .unwrap_or(u32::MAX),
            _ => 40,
        }
    }
}

/// A list of tries that the checker has passed, and how short any list could be.
///
/// It displays as the verdict, and serializes as the JSON of `nimlock lock --json`.
#[derive(Clone, Debug)]
pub struct LockAnswer {
    pub(super) lock: Lock,
    bracket: Bracket,
    pub(super) search: Searched,
    pub(super) symbols: Symbols,
    /// Whether the tries are put in dictionary order.
    sorted: bool,
    /// The size of a shorter list, which the job's own options ruled out.
    pub(super) shorter: Option<u64>,
    pub(crate) published: Beside,
}

impl LockAnswer {
    pub(super) fn new(
        bracket: Bracket,
        search: Searched,
        symbols: Symbols,
        table: &PublishedTable,
        meter: &Meter,
    ) -> Self {
        let lock = Lock(bracket.lock().clone());
        // Latin squares read best layer by layer, which is how they are made.
        let in_layers = lock.classic().is_some() && matches!(search, Searched::NotNeeded);
        let most = MOST_SORTED.min(meter.memory() / SORTING_BYTES);
        Self {
            sorted: !in_layers && bracket.upper() * lock.rings().len() <= most.into(),
            shorter: None,
            published: table.beside(&lock, bracket.lower(), bracket.upper()),
            lock,
            bracket,
            search,
            symbols,
        }
    }

    /// The proof of the lower bound, as a certificate that `check` verifies.
    pub fn certificate(&self) -> String {
        super::bounds::certificate::write(self.bound())
    }

    /// The answer that an atlas entry for `lock` gives.
    pub(crate) fn of_entry(lock: Lock, entry: &Entry, meter: &Meter) -> Result<Self, Error> {
        let bracket = meter.checking(|limits| {
            let cover = VerifiedCover::new(Distinct::of(entry.cover()?, limits)?, limits)?;
            Bracket::new(lower_bound(&lock.0, limits)?, cover)
        });
        let bracket = bracket.map_err(|flaw| own_flaw(flaw, meter))?;
        Ok(Self::new(
            bracket,
            Searched::NotNeeded,
            Symbols::from_number(0),
            PublishedTable::shipped(),
            meter,
        ))
    }

    pub(crate) fn cover(&self) -> &VerifiedCover {
        self.bracket.cover()
    }

    pub(crate) fn bound(&self) -> &ProvedBound {
        self.bracket.bound()
    }

    /// The number of tries, no two of which are the same.
    pub fn size(&self) -> u64 {
        self.cover().size().try_into().unwrap_or(u64::MAX)
    }

    /// It is proved that no list is shorter than this.
    pub fn lower(&self) -> u64 {
        self.bound().lower().try_into().unwrap_or(u64::MAX)
    }

    /// Whether it is proved that no list is shorter than this one.
    pub fn is_optimal(&self) -> bool {
        self.bound().lower() == self.cover().size()
    }

    /// How the list was found, in words.
    pub fn method(&self) -> &str {
        self.cover().method()
    }

    /// The same tries as the words with certain syndromes, if the list has that form.
    pub(crate) fn matrix(&self) -> Option<Matrix> {
        self.cover().matrix()
    }

    /// All the tries, with symbols counted from 0.
    pub fn tries(&self) -> Vec<Vec<u32>> {
        let mut tries = Vec::new();
        let Ok(()) = self.try_for_each(|attempt| {
            tries.push(attempt.to_vec());
            Ok::<_, std::convert::Infallible>(())
        });
        tries
    }

    /// Streams the tries in the order of [`Self::tries`], until `visit` fails.
    pub fn try_for_each<E>(&self, mut visit: impl FnMut(&[u32]) -> Result<(), E>) -> Result<(), E> {
        let cover = self.cover().construction();
        if self.sorted {
            let tries = cover.tries();
            let mut sorted: Vec<&[u32]> = tries.iter().collect();
            sorted.sort_unstable();
            return sorted.into_iter().try_for_each(visit);
        }
        let mut result = Ok(());
        let _ = cover.for_each(&mut |attempt| {
            result = visit(attempt);
            if result.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        result
    }

    /// Writes one try a line.
    pub(crate) fn write_tries(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        let mut line = Vec::new();
        self.try_for_each(|attempt| {
            line.clear();
            self.symbols.write(attempt, &mut line)?;
            line.push(b'\n');
            out.write_all(&line)
        })
    }

    /// Writes the tries for another program, in a form that `check` reads back.
    pub fn write_as(&self, format: ListFormat, mut out: impl Write) -> Result<(), Error> {
        let export = Export::new(format, self.header(), || self.matrix())?;
        let tries = |visit: &mut Visit| self.try_for_each(|attempt| visit(attempt, None));
        Ok(export.write(&tries, &mut out)?)
    }

    /// The question that the list answers.
    pub(crate) fn header(&self) -> Header {
        Header::new(&self.lock, &self.symbols)
    }

    /// Writes the tries under a comment that tells `check` which lock they are for.
    pub(crate) fn write_file(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", Header::new(&self.lock, &self.symbols))?;
        self.write_tries(out)
    }

    /// The symbols of all the tries together.
    pub(crate) fn symbol_count(&self) -> u64 {
        self.size().saturating_mul(self.lock.rings().len() as u64)
    }

    /// At most how many bytes the list takes as a file, known before any try is listed.
    pub(crate) fn written_size(&self) -> u64 {
        let labels = self.symbols.to_string().len();
        // Named labels are fewer than the bytes that name them, and of numbers the last is longest.
        let widest = |(ring, &q): (usize, &u32)| {
            let symbols = (0..q).take(labels).chain([q - 1]);
            let widths = symbols.map(|symbol| self.symbols.label(ring, symbol).len());
            1 + widths.max().unwrap_or(0) as u64
        };
        let line: u64 = self.lock.rings().iter().enumerate().map(widest).sum();
        let header = Header::new(&self.lock, &self.symbols).to_string().len() + 1;
        (self.size().saturating_mul(line)).saturating_add(header as u64)
    }

    /// The JSON's list of tries.
    pub(crate) fn listed(&self) -> impl Serialize {
        Listed(self)
    }

    /// The rest of the JSON.
    pub(crate) fn without_tries(&self) -> impl Serialize {
        self.json(None)
    }
}

impl fmt::Display for LockAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} any {}.",
            counted(self.cover().size(), "try opens", "tries open"),
            self.lock
        )?;
        match self.shorter {
            _ if self.is_optimal() => write!(f, " No shorter list exists.")?,
            Some(size) => write!(f, " It is not the shortest: {} will do.", grouped(size))?,
            None => write!(
                f,
                " Not proved optimal: nimlock has no proof, and the proved lower bound is {}.",
                grouped(self.bound().lower())
            )?,
        }
        match self.search {
            Searched::NotNeeded if self.is_optimal() && self.lock.classic().is_some() => Ok(()),
            Searched::OutOfReach if !self.is_optimal() => {
                write!(
                    f,
                    " The lock is too large to search, so this is the best construction: {}.",
                    self.method()
                )
            }
            _ => write!(f, " Method: {}.", self.method()),
        }?;
        self.published.follow(f)
    }
}

struct Listed<'a>(&'a LockAnswer);

impl Serialize for Listed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(self.0.size().try_into().ok())?;
        self.0
            .try_for_each(|attempt| list.serialize_element(attempt))?;
        list.end()
    }
}

/// What a search drew and spent.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Spent {
    #[serde(serialize_with = "exact")]
    pub(super) seed: BigUint,
    #[serde(serialize_with = "exact")]
    pub(super) steps: BigUint,
    pub(super) groups: u64,
}

#[derive(Serialize)]
struct Json<'a> {
    schema: u32,
    rings: &'a [u32],
    wrong: usize,
    size: Exact<'a>,
    lower: Exact<'a>,
    optimal: bool,
    method: &'a str,
    lower_reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    shorter: Option<u64>,
    #[serde(flatten)]
    search: Option<&'a Spent>,
    #[serde(flatten)]
    published: &'a Beside,
    #[serde(skip_serializing_if = "Option::is_none")]
    tries: Option<Listed<'a>>,
}

impl Serialize for LockAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json(Some(Listed(self))).serialize(serializer)
    }
}

impl LockAnswer {
    fn json<'a>(&'a self, tries: Option<Listed<'a>>) -> Json<'a> {
        Json {
            schema: SCHEMA,
            rings: self.lock.rings(),
            wrong: self.lock.wrong(),
            size: Exact(self.cover().size()),
            lower: Exact(self.bound().lower()),
            optimal: self.is_optimal(),
            method: self.method(),
            lower_reason: self.bound().reason().to_string(),
            shorter: self.shorter,
            search: match &self.search {
                Searched::Ran(spent) => Some(spent),
                _ => None,
            },
            published: &self.published,
            tries,
        }
    }
}
