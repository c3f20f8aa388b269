//! Nested brackets, as programs print them and as they stand in source. JSON is one case.
//!
//! ```text
//! file      = (statement | title)*
//! statement = before value (","? value)* after
//! value     = "[" item* "]" | "(" item* ")" | "{" item* "}" | "{" (item ":" item)* "}"
//! item      = value | string | word
//! ```
//!
//! A value opens at the start of a line, after a name and its `=` or `:`, or as an argument. A line
//! on which words follow it, as in `[7, 4] linear code`, is a title.

use nimlock_limits::{Limits, Pace};

use crate::lines::unmarked;
use crate::store::Span;
use crate::tree::{DEEPEST, Gap, Placed};
use crate::{Aside, Dialect, Error, Fault, Shape, Syntax, Tree};

/// Whether a call of `name` is no more than its arguments: R's `c(0, 1)`, or `np.int64(0)`.
fn is_plain_call(name: &str) -> bool {
    let name = name.trim_start_matches("numpy.").trim_start_matches("np.");
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    [
        "c",
        "rbind",
        "array",
        "list",
        "tuple",
        "set",
        "frozenset",
        "vector",
    ]
    .contains(&name)
        || ["int", "uint", "float", "str_"].contains(&stem)
}

/// Whether `text` starts as a JSON object does, alone or in a list.
fn is_object(text: &str) -> bool {
    let text = text.strip_prefix('[').unwrap_or(text).trim_start();
    text.strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// Whether a byte ends a word, or may do.
const STOPS: [bool; 256] = {
    let (mut stops, marks, mut at) = ([false; 256], b" \t\n\r,;:|()[]{}\"#%/\\", 0);
    while at < marks.len() {
        stops[marks[at] as usize] = true;
        at += 1;
    }
    stops
};

struct Parser<'a, 'l> {
    text: &'a str,
    at: usize,
    line: u32,
    tree: Tree<'a>,
    dialect: &'l Dialect,
    pace: Pace<'l>,
    /// Whether all so far is JSON.
    is_json: bool,
}

/// The tree, unless there is no value, or lines of bare numbers show that the file is a table.
pub(crate) fn read<'a>(
    text: &'a str,
    dialect: &Dialect,
    limits: &Limits,
) -> Result<Option<Tree<'a>>, Error> {
    let mut parser = Parser {
        text,
        at: 0,
        line: 1,
        tree: Tree::new(text, Syntax::Json)?,
        dialect,
        pace: Pace::new(limits),
        is_json: true,
    };
    let mut has_count = false;
    loop {
        parser.blanks()?;
        if parser.at == text.len() {
            break;
        }
        let (start, line, nodes) = (parser.at, parser.line, parser.tree.nodes.len());
        let (rest, asides) = (parser.rest(), parser.tree.store.asides.len());
        let is_rule = || dialect.is_rule(rest.lines().next().unwrap_or(""));
        if rest.starts_with("[-") && is_rule() {
            parser.take_line();
            continue;
        }
        match parser.statement() {
            Ok(true) => continue,
            Err(error @ Error::Exceeded(_)) => return Err(error),
            Err(Error::At {
                line,
                fault: fault @ (Fault::Unclosed | Fault::Expected(_)),
            }) if is_object(rest) => {
                let cause = match fault {
                    Fault::Expected(what) => format!("expected {what}"),
                    _ => "a bracket or quote has no partner, so it is damaged or cut short"
                        .to_owned(),
                };
                return Err(Error::damaged(line, Syntax::Json, cause));
            }
            Err(error) if parser.line > line => return Err(error),
            Err(
                error @ Error::At {
                    fault: Fault::TooDeep | Fault::Unclosed,
                    ..
                },
            ) if rest.starts_with('[') => {
                return Err(error);
            }
            _ => {}
        }
        (parser.at, parser.line, parser.is_json) = (start, line, false);
        parser.tree.nodes.truncate(nodes);
        parser.tree.store.asides.truncate(asides);
        let title = parser.take_line();
        if dialect.is_rule(title) || title.chars().all(|c| ",; \t".contains(c)) {
            continue;
        }
        if !title.contains(char::is_alphabetic)
            && (nodes > 1 || std::mem::replace(&mut has_count, true))
        {
            return Ok(None);
        }
        let what = if nodes > 1 {
            Aside::Footer
        } else {
            Aside::Title
        };
        parser.tree.store.set_aside(what, line, title)?;
    }
    let Parser {
        mut tree, is_json, ..
    } = parser;
    tree.close(0);
    tree.syntax = if is_json {
        Syntax::Json
    } else {
        Syntax::Brackets
    };
    Ok((tree.nodes.len() > 1).then_some(tree))
}

