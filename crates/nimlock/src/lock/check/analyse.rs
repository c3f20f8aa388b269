//! `analyse`: the covering radius and the other measures of a list or a linear code.

use std::fmt;

use nimlock_limits::Limits;
use nimlock_verify::analysis::{Analysis, CosetCode, Spare, Verdict};
use nimlock_verify::{Field, Flaw, Tries};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Serialize, Serializer};

use super::answer::{INFERRED, claim};
use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::Text;
use crate::json::{Exact, SCHEMA, Sequence};
use crate::lock::list::code::{Code, Reading, Telling};
use crate::lock::list::reading;
use crate::lock::list::written::{Modulus, Sizes, Written, YesOrNo, matrix_methods, written};
use crate::lock::{Layout, Lock, Symbols, own_flaw};
use crate::wording::{approximate, grouped};
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<AnalyseJob>(
    "analyse",
    "Measure a code: its covering radius, minimum distance and spare tries",
    "\
Examples:
  nimlock analyse tries.txt                          any list that `check` reads
  nimlock analyse G.txt --generator --rings 4^6      a linear code over GF(4)
  nimlock analyse H.txt --parity-check --rings 2^90  judged in its syndromes
  nimlock analyse tries.txt --wrong 2                the tries that two wrong could do without",
);

options! {
    /// Asks for the covering radius, minimum distance and spare tries of a list or a linear code.
    ///
    /// ```
    /// use nimlock::Budget;
    /// use nimlock::lock::AnalyseJob;
    ///
    /// let job = AnalyseJob::new("1 0 1 1\n0 1 1 2").generator().rings([3; 4]);
    /// let answer = job.run(&Budget::default())?;
    /// assert_eq!((answer.radius(), answer.min_distance()), (1, Some(3)));
    /// # Ok::<(), nimlock::Error>(())
    /// ```
    #[derive(Clone, Debug)]
    #[must_use]
    pub struct AnalyseJob(
        /// The list or matrix, or - for standard input
        text: Text = positional("FILE"),
    ) {
        written: Written = group(),
        /// Find the spare tries with this many rings to match
        pub matching: Option<usize> = value("M").key("match"),
        /// Find the spare tries with this many wrong [default: from the file, or the covering radius]
        pub wrong: Option<usize> = value("R").conflicts(&["match"]),
    }
}

written!(AnalyseJob.written);
matrix_methods!(AnalyseJob);

impl Request for AnalyseJob {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        reply.answer(&self.run(budget)?)
    }
}

impl AnalyseJob {
    /// The job for the text of a list or a matrix, in any form that [`CheckJob`] reads.
    ///
    /// [`CheckJob`]: crate::lock::CheckJob
    pub fn new(text: impl Into<String>) -> Self {
        Self::of(text.into().into())
    }

    /// Reads the text, and measures every combination or every syndrome.
    pub fn run(&self, budget: &Budget) -> Result<AnalyseAnswer, Error> {
        let meter = budget.start(None);
        let mut reading = self
            .text
            .read(|text| reading::read(text, &self.written, &meter))?;
        let own = &reading.narrowing;
        if own.tolerance > 0 || own.known.is_some() || own.tried.is_some() {
            reading.wrong = None;
            let note = "The file is for a worn or partly known lock. These figures are for the whole lock, with no wear.";
            reading.telling.notes.push(note.to_owned());
        }
        let wrong = reading.settle_wrong(self.wrong.or(self.written.wrong()), self.matching)?;
        let Reading {
            code,
            lock,
            telling,
            ..
        } = reading;
        let measures = meter.checking(|limits| match &code {
            Code::List(tries) => {
                let analysis = Analysis::of_list(lock.rings(), tries, wrong, limits)?;
                Ok((weights_of_list(tries, &analysis, limits)?, analysis))
            }
            Code::Cosets(code) => {
                let analysis = Analysis::of_cosets(code, wrong, limits)?;
                Ok((code.weights(limits)?, analysis))
            }
        });
        let (weights, analysis) = measures.map_err(|flaw| own_flaw(flaw, &meter))?;
        Ok(AnalyseAnswer {
            analysis,
            weights,
            telling,
        })
    }
}

