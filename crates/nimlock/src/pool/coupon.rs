//! The signs chosen for each match, the guarantee, and the outcomes that it is to hold for.

use std::fmt;
use std::str::FromStr;

use nimlock_read::Account;
use nimlock_verify::partial::Secrets;
use nimlock_verify::{Dials, Grid, Tries};

use super::chances::Chances;
use super::condition::{Condition, Filter};
use super::names;
use super::signs::{self, Alphabet, MOST_MATCHES, ONE_X_TWO};
use crate::budget::Meter;
use crate::error::message;
use crate::lock::{Lock, Question, own_flaw};
use crate::wording::counted;
use crate::{Error, input};

/// A pool coupon, and what a system for it is to guarantee. The default allows one match wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coupon {
    /// The chosen signs of each match.
    pub(crate) signs: Grid,
    /// Three signs on every match.
    pub(super) lock: Lock,
    conditions: Vec<Condition>,
    listed: Option<Tries>,
    /// The text of such outcomes, until a job reads it.
    pub(super) unread: Option<String>,
    pub(crate) chances: Option<Chances>,
    pub(crate) telling: Telling,
}

/// How answers speak of a coupon. It plays no part in whether two are equal.
#[derive(Clone, Debug)]
pub(crate) struct Telling {
    /// The signs as the player writes them.
    pub(crate) alphabet: Alphabet,
    /// Whether the signs are those that some rows use, and no one has stated them.
    pub(crate) inferred: bool,
    /// How the player's words and files were read.
    pub(crate) notes: Vec<String>,
    /// The same, where the JSON's other keys leave no doubt, so that it is for the words alone.
    pub(crate) hint: Option<String>,
    /// One for each match, or none.
    pub(super) names: Vec<String>,
    /// Whether the player left the signs to nimlock, and asked for no guarantee.
    pub(super) is_free: bool,
    /// What was read of the main file.
    pub(super) read: Option<Account>,
}

impl Telling {
    /// Adds the `notes` on a file whose rows are not the ones that are audited.
    pub(super) fn note(&mut self, what: &str, notes: &[String]) {
        let notes = notes
            .iter()
            .map(|note| note.replace("; --columns says otherwise", ""));
        self.notes
            .extend(notes.map(|note| format!("{what}: {note}")));
    }

    /// Takes `names`, unless it has some.
    pub(super) fn name(&mut self, names: Vec<String>) {
        if self.names.is_empty() {
            self.names = names;
        }
    }

    pub(super) fn names(&self) -> Option<&[String]> {
        (!self.names.is_empty()).then_some(&self.names)
    }
}

impl PartialEq for Telling {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Telling {}

impl Coupon {
    pub(crate) fn new(signs: Vec<Vec<u32>>) -> Result<Self, Error> {
        if !(1..=MOST_MATCHES).contains(&signs.len()) {
            return Err(Error::input(format_args!(
                "a coupon has from 1 to {MOST_MATCHES} matches; give their signs, such as 1X2 1X 1"
            )));
        }
        Ok(Self {
            lock: Lock::new(signs.iter().map(|_| 3))?,
            signs: Grid(signs),
            conditions: Vec::new(),
            listed: None,
            unread: None,
            chances: None,
            telling: Telling {
                alphabet: ONE_X_TWO,
                inferred: false,
                notes: Vec::new(),
                hint: None,
                names: Vec::new(),
                is_free: false,
                read: None,
            },
        })
    }

    /// So many triples (1X2), then doubles (1X), then bankers (1).
    pub fn of_counts(triples: usize, doubles: usize, bankers: usize) -> Result<Self, Error> {
        let runs = [(3, triples), (2, doubles), (1, bankers)].into_iter();
        let signs =
            runs.flat_map(|(signs, count)| std::iter::repeat_n(Vec::from_iter(0..signs), count));
        Self::new(signs.take(MOST_MATCHES + 1).collect())
    }

    /// The number of matches.
    pub fn matches(&self) -> usize {
        self.signs.0.len()
    }

