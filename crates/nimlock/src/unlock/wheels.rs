//! Wheels and dials: the tries of a real lock, in the order that suits their owner.

use nimlock_verify::partial::Secrets;
use nimlock_verify::unlock::{Promise, Route, Spindle, arrangements, distance};
use nimlock_verify::{Grid, Tries};

use super::options::{LockKind, Turn, UnlockJob};
use super::popular::{Liking, liking};
use super::typed;
use crate::ask::value::Text;
use crate::budget::Meter;
use crate::error::message;
use crate::lock::list::given::TryList;
use crate::lock::list::tried::Tried;
use crate::lock::{Lock, LockJob, Method, Question, RealJob, Symbols, known, own_flaw};
use crate::wording::{counted, quoted};
use crate::{Budget, Error};

/// The most wheels, or numbers in a dial's code.
const LONGEST: usize = 64;

/// A lock's wheels, or the places of a dial's code.
struct Rings<'a> {
    job: &'a UnlockJob,
    symbols: &'a Symbols,
    sizes: Vec<u32>,
    is_packed: bool,
}

pub(super) fn route(job: &UnlockJob, symbols: &Symbols, budget: &Budget) -> Result<Route, Error> {
    let (rings, meter) = (Rings::new(job, symbols)?, budget.start(None));
    let near = job.near.as_ref().map(|text| {
        rings
            .code(&text.0)
            .map_err(|error| error.at(message!(--near)))
    });
    let near = near.transpose()?;
    let (mut plain, question) = rings.question(&meter)?;
    // A stored list needs no search, and on a dial a search saves tries by adding diallings.
    let is_stored = question.secrets.fill_grid() && job.tolerance.unwrap_or(0) == 0;
    if meter.time().is_none() && (is_stored || job.kind == LockKind::Dial) {
        plain = plain.method(Method::Construct);
    }
    let solution = question.solve(&plain, budget)?;
    let (secrets, mut tries) = (&question.secrets, solution.list().tries().clone());
    meter.afford(
        "putting the tries in order",
        tries.len() as u64 * (48 + 16 * tries.rings() as u64),
    )?;
    if let Some(code) = &near {
        tries = holding(code, tries, secrets);
    }
    let liking = rings.liking();
    let (places, promise) = match (near, job.order, job.spindle(rings.sizes[0])) {
        (Some(code), ..) => {
            let rank =
                |attempt: &[u32]| (distance(secrets.dials(), &code, attempt), liking(attempt));
            (sorted(&tries, rank, &meter)?, Promise::NearestFirst(code))
        }
        (_, Some(order), _) => (
            order.places(&question, &tries, plain.search.seed, &meter)?,
            Promise::Nothing,
        ),
        (.., Some(spindle)) => {
            let last = tries.rings() - 1;
            let mut places = Vec::from_iter(0..tries.len() as u32);
            places.sort_unstable_by_key(|&at| {
                let attempt = tries.get(at as usize);
                (&attempt[..last], spindle.last_turn(attempt))
            });
            (places, Promise::FewestDiallings(spindle))
        }
        _ => (sorted(&tries, liking, &meter)?, Promise::Nothing),
    };
    let tries = Tries::of(
        tries.rings(),
        places.iter().map(|&at| tries.get(at as usize)),
    );
    let (secrets, bound) = (secrets.clone(), solution.bound().clone());
    let route = meter.checking(|limits| Route::new(secrets, tries, bound, promise, limits));
    route.map_err(|flaw| own_flaw(flaw, &meter))
}

impl UnlockJob {
    /// How the lock turns, if it is a dial.
    pub(super) fn spindle(&self, numbers: u32) -> Option<Spindle> {
        let starts_right = self.turn != Some(Turn::Left);
        (self.kind == LockKind::Dial).then_some(Spindle {
            numbers,
            starts_right,
        })
    }
}

/// The places of `tries` by `rank`, and counting up among equals.
fn sorted<K: Ord>(
    tries: &Tries,
    rank: impl Fn(&[u32]) -> K,
    meter: &Meter,
) -> Result<Vec<u32>, Error> {
    let mut ranked = Vec::with_capacity(tries.len());
    for (at, attempt) in (0..).zip(tries.iter()) {
        if at % 4096 == 0 {
            meter.tick("putting the tries in order")?;
        }
        ranked.push((rank(attempt), attempt, at));
    }
    ranked.sort_unstable();
    Ok(ranked.into_iter().map(|(.., at)| at).collect())
}

