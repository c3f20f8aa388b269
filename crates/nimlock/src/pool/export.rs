//! The row files that operators and pool programs take.

use std::io::{self, Write};
use std::path::Path;

use nimlock_verify::Tries;

use super::operator::Heading;
use super::prospects::Prospects;
use super::signs::{self, Alphabet, Goals, ONE_X_TWO, QUINIELA_MATCHES};
use super::table::Table;
use super::{Coupon, PoolAnswer, names};
use crate::Error;
use crate::ask::choice::choices;
use crate::ask::option::options;
use crate::ask::outcome::Answer;
use crate::ask::reply::Reply;
use crate::ask::value::{Output, Text};
use crate::error::{flag, message};
use crate::wording::grouped;

/// The rows that stand side by side on a sheet.
const SHEET_WIDTH: usize = 20;

/// The most rows in a file for Svenska Spel or Veikkaus.
const MOST_ROWS: u64 = 10_000;

choices! {
    /// The form in which the rows of a pool are written.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum RowFormat {
        /// One bare row a line: 1X21
        #[default]
        Plain = "plain",
        /// One column for each match
        Csv = "csv",
        /// The game of the file that was read; or else Stryktipset, or Topptipset for 8 matches
        SvenskaSpel = "svenska-spel",
        /// Svenska Spel: 13 matches, and at most 10,000 rows
        Stryktipset = "stryktipset",
        /// Svenska Spel: the same
        Europatipset = "europatipset",
        /// Svenska Spel: 8 matches, with --draw and --stake
        Topptipset = "topptipset",
        /// Topptipset on Stryktipset's first 8 matches
        TopptipsetStryk = "topptipset-stryk",
        /// Topptipset on Europatipset's first 8 matches
        TopptipsetEuropa = "topptipset-europa",
        /// 14 matches, then the --goals of the fifteenth
        Quiniela = "quiniela",
        /// Bare rows with a small x, at most 10,000
        Veikkaus = "veikkaus",
        /// To print: a line for each match, with its teams, and a column for each row
        Sheet = "sheet",
    }
}

options! {
    /// Writes a system's rows as an operator or a pool program takes them.
    ///
    /// ```
    /// use nimlock::Budget;
    /// use nimlock::pool::{Coupon, PoolJob, RowFormat, RowWriter};
    ///
    /// let system = PoolJob::new(Coupon::of_counts(4, 0, 4)?).run(&Budget::default())?;
    /// let mut file = Vec::new();
    /// RowWriter::new(RowFormat::Topptipset).draw(812).write(&system, &mut file)?;
    /// assert!(file.starts_with(b"Topptipset,Omg=812,Insats=1\r\nE,"));
    /// # Ok::<(), nimlock::Error>(())
    /// ```
    #[derive(Clone, Debug)]
    #[must_use]
    pub struct RowWriter(
        /// How the rows are written [default: as the operator's file that was read, or else plain]
        format: Option<RowFormat> = value("NAME"),
    ) {
        /// For the Quiniela, the goals of both teams in match 15: each 0, 1, 2 or M
        goals: Option<String> = value("GOALS"),
        /// For Topptipset, the number of the draw (omgång)
        pub draw: Option<u32> = value("N"),
        /// For Topptipset, the stake on each row, from 1 to 10 [default: 1]
        pub stake: Option<u32> = value("N"),
    }

    /// Where the rows and the answer go.
    pub(crate) struct Writing {
        /// Give every class of the guarantee table, however many there are
        full_table: bool = switch(),
        /// Write the rows out
        file: Option<Output> = value("FILE").flag("out").renews(&["from", "text"]),
        writer: RowWriter = group(),
    }
}

/// What a file of rows holds beside them, which a file that is made from it should keep.
#[derive(Clone, Debug, Default)]
pub(super) struct Slip {
    /// Its format, if rows can be written so.
    pub(super) format: Option<RowFormat>,
    pub(super) heading: Option<Heading>,
    /// The Quiniela goals of each row, or none.
    pub(super) goals: Vec<Goals>,
}

impl Slip {
    pub(super) fn has_goals(&self) -> bool {
        self.format == Some(RowFormat::Quiniela)
    }

    /// How many times each row is played.
    pub(super) fn stake(&self) -> u64 {
        self.heading
            .and_then(|heading| heading.stake)
            .unwrap_or(1)
            .into()
    }

    /// What holds for other rows of the same game. Goals do if all the rows have the same.
    pub(super) fn for_other_rows(mut self) -> Self {
        self.goals.dedup();
        self.goals.truncate(usize::from(self.goals.len() == 1));
        self
    }
}

/// A format that suits a coupon.
pub(super) struct Export {
    format: RowFormat,
    alphabet: Alphabet,
    names: Vec<String>,
    slip: Slip,
}

impl RowWriter {
    /// The writer of `format`.
    pub fn new(format: RowFormat) -> Self {
        Self::of(Some(format))
    }

