//! Source code is a program. It is read only where it is one literal in a known constructor.

use nimlock_read::{Statement, is_digits};

use super::element::field_size;
use super::facts::{Facts, Key, Matrix};
use super::prose::{self, FIELDS, INTEGERS, is_word};
use super::{is_among, refuse};
use crate::Error;
use crate::wording::quoted;

/// Calls that leave the entries as they are written.
const PLAIN: &str = "print array asarray structure DataFrame tensor Set set uint8 int8 GF gf";

/// Those of computer algebra, which take an integer for a multiple of 1.
const ALGEBRA: &str = "matrix Matrix KMatrixSpace RMatrixSpace MatrixSpace LinearCode \
    GeneratorMatCode CheckMatCode ElementsCode from_parity_check_matrix";

/// Calls that may follow, since they only look at the code.
const LOOKING: &str = "print Print Display show len Size rank BoundsCoveringRadius CoveringRadius \
    MinimumDistance MinimumWeight WeightDistribution covering_radius minimum_distance weight_distribution";

const ARGUMENTS: &str = "dtype shape dim ncol nrow ncols nrows byrow order irreducible_poly sparse";

/// What the source around a literal does to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Source {
    /// The line of a constructor that takes an integer for a multiple of 1.
    pub(super) algebra: Option<u32>,
    /// Whether it folds one long list into rows, and whether R then fills the columns first.
    pub(super) folds: bool,
    pub(super) by_column: bool,
}

fn program(line: u32, token: &str) -> Error {
    let may = if token.to_lowercase().contains("transpos") {
        "give it transposed"
    } else {
        "change the data"
    };
    refuse(
        line,
        format_args!(
            "{} may {may}, and nimlock runs no program; have the program print the matrix or list, and give that",
            quoted(token)
        ),
    )
}

/// What a statement calls its value, and the constructor that follows: `G =` and `matrix(F,`.
pub(super) fn split(before: &str) -> (&str, &str) {
    let (mut depth, mut end) = (0, 0);
    for (at, c) in before.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        let is_prompt = c == '>' && before[at..].starts_with("> ");
        if depth == 0
            && (matches!(c, '=' | ':') || is_prompt || c == '-' && before[..at].ends_with('<'))
        {
            end = at + 1;
        }
    }
    (
        before[..end].trim_matches(|c: char| !c.is_alphanumeric()),
        &before[end..],
    )
}

/// The length of the brackets that `tokens` start with, if they close.
fn group(tokens: &[&str]) -> Option<usize> {
    let mut depth = 0;
    let end = tokens.iter().position(|&token| {
        depth += i32::from(token == "(") - i32::from(token == ")");
        depth == 0
    });
    end.map(|end| end + 1)
}

