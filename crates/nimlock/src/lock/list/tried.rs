//! The tries that have failed, with ranges of them: `000-499`, `0 0 0 to 4 9 9`, `AA..MZ`.

use nimlock_read::is_digits;
use nimlock_verify::Tries;
use num_bigint::BigUint;

use super::given::{TryList, fitting};
use super::reading::read_tries;
use crate::Error;
use crate::ask::value::{Given, Shape, Value};
use crate::budget::Meter;
use crate::lock::{Lock, Symbols};
use crate::wording::quoted;

const TASK: &str = "listing the tries that failed";

/// What may stand between the ends of a range.
const BETWEEN: [&str; 8] = ["...", "..", "…", " to ", " through ", "-", "–", "—"];

/// The first try of a range, and its last.
type Range = [Vec<u32>; 2];

/// The tries that failed, and ranges of more.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tried {
    pub(crate) list: Option<TryList>,
    pub(crate) ranges: Vec<Range>,
}

impl From<Vec<Vec<u32>>> for Tried {
    fn from(tries: Vec<Vec<u32>>) -> Self {
        Self {
            list: Some(tries.into()),
            ranges: Vec::new(),
        }
    }
}

impl Value for Tried {
    const SHAPE: Shape = TryList::SHAPE;

    fn of(given: Given) -> Result<Self, Error> {
        let (list, ranges) = (Some(TryList::of(given)?), Vec::new());
        Ok(Self { list, ranges })
    }
}

impl Tried {
    /// Those that the header of a list records.
    pub(crate) fn recorded(record: &str, symbols: &Symbols, meter: &Meter) -> Result<Self, Error> {
        meter.afford(TASK, 64 * record.len() as u64)?;
        let attempt = |text: &str| {
            text.split(',')
                .enumerate()
                .map(|(ring, label)| symbols.find(ring, label))
                .collect::<Option<_>>()
        };
        let range = |text: &str| {
            let (first, last) = text.split_once("..").unwrap_or((text, text));
            let range = attempt(first).zip(attempt(last)).map(Range::from);
            range.ok_or_else(|| {
                Error::input(format_args!(
                    "the record of what was tried is damaged at {}; write the list again",
                    quoted(text)
                ))
            })
        };
        Ok(Self {
            list: None,
            ranges: record.split('/').map(range).collect::<Result<_, _>>()?,
        })
    }

    /// All of them, with the ranges written out. A guess at the labels could rule out the wrong
    /// secrets, so they are `symbols` unless the file names its own.
    pub(crate) fn tries(
        &self,
        lock: &Lock,
        symbols: &Symbols,
        meter: &Meter,
    ) -> Result<Tries, Error> {
        let (mut failed, written) = match &self.list {
            None => (Tries::new(lock.rings().len()), Vec::new()),
            Some(TryList::Numbered(tries)) => (fitting(tries, lock)?, Vec::new()),
            Some(TryList::Written(text)) => text.read(|text| {
                let (rest, ranges) = take_ranges(text, lock, symbols, meter)?;
                Ok((
                    read_tries(&rest, lock, Some(symbols.clone()), meter)?,
                    ranges,
                ))
            })?,
        };
        let rings = lock.rings();
        let number = |attempt: &[u32]| {
            (attempt.iter().zip(rings)).fold(BigUint::ZERO, |high, (&s, &size)| high * size + s)
        };
        for (at, ends @ [first, last]) in written.iter().chain(&self.ranges).enumerate() {
            fitting(ends, lock)?;
            if first > last {
                let [first, last] = ends.each_ref().map(|end| symbols.show(end));
                return Err(Error::input(format_args!(
                    "the range of tries from {first} to {last} runs backwards; write the lower one first"
                )));
            }
            let bytes = (number(last) - number(first) + 1u8 + failed.len()) * (8 * rings.len());
            meter.afford(TASK, bytes.try_into().unwrap_or(u64::MAX))?;
            let mut attempt = first.clone();
            // A range in the text has left its first try among the others.
            if at >= written.len() {
                super::pace(failed.len(), meter)?;
                failed.push(&attempt);
            }
            while attempt != *last {
                for (symbol, &size) in attempt.iter_mut().zip(rings).rev() {
                    *symbol = (*symbol + 1) % size;
                    if *symbol > 0 {
                        break;
                    }
                }
                super::pace(failed.len(), meter)?;
                failed.push(&attempt);
            }
        }
        Ok(failed)
    }
}

