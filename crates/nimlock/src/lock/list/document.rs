//! A JSON or YAML file as one flat tree, with each scalar as it was written and each node's line.

use std::cell::Cell;
use std::{fmt, io};

use granit_parser::{Event, Parser};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::READING;
use super::words::has_signs as is_signs;
use crate::Error;
use crate::budget::Meter;

/// The clock is read after this many nodes.
const NODES_PER_TICK: usize = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Scalar,
    List,
    /// Its children are a key, a value, a key, and so on.
    Map,
}

struct Entry {
    shape: Shape,
    line: u32,
    /// A scalar's place in the letters. For the others, `end` is the entry after their last.
    start: u32,
    end: u32,
}

/// The first entry is a list of the file's documents, of which there is mostly one.
#[derive(Default)]
pub(crate) struct Document {
    entries: Vec<Entry>,
    letters: String,
    open: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'d> {
    document: &'d Document,
    at: usize,
}

impl Document {
    /// The tree of `text`, or `None` if it is neither JSON nor YAML that holds a list.
    pub(crate) fn parse(text: &str, meter: &Meter) -> Result<Option<Self>, Error> {
        let (start, lines) = (text.trim_start(), || text.lines().map(str::trim_start));
        let first = lines()
            .find(|line| !line.is_empty() && !line.starts_with('#'))
            .unwrap_or("");
        let is_object = (start
            .trim_start_matches(|c: char| c == '[' || c.is_whitespace())
            .strip_prefix('{'))
        .is_some_and(|rest| rest.trim_start().starts_with('"') && rest.contains("\":"));
        let is_yaml = first.trim_end() == "---"
            || ["%YAML", "- "].iter().any(|mark| first.starts_with(mark))
            || (first.split_once(':'))
                .is_some_and(|(_, rest)| rest.is_empty() || rest.starts_with(' '));
        if !(is_object || is_yaml || start.starts_with('[')) || is_signs(text) {
            return Ok(None);
        }
        meter.afford(READING, 14 * text.len() as u64)?;
        let damaged = |format: &str, cause: &dyn fmt::Display| {
            Error::input(format_args!(
                "it is not sound {format} ({cause}); mend it, or save it again"
            ))
        };
        let mut document = Self::default();
        document.open(Shape::List, 1);
        let parsed = if is_object || start.starts_with('[') {
            // Sage, GAP and NumPy start with a bracket too.
            (document.read_json(text, meter).map(|()| true)).or_else(|cause| {
                if is_object {
                    Err(damaged("JSON", &cause))
                } else {
                    Ok(false)
                }
            })
        } else {
            // A title may end in a colon too.
            let is_nested = || lines().any(|line| line.starts_with("- - "));
            let has_list =
                |document: &Self| document.entries[1..].iter().any(|e| e.shape == Shape::List);
            match document.read_yaml(text, meter) {
                Err(cause) if is_nested() => Err(damaged("YAML", &cause)),
                read => Ok(read.is_ok() && has_list(&document)),
            }
        };
        meter.tick(READING)?;
        document.close();
        Ok(parsed?.then_some(document))
    }

