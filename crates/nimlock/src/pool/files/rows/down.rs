//! Rows that run down the columns, with one line for each match, as systems are printed.

use nimlock_verify::Tries;

use super::found::{Found, MOST_ROWS};
use super::line::{self, Labelled, Line, is_name, is_signs};
use crate::pool::signs::{MOST_MATCHES, sign};

/// The signs at the end of a line, and whether what stands before them can name a match.
fn split(words: &[&str], numbered: bool) -> (Vec<u32>, bool) {
    let named = words.iter().any(|word| is_name(word));
    let words = if named {
        words
    } else {
        Labelled::new(words).body
    };
    let skipped =
        usize::from(numbered && !named && words.len() > 1 && words[0].parse::<u64>().is_ok());
    let first = words
        .iter()
        .rposition(|word| !is_signs(word))
        .map_or(0, |at| at + 1);
    let signs = words[first.max(skipped)..]
        .iter()
        .flat_map(|word| word.chars());
    (signs.filter_map(sign).collect(), named || first <= skipped)
}

/// The rows, if the lines with the most signs are as many as `matches` and the others are titles.
pub(super) fn read(lines: &[Line], matches: Option<usize>) -> Option<Found> {
    (lines.len() <= 3 * MOST_MATCHES).then_some(())?;
    let words: Vec<_> = lines.iter().map(Line::words).collect();
    let attempt = |numbered: bool| {
        let ends: Vec<_> = words.iter().map(|words| split(words, numbered)).collect();
        let width = ends.iter().map(|(signs, _)| signs.len()).max();
        let width = width.filter(|width| (1..=MOST_ROWS).contains(width))?;
        let (mut columns, mut titles) = (Vec::new(), Vec::new());
        for ((line, words), (signs, is_named)) in lines.iter().zip(&words).zip(&ends) {
            // A title may end in a number such as 12, but not in a draw, nor in signs set apart.
            let last_signs = words.iter().rev().take_while(|word| is_signs(word));
            let is_title = words.iter().any(|word| is_name(word))
                && (matches.is_some() || last_signs.count() < 2 && !signs.contains(&1));
            match signs.len() == width {
                _ if line::numbers_columns(words) => titles.push(line),
                true if *is_named => columns.push((signs, words[0])),
                false if is_title => titles.push(line),
                _ => return None,
            }
        }
        let counts = (1..)
            .zip(&columns)
            .all(|(number, (_, first))| first.parse() == Ok(number));
        let fits = (1..=MOST_MATCHES).contains(&columns.len())
            && matches.is_none_or(|n| n == columns.len());
        (fits && (counts || !numbered)).then_some(())?;
        let row = |at: usize| Vec::from_iter(columns.iter().map(|(signs, _)| signs[at]));
        let mut found = Found::new(columns.len());
        found.rows = Tries::of(columns.len(), (0..width).map(row));
        found.notes.push("Each row is a column.".to_owned());
        found.skipped(&titles);
        Some(found)
    };
    attempt(false).or_else(|| attempt(true))
}
