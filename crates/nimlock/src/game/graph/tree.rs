//! Graphs in JSON, YAML and brackets: a map from nodes to their moves, a list of edges, networkx's
//! node-link form, a table by its columns, or a matrix.

use std::collections::HashSet;

use nimlock_read::graph::{Drawing, Note, Part};
use nimlock_read::{Keys, Node, Shape, plain_key};

use super::drawing::Sketch;
use super::edges::{self, ENDS};
use super::format::GraphFormat;
use super::words::{doubt, fault, is_flag};
use crate::Error;
use crate::wording::quoted;

/// Keys beside the nodes and the edges that say nothing of the game.
const DESCRIBING: [&str; 11] = [
    "multigraph",
    "name",
    "title",
    "label",
    "id",
    "description",
    "comment",
    "version",
    "start",
    "tokens",
    "metadata",
];

pub(super) fn read(
    root: Node,
    format: Option<GraphFormat>,
    sketch: &mut Sketch,
) -> Result<(), Error> {
    let holds_edges = |list: &Node| {
        list.shape() == Shape::List && list.items().all(|edge| edge.shape() != Shape::Scalar)
    };
    if root.shape() != Shape::Map {
        read_edges(root, format, sketch)
    } else if let Some(edges) = root.get(&["edges", "links"]).filter(holds_edges) {
        node_link(root, edges, format, sketch)
    } else if root
        .get(&["columns"])
        .zip(root.get(&["data"]).filter(holds_edges))
        .is_some()
    {
        // pandas' split form. A matrix there is read by its columns' names.
        let [columns, index] = ["columns", "index"]
            .map(|key| root.get(&[key]).and_then(Node::texts).unwrap_or_default());
        if columns != index && columns.iter().collect::<HashSet<_>>() == index.iter().collect() {
            return Err(fault(
                root.line(),
                "the rows and the columns have different orders; give them the same",
            ));
        }
        as_table(root, None, format, sketch)
    } else if has_columns(root, format)? {
        as_table(root, Some(Keys::Columns), format, sketch)
    } else {
        sketch.may_mirror = true;
        root.pairs()
            .try_for_each(|(from, moves)| read_moves(from, moves, sketch))
    }
}

fn name(node: Node<'_>) -> Result<&str, Error> {
    let cause = "a node's name is a list, a map or null; write it as a number or a string";
    let text = node.text().filter(|text| !matches!(*text, "null" | "None"));
    text.ok_or_else(|| fault(node.line(), cause))
}

/// Whether a node is a map of an edge's keys, which may be empty.
fn is_data(node: Node) -> bool {
    node.shape() != Shape::Scalar && node.items().next().is_none()
}

fn as_table(
    node: Node,
    keys: Option<Keys>,
    format: Option<GraphFormat>,
    sketch: &mut Sketch,
) -> Result<(), Error> {
    let mut table = sketch.meter.reading(|limits| node.table(keys, limits))?;
    match edges::or_matrix(&mut table, format, sketch)? {
        true => Ok(()),
        false => Err(doubt(
            node.line(),
            "a row is not one edge, and the whole no matrix of 0s and 1s",
            "edges if each row starts with two ends, or to matrix",
        )),
    }
}

