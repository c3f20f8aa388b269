//! Reading a list of tries, or a matrix, as people and their programs write them.
//!
//! The text becomes rows of words, the rows become tries of labels, and the labels are looked up.
//! What the file states of itself is used, and held against what it holds. Each guess on the way is
//! told in a note, and where two readings remain the file is refused.

use std::collections::HashSet;

use nimlock_verify::analysis::CosetCode;
use nimlock_verify::{Flaw, Tries};

use super::alphabet::{Speller, Spelt, highest_symbols};
use super::document::Document;
use super::labels::Labelled;
use super::layout::{Expected, Form, Layout, split_groups};
use super::reading::{Code, Hints, Reading};
use super::sheet::{Row, Sheet};
use super::stated::{MatrixKind, Stated};
use super::titles::{Sorted, Sorter, refuse_lookalikes};
use super::{header, keyed, matrix, numbers, scan};
use crate::Error;
use crate::budget::Meter;
use crate::lock::{Lock, Symbols, own_flaw};
use crate::wording::{bytes, counted};

const MOST_RINGS: usize = 1000;

/// Places in the text are held in 32 bits.
const LONGEST_TEXT: usize = 1 << 30;

/// The tries in `text`, which are for `lock`. Labels that the text itself names win over `symbols`.
pub(crate) fn read_tries(
    text: &str,
    lock: &Lock,
    symbols: Option<Symbols>,
    meter: &Meter,
) -> Result<Tries, Error> {
    let hints = Hints {
        rings: Some(lock.rings().to_vec()),
        usual_symbols: symbols,
        ..Hints::default()
    };
    match read(text, &hints, meter)?.code {
        Code::List(tries) => Ok(tries),
        Code::Cosets(_) => Err(Error::input(
            "it holds a matrix; give the list of tries itself",
        )),
    }
}

pub(super) fn read(text: &str, hints: &Hints, meter: &Meter) -> Result<Reading, Error> {
    if text.len() > LONGEST_TEXT {
        let most = bytes(LONGEST_TEXT as u64);
        return Err(Error::limit(format_args!(
            "a list has at most {most}; give a linear code as its matrix"
        )));
    }
    if let Some(rings) = &hints.rings {
        Lock::new(rings.iter().copied())?;
    }
    if let Some(reading) = matrix::read(text, hints, meter)? {
        return Ok(reading);
    }
    let (mut stated, mut notes) = (Stated::default(), Vec::new());
    let header = header::find(text)?;
    if let Some((header, line)) = &header {
        stated.name_lock(&header.lock, *line);
        stated.symbols = Some(header.symbols.clone());
        (stated.tolerance, stated.known) = (Some(header.tolerance), header.known_entries());
    }
    let mut sheet = match Document::parse(text, meter)? {
        Some(document) => keyed::read(text, &document, hints, &mut stated, &mut notes, meter)?,
        None => {
            let symbols = hints.symbols_beside(&stated).cloned();
            scan::read(text, symbols.as_ref(), &mut stated, &mut notes, meter)?
        }
    };
    let mut reader = Reader {
        hints,
        stated,
        notes,
        meter,
    };
    let (form, sorted) = reader.arrange(&mut sheet, header.is_some())?;
    reader.finish(&sheet, form, &sorted)
}

struct Reader<'a> {
    hints: &'a Hints,
    stated: Stated,
    notes: Vec<String>,
    meter: &'a Meter<'a>,
}

/// A layout, and the symbols in a try.
struct Chosen {
    layout: Layout,
    width: usize,
}

