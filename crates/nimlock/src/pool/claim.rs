//! What rows are to guarantee, as `pool` and `check` are both told.

use super::condition::Conditions;
use super::coupon::Coupon;
use super::odds::{Odds, Round};
use super::rows::RowFile;
use crate::ask::option::options;
use crate::ask::value::{Text, parsed};
use crate::budget::Meter;
use crate::lock::options::Allowance;
use crate::{Error, number};

/// `12`, `12/13` or `12 of 13`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guarantee {
    pub(super) right: usize,
    pub(super) matches: Option<usize>,
}

impl From<usize> for Guarantee {
    fn from(right: usize) -> Self {
        let matches = None;
        Self { right, matches }
    }
}

fn guarantee(text: &str) -> Result<Guarantee, Error> {
    let parts = text.split_once('/').or(text.split_once("of"));
    let matches = parts.map(|(_, matches)| number::whole(matches.trim()));
    Ok(Guarantee {
        right: number::whole(parts.map_or(text, |(right, _)| right).trim())?,
        matches: matches.transpose()?,
    })
}

parsed! {
    Guarantee: Number = guarantee;
    Coupon: Words = str::parse;
    Conditions: Repeated = str::parse;
}

options! {
    #[derive(Clone, Debug)]
    pub(crate) struct Claim => claiming {
        /// Some row must have this many matches right: 12, or 12/13
        pub guarantee: Option<Guarantee> as usize = value("G").conflicts(&["wrong", "match"]),
        /// Cover only outcomes with ones=4-8, xs@1-4=2-, run=3, changes=5-9, distance:1X21=1-2 or odds=500-9000
        ///
        /// A condition is NAME=VALUES, or NAME@MATCHES=VALUES to look at some matches alone.
        /// ones, xs, twos and variants (X or 2) count signs. run is the longest run of any sign, and run-1, run-x, run-2 and run-variants of that one. changes counts changes of sign. distance:ROW counts the matches that differ from ROW, and hits:ROW those that agree; with no ROW it is the favourites. odds multiplies the outcome's odds, and odds-sum adds them
        only: Option<Conditions> = value("CONDITION"),
        /// Cover only the outcomes among these rows
        outcomes: Option<Text> = value("FILE"),
        odds: Odds = group(),
    }
}

impl Claim {
    pub(super) fn states_guarantee(&self, allowance: &Allowance) -> bool {
        self.guarantee.is_some() || allowance.r#match.or(allowance.wrong).is_some()
    }

    /// `coupon` with the guarantee, the conditions and the `round`'s chances.
    pub(super) fn apply(
        &self,
        coupon: Coupon,
        round: Option<Round>,
        allowance: &Allowance,
        meter: &Meter,
    ) -> Result<Coupon, Error> {
        let (all, stated) = (coupon.matches(), self.guarantee.and_then(|own| own.matches));
        if let Some(stated) = stated.filter(|&stated| stated != all) {
            return Err(Error::input(format_args!(
                "the guarantee is for {stated} matches, and the coupon has {all}; mend one or the other"
            )));
        }
        let right = self.guarantee.map(|own| own.right).or(allowance.r#match);
        let mut coupon = match (right, allowance.wrong) {
            (Some(right), _) => coupon.with_guarantee(right)?,
            (_, Some(wrong)) => coupon.with_wrong(wrong)?,
            _ => coupon,
        };
        coupon = (self.only.iter().flat_map(|only| only.0.clone())).fold(coupon, Coupon::only);
        if let Some(round) = round {
            coupon.telling.notes.push(round.to_string());
            coupon.telling.name(round.names);
            (coupon.chances, coupon.telling.read) = (Some(round.chances), Some(round.account));
        }
        let own = coupon.unread.take().map(Text::from);
        match self.outcomes.as_ref().or(own.as_ref()) {
            Some(outcomes) => outcomes.read(|text| {
                let file = RowFile::read(text, Some(&coupon.signs), false, meter)?;
                coupon.telling.note("The outcomes", &file.notes);
                coupon.only_listed(file.rows)
            }),
            None => Ok(coupon),
        }
    }
}
