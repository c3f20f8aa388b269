//! Games on two numbers, over a whole square of them.

use nimlock_limits::{Exceeded, Limits};

use super::heaps::Position;
use super::joint_values::square;
use super::rule::Rule;
use super::solver::Solver;
use crate::play::ending::Ending;
use crate::typed::{Goal, Part, Unsolved, survey};

/// The Grundy values of all pairs below `side`, row after row. Any two must be one part under `rule`.
pub fn two_heap_values(rule: &Rule, side: u32, limits: &Limits) -> Result<Vec<u32>, Unsolved> {
    let bytes = (u64::from(side).pow(2)).saturating_mul(4);
    limits.afford(bytes.saturating_mul(2))?;
    Unsolved::beside(limits, bytes, |limits| match rule {
        Rule::Joint(game) => Ok(square(&**game, side, limits)?),
        Rule::Typed(typed) => {
            let mut found = (Vec::new(), None);
            let see =
                |found: &mut (Vec<u32>, Option<Part>), part: &Part, value: Option<u32>| match value
                {
                    Some(value) => found.0.push(value),
                    None => _ = found.1.get_or_insert(*part),
                };
            survey(
                &typed.game,
                ([0, i64::from(side) - 1], Goal::VALUE),
                limits,
                (&mut found, see),
            )?;
            (found.1).map_or(Ok(found.0), |part| {
                Err(Unsolved::endless(&typed.game, &part))
            })
        }
        _ => unreachable!("no other rule makes one part of two numbers"),
    })
}

/// The ordered pairs below `side` that the player to move loses, sorted.
pub fn losing_pairs(
    rule: &Rule,
    side: u32,
    ending: Ending,
    limits: &Limits,
) -> Result<Vec<[u64; 2]>, Unsolved> {
    let (mut pairs, most) = (Vec::new(), limits.memory / 64);
    let all = (0..side.into()).flat_map(|a| (0..side.into()).map(move |b| [a, b]));
    let add = |pairs: &mut Vec<[u64; 2]>, pair| {
        pairs.extend((pairs.len() as u64 <= most).then_some(pair))
    };
    match rule {
        Rule::Typed(typed) if !typed.game.splits() => {
            let see = |pairs: &mut Vec<[u64; 2]>, part: &Part, value| {
                if value == Some(0) {
                    add(pairs, [0, 1].map(|place| part.numbers[place] as u64));
                }
            };
            let question = ([0, i64::from(side) - 1], Goal::outcome(ending));
            Unsolved::beside(limits, limits.memory / 2, |limits| {
                survey(&typed.game, question, limits, (&mut pairs, see))
            })?;
        }
        _ if ending == Ending::Normal => {
            let values = all.zip(two_heap_values(rule, side, limits)?);
            values
                .filter(|pair| pair.1 == 0)
                .for_each(|pair| add(&mut pairs, pair.0));
        }
        _ => {
            let mut solver = Solver::default();
            for pair in all.rev() {
                limits.tick()?;
                if solver
                    .solve(&Position::of(rule, pair), ending, 0, limits)?
                    .first_loses()
                {
                    add(&mut pairs, pair);
                }
            }
        }
    }
    if pairs.len() as u64 > most {
        return Err(Exceeded::memory(limits.memory.saturating_add(1)).into());
    }
    pairs.sort_unstable();
    Ok(pairs)
}
