//! Finding the figures of 1, X and 2, and the teams, by the names of their columns or keys.

use std::collections::BTreeMap;

use nimlock_read::{Row, is_index_name, plain_key};

use super::Entry;
use super::figures::Figure;
use crate::error::{Message, message};
use crate::wording::quoted;

/// The words for each sign.
const SIGNS: [&str; 3] = [
    "1 h one home heim hemma hjemme koti local domicile casa thuis",
    "x n d draw tie unentschieden remis oavgjort kryss uafgjort uavgjort tasapeli empate nul pareggio gelijk",
    "2 a two away auswärts gast borta borte ude vieras visitante extérieur exterieur fora trasferta uit",
];

/// Words that go with 1 and 2, and not with a draw.
const WINS: [&str; 8] = [
    "wins", "win", "sieg", "seger", "vinst", "voitto", "victoire", "victoria",
];

/// The names of a column that holds a match's name.
const MATCH: &str = "name match teams fixture game event eventdescription description spiel begegnung partido partita ottelu kamp wedstrijd";

/// The most headings that are looked at.
pub(super) const MOST_COLUMNS: usize = 1000;

/// The sign that `word` stands for by itself.
pub(super) fn sign_of(word: &str) -> Option<usize> {
    let readings = readings(word).into_iter();
    readings
        .filter(|(rest, _)| rest.is_empty())
        .map(|(_, sign)| sign)
        .next()
}

/// Each sign that `heading` may name, with what is left of it: `B365H` is the 1 of `b365`.
fn readings(heading: &str) -> Vec<(String, usize)> {
    let key = WINS
        .iter()
        .fold(plain_key(heading), |key, win| key.replace(win, ""));
    let mut readings = Vec::new();
    for (sign, words) in SIGNS.iter().enumerate() {
        for word in words.split(' ') {
            let may_lead = word.len() > 1 || "1x2".contains(word);
            let rest = key
                .strip_suffix(word)
                .or(key.strip_prefix(word).filter(|_| may_lead));
            readings.extend(rest.map(|rest| (rest.to_owned(), sign)));
        }
    }
    readings
}

/// The places of the headings for 1, X and 2, in each set that has all three, by the set's name.
pub(super) fn sets<'h>(
    headings: impl Iterator<Item = (usize, &'h str)>,
) -> BTreeMap<String, [Vec<usize>; 3]> {
    let mut sets = BTreeMap::<_, [Vec<_>; 3]>::new();
    for (at, heading) in headings {
        (readings(heading).into_iter())
            .for_each(|(set, sign)| sets.entry(set).or_default()[sign].push(at));
    }
    sets.retain(|_, places| places.iter().all(|places| !places.is_empty()));
    sets
}

/// If the headings name all three signs: for each sign, its rank among the last three that do.
pub(super) fn order(headings: &[&str]) -> Option<[usize; 3]> {
    let last = |places: [Vec<usize>; 3]| places.map(|places| places[places.len() - 1]);
    let places = sets(headings.iter().copied().enumerate())
        .into_values()
        .map(last)
        .max()?;
    Some(places.map(|own| places.iter().filter(|&&other| other < own).count()))
}

/// The same for the cells of `row`, or else for its words.
pub(super) fn order_in(row: Row) -> Option<[usize; 3]> {
    let words = row.text().split(|c: char| !c.is_alphanumeric());
    order(&Vec::from_iter(row.cells().take(MOST_COLUMNS)))
        .or_else(|| order(&Vec::from_iter(words.take(MOST_COLUMNS))))
}

/// The match in `cells`, each with its heading, and the headings of those that play no part.
pub(super) fn entry<'c>(
    cells: &[(&'c str, &str)],
    bookmaker: Option<&str>,
) -> Result<(Entry, Vec<&'c str>), Message> {
    let figures = Vec::from_iter(cells.iter().map(|(_, cell)| Figure::read(cell)));
    let headings = || cells.iter().map(|(heading, _)| *heading).enumerate();
    let mut sets = sets(headings().filter(|(at, _)| figures[*at].is_some()));
    let shown = sets.values().flat_map(|places| &places[0]).take(8);
    let shown = Vec::from_iter(shown.map(|&at| quoted(cells[at].0))).join(", ");
    match bookmaker.map(plain_key) {
        Some(asked) => {
            sets.retain(|set, places| *set == asked || plain_key(cells[places[0][0]].0) == asked)
        }
        // Beside the odds, an operator gives what its players have staked on.
        None if sets.contains_key("odds") => sets.retain(|set, _| set == "odds"),
        None => {}
    }
    let used = match &Vec::from_iter(sets.values())[..] {
        [places] if places.iter().all(|places| places.len() == 1) => {
            places.each_ref().map(|places| places[0])
        }
        [_] => {
            return Err(
                "has two figures under the heading of one sign; keep one set of three columns"
                    .into(),
            );
        }
        [] if shown.is_empty() => {
            let mut places = self::sets(headings())
                .into_values()
                .flatten()
                .flatten()
                .collect::<Vec<_>>();
            places.retain(|&at| figures[at].is_none());
            let cause = places
                .last()
                .map_or("lacks a figure for 1, X or 2".to_owned(), |&at| {
                    format!("has {} for {}", quoted(cells[at].1), quoted(cells[at].0))
                });
            return Err(message!(
                "{cause}; write percentages, as 50 30 20, or odds, as 1.85 3.40 4.50"
            ));
        }
        [] => {
            return Err(message!(
                "has no such odds as ",
                --bookmaker,
                " names; choose from {shown}"
            ));
        }
        _ => {
            return Err(message!(
                "has several sets of odds, which start at {shown}; name one with ",
                --bookmaker
            ));
        }
    };
    let is_name = |at: &usize| {
        figures[*at].is_none()
            && cells[*at].1.contains(char::is_alphabetic)
            && cells[*at].1 != "null"
    };
    let is_match = |at: &usize| MATCH.split(' ').any(|name| name == plain_key(cells[*at].0));
    let team = |sign| {
        let is_team = |(rest, own): &(String, usize)| {
            *own == sign && ["", "team", "lag", "name", "teamname"].contains(&&**rest)
        };
        (0..cells.len())
            .filter(is_name)
            .find(|&at| readings(cells[at].0).iter().any(is_team))
    };
    let named = match team(0).zip(team(2)) {
        Some((home, away)) => vec![home, away],
        None => {
            let names = || (0..cells.len()).filter(is_name);
            Vec::from_iter(names().find(is_match).or(names().next()))
        }
    };
    let numbers = |at: &usize| {
        is_index_name(cells[*at].0) || is_match(at) || plain_key(cells[*at].0) == "eventnumber"
    };
    let numbered = (0..cells.len())
        .filter(|&at| figures[at].is_some_and(|own| own.is_bare))
        .find(numbers);
    let entry = Entry {
        place: String::new(),
        number: numbered.and_then(|at| cells[at].1.parse().ok()),
        name: Vec::from_iter(named.iter().map(|&at| cells[at].1)).join(" - "),
        three: used.map(|at| figures[at].expect("a set is made of figures")),
    };
    let is_other = |at: &usize| !used.contains(at) && !named.contains(at) && numbered != Some(*at);
    Ok((
        entry,
        (0..cells.len())
            .filter(is_other)
            .map(|at| cells[at].0)
            .collect(),
    ))
}
