//! A few cosets of a linear code, by local search on the matrix and the syndromes together.
//!
//! This is the matrix method with the matrix left free, as in Östergård and Hämäläinen's table of
//! mixed codes (1997). A sweep takes out each column and each syndrome in turn, and puts back the one
//! that reaches the most weight of what is then missed. All candidates are scored at once: those that
//! reach one missed syndrome are a translate of one set. What a sweep leaves missed grows heavier.

use nimlock_limits::Limits;

use super::sets::{Layout, Set, Tally, packed};
use crate::random::CountedRng;
use crate::space::points::{Points, factors};
use crate::symmetry::linear::Checks;

/// The most missed syndromes that vote on one move. If there are more, the candidates with the most
/// votes are weighed exactly.
const VOTERS: usize = 192;
const FINALISTS: usize = 12;

/// In a large space they are fewer, so that their votes take about this many words.
const MOST_VOTED: usize = 1 << 20;

/// The coordinates of one prime, in which the columns of that prime's digits lie.
struct Layer {
    prime: u32,
    layout: Layout,
    /// Each of its elements, as a syndrome.
    syndromes: Vec<u32>,
    /// For each syndrome: the number of its other coordinates, and its element of this layer.
    parts: Vec<(u32, u32)>,
    /// For each factor from 1 up, the product with each element.
    products: Vec<Vec<u32>>,
    /// One multiple of each column: the one whose last nonzero coordinate is 1.
    candidates: Set,
}

impl Layer {
    fn new(prime: u32, moduli: &[u32], rng: &mut CountedRng) -> Self {
        let (mut parts, mut syndromes, mut others) = (vec![(0, 0)], vec![0], 1);
        for &m in moduli {
            let (place, own) = (parts.len() as u32, syndromes.len() as u32);
            let step = if m == prime { (0, own) } else { (others, 0) };
            parts = (0..m)
                .flat_map(|v| {
                    parts
                        .iter()
                        .map(move |&(a, b)| (a + v * step.0, b + v * step.1))
                })
                .collect();
            match m == prime {
                true => {
                    syndromes = (0..m)
                        .flat_map(|v| syndromes.iter().map(move |s| s + v * place))
                        .collect()
                }
                false => others *= m,
            }
        }
        let layout = Layout::new(
            moduli.iter().copied().filter(|&m| m == prime).collect(),
            rng,
        );
        let (mut products, mut candidates) = (vec![vec![0]; prime as usize - 1], layout.empty());
        for _ in &layout.moduli {
            let place = products[0].len() as u32;
            (place..2 * place).for_each(|element| layout.insert(&mut candidates, element));
            for (factor, table) in (1..).zip(&mut products) {
                *table = (0..prime)
                    .flat_map(|v| {
                        table
                            .iter()
                            .map(move |low| low + v * factor % prime * place)
                    })
                    .collect();
            }
        }
        rng.spend(4 * parts.len() + 2 * layout.size * prime as usize);
        Self {
            prime,
            layout,
            syndromes,
            parts,
            products,
            candidates,
        }
    }
}

/// A digit of a ring, by its layer and its column there.
#[derive(Clone, Copy)]
struct Digit {
    layer: usize,
    column: u32,
}

/// A matrix and some syndromes.
#[derive(Clone)]
pub(super) struct Choice {
    rings: Vec<Vec<Digit>>,
    pub(super) syndromes: Vec<u32>,
}

pub(super) struct JointSearch<'a> {
    points: &'a Points,
    layout: Layout,
    layers: Vec<Layer>,
    pub(super) choice: Choice,
    weights: Vec<u16>,
    /// The syndromes that weigh more than 1.
    heavy: Vec<u32>,
    limits: &'a Limits<'a>,
}

/// For each number of wrong rings, the syndromes that at most so many reach.
type Reach = Vec<Set>;

