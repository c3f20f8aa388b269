//! One line of a table, which is cut into cells as they are asked for.

use crate::{Error, Fault, is_digits};

/// What stands between cells. Of those on one line, the earliest here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Separator {
    /// A tab.
    Tab,
    /// `;`
    Semicolon,
    /// `|`
    Bar,
    /// `,`
    Comma,
    /// Any run of spaces.
    Spaces,
    /// Two or more spaces. A line is cut so only on request.
    Gaps,
}

/// The marks of the first four separators.
const MARKS: [u8; 4] = *b"\t;|,";

/// A line's bytes, by kind. The low bits are [`MARKS`].
pub(crate) const GROUP: u8 = 16;
pub(crate) const COMMENT: u8 = 32;
pub(crate) const KINDS: [u8; 256] = {
    let (mut kinds, mut byte) = ([0; 256], 0);
    while byte < 256 {
        kinds[byte] = match byte as u8 {
            b'\t' => 1,
            b';' => 2,
            b'|' => 4,
            b',' => 8,
            b'"' | b'(' | b'[' | b'{' => GROUP,
            b'#' | b'%' | b'/' => COMMENT,
            _ => 0,
        };
        byte += 1;
    }
    kinds
};

#[inline]
pub(crate) fn kinds(text: &str) -> u8 {
    (text.bytes()).fold(0, |all, byte| all | KINDS[usize::from(byte)])
}

/// How a line is cut.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    pub(crate) separator: Separator,
    /// Whether quotes, and whether brackets, hold a cell together. They do if they pair up.
    quotes: bool,
    brackets: bool,
}

impl Cut {
    pub(crate) const fn plain(separator: Separator) -> Self {
        Self {
            separator,
            quotes: false,
            brackets: false,
        }
    }

    /// The cut of `text`, which has bytes of these `kinds`.
    #[inline]
    pub(crate) fn of(text: &str, mut kinds: u8) -> Self {
        let mut cut = Self::plain(Separator::Spaces);
        if kinds & GROUP != 0 {
            cut.quotes = text.bytes().filter(|&byte| byte == b'"').count() % 2 == 0;
            cut.brackets = true;
            let mut nesting = Nesting::default();
            text.bytes().for_each(|byte| _ = nesting.pass(byte, cut));
            cut.brackets = nesting.depth == 0;
            let mut nesting = Nesting::default();
            let bare = text.bytes().filter(|&byte| nesting.pass(byte, cut));
            kinds = bare.fold(0, |all, byte| all | KINDS[usize::from(byte)]);
        }
        cut.separator = match kinds.trailing_zeros() {
            // A tab may be no more than an indent.
            0 if text.starts_with('\t') && !text.trim_start().contains('\t') => {
                return Self::of(text.trim_start(), self::kinds(text.trim_start()));
            }
            0 => Separator::Tab,
            1 => Separator::Semicolon,
            2 => Separator::Bar,
            3 => Separator::Comma,
            _ => Separator::Spaces,
        };
        cut
    }
}

#[derive(Default)]
struct Nesting {
    depth: u32,
    is_quoted: bool,
}

impl Nesting {
    /// Whether `byte` is outside all quotes and brackets.
    fn pass(&mut self, byte: u8, cut: Cut) -> bool {
        match byte {
            b'"' if cut.quotes => self.is_quoted ^= true,
            _ if self.is_quoted || !cut.brackets => {}
            b'(' | b'[' | b'{' => self.depth += 1,
            b')' | b']' | b'}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.depth == 0 && !self.is_quoted
    }
}

#[inline]
fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim(),
    }
}

/// A line of a table.
#[derive(Clone, Copy, Debug)]
pub struct Row<'t> {
    /// Its line in the file, from 1.
    pub line: u32,
    pub(crate) text: &'t str,
    pub(crate) cut: Cut,
}

impl<'t> Row<'t> {
    /// Any text as a row, cut by its own separator.
    pub fn new(line: u32, text: &'t str) -> Self {
        let cut = Cut::of(text, kinds(text));
        Self { line, text, cut }
    }

