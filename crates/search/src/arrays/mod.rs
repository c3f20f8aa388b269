//! The search for small covering arrays, which fill the boxes of blow-ups.
//!
//! Most of the best known arrays are the orbits of a few starter rows under a group of the symbols
//! and the columns (Chateauneuf, Colbourn and Kreher, 1999; Meagher and Stevens, 2005). A trial draws
//! such a group and searches for the starters. Others take a good array, keep less of its symmetry,
//! and drop rows from it.

mod families;
mod patterns;
mod starters;

use std::collections::BTreeSet;

use nimlock_limits::Limits;
use nimlock_verify::{Field, Lock, Tries};

use self::patterns::Patterns;
use self::starters::{Starters, ties};
use crate::random::CountedRng;
use crate::space::points::{Permutation, Points};
use crate::symmetry::groups::{self, Group};

/// The moves that a fresh group gets without progress, for each starter.
const PATIENCE: u64 = 12;

/// The steps that linear codes get, before any group.
const FAMILY_STEPS: u64 = 300_000_000;

/// The arrays that are kept to start from.
const KEPT: usize = 6;

/// Rows, and symmetries of them. A symbol past the last stands for any.
#[derive(Clone)]
struct Array {
    rows: Vec<Vec<u32>>,
    generators: Vec<Permutation>,
}

/// The state of a search for one array, which can be run for a while and then for longer.
#[derive(Clone)]
pub(crate) struct ArraySearch {
    patterns: Patterns,
    points: Points,
    /// The smallest arrays so far, the best first.
    found: Vec<Array>,
    /// An array on more symbols, to take rows from.
    larger: Option<Array>,
    /// The trials, and the steps, of fresh groups and of dropping rows.
    spent: [(u64, u64); 2],
}

/// The fewest rows found in which any `lock.matching()` rings show every choice of symbols. It starts
/// from nothing and from each of `starts`, which may have more columns or miss some choices.
///
/// `None` if the rings differ, the array is too large to search, or time ran out first.
pub fn search_array(
    lock: &Lock,
    starts: &[Tries],
    seed: u64,
    steps: Option<u64>,
    target: u64,
    limits: &Limits,
) -> Option<Tries> {
    let rng = &mut CountedRng::new(seed);
    let mut search = ArraySearch::new(lock, rng, limits)?;
    for start in starts
        .iter()
        .filter(|start| start.rings() >= lock.rings().len())
    {
        let rows = start
            .iter()
            .map(|row| row[..lock.rings().len()].to_vec())
            .collect();
        search.shorten(
            &Array {
                rows,
                generators: Vec::new(),
            },
            PATIENCE,
            rng,
            limits,
        );
    }
    while let size = search.size()
        && size.is_none_or(|size| size > target)
        && !search.is_least()
        && steps.is_none_or(|steps| rng.steps < steps)
        && (limits.keep_going)(size)
    {
        search.trial(rng, &limits.lasting(&|_| (limits.keep_going)(size)));
    }
    Some(Tries::of(lock.rings().len(), search.best()?))
}

/// The values of the polynomials of so many terms at these `places`, where the place after the field's last
/// stands for the leading term. They show every choice on different places (Bush, 1952).
pub(crate) fn polynomials(field: &Field, terms: usize, places: &[usize]) -> Vec<Vec<u32>> {
    let size = field.size();
    let row = |number: u32| {
        let terms = || (0..terms as u32).map(|place| number / size.pow(place) % size);
        let value = |&x: &usize| match x < size as usize {
            true => terms().fold(0, |sum, term| {
                field.add(field.multiply(sum, x as u32), term)
            }),
            false => number % size,
        };
        places.iter().map(value).collect()
    };
    (0..size.pow(terms as u32)).map(row).collect()
}

