//! A node and its moves on each line.
//!
//! ```text
//! line = name name* | name* (arrow name*)+ | name name "{" keys "}"
//! ```
//!
//! Spaces and `,;:|` part names, and brackets hold one together. The last form is networkx's.

use nimlock_read::graph::{Drawing, Note, Part};
use nimlock_read::{Aside, Row, Separator, Table};

use super::drawing::Sketch;
use super::notes::Purpose;
use super::words::{fault, is_gap, is_number, words};
use crate::Error;
use crate::wording::quoted;

/// Stands among a line's names for an arrow.
const ARROW: &str = "->";

fn after_arrow(text: &str) -> Option<&str> {
    text.strip_prefix(ARROW).or_else(|| text.strip_prefix('→'))
}

fn unread(row: Row, text: &str, cause: &str) -> Error {
    fault(row.line, format_args!("{} {cause}", quoted(text)))
}

/// Cuts `row` into its names and arrows. With `quotes`, those too hold a name together.
fn cut<'t>(row: Row<'t>, quotes: bool, names: &mut Vec<&'t str>) -> Result<(), Error> {
    let mut rest = row.text();
    names.clear();
    loop {
        rest = rest.trim_start_matches(|c| is_gap(c) && !(quotes && c == '"'));
        let (name, after) = if rest.is_empty() {
            return Ok(());
        } else if let Some(after) = after_arrow(rest) {
            (ARROW, after)
        } else if let Some(inner) = rest.strip_prefix('"') {
            inner.split_once('"').unwrap_or((inner, ""))
        } else {
            let mut depth = 0;
            let ends = |&(at, c): &(usize, char)| {
                depth += i32::from(matches!(c, '(' | '[' | '{'))
                    - i32::from(matches!(c, ')' | ']' | '}'));
                depth <= 0
                    && !c.is_ascii_alphanumeric()
                    && (is_gap(c) || after_arrow(&rest[at..]).is_some())
            };
            let (name, after) = rest.split_at(
                rest.char_indices()
                    .find(ends)
                    .map_or(rest.len(), |(at, _)| at),
            );
            let is_stroke =
                |c: char| matches!(c, '-' | '–' | '—' | '=' | '<' | '>' | '←' | '↔' | '⇒' | '*');
            if depth != 0 {
                return Err(unread(row, name, "has a bracket with no partner; mend it"));
            } else if name.chars().all(is_stroke) && name != "*"
                || name.ends_with(['<', '-']) && after_arrow(after).is_some()
                || name.contains(['-', '=']) && (name.contains("--") || name.contains("=>"))
            {
                return Err(unread(
                    row,
                    name,
                    "is no name and no arrow; write a move as a -> b, and a node with no move alone",
                ));
            }
            (name, after)
        };
        names.extend(Some(name.trim()).filter(|name| !name.is_empty()));
        rest = after;
    }
}

/// Takes off the keys that networkx writes after an edge. Brackets are otherwise part of a name only
/// if the line's first name starts with them too.
fn take_keys(row: Row, names: &mut Vec<&str>, sketch: &mut Sketch) -> Result<(), Error> {
    let opens = |name: &&str| name.chars().next().filter(|c| matches!(c, '[' | '{'));
    let usual = names.first().and_then(opens);
    if let [_, to, keys] = names[..]
        && let Some(keys) = keys
            .strip_prefix('{')
            .and_then(|keys| keys.strip_suffix('}'))
        && (keys.is_empty() || keys.contains(':'))
        && usual != Some('{')
        && to != ARROW
    {
        for pair in Row::new(row.line, keys).cut(Separator::Comma).cells() {
            let (key, value) = pair.split_once(':').unwrap_or(("", pair));
            let [key, value] = [key, value].map(|text| text.trim_matches([' ', '\'', '"']));
            sketch.note(row.line, Note::Attribute(Part::Edge, key, value));
        }
        names.pop();
    }
    match names
        .iter()
        .find(|name| opens(name).is_some_and(|bracket| Some(bracket) != usual))
    {
        Some(name) => Err(unread(
            row,
            name,
            "may be a node, several, or a label; leave the brackets out, or write the file in DOT",
        )),
        None => Ok(()),
    }
}

/// Makes titles of the lines above the first edge of a bush.
fn frame_bush(table: &mut Table) {
    let has_number = |row: Row| words(row.text()).take(2).any(is_number);
    let is_numbered = |row: Row| {
        words(row.text())
            .filter(|&word| word != ARROW)
            .take(2)
            .all(is_number)
    };
    let are_numbered = table
        .rows()
        .skip_while(|&row| !has_number(row))
        .all(is_numbered);
    let is_edge = |row: Row| {
        let is_end = |word: &&str| *word != ARROW && !word.eq_ignore_ascii_case("green");
        has_number(row) || !are_numbered && words(row.text()).filter(is_end).count() <= 2
    };
    let first = table
        .rows()
        .find(|&row| is_edge(row))
        .map_or(0, |row| row.line);
    table.frame(|row| row.line >= first);
}

pub(super) fn read(table: &mut Table, sketch: &mut Sketch) -> Result<(), Error> {
    let is_bush = sketch.judge.purpose == Purpose::Bush;
    if is_bush {
        frame_bush(table);
    } else if let Some(first) = table.row(0) {
        // A title reads as one more node, which does no harm unless it says something of the rest.
        sketch.vet(first.line, Note::Aside(Aside::Title, first.text()));
    }
    // Elsewhere a spreadsheet's quotes hold a list of names, or a whole line.
    let starts_spaced = |row: Row| {
        let (name, rest) = row.text().strip_prefix('"')?.split_once('"')?;
        Some(name.trim().contains(is_gap) && words(rest).next().is_some())
    };
    let quotes = table.rows().any(|row| starts_spaced(row) == Some(true));
    let (mut names, mut from, mut to) = (Vec::new(), Vec::new(), Vec::new());
    for row in table.rows() {
        sketch.within(|sketch| sketch.afford(row.text().len() as u64 / 8))?;
        cut(row, quotes, &mut names)?;
        take_keys(row, &mut names, sketch)?;
        if is_bush {
            names.retain(|name| !name.eq_ignore_ascii_case("green"));
            if !matches!(names[..], [_, _] | [_, ARROW, _]) {
                return Err(unread(
                    row,
                    row.text(),
                    "is not one green edge; write its two ends, as in 0 1",
                ));
            }
        }
        // Each stage is joined to the next. With no arrow, the first name is a stage of its own.
        let (first, rest) = names.split_at(usize::from(!names.contains(&ARROW)).min(names.len()));
        from.clear();
        for stage in [first].into_iter().chain(rest.split(|&name| name == ARROW)) {
            to.clear();
            for name in stage {
                to.push(sketch.cell(name)?);
            }
            sketch.within(|sketch| sketch.join(&from, &to))?;
            std::mem::swap(&mut from, &mut to);
        }
    }
    Ok(())
}
