//! Codes and buttons as their owner types them.

use crate::Error;
use crate::error::{Message, message};
use crate::lock::Symbols;
use crate::wording::quoted;

/// The most symbols on a wheel or a dial, or buttons on a keypad.
const MOST_SYMBOLS: u32 = 1_000_000;

/// The number of symbols on `ring`: as `option` has `given` it, as its labels count, or the `usual`.
pub(super) fn size(
    (option, given): (Message, Option<u32>),
    symbols: &Symbols,
    ring: usize,
    usual: u32,
) -> Result<u32, Error> {
    match given.or(symbols.count(ring)).unwrap_or(usual) {
        size @ 1..=MOST_SYMBOLS => Ok(size),
        _ => {
            let option = given.map_or(message!(--symbols), |_| option);
            Err(Error::input("choose from 1 to 1,000,000 of them").at(option))
        }
    }
}

/// Whether every label is one character, so that a code needs nothing between them.
pub(super) fn is_packed(symbols: &Symbols, sizes: &[u32]) -> bool {
    let is_short = |ring, symbol| symbols.label(ring, symbol).chars().count() == 1;
    (sizes.iter().enumerate()).all(|(ring, &size)| (0..size).all(|symbol| is_short(ring, symbol)))
}

/// The labels in `4721`, `4,7,2,1` or `12-4-37`.
pub(super) fn labels(text: &str, is_packed: bool) -> Vec<&str> {
    let words = text
        .split([' ', '\t', ',', ';', '/', '-'])
        .filter(|word| !word.is_empty());
    words
        .flat_map(|word| word.split_inclusive(move |_| is_packed))
        .collect()
}

/// The symbol with this label, among the `size` of `ring`.
pub(super) fn symbol(label: &str, symbols: &Symbols, ring: usize, size: u32) -> Result<u32, Error> {
    symbols
        .find(ring, label)
        .filter(|&symbol| symbol < size)
        .ok_or_else(|| {
            let (first, last) = (symbols.label(ring, 0), symbols.label(ring, size - 1));
            Error::input(message!(
                "the lock has no ",
                quoted(label),
                "; choose from {first} to {last}, or give its labels as ",
                --symbols
            ))
        })
}