impl<'a> Parser<'a, '_> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    #[inline]
    fn peek(&self) -> u8 {
        self.byte(self.at)
    }

    /// The byte at a place, or a line's end past the text.
    #[inline]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(b'\n')
    }

    fn fault(&self, fault: Fault) -> Error {
        Error::at(self.line, fault)
    }

    fn is_comment(&self) -> bool {
        let starts_line = || {
            self.text[..self.at]
                .bytes()
                .rfind(|&b| b != b' ')
                .is_none_or(|b| b == b'\n')
        };
        b"#%/".contains(&self.peek()) && (self.dialect.comment)(self.rest(), starts_line())
    }

    /// The rest of the line, up to any comment.
    fn take_line(&mut self) -> &'a str {
        let line = self.rest().lines().next().unwrap_or("");
        let end = self.dialect.comment_in(line).filter(|&end| end > 0);
        let line = &line[..end.unwrap_or(line.len())];
        self.at += line.len().max(usize::from(self.at < self.text.len()));
        line
    }

    /// Passes spaces, line ends, comments, Sage's prompt, and LaTeX's spacing.
    #[inline]
    fn blanks(&mut self) -> Result<(), Error> {
        while self.at < self.text.len() {
            self.at += match self.peek() {
                b'0'..=b'9' | b'[' | b']' | b',' => break,
                b' ' | b'\t' | b'\r' => 1,
                b'\n' => {
                    self.line += 1;
                    1
                }
                b'.' if self.rest().starts_with("....:") => 5,
                b'\\' if b"{}\n".contains(&self.byte(self.at + 1)) => 1,
                b'\\' if b",;! ".contains(&self.byte(self.at + 1)) => 2,
                0xC2 if self.byte(self.at + 1) == 0xA0 => 2,
                _ if self.is_comment() => self.comment()?,
                _ => break,
            };
        }
        Ok(())
    }

    /// Sets aside the comment that starts here, and gives its length.
    fn comment(&mut self) -> Result<usize, Error> {
        let rest = self.rest();
        let (comment, mark) = match rest.starts_with("/*") {
            true => (
                rest.split_once("*/").ok_or(self.fault(Fault::Unclosed))?.0,
                2,
            ),
            false => (rest.split('\n').next().unwrap_or(""), 0),
        };
        for (at, line) in comment.split('\n').enumerate() {
            self.line += u32::from(at > 0);
            self.spend(line.len())?;
            (self.tree.store).set_aside(Aside::Comment, self.line, unmarked(line))?;
        }
        Ok(comment.len() + mark)
    }

    #[inline]
    fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.pace.spend(bytes + 4)?;
        let items = self.tree.nodes.len() + 2 * self.tree.statements.len();
        Ok(self.tree.store.afford(items, &self.pace.limits)?)
    }

    /// The length of the plain call's name that starts here, or 0 at a bracket.
    fn opening(&self) -> Option<usize> {
        let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"._".contains(byte);
        let length = self.rest().bytes().take(16).take_while(is_name).count();
        match self.byte(self.at + length) {
            b'[' | b'(' | b'{' if length == 0 => Some(0),
            b'(' if is_plain_call(&self.rest()[..length]) => Some(length),
            _ => None,
        }
    }

    /// Moves to the first value of the statement that starts here, and gives the calls open there.
    fn find_value(&mut self) -> Result<Option<u32>, Error> {
        let (start, mut depth, mut last, mut is_quoted) = (self.at, 0u32, b'=', false);
        while self.at < self.text.len() {
            self.spend(0)?;
            let byte = self.peek();
            let may_open = || {
                b"=:!*".contains(&last)
                    || depth > 0 && b"(,|".contains(&last)
                    || last == b'-' && self.text[start..self.at].trim_end().ends_with("<-")
            };
            match byte {
                b'\n' if depth > 0 && b"(,".contains(&last) && self.at - start < 200 => {
                    self.line += 1
                }
                b'\n' => break,
                b'"' => is_quoted ^= true,
                _ if is_quoted || !byte.is_ascii() => {}
                _ if self.is_comment() => break,
                _ if self.opening().is_some() && may_open() => return Ok(Some(depth)),
                b'(' => depth += 1,
                b'<' if last.is_ascii_alphabetic()
                    && self.byte(self.at + 1).is_ascii_alphabetic() =>
                {
                    depth += 1
                }
                b')' | b'>' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if !b" \t\n\\$".contains(&byte) {
                last = byte;
            }
            self.at += self.rest().chars().next().map_or(1, char::len_utf8);
        }
        Ok(None)
    }

    /// Reads the statement that starts here, if one does.
    fn statement(&mut self) -> Result<bool, Error> {
        let (start, line, first) = (self.at, self.line, self.tree.nodes.len());
        let Some(mut depth) = self.find_value()? else {
            return Ok(false);
        };
        let before = &self.text[start..self.at];
        let mut end;
        loop {
            self.item(0, false)?;
            end = self.at;
            let state = (self.line, self.tree.store.asides.len());
            self.blanks()?;
            if self.peek() == b',' {
                self.at += 1;
                self.blanks()?;
            }
            // On a new line it is a new statement, unless a call holds both.
            if self.opening().is_none()
                || self.line > state.0
                    && before.is_empty() | (depth == 0 && !before.ends_with("| "))
            {
                (self.at, self.line) = (end, state.0);
                self.tree.store.asides.truncate(state.1);
                break;
            }
        }
        let has_words = self
            .rest()
            .trim_start_matches([' ', '\t', ',', '$', '.'])
            .starts_with(|c: char| c.is_alphanumeric() || c == '"');
        let is_method = self.peek() == b'.' && self.byte(self.at + 1).is_ascii_alphabetic();
        if depth == 0 && has_words && !is_method {
            return match self.line > line {
                true => Err(self.fault(Fault::Expected("nothing after the closing bracket"))),
                false => Ok(false),
            };
        }
        while self.at < self.text.len() && (depth > 0 || self.peek() != b'\n' && !self.is_comment())
        {
            match self.peek() {
                b'(' => depth += 1,
                b')' | b'>' => depth = depth.saturating_sub(1),
                b'\n' => self.line += 1,
                _ => {}
            }
            self.at += self.rest().chars().next().map_or(1, char::len_utf8);
        }
        if depth > 0 {
            return Err(Error::at(line, Fault::Unclosed));
        }
        let after = self.text[end..self.at].trim_end_matches([',', ' ', '\t']);
        if !(before.is_empty() && after.is_empty()) {
            let around = [self.tree.store.keep(before)?, self.tree.store.keep(after)?];
            self.tree.statements.push(Placed {
                line,
                first,
                around,
            });
            self.is_json = false;
        }
        Ok(true)
    }

    /// Reads a value, a string or a word. A word that `may_be_key` ends at a colon.
    #[inline]
    fn item(&mut self, depth: usize, may_be_key: bool) -> Result<(), Error> {
        let start = self.at;
        match self.peek() {
            b'0'..=b'9' => {}
            quote @ (b'"' | b'\'') => return self.string(quote),
            _ => {
                if let Some(name) = self.opening() {
                    return self.group(name, depth);
                }
            }
        }
        self.word(may_be_key);
        let word = &self.text[start..self.at];
        self.spend(word.len())?;
        if word.is_empty() {
            return Err(self.fault(Fault::Expected("an entry")));
        }
        // Magma's `V![0, 1]` names the space that a word is in.
        if word.ends_with('!') && self.peek() == b'[' {
            return self.group(0, depth);
        }
        self.is_json &= word.ends_with(|c: char| c.is_ascii_digit()) && !word.contains(['(', 'z'])
            || matches!(word, "true" | "false" | "null");
        let span = self.tree.store.keep(word)?;
        self.tree.push(Shape::Scalar, self.line, span);
        Ok(())
    }

    /// Passes a word, such as `12`, `0*Z(2^2)` or `a^2 + 1`.
    #[inline]
    fn word(&mut self, may_be_key: bool) {
        let start = self.at;
        loop {
            while !STOPS[usize::from(self.peek())] {
                self.at += 1;
            }
            self.at += match self.peek() {
                b',' | b']' => return,
                b':' if !may_be_key => 1,
                b'#' | b'%' | b'/' if !self.is_comment() => 1,
                b'\\' if self.byte(self.at + 1).is_ascii_alphabetic() => 1,
                b' ' if self.rest().starts_with(" + ")
                    && self.text[start..self.at]
                        .chars()
                        .rev()
                        .take(8)
                        .any(char::is_alphabetic) =>
                {
                    3
                }
                b' ' if self.rest().starts_with(" + ")
                    && self.byte(self.at + 3).is_ascii_alphabetic() =>
                {
                    3
                }
                open @ (b'(' | b'{') if self.at > start => {
                    let close = if open == b'(' { b')' } else { b'}' };
                    let mut near = self
                        .rest()
                        .bytes()
                        .take(32)
                        .take_while(|&byte| byte != b'\n');
                    match near.position(|byte| byte == close) {
                        Some(end) => end + 1,
                        None => return,
                    }
                }
                _ => return,
            };
        }
    }

    fn string(&mut self, quote: u8) -> Result<(), Error> {
        let (start, mut is_escaped) = (self.at, false);
        loop {
            self.at += 1;
            match self.peek() {
                b'\n' => {
                    self.at = start;
                    return Err(self.fault(Fault::Unclosed));
                }
                b'\\' if self.byte(self.at + 1) != b'\n' => {
                    (self.at, is_escaped) = (self.at + 1, true)
                }
                byte if byte == quote => break,
                _ => {}
            }
        }
        self.at += 1;
        self.is_json &= quote == b'"';
        let whole = &self.text[start..self.at];
        self.spend(whole.len())?;
        let unescaped = is_escaped.then(|| serde_json::from_str::<String>(whole).ok());
        let unescaped = unescaped.flatten();
        let span =
            (self.tree.store).keep(unescaped.as_deref().unwrap_or(&whole[1..whole.len() - 1]))?;
        self.tree.push(Shape::Scalar, self.line, span);
        Ok(())
    }

    /// Reads the brackets that open after a plain call's name of this length.
    fn group(&mut self, name: usize, depth: usize) -> Result<(), Error> {
        if depth > DEEPEST {
            return Err(self.fault(Fault::TooDeep));
        }
        self.spend(0)?;
        let (line, open) = (self.line, self.byte(self.at + name));
        let close = if open == b'(' { b')' } else { open + 2 };
        let group = self.tree.push(Shape::List, line, Span::default());
        self.at += name + 1;
        self.is_json &= open != b'(';
        // Magma's `[F | 0, 1]` names the field that the entries are in.
        if self.peek().is_ascii_uppercase()
            && self.text.as_bytes()[self.at + 1..].starts_with(b" | ")
        {
            self.at += 4;
        }
        let (mut count, mut mark, mut last_line) = (0, Some(b','), line);
        loop {
            self.blanks()?;
            let is_map = self.tree.nodes[group].shape == Shape::Map;
            match self.peek() {
                _ if self.at == self.text.len() => return Err(Error::at(line, Fault::Unclosed)),
                byte if byte == close && !(is_map && count % 2 == 1) => break,
                b')' | b']' | b'}' => return Err(self.fault(Fault::Unclosed)),
                b':' if open == b'{'
                    && mark.is_none()
                    && (count == 1 || is_map && count % 2 == 1) =>
                {
                    (self.tree.nodes[group].shape, mark) = (Shape::Map, Some(b':'));
                }
                byte @ (b',' | b';' | b'|') if mark.is_none() => mark = Some(byte),
                _ if is_map && (count % 2 == 1) != (mark == Some(b':')) => {
                    return Err(self.fault(Fault::Expected("a key, a colon and a value")));
                }
                _ => {
                    let item = self.tree.nodes.len();
                    let is_option = name > 0
                        && ["dtype=", "shape="]
                            .iter()
                            .any(|key| self.rest().starts_with(key));
                    let gap = match mark {
                        Some(b';') => Gap::Semicolon,
                        None if self.line > last_line => Gap::Line,
                        _ => Gap::Plain,
                    };
                    self.is_json &= matches!(mark, Some(b',' | b':'));
                    self.item(depth + 1, open == b'{')?;
                    self.tree.nodes[item].gap = gap;
                    self.tree
                        .nodes
                        .truncate(if is_option { item } else { usize::MAX });
                    (count, mark, last_line) = (count + usize::from(!is_option), None, self.line);
                    continue;
                }
            }
            self.at += 1;
        }
        self.at += 1;
        self.tree.close(group);
        if name > 0 && count == 1 {
            self.tree.nodes.remove(group);
        }
        Ok(())
    }
}
