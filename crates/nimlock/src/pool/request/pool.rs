//! `pool`: a reduced system for a football pool, and the options that `check` shares with it.

use std::io::Write;

use nimlock_verify::Tries;

use crate::ask::kind::Kind;
use crate::ask::maybe::Maybe;
use crate::ask::option::options;
use crate::ask::outcome::Answer;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::{Output, Text, parsed};
use crate::budget::Meter;
use crate::lock::Method;
use crate::lock::options::{Allowance, Searching};
use crate::pool::files::{Export, RowFile, RowFormat, Slip, holds_rows};
use crate::pool::{Conditions, Coupon, PoolJob, Price};
use crate::wording::counted;
use crate::{Budget, Error, number};

pub(crate) const KIND: Kind = Kind::command::<Pool>(
    "pool",
    "Find the fewest rows of a football pool that guarantee a score",
    "\
Examples:
  nimlock pool 1X2 1X2 1X 1 X2 1X2 --guarantee 5     the fewest rows, and what they guarantee
  nimlock pool --triples 4 --doubles 4 --guarantee 12/13 --price 1
  nimlock pool --triples 8 --wrong 1 --only ones=3-5 --only run=3 --only xs@1-4=1-2
  nimlock pool --triples 13 --guarantee 12 --budget 200 --chances week.txt",
);

/// The usual pool. Counts with a guarantee that only it explains are taken to be for it.
const USUAL_MATCHES: usize = 13;

/// The options of `check` that a coupon takes the place of.
const OF_A_LOCK: &[&str] = &[
    "rings",
    "symbols",
    "layout",
    "header",
    "generator",
    "parity_check",
    "tolerance",
    "known",
];

/// `12`, `12/13` or `12 of 13`.
#[derive(Clone, Copy)]
pub(crate) struct Guarantee {
    right: usize,
    matches: Option<usize>,
}

fn guarantee(text: &str) -> Result<Guarantee, Error> {
    let parts = text.split_once('/').or(text.split_once("of"));
    let matches = parts.map(|(_, matches)| number::whole(matches.trim()));
    Ok(Guarantee {
        right: number::whole(parts.map_or(text, |(right, _)| right).trim())?,
        matches: matches.transpose()?,
    })
}

parsed! {
    Guarantee: Number = guarantee;
    Price: Number = str::parse;
    Coupon: Words = str::parse;
    Conditions: Repeated = str::parse;
}

options! {
    /// What the rows are to guarantee, and how they are written.
    pub(crate) struct Rows {
        /// Some row must have this many matches right: 12, or 12/13
        guarantee: Option<Guarantee> = value("G").conflicts(&["wrong", "match"]),
        /// Cover only outcomes with ones=4-8, xs@1-4=2-, run=3, changes=5-9, distance:1X21=1-2 or odds=500-9000
        ///
        /// A condition is NAME=VALUES, or NAME@MATCHES=VALUES to look at some matches alone.
        /// ones, xs, twos and variants (X or 2) count signs. run is the longest run of any sign, and run-1, run-x, run-2 and run-variants of that one. changes counts changes of sign. distance:ROW counts the matches that differ from ROW, and hits:ROW those that agree; with no ROW it is the favourites. odds multiplies the outcome's odds, and odds-sum adds them
        only: Option<Conditions> = value("CONDITION"),
        /// Cover only the outcomes among these rows
        outcomes: Option<Text> = value("FILE"),
        /// The chances of 1, X and 2, on a line for each match: 50 30 20, or odds such as 1.85 3.40 4.50
        chances: Option<Text> = value("FILE").alias("probabilities"),
        /// Give every class of the guarantee table, however many there are
        full_table: bool = switch(),
        /// Write the rows out
        file: Option<Output> = value("FILE").flag("out").renews(&["from", "text"]),
        /// How the rows are written [default: plain]
        format: Option<RowFormat> = value("NAME"),
        /// For the Quiniela, the goals of both teams in match 15: each 0, 1, 2 or M
        goals: Option<String> = value("GOALS"),
        /// For Topptipset, the number of the draw (omgång)
        draw: Option<u32> = value("N"),
        /// For Topptipset, the stake on each row, from 1 to 10 [default: 1]
        stake: Option<u32> = value("N"),
    }

    /// The pool's side of `check`.
    pub(crate) struct Audit {
        /// The file has the rows of a pool, for this coupon: "1X2 1X 1" [default: the signs that the rows use]
        coupon: Option<Coupon> = value("COUPON").conflicts(OF_A_LOCK).one_argument(),
        /// Each row is a column of the file [default: by its shape]
        columns: bool = switch(),
        rows: Rows = group(),
    }

    struct Pool {
        /// The signs chosen for each match: 1X2 1X 1
        coupon: Option<Coupon> = positional("COUPON").conflicts(&["triples", "doubles", "matches"]),
        /// In place of a coupon: this many matches with all three signs
        triples: Option<u16> = value("T"),
        /// In place of a coupon: this many matches with two signs
        doubles: Option<u16> = value("D"),
        /// With counts: this many matches in all, the rest being bankers
        matches: Option<usize> = value("N"),
        allowance: Allowance = group(),
        /// The price of one row
        price: Option<Price> = value("PRICE"),
        /// Give at most this many rows, with the best chance of the guarantee
        budget: Option<u64> = value("N"),
        /// Start the search from these rows
        from: Option<Text> = value("FILE"),
        /// Where the rows may come from
        method: Method = value("METHOD").default("auto"),
        rows: Rows = group().under("Pools"),
        search: Searching = group(),
    }
}

