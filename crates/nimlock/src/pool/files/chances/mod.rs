//! Reading the chances of each match: percentages, fractions of 1 or odds, as sites print them.

mod entry;
mod figures;
mod json;
mod text;

use self::entry::Entry;
use self::figures::Kind;
use crate::Error;
use crate::budget::Meter;
use crate::pool::Chances;
use crate::wording::counted;

/// The chances for a coupon of so many matches.
pub(super) fn read(text: &str, matches: usize, meter: &Meter) -> Result<Chances, Error> {
    let is_json = text.trim_start().starts_with(['[', '{']);
    meter.afford(
        "reading the chances",
        u64::from(is_json) * 40 * text.len() as u64,
    )?;
    let mut entries = match is_json.then(|| serde_json::from_str(text).ok()).flatten() {
        Some(document) => json::entries(&document)?,
        None => text::entries(text, meter)?,
    };
    let kind = kind_of(&entries)?;
    if entries.len() != matches {
        let found = counted(entries.len(), "match", "matches");
        return Err(Error::input(format_args!(
            "there are chances for {found}, and the coupon has {matches}; give a line such as 50 30 20 for each"
        )));
    }
    // A table that has been sorted still numbers its matches.
    if (1..=matches).all(|number| entries.iter().any(|entry| entry.number == Some(number))) {
        entries.sort_by_key(|entry| entry.number);
    }
    let values = entries
        .iter()
        .filter_map(|entry| entry.values(kind))
        .collect();
    Ok(match kind {
        Kind::Shares => Chances::Shares(values),
        Kind::Odds => Chances::Odds(values),
    })
}

/// The kind that every entry can be. A slip in a percentage can look like odds, so none is mixed.
fn kind_of(entries: &[Entry]) -> Result<Kind, Error> {
    let count = |kind| {
        entries
            .iter()
            .filter(|entry| entry.values(kind).is_some())
            .count()
    };
    let (kind, others) = match count(Kind::Odds) > count(Kind::Shares) {
        true => (
            Kind::Odds,
            "is not odds, as other lines are; give odds for every match, or percentages",
        ),
        false => (
            Kind::Shares,
            "does not add up to 100 or to 1, as other lines do; give percentages for every match, or odds",
        ),
    };
    if let Some(entry) = entries.iter().find(|entry| entry.values(kind).is_none()) {
        return Err(entry.fault(others));
    }
    let is_unsure = |entry: &&Entry| {
        entry
            .readings
            .iter()
            .any(|(_, three)| three.iter().any(|figure| !figure.is_bare))
    };
    match entries
        .iter()
        .find(is_unsure)
        .filter(|_| count(Kind::Odds) == count(Kind::Shares))
    {
        Some(entry) => Err(entry.fault(
            "could be percentages or odds; put % after percentages, and write odds with a point",
        )),
        None => Ok(kind),
    }
}
