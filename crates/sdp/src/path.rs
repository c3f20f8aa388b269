//! A primal-dual interior-point method: Mehrotra's predictor and corrector, in the scaling of
//! Nesterov and Todd (as in Todd, Toh and Tütüncü, 1998).
//!
//! It starts from a random list so dense that it meets every constraint. So the unknowns stay
//! feasible, and their objective is always a ceiling on what the program can prove.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use nimlock_limits::Limits;
use nimlock_verify::Flaw;

use crate::double::Double;
use crate::frame::Frame;
use crate::matrix::{Matrix, Real, add_multiple, dot};
use crate::model::{Cone, Model, Origin};

/// The signs are kept this much further from the boundary than the other constraints. Their duals
/// are the room in which a certificate is rounded.
const ROOM: f64 = 8.0;

fn weight<T>(cone: &Cone<T>) -> f64 {
    if matches!(cone.origin, Origin::Signs) {
        ROOM
    } else {
        1.0
    }
}

/// The unknowns, ending with the constant 1, and each cone's dual.
#[derive(Clone)]
pub(crate) struct Point<T> {
    pub(crate) x: Vec<T>,
    pub(crate) duals: Vec<Matrix<T>>,
}

impl<T: Real> Point<T> {
    pub(crate) fn widened(&self) -> Point<Double> {
        Point {
            x: self.x.iter().map(|x| x.widened()).collect(),
            duals: self.duals.iter().map(|dual| dual.map(T::widened)).collect(),
        }
    }
}

/// What a point says of the cube of the size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    /// Its duals prove this, but for rounding.
    pub(crate) floor: f64,
    /// No duals prove more.
    pub(crate) ceiling: f64,
}

/// A change of the unknowns, and for each cone the changes of `S` and `Y` in its frame, and of `Y`.
struct Direction<T> {
    x: Vec<T>,
    cones: Vec<([Matrix<f64>; 2], Matrix<T>)>,
}

pub(crate) struct Path<'a, T> {
    model: &'a Model<T>,
    threads: usize,
    limits: &'a Limits<'a>,
    pub(crate) point: Point<T>,
    frames: Vec<Frame<T>>,
    /// The constraints, summed with the duals.
    sums: Vec<T>,
}

impl<'a, T: Real> Path<'a, T> {
    /// A well centred first point: each word is a try by chance, and by itself.
    pub(crate) fn start(model: &Model<T>) -> Option<Point<T>> {
        (0..8).find_map(|doublings| {
            let odds = model.density * f64::from(3 << doublings);
            let ratio = odds / (1.0 + odds) / model.density;
            let words = model.words.iter().chain([&0]);
            let x = Vec::from_iter(words.map(|&words| T::from(ratio.powi(words))));
            let mean = dot(&model.objective, &x).rough() / model.objective.len() as f64;
            let inverse = |cone: &Cone<T>| {
                let (primal, times) = (cone.at(&x), T::from(mean * weight(cone)));
                if cone.is_diagonal() {
                    return primal
                        .cells
                        .iter()
                        .all(|s| s.rough() > 0.0)
                        .then(|| primal.map(|s| times / s));
                }
                let lower = primal.cholesky()?;
                let mut rows =
                    Matrix::from_fn(lower.rows, lower.rows, |i, j| f64::from(i == j).into());
                (0..lower.rows).for_each(|i| lower.solve_lower(rows.row_mut(i)));
                Some(rows.times_transposed(&rows).map(|y| y * times))
            };
            let duals = model.cones.iter().map(inverse).collect::<Option<_>>()?;
            Some(Point { x, duals })
        })
    }

    /// The path from `point`, if that is inside every cone.
    pub(crate) fn new(
        model: &'a Model<T>,
        point: Point<T>,
        threads: usize,
        limits: &'a Limits<'a>,
    ) -> Option<Self> {
        let frame = |at: usize| {
            let cone = &model.cones[at];
            Frame::new(cone.is_diagonal(), cone.at(&point.x), &point.duals[at])
        };
        let frames = on_threads(threads, model.cones.len(), frame)
            .into_iter()
            .collect::<Option<_>>()?;
        let sums = model.adjoint(&point.duals);
        Some(Self {
            model,
            threads,
            limits,
            point,
            frames,
            sums,
        })
    }

    /// The duals of the signs, which a certificate leaves out.
    fn room(&self) -> &[T] {
        self.point.duals.last().map_or(&[], |signs| &signs.cells)
    }

    pub(crate) fn estimate(&self) -> Estimate {
        let mut sums = self.sums.clone();
        add_multiple(&mut sums, (-1.0).into(), self.room());
        Estimate {
            floor: self.model.cube(&sums),
            ceiling: dot(&self.model.objective, &self.point.x).rough()
                * 2f64.powi(self.model.exponent),
        }
    }

    /// The mean product of `S` and `Y`, given their inner product in each cone.
    fn mean(&self, product: impl Fn(usize) -> f64) -> f64 {
        let degree: f64 = self
            .model
            .cones
            .iter()
            .map(|cone| cone.rows() as f64 * weight(cone))
            .sum();
        (0..self.frames.len()).map(product).sum::<f64>() / degree
    }

