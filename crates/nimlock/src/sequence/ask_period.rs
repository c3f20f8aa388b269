//! `period`: the period of one game, or of each in a family.

use std::io::Write;
use std::slice;

use super::family::is_family;
use super::period::{Looking, MOST_VALUES, PeriodAnswer, PeriodJob};
use super::rows::Kept;
use super::survey::{Members, SurveyJob};
use crate::ask::choice::choices;
use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::outcome::Answer;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::Output;
use crate::error::message;
use crate::game::options::GivenRules;
use crate::input::read_text;
use crate::wording::{counted, grouped};
use crate::{Budget, Error};

pub(crate) const PERIOD: Kind = Kind::command::<Period>(
    "period",
    "Prove that a game's Grundy values repeat, or survey a family of games",
    "\
Examples:
  nimlock period kayles              period 12 from heap 71, proved
  nimlock period 0.6 --heaps 1e6     an open problem
  nimlock period 0.3F                arithmetic period 6, with saltus 3
  nimlock period 0.xxx               all 512 three-digit games, on every core
  nimlock period take:x,x,x --max 20 --out sets.csv",
);

choices! {
    #[derive(Clone, Copy, PartialEq)]
    enum Format {
        /// In words
        Text = "text",
        /// In words, with the values folded at the period however many they are
        Table = "table",
        /// A row for each game, under a header
        Csv = "csv",
    }
}

options! {
    struct Period {
        /// The game, or a code or subtraction set with x for each number that is open
        rules: GivenRules<String> = positional("RULES"),
        looking: Looking = group(),
        members: Members = group(),
        /// The form of the periods [default: text, or csv in a file]
        format: Option<Format> = value("FORMAT"),
        /// Write the periods out
        file: Option<Output> = value("FILE").flag("out"),
    }
}

impl Period {
    fn format(&self) -> Format {
        let usual = if self.file.is_some() {
            Format::Csv
        } else {
            Format::Text
        };
        self.format.unwrap_or(usual)
    }

    /// What the file says that work cut short does not. It refuses to replace any other file.
    fn kept(&self, games: &[PeriodAnswer], budget: &Budget) -> Result<Kept, Error> {
        let path = match &self.file {
            Some(Output::File(file)) if !file.is_stream() && file.path().exists() => file.path(),
            _ => return Ok(Kept::default()),
        };
        if !games.iter().any(PeriodAnswer::is_cut_short) {
            return Ok(Kept::default());
        }
        let kept = match read_text(path, budget.input_limit()) {
            Ok(text) if self.format() == Format::Csv => {
                Kept::read(&text, games, &budget.start(None))?
            }
            _ => None,
        };
        kept.ok_or_else(|| {
            Error::limit(message!(
                "the work was cut short, so ",
                path.display(),
                " is left as it is, since it may hold more; raise ",
                --time,
                " or ",
                --memory,
                ", or name a new file"
            ))
        })
    }

    /// `brief` is said in place of the answer's own words when those go to a file.
    fn report(
        &self,
        (answer, games): (&dyn Answer, &[PeriodAnswer]),
        brief: &str,
        budget: &Budget,
        reply: &mut Reply,
    ) -> Result<(), Error> {
        let (format, kept) = (self.format(), self.kept(games, budget)?);
        let usual = (format == Format::Csv && reply.is_in_words()).then_some(&Output::Screen);
        let output = self.file.as_ref().or(usual);
        reply.file(output, |out| match format {
            Format::Text => writeln!(out, "{answer}"),
            Format::Table => writeln!(out, "{answer:#}"),
            Format::Csv => kept.write_csv(games, out),
        })?;
        match (output, kept.count()) {
            (None, _) if format == Format::Table => {
                reply.answer_as(answer, &format_args!("{answer:#}"))
            }
            (None, _) => reply.answer(answer),
            (Some(Output::Screen), _) => Ok(()),
            (Some(_), 0) => reply.answer_as(answer, &brief),
            (Some(_), rows) => {
                reply.add("kept_rows", rows);
                let rows = counted(rows, "row", "rows");
                reply.answer_as(
                    answer,
                    &format_args!("{brief}\nThe file keeps {rows} from before, which say more."),
                )
            }
        }
    }
}

impl Request for Period {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let Self {
            looking, members, ..
        } = *self;
        let is_folded = self.format() == Format::Table;
        if is_family(&self.rules) || members.max.is_some() {
            if is_folded {
                return Err(Error::input(message!(
                    --format,
                    " table folds the values of one game; name one, or choose text or csv"
                )));
            }
            let survey = SurveyJob {
                family: self.rules.0.clone(),
                looking,
                members,
            }
            .run(budget)?;
            return self.report((&survey, survey.games()), &survey.tally(), budget, reply);
        }
        let answer = PeriodJob {
            rules: self.rules.parse()?,
            looking,
        }
        .run(budget)?;
        if is_folded
            && answer.fold().is_none()
            && (answer.period().is_some() || answer.period_values().is_some())
        {
            return Err(Error::limit(message!(
                "a table has room for a period and a preperiod of ",
                grouped(MOST_VALUES),
                " heaps each; leave out ",
                --format
            )));
        }
        self.report(
            (&answer, slice::from_ref(&answer)),
            &answer.to_string(),
            budget,
            reply,
        )
    }
}