    /// The line, less any comment. The cells of a tree or a LaTeX table have tabs between them.
    #[inline]
    pub fn text(self) -> &'t str {
        trim(self.text)
    }

    /// What stands between its cells.
    #[inline]
    pub fn separator(self) -> Separator {
        self.cut.separator
    }

    /// The same line, cut by another separator.
    #[must_use]
    pub fn cut(mut self, separator: Separator) -> Self {
        self.cut.separator = separator;
        self
    }

    /// The cells, trimmed and without their quotes. A quote within quotes stays doubled.
    #[inline]
    pub fn cells(self) -> Cells<'t> {
        Cells {
            rest: self.text,
            cut: self.cut,
        }
    }

    /// The number of cells, which takes a walk along the line.
    pub fn len(self) -> usize {
        self.cells().count()
    }

    /// Whether it has no cell.
    pub fn is_empty(self) -> bool {
        self.cells().next().is_none()
    }

    /// A cell, which takes a walk along the line.
    pub fn get(self, column: usize) -> Option<&'t str> {
        self.cells().nth(column)
    }

    /// The refusal of this row.
    pub fn fault(self, fault: Fault) -> Error {
        Error::at(self.line, fault)
    }

    /// The row's label and the rest, if it starts with a bullet or with a number that is marked as a
    /// label: `Try 1:`, `c1 =`, `12.`, `3)`, `(3)`, `#3`, or R's `[1,]`.
    pub fn labelled(self) -> Option<(&'t str, Self)> {
        let text = self.text();
        let (word, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
        let number_in = |open, close| word.strip_prefix(open)?.strip_suffix(close);
        let is_marked = [("", ")"), ("(", ")"), ("#", ""), ("[", ",]"), ("[", "]")]
            .into_iter()
            .any(|(open, close)| number_in(open, close).is_some_and(is_digits));
        // NumPy ends every whole number with a dot.
        let is_ordinal = number_in("", ".").is_some_and(is_digits) && !rest.ends_with('.');
        let end = if is_marked || is_ordinal || matches!(word, "*" | "•" | "-" | "–") {
            word.len()
        } else {
            let end = text.find([':', '='])?;
            let name = text[..end].trim_end();
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
            let is_word = |c: char| c.is_alphabetic() || " _#.".contains(c);
            // 16:00 is a time.
            let is_time = stem.is_empty() && text[end + 1..].starts_with(char::is_numeric);
            (stem.len() < name.len() && stem.chars().all(is_word) && !is_time).then_some(())?;
            end + 1 + usize::from(text[end + 1..].starts_with('='))
        };
        let rest = text[end..].trim_start_matches([' ', '\t', ',', ';', '|']);
        (!rest.is_empty()).then(|| (&text[..end], Self::new(self.line, rest)))
    }
}

/// The cells of a [`Row`].
#[derive(Clone)]
pub struct Cells<'t> {
    rest: &'t str,
    cut: Cut,
}

impl<'t> Iterator for Cells<'t> {
    type Item = &'t str;

    #[inline]
    fn next(&mut self) -> Option<&'t str> {
        let cut = self.cut;
        let mark = MARKS.get(cut.separator as usize).copied();
        let rest = match mark {
            Some(_) => self.rest,
            None => self.rest.trim_ascii_start(),
        };
        let bytes = rest.as_bytes();
        if bytes.is_empty() {
            return None;
        }
        let ends = |at: usize| match (mark, bytes[at]) {
            (Some(mark), byte) => byte == mark,
            (None, b' ') => cut.separator == Separator::Spaces || bytes.get(at + 1) == Some(&b' '),
            (None, byte) => byte == b'\t',
        };
        let mut places = 0..bytes.len();
        let end = if cut.quotes || cut.brackets {
            let mut nesting = Nesting::default();
            places.find(|&at| nesting.pass(bytes[at], cut) && ends(at))
        } else {
            places.find(|&at| ends(at))
        };
        let cell;
        (cell, self.rest) = end.map_or((rest, ""), |end| (&rest[..end], &rest[end + 1..]));
        let cell = trim(cell);
        Some(match cell.as_bytes() {
            [b'"', .., b'"'] if cut.quotes && is_one_quote(cell) => trim(&cell[1..cell.len() - 1]),
            _ => cell,
        })
    }
}

/// Whether a cell that starts and ends with a quote is one string, as `"a" "b"` is not.
fn is_one_quote(cell: &str) -> bool {
    let mut between = cell[1..cell.len() - 1].split('"').skip(1).step_by(2);
    between.all(str::is_empty)
}
