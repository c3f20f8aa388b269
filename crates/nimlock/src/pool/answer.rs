//! A checked system, as text and JSON.

use std::fmt;

use nimlock_verify::Tries;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::chances::Chances;
use super::coupon::Coupon;
use super::price::Price;
use super::signs::{ONE_X_TWO, spelled};
use super::table::Table;
use crate::json::{Exact, SCHEMA, Sequence};
use crate::lock::Solution;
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

    /// With a price: the cost of all the rows.
    pub fn cost(&self) -> Option<Price> {
        self.price.map(|price| price.times(self.signs().len()))
    }

    /// The cells of the guarantee table.
    pub(crate) fn summary(&self) -> Vec<Vec<String>> {
        self.table.summary()
    }

    pub(crate) fn signs(&self) -> &Tries {
        self.solution.list().tries()
    }
}

impl fmt::Display for PoolAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (coupon, list) = (&self.coupon, self.solution.list());
        let score = format!("{} of {} right", coupon.guarantee(), coupon.matches());
        match self.is_guaranteed() {
            true => write!(
                f,
                "{} {score}, if {}.",
                counted(list.size(), "row guarantees", "rows guarantee"),
                coupon.proviso()
            )?,
            false => write!(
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
        if let Some((chances, chance)) = coupon.chances.as_ref().zip(self.chance) {
            let source = match chances {
                Chances::Shares(_) => "your chances",
                Chances::Odds(_) => "your odds, less their margin",
            };
            writeln!(
                f,
                "By {source}, it is {} likely that {}, and a row has at least {score}.",
                percent(chance),
                coupon.proviso()
            )?;
        }
        writeln!(
            f,
            "A system does not improve the expected return of its rows; it only spreads the wins.\n"
        )?;
        self.table.fmt(f)
    }
}

impl Serialize for PoolAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (coupon, rows) = (&self.coupon, || self.signs().iter());
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("schema", &SCHEMA)?;
        map.serialize_entry("rings", &coupon.signs.sizes())?;
        map.serialize_entry("wrong", &coupon.lock.wrong())?;
        map.serialize_entry("coupon", &coupon.to_string())?;
        map.serialize_entry("guarantee", &coupon.guarantee())?;
        map.serialize_entry("conditions", &coupon.conditions())?;
        let figures = serde_json::json!(self.solution.figures());
        for (key, value) in figures.as_object().into_iter().flatten() {
            map.serialize_entry(key, value)?;
        }
        map.serialize_entry("outcomes", &Exact(self.solution.list().secrets().count()))?;
        map.serialize_entry("cost", &self.cost().map(Price::as_number))?;
        map.serialize_entry("chance", &self.chance)?;
        map.serialize_entry("notes", &coupon.telling.notes)?;
        map.serialize_entry("table", &self.table)?;
        map.serialize_entry(
            "rows",
            &Sequence(|| rows().map(|row| spelled(row, ONE_X_TWO))),
        )?;
        map.serialize_entry("tries", &Sequence(|| rows().map(|row| coupon.symbols(row))))?;
        map.end()
    }
}
