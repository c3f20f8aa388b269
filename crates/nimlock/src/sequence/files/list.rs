//! Grundy values as lines of text.

use std::io::{self, Write};
use std::ops::Range;

use nimlock_games::sequence::HeapValues;

use crate::ask::choice::choices;
use crate::game::TableAnswer;

choices! {
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) enum Format {
        /// One value a line
        Lines = "lines",
        /// heap,value under a header
        Csv = "csv",
        /// A heap and its value on each line, as the OEIS takes them
        Bfile = "bfile",
    }
}

/// Two numbers of 20 digits, each with what ends it.
const LONGEST_LINE: usize = 42;

/// The line of each value below 1,000, and its length. Working out the digits would take longer
/// than computing the values does.
static SHORT_LINES: [([u8; 4], u8); 1000] = {
    let (mut lines, mut value) = ([([0; 4], 0); _], 0);
    while value < lines.len() {
        let digits = [
            (value / 100) as u8 + b'0',
            (value / 10 % 10) as u8 + b'0',
            (value % 10) as u8 + b'0',
        ];
        lines[value] = match digits {
            [b'0', b'0', ones] => ([ones, b'\n', 0, 0], 2),
            [b'0', tens, ones] => ([tens, ones, b'\n', 0], 3),
            [hundreds, tens, ones] => ([hundreds, tens, ones, b'\n'], 4),
        };
        value += 1;
    }
    lines
};

impl Format {
    /// What comes before the first value.
    pub(crate) fn header(self) -> &'static [u8] {
        if self == Self::Csv {
            b"heap,value\n"
        } else {
            b""
        }
    }

    pub(crate) fn write(
        self,
        values: &impl HeapValues,
        heaps: Range<u64>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut bytes = Vec::new();
        values.read(heaps, |first, values| {
            bytes.resize(bytes.len().max(values.len() * LONGEST_LINE), 0);
            let mut end = 0;
            for (heap, &value) in (first..).zip(values) {
                match self {
                    Self::Lines => {}
                    Self::Csv => end += put(&mut bytes[end..], heap, b','),
                    Self::Bfile => end += put(&mut bytes[end..], heap, b' '),
                }
                end += match usize::try_from(value)
                    .ok()
                    .and_then(|value| SHORT_LINES.get(value))
                {
                    Some((line, length)) => {
                        bytes[end..end + line.len()].copy_from_slice(line);
                        usize::from(*length)
                    }
                    None => put(&mut bytes[end..], value, b'\n'),
                };
            }
            out.write_all(&bytes[..end])
        })
    }

    /// Writes a two-heap game's values: as rows, as `heap,other,value`, or by the antidiagonals that
    /// are whole, as the OEIS reads a table.
    pub(crate) fn write_table(self, table: &TableAnswer, out: &mut dyn Write) -> io::Result<()> {
        let rows = Vec::from_iter(table.rows());
        let side = rows.len();
        match self {
            Self::Lines => writeln!(out, "{table}"),
            Self::Csv => {
                writeln!(out, "heap,other,value")?;
                let mut pairs =
                    (0..side).flat_map(|heap| (0..side).map(move |other| (heap, other)));
                pairs.try_for_each(|(heap, other)| {
                    writeln!(out, "{heap},{other},{}", rows[heap][other])
                })
            }
            Self::Bfile => {
                let pairs = (0..side).flat_map(|sum| (0..=sum).map(move |heap| (heap, sum - heap)));
                (pairs.enumerate()).try_for_each(|(index, (heap, other))| {
                    writeln!(out, "{index} {}", rows[heap][other])
                })
            }
        }
    }
}

/// Writes `number` and `end` at the start of `bytes`, and returns their length.
fn put(bytes: &mut [u8], number: u64, end: u8) -> usize {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number).as_bytes();
    bytes[..digits.len()].copy_from_slice(digits);
    bytes[digits.len()] = end;
    digits.len() + 1
}
