//! Reading the comment with which nimlock heads a list.

use super::facts::{Facts, Key};
use crate::lock::Lock;
use crate::lock::header::{Header, START};
use crate::{Error, number};

/// Titles may have been put above it, but no more lines than this.
const EARLY_LINES: usize = 20;

/// Takes the facts of the header among the first lines of `text`, if there is one, and gives its line.
pub(super) fn take(text: &str, facts: &mut Facts) -> Result<Option<u32>, Error> {
    let Some((line, rest)) = line_after(text, START.trim_start_matches("# ")) else {
        return Ok(None);
    };
    let words = Vec::from_iter(rest.split_whitespace().take(20));
    let (header, mut rest) = match words[..] {
        ["1" | "2" | "3", ref rest @ ..] => lock(rest)?.ok_or_else(damaged)?,
        _ => return Err(damaged()),
    };
    let mut value = |name: &str, since: &str| match *rest {
        [flag, value, ref more @ ..] if flag == name && words[0] >= since => {
            rest = more;
            Some(value.to_owned())
        }
        _ => None,
    };
    let tolerance = value("--tolerance", "2");
    (facts.known, facts.tried) = (value("--known", "2"), value("--tried", "3"));
    if tolerance.is_none() && words[0] > "1" || facts.tried.is_none() && words[0] > "2" {
        return Err(damaged());
    }
    facts.tolerance = tolerance.as_deref().map_or(Ok(0), number::whole)?;
    facts.set(Key::Wrong, (header.lock.wrong() as u32, line))?;
    (facts.rings, facts.symbols) = (
        Some((header.lock.rings().to_vec(), line)),
        Some(header.symbols),
    );
    Ok(Some(line))
}

fn damaged() -> Error {
    Error::input(
        "the header is damaged, or of a version after 3; remove that line, or use a newer nimlock",
    )
}

/// The number of the first early line with `start` in it, and what follows that.
pub(super) fn line_after<'a>(text: &'a str, start: &str) -> Option<(u32, &'a str)> {
    text.contains(start).then_some(())?;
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
