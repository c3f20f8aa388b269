//! What every game says of itself.

use std::any::Any;
use std::fmt::{Debug, Display};
use std::hash::{Hash, Hasher};
use std::panic::RefUnwindSafe;

use num_bigint::BigUint;

use crate::play::ending::Ending;
use crate::play::moves::Change;

/// A game's name and its rules in words.
pub trait Words: Identity {
    /// The one spelling that `--rules` reads back as this game.
    fn notation(&self) -> String;

    /// The game's name in a sentence, such as `Wythoff's game` or `Kayles (0.77)`.
    fn title(&self) -> String;

    /// What a move may do, as a player would say it.
    fn moves_in_words(&self) -> String;

    /// Whether every move takes something, so that the last to move is the last to take.
    fn always_takes(&self) -> bool {
        true
    }

    /// Who wins, where the game has words of its own for that.
    fn ending_in_words(&self, _: Ending) -> Option<&'static str> {
        None
    }

    /// How to type a move, if not as a heap and a number to take from it.
    fn usage(&self) -> Option<&'static str> {
        None
    }

    /// A move from `heaps`, all those of its position, if it is not told as a take or a split.
    fn move_in_words(&self, _heaps: &[BigUint], _changes: &[Change]) -> Option<String> {
        None
    }

    /// What a player leaves of `heap` by typing `number`, if that is not a number to take.
    fn left_by_typing(
        &self,
        _heap: &BigUint,
        _number: &BigUint,
    ) -> Option<Result<Vec<BigUint>, String>> {
        None
    }

    /// The heaps to play with when none are given.
    fn opening(&self) -> &'static str {
        "1 3 5 7"
    }
}

/// Equality and hashing of games whose types are not known. Deriving `Eq` and `Hash` gives it.
pub trait Identity: Any + Debug + Send + Sync + RefUnwindSafe {
    /// Whether `other` is the same game.
    fn is_same(&self, other: &dyn Any) -> bool;

    /// Feeds the game to a hasher.
    fn hash_into(&self, state: &mut dyn Hasher);
}

impl<T: Any + Debug + Send + Sync + RefUnwindSafe + Eq + Hash> Identity for T {
    fn is_same(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }
}

/// Lets a trait object that has an [`Identity`] be compared and hashed.
macro_rules! identified {
    ($object:ty) => {
        impl PartialEq for $object {
            fn eq(&self, other: &Self) -> bool {
                self.is_same(other)
            }
        }

        impl Eq for $object {}

        impl std::hash::Hash for $object {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.hash_into(state);
            }
        }
    };
}
pub(super) use identified;

/// `1, 3 or 4`, with `last` before the last item. A long list is cut short.
pub(super) fn listed(items: impl IntoIterator<Item = impl Display>, last: &str) -> String {
    const MOST_SHOWN: usize = 20;
    let items = items.into_iter().take(MOST_SHOWN + 1);
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    match &items[..] {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., _] if first.len() == MOST_SHOWN => format!("{}, …", first.join(", ")),
        [first @ .., end] => format!("{} {last} {end}", first.join(", ")),
    }
}

/// The title of a subtraction game, with no more of its notation than fits a sentence.
pub(super) fn subtraction_title(game: &impl Words) -> String {
    const MOST_SHOWN: usize = 200;
    let notation = game.notation();
    match notation.get(..MOST_SHOWN) {
        Some(start) => format!("the subtraction game {start}…"),
        None => format!("the subtraction game {notation}"),
    }
}
