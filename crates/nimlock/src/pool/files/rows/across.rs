//! Rows that run across the lines, among titles.

use std::collections::{HashMap, HashSet};

use nimlock_verify::{Grid, Tries};

use super::found::{Found, MOST_ROWS};
use super::line::{self, Labelled, Line, TASK, block_size, is_name, is_signs};
use crate::Error;
use crate::budget::Meter;
use crate::pool::signs::{self, Goals, QUINIELA_MATCHES, sign, signs};
use crate::wording::{counted, grouped, quoted};

/// The lines from which the shape of a file is judged. Every line is then held to it.
const SAMPLE: usize = 2000;

/// The commonest of `items`. A tie goes to the first.
fn commonest<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = HashMap::new();
    for (at, item) in items.enumerate() {
        counts.entry(item).or_insert((0, std::cmp::Reverse(at))).0 += 1;
    }
    counts
        .into_iter()
        .max_by_key(|&(_, rank)| rank)
        .map(|(item, _)| item)
}

/// A packed row after its number, which no other reading explains: `2 1X21`.
fn is_numbered_word(body: &[&str]) -> bool {
    matches!(body, [number, row] if number.parse::<u64>().is_ok() && row.len() > number.len().max(2))
}

/// The number of matches in the rows of `lines`, if they hold any rows.
pub(super) fn count_matches(lines: &[Line]) -> Result<Option<usize>, Error> {
    let sample: Vec<_> = lines
        .iter()
        .take(SAMPLE)
        .map(|line| (line, line.words()))
        .collect();
    let is_row = |body: &[&str]| {
        body.iter().skip(1).all(|word| !is_name(word)) && body.iter().any(|word| is_signs(word))
            || body.concat().chars().count() == QUINIELA_MATCHES + 2
                && !body.iter().any(|word| is_name(word))
    };
    let rows = sample
        .iter()
        .filter(|(_, words)| !line::numbers_columns(words));
    let rows = rows.map(|(line, words)| (line, Labelled::new(words)));
    let mut rows: Vec<_> = rows.filter(|(_, row)| is_row(row.body)).collect();
    let name = commonest(rows.iter().rev().map(|(_, row)| &row.name)).cloned();
    rows.retain(|(_, row)| Some(&row.name) == name.as_ref());
    let Some(&(first, _)) = rows.first() else {
        // Reading them then names the line that has more than its signs.
        let signs = |words: &[&str]| words.iter().map_while(|word| signs(word)).flatten().count();
        let widths = sample.iter().map(|(_, words)| signs(words));
        return Ok(commonest(widths.filter(|&width| width > 2)));
    };
    let unsure = |one: String, other: String| {
        Err(first.fault(format_args!(
            "could be {one} or {other}; say which with --coupon"
        )))
    };
    let numbers: Option<Vec<u64>> = rows
        .iter()
        .map(|(_, row)| row.body[0].parse().ok().filter(|_| row.body.len() > 1))
        .collect();
    // A heading that numbers the matches tells whether a first column is one of them.
    let headed = sample
        .iter()
        .find(|(_, words)| line::numbers_columns(words));
    let headed = headed.and_then(|(_, words)| line::number_in(words.last()?));
    let length = rows[0].1.body.len();
    let numbered = numbers.is_some()
        && (rows.iter().any(|(_, row)| !is_signs(row.body[0]))
            || headed == Some(length - 1) && sample[0].1.first() != Some(&"0"));
    let bodies = || {
        rows.iter()
            .map(|(_, row)| &row.body[usize::from(numbered || is_numbered_word(row.body))..])
    };
    if !numbered
        && headed != Some(length)
        && numbers.is_some_and(|numbers| numbers == [1, 2])
        && bodies().all(|body| body.len() > 1)
    {
        return unsure("a row".into(), "a row after its number".into());
    }
    let width = |body: &[&str]| match block_size(body[0]) {
        Some(2..) => body.len() - 1,
        marker => body[usize::from(marker.is_some())..]
            .concat()
            .chars()
            .count(),
    };
    let is_several = |body: &[&str]| {
        body.len() > 1
            && body[0].len() > 1
            && is_signs(body[0])
            && body.iter().all(|word| word.len() == body[0].len())
    };
    if let Some(several) = bodies().find(|body| is_several(body)) {
        return match bodies().any(|body| body.len() != several.len()) {
            true => Ok(Some(several[0].chars().count())),
            false => unsure("one row".into(), format!("{} rows", several.len())),
        };
    }
    match commonest(bodies().map(width)) {
        Some(width) if width == QUINIELA_MATCHES + 2 => {
            let goals =
                |body: &[&str]| String::from_iter(body.concat().chars().skip(QUINIELA_MATCHES));
            match bodies()
                .map(goals)
                .find(|goals| signs::goals(goals).is_none() || !is_signs(goals))
            {
                Some(goals) if signs::goals(&goals).is_some() => Ok(Some(QUINIELA_MATCHES)),
                Some(_) => Ok(Some(width)),
                None => unsure("16 matches".into(), "a Quiniela's 14 and its goals".into()),
            }
        }
        width => Ok(width),
    }
}

