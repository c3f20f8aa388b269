//! The tries of one block, and what they leave shut.
//!
//! A *share* is what a secret has in the block: some of the rings, each with one of the block's symbols.
//! Shares are numbered with a digit for each ring, which is `side` where the ring is not in the share.

use std::rc::Rc;

use crate::random::CountedRng;

/// A share as it stands to some try, in two halves, and its set of rings. A digit tells how far its symbol
/// is past the try's.
#[derive(Clone, Copy)]
struct Relative {
    halves: [u16; 2],
    set: u16,
}

/// What all blocks of one side have in common.
pub(super) struct Layout {
    pub(super) side: usize,
    rings: usize,
    matching: usize,
    /// No share is counted that has more rings. One that has so many must be opened.
    pub(super) most_rings: usize,
    strides: Vec<u32>,
    /// The steps of a visit to one share, which are more once they outgrow the cache.
    visit: usize,
    /// The shares that a try opens.
    opened: Vec<Relative>,
    /// For each ring, those that it opens only by the match there.
    hanging: Vec<Vec<Relative>>,
}

impl Layout {
    /// The shares of a block that are numbered.
    pub(super) fn shares(side: usize, rings: usize) -> f64 {
        (0..rings).map(|_| side as f64 + 1.0).product()
    }

    pub(super) fn new(
        side: usize,
        [rings, matching, most_rings]: [usize; 3],
        rng: &mut CountedRng,
    ) -> Self {
        let strides = Vec::from_iter((0..rings).map(|ring| (side as u32 + 1).pow(ring as u32)));
        let (halves, set) = ([0, 0], 0);
        // Each with the rings where it matches.
        let mut all = vec![(Relative { halves, set }, 0u16)];
        for ring in 0..rings {
            let (half, place) = if ring < rings / 2 {
                (0, ring)
            } else {
                (1, ring - rings / 2)
            };
            let longer = |&(share, matched): &(Relative, u16)| {
                let digits = if (share.set.count_ones() as usize) < most_rings {
                    0
                } else {
                    side
                }..=side;
                let longer = digits.map(move |digit| {
                    let mut share = share;
                    share.halves[half] += digit as u16 * (side as u16 + 1).pow(place as u32);
                    share.set |= u16::from(digit < side) << ring;
                    (share, matched | u16::from(digit == 0) << ring)
                });
                longer.filter(move |(share, matched)| {
                    let room = (rings - ring - 1).min(most_rings - share.set.count_ones() as usize);
                    matched.count_ones() as usize + room >= matching
                })
            };
            all = all.iter().flat_map(longer).collect();
        }
        rng.spend(all.len() * (60 + 4 * rings));
        all.sort_by_key(|(share, _)| share.set);
        let hanging = |ring: usize| {
            let hangs = |(_, matched): &&(Relative, u16)| {
                matched >> ring & 1 == 1 && matched.count_ones() as usize == matching
            };
            all.iter().filter(hangs).map(|&(share, _)| share).collect()
        };
        Self {
            hanging: (0..rings).map(hanging).collect(),
            opened: all.iter().map(|&(share, _)| share).collect(),
            side,
            rings,
            matching,
            most_rings,
            visit: 3 + (Self::shares(side, rings) as usize >> 18).min(9),
            strides,
        }
    }

    /// The shares that have the rings of `set`.
    fn on(&self, set: usize) -> Vec<u32> {
        let mut shares = vec![0];
        for (ring, stride) in self.strides.iter().enumerate() {
            let side = self.side as u32;
            let digits = if set >> ring & 1 == 1 {
                0..side
            } else {
                side..side + 1
            };
            shares = digits
                .flat_map(|digit| shares.iter().map(move |share| share + digit * stride))
                .collect();
        }
        shares
    }
}

/// A try, with what each half of a [`Relative`] adds to the number of the share.
struct Row {
    symbols: Vec<u32>,
    halves: [Vec<u32>; 2],
    /// The move from which each ring may change again.
    free_from: Vec<u64>,
}

impl Row {
    fn set_half(&mut self, half: usize, layout: &Layout) {
        let (table, side) = (&mut self.halves[half], layout.side as u32);
        table.clear();
        table.push(0);
        for ring in [0..layout.rings / 2, layout.rings / 2..layout.rings][half].clone() {
            let (known, own) = (table.len(), self.symbols[ring]);
            (0..side).for_each(|_| table.extend_from_within(..known));
            for (digit, part) in (0..).zip(table.chunks_mut(known)) {
                let symbol = if digit < side {
                    (own + digit) % side
                } else {
                    side
                };
                part.iter_mut()
                    .for_each(|number| *number += symbol * layout.strides[ring]);
            }
        }
    }

    #[inline]
    fn share(&self, Relative { halves, .. }: Relative) -> usize {
        (self.halves[0][usize::from(halves[0])] + self.halves[1][usize::from(halves[1])]) as usize
    }
}

