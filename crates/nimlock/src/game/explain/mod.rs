//! Why the winner wins, in words.

mod joint;
mod nim_sum;
mod one_heap;
mod one_part;

use nimlock_games::position::{Ending, Method, Position, Rule, Solver, Unsolved, brief};
use nimlock_games::rules::HeapRule;
use nimlock_limits::Limits;
use num_bigint::BigUint;

use self::nim_sum::{MOST_LINES, Row};
use super::answer::NimAnswer;
use super::parts::{has_parts, number_of};
use super::position::PartAt;
use crate::wording::{grouped, wrapped};

/// What the rows of a Nim-sum, and the search for equal ones, hold for each heap.
const BYTES_PER_HEAP: u64 = 100;

pub(super) fn explain(
    answer: &NimAnswer,
    solver: &mut Solver,
    limits: &Limits,
) -> Result<String, Unsolved> {
    let position = &answer.position.0;
    limits.afford(4 * position.bytes() + BYTES_PER_HEAP * position.heaps().len() as u64)?;
    let rule = |rule: &Rule| {
        wrapped(&format!(
            "In {}, a move is: {}.",
            rule.words().title(),
            rule.words().moves_in_words()
        ))
    };
    let mut sections: Vec<String> = position.rules().iter().take(MOST_LINES).map(rule).collect();
    // The misère outcomes of heaps that split are no table to work up through.
    let is_tabled = |rule: &&HeapRule| answer.solution.method == Method::Values || !rule.splits();
    if let Some(rule) = one_heap::rule_of(position).filter(is_tabled) {
        let note = note(position.rule(0), solver);
        match one_heap::explain(rule, answer, note.as_deref(), solver, limits) {
            // Typed rules need not be defined for a heap that play cannot reach.
            Err(Unsolved::Undefined(_)) => {}
            table => return Ok([sections, table?].concat().join("\n\n")),
        }
    }
    if has_parts(position)
        && position.part_starts().count() == 1
        && answer.value().is_some()
        && (answer.solution.method == Method::Values || answer.ending == Ending::Misere)
    {
        sections.extend(one_part::explain(answer, solver, limits)?);
        return Ok(sections.join("\n\n"));
    }
    match answer.solution.method {
        Method::Values => sections.extend(by_values(answer, solver, limits)?),
        Method::Formula => {
            if let Rule::Joint(game) = position.rule(0) && let Some(theorem) = game.shortcuts().theorem {
                sections.extend(joint::explain(theorem, answer, limits)?);
            }
        }
        Method::Quotient { order, complete } => sections.push(wrapped(&format!(
            "When the last move loses, Grundy values do not decide a sum. Its misère quotient does: each \
             heap is one of {order} elements, a sum is their product, and some elements are losses. It \
             was verified from the rules {}. This position's element is a {}. `nimlock quotient` prints the elements.",
            if complete { "for heaps of every size" } else { "for heaps as large as these" },
            if answer.first_wins() { "win, and each winning move leaves a loss" } else { "loss, so every move leaves a win" },
        ))),
        Method::Search => sections.push(wrapped(&format!(
            "No formula decides this position, so its game tree was searched. A position is lost when \
             every move leaves a won one, and won when some move leaves a lost one. {}",
            match answer.first_wins() {
                true => "The winning moves leave lost ones.",
                false if answer.is_draw() => "This one is neither, so both players can keep the game going for ever.",
                false => "Here every move leaves a won one.",
            },
        ))),
    }
    Ok(sections.join("\n\n"))
}

/// For an answer that rests on observed periods.
pub(super) fn assumed(answer: &NimAnswer) -> String {
    let method = match answer.value() {
        Some(sum) => format!("The Nim-sum of all the values is then {}.", brief(sum)),
        None => "A single heap loses just when its misère value is 0.".to_owned(),
    };
    wrapped(&format!(
        "The values were computed from heap 0 up, and end in a repetition that no theorem here shows to \
         last. A heap too large to compute was given the value of the one that has its place in the \
         cycle, plus any rise since. {method} If the repetition ever breaks, this may be wrong."
    ))
}

