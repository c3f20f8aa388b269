//! The semidefinite lower bound: its solver, and the rounding of a solution to a certificate.
//!
//! The program is the checker's, in `nimlock_verify::bound::semidefinite`. Floating point only
//! guides here: what comes out is a claim, for the checker's integers to judge.

mod cuts;
mod double;
mod frame;
mod matrix;
mod model;
mod path;
mod rounding;
#[cfg(test)]
mod tests;

use std::time::Duration;

use nimlock_limits::{Exceeded, Limits};
use nimlock_verify::bound::Work;
use nimlock_verify::bound::semidefinite::{Cut, Semidefinite, Triples};
use nimlock_verify::{Flaw, Lock};

use crate::double::Double;
use crate::matrix::Real;
use crate::model::{Linear, Model};
use crate::path::{Estimate, Path, Point};

/// The most triples in a program that is solved: about 5,000 unknowns.
const MOST_TRIPLES: u64 = 28_000;

/// The most bits in the number of secrets, so that its cube fits in floating point.
const MOST_BITS: u64 = 200;

/// No run that converges takes this many steps in one precision.
const MOST_STEPS: usize = 200;

/// What to solve for, and with how much.
pub struct Request<'a> {
    /// A bound that is known already. The solver stops once it sees that it cannot do better.
    pub known: f64,
    /// The most threads to use.
    pub threads: usize,
    /// When to stop solving. The best so far is then still rounded.
    pub solving: &'a Limits<'a>,
    /// When to stop rounding.
    pub rounding: &'a Limits<'a>,
}

/// The semidefinite program of one lock.
pub struct Program {
    cuts: Vec<Cut>,
    model: Model<Double>,
}

impl Program {
    /// The program of `lock`, with up to `rounds` rounds of cuts. A false flaw names the limit that
    /// the lock is past.
    pub fn new(lock: &Lock, rounds: usize, limits: &Limits) -> Result<Self, Flaw> {
        Self::with(lock, rounds, Linear::Likely, limits)
    }

    /// The rounds of cuts that are worth their time for `lock`. They gain most on binary rings.
    pub fn rounds(lock: &Lock) -> usize {
        1 + usize::from(lock.standard().rings()[0] == 2)
    }

    /// The same with every linear constraint, however seldom it binds.
    pub fn whole(lock: &Lock, rounds: usize, limits: &Limits) -> Result<Self, Flaw> {
        Self::with(lock, rounds, Linear::All, limits)
    }

    fn with(lock: &Lock, rounds: usize, linear: Linear, limits: &Limits) -> Result<Self, Flaw> {
        let (lock, work) = (lock.standard(), &mut Work::new(limits));
        if Triples::count(&lock) > MOST_TRIPLES || lock.combinations().bits() > MOST_BITS {
            return Err(Flaw::False(
                "it takes at most about 5,000 unknowns and 2^200 combinations".into(),
            ));
        }
        let triples = Triples::new(&lock, work)?;
        let cuts = cuts::choose(&triples, &lock, rounds, work)?;
        let model = Model::new(
            &lock,
            &triples,
            &triples.factors(&cuts, work)?,
            linear,
            work,
        )?;
        Ok(Self { cuts, model })
    }

    /// About how long it takes, at most, to round a solution for `lock` and check the certificate.
    pub fn time_to_finish(lock: &Lock) -> Duration {
        Duration::from_micros(100 * Triples::count(lock).min(MOST_TRIPLES))
    }

    /// The number of unknowns.
    pub fn unknowns(&self) -> usize {
        self.model.objective.len()
    }

    /// The objective, whose least value is the cube of the bound.
    pub fn objective(&self) -> impl Iterator<Item = [f64; 2]> {
        let costs = self
            .model
            .objective
            .iter()
            .map(|cost| cost.shifted(self.model.exponent));
        costs.map(|cost| [cost.high, cost.low])
    }

    /// The rows of each matrix that must be semidefinite, and whether it is diagonal.
    pub fn blocks(&self) -> impl Iterator<Item = (usize, bool)> {
        self.model
            .cones
            .iter()
            .map(|cone| (cone.rows(), cone.is_diagonal()))
    }

