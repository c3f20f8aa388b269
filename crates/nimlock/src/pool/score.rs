//! The rows in each prize class, once some or all of the matches are over.

use std::cmp::Reverse;
use std::fmt;

use nimlock_limits::Limits;
use nimlock_verify::partial::{CheckedList, Secrets, Standing};
use nimlock_verify::{Dials, Flaw, Tries};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::results::Results;
use super::signs::{Goals, ONE_X_TWO, QUINIELA_MATCHES, spelled};
use super::table::{PAID, write_aligned};
use crate::Error;
use crate::budget::Meter;
use crate::json::SCHEMA;
use crate::lock::{Lock, own_flaw};
use crate::wording::{counted, grouped};

/// The best rows that are named.
const MOST_NAMED: usize = 10;

/// With more matches than this still to end, the ways in which they can are not gone through.
const MOST_UNDECIDED: usize = 14;

/// How the rows did.
///
/// It displays as the rows in each prize class, and serializes as the JSON of `nimlock score --json`.
#[derive(Clone, Debug)]
pub struct ScoreAnswer {
    results: Results,
    standing: Standing,
    /// Some row ends with this many right, however the other matches end.
    guarantee: Option<usize>,
    /// The rows with all 14 right and the goals too, if a Quiniela's goals are known.
    with_goals: Option<usize>,
    leaders: Vec<Leader>,
    notes: Vec<String>,
}

/// One of the best rows.
#[derive(Clone, Debug, serde::Serialize)]
struct Leader {
    /// Its place among the rows, from 1.
    number: usize,
    row: String,
    right: u32,
    possible: u32,
}

impl ScoreAnswer {
    /// `goals` are those of each row, if they have any.
    pub(crate) fn new(
        rows: Tries,
        goals: &[Goals],
        results: Results,
        notes: Vec<String>,
        meter: &Meter,
    ) -> Result<Self, Error> {
        let (flawed, matches) = (|flaw| own_flaw(flaw, meter), results.matches());
        let standing = meter.checking(|limits| Standing::new(&rows, &results.possible(), limits));
        let standing = standing.map_err(flawed)?;
        let scores = standing.scores();
        let mut order: Vec<usize> = (0..rows.len()).collect();
        let rank = |&at: &usize| (Reverse(scores[at]), at);
        if order.len() > MOST_NAMED {
            order.select_nth_unstable_by_key(MOST_NAMED, rank);
            order.truncate(MOST_NAMED);
        }
        order.sort_unstable_by_key(rank);
        let leader = |&at: &usize| Leader {
            number: at + 1,
            row: spelled(rows.get(at), ONE_X_TWO),
            right: scores[at].0,
            possible: scores[at].1,
        };
        let leaders: Vec<_> = order.iter().map(leader).collect();
        let with_goals = results.goals.filter(|_| !goals.is_empty()).map(|real| {
            let wins =
                |(score, own): &(&(u32, u32), &Goals)| score.0 as usize == matches && **own == real;
            scores.iter().zip(goals).filter(wins).count()
        });
        let dials = Dials {
            lock: Lock::new(vec![3; matches])?.0,
            tolerance: 0,
        };
        let farthest = |limits: &Limits| {
            let endings = Secrets::new(dials, results.possible())?;
            CheckedList::with_repeats(endings, rows, limits)?.farthest(limits)
        };
        let guarantee = match results.undecided() {
            0 => leaders.first().map(|best| best.right as usize),
            1..=MOST_UNDECIDED => match meter.checking(farthest) {
                Err(Flaw::Exceeded(_)) => None,
                found => found.map_err(flawed)?.map(|(_, wrong)| matches - wrong),
            },
            _ => None,
        };
        Ok(Self {
            results,
            standing,
            guarantee,
            with_goals,
            leaders,
            notes,
        })
    }

    /// Entry i counts the rows with i matches right, of those that are over.
    pub fn rows_with_right(&self) -> Vec<u64> {
        self.standing.rows_with_right()
    }

    /// Entry i counts the rows that end with i right, if all the other matches go their way.
    pub fn rows_with_possible(&self) -> Vec<u64> {
        self.standing.rows_with_possible()
    }

    /// The most matches that a row has right so far.
    pub fn best(&self) -> usize {
        self.leaders.first().map_or(0, |best| best.right as usize)
    }

    /// Some row ends with this many right, however the other matches end. `None` if they are too
    /// many to go through.
    pub fn guarantee(&self) -> Option<usize> {
        self.guarantee
    }

    /// The cells of the table of prize classes, headings first.
    pub(crate) fn summary(&self) -> Vec<Vec<String>> {
        let (matches, counts) = (self.results.matches(), self.rows_with_possible());
        let paid = PAID + usize::from(matches == QUINIELA_MATCHES);
        let best = self.best() + self.results.undecided();
        let lowest = (matches + 1).saturating_sub(paid).min(best);
        let heading = if self.results.undecided() > 0 {
            "right at best"
        } else {
            "right"
        };
        let mut cells = vec![[heading.to_owned(), "rows".to_owned()]];
        let with_goals = |&rows: &usize| [format!("{matches} and the goals"), grouped(rows)];
        cells.extend(self.with_goals.as_ref().map(with_goals));
        cells.extend(
            (lowest..=matches)
                .rev()
                .map(|right| [right.to_string(), grouped(counts[right])]),
        );
        let fewer = |right| {
            [
                format!("{right} or fewer"),
                grouped(counts[..lowest].iter().sum::<u64>()),
            ]
        };
        cells.extend(lowest.checked_sub(1).map(fewer));
        cells.into_iter().map(Vec::from).collect()
    }
}

impl fmt::Display for ScoreAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (results, best) = (&self.results, self.best());
        let (matches, undecided) = (results.matches(), results.undecided());
        let rows = counted(self.standing.scores().len(), "row", "rows");
        let over = matches - undecided;
        write!(f, "The best of {rows} has {best} of {over} right")?;
        if undecided > 0 {
            let left = counted(undecided, "match is", "matches are");
            write!(f, " so far, on the result {results}. {left} not over")?;
            if let Some(right) = self.guarantee {
                write!(
                    f,
                    "; whatever happens, some row ends with at least {right} of {matches}"
                )?;
            }
        } else {
            write!(f, ", on the result {results}")?;
        }
        writeln!(f, ".")?;
        self.notes
            .iter()
            .try_for_each(|note| writeln!(f, "{note}"))?;
        write_aligned(f, &self.summary())?;
        write!(f, "\n\nThe best rows:")?;
        let line = |leader: &Leader| {
            let (number, right) = (
                format!("row {}", grouped(leader.number)),
                format!("{} right", leader.right),
            );
            vec![number, leader.row.clone(), right]
        };
        write_aligned(f, &Vec::from_iter(self.leaders.iter().map(line)))
    }
}

impl Serialize for ScoreAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("schema", &SCHEMA)?;
        map.serialize_entry("size", &self.standing.scores().len())?;
        map.serialize_entry("matches", &self.results.matches())?;
        map.serialize_entry("result", &self.results.to_string())?;
        map.serialize_entry("undecided", &self.results.undecided())?;
        map.serialize_entry("best", &self.best())?;
        map.serialize_entry("guarantee", &self.guarantee)?;
        map.serialize_entry("rows_with_right", &self.rows_with_right())?;
        map.serialize_entry("rows_with_possible", &self.rows_with_possible())?;
        map.serialize_entry("rows_with_goals", &self.with_goals)?;
        map.serialize_entry("best_rows", &self.leaders)?;
        map.serialize_entry("notes", &self.notes)?;
        map.end()
    }
}
