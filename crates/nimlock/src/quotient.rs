//! Misère quotients: what takes the place of Grundy values when the last move loses.
//!
//! ```
//! use nimlock::Budget;
//! use nimlock::quotient::QuotientJob;
//!
//! let kayles = QuotientJob::new("kayles".parse()?).run(&Budget::default())?;
//! assert_eq!((kayles.order(), kayles.losing_elements().len(), kayles.is_complete()), (40, 9, true));
//! # Ok::<(), nimlock::Error>(())
//! ```

use std::fmt;
use std::time::Duration;

use nimlock_games::misere::{Element, HeapMap, MAX_ORDER, Quotient, Shortfall};
use nimlock_games::rules::HeapRule;
use nimlock_limits::Exceeded;
use serde::{Serialize, Serializer};

use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::game::Rules;
use crate::game::options::GivenRules;
use crate::json::{SCHEMA, Sequence};
use crate::wording::{counted, grouped, wrapped};
use crate::{Budget, Error, ErrorKind};

pub(crate) const KIND: Kind = Kind::command::<QuotientJob>(
    "quotient",
    "Find a game's misère quotient, which decides its sums when the last move loses",
    "\
Examples:
  nimlock quotient kayles              40 elements, proved for all heaps
  nimlock quotient grundy --heaps 28   a partial quotient",
);

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// The most heaps whose elements are written in the text. The JSON has all.
const MOST_SHOWN: usize = 1000;

options! {
    /// Asks for the misère quotient (Plambeck and Siegel) of a game that is a sum of single heaps.
    #[derive(Clone, Debug)]
    #[must_use]
    pub struct QuotientJob(
        /// The game, such as 0.77 or grundy
        rules: GivenRules = positional("RULES"),
    ) {
        /// Go up to this heap [default: until it is proved for all heaps, or 10 seconds]
        pub largest_heap: Option<u64> = value("N").key("heaps"),
    }
}

impl Request for QuotientJob {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        reply.answer(&self.run(budget)?)
    }
}

/// A finite commutative monoid, verified from the rules. A sum of heaps is the product of their
/// elements, and is lost for the player to move exactly if that product is a losing element.
///
/// It displays as the presentation, and serializes as the JSON of `nimlock quotient --json`.
#[derive(Clone, Debug)]
pub struct QuotientAnswer {
    rule: HeapRule,
    quotient: Quotient,
    shortfall: Option<Shortfall>,
}

impl QuotientJob {
    /// The job that goes on until the quotient is proved for all heaps, or the budget ends.
    pub fn new(rules: Rules) -> Self {
        Self::of(GivenRules(rules))
    }

    /// Grows the quotient one heap at a time. The default time is 10 seconds, or 60 up to a given heap.
    pub fn run(&self, budget: &Budget) -> Result<QuotientAnswer, Error> {
        let rule = self.rules.of_heap("misère quotient")?;
        if rule.is_normal_play_only() {
            return Err(Error::input(format_args!(
                "{rule} is a sum of its heaps under normal play only, so it has no misère quotient; use `nimlock nim` for its positions"
            )));
        }
        let meter = budget.start(Some(
            DEFAULT_TIME * if self.largest_heap.is_some() { 6 } else { 1 },
        ));
        if let Some(needed) = self
            .largest_heap
            .map(|heap| heap.saturating_mul(2))
            .filter(|&needed| needed > meter.memory())
        {
            return Err(meter.refuse("a quotient up to that heap", Exceeded::Memory { needed }));
        }
        let largest = self.largest_heap.unwrap_or(u64::MAX);
        let found = meter.with_limits(self.largest_heap, |limits| {
            Quotient::of(rule, largest, limits)
        });
        self.rules
            .check_defined(found.0.maps()[0].elements.len() as u64 - 1)?;
        match found {
            (_, Some(Shortfall::Rejected)) => Err(Error::new(
                ErrorKind::Internal,
                "the verifier rejected nimlock's own quotient; please report this bug",
            )),
            (quotient, shortfall) => Ok(QuotientAnswer {
                rule: rule.clone(),
                quotient,
                shortfall,
            }),
        }
    }
}

/// `ab^2`, or `1` for the empty product. After `z` come `g27`, `g28` and so on.
fn spell(exponents: &[u16]) -> String {
    let factor = |(index, &exponent): (usize, &u16)| {
        let letter = ('a'..='z')
            .nth(index)
            .map_or_else(|| format!("g{}", index + 1), String::from);
        if exponent == 1 {
            letter
        } else {
            format!("{letter}^{exponent}")
        }
    };
    let word: String = exponents
        .iter()
        .enumerate()
        .filter(|(_, exponent)| **exponent > 0)
        .map(factor)
        .collect();
    if word.is_empty() {
        "1".to_owned()
    } else {
        word
    }
}

impl QuotientAnswer {
    /// The number of elements.
    pub fn order(&self) -> usize {
        self.quotient.monoid().order()
    }

