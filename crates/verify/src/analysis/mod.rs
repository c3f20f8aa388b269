//! The covering radius of a code, its minimum distance, the combinations at each distance from it,
//! and the codewords that it could do without.
//!
//! All are read from one table, which has the two least distances to a codeword for each
//! combination or, when the code is given by a matrix, for each syndrome.

mod coset_code;
mod linear;
mod nearest;
#[cfg(test)]
mod tests;
mod verdict;
mod weights;

use nimlock_limits::Limits;
use num_bigint::BigUint;

pub use self::coset_code::CosetCode;
use self::nearest::{Cell, FAR, Table};
pub use self::verdict::Verdict;
use crate::construction::Digit;
use crate::odometer::digits_of;
use crate::{Flaw, Lock, Tries};

/// What a code does to every combination of its lock.
#[derive(Clone, Debug)]
pub struct Analysis {
    lock: Lock,
    distances: Distances,
    spare: Spare,
}

/// The tries that open no combination alone. Any one of them can go, but perhaps no two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spare {
    /// These, in the list's order.
    These(Tries),
    /// Every one: the codewords of a linear code are all alike.
    All,
    /// Not worked out, for a union of several cosets.
    Unknown,
}

#[derive(Clone, Debug)]
struct Distances {
    /// The combinations at each distance, up to the covering radius.
    counts: Vec<BigUint>,
    /// For each distance, the most by which a combination's next codeword lies further off.
    leads: Vec<usize>,
    minimum: Option<usize>,
    /// A combination at the covering radius.
    farthest: Vec<u32>,
}

impl Distances {
    /// Each cell stands for `words` combinations. `word` gives one from the cell's number.
    fn of(
        table: &mut Table,
        words: &BigUint,
        word: impl Fn(u64) -> Vec<u32>,
        limits: &Limits,
    ) -> Result<Self, Flaw> {
        let (mut counts, mut nexts, mut firsts) = ([0u64; 256], [0u8; 256], [0; 256]);
        let mut minimum = FAR;
        table.each(limits, |number, cell| {
            let distance = usize::from(cell.nearest());
            if counts[distance] == 0 {
                firsts[distance] = number;
            }
            counts[distance] += 1;
            nexts[distance] = nexts[distance].max(cell.next());
            if distance == 0 {
                minimum = minimum.min(cell.next());
            }
        })?;
        Flaw::unless(counts[usize::from(FAR)] == 0, "the code has no word")?;
        let radius = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
        let lead = |distance: usize| match nexts[distance] {
            FAR => usize::MAX,
            next => usize::from(next) - distance,
        };
        Ok(Self {
            counts: counts[..=radius].iter().map(|&n| words * n).collect(),
            leads: (0..=radius).map(lead).collect(),
            minimum: (minimum != FAR).then_some(minimum.into()),
            farthest: word(firsts[radius] as u64),
        })
    }

    /// Takes a direct sum with `other`, which lies on `rings`. Distances add up, and the next
    /// codeword differs from the nearest in one summand.
    fn add(&mut self, rings: &[usize], other: &Self) {
        let length = self.counts.len() + other.counts.len() - 1;
        let (mut counts, mut leads) = (vec![BigUint::ZERO; length], vec![0; length]);
        for a in 0..self.counts.len() {
            for b in 0..other.counts.len() {
                counts[a + b] += &self.counts[a] * &other.counts[b];
                leads[a + b] = self.leads[a].min(other.leads[b]).max(leads[a + b]);
            }
        }
        (self.counts, self.leads) = (counts, leads);
        self.minimum = self.minimum.into_iter().chain(other.minimum).min();
        (rings.iter().zip(&other.farthest)).for_each(|(&ring, &s)| self.farthest[ring] = s);
    }

    fn lock(&self, rings: Vec<u32>, wrong: Option<usize>) -> Result<Lock, Flaw> {
        Lock::new(rings, wrong.unwrap_or(self.counts.len() - 1))
            .ok_or_else(|| Flaw::new("the rings make no lock"))
    }
}

