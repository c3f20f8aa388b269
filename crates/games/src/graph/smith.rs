//! Grundy values on a graph with cycles (Smith, "Graphs and composite games", 1966; Fraenkel and
//! Yesha, "The generalized Sprague–Grundy function", 1986).
//!
//! For g = 0, 1, … in turn, a node gets the value g if it has no move to value g, and each of its
//! moves to a node with no value can be answered by a move to value g. A node that is left with
//! neither the value g nor a move to it stays infinite.
//!
//! A winner can go round in circles. So the nodes are also ranked, by value and then in the order
//! in which they got it. Every move from a lost sum has a winning reply that lowers the sum of the
//! ranks: either both moves lower a value, or the reply restores one at an earlier node.

use nimlock_limits::{Exceeded, Pace};

use super::adjacency::Adjacency;
use crate::play::mex::Mex;

pub(super) const INFINITE: u32 = u32::MAX;
const NONE: u32 = u32::MAX;

/// The value of each node and, if there is a cycle, its rank.
pub(super) fn values(
    moves: &Adjacency,
    reversed: &Adjacency,
    pace: &mut Pace,
) -> Result<(Vec<u32>, Option<Vec<u32>>), Exceeded> {
    let mut values = vec![INFINITE; moves.nodes().len()];
    let mut order = value_acyclic(moves, reversed, &mut values, pace)?;
    if order.len() == values.len() {
        return Ok((values, None));
    }
    order.sort_by_key(|&node| values[node as usize]);
    let order = value_the_rest(moves, reversed, &mut values, &order, pace)?;
    let mut ranks = vec![values.len() as u32; values.len()];
    (0..)
        .zip(order)
        .for_each(|(rank, node)| ranks[node as usize] = rank);
    Ok((values, Some(ranks)))
}

/// Values the nodes that reach no cycle, and lists them, each after those that it moves to.
fn value_acyclic(
    moves: &Adjacency,
    reversed: &Adjacency,
    values: &mut [u32],
    pace: &mut Pace,
) -> Result<Vec<u32>, Exceeded> {
    let mut open = Vec::from_iter(moves.nodes().map(|node| moves.of(node).len() as u32));
    let mut order = Vec::from_iter(moves.nodes().filter(|&node| open[node as usize] == 0));
    let (mut mex, mut next) = (Mex::default(), 0);
    while let Some(&node) = order.get(next) {
        next += 1;
        values[node as usize] = mex.of(moves.of(node).iter().map(|&to| values[to as usize]));
        for &before in reversed.of(node) {
            open[before as usize] -= 1;
            if open[before as usize] == 0 {
                order.push(before);
            }
        }
        pace.spend(4 * (1 + moves.of(node).len() + reversed.of(node).len()) as u64)?;
    }
    Ok(order)
}

/// Gives out one value in each round, and lists all the nodes with a value by rank. `acyclic` is
/// in order of value.
///
/// A node waits on its first move that has no answer yet, and is looked at again when that has one.
fn value_the_rest(
    moves: &Adjacency,
    reversed: &Adjacency,
    values: &mut [u32],
    mut acyclic: &[u32],
    pace: &mut Pace,
) -> Result<Vec<u32>, Exceeded> {
    let mut undecided = Vec::from_iter(
        moves
            .nodes()
            .filter(|&node| values[node as usize] == INFINITE),
    );
    // The last value to which each node was found to have a move.
    let mut reaches = vec![NONE; values.len()];
    let mut answered = vec![0; values.len()];
    // The nodes that wait on one node are a linked list, which counts only in its own round.
    let (mut first_waiting, mut next_waiting) =
        (vec![(NONE, NONE); values.len()], vec![NONE; values.len()]);
    let (mut order, mut value) = (Vec::new(), 0);
    while !undecided.is_empty() {
        let mut told = order.len();
        let count = acyclic.partition_point(|&node| values[node as usize] == value);
        order.extend(&acyclic[..count]);
        acyclic = &acyclic[count..];
        undecided
            .iter()
            .for_each(|&node| answered[node as usize] = 0);
        let mut ready = undecided.clone();
        loop {
            for &node in &order[told..] {
                for &before in reversed.of(node) {
                    reaches[before as usize] = value;
                    let (round, mut waiting) =
                        std::mem::replace(&mut first_waiting[before as usize], (NONE, NONE));
                    while round == value && waiting != NONE {
                        ready.push(waiting);
                        waiting = next_waiting[waiting as usize];
                    }
                }
                pace.spend(4 * reversed.of(node).len() as u64)?;
            }
            told = order.len();
            let Some(node) = ready.pop() else { break };
            let at = node as usize;
            pace.spend(4)?;
            if reaches[at] == value {
                continue;
            }
            let rest = &moves.of(node)[answered[at]..];
            let is_answered =
                |&&to: &&u32| values[to as usize] != INFINITE || reaches[to as usize] == value;
            let passed = rest.iter().take_while(is_answered).count();
            answered[at] += passed;
            pace.spend(2 * passed as u64)?;
            if let Some(&to) = rest.get(passed) {
                let (round, first) =
                    std::mem::replace(&mut first_waiting[to as usize], (value, node));
                next_waiting[at] = if round == value { first } else { NONE };
            } else {
                values[at] = value;
                order.push(node);
            }
        }
        undecided
            .retain(|&node| values[node as usize] == INFINITE && reaches[node as usize] == value);
        value += 1;
    }
    order.extend(acyclic);
    Ok(order)
}
