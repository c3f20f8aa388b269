//! Fibonacci Nim: take at most twice the last take, and not everything on the opening move.
//!
//! The player to move wins exactly when the smallest term of the heap's Zeckendorf sum may be
//! taken (Whinihan, "Fibonacci Nim", 1963). Under misère play nobody wants the last object, so the
//! game is the normal one on a heap that is smaller by one.
//!
//! A higher limit only adds options, so a heap's Grundy value rises with its limit. A table holds
//! the limits at which it does.

use std::iter::successors;
use std::mem::swap;
use std::ops::ControlFlow::{self, Continue};
use std::ops::RangeInclusive;
use std::sync::Arc;

use nimlock_limits::{Exceeded, Limits, Pace};
use num_bigint::BigUint;
use num_traits::{CheckedSub, Zero};

use super::joint_game::{
    Explanation, JointGame, Losing, Order, Shortcuts, StateValues, TableResult, Tables, Theorem,
};
use super::text::{Notation, Reading, Text, fault};
use super::words::Words;
use crate::play::big::{brief, pass, word};
use crate::play::ending::Ending;
use crate::play::listing::Listing;
use crate::play::mex::Mex;
use crate::play::moves::{Change, Visit};

/// A table of heaps below this takes some milliseconds.
const SMALL: u64 = 2048;

/// The terms of a sum that an explanation shows.
const MOST_SHOWN: usize = 30;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Fibonacci {
    /// What the previous player took. `None` is the opening.
    last: Option<BigUint>,
}

impl Notation for Fibonacci {
    const NAMES: &[(&str, &str)] = &[
        (
            "fibonacci",
            "one heap: take at most twice the last take, and at first not all",
        ),
        ("fibonacci:3", "the same, after the previous player took 3"),
    ];

    fn read(text: &Text) -> Reading<Self> {
        Some(match text.after("fibonacci")? {
            "" => Ok(Self { last: None }),
            last => text.number(last).and_then(|last| match last.is_zero() {
                true => fault("a move takes at least 1; write fibonacci alone for the opening"),
                false => Ok(Self { last: Some(last) }),
            }),
        })
    }
}

impl Words for Fibonacci {
    fn notation(&self) -> String {
        (self.last.as_ref()).map_or("fibonacci".to_owned(), |last| format!("fibonacci:{last}"))
    }

    fn title(&self) -> String {
        "Fibonacci Nim".to_owned()
    }

    fn moves_in_words(&self) -> String {
        match &self.last {
            None => "take any number but the whole heap, and later at most twice the last take"
                .to_owned(),
            Some(last) => format!(
                "take at most {}, which is twice the last take",
                brief(&(last * 2u8))
            ),
        }
    }

    fn opening(&self) -> &'static str {
        "20"
    }
}

impl Fibonacci {
    /// The most that may be taken from `heap`.
    fn most(&self, heap: &BigUint) -> BigUint {
        match &self.last {
            Some(last) => (last * 2u8).min(heap.clone()),
            None => heap.checked_sub(&BigUint::ONE).unwrap_or_default(),
        }
    }
}

/// The objects that count, as Fibonacci numbers of which no two are consecutive.
///
/// The terms of a huge heap would not fit in memory together, so only their places are kept.
struct Zeckendorf(Vec<bool>);

impl Zeckendorf {
    fn new(heap: &BigUint, ending: Ending, limits: &Limits) -> Result<Self, Exceeded> {
        let aside = BigUint::from(ending == Ending::Misere);
        let mut rest = heap.checked_sub(&aside).unwrap_or_default();
        let (mut term, mut next) = (BigUint::ONE, BigUint::from(2u8));
        let (mut is_term, mut pace) = (vec![false], Pace::new(limits));
        while next <= rest {
            term += &next;
            swap(&mut term, &mut next);
            is_term.push(false);
            pace.spend(pass(&term))?;
        }
        for is_term in is_term.iter_mut().rev() {
            *is_term = term <= rest;
            if *is_term {
                rest -= &term;
            }
            next -= &term;
            swap(&mut term, &mut next);
            pace.spend(pass(&term))?;
        }
        Ok(Self(is_term))
    }

    /// The terms, smallest first.
    fn terms(&self, limits: &Limits) -> impl Iterator<Item = Result<BigUint, Exceeded>> {
        let (mut before, mut term, mut pace) = (BigUint::ONE, BigUint::ONE, Pace::new(limits));
        self.0.iter().filter_map(move |&is_term| {
            let found = is_term.then(|| term.clone());
            before += &term;
            swap(&mut before, &mut term);
            pace.spend(pass(&term)).map(|()| found).transpose()
        })
    }
}

impl JointGame for Fibonacci {
    fn check(&self, heaps: &[BigUint]) -> Result<(), String> {
        match heaps.len() {
            1 => Ok(()),
            count => Err(format!(
                "Fibonacci Nim has exactly 1 heap, not {count}; give one, such as 20"
            )),
        }
    }

    fn order(&self) -> Order {
        Order::Fixed
    }

    /// The heap, and the most that may be taken.
    fn state(&self, heaps: &[BigUint]) -> Vec<u64> {
        vec![word(&heaps[0]), word(&self.most(&heaps[0]))]
    }

    fn options(&self, state: &[u64], visit: Visit<u64>) -> ControlFlow<()> {
        (1..=state[1]).try_for_each(|take| {
            let rest = state[0] - take;
            visit(&[rest, rest.min(take.saturating_mul(2))])
        })
    }

    fn allows(&self, heaps: &[BigUint], left: &[BigUint]) -> bool {
        (heaps[0].checked_sub(&left[0])).is_some_and(|take| take <= self.most(&heaps[0]))
    }

