//! Guessing and proving on several threads.
//!
//! Only the near moves tie a heap to the ones just before it. So in each step one thread guesses a
//! block from those, while the others prove the block before it and mark the distant moves of the
//! block after it.

use nimlock_limits::{Exceeded, Limits};
use rayon::prelude::*;

use super::guess::{Distant, Far, Guess, QUARTER};
use super::ranks::GROUP;
use super::space::Space;
use crate::sequence::kernel::{Marks, Task, Vector, Vectors};
use crate::sequence::moves::Moves;

/// Cycles of work in a step: far more than it costs the threads to meet.
const STEP_CYCLES: f64 = 1e6;

/// Longer blocks leave too many moves to the one thread that guesses.
const LONGEST_BLOCK: usize = 1024;

/// How far past the last wanted heap the guesses may go.
pub(super) const OVERRUN: usize = 2 * LONGEST_BLOCK;

/// The heaps in a block, if threads would gain on heaps of `cost` cycles.
pub(super) fn block(cost: f64, rare_rate: f64) -> Option<usize> {
    // A rare heap wastes up to three blocks, so at most one block in sixteen may have one.
    let longest = (STEP_CYCLES / cost).min(1.0 / (16.0 * rare_rate)) as usize;
    let block = longest.clamp(2 * GROUP, LONGEST_BLOCK) / GROUP * GROUP;
    let gains = block as f64 * cost >= STEP_CYCLES / 4.0 && block as f64 * rare_rate <= 1.0 / 8.0;
    gains.then_some(block)
}

/// Appends values up to `heaps`, a rare heap, or a guess that needs another page.
pub(super) fn run(
    space: &mut Space,
    values: &mut Vec<u16>,
    (heaps, block): (usize, usize),
    (moves, vectors): (&Moves, Vectors),
    limits: &Limits,
) -> Result<(), Exceeded> {
    // The heaps below `proved` are settled, and the rest of `values` await proof.
    let (mut proved, mut bands) = (values.len(), 0);
    let mut distant = vec![Vec::new(); block / GROUP];
    while proved < heaps {
        let (guessed, shared, known) = (values.len(), &*space, &values[..]);
        let end = guessed.min(heaps);
        let prove = |first: usize| {
            shared.prove(
                first..end.min(first + shared.proof_length()),
                known,
                (moves, vectors),
            )
        };
        let mark = |group: usize| {
            vectors.run(MarkDistant {
                space: shared,
                first: guessed + block + group * GROUP,
                reach: 2 * block,
                bands,
            })
        };
        let (guesses, (proofs, next)): (_, (Vec<_>, Vec<_>)) = rayon::join(
            || guess_block(shared, known, &distant, vectors),
            || {
                rayon::join(
                    || {
                        (proved..end)
                            .into_par_iter()
                            .step_by(shared.proof_length())
                            .map(prove)
                            .collect()
                    },
                    || (0..block / GROUP).into_par_iter().map(mark).collect(),
                )
            },
        );
        if !proofs
            .iter()
            .all(|proof| space.accept(proof, values, moves))
        {
            return Ok(());
        }
        proved = end;
        let Some((codes, needed)) = guesses else {
            // One thread goes past the guess that did not fit.
            space.truncate(values, proved);
            space.run_alone(values, heaps.min(guessed + block), (moves, vectors));
            return Ok(());
        };
        (limits.reached(proved as u64)).inspect_err(|_| space.truncate(values, proved))?;
        space.ranks.extend(&codes);
        space.decode(&codes, values);
        (distant, bands) = (next, needed);
    }
    space.truncate(values, heaps);
    Ok(())
}

/// The codes of the block after `values`, and the bands that a tenth of its groups needed.
fn guess_block(
    space: &Space,
    values: &[u16],
    distant: &[Vec<Marks<GROUP>>],
    vectors: Vectors,
) -> Option<(Vec<u16>, usize)> {
    let reach = 2 * distant.len() * GROUP;
    let (mut recent, mut codes) = (space.ranks.tail(reach + GROUP), space.last_codes(values));
    let (mut guesses, mut far, mut bands) = (Vec::new(), Far::default(), Vec::new());
    for marks in distant {
        let ranks = &space.ranks;
        let fits = vectors.run(Guess {
            guesser: &space.guesser,
            ranks: &mut recent,
            codes: &mut codes,
            distant: Some(Distant {
                reach,
                ranks,
                marks,
            }),
            far: &mut far,
        });
        if !fits {
            return None;
        }
        guesses.extend_from_slice(&codes[QUARTER..][..GROUP]);
        codes.copy_within(GROUP..GROUP + QUARTER, 0);
        bands.push(far.bands());
    }
    bands.sort_unstable();
    Some((guesses, bands[bands.len() * 9 / 10]))
}

/// The first `bands` of what the moves that reach back `reach` or more give the group at `first`.
struct MarkDistant<'a> {
    space: &'a Space,
    first: usize,
    reach: usize,
    bands: usize,
}

impl Task for MarkDistant<'_> {
    type Output = Vec<Marks<GROUP>>;

    #[inline(always)]
    fn run<V: Vector>(self, vector: V) -> Self::Output {
        let (mut marks, group) = (Vec::new(), (&self.space.ranks, self.first));
        for band in 0..self.bands {
            marks.push((self.space.guesser).mark_distant(vector, group, (band, self.reach)));
        }
        marks
    }
}
