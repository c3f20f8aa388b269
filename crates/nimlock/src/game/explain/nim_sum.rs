//! The Nim-sum, taught: columns of binary digits, the running sum, pairs, and the move.

use std::collections::HashMap;

use nimlock_games::position::{Ending, brief};
use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;

use crate::game::answer::NimAnswer;
use crate::wording::{counted, grouped, wrapped};

/// The most heaps or rules that get a line each.
pub(super) const MOST_LINES: usize = 32;

/// The limits are asked after this many rows.
const ROWS_PER_TICK: usize = 1 << 12;

/// The most binary digits that are laid out in columns.
const MOST_COLUMNS: u64 = 32;

pub(super) struct Row<'a> {
    /// The heap's number, from 1.
    pub(super) number: usize,
    pub(super) value: &'a BigUint,
}

/// `rows` are `noun`s, and `plain` if their values are their sizes. `after` is the row, from 0,
/// that the first winning move changes, and the values that it leaves there.
pub(super) fn explain(
    rows: &[Row],
    noun: &str,
    plain: bool,
    answer: &NimAnswer,
    after: Option<(usize, Vec<BigUint>)>,
    limits: &Limits,
) -> Result<Vec<String>, Exceeded> {
    let sum = brief(&rows.iter().fold(BigUint::ZERO, |sum, row| sum ^ row.value));
    let what = if plain { noun } else { "value" };
    if let ([row], Ending::Normal) = (rows, answer.ending) {
        let aim = match answer.first_wins() {
            true => {
                "The player to move wins by making it 0, since every reply must change that again."
            }
            false => "Every move must change that, and the opponent can then make it 0 again.",
        };
        let size = if plain { "size" } else { "value" };
        let number = row.number;
        return Ok(vec![wrapped(&format!(
            "Only {noun} {number} counts, and its {size} is {sum}. {aim}"
        ))]);
    }
    let mut sections = match columns(rows, noun, 2) {
        Some(table) => vec![
            format!("Write each {what} in binary, and count the 1s in each column:\n\n{table}"),
            match sum == "0" {
                true => "No column is odd, so the Nim-sum is 0.".to_owned(),
                false => format!("The odd columns add up to the Nim-sum, {sum}."),
            },
            running_sum(rows, noun),
        ],
        None => vec![wrapped(&format!(
            "Write each {what} in binary. The columns with an odd number of 1s add up to the Nim-sum, {sum}. \
             There are too many to show here."
        ))],
    };
    sections.extend(pairs(rows, noun, limits)?);

    let large = rows.iter().filter(|row| row.value.bits() > 1).count();
    let ones = rows.iter().filter(|row| row.value.bits() == 1).count();
    let misere = answer.ending == Ending::Misere;
    if misere {
        let now = match large {
            0 => format!(
                "That is so now, with {} of 1.",
                counted(ones, what, &format!("{what}s"))
            ),
            1 => format!(
                "Just one {what} is above 1, so a move that lowers it must leave an odd number of 1s, where normal play would leave an even number."
            ),
            _ => format!(
                "Two or more {what}s are above 1, so that ending is still ahead, and the usual move is right."
            ),
        };
        sections.push(wrapped(&format!(
            "The misère ending. Play as if the last move won, until no {what} would be above 1. From then on \
             the 1s go one at a time, so whoever faces an odd number of them takes the last and loses. {now}"
        )));
    }
    sections.push(wrapped(&match (after, answer.each_move().next()) {
        (Some((at, leaves)), Some(first)) => {
            let (old, new) = (brief(rows[at].value), brief(&leaves.iter().fold(BigUint::ZERO, |sum, value| sum ^ value)));
            let change = format!("Why the move works. {first}: that turns its {} from {old} into {new}.", if plain { "size" } else { "value" });
            match misere && large <= 1 && leaves.iter().all(|value| value.bits() <= 1) {
                true => format!("{change} Your opponent is left with an odd number of 1s and nothing larger."),
                false => format!(
                    "{change} That flips exactly the odd columns, so all are even and the Nim-sum is 0. Any reply \
                     changes one {noun} and makes some column odd again, so you can always do this once more."
                ),
            }
        }
        _ if answer.first_wins() && answer.has_all_moves() => "No move is left, so your opponent moved last and has lost.".to_owned(),
        _ if answer.first_wins() => "So the player to move wins.".to_owned(),
        _ if misere && large == 0 => "Why you lose. The number of 1s is odd, and your opponent can keep it so on your every turn.".to_owned(),
        _ => format!(
            "Why you lose. Every column is even. Any move changes one {noun} and makes some column odd, and your \
             opponent can then make them all even again."
        ),
    }));
    Ok(sections)
}

