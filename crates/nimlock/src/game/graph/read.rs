//! From a text to its syntax, and from there to the step that gives it meaning.

use nimlock_read::graph::{self, Lines};
use nimlock_read::{Dialect, Row, Separator, Sparse, Syntax, Table, Tree};

use super::drawing::{Drawn, Sketch};
use super::format::GraphFormat;
use super::notes::{Judge, Purpose};
use super::words::MOST_TITLES;
use super::{counted, doubts, edges, list, matrix, tree};
use crate::{Budget, Error};

/// The graph in `text`. Without a `format`, the text must show which it has.
pub(crate) fn read(
    text: &str,
    format: Option<GraphFormat>,
    purpose: Purpose,
    budget: &Budget,
) -> Result<Drawn, Error> {
    let meter = budget.start(None);
    meter.checking(|limits| {
        let mut sketch = Sketch::new(Judge::new(purpose, format.is_some()), &meter, limits);
        let found = by_syntax(text, format, &mut sketch);
        // An objection was met before any other fault.
        let (syntax, lines) = sketch.objection.take().map_or(found, Err)?;
        sketch.finish(syntax, lines)
    })
}

fn by_syntax(
    text: &str,
    format: Option<GraphFormat>,
    sketch: &mut Sketch,
) -> Result<(Syntax, Lines), Error> {
    let meter = sketch.meter;
    if format == Some(GraphFormat::Dot) || graph::is_dot(text) {
        return Ok((
            Syntax::Dot,
            meter.reading(|limits| graph::dot(text, sketch, limits))?,
        ));
    }
    if text.trim_start().starts_with('%')
        && let Some(sparse) = meter.reading(|limits| Sparse::read(text, limits))?
    {
        matrix::sparse(&sparse, sketch)?;
        return Ok((sparse.syntax, sparse.account().lines));
    }
    if may_nest(text)
        && let Some(tree) = meter.reading(|limits| Tree::read(text, &Dialect::HASH, limits))?
    {
        sketch.asides(tree.asides());
        tree::read(meter.reading(|_| tree.root())?, format, sketch)?;
        return Ok((tree.syntax(), tree.account().lines));
    }
    let mut table = meter.reading(|limits| Table::read(text, &Dialect::HASH, limits))?;
    let mut announced = None;
    if format != Some(GraphFormat::List) {
        announced = meter.reading(|limits| {
            Ok(match graph::pajek(&table, sketch, limits)? {
                Some(lines) => Some((Syntax::Pajek, lines)),
                None => graph::dimacs(&table, sketch, limits)?.map(|lines| (Syntax::Dimacs, lines)),
            })
        })?;
    }
    match announced {
        Some(_) => sketch.may_mirror = true,
        None => by_layout(text, &mut table, format, sketch)?,
    }
    sketch.asides(table.asides());
    Ok(announced.unwrap_or_else(|| (table.syntax(), table.account().lines)))
}

/// Whether the text may be a tree. The brackets of a list, as in `[1,2] [0,2]` or `a b {}`, hold
/// one name or one edge's keys.
fn may_nest(text: &str) -> bool {
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.starts_with('#'));
    let opens = |line: &str| {
        let count = |marks: [char; 2]| line.matches(marks).count();
        let is_one_value = || Row::new(0, line).cut(Separator::Spaces).len() == 1;
        match line.starts_with(['[', '{']) {
            true => count(['[', '{']) != count([']', '}']) || is_one_value(),
            false => ["= [", "= {", "=[", "={", "(["]
                .iter()
                .any(|start| line.contains(start)),
        }
    };
    let is_yaml =
        |line: &str| line.starts_with("- ") || line.contains(": [") && !line.contains('{');
    let first = lines
        .clone()
        .take(MOST_TITLES)
        .find(|line| line.contains(['[', '{']));
    first.is_some_and(opens)
        || (text.contains("- ") || text.contains(": [")) && lines.clone().any(is_yaml)
}

fn by_layout(
    text: &str,
    table: &mut Table,
    format: Option<GraphFormat>,
    sketch: &mut Sketch,
) -> Result<(), Error> {
    match format {
        Some(GraphFormat::List) => list::read(table, sketch),
        Some(GraphFormat::Counted) => counted::read(table, sketch),
        _ if edges::or_matrix(table, format, sketch)? => Ok(()),
        _ => {
            sketch.meter.tick("reading this graph")?;
            doubts::rule_out(text, table, sketch.judge.purpose)?;
            list::read(table, sketch)
        }
    }
}
