//! The search of the automaton that proves a period, or finds that it breaks.
//!
//! Claim (1) asks whether some run of the automaton exists, which is a search of its states. Claim
//! (2) asks whether one exists for every input, which is a search of sets of states. A set need not
//! be searched if a subset of it has been (De Wulf, Doyen, Henzinger and Raskin, 2006).

use std::collections::VecDeque;

use nimlock_limits::{Exceeded, Limits};
use rustc_hash::{FxHashMap, FxHashSet};

use super::automaton::{Game, Letter, States};
use crate::rules::Code;
use crate::sequence::period::Repetition;

/// Steps between looks at the clock.
const STEPS_PER_TICK: u64 = 1 << 16;

/// What is known of a repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sequence) enum Decision {
    /// It holds for ever.
    Holds,
    /// It fails at some heap.
    Breaks,
    /// The steps or the memory did not suffice.
    Open,
}

/// How many values, from heap 0, must agree with `repetition` before it can be decided.
pub(in crate::sequence) fn heaps_needed(code: &Code, repetition: Repetition) -> u64 {
    let start = repetition.cycle.preperiod.max(1);
    (3 * start + code.max_take()).max(start + repetition.cycle.period)
}

/// Decides, in about `steps` steps at most, whether a repetition with a saltus above 0 lasts.
///
/// `value` must know the [`heaps_needed`], and they must agree with it. `heaps` is the progress to
/// report.
pub(in crate::sequence) fn decide(
    (code, repetition): (&Code, Repetition),
    value: impl Fn(u64) -> u64,
    (steps, heaps): (u64, u64),
    limits: &Limits,
) -> Result<Decision, Exceeded> {
    let game = Game::new(code, repetition, value);
    let mut search = SaltusProver {
        game: &game,
        states: States::default(),
        runs: FxHashSet::default(),
        sets: FxHashMap::default(),
        set_bytes: 0,
        spent: 0,
        allowed: steps,
        heaps,
        limits,
    };
    match (game.start..game.start + game.period).try_for_each(|heap| search.check(heap)) {
        Ok(()) => Ok(Decision::Holds),
        Err(End::Decided(decision)) => Ok(decision),
        Err(End::Stopped) => Err(Exceeded::Stopped),
    }
}

/// Why the search ended early.
enum End {
    Decided(Decision),
    Stopped,
}

/// What the digits of `Q` so far leave of the heap that is being judged.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Heap {
    /// The carry into the rest of its value.
    carry: u64,
    /// The least that the rest of `Q` may be, for the heap to be large.
    least_cycles: u64,
}

impl Heap {
    /// The next digit of its value, given that of `Q`, and what is left.
    fn step(self, game: &Game, letter: Letter) -> (usize, Self) {
        let digit = letter as u64 % 2;
        let value = self.carry + game.odd * digit;
        let rest = Self {
            carry: value / 2,
            least_cycles: self.least_cycles.saturating_sub(digit).div_ceil(2),
        };
        (value as usize % 2, rest)
    }
}

/// A heap, and whether the digits of `v` so far are below those of its value.
type Question = (Heap, bool);

/// States in ascending order, and a bit for each of them modulo 64.
#[derive(Clone)]
struct Set(Vec<u32>, u64);

impl Set {
    fn new(mut states: Vec<u32>) -> Self {
        states.sort_unstable();
        states.dedup();
        let bits = states
            .iter()
            .fold(0, |bits, state| bits | 1 << (state % 64));
        Self(states, bits)
    }

    fn is_subset(&self, other: &Self, steps: &mut u64) -> bool {
        let mut others = other.0.iter().inspect(|_| *steps += 1);
        self.1 & !other.1 == 0
            && self.0.len() <= other.0.len()
            && (self.0.iter()).all(|state| others.find(|&other| other >= state) == Some(state))
    }
}

struct SaltusProver<'a> {
    game: &'a Game<'a>,
    states: States,
    /// For claim (1), what has been reached with `v` equal to the heap's value.
    runs: FxHashSet<(Heap, u32)>,
    /// For claim (2), the least sets that have been reached.
    sets: FxHashMap<Question, Vec<Set>>,
    set_bytes: u64,
    spent: u64,
    allowed: u64,
    heaps: u64,
    limits: &'a Limits<'a>,
}

