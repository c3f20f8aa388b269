//! Claims about a lock whose code is lost: wheels, a dial, a key box and a keypad.
//!
//! Each checked type has private fields and one constructor, which tests the whole claim.

mod keybox;
mod keypad;
mod orders;
mod route;
#[cfg(test)]
mod tests;

pub use keybox::{ButtonSets, Keybox};
pub use keypad::{Keypad, Presses};
pub use route::{Promise, Route, Spindle, arrangements, distance};
