//! [Typed rules](crate::typed) whose parts are not ordinary heaps.

use std::sync::Arc;

use super::heap::HeapRule;
use super::typed_heaps::brief;
use super::words::Words;
use crate::typed::Game;

/// Typed rules whose parts are not ordinary heaps.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Typed {
    /// The rules.
    pub game: Arc<Game>,
    /// If the first kind of part holds one number, a rule that has the values of those parts.
    pub first_kind: Option<HeapRule>,
}

impl Words for Typed {
    fn notation(&self) -> String {
        self.game.one_line()
    }

    fn title(&self) -> String {
        "the typed game".to_owned()
    }

    fn moves_in_words(&self) -> String {
        format!("replace one part by the rules {}", brief(&self.game))
    }

    fn always_takes(&self) -> bool {
        false
    }

    fn usage(&self) -> Option<&'static str> {
        Some(
            "Type a part and what you leave of it: `1: 3 4` leaves those numbers of part 1. You may \
             also write whole parts, as the rules do, or `nothing`.",
        )
    }

    fn opening(&self) -> &'static str {
        const OPENINGS: [&str; 8] = [
            "15",
            "10 15",
            "3 5 8",
            "1 3 5 7",
            "1 2 3 4 5",
            "1 1 2 2 3 3",
            "1 1 1 2 2 2 2",
            "1 1 1 1 2 2 2 2",
        ];
        OPENINGS[self.game.kinds()[0].numbers - 1]
    }
}
