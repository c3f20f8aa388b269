//! The record of what was read, for an answer to give in words and as JSON.

use std::fmt;

use serde::Serialize;

/// How a file is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    /// Lines with tabs, semicolons, bars or commas between their cells.
    Delimited,
    /// Lines with spaces between their cells.
    Aligned,
    /// Lists in brackets, as programs print them.
    Brackets,
    /// A LaTeX table or matrix.
    Latex,
    /// JSON, or JSON Lines.
    Json,
    /// YAML.
    Yaml,
    /// NIST's format for matrices.
    MatrixMarket,
    /// MacKay's format for sparse binary matrices.
    Alist,
    /// Graphviz's language.
    Dot,
    /// Pajek's format for networks.
    Pajek,
    /// The DIMACS format for graphs.
    Dimacs,
}

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Delimited => "delimited text",
            Self::Aligned => "aligned text",
            Self::Brackets => "nested brackets",
            Self::Latex => "LaTeX",
            Self::Json => "JSON",
            Self::Yaml => "YAML",
            Self::MatrixMarket => "MatrixMarket",
            Self::Alist => "alist",
            Self::Dot => "DOT",
            Self::Pajek => "Pajek",
            Self::Dimacs => "DIMACS",
        })
    }
}

/// What a part of a file is, if it is not data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Aside {
    /// Words above the data.
    Title,
    /// The names of the columns.
    Names,
    /// The numbers or names of the rows.
    Labels,
    /// Columns that were not asked for.
    Columns,
    /// Keys that were not asked for.
    Keys,
    /// What follows a comment's mark.
    Comment,
    /// Words below the data.
    Footer,
    /// The source code around a literal.
    Source,
}

/// All that was set aside of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SetAside {
    /// The kind.
    pub what: Aside,
    /// The first line and the last.
    pub lines: [u32; 2],
    /// How many there were.
    pub count: usize,
    /// The start of the first.
    pub text: String,
}

/// What was read. In words: "from lines 3 to 11, without the title and the row numbers".
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Account {
    /// How the file is written.
    pub syntax: Syntax,
    /// The first line that held data, and the last.
    pub lines: [u32; 2],
    /// What was not data.
    pub set_aside: Vec<SetAside>,
}

impl Account {
    /// Nothing is set aside yet.
    pub fn new(syntax: Syntax, lines: [u32; 2]) -> Self {
        Self {
            syntax,
            lines,
            set_aside: Vec::new(),
        }
    }

    /// Records one more thing that was set aside.
    pub fn add(&mut self, what: Aside, line: u32, text: &str) {
        match self.set_aside.binary_search_by_key(&what, |kind| kind.what) {
            Ok(at) => {
                let SetAside { lines, count, .. } = &mut self.set_aside[at];
                (*lines, *count) = ([lines[0].min(line), lines[1].max(line)], *count + 1);
            }
            Err(at) => {
                let shown = |c: char| if c.is_control() { ' ' } else { c };
                let kind = SetAside {
                    what,
                    lines: [line; 2],
                    count: 1,
                    text: text.chars().take(80).map(shown).collect(),
                };
                self.set_aside.insert(at, kind);
            }
        }
    }
}

impl fmt::Display for SetAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (one, many) = match self.what {
            Aside::Names => return f.write_str("the column names"),
            Aside::Labels => return f.write_str("the row numbers"),
            Aside::Source => return f.write_str("the source around the data"),
            Aside::Title => ("the title", "lines of titles"),
            Aside::Columns => ("one other column", "other columns"),
            Aside::Keys => ("one other key", "other keys"),
            Aside::Comment => ("the comment", "comments"),
            Aside::Footer => ("the closing line", "closing lines"),
        };
        match self.count {
            1 => f.write_str(one),
            count => write!(f, "{count} {many}"),
        }
    }
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.lines {
            [first, last] if first == last => write!(f, "from line {first}")?,
            [first, last] => write!(f, "from lines {first} to {last}")?,
        }
        for (at, kind) in self.set_aside.iter().enumerate() {
            let before = match at {
                0 => ", without",
                _ if at + 1 == self.set_aside.len() => " and",
                _ => ",",
            };
            write!(f, "{before} {kind}")?;
        }
        Ok(())
    }
}