    /// The matches that some row is to have right.
    pub fn guarantee(&self) -> usize {
        self.matches() - self.lock.wrong()
    }

    /// Some row is to have at least this many matches right.
    pub fn with_guarantee(mut self, right: usize) -> Result<Self, Error> {
        let all = self.matches();
        self.lock = self.lock.with_matching(right).map_err(|_| {
            let matches = counted(all, "match", "matches");
            Error::input(format_args!(
                "a guarantee of {right} is more than the coupon's {matches}; choose {all} or fewer"
            ))
        })?;
        Ok(self)
    }

    /// Some row is to have at most this many matches wrong.
    pub(crate) fn with_wrong(self, wrong: usize) -> Result<Self, Error> {
        let all = self.matches();
        self.with_guarantee(all.checked_sub(wrong).ok_or_else(|| {
            Error::input(message!(
                --wrong,
                " {wrong} is more than the coupon's matches; choose {all} or fewer"
            ))
        })?)
    }

    /// Only outcomes that meet `condition`, as well as any others, need be covered.
    #[must_use]
    pub fn only(mut self, condition: Condition) -> Self {
        self.conditions.push(condition);
        self
    }

    /// Only the outcomes in `text`, a file of rows, need be covered. Each must be on the coupon.
    /// They are read when a job runs, within its budget.
    pub fn only_outcomes(mut self, text: &str) -> Result<Self, Error> {
        self.unread = Some(input::tidy(text.to_owned())?);
        Ok(self)
    }

    /// Only `outcomes` need be covered. Each must be on the coupon.
    pub(crate) fn only_listed(mut self, outcomes: Tries) -> Result<Self, Error> {
        for (number, outcome) in (1..).zip(outcomes.iter()) {
            let is_off = |&at: &usize| !self.signs.0[at].contains(&outcome[at]);
            if let Some(at) = (0..self.matches()).find(is_off) {
                return Err(Error::input(format_args!(
                    "outcome {number} has {} in match {}, where the coupon has {}; mend one or the other",
                    self.spelled(&outcome[at..=at]),
                    at + 1,
                    self.spelled(&self.signs.0[at])
                )));
            }
        }
        self.listed = Some(outcomes);
        Ok(self)
    }

    pub(super) fn is_conditional(&self) -> bool {
        !self.conditions.is_empty() || self.listed.is_some()
    }

    /// The outcomes on the coupon that meet the conditions. There is at least one.
    pub(super) fn outcomes(&self, meter: &Meter) -> Result<Secrets, Error> {
        let dials = Dials {
            lock: self.lock.0.clone(),
            tolerance: 0,
        };
        let mut outcomes = Secrets::new(dials, self.signs.clone());
        if self.is_conditional() {
            let kept = self.kept(meter)?;
            outcomes = outcomes.and_then(|all| all.only(kept));
        }
        outcomes.map_err(|flaw| own_flaw(flaw, meter))
    }

    /// For each outcome, whether it meets the conditions.
    fn kept(&self, meter: &Meter) -> Result<Vec<bool>, Error> {
        const TASK: &str = "testing the conditions";
        let count = Question::searchable(&self.signs)?;
        meter.afford(TASK, count as u64)?;
        let mut kept = vec![self.listed.is_none(); count];
        let listed = self.listed.iter().flat_map(Tries::iter);
        (listed.filter_map(|outcome| self.signs.number_of(outcome))).for_each(|n| kept[n] = true);
        let filter = |condition| Filter::new(condition, self.matches(), self.chances.as_ref());
        let filters: Vec<_> = self
            .conditions
            .iter()
            .map(filter)
            .collect::<Result<_, _>>()?;
        // The most conditions, from the first, that any outcome meets.
        let (mut furthest, mut outcome, mut work) = (0, vec![0; self.matches()], 0);
        for (number, kept) in kept.iter_mut().enumerate().filter(|(_, kept)| **kept) {
            self.signs.spell(number, &mut outcome);
            let met = filters
                .iter()
                .take_while(|filter| filter.passes(&outcome))
                .count();
            (*kept, furthest, work) = (met == filters.len(), furthest.max(met), work + met + 1);
            if work > 4096 {
                work = 0;
                meter.tick(TASK)?;
            }
        }
        let others = match furthest > 0 || self.listed.is_some() {
            true => " and those before it",
            false => "",
        };
        self.conditions.get(furthest).map_or(Ok(kept), |condition| {
            Err(Error::input(format_args!(
                "no outcome of the coupon meets the condition {condition}{others}; widen it or leave it out"
            )))
        })
    }

