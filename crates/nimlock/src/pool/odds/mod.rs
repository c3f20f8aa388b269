//! What a file of chances means: percentages, fractions of 1 or odds, as sites and programs print them.

mod figures;
mod headings;
mod lines;
#[cfg(test)]
mod tests;
mod tree;

use std::fmt;

use nimlock_read::{Account, Aside, Dialect, Row, Syntax, Table, Tree};

use self::figures::{Three, are_chances, are_odds, are_shares};
use super::chances::Chances;
use super::names;
use super::signs::MOST_MATCHES;
use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::Text;
use crate::budget::Meter;
use crate::error::Message;
use crate::json::SCHEMA;
use crate::wording::counted;
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::job::<Odds>("odds");

const TASK: &str = "reading the chances";

const NO_CHANCES: &str = "does not have the chances of 1, X and 2; write percentages that add up to 100, as 50 30 20, or odds, as 1.85 3.40 4.50";

options! {
    #[derive(Clone, Debug)]
    pub(crate) struct Odds {
        /// The chances of 1, X and 2, on a line for each match: 50 30 20, or Ajax - PSV 1.85 3.40 4.50
        chances: Option<Text> = value("FILE").alias("probabilities"),
        /// Where the chances have several sets of odds, the one to use: B365
        bookmaker: Option<String> = value("NAME").needs("chances"),
    }
}

/// A match, before it is known whether its figures are shares or odds.
struct Entry {
    /// Where it stands, for a message.
    place: String,
    number: Option<usize>,
    name: String,
    three: Three,
}

struct Reader<'a> {
    /// How many matches there are to be, if that is known.
    matches: Option<usize>,
    bookmaker: Option<&'a str>,
    meter: &'a Meter<'a>,
    entries: Vec<Entry>,
    account: Account,
}

/// A round's matches. It displays as what was read.
#[derive(Debug)]
pub(super) struct Round {
    pub(super) chances: Chances,
    /// One for each match, or none.
    pub(super) names: Vec<String>,
    pub(super) account: Account,
}

impl Odds {
    /// The round, if chances are given, with so many `matches` if that is known.
    pub(super) fn round(
        &self,
        matches: Option<usize>,
        meter: &Meter,
    ) -> Result<Option<Round>, Error> {
        let read = |text| read(text, matches, self.bookmaker.as_deref(), meter);
        self.chances
            .as_ref()
            .map(|text| text.read(read))
            .transpose()
    }
}

fn read(
    text: &str,
    matches: Option<usize>,
    bookmaker: Option<&str>,
    meter: &Meter,
) -> Result<Round, Error> {
    let reader = |mut account: Account| {
        account.lines = [u32::MAX, 0];
        Reader {
            matches,
            bookmaker,
            meter,
            entries: Vec::new(),
            account,
        }
    };
    let tree = meter.reading(|limits| Tree::read(text, &Dialect::HASH, limits))?;
    // Words around brackets may be teams or headings, and lines with colons may only look like YAML.
    let matters =
        |(what, row): (Aside, Row)| what != Aside::Comment || headings::order_in(row).is_some();
    if let Some(tree) =
        tree.filter(|tree| tree.statements().len() < 2 && !tree.asides().any(matters))
        && let Ok(root) = tree.root()
    {
        let mut reader = reader(tree.account());
        let round = reader.tree(root).and_then(|()| reader.finish());
        if round.is_ok() || tree.syntax() != Syntax::Yaml {
            return round;
        }
    }
    let table = meter.reading(|limits| Table::read(text, &Dialect::HASH, limits))?;
    let read = |paired| {
        let mut reader = reader(table.account());
        reader.table(&table, paired).and_then(|()| reader.finish())
    };
    read(false).or_else(|error| read(true).map_err(|_| error))
}

