//! Finding the tries in a JSON or YAML file, and the facts that stand beside them.

use super::document::{Document, Node, Shape};
use super::is_digits;
use super::reading::Hints;
use super::sheet::{FIELD, Kind, Sheet};
use super::stated::{MatrixKind, Stated, is_list_name, matrix_named, plain_key};
use super::tokens::{self, Token};
use super::{pace, scan};
use crate::Error;
use crate::budget::Meter;
use crate::lock::Symbols;
use crate::wording::quoted;

/// Keys whose map describes the code.
const DESCRIBING: [&str; 8] = [
    "parameters",
    "params",
    "meta",
    "metadata",
    "problem",
    "instance",
    "lock",
    "space",
];

/// No list is sought under more keys than this.
const DEEPEST: usize = 4;

/// A list under a key, and the map that has that key.
#[derive(Clone, Copy)]
struct Candidate<'d> {
    key: &'d str,
    list: Node<'d>,
    map: Node<'d>,
}

struct Finder<'s, 'a> {
    sheet: Sheet<'a>,
    hints: &'s Hints,
    stated: &'s mut Stated,
    notes: &'s mut Vec<String>,
    meter: &'s Meter<'s>,
}

pub(super) fn read<'a>(
    text: &'a str,
    document: &Document,
    hints: &Hints,
    stated: &mut Stated,
    notes: &mut Vec<String>,
    meter: &Meter,
) -> Result<Sheet<'a>, Error> {
    let lines = (1..).zip(
        text.lines()
            .take_while(|line| !line.trim_start().starts_with("- ")),
    );
    let comments = lines.filter_map(|(number, line)| Some((number, line.strip_prefix('#')?)));
    scan::read_comments(comments, stated, meter)?;
    let mut finder = Finder {
        sheet: Sheet::new(text),
        hints,
        stated,
        notes,
        meter,
    };
    let root = document.root();
    let is_code = |map: &Node| {
        map.pairs()
            .any(|(key, list)| is_list_name(key) && is_table(list))
    };
    match root.only_child().filter(is_code).unwrap_or(root) {
        map if map.shape() == Shape::Map => finder.take_map(map)?,
        list => finder.take_list(list)?,
    }
    Ok(finder.sheet)
}

/// Whether `node` is a list of more than single symbols.
fn is_table(node: Node) -> bool {
    node.shape() == Shape::List
        && node
            .children()
            .any(|item| item.text().is_none_or(|text| text.len() > 2))
}

fn is_index_name(key: &str) -> bool {
    ["index", "id", "unnamed0", "try", "no", "number"].contains(&plain_key(key).as_str())
}

fn gather<'d>(map: Node<'d>, depth: usize, found: &mut Vec<Candidate<'d>>) {
    for (key, list) in map.pairs() {
        let is_lines =
            is_list_name(key) && list.text().is_some_and(|text| text.trim().contains('\n'));
        match list.shape() {
            Shape::Map if depth < DEEPEST => gather(list, depth + 1, found),
            _ if is_lines || list.children().next().is_some() => {
                found.push(Candidate { key, list, map })
            }
            _ => {}
        }
    }
}

impl Finder<'_, '_> {
    fn take_facts(&mut self, map: Node) -> Result<(), Error> {
        let get = |name: &str| map.pairs().find(|(key, _)| *key == name);
        for (key, value) in map.pairs() {
            let texts = value
                .children()
                .nth(1000)
                .is_none()
                .then(|| value.texts())
                .flatten();
            if DESCRIBING.contains(&plain_key(key).as_str()) && value.shape() == Shape::Map {
                let inner = value
                    .pairs()
                    .filter_map(|(key, value)| Some((key, value.texts()?, value.line())));
                for (key, texts, line) in inner {
                    self.stated.state(key, &texts, line, false)?;
                }
            } else if let Some(texts) =
                texts.filter(|_| value.text().is_some() || !is_list_name(key))
            {
                let whole = Vec::from_iter(
                    texts
                        .iter()
                        .map(|text| tokens::whole_number(text).unwrap_or((*text).into())),
                );
                let whole = Vec::from_iter(whole.iter().map(AsRef::as_ref));
                self.stated.state(key, &whole, value.line(), false)?;
                if let Some(text) = value
                    .text()
                    .filter(|text| text.starts_with("K_") || text.starts_with("K("))
                {
                    scan::read_comments(
                        [(value.line(), text)].into_iter(),
                        self.stated,
                        self.meter,
                    )?;
                }
            }
        }
        if ["rings", "wrong", "tries"]
            .into_iter()
            .all(|name| get(name).is_some())
        {
            // This is nimlock's own.
            let text = |name| {
                get(name)
                    .and_then(|(_, value)| value.text())
                    .filter(|text| *text != "null")
            };
            self.stated.symbols = Some(Symbols::from_number(0));
            self.stated.tolerance = text("tolerance").map(crate::number::whole).transpose()?;
            self.stated.known = text("known").map(str::to_owned);
        }
        Ok(())
    }

