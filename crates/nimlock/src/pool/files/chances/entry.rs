//! The figures of one match, before it is known whether they are shares or odds.

use super::figures::{Figure, Kind, kinds};
use crate::Error;
use crate::wording::quoted;

pub(super) struct Entry {
    /// Where it stands, and how it was written.
    place: String,
    /// The number of its match, if it has one.
    pub(super) number: Option<usize>,
    /// The ways to read it, of which there is at least one.
    pub(super) readings: Vec<(Kind, [Figure; 3])>,
}

impl Entry {
    /// `triples` are the ways to cut three figures from `text`.
    pub(super) fn new(
        place: impl std::fmt::Display,
        text: &str,
        triples: &[[Figure; 3]],
    ) -> Result<Self, Error> {
        let readings = |three: &[Figure; 3]| {
            let three = *three;
            kinds(&three).into_iter().map(move |kind| (kind, three))
        };
        let entry = Self {
            place: format!("{place}: {}", quoted(text.trim())),
            number: None,
            readings: triples.iter().flat_map(readings).collect(),
        };
        match entry.readings.is_empty() {
            true => Err(entry.fault("does not end in the chances of 1, X and 2; write percentages that add up to 100, as 50 30 20, or odds, as 1.85 3.40 4.50")),
            false => Ok(entry),
        }
    }

    pub(super) fn fault(&self, cause: &str) -> Error {
        Error::input(format_args!("{} {cause}", self.place))
    }

    pub(super) fn values(&self, kind: Kind) -> Option<[f64; 3]> {
        let (_, three) = self.readings.iter().find(|(own, _)| *own == kind)?;
        Some(three.map(|figure| figure.value))
    }
}
