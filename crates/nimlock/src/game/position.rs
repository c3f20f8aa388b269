//! Heaps as users type them.

use std::collections::HashMap;
use std::fmt;

use nimlock_games::graph::Graph;
use nimlock_games::position::{self, Rule};
use num_bigint::BigUint;

use super::rules::Rules;
use crate::budget::Meter;
use crate::wording::{grouped, quoted, visible};
use crate::{Budget, Error, number};

const MOST_HEAPS: usize = 10_000_000;

/// Finding a heap's rule among the others takes time in proportion to their number.
const MOST_RULES: usize = 1000;

const READING: &str = "reading these heaps";

/// Heaps, each under its own rules. It displays as their sizes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position(pub(crate) position::Position);

impl Position {
    /// Up to 10⁷ heaps under the same rules. On a graph they are tokens, and the nodes are numbered
    /// from 0 in order of first mention.
    pub fn new(
        rules: &Rules,
        heaps: impl IntoIterator<Item = impl Into<BigUint>>,
    ) -> Result<Self, Error> {
        let heaps = heaps.into_iter().take(MOST_HEAPS + 1);
        Self::validated(position::Position::of(&rules.0, heaps))
    }

    /// Reads heaps such as `3 5 8`, `3,5,8` or `7 12@kayles`. `rules` hold for those that name none.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, Error> {
        Reader::new(rules, &Budget::default()).read(text)
    }

    /// Reads each of `words` apart, since a node's name may hold spaces.
    pub(crate) fn of_words(
        rules: &Rules,
        words: &[String],
        budget: &Budget,
    ) -> Result<Self, Error> {
        Reader::new(rules, budget).read(&words.join("\""))
    }

    fn validated(position: position::Position) -> Result<Self, Error> {
        match position.heaps().len() {
            0 => Err(Error::input(
                "there are no heaps; give their sizes, such as 3 5 8",
            )),
            1..=MOST_HEAPS => position
                .validate()
                .map(|()| Self(position))
                .map_err(Error::input),
            _ => Err(too_many_heaps()),
        }
    }

    /// The sizes of the heaps.
    pub fn heaps(&self) -> &[BigUint] {
        self.0.heaps()
    }
}

/// A heap's size, or the name of the node that a token stands on.
pub(crate) struct Size<'a>(pub(crate) &'a Rule, pub(crate) &'a BigUint);

impl fmt::Display for Size<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0, u64::try_from(self.1)) {
            (Rule::Graph(graph), Ok(node)) => {
                f.write_str(&visible(graph.names().name(node as usize)))
            }
            (_, Ok(small)) => small.fmt(f),
            _ => self.1.fmt(f),
        }
    }
}

pub(super) fn write_sizes(
    position: &position::Position,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let mut heaps = position.heaps().iter().enumerate();
    heaps.try_for_each(|(at, heap)| {
        write!(
            f,
            "{}{}",
            if at > 0 { " " } else { "" },
            Size(position.rule(at), heap)
        )
    })
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_sizes(&self.0, f)
    }
}

/// Reads positions, and remembers the rules that their heaps name.
pub(crate) struct Reader<'a> {
    default: &'a Rule,
    named: HashMap<&'a str, Rule>,
    meter: Meter<'a>,
    /// What the named rules hold.
    rule_bytes: u64,
}

