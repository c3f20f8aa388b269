//! For every syndrome, the distances to the nearest codeword and to the next nearest.
//!
//! The table takes in one ring at a time, as a syndrome trellis does. Changing that ring moves a
//! syndrome along a *line*, a coset of the subgroup that the ring's columns span, at a cost of 1.
//! So a cell needs only its own two distances and the least two on its line, and a ring costs one
//! pass over the table, however many symbols it has.
//!
//! A plain list is the case in which every word is its own syndrome.

use nimlock_limits::Limits;

use crate::Flaw;
use crate::construction::Digit;
use crate::odometer::{advance, digits_of};

/// The distance to a codeword that does not exist.
pub(super) const FAR: u8 = u8::MAX;

/// The first coordinates of a syndrome share a row of at most this many cells.
const ROW: usize = 1024;

/// The clock is read after about this many cells.
const CELLS_PER_TICK: usize = 1 << 18;

/// The least distance in the low byte, and the next in the high one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(u16);

impl Cell {
    pub(super) const EMPTY: Self = Self(u16::MAX);
    pub(super) const CODEWORD: Self = Self(0xff00);

    pub(super) fn nearest(self) -> u8 {
        self.0 as u8
    }

    pub(super) fn next(self) -> u8 {
        (self.0 >> 8) as u8
    }

    // The arithmetic is in `i16`, for which every processor has a vector minimum.
    fn halves(self) -> (i16, i16) {
        ((self.0 & 0xff) as i16, (self.0 >> 8) as i16)
    }

    fn of(nearest: i16, next: i16) -> Self {
        Self(nearest as u16 | (next as u16) << 8)
    }

    /// The least two of the four distances.
    fn merged(self, other: Self) -> Self {
        let ((a, a_next), (b, b_next)) = (self.halves(), other.halves());
        Self::of(a.min(b), a.max(b).min(a_next.min(b_next)))
    }

    /// This cell once its ring may change. `line` merges its whole line, itself included.
    ///
    /// If this cell holds the line's least distance, the other cells offer the line's second.
    /// If not, they offer both. Where the second is this cell's own, one more than it never wins.
    fn reached(self, line: Self) -> Self {
        let ((own, own_next), (least, second)) = (self.halves(), line.halves());
        let rival = if own == least { own_next } else { own };
        Self::of(
            own.min(least.wrapping_add(1)),
            rival.min(second.wrapping_add(1)),
        )
    }
}

/// A cell for each syndrome, numbered with the first coordinate least significant.
pub(super) struct Table<'a> {
    moduli: &'a [u32],
    pub(super) cells: Vec<Cell>,
}

/// One of the rows that a line passes through, seen from its first row.
struct Stop {
    /// What is added to the coordinates that number the rows.
    offset: Vec<u32>,
    places: Places,
}

/// Where each line of the first row meets another row.
enum Places {
    Same,
    /// With binary coordinates: at its own place, with these bits flipped.
    Flipped(usize),
    /// At these places. The second list is the reverse.
    Listed([Vec<u16>; 2]),
}

/// Room to reorder a row in. The first part has a cell for every `u16`.
type Room = (Box<[Cell; 1 << 16]>, [Cell; ROW]);

/// The lines of one ring.
struct Lines {
    stops: Vec<Stop>,
    /// If a line meets a row more than once, the first cell of that line for each cell of a row.
    firsts: Option<Vec<u16>>,
    /// Whether two symbols add the same syndrome, so that every codeword has a twin.
    twins: bool,
}

impl<'a> Table<'a> {
    /// The bytes that a table for these moduli takes, with a mark for each row.
    pub(super) fn bytes(moduli: &[u32]) -> u128 {
        let rows = (moduli[low_coordinates(moduli)..].iter())
            .fold(1u128, |count, &m| count.saturating_mul(m.into()));
        rows.saturating_mul(2 * count(&moduli[..low_coordinates(moduli)]) as u128 + 1)
    }

    /// A table with no codeword.
    pub(super) fn new(moduli: &'a [u32], limits: &Limits) -> Result<Self, Flaw> {
        let bytes = Self::bytes(moduli);
        limits.afford(bytes)?;
        if bytes > isize::MAX as u128 {
            return Err(Flaw::too_large(bytes));
        }
        let (all, mut cells) = (count(moduli), Vec::new());
        (cells.try_reserve_exact(all)).map_err(|_| Flaw::too_large(bytes))?;
        while cells.len() < all {
            limits.tick()?;
            cells.resize(all.min(cells.len() + 16 * CELLS_PER_TICK), Cell::EMPTY);
        }
        Ok(Self { moduli, cells })
    }

    /// The number of a syndrome.
    pub(super) fn number(&self, syndrome: &[u32]) -> usize {
        number(self.moduli, syndrome.iter().copied())
    }

