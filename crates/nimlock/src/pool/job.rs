//! `pool`: from a coupon, or from chances and money, to a checked system.

use std::io::Write;
use std::time::Duration;

use nimlock_limits::Exceeded;
use nimlock_verify::partial::ListBound;
use nimlock_verify::{Flaw, Grid, Tries};

use super::answer::PoolAnswer;
use super::chances::Chances;
use super::claim::{Claim, Guarantee, claiming};
use super::export::{Slip, Writing};
use super::prospects::Prospects;
use super::rows::RowFile;
use super::table::Table;
use super::{Coupon, Price, choice, placing};
use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::{Output, Text};
use crate::budget::Meter;
use crate::error::message;
use crate::lock::options::{Allowance, Searching, searching};
use crate::lock::{LockJob, Method, Question, Solution, own_flaw};
use crate::wording::counted;
use crate::{Budget, Error, input, json};

pub(crate) const KIND: Kind = Kind::command::<Pool>(
    "pool",
    "Find the rows of a football pool: the likeliest for your money, or the fewest that guarantee a score",
    "\
Examples:
  nimlock pool --chances week.csv --money 50 --price 0.50 --guarantee 12     the likeliest rows
  nimlock pool --chances week.csv --triples 4 --doubles 4 --guarantee 12     signs where the odds say
  nimlock pool 1X2 1X2 1X 1 X2 1X2 --guarantee 5     the fewest rows, and what they guarantee
  nimlock pool --triples 8 --wrong 1 --only ones=3-5 --only run=3 --only xs@1-4=1-2",
);

/// The usual pool. Counts with a guarantee that only it explains are taken to be for it.
const USUAL_MATCHES: usize = 13;

/// About what the check and the tables take, for each outcome.
const NANOSECONDS_AN_OUTCOME: u64 = 200;

options! {
    /// Asks for the fewest rows that keep a coupon's guarantee, or for the likeliest within a budget.
    #[derive(Clone, Debug)]
    #[must_use]
    pub struct PoolJob(
        /// The signs chosen for each match: 1X2 1X 1 [default: with chances, every sign]
        coupon: Option<Coupon> = positional("COUPON").conflicts(&["triples", "doubles", "matches"]),
    ) {
        /// In place of a coupon: this many matches with all three signs, where the chances say
        pub triples: Option<u16> = value("T"),
        /// In place of a coupon: this many matches with two signs
        pub doubles: Option<u16> = value("D"),
        /// With counts: this many matches in all, the rest being bankers
        pub matches: Option<usize> = value("N"),
        allowance: Allowance = group(),
        /// The price of one row
        pub price: Option<Price> = value("PRICE"),
        /// Spend at most this much, on the rows with the best chance of the guarantee
        pub money: Option<Price> = value("AMOUNT").conflicts(&["budget"]),
        /// Give at most this many rows, with the best chance of the guarantee
        pub budget: Option<u64> = value("N"),
        /// Start the search from these rows
        start: Option<Text> = value("FILE").key("from"),
        /// Where the rows may come from
        pub method: Method = value("METHOD").default("auto"),
        claim: Claim = group().under("Pools"),
        search: Searching = group(),
    }

    struct Pool {
        job: PoolJob = group(),
        writing: Writing = group().under("Pools"),
        /// Keep the system with its coupon and names in a new, read-only file, for `score` and `check`
        keep: Option<Output> = value("FILE").under("Pools").command_only(),
    }
}

claiming!(PoolJob.claim);
searching!(PoolJob.search);

impl PoolJob {
    /// The job with every default: all methods, and a search of a few seconds where one may help.
    pub fn new(coupon: Coupon) -> Self {
        Self::of(Some(coupon))
    }

    /// The job for the matches in `chances`, with no coupon. Any sign may be used, unless
    /// [`triples`](Self::triples) or [`doubles`](Self::doubles) count them.
    pub fn from_chances(chances: &str) -> Result<Self, Error> {
        Self::of(None).chances(chances)
    }

    /// Weighs outcomes by the chances in `text`: for each match, percentages such as `50 30 20`, or
    /// odds such as `1.85 3.40 4.50`. They are read when the job runs, within its budget.
    pub fn chances(mut self, text: &str) -> Result<Self, Error> {
        self.claim.odds.chances = Some(input::tidy(text.to_owned())?.into());
        Ok(self)
    }

    /// Starts the search from the rows in `text`, a row file of any format.
    pub fn start_from(mut self, text: &str) -> Result<Self, Error> {
        self.start = Some(input::tidy(text.to_owned())?.into());
        Ok(self)
    }

    /// Finds the rows, and checks them.
    pub fn run(&self, budget: &Budget) -> Result<PoolAnswer, Error> {
        let budget = &budget.clone().running();
        let (coupon, start) = self.pose(&budget.start(None))?;
        self.solve(coupon, start.map(|file| file.rows), self.price, budget)
    }

