//! Retrograde analysis: who wins from each node, worked back from those with no move.
//!
//! A node is won if some move leaves a lost one, and lost if all leave won ones. The nodes that
//! this never reaches are draws. Taking them in order of distance gives Steinhaus's remoteness: how
//! long play lasts if the winner hurries and the loser delays (*Winning Ways*, 1982, chapter 9).

use nimlock_limits::{Exceeded, Pace};

use super::adjacency::Adjacency;
use crate::play::ending::Ending;

/// The remoteness of a draw. That of a win is odd, and that of a loss is even.
pub(crate) const DRAW: u32 = u32::MAX;

pub(crate) fn is_loss(remoteness: u32) -> bool {
    remoteness.is_multiple_of(2)
}

pub(crate) fn remoteness(
    moves: &Adjacency,
    reversed: &Adjacency,
    ending: Ending,
    pace: &mut Pace,
) -> Result<Vec<u32>, Exceeded> {
    let mut open = Vec::from_iter(moves.nodes().map(|node| moves.of(node).len() as u32));
    let mut settled = Vec::from_iter(moves.nodes().filter(|&node| open[node as usize] == 0));
    let mut remoteness = vec![DRAW; open.len()];
    for &end in &settled {
        remoteness[end as usize] = (ending == Ending::Misere).into();
    }
    let mut next = 0;
    while let Some(&node) = settled.get(next) {
        next += 1;
        let distance = remoteness[node as usize];
        for &before in reversed.of(node) {
            let at = before as usize;
            open[at] -= 1;
            if remoteness[at] == DRAW && (is_loss(distance) || open[at] == 0) {
                remoteness[at] = distance + 1;
                settled.push(before);
            }
        }
        pace.spend(4 + 4 * reversed.of(node).len() as u64)?;
    }
    Ok(remoteness)
}
