//! Which moves are legal, on heaps of any size.

use std::ops::ControlFlow::{Break, Continue};

use num_bigint::BigUint;
use num_traits::Zero;

use super::heaps::Position;
use super::parts::{self, Part};
use super::rule::Rule;
use crate::play::big::word;
use crate::play::moves::{Change, Move};

impl Position {
    /// Up to `limit` legal moves from each of the position's games, small takes first.
    ///
    /// The list is empty only when the game is over.
    pub fn some_moves(&self, limit: usize) -> Vec<Move> {
        let games = parts::parts(self, Rule::is_joint);
        games.flat_map(|game| self.moves_in(&game, limit)).collect()
    }

    /// Whether there is no legal move.
    pub fn is_over(&self) -> bool {
        parts::parts(self, Rule::is_joint).all(|game| self.moves_in(&game, 1).is_empty())
    }

    fn moves_in(&self, (part, heaps): &(Part, Vec<usize>), limit: usize) -> Vec<Move> {
        let (at, mut moves) = (heaps[0], Vec::new());
        if let Some(placed) = self.part(at) {
            return placed.moves(limit);
        }
        let visit = &mut |option: &[u64]| {
            moves.push(parts::shifted_move(self, heaps, &part.sizes, option));
            if moves.len() < limit {
                Continue(())
            } else {
                Break(())
            }
        };
        if let Rule::Heap(rule) = self.rule(at)
            && let Some(options) = rule.first_options(&self.heaps()[at], limit)
        {
            return Vec::from_iter(
                options
                    .into_iter()
                    .map(|left| Change::split(at, left).into()),
            );
        }
        let _ = parts::options_alone(self.rule(at), &part.sizes, visit);
        moves
    }

    /// Whether the rules allow `chosen`.
    pub fn allows(&self, chosen: &Move) -> bool {
        let (changes, heaps) = (chosen.changes(), self.heaps());
        let Some(last) = changes.last().filter(|last| last.heap() < heaps.len()) else {
            return false;
        };
        if let Some(placed) = self.part(last.heap()) {
            return placed.allows(chosen);
        }
        let (heap, index) = (&heaps[last.heap()], self.rule_index(last.heap()));
        match (self.rule(last.heap()), changes.len(), last.leaves()) {
            (Rule::Heap(rule), 1, [none]) if none.is_zero() => rule.allows(heap, &[]),
            (Rule::Heap(rule), 1, pieces) => {
                let mut pieces = pieces.to_vec();
                pieces.sort();
                !pieces[0].is_zero() && rule.allows(heap, &pieces)
            }
            (Rule::Graph(graph), 1, [to]) => {
                (graph.moves(word(heap) as usize)).any(|next| next as u64 == word(to))
            }
            (Rule::Joint(game), ..) => {
                let indices: Vec<usize> = self.heaps_under(index).collect();
                let before = self.heaps_at(&indices);
                let mut left: Vec<BigUint> = before.to_vec();
                for change in changes {
                    match (indices.binary_search(&change.heap()), change.leaves()) {
                        (Ok(at), [size]) if left[at] == before[at] && *size != before[at] => {
                            left[at] = size.clone();
                        }
                        _ => return false,
                    }
                }
                game.allows(&before, &left)
            }
            _ => false,
        }
    }
}
