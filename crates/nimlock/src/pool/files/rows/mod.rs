//! Reading a file of rows: in any operator's format, as a table, as JSON, or as a printed system.
//!
//! A row that is misread could turn a "No" into a "Yes". So every character of a row is a sign or a
//! separator, and a line is passed over only if it could not be a row.

mod across;
mod down;
mod file;
mod found;
mod json;
mod line;

pub(crate) use self::file::{RowFile, holds_rows};
