//! Showing that every rare value below a guess is an option.
//!
//! Splits that settled earlier heaps are tried first, on a whole group at once. What they leave is
//! searched for among all the splits. So they affect only the speed.

use std::ops::Range;

use super::ranks::{self, BANDS, GROUP, PAGES, Ranks};
use super::shifts::Shifts;
use crate::sequence::bits::ones;
use crate::sequence::colouring::{COMMON, Colouring};
use crate::sequence::kernel::{self, BAND, Marks, Tap, Task, Vector};
use crate::sequence::moves::Moves;

/// The witnesses that are tried between two looks at whether a band is settled.
const BATCH: usize = 32;

/// Costs are counted in splits searched. Starting a search costs about this many.
const SEARCH_COST: u64 = 1500;

/// Trying a witness on a group costs about this many.
const WITNESS_COST: u64 = 40;

/// Witnesses are added while searching costs more than one part in this many of trying them.
const SEARCH_SHARE: u64 = 3;

/// The searches that a group may need although the witnesses are as good as they will get.
const FEW_SEARCHES: usize = 32;

/// A split that gave a rare rank in `band`, as a tap on `page`.
#[derive(Clone, Copy)]
struct Witness {
    band: usize,
    page: usize,
    tap: Tap,
}

/// The splits to try first, for each band of rare ranks and each page of sources.
#[derive(Clone, Debug, Default)]
pub(super) struct Witnesses {
    taps: [[Vec<Tap>; PAGES]; BANDS],
    /// What searching has lately cost beyond its share.
    credit: i64,
}

impl Witnesses {
    pub(super) fn learn(&mut self, proof: &Proof) {
        let allowance = (proof.witness_cost / SEARCH_SHARE + SEARCH_COST / 8) as i64;
        self.credit = (self.credit + proof.search_cost as i64 - allowance).max(-16 * allowance);
        if self.credit <= 0 {
            return;
        }
        // Of a few searches, the first suffice. Many are a sign that all are needed.
        let learnt = if proof.witnesses.len() > 4 * FEW_SEARCHES {
            usize::MAX
        } else {
            FEW_SEARCHES / 2
        };
        for witness in proof.witnesses.iter().take(learnt) {
            let taps = &mut self.taps[witness.band][witness.page];
            if !taps.contains(&witness.tap) {
                taps.push(witness.tap);
            }
        }
        self.credit = -allowance;
    }
}

/// What became of the guesses of a group, and what finding that out cost.
#[derive(Default)]
pub(super) struct Proof {
    /// The first heap whose guess is wrong, and its true value, which is rare.
    pub(super) rare: Option<(usize, u16)>,
    witnesses: Vec<Witness>,
    witness_cost: u64,
    search_cost: u64,
}

/// Judges the guesses for `heaps`, which with the shifts before them fit a group, and which `values` and `ranks` hold.
pub(super) struct Prove<'a> {
    pub(super) heaps: Range<usize>,
    pub(super) values: &'a [u16],
    pub(super) ranks: &'a Ranks,
    pub(super) moves: &'a Moves,
    pub(super) colouring: Colouring,
    pub(super) shifts: Shifts,
    pub(super) witnesses: &'a Witnesses,
}

impl Task for Prove<'_> {
    type Output = Proof;

    #[inline(always)]
    fn run<V: Vector>(self, vector: V) -> Proof {
        let (mut proof, mut wanted) = (Proof::default(), [0; GROUP]);
        for (wanted, &value) in wanted[self.shifts.most()..]
            .iter_mut()
            .zip(&self.values[self.heaps.clone()])
        {
            *wanted = self.colouring.rare_below(value);
        }

        // 1. Try the witnesses, band by band, and list each lane and rank that they leave open.
        let (bands, mut open) = (
            usize::from(wanted.into_iter().fold(0, u16::max)).div_ceil(BAND),
            Vec::new(),
        );
        for band in 0..bands {
            let (base, mut least) = ((band * BAND) as u16, [0; GROUP]);
            for (least, wanted) in least.iter_mut().zip(wanted) {
                *least = wanted.saturating_sub(base).min(BAND as u16) as u8;
            }
            let mut marks = kernel::marks_from(vector, &least);
            if !self.try_witnesses(vector, band, &mut marks, &mut proof) {
                open.extend(unmarked(&marks).map(|(lane, rank)| (lane, base + rank)));
            }
        }

        // 2. Search for those. The first that is no option is the value of its heap.
        open.sort_unstable();
        let mut found = vec![[[0; GROUP]; 2]; if open.is_empty() { 0 } else { bands }];
        for (lane, rank) in open {
            let (band, digit) = (usize::from(rank) / BAND, usize::from(rank) % BAND);
            if found[band][digit / 8][lane] >> (digit % 8) & 1 == 1 {
                continue;
            }
            let heap = self.heaps.start + lane - self.shifts.most();
            let value = self.colouring.value(heap, rank);
            let known = proof.witnesses.len();
            if !self.search(vector, heap, (rank, value), &mut proof) {
                proof.rare = Some((heap, value));
                break;
            }
            // While there is much to learn, a new witness spares other searches.
            if let Some(Witness { page, tap, .. }) =
                proof.witnesses.get(known).filter(|_| known >= FEW_SEARCHES)
            {
                let (page, mut marks) = (
                    self.ranks
                        .page(*page, self.heaps.start - self.shifts.most()),
                    [[0; GROUP]; 2],
                );
                kernel::mark(vector, page, (&[*tap], 0), &mut marks);
                kernel::unite(
                    vector,
                    &mut found[band],
                    &self.shifts.spread(vector, &[[0; GROUP]; 2], &marks),
                );
            }
        }
        proof
    }
}

