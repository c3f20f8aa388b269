//! What a file says beside its nodes and edges, and whether that may change the game.

use nimlock_read::graph::{Note, Part};
use nimlock_read::plain_key;

use super::words::{is_among, natural, number};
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
        let is_moves = self.purpose == Purpose::Moves;
        // Signs may stand for the two colours of a bush.
        if matches!(written, "" | "weight")
            && let Some(weight) = number(value)
        {
            return (!is_moves && weight <= 0.0).then(|| not_green(value));
        }
        let (key, is_edge) = (plain_key(written), part == Part::Edge);
        let shown = || match written {
            "" => value.to_owned(),
            _ => format!("{written}={value}"),
        };
        let is_turned = is_moves && key == "dir" && value != "forward";
        let has_no_direction = is_edge && is_among(value, "undirected")
            || key == "directed" && is_among(value, "false no 0");
        if is_edge && (is_turned || key == "style" && value.contains("invis")) {
            let shown = quoted(&shown());
            Some(message!(
                "with {shown} the picture shows other edges than the file lists; list just the real ones"
            ))
        } else if !is_moves {
            may_change_bush(part, &key, value).then(|| not_green(&shown()))
        } else if has_no_direction {
            Some(undirected())
        } else {
            (!self.is_stated && self.may_change_moves(is_edge, &key, value)).then(|| {
                message!(
                    quoted(&shown()),
                    " may say who can make a move, but here both players have them all; take it out \
                     of the file, or if it plays no part set ",
                    --graph_format,
                    " to edges or to dot"
                )
            })
        }
    }

    fn may_change_moves(&mut self, is_edge: bool, key: &str, value: &str) -> bool {
        if !is_edge || is_naming(key) || key == "directed" {
            return is_among(key, DECIDING);
        }
        self.colours[0] |= mentions(value, "red");
        self.colours[1] |= mentions(value, "blue");
        is_among(key, DECIDING)
            || is_among(value, "true false yes no left right both back mutual")
            || self.colours == [true; 2]
    }
}

fn is_naming(key: &str) -> bool {
    is_among(key, NAMING) || NAMING_PREFIXES.iter().any(|start| key.starts_with(start))
}

fn may_change_bush(part: Part, key: &str, value: &str) -> bool {
    let is_green = value.to_lowercase().contains("green") || is_among(value, "g #00ff00 #008000");
    match (part, key) {
        (Part::Graph, "name" | "label") => mentions(value, "red blue"),
        (Part::Graph | Part::Node, _) => is_among(key, DECIDING),
        _ if is_green => false,
        (_, "style") => mentions(value, "dashed dotted dashes dots"),
        (_, "type") if is_among(value, "directed undirected") => false,
        _ if is_naming(key) => mentions(value, "red blue left right") || matches!(value, "L" | "R"),
        _ if is_among(key, COUNTING) => natural(value) != Some(1),
        _ if key.contains("colo") || is_among(key, "col c") => true,
        _ => is_among(key, DECIDING) || number(value).is_none_or(|number| number < 0.0),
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
