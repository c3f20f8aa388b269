//! The parts of typed games, as users write and read them: `row(4)`, `{7, 25}`.

use nimlock_games::position::{Placed, Position, Rule};
use nimlock_games::typed::{Game, Part};

use crate::wording::quoted;
use crate::{Error, number};

/// Some of a list of parts.
pub(super) enum Item<'a> {
    /// A number with no brackets.
    Bare(&'a str),
    /// The index of a kind, and as many numbers as it holds.
    Whole(usize, Vec<&'a str>),
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ','
}

/// Reads parts and numbers, with spaces or commas between them.
pub(super) fn items<'a>(game: &Game, mut rest: &'a str) -> Result<Vec<Item<'a>>, Error> {
    let mut items = Vec::new();
    loop {
        rest = rest.trim_start_matches(is_gap);
        let (name, after) = rest.split_at(
            rest.find(|c| is_gap(c) || "({".contains(c))
                .unwrap_or(rest.len()),
        );
        if rest.is_empty() {
            return Ok(items);
        } else if !after.starts_with(['(', '{']) {
            items.push(Item::Bare(name));
            rest = after;
            continue;
        }
        let in_braces = after.starts_with('{');
        let Some((inside, after)) = after[1..].split_once(if in_braces { '}' } else { ')' }) else {
            return Err(Error::input(format_args!(
                "the bracket of {} is never closed; give each part whole, in quotes if it holds a space",
                quoted(rest)
            )));
        };
        let numbers = Vec::from_iter(inside.split(is_gap).filter(|number| !number.is_empty()));
        let kinds = game.kinds().iter().enumerate();
        let fitting = kinds
            .filter(|(_, kind)| kind.name == name.to_lowercase() && kind.numbers == numbers.len());
        let Some((kind, _)) = fitting.min_by_key(|(_, kind)| kind.is_free != in_braces) else {
            let kinds = Vec::from_iter(game.kinds().iter().map(|kind| kind.write('a'..)));
            return Err(Error::input(format_args!(
                "the rules have no part such as {}; give one such as {}",
                quoted(&rest[..rest.len() - after.len()]),
                kinds.join(" or ")
            )));
        };
        items.push(Item::Whole(kind, numbers));
        rest = after;
    }
}

/// What a player leaves of `placed`. Bare numbers fill parts of its own kind.
pub(super) fn read_option(placed: &Placed, text: &str) -> Result<Vec<Part>, Error> {
    let (game, own) = (placed.game, placed.part.kind);
    let (mut option, mut bare) = (Vec::new(), Vec::new());
    let mut add = |kind, numbers: &[&str]| {
        let numbers = numbers.iter().map(|text| {
            number::whole::<u64>(text).map(|number| number.min(i64::MAX as u64) as i64)
        });
        numbers
            .collect::<Result<Vec<_>, _>>()
            .map(|numbers| option.push(Part::new(kind, numbers)))
    };
    for item in items(game, if text.trim() == "nothing" { "" } else { text })? {
        match item {
            Item::Whole(kind, numbers) => add(kind, &numbers)?,
            Item::Bare(number) => bare.push(number),
        }
        if bare.len() == game.kinds()[own].numbers {
            add(own, &std::mem::take(&mut bare))?;
        }
    }
    match bare.is_empty() {
        true => Ok(option),
        false => Err(Error::input(format_args!(
            "give all {} numbers of a part such as {}",
            game.kinds()[own].numbers,
            game.write(&placed.part)
        ))),
    }
}

/// The part that this heap belongs to, unless it is an ordinary heap.
pub(crate) fn part_at(position: &Position, heap: usize) -> Option<Placed<'_>> {
    position
        .part(heap)
        .filter(|_| matches!(position.rule(heap), Rule::Typed(_)))
}

/// Whether the position is told by its parts, not by its heaps.
pub(crate) fn has_parts(position: &Position) -> bool {
    position
        .rules()
        .iter()
        .any(|rule| matches!(rule, Rule::Typed(_)))
}

/// The number, from 1, of the part that this heap belongs to.
pub(super) fn number_of(position: &Position, heap: usize) -> usize {
    position
        .part_starts()
        .take_while(|&start| start <= heap)
        .count()
}