/// The weights of `tries`, if they are all that they span over the field of their rings.
fn weights_of_list(
    tries: &Tries,
    analysis: &Analysis,
    limits: &Limits,
) -> Result<Option<Vec<BigUint>>, Flaw> {
    let size = analysis
        .lock()
        .common_size()
        .filter(|&q| q <= Field::LARGEST_CONWAY);
    let divides = |_: &Field| analysis.lock().combinations() % analysis.size() == BigUint::ZERO;
    let Some(field) = size.and_then(Field::new).filter(divides) else {
        return Ok(None);
    };
    let span = CosetCode::spanned(&field, tries, limits)?;
    if span.size() == *analysis.size() {
        span.weights(limits)
    } else {
        Ok(None)
    }
}

/// The words name at most this many spare tries. The JSON has them all.
const MOST_NAMED: usize = 20;

/// The same for weights.
const MOST_WEIGHTS: usize = 6;

/// A code's covering radius, minimum distance, distances and spare tries.
///
/// It displays as a report, and serializes as the JSON of `nimlock analyse --json`.
#[derive(Clone, Debug)]
pub struct AnalyseAnswer {
    analysis: Analysis,
    weights: Option<Vec<BigUint>>,
    telling: Telling,
}

impl AnalyseAnswer {
    /// The rings, and the wrong rings with which the spare tries were found.
    pub fn lock(&self) -> Lock {
        Lock(self.analysis.lock().clone())
    }

    /// The number of codewords.
    pub fn size(&self) -> &BigUint {
        self.analysis.size()
    }

    /// The covering radius: the fewest wrong rings with which every combination is opened.
    pub fn radius(&self) -> usize {
        self.analysis.radius()
    }

    /// The least Hamming distance between two codewords, if there are two.
    pub fn min_distance(&self) -> Option<usize> {
        self.analysis.min_distance()
    }

    /// How many combinations lie at distance 0, 1, … from the code.
    pub fn at_distance(&self) -> &[BigUint] {
        self.analysis.at_distance()
    }

    /// For a linear code, how many codewords have weight 0, 1, … up to the number of rings.
    pub fn weights(&self) -> Option<&[BigUint]> {
        self.weights.as_deref()
    }

    /// The mean number of codewords within the covering radius of a combination. It is 1 for a
    /// perfect code.
    pub fn density(&self) -> f64 {
        let scaled = (self.opened() << 64u8) / self.analysis.lock().combinations();
        scaled.to_f64().unwrap_or(f64::INFINITY) / 2f64.powi(64)
    }

    /// How many tries open no combination alone, so that any one of them could be dropped. It is
    /// not worked out for a matrix with several syndromes.
    pub fn spare_count(&self) -> Option<BigUint> {
        match self.analysis.spare() {
            Spare::These(tries) => Some(tries.len().into()),
            Spare::All => Some(self.size().clone()),
            Spare::Unknown => None,
        }
    }

    /// Those tries, with symbols counted from 0, unless they are every codeword of a matrix.
    pub fn spare(&self) -> Option<impl Iterator<Item = &[u32]> + Clone> {
        match self.analysis.spare() {
            Spare::These(tries) => Some(tries.iter()),
            Spare::All | Spare::Unknown => None,
        }
    }

    /// The combinations within the covering radius of each codeword, added up.
    fn opened(&self) -> BigUint {
        let lock = self.lock().with_wrong(self.radius());
        lock.map_or(BigUint::ZERO, |lock| lock.0.opened_by_one_try()) * self.size()
    }

    fn is_perfect(&self) -> bool {
        self.opened() == self.analysis.lock().combinations()
    }

