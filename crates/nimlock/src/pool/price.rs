//! Prices and prizes, in exact decimals.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::ask::value::{Given, Shape, Value, parsed, word};
use crate::wording::{grouped, quoted};

/// An amount of money in any currency. It is read from `1`, `0.75` or `0,25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(into = "f64")]
pub struct Price {
    /// The amount, in units of its last decimal.
    units: u128,
    decimals: u32,
}

impl Price {
    pub(super) fn times(self, count: u64) -> Self {
        let units = self.units * u128::from(count);
        Self { units, ..self }
    }

    fn cents(self) -> u128 {
        self.units * 10u128.pow(2 - self.decimals)
    }

    /// How many things at `price` it pays for, unless they are free.
    pub(super) fn buys(self, price: Self) -> Option<u64> {
        Some(
            self.cents()
                .checked_div(price.cents())?
                .try_into()
                .unwrap_or(u64::MAX),
        )
    }

    pub(super) fn sum(amounts: &[Self]) -> Self {
        let decimals = amounts.iter().map(|own| own.decimals).max().unwrap_or(0);
        let units = amounts.iter().map(|own| own.cents()).sum::<u128>() / 10u128.pow(2 - decimals);
        Self { units, decimals }
    }
}

impl From<Price> for f64 {
    fn from(price: Price) -> Self {
        price.cents() as f64 / 100.0
    }
}

/// What a row wins for each number of matches right. It is read from `13=50000,12=900.50`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prizes(pub(super) BTreeMap<usize, Price>);

impl FromStr for Prizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let fault = |cause| {
            Error::input(format_args!(
                "{} {cause}; write the prizes as 13=50000,12=900",
                quoted(text)
            ))
        };
        let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
        let mut parts = text
            .split(['=', ':'])
            .map(|part| part.trim_matches(is_gap))
            .peekable();
        let (mut prizes, mut right) = (BTreeMap::new(), parts.next().unwrap_or(""));
        while let Some(part) = parts.next() {
            // Between two equals signs stand one prize and the next score.
            let (prize, next) = part
                .rsplit_once(is_gap)
                .filter(|_| parts.peek().is_some())
                .unwrap_or((part, ""));
            let score = right
                .parse()
                .map_err(|_| fault("has a prize with no score"))?;
            if prizes
                .insert(score, prize.trim_matches(is_gap).parse()?)
                .is_some()
            {
                return Err(fault("has a score twice"));
            }
            right = next;
        }
        (!prizes.is_empty())
            .then_some(Self(prizes))
            .ok_or_else(|| fault("has no prize"))
    }
}

parsed! {
    Price: Number = str::parse;
}

impl Value for Prizes {
    const SHAPE: Shape = Shape::Repeated;

    /// JSON may also have them as an object.
    fn of(given: Given) -> Result<Self, Error> {
        let Given::Json(_, serde_json::Value::Object(prizes)) = given else {
            return given.words()?.parse();
        };
        let prizes = prizes
            .into_iter()
            .map(|(right, prize)| Ok(format!("{right}={} ", word(prize)?)));
        prizes.collect::<Result<String, Error>>()?.parse()
    }
}

impl FromStr for Price {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (whole, part) = text
            .trim()
            .split_once(['.', ','])
            .unwrap_or((text.trim(), ""));
        // Three decimals could as well be thousands.
        let plain = part.len() <= 2
            && whole
                .chars()
                .chain(part.chars())
                .all(|c| c.is_ascii_digit());
        let units = format!("{whole}{part}")
            .parse::<u64>()
            .ok()
            .filter(|_| plain);
        let units = units.ok_or_else(|| {
            Error::input(format_args!(
                "{} is not a price or a sum; write it as 1200 or 0.75, with no currency or thousands mark",
                quoted(text)
            ))
        })?;
        let decimals = if part.is_empty() { 0 } else { 2 };
        Ok(Self {
            units: u128::from(units) * 10u128.pow(decimals - part.len() as u32),
            decimals,
        })
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.decimals {
            0 => f.write_str(&grouped(self.units)),
            _ => write!(f, "{}.{:02}", grouped(self.units / 100), self.units % 100),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_may_stand_within_a_prize_or_between_two() {
        let read = |text: &str| {
            Some(Vec::from_iter(
                text.parse::<Prizes>()
                    .ok()?
                    .0
                    .into_iter()
                    .map(|(right, prize)| (right, f64::from(prize))),
            ))
        };
        for text in [
            "13=50000,12=900.5",
            "12=900,50,13=50000",
            "13: 50000; 12 = 900,5",
        ] {
            assert_eq!(read(text), Some(vec![(12, 900.5), (13, 50000.0)]), "{text}");
        }
        for text in [
            "",
            "900",
            "13=50,000,12=900",
            "13=5,13=6",
            "13=5=6",
            "13=50 000",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn costs_are_exact() {
        let cost = |price: &str, rows| {
            price
                .parse::<Price>()
                .map(|price| price.times(rows).to_string())
                .ok()
        };
        assert_eq!(cost("0.1", 3).unwrap(), "0.30");
        assert_eq!(cost("0,75", 2001).unwrap(), "1,500.75");
        assert_eq!(cost("2", 9).unwrap(), "18");
        assert_eq!(
            ["", "-1", "+1", "1,000", "1kr"].map(|price| cost(price, 1)),
            [const { None }; 5]
        );
    }
}
