//! Tables of games with a memory, such as `(n,most) -> (n-k,2*k) for k in 1..most`.
//!
//! One number, the memory, only says which k are allowed: a range, less one exception. All the cells
//! of a row then choose from the same options, so their values are read once, and the range slides.

use nimlock_limits::{Exceeded, Pace};

use super::batch::Memory;
use super::goal::Goal;
use super::lanes::{LANES, Register};
use super::layout::{Block, Layout};
use super::machine::Machine;
use super::operator::{FAR, UNDEFINED};
use super::part::Part;
use super::sets::UNKNOWN;
use super::short::NO_MOVE;

/// A row with more options than this is left to the general method.
const MOST_OPTIONS: i64 = 1 << 20;

/// What one row needs. It is kept only to spare allocations.
#[derive(Default)]
pub(super) struct Row {
    /// For each cell, its limits.
    limits: Vec<[i64; 3]>,
    /// The value of the option at each k, from the least.
    values: Vec<u32>,
    /// How often each value is in the range.
    counts: Vec<u32>,
}

/// Fills the names from `part`, and lets the one at `place` count up from `first`.
fn load(names: &mut [Register], part: &Part, (place, first): (usize, i64), count: usize) {
    for (at, name) in names.iter_mut().enumerate() {
        if at == place {
            (name.lanes[..count].iter_mut().zip(first..)).for_each(|(lane, number)| *lane = number);
            name.range = [first, first + count as i64 - 1];
        } else {
            name.lanes[..count].fill(part.numbers[at]);
            name.range = [part.numbers[at]; 2];
        }
    }
}

impl Row {
    /// Adds the row that starts at `part` and returns a bound on its values, unless something is unknown.
    pub(super) fn fill(
        &mut self,
        (memory, part): (&Memory, &Part),
        (layout, block, cells): (&Layout, &Block, &mut Vec<u32>),
        (machine, goal): (&mut Machine, Goal),
        pace: &mut Pace,
    ) -> Result<Option<u32>, Exceeded> {
        let (
            Machine {
                lanes, registers, ..
            },
            inner,
        ) = (machine, block.order[block.order.len() - 1]);
        let (length, mut span) = (block.sides[inner], [FAR, -FAR]);
        self.limits.clear();
        let mut only_grows = true;
        for first in (0..length).step_by(LANES) {
            let count = LANES.min((length - first) as usize);
            load(lanes.names(&memory.limits), part, (inner, first), count);
            pace.spend(count + lanes.run(&memory.limits, registers, count))?;
            let [low, high, except] = [0, 1, 2].map(|index| lanes.output(&memory.limits, index));
            if [low, high, except]
                .iter()
                .any(|limit| limit.range[0] == UNDEFINED)
            {
                return Ok(None);
            }
            let least = span[0];
            span = [span[0].min(low.range[0]), span[1].max(high.range[1])];
            only_grows &= low.range == [span[0]; 2]
                && except.range == [-FAR; 2]
                && (first == 0 || span[0] == least);
            // Past some memory, the limits often stay as they are. They are then told once.
            let is_even = [low, high, except]
                .iter()
                .all(|limit| limit.range[0] == limit.range[1]);
            let told = if is_even { 1 } else { count };
            (self.limits).extend(
                (0..told).map(|lane| [low.lanes[lane], high.lanes[lane], except.lanes[lane]]),
            );
            self.limits
                .extend((told < count).then_some([UNDEFINED, count as i64 - 1, 0]));
        }
        if span[1].saturating_sub(span[0]) >= MOST_OPTIONS
            || span[0].max(span[1]) > FAR / 2
            || span[0] < -FAR / 2
        {
            return Ok(None);
        }

        self.values.clear();
        let (program, mut any, mut found) = (&memory.options.program, 0, [0; LANES]);
        for first in (span[0]..=span[1]).step_by(LANES) {
            let count = LANES.min((span[1] - first + 1) as usize);
            load(
                lanes.names(program),
                part,
                (block.order.len(), first),
                count,
            );
            pace.spend(count + lanes.run(program, registers, count))?;
            memory
                .options
                .cells(0, (lanes, layout), &mut found[..count]);
            self.values
                .extend(found[..count].iter().map(|&cell| match cell {
                    NO_MOVE => NO_MOVE,
                    _ => {
                        let value = cells.get(cell as usize).copied().unwrap_or(UNKNOWN);
                        any |= value;
                        value
                    }
                }));
        }
        if any & UNKNOWN != 0 {
            return Ok(None);
        }
        if only_grows && any < 64 {
            return Ok(Some(self.grow(span[0], cells, goal)));
        }
        self.counts.clear();
        self.counts.resize(any as usize + 2, 0);
        let start = cells.len();
        self.slide(span[0], cells, goal, pace)
            .inspect_err(|_| cells.truncate(start))
    }

