//! From declared options to flags, and from the flags that were given to a request's keys.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::ask::choice::Named;
use crate::ask::keys::Keys;
use crate::ask::option::Field;
use crate::ask::spec::{Spec, help_of};
use crate::ask::spending::Spending;
use crate::ask::value::{Given, Output, Shape, Text};
use crate::atomic_file::AtomicFile;
use crate::error::{flag, message};
use crate::{Budget, Error, input};

fn possible(choice: &Named) -> PossibleValue {
    let value = PossibleValue::new(choice.names[0]).aliases(&choice.names[1..]);
    match help_of(choice.help).replace('\n', " ") {
        help if help.is_empty() => value,
        help => value.help(help),
    }
}

/// clap only tells the arguments apart. Their values are read as any job's are.
fn argument(spec: &Spec) -> Arg {
    let (help, name) = (help_of(spec.help), spec.in_message().spelled(flag));
    let default = spec.default.map(|typed| format!(" [default: {typed}]"));
    let short = help.split("\n\n").next().unwrap_or("").replace('\n', " ");
    let mut argument = Arg::new(spec.key)
        .help(short + &default.unwrap_or_default())
        .help_heading(spec.heading)
        .required(spec.required);
    if help.contains("\n\n") {
        argument = argument.long_help(help);
    }
    let argument = match name.strip_prefix("--") {
        Some(long) => argument.long(long.to_owned()).aliases(spec.alias),
        None => argument,
    };
    if let Shape::Switch = spec.shape {
        return argument.action(ArgAction::SetTrue);
    }
    let argument = argument
        .value_name(spec.placeholder)
        .allow_negative_numbers(true);
    match spec.shape {
        Shape::Words if !spec.one_argument => argument.num_args(1..).action(ArgAction::Append),
        Shape::Repeated => argument.action(ArgAction::Append),
        Shape::Number => argument.allow_hyphen_values(!spec.positional),
        Shape::Choice(all) => {
            argument.value_parser(PossibleValuesParser::new(all.iter().map(possible)))
        }
        Shape::Input | Shape::Output | Shape::Path => {
            argument.value_parser(clap::value_parser!(PathBuf))
        }
        _ => argument,
    }
}

pub(super) fn command(
    name: &'static str,
    about: &'static str,
    examples: &'static str,
    specs: &[Spec],
) -> Command {
    Command::new(name)
        .about(about)
        .after_help(Some(examples).filter(|examples| !examples.is_empty()))
        .args(specs.iter().map(argument))
}

/// A tool's options.
pub(super) fn read<T: Field>(matches: &ArgMatches) -> Result<T, Error> {
    T::read(Arguments::collect(&T::specs(), matches, false)?.keys)
}

/// What was typed, with the input files read, and the output files found writable.
pub(super) struct Arguments {
    pub(super) keys: Keys,
    pub(super) budget: Budget,
    /// Whether an output is `-`.
    pub(super) takes_screen: bool,
    pub(super) writes_files: bool,
}

/// The value of an option that names no file.
fn typed(spec: &Spec, matches: &ArgMatches) -> Option<(&'static str, Given)> {
    let json = match spec.shape {
        Shape::Input | Shape::Output | Shape::Path => return None,
        Shape::Switch => matches.get_flag(spec.key).then_some(true)?.into(),
        _ => matches.get_many::<String>(spec.key)?.cloned().collect(),
    };
    Some((spec.key, Given::Json(spec.key, json)))
}

/// Refuses an `output` whose `file` is one that another option reads.
fn spare_inputs(
    output: &Spec,
    file: &AtomicFile,
    specs: &[Spec],
    matches: &ArgMatches,
) -> Result<(), Error> {
    let is_lost = |input: &&Spec| {
        let path = matches.try_get_one::<PathBuf>(input.key).ok().flatten();
        matches!(input.shape, Shape::Input | Shape::Path)
            && !output.renews.contains(&input.key)
            && path.is_some_and(|path| file.replaces(path))
    };
    specs.iter().find(is_lost).map_or(Ok(()), |input| {
        let (path, input) = (file.path().display(), input.in_message());
        Err(Error::input(message!(
            output.in_message(),
            " would replace {path}, which is read as ",
            input,
            "; choose another file"
        )))
    })
}

/// Whether an argument is no file, and does not look like the name of one.
fn is_text(argument: &Path) -> bool {
    let text = argument.to_string_lossy().replace("..", "");
    text != "-" && !text.contains(['.', '/', '\\']) && !argument.exists()
}

impl Arguments {
    pub(super) fn collect(specs: &[Spec], matches: &ArgMatches, json: bool) -> Result<Self, Error> {
        let of_budget = Spending::specs();
        let spending = (specs.iter())
            .filter(|spec| of_budget.iter().any(|own| own.key == spec.key))
            .filter_map(|spec| typed(spec, matches));
        let budget = Spending::read(Keys::of_command(spending.collect()))?.apply(Budget::default());
        let mut given = Vec::from_iter(specs.iter().filter_map(|spec| typed(spec, matches)));
        let (mut takes_screen, mut files) = (false, Vec::<AtomicFile>::new());
        for spec in specs {
            let Ok(Some(path)) = matches.try_get_one::<PathBuf>(spec.key) else {
                continue;
            };
            let clash = || {
                let path = path.display();
                Error::input(format_args!(
                    "two outputs would both go to {path}; give each its own file"
                ))
            };
            let value = match spec.shape {
                Shape::Input if spec.or_text && is_text(path) => {
                    Given::Json(spec.key, path.to_string_lossy().into())
                }
                Shape::Input => Given::Input(Text {
                    name: Some(input::name(path).into()),
                    text: input::read_text(path, budget.input_limit())?,
                }),
                Shape::Output if path == Path::new("-") => {
                    if json || std::mem::replace(&mut takes_screen, true) {
                        return Err(clash());
                    }
                    Given::Output(Output::Screen)
                }
                Shape::Output => {
                    let file = AtomicFile::claim(path)?;
                    if files.iter().any(|other| file.replaces(other.path())) {
                        return Err(clash());
                    }
                    spare_inputs(spec, &file, specs, matches)?;
                    files.push(file.clone());
                    Given::Output(Output::File(file))
                }
                _ => Given::Path(path.clone()),
            };
            given.push((spec.key, value));
        }
        Ok(Self {
            keys: Keys::of_command(given),
            budget,
            takes_screen,
            writes_files: !files.is_empty(),
        })
    }
}
