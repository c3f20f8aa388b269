//! Tries, or the columns of a matrix, that are each written as one number.

use nimlock_read::Table;
use nimlock_verify::Tries;
use num_bigint::BigUint;

use super::reader::{Reader, not_a_try};
use super::words::integer;
use super::{Layout, READING, pace, refuse};
use crate::Error;
use crate::error::message;
use crate::wording::quoted;

/// Writes a number in the bases `rings`, the first most significant. Gives whether it fits.
fn spell((digits, base): (&str, u32), rings: &[u32], attempt: &mut [u32]) -> bool {
    let places = attempt.iter_mut().zip(rings).rev();
    match u64::from_str_radix(digits, base) {
        Ok(number) => {
            0 == places.fold(number, |rest, (symbol, &q)| {
                *symbol = (rest % u64::from(q)) as u32;
                rest / u64::from(q)
            })
        }
        Err(_) => BigUint::parse_bytes(digits.as_bytes(), base).is_some_and(|number| {
            BigUint::ZERO
                == places.fold(number, |rest, (symbol, &q)| {
                    *symbol = (&rest % q).try_into().unwrap_or(0);
                    rest / q
                })
        }),
    }
}

impl Reader<'_> {
    /// Each word of `table` as a try on `rings`.
    pub(super) fn numbers(
        &self,
        table: &Table,
        layout: Layout,
        rings: &[u32],
    ) -> Result<Tries, Error> {
        let (mut tries, mut attempt, mut words) =
            (Tries::new(rings.len()), rings.to_vec(), Vec::new());
        for row in table.rows() {
            let marks = self.cutter.cut(row, &mut words);
            if words.is_empty() {
                return Err(not_a_try(row.line, row.text()));
            }
            for word in &words {
                pace(if word.len() > 20 { 0 } else { tries.len() }, self.meter)?;
                self.meter
                    .afford(READING, 8 * (tries.len() * rings.len()) as u64)?;
                let prefixed = (layout == Layout::Hex && !word.contains(['x', 'X']))
                    .then(|| format!("0x{word}"));
                let number =
                    integer(prefixed.as_deref().unwrap_or(word)).filter(|_| !marks.has_dash);
                if !spell(
                    number.ok_or_else(|| not_a_try(row.line, row.text()))?,
                    rings,
                    &mut attempt,
                ) {
                    let past = match layout {
                        Layout::Hex => format!("has more than {} bits", rings.len()),
                        _ => "is past the last combination, counting from 0".to_owned(),
                    };
                    return Err(refuse(
                        row.line,
                        message!(quoted(word), " {past}; mend the line or ", --rings),
                    ));
                }
                tries.push(&attempt);
            }
        }
        Ok(tries)
    }

    /// The digits in base `q` that the largest integer in `table` needs.
    pub(super) fn height(&self, table: &Table, q: u32) -> usize {
        let words = table
            .rows()
            .flat_map(|row| self.cutter.words(row))
            .take_while(|_| self.meter.may_finish());
        let value = |(digits, base): (&str, u32)| BigUint::parse_bytes(digits.as_bytes(), base);
        let most = words
            .filter_map(|word| integer(&word).and_then(value))
            .max();
        most.map_or(1, |most| most.to_radix_le(q).len())
    }
}
