//! Who wins each part of a box, at one bit for each.
//!
//! Lost parts are few, and a ray is won wherever its line has already held one. So each ray keeps a
//! bit for each line, laid out like the rows, and settles 64 parts at a time. Only the parts that no
//! ray wins are looked at singly, and then only until their first lost option.

use nimlock_limits::{Exceeded, Pace};

use super::goal::Goal;
use super::layout::{Block, Layout};
use super::machine::{Machine, Run, Values};
use super::part::{MOST_NUMBERS, Part};
use super::{Game, Halt};

/// A bit for each cell. Those past its end are 0.
#[derive(Default)]
struct Bits(Vec<u64>);

impl Bits {
    #[inline(always)]
    fn has(&self, cell: usize) -> bool {
        self.0
            .get(cell / 64)
            .is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    #[inline]
    fn set(&mut self, cell: usize) {
        if self.0.len() <= cell / 64 {
            self.0.resize(cell / 64 + 1, 0);
        }
        self.0[cell / 64] |= 1 << (cell % 64);
    }
}

/// What is known of the cells before `done`.
#[derive(Default)]
struct Cells {
    done: usize,
    lost: Bits,
    unknown: Bits,
    last_lost: Option<usize>,
}

impl Cells {
    #[inline]
    fn get(&self, cell: usize) -> Option<u32> {
        (cell < self.done && !self.unknown.has(cell)).then(|| u32::from(!self.lost.has(cell)))
    }
}

pub(super) struct Losses {
    pub(super) layout: Layout,
    goal: Goal,
    cells: Cells,
    /// The block that is being filled.
    sweep: Option<Sweep>,
}

/// A ray that never raises a number.
struct Ray {
    plan: usize,
    step: [i64; MOST_NUMBERS],
    /// Whether each line has held a lost part: a ring of rows, as long as the step goes back. It is
    /// empty for a ray within a row.
    rows: Vec<u64>,
    /// Where the current row starts in it.
    at: usize,
}

struct Sweep {
    /// That of the row, but for its last number.
    part: Part,
    rays: Vec<Ray>,
    /// The other plans.
    plans: Vec<usize>,
    /// The parts of the row that some ray wins, once the row has begun.
    won: Vec<u64>,
    has_begun: bool,
    option: Vec<Part>,
}

impl Losses {
    /// Shorter rows would waste their words.
    pub(super) const SHORTEST_ROW: i64 = 24;

    pub(super) fn new(layout: Layout, goal: Goal) -> Option<Self> {
        let mut cells = Cells::default();
        cells.lost.0.try_reserve_exact(layout.cells / 64).ok()?;
        Some(Self {
            layout,
            goal,
            cells,
            sweep: None,
        })
    }

    pub(super) fn bytes_for(layout: &Layout) -> usize {
        layout.cells / 4
    }

    pub(super) fn bytes(&self) -> usize {
        self.layout.cells / 8 + 8 * self.cells.unknown.0.len()
    }

    #[inline]
    pub(super) fn get(&self, part: &Part) -> Option<u32> {
        self.layout.find(part, |cell| self.cells.get(cell))
    }

    pub(super) fn is_full(&self) -> bool {
        self.cells.done == self.layout.cells
    }

