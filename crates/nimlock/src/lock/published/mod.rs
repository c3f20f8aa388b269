//! Other people's published bounds, which are set beside nimlock's and never pass for them.

pub(crate) mod figures;
pub(crate) mod read;

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use nimlock_read::Account;
use num_bigint::BigUint;
use serde::Serialize;

use self::figures::{Figure, Published};
use crate::ask::value::Text;
use crate::lock::Lock;
use crate::wording::{counted, grouped};
use crate::{Budget, Error};

/// Each line has the rings, the number wrong, both bounds, and whose they are.
const SHIPPED: &str = include_str!("../../../records/published.tsv");

/// The credit for a size that published covers and arrays give by known constructions.
const COMBINED: &str = "combined";

/// A table of other people's bounds. Nothing in it is checked.
///
/// ```
/// use nimlock::Budget;
/// use nimlock::lock::PublishedTable;
///
/// let table = PublishedTable::read("q,n,R,lb,ub\n3,6,1,71,73", &Budget::default())?;
/// assert_eq!(table.lower(&"3^6".parse()?), Some(&71u8.into()));
/// assert_eq!(PublishedTable::shipped().upper(&"3^6".parse()?), Some(&73u8.into()));
/// # Ok::<(), nimlock::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PublishedTable {
    /// Each lock once, as the table first names it.
    cells: Vec<(Lock, Published)>,
    /// Where each is, by its standard form.
    places: HashMap<nimlock_verify::Lock, usize>,
    /// How a user's table was read.
    pub(super) account: Option<Account>,
}

impl PublishedTable {
    /// Reads CSV, Markdown, LaTeX, JSON or YAML whose columns name each lock and its bounds.
    pub fn read(text: &str, budget: &Budget) -> Result<Self, Error> {
        let (cells, account) = read::read(text, &budget.start(None))?;
        Ok(Self::of(cells, Some(account)))
    }

    /// Kéri's tables, for equal rings and for rings of 3 and 2, with the later results that we know of.
    pub fn shipped() -> &'static Self {
        static TABLE: LazyLock<PublishedTable> = LazyLock::new(|| PublishedTable::shipped_from(""));
        &TABLE
    }

    /// The shipped cells whose lines have this `start`.
    fn shipped_from(start: &str) -> Self {
        let lines = SHIPPED
            .lines()
            .skip(1)
            .filter(|line| line.starts_with(start));
        let cell = |line| {
            shipped_cell(line).unwrap_or_else(|| panic!("published.tsv has the line {line}"))
        };
        Self::of(lines.map(cell), None)
    }

    /// The table in `file`, or with none the one that nimlock ships: of that, `only` a lock's cell if it is named.
    pub(crate) fn given_or_shipped(
        file: Option<&Text>,
        only: Option<&Lock>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let start = |lock: &Lock| format!("{}\t{}\t", lock.0.standard().notation(), lock.wrong());
        match file {
            Some(file) => file.read(|text| Self::read(text, budget)),
            None => Ok(Self::shipped_from(&only.map(start).unwrap_or_default())),
        }
    }

    fn of(all: impl IntoIterator<Item = (Lock, Published)>, account: Option<Account>) -> Self {
        let (mut cells, mut places) = (Vec::<(_, Published)>::new(), HashMap::new());
        for (lock, published) in all {
            match *places.entry(lock.0.standard()).or_insert(cells.len()) {
                at if at < cells.len() => cells[at].1.merge(published),
                _ => cells.push((lock, published)),
            }
        }
        Self {
            cells,
            places,
            account,
        }
    }

    pub(crate) fn cells(&self) -> &[(Lock, Published)] {
        &self.cells
    }

    fn find(&self, lock: &Lock) -> Option<&Published> {
        Some(&self.cells[*self.places.get(&lock.0.standard())?].1)
    }

    /// What it has for `lock`, in any order of the rings.
    pub(crate) fn get(&self, lock: &Lock) -> Published {
        self.find(lock).cloned().unwrap_or_default()
    }

    /// The same, with the size that published parts give when they are put together, if that is
    /// less. A list counts as better than published only if it beats that too.
    pub(super) fn to_beat(&self, lock: &Lock) -> Published {
        let (mut published, upper) = (self.get(lock), Self::shipped().get(lock).upper);
        if published.upper.is_some() {
            let upper = upper.filter(|upper| upper.by.as_deref() == Some(COMBINED));
            published.merge(Published { lower: None, upper });
        }
        published
    }

    /// The best lower bound that it gives for `lock`, in any order of the rings.
    pub fn lower(&self, lock: &Lock) -> Option<&BigUint> {
        self.find(lock)?.figures()[0]
    }

    /// The best upper bound.
    pub fn upper(&self, lock: &Lock) -> Option<&BigUint> {
        self.find(lock)?.figures()[1]
    }

    /// Its figures for `lock`, beside nimlock's own `lower` and `upper`.
    pub(crate) fn beside(&self, lock: &Lock, lower: &BigUint, upper: &BigUint) -> Beside {
        Beside {
            published: self.get(lock),
            own: [lower.clone(), upper.clone()],
            published_read: self.account.clone(),
        }
    }
}

