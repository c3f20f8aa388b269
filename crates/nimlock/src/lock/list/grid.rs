//! The one layout that fits every row, and the tries as the labels that were written.

use std::collections::HashMap;

use nimlock_read::{Row, Table, is_digits};
use nimlock_verify::Tries;

use super::reader::{MOST_RINGS, Reader, not_a_try};
use super::words::{Look, Word, is_one_symbol, length};
use super::{Layout, READING, pace, refuse};
use crate::Error;
use crate::budget::Meter;
use crate::error::{Message, message};
use crate::wording::{counted, quoted};

/// Numbers below this, and single characters, find their place without a hash.
const QUICK: usize = 10_000;

/// Gives the symbol of a ring that has a label.
type Find<'f> = &'f dyn Fn(usize, &str) -> Option<u32>;

/// Rows of labels, one after another.
#[derive(Default)]
pub(super) struct Grid {
    pub(super) width: usize,
    /// The distinct labels, each with the line on which it first stands.
    pub(super) labels: Vec<(String, u32)>,
    /// Each symbol of each row, as a place among the labels.
    places: Vec<u32>,
    /// The line of each row.
    pub(super) lines: Vec<u32>,
    quick: Vec<u32>,
    others: HashMap<String, u32>,
}

impl Grid {
    #[inline]
    pub(super) fn push(&mut self, label: &str, line: u32) {
        let quick = match *label.as_bytes() {
            [byte] => Some(QUICK + usize::from(byte)),
            [b'1'..=b'9', ..] if label.len() < 5 => label.bytes().try_fold(0, |high, byte| {
                byte.is_ascii_digit()
                    .then(|| 10 * high + usize::from(byte - b'0'))
            }),
            _ => None,
        };
        // A slot holds one more than the place.
        match quick.and_then(|slot| self.quick.get(slot)?.checked_sub(1)) {
            Some(place) => self.places.push(place),
            None => self.push_other(label, line, quick),
        }
    }

    /// Pushes each character of `word`.
    #[inline]
    fn push_each(&mut self, word: &str, line: u32) {
        let (start, slots) = (self.places.len(), self.quick.get(QUICK..QUICK + 256));
        if let Some(slots) = slots {
            self.places.extend(
                word.bytes()
                    .map(|byte| slots[usize::from(byte)].wrapping_sub(1)),
            );
        }
        if slots.is_none() || self.places[start..].contains(&u32::MAX) {
            self.places.truncate(start);
            word.split_inclusive(|_| true)
                .for_each(|label| self.push(label, line));
        }
    }

    fn push_other(&mut self, label: &str, line: u32, quick: Option<usize>) {
        let place = self.others.get(label).copied().unwrap_or_else(|| {
            self.labels.push((label.to_owned(), line));
            self.others
                .insert(label.to_owned(), self.labels.len() as u32 - 1);
            self.labels.len() as u32 - 1
        });
        if let Some(slot) = quick {
            self.quick.resize(QUICK + 256, 0);
            self.quick[slot] = place + 1;
        }
        self.places.push(place);
    }

    /// Ends the rows that the labels since the last call have filled.
    #[inline]
    pub(super) fn end_rows(&mut self, line: u32) {
        while self.lines.len() * self.width < self.places.len() {
            self.lines.push(line);
        }
    }

    /// The bytes that it holds, with room to grow.
    fn bytes(&self) -> u64 {
        8 * self.places.len() as u64 + 8 * self.lines.len() as u64 + 200 * self.labels.len() as u64
    }

    /// The same labels in rows of another width.
    pub(super) fn fold(&mut self, width: usize) {
        let line = |row: usize| self.lines[row * width / self.width];
        (self.lines, self.width) = ((0..self.places.len() / width).map(line).collect(), width);
    }

    pub(super) fn transpose(&mut self) {
        let column = |column| self.places.iter().skip(column).step_by(self.width).copied();
        self.places = (0..self.width).flat_map(column).collect();
        let first = self.lines.first().copied().unwrap_or(1);
        (self.width, self.lines) = (self.lines.len(), vec![first; self.width]);
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.labels.iter().map(|(label, _)| label.as_str())
    }

    pub(super) fn has(&self, label: &str) -> bool {
        self.others.contains_key(label)
    }

