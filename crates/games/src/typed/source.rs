//! The text of some rules: its tokens, and how a message points into it.

use std::ops::Range;

/// Bytes of the text.
pub(super) type Place = Range<usize>;

/// Each symbol, before any that it starts with, and what it is read as.
const SYMBOLS: [(&str, &str); 17] = [
    ("->", "->"),
    ("→", "->"),
    ("..", ".."),
    ("**", "**"),
    ("//", "/"),
    ("&&", "&&"),
    ("||", "||"),
    ("==", "=="),
    ("!=", "!="),
    ("<=", "<="),
    (">=", ">="),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("−", "-"),
    ("×", "*"),
    ("\r\n", "\n"),
];

/// The characters that a message shows on each side of a place.
const SHOWN: usize = 24;

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    /// As it is read. The end of the text is empty, and that of a rule is `;`.
    pub(super) text: &'a str,
    pub(super) place: Place,
}

impl Token<'_> {
    pub(super) fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub(super) fn ends_rule(&self) -> bool {
        matches!(self.text, "" | ";")
    }
}

#[derive(Clone, Debug)]
pub(super) struct Source {
    pub(super) text: String,
    /// Whether it is only the condition of `take-if:`.
    pub(super) is_condition: bool,
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl Source {
    /// A new line ends a rule, unless the rule plainly goes on.
    pub(super) fn tokens(&self) -> Vec<Token<'_>> {
        let (mut tokens, mut at, mut open) = (Vec::<Token>::new(), 0, 0);
        while let Some(first) = self.text[at..].chars().next() {
            let rest = &self.text[at..];
            let until = |ends: fn(char) -> bool| &rest[..rest.find(ends).unwrap_or(rest.len())];
            let (written, text) = match SYMBOLS.iter().find(|symbol| rest.starts_with(symbol.0)) {
                Some(&symbol) => symbol,
                None if first == '#' => (until(|c| matches!(c, '\n' | '\r')), " "),
                None if is_in_word(first) => (until(|c| !is_in_word(c)), until(|c| !is_in_word(c))),
                None => (&rest[..first.len_utf8()], &rest[..first.len_utf8()]),
            };
            let mut token = Token {
                text,
                place: at..at + written.len(),
            };
            at = token.place.end;
            let is_complete =
                |last: &Token| last.text.ends_with(|c| is_in_word(c) || ")]}".contains(c));
            match text {
                "(" | "[" | "{" => open += 1,
                ")" | "]" | "}" => open -= 1,
                "\n" | "\r" if open <= 0 && tokens.last().is_some_and(is_complete) => {
                    token.text = ";"
                }
                _ if text.trim().is_empty() || first == '\u{feff}' => continue,
                _ if token.is("for") || token.is("if") => {
                    tokens.pop_if(|last| last.text == ";" && &self.text[last.place.clone()] != ";");
                }
                _ => {}
            }
            tokens.push(token);
        }
        let place = at..at;
        tokens.push(Token { text: "", place });
        tokens
    }

    /// `at character 7 of the rules`.
    pub(super) fn locate(&self, place: &Place) -> String {
        let noun = if self.is_condition {
            "condition"
        } else {
            "rules"
        };
        let before = &self.text[..place.start];
        let column = before.rsplit('\n').next().unwrap_or("").chars().count() + 1;
        match before.matches('\n').count() + 1 {
            _ if self.text[place.start..].trim().is_empty() => format!("at the end of the {noun}"),
            line if self.text.trim_end().contains('\n') => {
                format!("at line {line}, character {column} of the {noun}")
            }
            _ => format!("at character {column} of the {noun}"),
        }
    }

    /// The place on one line, cut short if it is long.
    pub(super) fn excerpt(&self, place: &Place) -> String {
        let text = &self.text[place.clone()];
        let cut = text.char_indices().nth(2 * SHOWN).map(|(at, _)| at);
        let shown = cut.map_or(text.to_owned(), |at| format!("{}…", &text[..at]));
        shown.replace(char::is_control, " ")
    }

    /// The place between marks, with some of its line: `…for k in 1..»most«`.
    pub(super) fn mark(&self, place: &Place) -> String {
        let side = |chars: &mut dyn Iterator<Item = char>| {
            let mut line = chars.take_while(|&c| c != '\n' && c != '\r');
            let mut shown = Vec::from_iter(line.by_ref().take(SHOWN));
            shown.extend(line.next().map(|_| '…'));
            shown
        };
        let before = side(&mut self.text[..place.start].chars().rev());
        let before = String::from_iter(before.into_iter().rev());
        let after = String::from_iter(side(&mut self.text[place.end..].chars()));
        format!("{before}»{}«{after}", self.excerpt(place)).replace(char::is_control, " ")
    }

    /// The message for a mistake in the text.
    pub(super) fn mistake(&self, place: &Place, cause: &str) -> String {
        format!("{}, `{}`: {cause}", self.locate(place), self.mark(place))
    }

    /// The text on one line, without its comments.
    pub(super) fn one_line(&self) -> String {
        let (mut line, mut end) = (String::new(), 0);
        for token in self.tokens() {
            let is_rule_open = !line.is_empty() && !line.ends_with(';');
            if !token.ends_rule() && !line.is_empty() && (token.place.start > end || !is_rule_open)
            {
                line.push(' ');
            }
            if !token.ends_rule() || is_rule_open {
                line.push_str(token.text);
            }
            end = token.place.end;
        }
        line.trim_end_matches(';').to_owned()
    }
}
