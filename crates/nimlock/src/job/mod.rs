//! One way in: the command, JSON and Python all build the same request.
//!
//! Each subject declares its kinds of question, and each kind is one line of [`KINDS`].

mod check;

use std::fmt;
use std::str::FromStr;

use serde_json::json;

use crate::ask::keys::Keys;
use crate::ask::kind::Kind;
use crate::ask::option::Field;
use crate::ask::outcome::Outcome;
use crate::ask::reply::{Reply, Request};
use crate::ask::spec::{Spec, help_of};
use crate::ask::spending::Spending;
use crate::ask::value::Shape;
use crate::wording::quoted;
use crate::{Budget, Error, ErrorKind, game, lock, pool, quotient, sequence, unlock};

/// In the order of the command's help.
pub(crate) const KINDS: &[Kind] = &[
    game::nim::KIND,
    game::scene::KIND,
    lock::open::KIND,
    unlock::request::KIND,
    pool::job::KIND,
    pool::score::KIND,
    pool::odds::KIND,
    check::KIND,
    lock::check::analyse::KIND,
    lock::bounds::job::KIND,
    lock::table::KIND,
    sequence::VALUES,
    sequence::PERIOD,
    quotient::KIND,
    game::count::KIND,
    game::hackenbush::KIND,
    game::multiply::KIND,
    lock::board::KIND,
    lock::picture::KIND,
    lock::unit::KIND,
];

/// Any question, read from a JSON object. `"job"` names the command, and the other keys are its flags.
///
/// A job reads and writes no file: where the command takes one, the job takes or gives its text.
///
/// ```
/// use nimlock::{Budget, Job};
///
/// let job: Job = r#"{"job": "nim", "heaps": [3, 5, 8]}"#.parse()?;
/// let outcome = job.run(&Budget::default())?;
/// assert!(outcome.to_string().starts_with("You win"));
/// # Ok::<(), nimlock::Error>(())
/// ```
pub struct Job {
    kind: &'static str,
    request: Box<dyn Request>,
    pub(crate) spending: Spending,
}

impl Job {
    /// Answers within `budget`, but for any `time`, `threads` or `memory` that the job names itself.
    pub fn run(&self, budget: &Budget) -> Result<Outcome, Error> {
        let budget = self.spending.apply(budget.clone()).running();
        let mut reply = Reply::new(&budget, None);
        let answered = self.request.answer(&budget, &mut reply);
        answered.map_err(Error::with_keys)?;
        let silent = || Error::new(ErrorKind::Internal, "no answer; please report this bug");
        reply.outcome.ok_or_else(silent)
    }

    /// Reads a `play` job, and no other, so that the page's first engine links nothing else. For the
    /// bindings; not part of the stable API.
    #[doc(hidden)]
    pub fn play(json: &str) -> Result<Self, Error> {
        Self::read(json, &[game::scene::KIND]).map_err(Error::with_keys)
    }

    fn read(json: &str, kinds: &[Kind]) -> Result<Self, Error> {
        let mut keys = Keys::parse(json)?;
        let name = keys.take("job", None, Shape::Word);
        let name = name.map_or(Ok(String::new()), |name| name.words())?;
        let kind = kinds.iter().find(|kind| kind.name == name).ok_or_else(|| {
            let kinds = Vec::from_iter(kinds.iter().map(|kind| kind.name)).join(", ");
            let name = quoted(&name);
            Error::input(format_args!(
                "there is no job {name}; set \"job\" to one of {kinds}"
            ))
        })?;
        let (request, spending) = kind.read(keys)?;
        Ok(Self {
            kind: kind.name,
            request,
            spending,
        })
    }

    /// The options of every kind, as JSON. For the bindings; not part of the stable API.
    #[doc(hidden)]
    pub fn options() -> String {
        let describe = |spec: &Spec| {
            let (shape, choices) = match spec.shape {
                Shape::Switch | Shape::Output => ("switch", &[][..]),
                Shape::Number => ("number", &[][..]),
                Shape::Word | Shape::Path => ("word", &[][..]),
                Shape::Words | Shape::Repeated => ("words", &[][..]),
                Shape::Input => ("text", &[][..]),
                Shape::Choice(choices) => ("choice", choices),
            };
            let choices = Vec::from_iter(choices.iter().map(|choice| choice.names[0]));
            json!({"key": spec.key, "help": help_of(spec.help), "shape": shape,
                "choices": choices, "default": spec.default})
        };
        let kinds = KINDS.iter().map(|kind| {
            let specs = kind.specs();
            let offered = specs.iter().filter(|spec| !spec.command_only);
            (kind.name.to_owned(), offered.map(describe).collect())
        });
        serde_json::Value::Object(kinds.collect()).to_string()
    }

    /// The budget that a JSON object's keys name. For the bindings; not part of the stable API.
    #[doc(hidden)]
    pub fn budget(json: &str) -> Result<Budget, Error> {
        let spending = Keys::parse(json).and_then(Spending::read);
        Ok(spending
            .map_err(Error::with_keys)?
            .apply(Budget::default())
            .running())
    }
}

impl FromStr for Job {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self, Error> {
        Self::read(json, KINDS).map_err(Error::with_keys)
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job")
            .field("kind", &self.kind)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::KINDS;

    #[test]
    fn each_option_has_help_and_names_only_options_of_its_kind() {
        for kind in KINDS {
            let specs = kind.specs();
            let count = |key: &str| specs.iter().filter(|spec| spec.key == key).count();
            for spec in &specs {
                assert!(!spec.help.is_empty(), "{} {}", kind.name, spec.key);
                for key in spec.conflicts.iter().chain(&spec.needs).chain([&spec.key]) {
                    assert_eq!(count(key), 1, "{} {key}", kind.name);
                }
            }
        }
    }
}
