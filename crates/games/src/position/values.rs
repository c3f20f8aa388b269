//! The Grundy values of a position's heaps: by formula, from a graph, or from a computed table.

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::heaps::Position;
use super::rule::Rule;
use crate::graph::Graph;
use crate::play::big::word;
use crate::rules::{Cycle, Formula, HeapRule};
use crate::sequence::Sequence;

/// A generous estimate of what a table holds for each heap, for sharing memory among several.
const BYTES_PER_HEAP: u64 = 8;

/// The values of one rule, as far as they have been asked for.
pub(crate) struct Table {
    pub(super) sequence: Sequence,
    /// What to add to a heap to find its place in the sequence.
    shift: u64,
}

impl Table {
    fn new(rule: &HeapRule) -> Self {
        let (rule, shift) = rule.shifted().unwrap_or_else(|| (rule.clone(), 0));
        let sequence = Sequence::new(rule);
        Self { sequence, shift }
    }

    /// The value of a heap within the table, or one whose value fits a machine word.
    #[inline]
    pub(crate) fn small(&self, heap: u64) -> u64 {
        (self.sequence.value(heap + self.shift))
            .expect("the sequence reaches the position's largest heap")
    }

    pub(crate) fn value(&self, heap: &BigUint) -> BigUint {
        match self.cycle() {
            Some(cycle) if word(heap) >= self.computed() => {
                let (place, gain) = cycle.reduce(heap);
                gain + self.small(place)
            }
            _ => self.small(word(heap)).into(),
        }
    }

    /// What gives the values of all heaps, if that is proved.
    pub(crate) fn cycle(&self) -> Option<Cycle> {
        let plain = self.sequence.period().map(|period| (period, 0));
        let rising = self.sequence.arithmetic_period();
        let (cycle, saltus) = plain.or(rising.map(|rising| (rising.cycle, rising.saltus)))?;
        Some(Cycle {
            preperiod: cycle.preperiod.saturating_sub(self.shift),
            period: cycle.period,
            saltus,
        })
    }

    /// The number of heaps whose values are held.
    fn computed(&self) -> u64 {
        self.sequence.computed().saturating_sub(self.shift)
    }

    fn reaches(&self, heap: u64) -> bool {
        heap < self.computed() || self.cycle().is_some()
    }
}

/// Gives the values of the heaps under one rule.
pub(super) enum Valuer<'a> {
    Formula(&'a dyn Formula),
    Table(&'a HeapRule, &'a Table),
    Graph(&'a Graph),
    /// The heaps have a value only together.
    Joint,
}

impl Valuer<'_> {
    /// `None` for an infinite value, and for a heap of a joint game.
    pub(super) fn value(&self, heap: &BigUint) -> Option<BigUint> {
        match *self {
            Self::Formula(formula) => Some(formula.value(heap)),
            Self::Table(_, table) => Some(table.value(heap)),
            Self::Graph(graph) => graph.value(word(heap) as usize).map(BigUint::from),
            Self::Joint => None,
        }
    }
}

/// The tables computed so far.
#[derive(Default)]
pub(crate) struct Tables {
    tables: FxHashMap<HeapRule, Table>,
    /// The heaps computed in all of them.
    computed: u64,
}

impl Tables {
    /// Computes what a position needs, and gives a valuer for each of its rules.
    pub(super) fn prepare<'a>(
        &'a mut self,
        position: &'a Position,
        limits: &Limits,
    ) -> Result<Vec<Valuer<'a>>, Exceeded> {
        if self.bytes() > limits.memory / 2 {
            let is_used = |rule: &HeapRule| position.rules().contains(&Rule::Heap(rule.clone()));
            self.tables.retain(|rule, _| is_used(rule));
            self.computed = self.tables.values().map(Table::computed).sum();
        }
        let mut largest = vec![0; position.rules().len()];
        for (at, heap) in position.heaps().iter().enumerate() {
            let largest = &mut largest[position.rule_index(at)];
            *largest = word(heap).max(*largest);
        }
        for (rule, largest) in position.rules().iter().zip(largest) {
            match rule {
                Rule::Heap(rule) if !rule.has_closed_form() => {
                    _ = self.table(rule, largest, limits)?
                }
                _ => {}
            }
        }
        let valuer = |rule: &'a Rule| match rule {
            Rule::Heap(rule) => (rule.formula())
                .map_or_else(|| Valuer::Table(rule, &self.tables[rule]), Valuer::Formula),
            Rule::Graph(graph) => Valuer::Graph(graph),
            Rule::Joint(_) | Rule::Typed(_) => Valuer::Joint,
        };
        Ok(position.rules().iter().map(valuer).collect())
    }

    fn bytes(&self) -> u64 {
        self.computed * BYTES_PER_HEAP
    }

    pub(super) fn cycle(&self, rule: &HeapRule) -> Option<Cycle> {
        self.tables.get(rule)?.cycle()
    }

    /// The table of a rule with no formula, computed up to `largest` or to the end of a cycle.
    pub(crate) fn table(
        &mut self,
        rule: &HeapRule,
        largest: u64,
        limits: &Limits,
    ) -> Result<&Table, Exceeded> {
        let table = (self.tables.entry(rule.clone())).or_insert_with(|| Table::new(rule));
        if !table.reaches(largest) {
            let (others, end) = (
                self.computed - table.computed(),
                largest.saturating_add(1 + table.shift),
            );
            let result = limits.beside(others * BYTES_PER_HEAP, |limits| {
                table.sequence.extend(end, limits)
            });
            // After an error, what was computed is kept.
            self.computed = others + table.computed();
            result?;
        }
        Ok(table)
    }
}
