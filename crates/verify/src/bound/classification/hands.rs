//! The exact form of the game in `game.rs`: when the start of a secret can be finished so that the lock
//! stays shut, however the other rings deal the tries.
//!
//! A try's *allowance* is how many more times it may match. A *position* counts the tries with each
//! allowance, and a symbol's *hand* counts those that hold it. A position is *safe* if it is refuted, or
//! if each deal of the next ring has a hand that leads to a safe one. Any other hand is *unsafe*, and a
//! list that opens the lock has no others.

use rustc_hash::FxHashMap;

use super::{MOST_TRIES, Part, Work};
use crate::Flaw;

/// One more than the largest allowance.
pub const MOST_MATCHES: usize = 16;

/// How many tries have each allowance.
pub type Position = [u8; MOST_MATCHES];

/// Whether `weak` has no more tries than `strong` with each allowance or less. It is then safe if
/// `strong` is, since a try can be treated as if it had matched.
pub fn is_weaker(weak: &Position, strong: &Position) -> bool {
    let mut lead = 0;
    weak.iter().zip(strong).all(|(&weak, &strong)| {
        lead += i32::from(strong) - i32::from(weak);
        lead >= 0
    })
}

/// The starts of secrets that no try opens yet. Each has the tries with allowance 0, those with 1, and
/// so on. Tries that have too few rings left to open it are left out.
pub(super) struct Starts {
    pub(super) parts: Vec<Part>,
    pub(super) width: usize,
}

impl Starts {
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &[Part]> {
        self.parts.chunks(self.width.max(1))
    }

    /// Each start with each of these symbols, after which so many rings are `left`.
    pub(super) fn lengthen(
        &self,
        symbols: &[Part],
        left: usize,
        work: &mut Work,
    ) -> Result<Self, Flaw> {
        let (width, most) = (self.width.min(left), self.parts.len() * symbols.len());
        work.afford(40 * most as u128)?;
        work.spend(20 + most / 2)?;
        let mut parts = Vec::with_capacity(most);
        for symbol in symbols {
            for start in self.iter().filter(|start| start[0] & symbol == 0) {
                let matched = |at: usize| start.get(at + 1).map_or(0, |part| part & symbol);
                parts.extend((0..width).map(|at| start[at] & !symbol | matched(at)));
            }
        }
        // Among many starts, many are alike.
        if parts.len() > 256 * width {
            work.spend(5 * parts.len())?;
            let mut all = Vec::from_iter(parts.chunks(width));
            all.sort_unstable();
            all.dedup();
            parts = all.concat();
        }
        Ok(Self { parts, width })
    }
}

/// The hands of one position. A hand is a number, with a digit for each allowance.
#[derive(Clone, Copy)]
pub(super) struct Table {
    /// What a try with each allowance adds to a hand.
    pub(super) units: [u32; MOST_MATCHES],
    /// Where the empty hand is in [`Hands::shares`], and that of all the tries. The others lie between.
    pub(super) ends: [u32; 2],
}

/// What is known of the positions with certain rings to go.
struct Stage {
    rings: Vec<usize>,
    /// The stage after the first of those rings.
    next: usize,
    refuted: Vec<Position>,
    tables: FxHashMap<Position, Table>,
}

/// The stages that have been needed so far. Stage 0 has no rings.
pub(super) struct Hands {
    /// For each hand, the most unsafe hands that it can be shared into. The first entries serve for a
    /// symbol that each symbol of a ring must meet: every try is a share.
    pub(super) shares: Vec<u8>,
    stages: Vec<Stage>,
}

impl Hands {
    pub(super) fn new() -> Self {
        let (shares, stages) = ((0..=MOST_TRIES as u8).collect(), Vec::new());
        Self { shares, stages }
    }

    pub(super) fn stages(&self) -> usize {
        self.stages.len()
    }

    /// How many rings `stage` has to go.
    pub(super) fn rings(&self, stage: usize) -> usize {
        self.stages[stage].rings.len()
    }

