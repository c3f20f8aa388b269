//! The words of a line in a file of rows, and what each can be.

use std::cell::LazyCell;

use nimlock_read::{Dialect, Row, is_digits};

use crate::pool::signs::sign;

/// `#3 1X21` is a numbered row, and no comment.
pub(super) const DIALECT: Dialect = Dialect {
    comment: |rest, starts_line| {
        let label = rest[1..]
            .split('#')
            .next()
            .and_then(|own| own.split_once(' '));
        let is_label = label.is_some_and(|(number, row)| {
            is_digits(number.trim_end_matches([':', '.']))
                && row.contains(|c| sign(c).is_some())
                && row.split([' ', '\t', ',', ';', '|', '-']).all(is_signs)
        });
        let is_comment = (Dialect::HASH.comment)(rest, starts_line) && !is_label;
        is_comment || rest.starts_with("// ")
    },
    ..Dialect::HASH
};

#[derive(Clone, Copy)]
pub(super) struct Word<'t> {
    pub(super) text: &'t str,
    pub(super) starts_cell: bool,
}

pub(super) fn is_signs(word: &str) -> bool {
    word.chars().all(|c| sign(c).is_some())
}

/// Whether it is signs, or signs with a slip of the finger.
fn is_nearly_signs(word: &str) -> bool {
    4 * word.chars().filter(|&c| sign(c).is_none()).count() <= word.chars().count()
        && (is_signs(word) || word.len() > 4 || word.contains(char::is_alphabetic))
}

impl Word<'_> {
    pub(super) fn len(&self) -> usize {
        self.text.chars().count()
    }

    pub(super) fn is_signs(&self) -> bool {
        is_signs(self.text)
    }

    pub(super) fn has_draw(&self) -> bool {
        self.text.contains(|c| sign(c) == Some(1))
    }

    /// Whether it reads as a word of some language, or as a date.
    pub(super) fn is_name(&self) -> bool {
        let is_letter = |c: &char| c.is_alphabetic() && !matches!(c, 'x' | 'X');
        !self.is_signs()
            && (2 * self.text.chars().filter(is_letter).count() > self.len().max(2)
                && !is_nearly_signs(self.text)
                || self.text.len() > 5 && self.text.matches(is_joiner).count() == 2)
    }

    /// The number in `3.`, `3:`, `3)`, `#3` or `R3`.
    pub(super) fn marked_number(&self) -> Option<u64> {
        let number = self.text.trim_start_matches(['#', 'R', 'r']);
        let number = number.trim_end_matches(['.', ':', ')']);
        (number.len() < self.text.len()).then(|| number.parse().ok())?
    }

    /// The rows in a block that starts with `M8`.
    pub(super) fn block_size(&self) -> Option<usize> {
        self.text.strip_prefix(['M', 'm'])?.parse().ok()
    }
}

fn is_joiner(c: char) -> bool {
    matches!(c, '-' | '–' | '—' | '/' | '.' | ':' | '=' | ')')
}

/// Whether it starts as `16:15` does.
fn is_time(cell: &str) -> bool {
    let first = cell.split(' ').next().and_then(|word| word.split_once(':'));
    first.is_some_and(|(_, minutes)| minutes.len() == 2 && is_digits(minutes))
}

