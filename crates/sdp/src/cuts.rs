//! Choosing the laws that join sphere covering.
//!
//! Each costs a family of blocks, so few are taken. A law's worth is judged by the bound that it
//! gives alone, averaged over all centres.

use nimlock_verify::bound::semidefinite::{Cut, Factor, Law, Triples};
use nimlock_verify::bound::{Needs, Work};
use nimlock_verify::{Flaw, Lock};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// The most combinations of weights that are tried with one divisor.
const MOST_CHOICES: u64 = 50_000;

/// A law summed over the centres at one distance in all.
struct Summand {
    law: usize,
    centres: Vec<Vec<usize>>,
    /// The weight of each near distance, and then the right side.
    weights: Vec<i64>,
}

struct Chooser<'a> {
    triples: &'a Triples,
    near: Vec<Vec<usize>>,
    /// The words at each near distance.
    words: Vec<f64>,
}

impl Chooser<'_> {
    fn summand(
        &self,
        laws: &[Law],
        law: usize,
        radius: usize,
        work: &mut Work,
    ) -> Result<Summand, Flaw> {
        let mut centres = self.triples.distances(radius);
        centres.retain(|distance| distance.iter().sum::<usize>() == radius);
        let mut weights = vec![BigInt::ZERO; self.near.len() + 1];
        for centre in &centres {
            for (weight, distance) in weights.iter_mut().zip(&self.near) {
                *weight += laws[law].around(self.triples, centre, distance, work)?;
            }
            weights[self.near.len()] += self.triples.sphere(centre) * laws[law].least();
        }
        // Weights past this are no use, and `Cut::law` has the last word on whatever is chosen.
        let weights = weights
            .iter()
            .map(|weight| weight.to_i64().map_or(1 << 50, |w| w.min(1 << 50)))
            .collect();
        Ok(Summand {
            law,
            centres,
            weights,
        })
    }

    /// The best rounding of `outer` plus small multiples of the `inner` ones, with the part of all
    /// words that it shows to be tries.
    fn best(
        &self,
        outer: &Summand,
        inner: &[&Summand],
        work: &mut Work,
    ) -> Result<Option<(f64, Cut)>, Flaw> {
        // The farthest words are the most, so a good divisor wastes nothing on them.
        let weighed = self
            .near
            .iter()
            .zip(&outer.weights)
            .filter(|(_, weight)| **weight > 0);
        let farthest = weighed.max_by_key(|(distance, _)| distance.iter().sum::<usize>());
        let farthest = farthest.map_or(1, |(_, weight)| *weight);
        let mut best: Option<(f64, Cut)> = None;
        for divisor in (2..=farthest.min(1000)).filter(|divisor| farthest % divisor == 0) {
            let choices = (divisor as u64).pow(inner.len() as u32);
            for choice in 0..choices.min(MOST_CHOICES) as i64 {
                work.spend(10 * self.near.len())?;
                let times = |at: usize| choice / divisor.pow(at as u32) % divisor;
                let sum = |i: usize| {
                    outer.weights[i]
                        + inner
                            .iter()
                            .enumerate()
                            .map(|(at, term)| times(at) * term.weights[i])
                            .sum::<i64>()
                };
                let least = sum(self.near.len());
                let rest = least % divisor;
                let round = |a: i64| (rest * (a / divisor) + (a % divisor).min(rest)) as f64;
                let total: f64 = self
                    .words
                    .iter()
                    .enumerate()
                    .map(|(i, words)| words * round(sum(i).min(least)))
                    .sum();
                let density = round(least) / total;
                if rest > 0
                    && best
                        .as_ref()
                        .is_none_or(|best| density > best.0 * (1.0 + 1e-12))
                {
                    let terms = inner
                        .iter()
                        .enumerate()
                        .map(|(at, term)| (*term, times(at) as u32));
                    let terms = [(outer, 1)]
                        .into_iter()
                        .chain(terms)
                        .filter(|(_, times)| *times > 0);
                    let sum = terms.flat_map(|(term, times)| {
                        term.centres
                            .iter()
                            .map(move |centre| (term.law, centre.clone(), times))
                    });
                    best = Some((
                        density,
                        Cut {
                            sum: sum.collect(),
                            pairs: None,
                            divisor: divisor as u32,
                        },
                    ));
                }
            }
        }
        Ok(best)
    }
}

fn laws(triples: &Triples, cuts: &[Cut], work: &mut Work) -> Result<Vec<Law>, Flaw> {
    let law = |factor| match factor {
        Factor::Slack(law) => Some(law),
        _ => None,
    };
    Ok(triples
        .factors(cuts, work)?
        .into_iter()
        .filter_map(law)
        .collect())
}

/// The best count of `pair-cover`, if the rings are of 2.
fn pair_cut(triples: &Triples, lock: &Lock, work: &mut Work) -> Result<Option<Cut>, Flaw> {
    let mut rated = Vec::new();
    for slope in Needs::of(lock).iter().flat_map(Needs::slopes) {
        let cut = Cut {
            sum: Vec::new(),
            pairs: Some(slope.map(|part| part as u32)),
            divisor: u32::MAX,
        };
        let law = cut.law(triples, &[], work)?;
        let weights = law.weights().iter();
        let total: BigInt = weights
            .map(|(at, weight)| triples.sphere(at) * weight)
            .sum();
        let [least, total] = [law.least(), &total].map(|number| number.to_f64().unwrap_or(1.0));
        rated.push((least / total, cut));
    }
    let best = rated.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    Ok(best.map(|(_, cut)| cut))
}

/// Up to `rounds` cuts, each of which looks one ring further and is better than those before. The
/// second round adds the count of pairs too.
pub(crate) fn choose(
    triples: &Triples,
    lock: &Lock,
    rounds: usize,
    work: &mut Work,
) -> Result<Vec<Cut>, Flaw> {
    let wrong = lock.wrong();
    let near = triples.distances(wrong + rounds);
    let words = Vec::from_iter(
        near.iter()
            .map(|d| triples.sphere(d).to_f64().unwrap_or(f64::MAX)),
    );
    let ball = near
        .iter()
        .zip(&words)
        .filter(|(distance, _)| distance.iter().sum::<usize>() <= wrong);
    let mut density = ball.map(|(_, words)| words).sum::<f64>().recip();
    let chooser = Chooser {
        triples,
        near,
        words,
    };
    // For each law, how many rings past the ball it looks.
    let (mut cuts, mut reaches) = (Vec::new(), vec![0]);
    for round in 1..=rounds {
        let laws = laws(triples, &cuts, work)?;
        let mut summands = Vec::new();
        for (law, reach) in reaches.iter().enumerate().rev() {
            for radius in (0..=round - reach).rev() {
                summands.push((reach + radius, chooser.summand(&laws, law, radius, work)?));
            }
        }
        summands.sort_by_key(|(reach, _)| std::cmp::Reverse(*reach));
        let (outer, inner) = summands.split_at(reaches.len());
        let inner = Vec::from_iter(inner.iter().map(|(_, summand)| summand).take(4));
        let mut best = None;
        for (_, outer) in outer {
            if let Some((better, cut)) = chooser.best(outer, &inner, work)?
                && better > density * (1.0 + 1e-9)
            {
                (density, best) = (better, Some(cut));
            }
        }
        reaches.extend(best.is_some().then_some(round));
        cuts.extend(best);
        if round == 2
            && let Some(cut) = pair_cut(triples, lock, work)?
        {
            cuts.push(cut);
            reaches.push(round);
        }
    }
    Ok(cuts)
}
