//! How each try is written, and so which rows are tries.

use std::collections::BTreeMap;

use super::element::is_element;
use super::sheet::{DASH, Row, Sheet};
use super::{is_digits, pace};
use crate::Error;
use crate::ask::choice::choices;
use crate::budget::Meter;
use crate::lock::Symbols;
use crate::wording::counted;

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
        /// One ring to a line, so that each column is a try.
        Columns = "columns",
    }
}

/// What is known of the tries before they are read, from the user or the file.
#[derive(Clone, Copy)]
pub(super) struct Expected<'a> {
    pub(super) length: Option<usize>,
    pub(super) rings: Option<&'a [u32]>,
    pub(super) symbols: Option<&'a Symbols>,
}

/// A layout, with its measures.
#[derive(Clone, Copy)]
pub(super) struct Form<'a> {
    pub(super) layout: Layout,
    /// The symbols in a try, or for [`Layout::Hex`] the digits.
    pub(super) width: usize,
    /// Whether the first word of each row is its number.
    pub(super) numbered: bool,
    symbols: Option<&'a Symbols>,
}

pub(super) fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !word.contains("..")
        && digits
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.')
}

pub(super) fn truth(word: &str) -> Option<bool> {
    match word {
        "true" | "True" | "TRUE" => Some(true),
        "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

pub(super) fn length(word: &str) -> usize {
    if word.is_ascii() {
        word.len()
    } else {
        word.chars().count()
    }
}

pub(super) fn hex_digits(word: &str) -> &str {
    word.strip_prefix("0x")
        .or(word.strip_prefix("0X"))
        .unwrap_or(word)
}

/// The digits and base of an integer, as Python and C write it.
pub(super) fn integer(word: &str) -> Option<(&str, u32)> {
    let (digits, base) = match word.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0b" | "0B", digits)) => (digits, 2),
        _ => (word, 10),
    };
    (!digits.is_empty() && digits.chars().all(|c| c.is_digit(base))).then_some((digits, base))
}

/// How often each measure occurs.
#[derive(Default)]
struct Votes(BTreeMap<usize, usize>);

impl Votes {
    fn add(&mut self, measure: usize) {
        *self.0.entry(measure).or_insert(0) += 1;
    }

    /// The commonest, the largest on a tie, and its votes.
    fn winner(&self) -> (usize, usize) {
        let most = self.0.iter().max_by_key(|&(_, count)| count);
        most.map_or((0, 0), |(&measure, &count)| (measure, count))
    }
}

impl<'a> Form<'a> {
    /// Whether `word` could be one symbol.
    pub(super) fn is_symbol(&self, word: &str) -> bool {
        word.len() == 1
            || is_number(word)
            || (length(word) == 1 && !word.contains(['…', '⋮', '⋯', '⋱']))
            || self.symbols.is_some_and(|symbols| symbols.has(word))
            || truth(word).is_some()
            || is_element(word)
    }

    pub(super) fn fits(&self, sheet: &Sheet, row: &Row) -> bool {
        let mut words = sheet.words(row);
        if !row.is_data()
            || (self.numbered && !(words.next().is_some_and(is_digits) && words.len() == 1))
        {
            return false;
        }
        // `000-499` may be two tries or five hundred.
        let is_range = row.gaps & DASH != 0;
        match self.layout {
            Layout::Spaced | Layout::Columns => {
                words.len() == self.width && words.all(|word| self.is_symbol(word))
            }
            Layout::Packed => {
                !(is_range && self.width > 1)
                    && words.all(|word| length(word) == self.width && !word.contains(".."))
            }
            Layout::Hex => {
                let is_hex = |word: &str| {
                    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_hexdigit())
                };
                !is_range && words.all(|word| is_hex(hex_digits(word)))
            }
            Layout::Number => !is_range && words.all(|word| integer(word).is_some()),
        }
    }

    /// The layout that was asked for, or else the one that most rows fit.
    pub(super) fn choose(
        sheet: &Sheet,
        expected: Expected<'a>,
        asked: Option<Layout>,
        notes: &mut Vec<String>,
        meter: &Meter,
    ) -> Result<Self, Error> {
        let form = |layout, width| Form {
            layout,
            width,
            numbered: false,
            symbols: expected.symbols,
        };
        let [mut spaced, mut packed, mut after_number, mut hex] = <[Votes; 4]>::default();
        let (mut rows, mut is_padded, mut looks_hex) = (0, false, false);
        let is_binary = expected
            .rings
            .is_some_and(|rings| rings.iter().all(|&q| q == 2));
        for row in sheet.rows.iter().filter(|row| row.is_data()) {
            let (mut words, first) = (sheet.words(row), sheet.word(row, 0));
            rows += 1;
            pace(rows, meter)?;
            if words
                .clone()
                .all(|word| form(Layout::Spaced, 0).is_symbol(word))
            {
                spaced.add(row.len());
            }
            if row.len() == 2 && is_digits(first) && length(sheet.word(row, 1)) > 1 {
                let word = sheet.word(row, 1);
                after_number.add(length(word));
                is_padded |= word.starts_with('0') || !is_digits(word);
            }
            if (is_binary || asked == Some(Layout::Hex)) && form(Layout::Hex, 0).fits(sheet, row) {
                hex.add(hex_digits(first).len());
                looks_hex |= !words.clone().all(is_digits);
            }
            if words.all(|word| length(word) == length(first)) {
                packed.add(length(first));
            }
        }
        let ((mut width, mut as_spaced), (letters, as_packed)) = (spaced.winner(), packed.winner());
        if let Some((&length, &count)) = expected.length.and_then(|n| spaced.0.get_key_value(&n))
            && count * 3 > rows
        {
            (width, as_spaced) = (length, count);
        }
        let (after, as_numbered) = after_number.winner();
        let is_numbered = as_numbered * 2 > rows
            && matches!(asked, None | Some(Layout::Packed))
            && expected.length.map_or(after > 2 && is_padded, |length| {
                length == after && after > 2
            })
            && numbers_rise(sheet);
        let is_small = expected
            .rings
            .is_none_or(|rings| rings.iter().all(|&q| q <= 10));
        let layout = asked.unwrap_or_else(|| match expected.length {
            _ if is_numbered => Layout::Packed,
            Some(length) if width == length && letters != length => Layout::Spaced,
            Some(length) if looks_hex && letters != length && hex.winner().0 == length.div_ceil(4) => Layout::Hex,
            Some(length) if letters == length && letters > 1 && (width != length || is_small) => Layout::Packed,
            _ if letters > 1 && (width <= 1 || as_packed > as_spaced) => Layout::Packed,
            None if as_packed == as_spaced && letters > 2 && sheet.rows.iter().all(|row| !row.is_data() || !sheet.words(row).any(|w| is_element(w) || truth(w).is_some())) => {
                notes.push("Each number could be one symbol or a whole try. Took it for a try; --layout spaced says otherwise.".to_owned());
                Layout::Packed
            }
            _ => Layout::Spaced,
        });
        Ok(match layout {
            Layout::Packed if is_numbered => Form {
                numbered: true,
                ..form(layout, after)
            },
            Layout::Spaced | Layout::Columns => form(layout, width),
            Layout::Packed => form(layout, letters),
            Layout::Hex => form(layout, hex.winner().0),
            Layout::Number => form(layout, 1),
        })
    }

    /// The sentence that says how `count` tries were read.
    pub(super) fn note(&self, count: usize) -> String {
        let how = match self.layout {
            Layout::Spaced => "with separators between the symbols",
            Layout::Packed => "with one character for each symbol",
            Layout::Hex => "as hexadecimal numbers, with one bit for each ring",
            Layout::Number => "as integers, whose first digit is the first ring",
            Layout::Columns => "with one in each column",
        };
        format!("Read {} {how}.", counted(count, "try", "tries"))
    }
}

