//! Ranges among the tries that failed: `000-499`, `0 0 0 to 4 9 9`, `AA..MZ`.

use crate::Error;
use crate::budget::Meter;
use crate::lock::{Lock, Symbols};
use crate::wording::quoted;

/// What may stand between the ends of a range.
const BETWEEN: [&str; 8] = ["...", "..", "…", " to ", " through ", "-", "–", "—"];

/// The first try of a range, and its last.
pub(crate) type Range = [Vec<u32>; 2];

/// Takes the ranges out of `text`. Each leaves its first try behind, so that the rest reads as any
/// list does, on the same lines.
pub(crate) fn take_ranges(
    text: &str,
    lock: &Lock,
    symbols: &Symbols,
    meter: &Meter,
) -> Result<(String, Vec<Range>), Error> {
    let reader = Ends { lock, symbols };
    let (mut rest, mut ranges) = (String::with_capacity(text.len()), Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        if number % 1024 == 0 {
            meter.tick("reading the tries that failed")?;
            let each = 96 + 8 * lock.rings().len() as u64;
            meter.afford("reading the tries that failed", ranges.len() as u64 * each)?;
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
            rest.extend([kept, " "]);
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
    fn range<'t>(&self, text: &'t str) -> Option<(&'t str, Range)> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
        let packed_as = |padded: bool| {
            [" - ", " – "].into_iter().chain(BETWEEN).find_map(|mark| {
                let (first, last) = text.split_once(mark)?;
                Some((
                    first,
                    [self.attempt(first, padded)?, self.attempt(last, padded)?],
                ))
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
