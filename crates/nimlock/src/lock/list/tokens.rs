//! Cutting a line into words, brackets and signs.
//!
//! Only the characters named here separate words. Any other stays in its word, so that a wildcard
//! or a slip of the finger is refused later, and never dropped.

use std::borrow::Cow;

use super::is_digits;
use super::sheet::{BAR, COMMA, DASH, Gap, WIDE};

/// Stands for LaTeX's `\\`, which ends a row within a line.
pub(super) const ROW_END: char = '\u{1e}';

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(Cow<'a, str>, Gap),
    /// A bracket, and the name of the function that it calls, if any.
    Open(char, &'a str),
    Close(char),
    /// `=`, `:`, `:=` or `<-` as `'='`; a comparison as `'<'` or `'>'`.
    Sign(char),
    Semicolon,
    RowEnd,
}

impl Token<'_> {
    pub(super) fn word(&self) -> Option<&str> {
        match self {
            Self::Word(word, _) => Some(word),
            _ => None,
        }
    }
}

/// What a separator adds to a gap.
fn gap_of(c: char) -> Option<Gap> {
    match c {
        ' ' | '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '@' | '\u{200b}' => Some(0),
        ',' | '，' | '、' => Some(COMMA),
        '\t' => Some(WIDE),
        '|' | '&' | '/' | '·' | '•' | '→' | '\u{2500}'..='\u{257f}' => Some(BAR),
        _ => c.is_whitespace().then_some(0),
    }
}

fn ends_word(c: char) -> bool {
    !c.is_ascii_alphanumeric() && (gap_of(c).is_some() || "()[]{}<>=:;≤≥\u{1e}".contains(c))
}

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '−' | '–' | '—')
}

/// Appends the tokens of `line`. With `signs`, `+` and `-` are symbols like any other.
pub(super) fn cut<'a>(line: &'a str, signs: bool, tokens: &mut Vec<Token<'a>>) {
    let (mut rest, mut gap, start, mut has_dash) = (line, 0, tokens.len(), false);
    while let Some(c) = rest.chars().next() {
        let mut after = &rest[c.len_utf8()..];
        let arrow = ["->", "=>"].into_iter().find(|_| matches!(c, '-' | '='));
        if !(ends_word(c) || arrow.is_some() && after.starts_with('>')) {
            let word;
            (word, after) = rest.split_at(word_length(rest));
            match after.chars().next() {
                Some(open @ ('(' | '<')) if is_call(word, after) => {
                    tokens.push(Token::Open(open, word));
                    after = &after[1..];
                }
                // Magma's `V![…]` and GAP's `Z(3)^0*[…]`.
                Some('[' | ' ') if is_coercion(word, after) => {
                    tokens.push(Token::Open('[', word));
                    after = &after.trim_start()[1..];
                }
                _ if signs || word.bytes().all(|byte| byte.is_ascii_alphanumeric()) => {
                    tokens.push(Token::Word(word.into(), gap));
                }
                // A full stop.
                _ if word == "." && matches!(tokens[start..].last(), Some(Token::Close(_))) => {}
                _ => {
                    has_dash |= word.chars().all(is_dash);
                    push_marked(word, gap, tokens);
                }
            }
            gap = 0;
        } else if let Some(more) = gap_of(c) {
            gap |= if after.starts_with(' ') && c == ' ' {
                WIDE
            } else {
                more
            };
        } else if c != '<' || !line[..line.len() - rest.len()].ends_with('\'') {
            // That leaves out NumPy's `'<U3'`.
            let (token, length) = mark(c, after, tokens[start..].last());
            after = &after[length..];
            match token {
                Some(token) => tokens.push(token),
                None => gap |= BAR,
            }
        }
        rest = after;
    }
    if has_dash {
        drop_dashes(tokens, start);
    }
}

