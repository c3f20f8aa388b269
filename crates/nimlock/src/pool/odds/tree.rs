//! Chances in JSON or other brackets: for each match three figures, or an object that names them.

use nimlock_read::{Aside, Node, Shape};

use super::figures::Figure;
use super::{Entry, NO_CHANCES, Reader, TASK, headings};
use crate::Error;
use crate::error::Message;
use crate::pool::signs::MOST_MATCHES;

/// The most values that are looked at in one match, and in a list of headings.
const MOST_VALUES: usize = 1000;

/// A value, under the keys that lead to it.
type Cell<'t> = (String, &'t str);

fn children<'t>(node: Node<'t>) -> impl Iterator<Item = (&'t str, Node<'t>)> {
    node.pairs().chain(node.items().map(|item| ("", item)))
}

/// Appends the values in `node`. The last three of a list are those of 1, X and 2.
fn flatten<'t>(node: Node<'t>, path: &str, cells: &mut Vec<Cell<'t>>) {
    let last = node
        .items()
        .count()
        .checked_sub(3)
        .filter(|_| node.texts().is_some());
    cells.extend(node.text().map(|text| (path.to_owned(), text)));
    for (at, (key, child)) in children(node).enumerate() {
        let sign = last.and_then(|last| ["1", "X", "2"].get(at.checked_sub(last)?));
        if cells.len() < MOST_VALUES && path.len() < MOST_VALUES {
            flatten(
                child,
                format!("{path} {}", sign.unwrap_or(&key)).trim(),
                cells,
            );
        }
    }
}

fn names_signs<'t>(headings: impl Iterator<Item = &'t str>) -> bool {
    !headings::sets(headings.take(MOST_VALUES).enumerate()).is_empty()
}

/// The headings in `node`, if it is a list of them.
fn headings_in(node: Node<'_>) -> Option<Vec<&str>> {
    let texts = node.texts().filter(|texts| texts.len() > 2)?;
    let is_data = texts
        .iter()
        .rev()
        .take(3)
        .all(|text| Figure::read(text).is_some());
    (!is_data && names_signs(texts.iter().copied())).then_some(texts)
}

/// Whether `node` has three figures, by itself or under one key, and no list of such nodes.
fn is_match(node: Node) -> bool {
    let has_three = |node: Node| {
        let values = children(node)
            .take(MOST_VALUES)
            .filter_map(|(key, child)| Some((key, child.text()?)));
        match node.shape() {
            Shape::List => values.filter_map(|(_, text)| Figure::read(text)).count() > 2,
            _ => names_signs(values.map(|(key, _)| key)),
        }
    };
    has_three(node)
        || node
            .pairs()
            .take(MOST_VALUES)
            .any(|(_, child)| has_three(child))
}

impl Reader<'_> {
    /// Appends each list or map of matches in `node`, with the headings that stand beside it.
    fn lists<'t>(
        &self,
        node: Node<'t>,
        names: Option<&[&'t str]>,
        lists: &mut Vec<Vec<(u32, Vec<Cell<'t>>)>>,
    ) -> Result<(), Error> {
        self.meter.tick(TASK)?;
        let own = children(node)
            .take(MOST_VALUES)
            .find_map(|(_, child)| headings_in(child));
        let names = own.as_deref().or(names);
        let items = children(node).filter(|(_, item)| headings_in(*item).is_none());
        let items = Vec::from_iter(items.take(MOST_VALUES));
        let mut matches = 0;
        for (_, item) in &items {
            self.meter.tick(TASK)?;
            matches += usize::from(is_match(*item));
        }
        let is_flat = |(_, item): &(&str, Node)| item.items().all(|own| own.text().is_some());
        let are_containers = items.iter().all(|(_, item)| item.text().is_none());
        if are_containers && names_signs(items.iter().map(|(key, _)| *key)) {
            // Each key is a column.
            let row = |at: usize| {
                let cell = |&(key, column): &(&str, Node<'t>)| {
                    Some((key.to_owned(), children(column).nth(at)?.1.text()?))
                };
                (node.line(), Vec::from_iter(items.iter().filter_map(cell)))
            };
            lists.push(
                (0..=MOST_MATCHES)
                    .map(row)
                    .take_while(|(_, cells)| !cells.is_empty())
                    .collect(),
            );
        } else if matches > 0
            && (node.shape() == Shape::List
                || own.is_none() && matches == items.len() && items.iter().all(is_flat))
        {
            let row = |&(key, item): &(&'t str, Node<'t>)| {
                let mut cells = Vec::from_iter((!key.is_empty()).then(|| ("name".to_owned(), key)));
                match names.zip(item.texts()) {
                    Some((names, texts)) => cells.extend(
                        names
                            .iter()
                            .rev()
                            .map(|&name| name.to_owned())
                            .zip(texts.into_iter().rev())
                            .rev(),
                    ),
                    None => flatten(item, "", &mut cells),
                }
                (item.line(), cells)
            };
            lists.push(items.iter().take(MOST_MATCHES + 1).map(row).collect());
        } else {
            let mut inner = items.into_iter().filter(|(_, item)| item.text().is_none());
            inner.try_for_each(|(_, item)| self.lists(item, names, lists))?;
        }
        Ok(())
    }

    /// Reads the one list of matches in `root`.
    pub(super) fn tree(&mut self, root: Node) -> Result<(), Error> {
        // A data frame's columns say what its figures are.
        let columns = root
            .get(&["columns", "headers", "order"])
            .filter(|node| node.items().count() > 2);
        if let Some(columns) = columns.filter(|&node| headings_in(node).is_none()) {
            return Err(Error::input(format_args!(
                "line {}: its columns do not name all three signs; call them 1, X and 2",
                columns.line()
            )));
        }
        let mut lists = Vec::new();
        self.lists(root, None, &mut lists)?;
        let [list] = &lists[..] else {
            return Err(Error::input(
                "it is not one list of matches; write it as [[50, 30, 20], [25, 25, 50]], or give one round at a time",
            ));
        };
        for (number, (line, cells)) in (1..).zip(list) {
            let cells = Vec::from_iter(cells.iter().map(|(key, text)| (&key[..], text.trim())));
            let place = format!("match {number}");
            let entry: Result<Entry, Message> = match cells.len() {
                ..3 => Err(NO_CHANCES.into()),
                _ => self.headed(&cells, *line, Aside::Keys),
            };
            let entry =
                entry.map_err(|cause| Error::input(crate::error::message!("{place} ", cause)))?;
            self.push(entry, *line, &place);
        }
        Ok(())
    }
}
