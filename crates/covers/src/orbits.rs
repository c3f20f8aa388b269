//! A symmetric cover in short: a matrix, some symmetries, and one syndrome from each orbit.

use std::collections::HashSet;

use nimlock_limits::Limits;
use nimlock_verify::Flaw;
use nimlock_verify::construction::{Cosets, Digit};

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
}

impl Orbits {
    /// Writes the orbits out in full. The result is a claim, for the checker to judge.
    pub fn expand(&self) -> Result<Cosets, Flaw> {
        self.expand_within(&Limits::NONE)
    }

    /// The same for a stranger's orbits, which may be of any size.
    pub fn expand_within(&self, limits: &Limits) -> Result<Cosets, Flaw> {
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
