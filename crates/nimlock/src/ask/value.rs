//! The types that an option may have, each with its parser.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use num_bigint::BigUint;
use serde_json::Value as Json;

use super::maybe::Maybe;
use crate::ask::choice::{Choice, Named};
use crate::atomic_file::AtomicFile;
use crate::error::Message;
use crate::wording::quoted;
use crate::{Error, input, number};

/// What a way in must know of a type, to ask its user for a value.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Switch,
    Number,
    Word,
    /// Several arguments of the command, or a list in JSON.
    Words,
    /// A flag that may be given again, or a list in JSON.
    Repeated,
    Choice(&'static [Named]),
    /// A file that the command reads. In JSON it is the text.
    Input,
    /// A file that the command writes. In JSON it is `true`, and the outcome has the text.
    Output,
    /// A file or folder that the command works in.
    Path,
}

/// An option's value as a way in hands it over. Only the command makes any but JSON.
pub(crate) enum Given {
    Json(&'static str, Json),
    Input(Text),
    Output(Output),
    Path(PathBuf),
}

/// A string, or a number as it would be typed.
pub(crate) fn word(value: Json) -> Result<String, Error> {
    match value {
        Json::String(text) => Ok(text),
        Json::Number(number) if number.is_f64() && number.as_f64() > Some((1u64 << 53) as f64) => {
            Err(Error::input(format_args!(
                "{number} may have lost digits; write it as a string"
            )))
        }
        Json::Number(number) => Ok(number.to_string()),
        other => Err(Error::input(format_args!(
            "{} is not a number or a string; give one of those",
            quoted(&other.to_string())
        ))),
    }
}

fn items(value: Json) -> Vec<Json> {
    match value {
        Json::Array(items) => items,
        one => vec![one],
    }
}

/// The value as it would be typed, with spaces between the items of a list.
fn words(value: Json) -> Result<String, Error> {
    let words: Result<Vec<_>, _> = items(value).into_iter().map(word).collect();
    Ok(words?.join(" "))
}

impl Given {
    fn json(self) -> Json {
        match self {
            Self::Json(_, json) => json,
            _ => Json::Null,
        }
    }

    /// The items of a list. Anything else is a list of one.
    pub(crate) fn items(self) -> Vec<Json> {
        items(self.json())
    }

    pub(crate) fn words(self) -> Result<String, Error> {
        words(self.json())
    }
}

/// The type of an option.
pub(crate) trait Value: Sized {
    const SHAPE: Shape;
    fn of(given: Given) -> Result<Self, Error>;
}

/// Makes each type a [`Value`] of that shape, which the function reads from text.
macro_rules! parsed {
    ($($type:ty: $shape:ident = $parse:expr;)+) => {$(
        impl $crate::ask::value::Value for $type {
            const SHAPE: $crate::ask::value::Shape = $crate::ask::value::Shape::$shape;

            fn of(given: $crate::ask::value::Given) -> Result<Self, $crate::Error> {
                let parse: fn(&str) -> Result<Self, $crate::Error> = $parse;
                parse(&given.words()?)
            }
        }
    )+};
}

pub(crate) use parsed;

parsed! {
    u16: Number = number::whole;
    u32: Number = number::whole;
    u64: Number = number::whole;
    usize: Number = number::whole;
    BigUint: Number = |text| number::hexadecimal(text).map_or_else(|| number::big(text), Ok);
    Duration: Number = number::seconds;
    RangeInclusive<u32>: Number = number::range;
    String: Word = |text| Ok(text.to_owned());
}

impl<C: Choice> Value for C {
    const SHAPE: Shape = Shape::Choice(C::NAMED);

    fn of(given: Given) -> Result<Self, Error> {
        C::named(&given.words()?)
    }
}

impl Value for Vec<String> {
    const SHAPE: Shape = Shape::Words;

    fn of(given: Given) -> Result<Self, Error> {
        given.items().into_iter().map(word).collect()
    }
}

impl Value for PathBuf {
    const SHAPE: Shape = Shape::Path;

    fn of(given: Given) -> Result<Self, Error> {
        match given {
            Given::Path(path) => Ok(path),
            _ => Err(Error::input("a job touches no file; leave it out")),
        }
    }
}

/// A switch that is on. One that is off counts as left out.
pub(crate) struct On;

impl Value for On {
    const SHAPE: Shape = Shape::Switch;

    fn of(given: Given) -> Result<Self, Error> {
        let refusal = || Error::input("it has the wrong form; give true or false");
        (given.json() == true).then_some(On).ok_or_else(refusal)
    }
}

/// The text of a file, or of the key that stands for one.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    /// The file's name, or the option. A typed job's text has none.
    pub(crate) name: Option<Message>,
    pub(crate) text: String,
}

impl Text {
    /// Reads the text, and names it in any complaint.
    pub(crate) fn read<'a, T>(
        &'a self,
        read: impl FnOnce(&'a str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        read(&self.text).map_err(|error| self.blame(error))
    }

    /// Names the text in a complaint about it.
    pub(crate) fn blame(&self, error: Error) -> Error {
        error.maybe(self.name.clone(), Error::at)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self { name: None, text }
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Value for Text {
    const SHAPE: Shape = Shape::Input;

    /// A list has an item for each line.
    fn of(given: Given) -> Result<Self, Error> {
        let name = match given {
            Given::Input(text) => return Ok(text),
            Given::Json(key, _) => Some(Message::option(key)),
            _ => None,
        };
        let lines: Result<Vec<_>, _> = given.items().into_iter().map(words).collect();
        let text = input::tidy(lines?.join("\n"))?;
        Ok(Self { name, text })
    }
}

/// Where something beside the answer is to go.
pub(crate) enum Output {
    /// Into the outcome, as the text of this key.
    Key(&'static str),
    /// To standard output, in place of the answer.
    Screen,
    File(AtomicFile),
}

impl Output {
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(file) => Some(file.path()),
            _ => None,
        }
    }
}

impl Value for Output {
    const SHAPE: Shape = Shape::Output;

    fn of(given: Given) -> Result<Self, Error> {
        match given {
            Given::Output(output) => Ok(output),
            Given::Json(key, _) => On::of(given).map(|On| Self::Key(key)),
            _ => On::of(given).map(|On| Self::Screen),
        }
    }
}
