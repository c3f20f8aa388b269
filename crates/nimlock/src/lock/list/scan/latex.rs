//! LaTeX's matrices, tables and sets, as the plain text that they would print.

use crate::lock::list::tokens::ROW_END;

/// Commands that print nothing but their argument, if they have one.
const SILENT: &str = "big Big bigl bigr hline toprule midrule bottomrule centering \
    small footnotesize scriptsize noindent item quad qquad tt bf text texttt textbf textit textrm \
    mathtt mathbf mathrm mathit mathsf mathbb mathcal boldsymbol mbox emph nonumber displaystyle";

/// Enough for the columns of a table of 1,000 rings.
const LONGEST_ARGUMENT: usize = 2048;

pub(super) fn is_latex(line: &str) -> bool {
    line.contains('\\')
        || line.contains("^{")
        || line.contains("_{")
        || line
            .match_indices('$')
            .any(|(at, _)| !line[at..].starts_with("$."))
}

/// `line` without its markup. `displayed` is whether `\[` opens a formula, and not Magma's list.
pub(super) fn plain(line: &str, displayed: bool) -> String {
    let (mut out, mut rest) = (String::new(), line);
    while let Some(at) = rest.find(['\\', '$', '{', '}', '~']) {
        out.push_str(&rest[..at]);
        let mark = rest.as_bytes()[at];
        rest = &rest[at + 1..];
        match mark {
            b'\\' => rest = command(rest, displayed, &mut out),
            b'$' if rest.starts_with(".1") => out.push('$'),
            b'$' | b'~' => out.push(' '),
            _ => {}
        }
    }
    out + rest
}

/// Prints the command that starts `text`, after its backslash, and gives what follows it.
fn command<'a>(text: &'a str, displayed: bool, out: &mut String) -> &'a str {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let first = text.chars().next().map_or(0, char::len_utf8);
    let (name, rest) = text.split_at(letters.max(first));
    let past = |text: &'a str, open: char, close: char| {
        let mut depth = 0;
        let closes = |c: char| {
            depth += i32::from(c == open) - i32::from(c == close);
            depth == 0
        };
        let near = text.get(..LONGEST_ARGUMENT).unwrap_or(text);
        let end = text.starts_with(open).then(|| near.find(closes)).flatten();
        end.map_or(text, |at| &text[at + 1..])
    };
    let is_matrix = || {
        let environment = &rest[..rest.len() - past(rest, '{', '}').len()];
        environment.contains("matrix") || environment == "{array}"
    };
    let conjugate = ["{\\omega}", "\\omega", " \\omega", "{w}"]
        .into_iter()
        .find_map(|argument| Some((argument, rest.strip_prefix(argument)?)));
    match (name, conjugate) {
        ("\\" | "cr", _) => {
            out.push(ROW_END);
            let is_length =
                rest.get(..10)
                    .unwrap_or(rest)
                    .split_once(']')
                    .is_some_and(|(length, _)| {
                        ["pt", "ex", "em", "mm"]
                            .iter()
                            .any(|unit| length.ends_with(unit))
                    });
            return if is_length {
                past(rest, '[', ']')
            } else {
                rest
            };
        }
        ("begin", _) => {
            let body = past(past(rest, '{', '}'), '[', ']');
            let has_columns = ["{array", "{tabular", "{longtable"]
                .iter()
                .any(|t| rest.starts_with(t));
            out.extend(is_matrix().then_some('[').into_iter().chain([ROW_END]));
            return if has_columns {
                past(body, '{', '}')
            } else {
                body
            };
        }
        ("end", _) => {
            out.extend(is_matrix().then_some(']'));
            return past(rest, '{', '}');
        }
        ("cline" | "label" | "phantom", _) => return past(rest, '{', '}'),
        ("bar" | "overline", Some((argument, rest))) => {
            out.push_str(if argument == "{w}" { "w^2" } else { "ω^2" });
            return rest;
        }
        ("left" | "right", _) => return rest.strip_prefix('.').unwrap_or(rest),
        ("omega", _) => out.push('ω'),
        ("alpha", _) => out.push('α'),
        ("times", _) => out.push_str(" × "),
        ("le" | "leq", _) => out.push('≤'),
        ("ge" | "geq", _) => out.push('≥'),
        ("[", _) if !displayed => out.push('['),
        ("[" | "]" | "(" | ")" | "," | ";" | ":" | "!" | " " | "", _) => out.push(' '),
        ("quad" | "qquad", _) => out.push_str("  "),
        _ if name.ends_with("dots") => out.push_str(" … "),
        _ if SILENT.split(' ').any(|silent| silent == name) => {}
        _ if letters > 0 => out.extend([" ", name, " "]),
        _ => out.push_str(name),
    }
    rest
}
