//! Grundy values, and what is notable in them, in words and in JSON.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use nimlock_games::rules::HeapRule;
use nimlock_games::sequence::{HeapValues, Summary};
use nimlock_limits::{Exceeded, Limits};
use serde::{Serialize, Serializer};

use super::plot::Plot;
use super::series::Series;
use crate::Error;
use crate::budget::Meter;
use crate::json::SCHEMA;
use crate::wording::{counted, grouped};

/// The values that the iterator of an answer fetches at a time.
const FETCHED: u64 = 1 << 12;

/// Grundy values, from heap 0 up.
///
/// It displays, and serializes, as what is notable in them: the largest, the last zero and so on.
#[derive(Clone, Debug)]
pub struct ValuesAnswer {
    rule: HeapRule,
    series: Series,
    /// From the offset to the last that has a value.
    heaps: Range<u64>,
    shortfall: Option<Error>,
    summary: OnceLock<Summary>,
}

#[derive(Serialize)]
struct Json {
    schema: u32,
    rules: String,
    misere: bool,
    heaps: u64,
    offset: u64,
    largest: Option<u64>,
    largest_at: Option<u64>,
    last_zero: Option<u64>,
    rare_heaps: Option<u64>,
    last_rare: Option<u64>,
}

impl ValuesAnswer {
    pub(super) fn new(
        rule: &HeapRule,
        series: Series,
        heaps: Range<u64>,
        shortfall: Option<Error>,
    ) -> Self {
        Self {
            rule: rule.clone(),
            series,
            heaps,
            shortfall,
            summary: OnceLock::new(),
        }
    }

    /// The values of heaps 0, 1, 2 and so on, or of those from the job's offset on.
    pub fn values(&self) -> impl Iterator<Item = u64> + Clone {
        self.listed().step_by(FETCHED as usize).flat_map(|first| {
            let mut values = Vec::new();
            (self.series).append(first..self.heaps.end.min(first + FETCHED), &mut values);
            values
        })
    }

    /// Those of the heaps that lose for the player to move: the P-positions.
    pub fn losing(&self) -> impl Iterator<Item = u64> + Clone {
        (self.listed().zip(self.values())).filter_map(|(heap, value)| (value == 0).then_some(heap))
    }

    /// Why there are fewer values than were asked for, if there are.
    pub fn shortfall(&self) -> Option<&Error> {
        self.shortfall.as_ref()
    }

    /// The heaps whose values are listed.
    pub(super) fn listed(&self) -> Range<u64> {
        self.heaps.start.min(self.heaps.end)..self.heaps.end
    }

    fn is_misere(&self) -> bool {
        matches!(self.series, Series::Misere(_))
    }

    /// Reads all the values within the budget, so that displaying the answer no longer has to.
    pub(super) fn summarize(&self, meter: &Meter) -> Result<&Summary, Error> {
        let task = format!("summing up {} heaps", grouped(self.heaps.end));
        (meter.checking(|limits| self.summary(limits))).map_err(|cause| meter.refuse(task, cause))
    }

    fn summary(&self, limits: &Limits) -> Result<&Summary, Exceeded> {
        if let Some(summary) = self.summary.get() {
            return Ok(summary);
        }
        let rule = Some(&self.rule).filter(|_| !self.is_misere());
        let summary = Summary::of(&self.series, self.heaps.end, rule, limits)?;
        Ok(self.summary.get_or_init(|| summary))
    }

    pub(super) fn count_losing(&self, meter: &Meter) -> Result<u64, Error> {
        let mut count = 0;
        self.series.read(self.listed(), |_, values| {
            count += values.iter().filter(|&&value| value == 0).count() as u64;
            meter.tick("listing the losing heaps")
        })?;
        Ok(count)
    }

    /// Counts the heaps of each cell of a picture, within the budget.
    pub(super) fn plot(&self, meter: &Meter) -> Result<Plot, Error> {
        let Summary { largest, rare, .. } = *self.summarize(meter)?;
        let ending = if self.is_misere() { "Misère " } else { "" };
        let title = format!("{ending}Grundy values of {}", self.rule.title());
        let spans = [self.heaps.end, largest.map_or(0, |(value, _)| value) + 1];
        let mut plot = Plot::new(title, ["Heap size across, value upwards.", "heap"], spans);
        self.series.read(0..self.heaps.end, |first, values| {
            for (heap, &value) in (first..).zip(values) {
                plot.add(
                    [heap, value],
                    rare.is_some_and(|rare| rare.colouring.is_rare(heap, value)),
                );
            }
            meter.tick("plotting the values")
        })?;
        Ok(plot)
    }

    /// A typed job's caller pays for the summary only by asking, and has no budget then.
    fn json(&self) -> Json {
        let summary = self.summary(&Limits::NONE).expect("there is no limit");
        Json {
            schema: SCHEMA,
            rules: self.rule.to_string(),
            misere: self.is_misere(),
            heaps: self.heaps.end,
            offset: self.heaps.start,
            largest: summary.largest.map(|(value, _)| value),
            largest_at: summary.largest.map(|(_, heap)| heap),
            last_zero: summary.last_zero,
            rare_heaps: summary.rare.map(|rare| rare.count),
            last_rare: summary.rare.and_then(|rare| rare.last),
        }
    }
}

impl fmt::Display for ValuesAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (facts, title) = (self.json(), self.rule.title());
        let heaps = counted(facts.heaps, "heap", "heaps");
        let ending = if facts.misere { "misère" } else { "normal" };
        write!(
            f,
            "Grundy values of {heaps} of {title}, under {ending} play."
        )?;
        let Some((largest, at)) = facts
            .largest
            .map(grouped)
            .zip(facts.largest_at.map(grouped))
        else {
            return Ok(());
        };
        write!(f, "\nLargest value: {largest}, first at heap {at}.")?;
        match facts.last_zero {
            Some(heap) => write!(f, "\nLast zero: heap {}.", grouped(heap))?,
            None => write!(f, "\nLast zero: none.")?,
        }
        match facts
            .last_rare
            .map(grouped)
            .zip(facts.rare_heaps.map(grouped))
        {
            Some((last, count)) => write!(f, "\nLast rare heap: {last}, of {count} in all."),
            None if facts.misere => Ok(()),
            None => f.write_str("\nLast rare heap: none, since these values have no sparse space."),
        }
    }
}

impl Serialize for ValuesAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json().serialize(serializer)
    }
}
