//! What a file says of itself, under the names that people use, and whether that holds together.

use std::fmt::Display;

use num_bigint::BigUint;

use super::element::field_size;
use super::is_digits;
use crate::lock::{Lock, Symbols};
use crate::wording::grouped;
use crate::{Error, number};

/// Which matrix of a linear code a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MatrixKind {
    Generator,
    ParityCheck,
}

#[derive(Clone, Debug)]
pub(super) struct Fact<T> {
    pub(super) value: T,
    pub(super) line: u32,
}

#[derive(Default)]
pub(super) struct Stated {
    rings: Option<Fact<Vec<u32>>>,
    q: Option<Fact<u32>>,
    length: Option<Fact<u32>>,
    wrong: Option<Fact<u32>>,
    /// A small r is the radius, unless there is an R too, or the file is a matrix.
    small_r: Option<Fact<u32>>,
    matching: Option<Fact<u32>>,
    dimension: Option<Fact<u32>>,
    /// The rings of three symbols and of two, in the literature on football pools.
    ternary: Option<Fact<u32>>,
    binary: Option<Fact<u32>>,
    /// Numbers of codewords, and of rows. Those marked `true` come from prose, which may speak of
    /// other codes too, so it is enough that one of them is right.
    sizes: Vec<(Fact<BigUint>, bool)>,
    rows: Vec<(Fact<BigUint>, bool)>,
    /// The q, n and R of each `K_q(n,R)`.
    pub(super) cells: Vec<Fact<(Option<u32>, u32, u32)>>,
    pub(super) field: Option<Fact<u32>>,
    /// The line that gives the field a polynomial of its own, or counts modulo a power.
    pub(super) own_modulus: Option<u32>,
    pub(super) matrix: Option<MatrixKind>,
    /// R's `byrow = TRUE`.
    pub(super) by_row: bool,
    pub(super) symbols: Option<Symbols>,
    /// These two make the claim weaker, so only nimlock's own output may state them.
    pub(super) tolerance: Option<u32>,
    pub(super) known: Option<String>,
}