    /// The coupon with all that is claimed of it, and the rows to start from.
    fn pose(&self, meter: &Meter) -> Result<(Coupon, Option<RowFile>), Error> {
        let stated = self
            .matches
            .or(self.claim.guarantee.and_then(|own| own.matches));
        let matches = self.coupon.as_ref().map(Coupon::matches).or(stated);
        let round = self.claim.odds.round(matches, meter)?;
        let chances = round.as_ref().map(|round| &round.chances);
        let coupon = match (&self.coupon, self.triples.or(self.doubles), chances) {
            (Some(coupon), None, _) => coupon.clone(),
            (Some(_), Some(_), _) => {
                return Err(Error::input(message!(
                    "a coupon cannot go with ",
                    --triples,
                    " or ",
                    --doubles,
                    "; leave one out"
                )));
            }
            (None, Some(_), _) => self.of_counts(stated, chances)?,
            (None, None, Some(chances)) => self.of_chances(chances)?,
            (None, None, None) => {
                return Err(Error::input(message!(
                    "there is no coupon; give its signs, such as 1X2 1X 1, or ",
                    --triples,
                    " and ",
                    --doubles,
                    ", or ",
                    --chances
                )));
            }
        };
        let mut coupon = self.claim.apply(coupon, round, &self.allowance, meter)?;
        let read = |text| RowFile::read(text, Some(&coupon.signs), false, meter);
        let start = self
            .start
            .as_ref()
            .map(|text| text.read(read))
            .transpose()?;
        if let Some(file) = &start {
            coupon.telling.note("The rows to start from", &file.notes);
            coupon.telling.name(file.names.clone());
            coupon
                .telling
                .read
                .get_or_insert_with(|| file.account.clone());
            let bytes = file.rows.len() as u64 * (48 + 8 * file.rows.rings() as u64);
            meter.afford("holding the rows to start from", bytes)?;
        }
        Ok((coupon, start))
    }

    /// The coupon that has every sign, or as many as the choice of rows can take.
    fn of_chances(&self, chances: &Chances) -> Result<Coupon, Error> {
        let (matches, is_limited) = (
            chances.matches(),
            self.money.is_some() || self.budget.is_some(),
        );
        let triples = if is_limited {
            matches.min(choice::MOST_TRIPLES)
        } else {
            matches
        };
        let mut coupon = Coupon::new(placing::with_counts(chances, triples, 0).0)?;
        coupon.telling.is_free = is_limited;
        coupon.telling.notes.extend((triples < matches).then(|| {
            format!("Rows are chosen freely in {triples} matches at most, so the clearest favourites are bankers.")
        }));
        Ok(coupon)
    }

    /// The coupon with so many triples and doubles, of so many matches if that is `stated`.
    fn of_counts(&self, stated: Option<usize>, chances: Option<&Chances>) -> Result<Coupon, Error> {
        let [triples, doubles] =
            [self.triples, self.doubles].map(|count| usize::from(count.unwrap_or(0)));
        let (open, stated) = (triples + doubles, stated.or(chances.map(Chances::matches)));
        let bare = self.claim.guarantee.filter(|_| stated.is_none());
        let is_usual = bare
            .is_some_and(|bare| bare.right > open && (10..=USUAL_MATCHES).contains(&bare.right));
        let matches = stated.unwrap_or(if is_usual { USUAL_MATCHES } else { open });
        let bankers = matches.checked_sub(open).ok_or_else(|| {
            Error::input(format_args!(
                "{open} triples and doubles are more than the {matches} matches; choose fewer"
            ))
        })?;
        let Some(chances) = chances else {
            let mut coupon = Coupon::of_counts(triples, doubles, bankers)?;
            let reading = bare.map(|bare| how_it_was_read(bare.right, open, matches));
            match is_usual {
                true => coupon.telling.hint = reading,
                false => coupon.telling.notes.extend(reading),
            }
            return Ok(coupon);
        };
        let Grid(signs) = placing::with_counts(chances, triples, doubles);
        let mut coupon = Coupon::new(signs)?;
        coupon.telling.notes.push(format!(
            "The signs are where they make the coupon likeliest: {coupon}."
        ));
        Ok(coupon)
    }

    /// The most rows, at this `price` each.
    fn most_rows(&self, price: Option<Price>) -> Result<Option<u64>, Error> {
        match (self.money, price) {
            (None, _) if self.budget == Some(0) => Err(Error::input(message!(
                --budget,
                " 0 allows nothing; choose 1 or more"
            ))),
            (None, _) => Ok(self.budget),
            (Some(money), Some(price)) => match money.buys(price) {
                Some(0) => Err(Error::input(message!(
                    --money,
                    " {money} does not buy one row at {price}; raise it"
                ))),
                Some(rows) => Ok(Some(rows.min(self.budget.unwrap_or(rows)))),
                None => Err(Error::input(message!(
                    "any money buys every row at a ",
                    --price,
                    " of 0; give the real price"
                ))),
            },
            (Some(_), None) => Err(Error::input(message!(
                --money,
                " needs the ",
                --price,
                " of a row; add that"
            ))),
        }
    }

