//! Groups that hold many translations: a linear code, and affine symmetries that keep it.

mod checks;
mod subspace;
pub(crate) mod symbol_map;

pub(crate) use self::checks::Checks;
use crate::random::CountedRng;
use crate::space::points::{Permutation, Points, compose, cycles, factors, identity, power};

/// Products of two digits must fit 16 bits.
const LARGEST_PRIME: usize = 251;

/// The symmetries that are drawn for one code, until there are enough of them.
const MOST_DRAWS: u32 = 30;

/// A linear code and symmetries of it.
#[derive(Clone)]
pub(crate) struct Affine {
    pub(crate) checks: Checks,
    pub(crate) generators: Vec<Permutation>,
    /// Multiplication by a field's generator, if the code is to be linear over that field. It need
    /// not be a symmetry of the cover.
    scalars: Vec<Permutation>,
}

pub(crate) fn applies(points: &Points) -> bool {
    let digits: Vec<usize> = points
        .sizes
        .iter()
        .flat_map(|&size| factors(size))
        .collect();
    digits.len() <= 128 && digits.iter().all(|&prime| prime <= LARGEST_PRIME)
}

impl Affine {
    /// A code with no symmetry but its own translations.
    pub(crate) fn bare(checks: Checks) -> Self {
        Self {
            checks,
            generators: Vec::new(),
            scalars: Vec::new(),
        }
    }

    /// A random one with about `orbits` orbits, and with `least..=most` syndromes if it can.
    pub(crate) fn random(
        points: &Points,
        orbits: f64,
        least: f64,
        most: f64,
        rng: &mut CountedRng,
    ) -> Self {
        let low = low_symbols(points, (4.0 * orbits).max(least).min(most), rng);
        let scalar = each_ring(points, |size| by_parts(size, low, symbol_map::scalar));
        let (over_field, mut draws) = (!rng.one_in(3), 0);
        let longest =
            |generator: &Permutation| cycles(generator).iter().map(Vec::len).max().unwrap_or(1);
        // So many syndromes may need many symmetries to fall into so few orbits.
        let (generators, symmetries) = loop {
            let mut generators = Vec::new();
            if !rng.one_in(4) {
                generators = rotation(points, over_field, low, rng);
            }
            if rng.one_in(2) {
                generators.push(power(&scalar, *rng.pick(&[1, 1, 1, 2, 3, 4])));
            }
            generators.retain(|generator| *generator != identity(points.count()));
            rng.spend(400 * points.count());
            let symmetries: f64 = generators.iter().map(|g| longest(g) as f64).product();
            draws += 1;
            if 4.0 * orbits * symmetries >= least || draws == MOST_DRAWS {
                break (generators, symmetries);
            }
        };
        let wanted = (orbits * symmetries).max(least).min(most);
        let checks = Checks::below(points, low.unwrap_or(usize::MAX));
        let fewest = Vec::from_iter(checks.ranks().map(|(_, rank, _)| rank));
        let wanted = wanted.max(checks.syndromes() * low.unwrap_or(1) as f64);
        let mut ranks: Vec<(usize, usize)> = checks
            .ranks()
            .map(|(prime, _, digits)| (prime, digits))
            .collect();
        let (mut syndromes, favourite) = (points.secrets, rng.below(ranks.len()));
        let loyalty = rng.below(4);
        while syndromes > wanted * 1.5 || syndromes > most {
            let layer = if rng.below(3) < loyalty {
                favourite
            } else {
                rng.below(ranks.len())
            };
            let layer = if ranks[layer].1 > fewest[layer] {
                layer
            } else {
                rng.below(ranks.len())
            };
            if ranks[layer].1 > fewest[layer] {
                ranks[layer].1 -= 1;
                syndromes /= ranks[layer].0 as f64;
            }
        }
        let ranks: Vec<usize> = ranks.into_iter().map(|(_, rank)| rank).collect();
        let scalars = if over_field { vec![scalar] } else { vec![] };
        let mut affine = Self {
            checks,
            generators,
            scalars,
        };
        let (none, kept) = (affine.checks.clone(), affine.kept());
        affine.checks.grow(points, &kept, &ranks, rng);
        // A matrix with which one try reaches many syndromes is the likelier to make a short cover.
        let graph = orbits * (orbits / 8.0 + points.ball.min(orbits));
        let affordable =
            (8.0 * graph / (20_000.0 + 3.0 * points.ball.min(syndromes * 30.0))) as usize;
        let rivals = ((1 << rng.below(6)) - 1).min(affordable);
        if rivals > 0 && affine.checks.syndromes() <= most {
            let mut reach = affine.checks.reach(points, rng);
            for _ in 0..rivals {
                let mut rival = affine.checks.clone();
                match low.is_none() && affine.generators.iter().all(|g| points.fixes_rings(g)) {
                    true => rival.redraw_ring(points, &kept, rng),
                    false => {
                        rival.clone_from(&none);
                        rival.grow(points, &kept, &ranks, rng);
                    }
                }
                if rival.syndromes() == affine.checks.syndromes()
                    && let own = rival.reach(points, rng)
                    && own >= reach
                {
                    (affine.checks, reach) = (rival, own);
                }
            }
        }
        affine
    }

