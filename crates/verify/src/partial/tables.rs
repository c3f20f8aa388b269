//! What a list of tries does to each combination of a grid.
//!
//! Every table here is made one ring at a time, as in Yates's algorithm. It starts with a cell for
//! each try, and each pass trades the tries' symbols on one ring for the secrets'. So the cost is a
//! few passes over the combinations, however many secrets one try opens.

use std::ops::Range;

use nimlock_limits::{Limits, Pace};

use crate::grid::fitting;
use crate::{Dials, Flaw, Grid, Tries};

/// The cells that are worked on together, so that they stay in the cache.
const STRIP: usize = 2048;

/// What a table holds. It has a plane of cells for each number of wrong rings, or one for all.
trait Cell: Copy {
    /// The cell of no try.
    const EMPTY: Self;
    /// Whether a wrong ring leads from one plane to the next, and not to the same one.
    const LAYERED: bool = true;
    /// The cell of two sets of tries together.
    fn join(self, other: Self) -> Self;
    /// The cell after a ring. `self` joins the tries whose symbol matches. On the plane for one wrong
    /// ring fewer, `matching` joins those too, and `all` joins every try.
    fn step(self, matching: Self, all: Self) -> Self;
}

/// The fewest wrong rings of any try.
impl Cell for u16 {
    const EMPTY: Self = Self::MAX;
    const LAYERED: bool = false;
    fn join(self, other: Self) -> Self {
        self.min(other)
    }
    fn step(self, _: Self, all: Self) -> Self {
        self.min(all.saturating_add(1))
    }
}

