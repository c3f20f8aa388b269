//! Writing that stays within the budget.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use nimlock_limits::Exceeded;
use web_time::Instant;

use crate::Error;
use crate::budget::Meter;

/// What every answer and file is written to.
pub(crate) type Out<'a> = BufWriter<&'a mut dyn Write>;

pub(crate) type Contents<'a> = &'a mut dyn FnMut(&mut Out) -> io::Result<()>;

/// This many bytes take no time to speak of, so an answer that is ready is never withheld for them.
const ALWAYS_WRITTEN: u64 = 4 << 20;

/// A write that takes this long is waiting for its reader, such as a pager, which is not work.
const STALLED: Duration = Duration::from_millis(100);

/// Text that is held is copied this often on its way to the user, as JSON and by the caller.
const COPIES: u64 = 4;

struct Timed<'a> {
    out: &'a mut dyn Write,
    meter: &'a Meter<'a>,
    written: u64,
    /// For a reader that may stall: how long it has.
    waited: Option<Duration>,
}

impl Write for Timed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let waited = self.waited.unwrap_or_default();
        if self.written > ALWAYS_WRITTEN && !self.meter.may_finish_despite(waited) {
            let refusal = self.meter.refuse("writing the answer", Exceeded::Stopped);
            return Err(io::Error::other(refusal));
        }
        let started = Instant::now();
        let count = self.out.write(bytes)?;
        let stall = Some(started.elapsed()).filter(|&took| took >= STALLED);
        self.waited = self.waited.map(|waited| waited + stall.unwrap_or_default());
        self.written += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Writes `contents` to `out` for as long as `meter` allows. `has_reader` is for a pipe or a screen.
pub(crate) fn timed(
    out: &mut dyn Write,
    has_reader: bool,
    meter: &Meter,
    contents: Contents,
) -> io::Result<()> {
    let mut timed = Timed {
        out,
        meter,
        written: 0,
        waited: has_reader.then_some(Duration::ZERO),
    };
    let mut out: Out = BufWriter::with_capacity(1 << 16, &mut timed);
    contents(&mut out)?;
    out.flush()
}

struct Held<'a> {
    bytes: Vec<u8>,
    copies: u64,
    meter: &'a Meter<'a>,
}

impl Write for Held<'_> {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let needed = (self.bytes.len() + more.len()) as u64 * self.copies;
        let afforded = self.meter.afford("holding the answer", needed);
        afforded.map_err(io::Error::other)?;
        self.bytes.try_reserve(more.len())?;
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What `contents` writes, if `meter` allows the time, and the memory for so many copies.
pub(crate) fn held_bytes(meter: &Meter, copies: u64, contents: Contents) -> Result<Vec<u8>, Error> {
    let bytes = Vec::new();
    let mut held = Held {
        bytes,
        copies,
        meter,
    };
    timed(&mut held, false, meter, contents)?;
    Ok(held.bytes)
}

/// The same for text that goes into an outcome.
pub(crate) fn held(meter: &Meter, contents: Contents) -> Result<String, Error> {
    let text = String::from_utf8(held_bytes(meter, COPIES, contents)?);
    Ok(text.map_err(io::Error::other)?)
}