    /// The number of the stage with these rings to go.
    pub(super) fn stage(&mut self, rings: &[usize]) -> usize {
        let known = self.stages.iter().position(|stage| stage.rings == rings);
        known.unwrap_or_else(|| {
            let next = rings.get(1..).map_or(0, |rest| self.stage(rest));
            let (rings, refuted, tables) = (rings.to_vec(), Vec::new(), FxHashMap::default());
            self.stages.push(Stage {
                rings,
                next,
                refuted,
                tables,
            });
            self.stages.len() - 1
        })
    }

    pub(super) fn add_refuted(&mut self, stage: usize, position: Position) {
        self.stages[stage].refuted.push(position);
    }

    pub(super) fn is_safe(
        &mut self,
        stage: usize,
        mut position: Position,
        work: &mut Work,
    ) -> Result<bool, Flaw> {
        let Stage { rings, refuted, .. } = &self.stages[stage];
        position[MOST_MATCHES.min(rings.len())..].fill(0);
        work.spend(10 + 3 * refuted.len())?;
        let open = !refuted.iter().any(|known| is_weaker(&position, known));
        let Some(&symbols) = rings.first().filter(|_| open) else {
            return Ok(true);
        };
        let table = self.table(stage, position, work)?;
        Ok(usize::from(self.shares[table.ends[1] as usize]) < symbols)
    }

    /// The hands of the first ring of `stage`.
    #[inline]
    pub(super) fn table(
        &mut self,
        stage: usize,
        position: Position,
        work: &mut Work,
    ) -> Result<Table, Flaw> {
        match self.stages[stage].tables.get(&position) {
            Some(&table) => Ok(table),
            None => self.add_table(stage, position, work),
        }
    }

    fn add_table(
        &mut self,
        stage: usize,
        position: Position,
        work: &mut Work,
    ) -> Result<Table, Flaw> {
        let mut count = 1u64;
        let units = position.map(|tries| {
            let unit = count as u32;
            count *= u64::from(tries) + 1;
            unit
        });
        Flaw::unless(count < 1 << 24, "a position has too many hands")?;
        work.afford(4 * (self.shares.len() as u128 + u128::from(count)))?;
        let (mut shares, mut least_unsafe) = (Vec::<u8>::new(), Vec::<(usize, Position)>::new());
        for hand in 0..count as u32 {
            work.spend(20 + least_unsafe.len())?;
            let held: Position =
                std::array::from_fn(|i| (hand / units[i] % (u32::from(position[i]) + 1)) as u8);
            let is_held = |part: &Position| {
                part.iter()
                    .zip(&held)
                    .fold(true, |all, (a, b)| all & (a <= b))
            };
            let inside = least_unsafe.iter().filter(|(_, part)| is_held(part));
            // If even an empty hand is unsafe, there is no end to the shares.
            let beside = |part: usize| {
                shares
                    .get(hand as usize - part)
                    .map_or(u8::MAX, |rest| rest.saturating_add(1))
            };
            let shared = inside.map(|&(part, _)| beside(part)).max();
            let next =
                std::array::from_fn(|i| position[i] - held[i] + held.get(i + 1).unwrap_or(&0));
            shares.push(match shared {
                Some(shared) => shared,
                None if held[0] == 0 && self.is_safe(self.stages[stage].next, next, work)? => 0,
                None => {
                    least_unsafe.push((hand as usize, held));
                    if hand == 0 { u8::MAX } else { 1 }
                }
            });
        }
        // The gap stands for the memory that the table itself takes.
        self.shares.extend([0; 50].iter().chain(&shares));
        let whole = u32::try_from(self.shares.len() - 1);
        let whole = whole.map_err(|_| Flaw::new("there are too many hands"))?;
        let ends = [whole + 1 - count as u32, whole];
        (self.stages[stage].tables).insert(position, Table { units, ends });
        Ok(Table { units, ends })
    }
}
