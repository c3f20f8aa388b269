//! Choosing the reader for a graph.

use std::sync::Arc;

use nimlock_games::graph::{Graph, Names};
use nimlock_games::position::Rule;

use super::drawing::{Drawing, Purpose};
use super::sheet::Sheet;
use super::{counted, document, dot, list};
use crate::ask::choice::choices;
use crate::game::limits::refusal;
use crate::game::{Bush, Rules};
use crate::{Budget, Error};

choices! {
    /// How a file lays out a graph.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum GraphFormat {
        /// Each line has a node, and then the nodes that it moves to
        List = "list",
        /// As in contests: a line with the numbers of nodes and moves, and then one move a line
        Counted = "counted",
        /// The DOT language of Graphviz
        Dot = "dot",
        /// One move a line, in its first two columns; other columns, such as weights, play no part
        Edges = "edges",
    }
}

impl Rules {
    /// A game in which tokens move along the edges of a graph, which may have cycles.
    ///
    /// Each line names a node and then the nodes that it may move to: `a b c`, `a: b, c` or
    /// `a -> b -> c`, which is a path. `#` starts a comment. DOT, JSON, YAML and tables with a header
    /// are read too. A text with two readings is refused; [`Rules::graph_in`] can choose one.
    pub fn graph(text: &str) -> Result<Self, Error> {
        Self::graph_in(text, None, &Budget::default())
    }

    /// [`Rules::graph`] in a stated format, and within a budget.
    ///
    /// ```
    /// use nimlock::Budget;
    /// use nimlock::game::{GraphFormat, NimJob, Position, Rules};
    ///
    /// let budget = Budget::default();
    /// let rules = Rules::graph_in("2 2\n1 2\n2 1", Some(GraphFormat::Counted), &budget)?;
    /// assert!(NimJob::new(Position::parse(&rules, "1")?).run(&budget)?.is_draw());
    /// # Ok::<(), nimlock::Error>(())
    /// ```
    pub fn graph_in(
        text: &str,
        format: Option<GraphFormat>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (names, moves) = read(text, format, Purpose::Moves, budget)?;
        if names.count() == 0 {
            return Err(Error::input(
                "the graph has no node; write a node and its moves on each line, such as a -> b c",
            ));
        }
        let graph = budget
            .start(None)
            .checking(|limits| Graph::new(names, &moves, limits));
        let graph = graph.map_err(|cause| refusal(budget, "solving this graph", cause))?;
        Ok(Self(Rule::Graph(Arc::new(graph))))
    }
}

impl Bush {
    /// Reads one edge a line, such as `0 1`, or any other format of a [graph](Rules::graph_in).
    pub fn read(text: &str, format: Option<GraphFormat>, budget: &Budget) -> Result<Self, Error> {
        let (names, edges) = read(text, format, Purpose::Bush, budget)?;
        Self::grounded(names, edges)
    }
}

fn read(
    text: &str,
    format: Option<GraphFormat>,
    purpose: Purpose,
    budget: &Budget,
) -> Result<(Names, Vec<[u32; 2]>), Error> {
    budget.start(None).checking(|limits| {
        let mut drawing = Drawing::new(purpose, limits, budget);
        match format {
            Some(GraphFormat::Dot) => dot::read(text, &mut drawing),
            Some(GraphFormat::Counted) => counted::read(text, &mut drawing),
            Some(GraphFormat::Edges) => Sheet::with_header(text)
                .unwrap_or_else(|| Sheet::bare(text))
                .read(&mut drawing),
            Some(GraphFormat::List) => list::read(text, &mut drawing),
            None => recognise(text, &mut drawing),
        }?;
        Ok(drawing.finish())
    })
}

fn recognise(text: &str, drawing: &mut Drawing) -> Result<(), Error> {
    if dot::is_dot(text) {
        return dot::read(text, drawing);
    } else if document::read(text, drawing)? {
        return Ok(());
    } else if let Some(sheet) = Sheet::with_header(text) {
        return sheet.read(drawing);
    } else if list::is_weighted(text) {
        return Sheet::bare(text).read(drawing);
    }
    counted::rule_out(text)?;
    drawing.tick()?;
    list::rule_out_others(text)?;
    list::read(text, drawing)
}
