//! Lists as options give them.

use nimlock_verify::Tries;

use super::reading::read_tries;
use crate::Error;
use crate::ask::value::{Given, Shape, Text, Value};
use crate::budget::Meter;
use crate::lock::{Lock, Symbols};

/// Tries: the text of a file, or in JSON also lists of symbols counted from 0.
#[derive(Clone, Debug)]
pub(crate) enum TryList {
    Written(Text),
    Numbered(Vec<Vec<u32>>),
}

impl From<Vec<Vec<u32>>> for TryList {
    fn from(tries: Vec<Vec<u32>>) -> Self {
        Self::Numbered(tries)
    }
}

impl From<&str> for TryList {
    fn from(text: &str) -> Self {
        Self::Written(text.into())
    }
}

impl Value for TryList {
    const SHAPE: Shape = Shape::Input;

    fn of(given: Given) -> Result<Self, Error> {
        match given {
            Given::Json(_, json) if !json.is_string() && !json[0].is_string() => {
                serde_json::from_value(json).map(Self::Numbered).map_err(|_| {
                    Error::input(
                        "it has the wrong form; give a list of tries, each a list of symbols counted from 0",
                    )
                })
            }
            text => Text::of(text).map(Self::Written),
        }
    }
}

impl TryList {
    /// The tries, if written then in `symbols`, or with none in those that the text shows.
    pub(crate) fn within(
        &self,
        lock: &Lock,
        symbols: Option<Symbols>,
        meter: &Meter,
    ) -> Result<Vec<Vec<u32>>, Error> {
        match self {
            Self::Written(text) => {
                let tries = text.read(|text| read_tries(text, lock, symbols, meter))?;
                meter.afford(
                    "holding the tries",
                    tries.len() as u64 * (48 + 8 * tries.rings() as u64),
                )?;
                Ok(tries.iter().map(<[u32]>::to_vec).collect())
            }
            Self::Numbered(tries) => Ok(tries.clone()),
        }
    }
}

/// `tries`, if each is a combination of `lock`.
pub(crate) fn fitting(tries: &[Vec<u32>], lock: &Lock) -> Result<Tries, Error> {
    match tries.iter().find(|attempt| !lock.0.holds(attempt)) {
        None => Ok(Tries::of(lock.rings().len(), tries)),
        Some(attempt) => Err(Error::input(format_args!(
            "the try {attempt:?} does not fit the rings; count symbols from 0"
        ))),
    }
}
