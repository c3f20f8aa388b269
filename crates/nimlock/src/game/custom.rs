//! A user's own game.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;

use nimlock_games::position::search::{self, Failure, GameTree, Visit};

use super::limits::{refusal, solving};
use super::rules::ending;
use crate::{Budget, Error};

/// An impartial game: both players have the same moves, and play always ends.
///
/// ```
/// use nimlock::Budget;
/// use nimlock::game::{Game, GameJob};
///
/// /// Replace a number by a smaller divisor of it.
/// struct Divisors;
///
/// impl Game for Divisors {
///     type Position = u32;
///
///     fn moves(&self, &number: &u32) -> Vec<Vec<u32>> {
///         (1..number).filter(|d| number % d == 0).map(|d| vec![d]).collect()
///     }
/// }
///
/// let answer = GameJob::new(&Divisors, [12, 7]).run(&Budget::default())?;
/// assert_eq!(answer.value(), 3 ^ 1);
/// assert_eq!(answer.moves(), [(0, vec![2]), (0, vec![3])]);
/// # Ok::<(), nimlock::Error>(())
/// ```
pub trait Game {
    /// Everything that decides which moves are left.
    type Position: Clone + Eq + Hash + Debug;

    /// What each move leaves in place of `position`: one position, or several independent ones if
    /// the move splits the game.
    fn moves(&self, position: &Self::Position) -> Vec<Vec<Self::Position>>;

    /// The memory that `position` owns beyond its own size, which counts against the budget.
    ///
    /// The default takes that to be as much as the position feeds to a hasher.
    fn owned_bytes(&self, position: &Self::Position) -> usize {
        // The allocator's own share of a block.
        let mut length = HashedLength(16);
        position.hash(&mut length);
        length.0 * usize::from(std::mem::needs_drop::<Self::Position>())
    }
}

struct HashedLength(usize);

impl Hasher for HashedLength {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}

/// The refusal of a game in which play can go round `cycle`.
fn endless(cycle: &[impl Debug]) -> Error {
    const SHOWN: usize = 30;
    let more = if cycle.len() > SHOWN { " -> …" } else { "" };
    let names = cycle
        .iter()
        .take(SHOWN)
        .map(|position| format!("{position:?}"));
    Error::input(format_args!(
        "play could go round the cycle {}{more} for ever; remove one of those moves",
        Vec::from_iter(names).join(" -> ")
    ))
}

struct Adapter<'a, G>(&'a G);

impl<G: Game> search::Game for Adapter<'_, G> {
    type Position = G::Position;

    fn options(&self, position: &G::Position, visit: Visit<G::Position>) -> ControlFlow<()> {
        self.0
            .moves(position)
            .iter()
            .try_for_each(|parts| visit(parts))
    }

    fn owned_bytes(&self, position: &G::Position) -> usize {
        self.0.owned_bytes(position)
    }
}

/// Asks who wins a sum of positions of a user's own [`Game`].
#[derive(Debug)]
#[must_use]
pub struct GameJob<'a, G: Game> {
    game: &'a G,
    parts: Vec<G::Position>,
    misere: bool,
}

/// Who wins a sum of positions of a [`Game`], and how.
#[derive(Clone, Debug)]
pub struct GameAnswer<P> {
    first_wins: bool,
    value: u64,
    moves: Vec<(usize, Vec<P>)>,
}

impl<'a, G: Game> GameJob<'a, G> {
    /// The job for the sum of `parts`, in which a move is made in any one of them.
    pub fn new(game: &'a G, parts: impl IntoIterator<Item = G::Position>) -> Self {
        Self {
            game,
            parts: parts.into_iter().collect(),
            misere: false,
        }
    }

    /// Whether whoever moves last loses.
    pub fn misere(mut self, misere: bool) -> Self {
        self.misere = misere;
        self
    }

    /// Searches the game. A cycle of moves is refused by name. The default time is 10 seconds.
    pub fn run(&self, budget: &Budget) -> Result<GameAnswer<G::Position>, Error> {
        let game = Adapter(self.game);
        let answer = solving(&budget.start(None), |limits| {
            let mut search = GameTree::new(ending(self.misere));
            let (value, mut moves) = (search.value(&game, &self.parts, limits)?, Vec::new());
            let mut listed = 0;
            for (at, part) in self.parts.iter().enumerate() {
                for leaves in self.game.moves(part) {
                    let next = [&self.parts[..at], &leaves, &self.parts[at + 1..]].concat();
                    limits.tick()?;
                    if !search.first_wins(&game, &next, limits)? {
                        let owned = leaves.iter().map(|part| self.game.owned_bytes(part));
                        listed += (64 + size_of_val(&leaves[..]) + owned.sum::<usize>()) as u64;
                        limits.afford(search.bytes() + listed)?;
                        moves.push((at, leaves));
                    }
                }
            }
            Ok(GameAnswer {
                first_wins: search.first_wins(&game, &self.parts, limits)?,
                value,
                moves,
            })
        });
        answer.map_err(|failure| match failure {
            Failure::Exceeded(cause) => refusal(budget, "searching this game", cause),
            Failure::Cycle(cycle) => endless(&cycle),
        })
    }
}

impl<P> GameAnswer<P> {
    /// Whether the player to move wins.
    pub fn first_wins(&self) -> bool {
        self.first_wins
    }

    /// The Grundy value under normal play.
    pub fn value(&self) -> u64 {
        self.value
    }

    /// Every winning move, as the index of a part and what takes its place.
    pub fn moves(&self) -> &[(usize, Vec<P>)] {
        &self.moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Take 1 or 2, but from 9 go up to 10.
    struct Count;

    impl Game for Count {
        type Position = u8;

        fn moves(&self, &heap: &u8) -> Vec<Vec<u8>> {
            if heap == 9 {
                vec![vec![10]]
            } else {
                (heap.saturating_sub(2)..heap)
                    .map(|left| vec![left])
                    .collect()
            }
        }
    }

    /// Never ends, and each position owns a megabyte.
    struct Growing;

    impl Game for Growing {
        type Position = (u32, Vec<u8>);

        fn moves(&self, (depth, _): &Self::Position) -> Vec<Vec<Self::Position>> {
            assert!(*depth < 20, "the budget was passed");
            vec![vec![(depth + 1, vec![0; 1 << 20])]]
        }
    }

    #[test]
    fn what_positions_own_counts_against_the_budget_unasked() {
        let job = GameJob::new(&Growing, [(0, Vec::new())]);
        let error = job.run(&Budget::default().memory(20 << 20)).unwrap_err();
        assert!(error.to_string().contains("--memory"));
    }

    #[test]
    fn solves_misere_play_and_names_a_cycle() {
        let run = |heap| {
            GameJob::new(&Count, [heap])
                .misere(true)
                .run(&Budget::default())
        };
        assert_eq!(run(6).unwrap().moves(), [(0, vec![4])]);
        assert!(!run(7).unwrap().first_wins());
        assert!(run(9).unwrap_err().to_string().contains("9 -> 10 -> 9"));
    }
}
