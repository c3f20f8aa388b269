//! What someone's table of bounds means: which columns or keys name the lock, and which its bounds.

use std::borrow::Cow;

use nimlock_read::{Account, Aside, Dialect, Document, Fault, Node, Row, Table, plain_key};
use num_bigint::BigUint;

use super::figures::{Figure, Published};
use crate::budget::Meter;
use crate::lock::{Lock, TypedRings};
use crate::wording::{grouped, quoted};
use crate::{Error, number};

const COLUMNS: &str = "name the columns in a first row: q and n (or ternary and binary, or rings), then R, lower and upper";

const READING: &str = "reading the table";

#[derive(Clone, Copy)]
enum Role {
    Symbols,
    Length,
    Ternary,
    Binary,
    Rings,
    Wrong,
    Lower,
    Upper,
    Both,
    NewerLower,
    NewerUpper,
    LowerBy,
    UpperBy,
}

/// The names of each [`Role`], as plain keys. The first that a table has wins.
const NAMES: [&str; 13] = [
    "q alphabet alphabetsize",
    "n length",
    "ternary triples t",
    "binary doubles b",
    "rings cell lock code name instance problem kqnr",
    "wrong radius coveringradius r",
    "lower lowerbound lb low lo bestlower publishedlower",
    "upper upperbound ub hi high published size bestupper publishedupper best bestknown m",
    "bounds bound value k kqnr knr",
    "lbupdated",
    "ubupdated",
    "lowerby lowersource lowerboundreference",
    "upperby uppersource upperboundreference",
];

/// The column that plays each [`Role`].
struct Columns([Option<usize>; NAMES.len()]);

impl Columns {
    /// A capital R wins over a small one, which counts parity checks.
    fn of<'a>(names: impl Iterator<Item = &'a str>) -> Result<Self, Fault> {
        let names = Vec::from_iter(names.map(|name| (name.trim_matches('$'), plain_key(name))));
        let has_capital = names.iter().any(|&(name, _)| name == "R");
        let mut columns = [None; NAMES.len()];
        for (column, known) in columns.iter_mut().zip(NAMES) {
            for wanted in known.split(' ') {
                let mut found = (names.iter().enumerate())
                    .filter(|(_, (name, key))| key == wanted && !(has_capital && *name == "r"));
                *column = column.or(found.next().map(|(at, _)| at));
                if let Some((_, (name, _))) = found.next() {
                    return Err(Fault::TwoColumns((*name).to_owned()));
                }
            }
        }
        Ok(Self(columns))
    }

    fn has(&self, roles: &[Role]) -> bool {
        roles.iter().any(|&role| self.0[role as usize].is_some())
    }

    fn has_bounds(&self) -> bool {
        self.has(&[Role::Lower, Role::Upper, Role::Both])
    }
}

fn is_header(row: Row) -> bool {
    let names_locks = |columns: Columns| {
        columns.has(&[Role::Wrong, Role::Rings]) && columns.has_bounds()
            || columns.has(&[Role::Wrong]) && columns.has(&[Role::Length, Role::Binary])
    };
    let is_flag = |name: &str| name.starts_with("--");
    // Two columns of one name are refused once it is taken.
    !row.text().contains(['=', '{'])
        && !row.cells().any(is_flag)
        && Columns::of(row.cells()).map_or(true, names_locks)
}

/// Whether `text` is such a table, and not lines of flags or JSON that name the same things.
pub(crate) fn has_header(text: &str, meter: &Meter) -> Result<bool, Error> {
    let table = meter.reading(|limits| Table::read(text, &Dialect::HASH, limits))?;
    Ok(table.rows().any(is_header))
}

/// The cells read so far.
struct Cells<'a> {
    cells: Vec<(Lock, Published)>,
    held: u64,
    meter: &'a Meter<'a>,
}

