//! What a file of rows means: in any operator's format, as a table, as JSON, or as a printed system.
//!
//! A row that is misread could turn a "No" into a "Yes". So every character of a row is a sign or a
//! separator, and a line is passed over only if it could not be a row.

mod across;
mod columns;
mod down;
mod stated;
#[cfg(test)]
mod tests;
mod words;

use nimlock_read::{Account, Aside, Row, Separator, Table, Tree};
use nimlock_verify::{Grid, Tries};

use self::columns::Columns;
use self::stated::Stated;
use self::words::{DIALECT, Word};
use super::export::{RowFormat, Slip};
use super::operator::Heading;
use super::signs::{self, Alphabet, Goals, MOST_MATCHES, QUINIELA_MATCHES};
use super::{Coupon, names};
use crate::Error;
use crate::budget::Meter;
use crate::error::{Message, message};
use crate::wording::{bytes, counted, grouped, quoted};

const TASK: &str = "reading the rows";

/// The most rows in a file, with its blocks written out.
const MOST_ROWS: usize = 5_000_000;

/// The longest line, in bytes. One is read at a stretch, with no look at the clock.
const LONGEST_LINE: usize = 8_000_000;

/// The refusal of a line.
pub(super) fn fault(row: Row, cause: impl Into<Message>) -> Error {
    let (line, text) = (row.line, quoted(&row.text().replace('\t', " ")));
    Error::input(message!("line {line}: {text} ", cause))
}

/// The rows that one way of reading gives.
struct Found {
    rows: Tries,
    /// The Quiniela goals of the rows that have them.
    goals: Vec<Goals>,
    /// What stands before each match, if each has a line.
    names: Vec<String>,
    account: Account,
    notes: Vec<String>,
}

impl Found {
    fn new(matches: usize, table: &Table) -> Self {
        let mut account = table.account();
        account.lines = [u32::MAX, 0];
        Self {
            rows: Tries::new(matches),
            goals: Vec::new(),
            names: Vec::new(),
            account,
            notes: Vec::new(),
        }
    }

    /// Records that this line holds data.
    fn hold(&mut self, line: u32) {
        self.account.lines = [self.account.lines[0].min(line), line];
    }

    /// Refuses unless there is time, and room for `more` rows.
    fn afford(&self, more: usize, meter: &Meter) -> Result<(), Error> {
        let rows = self.rows.len() + more;
        if rows > MOST_ROWS {
            let most = grouped(MOST_ROWS);
            return Err(Error::limit(format_args!(
                "it has more than {most} rows; split it"
            )));
        }
        meter.afford(TASK, 8 * rows as u64 * self.rows.rings() as u64)?;
        meter.tick(TASK)
    }

    fn shape(&self) -> String {
        let rows = counted(self.rows.len(), "row", "rows");
        format!(
            "{rows} of {}",
            counted(self.rows.rings(), "match", "matches")
        )
    }
}

/// The rows of a file, of which there is at least one, and what it says of them.
pub(super) struct RowFile {
    pub(super) rows: Tries,
    pub(super) slip: Slip,
    /// One for each match, or none.
    pub(super) names: Vec<String>,
    pub(super) account: Account,
    /// What was read, and how.
    pub(super) notes: Vec<String>,
    pub(super) guarantee: Option<usize>,
    coupon: Option<Coupon>,
    alphabet: Alphabet,
}

