//! The cells of one line of a table.

use std::borrow::Cow;

/// The cells of `line` as CSV, without the comment that one of `comments` starts outside quotes.
///
/// Lines are parsed one by one, so that a stray quote cannot swallow those after it.
pub(super) fn cells<'a>(line: &'a str, delimiter: u8, comments: &[&str]) -> Vec<Cow<'a, str>> {
    let line = uncommented(line, comments);
    if !line.contains('"') {
        return line.split(char::from(delimiter)).map(Cow::from).collect();
    }
    let mut parser = csv::ReaderBuilder::new();
    parser
        .has_headers(false)
        .delimiter(delimiter)
        .buffer_capacity(line.len());
    match parser.from_reader(line.as_bytes()).records().next() {
        Some(Ok(record)) => record.iter().map(|cell| cell.to_owned().into()).collect(),
        _ => vec![line.into()],
    }
}

pub(super) fn uncommented<'a>(line: &'a str, comments: &[&str]) -> &'a str {
    let mut quoted = false;
    let starts_comment = |&(at, c): &(usize, char)| {
        quoted ^= c == '"';
        !quoted
            && c.is_ascii_punctuation()
            && comments.iter().any(|mark| line[at..].starts_with(mark))
    };
    line.char_indices()
        .find(starts_comment)
        .map_or(line, |(at, _)| &line[..at])
}

/// The delimiter of `line`, unless that could only be a comma.
pub(super) fn sure_delimiter(line: &str) -> Option<u8> {
    let bare = || line.split('"').step_by(2);
    [b'\t', b';', b'|']
        .into_iter()
        .find(|&mark| bare().any(|part| part.as_bytes().contains(&mark)))
}