    /// Calls `visit` with the number and the cell of each syndrome.
    pub(super) fn each(
        &mut self,
        limits: &Limits,
        mut visit: impl FnMut(usize, &mut Cell),
    ) -> Result<(), Flaw> {
        for (chunk, cells) in self.cells.chunks_mut(CELLS_PER_TICK).enumerate() {
            limits.tick()?;
            ((chunk * CELLS_PER_TICK..).zip(cells)).for_each(|(at, cell)| visit(at, cell));
        }
        Ok(())
    }

    /// Turns a table of [`Cell::CODEWORD`]s and [`Cell::EMPTY`]s into one of distances.
    pub(super) fn spread(&mut self, rings: &[Vec<Digit>], limits: &Limits) -> Result<(), Flaw> {
        // The order of the rings is free. In this one the later coordinates stay 0 the longest.
        let reach = |ring: &[Digit]| {
            let last = |digit: &Digit| digit.column.iter().rposition(|&entry| entry != 0);
            ring.iter().filter_map(last).max().map_or(0, |j| j + 1)
        };
        let mut rings: Vec<&[Digit]> = rings.iter().map(Vec::as_slice).collect();
        rings.sort_by_key(|ring| reach(ring));
        let last = self.cells.iter().rposition(|&cell| cell != Cell::EMPTY);
        let is_enough = |&used: &usize| Some(count(&self.moduli[..used])) > last;
        let started = (0..self.moduli.len()).find(is_enough);
        for ring in rings {
            let used = reach(ring).max(started.unwrap_or(self.moduli.len()));
            let moduli = &self.moduli[..used];
            let lines = Lines::new(ring, moduli, Self::bytes(self.moduli), limits)?;
            lines.cross(&mut self.cells[..count(moduli)], moduli, limits)?;
        }
        Ok(())
    }
}

impl Lines {
    /// `held` is the memory that is already taken.
    fn new(ring: &[Digit], moduli: &[u32], held: u128, limits: &Limits) -> Result<Self, Flaw> {
        let (low, high) = moduli.split_at(low_coordinates(moduli));
        let width = count(low);
        let orders: Vec<u32> = ring.iter().map(|d| order(&d.column, moduli)).collect();
        let in_row = |digit: &Digit| digit.column[..low.len()].iter().any(|&entry| entry != 0);
        let each = 112 + 4 * high.len() + 4 * width * usize::from(ring.iter().any(in_row));
        limits.afford(held + count(&orders) as u128 * each as u128)?;

        let (mut moves, mut times) = (Vec::new(), vec![0; ring.len()]);
        loop {
            if moves.len() % ROW == 0 {
                limits.tick()?;
            }
            let entry = |(j, &m): (usize, &u32)| {
                let terms = (ring.iter().zip(&times))
                    .map(|(digit, &times)| u64::from(digit.column[j]) * u64::from(times));
                terms.fold(0, |sum, term| (sum + term) % u64::from(m)) as u32
            };
            moves.push(number(moduli, moduli.iter().enumerate().map(entry)));
            if !advance(&mut times, &orders) {
                break;
            }
        }
        moves.sort_unstable();
        moves.dedup();
        let symbols: u64 = ring.iter().map(|digit| u64::from(digit.modulus)).product();
        let twins = (moves.len() as u64) < symbols;

        let within_row = &moves[..moves.partition_point(|&step| step < width)];
        let firsts = (within_row.len() > 1).then(|| {
            let mut firsts: Vec<u16> = (0..width as u16).collect();
            for &step in within_row {
                (firsts.iter_mut().zip(shifted(low, step))).for_each(|(a, b)| *a = b.min(*a));
            }
            firsts
        });
        moves.dedup_by_key(|step| *step / width);
        let stop = |step: usize| {
            limits.tick()?;
            let places = match step % width {
                0 => Places::Same,
                bits if width >= 8 && low.iter().all(|&m| m == 2) => Places::Flipped(bits),
                step => {
                    let (there, mut back) = (shifted(low, step), vec![0; width]);
                    ((0..).zip(&there)).for_each(|(from, &to)| back[usize::from(to)] = from);
                    Places::Listed([there, back].map(|mut places| {
                        places.resize(width.next_multiple_of(8), 0);
                        places
                    }))
                }
            };
            let offset = digits_of((step / width) as u64, high).collect();
            Ok(Stop { offset, places })
        };
        Ok(Self {
            stops: moves.into_iter().map(stop).collect::<Result<_, Flaw>>()?,
            firsts,
            twins,
        })
    }

