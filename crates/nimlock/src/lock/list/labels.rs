//! Tries as the labels that were written, and the symbols that those stand for.

use std::collections::HashMap;

use nimlock_verify::Tries;

use super::layout::Layout;
use super::sheet::{Row, Sheet};
use super::{READING, pace};
use crate::Error;
use crate::budget::Meter;

/// Tries, one after another.
pub(super) struct Labelled<'a> {
    pub(super) width: usize,
    /// The distinct labels, each with the line on which it first stands.
    pub(super) labels: Vec<(&'a str, u32)>,
    /// Each symbol of each try, as a place among the labels.
    places: Vec<u32>,
    /// The line of each try.
    pub(super) lines: Vec<u32>,
}

impl<'a> Labelled<'a> {
    pub(super) fn new(
        sheet: &'a Sheet,
        rows: &[Row],
        (layout, width): (Layout, usize),
        meter: &Meter,
    ) -> Result<Self, Error> {
        let is_packed = layout == Layout::Packed;
        let count = if is_packed {
            rows.iter().map(Row::len).sum()
        } else {
            rows.len()
        };
        meter.afford(READING, 12 * count as u64 * width as u64)?;
        let (mut labels, mut places) = (Vec::new(), Vec::with_capacity(count * width));
        let (mut lines, mut single, mut longer) = (Vec::new(), [None; 128], HashMap::new());
        for (at, row) in rows.iter().enumerate() {
            pace(at, meter)?;
            let mut add = |label: &'a str| {
                let slot = match label.as_bytes() {
                    [byte] => &mut single[usize::from(byte & 127)],
                    _ => longer.entry(label).or_insert(None),
                };
                places.push(*slot.get_or_insert_with(|| {
                    labels.push((label, row.line));
                    labels.len() as u32 - 1
                }));
            };
            for word in sheet.words(row) {
                match is_packed {
                    true => word.split_inclusive(|_| true).for_each(&mut add),
                    false => add(word),
                }
            }
            lines.resize(places.len() / width, row.line);
        }
        Ok(Self {
            width,
            labels,
            places,
            lines,
        })
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.labels.iter().map(|&(label, _)| label)
    }

    /// The labels that stand on each ring, with repeats.
    pub(super) fn on_rings(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let labels = self
            .places
            .iter()
            .map(|&place| self.labels[place as usize].0);
        (0..self.width).cycle().zip(labels)
    }

    /// The tries. `find` gives the symbol of a ring with a label, and is asked once for each label
    /// if `is_uniform`. `refuse` words the error for a ring and a label.
    pub(super) fn look_up(
        &self,
        find: &dyn Fn(usize, &str) -> Option<u32>,
        is_uniform: bool,
        rings: Option<&[u32]>,
        refuse: &dyn Fn(usize, &str) -> String,
        meter: &Meter,
    ) -> Result<Tries, Error> {
        let common = is_uniform.then(|| Vec::from_iter(self.texts().map(|label| find(0, label))));
        let (mut tries, mut attempt) = (Tries::new(self.width), vec![0; self.width]);
        for (at, places) in self.places.chunks(self.width).enumerate() {
            pace(at, meter)?;
            for (ring, &place) in places.iter().enumerate() {
                let label = || self.labels[place as usize].0;
                let symbol = match &common {
                    Some(common) => common[place as usize],
                    None => find(ring, label()),
                };
                attempt[ring] = match symbol {
                    Some(symbol) if symbol < rings.map_or(u32::MAX, |rings| rings[ring]) => symbol,
                    _ => {
                        return Err(Error::input(format_args!(
                            "line {}: {}",
                            self.lines[at],
                            refuse(ring, label())
                        )));
                    }
                };
            }
            tries.push(&attempt);
        }
        Ok(tries)
    }
}
