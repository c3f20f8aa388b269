//! What is declared of an option. The flag, the JSON key, the help and Python's keyword all follow.

use super::value::{Shape, Value};
use crate::error::Message;

/// Everything about one option.
#[derive(Clone, Copy)]
pub(crate) struct Spec {
    pub(crate) key: &'static str,
    /// Its first paragraph is the short help.
    pub(crate) help: &'static str,
    pub(crate) shape: Shape,
    pub(crate) required: bool,
    /// What the help calls its value.
    pub(crate) placeholder: &'static str,
    pub(crate) positional: bool,
    /// The flag, where it is not the key.
    pub(crate) renamed: Option<&'static str>,
    pub(crate) alias: Option<&'static str>,
    pub(crate) default: Option<&'static str>,
    pub(crate) heading: Option<&'static str>,
    pub(crate) conflicts: &'static [&'static str],
    pub(crate) needs: Option<&'static str>,
    pub(crate) renews: &'static [&'static str],
    pub(crate) command_only: bool,
    pub(crate) one_argument: bool,
    pub(crate) or_text: bool,
}

/// An option that is on or off.
pub(crate) fn switch() -> Spec {
    value("")
}

/// An option with a value, which the help calls `placeholder`.
pub(crate) fn value(placeholder: &'static str) -> Spec {
    Spec {
        key: "",
        help: "",
        shape: Shape::Word,
        required: false,
        placeholder,
        positional: false,
        renamed: None,
        alias: None,
        default: None,
        heading: None,
        conflicts: &[],
        needs: None,
        renews: &[],
        command_only: false,
        one_argument: false,
        or_text: false,
    }
}

/// An option that the command takes with no flag before it.
pub(crate) fn positional(placeholder: &'static str) -> Spec {
    Spec {
        positional: true,
        ..value(placeholder)
    }
}

/// Another struct of options, all of which belong to this one. They share any heading, and anything
/// that the group needs.
pub(crate) fn group() -> Spec {
    value("")
}

impl Spec {
    /// The value if none is given, as it would be typed.
    pub(crate) fn default(mut self, typed: &'static str) -> Self {
        self.default = Some(typed);
        self
    }

    /// It may not be given with any of these keys.
    pub(crate) fn conflicts(mut self, keys: &'static [&'static str]) -> Self {
        self.conflicts = keys;
        self
    }

    /// It may be given only with this key.
    pub(crate) fn needs(mut self, key: &'static str) -> Self {
        self.needs = Some(key);
        self
    }

    /// This output may replace the files of these inputs, which are of its own kind, and no others.
    pub(crate) fn renews(mut self, keys: &'static [&'static str]) -> Self {
        self.renews = keys;
        self
    }

    /// The key, where it is not the name of the field and its method.
    pub(crate) fn key(mut self, key: &'static str) -> Self {
        self.key = key;
        self
    }

    /// The command calls it this.
    pub(crate) fn flag(mut self, name: &'static str) -> Self {
        self.renamed = Some(name);
        self
    }

    /// The command also takes it by this name.
    pub(crate) fn alias(mut self, name: &'static str) -> Self {
        self.alias = Some(name);
        self
    }

    /// The command's help lists it under this heading.
    pub(crate) fn under(mut self, heading: &'static str) -> Self {
        self.heading = Some(heading);
        self
    }

    /// It makes sense only where there are files or a terminal.
    pub(crate) fn command_only(mut self) -> Self {
        self.command_only = true;
        self
    }

    /// The command takes its several words as one argument, so that others may follow it.
    pub(crate) fn one_argument(mut self) -> Self {
        self.one_argument = true;
        self
    }

    /// The command takes a short text itself, as well as the name of its file.
    pub(crate) fn or_text(mut self) -> Self {
        self.or_text = true;
        self
    }

    /// For `options!`.
    pub(crate) fn of_field(mut self, field: &'static str, help: &'static str) -> Self {
        if self.key.is_empty() {
            self.key = field.trim_start_matches("r#");
        }
        self.help = help;
        self
    }

    /// For `options!`.
    pub(crate) fn within(mut self, group: &Self) -> Self {
        self.heading = self.heading.or(group.heading);
        self.needs = self.needs.or(group.needs);
        self
    }

    /// What the command calls it: `--max-tries` or `RINGS`.
    pub(crate) fn in_message(&self) -> Message {
        match self.positional {
            true => self.placeholder.into(),
            false => Message::option(self.renamed.unwrap_or(self.key)),
        }
    }

    pub(crate) fn holding<T: Value>(mut self, required: bool) -> Self {
        (self.shape, self.required) = (T::SHAPE, required && self.default.is_none());
        self
    }
}

/// A doc comment as help: each line loses its first space, and the whole its last full stop.
pub(crate) fn help_of(comment: &str) -> String {
    let lines = comment.lines().map(|line| line.get(1..).unwrap_or(""));
    let help = Vec::from_iter(lines).join("\n");
    help.trim_end_matches('.').to_owned()
}
