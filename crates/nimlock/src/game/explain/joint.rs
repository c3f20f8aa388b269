//! The games whose heaps are not played one at a time.

use nimlock_games::rules::{Columns, Theorem};
use nimlock_limits::{Exceeded, Limits};

use super::nim_sum::{self, Row};
use crate::game::answer::NimAnswer;
use crate::wording::wrapped;

pub(super) fn explain(
    theorem: &dyn Theorem,
    answer: &NimAnswer,
    limits: &Limits,
) -> Result<Vec<String>, Exceeded> {
    let heaps = answer.position.heaps();
    let explanation = theorem.explain(heaps, answer.ending, limits)?;
    let rows = (1..)
        .zip(heaps)
        .map(|(number, value)| Row { number, value });
    let mut sections = vec![wrapped(&explanation.text)];
    match explanation.columns {
        None => {}
        Some(Columns::Modulo(modulus)) => {
            sections.extend(nim_sum::columns(&Vec::from_iter(rows), "heap", modulus))
        }
        Some(Columns::EverySecond(noun)) => {
            let after = answer.solution.moves.first().and_then(|first| {
                let change = first
                    .changes()
                    .iter()
                    .find(|change| change.heap() % 2 == 1)?;
                Some((change.heap() / 2, change.leaves().to_vec()))
            });
            let counted = Vec::from_iter(rows.skip(1).step_by(2));
            sections.extend(nim_sum::explain(
                &counted, noun, true, answer, after, limits,
            )?);
        }
    }
    Ok(sections)
}
