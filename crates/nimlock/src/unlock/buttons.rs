//! Key boxes and keypads.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use nimlock_limits::{Exceeded, Limits, Pace};
use nimlock_read::{Dialect, Row, Table};
use nimlock_verify::unlock::{ButtonSets, Keybox, Keypad, Presses};

use super::options::UnlockJob;
use super::{runs, typed};
use crate::Error;
use crate::budget::Meter;
use crate::error::message;
use crate::lock::list::given::TryList;
use crate::lock::{Symbols, own_flaw};
use crate::wording::{counted, grouped, quoted};

/// The most presses in a keypad's code.
const LONGEST: u32 = 64;

struct Buttons<'a> {
    symbols: &'a Symbols,
    count: u32,
    is_packed: bool,
}

impl UnlockJob {
    pub(super) fn button_count(&self, symbols: &Symbols) -> Result<u32, Error> {
        let count = typed::size((message!(--buttons), self.buttons), symbols, 0, 10)?;
        symbols.check(&[count]).map(|()| count)
    }

    /// Refuses a list of too many `codes`, which may be past counting.
    fn admit(&self, codes: Option<u64>) -> Result<u64, Error> {
        codes
            .filter(|&codes| codes <= self.most_tries)
            .ok_or_else(|| {
                Error::limit(message!(
                    "there are ",
                    codes.map_or("too many".to_owned(), grouped),
                    " codes, and the limit is ",
                    grouped(self.most_tries),
                    "; lower ",
                    --length,
                    ", or raise ",
                    --max_tries
                ))
            })
    }
}

impl<'a> Buttons<'a> {
    fn new(job: &UnlockJob, symbols: &'a Symbols) -> Result<Self, Error> {
        let count = job.button_count(symbols)?;
        let is_packed = typed::is_packed(symbols, &[count]);
        Ok(Self {
            symbols,
            count,
            is_packed,
        })
    }

    /// The buttons in `1,4,7` or `147`, once each.
    fn named(&self, text: &str) -> Result<BTreeSet<u32>, Error> {
        let labels = typed::labels(text, self.is_packed);
        let buttons = labels
            .iter()
            .map(|label| typed::symbol(label, self.symbols, 0, self.count));
        match buttons.collect::<Result<BTreeSet<_>, _>>()? {
            buttons
                if buttons.len() == labels.len() && !text.contains('-') && !labels.is_empty() =>
            {
                Ok(buttons)
            }
            _ => Err(Error::input(format_args!(
                "{} does not name each button once; write them as in 1,4,7",
                quoted(text)
            ))),
        }
    }

    fn set(&self, text: &str) -> Result<u64, Error> {
        Ok(self.named(text)?.iter().map(|button| 1 << button).sum())
    }

    /// The tries of a row: one set, or a range of the list. A file's only row may have several.
    fn ranges(&self, row: Row, is_alone: bool) -> Result<Vec<RangeInclusive<Rank>>, Error> {
        let text = row
            .labelled()
            .map_or(row, |(_, rest)| rest)
            .text()
            .replace('"', "");
        let words = Vec::from_iter(
            text.split([' ', '\t', ',', ';'])
                .filter(|word| !word.is_empty()),
        );
        let items = match self.is_packed && words.iter().any(|word| word.chars().count() > 1) {
            true if is_alone || words.len() == 1 => words,
            true => {
                return Err(Error::input(
                    "this may be several tries, or one and its number; write one a line",
                ));
            }
            false => vec![&text[..]],
        };
        let range = |item: &str| {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            let range = rank(self.set(first)?)..=rank(self.set(last)?);
            let backwards = || {
                Error::input(format_args!(
                    "the range {} runs backwards; write the earlier try first",
                    quoted(item)
                ))
            };
            (!range.is_empty()).then_some(range).ok_or_else(backwards)
        };
        items.into_iter().map(range).collect()
    }

    fn tried(&self, list: &TryList, meter: &Meter) -> Result<Vec<RangeInclusive<Rank>>, Error> {
        let text = match list {
            TryList::Written(text) => text,
            TryList::Numbered(tries) => {
                let set = |buttons: &Vec<u32>| {
                    let labels =
                        Vec::from_iter(buttons.iter().map(|&button| self.symbols.label(0, button)));
                    self.set(&labels.join(",")).map(|set| rank(set)..=rank(set))
                };
                return tries
                    .iter()
                    .map(set)
                    .collect::<Result<_, _>>()
                    .map_err(|error| error.at(message!(--tried)));
            }
        };
        text.read(|text| {
            let mut table = meter.reading(|limits| Table::read(text, &Dialect::HASH, limits))?;
            let is_title = |row: &Row| {
                !row.text().contains(char::is_numeric) && self.ranges(*row, true).is_err()
            };
            let first = table
                .rows()
                .find(|row| !is_title(row))
                .map_or(0, |row| row.line);
            table.frame(|row| row.line >= first);
            let mut all = Vec::new();
            for row in table.rows() {
                meter.tick("reading the tries that failed")?;
                let ranges = self.ranges(row, table.len() == 1);
                all.extend(ranges.map_err(|error| error.at(format_args!("line {}", row.line)))?);
            }
            Ok(all)
        })
    }
}

