//! `check`, for a pool: what someone's rows really guarantee.

use std::fmt;

use nimlock_read::Account;
use nimlock_verify::Tries;
use nimlock_verify::partial::CheckedList;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::claim::{Claim, Guarantee, claiming};
use super::coupon::Coupon;
use super::export::Writing;
use super::prospects::Prospects;
use super::rows::{RowFile, holds_rows};
use super::signs::{ONE_X_TWO, spelled, spelled_picks};
use super::table::{Class, Table};
use crate::ask::keys::Keys;
use crate::ask::option::{Field, options, unset};
use crate::ask::reply::Reply;
use crate::ask::spec::{Spec, group};
use crate::ask::value::Text;
use crate::budget::Meter;
use crate::error::{Message, message};
use crate::json::{SCHEMA, exact};
use crate::lock::options::Allowance;
use crate::lock::own_flaw;
use crate::wording::{counted, grouped};
use crate::{Budget, Error};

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

options! {
    #[derive(Clone, Debug)]
    struct Auditing => auditing {
        /// The file has the rows of a pool, for this coupon: "1X2 1X 1" [default: the signs that the rows use]
        coupon: Option<Coupon> = value("COUPON").conflicts(OF_A_LOCK).one_argument(),
        /// Each row is a column of the file [default: by its shape]
        pub columns: bool = switch(),
    }
}

/// Asks whether a file of rows keeps a coupon's guarantee.
#[derive(Clone, Debug)]
#[must_use]
pub struct AuditJob {
    text: Text,
    own: Auditing,
    claim: Claim,
}

auditing!(AuditJob.own);
claiming!(AuditJob.claim);

impl AuditJob {
    /// The job for the text of a row file in any format.
    pub fn new(coupon: Coupon, text: impl Into<String>) -> Self {
        let mut job = Self::of_rows(text);
        job.own.coupon = Some(coupon);
        job
    }

    /// The same, for the coupon that the text names, or else for the signs that its rows use.
    pub fn of_rows(text: impl Into<String>) -> Self {
        Self {
            text: text.into().into(),
            own: unset(group()),
            claim: unset(group()),
        }
    }

    /// Also gives the chance of each prize, by the percentages or odds in `text`.
    pub fn chances(mut self, text: &str) -> Self {
        self.claim.odds.chances = Some(text.into());
        self
    }

    /// Reads the rows, and tests every outcome.
    pub fn run(&self, budget: &Budget) -> Result<AuditAnswer, Error> {
        let meter = budget.start(None);
        let (coupon, file) = self
            .own
            .read(&self.text, &self.claim, &unset(group()), &meter)?;
        AuditAnswer::new(coupon, file.rows, &meter)
    }
}

impl Auditing {
    /// The coupon with all that is claimed of it, and the rows.
    fn read(
        &self,
        text: &Text,
        claim: &Claim,
        allowance: &Allowance,
        meter: &Meter,
    ) -> Result<(Coupon, RowFile), Error> {
        let signs = self.coupon.as_ref().map(|coupon| &coupon.signs);
        let file = text.read(|text| RowFile::read(text, signs, self.columns, meter))?;
        let coupon = self.coupon.clone().map_or_else(|| file.coupon(), Ok)?;
        let round = claim.odds.round(Some(coupon.matches()), meter)?;
        let mut coupon = claim.apply(coupon, round, allowance, meter)?;
        let telling = &mut coupon.telling;
        if self.coupon.is_none() && file.guarantee.is_none() && !claim.states_guarantee(allowance) {
            telling.notes.push(
                "Took it that one match may be wrong; --guarantee says otherwise.".to_owned(),
            );
        }
        telling.notes.extend_from_slice(&file.notes);
        telling.notes.extend(
            file.slip
                .has_goals()
                .then(|| "The goals of match 15 play no part.".to_owned()),
        );
        telling.name(file.names.clone());
        telling.read = Some(file.account.clone());
        Ok((coupon, file))
    }
}

/// The pool's side of `check`.
pub(crate) struct Audit {
    /// The first of its options that is given.
    given: Option<&'static str>,
    own: Auditing,
    claim: Claim,
    writing: Writing,
}

impl Field for Audit {
    fn declare(spec: Spec, all: &mut Vec<Spec>) {
        Auditing::declare(spec, all);
        Claim::declare(spec, all);
        Writing::declare(spec, all);
    }

    fn take(spec: Spec, keys: &mut Keys) -> Result<Self, Error> {
        Ok(Self {
            given: Self::specs()
                .iter()
                .map(|spec| spec.key)
                .find(|key| keys.has(key)),
            own: Field::take(spec, keys)?,
            claim: Field::take(spec, keys)?,
            writing: Field::take(spec, keys)?,
        })
    }
}

