//! Clearing each line of what programs print around a list: comments, prompts, rules and numbers.

use std::borrow::Cow;

use super::latex;
use crate::Error;
use crate::budget::Meter;
use crate::lock::list::{is_digits, is_signs, pace};

/// A text with as many lines as the file, and what was taken out that still matters.
#[derive(Default)]
pub(super) struct Cleared<'a> {
    pub(super) text: String,
    /// The comments that have a line to themselves.
    pub(super) comments: Vec<(u32, &'a str)>,
    /// The lines at which R or MATLAB goes on to the next columns of a wide matrix.
    pub(super) folds: Vec<u32>,
    /// Whether the symbols are `+`, `-` and perhaps `0`.
    pub(super) signs: bool,
}

const PROMPTS: [&str; 7] = ["gap> ", "sage: ", "....: ", "julia> ", ">>> ", ">> ", "> "];

pub(super) fn clear<'a>(text: &'a str, meter: &Meter) -> Result<Cleared<'a>, Error> {
    let mut cleared = Cleared::default();
    cleared.text.reserve(text.len() + 1);
    cleared.signs = is_signs(text);
    let bulleted = !cleared.signs && !text.lines().any(|line| line.starts_with(char::is_numeric));
    let displayed = text.contains("\\]");
    let (mut in_comment, mut owed) = (false, 0);
    for (number, line) in (1..).zip(text.lines()) {
        pace(number as usize, meter)?;
        let is_plain = |byte: u8| byte.is_ascii_digit() || matches!(byte, b' ' | b',' | b'\t');
        if !in_comment && line.bytes().all(is_plain) {
            cleared.text.push_str(line);
        } else {
            let (code, comment) = split_comment(line, &mut in_comment);
            let code = code.trim();
            if code.trim_matches('"').is_empty() && !comment.is_empty() {
                cleared.comments.push((number, comment));
            }
            // GAP breaks a long line anywhere, with a backslash.
            if line.ends_with('\\') && !line.ends_with("\\\\") && comment.is_empty() {
                cleared.text.push_str(&line[..line.len() - 1]);
                owed += 1;
                continue;
            }
            match first_column(code) {
                _ if owed > 0 => cleared.text.push_str(line),
                Some(column) => cleared.folds.extend((column > 1).then_some(number)),
                None if !cleared.signs && is_furniture(code) => {}
                None => {
                    let code = unnumbered(unprompted(code, bulleted));
                    match latex::is_latex(code) {
                        true => cleared.text.push_str(&latex::plain(code, displayed)),
                        false => cleared.text.push_str(code),
                    }
                    // The comment began within a spreadsheet's quotes.
                    if !comment.is_empty() && code.matches('"').count() % 2 == 1 {
                        cleared.text.push('"');
                    }
                }
            }
        }
        (0..=std::mem::take(&mut owed)).for_each(|_| cleared.text.push('\n'));
    }
    Ok(cleared)
}

/// The code of a line, and its comment.
fn split_comment<'a>(line: &'a str, in_comment: &mut bool) -> (Cow<'a, str>, &'a str) {
    let (mut code, mut comment, mut rest) = (Cow::Borrowed(""), "", line);
    loop {
        if *in_comment {
            let Some((inside, after)) = rest.split_once("*/") else {
                return (code, rest);
            };
            (comment, rest, *in_comment) = (inside, after, false);
            code += " ";
        }
        let bytes = rest.as_bytes();
        let opens = |&at: &usize| match bytes[at] {
            b'#' | b'%' => true,
            b'/' => match bytes.get(at + 1) {
                Some(b'*') => at == 0 || b" \t,;".contains(&bytes[at - 1]),
                next => next == Some(&b'/'),
            },
            _ => false,
        };
        let Some(at) = (0..bytes.len()).find(opens) else {
            return (code + rest, comment);
        };
        code += &rest[..at];
        let Some(inside) = rest[at..].strip_prefix("/*") else {
            return (code, rest[at..].trim_start_matches(['#', '%', '/']));
        };
        (rest, *in_comment) = (inside, true);
    }
}

/// The first column under a heading such as `[,14] [,15]` or `Columns 14 through 20`.
fn first_column(line: &str) -> Option<u32> {
    let words = || line.split_whitespace();
    if line.starts_with("[,") && words().all(|word| word.starts_with("[,")) {
        return words().next()?.trim_matches(['[', ',', ']']).parse().ok();
    }
    if !line.starts_with("Column") {
        return None;
    }
    match Vec::from_iter(line.trim_end_matches(':').split_whitespace())[..] {
        ["Column", first] | ["Columns", first, "through" | "and", _] => first.parse().ok(),
        _ => None,
    }
}

/// Whether the line is a rule, an index in one of R's lists, or the types in a tibble.
fn is_furniture(line: &str) -> bool {
    let is_rule = || {
        let has_run = ["--", "==", "___", "***", "~~~", "──"]
            .iter()
            .any(|run| line.contains(run));
        let inner = line
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        has_run
            && !inner
                .unwrap_or(line)
                .contains(['[', ']', '(', ')', '{', '}', '.', '?'])
    };
    let is_type = |word: &str| matches!(word, "<dbl>" | "<int>" | "<chr>" | "<fct>" | "<lgl>");
    let index = line
        .strip_prefix("[[")
        .and_then(|rest| rest.strip_suffix("]]"));
    (!line.contains(char::is_alphanumeric) && is_rule())
        || (line.starts_with('<') && line.split_whitespace().all(is_type))
        || index.is_some_and(is_digits)
}

fn unprompted(line: &str, bulleted: bool) -> &str {
    let bullets = ["- ", "* "].into_iter().filter(|_| bulleted);
    let typed = PROMPTS
        .into_iter()
        .find_map(|prompt| line.strip_prefix(prompt));
    // A variable's name, which asks to see it.
    if typed.is_some_and(|typed| {
        matches!(
            typed.trim_end_matches(';').as_bytes(),
            [b'A'..=b'Z' | b'a'..=b'z']
        )
    }) {
        return "";
    }
    let mut marks = PROMPTS.into_iter().chain(bullets);
    marks
        .find_map(|mark| line.strip_prefix(mark))
        .unwrap_or(line)
}

/// The line without a number before it: `12.`, `12:`, `12)`, `(12)`, or R's `[12]` and `[12,]`.
fn unnumbered(line: &str) -> &str {
    let digits = line.strip_prefix(['[', '(']).unwrap_or(line);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[&str] = match line.as_bytes().first() {
        _ if rest.len() == digits.len() => &[],
        Some(b'[') => &["]", ",]"],
        Some(b'(') => &[")"],
        _ => &[".", ":", ")"],
    };
    let after = |mark: &&str| {
        let tries = rest
            .strip_prefix(mark)?
            .strip_prefix([' ', '\t'])?
            .trim_start();
        // NumPy ends every number in a point, and `(1) (2)` are two tries of one ring.
        let is_float = *mark == "."
            && tries.split_whitespace().next().is_some_and(|word| {
                word.trim_end_matches([',', ']'])
                    .strip_suffix('.')
                    .is_some_and(is_digits)
            });
        let is_sibling =
            line.starts_with(['[', '(']) && tries.split(' ').all(|w| w.ends_with(mark));
        (!is_float && !is_sibling).then_some(tries)
    };
    marks.iter().find_map(after).unwrap_or(line)
}
