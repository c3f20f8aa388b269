//! The compact form of a linear or matrix-method cover, which `lock` writes and `check` reads back.
//!
//! After the header come the parity checks, one a line. If the rings are a field, that is all for a
//! linear code. A union of cosets adds the line `syndromes`, and then one a line. Otherwise the
//! lines `digits` and `moduli` come first, and a check has an entry for each digit of each ring.

use std::io::{self, Write};

use nimlock_read::{Aside, Dialect, Table};
use nimlock_verify::analysis::CosetCode;
use nimlock_verify::construction::{Digit, Matrix};
use nimlock_verify::{Field, Flaw, Tries};

use super::code::{Code, Narrowing, Reading, Telling};
use super::written::Written;
use super::{READING, header};
use crate::budget::Meter;
use crate::error::message;
use crate::lock::header::Header;
use crate::lock::own_flaw;
use crate::wording::{counted, quoted};
use crate::{Error, number};

const START: &str = "nimlock matrix ";
const VERSION: &str = "1";

fn write_row(entries: impl Iterator<Item = u32>, out: &mut dyn Write) -> io::Result<()> {
    let entries = Vec::from_iter(entries.map(|entry| entry.to_string()));
    writeln!(out, "{}", entries.join(" "))
}

/// The field over which `matrix` is linear as it stands: each ring's digits have the columns v,
/// xv, x²v, …, where v is read as elements, a few coordinates at a time.
fn field_of(header: &Header, matrix: &Matrix) -> Option<Field> {
    let size = header
        .lock
        .0
        .common_size()
        .filter(|&q| q <= Field::LARGEST_CONWAY)?;
    let field = Field::new(size)?;
    let (prime, degree) = (field.prime(), field.degree() as usize);
    let is_linear = |digits: &Vec<Digit>| {
        let is_next = |pair: &[Digit]| {
            let times_x =
                elements(&pair[0].column, &field).map(|element| field.multiply(element, prime));
            times_x.eq(elements(&pair[1].column, &field))
        };
        digits.len() == degree
            && digits.iter().all(|digit| digit.modulus == prime)
            && digits.windows(2).all(is_next)
    };
    let fits = !matrix.moduli.is_empty()
        && matrix.moduli.len().is_multiple_of(degree)
        && matrix.moduli.iter().all(|&m| m == prime)
        && matrix.rings.iter().all(is_linear);
    fits.then_some(field)
}

fn elements(vector: &[u32], field: &Field) -> impl Iterator<Item = u32> {
    let element = |digits: &[u32]| {
        digits
            .iter()
            .rfold(0, |high, digit| high * field.prime() + digit)
    };
    vector.chunks(field.degree() as usize).map(element)
}

