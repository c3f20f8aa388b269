//! Checked tries for a real lock, as words and JSON.

use std::fmt;

use nimlock_verify::Tries;
use nimlock_verify::partial::{CheckedList, OrderedList};
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::json::{Exact, SCHEMA, Sequence};
use crate::lock::header::Header;
use crate::lock::published::Beside;
use crate::lock::question::{Figures, Solution};
use crate::lock::{Lock, LockAnswer, Symbols};
use crate::wording::{counted, grouped, percent, wrapped};

/// Tries that the checker has passed, and what they achieve.
///
/// It displays as the verdict, and serializes as the JSON of `nimlock lock --json`.
#[derive(Clone, Debug)]
pub struct RealAnswer {
    pub(super) lock: Lock,
    pub(super) symbols: Symbols,
    pub(super) tried: Option<Tries>,
    pub(super) solution: Solution,
    /// Whether the time ran out before the ordering had done its work.
    pub(super) hurried: bool,
}

impl RealAnswer {
    /// The number of tries.
    pub fn size(&self) -> u64 {
        self.list().size()
    }

    /// All the tries, in order, with symbols counted from 0.
    pub fn tries(&self) -> Vec<Vec<u32>> {
        self.list().tries().iter().map(<[u32]>::to_vec).collect()
    }

    /// The combinations that the secret may still be.
    pub fn secrets(&self) -> &BigUint {
        self.list().secrets().count()
    }

    /// How many of those the tries open. Without a budget it is all of them.
    pub fn opened(&self) -> BigUint {
        self.list().opened()
    }

    /// Whether it is proved that no list is shorter, or if some secrets stay shut, that no list as
    /// short opens more. With candidates, only lists of those are meant.
    pub fn is_optimal(&self) -> bool {
        self.solution.is_optimal()
    }

    /// With an order: the mean number of tries, over the secrets that they open.
    pub fn mean_tries(&self) -> Option<f64> {
        self.solution.order().map(OrderedList::mean_tries)
    }

    /// With an order: the clicks from the first try to the last.
    pub fn clicks(&self) -> Option<u64> {
        self.solution.order().map(OrderedList::clicks)
    }

    /// With an order: the chance that the lock is open after the try at this place.
    pub(crate) fn chance_after(&self, at: usize) -> Option<f64> {
        self.solution.order().map(|order| order.chance_after(at))
    }

    pub(crate) fn list(&self) -> &CheckedList {
        self.solution.list()
    }

    pub(crate) fn lock(&self) -> &Lock {
        &self.lock
    }

    pub(crate) fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The answer for the lock as it is, if only the order of the tries differs from that.
    pub(crate) fn plain(&self) -> Option<&LockAnswer> {
        (self.solution.plain.as_ref()).filter(|_| self.list().secrets().is_whole())
    }

    pub(crate) fn explanation(&self) -> String {
        match &self.solution.plain {
            Some(plain) if self.list().secrets().is_whole() => plain.explanation(),
            Some(plain) => {
                let lead = format!(
                    "Only the symbols that the secret may have are worth trying. Numbered from 1, they make a {}.",
                    plain.lock
                );
                format!("{}\n\n{}", wrapped(&lead), plain.explanation())
            }
            None => wrapped(&format!(
                "The tries come from {}. Each of the {} that the secret may be was tested against them. \
                 Opening them all takes at least {}{}, because {}.",
                self.solution.method,
                counted(self.secrets(), "combination", "combinations"),
                counted(self.solution.bound().lower(), "try", "tries"),
                self.among(),
                self.solution.bound().reason(),
            )),
        }
    }

    /// The question that the tries answer, for the first line of their file.
    pub(crate) fn header(&self) -> Header {
        let secrets = self.list().secrets();
        Header {
            tolerance: secrets.dials().tolerance,
            known: Some(secrets.grid().clone()).filter(|known| known.sizes() != self.lock.rings()),
            tried: self.tried.clone().filter(|_| !secrets.fill_grid()),
            ..Header::new(&self.lock, &self.symbols)
        }
    }

