//! Depth-first search over a hash map, with a stack of its own.
//!
//! It meets only positions that play can reach. Under a cap it leaves a position as soon as its
//! options have shown every value below the cap, so a won position ends at its first lost option.

use nimlock_limits::{Exceeded, Pace};

use super::goal::Goal;
use super::machine::{Machine, Manner};
use super::part::{MOST_NUMBERS, Part};
use super::{Game, Halt, Unsolved};
use crate::play::mex::Mex;

/// In place of a value.
const OPEN: u32 = u32::MAX;
const ON_PATH: u32 = u32::MAX - 1;

/// An item of the stack is one part of an option: its number in the map, or with this bit its value.
const VALUE: u32 = 1 << 30;
/// The option has a further part.
const MORE: u32 = 1 << 31;

/// The options of a position that are made at first. If they do not decide it, eight times as many are.
const FIRST_QUOTA: usize = 256;

/// Parts, numbered as they are met.
struct Map {
    /// The words of a key: the numbers, and then the kind if there are several.
    width: usize,
    has_kinds: bool,
    keys: Vec<i64>,
    /// Open addressing, at most half full.
    slots: Vec<u32>,
    values: Vec<u32>,
}

impl Map {
    fn part(&self, id: usize) -> Part {
        let key = &self.keys[id * self.width..][..self.width];
        let (numbers, kind) = key.split_at(self.width - usize::from(self.has_kinds));
        Part::new(
            kind.first().map_or(0, |&kind| kind as usize),
            numbers.iter().copied(),
        )
    }

    /// The first slot to try for these numbers.
    #[inline(always)]
    fn home(&self, kind: usize, numbers: &[i64]) -> usize {
        let mix = |hash: u64, &word: &i64| {
            (hash.rotate_left(29) ^ word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (numbers.iter().fold(kind as u64, mix) >> (u64::BITS - self.slots.len().ilog2())) as usize
    }

    fn numbers<'a>(&self, part: &'a Part) -> &'a [i64] {
        &part.numbers[..self.width - usize::from(self.has_kinds)]
    }

