//! The words of a row, and whether they look like symbols.

use std::borrow::Cow;

use nimlock_read::{Row, Separator, is_digits, is_index_name, plain_key, whole};

use super::element::is_element;
use super::is_among;
use crate::lock::Symbols;

pub(super) type Word<'t> = Cow<'t, str>;

/// How the rows of one file are cut into words.
#[derive(Default)]
pub(super) struct Cutter {
    /// Whether `+` and `-` are symbols.
    pub(super) has_signs: bool,
    /// Whether each row starts with a label, such as `Try 1:`.
    pub(super) has_labels: bool,
    /// The columns that hold no symbol.
    pub(super) dropped: Vec<bool>,
    /// Whether the first word that is left is the row's number.
    pub(super) is_numbered: bool,
    /// The word for each ring, where the names of the columns are not in order.
    pub(super) order: Option<Vec<usize>>,
}

/// What stood between the words of a row.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Marks {
    pub(super) has_dash: bool,
    /// A digest of the places of its empty cells.
    pub(super) blanks: usize,
    /// The words in each cell, if there are several cells with equally many, and more than one.
    pub(super) group: Option<usize>,
}

pub(super) fn truth(word: &str) -> Option<&'static str> {
    match word {
        "true" | "True" | "TRUE" => Some("1"),
        "false" | "False" | "FALSE" => Some("0"),
        _ => None,
    }
}

/// No lock has a try of more digits than this.
const MOST_DIGITS: usize = 10_000;

/// The digits and base of an integer, as Python and C write it.
pub(super) fn integer(word: &str) -> Option<(&str, u32)> {
    let (digits, base) = match word.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0b" | "0B", digits)) => (digits, 2),
        _ => (word, 10),
    };
    let fits =
        (1..=MOST_DIGITS).contains(&digits.len()) && digits.chars().all(|c| c.is_digit(base));
    fits.then_some((digits, base))
}

pub(super) fn number(word: &str) -> Option<u64> {
    word.parse().ok()
}

/// The characters in a word.
#[inline]
pub(super) fn length(word: &str) -> usize {
    if word.is_ascii() {
        word.len()
    } else {
        word.chars().count()
    }
}

/// Whether a word can only be one symbol, and never one for each of its characters.
pub(super) fn is_one_symbol(word: &str) -> bool {
    let is_number = word.strip_prefix('-').is_some_and(is_digits);
    is_number || truth(word).is_some() || is_element(word)
}

/// Whether the symbols in `text` are `+`, `-` and perhaps `0`.
pub(super) fn has_signs(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !line.starts_with('#'));
    text.contains('+')
        && lines().all(|line| line.bytes().all(|byte| b"+-0 ,;\t[]()".contains(&byte)))
        && lines().any(|line| line.contains('+'))
}

/// Cuts a row of nothing but digits, with one `mark` or with spaces between, as most rows are.
#[inline]
fn cut_plain<'t>(text: &'t str, mark: u8, words: &mut Vec<Word<'t>>) -> bool {
    let mut start = 0;
    for (at, byte) in text.bytes().enumerate() {
        if byte.is_ascii_digit() {
            continue;
        } else if byte != mark || at == start && mark != b' ' {
            return false;
        } else if at > start {
            words.push(text[start..at].into());
        }
        start = at + 1;
    }
    words.push(text[start..].into());
    start < text.len()
}

