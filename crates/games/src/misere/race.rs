//! A quotient and a search take turns at one sum, until either decides it.
//!
//! Nobody can tell in advance whether a quotient will stay small. So the two get equal counted
//! work while the quotient gains heaps, and the search gets most of it once the quotient stalls.
//! The search stops at any sum that the quotient so far decides, so neither's work is wasted.
//!
//! Nim heaps of any size need no place in the quotient. Let `K` be a power of two above the normal
//! value of every heap of the other games, and call a Nim heap of `K` or more *large*. Suppose that
//! each sum with no large heap loses beside some Nim heap below `K`, which a quotient can show. Then
//! a sum with a large heap loses exactly if its normal value is 0. For such a sum has two large heaps,
//! so every move keeps one and changes the value. With two and another value, the normal winning move
//! keeps one. With only one, that heap can move to the Nim heap beside which the rest loses.

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;
use num_integer::Integer;

use super::builder::Builder;
use super::effort::{Effort, Halt};
use super::forms::Forms;
use super::genus::{self, Genus};
use super::monoid::{Element, IDENTITY};
use super::normal::NormalValues;
use super::period::{Period, can_prove_period};
use super::quotient::Quotient;
use super::trees::{Heap, Trees, word};
use super::verdict::{Method, Verdict};
use crate::rules::HeapRule;

/// The quotient's first turn, some tens of milliseconds. Kayles needs under half of it.
const FIRST_TURN: u64 = 1 << 20;

/// The search's steps for each step of a turn in which the quotient gained no heap.
const STALLED_SHARE: u64 = 8;

/// With no search possible, a quotient that gains no heap in a turn this long, a second or two,
/// is given up. No finite quotient that we know of stalls for so long.
const LONGEST_STALL: u64 = 1 << 24;

/// Smaller Nim heaps simply join the quotient.
const LEAST_LARGE: u64 = 16;

/// All that is known about the sums of some rules.
pub(super) struct Race {
    rules: Vec<HeapRule>,
    /// The largest heap of each rule that has been asked about.
    largest: Vec<u64>,
    /// The size from which Nim heaps are proved to be large, beside heaps up to these.
    large: Option<(u64, Vec<u64>)>,
    builder: Builder,
    trees: Trees,
    /// The length of the quotient's next turn.
    turn: u64,
    /// The steps that the search may take before that turn.
    search_credit: u64,
}

/// What came of trying to show that a sum has a large Nim heap.
enum Large<T> {
    Proved,
    Unproved,
    /// The search had the answer first.
    Searched(T),
}

trait TreeWork<T>: Fn(&mut Trees, &Quotient, &mut Effort) -> Result<T, Halt> {}
impl<T, F: Fn(&mut Trees, &Quotient, &mut Effort) -> Result<T, Halt>> TreeWork<T> for F {}

impl Race {
    pub(super) fn new(rules: Vec<HeapRule>) -> Self {
        Self {
            largest: vec![0; rules.len()],
            large: None,
            builder: Builder::new(rules.clone()),
            trees: Trees::new(rules.clone()),
            turn: FIRST_TURN,
            search_credit: 0,
            rules,
        }
    }

    pub(super) fn index(&self, rule: &HeapRule) -> Option<usize> {
        self.rules.iter().position(|held| held == rule)
    }

    /// The period of a rule, if it holds in the company of every heap that was asked about.
    pub(super) fn period(&self, rule: &HeapRule, normal: &NormalValues) -> Option<Period> {
        let quotient = &self.builder.quotient;
        let period = quotient.maps()[self.index(rule)?].period?;
        if quotient.reaches(&self.largest) {
            return Some(period);
        }
        // Beside a large Nim heap it is the normal values that count.
        let normal = normal
            .period(rule)
            .filter(|_| self.has_large_heap(&self.largest))?;
        Some(Period {
            start: period.start.max(normal.start),
            length: period.length.lcm(&normal.length),
        })
    }

