//! One line of a file of rows: its words, its label, and whether it could be a row.

use std::fmt::Display;

use crate::Error;
use crate::budget::Meter;
use crate::pool::files::cells::{cells, sure_delimiter, uncommented};
use crate::pool::signs::sign;
use crate::wording::{bytes, quoted};

pub(super) const TASK: &str = "reading the rows";

/// The longest line, in bytes. One is read at a stretch, with no look at the clock.
const LONGEST_LINE: usize = 8_000_000;

const COMMENTS: [&str; 3] = ["#", "%", "//"];

pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
    /// Every character but the separators, with one space between words.
    words: String,
}

pub(super) fn is_signs(word: &str) -> bool {
    word.chars().all(|c| sign(c).is_some())
}

/// Whether it is signs, or signs with a slip of the finger.
fn is_nearly_signs(word: &str) -> bool {
    4 * word.chars().filter(|&c| sign(c).is_none()).count() <= word.chars().count()
        && (is_signs(word) || word.len() > 4 || word.contains(char::is_alphabetic))
}

/// Whether it reads as a word of some language.
pub(super) fn is_name(word: &str) -> bool {
    let letters = word
        .chars()
        .filter(|&c| c.is_alphabetic() && !matches!(c, 'x' | 'X'));
    !is_nearly_signs(word) && 2 * letters.count() > word.chars().count().max(2)
}

/// The rows in a block that starts with `M8`, or 1 for the `E` of a single row.
pub(super) fn block_size(word: &str) -> Option<usize> {
    match word {
        "E" | "e" => Some(1),
        _ => word.strip_prefix(['M', 'm'])?.parse().ok(),
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|\"'“”‘’[](){}<>".contains(c)
}

fn is_joiner(c: char) -> bool {
    matches!(c, '-' | '–' | '—' | '/' | '.' | ':' | '=')
}

/// Appends the words of `token`. `1-X-2` is three and `1.0` is `1`; but a minus sign, a fraction and
/// the mark after a row's number stay, and so does a date, so that none is misread as signs.
fn push_words(token: &str, words: &mut String) {
    let token = token
        .strip_suffix(".0")
        .filter(|whole| !whole.contains('.'))
        .unwrap_or(token);
    let parts = || token.split(is_joiner).filter(|part| !part.is_empty());
    let is_number = |part: &str| part.bytes().all(|b| b.is_ascii_digit());
    let marks = token.matches(is_joiner).count();
    let stays = marks == 0
        || parts().all(is_number)
            && match marks {
                1 => token.starts_with('-') || token.contains('.') || token.ends_with(':'),
                _ => !parts().all(is_signs),
            };
    let mut push = |word| words.extend([word, " "]);
    match parts().next() {
        Some(_) if stays => push(token),
        _ => parts().for_each(push),
    }
}

impl<'a> Line<'a> {
    pub(super) fn new(number: usize, text: &'a str) -> Self {
        let text = text.trim();
        // `#3 1X21` is numbered, and no comment.
        let after_hash = text.strip_prefix('#').and_then(|rest| rest.split_once(' '));
        let numbered = after_hash.filter(|(number, rest)| {
            number.trim_end_matches([':', '.']).parse::<u32>().is_ok()
                && rest.split_whitespace().all(is_signs)
        });
        let mut content = text[usize::from(numbered.is_some())..].to_owned();
        if let Some((name, rest)) = content.split_once(" #")
            && is_name(name)
            && rest.starts_with(|c: char| c.is_ascii_digit())
        {
            content = format!("{name} {rest}");
        }
        if !content.contains('(') {
            content = content.replacen(')', ": ", 1);
        }
        let cells = cells(
            &content,
            sure_delimiter(&content).unwrap_or(b','),
            &COMMENTS,
        );
        let is_table = cells.iter().filter(|cell| !cell.trim().is_empty()).count() > 2;
        let mut words = String::with_capacity(content.len() + 1);
        for cell in &cells {
            let (start, tokens) = (words.len(), cell.split(is_separator));
            tokens.for_each(|token| push_words(token, &mut words));
            // One cell of a table is one match, however its signs are set apart.
            if is_table && content.contains('"') && words[start..].split(' ').all(is_signs) {
                let joined = words.split_off(start).replace(' ', "");
                push_words(&joined, &mut words);
            }
        }
        Self {
            number,
            text,
            words,
        }
    }

    pub(super) fn words(&self) -> Vec<&str> {
        self.words.split_terminator(' ').collect()
    }

    pub(super) fn fault(&self, cause: impl Display) -> Error {
        Error::input(format_args!(
            "line {}: {} {cause}",
            self.number,
            quoted(self.text)
        ))
    }
}

/// The lines that hold anything but a rule. Each pair of brackets in `[[…], […]]` is a line.
pub(super) fn lines<'a>(text: &'a str, meter: &Meter) -> Result<Vec<Line<'a>>, Error> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let is_nested = line.trim_start().starts_with(['[', '(', '{']);
        let line = if is_nested {
            uncommented(line, &COMMENTS)
        } else {
            line
        };
        for piece in line.split_inclusive(|c| is_nested && matches!(c, ']' | ')' | '}')) {
            if (number + lines.len()) % 256 < 2 {
                meter.tick(TASK)?;
            }
            meter.afford(
                TASK,
                (2 * text.len() + 24 * piece.len() + 160 * lines.len()) as u64,
            )?;
            if piece.len() > LONGEST_LINE {
                let most = bytes(LONGEST_LINE as u64);
                return Err(Error::limit(format_args!(
                    "line {number} is longer than {most}; write one row on each line"
                )));
            }
            let line = Line::new(number, piece);
            let is_rule = line
                .words
                .chars()
                .all(|c| matches!(c, ' ' | '+' | '_' | '*' | '~' | '`'));
            lines.extend((!is_rule && !line.text.starts_with("```")).then_some(line));
        }
    }
    Ok(lines)
}

/// A line's words, without the `Rad 3:` or `12.` before them.
pub(super) struct Labelled<'a> {
    /// The letters of the label, in lower case.
    pub(super) name: String,
    pub(super) body: &'a [&'a str],
}