    /// The next point, unless this precision cannot find one.
    pub(crate) fn step(&self) -> Result<Option<Self>, Flaw> {
        let (cones, count) = (&self.model.cones, self.model.objective.len());
        let schur = Mutex::new(Matrix::zero(count, count));
        let add = |at: usize| self.frames[at].add_schur(&cones[at], &schur, self.limits);
        on_threads(self.threads, cones.len(), add)
            .into_iter()
            .collect::<Result<(), _>>()?;
        let schur = schur.into_inner().unwrap_or_else(PoisonError::into_inner);
        let lower = schur.damped_cholesky(self.limits)?;
        let lacking = Vec::from_iter(
            self.model
                .objective
                .iter()
                .zip(&self.sums)
                .map(|(&cost, &sum)| cost - sum),
        );

        // 1. Predict: how far could the gap fall in one step?
        let mean = self.mean(|at| dot(&self.frames[at].values, &self.frames[at].values));
        let guess = self.direction(&lower, &lacking, &|at| self.frames[at].aim(0.0, None))?;
        let lengths = self.lengths(&guess, 1.0);
        let reached = self.mean(|at| {
            let [s, y] =
                [0, 1].map(|side| self.frames[at].moved(lengths[side], &guess.cones[at].0[side]));
            dot(&s.cells, &y.cells)
        });

        // 2. Correct: aim at the central path, as far down as that suggests.
        let shortest = lengths[0].min(lengths[1]);
        let target = mean
            * (reached / mean)
                .powf((3.0 * shortest * shortest).max(1.5))
                .clamp(0.02, 1.0);
        let aim = |at: usize| {
            self.frames[at].aim(
                target * weight(&cones[at]),
                Some(guess.cones[at].0.each_ref()),
            )
        };
        let mut direction = self.direction(&lower, &lacking, &aim)?;

        // 3. Refine, until the error in the duals' sum fits in the room that the signs leave.
        for round in 0.. {
            let mut error = lacking.clone();
            let mut sums = vec![T::default(); count + 1];
            (cones.iter().zip(&direction.cones))
                .for_each(|(cone, (_, dual))| cone.add_adjoint(dual, &mut sums));
            add_multiple(&mut error, (-1.0).into(), &sums);
            if error
                .iter()
                .zip(self.room())
                .all(|(error, room)| error.rough().abs() <= 0.05 * room.rough())
            {
                break;
            } else if round == 4 {
                return Ok(None);
            }
            let nothing = |at: usize| Matrix::zero(cones[at].rows(), self.point.duals[at].columns);
            direction.add(&self.direction(&lower, &error, &nothing)?);
        }

        // 4. Go most of the way to the boundary.
        let lengths = self.lengths(&direction, 1.25);
        let part = 0.8 + 0.12 * lengths[0].min(lengths[1]).min(1.0);
        let [primal, dual] = lengths.map(|length| (length * part).min(1.0));
        let mut point = self.point.clone();
        add_multiple(&mut point.x, primal.into(), &direction.x);
        for (y, (_, change)) in point.duals.iter_mut().zip(&direction.cones) {
            add_multiple(&mut y.cells, dual.into(), &change.cells);
        }
        Ok(Self::new(self.model, point, self.threads, self.limits)
            .filter(|_| primal.max(dual) > 1e-3))
    }

    /// The direction that adds `lacking` to the duals' sum, and whose two changes add up to `aim`.
    fn direction(
        &self,
        lower: &Matrix<T>,
        lacking: &[T],
        aim: &(dyn Fn(usize) -> Matrix<T> + Sync),
    ) -> Result<Direction<T>, Flaw> {
        self.limits.tick()?;
        let aims = on_threads(self.threads, self.frames.len(), |at| {
            let aim = aim(at);
            (self.frames[at].unscaled(&aim), aim)
        });
        let (unscaled, aims): (Vec<_>, Vec<_>) = aims.into_iter().unzip();
        let mut x = self.model.adjoint(&unscaled);
        add_multiple(&mut x, (-1.0).into(), lacking);
        lower.solve_lower(&mut x);
        lower.solve_upper(&mut x);
        x[lower.rows] = T::default();
        self.limits.tick()?;
        let cones = on_threads(self.threads, self.frames.len(), |at| {
            let (primal, mut dual) = (
                self.frames[at].scaled(&self.model.cones[at].at(&x)),
                aims[at].clone(),
            );
            add_multiple(&mut dual.cells, (-1.0).into(), &primal.cells);
            (
                [primal.map(T::rough), dual.map(T::rough)],
                self.frames[at].unscaled(&dual),
            )
        });
        Ok(Direction { x, cones })
    }

    /// The longest primal and dual steps, up to `most`.
    fn lengths(&self, direction: &Direction<T>, most: f64) -> [f64; 2] {
        // The linear constraints come last, and are the cheapest way to shorten a step.
        let cones = || self.frames.iter().zip(&direction.cones).rev();
        [0, 1].map(|side| {
            cones().fold(most, |length, (frame, (changes, _))| {
                frame.longest(length, &changes[side])
            })
        })
    }
}

impl<T: Real> Direction<T> {
    fn add(&mut self, other: &Self) {
        add_multiple(&mut self.x, 1.0.into(), &other.x);
        for ((scaled, dual), (more_scaled, more)) in self.cones.iter_mut().zip(&other.cones) {
            (0..2).for_each(|side| {
                add_multiple(&mut scaled[side].cells, 1.0, &more_scaled[side].cells)
            });
            add_multiple(&mut dual.cells, 1.0.into(), &more.cells);
        }
    }
}

/// The results of `count` jobs, in order. With one thread, none is spawned.
fn on_threads<R: Send>(threads: usize, count: usize, job: impl Fn(usize) -> R + Sync) -> Vec<R> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(count)));
    let work = || {
        let jobs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for at in jobs.take_while(|&at| at < count) {
            let result = (at, job(at));
            results
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(result);
        }
    };
    match threads.min(count) {
        0 | 1 => work(),
        threads => std::thread::scope(|scope| {
            (1..threads).for_each(|_| drop(scope.spawn(work)));
            work();
        }),
    }
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_unstable_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