    pub(super) fn solve(
        &mut self,
        heaps: &[Heap],
        normal: &mut NormalValues,
        limits: &Limits,
    ) -> Result<Verdict, Exceeded> {
        let search = |trees: &mut Trees, quotient: &Quotient, effort: &mut Effort| {
            let (first_wins, method) = (trees.first_wins(heaps, quotient, effort)?, Method::Search);
            Ok(Verdict { first_wins, method })
        };
        let verdict = |quotient: &Quotient, first_wins| Verdict {
            first_wins,
            method: Method::Quotient {
                order: quotient.monoid().order(),
                complete: quotient.is_complete(),
            },
        };
        let largest = self.note(heaps);
        match self.prove_large(&largest, &search, normal, limits)? {
            Large::Searched(verdict) => Ok(verdict),
            Large::Proved => {
                let value = normal.sum(
                    heaps
                        .iter()
                        .map(|(index, heap)| (&self.rules[*index], heap)),
                    limits,
                )?;
                Ok(verdict(&self.builder.quotient, value != BigUint::ZERO))
            }
            Large::Unproved => {
                let look_up = |quotient: &Quotient| {
                    let loses = quotient.monoid().is_losing(element(quotient, heaps)?);
                    Some(verdict(quotient, !loses))
                };
                self.run(&largest, look_up, search, limits)
            }
        }
    }

    /// The genus of `heaps`, which have this normal value and include a Nim heap.
    pub(super) fn genus(
        &mut self,
        heaps: &[Heap],
        value: BigUint,
        normal: &mut NormalValues,
        limits: &Limits,
    ) -> Result<Genus, Exceeded> {
        let search = |trees: &mut Trees, _: &Quotient, effort: &mut Effort| {
            trees.superscripts(heaps, effort).map(Some)
        };
        let nim = self.index(&HeapRule::Nim).expect("the sum has a Nim heap");
        let mut largest = self.note(heaps);
        let mut found = match self.prove_large(&largest, &search, normal, limits)? {
            Large::Proved => return Ok(Genus::firm(value)),
            Large::Searched(found) => found,
            Large::Unproved => None,
        };
        loop {
            if let Some(superscripts) = found {
                return Ok(Genus::new(value, &superscripts));
            }
            // The quotient must hold the Nim heap of each superscript.
            largest[nim] = largest[nim].saturating_add(1).max(2);
            let look_up = |quotient: &Quotient| {
                let element = element(quotient, heaps).filter(|_| quotient.reaches(&largest))?;
                Some(genus::in_quotient(
                    quotient.monoid(),
                    &quotient.maps()[nim].elements,
                    element,
                ))
            };
            found = self.run(&largest, look_up, search, limits)?;
        }
    }

    /// The largest of `heaps` under each rule, which it also remembers.
    pub(super) fn note(&mut self, heaps: &[Heap]) -> Vec<u64> {
        let mut largest = vec![0; self.rules.len()];
        for (index, heap) in heaps {
            largest[*index] = largest[*index].max(word(heap));
            self.largest[*index] = self.largest[*index].max(word(heap));
        }
        largest
    }

    /// Whether it is already proved that the `largest` Nim heap is large beside the others.
    fn has_large_heap(&self, largest: &[u64]) -> bool {
        let proved = self.large.as_ref().zip(self.index(&HeapRule::Nim));
        proved.is_some_and(|((least, company), nim)| {
            let is_covered = |at: usize| at == nim || largest[at] <= company[at];
            largest[nim] >= *least && (0..largest.len()).all(is_covered)
        })
    }

