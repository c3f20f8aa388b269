//! `score`: the rows in each prize class, once some or all of the matches are over.

use std::cmp::Reverse;
use std::fmt;

use nimlock_limits::Limits;
use nimlock_read::Account;
use nimlock_verify::partial::{CheckedList, Secrets, Standing};
use nimlock_verify::{Dials, Flaw, Grid};
use serde::Serialize;

use super::odds::Odds;
use super::rows::RowFile;
use super::signs::{Goals, ONE_X_TWO, QUINIELA_MATCHES, spelled};
use super::table::{lowest_paid, write_aligned};
use super::{Price, Prizes, Results, names};
use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::{Text, parsed};
use crate::budget::Meter;
use crate::error::message;
use crate::json::SCHEMA;
use crate::lock::{Lock, own_flaw};
use crate::wording::{counted, grouped};
use crate::{Budget, Error, ErrorKind};

pub(crate) const KIND: Kind = Kind::command::<ScoreJob>(
    "score",
    "Count the rows of a football pool in each prize class, and their winnings, given the result",
    "\
Examples:
  nimlock score rows.txt --result 1X21X21X21X21 --prizes 13=50000,12=900     the week's winnings
  nimlock score rows.txt --result \"1X2??21X2???1\"   while some matches are not over",
);

/// The best rows that are named.
const MOST_NAMED: usize = 10;

/// With more matches than this still to end, the ways in which they can are not gone through.
const MOST_UNDECIDED: usize = 14;

parsed! {
    Results: Word = str::parse;
}

options! {
    /// Asks how many of a file's rows are in each prize class.
    #[derive(Clone, Debug)]
    #[must_use]
    pub struct ScoreJob(
        /// The rows, or - for standard input
        text: Text = positional("ROWS"),
        /// The sign of each match, with ? for one that is not over: 1X2?1
        result: Results = value("SIGNS"),
    ) {
        /// What a row wins for each score: 13=50000,12=900. In the Quiniela, 15 is 14 and the goals
        pub prizes: Option<Prizes> = value("PRIZES"),
        /// Each row is a column of the file [default: by its shape]
        pub columns: bool = switch(),
        odds: Odds = group().under("For the names of the teams"),
    }
}

/// How the rows did.
///
/// It displays as the rows in each prize class, and serializes as the JSON of `nimlock score --json`.
#[derive(Clone, Debug, Serialize)]
pub struct ScoreAnswer {
    schema: u32,
    size: usize,
    matches: usize,
    result: String,
    undecided: usize,
    best: usize,
    guarantee: Option<usize>,
    rows_with_right: Vec<u64>,
    rows_with_possible: Vec<u64>,
    /// The rows with all 14 right and the goals too, if a Quiniela's goals are known.
    rows_with_goals: Option<u64>,
    winnings: Option<Price>,
    best_rows: Vec<Leader>,
    names: Option<Vec<String>>,
    notes: Vec<String>,
    read: Account,
    /// The cells of the table of prize classes, headings first.
    summary: Vec<Vec<String>>,
}

/// One of the best rows.
#[derive(Clone, Debug, Serialize)]
struct Leader {
    /// Its place among the rows, from 1.
    number: usize,
    row: String,
    right: u32,
    possible: u32,
}

impl ScoreJob {
    /// The job for the text of a row file in any format.
    pub fn new(text: impl Into<String>, results: Results) -> Self {
        Self::of(text.into().into(), results)
    }

    /// Reads the rows, and scores each.
    pub fn run(&self, budget: &Budget) -> Result<ScoreAnswer, Error> {
        let meter = budget.start(None);
        let (mut file, results) = self.text.read(|text| self.read(text, &meter))?;
        let round = self.odds.round(Some(results.matches()), &meter)?;
        if let Some(round) = round.filter(|round| !round.names.is_empty()) {
            file.names = round.names;
        }
        let stake = file.slip.stake();
        let mut answer = ScoreAnswer::new(file, &results, &meter)?;
        answer.pay(self.prizes.as_ref(), stake)?;
        Ok(answer)
    }

