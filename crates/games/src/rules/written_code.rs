//! Reading a code, with or without the marks of CGSuite.

use super::code::{Code, MAX_CODE_DIGITS, NAMED, NAMES};
use super::heap::HeapRule;
use super::marked_code::{self, UNEQUAL};
use super::text::{Notation, Reading, RulesError, Text, fault};

/// The game of a code as it is written, with any marks.
pub(super) struct Written(HeapRule);

impl From<Written> for HeapRule {
    fn from(Written(rule): Written) -> Self {
        rule
    }
}

impl Notation for Written {
    const NAMES: &[(&str, &str)] = NAMES;

    fn read(text: &Text) -> Reading<Self> {
        let mut named = NAMED.iter().zip(Self::NAMES);
        if let Some((game, _)) = named.find(|(_, name)| name.0 == text.all) {
            return Code::new(game.1).map(|code| Ok(Self(code.into())));
        }
        let is_code = text
            .all
            .starts_with(|c: char| c == '.' || c.is_ascii_digit());
        let is_code = is_code || text.all.starts_with("c.") || text.all.starts_with("c!.");
        is_code.then(|| read_code(text.all).map(Self))
    }
}

fn read_code(text: &str) -> Result<HeapRule, RulesError> {
    let Some((whole, fraction)) = text.split_once('.') else {
        return fault("write a code with its point, as in 0.77, or a set as in take:1,3,4");
    };
    let bracketed = fraction
        .strip_suffix(']')
        .and_then(|text| text.split_once('['));
    let (fraction, cycle) = bracketed
        .filter(|(_, cycle)| !cycle.is_empty())
        .unwrap_or((fraction, ""));
    let whole = read_digits(if whole.is_empty() { "0" } else { whole })?;
    let (fraction, cycle) = (read_digits(fraction)?, read_digits(cycle)?);
    if text == "." || fraction.len() + cycle.len() > MAX_CODE_DIGITS {
        return fault(format!(
            "write from 1 to {MAX_CODE_DIGITS} digits after the point, as in 0.77"
        ));
    }
    match whole[..] {
        [digit] if digit & 3 == 0 => Ok(marked_code::rule([whole, fraction].concat(), cycle)),
        _ => fault("a move that takes nothing must split the heap; start with 0., 4., 8. or C."),
    }
}

fn read_digits(text: &str) -> Result<Vec<u8>, RulesError> {
    let mut digits = Vec::new();
    for symbol in text.chars() {
        match (symbol, symbol.to_digit(16), digits.last_mut()) {
            (_, Some(digit), _) => digits.push(digit as u8),
            ('!', _, Some(digit)) if *digit < UNEQUAL => *digit |= UNEQUAL,
            ('!', ..) => {
                return fault("write one ! after a digit whose parts must differ, as in 4!.0");
            }
            ('[' | ']', ..) => {
                return fault("put the digits that repeat in brackets at the end, as in 0.03[7]");
            }
            _ => {
                let symbol = symbol.to_ascii_uppercase();
                return fault(format!(
                    "{symbol:?} is not a digit of a code; use 0 to 7, or up to F for a hexadecimal game"
                ));
            }
        }
    }
    Ok(digits)
}
