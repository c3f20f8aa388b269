//! The values of a typed game's parts, by search or by table.

use nimlock_limits::{Exceeded, Limits, Pace};

use super::goal::Goal;
use super::layout::{Block, Layout};
use super::losses::Losses;
use super::machine::{Machine, Run};
use super::numbers::Sieve;
use super::part::Part;
use super::plan::Plan;
use super::search::{End, SparseSolver};
use super::table::Table;
use super::{Game, Halt, Unsolved};

/// The options that a search makes before a table is first thought of.
const FIRST_STEPS: u64 = 1 << 10;

/// The parts, and the options of each, from which a table's order is guessed.
const SAMPLE: usize = 32;

pub(super) enum Boxed {
    Values(Table),
    Losses(Losses),
}

impl Boxed {
    #[inline]
    pub(super) fn get(&self, part: &Part) -> Option<u32> {
        match self {
            Self::Values(table) => table.get(part),
            Self::Losses(losses) => losses.get(part),
        }
    }

    fn layout(&self) -> &Layout {
        match self {
            Self::Values(table) => &table.layout,
            Self::Losses(losses) => &losses.layout,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        (match self {
            Self::Values(table) => table.bytes(),
            Self::Losses(losses) => losses.bytes(),
        }) as u64
    }
}

/// What is known of one game's parts. Every call must name the game that it was made for.
pub struct Values {
    goal: Goal,
    machine: Machine,
    search: SparseSolver,
    pub(super) table: Option<Boxed>,
    is_filled: bool,
    /// When the search has made this many options, a table is thought of again.
    next_look: u64,
    /// The largest number that has been asked about.
    asked: i64,
}

impl Values {
    /// Nothing is known yet.
    pub fn new(game: &Game, goal: Goal) -> Self {
        Self {
            goal,
            machine: Machine::new(game),
            search: SparseSolver::new(game, goal),
            table: None,
            is_filled: true,
            next_look: FIRST_STEPS,
            asked: 0,
        }
    }

    /// What it tells.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.search.bytes() as u64 + self.table_bytes()
    }

    fn table_bytes(&self) -> u64 {
        self.table.as_ref().map_or(0, Boxed::bytes) + self.machine.sieve.bytes()
    }

    /// The value of `part`, if a table holds it.
    #[inline]
    pub fn known(&self, part: &Part) -> Option<u32> {
        self.table.as_ref()?.get(part)
    }

    /// The value of `part`, or `None` if play from it was found to go round in a circle. Work that
    /// the limits stop is not lost.
    #[inline]
    pub fn of(
        &mut self,
        game: &Game,
        part: &Part,
        limits: &Limits,
    ) -> Result<Option<u32>, Unsolved> {
        if let Some(value) = self.known(part) {
            return Ok(Some(value));
        }
        self.asked = part.numbers.into_iter().fold(self.asked, i64::max);
        self.solve(game, part, limits).map_err(|cause| {
            let largest = self
                .search
                .largest
                .as_flattened()
                .iter()
                .copied()
                .fold(0, i64::max);
            cause.noting_growth(self.asked, largest)
        })
    }

    fn solve(
        &mut self,
        game: &Game,
        part: &Part,
        limits: &Limits,
    ) -> Result<Option<u32>, Unsolved> {
        loop {
            self.fill(game, limits)?;
            let table = self.table.take();
            let end = self.search_beside(table.as_ref(), (game, part), self.next_look, limits);
            self.table = table;
            match end? {
                End::Value(value) => return Ok(Some(value)),
                End::Cycle => return Ok(None),
                End::Paused => self.consider_table(game, 0, limits)?,
            }
        }
    }

    /// Searches what `table` does not tell.
    pub(super) fn search_beside(
        &mut self,
        table: Option<&Boxed>,
        (game, part): (&Game, &Part),
        last_step: u64,
        limits: &Limits,
    ) -> Result<End, Unsolved> {
        let (known, mut root) = (|part: &Part| table?.get(part), *part);
        game.kinds()[root.kind].normalise(&mut root);
        if let Some(value) = known(&root).or_else(|| self.search.value(&root)) {
            return Ok(End::Value(value));
        }
        // A caller that asks about many parts may never spend a whole stint on one.
        limits.tick()?;
        let held = table.map_or(0, Boxed::bytes) + self.machine.sieve.bytes();
        Unsolved::beside(limits, held, |limits| {
            let pace = &mut Pace::new(limits);
            (self.search).run(
                (game, &root),
                (&mut self.machine, table.and(Some(&known))),
                last_step,
                pace,
            )
        })
    }

