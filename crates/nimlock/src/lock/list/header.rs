//! Reading the comment with which nimlock heads a list.

use crate::lock::header::{Header, START};
use crate::lock::{Lock, known};
use crate::{Error, number};

/// Titles may have been put above it, but no more lines than this.
const EARLY_LINES: usize = 20;

/// The header among the first lines of `text`, if there is one, and its line.
pub(super) fn find(text: &str) -> Result<Option<(Header, u32)>, Error> {
    let Some((line, rest)) = line_after(text, START.trim_start_matches("# ")) else {
        return Ok(None);
    };
    let words = Vec::from_iter(rest.split_whitespace());
    let (mut header, rest) = match words[..] {
        ["1" | "2", ref rest @ ..] => lock(rest)?.ok_or_else(damaged)?,
        _ => return Err(damaged()),
    };
    match (words[0], rest) {
        ("1", _) => {}
        (_, ["--tolerance", tolerance, rest @ ..]) => {
            header.tolerance = number::whole(tolerance)?;
            if let ["--known", entries, ..] = rest {
                header.known = Some(known::read(entries, &header.lock, &header.symbols)?);
            }
        }
        _ => return Err(damaged()),
    }
    Ok(Some((header, line)))
}

fn damaged() -> Error {
    Error::input(
        "the header is damaged, or of a version after 2; remove that line, or use a newer nimlock",
    )
}

/// The number of the first early line with `start` in it, and what follows that.
pub(super) fn line_after<'a>(text: &'a str, start: &str) -> Option<(u32, &'a str)> {
    let (number, rest) = (1..)
        .zip(text.lines().take(EARLY_LINES))
        .find_map(|(number, line)| Some((number, line.split_once(start)?.1)))?;
    // A spreadsheet pads the line to the width of the table.
    Some((number, rest.trim_end_matches([',', ';', '"', ' ', '\t'])))
}

/// The lock and the symbols that `words` start with, and the words after them.
pub(super) fn lock<'a>(words: &'a [&'a str]) -> Result<Option<(Header, &'a [&'a str])>, Error> {
    let [
        "--rings",
        rings,
        "--wrong",
        wrong,
        "--symbols",
        symbols,
        rest @ ..,
    ] = words
    else {
        return Ok(None);
    };
    let lock = rings.parse::<Lock>()?.with_wrong(number::whole(wrong)?)?;
    Ok(Some((Header::new(&lock, &symbols.parse()?), rest)))
}
