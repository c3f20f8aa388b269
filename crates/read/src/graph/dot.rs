//! Graphviz's language, by its published grammar.
//!
//! ```text
//! graph     = "strict"? ("graph" | "digraph") name? body
//! body      = "{" (statement ";"?)* "}"
//! statement = ("graph" | "node" | "edge") attributes | name "=" name | end (arrow end)* attributes
//! end       = node ("," node)* | ("subgraph" name?)? body
//! node      = name (":" name)*
//! ```

use std::borrow::Cow;
use std::collections::HashMap;

use nimlock_limits::{Limits, Pace};

use super::drawing::{Drawing, Lines, Note, Part};
use crate::{Aside, Error, Fault};

/// Subgraphs are read by recursion.
const DEEPEST: usize = 100;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const MARKS: [&str; 10] = ["->", "--", ";", "[", "]", "=", ",", "{", "}", ":"];

#[derive(PartialEq)]
enum Token<'a> {
    Name(Cow<'a, str>),
    /// A mark, or a keyword in lower case.
    Fixed(&'static str),
    End,
}

struct Lexer<'a> {
    rest: &'a str,
    line: u32,
    /// Those that have been passed, with their lines.
    comments: Vec<(u32, &'a str)>,
}

impl<'a> Lexer<'a> {
    fn new(rest: &'a str) -> Self {
        let (line, comments) = (1, Vec::new());
        Self {
            rest,
            line,
            comments,
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count() as u32;
        taken
    }

    fn unclosed(&self) -> Error {
        Error::at(self.line, Fault::Unclosed)
    }

    fn pass_blanks(&mut self) -> Result<(), Error> {
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            let length = match self.rest.as_bytes() {
                [b'#', ..] | [b'/', b'/', ..] => self.rest.find('\n').unwrap_or(self.rest.len()),
                [b'/', b'*', ..] => 4 + self.rest[2..].find("*/").ok_or(self.unclosed())?,
                _ => return Ok(()),
            };
            let comment = (
                self.line,
                self.take(length).trim_matches(['#', '/', '*', ' ']),
            );
            self.comments.push(comment);
        }
    }

    /// The next token, and the line on which it starts.
    fn token(&mut self) -> Result<(Token<'a>, u32), Error> {
        self.pass_blanks()?;
        let (line, rest) = (self.line, self.rest);
        let is_letter = |c: char| match c.is_ascii() {
            true => c.is_ascii_alphanumeric() || matches!(c, '_' | '.'),
            false => !c.is_whitespace(),
        };
        let sign = usize::from(rest.starts_with('-'));
        let length = rest.len() - rest[sign..].trim_start_matches(is_letter).len();
        let token = if length > sign {
            let word = self.take(length);
            let keyword = KEYWORDS
                .iter()
                .find(|known| known.eq_ignore_ascii_case(word));
            keyword.map_or(Token::Name(word.into()), |known| Token::Fixed(known))
        } else if let Some(mark) = MARKS.iter().find(|mark| rest.starts_with(**mark)) {
            self.take(mark.len());
            Token::Fixed(mark)
        } else {
            match rest.bytes().next() {
                None => Token::End,
                Some(b'"') => Token::Name(self.strings()?),
                Some(b'<') => Token::Name(self.markup()?.into()),
                _ => {
                    return Err(Error::at(
                        line,
                        Fault::Expected("quotes round a name with marks"),
                    ));
                }
            }
        };
        Ok((token, line))
    }

    /// Strings that `+` joins.
    fn strings(&mut self) -> Result<Cow<'a, str>, Error> {
        let mut all = Cow::Borrowed("");
        while let Some(inner) = self.rest.strip_prefix('"') {
            let mut is_escaped = false;
            let closes = |byte: u8| {
                let was_escaped = is_escaped;
                is_escaped = byte == b'\\' && !was_escaped;
                byte == b'"' && !was_escaped
            };
            let inner = &inner[..inner.bytes().position(closes).ok_or(self.unclosed())?];
            self.take(inner.len() + 2);
            all += match inner.contains('\\') {
                true => Cow::Owned(inner.replace("\\\n", "").replace("\\\"", "\"")),
                false => Cow::Borrowed(inner),
            };
            self.pass_blanks()?;
            if !self.rest.starts_with('+') {
                return Ok(all);
            }
            self.take(1);
            self.pass_blanks()?;
        }
        Err(Error::at(self.line, Fault::Expected("a string after +")))
    }

    /// What stands between angle brackets that match.
    fn markup(&mut self) -> Result<&'a str, Error> {
        let mut depth = 0;
        let closes = |byte: u8| {
            depth += i64::from(byte == b'<') - i64::from(byte == b'>');
            depth == 0
        };
        let end = self.rest.bytes().position(closes).ok_or(self.unclosed())?;
        Ok(&self.take(end + 1)[1..end])
    }
}

