//! Tries with no symmetry and no graph, for locks whose balls are too large for one.
//!
//! A move changes one symbol of one try, so only the two shells where the old and the new ball differ
//! are visited. That is the neighbourhood of Östergård's tabu search (1997). Here a secret that stays
//! shut grows heavier, and the weight that each move would lose is kept up to date.

mod dense;
mod scores;
mod spares;
#[cfg(test)]
mod tests;
pub(crate) mod words;

use fearless_simd::{Level, dispatch};
use nimlock_limits::Limits;

pub(crate) use self::spares::{all_needed, needed, without_spares};
use self::words::{Spheres, Word, Words, walk};
use crate::random::CountedRng;
use crate::space::points::Points;

/// The most combinations. Each takes up to 14 bytes.
pub(crate) const MOST_SECRETS: u64 = 20_000_000;

/// The most secrets that the tries of a list open, with repeats: a second or two of work.
const MOST_OPENED: f64 = 6e8;

/// With more secrets shut than this, a list is not completed from a list of them.
const MOST_SHUT: usize = 1 << 20;

/// With more than this, the best try is found by scoring every combination.
const MOST_CLIMBED: usize = 20_000;

/// The most tries that are found so for one list.
const MOST_SCORED: f64 = 400.0;

/// Weights are halved after this many moves, and so stay below twice as much.
const FADE_AFTER: u32 = 1000;

/// Whether a list of this many tries can be searched.
pub(crate) fn suits(points: &Points, tries: f64) -> bool {
    points.secrets <= MOST_SECRETS as f64 && tries * points.ball <= MOST_OPENED && tries < 2e6
}

/// What is kept of a try. The weights are of the secrets that it alone opens.
#[derive(Clone)]
struct Try {
    is_used: bool,
    own: i64,
    /// The part of that with every allowed ring wrong.
    edge: i64,
}

pub(crate) struct FreeSearch<'a> {
    words: Words,
    wrong: usize,
    limits: &'a Limits<'a>,
    level: Level,
    /// For each secret, the number of tries that open it, and above that the sum of their slots.
    cells: Vec<u32>,
    count_bits: u32,
    /// For each secret, its weight less 1.
    extra: Vec<u16>,
    /// The secrets that weigh more than 1.
    heavy: Vec<u32>,
    shut: Vec<(u32, Word)>,
    /// The word in each slot.
    list: Vec<Word>,
    tries: Vec<Try>,
    /// For each slot and ring: the part of its edge where that ring is wrong. A change of the ring
    /// loses the rest of the edge.
    wrong_there: Vec<i64>,
    /// For each slot and ring, the move from which it may change again.
    free_from: Vec<u32>,
    moves: u32,
    halves: [Spheres; 2],
    /// The steps that visiting one secret counts for.
    visit: usize,
}

impl<'a> FreeSearch<'a> {
    /// Completes `start` greedily to a cover, unless that takes more than `most` tries.
    pub(crate) fn completing(
        start: &[u32],
        most: usize,
        points: &Points,
        rng: &mut CountedRng,
        limits: &'a Limits<'a>,
    ) -> Option<Self> {
        let (words, count_bits) = (Words::new(points), (most as u32).leading_zeros());
        // A secret is opened by no more tries than there are, or than a ball holds.
        (start.len() <= most
            && (most as f64).min(points.ball) < f64::from(1 << count_bits.min(30)))
        .then_some(())?;
        let mut search = Self {
            wrong: points.wrong,
            level: Level::new(),
            cells: vec![0; words.count],
            extra: vec![0; words.count],
            heavy: Vec::new(),
            shut: Vec::new(),
            list: Vec::new(),
            tries: Vec::new(),
            wrong_there: Vec::new(),
            free_from: Vec::new(),
            moves: 0,
            halves: Default::default(),
            visit: 2 + (words.count >> 19).min(3),
            count_bits,
            words,
            limits,
        };
        rng.spend(3 * search.cells.len());
        for &number in start {
            search.add(search.words.word(number), rng)?;
        }
        while let shut = search.cells.iter().filter(|&&cell| cell == 0).count()
            && shut > MOST_CLIMBED
        {
            if points.secrets / points.ball > MOST_SCORED {
                (shut <= MOST_SHUT).then_some(())?;
                break;
            }
            (search.list.len() < most).then_some(())?;
            search.add(search.best_by_scores(rng)?, rng)?;
        }
        let shut = (0..).zip(&search.cells).filter(|(_, cell)| **cell == 0);
        search.shut = shut
            .map(|(number, _)| (number, search.words.word(number)))
            .collect();
        while !search.shut.is_empty() {
            (search.list.len() < most).then_some(())?;
            search.add(search.best_by_climbing(rng), rng)?;
        }
        Some(search)
    }