    /// Lets the ring change, in every cell.
    fn cross(&self, cells: &mut [Cell], moduli: &[u32], limits: &Limits) -> Result<(), Flaw> {
        let (low, high) = moduli.split_at(low_coordinates(moduli));
        let width = count(low);
        let (mut done, mut digits) = (vec![false; cells.len() / width], vec![0; high.len()]);
        let mut lines = vec![Cell::EMPTY; width];
        let mut room = (Box::new([Cell::EMPTY; 1 << 16]), [Cell::EMPTY; ROW]);
        let (mut rows, mut unclocked) = (Vec::new(), 0);
        for first in 0..done.len() {
            if !done[first] {
                rows.clear();
                lines.fill(Cell::EMPTY);
                for stop in &self.stops {
                    let row = sum(high, &digits, &stop.offset);
                    done[row] = true;
                    rows.push(row);
                    let own = stop.seen(0, &cells[row * width..][..width], &mut room);
                    (lines.iter_mut().zip(own)).for_each(|(line, &own)| *line = line.merged(own));
                    unclocked += width + 16;
                    if unclocked > CELLS_PER_TICK {
                        unclocked = 0;
                        limits.tick()?;
                    }
                }
                self.finish(&mut lines);
                for (stop, &row) in self.stops.iter().zip(&rows) {
                    let own = cells[row * width..][..width].iter_mut();
                    (own.zip(stop.seen(1, &lines, &mut room)))
                        .for_each(|(own, &line)| *own = own.reached(line));
                }
            }
            advance(&mut digits, high);
        }
        Ok(())
    }

    /// Merges the parts of a line that share a row, and counts each twin.
    fn finish(&self, lines: &mut [Cell]) {
        if let Some(firsts) = &self.firsts {
            let others = || {
                let firsts = firsts.iter().map(|&first| usize::from(first));
                firsts.enumerate().filter(|(at, first)| at != first)
            };
            others().for_each(|(at, first)| lines[first] = lines[first].merged(lines[at]));
            others().for_each(|(at, first)| lines[at] = lines[first]);
        }
        if self.twins {
            lines.iter_mut().for_each(|line| *line = line.merged(*line));
        }
    }
}

impl Stop {
    /// `row` in the order of the first row (`way` 0), or back in this one's (`way` 1).
    fn seen<'a>(&self, way: usize, row: &'a [Cell], room: &'a mut Room) -> &'a [Cell] {
        let (full, moved) = room;
        let eights = moved.as_chunks_mut::<8>().0;
        match &self.places {
            Places::Same => return row,
            Places::Flipped(bits) => FLIPS[bits % 8](row.as_chunks().0, bits / 8, eights),
            Places::Listed(places) => {
                // With so much room, the places need no test of their bounds.
                full[..row.len()].copy_from_slice(row);
                for (cells, places) in eights.iter_mut().zip(places[way].as_chunks::<8>().0) {
                    *cells = places.map(|place| full[usize::from(place)]);
                }
            }
        }
        &moved[..row.len()]
    }
}

type Flip = fn(&[[Cell; 8]], usize, &mut [[Cell; 8]]);

/// With the low bits known to the compiler, eight cells move by one shuffle.
const FLIPS: [Flip; 8] = [
    flip::<0>, flip::<1>, flip::<2>, flip::<3>, flip::<4>, flip::<5>, flip::<6>, flip::<7>,
];

fn flip<const LOW: usize>(row: &[[Cell; 8]], high: usize, moved: &mut [[Cell; 8]]) {
    for (at, cells) in row.iter().enumerate() {
        moved[at ^ high] = std::array::from_fn(|place| cells[place ^ LOW]);
    }
}

fn count(moduli: &[u32]) -> usize {
    moduli.iter().map(|&m| m as usize).product()
}

/// How many coordinates fit a row.
fn low_coordinates(moduli: &[u32]) -> usize {
    let mut width = 1usize;
    let fits = |m: &&u32| {
        width = width.saturating_mul(**m as usize);
        width <= ROW
    };
    moduli.iter().take_while(fits).count()
}

fn number(moduli: &[u32], digits: impl Iterator<Item = u32>) -> usize {
    let step = |(number, place): (usize, usize), (digit, &m): (u32, &u32)| {
        (number + digit as usize * place, place * m as usize)
    };
    digits.zip(moduli).fold((0, 1), step).0
}

/// The number of `a + b`.
fn sum(moduli: &[u32], a: &[u32], b: &[u32]) -> usize {
    let digit = |((&a, &b), &m): ((&u32, &u32), &u32)| if a >= m - b { a - (m - b) } else { a + b };
    number(moduli, a.iter().zip(b).zip(moduli).map(digit))
}

/// Each place in a row, plus `step`.
fn shifted(moduli: &[u32], step: usize) -> Vec<u16> {
    let steps = moduli.iter().zip(digits_of(step as u64, moduli));
    steps.fold(vec![0], |lower: Vec<u16>, (&m, step)| {
        let above = |digit: u32| ((digit + step) % m) as u16 * lower.len() as u16;
        let run = |high: u16| lower.iter().map(move |low| low + high);
        (0..m).map(above).flat_map(run).collect()
    })
}

/// How often `column` must be added to give 0.
fn order(column: &[u32], moduli: &[u32]) -> u32 {
    fn gcd(a: u32, b: u32) -> u32 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let orders = column.iter().zip(moduli).map(|(&c, &m)| m / gcd(m, c));
    orders.fold(1, |all, one| all / gcd(all, one) * one)
}
