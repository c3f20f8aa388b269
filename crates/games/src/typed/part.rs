//! The parts that a position is a sum of.

use std::fmt::Display;

/// The most numbers in a part.
pub const MOST_NUMBERS: usize = 8;

/// A kind of part, such as `row(n)` or `{a, b}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    /// In lower case. It may be empty.
    pub name: String,
    /// How many numbers it holds.
    pub numbers: usize,
    /// Whether they are several, in braces, and so have no order.
    pub is_free: bool,
}

impl Kind {
    /// A part of this kind as the language writes it.
    pub fn write(&self, numbers: impl IntoIterator<Item = impl Display>) -> String {
        let numbers = numbers.into_iter().take(self.numbers);
        let list = Vec::from_iter(numbers.map(|number| number.to_string())).join(", ");
        match &self.name {
            name if self.is_free => format!("{name}{{{list}}}"),
            name if name.is_empty() && self.numbers == 1 => list,
            name => format!("{name}({list})"),
        }
    }

    /// Spells a part so that equal ones are equal.
    #[inline]
    pub fn normalise(&self, part: &mut Part) {
        if self.is_free {
            part.numbers[..self.numbers].sort_unstable();
        }
    }
}

/// One game of a sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Part {
    /// The index of its kind. The first rule's is 0.
    pub kind: usize,
    /// Its numbers, none of them negative, and then zeros.
    pub numbers: [i64; MOST_NUMBERS],
}

impl Part {
    /// The part of this kind that holds the first of `numbers`.
    pub fn new(kind: usize, numbers: impl IntoIterator<Item = i64>) -> Self {
        let mut part = Self {
            kind,
            ..Self::default()
        };
        (part.numbers.iter_mut().zip(numbers)).for_each(|(place, number)| *place = number);
        part
    }
}

/// Every order of `count` things, the natural one first.
pub(super) fn orders(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |starts, _| {
        let longer = |start: &Vec<usize>| {
            let unused = (0..count).filter(|next| !start.contains(next));
            Vec::from_iter(unused.map(|next| [start, &[next][..]].concat()))
        };
        starts.iter().flat_map(longer).collect()
    })
}