    /// The lists that "optimal" speaks of, if not all.
    fn among(&self) -> String {
        let among = |count| format!(" among the {}", counted(count, "candidate", "candidates"));
        self.solution
            .bound()
            .candidates()
            .map(among)
            .unwrap_or_default()
    }

    fn write_claim(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (list, among) = (self.list(), self.among());
        let (secrets, is_whole) = (list.secrets().count(), list.secrets().is_whole());
        let lock = self.lock.worn(list.secrets().dials().tolerance);
        let opens = counted(list.size(), "try opens", "tries open");
        if list.shut() > 0 {
            let all = u64::try_from(secrets).unwrap_or(u64::MAX);
            let (opened, left) = (list.opened(), if is_whole { "" } else { " that are left" });
            write!(
                f,
                "{opens} {} of the {} combinations{left} of the {lock}: a chance of {opened}/{all}, or {}.",
                grouped(&opened),
                grouped(all),
                percent((all - list.shut()) as f64 / all as f64)
            )?;
            return match self.is_optimal() {
                true => write!(f, " No list as short{among} opens more."),
                false => write!(
                    f,
                    " Not proved to be the most{among}: nimlock has no proof."
                ),
            };
        }
        match is_whole {
            true => write!(f, "{opens} any {lock}.")?,
            false => write!(
                f,
                "{opens} the {lock}, if its secret is among the {} left.",
                counted(secrets, "combination that is", "combinations that are")
            )?,
        }
        match self.is_optimal() {
            true => write!(f, " No shorter list exists{among}."),
            false => write!(
                f,
                " Not proved optimal{among}: nimlock has no proof, and the proved lower bound is {}.",
                grouped(self.solution.bound().lower())
            ),
        }
    }
}

impl fmt::Display for RealAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_claim(f)?;
        write!(f, " Method: {}.", self.solution.method)?;
        self.plain()
            .map_or(Ok(()), |plain| plain.published.follow(f))?;
        let Some(order) = self.solution.order() else {
            return Ok(());
        };
        write!(
            f,
            "\nIn this order it takes {} tries on average{}, and {} from the first try to the last.",
            (order.mean_tries() * 1000.0).round() / 1000.0,
            if self.list().shut() > 0 {
                ", if it opens"
            } else {
                ""
            },
            counted(order.clicks(), "click", "clicks")
        )?;
        if order.has_fewest_clicks() {
            f.write_str(" No order takes fewer clicks.")?;
        }
        if self.hurried {
            f.write_str(
                " The time ran out while they were put in order; more may give a better one.",
            )?;
        }
        f.write_str(" Beside each try is the chance that the lock is open by then.")
    }
}

impl Serialize for RealAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Ordered<C> {
            mean_tries: f64,
            clicks: u64,
            chances: C,
        }

        #[derive(Serialize)]
        struct Json<'a, C, T> {
            schema: u32,
            rings: &'a [u32],
            wrong: usize,
            tolerance: u32,
            #[serde(flatten)]
            solution: Figures<'a>,
            secrets: Exact<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            candidates: Option<usize>,
            #[serde(flatten)]
            published: Option<&'a Beside>,
            #[serde(flatten)]
            order: Option<Ordered<C>>,
            tries: T,
        }

        let (tries, dials) = (self.list().tries(), self.list().secrets().dials());
        let json = Json {
            schema: SCHEMA,
            rings: dials.lock.rings(),
            wrong: dials.lock.wrong(),
            tolerance: dials.tolerance,
            solution: self.solution.figures(),
            secrets: Exact(self.secrets()),
            candidates: self.solution.bound().candidates(),
            published: self.plain().map(|plain| &plain.published),
            order: self.solution.order().map(|order| Ordered {
                mean_tries: order.mean_tries(),
                clicks: order.clicks(),
                chances: Sequence(|| (0..tries.len()).map(|at| order.chance_after(at))),
            }),
            tries: Sequence(|| tries.iter()),
        };
        json.serialize(serializer)
    }
}
