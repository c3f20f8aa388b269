//! The game from its definition: every way to deal the tries to the symbols of each ring.

use std::collections::HashMap;

use nimlock_verify::Lock;

use super::tests::every_word;

/// A position counts the tries that have matched never, once, and so on.
pub(super) struct PlainGame {
    symbols: u32,
    rarest: u32,
    known: HashMap<(usize, Vec<u32>), bool>,
}

impl PlainGame {
    /// Whether the secret's builder wins against so many tries, starting with the rarest symbol.
    pub(super) fn leaves_a_secret(lock: &Lock, tries: u32) -> bool {
        let symbols = lock.rings()[0];
        (0..=tries / symbols).all(|rarest| {
            let mut counts = vec![0; lock.matching()];
            (counts[0], counts[1]) = (tries - rarest, rarest);
            let known = HashMap::new();
            Self {
                symbols,
                rarest,
                known,
            }
            .is_safe(lock.rings().len() - 1, counts)
        })
    }

    fn is_safe(&mut self, rings: usize, counts: Vec<u32>) -> bool {
        if rings == 0 {
            return true;
        }
        if let Some(&safe) = self.known.get(&(rings, counts.clone())) {
            return safe;
        }
        let mut unsafe_hands = every_word(&Vec::from_iter(counts.iter().map(|count| count + 1)));
        unsafe_hands.retain(|hand| {
            let next =
                (0..hand.len()).map(|i| counts[i] - hand[i] + hand[..i].last().unwrap_or(&0));
            hand.iter().sum::<u32>() >= self.rarest
                && (hand[hand.len() - 1] > 0 || !self.is_safe(rings - 1, next.collect()))
        });
        let mut left = vec![counts.clone()];
        for _ in 0..self.symbols {
            let less = |left: &Vec<u32>, hand: &Vec<u32>| {
                left.iter()
                    .zip(hand)
                    .map(|(a, b)| a.checked_sub(*b))
                    .collect()
            };
            left = left
                .iter()
                .flat_map(|left| unsafe_hands.iter().filter_map(|hand| less(left, hand)))
                .collect();
            left.sort_unstable();
            left.dedup();
        }
        let safe = !left.contains(&vec![0; counts.len()]);
        self.known.insert((rings, counts), safe);
        safe
    }
}
