//! Tables of games in which a part has few options, each a single part.
//!
//! Where the options lie does not depend on their values, so it is worked out for many cells at once:
//! as distances that serve every layer of the box, or else in lanes. If distances are all there is,
//! the table is a recurrence on finitely many states, and ends as soon as one comes again.

use nimlock_limits::Pace;

use super::Halt;
use super::batch::Moves;
use super::lanes::{LANES, Lanes};
use super::layout::{Block, Layout};
use super::machine::{Machine, Run, Values};
use super::operator::UNDEFINED;
use super::plan::Code;
use super::sets::Window;

/// In place of a cell: the move is illegal, or leads nowhere in the table.
pub(super) const NO_MOVE: u32 = u32::MAX;
const NOWHERE: u32 = u32::MAX - 1;

impl Moves {
    /// The cell that move `index` leads to from each lane, once the program has run.
    pub(super) fn cells(
        &self,
        index: usize,
        (lanes, layout): (&Lanes, &Layout),
        cells: &mut [u32],
    ) {
        let block = &layout.blocks[self.kind];
        let output = |at| lanes.output(&self.program, index * (1 + block.order.len()) + at);
        cells.fill(block.start as u32);
        for place in 0..block.order.len() {
            let (numbers, stride) = (&output(1 + place).lanes, block.strides[place] as u32);
            let (pairs, most) = (cells.iter_mut().zip(numbers), block.sides[place] - 1);
            let add = |cell: &mut u32, number: i64| {
                *cell = cell.wrapping_add((number as u32).wrapping_mul(stride))
            };
            match block.saturated == Some(place) {
                true => pairs.for_each(|(cell, &number)| add(cell, number.min(most))),
                false => pairs.for_each(|(cell, &number)| add(cell, number)),
            }
        }
        // A number that is negative fails the condition.
        for place in 0..block.order.len() {
            let side = if block.saturated == Some(place) {
                i64::MAX
            } else {
                block.sides[place]
            };
            let numbers = output(1 + place);
            if numbers.range[1] >= side || numbers.range[0] == UNDEFINED {
                for (cell, &number) in cells.iter_mut().zip(&numbers.lanes) {
                    *cell = if (0..side).contains(&number) {
                        *cell
                    } else {
                        NOWHERE
                    };
                }
            }
        }
        let conditions = cells.iter_mut().zip(&output(0).lanes);
        match output(0).range {
            [low, _] if low > 0 => {}
            [0, 1] => conditions.for_each(|(cell, &holds)| *cell |= (holds as u32).wrapping_sub(1)),
            _ => conditions.for_each(|(cell, &holds)| match holds {
                0 => *cell = NO_MOVE,
                UNDEFINED => *cell = NOWHERE,
                _ => {}
            }),
        }
    }

    /// Adds the cells that each move leads to from the `count` cells that start at `first`.
    pub(super) fn add_cells(
        &self,
        (layout, block): (&Layout, &Block),
        (first, count): (usize, usize),
        (machine, all): (&mut Machine, &mut Vec<[u32; LANES]>),
    ) -> usize {
        for (place, name) in machine.lanes.names(&self.program).iter_mut().enumerate() {
            let (side, stride) = (block.sides[place], block.strides[place]);
            let (mut number, mut left) = (
                ((first - block.start) / stride) as i64 % side,
                stride - (first - block.start) % stride,
            );
            name.range = [0, side - 1];
            if stride == 1 && number + count as i64 <= side {
                (name.lanes.iter_mut().zip(number..)).for_each(|(lane, number)| *lane = number);
                name.range = [number, number + count as i64 - 1];
                continue;
            }
            for lane in &mut name.lanes[..count] {
                (*lane, left) = (number, left - 1);
                if left == 0 {
                    (number, left) = (if number + 1 == side { 0 } else { number + 1 }, stride);
                }
            }
        }
        let work = machine.lanes.run(&self.program, &machine.registers, count);
        for index in 0..self.count {
            all.push([0; LANES]);
            let last = all.len() - 1;
            self.cells(index, (&machine.lanes, layout), &mut all[last][..count]);
        }
        work + self.count * count / 2
    }
}

