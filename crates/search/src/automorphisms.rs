//! The symmetry group of a list: the ways to permute rings and symbols that keep it.
//!
//! This is individualisation and refinement (McKay, *Practical graph isomorphism*, 1981) on the
//! symbols. One path singles out symbols until all look different. From its end back, each symbol on
//! it is then sent to each that looks like it. Colours are hashes, and only guide: a symmetry counts
//! once it has mapped every try to a try, so the order that is found always divides the true one.

use nimlock_limits::Limits;
use nimlock_verify::{Lock, Tries};
use rustc_hash::FxHashSet;

/// What is known of a list's symmetry group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automorphisms {
    /// Their product is the order of a group of symmetries.
    pub orbits: Vec<u32>,
    /// Whether the search came to its end, so that there are no others.
    pub is_whole: bool,
}

/// Searches for about `steps` of counted work. `None` if the combinations do not fit 64 bits, or the
/// symbols 16. No try may come twice.
pub fn automorphisms(
    lock: &Lock,
    tries: &Tries,
    steps: u64,
    limits: &Limits,
) -> Option<Automorphisms> {
    let mut tree = Tree::new(lock, tries, steps, limits)?;
    let mut orbits = Vec::new();
    let is_whole = tree.descend().and_then(|()| tree.ascend(&mut orbits));
    let is_whole = is_whole.is_some();
    Some(Automorphisms { orbits, is_whole })
}

/// A colour for each symbol of each ring.
type Colours = Vec<u64>;

struct Tree<'a> {
    /// The ring of each symbol, and what it adds to the number of a try.
    symbols: Vec<(usize, u64)>,
    rings: usize,
    /// The symbols of each try in turn.
    tries: Vec<u16>,
    numbers: FxHashSet<u64>,
    /// The colours at each depth of the first path, and the symbol that it singles out there.
    path: Vec<(Colours, Option<usize>)>,
    steps: u64,
    limits: &'a Limits<'a>,
}