/// Tries that open `secrets` as `tries` do, with `code` among them if it may be the secret.
///
/// Where the secrets are a whole grid, that costs no try: turning a wheel of which nothing is known
/// changes nothing, and neither does swapping two symbols of a wheel that is not worn.
fn holding(code: &[u32], mut tries: Tries, secrets: &Secrets) -> Tries {
    let (Grid(grid), dials) = (secrets.grid(), secrets.dials());
    let is_secret = secrets
        .grid()
        .number_of(code)
        .is_some_and(|number| secrets.has(number));
    if !is_secret || tries.iter().any(|attempt| attempt == code) {
        return tries;
    }
    let sizes = dials.lock.rings();
    let is_whole = |ring: usize| grid[ring].len() == sizes[ring] as usize;
    let can_move = |ring: usize, symbol: u32| {
        symbol == code[ring]
            || is_whole(ring)
            || dials.tolerance == 0 && grid[ring].binary_search(&symbol).is_ok()
    };
    let is_movable = |attempt: &&[u32]| {
        (0..)
            .zip(*attempt)
            .all(|(ring, &symbol)| can_move(ring, symbol))
    };
    let Some(chosen) = tries
        .iter()
        .find(is_movable)
        .filter(|_| secrets.fill_grid())
    else {
        tries.push(code);
        return tries;
    };
    let moved = |(ring, &symbol): (usize, &u32)| match symbol {
        _ if is_whole(ring) => (symbol + code[ring] + sizes[ring] - chosen[ring]) % sizes[ring],
        _ if symbol == chosen[ring] => code[ring],
        _ if symbol == code[ring] => chosen[ring],
        _ => symbol,
    };
    let all = tries
        .iter()
        .map(|attempt| Vec::from_iter(attempt.iter().enumerate().map(moved)));
    Tries::of(code.len(), all)
}

impl<'a> Rings<'a> {
    fn new(job: &'a UnlockJob, symbols: &'a Symbols) -> Result<Self, Error> {
        let (count, usual) = match (
            job.kind,
            job.wheels,
            job.length.clone().unwrap_or(3..=3).into_inner(),
        ) {
            (LockKind::Dial, _, (length, longest)) if length == longest && symbols.is_uniform() => {
                (length as usize, 40)
            }
            (LockKind::Dial, ..) => {
                return Err(Error::input(message!(
                    "a dial has one ",
                    --length,
                    " and one set of ",
                    --symbols,
                    "; give one of each"
                )));
            }
            (_, Some(wheels), _) => (wheels, 10),
            _ => {
                return Err(Error::input(
                    "the number of wheels is missing; give it, as in `nimlock unlock wheels 4`",
                ));
            }
        };
        if !(1..=LONGEST).contains(&count) {
            return Err(Error::input(format_args!(
                "a code has from 1 to {LONGEST} places, and not {count}; choose one of those"
            )));
        } else if job.wrong.is_some_and(|wrong| wrong >= count) {
            return Err(Error::input(message!(
                "with every wheel loose any code opens the lock; set ",
                --wrong,
                " below {count}"
            )));
        }
        let size = |ring| typed::size((message!(--numbers), job.numbers), symbols, ring, usual);
        let sizes = (0..count).map(size).collect::<Result<Vec<_>, _>>()?;
        symbols.check(&sizes)?;
        let is_packed = typed::is_packed(symbols, &sizes);
        Ok(Self {
            job,
            symbols,
            sizes,
            is_packed,
        })
    }

