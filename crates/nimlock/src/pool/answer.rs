//! A checked system, as text and JSON.

use std::fmt;

use nimlock_read::Account;
use nimlock_verify::Tries;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::coupon::Coupon;
use super::price::Price;
use super::prospects::Prospects;
use super::signs::{ONE_X_TWO, spelled};
use super::table::{Class, Table};
use crate::json::{SCHEMA, Sequence, exact};
use crate::lock::{Figures, Solution};
use crate::wording::{counted, grouped, percent};

/// Rows that the checker has passed.
///
/// It displays as the verdict and the guarantee table, which `{:#}` gives in full. It serializes as
/// the JSON of `nimlock pool --json`.
#[derive(Clone, Debug)]
pub struct PoolAnswer {
    pub(crate) coupon: Coupon,
    pub(super) solution: Solution,
    pub(super) table: Table,
    pub(super) chance: Option<f64>,
    pub(super) prospects: Prospects,
    pub(super) price: Option<Price>,
}

impl PoolAnswer {
    /// The rows, each as its signs side by side. A draw is `X`.
    pub fn rows(&self) -> Vec<String> {
        self.signs()
            .iter()
            .map(|row| spelled(row, ONE_X_TWO))
            .collect()
    }

    /// Whether the guarantee holds for every outcome asked for. Only a budget can prevent that.
    pub fn is_guaranteed(&self) -> bool {
        self.solution.list().shut() == 0
    }

    /// With chances: that of an outcome that was asked for, and in which the guarantee holds.
    pub fn chance(&self) -> Option<f64> {
        self.chance
    }

    /// With chances: entry i is the chance that some row has i or more right, over all outcomes.
    pub fn chance_at_least(&self) -> Option<&[f64]> {
        self.prospects.chance_at_least.as_deref()
    }

    /// The coupon that the rows are for, which the chances may have chosen.
    pub fn coupon(&self) -> &Coupon {
        &self.coupon
    }

    /// With a price: the cost of all the rows.
    pub fn cost(&self) -> Option<Price> {
        self.price
            .map(|price| price.times(self.signs().len() as u64))
    }

    pub(crate) fn signs(&self) -> &Tries {
        self.solution.list().tries()
    }
}

impl fmt::Display for PoolAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (coupon, list) = (&self.coupon, self.solution.list());
        let score = format!("{} of {} right", coupon.guarantee(), coupon.matches());
        let is_free = coupon.telling.is_free && !self.is_guaranteed();
        match self.chance_at_least().filter(|_| is_free) {
            _ if self.is_guaranteed() => {
                let rows = counted(list.size(), "row guarantees", "rows guarantee");
                write!(f, "{rows} {score}, if {}.", coupon.proviso())?;
            }
            Some(chances) => {
                let rows = counted(list.size(), "row gives", "rows give");
                let chance = percent(chances[coupon.guarantee()]);
                write!(
                    f,
                    "{rows} at least {score} with a chance of {chance}, and no guarantee."
                )?;
            }
            None => write!(
                f,
                "{} {score} in {} of the {} outcomes, so there is no guarantee.",
                counted(list.size(), "row gives", "rows give"),
                grouped(list.opened()),
                grouped(list.secrets().count())
            )?,
        }
        match (self.is_guaranteed(), self.solution.is_optimal()) {
            (true, true) => writeln!(f, " No smaller system exists.")?,
            (true, false) => writeln!(
                f,
                " Not proved optimal: nimlock has no proof, and the proved lower bound is {}.",
                grouped(self.solution.bound().lower())
            )?,
            (false, true) => writeln!(f, " No system as small does better.")?,
            (false, false) => writeln!(f, " Not proved to be the best: nimlock has no proof.")?,
        }
        (coupon.telling.hint.iter().chain(&coupon.telling.notes))
            .try_for_each(|note| writeln!(f, "{note}"))?;
        writeln!(
            f,
            "The coupon has {}, with {}. Method: {}.",
            coupon.make_up(),
            coupon.describe(list.secrets()),
            self.solution.method
        )?;
        if let Some((price, cost)) = self.price.zip(self.cost()) {
            writeln!(f, "At {price} a row, the system costs {cost}.")?;
        }
        self.prospects
            .write_chance(f, coupon, self.chance.filter(|_| !is_free))?;
        writeln!(
            f,
            "A system does not improve the expected return of its rows; it only spreads the wins.\n"
        )?;
        coupon.write_matches(f)?;
        self.prospects.fmt(f)?;
        match is_free && !f.alternate() {
            true => f.write_str("Matches are taken to be independent, and the chances are only as good as the figures given."),
            false => self.table.fmt(f),
        }
    }
}

#[derive(Serialize)]
struct Json<'a, R, T> {
    schema: u32,
    rings: Vec<u32>,
    wrong: usize,
    coupon: String,
    names: Option<&'a [String]>,
    guarantee: usize,
    conditions: Vec<String>,
    #[serde(flatten)]
    figures: Figures<'a>,
    #[serde(serialize_with = "exact")]
    outcomes: BigUint,
    cost: Option<Price>,
    chance: Option<f64>,
    #[serde(flatten)]
    prospects: &'a Prospects,
    notes: &'a [String],
    read: Option<&'a Account>,
    table: Vec<Class<'a>>,
    rows: R,
    tries: T,
}

impl Serialize for PoolAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (coupon, rows) = (&self.coupon, || self.signs().iter());
        let json = Json {
            schema: SCHEMA,
            rings: coupon.signs.sizes(),
            wrong: coupon.lock.wrong(),
            coupon: coupon.to_string(),
            names: coupon.telling.names(),
            guarantee: coupon.guarantee(),
            conditions: coupon.conditions(),
            figures: self.solution.figures(),
            outcomes: self.solution.list().secrets().count().clone(),
            cost: self.cost(),
            chance: self.chance,
            prospects: &self.prospects,
            notes: &coupon.telling.notes,
            read: coupon.telling.read.as_ref(),
            table: self.table.json(),
            rows: Sequence(|| rows().map(|row| spelled(row, ONE_X_TWO))),
            tries: Sequence(|| rows().map(|row| coupon.symbols(row))),
        };
        json.serialize(serializer)
    }
}
