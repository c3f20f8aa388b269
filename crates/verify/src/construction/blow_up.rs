//! Blow-ups: each symbol of a small cover gets some copies, so that each try becomes a box
//! (Blokhuis and Lam, 1984, for equal copies; Kéri and Östergård, 2005, with covering arrays, and
//! for unequal copies as adjoint codes).
//!
//! A secret's symbols are copies of a small secret's, and some small try matches that in enough
//! rings. In those rings the secret lies in the try's box. So it is enough to fill each box with
//! points that show every choice of symbols in any `matching` rings.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Arc;

use nimlock_limits::Limits;
use num_bigint::BigUint;

use super::census::census;
use super::filling::Filling;
use super::{Claim, Construction, Rule, Visit};
use crate::Flaw;

/// A blow-up of a smaller cover.
#[derive(Clone, Debug)]
pub struct BlowUp {
    base: Construction,
    copies: Vec<Vec<u32>>,
    /// For each [shape](Filling::shape) of box, how many there are and how they are filled.
    boxes: BTreeMap<Vec<u32>, (BigUint, Arc<Filling>)>,
}

impl BlowUp {
    /// `copies` has, for each ring and each symbol of `base`, its number of copies. `fill` is asked
    /// for a filling of each shape of box that occurs.
    pub fn new(
        base: Construction,
        copies: Vec<Vec<u32>>,
        fill: impl Fn(&[u32]) -> Arc<Filling>,
        limits: &Limits,
    ) -> Result<Self, Flaw> {
        let rings = base.lock().rings().iter().map(|&q| q as usize);
        let fits = rings.eq(copies.iter().map(Vec::len));
        let fits = fits && !copies.iter().flatten().any(|&copies| copies == 0);
        Flaw::unless(fits, "a blow-up needs some copies of every symbol")?;
        let mut boxes = BTreeMap::new();
        for (shape, count) in shapes(&base, &copies, limits)? {
            limits.tick()?;
            let filling = fill(&shape);
            let fits = filling.fills(&shape, base.lock().matching());
            Flaw::unless(fits, "a filling does not fit its box")?;
            boxes.insert(shape, (count, filling));
        }
        Ok(Self {
            base,
            copies,
            boxes,
        })
    }

    /// For each ring and each symbol of the small cover, its number of copies.
    pub fn copies(&self) -> &[Vec<u32>] {
        &self.copies
    }
}

/// How many boxes have each shape.
fn shapes(
    base: &Construction,
    copies: &[Vec<u32>],
    limits: &Limits,
) -> Result<Vec<(Vec<u32>, BigUint)>, Flaw> {
    if copies.iter().all(|ring| ring.iter().all(|&c| c == ring[0])) {
        let sides: Vec<u32> = copies.iter().map(|ring| ring[0]).collect();
        return Ok(vec![(Filling::shape(&sides), base.size().clone())]);
    }
    // A shape is a number, with a digit for each length of side that says how often it occurs.
    let (mut places, mut place) = (BTreeMap::new(), 1u128);
    let lengths: BTreeSet<u32> = copies.iter().flatten().copied().collect();
    for side in lengths {
        let radix = 1 + copies.iter().filter(|ring| ring.contains(&side)).count() as u128;
        places.insert(side, (place, radix));
        place = (place.checked_mul(radix)).ok_or_else(|| Flaw::new("too many lengths of side"))?;
    }
    let marks = |ring: &Vec<u32>| ring.iter().map(|side| places[side].0).collect();
    let marks: Vec<Vec<u128>> = copies.iter().map(marks).collect();
    let shape = |(total, count): (u128, u128)| {
        let sides = places.iter().flat_map(|(&side, (place, radix))| {
            std::iter::repeat_n(side, (total / place % radix) as usize)
        });
        (Filling::shape(&sides.collect::<Vec<_>>()), count.into())
    };
    let counts = census(base, &marks, limits)?;
    Ok(counts.into_iter().map(shape).collect())
}

impl Rule for BlowUp {
    fn claim(&self) -> Result<Claim, Flaw> {
        let total = |ring: &Vec<u32>| ring.iter().try_fold(0u32, |sum, &c| sum.checked_add(c));
        let rings: Option<Vec<u32>> = self.copies.iter().map(total).collect();
        let boxes = || self.boxes.values();
        Claim::new(
            rings.ok_or_else(|| Flaw::new("a blow-up's ring is too large"))?,
            self.base.lock().wrong(),
            boxes().map(|(count, filling)| count * filling.size()).sum(),
            self.base.may_repeat() || boxes().any(|(_, filling)| filling.may_repeat()),
        )
    }

    fn parts(&self) -> Vec<&Construction> {
        vec![&self.base]
    }

    fn check(&self, _: &Limits) -> Result<(), Flaw> {
        Ok(())
    }

    fn for_each(&self, visit: &mut Visit) -> ControlFlow<()> {
        let running = |copies: &Vec<u32>| -> Vec<u32> {
            let first = |sum: &mut u32, &c: &u32| Some(std::mem::replace(sum, *sum + c));
            copies.iter().scan(0, first).collect()
        };
        let firsts: Vec<Vec<u32>> = self.copies.iter().map(running).collect();
        let rings = self.copies.len();
        let (mut word, mut sides) = (vec![0; rings], vec![0; rings]);
        self.base.for_each(&mut |attempt| {
            (0..rings).for_each(|ring| sides[ring] = self.copies[ring][attempt[ring] as usize]);
            let (_, filling) = &self.boxes[&Filling::shape(&sides)];
            filling.for_each(&sides, &mut |point| {
                for ring in 0..rings {
                    word[ring] = firsts[ring][attempt[ring] as usize] + point[ring];
                }
                visit(&word)
            })
        })
    }

    fn reason(&self) -> Option<&'static str> {
        Some(
            "In a blow-up each try of the small cover becomes a box. The secret lies in some box \
             on enough rings, and the box is filled so that any that many rings show every choice.",
        )
    }
}
