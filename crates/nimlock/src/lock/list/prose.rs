//! The facts in a title, a comment or a line of source: `q = 3`, `K_3(6,1)`, `over GF(4)`.

use nimlock_read::{is_digits, plain_key};
use nimlock_verify::Field;

use super::element::field_size;
use super::facts::{Facts, Key, Matrix, names_modulus};
use super::polynomial::Polynomial;
use super::{is_among, refuse};
use crate::Error;
use crate::wording::bytes;

/// A key may follow these words and keep its meaning. `group size` is not the size.
const FILLERS: &str = "code cover covering hamming word codeword block list ring field total \
    of with has and a an the for at is let const var int def nimlock check lock";

/// The starts of words that say that a matrix is not just what is printed.
const CHANGES: &str = "transpos identity circulant shifts omit redundant exponent logarithm \
    prepend append augment adjoin powers octal additive representatives";

/// Words that say that a list is not all printed.
const UNPRINTED: &str = "shifts rotations complements multiples translates representatives";

/// Words beside a matrix that say nothing of its field.
const HARMLESS: &str = "a the of generator parity check paritycheck matrix code g h c ans array nparray \
    begin end equation";

/// Text is searched at a stretch, with no look at the clock, so it has at most this many bytes.
const LONGEST: usize = 16_000;

pub(super) const FIELDS: &str = "GF FiniteField GaloisField";
pub(super) const INTEGERS: &str = "Zmod ZmodnZ Integers IntegerRing IntegerModRing";

/// `text` without LaTeX's markup.
pub(super) fn unmarked(text: &str) -> String {
    let markup = [
        ("\\mathbb", ""),
        ("\\mathbf", ""),
        ("\\mathrm", ""),
        ("\\text", ""),
        ("\\left", ""),
        ("\\right", ""),
        ("\\mid", "|"),
        ("\\times", "×"),
        ("\\leq", "<"),
        ("\\le", "<"),
        ("≤", "<"),
        ("<=", "<"),
        ("\\,", " "),
        ("\\;", " "),
        ("**", "^"),
        ("𝔽", "F"),
        ("ℤ", "Z"),
    ];
    let replace = |text: String, (marked, plain)| {
        if text.contains(marked) {
            text.replace(marked, plain)
        } else {
            text
        }
    };
    markup
        .into_iter()
        .fold(text.to_owned(), replace)
        .replace(['\\', '$', '{', '}'], "")
}

/// Words such as `K_3`, `2^3` and `0-9`, and each other character but a space.
pub(super) fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let end = text.find(|c: char| !c.is_alphanumeric() && !"_^×-.".contains(c));
        let token;
        (token, text) = text.split_at(end.unwrap_or(text.len()).max(first.len_utf8()));
        let sentence = token
            .strip_suffix('.')
            .filter(|word| !word.is_empty() && !word.ends_with('.'));
        match sentence {
            Some(word) => tokens.extend([word, "."]),
            None => tokens.extend((!first.is_whitespace()).then_some(token)),
        }
    }
    tokens
}

pub(super) fn is_word(token: &str) -> bool {
    token.contains(char::is_alphanumeric)
}

/// One line, in which `at` is where the search has come to.
struct Phrase<'t> {
    tokens: &'t [&'t str],
    at: usize,
    line: u32,
    in_comment: bool,
}

