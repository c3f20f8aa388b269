//! Testing two deals against many starts of secrets at once.
//!
//! The certificate gives a try a weight for each allowance, and [`Weights::new`] checks that every position
//! that weighs less than [`UNSAFE`] is safe. A start then rules out two deals if a symbol of each leaves
//! it that light. Its weight is a sum over the tries, so one vector addition serves 32 starts.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32};

use super::hands::{Hands, MOST_MATCHES, Position};
use super::links::{Links, ones};
use crate::Flaw;
use crate::bound::Work;

/// What an unsafe position weighs at least.
pub const UNSAFE: u8 = 255;

/// The starts that are weighed together.
pub(super) const LANES: usize = 32;

/// For each try, in four bits, the matches with which it would open the lock.
pub(super) type Start = u64;

/// The tries of each symbol of a ring. Symbols that the ring lacks have none.
pub(super) type Deal = [u16; 4];

pub(super) struct Weights {
    /// The weight of a try by the matches that it needs. One that needs none has opened the lock.
    each: [i16; 16],
    /// That of the two tries in a byte of a start, and what its unused bits would add.
    twos: [i16; 256],
    unused: i16,
}

impl Weights {
    /// The weights `by_allowance`, if no position of so many `tries` is both light and unsafe at `stage`.
    pub(super) fn new(
        by_allowance: &[u8],
        tries: u8,
        (hands, stage): (&mut Hands, usize),
        work: &mut Work,
    ) -> Result<Self, Flaw> {
        let weight = |allowance: usize| by_allowance.get(allowance).copied().unwrap_or(UNSAFE);
        let mut light: Vec<(Position, u8, u8)> = vec![([0; MOST_MATCHES], tries, UNSAFE - 1)];
        for allowance in 0..MOST_MATCHES.min(hands.rings(stage)) {
            work.afford(20 * light.len() as u128 * (u128::from(tries) + 2))?;
            work.spend(20 * light.len())?;
            let longer = |&(mut position, spare, room): &(Position, u8, u8)| {
                (0..=spare).map_while(move |count| {
                    position[allowance] = count;
                    let room = room.checked_sub(count.checked_mul(weight(allowance))?)?;
                    Some((position, spare - count, room))
                })
            };
            light = light.iter().flat_map(longer).collect();
        }
        for (position, ..) in light {
            let is_safe = hands.is_safe(stage, position, work)?;
            Flaw::unless(is_safe, "a light position is not safe")?;
        }
        let each = |needed: usize| needed.checked_sub(1).map_or(UNSAFE, weight).into();
        Ok(Self::of(std::array::from_fn(each), tries.into()))
    }

    fn of(each: [i16; 16], tries: usize) -> Self {
        Self {
            each,
            twos: std::array::from_fn(|byte| each[byte % 16] + each[byte / 16]),
            unused: (16 - tries as i16) * each[0],
        }
    }

    /// The light ones of `starts`, about in the order of their weights.
    pub(super) fn lightest(&self, starts: &[Start]) -> Vec<Start> {
        let rank = |start: &Start| {
            let twos = start.to_le_bytes().map(|byte| self.twos[usize::from(byte)]);
            ((twos.iter().sum::<i16>() - self.unused + 1) as usize / 8).min(32)
        };
        let (ranks, mut places) = (Vec::from_iter(starts.iter().map(rank)), [0; 34]);
        ranks.iter().for_each(|rank| places[rank + 1] += 1);
        (1..34).for_each(|rank| places[rank] += places[rank - 1]);
        let (mut sorted, light) = (vec![0; starts.len()], places[32]);
        for (&start, rank) in starts.iter().zip(ranks) {
            sorted[places[rank]] = start;
            places[rank] += 1;
        }
        sorted.truncate(light);
        sorted
    }
}

/// A number for each start.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Lanes([i16; LANES]);

impl Lanes {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::from_slice(simd, &self.0)
    }
}

/// The sums over each set of the first tries, and over each set of the others.
struct Sums([[Lanes; 256]; 2]);

impl Sums {
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, base: Lanes, each: &[Lanes], half: usize) {
        (self.0[0][0], self.0[1][0]) = (base, Lanes::default());
        for (sums, each) in self.0.iter_mut().zip([&each[..half], &each[half..]]) {
            for (attempt, own) in each.iter().enumerate() {
                let (without, with) = sums.split_at_mut(1 << attempt);
                for (without, with) in without.iter().zip(with) {
                    (without.load(simd) + own.load(simd)).store_slice(&mut with.0);
                }
            }
        }
    }

    #[inline(always)]
    fn over<S: Simd>(&self, simd: S, [low, high]: [u8; 2]) -> i16x32<S> {
        self.0[0][usize::from(low)].load(simd) + self.0[1][usize::from(high)].load(simd)
    }
}

/// The room to weigh in.
pub(super) struct Scales {
    level: Level,
    tries: usize,
    symbols: usize,
    sums: Box<Sums>,
    /// For each symbol of each deal: what a match there adds, and its tries in two halves.
    matched: Vec<Lanes>,
    halves: Vec<[u8; 2]>,
}

impl Scales {
    pub(super) fn new(tries: usize, symbols: usize) -> Self {
        Self {
            level: Level::new(),
            tries,
            symbols,
            sums: Box::new(Sums([[Lanes::default(); 256]; 2])),
            matched: Vec::new(),
            halves: Vec::new(),
        }
    }

