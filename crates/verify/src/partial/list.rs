//! A list of tries, and how many of some secrets it opens.

use std::collections::HashSet;

use nimlock_limits::{Limits, Pace};
use num_bigint::BigUint;

use super::{Secrets, tables};
use crate::{Flaw, Tries, VerifiedCover};

/// Tries that have been tested against some secrets. They need not open them all.
#[derive(Clone, Debug)]
pub struct CheckedList {
    pub(super) secrets: Secrets,
    pub(super) tries: Tries,
    repeats: usize,
    shut: u64,
    /// The number of the first secret that stays shut.
    witness: Option<usize>,
}

impl CheckedList {
    /// Tests each of `secrets` against `tries`, and keeps a repeated try only where it first stands.
    pub fn new(secrets: Secrets, tries: Tries, limits: &Limits) -> Result<Self, Flaw> {
        let mut list = Self::tested(secrets, tries, limits)?;
        list.drop_repeats(limits)?;
        Ok(list)
    }

    /// The same, but a repeated try stays: a row of a pool that is played twice wins twice.
    pub fn with_repeats(secrets: Secrets, tries: Tries, limits: &Limits) -> Result<Self, Flaw> {
        let mut list = Self::tested(secrets, tries, limits)?;
        list.repeats = repeated(&list.tries, limits)?.len();
        Ok(list)
    }

    /// A cover of the [narrowed lock](Secrets::narrowed_lock), in the secrets' own symbols and in
    /// dictionary order if `sorted`. It needs no table, so the secrets may be any number.
    pub fn of_cover(
        secrets: Secrets,
        cover: &VerifiedCover,
        sorted: bool,
        limits: &Limits,
    ) -> Result<Self, Flaw> {
        let (cover, rings) = (cover.construction(), &secrets.grid().0);
        let same = secrets.narrowed_lock().as_ref() == Some(cover.lock());
        Flaw::unless(same, "the cover is for another lock")?;
        let bytes = cover.size() * (12 * rings.len() + 16);
        limits.afford(bytes.try_into().unwrap_or(u128::MAX))?;
        let (mut tries, mut pace) = (Tries::new(rings.len()), Pace::new(limits));
        let (mut renamed, mut going) = (Vec::new(), Ok(()));
        let _ = cover.for_each(&mut |attempt| {
            renamed.clear();
            renamed.extend(
                attempt
                    .iter()
                    .zip(rings)
                    .map(|(&at, ring)| ring[at as usize]),
            );
            tries.push(&renamed);
            going = pace.spend(8 * rings.len());
            match going {
                Ok(()) => std::ops::ControlFlow::Continue(()),
                Err(_) => std::ops::ControlFlow::Break(()),
            }
        });
        going?;
        if sorted {
            let mut order: Vec<&[u32]> = tries.iter().collect();
            order.sort_unstable();
            tries = Tries::of(rings.len(), order);
        }
        let mut list = Self {
            secrets,
            tries,
            repeats: 0,
            shut: 0,
            witness: None,
        };
        list.drop_repeats(limits)?;
        Ok(list)
    }

    fn tested(secrets: Secrets, tries: Tries, limits: &Limits) -> Result<Self, Flaw> {
        let nearness = tables::nearness(secrets.dials(), &tries, secrets.grid(), limits)?;
        let shut = || (secrets.among(&nearness)).filter(|&(_, wrong)| !secrets.allows(wrong));
        let (witness, shut) = (shut().next().map(|(number, _)| number), shut().count());
        Ok(Self {
            secrets,
            tries,
            repeats: 0,
            shut: shut as u64,
            witness,
        })
    }

    fn drop_repeats(&mut self, limits: &Limits) -> Result<(), Flaw> {
        let places = repeated(&self.tries, limits)?;
        self.repeats = places.len();
        if self.repeats > 0 {
            let mut places = places.into_iter().peekable();
            let firsts = (0..self.tries.len()).filter(|at| places.next_if_eq(at).is_none());
            self.tries = Tries::of(self.tries.rings(), firsts.map(|at| self.tries.get(at)));
        }
        Ok(())
    }

    /// What was tested.
    pub fn secrets(&self) -> &Secrets {
        &self.secrets
    }

    /// The tries, in order.
    pub fn tries(&self) -> &Tries {
        &self.tries
    }

    /// The tries, with no claim about them.
    pub fn into_tries(self) -> Tries {
        self.tries
    }

    /// The number of tries.
    pub fn size(&self) -> u64 {
        self.tries.len() as u64
    }

    /// How many of the tries that were given repeat an earlier one.
    pub fn repeats(&self) -> usize {
        self.repeats
    }

    /// The number of secrets that no try opens.
    pub fn shut(&self) -> u64 {
        self.shut
    }

    /// The number of secrets that some try opens.
    pub fn opened(&self) -> BigUint {
        self.secrets.count() - self.shut
    }

    /// The first secret that stays shut, in dictionary order.
    pub fn witness(&self) -> Option<Vec<u32>> {
        self.witness.map(|number| self.secrets.grid().word(number))
    }

    /// The first of the secrets that lie farthest from every try, and the wrong rings of the try
    /// that is nearest to it: the covering radius. `None` with no secret or no try.
    pub fn farthest(&self, limits: &Limits) -> Result<Option<(Vec<u32>, usize)>, Flaw> {
        let nearness = self.nearness(limits)?;
        let secrets = self.secrets.among(&nearness);
        let farthest = secrets.min_by_key(|&(_, wrong)| std::cmp::Reverse(wrong));
        Ok(farthest
            .filter(|_| !self.tries.is_empty())
            .map(|(number, wrong)| (self.secrets.grid().word(number), wrong.into())))
    }

    /// The chance that a combination is one of the secrets and opens, if each ring is drawn on its
    /// own and has a symbol with the chance `of(ring, symbol)`.
    pub fn chance(&self, of: &dyn Fn(usize, u32) -> f64, limits: &Limits) -> Result<f64, Flaw> {
        let (nearness, secrets) = (self.nearness(limits)?, &self.secrets);
        let chances = secrets.grid().products(of, limits)?;
        let opened = secrets
            .among(&nearness)
            .filter(|&(_, wrong)| secrets.allows(wrong));
        Ok(opened.fold(0.0, |sum, (number, _)| sum + chances[number]))
    }

    fn nearness(&self, limits: &Limits) -> Result<Vec<u16>, Flaw> {
        tables::nearness(
            self.secrets.dials(),
            &self.tries,
            self.secrets.grid(),
            limits,
        )
    }
}

/// The places of the tries that repeat an earlier one, rising.
fn repeated(tries: &Tries, limits: &Limits) -> Result<Vec<usize>, Flaw> {
    if tries.iter().is_sorted_by(|a, b| a < b) {
        return Ok(Vec::new());
    }
    limits.afford(tries.len() as u128 * (48 + 8 * tries.rings() as u128))?;
    let (mut seen, mut pace) = (HashSet::with_capacity(tries.len()), Pace::new(limits));
    let mut places = Vec::new();
    for (at, attempt) in tries.iter().enumerate() {
        places.extend((!seen.insert(attempt)).then_some(at));
        pace.spend(64 + attempt.len())?;
    }
    Ok(places)
}