impl Rows {
    /// `coupon` with the guarantee and the conditions.
    fn apply(&self, coupon: Coupon, allowance: &Allowance, meter: &Meter) -> Result<Coupon, Error> {
        let (all, stated) = (coupon.matches(), self.guarantee.and_then(|own| own.matches));
        if let Some(stated) = stated.filter(|&stated| stated != all) {
            return Err(Error::input(format_args!(
                "the guarantee is for {stated} matches, and the coupon has {all}; mend one or the other"
            )));
        }
        let mut coupon = match (
            self.guarantee.map(|own| own.right).or(allowance.r#match),
            allowance.wrong,
        ) {
            (Some(right), _) => coupon.with_guarantee(right)?,
            (_, Some(wrong)) => coupon.with_wrong(wrong)?,
            _ => coupon,
        };
        coupon = (self.only.iter().flat_map(|only| only.0.clone())).fold(coupon, Coupon::only);
        if let Some(chances) = &self.chances {
            coupon = chances.read(|text| coupon.read_chances(text, meter))?;
        }
        match &self.outcomes {
            Some(outcomes) => outcomes.read(|text| coupon.read_outcomes(text, meter)),
            None => Ok(coupon),
        }
    }

    fn states_guarantee(&self, allowance: &Allowance) -> bool {
        self.guarantee.is_some() || allowance.r#match.or(allowance.wrong).is_some()
    }

    /// `read` is what the file of rows said of them, if there was one.
    fn export(&self, coupon: &Coupon, read: Slip) -> Result<Export, Error> {
        let (format, goals) = (self.format.unwrap_or_default(), self.goals.as_deref());
        Export::new(format, coupon, read, goals, [self.draw, self.stake])
    }

    /// Where the rows go. A format that is asked for is meant for a program, so with no file named
    /// it is a job's `file`, or all that the command prints.
    fn output(&self, reply: &Reply) -> Option<&Output> {
        match (&self.file, self.format) {
            (None, Some(_)) if reply.is_held() => Some(&Output::Key("file")),
            (None, Some(_)) if reply.is_in_words() => Some(&Output::Screen),
            (file, _) => file.as_ref(),
        }
    }

    fn tell(
        &self,
        answer: &dyn Answer,
        summary: Vec<Vec<String>>,
        reply: &mut Reply,
    ) -> Result<(), Error> {
        if matches!(self.output(reply), Some(Output::Screen)) {
            return Ok(());
        }
        reply.add("summary", summary);
        match self.full_table {
            true => reply.answer_as(answer, &format_args!("{answer:#}"))?,
            false => reply.answer(answer)?,
        }
        match self.file.as_ref().and_then(Output::path) {
            Some(path) => reply.say(|out| writeln!(out, "\nThe rows are in {}.", path.display())),
            None => Ok(()),
        }
    }
}

/// Writes the rows. If they are all that is printed, any warning goes beside them.
fn write(
    export: &Export,
    rows: &Tries,
    output: Option<&Output>,
    reply: &mut Reply,
) -> Result<(), Error> {
    reply.file(output, |out| export.write(rows, out))?;
    if let (Some(Output::Screen), Some(warning)) = (output, export.warning()) {
        reply.aside(&warning);
    }
    Ok(())
}

impl Audit {
    /// Whether `check` is asked about a pool: by an option, or by a text that holds rows.
    /// `of_a_lock` says that an option speaks of a lock.
    pub(crate) fn is_asked(&self, text: &Text, of_a_lock: bool) -> Result<bool, Error> {
        let rows = &self.rows;
        let given = [
            ("--coupon", self.coupon.is_some()),
            ("--columns", self.columns),
            ("--guarantee", rows.guarantee.is_some()),
            ("--only", rows.only.is_some()),
            ("--outcomes", rows.outcomes.is_some()),
            ("--chances", rows.chances.is_some()),
            ("--full-table", rows.full_table),
            ("--out", rows.file.is_some()),
            ("--format", rows.format.is_some()),
            ("--goals", rows.goals.is_some()),
            ("--draw", rows.draw.is_some()),
            ("--stake", rows.stake.is_some()),
        ];
        match given.iter().find(|(_, given)| *given) {
            Some((flag, _)) if of_a_lock => Err(Error::input(format_args!(
                "{flag} is for the rows of a pool; leave it out, or give --coupon in place of the lock's options"
            ))),
            Some(_) => Ok(true),
            None => Ok(!of_a_lock && holds_rows(&text.text)),
        }
    }

