//! A guess at the prices for the game, by the simplex method. Nothing here needs to be trusted.

use nimlock_verify::bound::game::{GOODS, Goods};

/// Prices at which each of `hands` costs more than one `symbols`th of the stock. They are the dual
/// of packing as many hands as possible into it, in fractions, and exist if fewer than `symbols` fit.
pub(super) fn prices(stock: &Goods, hands: &[Goods], symbols: i32) -> Option<[u32; GOODS]> {
    const TINY: f64 = 1e-9;
    // Each row has a column for each slack, one for each hand, and what is left of the stock.
    let width = GOODS + hands.len() + 1;
    let mut table = vec![0.0; (GOODS + 1) * width];
    for (good, row) in table.chunks_mut(width).enumerate().take(GOODS) {
        (row[good], row[width - 1]) = (1.0, stock[good].into());
        (row[GOODS..].iter_mut().zip(hands)).for_each(|(cell, hand)| *cell = hand[good].into());
    }
    table[GOODS * width + GOODS..][..hands.len()].fill(-1.0);
    for _ in 0..4 * width {
        let gains = &table[GOODS * width..];
        if gains[width - 1] > f64::from(symbols) - TINY {
            return None;
        }
        let column = (0..width - 1).min_by(|&a, &b| gains[a].total_cmp(&gains[b]))?;
        if gains[column] > -TINY {
            // A little on every price makes the cheapest hand a small one.
            return Some(std::array::from_fn(|good| {
                (gains[good] * 1e8).min(4e9) as u32 + 1
            }));
        }
        let ratio = |row: usize| table[row * width + width - 1] / table[row * width + column];
        let row = (0..GOODS)
            .filter(|row| table[row * width + column] > TINY)
            .min_by(|&a, &b| ratio(a).total_cmp(&ratio(b)))?;
        let inverse = table[row * width + column].recip();
        let pivot = Vec::from_iter(
            table[row * width..][..width]
                .iter()
                .map(|cell| cell * inverse),
        );
        for other in table.chunks_mut(width).filter(|other| other[column] != 0.0) {
            let times = other[column];
            other
                .iter_mut()
                .zip(&pivot)
                .for_each(|(cell, pivot)| *cell -= times * pivot);
        }
        table[row * width..][..width].copy_from_slice(&pivot);
    }
    None
}
