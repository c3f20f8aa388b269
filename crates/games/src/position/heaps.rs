//! A position: its heaps, their rules, and what a move makes of it.

use std::borrow::Cow;

use num_bigint::BigUint;
use num_traits::{CheckedSub, Zero};

use super::rule::Rule;
use crate::play::big::{brief, word};
use crate::play::ending::Ending;
use crate::play::moves::{Change, Move};
use crate::rules::{HeapRule, Misere};
use crate::typed::Game;

/// Heaps and their rules. A move is made in any one of the games that they form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    rules: Vec<Rule>,
    tags: Vec<Tag>,
    heaps: Vec<BigUint>,
}

/// What a heap belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Tag {
    /// Its index in the rules.
    rule: u16,
    /// In a typed game, the kind of its part, and its place among that part's numbers.
    kind: u8,
    place: u8,
}

/// Why a position is not one that its own rules allow. The message gives the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(String);

impl Position {
    /// Heaps that are all under one rule.
    pub fn of(rule: &Rule, heaps: impl IntoIterator<Item = impl Into<BigUint>>) -> Self {
        let heaps: Vec<BigUint> = heaps.into_iter().map(Into::into).collect();
        let numbers = rule.typed().map_or(1, |game| game.kinds()[0].numbers as u8);
        let tags = (0..numbers).cycle().map(|place| Tag {
            place,
            ..Tag::default()
        });
        Self {
            rules: vec![rule.clone()],
            tags: tags.take(heaps.len()).collect(),
            heaps,
        }
    }

    /// The index of `rule`, which is added if it is new. Every rule added must get a heap.
    pub fn add_rule(&mut self, rule: &Rule) -> usize {
        let held = self.rules.iter().position(|held| held == rule);
        held.unwrap_or_else(|| {
            self.rules.push(rule.clone());
            self.rules.len() - 1
        })
    }

    /// Adds a heap under the rule that [`Position::add_rule`] gave this index. In a typed game it is
    /// the next number of a part of the first kind.
    pub fn push(&mut self, rule: usize, heap: BigUint) {
        let place = match (&self.rules[rule], self.tags.last()) {
            (Rule::Typed(typed), Some(last))
                if (usize::from(last.rule), last.kind) == (rule, 0) =>
            {
                (usize::from(last.place) + 1) % typed.game.kinds()[0].numbers
            }
            _ => 0,
        };
        self.push_like(rule, heap, (0, place));
    }

    /// Adds a heap with the kind of its part and its place there.
    pub(super) fn push_like(&mut self, rule: usize, heap: BigUint, (kind, place): (usize, usize)) {
        let (rule, kind, place) = (rule as u16, kind as u8, place as u8);
        self.tags.push(Tag { rule, kind, place });
        self.heaps.push(heap);
    }

    /// Gives the last heap the kind of its part, which its rules have, and its place there.
    pub fn reshape_last(&mut self, (kind, place): (usize, usize)) {
        if let Some(tag) = self.tags.last_mut() {
            (tag.kind, tag.place) = (kind as u8, place as u8);
        }
    }

    /// The kind of this heap's part, and its place there. Outside typed games both are 0.
    pub(super) fn shape(&self, heap: usize) -> (usize, usize) {
        (self.tags[heap].kind.into(), self.tags[heap].place.into())
    }

    /// Checks that the heaps with these indices fill whole parts of `game`.
    fn validate_parts(&self, game: &Game, indices: &[usize]) -> Result<(), Malformed> {
        for &at in indices {
            let (tag, kind) = (self.tags[at], &game.kinds()[self.shape(at).0]);
            let place = tag.place + 1;
            if usize::from(place) < kind.numbers
                && self.tags.get(at + 1) != Some(&Tag { place, ..tag })
            {
                return Err(Malformed(format!(
                    "a part such as {} has {} numbers, and the one at heap {} has only {place}; give {} heaps for each part",
                    kind.write('a'..),
                    kind.numbers,
                    at + 1,
                    kind.numbers,
                )));
            } else if self.heaps[at].bits() > 63 {
                return Err(Malformed(format!(
                    "heap {} is too large for typed rules; give a number below 2^63",
                    at + 1
                )));
            }
        }
        Ok(())
    }

    /// Checks what the solver and the moves rely on.
    pub fn validate(&self) -> Result<(), Malformed> {
        let groups = self.groups(|rule| !matches!(rule, Rule::Heap(_)));
        for (rule, indices) in self.rules.iter().zip(groups) {
            match rule {
                Rule::Joint(game) => game.check(&self.heaps_at(&indices)).map_err(Malformed)?,
                Rule::Graph(graph) => {
                    let nodes = graph.names().count();
                    if (indices.iter()).any(|&at| word(&self.heaps[at]) >= nodes as u64) {
                        return Err(Malformed(format!(
                            "a token stands on no node; the graph's {nodes} nodes are numbered from 0"
                        )));
                    }
                }
                Rule::Typed(typed) => self.validate_parts(&typed.game, &indices)?,
                Rule::Heap(_) => {}
            }
        }
        Ok(())
    }

    /// Checks that the heaps stand for a real game under `ending`. The solver relies on that too.
    pub fn validate_ending(&self, ending: Ending) -> Result<(), Malformed> {
        if ending == Ending::Normal {
            return Ok(());
        }
        for (rule, indices) in self.rules.iter().zip(self.groups(Rule::turns_coins)) {
            if let Rule::Heap(rule) = rule
                && let Misere::Refused(reason) = rule.facts().misere
            {
                return Err(Malformed(reason.to_owned()));
            }
            let mut heads = Vec::from_iter(indices.iter().map(|&at| &self.heaps[at]));
            heads.sort_unstable();
            if let Some(pair) =
                (heads.windows(2)).find(|pair| pair[0] == pair[1] && !pair[0].is_zero())
            {
                let coin = brief(pair[0]);
                return Err(Malformed(format!(
                    "coin {coin} is named twice, which only normal play allows"
                )));
            }
        }
        Ok(())
    }