/// How many tries open a share, and its weight less 1.
#[derive(Clone, Copy, Default)]
struct Cell {
    count: u16,
    extra: u16,
}

pub(super) struct Block {
    pub(super) layout: Rc<Layout>,
    rows: Vec<Row>,
    cells: Vec<Cell>,
    /// For each set of rings, the weight of its shut shares.
    pub(super) shut: Vec<f64>,
    /// The shares that weigh more than 1, each with its set.
    heavy: Vec<(u32, u16)>,
    moves: u64,
}

impl Block {
    /// A block with no tries.
    pub(super) fn new(layout: Rc<Layout>, rng: &mut CountedRng) -> Self {
        let shares = |set: usize| {
            let rings = set.count_ones();
            f64::from(
                (layout.side as u32).pow(rings) * u32::from(rings as usize <= layout.most_rings),
            )
        };
        let cells = vec![Cell::default(); Layout::shares(layout.side, layout.rings) as usize];
        rng.spend(cells.len() + (10 << layout.rings));
        Self {
            shut: (0..1 << layout.rings).map(shares).collect(),
            rows: Vec::new(),
            heavy: Vec::new(),
            moves: 0,
            cells,
            layout,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn tries(&self) -> Vec<Vec<u32>> {
        self.rows.iter().map(|row| row.symbols.clone()).collect()
    }

    pub(super) fn add(&mut self, symbols: Vec<u32>, rng: &mut CountedRng) {
        let (halves, free_from) = (Default::default(), vec![0; symbols.len()]);
        let mut row = Row {
            symbols,
            halves,
            free_from,
        };
        (0..2).for_each(|half| row.set_half(half, &self.layout));
        for &share in &self.layout.opened {
            let cell = &mut self.cells[row.share(share)];
            if cell.count == 0 {
                self.shut[usize::from(share.set)] -= 1.0 + f64::from(cell.extra);
            }
            cell.count += 1;
        }
        rng.spend(500 + self.layout.visit * self.layout.opened.len());
        self.rows.push(row);
    }

    pub(super) fn remove(&mut self, at: usize, rng: &mut CountedRng) {
        let row = self.rows.swap_remove(at);
        for &share in &self.layout.opened {
            let cell = &mut self.cells[row.share(share)];
            cell.count -= 1;
            if cell.count == 0 {
                self.shut[usize::from(share.set)] += 1.0 + f64::from(cell.extra);
            }
        }
        rng.spend(self.layout.visit * self.layout.opened.len());
    }

    /// Makes the tries these again.
    pub(super) fn restore(&mut self, tries: &[Vec<u32>], rng: &mut CountedRng) {
        let mut lacking = tries.to_vec();
        for at in (0..self.len()).rev() {
            match lacking
                .iter()
                .position(|symbols| *symbols == self.rows[at].symbols)
            {
                Some(place) => drop(lacking.swap_remove(place)),
                None => self.remove(at, rng),
            }
            rng.spend(2 * tries.len());
        }
        lacking
            .into_iter()
            .for_each(|symbols| self.add(symbols, rng));
    }

    /// The try that alone opens least, when a share counts as much as `stakes` says of its set.
    pub(super) fn least_needed(&self, stakes: &[f64], rng: &mut CountedRng) -> Option<usize> {
        let own = |row: &Row| {
            let alone = self
                .layout
                .opened
                .iter()
                .filter(|&&share| self.cells[row.share(share)].count == 1);
            alone
                .map(|share| stakes[usize::from(share.set)])
                .sum::<f64>()
        };
        let losses = Vec::from_iter(self.rows.iter().map(own));
        rng.spend(self.layout.visit * self.len() * self.layout.opened.len());
        (0..self.len()).min_by(|&a, &b| losses[a].total_cmp(&losses[b]))
    }

    /// Sets every weight back to 1.
    pub(super) fn forget(&mut self) {
        for (share, set) in self.heavy.drain(..) {
            let cell = &mut self.cells[share as usize];
            self.shut[usize::from(set)] -= f64::from(cell.extra * u16::from(cell.count == 0));
            cell.extra = 0;
        }
    }

    /// The shut shares that something is at stake on, but for those that have too few rings to be opened.
    fn troubles(&self, stakes: &[f64], rng: &mut CountedRng) -> Vec<(u32, u16)> {
        let mut troubles = Vec::new();
        for (set, (shut, stake)) in self.shut.iter().zip(stakes).enumerate() {
            if shut * stake > 0.0 && set.count_ones() as usize >= self.layout.matching {
                let shares = self.layout.on(set);
                rng.spend(200 + 3 * shares.len());
                let shut = shares
                    .into_iter()
                    .filter(|&share| self.cells[share as usize].count == 0);
                troubles.extend(shut.map(|share| (share, set as u16)));
            }
        }
        troubles
    }

    /// What is lost, less what is gained, if try `at` takes `symbol` on `ring`.
    fn cost(
        &self,
        (at, ring, symbol): (usize, usize, u32),
        stakes: &[f64],
        rng: &mut CountedRng,
    ) -> f64 {
        let (row, stride) = (&self.rows[at], self.layout.strides[ring] as usize);
        let (old, new) = (
            row.symbols[ring] as usize * stride,
            symbol as usize * stride,
        );
        let (mut cost, mut rest) = (0.0, &self.layout.hanging[ring][..]);
        while let Some(&Relative { set, .. }) = rest.first() {
            let (shares, stake) = (
                rest.partition_point(|share| share.set == set),
                stakes[usize::from(set)],
            );
            let shares = rest.split_off(..shares).unwrap_or_default();
            if stake > 0.0 {
                let change = |&share: &Relative| {
                    let share = row.share(share);
                    let (left, entered) = (self.cells[share], self.cells[share - old + new]);
                    i32::from(left.count == 1) * (1 + i32::from(left.extra))
                        - i32::from(entered.count == 0) * (1 + i32::from(entered.extra))
                };
                cost += stake * f64::from(shares.iter().map(change).sum::<i32>());
                rng.spend(self.layout.visit * shares.len());
            }
            rng.spend(20);
        }
        cost
    }

    fn change(
        &mut self,
        (at, ring, symbol): (usize, usize, u32),
        troubles: &mut Vec<(u32, u16)>,
        stakes: &[f64],
        rng: &mut CountedRng,
    ) {
        let (row, stride) = (&mut self.rows[at], self.layout.strides[ring] as usize);
        let (old, new) = (
            row.symbols[ring] as usize * stride,
            symbol as usize * stride,
        );
        for &relative in &self.layout.hanging[ring] {
            let (share, set) = (row.share(relative), usize::from(relative.set));
            let left = &mut self.cells[share];
            left.count -= 1;
            if left.count == 0 {
                self.shut[set] += 1.0 + f64::from(left.extra);
                troubles.extend((stakes[set] > 0.0).then_some((share as u32, relative.set)));
            }
            let entered = &mut self.cells[share - old + new];
            if entered.count == 0 {
                self.shut[set] -= 1.0 + f64::from(entered.extra);
            }
            entered.count += 1;
        }
        troubles.retain(|&(share, _)| self.cells[share as usize].count == 0);
        (row.symbols[ring], row.free_from[ring]) = (symbol, self.moves + 2 + rng.below(2) as u64);
        row.set_half(usize::from(ring >= self.layout.rings / 2), &self.layout);
        rng.spend(
            100 + 2 * self.layout.visit * self.layout.hanging[ring].len()
                + 2 * troubles.len()
                + row.halves[1].len(),
        );
    }

    /// Makes so many moves, unless nothing is left at stake before. A move is the cheapest change of one
    /// symbol towards a random trouble. If it gains nothing, the troubles grow heavier.
    pub(super) fn improve(&mut self, stakes: &[f64], moves: usize, rng: &mut CountedRng) {
        let (mut troubles, layout) = (self.troubles(stakes, rng), Rc::clone(&self.layout));
        for _ in 0..moves {
            if troubles.is_empty() || self.rows.is_empty() {
                return;
            }
            self.moves += 1;
            let (share, set) = *rng.pick(&troubles);
            let cell = |ring: usize| {
                (
                    ring,
                    share / layout.strides[ring] % (layout.side as u32 + 1),
                )
            };
            let cells = Vec::from_iter(
                (0..layout.rings)
                    .filter(|ring| set >> ring & 1 == 1)
                    .map(cell),
            );
            let matches = |row: &Row| {
                cells
                    .iter()
                    .filter(|&&(ring, symbol)| row.symbols[ring] == symbol)
                    .count()
            };
            let (most, mut best) = (self.rows.iter().map(matches).max(), None);
            rng.spend(100 + 4 * self.len() * cells.len());
            for (at, row) in self
                .rows
                .iter()
                .enumerate()
                .filter(|(_, row)| Some(matches(row)) == most)
            {
                for &(ring, symbol) in &cells {
                    if row.symbols[ring] != symbol && row.free_from[ring] <= self.moves {
                        let rank = (self.cost((at, ring, symbol), stakes, rng), rng.seed());
                        if best.is_none_or(|(best, _)| rank < best) {
                            best = Some((rank, (at, ring, symbol)));
                        }
                    }
                }
            }
            if let Some((_, change)) = best.filter(|best| best.0.0 <= 0.0 || rng.one_in(8)) {
                self.change(change, &mut troubles, stakes, rng);
            }
            if best.is_none_or(|best| best.0.0 >= 0.0) {
                for &(share, set) in &troubles {
                    let cell = &mut self.cells[share as usize];
                    self.heavy.extend((cell.extra == 0).then_some((share, set)));
                    self.shut[usize::from(set)] += f64::from(cell.extra < 1 << 12);
                    cell.extra += u16::from(cell.extra < 1 << 12);
                }
            }
        }
    }
}
