//! Choosing a few rows by their chance alone, with any sign in each match that is open.

use std::time::Duration;

use nimlock_limits::Limits;
use nimlock_search::partial::Likeliest;
use nimlock_verify::partial::{BoundedList, CheckedList, ListBound};
use nimlock_verify::{Grid, Tries};

use super::chances::Chances;
use super::placing;
use crate::lock::options::Searching;
use crate::lock::{Question, Solution, own_flaw};
use crate::{Budget, Error, Progress};

/// How long the search runs unless told otherwise.
const DEFAULT_TIME: Duration = Duration::from_secs(3);

/// The most triples among which rows are chosen.
pub(super) const MOST_TRIPLES: usize = 15;

/// Whether the coupon has only bankers and triples, and few enough of those.
pub(super) fn is_in_reach(coupon: &Grid) -> bool {
    let count = |size| coupon.0.iter().filter(|signs| signs.len() == size).count();
    count(2) == 0 && count(3) <= MOST_TRIPLES
}

/// At most `count` rows, whose chance of answering `question` is no less than that of the greedy
/// choice, the likeliest outcomes, the favourites' full system, or the best of any of `starts`.
pub(super) fn likeliest(
    question: &Question,
    chances: &Chances,
    count: u64,
    starts: &[&Tries],
    search: &Searching,
    budget: &Budget,
) -> Result<Solution, Error> {
    let (secrets, meter) = (&question.secrets, budget.start(None));
    let (coupon, flawed) = (secrets.grid(), |flaw| own_flaw(flaw, &meter));
    let outcomes = coupon.count(1, u64::MAX).map_err(flawed)?;
    let needed = outcomes as u64 * Likeliest::BYTES_PER_OUTCOME;
    meter.afford("choosing the rows", needed)?;
    let mut bound = ListBound::new(secrets);
    bound.use_volume();
    let reserve = meter
        .time()
        .map_or(Duration::ZERO, |time| question.reserve.min(time / 2));
    let clock = budget.start(search.steps.is_none().then_some(DEFAULT_TIME));
    let progress = Progress::Tries {
        best: Some(count),
        lower: bound.lower(),
    };
    let has_time = |_| meter.keep_going(progress) && meter.has_time_beyond(reserve);
    let limits = &meter.limits(&has_time);

    let each = meter.checking(|limits| coupon.products(&|at, sign| chances.of(at, sign), limits));
    let (each, count) = (each.map_err(flawed)?, count.min(outcomes as u64) as usize);
    let triples = coupon.0.iter().filter(|signs| signs.len() == 3).count();
    let wanted = move |outcome| secrets.has(outcome).then(|| each[outcome]);
    let mut rows = Likeliest::new(triples, secrets.dials().lock.wrong(), wanted);
    let likeliest = rows.likeliest(count);
    let is_greedy = rows.choose_greedily(count, limits);
    rows.consider(&likeliest, count, limits);
    let full = placing::within_rows(chances, count as u64);
    let full = full.words(0..full.count(1, u64::MAX).map_err(flawed)?);
    for start in starts.iter().copied().chain([&full]) {
        let numbers = start
            .iter()
            .filter_map(|row| Some(coupon.number_of(row)? as u32));
        rows.consider(&Vec::from_iter(numbers), count, limits);
    }
    let room = 1 + (meter.memory() - needed) / (8 * outcomes as u64);
    let threads = room.min(meter.threads() as u64) as usize;
    let keep_going = &|_| has_time(None) && clock.has_time();
    rows.improve(
        search.seed,
        search.steps,
        &Limits {
            threads,
            keep_going,
            ..*limits
        },
    );

    let rows = coupon.words(rows.into_rows().into_iter().map(|row| row as usize));
    let list = meter.checking(|limits| {
        BoundedList::new(
            CheckedList::new(secrets.clone(), rows, limits)?,
            bound,
            limits,
        )
    });
    let method = match is_greedy {
        true => "a greedy choice, and a search from there",
        false => "a greedy choice that was cut short, and the likeliest other outcomes",
    };
    Ok(Solution::by_chance(
        list.map_err(flawed)?,
        method.to_owned(),
    ))
}