    fn after_taking(&self, last: &BigUint) -> Option<Arc<dyn JointGame>> {
        let last = Some(last.clone());
        Some(Arc::new(Self { last }))
    }

    fn shortcuts(&self) -> Shortcuts<'_> {
        Shortcuts {
            theorem: Some(self),
            formula: None,
            tables: Some(self),
        }
    }
}

impl Theorem for Fibonacci {
    fn first_wins(
        &self,
        heaps: &[BigUint],
        ending: Ending,
        limits: &Limits,
    ) -> Result<Option<bool>, Exceeded> {
        let most = self.most(&heaps[0]);
        if most.is_zero() {
            return Ok(Some(ending == Ending::Misere));
        }
        let sum = Zeckendorf::new(&heaps[0], ending, limits)?;
        let smallest = sum.terms(limits).next().transpose()?;
        Ok(Some(smallest.is_some_and(|term| term <= most)))
    }

    /// A winning take is a run of the smallest terms that is under half of the next term.
    fn list(&self, heaps: &[BigUint], ending: Ending, listing: &mut Listing) -> ControlFlow<()> {
        let (heap, most, limits) = (&heaps[0], self.most(&heaps[0]), listing.limits);
        let sum = listing.unless(Zeckendorf::new(heap, ending, &limits))?;
        let mut take = BigUint::ZERO;
        for next in sum.terms(&limits).map(Some).chain([None]) {
            let next = listing.unless(next.transpose())?;
            if !take.is_zero() && next.as_ref().is_none_or(|next| *next > &take * 2u8) {
                listing.push(Change::to(0, heap - &take))?;
            }
            take += next.unwrap_or_default();
            if take > most {
                break;
            }
        }
        Continue(())
    }

    fn explain(
        &self,
        heaps: &[BigUint],
        ending: Ending,
        limits: &Limits,
    ) -> Result<Explanation, Exceeded> {
        let sum = Zeckendorf::new(&heaps[0], ending, limits)?;
        let terms = sum.terms(limits).take(MOST_SHOWN + 1);
        let mut terms = (terms.map(|term| Ok(brief(&term?)))).collect::<Result<Vec<_>, _>>()?;
        match terms.len() {
            0 => terms.push("nothing".to_owned()),
            1..=MOST_SHOWN => {}
            _ => terms[MOST_SHOWN] = "…".to_owned(),
        }
        terms.reverse();
        let text = format!(
            "{} Write the objects as Fibonacci numbers, no two of them neighbours (Zeckendorf): {}. \
             The player to move wins by taking the smallest term, if that is allowed: the next term \
             is over twice as large, so the opponent cannot do the same. Here at most {} may be taken.",
            match ending {
                Ending::Misere =>
                    "Whoever takes the last object loses, so set one aside and play for the rest.",
                Ending::Normal => "",
            },
            terms.join(" + "),
            brief(&self.most(&heaps[0])),
        );
        Ok(Explanation {
            text,
            columns: None,
        })
    }

    /// The opening loses at the Fibonacci numbers, and under misère play nowhere.
    fn losing(&self, _: u64, sizes: &RangeInclusive<u128>, ending: Ending) -> Option<Losing> {
        let pairs = successors(Some((1u128, 1)), |&(a, b)| Some((a.checked_add(b)?, a)));
        let lost = pairs.map(|pair| pair.0).chain([0]);
        let count = lost.filter(|heap| ending == Ending::Normal && sizes.contains(heap));
        let count = count.count() as u128;
        self.last.is_none().then_some(Losing::Counted {
            ordered: count,
            unordered: count,
        })
    }
}

impl Tables for Fibonacci {
    fn table(&self, state: &[u64], ending: Ending, limits: &Limits) -> Option<TableResult> {
        let heaps = match state[0] {
            heap @ ..SMALL => (heap + 1).next_power_of_two(),
            heap => heap.saturating_add(1),
        };
        (ending == Ending::Normal).then(|| Ok(Box::new(Rises::new(heaps, limits)?) as _))
    }

    fn is_small(&self, state: &[u64]) -> bool {
        state[0] < SMALL
    }
}

/// For each heap, the least limit that gives it a value above 0, above 1, and so on.
struct Rises {
    limits: Vec<Box<[u32]>>,
    bytes: u64,
}

impl Rises {
    fn new(heaps: u64, limits: &Limits) -> Result<Self, Exceeded> {
        let mut table = Self {
            limits: Vec::new(),
            bytes: heaps.saturating_mul(64),
        };
        let (mut seen, mut pace) = (Mex::default(), Pace::new(limits));
        for heap in 0..heaps {
            limits.afford(table.bytes)?;
            pace.spend(heap * 4)?;
            let mut rises = Vec::new();
            for take in 1..=heap {
                seen.see(table.value(&[heap - take, 2 * take]).unwrap_or(0));
                while seen.has_seen(rises.len() as u32) {
                    rises.push(take as u32);
                }
            }
            seen.take();
            table.bytes += size_of_val(&rises[..]) as u64;
            table.limits.push(rises.into());
        }
        Ok(table)
    }
}

impl StateValues for Rises {
    #[inline]
    fn value(&self, state: &[u64]) -> Option<u32> {
        let rises = self.limits.get(usize::try_from(state[0]).ok()?)?;
        Some(match state[1] >= state[0] {
            true => rises.len(),
            false => rises.partition_point(|&limit| u64::from(limit) <= state[1]),
        } as u32)
    }

    fn bytes(&self) -> u64 {
        self.bytes
    }
}