    fn kept(&self) -> Vec<Permutation> {
        [&self.generators[..], &self.scalars].concat()
    }

    fn ranks(&self) -> Vec<usize> {
        self.checks.ranks().map(|(_, rank, _)| rank).collect()
    }

    /// A subgroup: more checks, or fewer symmetries.
    pub(crate) fn smaller(&self, points: &Points, rng: &mut CountedRng) -> Self {
        let mut child = self.clone();
        if !child.generators.is_empty() && rng.one_in(2) {
            let old = child
                .generators
                .swap_remove(rng.below(child.generators.len()));
            let orders: Vec<usize> = cycles(&old)
                .iter()
                .flat_map(|cycle| factors(cycle.len()))
                .collect();
            let root = orders
                .get(rng.below(orders.len()))
                .map(|&prime| power(&old, prime as u64));
            child
                .generators
                .extend(root.filter(|root| *root != identity(points.count())));
            return child;
        }
        let mut ranks = self.ranks();
        let layer = rng.below(ranks.len());
        if rng.one_in(2) {
            child.scalars.clear();
        }
        for _ in 0..4 {
            ranks[layer] += 1;
            child.checks.grow(points, &child.kept(), &ranks, rng);
            if child.ranks() != self.ranks() {
                break;
            }
        }
        child
    }

    /// A group of about the same size that shares much with this one.
    pub(crate) fn sibling(&self, points: &Points, rng: &mut CountedRng) -> Self {
        let (mut child, mut ranks) = (self.clone(), self.ranks());
        if self.generators.iter().all(|g| points.fixes_rings(g)) && !rng.one_in(4) {
            child.checks.redraw_ring(points, &self.kept(), rng);
            return child;
        }
        let layer = rng.below(ranks.len());
        let mut fewer = ranks.clone();
        fewer[layer] = match rng.below(3) {
            0 => 0,
            _ => fewer[layer].saturating_sub(1 + rng.below(2)),
        };
        child.checks.shrink(points, &self.kept(), &fewer, rng);
        if rng.one_in(4) {
            ranks[layer] = ranks[layer].saturating_sub(1);
        }
        child.checks.grow(points, &self.kept(), &ranks, rng);
        child
    }
}

/// At times, a number of symbols that the code is to keep to, if that leaves at most `most` syndromes. Such a
/// code blows up covers of a lock with smaller rings, and a code drawn freely is seldom one.
fn low_symbols(points: &Points, most: f64, rng: &mut CountedRng) -> Option<usize> {
    let primes = factors(points.sizes[0]);
    let low: usize = primes[..rng.below(primes.len())].iter().product();
    let syndromes = points
        .sizes
        .iter()
        .fold(low as f64, |all, size| all * (size / low) as f64);
    (low > 1 && points.classes().len() == 1 && syndromes <= most && rng.one_in(2)).then_some(low)
}