/// The cells of a table, in its order.
pub(super) fn read(text: &str, meter: &Meter) -> Result<(Vec<(Lock, Published)>, Account), Error> {
    let (cells, held) = (Vec::new(), 0);
    let mut found = Cells { cells, held, meter };
    let account = match meter.reading(|limits| nimlock_read::read(text, &Dialect::HASH, limits))? {
        Document::Table(table) => Some(found.in_table(table)?),
        Document::Tree(tree) => {
            let mut account = tree.account();
            found.under(meter.reading(|_| tree.root())?, &mut account)?;
            Some(account)
        }
        Document::Sparse(_) => None,
    };
    match account.filter(|_| !found.cells.is_empty()) {
        Some(account) => Ok((found.cells, account)),
        None => Err(Error::input(format_args!(
            "it has no rows with bounds; {COLUMNS}"
        ))),
    }
}

impl Cells<'_> {
    fn take(&mut self, line: u32, record: &Record) -> Result<(), Error> {
        let cell = record.cell();
        let cell = cell.map_err(|error| error.at(format_args!("line {line}")))?;
        self.held += 500 + 8 * cell.0.rings().len() as u64;
        self.cells.push(cell);
        self.meter.afford(READING, self.held)?;
        self.meter.tick(READING)
    }

    fn columns<'a>(
        &self,
        line: u32,
        names: impl Iterator<Item = &'a str>,
    ) -> Result<Columns, Error> {
        (self.meter)
            .reading(|_| Columns::of(names).map_err(|fault| nimlock_read::Error::at(line, fault)))
    }

    /// Takes the rows under a header, which may be a comment.
    fn in_table(&mut self, mut table: Table) -> Result<Account, Error> {
        if table.head(is_header) {
            table.set_aside(Aside::Names, is_header);
        }
        table.frame(|row| row.text().contains(|c: char| c.is_ascii_digit()));
        let mut comments = table.asides().map(|(_, row)| row);
        let header = table
            .names()
            .or_else(|| comments.find(|&row| is_header(row)));
        let header =
            header.ok_or_else(|| Error::input(format_args!("it has no header row; {COLUMNS}")))?;
        let (columns, width) = (self.columns(header.line, header.cells())?, header.len());
        let mut account = table.account();
        for (at, name) in header.cells().enumerate() {
            if !columns.0.contains(&Some(at)) {
                account.add(Aside::Columns, header.line, name);
            }
        }
        for row in table.rows() {
            let fields = Vec::from_iter(row.cells().map(Cow::from));
            if let Some(extra) = fields.iter().skip(width).find(|field| !field.is_empty()) {
                let (line, extra) = (row.line, quoted(extra));
                return Err(Error::input(format_args!(
                    "line {line}: {extra} is under no column; name that column, or write numbers without commas"
                )));
            }
            self.take(row.line, &Record(&columns, fields))?;
        }
        Ok(account)
    }

    /// Takes every map under `node` that names a cell, and every `"K_3(6,1)": …`.
    fn under(&mut self, node: Node, account: &mut Account) -> Result<(), Error> {
        fn fields(map: Node<'_>) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
            (map.pairs()).filter_map(|(key, value)| Some((key, value.texts()?.join(",").into())))
        }
        self.meter.tick(READING)?;
        let (names, texts): (Vec<_>, _) = fields(node).unzip();
        let columns = self.columns(node.line(), names.into_iter())?;
        let record = Record(&columns, texts);
        let is_figure = |&role: &Role| {
            record
                .filled(role)
                .is_some_and(|text| text.starts_with(char::is_numeric) || text.contains('('))
        };
        if columns.has_bounds()
            && [Role::Wrong, Role::Symbols, Role::Length, Role::Rings]
                .iter()
                .any(is_figure)
        {
            return self.take(node.line(), &record);
        }
        node.items()
            .try_for_each(|item| self.under(item, account))?;
        for (key, value) in node.pairs() {
            if key
                .parse::<TypedRings>()
                .is_ok_and(|typed| typed.wrong().is_some())
            {
                let bounds = value
                    .texts()
                    .map(|texts| ("bounds", texts.join("-").into()));
                let own = [("cell", key.into())].into_iter().chain(bounds);
                let (names, texts): (Vec<_>, _) = own.chain(fields(value)).unzip();
                let columns = self.columns(value.line(), names.into_iter())?;
                self.take(value.line(), &Record(&columns, texts))?;
            } else if value.text().is_some() {
                account.add(Aside::Keys, value.line(), key);
            } else {
                self.under(value, account)?;
            }
        }
        Ok(())
    }
}

