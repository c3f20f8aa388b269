//! Lists as options give them.

use nimlock_verify::Tries;

use super::facts::Matrix;
use super::polynomial::Polynomial;
use super::reading::read_tries;
use crate::Error;
use crate::ask::choice::choices;
use crate::ask::option::options;
use crate::ask::value::{Given, Shape, Text, Value, parsed};
use crate::budget::Meter;
use crate::lock::{Layout, Lock, Symbols, TypedRings};

choices! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) enum YesOrNo {
        /// It is no try.
        Yes = "yes",
        /// It is the first try.
        No = "no",
    }
}

impl From<bool> for YesOrNo {
    fn from(is_so: bool) -> Self {
        if is_so { Self::Yes } else { Self::No }
    }
}

/// The sizes of the rings, and what else the way that they were typed says.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sizes(Vec<u32>, Option<TypedRings>);

impl<I: IntoIterator<Item = u32>> From<I> for Sizes {
    fn from(sizes: I) -> Self {
        Self(sizes.into_iter().collect(), None)
    }
}

/// A field's polynomial, or why the text for it is none.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Modulus(Result<Polynomial, Error>);

impl From<&str> for Modulus {
    fn from(text: &str) -> Self {
        Self(text.parse())
    }
}

parsed! {
    Sizes: Words = |text| text.parse().map(|typed: TypedRings| Sizes(typed.lock().rings().to_vec(), Some(typed)));
    Modulus: Word = |text| text.parse().map(|polynomial| Modulus(Ok(polynomial)));
}

options! {
    /// How a list or a matrix is written.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub(crate) struct Written => written {
        /// The sizes of the rings [default: from the file]
        pub rings: Option<Sizes> as impl IntoIterator<Item = u32> = value("RINGS"),
        /// The labels of the symbols: 0-, 1-, a-h, 1X2 [default: from the file]
        pub symbols: Option<Symbols> = value("SYMBOLS"),
        /// How a try is written [default: from the file]
        pub layout: Option<Layout> = value("LAYOUT"),
        /// Whether the first row names the columns [default: from the file]
        pub header: Option<YesOrNo> as bool = value("WHETHER"),
        /// The file is a generator matrix, and rings of q are the field GF(q)
        generator: bool = switch(),
        /// The file is a parity-check matrix
        parity_check: bool = switch().conflicts(&["generator"]),
        /// The field's modulus, such as x^3+x^2+1 [default: from the file, or the Conway polynomial]
        pub polynomial: Option<Modulus> as &str = value("POLYNOMIAL"),
    }
}

/// The methods of the two switches, which take no value.
macro_rules! matrix_methods {
    ($job:ident) => {
        impl $job {
            /// The rows are a generator matrix, over the field with as many elements as a ring.
            pub fn generator(mut self) -> Self {
                (self.written.generator, self.written.parity_check) = (true, false);
                self
            }

            /// The rows are a parity-check matrix, over that field.
            pub fn parity_check(mut self) -> Self {
                (self.written.generator, self.written.parity_check) = (false, true);
                self
            }
        }
    };
}

pub(super) use matrix_methods;

impl Written {
    pub(super) fn sizes(&self) -> Option<&[u32]> {
        self.rings.as_ref().map(|rings| &rings.0[..])
    }

    fn typed(&self) -> Option<&TypedRings> {
        self.rings.as_ref()?.1.as_ref()
    }

    pub(super) fn labels(&self) -> Option<&Symbols> {
        self.symbols.as_ref().or_else(|| self.typed()?.symbols())
    }

    /// The R of rings that were typed as `K_q(n,R)`.
    pub(super) fn wrong(&self) -> Option<usize> {
        self.typed()?.wrong()
    }

    pub(super) fn has_header(&self) -> Option<bool> {
        self.header.map(|said| said == YesOrNo::Yes)
    }

    pub(super) fn matrix(&self) -> Option<Matrix> {
        (self.generator.then_some(Matrix::Generator))
            .or(self.parity_check.then_some(Matrix::ParityCheck))
    }

    pub(super) fn modulus(&self) -> Result<Option<Polynomial>, Error> {
        self.polynomial.clone().map(|modulus| modulus.0).transpose()
    }
}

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