    fn write_spare(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrong = self.analysis.lock().wrong();
        let tries = match self.analysis.spare() {
            Spare::Unknown => {
                return write!(f, "Spare tries are found only for a list or a linear code.");
            }
            Spare::All => {
                return write!(
                    f,
                    "With {wrong} wrong, no try opens a combination alone, so one of them could be dropped."
                );
            }
            Spare::These(tries) => tries,
        };
        match tries.len() {
            0 => write!(f, "With {wrong} wrong, no try could be dropped."),
            1 => write!(f, "With {wrong} wrong, this try could be dropped:"),
            count => write!(
                f,
                "With {wrong} wrong, each of these {} tries could be dropped, though perhaps only one:",
                grouped(count)
            ),
        }?;
        (tries.iter().take(MOST_NAMED))
            .try_for_each(|attempt| write!(f, "\n  {}", self.telling.symbols.show(attempt)))?;
        match tries.len().saturating_sub(MOST_NAMED) {
            0 => Ok(()),
            more => write!(f, "\n  and {} more, which --json lists", grouped(more)),
        }
    }
}

impl fmt::Display for AnalyseAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (claim, radius) = (
            claim(&Verdict::from(&self.analysis), None, 0),
            self.radius(),
        );
        let inferred = if self.telling.inferred { INFERRED } else { "" };
        writeln!(f, "The covering radius is {radius}.\n{claim}{inferred}")?;
        match self.min_distance() {
            Some(distance) => write!(f, "The minimum distance is {distance}, and the density ")?,
            None => write!(f, "One try has no minimum distance. The density is ")?,
        }
        match self.density() {
            _ if self.is_perfect() => writeln!(f, "1: the code is perfect.")?,
            density @ ..1e9 => writeln!(f, "{density:.4}.")?,
            density => writeln!(f, "{density:.4e}.")?,
        }
        if let Some(weights) = self.weights() {
            let used = weights
                .iter()
                .enumerate()
                .filter(|(_, count)| **count != BigUint::ZERO);
            let mut terms =
                used.map(|(weight, count)| format!("{} of weight {weight}", approximate(count)));
            let shown = Vec::from_iter(terms.by_ref().take(MOST_WEIGHTS)).join(", ");
            let more = terms.next().map_or("", |_| ", and more that --json lists");
            writeln!(f, "The code is linear. Its words are {shown}{more}.")?;
        }
        writeln!(
            f,
            "A farthest combination is {}.",
            self.telling.symbols.show(self.analysis.farthest())
        )?;
        let counts = Vec::from_iter(self.at_distance().iter().map(grouped));
        let width = counts.iter().map(String::len).fold(12, usize::max);
        writeln!(f, "\ndistance  {:>width$}", "combinations")?;
        (counts.iter().enumerate())
            .try_for_each(|(distance, count)| writeln!(f, "{distance:>8}  {count:>width$}"))?;
        writeln!(f)?;
        self.write_spare(f)?;
        self.telling
            .notes
            .iter()
            .try_for_each(|note| write!(f, "\n{note}"))
    }
}

#[derive(Serialize)]
struct Json<'a, Spare> {
    schema: u32,
    rings: &'a [u32],
    wrong: usize,
    size: Exact<'a>,
    radius: usize,
    min_distance: Option<usize>,
    at_distance: Vec<Exact<'a>>,
    weights: Option<Vec<Exact<'a>>>,
    density: f64,
    perfect: bool,
    farthest: &'a [u32],
    spare_count: Option<Exact<'a>>,
    spare: Option<Spare>,
    #[serde(flatten)]
    telling: &'a Telling,
}

impl Serialize for AnalyseAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (lock, spare_count) = (self.analysis.lock(), self.spare_count());
        let json = Json {
            schema: SCHEMA,
            rings: lock.rings(),
            wrong: lock.wrong(),
            size: Exact(self.size()),
            radius: self.radius(),
            min_distance: self.min_distance(),
            at_distance: self.at_distance().iter().map(Exact).collect(),
            weights: self
                .weights()
                .map(|weights| weights.iter().map(Exact).collect()),
            density: self.density(),
            perfect: self.is_perfect(),
            farthest: self.analysis.farthest(),
            spare_count: spare_count.as_ref().map(Exact),
            spare: self.spare().map(|tries| Sequence(move || tries.clone())),
            telling: &self.telling,
        };
        json.serialize(serializer)
    }
}
