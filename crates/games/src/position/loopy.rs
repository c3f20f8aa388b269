//! Misère play on a graph with cycles, by retrograde analysis of whole positions.

use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;

use nimlock_limits::{Exceeded, Pace};
use rustc_hash::FxHashMap;

use super::parts::{Part, Sum};
use super::solution::Outcome;
use crate::graph::adjacency::Adjacency;
use crate::graph::retrograde::{self, DRAW, is_loss};
use crate::play::ending::Ending;
use crate::play::listing::Listing;
use crate::play::moves::Move;
use crate::play::search::Game;

const BYTES_PER_POSITION: u64 = 160;
const BYTES_PER_MOVE: u64 = 32;

/// The outcome of a position, given the remoteness that each move leaves. Lists the winning moves,
/// the quickest first if play `loops`.
pub(super) fn judge(mut moves: Vec<(u32, Move)>, loops: bool, listing: &mut Listing) -> Outcome {
    if moves.iter().any(|found| is_loss(found.0)) || moves.is_empty() {
        moves.retain(|found| is_loss(found.0));
        if loops {
            moves.sort_by_key(|found| found.0);
        }
        let _ = moves
            .into_iter()
            .try_for_each(|found| listing.push(found.1));
        return Outcome::Win;
    }
    let drawing = moves.into_iter().find(|found| found.0 == DRAW);
    drawing.map_or(Outcome::Loss, |found| Outcome::Draw(found.1))
}

/// Whole positions, numbered as they are met.
struct Reached<'a> {
    numbers: FxHashMap<Rc<[Part]>, u32>,
    positions: Vec<Rc<[Part]>>,
    bytes: u64,
    pace: Pace<'a>,
}

impl Reached<'_> {
    /// The number of the position that a move leaves.
    fn number(&mut self, mut parts: Vec<Part>) -> Result<u32, Exceeded> {
        parts.sort_unstable();
        self.pace.spend(50 * parts.len() as u64)?;
        self.bytes += BYTES_PER_MOVE;
        // Moves are numbered in 32 bits.
        let is_full = self.bytes >= BYTES_PER_MOVE << 31;
        self.pace
            .limits
            .afford(if is_full { u64::MAX } else { self.bytes })?;
        Ok(self.numbers.get(&parts[..]).copied().unwrap_or_else(|| {
            let owned = parts.iter().map(|part| 64 + 8 * part.sizes.len() as u64);
            self.bytes += BYTES_PER_POSITION + owned.sum::<u64>();
            let (number, parts) = (self.positions.len() as u32, Rc::<[Part]>::from(parts));
            self.numbers.insert(parts.clone(), number);
            self.positions.push(parts);
            number
        }))
    }
}

pub(super) fn solve(sum: &Sum, listing: &mut Listing) -> Result<Outcome, Exceeded> {
    let mut reached = Reached {
        numbers: FxHashMap::default(),
        positions: Vec::new(),
        bytes: 0,
        pace: Pace::new(&listing.limits),
    };
    let (mut first, mut pairs, mut result) = (Vec::new(), Vec::new(), Ok(()));
    let flow =
        |result: &Result<(), Exceeded>| -> ControlFlow<()> { result.map_or(Break(()), Continue) };
    let _ = sum.each_move(|made, left| {
        result = reached.number(left).map(|to| first.push((to, made)));
        flow(&result)
    });
    let mut from = 0;
    while let Some(parts) = result.map(|()| reached.positions.get(from).cloned())? {
        let _ = (0..parts.len()).try_for_each(|at| {
            sum.options(&parts[at], &mut |left| {
                let to = reached.number([&parts[..at], &parts[at + 1..], left].concat());
                result = to.map(|to| pairs.push([from as u32, to]));
                flow(&result)
            })
        });
        from += 1;
    }
    sum.check()?;
    let pace = &mut reached.pace;
    let moves = Adjacency::new(from, pairs.iter().copied(), pace)?;
    let remoteness = retrograde::remoteness(&moves, &moves.reversed(pace)?, Ending::Misere, pace)?;
    let first = first
        .into_iter()
        .map(|(to, made)| (remoteness[to as usize], made));
    Ok(judge(first.collect(), true, listing))
}
