//! A single heap, taught: the table of winning and losing heaps, and its pattern.

use nimlock_games::position::{Ending, Method, Position, Rule, Solver, Unsolved, brief};
use nimlock_games::rules::{Cycle, HeapRule};
use nimlock_limits::Limits;
use num_bigint::BigUint;

use crate::game::answer::NimAnswer;
use crate::wording::{grouped, wrapped};

/// The table goes up to this heap at most.
const LAST_SHOWN: u64 = 20;

/// The longest period whose losing heaps are named.
const LONGEST_PATTERN: u64 = 100;

/// A game that only takes a few is solved up to this heap, which proves a short period.
const HEAP_FOR_PATTERN: u64 = 1000;

/// `note` says what is special about the values, and is given where they have no short pattern.
pub(super) fn explain(
    rule: &HeapRule,
    answer: &NimAnswer,
    note: Option<&str>,
    solver: &mut Solver,
    limits: &Limits,
) -> Result<Vec<String>, Unsolved> {
    let (game, heap) = (answer.position.0.rule(0), &answer.position.heaps()[0]);
    let only_takes = matches!(rule, HeapRule::Set(_) | HeapRule::Range(_));
    // Other rules may not be defined past the heap that was asked about.
    let last = u64::try_from(heap).ok().filter(|_| !only_takes);
    let last = last.map_or(LAST_SHOWN, |heap| heap.min(LAST_SHOWN));
    let solve = |solver: &mut Solver, heap: u64| {
        solver.solve(&Position::of(game, [heap]), answer.ending, 0, limits)
    };
    let solved: Result<Vec<_>, _> = (0..=last).map(|heap| solve(solver, heap)).collect();
    let solved = solved?;
    let line = |name: &str, cell: &dyn Fn(usize) -> String| {
        let cells = (0..solved.len()).map(|heap| format!(" {:>2}", cell(heap)));
        format!("  {name:5}{}", String::from_iter(cells))
    };
    let mut table = vec![
        line("heap", &|heap| heap.to_string()),
        line("you", &|heap| {
            ["L", "W"][usize::from(solved[heap].first_wins())].to_owned()
        }),
    ];
    let mut method = format!(
        "Work up from the smallest heap. With no move left, the player to move {}. Any other heap is a \
         win (W) if some move leaves a loss (L), and a loss if every move leaves a win.",
        if answer.ending == Ending::Misere {
            "has won"
        } else {
            "has lost"
        },
    );
    if answer.ending == Ending::Normal {
        method +=
            " Its Grundy value is the least number that no move leaves, and is 0 just for a loss.";
        if rule.splits() {
            method += " Several heaps have the Nim-sum of their values.";
        }
        let value = |heap: usize| solved[heap].value.as_ref().map(brief).unwrap_or_default();
        table.push(line("value", &value));
    }
    let mut sections = vec![wrapped(&method), table.join("\n")];

    if only_takes && !rule.has_closed_form() {
        solve(solver, HEAP_FOR_PATTERN)?;
    }
    // Where the values decide who wins, the wins and losses repeat as they do.
    let by_values = answer.solution.method == Method::Values;
    let is_short = |cycle: &Cycle| cycle.saltus == 0 && cycle.period <= LONGEST_PATTERN;
    let cycle = match rule {
        HeapRule::Range(range) => range.period().try_into().ok().map(|period| Cycle {
            preperiod: 0,
            period,
            saltus: 0,
        }),
        _ => solver.cycle(rule),
    };
    match cycle {
        Some(cycle) if by_values && is_short(&cycle) => {
            let mut losing = Vec::new();
            for heap in cycle.preperiod..cycle.preperiod + cycle.period {
                losing.extend((!solve(solver, heap)?.first_wins()).then_some(heap % cycle.period));
            }
            losing.sort_unstable();
            sections.push(wrapped(&pattern(cycle, &losing, heap)));
        }
        _ => sections.extend(note.map(wrapped)),
    }
    let size = brief(heap);
    sections.push(wrapped(&match answer.each_move().next() {
        Some(first) => format!(
            "Why the move works. {}: that is a loss for your opponent, whose every reply leaves you a win again.",
            first.with_result()
        ),
        None if answer.first_wins() => format!("So {size} is a win for the player to move."),
        None => format!("Why you lose. No move from {size} leaves your opponent a loss."),
    }));
    Ok(sections)
}

/// `losing` are the remainders of the losing heaps within the cycle.
fn pattern(cycle: Cycle, losing: &[u64], heap: &BigUint) -> String {
    let (period, start) = (cycle.period, grouped(cycle.preperiod));
    let repeats =
        format!("The pattern is proved to repeat every {period} heaps from heap {start} on");
    let remainders = match Vec::from_iter(losing.iter().map(u64::to_string)).split_last() {
        None => return format!("{repeats}, and none of those is a loss."),
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    };
    let here = match *heap >= cycle.preperiod.into() {
        true => format!(
            " Here {} = {} × {period} + {}.",
            brief(heap),
            brief(&(heap / period)),
            heap % period
        ),
        false => String::new(),
    };
    format!(
        "{repeats}: the losses leave a remainder of {remainders} on dividing by {period}.{here}"
    )
}

/// The rule of the position, if that is a single heap.
pub(super) fn rule_of(position: &Position) -> Option<&HeapRule> {
    match (position.rules(), position.heaps()) {
        ([Rule::Heap(rule)], [_]) => Some(rule),
        _ => None,
    }
}
