//! Green Hackenbush.

use std::fmt;

use nimlock_games::graph::{Edges, Names};
use nimlock_games::hackenbush::{self, MOST_SEARCHED_EDGES, Verdict};
use serde::{Serialize, Serializer};

use super::graph::{self, Drawn, GraphFormat, Purpose, Reading};
use super::limits::{refusal, solving};
use super::rules::ending;
use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::Text;
use crate::error::message;
use crate::json::{SCHEMA, Sequence};
use crate::wording::{counted, grouped, visible};
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<Hackenbush>(
    "hackenbush",
    "Say who wins Green Hackenbush, and by which cuts",
    "\
Example:
  printf '0 1\\n1 2\\n1 3\\n' | nimlock hackenbush -     a stalk that forks",
);

options! {
    struct Hackenbush {
        /// One edge a line, as its two ends; node 0 is the ground
        text: Text = positional("FILE"),
        /// How the file lays out its edges [default: as the file shows]
        graph_format: Option<GraphFormat> = value("FORMAT"),
        cutting: Cutting = group(),
    }

    #[derive(Clone, Copy, Debug, Default)]
    struct Cutting => cutting {
        /// Whoever cuts last loses. That game is searched, so the bush must be small
        pub misere: bool = switch(),
    }
}

impl Request for Hackenbush {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let (bush, reading) =
            (self.text).read(|text| Bush::drawn(text, self.graph_format, budget))?;
        let cutting = self.cutting;
        reading.beside(&HackenbushJob { bush, cutting }.run(budget)?, reply)
    }
}

/// The winning cuts that are put in words.
const MOST_SHOWN: usize = 20;

/// A picture of green edges, in which node 0 is the ground. Loops and repeated edges count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bush {
    names: Names,
    edges: Vec<[u32; 2]>,
    ground: u32,
}

impl Bush {
    /// The bush with these edges.
    pub fn new(edges: impl IntoIterator<Item = (u64, u64)>) -> Result<Self, Error> {
        let budget = &Budget::default();
        let graph = budget.start(None).checking(|limits| {
            let mut graph = Edges::new(limits);
            for (a, b) in edges {
                let ends = (graph.node(&a.to_string())?, graph.node(&b.to_string())?);
                graph.join(&[ends.0], &[ends.1])?;
            }
            Ok::<_, nimlock_limits::Exceeded>(graph.finish())
        });
        let (names, edges) = graph.map_err(|cause| refusal(budget, "holding this bush", cause))?;
        Self::grounded(names, edges)
    }

    /// Reads one edge a line, such as `0 1`, or any other format of a [graph](super::Rules::graph_in).
    pub fn read(text: &str, format: Option<GraphFormat>, budget: &Budget) -> Result<Self, Error> {
        Ok(Self::drawn(text, format, budget)?.0)
    }

    fn drawn(
        text: &str,
        format: Option<GraphFormat>,
        budget: &Budget,
    ) -> Result<(Self, Reading), Error> {
        let Drawn {
            names,
            edges,
            reading,
        } = graph::read(text, format, Purpose::Bush, budget)?;
        Ok((Self::grounded(names, edges)?, reading))
    }

    fn grounded(names: Names, edges: Vec<[u32; 2]>) -> Result<Self, Error> {
        let ground = names.number("0").map(|ground| ground as u32);
        match ground.filter(|ground| edges.as_flattened().contains(ground)) {
            Some(ground) => Ok(Self {
                names,
                edges,
                ground,
            }),
            None => Err(Error::input(
                "no edge stands on the ground; call every node on the ground 0, as in the edge 0 1",
            )),
        }
    }

    fn ends(&self, edge: usize) -> [&str; 2] {
        self.edges[edge].map(|node| self.names.name(node as usize))
    }
}

/// Asks who wins Green Hackenbush: a move cuts an edge, and all that then hangs in the air falls.
///
/// ```
/// use nimlock::Budget;
/// use nimlock::game::{Bush, HackenbushJob};
///
/// let stalks = Bush::new([(0, 1), (0, 2), (2, 3)])?;
/// let answer = HackenbushJob::new(stalks).run(&Budget::default())?;
/// assert_eq!((answer.value(), answer.cuts()), (1 ^ 2, &[2][..]));
/// # Ok::<(), nimlock::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct HackenbushJob {
    bush: Bush,
    cutting: Cutting,
}

