//! MATLAB, Octave and R print a wide matrix in blocks of columns, one below another.

use nimlock_read::is_digits;

use super::{READING, pace, refuse};
use crate::Error;
use crate::budget::Meter;

/// Whether a line heads a block: `Columns 1 through 12`, `Column 13`, or R's `[,1] [,2]`.
fn is_heading(line: &str) -> bool {
    let is_place = |word: &str| {
        word.strip_prefix("[,")
            .and_then(|rest| rest.strip_suffix(']'))
            .is_some_and(is_digits)
    };
    match Vec::from_iter(line.trim_end_matches(':').split_whitespace().take(5))[..] {
        ["Columns", first, "through" | "and" | "to", last] => is_digits(first) && is_digits(last),
        ["Column", only] => is_digits(only),
        [] => false,
        _ => line.split_whitespace().all(is_place),
    }
}

/// The text with each row whole on its first line, if it has such blocks or R's `[[1]]` above each
/// item of a list. Every other line keeps its number.
pub(super) fn unfold(text: &str, meter: &Meter) -> Result<Option<String>, Error> {
    let is_list = text.contains("[[1]]\n[1] ");
    if !(is_list
        || (text.contains("Column") || text.contains("[,1]")) && text.lines().any(is_heading))
    {
        return Ok(None);
    }
    meter.afford(
        READING,
        4 * text.len() as u64 + 64 * text.lines().count() as u64,
    )?;
    // The places of the first block's rows, and how many of them the present block has filled.
    let (mut lines, mut first, mut blocks, mut filled) = (Vec::<String>::new(), Vec::new(), 0, 0);
    let uneven = |line| {
        refuse(
            line,
            "this block of columns has other rows than the first; print the matrix again",
        )
    };
    for (number, line) in (1..).zip(text.lines()) {
        pace(lines.len(), meter)?;
        let is_row = line
            .trim_start()
            .starts_with(|c: char| c.is_ascii_digit() || "[-".contains(c));
        let mut kept = "";
        if is_heading(line) {
            (filled == first.len())
                .then_some(())
                .ok_or_else(|| uneven(number))?;
            (blocks, filled) = (blocks + 1, 0);
        } else if is_row && blocks > 1 {
            let own: &mut String = &mut lines[*first.get(filled).ok_or_else(|| uneven(number))?];
            own.extend([" ", line.split_once(",]").map_or(line, |(_, rest)| rest)]);
            filled += 1;
        } else if !(is_list && line.starts_with("[[")) {
            first.extend((is_row && blocks == 1).then_some(lines.len()));
            (kept, filled) = (line, if blocks == 1 { first.len() } else { filled });
        }
        lines.push(kept.to_owned());
    }
    (filled == first.len())
        .then(|| Some(lines.join("\n")))
        .ok_or_else(|| uneven(lines.len() as u32))
}
