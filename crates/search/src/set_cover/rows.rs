//! Which orbits lie near which. The relation is symmetric, so a row is also a column.

use fearless_simd::Level;
use nimlock_limits::Limits;

use super::ball::Ball;
use super::kernel::{self, BLOCK_BITS, Block};
use crate::random::CountedRng;

/// The most bytes that the rows of one graph may take, at each of the two radii held at a time.
pub(crate) const MOST_BYTES: usize = 96 << 20;

/// Rows as lists, for sparse graphs.
pub(crate) struct Lists {
    ends: Vec<u32>,
    entries: Vec<u32>,
}

/// Rows as bits, for dense graphs.
pub(crate) struct Bits {
    pub(crate) blocks: Vec<Block>,
    pub(crate) width: usize,
    ones: usize,
    level: Level,
    /// The same rows, if they were lists first.
    lists: Option<Lists>,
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
    pub(crate) fn extend(&mut self, orbits: impl ExactSizeIterator<Item = u32>) {
        let (row, entries) = (self.lists.ends.len() as u32, &mut self.lists.entries);
        let mut end = entries.len();
        entries.resize(end + orbits.len(), 0);
        for orbit in orbits {
            entries[end] = orbit;
            end += usize::from(std::mem::replace(&mut self.listed_in[orbit as usize], row) != row);
        }
        entries.truncate(end);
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

    pub(crate) fn entries(&self) -> usize {
        self.entries.len()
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
        // Lists are widened while they are short. Bits go the rest of the way.
        let (mut wider, mut reached) = (None, 1);
        while let lists = wider.as_ref().unwrap_or(&self)
            && reached < radius
            && !denser_than(lists, 1)
        {
            (wider, reached) = (Some(self.spread(lists, rng, limits)?), reached + 1);
        }
        let rows = match radius - reached {
            0 => Rows::Lists(wider.unwrap_or(self)),
            rounds => Rows::Bits(self.spread_bits(
                wider.as_ref().unwrap_or(&self),
                rounds,
                rng,
                limits,
            )?),
        };
        // Weighing a block costs about as much as this many entries of a list.
        const BREAK_EVEN: usize = 10;
        Some(match rows {
            Rows::Lists(lists) if denser_than(&lists, BREAK_EVEN) => {
                let bits = lists.spread_bits(&lists, 0, rng, limits)?;
                Rows::Bits(Bits {
                    lists: Some(lists),
                    ..bits
                })
            }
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

    /// The rows of `narrower` as bits, widened so many times. Each block of columns goes all the way before
    /// the next, so that it stays in the cache.
    fn spread_bits(
        &self,
        narrower: &Self,
        rounds: usize,
        rng: &mut CountedRng,
        limits: &Limits,
    ) -> Option<Bits> {
        let (level, orbits) = (Level::new(), self.orbits());
        let (width, mut ones) = (orbits.div_ceil(BLOCK_BITS), 0);
        let mut blocks = vec![Block::default(); width * orbits];
        let [mut strip, mut wider] = [(); 2].map(|()| vec![Block::default(); orbits]);
        for offset in 0..width {
            strip.fill(Block::default());
            for (bit, column) in (offset * BLOCK_BITS..orbits).take(BLOCK_BITS).enumerate() {
                (narrower.row(column).iter())
                    .for_each(|&near| strip[near as usize].0[bit / 64] |= 1 << (bit % 64));
            }
            for _ in 0..rounds {
                kernel::unite(level, &strip, (&self.ends, &self.entries), &mut wider);
                std::mem::swap(&mut strip, &mut wider);
                rng.spend(self.entries.len() * (1 + (orbits >> 13).min(2)) + 6 * orbits);
                rng.poll(limits)?;
            }
            ones += kernel::count(level, &strip);
            (blocks[offset..].iter_mut().step_by(width).zip(&strip))
                .for_each(|(block, own)| *block = *own);
        }
        rng.spend(2 * narrower.entries.len() + 16 * blocks.len());
        Some(Bits {
            blocks,
            width,
            ones,
            level,
            lists: None,
        })
    }
}

impl Bits {
    fn row<'a>(&self, orbit: usize, room: &'a mut Vec<u32>) -> &'a [u32] {
        room.resize(self.width * BLOCK_BITS + 8, 0);
        let count = kernel::list(
            self.level,
            &self.blocks[orbit * self.width..][..self.width],
            room,
        );
        &room[..count]
    }

    fn to_lists(&self, rng: &mut CountedRng) -> Option<Lists> {
        let orbits = self.blocks.len() / self.width;
        let (mut builder, mut room) = (ListsBuilder::new(0), Vec::new());
        for orbit in 0..orbits {
            builder.lists.entries.extend(self.row(orbit, &mut room));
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

    /// The orbits near `orbit`, itself included. They are put in `room` unless they are a list already.
    #[inline]
    pub(crate) fn row<'a>(&'a self, orbit: usize, room: &'a mut Vec<u32>) -> &'a [u32] {
        match self {
            Self::Lists(lists)
            | Self::Bits(Bits {
                lists: Some(lists), ..
            }) => lists.row(orbit),
            Self::Bits(bits) => bits.row(orbit, room),
            Self::Ball(ball) => {
                *room = ball.row(orbit);
                room
            }
        }
    }
}
