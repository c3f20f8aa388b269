//! The Grundy values of a whole box of parts, cell by cell.
//!
//! A rule costs a cell one of three things. A ray is one set of bits. A rule whose moves are the
//! same in every layer of the box is a list of distances, made once. Any other is run, and its
//! options are read along their lines.

use nimlock_limits::{Exceeded, Pace};

use super::layout::{Block, Layout, Line};
use super::machine::{Machine, Run, Values};
use super::part::Part;
use super::plan::{Code, Plan};
use super::sets::{Ray, Seen, UNKNOWN, Window};
use super::values::Goal;
use super::{Game, Halt};

/// The most distances that are kept, and the fewest layers that repay making them.
const MOST_DISTANCES: usize = 1 << 24;
const FEWEST_LAYERS: i64 = 4;

pub(super) struct Table {
    pub(super) layout: Layout,
    goal: Goal,
    cells: Vec<u32>,
    seen: Seen,
    /// The block that is being filled.
    sweep: Option<Sweep>,
}

struct Sweep {
    /// That of the next cell.
    part: Part,
    rays: Vec<Ray>,
    /// For each cell of a layer, how far back its options lie, nearest first.
    distances: Vec<u32>,
    ends: Vec<u32>,
    /// The next cell's place in its layer.
    place: usize,
    /// The other plans.
    plans: Vec<(usize, Window)>,
    /// Whether a part in braces is best copied from another order of its numbers.
    copies: bool,
    option: Vec<Part>,
}

impl Table {
    pub(super) fn bytes_for(layout: &Layout) -> usize {
        // Cells are stamped in 32 bits.
        if layout.cells < u32::MAX as usize {
            4 * layout.cells
        } else {
            usize::MAX
        }
    }

