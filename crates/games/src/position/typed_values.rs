//! The values that a solver keeps of typed games.

use std::sync::Arc;

use nimlock_limits::Limits;

use crate::typed::{Game, Goal, Part, Unsolved, Values};

/// What is known of each typed game, for each goal.
#[derive(Default)]
pub(super) struct TypedValues {
    known: Vec<(Arc<Game>, Values)>,
    /// Whether the values have once used up a budget in vain. They then get only their first round.
    pub(super) are_out_of_reach: bool,
}

impl TypedValues {
    pub(super) fn forget(&mut self, game: &Game) {
        self.known.retain(|known| *known.0 != *game);
    }

    /// The value of `part`, or `None` if play from it goes round in a circle.
    pub(super) fn of(
        &mut self,
        game: &Arc<Game>,
        goal: Goal,
        part: &Part,
        limits: &Limits,
    ) -> Result<Option<u32>, Unsolved> {
        let is_it =
            |known: &(Arc<Game>, Values)| Arc::ptr_eq(&known.0, game) && known.1.goal() == goal;
        let at = self.known.iter().position(is_it).unwrap_or_else(|| {
            self.known.push((game.clone(), Values::new(game, goal)));
            self.known.len() - 1
        });
        if let Some(value) = self.known[at].1.known(part) {
            return Ok(Some(value));
        }
        let held =
            self.known.iter().map(|known| known.1.bytes()).sum::<u64>() - self.known[at].1.bytes();
        let result = Unsolved::beside(limits, held, |limits| {
            self.known[at].1.of(game, part, limits)
        });
        match &result {
            Err(cause) if cause.lacks_memory() && held > limits.memory / 8 => {
                self.known.retain(is_it);
                return self.of(game, goal, part, limits);
            }
            Err(cause) if cause.lacks_memory() => _ = self.known.swap_remove(at),
            _ => {}
        }
        result
    }
}
