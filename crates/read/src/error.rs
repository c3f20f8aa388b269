//! Why a file was not read.

use std::fmt;

use nimlock_limits::Exceeded;

use crate::Syntax;

/// Why a file was not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The budget ran out.
    Exceeded(Exceeded),
    /// The text is at fault.
    At {
        /// The line, from 1.
        line: u32,
        /// What is wrong there.
        fault: Fault,
    },
}

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A bracket, a quote or an environment opens here, and has no partner.
    Unclosed,
    /// The syntax needs this here.
    Expected(&'static str),
    /// The file announces a syntax, and breaks its rules.
    Damaged {
        /// The syntax.
        syntax: Syntax,
        /// The rule that it breaks.
        cause: String,
    },
    /// The data stands in source code, which may do anything to it.
    Program,
    /// The file has more than one table.
    SecondTable,
    /// A row holds lists.
    Nested,
    /// The keys of a map may be its rows or its columns.
    TwoReadings,
    /// Two columns or keys answer to this name.
    TwoColumns(String),
    /// Brackets are nested past all reason.
    TooDeep,
    /// The text has more than a gigabyte.
    TooLong,
}

impl Error {
    /// The refusal of a line.
    pub fn at(line: u32, fault: Fault) -> Self {
        Self::At { line, fault }
    }

    pub(crate) fn damaged(line: u32, syntax: Syntax, cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        Self::at(line, Fault::Damaged { syntax, cause })
    }
}

impl From<Exceeded> for Error {
    fn from(cause: Exceeded) -> Self {
        Self::Exceeded(cause)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unclosed => f.write_str(
                "a bracket or quote has no partner, so the file is damaged or cut short; mend it, or save it again",
            ),
            Self::Expected(what) => write!(f, "expected {what}; mend the line"),
            Self::Damaged { syntax, cause } => {
                write!(f, "it is not sound {syntax} ({cause}); mend it, or save it again")
            }
            Self::Program => f.write_str(
                "this is a program, and only data is read; have it print its result, and give that",
            ),
            Self::SecondTable => f.write_str("a second table starts here; give one at a time"),
            Self::Nested => f.write_str("a row holds a list of lists; give one table at a time"),
            Self::TwoReadings => f.write_str(
                "each key may be a row or a column; write the rows as one list",
            ),
            Self::TwoColumns(name) => {
                write!(f, "two columns or keys stand for {name:?}; keep one")
            }
            Self::TooDeep => f.write_str("brackets are more than 100 deep; give a plain table"),
            Self::TooLong => f.write_str("the text is longer than 1 GB; split it"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exceeded(cause) => cause.fmt(f),
            Self::At { line, fault } => write!(f, "line {line}: {fault}"),
        }
    }
}

impl std::error::Error for Error {}
