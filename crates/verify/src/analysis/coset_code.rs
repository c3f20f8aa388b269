//! A code given by parity checks and a set of syndromes, and the direct sum that it may be.

use std::collections::BTreeSet;

use nimlock_limits::Limits;
use num_bigint::BigUint;

use crate::Flaw;
use crate::construction::Digit;

/// The words whose syndrome lies in a set: a linear code, or a union of its cosets.
#[derive(Clone, Debug)]
pub struct CosetCode {
    pub(super) rings: Vec<Vec<Digit>>,
    pub(super) moduli: Vec<u32>,
    pub(super) set: BTreeSet<Vec<u32>>,
    /// For each coordinate, the ring and the place value of a digit whose column is that unit.
    /// So every syndrome belongs to some word, and all belong to equally many.
    pub(super) pivots: Vec<(usize, u32)>,
}

impl CosetCode {
    /// Coordinate `j` of a syndrome counts modulo `moduli[j]`. Every unit vector must be among the
    /// columns.
    pub fn new(
        rings: Vec<Vec<Digit>>,
        moduli: Vec<u32>,
        set: impl IntoIterator<Item = Vec<u32>>,
    ) -> Result<Self, Flaw> {
        let set = BTreeSet::from_iter(set);
        let fits = |vector: &Vec<u32>| {
            vector.len() == moduli.len() && vector.iter().zip(&moduli).all(|(entry, m)| entry < m)
        };
        Flaw::unless(!rings.is_empty(), "the code has no rings")?;
        Flaw::unless(moduli.iter().all(|&m| m > 1), "a modulus is below 2")?;
        Flaw::unless(!set.is_empty(), "no word has one of the syndromes")?;
        Flaw::unless(set.iter().all(fits), "a syndrome does not fit the checks")?;
        let mut pivots = vec![None; moduli.len()];
        for (ring, digits) in rings.iter().enumerate() {
            let mut place = 1u32;
            for Digit { modulus, column } in digits {
                let wraps = |(&entry, &m): (&u32, &u32)| {
                    u64::from(entry) * u64::from(*modulus) % u64::from(m) == 0
                };
                let sound = fits(column) && column.iter().zip(&moduli).all(wraps);
                Flaw::unless(sound, "a column does not wrap round with its digit")?;
                let mut entries = column.iter().enumerate().filter(|(_, entry)| **entry != 0);
                if let (Some((j, 1)), None) = (entries.next(), entries.next()) {
                    pivots[j].get_or_insert((ring, place));
                }
                place = (place.checked_mul(*modulus).filter(|&size| size > 0))
                    .ok_or_else(|| Flaw::new("the digits make no ring"))?;
            }
        }
        let pivots = Option::from_iter(pivots);
        Ok(Self {
            pivots: pivots.ok_or_else(|| Flaw::new("a unit vector is not among the columns"))?,
            rings,
            moduli,
            set,
        })
    }

    /// The number of symbols on each ring.
    pub fn sizes(&self) -> Vec<u32> {
        let size = |digits: &Vec<Digit>| digits.iter().map(|digit| digit.modulus).product();
        self.rings.iter().map(size).collect()
    }

    /// The number of codewords.
    pub fn size(&self) -> BigUint {
        let product = |sizes: &[u32]| sizes.iter().map(|&q| BigUint::from(q)).product::<BigUint>();
        product(&self.sizes()) / product(&self.moduli) * self.set.len()
    }

    /// Codes of which this is the direct sum, each with the rings that it has.
    pub(super) fn summands(&self, limits: &Limits) -> Result<Vec<(Vec<usize>, Self)>, Flaw> {
        // Coordinates that a ring joins get one label. Rings that no check reads get the last.
        let (mut labels, unread) = (Vec::from_iter(0..self.moduli.len()), self.moduli.len());
        let read = |ring: usize| {
            let reads = move |&j: &usize| self.rings[ring].iter().any(|d| d.column[j] != 0);
            (0..unread).filter(reads)
        };
        for ring in 0..self.rings.len() {
            limits.tick()?;
            let joined = BTreeSet::from_iter(read(ring).map(|j| labels[j]));
            for label in labels.iter_mut().filter(|label| joined.contains(label)) {
                *label = joined.first().copied().unwrap_or(*label);
            }
        }
        // A label stands apart only if the set is a product of its part and the rest.
        let mut tangled = None;
        for label in BTreeSet::from_iter(labels.clone()) {
            limits.tick()?;
            let (own, rest): (Vec<_>, Vec<_>) = (0..unread).partition(|&j| labels[j] == label);
            let pairs = (self.projected(&own).len()).checked_mul(self.projected(&rest).len());
            if pairs != Some(self.set.len()) {
                let shared = *tangled.get_or_insert(label);
                own.into_iter().for_each(|j| labels[j] = shared);
            }
        }
        let of_ring = |ring| read(ring).next().map_or(unread, |j| labels[j]);
        let of_rings = Vec::from_iter((0..self.rings.len()).map(of_ring));
        let summand = |label: usize| {
            let with_label = |labels: &[usize]| {
                Vec::from_iter((0..labels.len()).filter(|&at| labels[at] == label))
            };
            let (rings, kept) = (with_label(&of_rings), with_label(&labels));
            let digit = |digit: &Digit| Digit {
                modulus: digit.modulus,
                column: picked(&digit.column, &kept),
            };
            let ring = |&ring: &usize| self.rings[ring].iter().map(digit).collect();
            let digits = rings.iter().map(ring).collect();
            let code = Self::new(digits, picked(&self.moduli, &kept), self.projected(&kept))?;
            Ok((rings, code))
        };
        let distinct = BTreeSet::from_iter(of_rings.iter().copied());
        distinct.into_iter().map(summand).collect()
    }

    fn projected(&self, kept: &[usize]) -> BTreeSet<Vec<u32>> {
        let part = |syndrome: &Vec<u32>| picked(syndrome, kept);
        self.set.iter().map(part).collect()
    }
}

fn picked(vector: &[u32], kept: &[usize]) -> Vec<u32> {
    kept.iter().map(|&j| vector[j]).collect()
}