    /// Cuts the links between `deals` that one of `starts` rules out, of which there are at most [`LANES`].
    pub(super) fn cut(
        &mut self,
        links: &mut Links,
        deals: &[Deal],
        starts: &[Start],
        weights: &Weights,
        work: &mut Work,
    ) -> Result<(), Flaw> {
        dispatch!(self.level, simd => match self.symbols {
            2 => self.cut_with::<_, 2>(simd, links, deals, starts, weights, work),
            3 => self.cut_with::<_, 3>(simd, links, deals, starts, weights, work),
            _ => self.cut_with::<_, 4>(simd, links, deals, starts, weights, work),
        })
    }

    #[inline(always)]
    fn cut_with<S: Simd, const SYMBOLS: usize>(
        &mut self,
        simd: S,
        links: &mut Links,
        deals: &[Deal],
        starts: &[Start],
        Weights { each: weights, .. }: &Weights,
        work: &mut Work,
    ) -> Result<(), Flaw> {
        // A start weighs `base` more than UNSAFE. Each match of a try adds `once`, and a second `twice` too.
        let (mut base, half) = (Lanes::default(), self.tries.div_ceil(2));
        let [mut once, mut twice] = [[base; 16]; 2];
        let terms: [_; 16] = std::array::from_fn(|needed| {
            let [none, one, two] = [0, 1, 2].map(|less| weights[needed.saturating_sub(less)]);
            [none, one - none, two - 2 * one + none]
        });
        for (lane, &(mut start)) in starts.iter().enumerate().take(LANES) {
            let mut weight = -i16::from(UNSAFE);
            for (once, twice) in once.iter_mut().zip(&mut twice).take(self.tries) {
                let [none, first, second] = terms[start as usize % 16];
                (once.0[lane], twice.0[lane]) = (first, second);
                (weight, start) = (weight + none, start >> 4);
            }
            base.0[lane] = weight;
        }
        self.halves.clear();
        for deal in deals {
            let halves = |part: &u16| [(part % (1 << half)) as u8, (part >> half) as u8];
            self.halves.extend(deal[..SYMBOLS].iter().map(halves));
        }
        (self.sums).fill(simd, Lanes::default(), &once[..self.tries], half);
        self.matched.resize(self.halves.len(), Lanes::default());
        for (matched, &halves) in self.matched.iter_mut().zip(&self.halves) {
            self.sums.over(simd, halves).store_slice(&mut matched.0);
        }
        self.sums.fill(simd, base, &twice[..self.tries], half);
        work.spend(100 + SYMBOLS * deals.len())?;

        let (matched, zero) = (
            self.matched.as_chunks::<SYMBOLS>().0,
            i16x32::splat(simd, 0),
        );
        let (halves, sums) = (self.halves.as_chunks::<SYMBOLS>().0, &*self.sums);
        for (first, (own, own_halves)) in matched.iter().zip(halves).enumerate() {
            let mut tested = 0;
            for (word, bits) in links.row_mut(first).iter_mut().enumerate() {
                for bit in ones(*bits) {
                    let second = 64 * word + bit;
                    let mut signs = zero;
                    for (other, others) in matched[second].iter().zip(halves[second]) {
                        for (own, owns) in own.iter().zip(own_halves) {
                            let both = sums.over(simd, [owns[0] & others[0], owns[1] & others[1]]);
                            signs |= both + own.load(simd) + other.load(simd);
                        }
                    }
                    *bits ^= u64::from(signs.simd_lt(zero).any_true()) << bit;
                    tested += 1;
                }
            }
            work.spend(2 + tested * SYMBOLS * SYMBOLS / 4)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use nimlock_limits::Limits;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn vectors_cut_the_links_that_weighing_each_try_cuts(
            (tries, symbols) in (4..=16usize, 2..=4usize),
            dealt in prop::collection::vec(any::<[u8; 16]>(), 1..6),
            starts in prop::collection::vec(any::<Start>(), 0..=LANES),
            weights in any::<[u8; 16]>(),
        ) {
            let weights = Weights::of(weights.map(|weight| i16::from(weight) * 3 / tries as i16), tries);
            let symbol_of = |deal: usize, attempt: usize| usize::from(dealt[deal][attempt]) % symbols;
            let part = |deal, symbol| (0..tries).map(|at| u16::from(symbol_of(deal, at) == symbol) << at).sum();
            let deals = Vec::from_iter((0..dealt.len()).map(|deal| [0, 1, 2, 3].map(|symbol| part(deal, symbol))));
            for level in [Level::new(), Level::baseline()] {
                let (mut links, work) = (Links::all(deals.len()), &mut Work::new(&Limits::NONE));
                let mut scales = Scales { level, ..Scales::new(tries, symbols) };
                scales.cut(&mut links, &deals, &starts, &weights, work).unwrap();
                for (a, b) in (0..deals.len()).flat_map(|a| (a..deals.len()).map(move |b| (a, b))) {
                    let is_light = |start: &Start, shown: usize| {
                        let weight = |at: usize| {
                            let matches = usize::from(symbol_of(a, at) == shown % symbols)
                                + usize::from(symbol_of(b, at) == shown / symbols);
                            weights.each[((start >> (4 * at)) as usize % 16).saturating_sub(matches)]
                        };
                        (0..tries).map(weight).sum::<i16>() < UNSAFE.into()
                    };
                    let is_cut = starts.iter().any(|start| (0..symbols * symbols).any(|shown| is_light(start, shown)));
                    prop_assert_eq!(links.row_mut(a)[0] >> b & 1 == 0, is_cut);
                }
            }
        }
    }
}
