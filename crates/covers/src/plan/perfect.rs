//! Perfect and nearly perfect linear codes: Hamming, mixed, Golay, the octacode and a BCH code.

use nimlock_verify::construction::{Cosets, Digit, Matrix};
use nimlock_verify::{Field, Lock};
use num_bigint::BigUint;

use super::{Plan, Planning};

/// The most syndromes in a Hamming code: its check visits each of them for every ring.
const MOST_SYNDROMES: u64 = 1 << 15;

/// Generator polynomials, each as what its highest power of x equals: the multiples of 1, x, x², and so on.
const BINARY_GOLAY: [u32; 11] = [1, 1, 0, 0, 0, 1, 1, 1, 0, 1, 0];
const TERNARY_GOLAY: [u32; 5] = [1, 1, 2, 1, 0];
const OCTACODE: [u32; 3] = [1, 2, 1];

pub(super) fn plan<'a>(
    _: &mut Planning<'_, 'a>,
    lock: &Lock,
    _: Option<&BigUint>,
) -> Option<Plan<'a>> {
    let (cosets, name) = code(lock)?;
    Plan::ready(cosets, name)
}

pub(super) fn code(lock: &Lock) -> Option<(Cosets, &'static str)> {
    match (lock.common_size(), lock.rings().len(), lock.wrong()) {
        (Some(q), rings, 1) => (hamming(lock).map(|code| (code, "a Hamming code"))).or_else(|| {
            Some((
                overlapping(q, rings)?,
                "an additive code that is nearly perfect",
            ))
        }),
        (None, _, 1) => Some((hamming(lock)?, "a perfect mixed code")),
        (Some(2), 23, 3) => Some((
            cyclic(2, 23, &BINARY_GOLAY, false, 3)?,
            "the binary Golay code",
        )),
        (Some(3), 11, 2) => Some((
            cyclic(3, 11, &TERNARY_GOLAY, false, 2)?,
            "the ternary Golay code",
        )),
        (Some(4), 8, 2) => Some((cyclic(4, 7, &OCTACODE, true, 2)?, "the octacode")),
        (Some(2), 31, 7) => Some((bch(5, 4, 7)?, "the BCH code of length 31 and dimension 11")),
        _ => None,
    }
}

/// A code whose rings' columns span subspaces that share out the non-zero syndromes, so that just
/// one change of one ring mends any word (Hamming, 1950; Herzog and Schönheim, 1971).
pub(super) fn hamming(lock: &Lock) -> Option<Cosets> {
    let syndromes = lock.rings().iter().map(|&q| u64::from(q) - 1).sum::<u64>() + 1;
    let prime = Field::prime_power(lock.rings()[0])?.0;
    let checks = syndromes.ilog(prime.into());
    if syndromes > MOST_SYNDROMES || u64::from(prime).pow(checks) != syndromes {
        return None;
    }
    let mut unused = vec![units(checks)];
    let mut rings = Vec::new();
    for &size in lock.rings() {
        let wanted = Field::prime_power(size).filter(|power| power.0 == prime)?.1 as usize;
        let basis = loop {
            let wide_enough = (0..unused.len()).filter(|&at| unused[at].len() >= wanted);
            let basis = unused.swap_remove(wide_enough.min_by_key(|&at| unused[at].len())?);
            if basis.len() == wanted {
                break basis;
            }
            let larger = wanted.max(basis.len() - wanted);
            unused.extend(partition(prime, &basis, larger)?);
        };
        rings.push(basis);
    }
    spanned(prime, rings)
}

fn units(checks: u32) -> Vec<Vec<u32>> {
    let unit = |j: u32| (0..checks).map(|i| u32::from(i == j)).collect();
    (0..checks).map(unit).collect()
}

/// The linear code with one ring wrong, and a ring for each of these bases.
fn spanned(modulus: u32, bases: Vec<Vec<Vec<u32>>>) -> Option<Cosets> {
    let checks = bases[0][0].len();
    let digit = |column| Digit { modulus, column };
    let ring = |basis: Vec<Vec<u32>>| basis.into_iter().map(digit).collect();
    let rings = bases.into_iter().map(ring).collect();
    Cosets::new(rings, 1, vec![modulus; checks], vec![0]).ok()
}

