//! Which orbits lie near which. The relation is symmetric, so a row is also a column.

use fearless_simd::Level;
use nimlock_limits::Limits;

use super::ball::Ball;
use super::kernel::{self, BLOCK_BITS, Block};
use crate::random::CountedRng;

/// The most bytes that the rows of one graph may take, at each of the two radii held at a time.
pub(crate) const MOST_BYTES: usize = 96 << 20;

/// Rows as lists, for sparse graphs.
#[derive(Clone)]
pub(crate) struct Lists {
    ends: Vec<u32>,
    entries: Vec<u32>,
}

/// Rows as bits, for dense graphs.
pub(crate) struct Bits {
    pub(crate) blocks: Vec<Block>,
    pub(crate) width: usize,
    ones: usize,
}

pub(crate) enum Rows {
    Lists(Lists),
    Bits(Bits),
    /// Rows that are too many to keep.
    Ball(Ball),
}

/// Collects the rows of [`Lists`] in order, dropping repeats.
pub(crate) struct ListsBuilder {
    lists: Lists,
    /// The last row that listed each orbit.
    listed_in: Vec<u32>,
}

impl ListsBuilder {
    pub(crate) fn new(orbits: usize) -> Self {
        let lists = Lists {
            ends: vec![0],
            entries: Vec::new(),
        };
        Self {
            lists,
            listed_in: vec![0; orbits],
        }
    }

    #[inline]
    pub(crate) fn extend(&mut self, orbits: impl Iterator<Item = u32>) {
        let row = self.lists.ends.len() as u32;
        let is_new =
            |&orbit: &u32| std::mem::replace(&mut self.listed_in[orbit as usize], row) != row;
        self.lists.entries.extend(orbits.filter(is_new));
    }

    /// `None` once the rows pass the memory limit.
    pub(crate) fn end_row(&mut self) -> Option<()> {
        self.lists.ends.push(self.lists.entries.len() as u32);
        (self.lists.entries.len() * 4 <= MOST_BYTES / 2).then_some(())
    }

    pub(crate) fn finish(self) -> Lists {
        self.lists
    }
}

impl Lists {
    #[inline]
    pub(crate) fn row(&self, orbit: usize) -> &[u32] {
        &self.entries[self.ends[orbit] as usize..self.ends[orbit + 1] as usize]
    }

    fn orbits(&self) -> usize {
        self.ends.len() - 1
    }

    /// The rows for `radius` wrong rings, from these for one. Orbits are all alike seen from any of
    /// their members, so a row is the union of its neighbours' rows at the radius before.
    pub(crate) fn widen(
        self,
        radius: usize,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> Option<Rows> {
        let (orbits, width) = (self.orbits(), self.orbits().div_ceil(BLOCK_BITS));
        // Whether a row is longer than `entries` entries for each block that its bits would take.
        let denser_than = |rows: &Self, entries: usize| {
            rows.entries.len() > entries * width * orbits && width * orbits * 64 <= MOST_BYTES
        };
        let mut rows = Rows::Lists(self.clone());
        for _ in 1..radius {
            rows = match rows {
                Rows::Lists(lists) if !denser_than(&lists, 1) => {
                    Rows::Lists(self.spread(&lists, rng, limits)?)
                }
                Rows::Lists(lists) => {
                    Rows::Bits(self.spread_bits(&lists.to_bits(rng), rng, limits)?)
                }
                Rows::Bits(bits) => Rows::Bits(self.spread_bits(&bits, rng, limits)?),
                Rows::Ball(_) => return None,
            };
        }
        // Weighing a block costs about as much as this many entries of a list.
        const BREAK_EVEN: usize = 20;
        Some(match rows {
            Rows::Lists(lists) if denser_than(&lists, BREAK_EVEN) => Rows::Bits(lists.to_bits(rng)),
            Rows::Bits(bits) if bits.ones <= BREAK_EVEN * bits.blocks.len() => {
                Rows::Lists(bits.to_lists(rng)?)
            }
            rows => rows,
        })
    }

    fn spread(&self, narrower: &Self, rng: &mut CountedRng, limits: &Limits) -> Option<Self> {
        let mut wider = ListsBuilder::new(self.orbits());
        for orbit in 0..self.orbits() {
            for &near in self.row(orbit) {
                let row = narrower.row(near as usize);
                wider.extend(row.iter().copied());
                rng.spend(3 * row.len());
            }
            rng.poll(limits)?;
            wider.end_row()?;
        }
        Some(wider.finish())
    }

    fn spread_bits(&self, narrower: &Bits, rng: &mut CountedRng, limits: &Limits) -> Option<Bits> {
        let (level, width) = (Level::new(), narrower.width);
        let mut blocks = vec![Block::default(); narrower.blocks.len()];
        let mut ones = 0;
        for (orbit, row) in blocks.chunks_mut(width).enumerate() {
            ones += kernel::unite(level, &narrower.blocks, self.row(orbit), row) as usize;
            rng.spend((2 * self.row(orbit).len() + 20) * width);
            rng.poll(limits)?;
        }
        Some(Bits {
            blocks,
            width,
            ones,
        })
    }

    fn to_bits(&self, rng: &mut CountedRng) -> Bits {
        let width = self.orbits().div_ceil(BLOCK_BITS);
        let mut blocks = vec![Block::default(); width * self.orbits()];
        for (orbit, row) in blocks.chunks_mut(width).enumerate() {
            for near in self.row(orbit).iter().map(|&near| near as usize) {
                row[near / BLOCK_BITS].0[near / 64 % 8] |= 1 << (near % 64);
            }
        }
        rng.spend(2 * self.entries.len() + 8 * blocks.len());
        Bits {
            blocks,
            width,
            ones: self.entries.len(),
        }
    }
}

impl Bits {
    #[inline]
    fn for_each(&self, orbit: usize, mut visit: impl FnMut(usize)) {
        let row = &self.blocks[orbit * self.width..][..self.width];
        for (at, &word) in row.iter().flat_map(|block| &block.0).enumerate() {
            let mut rest = word;
            while rest != 0 {
                visit(at * 64 + rest.trailing_zeros() as usize);
                rest &= rest - 1;
            }
        }
    }

    fn to_lists(&self, rng: &mut CountedRng) -> Option<Lists> {
        let orbits = self.blocks.len() / self.width;
        let mut builder = ListsBuilder::new(0);
        for orbit in 0..orbits {
            self.for_each(orbit, |near| builder.lists.entries.push(near as u32));
            builder.end_row()?;
        }
        rng.spend(4 * self.ones + 16 * self.blocks.len());
        Some(builder.finish())
    }
}

impl Rows {
    pub(crate) fn degree(&self, orbit: usize) -> usize {
        match self {
            Self::Lists(lists) => lists.row(orbit).len(),
            Self::Ball(ball) => ball.row(orbit).len(),
            Self::Bits(bits) => {
                let words = bits.blocks[orbit * bits.width..][..bits.width]
                    .iter()
                    .flat_map(|block| block.0);
                words.map(|word| word.count_ones() as usize).sum()
            }
        }
    }

    /// Visits the orbits near `orbit`, itself included.
    #[inline]
    pub(crate) fn for_each(&self, orbit: usize, mut visit: impl FnMut(usize)) {
        match self {
            Self::Lists(lists) => lists
                .row(orbit)
                .iter()
                .for_each(|&near| visit(near as usize)),
            Self::Bits(bits) => bits.for_each(orbit, visit),
            Self::Ball(ball) => (ball.row(orbit).into_iter()).for_each(|near| visit(near as usize)),
        }
    }
}
