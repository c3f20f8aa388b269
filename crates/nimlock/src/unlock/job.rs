//! From the kind of lock to its checked list.

use std::time::Duration;

use super::answer::{List, UnlockAnswer};
use super::options::LockKind::{self, Dial, Keybox, Keypad, Wheels};
use super::options::UnlockJob;
use super::{buttons, wheels};
use crate::error::{Message, message};
use crate::lock::Symbols;
use crate::{Budget, Error};

impl UnlockJob {
    /// The job for a lock of this kind, of which nothing is remembered.
    pub fn new(kind: LockKind) -> Self {
        Self::of(kind)
    }

    /// Makes the list, and checks it.
    pub fn run(&self, budget: &Budget) -> Result<UnlockAnswer, Error> {
        self.check_options()?;
        let budget = &budget.clone().running();
        let (meter, symbols) = (budget.start(None), self.symbols.clone());
        let symbols = symbols.unwrap_or_else(|| Symbols::from_number(0));
        let (list, seconds) = match self.kind {
            Wheels => (List::Route(wheels::route(self, &symbols, budget)?), 2.0),
            Dial => (List::Route(wheels::route(self, &symbols, budget)?), 10.0),
            Keybox => (List::Sets(buttons::sets(self, &symbols, &meter)?), 5.0),
            Keypad => (
                List::Presses(buttons::presses(self, &symbols, &meter)?),
                0.5,
            ),
        };
        let pace = self.pace.unwrap_or(Duration::from_secs_f64(seconds));
        UnlockAnswer::new(self, &symbols, list, pace)
    }

    /// Refuses an option that this kind of lock has no use for.
    fn check_options(&self) -> Result<(), Error> {
        let options: [(Message, bool, &[LockKind]); 14] = [
            (
                "a number of wheels".into(),
                self.wheels.is_some(),
                &[Wheels],
            ),
            (message!(--near), self.near.is_some(), &[Wheels, Dial]),
            (message!(--digits), self.digits.is_some(), &[Wheels, Dial]),
            (
                message!(--known),
                self.known.is_some(),
                &[Wheels, Dial, Keybox],
            ),
            (
                message!(--tried),
                self.tried.is_some(),
                &[Wheels, Dial, Keybox],
            ),
            (message!(--keys), self.keys.is_some(), &[Keypad]),
            (message!(--wrong), self.wrong.is_some(), &[Wheels]),
            (
                message!(--tolerance),
                self.tolerance.is_some(),
                &[Wheels, Dial],
            ),
            (message!(--numbers), self.numbers.is_some(), &[Dial]),
            (message!(--turn), self.turn.is_some(), &[Dial]),
            (
                message!(--buttons),
                self.buttons.is_some(),
                &[Keybox, Keypad],
            ),
            (
                message!(--length),
                self.length.is_some(),
                &[Dial, Keybox, Keypad],
            ),
            (message!(--popular), self.popular, &[Wheels]),
            (message!(--order), self.order.is_some(), &[Wheels]),
        ];
        let mut unused = options
            .into_iter()
            .filter(|(_, is_given, kinds)| *is_given && !kinds.contains(&self.kind));
        unused.next().map_or(Ok(()), |(option, _, kinds)| {
            let kinds = Vec::from_iter(kinds.iter().map(|kind| kind.noun())).join(" or ");
            let own = self.kind.noun();
            Err(Error::input(message!(
                option,
                " is for {kinds}, and not for {own}; leave it out"
            )))
        })
    }
}