/// For each cell of a layer, how far back its options lie. In an early layer an option is lacking just
/// if it would lie before the block.
pub(super) struct Distances {
    /// Those of each cell ascend.
    all: Vec<u32>,
    ends: Vec<u32>,
    /// The next cell's place in its layer.
    place: usize,
}

impl Distances {
    /// From pairs of a place in a layer of this many cells and a distance.
    pub(super) fn new(mut pairs: Vec<(u32, u32)>, layer: usize) -> Self {
        pairs.sort_unstable();
        pairs.dedup();
        let mut ends = vec![0; 1 + if pairs.is_empty() { 1 } else { layer }];
        pairs.iter().for_each(|pair| ends[pair.0 as usize + 1] += 1);
        (1..ends.len()).for_each(|place| ends[place] += ends[place - 1]);
        let all = pairs.into_iter().map(|pair| pair.1).collect();
        Self {
            all,
            ends,
            place: 0,
        }
    }

    /// Adds up to `room` pairs for a rule that is steady, as the last layer shows them.
    pub(super) fn list(
        code: &Code,
        (layout, block): (&Layout, &Block),
        (pairs, room): (&mut Vec<(u32, u32)>, usize),
        (machine, pace): (&mut Machine, &mut Pace),
    ) -> Result<(), Halt> {
        let start = block.end - block.strides[block.order[0]];
        let mut part = block.part(start);
        for cell in start..block.end {
            machine.load(&part.numbers);
            machine.run(code, pace, &mut |run: Run, pace: &mut Pace| {
                let line = layout
                    .line(&run, &run.targets[0], cell)
                    .ok_or(Halt::Enough)?;
                let [low, high] = run.ends;
                u32::try_from(cell - line.first.min(line.last)).map_err(|_| Halt::Enough)?;
                let add = |k: i64| {
                    pairs.push((
                        (cell - start) as u32,
                        (cell - line.cell(k.wrapping_sub(low))) as u32,
                    ))
                };
                match run.values {
                    Values::Listed(list) => list.iter().copied().for_each(add),
                    // A window does better.
                    _ if low.abs_diff(high) > 2 * Window::SHORTEST as u64 => {
                        return Err(Halt::Enough);
                    }
                    Values::AllBut(except) => (low..=high).filter(|&k| k != except).for_each(add),
                    Values::All => (low..=high).for_each(add),
                }
                pace.spend(16)?;
                if pairs.len() > room {
                    Err(Halt::Enough)
                } else {
                    Ok(())
                }
            })?;
            block.advance(&mut part.numbers, block.order.len());
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        4 * (self.all.len() + self.ends.len())
    }

    pub(super) fn mean_count(&self) -> usize {
        self.all.len() / (self.ends.len() - 1)
    }

    /// The values of the next cell's options, given the `earlier` cells of its block.
    #[inline(always)]
    pub(super) fn values<'a>(&'a self, earlier: &'a [u32]) -> impl Iterator<Item = u32> {
        let distances =
            &self.all[self.ends[self.place] as usize..self.ends[self.place + 1] as usize];
        (distances.iter()).map_while(|&distance| {
            earlier
                .get(earlier.len().wrapping_sub(distance as usize))
                .copied()
        })
    }

    #[inline(always)]
    pub(super) fn advance(&mut self) {
        self.place = if self.place + 2 == self.ends.len() {
            0
        } else {
            self.place + 1
        };
    }

    /// A period of all later cells, if the last ones that the next can see have stood so before, whole
    /// layers back. It gives up after about one pass over the cells.
    pub(super) fn period(&self, cells: &[u32]) -> Option<usize> {
        let (reach, layer) = (
            self.all.iter().copied().max()? as usize,
            self.ends.len() - 1,
        );
        let (last, mut work) = (cells.len().checked_sub(reach)?, 0);
        let periods = (layer..=last).step_by(layer).map_while(|period| {
            let pairs = cells[last..].iter().zip(&cells[last - period..]);
            let alike = pairs.take_while(|(a, b)| a == b).count();
            work += alike;
            (alike == reach || work <= cells.len()).then_some((period, alike == reach))
        });
        periods
            .into_iter()
            .find(|found| found.1)
            .map(|found| found.0)
    }
}