    /// The labels of `text`, if there is one for each place.
    fn labels<'t>(&self, text: &'t str) -> Result<Vec<&'t str>, Error> {
        let labels = typed::labels(text, self.is_packed);
        if labels.len() == self.sizes.len() {
            return Ok(labels);
        }
        let (text, found, due) = (
            quoted(text),
            counted(labels.len(), "place", "places"),
            self.sizes.len(),
        );
        Err(Error::input(match self.job.kind {
            LockKind::Dial => message!(
                "{text} has {found}, and the code has {due}; give one for each, or set ",
                --length
            ),
            _ => message!(
                "{text} has {found}, and the lock has ",
                counted(due, "wheel", "wheels"),
                "; give one for each, or mend the number of wheels"
            ),
        }))
    }

    fn code(&self, text: &str) -> Result<Vec<u32>, Error> {
        let symbol = |(ring, label)| typed::symbol(label, self.symbols, ring, self.sizes[ring]);
        self.labels(text)?
            .into_iter()
            .enumerate()
            .map(symbol)
            .collect()
    }

    /// The symbols that are remembered in no order.
    fn digits(&self, text: &str) -> Result<Vec<u32>, Error> {
        if !self.symbols.is_uniform() {
            return Err(Error::input(message!(
                "the wheels have different labels; use ",
                --known
            )));
        }
        let known = self
            .labels(text)?
            .into_iter()
            .filter(|label| !matches!(*label, "?" | "*"));
        known
            .map(|label| typed::symbol(label, self.symbols, 0, self.sizes[0]))
            .collect()
    }

    /// One line of codes and ranges, such as `000-299, 451`, as a line for each.
    fn tried(&self, list: &TryList) -> Result<TryList, Error> {
        let TryList::Written(Text { name, text }) = list else {
            return Ok(list.clone());
        };
        let items = text
            .split([' ', ',', ';', '\n'])
            .filter(|item| !item.is_empty());
        let is_run = |item: &str| {
            item.split_once('-').map_or(item, |(_, last)| last).len() > 1
                && item.matches('-').count() < 2
        };
        let is_line = self.is_packed && !text.trim().contains('\n');
        if !(is_line
            && items.clone().all(|item| {
                is_run(item)
                    && item
                        .chars()
                        .all(|c| c == '-' || self.symbols.has(&c.to_string()))
            }))
        {
            return Ok(list.clone());
        }
        for last in items.clone().filter_map(|item| item.rsplit('-').next()) {
            self.labels(last)
                .map_err(|error| error.at(message!(--tried)))?;
        }
        let (name, text) = (name.clone(), Vec::from_iter(items).join("\n"));
        Ok(TryList::Written(Text { name, text }))
    }

    /// The codes that are left, and the job for the whole lock.
    fn question(&self, meter: &Meter) -> Result<(LockJob, Question), Error> {
        let job = self.job;
        let lock = Lock::new(self.sizes.clone())?.with_wrong(job.wrong.unwrap_or(0))?;
        let Grid(mut grid) = match &job.known {
            Some(text) => known::read(text, &lock, self.symbols)?,
            None => known::anything(&lock)?,
        };
        let digits = job.digits.as_ref().map(|text| {
            self.digits(&text.0)
                .map_err(|error| error.at(message!(--digits)))
        });
        let digits = digits.transpose()?;
        let clash = || {
            Error::input(message!(
                "no code is left that has these ",
                --digits,
                "; check them, and ",
                --known,
                " and ",
                --tried
            ))
        };
        if let Some(digits) = digits.as_ref().filter(|digits| digits.len() == grid.len()) {
            grid.iter_mut()
                .for_each(|symbols| symbols.retain(|symbol| digits.contains(symbol)));
        }
        if grid.iter().any(Vec::is_empty) {
            return Err(clash());
        }
        let plain = LockJob::new(lock)
            .symbols(self.symbols.clone())
            .most_tries(job.most_tries);
        let real = RealJob::new(plain.clone()).tolerance(job.tolerance.unwrap_or(0));
        let mut real = (0..)
            .zip(grid)
            .fold(real, |real, (ring, symbols)| real.known(ring, symbols));
        real.order = job.order;
        let tried = Tried {
            list: job
                .tried
                .as_ref()
                .map(|list| self.tried(list))
                .transpose()?,
            ranges: Vec::new(),
        };
        let tried = tried.tries(plain.lock(), self.symbols, meter)?;
        let mut question = real.question(Some(&tried).filter(|tried| !tried.is_empty()), meter)?;
        if let Some(digits) = digits {
            let kept =
                meter.checking(|limits| arrangements(question.secrets.clone(), &digits, limits));
            question.secrets = kept.map_err(|flaw| own_flaw(flaw, meter))?;
        }
        (question.secrets.count().bits() > 0)
            .then_some((plain, question))
            .ok_or_else(clash)
    }

    /// How well a try is liked, if that is asked for.
    fn liking(&self) -> impl Fn(&[u32]) -> Liking {
        let digit = |ring, symbol| {
            self.symbols
                .label(ring, symbol)
                .parse()
                .ok()
                .filter(|&digit: &u32| digit < 10)
        };
        let ring =
            |(ring, &size): (usize, &u32)| (0..size).map(|symbol| digit(ring, symbol)).collect();
        let digits: Option<Vec<Vec<u32>>> = self.sizes.iter().enumerate().map(ring).collect();
        let size = self.sizes.iter().copied().max().unwrap_or(1);
        move |attempt| {
            if !self.job.popular {
                return Liking::Plain;
            }
            let shown = |all: &Vec<Vec<u32>>| {
                Vec::from_iter(attempt.iter().zip(all).map(|(&at, ring)| ring[at as usize]))
            };
            liking(attempt, size, digits.as_ref().map(shown).as_deref())
        }
    }
}
