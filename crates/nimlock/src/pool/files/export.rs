//! The row files that operators and pool programs take.

use std::io::{self, Write};

use nimlock_verify::Tries;

use super::operator::Heading;
use crate::Error;
use crate::ask::choice::choices;
use crate::pool::Coupon;
use crate::pool::signs::{self, Alphabet, Goals, ONE_X_TWO, QUINIELA_MATCHES};
use crate::wording::{grouped, quoted};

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
    }
}

/// What a file of rows holds beside them, which a file in another format should keep.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slip {
    pub(super) heading: Option<Heading>,
    /// The Quiniela goals of each row, or none.
    pub(super) goals: Vec<Goals>,
}

impl Slip {
    /// What holds for other rows of the same game.
    pub(crate) fn game(&self) -> Self {
        Self {
            heading: self.heading,
            goals: Vec::new(),
        }
    }
}

/// A format that suits a coupon.
pub(crate) struct Export {
    format: RowFormat,
    alphabet: Alphabet,
    slip: Slip,
}

impl Export {
    /// `read` comes from the file that the rows came from. What is typed overrides it.
    pub(crate) fn new(
        format: RowFormat,
        coupon: &Coupon,
        read: Slip,
        goals: Option<&str>,
        [draw, stake]: [Option<u32>; 2],
    ) -> Result<Self, Error> {
        let mut heading = heading(format, coupon.matches(), read.heading);
        let needed = heading.map(|heading| heading.matches);
        let needed = needed.or((format == RowFormat::Quiniela).then_some(QUINIELA_MATCHES));
        if let Some(matches) = needed.filter(|&matches| matches != coupon.matches()) {
            return Err(Error::input(format_args!(
                "this format is for {matches} matches, and the coupon has {}; give the bankers too, or choose --format plain",
                coupon.matches()
            )));
        }
        match &mut heading {
            Some(heading) if heading.names_draw => {
                (heading.draw, heading.stake) = (draw.or(heading.draw), stake.or(heading.stake));
            }
            _ if draw.or(stake).is_some() => {
                return Err(Error::input(
                    "--draw and --stake are for --format topptipset; add that, or leave them out",
                ));
            }
            _ => {}
        }
        if draw == Some(0) || stake.is_some_and(|stake| !(1..=10).contains(&stake)) {
            return Err(Error::input(
                "a draw counts from 1, and a stake is from 1 to 10; mend --draw or --stake",
            ));
        }
        let typed = goals.map(|typed| signs::goals(&typed.replace(['-', ' ', ',', ':'], "")));
        let goals = match (format, typed) {
            (RowFormat::Quiniela, Some(Some(goals))) => vec![goals],
            (RowFormat::Quiniela, None) if !read.goals.is_empty() => read.goals,
            (RowFormat::Quiniela, _) => {
                return Err(Error::input(
                    "a Quiniela row ends with the goals of both teams in match 15, each 0, 1, 2 or M; give them as --goals 1M",
                ));
            }
            (_, Some(_)) => {
                return Err(Error::input(format_args!(
                    "--goals {} is for --format quiniela; add that, or leave it out",
                    quoted(goals.unwrap_or_default())
                )));
            }
            (_, None) => Vec::new(),
        };
        Ok(Self {
            format,
            alphabet: match format {
                RowFormat::Plain | RowFormat::Csv => coupon.telling.alphabet,
                RowFormat::Veikkaus => ['1', 'x', '2'],
                _ => ONE_X_TWO,
            },
            slip: Slip { heading, goals },
        })
    }

    /// What the file lacks for its operator.
    pub(crate) fn warning(&self) -> Option<String> {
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
    pub(crate) fn admit(&self, rows: u64) -> Result<(), Error> {
        if rows <= MOST_ROWS || self.slip.heading.is_none() && self.format != RowFormat::Veikkaus {
            return Ok(());
        }
        let (rows, most) = (grouped(rows), grouped(MOST_ROWS));
        Err(Error::limit(format_args!(
            "this takes {rows} rows or more, and the operator takes at most {most} in a file; ask for fewer with --budget, or choose --format plain"
        )))
    }

    pub(crate) fn write(&self, rows: &Tries, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        let (start, between, end) = match (self.slip.heading, self.format) {
            (Some(_), _) => ("E,", ",", "\r\n"),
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
        RowFormat::Plain | RowFormat::Csv | RowFormat::Quiniela | RowFormat::Veikkaus => {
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