    /// The document, or the list of them, as in JSON Lines.
    pub(crate) fn root(&self) -> Node<'_> {
        let all = Node {
            document: self,
            at: 0,
        };
        all.only_child().unwrap_or(all)
    }

    fn open(&mut self, shape: Shape, line: u32) {
        self.open.push(self.entries.len());
        self.entries.push(Entry {
            shape,
            line,
            start: 0,
            end: 0,
        });
    }

    fn close(&mut self) {
        if let Some(at) = self.open.pop() {
            self.entries[at].end = self.entries.len() as u32;
        }
    }

    fn scalar(&mut self, text: &str, line: u32) {
        let start = self.letters.len() as u32;
        self.letters.push_str(text);
        let (shape, end) = (Shape::Scalar, self.letters.len() as u32);
        self.entries.push(Entry {
            shape,
            line,
            start,
            end,
        });
    }

    fn must_stop(&self, meter: &Meter) -> bool {
        self.entries.len().is_multiple_of(NODES_PER_TICK) && !meter.may_finish()
    }

    fn read_json(&mut self, text: &str, meter: &Meter) -> serde_json::Result<()> {
        let place = Place {
            rest: Cell::new(text.as_bytes()),
            line: Cell::new(1),
            ended_line: Cell::new(false),
        };
        let mut parser = serde_json::Deserializer::from_reader(&place);
        while !place.rest.get().trim_ascii_start().is_empty() {
            let builder = Builder {
                document: self,
                place: &place,
                meter,
            };
            builder.deserialize(&mut parser)?;
        }
        Ok(())
    }

    fn read_yaml(&mut self, text: &str, meter: &Meter) -> Result<(), String> {
        for event in Parser::new_from_str(text) {
            let (event, span) = event.map_err(|cause| cause.to_string())?;
            let line = span.start.line().max(1) as u32;
            match event {
                _ if self.must_stop(meter) => return Err("stopped".to_owned()),
                // YAML would cut Python's `[(0, 1), (1, 0)]` at every comma.
                Event::Scalar { value, .. } if value.starts_with('(') && !value.contains(')') => {
                    return Err(format!("line {line} has a bracket that is not closed"));
                }
                Event::Scalar { value, .. } => self.scalar(&value, line),
                Event::SequenceStart { .. } => self.open(Shape::List, line),
                Event::MappingStart { .. } => self.open(Shape::Map, line),
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.close(),
                Event::Alias { .. } => {
                    return Err(format!(
                        "line {line} has an alias, which nimlock does not follow"
                    ));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl<'d> Node<'d> {
    fn entry(self) -> &'d Entry {
        &self.document.entries[self.at]
    }

    pub(crate) fn shape(self) -> Shape {
        self.entry().shape
    }

    pub(crate) fn line(self) -> u32 {
        self.entry().line
    }

    /// The text of a scalar.
    pub(crate) fn text(self) -> Option<&'d str> {
        let Entry {
            shape, start, end, ..
        } = *self.entry();
        (shape == Shape::Scalar).then(|| &self.document.letters[start as usize..end as usize])
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> + Clone {
        let after = |node: Self| match node.shape() {
            Shape::Scalar => node.at + 1,
            _ => node.entry().end as usize,
        };
        let within = move |at: usize| (at < after(self)).then_some(Self { at, ..self });
        std::iter::successors(within(self.at + 1), move |&node| within(after(node)))
    }

    pub(crate) fn only_child(self) -> Option<Self> {
        let mut children = self.children();
        children.next().filter(|_| children.next().is_none())
    }

    /// The keys and values of a map.
    pub(crate) fn pairs(self) -> impl Iterator<Item = (&'d str, Self)> + Clone {
        let mut children = self.children().filter(move |_| self.shape() == Shape::Map);
        std::iter::from_fn(move || Some((children.next()?.text().unwrap_or(""), children.next()?)))
    }
}

/// Feeds the JSON parser, and so knows the line that it has reached.
struct Place<'a> {
    rest: Cell<&'a [u8]>,
    line: Cell<u32>,
    /// The parser reads one byte past a number, so a line's end counts only at the next byte.
    ended_line: Cell<bool>,
}

impl io::Read for &Place<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some((&byte, rest)), Some(first)) =
            (self.rest.get().split_first(), buffer.first_mut())
        else {
            return Ok(0);
        };
        *first = byte;
        self.rest.set(rest);
        self.line
            .set(self.line.get() + u32::from(self.ended_line.replace(byte == b'\n')));
        Ok(1)
    }
}

struct Builder<'d, 'a> {
    document: &'d mut Document,
    place: &'d Place<'a>,
    meter: &'d Meter<'d>,
}

impl<'a> Builder<'_, 'a> {
    fn again(&mut self) -> Builder<'_, 'a> {
        Builder {
            document: self.document,
            place: self.place,
            meter: self.meter,
        }
    }
}

impl<'de> DeserializeSeed<'de> for Builder<'_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.document.must_stop(self.meter) {
            true => Err(de::Error::custom("stopped")),
            false => deserializer.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Builder<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        if self.document.open.len() == 1 {
            return Err(E::custom("there is text after its end"));
        }
        self.document.scalar(text, self.place.line.get());
        Ok(())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.visit_str(itoa::Buffer::new().format(number))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.visit_str(itoa::Buffer::new().format(number))
    }

    /// Past 2^53 digits have been lost, and the exponent keeps that from passing for an integer.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        match number.abs() < (1u64 << 53) as f64 {
            true => self.visit_str(&number.to_string()),
            false => self.visit_str(&format!("~{number:e}")),
        }
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<(), E> {
        self.visit_str(if truth { "true" } else { "false" })
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.visit_str("null")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        self.document.open(Shape::List, self.place.line.get());
        while list.next_element_seed(self.again())?.is_some() {}
        self.document.close();
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        self.document.open(Shape::Map, self.place.line.get());
        while map.next_key_seed(self.again())?.is_some() {
            map.next_value_seed(self.again())?;
        }
        self.document.close();
        Ok(())
    }
}
