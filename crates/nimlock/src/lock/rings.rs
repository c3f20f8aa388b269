//! RINGS as it is typed: sizes, the symbols themselves, or the literature's `K_3(6,1)`.

use std::str::FromStr;

use crate::lock::{Lock, Symbols};
use crate::wording::quoted;
use crate::{Error, number};

/// A lock as a person names it, which may also say its labels or its wrong rings.
///
/// ```
/// use nimlock::lock::TypedRings;
///
/// let digits: TypedRings = "0-9 0-9 0-9".parse()?;
/// assert_eq!(digits.lock().rings(), [10, 10, 10]);
/// assert_eq!("K_3(6,2)".parse::<TypedRings>()?.wrong(), Some(2));
/// # Ok::<(), nimlock::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedRings {
    lock: Lock,
    names_wrong: bool,
    symbols: Option<Symbols>,
}

impl TypedRings {
    /// The lock, on which one ring may be wrong unless the text says otherwise.
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// How many rings may be wrong, if the text says.
    pub fn wrong(&self) -> Option<usize> {
        self.names_wrong.then(|| self.lock.wrong())
    }

    /// The labels, if the text gives them.
    pub fn symbols(&self) -> Option<&Symbols> {
        self.symbols.as_ref()
    }

    /// `K_3(6,1)`, `K3(6,1)`, `K_{3}(6, 1)`, or `K(7,1)` for two symbols.
    fn of_cell(q: &str, rest: &str) -> Result<Self, Error> {
        let inside = rest
            .strip_suffix(')')
            .and_then(|inside| inside.split_once([',', ';']));
        let Some((length, wrong)) = inside.filter(|(_, wrong)| !wrong.contains([',', ';'])) else {
            return Err(Error::input(
                "write K_q(n,R) with two numbers in the brackets, and mixed rings as 3^4,2^4",
            ));
        };
        let q = q.trim_matches(['_', '{', '}', ' ']);
        let size = if q.is_empty() { 2 } else { number::whole(q)? };
        let lock = Lock::new(std::iter::repeat_n(size, number::whole(length)?))?;
        let wrong = number::whole::<usize>(wrong)?;
        if wrong > lock.rings().len() {
            return Err(Error::input(
                "in K_q(n,R), R is more than n; choose n or fewer",
            ));
        }
        Ok(Self {
            lock: lock.with_wrong(wrong)?,
            names_wrong: true,
            symbols: None,
        })
    }

    /// `0-9 0-9 a-f`, `0-9,0-9`, `0-9^4` or `red,green,blue 0-9`. A bare number is a size.
    fn of_labels(text: &str) -> Result<Self, Error> {
        // An x is a label, unless it stands between two ranges of numbers.
        let is_times =
            !text.contains(|c: char| c.is_alphabetic() && c != 'x') && !text.contains(',');
        let between = |c: char| {
            c.is_whitespace() || matches!(c, '/' | ';' | '×' | '*') || (is_times && c == 'x')
        };
        let mut items = Vec::from_iter(
            text.split(between)
                .map(|item| item.trim_matches(','))
                .filter(|item| !item.is_empty()),
        );
        if let [only] = items[..]
            && only.split(',').all(|item| item.contains('-'))
        {
            items = only.split(',').collect();
        }
        let (mut sizes, mut labels) = (Vec::new(), Vec::new());
        for item in items {
            let (ring, count) = item.split_once('^').unwrap_or((item, "1"));
            let symbols: Symbols = match ring.parse::<u32>() {
                Ok(size) => format!("1-{size}").parse()?,
                Err(_) => ring.parse()?,
            };
            let size = symbols.common_count().ok_or_else(|| {
                Error::input(format_args!(
                    "{} has no last symbol; give one, as in 0-9",
                    quoted(ring)
                ))
            })?;
            sizes = Lock::new(
                sizes
                    .into_iter()
                    .chain(std::iter::repeat_n(size, number::whole(count)?)),
            )?
            .rings()
            .to_vec();
            labels.push((symbols, sizes.len()));
        }
        let lock = Lock::new(sizes)?;
        let labels_of = |ring: usize| &labels[labels.partition_point(|&(_, end)| end <= ring)].0;
        let symbols = match labels.iter().all(|(symbols, _)| *symbols == labels[0].0) {
            true => labels[0].0.clone(),
            false => Symbols::joined((0..lock.rings().len()).map(|ring| labels_of(ring).clone())),
        };
        Ok(Self {
            lock,
            names_wrong: false,
            symbols: Some(symbols),
        })
    }
}

impl FromStr for TypedRings {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let place = |error: Error| error.at(format_args!("rings {}", quoted(text)));
        let cell = text.trim().trim_matches('$').strip_prefix(['K', 'k']);
        if let Some((q, rest)) = cell.and_then(|cell| cell.split_once('(')) {
            return Self::of_cell(q, rest).map_err(place);
        }
        let has_range = text.as_bytes().windows(3).any(|three| {
            three[1] == b'-' && three[0].is_ascii_alphanumeric() && three[2].is_ascii_alphanumeric()
        });
        let is_name = |name: &str| {
            name.contains(char::is_alphabetic) && name.chars().all(char::is_alphanumeric)
        };
        let has_names = text
            .split_whitespace()
            .all(|ring| ring.contains(',') && ring.split(',').any(is_name));
        match text.parse::<Lock>() {
            Ok(lock) => Ok(Self {
                lock,
                names_wrong: false,
                symbols: None,
            }),
            Err(_) if has_range || (has_names && text.split_whitespace().count() > 1) => {
                Self::of_labels(text).map_err(place)
            }
            Err(error) => Err(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_symbols_and_the_literature() {
        for (text, rings, wrong, symbols) in [
            ("8 8 8", "8^3", None, None),
            ("0-9 0-9 0-9", "10^3", None, Some("0-9")),
            ("0-9,0-9,0-9", "10^3", None, Some("0-9")),
            ("0-39x0-39", "40^2", None, Some("0-39")),
            ("0-9^2, a-c 4", "10^2,3,4", None, Some("0-9/0-9/a,b,c/1-4")),
            ("0-1,a-b 1X2", "4,3", None, Some("0,1,a,b/1,X,2")),
            (
                "red,blue up,down,left",
                "2,3",
                None,
                Some("red,blue/up,down,left"),
            ),
            ("K_3(6,1)", "3^6", Some(1), None),
            ("K3(6, 2)", "3^6", Some(2), None),
            ("$K_{10}(4,0)$", "10^4", Some(0), None),
            ("K(7,1)", "2^7", Some(1), None),
        ] {
            let typed: TypedRings = text.parse().unwrap();
            assert_eq!(
                (&typed.lock.0.notation()[..], typed.wrong()),
                (rings, wrong),
                "{text}"
            );
            assert_eq!(
                typed.symbols.map(|s| s.to_string()).as_deref(),
                symbols,
                "{text}"
            );
        }
        for text in [
            "", "three", "9-0 0-9", "0- 0-9", "0-9^1e9", "K_3(6)", "K(3,2,1)", "K_3(2,3)", "-1",
        ] {
            assert!(text.parse::<TypedRings>().is_err(), "{text}");
        }
    }
}
