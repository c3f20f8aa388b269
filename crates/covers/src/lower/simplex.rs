//! A small dense simplex method, for guesses that the checker then tests in integers.

const TINY: f64 = 1e-9;

/// The best use of a stock of goods: as much of each recipe, in fractions, as gains most.
pub struct Packing {
    /// A row for each good and then the gains. Each has a column for each good's slack, one for each
    /// recipe, and what is left of the stock.
    table: Vec<f64>,
    width: usize,
    /// For each row, its column.
    basis: Vec<usize>,
}

impl Packing {
    /// Solves it, where `needs(recipe, good)` may be negative and no stock is. Gives nothing if the gain
    /// reaches `enough`, or if the method stalls.
    #[inline]
    pub fn best(
        stock: &[f64],
        gains: &[f64],
        needs: impl Fn(usize, usize) -> f64,
        enough: f64,
    ) -> Option<Self> {
        let (goods, width) = (stock.len(), stock.len() + gains.len() + 1);
        let mut table = vec![0.0; (goods + 1) * width];
        for (good, row) in table.chunks_mut(width).enumerate().take(goods) {
            (row[good], row[width - 1]) = (1.0, stock[good]);
            (0..gains.len()).for_each(|recipe| row[goods + recipe] = needs(recipe, good));
        }
        (table[goods * width + goods..].iter_mut().zip(gains))
            .for_each(|(cell, gain)| *cell = -gain);
        let basis = (0..goods).collect();
        Self {
            table,
            width,
            basis,
        }
        .solved(enough)
    }

    fn solved(mut self, enough: f64) -> Option<Self> {
        let (goods, width, mut pivot) = (self.basis.len(), self.width, Vec::new());
        for _ in 0..4 * width {
            let table = &mut self.table;
            let gains = &table[goods * width..];
            if gains[width - 1] > enough - TINY {
                return None;
            }
            let column = (0..width - 1).min_by(|&a, &b| gains[a].total_cmp(&gains[b]))?;
            if gains[column] > -TINY {
                return Some(self);
            }
            let ratio = |row: usize| table[row * width + width - 1] / table[row * width + column];
            let row = (0..goods)
                .filter(|row| table[row * width + column] > TINY)
                .min_by(|&a, &b| ratio(a).total_cmp(&ratio(b)))?;
            let inverse = table[row * width + column].recip();
            pivot.clear();
            pivot.extend(
                table[row * width..][..width]
                    .iter()
                    .map(|cell| cell * inverse),
            );
            for other in table.chunks_mut(width).filter(|other| other[column] != 0.0) {
                let times = other[column];
                (other.iter_mut().zip(&pivot)).for_each(|(cell, pivot)| *cell -= times * pivot);
            }
            table[row * width..][..width].copy_from_slice(&pivot);
            self.basis[row] = column;
        }
        None
    }

    /// For each good, a price at which no recipe gains more than it costs: the dual solution.
    pub fn prices(&self) -> &[f64] {
        &self.table[self.basis.len() * self.width..][..self.basis.len()]
    }

    /// How much of `recipe` is made.
    pub fn amount(&self, recipe: usize) -> f64 {
        let row = self
            .basis
            .iter()
            .position(|&column| column == self.basis.len() + recipe);
        row.map_or(0.0, |row| self.table[(row + 1) * self.width - 1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prices_of_the_stock_come_to_the_gain() {
        let needs = |recipe: usize, good: usize| [[1.0, 0.0, 3.0], [0.0, 2.0, 2.0]][recipe][good];
        let best = |enough| Packing::best(&[4.0, 12.0, 18.0], &[3.0, 5.0], needs, enough);
        let packing = best(37.0).unwrap();
        let found = [&[packing.amount(0), packing.amount(1)], packing.prices()].concat();
        let expected = [2.0, 6.0, 0.0, 1.5, 1.0];
        assert!(
            found
                .iter()
                .zip(expected)
                .all(|(a, b)| (a - b).abs() < TINY),
            "{found:?}"
        );
        assert!(best(36.0).is_none());
    }
}
