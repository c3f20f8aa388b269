//! The first line of a file of tries that nimlock writes.
//!
//! Version 2 adds wear and what is known, and version 3 the tries that had failed. A list is written
//! in the earliest version that holds its question.

use std::fmt;

use nimlock_verify::{Grid, Tries};

use super::{Lock, Symbols, known};

pub(crate) const START: &str = "# nimlock tries ";

/// The question that a list answers.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(crate) lock: Lock,
    pub(crate) symbols: Symbols,
    pub(crate) tolerance: u32,
    pub(crate) known: Option<Grid>,
    pub(crate) tried: Option<Tries>,
}

impl Header {
    pub(crate) fn new(lock: &Lock, symbols: &Symbols) -> Self {
        Self {
            lock: lock.clone(),
            symbols: symbols.clone(),
            tolerance: 0,
            known: None,
            tried: None,
        }
    }

    /// What is known, as `--known` takes it.
    pub(crate) fn known_entries(&self) -> Option<String> {
        let entries = |known| known::write(known, &self.lock, &self.symbols);
        self.known.as_ref().map(entries)
    }

    /// The tries that had failed, as in `1,1,1/2,1,1..2,4,4`. Two dots join the ends of a run in
    /// dictionary order.
    pub(crate) fn tried_record(&self) -> Option<String> {
        let mut tries = Vec::from_iter(self.tried.as_ref()?.iter());
        tries.sort();
        tries.dedup();
        let follows = |&a: &&[u32], &b: &&[u32]| {
            let carried = a
                .iter()
                .zip(self.lock.rings())
                .rposition(|(symbol, size)| symbol + 1 < *size);
            carried.is_some_and(|at| {
                a[..at] == b[..at]
                    && a[at] + 1 == b[at]
                    && b[at + 1..].iter().all(|&symbol| symbol == 0)
            })
        };
        let run = |run: &[&[u32]]| match run {
            [first, .., last] => {
                format!("{}..{}", self.symbols.show(first), self.symbols.show(last))
            }
            _ => self.symbols.show(run[0]),
        };
        Some(
            Vec::from_iter(tries.chunk_by(follows).map(run))
                .join("/")
                .replace(' ', ","),
        )
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (known, tried) = (self.known_entries(), self.tried_record());
        let version = match (self.tolerance, &known, &tried) {
            (0, None, None) => 1,
            (_, _, None) => 2,
            _ => 3,
        };
        let (rings, wrong, symbols) = (self.lock.0.notation(), self.lock.wrong(), &self.symbols);
        write!(
            f,
            "{START}{version} --rings {rings} --wrong {wrong} --symbols {symbols}"
        )?;
        if version > 1 {
            write!(f, " --tolerance {}", self.tolerance)?;
        }
        known
            .iter()
            .try_for_each(|known| write!(f, " --known {known}"))?;
        tried
            .iter()
            .try_for_each(|tried| write!(f, " --tried {tried}"))
    }
}
