//! Sums that their Grundy values decide.
//!
//! Under normal play the player to move loses when the values have Nim-sum 0 (Sprague, 1935;
//! Grundy, 1939). Under misère play only sums of tame heaps may come here.
//!
//! On a graph with cycles a token's value may be infinite. With one such token, the player to move
//! wins just by moving it to the Nim-sum of the rest, and draws otherwise. With more, the game is a
//! draw (Smith, "Graphs and composite games", 1966).

use std::ops::ControlFlow;

use nimlock_limits::{Exceeded, Limits, Pace};
use num_bigint::BigUint;

use super::heaps::Position;
use super::joint_values::JointValues;
use super::reach;
use super::rule::Rule;
use super::solution::Outcome;
use super::values::Valuer;
use crate::graph::Graph;
use crate::play::big::{pass, word};
use crate::play::ending::Ending;
use crate::play::listing::Listing;
use crate::play::mex::Mex;
use crate::play::moves::Change;
use crate::play::tally::Tally;
use crate::rules::Aim;

/// A position whose tables are ready.
pub(super) struct Valued<'a> {
    position: &'a Position,
    valuers: Vec<Valuer<'a>>,
    joint: &'a mut JointValues,
    /// The heaps of each rule that is joint.
    groups: Vec<Vec<usize>>,
}

impl<'a> Valued<'a> {
    pub(super) fn new(
        position: &'a Position,
        valuers: Vec<Valuer<'a>>,
        joint: &'a mut JointValues,
    ) -> Self {
        let groups = position.groups(Rule::is_joint);
        Self {
            position,
            valuers,
            joint,
            groups,
        }
    }

    /// Visits each heap's value, or `None` if that is infinite. A joint game has its value at its
    /// first heap, and 0 at the others.
    pub(super) fn each_value(
        &mut self,
        limits: &Limits,
        mut visit: impl FnMut(usize, Option<BigUint>),
    ) -> Result<(), Exceeded> {
        let mut pace = Pace::new(limits);
        for (at, heap) in self.position.heaps().iter().enumerate() {
            let index = self.position.rule_index(at);
            pace.spend(4 * pass(heap))?;
            visit(
                at,
                match (self.position.rule(at), &self.groups[index]) {
                    (Rule::Joint(game), group) if group[0] == at => Some(self.joint.value(
                        &**game,
                        &self.position.heaps_at(group),
                        limits,
                    )?),
                    (Rule::Joint(_), _) => Some(BigUint::ZERO),
                    _ => self.valuers[index].value(heap),
                },
            );
        }
        Ok(())
    }

    /// The outcome, and the value if it is finite.
    pub(super) fn solve(
        &mut self,
        ending: Ending,
        listing: &mut Listing,
    ) -> Result<(Outcome, Option<BigUint>), Exceeded> {
        let (mut tally, mut endless) = (Tally::new([BigUint::ZERO; 0], ending), Vec::new());
        let limits = listing.limits;
        self.each_value(&limits, |at, value| match value {
            Some(value) => tally.add(&value),
            None => endless.push(at),
        })?;
        let Some((at, graph, node)) = endless.first().and_then(|&at| self.token(at)) else {
            if tally.first_wins() {
                let _ = self.list(&tally, listing);
            }
            return Ok((Outcome::of(tally.first_wins()), Some(tally.nim_sum)));
        };
        let (rest, is_alone) = (word(&tally.nim_sum), endless.len() == 1);
        let wins_from =
            |node| is_alone && graph.moves(node).any(|to| graph.value(to) == Some(rest));
        if wins_from(node) {
            let _ = self.list_tokens([(at, rest)].into_iter(), listing);
            return Ok((Outcome::Win, None));
        }
        let keeps_draw = |&to: &usize| graph.value(to).is_none() && !wins_from(to);
        if let Some(to) = graph.moves(node).find(keeps_draw) {
            return Ok((Outcome::Draw(Change::to(at, to.into()).into()), None));
        }
        // The token is infinite since some move of it has no answer to its least missing value. So
        // the rest is not that value but more, and can be lowered to it.
        let values = graph.moves(node).filter_map(|to| graph.value(to));
        tally.nim_sum ^= BigUint::from(Mex::default().of(values.map(|value| value as u32)));
        let mut lowering = Listing::new(1, &limits);
        let _ = self.list(&tally, &mut lowering);
        let drawing = lowering.finish()?.0.pop().ok_or(Exceeded::Stopped)?;
        Ok((Outcome::Draw(drawing), None))
    }

    fn token(&self, at: usize) -> Option<(usize, &'a Graph, usize)> {
        match self.position.rule(at) {
            Rule::Graph(graph) => Some((at, graph, word(&self.position.heaps()[at]) as usize)),
            _ => None,
        }
    }

    /// Lists the moves that leave the tally lost, but those of infinite tokens.
    fn list(&mut self, tally: &Tally, listing: &mut Listing) -> ControlFlow<()> {
        let (position, mut looping) = (self.position, Vec::new());
        for (at, heap) in position.heaps().iter().enumerate() {
            let (rule, index) = (position.rule(at), position.rule_index(at));
            if let (Rule::Joint(game), group) = (rule, &self.groups[index])
                && group[0] == at
            {
                self.joint
                    .list(&**game, (position, group), &tally.nim_sum, listing)?;
            }
            let Some(value) = self.valuers[index].value(heap) else {
                continue;
            };
            let (target, is_endgame) = (&tally.target(&value), tally.is_endgame(&value));
            listing.pass_by(pass(target))?;
            if rule.has_cycle() {
                looping.push((at, word(target)));
            } else if listing.is_spent() && *target > value && !is_endgame {
                // Every lower value is an option. Others may be, but the first move need not wait.
                listing.skip_some();
            } else {
                let aim = Aim {
                    at,
                    heap,
                    target,
                    is_endgame,
                };
                reach::list(&self.valuers[index], &aim, listing)?;
            }
        }
        // These come last, since a move anywhere else is sure to get nearer to the end.
        self.list_tokens(looping.into_iter(), listing)
    }

    /// Lists the moves of tokens to their targets, and first the one that delays least.
    fn list_tokens(
        &self,
        targets: impl Iterator<Item = (usize, u64)>,
        listing: &mut Listing,
    ) -> ControlFlow<()> {
        let (mut found, mut pace) = (Vec::new(), Pace::new(&listing.limits));
        for (at, target) in targets {
            let Some((_, graph, from)) = self.token(at) else {
                continue;
            };
            let moves = graph
                .moves(from)
                .filter(|&to| graph.value(to) == Some(target));
            found.extend(moves.map(|to| (graph.delay(from, to), at, to)));
            listing.unless(pace.spend(4 + 4 * graph.moves(from).len() as u64))?;
            listing.unless(pace.limits.afford(2 * size_of_val(&found[..]) as u64))?;
        }
        found.sort_unstable();
        (found.into_iter()).try_for_each(|(_, at, to)| listing.push(Change::to(at, to.into())))
    }
}