    fn fill(&mut self, game: &Game, limits: &Limits) -> Result<(), Exceeded> {
        let pace = &mut Pace::new(limits);
        let filled = match &mut self.table {
            Some(Boxed::Values(table)) if !self.is_filled => {
                table.fill(game, &mut self.machine, pace)
            }
            Some(Boxed::Losses(losses)) if !self.is_filled => {
                losses.fill(game, &mut self.machine, pace)
            }
            _ => Ok(()),
        };
        // With no room for a table's sets, the search goes on from the cells that there are.
        self.is_filled = filled != Err(Exceeded::Stopped);
        self.is_filled.then_some(()).ok_or(Exceeded::Stopped)
    }

    /// Readies a table for about `wanted` parts of the first kind, whose numbers lie between these.
    pub(super) fn expect(
        &mut self,
        game: &Game,
        ends: [i64; 2],
        wanted: u64,
        limits: &Limits,
    ) -> Result<(), Exceeded> {
        let count = game.kinds()[0].numbers;
        for corner in (0..1 << count).rev() {
            let part = Part::new(0, (0..count).map(|place| ends[corner >> place & 1]));
            let last_step = self.search.steps + FIRST_STEPS;
            // Any other failure is met again, at the first part that has it.
            if let Err(Unsolved::Exceeded(cause)) =
                self.search_beside(None, (game, &part), last_step, limits)
            {
                return Err(cause);
            }
        }
        self.asked = ends[1];
        self.consider_table(game, wanted, limits)?;
        self.fill(game, limits)
    }

    /// Some moves from the parts that the search has met, each from a part to one that it leaves. They
    /// are the ends of runs, and so the most extreme.
    fn sample(&mut self, game: &Game, limits: &Limits) -> Result<Vec<[Part; 2]>, Exceeded> {
        let (mut moves, mut option, pace) = (Vec::new(), Vec::new(), &mut Pace::new(limits));
        for from in self.search.sample(SAMPLE) {
            self.machine.load(&from.numbers);
            for plan in &game.plans[from.kind] {
                let end = moves.len() + SAMPLE;
                let result =
                    self.machine
                        .run(&plan.code, pace, &mut |run: Run, pace: &mut Pace| {
                            run.each_end(
                                (&mut option, pace),
                                &mut |option: &mut [Part], _: &mut Pace| {
                                    game.normalise(option);
                                    moves.extend(option.iter().map(|&to| [from, to]));
                                    if moves.len() < end {
                                        Ok(())
                                    } else {
                                        Err(Halt::Enough)
                                    }
                                },
                            )
                        });
                if let Err(Halt::Exceeded(cause)) = result {
                    return Err(cause);
                }
            }
            if size_of_val(&moves[..]) as u64 > limits.memory / 8 {
                break;
            }
        }
        Ok(moves)
    }

