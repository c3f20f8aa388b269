//! Splits of short locks, which serve as the second half of many blockwise sums.
//!
//! Beside a cover whose classes each come within one more ring than it does (a *seminormal* one), a
//! split adds `r` wrong rings if every word is within `r - 1` of some class, or within `r` of all.

use nimlock_covers::ingredients::StoredSplit;
use nimlock_verify::construction::{Cosets, Digit, Matrix, Split};
use rand::{RngExt, SeedableRng};

use crate::{Outcome, Random, stored};

/// The steps that one size of split gets.
const STEPS: u32 = 40_000;

pub fn all() -> Outcome<Vec<StoredSplit>> {
    let mut splits = Vec::new();
    for q in 2..=5 {
        let constant = |symbol| vec![vec![symbol; q as usize]];
        let split = of_words(&vec![q; q as usize], (0..q).map(constant).collect())?;
        splits.push(stored(split, "small: constant words".into())?);
    }
    for length in [3, 4, 7, 8, 15, 16] {
        splits.push(stored(
            hamming_cosets(length)?,
            "small: cosets of a Hamming code".into(),
        )?);
    }
    for length in [14, 15, 16] {
        let name = "small: translates of the Nordstrom-Robinson code";
        splits.push(stored(nordstrom_robinson(length)?, name.into())?);
    }
    let pools = (0..=4).flat_map(|t| (0..=6).map(move |b| [vec![3; t], vec![2; b]].concat()));
    let others = [vec![4; 2], vec![4; 3], vec![5; 2], vec![5; 3], vec![6; 2]];
    let is_short = |rings: &Vec<u32>| rings.len() > 1 && rings.iter().product::<u32>() <= 128;
    for rings in pools.chain(others).filter(is_short) {
        for wrong in 1..rings.len().min(4) {
            let mut least = f64::INFINITY;
            for classes in 1..=rings[0].max(4) as usize {
                let Some(words) = search(&rings, wrong, classes) else {
                    continue;
                };
                let factor = words.concat().len() as f64 / classes as f64;
                if factor < least && classes > 1 {
                    splits.push(stored(of_words(&rings, words)?, "small: searched".into())?);
                }
                least = least.min(factor);
            }
        }
    }
    Ok(splits)
}

pub fn word(rings: &[u32], number: u32) -> Vec<u32> {
    let symbol = |rest: &mut u32, &q: &u32| Some(std::mem::replace(rest, *rest / q) % q);
    rings.iter().scan(number, symbol).collect()
}

/// The matrix under which a word is its own syndrome.
pub fn identity(rings: &[u32]) -> Matrix {
    let ring = |(at, &modulus): (usize, &u32)| {
        let column = (0..rings.len()).map(|j| u32::from(j == at)).collect();
        vec![Digit { modulus, column }]
    };
    Matrix {
        rings: rings.iter().enumerate().map(ring).collect(),
        moduli: rings.to_vec(),
        set: Vec::new(),
    }
}

pub fn of_words(rings: &[u32], classes: Vec<Vec<Vec<u32>>>) -> Outcome<Split> {
    of_classes(identity(rings), classes)
}

/// Each class is a list of syndromes of `matrix`.
fn of_classes(matrix: Matrix, classes: Vec<Vec<Vec<u32>>>) -> Outcome<Split> {
    let reduced = |set| {
        Matrix {
            set,
            ..matrix.clone()
        }
        .into_cosets(0)
    };
    let classes: Vec<Cosets> = classes.into_iter().map(reduced).collect::<Result<_, _>>()?;
    Ok(Split {
        matrix: reduced(Vec::new())?,
        classes: classes
            .iter()
            .map(|class| class.parts().2.to_vec())
            .collect(),
    })
}

fn binary(columns: impl Iterator<Item = u32>, checks: usize) -> Matrix {
    let moduli = vec![2; checks];
    let ring = |number| {
        let column = word(&moduli, number);
        vec![Digit { modulus: 2, column }]
    };
    Matrix {
        rings: columns.map(ring).collect(),
        set: Vec::new(),
        moduli,
    }
}

/// All words by the cosets of a Hamming code, or the even words by those of an extended one.
fn hamming_cosets(length: u32) -> Outcome<Split> {
    let (count, parity) = (length.next_power_of_two(), length.is_power_of_two());
    let columns = (count - length..count).map(|column| column | (u32::from(parity) * count));
    let matrix = binary(columns, count.ilog2() as usize + usize::from(parity));
    let classes = (0..count).map(|s| vec![word(&matrix.moduli, s)]).collect();
    of_classes(matrix, classes)
}