    /// The same as [`Row::slide`], for ranges that all start at `least`, and values below 64.
    fn grow(&mut self, least: i64, cells: &mut Vec<u32>, goal: Goal) -> u32 {
        let (mut seen, mut value) = (0u64, goal.idle);
        for option in &mut self.values {
            seen |= 1u64.checked_shl(*option).unwrap_or(0);
            value = goal
                .settle(seen.trailing_ones(), seen != 0, true)
                .unwrap_or(UNKNOWN);
            *option = value;
        }
        let largest = value | goal.idle;
        for &[low, high, _] in &self.limits {
            if low == UNDEFINED {
                cells.resize(cells.len() + high as usize, value);
            } else {
                value = if high < least {
                    goal.idle
                } else {
                    self.values[(high - least) as usize]
                };
                cells.push(value);
            }
        }
        largest
    }

    /// Adds each cell, and returns a bound on their values.
    fn slide(
        &mut self,
        least: i64,
        cells: &mut Vec<u32>,
        goal: Goal,
        pace: &mut Pace,
    ) -> Result<Option<u32>, Exceeded> {
        let (values, counts) = (&self.values[..], &mut self.counts[..]);
        let (mut held, mut moves, mut mex, mut value, mut any) = (0..0, 0, 0, 0, 0);
        for &[low, high, except] in &self.limits {
            if low == UNDEFINED {
                cells.resize(cells.len() + high as usize, value);
                continue;
            }
            let wanted = if low <= high {
                (low - least) as usize..(high - least + 1) as usize
            } else {
                0..0
            };
            if wanted.start != held.start || wanted.end < held.end {
                pace.spend(wanted.start.abs_diff(held.start) + wanted.end.abs_diff(held.end))?;
                let before = &values[held.start..held.end.min(wanted.start).max(held.start)];
                let after = &values[wanted.end.clamp(held.start, held.end)..held.end];
                for &gone in before.iter().chain(after).filter(|&&gone| gone != NO_MOVE) {
                    (counts[gone as usize], moves) = (counts[gone as usize] - 1, moves - 1);
                    mex = if counts[gone as usize] == 0 {
                        mex.min(gone)
                    } else {
                        mex
                    };
                }
                for &new in values[wanted.start..held.start.clamp(wanted.start, wanted.end)]
                    .iter()
                    .filter(|&&new| new != NO_MOVE)
                {
                    (counts[new as usize], moves) = (counts[new as usize] + 1, moves + 1);
                }
            }
            for &new in values[held.end.clamp(wanted.start, wanted.end)..wanted.end]
                .iter()
                .filter(|&&new| new != NO_MOVE)
            {
                (counts[new as usize], moves) = (counts[new as usize] + 1, moves + 1);
            }
            held = wanted;
            while counts[mex as usize] > 0 {
                mex += 1;
            }
            let barred = if (low..=high).contains(&except) {
                values[(except - least) as usize]
            } else {
                NO_MOVE
            };
            let lacking = if barred < mex && counts[barred as usize] == 1 {
                barred
            } else {
                mex
            };
            value = goal
                .settle(lacking, moves > usize::from(barred != NO_MOVE), true)
                .unwrap_or(UNKNOWN);
            any |= value;
            cells.push(value);
        }
        Ok(Some(any))
    }
}
