//! What is known of a lock, with no search for a cover.

use std::fmt;
use std::time::Duration;

use nimlock_covers::Planner;
use nimlock_covers::atlas::Atlas;
use nimlock_covers::lower::{highest, lower_bound};
use nimlock_limits::{Exceeded, Limits};
use nimlock_verify::ProvedBound;
use nimlock_verify::bound::{Bracket, Game, Proof};
use num_bigint::BigUint;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::budget::Meter;
use crate::json::{Exact, SCHEMA};
use crate::lock::{Lock, own_flaw};
use crate::wording::{counted, grouped};
use crate::{Error, Progress};

/// Waits, for as long as it is told to, for the proof that an outside solver is looking for.
pub(crate) type Pending = Box<dyn FnOnce(&Limits) -> Option<Proof>>;

/// Asks an outside solver whether a lock takes at least so many tries, if there is one to ask.
pub(crate) type Outside = fn(&nimlock_verify::Lock, u32, &Meter) -> Option<Pending>;

/// Asks how short a list can be proved to be, and how short a one nimlock can produce.
#[derive(Clone, Debug)]
#[must_use]
pub struct BoundsJob {
    lock: Lock,
}

/// The fewest tries for a lock lie between two figures.
///
/// It displays as the verdict, and serializes as the JSON of `nimlock bounds --json`.
#[derive(Clone, Debug)]
pub struct BoundsAnswer {
    bracket: Bracket,
    /// What was left out of the search for a better proof.
    notes: Vec<String>,
}

/// The checked bounds that need no search.
pub(crate) fn at_once(lock: &Lock, planner: &mut Planner, meter: &Meter) -> Result<Bracket, Error> {
    let bracket = meter.checking(|limits| {
        let cover = planner.checked(&lock.0, limits)?;
        Bracket::new(lower_bound(&lock.0, limits)?, cover)
    });
    bracket.map_err(|flaw| own_flaw(flaw, meter))
}

impl BoundsJob {
    /// The job for `lock`.
    pub fn new(lock: Lock) -> Self {
        Self { lock }
    }

    pub(crate) fn answer(&self, meter: &Meter, outside: Outside) -> Result<BoundsAnswer, Error> {
        let bracket = at_once(&self.lock, &mut Planner::new(Atlas::embedded()), meter)?;
        let mut answer = BoundsAnswer {
            bracket,
            notes: Vec::new(),
        };
        if meter.time().is_some() {
            answer.play_game(meter)?;
            answer.solve_program(meter)?;
            while let Some(proof) = answer.one_more(meter, outside) {
                if !answer.offer(proof, meter)? {
                    break;
                }
            }
        }
        Ok(answer)
    }
}

impl BoundsAnswer {
    /// It is proved that no list is shorter than this.
    pub fn lower(&self) -> &BigUint {
        self.bracket.lower()
    }

    /// [`Method::Construct`](super::Method::Construct) gives a list of exactly this many tries.
    pub fn upper(&self) -> &BigUint {
        self.bracket.upper()
    }

    pub(crate) fn bracket(&self) -> &Bracket {
        &self.bracket
    }

    fn lock(&self) -> Lock {
        Lock(self.bracket.lock().clone())
    }

    /// Takes `proof` if the checker passes it in time and it gives more, and says whether it did.
    fn offer(&mut self, proof: Proof, meter: &Meter) -> Result<bool, Error> {
        let checked =
            meter.checking(|limits| ProvedBound::check(self.bracket.lock(), proof, limits));
        let Some(bound) = checked.ok().filter(|bound| bound.lower() > self.lower()) else {
            return Ok(false);
        };
        let bracket = Bracket::new(bound, self.bracket.cover().clone());
        self.bracket = bracket.map_err(|flaw| own_flaw(flaw, meter))?;
        Ok(true)
    }