/// A set's place in the list: shortest first, and then counting up.
type Rank = (u32, Reverse<u64>);

fn rank(set: u64) -> Rank {
    (set.count_ones(), Reverse(set.reverse_bits()))
}

/// Appends, counting up, each set that has `chosen` and `more` of the buttons `left`.
fn choose(
    chosen: u64,
    mut left: u64,
    more: u32,
    sets: &mut Vec<u64>,
    pace: &mut Pace,
) -> Result<(), Exceeded> {
    if more == 0 {
        sets.push(chosen);
        return pace.spend(32);
    }
    while left.count_ones() >= more {
        let lowest = 1 << left.trailing_zeros();
        left ^= lowest;
        choose(chosen | lowest, left, more - 1, sets, pace)?;
    }
    Ok(())
}

fn every_set(keybox: &Keybox, codes: u64, limits: &Limits) -> Result<Vec<u64>, Exceeded> {
    limits.afford(codes.saturating_mul(48))?;
    let (mut sets, mut pace) = (Vec::with_capacity(codes as usize), Pace::new(limits));
    let others = ((1 << keybox.buttons) - 1) ^ keybox.known;
    for more in keybox
        .lengths
        .clone()
        .filter_map(|length| length.checked_sub(keybox.known.count_ones()))
    {
        choose(keybox.known, others, more, &mut sets, &mut pace)?;
    }
    Ok(sets)
}

pub(super) fn sets(job: &UnlockJob, symbols: &Symbols, meter: &Meter) -> Result<ButtonSets, Error> {
    let buttons = Buttons::new(job, symbols)?;
    let (count, most) = (buttons.count, Keybox::MOST_BUTTONS);
    let lengths = job.length.clone().unwrap_or(1..=count);
    if count > most {
        return Err(Error::limit(message!(
            "a key box has at most {most} buttons; lower ",
            --buttons
        )));
    } else if *lengths.start() == 0 || *lengths.end() > count {
        return Err(Error::input(message!(
            "no button is pushed twice, so ",
            --length,
            " is from 1 to {count}; choose within that"
        )));
    }
    let known = job.known.as_ref().map_or(Ok(0), |text| buttons.set(text));
    let mut keybox = Keybox {
        buttons: count,
        lengths,
        known: known.map_err(|error| error.at(message!(--known)))?,
        tried: BTreeSet::new(),
    };
    let mut tried = job
        .tried
        .as_ref()
        .map_or(Ok(Vec::new()), |list| buttons.tried(list, meter))?;
    let codes = job.admit(keybox.codes().ok())?;
    let sets = meter.checking(|limits| every_set(&keybox, codes, limits));
    let mut sets = sets.map_err(|cause| meter.refuse("listing the tries", cause))?;
    // Both rise, so one pass takes out the ranges.
    tried.sort_unstable_by_key(|range| Reverse(*range.start()));
    sets.retain(|&set| {
        while tried.pop_if(|range| *range.end() < rank(set)).is_some() {}
        let has_failed = tried.last().is_some_and(|range| range.contains(&rank(set)));
        keybox.tried.extend(has_failed.then_some(set));
        !has_failed
    });
    if sets.is_empty() {
        return Err(Error::input(message!(
            "no code is left; check ",
            --length,
            ", ",
            --known,
            " and ",
            --tried
        )));
    }
    let checked = meter.checking(|limits| ButtonSets::new(keybox, sets, limits));
    checked.map_err(|flaw| own_flaw(flaw, meter))
}

/// Of several lengths the longest is enough, since each shorter code is the end of a longer one.
pub(super) fn presses(job: &UnlockJob, symbols: &Symbols, meter: &Meter) -> Result<Presses, Error> {
    let (buttons, length) = (
        Buttons::new(job, symbols)?,
        job.length.as_ref().map_or(4, |lengths| *lengths.end()),
    );
    let worn = job.keys.as_ref().map(|text| {
        buttons
            .named(&text.0)
            .map_err(|error| error.at(message!(--keys)))
    });
    let keypad = Keypad {
        uses_all: worn.is_some(),
        keys: worn
            .transpose()?
            .map_or_else(|| (0..buttons.count).collect(), Vec::from_iter),
        length: length as usize,
    };
    if !(1..=LONGEST).contains(&length) {
        return Err(Error::input(message!(
            "a code has from 1 to {LONGEST} presses; set ",
            --length,
            " to one of those"
        )));
    } else if keypad.uses_all && keypad.keys.len() > keypad.length {
        let (presses, keys) = (counted(length, "press", "presses"), keypad.keys.len());
        return Err(Error::input(message!(
            "a code of {presses} cannot have all {keys} ",
            --keys,
            "; name fewer, or raise ",
            --length
        )));
    }
    let codes = job.admit(keypad.codes())?;
    let run = meter.checking(|limits| runs::run(&keypad, codes, limits));
    let run = run.map_err(|cause| meter.refuse("listing the presses", cause))?;
    let checked = meter.checking(|limits| Presses::new(keypad, run, limits));
    checked.map_err(|flaw| own_flaw(flaw, meter))
}
