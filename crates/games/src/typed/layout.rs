//! Where each part of a box stands in a table, in an order that puts its options before it.
//!
//! The order is guessed from a sample of moves. That is safe, since a cell that looks at a later
//! one, or outside the box, is only left unknown.

use super::Game;
use super::machine::Run;
use super::part::{MOST_NUMBERS, Part, orders};
use super::plan::Target;

/// The parts of one kind.
#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub(super) kind: usize,
    is_free: bool,
    /// The places of the numbers, from the one that changes least often.
    pub(super) order: Vec<usize>,
    /// Each number is below its side.
    pub(super) sides: [i64; MOST_NUMBERS],
    /// A number that plays alike from its last value on, so that larger ones need no cells.
    pub(super) saturated: Option<usize>,
    pub(super) strides: [usize; MOST_NUMBERS],
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Block {
    /// Moves on to the next part, changing only the first `places` of the order.
    #[inline]
    pub(super) fn advance(&self, numbers: &mut [i64; MOST_NUMBERS], places: usize) {
        for &place in self.order[..places].iter().rev() {
            numbers[place] += 1;
            if numbers[place] < self.sides[place] {
                return;
            }
            numbers[place] = 0;
        }
    }

    #[inline]
    fn index(&self, numbers: impl Iterator<Item = i64>) -> Option<usize> {
        let mut places = numbers.zip(&self.sides).zip(&self.strides);
        places.try_fold(self.start, |index, ((number, &side), stride)| {
            (0..side)
                .contains(&number)
                .then(|| index + number as usize * stride)
        })
    }

    pub(super) fn part(&self, index: usize) -> Part {
        let (mut part, mut rest) = (Part::new(self.kind, []), index - self.start);
        for &place in &self.order {
            (part.numbers[place], rest) = (
                (rest / self.strides[place]) as i64,
                rest % self.strides[place],
            );
        }
        part
    }

    /// How many cells lie between a part and the one that is `step` less, if that one is earlier.
    pub(super) fn distance(&self, step: &[i64; MOST_NUMBERS]) -> Option<usize> {
        let cells = self.order.iter().map(|&place| {
            (step[place].abs() < self.sides[place])
                .then(|| step[place] * self.strides[place] as i64)
        });
        (cells.sum::<Option<i64>>()?.try_into().ok()).filter(|&cells| cells > 0)
    }
}

/// Evenly spaced cells, one for each k of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Line {
    /// That of the least k.
    pub(super) first: usize,
    /// That of the greatest.
    pub(super) last: usize,
    pub(super) stride: isize,
}

impl Line {
    #[inline(always)]
    pub(super) fn cell(&self, steps: i64) -> usize {
        self.first
            .wrapping_add_signed(self.stride.wrapping_mul(steps as isize))
    }
}

pub(super) struct Layout {
    /// By kind.
    pub(super) blocks: Vec<Block>,
    /// The kinds, in the order of their blocks.
    pub(super) sequence: Vec<usize>,
    pub(super) cells: usize,
}

