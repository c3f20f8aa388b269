//! A node and its moves on each line: `a b c`, `a: b, c`, `a -> b -> c`, or networkx's `a b {}`.

use std::collections::HashSet;

use super::drawing::{Drawing, Purpose, at_line};
use super::lines::{exactly, is_gap, is_number, lines, words};
use crate::Error;
use crate::wording::quoted;

/// A title and a header may come before the lines that show what a file is.
const MOST_TITLES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Name(&'a str),
    Arrow,
}

/// Takes the next token from `rest`. Brackets, and `quotes` if asked, keep a name in one piece.
fn token<'a>(rest: &mut &'a str, quotes: bool) -> Result<Option<Token<'a>>, Error> {
    let text = rest.trim_start_matches(|c| is_gap(c) && !(quotes && c == '"'));
    let after_arrow = |text: &'a str| text.strip_prefix("->").or_else(|| text.strip_prefix('→'));
    if let Some(after) = after_arrow(text) {
        *rest = after;
        return Ok(Some(Token::Arrow));
    } else if let Some(quoted) = text.strip_prefix('"') {
        let name;
        (name, *rest) = quoted.split_once('"').unwrap_or((quoted, ""));
        return Ok(Some(Token::Name(name.trim())));
    }
    let (mut depth, mut end) = (0, text.len());
    for (at, c) in text.char_indices() {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ if c.is_ascii_alphanumeric() || depth > 0 => {}
            _ if is_gap(c) || after_arrow(&text[at..]).is_some() => {
                end = at;
                break;
            }
            _ => {}
        }
    }
    let name;
    (name, *rest) = text.split_at(end);
    let is_line = |c: char| matches!(c, '-' | '–' | '—' | '=' | '<' | '>' | '←' | '↔');
    match name {
        "" => Ok(None),
        _ if depth != 0 => Err(unread(
            name,
            "has a bracket with no partner; mend it, or set --graph-format",
        )),
        _ if name.chars().all(is_line) || name.ends_with('<') => Err(unread(
            name,
            "is no name and no arrow; write a move as a -> b, and a node with no move alone",
        )),
        _ => Ok(Some(Token::Name(name))),
    }
}

fn unread(text: &str, cause: &str) -> Error {
    Error::input(format_args!("{} {cause}", quoted(text.trim())))
}

pub(super) fn read(text: &str, drawing: &mut Drawing) -> Result<(), Error> {
    // Elsewhere a spreadsheet's quotes hold a list of names, or a whole line.
    let is_spaced_name = |line: &str| {
        let (name, rest) = line.trim_start().strip_prefix('"')?.split_once('"')?;
        Some(name.trim().contains(is_gap) && words(rest).next().is_some())
    };
    let quotes =
        text.contains('"') && lines(text).any(|(_, line)| is_spaced_name(line) == Some(true));
    let (mut tokens, mut stages, mut has_edge) = (Vec::new(), [Vec::new(), Vec::new()], false);
    for (number, line) in lines(text) {
        let mut rest = line;
        tokens.clear();
        while let Some(next) = token(&mut rest, quotes).map_err(at_line(number))? {
            tokens.extend((next != Token::Name("")).then_some(next));
            if tokens.len() % (1 << 16) == 0 {
                drawing.afford_nodes(tokens.len() as u64 / 4)?;
            }
        }
        drop_attributes(&mut tokens).map_err(at_line(number))?;
        if drawing.purpose == Purpose::Bush {
            tokens.retain(
                |&token| !matches!(token, Token::Name(name) if name.eq_ignore_ascii_case("green")),
            );
            match tokens[..] {
                [Token::Name(_), Token::Name(_)]
                | [Token::Name(_), Token::Arrow, Token::Name(_)] => has_edge = true,
                _ if !has_edge && !words(line).take(2).any(is_number) => continue,
                _ => {
                    return Err(at_line(number)(unread(
                        line,
                        "is not one green edge; write its two ends, as in 0 1",
                    )));
                }
            }
        }
        add(&tokens, &mut stages, drawing)?;
    }
    Ok(())
}

/// Drops the dictionary that networkx writes after an edge. Brackets are otherwise part of a name
/// only if the line's first name starts with them too.
fn drop_attributes(tokens: &mut Vec<Token>) -> Result<(), Error> {
    let opens = |token: &Token| match token {
        Token::Name(name) => name.chars().next().filter(|c| matches!(c, '[' | '{')),
        Token::Arrow => None,
    };
    let usual = tokens.first().and_then(opens);
    match tokens[..] {
        [Token::Name(_), Token::Name(_), Token::Name(last)]
            if usual != Some('{')
                && (last == "{}" || (last.starts_with('{') && last.contains(':'))) =>
        {
            tokens.truncate(2);
            Ok(())
        }
        _ => match tokens
            .iter()
            .find(|token| opens(token).is_some_and(|bracket| Some(bracket) != usual))
        {
            Some(Token::Name(name)) => Err(unread(
                name,
                "may be a node, several, or a label; leave the brackets out, or write the file in DOT",
            )),
            _ => Ok(()),
        },
    }
}

