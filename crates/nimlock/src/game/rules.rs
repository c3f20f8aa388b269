//! Rules as users type them.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use nimlock_games::graph::Graph;
use nimlock_games::position::{Ending, Rule};
use nimlock_games::rules::{self, HeapRule, RulesError, TakeRange};
use num_bigint::BigUint;

use super::graph::{self, Drawn, GraphFormat, Purpose, Reading};
use crate::ask::value::parsed;
use crate::error::message;
use crate::wording::quoted;
use crate::{Budget, Error, number};

/// The rules of a game. The default is Nim.
///
/// They parse from the notation of `--rules`, such as `take:1,3,4`, `0.77`, `wythoff` or
/// `take-if:n % k == 0`, from moves, such as `{a,b} -> {a, b-k*a} for k in 1..b if a > 0`, or from
/// plain words, such as `take at most 3`. They display as their name
/// in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules(pub(crate) Rule);

impl Default for Rules {
    fn default() -> Self {
        Self(Rule::Heap(HeapRule::Nim))
    }
}

impl Rules {
    /// Nim in which a move takes at most `most`.
    pub fn max_take(most: impl Into<BigUint>) -> Result<Self, Error> {
        let range = TakeRange::new(1u8, most).ok_or_else(|| {
            Error::input(message!(--max_take, " 0 allows no move; choose 1 or more"))
        })?;
        Ok(Self(Rule::Heap(HeapRule::Range(range))))
    }

    /// A game in which tokens move along the edges of a graph, which may have cycles.
    ///
    /// Each line names a node and then the nodes that it may move to: `a b c`, `a: b, c` or
    /// `a -> b -> c`. Tables, matrices, JSON, YAML, DOT, Pajek and DIMACS are read too. A text with
    /// two readings is refused, unless `format` chooses one.
    ///
    /// ```
    /// use nimlock::Budget;
    /// use nimlock::game::{GraphFormat, NimJob, Position, Rules};
    ///
    /// let budget = Budget::default();
    /// let rules = Rules::graph_in("2 2\n1 2\n2 1", Some(GraphFormat::Counted), &budget)?;
    /// assert!(NimJob::new(Position::parse(&rules, "1")?).run(&budget)?.is_draw());
    /// # Ok::<(), nimlock::Error>(())
    /// ```
    pub fn graph_in(
        text: &str,
        format: Option<GraphFormat>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        Ok(Self::drawn(text, format, budget)?.0)
    }

    /// The same, and what was read.
    pub(super) fn drawn(
        text: &str,
        format: Option<GraphFormat>,
        budget: &Budget,
    ) -> Result<(Self, Reading), Error> {
        let Drawn {
            names,
            edges,
            reading,
        } = graph::read(text, format, Purpose::Moves, budget)?;
        if names.count() == 0 {
            return Err(Error::input(
                "the graph has no node; write a node and its moves on each line, such as a -> b c",
            ));
        }
        let meter = budget.start(None);
        let graph = meter.checking(|limits| Graph::new(names, &edges, limits));
        let graph = graph.map_err(|cause| meter.refuse("solving this graph", cause))?;
        Ok((Self(Rule::Graph(Arc::new(graph))), reading))
    }

    /// Fibonacci Nim in mid-game: these rules, once the previous player has taken `take`.
    pub fn last(&self, take: impl Into<BigUint>) -> Result<Self, Error> {
        let take = take.into();
        if take == BigUint::ZERO {
            return Err(Error::input(message!(
                "a move takes at least 1; leave out ",
                --last,
                " for the opening"
            )));
        }
        let later = match &self.0 {
            Rule::Joint(game) => game.after_taking(&take),
            _ => None,
        };
        later.map(|game| Self(Rule::Joint(game))).ok_or_else(|| {
            Error::input(message!(
                "in {self} the last move does not limit the next; leave out ",
                --last,
                ", or set ",
                --rules,
                " to fibonacci"
            ))
        })
    }

    /// What a move may do, as a player would say it.
    ///
    /// ```
    /// let kayles: nimlock::game::Rules = "kayles".parse()?;
    /// assert_eq!(kayles.moves_in_words(), "knock down one pin or two neighbours");
    /// # Ok::<(), nimlock::Error>(())
    /// ```
    pub fn moves_in_words(&self) -> String {
        self.0.words().moves_in_words()
    }

    /// The rule of a single heap, which `command` needs.
    pub(crate) fn of_heap(&self, command: &str) -> Result<&HeapRule, Error> {
        self.heap_rule().ok_or_else(|| {
            Error::input(format_args!(
                "{self} is not a sum of single heaps, so it has no {command}; use `nimlock nim` for its positions"
            ))
        })
    }

    fn heap_rule(&self) -> Option<&HeapRule> {
        match &self.0 {
            Rule::Heap(rule) => Some(rule),
            Rule::Typed(typed) => typed.first_kind.as_ref(),
            _ => None,
        }
    }

    /// Whether any two heaps make one position, so that the values form a table.
    pub(crate) fn is_two_heap(&self) -> bool {
        let is_position = |heaps: [u8; 2]| match &self.0 {
            Rule::Joint(game) => game.check(&heaps.map(BigUint::from)).is_ok(),
            Rule::Typed(typed) => typed.game.kinds()[0].numbers == 2,
            _ => false,
        };
        is_position([0, 1]) && is_position([1, 0])
    }

    /// Fails if work on the heaps up to `largest` has found the rule undefined. That work is void.
    pub(crate) fn check_defined(&self, largest: u64) -> Result<(), Error> {
        let fault = self.heap_rule().and_then(|rule| rule.fault(largest));
        fault.map_or(Ok(()), |fault| Err(Error::input(fault)))
    }
}

pub(super) fn ending(misere: bool) -> Ending {
    if misere {
        Ending::Misere
    } else {
        Ending::Normal
    }
}

/// `last to take wins`. Where moves need not take, `last to move wins`.
pub(super) fn ending_in_words(rules: &[Rule], ending: Ending) -> &'static str {
    if let [rule] = rules
        && let Some(words) = rule.words().ending_in_words(ending)
    {
        return words;
    }
    match (rules.iter().all(|rule| rule.words().always_takes()), ending) {
        (true, Ending::Normal) => "last to take wins",
        (true, Ending::Misere) => "last to take loses",
        (false, Ending::Normal) => "last to move wins",
        (false, Ending::Misere) => "last to move loses",
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |text: &str| number::big(text).map_err(|error| error.to_string());
        let rules = rules::Rules::parse_with(text, &number);
        rules.map(|rules| Self(rules.into())).map_err(|cause| {
            let text = quoted(text);
            Error::input(match cause {
                RulesError::NamesMisere => message!("rules {text}: {cause}, and add ", --misere),
                RulesError::Malformed(_) => message!("rules {text}: {cause}"),
            })
        })
    }
}

parsed! {
    Rules: Word = str::parse;
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.words().title())
    }
}
