//! [Typed rules](crate::typed) on one number as a game on heaps, and the named games that are such.

use std::hash::{Hash, Hasher};
use std::ops::ControlFlow::{self, Continue};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use nimlock_limits::{Exceeded, Limits};
use rustc_hash::FxHashSet;

use super::heap_game::{Compiled, Facts, HeapGame, Misere, Shortcut, Tabulated};
use super::words::{Words, subtraction_title};
use crate::play::moves::Visit;
use crate::typed::{Game, Goal, Part, Unsolved, survey};

/// The games that need no code of their own: the subtraction games of Golomb ("A mathematical
/// investigation of games of take-away", 1966), and Grundy's ("Mathematics and games", 1939).
pub(super) const NAMED: &[(&str, &str)] = &[
    ("take:squares", "take a square number"),
    ("take:cubes", "take a cube number"),
    ("take:triangular", "take a triangular number"),
    ("take:primes", "take a prime number"),
    ("take:fibonacci", "take a Fibonacci number"),
    ("take:powers-of-2", "take 1, 2, 4 or any other power of 2"),
    ("grundy", "split one heap into two of different sizes"),
];

/// Their rules. Each gives every option once, and small takes first.
const DEFINITIONS: [&str; NAMED.len()] = [
    "n -> n - k*k for k in 1..isqrt(n)",
    "n -> n - k*k*k for k in 1..min(isqrt(n), 2**21 - 1)",
    "n -> n - k*(k+1)/2 for k in 1..min(2*isqrt(n), 2**31)",
    "n -> n - k for k in 1..n if is_prime(k)",
    "n -> n - k for k in [FIBONACCI]",
    "n -> n - 2**k for k in 0..62",
    "n -> k, n-k for k in 1..(n-1)/2",
];

pub(super) const SQUARES: usize = 0;
pub(super) const GRUNDY: usize = NAMED.len() - 1;

/// Past this many options of one heap, the same may be given twice.
const MOST_REMEMBERED: usize = 1 << 20;

/// The game at this place in [`NAMED`].
pub(super) fn named(index: usize) -> &'static Arc<TypedHeaps> {
    static GAMES: [OnceLock<Arc<TypedHeaps>>; NAMED.len()] =
        [const { OnceLock::new() }; NAMED.len()];
    GAMES[index].get_or_init(|| {
        let pairs = std::iter::successors(Some((1i64, 1)), |&(a, b)| Some((a.checked_add(b)?, a)));
        let fibonacci = Vec::from_iter(pairs.map(|pair| pair.0.to_string())).join(",");
        let game = Game::parse(&DEFINITIONS[index].replace("FIBONACCI", &fibonacci));
        TypedHeaps::new(game.expect("the definitions are sound").into(), Some(index)).into()
    })
}

/// What a move may take from `heap`, ascending.
pub(super) fn takes(game: &Game, heap: i64, limits: &Limits) -> Result<Vec<u64>, Unsolved> {
    let mut takes = Vec::new();
    let _ = game.options(&Part::new(0, [heap]), limits, &mut |option| {
        takes.push(heap.abs_diff(option[0].numbers[0]));
        Continue(())
    })?;
    takes.sort_unstable();
    takes.dedup();
    Ok(takes)
}

/// The rules as a sentence can hold them.
pub(super) fn brief(game: &Game) -> String {
    const MOST_SHOWN: usize = 200;
    let line = game.one_line();
    match line.char_indices().nth(MOST_SHOWN) {
        Some((end, _)) => format!("`{}…`", &line[..end]),
        None => format!("`{line}`"),
    }
}

/// Typed rules on one number, as a game on heaps. Its options mean something only if the game
/// [is on heaps](Game::is_on_heaps), and its values always do.
#[derive(Debug)]
pub(super) struct TypedHeaps {
    game: Arc<Game>,
    /// Its place in [`NAMED`].
    name: Option<usize>,
    /// The least heap that has been found to have no value, and why.
    fault: Mutex<Option<(u64, String)>>,
}

impl PartialEq for TypedHeaps {
    fn eq(&self, other: &Self) -> bool {
        (&self.game, self.name) == (&other.game, other.name)
    }
}

impl Eq for TypedHeaps {}

impl Hash for TypedHeaps {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.game.hash(state);
    }
}

impl Words for TypedHeaps {
    fn notation(&self) -> String {
        match self.name {
            Some(index) => NAMED[index].0.to_owned(),
            None if self.game.is_condition() => format!("take-if:{}", self.game.text()),
            None => self.game.one_line(),
        }
    }

    fn title(&self) -> String {
        match self.name {
            Some(GRUNDY) => "Grundy's game".to_owned(),
            Some(_) => subtraction_title(self),
            None if self.game.is_condition() => format!("the game {}", self.notation()),
            None => "the typed game".to_owned(),
        }
    }

    fn moves_in_words(&self) -> String {
        match self.name {
            Some(GRUNDY) => NAMED[GRUNDY].1.to_owned(),
            Some(index) => format!("{} from one heap", NAMED[index].1),
            None if self.game.is_condition() => {
                format!("take k from a heap of n, where {}", self.game.text())
            }
            None => format!("replace one heap by the rules {}", brief(&self.game)),
        }
    }

    fn always_takes(&self) -> bool {
        self.game.is_on_heaps() && !self.game.splits()
    }
}

