//! Laws: inequalities `Σ λ(w)·χ(w) ≥ β` that every cover obeys, where `λ(w) ≥ 0` depends only on how
//! far `w` is from the word `0` on the rings of each size.
//!
//! The first law says that the secret `0` is opened. A law holds about every centre, so it can be
//! summed over a sphere of centres, and as `χ` is whole the sum can be rounded. That gives van Wee's
//! excess count (1988) for any rings, and a second round gives inequalities like Zhang's (1991).

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use super::Work;
use super::triples::{CONSTANT, Form, Triples, add};
use crate::Flaw;
use crate::bound::Needs;

const MOST_CUTS: usize = 16;

/// An inequality that every cover obeys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Law {
    weights: Vec<(Vec<usize>, BigInt)>,
    least: BigInt,
}

impl Law {
    /// Some try is within `wrong` of the word `0`.
    pub(super) fn covering(triples: &Triples, wrong: usize) -> Self {
        let near = triples.distances(wrong).into_iter();
        Self {
            weights: near.map(|distance| (distance, 1.into())).collect(),
            least: 1.into(),
        }
    }

    /// `λ`, at each distance where it is not 0.
    pub fn weights(&self) -> &[(Vec<usize>, BigInt)] {
        &self.weights
    }

    /// `β`.
    pub fn least(&self) -> &BigInt {
        &self.least
    }

    /// The weight of a word at `distance`, when the law is summed over these `centres`.
    pub fn around(
        &self,
        triples: &Triples,
        centres: &[usize],
        distance: &[usize],
        work: &mut Work,
    ) -> Result<BigInt, Flaw> {
        let word = Form::from([(triples.at_distance(distance), 1.into())]);
        let seen = triples.spread(0, word, &[(centres.to_vec(), 1.into())], work)?;
        work.spend(20 * self.weights.len())?;
        let weighed = |(at, weight): &(Vec<usize>, BigInt)| {
            Some(seen.get(&triples.at_distance(at))? * weight)
        };
        Ok(self.weights.iter().filter_map(weighed).sum())
    }
}

/// A law made from earlier ones, by mixed-integer rounding of their sum `Σ a·χ ≥ b`.
///
/// Let `r` be the remainder of `b` by the divisor `m`, and `F(a) = r·⌊a/m⌋ + min(a mod m, r)`. `F`
/// never falls and `F(a + a') ≤ F(a) + F(a')`, so `Σ F(a)·χ ≥ F(b)`. No weight need exceed `F(b)`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cut {
    /// An earlier law (0 is sphere covering), the distance of its centres, and how often it counts.
    pub sum: Vec<(usize, Vec<usize>, u32)>,
    /// For rings of 2: the count of `pair-cover` about the word `0` is added too, with this fraction for `λ`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pairs: Option<[u32; 2]>,
    /// `m`.
    pub divisor: u32,
}

impl Cut {
    /// The law, after `laws`.
    pub fn law(&self, triples: &Triples, laws: &[Law], work: &mut Work) -> Result<Law, Flaw> {
        let everywhere = triples.distances(usize::MAX);
        let (mut sums, mut least) = (vec![BigInt::ZERO; everywhere.len()], BigInt::ZERO);
        for (law, centres, times) in &self.sum {
            let law = laws.get(*law).filter(|_| everywhere.contains(centres));
            let law = law.ok_or_else(|| Flaw::new("a cut names no earlier law, or no distance"))?;
            least += triples.sphere(centres) * &law.least * times;
            for (sum, distance) in sums.iter_mut().zip(&everywhere) {
                *sum += law.around(triples, centres, distance, work)? * times;
            }
        }
        if let Some(slope) = self.pairs {
            let slope = slope.map(u64::from);
            let needed = Needs::of(&triples.lock)?.least(slope);
            for (sum, distance) in sums.iter_mut().zip(&everywhere) {
                // The added ring gives a distance the parity of `wrong`.
                *sum += match (distance[0] + 1).checked_sub(triples.lock.wrong()) {
                    None => needed,
                    Some(past) => slope.get(past / 2).copied().unwrap_or(0).into(),
                };
            }
            least += needed;
        }
        Flaw::unless(self.divisor > 0, "a cut divides by 0")?;
        let rest = &least % self.divisor;
        let round = |a: &BigInt| &rest * (a / self.divisor) + (a % self.divisor).min(rest.clone());
        let weights = everywhere
            .into_iter()
            .zip(sums.iter().map(|a| round(a.min(&least))));
        Ok(Law {
            weights: weights
                .filter(|(_, weight)| *weight > BigInt::ZERO)
                .collect(),
            least: round(&least),
        })
    }
}

/// A quantity that no cover makes negative.
#[derive(Clone, Debug)]
pub enum Factor {
    /// `χ(0)`.
    Tried,
    /// `1 - χ(0)`.
    Untried,
    /// The left side of a law, less its right side.
    Slack(Law),
}

impl Triples {
    /// The factors of a certificate with these cuts, in order.
    pub fn factors(&self, cuts: &[Cut], work: &mut Work) -> Result<Vec<Factor>, Flaw> {
        Flaw::unless(cuts.len() <= MOST_CUTS, "it takes at most 16 cuts")?;
        let mut laws = vec![Law::covering(self, self.lock.wrong())];
        for cut in cuts {
            laws.push(cut.law(self, &laws, work)?);
        }
        let slacks = laws.into_iter().map(Factor::Slack);
        Ok([Factor::Tried, Factor::Untried]
            .into_iter()
            .chain(slacks)
            .collect())
    }

    /// A constraint of `factor`, with each triple now standing for its `y`.
    pub fn times(&self, factor: &Factor, form: &Form, work: &mut Work) -> Result<Form, Flaw> {
        let mut words = form.clone();
        let alone = words.remove(&CONSTANT).unwrap_or_default();
        // The factor is a constant, and a sum of χ(w) whose weights come to `total`.
        let origin = |weight: i8| vec![(vec![0; self.sizes().count()], BigInt::from(weight))];
        let (constant, weights) = match factor {
            Factor::Tried => (BigInt::ZERO, origin(1)),
            Factor::Untried => (1.into(), origin(-1)),
            Factor::Slack(law) => (-law.least(), law.weights().to_vec()),
        };
        let total: BigInt = weights
            .iter()
            .map(|(distance, weight)| self.sphere(distance) * weight)
            .sum();
        let mut result = self.spread(0, words.clone(), &weights, work)?;
        for (triple, x) in words {
            add(&mut result, self.pair(triple), x * &constant);
        }
        add(&mut result, 0, &alone * total);
        add(&mut result, CONSTANT, alone * constant);
        Ok(result)
    }
}
