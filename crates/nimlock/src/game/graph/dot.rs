//! The DOT language of Graphviz, by its published grammar. Only nodes and edges are kept, as they
//! are parsed, so a large file needs no tree.

use std::borrow::Cow;
use std::collections::HashMap;

use winnow::ascii::{multispace1, till_line_ending};
use winnow::combinator::{alt, delimited, eof, opt, repeat};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_till, take_until, take_while};
use winnow::{Parser, Result as Parsed};

use super::drawing::{Drawing, Purpose, at_line};
use crate::Error;
use crate::wording::quoted;

/// Subgraphs are read by recursion.
const DEEPEST: usize = 100;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

#[derive(Clone, Debug, PartialEq)]
enum Token<'a> {
    Id(Cow<'a, str>),
    /// A keyword in lower case, or a mark.
    Fixed(&'a str),
    End,
}

/// Spaces and comments.
fn trivia(input: &mut &str) -> Parsed<(), EmptyError> {
    let line = (alt(("//", "#")), till_line_ending).void();
    let block = ("/*", take_until(0.., "*/"), "*/").void();
    repeat(0.., alt((multispace1.void(), line, block))).parse_next(input)
}

fn string<'a>(input: &mut &'a str) -> Parsed<Cow<'a, str>, EmptyError> {
    let piece = alt((take_till(1.., ['"', '\\']).void(), ('\\', any).void()));
    let inner: &str =
        delimited('"', repeat::<_, _, (), _, _>(0.., piece).take(), '"').parse_next(input)?;
    Ok(match inner.contains('\\') {
        true => inner.replace("\\\n", "").replace("\\\"", "\"").into(),
        false => inner.into(),
    })
}

/// Strings that `+` joins.
fn strings<'a>(input: &mut &'a str) -> Parsed<Cow<'a, str>, EmptyError> {
    let mut all = string(input)?;
    while let Some((.., more)) = opt((trivia, '+', trivia, string)).parse_next(input)? {
        all.to_mut().push_str(&more);
    }
    Ok(all)
}

/// Markup between angle brackets that match.
fn html<'a>(input: &mut &'a str) -> Parsed<&'a str, EmptyError> {
    let mut depth = 0;
    let closes = |c: char| {
        depth += i64::from(c == '<') - i64::from(c == '>');
        depth <= 0
    };
    let (inner, rest) = input
        .split_once(closes)
        .filter(|_| input.starts_with('<'))
        .ok_or(EmptyError)?;
    *input = rest;
    Ok(&inner[1..])
}

fn token<'a>(input: &mut &'a str) -> Parsed<Token<'a>, EmptyError> {
    let is_letter = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.') || !c.is_ascii();
    let word = (opt('-'), take_while(1.., is_letter))
        .take()
        .map(|word: &str| {
            let keyword = KEYWORDS
                .into_iter()
                .find(|keyword| keyword.eq_ignore_ascii_case(word));
            keyword.map_or(Token::Id(word.into()), Token::Fixed)
        });
    let mark = alt((
        "->",
        "--",
        one_of(['{', '}', '[', ']', ';', ',', '=', ':']).take(),
    ));
    let markup = html.map(|text| Token::Id(text.into()));
    let end = eof.value(Token::End);
    alt((
        word,
        mark.map(Token::Fixed),
        strings.map(Token::Id),
        markup,
        end,
    ))
    .parse_next(input)
}

/// Whether the text starts as a graph in DOT does.
pub(super) fn is_dot(mut text: &str) -> bool {
    let tokens = std::iter::from_fn(|| {
        (trivia, token)
            .parse_next(&mut text)
            .ok()
            .map(|found| found.1)
    });
    let start = Vec::from_iter(tokens.take(4));
    let start = start
        .strip_prefix(&[Token::Fixed("strict")])
        .unwrap_or(&start);
    matches!(
        start,
        [Token::Fixed("graph" | "digraph"), Token::Fixed("{"), ..]
            | [Token::Fixed("graph" | "digraph"), _, Token::Fixed("{"), ..]
    )
}

struct Reader<'a, 'b, 'c> {
    /// The text from the next token on, and from the one after it on.
    here: &'a str,
    rest: &'a str,
    next: Token<'a>,
    arrow: &'static str,
    /// Every mention of a node within the statement that is being read.
    mentions: Vec<u32>,
    /// The nodes of each named subgraph, which may be opened again.
    subgraphs: HashMap<Cow<'a, str>, Vec<u32>>,
    held: u64,
    drawing: &'b mut Drawing<'c>,
}

pub(super) fn read(text: &str, drawing: &mut Drawing) -> Result<(), Error> {
    let mut reader = Reader {
        here: text,
        rest: text,
        next: Token::End,
        arrow: "->",
        mentions: Vec::new(),
        subgraphs: HashMap::new(),
        held: 0,
        drawing,
    };
    reader.graph().map_err(|error| {
        let before = &text[..text.len() - reader.here.len()];
        at_line(before.matches('\n').count() + 1)(error)
    })
}

