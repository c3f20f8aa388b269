//! A matrix over a field, and the code that it stands for.

use nimlock_read::Table;
use nimlock_verify::analysis::CosetCode;
use nimlock_verify::{Field, Flaw, Tries};
use num_bigint::BigUint;

use super::element::Element;
use super::facts::{Key, Matrix, contradiction};
use super::grid::Grid;
use super::polynomial::Polynomial;
use super::reader::Reader;
use super::words::{Cutter, length, truth};
use super::{Layout, refuse};
use crate::Error;
use crate::error::message;
use crate::lock::own_flaw;
use crate::wording::{counted, grouped, quoted};

impl Reader<'_> {
    /// The size of the field, if the user or the file gives it.
    pub(super) fn field_size(&self) -> Result<Option<u32>, Error> {
        let facts = &self.facts;
        if let Some(rings) = self
            .written
            .sizes()
            .or(facts.rings.as_ref().map(|(rings, _)| &rings[..]))
        {
            return match rings.iter().all(|&q| q == rings[0]) {
                true => Ok(rings.first().copied()),
                false => Err(Error::input(message!(
                    "over a field all rings have the same size; mend ",
                    --rings
                ))),
            };
        }
        let power = |prime: u32| {
            let of_polynomial = facts
                .polynomials
                .first()
                .map(|(own, _)| own.modulo(prime).len().max(1) as u32 - 1);
            prime.checked_pow(facts.value(Key::Degree).or(of_polynomial).unwrap_or(1))
        };
        match (facts.get(Key::Q), facts.get(Key::Field)) {
            (Some(q), Some(field)) if q.0 != field.0 => Err(contradiction("q", q, field)),
            (Some((size, _)), _) | (_, Some((size, _))) => Ok(Some(size)),
            _ => Ok((facts
                .value(Key::Prime)
                .filter(|&prime| prime > 1)
                .and_then(power))
            .or(facts
                .value(Key::Modular)
                .or(facts.value(Key::Mentioned))
                .filter(|_| self.kind().is_some() || self.source.algebra.is_some()))),
        }
    }

    /// The field of `size` elements, under the polynomial that the user or the file gives.
    fn field(&mut self, size: u32) -> Result<Field, Error> {
        let conway = Field::new(size)
            .filter(|_| size <= Field::LARGEST_CONWAY)
            .ok_or_else(|| {
                Error::input(message!(
                    "rings of {size} are no field that nimlock reads; give ",
                    --rings,
                    " of a prime power up to ",
                    Field::LARGEST_CONWAY,
                    ", or list the tries as numbers"
                ))
            })?;
        let (prime, facts, is_matrix) = (conway.prime(), &self.facts, self.kind().is_some());
        if let Some((_, line)) = facts
            .get(Key::Modular)
            .filter(|&(modulus, _)| modulus == size && size > prime && is_matrix)
        {
            return Err(refuse(
                line,
                format_args!(
                    "a matrix is read over the field GF({size}), by the Conway polynomial or another, and the integers modulo {size} are no field; list the codewords, and give those"
                ),
            ));
        }
        let mut stated = facts
            .polynomials
            .iter()
            .filter_map(|(own, line)| Some((own.field(size)?, *line)));
        let (first, unclear) = (
            stated.next(),
            facts
                .polynomials
                .first()
                .map(|(_, line)| *line)
                .or(facts.modulus),
        );
        let other =
            stated.find(|(field, _)| first.as_ref().is_some_and(|(first, _)| first != field));
        let shown = |field: &Field| Polynomial::of_field(field).shown(prime);
        let (field, by) = match (self.written.modulus()?, first, other) {
            (Some(given), first, _) => {
                let field = given.field(size).filter(|_| size > prime).ok_or_else(|| {
                    Error::input(message!(
                        --polynomial,
                        " ",
                        given.shown(prime),
                        " does not make GF({size}); give an irreducible one of degree ",
                        conway.degree(),
                        ", or mend ",
                        --rings
                    ))
                })?;
                let overridden = first.filter(|(stated, _)| *stated != field);
                (
                    field,
                    overridden.map_or(String::new(), |(stated, _)| {
                        format!(
                            ". The file has {}; --polynomial overrides that",
                            shown(&stated)
                        )
                    }),
                )
            }
            _ if size == prime => return Ok(conway),
            (None, Some((first, at)), Some((other, line))) => {
                return Err(contradiction(
                    "the field's polynomial",
                    (shown(&first), at),
                    (shown(&other), line),
                ));
            }
            (None, Some((field, line)), None) => (field, format!(", as line {line} says")),
            (None, None, _) => match unclear.filter(|_| is_matrix && size > 4) {
                Some(line) => {
                    return Err(refuse(
                        line,
                        message!(
                            "it speaks of a polynomial, but gives none that makes GF({size}); give the field's with ",
                            --polynomial
                        ),
                    ));
                }
                None => (
                    conway,
                    ", the Conway polynomial; --polynomial says otherwise".to_owned(),
                ),
            },
        };
        self.notes
            .push(format!("Took GF({size}) modulo {}{by}.", shown(&field)));
        Ok(field)
    }

    /// The field that the labels of `grid` are in, and whether that is more than a guess.
    pub(super) fn field_of(&mut self, grid: &Grid) -> Result<(Field, bool), Error> {
        let elements = || {
            grid.labels
                .iter()
                .filter_map(|(label, line)| Some((Element::parse(label)?, *line)))
        };
        let mut names =
            elements().filter_map(|(element, line)| Some((element.name()?.to_owned(), line)));
        let name = names.next();
        if let Some(((first, _), (other, line))) = name
            .as_ref()
            .and_then(|first| Some((first, names.find(|name| name.0 != first.0)?)))
        {
            return Err(refuse(
                line,
                format_args!(
                    "the field's generator is called both {} and {}; write every element in one of them",
                    quoted(first),
                    quoted(&other)
                ),
            ));
        }
        let (size, is_sure) = match self.field_size()? {
            Some(size) => (size, true),
            None => {
                // -1 is 1 in GF(2), where nobody would write it.
                let is_signed = grid.texts().any(|label| label.starts_with('-'));
                let holds_all = |field: &Field| {
                    !(is_signed && field.prime() == 2)
                        && grid
                            .texts()
                            .all(|label| value(grid, field, label).is_some())
                };
                let smallest = (2..=Field::LARGEST_CONWAY)
                    .filter_map(Field::new)
                    .find(holds_all);
                let size = smallest.map_or(Field::LARGEST_CONWAY, |field| field.size());
                let is_shown = elements().any(|(element, _)| element.shows_field());
                // Bare zeros and ones are binary, but words that are not understood may say otherwise.
                if self.kind().is_some()
                    && !is_shown
                    && (size > 2 || self.facts.has_more || self.facts.modulus.is_some())
                {
                    return Err(refuse(
                        grid.lines[0],
                        message!(
                            "nothing says which field the matrix is over; give its size with ",
                            --rings,
                            ", as in {size}^",
                            grid.width
                        ),
                    ));
                }
                (
                    size,
                    is_shown
                        && size > 2
                        && Field::prime_power(size).is_some_and(|(_, degree)| degree == 1),
                )
            }
        };
        let field = self.field(size)?;
        let is_number = |label: &str| {
            label
                .trim_start_matches('-')
                .parse()
                .is_ok_and(|number: u32| number >= field.prime())
        };
        let has_field = self
            .facts
            .get(Key::Field)
            .or(self.facts.get(Key::Prime))
            .or(self.facts.get(Key::Mentioned))
            .is_some();
        let has_roots = elements().any(|(element, _)| element.has_root());
        if let Some((label, line)) = grid
            .labels
            .iter()
            .find(|(label, _)| field.degree() > 1 && is_number(label))
            && let Some(at) = self
                .source
                .algebra
                .filter(|_| has_field)
                .or(has_roots.then_some(*line))
        {
            return Err(refuse(
                at,
                format_args!(
                    "{} may be a multiple of 1, as it is in source, or the number of an element of GF({size}); have the program print the matrix, and give that",
                    quoted(label)
                ),
            ));
        }
        // GUAVA prints each word in its own smallest field, and calls the generator of each `a`.
        let is_small = |label| ["0", "1", "a", "a^2"].contains(&label);
        if let Some((_, line)) = name.filter(|_| size == 16 && self.is_like_guava)
            && grid
                .rows()
                .any(|mut row| row.clone().all(is_small) && row.any(|label| label.starts_with('a')))
        {
            return Err(refuse(
                line,
                "GUAVA prints each word in its own smallest field, so a may be in GF(4) or in GF(16); print VectorCodeword of the words, and give that",
            ));
        }
        Ok((field, is_sure))
    }

    /// The labels of `grid` as elements of `field`.
    pub(super) fn elements(&self, grid: &mut Grid, field: &Field) -> Result<Tries, Error> {
        let places = grid.take_places();
        let fault = |_, label: &str| {
            let cure = match grid.lines.len() == 1 && self.kind().is_some() {
                true => message!(
                    ", or say ",
                    --layout,
                    " columns if each integer is a column"
                ),
                false => message!(""),
            };
            message!(
                "the symbol ",
                quoted(label),
                " is not in GF(",
                field.size(),
                "); mend the line or ",
                --rings,
                cure
            )
        };
        grid.look_up(
            places,
            (&|_, label| value(grid, field, label), true),
            None,
            &fault,
            self.meter,
        )
    }

    /// The syndromes in `table`, each with an entry for each of so many checks.
    fn syndromes(
        &mut self,
        table: &Table,
        checks: usize,
        field: &Field,
    ) -> Result<Vec<Vec<u32>>, Error> {
        self.cutter = Cutter::default();
        let line = table.account().lines[0];
        let first = self.cutter.words(table.row(0).ok_or_else(|| {
            refuse(
                line,
                "there is no syndrome; list them, or leave out the heading",
            )
        })?);
        let mut grid = match &first[..] {
            [only] if length(only) == checks && (checks > 1 && !self.has_integers) => {
                self.grid(table, Layout::Packed)?
            }
            _ if self.has_integers && first.len() == 1 => {
                self.digits(table, field.size(), checks)?
            }
            _ => self.grid(table, Layout::Spaced)?,
        };
        if grid.width == 1
            && grid.lines.len() == checks
            && checks > 1
            && table.account().lines[1] == line
        {
            grid.fold(checks);
        }
        if grid.width != checks {
            let found = counted(grid.width, "entry", "entries");
            return Err(refuse(
                line,
                format_args!(
                    "a syndrome has {found}, and needs one for each of the {checks} checks; mend it"
                ),
            ));
        }
        Ok(self
            .elements(&mut grid, field)?
            .iter()
            .map(<[u32]>::to_vec)
            .collect())
    }

    /// Refuses a matrix beside words that may change it.
    pub(super) fn refuse_doubt(&self) -> Result<(), Error> {
        match self.facts.doubt.as_ref().filter(|_| self.kind().is_some()) {
            None => Ok(()),
            Some((words, line)) => Err(refuse(
                *line,
                format_args!(
                    "{} may mean that the matrix is not just what is printed; write the whole matrix, with any cosets as \"syndromes\", and take that out",
                    quoted(words)
                ),
            )),
        }
    }

    /// The code of the matrix in `grid`, its field's size, and whether that is more than a guess.
    pub(super) fn linear_code(
        &mut self,
        kind: Matrix,
        grid: &mut Grid,
        syndromes: Option<&Table>,
    ) -> Result<(CosetCode, u32, bool), Error> {
        let flag = || match kind {
            Matrix::Generator => message!(--generator),
            Matrix::ParityCheck => message!(--parity_check),
        };
        if let Some(line) = self.facts.codewords.filter(|_| self.facts.matrix.is_none()) {
            return Err(refuse(
                line,
                message!(
                    "the file says that it holds codewords, and no matrix; leave out ",
                    flag()
                ),
            ));
        }
        if let Some(table) = syndromes.filter(|_| kind == Matrix::Generator) {
            return Err(refuse(
                table.account().lines[0],
                message!("syndromes go with parity checks; leave out ", flag()),
            ));
        }
        let (field, is_sure) = self.field_of(grid)?;
        let (rows, size) = (self.elements(grid, &field)?, field.size());
        let set = syndromes
            .map(|table| self.syndromes(table, rows.len(), &field))
            .transpose()?;
        let is_linear = set.is_none();
        let set = set.unwrap_or(vec![vec![0; rows.len()]]);
        let code = self.meter.checking(|limits| match kind {
            Matrix::Generator => CosetCode::spanned(&field, &rows, limits),
            Matrix::ParityCheck => CosetCode::checked_by(&field, &rows, &set, limits),
        });
        let code = code.map_err(|flaw| match flaw {
            Flaw::False(reason) if !is_linear => {
                Error::input(format_args!("{reason}; mend the syndromes"))
            }
            flaw => own_flaw(flaw, self.meter),
        })?;
        self.facts
            .check_counts(Some(true), &[rows.len().into()], "rows")?;
        self.facts
            .check_counts(Some(false), &[code.size()], "codewords")?;
        if let Some((k, line)) = self.facts.get(Key::Dimension).filter(|_| is_linear)
            && (u64::from(k) > code.size().bits() || BigUint::from(size).pow(k) != code.size())
        {
            return Err(refuse(
                line,
                message!(
                    "it gives the dimension as {k}, but the matrix gives ",
                    grouped(code.size()),
                    " codewords; mend the file, or say with ",
                    --generator,
                    " or ",
                    --parity_check,
                    " which matrix it is"
                ),
            ));
        }
        if let Some(stated) = self.facts.matrix.filter(|&stated| stated != kind) {
            self.notes.push(format!(
                "The file calls it a {} matrix; --{} overrides that.",
                stated.name(),
                kind.name()
            ));
        }
        let with = if is_linear {
            String::new()
        } else {
            format!(" with {}", counted(set.len(), "syndrome", "syndromes"))
        };
        self.what = format!(
            "a {} matrix of {} over GF({size}){with}",
            kind.name(),
            counted(rows.len(), "row", "rows")
        );
        Ok((code, size, is_sure))
    }
}

/// The element of `field` that a label of `grid` stands for.
fn value(grid: &Grid, field: &Field, label: &str) -> Option<u32> {
    let label = truth(label).unwrap_or(grid.undotted(label));
    let positive = label.strip_prefix('-').unwrap_or(label);
    let value = Element::parse(positive)?.value(field)?;
    Some(if positive == label {
        value
    } else {
        field.negative(value)
    })
}