/// Notes what in `text` may change the meaning of a matrix.
pub(super) fn warnings(text: &str, line: u32, facts: &mut Facts) {
    if text.len() > LONGEST {
        return facts.doubt(text, line);
    }
    let text = unmarked(text);
    let (tokens, lower) = (tokens(&text), text.to_lowercase());
    let is_other = ["generator poly", "check poly", "g(x)", "h(x)", "enumerator"]
        .iter()
        .any(|name| lower.contains(name));
    if !is_other && text.contains(['+', '-']) && facts.polynomials.len() < 100 {
        (facts.polynomials).extend(Polynomial::all_in(&text).into_iter().map(|own| (own, line)));
    }
    let is_default =
        lower.contains("conway") && !["not ", "non-"].iter().any(|word| lower.contains(word));
    for (at, &token) in tokens.iter().enumerate() {
        let (word, near) = (
            plain_key(token),
            [at.wrapping_sub(1), at + 1].map(|at| tokens.get(at).copied()),
        );
        if names_modulus(&word) && !is_other && !is_default {
            facts.modulus.get_or_insert(line);
        }
        let is_identity = token
            .strip_prefix('I')
            .is_some_and(|size| size.is_empty() || size.starts_with('_') || is_digits(size));
        let is_block = is_identity
            && near
                .iter()
                .any(|token| matches!(token, Some("|" | "[" | "(" | "]" | ")")));
        let is_power = token.starts_with('^')
            && !matches!(token, "^0" | "^1")
            && !tokens
                .get(at.wrapping_sub(4))
                .is_some_and(|name| is_among(FIELDS, name));
        let is_unit = word == "unit"
            && near[1].is_some_and(|next| is_among("matrix vectors columns block", next));
        if is_block
            || is_unit
            || is_power
            || CHANGES.split(' ').any(|start| word.starts_with(start))
        {
            facts.doubt(token, line);
        }
        if matches!(
            (word.as_str(), near[0]),
            ("column", Some("each" | "Each" | "per"))
        ) || word == "columns" && near[1] == Some("are")
        {
            facts.downwards.get_or_insert(line);
        }
    }
}

/// Moves the facts in `text` to `facts`, and gives the words that are left.
pub(super) fn take(
    text: &str,
    line: u32,
    in_comment: bool,
    facts: &mut Facts,
) -> Result<Vec<String>, Error> {
    if text.len() > LONGEST {
        return Err(refuse(
            line,
            format_args!(
                "it is no try, and too long for a title or a comment, which has at most {}; mend it, or take it out",
                bytes(LONGEST as u64)
            ),
        ));
    }
    warnings(text, line, facts);
    let text = unmarked(text);
    let tokens = tokens(&text);
    // What a code was made from is another code.
    let end = tokens
        .iter()
        .position(|&token| in_comment && token == "from");
    let tokens = &tokens[..end.unwrap_or(tokens.len())];
    let (mut phrase, mut left) = (
        Phrase {
            tokens,
            at: 0,
            line,
            in_comment,
        },
        Vec::new(),
    );
    while let Some(&token) = tokens.get(phrase.at) {
        let length = phrase.fact(facts)?;
        left.extend(
            (length == 0 && (is_word(token) || token.contains(".."))).then(|| token.to_owned()),
        );
        phrase.at += length.max(1);
    }
    if let Some(word) = left
        .iter()
        .find(|word| !in_comment && is_among(UNPRINTED, &plain_key(word)))
    {
        facts.unprinted.get_or_insert_with(|| (word.clone(), line));
    }
    facts.has_more |= left
        .iter()
        .any(|word| !is_among(HARMLESS, &plain_key(word)));
    let words = &left[usize::from(
        left.first()
            .is_some_and(|word| is_among("a the", &word.to_lowercase())),
    )..];
    if let Some(last) = words
        .iter()
        .take(3)
        .position(|word| word.eq_ignore_ascii_case("matrix"))
        && (!in_comment || words.len() <= last + 2)
    {
        facts.matrix = Matrix::named(&words[..=last].concat()).or(facts.matrix);
    }
    Ok(left)
}