/// `Lower_Bound` and `lower bound` as `lowerbound`.
pub(super) fn plain_key(key: &str) -> String {
    let letters = key.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// Whether `key` is a name for the list of tries itself.
pub(super) fn is_list_name(key: &str) -> bool {
    let names = "tries code codes codewords codeword words word solution cover covering coveringcode \
        rows data list vectors centers centres points guesses attempts combinations witness matrix";
    names.split(' ').any(|name| name == plain_key(key))
}

/// The matrix that `name` can only mean.
pub(super) fn matrix_named(name: &str) -> Option<MatrixKind> {
    match plain_key(name).as_str() {
        "generator" | "generatormatrix" | "generatormat" | "generatormatcode" | "linearcode" => {
            Some(MatrixKind::Generator)
        }
        "paritycheck"
        | "paritycheckmatrix"
        | "checkmatrix"
        | "checkmat"
        | "checkmatcode"
        | "codesfromparitycheckmatrix" => Some(MatrixKind::ParityCheck),
        _ => None,
    }
}

fn contradiction(
    name: &str,
    (a, a_line): (impl Display, u32),
    (b, b_line): (impl Display, u32),
) -> Error {
    Error::input(format_args!(
        "line {b_line} gives {name} as {b}, and line {a_line} as {a}; mend the one that is wrong"
    ))
}

/// Fills `slot`, unless it holds something else.
fn agree<T: PartialEq>(
    slot: &mut Option<Fact<T>>,
    new: Fact<T>,
    name: &str,
    show: impl Fn(&T) -> String,
) -> Result<(), Error> {
    match slot {
        Some(old) if old.value != new.value => {
            let (old, new) = ((show(&old.value), old.line), (show(&new.value), new.line));
            Err(contradiction(name, old, new))
        }
        _ => {
            slot.get_or_insert(new);
            Ok(())
        }
    }
}

fn notation(rings: &[u32]) -> String {
    Lock::new(rings.iter().copied()).map_or_else(|_| "no lock".to_owned(), |lock| lock.0.notation())
}

impl Stated {
    /// Takes `key = values` if it is a fact, or is known to be no try. `in_prose` is false for
    /// JSON, YAML and a function's arguments.
    pub(super) fn state(
        &mut self,
        key: &str,
        values: &[&str],
        line: u32,
        in_prose: bool,
    ) -> Result<bool, Error> {
        let is_number = |text: &str| is_digits(text) && (text.len() == 1 || !text.starts_with('0'));
        let lone = values
            .first()
            .filter(|text| values.len() == 1 && is_number(text));
        let (big, small) = (
            lone.and_then(|text| number::big(text).ok()),
            lone.and_then(|text| text.parse().ok()),
        );
        let key = match key {
            "R" => "radius".to_owned(),
            "M" => "size".to_owned(),
            "N" | "m" | "K" | "T" | "B" => return Ok(false),
            _ => plain_key(key),
        };
        let (slot, name) = match (key.as_str(), small) {
            ("q" | "alphabet" | "alphabetsize" | "symbols" | "base" | "radix", Some(_)) => {
                (&mut self.q, "q")
            }
            (
                "n" | "length" | "wordlength" | "codelength" | "blocklength" | "columns" | "cols"
                | "ncol" | "ncols" | "rings",
                Some(_),
            ) => (&mut self.length, "the length"),
            ("radius" | "coveringradius" | "coverradius" | "wrong" | "rho", Some(_)) => {
                (&mut self.wrong, "the radius")
            }
            ("r", Some(_)) => (&mut self.small_r, "r"),
            ("match" | "matching", Some(_)) => (&mut self.matching, "the rings that must match"),
            ("ternary" | "triples", Some(_)) => (&mut self.ternary, "the rings of three"),
            ("binary" | "doubles", Some(_)) => (&mut self.binary, "the rings of two"),
            // These three letters have many meanings, and count only where they fit.
            (letter @ ("k" | "t" | "b"), Some(value)) => {
                let slot = match letter {
                    "k" => &mut self.dimension,
                    "t" => &mut self.ternary,
                    _ => &mut self.binary,
                };
                slot.get_or_insert(Fact { value, line });
                return Ok(true);
            }
            _ => return self.state_more(&key, values, big, line, in_prose),
        };
        let value = small.unwrap_or_default();
        agree(slot, Fact { value, line }, name, u32::to_string).map(|()| true)
    }

    /// The same for facts that are no small number.
    fn state_more(
        &mut self,
        key: &str,
        values: &[&str],
        number: Option<BigUint>,
        line: u32,
        in_prose: bool,
    ) -> Result<bool, Error> {
        match (key, number, values) {
            (_, _, []) => return Ok(false),
            (
                "size" | "codesize" | "count" | "total" | "cardinality" | "tries" | "words"
                | "codewords" | "numwords" | "numcodewords" | "nwords" | "wordcount",
                Some(value),
                _,
            ) => self.sizes.push((Fact { value, line }, in_prose)),
            ("rows" | "nrow" | "nrows", Some(value), _) => {
                self.rows.push((Fact { value, line }, in_prose))
            }
            ("shape" | "dim" | "size", _, [rows, columns])
                if is_digits(rows) && is_digits(columns) =>
            {
                self.state("rows", &[rows], line, false)?;
                self.state("columns", &[columns], line, false)?;
            }
            ("rings" | "q" | "ringsizes" | "alphabets" | "alphabetsizes" | "radices", ..) => {
                let Ok(lock) = values.join(" ").parse::<Lock>() else {
                    return Ok(false);
                };
                let value = lock.rings().to_vec();
                match (key, &value[..], field_size(values[0])) {
                    ("q", _, Some(q)) if values.len() == 1 => {
                        return self.state("q", &[&q.to_string()], line, in_prose);
                    }
                    _ => agree(
                        &mut self.rings,
                        Fact { value, line },
                        "the rings",
                        |rings| notation(rings),
                    )?,
                }
            }
            ("alphabet" | "symbols", ..) => {
                let Ok(symbols) = values.join(",").parse::<Symbols>() else {
                    return Ok(false);
                };
                // One word, such as `binary`, describes the symbols and does not list them.
                if values.len() == 1 && values[0].bytes().all(|byte| byte.is_ascii_lowercase()) {
                    return Ok(true);
                }
                if let Some(count) = symbols.common_count().filter(|_| self.rings.is_none()) {
                    self.state("q", &[&count.to_string()], line, in_prose)?;
                }
                self.symbols = Some(symbols);
            }
            ("field" | "fieldsize", _, [size]) => {
                let size = size.trim_start_matches("GF(").trim_end_matches(')');
                let Some(value) = field_size(size) else {
                    return Ok(false);
                };
                self.name_field(Fact { value, line })?;
            }
            ("byrow", _, [value]) => self.by_row = value.starts_with('T'),
            (
                "seed" | "date" | "time" | "year" | "version" | "dtype" | "name" | "author",
                _,
                [_],
            ) => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn name_field(&mut self, size: Fact<u32>) -> Result<(), Error> {
        agree(&mut self.field, size, "the field", |size| {
            format!("GF({size})")
        })
    }

    /// The entries are integers modulo this.
    pub(super) fn name_integers(&mut self, modulus: Fact<u32>) -> Result<(), Error> {
        if nimlock_verify::Field::prime_power(modulus.value).is_none_or(|(_, degree)| degree > 1) {
            self.own_modulus = Some(modulus.line);
        }
        agree(&mut self.q, modulus, "q", u32::to_string)
    }

    pub(super) fn name_matrix(&mut self, name: &str) {
        self.matrix = matrix_named(name).or(self.matrix);
    }

    /// Takes what a header of nimlock's own says.
    pub(super) fn name_lock(&mut self, lock: &Lock, line: u32) {
        let (rings, wrong) = (lock.rings().to_vec(), lock.wrong() as u32);
        self.rings = Some(Fact { value: rings, line });
        self.wrong = Some(Fact { value: wrong, line });
    }

    /// The rows and columns that `count` entries fill, if they are stated and more than one row.
    pub(super) fn shape_of(&self, count: usize) -> Option<(usize, usize)> {
        let rows = self
            .rows
            .first()
            .and_then(|(rows, _)| usize::try_from(&rows.value).ok());
        let columns = self.length().or_else(|| count.checked_div(rows?))?;
        let height = count.checked_div(columns).filter(|&height| height > 1)?;
        (height * columns == count && rows.is_none_or(|rows| rows == height))
            .then_some((height, columns))
    }

    /// The length of a try, as far as that is clear before the tries are read.
    pub(super) fn length(&self) -> Option<usize> {
        let of_rings = self.rings.as_ref().map(|rings| rings.value.len());
        let mut of_cells = self.cells.iter().map(|cell| cell.value.1);
        let common = of_cells
            .next()
            .filter(|&first| of_cells.all(|other| other == first));
        of_rings.or(self
            .length
            .as_ref()
            .map(|n| n.value)
            .or(common)
            .map(|n| n as usize))
    }

    /// Refuses tries of another length than is stated, and settles what depends on the length.
    pub(super) fn settle(&mut self, length: usize, line: u32) -> Result<(), Error> {
        let wrong_length = |stated: usize, at: u32| {
            Error::input(format_args!(
                "line {at} gives the length as {stated}, but the try on line {line} has {length}; mend the file, or say with --layout how tries are written"
            ))
        };
        let of_rings = self
            .rings
            .iter()
            .map(|rings| (rings.value.len(), rings.line));
        let mut lengths = of_rings.chain(self.length.iter().map(|n| (n.value as usize, n.line)));
        if let Some((stated, at)) = lengths.find(|&(stated, _)| stated != length) {
            return Err(wrong_length(stated, at));
        }
        let cells = std::mem::take(&mut self.cells);
        let own = Vec::from_iter(cells.iter().filter(|cell| cell.value.1 as usize == length));
        match (&own[..], cells.first()) {
            ([], Some(other)) if self.length().is_none() => {
                return Err(wrong_length(other.value.1 as usize, other.line));
            }
            // Beside a plain statement, or among others, it may be a code to compare with.
            ([first, rest @ ..], _) if rest.iter().all(|cell| cell.value == first.value) => {
                let ((q, _, wrong), line) = (first.value, first.line);
                self.q = self.q.take().or(q.map(|value| Fact { value, line }));
                self.wrong = (self.wrong.take())
                    .or(self.small_r.take())
                    .or(Some(Fact { value: wrong, line }));
            }
            _ => {}
        }
        if let (Some(rings), Some(q)) = (&self.rings, &self.q)
            && rings.value.iter().max() != Some(&q.value)
        {
            let (q, rings) = (
                (format!("{}^{length}", q.value), q.line),
                (notation(&rings.value), rings.line),
            );
            return Err(contradiction("the rings", rings, q));
        }
        if let Some(Fact { value, line }) =
            self.matching.take().filter(|m| m.value as usize <= length)
        {
            let value = length as u32 - value;
            agree(
                &mut self.wrong,
                Fact { value, line },
                "the radius",
                u32::to_string,
            )?;
        }
        Ok(())
    }

    /// The rings for tries of this length, and the line that gives them.
    pub(super) fn rings(&self, length: usize) -> Option<Fact<Vec<u32>>> {
        let mut of_cells = self
            .cells
            .iter()
            .filter(|cell| cell.value.1 as usize == length);
        let of_cell = of_cells.find_map(|cell| Some((cell.value.0?, cell.line)));
        let common = self.q.as_ref().map(|q| (q.value, q.line)).or(of_cell);
        self.rings.clone().or(common.map(|(q, line)| Fact {
            value: vec![q; length],
            line,
        }))
    }

    /// The numbers of rings of three and of two, if together they are `length`.
    pub(super) fn mixed(&self, length: usize) -> Option<Fact<(usize, usize)>> {
        let (threes, twos) = self.ternary.as_ref().zip(self.binary.as_ref())?;
        let value = (threes.value as usize, twos.value as usize);
        (value.0.checked_add(value.1) == Some(length)).then_some(Fact {
            value,
            line: threes.line,
        })
    }

    pub(super) fn wrong(&self, is_matrix: bool) -> Option<usize> {
        let small = self.small_r.as_ref().filter(|_| !is_matrix);
        self.wrong
            .as_ref()
            .or(small)
            .map(|wrong| wrong.value as usize)
    }

    /// Whether a list of so many tries is what the file says, if it says.
    pub(super) fn counts(&self, tries: usize) -> Option<bool> {
        let mut counts = self.sizes.iter().chain(&self.rows).peekable();
        counts
            .peek()
            .is_some()
            .then(|| counts.any(|(count, _)| count.value == tries.into()))
    }

    /// Refuses a list whose stated size is none of `found`: its tries, with repeats and without.
    pub(super) fn check_list(&self, found: [usize; 2]) -> Result<(), Error> {
        let all = Vec::from_iter(self.sizes.iter().chain(&self.rows).cloned());
        check_count(&all, &found.map(BigUint::from), "tries")
    }

    /// Refuses a matrix whose stated rows, dimension or number of codewords is not what it has.
    pub(super) fn check_matrix(&self, rows: usize, q: u32, size: &BigUint) -> Result<(), Error> {
        check_count(&self.rows, &[rows.into()], "rows")?;
        check_count(&self.sizes, std::slice::from_ref(size), "codewords")?;
        match &self.dimension {
            Some(k)
                if u64::from(k.value) > size.bits() || BigUint::from(q).pow(k.value) != *size =>
            {
                Err(Error::input(format_args!(
                    "line {} gives the dimension as {}, but the matrix gives {} codewords; mend the file, or say with --generator or --parity-check which matrix it is",
                    k.line,
                    k.value,
                    grouped(size)
                )))
            }
            _ => Ok(()),
        }
    }
}

fn check_count(
    counts: &[(Fact<BigUint>, bool)],
    found: &[BigUint],
    what: &str,
) -> Result<(), Error> {
    let is_right = |count: &Fact<BigUint>| found.contains(&count.value);
    let one_is_right = counts.iter().any(|(count, _)| is_right(count));
    match counts
        .iter()
        .find(|(count, in_prose)| !(is_right(count) || *in_prose && one_is_right))
    {
        Some((count, _)) => Err(Error::input(format_args!(
            "line {} gives the size as {}, but the file has {} {what}; put back what is missing, or mend that line",
            count.line,
            grouped(&count.value),
            grouped(&found[0])
        ))),
        None => Ok(()),
    }
}