impl<'a> JointSearch<'a> {
    /// A random matrix with a row for each of `moduli`, and no syndrome yet.
    pub(super) fn new(
        points: &'a Points,
        moduli: &[u32],
        rng: &mut CountedRng,
        limits: &'a Limits<'a>,
    ) -> Self {
        let layout = Layout::new(packed(moduli).iter().map(|&at| moduli[at]).collect(), rng);
        let mut primes: Vec<usize> = points
            .sizes
            .iter()
            .flat_map(|&size| factors(size))
            .collect();
        primes.sort_unstable();
        primes.dedup();
        let layers = primes
            .iter()
            .map(|&prime| Layer::new(prime as u32, &layout.moduli, rng))
            .collect();
        let digit = |prime| Digit {
            layer: primes.partition_point(|&other| other < prime),
            column: 0,
        };
        let rings = points
            .sizes
            .iter()
            .map(|&size| factors(size).into_iter().map(digit).collect())
            .collect();
        let mut search = Self {
            choice: Choice {
                rings,
                syndromes: Vec::new(),
            },
            weights: vec![1; layout.size],
            heavy: Vec::new(),
            points,
            layout,
            layers,
            limits,
        };
        search.scramble(rng);
        search
    }

    /// Draws the columns, with every unit vector among them.
    fn scramble(&mut self, rng: &mut CountedRng) {
        let mut digits: Vec<&mut Digit> = self.choice.rings.iter_mut().flatten().collect();
        rng.shuffle(&mut digits);
        let mut units = vec![1; self.layers.len()];
        for digit in digits {
            let (layer, unit) = (&self.layers[digit.layer], &mut units[digit.layer]);
            digit.column = if *unit < layer.layout.size {
                *unit
            } else {
                rng.below(layer.layout.size)
            } as u32;
            *unit = layer.layout.size.min(*unit * layer.prime as usize);
        }
    }

    /// Adds every multiple of the digit's column to `set`.
    fn spread(&self, set: &mut Set, digit: Digit, spare: &mut [u64], rng: &mut CountedRng) {
        let (layer, mut reached) = (&self.layers[digit.layer], 1);
        while reached < layer.prime && digit.column > 0 {
            let factor = reached.min(layer.prime - reached);
            let by = layer.syndromes
                [layer.products[factor as usize - 1][digit.column as usize] as usize];
            self.layout.turn(set, by % self.layout.width, spare, rng);
            self.layout
                .unite_moved(spare, by / self.layout.width, set, rng);
            reached += factor;
        }
    }

    /// `reach`, when `rings` may be wrong too.
    fn widened(&self, mut reach: Reach, rings: &[usize], rng: &mut CountedRng) -> Option<Reach> {
        let (mut set, mut spare) = (self.layout.empty(), self.layout.empty());
        for &ring in rings {
            for wrong in (1..reach.len()).rev() {
                set.copy_from_slice(&reach[wrong - 1]);
                for &digit in &self.choice.rings[ring] {
                    self.spread(&mut set, digit, &mut spare, rng);
                }
                (reach[wrong].iter_mut().zip(&set)).for_each(|(word, more)| *word |= more);
                rng.spend(10 + set.len() / 2);
            }
            rng.poll(self.limits)?;
        }
        Some(reach)
    }

    fn reach_of(&self, syndromes: &[u32]) -> Reach {
        let mut set = self.layout.empty();
        syndromes
            .iter()
            .for_each(|&syndrome| self.layout.insert(&mut set, syndrome));
        vec![set; self.points.wrong + 1]
    }

    /// The syndromes of the words that one try at 0 opens.
    fn ball(&self, rng: &mut CountedRng) -> Option<Set> {
        let rings: Vec<usize> = (0..self.choice.rings.len()).collect();
        self.widened(self.reach_of(&[0]), &rings, rng)?.pop()
    }

    /// The weight of what is in neither set, or at least `enough`.
    fn weight_outside(
        &self,
        first: &[u64],
        second: &[u64],
        enough: u64,
        rng: &mut CountedRng,
    ) -> u64 {
        let words = first
            .iter()
            .zip(second)
            .map(|(a, b)| !(a | b) & self.layout.full_word);
        let count: u64 = words.clone().map(|word| u64::from(word.count_ones())).sum();
        rng.spend(10 + 2 * first.len());
        if count >= enough {
            return count;
        }
        rng.spend(3 * count as usize);
        self.layout
            .elements(words)
            .map(|syndrome| u64::from(self.weights[syndrome as usize]))
            .sum()
    }

