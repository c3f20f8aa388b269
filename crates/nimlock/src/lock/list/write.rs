//! Writing a list of tries for other programs. `check` reads each form back, with its lock.

use std::io::{self, Write};

use nimlock_verify::Field;
use nimlock_verify::construction::Matrix;

use super::compact;
use crate::Error;
use crate::ask::choice::choices;
use crate::error::message;
use crate::json::SCHEMA;
use crate::lock::Symbols;
use crate::lock::header::Header;

choices! {
    /// The form in which a list of tries is written.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum ListFormat {
        /// One try a line.
        #[default]
        Plain = "plain",
        /// A column for each ring.
        Csv = "csv",
        /// An object with the lock and its tries, whose symbols count from 0.
        Json = "json",
        /// The parity checks of a linear or matrix-method cover, however many its tries.
        Matrix = "matrix",
        /// Source for GAP, and for GUAVA if the rings are a field.
        Gap = "gap",
        /// Source for Sage.
        Sage = "sage",
        /// Source for Magma.
        Magma = "magma",
    }
}

/// Takes a try, and any comment that a plain list has beside it.
pub(crate) type Visit<'a> = dyn FnMut(&[u32], Option<&str>) -> io::Result<()> + 'a;

type Stream<'a> = &'a dyn Fn(&mut Visit) -> io::Result<()>;

/// A list that can be written in its format.
pub(crate) struct Export {
    format: ListFormat,
    header: Header,
    matrix: Option<Matrix>,
}

/// What stands before, within and after the rows of a list in some language.
struct Syntax {
    before: String,
    open: &'static str,
    after: String,
    /// How each element is written, if not as its number.
    elements: Option<Vec<String>>,
}

impl Export {
    /// `matrix` is asked for the cover's compact form, if that is what is to be written.
    pub(crate) fn new(
        format: ListFormat,
        header: Header,
        matrix: impl FnOnce() -> Option<Matrix>,
    ) -> Result<Self, Error> {
        let matrix = (format == ListFormat::Matrix).then(matrix);
        let refusal = || {
            Error::input(message!(
                "this cover is not made from a matrix, so it has no compact form; choose another ",
                --format
            ))
        };
        let matrix = matrix
            .map(|matrix| matrix.ok_or_else(refusal))
            .transpose()?;
        Ok(Self {
            format,
            header,
            matrix,
        })
    }

    pub(crate) fn write(&self, tries: Stream, out: &mut dyn Write) -> io::Result<()> {
        match (self.format, &self.matrix) {
            (_, Some(matrix)) => compact::write(&self.header, matrix, out),
            (ListFormat::Plain | ListFormat::Matrix, _) => self.write_plain(tries, out),
            (ListFormat::Csv, _) => self.write_csv(tries, out),
            (ListFormat::Json, _) => self.json().write(tries, out),
            (ListFormat::Gap, _) => self.gap().write(tries, out),
            (ListFormat::Sage, _) => self.sage().write(tries, out),
            (ListFormat::Magma, _) => self.magma().write(tries, out),
        }
    }

