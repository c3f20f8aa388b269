//! Looking for a better proof, for as long as the user allows.

use std::time::Duration;

use nimlock_covers::lower::{self, climb};
use nimlock_limits::Limits;
use nimlock_verify::bound::{Bracket, Proof};

use crate::budget::Meter;
use crate::lock::own_flaw;
use crate::{Error, Progress};

/// The most ticks that the check of a game may take: some seconds.
const GAME_TICKS: u32 = 10_000;

/// The best bounds so far.
pub(super) struct BoundRaiser<'a> {
    pub(super) bracket: Bracket,
    /// What was left out.
    pub(super) notes: Vec<String>,
    pub(super) meter: &'a Meter<'a>,
}

impl BoundRaiser<'_> {
    /// Plays the game, solves the semidefinite program, and then goes through cases.
    pub(super) fn run(&mut self) -> Result<(), Error> {
        if !self.bracket.is_optimal() {
            self.play_game()?;
        }
        if !self.bracket.is_optimal()
            && let Some(cause) = self.solve_program()?
        {
            (self.notes).push(format!("The semidefinite program was left out: {cause}."));
        }
        while let Some(proof) = self.one_more()
            && self.offer(proof)?
        {}
        Ok(())
    }

    /// Takes `proof` if the checker passes it in time and it gives more, and says whether it did.
    fn offer(&mut self, proof: Proof) -> Result<bool, Error> {
        let checked =
            (self.meter).checking(|limits| lower::check(self.bracket.lock(), proof, limits));
        let Some(bound) = checked
            .ok()
            .filter(|bound| bound.lower() > self.bracket.lower())
        else {
            return Ok(false);
        };
        let bracket = Bracket::new(bound, self.bracket.cover().clone());
        self.bracket = bracket.map_err(|flaw| own_flaw(flaw, self.meter))?;
        Ok(true)
    }

    /// Runs a search for a proof, which reports the bounds so far and keeps back `reserve`.
    fn searching<T>(&self, reserve: Duration, search: impl FnOnce(&Limits) -> T) -> T {
        let progress = Progress::Tries {
            best: self.bracket.upper().try_into().ok(),
            lower: self.bracket.lower().try_into().unwrap_or(u64::MAX),
        };
        let meter = self.meter;
        search(&meter.limits(&|_| meter.keep_going(progress) && meter.has_time_beyond(reserve)))
    }

    /// The game, which is strong where few rings must match. It may take a third of the time.
    fn play_game(&mut self) -> Result<(), Error> {
        let (lock, known) = (self.bracket.lock().standard(), self.bracket.lower());
        let reserve = self.meter.time().unwrap_or_default() / 3 * 2;
        let won = self.searching(reserve, |limits| {
            climb::game(&lock, known, GAME_TICKS, limits)
        });
        won.map_or(Ok(()), |proof| self.offer(proof).map(drop))
    }

    /// Gives the cause if the program was left out.
    #[cfg(feature = "sdp")]
    fn solve_program(&mut self) -> Result<Option<String>, Error> {
        use nimlock_limits::Exceeded;
        use nimlock_sdp::{Program, Request};
        use nimlock_verify::Flaw;
        use num_traits::ToPrimitive;

        let (lock, threads) = (self.bracket.lock(), self.meter.threads());
        let known = self.bracket.lower().to_f64().unwrap_or(f64::MAX);
        let solved = self.searching(Program::time_to_finish(lock), |solving| {
            let program = Program::new(lock, Program::rounds(lock), solving)?;
            self.meter.checking(|rounding| {
                program.solve(&Request {
                    known,
                    threads,
                    solving,
                    rounding,
                })
            })
        });
        Ok(Some(match solved {
            Ok(None) => return Ok(None),
            Ok(Some(proof)) => return self.offer(proof.into()).map(|_| None),
            Err(Flaw::False(limit)) => limit,
            Err(Flaw::Exceeded(Exceeded::Stopped)) => "the time ran out".into(),
            Err(Flaw::Exceeded(Exceeded::Memory { needed })) => {
                format!(
                    "it needs at least {} of memory",
                    crate::wording::bytes(needed)
                )
            }
        }))
    }

    #[cfg(not(feature = "sdp"))]
    fn solve_program(&mut self) -> Result<Option<String>, Error> {
        Ok(Some("this build has no solver".into()))
    }

    /// A proof by cases of a higher bound.
    #[cfg(not(target_family = "wasm"))]
    fn one_more(&self) -> Option<Proof> {
        let known = u32::try_from(self.bracket.lower()).ok();
        let known = known.filter(|_| !self.bracket.is_optimal() && self.meter.has_time())?;
        let (lock, lower) = (self.bracket.lock().standard(), known.checked_add(1)?);
        self.searching(Duration::ZERO, |limits| {
            let outside = super::cadical::Cadical::start(&lock, lower, limits);
            nimlock_search::find_proof(&lock, lower, limits).or_else(|| outside?.proof(limits))
        })
    }

    /// The browser's engine has no search for one.
    #[cfg(target_family = "wasm")]
    fn one_more(&self) -> Option<Proof> {
        None
    }
}