    /// Begins a table of the box that the search has met, once the search has cost a fair share of
    /// that, or if a fair share of its parts are `wanted`.
    fn consider_table(
        &mut self,
        game: &Game,
        wanted: u64,
        limits: &Limits,
    ) -> Result<(), Exceeded> {
        self.next_look = self.search.steps.saturating_mul(2).max(FIRST_STEPS);
        let (moves, mut largest) = (self.sample(game, limits)?, self.search.largest.clone());
        for [_, to] in &moves {
            for (largest, number) in largest[to.kind].iter_mut().zip(to.numbers) {
                *largest = number.max(*largest);
            }
        }
        if let Some(old) = self.table.as_ref().map(Boxed::layout) {
            if old.holds(&largest) {
                return Ok(());
            }
            for (largest, block) in largest.iter_mut().zip(&old.blocks) {
                for &place in &block.order {
                    largest[place] = match block.sides[place] {
                        side if largest[place] < side => side - 1,
                        side => largest[place].max(side.saturating_add(side / 2)),
                    };
                }
            }
        }
        let sides = largest
            .iter()
            .zip(game.kinds())
            .map(|(largest, kind)| &largest[..kind.numbers]);
        let cells: f64 = sides
            .map(|sides| sides.iter().map(|&most| most as f64 + 1.0).product::<f64>())
            .sum();
        let plans = || game.plans.iter().flatten();
        let (steps, has_rays) = (
            self.search.steps as f64,
            plans().any(|plan| plan.ray.is_some()),
        );
        let has_memory = plans()
            .any(|plan| plan.unrolled.is_none() && plan.memories.iter().any(Option::is_some));
        let is_due = match has_rays || has_memory {
            true if self.goal.cap == 1 || has_memory => 512.0 * steps >= cells,
            true => 128.0 * steps >= cells,
            // Many moves among few parts are no sign of a full box.
            false => {
                (64.0 * steps >= cells && 256.0 * self.search.met() as f64 >= cells)
                    || steps >= 2.0 * cells
            }
        };
        let is_due =
            (is_due || 64.0 * wanted as f64 >= cells) && cells / 4.0 <= limits.memory as f64;
        let is_steady =
            |place: usize| plans().all(|plan| plan.is_steady[place] && plan.ray.is_none());
        let may_repeat = matches!(game.kinds(), [kind] if (0..kind.numbers).any(is_steady));
        if !is_due && !may_repeat {
            return Ok(());
        }

        let fits = |bytes: usize| (bytes as u64) < limits.memory - limits.memory / 8;
        // A table that repeats needs only some times as many layers as a move goes back.
        let repeats_soon = |layout: &Layout| {
            let (block, outer) = (&layout.blocks[0], layout.blocks[0].order[0]);
            let reach = moves
                .iter()
                .map(|[from, to]| from.numbers[outer] - to.numbers[outer])
                .fold(1, i64::max);
            may_repeat && is_steady(outer) && reach as f64 * block.strides[outer] as f64 <= steps
        };
        let for_values = Layout::new(game, &largest, &moves, false)
            .filter(|layout| (is_due && fits(Table::bytes_for(layout))) || repeats_soon(layout));
        let is_short = |layout: &Layout| {
            let mut kinds = layout.blocks.iter().zip(&game.plans);
            let is_short = |block: &Block, plan: &Plan| {
                plan.unrolled.is_some() || plan.is_steady[block.order[0]]
            };
            !has_rays && kinds.all(|(block, plans)| plans.iter().all(|plan| is_short(block, plan)))
        };
        let has_long_rows = |layout: &Layout| {
            let block = layout
                .blocks
                .iter()
                .max_by_key(|block| block.end - block.start);
            block.is_some_and(|block| {
                block.sides[block.order[block.order.len() - 1]] >= Losses::SHORTEST_ROW
            })
        };
        let for_bits = Layout::new(game, &largest, &moves, true)
            .filter(|_| is_due && self.goal.cap == 1 && !for_values.as_ref().is_some_and(is_short))
            .filter(|layout| has_long_rows(layout) && fits(Losses::bytes_for(layout)));
        if for_values.is_none() && for_bits.is_none() {
            return Ok(());
        }

        let numbers = largest.as_flattened().iter().copied().fold(0, i64::max);
        (self.table, self.search) = (None, SparseSolver::new(game, self.goal));
        (self.search.largest, self.next_look, self.is_filled) = (largest, FIRST_STEPS, false);
        if game.uses_divisors() {
            let end = (numbers as u64 + 2)
                .min(limits.memory / 16)
                .min(Sieve::LONGEST as u64);
            self.machine.sieve = Sieve::below(end as usize);
        }
        self.table = match for_bits {
            Some(layout) => Losses::new(layout, self.goal).map(Boxed::Losses),
            None => for_values
                .and_then(|layout| Table::new(layout, self.goal, limits))
                .map(Boxed::Values),
        };
        // The system may have less memory than the limits allow.
        self.table
            .as_ref()
            .map(drop)
            .ok_or(Exceeded::memory((4.0 * cells) as u64))
    }
}
