//! Finding the facts in a title, a comment or a line of source: `q = 3`, `K_3(6,1)`, `over GF(4)`.

use crate::Error;
use crate::lock::list::element::field_size;
use crate::lock::list::is_digits;
use crate::lock::list::sheet::{COMMA, DASH, FIELD};
use crate::lock::list::stated::{Fact, Stated};
use crate::lock::list::tokens::Token;

/// A key may follow these words and keep its meaning. `group size` is not the size.
const FILLERS: &str = "code cover covering hamming word codeword block list ring field total \
    of with has and a an the for at is let const var int def nimlock check lock";

/// One line, in which [`Phrase::at`] is where the search has come to.
struct Phrase<'t, 'a> {
    tokens: &'t [Token<'a>],
    at: usize,
    line: u32,
    in_comment: bool,
}

/// Moves every fact in `tokens` to `stated`.
pub(super) fn take(
    tokens: &mut Vec<Token>,
    stated: &mut Stated,
    line: u32,
    in_comment: bool,
) -> Result<(), Error> {
    // What a code was made from is another code.
    let is_from = |token: &Token| in_comment && token.word() == Some("from");
    let end = tokens.iter().position(is_from).unwrap_or(tokens.len());
    let mut phrase = Phrase {
        tokens: &tokens[..end],
        at: 0,
        line,
        in_comment,
    };
    if (2..=4).contains(&end) && phrase.mentions(&["matrix"]) {
        stated.name_matrix(&String::from_iter(
            phrase.tokens.iter().filter_map(Token::word),
        ));
    }
    let mut taken = Vec::new();
    while phrase.at < end {
        let length = phrase.fact(stated)?;
        taken.extend((length > 0).then_some(phrase.at..phrase.at + length));
        phrase.at += length.max(1);
    }
    let (mut at, mut taken) = (0, taken.into_iter().peekable());
    tokens.retain(|_| {
        taken.next_if(|range| range.end <= at);
        at += 1;
        taken.peek().is_none_or(|range| !range.contains(&(at - 1)))
    });
    Ok(())
}

impl Phrase<'_, '_> {
    /// The word so many tokens on, or back. Empty if that is no word.
    fn word(&self, offset: isize) -> &str {
        self.token(offset).and_then(Token::word).unwrap_or("")
    }

