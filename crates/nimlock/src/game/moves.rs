//! A move in words and in JSON.

use std::fmt;

use nimlock_games::position::{self, Change, Placed, Position, Rule};
use nimlock_games::typed::Part;
use num_bigint::BigUint;
use num_traits::CheckedSub;
use serde::{Serialize, Serializer};

use super::parts::{number_of, part_at};
use super::position::{Size, write_sizes};
use crate::json::{Exact, Sequence};

/// What a move leaves is spelt out for positions of up to this many heaps.
const MOST_SHOWN: usize = 20;

/// Parts are counted off in positions of up to this many heaps.
const MOST_NUMBERED: usize = 1000;

/// One move from a position. It displays as `Take 2 from heap 3`.
#[derive(Clone, Copy, Debug)]
pub struct Move<'a> {
    pub(crate) position: &'a Position,
    pub(crate) changes: &'a position::Move,
}

impl<'a> Move<'a> {
    /// Each heap that it changes, counted from 0, with the heaps that take its place. In a
    /// coin-turning game those are the other coins that are turned over. Where a part of a typed
    /// game becomes other parts, its first heap leaves all their numbers, and its other heaps none.
    pub fn changes(&self) -> impl Iterator<Item = (usize, &'a [BigUint])> + use<'a> {
        self.changes
            .changes()
            .iter()
            .map(|change| (change.heap(), change.leaves()))
    }

    /// The move and what it leaves: `Take 2 from heap 3, leaving 3 5 6`.
    pub(crate) fn with_result(self) -> impl fmt::Display + 'a {
        WithResult(self)
    }

    /// In a typed game, the part that it replaces and the parts that it leaves.
    pub(super) fn parts(&self) -> Option<(Placed<'a>, Vec<Part>)> {
        let placed = part_at(self.position, self.changes.changes().first()?.heap())?;
        let left = placed.left_by(self.changes)?;
        Some((placed, left))
    }

    fn write_parts(
        &self,
        placed: &Placed,
        left: &[Part],
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let mut part = placed.game.write(&placed.part);
        match self.position.heaps().len() {
            heaps if heaps == placed.heaps.len() => {}
            ..=MOST_NUMBERED => {
                part = format!(
                    "part {}, {part},",
                    number_of(self.position, placed.heaps.start)
                )
            }
            _ => part = format!("{part} at heap {}", placed.heaps.start + 1),
        }
        if left.is_empty() {
            return write!(f, "Remove {}", part.trim_end_matches(','));
        }
        write!(f, "Turn {part} into ")?;
        write_list(f, left.iter().map(|part| placed.game.write(part)))
    }

    fn taken(&self, change: &Change) -> BigUint {
        self.position.heaps()[change.heap()]
            .checked_sub(&change.leaves().iter().sum())
            .unwrap_or_default()
    }
}

/// `1, 2 and 3`.
fn write_list<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    items: impl ExactSizeIterator<Item = T>,
) -> fmt::Result {
    let count = items.len();
    items.enumerate().try_for_each(|(at, item)| match at {
        0 => write!(f, "{item}"),
        _ if at + 1 == count => write!(f, " and {item}"),
        _ => write!(f, ", {item}"),
    })
}

impl fmt::Display for Move<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changes = self.changes.changes();
        let Some(last) = changes.last() else {
            return Ok(());
        };
        let (rule, heap) = (self.position.rule(last.heap()), last.heap() + 1);
        if let Some((placed, left)) = self.parts() {
            return self.write_parts(&placed, &left, f);
        } else if let Some(words) = rule.words().move_in_words(self.position.heaps(), changes) {
            return f.write_str(&words);
        }
        let taken = self.taken(last);
        match (rule, last.leaves()) {
            (Rule::Graph(_), [to]) => {
                write!(
                    f,
                    "Move token {heap} from {} to {}",
                    Size(rule, &self.position.heaps()[heap - 1]),
                    Size(rule, to)
                )
            }
            (_, [_]) if changes.len() == 1 => {
                write!(f, "Take {} from heap {heap}", Size(rule, &taken))
            }
            (_, [_]) => {
                f.write_str("Take ")?;
                write_list(
                    f,
                    changes.iter().map(|change| {
                        format!("{} from heap {}", self.taken(change), change.heap() + 1)
                    }),
                )
            }
            (_, pieces) => {
                match taken == BigUint::ZERO {
                    true => write!(f, "Split heap {heap} into ")?,
                    false => write!(f, "Take {taken} from heap {heap} and split the rest into ")?,
                }
                write_list(f, pieces.iter())
            }
        }
    }
}

struct WithResult<'a>(Move<'a>);

impl fmt::Display for WithResult<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Move { position, changes } = self.0;
        self.0.fmt(f)?;
        let pieces = changes.changes().iter().map(|change| change.leaves().len());
        let is_all = self
            .0
            .parts()
            .is_some_and(|(placed, _)| placed.heaps.len() == position.heaps().len());
        if is_all || position.heaps().len() > MOST_SHOWN || pieces.max() > Some(MOST_SHOWN) {
            return Ok(());
        }
        let left = position.after(changes);
        f.write_str(match left.rules() {
            [rule] if rule.turns_coins() && left.is_over() => {
                return f.write_str(", leaving no heads");
            }
            [rule] if rule.turns_coins() => ", leaving heads at ",
            _ => ", leaving ",
        })?;
        write_sizes(&left, f)
    }
}

impl Serialize for Size<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Rule::Graph(_) => serializer.collect_str(self),
            _ => Exact(self.1).serialize(serializer),
        }
    }
}

impl Serialize for Move<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<C> {
            changes: C,
            #[serde(skip_serializing_if = "Option::is_none")]
            parts: Option<Vec<String>>,
        }
        #[derive(Serialize)]
        struct Changed<L> {
            heap: usize,
            leaves: L,
        }
        let changes = || {
            self.changes().map(|(heap, leaves)| {
                let leaves = Sequence(move || {
                    leaves
                        .iter()
                        .map(move |size| Size(self.position.rule(heap), size))
                });
                Changed {
                    heap: heap + 1,
                    leaves,
                }
            })
        };
        let changes = Sequence(changes);
        let parts = self
            .parts()
            .map(|(placed, left)| left.iter().map(|part| placed.game.write(part)).collect());
        Json { changes, parts }.serialize(serializer)
    }
}