    /// The parts of the first kind that are not known to be won, each with whether it is known to be lost.
    pub(super) fn not_won(&self) -> impl Iterator<Item = (Part, bool)> {
        let (block, Cells { lost, unknown, .. }) = (&self.layout.blocks[0], &self.cells);
        (block.start / 64..block.end / 64).flat_map(move |word| {
            let at = |bits: &Bits| bits.0.get(word).copied().unwrap_or(0);
            let rest = std::iter::successors(Some(at(lost) | at(unknown)), |bits| {
                Some(bits & bits.wrapping_sub(1))
            });
            let cells = rest
                .take_while(|&bits| bits != 0)
                .map(move |bits| 64 * word + bits.trailing_zeros() as usize);
            cells.map(|cell| (block.part(cell), lost.has(cell)))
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
            goal,
            ..
        } = self;
        for block in layout.sequence.iter().map(|&kind| &layout.blocks[kind]) {
            while cells.done < block.end {
                let sweep = match &mut self.sweep {
                    Some(sweep) => sweep,
                    none => none.insert(Sweep::new(game, (layout, block), pace)?),
                };
                sweep.fill_row(game, (layout, block, cells), (machine, *goal), pace)?;
                self.sweep.take_if(|_| cells.done == block.end);
            }
        }
        Ok(())
    }
}

/// Moves every bit of a row this many places up.
#[inline]
fn shift(row: &mut [u64], places: usize) {
    let (words, bits) = ((places / 64).min(row.len()), places % 64);
    if words > 0 {
        row.rotate_right(words);
        row[..words].fill(0);
    }
    if bits > 0 {
        let mut carry = 0;
        for word in row {
            (*word, carry) = (*word << bits | carry, *word >> (64 - bits));
        }
    }
}

impl Sweep {
    fn new(game: &Game, (layout, block): (&Layout, &Block), pace: &Pace) -> Result<Self, Exceeded> {
        let inner = block.order[block.order.len() - 1];
        let words = (block.sides[inner] as usize).div_ceil(64);
        let (mut rays, mut plans, mut held) = (
            Vec::new(),
            Vec::new(),
            Losses::bytes_for(layout) + 8 * words,
        );
        for (index, plan) in game.plans[block.kind].iter().enumerate() {
            let lowers = |step: &[i64; MOST_NUMBERS]| step.iter().all(|&step| step >= 0);
            match (plan.ray.filter(lowers)).and_then(|step| Some((step, block.distance(&step)?))) {
                Some((step, distance)) => {
                    let ring = (distance - step[inner] as usize) / 64;
                    held += 8 * ring;
                    pace.limits.afford(held)?;
                    rays.push(Ray {
                        plan: index,
                        step,
                        rows: vec![0; ring],
                        at: 0,
                    });
                }
                None => plans.push(index),
            }
        }
        Ok(Self {
            part: Part::new(block.kind, []),
            rays,
            plans,
            won: vec![0; words],
            has_begun: false,
            option: Vec::new(),
        })
    }

    fn fill_row(
        &mut self,
        game: &Game,
        (layout, block, cells): (&Layout, &Block, &mut Cells),
        (machine, goal): (&mut Machine, Goal),
        pace: &mut Pace,
    ) -> Result<(), Exceeded> {
        let (outer, inner) = (
            &block.order[..block.order.len() - 1],
            block.order[block.order.len() - 1],
        );
        let (words, length) = (self.won.len(), block.sides[inner] as usize);
        if !self.has_begun {
            pace.spend(4 + (1 + self.rays.len()) * words / 4)?;
            self.won.fill(0);
            for ray in self.rays.iter_mut().filter(|ray| !ray.rows.is_empty()) {
                let row = &mut ray.rows[ray.at..][..words];
                match outer
                    .iter()
                    .all(|&place| self.part.numbers[place] >= ray.step[place])
                {
                    true => shift(row, ray.step[inner] as usize),
                    false => row.fill(0),
                }
                self.won
                    .iter_mut()
                    .zip(row)
                    .for_each(|(won, bits)| *won |= *bits);
            }
            (self.has_begun, self.part.numbers[inner]) = (true, 0);
        }
        let start = cells.done - self.part.numbers[inner] as usize;
        let mut word = (cells.done - start) / 64;
        while word < words {
            let at = 64 * word + self.won[word].trailing_ones() as usize;
            if self.won[word] == u64::MAX {
                word += 1;
                continue;
            } else if at >= length {
                break;
            }
            (cells.done, self.part.numbers[inner]) = (start + at, at as i64);
            match self.outcome(game, (layout, cells), (machine, goal), pace)? {
                None => cells.unknown.set(cells.done),
                Some(0) => {
                    cells.lost.set(cells.done);
                    cells.last_lost = Some(cells.done);
                    for ray in &mut self.rays {
                        match ray.step[inner] as usize {
                            _ if !ray.rows.is_empty() => {
                                ray.rows[ray.at + at / 64] |= 1 << (at % 64)
                            }
                            1 => word = words,
                            step => (at..length)
                                .step_by(step)
                                .for_each(|at| self.won[at / 64] |= 1 << (at % 64)),
                        }
                    }
                }
                Some(_) => {}
            }
            self.won[at / 64] |= 1 << (at % 64);
        }
        for ray in &mut self.rays {
            ray.at = if ray.at + words >= ray.rows.len() {
                0
            } else {
                ray.at + words
            };
        }
        block.advance(&mut self.part.numbers, outer.len());
        (cells.done, self.has_begun) = (start + 64 * words, false);
        Ok(())
    }