/// The token that starts with `c`, if it is no mere separator, and its bytes in `after`.
fn mark<'a>(c: char, after: &str, last: Option<&Token>) -> (Option<Token<'a>>, usize) {
    let follows_name = || {
        let letters = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count();
        last.and_then(Token::word).is_some_and(|w| letters(w) > 1)
    };
    match (c, after.chars().next()) {
        ('-' | '=', Some('>')) => (None, 1),
        (':' | '=', Some('=')) | ('<', Some('-'))
            if !after[1..].starts_with(char::is_numeric) || c != '<' =>
        {
            (Some(Token::Sign('=')), 1)
        }
        ('<' | '>', Some('=')) => (Some(Token::Sign(c)), 1),
        ('≤', _) => (Some(Token::Sign('<')), 0),
        ('≥', _) => (Some(Token::Sign('>')), 0),
        (':', Some(next)) if next.is_alphanumeric() && !follows_name() => (None, 0),
        (':' | '=', _) => (Some(Token::Sign('=')), 0),
        (';', _) => (Some(Token::Semicolon), 0),
        (ROW_END, _) => (Some(Token::RowEnd), 0),
        ('(' | '[' | '{' | '<', _) => (Some(Token::Open(c, "")), 0),
        _ => (Some(Token::Close(c)), 0),
    }
}

fn is_coercion(word: &str, after: &str) -> bool {
    word.ends_with(['!', '*']) && after.trim_start().starts_with('[')
}

fn is_call(word: &str, after: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || matches!(c, '.' | '*'))
        && !after.starts_with("<=")
        && !after.starts_with("<-")
}

/// The bytes of the word that starts `text`. A field element may hold brackets and spaces.
fn word_length(text: &str) -> usize {
    let mut end = 0;
    loop {
        let plain = text[end..].bytes().take_while(u8::is_ascii_alphanumeric);
        end += plain.count();
        let (word, rest) = text.split_at(end);
        let Some(c) = rest.chars().next() else {
            return end;
        };
        end += match c {
            '-' if rest.starts_with("->") && end > 0 => return end,
            _ if !ends_word(c) => c.len_utf8(),
            '(' if is_gap_root(word) || is_wrapper(word) => {
                let is_mark = |c| matches!(c, '(' | ')' | '[' | ',');
                match rest[1..]
                    .find(is_mark)
                    .filter(|&at| rest[1 + at..].starts_with(')'))
                {
                    Some(at) => at + 2,
                    None => return end,
                }
            }
            ' ' if rest.starts_with(" + ")
                && rest[3..].starts_with(char::is_alphanumeric)
                && (word.contains(char::is_alphabetic)
                    || rest[3..].starts_with(char::is_alphabetic)) =>
            {
                3
            }
            ' ' if word == "*" && (rest.starts_with(" Z(") || rest.starts_with(" One(")) => 1,
            _ => return end,
        };
    }
}

fn is_gap_root(word: &str) -> bool {
    (word.strip_suffix('Z'))
        .is_some_and(|before| before.is_empty() || before.trim_end().ends_with('*'))
}

/// Whether `name(x)` is only the number or the text x, as NumPy prints it in a list.
fn is_wrapper(name: &str) -> bool {
    let kind = name.strip_prefix("np.").unwrap_or(name);
    let kind = kind.trim_end_matches(|c: char| c.is_ascii_digit());
    matches!(kind, "int" | "uint" | "float" | "str_" | "Integer")
}

/// Pushes a word that is more than letters and digits.
fn push_marked<'a>(word: &'a str, gap: Gap, tokens: &mut Vec<Token<'a>>) {
    let wrapped = word.split_once('(').filter(|(name, _)| is_wrapper(name));
    if let Some(inner) = wrapped.and_then(|(_, rest)| rest.strip_suffix(')')) {
        return push_marked(inner.trim_matches(['\'', '"']), gap, tokens);
    }
    if let Some(number) = whole_number(word) {
        return tokens.push(Token::Word(number, gap));
    }
    let stopped = word.strip_suffix('.');
    let word = stopped
        .filter(|w| w.ends_with(char::is_alphanumeric))
        .unwrap_or(word);
    // `1-2-3` and `1.2.3` are three words. A fraction, `$.1` and `lower_bound` are one.
    let dotted = word.matches('.').count() > 1;
    let pieces = word.split(|c| is_dash(c) || c == '_' || (dotted && c == '.'));
    let is_piece = |piece: &str| {
        let is_short = is_digits(piece) || piece.chars().count() == 1;
        piece.chars().all(char::is_alphanumeric)
            && (is_short || !(piece.is_empty() || dotted || word.contains('_')))
    };
    let is_subscript = word.matches('_').count() == 1 && word.starts_with(char::is_alphabetic);
    if pieces.clone().all(is_piece) && !is_subscript {
        let gaps = std::iter::once(gap).chain(std::iter::repeat(DASH));
        tokens.extend((pieces.zip(gaps)).map(|(piece, gap)| Token::Word(piece.into(), gap)));
    } else if word.contains(' ') {
        tokens.push(Token::Word(word.replace(' ', "").into(), gap));
    } else {
        tokens.push(Token::Word(word.into(), gap));
    }
}

