//! What a file says of itself, under the names that people use, and whether that holds together.

use std::collections::BTreeMap;
use std::fmt::Display;

use nimlock_read::{is_digits, plain_key};
use num_bigint::BigUint;

use super::element::field_size;
use super::polynomial::Polynomial;
use super::{is_among, refuse};
use crate::error::message;
use crate::lock::{Lock, Symbols};
use crate::wording::grouped;
use crate::{Error, number};

/// Which matrix of a linear code a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Matrix {
    Generator,
    ParityCheck,
}

impl Matrix {
    /// The matrix that a key, a title or a constructor of this name can only mean.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = plain_key(name);
        let generator = "generator generatormatrix generatormat generatormatcode linearcode";
        let checks = "paritycheck paritychecks paritycheckmatrix checks checkmatrix checkmat \
            checkmatcode fromparitycheckmatrix";
        (is_among(generator, &name).then_some(Self::Generator))
            .or(is_among(checks, &name).then_some(Self::ParityCheck))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Generator => "generator",
            Self::ParityCheck => "parity-check",
        }
    }
}

/// A value, and the line that states it.
pub(super) type Fact<T> = (T, u32);

/// A small number that a file may state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Q,
    Length,
    Wrong,
    /// The radius, unless there is an R too, or the file is a matrix.
    SmallR,
    Matching,
    Field,
    Prime,
    // The rest have other meanings too, so they contradict nothing.
    Degree,
    Dimension,
    Ternary,
    Binary,
    /// The entries are integers modulo this.
    Modular,
    /// A field that a comment speaks of.
    Mentioned,
}

/// Each number, what a refusal calls it, and its names.
const KEYS: [(Key, &str, &str); 11] = [
    (Key::Q, "q", "q alphabet alphabetsize symbols base radix"),
    (
        Key::Length,
        "the length",
        "n length wordlength codelength blocklength columns cols ncol ncols rings",
    ),
    (
        Key::Wrong,
        "the radius",
        "radius coveringradius coverradius wrong rho",
    ),
    (Key::SmallR, "r", "r"),
    (Key::Matching, "the rings that must match", "match matching"),
    (
        Key::Field,
        "the field's size",
        "field fieldsize fieldorder gf gfsize gforder  galoisfield finitefield basefield",
    ),
    (Key::Prime, "the characteristic", "characteristic"),
    (Key::Degree, "", "degree extensiondegree"),
    (Key::Dimension, "", "k dimension"),
    (Key::Ternary, "", "t ternary triples"),
    (Key::Binary, "", "b binary doubles"),
];

const SIZES: &str = "size codesize count total cardinality tries words codewords numwords \
    numcodewords nwords wordcount";

/// A stated number of codewords or of rows.
struct Count {
    value: Fact<BigUint>,
    of_rows: bool,
    /// Prose may speak of other codes too, so it is enough that one of its counts is right.
    in_prose: bool,
}

#[derive(Default)]
pub(super) struct Facts {
    numbers: BTreeMap<Key, Fact<u32>>,
    pub(super) rings: Option<Fact<Vec<u32>>>,
    counts: Vec<Count>,
    /// The q, n and R of each `K_q(n,R)`.
    pub(super) cells: Vec<Fact<(Option<u32>, u32, u32)>>,
    pub(super) symbols: Option<Symbols>,
    pub(super) matrix: Option<Matrix>,
    /// The line that calls the rows codewords, which are then no matrix.
    pub(super) codewords: Option<u32>,
    /// The line that says that the tries run down the columns.
    pub(super) downwards: Option<u32>,
    pub(super) polynomials: Vec<Fact<Polynomial>>,
    /// The first line that speaks of the field's polynomial.
    pub(super) modulus: Option<u32>,
    /// The first words that may change what a matrix means, and are not understood.
    pub(super) doubt: Option<Fact<String>>,
    /// The first word of a title that says that there are more tries than are printed.
    pub(super) unprinted: Option<Fact<String>>,
    /// The first key that may give the rings, and is not understood.
    pub(super) about_rings: Option<Fact<String>>,
    /// Whether some words or keys were not understood.
    pub(super) has_more: bool,
    /// These make the claim weaker, so only nimlock's own output may state them.
    pub(super) tolerance: u32,
    pub(super) known: Option<String>,
    pub(super) tried: Option<String>,
}

pub(super) fn contradiction(
    name: &str,
    (a, a_line): Fact<impl Display>,
    (b, b_line): Fact<impl Display>,
) -> Error {
    Error::input(format_args!(
        "line {b_line} gives {name} as {b}, and line {a_line} as {a}; mend the one that is wrong"
    ))
}

pub(super) fn notation(rings: &[u32]) -> String {
    Lock::new(rings.iter().copied()).map_or_else(|_| "no lock".to_owned(), |lock| lock.0.notation())
}

