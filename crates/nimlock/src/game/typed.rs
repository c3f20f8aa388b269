//! A move as a player types it.

use nimlock_games::position::{Change, Move, Position, Rule};
use num_bigint::BigUint;
use num_traits::CheckedSub;

use super::parts::{has_parts, number_of, part_at, read_option};
use super::position::node;
use crate::{Error, number};

/// How to type a move in `position`.
pub(crate) fn usage(position: &Position) -> &'static str {
    let typed = position
        .rules()
        .iter()
        .find(|rule| matches!(rule, Rule::Typed(_)));
    if let Some(usage) = typed.unwrap_or(&position.rules()[0]).words().usage() {
        return usage;
    }
    match position.heaps().len() {
        _ if position.rules().iter().any(Rule::splits) => {
            "Type a heap and a number: `1 2` takes 2 from heap 1. To split, say what is left: `1: 2 3` leaves 2 and 3 of heap 1."
        }
        1 => "Type how many to take.",
        _ => {
            "Type a heap and a number: `3 2` takes 2 from heap 3. Or type what is left: `= 1 3 3 7`."
        }
    }
}

fn words(text: &str) -> Vec<&str> {
    let is_filler = |word: &str| matches!(word, "take" | "from" | "heap" | "mark" | "turn");
    Vec::from_iter(text.split_whitespace().filter(|word| !is_filler(word)))
}

/// The legal move that `line` describes, or why it is none.
pub(crate) fn read_move(position: &Position, line: &str) -> Result<Move, Error> {
    let heaps = position.heaps().len();
    let changes = match (
        line.strip_prefix('='),
        line.split_once(':'),
        &words(line)[..],
    ) {
        _ if has_parts(position) => replacing(position, line)?,
        (Some(left), ..) => changes_leaving(position, &words(left))?,
        (_, Some((heap, pieces)), _) => {
            let pieces: Result<Vec<BigUint>, Error> =
                words(pieces).into_iter().map(number::big).collect();
            vec![leaving(heap_number(position, heap)?, pieces?)]
        }
        _ if matches!(position.rules(), [rule] if rule.turns_coins()) => {
            vec![turning(position, &words(&line.replace(',', " ")))?]
        }
        (.., [take, heap]) if line.contains("from") => taking(position, heap, take)?,
        (.., [take]) if heaps == 1 => taking(position, "1", take)?,
        (.., [digits]) if digits.len() == heaps => changes_leaving(
            position,
            &digits.split_inclusive(|_| true).collect::<Vec<_>>(),
        )?,
        (.., sizes) if sizes.len() == heaps && heaps > 2 && !line.contains(',') => {
            changes_leaving(position, sizes)?
        }
        _ => {
            let pair = |pair| match words(pair)[..] {
                [heap, take] => taking(position, heap, take),
                _ => Err(Error::input(format_args!(
                    "that is not a move. {}",
                    usage(position).trim_end_matches('.')
                ))),
            };
            line.split(',')
                .map(pair)
                .collect::<Result<Vec<_>, _>>()?
                .concat()
        }
    };
    let Some(heap) = changes.last().map(Change::heap) else {
        return Err(Error::input(
            "that changes nothing, and a move must change something",
        ));
    };
    let typed = Move::new(changes);
    let rule = position.rule(heap).words().moves_in_words();
    position.allows(&typed).then_some(typed).ok_or_else(|| {
        Error::input(format_args!(
            "the rules do not allow that. A move is: {rule}"
        ))
    })
}