impl Analysis {
    /// Analyses a list, in two bytes for each combination. Repeats count once.
    ///
    /// `wrong` is the radius at which it is judged; the default is its covering radius.
    pub fn of_list(
        rings: &[u32],
        tries: &Tries,
        wrong: Option<usize>,
        limits: &Limits,
    ) -> Result<Self, Flaw> {
        let fit = Lock::new(rings.to_vec(), 0).is_some_and(|l| tries.iter().all(|t| l.holds(t)));
        Flaw::unless(fit, "a try does not fit the lock's rings")?;
        let mut table = Table::new(rings, limits)?;
        let unit = |(ring, &modulus): (usize, &u32)| {
            let column = (0..rings.len()).map(|j| u32::from(j == ring)).collect();
            (modulus > 1).then(|| vec![Digit { modulus, column }])
        };
        let digits = Vec::from_iter(rings.iter().enumerate().filter_map(unit));
        let numbers = Vec::from_iter(tries.iter().map(|attempt| table.number(attempt)));
        (numbers.iter()).for_each(|&number| table.cells[number] = Cell::CODEWORD);
        table.spread(&digits, limits)?;
        let word = |number| digits_of(number, rings).collect();
        let distances = Distances::of(&mut table, &1u8.into(), word, limits)?;
        let lock = distances.lock(rings.to_vec(), wrong)?;

        // A try is needed exactly when it lies near a combination that one try alone opens.
        let is_near = |distance: u8| distance != FAR && usize::from(distance) <= lock.wrong();
        table.each(limits, |_, cell| {
            let alone = is_near(cell.nearest()) && !is_near(cell.next());
            *cell = if alone { Cell::CODEWORD } else { Cell::EMPTY };
        })?;
        table.spread(&digits, limits)?;
        let mut spare = Tries::new(rings.len());
        for (attempt, number) in tries.iter().zip(numbers) {
            // The mark keeps a repeat from being named again.
            let cell = std::mem::replace(&mut table.cells[number], Cell::CODEWORD);
            if !is_near(cell.nearest()) {
                spare.push(attempt);
            }
        }
        Ok(Self {
            lock,
            distances,
            spare: Spare::These(spare),
        })
    }

    /// Analyses a code given by a matrix, in two bytes for each syndrome of its largest summand.
    pub fn of_cosets(
        code: &CosetCode,
        wrong: Option<usize>,
        limits: &Limits,
    ) -> Result<Self, Flaw> {
        let summands = code.summands(limits)?;
        for (_, summand) in &summands {
            limits.afford(Table::bytes(&summand.moduli))?;
        }
        let mut distances = Distances {
            counts: vec![1u8.into()],
            leads: vec![usize::MAX],
            minimum: None,
            farthest: vec![0; code.rings.len()],
        };
        for (rings, summand) in &summands {
            let mut table = Table::new(&summand.moduli, limits)?;
            for syndrome in &summand.set {
                let number = table.number(syndrome);
                table.cells[number] = Cell::CODEWORD;
            }
            table.spread(&summand.rings, limits)?;
            let word = |number| {
                let mut word = vec![0; rings.len()];
                let digits = summand
                    .pivots
                    .iter()
                    .zip(digits_of(number, &summand.moduli));
                digits.for_each(|(&(ring, place), digit)| word[ring] += digit * place);
                word
            };
            let words = summand.size() / summand.set.len();
            distances.add(rings, &Distances::of(&mut table, &words, word, limits)?);
        }
        let lock = distances.lock(code.sizes(), wrong)?;
        let mut near = distances.leads.iter().enumerate().take(lock.wrong() + 1);
        let spare = match code.set.len() {
            2.. => Spare::Unknown,
            _ if near.any(|(distance, &lead)| lead > lock.wrong() - distance) => {
                Spare::These(Tries::new(code.rings.len()))
            }
            _ => Spare::All,
        };
        Ok(Self {
            lock,
            distances,
            spare,
        })
    }

    /// The rings, and the radius at which the code was judged.
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// The number of codewords.
    pub fn size(&self) -> &BigUint {
        &self.distances.counts[0]
    }

    /// The covering radius: the fewest wrong rings with which every combination is opened.
    pub fn radius(&self) -> usize {
        self.distances.counts.len() - 1
    }

    /// The least Hamming distance between two codewords, if there are two.
    pub fn min_distance(&self) -> Option<usize> {
        self.distances.minimum
    }

    /// How many combinations lie at distance 0, 1, … from the code.
    pub fn at_distance(&self) -> &[BigUint] {
        &self.distances.counts
    }

    /// A combination as far from the code as any: a deep hole.
    pub fn farthest(&self) -> &[u32] {
        &self.distances.farthest
    }

    /// The tries that [`Self::lock`] could do without.
    pub fn spare(&self) -> &Spare {
        &self.spare
    }
}