impl HeapGame for TypedHeaps {
    fn options(&self, heap: u64, visit: Visit<u64>) -> ControlFlow<()> {
        let is_void =
            self.game.is_condition() && !self.is_subtraction() && self.fault(heap).is_some();
        if is_void {
            return Continue(());
        }
        let may_repeat = self.name.is_none() && !self.game.has_distinct_options();
        let (mut pieces, mut seen) = (Vec::new(), FxHashSet::default());
        let size = heap.min(i64::MAX as u64) as i64;
        let flow = self
            .game
            .options(&Part::new(0, [size]), &Limits::NONE, &mut |option| {
                pieces.clear();
                pieces.extend(
                    option
                        .iter()
                        .map(|part| part.numbers[0] as u64)
                        .filter(|&piece| piece > 0),
                );
                pieces.sort_unstable();
                // A heap past 63 bits loses as much as the largest within them does.
                pieces
                    .last_mut()
                    .into_iter()
                    .for_each(|largest| *largest += heap - size as u64);
                match may_repeat && seen.len() < MOST_REMEMBERED && !seen.insert(pieces.clone()) {
                    true => Continue(()),
                    false => visit(&pieces),
                }
            });
        flow.unwrap_or_else(|cause| {
            self.note(heap, cause);
            Continue(())
        })
    }

    fn facts(&self) -> Facts {
        Facts {
            splits: self.game.splits(),
            misere: match self.game.is_on_heaps() {
                true if self.is_subtraction() => Misere::Subtraction,
                true => Misere::Wild,
                false => Misere::Refused("the parts of these rules are not ordinary heaps"),
            },
            bytes: self.game.bytes(),
            ..Facts::default()
        }
    }

    fn shortcut(&self) -> Shortcut<'_> {
        Shortcut::Typed(self)
    }
}

impl TypedHeaps {
    pub(super) fn new(game: Arc<Game>, name: Option<usize>) -> Self {
        let fault = Mutex::default();
        Self { game, name, fault }
    }

    fn is_subtraction(&self) -> bool {
        self.name
            .map_or_else(|| self.game.is_subtraction(), |index| index != GRUNDY)
    }

    fn note(&self, heap: u64, cause: Unsolved) {
        let message = match cause {
            Unsolved::Undefined(message) => message,
            _ => format!(
                "play from {heap} reaches ever larger numbers; add a condition that ends it"
            ),
        };
        let mut fault = self.fault.lock().unwrap_or_else(PoisonError::into_inner);
        fault.take_if(|fault| fault.0 > heap);
        fault.get_or_insert((heap, message));
    }
}

impl Compiled for TypedHeaps {
    fn game(&self) -> &Game {
        &self.game
    }

    fn has_engine(&self) -> bool {
        self.name.is_some() || self.is_subtraction()
    }

    fn searched(&self) -> Option<&Arc<Game>> {
        // A condition is defined to fail at any smaller heap.
        (!self.has_engine() && !self.game.is_condition()).then_some(&self.game)
    }

    fn fault(&self, largest: u64) -> Option<String> {
        let fault = self.fault.lock().unwrap_or_else(PoisonError::into_inner);
        (fault.as_ref().filter(|fault| fault.0 <= largest)).map(|fault| fault.1.clone())
    }

    fn takes_below(&self, end: u64) -> Option<Vec<u64>> {
        self.is_subtraction().then_some(())?;
        let takes = |heap: u64| {
            takes(&self.game, heap as i64, &Limits::NONE).map_err(|cause| self.note(heap, cause))
        };
        let last = end.saturating_sub(1).min(i64::MAX as u64);
        Some(takes(last).unwrap_or_else(|()| {
            // What is undefined for one heap is so for all larger ones.
            let (mut heaps, mut found) = (0..last, Vec::new());
            while !heaps.is_empty() {
                let heap = heaps.start.midpoint(heaps.end);
                match takes(heap) {
                    Ok(takes) => (heaps.start, found) = (heap + 1, takes),
                    Err(()) => heaps.end = heap,
                }
            }
            found
        }))
    }

    fn values(&self, end: u64, limits: &Limits) -> Result<Tabulated, Exceeded> {
        let mut found: (Vec<u32>, Option<u64>) = Default::default();
        let see = |found: &mut (Vec<u32>, Option<u64>), _: &Part, value: Option<u32>| {
            found.1 = found.1.or(value.is_none().then_some(found.0.len() as u64));
            found.0.push(value.unwrap_or(0));
        };
        limits.afford(end.saturating_mul(8))?;
        let result = Unsolved::beside(limits, 4 * end, |limits| {
            survey(
                &self.game,
                ([0, end as i64 - 1], Goal::VALUE),
                limits,
                (&mut found, see),
            )
        });
        let (mut values, endless) = found;
        match result {
            Err(Unsolved::Exceeded(cause)) => return Err(cause),
            Err(cause) => self.note(values.len() as u64, cause),
            Ok(()) => {}
        }
        if let Some(heap) = endless {
            self.note(
                heap,
                Unsolved::endless(&self.game, &Part::new(0, [heap as i64])),
            );
        }
        values.resize(end as usize, 0);
        let cycle = None;
        Ok(Tabulated { values, cycle })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_named_set_holds_its_numbers() {
        let is_square = |n: u64| n.isqrt().pow(2) == n;
        let sets: [&dyn Fn(u64) -> bool; 6] = [
            &is_square,
            &|n| (1..50).any(|root| root * root * root == n),
            &|n| is_square(8 * n + 1),
            &|n| n > 1 && (2..=n.isqrt()).all(|divisor| n % divisor != 0),
            &|n| is_square(5 * n * n + 4) || is_square(5 * n * n - 4),
            &u64::is_power_of_two,
        ];
        for (index, holds) in sets.into_iter().enumerate() {
            for end in (1..40).chain([100_000]) {
                let expected = Vec::from_iter((1..end).filter(|&n| holds(n)));
                assert_eq!(
                    named(index).takes_below(end),
                    Some(expected),
                    "{index} {end}"
                );
            }
        }
    }
}
