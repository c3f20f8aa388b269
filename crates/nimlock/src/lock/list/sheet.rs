//! A file as rows of words, whatever its syntax was.

use std::ops::Range;

use super::element::is_element;
use crate::wording::quoted;

/// What the syntax around a row says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A line, which may be a try or a title.
    Bare,
    /// What a pair of brackets holds.
    Bracketed,
    /// An item of a list in JSON or YAML, which is no title.
    Item,
    /// The name before a `=` or a `:`.
    Label,
    /// What follows a name that is not the list's, or a function's arguments.
    Remark,
}

/// The separators before a word, as a set of bits.
pub(super) type Gap = u8;

pub(super) const WIDE: Gap = 1;
pub(super) const COMMA: Gap = 2;
pub(super) const DASH: Gap = 4;
pub(super) const BAR: Gap = 8;
pub(super) const FIELD: Gap = 16;

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) line: u32,
    words: Range<u32>,
    pub(super) kind: Kind,
    /// Every kind of separator in the row.
    pub(super) gaps: Gap,
    /// If two kinds of separator cut it into equal groups, as in `0 0 0, 1 1 1`, their size.
    pub(super) group: u16,
}

impl Row {
    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether it may hold tries.
    pub(super) fn is_data(&self) -> bool {
        !matches!(self.kind, Kind::Label | Kind::Remark)
    }

    /// The row of `count` of its words, from the one at `start`.
    pub(super) fn part(&self, start: usize, count: usize) -> Self {
        let start = self.words.start + start as u32;
        Self {
            words: start..start + count as u32,
            group: 0,
            ..*self
        }
    }
}

pub(super) struct Sheet<'a> {
    source: &'a str,
    /// The words, end to end, and where each ends.
    letters: String,
    ends: Vec<u32>,
    pub(super) rows: Vec<Row>,
    /// The gaps before the words of the row that is not yet ended.
    gaps: Vec<Gap>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self {
            source,
            letters: String::new(),
            ends: vec![0],
            rows: Vec::new(),
            gaps: Vec::new(),
        }
    }

    pub(super) fn push(&mut self, word: &str, gap: Gap) {
        self.letters.push_str(word);
        self.ends.push(self.letters.len() as u32);
        self.gaps.push(gap);
    }

    /// The words since the last row.
    pub(super) fn pending(&self) -> usize {
        self.gaps.len()
    }

    /// Makes a row of the words since the last, if there are any.
    pub(super) fn end_row(&mut self, line: u32, kind: Kind) {
        let Some((_, between)) = self.gaps.split_first() else {
            return;
        };
        let is_other = |gap: &Gap| Some(gap) != between.first();
        let group = between.iter().position(is_other).map(|at| at + 1);
        let is_regular = |&group: &usize| {
            let mut gaps = (1usize..).zip(between);
            self.gaps.len().is_multiple_of(group)
                && gaps.all(|(at, gap)| is_other(gap) == at.is_multiple_of(group))
        };
        let group = group.filter(|_| kind == Kind::Bare).filter(is_regular);
        let end = self.ends.len() as u32 - 1;
        self.rows.push(Row {
            line,
            words: end - self.gaps.len() as u32..end,
            kind,
            gaps: between.iter().fold(0, |all, gap| all | gap),
            group: group.and_then(|size| size.try_into().ok()).unwrap_or(0),
        });
        self.gaps.clear();
    }

    pub(super) fn word(&self, row: &Row, at: usize) -> &str {
        let at = row.words.start as usize + at;
        &self.letters[self.ends[at] as usize..self.ends[at + 1] as usize]
    }

    pub(super) fn words(&self, row: &Row) -> impl ExactSizeIterator<Item = &str> + Clone {
        let ends = &self.ends[row.words.start as usize..=row.words.end as usize];
        (ends.windows(2)).map(|ends| &self.letters[ends[0] as usize..ends[1] as usize])
    }

    /// Whether the row looks like a try, before anything is known of the tries.
    pub(super) fn has_no_prose(&self, row: &Row) -> bool {
        let is_prose = |word: &str| {
            word.len() > 2 && word.starts_with(char::is_alphabetic) && !is_element(word)
        };
        row.is_data() && !self.words(row).any(is_prose)
    }

    /// Makes one row of `rows`, if they are all brackets' contents, one straight after another.
    pub(super) fn joined(rows: &[Row]) -> Option<Row> {
        let (first, last) = (rows.first()?, rows.last()?);
        let is_whole = rows.iter().all(|row| row.kind == Kind::Bracketed)
            && (rows.windows(2)).all(|pair| pair[0].words.end == pair[1].words.start);
        is_whole.then(|| Row {
            words: first.words.start..last.words.end,
            gaps: rows.iter().fold(0, |all, row| all | row.gaps),
            ..*first
        })
    }

    /// A new row, like `model`, with copies of these words of other rows.
    pub(super) fn copied<'r>(
        &mut self,
        model: &Row,
        words: impl Iterator<Item = (&'r Row, usize)>,
    ) -> Row {
        let start = self.ends.len() as u32 - 1;
        for (row, at) in words {
            let at = row.words.start as usize + at;
            (self.letters).extend_from_within(self.ends[at] as usize..self.ends[at + 1] as usize);
            self.ends.push(self.letters.len() as u32);
        }
        Row {
            words: start..self.ends.len() as u32 - 1,
            group: 0,
            ..*model
        }
    }

    /// The columns of `rows`, which are equally long, as rows.
    pub(super) fn transposed(&mut self, rows: &[Row]) -> Vec<Row> {
        let column = |at| self.copied(&rows[0], rows.iter().map(|row| (row, at)));
        (0..rows.first().map_or(0, Row::len)).map(column).collect()
    }

    /// The row as the user would know it, in quotes.
    pub(super) fn shown(&self, row: &Row) -> String {
        match self.source.lines().nth(row.line as usize - 1) {
            Some(line) if !matches!(row.kind, Kind::Bracketed | Kind::Item) => quoted(line.trim()),
            _ => quoted(&Vec::from_iter(self.words(row).take(50)).join(" ")),
        }
    }
}