    fn take_map(&mut self, root: Node) -> Result<(), Error> {
        let mut lists = Vec::new();
        gather(root, 0, &mut lists);
        let is_fact = |list: &Candidate| {
            let texts = list
                .list
                .children()
                .nth(1000)
                .is_none()
                .then(|| list.list.texts())
                .flatten();
            let mut scratch = Stated::default();
            !is_list_name(list.key)
                && texts.is_some_and(|texts| scratch.state(list.key, &texts, 0, false) == Ok(true))
        };
        lists.retain(|list| !is_fact(list));
        let kind = |list: &Candidate| match list.key {
            "G" => Some(MatrixKind::Generator),
            "H" => Some(MatrixKind::ParityCheck),
            key => matrix_named(key),
        };
        // The first of these tests that any list passes.
        let tests: [&dyn Fn(&Candidate) -> bool; 6] = [
            &|list| self.hints.matrix.is_some() && kind(list) == self.hints.matrix,
            &|list| list.key == "tries",
            &|list| is_list_name(list.key) && is_table(list.list),
            &|list| is_list_name(list.key),
            &|list| matrix_named(list.key) == Some(MatrixKind::Generator),
            &|list| {
                list.list
                    .children()
                    .all(|item| item.text().is_none_or(|t| t.starts_with(char::is_numeric)))
            },
        ];
        let passing =
            |test: &dyn Fn(&Candidate) -> bool| Vec::from_iter(lists.iter().copied().filter(test));
        let chosen = tests
            .into_iter()
            .map(passing)
            .find(|chosen| !chosen.is_empty());
        let (chosen, is_named) = (
            chosen.unwrap_or(lists.clone()),
            lists.iter().any(|list| is_list_name(list.key)),
        );
        if !is_named
            && lists.len() != 1
            && let Some(columns) = columns(root)
        {
            let are_lists = root
                .pairs()
                .all(|(_, column)| column.shape() == Shape::List);
            return self.take_columns(&columns, are_lists);
        }
        let [Candidate { key, list, map }] = chosen[..] else {
            return Err(Error::input(match &chosen[..] {
                [first, second, ..] => format!(
                    "line {} has a list {}, and line {} a list {}; keep one, or call the right one \"tries\"",
                    first.list.line(),
                    quoted(first.key),
                    second.list.line(),
                    quoted(second.key)
                ),
                _ => "there is no list in it; put the tries in a list under the key \"tries\""
                    .to_owned(),
            }));
        };
        self.take_facts(root)?;
        if !root.pairs().any(|(own, _)| own == key) {
            self.take_facts(map)?;
        }
        self.stated.name_matrix(key);
        if lists.len() > 1 && key != "tries" {
            self.notes
                .push(format!("Of the lists in the file, took {}.", quoted(key)));
        }
        self.take_list(list)
    }

    /// Reads a table with a key for each column, as pandas writes it, or for each try.
    fn take_columns(&mut self, columns: &[Vec<Node>], are_lists: bool) -> Result<(), Error> {
        for column in columns {
            column.iter().try_for_each(|&entry| self.push(entry))?;
            self.sheet.end_row(column[0].line(), Kind::Item);
        }
        let is_packed = columns.len() == 1;
        let rows = std::mem::take(&mut self.sheet.rows);
        if let Some(odd) = rows.iter().find(|row| row.len() != rows[0].len()) {
            return Err(Error::input(format_args!(
                "line {}: a column has more or fewer symbols than the first; give every try one symbol for each ring",
                odd.line
            )));
        }
        let length = self.hints.rings.as_ref().map(Vec::len);
        let are_tries =
            !is_packed && length != Some(rows.len()) && length == rows.first().map(|row| row.len());
        if are_lists
            && (length.is_none() || rows.first().is_some_and(|row| row.len() == rows.len()))
        {
            return Err(Error::input(format_args!(
                "line {}: each key may be a ring or a try; say which with --rings, or put the tries in one list",
                columns[0][0].line()
            )));
        }
        if length.is_none() && !is_packed {
            self.notes.push(
                "Took each key for a ring, as pandas writes them; --rings says otherwise."
                    .to_owned(),
            );
        }
        self.sheet.rows = if are_tries {
            rows
        } else {
            self.sheet.transposed(&rows)
        };
        Ok(())
    }

