//! Stage 1: the space that is searched: every secret, or their syndromes under a matrix.
//!
//! Both are a product of cyclic groups in which changing one ring adds one of a fixed list of
//! vectors. So the rest of the search treats them alike, and never visits more than the syndromes.
//! Covering by syndromes is the matrix method of Blokhuis and Lam (1984) and Östergård (1994).

pub(crate) mod points;

use nimlock_verify::construction::Digit;

use self::points::Points;

/// A vector in two halves, with room in each coordinate for the sum of two. Adding vectors is one
/// integer addition, and two table lookups reduce the sum to the vector's number.
pub(crate) type Spread = u64;

/// One half of the coordinates.
#[derive(Default)]
struct Half {
    /// The spread form of each value of these coordinates.
    spread: Vec<Spread>,
    /// What each spread sum adds to a vector's number.
    reduced: Vec<u32>,
}

impl Half {
    fn new(moduli: &[u32], mut place: u32, shift: u32) -> Self {
        let (mut spread, mut reduced) = (vec![0], vec![0]);
        for &m in moduli {
            let wide = (reduced.len() as Spread) << shift;
            let known = (spread.len(), reduced.len());
            for v in 1..m {
                spread.extend_from_within(..known.0);
                let last = spread.len() - known.0;
                spread[last..]
                    .iter_mut()
                    .for_each(|s| *s += Spread::from(v) * wide);
            }
            for v in 1..2 * m - 1 {
                reduced.extend_from_within(..known.1);
                let last = reduced.len() - known.1;
                reduced[last..].iter_mut().for_each(|r| *r += v % m * place);
            }
            place *= m;
        }
        Self { spread, reduced }
    }
}

pub(crate) struct Space {
    pub(crate) moduli: Vec<u32>,
    pub(crate) rings: Vec<Vec<Digit>>,
    pub(crate) size: usize,
    /// For each coordinate, the ring that carries it and the place of its digit there.
    carriers: Vec<(usize, u32)>,
    is_whole: bool,
    split: usize,
    halves: [Half; 2],
}

/// A symmetry's image of each half. Their sum is its image of the whole.
pub(crate) struct Map([Vec<Spread>; 2]);

impl Space {
    /// Every secret.
    pub(crate) fn whole(points: &Points) -> Self {
        let used: Vec<usize> = (0..points.sizes.len())
            .filter(|&r| points.sizes[r] > 1)
            .collect();
        let digits = |ring: usize| {
            let column = used.iter().map(|&other| u32::from(other == ring)).collect();
            vec![Digit {
                modulus: points.sizes[ring] as u32,
                column,
            }]
        };
        let moduli = used.iter().map(|&ring| points.sizes[ring] as u32).collect();
        let rings = (0..points.sizes.len()).map(digits).collect();
        let carriers = used.iter().map(|&ring| (ring, 1)).collect();
        Self {
            is_whole: true,
            ..Self::new(moduli, rings, carriers)
        }
    }

    /// Whether its vectors are the secrets, as [`Points::number`] numbers them.
    pub(crate) fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// A product of cyclic groups, apart from any lock.
    pub(crate) fn bare(moduli: Vec<u32>) -> Self {
        Self::new(moduli, Vec::new(), Vec::new())
    }

    pub(crate) fn new(
        moduli: Vec<u32>,
        rings: Vec<Vec<Digit>>,
        carriers: Vec<(usize, u32)>,
    ) -> Self {
        let product = |part: &[u32]| part.iter().product::<u32>();
        let table = |part: &[u32]| part.iter().map(|&m| 2 * u64::from(m) - 1).product::<u64>();
        let larger_table = |&at: &usize| table(&moduli[..at]).max(table(&moduli[at..]));
        let split = (0..=moduli.len()).min_by_key(larger_table).unwrap_or(0);
        let (low, high) = moduli.split_at(split);
        let halves = [Half::new(low, 1, 0), Half::new(high, product(low), 32)];
        let size = product(&moduli) as usize;
        Self {
            moduli,
            rings,
            size,
            carriers,
            is_whole: false,
            split,
            halves,
        }
    }

    /// The entries of its tables, which is what making it costs.
    pub(crate) fn table_size(&self) -> usize {
        self.halves.iter().map(|half| half.reduced.len()).sum()
    }