pub(super) fn write(header: &Header, matrix: &Matrix, out: &mut dyn Write) -> io::Result<()> {
    let Header { lock, symbols, .. } = header;
    let (rings, wrong) = (lock.0.notation(), lock.wrong());
    writeln!(
        out,
        "# {START}{VERSION} --rings {rings} --wrong {wrong} --symbols {symbols}"
    )?;
    let is_linear = matches!(&matrix.set[..], [only] if only.iter().all(|&entry| entry == 0));
    let passing = if is_linear {
        "0"
    } else {
        "one of those listed"
    };
    let field = field_of(header, matrix);
    let as_written = |vector: &[u32]| match &field {
        Some(field) => elements(vector, field).collect(),
        None => vector.to_vec(),
    };
    let columns: Vec<Vec<u32>> = if let Some(field) = &field {
        let size = field.size();
        writeln!(
            out,
            "# Parity checks over GF({size}). The tries are the words whose syndrome is {passing}."
        )?;
        matrix
            .rings
            .iter()
            .map(|digits| as_written(&digits[0].column))
            .collect()
    } else {
        writeln!(
            out,
            "# Each symbol, from 0, is written in its ring's digits, the least significant first. Each check"
        )?;
        writeln!(
            out,
            "# sums them under its own modulus. The tries are the words whose syndrome is {passing}."
        )?;
        let bases = |digits: &Vec<Digit>| {
            let bases = digits
                .iter()
                .filter(|digit| digit.modulus > 1)
                .map(|digit| digit.modulus.to_string());
            Some(Vec::from_iter(bases).join(","))
                .filter(|bases| !bases.is_empty())
                .unwrap_or("1".to_owned())
        };
        writeln!(
            out,
            "digits {}",
            Vec::from_iter(matrix.rings.iter().map(bases)).join(" ")
        )?;
        write!(out, "moduli ")?;
        write_row(matrix.moduli.iter().copied(), out)?;
        let digits = matrix
            .rings
            .iter()
            .flatten()
            .filter(|digit| digit.modulus > 1);
        digits.map(|digit| digit.column.clone()).collect()
    };
    for check in 0..columns.first().map_or(0, Vec::len) {
        write_row(columns.iter().map(|column| column[check]), out)?;
    }
    if !is_linear {
        writeln!(out, "syndromes")?;
        (matrix.set.iter())
            .try_for_each(|syndrome| write_row(as_written(syndrome).into_iter(), out))?;
    }
    Ok(())
}

/// The parts of a file, as numbers.
#[derive(Default)]
struct Parts {
    digits: Option<Vec<Vec<u32>>>,
    moduli: Option<Vec<u32>>,
    checks: Vec<(u32, Vec<u32>)>,
    syndromes: Option<Vec<(u32, Vec<u32>)>>,
}

impl Parts {
    fn take(&mut self, number: u32, line: &str) -> Result<(), Error> {
        let numbers = |text: &str| {
            let words = text
                .split([' ', '\t', ',', ';'])
                .filter(|word| !word.is_empty());
            words.map(number::whole).collect::<Result<Vec<u32>, _>>()
        };

        let rest = line.trim_start_matches(char::is_alphabetic);
        match (
            &line[..line.len() - rest.len()].to_ascii_lowercase()[..],
            &mut self.syndromes,
        ) {
            ("digits", _) if self.digits.is_none() => {
                let bases = |ring| {
                    numbers(ring).map(|bases| bases.into_iter().filter(|&base| base != 1).collect())
                };
                self.digits = Some(
                    rest.split_whitespace()
                        .map(bases)
                        .collect::<Result<_, _>>()?,
                );
            }
            ("moduli", _) if self.moduli.is_none() => self.moduli = Some(numbers(rest)?),
            ("syndromes", None) if rest.is_empty() => self.syndromes = Some(Vec::new()),
            ("", rows) => {
                let row = Some(numbers(rest)?).filter(|row| !row.is_empty());
                rows.as_mut()
                    .unwrap_or(&mut self.checks)
                    .extend(row.map(|row| (number, row)));
            }
            _ => {
                return Err(Error::input(format_args!(
                    "{} is no part of a matrix; start it with # to make it a comment",
                    quoted(line)
                )));
            }
        }
        Ok(())
    }

    fn code(self, header: &Header, meter: &Meter) -> Result<Result<CosetCode, Flaw>, Error> {
        let (rings, height) = (header.lock.rings(), self.checks.len());
        let width = self
            .digits
            .as_ref()
            .map_or(rings.len(), |digits| digits.iter().map(Vec::len).sum());
        let checks = even(self.checks, width)?;
        let set = even(self.syndromes.unwrap_or(vec![(0, vec![0; height])]), height)?;
        let size = |bases: &Vec<u32>| {
            bases
                .iter()
                .try_fold(1u32, |size, &base| size.checked_mul(base))
        };
        let field = header.lock.0.common_size().and_then(Field::new);
        Ok(match (self.digits, self.moduli, field) {
            (Some(digits), Some(moduli), _)
                if digits.iter().map(size).eq(rings.iter().map(|&q| Some(q)))
                    && moduli.len() == height =>
            {
                let mut columns =
                    (0..width).map(|at| Vec::from_iter(checks.iter().map(|check| check[at])));
                let mut ring = |bases: &Vec<u32>| {
                    (bases.iter().zip(&mut columns))
                        .map(|(&modulus, column)| Digit { modulus, column })
                        .collect()
                };
                CosetCode::new(digits.iter().map(&mut ring).collect(), moduli, set)
            }
            (None, None, Some(field)) if height > 0 => meter.checking(|limits| {
                CosetCode::checked_by(&field, &Tries::of(width, checks), &set, limits)
            }),
            _ => Err(Flaw::False(
                "its digits, moduli and checks do not fit its rings".to_owned(),
            )),
        })
    }
}