impl SaltusProver<'_> {
    /// Checks both claims for the large heaps that are `first` plus whole cycles.
    fn check(&mut self, first: u64) -> Result<(), End> {
        let game = self.game;
        let mut starts = vec![FxHashSet::default(); 1 << game.shift];
        for next in game.moves(first) {
            let (low, state) = game.begin(next);
            starts[low as usize].insert(self.states.number(state));
            self.spend(16)?;
        }
        let heap = Heap {
            carry: game.value(first) >> game.shift,
            least_cycles: (game.first_large_heap().saturating_sub(first)).div_ceil(game.period),
        };
        let own_low = game.value(first) as usize % starts.len();
        self.value_is_no_option(starts[own_low].iter().map(|&state| (heap, state)).collect())?;
        let questions = (starts.into_iter().enumerate()).map(|(low, states)| {
            (
                (heap, low < own_low),
                Set::new(states.into_iter().collect()),
            )
        });
        self.smaller_values_are_options(questions.collect())
    }

    /// Claim (1).
    fn value_is_no_option(&mut self, mut open: Vec<(Heap, u32)>) -> Result<(), End> {
        while let Some((heap, state)) = open.pop() {
            if !self.runs.insert((heap, state)) {
                continue;
            }
            if heap.least_cycles == 0 && self.states.get(state).rest() == Some(heap.carry) {
                return Err(End::Decided(Decision::Breaks));
            }
            for &(letter, next) in self.states.steps(self.game, state) {
                let (digit, heap) = heap.step(self.game, letter);
                open.extend((digit == letter / 2).then_some((heap, next)));
            }
            self.spend(32)?;
        }
        Ok(())
    }

    /// Claim (2). No part has more cycles than the heap, so no run needs digits past those of `Q`.
    fn smaller_values_are_options(
        &mut self,
        mut open: VecDeque<(Question, Set)>,
    ) -> Result<(), End> {
        while let Some(((heap, below), set)) = open.pop_front() {
            let (known, mut steps) = (self.sets.entry((heap, below)).or_default(), 0);
            let is_new = !known.iter().any(|known| known.is_subset(&set, &mut steps));
            if is_new {
                known.retain(|known| !set.is_subset(known, &mut steps));
                known.push(set.clone());
            }
            steps += known.len() as u64;
            self.spend(steps / 2)?;
            if !is_new {
                continue;
            }
            let ends = |&state: &u32| self.states.get(state).rest() == Some(0);
            if below && heap.carry == 0 && heap.least_cycles == 0 && !set.0.iter().any(ends) {
                return Err(End::Decided(Decision::Breaks));
            }
            let mut successors: [Vec<u32>; 4] = Default::default();
            for &state in &set.0 {
                let steps = self.states.steps(self.game, state);
                steps
                    .iter()
                    .for_each(|&(letter, next)| successors[letter].push(next));
            }
            for (letter, states) in successors.into_iter().enumerate() {
                let (digit, heap) = heap.step(self.game, letter);
                let below = if digit == letter / 2 {
                    below
                } else {
                    digit == 1
                };
                self.set_bytes +=
                    2 * (size_of_val(&states[..]) + size_of::<(Question, Set)>()) as u64;
                open.push_back(((heap, below), Set::new(states)));
            }
            self.spend(64 + 32 * set.0.len() as u64)?;
        }
        Ok(())
    }

    fn spend(&mut self, steps: u64) -> Result<(), End> {
        let before = self.spent / STEPS_PER_TICK;
        self.spent += steps;
        if self.spent / STEPS_PER_TICK == before {
            return Ok(());
        }
        self.limits.reached(self.heaps).map_err(|_| End::Stopped)?;
        let runs = 3 * (self.runs.capacity() * size_of::<(Heap, u32)>()) as u64;
        let fits = self
            .limits
            .afford(self.states.bytes() + runs + self.set_bytes);
        (fits.is_ok() && self.spent <= self.allowed)
            .then_some(())
            .ok_or(End::Decided(Decision::Open))
    }
}
