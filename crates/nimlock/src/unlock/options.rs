//! What the owner of a lock can say about it.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::Serialize;

use crate::ask::choice::choices;
use crate::ask::option::options;
use crate::ask::value::parsed;
use crate::lock::list::given::TryList;
use crate::lock::{Order, Symbols};

choices! {
    /// A kind of lock.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
    #[serde(rename_all = "lowercase")]
    #[non_exhaustive]
    pub enum LockKind {
        /// A row of wheels, as on a bicycle or a suitcase; also called bike or suitcase
        Wheels = "wheels" | "bike" | "suitcase",
        /// One dial, turned right and left
        Dial = "dial",
        /// A key box, whose buttons are pushed in any order, and none twice
        Keybox = "keybox",
        /// A keypad that opens on its last presses, with no Enter
        Keypad = "keypad",
    }
}

choices! {
    /// The way that a dial turns.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Turn {
        /// Clockwise, as a padlock starts
        Right = "right",
        /// Anticlockwise, as most safes start
        Left = "left",
    }
}

/// Labels as they were typed. In JSON they may be a list.
#[derive(Clone, Debug)]
pub(crate) struct Labels(pub(super) String);

impl From<&str> for Labels {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

parsed! {
    Labels: Words = |text| Ok(text.into());
}

const REMEMBERED: &str = "What you remember";
const LOCK: &str = "The lock";
const LIST: &str = "The list";

options! {
    /// Asks what to try on a lock whose code is lost. Everything must match, and digits count from 0,
    /// unless an option says otherwise.
    #[derive(Clone, Debug)]
    #[must_use]
    pub struct UnlockJob(
        /// The kind of lock
        kind: LockKind = positional("KIND"),
    ) {
        /// The number of wheels
        pub wheels: Option<usize> = positional("WHEELS"),
        /// The code that you thought it was. It comes first, and then those most like it
        pub near: Option<Labels> as &str = value("CODE").one_argument().under(REMEMBERED),
        /// The code is these in some order, with ? for one that is forgotten: 1,3,3,7
        pub digits: Option<Labels> as &str = value("DIGITS").one_argument().under(REMEMBERED),
        /// Wheel by wheel, or number by number: "3 ? 1,4-6". For a key box, buttons that are in the code
        pub known: Option<String> as &str = value("ENTRIES").under(REMEMBERED),
        /// What has failed: codes and ranges such as 000-499, or a file of them
        pub tried: Option<TryList> as &str = value("CODES").or_text().under(REMEMBERED),
        /// The worn keys of a keypad: the code has each of them, and no other
        pub keys: Option<Labels> as &str = value("KEYS").one_argument().under(REMEMBERED),
        /// The lock's labels: 1-6, a-z or 0-9,A,B; 0-9/a-f for each wheel [default: from 0]
        pub symbols: Option<Symbols> = value("SYMBOLS").under(LOCK),
        /// This many wheels are loose, and may be wrong, whichever they are [default: 0]
        pub wrong: Option<usize> = value("R").under(LOCK),
        /// A number passes within T steps of the right one [default: 0]
        pub tolerance: Option<u32> = value("T").under(LOCK),
        /// The numbers round a dial [default: 40]
        pub numbers: Option<u32> = value("N").under(LOCK),
        /// The dial's first turn [default: right]
        pub turn: Option<Turn> = value("WAY").under(LOCK),
        /// The buttons of a key box or a keypad [default: 10]
        pub buttons: Option<u32> = value("N").under(LOCK),
        /// The length of the code, as 4 or 4-6 [default: 3 on a dial, 4 on a keypad, any on a key box]
        pub length: Option<RangeInclusive<u32>> = value("N").under(LOCK),
        /// Put the codes that people like first: repeats, runs, years and dates
        pub popular: bool = switch().under(LIST),
        /// Put the tries for wheels in this order [default: counting up]
        pub order: Option<Order> = value("ORDER").conflicts(&["near", "popular"]).under(LIST),
        /// The seconds that a try takes you [default: 2 on wheels, 10 on a dial, 5 on a key box, 0.5 a press]
        pub pace: Option<Duration> = value("SECONDS").under(LIST),
        /// Refuse a longer list than this
        pub most_tries: u64 = value("N").key("max_tries").default("1e7").under(LIST),
    }
}