    /// For the Quiniela: the goals of both teams in match 15, such as `1M`.
    pub fn goals(mut self, goals: impl Into<String>) -> Self {
        self.goals = Some(goals.into());
        self
    }

    /// Writes the rows, unless they have other matches than the format, or are too many for it.
    pub fn write(&self, system: &PoolAnswer, mut out: impl Write) -> Result<(), Error> {
        let export = self.export(RowFormat::Plain, &system.coupon, Slip::default())?;
        export.admit(system.signs().len() as u64)?;
        Ok(export.write(system.signs(), &mut out)?)
    }

    /// What is typed overrides the `usual` format, and what was `read` with the rows.
    pub(super) fn export(
        &self,
        usual: RowFormat,
        coupon: &Coupon,
        read: Slip,
    ) -> Result<Export, Error> {
        let (format, draw, stake) = (self.format.unwrap_or(usual), self.draw, self.stake);
        let (own, is_quiniela) = (coupon.matches(), format == RowFormat::Quiniela);
        let mut heading = heading(format, own, read.heading);
        let game = heading.map(|heading| (heading.game, heading.matches));
        let game = game.or(is_quiniela.then_some(("the Quiniela", QUINIELA_MATCHES)));
        if let Some((game, matches)) = game.filter(|game| game.1 != own) {
            return Err(Error::input(message!(
                "a file for {game} has {matches} matches, and the coupon has {own}; give every match, bankers too, or choose another ",
                --format
            )));
        }
        match &mut heading {
            Some(heading) if heading.names_draw => {
                (heading.draw, heading.stake) = (draw.or(heading.draw), stake.or(heading.stake));
            }
            _ if draw.or(stake).is_some() => {
                return Err(Error::input(message!(
                    --draw,
                    " and ",
                    --stake,
                    " are for ",
                    --format,
                    " topptipset; add that, or leave them out"
                )));
            }
            _ => {}
        }
        if draw == Some(0) || stake.is_some_and(|stake| !(1..=10).contains(&stake)) {
            return Err(Error::input(message!(
                "a draw counts from 1, and a stake is from 1 to 10; mend ",
                --draw,
                " or ",
                --stake
            )));
        }
        let typed = self
            .goals
            .as_ref()
            .map(|typed| signs::goals(&typed.replace(['-', ' ', ',', ':'], "")));
        let goals = match (is_quiniela, typed) {
            (true, Some(Some(goals))) => vec![goals],
            (true, None) if !read.goals.is_empty() => read.goals,
            (true, _) => {
                return Err(Error::input(message!(
                    "a Quiniela row ends with the goals of both teams in match 15, each 0, 1, 2 or M; give them as ",
                    --goals,
                    " 1M"
                )));
            }
            (false, Some(_)) => {
                return Err(Error::input(message!(
                    --goals,
                    " is for ",
                    --format,
                    " quiniela; add that, or leave it out"
                )));
            }
            (false, None) => Vec::new(),
        };
        Ok(Export {
            format,
            alphabet: match format {
                RowFormat::Plain | RowFormat::Csv | RowFormat::Sheet => coupon.telling.alphabet,
                RowFormat::Veikkaus => ['1', 'x', '2'],
                _ => ONE_X_TWO,
            },
            names: coupon.telling.names.clone(),
            slip: Slip {
                heading,
                goals,
                ..read
            },
        })
    }
}

impl Writing {
    /// The export for `coupon`, which gets any warning. `read` is what the file `source` said.
    pub(super) fn export(
        &self,
        coupon: &mut Coupon,
        read: Slip,
        source: Option<&Text>,
    ) -> Result<Export, Error> {
        let real = |path: &Path| path.canonicalize().ok();
        let source = source.and_then(|text| real(Path::new(&text.name.as_ref()?.spelled(flag))));
        let is_in_place =
            source.is_some() && source == self.file.as_ref().and_then(Output::path).and_then(real);
        let usual = match (&self.file, read.format) {
            (None, _) if coupon.telling.names().is_some() => RowFormat::Sheet,
            (Some(_), Some(own)) if is_in_place || read.heading.is_some() || read.has_goals() => {
                own
            }
            _ if is_in_place && self.writer.format.is_none() => {
                return Err(Error::input(message!(
                    "plain rows would replace all that this file holds; name another file, or give a ",
                    --format
                )));
            }
            _ => RowFormat::Plain,
        };
        let export = self.writer.export(usual, coupon, read)?;
        coupon.telling.notes.extend(export.warning());
        Ok(export)
    }

    /// Where the rows go. A format that is asked for is meant for a program, so with no file named
    /// it is a job's `file`, or all that the command prints.
    fn output(&self, reply: &Reply) -> Option<&Output> {
        match (&self.file, self.writer.format) {
            (None, Some(_)) if reply.is_held() => Some(&Output::Key("file")),
            (None, Some(_)) if reply.is_in_words() => Some(&Output::Screen),
            (file, _) => file.as_ref(),
        }
    }

