//! Reading rules as `--rules` takes them.

use std::str::FromStr;

use super::CATALOGUE;
use super::game::Rules;
use super::plain_words;
use super::text::{ReadNumber, RulesError, Text, fault};

/// Each game's name, or a sample of its notation, with a line that says what it is.
pub fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
    CATALOGUE.iter().flat_map(|family| family.names).copied()
}

impl Rules {
    /// Reads rules, with the caller's own reader for the numbers in them.
    pub fn parse_with(text: &str, read_number: ReadNumber) -> Result<Self, RulesError> {
        if let Some(rules) = super::read_typed::read(text) {
            return rules;
        }
        let typed = text.trim().to_lowercase();
        let read = |all: &str| {
            let text = Text { all, read_number };
            CATALOGUE.iter().find_map(|family| (family.read)(&text))
        };
        let reworded = plain_words::notation(&typed);
        let name = || plain_words::name(&typed);
        read(reworded.as_deref().unwrap_or(&typed))
            .or_else(|| read(&name()))
            .unwrap_or_else(|| {
                match typed.starts_with("mis") && typed.contains(['e', 'è']) && typed.contains("re")
                {
                    true => Err(RulesError::NamesMisere),
                    false => fault(unknown(&typed, &name())),
                }
            })
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let number = |text: &str| text.parse().or(Err("write numbers in digits".to_owned()));
        Self::parse_with(text, &number)
    }
}

/// Only a slip of the keys earns a suggestion. A name that is merely similar is often another game.
fn unknown(typed: &str, name: &str) -> String {
    let is_slip_of = |right: &str| {
        let slips = if right.len() < 7 { 1 } else { 2 };
        name.len().abs_diff(right.len()) <= slips
            && name.chars().next() == right.chars().next()
            && strsim::damerau_levenshtein(name, right) <= slips
    };
    let is_whole_name = |right: &&str| !right.contains(|c: char| c.is_ascii_digit() || c == ' ');
    let whole_names = || names().map(|(name, _)| name).filter(is_whole_name);
    let set = whole_names().find(|right| right.strip_prefix("take:") == Some(name));
    let slips: Vec<&str> = whole_names().filter(|right| is_slip_of(right)).collect();
    match (set, &slips[..]) {
        (Some(right), _) | (_, &[right]) => format!("no game has this name; did you mean {right}?"),
        _ if plain_words::is_about_taking(typed) => {
            "these words are not understood; write the takes as in take:1,3,4, take:2-5 or \
             take:all-but:2,3, or a condition on k taken from n, as in take-if:2*k <= n, or \
             any move, as in n -> n-k for k in 1..n/2"
                .to_owned()
        }
        _ => {
            let names: Vec<&str> = names().map(|(name, _)| name).collect();
            format!("no game has this name; choose from {}", names.join("  "))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_has_one_form_that_reads_back() {
        for (text, form) in [
            ("Nim", "nim"),
            ("kayles", "0.77"),
            (".1370", "0.137"),
            ("4.", "4.0"),
            ("c.3f", "C.3F"),
            ("take:4,3,1,3", "take:1,3,4"),
            ("take:3,1,2", "take:1-3"),
            ("take:9,2-4,3-5", "take:2-5,9"),
            ("take:7", "take:7"),
            ("moore:2", "moore:2"),
            ("fibonacci:9", "fibonacci:9"),
            ("take:all-but:7,2-3", "take:all-but:2,3,7"),
            ("take-if: K < N", "take-if:k < n"),
            ("take at most 3", "take:1-3"),
            ("Take up to three matches.", "take:1-3"),
            ("take 1-3", "take:1-3"),
            ("take 1 – 3", "take:1-3"),
            ("take 1, 3 or 4", "take:1,3,4"),
            ("take 1, 3, or 4 stones from one pile", "take:1,3,4"),
            ("take: 1 3 4", "take:1,3,4"),
            ("take {1, 3, 4}", "take:1,3,4"),
            ("remove between 2 and 5", "take:2-5"),
            ("you may take from 2 to 5 per turn", "take:2-5"),
            ("take at least 2 and at most 5", "take:2-5"),
            ("take 1 to 3 or 7", "take:1-3,7"),
            ("take fewer than 4", "take:1-3"),
            ("take exactly 2", "take:2"),
            ("take at least 3", "take:all-but:1,2"),
            ("take 1 or more", "nim"),
            ("take any number", "nim"),
            ("take any number but 2, 3 or 7", "take:all-but:2,3,7"),
            ("take a prime number", "take:primes"),
            ("take a power of 2", "take:powers-of-2"),
            ("take:square", "take:squares"),
            ("take at most half", "take-if:2*k <= n"),
            ("n -> n-k for k in [4,1,3]", "take:1,3,4"),
            ("n -> n-1\nn -> n-2 # two", "take:1-2"),
            ("N → N/2 if N > 0", "N -> N/2 if N > 0"),
            ("{a,b} -> {a,b-1};", "{a,b} -> {a,b-1}"),
            ("Mock Turtles", "mock-turtles"),
            ("Dawson's Chess", "0.137"),
            ("Wythoff’s game", "wythoff"),
            ("Fibonacci Nim", "fibonacci"),
        ] {
            let rules: Rules = text.parse().unwrap();
            assert_eq!(rules.to_string(), form, "{text}");
            assert_eq!(form.parse(), Ok(rules));
        }
    }

    #[test]
    fn names_the_cure_for_bad_rules() {
        for (text, cure) in [
            ("0.7G", "'G' is not a digit"),
            ("1.7", "must split"),
            ("40.7", "must split"),
            ("77", "with its point"),
            ("take:", "empty"),
            ("take:0,1", "at least 1"),
            ("take:5-2", "backwards"),
            ("take:1,3-9999999", "at most 1,000,000"),
            ("take:all-but:", "left out"),
            ("take:sqares", "take:squares?"),
            ("squares", "take:squares?"),
            ("kales", "kayles?"),
            ("withoff", "wythoff?"),
            ("moore:0", "from 1"),
            ("misere nim", "an ending"),
            ("xyzzy", "choose from nim"),
        ] {
            let message = text.parse::<Rules>().unwrap_err().to_string();
            assert!(message.contains(cure), "{text}: {message}");
        }
    }

    #[test]
    fn no_suggestion_names_another_game() {
        for text in [
            "take some",
            "take 1 or half",
            "take at most twice the last",
            "take 2 from two heaps",
            "take 1 1/2",
            "take:triangles",
            "dawson",
            "dim",
            "nimble",
            "grunt",
            "turtles",
        ] {
            let message = text.parse::<Rules>().unwrap_err().to_string();
            assert!(!message.contains("did you mean"), "{text}: {message}");
        }
    }
}
