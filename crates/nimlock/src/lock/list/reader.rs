//! What the stages of one reading share.

use nimlock_read::{Aside, Row};

use super::facts::{Facts, Matrix};
use super::refuse;
use super::source::Source;
use super::words::{Cutter, Look, look};
use super::written::{Layout, Written};
use crate::Error;
use crate::budget::Meter;
use crate::lock::Symbols;
use crate::wording::quoted;

pub(super) const MOST_RINGS: usize = 1000;

/// A title or a footer, and its words that state no fact.
pub(super) struct Title {
    pub(super) line: u32,
    pub(super) text: String,
    pub(super) words: Vec<String>,
}

/// One reading of one text. Each stage is in the file of its name.
pub(super) struct Reader<'a> {
    pub(super) written: &'a Written,
    pub(super) meter: &'a Meter<'a>,
    /// The labels to take if nothing else names any.
    pub(super) usual_symbols: Option<Symbols>,
    /// Whether the list is one option of another question, so that no option says how it is written.
    pub(super) is_input: bool,
    /// The line of nimlock's own header.
    pub(super) header_line: Option<u32>,
    pub(super) facts: Facts,
    pub(super) source: Source,
    pub(super) cutter: Cutter,
    pub(super) titles: Vec<Title>,
    /// Whether the tries run down the columns.
    pub(super) is_turned: bool,
    pub(super) has_column_numbers: bool,
    /// The refusal of two readings, which waits in case a line has a plainer fault.
    pub(super) undecided: Option<Error>,
    /// Whether the columns of a matrix are integers.
    pub(super) has_integers: bool,
    pub(super) is_like_guava: bool,
    /// What was read, as in "9 tries of 4 rings".
    pub(super) what: String,
    pub(super) notes: Vec<String>,
    /// What is set aside, beyond what the table knows of.
    pub(super) asides: Vec<(Aside, u32, String)>,
}

/// The refusal of a row that is no try.
pub(super) fn not_a_try(line: u32, text: &str) -> Error {
    let shown = quoted(&text.replace('\t', " "));
    refuse(
        line,
        match text.contains("..") || text.contains(['…', '⋮', '⋯', '⋱']) || text.contains("dots")
        {
            true => format!("{shown} leaves something out; print the list in full, with every try"),
            false => format!(
                "{shown} is not a try; mend the line, or start it with # to make it a comment"
            ),
        },
    )
}

impl<'a> Reader<'a> {
    pub(super) fn new(written: &'a Written, meter: &'a Meter<'a>) -> Self {
        Self {
            written,
            meter,
            usual_symbols: None,
            is_input: false,
            header_line: None,
            facts: Facts::default(),
            source: Source::default(),
            cutter: Cutter::default(),
            titles: Vec::new(),
            is_turned: written.layout == Some(Layout::Columns),
            has_column_numbers: false,
            undecided: None,
            has_integers: false,
            is_like_guava: false,
            what: String::new(),
            notes: Vec::new(),
            asides: Vec::new(),
        }
    }

    pub(super) fn symbols(&self) -> Option<&Symbols> {
        self.written
            .labels()
            .or(self.facts.symbols.as_ref())
            .or(self.usual_symbols.as_ref())
    }

    pub(super) fn kind(&self) -> Option<Matrix> {
        self.written.matrix().or(self.facts.matrix)
    }

    /// The length of a try, if the user or the file gives it.
    pub(super) fn length(&self) -> Option<usize> {
        self.written
            .sizes()
            .map(<[u32]>::len)
            .or_else(|| self.facts.length())
    }

    /// The rings that the user or the file gives for tries of this length.
    pub(super) fn rings(&self, length: usize) -> Option<Vec<u32>> {
        (self.written.sizes().map(<[u32]>::to_vec)).or_else(|| Some(self.facts.rings(length)?.0))
    }

    pub(super) fn aside(&mut self, what: Aside, line: u32, text: &str) {
        self.asides
            .push((what, line, text.chars().take(80).collect()));
    }

    pub(super) fn look(&self, row: Row) -> Look {
        let labelled = row.labelled().filter(|_| self.cutter.has_labels);
        let text = labelled.map_or(row, |(_, rest)| rest).text();
        let has_key = text
            .split_once(':')
            .is_some_and(|(key, _)| key.ends_with(char::is_alphabetic));
        // A spreadsheet keeps leading zeros as ="012".
        let is_relation = text.contains('=') && !text.starts_with("=\"")
            || text.contains(" < ")
            || text.contains(" > ");
        match self.cutter.dropped.is_empty() && (has_key || is_relation) {
            true => Look::Prose,
            false => look(&self.cutter.words(row), self.symbols()),
        }
    }
}
