//! The one error that the library returns.

use std::fmt::{self, Display};
use std::{io, path::Path};

use serde::{Serialize, Serializer};

use crate::json::SCHEMA;

/// Why a job was refused or cut short. The message names the cause and the cure.
///
/// It holds the [options](Self::options) that it speaks of apart from its words. The error of a
/// [`Job`](crate::Job) displays them as keys, `max_tries`, and any other as flags, `--max-tries`.
/// It serializes as the message in `error`, the `options`, and the `parts` that the message is made
/// of, each a string or `{"option": KEY}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Message,
    as_keys: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
enum Part {
    Words(String),
    Option { option: String },
}

/// Words for a user, with the options that they name held as data. [`message!`] makes one.
///
/// It does not display itself, so that no option can be flattened into words by mistake.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Message(Vec<Part>);

impl Message {
    /// The option with this key.
    pub(crate) fn option(key: &str) -> Self {
        let option = key.trim_start_matches("r#").to_owned();
        Self(vec![Part::Option { option }])
    }

    pub(crate) fn then(mut self, more: impl Into<Self>) -> Self {
        for part in more.into().0 {
            match (self.0.last_mut(), part) {
                (_, Part::Words(words)) if words.is_empty() => {}
                (Some(Part::Words(last)), Part::Words(words)) => last.push_str(&words),
                (_, part) => self.0.push(part),
            }
        }
        self
    }

    /// The words, with each option as `spell` writes its key.
    pub(crate) fn spelled(&self, spell: impl Fn(&str) -> String) -> String {
        let spelled = self.0.iter().map(|part| match part {
            Part::Words(words) => words.clone(),
            Part::Option { option } => spell(option),
        });
        spelled.collect()
    }
}

impl<T: Display> From<T> for Message {
    fn from(words: T) -> Self {
        Self(vec![Part::Words(words.to_string())])
    }
}

/// Joins format strings, options written `--key`, and values that are messages or display
/// themselves: `message!("{size} is too many; raise ", --max_tries, " to ", grouped(size))`.
macro_rules! message {
    (@ $made:expr $(,)?) => { $made };
    (@ $made:expr, --$key:ident $(, $($rest:tt)*)?) => {
        $crate::error::message!(
            @ $made.then($crate::error::Message::option(stringify!($key))), $($($rest)*)?
        )
    };
    (@ $made:expr, $words:literal $(, $($rest:tt)*)?) => {
        $crate::error::message!(@ $made.then(format_args!($words)), $($($rest)*)?)
    };
    (@ $made:expr, $value:expr $(, $($rest:tt)*)?) => {
        $crate::error::message!(@ $made.then($value), $($($rest)*)?)
    };
    ($($parts:tt)+) => {
        $crate::error::message!(@ $crate::error::Message::default(), $($parts)+)
    };
}

pub(crate) use message;

/// The sort of an [`Error`], for programs that treat them differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The question is malformed.
    Input,
    /// The question is sound, but past a stated limit or the budget.
    Limit,
    /// A file could not be read or written.
    File,
    /// The reader of the output went away.
    ClosedPipe,
    /// nimlock's checker rejected nimlock's own answer, which is a bug.
    Internal,
}

/// The option `key`, as a message or the command writes it.
pub(crate) fn flag(key: &str) -> String {
    format!("--{}", key.replace('_', "-"))
}

impl Error {
    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The options that the message names, in its order, as the keys of a job.
    pub fn options(&self) -> impl Iterator<Item = &str> {
        self.message.0.iter().filter_map(|part| match part {
            Part::Option { option } => Some(option.as_str()),
            Part::Words(_) => None,
        })
    }

    /// The message, with each option as `spell` writes its key.
    pub fn spelled(&self, spell: impl Fn(&str) -> String) -> String {
        self.message.spelled(spell)
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self {
            kind,
            message: message.into(),
            as_keys: false,
        }
    }

    pub(crate) fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn limit(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn reading(path: &Path, cause: &io::Error) -> Self {
        let cause = format!("{}; name a file that you can read", plain(cause));
        Self::new(ErrorKind::File, cause).at(format_args!("cannot read {}", path.display()))
    }

    pub(crate) fn writing(path: &Path, cause: &io::Error) -> Self {
        Self::of_writing(cause, path.display(), "choose a file in a writable folder")
    }

    /// A writer that runs out of budget carries its refusal inside `cause`.
    fn of_writing(cause: &io::Error, what: impl Display, cure: &str) -> Self {
        match cause.get_ref().and_then(|own| own.downcast_ref::<Self>()) {
            Some(own) => own.clone(),
            None if cause.kind() == io::ErrorKind::BrokenPipe => {
                Self::new(ErrorKind::ClosedPipe, cause)
            }
            None => Self::new(ErrorKind::File, format_args!("{}; {cure}", plain(cause)))
                .at(format_args!("cannot write {what}")),
        }
    }

    /// Says where the fault lies: `line 7: …`.
    pub(crate) fn at(mut self, place: impl Into<Message>) -> Self {
        self.message = message!(place, ": ", self.message);
        self
    }

    /// For those who gave their options as keys.
    pub(crate) fn with_keys(mut self) -> Self {
        self.as_keys = true;
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(if self.as_keys {
            |key: &str| key.to_owned()
        } else {
            flag
        }))
    }
}

impl std::error::Error for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            schema: u32,
            error: String,
            options: Vec<&'a str>,
            parts: &'a [Part],
        }

        let json = Json {
            schema: SCHEMA,
            error: self.to_string(),
            options: self.options().collect(),
            parts: &self.message.0,
        };
        json.serialize(serializer)
    }
}

/// A failure to write the answer. Files name themselves, through `reading` and `writing`.
impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::of_writing(&cause, "the answer", "send it elsewhere")
    }
}

/// The system's words, without its error number or a temporary file's name.
fn plain(cause: &io::Error) -> String {
    let text = cause.to_string();
    text.split(" (os error")
        .next()
        .unwrap_or(&text)
        .to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_data_and_a_users_text_is_not() {
        let typed = "--odd";
        let words = message!("no ring is {typed}; raise ", --max_tries, " (", --time, ")");
        let error = Error::input(words).at(message!(--from));
        assert_eq!(
            error.to_string(),
            "--from: no ring is --odd; raise --max-tries (--time)"
        );
        assert_eq!(
            Vec::from_iter(error.options()),
            ["from", "max_tries", "time"]
        );
        assert_eq!(
            error.with_keys().to_string(),
            "from: no ring is --odd; raise max_tries (time)"
        );
    }
}