    /// The elements that are lost for the player to move, as products of the generators.
    pub fn losing_elements(&self) -> Vec<String> {
        let monoid = self.quotient.monoid();
        monoid
            .elements()
            .filter(|&element| monoid.is_losing(element))
            .map(|element| self.name(element))
            .collect()
    }

    /// Whether it is proved for heaps of every size.
    pub fn is_complete(&self) -> bool {
        self.quotient.is_complete()
    }

    /// The largest heap that it holds for, unless it holds for all.
    pub fn largest_heap(&self) -> Option<u64> {
        (!self.is_complete()).then(|| self.map().elements.len() as u64 - 1)
    }

    fn map(&self) -> &HeapMap {
        &self.quotient.maps()[0]
    }

    fn name(&self, element: Element) -> String {
        spell(self.quotient.monoid().word(element))
    }

    fn generators(&self) -> Vec<String> {
        self.quotient
            .monoid()
            .generators()
            .iter()
            .map(|&element| self.name(element))
            .collect()
    }

    fn relations(&self) -> Vec<[String; 2]> {
        self.quotient
            .monoid()
            .relations()
            .iter()
            .map(|(word, element)| [spell(word), self.name(*element)])
            .collect()
    }

    /// The elements of the heaps from 0, up to the end of the first period.
    fn heaps(&self) -> impl ExactSizeIterator<Item = String> {
        let end = self
            .map()
            .period
            .map_or(usize::MAX, |period| (period.start + period.length) as usize);
        self.map()
            .elements
            .iter()
            .take(end)
            .map(|&element| self.name(element))
    }
}

impl fmt::Display for QuotientAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (losing, order) = (
            self.losing_elements(),
            counted(self.order(), "element", "elements"),
        );
        write!(
            f,
            "The misère quotient of {} has {order}, {} of them losing. ",
            self.rule.title(),
            grouped(losing.len())
        )?;
        match self.largest_heap() {
            None => writeln!(f, "It is proved for all heaps.")?,
            Some(heap) => writeln!(f, "It holds only up to heap {}.", grouped(heap))?,
        }
        match self.shortfall {
            Some(Shortfall::Exceeded(Exceeded::Stopped)) => {
                writeln!(f, "Time ran out there; --time gives it more.")?
            }
            Some(Shortfall::Exceeded(_)) => {
                writeln!(f, "Memory ran out there; --memory gives it more.")?
            }
            Some(_) => writeln!(
                f,
                "The next heap is past the limit of {} elements, and may need infinitely many.",
                grouped(MAX_ORDER)
            )?,
            None => {}
        }
        let relations: Vec<String> = self
            .relations()
            .iter()
            .map(|sides| sides.join("="))
            .collect();
        let mut heaps: Vec<String> = (0..)
            .zip(self.heaps().take(MOST_SHOWN))
            .map(|(heap, element)| format!("{heap}:{element}"))
            .collect();
        heaps.extend(
            (self.heaps().len() > MOST_SHOWN).then(|| "… (--json has them all)".to_owned()),
        );
        let lists = [
            ("Generators", self.generators()),
            ("Relations", relations),
            ("Losing elements", losing),
            ("Heaps", heaps),
        ];
        for (name, items) in lists {
            writeln!(
                f,
                "\n{}",
                wrapped(&format!(
                    "{name}: {}",
                    if items.is_empty() {
                        "none".to_owned()
                    } else {
                        items.join(", ")
                    }
                ))
            )?;
        }
        if let Some(period) = self.map().period {
            writeln!(
                f,
                "From heap {} on, the elements repeat every {}.",
                grouped(period.start),
                counted(period.length, "heap", "heaps")
            )?;
        }
        write!(
            f,
            "\nMultiply the elements of the heaps. The player to move loses if the product is losing."
        )
    }
}

#[derive(Serialize)]
struct Json<H> {
    schema: u32,
    rules: String,
    order: usize,
    p_positions: usize,
    complete: bool,
    largest_heap: Option<u64>,
    generators: Vec<String>,
    relations: Vec<[String; 2]>,
    losing: Vec<String>,
    heaps: H,
    cycle: Option<Cycle>,
}

#[derive(Serialize)]
struct Cycle {
    period: u64,
    preperiod: u64,
}

impl Serialize for QuotientAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let losing = self.losing_elements();
        let json = Json {
            schema: SCHEMA,
            rules: self.rule.to_string(),
            order: self.order(),
            p_positions: losing.len(),
            complete: self.is_complete(),
            largest_heap: self.largest_heap(),
            generators: self.generators(),
            relations: self.relations(),
            losing,
            heaps: Sequence(|| self.heaps()),
            cycle: self.map().period.map(|period| Cycle {
                period: period.length,
                preperiod: period.start,
            }),
        };
        json.serialize(serializer)
    }
}