    /// Those outside `reached` that vote, each with the binary digits of its votes, and whether all do.
    fn voters(&self, reached: &[u64], rng: &mut CountedRng) -> (Vec<(u32, u16)>, bool) {
        let mut missed: Vec<_> = self
            .layout
            .outside(reached)
            .map(|s| (s, self.weights[s as usize]))
            .collect();
        rng.spend(20 + reached.len() + 4 * missed.len());
        let most = (MOST_VOTED / self.layout.words).clamp(VOTERS / 4, VOTERS);
        if missed.len() <= most {
            return (missed, true);
        }
        // Evenly spaced by weight, so that a heavy one may get several votes.
        let total: usize = missed.iter().map(|&(_, weight)| usize::from(weight)).sum();
        let gap = total / most;
        let mut passed = rng.below(gap);
        missed.retain_mut(|(_, weight)| {
            passed += usize::from(*weight);
            *weight = 0;
            if passed >= gap {
                (*weight, passed) = ((passed / gap) as u16, passed % gap);
            }
            *weight > 0
        });
        (missed, false)
    }

    /// The candidates with the most votes, but never the `current` one.
    fn finalists(
        layout: &Layout,
        tally: &Tally,
        mut candidates: Set,
        current: Option<u32>,
        wanted: usize,
        rng: &mut CountedRng,
    ) -> Vec<u32> {
        if let Some(current) = current {
            candidates[(current / layout.width) as usize] &= !(1 << (current % layout.width));
        }
        let above = tally.highest(&mut candidates, wanted, rng);
        let mut finalists: Vec<u32> = layout.elements(above.into_iter()).collect();
        let mut tied: Vec<u32> = layout.elements(candidates.into_iter()).collect();
        rng.spend(40 + 2 * layout.words + 2 * tied.len());
        while finalists.len() < wanted && !tied.is_empty() {
            finalists.push(tied.swap_remove(rng.below(tied.len())));
        }
        finalists
    }

    /// The syndrome whose ball adds the most weight to `reached`. A tie goes against `current`.
    fn best_syndrome(
        &self,
        ball: &[u64],
        reached: &[u64],
        current: Option<u32>,
        rng: &mut CountedRng,
    ) -> Option<u32> {
        let layout = &self.layout;
        let (mut voters, all_vote) = self.voters(reached, rng);
        voters.sort_unstable_by_key(|&(syndrome, _)| syndrome % layout.width);
        let (mut tally, mut turned, mut moved) = (Tally::new(), layout.empty(), layout.empty());
        for alike in voters.chunk_by(|a, b| a.0 % layout.width == b.0 % layout.width) {
            layout.turn(ball, alike[0].0 % layout.width, &mut turned, rng);
            for &(syndrome, votes) in alike {
                layout.unite_moved(&turned, syndrome / layout.width, &mut moved, rng);
                tally.add(&mut moved, digit_of(votes), rng);
                rng.spend(30);
            }
            rng.poll(self.limits)?;
        }
        let (all, wanted) = (
            vec![layout.full_word; layout.words],
            if all_vote { 2 } else { FINALISTS },
        );
        let finalists = Self::finalists(layout, &tally, all, current, wanted, rng);
        let mut best = (u64::MAX - 1, 0);
        for syndrome in current.into_iter().chain(finalists) {
            moved.fill(0);
            layout.unite_sum(ball, syndrome, &mut moved, &mut turned, rng);
            let left = self.weight_outside(reached, &moved, best.0 + 1, rng);
            best = if left <= best.0 {
                (left, syndrome)
            } else {
                best
            };
        }
        Some(best.1)
    }

