//! Wythoff's game: take any number from one of two heaps, or the same number from both.
//!
//! The player to move loses at (⌊kφ⌋, ⌊kφ⌋ + k) and its mirror image, for the golden ratio φ
//! (Wythoff, "A modification of the game of Nim", 1907). Every size is in one such pair, and so is
//! every difference. Under misère play (0, 0) and (1, 2) give way to (0, 1) and (2, 2), which use
//! the same sizes and differences.
//!
//! The other Grundy values have no known formula. Each is the least that is missing from its row,
//! column and diagonal so far, and those are kept as sets of bits.

use std::ops::ControlFlow::{self, Continue};
use std::ops::RangeInclusive;

use nimlock_limits::{Exceeded, Limits, Pace};
use num_bigint::BigUint;

use super::joint_game::{
    Explanation, JointGame, Losing, Order, Shortcuts, StateValues, TableResult, Tables, Theorem,
    for_each_lowering,
};
use super::text::{Notation, Reading, Text};
use super::words::Words;
use crate::play::big::{brief, sqrt, word};
use crate::play::ending::Ending;
use crate::play::listing::Listing;
use crate::play::moves::{Change, Move, Visit};

/// A table of heaps below this takes some milliseconds, and is made square to serve later positions.
const SMALL: u64 = 1024;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Wythoff;

impl Notation for Wythoff {
    const NAMES: &[(&str, &str)] = &[(
        "wythoff",
        "take any number from one heap, or the same number from both",
    )];

    fn read(text: &Text) -> Reading<Self> {
        text.naming("wythoff", Self)
    }
}

impl Words for Wythoff {
    fn notation(&self) -> String {
        "wythoff".to_owned()
    }

    fn title(&self) -> String {
        "Wythoff's game".to_owned()
    }

    fn moves_in_words(&self) -> String {
        Self::NAMES[0].1.to_owned()
    }

    fn usage(&self) -> Option<&'static str> {
        Some("Type a heap and a number, or two such pairs: `1 2, 2 2` takes 2 from heaps 1 and 2.")
    }

    fn opening(&self) -> &'static str {
        "10 15"
    }
}

/// ⌊kφ⌋ = ⌊(k + √(5k²)) / 2⌋, in integers: floating point goes wrong from about 10^8.
fn times_phi(k: &BigUint, limits: &Limits) -> Result<BigUint, Exceeded> {
    Ok((k + sqrt(&(k * k * 5u8), limits)?) >> 1u8)
}

/// The smaller heap of the losing pair whose heaps differ by `gap`.
fn smaller_of_pair(gap: &BigUint, ending: Ending, limits: &Limits) -> Result<BigUint, Exceeded> {
    match (ending, word(gap)) {
        (Ending::Misere, 0) => Ok(2u8.into()),
        (Ending::Misere, 1) => Ok(BigUint::ZERO),
        _ => times_phi(gap, limits),
    }
}

/// The one size that makes a losing pair with `heap`.
fn partner(heap: &BigUint, ending: Ending, limits: &Limits) -> Result<BigUint, Exceeded> {
    if let (Ending::Misere, small @ 0..=2) = (ending, word(heap)) {
        return Ok([1u8, 0, 2][small as usize].into());
    }
    // Since 1/φ = φ - 1, these are ⌊(heap + 1)/φ⌋ and ⌊heap/φ⌋.
    let next = heap + 1u8;
    let k = times_phi(&next, limits)? - next;
    Ok(match times_phi(&k, limits)? == *heap {
        true => heap + k,
        false => times_phi(heap, limits)? - heap,
    })
}

/// The smaller heap, and how much more the other has.
fn smaller_and_gap(heaps: &[BigUint]) -> (&BigUint, BigUint) {
    let (small, large) = ((&heaps[0]).min(&heaps[1]), (&heaps[0]).max(&heaps[1]));
    (small, large - small)
}

impl JointGame for Wythoff {
    fn check(&self, heaps: &[BigUint]) -> Result<(), String> {
        match heaps.len() {
            2 => Ok(()),
            count => Err(format!(
                "Wythoff's game has exactly 2 heaps, not {count}; give two, such as 10 15"
            )),
        }
    }

    fn order(&self) -> Order {
        Order::Free
    }