/// Whether `text` starts as a graph in DOT does.
pub fn is_dot(text: &str) -> bool {
    let mut lexer = Lexer::new(text);
    let start = Vec::from_iter((0..4).map_while(|_| Some(lexer.token().ok()?.0)));
    matches!(
        start
            .strip_prefix(&[Token::Fixed("strict")])
            .unwrap_or(&start),
        [Token::Fixed("graph" | "digraph"), Token::Fixed("{"), ..]
            | [Token::Fixed("graph" | "digraph"), _, Token::Fixed("{"), ..]
    )
}

/// One end of an edge.
enum End {
    /// The nodes that were mentioned from this place on.
    Since(usize),
    /// Those of a named subgraph, which may have been opened before.
    Subgraph(usize),
}

struct Parser<'a, 'd> {
    lexer: Lexer<'a>,
    next: Token<'a>,
    line: u32,
    arrow: &'static str,
    /// Every mention of a node within the outermost statement that is being read.
    mentions: Vec<u32>,
    /// The nodes of each subgraph, and each one's place among them by its parent and its name.
    subgraphs: Vec<Vec<u32>>,
    named: HashMap<(Option<usize>, Cow<'a, str>), usize>,
    held: u64,
    drawing: &'d mut dyn Drawing,
    pace: Pace<'d>,
}

/// Reads a graph in DOT.
pub fn dot(text: &str, drawing: &mut dyn Drawing, limits: &Limits) -> Result<Lines, Error> {
    limits.afford(16 * text.len() as u64)?;
    let mut parser = Parser {
        lexer: Lexer::new(text),
        next: Token::End,
        line: 1,
        arrow: "->",
        mentions: Vec::new(),
        subgraphs: Vec::new(),
        named: HashMap::new(),
        held: 0,
        drawing,
        pace: Pace::new(limits),
    };
    parser.graph()
}

impl<'a> Parser<'a, '_> {
    fn advance(&mut self) -> Result<Token<'a>, Error> {
        let next;
        (next, self.line) = self.lexer.token()?;
        for (line, comment) in self.lexer.comments.drain(..) {
            self.drawing
                .note(line, Note::Aside(Aside::Comment, comment));
        }
        self.pace.spend(16)?;
        Ok(std::mem::replace(&mut self.next, next))
    }

    fn expected(&self, what: &'static str) -> Error {
        Error::at(self.line, Fault::Expected(what))
    }

    fn eat(&mut self, fixed: &'static str) -> Result<bool, Error> {
        Ok(self.next == Token::Fixed(fixed) && self.advance().map(|_| true)?)
    }

    fn expect(&mut self, fixed: &'static str) -> Result<(), Error> {
        self.eat(fixed)?.then_some(()).ok_or(self.expected(fixed))
    }

    fn optional_name(&mut self) -> Result<Option<Cow<'a, str>>, Error> {
        let taken = matches!(self.next, Token::Name(_)).then(|| self.advance());
        Ok(match taken.transpose()? {
            Some(Token::Name(name)) => Some(name),
            _ => None,
        })
    }

    fn name(&mut self) -> Result<Cow<'a, str>, Error> {
        self.optional_name()?.ok_or(self.expected("a name"))
    }

    fn graph(&mut self) -> Result<Lines, Error> {
        self.advance()?;
        let first = self.line;
        if self.eat("strict")? {
            self.drawing.note(first, Note::Strict);
        }
        if self.eat("graph")? {
            self.drawing.note(first, Note::Undirected);
            self.arrow = "--";
        } else {
            self.expect("digraph")?;
        }
        self.optional_name()?;
        let last = self.body(None, 0)?;
        self.eat(";")?;
        match self.next {
            Token::End => Ok([first, last]),
            _ => Err(self.expected("the file to end with its graph")),
        }
    }

    /// Reads the statements of a subgraph or of the whole, and gives the line of the closing brace.
    fn body(&mut self, within: Option<usize>, depth: usize) -> Result<u32, Error> {
        let opened = self.line;
        if depth > DEEPEST {
            return Err(Error::at(opened, Fault::TooDeep));
        }
        self.expect("{")?;
        loop {
            match self.next {
                Token::End => return Err(Error::at(opened, Fault::Unclosed)),
                Token::Fixed(";") => _ = self.advance()?,
                Token::Fixed("}") => {
                    let closed = self.line;
                    return self.advance().map(|_| closed);
                }
                _ => self.statement(within, depth)?,
            }
            if depth == 0 {
                self.mentions.clear();
            }
        }
    }

    fn statement(&mut self, within: Option<usize>, depth: usize) -> Result<(), Error> {
        for (keyword, part) in [
            ("graph", Part::Graph),
            ("node", Part::Node),
            ("edge", Part::Edge),
        ] {
            if self.eat(keyword)? {
                return self.attributes(part);
            }
        }
        let (line, first) = (self.line, self.optional_name()?);
        if let Some(key) = &first
            && self.eat("=")?
        {
            let value = self.name()?;
            (self.drawing).note(line, Note::Attribute(Part::Graph, key, &value));
            return Ok(());
        }
        let first = self.end(first, within, depth)?;
        let has_arrow = |parser: &Self| matches!(parser.next, Token::Fixed("->" | "--"));
        if !has_arrow(self) {
            return self.attributes(Part::Node);
        }
        let mut from = self.nodes(first)?;
        while has_arrow(self) {
            self.expect(self.arrow)?;
            let name = self.optional_name()?;
            let to = self
                .end(name, within, depth)
                .and_then(|end| self.nodes(end))?;
            self.drawing.join(&from, &to)?;
            from = to;
        }
        self.attributes(Part::Edge)
    }

    /// Reads the nodes from `name` on that commas join, or with no name a subgraph.
    fn end(
        &mut self,
        mut name: Option<Cow<'a, str>>,
        within: Option<usize>,
        depth: usize,
    ) -> Result<End, Error> {
        let start = self.mentions.len();
        if name.is_none() {
            return self.subgraph(within, depth);
        }
        while let Some(node) = name {
            self.mentions.push(self.drawing.node(&node)?);
            // A port says where on its node an edge is drawn.
            while self.eat(":")? {
                self.name()?;
            }
            name = self.eat(",")?.then(|| self.name()).transpose()?;
        }
        Ok(End::Since(start))
    }

    fn subgraph(&mut self, within: Option<usize>, depth: usize) -> Result<End, Error> {
        let name = match self.eat("subgraph")? {
            true => self.optional_name()?,
            false if self.next == Token::Fixed("{") => None,
            false => return Err(self.expected("a name")),
        };
        if let Some(name) = &name {
            (self.drawing).note(self.line, Note::Attribute(Part::Graph, "name", name));
        }
        let (start, new, is_named) = (self.mentions.len(), self.subgraphs.len(), name.is_some());
        let place = name.map_or(new, |name| *self.named.entry((within, name)).or_insert(new));
        self.subgraphs.resize(new.max(place + 1), Vec::new());
        self.body(Some(place), depth + 1)?;
        if !is_named {
            return Ok(End::Since(start));
        }
        let more = &self.mentions[start..];
        self.held += 128 + 8 * more.len() as u64;
        self.pace.limits.afford(self.held)?;
        self.pace.spend(more.len())?;
        self.subgraphs[place].extend(more);
        Ok(End::Subgraph(place))
    }

    /// The nodes of the end that has just been read, once each.
    fn nodes(&mut self, end: End) -> Result<Vec<u32>, Error> {
        let mut nodes = match end {
            End::Since(start) => self.mentions[start..].to_vec(),
            End::Subgraph(place) => std::mem::take(&mut self.subgraphs[place]),
        };
        self.pace.spend(4 * nodes.len())?;
        nodes.sort_unstable();
        nodes.dedup();
        if let End::Subgraph(place) = end {
            self.subgraphs[place].clone_from(&nodes);
        }
        Ok(nodes)
    }

    fn attributes(&mut self, part: Part) -> Result<(), Error> {
        while self.eat("[")? {
            while !self.eat("]")? {
                let (line, key) = (self.line, self.name()?);
                let value = self.eat("=")?.then(|| self.name()).transpose()?;
                let value = value.as_deref().unwrap_or("true");
                self.drawing.note(line, Note::Attribute(part, &key, value));
                let _ = self.eat(",")? || self.eat(";")?;
            }
        }
        Ok(())
    }
}