    /// The best column for `digit`, when the rest reaches `reached`, and `near` with a ring to spare.
    fn best_column(
        &self,
        digit: Digit,
        near: &[u64],
        reached: &[u64],
        rng: &mut CountedRng,
    ) -> Option<u32> {
        let layer = &self.layers[digit.layer];
        let (layout, minus) = (&layer.layout, &layer.products[layer.prime as usize - 2]);
        let (voters, all_vote) = self.voters(reached, rng);
        // The column h reaches u if h = b·(n − u) for a factor b and an n that is near.
        let slices = self.layout.size / layout.size * layout.words;
        let mut multiples = vec![0; layer.products.len() * slices];
        for syndrome in self.layout.elements(near.iter().copied()) {
            let (others, own) = layer.parts[syndrome as usize];
            for (at, products) in layer.products.iter().enumerate() {
                layout.insert(
                    &mut multiples[at * slices + others as usize * layout.words..],
                    products[own as usize],
                );
            }
            rng.spend(2 + 4 * layer.products.len());
        }
        let (mut tally, mut reaching, mut spare) = (Tally::new(), layout.empty(), layout.empty());
        for (syndrome, votes) in voters {
            let (others, own) = layer.parts[syndrome as usize];
            for (at, products) in layer.products.iter().enumerate() {
                let slice =
                    &multiples[at * slices + others as usize * layout.words..][..layout.words];
                layout.unite_sum(
                    slice,
                    products[minus[own as usize] as usize],
                    &mut reaching,
                    &mut spare,
                    rng,
                );
            }
            tally.add(&mut reaching, digit_of(votes), rng);
            rng.poll(self.limits)?;
        }
        let wanted = if all_vote { 2 } else { FINALISTS };
        let finalists = Self::finalists(
            layout,
            &tally,
            layer.candidates.clone(),
            Some(digit.column),
            wanted,
            rng,
        );
        let (mut best, mut set, mut spare) =
            ((u64::MAX - 1, 0), self.layout.empty(), self.layout.empty());
        for column in std::iter::once(digit.column).chain(finalists) {
            set.copy_from_slice(near);
            self.spread(&mut set, Digit { column, ..digit }, &mut spare, rng);
            let left = self.weight_outside(reached, &set, best.0 + 1, rng);
            best = if left <= best.0 { (left, column) } else { best };
        }
        Some(best.1)
    }

    /// Moves the columns of `rings`, when all other rings reach `others`. Halving the rings lets many
    /// moves share that work.
    fn move_columns(&mut self, rings: &[usize], others: Reach, rng: &mut CountedRng) -> Option<()> {
        let &[ring] = rings else {
            let (first, second) = rings.split_at(rings.len() / 2);
            self.move_columns(first, self.widened(others.clone(), second, rng)?, rng)?;
            return self.move_columns(second, self.widened(others, first, rng)?, rng);
        };
        let (wrong, mut spare) = (self.points.wrong, self.layout.empty());
        for at in 0..self.choice.rings[ring].len() {
            let (digits, mut near) = (&self.choice.rings[ring], others[wrong - 1].clone());
            if self.layers[digits[at].layer].layout.size == 1 {
                continue;
            }
            for other in (0..digits.len()).filter(|&other| other != at) {
                self.spread(&mut near, digits[other], &mut spare, rng);
            }
            let reached: Set = others[wrong]
                .iter()
                .zip(&near)
                .map(|(a, b)| a | b)
                .collect();
            self.choice.rings[ring][at].column =
                self.best_column(digits[at], &near, &reached, rng)?;
        }
        Some(())
    }

    /// Moves the syndromes in `range`, when all the others reach `others`. It returns what all reach.
    fn move_syndromes(
        &mut self,
        range: std::ops::Range<usize>,
        ball: &[u64],
        mut others: Set,
        rng: &mut CountedRng,
    ) -> Option<Set> {
        let (middle, mut spare) = (range.start + range.len() / 2, self.layout.empty());
        if range.len() == 1 {
            let best =
                self.best_syndrome(ball, &others, Some(self.choice.syndromes[middle]), rng)?;
            self.choice.syndromes[middle] = best;
            self.layout
                .unite_sum(ball, best, &mut others, &mut spare, rng);
            return Some(others);
        }
        let mut with_second = others.clone();
        for &syndrome in &self.choice.syndromes[middle..range.end] {
            self.layout
                .unite_sum(ball, syndrome, &mut with_second, &mut spare, rng);
        }
        self.move_syndromes(range.start..middle, ball, with_second, rng)?;
        for &syndrome in &self.choice.syndromes[range.start..middle] {
            self.layout
                .unite_sum(ball, syndrome, &mut others, &mut spare, rng);
        }
        self.move_syndromes(middle..range.end, ball, others, rng)
    }