    /// GAP shows 0 as a dot. Beside a 0, a dot is something else.
    pub(super) fn undotted<'l>(&self, label: &'l str) -> &'l str {
        if label == "." && !self.has("0") {
            "0"
        } else {
            label
        }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = &str> + Clone> {
        let label = |&place: &u32| self.labels[place as usize].0.as_str();
        self.places
            .chunks(self.width)
            .map(move |row| row.iter().map(label))
    }

    /// Gives up the rows, for [`Self::look_up`].
    pub(super) fn take_places(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.places)
    }

    /// The tries that `places` stand for. `find` gives the symbol of a ring with a label, and is
    /// asked once for each label if `is_uniform`. `fault` words the error for a ring and a label.
    pub(super) fn look_up(
        &self,
        mut places: Vec<u32>,
        (find, is_uniform): (Find, bool),
        rings: Option<&[u32]>,
        fault: &dyn Fn(usize, &str) -> Message,
        meter: &Meter,
    ) -> Result<Tries, Error> {
        let find = |ring, label| find(ring, label).unwrap_or(u32::MAX);
        let common = Vec::from_iter(
            self.texts()
                .filter(|_| is_uniform)
                .map(|label| find(0, label)),
        );
        let sizes = rings.map_or(vec![u32::MAX; self.width], <[u32]>::to_vec);
        for (at, row) in places.chunks_mut(self.width).enumerate() {
            pace(at, meter)?;
            for (ring, (place, &size)) in row.iter_mut().zip(&sizes).enumerate() {
                let label = || self.labels[*place as usize].0.as_str();
                let symbol = common
                    .get(*place as usize)
                    .copied()
                    .unwrap_or_else(|| find(ring, label()));
                if symbol >= size {
                    return Err(refuse(self.lines[at], fault(ring, label())));
                }
                *place = symbol;
            }
        }
        Ok(Tries::of_symbols(self.width, places))
    }
}

/// What holds for all the words of a table whose words are equally long.
struct Packing {
    /// Whether some word starts with 0 or has a letter, as no number of a symbol does.
    is_padded: bool,
    /// Whether all rows have as many words as the first.
    is_even: bool,
}

