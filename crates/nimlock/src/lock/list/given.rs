//! Lists as options give them.

use super::read_tries;
use crate::Error;
use crate::ask::choice::choices;
use crate::ask::option::options;
use crate::ask::value::{Given, Shape, Text, Value};
use crate::budget::Meter;
use crate::lock::{Layout, Lock, Symbols, TypedRings};

choices! {
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) enum YesOrNo {
        /// It is no try.
        Yes = "yes",
        /// It is the first try.
        No = "no",
    }
}

options! {
    /// How a list or a matrix is written.
    pub(crate) struct Written {
        /// The sizes of the rings [default: from the file]
        rings: Option<TypedRings> = value("RINGS"),
        /// The labels of the symbols: 0-, 1-, a-h, 1X2 [default: from the file]
        symbols: Option<Symbols> = value("SYMBOLS"),
        /// How a try is written [default: from the file]
        layout: Option<Layout> = value("LAYOUT"),
        /// Whether the first row names the columns [default: from the file]
        header: Option<YesOrNo> = value("WHETHER"),
        /// The file is a generator matrix, and rings of q are the field GF(q)
        generator: bool = switch(),
        /// The file is a parity-check matrix
        parity_check: bool = switch().conflicts(&["generator"]),
    }
}

impl Written {
    pub(crate) fn is_given(&self) -> bool {
        let told = [
            self.rings.is_some(),
            self.symbols.is_some(),
            self.layout.is_some(),
            self.header.is_some(),
        ];
        told.contains(&true) || self.generator || self.parity_check
    }
}

/// A `CheckJob` or an `AnalyseJob` for a text that is [`Written`] so.
macro_rules! written_job {
    ($job:ident, $text:expr, $written:expr) => {{
        let (written, rings) = (&$written, $written.rings.as_ref());
        let symbols = written
            .symbols
            .as_ref()
            .or(rings.and_then(|rings| rings.symbols()));
        let is_header = |said| said == $crate::lock::list::given::YesOrNo::Yes;
        $job::new($text)
            .maybe(
                rings.map(|rings| rings.lock().rings().to_vec()),
                $job::rings,
            )
            .maybe(rings.and_then(|rings| rings.wrong()), $job::wrong)
            .maybe(symbols.cloned(), $job::symbols)
            .maybe(written.layout, $job::layout)
            .maybe(written.header.map(is_header), $job::header)
            .maybe(written.generator.then_some(()), |job, ()| job.generator())
            .maybe(written.parity_check.then_some(()), |job, ()| {
                job.parity_check()
            })
    }};
}

pub(crate) use written_job;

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
