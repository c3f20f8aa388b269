//! Single tries for the secrets that some cosets leave shut.
//!
//! Those secrets are listed by their syndromes, so the lock may have far too many to visit. The tries are
//! then moved one symbol at a time, and a secret that stays shut grows heavier.

use fearless_simd::{Level, dispatch};
use nimlock_limits::Limits;
use nimlock_verify::Tries;

use crate::free::words::{Word, Words};
use crate::random::CountedRng;
use crate::space::points::Points;

/// The most secrets that are listed.
const MOST_SHUT: u64 = 400_000;

/// The most tries whose loss one move works out.
const MOST_WEIGHED: usize = 6;

struct Try {
    word: Word,
    /// The secrets that it opens.
    opens: Vec<u32>,
    changed: u64,
}

struct Patch<'a> {
    words: &'a Words,
    wrong: u32,
    level: Level,
    secrets: &'a [Word],
    /// For each secret, the tries that open it, and its weight.
    counts: Vec<u16>,
    weights: Vec<u32>,
    shut: Vec<u32>,
    tries: Vec<Try>,
    moves: u64,
}

impl Patch<'_> {
    fn add(&mut self, word: Word, rng: &mut CountedRng) {
        let (mut opens, words, wrong) = (Vec::new(), self.words, self.wrong);
        dispatch!(self.level, _simd => {
            let is_near = |secret: &Word| words.differing(word, *secret).count_ones() <= wrong;
            for (first, run) in (0..).step_by(64).zip(self.secrets.chunks(64)) {
                let mut near = (0..).zip(run).fold(0, |near, (at, secret)| near | u64::from(is_near(secret)) << at);
                while near != 0 {
                    opens.push(first + near.trailing_zeros());
                    near &= near - 1;
                }
            }
        });
        opens.iter().for_each(|&at| self.counts[at as usize] += 1);
        self.shut.retain(|&at| self.counts[at as usize] == 0);
        rng.spend(100 + self.secrets.len() / 2 + 4 * opens.len() + 2 * self.shut.len());
        let changed = self.moves;
        self.tries.push(Try {
            word,
            opens,
            changed,
        });
    }

    fn remove(&mut self, at: usize) {
        for secret in self.tries.swap_remove(at).opens {
            self.counts[secret as usize] -= 1;
            self.shut
                .extend((self.counts[secret as usize] == 0).then_some(secret));
        }
    }

    /// The secrets that try `at` alone opens.
    fn own(&self, at: usize) -> impl Iterator<Item = u32> {
        let opens = self.tries[at].opens.iter().copied();
        opens.filter(|&secret| self.counts[secret as usize] == 1)
    }

    /// For each ring and symbol, the weight of `secrets` that `word` opens if it takes that symbol.
    fn worth(
        &self,
        word: Word,
        secrets: impl Iterator<Item = u32>,
        rng: &mut CountedRng,
    ) -> Vec<Vec<u64>> {
        let rings = &self.words.rings;
        let mut worth = Vec::from_iter(rings.iter().map(|ring| vec![0; ring.size as usize]));
        let (mut anyway, mut either_way, mut seen) = (0, vec![0; rings.len()], 0);
        dispatch!(self.level, _simd => for at in secrets {
            let (secret, weight) = (self.secrets[at as usize], u64::from(self.weights[at as usize]));
            let differing = self.words.differing(word, secret);
            match differing.count_ones().cmp(&self.wrong) {
                std::cmp::Ordering::Less => anyway += weight,
                std::cmp::Ordering::Equal => {
                    self.words.for_each_ring(differing, |ring| either_way[ring] += weight);
                    let alike = differing ^ self.words.spare_bits;
                    self.words.for_each_ring(alike, |ring| worth[ring][rings[ring].symbol(secret) as usize] += weight);
                    seen += 6;
                }
                _ if differing.count_ones() == self.wrong + 1 => {
                    self.words.for_each_ring(differing, |ring| worth[ring][rings[ring].symbol(secret) as usize] += weight);
                    seen += 6;
                }
                _ => {}
            }
            seen += 1;
        });
        rng.spend(300 + 3 * seen);
        for (worth, either_way) in worth.iter_mut().zip(either_way) {
            worth
                .iter_mut()
                .for_each(|worth| *worth += anyway + either_way);
        }
        worth
    }

    /// A word that opens many shut secrets: the best of a few climbs, each from one of them.
    fn best_word(&self, rng: &mut CountedRng) -> Word {
        let sample = || {
            self.shut
                .iter()
                .copied()
                .step_by(1 + self.shut.len() / 20_000)
        };
        let climb = |_| {
            let (mut word, mut opened) = (self.secrets[*rng.pick(&self.shut) as usize], 0);
            loop {
                let rings = self.words.rings.iter().zip(self.worth(word, sample(), rng));
                let changes = rings.flat_map(|(ring, worth)| {
                    (0..)
                        .zip(worth)
                        .map(move |(symbol, worth)| (worth, ring.with(word, symbol)))
                });
                match changes.max() {
                    Some(best) if best.0 > opened => (opened, word) = best,
                    _ => return (opened, word),
                }
            }
        };
        (0..3).map(climb).max().unwrap_or_default().1
    }

    /// Brings one of the nearest tries a symbol nearer to a random shut secret, unless that loses weight.
    fn step(&mut self, rng: &mut CountedRng) {
        self.moves += 1;
        let (words, aim) = (self.words, self.secrets[*rng.pick(&self.shut) as usize]);
        let is_free = |(_, own): &(usize, &Try)| own.changed + 2 < self.moves;
        let rank = |(at, own): (usize, &Try)| {
            (words.differing(own.word, aim).count_ones(), own.changed, at)
        };
        let mut nearest = Vec::from_iter(self.tries.iter().enumerate().filter(is_free).map(rank));
        let least = nearest.iter().map(|near| near.0).min();
        nearest.retain(|near| Some(near.0) == least);
        rng.spend(4 * self.tries.len());
        rng.shuffle(&mut nearest);
        let mut best = None;
        for &(.., at) in nearest.iter().take(MOST_WEIGHED) {
            let word = self.tries[at].word;
            let worth = self.worth(word, self.own(at).chain(self.shut.iter().copied()), rng);
            rng.spend(self.tries[at].opens.len());
            words.for_each_ring(words.differing(word, aim), |at_ring| {
                let ring = words.rings[at_ring];
                let [old, new] =
                    [word, aim].map(|word| worth[at_ring][ring.symbol(word) as usize] as i64);
                best = best.max(Some((
                    new - old,
                    rng.seed(),
                    at,
                    ring.with(word, ring.symbol(aim)),
                )));
            });
        }
        match best {
            Some((0.., _, at, word)) => {
                self.remove(at);
                self.add(word, rng);
            }
            _ => self
                .shut
                .iter()
                .for_each(|&at| self.weights[at as usize] += 1),
        }
    }
}

