//! How few tries could open some secrets.

use std::collections::HashSet;
use std::sync::Arc;

use nimlock_limits::{Limits, Pace};

use super::exhaustion::Exhaustion;
use super::{CheckedList, Secrets, tables};
use crate::{Flaw, ProvedBound, Tries};

const BY_COUNTING: &str = "no try opens enough for fewer to do";

/// A length below which no list opens all of some secrets, using any tries or only candidates.
#[derive(Clone, Debug)]
pub struct ListBound {
    secrets: Secrets,
    candidates: Option<Arc<Tries>>,
    lower: u64,
    reason: &'static str,
    /// No try opens more of the secrets.
    most_opened: Option<u64>,
}

impl ListBound {
    /// The bound that needs no proof: a secret takes a try.
    pub fn new(secrets: &Secrets) -> Self {
        Self {
            secrets: secrets.clone(),
            candidates: None,
            lower: u64::from(secrets.count().bits() > 0),
            reason: "a secret takes a try",
            most_opened: None,
        }
    }

    /// The same, for lists that are drawn from `candidates`.
    pub fn among(secrets: &Secrets, candidates: &CheckedList) -> Self {
        Self {
            candidates: Some(candidates.tries().clone().into()),
            ..Self::new(secrets)
        }
    }

    fn raise(&mut self, lower: u64, reason: &'static str) {
        if lower > self.lower {
            (self.lower, self.reason) = (lower, reason);
        }
    }

    /// A list for the secrets, with the tries that failed, opens their whole grid.
    fn raise_for_grid(&mut self, lower: impl TryInto<u64>, reason: &'static str) {
        if let (Ok(lower), Some(failed)) = (lower.try_into(), self.secrets.failed) {
            self.raise(lower.saturating_sub(failed), reason);
        }
    }

    /// Uses a bound for the [narrowed lock](Secrets::narrowed_lock). A symbol that the secret cannot
    /// have loses nothing by turning into one that it can, so other tries do no better.
    pub fn use_proof(&mut self, bound: &ProvedBound) -> Result<(), Flaw> {
        let lock = self.secrets.narrowed_lock().map(|lock| lock.standard());
        Flaw::unless(
            lock == Some(bound.lock().standard()),
            "the bound is for another lock",
        )?;
        let reason = "with any tries that failed they must reach the lock's own bound";
        self.raise_for_grid(bound.lower(), reason);
        Ok(())
    }

    /// If every ring must match, the tries that match one symbol of a ring open the other rings,
    /// and each try matches only a window of that ring's symbols (McEliece and Taylor, "Covering
    /// tori with squares", 1973). Symbols of which no two share a window each need their own tries.
    pub fn use_slices(&mut self) {
        let (dials, grid) = (self.secrets.dials(), self.secrets.grid());
        let count = dials.lock.rings().len();
        if dials.lock.wrong() > 0 {
            return;
        }
        let spread = |(ring, symbols): (usize, &Vec<u32>)| {
            let (size, window) = (u64::from(dials.lock.rings()[ring]), dials.window(ring));
            let twice_round = [0, size].map(|lap| symbols.iter().map(move |&s| lap + u64::from(s)));
            let places = Vec::from_iter(twice_round.into_iter().flatten());
            let past = |at: usize| places.partition_point(|&p| p < places[at] + u64::from(window));
            let together = (0..symbols.len()).map(|at| past(at) - at).max();
            let fits = |&at: &usize| at < symbols.len() && past(at) <= symbols.len();
            let apart = std::iter::successors(Some(0), |&at| Some(past(at)).filter(fits));
            [symbols.len(), together.unwrap_or(1), apart.count()].map(|count| count as u64)
        };
        let spreads = Vec::from_iter(grid.0.iter().enumerate().map(spread));
        let with_ring = |fewest: u64, ring: usize| {
            let [symbols, together, apart] = spreads[ring];
            let shared = fewest.saturating_mul(symbols).div_ceil(together);
            shared.max(fewest.saturating_mul(apart))
        };
        let from = |first| (first..count).chain(0..first).fold(1, with_ring);
        let lower = (0..count).map(from).max().unwrap_or(0);
        self.raise_for_grid(
            lower,
            "the tries near each symbol of a dial must open the other dials",
        );
    }

    /// The sphere-covering bound of the [narrowed lock](Secrets::narrowed_lock), which needs no table.
    pub fn use_volume(&mut self) {
        if let Some(lock) = self.secrets.narrowed_lock() {
            let volume = lock.opened_by_one_try();
            self.raise_for_grid((lock.combinations() + &volume - 1u8) / volume, BY_COUNTING);
        }
    }

    /// The sphere-covering bound: the secrets, over the most that one try opens. A candidate that
    /// alone opens some secret is in every list, and the others are counted against what is left.
    pub fn use_counting(&mut self, limits: &Limits) -> Result<(), Flaw> {
        let secrets = self.secrets.clone();
        let most = self.most_opened_of(&secrets, limits)?;
        let count = |secrets: &Secrets| u64::try_from(secrets.count()).unwrap_or(u64::MAX);
        self.most_opened = Some(most);
        self.raise(count(&secrets).div_ceil(most.max(1)), BY_COUNTING);
        let needed = self.needed_candidates(limits)?;
        if !needed.is_empty() {
            let rest = secrets.after(&needed, limits)?;
            let others = count(&rest).div_ceil(self.most_opened_of(&rest, limits)?.max(1));
            let reason = "some secrets are opened by one candidate alone";
            self.raise(needed.len() as u64 + others, reason);
        }
        Ok(())
    }