    fn take_list(&mut self, list: Node) -> Result<(), Error> {
        if let Some(text) = list.text() {
            for line in text.lines() {
                self.push_words(line);
                self.sheet.end_row(list.line(), Kind::Item);
            }
            return Ok(());
        }
        // Numbers alone may be one try. With leading zeros, or one to a line, each is a try.
        let is_bare = |item: Node| {
            item.line() == list.line()
                && item.text().is_some_and(|text| {
                    is_digits(text) && (text.len() == 1 || !text.starts_with('0'))
                })
        };
        if list.children().all(is_bare) {
            list.children().try_for_each(|item| self.push(item))?;
            self.sheet.end_row(list.line(), Kind::Item);
            return Ok(());
        }
        let is_wrapper = |inner: &Node| {
            inner.shape() == Shape::List && inner.children().all(|item| item.shape() == Shape::List)
        };
        let list = list.only_child().filter(is_wrapper).unwrap_or(list);
        let names = Vec::from_iter(
            list.children()
                .take(1)
                .flat_map(Node::pairs)
                .map(|(key, _)| key),
        );
        for (count, item) in list.children().enumerate() {
            pace(count, self.meter)?;
            match item.shape() {
                Shape::Scalar => self.push(item)?,
                Shape::List => item.children().try_for_each(|entry| self.push(entry))?,
                Shape::Map => self.push_record(item, &names)?,
            }
            self.sheet.end_row(item.line(), Kind::Item);
        }
        Ok(())
    }

    /// Pushes a try that has a key for each ring, or one key for the whole.
    fn push_record(&mut self, record: Node, names: &[&str]) -> Result<(), Error> {
        if record.pairs().map(|(key, _)| key).ne(names.iter().copied()) {
            return Err(Error::input(format_args!(
                "line {}: this try has other keys than the first; give every try the same keys, in the same order",
                record.line()
            )));
        }
        match record.pairs().find(|(key, _)| is_list_name(key)) {
            Some((_, list)) if is_table(list) => Err(nested(list)),
            Some((_, list)) if list.shape() == Shape::List => {
                list.children().try_for_each(|entry| self.push(entry))
            }
            Some((_, word)) => self.push(word),
            None => (record.pairs().filter(|(key, _)| !is_index_name(key)))
                .try_for_each(|(_, entry)| self.push(entry)),
        }
    }

    fn push(&mut self, entry: Node) -> Result<(), Error> {
        entry
            .text()
            .map(|text| self.push_words(text))
            .ok_or_else(|| nested(entry))
    }

    fn push_words(&mut self, text: &str) {
        if is_digits(text) {
            return self.sheet.push(text, FIELD);
        }
        let mut words = Vec::new();
        tokens::cut(text, false, &mut words);
        for token in words {
            match token {
                Token::Word(word, gap) => self.sheet.push(&word, gap),
                Token::Open(_, call) if !call.is_empty() => self.sheet.push(call, 0),
                _ => {}
            }
        }
    }
}

fn nested(entry: Node) -> Error {
    Error::input(format_args!(
        "line {}: the file has a list of lists of tries; give one list at a time",
        entry.line()
    ))
}

/// The values of `map`, if it is nothing but equally long lists or maps of scalars.
fn columns(map: Node<'_>) -> Option<Vec<Vec<Node<'_>>>> {
    let pairs = || map.pairs().filter(|(key, _)| !is_index_name(key));
    let keys = |column| Node::pairs(column).map(|(key, _)| key);
    let first = pairs().next()?.1;
    let mut columns = Vec::new();
    for (_, column) in pairs() {
        let entries = match column.shape() {
            Shape::Map if keys(column).eq(keys(first)) => {
                Vec::from_iter(column.pairs().map(|(_, entry)| entry))
            }
            Shape::List => Vec::from_iter(column.children()),
            _ => return None,
        };
        let is_even = columns
            .first()
            .is_none_or(|first: &Vec<Node>| first.len() == entries.len());
        (is_even && !entries.is_empty() && entries.iter().all(|entry| entry.text().is_some()))
            .then_some(())?;
        columns.push(entries);
    }
    Some(columns)
}