    pub(crate) fn answer(
        &self,
        text: &Text,
        allowance: &Allowance,
        budget: &Budget,
        reply: &mut Reply,
    ) -> Result<(), Error> {
        let (meter, rows) = (budget.start(None), &self.rows);
        let signs = self.coupon.as_ref().map(|coupon| &coupon.signs);
        let file = text.read(|text| RowFile::read(text, signs, self.columns, &meter))?;
        let coupon = self.coupon.clone().map_or_else(|| file.coupon(), Ok)?;
        let mut coupon = rows.apply(coupon, allowance, &meter)?;
        if self.coupon.is_none() && !file.states_guarantee() && !rows.states_guarantee(allowance) {
            let note = "Took it that one match may be wrong; --guarantee says otherwise.";
            coupon.telling.notes.push(note.to_owned());
        }
        let output = rows.output(reply);
        let export = output
            .map(|_| rows.export(&coupon, file.slip.clone()))
            .transpose()?;
        (export.iter()).try_for_each(|export| export.admit(file.rows.len() as u64))?;
        coupon
            .telling
            .notes
            .extend(export.as_ref().and_then(Export::warning));
        let answer = file.audit(coupon, &meter)?;
        reply.holds = answer.holds();
        if let Some(export) = export {
            write(&export, answer.signs(), output, reply)?;
        }
        rows.tell(&answer, answer.summary(), reply)
    }
}

/// How a guarantee that names no number of matches was read, for so many triples and doubles.
fn how_it_was_read(right: usize, open: usize, matches: usize) -> String {
    let bankers = |matches: usize| match matches - open {
        0 => "no bankers".to_owned(),
        count => counted(count, "banker", "bankers"),
    };
    let other = if matches < USUAL_MATCHES {
        USUAL_MATCHES
    } else {
        matches + 1
    };
    format!(
        "Read --guarantee {right} as {right} of {matches} matches, with {}. For {right} of {other}, with {}, write --guarantee {right}/{other}.",
        bankers(matches),
        bankers(other)
    )
}

impl Pool {
    fn coupon(&self) -> Result<Coupon, Error> {
        if let Some(coupon) = &self.coupon {
            return Ok(coupon.clone());
        } else if self.triples.or(self.doubles).is_none() {
            return Err(Error::input(
                "there is no coupon; give its signs, such as 1X2 1X 1, or else --triples and --doubles",
            ));
        }
        let [triples, doubles] =
            [self.triples, self.doubles].map(|count| usize::from(count.unwrap_or(0)));
        let (open, guarantee) = (triples + doubles, self.rows.guarantee);
        let usual = guarantee.is_some_and(|guarantee| {
            guarantee.right > open && (10..=USUAL_MATCHES).contains(&guarantee.right)
        });
        let stated = self.matches.or(guarantee.and_then(|own| own.matches));
        let matches = stated.unwrap_or(if usual { USUAL_MATCHES } else { open });
        let bankers = matches.checked_sub(open).ok_or_else(|| {
            Error::input(format_args!(
                "{open} triples and doubles are more than the {matches} matches; choose fewer"
            ))
        })?;
        let mut coupon = Coupon::of_counts(triples, doubles, bankers)?;
        let bare = guarantee.filter(|_| stated.is_none());
        let reading = bare.map(|bare| how_it_was_read(bare.right, open, matches));
        match usual {
            true => coupon.telling.hint = reading,
            false => coupon.telling.notes.extend(reading),
        }
        Ok(coupon)
    }
}

impl Request for Pool {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let meter = budget.start(None);
        let coupon = self.rows.apply(self.coupon()?, &self.allowance, &meter)?;
        let mut job = PoolJob::new(coupon)
            .method(self.method)
            .seed(self.search.seed)
            .maybe(self.search.target, PoolJob::target)
            .maybe(self.search.steps, PoolJob::steps)
            .maybe(self.budget, PoolJob::budget)
            .maybe(self.price, PoolJob::price);
        let mut slip = Slip::default();
        if let Some(start) = &self.from {
            (job, slip) = start.read(|text| job.read_start(text, &meter))?;
        }
        let export = self.rows.export(&job.coupon, slip)?;
        job.coupon.telling.notes.extend(export.warning());
        export.admit(job.fewest_rows(&meter)?)?;
        let answer = job.run(budget)?;
        export.admit(answer.signs().len() as u64)?;
        let output = self.rows.output(reply);
        write(&export, answer.signs(), output, reply)?;
        self.rows.tell(&answer, answer.summary(), reply)?;
        match output {
            Some(_) => Ok(()),
            None => reply.say(|out| writeln!(out).and_then(|()| export.write(answer.signs(), out))),
        }
    }
}
