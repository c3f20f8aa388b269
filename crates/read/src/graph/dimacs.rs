//! The DIMACS formats: `p sp 6 9`, then arcs `a 1 2 7` or edges `e 1 2`. `c` starts a comment.

use nimlock_limits::{Limits, Pace};

use super::drawing::{Drawing, Lines, Note, Part};
use super::numbered::{Nodes, words};
use crate::{Aside, Error, Row, Syntax, Table, is_digits};

/// The problems whose files list a graph. The PACE challenges leave out the `e` of an edge.
const PROBLEMS: [&str; 11] = [
    "sp", "edge", "edges", "arc", "col", "max", "min", "asn", "mat", "tw", "td",
];

fn is_graph(problem: &str) -> bool {
    PROBLEMS.contains(&problem.to_ascii_lowercase().as_str())
}

fn is_kind(row: Row, letter: &str) -> bool {
    (words(row).next()).is_some_and(|first| first.eq_ignore_ascii_case(letter))
}

/// Reads the graph, if `table` has a problem line before any other numbers.
pub fn dimacs(
    table: &Table,
    drawing: &mut dyn Drawing,
    limits: &Limits,
) -> Result<Option<Lines>, Error> {
    let has_counts = |row: &Row| !is_kind(*row, "c") && words(*row).skip(2).any(is_digits);
    let is_problem = |row: &Row| {
        let is_name = |name: &str| is_graph(name) || matches!(name, "cnf" | "wcnf");
        is_kind(*row, "p") && words(*row).nth(1).is_some_and(is_name)
    };
    let Some(problem) = table.rows().find(has_counts).filter(is_problem) else {
        return Ok(None);
    };
    let damaged = |line, cause: &str| Error::damaged(line, Syntax::Dimacs, cause);
    let counts = match Vec::from_iter(words(problem).take(5))[..] {
        [_, name, nodes, edges] if is_graph(name) => nodes.parse().ok().zip(edges.parse().ok()),
        _ => None,
    };
    let cause = "a graph's problem line is as in p sp 6 9, or p edge 6 9";
    let (count, stated): (u32, u64) = counts.ok_or_else(|| damaged(problem.line, cause))?;
    drawing.afford(count.into())?;
    for node in 1..=count {
        drawing.node(&node.to_string())?;
    }
    let syntax = Syntax::Dimacs;
    let (nodes, mut pace) = (Nodes { syntax, count }, Pace::new(limits));
    let (mut found, mut last) = (0, problem.line);
    for row in table.rows().filter(|row| row.line != problem.line) {
        pace.spend(row.text().len())?;
        let (line, mut rest) = (row.line, words(row));
        match rest.clone().next().unwrap_or("") {
            "c" | "C" => drawing.note(line, Note::Aside(Aside::Comment, row.text()[1..].trim())),
            _ if line < problem.line => drawing.note(line, Note::Aside(Aside::Title, row.text())),
            "n" | "N" | "v" | "V" => {
                nodes.find(rest.nth(1), line)?;
                rest.for_each(|value| drawing.note(line, Note::Attribute(Part::Node, "n", value)));
            }
            kind if is_digits(kind) || matches!(kind, "a" | "A" | "e" | "E") => {
                if !kind.eq_ignore_ascii_case("a") {
                    drawing.note(line, Note::Undirected);
                }
                let from = nodes.find(rest.nth(usize::from(!is_digits(kind))), line)?;
                drawing.join(&[from], &[nodes.find(rest.next(), line)?])?;
                rest.for_each(|value| drawing.note(line, Note::Attribute(Part::Edge, "", value)));
                (found, last) = (found + 1, line);
            }
            _ => return Err(damaged(line, "a line starts with a, e, n or c")),
        }
    }
    if found != stated {
        let cause = format!("it states {stated} edges, and has {found}");
        return Err(damaged(problem.line, &cause));
    }
    Ok(Some([problem.line, last]))
}
