//! What every possible try would open, all at once.
//!
//! That is the convolution of the shut secrets with a ball. Splitting each ring into its mean and the
//! differences from it makes the convolution a multiplication, by a sum of Krawtchouk polynomials
//! (Delsarte, 1973). So it takes two passes for each ring, whatever the size of the ball.

use nimlock_limits::Limits;

use super::words::Words;
use crate::random::CountedRng;

/// Replaces each value by the sum of those within `wrong` rings of it, up to rounding.
pub(super) fn sum_over_balls(
    values: &mut [f32],
    words: &Words,
    wrong: usize,
    rng: &mut CountedRng,
    limits: &Limits,
) -> Option<()> {
    let sizes: Vec<usize> = words.rings.iter().map(|ring| ring.size as usize).collect();
    // Rings of one size are alike, so a factor depends on how many of each size hold a difference.
    let (mut factors, mut places) = (vec![vec![1.0]], Vec::new());
    for run in sizes.chunk_by(|a, b| a == b) {
        places.extend(std::iter::repeat_n(factors.len(), run.len()));
        let with = |differences: usize, terms: &Vec<f64>| {
            let mut terms = terms.clone();
            terms.resize(wrong + 1, 0.0);
            for ring in 0..run.len() {
                let change = if ring < differences {
                    -1.0
                } else {
                    run[0] as f64 - 1.0
                };
                (1..=wrong)
                    .rev()
                    .for_each(|power| terms[power] += change * terms[power - 1]);
            }
            terms
        };
        factors = (0..=run.len())
            .flat_map(|count| factors.iter().map(move |terms| with(count, terms)))
            .collect();
    }
    let factors: Vec<f32> = factors
        .iter()
        .map(|terms| terms.iter().sum::<f64>() as f32)
        .collect();
    convolve(values, &sizes, &places, &factors, rng, limits)
}

/// Transforms the last ring, does the same within each of its slices, and transforms it back.
fn convolve(
    values: &mut [f32],
    sizes: &[usize],
    places: &[usize],
    factors: &[f32],
    rng: &mut CountedRng,
    limits: &Limits,
) -> Option<()> {
    let (ring, share) = (sizes.len() - 1, 1.0 / sizes[sizes.len() - 1] as f32);
    rng.spend(10 + values.len());
    rng.poll(limits)?;
    if ring == 0 {
        let (mean, own) = (values.iter().sum::<f32>() * share, factors[places[0]]);
        values
            .iter_mut()
            .for_each(|value| *value = mean * factors[0] + (*value - mean) * own);
        return Some(());
    }
    let (means, rest) = values.split_at_mut(values.len() / sizes[ring]);
    let length = means.len();
    rest.chunks(length)
        .for_each(|slice| join(means, slice, |mean, value| mean + value));
    means.iter_mut().for_each(|mean| *mean *= share);
    for slice in rest.chunks_mut(length) {
        join(slice, means, |value, mean| value - mean);
        convolve(
            slice,
            &sizes[..ring],
            places,
            &factors[places[ring]..],
            rng,
            limits,
        )?;
    }
    convolve(means, &sizes[..ring], places, factors, rng, limits)?;
    // The differences sum to 0, which gives the one that was not kept.
    rest.chunks_mut(length)
        .for_each(|slice| join(slice, means, |difference, mean| difference + mean));
    means
        .iter_mut()
        .for_each(|mean| *mean *= sizes[ring] as f32);
    rest.chunks(length)
        .for_each(|slice| join(means, slice, |total, value| total - value));
    Some(())
}

#[inline]
fn join(into: &mut [f32], from: &[f32], with: impl Fn(f32, f32) -> f32) {
    into.iter_mut()
        .zip(from)
        .for_each(|(a, &b)| *a = with(*a, b));
}