    fn write_plain(&self, tries: Stream, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.header)?;
        let mut line = Vec::new();
        tries(&mut |attempt, comment| {
            line.clear();
            self.header.symbols.write(attempt, &mut line)?;
            comment.map_or(Ok(()), |comment| write!(line, "  # {comment}"))?;
            line.push(b'\n');
            out.write_all(&line)
        })
    }

    /// The header rides in the last column's name, so that the file is nothing but a table.
    fn write_csv(&self, tries: Stream, out: &mut dyn Write) -> io::Result<()> {
        let (mut csv, rings) = (
            csv::Writer::from_writer(out),
            self.header.lock.rings().len(),
        );
        let last = format!("ring{rings} {}", self.header);
        csv.write_record((1..rings).map(|ring| format!("ring{ring}")).chain([last]))
            .map_err(cause)?;
        tries(&mut |attempt, _| {
            let labels = attempt
                .iter()
                .enumerate()
                .map(|(ring, &symbol)| self.header.symbols.label(ring, symbol));
            csv.write_record(labels).map_err(cause)
        })?;
        csv.flush()
    }

    /// The header, for symbols that count from 0.
    fn numbered(&self) -> Header {
        Header {
            symbols: Symbols::from_number(0),
            ..self.header.clone()
        }
    }

    fn field(&self) -> Option<Field> {
        let size = self.header.lock.0.common_size();
        Field::new(size.filter(|&q| q <= Field::LARGEST_CONWAY)?)
    }

    fn json(&self) -> Syntax {
        let (
            Header {
                lock, tolerance, ..
            },
            known,
        ) = (&self.header, self.numbered().known_entries());
        let (rings, wrong, known) = (lock.rings(), lock.wrong(), serde_json::Value::from(known));
        let tried = self.numbered().tried_record();
        let tried = tried.map_or(String::new(), |record| format!(r#" "tried": "{record}","#));
        Syntax {
            before: format!(
                r#"{{"schema": {SCHEMA}, "rings": {rings:?}, "wrong": {wrong}, "tolerance": {tolerance}, "known": {known},{tried} "tries": ["#
            ),
            open: "[",
            after: "]}".to_owned(),
            elements: None,
        }
    }

    fn gap(&self) -> Syntax {
        let before = format!("{}\ntries := [", self.numbered());
        let Some(field) = self.field() else {
            return Syntax {
                before,
                open: "[",
                after: "];".to_owned(),
                elements: None,
            };
        };
        let q = field.size();
        let element = |a| {
            field
                .logarithm(a)
                .map_or(format!("0*Z({q})"), |k| format!("Z({q})^{k}"))
        };
        Syntax {
            before,
            open: "[",
            // GUAVA 3.17 fails on the covering radius of a nonlinear code until it has its bounds.
            after: format!(
                "];\nLoadPackage(\"guava\");\nC := ElementsCode(tries, GF({q}));\nBoundsCoveringRadius(C);"
            ),
            elements: Some((0..q).map(element).collect()),
        }
    }

    /// The elements as powers of `a`, unless the field is prime.
    fn powers(field: &Field) -> Option<Vec<String>> {
        let element = |element| match field.logarithm(element) {
            Some(1) => "a".to_owned(),
            Some(k) if element >= field.prime() => format!("a^{k}"),
            _ => element.to_string(),
        };
        (field.degree() > 1).then(|| (0..field.size()).map(element).collect())
    }

    fn sage(&self) -> Syntax {
        let (header, field) = (self.numbered(), self.field());
        let (definition, ring) = match &field {
            Some(field) if field.degree() > 1 => (format!("F.<a> = GF({})\n", field.size()), "F"),
            Some(field) => (format!("F = GF({})\n", field.size()), "F"),
            None => (String::new(), "ZZ"),
        };
        Syntax {
            before: format!("{header}\n{definition}tries = matrix({ring}, ["),
            open: "[",
            after: "])".to_owned(),
            elements: field.as_ref().and_then(Self::powers),
        }
    }

    fn magma(&self) -> Syntax {
        let (header, field) = (self.numbered(), self.field());
        let header = header.to_string().replacen('#', "//", 1);
        let (definition, ring, open) = match &field {
            Some(field) if field.degree() > 1 => {
                (format!("F<a> := GF({});\n", field.size()), "F", "[F | ")
            }
            Some(field) => (format!("F := GF({});\n", field.size()), "F", "["),
            None => (String::new(), "Integers()", "["),
        };
        Syntax {
            before: format!("{header}\n{definition}tries := Matrix({ring}, ["),
            open,
            after: "]);".to_owned(),
            elements: field.as_ref().and_then(Self::powers),
        }
    }
}

/// The writer's own error, which may be a closed pipe or the end of the budget.
fn cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    }
}

impl Syntax {
    fn write(&self, tries: Stream, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.before.as_bytes())?;
        let (mut line, mut between, mut digits) = (String::new(), "\n  ", itoa::Buffer::new());
        tries(&mut |attempt, _| {
            line.clear();
            line.extend([std::mem::replace(&mut between, ",\n  "), self.open]);
            for (ring, &symbol) in attempt.iter().enumerate() {
                let element = self
                    .elements
                    .as_ref()
                    .map(|elements| elements[symbol as usize].as_str());
                line.extend([
                    if ring > 0 { ", " } else { "" },
                    element.unwrap_or_else(|| digits.format(symbol)),
                ]);
            }
            line.push(']');
            out.write_all(line.as_bytes())
        })?;
        writeln!(out, "\n{}", self.after)
    }
}
