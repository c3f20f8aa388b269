//! The layout of programming contests: the numbers of nodes and edges, and then one edge a line.

use nimlock_read::graph::Drawing;
use nimlock_read::{Aside, Row, Table};

use super::drawing::Sketch;
use super::words::{fault, is_number, natural};
use crate::Error;
use crate::wording::{counted, grouped, quoted};

/// The two whole numbers that a row starts with, if at most a weight follows.
pub(super) fn pair(row: Row) -> Option<[u64; 2]> {
    let mut cells = row.cells();
    let pair = [natural(cells.next()?)?, natural(cells.next()?)?];
    (cells.next().is_none_or(is_number) && cells.next().is_none()).then_some(pair)
}

pub(super) fn read(table: &mut Table, sketch: &mut Sketch) -> Result<(), Error> {
    table.frame(|row| row.get(0).is_some_and(is_number));
    let numbers = |row: Row| {
        let cause = || format!("{} is not two whole numbers; mend it", quoted(row.text()));
        pair(row).ok_or_else(|| fault(row.line, cause()))
    };
    let mut rows = table.rows();
    let counts = rows.next().ok_or_else(|| {
        Error::input("there are no counts; start with those of the nodes and the edges, as in 3 2")
    })?;
    let [nodes, edges] = numbers(counts)?;
    let first = u64::from(!rows.clone().filter_map(pair).any(|ends| ends.contains(&0)));
    let all = first..nodes.saturating_add(first);
    sketch.within(|sketch| {
        sketch.afford(nodes)?;
        let mut digits = itoa::Buffer::new();
        (all.clone()).try_for_each(|node| sketch.node(digits.format(node)).map(drop))
    })?;
    if let Some((line, cell)) = table.rows().find_map(|row| Some((row.line, row.get(2)?))) {
        sketch.set_aside(Aside::Columns, line, cell);
    }
    for row in rows.clone() {
        let ends = numbers(row)?;
        if let Some(node) = ends.iter().find(|node| !all.contains(node)) {
            let nodes = grouped(nodes);
            return Err(fault(
                row.line,
                format_args!(
                    "there is no node {node} among {nodes} from {first} on; mend it, or the first count"
                ),
            ));
        }
        let [from, to] = ends.map(|node| (node - first) as u32);
        sketch.within(|sketch| sketch.join(&[from], &[to]))?;
    }
    if rows.len() as u64 == edges {
        return Ok(());
    }
    let (stated, found) = (counted(edges, "edge", "edges"), grouped(rows.len()));
    Err(fault(
        counts.line,
        format_args!("it states {stated}, but has {found}; mend the second count, or the edges"),
    ))
}
