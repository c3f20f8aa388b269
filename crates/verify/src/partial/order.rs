//! A checked list in another order, and what it takes to go through it.

use nimlock_limits::{Limits, Pace};

use super::{BoundedList, tables};
use crate::{Flaw, Tries};

/// The same tries in a new order, with the secrets that each is the first to open.
#[derive(Clone, Debug)]
pub struct OrderedList {
    list: BoundedList,
    /// The secrets that are open after each try.
    opened: Vec<u64>,
    secrets: u64,
    /// The sum, over the secrets that open, of the tries that each takes.
    waited: u128,
    clicks: u64,
}

impl OrderedList {
    /// `order` gives each place of `list` once.
    pub fn new(mut list: BoundedList, order: &[u32], limits: &Limits) -> Result<Self, Flaw> {
        let (secrets, old) = (list.list().secrets(), list.list().tries());
        let (dials, mut pace) = (secrets.dials(), Pace::new(limits));
        limits.afford(old.len() as u128 * (9 + 12 * old.rings() as u128))?;
        Flaw::unless(order.len() == old.len(), "the order has another length")?;
        let (mut tries, mut taken) = (Tries::new(old.rings()), vec![false; old.len()]);
        for at in order.iter().map(|&at| at as usize) {
            let new = (taken.get_mut(at)).is_some_and(|taken| !std::mem::replace(taken, true));
            Flaw::unless(new, "the order does not give each try once")?;
            tries.push(old.get(at));
            pace.spend(8 * old.rings())?;
        }
        let earliest = tables::earliest(dials, &tries, secrets.grid(), limits)?;
        let (mut opened, mut count) = (vec![0u64; tries.len()], 0);
        for (_, place) in secrets.among(&earliest) {
            place.get().into_iter().for_each(|at| opened[at] += 1);
            count += 1;
        }
        let waited = (1..)
            .zip(&opened)
            .map(|(n, &new)| n * u128::from(new))
            .sum();
        (1..opened.len()).for_each(|at| opened[at] += opened[at - 1]);
        let turns = tries.iter().zip(tries.iter().skip(1));
        let clicks = turns.map(|(from, to)| dials.clicks(from, to)).sum();
        list.list.tries = tries;
        Ok(Self {
            list,
            opened,
            secrets: count,
            waited,
            clicks,
        })
    }

    /// The tries in this order, and their bound.
    pub fn list(&self) -> &BoundedList {
        &self.list
    }

    /// The chance that the lock is open after the try at this place, if all secrets are alike.
    pub fn chance_after(&self, at: usize) -> f64 {
        self.opened[at] as f64 / self.secrets.max(1) as f64
    }

    /// The mean number of tries, over the secrets that they open.
    pub fn mean_tries(&self) -> f64 {
        self.waited as f64 / self.opened.last().map_or(1, |&all| all.max(1)) as f64
    }

    /// The steps that the rings turn, from the first try to the last.
    pub fn clicks(&self) -> u64 {
        self.clicks
    }

    /// Whether each try takes one click, which no order can better.
    pub fn has_fewest_clicks(&self) -> bool {
        self.clicks + 1 == self.list.list().size()
    }
}
