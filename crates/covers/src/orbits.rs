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
        let mut set = self.representatives.clone();
        let (mut seen, mut next) = (set.iter().copied().collect::<HashSet<_>>(), 0);
        while let Some(&syndrome) = set.get(next) {
            let images = self
                .symmetries
                .iter()
                .map(|symmetry| self.image(symmetry, syndrome));
            set.extend(images.filter(|&image| seen.insert(image)));
            next += 1;
            if next % (1 + 4096 / (1 + self.symmetries.len())) == 0 {
                limits.afford(24 * set.len() as u128)?;
                limits.tick()?;
            }
        }
        with_set(set)
    }

    fn image(&self, symmetry: &[u32], mut syndrome: u32) -> u32 {
        let (mut image, mut first) = (symmetry[0], 0);
        for &m in &self.moduli {
            if !syndrome.is_multiple_of(m) {
                image = self.add(image, symmetry[first + (syndrome % m) as usize]);
            }
            (syndrome, first) = (syndrome / m, first + m as usize - 1);
        }
        image
    }

    fn add(&self, mut a: u32, mut b: u32) -> u32 {
        let (mut sum, mut place) = (0, 1);
        for &m in &self.moduli {
            sum += (a % m + b % m) % m * place;
            (a, b, place) = (a / m, b / m, place * m);
        }
        sum
    }
}
