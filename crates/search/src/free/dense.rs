//! Dropping spare tries where one try opens so many secrets that bits are quicker than counts.
//!
//! Bits cannot be taken back, so the list is halved again and again, and each half is judged against
//! what all the other tries leave shut.

use nimlock_limits::Limits;

use super::words::{Ring, Word, Words};
use crate::random::CountedRng;
use crate::space::points::Points;

/// Whether this is the quicker way.
pub(super) fn suits(points: &Points) -> bool {
    200.0 * points.ball > points.secrets
}

/// A cover without its spare tries.
pub(super) fn needed(
    cover: &[u32],
    points: &Points,
    rng: &mut CountedRng,
    limits: &Limits,
) -> Option<Vec<u32>> {
    let words = Words::new(points);
    let (fast, slow) = words.halves();
    let count = |rings: &[Ring]| rings.iter().map(|ring| ring.size as usize).product();
    let (length, rows): (usize, usize) = (count(fast), count(slow));
    let width = length.div_ceil(64);
    let piece = |at: usize| Piece {
        row: (at / width) as u32,
        place: (at % width) as u32,
        bits: u64::MAX >> (64 * (at % width + 1)).saturating_sub(length),
    };
    let mut pruning = Pruning {
        words: &words,
        wrong: points.wrong,
        width,
        kept: Vec::new(),
        rng,
        limits,
    };
    pruning.judge(cover, (0..rows * width).map(piece).collect())?;
    Some(pruning.kept)
}

/// Up to 64 secrets, and at least one, that agree on the slow rings.
#[derive(Clone, Copy)]
struct Piece {
    row: u32,
    place: u32,
    bits: u64,
}

struct Pruning<'a> {
    words: &'a Words,
    wrong: usize,
    /// The pieces in a row.
    width: usize,
    kept: Vec<u32>,
    rng: &'a mut CountedRng,
    limits: &'a Limits<'a>,
}

impl Pruning<'_> {
    /// Keeps those of `tries` that are needed, when the rest of the cover leaves `shut`.
    fn judge(&mut self, tries: &[u32], mut shut: Vec<Piece>) -> Option<()> {
        if shut.is_empty() {
            return Some(());
        }
        if let &[only] = tries {
            self.kept.push(only);
            return Some(());
        }
        let ((first, second), mut by_second) = (tries.split_at(tries.len() / 2), shut.clone());
        for &number in second {
            self.open(number, &mut by_second)?;
        }
        let before = self.kept.len();
        self.judge(first, by_second)?;
        for at in before..self.kept.len() {
            self.open(self.kept[at], &mut shut)?;
        }
        self.judge(second, shut)
    }

    fn open(&mut self, number: u32, shut: &mut Vec<Piece>) -> Option<()> {
        let (word, (fast, slow)) = (self.words.word(number), self.words.halves());
        // For a row at each distance from the try, the bits that it opens there.
        let mut opened = vec![0u64; (self.wrong + slow.len() + 1) * self.width];
        for (at, distance) in distances(fast, word).into_iter().enumerate() {
            if let Some(left) = self.wrong.checked_sub(distance.into()) {
                opened[left * self.width + at / 64] |= 1 << (at % 64);
            }
        }
        for at in (0..self.wrong * self.width).rev() {
            opened[at] |= opened[at + self.width];
        }
        let rows = distances(slow, word);
        self.rng
            .spend(200 * self.width + rows.len() + 2 * shut.len());
        shut.retain_mut(|Piece { row, place, bits }| {
            *bits &= !opened[usize::from(rows[*row as usize]) * self.width + *place as usize];
            *bits != 0
        });
        self.rng.poll(self.limits)
    }
}

/// For each value of `rings`, on how many it differs from `word`.
fn distances(rings: &[Ring], word: Word) -> Vec<u8> {
    rings.iter().fold(vec![0], |before, ring| {
        let mut all = Vec::with_capacity(before.len() * ring.size as usize);
        for symbol in 0..ring.size {
            let more = u8::from(symbol != ring.symbol(word));
            all.extend(before.iter().map(|distance| distance + more));
        }
        all
    })
}