/// `made` in a form that [`read_move`] reads.
pub(super) fn write_move(position: &Position, made: &Move) -> String {
    let sizes = |sizes: &[BigUint]| {
        sizes
            .iter()
            .map(BigUint::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    };
    if has_parts(position) {
        let first = made.changes()[0].heap();
        let left = match part_at(position, first)
            .and_then(|placed| Some((placed.game, placed.left_by(made)?)))
        {
            Some((_, left)) if left.is_empty() => "nothing".to_owned(),
            Some((game, left)) => {
                Vec::from_iter(left.iter().map(|part| game.write(part).replace(',', ""))).join(" ")
            }
            None => sizes(made.changes()[0].leaves()),
        };
        let others = made.changes()[1..]
            .iter()
            .filter(|change| part_at(position, change.heap()).is_none());
        let others = others.map(|change| {
            format!(
                ";{}:{}",
                number_of(position, change.heap()),
                sizes(change.leaves())
            )
        });
        return format!(
            "{}:{left}{}",
            number_of(position, first),
            String::from_iter(others)
        );
    }
    match made.changes() {
        [change] => format!("{}:{}", change.heap() + 1, sizes(change.leaves())),
        _ => format!("={}", sizes(position.after(made).heaps())),
    }
}

/// Reads `2: row(3) row(4)`. Several such, as one move of Wythoff's game may need, are parted by `;`.
fn replacing(position: &Position, line: &str) -> Result<Vec<Change>, Error> {
    let (starts, mut changes) = (Vec::from_iter(position.part_starts()), Vec::new());
    for piece in line.split(';') {
        let Some((part, left)) = piece
            .split_once(':')
            .or((starts.len() == 1).then_some(("1", piece)))
        else {
            let usage = usage(position).trim_end_matches('.');
            return Err(Error::input(format_args!("that is not a move. {usage}")));
        };
        let part = number::whole::<usize>(part.trim())?;
        let Some(&heap) = starts.get(part.wrapping_sub(1)) else {
            let count = starts.len();
            return Err(Error::input(format_args!(
                "there is no part {part}; choose from 1 to {count}"
            )));
        };
        match part_at(position, heap) {
            Some(placed) => {
                changes.extend_from_slice(placed.leaving(&read_option(&placed, left)?).changes())
            }
            None => changes.push(leaving(
                heap,
                words(left)
                    .into_iter()
                    .map(number::big)
                    .collect::<Result<_, _>>()?,
            )),
        }
    }
    Ok(changes)
}

fn heap_number(position: &Position, text: &str) -> Result<usize, Error> {
    let (count, number) = (position.heaps().len(), number::whole::<usize>(text)?);
    let heap = number.checked_sub(1).filter(|&heap| heap < count);
    heap.ok_or_else(|| {
        Error::input(format_args!(
            "there is no heap {number}; choose from 1 to {count}"
        ))
    })
}

/// The pieces stay in the order in which they were typed.
fn leaving(heap: usize, mut pieces: Vec<BigUint>) -> Change {
    pieces.retain(|piece| piece.bits() > 0);
    Change::split_in_order(heap, pieces)
}

fn turning(position: &Position, coins: &[&str]) -> Result<Change, Error> {
    let coins = coins.iter().copied().map(number::big);
    let mut coins = coins.collect::<Result<Vec<_>, _>>()?;
    coins.sort();
    let head = coins
        .pop()
        .and_then(|last| position.heaps().iter().position(|head| *head == last));
    let head = head.ok_or_else(|| Error::input("the highest coin that you turn must be a head"))?;
    Ok(leaving(head, coins))
}

fn taking(position: &Position, heap: &str, amount: &str) -> Result<Vec<Change>, Error> {
    let heap = heap_number(position, heap)?;
    let (rule, size) = (position.rule(heap), &position.heaps()[heap]);
    if let Rule::Graph(graph) = rule {
        return Ok(vec![Change::to(heap, node(graph, amount)?)]);
    }
    let amount = number::big(amount)?;
    if let Some(pieces) = rule.words().left_by_typing(size, &amount) {
        return Ok(vec![leaving(heap, pieces.map_err(Error::input)?)]);
    }
    let left = size
        .checked_sub(&amount)
        .ok_or_else(|| Error::input(format_args!("heap {} has only {size}", heap + 1)))?;
    let Rule::Joint(game) = rule else {
        return Ok(vec![Change::to(heap, left)]);
    };
    let indices = Vec::from_iter(position.heaps_under(position.rule_index(heap)));
    let (mut heaps, at) = (
        position.heaps_at(&indices).to_vec(),
        indices.partition_point(|&other| other < heap),
    );
    heaps[at] = left;
    game.follow_take(&mut heaps, at, &amount);
    let changed = indices
        .into_iter()
        .zip(heaps)
        .filter(|(at, left)| position.heaps()[*at] != *left);
    Ok(changed.map(|(at, left)| Change::to(at, left)).collect())
}

fn changes_leaving(position: &Position, sizes: &[&str]) -> Result<Vec<Change>, Error> {
    let heaps = position.heaps();
    if sizes.len() != heaps.len() {
        return Err(Error::input(format_args!(
            "give what is left of each of the {} heaps",
            heaps.len()
        )));
    }
    let mut changes = Vec::new();
    for (heap, text) in sizes.iter().enumerate() {
        let size = if let Rule::Graph(graph) = position.rule(heap) {
            node(graph, text)
        } else {
            number::big(text)
        }?;
        changes.extend((size != heaps[heap]).then(|| Change::to(heap, size)));
    }
    Ok(changes)
}
