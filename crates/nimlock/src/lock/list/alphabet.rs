//! Which symbols a list's labels stand for, and the rings that they show where none are stated.

use std::collections::BTreeSet;

use nimlock_verify::{Field, Tries};

use super::element::{Element, is_element};
use super::facts::Key;
use super::grid::Grid;
use super::reader::Reader;
use super::words::truth;
use super::{Layout, refuse};
use crate::Error;
use crate::error::message;
use crate::lock::Symbols;
use crate::wording::quoted;

/// Tries, in symbols from 0.
pub(super) struct Spelt {
    pub(super) tries: Tries,
    pub(super) symbols: Symbols,
    /// The size of every ring, where the labels are a whole alphabet, and whether that is more than a guess.
    pub(super) size: Option<(u32, bool)>,
}

impl Reader<'_> {
    /// The tries in `grid`, on `rings` if those are known.
    pub(super) fn spell(
        &mut self,
        grid: &mut Grid,
        layout: Layout,
        rings: Option<&[u32]>,
    ) -> Result<Spelt, Error> {
        let is_foreign = |label| self.symbols().is_none_or(|symbols| !symbols.has(label));
        let is_lettered =
            |label: &str| label.starts_with(char::is_alphabetic) && Element::parse(label).is_some();
        let field = self.facts.value(Key::Field);
        let names_root =
            field.is_some() && grid.texts().filter(|label| is_lettered(label)).count() == 1;
        let is_multiplied = self.source.algebra.is_some()
            && field
                .or(self.facts.value(Key::Mentioned))
                .is_some_and(|size| size <= Field::LARGEST_CONWAY);
        if is_multiplied
            || grid.texts().any(|label| {
                is_foreign(label) && (is_element(label) || names_root && is_lettered(label))
            })
        {
            let (field, is_sure) = self.field_of(grid)?;
            self.notes
                .push(format!("Symbols are the elements of GF({}).", field.size()));
            let (tries, size) = (self.elements(grid, &field)?, Some((field.size(), is_sure)));
            return Ok(Spelt {
                tries,
                symbols: Symbols::from_number(0),
                size,
            });
        }
        let symbols = match self.symbols() {
            Some(symbols) => symbols.clone(),
            None => {
                let (symbols, note) = self.guess(grid, layout, rings)?;
                self.notes.push(format!("Symbols {note}."));
                symbols
            }
        };
        let fault = |ring: usize, label: &str| {
            let size = rings.map_or(String::new(), |rings| {
                format!(" and number {}", rings[ring])
            });
            message!(
                "the symbol ",
                quoted(label),
                " is outside ring ",
                ring + 1,
                ", whose symbols start at ",
                symbols.label(ring, 0),
                "{size}; mend the line, or give ",
                --rings,
                " and ",
                --symbols
            )
        };
        let places = grid.take_places();
        let find = |ring, label: &str| {
            symbols
                .find(ring, grid.undotted(label))
                .or_else(|| symbols.find(ring, truth(label)?))
        };
        let tries = grid.look_up(
            places,
            (&find, symbols.is_uniform()),
            rings,
            &fault,
            self.meter,
        )?;
        let size = grid
            .texts()
            .all(|label| truth(label).is_some())
            .then_some((2, false));
        Ok(Spelt {
            tries,
            symbols,
            size,
        })
    }

    /// The symbols that the labels show, and the end of a sentence that says so.
    fn guess(
        &self,
        grid: &Grid,
        layout: Layout,
        rings: Option<&[u32]>,
    ) -> Result<(Symbols, &'static str), Error> {
        let labels = || grid.texts().map(|label| grid.undotted(label));
        let among = |names: &[&str]| labels().all(|label| names.contains(&label));
        let named = |names: &[&str]| Symbols::of_names(names.iter().map(|&name| name.to_owned()));
        let numbers = BTreeSet::<i64>::from_iter(labels().filter_map(|label| label.parse().ok()));
        let [least, most] = [numbers.first(), numbers.last()].map(|end| end.copied().unwrap_or(0));
        let has_letters = labels().any(|label| label.contains(char::is_alphabetic));
        let has_three = rings.is_some_and(|rings| rings.contains(&3));
        let is_balanced = (-500..0).contains(&least)
            && most <= -least
            && (least == -1 || most >= 0 && most - least < numbers.len() as i64);
        let reaches_top = |rings: &[u32]| {
            grid.rows().any(|row| {
                row.zip(rings)
                    .any(|(label, &size)| label.parse() == Ok(size))
            })
        };
        Ok(if labels().all(|label| truth(label).is_some()) {
            (Symbols::from_number(0), "are false and true, as 0 and 1")
        } else if grid.has("+") && among(&["-", "0", "+"]) {
            (
                if grid.has("0") || has_three {
                    named(&["-", "0", "+"])
                } else {
                    named(&["-", "+"])
                },
                "are signs",
            )
        } else if among(&["-1", "1"]) && least < 0 && !has_three {
            (named(&["-1", "1"]), "are -1 and 1")
        } else if !has_letters && is_balanced {
            (
                Symbols::of_names((least..=-least).map(|number| number.to_string())),
                "are balanced about 0",
            )
        } else if !has_letters && numbers.contains(&0) {
            (Symbols::from_number(0), "count from 0, since there is a 0")
        } else if !has_letters && rings.is_some_and(reaches_top) {
            (
                Symbols::from_number(1),
                "count from 1, since they reach a ring's size",
            )
        } else if !has_letters {
            (
                Symbols::from_number(1),
                "may count from 0 or from 1, since there is no 0. Took 1; --symbols 0- says otherwise",
            )
        } else if among(&["1", "2", "x", "X"]) {
            (named(&["1", "X", "2"]), "are the pool signs 1, X and 2")
        } else if among(&["1", "2", "n", "N"]) {
            (named(&["1", "N", "2"]), "are the pool signs 1, N and 2")
        } else if numbers.is_empty() {
            let is_upper = labels().all(|label| !label.contains(char::is_lowercase));
            (
                Symbols::of_characters(if is_upper { 'A'..='Z' } else { 'a'..='z' }),
                "are letters from A",
            )
        } else {
            if rings.is_none() {
                refuse_odd_letters(
                    grid,
                    most,
                    layout == Layout::Packed && self.written.layout.is_none(),
                )?;
            }
            let from = |first| Symbols::of_characters((first..='9').chain('a'..='z'));
            match numbers.contains(&0) {
                true => (from('0'), "count from 0, with letters from 10 on"),
                false => (
                    from('1'),
                    "count from 1, since there is no 0, with letters from 10 on; --symbols says otherwise",
                ),
            }
        })
    }
}

