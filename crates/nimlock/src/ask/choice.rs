//! Options whose value is one of a few names.

use crate::Error;
use crate::wording::quoted;

/// One thing that a user may choose.
pub(crate) struct Named {
    /// The usual name, then any others.
    pub(crate) names: &'static [&'static str],
    pub(crate) help: &'static str,
}

/// An enum that [`choices!`] declared.
pub(crate) trait Choice: Copy + 'static {
    const ALL: &[Self];
    /// In the order of [`Self::ALL`].
    const NAMED: &[Named];

    fn named(text: &str) -> Result<Self, Error> {
        position(Self::NAMED, text).map(|at| Self::ALL[at])
    }
}

fn position(choices: &[Named], text: &str) -> Result<usize, Error> {
    let found = choices.iter().position(|one| one.names.contains(&text));
    found.ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|one| one.names[0]).collect();
        let (text, names) = (quoted(text), names.join(", "));
        Error::input(format_args!("{text} is unknown; choose from {names}"))
    })
}

/// The text of a doc comment, and nothing for any other attribute.
macro_rules! doc_text {
    (doc = $line:literal) => {
        concat!($line, "\n")
    };
    ($($other:tt)*) => {
        ""
    };
}

/// Declares an enum with the names that users type: `Markdown = "markdown" | "md"`. A variant's doc
/// comment is its help.
macro_rules! choices {
    (
        $(#[$outer:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$($attribute:tt)*])* $variant:ident = $($typed:literal)|+,)+
        }
    ) => {
        $(#[$outer])*
        $visibility enum $name {
            $($(#[$($attribute)*])* $variant,)+
        }

        impl $crate::ask::choice::Choice for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];
            const NAMED: &[$crate::ask::choice::Named] = &[$($crate::ask::choice::Named {
                names: &[$($typed),+],
                help: concat!($($crate::ask::choice::doc_text!($($attribute)*)),*),
            }),+];
        }
    };
}

pub(crate) use {choices, doc_text};