/// Takes the ranges out of `text`. Each leaves its first try behind, so that the rest reads as any
/// list does, on the same lines.
fn take_ranges(
    text: &str,
    lock: &Lock,
    symbols: &Symbols,
    meter: &Meter,
) -> Result<(String, Vec<Range>), Error> {
    let reader = Ends { lock, symbols };
    let (mut rest, mut ranges) = (String::with_capacity(text.len()), Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        if number % 1024 == 0 {
            meter.tick(TASK)?;
            let each = 96 + 8 * lock.rings().len() as u64;
            meter.afford(TASK, ranges.len() as u64 * each)?;
        }
        let (content, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        let items: Vec<&str> = match reader.range(content) {
            None if BETWEEN.iter().any(|mark| content.contains(mark)) => {
                content.split_inclusive([',', ';', ' ', '\t']).collect()
            }
            _ => vec![content],
        };
        for item in items {
            let Some((kept, range)) = reader.range(item) else {
                rest.push_str(item);
                continue;
            };
            if range[0] > range[1] {
                return Err(Error::input(format_args!(
                    "line {number}: the range {} runs backwards; write the lower try first",
                    quoted(item.trim())
                )));
            }
            rest.extend([&kept, " "]);
            ranges.push(range);
        }
        rest.extend([comment, "\n"]);
    }
    Ok((rest, ranges))
}

struct Ends<'a> {
    lock: &'a Lock,
    symbols: &'a Symbols,
}

impl Ends<'_> {
    /// The range that `text` is, and the text of its first try.
    fn range(&self, text: &str) -> Option<(String, Range)> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
        let packed_as = |padded: bool| {
            [" - ", " – "].into_iter().chain(BETWEEN).find_map(|mark| {
                let (first, last) = text.split_once(mark)?;
                // `0-299` is `000-299`.
                let width = last.len() * usize::from(is_digits(first) && is_digits(last));
                let first = format!("{first:0>width$}");
                let range = [self.attempt(&first, padded)?, self.attempt(last, padded)?];
                Some((first, range))
            })
        };
        // On two dials of 40, `10-20` is one try.
        packed_as(true).or_else(|| packed_as(false).filter(|_| self.attempt(text, false).is_none()))
    }

    /// A whole try, with something between its labels, or packed: each one character, or if
    /// `padded` as wide as its ring's last.
    fn attempt(&self, text: &str, padded: bool) -> Option<Vec<u32>> {
        let rings = self.lock.rings();
        let between = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '-');
        let mut labels: Vec<&str> = text.split(between).filter(|l| !l.is_empty()).collect();
        if let ([packed], 2..) = (&labels[..], rings.len()) {
            let mut packed = *packed;
            let mut next = |ring: usize| {
                let width = if padded {
                    self.symbols.label(ring, rings[ring] - 1).len()
                } else {
                    1
                };
                let (label, rest) = packed.split_at_checked(width)?;
                packed = rest;
                Some(label)
            };
            labels = (0..rings.len()).map(&mut next).collect::<Option<_>>()?;
            packed.is_empty().then_some(())?;
        }
        (labels.len() == rings.len()).then_some(())?;
        let symbol = |(ring, label)| self.symbols.find(ring, label).filter(|&s| s < rings[ring]);
        labels.into_iter().enumerate().map(symbol).collect()
    }
}
