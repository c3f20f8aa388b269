//! The Grundy values of a whole box of parts, cell by cell.
//!
//! A rule costs a cell one of three things. A ray is one set of bits. A rule whose moves are the
//! same in every layer of the box is a list of distances, made once. Any other is run, and its
//! options are read along their lines. Where all the rules are short, or there is one with a memory,
//! many cells are filled at once.

use nimlock_limits::{Exceeded, Limits, Pace};

use super::goal::Goal;
use super::lanes::LANES;
use super::layout::{Block, Layout, Line};
use super::machine::{Machine, Run, Values};
use super::memory::Row;
use super::part::Part;
use super::plan::Plan;
use super::sets::{Ray, Seen, UNKNOWN, Window};
use super::short::{Distances, NO_MOVE};
use super::{Game, Halt};

/// The most distances that are kept, and the fewest layers that repay making them.
const MOST_DISTANCES: usize = 1 << 24;
const FEWEST_LAYERS: i64 = 4;

pub(super) struct Table {
    pub(super) layout: Layout,
    goal: Goal,
    cells: Vec<u32>,
    /// That of all the cells that are not held, once it is proved.
    period: Option<usize>,
    seen: Seen,
    /// The block that is being filled.
    sweep: Option<Sweep>,
}

struct Sweep {
    /// That of the next cell.
    part: Part,
    rays: Vec<Ray>,
    distances: Distances,
    /// The other plans.
    plans: Vec<(usize, Window)>,
    /// Whether a part in braces is best copied from another order of its numbers.
    copies: bool,
    /// The number of cells at which to look for a period next.
    next_look: usize,
    row: Row,
    moves: Vec<[u32; LANES]>,
    option: Vec<Part>,
}

impl Table {
    pub(super) fn bytes_for(layout: &Layout) -> usize {
        // Cells are stamped in 32 bits.
        if layout.cells < u32::MAX as usize - 1 {
            layout.cells.saturating_mul(4)
        } else {
            usize::MAX
        }
    }

