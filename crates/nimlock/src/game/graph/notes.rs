//! What a file says beside its nodes and edges, and whether that may change the game.

use nimlock_read::graph::{Note, Part};
use nimlock_read::plain_key;

use super::words::{is_number, natural};
use crate::error::{Message, message};
use crate::wording::quoted;

/// What the edges are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Moves, which need a direction.
    Moves,
    /// Those of Green Hackenbush, which have none.
    Bush,
}

/// Keys that say who may use an edge, whether it is there, or how the game is played.
const DECIDING: &str = "player players owner side turn who team relation legal illegal allowed \
    forbidden enabled disabled active valid blocked deleted exists reverse reversed bidirectional \
    mutual ground grounded misere rules";

/// Keys that say how many edges a line stands for.
const COUNTING: &str = "count multiplicity times edges";

/// Keys that only name an edge, and those of Graphviz that only draw it.
const NAMING: &str = "name id key note notes remark remarks comment description move dir style tooltip url href \
    class layer pos lp constraint decorate nojustify lhead ltail samehead sametail";
const NAMING_PREFIXES: [&str; 6] = ["label", "xlabel", "font", "arrow", "head", "tail"];

fn is_among(word: &str, all: &str) -> bool {
    all.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn mentions(text: &str, any: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.len() > 1 && is_among(word, any))
}

/// Judges the notes of one file.
pub(super) struct Judge {
    pub(super) purpose: Purpose,
    /// Whether the user named the layout, and so said that a move's attributes play no part.
    pub(super) is_stated: bool,
    /// Whether some move was red, and whether some was blue.
    colours: [bool; 2],
}

impl Judge {
    pub(super) fn new(purpose: Purpose, is_stated: bool) -> Self {
        let colours = [false; 2];
        Self {
            purpose,
            is_stated,
            colours,
        }
    }

    /// Why `note` cannot be passed over, if it cannot.
    pub(super) fn objection(&mut self, note: Note) -> Option<Message> {
        match (note, self.purpose) {
            (Note::Undirected, Purpose::Moves) => Some(undirected()),
            (Note::Strict, Purpose::Bush) => Some(
                "a strict graph merges repeated edges, which count in a bush; leave out strict"
                    .into(),
            ),
            (Note::Undirected | Note::Strict, _) => None,
            (Note::Aside(_, text), Purpose::Moves) => {
                (!self.is_stated && mentions(text, "undirected")).then(undirected)
            }
            (Note::Aside(_, text), Purpose::Bush) => {
                mentions(text, "red blue").then(|| not_green(text))
            }
            (Note::Attribute(_, _, ""), _) => None,
            (Note::Attribute(part, key, value), _) => self.attribute(part, key, value),
        }
    }

    fn attribute(&mut self, part: Part, written: &str, value: &str) -> Option<Message> {
        if matches!(written, "" | "weight") && is_number(value) {
            return None;
        }
        let key = plain_key(written);
        let shown = || match written {
            "" => value.to_owned(),
            _ => format!("{written}={value}"),
        };
        let (is_edge, is_moves) = (part == Part::Edge, self.purpose == Purpose::Moves);
        let is_naming =
            is_among(&key, NAMING) || NAMING_PREFIXES.iter().any(|start| key.starts_with(start));
        let is_colour = !is_naming && (key.contains("colo") || is_among(&key, "col c"));
        let is_turned = is_moves && key == "dir" && value != "forward";
        if is_edge && (is_turned || (key == "style" && value.contains("invis"))) {
            let shown = quoted(&shown());
            return Some(message!(
                "with {shown} the picture shows other edges than the file lists; list just the real ones"
            ));
        } else if !is_moves {
            let is_green =
                value.to_lowercase().contains("green") || is_among(value, "g #00ff00 #008000");
            let may_differ = match key.as_str() {
                _ if is_edge && is_green => false,
                _ if !is_edge => is_among(&key, DECIDING),
                "style" => mentions(value, "dashed dotted dashes dots"),
                "type" if is_among(value, "directed undirected") => false,
                _ if is_naming => {
                    mentions(value, "red blue left right") || matches!(value, "L" | "R")
                }
                _ if is_among(&key, COUNTING) => natural(value) != Some(1),
                _ => is_colour || is_among(&key, DECIDING) || !is_number(value),
            };
            return may_differ.then(|| not_green(&shown()));
        } else if is_edge && is_among(value, "undirected")
            || key == "directed" && is_among(value, "false no 0")
        {
            return Some(undirected());
        }
        if is_edge && !is_naming {
            self.colours[0] |= mentions(value, "red");
            self.colours[1] |= mentions(value, "blue");
        }
        let is_choice = is_edge
            && !is_naming
            && key != "directed"
            && is_among(value, "true false yes no left right both back mutual");
        let may_decide = is_among(&key, DECIDING) || is_choice || self.colours == [true; 2];
        (may_decide && !self.is_stated).then(|| {
            message!(
                quoted(&shown()),
                " may say who can make a move, but here both players have them all; take it out of \
                 the file, or if it plays no part set ",
                --graph_format,
                " to edges or to dot"
            )
        })
    }
}

fn undirected() -> Message {
    "these edges have no direction, but a move needs one; give a directed graph, with both \
     directions where a token may go both ways"
        .into()
}

fn not_green(text: &str) -> Message {
    message!(
        quoted(text),
        " may make this another game than Green Hackenbush, in which either player may cut any edge; \
         give each green edge by its two ends alone"
    )
}
