//! Reading typed rules as the best known kind of game that they are.
//!
//! Rules that are proved to be a game on ordinary heaps get all that is known of such games. If they
//! only take one of finitely many numbers, they are that subtraction game.

use std::sync::Arc;

use nimlock_limits::Limits;

use super::game::Rules;
use super::heap::HeapRule;
use super::range::TakeRange;
use super::text::{Reading, RulesError, Text};
use super::typed::Typed;
use super::typed_heaps::{GRUNDY, NAMED, SQUARES, TypedHeaps, named, takes};
use crate::typed::{Game, for_a_while};

pub(super) const SAMPLES: &[(&str, &str)] = &[
    (
        "take-if:n % k == 0",
        "take k from a heap of n where the condition holds",
    ),
    (
        "n -> n/2, n/3 if n > 0",
        "any rules: a part, and what a move may leave of it",
    ),
];

/// The stints of work that listing a finite set of takes may cost.
const TICKS_FOR_TAKES: u64 = 100;

pub(super) fn read_named(text: &Text) -> Reading<Rules> {
    Some(Ok(Rules::Heap(
        match NAMED.iter().position(|game| game.0 == text.all)? {
            SQUARES => HeapRule::Squares,
            GRUNDY => HeapRule::Grundy,
            index => HeapRule::Other(named(index).clone()),
        },
    )))
}

pub(super) fn read_condition(text: &Text) -> Reading<Rules> {
    let condition = (text.after("take-if")).or_else(|| text.all.strip_prefix("take if "))?;
    let game = Game::take_if(&condition.trim().replace(char::is_whitespace, " "));
    Some(
        game.map(|game| Rules::Heap(on_heaps(game.into())))
            .map_err(RulesError::Malformed),
    )
}

/// Reads rules that hold an arrow. Letter case may matter to their names.
pub(super) fn read(text: &str) -> Reading<Rules> {
    (text.contains("->") || text.contains('→')).then(|| {
        let game = Arc::new(Game::parse(text).map_err(RulesError::Malformed)?);
        Ok(match finite_subtraction(&game) {
            Some(rule) => Rules::Heap(rule),
            None if game.is_on_heaps() => Rules::Heap(on_heaps(game)),
            None => Rules::Typed(Arc::new(Typed {
                first_kind: (game.kinds()[0].numbers == 1).then(|| on_heaps(game.clone())),
                game,
            })),
        })
    })
}

fn on_heaps(game: Arc<Game>) -> HeapRule {
    HeapRule::Other(Arc::new(TypedHeaps::new(game, None)))
}

fn finite_subtraction(game: &Game) -> Option<HeapRule> {
    game.has_finite_takes().then_some(())?;
    let takes = for_a_while(TICKS_FOR_TAKES, &Limits::NONE, |limits| {
        takes(game, i64::MAX, limits)
    })
    .ok()?;
    let (least, most) = (*takes.first()?, *takes.last()?);
    Some(match most - least + 1 == takes.len() as u64 {
        true => HeapRule::Range(TakeRange::new(least, most)?),
        false => HeapRule::Set(takes.into()),
    })
}
