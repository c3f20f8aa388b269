//! Typed rules against the programs that a good contestant would write for the same games.
//!
//!     cargo run --release -p nimlock-games -F tools --example typed [WORD]
//!
//! Each time is the best of three, and includes compiling the rules. The answers must agree. With a
//! word, only the games whose names hold it are run.

use std::hint::black_box;
use std::time::Instant;

use nimlock_games::position::Ending;
use nimlock_games::typed::{Game, Goal, Part, Values, survey};
use nimlock_limits::Limits;
use rustc_hash::FxHashMap;

/// Divisors are built from a sieve of least prime factors, and the values seen are bits of a word.
fn proper_divisor(heap: usize) -> u64 {
    let mut least = vec![0u32; heap + 1];
    for prime in 2..=heap {
        if least[prime] == 0 {
            least[prime] = prime as u32;
            for multiple in (prime * prime..=heap).step_by(prime) {
                least[multiple] = prime as u32;
            }
        }
    }
    let (mut values, mut divisors) = (vec![0u8; heap + 1], [1u32; 2048]);
    for n in 2..=heap {
        let (mut rest, mut count) = (n as u32, 1);
        while rest > 1 {
            let (prime, coprime) = (least[rest as usize], count);
            while rest % prime == 0 {
                for at in count..count + coprime {
                    divisors[at] = divisors[at - coprime] * prime;
                }
                (rest, count) = (rest / prime, count + coprime);
            }
        }
        let options = divisors[..count - 1]
            .iter()
            .map(|&d| values[n - d as usize]);
        values[n] = options
            .fold(0u64, |seen, value| seen | 1 << value)
            .trailing_ones() as u8;
    }
    values[heap].into()
}

/// Each row, column and diagonal keeps its values as bits, and the words that are full are skipped.
fn wythoff(side: usize) -> u64 {
    let words = 3 * side / 64 + 2;
    let (mut columns, mut diagonals) = (
        vec![0u64; (side + 1) * words],
        vec![0u64; (2 * side + 1) * words],
    );
    let (mut full, mut value) = (vec![0; side + 1], 0);
    for a in 0..=side {
        let (mut row, mut full_in_row) = (vec![0u64; words], 0);
        for b in 0..=side {
            let column = &mut columns[b * words..][..words];
            let diagonal = &mut diagonals[(side + a - b) * words..][..words];
            let mut word = full[b].max(full_in_row);
            while row[word] | column[word] | diagonal[word] == u64::MAX {
                word += 1;
            }
            let bit = (row[word] | column[word] | diagonal[word]).trailing_ones();
            for set in [&mut row[..], column, diagonal] {
                set[word] |= 1 << bit;
            }
            full[b] += usize::from(column[full[b]] == u64::MAX);
            full_in_row += usize::from(row[full_in_row] == u64::MAX);
            value = 64 * word as u64 + u64::from(bit);
        }
    }
    value
}

/// Only sorted triples are visited. Three tables say which lines hold a lost one, and a row ends at
/// its first.
fn three_piles(most: usize) -> u64 {
    let side = most + 1;
    let [mut one, mut two, mut three] = [(); 3].map(|()| vec![false; side * side]);
    let mut lost = 0;
    for a in 0..side {
        for b in a..side {
            if one[a * side + b] {
                continue;
            }
            for c in b..side {
                let ones = [a * side + b, a * side + c, b * side + c];
                let twos = [c * side + b - a, b * side + c - a, a * side + c - b];
                let all = (b - a) * side + c - a;
                if !(one[ones[1]]
                    || one[ones[2]]
                    || three[all]
                    || twos.iter().any(|&line| two[line]))
                {
                    ones.iter().for_each(|&line| one[line] = true);
                    twos.iter().for_each(|&line| two[line] = true);
                    three[all] = true;
                    lost += 1;
                    break;
                }
            }
        }
    }
    lost
}

/// Half of the splits, and stamps in place of a set that must be cleared.
fn split_rows(pins: usize) -> u64 {
    let (mut values, mut seen) = (vec![0u16; pins + 1], vec![0u32; 1 << 16]);
    for n in 1..=pins {
        for rest in [3, 5].into_iter().filter_map(|take| n.checked_sub(take)) {
            for (a, b) in values[..=rest / 2].iter().zip(values[..=rest].iter().rev()) {
                seen[usize::from(a ^ b)] = n as u32;
            }
        }
        values[n] = seen.iter().take_while(|&&stamp| stamp == n as u32).count() as u16;
    }
    values[pins].into()
}