    /// Tries each `K` of the theorem, up to the `largest` Nim heap.
    fn prove_large<T>(
        &mut self,
        largest: &[u64],
        search: &impl TreeWork<T>,
        normal: &mut NormalValues,
        limits: &Limits,
    ) -> Result<Large<T>, Exceeded> {
        if self.has_large_heap(largest) {
            return Ok(Large::Proved);
        }
        let nim = self.index(&HeapRule::Nim);
        let Some(nim) = nim
            .filter(|&nim| largest[nim] >= LEAST_LARGE && !self.builder.quotient.reaches(largest))
        else {
            return Ok(Large::Unproved);
        };
        let (mut company, mut bound) = (largest.to_vec(), 1);
        for (at, rule) in self.rules.iter().enumerate().filter(|&(at, _)| at != nim) {
            bound = bound.max(normal.bound(rule, largest[at], limits)?);
        }
        let sizes = (bound.ilog2() + 1..u64::BITS).map(|bits| 1 << bits);
        for least in sizes.take_while(|&least| least <= largest[nim]) {
            company[nim] = least - 1;
            let look_up = |quotient: &Quotient| {
                let (monoid, nim_heaps) = (quotient.monoid(), &quotient.maps()[nim].elements);
                let small = nim_heaps
                    .get(..least as usize)
                    .filter(|_| quotient.reaches(&company))?;
                let holds = monoid
                    .elements()
                    .all(|sum| monoid.losing_partner(sum, small).is_some());
                Some(if holds {
                    Large::Proved
                } else {
                    Large::Unproved
                })
            };
            let search = |trees: &mut Trees, quotient: &Quotient, effort: &mut Effort| {
                search(trees, quotient, effort).map(Large::Searched)
            };
            match self.run(&company, look_up, search, limits)? {
                Large::Unproved => {}
                Large::Proved => {
                    self.large = Some((least, company));
                    return Ok(Large::Proved);
                }
                searched => return Ok(searched),
            }
        }
        Ok(Large::Unproved)
    }

    /// Grows the quotient towards `largest` and searches, in turns, until either has the answer.
    fn run<T>(
        &mut self,
        largest: &[u64],
        look_up: impl Fn(&Quotient) -> Option<T>,
        search: impl TreeWork<T>,
        limits: &Limits,
    ) -> Result<T, Exceeded> {
        // Without a period, either method needs a table of all the smaller heaps.
        for (rule, &heap) in self.rules.iter().zip(largest) {
            if !can_prove_period(rule) {
                limits.afford(Forms::least_bytes(rule, heap))?;
            }
        }
        let (mut may_grow, mut search_refusal) = (true, None);
        loop {
            if let Some(answer) = look_up(&self.builder.quotient) {
                return Ok(answer);
            }
            if may_grow && (self.search_credit == 0 || search_refusal.is_some()) {
                may_grow = self.grow(largest, search_refusal.is_some(), limits)?;
                continue;
            }
            search_refusal.map_or(Ok(()), Err)?;
            // The search's turn has no end, unless it is shared with the quotient.
            let effort = &mut Effort::new(
                limits,
                if may_grow {
                    self.search_credit
                } else {
                    u64::MAX
                },
            );
            (effort.heaps_done, effort.held_elsewhere) =
                (self.builder.heaps(), self.builder.bytes());
            let result = search(&mut self.trees, &self.builder.quotient, effort);
            self.search_credit = self.search_credit.saturating_sub(effort.spent());
            match result {
                Ok(answer) => return Ok(answer),
                Err(Halt::Exceeded(Exceeded::Stopped)) => return Err(Exceeded::Stopped),
                Err(Halt::Exceeded(cause)) => {
                    (self.trees, search_refusal) = (Trees::new(self.rules.clone()), Some(cause))
                }
                Err(_) => {}
            }
        }
    }

    /// Gives the quotient a turn, and says whether it is worth another.
    fn grow(&mut self, largest: &[u64], alone: bool, limits: &Limits) -> Result<bool, Exceeded> {
        let effort = &mut Effort::new(limits, self.turn);
        effort.held_elsewhere = self.trees.bytes();
        let before = self.builder.heaps();
        let halt = self.builder.grow(largest, effort).err();
        let stalled = self.builder.heaps() == before;
        let hopeless = match halt {
            None => return Ok(true),
            Some(Halt::Exceeded(Exceeded::Stopped)) => return Err(Exceeded::Stopped),
            Some(Halt::TurnOver) => alone && stalled && self.turn >= LONGEST_STALL,
            Some(_) => true,
        };
        self.search_credit = self.turn * if stalled { STALLED_SHARE } else { 1 };
        if hopeless {
            self.builder.shrink();
        } else {
            self.turn *= 2;
        }
        Ok(!hopeless)
    }
}

/// The element of a sum, if the quotient reaches its heaps.
fn element(quotient: &Quotient, heaps: &[Heap]) -> Option<Element> {
    heaps.iter().try_fold(IDENTITY, |product, (index, heap)| {
        Some((quotient.monoid()).product(product, quotient.maps()[*index].element(heap)?))
    })
}
