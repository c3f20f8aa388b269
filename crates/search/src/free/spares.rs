//! Dropping the tries that a cover does not need.

use nimlock_limits::Limits;

use super::dense;
use super::words::{Words, walk};
use crate::random::CountedRng;
use crate::space::Space;
use crate::space::points::Points;

/// Whether every try with one of these syndromes opens a secret that no other does.
pub(crate) fn all_needed(
    syndromes: &[u32],
    space: &Space,
    points: &Points,
    rng: &mut CountedRng,
    limits: &Limits,
) -> Option<bool> {
    let steps = space.steps(points);
    // For each syndrome, the words with a marked syndrome that are near a word with that one.
    let mut near = |marked: Vec<u8>| {
        let mut levels = vec![marked; points.wrong + 1];
        for (steps, wrong) in steps
            .iter()
            .flat_map(|steps| (1..=points.wrong).rev().map(move |wrong| (steps, wrong)))
        {
            let (fewer, counts) = levels.split_at_mut(wrong);
            for (syndrome, &count) in (0..)
                .zip(&fewer[wrong - 1])
                .filter(|(_, count)| **count > 0)
            {
                let from = space.spread(syndrome);
                for step in steps {
                    let total = &mut counts[0][space.reduce(from + step) as usize];
                    *total = total.saturating_add(count);
                }
                rng.spend(4 + 2 * steps.len());
                rng.poll(limits)?;
            }
            rng.spend(space.size / 2);
        }
        levels.pop()
    };
    let mut marked = vec![0; space.size];
    syndromes
        .iter()
        .for_each(|&syndrome| marked[syndrome as usize] = 1);
    let opened_once = near(marked)?
        .into_iter()
        .map(|count| u8::from(count == 1))
        .collect();
    let near_those = near(opened_once)?;
    Some(
        syndromes
            .iter()
            .all(|&syndrome| near_those[syndrome as usize] > 0),
    )
}

/// A cover without its spare tries.
pub(crate) fn needed(
    cover: &[u32],
    points: &Points,
    rng: &mut CountedRng,
    limits: &Limits,
) -> Option<Vec<u32>> {
    match dense::suits(points) {
        true => dense::needed(cover, points, rng, limits),
        false => without_spares(cover, points, rng, limits),
    }
}

/// `tries`, then each secret that is still shut in its turn as a try, and then without spare tries.
pub(crate) fn without_spares(
    tries: &[u32],
    points: &Points,
    rng: &mut CountedRng,
    limits: &Limits,
) -> Option<Vec<u32>> {
    let (words, mut halves) = (Words::new(points), Default::default());
    let (mut counts, mut tries) = (vec![0u16; words.count], tries.to_vec());
    let mut change = |counts: &mut [u16], number: u32, by: i16, rng: &mut CountedRng| {
        words.spheres(words.word(number), points.wrong, None, &mut halves);
        for distance in 0..=points.wrong {
            let count = |at: usize, _| counts[at] = counts[at].saturating_add_signed(by);
            rng.spend(40 + walk(&halves, distance, count));
        }
        rng.poll(limits)
    };
    // A count that overflows is too low from then on, which can only keep a try.
    for &number in &tries {
        change(&mut counts, number, 1, rng)?;
    }
    let (mut from, given) = (0, tries.len());
    while let Some(skipped) = counts[from..].iter().position(|&count| count == 0) {
        from += skipped;
        tries.push(from as u32);
        change(&mut counts, from as u32, 1, rng)?;
    }
    rng.spend(words.count);
    if given == 0 {
        // Each try was shut when it was added, so it alone opens itself.
        return Some(tries);
    }
    let (mut kept, mut own) = (Vec::new(), Default::default());
    for number in tries.into_iter().rev() {
        words.spheres(words.word(number), points.wrong, None, &mut own);
        let [fast, slow] = &own;
        let mut visited = 0;
        let mut is_alone = |at: u32| {
            visited += 1;
            counts[at as usize] <= 1
        };
        let is_needed = (0..=points.wrong).rev().any(|distance| {
            let mut pairs = fast[..=distance].iter().zip(slow[..=distance].iter().rev());
            pairs.any(|(fast, slow)| {
                slow.iter()
                    .any(|high| fast.iter().any(|low| is_alone(high.0 + low.0)))
            })
        });
        rng.spend(100 + visited);
        if is_needed {
            kept.push(number);
        } else {
            change(&mut counts, number, -1, rng)?;
        }
        rng.poll(limits)?;
    }
    Some(kept)
}
