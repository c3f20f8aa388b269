//! The combinations that are searched one by one: the secrets, and the tries that may be of use.

use nimlock_search::partial::{BYTES_PER_COMBINATION, Ball, Instance};
use nimlock_verify::{Grid, Tries};

use super::Question;
use crate::Error;
use crate::budget::Meter;
use crate::error::message;

const TASK: &str = "preparing the search";

/// The most pairs of symbols that match each other.
const MOST_PAIRS: u64 = 50_000_000;

/// Loops over the combinations look at the clock once in this many.
const STRIDE: usize = 1 << 14;

pub(super) struct Space {
    grid: Grid,
    ball: Ball,
    weights: Vec<u32>,
    candidates: Option<Vec<u32>>,
}

impl Space {
    /// The grid of the space for `question`, if there is room for that space.
    pub(super) fn plan(question: &Question, meter: &Meter) -> Result<Grid, Error> {
        let (secrets, dials) = (&question.secrets, question.secrets.dials());
        let mut grid = secrets.useful_tries();
        if let Some(candidates) = &question.candidates {
            grid = Grid::around(candidates.tries());
            for (symbols, own) in grid.0.iter_mut().zip(&secrets.grid().0) {
                symbols.extend(own);
                symbols.sort();
                symbols.dedup();
            }
        }
        let count = Question::searchable(&grid)? as u64;
        let symbols = |ring: usize| grid.0[ring].len() as u64;
        let rings = || 0..grid.0.len();
        let pairs = |ring: usize| symbols(ring) * symbols(ring).min(dials.window(ring).into());
        let pairs: u64 = rings().map(pairs).sum();
        if pairs > MOST_PAIRS {
            return Err(Error::limit(message!(
                "the rings are too large to search with this ",
                --tolerance,
                "; lower it"
            )));
        }
        let each = (BYTES_PER_COMBINATION + 8 * dials.lock.wrong()) as u64;
        let ball = 4 * pairs + 48 * rings().map(symbols).sum::<u64>();
        meter.afford(TASK, count * each + 2 * ball)?;
        Ok(grid)
    }

    pub(super) fn new(question: &Question, grid: Grid, meter: &Meter) -> Result<Self, Error> {
        let (secrets, dials) = (&question.secrets, question.secrets.dials());
        let ring = |(ring, symbols): (usize, &Vec<u32>)| {
            let near = |&symbol: &u32| {
                let places = dials.matching(ring, symbol, symbols).into_iter().rev();
                places.flatten().map(|at| at as u32).collect()
            };
            symbols.iter().map(near).collect()
        };
        let ball = Ball {
            matches: grid.0.iter().enumerate().map(ring).collect(),
            wrong: dials.lock.wrong(),
        };
        let (mut weights, same) = (
            vec![0; Question::searchable(&grid)?],
            grid == *secrets.grid(),
        );
        for secret in 0..Question::searchable(secrets.grid())? {
            if secret % STRIDE == 0 {
                meter.tick(TASK)?;
            }
            let number = match same {
                _ if !secrets.has(secret) => None,
                true => Some(secret),
                false => grid.number_of(&secrets.grid().word(secret)),
            };
            if let Some(number) = number {
                weights[number] = question.weights.as_ref().map_or(1, |all| all[secret]);
            }
        }
        let mut space = Self {
            grid,
            ball,
            weights,
            candidates: None,
        };
        if let Some(candidates) = &question.candidates {
            let mut numbers = space.numbers(candidates.tries().iter());
            numbers.sort_unstable();
            space.candidates = Some(numbers);
        }
        Ok(space)
    }

    pub(super) fn instance(&self) -> Instance<'_> {
        Instance {
            ball: &self.ball,
            weights: &self.weights,
            candidates: self.candidates.as_deref(),
        }
    }

    /// The numbers of those of `tries` that lie in the space and may be used.
    pub(super) fn numbers<'a>(&self, tries: impl Iterator<Item = &'a [u32]>) -> Vec<u32> {
        let allowed = |number: &u32| {
            (self.candidates.as_ref()).is_none_or(|all| all.binary_search(number).is_ok())
        };
        let numbers = tries.filter_map(|attempt| Some(self.grid.number_of(attempt)? as u32));
        numbers.filter(allowed).collect()
    }

    /// The tries with these numbers, in dictionary order.
    pub(super) fn tries(&self, mut numbers: Vec<u32>) -> Tries {
        numbers.sort_unstable();
        numbers.dedup();
        self.grid
            .words(numbers.into_iter().map(|number| number as usize))
    }
}