impl<'a> Reader<'a, '_, '_> {
    fn advance(&mut self) -> Result<Token<'a>, Error> {
        let _ = trivia(&mut self.rest);
        self.here = self.rest;
        let next = token(&mut self.rest)
            .map_err(|_| self.unexpected("a name, in closed quotes if it has marks,"))?;
        Ok(std::mem::replace(&mut self.next, next))
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let found = self
            .here
            .lines()
            .next()
            .map_or("the end".to_owned(), quoted);
        Error::input(format_args!("DOT needs {wanted} at {found}; mend it"))
    }

    fn eat(&mut self, fixed: &str) -> Result<bool, Error> {
        let is_next = matches!(self.next, Token::Fixed(next) if next == fixed);
        Ok(is_next && self.advance().map(|_| true)?)
    }

    fn expect(&mut self, fixed: &str) -> Result<(), Error> {
        self.eat(fixed)?
            .then_some(())
            .ok_or_else(|| self.unexpected(fixed))
    }

    fn optional_id(&mut self) -> Result<Option<Cow<'a, str>>, Error> {
        let taken = matches!(self.next, Token::Id(_)).then(|| self.advance());
        Ok(match taken.transpose()? {
            Some(Token::Id(id)) => Some(id),
            _ => None,
        })
    }

    fn id(&mut self) -> Result<Cow<'a, str>, Error> {
        self.optional_id()?.ok_or_else(|| self.unexpected("a name"))
    }

    fn graph(&mut self) -> Result<(), Error> {
        self.advance()?;
        if self.eat("strict")? && self.drawing.purpose == Purpose::Bush {
            return Err(Error::input(
                "a strict graph merges repeated edges, which count in a bush; leave out strict",
            ));
        }
        if self.next == Token::Fixed("graph") {
            self.drawing.allow_undirected()?;
            self.arrow = "--";
            self.advance()?;
        } else {
            self.expect("digraph")?;
        }
        self.optional_id()?;
        self.body(0)?;
        self.eat(";")?;
        (self.next == Token::End)
            .then_some(())
            .ok_or_else(|| self.unexpected("the file to end"))
    }

    fn body(&mut self, depth: usize) -> Result<(), Error> {
        if depth > DEEPEST {
            return Err(Error::limit(format_args!(
                "subgraphs lie more than {DEEPEST} deep; flatten them"
            )));
        }
        self.expect("{")?;
        while !self.eat("}")? {
            if self.next == Token::End {
                return Err(self.unexpected("}"));
            } else if !self.eat(";")? {
                self.statement(depth)?;
            }
            if depth == 0 {
                self.mentions.clear();
            }
        }
        Ok(())
    }

    fn statement(&mut self, depth: usize) -> Result<(), Error> {
        if let Token::Fixed(kind @ ("graph" | "node" | "edge")) = self.next {
            self.advance()?;
            return self.attributes(kind == "edge");
        }
        let first = self.optional_id()?;
        if first.is_some() && self.eat("=")? {
            return self.id().map(drop);
        }
        let (mut from, mut is_edge) = (self.nodes(first, depth)?, false);
        while matches!(self.next, Token::Fixed("->" | "--")) {
            self.expect(self.arrow)?;
            let first = self.optional_id()?;
            let to = self.nodes(first, depth)?;
            self.drawing.join(&from, &to)?;
            (from, is_edge) = (to, true);
        }
        self.attributes(is_edge)
    }

    /// The nodes at one end of an edge: those from `first` on that commas join, or a subgraph's.
    fn nodes(&mut self, mut first: Option<Cow<'a, str>>, depth: usize) -> Result<Vec<u32>, Error> {
        let start = self.mentions.len();
        if first.is_none() {
            self.subgraph(depth)?;
        }
        while let Some(name) = first {
            self.mentions.push(self.drawing.node(&name)?);
            // Ports say where on a node an edge is drawn.
            while self.eat(":")? {
                self.id()?;
            }
            first = self.eat(",")?.then(|| self.id()).transpose()?;
        }
        let mut nodes = self.mentions[start..].to_vec();
        nodes.sort_unstable();
        nodes.dedup();
        Ok(nodes)
    }

    fn subgraph(&mut self, depth: usize) -> Result<(), Error> {
        let (start, is_named) = (self.mentions.len(), self.eat("subgraph")?);
        if !is_named && self.next != Token::Fixed("{") {
            return Err(self.unexpected("a name"));
        }
        let name = self.optional_id()?;
        self.body(depth + 1)?;
        if let Some(name) = name {
            let nodes = self.subgraphs.entry(name).or_default();
            nodes.extend(self.mentions.drain(start..));
            nodes.sort_unstable();
            nodes.dedup();
            self.mentions.extend(&*nodes);
            // A mention takes a small part of what a node does.
            self.held += 1 + nodes.len() as u64 / 16;
            self.drawing.afford_nodes(self.held)?;
        }
        self.drawing.tick()
    }

    /// Attributes only style the picture, but for those by which it shows other moves than it lists.
    fn attributes(&mut self, of_edge: bool) -> Result<(), Error> {
        while self.eat("[")? {
            while !self.eat("]")? {
                let key = self.id()?;
                let value = if self.eat("=")? {
                    self.id()?
                } else {
                    "".into()
                };
                let is_turned =
                    key == "dir" && value != "forward" && self.drawing.purpose == Purpose::Moves;
                if of_edge && (is_turned || (key == "style" && value.contains("invis"))) {
                    return Err(Error::input(format_args!(
                        "with {key}={} the picture shows other edges than the file lists; list just the real ones",
                        quoted(&value)
                    )));
                }
                let _ = self.eat(",")? || self.eat(";")?;
            }
        }
        Ok(())
    }
}