    pub(super) fn new(layout: Layout, goal: Goal) -> Option<Self> {
        let mut cells = Vec::new();
        cells.try_reserve_exact(layout.cells).ok()?;
        Some(Self {
            layout,
            goal,
            cells,
            seen: Seen::default(),
            sweep: None,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        4 * self.layout.cells + self.sweep.as_ref().map_or(0, Sweep::bytes)
    }

    #[inline]
    pub(super) fn get(&self, part: &Part) -> Option<u32> {
        known(&self.layout, &self.cells, part)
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
        for block in layout.sequence.iter().map(|&kind| &layout.blocks[kind]) {
            if cells.len() >= block.end {
                continue;
            }
            let plans = &game.plans[block.kind];
            let sweep = match &mut self.sweep {
                Some(sweep) => sweep,
                none => none.insert(Sweep::new(game, (layout, block), machine, pace)?),
            };
            while cells.len() < block.end {
                if sweep.rays.is_empty() && sweep.plans.is_empty() && seen.is_narrow() {
                    sweep.by_distances(block, cells, (seen, *goal), pace)?;
                    continue;
                }
                let value =
                    sweep.value((layout, block, cells), plans, (machine, seen, *goal), pace)?;
                while let Some(at) = sweep.rays.iter().position(|ray| !ray.has_room(value)) {
                    let held = 4 * layout.cells + sweep.bytes();
                    sweep.rays[at].widen(held, &pace.limits)?;
                }
                sweep.rays.iter_mut().for_each(|ray| ray.end(value));
                cells.push(value);
                seen.allow(value);
                block.advance(&mut sweep.part.numbers, block.order.len());
                sweep.place = if sweep.place + 2 == sweep.ends.len() {
                    0
                } else {
                    sweep.place + 1
                };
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
    fn new(
        game: &Game,
        (layout, block): (&Layout, &Block),
        machine: &mut Machine,
        pace: &mut Pace,
    ) -> Result<Self, Exceeded> {
        let mut sweep = Self {
            part: Part::new(block.kind, []),
            rays: Vec::new(),
            distances: Vec::new(),
            ends: vec![0, 0],
            place: 0,
            plans: Vec::new(),
            copies: false,
            option: Vec::new(),
        };
        let (outer, mut pairs) = (block.order[0], Vec::new());
        let has_layers =
            block.sides[outer] >= FEWEST_LAYERS && block.strides[outer] <= MOST_DISTANCES;
        for (index, plan) in game.plans[block.kind].iter().enumerate() {
            let (held, kept) = (4 * layout.cells + sweep.bytes(), pairs.len());
            if let Some((step, distance)) = plan
                .ray
                .and_then(|step| Some((step, block.distance(&step)?)))
            {
                pace.limits
                    .afford(held.saturating_add(Ray::bytes(distance, 1)))?;
                sweep.rays.push(Ray::new(block, &step, distance));
                continue;
            }
            let room =
                MOST_DISTANCES.min((pace.limits.memory.saturating_sub(held as u64) / 32) as usize);
            let listed = (has_layers && plan.is_steady[outer]).then(|| {
                list_distances(
                    &plan.code,
                    (layout, block),
                    (&mut pairs, room),
                    machine,
                    pace,
                )
            });
            match listed {
                Some(Ok(())) => {}
                Some(Err(Halt::Exceeded(cause))) => return Err(cause),
                _ => {
                    pairs.truncate(kept);
                    sweep.plans.push((index, Window::default()));
                }
            }
        }
        if !pairs.is_empty() {
            pairs.sort_unstable();
            pairs.dedup();
            sweep.ends = vec![0; block.strides[outer] + 1];
            pairs
                .iter()
                .for_each(|pair| sweep.ends[pair.0 as usize + 1] += 1);
            (1..sweep.ends.len()).for_each(|place| sweep.ends[place] += sweep.ends[place - 1]);
            sweep.distances = pairs.into_iter().map(|pair| pair.1).collect();
        }
        let is_slow = !sweep.plans.is_empty() || sweep.distances.len() > 16 * sweep.ends.len();
        sweep.copies = is_slow && game.kinds()[block.kind].is_free;
        Ok(sweep)
    }

    fn bytes(&self) -> usize {
        let sets = self
            .rays
            .iter()
            .map(Ray::held)
            .chain(self.plans.iter().map(|plan| plan.1.held()));
        sets.sum::<usize>() + 4 * (self.distances.len() + self.ends.len())
    }

    /// Fills some cells where distances are all there is, and values are below 64.
    fn by_distances(
        &mut self,
        block: &Block,
        cells: &mut Vec<u32>,
        (seen, goal): (&mut Seen, Goal),
        pace: &mut Pace,
    ) -> Result<(), Exceeded> {
        const STINT: usize = 1 << 10;
        pace.spend(STINT * (1 + self.distances.len() / self.ends.len() / 2))?;
        let (mut place, mut value) = (self.place, 0);
        let end = block.end.min(cells.len() + STINT);
        while cells.len() < end && value != 64 {
            let (earlier, mut low, mut any) = (&cells[block.start..], 0u64, 0);
            for &distance in
                &self.distances[self.ends[place] as usize..self.ends[place + 1] as usize]
            {
                let Some(&value) = earlier.get(earlier.len().wrapping_sub(distance as usize))
                else {
                    break;
                };
                (low, any) = (low | 1 << (value % 64), any | value);
            }
            value = goal
                .settle(low.trailing_ones(), low != 0, any & UNKNOWN == 0)
                .unwrap_or(UNKNOWN);
            cells.push(value);
            place = if place + 2 == self.ends.len() {
                0
            } else {
                place + 1
            };
        }
        seen.allow(value);
        (self.place, self.part) = (place, block.part(cells.len()));
        Ok(())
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
        let distances =
            &self.distances[self.ends[self.place] as usize..self.ends[self.place + 1] as usize];
        pace.spend(2 + 4 * self.rays.len() + distances.len() / 2)?;
        if self.copies
            && let Some(value) = known(layout, cells, &self.part)
        {
            return Ok(value);
        }
        let earlier = &cells[block.start..];
        seen.has_move |= distances
            .first()
            .is_some_and(|&nearest| nearest as usize <= earlier.len());
        let cell = |&distance: &u32| {
            earlier
                .get(earlier.len().wrapping_sub(distance as usize))
                .copied()
        };
        seen.all(distances.iter().map_while(cell));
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

/// Adds each place of a layer with each distance to an option, as the last layer shows them. In
/// another layer an option is lacking just if it would lie before the block.
fn list_distances(
    code: &Code,
    (layout, block): (&Layout, &Block),
    (pairs, room): (&mut Vec<(u32, u32)>, usize),
    machine: &mut Machine,
    pace: &mut Pace,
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
            let mut add = |k: i64| {
                pairs.push((
                    (cell - start) as u32,
                    (cell - line.cell(k.wrapping_sub(low))) as u32,
                ))
            };
            match run.values {
                Values::Listed(list) => list.iter().copied().for_each(add),
                // A window does better.
                _ if low.abs_diff(high) > 2 * Window::SHORTEST as u64 => return Err(Halt::Enough),
                Values::AllBut(except) => (low..=high).filter(|&k| k != except).for_each(add),
                Values::All => (low..=high).for_each(&mut add),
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
        run.each(
            false,
            (self.option, pace),
            &mut |option: &mut [Part], _: &mut Pace| {
                let mut values = option
                    .iter()
                    .map(|part| known(self.layout, self.cells, part));
                let value = values
                    .try_fold(0, |sum, value| Some(sum ^ value?))
                    .ok_or(Halt::Enough)?;
                self.seen
                    .all([if option.is_empty() { self.idle } else { value }].into_iter());
                Ok(())
            },
        )
    }
}
