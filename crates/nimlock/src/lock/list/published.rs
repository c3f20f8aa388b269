//! Reading someone's table of bounds: CSV and its kin, Markdown, LaTeX, JSON or YAML.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::document::{Document, Node, Shape};
use super::rings::TypedRings;
use super::stated::plain_key;
use super::{READING, scan};
use crate::budget::Meter;
use crate::lock::Lock;
use crate::lock::table::published::{Figure, Published};
use crate::wording::{grouped, quoted};
use crate::{Error, number};

const COLUMNS: &str = "name the columns in a first row: q and n (or ternary and binary, or rings), then R, lower and upper";

// The names of each column, in lower case and with letters and digits alone. The first found wins.
const WRONG: &[&str] = &["wrong", "radius", "coveringradius", "r"];
const CELL: &[&str] = &[
    "cell", "rings", "lock", "kqnr", "code", "name", "instance", "problem",
];
const LOWER: &[&str] = &[
    "lower",
    "lowerbound",
    "lb",
    "low",
    "lo",
    "bestlower",
    "publishedlower",
];
const UPPER: &[&str] = &[
    "upper",
    "upperbound",
    "ub",
    "hi",
    "high",
    "published",
    "size",
    "bestupper",
    "publishedupper",
    "best",
    "bestknown",
    "m",
];
const BOTH: &[&str] = &["bounds", "bound", "value", "k", "kqnr", "knr"];

/// The fields of one row, each after its column's name: as written, and made plain.
struct Record<'a>(Vec<(&'a str, String, Cow<'a, str>)>);

fn is_header(line: &str) -> bool {
    let (plain, separators) = (scan::without_markup(line), ['\t', ',', ';', '|', '&']);
    let is_cut = |c: char| separators.contains(&c) || (c == ' ' && !plain.contains(separators));
    let names = Vec::from_iter(plain.split(is_cut).map(plain_key));
    let has = |wanted: &[&str]| names.iter().any(|name| wanted.contains(&name.as_str()));
    let has_bounds = has(LOWER) || has(UPPER) || has(BOTH);
    let is_table = has(WRONG) && (has_bounds || plain.contains(separators));
    (is_table || (has(CELL) && has_bounds && plain.contains(separators))) && !plain.contains('=')
}

/// Whether `text` is such a table, and not lines of flags or JSON that name the same things.
pub(crate) fn has_header(text: &str) -> bool {
    text.lines()
        .any(|line| !line.contains("--") && !line.contains(['{', '#']) && is_header(line))
}

/// The cells of a table, in its order.
pub(crate) fn read(text: &str, meter: &Meter) -> Result<Vec<(Lock, Published)>, Error> {
    meter.afford(READING, 16 * text.len() as u64)?;
    let (mut cells, mut held) = (Vec::new(), 0);
    let mut take = |line: u32, record: &Record| {
        let cell = record
            .cell()
            .map_err(|error| error.at(format_args!("line {line}")))?;
        held += 200 + 4 * cell.0.rings().len() as u64;
        cells.push(cell);
        meter
            .afford(READING, held)
            .and_then(|()| meter.tick(READING))
    };
    match Document::parse(text, meter)? {
        Some(document) => keyed(document.root(), 0, &mut take)?,
        None => delimited(text, &mut take)?,
    }
    match cells.is_empty() {
        true => Err(Error::input(format_args!(
            "it has no rows with bounds; {COLUMNS}"
        ))),
        false => Ok(cells),
    }
}

/// Takes every map under `node` that names a cell, and every `"K_3(6,1)": …`.
fn keyed(
    node: Node,
    depth: usize,
    take: &mut impl FnMut(u32, &Record) -> Result<(), Error>,
) -> Result<(), Error> {
    fn fields(map: Node<'_>) -> Vec<(&str, Cow<'_, str>)> {
        Vec::from_iter(
            map.pairs()
                .filter_map(|(key, value)| Some((key, value.texts()?.join(",").into()))),
        )
    }
    let record = Record::new(fields(node));
    let has_bounds = [LOWER, UPPER, BOTH]
        .iter()
        .any(|names| record.field(names).is_some());
    let is_number = |names| {
        record
            .field(names)
            .is_some_and(|text| text.starts_with(char::is_numeric))
    };
    let names_cell = [WRONG, &["q"], &["n"], &["rings"]]
        .into_iter()
        .any(is_number);
    if (names_cell || record.cell_name().is_some()) && has_bounds {
        return take(node.line(), &record);
    }
    if node.shape() == Shape::List && depth < 5 {
        node.children()
            .try_for_each(|item| keyed(item, depth + 1, take))?;
    }
    for (key, value) in node.pairs().filter(|_| depth < 5) {
        if key
            .parse::<TypedRings>()
            .is_ok_and(|typed| typed.wrong().is_some())
        {
            let bounds = value
                .texts()
                .map(|texts| ("bounds", texts.join("-").into()));
            let own = [("cell", key.into())]
                .into_iter()
                .chain(bounds)
                .chain(fields(value));
            take(value.line(), &Record::new(own))?;
        } else {
            keyed(value, depth + 1, take)?;
        }
    }
    Ok(())
}

