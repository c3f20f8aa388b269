//! A condition, made ready to test the outcomes of one coupon.

use std::ops::RangeInclusive;

use super::{Condition, Measure};
use crate::Error;
use crate::error::{Message, message};
use crate::pool::chances::Chances;
use crate::wording::counted;

/// Odds that lie this near an end of their range are within it, whatever the rounding.
const SLACK: f64 = 1e-9;

pub(in crate::pool) struct Filter {
    measure: Measure,
    /// The place of each match that it looks at, and what each of its signs is worth.
    values: Vec<(usize, [f64; 3])>,
    allowed: Vec<RangeInclusive<f64>>,
}

impl Filter {
    pub(in crate::pool) fn new(
        condition: &Condition,
        matches: usize,
        chances: Option<&Chances>,
    ) -> Result<Self, Error> {
        let fault = |cause: Message| Error::input(message!("the condition {condition} ", cause));
        let group = (condition.group.clone()).unwrap_or_else(|| (0..matches).collect());
        if let Some(last) = group.last().filter(|&&last| last >= matches) {
            return Err(fault(message!(
                "names match ",
                last + 1,
                ", and the coupon has {matches}; mend one or the other"
            )));
        }
        let length = condition.row.as_ref().map(Vec::len);
        if let Some(length) = length.filter(|length| ![matches, group.len()].contains(length)) {
            let (found, due) = (counted(length, "match", "matches"), group.len());
            return Err(fault(message!(
                "has a row of {found}, where {due} are needed; give a sign for each"
            )));
        }
        let chances =
            |cure: &str| chances.ok_or_else(|| fault(message!("needs ", --chances, "; {cure}")));
        let value = |(nth, &at): (usize, &usize)| {
            let values = match condition.measure {
                Measure::Count(which) | Measure::Run(Some(which)) => which.map(f64::from),
                Measure::Run(None) | Measure::Changes => [0.0, 1.0, 2.0],
                Measure::Odds | Measure::OddsSum => chances("give a file of odds")?.odds(at),
                measure @ (Measure::Distance | Measure::Hits) => {
                    let picked = match &condition.row {
                        Some(row) => row[if row.len() == matches { at } else { nth }].clone(),
                        None => vec![chances("give them, or a row after a colon")?.ranked(at)[0]],
                    };
                    [0, 1, 2]
                        .map(|sign| f64::from(picked.contains(&sign) == (measure == Measure::Hits)))
                }
            };
            Ok((at, values))
        };
        let widened = |range: &RangeInclusive<f64>| {
            range.start() * (1.0 - SLACK)..=range.end() * (1.0 + SLACK)
        };
        Ok(Self {
            measure: condition.measure,
            values: group
                .iter()
                .enumerate()
                .map(value)
                .collect::<Result<_, Error>>()?,
            allowed: condition.allowed.iter().map(widened).collect(),
        })
    }

    pub(in crate::pool) fn passes(&self, outcome: &[u32]) -> bool {
        let values = self
            .values
            .iter()
            .map(|(at, values)| values[outcome[*at] as usize]);
        let pairs = || values.clone().zip(values.clone().skip(1));
        let longest = |(longest, run): (f64, f64), goes_on: bool| match goes_on {
            true => (longest.max(run + 1.0), run + 1.0),
            false => (longest, 0.0),
        };
        let value = match self.measure {
            Measure::Count(_) | Measure::Distance | Measure::Hits | Measure::OddsSum => {
                values.sum()
            }
            Measure::Odds => values.product(),
            Measure::Changes => pairs().filter(|(a, b)| a != b).count() as f64,
            Measure::Run(None) => pairs().map(|(a, b)| a == b).fold((0.0, 0.0), longest).0 + 1.0,
            Measure::Run(Some(_)) => values.map(|value| value > 0.0).fold((0.0, 0.0), longest).0,
        };
        self.allowed.iter().any(|range| range.contains(&value))
    }
}