/// On plane k, the number of tries with exactly k wrong.
impl Cell for u32 {
    const EMPTY: Self = 0;
    fn join(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    fn step(self, matching: Self, all: Self) -> Self {
        self.wrapping_add(all.wrapping_sub(matching))
    }
}

/// On plane k, the place of the first try with at most k wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place(u32);

impl Place {
    pub(super) fn get(self) -> Option<usize> {
        (self != Self::EMPTY).then_some(self.0 as usize)
    }
}

impl Cell for Place {
    const EMPTY: Self = Self(u32::MAX);
    fn join(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }
    fn step(self, _: Self, all: Self) -> Self {
        self.join(all)
    }
}

/// For each combination of `grid`, the fewest wrong rings of any try, or `u16::MAX` with no try.
pub(super) fn nearness(
    dials: &Dials,
    tries: &Tries,
    grid: &Grid,
    limits: &Limits,
) -> Result<Vec<u16>, Flaw> {
    spread_tries(dials, tries, |_, _| 0, grid, 1, limits)
}

/// For each combination of `grid`, the first try that opens it.
pub(super) fn earliest(
    dials: &Dials,
    tries: &Tries,
    grid: &Grid,
    limits: &Limits,
) -> Result<Vec<Place>, Flaw> {
    let (planes, place) = (dials.lock.wrong() + 1, |at, _| Place(at as u32));
    let mut table = spread_tries(dials, tries, place, grid, planes, limits)?;
    table.drain(..table.len() / planes * (planes - 1));
    Ok(table)
}

/// One plane after another: for each combination of `grid`, the tries with no ring wrong, then
/// those with one, and so on.
pub(super) fn tally(
    dials: &Dials,
    tries: &Tries,
    grid: &Grid,
    planes: usize,
    limits: &Limits,
) -> Result<Vec<u32>, Flaw> {
    let one = |_, plane| u32::from(plane == 0);
    spread_tries(dials, tries, one, grid, planes, limits)
}

/// For each combination of `to`, how many of the `marked` combinations of `from` it opens.
pub(super) fn reach(
    dials: &Dials,
    from: &Grid,
    marked: impl Fn(usize) -> bool,
    to: &Grid,
    limits: &Limits,
) -> Result<Vec<u32>, Flaw> {
    let planes = dials.lock.wrong() + 1;
    let mut table = blank(from, to, planes, limits)?;
    let count = table.len() / planes;
    u32::try_from(count).map_err(|_| Flaw::too_large(u128::MAX))?;
    (0..count).for_each(|number| table[number] = u32::from(marked(number)));
    spread(dials, from, table, to, planes, limits).map(|table| summed(table, planes))
}

/// The planes of a tally, added up.
pub(super) fn summed(mut table: Vec<u32>, planes: usize) -> Vec<u32> {
    let count = table.len() / planes;
    let (sums, rest) = table.split_at_mut(count);
    rest.chunks(count).for_each(|plane| unite(sums, plane));
    table.truncate(count);
    table
}

/// The smallest grid that holds `tries`, which must fit the rings.
pub(super) fn symbols_used(dials: &Dials, tries: &Tries, limits: &Limits) -> Result<Grid, Flaw> {
    let (rings, mut pace) = (dials.lock.rings(), Pace::new(limits));
    limits.afford(rings.iter().map(|&size| 5 * u128::from(size)).sum::<u128>())?;
    let mut used: Vec<_> = rings.iter().map(|&q| vec![false; q as usize]).collect();
    for attempt in tries.iter() {
        Flaw::unless(dials.lock.holds(attempt), "a try does not fit the rings")?;
        (used.iter_mut().zip(attempt)).for_each(|(ring, &symbol)| ring[symbol as usize] = true);
        pace.spend(rings.len())?;
    }
    let symbols = |used: &Vec<bool>| {
        (0..used.len() as u32)
            .filter(|&s| used[s as usize])
            .collect()
    };
    Ok(Grid(used.iter().map(symbols).collect()))
}

/// An empty table for `from`, if there is room for two at their largest on the way to `to`.
fn blank<C: Cell>(from: &Grid, to: &Grid, planes: usize, limits: &Limits) -> Result<Vec<C>, Flaw> {
    let larger = from.0.iter().zip(&to.0).map(|(a, b)| a.len().max(b.len()));
    fitting(larger, 2 * planes * size_of::<C>(), limits.memory)?;
    Ok(vec![C::EMPTY; from.count(1, u64::MAX)? * planes])
}

/// `cell` gives the cell of the try at a place, on a plane.
fn spread_tries<C: Cell>(
    dials: &Dials,
    tries: &Tries,
    cell: impl Fn(usize, usize) -> C,
    to: &Grid,
    planes: usize,
    limits: &Limits,
) -> Result<Vec<C>, Flaw> {
    let (used, mut pace) = (symbols_used(dials, tries, limits)?, Pace::new(limits));
    if tries.is_empty() {
        return blank(to, to, planes, limits);
    }
    let mut table: Vec<C> = blank(&used, to, planes, limits)?;
    let count = table.len() / planes;
    for (place, number) in tries.iter().filter_map(|t| used.number_of(t)).enumerate() {
        for plane in 0..planes {
            let old = &mut table[plane * count + number];
            *old = old.join(cell(place, plane));
        }
        pace.spend(8 * tries.rings() + planes)?;
    }
    spread(dials, &used, table, to, planes, limits)
}

fn spread<C: Cell>(
    dials: &Dials,
    from: &Grid,
    table: Vec<C>,
    to: &Grid,
    planes: usize,
    limits: &Limits,
) -> Result<Vec<C>, Flaw> {
    // A pass is quick when many cells in a row share the ring's symbol, which is so for the leading
    // rings. So the first half of the rings is traded, and then changes places with the second.
    let (sizes, count) = (from.sizes(), table.len() / planes);
    let leading = |rings: usize| {
        sizes[..rings]
            .iter()
            .map(|&q| q as usize)
            .product::<usize>()
    };
    let half = (0..sizes.len()).find(|&rings| leading(rings) >= count.isqrt());
    let half = half.unwrap_or(sizes.len());
    let mut work = Passes {
        table,
        next: Vec::new(),
        planes,
        pace: Pace::new(limits),
    };
    for rings in [0..half, half..sizes.len()] {
        let mut run = work.table.len() / planes;
        for ring in rings {
            let (old, new) = (&from.0[ring], &to.0[ring]);
            run /= old.len();
            if old.len() > 1 || old != new {
                let matching = |at: usize| dials.matching(ring, new[at], old);
                work.trade(old.len(), new.len(), matching, run)?;
            }
        }
        work.transpose(run)?;
    }
    Ok(work.table)
}

/// A table, and the room for the next.
struct Passes<'a, C> {
    table: Vec<C>,
    next: Vec<C>,
    planes: usize,
    pace: Pace<'a>,
}