/// Takes the rows under a header, which may follow a few titles.
fn delimited(
    text: &str,
    take: &mut impl FnMut(u32, &Record) -> Result<(), Error>,
) -> Result<(), Error> {
    let missing = || Error::input(format_args!("it has no header row; {COLUMNS}"));
    let is_comment = |line: &str| line.trim_start().starts_with(['#', '%']);
    let titles = (text
        .lines()
        .position(|line| !is_comment(line) && is_header(line)))
    .or_else(|| text.lines().position(is_header))
    .ok_or_else(missing)?;
    let header = text
        .lines()
        .nth(titles)
        .unwrap_or_default()
        .trim_start_matches(['#', '%']);
    let delimiter = b"\t;|&,"
        .iter()
        .copied()
        .find(|&mark| header.contains(char::from(mark)));
    let mut table = String::new();
    for line in [header].into_iter().chain(text.lines().skip(titles + 1)) {
        let line = if delimiter == Some(b'&') {
            scan::without_markup(line)
        } else {
            line.into()
        };
        match delimiter {
            _ if is_comment(&line) || !line.contains(char::is_alphanumeric) => {}
            Some(_) => table.push_str(&line),
            None => table.push_str(&Vec::from_iter(line.split_whitespace()).join("\t")),
        }
        table.push('\n');
    }
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(delimiter.unwrap_or(b'\t'))
        .trim(csv::Trim::All)
        .has_headers(false)
        .flexible(true);
    let mut records = builder.from_reader(table.as_bytes()).into_records();
    let damaged = |cause| Error::input(format_args!("it is not CSV ({cause}); save it again"));
    let names = records.next().ok_or_else(missing)?.map_err(damaged)?;
    for record in records {
        let record = record.map_err(damaged)?;
        let line = titles as u32 + scan::line_of(&record, &table);
        if let Some(extra) = record
            .iter()
            .skip(names.len())
            .find(|field| !field.is_empty() && !field.starts_with('#'))
        {
            return Err(Error::input(format_args!(
                "line {line}: {} is under no column; name that column, or write numbers without commas",
                quoted(extra)
            )));
        }
        if record != names && record.iter().any(|field| !field.is_empty()) {
            let fields = record.iter().chain(std::iter::repeat("")).map(Cow::from);
            take(line, &Record::new(names.iter().zip(fields)))?;
        }
    }
    Ok(())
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

impl<'a> Record<'a> {
    fn new(fields: impl IntoIterator<Item = (&'a str, Cow<'a, str>)>) -> Self {
        let fields = fields.into_iter();
        Self(
            fields
                .map(|(name, field)| (name, plain_key(name), field))
                .collect(),
        )
    }

    /// The field under the first of `names` that is there. A capital R wins over a small one.
    fn field(&self, names: &[&str]) -> Option<&str> {
        let under = |name: &&str| {
            let named = self.0.iter().filter(|(_, plain, _)| plain == name);
            named.min_by_key(|(own, ..)| (*own != "R", *own != *name))
        };
        names
            .iter()
            .find_map(under)
            .map(|(.., field)| field.as_ref())
    }

    /// The field that is `K_3(6,1)`.
    fn cell_name(&self) -> Option<&str> {
        CELL.iter()
            .filter_map(|name| self.field(&[name]))
            .find(|text| text.contains('('))
    }

    fn lock(&self) -> Result<Lock, Error> {
        let run = |size: u32, count: &str| {
            Ok::<_, Error>(std::iter::repeat_n(size, number::whole(count)?))
        };
        let filled = |names: &[&str]| self.field(names).filter(|text| !text.is_empty());
        let plain = filled(&["q", "alphabet", "alphabetsize"]).zip(filled(&["n", "length"]));
        let mixed = filled(&["ternary", "triples", "t"]).zip(filled(&["binary", "doubles", "b"]));
        let (lock, wrong) = match (plain, mixed, self.field(&["rings"]).or(self.cell_name())) {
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
        let wrong = match (filled(WRONG), wrong) {
            (None, Some(wrong)) => wrong,
            (None, None) => return Err(Error::input(format_args!("no column gives R; {COLUMNS}"))),
            (Some(text), _) => number::whole(text)?,
        };
        let rings = lock.rings().len();
        lock.with_wrong(wrong.min(rings))
    }

    fn cell(&self) -> Result<(Lock, Published), Error> {
        let lock = self.lock()?;
        let both = self.field(BOTH).map(|text| {
            let (lower, upper) = text
                .split_once(['-', '–', '—'])
                .or(text.split_once(".."))
                .unwrap_or((text, text));
            (lower, upper.trim_start_matches('-'))
        });
        let (lower, upper) = match (self.field(LOWER), self.field(UPPER), both) {
            (None, None, Some(both)) => both,
            (None, None, None) => {
                return Err(Error::input(format_args!(
                    "no column gives a bound; {COLUMNS}"
                )));
            }
            (lower, upper, _) => (lower.unwrap_or(""), upper.unwrap_or("")),
        };
        let newer = |name| figure(self.field(&[name]).unwrap_or(""));
        let (lower, upper) = (
            newer("lbupdated")?.or(figure(lower)?),
            newer("ubupdated")?.or(figure(upper)?),
        );
        if let Some((lower, upper)) = lower
            .as_ref()
            .zip(upper.as_ref())
            .filter(|(lower, upper)| lower > upper)
        {
            return Err(Error::input(format_args!(
                "the lower bound {} is above the upper bound {}; mend the row",
                grouped(lower),
                grouped(upper)
            )));
        }
        let figure = |tries| Figure { tries, by: None };
        Ok((
            lock,
            Published {
                lower: lower.map(figure),
                upper: upper.map(figure),
            },
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Result<Vec<(Lock, Published)>, Error> {
        read(text, &crate::Budget::default().start(None))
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
            (
                "[{\"q\": 3, \"n\": 4, \"R\": 1, \"ub\": 9},",
                "not sound JSON",
            ),
        ] {
            let error = cells(text)
                .err()
                .map(|error| error.to_string())
                .unwrap_or_default();
            assert!(error.contains(message), "{text}: {error}");
        }
    }
}