    /// The try that opens the most shut secrets.
    fn best_by_scores(&self, rng: &mut CountedRng) -> Option<Word> {
        let mut scores: Vec<f32> = self
            .cells
            .iter()
            .map(|&cell| f32::from(cell == 0))
            .collect();
        scores::sum_over_balls(&mut scores, &self.words, self.wrong, rng, self.limits)?;
        rng.spend(4 * scores.len());
        let best = (0..).zip(&scores).max_by(|a, b| a.1.total_cmp(b.1))?;
        Some(self.words.word(best.0))
    }

    /// A try that opens many shut secrets: the best of a few climbs, each from one of them.
    fn best_by_climbing(&self, rng: &mut CountedRng) -> Word {
        let sample: Vec<Word> = self
            .shut
            .iter()
            .step_by(1 + self.shut.len() / MOST_CLIMBED)
            .map(|shut| shut.1)
            .collect();
        let climb = |_| {
            let (mut word, mut opened, mut stalls) = (*rng.pick(&sample), 0, 0);
            while stalls < self.words.rings.len() {
                let ring = *rng.pick(&self.words.rings);
                let (mut gains, mut either_way) = (vec![0; ring.size as usize], 0);
                for &secret in &sample {
                    let aligned = word ^ ring.showing(ring.symbol(word ^ secret));
                    let distance = self.words.differing(aligned, secret).count_ones() as usize;
                    either_way += usize::from(distance < self.wrong);
                    gains[ring.symbol(secret) as usize] += usize::from(distance == self.wrong);
                }
                rng.spend(50 + 4 * sample.len());
                let best = (0..)
                    .zip(gains)
                    .map(|(symbol, gain)| (either_way + gain, rng.seed(), symbol))
                    .max();
                let (now, _, symbol) = best.unwrap_or_default();
                word = ring.with(word, symbol);
                (stalls, opened) = (if now > opened { 0 } else { stalls + 1 }, now);
            }
            (opened, word)
        };
        (0..4).map(climb).max().unwrap_or_default().1
    }

    /// Counts `secret` as opened by the try in `slot` alone, or with a `sign` of -1 as no longer so.
    #[inline(always)]
    fn credit(&mut self, slot: usize, at: usize, secret: Word, sign: i64) {
        let weight = sign * (1 + i64::from(self.extra[at]));
        self.tries[slot].own += weight;
        let differing = self.words.differing(self.list[slot], secret);
        if differing.count_ones() as usize == self.wrong {
            self.tries[slot].edge += weight;
            let rings = self.words.rings.len();
            let wrong_there = &mut self.wrong_there[slot * rings..][..rings];
            self.words
                .for_each_ring(differing, |ring| wrong_there[ring] += weight);
        }
    }

    /// Notes that the try in `slot` has come to open `secret`.
    #[inline(always)]
    fn enter(&mut self, slot: usize, at: usize, secret: Word) {
        let before = self.cells[at];
        self.cells[at] = before.wrapping_add(1 | (slot as u32) << self.count_bits);
        match before & ((1 << self.count_bits) - 1) {
            0 => self.credit(slot, at, secret, 1),
            1 => self.credit((before >> self.count_bits) as usize, at, secret, -1),
            _ => {}
        }
    }

    /// Notes that it no longer does.
    #[inline(always)]
    fn leave(&mut self, slot: usize, at: usize, secret: Word) {
        let after = self.cells[at].wrapping_sub(1 | (slot as u32) << self.count_bits);
        self.cells[at] = after;
        match after & ((1 << self.count_bits) - 1) {
            0 => {
                self.credit(slot, at, secret, -1);
                self.shut.push((at as u32, secret));
            }
            1 => self.credit((after >> self.count_bits) as usize, at, secret, 1),
            _ => {}
        }
    }

