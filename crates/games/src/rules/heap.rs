//! The rule of a single heap, as the engines hold it.

use std::fmt;
use std::ops::ControlFlow::{self, Continue};
use std::ops::Deref;
use std::sync::Arc;

use nimlock_limits::{Exceeded, Limits};
use num_bigint::BigUint;

use super::code::Code;
use super::heap_game::{Formula, HeapGame, Misere, Shortcut, Tabulated};
use super::lasker::Lasker;
use super::nim::Nim;
use super::range::TakeRange;
use super::set::Takes;
use super::typed_heaps::{GRUNDY, SQUARES, named};
use crate::typed::Game;

/// What a move may do to a single heap. It dereferences to the [`HeapGame`].
///
/// A game has a variant of its own only if the engines for sequences have a method just for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum HeapRule {
    /// Take any number.
    Nim,
    /// Take one of these numbers: ascending, distinct, above 0, and at least one.
    ///
    /// Parsing gives [`HeapRule::Range`] instead when the numbers are consecutive.
    Set(Takes),
    /// Take any number in a range.
    Range(TakeRange),
    /// Take a square number.
    Squares,
    /// An octal or hexadecimal game.
    Code(Code),
    /// Grundy's game: split a heap into two unequal heaps.
    Grundy,
    /// Lasker's Nim: take any number, or split a heap in two.
    Lasker,
    /// Any other game.
    Other(Arc<dyn HeapGame>),
}

impl Deref for HeapRule {
    type Target = dyn HeapGame;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Nim => &Nim,
            Self::Set(takes) => takes,
            Self::Range(range) => range,
            Self::Squares => &**named(SQUARES),
            Self::Code(code) => code,
            Self::Grundy => &**named(GRUNDY),
            Self::Lasker => &Lasker,
            Self::Other(game) => &**game,
        }
    }
}

impl HeapRule {
    /// Visits the [options](HeapGame::options) of `heap`.
    pub fn for_each_option(&self, heap: u64, mut visit: impl FnMut(&[u64])) {
        let _ = self.try_for_each_option::<()>(heap, |parts| {
            visit(parts);
            Continue(())
        });
    }

    /// [`HeapRule::for_each_option`], until `visit` breaks.
    pub fn try_for_each_option<B>(
        &self,
        heap: u64,
        mut visit: impl FnMut(&[u64]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // Codes have the most options, so their loops are compiled together with the visitor.
        if let Self::Code(code) = self {
            return code.try_for_each_option(heap, visit);
        }
        let mut result = Continue(());
        let _ = self.options(heap, &mut |parts| {
            visit(parts).map_break(|reason| result = ControlFlow::Break(reason))
        });
        result
    }

    /// Whether a move may leave more than one heap.
    pub fn splits(&self) -> bool {
        self.facts().splits
    }

    /// The most that a move takes and the most heaps that it leaves, if both are bounded.
    pub fn reach(&self) -> Option<(u64, u64)> {
        self.facts().reach
    }

    /// Whether a move only ever takes, and may take the same numbers from every heap.
    pub fn is_subtraction(&self) -> bool {
        self.facts().misere == Misere::Subtraction
    }

    /// Whether the rule of misère Nim is proved for sums of the values of such games.
    pub fn is_tame(&self) -> bool {
        matches!(self.facts().misere, Misere::Tame | Misere::Subtraction)
    }

    /// Whether the heaps are the places of heads in a row of coins, so that equal ones cancel.
    pub fn turns_coins(&self) -> bool {
        self.facts().misere == Misere::Coins
    }

    /// Whether the heaps stand for the real game under normal play only.
    pub fn is_normal_play_only(&self) -> bool {
        matches!(self.facts().misere, Misere::Coins | Misere::Refused(_))
    }

    /// Its closed form, if it has one.
    pub fn formula(&self) -> Option<&dyn Formula> {
        match self.shortcut() {
            Shortcut::Formula(formula) => Some(formula),
            _ => None,
        }
    }

    /// Whether [`HeapRule::closed_value`] answers.
    pub fn has_closed_form(&self) -> bool {
        self.formula().is_some()
    }

    /// The Grundy value of `heap` by formula, if the rule has one and the value fits.
    pub fn closed_value(&self, heap: u64) -> Option<u64> {
        self.formula()?.small_value(heap)
    }

    /// [`HeapRule::closed_value`] for a heap of any size.
    pub fn closed_value_big(&self, heap: &BigUint) -> Option<BigUint> {
        Some(self.formula()?.value(heap))
    }

    /// Another rule, and what to add to a heap to find its value under that rule.
    pub fn shifted(&self) -> Option<(Self, u64)> {
        match self.shortcut() {
            Shortcut::Shifted(digits, shift) => Some((Self::Code(Code::new(digits)?), shift)),
            _ => None,
        }
    }

    /// The takes below `end`, if this is a subtraction game that has few enough to try them all.
    pub fn takes_below(&self, end: u64) -> Option<Vec<u64>> {
        match self.shortcut() {
            Shortcut::Takes(takes) => Some(takes.below(end)),
            Shortcut::Typed(typed) => typed.takes_below(end),
            _ => None,
        }
    }

    /// The values of the heaps below `end`, if the game has a method of its own.
    pub fn own_values(&self, end: u64, limits: &Limits) -> Option<Result<Tabulated, Exceeded>> {
        match self.shortcut() {
            Shortcut::Table(method) => Some(method.values(end, limits)),
            Shortcut::Typed(typed) if !typed.has_engine() => Some(typed.values(end, limits)),
            _ => None,
        }
    }

    /// Why the rule is undefined, if that was met at a heap up to `largest`. Whatever was computed
    /// from the options of such a heap is void.
    pub fn fault(&self, largest: u64) -> Option<String> {
        match self.shortcut() {
            Shortcut::Typed(typed) => typed.fault(largest),
            _ => None,
        }
    }

    /// Its compiled rules, if a position is best solved by what it can reach.
    pub(crate) fn searched(&self) -> Option<&Arc<Game>> {
        match self.shortcut() {
            Shortcut::Typed(typed) => typed.searched(),
            _ => None,
        }
    }
}

impl fmt::Display for HeapRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.notation())
    }
}

macro_rules! variants {
    ($($game:ty: $pattern:pat => $rule:expr;)*) => {$(
        impl From<$game> for HeapRule {
            fn from($pattern: $game) -> Self {
                $rule
            }
        }
    )*};
}

variants! {
    Nim: _ => Self::Nim;
    Takes: takes => Self::Set(takes);
    TakeRange: range => Self::Range(range);
    Code: code => Self::Code(code);
    Lasker: _ => Self::Lasker;
}
