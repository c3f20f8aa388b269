//! Tries that are each written as one number.

use nimlock_verify::Tries;
use num_bigint::BigUint;

use super::layout::{Layout, hex_digits, integer};
use super::sheet::{Row, Sheet};
use super::{READING, pace};
use crate::Error;
use crate::budget::Meter;
use crate::wording::quoted;

/// No lock has a try of more digits than this.
const MOST_DIGITS: usize = 10_000;

/// Each word of `rows` as a try on `rings`, of which the first is the most significant.
pub(super) fn read(
    sheet: &Sheet,
    rows: &[Row],
    layout: Layout,
    rings: &[u32],
    meter: &Meter,
) -> Result<Tries, Error> {
    let count: usize = rows.iter().map(Row::len).sum();
    meter.afford(READING, 8 * count as u64 * rings.len() as u64)?;
    let (mut tries, mut attempt) = (Tries::new(rings.len()), vec![0; rings.len()]);
    for (row, word) in rows
        .iter()
        .flat_map(|row| sheet.words(row).map(move |word| (row, word)))
    {
        pace(tries.len(), meter)?;
        let (digits, base) = match layout {
            Layout::Hex => (hex_digits(word), 16),
            _ => integer(word).unwrap_or(("", 10)),
        };
        let radix = |q: u32| if layout == Layout::Hex { 2 } else { q };
        let places = attempt.iter_mut().zip(rings).rev();
        let fits = match u64::from_str_radix(digits, base) {
            Ok(number) => {
                places.fold(number, |rest, (symbol, &q)| {
                    *symbol = (rest % u64::from(radix(q))) as u32;
                    rest / u64::from(radix(q))
                }) == 0
            }
            Err(_) if digits.len() > MOST_DIGITS => false,
            Err(_) => BigUint::parse_bytes(digits.as_bytes(), base).is_some_and(|number| {
                places.fold(number, |rest, (symbol, &q)| {
                    *symbol = (&rest % radix(q)).try_into().unwrap_or(0);
                    rest / radix(q)
                }) == BigUint::ZERO
            }),
        };
        if !fits || attempt.iter().zip(rings).any(|(symbol, q)| symbol >= q) {
            let (line, word) = (row.line, quoted(word));
            return Err(Error::input(match layout {
                Layout::Hex => format!(
                    "line {line}: {word} has more than {} bits; mend the line or --rings",
                    rings.len()
                ),
                _ => format!(
                    "line {line}: {word} is past the lock's last combination, counting from 0; mend the line or --rings"
                ),
            }));
        }
        tries.push(&attempt);
    }
    Ok(tries)
}
