//! The names of the matches, such as `Ajax - PSV`.

use crate::wording::visible;

/// A name is cut short after this many characters.
const LONGEST: usize = 60;

/// The names, fit to stand on one line of a sheet. There are none if they tell no match from another,
/// as `Match 1` and `Match 2` do not.
pub(super) fn tidied(names: &[String]) -> Vec<String> {
    let tidy = |name: &String| {
        let words = name.split(|c: char| c.is_whitespace() || "#\"".contains(c));
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(LONGEST));
        visible(&String::from_iter(words.join(" ").chars().take(LONGEST)))
    };
    let letters = |name: &String| name.replace(|c: char| !c.is_alphabetic(), "");
    let names = Vec::from_iter(names.iter().map(tidy));
    let differ = names
        .windows(2)
        .any(|pair| letters(&pair[0]) != letters(&pair[1]));
    match differ || names.len() == 1 && !names[0].is_empty() {
        true => names,
        false => Vec::new(),
    }
}

/// ` 3. Ajax - PSV:` for each of so many `matches`, all of one width.
pub(super) fn labels(names: &[String], matches: usize) -> Vec<String> {
    let label = |at: usize| match names.get(at).filter(|name| !name.is_empty()) {
        Some(name) => format!("{:2}. {name}:", at + 1),
        None => format!("{0:2}. Match {0}:", at + 1),
    };
    let width = (0..matches)
        .map(|at| label(at).chars().count())
        .max()
        .unwrap_or(0);
    (0..matches)
        .map(|at| format!("{:width$}", label(at)))
        .collect()
}
