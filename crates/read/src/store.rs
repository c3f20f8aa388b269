//! Pieces of a text, which are copied only where they have to be rewritten.

use nimlock_limits::{Exceeded, Limits};

use crate::{Aside, Error, Fault, Row};

/// Places are held in 32 bits.
const LONGEST: usize = 1 << 30;

/// A place in the source or, past its end, in what was rewritten.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

/// A text, and what is set aside in it.
pub(crate) struct Store<'a> {
    pub(crate) source: &'a str,
    rewritten: String,
    pub(crate) asides: Vec<(Aside, u32, Span)>,
}

impl<'a> Store<'a> {
    pub(crate) fn new(source: &'a str) -> Result<Self, Error> {
        if source.len() > LONGEST {
            return Err(Error::at(1, Fault::TooLong));
        }
        Ok(Self {
            source,
            rewritten: String::new(),
            asides: Vec::new(),
        })
    }

    #[inline]
    pub(crate) fn get(&self, span: Span) -> &str {
        let (start, end) = (span.start as usize, span.end as usize);
        match start.checked_sub(self.source.len()) {
            None => &self.source[start..end],
            Some(start) => &self.rewritten[start..end - self.source.len()],
        }
    }

    /// Keeps `text`, which is copied unless it is a part of the source.
    #[inline]
    pub(crate) fn keep(&mut self, text: &str) -> Result<Span, Error> {
        let mut start = (text.as_ptr().addr()).wrapping_sub(self.source.as_ptr().addr());
        if start >= self.source.len() {
            start = self.source.len() + self.rewritten.len();
            if start + text.len() > 3 * LONGEST {
                return Err(Error::at(1, Fault::TooLong));
            }
            self.rewritten.push_str(text);
        }
        let (start, end) = (start as u32, (start + text.len()) as u32);
        Ok(Span { start, end })
    }

    pub(crate) fn set_aside(&mut self, what: Aside, line: u32, text: &str) -> Result<(), Error> {
        if !text.trim().is_empty() {
            let span = self.keep(text.trim())?;
            self.asides.push((what, line, span));
        }
        Ok(())
    }

    pub(crate) fn asides(&self) -> impl Iterator<Item = (Aside, Row<'_>)> + Clone {
        let row = |&(what, line, span)| (what, Row::new(line, self.get(span)));
        self.asides.iter().map(row)
    }

    /// Fails unless the text fits beside `items` of 16 bytes, and the room that they grow into.
    #[inline]
    pub(crate) fn afford(&self, items: usize, limits: &Limits) -> Result<(), Exceeded> {
        let [source, rewritten, items] = [
            self.source.len(),
            self.rewritten.len(),
            items + self.asides.len(),
        ]
        .map(|n| n as u64);
        limits.afford(source + 2 * rewritten + 32 * items)
    }
}