    /// Writes the rows if that was asked for, and says whether it was.
    pub(super) fn write(
        &self,
        export: &Export,
        rows: &Tries,
        reply: &mut Reply,
    ) -> Result<bool, Error> {
        let output = self.output(reply);
        export.admit(rows.len() as u64)?;
        reply.file(output, |out| export.write(rows, out))?;
        if let (Some(Output::Screen), Some(warning)) = (output, export.warning()) {
            reply.aside(&warning);
        }
        Ok(output.is_some())
    }

    /// Gives the answer with the cells of its tables, unless the rows are all that is printed.
    pub(super) fn tell(
        &self,
        answer: &dyn Answer,
        table: &Table,
        prospects: &Prospects,
        reply: &mut Reply,
    ) -> Result<(), Error> {
        if matches!(self.output(reply), Some(Output::Screen)) {
            return Ok(());
        }
        reply.add("summary", table.summary());
        prospects
            .summary()
            .into_iter()
            .for_each(|cells| reply.add("prize_summary", cells));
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

impl Export {
    pub(super) fn stake(&self) -> u64 {
        self.slip.stake()
    }

    /// What the file lacks for its operator.
    fn warning(&self) -> Option<String> {
        let heading = self
            .slip
            .heading
            .filter(|heading| heading.names_draw && heading.draw.is_none())?;
        Some(format!(
            "A file for {} should name its draw; give that with --draw.",
            heading.game
        ))
    }

    /// Refuses more rows than the operator takes in one file.
    pub(super) fn admit(&self, rows: u64) -> Result<(), Error> {
        if rows <= MOST_ROWS || self.slip.heading.is_none() && self.format != RowFormat::Veikkaus {
            return Ok(());
        }
        let (rows, most) = (grouped(rows), grouped(MOST_ROWS));
        Err(Error::limit(message!(
            "this takes {rows} rows or more, and the operator takes at most {most} in a file; ask for fewer with ",
            --budget,
            ", or choose ",
            --format,
            " plain"
        )))
    }

    pub(super) fn write(&self, rows: &Tries, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        let (start, between, end) = match (self.slip.heading, self.format) {
            (Some(_), _) => ("E,", ",", "\r\n"),
            (None, RowFormat::Sheet) => return self.write_sheet(rows, out),
            (None, RowFormat::Csv) => ("", ",", "\n"),
            (None, _) => ("", "", "\n"),
        };
        (self.slip.heading.iter()).try_for_each(|heading| write!(out, "{heading}{end}"))?;
        let (mut line, mut goals) = (String::new(), self.slip.goals.iter().cycle());
        rows.iter().try_for_each(|row| {
            line.clear();
            for (at, &sign) in row.iter().enumerate() {
                line.push_str(if at == 0 { start } else { between });
                line.push(self.alphabet[sign as usize]);
            }
            line.extend(goals.next().into_iter().flatten());
            line.push_str(end);
            out.write_all(line.as_bytes())
        })
    }

    fn write_sheet(&self, rows: &Tries, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        let labels = names::labels(&self.names, rows.rings());
        for first in (0..rows.len()).step_by(SHEET_WIDTH) {
            let end = rows.len().min(first + SHEET_WIDTH);
            let gap = if first > 0 { "\n" } else { "" };
            writeln!(out, "{gap}Rows {} to {end}:", first + 1)?;
            for (at, label) in labels.iter().enumerate() {
                let mut line = label.clone();
                for row in first..end {
                    line.push_str(if row % 5 == 0 { "  " } else { " " });
                    line.push(self.alphabet[rows.get(row)[at] as usize]);
                }
                writeln!(out, "{line}")?;
            }
        }
        Ok(())
    }
}

/// The first line for `format`, which is the one that was `read` if that names the same game.
fn heading(format: RowFormat, matches: usize, read: Option<Heading>) -> Option<Heading> {
    let read = read.filter(|read| read.matches == matches);
    let named = Heading::read(match format {
        RowFormat::SvenskaSpel if read.is_some() => return read,
        RowFormat::SvenskaSpel if matches == 8 => "Topptipset",
        RowFormat::SvenskaSpel | RowFormat::Stryktipset => "Stryktipset",
        RowFormat::Europatipset => "Europatipset",
        RowFormat::Topptipset => "Topptipset",
        RowFormat::TopptipsetStryk => "Topptipset,Stryk",
        RowFormat::TopptipsetEuropa => "Topptipset,Europa",
        RowFormat::Plain
        | RowFormat::Csv
        | RowFormat::Quiniela
        | RowFormat::Veikkaus
        | RowFormat::Sheet => {
            return None;
        }
    })?;
    let is_same = |read: &Heading| {
        read.game == named.game
            && named
                .coupon
                .is_none_or(|coupon| read.coupon == Some(coupon))
    };
    read.filter(is_same).or(Some(named))
}
