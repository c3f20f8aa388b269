//! The conventions that every JSON answer shares.

use std::io::{self, Write};

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

/// The value of `"schema"` in every answer.
pub(crate) const SCHEMA: u32 = 1;

/// An integer that every JSON reader gets exactly: a number up to 2^53, a decimal string above.
pub(crate) struct Exact<'a>(pub(crate) &'a BigUint);

impl Serialize for Exact<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match u64::try_from(self.0) {
            Ok(small) if small <= 1 << 53 => serializer.serialize_u64(small),
            _ => serializer.collect_str(self.0),
        }
    }
}

/// For `serialize_with`, on a field that owns its integer.
pub(crate) fn exact<S: Serializer>(number: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
    Exact(number).serialize(serializer)
}

/// A list that is written as it is made.
pub(crate) struct Sequence<F>(pub(crate) F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Sequence<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Writes `answer` as one line of JSON.
pub(crate) fn write_line(out: &mut impl Write, answer: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, answer)?;
    writeln!(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_past_two_to_the_53_are_strings() {
        let json = |n: u64| serde_json::to_string(&Exact(&n.into())).unwrap();
        assert_eq!(json(1 << 53), "9007199254740992");
        assert_eq!(json((1 << 53) + 1), "\"9007199254740993\"");
    }
}