    /// `price` is that of a row with its stake.
    fn solve(
        &self,
        mut coupon: Coupon,
        start: Option<Tries>,
        price: Option<Price>,
        budget: &Budget,
    ) -> Result<PoolAnswer, Error> {
        let meter = budget.start(None);
        let solution = self.search(&coupon, start, self.most_rows(price)?, budget)?;
        let list = solution.list();
        let prospects = Prospects::new(list.tries(), &mut coupon, price, &meter)?;
        let chance = (coupon.chances.as_ref()).map(|chances| {
            meter.checking(|limits| list.chance(&|at, sign| chances.of(at, sign), limits))
        });
        Ok(PoolAnswer {
            // The rows are worth having even if the time runs out here.
            chance: match chance {
                Some(Err(Flaw::Exceeded(Exceeded::Stopped))) => None,
                chance => chance.transpose().map_err(|flaw| own_flaw(flaw, &meter))?,
            },
            table: Table::new(list, &meter)?,
            prospects,
            coupon,
            price,
            solution,
        })
    }

    fn search(
        &self,
        coupon: &Coupon,
        start: Option<Tries>,
        most: Option<u64>,
        budget: &Budget,
    ) -> Result<Solution, Error> {
        let meter = budget.start(None);
        let mut question = Question::new(coupon.outcomes(&meter)?);
        let outcomes = Table::afford(coupon, &meter)? as u64;
        question.reserve = Duration::from_nanos(outcomes * NANOSECONDS_AN_OUTCOME);
        let mut job = LockJob::new(coupon.lock.clone()).method(self.method);
        job.search = self.search.clone();
        match most.zip(coupon.chances.as_ref()) {
            Some((most, chances))
                if choice::is_in_reach(&coupon.signs) && self.method != Method::Construct =>
            {
                // The money may be enough for a guarantee.
                let mut bound = ListBound::new(&question.secrets);
                bound.use_volume();
                let may_cover = self.method == Method::Auto
                    && !coupon.is_conditional()
                    && bound.lower() <= most;
                let cover = may_cover
                    .then(|| question.solve(&job.method(Method::Construct), budget))
                    .transpose()?;
                let cover = match cover {
                    Some(cover) if cover.list().size() <= most => return Ok(cover),
                    cover => cover,
                };
                let starts =
                    Vec::from_iter(cover.iter().map(|cover| cover.list().tries()).chain(&start));
                return choice::likeliest(&question, chances, most, &starts, &self.search, budget);
            }
            Some((_, chances)) => {
                Question::searchable(&coupon.signs)?;
                let wanted = |outcome| question.secrets.has(outcome);
                let weights =
                    meter.checking(|limits| chances.weights(&coupon.signs, wanted, limits));
                question.weights = Some(weights.map_err(|flaw| own_flaw(flaw, &meter))?);
            }
            None => {}
        }
        if let Some(rows) = start {
            job = job.start_from(rows.iter().map(<[u32]>::to_vec).collect());
        }
        question.budget = most;
        question.solve(&job, budget)
    }
}

/// How a guarantee that names no number of matches was read, for so many triples and doubles.
fn how_it_was_read(right: usize, open: usize, matches: usize) -> String {
    let bankers = |matches: usize| match matches - open {
        0 => "no bankers".to_owned(),
        count => counted(count, "banker", "bankers"),
    };
    let other = USUAL_MATCHES.max(matches + 1);
    format!(
        "Read --guarantee {right} as {right} of {matches} matches, with {}. For {right} of {other}, with {}, write --guarantee {right}/{other}.",
        bankers(matches),
        bankers(other)
    )
}

impl Request for Pool {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let (job, meter) = (&self.job, budget.start(None));
        let kept = self.keep.as_ref().and_then(Output::path);
        if let Some(path) = kept.filter(|path| path.exists()) {
            return Err(Error::input(message!(
                path.display(),
                " exists, and a system that is kept never changes; give ",
                --keep,
                " a new name"
            )));
        }
        let (mut coupon, start) = job.pose(&meter)?;
        let (start, slip) = start
            .map(|file| (file.rows, file.slip.for_other_rows()))
            .unzip();
        let export = self.writing.export(
            &mut coupon,
            slip.unwrap_or_else(Slip::default),
            job.start.as_ref(),
        )?;
        let price = job.price.map(|price| price.times(export.stake()));
        let most = job.most_rows(price)?;
        if !coupon.is_conditional() {
            let mut bound = ListBound::new(&coupon.outcomes(&meter)?);
            bound.use_volume();
            export.admit(bound.lower().min(most.unwrap_or(u64::MAX)))?;
        }
        let answer = job.solve(coupon, start, price, budget)?;
        let is_written = self.writing.write(&export, answer.signs(), reply)?;
        reply.file(self.keep.as_ref(), |out| json::write_line(out, &answer))?;
        if let Some(path) = kept {
            let sealed = path.metadata().and_then(|file| {
                let mut permissions = file.permissions();
                permissions.set_readonly(true);
                std::fs::set_permissions(path, permissions)
            });
            sealed.map_err(|cause| Error::writing(path, &cause))?;
        }
        self.writing
            .tell(&answer, &answer.table, &answer.prospects, reply)?;
        match is_written {
            true => Ok(()),
            false => {
                reply.say(|out| writeln!(out).and_then(|()| export.write(answer.signs(), out)))
            }
        }
    }
}
