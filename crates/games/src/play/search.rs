//! Memoised search of any finite impartial game, and of its sums.
//!
//! Both walks keep their own stack, so the length of a game is limited by memory alone.

use std::hash::Hash;
use std::ops::ControlFlow::{self, Break, Continue};

use nimlock_limits::{Exceeded, Limits};
use rustc_hash::FxHashMap;

use super::ending::Ending;
use super::mex::Mex;
pub use super::moves::Visit;

/// The limits are checked after this many options, and before each position's options are made.
const STEPS_PER_TICK: u64 = 1 << 14;

/// A hash table may be half empty and hold its old half while it grows.
const TABLE_SLACK: usize = 3;

/// The moves of a game.
pub trait Game {
    /// Everything that decides which moves are left.
    type Position: Clone + Eq + Hash;

    /// Visits each option of `position`, until `visit` breaks.
    fn options(&self, position: &Self::Position, visit: Visit<Self::Position>) -> ControlFlow<()>;

    /// The memory that `position` owns beyond its own size.
    fn owned_bytes(&self, position: &Self::Position) -> usize;
}

/// Why a search has no answer. The search is then spoilt, and must be dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure<P> {
    /// The limits ran out.
    Exceeded(Exceeded),
    /// Play can go round these positions for ever. The first is repeated at the end.
    Cycle(Vec<P>),
}

impl<P> Failure<P> {
    /// The failure of a search of a game that is known to end.
    pub(crate) fn exceeded(self) -> Exceeded {
        match self {
            Self::Exceeded(cause) => cause,
            Self::Cycle(_) => unreachable!("only a user's own game is searched without that known"),
        }
    }
}

impl<P> From<Exceeded> for Failure<P> {
    fn from(cause: Exceeded) -> Self {
        Self::Exceeded(cause)
    }
}

/// A position, by number.
type Id = u32;

/// Ends each option in a node's flat list of them.
const END: Id = Id::MAX;

struct Node<P> {
    position: P,
    value: Option<u32>,
    is_on_path: bool,
    /// Held while the node is on the path, and for good under misère play.
    options: Vec<Id>,
}

/// What is known of one game under one ending.
pub struct GameTree<P> {
    ending: Ending,
    ids: FxHashMap<P, Id>,
    nodes: Vec<Node<P>>,
    /// Whether the player to move wins each sorted misère sum.
    outcomes: FxHashMap<Vec<Id>, bool>,
    bytes: usize,
    steps: u64,
    mex: Mex,
}

impl<P: Clone + Eq + Hash> GameTree<P> {
    /// A search that knows nothing yet.
    pub fn new(ending: Ending) -> Self {
        Self {
            ending,
            ids: FxHashMap::default(),
            nodes: Vec::new(),
            outcomes: FxHashMap::default(),
            bytes: 0,
            steps: 0,
            mex: Mex::default(),
        }
    }