    /// It is filled as far as the memory of `limits` allows. That is enough if it repeats by then.
    pub(super) fn new(layout: Layout, goal: Goal, limits: &Limits) -> Option<Self> {
        let mut cells = Vec::new();
        let room = (limits.memory - limits.memory / 8) / 4;
        let is_whole = Self::bytes_for(&layout) as u64 / 4 <= room.min(u32::MAX.into());
        cells
            .try_reserve_exact(if is_whole {
                layout.cells
            } else {
                room.min(1 << 26) as usize
            })
            .ok()?;
        Some(Self {
            layout,
            goal,
            cells,
            period: None,
            seen: Seen::default(),
            sweep: None,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        4 * self.cells.capacity() + self.sweep.as_ref().map_or(0, Sweep::bytes)
    }

    #[inline]
    pub(super) fn get(&self, part: &Part) -> Option<u32> {
        self.layout.find(part, |cell| {
            let held = self.cells.len();
            let cell = if cell < held {
                cell
            } else {
                held - self.period? + (cell - held) % self.period?
            };
            Some(self.cells[cell]).filter(|&value| value != UNKNOWN)
        })
    }

    /// Fills the cells that are left. After an error it can go on.
    pub(super) fn fill(
        &mut self,
        game: &Game,
        machine: &mut Machine,
        pace: &mut Pace,
    ) -> Result<(), Exceeded> {
        let Self {
            layout,
            cells,
            seen,
            goal,
            ..
        } = self;
        let held = 4 * cells.capacity();
        for block in layout.sequence.iter().map(|&kind| &layout.blocks[kind]) {
            if cells.len() >= block.end {
                continue;
            }
            let (plans, inner) = (&game.plans[block.kind], block.order[block.order.len() - 1]);
            let sweep = match &mut self.sweep {
                Some(sweep) => sweep,
                none => none.insert(Sweep::new(game, (layout, block, held), machine, pace)?),
            };
            let may_repeat =
                layout.blocks.len() == 1 && sweep.rays.is_empty() && sweep.plans.is_empty();
            let is_short = sweep.rays.is_empty()
                && sweep
                    .plans
                    .iter()
                    .all(|plan| plans[plan.0].unrolled.is_some());
            let memory = match &plans[..] {
                [only] if !is_short && sweep.rays.is_empty() => only.memories[inner].as_ref(),
                _ => None,
            };
            if cells.capacity() < layout.cells && !may_repeat {
                return Err(Exceeded::memory(Self::bytes_for(layout)));
            }
            while cells.len() < block.end {
                if may_repeat
                    && cells.len() >= sweep.next_look.min(cells.capacity().saturating_sub(LANES))
                {
                    (sweep.next_look, self.period) =
                        (2 * cells.len() + LANES, sweep.distances.period(cells));
                    if self.period.is_some() {
                        cells.shrink_to_fit();
                        break;
                    } else if cells.capacity() < layout.cells.min(cells.len() + LANES + 1) {
                        return Err(Exceeded::memory(Self::bytes_for(layout)));
                    }
                }
                if let Some(memory) = memory.filter(|_| sweep.part.numbers[inner] == 0)
                    && let Some(any) = (sweep.row).fill(
                        (memory, &sweep.part),
                        (layout, block, cells),
                        (machine, *goal),
                        pace,
                    )?
                {
                    seen.allow(any);
                    block.advance(&mut sweep.part.numbers, block.order.len() - 1);
                    continue;
                } else if is_short
                    && seen.is_narrow()
                    && sweep.fill_short((layout, block, cells), plans, (machine, *goal), pace)?
                {
                    continue;
                }
                // The general method takes the rest of the row, or some of it.
                for _ in sweep.part.numbers[inner]
                    ..block.sides[inner].min(sweep.part.numbers[inner] + LANES as i64)
                {
                    let value =
                        sweep.value((layout, block, cells), plans, (machine, seen, *goal), pace)?;
                    while let Some(at) = sweep.rays.iter().position(|ray| !ray.has_room(value)) {
                        let held = held + sweep.bytes();
                        sweep.rays[at].widen(held, &pace.limits)?;
                    }
                    sweep.rays.iter_mut().for_each(|ray| ray.end(value));
                    cells.push(value);
                    seen.allow(value);
                    block.advance(&mut sweep.part.numbers, block.order.len());
                    sweep.distances.advance();
                }
            }
            self.sweep = None;
        }
        Ok(())
    }
}

#[inline]
fn known(layout: &Layout, cells: &[u32], part: &Part) -> Option<u32> {
    layout.find(part, |cell| {
        cells.get(cell).copied().filter(|&value| value != UNKNOWN)
    })
}

impl Sweep {
    /// The table itself takes `held` bytes.
    fn new(
        game: &Game,
        (layout, block, mut held): (&Layout, &Block, usize),
        machine: &mut Machine,
        pace: &mut Pace,
    ) -> Result<Self, Exceeded> {
        let (outer, mut pairs, mut rays, mut plans) =
            (block.order[0], Vec::new(), Vec::new(), Vec::new());
        let has_layers =
            block.sides[outer] >= FEWEST_LAYERS && block.strides[outer] <= MOST_DISTANCES;
        for (index, plan) in game.plans[block.kind].iter().enumerate() {
            if let Some((step, distance)) = plan
                .ray
                .and_then(|step| Some((step, block.distance(&step)?)))
            {
                held = held.saturating_add(Ray::bytes(distance, 1));
                pace.limits.afford(held)?;
                rays.push(Ray::new(block, &step, distance));
                continue;
            }
            let room = (pace.limits.memory.saturating_sub(held as u64) / 32)
                .min(MOST_DISTANCES as u64) as usize;
            let kept = pairs.len();
            let listed = (has_layers && plan.is_steady[outer]).then(|| {
                Distances::list(
                    &plan.code,
                    (layout, block),
                    (&mut pairs, room),
                    (machine, pace),
                )
            });
            match listed {
                Some(Ok(())) => {}
                Some(Err(Halt::Exceeded(cause))) => return Err(cause),
                _ => {
                    pairs.truncate(kept);
                    plans.push((index, Window::default()));
                }
            }
        }
        let distances = Distances::new(pairs, block.strides[outer]);
        Ok(Self {
            part: Part::new(block.kind, []),
            copies: game.kinds()[block.kind].is_free
                && (!plans.is_empty() || distances.mean_count() > 16),
            rays,
            distances,
            plans,
            next_look: 0,
            row: Row::default(),
            moves: Vec::new(),
            option: Vec::new(),
        })
    }

    fn bytes(&self) -> usize {
        let sets = self
            .rays
            .iter()
            .map(Ray::held)
            .chain(self.plans.iter().map(|plan| plan.1.held()));
        sets.sum::<usize>() + self.distances.bytes()
    }

    /// Fills some cells from distances and unrolled moves, while values are below 64. Returns `false`
    /// at a cell that the general method may know more of.
    fn fill_short(
        &mut self,
        (layout, block, cells): (&Layout, &Block, &mut Vec<u32>),
        plans: &[Plan],
        (machine, goal): (&mut Machine, Goal),
        pace: &mut Pace,
    ) -> Result<bool, Exceeded> {
        let (first, count) = (cells.len(), LANES.min(block.end - cells.len()));
        pace.spend(count * (1 + self.distances.mean_count() / 2))?;
        self.moves.clear();
        for moves in self.plans.iter().flat_map(|plan| &plans[plan.0].unrolled) {
            pace.spend(moves.add_cells(
                (layout, block),
                (first, count),
                (machine, &mut self.moves),
            ))?;
        }
        for lane in 0..count {
            let see = |(low, any): (u64, u32), value: u32| (low | 1 << (value % 64), any | value);
            let mut found = self
                .distances
                .values(&cells[block.start..])
                .fold((0, 0), see);
            for cell in self
                .moves
                .iter()
                .map(|cells| cells[lane])
                .filter(|&cell| cell != NO_MOVE)
            {
                found = see(found, cells.get(cell as usize).copied().unwrap_or(UNKNOWN));
            }
            match goal.settle(
                found.0.trailing_ones(),
                found.0 != 0,
                found.1 & UNKNOWN == 0,
            ) {
                Some(value @ ..64) => cells.push(value),
                _ => break,
            }
            self.distances.advance();
        }
        self.part = block.part(cells.len());
        Ok(cells.len() == first + count)
    }

    /// The value of the next cell.
    #[inline]
    fn value(
        &mut self,
        (layout, block, cells): (&Layout, &Block, &[u32]),
        plans: &[Plan],
        (machine, seen, goal): (&mut Machine, &mut Seen, Goal),
        pace: &mut Pace,
    ) -> Result<u32, Exceeded> {
        seen.begin(cells.len());
        let mut full = 0;
        for ray in &mut self.rays {
            full = full.max(ray.begin(&self.part.numbers, seen));
        }
        pace.spend(2 + 4 * self.rays.len())?;
        if self.copies
            && let Some(value) = known(layout, cells, &self.part)
        {
            return Ok(value);
        }
        let mut count = 0;
        seen.all(
            self.distances
                .values(&cells[block.start..])
                .inspect(|_| count += 1),
        );
        seen.has_move |= count > 0;
        pace.spend(count / 2)?;
        if self.plans.is_empty() {
            let mex = seen.mex(full, |word| {
                self.rays.iter().fold(0, |bits, ray| bits | ray.word(word))
            });
            return Ok(goal
                .settle(mex, seen.has_move, seen.any & UNKNOWN == 0)
                .unwrap_or(UNKNOWN));
        }

        machine.load(&self.part.numbers);
        for (index, window) in &mut self.plans {
            let code = &plans[*index].code;
            let mut reader = Reader {
                layout,
                cells,
                seen,
                idle: goal.idle,
                option: &mut self.option,
            };
            window.is_on = false;
            let mut window = Some(window).filter(|_| code.loops.is_empty());
            match machine.run(code, pace, &mut |run: Run, pace: &mut Pace| {
                reader.read(&run, &mut window, pace)
            }) {
                Ok(()) => full = full.max(window.map_or(0, |window| window.begin(seen))),
                Err(Halt::Exceeded(cause)) => return Err(cause),
                Err(_) => return Ok(UNKNOWN),
            }
        }
        let mex = seen.mex(full, |word| {
            let rays = self.rays.iter().fold(0, |bits, ray| bits | ray.word(word));
            self.plans
                .iter()
                .fold(rays, |bits, plan| bits | plan.1.word(word))
        });
        Ok(goal
            .settle(mex, seen.has_move, seen.any & UNKNOWN == 0)
            .unwrap_or(UNKNOWN))
    }
}

/// Reads the values of one cell's options.
struct Reader<'a> {
    layout: &'a Layout,
    cells: &'a [u32],
    seen: &'a mut Seen,
    /// The value of `nothing`.
    idle: u32,
    option: &'a mut Vec<Part>,
}

/// The Nim-sum of two cells, unless either is unknown.
#[inline(always)]
fn sum(a: u32, b: u32) -> u32 {
    a ^ b | a & UNKNOWN
}

impl Reader<'_> {
    #[inline(always)]
    fn read(
        &mut self,
        run: &Run,
        window: &mut Option<&mut Window>,
        pace: &mut Pace,
    ) -> Result<(), Halt> {
        let (layout, cells) = (self.layout, self.cells);
        self.seen.has_move = true;
        let line = |target| layout.line(run, target, cells.len());
        if let [only] = run.targets
            && let Some(line) = line(only)
        {
            if line.first == line.last {
                self.seen.all([cells[line.first]].into_iter());
                return Ok(());
            } else if let (Values::All, Some(window)) = (run.values, window)
                && run.ends[1] - run.ends[0] >= Window::SHORTEST
                && let Some(work) = window.slide(line, cells)
            {
                return Ok(pace.spend(work)?);
            }
            self.along(run, pace, |steps| cells[line.cell(steps)])
        } else if let [a, b] = run.targets
            && let (Some(a), Some(b)) = (line(a), line(b))
        {
            self.pairs(*run, [a, b], pace)
        } else {
            self.one_by_one(run, pace)
        }
    }

