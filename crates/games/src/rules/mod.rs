//! The rules of games: one file each, with its notation, its mathematics and its words.
//!
//! A game that needs no shortcut is one line of the language of moves, in `typed_heaps.rs`. For any
//! other, write a file that implements `Notation`, [`Words`], and either [`HeapGame`] or [`JointGame`], and
//! name it here, as a module and in `CATALOGUE`. The help, the suggestions and the tests against
//! plain search all follow from that list.

mod all_but;
mod chomp;
mod code;
mod coins;
mod fibonacci;
mod game;
mod heap;
mod heap_game;
mod joint_game;
mod lasker;
mod marked_code;
mod moore;
mod nim;
mod notation;
mod plain_words;
mod range;
mod read_typed;
mod set;
mod spans;
mod staircase;
mod text;
mod treblecross;
mod typed;
mod typed_heaps;
mod words;
mod written_code;
mod wythoff;

pub use code::Code;
pub use game::Rules;
pub use heap::HeapRule;
pub use heap_game::{
    Compiled, Cycle, Facts, Formula, HeapGame, Misere, Shortcut, Tabulate, Tabulated, TakeSet,
};
pub use joint_game::{
    Columns, Explanation, JointFormula, JointGame, Order, Shortcuts, Tables, Theorem,
};
pub use notation::names;
pub use range::TakeRange;
pub use text::RulesError;
pub use typed::Typed;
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
    Family {
        names: typed_heaps::NAMED,
        read: read_typed::read_named,
    },
    heap::<all_but::AllBut>(),
    variant::<written_code::Written>(),
    heap::<treblecross::Board>(),
    variant::<lasker::Lasker>(),
    heap::<coins::Coins>(),
    joint::<wythoff::Wythoff>(),
    joint::<fibonacci::Fibonacci>(),
    joint::<moore::Moore>(),
    joint::<staircase::Staircase>(),
    joint::<chomp::Chomp>(),
    Family {
        names: read_typed::SAMPLES,
        read: read_typed::read_condition,
    },
];