/// With no rings to go by, letters follow the digits only if those reach 9, and not if the tries
/// could as well be hexadecimal numbers.
fn refuse_odd_letters(grid: &Grid, highest_digit: i64, may_be_numbers: bool) -> Result<(), Error> {
    let letters = || {
        grid.labels
            .iter()
            .filter(|(label, _)| label.contains(char::is_alphabetic))
    };
    let highest = letters().map(|(label, _)| label.to_ascii_lowercase()).max();
    match letters().next() {
        Some((label, line))
            if highest_digit < 9 || may_be_numbers && grid.has("x") && letters().count() < 8 =>
        {
            Err(refuse(
                *line,
                message!(
                    "the symbol ",
                    quoted(label),
                    " stands among digits; mend the line, or list the symbols with ",
                    --symbols,
                    ", or say with ",
                    --layout,
                    " how tries are written"
                ),
            ))
        }
        Some((_, line)) if may_be_numbers && highest.as_deref() == Some("f") => Err(refuse(
            *line,
            message!(
                "each try may be a hexadecimal number whose bits are rings, or have a ring of 16 for each character; say which with ",
                --rings,
                ", or with ",
                --layout,
                " hex or ",
                --layout,
                " packed"
            ),
        )),
        _ => Ok(()),
    }
}

/// Rings that each end at their highest symbol. `lines` has the line of each try.
///
/// A symbol far above all those of the other tries may as well be a slip as a larger ring.
pub(super) fn highest_symbols(
    tries: &Tries,
    lines: &[u32],
    symbols: &Symbols,
) -> Result<Vec<u32>, Error> {
    let (mut rings, mut top, mut top_at, mut second) = (vec![1; tries.rings()], 0, 0, 0);
    for (at, attempt) in tries.iter().enumerate() {
        (rings.iter_mut().zip(attempt)).for_each(|(size, &symbol)| *size = (symbol + 1).max(*size));
        let highest = attempt.iter().copied().max().unwrap_or(0);
        second = second.max(highest.min(top));
        if highest > top {
            (top, top_at) = (highest, at);
        }
    }
    let is_dense = || {
        let others = tries.iter().enumerate().filter(|&(at, _)| at != top_at);
        BTreeSet::from_iter(others.flat_map(|(_, attempt)| attempt)).len() as u64 * 2
            > u64::from(second)
    };
    if top - second > 1 && tries.len() > 3 && second > 0 && is_dense() {
        let ring = tries
            .get(top_at)
            .iter()
            .position(|&symbol| symbol == top)
            .unwrap_or(0);
        return Err(refuse(
            lines[top_at],
            message!(
                "the symbol ",
                quoted(&symbols.label(ring, top)),
                " is far past those of every other try; mend the line, or give ",
                --rings
            ),
        ));
    }
    Ok(rings)
}