    fn add(&mut self, word: Word, rng: &mut CountedRng) -> Option<()> {
        let (slot, rings) = (self.list.len(), self.words.rings.len());
        self.list.push(word);
        self.tries.push(Try {
            is_used: true,
            own: 0,
            edge: 0,
        });
        self.wrong_there.resize((slot + 1) * rings, 0);
        self.free_from.resize((slot + 1) * rings, 0);
        let visited = dispatch!(self.level, _simd => self.walk_ball::<true>(slot));
        self.settle(visited, rng);
        rng.poll(self.limits)
    }

    #[inline(always)]
    fn walk_ball<const ENTERS: bool>(&mut self, slot: usize) -> usize {
        let (mut halves, mut visited) = (std::mem::take(&mut self.halves), 0);
        self.words
            .spheres(self.list[slot], self.wrong, None, &mut halves);
        for distance in 0..=self.wrong {
            visited += walk(
                &halves,
                distance,
                #[inline(always)]
                |at, secret| match ENTERS {
                    true => self.enter(slot, at, secret),
                    false => self.leave(slot, at, secret),
                },
            );
        }
        self.halves = halves;
        visited
    }

    /// Changes one symbol, and counts the secrets visited.
    #[inline(always)]
    fn change(&mut self, slot: usize, at_ring: usize, symbol: u32) -> usize {
        let (ring, mut halves) = (self.words.rings[at_ring], std::mem::take(&mut self.halves));
        let own = ring.symbol(self.list[slot]);
        self.words
            .spheres(self.list[slot], self.wrong, Some(at_ring), &mut halves);
        let [old, new] =
            [own, symbol].map(|symbol| ((symbol * ring.stride) as usize, ring.showing(symbol)));
        // With one ring fewer wrong, a secret stays opened but crosses the edge.
        let mut visited = walk(
            &halves,
            self.wrong,
            #[inline(always)]
            |at, secret| self.leave(slot, at + old.0, secret | old.1),
        );
        visited += self.credit_inner(&halves, slot, new, -1);
        self.list[slot] ^= old.1 ^ new.1;
        visited += self.credit_inner(&halves, slot, old, 1);
        visited += walk(
            &halves,
            self.wrong,
            #[inline(always)]
            |at, secret| self.enter(slot, at + new.0, secret | new.1),
        );
        self.halves = halves;
        visited
    }

    /// Moves onto the edge of `slot`, or off it, what it alone opens with `symbol` on the skipped ring
    /// and one ring to spare among the others.
    #[inline(always)]
    fn credit_inner(
        &mut self,
        halves: &[Spheres; 2],
        slot: usize,
        symbol: (usize, Word),
        sign: i64,
    ) -> usize {
        let (own, alone) = (self.tries[slot].own, 1 | (slot as u32) << self.count_bits);
        let visited = walk(
            halves,
            self.wrong - 1,
            #[inline(always)]
            |at, secret| {
                if self.cells[at + symbol.0] == alone {
                    self.credit(slot, at + symbol.0, secret | symbol.1, sign);
                }
            },
        );
        self.tries[slot].own = own;
        visited
    }

    fn settle(&mut self, visited: usize, rng: &mut CountedRng) {
        rng.spend(150 + self.visit * (visited + self.shut.len()));
        self.shut.retain(|&(at, _)| self.cells[at as usize] == 0);
    }