impl RowFile {
    /// Reads rows for the signs of `coupon`, or else for as many matches as they have. `columns`
    /// says that each row is a column, which the file's shape otherwise decides.
    pub(super) fn read(
        text: &str,
        coupon: Option<&Grid>,
        columns: bool,
        meter: &Meter,
    ) -> Result<Self, Error> {
        let tree = meter.reading(|limits| Tree::read(text, &DIALECT, limits))?;
        let root = tree.as_ref().and_then(stated::root);
        let list = root.map(stated::rows).transpose()?;
        let stated = root.map(Stated::new).transpose()?.unwrap_or_default();
        let is_sign = |sign: &&str| sign.chars().count() == 1;
        let signs = list
            .and_then(|list| list.texts())
            .filter(|all| all.len() > 3 && all.iter().all(is_sign));
        let one_row = signs.map(|signs| signs.concat());
        let mut table = meter.reading(|limits| match (list, &one_row) {
            (Some(list), None) => list.table(None, limits),
            _ => Table::read(one_row.as_deref().unwrap_or(text), &DIALECT, limits),
        })?;
        let longest = table.rows().max_by_key(|row| row.text().len());
        if let Some(row) = longest.filter(|row| row.text().len() > LONGEST_LINE) {
            let (line, most) = (row.line, bytes(LONGEST_LINE as u64));
            return Err(Error::limit(format_args!(
                "line {line} is longer than {most}; write one row on each line"
            )));
        }
        meter.afford(TASK, longest.map_or(0, |row| 32 * row.text().len() as u64))?;
        let heading = take_heading(&mut table)?;

        let (mut rewritten, mut account) = (String::new(), None);
        if let Some(named) = Columns::find(&table).filter(|_| !columns) {
            account = Some(by_headings(&table, &named, &mut rewritten, meter)?);
            table = meter.reading(|limits| Table::read(&rewritten, &DIALECT, limits))?;
        }
        let signs = coupon.or(stated.coupon.as_ref().map(|coupon| &coupon.signs));
        let matches = signs
            .map(|signs| signs.0.len())
            .or(heading.map(|heading| heading.matches));
        if let Some((heading, matches)) = heading
            .zip(matches)
            .filter(|(own, due)| own.matches != *due && !table.is_empty())
        {
            let (game, own) = (heading.game, heading.matches);
            return Err(Error::input(format_args!(
                "the file is for {game}, which has {own} matches, and not {matches}; give all the matches, or put # before its name"
            )));
        }
        let found = match (columns, list) {
            (true, _) => down::read(&table, matches, true, meter)?.ok_or_else(|| {
                Error::input(message!("it does not have a line for each match, with equally many signs on all; mend it, or leave out ", --columns))
            }),
            (false, _) if list.is_some() || account.is_some() => across::read(&table, matches, list.is_none(), meter),
            (false, _) => either_way(&table, signs, matches, meter),
        };
        let mut found = found.map_err(|error| match heading {
            Some(heading) => error.at(format_args!("in a file for {}", heading.game)),
            None => error,
        })?;
        let is_rewritten = account.is_some();
        if let Some(mut account) = account {
            let titles = found.account.set_aside.iter();
            titles.for_each(|own| account.add(own.what, own.lines[0], &own.text));
            found.account = account;
        }
        let others = root
            .zip(list)
            .into_iter()
            .flat_map(|(root, list)| stated::other_keys(root, list));
        others.for_each(|(line, key)| found.account.add(Aside::Keys, line, key));

        let (count, matches) = (found.rows.len(), found.rows.rings());
        let read = format!("Read {} {}.", found.shape(), found.account);
        let lines = found.account.lines[0]..=found.account.lines[1];
        let data = table
            .rows()
            .filter(|row| lines.contains(&row.line))
            .take(MOST_MATCHES);
        let (mut words, mut typed, mut is_table) = (Vec::new(), String::new(), false);
        for row in data {
            words::split(row, &mut words);
            typed.extend(words::tail(&words).iter().map(|word| word.text));
            is_table |= row.separator() < Separator::Spaces;
        }
        let format = match () {
            () if heading.is_some() => Some(RowFormat::SvenskaSpel),
            () if !found.goals.is_empty() => Some(RowFormat::Quiniela),
            () if list.is_some() || is_rewritten => None,
            () if !found.names.is_empty() => Some(RowFormat::Sheet),
            () if is_table => Some(RowFormat::Csv),
            () if typed.contains('x') && count <= 10_000 => Some(RowFormat::Veikkaus),
            () => Some(RowFormat::Plain),
        };
        let goals = Some(found.goals)
            .filter(|goals| goals.len() == count)
            .unwrap_or_default();
        let named = if stated.names.len() == matches {
            &stated.names
        } else {
            &found.names
        };
        Ok(Self {
            slip: Slip {
                format,
                heading,
                goals,
            },
            names: names::tidied(named),
            alphabet: signs::alphabet_of(&typed),
            guarantee: stated.guarantee(count, matches)?,
            coupon: stated.coupon,
            rows: found.rows,
            account: found.account,
            notes: [vec![read], found.notes].concat(),
        })
    }

    /// The coupon and the guarantee that the file names. Failing that, the signs that its rows use.
    pub(super) fn coupon(&self) -> Result<Coupon, Error> {
        let (mut coupon, note) = match &self.coupon {
            Some(coupon) => (coupon.clone(), "The file names its coupon."),
            None => {
                let mut coupon = Coupon::new(Grid::around(&self.rows).0)?;
                (coupon.telling.inferred, coupon.telling.alphabet) = (true, self.alphabet);
                (
                    coupon,
                    "The coupon was inferred from the rows themselves: it has the signs that they use. --coupon says otherwise.",
                )
            }
        };
        coupon.telling.notes.push(note.to_owned());
        self.guarantee
            .into_iter()
            .try_fold(coupon, Coupon::with_guarantee)
    }
}

