//! What the symbols on a ring are called.

use std::fmt;
use std::io::{self, Write};
use std::str::FromStr;

use crate::Error;
use crate::error::message;
use crate::wording::{counted, quoted};

/// The labels of the symbols, the same on every ring or different on each. The default is the
/// numbers from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols(Vec<Labels>);

/// The labels of one ring.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Labels {
    /// From a first number, to a last one if that is given.
    Numbers(u32, Option<u32>),
    /// The names, and their places in alphabetical order.
    Named(Vec<String>, Vec<u32>),
}

/// A label as it is compared: in either case of letter.
fn folded(label: &str) -> impl Iterator<Item = u8> {
    label.bytes().map(|byte| byte.to_ascii_lowercase())
}

impl Labels {
    fn named(names: Vec<String>) -> Self {
        let mut order = Vec::from_iter(0..names.len() as u32);
        order.sort_by(|&a, &b| folded(&names[a as usize]).cmp(folded(&names[b as usize])));
        Self::Named(names, order)
    }

    /// How many there are, if they have an end.
    fn count(&self) -> Option<u32> {
        match self {
            Self::Numbers(first, last) => last.map(|last| (last - first).saturating_add(1)),
            Self::Named(names, _) => Some(names.len() as u32),
        }
    }
}

impl Default for Symbols {
    fn default() -> Self {
        Self::from_number(1)
    }
}

impl Symbols {
    pub(crate) fn from_number(first: u32) -> Self {
        Self(vec![Labels::Numbers(first, None)])
    }

    pub(crate) fn of_characters(characters: impl IntoIterator<Item = char>) -> Self {
        Self::of_names(characters.into_iter().map(String::from))
    }

    pub(crate) fn of_names(names: impl IntoIterator<Item = String>) -> Self {
        Self(vec![Labels::named(names.into_iter().collect())])
    }

    /// The labels of each of `rings` in turn, of which there is at least one.
    pub(crate) fn joined(rings: impl IntoIterator<Item = Self>) -> Self {
        let mut rings = Vec::from_iter(rings.into_iter().flat_map(|symbols| symbols.0));
        if rings.iter().all(|labels| *labels == rings[0]) {
            rings.truncate(1);
        }
        Self(rings)
    }

    /// Whether every ring has the same labels.
    pub(crate) fn is_uniform(&self) -> bool {
        self.0.len() == 1
    }

    /// The number of labels, if they are the same on every ring and have an end.
    pub(crate) fn common_count(&self) -> Option<u32> {
        self.0[0].count().filter(|_| self.is_uniform())
    }

    /// The number of labels on `ring`, if they have an end.
    pub(crate) fn count(&self, ring: usize) -> Option<u32> {
        self.on(ring).count()
    }

    fn on(&self, ring: usize) -> &Labels {
        &self.0[ring.min(self.0.len() - 1)]
    }

    /// Refuses labels that are too few for rings of these sizes.
    pub(crate) fn check(&self, rings: &[u32]) -> Result<(), Error> {
        if ![1, rings.len()].contains(&self.0.len()) {
            return Err(Error::input(message!(
                --symbols,
                " has labels for ",
                self.0.len(),
                " rings, and the lock has ",
                rings.len(),
                "; give one set for all, or one for each with / between"
            )));
        }
        for (ring, &size) in rings.iter().enumerate() {
            let count = self.on(ring).count().unwrap_or(size);
            if count < size {
                let (labels, ring) = (counted(count, "label", "labels"), ring + 1);
                return Err(Error::input(message!(
                    --symbols,
                    " has {labels} for ring {ring}, which has {size} symbols; give one for each"
                )));
            }
        }
        Ok(())
    }

    /// The symbol of `ring` with this label, in either case of letter.
    pub(crate) fn find(&self, ring: usize, label: &str) -> Option<u32> {
        match self.on(ring) {
            Labels::Numbers(first, last) => {
                let number = label
                    .parse()
                    .ok()
                    .filter(|&number| last.is_none_or(|last| number <= last))?;
                u32::checked_sub(number, *first)
            }
            Labels::Named(names, order) => order
                .binary_search_by(|&at| folded(&names[at as usize]).cmp(folded(label)))
                .map_or(None, |at| Some(order[at])),
        }
    }

    /// Whether any ring has this label.
    pub(crate) fn has(&self, label: &str) -> bool {
        (0..self.0.len()).any(|ring| self.find(ring, label).is_some())
    }

