//! How many positions lose.

use std::fmt;

use nimlock_games::count::{self, Count, Tuples};
use nimlock_games::position::{Ending, Position, Rule};
use nimlock_games::rules::Order;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::answer::method_name;
use super::limits::{refusal, solving};
use super::options::GivenRules;
use super::rules::{Rules, ending, ending_in_words};
use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::error::message;
use crate::json::{Exact, SCHEMA};
use crate::wording::{counted, grouped};
use crate::{Budget, Error, number};

pub(crate) const KIND: Kind = Kind::command::<CountJob>(
    "count",
    "Count the positions of a game that lose for the player to move (P-positions)",
    "\
Examples:
  nimlock count nim --piles 3 --max 7                        42 of the 343
  nimlock count kayles --piles 5 --max 1e18 --unordered      by its proved period
  nimlock count nim --piles 1e6 --max 1e18 --modulo 1000000007",
);

/// One multiplication cannot be stopped, so an exact count may have at most this many digits.
const MOST_DIGITS: u32 = 100_000;

/// The most heaps of a game that is no sum of them. Its positions are built to be checked.
const MOST_JOINT_PILES: u64 = 1_000_000;

options! {
    /// Asks how many positions of some heaps lose for the player to move: the P-positions.
    ///
    /// ```
    /// use nimlock::Budget;
    /// use nimlock::game::{CountJob, Rules};
    ///
    /// let answer = CountJob::new(Rules::default(), 3, 7u8).run(&Budget::default())?;
    /// assert_eq!((answer.losing(), answer.positions()), (&42u8.into(), &343u32.into()));
    /// # Ok::<(), nimlock::Error>(())
    /// ```
    #[derive(Clone, Debug)]
    #[must_use]
    pub struct CountJob(
        /// The game, such as nim, kayles or take:1,3,4
        rules: GivenRules = positional("RULES"),
        /// The number of heaps, of heads in a row of coins, or of numbers in a typed game
        piles: u64 = value("K"),
        /// The largest heap
        max: BigUint = value("N"),
    ) {
        /// The smallest heap
        pub min: BigUint as impl Into<BigUint> = value("N").default("1"),
        /// Count the orders of the same heaps as one position
        pub unordered: bool = switch(),
        /// Give the count modulo M
        pub modulo: Option<BigUint> as impl Into<BigUint> = value("M"),
        /// Whoever takes last loses
        pub misere: bool = switch(),
    }
}

impl Request for CountJob {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        reply.answer(&self.run(budget)?)
    }
}

/// How many positions lose. It displays as a sentence, and serializes as `nimlock count --json`.
#[derive(Clone, Debug)]
pub struct CountAnswer {
    rules: Rules,
    tuples: Tuples,
    count: Count,
}

impl CountJob {
    /// The job for the ordered positions of `piles` heaps, each from 1 to `max`, under normal play.
    pub fn new(rules: Rules, piles: u64, max: impl Into<BigUint>) -> Self {
        Self::of(GivenRules(rules), piles, max.into())
    }

    /// Counts exactly, or says which limit that is past. The default time is 10 seconds.
    pub fn run(&self, budget: &Budget) -> Result<CountAnswer, Error> {
        let tuples = self.tuples()?;
        self.check_rules()?;
        let count = solving(&budget.start(None), |limits| {
            count::count(&self.rules.0.0, &tuples, limits)
        });
        (self.rules).check_defined((&self.max).try_into().unwrap_or(u64::MAX))?;
        Ok(CountAnswer {
            count: count.map_err(|cause| refusal(budget, "counting these positions", cause))?,
            rules: self.rules.0.clone(),
            tuples,
        })
    }

    fn tuples(&self) -> Result<Tuples, Error> {
        let size = |heap: &BigUint| {
            u128::try_from(heap)
                .ok()
                .filter(|&heap| heap <= Tuples::LARGEST)
        };
        if self.piles == 0 {
            return Err(Error::input(message!(
                "a position needs a heap; set ",
                --piles,
                " to 1 or more"
            )));
        } else if self.min > self.max {
            return Err(Error::input(message!(
                --min,
                " is above ",
                --max,
                "; lower it, or raise ",
                --max
            )));
        } else if self.modulo == Some(BigUint::ZERO) {
            return Err(Error::input(message!(
                "nothing can be divided by 0; set ",
                --modulo,
                " to 1 or more"
            )));
        } else if (self.modulo.as_ref())
            .is_some_and(|modulus| modulus.bits() > 4 * number::MAX_DIGITS as u64)
        {
            return Err(Error::limit(message!(
                --modulo,
                " has more than 10,000 digits; use a smaller number"
            )));
        }
        let Some((min, max)) = size(&self.min).zip(size(&self.max)) else {
            return Err(Error::limit(message!(
                "heaps are counted up to 10^30; lower ",
                --max
            )));
        };
        let tuples = Tuples {
            piles: self.piles,
            sizes: min..=max,
            unordered: self.unordered,
            distinct: self.rules.0.0.turns_coins(),
            modulus: self.modulo.clone(),
            ending: ending(self.misere),
        };
        if self.modulo.is_none() && tuples.digits() > MOST_DIGITS.into() {
            return Err(Error::limit(message!(
                "the number of positions has more than ",
                grouped(MOST_DIGITS),
                " digits; add ",
                --modulo,
                ", or lower ",
                --piles
            )));
        }
        Ok(tuples)
    }