impl Cutter {
    /// Puts the words of `row` in `words`.
    #[inline]
    pub(super) fn cut<'t>(&self, row: Row<'t>, words: &mut Vec<Word<'t>>) -> Marks {
        let mark = match row.separator() {
            Separator::Comma => b',',
            Separator::Semicolon => b';',
            Separator::Tab => b'\t',
            _ => b' ',
        };
        words.clear();
        let marks = match self.dropped.is_empty() && cut_plain(row.text(), mark, words) {
            true => Marks::default(),
            false => self.cut_any(row, words),
        };
        if self.is_numbered && !words.is_empty() {
            words.remove(0);
        }
        if let Some(order) = self
            .order
            .as_ref()
            .filter(|order| order.len() == words.len())
        {
            *words = order
                .iter()
                .map(|&at| std::mem::take(&mut words[at]))
                .collect();
        }
        marks
    }

    pub(super) fn words<'t>(&self, row: Row<'t>) -> Vec<Word<'t>> {
        let mut words = Vec::new();
        self.cut(row, &mut words);
        words
    }

    fn cut_any<'t>(&self, row: Row<'t>, words: &mut Vec<Word<'t>>) -> Marks {
        let labelled = self.has_labels.then(|| row.labelled()).flatten();
        let (mut marks, mut sizes, mut cells) = (Marks::default(), (usize::MAX, 0), 0);
        words.clear();
        for (at, cell) in labelled.map_or(row, |(_, rest)| rest).cells().enumerate() {
            let before = words.len();
            match whole(cell) {
                _ if self.dropped.get(at) == Some(&true) => continue,
                Some(number) => words.push(number),
                None => self.cut_cell(cell, words, &mut marks),
            }
            match words.len() - before {
                0 if cell.is_empty() => {
                    marks.blanks = marks.blanks.wrapping_mul(1_000_003).wrapping_add(at + 1)
                }
                0 => {}
                size => (sizes, cells) = ((sizes.0.min(size), sizes.1.max(size)), cells + 1),
            }
        }
        // Sage prints the element `a + 1` with its spaces.
        if !self.has_signs && words.iter().any(|word| word == "+") {
            let (mut joins, apart) = (false, std::mem::take(words));
            for word in apart {
                let is_plus = word == "+";
                match words.last_mut().filter(|_| joins || is_plus) {
                    Some(last) => last.to_mut().push_str(&word),
                    None => words.push(word),
                }
                joins = is_plus;
            }
            return marks;
        }
        marks.group = (cells > 1 && sizes.0 == sizes.1 && sizes.0 > 1).then_some(sizes.0);
        marks
    }

    fn cut_cell<'t>(&self, cell: &'t str, words: &mut Vec<Word<'t>>, marks: &mut Marks) {
        let has_dots = cell.split('.').all(is_digits) && cell.matches('.').count() > 1;
        let (mut start, mut last, mut is_call) = (0, ' ', false);
        for (at, c) in cell.char_indices().chain([(cell.len(), ' ')]) {
            let is_dash = matches!(c, '-' | '–' | '—')
                && !self.has_signs
                && last.is_alphanumeric()
                && !(matches!(last, 'e' | 'E')
                    && cell[start..].starts_with(|c: char| c.is_ascii_digit())
                    && at > start + 1);
            // The brackets of `Z(4)` and of `a^{2}` are a part of the word.
            let is_gap = match c {
                '(' | '{' if last.is_alphabetic() || "^_".contains(last) => {
                    std::mem::replace(&mut is_call, true)
                }
                ')' | '}' => !std::mem::take(&mut is_call),
                '$' => !cell[at + 1..].starts_with(".1"),
                '_' => last.is_ascii_digit(),
                '.' => has_dots,
                _ => c.is_whitespace() || "<>=,;|/:\"'“”‘’([]{`".contains(c),
            };
            if is_dash || is_gap {
                let word = &cell[start..at];
                words.extend((!word.is_empty()).then(|| whole(word).unwrap_or(word.into())));
                (start, marks.has_dash) = (at + c.len_utf8(), marks.has_dash || is_dash);
            }
            last = c;
        }
    }
}

/// What the words of a row look like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// Numbers, signs, elements of a field, or labels that are known.
    Symbols,
    /// Some of those, and letters that may be more.
    Mixed,
    /// Nothing but letters, in words of one length.
    Letters,
    Prose,
}

/// Whether a column's name is a word and a number, as `V1` or `Ring 2`.
pub(super) fn is_numbered_name(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.len() < name.len()
        && stem.starts_with(char::is_alphabetic)
        && stem.chars().all(|c| c.is_alphabetic() || " _.".contains(c))
        && !plain_key(name).starts_with("unnamed")
}

pub(super) fn look(words: &[Word], symbols: Option<&Symbols>) -> Look {
    let is_known = |word: &str| {
        symbols.is_some_and(|own| {
            own.has(word) || word.split_inclusive(|_| true).all(|label| own.has(label))
        })
    };
    let is_symbols = |word: &&Word| {
        word.chars()
            .all(|c| c.is_ascii_digit() || "+-.?*xXN×".contains(c))
            && !word.contains("..")
            || is_known(word)
            || is_one_symbol(word)
    };
    let others = Vec::from_iter(words.iter().filter(|word| !is_symbols(word)));
    let has_digit = |word: &Word| word.contains(|c: char| c.is_ascii_digit());
    let is_like_first = |word: &&Word| length(word) == length(&words[0]);
    let is_one_case =
        |word: &&Word| word.chars().all(char::is_lowercase) || word.chars().all(char::is_uppercase);
    let is_even = words.iter().all(|word| is_like_first(&word));
    let is_mixed = |word: &&Word| {
        length(word) == 1 && !word.contains(['…', '⋮', '⋯', '⋱'])
            || word.chars().all(char::is_alphanumeric)
                && (has_digit(word) || is_like_first(word) && is_one_case(word) && is_even)
    };
    let is_heading = |word: &Word| {
        is_index_name(word) || is_among("word words code tries", &word.to_lowercase())
    };
    match others.len() {
        _ if words.is_empty() => Look::Prose,
        0 => Look::Symbols,
        _ if is_even && words.iter().all(|word| is_one_case(&word)) => match words {
            [only] if is_heading(only) => Look::Prose,
            _ => Look::Letters,
        },
        _ if others.iter().all(is_mixed) => Look::Mixed,
        _ => Look::Prose,
    }
}