    /// Each coefficient: its unknown (none for the constant), and its block, row and column in the
    /// upper triangle. It comes as two numbers, the second of which is what the first lacks.
    pub fn entries(&self) -> impl Iterator<Item = (Option<usize>, [usize; 3], [f64; 2])> {
        self.model
            .cones
            .iter()
            .enumerate()
            .flat_map(move |(block, cone)| {
                cone.parts.iter().flat_map(move |(unknown, entries)| {
                    entries.iter().map(move |&(i, j, x)| {
                        let row = if cone.is_diagonal() { i } else { j };
                        (
                            Some(*unknown).filter(|&at| at < self.unknowns()),
                            [block, row.into(), i.into()],
                            [x.high, x.low],
                        )
                    })
                })
            })
    }

    /// A certificate for more than is known, if the program has one and there is time to find it.
    pub fn solve(&self, request: &Request) -> Result<Option<Semidefinite>, Flaw> {
        let (mut best, mut proof) = (None::<(Estimate, Point<Double>)>, None);
        let round = |point: &Point<Double>, goal| {
            rounding::certificate(
                &self.model,
                &self.cuts,
                &point.duals,
                goal,
                request.rounding,
            )
        };
        let outcome = self.follow(request, &mut |estimate, point| {
            // A value that passes a whole number by less than this is taken to be that number.
            let beaten = (estimate.ceiling.cbrt() - 1e-4).floor();
            if beaten < request.known {
                return Ok(false);
            }
            let (goal, Estimate { floor, ceiling }) = (beaten.powi(3), estimate);
            if floor - goal > 0.5 * (ceiling - goal) {
                proof = round(&point(), goal)?;
            }
            if best.as_ref().is_none_or(|best| floor > best.0.floor) {
                best = Some((estimate, point()));
            }
            Ok(proof.is_none() && ceiling - floor > 1e-13 * ceiling)
        });
        match (outcome, best) {
            (Err(flaw), _) if flaw != Flaw::Exceeded(Exceeded::Stopped) => Err(flaw),
            (_, Some((Estimate { floor, .. }, point)))
                if proof.is_none() && floor.cbrt() > request.known =>
            {
                round(
                    &point,
                    floor.cbrt().floor().powi(3).min(floor * (1.0 - 1e-13)),
                )
            }
            (Err(stopped), _) if proof.is_none() => Err(stopped),
            _ => Ok(proof),
        }
    }

    /// Follows the central path for as long as `watch` says: in `f64`, and then in double-doubles.
    fn follow(&self, request: &Request, watch: &mut Watch) -> Result<(), Flaw> {
        let threads = self.affordable_threads(request)?;
        let rough = self.model.rough();
        let mut start = None;
        if let Some(first) =
            Path::start(&rough).and_then(|first| Path::new(&rough, first, threads, request.solving))
        {
            match walk(first, watch)? {
                Some(last) => start = Some(last),
                None => return Ok(()),
            }
        }
        drop(rough);
        let from = |point| Path::new(&self.model, point, threads, request.solving);
        match start
            .and_then(from)
            .or_else(|| from(Path::start(&self.model)?))
        {
            Some(path) => walk(path, watch).map(drop),
            None => Ok(()),
        }
    }

    /// The threads that the memory allows, each of which holds one block's scaled parts.
    fn affordable_threads(&self, request: &Request) -> Result<usize, Flaw> {
        let (cones, unknowns) = (&self.model.cones, self.unknowns() as u128);
        let entries: usize = cones
            .iter()
            .flat_map(|cone| &cone.parts)
            .map(|part| part.1.len())
            .sum();
        let shared = 48 * entries as u128 + 16 * unknowns * (unknowns + 2000);
        let blocks = cones.iter().filter(|cone| !cone.is_diagonal());
        let each =
            28 * unknowns * blocks.map(|cone| cone.rows().pow(2)).fold(400, usize::max) as u128;
        request.solving.afford(shared + each)?;
        let affordable = (u128::from(request.solving.memory) - shared) / each;
        Ok(request
            .threads
            .min(affordable.try_into().unwrap_or(usize::MAX)))
    }
}

/// Hears of each point, and says whether to go on.
type Watch<'a> = dyn FnMut(Estimate, &dyn Fn() -> Point<Double>) -> Result<bool, Flaw> + 'a;

/// Steps until `watch` has had enough, or else gives the point at which this precision failed.
fn walk<T: Real>(mut path: Path<T>, watch: &mut Watch) -> Result<Option<Point<Double>>, Flaw> {
    for _ in 0..MOST_STEPS {
        if !watch(path.estimate(), &|| path.point.widened())? {
            return Ok(None);
        }
        match path.step()? {
            Some(next) => path = next,
            None => break,
        }
    }
    Ok(Some(path.point.widened()))
}
