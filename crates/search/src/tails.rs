//! The search for tries that end in one symbol repeated, which suit locks with many rings wrong.
//!
//! A row is a try's start, then the symbol of its tail; the checker's `Tail` tells when rows open a
//! lock. A move takes one row out, and puts it back with the one change that opens the most weight
//! among the starts that need it. Starts that stay shut grow heavier.
//! Such tries generalise the amalgamated sums with a repetition code of Graham and Sloane (1985).

use nimlock_limits::Limits;
use nimlock_verify::{Lock, Tries};

use crate::random::CountedRng;

/// The most starts, times rows. Each pair takes a byte.
const MOST_PAIRS: usize = 200_000_000;

/// The moves for each row, before a size is given up. Some runs get many times as many.
const MOVES_PER_ROW: usize = 30;

#[derive(Clone)]
struct Row {
    symbols: Vec<u32>,
    /// For each start, the room that this row leaves, plus one: 0 if it opens every tail.
    rooms: Vec<u8>,
}

struct TailedRows<'a> {
    lock: &'a Lock,
    /// The rings before the tail.
    first: usize,
    starts: Tries,
    rows: Vec<Row>,
    /// For each symbol of the tail and each start, the least of its rows' rooms.
    rooms: Vec<Vec<u8>>,
    weights: Vec<u32>,
}

impl TailedRows<'_> {
    fn tail(&self) -> u8 {
        (self.lock.rings().len() - self.first) as u8
    }

    fn add(&mut self, symbols: Vec<u32>) {
        let mut rooms = vec![self.lock.matching() as u8];
        for (&size, &own) in self.lock.rings()[..self.first].iter().zip(&symbols).rev() {
            let mut longer = rooms.repeat(size as usize);
            let matched = &mut longer[own as usize * rooms.len()..][..rooms.len()];
            (matched.iter_mut()).for_each(|room| *room = room.saturating_sub(1));
            rooms = longer;
        }
        lower_to(&mut self.rooms[symbols[self.first] as usize], &rooms);
        self.rows.push(Row { symbols, rooms });
    }

    fn remove(&mut self, at: usize) -> Row {
        let (row, tail) = (self.rows.remove(at), self.tail());
        let last = row.symbols[self.first];
        let rooms = &mut self.rooms[last as usize];
        rooms.fill(tail + 1);
        let alike = self
            .rows
            .iter()
            .filter(|other| other.symbols[self.first] == last);
        alike.for_each(|other| lower_to(rooms, &other.rooms));
        row
    }

    /// The starts with which the lock can stay shut, each with the sum of its rooms.
    fn shut(&self) -> Vec<(usize, u8)> {
        let (mut least, mut sums) = (self.rooms[0].clone(), vec![0u8; self.starts.len()]);
        for rooms in &self.rooms {
            lower_to(&mut least, rooms);
            (sums.iter_mut().zip(rooms)).for_each(|(sum, room)| *sum += room.saturating_sub(1));
        }
        let tail = self.tail();
        (sums.iter_mut().zip(least)).for_each(|(sum, least)| *sum *= u8::from(least > 0));
        sums.into_iter()
            .enumerate()
            .filter(|&(_, sum)| sum >= tail)
            .collect()
    }

    /// Takes out the oldest row, and puts it back at its best.
    fn improve(&mut self, rng: &mut CountedRng) {
        let (Row { mut symbols, rooms }, first) = (self.remove(0), self.first);
        let own = symbols[first] as usize;
        let sizes = &self.lock.rings()[..=first];
        let mut gains: Vec<Vec<i64>> = sizes.iter().map(|&q| vec![0; q as usize]).collect();
        let mut losses = vec![0; first + 1];
        for (at, sum) in self.shut() {
            // The most room, plus one, that a row with this last symbol may leave and still open it.
            let most = |last: usize| self.tail().saturating_sub(sum + 1 - self.rooms[last][at]);
            let weight = i64::from(self.weights[at]);
            for (last, gain) in gains[first].iter_mut().enumerate() {
                *gain += weight
                    * (i64::from(rooms[at] <= most(last)) - i64::from(rooms[at] <= most(own)));
            }
            let start = self.starts.get(at);
            let spare = self.lock.matching() as i64 - i64::from(most(own));
            let spare = start.iter().zip(&symbols).filter(|(a, b)| a == b).count() as i64 - spare;
            for (ring, (&symbol, &held)) in start.iter().zip(&symbols).enumerate() {
                match (spare, symbol == held) {
                    (0, true) => losses[ring] += weight,
                    (-1, false) => gains[ring][symbol as usize] += weight,
                    _ => {}
                }
            }
        }
        let changes =
            (0..=first).flat_map(|ring| (0..sizes[ring]).map(move |symbol| (ring, symbol)));
        let best = changes
            .filter(|&(ring, symbol)| symbols[ring] != symbol)
            .map(|(ring, symbol)| {
                (
                    gains[ring][symbol as usize] - losses[ring],
                    rng.seed(),
                    ring,
                    symbol,
                )
            })
            .max();
        if let Some((0.., _, ring, symbol)) = best {
            symbols[ring] = symbol;
        }
        self.add(symbols);
    }

    /// Whether the rows come to open the lock within `rounds` moves each.
    fn settle(&mut self, rounds: usize, rng: &mut CountedRng, limits: &Limits) -> bool {
        self.weights.fill(1);
        for _ in (0..rounds).take_while(|_| limits.has_time()) {
            let shut = self.shut();
            if shut.is_empty() {
                return true;
            }
            shut.iter().for_each(|&(at, _)| self.weights[at] += 1);
            let is_quick = self.starts.len() < 10_000;
            (0..self.rows.len())
                .take_while(|_| is_quick || limits.has_time())
                .for_each(|_| self.improve(rng));
        }
        false
    }
}

