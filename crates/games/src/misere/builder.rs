//! Growing a quotient one heap at a time.
//!
//! Most new heaps equal an element that is already there, which the verifier finds and proves. For
//! any other, a new monoid is worked out from a model of the game, and every heap is verified in it
//! afresh.

use std::ops::ControlFlow;

use nimlock_limits::Limits;

use super::effort::{Effort, Halt};
use super::losses::{Losses, MAX_FORMS};
use super::model::{Arrival, Heap, Model};
use super::monoid::{Element, IDENTITY, Monoid};
use super::period::Period;
use super::quotient::{HeapMap, Quotient, Shortfall};
use super::verifier::Verifier;
use crate::rules::HeapRule;

impl Quotient {
    /// The quotient of the heaps of `rule` up to `largest`, or of all heaps if that is proved
    /// first. If it falls short, this is the last quotient that was verified, and the reason.
    pub fn of(rule: &HeapRule, largest: u64, limits: &Limits) -> (Self, Option<Shortfall>) {
        let mut builder = Builder::new(vec![rule.clone()]);
        let effort = &mut Effort::new(limits, u64::MAX);
        let halt = builder.grow(&[largest], effort).err();
        let halt = halt.or(builder.prove_period(0, effort).err());
        let halt = halt.filter(|_| !builder.quotient.is_complete());
        (builder.quotient, halt.map(Shortfall::from))
    }
}

/// A quotient, with all that is needed to go on growing it.
pub(super) struct Builder {
    rules: Vec<HeapRule>,
    pub(super) quotient: Quotient,
    verifier: Verifier,
    /// The rule of each heap above 0, in the order in which they were added.
    arrivals: Vec<u32>,
    /// The heaps that the last model kept.
    kept: Vec<(Arrival, Heap)>,
    /// Those of them that generate the monoid.
    generators: Vec<Arrival>,
    /// The next heap's rule and model, while the search for its monoid is interrupted.
    pending: Option<(usize, Model)>,
    losses: Losses,
}

/// What became of a model's monoid.
enum Trial {
    Verified(Quotient, Verifier, Vec<Arrival>),
    /// The model was changed, and is to be tried again.
    Refined,
}