/// Reads one row or block from each line, or several packed rows. Titles may come before and after
/// them, and may come again. No line that could be a row is taken for one.
pub(super) fn read(lines: &[Line], matches: usize, meter: &Meter) -> Result<Found, Error> {
    let label = |line: &Line| {
        let words = line.words();
        let is_row = line::could_be_row(&words, matches) && !line::numbers_columns(&words);
        is_row.then(|| Labelled::new(&words).name)
    };
    let name = commonest(lines.iter().take(SAMPLE).rev().filter_map(label)).unwrap_or_default();
    let (mut rows, mut titles) = (Vec::new(), Vec::new());
    let (mut opening, mut after_rows) = (HashSet::new(), None);
    for (at, line) in lines.iter().enumerate() {
        if at % 256 == 0 {
            meter.tick(TASK)?;
        }
        let words = line.words();
        let labelled = Labelled::new(&words);
        let is_prose = |words: &[&str]| words.iter().any(|word| is_name(word));
        let is_title = match () {
            () if line::numbers_columns(&words) => true,
            () if line::could_be_row(&words, matches) => false,
            () if labelled.name == name && !name.is_empty() => {
                is_prose(labelled.body) || labelled.body.is_empty() && rows.is_empty()
            }
            () => is_prose(&words),
        };
        if is_title {
            let letters = String::from_iter(line.text.chars().filter(|c| c.is_alphabetic()));
            if rows.is_empty() {
                opening.insert(letters);
            } else if !opening.contains(&letters) {
                after_rows = after_rows.or(Some(line));
            }
            titles.push(line);
        } else if let Some(title) = after_rows {
            return Err(
                title.fault("stands among the rows, and is none; mend it, or put # before it")
            );
        } else if labelled.name != name {
            return Err(line.fault(
                "could be a row or a title; write it as the other rows are, or put # before it",
            ));
        } else {
            rows.push(line);
        }
    }
    if rows.is_empty() {
        return Err(Error::input(
            "there are no rows in it; write one on each line, such as 1X21",
        ));
    }

    let mut found = Found::new(matches);
    let numbered = is_numbered(&rows, matches);
    for (at, line) in rows.iter().enumerate() {
        if at % 256 == 0 {
            meter.tick(TASK)?;
        }
        let words = line.words();
        let mut body = Labelled::new(&words).body;
        let has_number = body
            .first()
            .is_some_and(|first| first.parse::<u64>().is_ok());
        let is_packed = |body: &[&str]| matches!(body, [row] if row.chars().count() == matches);
        match has_number && !is_packed(body) {
            true if numbered || is_numbered_word(body) && is_packed(&body[1..]) => {
                body = &body[1..]
            }
            false if numbered && !is_packed(body) => {
                return Err(line.fault("has no number, as the other rows have; mend the line"));
            }
            _ => {}
        }
        let goals = read_row(line, body, &mut found.rows, meter)?;
        found.goals.extend(goals);
    }
    found
        .notes
        .extend(numbered.then(|| "The first column numbers the rows.".to_owned()));
    found.skipped(&titles);
    Ok(found)
}

/// Whether the lines start with their numbers: more of them are a row without their first word than
/// with it, and those words could not all be signs that a row has too many of.
fn is_numbered(rows: &[&Line], matches: usize) -> bool {
    let (mut with, mut without, mut numbers) = (0, 0, Vec::new());
    for line in rows.iter().take(SAMPLE) {
        let words = line.words();
        let body = Labelled::new(&words).body;
        with += usize::from(parse(body, matches).is_ok());
        if let Some(number) = body.first().filter(|first| first.parse::<u64>().is_ok()) {
            without += usize::from(parse(&body[1..], matches).is_ok());
            numbers.push(number.to_string());
        }
    }
    let distinct = HashSet::<&String>::from_iter(&numbers).len() == numbers.len();
    let counts = numbers.iter().any(|number| !is_signs(number))
        || distinct && numbers.first().is_some_and(|first| first == "1");
    without > with && counts
}

