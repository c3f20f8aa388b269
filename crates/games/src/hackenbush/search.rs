//! Misère Hackenbush, where fusion fails, by search of the sets of edges that still stand.

use std::ops::ControlFlow;

use nimlock_limits::{Exceeded, Limits};

use crate::play::ending::Ending;
use crate::play::moves::Visit;
use crate::play::search::{Failure, Game, GameTree};

/// The most edges in a misère bush: one for each bit of a position.
pub const MOST_SEARCHED_EDGES: usize = u128::BITS as usize;

struct Standing {
    /// For each edge, the edges that share a node with it.
    touching: Vec<u128>,
    on_ground: u128,
}

fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

impl Standing {
    /// Those of `edges` that are joined to the ground.
    fn of(&self, edges: u128) -> u128 {
        let (mut joined, mut new) = (0, edges & self.on_ground);
        while new != 0 {
            joined |= new;
            new = members(new).fold(0, |near, edge| near | self.touching[edge]) & edges & !joined;
        }
        joined
    }
}

impl Game for Standing {
    type Position = u128;

    fn options(&self, &edges: &u128, visit: Visit<u128>) -> ControlFlow<()> {
        members(edges).try_for_each(|cut| visit(&[self.of(edges ^ (1 << cut))]))
    }

    fn owned_bytes(&self, _: &u128) -> usize {
        0
    }
}

/// Whether the player to move wins, and the cuts that do.
pub(super) fn misere(
    edges: &[[u32; 2]],
    ground: u32,
    limits: &Limits,
) -> Result<(bool, Vec<usize>), Exceeded> {
    assert!(edges.len() <= MOST_SEARCHED_EDGES, "the caller checks this");
    let at = |node: u32| {
        let there = (0..edges.len()).filter(|&edge| edges[edge].contains(&node));
        there.fold(0u128, |set, edge| set | 1 << edge)
    };
    let game = Standing {
        touching: edges.iter().map(|&[a, b]| at(a) | at(b)).collect(),
        on_ground: at(ground),
    };
    let (start, mut search, mut cuts) = (
        game.of(u128::MAX),
        GameTree::new(Ending::Misere),
        Vec::new(),
    );
    for cut in members(start) {
        let reply = search.first_wins(&game, &[game.of(start ^ (1 << cut))], limits);
        cuts.extend((!reply.map_err(Failure::exceeded)?).then_some(cut));
    }
    Ok((start == 0 || !cuts.is_empty(), cuts))
}