    /// The rows, and the result as they show it to be meant: 16 signs may be 14 and goals.
    fn read(&self, text: &str, meter: &Meter) -> Result<(RowFile, Results), Error> {
        let read = |results: Results| {
            let any = Grid(vec![vec![0, 1, 2]; results.matches()]);
            RowFile::read(text, Some(&any), self.columns, meter).map(|file| (file, results))
        };
        read(self.result.clone()).or_else(|error| {
            if error.kind() != ErrorKind::Input {
                return Err(error);
            } else if let Some(Ok(quiniela)) = self.result.as_quiniela().map(read) {
                return Ok(quiniela);
            }
            let own = RowFile::read(text, None, self.columns, meter).map(|file| file.rows.rings());
            let given = counted(self.result.matches(), "match", "matches");
            Err(match own {
                Ok(own) if own != self.result.matches() => Error::input(message!(
                    --result, " has {given}, and the rows have {own}; give a sign for each, with ? for a match that is not over"
                )),
                _ => error,
            })
        })
    }
}

impl Request for ScoreJob {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        reply.answer(&self.run(budget)?)
    }
}

impl ScoreAnswer {
    fn new(file: RowFile, results: &Results, meter: &Meter) -> Result<Self, Error> {
        let (flawed, matches) = (|flaw| own_flaw(flaw, meter), results.matches());
        let (rows, goals) = (file.rows, &file.slip.goals);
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
        let best_rows: Vec<_> = order.iter().map(leader).collect();
        let best = best_rows.first().map_or(0, |best| best.right as usize);
        let rows_with_goals = results.goals.filter(|_| !goals.is_empty()).map(|real| {
            let wins =
                |(score, own): &(&(u32, u32), &Goals)| score.0 as usize == matches && **own == real;
            scores.iter().zip(goals).filter(wins).count() as u64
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
            0 => Some(best),
            1..=MOST_UNDECIDED => match meter.checking(farthest) {
                Err(Flaw::Exceeded(_)) => None,
                found => found.map_err(flawed)?.map(|(_, wrong)| matches - wrong),
            },
            _ => None,
        };
        Ok(Self {
            schema: SCHEMA,
            size: scores.len(),
            matches,
            result: results.to_string(),
            undecided: results.undecided(),
            best,
            guarantee,
            rows_with_right: standing.rows_with_right(),
            rows_with_possible: standing.rows_with_possible(),
            rows_with_goals,
            winnings: None,
            best_rows,
            names: Some(file.names).filter(|names| !names.is_empty()),
            notes: file.notes,
            read: file.account,
            summary: Vec::new(),
        })
    }

    /// Fills in the table of prize classes, and the winnings of rows that are played `stake` times.
    fn pay(&mut self, prizes: Option<&Prizes>, stake: u64) -> Result<(), Error> {
        let (matches, is_over) = (self.matches, self.undecided == 0);
        let counts = Vec::from_iter(
            self.rows_with_possible
                .iter()
                .copied()
                .chain(self.rows_with_goals),
        );
        let paid = || {
            prizes
                .into_iter()
                .flat_map(|prizes| prizes.0.keys().copied())
        };
        if let Some(right) = paid().find(|&right| right >= counts.len()) {
            return Err(Error::input(match (matches, right - matches) {
                (QUINIELA_MATCHES, 1) => message!(
                    "a prize for 15 needs the goals of match 15, in every row and in ",
                    --result,
                    "; add them, or leave it out of ",
                    --prizes
                ),
                _ => message!(
                    --prizes,
                    " has one for {right} right, and there are {matches} matches; leave it out"
                ),
            }));
        }
        let lowest = paid().fold(
            lowest_paid(matches).min(self.best + self.undecided),
            usize::min,
        );
        let prizes = prizes.inspect(|_| {
            let note = match (is_over, stake) {
                (false, _) => "The winnings are known when every match is over.".to_owned(),
                (true, 1) => return,
                (true, stake) => format!(
                    "The file stakes {stake} on each row, so each prize counts {stake} times."
                ),
            };
            self.notes.push(note);
        });
        let prizes = prizes.filter(|_| is_over);
        let heading = if is_over { "right" } else { "right at best" };
        let (mut cells, mut won) = (
            vec![[heading, "rows", "prize", "won"].map(String::from)],
            Vec::new(),
        );
        for right in (lowest..counts.len()).rev() {
            let class = if right > matches {
                format!("{matches} and the goals")
            } else {
                right.to_string()
            };
            let prize = prizes.and_then(|prizes| prizes.0.get(&right).copied());
            let all = prize.map(|prize| prize.times(counts[right] * stake));
            let [prize, sum] =
                [prize, all].map(|amount| amount.map_or("-".to_owned(), |own| own.to_string()));
            cells.push([class, grouped(counts[right]), prize, sum]);
            won.extend(all);
        }
        let fewer = grouped(counts[..lowest].iter().sum::<u64>());
        cells.extend(
            lowest
                .checked_sub(1)
                .map(|right| [format!("{right} or fewer"), fewer, "-".into(), "-".into()]),
        );
        self.summary = cells
            .iter()
            .map(|line| line[..if prizes.is_some() { 4 } else { 2 }].to_vec())
            .collect();
        self.winnings = prizes.map(|_| Price::sum(&won));
        Ok(())
    }

    /// Entry i counts the rows with i matches right, of those that are over.
    pub fn rows_with_right(&self) -> Vec<u64> {
        self.rows_with_right.clone()
    }

    /// Entry i counts the rows that end with i right, if all the other matches go their way.
    pub fn rows_with_possible(&self) -> Vec<u64> {
        self.rows_with_possible.clone()
    }

    /// The most matches that a row has right so far.
    pub fn best(&self) -> usize {
        self.best
    }

    /// Some row ends with this many right, however the other matches end. `None` if they are too
    /// many to go through.
    pub fn guarantee(&self) -> Option<usize> {
        self.guarantee
    }

    /// What all the rows win, if there are prizes and every match is over.
    pub fn winnings(&self) -> Option<Price> {
        self.winnings
    }
}

impl fmt::Display for ScoreAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            result,
            best,
            matches,
            undecided,
            ..
        } = self;
        let (rows, over) = (counted(self.size, "row", "rows"), matches - undecided);
        write!(f, "The best of {rows} has {best} of {over} right")?;
        if *undecided > 0 {
            let left = counted(undecided, "match is", "matches are");
            write!(f, " so far, on the result {result}. {left} not over")?;
            if let Some(right) = self.guarantee {
                write!(
                    f,
                    "; whatever happens, some row ends with at least {right} of {matches}"
                )?;
            }
        } else {
            write!(f, ", on the result {result}")?;
        }
        if let Some(winnings) = self.winnings {
            write!(f, ". The winnings are {winnings}")?;
        }
        writeln!(f, ".")?;
        self.notes
            .iter()
            .try_for_each(|note| writeln!(f, "{note}"))?;
        write_aligned(f, &self.summary)?;
        if let Some((names, best)) = self.names.as_ref().zip(self.best_rows.first()) {
            write!(f, "\n\nThe result, and row {}:", grouped(best.number))?;
            let mut lines = names::labels(names, *matches)
                .into_iter()
                .zip(result.chars().zip(best.row.chars()));
            lines.try_for_each(|(label, (real, own))| write!(f, "\n{label}  {real}  {own}"))?;
        }
        write!(f, "\n\nThe best rows:")?;
        let line = |own: &Leader| {
            vec![
                format!("row {}", grouped(own.number)),
                own.row.clone(),
                format!("{} right", own.right),
            ]
        };
        write_aligned(f, &Vec::from_iter(self.best_rows.iter().map(line)))
    }
}
