//! Rows in JSON or other brackets, and what an object says of them, as that of `nimlock pool` does.

use nimlock_read::{Aside, Node, Shape, Syntax, Tree, plain_key};

use super::words;
use crate::Error;
use crate::pool::Coupon;
use crate::wording::quoted;

/// The keys under which an object may hold its rows.
const ROWS: [&str; 6] = ["rows", "rader", "columnas", "system", "outcomes", "data"];

const UNDERSTOOD: [&str; 5] = ["coupon", "guarantee", "wrong", "size", "names"];

#[derive(Default)]
pub(super) struct Stated {
    pub(super) coupon: Option<Coupon>,
    pub(super) names: Vec<String>,
    guarantee: Option<usize>,
    wrong: Option<usize>,
    size: Option<usize>,
}

/// The value of `tree`, unless the text is lines that only look like one.
pub(super) fn root<'t>(tree: &'t Tree) -> Option<Node<'t>> {
    let may_be_row = |(what, row)| {
        let mut words = Vec::new();
        words::split(row, &mut words);
        what != Aside::Comment && !words::is_title(&words, 0)
    };
    let root = tree
        .root()
        .ok()
        .filter(|_| !tree.asides().any(may_be_row))?;
    (tree.syntax() != Syntax::Yaml || rows(root).is_ok()).then_some(root)
}

/// The list of rows in `root`.
pub(super) fn rows(root: Node) -> Result<Node, Error> {
    let list = |key: &&str| root.get(&[key]).filter(|node| node.shape() == Shape::List);
    let rows = ROWS.iter().find_map(list);
    rows.or((root.shape() == Shape::List).then_some(root)).ok_or_else(|| {
        Error::input("it has no rows; give a list such as [\"1X21\", \"X112\"], or an object with one as \"rows\"")
    })
}

/// The keys beside `rows` that play no part, with their lines.
pub(super) fn other_keys<'t>(
    root: Node<'t>,
    rows: Node<'t>,
) -> impl Iterator<Item = (u32, &'t str)> {
    let others = root
        .pairs()
        .filter(move |(key, node)| *node != rows && !UNDERSTOOD.contains(&&*plain_key(key)));
    others.map(|(key, node)| (node.line(), key))
}

impl Stated {
    pub(super) fn new(root: Node) -> Result<Self, Error> {
        let texts = |key| {
            root.get(&[key])
                .map(|node| node.texts().unwrap_or_default())
                .filter(|texts| *texts != ["null"])
        };
        let number = |key| {
            let number = texts(key).map(|texts| texts.join(" "));
            let unread = |text| {
                Error::input(format_args!(
                    "its {key} is {}; write a whole number",
                    quoted(text)
                ))
            };
            number
                .as_deref()
                .map(|text| text.parse().map_err(|_| unread(text)))
                .transpose()
        };
        let coupon = texts("coupon").map(|texts| texts.join(" ").parse::<Coupon>());
        Ok(Self {
            coupon: coupon.transpose().map_err(|error| error.at("its coupon"))?,
            names: texts("names")
                .into_iter()
                .flatten()
                .map(String::from)
                .collect(),
            guarantee: number("guarantee")?,
            wrong: number("wrong")?,
            size: number("size")?,
        })
    }

    /// The matches that it says some row has right, unless it contradicts so many `rows` and `matches`.
    pub(super) fn guarantee(&self, rows: usize, matches: usize) -> Result<Option<usize>, Error> {
        let by_wrong = self.wrong.map(|wrong| matches.saturating_sub(wrong));
        match (self.size, self.guarantee, by_wrong) {
            (Some(size), ..) if size != rows => Err(Error::input(format_args!(
                "it gives its size as {size}, and has {rows} rows; mend one or the other"
            ))),
            (_, Some(one), Some(other)) if one != other => Err(Error::input(
                "its guarantee and its matches wrong do not add up to its matches; mend one or the other",
            )),
            (_, one, other) => Ok(one.or(other)),
        }
    }
}