impl<C: Cell> Passes<'_, C> {
    /// Makes `next` this long. What it holds is all overwritten.
    fn make_room(&mut self, cells: usize) {
        self.next
            .reserve_exact(cells.saturating_sub(self.next.len()));
        self.next.resize(cells, C::EMPTY);
    }

    /// Trades a ring's `old` symbols for `new` ones. `run` cells in a row share a symbol.
    fn trade(
        &mut self,
        old: usize,
        new: usize,
        matching: impl Fn(usize) -> [Range<usize>; 2],
        run: usize,
    ) -> Result<(), Flaw> {
        let blocks = self.table.len() / self.planes / (old * run);
        self.make_room(self.table.len() / old * new);
        let [mut all, mut near, mut fewer] = [(); 3].map(|()| vec![C::EMPTY; run.min(STRIP)]);
        for (at, next) in self.next.chunks_mut(new * run).enumerate() {
            let block = |at: usize| &self.table[at * old * run..][..old * run];
            let before = match C::LAYERED {
                true => at.checked_sub(blocks).map(block),
                false => Some(block(at)),
            };
            for start in (0..run).step_by(STRIP) {
                let width = STRIP.min(run - start);
                let mut gather = |sum: &mut [C], block: &[C], places: &[Range<usize>]| {
                    sum[..width].fill(C::EMPTY);
                    for place in places.iter().cloned().flatten() {
                        unite(&mut sum[..width], &block[place * run + start..]);
                        self.pace.spend(width + 8)?;
                    }
                    self.pace.spend(width + 8)
                };
                if let Some(before) = before {
                    gather(&mut all, before, std::slice::from_ref(&(0..old)))?;
                }
                for (symbol, next) in next.chunks_mut(run).enumerate() {
                    let (next, places) = (&mut next[start..][..width], matching(symbol));
                    gather(&mut near, block(at), &places)?;
                    let Some(before) = before else {
                        next.copy_from_slice(&near[..width]);
                        continue;
                    };
                    if C::LAYERED {
                        gather(&mut fewer, before, &places)?;
                    }
                    let sums = near.iter().zip(&fewer).zip(&all);
                    for (cell, ((near, &fewer), &all)) in next.iter_mut().zip(sums) {
                        *cell = near.step(fewer, all);
                    }
                }
            }
        }
        std::mem::swap(&mut self.table, &mut self.next);
        Ok(())
    }

    /// Transposes each plane, taken as lines of `width` cells.
    fn transpose(&mut self, width: usize) -> Result<(), Flaw> {
        const LINES: usize = 16;
        let count = self.table.len() / self.planes;
        let height = count / width;
        self.make_room(self.table.len());
        for (plane, next) in self.table.chunks(count).zip(self.next.chunks_mut(count)) {
            for first in (0..height).step_by(LINES) {
                for column in 0..width {
                    (first..height.min(first + LINES)).for_each(|line| {
                        next[column * height + line] = plane[line * width + column]
                    });
                    self.pace.spend(LINES)?;
                }
            }
        }
        std::mem::swap(&mut self.table, &mut self.next);
        Ok(())
    }
}

#[inline]
fn unite<C: Cell>(sums: &mut [C], parts: &[C]) {
    (sums.iter_mut().zip(parts)).for_each(|(sum, &part)| *sum = sum.join(part));
}
