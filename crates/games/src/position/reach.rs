//! The moves that bring one heap to a given Grundy value.

use std::ops::ControlFlow::{self, Continue};

use num_traits::{CheckedSub, Zero};

use super::shortcut::{Period, StandIn};
use super::values::{Table, Valuer};
use crate::play::big::word;
use crate::play::listing::Listing;
use crate::play::moves::Change;
use crate::rules::{Aim, Cycle, HeapRule};

/// A heap that splits, and whose values rise for ever, has all its options tried up to this size.
const MOST_SCANNED: u64 = 10_000;

/// Finding one move by the proof of a period costs about as much as examining this many options.
const WORK_PER_WITNESS: u64 = 5_000_000;

/// Options are counted against the work of a list this many at a time.
const STINT: u64 = 1 << 16;

pub(super) fn list(valuer: &Valuer, aim: &Aim, listing: &mut Listing) -> ControlFlow<()> {
    match *valuer {
        Valuer::Formula(formula) => formula.list(aim, listing),
        Valuer::Graph(graph) => {
            let (moves, target) = (graph.moves(word(aim.heap) as usize), word(aim.target));
            let work = moves.len() as u64;
            (moves.filter(|&to| graph.value(to) == Some(target)))
                .try_for_each(|to| listing.push(Change::to(aim.at, to.into())))?;
            listing.spend(work)
        }
        Valuer::Table(rule, table) => match table.cycle() {
            Some(cycle) if cycle.saltus > 0 && !rule.splits() => {
                by_saltus(rule, table, cycle, aim, listing)
            }
            Some(cycle) if cycle.saltus > 0 && word(aim.heap) > MOST_SCANNED => {
                by_witness(table, aim, listing)
            }
            _ => by_options(rule, table, aim, listing),
        },
        Valuer::Joint => Continue(()),
    }
}

fn by_options(rule: &HeapRule, table: &Table, aim: &Aim, listing: &mut Listing) -> ControlFlow<()> {
    let period = table
        .cycle()
        .filter(|cycle| cycle.saltus == 0)
        .map(|cycle| Period {
            start: cycle.preperiod,
            length: cycle.period,
        });
    let stand_in = StandIn::new(rule, aim.heap, period);
    let (target, mut work) = (word(aim.target), 0);
    rule.try_for_each_option(stand_in.size, |pieces| {
        work += 1;
        if work % STINT == 0 {
            listing.spend(STINT)?;
        }
        match pieces
            .iter()
            .fold(target, |rest, &piece| rest ^ table.small(piece))
        {
            0 => stand_in.list(aim.at, pieces, listing),
            _ => Continue(()),
        }
    })?;
    // A rule may try every take to find a few.
    let passed_over = match rule {
        HeapRule::Other(_) => stand_in.size.saturating_sub(work),
        _ => 0,
    };
    listing.spend(work % STINT + passed_over)
}

/// The proof of an arithmetic period can also find one move, from a heap of any size.
fn by_witness(table: &Table, aim: &Aim, listing: &mut Listing) -> ControlFlow<()> {
    let found = table
        .sequence
        .option_with_value(aim.heap, aim.target, &listing.limits);
    if let Some(pieces) = listing.unless(found)? {
        listing.skip_some();
        listing.push(Change::split(aim.at, pieces))?;
    }
    listing.spend(WORK_PER_WITNESS)
}

/// Values that rise for ever reach the target at most once for each place in their cycle.
fn by_saltus(
    rule: &HeapRule,
    table: &Table,
    cycle: Cycle,
    aim: &Aim,
    listing: &mut Listing,
) -> ControlFlow<()> {
    let end = (cycle.preperiod + cycle.period).min(word(aim.heap));
    let residue = word(&(aim.target % cycle.saltus));
    for place in (0..end)
        .rev()
        .filter(|&place| table.small(place) % cycle.saltus == residue)
    {
        let gain = aim.target.checked_sub(&table.small(place).into());
        let Some(gain) = gain.filter(|gain| place >= cycle.preperiod || gain.is_zero()) else {
            continue;
        };
        let rest = [gain / cycle.saltus * cycle.period + place];
        if rule.allows(aim.heap, &rest[usize::from(rest[0].is_zero())..]) {
            listing.push(Change::split(aim.at, rest))?;
        }
    }
    listing.spend(4 * end)
}