fn last_name(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

impl Source {
    /// Takes in a statement, or refuses it.
    pub(super) fn take(&mut self, statement: Statement, facts: &mut Facts) -> Result<(), Error> {
        let line = statement.line;
        prose::take(
            &[statement.before, statement.after].join(" ; "),
            line,
            false,
            facts,
        )?;
        let (mut sizes, mut units, mut is_by_row, mut constructor) =
            (Vec::new(), 0, false, String::new());
        for (is_after, text) in [(false, split(statement.before).1), (true, statement.after)] {
            let text = prose::unmarked(text);
            let tokens = prose::tokens(&text);
            let mut rest = &tokens[..];
            while let [first, more @ ..] = rest {
                let (name, arguments) = (last_name(first), group(more));
                let length = match *rest {
                    ["Z", "(", size, ")", "^0", ..] | ["Z", "(", size @ "2", ")", ..] => {
                        let size = field_size(size).ok_or_else(|| program(line, first))?;
                        // The entries may be in any field with this one in it.
                        facts.set(Key::Mentioned, (size, line))?;
                        (self.algebra, units) = (Some(line), units + 1);
                        4 + usize::from(rest.get(4) == Some(&"^0"))
                    }
                    ["One", "(", ..] => {
                        (self.algebra, units) = (Some(line), units + 1);
                        1 + arguments.unwrap_or(0)
                    }
                    [_, "(", ..]
                        if arguments.is_some()
                            && (is_among(FIELDS, name) || is_among(INTEGERS, name)) =>
                    {
                        1 + arguments.unwrap_or(0)
                    }
                    [_, "(" | "<", ..]
                        if !is_after && (is_among(PLAIN, name) || is_among(ALGEBRA, name)) =>
                    {
                        self.algebra = self.algebra.or(is_among(ALGEBRA, name).then_some(line));
                        facts.matrix = Matrix::named(name).or(facts.matrix);
                        facts.codewords =
                            facts.codewords.or((name == "ElementsCode").then_some(line));
                        constructor = name.to_owned();
                        2
                    }
                    [key, "=", value, ref more @ ..] if is_among(ARGUMENTS, key) => {
                        is_by_row |= key == "byrow" && value.starts_with('T');
                        if let ("order", Some(size)) = (key, field_size(value)) {
                            facts.set(Key::Field, (size, line))?;
                        }
                        let call = group(more).filter(|_| more.first() == Some(&"("));
                        if is_word(value) {
                            3 + call.unwrap_or(0)
                        } else {
                            2
                        }
                    }
                    [quote @ ("\"" | "'"), ..] if more.contains(&quote) => {
                        2 + more.iter().position(|&token| token == quote).unwrap_or(0)
                    }
                    ["*", ..] => {
                        units -= 1;
                        1
                    }
                    [number, ..] if is_digits(number) && !constructor.is_empty() => {
                        sizes.push(number.to_owned());
                        1
                    }
                    ["!", ..] => {
                        self.algebra = Some(line);
                        1
                    }
                    ["," | "(" | ")" | ">" | "|" | ";" | "." | "\"", ..] => 1,
                    // The name of a field or a space.
                    [word, "," | ")" | "!", ..]
                        if word.starts_with(char::is_alphabetic) && !is_among("T TRUE", word) =>
                    {
                        1
                    }
                    _ => return Err(program(line, first)),
                };
                rest = &rest[length..];
            }
        }
        if units != 0 {
            return Err(program(line, "*"));
        }
        // Only R has `c(…)`, and there the value is the first argument.
        self.by_column = is_among("matrix structure", &constructor)
            && statement.before.ends_with('(')
            && !is_by_row;
        self.folds = !constructor.is_empty();
        let sizes = Vec::from_iter(sizes.iter().map(String::as_str));
        match (constructor.as_str(), &sizes[..]) {
            (_, []) => false,
            ("gf", [degree, modulus @ ..]) => {
                facts.state("field", &[&format!("2^{degree}")], line, false)?;
                facts.state("modulus", modulus, line, false)?
            }
            ("Matrix" | "LinearCode", [_]) if statement.before.contains(":=") => {
                facts.state("columns", &sizes, line, false)?
            }
            (_, [_]) => facts.state("rows", &sizes, line, false)?,
            (_, [_, _]) => facts.state("shape", &sizes, line, false)?,
            _ => return Err(program(line, sizes[2])),
        };
        Ok(())
    }
}

/// Refuses a later line that may change what one of `names` holds. What it assigns joins them.
pub(super) fn follow(
    text: &str,
    line: u32,
    names: &mut Vec<String>,
    facts: &mut Facts,
) -> Result<(), Error> {
    let tokens = prose::tokens(text);
    let is_named = |token: &&str| {
        names
            .iter()
            .any(|name| token.split('.').next() == Some(name))
    };
    let assigned = tokens.iter().position(|&token| token == "=");
    let right = &tokens[assigned.map_or(0, |at| at + 1)..];
    if tokens.first().is_some_and(is_named) && tokens.get(1) == Some(&"[") && assigned.is_some() {
        return Err(program(line, text));
    }
    if !right.iter().any(is_named)
        || assigned.is_none() && !text.trim_end_matches(';').ends_with(')')
    {
        return Ok(());
    }
    for (at, &token) in right.iter().enumerate() {
        let (name, is_call) = (last_name(token), right.get(at + 1) == Some(&"("));
        let is_known = [ALGEBRA, LOOKING, FIELDS]
            .iter()
            .any(|known| is_among(known, name));
        let is_plain = token
            .chars()
            .all(|c| c.is_alphanumeric() || "_(),;\"".contains(c));
        if if is_call { !is_known } else { !is_plain } {
            return Err(program(line, token));
        }
        facts.matrix = Matrix::named(name).filter(|_| is_call).or(facts.matrix);
    }
    if assigned.is_some() && names.len() < 100 {
        names.push(tokens[0].to_owned());
    }
    Ok(())
}