    /// 0 if the next part, which no ray wins, is lost, and 1 if it is won.
    #[inline]
    fn outcome(
        &mut self,
        game: &Game,
        (layout, cells): (&Layout, &Cells),
        (machine, goal): (&mut Machine, Goal),
        pace: &mut Pace,
    ) -> Result<Option<u32>, Exceeded> {
        pace.spend(4)?;
        if !self.plans.is_empty()
            && game.kinds()[self.part.kind].is_free
            && let Some(mirrored) = layout.find(&self.part, |cell| cells.get(cell))
        {
            return Ok(Some(mirrored));
        }
        let fits = |ray: &Ray| {
            self.part
                .numbers
                .iter()
                .zip(ray.step)
                .all(|(&number, step)| number >= step)
        };
        let (mut has_move, mut is_sure) = (goal.idle == 1 && self.rays.iter().any(fits), true);
        // A line's bit does not tell of its unknown cells.
        let doubted = self.rays.iter().take_while(|_| !cells.unknown.0.is_empty());
        machine.load(&self.part.numbers);
        for index in self
            .plans
            .iter()
            .copied()
            .chain(doubted.map(|ray| ray.plan))
        {
            let code = &game.plans[self.part.kind][index].code;
            let result = machine.run(code, pace, &mut |run: Run, pace: &mut Pace| {
                has_move = true;
                let mut see = |value: Option<u32>| {
                    is_sure &= value.is_some();
                    if value == Some(0) {
                        Err(Halt::Enough)
                    } else {
                        Ok(())
                    }
                };
                let line = run
                    .targets
                    .first()
                    .and_then(|target| layout.line(&run, target, cells.done));
                let Some(line) = line else {
                    return run.each(
                        false,
                        (&mut self.option, pace),
                        &mut |option: &mut [Part], _: &mut Pace| {
                            let value = option.first().map_or(Some(goal.idle), |part| {
                                layout.find(part, |cell| cells.get(cell))
                            });
                            // A run may lead far out of the box.
                            see(value).and(value.map(drop).ok_or(Halt::Undefined))
                        },
                    );
                };
                let ([low, high], first) = (run.ends, line.first.min(line.last));
                let count = if line.first == line.last {
                    1
                } else {
                    high - low + 1
                };
                let is_plain = cells.unknown.0.is_empty();
                let mut at = |steps: i64| see(cells.get(line.cell(steps)));
                let mut looked = 0u64;
                let result = match (run.values, cells.last_lost) {
                    (_, last) if is_plain && last.is_none_or(|last| last < first) => Ok(()),
                    (Values::All, Some(last))
                        if line.stride.unsigned_abs() == 1
                            && (first..first + count as usize).contains(&last) =>
                    {
                        Err(Halt::Enough)
                    }
                    (Values::Listed(list), _) => {
                        list.iter().try_for_each(|&k| at(k.wrapping_sub(low)))
                    }
                    (Values::AllBut(except), _) => (0..count)
                        .inspect(|_| looked += 1)
                        .filter(|steps| low + steps != except)
                        .try_for_each(at),
                    (Values::All, _) => (0..count).inspect(|_| looked += 1).try_for_each(at),
                };
                pace.spend(looked / 2)?;
                result
            });
            match result {
                Ok(()) => {}
                Err(Halt::Enough) => return Ok(Some(1)),
                Err(Halt::Undefined) => is_sure = false,
                Err(Halt::Exceeded(cause)) => return Err(cause),
            }
        }
        Ok(goal.settle(0, has_move, is_sure))
    }
}
