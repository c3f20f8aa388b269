//! The command line: arguments become a request, and its reply is printed.

mod arguments;
mod atlas;
mod hunt;
mod play;
#[cfg(feature = "serve")]
mod serve;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command};

use self::arguments::{Arguments, command};
use self::terminal::{Screen, watch};
use crate::ask::kind::Kind;
use crate::ask::reply::{Printer, Reply, Terminal};
use crate::job::KINDS;
use crate::{Error, ErrorKind};

const ABOUT: &str = "Solves take-away games and broken combination locks, and proves its answers";

const EXAMPLES: &str = "\
Examples:
  nimlock nim 3 5 8                   who wins, and by which move
  nimlock nim 3 5 8 --explain         the method, step by step
  nimlock play                        a game against the computer
  nimlock serve                       a page to play on, and to see the cube
  nimlock lock 8 8 8                  the fewest tries when 2 of 3 rings must match
  nimlock lock 3^6 --out tries.txt    search for a short list, and save it
  nimlock check tries.txt             verify anyone's list
  nimlock pool 1X2 1X2 1X 1 X2        a football-pool system with at most one match wrong

Exit status: 0 answered, 1 `check` found the claim false, 2 bad input or past a limit.";

type Tool = (fn() -> Command, fn(&ArgMatches) -> Result<(), Error>);

/// The commands that are no single question.
const TOOLS: &[Tool] = &[
    (play::declare, play::run),
    #[cfg(feature = "serve")]
    (serve::declare, serve::run),
    (hunt::declare, hunt::run),
    (atlas::declare, atlas::run),
    (declare_completions, print_completions),
];

fn declare() -> Command {
    let json = Arg::new("json").long("json").action(ArgAction::SetTrue);
    let questions = KINDS.iter().filter_map(|kind| {
        let question = command(kind.name, kind.about?, kind.examples, &kind.specs());
        Some(question.arg(json.clone().help("Answer in JSON")))
    });
    command("nimlock", ABOUT, EXAMPLES, &[])
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(questions.chain(TOOLS.iter().map(|tool| tool.0())))
}

/// Runs the `nimlock` command on this process's arguments. Not part of the stable API.
pub fn run_command() -> ExitCode {
    let (matches, mut holds) = (declare().get_matches(), true);
    let answered = matches.subcommand().map_or(Ok(()), |(name, matches)| {
        let is_named = |kind: &&Kind| kind.name == name && kind.about.is_some();
        if let Some(kind) = KINDS.iter().find(is_named) {
            return ask(kind, matches, &mut holds);
        }
        let tool = TOOLS.iter().find(|tool| tool.0().get_name() == name);
        tool.map_or(Ok(()), |tool| tool.1(matches))
    });
    match answered {
        Err(error) if error.kind() != ErrorKind::ClosedPipe => {
            // With standard error gone too, the status is all that can be said.
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        // The status is the verdict, whether or not anyone reads the words.
        _ => ExitCode::from(u8::from(!holds)),
    }
}

fn ask(kind: &Kind, matches: &ArgMatches, holds: &mut bool) -> Result<(), Error> {
    let json = matches.get_flag("json");
    let given = Arguments::collect(&kind.specs(), matches, json)?;
    let (request, _) = kind.read(given.keys)?;
    let (budget, progress) = watch(given.budget.running());
    let mut screen = Screen::new(progress, given.writes_files);
    let printer = Printer {
        terminal: &mut screen,
        json,
        taken: given.takes_screen,
    };
    let mut reply = Reply::new(&budget, Some(printer));
    let answered = request.answer(&budget, &mut reply);
    *holds = reply.holds;
    screen.settle();
    answered
}

fn declare_completions() -> Command {
    let examples = "Examples:\n  source <(nimlock completions bash)\n  \
        nimlock completions fish > ~/.config/fish/completions/nimlock.fish";
    let shell = Arg::new("SHELL").value_parser(clap::value_parser!(clap_complete::Shell));
    let about = "Print a completion script for your shell";
    command("completions", about, examples, &[]).arg(shell.required(true))
}

fn print_completions(matches: &ArgMatches) -> Result<(), Error> {
    // The generator panics on a failed write, so it gets memory to write to.
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<clap_complete::Shell>("SHELL") {
        clap_complete::generate(shell, &mut declare(), "nimlock", &mut script);
    }
    Ok(io::stdout().write_all(&script)?)
}