/// Whether it is a row's number and the mark after it.
fn is_marked_number(word: &str) -> bool {
    (word.strip_suffix(['.', ':'])).is_some_and(|number| number.parse::<u64>().is_ok())
}

impl<'a> Labelled<'a> {
    pub(super) fn new(words: &'a [&'a str]) -> Self {
        let is_initial = |word: &str| {
            let mut chars = word.chars();
            chars
                .next()
                .is_some_and(|c| c.is_alphabetic() && sign(c).is_none())
                && chars.as_str().parse::<u64>().is_ok()
                && block_size(word).is_none()
        };
        let is_short_name = |word: &str| ["no", "nr", "n°", "nº"].contains(&&*word.to_lowercase());
        let mut named = words.iter().take_while(|word| is_name(word)).count();
        if named == 0 && words.len() > 1 && (is_initial(words[0]) || is_short_name(words[0])) {
            named = 1;
        }
        let letters = words[..named].iter().flat_map(|word| word.chars());
        let letters = letters
            .filter(|c| c.is_alphabetic())
            .flat_map(char::to_lowercase);
        let body = match &words[named..] {
            [first, rest @ ..]
                if is_marked_number(first) && !rest.iter().any(|w| is_marked_number(w)) =>
            {
                rest
            }
            body => body,
        };
        Self {
            name: letters.collect(),
            body,
        }
    }
}

/// The number that `word` ends in.
pub(super) fn number_in(word: &str) -> Option<usize> {
    word.trim_start_matches(|c: char| !c.is_ascii_digit())
        .parse()
        .ok()
}

/// Whether the words number the columns: `1 2 3 4`, `0 1 2 3`, or `row m1 m2 m3`.
pub(super) fn numbers_columns(words: &[&str]) -> bool {
    let numbers: Vec<_> = words
        .iter()
        .filter(|word| !is_name(word) || number_in(word).is_some())
        .map(|word| number_in(word))
        .collect();
    let counts_from = |first: usize| (first..).zip(&numbers).all(|(n, found)| *found == Some(n));
    let is_lettered = words.iter().all(|word| !is_signs(word));
    !numbers.is_empty() && counts_from(0)
        || (numbers.len() > 2 || is_lettered && numbers.len() == 2) && counts_from(1)
}

/// Whether the words hold about as many signs as there are matches: together, or among a few words
/// that stand for others, as `NaN` does.
pub(super) fn could_be_row(words: &[&str], matches: usize) -> bool {
    let enough = (matches - matches / 4).max(3);
    let length = |run: &[&str]| run.iter().map(|word| word.chars().count()).sum::<usize>();
    let runs = || words.split(|word| !is_nearly_signs(word));
    let others = runs().count() - 1;
    let is_whole = |word: &&str| {
        word.chars().count() == matches && is_signs(word) && word.contains(char::is_alphabetic)
    };
    runs().any(|run| length(run) >= enough)
        || words.len() > 2 * others && runs().map(length).sum::<usize>() + others >= enough
        || words.iter().any(is_whole)
}
