//! The rule that some heaps of a position follow.

use std::sync::Arc;

use crate::graph::Graph;
use crate::rules::{HeapRule, JointGame, Order, Rules, Typed, Words};
use crate::typed::Game;

/// The rule of some of a position's heaps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Each heap is a game of its own.
    Heap(HeapRule),
    /// Each heap is a token, and its size is the number of the node that it stands on.
    Graph(Arc<Graph>),
    /// All the heaps under the rule make one game.
    Joint(Arc<dyn JointGame>),
    /// Each run of heaps that fills a part of these rules is a game of its own.
    Typed(Arc<Typed>),
}

impl From<Rules> for Rule {
    fn from(rules: Rules) -> Self {
        match rules {
            Rules::Heap(rule) => Self::Heap(rule),
            Rules::Joint(game) => Self::Joint(game),
            Rules::Typed(typed) => Self::Typed(typed),
        }
    }
}

impl Rule {
    /// The game's name, and its rules in words.
    pub fn words(&self) -> &dyn Words {
        match self {
            Self::Heap(rule) => &**rule,
            Self::Graph(_) => &Tokens,
            Self::Joint(game) => &**game,
            Self::Typed(typed) => &**typed,
        }
    }

    /// Its compiled rules, if its positions are solved part by part from those.
    pub fn typed(&self) -> Option<&Arc<Game>> {
        match self {
            Self::Heap(rule) => rule.searched(),
            Self::Typed(typed) => Some(&typed.game),
            _ => None,
        }
    }

    /// What the order of this many heaps means.
    pub fn order(&self, heaps: u64) -> Order {
        match self {
            Self::Joint(game) => game.order(),
            Self::Typed(typed) => match &typed.game.kinds()[0] {
                kind if kind.numbers == 1 || (kind.is_free && kind.numbers as u64 == heaps) => {
                    Order::Free
                }
                _ => Order::Fixed,
            },
            _ => Order::Free,
        }
    }

    /// Whether all the heaps under this rule make one game, rather than one game each.
    pub fn is_joint(&self) -> bool {
        matches!(self, Self::Joint(_))
    }

    /// Whether a move may leave several heaps in place of one.
    pub fn splits(&self) -> bool {
        matches!(self, Self::Heap(rule) if rule.splits())
            || self.typed().is_some_and(|game| game.splits())
    }

    /// Whether the heaps are the places of heads in a row of coins.
    pub fn turns_coins(&self) -> bool {
        matches!(self, Self::Heap(rule) if rule.turns_coins())
    }

    /// The memory that a rule holds beyond the length of its notation.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Heap(rule) => rule.facts().bytes,
            Self::Typed(typed) => typed.game.bytes(),
            _ => 0,
        }
    }

    /// Whether play may go round for ever.
    pub fn has_cycle(&self) -> bool {
        matches!(self, Self::Graph(graph) if graph.has_cycle())
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Tokens;

impl Words for Tokens {
    fn notation(&self) -> String {
        "graph".to_owned()
    }

    fn title(&self) -> String {
        "the game on the graph".to_owned()
    }

    fn moves_in_words(&self) -> String {
        "move one token along one edge".to_owned()
    }

    fn always_takes(&self) -> bool {
        false
    }

    fn usage(&self) -> Option<&'static str> {
        Some("Type a token and a node: `1 b` moves token 1 to b.")
    }

    fn opening(&self) -> &'static str {
        ""
    }
}