    /// The conditions, in their notation.
    pub(super) fn conditions(&self) -> Vec<String> {
        self.conditions.iter().map(Condition::to_string).collect()
    }

    /// `81 outcomes`, and the conditions that leave so many.
    pub(super) fn describe(&self, outcomes: &Secrets) -> String {
        let mut conditions = self.conditions();
        conditions.extend(
            self.listed
                .as_ref()
                .map(|_| "among those listed".to_owned()),
        );
        let outcomes = counted(outcomes.count(), "outcome", "outcomes");
        match conditions.is_empty() {
            true => outcomes,
            false => format!(
                "{outcomes} within the conditions ({})",
                conditions.join("; ")
            ),
        }
    }

    /// Signs side by side, as the player writes them.
    pub(super) fn spelled(&self, signs: &[u32]) -> String {
        signs::spelled(signs, self.telling.alphabet)
    }

    /// `4 triples, 1 double and 8 bankers`.
    pub(super) fn make_up(&self) -> String {
        let part = |(signs, one, many): (usize, &str, &str)| {
            let count = self
                .signs
                .0
                .iter()
                .filter(|chosen| chosen.len() == signs)
                .count();
            (count > 0).then(|| counted(count, one, many))
        };
        let parts = [
            (3, "triple", "triples"),
            (2, "double", "doubles"),
            (1, "banker", "bankers"),
        ];
        let parts: Vec<_> = parts.into_iter().filter_map(part).collect();
        match parts.split_last() {
            Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
            _ => parts.concat(),
        }
    }

    /// A paragraph with each match's name, signs and chances, if there are names.
    pub(super) fn write_matches(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(names) = self.telling.names() else {
            return Ok(());
        };
        writeln!(
            f,
            "The coupon{}:",
            if self.chances.is_some() {
                ", and the chances of 1, X and 2"
            } else {
                ""
            }
        )?;
        for (at, label) in names::labels(names, self.matches()).iter().enumerate() {
            let each = self.chances.iter().flat_map(|chances| chances.of_match(at));
            let each = String::from_iter(each.map(|chance| format!(" {:4.0}%", 100.0 * chance)));
            let line = format!("{label} {:3}{each}", self.spelled(&self.signs.0[at]));
            writeln!(f, "{}", line.trim_end())?;
        }
        writeln!(f)
    }

    /// Where the guarantee holds, for a sentence.
    pub(super) fn proviso(&self) -> &'static str {
        match self.is_conditional() {
            true => "the outcome is on the coupon and meets the conditions",
            false => "the outcome is on the coupon",
        }
    }

    /// Each sign of `row` by its place among the match's chosen signs.
    pub(super) fn symbols(&self, row: &[u32]) -> Vec<usize> {
        row.iter()
            .zip(&self.signs.0)
            .map(|(sign, chosen)| chosen.binary_search(sign).unwrap_or(0))
            .collect()
    }
}

/// Reads `1X2 1x 1 X2`, `1X2,1X,1` or `1-X-2 1-X 1`. A match's signs may come in any order and
/// letter case, and a draw may be `N`.
impl FromStr for Coupon {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut coupon = Self::new(signs::picks(text)?)?;
        coupon.telling.alphabet = signs::alphabet_of(text);
        Ok(coupon)
    }
}

/// The signs of each match: `1X2 1X 1`.
impl fmt::Display for Coupon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&signs::spelled_picks(&self.signs.0, ONE_X_TWO, " "))
    }
}