cutting!(HackenbushJob.cutting);

/// Who wins a bush, and by which cuts. It displays as the verdict and the first few of those, and
/// serializes as `nimlock hackenbush --json`.
#[derive(Clone, Debug)]
pub struct HackenbushAnswer {
    job: HackenbushJob,
    verdict: Verdict,
}

impl HackenbushJob {
    /// The job under normal play, in which whoever cuts last wins.
    pub fn new(bush: Bush) -> Self {
        let cutting = Cutting::default();
        Self { bush, cutting }
    }

    /// Solves the bush exactly, or says which limit it is past. The default time is 10 seconds.
    pub fn run(&self, budget: &Budget) -> Result<HackenbushAnswer, Error> {
        let Bush {
            names,
            edges,
            ground,
        } = &self.bush;
        if self.cutting.misere && edges.len() > MOST_SEARCHED_EDGES {
            return Err(Error::limit(message!(
                "a misère bush is searched, and has at most {MOST_SEARCHED_EDGES} edges; give fewer, or leave out ",
                --misere
            )));
        }
        let bush = hackenbush::Bush {
            nodes: names.count(),
            edges,
            ground: *ground,
        };
        let verdict = solving(&budget.start(None), |limits| {
            bush.solve(ending(self.cutting.misere), limits)
        });
        Ok(HackenbushAnswer {
            verdict: verdict.map_err(|cause| refusal(budget, "solving this bush", cause))?,
            job: self.clone(),
        })
    }
}

impl HackenbushAnswer {
    /// Whether the player to move wins.
    pub fn first_wins(&self) -> bool {
        self.verdict.first_wins
    }

    /// The Grundy value under normal play.
    pub fn value(&self) -> u64 {
        self.verdict.value
    }

    /// Every edge whose cut wins, by its index in the order given.
    pub fn cuts(&self) -> &[usize] {
        &self.verdict.cuts
    }

    fn edge_in_words(&self, edge: usize) -> String {
        let [a, b] = self.job.bush.ends(edge).map(visible);
        format!("edge {}, from {a} to {b}", edge + 1)
    }
}

impl fmt::Display for HackenbushAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let you = if self.first_wins() { "win" } else { "lose" };
        let is_normal = !self.job.cutting.misere;
        write!(
            f,
            "You {you} (last to cut {}).",
            if is_normal { "wins" } else { "loses" }
        )?;
        for (at, &cut) in self.cuts().iter().take(MOST_SHOWN).enumerate() {
            let lead = if at == 0 { " " } else { "\nOr: " };
            write!(f, "{lead}Cut {}.", self.edge_in_words(cut))?;
        }
        match self.cuts().len() {
            0 => f.write_str(" Whatever you do, a perfect opponent has an answer.")?,
            1..=MOST_SHOWN => {}
            all => write!(
                f,
                "\nThere are {} winning cuts; the JSON has them all.",
                grouped(all)
            )?,
        }
        if is_normal {
            write!(f, "\nThe bush plays as a Nim heap of {}.", self.value())?;
        }
        self.verdict.fallen.first().map_or(Ok(()), |&first| {
            let fallen = counted(self.verdict.fallen.len(), "edge is", "edges are");
            let first = self.edge_in_words(first);
            write!(
                f,
                "\n{fallen} not joined to the ground, and out of play. The first is {first}."
            )
        })
    }
}

impl Serialize for HackenbushAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<E> {
            schema: u32,
            winner: &'static str,
            value: u64,
            cuts: E,
            fallen: E,
            misere: bool,
        }
        #[derive(Serialize)]
        struct Edge<'a> {
            edge: usize,
            ends: [&'a str; 2],
        }
        let edge = |&edge: &usize| Edge {
            edge: edge + 1,
            ends: self.job.bush.ends(edge),
        };
        let [cuts, fallen] = [&self.verdict.cuts, &self.verdict.fallen]
            .map(|edges| Sequence(move || edges.iter().map(edge)));
        let json = Json {
            schema: SCHEMA,
            winner: if self.first_wins() { "first" } else { "second" },
            value: self.value(),
            cuts,
            fallen,
            misere: self.job.cutting.misere,
        };
        json.serialize(serializer)
    }
}
