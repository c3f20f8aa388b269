//! A symmetric cover in short: a matrix, some symmetries, one syndrome from each orbit, and any
//! single tries.

use std::collections::HashSet;

use nimlock_limits::Limits;
use nimlock_verify::construction::{Cosets, Digit, List, Parted, Patched};
use nimlock_verify::{Construction, Flaw, Tries};

/// What the search finds and the atlas keeps. Syndromes are numbered as [`Cosets`] numbers them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Orbits {
    /// The digits of each ring, with their columns.
    pub rings: Vec<Vec<Digit>>,
    /// How many rings may be wrong.
    pub wrong: usize,
    /// The modulus of each coordinate of a syndrome.
    pub moduli: Vec<u32>,
    /// For each symmetry: the image of 0, then for each coordinate and each of its values from 1
    /// up, what that value adds to the image.
    pub symmetries: Vec<Vec<u32>>,
    /// One syndrome from each orbit.
    pub representatives: Vec<u32>,
    /// Tries beside those. If there is no syndrome, they keep to blocks of the symbols.
    pub singles: Vec<Vec<u32>>,
}

impl Orbits {
    /// The cover in full, which was found in `source`. It is a claim, for the checker to judge.
    pub fn cover(&self, source: &str, limits: &Limits) -> Result<Construction, Flaw> {
        let cosets = self.cosets(limits)?;
        let (lock, rings) = (cosets.lock().clone(), self.rings.len());
        if self.singles.is_empty() {
            return Construction::new(cosets, format!("a symmetric cover from {source}"));
        }
        if self.singles.iter().any(|attempt| attempt.len() != rings) {
            return Err(Flaw::False("a try does not fit the rings".into()));
        }
        let singles = Tries::of(rings, &self.singles);
        match self.representatives.is_empty() {
            true => Construction::new(
                Parted(List(lock, singles)),
                format!("tries in blocks of the symbols, from {source}"),
            ),
            false => Construction::new(
                Patched(cosets, singles),
                format!("cosets and single tries from {source}"),
            ),
        }
    }

    /// The orbits, written out. A stranger's may be of any size.
    fn cosets(&self, limits: &Limits) -> Result<Cosets, Flaw> {
        let with_set = |set| Cosets::new(self.rings.clone(), self.wrong, self.moduli.clone(), set);
        with_set(self.representatives.clone())?;
        let entries = 1 + self.moduli.iter().map(|&m| m as usize - 1).sum::<usize>();
        if self
            .symmetries
            .iter()
            .any(|symmetry| symmetry.len() != entries)
        {
            return Err(Flaw::False("a symmetry does not fit the syndromes".into()));
        }
        let moduli = &self.moduli[..];
        limits.afford(8 * (self.symmetries.len() * entries) as u128 * moduli.len() as u128)?;
        let maps: Vec<_> = (self.symmetries.iter())
            .map(|symmetry| Map::new(moduli, symmetry))
            .collect();
        let mut set = self.representatives.clone();
        let (mut seen, mut next) = (set.iter().copied().collect::<HashSet<_>>(), 0);
        while let Some(&syndrome) = set.get(next) {
            let images = maps.iter().map(|map| map.image(syndrome));
            set.extend(images.filter(|&image| seen.insert(image)));
            next += 1;
            if next % (1 + 4096 / (1 + self.symmetries.len())) == 0 {
                limits.afford(24 * set.len() as u128)?;
                limits.tick()?;
            }
        }
        with_set(set)
    }
}

/// A symmetry with its entries taken apart, so that their sum is reduced only once.
struct Map<'a> {
    moduli: &'a [u32],
    /// The coordinates of each entry in turn.
    entries: Vec<u64>,
}

fn coordinates(moduli: &[u32], mut syndrome: u32) -> impl Iterator<Item = u32> {
    moduli.iter().map(move |&m| {
        let value = syndrome % m;
        syndrome /= m;
        value
    })
}

impl<'a> Map<'a> {
    fn new(moduli: &'a [u32], symmetry: &[u32]) -> Self {
        let entries = (symmetry.iter()).flat_map(|&entry| coordinates(moduli, entry));
        let entries = entries.map(u64::from).collect();
        Self { moduli, entries }
    }

    fn image(&self, syndrome: u32) -> u32 {
        let (width, mut first) = (self.moduli.len(), 0);
        // Each coordinate takes at least one of a syndrome's bits.
        let sums = &mut [0; u32::BITS as usize][..width];
        sums.copy_from_slice(&self.entries[..width]);
        for (value, &m) in coordinates(self.moduli, syndrome).zip(self.moduli) {
            if value > 0 {
                let entry = &self.entries[(first + value as usize) * width..][..width];
                sums.iter_mut().zip(entry).for_each(|(sum, x)| *sum += x);
            }
            first += m as usize - 1;
        }
        (sums.iter().zip(self.moduli).rev()).fold(0, |image, (sum, &m)| {
            image * m + (sum % u64::from(m)) as u32
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn an_image_is_the_sum_of_what_each_coordinate_adds() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..300 {
            let width = rng.random_range(0..8);
            let moduli: Vec<u32> = (0..width).map(|_| rng.random_range(2..16)).collect();
            let all: u32 = moduli.iter().product();
            let place = |i: usize| moduli[..i].iter().product::<u32>();
            let at = |syndrome: u32, i: usize| syndrome / place(i) % moduli[i];
            let add = |a, b| {
                let sum = |i| (at(a, i) + at(b, i)) % moduli[i] * place(i);
                (0..width).map(sum).sum::<u32>()
            };
            let first = |i: usize| moduli[..i].iter().map(|m| m - 1).sum::<u32>();
            let symmetry: Vec<_> = (0..=first(width))
                .map(|_| rng.random_range(0..all))
                .collect();
            let syndrome = rng.random_range(0..all);
            let plain = (0..width)
                .filter(|&i| at(syndrome, i) > 0)
                .map(|i| symmetry[(first(i) + at(syndrome, i)) as usize])
                .fold(symmetry[0], add);
            assert_eq!(Map::new(&moduli, &symmetry).image(syndrome), plain);
        }
    }
}