impl Reader<'_> {
    /// What the table is like as packed tries, if every word has so many characters.
    fn packing(
        &self,
        table: &Table,
        (count, letters): (usize, usize),
        is_sure: bool,
    ) -> Result<Option<Packing>, Error> {
        let (mut packing, mut words) = (
            Packing {
                is_padded: false,
                is_even: true,
            },
            Vec::new(),
        );
        for (at, row) in table
            .rows()
            .enumerate()
            .take(if is_sure { 1 } else { usize::MAX })
        {
            pace(at, self.meter)?;
            self.cutter.cut(row, &mut words);
            packing.is_even &= words.len() == count;
            for word in &words {
                let is_label = || {
                    !self.cutter.has_signs && is_one_symbol(word)
                        || self.symbols().is_some_and(|own| own.has(word))
                };
                if length(word) != letters || !is_digits(word) && is_label() {
                    return Ok(None);
                }
                packing.is_padded |= word.starts_with('0') || !is_digits(word);
            }
        }
        Ok(Some(packing))
    }

    /// Whether the rows are spaced, packed or hexadecimal, where nothing says.
    pub(super) fn layout(&self, table: &Table, is_flat: bool) -> Result<Layout, Error> {
        let Some(row) = table.row(0) else {
            return Ok(Layout::Spaced);
        };
        let first = self.cutter.words(row);
        let (count, letters) = (first.len(), first.first().map_or(0, |word| length(word)));
        let wanted = self.length().filter(|_| !self.is_turned);
        let rings = wanted
            .filter(|&n| n <= MOST_RINGS)
            .and_then(|n| self.rings(n));
        let are_all = |most| rings.as_ref().map(|rings| rings.iter().all(|&q| q <= most));
        let digits = first
            .first()
            .map_or(0, |word| word.trim_start_matches("0x").len());
        let is_hex = |row: Row| {
            row.text()
                .contains(|c: char| c.is_ascii_hexdigit() && c.is_alphabetic() || c == 'x')
        };
        if are_all(2) == Some(true)
            && wanted.is_some_and(|n| n != count && n != letters && digits == n.div_ceil(4))
            && table.rows().any(is_hex)
        {
            return Ok(Layout::Hex);
        }
        // One word to a line is packed, and a word that does not fit is then a fault.
        let is_sure = !is_flat && (count == 1 || wanted == Some(letters) && count != letters);
        let packing = (letters > 1 && wanted != Some(1))
            .then(|| self.packing(table, (count, letters), is_sure));
        let Some(Packing { is_padded, is_even }) = packing.transpose()?.flatten() else {
            return Ok(Layout::Spaced);
        };
        let is_packed = match wanted {
            Some(n) if is_flat => n == letters || n != table.len(),
            Some(n) if n == count && is_even => {
                n == letters
                    && are_all(10).unwrap_or(is_padded)
                    && table.rows().any(|row| row.cells().any(|word| word != "10"))
            }
            Some(_) => true,
            None if count == 1
                || !is_even
                || is_padded && (letters > 2 || first.iter().any(|word| !is_digits(word))) =>
            {
                true
            }
            None => {
                return Err(refuse(
                    row.line,
                    message!(
                        quoted(row.text()),
                        " may be one try of {count} symbols, or {count} tries of {letters}; say which with ",
                        --layout,
                        " spaced or ",
                        --layout,
                        " packed, or give ",
                        --rings
                    ),
                ));
            }
        };
        Ok(if is_packed {
            Layout::Packed
        } else {
            Layout::Spaced
        })
    }

    /// The labels in `table`, every row of which must fit the layout.
    pub(super) fn grid(&self, table: &Table, layout: Layout) -> Result<Grid, Error> {
        let (mut grid, mut words) = (Grid::default(), Vec::<Word>::new());
        let Some(first) = table.row(0) else {
            return Ok(grid);
        };
        let (model, is_packed) = (self.cutter.cut(first, &mut words), layout == Layout::Packed);
        // Each cell of `0 0 0, 1 1 1` or of `(0,0,0) (1,1,1)` may be a try.
        let is_bracketed = first.cells().all(|cell| cell.starts_with(['(', '[', '{']));
        let group = model
            .group
            .filter(|&size| !is_packed && self.length().map_or(is_bracketed, |n| n == size));
        if let (Some(size), None, false) = (
            model.group,
            self.length(),
            is_packed || is_bracketed || self.written.layout.is_some(),
        ) {
            return Err(refuse(
                first.line,
                message!(
                    quoted(first.text()),
                    " may be one try of ",
                    words.len(),
                    " symbols, or ",
                    words.len() / size,
                    " tries of {size}; say which with ",
                    --rings
                ),
            ));
        }
        grid.width = if is_packed {
            words.first().map_or(0, |word| length(word))
        } else {
            group.unwrap_or(words.len())
        };
        grid.lines.reserve(table.len());
        for (at, row) in table.rows().enumerate() {
            if at % 1024 == 0 || row.text().len() > 1024 {
                self.meter.tick(READING)?;
                self.meter.afford(
                    READING,
                    grid.bytes() + 32 * table.len() as u64 + 40 * row.text().len() as u64,
                )?;
            }
            let marks = self.cutter.cut(row, &mut words);
            let found = match is_packed {
                true => words
                    .iter()
                    .map(|word| length(word))
                    .find(|&found| found != grid.width)
                    .unwrap_or(grid.width),
                false => marks
                    .group
                    .filter(|_| group.is_some())
                    .unwrap_or(words.len()),
            };
            let labels = grid.labels.len();
            for word in &words {
                match is_packed {
                    true => grid.push_each(word, row.line),
                    false => grid.push(word, row.line),
                }
            }
            let has_new_word = grid.labels[labels..]
                .iter()
                .any(|(label, _)| !is_digits(label) || label.len() > 9);
            if words.is_empty()
                || (found != grid.width || has_new_word) && self.look(row) == Look::Prose
            {
                return Err(not_a_try(row.line, row.text()));
            }
            let shown = |row: Row| quoted(&row.text().replace('\t', " "));
            if found != grid.width {
                // The first row is the odd one if the length, or else the next row, says so.
                let next = || {
                    table
                        .row(2)
                        .map(|next| self.cutter.words(next).len())
                        .filter(|_| !is_packed)
                };
                let (row, found, line, width) =
                    match at == 1 && self.length().or_else(next) == Some(found) {
                        true => (first, grid.width, row.line, found),
                        false => (row, found, first.line, grid.width),
                    };
                let found = counted(found, "symbol", "symbols");
                let cure = match is_packed || width == 1 {
                    true => message!(
                        "mend the line, or put back the leading zeros that a spreadsheet drops, or say ",
                        --layout,
                        " number if each try is an integer"
                    ),
                    false => message!("give every try one symbol for each ring"),
                };
                return Err(refuse(
                    row.line,
                    message!(
                        shown(row),
                        " has {found}, but line {line} has {width}; ",
                        cure
                    ),
                ));
            } else if is_packed && marks.has_dash {
                return Err(refuse(
                    row.line,
                    message!(
                        shown(row),
                        " may be a range, or tries with a dash between; write out each try, with spaces or commas between"
                    ),
                ));
            } else if !is_packed && group.is_none() && marks.blanks != model.blanks {
                return Err(refuse(
                    row.line,
                    message!(
                        shown(row),
                        " has its empty cells in other columns than line ",
                        first.line,
                        "; fill every cell"
                    ),
                ));
            }
            grid.end_rows(row.line);
        }
        Ok(grid)
    }
}