/// Those over the least field that has the columns and the symbols. Its extra symbols leave many cells
/// free, so that rows can be dropped.
fn over_a_field(patterns: &Patterns) -> Option<Array> {
    let least = patterns.symbols.max(patterns.columns - 1) as u32;
    let field = (least..=patterns.symbols as u32 + 2).find_map(Field::new)?;
    let strength = patterns.sets[0].len();
    let count = field.size().checked_pow(strength as u32)?;
    (count as usize <= 4 * patterns.per_set).then(|| Array {
        rows: polynomials(&field, strength, &Vec::from_iter(0..patterns.columns)),
        generators: Vec::new(),
    })
}

impl ArraySearch {
    /// `None` if the rings differ, or the array is too large to search.
    pub(crate) fn new(lock: &Lock, rng: &mut CountedRng, limits: &Limits) -> Option<Self> {
        let patterns = Patterns::new(lock)?;
        let larger = over_a_field(&patterns);
        let rows = match &larger {
            Some(exact) if exact.rows.len() == patterns.per_set => Some(exact.rows.clone()),
            _ => rng.within(FAMILY_STEPS, |rng| families::search(&patterns, rng, limits)),
        };
        let generators = Vec::new();
        Some(Self {
            found: Vec::from_iter(rows.map(|rows| Array { rows, generators })),
            points: Points::new(lock),
            patterns,
            larger,
            spent: [(0, 0); 2],
        })
    }

    pub(crate) fn best(&self) -> Option<&[Vec<u32>]> {
        self.found.first().map(|array| &array.rows[..])
    }

    pub(crate) fn size(&self) -> Option<u64> {
        self.best().map(|rows| rows.len() as u64)
    }

    /// Whether the best array shows each pattern just once.
    pub(crate) fn is_least(&self) -> bool {
        self.size() == Some(self.patterns.per_set as u64)
    }

    /// Tries one fresh group, or one way to drop rows: whichever has had less work.
    pub(crate) fn trial(&mut self, rng: &mut CountedRng, limits: &Limits) {
        let can_shorten = !self.found.is_empty() || self.larger.is_some();
        let kind = usize::from(can_shorten && self.spent[1].1 < self.spent[0].1);
        let (trials, before) = (self.spent[kind].0 + 1, rng.steps);
        // Runs of each length get the same work (Luby, Sinclair and Zuckerman, 1993).
        let patience = PATIENCE << (trials.trailing_zeros().min(12) * (1 + kind as u32) / 2);
        rng.spend(2000);
        if kind == 0 {
            self.fresh(patience, rng, limits);
        } else {
            let rank = rng.below(self.found.len()).min(rng.below(self.found.len()));
            let larger = self.larger.as_ref().filter(|_| trials % 5 == 1);
            if let Some(start) = larger.or(self.found.get(rank)).cloned() {
                self.shorten(&start, patience, rng, limits);
            }
        }
        self.spent[kind] = (trials, self.spent[kind].1 + rng.steps - before);
    }