/// Whether the keys of a map are columns, and no nodes.
fn has_columns(map: Node, format: Option<GraphFormat>) -> Result<bool, Error> {
    fn cells(column: Node<'_>) -> impl Iterator<Item = Node<'_>> {
        column.items().chain(column.pairs().map(|(_, cell)| cell))
    }
    let keys: HashSet<_> = map.pairs().map(|(key, _)| key).collect();
    let rows = map
        .pairs()
        .next()
        .map_or(0, |(_, column)| cells(column).count());
    let all = || {
        map.pairs()
            .flat_map(|(_, column)| cells(column))
            .map(Node::text)
    };
    let is_table = map.pairs().all(|(_, column)| cells(column).count() == rows)
        && all().all(|cell| cell.is_some());
    if !is_table || rows == 0 || keys.len() < 2 || format == Some(GraphFormat::List) {
        return Ok(false);
    }
    let inner_keys = map
        .pairs()
        .flat_map(|(_, column)| column.pairs())
        .map(|(key, _)| key);
    let are_nodes = all()
        .flatten()
        .chain(inner_keys)
        .any(|name| keys.contains(name));
    let has_ends = ENDS
        .iter()
        .any(|ends| ends.iter().all(|end| map.get(&[end]).is_some()));
    if !are_nodes && (has_ends || format == Some(GraphFormat::Edges)) {
        Ok(true)
    } else if rows == keys.len() && rows > 2 && all().flatten().all(is_flag) {
        Err(fault(
            map.line(),
            "each key may be a row of a matrix or a column; write the rows as one list, or save it as CSV",
        ))
    } else if !are_nodes && keys.len() <= 3 && rows >= keys.len() {
        Err(doubt(
            map.line(),
            "each key may be a column of a table of edges, or a node",
            "edges or to list",
        ))
    } else {
        Ok(false)
    }
}

fn node_link(
    root: Node,
    edges: Node,
    format: Option<GraphFormat>,
    sketch: &mut Sketch,
) -> Result<(), Error> {
    let mut listed = HashSet::new();
    for (key, value) in root.pairs().filter(|&(_, value)| value != edges) {
        match plain_key(key).as_str() {
            "nodes" | "vertices" if value.shape() == Shape::List => {
                for node in value.items() {
                    let id = node.get(&["id"]).or(node.get(&["name"])).unwrap_or(node);
                    listed.insert(name(id)?);
                    sketch.cell(name(id)?)?;
                    attributes(Part::Node, node, &[id], sketch)?;
                }
            }
            "directed"
                if value
                    .text()
                    .is_some_and(|is| is.eq_ignore_ascii_case("true")) => {}
            "directed" => sketch.note(value.line(), Note::Undirected),
            "graph" => attributes(Part::Graph, value, &[], sketch)?,
            known if DESCRIBING.contains(&known) => {
                sketch.note(
                    value.line(),
                    Note::Attribute(Part::Graph, key, value.text().unwrap_or("")),
                );
            }
            _ => {
                let key = quoted(key);
                return Err(fault(
                    value.line(),
                    format_args!(
                        "the key {key} is not understood, and may change the game; take it out"
                    ),
                ));
            }
        }
    }
    let is_place =
        |end: &str| !listed.contains(end) && end.parse().is_ok_and(|at: usize| at < listed.len());
    let mut starts = edges
        .items()
        .filter_map(|edge| edge.get(&["source", "from"]));
    if let Some(start) = starts.find(|start| start.text().is_some_and(is_place)) {
        return Err(fault(
            start.line(),
            "this end is no listed node, and may be a place among them; give the ends by their ids",
        ));
    }
    read_edges(edges, format, sketch)
}

/// Takes note of the keys of `map`, but for the values that are `used`.
fn attributes(part: Part, map: Node, used: &[Node], sketch: &mut Sketch) -> Result<(), Error> {
    for (key, value) in map.pairs().filter(|(_, value)| !used.contains(value)) {
        match value.texts() {
            Some(texts) => sketch.note(value.line(), Note::Attribute(part, key, &texts.join(" "))),
            None if part != Part::Edge => {
                sketch.note(value.line(), Note::Attribute(part, key, "…"))
            }
            None if value.shape() == Shape::Map && ["data", "attributes"].contains(&key) => {
                attributes(part, value, &[], sketch)?
            }
            None => {
                return Err(fault(
                    value.line(),
                    "this is nested too deep to be an edge's data; give each node a list of its moves",
                ));
            }
        }
    }
    Ok(())
}

fn read_edges(edges: Node, format: Option<GraphFormat>, sketch: &mut Sketch) -> Result<(), Error> {
    let is_wide = |edge: Node| edge.items().filter_map(Node::text).count() > 2;
    let is_matrix = matches!(
        format,
        Some(GraphFormat::Matrix | GraphFormat::MatrixFromOne)
    );
    if is_matrix || edges.items().any(is_wide) {
        return as_table(edges, None, format, sketch);
    }
    for edge in edges.items() {
        let mut items = edge.items();
        let ends = match edge.shape() {
            Shape::Map => ENDS
                .iter()
                .find_map(|[from, to]| edge.get(&[from]).zip(edge.get(&[to]))),
            // networkx may add a map of the edge's data.
            _ => (items.next().zip(items.next())).filter(|_| items.clone().all(is_data)),
        };
        let cause = "this is not one edge; give its two ends, or a map from each node to a list of its moves";
        let (from, to) = ends.ok_or_else(|| fault(edge.line(), cause))?;
        let start = sketch.cell(name(from)?)?;
        sketch.edge(start, name(to)?)?;
        for data in items.chain([edge]) {
            attributes(Part::Edge, data, &[from, to], sketch)?;
        }
    }
    Ok(())
}

fn read_moves(from: &str, moves: Node, sketch: &mut Sketch) -> Result<(), Error> {
    let from = sketch.cell(from)?;
    match moves.text() {
        Some("" | "~" | "null" | "None") => Ok(()),
        None if moves.shape() == Shape::List => moves
            .items()
            .try_for_each(|to| sketch.edge(from, name(to)?)),
        None if moves.pairs().all(|(_, data)| is_data(data)) => {
            moves.pairs().try_for_each(|(to, data)| {
                sketch.edge(from, to)?;
                attributes(Part::Edge, data, &[], sketch)
            })
        }
        _ => Err(fault(
            moves.line(),
            "this is not a list of moves; give each node one, as in \"a\": [\"b\", \"c\"]",
        )),
    }
}