    /// Sees the value at each k, given by its steps from the least.
    #[inline(always)]
    fn along(
        &mut self,
        run: &Run,
        pace: &mut Pace,
        value: impl Fn(i64) -> u32,
    ) -> Result<(), Halt> {
        let [low, high] = run.ends;
        let mut count = high - low + 1;
        match run.values {
            Values::All => self.seen.all((0..count).map(value)),
            Values::AllBut(except) => {
                self.seen.all((0..except - low).map(&value));
                self.seen.all((except - low + 1..count).map(value));
            }
            Values::Listed(list) => {
                self.seen
                    .all(list.iter().map(|&k| value(k.wrapping_sub(low))));
                count = list.len() as i64;
            }
        }
        Ok(pace.spend(count / 2)?)
    }

    fn pairs(&mut self, mut run: Run, [a, b]: [Line; 2], pace: &mut Pace) -> Result<(), Halt> {
        let (cells, [low, high]) = (self.cells, run.ends);
        if a.first == a.last && b.first == b.last {
            self.seen
                .all([sum(cells[a.first], cells[b.first])].into_iter());
            return Ok(());
        }
        // The second half of a split is often the first with its pieces swapped.
        if (a.first, a.last) == (b.last, b.first) {
            let middle = low + (high - low) / 2;
            (run.ends[1], run.values) = match run.values {
                Values::All => (middle, Values::All),
                Values::AllBut(except) if except - low == high - except => {
                    (middle - 1, Values::All)
                }
                values => (high, values),
            };
        }
        let count = (run.ends[1] - low + 1) as usize;
        match (run.values, [a, b]) {
            (Values::All, [up, down] | [down, up]) if (up.stride, down.stride) == (1, -1) => {
                let (up, down) = (
                    &cells[up.first..][..count],
                    &cells[down.first + 1 - count..][..count],
                );
                self.seen
                    .all(up.iter().zip(down.iter().rev()).map(|(&a, &b)| sum(a, b)));
                Ok(pace.spend(count / 4)?)
            }
            _ => self.along(&run, pace, |steps| {
                sum(cells[a.cell(steps)], cells[b.cell(steps)])
            }),
        }
    }

    /// For the rare run that leaves nothing or many parts, or is not on a line of known cells.
    #[inline(never)]
    fn one_by_one(&mut self, run: &Run, pace: &mut Pace) -> Result<(), Halt> {
        let see = &mut |option: &mut [Part], _: &mut Pace| {
            let mut values = option
                .iter()
                .map(|part| known(self.layout, self.cells, part));
            let value = values
                .try_fold(0, |sum, value| Some(sum ^ value?))
                .ok_or(Halt::Enough)?;
            self.seen
                .all([if option.is_empty() { self.idle } else { value }].into_iter());
            Ok(())
        };
        // A run that leaves the box does so at an end.
        if run.ends[0].abs_diff(run.ends[1]) > 4 {
            run.each_end((self.option, pace), see)?;
        }
        run.each(false, (self.option, pace), see)
    }
}
