//! `multiply`: the product of nimbers.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::parsed;
use crate::json::{Exact, SCHEMA};
use crate::{Budget, Error, number};

pub(crate) const KIND: Kind = Kind::command::<Multiply>(
    "multiply",
    "Multiply nimbers of up to 64 bits",
    "Example:\n  nimlock multiply 8 8",
);

parsed! {
    Vec<u64>: Words = |text| text.split(' ').map(number::whole).collect();
}

options! {
    struct Multiply {
        /// The factors
        numbers: Vec<u64> = positional("NUMBERS"),
    }
}

/// The nim product of `a` and `b`. With the Nim-sum `a ^ b`, it makes the 64-bit numbers a field.
///
/// ```
/// assert_eq!(nimlock::game::nim_product(8, 8), 13);
/// ```
pub fn nim_product(a: u64, b: u64) -> u64 {
    nimlock_games::position::nimber::product(a, b)
}

#[derive(Serialize)]
struct Product<'a> {
    schema: u32,
    product: Exact<'a>,
}

impl fmt::Display for Product<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.product.0.fmt(f)
    }
}

impl Request for Multiply {
    fn answer(&self, _: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let product = BigUint::from(self.numbers.iter().copied().fold(1, nim_product));
        reply.answer(&Product {
            schema: SCHEMA,
            product: Exact(&product),
        })
    }
}
