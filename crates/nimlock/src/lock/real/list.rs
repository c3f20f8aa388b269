//! The tries for a real lock, with the chance so far beside each if they are in order.

use std::io::{self, Write};

use crate::Error;
use crate::lock::list::{Export, ListFormat, Visit};
use crate::lock::{LockAnswer, RealAnswer};
use crate::wording::percent;

impl RealAnswer {
    /// Writes the tries for another program, in a form that `check` reads back with the tolerance
    /// and what is known.
    pub fn write_as(&self, format: ListFormat, mut out: impl Write) -> Result<(), Error> {
        Ok(self.write_export(&self.export(format)?, &mut out)?)
    }

    pub(crate) fn export(&self, format: ListFormat) -> Result<Export, Error> {
        Export::new(format, self.header(), || {
            self.plain().and_then(LockAnswer::matrix)
        })
    }

    pub(crate) fn write_export(&self, export: &Export, out: &mut dyn Write) -> io::Result<()> {
        export.write(&|visit| self.for_each_try(visit), out)
    }

    /// Writes one try a line, and nothing else.
    pub(crate) fn write_tries(&self, out: &mut impl Write) -> io::Result<()> {
        self.for_each_try(&mut |attempt, chance| {
            self.symbols().write(attempt, out)?;
            chance.map_or(Ok(()), |chance| write!(out, "  # {chance}"))?;
            writeln!(out)
        })
    }

    fn for_each_try(&self, visit: &mut Visit) -> io::Result<()> {
        let mut tries = self.list().tries().iter().enumerate();
        tries.try_for_each(|(at, attempt)| {
            visit(attempt, self.chance_after(at).map(percent).as_deref())
        })
    }
}