/// Puts the words of `row` in place of `words`.
///
/// `1-X-2` is three and `1.0` is `1`. A minus sign, a fraction, a time, a date and the mark after a
/// number stay as they are, so that none is misread as signs.
pub(super) fn split<'t>(row: Row<'t>, words: &mut Vec<Word<'t>>) {
    words.clear();
    let is_bracketed = LazyCell::new(|| row.text().contains('('));
    for mut cell in row.cells() {
        let is_label = |at: &usize| {
            is_digits(&cell[..*at]) && cell[at + 1..].starts_with(|c| sign(c).is_some())
        };
        if words.is_empty()
            && let Some(at) = cell.find(':').filter(is_label)
            && !is_time(cell)
        {
            let (text, starts_cell) = (&cell[..=at], true);
            words.push(Word { text, starts_cell });
            cell = &cell[at + 1..];
        }
        let mut starts_cell = true;
        let mut push = |text| {
            let starts_cell = std::mem::take(&mut starts_cell);
            words.push(Word { text, starts_cell });
        };
        if !cell.is_empty() && is_signs(cell) {
            push(cell);
            continue;
        }
        let is_bracket = |c: char| c == ')' && *is_bracketed;
        for token in cell
            .split(|c: char| c.is_whitespace() || is_bracket(c) || ",;|\"'“”‘’[]({}<>".contains(c))
        {
            let whole = token.strip_suffix(".0").filter(|whole| is_digits(whole));
            let token = whole.unwrap_or(token);
            let parts = || token.split(is_joiner).filter(|part| !part.is_empty());
            let is_number = parts().all(|part| is_digits(part.trim_start_matches(['#', 'R', 'r'])));
            let stays = match token.matches(is_joiner).count() {
                1 => token.starts_with('-') || token.contains(['.', ':', ')']),
                _ => !parts().all(is_signs),
            };
            match parts().next() {
                Some(_) if is_number && stays => push(token),
                _ => parts().for_each(&mut push),
            }
        }
    }
}

/// A line as a name such as `Rad`, a marked number, and the rest.
pub(super) struct Parts<'w, 't> {
    pub(super) name: &'w [Word<'t>],
    pub(super) number: Option<u64>,
    pub(super) body: &'w [Word<'t>],
}

impl<'w, 't> Parts<'w, 't> {
    pub(super) fn new(words: &'w [Word<'t>]) -> Self {
        let is_name = |word: &&Word| {
            word.is_name()
                || word.text.eq_ignore_ascii_case("no")
                || word.text.eq_ignore_ascii_case("nr")
        };
        let (name, rest) = words.split_at(words.iter().take_while(is_name).count());
        let number = rest.first().and_then(Word::marked_number);
        let body = &rest[usize::from(number.is_some())..];
        Self { name, number, body }
    }
}

/// The letters of `words`, in lower case.
pub(super) fn letters(words: &[Word]) -> impl Iterator<Item = char> {
    let all = words.iter().flat_map(|word| word.text.chars());
    all.filter(|c| c.is_alphabetic())
        .flat_map(char::to_lowercase)
}

/// The signs at the end of a line.
pub(super) fn tail<'w, 't>(words: &'w [Word<'t>]) -> &'w [Word<'t>] {
    let before = words.iter().rposition(|word| !word.is_signs());
    &words[before.map_or(0, |at| at + 1)..]
}

/// How many columns the words number, if they are `1 2 3 4`, `0 1 2 3` or `row m1 m2 m3`.
pub(super) fn numbered_columns(words: &[Word]) -> Option<usize> {
    if words.iter().all(Word::is_signs) {
        return None;
    }
    let numbers = words.iter().filter_map(|word| {
        let digits = word.text.trim_start_matches(|c: char| !c.is_ascii_digit());
        (!digits.is_empty() || !word.is_name()).then(|| digits.parse::<usize>().ok())
    });
    let counts_from = |first| {
        numbers
            .clone()
            .zip(first..)
            .all(|(own, due)| own == Some(due))
    };
    let least = if words.iter().any(Word::is_signs) {
        3
    } else {
        2
    };
    (counts_from(0) || counts_from(1))
        .then(|| numbers.count())
        .filter(|&count| count >= least)
}

/// Whether a line can be passed over: it has a name, and far fewer signs than a row.
pub(super) fn is_title(words: &[Word], matches: usize) -> bool {
    let signs = words.iter().filter(|word| is_nearly_signs(word.text));
    let is_row = |word: &Word| word.len() == matches && word.has_draw();
    words.iter().any(Word::is_name)
        && signs.clone().map(Word::len).sum::<usize>() < (matches - matches / 4).max(3)
        && !signs.clone().any(is_row)
}