    fn options(&self, heaps: &[u64], visit: Visit<u64>) -> ControlFlow<()> {
        for_each_lowering(heaps, 1, visit)?;
        (1..=heaps[0].min(heaps[1])).try_for_each(|take| visit(&[heaps[0] - take, heaps[1] - take]))
    }

    fn allows(&self, heaps: &[BigUint], left: &[BigUint]) -> bool {
        let is_even = &heaps[0] + &left[1] == &heaps[1] + &left[0];
        (0..2).all(|at| left[at] <= heaps[at])
            && (is_even || (0..2).any(|at| left[at] == heaps[at]))
    }

    fn shortcuts(&self) -> Shortcuts<'_> {
        Shortcuts {
            theorem: Some(self),
            formula: None,
            tables: Some(self),
        }
    }
}

impl Theorem for Wythoff {
    fn first_wins(
        &self,
        heaps: &[BigUint],
        ending: Ending,
        limits: &Limits,
    ) -> Result<Option<bool>, Exceeded> {
        let (small, gap) = smaller_and_gap(heaps);
        Ok(Some(smaller_of_pair(&gap, ending, limits)? != *small))
    }

    fn list(&self, heaps: &[BigUint], ending: Ending, listing: &mut Listing) -> ControlFlow<()> {
        let limits = listing.limits;
        for (changed, kept) in [(0, 1), (1, 0)] {
            let target = listing.unless(partner(&heaps[kept], ending, &limits))?;
            if target < heaps[changed] {
                listing.push(Change::to(changed, target))?;
            }
        }
        let (small, gap) = smaller_and_gap(heaps);
        let target = listing.unless(smaller_of_pair(&gap, ending, &limits))?;
        if target < *small {
            let take = small - target;
            listing.push(Move::new(
                [0, 1].map(|at| Change::to(at, &heaps[at] - &take)),
            ))?;
        }
        Continue(())
    }

    fn explain(
        &self,
        heaps: &[BigUint],
        ending: Ending,
        limits: &Limits,
    ) -> Result<Explanation, Exceeded> {
        let (small, gap) = smaller_and_gap(heaps);
        let smaller = smaller_of_pair(&gap, ending, limits)?;
        let text = format!(
            "For each difference d between the heaps there is just one losing pair, and its smaller \
             heap is d times the golden ratio, rounded down (Wythoff). {} Here the difference is {}, \
             whose losing pair is {} and {}. {}",
            match ending {
                Ending::Misere =>
                    "When the last move loses, 0 1 and 2 2 take the place of 0 0 and 1 2.",
                Ending::Normal => "",
            },
            brief(&gap),
            brief(&smaller),
            brief(&(&smaller + &gap)),
            match smaller == *small {
                true => "That is this position.",
                false => "This position is not that pair, and a winning move leaves a losing pair.",
            },
        );
        Ok(Explanation {
            text,
            columns: None,
        })
    }

    fn losing(&self, _: u64, sizes: &RangeInclusive<u128>, ending: Ending) -> Option<Losing> {
        let smaller = |gap: u128| {
            let smaller = smaller_of_pair(&gap.into(), ending, &Limits::NONE).ok();
            smaller
                .and_then(|heap| heap.try_into().ok())
                .unwrap_or(0u128)
        };
        // From a gap of 2 on, both heaps of a pair grow with it.
        let first_gap = |is_reached: &dyn Fn(u128) -> bool| {
            let mut gaps = 2..sizes.end() + 2;
            while !gaps.is_empty() {
                match gaps.start.midpoint(gaps.end) {
                    gap if is_reached(gap) => gaps.end = gap,
                    gap => gaps.start = gap + 1,
                }
            }
            gaps.start
        };
        let wide = first_gap(&|gap| smaller(gap) + gap > *sizes.end())
            .saturating_sub(first_gap(&|gap| smaller(gap) >= *sizes.start()));
        let [equal, next] = [0, 1].map(|gap| {
            u128::from(sizes.contains(&smaller(gap)) && sizes.contains(&(smaller(gap) + gap)))
        });
        Some(Losing::Counted {
            ordered: equal + 2 * (next + wide),
            unordered: equal + next + wide,
        })
    }
}

