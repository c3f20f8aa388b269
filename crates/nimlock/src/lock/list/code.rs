//! What a reading gives: the code, its lock, and how it was read.

use nimlock_read::Account;
use nimlock_verify::Tries;
use nimlock_verify::analysis::CosetCode;

use crate::Error;
use crate::lock::{Lock, Symbols};

pub(crate) enum Code {
    List(Tries),
    Cosets(CosetCode),
}

/// What nimlock's own file says of a worn or partly known lock, in the file's labels.
#[derive(Default)]
pub(crate) struct Narrowing {
    pub(crate) tolerance: u32,
    pub(crate) known: Option<String>,
    pub(crate) tried: Option<String>,
    pub(crate) symbols: Symbols,
}

/// How a text was read, for the answer to tell.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Telling {
    /// Whether nothing but the symbols in the tries showed the rings.
    pub(crate) inferred: bool,
    #[serde(skip)]
    pub(crate) symbols: Symbols,
    pub(crate) notes: Vec<String>,
    pub(crate) read: Account,
}

pub(crate) struct Reading {
    pub(crate) code: Code,
    /// Its wrong rings mean nothing.
    pub(crate) lock: Lock,
    /// The wrong rings that the text states.
    pub(crate) wrong: Option<usize>,
    pub(crate) narrowing: Narrowing,
    pub(crate) telling: Telling,
}

impl Reading {
    /// The wrong rings that the user asks for, in either way, or else those that the text states.
    pub(crate) fn settle_wrong(
        &mut self,
        wrong: Option<usize>,
        matching: Option<usize>,
    ) -> Result<Option<usize>, Error> {
        let lock = self.lock.clone();
        let asked = match matching {
            Some(matching) => Some(lock.with_matching(matching)?.wrong()),
            None => wrong
                .map(|wrong| lock.with_wrong(wrong).map(|_| wrong))
                .transpose()?,
        };
        if let Some((stated, asked)) = self
            .wrong
            .zip(asked)
            .filter(|(stated, asked)| stated != asked)
        {
            (self.telling.notes).push(format!(
                "The file gives the radius as {stated}; --wrong {asked} overrides that."
            ));
        }
        Ok(asked.or(self.wrong))
    }
}
