//! Which symbols a list's labels stand for, and the rings that they show where none are stated.

use std::collections::BTreeSet;

use nimlock_verify::{Field, Tries};

use super::element::{Element, is_element};
use super::labels::Labelled;
use super::layout::{Expected, Layout, truth};
use super::stated::Stated;
use crate::Error;
use crate::budget::Meter;
use crate::lock::Symbols;
use crate::wording::quoted;

/// Tries, in symbols from 0.
pub(super) struct Spelt {
    pub(super) tries: Tries,
    pub(super) symbols: Symbols,
    /// The rings, where the labels are a whole alphabet, and whether that is more than a guess.
    pub(super) rings: Option<(Vec<u32>, bool)>,
}

pub(super) struct Speller<'a> {
    pub(super) labelled: &'a Labelled<'a>,
    pub(super) expected: Expected<'a>,
    pub(super) stated: &'a Stated,
    pub(super) layout: Layout,
    /// Whether the layout was given, and is no guess.
    pub(super) layout_is_sure: bool,
    pub(super) meter: &'a Meter<'a>,
}

impl Speller<'_> {
    fn has(&self, label: &str) -> bool {
        self.labelled.texts().any(|own| own == label)
    }

    /// GAP shows 0 as a dot. Beside a 0, a dot is something else.
    fn undotted(&self) -> impl Fn(&str) -> &str + use<> {
        let is_zero = !self.has("0") && self.layout != Layout::Packed;
        move |label| if is_zero && label == "." { "0" } else { label }
    }

    pub(super) fn list(&self, notes: &mut Vec<String>) -> Result<Spelt, Error> {
        let (labels, plain) = (|| self.labelled.texts(), self.undotted());
        let is_foreign = |label| {
            self.expected
                .symbols
                .is_none_or(|symbols| !symbols.has(label))
        };
        let is_lettered =
            |label: &str| label.starts_with(char::is_alphabetic) && Element::parse(label).is_some();
        let names_field =
            self.stated.field.is_some() && labels().filter(|label| is_lettered(label)).count() == 1;
        if labels().any(|label| {
            is_foreign(label) && (is_element(label) || names_field && is_lettered(label))
        }) {
            let (spelt, field) = self.over_field(false)?;
            notes.push(format!("Symbols are the elements of GF({}).", field.size()));
            return Ok(spelt);
        }
        let (symbols, size) = match self.expected.symbols {
            Some(symbols) => (symbols.clone(), None),
            None => self.guess(notes)?,
        };
        let rings = self.expected.rings;
        let refuse = |ring: usize, label: &str| {
            let range = rings.map_or(String::new(), |rings| {
                format!(" and number {}", rings[ring])
            });
            format!(
                "the symbol {} is outside ring {}, whose symbols start at {}{range}; mend the line, or give --rings and --symbols",
                quoted(label),
                ring + 1,
                symbols.label(ring, 0)
            )
        };
        let find = |ring: usize, label: &str| {
            let bit =
                || truth(label).and_then(|truth| symbols.find(ring, if truth { "1" } else { "0" }));
            symbols.find(ring, plain(label)).or_else(bit)
        };
        let tries =
            (self.labelled).look_up(&find, symbols.is_uniform(), rings, &refuse, self.meter)?;
        let size = size.map(|size| (vec![size; self.labelled.width], false));
        Ok(Spelt {
            tries,
            symbols,
            rings: size,
        })
    }

    /// The symbols, and their number if the labels show it.
    fn guess(&self, notes: &mut Vec<String>) -> Result<(Symbols, Option<u32>), Error> {
        let plain = self.undotted();
        let labels = || self.labelled.texts().map(&plain);
        let among = |names: &[&str]| labels().all(|label| names.contains(&label));
        let is_letter = |label: &&str| label.chars().any(char::is_alphabetic);
        let letters = labels().filter(is_letter).count();
        let numbers = BTreeSet::<i64>::from_iter(labels().filter_map(|label| label.parse().ok()));
        let (least, most) = (
            numbers.first().copied().unwrap_or(0),
            numbers.last().copied().unwrap_or(0),
        );
        let has_three = self.expected.rings.is_some_and(|rings| rings.contains(&3));
        let named = |names: &[&str]| Symbols::of_names(names.iter().map(|&name| name.to_owned()));
        let (symbols, size, note) = if labels().all(|label| truth(label).is_some()) {
            (
                Symbols::from_number(0),
                Some(2),
                "Symbols are false and true, as 0 and 1.",
            )
        } else if self.has("+") && among(&["-", "0", "+"]) {
            let names: &[&str] = if self.has("0") || has_three {
                &["-", "0", "+"]
            } else {
                &["-", "+"]
            };
            (named(names), None, "Symbols are signs.")
        } else if among(&["-1", "1"]) && least < 0 && !has_three {
            (named(&["-1", "1"]), None, "Symbols are -1 and 1.")
        } else if letters == 0
            && (-500..0).contains(&least)
            && most <= -least
            && (most - least < numbers.len() as i64 || least == -1)
            && (most >= 0 || least == -1)
        {
            let names = (least..=-least).map(|number| number.to_string());
            (
                Symbols::of_names(names),
                None,
                "Symbols are balanced about 0.",
            )
        } else if letters == 0 {
            let is_top = |(ring, label): (usize, &str)| {
                self.expected
                    .rings
                    .is_some_and(|rings| label.parse() == Ok(rings[ring]))
            };
            let from_one = "Symbols may count from 0 or from 1, since there is no 0. Took 1; --symbols 0- says otherwise.";
            match numbers.contains(&0) {
                true => (
                    Symbols::from_number(0),
                    None,
                    "Symbols count from 0, since there is a 0.",
                ),
                false if self.expected.rings.is_some() && self.labelled.on_rings().any(is_top) => (
                    Symbols::from_number(1),
                    None,
                    "Symbols count from 1, since they reach a ring's size.",
                ),
                false => (Symbols::from_number(1), None, from_one),
            }
        } else if among(&["1", "2", "x", "X"]) {
            (
                named(&["1", "X", "2"]),
                None,
                "Symbols are the pool signs 1, X and 2.",
            )
        } else if among(&["1", "2", "n", "N"]) {
            (
                named(&["1", "N", "2"]),
                None,
                "Symbols are the pool signs 1, N and 2.",
            )
        } else if numbers.is_empty() {
            let upper = labels().all(|label| !label.chars().any(char::is_lowercase));
            (
                Symbols::of_characters(if upper { 'A'..='Z' } else { 'a'..='z' }),
                None,
                "Symbols are letters from A.",
            )
        } else {
            self.refuse_odd_letters(most)?;
            let (first, note) = match numbers.contains(&0) {
                true => ('0', "Symbols count from 0, with letters from 10 on."),
                false => (
                    '1',
                    "Symbols count from 1, since there is no 0, with letters from 10 on; --symbols says otherwise.",
                ),
            };
            (
                Symbols::of_characters((first..='9').chain('a'..='z')),
                None,
                note,
            )
        };
        notes.push(note.to_owned());
        Ok((symbols, size))
    }

    /// With no rings to go by, letters follow the digits only if those reach 9, and not if the
    /// tries could as well be hexadecimal numbers.
    fn refuse_odd_letters(&self, highest_digit: i64) -> Result<(), Error> {
        let letters = || {
            self.labelled
                .labels
                .iter()
                .filter(|(label, _)| label.contains(char::is_alphabetic))
        };
        let highest = letters().map(|(label, _)| label.to_ascii_lowercase()).max();
        let Some(&(label, line)) = letters().next().filter(|_| self.expected.rings.is_none())
        else {
            return Ok(());
        };
        let is_packed = self.layout == Layout::Packed && !self.layout_is_sure;
        if highest_digit < 9 || (self.has("x") && is_packed && letters().count() < 8) {
            Err(Error::input(format_args!(
                "line {line}: the symbol {} stands among digits; mend the line, or list the symbols with --symbols, or say with --layout how tries are written",
                quoted(label)
            )))
        } else if is_packed && highest.as_deref() == Some("f") {
            Err(Error::input(format_args!(
                "line {line}: each try may be a hexadecimal number whose bits are rings, or have a ring of 16 for each character; say which with --rings, or with --layout hex or --layout packed"
            )))
        } else {
            Ok(())
        }
    }

    /// The labels as elements of a field. A matrix is refused if its field is in any doubt.
    pub(super) fn over_field(&self, is_matrix: bool) -> Result<(Spelt, Field), Error> {
        let plain = self.undotted();
        let value = |field: &Field, label: &str| {
            let label = truth(label).map_or(plain(label), |truth| if truth { "1" } else { "0" });
            let positive = label.strip_prefix('-').unwrap_or(label);
            let value = Element::parse(positive)?.value(field)?;
            Some(if positive == label {
                value
            } else {
                field.negative(value)
            })
        };
        let elements = || self.labelled.texts().filter_map(Element::parse);
        let mut names = self
            .labelled
            .labels
            .iter()
            .filter_map(|&(label, line)| Some((Element::parse(label)?.names().next()?, line)));
        let first_name = names.next();
        if let Some(((first, _), (other, line))) =
            first_name.and_then(|first| Some((first, names.find(|name| name.0 != first.0)?)))
        {
            return Err(Error::input(format_args!(
                "line {line}: the field's generator is called both {} and {}; write every element in one of them",
                quoted(first),
                quoted(other)
            )));
        }
        let given = self.given_size()?;
        let holds_all = |field: &Field| {
            // -1 is 1 in GF(2), where nobody would write it.
            let is_signed = self.labelled.texts().any(|label| label.starts_with('-'));
            !(is_signed && field.prime() == 2)
                && self
                    .labelled
                    .texts()
                    .all(|label| value(field, label).is_some())
        };
        let mut fields = (2..=Field::LARGEST_CONWAY).filter_map(Field::new);
        let field = match given {
            Some(size) => Field::new(size).filter(|_| size <= Field::LARGEST_CONWAY),
            None => fields.clone().find(holds_all).or(fields.next_back()),
        };
        let field = field.ok_or_else(|| Error::input(format_args!(
            "rings of {} are no field that nimlock reads; give a prime power up to {}, or list the tries as numbers",
            given.unwrap_or(0),
            Field::LARGEST_CONWAY
        )))?;
        let size = field.size();
        let refuse = |_, label: &str| match given {
            Some(_) => format!(
                "the symbol {} is not in GF({size}); mend the line or --rings",
                quoted(label)
            ),
            None => format!(
                "the symbol {} fits no field of up to {size} elements; mend the line, or give --rings",
                quoted(label)
            ),
        };
        let tries = (self.labelled).look_up(
            &|_, label| value(&field, label),
            true,
            None,
            &refuse,
            self.meter,
        )?;
        if let Some((name, line)) = first_name
            .filter(|(name, _)| is_matrix && given.is_none() && size > 4 && !name.starts_with('z'))
        {
            return Err(Error::input(format_args!(
                "line {line}: nothing says which field {} generates; give its size with --rings, as in {size}^{}",
                quoted(name),
                self.labelled.width
            )));
        }
        let is_sure = given.is_some()
            || (elements().any(|element| element.shows_field()) && field.degree() == 1 && size > 2);
        let rings = Some((vec![size; self.labelled.width], is_sure));
        Ok((
            Spelt {
                tries,
                symbols: Symbols::from_number(0),
                rings,
            },
            field,
        ))
    }

    /// The size of the field, if the user or the file gives it.
    fn given_size(&self) -> Result<Option<u32>, Error> {
        match self.expected.rings {
            Some(rings) if rings.iter().any(|&q| q != rings[0]) => Err(Error::input(
                "over a field all rings have the same size; mend --rings",
            )),
            Some(rings) => Ok(rings.first().copied()),
            None => Ok(self.stated.field.as_ref().map(|field| field.value)),
        }
    }
}

/// Rings that each end at their highest symbol. `lines` has the line of each try, if that is known.
///
/// A symbol far above all those of the other tries is more likely a slip than a larger ring.
pub(super) fn highest_symbols(
    tries: &Tries,
    lines: &[u32],
    symbols: &Symbols,
) -> Result<Vec<u32>, Error> {
    let mut rings = vec![1; tries.rings()];
    let (mut top, mut top_at, mut second) = (0, 0, 0);
    for (at, attempt) in tries.iter().enumerate() {
        (rings.iter_mut().zip(attempt))
            .for_each(|(size, &symbol)| *size = symbol.saturating_add(1).max(*size));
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
        return Err(Error::input(format_args!(
            "line {}: the symbol {} is far past those of every other try; mend the line, or give --rings",
            lines[top_at],
            quoted(&symbols.label(ring, top))
        )));
    }
    Ok(rings)
}
