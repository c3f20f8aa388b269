//! Text to a plain table or tree, each cell with its line.
//!
//! A syntax fits the whole file or it does not, and no line is judged by what most others look like.
//! Whatever is not data is kept as an [`Aside`], for the caller to understand or refuse, and is told
//! in an [`Account`]. What the cells mean is the caller's business.
//!
//! ```
//! use nimlock_limits::Limits;
//! use nimlock_read::{Dialect, Table, whole};
//!
//! let mut table = Table::read("Prices\n\nitem;cost\ntea;2,00\n", &Dialect::HASH, &Limits::NONE)?;
//! table.head(|row| row.cells().any(|name| name == "cost"));
//! let cost = table.column(&["cost"])?.and_then(|at| whole(table.row(0)?.get(at)?));
//! assert_eq!(cost.as_deref(), Some("2"));
//! assert_eq!(table.account().to_string(), "from line 4, without the title and the column names");
//! # Ok::<(), nimlock_read::Error>(())
//! ```

mod account;
mod brackets;
mod error;
pub mod graph;
mod latex;
mod lines;
mod records;
mod row;
mod sparse;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod words;
mod yaml;

use nimlock_limits::Limits;

pub use account::{Account, Aside, SetAside, Syntax};
pub use error::{Error, Fault};
pub use lines::Dialect;
pub use records::Keys;
pub use row::{Cells, Row, Separator};
pub use sparse::{Entry, Sparse};
pub use table::Table;
pub use tree::{Node, Shape, Statement, Tree};
pub use words::{counts_up, is_digits, is_index_name, plain_key, whole};

/// A file, in the shape that its syntax gives it.
pub enum Document<'a> {
    /// Delimited or aligned text, or a LaTeX table.
    Table(Table<'a>),
    /// JSON, YAML or nested brackets.
    Tree(Tree<'a>),
    /// MatrixMarket or alist.
    Sparse(Sparse<'a>),
}

/// Reads `text`, whose lines end in `\n`, in the one syntax that fits it.
pub fn read<'a>(text: &'a str, dialect: &Dialect, limits: &Limits) -> Result<Document<'a>, Error> {
    if let Some(sparse) = Sparse::read(text, limits)? {
        return Ok(Document::Sparse(sparse));
    }
    Ok(match Tree::read(text, dialect, limits)? {
        Some(tree) => Document::Tree(tree),
        None => Document::Table(Table::read(text, dialect, limits)?),
    })
}

impl<'a> Table<'a> {
    /// Reads delimited or aligned text, or a LaTeX table.
    pub fn read(text: &'a str, dialect: &Dialect, limits: &Limits) -> Result<Self, Error> {
        match latex::start(text) {
            Some(start) => latex::read(text, start, limits),
            None => lines::read(text, dialect, limits),
        }
    }
}

impl<'a> Tree<'a> {
    /// The tree of `text`, or `None` if it is lines of cells or a LaTeX table.
    pub fn read(text: &'a str, dialect: &Dialect, limits: &Limits) -> Result<Option<Self>, Error> {
        if let Some(tree) = yaml::read(text, limits)? {
            return Ok(Some(tree));
        }
        let has_brackets = ['[', '(', '{'].iter().any(|&open| text.contains(open));
        match has_brackets && latex::start(text).is_none() {
            true => brackets::read(text, dialect, limits),
            false => Ok(None),
        }
    }
}