impl Reader<'_> {
    fn push(&mut self, entry: Entry, line: u32, place: &str) {
        self.account.lines = [self.account.lines[0].min(line), line];
        self.entries.push(Entry {
            place: place.to_owned(),
            ..entry
        });
    }

    /// The match in `cells`, each with its heading. The first sets the other cells aside as `what`.
    fn headed(&mut self, cells: &[(&str, &str)], line: u32, what: Aside) -> Result<Entry, Message> {
        let (entry, others) = headings::entry(cells, self.bookmaker)?;
        let others = others.into_iter().filter(|_| self.entries.is_empty());
        others.for_each(|heading| self.account.add(what, line, heading));
        Ok(entry)
    }

    fn finish(mut self) -> Result<Round, Error> {
        let (entries, count) = (&self.entries, self.entries.len());
        let fault =
            |entry: &Entry, cause| Err(Error::input(format_args!("{} {cause}", entry.place)));
        // A slip in a percentage can look like odds, so the two are never mixed.
        let unlike =
            |kind: fn(&Three) -> bool| entries.iter().position(|entry| !kind(&entry.three));
        let unsure = entries
            .iter()
            .find(|entry| entry.three.iter().any(|own| !own.is_bare));
        let kind = match (
            unlike(are_chances),
            unlike(are_shares),
            unlike(are_odds),
            unsure,
        ) {
            (Some(at), ..) => return fault(&entries[at], NO_CHANCES),
            (_, Some(one), Some(other), _) => {
                let cause = "is not of the same kind as the matches before it; give odds for every match, or percentages that add up to 100";
                return fault(&entries[one.max(other)], cause);
            }
            (_, None, None, Some(entry)) => {
                return fault(
                    entry,
                    "could be percentages or odds; put % after percentages, and write odds with a point",
                );
            }
            (_, None, ..) => Chances::Shares,
            _ => Chances::Odds,
        };
        let found = counted(count, "match", "matches");
        let needed = match self.matches {
            Some(due) => (due != count).then(|| format!("the coupon has {due}")),
            None => (count == 0 || count > MOST_MATCHES)
                .then(|| format!("a coupon has from 1 to {MOST_MATCHES}")),
        };
        if let Some(needed) = needed {
            return Err(Error::input(format_args!(
                "there are chances for {found}, and {needed}; give a line such as 50 30 20 for each"
            )));
        }
        // A table that is sorted, or set in two columns, still numbers its matches.
        let mut numbers = Vec::from_iter(entries.iter().filter_map(|entry| entry.number));
        numbers.sort_unstable();
        numbers.dedup();
        if numbers.len() == count && numbers[0] <= 2 && numbers[count - 1] <= 2 * count {
            match (numbers[0].min(1)..)
                .zip(&numbers)
                .find(|(due, own)| due != *own)
            {
                None => self.entries.sort_by_key(|entry| entry.number),
                Some((due, _))
                    if self.matches.is_none()
                        || !entries.is_sorted_by_key(|entry| entry.number) =>
                {
                    return Err(Error::input(format_args!(
                        "the matches are numbered, and there is no match {due}; give its chances, or number them afresh"
                    )));
                }
                Some(_) => {}
            }
        }
        let figures = self
            .entries
            .iter()
            .map(|entry| entry.three.map(|own| own.value));
        Ok(Round {
            chances: kind(figures.collect()),
            names: names::tidied(&Vec::from_iter(
                self.entries.into_iter().map(|entry| entry.name),
            )),
            account: self.account,
        })
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.chances.are_odds() {
            "odds"
        } else {
            "chances"
        };
        let matches = counted(self.chances.matches(), "match", "matches");
        write!(f, "Read {kind} for {matches} {}.", self.account)
    }
}

/// The outcome of the job `odds`, which only reads.
#[derive(serde::Serialize)]
struct Listing<'a> {
    schema: u32,
    kind: &'static str,
    matches: Vec<Listed<'a>>,
    read: &'a Account,
    #[serde(skip)]
    round: &'a Round,
}

#[derive(serde::Serialize)]
struct Listed<'a> {
    name: Option<&'a String>,
    figures: [f64; 3],
    chances: [f64; 3],
}

impl fmt::Display for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.round.fmt(f)
    }
}

impl Request for Odds {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let round = self.round(None, &budget.start(None))?;
        let round = &round.ok_or_else(|| crate::ask::option::missing("chances"))?;
        let listed = |(at, &figures)| Listed {
            name: round
                .names
                .get(at)
                .filter(|name: &&String| !name.is_empty()),
            figures,
            chances: round.chances.of_match(at),
        };
        reply.answer(&Listing {
            schema: SCHEMA,
            kind: if round.chances.are_odds() {
                "odds"
            } else {
                "shares"
            },
            matches: round
                .chances
                .figures()
                .iter()
                .enumerate()
                .map(listed)
                .collect(),
            read: &round.account,
            round,
        })
    }
}
