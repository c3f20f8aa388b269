//! Covering arrays that are a few linear codes, one below another (Sherwood, Martirosyan and Colbourn, 2006).
//!
//! A code gives each column a vector over the field, and has a row for each linear form. It shows every
//! choice on the columns whose vectors are independent. So each set of columns needs one such code. All
//! vectors begin with 1, and so the codes share the constant rows.

use nimlock_limits::Limits;
use nimlock_verify::Field;

use super::patterns::Patterns;
use crate::random::CountedRng;

/// The most codes, and the changes of one vector that each number of codes gets.
const MOST_CODES: usize = 3;
const CHANGES: usize = 3000;

fn are_independent(field: &Field, mut vectors: Vec<Vec<u32>>) -> bool {
    while let Some(last) = vectors.pop() {
        let Some(pivot) = last.iter().position(|&entry| entry != 0) else {
            return false;
        };
        for vector in &mut vectors {
            let with = |factor, at: usize| field.add(vector[at], field.multiply(factor, last[at]));
            let factor = (0..field.size())
                .find(|&factor| with(factor, pivot) == 0)
                .unwrap_or(0);
            *vector = (0..last.len()).map(|at| with(factor, at)).collect();
        }
    }
    true
}

/// The rows of such an array, if the symbols are a field and the vectors turn up soon.
pub(super) fn search(
    patterns: &Patterns,
    rng: &mut CountedRng,
    limits: &Limits,
) -> Option<Vec<Vec<u32>>> {
    let (field, strength) = (
        &Field::new(patterns.symbols as u32)?,
        patterns.sets[0].len(),
    );
    let draw = |rng: &mut CountedRng| {
        Vec::from_iter((0..strength).map(|at| {
            if at == 0 {
                1
            } else {
                rng.below(patterns.symbols) as u32
            }
        }))
    };
    let serves = |code: &[Vec<u32>], set: usize| {
        are_independent(
            field,
            patterns.sets[set]
                .iter()
                .map(|&column| code[column].clone())
                .collect(),
        )
    };
    let mut codes: Vec<Vec<Vec<u32>>> = Vec::new();
    // For each set of columns, the codes that serve it, as bits.
    let mut served = vec![0; patterns.sets.len()];
    while served.contains(&0) {
        (codes.len() < MOST_CODES).then_some(())?;
        let code = Vec::from_iter((0..patterns.columns).map(|_| draw(rng)));
        (served.iter_mut().enumerate())
            .for_each(|(set, by)| *by |= u8::from(serves(&code, set)) << codes.len());
        codes.push(code);
        for _ in 0..CHANGES * usize::from(codes.len() > 1) {
            let unserved = Vec::from_iter((0..served.len()).filter(|&set| served[set] == 0));
            let Some(&set) = unserved.get(rng.below(unserved.len())) else {
                break;
            };
            let (at, column) = (rng.below(codes.len()), *rng.pick(&patterns.sets[set]));
            let (old, mut next) = (
                std::mem::replace(&mut codes[at][column], draw(rng)),
                served.clone(),
            );
            for &(set, _) in &patterns.through[column] {
                next[set] = next[set] & !(1 << at) | u8::from(serves(&codes[at], set)) << at;
            }
            match next.iter().filter(|&&by| by == 0).count()
                <= unserved.len() + rng.seed().trailing_zeros() as usize / 4
            {
                true => served = next,
                false => codes[at][column] = old,
            }
            rng.spend(2 * served.len() + 40 * strength * strength * patterns.through[column].len());
            rng.poll(limits)?;
        }
    }
    let value = |form: u32, vector: &Vec<u32>| {
        let terms = (0..).zip(vector).map(|(place, &entry)| {
            field.multiply(form / field.size().pow(place) % field.size(), entry)
        });
        terms.fold(0, |sum, term| field.add(sum, term))
    };
    let forms = 0..patterns.per_set as u32;
    let rows = forms.flat_map(|form| {
        codes
            .iter()
            .map(move |code| code.iter().map(|vector| value(form, vector)).collect())
    });
    Some(Vec::from_iter(std::collections::BTreeSet::from_iter(rows)))
}
