//! Heaps as users type them.

use std::collections::HashMap;
use std::fmt;

use nimlock_games::graph::Graph;
use nimlock_games::position::{self, Rule};
use num_bigint::BigUint;

use super::parts::{self, Item};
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

    /// Reads heaps such as `3 5 8`, `3,5,8`, `7 12@kayles` or `row(4)`. `rules` hold for those that name none.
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
    if position.heaps().is_empty() {
        return f.write_str("nothing");
    }
    position.part_starts().try_for_each(|at| {
        write!(
            f,
            "{}{}",
            if at > 0 { " " } else { "" },
            PartAt(position, at)
        )
    })
}

/// The heap with this index, or the whole part of a typed game that it belongs to.
pub(crate) struct PartAt<'a>(pub(crate) &'a position::Position, pub(crate) usize);

impl fmt::Display for PartAt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(position, at) = *self;
        match parts::part_at(position, at) {
            Some(placed) => f.write_str(&placed.game.write(&placed.part)),
            None => Size(position.rule(at), &position.heaps()[at]).fmt(f),
        }
    }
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

    /// The same position as [`Self::read`] gives, if `text` is only machine words with no leading
    /// zero, with `mark` and any spaces between them.
    pub(crate) fn plain(&self, text: &str, mark: u8) -> Result<Option<Position>, Error> {
        let count = 1 + text.bytes().filter(|&byte| byte == mark).count();
        self.meter.afford(READING, 64 * count as u64)?;
        let mut is_plain = true;
        let mut cells = text.as_bytes().split(|&byte| byte == mark);
        let heaps = (0..count.min(MOST_HEAPS + 1)).map(|_| {
            let digits = cells.next().unwrap_or_default().trim_ascii_start();
            is_plain &= matches!(digits, [_] | [b'1'..=b'9', ..]) && digits.len() < 20;
            digits.iter().fold(0u64, |high, byte| {
                is_plain &= byte.is_ascii_digit();
                high.wrapping_mul(10).wrapping_add((byte & 15).into())
            })
        });
        let position = position::Position::of(self.default, heaps);
        is_plain.then(|| Position::validated(position)).transpose()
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
        if sizes.contains(['(', '{']) && self.add_parts(heaps, sizes, own)? {
            return Ok(());
        }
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

    /// Reads whole parts, such as `row(4)`, unless their rules have none.
    fn add_parts(
        &mut self,
        heaps: &mut Growing<'a>,
        text: &str,
        own: Option<&'a str>,
    ) -> Result<bool, Error> {
        let index = self.rule_of(heaps, own)?;
        let Rule::Typed(typed) = heaps.position.rules()[index].clone() else {
            return Ok(false);
        };
        for item in parts::items(&typed.game, text)? {
            match item {
                Item::Bare(size) => self.add(heaps, size, own)?,
                Item::Whole(kind, sizes) => {
                    for (place, size) in sizes.into_iter().enumerate() {
                        self.add(heaps, size, own)?;
                        heaps.position.reshape_last((kind, place));
                    }
                }
            }
        }
        Ok(true)
    }

    fn rule_of(&mut self, heaps: &mut Growing<'a>, own: Option<&'a str>) -> Result<usize, Error> {
        match own {
            Some(name) => self.index_of(heaps, name),
            None => {
                Ok(*(heaps.default).get_or_insert_with(|| heaps.position.add_rule(self.default)))
            }
        }
    }

    fn add(
        &mut self,
        heaps: &mut Growing<'a>,
        size: &str,
        own: Option<&'a str>,
    ) -> Result<(), Error> {
        let rule = self.rule_of(heaps, own)?;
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
    // A part may hold spaces within its brackets.
    if let Some(open) = text[..end]
        .split('@')
        .next()
        .and_then(|sizes| sizes.rfind(['(', '{']))
        && !text[open..end].contains([')', '}'])
    {
        let close = text[open..]
            .find([')', '}'])
            .map_or(text.len(), |at| open + at);
        end = text[close..]
            .find(is_gap)
            .map_or(text.len(), |at| close + at);
    }
    if let Some(at) = text[..end].find('@') {
        end = rules_length(&text[at + 1..]).map_or(end, |length| at + 1 + length);
    }
    *rest = &text[end..];
    (end > 0).then(|| text[..end].trim_end())
}

/// The length of the condition or the moves that `text` starts with. They may hold spaces, and run
/// on until a number follows them where no operand could.
fn rules_length(text: &str) -> Option<usize> {
    let is_condition = (text.get(..7)).is_some_and(|start| start.eq_ignore_ascii_case("take-if"));
    let is_in_part = |c: char| c.is_alphanumeric() || "_,(){} ".contains(c);
    let after_part = text.trim_start_matches(is_in_part);
    (is_condition || after_part.starts_with("->") || after_part.starts_with('→')).then_some(())?;
    let is_complete = |before: &str| {
        let word = before
            .rsplit(|c: char| !c.is_alphanumeric())
            .next()
            .unwrap_or("");
        let is_keyword = ["in", "if", "and", "or", "not"]
            .iter()
            .any(|key| word.eq_ignore_ascii_case(key));
        before.ends_with([')', ']', '}']) || !(word.is_empty() || is_keyword)
    };
    let ends_here = |&(at, c): &(usize, char)| {
        (c == ';' && is_condition)
            || (c.is_ascii_digit()
                && text[..at].ends_with(char::is_whitespace)
                && is_complete(text[..at].trim_end()))
    };
    Some(
        text.char_indices()
            .find(ends_here)
            .map_or(text.len(), |(at, _)| at),
    )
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
