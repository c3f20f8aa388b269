//! A list of tries, held flat.

/// Tries (codewords) of one length, with symbols counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tries {
    rings: usize,
    symbols: Vec<u32>,
}

impl Tries {
    /// An empty list for a lock of `rings` rings.
    ///
    /// # Panics
    /// If `rings` is 0.
    pub fn new(rings: usize) -> Self {
        assert!(rings > 0, "a try has at least one ring");
        let symbols = Vec::new();
        Self { rings, symbols }
    }

    /// The same, with room for `count` tries.
    pub fn with_capacity(rings: usize, count: usize) -> Self {
        let mut list = Self::new(rings);
        list.symbols.reserve_exact(rings * count);
        list
    }

    /// A list of these tries, for a lock of `rings` rings.
    ///
    /// # Panics
    /// If `rings` is 0, or a try has another length.
    pub fn of(rings: usize, tries: impl IntoIterator<Item: AsRef<[u32]>>) -> Self {
        let mut list = Self::new(rings);
        tries
            .into_iter()
            .for_each(|attempt| list.push(attempt.as_ref()));
        list
    }

    /// The tries whose symbols stand one after another in `symbols`.
    ///
    /// # Panics
    /// If `rings` is 0, or the last try is cut short.
    pub fn of_symbols(rings: usize, symbols: Vec<u32>) -> Self {
        assert!(
            symbols.len().is_multiple_of(rings),
            "a try has a symbol for each ring"
        );
        Self {
            symbols,
            ..Self::new(rings)
        }
    }

    /// Appends a try.
    ///
    /// # Panics
    /// If its length differs from the list's.
    pub fn push(&mut self, attempt: &[u32]) {
        assert_eq!(
            attempt.len(),
            self.rings,
            "a try has a symbol for each ring"
        );
        self.symbols.extend_from_slice(attempt);
    }

    /// The length of each try.
    pub fn rings(&self) -> usize {
        self.rings
    }

    /// The number of tries.
    pub fn len(&self) -> usize {
        self.symbols.len() / self.rings
    }

    /// Whether there is no try.
    pub fn is_empty(&self) -> bool {
        self.symbols.is_empty()
    }

    /// The try at this place.
    ///
    /// # Panics
    /// If there are not that many.
    pub fn get(&self, at: usize) -> &[u32] {
        &self.symbols[at * self.rings..][..self.rings]
    }

    /// False only if no try comes twice, as in a short list or a sorted one that has none.
    pub(crate) fn may_repeat(&self) -> bool {
        let twice = |at: usize| self.iter().take(at).any(|other| other == self.get(at));
        !self.iter().is_sorted_by(|a, b| a < b) && (self.len() > 256 || (0..self.len()).any(twice))
    }

    /// The tries, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.symbols.chunks_exact(self.rings)
    }
}
