//! The text that names some rules, as each game's file reads it.

use num_bigint::BigUint;

/// Why some text names no rules. The message gives the cure, and does not repeat the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    /// Any mistake but the next.
    #[error("{0}")]
    Malformed(String),
    /// It names misère play, which is asked for in another way.
    #[error("misère is an ending, not a game; name the game alone")]
    NamesMisere,
}

pub(super) fn fault<T>(message: impl Into<String>) -> Result<T, RulesError> {
    Err(RulesError::Malformed(message.into()))
}

/// Reads one whole number, or says what is wrong with it.
pub(super) type ReadNumber<'a> = &'a dyn Fn(&str) -> Result<BigUint, String>;

/// `None` if the text is about some other game.
pub(super) type Reading<T> = Option<Result<T, RulesError>>;

/// How a game is named in `--rules`.
pub(super) trait Notation: Sized {
    /// Each name or sample of the notation, with a line for the help.
    const NAMES: &[(&str, &str)];

    fn read(text: &Text) -> Reading<Self>;
}

/// Rules as typed, trimmed and in lower case.
pub(super) struct Text<'a> {
    pub(super) all: &'a str,
    pub(super) read_number: ReadNumber<'a>,
}

impl Text<'_> {
    /// `game`, if the text is `name`.
    pub(super) fn naming<T>(&self, name: &str, game: T) -> Reading<T> {
        (self.all == name).then_some(Ok(game))
    }

    /// What follows `name:`. A bare `name` is followed by nothing.
    pub(super) fn after(&self, name: &str) -> Option<&str> {
        match self.all.strip_prefix(name)?.trim_start() {
            "" => Some(""),
            rest => rest.strip_prefix(':').map(str::trim_start),
        }
    }

    pub(super) fn number(&self, text: &str) -> Result<BigUint, RulesError> {
        (self.read_number)(text.trim()).map_err(RulesError::Malformed)
    }
}
