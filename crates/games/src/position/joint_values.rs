//! The Grundy values of joint games: by formula, from the game's own table, or by search.

use std::ops::ControlFlow::{self, Continue};

use nimlock_limits::{Exceeded, Limits, Pace};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::heaps::Position;
use super::parts::shifted_move;
use crate::play::ending::Ending;
use crate::play::listing::Listing;
use crate::play::moves::Visit;
use crate::play::search::{Failure, Game, GameTree};
use crate::rules::{JointGame, StateValues};

/// Valuing an option costs about as much, for each heap, as examining this many in a sequence.
const WORK_PER_HEAP: u64 = 4;

/// What is known of one game under one ending.
enum Known {
    Table(Box<dyn StateValues>),
    Search(Box<GameTree<Vec<u64>>>),
}

/// A joint game alone, for the search.
struct States<'a>(&'a dyn JointGame);

impl Game for States<'_> {
    type Position = Vec<u64>;

    fn options(&self, state: &Vec<u64>, visit: Visit<Vec<u64>>) -> ControlFlow<()> {
        self.0.options(state, &mut |option| {
            let mut left = option.to_vec();
            self.0.normalise(&mut left);
            visit(&[left])
        })
    }

    fn owned_bytes(&self, state: &Vec<u64>) -> usize {
        (state.len().max(3) + 1) * size_of::<u64>()
    }
}

/// What is known of each game, by its title.
#[derive(Default)]
pub(super) struct JointValues(FxHashMap<(String, Ending), Known>);

/// Gives the value of a state that play can reach from the one that it was made for.
type ValueOf<'a> = Box<dyn FnMut(&[u64]) -> Result<BigUint, Exceeded> + 'a>;

impl JointValues {
    pub(super) fn bytes(&self) -> u64 {
        let bytes = |known: &Known| match known {
            Known::Table(table) => table.bytes(),
            Known::Search(search) => search.bytes(),
        };
        self.0.values().map(bytes).sum()
    }

    /// Forgets the searches, which a failure may have spoilt.
    pub(super) fn drop_searches(&mut self) {
        self.0.retain(|_, known| matches!(known, Known::Table(_)));
    }

    /// The game's own table that reaches `state`, if it has such tables.
    pub(super) fn table(
        &mut self,
        game: &dyn JointGame,
        state: &[u64],
        ending: Ending,
        limits: &Limits,
    ) -> Result<Option<&dyn StateValues>, Exceeded> {
        let key = (game.title(), ending);
        let is_short =
            |known: &Known| matches!(known, Known::Table(table) if table.value(state).is_none());
        if self.0.get(&key).is_none_or(is_short) {
            self.0.remove(&key);
            let build = |limits: &Limits| {
                (game.shortcuts().tables)
                    .and_then(|tables| tables.table(state, ending, limits))
                    .transpose()
            };
            let table = limits.beside(self.bytes(), build)?;
            self.0
                .extend(table.map(|table| (key.clone(), Known::Table(table))));
        }
        Ok(match self.0.get(&key) {
            Some(Known::Table(table)) => Some(&**table),
            _ => None,
        })
    }

    fn value_of<'a>(
        &'a mut self,
        game: &'a dyn JointGame,
        heaps: &[BigUint],
        limits: &Limits<'a>,
    ) -> Result<ValueOf<'a>, Exceeded> {
        let (state, count) = (game.state(heaps), heaps.len());
        let largest = state.iter().copied().fold(0, u64::max);
        if game.formula(heaps).is_some() {
            // The options of a heap past a machine word could not all be tried.
            limits.afford(if largest < u64::MAX / 2 { 0 } else { u64::MAX })?;
            return Ok(Box::new(move |state| {
                let heaps = Vec::from_iter(state[..count].iter().map(|&heap| heap.into()));
                Ok(game.formula(&heaps).unwrap_or_default())
            }));
        }
        self.table(game, &state, Ending::Normal, limits)?;
        let (held, limits) = (self.bytes(), *limits);
        let known = self.0.entry((game.title(), Ending::Normal));
        Ok(
            match known.or_insert_with(|| Known::Search(GameTree::new(Ending::Normal).into())) {
                Known::Table(table) => Box::new(|state| {
                    Ok(table
                        .value(state)
                        .expect("a table holds all that play can reach")
                        .into())
                }),
                Known::Search(search) => {
                    // A game has about as many positions as its largest heap has objects, or more.
                    limits.afford(largest.saturating_mul(32))?;
                    let held = held - search.bytes();
                    Box::new(move |state| {
                        let mut state = [state.to_vec()];
                        game.normalise(&mut state[0]);
                        let value = |limits: &Limits| {
                            search
                                .value(&States(game), &state, limits)
                                .map_err(Failure::exceeded)
                        };
                        limits.beside(held, value).map(BigUint::from)
                    })
                }
            },
        )
    }

    /// The value of `heaps` under normal play.
    pub(super) fn value(
        &mut self,
        game: &dyn JointGame,
        heaps: &[BigUint],
        limits: &Limits,
    ) -> Result<BigUint, Exceeded> {
        match game.formula(heaps) {
            Some(value) => Ok(value),
            None => self.value_of(game, heaps, limits)?(&game.state(heaps)),
        }
    }

    /// Lists the moves in the game on `indices` that change its value by the Nim-sum with `flips`.
    pub(super) fn list(
        &mut self,
        game: &dyn JointGame,
        (position, indices): (&Position, &[usize]),
        flips: &BigUint,
        listing: &mut Listing,
    ) -> ControlFlow<()> {
        let (heaps, limits) = (position.heaps_at(indices), listing.limits);
        if let Some(formula) = game.shortcuts().formula
            && let Some(flow) = formula.list_flipping(&heaps, indices, flips, listing)
        {
            return flow;
        }
        let mut value_of = listing.unless(self.value_of(game, &heaps, &limits))?;
        let state = game.state(&heaps);
        let target = listing.unless(value_of(&state))? ^ flips;
        game.options(&state, &mut |option| {
            listing.spend(state.len() as u64 * WORK_PER_HEAP)?;
            match listing.unless(value_of(option))? == target {
                true => listing.push(shifted_move(position, indices, &state, option)),
                false => Continue(()),
            }
        })
    }
}

/// The Grundy values of a game on two heaps below `side`, row after row. Any two must be a position.
pub(super) fn square(
    game: &dyn JointGame,
    side: u32,
    limits: &Limits,
) -> Result<Vec<u32>, Exceeded> {
    let (mut known, mut pace) = (JointValues::default(), Pace::new(limits));
    let corner = [side.saturating_sub(1); 2].map(BigUint::from);
    let mut value_of = known.value_of(game, &corner, limits)?;
    let mut values = Vec::with_capacity((side as usize).pow(2));
    for heaps in (0..side).flat_map(|row| (0..side).map(move |column| [row, column])) {
        let value = value_of(&game.state(&heaps.map(BigUint::from)))?;
        values.push(value.try_into().unwrap_or(u32::MAX));
        pace.spend(16)?;
    }
    Ok(values)
}