    #[inline]
    pub(crate) fn halves_of(&self, vector: u32) -> [usize; 2] {
        let low = self.halves[0].spread.len() as u32;
        [(vector % low) as usize, (vector / low) as usize]
    }

    #[inline]
    pub(crate) fn spread(&self, vector: u32) -> Spread {
        let [low, high] = self.halves_of(vector);
        self.halves[0].spread[low] + self.halves[1].spread[high]
    }

    #[inline]
    pub(crate) fn reduce(&self, sum: Spread) -> u32 {
        self.halves[0].reduced[sum as u32 as usize] + self.halves[1].reduced[(sum >> 32) as usize]
    }

    #[inline]
    pub(crate) fn image(&self, map: &Map, [low, high]: [usize; 2]) -> u32 {
        self.reduce(map.0[0][low] + map.0[1][high])
    }

    fn number(&self, coordinate: impl Fn(usize) -> u32) -> u32 {
        let moduli = self.moduli.iter().enumerate().rev();
        moduli.fold(0, |number, (j, &m)| number * m + coordinate(j) % m)
    }

    fn coordinates(&self, word: &[u32]) -> Vec<u32> {
        let mut sums = vec![0; self.moduli.len()];
        for (digits, &symbol) in self
            .rings
            .iter()
            .zip(word)
            .filter(|(_, symbol)| **symbol > 0)
        {
            let mut rest = symbol;
            for Digit { modulus, column } in digits {
                let value = rest % modulus;
                sums.iter_mut()
                    .zip(column)
                    .for_each(|(sum, entry)| *sum += value * entry);
                rest /= modulus;
            }
        }
        sums
    }

    pub(crate) fn syndrome(&self, word: &[u32]) -> u32 {
        let sums = self.coordinates(word);
        self.number(|j| sums[j])
    }

    /// A word with this syndrome.
    pub(crate) fn lift(&self, mut syndrome: u32) -> Vec<u32> {
        let mut word = vec![0; self.rings.len()];
        for (&m, &(ring, place)) in self.moduli.iter().zip(&self.carriers) {
            word[ring] += syndrome % m * place;
            syndrome /= m;
        }
        word
    }

    /// For each ring, what each change of it adds to a syndrome.
    pub(crate) fn steps(&self, points: &Points) -> Vec<Vec<Spread>> {
        let step = |ring: usize, symbol: usize| {
            let mut word = vec![0; self.rings.len()];
            word[ring] = symbol as u32;
            self.spread(self.syndrome(&word))
        };
        let steps =
            |(ring, &size): (usize, &usize)| (1..size).map(|symbol| step(ring, symbol)).collect();
        points.sizes.iter().enumerate().map(steps).collect()
    }

    /// What changing at most one ring can add to a syndrome.
    pub(crate) fn moves(&self, points: &Points) -> Vec<Spread> {
        let mut moves = self.steps(points).concat();
        moves.push(0);
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// How `symmetry` moves syndromes, in the form of [`nimlock_covers::Orbits::symmetries`].
    pub(crate) fn axes(&self, points: &Points, symmetry: &[u16]) -> Vec<u32> {
        let mut word = vec![0; self.rings.len()];
        let origin = self.coordinates(&points.apply(symmetry, &word));
        let mut axes = vec![self.number(|j| origin[j])];
        for (&m, &(ring, place)) in self.moduli.iter().zip(&self.carriers) {
            for value in 1..m {
                word[ring] = value * place;
                let image = self.coordinates(&points.apply(symmetry, &word));
                axes.push(self.number(|j| image[j] + self.moduli[j] - origin[j] % self.moduli[j]));
            }
            word[ring] = 0;
        }
        axes
    }

    pub(crate) fn map(&self, axes: &[u32]) -> Map {
        let mut parts = [vec![self.spread(axes[0])], vec![0]];
        let mut rest = axes[1..].iter();
        for (j, &m) in self.moduli.iter().enumerate() {
            let part = &mut parts[usize::from(j >= self.split)];
            let known = part.len();
            for &axis in rest.by_ref().take(m as usize - 1) {
                let axis = self.spread(axis);
                (0..known).for_each(|i| part.push(self.spread(self.reduce(part[i] + axis))));
            }
        }
        Map(parts)
    }
}
