//! Rows in JSON: a list of them, or an object that holds one, as `nimlock pool --json` writes.

use serde_json::{Map, Value};

use super::line::TASK;
use crate::Error;
use crate::budget::Meter;
use crate::pool::Coupon;
use crate::wording::quoted;

/// The keys under which an object may hold its rows.
const ROW_KEYS: [&str; 6] = ["rows", "rader", "columnas", "system", "outcomes", "data"];

pub(super) struct Document {
    /// One row on each line.
    pub(super) lines: String,
    pub(super) count: usize,
    stated: Map<String, Value>,
}

fn fault(cause: impl std::fmt::Display) -> Error {
    Error::input(format_args!(
        "{cause}; give a list such as [\"1X21\", \"X112\"], or an object with one as \"rows\""
    ))
}

/// The text of a sign, or of a row.
fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()).filter(|text| !text.trim().is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

impl Document {
    /// `None` if the text is not JSON, and does not start as an object of JSON does.
    pub(super) fn read(text: &str, meter: &Meter) -> Result<Option<Self>, Error> {
        let start = text.trim_start();
        if !start.starts_with(['[', '{']) {
            return Ok(None);
        }
        meter.afford(TASK, 40 * text.len() as u64)?;
        let (rows, stated) = match serde_json::from_str(text) {
            Ok(Value::Object(mut object)) => {
                let key = ROW_KEYS
                    .iter()
                    .find(|&&key| object.get(key).is_some_and(Value::is_array));
                (key.and_then(|&key| object.remove(key)), object)
            }
            Err(cause)
                if start.strip_prefix('{').is_some_and(|rest| {
                    rest.trim_start().starts_with('"') && rest.contains(':')
                }) =>
            {
                return Err(Error::input(format_args!(
                    "the JSON is damaged: {cause}; mend it"
                )));
            }
            Err(_) => return Ok(None),
            Ok(rows) => (Some(rows), Map::new()),
        };
        let Some(Value::Array(mut rows)) = rows else {
            return Err(fault("the JSON has no rows"));
        };
        let is_sign = |value: &Value| scalar(value).is_some_and(|text| text.chars().count() == 1);
        if rows.len() > 3 && rows.iter().all(is_sign) {
            rows = vec![Value::Array(rows)];
        }
        let mut lines = String::new();
        for (number, row) in (1..).zip(&rows) {
            if number % 1024 == 0 {
                meter.tick(TASK)?;
            }
            let line = match row {
                Value::Array(signs) => signs
                    .iter()
                    .map(scalar)
                    .collect::<Option<Vec<_>>>()
                    .map(|signs| signs.join(",")),
                row => scalar(row),
            };
            let line = line.filter(|line| !line.contains(['\n', '#', '%', '/']));
            let line = line.ok_or_else(|| {
                fault(format_args!(
                    "row {number} of the JSON, {}, is no row",
                    quoted(&row.to_string())
                ))
            })?;
            lines.extend([&line, "\n"]);
        }
        if let Some(size) = stated
            .get("size")
            .and_then(Value::as_u64)
            .filter(|&size| size != rows.len() as u64)
        {
            return Err(Error::input(format_args!(
                "the JSON gives its size as {size}, and has {} rows; mend one or the other",
                rows.len()
            )));
        }
        Ok(Some(Self {
            lines,
            count: rows.len(),
            stated,
        }))
    }

    /// The coupon that it names, with its guarantee if it names that.
    pub(super) fn coupon(&self) -> Result<Option<Coupon>, Error> {
        let text = match self.stated.get("coupon") {
            Some(Value::Array(matches)) => matches
                .iter()
                .map(scalar)
                .collect::<Option<Vec<_>>>()
                .map(|all| all.join(" ")),
            Some(text) => scalar(text),
            None => return Ok(None),
        };
        let coupon: Result<Coupon, _> = text.unwrap_or_default().parse();
        coupon
            .map(Some)
            .map_err(|error| error.at("the JSON's coupon"))
    }

    /// The matches that it says some row has right, out of so many.
    pub(super) fn guarantee(&self, matches: usize) -> Result<Option<usize>, Error> {
        let stated = |key| {
            self.stated
                .get(key)
                .and_then(Value::as_u64)
                .and_then(|n| usize::try_from(n).ok())
        };
        let by_wrong = stated("wrong").map(|wrong| matches.saturating_sub(wrong));
        match (stated("guarantee"), by_wrong) {
            (Some(one), Some(other)) if one != other => Err(Error::input(
                "the JSON's guarantee and its matches wrong do not add up to its matches; mend one or the other",
            )),
            (one, other) => Ok(one.or(other)),
        }
    }
}