/// The rows in binary under their column values, and each column's count of 1s modulo `modulus`.
pub(super) fn columns(rows: &[Row], noun: &str, modulus: u64) -> Option<String> {
    let bits = rows.iter().map(|row| row.value.bits()).max()?.max(1);
    if bits > MOST_COLUMNS || rows.len() > MOST_LINES {
        return None;
    }
    let names: Vec<String> = rows
        .iter()
        .map(|row| format!("{noun} {}: {}", row.number, row.value))
        .collect();
    let margin = names.iter().map(String::len).max()?.max(8);
    let line = |name: &str, cell: &dyn Fn(u64) -> String| {
        let cell = |bit: u64| {
            format!(
                "{:>1$}",
                cell(bit),
                (1u64 << bit).to_string().len().max(4) + 1
            )
        };
        format!(
            "  {name:margin$}{}",
            (0..bits).rev().map(cell).collect::<String>()
        )
    };
    let ones = |bit: u64| rows.iter().filter(|row| row.value.bit(bit)).count() as u64;
    let mut lines = vec![line("", &|bit| (1u64 << bit).to_string())];
    lines.extend(
        names
            .iter()
            .zip(rows)
            .map(|(name, row)| line(name, &|bit| u8::from(row.value.bit(bit)).to_string())),
    );
    lines.push(line("1s", &|bit| ones(bit).to_string()));
    lines.push(match modulus {
        2 => line("", &|bit| {
            ["even", "odd"][ones(bit) as usize % 2].to_owned()
        }),
        _ => line("left over", &|bit| (ones(bit) % modulus).to_string()),
    });
    Some(lines.join("\n"))
}

fn running_sum(rows: &[Row], noun: &str) -> String {
    let width = rows
        .iter()
        .map(|row| row.value.bits())
        .max()
        .unwrap_or(1)
        .max(1) as usize;
    let (mut sum, mut lines) = (
        BigUint::ZERO,
        vec![
            "Or keep a running Nim-sum, row by row: similar digits give 0, dissimilar ones 1.\n"
                .to_owned(),
        ],
    );
    for &Row { number, value } in rows {
        let next = &sum ^ value;
        lines.push(format!(
            "  {noun} {number}: {sum:0width$b} with {value:0width$b} gives {next:0width$b} = {next}"
        ));
        sum = next;
    }
    lines.join("\n")
}

fn pairs(rows: &[Row], noun: &str, limits: &Limits) -> Result<Option<String>, Exceeded> {
    const MOST_NAMED: usize = 8;
    let (mut waiting, mut pairs) = (HashMap::new(), Vec::new());
    for rows in rows.chunks(ROWS_PER_TICK) {
        limits.tick()?;
        for row in rows.iter().filter(|row| row.value.bits() > 0) {
            match waiting.remove(row.value) {
                Some(first) => pairs.push((first, row.number)),
                None => _ = waiting.insert(row.value, row.number),
            }
        }
    }
    let here = match pairs.len() {
        0 => "There is no such pair here.".to_owned(),
        1..=MOST_NAMED => {
            let named: Vec<String> = pairs
                .iter()
                .map(|(a, b)| format!("{noun}s {a} and {b}"))
                .collect();
            format!(
                "Here that removes {} from the Nim-sum.",
                named.join(", and ")
            )
        }
        count => format!(
            "Here that removes {} pairs from the Nim-sum.",
            grouped(count)
        ),
    };
    Ok((rows.len() > 1).then(|| {
        wrapped(&format!(
            "Equal {noun}s cancel in pairs, since a move in one can be copied in the other. {here}"
        ))
    }))
}