impl<'t> Phrase<'t> {
    /// The token so far on, or back. Empty if there is none.
    fn token(&self, offset: isize) -> &'t str {
        let token = self
            .at
            .checked_add_signed(offset)
            .and_then(|at| self.tokens.get(at));
        token.copied().unwrap_or("")
    }

    /// Whether one of the words nearby is among these, in either case.
    fn mentions(&self, words: &str) -> bool {
        (-16..16).any(|offset| is_among(words, &self.token(offset).to_lowercase()))
    }

    /// Takes the fact that starts here, and gives its length in tokens, or 0.
    fn fact(&self, facts: &mut Facts) -> Result<usize, Error> {
        let (line, rest) = (self.line, &self.tokens[self.at..]);
        let (name, number) = (rest[0].rsplit('.').next().unwrap_or(""), |text: &str| {
            text.parse::<u32>().ok()
        });
        let mut set = |key, value: Option<u32>, length| match value {
            Some(value) => facts.set(key, (value, line)).map(|()| length),
            None => Ok(0),
        };
        // A prime field may be only the one that an extension is built on.
        let is_base = || {
            let is_prime = number(self.token(2))
                .and_then(Field::prime_power)
                .is_some_and(|(_, degree)| degree == 1);
            is_prime
                && self.token(3) == ")"
                && (self.mentions("ext polynomialring polygen indeterminate")
                    || matches!(self.token(4), "[" | ".extension"))
        };
        let field =
            || match self.in_comment && !matches!(self.token(-1), "over" | "Over" | ":" | "=") {
                _ if is_base() => Key::Prime,
                true => Key::Mentioned,
                false => Key::Field,
            };
        match *rest {
            [_, "(", size, ",", degree, ")", ..] if is_among(FIELDS, name) && is_digits(degree) => {
                set(
                    field(),
                    number(size)
                        .zip(number(degree))
                        .and_then(|(p, m)| p.checked_pow(m)),
                    6,
                )
            }
            [_, "(", size, ..] if is_among(FIELDS, name) => set(field(), field_size(size), 3),
            [_, "(", modulus, ")", ..] if is_among(INTEGERS, name) => {
                set(Key::Q, number(modulus), 0)?;
                set(Key::Modular, number(modulus), 4)
            }
            [word, ..]
                if is_among("binary ternary quaternary", &word.to_lowercase())
                    && !matches!(self.token(1), "=" | ":") =>
            {
                let size = ["binary", "ternary", "quaternary"]
                    .iter()
                    .position(|name| word.eq_ignore_ascii_case(name));
                set(Key::Mentioned, size.map(|at| at as u32 + 2), 1)
            }
            ["]", size, ..] if size.starts_with('_') => set(Key::Mentioned, number(&size[1..]), 2),
            ["mod" | "modulo", modulus, ..] | ["Z", "/", modulus, ..] => {
                set(Key::Modular, number(modulus.trim_end_matches('Z')), 2)
            }
            [ring, ..] if ring.starts_with('Z') && ring.len() > 1 => set(
                Key::Modular,
                number(
                    ring[1..]
                        .trim_start_matches('_')
                        .trim_end_matches("-linear"),
                ),
                1,
            ),
            [size, ..] if size.starts_with("F_") => set(
                if self.token(-1) == "over" {
                    Key::Field
                } else {
                    Key::Mentioned
                },
                field_size(&size[2..]),
                1,
            ),
            ["size", size, ..] if self.token(-1) == "of" && self.mentions("field") => {
                set(Key::Field, field_size(size), 2)
            }
            [_, "=", "Z", "(", size, ")"] | [_, ":", "=", "Z", "(", size, ")", ";", ..] => {
                set(Key::Field, field_size(size), 6)
            }
            [cell, "(", length, ",", wrong, ")", ..] if cell.starts_with('K') => {
                let q = cell[1..].trim_start_matches('_');
                let fits = number(length)
                    .zip(number(wrong))
                    .filter(|_| is_digits(q) || matches!(q, "" | "q"));
                facts
                    .cells
                    .extend(fits.map(|(length, wrong)| ((number(q), length, wrong), line)));
                Ok(6 * usize::from(fits.is_some()))
            }
            ["[", length, ",", dimension, ..]
                if self.at < 4 && !self.in_comment && self.mentions("linear") =>
            {
                set(Key::Length, number(length), 0)?;
                set(Key::Dimension, number(dimension), 4)
            }
            [first, ..] if first.starts_with(|c: char| c.is_ascii_digit()) => self.count(facts),
            _ => self.pair(facts),
        }
    }

    /// `9 codewords`, `9×4 matrix`, `8×8×8 lock` and `2 of 3 rings must match`.
    fn count(&self, facts: &mut Facts) -> Result<usize, Error> {
        let (line, rest) = (self.line, &self.tokens[self.at..]);
        let mut state = |key, values: &[&str], length| {
            Ok(length * usize::from(facts.state(key, values, line, true)?))
        };
        let is_shape = || {
            self.mentions("tibble") || !self.in_comment && self.mentions("matrix array dataframe")
        };
        match *rest {
            [matching, "of", _, _, "must", "match", ref wear @ ..] => {
                state("match", &[matching], 0)?;
                if let ["to", "within", steps, ..] = wear {
                    facts.tolerance = steps.parse().unwrap_or(0);
                }
                Ok(6)
            }
            [rings, "lock", ..] if rings.contains(['x', '×', '^']) => state("rings", &[rings], 2),
            [rows, "x" | "×", columns, ..] if is_shape() => state("shape", &[rows, columns], 3),
            [shape, ..] if shape.contains(['x', '×']) && is_shape() => {
                state("shape", &Vec::from_iter(shape.split(['x', '×'])), 1)
            }
            [
                count,
                noun @ ("codewords" | "words" | "tries" | "rows" | "columns"),
                ..,
            ] => {
                let is_edge = |offset, words| {
                    !is_word(self.token(offset)) || is_among(words, self.token(offset))
                };
                match is_edge(-1, "with has x") && is_edge(2, "of x over with") {
                    true => state(noun, &[count], 2),
                    false => Ok(0),
                }
            }
            _ => Ok(0),
        }
    }

    /// `key = value`, `key: [values]`, `radius 2` or `--rings 3^4`.
    fn pair(&self, facts: &mut Facts) -> Result<usize, Error> {
        let (key, before) = (self.token(0), self.token(-1).to_lowercase());
        let mut at = match (self.token(1), self.token(2)) {
            (":", "=") => 3,
            ("=" | ":", _) => 2,
            ("<", _) if matches!(key, "R" | "r" | "radius") => 2,
            _ if is_among(
                "radius length size rings --wrong --match --rings",
                &key.to_lowercase(),
            ) =>
            {
                1
            }
            _ => return Ok(0),
        };
        let is_qualified = key.len() > 1
            && !key.starts_with("--")
            && before.len() > 1
            && before.starts_with(char::is_alphabetic)
            && !matches!(self.token(-2), "=" | ":")
            && !is_among(FILLERS, &before);
        let key = match (before.as_str(), key.to_lowercase().as_str()) {
            ("alphabet" | "ring" | "field", "size") | ("field", "order") => "q",
            ("word" | "codeword" | "block", "size") => "n",
            ("list", "length") => "size",
            (_, "polynomial" | "poly") => key,
            _ if is_qualified => return Ok(0),
            _ => key,
        };
        at += isize::from(self.token(at) == "c" && self.token(at + 1) == "(");
        let is_bracketed = matches!(self.token(at), "(" | "[");
        at += isize::from(is_bracketed);
        // Only some keys have a list, which a comma may also end.
        let has_list = is_bracketed || is_among("alphabet symbols rings radices", &plain_key(key));
        let mut values = Vec::new();
        while is_word(self.token(at))
            && !matches!(self.token(at + 1), "=" | ":" | "(")
            && values.len() < 1000
        {
            let value = self.token(at);
            if !(values.is_empty()
                || is_bracketed
                || value.len() == 1 && has_list
                || value.starts_with(char::is_numeric))
            {
                break;
            }
            // R ends an integer in L.
            values.push(
                value
                    .strip_suffix('L')
                    .filter(|number| is_digits(number))
                    .unwrap_or(value),
            );
            at += 1 + isize::from(
                self.token(at + 1) == ","
                    && (has_list || is_digits(self.token(at + 2)) && !is_word(self.token(at + 3))),
            );
        }
        Ok(at as usize * usize::from(facts.state(key, &values, self.line, true)?))
    }
}
