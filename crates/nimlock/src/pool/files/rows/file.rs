//! Choosing how a file of rows is to be read.

use std::collections::BTreeSet;

use nimlock_verify::{Grid, Tries};

use super::found::Found;
use super::json::Document;
use super::line::{self, Labelled, Line, is_name, is_signs};
use super::{across, down};
use crate::Error;
use crate::budget::Meter;
use crate::pool::Coupon;
use crate::pool::files::export::Slip;
use crate::pool::files::operator::Heading;
use crate::pool::signs::{self, Alphabet, MOST_MATCHES, ONE_X_TWO};
use crate::wording::counted;

/// The rows of a file, of which there is at least one, and what it says of them.
pub(crate) struct RowFile {
    pub(crate) rows: Tries,
    pub(crate) slip: Slip,
    /// How it was read, where that is worth telling.
    pub(crate) notes: Vec<String>,
    alphabet: Alphabet,
    stated_coupon: Option<Coupon>,
    stated_guarantee: Option<usize>,
}

impl RowFile {
    /// Reads rows for the signs of `coupon`, or else for as many matches as they have. `columns`
    /// says that each row is a column, which the file's shape otherwise decides.
    pub(crate) fn read(
        text: &str,
        coupon: Option<&Grid>,
        columns: bool,
        meter: &Meter,
    ) -> Result<Self, Error> {
        let json = Document::read(text, meter)?;
        let stated_coupon = json.as_ref().map(Document::coupon).transpose()?.flatten();
        let text = json.as_ref().map_or(text, |json| &json.lines);
        let mut lines = line::lines(text, meter)?;
        let heading = lines
            .iter()
            .take(5)
            .find_map(|line| Heading::read(line.text));
        let mut others = lines
            .iter()
            .filter_map(|line| Some((line, Heading::read(line.text)?)));
        if let Some((line, _)) =
            others.find(|(_, other)| heading.is_some_and(|first| first != *other))
        {
            return Err(line.fault("starts another game; give each its own file"));
        }
        lines.retain(|line| heading.is_none() || Heading::read(line.text).is_none());

        let signs = coupon.or(stated_coupon.as_ref().map(|coupon| &coupon.signs));
        let mut found = match (signs, heading) {
            (Some(signs), _) if json.is_some() && !columns => {
                across::read(&lines, signs.0.len(), meter)
            }
            (Some(signs), _) => for_coupon(&lines, signs, columns, meter),
            (None, Some(heading)) if !columns => across::read(&lines, heading.matches, meter)
                .map_err(|error| error.at(format_args!("in a file for {}", heading.game))),
            (None, _) => by_shape(&lines, columns, json.is_some(), meter),
        }?;
        let (count, matches) = (found.rows.len(), found.rows.rings());
        if json
            .as_ref()
            .is_some_and(|json| !columns && count < json.count)
        {
            return Err(Error::input(
                "the JSON's list holds more than rows; take the rest out",
            ));
        }
        found.notes.extend(
            heading
                .filter(|heading| heading.matches != matches)
                .map(|heading| {
                    format!(
                        "The file names {}, which has {} matches, and not {matches}.",
                        heading.game, heading.matches
                    )
                }),
        );
        let is_french = |line: &Line| {
            line.words()
                .iter()
                .any(|word| is_signs(word) && signs::alphabet_of(word) != ONE_X_TWO)
        };
        Ok(Self {
            slip: Slip {
                heading,
                goals: Some(found.goals)
                    .filter(|goals| goals.len() == count)
                    .unwrap_or_default(),
            },
            alphabet: signs::alphabet_of(if lines.iter().rev().take(100).any(is_french) {
                "N"
            } else {
                "X"
            }),
            stated_guarantee: json
                .map(|json| json.guarantee(matches))
                .transpose()?
                .flatten(),
            stated_coupon,
            rows: found.rows,
            notes: found.notes,
        })
    }

    /// The coupon and the guarantee that the file names. Failing that, the signs that its rows use.
    pub(crate) fn coupon(&self) -> Result<Coupon, Error> {
        let mut coupon = match &self.stated_coupon {
            Some(coupon) => coupon.clone(),
            None => Coupon::new(Grid::around(&self.rows).0)?,
        };
        if self.stated_coupon.is_none() {
            (coupon.telling.inferred, coupon.telling.alphabet) = (true, self.alphabet);
        }
        coupon.telling.notes.push(match coupon.telling.inferred {
            true => "The coupon was inferred from the rows themselves: it has the signs that they use. --coupon says otherwise.".to_owned(),
            false => "The file names its coupon.".to_owned(),
        });
        (self.stated_guarantee.into_iter()).try_fold(coupon, Coupon::with_guarantee)
    }

    /// Whether the file says what its rows guarantee.
    pub(crate) fn states_guarantee(&self) -> bool {
        self.stated_guarantee.is_some()
    }
}

