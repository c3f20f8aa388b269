//! Grundy values as lines of text.

use std::io::{self, Write};
use std::ops::Range;

use nimlock_games::sequence::HeapValues;

use crate::ask::choice::choices;

choices! {
    #[derive(Clone, Copy, PartialEq)]
    pub(super) enum Format {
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

/// Writes the values of one stretch of heaps after another, or only the heaps that lose.
pub(super) struct Lister {
    format: Format,
    /// How many losing heaps are written, if those are wanted.
    losing: Option<u64>,
    /// What is still to come before the first line.
    header: &'static str,
}

impl Lister {
    pub(super) fn new(format: Format, losing: bool) -> Self {
        let header = match (format, losing) {
            (Format::Csv, false) => "heap,value\n",
            (Format::Csv, true) => "heap\n",
            _ => "",
        };
        Self {
            format,
            losing: losing.then_some(0),
            header,
        }
    }

    pub(super) fn write(
        &mut self,
        values: &impl HeapValues,
        heaps: Range<u64>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        out.write_all(std::mem::take(&mut self.header).as_bytes())?;
        let mut bytes = Vec::new();
        values.read(heaps, |first, values| {
            bytes.resize(bytes.len().max(values.len() * LONGEST_LINE), 0);
            let (bytes, heaps) = (&mut bytes[..], (first..).zip(values));
            let end = match (&mut self.losing, self.format) {
                (None, Format::Lines) => values
                    .iter()
                    .fold(0, |end, &value| put_last(bytes, end, value)),
                (None, format) => heaps.fold(0, |end, (heap, &value)| {
                    let end = put(
                        bytes,
                        end,
                        heap,
                        if format == Format::Csv { b',' } else { b' ' },
                    );
                    put_last(bytes, end, value)
                }),
                (Some(count), format) => {
                    heaps
                        .filter(|heap| *heap.1 == 0)
                        .fold(0, |mut end, (heap, _)| {
                            *count += 1;
                            if format == Format::Bfile {
                                end = put(bytes, end, *count, b' ');
                            }
                            put_last(bytes, end, heap)
                        })
                }
            };
            out.write_all(&bytes[..end])
        })
    }
}

/// Writes `number` and then `after` at the `end` of `bytes`, and returns the new end.
fn put(bytes: &mut [u8], end: usize, number: u64, after: u8) -> usize {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number).as_bytes();
    bytes[end..][..digits.len()].copy_from_slice(digits);
    bytes[end + digits.len()] = after;
    end + digits.len() + 1
}

/// The same for the last number of a line.
#[inline(always)]
fn put_last(bytes: &mut [u8], end: usize, number: u64) -> usize {
    match SHORT_LINES.get(number.try_into().unwrap_or(usize::MAX)) {
        Some((line, length)) => {
            bytes[end..end + line.len()].copy_from_slice(line);
            end + usize::from(*length)
        }
        None => put(bytes, end, number, b'\n'),
    }
}
