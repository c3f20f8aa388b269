//! The rules of a whole game, and the entries of the catalogue that make them.

use std::fmt;
use std::sync::Arc;

use super::heap::HeapRule;
use super::heap_game::HeapGame;
use super::joint_game::JointGame;
use super::text::{Notation, Reading, Text};
use super::typed::Typed;
use super::words::Words;

/// The rules of a whole game. `FromStr` and `Display` use the notation of `--rules`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    /// A move changes one heap, so a position is a sum of single heaps.
    Heap(HeapRule),
    /// All the heaps make one game.
    Joint(Arc<dyn JointGame>),
    /// The heaps fill the parts of typed rules.
    Typed(Arc<Typed>),
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heap(rule) => rule.fmt(f),
            Self::Typed(typed) => f.write_str(&typed.notation()),
            Self::Joint(game) => f.write_str(&game.notation()),
        }
    }
}

/// The games of one file.
pub(super) struct Family {
    pub(super) names: &'static [(&'static str, &'static str)],
    pub(super) read: fn(&Text) -> Reading<Rules>,
}

/// Games that are sums of single heaps.
pub(super) const fn heap<G: Notation + HeapGame>() -> Family {
    Family {
        names: G::NAMES,
        read: |text| Some(G::read(text)?.map(|game| Rules::Heap(HeapRule::Other(Arc::new(game))))),
    }
}

/// Those among them that have a variant of [`HeapRule`].
pub(super) const fn variant<G: Notation + Into<HeapRule>>() -> Family {
    Family {
        names: G::NAMES,
        read: |text| Some(G::read(text)?.map(|game| Rules::Heap(game.into()))),
    }
}

/// Games whose heaps make one whole.
pub(super) const fn joint<G: Notation + JointGame>() -> Family {
    Family {
        names: G::NAMES,
        read: |text| Some(G::read(text)?.map(|game| Rules::Joint(Arc::new(game)))),
    }
}