/// Rows that are all on the coupon are the likelier reading, and then rows that run across.
fn for_coupon(lines: &[Line], coupon: &Grid, columns: bool, meter: &Meter) -> Result<Found, Error> {
    let matches = coupon.0.len();
    let down = down::read(lines, Some(matches));
    if columns {
        return down.ok_or_else(|| {
            Error::input(format_args!(
                "it does not have {matches} lines with equally many signs; give one for each match, or leave out --columns"
            ))
        });
    }
    let fits = |found: &Found| found.rows.iter().all(|row| coupon.number_of(row).is_some());
    match (across::read(lines, matches, meter), down) {
        (Ok(mut across), Some(down)) if fits(&across) || !fits(&down) => {
            if BTreeSet::from_iter(across.rows.iter()) != BTreeSet::from_iter(down.rows.iter()) {
                let note =
                    "A row could be a line or a column. Took a line; --columns says otherwise.";
                across.notes.push(note.to_owned());
            }
            Ok(across)
        }
        (Err(error), Some(down)) if !fits(&down) => Err(error),
        (_, Some(down)) => Ok(down),
        (across, None) => across,
    }
}

/// With no coupon, rows run across unless the lines name their matches.
fn by_shape(lines: &[Line], columns: bool, is_list: bool, meter: &Meter) -> Result<Found, Error> {
    const USUAL: [usize; 5] = [8, 12, 13, 14, 15];
    let down = down::read(lines, None).filter(|_| columns || !is_list);
    if columns {
        return down.ok_or_else(|| {
            Error::input("its lines do not have equally many signs; give one for each match, or leave out --columns")
        });
    }
    let is_named = |line: &&Line| line.words().iter().any(|word| is_name(word));
    let names = lines.iter().filter(is_named).take(3 * MOST_MATCHES);
    let names =
        BTreeSet::from_iter(names.map(|line| {
            Labelled::new(&line.words()[usize::from(!is_name(line.words()[0]))..]).name
        }));
    let across = across::count_matches(lines).and_then(|matches| match matches {
        Some(matches @ 1..=MOST_MATCHES) => across::read(lines, matches, meter),
        _ => Err(Error::input(format_args!(
            "there are no rows of up to {MOST_MATCHES} matches in it; write one on each line, such as 1X21"
        ))),
    });
    match (across, down) {
        (_, Some(down)) if names.len() >= down.rows.rings().max(3) => Ok(down),
        (Ok(across), Some(down))
            if matches!(down.rows.rings(), 13 | 14) && !USUAL.contains(&across.rows.rings()) =>
        {
            let shape = |found: &Found| {
                format!(
                    "{} of {} matches",
                    counted(found.rows.len(), "row", "rows"),
                    found.rows.rings()
                )
            };
            Err(lines[0].fault(format_args!(
                "could start {}, or {} in columns; say which with --coupon or --columns",
                shape(&across),
                shape(&down)
            )))
        }
        (across, _) => across,
    }
}

/// Whether `text` looks like the rows of a pool, and not like a list of tries for some lock.
pub(crate) fn holds_rows(text: &str) -> bool {
    const LOCK_KEYS: [&str; 7] = ["q", "r", "radius", "rings", "wrong", "symbols", "tries"];
    if text.trim_start().starts_with('{') && text.contains("\"coupon\"") {
        return true;
    }
    let start = (0..=text.len().min(1 << 16))
        .rev()
        .find_map(|end| text.get(..end));
    let (mut rows, mut others, mut has_draw) = (0, 0, false);
    for (number, text) in (1..).zip(start.unwrap_or("").lines()) {
        let keys = text.split(|c: char| !c.is_alphanumeric());
        let is_stated = text.contains([':', '=']) || text.contains("--");
        if is_stated
            && keys
                .clone()
                .any(|key| LOCK_KEYS.contains(&&*key.to_lowercase()))
            && !keys.clone().any(|key| key.len() > 2 && is_signs(key))
            || text.contains("K_")
        {
            return false;
        }
        if Heading::read(text).is_some() {
            return true;
        }
        let line = Line::new(number, text);
        let words = line.words();
        let signs = words
            .iter()
            .rev()
            .take_while(|word| is_signs(word) || is_quiniela(word));
        let (count, length) = (
            signs.clone().count(),
            signs.clone().map(|word| word.len()).sum::<usize>(),
        );
        let is_prose = words.iter().any(|word| is_name(word));
        if length > 1
            && (count + 1 >= words.len()
                || is_prose && length > 2
                || words[0].ends_with([':', '.']))
        {
            rows += 1;
            has_draw |= signs
                .clone()
                .any(|word| word.contains(|c| signs::sign(c) == Some(1)));
        } else if !is_prose && !words.is_empty() && !line::numbers_columns(&words) {
            others += 1;
        }
    }
    has_draw && rows >= 3 * others
}

/// Whether it is 14 signs, and goals.
fn is_quiniela(word: &str) -> bool {
    (word.split_at_checked(signs::QUINIELA_MATCHES))
        .is_some_and(|(row, goals)| is_signs(row) && signs::goals(goals).is_some())
}
