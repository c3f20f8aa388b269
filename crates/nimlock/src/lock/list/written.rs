//! The options that say how a list or a matrix is written.

use super::facts::Matrix;
use super::polynomial::Polynomial;
use crate::Error;
use crate::ask::choice::choices;
use crate::ask::option::options;
use crate::ask::value::parsed;
use crate::lock::{Symbols, TypedRings};

choices! {
    /// How a try is written.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Layout {
        /// One try to a line or a pair of brackets, with something between its symbols: `1 12 3`.
        Spaced = "spaced",
        /// One character to a symbol, and any number of tries to a line: `0121 2210`.
        Packed = "packed",
        /// A hexadecimal number whose bits are rings of two symbols: `6f`.
        Hex = "hex",
        /// An integer whose digits in the rings' bases are the symbols: `14` for 0 1 1 2 on 3^4.
        Number = "number",
        /// One ring to a line, so that each column is a try. Or each column of a matrix as an integer.
        Columns = "columns",
    }
}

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

pub(crate) use matrix_methods;

impl Written {
    pub(crate) fn sizes(&self) -> Option<&[u32]> {
        self.rings.as_ref().map(|rings| &rings.0[..])
    }

    fn typed(&self) -> Option<&TypedRings> {
        self.rings.as_ref()?.1.as_ref()
    }

    pub(super) fn labels(&self) -> Option<&Symbols> {
        self.symbols.as_ref().or_else(|| self.typed()?.symbols())
    }

    /// The R of rings that were typed as `K_q(n,R)`.
    pub(crate) fn wrong(&self) -> Option<usize> {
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