    fn fresh(&mut self, patience: u64, rng: &mut CountedRng, limits: &Limits) -> Option<()> {
        let Self {
            patterns, points, ..
        } = &*self;
        let most = match self.size().map(|size| size as usize) {
            None => patterns.per_set * (12 + self.spent[0].0 as usize) / 8,
            // One that is a little too large may lose more rows than the best does.
            Some(size) if rng.one_in(8) => size + rng.below(1 + size / 16),
            Some(size) => size - 1,
        };
        let generators = match rng.below(8) {
            0 if !self.found.is_empty() => rng.pick(&self.found).generators.clone(),
            1 | 2 => {
                let order = (most / (1 + rng.below(8))).max(2);
                groups::act(
                    &groups::abstract_group(points, order / 2 + 1, order, rng)?,
                    points,
                    rng,
                )
            }
            _ => groups::product(points, rng),
        };
        let group = Group::new(points.count(), &generators, 2 * most, rng)?;
        let mut starters = Starters::new(patterns, points, &group, rng);
        // Rows with short orbits are not found by chance: constant rows, and those that a subgroup keeps.
        if !rng.one_in(3) {
            let mut given = BTreeSet::new();
            let first = if rng.one_in(2) {
                0
            } else {
                patterns.symbols - 1 - rng.below(2)
            };
            for row in (first..patterns.symbols).map(|symbol| vec![symbol as u32; patterns.columns])
            {
                if !given.contains(&row) && starters.add(row, most, rng) {
                    given.extend(starters.rows());
                }
            }
        }
        let short = *rng.pick(&[0, 0, 0, 1, 1, 2, 3]);
        let add_short = |starters: &mut Starters, rng: &mut CountedRng| {
            let mut chain = group.chain(&group.everything(), rng);
            chain.retain(|subgroup| {
                starters.size() + group.order() / subgroup.members.len() <= most
            });
            let subgroup = chain.get(rng.below(chain.len()))?;
            let ties = ties(&group, &subgroup.members, patterns, rng);
            let mut row = vec![0; patterns.columns];
            for choices in ties.chunks(patterns.symbols) {
                let choices: Vec<_> = choices.iter().filter(|cells| !cells.is_empty()).collect();
                for &(column, symbol) in *choices.get(rng.below(choices.len()))? {
                    row[column] = symbol;
                }
            }
            Some(starters.add(row, most, rng))
        };
        (0..short).for_each(|_| _ = add_short(&mut starters, rng));
        while starters.size() + group.order() <= most {
            let row = (0..patterns.columns)
                .map(|_| rng.below(patterns.symbols) as u32)
                .collect();
            starters.add(row, most, rng);
            rng.poll(limits)?;
        }
        (0..short + 1).for_each(|_| _ = add_short(&mut starters, rng));
        let rows = descend(starters, patience, rng, limits)?;
        self.keep(Array {
            rows,
            generators: group.generators,
        });
        Some(())
    }

    /// Drops rows from `start`, under a subgroup of its symmetries.
    fn shorten(
        &mut self,
        start: &Array,
        patience: u64,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> Option<()> {
        let Self {
            patterns, points, ..
        } = &*self;
        let list = |generators: &[Permutation], rng: &mut CountedRng| {
            Group::new(points.count(), generators, groups::LARGEST, rng)
        };
        let kept = if rng.one_in(2) {
            Vec::new()
        } else {
            list(&start.generators, rng)?.subgroup(rng)
        };
        let group = list(&kept, rng)?;
        let (mut starters, mut seen) = (
            Starters::new(patterns, points, &group, rng),
            BTreeSet::new(),
        );
        for row in &start.rows {
            let symbols = patterns.symbols as u32;
            let settled = |&symbol: &u32| {
                if symbol < symbols {
                    symbol
                } else {
                    rng.below(patterns.symbols) as u32
                }
            };
            let row: Vec<u32> = row.iter().map(settled).collect();
            if !seen.contains(&row) {
                seen.extend(
                    group
                        .everything()
                        .iter()
                        .map(|&n| points.apply(group.element(n), &row)),
                );
                starters.add(row, usize::MAX, rng);
            }
            rng.poll(limits)?;
        }
        let rows = descend(starters, patience, rng, limits)?;
        if rows.len() < start.rows.len() || self.size().is_none_or(|size| size > rows.len() as u64)
        {
            self.keep(Array {
                rows,
                generators: group.generators,
            });
        }
        Some(())
    }

    /// It keeps one array of each size, the latest.
    fn keep(&mut self, array: Array) {
        self.found
            .retain(|other| other.rows.len() != array.rows.len());
        self.found.push(array);
        self.found.sort_by_key(|array| array.rows.len());
        let least = self.found[0].rows.len();
        self.found
            .retain(|array| array.rows.len() <= least + least / 8);
        self.found.truncate(KEPT);
    }
}

/// The last array that `starters` make, as one after another is dropped.
fn descend(
    mut starters: Starters,
    patience: u64,
    rng: &mut CountedRng,
    limits: &Limits,
) -> Option<Vec<Vec<u32>>> {
    let mut rows = None;
    while starters.complete(patience * starters.len() as u64, rng, limits) {
        rows = Some(starters.rows());
        rng.spend(200 * starters.size());
        starters.remove_cheapest(rng);
    }
    rows
}