impl Layout {
    /// The layout of the parts up to `largest`, if some order suits all the `moves`. For bits, rows
    /// are as long as can be, and fill whole words.
    pub(super) fn new(
        game: &Game,
        largest: &[[i64; MOST_NUMBERS]],
        moves: &[[Part; 2]],
        for_bits: bool,
    ) -> Option<Self> {
        let mut layout = Self {
            blocks: vec![Block::default(); largest.len()],
            sequence: Vec::new(),
            cells: 0,
        };
        while layout.sequence.len() < largest.len() {
            let is_ready = |&kind: &usize| {
                let mut targets = game.plans[kind].iter().flat_map(|plan| &plan.code.targets);
                !layout.sequence.contains(&kind)
                    && targets.all(|to| to.kind == kind || layout.sequence.contains(&to.kind))
            };
            let kind = (0..largest.len()).find(is_ready)?;
            let (count, is_free) = (game.kinds()[kind].numbers, game.kinds()[kind].is_free);
            let mut sides = [0; MOST_NUMBERS];
            (0..count).for_each(|place| sides[place] = largest[kind][place].saturating_add(1));

            let mut candidates = match count <= 4 && !is_free {
                true => orders(count),
                false => vec![(0..count).collect(), (0..count).rev().collect()],
            };
            let size = |&place: &usize| {
                (sides[place] | 1).ilog2() as i32 / 2 * if for_bits { 1 } else { -1 }
            };
            candidates.sort_by_cached_key(|order| Vec::from_iter(order.iter().map(size)));
            let descends = |order: &Vec<usize>| {
                let mut within = moves
                    .iter()
                    .filter(|pair| pair.iter().all(|part| part.kind == kind));
                within.all(|[from, to]| {
                    (order.iter().map(|&place| to.numbers[place]))
                        .lt(order.iter().map(|&place| from.numbers[place]))
                })
            };
            let order = candidates.into_iter().find(descends)?;

            let inner = order[count - 1];
            let bound = match &game.plans[kind][..] {
                [only] if !for_bits && only.unrolled.is_none() => only.memories[inner]
                    .as_ref()
                    .and_then(|memory| memory.bound),
                _ => None,
            };
            let saturated = bound
                .filter(|&bound| sides[bound] <= sides[inner])
                .map(|bound| {
                    sides[inner] = sides[bound];
                    inner
                });

            let (mut strides, mut cells) = ([0; MOST_NUMBERS], 1usize);
            for &place in order.iter().rev() {
                strides[place] = cells;
                cells = (cells.checked_mul(sides[place].try_into().ok()?))?
                    .checked_next_multiple_of(if for_bits { 64 } else { 1 })?;
            }
            let start = layout.cells;
            layout.cells = start
                .checked_add(cells)
                .filter(|&end| end < isize::MAX as usize)?;
            layout.sequence.push(kind);
            layout.blocks[kind] = Block {
                kind,
                is_free,
                order,
                sides,
                saturated,
                strides,
                start,
                end: layout.cells,
            };
        }
        Some(layout)
    }

    /// Whether the box holds the parts up to `largest`.
    pub(super) fn holds(&self, largest: &[[i64; MOST_NUMBERS]]) -> bool {
        let holds = |block: &Block| {
            block.order.iter().all(|&place| {
                largest[block.kind][place] < block.sides[place] || block.saturated == Some(place)
            })
        };
        self.blocks.iter().all(holds)
    }

    /// What `known` says of the cell of `part`, or of another order of its numbers in braces.
    #[inline]
    pub(super) fn find(&self, part: &Part, known: impl Fn(usize) -> Option<u32>) -> Option<u32> {
        let (block, mut numbers) = (&self.blocks[part.kind], part.numbers);
        if let Some(place) = block.saturated {
            numbers[place] = numbers[place].min(block.sides[place] - 1);
        }
        let numbers = &mut numbers[..block.order.len()];
        if block.is_free {
            numbers.sort_unstable();
        }
        let mirrored = || {
            block
                .index(numbers.iter().rev().copied())
                .filter(|_| block.is_free)
        };
        (block.index(numbers.iter().copied()).and_then(&known)).or_else(|| known(mirrored()?))
    }

    /// The cells of one part of a run's options, if all are in the box and before `end`.
    #[inline(always)]
    pub(super) fn line(&self, run: &Run, target: &Target, end: usize) -> Option<Line> {
        let block = &self.blocks[target.kind];
        let mut line = Line {
            first: block.start,
            last: block.start,
            stride: 0,
        };
        for ((&number, &side), &stride) in
            target.numbers.iter().zip(&block.sides).zip(&block.strides)
        {
            let (first, last) = (
                run.number(number, run.ends[0])?,
                run.number(number, run.ends[1])?,
            );
            if (first as u64).max(last as u64) >= side as u64 {
                return None;
            }
            line.first = line
                .first
                .wrapping_add((first as usize).wrapping_mul(stride));
            line.last = line.last.wrapping_add((last as usize).wrapping_mul(stride));
            let slope = run.registers[number[1]] as isize;
            line.stride = line
                .stride
                .wrapping_add(slope.wrapping_mul(stride as isize));
        }
        (line.first.max(line.last) < end).then_some(line)
    }
}
