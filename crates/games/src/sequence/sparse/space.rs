//! What the sparse method knows of the heaps so far, and its work on one thread.

use std::array;
use std::ops::Range;

use super::guess::{Codes, Far, Guess, Guesser, QUARTER};
use super::proof::{Proof, Prove, Witnesses};
use super::ranks::{GROUP, RANK_LIMIT, Ranks};
use super::shifts::Shifts;
use crate::sequence::colouring::{COMMON, Colouring};
use crate::sequence::kernel::{BAND, Vectors};
use crate::sequence::moves::Moves;

/// The heaps under one colouring.
#[derive(Clone, Debug)]
pub(super) struct Space {
    pub(super) colouring: Colouring,
    /// The value of each common rank, at an even heap and at an odd one.
    common_values: [[u16; COMMON as usize]; 2],
    pub(super) ranks: Ranks,
    pub(super) guesser: Guesser,
    witnesses: Witnesses,
    /// Set once a rank or a distance is too large for the method.
    pub(super) outgrown: bool,
}

impl Space {
    pub(super) fn new(colouring: Colouring, moves: &Moves) -> Self {
        let values = |heap| array::from_fn(|rank| colouring.value(heap, COMMON | rank as u16));
        Self {
            colouring,
            common_values: [0, 1].map(values),
            ranks: Ranks::new(),
            guesser: Guesser::new(Shifts::of(moves)),
            witnesses: Witnesses::default(),
            outgrown: false,
        }
    }

    /// Adds a move that takes this many and leaves one heap.
    pub(super) fn add_single(&mut self, take: usize) {
        let key = self.colouring.shift(take);
        self.outgrown |= key == COMMON && take >= QUARTER;
        self.add_move((take, 0), key);
    }

    fn add_move(&mut self, (distance, shift): (usize, usize), key: u16) {
        match distance.try_into() {
            Ok(distance) if !self.outgrown => self.guesser.add((distance, shift), key),
            _ => self.outgrown = true,
        }
    }

    /// Takes note of the next heap, whose value is proved.
    pub(super) fn record(&mut self, value: u16, moves: &Moves) {
        let heap = self.ranks.heaps();
        let mut code = self.colouring.code(heap, value);
        self.outgrown |= value >= 2 * COMMON || code % COMMON >= RANK_LIMIT;
        if self.outgrown || heap == 0 && !moves.may_empty {
            code = 0;
        } else if code < COMMON {
            (moves.splits.iter())
                .for_each(|take| self.add_move((heap + take, take - moves.splits[0]), code));
        } else if usize::from(code - COMMON) / BAND >= self.ranks.bands() {
            self.ranks.widen();
        }
        self.ranks.extend(&[code]);
    }

    /// The codes that the first guesses after `values` depend on.
    pub(super) fn last_codes(&self, values: &[u16]) -> Codes {
        let mut codes = [0; _];
        for (code, heap) in codes.iter_mut().zip(values.len() - QUARTER..values.len()) {
            *code = self.colouring.code(heap, values[heap]);
        }
        codes
    }

    /// Appends the values of these guesses, whose number is even.
    pub(super) fn decode(&self, codes: &[u16], values: &mut Vec<u16>) {
        let first = values.len();
        let [this, next] = [first, first + 1].map(|heap| &self.common_values[heap % 2]);
        values.resize(first + codes.len(), 0);
        let pairs = values[first..].as_chunks_mut::<2>().0.iter_mut();
        for (values, [a, b]) in pairs.zip(codes.as_chunks().0) {
            *values = [this[usize::from(a % COMMON)], next[usize::from(b % COMMON)]];
        }
    }

    /// The most heaps that one proof judges.
    pub(super) fn proof_length(&self) -> usize {
        GROUP - self.guesser.shifts.most()
    }

    pub(super) fn prove(
        &self,
        heaps: Range<usize>,
        values: &[u16],
        (moves, vectors): (&Moves, Vectors),
    ) -> Proof {
        if moves.splits.is_empty() {
            return Proof::default();
        }
        vectors.run(Prove {
            heaps,
            values,
            ranks: &self.ranks,
            moves,
            colouring: self.colouring,
            shifts: self.guesser.shifts,
            witnesses: &self.witnesses,
        })
    }

    /// Learns from `proof`. If it found a rare heap, the values now end there, and this is false.
    pub(super) fn accept(&mut self, proof: &Proof, values: &mut Vec<u16>, moves: &Moves) -> bool {
        self.witnesses.learn(proof);
        if let Some((heap, value)) = proof.rare {
            self.truncate(values, heap);
            self.record(value, moves);
            values.push(value);
        }
        proof.rare.is_none()
    }

    /// Drops the guesses from `heaps` on.
    pub(super) fn truncate(&mut self, values: &mut Vec<u16>, heaps: usize) {
        values.truncate(heaps);
        self.ranks.truncate(values.len());
    }

    /// Appends values up to `heaps`, or until the method is outgrown.
    pub(super) fn run_alone(
        &mut self,
        values: &mut Vec<u16>,
        heaps: usize,
        (moves, vectors): (&Moves, Vectors),
    ) {
        let (mut codes, mut far) = (self.last_codes(values), Far::default());
        // The heaps below `proved` are settled, and the rest of `values` await proof.
        let mut proved = values.len();
        while proved < heaps && !self.outgrown {
            let (guessed, end) = (values.len(), heaps.min(proved + self.proof_length()));
            if guessed < end {
                let fits = vectors.run(Guess {
                    guesser: &self.guesser,
                    ranks: &mut self.ranks,
                    codes: &mut codes,
                    distant: None,
                    far: &mut far,
                });
                if !fits {
                    self.ranks.truncate(guessed);
                    self.outgrown = !self.ranks.widen();
                    continue;
                }
                self.decode(&codes[QUARTER..][..GROUP], values);
                codes.copy_within(GROUP..GROUP + QUARTER, 0);
            }
            let proof = self.prove(proved..end, values, (moves, vectors));
            proved = end;
            if !self.accept(&proof, values, moves) {
                (codes, far, proved) = (self.last_codes(values), Far::default(), values.len());
            }
        }
        self.truncate(values, proved);
    }
}
