//! The computed values: two bytes each, until one needs four.

use std::ops::Range;

use nimlock_limits::Exceeded;

#[derive(Clone, Debug)]
pub(super) enum Values {
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

/// Evaluates `$body` with `$list` bound to the vector, whichever its width.
macro_rules! with_list {
    ($values:expr, $list:ident => $body:expr) => {
        match $values {
            $crate::sequence::values::Values::Narrow($list) => $body,
            $crate::sequence::values::Values::Wide($list) => $body,
        }
    };
}
pub(super) use with_list;

impl Values {
    pub(super) fn len(&self) -> usize {
        with_list!(self, list => list.len())
    }

    #[inline]
    pub(super) fn get(&self, heap: usize) -> Option<u64> {
        with_list!(self, list => list.get(heap).map(|&value| value.into()))
    }

    pub(super) fn push(&mut self, value: u32) {
        match (&mut *self, u16::try_from(value)) {
            (Self::Narrow(list), Ok(value)) => list.push(value),
            (Self::Narrow(list), Err(_)) => {
                *self = Self::Wide(list.iter().map(|&old| old.into()).chain([value]).collect());
            }
            (Self::Wide(list), _) => list.push(value),
        }
    }
}

/// Makes room for `length` items in all, or says what the system would not give.
pub(super) fn reserve<T>(list: &mut Vec<T>, length: usize) -> Result<(), Exceeded> {
    let needed = (length as u64).saturating_mul(size_of::<T>() as u64);
    (list.try_reserve(length.saturating_sub(list.len()))).map_err(|_| Exceeded::Memory { needed })
}

/// Cuts a pass over `heaps` into pieces of a millisecond or so, between which to look at the clock.
pub(super) fn chunks(heaps: Range<usize>) -> impl DoubleEndedIterator<Item = Range<usize>> {
    const CHUNK: usize = 1 << 18;
    let end = heaps.end;
    (heaps.step_by(CHUNK)).map(move |start| start..end.min(start.saturating_add(CHUNK)))
}