/// Joins each stage of a line to the next. With no arrow, the first name is a stage of its own.
fn add(
    tokens: &[Token],
    [from, to]: &mut [Vec<u32>; 2],
    drawing: &mut Drawing,
) -> Result<(), Error> {
    let (first, rest) =
        tokens.split_at(usize::from(!tokens.contains(&Token::Arrow)).min(tokens.len()));
    from.clear();
    for stage in [first]
        .into_iter()
        .chain(rest.split(|&token| token == Token::Arrow))
    {
        to.clear();
        for token in stage {
            if let Token::Name(name) = token {
                to.push(drawing.cell(name)?);
            }
        }
        drawing.join(from, to)?;
        std::mem::swap(from, to);
    }
    Ok(())
}

/// The lines with their words, if all after any title are two names and a number.
fn triples(text: &str) -> Option<impl Iterator<Item = (usize, [&str; 3])> + Clone> {
    fn triple((number, line): (usize, &str)) -> Option<(usize, [&str; 3])> {
        let is_plain = |words: &[&str; 3]| is_number(words[2]) && !line.contains([':', '>', '→']);
        Some((number, exactly(line).filter(is_plain)?))
    }
    let is_title = |line: &(usize, &str)| triple(*line).is_none() && !words(line.1).all(is_number);
    let titles = lines(text).take(MOST_TITLES).take_while(is_title).count();
    let mut body = lines(text).skip(titles);
    let found = body.clone().filter_map(triple);
    (found.clone().nth(titles).is_some() && body.all(|line| triple(line).is_some()))
        .then_some(found)
}

/// Whether each line is two names and a weight, which has a decimal point where no name has.
pub(super) fn is_weighted(text: &str) -> bool {
    let has_weight = |(_, [a, b, weight]): (usize, [&str; 3])| {
        weight.contains('.') && !a.contains('.') && !b.contains('.')
    };
    triples(text).is_some_and(|mut triples| triples.all(has_weight))
}

/// Fails if the text could well be something else than a list.
pub(super) fn rule_out_others(text: &str) -> Result<(), Error> {
    let refuse = |number, cause: &str| Err(at_line(number)(Error::input(cause)));
    let is_flags = |line: &str| {
        words(line).count() >= 3 && words(line).skip(1).all(|word| matches!(word, "0" | "1"))
    };
    let first = lines(text).take(MOST_TITLES).find(|line| is_flags(line.1));
    if let Some((number, _)) = first
        && lines(text)
            .skip_while(|line| line.0 < number)
            .all(|line| is_flags(line.1))
        && lines(text).nth(2).is_some()
    {
        return refuse(
            number,
            "this looks like a matrix of 0s and 1s; list the moves by their nodes, or set --graph-format to list",
        );
    }

    let mut sources = HashSet::new();
    let weighted = triples(text).and_then(|mut triples| {
        triples
            .find(|&(_, [from, to, _])| !(is_number(from) && is_number(to) && sources.insert(from)))
    });
    if let Some((number, _)) = weighted {
        return refuse(
            number,
            "the third column may be a weight or a second move; set --graph-format to edges or to list",
        );
    }

    // A spreadsheet puts no space after its separator, and no quotes round a name with spaces.
    let has_cells = [',', ';', '\t'].iter().any(|&mark| text.contains(mark));
    let is_spaced_cell = |line: &str| {
        let (cell, rest) = line.trim().split_once([',', ';', '\t'])?;
        let is_plain = !line.contains(['"', ':', '>', '→', '(', '[', '{']);
        Some(is_plain && cell.trim().contains(' ') && rest.starts_with(|c| !is_gap(c)))
    };
    let cells = lines(text).take_while(|_| has_cells);
    let first = cells.enumerate().find(|(at, line)| {
        is_spaced_cell(line.1) == Some(true)
            && (*at > 0 || lines(text).all(|line| line.1.contains([',', ';', '\t'])))
    });
    first.map_or(Ok(()), |(_, (number, _))| {
        refuse(
            number,
            "a space may part two names or lie within one; set --graph-format to list or to edges",
        )
    })
}