/// Writes the rows under the `named` columns to `text`, and gives what was read.
fn by_headings(
    table: &Table,
    named: &Columns,
    text: &mut String,
    meter: &Meter,
) -> Result<Account, Error> {
    let (mut account, headings) = (table.account(), named.headings);
    named
        .others()
        .for_each(|name| account.add(Aside::Columns, headings.line, name));
    let (mut line, mut is_below) = (1, table.names().is_some());
    account.lines[0] = u32::MAX;
    for row in table.rows() {
        meter.tick(TASK)?;
        // Each keeps its line, for the messages.
        text.extend((line..row.line).map(|_| '\n'));
        line = line.max(row.line);
        if is_below {
            named.rewrite(row, text);
            account.lines[0] = account.lines[0].min(row.line);
        } else if row.line == headings.line {
            account.add(Aside::Names, row.line, row.text());
            is_below = true;
        } else {
            text.push_str(row.text());
        }
        text.push('\n');
        line += 1;
    }
    Ok(account)
}

/// Sets aside the lines that name an operator's game, and gives that.
fn take_heading(table: &mut Table) -> Result<Option<Heading>, Error> {
    let mut headings = table
        .rows()
        .filter_map(|row| Some((row, Heading::read(row.text())?)));
    let Some((_, first)) = headings.next() else {
        return Ok(None);
    };
    let other = { headings }.find(|(_, other)| *other != first);
    if let Some((row, _)) = other {
        return Err(fault(row, "starts another game; give each its own file"));
    }
    table.set_aside(Aside::Title, |row| Heading::read(row.text()).is_some());
    Ok(Some(first))
}

/// Rows run down the columns if the lines name their matches, or if only that fits the `coupon`.
fn either_way(
    table: &Table,
    coupon: Option<&Grid>,
    matches: Option<usize>,
    meter: &Meter,
) -> Result<Found, Error> {
    const USUAL: [usize; 5] = [8, 12, 13, 14, 15];
    let down = down::read(table, matches, false, meter)?;
    let across = across::read(table, matches, true, meter);
    let Some(down) = down else {
        return across;
    };
    let fits = |found: &Found| {
        coupon.is_some_and(|signs| found.rows.iter().all(|row| signs.number_of(row).is_some()))
    };
    match across {
        _ if !names::tidied(&down.names).is_empty() && down.names.len() > 2 => Ok(down),
        Err(_)
            if fits(&down)
                || down.names.iter().all(|name| !name.is_empty()) && down.names.len() > 1 =>
        {
            Ok(down)
        }
        Ok(across) if fits(&down) && !fits(&across) => Ok(down),
        Ok(mut across) if matches.is_some() => {
            let note = "A row could be a line or a column. Took a line; --columns says otherwise.";
            across
                .notes
                .extend((across.rows != down.rows).then(|| note.to_owned()));
            Ok(across)
        }
        Ok(across)
            if matches!(down.rows.rings(), 13 | 14) && !USUAL.contains(&across.rows.rings()) =>
        {
            let (across, down) = (across.shape(), down.shape());
            Err(Error::input(message!(
                "it could be {across}, or {down} in columns; say which with ",
                --coupon,
                " or ",
                --columns
            )))
        }
        across => across,
    }
}

/// Whether `text` starts like the rows of a pool, and not like a list of tries for some lock.
pub(super) fn holds_rows(text: &str) -> bool {
    const LOCK_KEYS: [&str; 7] = ["q", "r", "radius", "rings", "wrong", "symbols", "tries"];
    if text.trim_start().starts_with('{') && text.contains("\"coupon\"") {
        return true;
    }
    let start = (0..=text.len().min(1 << 14))
        .rev()
        .find_map(|end| text.get(..end));
    let (mut rows, mut others, mut has_draw, mut words) = (0, 0, false, Vec::new());
    for line in start.unwrap_or("").lines() {
        let keys = || line.split(|c: char| !c.is_alphanumeric());
        let states_a_lock = (line.contains([':', '=']) || line.contains("--"))
            && keys().any(|key| LOCK_KEYS.contains(&&*key.to_lowercase()))
            && !keys().any(|key| key.len() > 2 && words::is_signs(key));
        if states_a_lock || line.contains("K_") {
            return false;
        } else if Heading::read(line).is_some() {
            return true;
        }
        words::split(
            Row::new(0, line.split("# ").next().unwrap_or(line)),
            &mut words,
        );
        // A Quiniela's row ends with its goals.
        if let Some(last) = words.last_mut()
            && let Some((row, goals)) = last.text.split_at_checked(QUINIELA_MATCHES)
            && signs::goals(goals).is_some()
        {
            last.text = row;
        }
        let (signs, is_named) = (words::tail(&words), words.iter().any(Word::is_name));
        if signs.iter().map(Word::len).sum::<usize>() > 1
            && (signs.len() + 1 >= words.len() || is_named)
        {
            (rows, has_draw) = (rows + 1, has_draw || signs.iter().any(Word::has_draw));
        } else if !is_named && !words.is_empty() && words::numbered_columns(&words).is_none() {
            others += 1;
        }
    }
    has_draw && rows >= 3 * others
}