/// A ring of the last few heaps, and the values seen as bits.
fn never_twice(heap: usize) -> u64 {
    let mut values = [[0u8; 7]; 8];
    for n in 1..=heap {
        let bits: [u32; 7] = std::array::from_fn(|k| {
            if (1..=n).contains(&k) {
                1 << values[(n - k) % 8][k]
            } else {
                0
            }
        });
        for (last, value) in values[n % 8].iter_mut().enumerate().take(7) {
            let seen = (1..7)
                .filter(|&k| k != last)
                .fold(0, |seen, k| seen | bits[k]);
            *value = seen.trailing_ones() as u8;
        }
    }
    values[heap % 8][0].into()
}

/// Recursion over a quick hash map.
fn divide(n: u64, known: &mut FxHashMap<u64, u8>) -> u8 {
    if n == 0 {
        return 0;
    } else if let Some(&value) = known.get(&n) {
        return value;
    }
    let seen = (2..=20).fold(0u32, |seen, by| seen | 1 << divide(n / by, known));
    known.insert(n, seen.trailing_ones() as u8);
    seen.trailing_ones() as u8
}

fn digits(heap: usize) -> u64 {
    let mut values = [0u8; 16];
    for n in 1..=heap {
        let (mut rest, mut seen) = (n, 0u32);
        while rest > 0 {
            seen |= u32::from(rest % 10 > 0) << values[(n - rest % 10) % 16];
            rest /= 10;
        }
        values[n % 16] = seen.trailing_ones() as u8;
    }
    values[heap % 16].into()
}

fn halve(heap: usize) -> u64 {
    let mut values = vec![0u8; heap + 1];
    for n in 1..=heap {
        let seen =
            1u8 << values[n - 1] | 1 << values[n / 2] | u8::from(n % 3 == 0) << values[n / 3];
        values[n] = seen.trailing_ones() as u8;
    }
    values[heap].into()
}

fn condition(heap: usize) -> u64 {
    let (mut values, mut seen) = (vec![0u16; heap + 1], vec![0; heap + 2]);
    for n in 1..=heap {
        for k in (1..=n).filter(|k| (n & k) == 0 || (n + k) % 7 == 0) {
            seen[usize::from(values[n - k])] = n;
        }
        values[n] = seen.iter().take_while(|&&stamp| stamp == n).count() as u16;
    }
    values[heap].into()
}

fn rectangles(side: usize) -> u64 {
    let mut values = vec![vec![0u8; side + 1]; side + 1];
    for (w, h) in (1..=side).flat_map(|w| (1..=w).map(move |h| (w, h))) {
        let cuts = |row: &[u8], end: usize| {
            (2..=end / 2).fold(0u64, |seen, i| seen | 1 << (row[i] ^ row[end - i]))
        };
        let value = (cuts(&values[h], w) | cuts(&values[w], h)).trailing_ones() as u8;
        (values[w][h], values[h][w]) = (value, value);
    }
    values[side][side].into()
}

/// The options under each limit are those under the one before, and one more.
fn fibonacci(heap: usize) -> u64 {
    let mut values = vec![vec![0u8]];
    for n in 1..=heap {
        let mut seen = 0u64;
        let row = (1..=n).map(|k| {
            seen |= 1 << values[n - k][(2 * k).min(n - k)];
            seen.trailing_ones() as u8
        });
        values.push([0].into_iter().chain(row).collect());
    }
    values[heap][heap].into()
}

fn knight(side: usize) -> u64 {
    let mut values = vec![vec![0u8; side + 1]; side + 1];
    for (a, b) in (0..=side).flat_map(|a| (0..=side).map(move |b| (a, b))) {
        let bit = |x: usize, y: usize| {
            if a >= x && b >= y {
                1u8 << values[a - x][b - y]
            } else {
                0
            }
        };
        values[a][b] = (bit(1, 2) | bit(2, 1) | bit(0, 3) | bit(3, 0)).trailing_ones() as u8;
    }
    values[side][side].into()
}

fn value(rules: &str, numbers: &[i64]) -> u64 {
    let game = Game::parse(rules).unwrap();
    let part = Part::new(0, numbers.iter().copied());
    let value = Values::new(&game, Goal::VALUE).of(&game, &part, &Limits::NONE);
    value.unwrap().unwrap().into()
}