fn by_values(
    answer: &NimAnswer,
    solver: &mut Solver,
    limits: &Limits,
) -> Result<Vec<String>, Unsolved> {
    let position = &answer.position.0;
    let values = solver.values(position, limits)?;
    let values = Vec::from_iter(position.part_starts().map(|at| values[at].clone()));
    if values.contains(&None) {
        return Ok(endless(position, &values));
    }
    let values: Vec<BigUint> = values.into_iter().flatten().collect();
    let mut sections = match position.rules() {
        [Rule::Heap(HeapRule::Nim)] => Vec::new(),
        [Rule::Heap(HeapRule::Range(range))] if range.is_cap() => {
            let (most, cycle) = (brief(range.most()), brief(&range.period()));
            let line = |(heap, value): (&BigUint, &BigUint)| {
                let times = brief(&(heap / range.period()));
                format!("  {} = {times} × {cycle} + {}", brief(heap), brief(value))
            };
            let remainders = wrapped(&format!(
                "Whatever one player takes from a heap, from 1 to {most}, the other can make it up to {cycle}. So only the \
                 remainders on dividing by {cycle} count, and they play as heaps of Nim:"
            ));
            vec![
                remainders,
                position
                    .heaps()
                    .iter()
                    .zip(&values)
                    .take(MOST_LINES)
                    .map(line)
                    .collect::<Vec<_>>()
                    .join("\n"),
            ]
        }
        _ => grundy_values(position, &values, solver),
    };
    let after = answer.solution.moves.first().map(|first| {
        let (heap, leaves) = (first.changes()[0].heap(), first.changes()[0].leaves());
        let rule = position.rule(heap);
        if answer.ending == Ending::Misere {
            let pieces = solver.values(&Position::of(rule, leaves.iter().cloned()), limits)?;
            return Ok::<_, Unsolved>((heap, pieces.into_iter().flatten().collect()));
        }
        let mut whole = position.heaps_under(position.rule_index(heap));
        let at = number_of(
            position,
            whole.next().filter(|_| rule.is_joint()).unwrap_or(heap),
        ) - 1;
        Ok((
            at,
            vec![
                values
                    .iter()
                    .fold(values[at].clone(), |rest, value| rest ^ value),
            ],
        ))
    });
    let rows = Vec::from_iter(
        (1..)
            .zip(&values)
            .map(|(number, value)| Row { number, value }),
    );
    let plain = position.rules() == [Rule::Heap(HeapRule::Nim)];
    sections.extend(nim_sum::explain(
        &rows,
        noun(position),
        plain,
        answer,
        after.transpose()?,
        limits,
    )?);
    if answer.ending == Ending::Misere && !plain {
        sections.push(wrapped("The ending of misère Nim carries over to these rules, because a heap of value 0 that has a move can always move to value 1."));
    }
    Ok(sections)
}

fn grundy_values(position: &Position, values: &[BigUint], solver: &Solver) -> Vec<String> {
    let mut sections = vec![wrapped(&format!(
        "Each {} plays as a heap of Nim (Sprague and Grundy). The size of that heap, its Grundy value, \
         is the least number that is not the value of anything that one move can leave.",
        noun(position)
    ))];
    for rule in position.rules().iter().take(MOST_LINES) {
        sections.extend(note(rule, solver).as_deref().map(wrapped));
    }
    sections.push(lines(position, values.iter().map(brief)));
    sections
}

/// What is special about the values of `rule`.
fn note(rule: &Rule, solver: &Solver) -> Option<String> {
    let name = rule.words().title();
    match rule {
            Rule::Heap(rule) if rule.turns_coins() => Some(
                "A row of coins plays as its heads would each alone, since turning a head to tails is like adding an equal heap, which cancels it.".to_owned(),
            ),
            Rule::Heap(rule) => solver.cycle(rule).map(|cycle| {
                let change = match cycle.saltus {
                    0 => "repeat".to_owned(),
                    saltus => format!("rise by {}", grouped(saltus)),
                };
                let (length, start) = (grouped(cycle.period), grouped(cycle.preperiod));
                format!("The values of {name} are proved to {change} every {length} heaps from heap {start} on.")
            }),
            Rule::Joint(_) => Some(format!(
                "The heaps of {name} are one game. Its value stands at the first of them, and the others count as 0."
            )),
            Rule::Typed(_) => None,
            Rule::Graph(graph) => graph.has_cycle().then(|| {
                "The graph has cycles, but a move to a node with no such value can be answered by a move back to the same value (Smith). The first move listed gets nearer to the end.".to_owned()
            }),
        }
}

fn noun(position: &Position) -> &'static str {
    if has_parts(position) { "part" } else { "heap" }
}

/// A line for each of the first heaps or parts, with its value.
fn lines(position: &Position, values: impl Iterator<Item = String>) -> String {
    let line = |(number, (at, value)): (usize, (usize, String))| {
        let rule = position.rule(at);
        let size = match rule {
            Rule::Graph(_) | Rule::Typed(_) => PartAt(position, at).to_string(),
            _ => brief(&position.heaps()[at]),
        };
        let (noun, game) = (noun(position), rule.words().title());
        format!("  {noun} {number}: {size} in {game} has value {value}")
    };
    let parts = (1..).zip(position.part_starts().zip(values));
    Vec::from_iter(parts.take(MOST_LINES).map(line)).join("\n")
}

/// Some token has an infinite value.
fn endless(position: &Position, values: &[Option<BigUint>]) -> Vec<String> {
    let in_words = |value: &Option<BigUint>| value.as_ref().map_or("infinity".to_owned(), brief);
    let rest = values
        .iter()
        .flatten()
        .fold(BigUint::ZERO, |sum, value| sum ^ value);
    let verdict = match values.iter().filter(|value| value.is_none()).count() {
        1 => format!(
            "With one such token, the player to move wins just by moving it to a node whose value is the \
             Nim-sum of all the rest, which is {}. If there is no such move, the game is a draw.",
            brief(&rest)
        ),
        _ => "With two or more such tokens, the game is a draw.".to_owned(),
    };
    vec![
        wrapped(
            "A token that either player can keep going round a cycle plays like no heap of Nim. \
             Its value is infinite (Smith).",
        ),
        lines(position, values.iter().map(in_words)),
        wrapped(&verdict),
    ]
}