impl Builder {
    pub(super) fn new(rules: Vec<HeapRule>) -> Self {
        let monoid = Monoid::trivial();
        Self {
            verifier: Verifier::new(&monoid).expect("the trivial monoid has no losing element"),
            quotient: Quotient::new(monoid, vec![vec![IDENTITY]; rules.len()]),
            rules,
            arrivals: Vec::new(),
            kept: Vec::new(),
            generators: Vec::new(),
            pending: None,
            losses: Losses::new(),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        let model = self.pending.as_ref().map_or(0, |(_, model)| model.bytes());
        let own = model + size_of_val(&self.arrivals[..]) as u64;
        self.quotient.bytes() + self.verifier.bytes() + self.losses.bytes() + own
    }

    /// The number of heaps verified so far.
    pub(super) fn heaps(&self) -> u64 {
        self.arrivals.len() as u64
    }

    /// Frees the working memory, which is rebuilt if a later heap needs it.
    pub(super) fn shrink(&mut self) {
        self.losses = Losses::new();
    }

    /// Grows until the quotient covers heap `largest[i]` of each rule `i`.
    pub(super) fn grow(&mut self, largest: &[u64], effort: &mut Effort) -> Result<(), Halt> {
        let held_elsewhere = effort.held_elsewhere;
        loop {
            let maps = self.quotient.maps.iter().enumerate();
            let short = maps.filter(|&(index, map)| !map.reaches(largest[index]));
            let Some((heap, index)) = short.map(|(index, map)| (map.elements.len(), index)).min()
            else {
                return Ok(());
            };
            if self.arrivals.len() >= Arrival::MAX as usize {
                return Err(Halt::TooLarge);
            }
            effort.heaps_done = heap as u64 - 1;
            // Each part counts its own bytes as it grows, so the rest are slightly overstated.
            effort.held_elsewhere = held_elsewhere + self.bytes() - self.verifier.bytes();
            self.pending.take_if(|(rule, _)| *rule != index);
            let is_new = self.pending.is_some() || !self.extend(index, effort)?;
            if is_new {
                effort.held_elsewhere = held_elsewhere + self.bytes() - self.losses.bytes();
                self.rebuild(index, effort)?;
            }
            self.arrivals.push(index as u32);
            // Sixteen looks for each doubling of the heaps keep the cost of looking linear.
            if is_new {
                (0..self.rules.len()).try_for_each(|index| self.prove_period(index, effort))?;
            } else if heap.is_multiple_of(1 << heap.ilog2().saturating_sub(4)) {
                self.prove_period(index, effort)?;
            }
        }
    }

    fn prove_period(&mut self, index: usize, effort: &Effort) -> Result<(), Halt> {
        let map = &mut self.quotient.maps[index];
        map.period = Period::prove(&self.rules[index], &map.elements, effort)?;
        Ok(())
    }

    /// Adds the next heap of a rule, if the present monoid has an element for it.
    fn extend(&mut self, index: usize, effort: &mut Effort) -> Result<bool, Halt> {
        let Quotient { monoid, maps } = &mut self.quotient;
        let elements = &mut maps[index].elements;
        let element = (self.verifier).admit_any(monoid, (&self.rules[index], elements), effort)?;
        elements.extend(element);
        Ok(element.is_some())
    }

    /// Every heap above 0 in order of arrival, and then the next one of the rule with this index.
    fn heaps_with_next(&self, index: usize) -> impl Iterator<Item = (Arrival, Heap)> {
        let mut sizes = vec![0; self.rules.len()];
        let rules = self
            .arrivals
            .iter()
            .map(|&rule| rule as usize)
            .chain([index]);
        (0..).zip(rules.map(move |rule| {
            sizes[rule] += 1;
            (rule, sizes[rule])
        }))
    }

    /// Adds the next heap of a rule by finding a new monoid, which is kept once it is verified.
    fn rebuild(&mut self, index: usize, effort: &mut Effort) -> Result<(), Halt> {
        let mut model = match self.pending.take() {
            Some((_, model)) => model,
            None => self.first_model(index),
        };
        let held = effort.held_elsewhere;
        loop {
            effort.held_elsewhere = held;
            match self.try_model(&mut model, index, effort) {
                Ok(Trial::Refined) => {}
                Ok(Trial::Verified(quotient, verifier, generators)) => {
                    (self.quotient, self.verifier) = (quotient, verifier);
                    (self.kept, self.generators) = (model.kept, generators);
                    return Ok(());
                }
                // Only the game itself can show that its quotient is too large.
                Err(Halt::TooLarge) if self.keep_all(&mut model, index) => {}
                Err(halt) => {
                    self.pending = Some((index, model));
                    return Err(halt);
                }
            }
        }
    }

    /// The last model's heaps and the next one, with the others as their present elements.
    fn first_model(&self, index: usize) -> Model {
        let Quotient { monoid, maps } = &self.quotient;
        let heaps = |(at, map): (usize, &HeapMap)| map.elements.len() + usize::from(at == index);
        let mut model = Model::new(maps.iter().enumerate().map(heaps));
        (self.kept.iter()).for_each(|&(arrival, heap)| model.keep(arrival, heap));
        for (arrival, heap) in self.heaps_with_next(index) {
            match maps[heap.0].elements.get(heap.1) {
                None => model.keep(arrival, heap),
                Some(_) if model.is_kept(arrival) => {}
                Some(&element) => model.replace(heap, monoid.word(element), &self.generators),
            }
        }
        model
    }

    /// Makes the model exact. False if it was, or if there are too many heaps.
    fn keep_all(&self, model: &mut Model, index: usize) -> bool {
        let before = model.kept.len();
        for (arrival, heap) in self
            .heaps_with_next(index)
            .filter(|_| self.arrivals.len() < MAX_FORMS)
        {
            let options =
                self.rules[heap.0].try_for_each_option(heap.1 as u64, |_| ControlFlow::Break(()));
            if options.is_break() {
                model.keep(arrival, heap);
            }
        }
        model.kept.len() > before
    }

    /// Works out the model's monoid, and verifies every heap in it against the rules.
    fn try_model(
        &mut self,
        model: &mut Model,
        index: usize,
        effort: &mut Effort,
    ) -> Result<Trial, Halt> {
        let options = model.options(&self.rules, effort)?;
        let (monoid, images) = self.losses.quotient(options, effort)?;
        let first_with = |generator| images.iter().position(|image| image == generator);
        let generators = monoid.generators().iter().filter_map(first_with);
        let generators: Vec<_> = generators.map(|form| model.kept[form - 1].0).collect();
        let mut elements: Vec<Vec<Element>> = vec![vec![IDENTITY]; self.rules.len()];
        for (_, heap) in self.heaps_with_next(index) {
            let factors = model.forms(heap).map(|form| images[form as usize]);
            elements[heap.0].push(monoid.product_of(factors));
        }
        effort.held_elsewhere += self.losses.bytes() + monoid.bytes() + model.bytes();

        // The kept heaps go first: they are right by themselves, so a failure names another heap.
        let mut verifier = Verifier::new(&monoid).ok_or(Halt::Rejected)?;
        for &(_, (rule, size)) in &model.kept {
            let heap = (&self.rules[rule], &elements[rule][..size]);
            if !verifier.admit(&monoid, heap, elements[rule][size], effort)? {
                return Err(Halt::Rejected);
            }
        }
        let mut refined = false;
        for (arrival, (rule, size)) in self.heaps_with_next(index) {
            let heap = (&self.rules[rule], &elements[rule][..size]);
            if model.is_kept(arrival)
                || verifier.admit(&monoid, heap, elements[rule][size], effort)?
            {
                continue;
            }
            match verifier.admit_any(&monoid, heap, effort)? {
                Some(element) if model.may_retry(arrival, monoid.word(element), &generators) => {
                    model.replace((rule, size), monoid.word(element), &generators);
                    (elements[rule][size], refined) = (element, true);
                }
                // After a change the monoid is out of date, and may be to blame.
                None if refined => return Ok(Trial::Refined),
                _ => {
                    model.keep(arrival, (rule, size));
                    return Ok(Trial::Refined);
                }
            }
        }
        Ok(match refined {
            true => Trial::Refined,
            false => Trial::Verified(Quotient::new(monoid, elements), verifier, generators),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::misere::tests::rule;

    fn is_accepted(quotient: &Quotient, rules: &str) -> bool {
        let effort = &mut Effort::new(&Limits::NONE, u64::MAX);
        let (rule, elements) = (rule(rules), &quotient.maps[0].elements);
        Verifier::new(&quotient.monoid).is_some_and(|mut verifier| {
            elements.iter().enumerate().all(|(heap, &element)| {
                (verifier.admit(
                    &quotient.monoid,
                    (&rule, &elements[..heap]),
                    element,
                    effort,
                ))
                .unwrap()
            })
        })
    }

    #[test]
    fn the_verifier_rejects_any_one_outcome_reversed() {
        let (right, _) = Quotient::of(&rule("kayles"), 30, &Limits::NONE);
        assert!(is_accepted(&right, "kayles"));
        for element in right.monoid.elements() {
            let mut wrong = right.clone();
            wrong.monoid = wrong.monoid.with_outcome_reversed(element);
            assert!(!is_accepted(&wrong, "kayles"), "{element}");
        }
    }

    #[test]
    fn the_verifier_rejects_any_one_heap_moved() {
        let (right, _) = Quotient::of(&rule("0.123"), 12, &Limits::NONE);
        for heap in 0..=12 {
            for element in right.monoid.elements() {
                let mut changed = right.clone();
                changed.maps[0].elements[heap] = element;
                assert_eq!(is_accepted(&changed, "0.123"), changed == right);
            }
        }
    }
}