    /// Of the changes that bring a nearest try towards a random shut secret, the one that gains most.
    #[inline(always)]
    fn best_change(&self, rng: &mut CountedRng) -> Option<(i64, usize, usize, u32)> {
        let (words, aim) = (&self.words, rng.pick(&self.shut).1);
        let (mut nearest, mut least) = (Vec::new(), u32::MAX);
        for (slot, &word) in self.list.iter().enumerate() {
            let distance = words.differing(word, aim).count_ones();
            if distance <= least && self.tries[slot].is_used {
                nearest.truncate(if distance < least { 0 } else { nearest.len() });
                nearest.push(slot);
                least = distance;
            }
        }
        rng.spend(self.list.len() + nearest.len() * (40 + 3 * self.shut.len()));
        let (rings, mut best) = (words.rings.len(), None);
        for slot in nearest {
            let (word, mut gains) = (self.list[slot], [0; 32]);
            for &(at, secret) in &self.shut {
                let differing = words.differing(word, secret);
                if differing.count_ones() as usize == self.wrong + 1 {
                    let weight = 1 + i64::from(self.extra[at as usize]);
                    words.for_each_ring(differing & !words.differing(aim, secret), |ring| {
                        gains[ring % 32] += weight
                    });
                }
            }
            words.for_each_ring(words.differing(word, aim), |ring| {
                let loss = self.tries[slot].edge - self.wrong_there[slot * rings + ring];
                let is_free = self.free_from[slot * rings + ring] <= self.moves;
                best = best.max(Some((is_free, gains[ring] - loss, rng.seed(), slot, ring)));
            });
        }
        best.filter(|best| best.0)
            .map(|(_, gain, _, slot, ring)| (gain, slot, ring, words.rings[ring].symbol(aim)))
    }

    /// Halves the weight that secrets have gained, so that old troubles are forgotten.
    fn fade(&mut self, rng: &mut CountedRng) {
        let mut heavy = std::mem::take(&mut self.heavy);
        rng.spend(heavy.len() * (20 + 4 * self.words.rings.len()));
        heavy.retain(|&number| {
            let (at, secret) = (number as usize, self.words.word(number));
            let is_alone = self.cells[at] & ((1 << self.count_bits) - 1) == 1;
            let slot = is_alone.then_some((self.cells[at] >> self.count_bits) as usize);
            slot.into_iter()
                .for_each(|slot| self.credit(slot, at, secret, -1));
            self.extra[at] /= 2;
            slot.into_iter()
                .for_each(|slot| self.credit(slot, at, secret, 1));
            self.extra[at] > 0
        });
        self.heavy = heavy;
    }

    fn used(&self) -> impl Iterator<Item = usize> {
        (0..self.list.len()).filter(|&slot| self.tries[slot].is_used)
    }

    /// The shortest cover found by step `limit`. It stops at `goal` tries.
    pub(crate) fn shorten(&mut self, limit: u64, goal: usize, rng: &mut CountedRng) -> Vec<u32> {
        let (mut best, mut size) = (Vec::new(), self.list.len());
        loop {
            // 1. Keep a cover, and drop the try that alone opens least.
            while self.shut.is_empty() {
                let Some(slot) = self.used().min_by_key(|&slot| self.tries[slot].own) else {
                    break;
                };
                rng.spend(2 * self.list.len());
                let is_last = size <= goal.max(1) || rng.poll(self.limits).is_none();
                if is_last || self.tries[slot].own > 0 {
                    best.clear();
                    best.extend(self.used().map(|slot| self.list[slot]));
                }
                if is_last {
                    break;
                }
                let visited = dispatch!(self.level, _simd => self.walk_ball::<false>(slot));
                (self.tries[slot].is_used, size) = (false, size - 1);
                self.settle(visited, rng);
            }
            if self.shut.is_empty()
                || self.shut.len() > MOST_SHUT
                || rng.steps >= limit
                || rng.poll(self.limits).is_none()
            {
                return best
                    .into_iter()
                    .map(|word| self.words.number(word))
                    .collect();
            }
            // 2. Change one symbol, unless that loses weight. Then what is shut grows heavier.
            self.moves += 1;
            match dispatch!(self.level, _simd => self.best_change(rng)) {
                Some((0.., slot, ring, symbol)) => {
                    let visited = dispatch!(self.level, _simd => self.change(slot, ring, symbol));
                    self.free_from[slot * self.words.rings.len() + ring] = self.moves + 2;
                    self.settle(visited, rng);
                }
                _ => {
                    for &(at, _) in &self.shut {
                        let extra = &mut self.extra[at as usize];
                        self.heavy.extend((*extra == 0).then_some(at));
                        *extra += 1;
                    }
                }
            }
            if self.moves.is_multiple_of(FADE_AFTER) {
                self.fade(rng);
            }
        }
    }
}