    /// Why what was computed for this position is void: a rule proved undefined for its heaps.
    pub fn fault(&self) -> Option<String> {
        let mut rules = self.rules.iter().enumerate();
        rules.find_map(|(index, rule)| match rule {
            Rule::Heap(rule) if rule.searched().is_none() && rule.fault(u64::MAX).is_some() => rule
                .fault(
                    self.heaps_under(index)
                        .map(|at| word(&self.heaps[at]))
                        .max()?,
                ),
            _ => None,
        })
    }

    /// The sizes of the heaps.
    pub fn heaps(&self) -> &[BigUint] {
        &self.heaps
    }

    /// An estimate of the memory that the position holds.
    pub fn bytes(&self) -> u64 {
        let large = self
            .heaps
            .iter()
            .map(BigUint::bits)
            .filter(|&bits| bits > 64);
        self.heaps.len() as u64 * 32 + large.sum::<u64>() / 8
    }

    /// The rules in use, in order of first use.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The same, if the position is a sum of single heaps under misère play too.
    pub(super) fn single_heap_rules(&self) -> Option<Vec<&HeapRule>> {
        let rules = self.rules.iter().map(|rule| match rule {
            Rule::Heap(rule) if !rule.is_normal_play_only() => Some(rule),
            _ => None,
        });
        rules.collect()
    }

    /// The rule of the heap with this index.
    pub fn rule(&self, heap: usize) -> &Rule {
        &self.rules[self.rule_index(heap)]
    }

    /// Where the rule of this heap stands in [`Position::rules`].
    pub fn rule_index(&self, heap: usize) -> usize {
        self.tags[heap].rule.into()
    }

    /// The indices of the heaps whose rule has this index.
    pub fn heaps_under(&self, rule: usize) -> impl Iterator<Item = usize> {
        (0..self.heaps.len()).filter(move |&heap| self.rule_index(heap) == rule)
    }

    /// For each rule, the indices of its heaps if it is `wanted`, and else none.
    pub(super) fn groups(&self, wanted: impl Fn(&Rule) -> bool) -> Vec<Vec<usize>> {
        let wanted: Vec<bool> = self.rules.iter().map(wanted).collect();
        let mut groups = vec![Vec::new(); wanted.len()];
        if wanted.contains(&true) {
            let heaps = (0..self.heaps.len()).filter(|&at| wanted[self.rule_index(at)]);
            heaps.for_each(|at| groups[self.rule_index(at)].push(at));
        }
        groups
    }

    /// The heaps with these ascending indices.
    pub fn heaps_at(&self, indices: &[usize]) -> Cow<'_, [BigUint]> {
        match indices.len() == self.heaps.len() {
            true => Cow::Borrowed(&self.heaps),
            false => indices.iter().map(|&at| self.heaps[at].clone()).collect(),
        }
    }

    /// The position that a legal move leaves. The pieces of a split heap take its place.
    pub fn after(&self, chosen: &Move) -> Self {
        let mut next = self.clone();
        for change in chosen.changes().iter().rev() {
            let (at, leaves) = (change.heap(), change.leaves());
            match self.rule(at) {
                Rule::Heap(rule) if rule.turns_coins() => return self.after_turning(change),
                Rule::Joint(game) => {
                    let taken = self.heaps[at].checked_sub(&leaves[0]);
                    if let Some(game) = taken.and_then(|taken| game.after_taking(&taken)) {
                        next.rules[self.rule_index(at)] = Rule::Joint(game);
                    }
                }
                _ => {}
            }
            next.heaps.splice(at..=at, leaves.iter().cloned());
            let mut tags = vec![self.tags[at]; leaves.len()];
            if let Some((kinds, game)) = change.kinds().zip(self.rule(at).typed()) {
                let mut place = 0;
                for (tag, &kind) in tags.iter_mut().zip(kinds) {
                    (tag.kind, tag.place) = (kind, place);
                    place = (place + 1) % game.kinds()[usize::from(kind)].numbers as u8;
                }
            }
            next.tags.splice(at..=at, tags);
        }
        next
    }

    /// The heads that are left stand together and in order. A row of tails is one heap of 0.
    fn after_turning(&self, change: &Change) -> Self {
        let rule = self.rule_index(change.heap());
        let others = self.heaps_under(rule).filter(|&at| at != change.heap());
        let mut named = Vec::from_iter(others.map(|at| &self.heaps[at]).chain(change.leaves()));
        named.sort_unstable();
        let is_head = |same: &&[&BigUint]| same.len() % 2 == 1 && !same[0].is_zero();
        let heads = named.chunk_by(|a, b| a == b).filter(is_head);
        let mut heads = Vec::from_iter(heads.map(|same| same[0].clone()));
        if heads.is_empty() {
            heads.push(BigUint::ZERO);
        }
        let mut next = Self {
            rules: self.rules.clone(),
            ..Self::default()
        };
        for (at, heap) in self.heaps.iter().enumerate() {
            match self.rule_index(at) {
                index if index == rule => (heads.drain(..)).for_each(|head| next.push(rule, head)),
                index => next.push_like(index, heap.clone(), self.shape(at)),
            }
        }
        next
    }
}
