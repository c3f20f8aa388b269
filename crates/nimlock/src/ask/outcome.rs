//! The answer to any job.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value};

use super::metered::Out;

/// An answer: its words, and its JSON.
pub(crate) trait Answer: Display {
    fn write_json(&self, out: &mut Out) -> io::Result<()>;
}

impl<T: Display + Serialize> Answer for T {
    fn write_json(&self, out: &mut Out) -> io::Result<()> {
        Ok(serde_json::to_writer(out, self)?)
    }
}

/// An answer with a long list of numbers, which is written as it is made and never held as JSON.
pub(crate) trait Listed: Display + Send + Sync {
    /// The list's key, and how many numbers it has.
    fn list(&self) -> (&'static str, u64);
    /// The JSON without the list.
    fn head(&self) -> serde_json::Result<String>;
    fn write_list(&self, out: &mut Out) -> serde_json::Result<()>;
    /// Appends the list, flat.
    fn flatten(&self, numbers: &mut Vec<u32>);
    /// The SVG that a notebook shows.
    fn picture(&self) -> Option<String> {
        None
    }
}

/// The answer to a [`Job`](crate::Job). It displays as the command's words.
pub struct Outcome {
    pub(crate) body: Body,
    /// The keys that the job asked for beside the answer's own.
    pub(crate) extras: Map<String, Value>,
}

pub(crate) enum Body {
    Short { words: String, json: String },
    Listed(Arc<dyn Listed>),
}

impl Outcome {
    /// Writes the object that the command prints with `--json`, with its words added as `"text"`.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        let mut out: Out = BufWriter::with_capacity(1 << 16, &mut out);
        self.write(true, &mut out)?;
        out.flush()
    }

    pub(crate) fn write(&self, with_words: bool, out: &mut Out) -> io::Result<()> {
        self.write_open(with_words, out)?;
        if let Body::Listed(answer) = &self.body {
            write!(out, ",\"{}\":", answer.list().0)?;
            answer.write_list(out)?;
        }
        out.write_all(b"}")
    }

    /// All but the long list, and the closing brace.
    fn write_open(&self, with_words: bool, out: &mut impl Write) -> io::Result<()> {
        let mut open = |json: &str| out.write_all(&json.as_bytes()[..json.len() - 1]);
        match &self.body {
            Body::Short { json, .. } => open(json)?,
            Body::Listed(answer) => open(&answer.head()?)?,
        }
        let words = with_words.then(|| ("text".to_owned(), self.to_string().into()));
        let words = words.as_ref().map(|(key, words)| (key, words));
        for (key, value) in self.extras.iter().chain(words) {
            write!(out, ",\"{key}\":{value}")?;
        }
        Ok(())
    }

    /// The JSON without its long list. For the Python binding; not part of the stable API.
    #[doc(hidden)]
    pub fn head(&self) -> io::Result<String> {
        let mut json = Vec::new();
        self.write_open(true, &mut json)?;
        json.push(b'}');
        String::from_utf8(json).map_err(io::Error::other)
    }

    /// That long list, flat. For the Python binding; not part of the stable API.
    #[doc(hidden)]
    pub fn numbers(&self) -> Option<Vec<u32>> {
        let answer = self.listed()?;
        let mut numbers = Vec::with_capacity(answer.list().1 as usize);
        answer.flatten(&mut numbers);
        Some(numbers)
    }

    /// The SVG of Grundy values. For the Python binding; not part of the stable API.
    #[doc(hidden)]
    pub fn plot(&self) -> Option<String> {
        self.listed()?.picture()
    }

    fn listed(&self) -> Option<&dyn Listed> {
        match &self.body {
            Body::Short { .. } => None,
            Body::Listed(answer) => Some(answer.as_ref()),
        }
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.body {
            Body::Short { words, .. } => f.write_str(words),
            Body::Listed(answer) => answer.fmt(f),
        }
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Outcome").field(&self.to_string()).finish()
    }
}