fn lower_to(rooms: &mut [u8], others: &[u8]) {
    (rooms.iter_mut().zip(others)).for_each(|(room, &other)| *room = other.min(*room));
}

/// The fewest rows found for `lock`, beginning from `base`: tries for its first rings, each of which
/// is given a tail on the other rings.
///
/// `None` if those rings differ, the search is too large, or time ran out first.
pub fn search_tail(
    lock: &Lock,
    base: &Tries,
    seed: u64,
    target: u64,
    limits: &Limits,
) -> Option<Tries> {
    let (first, tail) = lock.rings().split_at_checked(base.rings())?;
    let symbols = Lock::new(tail.to_vec(), 0)?.common_size()? as usize;
    let count = usize::try_from(Lock::new(first.to_vec(), 0)?.combinations()).ok()?;
    let pairs = count.checked_mul(2 * base.len() + 4 * first.len() + symbols)?;
    (pairs <= MOST_PAIRS && symbols * lock.rings().len() < 256).then_some(())?;
    let mut starts = Tries::new(first.len());
    let mut start = vec![0; first.len()];
    for mut number in 0..count as u32 {
        for (symbol, size) in start.iter_mut().zip(first).rev() {
            (*symbol, number) = (number % size, number / size);
        }
        starts.push(&start);
    }
    let mut search = TailedRows {
        lock,
        first: first.len(),
        starts,
        rows: Vec::new(),
        rooms: vec![vec![tail.len() as u8 + 1; count]; symbols],
        weights: vec![1; count],
    };

    let (mut rng, mut best) = (CountedRng::new(seed), None::<Tries>);
    for run in 1usize.. {
        let size = best.as_ref().map(|rows| rows.len() as u64);
        if !(limits.keep_going)(size) || size.is_some_and(|size| size <= target.max(1)) {
            break;
        }
        // Until there is a list the size grows. Each run then tries for one row fewer.
        let wanted = size.map_or(base.len() + (run - 1) * (1 + base.len() / 8), |size| {
            size as usize - 1
        });
        if run == 1 || (size.is_some() && rng.one_in(2)) {
            while !search.rows.is_empty() {
                search.remove(0);
            }
            let tailed = |start: &[u32]| [start, &[rng.below(symbols) as u32]].concat();
            base.iter().map(tailed).for_each(|row| search.add(row));
        }
        while search.rows.len() > wanted {
            search.remove(rng.below(search.rows.len()));
        }
        while search.rows.len() < wanted {
            let start = search.starts.get(rng.below(count));
            search.add([start, &[rng.below(symbols) as u32]].concat());
        }
        let rounds = MOVES_PER_ROW << run.trailing_zeros().min(12);
        if search.settle(
            rounds,
            &mut rng,
            &limits.lasting(&|_| (limits.keep_going)(size)),
        ) {
            let mut rows = Tries::new(first.len() + 1);
            search.rows.iter().for_each(|row| rows.push(&row.symbols));
            best = Some(rows);
        }
        (search.rows.len() * count <= MOST_PAIRS).then_some(())?;
    }
    best
}