fn sorted_losses(rules: &str, most: i64) -> u64 {
    let (game, mut lost) = (Game::parse(rules).unwrap(), 0);
    let see = |lost: &mut u64, part: &Part, value| {
        *lost += u64::from(value == Some(0) && part.numbers[..3].is_sorted())
    };
    let question = ([0, most], Goal::outcome(Ending::Normal));
    survey(&game, question, &Limits::NONE, (&mut lost, see)).unwrap();
    lost
}

/// A name, the program by hand, and the typed rules.
type Race = (&'static str, fn() -> u64, fn() -> u64);

const SIX: [Race; 6] = [
    (
        "one number: a proper divisor",
        || proper_divisor(black_box(983_040)),
        || value("n -> n-d for d in divisors(n) if d < n", &[983_040]),
    ),
    (
        "two numbers: Wythoff",
        || wythoff(black_box(2000)),
        || {
            value(
                "{a,b} -> {a-k,b} for k in 1..a; {a,b} -> {a-k,b-k} for k in 1..a",
                &[2000, 2000],
            )
        },
    ),
    (
        "three numbers: piles alike",
        || three_piles(black_box(1000)),
        || {
            let rules = "{a,b,c} -> {a-k,b,c} for k in 1..a; {a,b,c} -> {a-k,b-k,c} for k in 1..a
                     {a,b,c} -> {a-k,b-k,c-k} for k in 1..a";
            sorted_losses(rules, 1000)
        },
    ),
    (
        "splits: 3 or 5 pins of a row",
        || split_rows(black_box(20_000)),
        || value("n -> i, n-k-i for k in [3,5] for i in 0..n-k", &[20_000]),
    ),
    (
        "memory: Fibonacci Nim",
        || fibonacci(black_box(6000)),
        || value("(n,most) -> (n-k, 2*k) for k in 1..most", &[6000, 6000]),
    ),
    (
        "sparse: divide 10^15 by 2 to 20",
        || divide(black_box(10u64.pow(15)), &mut FxHashMap::default()).into(),
        || value("n -> n/k for k in 2..20 if n > 0", &[10i64.pow(15)]),
    ),
];

const OTHERS: [Race; 6] = [
    (
        "one number: a digit",
        || digits(black_box(3_000_000)),
        || value("n -> n-d for d in digits(n) if d > 0", &[3_000_000]),
    ),
    (
        "one number: halves and thirds",
        || halve(black_box(5_000_000)),
        || {
            value(
                "n -> n-1; n -> n/2 if n > 0; n -> n/3 if n > 0 && n % 3 == 0",
                &[5_000_000],
            )
        },
    ),
    (
        "one number: a condition",
        || condition(black_box(6000)),
        || {
            value(
                "n -> n-k for k in 1..n if n & k == 0 || (n+k) % 7 == 0",
                &[6000],
            )
        },
    ),
    (
        "two numbers: leaps",
        || knight(black_box(3000)),
        || value("{a,b} -> {a-1,b-2}; {a,b} -> {a-3,b}", &[3000, 3000]),
    ),
    (
        "splits: rectangles",
        || rectangles(black_box(600)),
        || value("{w,h} -> {i,h}, {w-i,h} for i in 2..w-2", &[600, 600]),
    ),
    (
        "memory: never the same twice",
        || never_twice(black_box(3_000_000)),
        || {
            value(
                "(n,last) -> (n-k,k) for k in 1..6 if k != last",
                &[3_000_000, 0],
            )
        },
    ),
];

fn best_of_three(work: fn() -> u64) -> (u64, f64) {
    let runs = [(); 3].map(|()| {
        let start = Instant::now();
        (work(), start.elapsed().as_secs_f64())
    });
    (
        runs[0].0,
        runs.iter().map(|run| run.1).fold(f64::MAX, f64::min),
    )
}

fn main() {
    let word = std::env::args().nth(1).unwrap_or_default();
    for races in [SIX, OTHERS] {
        println!("| game | by hand, s | typed, s | ratio |\n| --- | ---: | ---: | ---: |");
        let mut logs = Vec::new();
        for (name, by_hand, typed) in races.into_iter().filter(|race| race.0.contains(&word)) {
            let (by_hand, typed) = (best_of_three(by_hand), best_of_three(typed));
            assert_eq!(by_hand.0, typed.0, "{name}");
            println!(
                "| {name} | {:.3} | {:.3} | {:.1} |",
                by_hand.1,
                typed.1,
                typed.1 / by_hand.1
            );
            logs.push((typed.1 / by_hand.1).ln());
        }
        let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
        println!("| geometric mean | | | {mean:.1} |\n");
    }
}
