//! Binary covers in two halves, each of which is some columns of a Hadamard matrix of Paley's.
//!
//! A row gives four tries: either half may be complemented. A secret is shut if its halves are together too
//! far from every row, so each half's words are known by their distances, and the pairs are counted as bits.
//! The search exchanges the halves of two rows.

use nimlock_limits::Limits;
use nimlock_verify::Construction;
use nimlock_verify::construction::{Cosets, Digit};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::{Outcome, Random};

/// The exchanges after which the search starts again.
const RESTART: u64 = 500;

/// The distance of `word` from `row` or its complement.
fn distance(word: usize, row: usize, rings: usize) -> usize {
    let differing = (word ^ row).count_ones() as usize;
    differing.min(rings - differing)
}

/// The secrets that `rows` leave shut, up to complements of the halves.
fn shut(rows: &[[usize; 2]], [first, second]: [usize; 2], wrong: usize) -> u32 {
    let words = (1usize << (second - 1)).div_ceil(64);
    // For each row and each distance of the first half, the second halves that are then opened.
    let mut opened = vec![vec![0u64; (first / 2 + 1) * words]; rows.len()];
    for (opened, row) in opened.iter_mut().zip(rows) {
        for word in 0..1 << (second - 1) {
            if let Some(spare) = wrong.checked_sub(distance(word, row[1], second)) {
                opened[spare.min(first / 2) * words + word / 64] |= 1 << (word % 64);
            }
        }
        (0..first / 2 * words)
            .rev()
            .for_each(|at| opened[at] |= opened[at + words]);
    }
    let mut union = vec![0; words];
    let shut = |word: usize| {
        union.fill(0);
        for (opened, row) in opened.iter().zip(rows) {
            let own = &opened[distance(word, row[0], first) * words..];
            (union.iter_mut().zip(own)).for_each(|(all, own)| *all |= own);
        }
        (1 << (second - 1)) - union.iter().map(|bits| bits.count_ones()).sum::<u32>()
    };
    (0..1 << (first - 1)).map(shut).sum()
}

/// So many random columns of Paley's matrix, with its rows in a random order.
fn half(prime: usize, rings: usize, random: &mut Random) -> Vec<usize> {
    let is_square = |number: usize| (0..prime).any(|root| root * root % prime == number % prime);
    let [mut rows, mut columns] = [(); 2].map(|()| Vec::from_iter(0..=prime));
    rows.shuffle(random);
    columns.shuffle(random);
    let entry = |row: usize, column: usize| {
        usize::from(row < prime && column < prime && is_square(row + column))
    };
    let word = |&row: &usize| {
        (columns.iter().take(rings)).fold(0, |word, &column| 2 * word + entry(row, column))
    };
    rows.iter().map(word).collect()
}

/// The tries of `rows`. The last ring of each half has the sum of that half's unit vectors as its column.
fn cosets(rows: &[[usize; 2]], halves: [usize; 2], wrong: usize) -> Outcome<Cosets> {
    let (checks, starts) = (halves[0] + halves[1] - 2, [0, halves[0] - 1]);
    let syndrome = |half: usize, word: usize| {
        let rest = (1 << (halves[half] - 1)) - 1;
        ((if word > rest { !word } else { word }) & rest) << starts[half]
    };
    let columns =
        (0..2).flat_map(|half| (0..halves[half]).map(move |ring| syndrome(half, 1 << ring)));
    let ring = |number: usize| {
        let column = (0..checks).map(|at| (number >> at & 1) as u32).collect();
        vec![Digit { modulus: 2, column }]
    };
    let set = rows
        .iter()
        .map(|row| (syndrome(0, row[0]) | syndrome(1, row[1])) as u32);
    let cosets = Cosets::new(
        columns.map(ring).collect(),
        wrong,
        vec![2; checks],
        set.collect(),
    )?;
    Construction::new(cosets.clone(), "")?.check(&Limits::NONE)?;
    Ok(cosets)
}

/// A cover of `4 × (prime + 1)` tries, if so many exchanges find one.
pub fn find(
    prime: usize,
    halves: [usize; 2],
    wrong: usize,
    steps: u64,
    random: &mut Random,
) -> Outcome<Cosets> {
    if prime % 4 != 3
        || halves
            .iter()
            .any(|half| !(2..=16.min(prime + 1)).contains(half))
    {
        return Err("give a prime of the form 4k + 3, and halves of 2 to 16 rings and at most one more than it".into());
    }
    let (mut rows, mut now, mut fewest) = (Vec::new(), 0, u32::MAX);
    for step in 0..steps {
        if step % RESTART == 0 {
            let [first, second] = halves.map(|rings| half(prime, rings, random));
            (rows, now) = (
                first
                    .into_iter()
                    .zip(second)
                    .map(<[usize; 2]>::from)
                    .collect(),
                u32::MAX,
            );
        }
        let (mut next, [at, other]) = (
            rows.clone(),
            [(); 2].map(|()| random.random_range(0..=prime)),
        );
        (next[at][1], next[other][1]) = (rows[other][1], rows[at][1]);
        let count = shut(&next, halves, wrong);
        if count <= now.saturating_add(now / 10) {
            (rows, now, fewest) = (next, count, fewest.min(count));
        }
        if now == 0 {
            return cosets(&rows, halves, wrong);
        }
    }
    Err(format!("the best left {fewest} syndromes shut").into())
}
