//! Lists and maps, held flat, with each scalar as it was written.

use crate::store::{Span, Store};
use crate::{Account, Aside, Error, Fault, Row, Syntax, plain_key};

/// No brackets are nested deeper.
pub(crate) const DEEPEST: usize = 100;

/// What a node is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A number, a word or a string.
    Scalar,
    /// Nodes in order.
    List,
    /// Keys, each with a node.
    Map,
}

/// What stands before an item of a list. MATLAB starts a row with either of the last two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    Plain,
    Line,
    Semicolon,
}

#[derive(Clone, Copy)]
pub(crate) struct Stored {
    pub(crate) shape: Shape,
    pub(crate) gap: Gap,
    pub(crate) line: u32,
    /// A scalar's text. For the others, `end` is the number of nodes within.
    pub(crate) span: Span,
}

/// Where a statement's values start among the nodes, and its text on each side of them.
pub(crate) struct Placed {
    pub(crate) line: u32,
    pub(crate) first: usize,
    pub(crate) around: [Span; 2],
}

/// JSON, YAML or nested brackets.
pub struct Tree<'a> {
    pub(crate) store: Store<'a>,
    pub(crate) syntax: Syntax,
    /// The first is the list of the file's values, of which there is mostly one.
    pub(crate) nodes: Vec<Stored>,
    pub(crate) statements: Vec<Placed>,
}

/// Values with text around them, as in `G = matrix(F, [[1, 0], [0, 1]])`.
#[derive(Clone, Copy)]
pub struct Statement<'t> {
    /// The line on which it starts.
    pub line: u32,
    /// The text before its first value.
    pub before: &'t str,
    /// That value.
    pub value: Node<'t>,
    /// The text after its last value.
    pub after: &'t str,
}

impl<'a> Tree<'a> {
    pub(crate) fn new(text: &'a str, syntax: Syntax) -> Result<Self, Error> {
        let mut tree = Self {
            store: Store::new(text)?,
            syntax,
            nodes: Vec::new(),
            statements: Vec::new(),
        };
        tree.push(Shape::List, 1, Span::default());
        Ok(tree)
    }

    /// Adds a node, and gives its place.
    #[inline]
    pub(crate) fn push(&mut self, shape: Shape, line: u32, span: Span) -> usize {
        let gap = Gap::Plain;
        self.nodes.push(Stored {
            shape,
            gap,
            line,
            span,
        });
        self.nodes.len() - 1
    }

    /// Ends the list or map at this place.
    pub(crate) fn close(&mut self, at: usize) {
        self.nodes[at].span.end = (self.nodes.len() - at - 1) as u32;
    }

    /// How the file is written.
    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// The one value in the file, or the list of them, whatever source stands around them.
    pub fn values(&self) -> Node<'_> {
        let all = Node { tree: self, at: 0 };
        all.only_item().unwrap_or(all)
    }

    /// The same, if no source does more than name them.
    pub fn root(&self) -> Result<Node<'_>, Error> {
        let is_program = |statement: &Statement| {
            let before = statement.before.trim_end_matches(['\\', '$', ' ']);
            !(before.is_empty() || before.ends_with(['=', ':', '-']))
                || statement.after.contains(|c| !";,.$ ".contains(c))
        };
        match self.statements().find(is_program) {
            Some(statement) => Err(Error::at(statement.line, Fault::Program)),
            None => Ok(self.values()),
        }
    }

    /// The values that have text around them.
    pub fn statements(&self) -> impl ExactSizeIterator<Item = Statement<'_>> + Clone {
        self.statements.iter().map(|placed| Statement {
            line: placed.line,
            before: self.store.get(placed.around[0]),
            value: Node {
                tree: self,
                at: placed.first,
            },
            after: self.store.get(placed.around[1]),
        })
    }

    /// The titles, footers and comments. Any of them may change what the data means.
    pub fn asides(&self) -> impl Iterator<Item = (Aside, Row<'_>)> + Clone {
        self.store.asides()
    }

    /// What has been read.
    pub fn account(&self) -> Account {
        let lines = [self.nodes.get(1), self.nodes.last()].map(|node| node.map_or(1, |n| n.line));
        let mut account = Account::new(self.syntax, lines);
        (self.asides()).for_each(|(what, row)| account.add(what, row.line, row.text()));
        account
    }
}

/// A value in a [`Tree`].
#[derive(Clone, Copy)]
pub struct Node<'t> {
    pub(crate) tree: &'t Tree<'t>,
    at: usize,
}

impl PartialEq for Node<'_> {
    /// Whether both are the same place in a tree.
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl<'t> Node<'t> {
    #[inline]
    pub(crate) fn stored(self) -> &'t Stored {
        &self.tree.nodes[self.at]
    }

    /// What it is.
    #[inline]
    pub fn shape(self) -> Shape {
        self.stored().shape
    }

    /// The line on which it starts.
    #[inline]
    pub fn line(self) -> u32 {
        self.stored().line
    }

    /// The text of a scalar.
    #[inline]
    pub fn text(self) -> Option<&'t str> {
        (self.shape() == Shape::Scalar).then(|| self.tree.store.get(self.stored().span))
    }

    /// The place after it, and after all that it holds.
    #[inline]
    fn end(self) -> usize {
        match self.shape() {
            Shape::Scalar => self.at + 1,
            _ => self.at + 1 + self.stored().span.end as usize,
        }
    }

    #[inline]
    fn children(self, shape: Shape) -> impl Iterator<Item = Self> + Clone {
        let end = if self.shape() == shape { self.end() } else { 0 };
        let within = move |at: usize| (at < end).then_some(Self { at, ..self });
        std::iter::successors(within(self.at + 1), move |node| within(node.end()))
    }

    /// The items of a list.
    #[inline]
    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.children(Shape::List)
    }

    /// The item of a list that has just one.
    pub fn only_item(self) -> Option<Self> {
        let mut items = self.items();
        items.next().filter(|_| items.next().is_none())
    }

    /// The keys and values of a map. A key that is no scalar is empty.
    pub fn pairs(self) -> impl Iterator<Item = (&'t str, Self)> + Clone {
        let mut children = self.children(Shape::Map);
        std::iter::from_fn(move || Some((children.next()?.text().unwrap_or(""), children.next()?)))
    }

    /// The value of the first key that, as a [`plain_key`], is one of `keys`.
    pub fn get(self, keys: &[&str]) -> Option<Self> {
        let found = self
            .pairs()
            .find(|(key, _)| keys.contains(&plain_key(key).as_str()));
        found.map(|(_, value)| value)
    }

    /// A scalar's text, or those of a list of scalars.
    pub fn texts(self) -> Option<Vec<&'t str>> {
        match self.shape() {
            Shape::Scalar => self.text().map(|text| vec![text]),
            Shape::List => self.items().map(Self::text).collect(),
            Shape::Map => None,
        }
    }
}
