//! What a reader of lists is told, and what it gives back.

use nimlock_verify::Tries;
use nimlock_verify::analysis::CosetCode;

use super::layout::Layout;
use super::stated::{MatrixKind, Stated};
use crate::Error;
use crate::lock::{Lock, Symbols};

/// What the user has said of a list.
#[derive(Clone, Debug, Default)]
pub(super) struct Hints {
    pub(super) rings: Option<Vec<u32>>,
    pub(super) symbols: Option<Symbols>,
    /// The labels to take if the text names none.
    pub(super) usual_symbols: Option<Symbols>,
    pub(super) layout: Option<Layout>,
    /// Whether the first row names the columns.
    pub(super) header: Option<bool>,
    pub(super) matrix: Option<MatrixKind>,
}

impl Hints {
    pub(super) fn symbols_beside<'a>(&'a self, stated: &'a Stated) -> Option<&'a Symbols> {
        let symbols = self.symbols.as_ref().or(stated.symbols.as_ref());
        symbols.or(self.usual_symbols.as_ref())
    }
}

pub(super) enum Code {
    List(Tries),
    Cosets(CosetCode),
}

pub(super) struct Reading {
    pub(super) code: Code,
    /// Its wrong rings mean nothing; see [`Self::wrong`].
    pub(super) lock: Lock,
    /// Whether nothing but the symbols in the tries showed the rings.
    pub(super) inferred: bool,
    pub(super) symbols: Symbols,
    /// What the text says of the claim, and the labels in which `known` is written.
    pub(super) wrong: Option<usize>,
    pub(super) tolerance: u32,
    pub(super) known: Option<(String, Symbols)>,
    /// How it was read.
    pub(super) notes: Vec<String>,
}

impl Reading {
    /// The wrong rings that the user asks for, or else those that the text states.
    pub(super) fn settle_wrong(&mut self, asked: Option<Wrong>) -> Result<Option<usize>, Error> {
        let asked = asked.map(|asked| asked.on(self.lock.clone())).transpose()?;
        let asked = asked.map(|lock| lock.wrong());
        if let Some((stated, asked)) = self
            .wrong
            .zip(asked)
            .filter(|(stated, asked)| stated != asked)
        {
            self.notes.push(format!(
                "The file gives the radius as {stated}; --wrong {asked} overrides that."
            ));
        }
        Ok(asked.or(self.wrong))
    }
}

/// How many rings may be wrong, in either way of saying it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Wrong {
    AtMost(usize),
    AllBut(usize),
}

impl Wrong {
    pub(super) fn on(self, lock: Lock) -> Result<Lock, Error> {
        match self {
            Self::AtMost(wrong) => lock.with_wrong(wrong),
            Self::AllBut(matching) => lock.with_matching(matching),
        }
    }
}

/// The options of a job that reads a code, and has the fields `hints` and `wrong`.
macro_rules! reading_options {
    () => {
        /// The sizes of the rings.
        pub fn rings(mut self, rings: impl IntoIterator<Item = u32>) -> Self {
            self.hints.rings = Some(rings.into_iter().collect());
            self
        }

        /// How many rings must match.
        pub fn matching(mut self, matching: usize) -> Self {
            self.wrong = Some(Wrong::AllBut(matching));
            self
        }

        /// The labels of the symbols.
        pub fn symbols(mut self, symbols: Symbols) -> Self {
            self.hints.symbols = Some(symbols);
            self
        }

        /// How a try is written.
        pub fn layout(mut self, layout: Layout) -> Self {
            self.hints.layout = Some(layout);
            self
        }

        /// Whether the first row names the columns, and is no try.
        pub fn header(mut self, has_header: bool) -> Self {
            self.hints.header = Some(has_header);
            self
        }

        /// The rows are a generator matrix, over the field with as many elements as a ring.
        pub fn generator(mut self) -> Self {
            self.hints.matrix = Some(MatrixKind::Generator);
            self
        }

        /// The rows are a parity-check matrix, over that field.
        pub fn parity_check(mut self) -> Self {
            self.hints.matrix = Some(MatrixKind::ParityCheck);
            self
        }
    };
}

pub(super) use reading_options;