/// Whether so many secrets can be patched.
pub(crate) fn can_patch(points: &Points, shut: u64) -> bool {
    shut <= MOST_SHUT && Words::fit(points)
}

/// About how many tries open so many secrets. Each opens its fair part of those that are left, and some
/// more since it is the best of many.
pub(crate) fn expected_tries(points: &Points, shut: u64) -> f64 {
    let (mut left, mut tries) = (shut as f64, 0.0);
    while left >= 1.0 {
        let (fair, part) = (left * points.ball / points.secrets, (left / 8.0).max(1.0));
        tries += part / (fair + 4.0 * fair.sqrt() + 1.0 + points.wrong as f64);
        left -= part;
    }
    tries
}

/// Few tries that open all of `secrets`, after about so many `steps` of shortening. It gives up if the
/// first list has more than `most` tries.
pub(crate) fn patch(
    secrets: &Tries,
    (most, steps): (usize, u64),
    points: &Points,
    rng: &mut CountedRng,
    limits: &Limits,
) -> Option<Vec<Vec<u32>>> {
    let words = &Words::new(points);
    let secrets = &Vec::from_iter(secrets.iter().map(|secret| words.pack(secret)));
    let mut patch = Patch {
        wrong: points.wrong as u32,
        level: Level::new(),
        counts: vec![0; secrets.len()],
        weights: vec![1; secrets.len()],
        shut: (0..secrets.len() as u32).collect(),
        tries: Vec::new(),
        moves: 0,
        words,
        secrets,
    };
    while !patch.shut.is_empty() {
        (patch.tries.len() < most.min(u16::MAX.into())).then_some(())?;
        patch.add(patch.best_word(rng), rng);
        rng.poll(limits)?;
    }
    let (limit, mut best) = (rng.steps + steps, Vec::new());
    while patch.shut.is_empty() || (rng.steps < limit && rng.poll(limits).is_some()) {
        if patch.shut.is_empty() {
            best = patch.tries.iter().map(|own| own.word).collect();
            let own = |&at: &usize| {
                patch
                    .own(at)
                    .map(|secret| u64::from(patch.weights[secret as usize]))
                    .sum::<u64>()
            };
            rng.spend(patch.tries.iter().map(|own| 2 * own.opens.len()).sum());
            let Some(spare) = (0..best.len()).min_by_key(own) else {
                break;
            };
            patch.remove(spare);
        } else {
            patch.step(rng);
        }
    }
    Some(best.into_iter().map(|word| words.unpack(word)).collect())
}
