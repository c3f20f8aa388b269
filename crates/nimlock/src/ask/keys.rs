//! The options that were given, before they are read.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::spec::Spec;
use super::value::{Given, Shape};
use crate::Error;
use crate::error::{Message, message};
use crate::wording::quoted;

/// What a way in has collected. A key whose value is null counts as left out.
#[derive(Default)]
pub(crate) struct Keys {
    json: serde_json::Map<String, Json>,
    /// The command's files. Nothing that comes as JSON can get in here.
    files: BTreeMap<&'static str, Given>,
    on_command: bool,
}

impl Keys {
    pub(crate) fn parse(json: &str) -> Result<Self, Error> {
        let mut json: serde_json::Map<_, _> = serde_json::from_str(json).map_err(|cause| {
            let (line, column) = (cause.line(), cause.column());
            Error::input(format_args!(
                "the job is not a JSON object (line {line}, column {column}); send one such as {{\"job\": \"nim\", \"heaps\": [3, 5, 8]}}"
            ))
        })?;
        json.retain(|_, value| !value.is_null());
        Ok(Self {
            json,
            ..Self::default()
        })
    }

    /// Reads `WORDS --key value --key=value`. Any words before the first flag go to the key `first`.
    pub(crate) fn of_line(first: &str, line: &str) -> Result<Self, Error> {
        let (mut parts, mut keys) = (line.split("--").map(str::trim), Self::default());
        if let Some(words) = parts.next().filter(|words| !words.is_empty()) {
            keys.json.insert(first.to_owned(), words.into());
        }
        for flag in parts {
            let (key, value) = flag.split_once([' ', '\t', '=']).ok_or_else(|| {
                let flag = quoted(flag);
                Error::input(format_args!(
                    "the flag {flag} has no value; put one after it"
                ))
            })?;
            keys.json.insert(key.replace('-', "_"), value.trim().into());
        }
        Ok(keys)
    }

    /// The command's arguments.
    pub(crate) fn of_command(given: Vec<(&'static str, Given)>) -> Self {
        let mut keys = Self {
            on_command: true,
            ..Self::default()
        };
        for (key, value) in given {
            match value {
                Given::Json(_, json) => drop(keys.json.insert(key.to_owned(), json)),
                file => drop(keys.files.insert(key, file)),
            }
        }
        keys
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.files.contains_key(key) || self.json.get(key).is_some_and(|value| *value != false)
    }

    pub(crate) fn take(
        &mut self,
        key: &'static str,
        default: Option<&str>,
        shape: Shape,
    ) -> Option<Given> {
        let may_be_off = matches!(shape, Shape::Switch | Shape::Output);
        let json = self.json.remove(key);
        let json = json.filter(|json| !(may_be_off && *json == false));
        let given = self.files.remove(key);
        given.or_else(|| match (json, default, shape) {
            (Some(json), ..) => Some(Given::Json(key, json)),
            (_, Some(path), Shape::Path) => Some(Given::Path(path.into())),
            (_, default, _) => Some(Given::Json(key, default?.into())),
        })
    }

    fn name(&self, spec: &Spec) -> Message {
        match self.on_command {
            true => spec.in_message(),
            false => Message::option(spec.key),
        }
    }

    /// Says which option's value is at fault, unless that goes without saying.
    pub(crate) fn blame(&self, spec: &Spec, error: Error) -> Error {
        match self.on_command && spec.positional || error.options().any(|key| key == spec.key) {
            true => error,
            false => error.at(self.name(spec)),
        }
    }

    /// Refuses a key that is none of `specs`, and keys that do not go together.
    pub(crate) fn admit(&self, specs: &[Spec]) -> Result<(), Error> {
        let offered = || {
            specs
                .iter()
                .filter(|spec| self.on_command || !spec.command_only)
        };
        let spec_of = |key: &str| offered().find(|spec| spec.key == key);
        if let Some(key) = self.json.keys().find(|key| spec_of(key).is_none()) {
            let known: Vec<&str> = offered().map(|spec| spec.key).collect();
            let (key, known) = (quoted(key), known.join(", "));
            return Err(Error::input(format_args!(
                "this job has no key {key}; choose from {known}"
            )));
        }
        for spec in offered().filter(|spec| self.has(spec.key)) {
            let clash = spec.conflicts.iter().find(|other| self.has(other));
            if let Some(other) = clash.and_then(|other| spec_of(other)) {
                let (first, second) = (self.name(other), self.name(spec));
                return Err(Error::input(message!(
                    first,
                    " cannot go with ",
                    second,
                    "; leave one out"
                )));
            }
            if let Some(other) = spec
                .needs
                .filter(|other| !self.has(other))
                .and_then(spec_of)
            {
                let (given, needed) = (self.name(spec), self.name(other));
                return Err(Error::input(message!(
                    given,
                    " needs ",
                    needed,
                    "; add that, or leave it out"
                )));
            }
        }
        Ok(())
    }
}
