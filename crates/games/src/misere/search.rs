//! Exact game-tree search with a table of solved sums.
//!
//! The stack is explicit, so a long game cannot overflow the thread's, and a search that is
//! stopped keeps all that it has solved.

use super::effort::{Effort, Halt};
use super::forms::{self, Form, Forms};
use super::interner::Interner;

/// Says whether the player to move wins a sum, where that is known without a search.
pub(super) trait Oracle: Fn(&[Form]) -> Option<bool> {}
impl<F: Fn(&[Form]) -> Option<bool>> Oracle for F {}

/// The sums solved so far.
#[derive(Default)]
pub(super) struct SolvedSums {
    solved: Interner,
    first_wins: Vec<bool>,
}

/// One option of one heap. The order of the fields is the order in which moves are tried.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    /// The normal-play value left: most misère losses have value 0, and most others 1.
    value: u32,
    /// The largest form left by the move: small ones are quicker to solve.
    largest: Form,
    heap: u32,
    option: u32,
}

/// A sum that is being solved, and its moves whose outcome is open, the next one last.
struct Frame {
    sum: Vec<Form>,
    open: Vec<Move>,
}

impl Frame {
    fn bytes(&self) -> u64 {
        let (sum, open) = (self.sum.capacity(), self.open.capacity());
        (2 * size_of::<Self>() + sum * size_of::<Form>() + open * size_of::<Move>()) as u64
    }
}

impl SolvedSums {
    /// Whether the player to move wins `sum`, when whoever moves last loses.
    pub(super) fn first_wins(
        &mut self,
        forms: &Forms,
        mut sum: Vec<Form>,
        oracle: &impl Oracle,
        effort: &mut Effort,
    ) -> Result<bool, Halt> {
        forms::simplify(&mut sum);
        let (mut stack, mut stack_bytes) = (Vec::<Frame>::new(), 0);
        loop {
            // 1. Settle `sum` from what is known, or else open a frame for it.
            let mut settled = self.known(&sum, oracle);
            if settled.is_none() {
                let held = self.bytes() + stack_bytes;
                match self.open_moves(forms, &sum, oracle, held, effort)? {
                    None => settled = Some(self.record(&sum, true)),
                    Some(open) => {
                        let sum = sum.clone();
                        let frame = Frame { sum, open };
                        stack_bytes += frame.bytes();
                        stack.push(frame);
                    }
                }
            }
            // 2. Close each frame that has found a winning move or run out of moves.
            loop {
                let Some(frame) = stack.last_mut() else {
                    return Ok(settled == Some(true));
                };
                let wins = settled == Some(false);
                if let Some(next) = frame.open.pop().filter(|_| !wins) {
                    forms.play(
                        &frame.sum,
                        (next.heap as usize, next.option as usize),
                        &mut sum,
                    );
                    break;
                }
                settled = Some(self.record(&frame.sum, wins));
                stack_bytes -= frame.bytes();
                stack.pop();
            }
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.solved.bytes() + self.first_wins.len() as u64
    }

    fn known(&self, sum: &[Form], oracle: &impl Oracle) -> Option<bool> {
        if sum.is_empty() {
            return Some(true);
        }
        oracle(sum).or_else(|| Some(self.first_wins[self.solved.find(sum)? as usize]))
    }

    fn record(&mut self, sum: &[Form], first_wins: bool) -> bool {
        if self.solved.intern(sum) as usize == self.first_wins.len() {
            self.first_wins.push(first_wins);
        }
        first_wins
    }

    /// The moves to unsolved sums, or `None` if some move is already known to win.
    fn open_moves(
        &self,
        forms: &Forms,
        sum: &[Form],
        oracle: &impl Oracle,
        held: u64,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Move>>, Halt> {
        let (mut open, mut left, value) = (Vec::new(), Vec::new(), forms.value(sum));
        for (heap, &form) in sum.iter().enumerate() {
            if sum.get(heap + 1) == Some(&form) {
                continue;
            }
            for (option, parts) in forms.options(form).enumerate() {
                effort.spend(1 + sum.len() / 8, || held)?;
                let mut next = Move {
                    value: value ^ forms.value(&[form]) ^ forms.value(parts),
                    largest: forms::DEAD,
                    heap: heap as u32,
                    option: option as u32,
                };
                forms.play(sum, (heap, option), &mut left);
                next.largest = left.last().copied().unwrap_or(forms::DEAD);
                match self.known(&left, oracle) {
                    Some(false) => return Ok(None),
                    Some(true) => {}
                    None => open.push(next),
                }
            }
        }
        open.sort_unstable_by(|a, b| b.cmp(a));
        Ok(Some(open))
    }
}
