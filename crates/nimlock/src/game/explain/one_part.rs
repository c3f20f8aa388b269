//! A single part of a typed game, taught: where its moves lead.

use nimlock_games::position::{Ending, Solver, Unsolved, brief};
use nimlock_limits::Limits;

use crate::game::answer::NimAnswer;
use crate::game::position::Position;
use crate::wording::wrapped;

/// The options that get a line each.
const MOST_SHOWN: usize = 20;

/// The part's value must be known, so that those of its options are.
pub(super) fn explain(
    answer: &NimAnswer,
    solver: &mut Solver,
    limits: &Limits,
) -> Result<Vec<String>, Unsolved> {
    let (position, is_normal) = (&answer.position.0, answer.ending == Ending::Normal);
    let (moves, mut lines) = (position.some_moves(MOST_SHOWN + 1), Vec::new());
    for made in moves.iter().take(MOST_SHOWN) {
        let left = Position(position.after(made));
        let reply = solver.solve(&left.0, answer.ending, 0, limits)?;
        let value = (reply.value.as_ref().filter(|_| is_normal))
            .map(|value| format!(", of value {}", brief(value)));
        let outcome = if reply.first_wins() { "win" } else { "loss" };
        lines.push(format!(
            "  {left}: a {outcome}{}",
            value.unwrap_or_default()
        ));
    }
    lines.extend(moves.get(MOST_SHOWN).map(|_| "  …".to_owned()));
    let mut sections = vec![wrapped(&format!(
        "With no move left, the player to move has {}. Any other position is a win if some move leaves \
         a loss, and a loss if every move leaves a win. {}",
        if is_normal { "lost" } else { "won" },
        match lines.is_empty() {
            true => format!("From {} there is no move.", answer.position),
            false => format!("From {} a move can leave your opponent:", answer.position),
        }
    ))];
    if lines.is_empty() {
        return Ok(sections);
    }
    sections.push(lines.join("\n"));
    sections.extend(answer.value().filter(|_| is_normal).map(|value| {
        wrapped(&format!(
            "Its Grundy value is the least number that no move leaves, which is {}. That is 0 just for a loss.",
            brief(value)
        ))
    }));
    sections.push(wrapped(&match answer.each_move().next() {
        Some(first) => format!(
            "Why the move works. {first}: that is a loss for your opponent, whose every reply leaves you a win again."
        ),
        None if answer.first_wins() => "So the player to move wins.".to_owned(),
        None => "Why you lose. No move leaves your opponent a loss.".to_owned(),
    }));
    Ok(sections)
}