impl Tables for Wythoff {
    fn table(&self, heaps: &[u64], ending: Ending, limits: &Limits) -> Option<TableResult> {
        let (small, large) = (heaps[0].min(heaps[1]), heaps[0].max(heaps[1]));
        let sides = match large < SMALL && limits.memory > 8 * SMALL * SMALL {
            true => [(large + 1).next_power_of_two(); 2],
            false => [small, large].map(|heap| heap.saturating_add(1)),
        };
        (ending == Ending::Normal).then(|| Ok(Box::new(Grid::new(sides, limits)?) as _))
    }

    fn is_small(&self, heaps: &[u64]) -> bool {
        heaps.iter().all(|&heap| heap < SMALL)
    }
}

/// The values of all pairs of a heap below `width` and another that may be larger.
struct Grid {
    width: usize,
    values: Vec<u32>,
}

impl Grid {
    fn new([width, length]: [u64; 2], limits: &Limits) -> Result<Self, Exceeded> {
        // No value is above the sum of the heaps.
        let words = width.saturating_add(length) / 64 + 1;
        let cells = width.saturating_mul(length);
        let sets = words.saturating_mul(width).saturating_mul(24);
        limits.afford(cells.saturating_mul(4).saturating_add(sets))?;
        let (width, length, words) = (width as usize, length as usize, words as usize);
        let mut values: Vec<u32> = Vec::with_capacity(cells as usize);
        let (mut columns, mut diagonals) = (vec![0u64; width * words], vec![0u64; width * words]);
        // The words that are full in each column, and in the row.
        let (mut row, mut full) = (vec![0u64; words], vec![0; width]);
        let mut pace = Pace::new(limits);
        for long in 0..length {
            let mut full_in_row = 0;
            for short in 0..width {
                let column = &mut columns[short * words..][..words];
                let diagonal = &mut diagonals[(long + width - short) % width * words..][..words];
                let mut at = full[short].max(full_in_row);
                while column[at] | diagonal[at] | row[at] == u64::MAX {
                    at += 1;
                }
                let bit = (column[at] | diagonal[at] | row[at]).trailing_ones();
                for set in [&mut *column, diagonal, &mut row] {
                    set[at] |= 1 << bit;
                }
                pace.spend(2 + (at - full[short].max(full_in_row)) as u64)?;
                while column[full[short]] == u64::MAX {
                    full[short] += 1;
                }
                while row[full_in_row] == u64::MAX {
                    full_in_row += 1;
                }
                values.push(at as u32 * 64 + bit);
            }
            // The diagonal that ends in this row gives its set to the one that starts in the next.
            let ended = &mut diagonals[(long + 1) % width * words..][..words];
            for back in 0..width.min(long + 1) {
                ended[values[(long - back) * width + width - 1 - back] as usize / 64] = 0;
            }
            (values[long * width..].iter()).for_each(|&value| row[value as usize / 64] = 0);
        }
        Ok(Self { width, values })
    }
}

impl StateValues for Grid {
    fn value(&self, heaps: &[u64]) -> Option<u32> {
        let (short, long) = (heaps[0].min(heaps[1]), heaps[0].max(heaps[1]));
        let place = long.checked_mul(self.width as u64)?.checked_add(short)?;
        let value = self.values.get(usize::try_from(place).ok()?);
        value.copied().filter(|_| short < self.width as u64)
    }

    fn bytes(&self) -> u64 {
        size_of_val(&self.values[..]) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::mex::Mex;

    #[test]
    fn is_exact_where_floating_point_is_not() {
        let wins = |a: u64, b| {
            Wythoff.first_wins(&[a, b].map(BigUint::from), Ending::Normal, &Limits::NONE)
        };
        assert_eq!(wins(165_580_140, 267_914_295), Ok(Some(false)));
        assert_eq!(wins(165_580_141, 267_914_296), Ok(Some(true)));
    }

    #[test]
    fn tables_of_every_shape_follow_the_definition() {
        for [width, length] in [[1, 200], [3, 300], [70, 200], [130, 130]] {
            let (grid, mut mex) = (
                Grid::new([width, length], &Limits::NONE).unwrap(),
                Mex::default(),
            );
            for heaps in (0..width).flat_map(|a| (0..length).map(move |b| [a, b])) {
                let _ = Wythoff.options(&heaps, &mut |left| {
                    mex.see(grid.value(left).unwrap());
                    Continue(())
                });
                assert_eq!(grid.value(&heaps), Some(mex.take()), "{heaps:?}");
            }
            assert_eq!(grid.value(&[width, length - 1]), None);
        }
    }
}