/// Whether the rows of two words start with numbers that rise, and have no leading zeros.
fn numbers_rise(sheet: &Sheet) -> bool {
    let pairs = sheet
        .rows
        .iter()
        .filter(|row| row.is_data() && row.len() == 2);
    let firsts = pairs
        .map(|row| sheet.word(row, 0))
        .filter(|word| is_digits(word));
    firsts.clone().next().is_some_and(|first| first.len() == 1)
        && firsts
            .map(|word| word.parse::<u64>().ok())
            .is_sorted_by(|a, b| a < b)
}

/// Cuts `0 0 0, 1 1 1` into two rows if a try has three rings, and refuses it if that is unknown.
pub(super) fn split_groups(sheet: &mut Sheet, length: Option<usize>) -> Result<(), Error> {
    let Some(first) = sheet
        .rows
        .iter()
        .find(|row| row.group > 0 && sheet.has_no_prose(row))
    else {
        return Ok(());
    };
    let group = usize::from(first.group);
    let is_grouped = |row: &&Row| usize::from(row.group) == group || row.len() == group;
    let mut data = sheet.rows.iter().filter(|row| sheet.has_no_prose(row));
    if length == Some(group) {
        let parts = |row: Row| {
            let length = if usize::from(row.group) == group {
                group
            } else {
                row.len()
            };
            (0..row.len())
                .step_by(length)
                .map(move |start| row.part(start, length))
        };
        sheet.rows = std::mem::take(&mut sheet.rows)
            .into_iter()
            .flat_map(parts)
            .collect();
    } else if length.is_none()
        && sheet.words(first).all(|word| word.len() < 3)
        && data.all(|row| is_grouped(&row))
    {
        return Err(Error::input(format_args!(
            "line {}: {} may be one try of {} symbols, or {} tries of {group}; say which with --rings",
            first.line,
            sheet.shown(first),
            first.len(),
            first.len() / group
        )));
    }
    Ok(())
}
