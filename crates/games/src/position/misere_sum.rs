//! Winning moves in misère sums that Grundy values do not decide: each candidate is solved.

use std::ops::ControlFlow::{self, Continue};

use nimlock_limits::Exceeded;
use num_bigint::BigUint;

use super::heaps::Position;
use super::reach;
use super::shortcut::{LISTED_IN_FULL, Period, StandIn};
use super::values::{Tables, Valuer};
use crate::misere::{Solver, Verdict};
use crate::play::big::word;
use crate::play::listing::Listing;
use crate::rules::{Aim, HeapRule};

/// Solving a candidate costs about as much for each heap as examining this many options in a table.
const WORK_PER_HEAP: u64 = 40;

/// Beside a larger heap, or as one, a heap of a subtraction game is moved straight to the one value
/// that wins: the misère value of the others.
const MOST_TRIED: u64 = 64;

type Heap<'a> = (&'a HeapRule, &'a BigUint);

/// `rules` are those of the position, which must all be rules of single heaps.
pub(super) fn solve(
    position: &Position,
    rules: &[&HeapRule],
    (solver, tables): (&mut Solver, &mut Tables),
    listing: &mut Listing,
) -> Result<Verdict, Exceeded> {
    let heaps = position.heaps().iter().enumerate();
    let sum = Vec::from_iter(heaps.map(|(at, heap)| (rules[position.rule_index(at)], heap)));
    let verdict = solver.solve(sum.iter().copied(), &listing.limits)?;
    let is_large = sum.iter().any(|(_, heap)| word(heap) > MOST_TRIED);
    let (aimed, tried): (Vec<usize>, Vec<usize>) = (0..sum.len())
        .filter(|_| verdict.first_wins)
        .partition(|&at| is_large && sum[at].0.is_subtraction());
    let period = |rule: &&HeapRule| {
        let period = solver.period(rule)?;
        let (start, length) = (period.start, period.length);
        Some(Period { start, length })
    };
    let periods = Vec::from_iter(rules.iter().map(period));
    if (aimed.into_iter())
        .try_for_each(|at| aim(&sum, at, solver, tables, listing))
        .is_continue()
    {
        let period = |at| periods[position.rule_index(at)];
        let _ = (tried.into_iter())
            .try_for_each(|at| try_options(&sum, at, period(at), solver, listing));
    }
    Ok(verdict)
}

fn others<'a>(sum: &'a [Heap<'a>], at: usize) -> impl Iterator<Item = Heap<'a>> {
    sum[..at].iter().chain(&sum[at + 1..]).copied()
}

fn aim(
    sum: &[Heap],
    at: usize,
    solver: &mut Solver,
    tables: &mut Tables,
    listing: &mut Listing,
) -> ControlFlow<()> {
    let ((rule, heap), limits) = (sum[at], &{ listing.limits });
    listing.spend(sum.len() as u64 * WORK_PER_HEAP)?;
    let target = &listing.unless(solver.grundy_value(others(sum, at), limits))?;
    let valuer = match rule.formula() {
        Some(formula) => Valuer::Formula(formula),
        None => Valuer::Table(
            rule,
            listing.unless(tables.table(rule, word(heap), limits))?,
        ),
    };
    let aim = Aim {
        at,
        heap,
        target,
        is_endgame: false,
    };
    reach::list(&valuer, &aim, listing)
}

fn try_options(
    sum: &[Heap],
    at: usize,
    period: Option<Period>,
    solver: &mut Solver,
    listing: &mut Listing,
) -> ControlFlow<()> {
    let ((rule, heap), limits) = (sum[at], &{ listing.limits });
    if period.is_none() && word(heap) > LISTED_IN_FULL {
        // The win was proved by a move elsewhere, and no smaller heap is known to stand for this one.
        listing.skip_some();
        return Continue(());
    }
    let stand_in = StandIn::new(rule, heap, period);
    rule.try_for_each_option(stand_in.size, |pieces| {
        listing.spend(sum.len() as u64 * WORK_PER_HEAP)?;
        let left = Vec::from_iter(pieces.iter().map(|&piece| BigUint::from(piece)));
        let next = others(sum, at).chain(left.iter().map(|piece| (rule, piece)));
        match listing.unless(solver.solve(next, limits))?.first_wins {
            true => Continue(()),
            false => stand_in.list(at, pieces, listing),
        }
    })
}