/// A bound, unless the field is blank. `1,024` and `1 024` are 1024.
fn figure(text: &str) -> Result<Option<BigUint>, Error> {
    let text = text.trim().trim_matches('*');
    if matches!(
        text,
        "" | "-" | "–" | "—" | "?" | "null" | "NA" | "N/A" | "NaN" | "None"
    ) {
        return Ok(None);
    }
    let groups = Vec::from_iter(text.split([',', ' ', '\'', '\u{a0}', '\u{202f}', '\u{2009}']));
    match groups[1..].iter().all(|group| group.len() == 3) {
        true => number::big(&groups.concat()).map(Some),
        false => number::big(text).map(Some),
    }
}

/// The fields of one row.
struct Record<'a>(&'a Columns, Vec<Cow<'a, str>>);

impl Record<'_> {
    fn filled(&self, role: Role) -> Option<&str> {
        let field = self.1.get(self.0.0[role as usize]?)?;
        Some(field.as_ref()).filter(|text| !text.is_empty())
    }

    fn lock(&self) -> Result<Lock, Error> {
        let run = |size: u32, count: &str| {
            Ok::<_, Error>(std::iter::repeat_n(size, number::whole(count)?))
        };
        let plain = self.filled(Role::Symbols).zip(self.filled(Role::Length));
        let mixed = self.filled(Role::Ternary).zip(self.filled(Role::Binary));
        let (lock, wrong) = match (plain, mixed, self.filled(Role::Rings)) {
            (Some((q, n)), ..) => (Lock::new(run(number::whole(q)?, n)?)?, None),
            (_, Some((threes, twos)), _) => {
                (Lock::new(run(3, threes)?.chain(run(2, twos)?))?, None)
            }
            (.., Some(rings)) => rings
                .parse()
                .map(|typed: TypedRings| (typed.lock().clone(), typed.wrong()))?,
            _ => {
                return Err(Error::input(format_args!(
                    "no column gives the rings; {COLUMNS}"
                )));
            }
        };
        let wrong = match (self.filled(Role::Wrong), wrong) {
            (None, Some(wrong)) => wrong,
            (None, None) => return Err(Error::input(format_args!("no column gives R; {COLUMNS}"))),
            (Some(text), _) => number::whole(text)?,
        };
        let rings = lock.rings().len();
        lock.with_wrong(wrong.min(rings))
    }

    fn cell(&self) -> Result<(Lock, Published), Error> {
        let (lock, text) = (self.lock()?, |role| self.filled(role).unwrap_or(""));
        if !self.0.has_bounds() {
            return Err(Error::input(format_args!(
                "no column gives a bound; {COLUMNS}"
            )));
        }
        let both = text(Role::Both);
        let (lower, upper) = match self.0.has(&[Role::Lower, Role::Upper]) {
            true => (text(Role::Lower), text(Role::Upper)),
            false => ["--", "-", "–", "—", ".."]
                .iter()
                .find_map(|dash| both.split_once(dash))
                .unwrap_or((both, both)),
        };
        let credited = |older: &str, newer: Role, by: Role| {
            let by = self.filled(by).map(|by| by.to_owned().into());
            let (older, newer) = (figure(older)?, figure(text(newer))?);
            let figure = newer.map(|tries| Figure { tries, by: None });
            Ok::<_, Error>(figure.or(older.map(|tries| Figure { tries, by })))
        };
        let published = Published {
            lower: credited(lower, Role::NewerLower, Role::LowerBy)?,
            upper: credited(upper, Role::NewerUpper, Role::UpperBy)?,
        };
        match published.figures() {
            [Some(lower), Some(upper)] if lower > upper => Err(Error::input(format_args!(
                "the lower bound {} is above the upper bound {}; mend the row",
                grouped(lower),
                grouped(upper)
            ))),
            _ => Ok((lock, published)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Result<Vec<(Lock, Published)>, Error> {
        read(text, &crate::Budget::default().start(None)).map(|(cells, _)| cells)
    }

    #[test]
    fn reads_each_way_of_naming_a_cell() {
        for text in [
            "q\tn\tR\tlower\tupper\n3\t6\t1\t71\t73\n",
            "Bounds for pools\n\nTernary;Binary;r;Lower;Upper\n;;;;\n6;0;1;71.0; 73\n",
            "# a comment\n\"upper\",rings,wrong,lower\n73,\"3^4,3^2\",1,71",
            ",q,n,r,lower_bound,upper_bound\n0,3,6,1,71,73",
            "# q n R lb ub\n3  6  1  71  73",
            "| cell | Lower bound | Upper bound |\n|---|--:|--:|\n| K_3(6,1) | 71 | **73** |",
            "\\begin{tabular}{rrrr}\n$q$ & $n$ & $R$ & $K_q(n,R)$ \\\\ \\hline\n3 & 6 & 1 & 71--73 \\\\\n\\end{tabular}",
            "q,n,r,R,bounds\n3,6,4,1,71–73",
            r#"[{"q": 3, "n": 6, "R": 1, "lb": 71, "ub": 73}]"#,
            r#"{"meta": {"fields": {"lb": "lower"}}, "entries": [{"q": 3, "n": 6, "R": 1, "lb": 63, "lb_updated": 71, "ub": "73"}]}"#,
            r#"{"K_3(6,1)": [71, 73]}"#,
            r#"{"cells": [{"rings": [3, 3, 3, 3, 3, 3], "wrong": 1, "lower": 71, "upper": 73, "published_lower": null}]}"#,
            "- q: 3\n  n: 6\n  radius: 1\n  lower: 71\n  upper: 73\n",
        ] {
            let [cell] = &cells(text).unwrap_or_else(|error| panic!("{text}: {error}"))[..] else {
                panic!("{text}")
            };
            assert_eq!(
                (Ok(cell.0.clone()), cell.1.figures()),
                ("3^6".parse(), [Some(&71u8.into()), Some(&73u8.into())]),
                "{text}"
            );
        }
        let grouped = cells("q\tn\tR\tupper\n8\t5\t1\t1,024").unwrap();
        assert_eq!(grouped[0].1.figures()[1], Some(&1024u16.into()));
    }

    #[test]
    fn no_row_is_skipped_or_cut_short() {
        for (text, message) in [
            ("title\nq,n,R,upper\n\n3,6,1,many", "line 4: 'many'"),
            ("3,6,1,73", "no header row"),
            ("q,n,R,upper,Upper\n3,6,1,73,74", "line 1"),
            (
                "q,n,R,upper\n8,5,1,1,024",
                "line 2: '024' is under no column",
            ),
            (
                "q,n,R,lb,ub\n3,6,1,73,71",
                "line 2: the lower bound 73 is above",
            ),
            (
                "[{\"q\": 3, \"n\": 4, \"R\": 1, \"ub\": 9},\n{\"q\": 3, \"n\": 5, \"ub\": 27}]",
                "line 2: no column gives R",
            ),
            ("[{\"q\": 3, \"n\": 4, \"R\": 1, \"ub\": 9},", "cut short"),
        ] {
            let error = cells(text)
                .err()
                .map(|error| error.to_string())
                .unwrap_or_default();
            assert!(error.contains(message), "{text}: {error}");
        }
    }
}