    /// Runs a search for a proof, which reports the bounds so far and keeps back `reserve`.
    fn searching<T>(
        &self,
        meter: &Meter,
        reserve: Duration,
        search: impl FnOnce(&Limits) -> T,
    ) -> T {
        let progress = Progress::Tries {
            best: self.upper().try_into().ok(),
            lower: self.lower().try_into().unwrap_or(u64::MAX),
        };
        search(&meter.limits(&|_| meter.keep_going(progress) && meter.has_time_beyond(reserve)))
    }

    /// The game, which is strong where few rings must match. It may take a third of the time.
    fn play_game(&mut self, meter: &Meter) -> Result<(), Error> {
        let (lock, claim) = (self.bracket.lock(), |lower| Proof::from(Game { lower }));
        let reserve = meter.time().unwrap_or_default() / 3 * 2;
        let won = self.searching(meter, reserve, |limits| {
            highest(self.lower(), |lower| {
                *self.upper() >= lower.into() && claim(lower).check(lock, limits).is_ok()
            })
        });
        won.map_or(Ok(()), |lower| self.offer(claim(lower), meter).map(drop))
    }

    #[cfg(feature = "sdp")]
    fn solve_program(&mut self, meter: &Meter) -> Result<(), Error> {
        use nimlock_sdp::{Program, Request};
        use nimlock_verify::Flaw;
        use num_traits::ToPrimitive;

        if self.bracket.is_optimal() {
            return Ok(());
        }
        let lock = self.bracket.lock();
        let solved = self.searching(meter, Program::time_to_finish(lock), |solving| {
            let program = Program::new(lock, Program::rounds(lock), solving)?;
            let (known, threads) = (self.lower().to_f64().unwrap_or(f64::MAX), meter.threads());
            meter.checking(|rounding| {
                program.solve(&Request {
                    known,
                    threads,
                    solving,
                    rounding,
                })
            })
        });
        let cause = match solved {
            Ok(None) => return Ok(()),
            Ok(Some(proof)) => return self.offer(proof.into(), meter).map(drop),
            Err(Flaw::False(limit)) => limit,
            Err(Flaw::Exceeded(Exceeded::Stopped)) => "the time ran out; raise --time".into(),
            Err(Flaw::Exceeded(Exceeded::Memory { needed })) => format!(
                "it needs at least {}; raise --memory",
                crate::wording::bytes(needed)
            ),
        };
        self.notes
            .push(format!("The semidefinite program was left out: {cause}."));
        Ok(())
    }

    #[cfg(not(feature = "sdp"))]
    fn solve_program(&mut self, _: &Meter) -> Result<(), Error> {
        let note = "The semidefinite program was left out: this build has no solver.";
        self.notes
            .extend((!self.bracket.is_optimal()).then(|| note.to_owned()));
        Ok(())
    }

    /// A proof by cases of a higher bound.
    fn one_more(&self, meter: &Meter, outside: Outside) -> Option<Proof> {
        let known = u32::try_from(self.lower())
            .ok()
            .filter(|_| !self.bracket.is_optimal() && meter.has_time())?;
        let (lock, lower) = (self.bracket.lock().standard(), known.checked_add(1)?);
        let pending = outside(&lock, lower, meter);
        self.searching(meter, Duration::ZERO, |limits| {
            #[cfg(not(target_family = "wasm"))]
            if let Some(proof) = nimlock_search::find_proof(&lock, lower, limits) {
                return Some(proof);
            }
            pending?(limits)
        })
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
            self.lock()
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
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

impl Serialize for BoundsAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("schema", &SCHEMA)?;
        map.serialize_entry("rings", self.bracket.lock().rings())?;
        map.serialize_entry("wrong", &self.bracket.lock().wrong())?;
        map.serialize_entry("lower", &Exact(self.lower()))?;
        map.serialize_entry("upper", &Exact(self.upper()))?;
        map.serialize_entry("optimal", &self.bracket.is_optimal())?;
        map.serialize_entry("lower_reason", &self.bracket.bound().reason())?;
        map.serialize_entry("upper_reason", self.bracket.cover().method())?;
        map.serialize_entry("notes", &self.notes)?;
        map.end()
    }
}
