//! Lists of tries, matrices and tables of bounds, as people and their programs write them.
//!
//! | stage | files |
//! | --- | --- |
//! | text to rows of words | `scan` for plain text, CSV and source; `document` and `keyed` for JSON and YAML |
//! | rows to tries | `layout`, `titles` |
//! | labels to symbols | `labels`, `alphabet`, `element`, `numbers` |
//! | what the file says of itself | `stated`, `header` |
//!
//! `list` runs them in that order.

mod alphabet;
mod analyse;
mod check;
pub(crate) mod document;
mod element;
pub(crate) mod given;
mod header;
mod keyed;
mod labels;
mod layout;
mod list;
mod matrix;
mod numbers;
mod reading;
pub(crate) mod request;
mod rings;
mod scan;
mod sheet;
mod stated;
#[cfg(test)]
mod tests;
mod titles;
mod tokens;
mod write;

pub use analyse::AnalyseJob;
pub use check::CheckJob;
pub use layout::Layout;
pub use rings::TypedRings;
pub use write::ListFormat;

pub(crate) use list::read_tries;
pub(crate) use write::{Export, Visit};

use crate::Error;
use crate::budget::Meter;

/// The task, for a refusal.
const READING: &str = "reading the file";

/// Reads the clock now and then, as `step` counts lines, rows or tokens.
fn pace(step: usize, meter: &Meter) -> Result<(), Error> {
    match step % 1024 {
        0 => meter.tick(READING),
        _ => Ok(()),
    }
}

/// Whether the symbols in `text` are `+`, `-` and perhaps `0`.
fn is_signs(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !line.starts_with('#'));
    lines().all(|line| line.bytes().all(|byte| b"+-0 ,\t[]()".contains(&byte)))
        && lines().any(|line| line.contains('+'))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