fn mix(value: u64) -> u64 {
    let product = u128::from(value ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

fn sorted(colours: &Colours) -> Colours {
    let mut sorted = colours.clone();
    sorted.sort_unstable();
    sorted
}

fn shades(colours: &Colours) -> usize {
    sorted(colours).chunk_by(u64::eq).count()
}

impl<'a> Tree<'a> {
    fn new(lock: &Lock, tries: &Tries, steps: u64, limits: &'a Limits<'a>) -> Option<Self> {
        let (mut symbols, mut firsts, mut place) = (Vec::new(), Vec::new(), 1u64);
        for (ring, &size) in lock.rings().iter().enumerate() {
            u16::try_from(symbols.len() + size as usize).ok()?;
            let next = place.checked_mul(size.into())?;
            firsts.push(symbols.len() as u16);
            symbols.extend((0..size).map(|symbol| (ring, place * u64::from(symbol))));
            place = next;
        }
        limits.afford(tries.len() * (24 + 6 * firsts.len())).ok()?;
        let own = tries.iter().flat_map(|attempt| attempt.iter().zip(&firsts));
        let tries = Vec::from_iter(own.map(|(&symbol, first)| first + symbol as u16));
        let number = |attempt: &[u16]| attempt.iter().map(|&s| symbols[s as usize].1).sum();
        Some(Self {
            numbers: tries.chunks(firsts.len()).map(number).collect(),
            rings: firsts.len(),
            path: Vec::new(),
            symbols,
            tries,
            steps,
            limits,
        })
    }

    /// Pays for one pass over the tries.
    fn pass(&mut self) -> Option<()> {
        let cost = self.tries.len() + 20 * self.symbols.len();
        self.steps = self.steps.checked_sub(cost as u64)?;
        self.limits.tick().ok()
    }

    /// Tells symbols apart by the colours in their rings and their tries, with `single` set apart.
    fn refined(&mut self, mut colours: Colours, single: Option<usize>) -> Option<Colours> {
        single
            .into_iter()
            .for_each(|at| colours[at] = mix(!colours[at]));
        loop {
            self.pass()?;
            let (mut sums, mut rings) = (vec![0u64; colours.len()], vec![0u64; self.rings]);
            for attempt in self.tries.chunks(self.rings) {
                let own = attempt.iter().map(|&symbol| colours[symbol as usize]);
                let colour = mix(own.fold(0, u64::wrapping_add));
                for &symbol in attempt {
                    sums[symbol as usize] = sums[symbol as usize].wrapping_add(colour);
                }
            }
            for (&(ring, _), colour) in self.symbols.iter().zip(&colours) {
                rings[ring] = rings[ring].wrapping_add(*colour);
            }
            let next = (self.symbols.iter().zip(&colours).zip(sums))
                .map(|((&(ring, _), &own), sum)| mix(mix(mix(own) ^ rings[ring]) ^ sum));
            let (before, next) = (shades(&colours), next.collect());
            colours = next;
            if shades(&colours) <= before {
                return Some(colours);
            }
        }
    }

    fn descend(&mut self) -> Option<()> {
        let (mut colours, mut single) = (vec![1; self.symbols.len()], None);
        loop {
            colours = self.refined(colours, single)?;
            let alike = |at: &usize| colours.iter().filter(|&&c| c == colours[*at]).count();
            single = (0..colours.len())
                .max_by_key(alike)
                .filter(|at| alike(at) > 1);
            self.path.push((colours.clone(), single));
            if single.is_none() {
                return Some(());
            }
        }
    }

    /// Adds the orbit of each symbol of the path under the symmetries that fix those before it.
    fn ascend(&mut self, orbits: &mut Vec<u32>) -> Option<()> {
        let mut orbit_of = Vec::from_iter(0..self.symbols.len());
        for depth in (0..self.path.len() - 1).rev() {
            let (colours, own) = (self.path[depth].0.clone(), self.path[depth].1?);
            let mut tried = vec![own];
            for other in (0..colours.len()).filter(|&other| colours[other] == colours[own]) {
                if tried.iter().any(|&at| orbit_of[at] == orbit_of[other]) {
                    continue;
                }
                tried.push(other);
                for (symbol, image) in self.follow(depth, &colours, other)?.into_iter().enumerate()
                {
                    let (gone, kept) = (orbit_of[symbol], orbit_of[image]);
                    (orbit_of.iter_mut().filter(|orbit| **orbit == gone))
                        .for_each(|orbit| *orbit = kept);
                }
            }
            orbits.push(
                orbit_of
                    .iter()
                    .filter(|&&orbit| orbit == orbit_of[own])
                    .count() as u32,
            );
        }
        Some(())
    }

    /// A symmetry that takes the path at `depth` to `colours` and `single`. It is empty if there is none.
    fn follow(&mut self, depth: usize, colours: &Colours, single: usize) -> Option<Vec<usize>> {
        let colours = self.refined(colours.clone(), Some(single))?;
        let (model, next) = self.path[depth + 1].clone();
        if sorted(&colours) != sorted(&model) {
            return Some(Vec::new());
        }
        let like = |own: u64| {
            (0..colours.len())
                .zip(&colours)
                .filter(move |pair| *pair.1 == own)
        };
        // Many symmetries move only a few symbols, so the plainest map is worth a try at any depth.
        let mut map = vec![0; model.len()];
        let order = |colours: &Colours| {
            let mut order = Vec::from_iter(0..colours.len());
            order.sort_by_key(|&at| colours[at]);
            order
        };
        (order(&model).into_iter().zip(order(&colours))).for_each(|(from, to)| map[from] = to);
        if self.keeps_tries(&map)? {
            return Some(map);
        }
        for (other, _) in next.into_iter().flat_map(|next| like(model[next])) {
            let map = self.follow(depth + 1, &colours, other)?;
            if !map.is_empty() {
                return Some(map);
            }
        }
        Some(Vec::new())
    }

    fn keeps_tries(&mut self, map: &[usize]) -> Option<bool> {
        let image = |symbol: usize| self.symbols[map[symbol]];
        let is_parted = |at: usize| {
            self.symbols[at - 1].0 == self.symbols[at].0 && image(at - 1).0 != image(at).0
        };
        let is_kept = |attempt: &[u16]| {
            let number = attempt.iter().map(|&symbol| image(symbol as usize).1).sum();
            self.numbers.contains(&number)
        };
        let keeps = !(1..map.len()).any(is_parted) && self.tries.chunks(self.rings).all(is_kept);
        if keeps {
            self.pass()?;
        }
        Some(keeps)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::random::CountedRng;

    fn order(rings: &[u32], tries: &BTreeSet<Vec<u32>>) -> u32 {
        let (lock, tries) = (
            Lock::new(rings.to_vec(), 1).unwrap(),
            Tries::of(rings.len(), tries),
        );
        let found = automorphisms(&lock, &tries, u64::MAX, &Limits::NONE).unwrap();
        assert!(found.is_whole);
        found.orbits.iter().product()
    }

    #[test]
    fn the_order_is_the_count_of_the_maps_that_keep_the_list() {
        let turns = [
            [0, 1, 2],
            [0, 2, 1],
            [1, 0, 2],
            [1, 2, 0],
            [2, 0, 1],
            [2, 1, 0],
        ];
        let rng = &mut CountedRng::new(1);
        for _ in 0..60 {
            let count = 1 + rng.below(12);
            let mut draw = || [3, 3, 2].map(|size| rng.below(size) as u32).to_vec();
            let tries = BTreeSet::from_iter((0..count).map(|_| draw()));
            let keeps = |map: &usize| {
                let (first, second) = (turns[map % 6], turns[map / 6 % 6]);
                let (swap, flip) = (map / 36 % 2, (map / 72) as u32);
                tries.iter().all(|t| {
                    let (a, b) = (t[swap] as usize, t[1 - swap] as usize);
                    tries.contains(&vec![first[a], second[b], t[2] ^ flip])
                })
            };
            assert_eq!(
                order(&[3, 3, 2], &tries) as usize,
                (0..144).filter(keeps).count()
            );
        }
    }

    #[test]
    fn the_tetracode_has_its_translations_and_its_48_monomial_maps() {
        let word = |n: u32| vec![n / 3, n % 3, (n / 3 + n) % 3, (n / 3 + 2 * n) % 3];
        assert_eq!(order(&[3; 4], &(0..9).map(word).collect()), 9 * 48);
    }
}