    /// The number of the part, or the empty slot that would hold it.
    #[inline(always)]
    fn find(&self, part: &Part) -> Result<u32, usize> {
        let numbers = self.numbers(part);
        let mut at = self.home(part.kind, numbers);
        while self.slots[at] != OPEN {
            let id = self.slots[at];
            let key = &self.keys[id as usize * self.width..][..self.width];
            let is_of_kind = !self.has_kinds || key[self.width - 1] == part.kind as i64;
            if is_of_kind && key.iter().zip(numbers).all(|(a, b)| a == b) {
                return Ok(id);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        Err(at)
    }

    fn bytes(&self) -> usize {
        4 * self.slots.len() + self.values.len() * (4 + 8 * self.width)
    }

    /// Makes room for one more part. After an error the map is as it was.
    fn reserve(&mut self, held: usize, pace: &mut Pace) -> Result<(), Exceeded> {
        if 2 * self.values.len() < self.slots.len() {
            return Ok(());
        }
        let is_full = self.values.len() >= VALUE as usize / 2;
        pace.limits.afford(if is_full {
            usize::MAX
        } else {
            held + 2 * self.bytes() + 4 * self.slots.len()
        })?;
        let larger = vec![OPEN; 2 * self.slots.len()];
        let old = std::mem::replace(&mut self.slots, larger);
        let moved = (0..self.values.len()).try_for_each(|id| {
            if let Err(slot) = self.find(&self.part(id)) {
                self.slots[slot] = id as u32;
            }
            pace.spend(4)
        });
        moved.inspect_err(|_| self.slots = old)
    }
}

/// A position on the path.
struct Frame {
    id: u32,
    /// Whether its options are still to be made, and whether some were left out.
    is_new: bool,
    is_cut: bool,
    quota: usize,
    /// Where its items start, and the first that may lack a value.
    start: usize,
    next: usize,
    /// The values of its options so far, where no move splits. The last bit is for all large ones.
    seen: u64,
}

/// How a stretch of search ends.
pub(super) enum End {
    Value(u32),
    /// Play can go round in a circle.
    Cycle,
    /// Its steps are spent. It can go on.
    Paused,
}

/// What a search may look up before it searches.
pub(super) type Known<'a> = Option<&'a dyn Fn(&Part) -> Option<u32>>;

pub(super) struct SparseSolver {
    goal: Goal,
    map: Map,
    path: Vec<Frame>,
    items: Vec<u32>,
    mex: Mex,
    quota: usize,
    /// For each kind, the largest number met at each place, or -1.
    pub(super) largest: Vec<[i64; MOST_NUMBERS]>,
    /// The options made so far.
    pub(super) steps: u64,
}

impl SparseSolver {
    pub(super) fn new(game: &Game, goal: Goal) -> Self {
        let has_kinds = game.kinds().len() > 1;
        let numbers = game
            .kinds()
            .iter()
            .map(|kind| kind.numbers)
            .fold(1, usize::max);
        Self {
            goal,
            map: Map {
                width: numbers + usize::from(has_kinds),
                has_kinds,
                keys: Vec::new(),
                slots: vec![OPEN; 64],
                values: Vec::new(),
            },
            path: Vec::new(),
            items: Vec::new(),
            mex: Mex::default(),
            quota: FIRST_QUOTA,
            largest: vec![[-1; MOST_NUMBERS]; game.kinds().len()],
            steps: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.map.bytes() + self.stack_bytes()
    }

    fn stack_bytes(&self) -> usize {
        2 * (size_of_val(&self.path[..]) + size_of_val(&self.items[..]))
    }

    /// The number of parts that have been met.
    pub(super) fn met(&self) -> usize {
        self.map.values.len()
    }

    /// The value of a part that is normalised, if it has been found.
    #[inline]
    pub(super) fn value(&self, part: &Part) -> Option<u32> {
        Some(self.map.values[self.map.find(part).ok()? as usize]).filter(|&value| value < ON_PATH)
    }

    /// Up to `count` of them, from all stages of the search.
    pub(super) fn sample(&self, count: usize) -> impl Iterator<Item = Part> {
        (0..self.met())
            .step_by(self.met() / count + 1)
            .map(|id| self.map.part(id))
    }

    #[inline(always)]
    fn number(&mut self, part: &Part, pace: &mut Pace) -> Result<u32, Exceeded> {
        self.map.find(part).or_else(|_| self.add(part, pace))
    }

    fn add(&mut self, part: &Part, pace: &mut Pace) -> Result<u32, Exceeded> {
        self.map.reserve(self.stack_bytes(), pace)?;
        let (id, map) = (self.met() as u32, &mut self.map);
        if let Err(slot) = map.find(part) {
            map.slots[slot] = id;
        }
        map.keys.extend(map.numbers(part));
        map.keys.extend(map.has_kinds.then_some(part.kind as i64));
        map.values.push(OPEN);
        for (largest, &number) in self.largest[part.kind].iter_mut().zip(map.numbers(part)) {
            *largest = number.max(*largest);
        }
        Ok(id)
    }

    fn enter(&mut self, id: u32) {
        self.map.values[id as usize] = ON_PATH;
        self.path.push(Frame {
            id,
            is_new: true,
            is_cut: false,
            quota: self.quota,
            start: self.items.len(),
            next: self.items.len(),
            seen: 0,
        });
    }

    fn leave(&mut self, value: u32) {
        if let Some(frame) = self.path.pop() {
            self.map.values[frame.id as usize] = value;
            self.items.truncate(frame.start);
        }
    }

    /// Searches from `root`, which is normalised, until it has made `last_step` options in all.
    /// After a pause or an error, it goes on where it was if the root is the same.
    pub(super) fn run(
        &mut self,
        (game, root): (&Game, &Part),
        (machine, known): (&mut Machine, Known),
        last_step: u64,
        pace: &mut Pace,
    ) -> Result<End, Unsolved> {
        let (root, splits) = (self.number(root, pace)?, game.splits());
        while self.path.first().is_some_and(|frame| frame.id != root) {
            self.leave(OPEN);
        }
        if self.map.values[root as usize] == OPEN {
            self.enter(root);
        }
        while let Some(frame) = self.path.last_mut() {
            if frame.is_new {
                if self.steps >= last_step {
                    return Ok(End::Paused);
                }
                self.expand(game, machine, known, pace)?;
                continue;
            }
            let (values, goal) = (&self.map.values, self.goal);
            let value_of = |item: u32| match item & VALUE {
                0 => values[(item & !MORE) as usize],
                _ => item & (VALUE - 1),
            };
            let mut blocked = None;
            while frame.next < self.items.len() && !goal.is_met(frame.seen) {
                match value_of(self.items[frame.next]) {
                    ON_PATH => return Ok(End::Cycle),
                    OPEN => {
                        blocked = Some(self.items[frame.next] & !MORE);
                        break;
                    }
                    value => frame.seen |= 1 << value.min(63),
                }
                frame.next += 1;
            }
            if let Some(id) = blocked {
                self.enter(id);
            } else if goal.is_met(frame.seen) {
                self.leave(goal.cap);
            } else if frame.is_cut {
                (frame.is_new, frame.quota) = (true, frame.quota.saturating_mul(8));
                if goal.is_exact() {
                    self.quota = self.quota.max(frame.quota);
                }
            } else if frame.start == self.items.len() {
                self.leave(goal.idle);
            } else if !splits && frame.seen < 1 << 63 {
                let value = frame.seen.trailing_ones();
                self.leave(value);
            } else {
                let options = self.items[frame.start..].split_inclusive(|item| item & MORE == 0);
                let sums =
                    options.map(|parts| parts.iter().fold(0, |sum, &item| sum ^ value_of(item)));
                let value = self.mex.of(sums);
                self.leave(value);
            }
        }
        Ok(End::Value(self.map.values[root as usize]))
    }

    /// Makes the options of the last position on the path.
    fn expand(
        &mut self,
        game: &Game,
        machine: &mut Machine,
        known: Known,
        pace: &mut Pace,
    ) -> Result<(), Unsolved> {
        let at = self.path.len() - 1;
        let Frame {
            id,
            start,
            quota,
            mut seen,
            ..
        } = self.path[at];
        self.items.truncate(start);
        pace.limits.afford(self.bytes())?;
        // Each option that must be valued takes four bytes at least, even in a table.
        let longest = if self.goal.is_exact() {
            pace.limits.memory / 4
        } else {
            u64::MAX
        };
        let part = self.map.part(id as usize);
        let result = machine.options(
            (game, &part),
            Manner::SmallestFirst(longest),
            pace,
            &mut |option, pace| {
                self.steps += 1;
                let mut value = self.goal.idle;
                if option.is_empty() {
                    self.items.push(VALUE | value);
                }
                for (left, part) in (0..option.len()).rev().zip(option) {
                    game.kinds()[part.kind].normalise(part);
                    let item = match known.and_then(|known| known(part)) {
                        Some(known) => VALUE | known,
                        None => self.number(part, pace)?,
                    };
                    value = if item & VALUE == 0 {
                        self.map.values[item as usize]
                    } else {
                        item & !VALUE
                    };
                    let item = if value < ON_PATH { VALUE | value } else { item };
                    self.items.push(item | if left > 0 { MORE } else { 0 });
                }
                seen |= 1u64.checked_shl(value).unwrap_or(0);
                if self.items.len().is_multiple_of(1024) {
                    pace.limits.afford(self.bytes())?;
                }
                match self.goal.is_met(seen) || self.items.len() - start >= quota {
                    true => Err(Halt::Enough),
                    false => Ok(()),
                }
            },
        );
        let is_cut = match result {
            Err(Halt::Exceeded(cause)) => return Err(cause.into()),
            Err(Halt::Undefined) => return Err(Unsolved::Undefined(machine.fault.clone())),
            result => result.is_err(),
        };
        let frame = &mut self.path[at];
        (frame.is_new, frame.is_cut, frame.next, frame.seen) = (false, is_cut, start, seen);
        Ok(())
    }
}
