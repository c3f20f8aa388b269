//! A keypad that opens on its last presses, and one run of presses that holds every code.

use nimlock_limits::{Limits, Pace};

use super::orders;
use crate::Flaw;

/// The codes that a keypad may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keypad {
    /// The keys that the code is made of, rising.
    pub keys: Vec<u32>,
    /// The presses of the code.
    pub length: usize,
    /// Whether the code has each of the keys, as it does if they are the worn ones.
    pub uses_all: bool,
}

impl Keypad {
    /// The number of codes, if the words of this length on these keys can be numbered in 64 bits.
    pub fn codes(&self) -> Option<u64> {
        let keys = self.keys.len();
        let words = (keys as u64).checked_pow(self.length.try_into().ok()?)?;
        if !self.uses_all {
            return Some(words);
        }
        // `using[k]` counts the words so far that have just k different keys.
        let mut using = vec![0; keys + 1];
        using[0] = 1;
        for _ in 0..self.length {
            for k in (1..=keys).rev() {
                using[k] = using[k] * k as u64 + using[k - 1] * (keys - k + 1) as u64;
            }
            using[0] = 0;
        }
        Some(using[keys])
    }
}

/// A run of presses that holds every code of a keypad, and a length below which none does.
#[derive(Clone, Debug)]
pub struct Presses {
    keypad: Keypad,
    sequence: Vec<u32>,
    /// For each press, whether it ends a code that no earlier press did.
    is_new: Vec<bool>,
    codes: u64,
    lower: u64,
}

impl Presses {
    /// Checks that `sequence` holds as many different codes as there are.
    pub fn new(keypad: Keypad, sequence: Vec<u32>, limits: &Limits) -> Result<Self, Flaw> {
        let (keys, length) = (&keypad.keys, keypad.length);
        let is_keypad = length > 0 && !keys.is_empty() && keys.is_sorted_by(|a, b| a < b);
        let codes = keypad.codes().filter(|&codes| is_keypad && codes > 0);
        let codes = codes.ok_or_else(|| Flaw::new("the keypad has no codes to count"))?;
        let words = (keys.len() as u64).pow(length as u32);
        limits.afford(u128::from(words / 8) + 5 * sequence.len() as u128)?;
        let mut seen = vec![0u64; words.div_ceil(64) as usize];
        let (mut is_new, mut pace) = (vec![false; sequence.len()], Pace::new(limits));
        for (start, window) in sequence.windows(length).enumerate() {
            let digit = |number: u64, key: &u32| {
                Some(number * keys.len() as u64 + keys.binary_search(key).ok()? as u64)
            };
            let number = window.iter().try_fold(0, digit);
            let number = number.ok_or_else(|| Flaw::new("a press is of another key"))?;
            if !keypad.uses_all || keys.iter().all(|key| window.contains(key)) {
                let (word, bit) = (&mut seen[(number / 64) as usize], 1 << (number % 64));
                is_new[start + length - 1] = *word & bit == 0;
                *word |= bit;
            }
            pace.spend(4 * length)?;
        }
        let found = is_new.iter().filter(|&&is_new| is_new).count() as u64;
        Flaw::unless(found == codes, "a code is missing from the presses")?;
        // A press ends one code at most, and the first few end none.
        let wasted = match keypad.uses_all && keys.len() == length {
            true => orders::least_wasted(length, limits)?,
            false => 0,
        };
        Ok(Self {
            lower: codes + length as u64 - 1 + wasted,
            keypad,
            sequence,
            is_new,
            codes,
        })
    }

    /// The keypad that it opens.
    pub fn keypad(&self) -> &Keypad {
        &self.keypad
    }

    /// The keys to press, in order.
    pub fn sequence(&self) -> &[u32] {
        &self.sequence
    }

    /// The number of codes.
    pub fn count(&self) -> u64 {
        self.codes
    }

    /// Every code, in the order in which the run first reaches them.
    pub fn codes(&self) -> impl Iterator<Item = &[u32]> {
        let ends = &self.is_new[self.keypad.length - 1..];
        let windows = self.sequence.windows(self.keypad.length).zip(ends);
        windows.filter_map(|(window, &is_new)| is_new.then_some(window))
    }

    /// No run of fewer presses holds every code.
    pub fn lower(&self) -> u64 {
        self.lower
    }
}
