//! Collecting winning moves, and knowing whether they are all there.

use std::ops::ControlFlow::{self, Break, Continue};

use nimlock_limits::{Exceeded, Limits, Pace};

use super::moves::Move;

/// The options examined for further winning moves: a few tenths of a second.
///
/// Counted work, unlike time, cuts a list at the same place on every machine.
const WORK: u64 = 100_000_000;

/// The work spent to learn whether a full list has all the moves.
const WORK_WHEN_FULL: u64 = 1 << 20;

/// A list holds at most this many bytes of numbers too long to be typed. Writing them in decimal
/// takes far longer than finding them, and cannot be stopped.
const MOST_UNTYPED_BYTES: u64 = 1 << 18;

/// The winning moves so far. A `Break` from any method means that the list is closed.
pub struct Listing<'a> {
    moves: Vec<Move>,
    complete: bool,
    room: usize,
    bytes: u64,
    untyped_bytes: u64,
    work: u64,
    pace: Pace<'a>,
    /// The limit that closed the list.
    failure: Option<Exceeded>,
    pub(crate) limits: Limits<'a>,
}

impl<'a> Listing<'a> {
    pub(crate) fn new(room: usize, limits: &Limits<'a>) -> Self {
        Self {
            moves: Vec::new(),
            complete: true,
            room,
            bytes: 0,
            untyped_bytes: 0,
            work: 0,
            pace: Pace::new(limits),
            failure: None,
            limits: *limits,
        }
    }

    pub(crate) fn push(&mut self, found: impl Into<Move>) -> ControlFlow<()> {
        let found = found.into();
        let bytes = found.bytes();
        self.bytes += bytes;
        self.untyped_bytes += found.untyped_bytes();
        // The position and the spare capacity of the list need their share too.
        let too_large =
            self.bytes > self.limits.memory / 4 || self.untyped_bytes > MOST_UNTYPED_BYTES;
        if self.moves.len() == self.room || (too_large && !self.is_empty()) {
            return self.close();
        }
        self.moves.push(found);
        self.pass_by(bytes)
    }

    /// Counts work that only the limits may cut short, such as a step from one heap to the next.
    pub(crate) fn pass_by(&mut self, work: u64) -> ControlFlow<()> {
        let allowed = self.pace.spend(work);
        self.unless(allowed)
    }

    /// Counts work. Only the limits close a list that still lacks its first move.
    pub(crate) fn spend(&mut self, work: u64) -> ControlFlow<()> {
        self.work = self.work.saturating_add(work);
        self.pass_by(work)?;
        match self.moves.len() {
            length if length == self.room && self.work >= WORK_WHEN_FULL => self.close(),
            1.. if self.is_spent() => self.close(),
            _ => Continue(()),
        }
    }

    /// Closes the list if `result` is an error, which is then fatal unless a move has been found.
    pub(crate) fn unless<T>(&mut self, result: Result<T, Exceeded>) -> ControlFlow<(), T> {
        result.map_or_else(
            |cause| {
                self.failure = Some(cause);
                self.skip_some();
                Break(())
            },
            Continue,
        )
    }

    /// Whether the limits closed the list, which may have spoilt a search.
    pub(crate) fn was_exceeded(&self) -> bool {
        self.failure.is_some()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.work >= WORK
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// Notes that some winning move may have been passed over.
    pub(crate) fn skip_some(&mut self) {
        self.complete = false;
    }

    pub(crate) fn close(&mut self) -> ControlFlow<()> {
        self.skip_some();
        Break(())
    }

    /// The moves, and whether they are known to be all.
    pub(crate) fn finish(self) -> Result<(Vec<Move>, bool), Exceeded> {
        let fatal = self.failure.filter(|_| self.is_empty() && self.room > 0);
        fatal.map_or(Ok((self.moves, self.complete)), Err)
    }
}