/// The extended Hamming code of length 16 is the quadratic functions of four bits. Eight quadratic
/// forms whose differences are all bent give the Nordstrom-Robinson code, and adding the eight
/// multiples of the first bit moves that onto eight disjoint copies.
fn nordstrom_robinson(length: usize) -> Outcome<Split> {
    const PAIRS: [u32; 6] = [0b0011, 0b0101, 0b1001, 0b1100, 0b1010, 0b0110];
    let is_bent = |form: u32| (form & form >> 3).count_ones() % 2 == 1;
    let greedy = |second: u32| {
        (0..64).fold(vec![0, second], |mut forms, form| {
            forms.extend(Some(form).filter(|_| forms.iter().all(|other| is_bent(form ^ other))));
            forms
        })
    };
    let mut sets = (0..64).filter(|&form| is_bent(form)).map(greedy);
    let forms = sets.find(|forms| forms.len() == 8).ok_or("no such forms")?;
    let at = |form: u32, x: u32| {
        let terms = (0..6).filter(|&term| form >> term & 1 == 1 && x & PAIRS[term] == PAIRS[term]);
        terms.count() as u32 % 2
    };
    // A syndrome is a function less the affine one that agrees with it at 0 and the unit points.
    let others: Vec<u32> = (0..length as u32).filter(|x| x.count_ones() > 1).collect();
    let column = |point: u32| {
        let adds = |x: u32| match point.count_ones() {
            0 => x.count_ones().is_multiple_of(2),
            1 => x & point != 0,
            _ => x == point,
        };
        (others.iter().rev()).fold(0, |column, &x| 2 * column + u32::from(adds(x)))
    };
    let syndrome = |form: u32| others.iter().map(|&x| at(form, x)).collect();
    let class = |shift: u32| forms.iter().map(|form| syndrome(form ^ shift)).collect();
    let matrix = binary((0..length as u32).map(column), others.len());
    of_classes(matrix, (0..8).map(class).collect())
}

/// The fewest words that a hill climb finds, in their classes.
fn search(rings: &[u32], wrong: usize, classes: usize) -> Option<Vec<Vec<Vec<u32>>>> {
    let words: Vec<_> = (0..rings.iter().product())
        .map(|n| word(rings, n))
        .collect();
    let ball = |centre: &Vec<u32>, radius: usize| {
        let is_near =
            |word: &Vec<u32>| word.iter().zip(centre).filter(|(a, b)| a != b).count() <= radius;
        (words.iter().rev()).fold(0u128, |ball, word| ball << 1 | u128::from(is_near(word)))
    };
    let balls: Vec<_> = words
        .iter()
        .map(|w| [ball(w, wrong - 1), ball(w, wrong)])
        .collect();
    let cost = |chosen: &[(usize, usize)]| {
        let (mut inner, mut outer) = (0, [0; 8]);
        for &(word, class) in chosen {
            (inner, outer[class]) = (inner | balls[word][0], outer[class] | balls[word][1]);
        }
        let missed = |outer: &u128| words.len() as u32 - (inner | outer).count_ones();
        outer[..classes].iter().map(missed).sum::<u32>()
    };
    let random = &mut Random::seed_from_u64(1);
    let mut chosen: Vec<_> = (0..words.len())
        .map(|word| (word, word % classes))
        .collect();
    let mut best = None;
    while chosen.len() >= classes {
        let mut least = cost(&chosen);
        for _ in 0..STEPS {
            if least == 0 {
                break;
            }
            let at = random.random_range(0..chosen.len());
            let (old, word) = (chosen[at], random.random_range(0..words.len()));
            if !chosen.iter().any(|other| other.0 == word) {
                chosen[at].0 = word;
            }
            chosen[at].1 = random.random_range(0..classes);
            match cost(&chosen) {
                new if new <= least + random.random::<u32>().trailing_zeros() / 5 => least = new,
                _ => chosen[at] = old,
            }
        }
        if least > 0 {
            break;
        }
        best = Some(chosen.clone());
        chosen.swap_remove(random.random_range(0..chosen.len()));
    }
    let mut split = vec![Vec::new(); classes];
    best?
        .iter()
        .for_each(|&(word, class)| split[class].push(words[word].clone()));
    split.iter().all(|class| !class.is_empty()).then_some(split)
}
