//! The common case of a batch, in machine words. The solver and the derived JSON are the twins.

use std::io::{self, Write};

use nimlock_games::position::{Change, Ending, Method, Outcome, Rule, Solution};
use nimlock_games::rules::HeapRule;
use num_bigint::BigUint;

use crate::ask::metered::Out;
use crate::game::answer::{NimAnswer, method_name};
use crate::game::job::Asking;
use crate::game::position::Position;
use crate::json::{self, Exact};

/// Solves plain Nim by its Nim-sum (Bouton), and hands back any other question.
pub(super) fn nim(position: Position, asking: Asking) -> Result<NimAnswer, Position> {
    let is_plain = matches!(position.0.rules(), [Rule::Heap(HeapRule::Nim)])
        && !(asking.misere || asking.explain || asking.genus);
    let mut heaps = position.heaps().iter().map(|heap| u64::try_from(heap).ok());
    let Some(sum) = heaps
        .clone()
        .try_fold(0, |sum, heap| Some(sum ^ heap?))
        .filter(|_| is_plain)
    else {
        return Err(position);
    };
    let lowered = |(at, heap): (usize, Option<u64>)| {
        let left = heap.filter(|heap| heap ^ sum < *heap)? ^ sum;
        Some(Change::to(at, left.into()).into())
    };
    let mut winning = heaps.by_ref().enumerate().filter_map(lowered);
    let moves = Vec::from_iter(
        winning
            .by_ref()
            .take(asking.most_moves.unwrap_or(usize::MAX)),
    );
    let solution = Solution {
        outcome: if sum == 0 {
            Outcome::Loss
        } else {
            Outcome::Win
        },
        value: Some(sum.into()),
        all_moves: winning.next().is_none(),
        moves,
        method: Method::Values,
    };
    Ok(NimAnswer {
        position,
        ending: Ending::Normal,
        solution,
        assumed: asking.assume_period.then(Vec::new),
        explanation: None,
        genus: None,
    })
}

fn write_number(number: &BigUint, out: &mut Out) -> io::Result<()> {
    Ok(serde_json::to_writer(out, &Exact(number))?)
}

/// Writes `answer` as a line of JSON. An answer of numbers alone has no string to escape.
pub(super) fn write_json(answer: &NimAnswer, out: &mut Out) -> io::Result<()> {
    // The moves of a typed game form a graph too: they have names, and may draw.
    let is_graph = |rule: &Rule| matches!(rule, Rule::Graph(_)) || rule.typed().is_some();
    let has_words = answer.explanation.is_some() || answer.genus.is_some();
    if has_words || answer.assumed.is_some() || answer.position.0.rules().iter().any(is_graph) {
        return json::write_line(out, answer);
    }
    out.write_all(match answer.first_wins() {
        true => br#"{"schema":1,"winner":"first","value":"#,
        false => br#"{"schema":1,"winner":"second","value":"#,
    })?;
    match answer.value() {
        Some(value) => write_number(value, out)?,
        None => out.write_all(b"null")?,
    }
    out.write_all(br#","moves":["#)?;
    for (at, made) in answer.solution.moves.iter().enumerate() {
        out.write_all(&br#",{"changes":["#[usize::from(at == 0)..])?;
        for (at, change) in made.changes().iter().enumerate() {
            out.write_all(&br#",{"heap":"#[usize::from(at == 0)..])?;
            out.write_all(itoa::Buffer::new().format(change.heap() + 1).as_bytes())?;
            out.write_all(br#","leaves":["#)?;
            for (at, heap) in change.leaves().iter().enumerate() {
                if at > 0 {
                    out.write_all(b",")?;
                }
                write_number(heap, out)?;
            }
            out.write_all(b"]}")?;
        }
        out.write_all(b"]}")?;
    }
    out.write_all(match answer.has_all_moves() {
        true => br#"],"all_moves":true"#,
        false => br#"],"all_moves":false"#,
    })?;
    out.write_all(match answer.ending {
        Ending::Normal => br#","misere":false,"method":""#,
        Ending::Misere => br#","misere":true,"method":""#,
    })?;
    out.write_all(method_name(answer.solution.method).as_bytes())?;
    out.write_all(b"\"}\n")
}
