//! Two rings matching: a list that is nearly as short as `rare-symbols` allows is made of blocks, and a
//! block for which there is no orthogonal array costs more. Lean checks this proof; see `proofs/`.
//!
//! There are `n ≥ 4` rings of `q` symbols. Deal `q` into `n - 1` parts as evenly as can be; `m` is the
//! smallest, and `B` the sum of their squares. Suppose that a cover has `M < B + m` tries. A symbol's
//! *weight* `w` is the number of tries that hold it, and two symbols *meet* if a try holds both.
//!
//! 1. A *start* is a symbol on all rings but one, no two of which meet. Each symbol of the *free* ring
//!    meets one of them. The start is *tight* if its weights sum to `q`; its members then cut the free
//!    ring into classes. The choice of `rare-symbols` is tight, since any loss would cost `m`. Let its
//!    weights be `tᵢ`. Then `s = M - Σ tᵢ²` is less than each of them.
//! 2. A symbol `u` in the class of the member `x` can stand in for it, so `w(u) ≥ w(x)`. The free ring
//!    has only `s` to spare, so in each class some `u` is no heavier, and gives another tight start.
//! 3. Such an exchange keeps the neighbours. Take the one that gains the most, `p ≥ 1`, on a third ring.
//!    Each of those, and each of the `p` that it loses, weighs at least `max(1, τ - p)` more than its
//!    class demands, where `τ` is the least `tᵢ`. So `p ≤ s < τ` and `s ≥ 2p(τ - p) ≥ τ`.
//! 4. So each member has a *block* of `tᵢ` symbols on every ring, and those on different rings all meet.
//!    A symbol of weight `tᵢ` is *light*: its tries stay in the block, and show each other symbol
//!    once. All the rings together have at most `ns` *heavy* symbols.
//! 5. A block of `t` has at least `e(t)` of them. If no ring has two light symbols, that is `n(t - 1)`.
//!    Otherwise let `a` and `c` be light. The `n - 1` other symbols of a try of `a` lie in the `t` tries of
//!    `c`, each light one by itself. So if `t ≤ n - 2`, then `n - t` are heavy, and `t(n - t)` in all.
//!    If `t = 6` and fewer than `n` are heavy, some ring has none and three have at most one. Those
//!    three and any fourth give two orthogonal Latin squares, which Tarry showed not to exist.
//! 6. Evening two parts does not raise the sum of `nt² + e(t)`. So `M ≥ B + min(m, ⌈Σ e(t) / n⌉)`, with
//!    the sum over the even parts.

use std::sync::LazyLock;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Rule, Work, equal_rings};
use crate::{Flaw, Lock};

/// The blocks of a short list, and their heavy symbols. For four or more equal rings and two matching.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockExcess {}

/// Tarry's theorem is not cited, but searched for: once, and only if a block has 6 symbols.
static NO_PAIR_OF_ORDER_6: LazyLock<bool> = LazyLock::new(|| reduced_squares(6).with_mate == 0);

impl BlockExcess {
    /// The even parts for `n ≥ 4` rings of `q`, the largest first, each with its `e`.
    pub fn parts(n: u64, q: u64) -> Vec<(u64, u64)> {
        let heavy = |t: u64| match t {
            _ if (2..=n - 2).contains(&t) => (t * (n - t)).min(n * (t - 1)),
            6 if *NO_PAIR_OF_ORDER_6 => n,
            _ => 0,
        };
        let sizes = (0..n - 1).rev().map(|part| (q + part) / (n - 1));
        sizes.map(|t| (t, heavy(t))).collect()
    }
}

impl Rule for BlockExcess {
    const FORMULA: Option<Self> = Some(Self {});

    fn bound(&self, lock: &Lock, _: &mut Work) -> Result<BigUint, Flaw> {
        let n = lock.rings().len() as u64;
        let applies = n >= 4 && lock.matching() == 2;
        let q = u64::from(equal_rings(lock, applies, "two of four or more matching")?);
        let parts = Self::parts(n, q);
        let squares: u64 = parts.iter().map(|&(t, _)| t * t).sum();
        let excess = parts.iter().map(|&(_, e)| e).sum::<u64>().div_ceil(n);
        Ok((squares + excess.min(q / (n - 1))).into())
    }

    fn describe(&self, _: &Lock) -> String {
        "a shorter list would fall into blocks, one of which needs an orthogonal array that cannot exist".into()
    }
}

/// A count of the Latin squares of order up to 8 whose first row and column are in order.
#[derive(Debug, Default, PartialEq)]
struct Census {
    squares: u32,
    /// Those that fall into disjoint transversals, and so are orthogonal to another.
    with_mate: u32,
}