    fn check_rules(&self) -> Result<(), Error> {
        let rules = &*self.rules;
        match &rules.0 {
            Rule::Graph(_) => Err(Error::input(
                "the nodes of a graph have no sizes to count by; name a game on heaps",
            )),
            Rule::Heap(rule) if self.misere && rule.is_normal_play_only() => {
                Err(Error::input(message!(
                    "{rules} is a sum of its heaps under normal play only; leave out ",
                    --misere
                )))
            }
            Rule::Heap(_) => Ok(()),
            _ if self.piles > MOST_JOINT_PILES => Err(Error::limit(message!(
                "{rules} is counted with at most ",
                grouped(MOST_JOINT_PILES),
                " heaps; lower ",
                --piles
            ))),
            rule if self.unordered && self.piles > 1 && rule.order(self.piles) == Order::Fixed => {
                Err(Error::input(message!(
                    "in {rules} the order of the heaps decides who wins; leave out ",
                    --unordered
                )))
            }
            rule => (Position::of(rule, vec![1u8; self.piles as usize]).validate())
                .map_err(|cause| Error::input(cause).at(message!(--piles))),
        }
    }
}

impl CountAnswer {
    /// The positions that the player to move loses, reduced by any modulus.
    pub fn losing(&self) -> &BigUint {
        &self.count.losing
    }

    /// All the positions, reduced by any modulus.
    pub fn positions(&self) -> &BigUint {
        &self.count.positions
    }
}

impl fmt::Display for CountAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rules, tuples, .. } = self;
        let (losing, all) = (grouped(self.losing()), grouped(self.positions()));
        let lose = if losing == "1" { "loses" } else { "lose" };
        let ending = ending_in_words(std::slice::from_ref(&rules.0), tuples.ending);
        match &tuples.modulus {
            None => write!(
                f,
                "{losing} of the {all} positions {lose} for the player to move"
            ),
            Some(modulus) => write!(
                f,
                "Modulo {}, the number of positions that lose for the player to move is {losing}",
                grouped(modulus)
            ),
        }?;
        let order = match &rules.0 {
            _ if tuples.piles == 1 => "",
            Rule::Joint(game) if game.order() == Order::Descending => ", longest first",
            _ if tuples.unordered => ", in no order",
            _ => ", in every order",
        };
        write!(
            f,
            " ({ending}).\nThey are those of {rules} with {} from {} to {}{order}.",
            match tuples.distinct {
                true => counted(tuples.piles, "head on a coin", "heads on different coins"),
                false => counted(tuples.piles, "heap", "heaps"),
            },
            grouped(tuples.sizes.start()),
            grouped(tuples.sizes.end()),
        )
    }
}

#[derive(Serialize)]
struct Json<'a> {
    schema: u32,
    losing: Exact<'a>,
    positions: Exact<'a>,
    rules: String,
    piles: Exact<'a>,
    min: Exact<'a>,
    max: Exact<'a>,
    unordered: bool,
    modulo: Option<Exact<'a>>,
    misere: bool,
    method: &'static str,
}

impl Serialize for CountAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tuples = &self.tuples;
        let [piles, min, max] = [
            tuples.piles.into(),
            *tuples.sizes.start(),
            *tuples.sizes.end(),
        ]
        .map(BigUint::from);
        let json = Json {
            schema: SCHEMA,
            losing: Exact(self.losing()),
            positions: Exact(self.positions()),
            rules: self.rules.0.words().notation(),
            piles: Exact(&piles),
            min: Exact(&min),
            max: Exact(&max),
            unordered: tuples.unordered,
            modulo: tuples.modulus.as_ref().map(Exact),
            misere: tuples.ending == Ending::Misere,
            method: method_name(self.count.method),
        };
        json.serialize(serializer)
    }
}
