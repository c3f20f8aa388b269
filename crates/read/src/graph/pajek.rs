//! Pajek's networks: `*Vertices 6` with their labels, then `*Arcs`, `*Edges`, their lists, or `*Matrix`.

use nimlock_limits::{Limits, Pace};

use super::drawing::{Drawing, Lines, Note, Part};
use super::numbered::{Nodes, words};
use crate::{Aside, Cells, Error, Row, Syntax, Table};

fn damaged(line: u32, cause: &str) -> Error {
    Error::damaged(line, Syntax::Pajek, cause)
}

/// The section that this line opens, in lower case.
fn section(row: Row) -> Option<String> {
    let name = row.text().strip_prefix('*')?.split_whitespace().next()?;
    Some(name.to_ascii_lowercase())
}

/// Reads the network, if `table` has a line `*Vertices`. A vertex with no label is called by its number.
pub fn pajek(
    table: &Table,
    drawing: &mut dyn Drawing,
    limits: &Limits,
) -> Result<Option<Lines>, Error> {
    let starts = |row: &Row| section(*row).is_some_and(|name| name == "vertices");
    let Some(head) = table.rows().find(starts) else {
        return Ok(None);
    };
    let count = words(head).nth(1).and_then(|count| count.parse().ok());
    let count: u32 = count.ok_or_else(|| damaged(head.line, "*Vertices needs their number"))?;
    let syntax = Syntax::Pajek;
    let (nodes, mut pace) = (Nodes { syntax, count }, Pace::new(limits));
    let (mut rows, mut last) = (table.rows().peekable(), head.line);
    for title in rows.by_ref().take_while(|row| row.line < head.line) {
        if section(title).is_some_and(|name| name != "network") {
            return Err(damaged(title.line, "*Vertices comes first"));
        }
        drawing.note(title.line, Note::Aside(Aside::Title, title.text()));
    }

    drawing.afford(count.into())?;
    let mut labels = vec![None; count as usize];
    while let Some(row) = rows.next_if(|row| section(*row).is_none()) {
        pace.spend(row.text().len())?;
        let mut rest = words(row);
        let node = nodes.find(rest.next(), row.line)?;
        if labels[node as usize]
            .replace((row.line, rest.next()))
            .is_some()
        {
            return Err(damaged(row.line, "a vertex is listed twice"));
        }
        // Its place and its shape come before any keys.
        let shapes = ["ellipse", "box", "diamond", "triangle", "cross", "empty"];
        let is_place = |word: &&str| word.parse::<f64>().is_ok() || shapes.contains(word);
        attributes(Part::Node, row.line, rest.skip_while(is_place), drawing);
        last = row.line;
    }
    for (node, label) in (0..).zip(labels) {
        let (line, label) = label.unwrap_or((head.line, None));
        if drawing.node(label.unwrap_or(&(node + 1).to_string()))? != node {
            return Err(damaged(line, "two vertices have one label"));
        }
    }

    while let Some(head) = rows.next() {
        let name = section(head).unwrap_or_default();
        if !["arcs", "edges", "arcslist", "edgeslist", "matrix"].contains(&name.as_str()) {
            return Err(damaged(
                head.line,
                "only one network's arcs, edges or matrix are read",
            ));
        } else if let Some(relation) = words(head).skip_while(|word| !word.starts_with(':')).last()
        {
            drawing.note(head.line, Note::Attribute(Part::Edge, "relation", relation));
        }
        let mut found = 0;
        while let Some(row) = rows.next_if(|row| section(*row).is_none()) {
            pace.spend(row.text().len())?;
            if name.starts_with("edges") {
                drawing.note(head.line, Note::Undirected);
            }
            match name.as_str() {
                "matrix" if found < count && words(row).count() == count as usize => {
                    for (to, value) in (0..).zip(words(row)) {
                        drawing.entry(row.line, [found, to], value)?;
                    }
                }
                "matrix" => return Err(damaged(row.line, "the matrix is not square")),
                _ => lines(words(row), row.line, name.ends_with("list"), nodes, drawing)?,
            }
            (found, last) = (found + 1, row.line);
        }
        if name == "matrix" && found != count {
            return Err(damaged(head.line, "the matrix is not square"));
        }
    }
    Ok(Some([head.line, last]))
}

/// A vertex and its neighbours, or one edge with its weight and its keys.
fn lines(
    mut words: Cells,
    line: u32,
    is_list: bool,
    nodes: Nodes,
    drawing: &mut dyn Drawing,
) -> Result<(), Error> {
    let from = [nodes.find(words.next(), line)?];
    if is_list {
        return words.try_for_each(|to| Ok(drawing.join(&from, &[nodes.find(Some(to), line)?])?));
    }
    drawing.join(&from, &[nodes.find(words.next(), line)?])?;
    let mut rest = words.peekable();
    if let Some(weight) = rest.next_if(|word| word.parse::<f64>().is_ok()) {
        drawing.note(line, Note::Attribute(Part::Edge, "weight", weight));
    }
    attributes(Part::Edge, line, rest, drawing);
    Ok(())
}

/// Keys with their values. Pajek's own have a letter or two, and get the names that DOT has for them.
fn attributes<'a>(
    part: Part,
    line: u32,
    mut words: impl Iterator<Item = &'a str>,
    drawing: &mut dyn Drawing,
) {
    while let Some(word) = words.next() {
        let (key, value) = match (word, words.next()) {
            ("c", Some(value)) => ("color", value),
            ("l", Some(value)) => ("label", value),
            ("p", Some(value)) => ("style", value),
            (key, Some(value)) => (key, value),
            (value, None) => ("", value),
        };
        drawing.note(line, Note::Attribute(part, key, value));
    }
}