fn shipped_cell(line: &'static str) -> Option<(Lock, Published)> {
    let mut fields = line.split('\t');
    let [rings, wrong, lower, upper, lower_by, upper_by] = std::array::from_fn(|_| fields.next());
    let lock = rings?
        .parse::<Lock>()
        .ok()?
        .with_wrong(wrong?.parse().ok()?);
    let figure = |tries: &str, by: &'static str| {
        let (tries, by) = (tries.parse::<u64>().ok()?.into(), Some(by.into()));
        Some(Figure { tries, by })
    };
    let (lower, upper) = (figure(lower?, lower_by?)?, figure(upper?, upper_by?)?);
    let (lower, upper) = (Some(lower), Some(upper));
    Some((lock.ok()?, Published { lower, upper }))
}

/// Published figures beside an answer's own. It serializes as [`Published`].
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Beside {
    #[serde(flatten)]
    published: Published,
    #[serde(skip)]
    own: [BigUint; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    published_read: Option<Account>,
}

impl Beside {
    /// Says after a verdict where it stands: on a line of its own for the user's table, and
    /// otherwise only if there is something to add.
    pub(crate) fn follow(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (figures, [lower, upper]) = (self.published.figures(), &self.own);
        let is_settled = lower == upper && figures == [Some(lower); 2];
        match self.published_read.is_some() {
            true => write!(f, "\n{self}"),
            false if is_settled || figures == [None; 2] => Ok(()),
            false => write!(f, " {self}"),
        }
    }
}

impl fmt::Display for Beside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tries, [own_lower, own_upper]) = (|count| counted(count, "try", "tries"), &self.own);
        let [lower, upper] = self.published.figures();
        let range = match (lower, upper) {
            (None, None) => return f.write_str("The published table has no bounds for this lock."),
            (Some(lower), Some(upper)) if lower == upper => format!("exactly {}", tries(upper)),
            (Some(lower), Some(upper)) => format!("from {} to {}", grouped(lower), tries(upper)),
            (Some(lower), None) => format!("at least {}", tries(lower)),
            (None, Some(upper)) => format!("at most {}", tries(upper)),
        };
        write!(f, "Published, and not checked by nimlock: {range}")?;
        match self.published.credits() {
            [None, None] => f.write_str("."),
            [Some(lower), Some(upper)] if lower != upper => {
                write!(f, " (lower: {lower}; upper: {upper}).")
            }
            [Some(by), _] | [_, Some(by)] => write!(f, " ({by})."),
        }?;
        if lower > Some(own_upper) || upper.is_some_and(|upper| upper < own_lower) {
            return f.write_str(
                " That contradicts what nimlock has checked, so look at the table again.",
            );
        }
        if upper > Some(own_upper) {
            f.write_str(" nimlock's list is shorter.")?;
        }
        if lower == Some(own_upper) && own_lower < own_upper {
            f.write_str(
                " By that table no list is shorter than nimlock's, but nimlock has no proof.",
            )?;
        }
        if lower.is_some_and(|lower| lower < own_lower) {
            f.write_str(" nimlock's lower bound is higher.")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shipped_cell_is_credited_and_found_in_any_order_of_its_rings() {
        let table = PublishedTable::shipped();
        assert_eq!(table.cells().len(), 1505);
        for (lock, published) in table.cells() {
            let [lower, upper] = published.figures();
            assert!(lower <= upper && published.credits().iter().all(Option::is_some));
            let reversed = Lock::new(lock.rings().iter().rev().copied()).unwrap();
            let reversed = reversed.with_wrong(lock.wrong()).unwrap();
            let own = PublishedTable::given_or_shipped(None, Some(&reversed), &Budget::default());
            assert_eq!(table.get(&reversed), *published);
            assert_eq!(own.unwrap().get(&reversed), *published);
        }
    }
}