    /// An estimate of the memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.bytes as u64
    }

    /// The normal-play Grundy value of the sum of `parts`.
    pub fn value(
        &mut self,
        game: &impl Game<Position = P>,
        parts: &[P],
        limits: &Limits,
    ) -> Result<u64, Failure<P>> {
        parts.iter().try_fold(0, |sum, part| {
            let id = self.intern(game, part);
            Ok(sum ^ u64::from(self.evaluate(game, id, limits)?))
        })
    }

    /// Whether the player to move wins the sum of `parts`.
    pub fn first_wins(
        &mut self,
        game: &impl Game<Position = P>,
        parts: &[P],
        limits: &Limits,
    ) -> Result<bool, Failure<P>> {
        // Valuing the parts also lists every option below them, and finds any cycle.
        let value = self.value(game, parts, limits)?;
        if self.ending == Ending::Normal {
            return Ok(value != 0);
        }
        let sum = self.sum_of(parts.iter().map(|part| self.ids[part]));
        Ok(self.wins_misere(sum, limits)?)
    }

    fn step(&mut self, limits: &Limits) -> Result<(), Exceeded> {
        self.steps += 1;
        if self.steps >= STEPS_PER_TICK {
            self.steps = 0;
            limits.tick()?;
        }
        // Ids must stay below END, whatever the memory.
        let is_full = self.nodes.len() >= END as usize / 2;
        limits.afford(if is_full {
            limits.memory.saturating_add(1)
        } else {
            self.bytes as u64
        })
    }

    fn intern(&mut self, game: &impl Game<Position = P>, position: &P) -> Id {
        self.ids.get(position).copied().unwrap_or_else(|| {
            let id = self.nodes.len() as Id;
            self.bytes += (size_of::<Node<P>>() + size_of::<(P, Id)>()) * TABLE_SLACK;
            self.bytes += 2 * game.owned_bytes(position);
            self.ids.insert(position.clone(), id);
            self.nodes.push(Node {
                position: position.clone(),
                value: None,
                is_on_path: false,
                options: Vec::new(),
            });
            id
        })
    }

    fn expand(
        &mut self,
        game: &impl Game<Position = P>,
        id: Id,
        limits: &Limits,
    ) -> Result<(), Exceeded> {
        limits.tick()?;
        let (mut options, mut result) = (Vec::new(), Ok(()));
        let position = self.nodes[id as usize].position.clone();
        let _ = game.options(&position, &mut |parts| {
            options.extend(parts.iter().map(|part| self.intern(game, part)));
            options.push(END);
            self.bytes += (parts.len() + 1) * size_of::<Id>();
            self.steps += parts.len() as u64;
            result = result.and_then(|()| self.step(limits));
            result.map_or(Break(()), Continue)
        });
        options.shrink_to_fit();
        let node = &mut self.nodes[id as usize];
        (node.options, node.is_on_path) = (options, true);
        result
    }

    fn evaluate(
        &mut self,
        game: &impl Game<Position = P>,
        root: Id,
        limits: &Limits,
    ) -> Result<u32, Failure<P>> {
        let mut path = vec![(root, 0)];
        let mut value = 0;
        while let Some(&(id, done)) = path.last() {
            if let Some(known) = self.nodes[id as usize].value {
                value = known;
                path.pop();
                continue;
            } else if !self.nodes[id as usize].is_on_path {
                self.expand(game, id, limits)?;
            }
            let options = &self.nodes[id as usize].options;
            let is_open = |&part: &Id| part != END && self.nodes[part as usize].value.is_none();
            let Some(at) = (done..options.len()).find(|&at| is_open(&options[at])) else {
                self.settle(id);
                continue;
            };
            let next = options[at];
            if self.nodes[next as usize].is_on_path {
                let ids = path.iter().map(|step| step.0).skip_while(|&id| id != next);
                let position = |id: Id| self.nodes[id as usize].position.clone();
                return Err(Failure::Cycle(ids.chain([next]).map(position).collect()));
            }
            path.pop();
            path.extend([(id, at + 1), (next, 0)]);
        }
        Ok(value)
    }

    /// Values a node whose options all have values.
    fn settle(&mut self, id: Id) {
        let value_of = |option: &[Id]| {
            let values = option
                .iter()
                .filter_map(|&part| self.nodes.get(part as usize)?.value);
            values.fold(0, |sum, value| sum ^ value)
        };
        let options = self.nodes[id as usize]
            .options
            .split_inclusive(|&part| part == END);
        let value = self.mex.of(options.map(value_of));
        let node = &mut self.nodes[id as usize];
        (node.value, node.is_on_path) = (Some(value), false);
        if self.ending == Ending::Normal {
            self.bytes -= size_of_val(&std::mem::take(&mut node.options)[..]);
        }
    }

    /// A sum in its one spelling: sorted, without the parts that have no move.
    fn sum_of(&self, parts: impl Iterator<Item = Id>) -> Vec<Id> {
        let is_live = |&part: &Id| !self.nodes[part as usize].options.is_empty();
        let mut sum: Vec<Id> = parts.filter(is_live).collect();
        sum.sort_unstable();
        sum
    }

    fn wins_misere(&mut self, root: Vec<Id>, limits: &Limits) -> Result<bool, Exceeded> {
        // Each step holds a sum, the part being moved in, and the place in that part's options.
        let mut path = vec![(root.clone(), 0, 0)];
        while let Some((sum, part, place)) = path.last_mut() {
            self.step(limits)?;
            let wins = if let Some(&id) = sum.get(*part) {
                let rest = &self.nodes[id as usize].options[*place..];
                let is_repeat = *part > 0 && sum[*part - 1] == id;
                let Some(length) = rest.iter().position(|&id| id == END).filter(|_| !is_repeat)
                else {
                    (*part, *place) = (*part + 1, 0);
                    continue;
                };
                let others = sum[..*part].iter().chain(&sum[*part + 1..]);
                self.steps += sum.len() as u64;
                let next = self.sum_of(others.chain(&rest[..length]).copied());
                match self.outcomes.get(&next) {
                    Some(false) => true,
                    Some(true) => {
                        *place += length + 1;
                        continue;
                    }
                    None => {
                        self.bytes +=
                            size_of_val(&next[..]) + size_of::<(Vec<Id>, bool)>() * TABLE_SLACK;
                        path.push((next, 0, 0));
                        continue;
                    }
                }
            } else {
                sum.is_empty()
            };
            self.outcomes.insert(std::mem::take(sum), wins);
            path.pop();
        }
        Ok(self.outcomes[&root])
    }
}