/// A position as it is read.
#[derive(Default)]
struct Growing<'a> {
    position: position::Position,
    /// The index of each rule that has been named.
    indices: HashMap<&'a str, usize>,
    default: Option<usize>,
    bytes: u64,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(rules: &'a Rules, budget: &'a Budget) -> Self {
        Self {
            default: &rules.0,
            named: HashMap::new(),
            meter: budget.start(None),
            rule_bytes: 0,
        }
    }

    pub(crate) fn read(&mut self, text: &'a str) -> Result<Position, Error> {
        let mut heaps = Growing::default();
        for mut rest in text.split('"') {
            // A node's name may hold any of the marks that part heaps.
            if let Rule::Graph(graph) = self.default
                && graph.names().number(rest.trim()).is_some()
            {
                self.add(&mut heaps, rest.trim(), None)?;
                continue;
            }
            while let Some(word) = next_word(&mut rest) {
                self.add_word(&mut heaps, word)?;
            }
        }
        Position::validated(heaps.position)
    }

    /// Reads `3`, `3,5` or `3,12@kayles`.
    fn add_word(&mut self, heaps: &mut Growing<'a>, word: &'a str) -> Result<(), Error> {
        if word.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.add(heaps, word, None);
        }
        let (sizes, own) = match word.split_once('@') {
            Some((sizes, rules)) => (sizes, Some(rules.trim_end_matches(','))),
            None => (word, None),
        };
        let mut sizes = sizes
            .split(',')
            .filter(|size| !size.is_empty())
            .enumerate()
            .peekable();
        if sizes.peek().is_none() && own.is_some() {
            return Err(Error::input(format_args!(
                "{} has no heap before its @; write it as 12@kayles",
                quoted(word)
            )));
        }
        while let Some((index, size)) = sizes.next() {
            let own = own.filter(|_| sizes.peek().is_none());
            let is_node = own.is_none() && matches!(self.default, Rule::Graph(_));
            if index > 0 && matches!(size.as_bytes(), [b'0', b'0'..=b'9', _]) && !is_node {
                return Err(Error::input(format_args!(
                    "heap {}: {} may be one number or several; write 1000 with no comma, or put spaces between heaps",
                    heaps.position.heaps().len() + 1,
                    quoted(word)
                )));
            }
            self.add(heaps, size, own)?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        heaps: &mut Growing<'a>,
        size: &str,
        own: Option<&'a str>,
    ) -> Result<(), Error> {
        let rule = match own {
            Some(name) => self.index_of(heaps, name)?,
            None => *(heaps.default).get_or_insert_with(|| heaps.position.add_rule(self.default)),
        };
        let number = heaps.position.heaps().len() + 1;
        let heap = match &heaps.position.rules()[rule] {
            Rule::Graph(graph) => node(graph, size),
            _ => number::big(size),
        };
        let heap = heap.map_err(|error| error.at(format_args!("heap {number}")))?;
        // A few letters, such as 1e9999, may stand for kilobytes. The job and the answer copy them.
        heaps.bytes += 64 + heap.bits() / 4;
        if heap.bits() > 64 || number.is_multiple_of(1 << 12) {
            self.meter.tick(READING)?;
            self.meter.afford(READING, heaps.bytes + self.rule_bytes)?;
        }
        heaps.position.push(rule, heap);
        (number <= MOST_HEAPS)
            .then_some(())
            .ok_or_else(too_many_heaps)
    }

    fn index_of(&mut self, heaps: &mut Growing<'a>, name: &'a str) -> Result<usize, Error> {
        if let Some(&index) = heaps.indices.get(name) {
            return Ok(index);
        }
        self.meter.tick(READING)?;
        if !self.named.contains_key(name) {
            let rule = name.parse::<Rules>()?.0;
            self.rule_bytes += 200 + 100 * name.len() as u64 + rule.bytes();
            self.meter.afford(READING, heaps.bytes + self.rule_bytes)?;
            self.named.insert(name, rule);
        }
        let index = heaps.position.add_rule(&self.named[name]);
        heaps.indices.insert(name, index);
        (index < MOST_RULES).then_some(index).ok_or_else(|| {
            Error::limit(format_args!(
                "a position has at most {} different rules; give fewer",
                grouped(MOST_RULES)
            ))
        })
    }
}

/// Takes the next heap, with any rules of its own, from the start of `rest`.
fn next_word<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ';' | '|');
    let text = rest.trim_start_matches(is_gap);
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    if let Some(after) = text[digits..].strip_prefix(' ') {
        *rest = after;
        return Some(&text[..digits]);
    }
    let mut end = text.find(is_gap).unwrap_or(text.len());
    let rules = text[..end]
        .split_once('@')
        .and_then(|(_, rules)| rules.get(..7));
    if rules.is_some_and(|rules| rules.eq_ignore_ascii_case("take-if")) {
        // A condition runs on until a number follows it where no operand could.
        let is_complete =
            |before: &str| before.ends_with(|c: char| c.is_ascii_digit() || "nkNK)".contains(c));
        let ends_here = |&(at, c): &(usize, char)| {
            c == ';'
                || (c.is_ascii_digit()
                    && text[..at].ends_with(char::is_whitespace)
                    && is_complete(text[..at].trim_end()))
        };
        end = text
            .char_indices()
            .find(ends_here)
            .map_or(text.len(), |(at, _)| at);
    }
    *rest = &text[end..];
    (end > 0).then(|| text[..end].trim_end())
}

fn too_many_heaps() -> Error {
    Error::limit(format_args!(
        "a position has at most {} heaps; give fewer",
        grouped(MOST_HEAPS)
    ))
}

pub(super) fn node(graph: &Graph, name: &str) -> Result<BigUint, Error> {
    let unknown = || {
        Error::input(format_args!(
            "the graph has no node {}; name one, such as {}",
            quoted(name),
            quoted(graph.names().name(0))
        ))
    };
    graph
        .names()
        .number(name)
        .map(BigUint::from)
        .ok_or_else(unknown)
}
