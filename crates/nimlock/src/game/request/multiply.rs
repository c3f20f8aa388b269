//! `multiply`: the product of nimbers.

use std::fmt;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::parsed;
use crate::game::nim_product;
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

struct Product(BigUint);

impl fmt::Display for Product {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Product {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({"schema": SCHEMA, "product": Exact(&self.0)}).serialize(serializer)
    }
}

impl Request for Multiply {
    fn answer(&self, _: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let product = self.numbers.iter().copied().fold(1, nim_product);
        reply.answer(&Product(product.into()))
    }
}