impl Audit {
    /// Whether `check` is asked about a pool: by an option, or by a text that holds rows.
    /// `of_a_lock` says that an option speaks of a lock.
    pub(crate) fn is_asked(&self, text: &Text, of_a_lock: bool) -> Result<bool, Error> {
        match self
            .given
            .map(|key| Message::option(if key == "file" { "out" } else { key }))
        {
            Some(option) if of_a_lock => Err(Error::input(message!(
                option,
                " is for the rows of a pool; leave it out, or give ",
                --coupon,
                " in place of the lock's options"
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
        let meter = budget.start(None);
        let (mut coupon, file) = self.own.read(text, &self.claim, allowance, &meter)?;
        let export = self.writing.export(&mut coupon, file.slip, Some(text))?;
        export.admit(file.rows.len() as u64)?;
        let answer = AuditAnswer::new(coupon, file.rows, &meter)?;
        reply.holds = answer.holds();
        self.writing.write(&export, answer.rows.tries(), reply)?;
        self.writing
            .tell(&answer, &answer.table, &answer.prospects, reply)
    }
}

/// What the rows guarantee.
///
/// It displays as the verdict and the guarantee table, which `{:#}` gives in full. It serializes as
/// the JSON of `nimlock check --coupon … --json`.
#[derive(Clone, Debug)]
pub struct AuditAnswer {
    coupon: Coupon,
    rows: CheckedList,
    /// An outcome in which the best row does worst, and that row's matches wrong.
    worst: (Vec<u32>, usize),
    chance: Option<f64>,
    prospects: Prospects,
    table: Table,
}

impl AuditAnswer {
    /// Tests `rows`, of which there is at least one, in every outcome.
    fn new(mut coupon: Coupon, rows: Tries, meter: &Meter) -> Result<Self, Error> {
        let (outcomes, _) = (coupon.outcomes(meter)?, Table::afford(&coupon, meter)?);
        let judged = meter.checking(|limits| {
            let rows = CheckedList::with_repeats(outcomes, rows, limits)?;
            let chance = (coupon.chances.as_ref())
                .map(|chances| rows.chance(&|at, sign| chances.of(at, sign), limits));
            Ok((
                rows.farthest(limits)?.unwrap_or_default(),
                chance.transpose()?,
                rows,
            ))
        });
        let (worst, chance, rows) = judged.map_err(|flaw| own_flaw(flaw, meter))?;
        let is_off = |row: &&[u32]| coupon.signs.number_of(row).is_none();
        let outside = rows.tries().iter().filter(is_off).count();
        let remarks = [
            (
                rows.repeats(),
                "row repeats",
                "rows repeat",
                "an earlier one",
            ),
            (
                outside,
                "row has",
                "rows have",
                "a sign that is not on the coupon",
            ),
        ];
        let remarks = remarks.into_iter().filter(|remark| remark.0 > 0);
        (coupon.telling.notes).extend(
            remarks
                .map(|(count, one, many, what)| format!("{} {what}.", counted(count, one, many))),
        );
        Ok(Self {
            prospects: Prospects::new(rows.tries(), &mut coupon, None, meter)?,
            table: Table::new(&rows, meter)?,
            coupon,
            rows,
            worst,
            chance,
        })
    }

    /// Whether the rows keep the coupon's guarantee.
    pub fn holds(&self) -> bool {
        self.rows.shut() == 0
    }

    /// The matches that some row is sure to have right.
    pub fn guarantee(&self) -> usize {
        self.coupon.matches() - self.worst.1
    }

    /// An outcome that breaks the coupon's guarantee, as its signs side by side.
    pub fn witness(&self) -> Option<String> {
        (!self.holds()).then(|| spelled(&self.worst.0, ONE_X_TWO))
    }

    /// With chances: entry i is the chance that some row has i or more right, over all outcomes.
    pub fn chance_at_least(&self) -> Option<&[f64]> {
        self.prospects.chance_at_least.as_deref()
    }
}

impl fmt::Display for AuditAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let coupon = &self.coupon;
        let rows = counted(self.rows.size(), "row guarantees", "rows guarantee");
        let (claimed, real, matches) = (coupon.guarantee(), self.guarantee(), coupon.matches());
        match self.holds() {
            true => writeln!(
                f,
                "Yes: {rows} {real} of {matches} right, if {}.",
                coupon.proviso()
            )?,
            false => writeln!(
                f,
                "No: {rows} only {real} of {matches} right, as in the outcome {}. No row has {claimed} right in {} of the outcomes.",
                coupon.spelled(&self.worst.0),
                grouped(self.rows.shut())
            )?,
        }
        let signs = spelled_picks(&coupon.signs.0, coupon.telling.alphabet, " ");
        let outcomes = coupon.describe(self.rows.secrets());
        writeln!(
            f,
            "The claim: {claimed} of {matches} right on the coupon {signs}, with {outcomes}."
        )?;
        self.prospects.write_chance(f, coupon, self.chance)?;
        (coupon.telling.notes.iter()).try_for_each(|note| writeln!(f, "{note}"))?;
        writeln!(f)?;
        coupon.write_matches(f)?;
        self.prospects.fmt(f)?;
        self.table.fmt(f)
    }
}

#[derive(Serialize)]
struct Json<'a> {
    schema: u32,
    rings: Vec<u32>,
    wrong: usize,
    tolerance: u32,
    #[serde(serialize_with = "exact")]
    secrets: BigUint,
    coupon: String,
    names: Option<&'a [String]>,
    inferred: bool,
    conditions: Vec<String>,
    covers: bool,
    size: u64,
    uncovered: u64,
    witness: Option<Vec<usize>>,
    outcome: Option<String>,
    guarantee: usize,
    chance: Option<f64>,
    #[serde(flatten)]
    prospects: &'a Prospects,
    table: Vec<Class<'a>>,
    notes: &'a [String],
    read: Option<&'a Account>,
}

impl Serialize for AuditAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let coupon = &self.coupon;
        let json = Json {
            schema: SCHEMA,
            rings: coupon.signs.sizes(),
            wrong: coupon.lock.wrong(),
            tolerance: 0,
            secrets: self.rows.secrets().count().clone(),
            coupon: coupon.to_string(),
            names: coupon.telling.names(),
            inferred: coupon.telling.inferred,
            conditions: coupon.conditions(),
            covers: self.holds(),
            size: self.rows.size(),
            uncovered: self.rows.shut(),
            witness: (!self.holds()).then(|| coupon.symbols(&self.worst.0)),
            outcome: self.witness(),
            guarantee: self.guarantee(),
            chance: self.chance,
            prospects: &self.prospects,
            table: self.table.json(),
            notes: &coupon.telling.notes,
            read: coupon.telling.read.as_ref(),
        };
        json.serialize(serializer)
    }
}
