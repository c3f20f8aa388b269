//! The layout of programming contests: the numbers of nodes and edges, and then one edge a line.

use super::drawing::{Drawing, at_line};
use super::lines::{exactly, is_number, lines, words};
use crate::Error;
use crate::wording::{counted, grouped, quoted};

fn pair(line: &str) -> Option<[u64; 2]> {
    let [a, b] = exactly(line)?.map(|word| word.strip_suffix(".0").unwrap_or(word).parse().ok());
    Some([a?, b?])
}

/// The lines after any title.
fn body(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    lines(text).skip_while(|(_, line)| !words(line).next().is_some_and(is_number))
}

pub(super) fn read(text: &str, drawing: &mut Drawing) -> Result<(), Error> {
    let numbers = |(number, line): (usize, &str)| {
        let fault = || {
            Error::input(format_args!(
                "{} is not two whole numbers; mend it",
                quoted(line.trim())
            ))
        };
        pair(line).ok_or_else(fault).map_err(at_line(number))
    };
    let mut body = body(text);
    let no_counts = || {
        Error::input("there are no counts; start with those of the nodes and the edges, as in 3 2")
    };
    let [nodes, edges] = numbers(body.next().ok_or_else(no_counts)?)?;
    let starts_at_zero =
        (body.clone()).any(|(_, line)| pair(line).is_some_and(|ends| ends.contains(&0)));
    let all = u64::from(!starts_at_zero)..nodes.saturating_add((!starts_at_zero).into());
    drawing.afford_nodes(nodes)?;
    let mut digits = itoa::Buffer::new();
    (all.clone()).try_for_each(|node| drawing.node(digits.format(node)).map(drop))?;
    let mut found = 0;
    for line in body {
        let ends = numbers(line)?;
        if let Some(node) = ends.iter().find(|node| !all.contains(node)) {
            return Err(at_line(line.0)(Error::input(format_args!(
                "there is no node {node} among {} from {} on; mend it, or the first count",
                grouped(nodes),
                all.start
            ))));
        }
        let [from, to] = ends.map(|node| (node - all.start) as u32);
        drawing.join(&[from], &[to])?;
        found += 1;
    }
    (found == edges).then_some(()).ok_or_else(|| {
        Error::input(format_args!(
            "it states {}, but has {}; mend the second count, or the edges",
            counted(edges, "edge", "edges"),
            grouped(found)
        ))
    })
}

/// Fails if the first line would be right as counts, as well as being an edge.
pub(super) fn rule_out(text: &str) -> Result<(), Error> {
    let mut body = body(text);
    let Some((number, [nodes, edges])) = body
        .next()
        .and_then(|(number, line)| Some((number, pair(line)?)))
    else {
        return Ok(());
    };
    let (mut found, mut least, mut most) = (0, 1, 0);
    for [a, b] in body
        .map_while(|(_, line)| pair(line))
        .take_while(|ends| ends[0].max(ends[1]) <= nodes)
    {
        (found, least, most) = (found + 1, least.min(a).min(b), most.max(a).max(b));
    }
    match found == edges && edges > 0 && most - least < nodes {
        true => Err(at_line(number)(Error::input(format_args!(
            "{nodes} {edges} may count the nodes and the edges, or be an edge itself; \
             set --graph-format to counted or to list"
        )))),
        false => Ok(()),
    }
}
