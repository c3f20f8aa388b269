//! The chance of each prize, over all outcomes, beside that of the favourites' full system.

use std::fmt;

use nimlock_verify::partial::{chance_at_least, chance_at_least_of_full};
use nimlock_verify::{Flaw, Grid, Tries};
use serde::Serialize;

use super::price::Price;
use super::signs::{ONE_X_TWO, spelled_picks};
use super::table::{lowest_paid, write_aligned};
use super::{Coupon, placing};
use crate::Error;
use crate::budget::Meter;
use crate::lock::own_flaw;
use crate::wording::{counted, percent};

/// The chances are worked out if the rows differ in at most so many matches.
const MOST_OPEN: usize = 16;

/// Both are there if chances were given, unless the work was too much.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Prospects {
    /// Entry i is the chance that some row has i or more right.
    pub(super) chance_at_least: Option<Vec<f64>>,
    favourites: Option<Favourites>,
    #[serde(skip)]
    guarantee: usize,
}

/// The likeliest full system that has no more rows.
#[derive(Clone, Debug, Serialize)]
struct Favourites {
    coupon: String,
    size: u64,
    cost: Option<Price>,
    chance_at_least: Vec<f64>,
}

impl Prospects {
    /// Those of `rows`, at this `price` each. If there are none to give, `coupon` gets a note of why.
    pub(super) fn new(
        rows: &Tries,
        coupon: &mut Coupon,
        price: Option<Price>,
        meter: &Meter,
    ) -> Result<Self, Error> {
        let Some(chances) = &coupon.chances else {
            return Ok(Self::default());
        };
        let each = Vec::from_iter((0..coupon.matches()).map(|at| chances.of_match(at)));
        let open = Grid::around(rows)
            .0
            .iter()
            .filter(|signs| signs.len() > 1)
            .count();
        let own = (open <= MOST_OPEN)
            .then(|| meter.checking(|limits| chance_at_least(rows, &each, limits)));
        let own = match own {
            Some(Ok(own)) => own,
            Some(Err(flaw @ Flaw::False(_))) => return Err(own_flaw(flaw, meter)),
            none => {
                let cause = none.map_or(
                    format!("the rows differ in more than {MOST_OPEN} matches"),
                    |_| "the time or the memory ran out".to_owned(),
                );
                coupon.telling.notes.push(format!(
                    "The chance of each prize is not given, since {cause}."
                ));
                return Ok(Self::default());
            }
        };
        let full = placing::within_rows(chances, rows.len() as u64);
        let size = full.sizes().into_iter().map(u64::from).product();
        Ok(Self {
            chance_at_least: Some(own),
            favourites: Some(Favourites {
                coupon: spelled_picks(&full.0, ONE_X_TWO, " "),
                size,
                cost: price.map(|price| price.times(size)),
                chance_at_least: chance_at_least_of_full(&full, &each),
            }),
            guarantee: coupon.guarantee(),
        })
    }

    /// The sentence on the chance of the guarantee, of which `on_coupon` is the part that it is for.
    pub(super) fn write_chance(
        &self,
        f: &mut fmt::Formatter<'_>,
        coupon: &Coupon,
        on_coupon: Option<f64>,
    ) -> fmt::Result {
        let Some((chances, part)) = coupon.chances.as_ref().zip(on_coupon.map(percent)) else {
            return Ok(());
        };
        let source = if chances.are_odds() {
            "your odds, less their margin"
        } else {
            "your chances"
        };
        let (right, proviso) = (coupon.guarantee(), coupon.proviso());
        match self.chance_at_least.as_ref().map(|all| percent(all[right])) {
            Some(all) if all == part => writeln!(
                f,
                "By {source}, it is {all} likely that a row has at least {right} right."
            ),
            Some(all) => writeln!(
                f,
                "By {source}, it is {all} likely that a row has at least {right} right, and {part} likely that, as well, {proviso}."
            ),
            None => writeln!(
                f,
                "By {source}, it is {part} likely that {proviso}, and a row has at least {right} right."
            ),
        }
    }

    /// The cells of its table, headings first.
    pub(super) fn summary(&self) -> Option<Vec<Vec<String>>> {
        let (own, full) = (self.chance_at_least.as_ref()?, self.favourites.as_ref()?);
        let matches = own.len() - 1;
        let line = |right: usize| {
            let more = if right < matches { " or more" } else { "" };
            vec![
                format!("{right}{more}"),
                percent(own[right]),
                percent(full.chance_at_least[right]),
            ]
        };
        let headings = ["right", "these rows", "favourites' full system"].map(String::from);
        let lowest = lowest_paid(matches).min(self.guarantee).max(1);
        Some(
            [headings.into()]
                .into_iter()
                .chain((lowest..=matches).rev().map(line))
                .collect(),
        )
    }
}

/// A paragraph and the empty line after it, or nothing.
impl fmt::Display for Prospects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((cells, full)) = self.summary().zip(self.favourites.as_ref()) else {
            return Ok(());
        };
        f.write_str("The chance of each best score, over all outcomes:")?;
        write_aligned(f, &cells)?;
        let rows = counted(full.size, "row", "rows");
        let cost = full
            .cost
            .map(|cost| format!(" for {cost}"))
            .unwrap_or_default();
        writeln!(
            f,
            "\nThat full system is the likeliest that costs no more: {}, with {rows}{cost}.\n",
            full.coupon
        )
    }
}