impl Facts {
    pub(super) fn get(&self, key: Key) -> Option<Fact<u32>> {
        self.numbers
            .get(&key)
            .copied()
            .filter(|&(value, _)| key != Key::Mentioned || value > 0)
    }

    pub(super) fn value(&self, key: Key) -> Option<u32> {
        self.get(key).map(|(value, _)| value)
    }

    pub(super) fn set(&mut self, key: Key, new: Fact<u32>) -> Result<(), Error> {
        let old = *self.numbers.entry(key).or_insert(new);
        match KEYS.iter().find(|(known, ..)| *known == key) {
            None if key == Key::Mentioned && old.0 != new.0 => {
                // Two fields show neither.
                self.numbers.insert(key, (0, new.1));
                Ok(())
            }
            Some((_, name, _)) if old.0 != new.0 && key < Key::Degree => {
                Err(contradiction(name, old, new))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn doubt(&mut self, words: &str, line: u32) {
        self.doubt.get_or_insert_with(|| (words.to_owned(), line));
    }

    /// Takes `key = values` if it is a fact, or is known to be no try.
    pub(super) fn state(
        &mut self,
        key: &str,
        values: &[&str],
        line: u32,
        in_prose: bool,
    ) -> Result<bool, Error> {
        let key = match key {
            "R" => "radius".to_owned(),
            "M" => "size".to_owned(),
            "N" | "K" | "T" | "B" => return Ok(false),
            _ => plain_key(key),
        };
        let lone = values
            .first()
            .filter(|_| values.len() == 1)
            .copied()
            .unwrap_or("");
        let is_number = is_digits(lone) && (lone.len() == 1 || !lone.starts_with('0'));
        let small = KEYS.iter().find(|(.., names)| is_among(names, &key));
        let size = field_size(
            lone.trim_start_matches(['G', 'F', '(', '_'])
                .trim_end_matches(')'),
        );
        match (key.as_str(), small, size, values) {
            (.., []) => return Ok(false),
            (_, Some(&(key, ..)), Some(value), _)
                if is_number || matches!(key, Key::Q | Key::Field) =>
            {
                self.set(key, (value, line))?;
            }
            ("modulus" | "mod" | "modulo", _, Some(modulus @ ..7), _) => {
                self.set(Key::Modular, (modulus, line))?
            }
            ("p" | "prime", _, Some(prime), _) if !in_prose => {
                self.set(Key::Prime, (prime, line))?
            }
            ("m" | "e", _, Some(degree), _) if !in_prose => {
                self.set(Key::Degree, (degree, line))?
            }
            (key, ..)
                if is_number && (is_among(SIZES, key) || is_among("rows nrow nrows", key)) =>
            {
                self.counts.push(Count {
                    value: (number::big(lone)?, line),
                    of_rows: !is_among(SIZES, key),
                    in_prose,
                });
            }
            ("shape" | "dim" | "size", .., [rows, columns])
                if is_digits(rows) && is_digits(columns) =>
            {
                self.state("rows", &[rows], line, false)?;
                self.state("columns", &[columns], line, false)?;
            }
            ("rings" | "q" | "ringsizes" | "alphabets" | "alphabetsizes" | "radices", ..) => {
                let Ok(lock) = values.join(" ").parse::<Lock>() else {
                    return Ok(false);
                };
                let (old, at) = self
                    .rings
                    .get_or_insert_with(|| (lock.rings().to_vec(), line));
                if old != lock.rings() {
                    return Err(contradiction(
                        "the rings",
                        (notation(old), *at),
                        (lock.0.notation(), line),
                    ));
                }
            }
            // One word, such as `binary`, describes the symbols and does not list them.
            ("alphabet" | "symbols", ..)
                if !lone.is_empty() && lone.bytes().all(|b| b.is_ascii_lowercase()) => {}
            ("alphabet" | "symbols", ..) => {
                let Ok(symbols) = values.join(",").parse::<Symbols>() else {
                    return Ok(false);
                };
                if let Some(count) = symbols.common_count().filter(|_| self.rings.is_none()) {
                    self.set(Key::Q, (count, line))?;
                }
                self.symbols = Some(symbols);
            }
            (key, ..)
                if names_modulus(key) && !is_among("conway null none", &lone.to_lowercase()) =>
            {
                self.modulus.get_or_insert(line);
                (self.polynomials).extend(Polynomial::of_number(lone).map(|own| (own, line)));
            }
            (
                "seed" | "date" | "time" | "year" | "version" | "dtype" | "name" | "author",
                ..,
                [_],
            ) => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The rows and columns that `count` entries fill, if that is stated.
    pub(super) fn shape_of(&self, count: usize) -> Option<(usize, usize)> {
        let rows = self.counts.iter().find(|count| count.of_rows);
        let rows = rows.and_then(|rows| usize::try_from(&rows.value.0).ok());
        let columns = self.length().or_else(|| count.checked_div(rows?))?;
        Some((count.checked_div(columns)?, columns))
            .filter(|(rows, columns)| rows * columns == count)
    }

    /// The length of a try, as far as that is clear before the tries are read.
    pub(super) fn length(&self) -> Option<usize> {
        let mut of_cells = self.cells.iter().map(|((_, length, _), _)| *length);
        let common = of_cells
            .next()
            .filter(|&first| of_cells.all(|other| other == first));
        let of_rings = self.rings.as_ref().map(|(rings, _)| rings.len());
        of_rings.or(self.value(Key::Length).or(common).map(|n| n as usize))
    }

    /// Refuses tries of another length than is stated, and settles what depends on the length.
    pub(super) fn settle(&mut self, length: usize, line: u32) -> Result<(), Error> {
        let cells = std::mem::take(&mut self.cells);
        let own = Vec::from_iter(cells.iter().filter(|((_, n, _), _)| *n as usize == length));
        let of_rings = self
            .rings
            .as_ref()
            .map(|(rings, at)| (rings.len() as u32, *at));
        // Beside a plain statement, or among others, K_q(n,R) may be a code to compare with.
        let of_cell = cells
            .first()
            .filter(|_| own.is_empty() && self.length().is_none());
        let mut lengths = [
            of_rings,
            self.get(Key::Length),
            of_cell.map(|((_, n, _), at)| (*n, *at)),
        ]
        .into_iter()
        .flatten();
        if let Some((stated, at)) = lengths.find(|&(stated, _)| stated as usize != length) {
            return Err(Error::input(message!(
                "line {at} gives the length as {stated}, but the try on line {line} has {length}; mend the file, or say with ",
                --layout,
                " how tries are written"
            )));
        }
        if let Some(&&((q, _, wrong), at)) = own
            .first()
            .filter(|first| own.iter().all(|cell| cell.0 == first.0))
        {
            let wrong = self.get(Key::SmallR).unwrap_or((wrong, at));
            self.numbers.entry(Key::Wrong).or_insert(wrong);
            q.into_iter()
                .for_each(|q| _ = self.numbers.entry(Key::Q).or_insert((q, at)));
        }
        if let (Some((rings, rings_at)), Some((q, at))) = (&self.rings, self.get(Key::Q))
            && rings.iter().max() != Some(&q)
        {
            return Err(contradiction(
                "the rings",
                (notation(rings), *rings_at),
                (format!("{q}^{length}"), at),
            ));
        }
        match self
            .get(Key::Matching)
            .filter(|&(matching, _)| matching as usize <= length)
        {
            Some((matching, at)) => self.set(Key::Wrong, (length as u32 - matching, at)),
            None => Ok(()),
        }
    }

    /// The rings for tries of this length, and the line that gives them.
    pub(super) fn rings(&self, length: usize) -> Option<Fact<Vec<u32>>> {
        let mut cells = self
            .cells
            .iter()
            .filter(|((_, n, _), _)| *n as usize == length);
        let q = self
            .get(Key::Q)
            .or_else(|| cells.find_map(|((q, ..), at)| Some(((*q)?, *at))));
        self.rings
            .clone()
            .or(q.map(|(q, at)| (vec![q; length], at)))
    }

    pub(super) fn wrong(&self, is_matrix: bool) -> Option<usize> {
        let small = self.value(Key::SmallR).filter(|_| !is_matrix);
        self.value(Key::Wrong).or(small).map(|wrong| wrong as usize)
    }

    /// Whether the file says that it has so many tries.
    pub(super) fn counts(&self, tries: usize) -> bool {
        self.counts
            .iter()
            .any(|count| count.value.0 == tries.into())
    }

    /// Refuses a stated count that is none of those `found`. Rows and codewords count alike, unless
    /// `of_rows` chooses.
    pub(super) fn check_counts(
        &self,
        of_rows: Option<bool>,
        found: &[BigUint],
        what: &str,
    ) -> Result<(), Error> {
        let mut counts = self
            .counts
            .iter()
            .filter(|count| of_rows.is_none_or(|rows| rows == count.of_rows));
        let is_right = |count: &Count| found.contains(&count.value.0);
        let one_is_right = counts.clone().any(is_right);
        match counts.find(|count| !(is_right(count) || count.in_prose && one_is_right)) {
            None => Ok(()),
            Some(Count {
                value: (stated, line),
                ..
            }) => Err(refuse(
                *line,
                format_args!(
                    "it gives the size as {}, but the file has {} {what}; put back what is missing, or mend that line",
                    grouped(stated),
                    grouped(&found[0])
                ),
            )),
        }
    }
}

/// Whether a plain key, or a word, speaks of the polynomial that makes the field.
pub(super) fn names_modulus(key: &str) -> bool {
    let others = [
        "generator",
        "check",
        "ring",
        "conway",
        "isprim",
        "polygon",
        "polyt",
    ];
    ["poly", "modulus", "irreducible"]
        .iter()
        .any(|part| key.contains(part))
        && !others.iter().any(|part| key.contains(part))
}
