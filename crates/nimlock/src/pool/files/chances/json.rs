//! Chances in JSON: for each match three figures, or an object that names them.

use serde_json::Value;

use super::entry::Entry;
use super::figures::{Figure, column_of};
use crate::Error;
use crate::pool::signs::MOST_MATCHES;

fn figure(value: &Value) -> Option<Figure> {
    match value {
        Value::Number(number) => Figure::read(&number.to_string()),
        Value::String(text) => Figure::read(&text.replace(' ', "")),
        _ => None,
    }
}

/// The figures that `value` is, or those that it holds as its odds, or else as anything.
fn three(value: &Value) -> Option<[Figure; 3]> {
    match value {
        Value::Array(items) => {
            let [a, b, c] = items.last_chunk()?.each_ref().map(figure);
            Some([a?, b?, c?])
        }
        Value::Object(object) => {
            let named = |sign| {
                let values = object
                    .iter()
                    .filter(|(key, _)| column_of(key) == Some(sign));
                values.filter_map(|(_, value)| figure(value)).next()
            };
            let mut inner = object.values().filter_map(three);
            match [0, 1, 2].map(named) {
                [Some(a), Some(b), Some(c)] => Some([a, b, c]),
                _ => (object.get("odds").and_then(three))
                    .or(inner.next().filter(|_| inner.next().is_none())),
            }
        }
        _ => None,
    }
}

/// The matches in a list, or in the one list of matches that an object holds.
pub(super) fn entries(document: &Value) -> Result<Vec<Entry>, Error> {
    let is_list = |value: &&Value| value.get(0).and_then(three).is_some();
    let lists = match document {
        Value::Object(object) => Vec::from_iter(object.values().filter(is_list)),
        list => vec![list],
    };
    let [Value::Array(matches)] = lists[..] else {
        return Err(Error::input(
            "the JSON is not one list of matches; write it as [[50, 30, 20], [25, 25, 50]]",
        ));
    };
    let entry = |(number, item): (usize, &Value)| {
        Entry::new(
            format_args!("match {number}"),
            &item.to_string(),
            three(item).as_slice(),
        )
    };
    (1..=MOST_MATCHES + 1).zip(matches).map(entry).collect()
}
