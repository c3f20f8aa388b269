//! The rules of games: one file each, with its notation, its mathematics and its words.
//!
//! To add a game, write a file that implements `Notation`, `Words`, and either [`HeapGame`] or
//! [`JointGame`]. Then name it here, as a module and in `CATALOGUE`. The help, the suggestions and
//! the tests against plain search all follow from that list. Only the definition of a move is
//! required: each other method is a shortcut that the solver takes if it is there.

mod all_but;
mod chomp;
mod code;
mod coins;
mod condition;
mod expression;
mod fibonacci;
mod game;
mod grundy;
mod heap;
mod heap_game;
mod joint_game;
mod lasker;
mod marked_code;
mod moore;
mod named_sets;
mod nim;
mod notation;
mod plain_words;
mod range;
mod set;
mod spans;
mod staircase;
mod text;
mod treblecross;
mod words;
mod wythoff;

pub use code::Code;
pub use game::Rules;
pub use heap::HeapRule;
pub use heap_game::{Cycle, HeapGame, Tabulated};
pub use joint_game::{Columns, Explanation, JointGame, Order};
pub use notation::names;
pub use range::TakeRange;
pub use text::RulesError;
pub use words::Words;

pub(crate) use code::MAX_CODE_DIGITS;
pub(crate) use heap_game::Aim;
pub(crate) use joint_game::{Losing, StateValues};

use game::{Family, heap, joint, variant};

/// Every game that has a name, in the order of the help.
const CATALOGUE: &[Family] = &[
    variant::<nim::Nim>(),
    variant::<range::TakeRange>(),
    variant::<set::Takes>(),
    variant::<named_sets::NamedSet>(),
    heap::<all_but::AllBut>(),
    heap::<condition::Condition>(),
    variant::<code::Written>(),
    heap::<treblecross::Board>(),
    variant::<grundy::Grundy>(),
    variant::<lasker::Lasker>(),
    heap::<coins::Coins>(),
    joint::<wythoff::Wythoff>(),
    joint::<fibonacci::Fibonacci>(),
    joint::<moore::Moore>(),
    joint::<staircase::Staircase>(),
    joint::<chomp::Chomp>(),
];