/// A set of cells, or of pairs of a column and a symbol: a byte for each row, or for each column.
type Cells = u64;

fn reduced_squares(order: usize) -> Census {
    let mut rows = vec![Vec::new()];
    for _ in 0..order {
        let longer = |row: &Vec<usize>| {
            let unused = (0..order).filter(|symbol| !row.contains(symbol));
            Vec::from_iter(unused.map(|symbol| [row, &[symbol][..]].concat()))
        };
        rows = rows.iter().flat_map(longer).collect();
    }
    let pairs = |row: &[usize]| {
        (0..order)
            .map(|column| 1 << (8 * column + row[column]))
            .sum()
    };
    let rows = Vec::from_iter(rows.iter().map(|row| (&row[..], pairs(row))));
    let mut census = Census::default();
    complete(&mut Vec::new(), &rows, order, &mut census);
    census
}

/// Adds rows to `square` in every way, from those that `fit` under it, which are in order.
fn complete<'a>(
    square: &mut Vec<&'a [usize]>,
    fit: &[(&'a [usize], Cells)],
    order: usize,
    census: &mut Census,
) {
    if square.len() == order {
        let mut all = Vec::new();
        transversals(square, 0, (1 << order) - 1, 0, 0, &mut all);
        census.squares += 1;
        census.with_mate += u32::from(are_disjoint(&all, order));
        return;
    }
    let number = square.len();
    let next = fit.iter().filter(|(row, _)| row[0] == number);
    for &(row, pairs) in next.take(if number == 0 { 1 } else { usize::MAX }) {
        let fit = Vec::from_iter(fit.iter().copied().filter(|other| other.1 & pairs == 0));
        square.push(row);
        complete(square, &fit, order, census);
        square.pop();
    }
}

/// Adds to `all` each way to go on from `cells` with one cell in each row from `row`, in the free
/// `columns` and with none of the `symbols` so far.
fn transversals(
    square: &[&[usize]],
    row: usize,
    columns: u8,
    symbols: u8,
    cells: Cells,
    all: &mut Vec<Cells>,
) {
    let Some(entries) = square.get(row) else {
        return all.push(cells);
    };
    let mut free = columns;
    while free != 0 {
        let column = free.trailing_zeros() as usize;
        free &= free - 1;
        let (symbol, cells) = (1 << entries[column], cells | 1 << (8 * row + column));
        if symbols & symbol == 0 {
            transversals(
                square,
                row + 1,
                columns ^ 1 << column,
                symbols | symbol,
                cells,
                all,
            );
        }
    }
}

/// Whether `count` of these sets share no cell.
fn are_disjoint(sets: &[Cells], count: usize) -> bool {
    count == 0
        || (0..(sets.len() + 1).saturating_sub(count)).any(|at| {
            let rest = sets[at + 1..].iter().filter(|&other| other & sets[at] == 0);
            are_disjoint(&Vec::from_iter(rest.copied()), count - 1)
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odometer::every_word;

    #[test]
    fn the_search_finds_every_square_and_a_mate_where_there_is_one() {
        let counts = [2, 3, 4, 5, 6].map(reduced_squares);
        let counts = counts.map(|census| (census.squares, census.with_mate));
        assert_eq!(counts, [(1, 0), (1, 1), (4, 1), (56, 6), (9408, 0)]);
    }

    /// Step 5 gives a block of 3 on five rings 6 heavy symbols. A search agrees that 5 are too few.
    #[test]
    fn ten_rows_cover_all_pairs_of_four_columns_of_three_but_not_of_five() {
        fn all_meet(chosen: [u16; 3], others: &[[u16; 3]], more: usize) -> bool {
            let meets = |other: &&[u16; 3]| chosen.iter().all(|a| other.iter().all(|b| a & b != 0));
            let others = Vec::from_iter(others.iter().filter(meets).copied());
            more == 0
                || (0..others.len()).any(|at| all_meet(others[at], &others[at + 1..], more - 1))
        }
        let parts = |word: Vec<u32>| {
            [0, 1, 2].map(|symbol| {
                (0..10)
                    .map(|row| u16::from(word[row] == symbol) << row)
                    .sum::<u16>()
            })
        };
        let mut columns = Vec::from_iter(every_word(&[3; 10]).into_iter().map(parts));
        columns
            .retain(|parts| parts.is_sorted() && parts.iter().all(|part| part.count_ones() >= 3));
        // They are all alike, so any will do for the first.
        assert_eq!(
            [3, 4].map(|more| all_meet(columns[0], &columns, more)),
            [true, false]
        );
    }
}