impl Reader<'_> {
    fn kind(&self) -> Option<MatrixKind> {
        self.hints.matrix.or(self.stated.matrix)
    }

    /// The rings that the user or the file gives for tries of this length.
    fn rings(&self, length: usize) -> Option<Vec<u32>> {
        let stated = || self.stated.rings(length).map(|rings| rings.value);
        self.hints.rings.clone().or_else(stated)
    }

    /// Chooses the layout, and finds the rows that are tries.
    fn arrange(&mut self, sheet: &mut Sheet, has_header: bool) -> Result<(Chosen, Sorted), Error> {
        let (hints, is_turned) = (self.hints, self.hints.layout == Some(Layout::Columns));
        let length = hints.rings.as_ref().map(Vec::len).or(self.stated.length());
        let rings = length
            .filter(|&length| length <= MOST_RINGS)
            .and_then(|length| self.rings(length));
        let expected = Expected {
            length: length.filter(|_| !is_turned),
            rings: rings.as_deref().filter(|_| !is_turned),
            symbols: hints.symbols_beside(&self.stated),
        };
        let asked = hints.layout.or(has_header.then_some(Layout::Spaced));
        if asked.is_none() || has_header {
            split_groups(sheet, length)?;
        }
        let mut notes = Vec::new();
        let form = Form::choose(sheet, expected, asked, &mut notes, self.meter)?;
        let sorter = Sorter {
            sheet,
            form,
            expected,
            stated: &self.stated,
            header: hints.header,
            is_own: has_header,
        };
        let mut sorted = sorter.sort(&mut notes, self.meter)?;
        if is_turned {
            sorted.tries = sheet.transposed(&sorted.tries);
        }
        let (first, layout) = (&sorted.tries[0], form.layout);
        let width = match layout {
            Layout::Spaced | Layout::Columns => first.len(),
            Layout::Packed => form.width,
            Layout::Hex => length.unwrap_or(4 * form.width),
            Layout::Number => length.ok_or_else(needs_rings)?,
        };
        if width > MOST_RINGS
            || hints
                .rings
                .as_ref()
                .is_some_and(|rings| rings.len() != width)
        {
            let rings = hints.rings.as_ref();
            let rings = rings.map_or(format!("at most {MOST_RINGS} rings"), |rings| {
                counted(rings.len(), "ring", "rings")
            });
            let cure = match layout {
                Layout::Spaced if length == Some(sorted.tries.len()) => {
                    "say --layout columns if each column is a try"
                }
                _ => "say with --layout how tries are written",
            };
            return Err(Error::input(format_args!(
                "line {}: a try has {}, and the lock has {rings}; mend --rings, or {cure}",
                first.line,
                counted(width, "symbol", "symbols")
            )));
        }
        let count = match layout {
            Layout::Spaced | Layout::Columns => sorted.tries.len(),
            _ => sorted.tries.iter().map(Row::len).sum(),
        };
        notes.insert(0, form.note(count));
        self.notes.splice(..0, notes);
        self.stated.settle(width, first.line)?;
        Ok((Chosen { layout, width }, sorted))
    }

    /// Looks the symbols up, and settles the lock.
    fn finish(
        mut self,
        sheet: &Sheet,
        Chosen { layout, width }: Chosen,
        sorted: &Sorted,
    ) -> Result<Reading, Error> {
        let (hints, meter, kind) = (self.hints, self.meter, self.kind());
        let rings = self.rings(width);
        if let Some(rings) = &rings {
            Lock::new(rings.iter().copied())?;
        }
        let (mut lines, mut field) = (Vec::new(), None);
        let spelt = if matches!(layout, Layout::Hex | Layout::Number) {
            let bits = (layout == Layout::Hex).then(|| vec![2; width]);
            let rings = rings.clone().or(bits).ok_or_else(needs_rings)?;
            refuse_lookalikes(sheet, &sorted.titles, (layout, width), &|_| false)?;
            let tries = numbers::read(sheet, &sorted.tries, layout, &rings, meter)?;
            let symbols = hints.symbols.clone().unwrap_or(Symbols::from_number(0));
            Spelt {
                tries,
                symbols,
                rings: Some((rings, true)),
            }
        } else {
            let labelled = Labelled::new(sheet, &sorted.tries, (layout, width), meter)?;
            let expected = Expected {
                length: Some(width),
                rings: rings.as_deref(),
                symbols: hints.symbols_beside(&self.stated),
            };
            let layout_is_sure = hints.layout.is_some();
            let speller = Speller {
                labelled: &labelled,
                expected,
                stated: &self.stated,
                layout,
                layout_is_sure,
                meter,
            };
            let spelt = match kind {
                Some(_) => speller
                    .over_field(true)
                    .map(|(spelt, own)| (spelt, Some(own))),
                None => speller.list(&mut self.notes).map(|spelt| (spelt, None)),
            };
            let (spelt, own) = spelt.map_err(|error| self.blaming_statement(error, width))?;
            // With no rings to go by, a title may be the only try with the highest symbol.
            let seen = HashSet::<&str>::from_iter(labelled.texts());
            let highest = seen
                .iter()
                .filter_map(|label| spelt.symbols.find(0, label))
                .max();
            let largest = rings
                .iter()
                .flatten()
                .copied()
                .max()
                .or(highest.map(|symbol| symbol.saturating_add(2)));
            let is_label = |label: &str| {
                seen.contains(label)
                    || spelt
                        .symbols
                        .find(0, label)
                        .is_some_and(|symbol| Some(symbol) < largest)
            };
            refuse_lookalikes(sheet, &sorted.titles, (layout, width), &is_label)?;
            (lines, field) = (labelled.lines, own);
            spelt
        };
        let (rings, inferred) = match (rings, spelt.rings) {
            (Some(rings), _) => (rings, false),
            (None, Some((rings, is_sure))) => (rings, !is_sure),
            (None, None) => self.rings_shown(&spelt.tries, &lines, &spelt.symbols)?,
        };
        let lock = Lock::new(rings)?;
        self.tell_of_rings(&lock, inferred, spelt.tries.len(), sorted.tries[0].line)?;
        let code = match kind {
            Some(kind) => {
                let q = lock
                    .0
                    .common_size()
                    .filter(|&q| q <= nimlock_verify::Field::LARGEST_CONWAY);
                let field = field.or(q.and_then(nimlock_verify::Field::new));
                Code::Cosets(self.linear_code(kind, field, &spelt.tries)?)
            }
            None => {
                if self.stated.counts(0).is_some()
                    && self.stated.check_list([spelt.tries.len(); 2]).is_err()
                {
                    let distinct = HashSet::<&[u32]>::from_iter(spelt.tries.iter()).len();
                    self.stated.check_list([spelt.tries.len(), distinct])?;
                }
                Code::List(spelt.tries)
            }
        };
        let own_symbols = self.stated.symbols.take().unwrap_or(spelt.symbols.clone());
        Ok(Reading {
            code,
            lock,
            inferred,
            symbols: spelt.symbols,
            wrong: self
                .stated
                .wrong(kind.is_some())
                .map(|wrong| wrong.min(width)),
            tolerance: self.stated.tolerance.unwrap_or(0),
            known: self.stated.known.map(|entries| (entries, own_symbols)),
            notes: self.notes,
        })
    }

    /// Adds to an error about a symbol the line that gave the rings, if one did.
    fn blaming_statement(&self, error: Error, width: usize) -> Error {
        match self.stated.rings(width) {
            Some(rings)
                if self.hints.rings.is_none() && error.kind() == crate::ErrorKind::Input =>
            {
                error.at(format_args!(
                    "with the rings that line {} gives",
                    rings.line
                ))
            }
            _ => error,
        }
    }

    /// The rings for a list whose file gives no q, and whether they are a guess.
    fn rings_shown(
        &self,
        tries: &Tries,
        lines: &[u32],
        symbols: &Symbols,
    ) -> Result<(Vec<u32>, bool), Error> {
        let (shown, width) = (highest_symbols(tries, lines, symbols)?, tries.rings());
        let mixed = self.stated.mixed(width).into_iter().flat_map(|counts| {
            let (threes, twos) = (vec![3; counts.value.0], vec![2; counts.value.1]);
            [[&threes[..], &twos].concat(), [twos, threes].concat()]
        });
        let of_field = self
            .stated
            .field
            .iter()
            .map(|field| vec![field.value; width]);
        let holds = |rings: &Vec<u32>| shown.iter().zip(rings).all(|(shown, size)| shown <= size);
        Ok(mixed
            .chain(of_field)
            .find(holds)
            .map_or((shown.clone(), true), |rings| (rings, false)))
    }

    fn tell_of_rings(
        &mut self,
        lock: &Lock,
        inferred: bool,
        count: usize,
        line: u32,
    ) -> Result<(), Error> {
        let (width, stated) = (lock.rings().len(), self.stated.rings(lock.rings().len()));
        let note = match (&self.hints.rings, stated) {
            (Some(rings), Some(stated)) if *rings != stated.value => {
                let stated = Lock::new(stated.value).map_or("others".to_owned(), |lock| lock.0.notation());
                format!("The file gives the rings as {stated}; --rings overrides that.")
            }
            (Some(_), _) => return Ok(()),
            _ if !inferred && self.stated.symbols.is_some() => "The file names its lock and its symbols.".to_owned(),
            _ if !inferred => "The file names its lock.".to_owned(),
            _ if self.kind().is_some() => "The file does not name its field. Took the smallest that holds the entries; --rings says otherwise.".to_owned(),
            _ if count == 1 => {
                return Err(Error::input(format_args!(
                    "line {line}: one try does not show its lock; give --rings, and --layout number if each number is a try"
                )));
            }
            _ => format!(
                "The file does not name its lock. Took {}, each ending at its highest symbol; --rings says otherwise.",
                counted(width, "ring", "rings")
            ),
        };
        self.notes.push(note);
        Ok(())
    }

    fn linear_code(
        &mut self,
        kind: MatrixKind,
        field: Option<nimlock_verify::Field>,
        rows: &Tries,
    ) -> Result<CosetCode, Error> {
        let field = field.ok_or_else(|| {
            Error::input(
                "a matrix needs equal rings whose size is a prime power up to 32; mend --rings",
            )
        })?;
        if let Some(line) = self.stated.own_modulus.filter(|_| field.degree() > 1) {
            return Err(Error::input(format_args!(
                "line {line}: a matrix is read over the field with the Conway polynomial, and this is another ring or polynomial; list the codewords, and give those"
            )));
        }
        let code = self.meter.checking(|limits| match kind {
            MatrixKind::Generator => CosetCode::spanned(&field, rows, limits),
            MatrixKind::ParityCheck => {
                CosetCode::checked_by(&field, rows, &[vec![0; rows.len()]], limits)
            }
        });
        let code = code.map_err(|flaw: Flaw| own_flaw(flaw, self.meter))?;
        self.stated
            .check_matrix(rows.len(), field.size(), &code.size())?;
        let name = |kind| match kind {
            MatrixKind::Generator => "generator",
            MatrixKind::ParityCheck => "parity-check",
        };
        let rows = counted(rows.len(), "row", "rows");
        self.notes[0] = format!(
            "Read a {} matrix of {rows} over GF({}).",
            name(kind),
            field.size()
        );
        if let Some(stated) = self.stated.matrix.filter(|&stated| stated != kind) {
            self.notes.push(format!(
                "The file calls it a {} matrix; --{} overrides that.",
                name(stated),
                name(kind)
            ));
        }
        Ok(code)
    }
}

fn needs_rings() -> Error {
    Error::input("--layout number needs the rings, whose sizes are the bases; give --rings")
}