/// The rows, if each has `length` entries.
fn even(rows: Vec<(u32, Vec<u32>)>, length: usize) -> Result<Vec<Vec<u32>>, Error> {
    match rows.iter().find(|(_, row)| row.len() != length) {
        None => Ok(rows.into_iter().map(|(_, row)| row).collect()),
        Some((line, row)) => Err(Error::input(format_args!(
            "line {line} has {}, and needs {length}; mend it, or write the matrix again",
            counted(row.len(), "entry", "entries")
        ))),
    }
}

/// The code in `text`, if that is a matrix file of nimlock's.
pub(super) fn read(text: &str, written: &Written, meter: &Meter) -> Result<Option<Reading>, Error> {
    let Some((first, rest)) = header::line_after(text, START) else {
        return Ok(None);
    };
    let words = Vec::from_iter(rest.split_whitespace());
    let stated = words
        .split_first()
        .filter(|(version, _)| **version == VERSION);
    let Some((header, [])) = stated
        .map(|(_, words)| header::lock(words))
        .transpose()?
        .flatten()
    else {
        return Err(Error::input(
            "the matrix's header is damaged, or of a version after 1; use a newer nimlock",
        ));
    };
    if written.generator {
        return Err(Error::input(message!(
            "the file holds parity checks; leave out ",
            --generator
        )));
    }
    if written.polynomial.is_some() {
        return Err(Error::input(message!(
            "nimlock's own matrix is over the Conway polynomial; leave out ",
            --polynomial
        )));
    }
    if written
        .sizes()
        .is_some_and(|rings| rings != header.lock.rings())
    {
        let rings = header.lock.0.notation();
        return Err(Error::input(message!(
            "the matrix has a meaning only on the rings {rings}; leave out ",
            --rings
        )));
    }
    meter.afford(READING, 32 * text.len() as u64)?;
    let mut table = meter.reading(|limits| Table::read(text, &Dialect::HASH, limits))?;
    table.set_aside(Aside::Title, |row| row.line <= first);
    let (mut parts, read) = (Parts::default(), table.account());
    for row in table.rows() {
        meter.tick(READING)?;
        (parts.take(row.line, row.text()))
            .map_err(|error| error.at(format_args!("line {}", row.line)))?;
    }
    let checks = counted(parts.checks.len(), "parity check", "parity checks");
    let syndromes = counted(
        parts.syndromes.as_ref().map_or(1, Vec::len),
        "syndrome",
        "syndromes",
    );
    let code = parts.code(&header, meter)?.map_err(|flaw| match flaw {
        Flaw::False(reason) => Error::input(format_args!(
            "the matrix is damaged: {reason}; write it again"
        )),
        flaw => own_flaw(flaw, meter),
    })?;
    Ok(Some(Reading {
        code: Code::Cosets(code),
        wrong: Some(header.lock.wrong()),
        lock: header.lock,
        narrowing: Narrowing::default(),
        telling: Telling {
            inferred: false,
            symbols: written.labels().cloned().unwrap_or(header.symbols),
            notes: vec![format!(
                "Read {checks} and {syndromes} {read}. The file names its lock."
            )],
            read,
        },
    }))
}
