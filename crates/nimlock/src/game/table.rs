//! The Grundy values of a game on two heaps.

use std::fmt;

use nimlock_games::position::two_heap_values;
use serde::{Serialize, Serializer};

use super::heat_map::HeatMap;
use super::limits::{refusal, solving};
use super::rules::Rules;
use crate::json::{SCHEMA, Sequence};
use crate::{Budget, Error};

/// Asks for the Grundy values of a game on two heaps, such as Wythoff's.
///
/// ```
/// use nimlock::Budget;
/// use nimlock::game::TableJob;
///
/// let table = TableJob::new("wythoff".parse()?, 3).run(&Budget::default())?;
/// assert_eq!(table.rows().collect::<Vec<_>>(), [[0, 1, 2], [1, 2, 0], [2, 0, 1]]);
/// # Ok::<(), nimlock::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TableJob {
    rules: Rules,
    heaps: u64,
}

/// A table of Grundy values. It displays as its rows, and serializes with them as `values`.
#[derive(Clone, Debug)]
pub struct TableAnswer {
    rules: Rules,
    side: usize,
    values: Vec<u32>,
}

impl TableJob {
    /// The job for all pairs of heaps below `heaps`.
    pub fn new(rules: Rules, heaps: u64) -> Self {
        Self { rules, heaps }
    }

    /// Computes the table, or says which limit it is past. The default time is 10 seconds.
    pub fn run(&self, budget: &Budget) -> Result<TableAnswer, Error> {
        let rules = self.rules.clone();
        if !rules.is_two_heap() {
            return Err(Error::input(format_args!(
                "{rules} is not one game on any two heaps; name one that is, such as wythoff"
            )));
        }
        let side = self.heaps.try_into().unwrap_or(u32::MAX);
        let values = solving(&budget.start(None), |limits| {
            two_heap_values(&rules.0, side, limits)
        });
        Ok(TableAnswer {
            values: values.map_err(|cause| refusal(budget, "computing this table", cause))?,
            side: side as usize,
            rules,
        })
    }
}

impl TableAnswer {
    /// For each size of the first heap, the value with each size of the second.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.values.chunks(self.side.max(1))
    }

    /// The table as a picture in SVG, with the losing positions marked.
    pub fn svg(&self) -> String {
        let picture = HeatMap {
            title: &format!("Grundy values of {}", self.rules),
            side: self.side,
            values: &self.values,
        };
        picture.to_string()
    }
}

impl fmt::Display for TableAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self
            .values
            .iter()
            .max()
            .map_or(0, |most| most.to_string().len());
        let (mut line, mut digits) = (String::new(), itoa::Buffer::new());
        self.rows().enumerate().try_for_each(|(at, row)| {
            line.clear();
            for &value in row {
                let value = digits.format(value);
                line.extend([&"           "[..=width - value.len()], value]);
            }
            write!(f, "{}{}", if at == 0 { "" } else { "\n" }, &line[1..])
        })
    }
}

impl Serialize for TableAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<V> {
            schema: u32,
            rules: String,
            heaps: usize,
            values: V,
        }
        let json = Json {
            schema: SCHEMA,
            rules: self.rules.0.words().notation(),
            heaps: self.side,
            values: Sequence(|| self.rows()),
        };
        json.serialize(serializer)
    }
}