/// What a line stands for.
enum Entry {
    /// The signs of one row or more, and a Quiniela's goals.
    Rows(Vec<u32>, Option<Goals>),
    Block(Grid, usize),
}

/// The entry in `words`, or what is wrong with them.
fn parse(words: &[&str], matches: usize) -> Result<Entry, String> {
    let marker = words.first().copied().and_then(block_size);
    let (block, words) = (
        marker.filter(|_| !words[0].eq_ignore_ascii_case("E")),
        &words[usize::from(marker.is_some())..],
    );
    let mut typed: Vec<char> = words.iter().flat_map(|word| word.chars()).collect();
    let rest = typed
        .get(matches..)
        .filter(|_| block.is_none() && matches == QUINIELA_MATCHES);
    let goals = rest.and_then(|rest| signs::goals(&String::from_iter(rest)));
    typed.truncate(goals.map_or(typed.len(), |_| matches));
    if let Some(at) = typed.iter().position(|&c| sign(c).is_none()) {
        let place = block.and_then(|_| words.iter().position(|word| !is_signs(word)));
        let (unknown, place) = (quoted(&typed[at].to_string()), place.unwrap_or(at) + 1);
        return Err(format!(
            "has the unknown sign {unknown} in match {place}; use 1, X and 2"
        ));
    }
    let lengths: Vec<usize> = words.iter().map(|word| word.chars().count()).collect();
    let several = !lengths.is_empty() && lengths.iter().all(|&length| length == matches);
    let width = block.map_or(typed.len(), |_| words.len());
    if width != matches && (block.is_some() || !several) {
        let found = counted(width, "match", "matches");
        return Err(format!(
            "has {found}, where {matches} are needed; mend the line, or the coupon"
        ));
    }
    let Some(stated) = block else {
        // A row may be printed in groups, but `1X 2 1` is the signs of a coupon.
        let groups =
            &lengths[..lengths.len() - usize::from(goals.is_some()).min(lengths.len() - 1)];
        let inner = &groups[..groups.len() - 1];
        let is_even = inner
            .iter()
            .all(|&length| length == groups[0] && length >= groups[groups.len() - 1]);
        return match is_even || inner.iter().all(|&length| length > 2) {
            true => Ok(Entry::Rows(typed.into_iter().filter_map(sign).collect(), goals)),
            false => Err("seems to have several signs for one match; give single rows, or start a block with its count, as in M4,1X,2,12".into()),
        };
    };
    let picks = Grid(words.iter().filter_map(|word| signs(word)).collect());
    let is_set = |signs: &Vec<u32>| HashSet::<&u32>::from_iter(signs).len() == signs.len();
    match picks.count(1, u64::MAX) == Ok(stated) && picks.0.iter().all(is_set) {
        true => Ok(Entry::Block(picks, stated)),
        false => Err(format!(
            "is not a block of {stated} rows; mend its signs or its count"
        )),
    }
}

/// Appends the rows that `body` stands for, and returns its Quiniela goals.
fn read_row(
    line: &Line,
    body: &[&str],
    rows: &mut Tries,
    meter: &Meter,
) -> Result<Option<Goals>, Error> {
    let matches = rows.rings();
    let entry = parse(body, matches).map_err(|cause| line.fault(cause))?;
    let count = match &entry {
        Entry::Rows(signs, _) => signs.len() / matches,
        Entry::Block(_, count) => *count,
    };
    if count > MOST_ROWS - rows.len() {
        let most = grouped(MOST_ROWS);
        return Err(line.fault(format_args!("takes the file past {most} rows; split it")));
    }
    meter.afford(TASK, (rows.len() + count) as u64 * 8 * matches as u64)?;
    match entry {
        Entry::Rows(signs, goals) => {
            signs.chunks(matches).for_each(|row| rows.push(row));
            Ok(goals)
        }
        Entry::Block(picks, _) => {
            let mut row = vec![0; matches];
            for number in 0..count {
                if number % 4096 == 0 {
                    meter.tick(TASK)?;
                }
                picks.spell(number, &mut row);
                rows.push(&row);
            }
            Ok(None)
        }
    }
}
