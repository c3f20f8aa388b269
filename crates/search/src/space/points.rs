//! A lock's symmetries, as permutations of its *points*: the pairs of a ring and a symbol.

use std::ops::Range;

use nimlock_verify::Lock;

/// The image of each point. A symmetry of a lock moves the points of a ring together.
pub(crate) type Permutation = Vec<u16>;

pub(crate) fn identity(degree: usize) -> Permutation {
    (0..degree as u16).collect()
}

/// `first`, and then `second`.
pub(crate) fn compose(first: &[u16], second: &[u16]) -> Permutation {
    first
        .iter()
        .map(|&point| second[usize::from(point)])
        .collect()
}

pub(crate) fn cycles(permutation: &[u16]) -> Vec<Vec<u16>> {
    let (mut seen, mut cycles) = (vec![false; permutation.len()], Vec::new());
    for start in 0..permutation.len() {
        let (mut cycle, mut point) = (Vec::new(), start);
        while !std::mem::replace(&mut seen[point], true) {
            cycle.push(point as u16);
            point = permutation[point].into();
        }
        cycles.extend((!cycle.is_empty()).then_some(cycle));
    }
    cycles
}

pub(crate) fn power(permutation: &[u16], exponent: u64) -> Permutation {
    let mut result = permutation.to_vec();
    for cycle in cycles(permutation) {
        let shift = (exponent % cycle.len() as u64) as usize;
        for (at, &point) in cycle.iter().enumerate() {
            result[usize::from(point)] = cycle[(at + shift) % cycle.len()];
        }
    }
    result
}

/// The prime factors of `number`, rising, with repeats.
pub(crate) fn factors(mut number: usize) -> Vec<usize> {
    let (mut found, mut prime) = (Vec::new(), 2);
    while number > 1 {
        if number.is_multiple_of(prime) {
            found.push(prime);
            number /= prime;
        } else {
            prime += 1;
        }
    }
    found
}

/// The points of a lock, numbered ring by ring.
#[derive(Clone)]
pub(crate) struct Points {
    pub(crate) sizes: Vec<usize>,
    pub(crate) wrong: usize,
    /// The number of secrets, near enough to plan by.
    pub(crate) secrets: f64,
    /// The number that one try opens, likewise.
    pub(crate) ball: f64,
    firsts: Vec<usize>,
    rings: Vec<usize>,
}

impl Points {
    pub(crate) fn new(lock: &Lock) -> Self {
        let sizes: Vec<usize> = lock.rings().iter().map(|&q| q as usize).collect();
        let (mut firsts, mut rings) = (Vec::new(), Vec::new());
        for (ring, &size) in sizes.iter().enumerate() {
            firsts.push(rings.len());
            rings.resize(rings.len() + size, ring);
        }
        let secrets = sizes.iter().map(|&size| size as f64).product();
        Self {
            sizes,
            wrong: lock.wrong(),
            secrets,
            ball: u64::try_from(lock.opened_by_one_try()).unwrap_or(u64::MAX) as f64,
            firsts,
            rings,
        }
    }

    /// The number of a combination, with the first ring least significant.
    pub(crate) fn number(&self, word: &[u32]) -> u32 {
        (word.iter().zip(&self.sizes).rev())
            .fold(0, |number, (symbol, &size)| number * size as u32 + symbol)
    }

    pub(crate) fn count(&self) -> usize {
        self.rings.len()
    }

    pub(crate) fn on(&self, ring: usize) -> Range<usize> {
        self.firsts[ring]..self.firsts[ring] + self.sizes[ring]
    }

    pub(crate) fn ring_of(&self, point: usize) -> usize {
        self.rings[point]
    }

    /// Where `symmetry` takes `ring`.
    pub(crate) fn ring_image(&self, symmetry: &[u16], ring: usize) -> usize {
        self.ring_of(symmetry[self.firsts[ring]].into())
    }

    pub(crate) fn fixes_rings(&self, symmetry: &[u16]) -> bool {
        (0..self.sizes.len()).all(|ring| self.ring_image(symmetry, ring) == ring)
    }

    /// The rings, in classes of equal size.
    pub(crate) fn classes(&self) -> Vec<Vec<usize>> {
        let mut rings: Vec<usize> = (0..self.sizes.len()).collect();
        rings.sort_by_key(|&ring| self.sizes[ring]);
        let classes = rings.chunk_by(|&a, &b| self.sizes[a] == self.sizes[b]);
        classes.map(<[usize]>::to_vec).collect()
    }

    /// The symmetry that `image` describes by ring and symbol.
    pub(crate) fn symmetry(
        &self,
        mut image: impl FnMut(usize, usize) -> (usize, usize),
    ) -> Permutation {
        let point = |(point, &ring): (usize, &usize)| {
            let (ring, symbol) = image(ring, point - self.firsts[ring]);
            (self.firsts[ring] + symbol) as u16
        };
        self.rings.iter().enumerate().map(point).collect()
    }

    pub(crate) fn apply(&self, symmetry: &[u16], word: &[u32]) -> Vec<u32> {
        let mut image = vec![0; word.len()];
        for (first, &symbol) in self.firsts.iter().zip(word) {
            let point = usize::from(symmetry[first + symbol as usize]);
            image[self.rings[point]] = (point - self.firsts[self.rings[point]]) as u32;
        }
        image
    }
}