/// The same for rings of a prime power, when the syndromes are no power of it. Subspaces are split
/// off until less than two rings' dimensions are left, and the last rings cover those by all
/// passing through one common subspace (Beutelspacher, 1979).
fn overlapping(q: u32, rings: usize) -> Option<Cosets> {
    let (prime, degree) = Field::prime_power(q)?;
    let (prime_size, count) = (u64::from(prime), rings as u64);
    let needed = |checks: u32| {
        let larger = (checks % degree..=checks - degree).step_by(degree as usize);
        1 + larger.map(|larger| prime_size.pow(larger)).sum::<u64>()
    };
    let mut all = (degree + 1..=MOST_SYNDROMES.ilog(prime_size)).filter(|c| c % degree != 0);
    let mut basis = units(all.find(|&checks| needed(checks) == count)?);
    let (degree, mut bases) = (degree as usize, Vec::new());
    while basis.len() > 2 * degree {
        bases.extend(partition(prime, &basis, basis.len() - degree)?);
        basis = bases.pop()?;
    }
    let (common, rest) = basis.split_at(2 * degree - basis.len());
    let last = partition(prime, rest, rest.len() / 2)?;
    bases.extend(last.iter().map(|own| [common, own].concat()));
    spanned(prime, bases)
}

/// Splits the span of `basis` into that of its first `larger` vectors, taken as a field, and for
/// each element `a` of that field the vectors `(a·v, v)`.
fn partition(prime: u32, basis: &[Vec<u32>], larger: usize) -> Option<Vec<Vec<Vec<u32>>>> {
    let (first, rest) = basis.split_at(larger);
    let field = Field::new(prime.pow(larger as u32))?;
    let tilted = |a: u32, (degree, vector): (u32, &Vec<u32>)| {
        let (mut product, mut sum) = (field.multiply(a, prime.pow(degree)), vector.clone());
        for part in first {
            sum.iter_mut()
                .zip(part)
                .for_each(|(s, p)| *s = (*s + product % prime * p) % prime);
            product /= prime;
        }
        sum
    };
    let copies = (0..field.size()).map(|a| (0..).zip(rest).map(|pair| tilted(a, pair)).collect());
    Some(copies.chain([first.to_vec()]).collect())
}

/// The cyclic code modulo `q` of a polynomial that divides `x^length - 1`. Ring `i` has the column `x^i`
/// modulo that polynomial; `extended` adds a ring that makes the sum zero.
fn cyclic(q: u32, length: usize, rule: &[u32], extended: bool, wrong: usize) -> Option<Cosets> {
    let degree = rule.len();
    let times_x = |last: &Vec<u32>| {
        let lower = |i: usize| i.checked_sub(1).map_or(0, |below| last[below]);
        let term = |i| (lower(i) + last[degree - 1] * rule[i]) % q;
        Some((0..degree).map(term).collect())
    };
    let one = (0..degree).map(|i| u32::from(i == 0)).collect();
    let mut columns = Vec::from_iter(std::iter::successors(Some(one), times_x).take(length));
    if extended {
        // The sum of all rings is one more check. Taking the others from it keeps the unit columns.
        for column in &mut columns {
            column.push((1 + (q - 1) * column.iter().sum::<u32>()) % q);
        }
        columns.push((0..=degree).map(|i| u32::from(i == degree)).collect());
    }
    let moduli = vec![q; columns[0].len()];
    let rings = columns
        .into_iter()
        .map(|column| vec![Digit { modulus: q, column }])
        .collect();
    Cosets::new(rings, wrong, moduli, vec![0]).ok()
}

/// The binary words that, as polynomials, vanish at the first `roots` odd powers of a generator of
/// the field of `2^degree` elements (Bose and Ray-Chaudhuri, 1960; Hocquenghem, 1959).
fn bch(degree: u32, roots: usize, wrong: usize) -> Option<Cosets> {
    let field = Field::new(1 << degree)?;
    let ring = |element: u32| {
        let square = field.multiply(element, element);
        let powers = std::iter::successors(Some(element), |&p| Some(field.multiply(p, square)));
        let bits = |power: u32| (0..degree).map(move |bit| power >> bit & 1);
        let column = powers.take(roots).flat_map(bits).collect();
        vec![Digit { modulus: 2, column }]
    };
    let checks = degree as usize * roots;
    let matrix = Matrix {
        rings: (1..field.size()).map(ring).collect(),
        moduli: vec![2; checks],
        set: vec![vec![0; checks]],
    };
    matrix.into_cosets(wrong).ok()
}
