//! All the words of a short pool, dealt into as many equal covers with one ring wrong as can be found.
//!
//! Those rings can then stand in for one ring with a symbol for each cover.

use nimlock_covers::ingredients::StoredSplit;
use rand::{RngExt, SeedableRng};

use crate::small_splits::{of_words, word};
use crate::{Outcome, Random, stored};

const MOST_WORDS: u32 = 324;

/// Those with more covers than any part of their rings has, but for the cosets of Hamming codes.
pub fn all(steps: u32) -> Outcome<Vec<StoredSplit>> {
    let mut best = vec![([0, 3], 4), ([0, 7], 8), ([4, 0], 9), ([1, 0], 3)];
    let mut splits = Vec::new();
    for (threes, twos) in (0..4).flat_map(|threes| (1..7).map(move |twos| (threes, twos))) {
        let rings = [vec![3; threes], vec![2; twos]].concat();
        let count: u32 = rings.iter().product();
        let parts = best.iter().filter(|([t, b], _)| *t <= threes && *b <= twos);
        let known = parts.map(|part| part.1).max().unwrap_or(2);
        let ball = 1 + 2 * threes + twos;
        let mut wanted = (known + 1..=ball)
            .rev()
            .filter(|&k| count <= MOST_WORDS && count.is_multiple_of(k as u32));
        if let Some(classes) = wanted.find_map(|covers| deal(&rings, covers, steps)) {
            best.push(([threes, twos], classes.len()));
            splits.push(stored(
                of_words(&rings, classes)?,
                format!("partitions {steps}"),
            )?);
        }
    }
    Ok(splits)
}

/// Anneals on swaps of two words, until every word has each of the `covers` within one ring.
fn deal(rings: &[u32], covers: usize, steps: u32) -> Option<Vec<Vec<Vec<u32>>>> {
    let words = Vec::from_iter((0..rings.iter().product()).map(|number| word(rings, number)));
    let ball = |centre: &Vec<u32>| {
        let is_near =
            |&at: &usize| words[at].iter().zip(centre).filter(|(a, b)| a != b).count() <= 1;
        Vec::from_iter((0..words.len()).filter(is_near))
    };
    let balls = Vec::from_iter(words.iter().map(ball));
    let mut class = Vec::from_iter((0..words.len()).map(|at| at % covers));
    let mut near = vec![0i32; words.len() * covers];
    // Puts a word into a class or takes it out, and gives how many more pairs are then missed.
    let mut count = |at: usize, class: usize, change: i32| {
        let missed = balls[at].iter().map(|&other| {
            let near = &mut near[other * covers + class];
            *near += change;
            i32::from(*near == 0) - i32::from(*near == change)
        });
        missed.sum::<i32>()
    };
    let reached: i32 = (0..words.len()).map(|at| count(at, class[at], 1)).sum();
    let mut missed = (words.len() * covers) as i32 + reached;
    let mut swap = |class: &mut [usize], a: usize, b: usize| {
        let out = count(a, class[a], -1) + count(b, class[b], -1);
        class.swap(a, b);
        out + count(a, class[a], 1) + count(b, class[b], 1)
    };
    let random = &mut Random::seed_from_u64(1);
    for step in 0..steps {
        if missed == 0 {
            let members = |own| {
                (0..words.len())
                    .filter(|&at| class[at] == own)
                    .map(|at| words[at].clone())
                    .collect()
            };
            return Some((0..covers).map(members).collect());
        }
        let [a, b] = [(); 2].map(|()| random.random_range(0..words.len()));
        let heat = 0.7 - 0.45 * f64::from(step % (1 << 20)) / f64::from(1 << 20);
        if class[a] != class[b] {
            let change = swap(&mut class, a, b);
            match random.random::<f64>() < (-f64::from(change) / heat).exp() {
                true => missed += change,
                false => _ = swap(&mut class, a, b),
            }
        }
    }
    None
}