impl Prove<'_> {
    /// Adds the witnesses of `band` to `marks`, until they are full. Says whether they are.
    #[inline(always)]
    fn try_witnesses<V: Vector>(
        &self,
        vector: V,
        band: usize,
        marks: &mut Marks<GROUP>,
        proof: &mut Proof,
    ) -> bool {
        let (needless, mut found) = (*marks, [[0; GROUP]; 2]);
        for (page, taps) in self.witnesses.taps[band].iter().enumerate() {
            for batch in taps.chunks(BATCH) {
                let page = self.ranks.page(page, self.heaps.start - self.shifts.most());
                kernel::mark(vector, page, (batch, 0), &mut found);
                proof.witness_cost += batch.len() as u64 * WITNESS_COST;
                *marks = self.shifts.spread(vector, &[[0; GROUP]; 2], &found);
                if kernel::unite(vector, marks, &needless) {
                    return true;
                }
            }
        }
        false
    }

    /// Whether `heap` has an option with this rare rank and value.
    #[inline(always)]
    fn search<V: Vector>(
        &self,
        vector: V,
        heap: usize,
        (rank, value): (u16, u16),
        proof: &mut Proof,
    ) -> bool {
        let (values, moves) = (self.values, self.moves);
        if (moves.singles.iter()).any(|take| values[heap - take] == value) {
            return true;
        }
        // The takes advance in step, since one of them may have the only early witness.
        let (mut start, mut end) = (1, 1 + 8 * GROUP);
        while start <= heap / 2 {
            for take in &moves.splits {
                let total = heap - take;
                let end = end.min(moves.smaller_parts(total).end);
                if start >= end {
                    continue;
                }
                let falling = &values[total + 1 - end..=total - start];
                if let Some(at) = kernel::find_sum(vector, (&values[start..end], falling), value) {
                    proof.search_cost += SEARCH_COST + (moves.splits.len() * start + at) as u64;
                    proof
                        .witnesses
                        .extend(self.witness(start + at, *take, rank));
                    return true;
                }
            }
            (start, end) = (end, 2 * end - 1);
        }
        false
    }

    /// The split that has `part` as its smaller part and gave `rank`, if a tap can follow it.
    fn witness(&self, part: usize, take: usize, rank: u16) -> Option<Witness> {
        let key = (self.colouring.code(part, self.values[part])).checked_sub(COMMON)?;
        let (page, offset) = ranks::place(usize::from(rank ^ key) / BAND);
        let take = if self.shifts.most() > 0 {
            self.moves.splits[0]
        } else {
            take
        };
        let distance = (part + take).try_into().ok()?;
        Some(Witness {
            band: usize::from(rank) / BAND,
            page,
            tap: Tap::new(distance, offset | (key % BAND as u16) as u8),
        })
    }
}

/// Each lane and number that is not marked.
fn unmarked(marks: &Marks<GROUP>) -> impl Iterator<Item = (usize, u16)> {
    let words = marks.as_flattened().as_chunks::<8>().0.iter().enumerate();
    words.flat_map(|(index, &word)| {
        ones(!u64::from_le_bytes(word)).map(move |bit| {
            let byte = 8 * index + bit / 8;
            (byte % GROUP, (byte / GROUP * 8 + bit % 8) as u16)
        })
    })
}
