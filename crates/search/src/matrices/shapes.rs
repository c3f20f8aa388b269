//! Choosing how many rows the matrix has for each prime.
//!
//! The rows decide how many tries one syndrome stands for, and so how many syndromes would beat the
//! best cover. The shapes that come nearest to covering with so few get the most work.

use crate::space::points::{Points, factors};
use crate::symmetry::linear;

/// The most syndromes in all, and the most that a cover may use. Past that a graph is quicker.
const MOST_SYNDROMES: usize = 300_000;
const MOST_CHOSEN: u64 = 96;

/// The most syndromes where the secrets are too many for a graph. Each takes some 30 bytes.
const MOST_WITHOUT_GRAPH: usize = 10_000_000;

/// There a run may be so many times shorter than elsewhere: a first choice of syndromes, and no sweep.
const THRIFT: u64 = 200;

/// The longest run at the start of a search.
const FIRST_STEPS: u64 = 20_000_000;

/// The sweeps without progress that end most runs. One in 2ⁿ has 2ⁿ times as many.
const PATIENCE: u64 = 4;

const MOST_SHAPES: usize = 2000;

struct Shape {
    moduli: Vec<u32>,
    syndromes: usize,
    /// The tries that one syndrome stands for.
    scale: u64,
    steps: u64,
    runs: u64,
    /// The syndromes that its latest run chose, and the fewest that so many have missed.
    nearest: (usize, usize),
}

/// One search of one shape.
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) shape: usize,
    pub(crate) moduli: Vec<u32>,
    /// The syndromes to choose, or `None` for as many as a first cover takes.
    pub(crate) chosen: Option<usize>,
    /// The sweeps without progress after which it ends.
    pub(crate) patience: u64,
    /// The steps after which it ends in any case.
    pub(crate) steps: u64,
    /// Those that go to picking a first matrix.
    pub(crate) picking: u64,
}

pub(crate) struct Shapes {
    shapes: Vec<Shape>,
    /// No cover has fewer tries.
    least: f64,
    ball: f64,
    /// The ways to change one ring.
    changes: u64,
    /// Whether the secrets are too many to visit, so that little else can be tried.
    pub(crate) is_alone: bool,
}

impl Shapes {
    pub(crate) fn new(points: &Points) -> Self {
        let mut primes: Vec<usize> = points
            .sizes
            .iter()
            .flat_map(|&size| factors(size))
            .collect();
        primes.sort_unstable();
        let (mut all, is_alone) = (vec![(Vec::new(), 1)], points.secrets > crate::MOST_VECTORS);
        let most = if is_alone {
            MOST_WITHOUT_GRAPH
        } else {
            MOST_SYNDROMES
        };
        for same in primes
            .chunk_by(|a, b| a == b)
            .filter(|_| linear::applies(points))
        {
            let longer = |(moduli, size): &(Vec<u32>, usize)| {
                Some(([&moduli[..], &[same[0] as u32]].concat(), size * same[0]))
            };
            let fits = |shape: &(Vec<u32>, usize)| shape.1 <= most;
            let ranks = |shape| {
                std::iter::successors(Some(shape), longer)
                    .take(same.len() + 1)
                    .take_while(fits)
            };
            all = all.into_iter().flat_map(ranks).take(MOST_SHAPES).collect();
        }
        let shape = |(moduli, syndromes): (Vec<u32>, usize)| Shape {
            scale: (points.secrets / syndromes as f64).round() as u64,
            steps: 0,
            runs: 0,
            nearest: (0, 0),
            moduli,
            syndromes,
        };
        Self {
            shapes: all.into_iter().skip(1).map(shape).collect(),
            least: points.secrets / points.ball,
            ball: points.ball,
            is_alone,
            changes: (points.count() - points.sizes.len()) as u64,
        }
    }

    /// The shapes that could beat `best`, each with the syndromes that it may choose and the steps of
    /// a short run. A costly one waits until the whole search has taken many more `steps`.
    fn open(&self, best: u64, steps: u64) -> impl Iterator<Item = (usize, u64, u64)> {
        self.shapes
            .iter()
            .enumerate()
            .filter_map(move |(at, shape)| {
                let chosen = (best - 1) / shape.scale;
                let cost = (chosen + self.changes) * (100 * shape.syndromes as u64 + 20_000);
                let cost = if self.is_alone { cost / THRIFT } else { cost };
                let may_cover =
                    (chosen * shape.scale) as f64 >= self.least && chosen <= MOST_CHOSEN;
                (may_cover && cost <= FIRST_STEPS + steps / 20).then_some((at, chosen, cost))
            })
    }

    /// Whether [`Self::next`] has a run to give.
    pub(crate) fn has_next(&self, best: u64, steps: u64) -> bool {
        self.open(best, steps).next().is_some()
    }

    /// A run that is sure to give a cover soon.
    pub(crate) fn first(&self) -> Option<Run> {
        // With many syndromes to a ball, few tries are spare.
        let is_quick = |(_, shape): &(usize, &Shape)| {
            shape.syndromes as f64 <= (16.0 * self.ball).min(130_000.0)
        };
        let (at, shape) = self
            .shapes
            .iter()
            .enumerate()
            .filter(is_quick)
            .max_by_key(|(_, shape)| shape.syndromes)?;
        Some(Run {
            shape: at,
            moduli: shape.moduli.clone(),
            chosen: None,
            patience: 0,
            steps: 0,
            picking: 0,
        })
    }

    /// The run whose turn it is to try for fewer than `best` tries, after `steps` of the whole search.
    pub(crate) fn next(&mut self, best: u64, steps: u64) -> Option<Run> {
        let turn = |&(at, _, cost): &(usize, u64, u64)| {
            let shape = &self.shapes[at];
            (shape.steps + cost) as f64 * (1.0 + shape.nearest.1 as f64)
                / (shape.syndromes as f64).sqrt()
        };
        let (at, chosen, cost) = self
            .open(best, steps)
            .min_by(|a, b| turn(a).total_cmp(&turn(b)))?;
        let shape = &mut self.shapes[at];
        shape.runs += 1;
        // A token charge, so that other threads turn to other shapes.
        shape.steps += cost / 8;
        Some(Run {
            shape: at,
            moduli: shape.moduli.clone(),
            chosen: Some(chosen as usize),
            patience: PATIENCE << shape.runs.trailing_zeros().min(10),
            steps: FIRST_STEPS + steps / 20,
            picking: u64::from(self.is_alone) * (2 * cost).min(FIRST_STEPS + steps / 20),
        })
    }

    /// Notes that a run of `shape` with `chosen` syndromes missed no fewer than `missed`.
    pub(crate) fn record(&mut self, shape: usize, steps: u64, (chosen, missed): (usize, usize)) {
        let shape = &mut self.shapes[shape];
        shape.steps += steps;
        if shape.nearest.0 != chosen || missed < shape.nearest.1 {
            shape.nearest = (chosen, missed);
        }
    }
}
