//! The lines of a plain file, and the words of a line.

/// Whether a character only ever stands between names.
pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | ':' | '"' | '|')
}

/// The lines that hold anything, by their numbers, without their comments.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text
        .lines()
        .map(|line| line.split_once('#').map_or(line, |line| line.0));
    (1..)
        .zip(lines)
        .filter(|(_, line)| !line.chars().all(is_gap))
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// The words of a line, if there are just `N`.
pub(super) fn exactly<const N: usize>(line: &str) -> Option<[&str; N]> {
    let (mut words, mut found) = (words(line), [""; N]);
    for place in &mut found {
        *place = words.next()?;
    }
    words.next().is_none().then_some(found)
}

pub(super) fn is_number(word: &str) -> bool {
    let digits = word.trim_start_matches(['-', '+', '.']);
    digits.starts_with(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok()
}
