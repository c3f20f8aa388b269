//! From the text of a list or a matrix to its code and its lock.
//!
//! What the file states of itself is used, and held against what it holds. What it leaves open is
//! told in a note, and where two readings remain the file is refused.

use std::collections::HashSet;

use nimlock_read::{Account, Dialect, Document, Syntax, Table, plain_key};
use nimlock_verify::Tries;

use super::alphabet::{Spelt, highest_symbols};
use super::code::{Code, Narrowing, Reading, Telling};
use super::facts::{Key, Matrix, notation};
use super::grid::Grid;
use super::reader::{MOST_RINGS, Reader};
use super::words::has_signs;
use super::written::{Layout, Written};
use super::{READING, compact, folded, header, refuse};
use crate::Error;
use crate::budget::Meter;
use crate::error::message;
use crate::lock::{Lock, Symbols};
use crate::wording::{counted, quoted};

/// The tries in `text`, which are for `lock`. Labels that the text itself names win over `symbols`.
pub(crate) fn read_tries(
    text: &str,
    lock: &Lock,
    symbols: Option<Symbols>,
    meter: &Meter,
) -> Result<Tries, Error> {
    let written = Written {
        rings: Some(lock.rings().iter().copied().into()),
        ..Written::default()
    };
    let reader = Reader {
        usual_symbols: symbols,
        is_input: true,
        ..Reader::new(&written, meter)
    };
    match reader.read(text)?.code {
        Code::List(tries) => Ok(tries),
        Code::Cosets(_) => Err(Error::input(
            "it holds a matrix; give the list of tries itself",
        )),
    }
}

pub(crate) fn read(text: &str, written: &Written, meter: &Meter) -> Result<Reading, Error> {
    Reader::new(written, meter).read(text)
}

/// The text before a line that says `syndromes`, and what follows on its own lines.
fn split_syndromes(text: &str) -> Option<(&str, String)> {
    let is_heading = |line: &&str| {
        line.len() < 40 && plain_key(line) == "syndromes" && !line.contains(['[', '"', '#', '='])
    };
    let heading = text
        .contains("yndromes")
        .then(|| text.lines().find(is_heading))??;
    let (before, after) = text.split_at(heading.as_ptr().addr() - text.as_ptr().addr());
    Some((
        before,
        "\n".repeat(before.matches('\n').count()) + &after[heading.len()..],
    ))
}