    /// Goes through all the lists shorter than `up_to`, shortest first, until one opens the secrets
    /// or a fixed amount of work is done. It is for small questions, and leaves others as they are.
    pub fn use_exhaustion(&mut self, up_to: u64, limits: &Limits) {
        let lists = (self.lower < up_to)
            .then(|| Exhaustion::new(&self.secrets, self.candidates.as_deref()));
        let Some(mut lists) = lists.flatten() else {
            return;
        };
        while self.lower < up_to && lists.none_opens(self.lower as usize, limits) {
            self.raise(self.lower + 1, "every shorter list was ruled out");
        }
    }

    fn most_opened_of(&self, secrets: &Secrets, limits: &Limits) -> Result<u64, Flaw> {
        let dials = secrets.dials();
        let tries = match &self.candidates {
            Some(candidates) if candidates.is_empty() => return Ok(0),
            Some(candidates) => tables::symbols_used(dials, candidates, limits)?,
            None => secrets.useful_tries(),
        };
        let reach = tables::reach(dials, secrets.grid(), |n| secrets.has(n), &tries, limits)?;
        let most = match &self.candidates {
            Some(candidates) => {
                let numbers = candidates.iter().filter_map(|t| tries.number_of(t));
                numbers.map(|number| reach[number]).max()
            }
            None => reach.into_iter().max(),
        };
        Ok(most.unwrap_or(0).into())
    }

    /// The candidates that alone open some secret.
    fn needed_candidates(&self, limits: &Limits) -> Result<Tries, Flaw> {
        let (secrets, dials) = (&self.secrets, self.secrets.dials());
        let (rings, planes) = (dials.lock.rings().len(), dials.lock.wrong() + 1);
        let Some(candidates) = &self.candidates else {
            return Ok(Tries::new(rings));
        };
        let openers = tables::tally(dials, candidates, secrets.grid(), planes, limits)?;
        let openers = tables::summed(openers, planes);
        let earliest = tables::earliest(dials, candidates, secrets.grid(), limits)?;
        let mut needed = vec![false; candidates.len()];
        for (number, _) in secrets.among(&openers).filter(|&(_, count)| count == 1) {
            (earliest[number].get().into_iter()).for_each(|at| needed[at] = true);
        }
        let needed = candidates.iter().zip(needed).filter(|&(_, needed)| needed);
        Ok(Tries::of(rings, needed.map(|(attempt, _)| attempt)))
    }

    /// No shorter list opens every secret.
    pub fn lower(&self) -> u64 {
        self.lower
    }

    /// Why, as a clause to follow "because".
    pub fn reason(&self) -> &'static str {
        self.reason
    }

    /// The most secrets that `tries` tries could open, if they have been counted.
    pub fn most_opened_by(&self, tries: u64) -> Option<u64> {
        self.most_opened.map(|most| most.saturating_mul(tries))
    }

    /// The number of candidates, if only those may be used.
    pub fn candidates(&self) -> Option<usize> {
        self.candidates.as_ref().map(|candidates| candidates.len())
    }
}

/// A list and a bound for the same secrets and candidates.
#[derive(Clone, Debug)]
pub struct BoundedList {
    pub(super) list: CheckedList,
    bound: ListBound,
}

impl BoundedList {
    /// Refuses a bound for other secrets, and a try that is not a candidate.
    pub fn new(list: CheckedList, bound: ListBound, limits: &Limits) -> Result<Self, Flaw> {
        Flaw::unless(
            list.secrets == bound.secrets,
            "the bound is for other secrets",
        )?;
        let possible = list.shut() > 0 || list.size() >= bound.lower;
        Flaw::unless(possible, "the list is shorter than its bound")?;
        if let Some(candidates) = &bound.candidates {
            limits.afford(48 * list.tries.len() as u128)?;
            let (mut others, mut pace) = (
                HashSet::<_>::from_iter(list.tries.iter()),
                Pace::new(limits),
            );
            for candidate in candidates.iter() {
                others.remove(candidate);
                pace.spend(64)?;
            }
            Flaw::unless(others.is_empty(), "a try is not among the candidates")?;
        }
        Ok(Self { list, bound })
    }

    /// The list.
    pub fn list(&self) -> &CheckedList {
        &self.list
    }

    /// The bound.
    pub fn bound(&self) -> &ListBound {
        &self.bound
    }

    /// Whether no list is shorter, or if some secrets stay shut, no list as short opens more.
    pub fn is_optimal(&self) -> bool {
        match self.list.shut() {
            0 => self.list.size() == self.bound.lower,
            _ => (self.bound.most_opened_by(self.list.size()))
                .is_some_and(|most| self.list.opened() == most.into()),
        }
    }
}
