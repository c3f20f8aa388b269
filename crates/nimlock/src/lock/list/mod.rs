//! Lists of tries and matrices: what the tables of `nimlock-read` mean, and how they are written.
//!
//! | stage | files |
//! | --- | --- |
//! | nimlock's own files | `header`, `compact` |
//! | what the file says of itself | `facts`, from `prose`, `source` and `keyed` |
//! | which rows and columns are tries | `folded`, `words`, `frame`, `columns`, `edges` |
//! | rows to labels | `grid`, `numbers`, `sparse` |
//! | labels to symbols | `alphabet`, or for a field `element`, `polynomial` and `linear` |
//!
//! `reading` runs them in that order, for `check`, `analyse`, and every option that is a list.

mod alphabet;
pub(crate) mod code;
mod columns;
mod compact;
mod edges;
mod element;
mod facts;
mod folded;
mod frame;
pub(crate) mod given;
mod grid;
mod header;
mod keyed;
mod linear;
mod numbers;
mod polynomial;
mod prose;
mod reader;
pub(crate) mod reading;
mod source;
mod sparse;
#[cfg(test)]
mod tests;
pub(crate) mod tried;
mod words;
mod write;
pub(crate) mod written;

pub use write::ListFormat;
pub use written::Layout;

pub(crate) use write::{Export, Visit};

use crate::Error;
use crate::budget::Meter;
use crate::error::Message;

/// The task, for a refusal.
const READING: &str = "reading the file";

/// Reads the clock now and then, as `step` counts lines, rows or tokens.
#[inline]
fn pace(step: usize, meter: &Meter) -> Result<(), Error> {
    match step % 1024 {
        0 => meter.tick(READING),
        _ => Ok(()),
    }
}

/// The refusal of a line.
fn refuse(line: u32, cause: impl Into<Message>) -> Error {
    Error::input(cause).at(format_args!("line {line}"))
}

/// Whether `word` is one of `words`, which have spaces between.
fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}
