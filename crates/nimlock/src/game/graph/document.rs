//! Graphs in JSON and YAML: a map from nodes to their moves, a list of edges, or networkx's
//! node-link form.

use super::drawing::{Drawing, at_line};
use crate::Error;
use crate::lock::list::document::{Document, Node, Shape};

/// Reads the text, if it is such a document.
pub(super) fn read(text: &str, drawing: &mut Drawing) -> Result<bool, Error> {
    let may_be = text.trim_start().starts_with('{')
        || text.contains('[')
        || text.lines().any(|line| line.trim_start().starts_with("- "));
    let document = may_be.then(|| Document::parse(text, &drawing.budget.start(None)));
    let Some(document) = document.transpose()?.flatten() else {
        return Ok(false);
    };
    let root = document.root();
    let edges = ["edges", "links"]
        .into_iter()
        .find_map(|key| field(root, key));
    let is_edge = |edge: Node| edge.shape() != Shape::Scalar;
    match edges.filter(|edges| edges.shape() == Shape::List && edges.children().all(is_edge)) {
        Some(edges) => {
            if field(root, "directed")
                .and_then(Node::text)
                .is_some_and(|is| is.eq_ignore_ascii_case("false"))
            {
                drawing.allow_undirected()?;
            }
            for node in field(root, "nodes").into_iter().flat_map(Node::children) {
                drawing.cell(name(field(node, "id").unwrap_or(node))?)?;
            }
            read_edges(edges, drawing)
        }
        None if root.shape() == Shape::Map => root
            .pairs()
            .try_for_each(|(from, to)| read_moves(from, to, drawing)),
        None => read_edges(root, drawing),
    }?;
    Ok(true)
}

fn field<'d>(map: Node<'d>, key: &str) -> Option<Node<'d>> {
    map.pairs()
        .find(|pair| pair.0.eq_ignore_ascii_case(key))
        .map(|pair| pair.1)
}

fn unread(node: Node, cause: &str) -> Error {
    at_line(node.line() as usize)(Error::input(cause))
}

fn name(node: Node<'_>) -> Result<&str, Error> {
    (node.text()).ok_or_else(|| {
        unread(
            node,
            "a node's name is a list or a map; write it as a number or a string",
        )
    })
}

fn read_edges(edges: Node, drawing: &mut Drawing) -> Result<(), Error> {
    for edge in edges.children() {
        let named = |[from, to]: [&str; 2]| field(edge, from).zip(field(edge, to));
        let mut items = edge.children();
        let ends = match edge.shape() {
            Shape::Map => [["source", "target"], ["from", "to"]]
                .into_iter()
                .find_map(named),
            // networkx may add a map of the edge's data.
            _ => (items.next().zip(items.next()))
                .filter(|_| items.all(|more| more.shape() == Shape::Map)),
        };
        let cause = "this is not one edge; give its two ends, or a map from each node to a list of its moves";
        let (from, to) = ends.ok_or_else(|| unread(edge, cause))?;
        drawing.edge(name(from)?, name(to)?)?;
    }
    Ok(())
}

fn read_moves(from: &str, moves: Node, drawing: &mut Drawing) -> Result<(), Error> {
    drawing.cell(from)?;
    match moves.text() {
        Some("" | "~" | "null" | "None") => Ok(()),
        None if moves.shape() == Shape::List => moves
            .children()
            .try_for_each(|to| drawing.edge(from, name(to)?)),
        None if moves.pairs().all(|(_, data)| data.shape() == Shape::Map) => {
            moves.pairs().try_for_each(|(to, _)| drawing.edge(from, to))
        }
        _ => Err(unread(
            moves,
            "this is not a list of moves; give each node one, as in \"a\": [\"b\", \"c\"]",
        )),
    }
}