    /// Draws one column after another anew for about so many `steps`, and keeps those with which one
    /// try reaches no fewer syndromes. In a large space that is much quicker than a sweep.
    pub(super) fn pick_matrix(&mut self, steps: u64, rng: &mut CountedRng) -> Option<()> {
        let (limit, mut best) = (rng.steps + steps, (0, self.choice.clone()));
        while rng.steps < limit {
            let reached = self.ball(rng)?.iter().map(|word| word.count_ones()).sum();
            match reached >= best.0 {
                true => best = (reached, self.choice.clone()),
                false => self.choice.clone_from(&best.1),
            }
            let ring = rng.below(self.choice.rings.len());
            for digit in &mut self.choice.rings[ring] {
                digit.column = rng.below(self.layers[digit.layer].layout.size) as u32;
            }
        }
        self.choice = best.1;
        Some(())
    }

    /// Adds the best syndrome until there are `most`, or none is missed. It lists those that are missed.
    pub(super) fn fill(&mut self, most: usize, rng: &mut CountedRng) -> Option<Vec<u32>> {
        let (ball, mut spare) = (self.ball(rng)?, self.layout.empty());
        let mut reached = ball.clone();
        self.choice.syndromes = vec![0];
        while self.choice.syndromes.len() < most && self.layout.outside(&reached).next().is_some() {
            let best = self.best_syndrome(&ball, &reached, None, rng)?;
            self.layout
                .unite_sum(&ball, best, &mut reached, &mut spare, rng);
            self.choice.syndromes.push(best);
        }
        Some(self.layout.outside(&reached).collect())
    }

    /// Moves every column and every syndrome once, and lists the syndromes that are then missed.
    pub(super) fn sweep(&mut self, rng: &mut CountedRng) -> Option<Vec<u32>> {
        let mut rings: Vec<usize> = (0..self.choice.rings.len()).collect();
        rng.shuffle(&mut rings);
        rng.shuffle(&mut self.choice.syndromes);
        self.move_columns(&rings, self.reach_of(&self.choice.syndromes), rng)?;
        let ball = self.ball(rng)?;
        let reached = self.move_syndromes(
            0..self.choice.syndromes.len(),
            &ball,
            self.layout.empty(),
            rng,
        )?;
        // Old weights fade, since a new column gives the syndromes a new meaning. With few syndromes
        // each move is a long one, and weights must change fast to force it.
        let pace = self.choice.syndromes.len().max(4);
        self.heavy.retain(|&syndrome| {
            let weight = &mut self.weights[syndrome as usize];
            *weight -= ((usize::from(*weight) + rng.below(2 * pace)) / (2 * pace)) as u16;
            *weight > 1
        });
        let missed = Vec::from_iter(self.layout.outside(&reached));
        for &syndrome in &missed {
            let weight = &mut self.weights[syndrome as usize];
            self.heavy.extend((*weight == 1).then_some(syndrome));
            *weight = (*weight + 1 + *weight * 4 / pace as u16).min(1 << 12);
        }
        rng.spend(1000 + 8 * self.heavy.len());
        Some(missed)
    }

    /// The code of `choice` if its rank is full, with its syndromes and then the `others` as
    /// [`Checks::space`] numbers them.
    pub(super) fn cosets(&self, choice: &Choice, others: &[u32]) -> Option<(Checks, Vec<u32>)> {
        let layer = |(at, layer): (usize, &Layer)| {
            let digits = choice
                .rings
                .iter()
                .flatten()
                .filter(|digit| digit.layer == at);
            let syndromes = choice
                .syndromes
                .iter()
                .chain(others)
                .map(|&syndrome| layer.parts[syndrome as usize].1);
            (
                layer.layout.moduli.len(),
                digits.map(|digit| digit.column).chain(syndromes).collect(),
            )
        };
        let layers: Vec<_> = self.layers.iter().enumerate().map(layer).collect();
        Checks::with_syndromes(self.points, &layers)
    }
}

/// The power of 2 that is nearest to `votes`.
fn digit_of(votes: u16) -> usize {
    (votes + votes / 2).ilog2() as usize
}