/// `map` of a ring's symbols, which takes the `low` ones apart from the rest.
fn by_parts(
    size: usize,
    low: Option<usize>,
    mut map: impl FnMut(usize) -> Permutation,
) -> Permutation {
    match low {
        Some(low) => symbol_map::in_two(size, low, map),
        None => map(size),
    }
}

/// The symmetry that leaves the rings in place, and maps the symbols of each by `map` of its size.
fn each_ring(points: &Points, map: impl Fn(usize) -> Permutation) -> Permutation {
    let mut maps = vec![Vec::new(); points.sizes.len()];
    for rings in points.classes() {
        let map = map(points.sizes[rings[0]]);
        rings.iter().for_each(|&ring| maps[ring].clone_from(&map));
    }
    points.symmetry(|ring, symbol| (ring, maps[ring][symbol].into()))
}

/// A symmetry that turns cycles of rings, with a twist of the symbols at the end of each. At times
/// a second one multiplies the places in each cycle.
fn rotation(
    points: &Points,
    over_field: bool,
    low: Option<usize>,
    rng: &mut CountedRng,
) -> Vec<Permutation> {
    let classes = points.classes();
    let most = rng.pick(&classes).len();
    let cycle_count = *rng.pick(&[1, 1, 2, 2, 3, 4]);
    let order = match rng.one_in(2) {
        true => ((most - rng.below(most.min(3))) / cycle_count).max(1),
        false => 1 + rng.below(most),
    };
    let units: Vec<usize> = (2..order)
        .filter(|&a| factors(a).iter().all(|p| !order.is_multiple_of(*p)))
        .collect();
    let multiplier = (!units.is_empty() && rng.one_in(4)).then(|| *rng.pick(&units));
    let twisted = multiplier.is_none() && (order == 1 || rng.one_in(2));
    let shifted = multiplier.is_none() && rng.one_in(2);

    let mut turned = vec![(0, Vec::new()); points.sizes.len()];
    let mut multiplied = vec![0; points.sizes.len()];
    for rings in &classes {
        let size = points.sizes[rings[0]];
        let root = by_parts(size, low, |size| match over_field {
            true => symbol_map::scalar(size),
            false => symbol_map::random_linear(size, rng),
        });
        let common = power(&root, rng.below(size) as u64);
        let mut rest = &rings[..];
        while !rest.is_empty() {
            let lengths: Vec<usize> = (1..=rest.len())
                .rev()
                .filter(|l| order.is_multiple_of(*l))
                .collect();
            let (cycle, after) = rest.split_at(if rng.one_in(6) {
                *rng.pick(&lengths)
            } else {
                lengths[0]
            });
            let mut twist = match (
                twisted || (cycle.len() < order && rng.one_in(2)),
                rng.one_in(3),
            ) {
                (false, _) => identity(size),
                (true, false) => common.clone(),
                (true, true) => power(&root, rng.below(size) as u64),
            };
            if shifted && rng.one_in(2) {
                twist = compose(&twist, &symbol_map::translation(size, rng.below(size)));
            }
            for (at, &ring) in cycle.iter().enumerate() {
                let map = if at == 0 {
                    twist.clone()
                } else {
                    identity(size)
                };
                turned[ring] = (cycle[(at + 1) % cycle.len()], map);
                multiplied[ring] = cycle[at * multiplier.unwrap_or(1) % cycle.len()];
            }
            rest = after;
        }
    }
    vec![
        points.symmetry(|ring, symbol| (turned[ring].0, turned[ring].1[symbol].into())),
        points.symmetry(|ring, symbol| (multiplied[ring], symbol)),
    ]
}