    fn write_label(
        &self,
        ring: usize,
        symbol: u32,
        out: &mut (impl Write + ?Sized),
    ) -> io::Result<()> {
        match self.on(ring) {
            Labels::Numbers(first, _) => write!(out, "{}", u64::from(*first) + u64::from(symbol)),
            Labels::Named(names, _) => out.write_all(
                names
                    .get(symbol as usize)
                    .map_or("?", String::as_str)
                    .as_bytes(),
            ),
        }
    }

    /// Writes the labels of a try, with spaces between.
    pub(crate) fn write(&self, attempt: &[u32], out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        for (ring, &symbol) in attempt.iter().enumerate() {
            out.write_all(if ring > 0 { b" " } else { b"" })?;
            self.write_label(ring, symbol, out)?;
        }
        Ok(())
    }

    pub(crate) fn label(&self, ring: usize, symbol: u32) -> String {
        let mut text = Vec::new();
        // Memory takes every write.
        let _ = self.write_label(ring, symbol, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    pub(crate) fn show(&self, attempt: &[u32]) -> String {
        let labels = attempt
            .iter()
            .enumerate()
            .map(|(ring, &symbol)| self.label(ring, symbol));
        labels.collect::<Vec<_>>().join(" ")
    }
}

/// Reads a range (`0-9`, `1-40`, `a-h`, or `0-` with no end), single characters (`1X2`), or a list
/// (`red,green,blue`, `0-9,a-f`). Labels are letters and digits, or negative numbers.
/// `0-9/a-f/1X2` labels each ring.
impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split('/')
            .map(str::parse)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl FromStr for Labels {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let fault = |cause: &str| {
            Error::input(format_args!(
                "symbols {} {cause}; write them as 0-9, a-h, 1X2 or red,green,blue",
                quoted(text)
            ))
        };
        if let Some((Ok(first), last)) = text
            .trim()
            .split_once('-')
            .map(|(first, last)| (first.parse(), last))
        {
            match last.parse() {
                Ok(last) if last < first => return Err(fault("run backwards")),
                Ok(last) => return Ok(Self::Numbers(first, Some(last))),
                Err(_) if last.is_empty() => return Ok(Self::Numbers(first, None)),
                Err(_) => {}
            }
        }
        let mut names: Vec<String> = Vec::new();
        let items: Vec<&str> = text
            .split([',', ' '])
            .filter(|item| !item.is_empty())
            .collect();
        for item in &items {
            match item.chars().collect::<Vec<_>>()[..] {
                [first, '-', last] if first.is_ascii() && last.is_ascii() && first <= last => {
                    names.extend((first..=last).map(String::from));
                }
                _ if items.len() == 1 => names.extend(item.chars().map(String::from)),
                _ => names.push((*item).to_owned()),
            }
        }
        let is_label = |name: &String| {
            name.chars().all(char::is_alphanumeric) || name.parse::<i32>().is_ok_and(|n| n < 0)
        };
        if names.is_empty() || !names.iter().all(is_label) {
            return Err(fault("are not all letters and digits"));
        }
        let distinct: std::collections::HashSet<_> =
            names.iter().map(|name| name.to_ascii_lowercase()).collect();
        if distinct.len() < names.len() {
            return Err(fault("have a label twice"));
        }
        Ok(Self::named(names))
    }
}

/// In the notation that [`FromStr`] reads.
impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ring = |labels: &Labels| match labels {
            Labels::Numbers(first, None) => format!("{first}-"),
            Labels::Numbers(first, Some(last)) => format!("{first}-{last}"),
            Labels::Named(names, _) => names.join(","),
        };
        f.write_str(&self.0.iter().map(ring).collect::<Vec<_>>().join("/"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_written_and_found_again() {
        for (text, third) in [
            ("0-9", "2"),
            ("10-", "12"),
            ("a-h/0-9", "c"),
            ("1X2", "2"),
            ("-1,0,1", "1"),
            ("red,green,blue", "blue"),
            ("0-1,A-F", "A"),
        ] {
            let symbols: Symbols = text.parse().unwrap();
            assert_eq!(
                (symbols.show(&[2]).as_str(), symbols.find(0, third)),
                (third, Some(2)),
                "{text}"
            );
            assert_eq!(symbols.to_string().parse(), Ok(symbols));
        }
        for text in ["", "9-0", "aA", "<b>,c", "z-a"] {
            assert!(text.parse::<Symbols>().is_err(), "{text}");
        }
    }
}