    fn token(&self, offset: isize) -> Option<&Token<'_>> {
        self.tokens.get(self.at.checked_add_signed(offset)?)
    }

    /// Whether one of the words nearby is among these, in either case.
    fn mentions(&self, words: &[&str]) -> bool {
        let is_named = |word: &str| words.iter().any(|named| named.eq_ignore_ascii_case(word));
        (-16..16).any(|offset| match self.token(offset) {
            Some(Token::Open(_, call)) => is_named(call),
            _ => is_named(self.word(offset)),
        })
    }

    /// The words in the brackets that open `offset` tokens on, if they hold nothing else.
    fn inside(&self, offset: usize) -> Option<&[Token<'_>]> {
        let rest = self.tokens.get(self.at + offset + 1..)?;
        let end = rest.iter().position(|token| token.word().is_none())?;
        matches!(rest[end], Token::Close(_)).then_some(&rest[..end])
    }

    fn fact_of<T>(&self, value: T) -> Fact<T> {
        Fact {
            value,
            line: self.line,
        }
    }

    /// Takes the fact that starts here, and gives its length in tokens, or 0.
    fn fact(&self, stated: &mut Stated) -> Result<usize, Error> {
        match &self.tokens[self.at] {
            Token::Open(bracket, call) => self.call(*bracket, call, stated),
            Token::Word(word, _) if word.starts_with(|c: char| c.is_ascii_digit()) => {
                self.count(word, stated)
            }
            Token::Word(word, _) => match self.field(word) {
                Some((size, length)) => stated.name_field(self.fact_of(size)).map(|()| length),
                None => self.pair(word, stated),
            },
            _ => Ok(0),
        }
    }

    /// `K_3(6,1)`, `GF(4)`, `Zmod(4)`, `Z(3)^0*[`, or the `[7, 4, 3]` of a linear code.
    fn call(&self, bracket: char, call: &str, stated: &mut Stated) -> Result<usize, Error> {
        if let Some(size) = call.ends_with('*').then(|| gap_size(call)).flatten() {
            stated.name_field(self.fact_of(size))?;
        }
        let is_field = ["GF", "FiniteField", "GaloisField"].contains(&call);
        if call.is_empty() && !(bracket == '[' && self.at < 4 && self.mentions(&["linear"])) {
            return Ok(0);
        }
        let inside = self.inside(0);
        let first = self.word(1);
        let words = Vec::from_iter(inside.into_iter().flatten().filter_map(Token::word));
        let number = |at: usize| words.get(at).and_then(|word| word.parse::<u32>().ok());
        let whole = inside.map_or(0, |inside| inside.len() + 2);
        match (call.strip_prefix('K'), number(0), number(1)) {
            _ if is_field && (!self.in_comment || self.word(-1) == "over") => {
                let size = field_size(first).and_then(|q| q.checked_pow(number(1).unwrap_or(1)));
                if let Some(size) = size {
                    stated.name_field(self.fact_of(size))?;
                    return Ok(whole);
                }
            }
            (Some(q), Some(length), Some(wrong)) if words.len() == 2 => {
                let q = q.trim_start_matches('_');
                if q.is_empty() || q == "q" || is_digits(q) {
                    stated
                        .cells
                        .push(self.fact_of((q.parse().ok(), length, wrong)));
                    return Ok(whole);
                }
            }
            (_, Some(modulus), None)
                if ["Zmod", "ZmodnZ", "Integers", "IntegerRing"].contains(&call) =>
            {
                stated.name_integers(self.fact_of(modulus))?;
                return Ok(whole);
            }
            (_, Some(_), Some(_)) if call.is_empty() && words.len() <= 3 && !self.in_comment => {
                stated.state("n", &words[..1], self.line, true)?;
                stated.state("k", &words[1..2], self.line, true)?;
                return Ok(whole);
            }
            _ => {}
        }
        Ok(0)
    }

    /// The size in `over F_4`, `Field in a of size 2^2`, `z = Z(4)`, `]*Z(3)^0` or `order=2^2`.
    fn field(&self, word: &str) -> Option<(u32, usize)> {
        let is_named = matches!(self.token(1), Some(Token::Sign('=')));
        match word {
            "size" if self.word(-1) == "of" && self.mentions(&["field"]) => {
                Some((field_size(self.word(1))?, 2))
            }
            "order"
                if is_named
                    && !self.in_comment
                    && matches!(self.token(-1), Some(Token::Close(']'))) =>
            {
                Some((field_size(self.word(2))?, 3))
            }
            _ if is_named && self.tokens.len() == 3 => Some((gap_size(self.word(2))?, 3)),
            _ if word.starts_with('*') => Some((gap_size(word)?, 1)),
            _ if self.word(-1) == "over" => Some((word.strip_prefix("F_")?.parse().ok()?, 1)),
            _ => None,
        }
    }

    /// `9 codewords`, `4 columns`, `9×4 matrix`, `8×8×8 lock` and `2 of 3 rings must match`.
    fn count(&self, word: &str, stated: &mut Stated) -> Result<usize, Error> {
        let (line, next) = (self.line, self.word(1));
        if next == "decimal" && self.mentions(&["primitive"]) {
            // MATLAB names its polynomial by a number. These are Conway's.
            if !["3", "7", "11", "19", "37"].contains(&word) {
                stated.own_modulus = Some(line);
            }
            return Ok(2);
        }
        if (next, self.word(4), self.word(5)) == ("of", "must", "match") {
            let is_worn = (self.word(6), self.word(7)) == ("to", "within");
            stated.tolerance = self.word(8).parse().ok().filter(|_| is_worn);
            stated.state("match", &[word], line, true)?;
            return Ok(if is_worn { 9 } else { 6 });
        }
        if next == "lock" && word.contains(['x', '×', '^']) {
            return Ok(2 * usize::from(stated.state("rings", &[word], line, true)?));
        }
        let spaced = matches!(next, "x" | "×").then(|| (word, self.word(2), 3));
        let shape = spaced.or_else(|| word.split_once(['x', '×']).map(|(a, b)| (a, b, 1)));
        if let Some((rows, columns, length)) =
            shape.filter(|(a, b, _)| is_digits(a) && is_digits(b))
            && (self.mentions(&["tibble"])
                || (!self.in_comment && self.mentions(&["matrix", "array", "dataframe"])))
        {
            stated.state("rows", &[rows], line, true)?;
            stated.state("columns", &[columns], line, true)?;
            return Ok(length);
        }
        let is_noun = matches!(next, "codewords" | "words" | "tries" | "rows" | "columns");
        let starts = matches!(self.word(-1), "" | "with" | "has" | "x") || self.follows_comma(0);
        let ends =
            matches!(self.word(2), "" | "of" | "x" | "over" | "with") || self.follows_comma(2);
        let length = 2 + usize::from(self.word(2) == "x");
        Ok(length
            * usize::from(is_noun && starts && ends && stated.state(next, &[word], line, true)?))
    }

    fn follows_comma(&self, offset: isize) -> bool {
        matches!(self.token(offset), Some(Token::Word(_, gap)) if gap & (COMMA | FIELD) != 0)
    }

    /// `key = value`, `key: [values]`, `radius 2` or `--rings 3^4`.
    fn pair(&self, key: &str, stated: &mut Stated) -> Result<usize, Error> {
        let sign = match self.token(1) {
            Some(Token::Sign('=')) => 1,
            Some(Token::Sign('<')) if matches!(key, "R" | "r" | "radius") => 1,
            Some(Token::Word(..)) if is_unsigned_key(key) => 0,
            _ => return Ok(0),
        };
        if key == "modulus" && self.word(2) != "conway" {
            stated.own_modulus = Some(self.line);
        }
        let before = self.word(-1);
        let is_qualified = key.len() > 1
            && !key.starts_with("--")
            && before.len() > 1
            && before.starts_with(char::is_alphabetic)
            && !self.follows_comma(0)
            && !matches!(self.token(-2), Some(Token::Sign(_)))
            && !FILLERS
                .split(' ')
                .any(|word| word.eq_ignore_ascii_case(before));
        let key = match before.to_ascii_lowercase().as_str() {
            "alphabet" if key.eq_ignore_ascii_case("size") => "q",
            "word" | "codeword" | "block" if key.eq_ignore_ascii_case("size") => "n",
            "ring" | "field" if key.eq_ignore_ascii_case("size") => "q",
            "list" if key.eq_ignore_ascii_case("length") => "size",
            _ if is_qualified => return Ok(0),
            _ => key,
        };
        let (words, brackets) = match self.token(1 + sign as isize) {
            Some(Token::Open(_, "" | "c")) => (self.inside(1 + sign).unwrap_or_default(), 2),
            _ => {
                let rest = &self.tokens[self.at + 1 + sign..];
                let is_value = |at: &usize| {
                    let is_key = matches!(rest.get(at + 1), Some(Token::Sign(_)));
                    let is_short =
                        |word: &str| word.len() == 1 || word.starts_with(char::is_numeric);
                    !is_key
                        && rest[*at]
                            .word()
                            .is_some_and(|word| *at == 0 || is_short(word))
                };
                (&rest[..(0..rest.len()).take_while(is_value).count()], 0)
            }
        };
        // `0-9` was cut in two.
        let mut values: Vec<String> = Vec::new();
        for token in words {
            match (token, values.last_mut()) {
                (Token::Word(word, DASH), Some(last)) => last.extend(["-", word]),
                _ => values.extend(token.word().map(str::to_owned)),
            }
        }
        // R ends an integer in L.
        let values = values.iter().map(|value| {
            value
                .strip_suffix('L')
                .filter(|n| is_digits(n))
                .unwrap_or(value)
        });
        let values = Vec::from_iter(values);
        let is_fact = stated.state(key, &values, self.line, true)?;
        Ok(usize::from(is_fact) * (1 + sign + words.len() + brackets))
    }
}

/// Whether `key` needs no sign before its value.
fn is_unsigned_key(key: &str) -> bool {
    let keys = [
        "radius", "length", "size", "--wrong", "--match", "--rings", "rings",
    ];
    keys.iter().any(|known| known.eq_ignore_ascii_case(key))
}

/// The size in GAP's `Z(4)`, wherever that stands in `word`.
fn gap_size(word: &str) -> Option<u32> {
    field_size(word.split_once("Z(")?.1.split_once(')')?.0)
}