/// `2.0`, `+2` and `2.000e+00` as `2`. Not `1.02E+12`, for which a spreadsheet has lost digits.
pub(super) fn whole_number(word: &str) -> Option<Cow<'_, str>> {
    let bare = word.strip_prefix(['-', '−', '+']).unwrap_or(word);
    let (mantissa, exponent) = match bare.split_once(['e', 'E']) {
        Some((mantissa, exponent)) if mantissa.contains('.') || exponent.starts_with('+') => {
            (mantissa, exponent.parse().ok()?)
        }
        _ => (bare, 0),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (raised, rest) = fraction.split_at_checked(exponent)?;
    let sound = is_digits(whole)
        && raised.bytes().all(|byte| byte.is_ascii_digit())
        && rest.bytes().all(|byte| byte == b'0');
    let negative = word.starts_with(['-', '−']) && mantissa.contains(|c| c > '0');
    sound.then(|| match (negative, raised) {
        (false, "") => whole.into(),
        _ => [if negative { "-" } else { "" }, whole, raised]
            .concat()
            .into(),
    })
}

/// Takes lone dashes for separators if there is one between every two words, or one after the
/// first alone. Otherwise they may stand for symbols, and stay.
fn drop_dashes(tokens: &mut Vec<Token>, start: usize) {
    let is_lone = |token: &Token| token.word().is_some_and(|word| word.chars().all(is_dash));
    let words = Vec::from_iter(
        tokens[start..]
            .iter()
            .filter_map(|t| t.word().map(|_| is_lone(t))),
    );
    let alternate = words.len() % 2 == 1 && (0..words.len()).all(|at| words[at] == (at % 2 == 1));
    let after_first = words.len() > 2 && (0..words.len()).all(|at| words[at] == (at == 1));
    if alternate || after_first {
        let mut follows = false;
        for mut token in tokens.split_off(start) {
            let lone = is_lone(&token);
            if let (Token::Word(_, gap), true) = (&mut token, follows && alternate) {
                *gap |= DASH;
            }
            tokens.extend((!lone).then_some(token));
            follows = lone;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_character_of_a_word_is_dropped() {
        for (line, words) in [
            ("1-2-3 1.2.3 a_b_c 0:1", "1 2 3 1 2 3 a b c 0 1"),
            ("1. 2.0 +3 -1.0 -0.0 1.20e+01 0110.0", "1 2 3 -1 0 12 0110"),
            ("2.5 1e5 1.02E+12 1.5e-01", "2.5 1e5 1.02E+12 1.5e-01"),
            ("12? 1*3 . .1.1 0..9 1--2", "12? 1*3 . .1.1 0..9 1--2"),
            (
                "0*Z(2) Z(2^2)^2 2*z2 + 1 $.1^2 z_2",
                "0*Z(2) Z(2^2)^2 2*z2+1 $.1^2 z_2",
            ),
            ("np.int64(3), np.str_('012')", "3 012"),
            ("1 - 2 - 3", "1 2 3"),
            ("1 - - 1", "1 - - 1"),
            ("0->1 -> 2", "0 1 2"),
        ] {
            let mut tokens = Vec::new();
            cut(line, false, &mut tokens);
            let found = Vec::from_iter(tokens.iter().map(|token| token.word().unwrap()));
            assert_eq!(found.join(" "), words);
        }
    }
}