impl Reader<'_> {
    fn document<'t>(&self, text: &'t str) -> Result<Document<'t>, Error> {
        self.meter.reading(|limits| match self.cutter.has_signs {
            true => Table::read(
                text,
                &Dialect {
                    rules: false,
                    ..Dialect::CODE
                },
                limits,
            )
            .map(Document::Table),
            false => nimlock_read::read(text, &Dialect::CODE, limits),
        })
    }

    fn read(mut self, text: &str) -> Result<Reading, Error> {
        if let Some(rings) = self.written.sizes() {
            Lock::new(rings.iter().copied())?;
        }
        if let Some(reading) = compact::read(text, self.written, self.meter)? {
            return Ok(reading);
        }
        self.header_line = header::take(text, &mut self.facts)?;
        if text.contains("GF2 vector of length") || text.contains("matrix over GF2>") {
            return Err(Error::input(
                "GAP has shown only the sizes of its vectors; print them with Display or Print",
            ));
        }

        let unfolded = folded::unfold(text, self.meter)?;
        let text = unfolded.as_deref().unwrap_or(text);
        self.cutter.has_signs = has_signs(text);
        let (mut document, mut syndromes) = (self.document(text), None);
        let is_yaml =
            matches!(&document, Ok(Document::Tree(tree)) if tree.syntax() == Syntax::Yaml);
        let parts = split_syndromes(text).filter(|_| !is_yaml);
        if let Some((checks, rest)) = &parts {
            document = self.document(checks);
            syndromes = Some(match self.document(rest)? {
                Document::Tree(tree) => self
                    .meter
                    .reading(|limits| tree.root()?.table(None, limits))?,
                _ => self
                    .meter
                    .reading(|limits| Table::read(rest, &Dialect::CODE, limits))?,
            });
        }
        let (mut table, is_flat) = match document? {
            Document::Table(table) => (table, false),
            Document::Tree(tree) => {
                let found = self.find(&tree)?;
                self.is_like_guava = self.source.algebra.is_none() && text.contains(" ]");
                syndromes = found.syndromes.or(syndromes);
                (found.table, found.is_flat)
            }
            Document::Sparse(matrix) => {
                let mut grid = self.dense(&matrix)?;
                if self.is_turned {
                    grid.transpose();
                }
                return self.finish(grid, Layout::Spaced, matrix.account(), syndromes.as_ref());
            }
        };
        if syndromes.is_some() {
            self.facts.matrix.get_or_insert(Matrix::ParityCheck);
        }
        self.frame(&mut table)?;
        let is_flat = is_flat && table.rows().all(|row| self.cutter.words(row).len() == 1);
        if let Some(line) = self
            .facts
            .downwards
            .filter(|_| self.written.layout.is_none() && self.kind().is_none())
        {
            return Err(refuse(
                line,
                message!(
                    "it speaks of the columns, so each may be a ring or a try; say which with ",
                    --layout,
                    " spaced or ",
                    --layout,
                    " columns"
                ),
            ));
        }
        let layout = match self
            .written
            .layout
            .filter(|&layout| layout != Layout::Columns)
        {
            Some(layout) => layout,
            None if self.header_line.is_some() => Layout::Spaced,
            None => {
                let columns = (self.is_turned && self.kind().is_some())
                    .then(|| self.of_integers(&table, is_flat));
                if let Some(grid) = columns.transpose()?.flatten() {
                    self.has_integers = true;
                    return self.finish(grid, Layout::Number, table.account(), syndromes.as_ref());
                }
                self.layout(&table, is_flat)?
            }
        };
        if matches!(layout, Layout::Hex | Layout::Number) {
            return self.of_numbers(&table, layout);
        }
        let mut grid = self.grid(&table, layout)?;
        if is_flat && layout == Layout::Spaced && self.length() != Some(1) {
            let count = grid.lines.len();
            let (rows, columns) = self
                .facts
                .shape_of(count)
                .filter(|_| self.source.folds)
                .unwrap_or((1, count));
            grid.fold(if self.source.by_column { rows } else { columns });
            self.is_turned ^= self.source.by_column;
        }
        if self.is_turned {
            grid.transpose();
        }
        let account = table.account();
        drop(table);
        self.finish(grid, layout, account, syndromes.as_ref())
    }

    /// Refuses tries of another length than the user or the file gives.
    fn settle(&mut self, width: usize, count: usize, line: u32) -> Result<(), Error> {
        let given = self.written.sizes().map(<[u32]>::len);
        if width == 0 {
            return Err(refuse(line, "the file gives the length as 0; mend it"));
        }
        if width > MOST_RINGS || given.is_some_and(|given| given != width) {
            let rings = given.map_or(format!("at most {MOST_RINGS} rings"), |given| {
                counted(given, "ring", "rings")
            });
            let (row, cure) = match self.kind() {
                Some(_) if self.has_integers => (
                    "a row of the matrix",
                    message!("give an integer for each ring, the identity's columns too"),
                ),
                Some(_) => (
                    "a row",
                    message!(
                        "say ",
                        --layout,
                        " columns if each line or integer is a column"
                    ),
                ),
                None if given == Some(count) => (
                    "a try",
                    message!("say ", --layout, " columns if each column is a try"),
                ),
                None => (
                    "a try",
                    message!("say with ", --layout, " how tries are written"),
                ),
            };
            return Err(refuse(
                line,
                message!(
                    "{row} has ",
                    counted(width, "symbol", "symbols"),
                    ", and the lock has {rings}; mend ",
                    --rings,
                    ", or ",
                    cure
                ),
            ));
        }
        self.facts.settle(width, line)?;
        self.rings(width)
            .map_or(Ok(()), |rings| Lock::new(rings).map(drop))
    }

    /// Reads tries, or the rows of a matrix, that are each one number.
    fn of_numbers(mut self, table: &Table, layout: Layout) -> Result<Reading, Error> {
        let first = table
            .row(0)
            .and_then(|row| self.cutter.words(row).into_iter().next());
        let bits = first
            .filter(|_| layout == Layout::Hex)
            .map(|word| 4 * word.trim_start_matches("0x").len());
        let needs_rings = || {
            Error::input(message!(
                --layout,
                " number needs the rings, whose sizes are the bases; give ",
                --rings
            ))
        };
        let (width, account) = (
            self.length().or(bits).ok_or_else(needs_rings)?,
            table.account(),
        );
        self.settle(width, 0, account.lines[0])?;
        let (binary, line) = (
            (layout == Layout::Hex).then(|| vec![2; width]),
            account.lines[0],
        );
        let tries = self.numbers(
            table,
            layout,
            &binary.or(self.rings(width)).ok_or_else(needs_rings)?,
        )?;
        let mut grid = Grid::default();
        grid.width = width;
        self.meter
            .afford(READING, 16 * (tries.len() * width) as u64)?;
        for (at, attempt) in tries.iter().enumerate() {
            super::pace(at, self.meter)?;
            attempt
                .iter()
                .for_each(|&symbol| grid.push(itoa::Buffer::new().format(symbol), line));
        }
        grid.end_rows(line);
        self.finish(grid, layout, account, None)
    }

    /// Looks the labels up, and settles the lock.
    fn finish(
        mut self,
        mut grid: Grid,
        layout: Layout,
        mut read: Account,
        syndromes: Option<&Table>,
    ) -> Result<Reading, Error> {
        let (width, grid) = (grid.width, &mut grid);
        self.refuse_doubt()?;
        let Some(&first) = grid.lines.first() else {
            return Err(refuse(
                read.lines[0],
                "it holds no try; write one on each line",
            ));
        };
        self.settle(width, grid.lines.len(), first)?;
        let (code, rings, inferred, symbols) = match self.kind() {
            Some(kind) => {
                self.refuse_lookalikes(layout, width, &|label| grid.has(label))?;
                let (code, size, is_sure) = self.linear_code(kind, grid, syndromes)?;
                (
                    Code::Cosets(code),
                    vec![size; width],
                    !is_sure,
                    Symbols::from_number(0),
                )
            }
            None => {
                let (Spelt { tries, symbols, .. }, rings, inferred) = self.list(grid, layout)?;
                (Code::List(tries), rings, inferred, symbols)
            }
        };
        self.undecided.take().map_or(Ok(()), Err)?;
        let lock = Lock::new(rings)?;
        self.tell_of_rings(&lock, inferred, grid)?;
        (self.asides.iter()).for_each(|(what, line, text)| read.add(*what, *line, text));
        if let Some(table) = syndromes {
            let [first, last] = table.account().lines;
            read.lines = [read.lines[0].min(first), read.lines[1].max(last)];
        }
        let how = match layout {
            _ if self.has_integers => ", each column an integer,",
            _ if self.is_turned && !self.source.by_column => ", each down a column,",
            Layout::Packed => ", a character for each symbol,",
            Layout::Hex => ", each a hexadecimal number,",
            Layout::Number => ", each an integer,",
            _ => "",
        };
        self.notes
            .insert(0, format!("Read {}{how} {read}.", self.what));
        let (wrong, facts) = (self.facts.wrong(self.kind().is_some()), self.facts);
        Ok(Reading {
            code,
            lock,
            wrong: wrong.map(|wrong| wrong.min(width)),
            narrowing: Narrowing {
                tolerance: facts.tolerance,
                known: facts.known,
                tried: facts.tried,
                symbols: facts.symbols.unwrap_or(symbols.clone()),
            },
            telling: Telling {
                inferred,
                symbols,
                notes: self.notes,
                read,
            },
        })
    }

    /// The tries in `grid`, their rings, and whether those are a guess.
    fn list(&mut self, grid: &mut Grid, layout: Layout) -> Result<(Spelt, Vec<u32>, bool), Error> {
        let (width, given) = (grid.width, self.rings(grid.width));
        let spelt = match layout {
            Layout::Hex | Layout::Number => {
                let fault = |ring: usize, _: &str| {
                    message!(
                        "a bit is set for ring ",
                        ring + 1,
                        ", which has one symbol; mend ",
                        --rings
                    )
                };
                let places = grid.take_places();
                Spelt {
                    tries: grid.look_up(
                        places,
                        (&|_, label| label.parse().ok(), true),
                        given.as_deref(),
                        &fault,
                        self.meter,
                    )?,
                    symbols: self
                        .written
                        .labels()
                        .cloned()
                        .unwrap_or(Symbols::from_number(0)),
                    size: Some((2, true)),
                }
            }
            _ => self
                .spell(grid, layout, given.as_deref())
                .map_err(|error| match self.facts.rings(width) {
                    Some((_, line))
                        if self.written.rings.is_none()
                            && error.kind() == crate::ErrorKind::Input =>
                    {
                        error.at(format_args!("with the rings that line {line} gives"))
                    }
                    _ => error,
                })?,
        };
        let (rings, inferred) = match (given, spelt.size) {
            (Some(rings), _) => (rings, false),
            (None, Some((size, is_sure))) => (vec![size; width], !is_sure),
            (None, None) => {
                self.rings_shown(highest_symbols(&spelt.tries, &grid.lines, &spelt.symbols)?)
            }
        };
        self.refuse_other_list(&rings, inferred)?;
        // With no rings to go by, a title may be the only try with the highest symbol.
        let largest = rings
            .iter()
            .max()
            .map(|size| size.saturating_add(inferred.into()));
        let is_label = |label: &str| {
            grid.has(label)
                || spelt
                    .symbols
                    .find(0, label)
                    .is_some_and(|symbol| Some(symbol) < largest)
        };
        self.refuse_lookalikes(layout, width, &is_label)?;
        let count = spelt.tries.len();
        if self
            .facts
            .check_counts(None, &[count.into()], "tries")
            .is_err()
        {
            let distinct = HashSet::<&[u32]>::from_iter(spelt.tries.iter()).len();
            self.facts
                .check_counts(None, &[count.into(), distinct.into()], "tries")?;
        }
        self.what = format!(
            "{} of {}",
            counted(count, "try", "tries"),
            counted(width, "ring", "rings")
        );
        Ok((spelt, rings, inferred))
    }

    /// Refuses a list whose file speaks of more tries, or of other rings than those `inferred`.
    fn refuse_other_list(&self, rings: &[u32], inferred: bool) -> Result<(), Error> {
        if let Some((word, line)) = &self.facts.unprinted {
            let cause = "may mean that there are more tries than are printed";
            let cure = "write them all, or start the line with # if they are all there";
            return Err(refuse(*line, message!(quoted(word), " {cause}; {cure}")));
        }
        let is_larger = |&(size, _): &(u32, u32)| {
            rings.iter().all(|&q| q <= size) && rings.iter().any(|&q| q < size)
        };
        let mentioned = self.facts.get(Key::Mentioned).filter(is_larger);
        let mentioned =
            mentioned.map(|(size, line)| (format!("it speaks of {size} symbols"), line));
        let key = self.facts.about_rings.as_ref();
        let key = key.map(|(key, line)| (format!("{} may give the rings", quoted(key)), *line));
        match mentioned.or(key).filter(|_| inferred) {
            Some((cause, line)) => Err(refuse(
                line,
                message!(
                    "{cause}, and the tries show the rings ",
                    notation(rings),
                    "; say which they are with ",
                    --rings
                ),
            )),
            None => Ok(()),
        }
    }

    /// The rings for a list whose file gives no q and that shows these, and whether they are a guess.
    fn rings_shown(&self, shown: Vec<u32>) -> (Vec<u32>, bool) {
        let counts = [Key::Ternary, Key::Binary]
            .map(|key| self.facts.value(key).map(|count| count as usize));
        let mut stated = Vec::new();
        if let [Some(threes), Some(twos)] = counts
            && threes.checked_add(twos) == Some(shown.len())
        {
            let (threes, twos) = (vec![3; threes], vec![2; twos]);
            stated.extend([[&threes[..], &twos].concat(), [twos, threes].concat()]);
        }
        stated.extend(
            self.facts
                .value(Key::Field)
                .map(|size| vec![size; shown.len()]),
        );
        let holds = |rings: &Vec<u32>| shown.iter().zip(rings).all(|(shown, size)| shown <= size);
        stated
            .into_iter()
            .find(holds)
            .map_or((shown.clone(), true), |rings| (rings, false))
    }

    fn tell_of_rings(&mut self, lock: &Lock, inferred: bool, grid: &Grid) -> Result<(), Error> {
        let of_field = || {
            self.facts
                .value(Key::Field)
                .map(|size| vec![size; grid.width])
        };
        let stated = self
            .facts
            .rings(grid.width)
            .map(|(rings, _)| rings)
            .or_else(of_field);
        let note = match (self.written.sizes(), stated) {
            (Some(_), Some(stated)) if lock.rings() != stated => format!("The file gives the rings as {}; --rings overrides that.", notation(&stated)),
            (Some(_), _) => return Ok(()),
            _ if !inferred && self.facts.symbols.is_some() => "The file names its lock and its symbols.".to_owned(),
            _ if !inferred => "The file names its lock.".to_owned(),
            _ if self.kind().is_some() => format!("The file does not name its field. Took GF({}), which its entries show; --rings says otherwise.", lock.rings()[0]),
            _ if grid.lines.len() == 1 => {
                return Err(refuse(grid.lines[0], message!(
                    "one try does not show its lock; give ", --rings, ", and ", --layout, " number if each number is a try"
                )));
            }
            _ => "The file does not name its lock. Took each ring to end at its highest symbol; --rings says otherwise.".to_owned(),
        };
        self.notes.push(note);
        Ok(())
    }
}
