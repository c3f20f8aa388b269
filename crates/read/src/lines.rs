//! Delimited or aligned text: its lines, less the comments, rules and empty rows.

use nimlock_limits::{Limits, Pace};

use crate::row::{COMMENT, Cut, kinds};
use crate::{Aside, Error, Fault, Syntax, Table};

/// What is no data in one kind of file.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// Whether a comment starts here. It is asked at each `#`, `%` and `/` outside quotes, with the
    /// text from there on, and whether that starts its line.
    pub comment: fn(&str, bool) -> bool,
    /// Whether lines such as `-----`, `|---|` and Markdown's fences are only drawing.
    pub rules: bool,
}

impl Dialect {
    /// `#` starts a comment anywhere, and `%` or `//` at the start of a line.
    pub const HASH: Self = Self {
        comment: |rest, starts_line| {
            rest.starts_with('#')
                || starts_line && (rest.starts_with('%') || rest.starts_with("//"))
        },
        rules: true,
    };

    /// `#`, `%`, `//` and `/*` start a comment anywhere.
    pub const CODE: Self = Self {
        comment: |rest, _| {
            ["#", "%", "//", "/*"]
                .iter()
                .any(|mark| rest.starts_with(mark))
        },
        rules: true,
    };

    /// Where the comment on `line` starts. A spreadsheet may have put one in quotes.
    pub(crate) fn comment_in(&self, line: &str) -> Option<usize> {
        let first = line.len() - line.trim_start_matches([' ', '\t', '"']).len();
        let (mut is_quoted, is_paired) = (false, line.matches('"').count().is_multiple_of(2));
        let found = line.bytes().enumerate().position(|(at, byte)| {
            is_quoted ^= byte == b'"' && is_paired;
            let is_bare = !is_quoted || line[first..].starts_with("# ") && at == first;
            is_bare && b"#%/".contains(&byte) && (self.comment)(&line[at..], at == first)
        })?;
        Some(if found == first { 0 } else { found })
    }

    #[inline]
    pub(crate) fn is_rule(&self, line: &str) -> bool {
        let is_drawn = |c: char| "-=_+|:~*[] \t".contains(c) || ('─'..='╿').contains(&c);
        let has_stroke = || {
            ["--", "==", "__", "***", "─"]
                .iter()
                .any(|run| line.contains(run))
        };
        self.rules
            && !line.starts_with(|c: char| c.is_ascii_alphanumeric())
            && (line.starts_with("```")
                || line.len() > 2 && line.chars().all(is_drawn) && has_stroke())
    }
}

/// A comment, without its marks.
pub(crate) fn unmarked(comment: &str) -> &str {
    let comment = comment.trim_start_matches(['#', '%', '/', '*', '"', ' ', '\t']);
    comment.trim_end_matches([',', ';', '"', ' ', '\t'])
}

/// A line without the empty cells at its end, and without the bars around a Markdown row.
#[inline]
fn unpadded(line: &str) -> &str {
    if let [b'0'..=b'z', .., b'0'..=b'9' | b'A'..=b'Z'] = line.as_bytes() {
        return line;
    }
    let line = line.trim_start_matches(' ');
    let mut line = line.strip_prefix('|').unwrap_or(line);
    loop {
        line = line.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|'));
        match line.strip_suffix("\"\"") {
            Some(rest) if rest.is_empty() || rest.ends_with([',', ';', '\t']) => line = rest,
            _ => return line,
        }
    }
}

pub(crate) fn read<'a>(
    text: &'a str,
    dialect: &Dialect,
    limits: &Limits,
) -> Result<Table<'a>, Error> {
    let (mut table, mut pace) = (Table::new(text, Syntax::Aligned)?, Pace::new(limits));
    // A `/*` that is still open, and the lines that GAP has broken with a backslash.
    let (mut block, mut broken) = (None, None::<(u32, String)>);
    for (mut number, mut line) in (1..).zip(text.lines()) {
        pace.spend(line.len() + 8)?;
        table.store.afford(table.len(), limits)?;
        if block.is_some() {
            let (comment, rest) = line.split_once("*/").unwrap_or((line, ""));
            block = block.filter(|_| comment.len() == line.len());
            table.store.set_aside(Aside::Comment, number, comment)?;
            line = rest;
        }
        let mut found = kinds(line);
        let whole = line.len();
        if found & COMMENT != 0
            && let Some(at) = dialect.comment_in(line)
        {
            let mut comment = &line[at..];
            line = &line[..at];
            if let Some(inside) = comment.trim_start().strip_prefix("/*") {
                match inside.split_once("*/") {
                    None => block = Some(number),
                    Some((inside, rest)) if rest.trim().is_empty() => comment = inside,
                    Some((inside, rest)) if at == 0 => (comment, line) = (inside, rest),
                    Some(_) => return Err(Error::at(number, Fault::Expected("no data after */"))),
                }
            }
            (table.store).set_aside(Aside::Comment, number, unmarked(comment))?;
        }
        if let Some(start) = line.strip_suffix('\\').filter(|rest| !rest.ends_with('\\')) {
            broken
                .get_or_insert((number, String::new()))
                .1
                .push_str(start);
            continue;
        }
        let joined = broken.take().map(|(first, start)| (first, start + line));
        if let Some((first, joined)) = &joined {
            (number, line) = (*first, joined);
        }
        if dialect.is_rule(line) {
            continue;
        }
        if table.is_empty()
            && let Some(mark) = line.trim_matches('"').strip_prefix("sep=")
        {
            let marked = format!("a{}b", mark.chars().next().unwrap_or(' '));
            table.separate(Cut::of(&marked, kinds(&marked)).separator);
            continue;
        }
        line = unpadded(line);
        if line.len() != whole || joined.is_some() {
            found = kinds(line);
        }
        if !line.is_empty() {
            table.push(number, line, Cut::of(line, found))?;
        }
    }
    match block.or(broken.map(|(line, _)| line)) {
        Some(line) => Err(Error::at(line, Fault::Unclosed)),
        None => Ok(table),
    }
}
