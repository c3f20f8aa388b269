//! `nimlock play`.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::time::{SystemTime, UNIX_EPOCH};

use clap::{ArgMatches, Command};
use nimlock_games::position::{self, Rule};

use super::arguments::{command, read};
use crate::ask::choice::choices;
use crate::ask::option::{Field, options};
use crate::ask::spending::Spending;
use crate::game::options::WhichGame;
use crate::game::play::{Match, Preset};
use crate::game::{Move, PartAt, Position, Reader, Size, typed};
use crate::{Budget, Error};

const EXAMPLES: &str = "\
Examples:
  nimlock play                                     1 3 5 7 against a perfect opponent
  nimlock play --preset pile --opponent fallible   one pile of 15, and a chance
  nimlock play 7 9 --rules kayles --first computer
  nimlock play 3 4 5 --two-players";

const COMMANDS: &str = "You may also type hint, undo, help or quit.";

/// The most heaps in a game, and the most objects that are drawn in a heap.
const MOST_HEAPS: usize = 100;
const MOST_DRAWN: usize = 50;

/// A line that is longer than any move is cut here.
const LONGEST_LINE: u64 = 1 << 20;

choices! {
    #[derive(Clone, Copy, PartialEq)]
    enum Opponent {
        /// Never errs, and makes it hard when losing
        Perfect = "perfect",
        /// Plays one move in three without thinking
        Fallible = "fallible",
        /// A second player at the same keyboard
        Human = "human",
    }
}

choices! {
    #[derive(Clone, Copy, PartialEq)]
    enum First {
        You = "you" | "me",
        Computer = "computer",
    }
}

options! {
    struct Play {
        /// The sizes of the heaps [default: 1 3 5 7]
        heaps: Option<Vec<String>> = positional("HEAPS"),
        game: WhichGame = group(),
        /// Whoever takes last loses
        misere: bool = switch(),
        /// A well-known game
        preset: Option<Preset> = value("PRESET").conflicts(&["heaps", "rules", "rules_file", "max_take", "graph"]),
        /// Who moves first
        first: First = value("FIRST").default("you"),
        /// Who you play against
        opponent: Opponent = value("OPPONENT").default("perfect"),
        /// The same as --opponent human
        two_players: bool = switch().conflicts(&["opponent"]),
        /// Seed the computer's choices [default: from the clock]
        seed: Option<u64> = value("N"),
        spending: Spending = group(),
    }
}

pub(super) fn declare() -> Command {
    command(
        "play",
        "Play a game in the terminal",
        EXAMPLES,
        &Play::specs(),
    )
}

pub(super) fn run(matches: &ArgMatches) -> Result<(), Error> {
    read::<Play>(matches)?.run()
}

/// The table at which a match is played.
struct Table<'a> {
    game: Match<'a>,
    /// The player that the computer is, if any.
    computer: Option<usize>,
    out: io::Stdout,
}

impl Play {
    /// The position, and whether the last to take loses.
    fn start(&self, budget: &Budget) -> Result<(Position, bool), Error> {
        let (rules, _) = self.game.rules(budget)?;
        let (position, misere) = match (self.preset, &self.heaps, rules.0.words().opening()) {
            (Some(preset), ..) => {
                let (heaps, rules, misere) = preset.game();
                (Reader::new(&rules.parse()?, budget).read(heaps)?, misere)
            }
            (_, Some(heaps), _) => (Position::of_words(&rules, heaps, budget)?, false),
            (.., "") => {
                return Err(Error::input(
                    "there are no tokens; name the nodes that they start on",
                ));
            }
            (.., opening) => (Reader::new(&rules, budget).read(opening)?, false),
        };
        if position.heaps().len() > MOST_HEAPS {
            return Err(Error::limit(format_args!(
                "a game has at most {MOST_HEAPS} heaps; give fewer"
            )));
        }
        Ok((position, misere || self.misere))
    }

    fn run(self) -> Result<(), Error> {
        let budget = self.spending.apply(Budget::default());
        let (position, misere) = self.start(&budget)?;
        let clock = || {
            SystemTime::now()
                .duration_since(UNIX_EPOCH)
                .map_or(0, |time| time.subsec_nanos().into())
        };
        let game = Match::new(position, misere, self.seed.unwrap_or_else(clock), &budget)?;
        let computer = (!self.two_players && self.opponent != Opponent::Human)
            .then_some(usize::from(self.first == First::You));
        Table {
            game,
            computer,
            out: io::stdout(),
        }
        .play(self.opponent == Opponent::Fallible)
    }
}

impl Table<'_> {
    fn name(&self, player: usize) -> &'static str {
        match self.computer {
            None => ["Player 1", "Player 2"][player],
            Some(computer) if computer == player => "The computer",
            Some(_) => "You",
        }
    }

    fn play(&mut self, fallible: bool) -> Result<(), Error> {
        self.help()?;
        loop {
            self.draw()?;
            if let Some(winner) = self.game.winner() {
                return self.review(winner);
            }
            let player = self.game.to_move();
            let chosen = if self.computer == Some(player) {
                self.game.choose(fallible)?
            } else {
                self.ask()?
            };
            let Some(chosen) = chosen else {
                return Ok(writeln!(self.out, "The game is left unfinished.")?);
            };
            let (name, number) = (self.name(self.game.to_move()), self.game.turns.len() + 1);
            writeln!(
                self.out,
                "Move {number}. {name}: {}.",
                in_words(&self.game.position, &chosen)
            )?;
            self.game.make(chosen)?;
        }
    }

    fn help(&mut self) -> io::Result<()> {
        writeln!(
            self.out,
            "{}\n{}\n{COMMANDS}",
            self.game.rules_in_words(),
            typed::usage(&self.game.position)
        )
    }

    fn draw(&mut self) -> io::Result<()> {
        let position = &self.game.position;
        writeln!(self.out)?;
        for (number, at) in (1..).zip(position.part_starts()) {
            let heap = &position.heaps()[at];
            let (rule, count) = (
                position.rule(at),
                usize::try_from(heap).unwrap_or(usize::MAX),
            );
            let objects = match rule {
                Rule::Graph(graph) => {
                    let names: Vec<String> = graph
                        .moves(count)
                        .take(MOST_DRAWN)
                        .map(|to| Size(rule, &to.into()).to_string())
                        .collect();
                    format!(
                        "-> {}",
                        if names.is_empty() {
                            "nowhere".to_owned()
                        } else {
                            names.join(", ")
                        }
                    )
                }
                Rule::Typed(_) => String::new(),
                _ if rule.turns_coins() => {
                    if count == 0 { "no heads" } else { "is heads" }.to_owned()
                }
                _ => (0..count.min(MOST_DRAWN))
                    .map(|i| if i % 5 == 4 { "● " } else { "●" })
                    .chain((count > MOST_DRAWN).then_some("…"))
                    .collect(),
            };
            let line = format!(
                "{:>3}: {:>3}  {objects}",
                number,
                PartAt(position, at).to_string()
            );
            writeln!(self.out, "{}", line.trim_end())?;
        }
        writeln!(self.out)
    }

    /// Asks until it gets a legal move. `None` if the player leaves.
    fn ask(&mut self) -> Result<Option<position::Move>, Error> {
        loop {
            write!(self.out, "{}> ", self.name(self.game.to_move()))?;
            self.out.flush()?;
            let mut line = Vec::new();
            let ended = io::stdin()
                .lock()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .unwrap_or(0)
                == 0;
            if ended || !io::stdin().is_terminal() {
                writeln!(self.out)?;
            }
            let line = String::from_utf8_lossy(&line);
            match line.trim().to_lowercase().as_str() {
                _ if ended => return Ok(None),
                "q" | "quit" | "exit" => return Ok(None),
                "" => {}
                "?" | "help" => self.help()?,
                "h" | "hint" => self.hint()?,
                "u" | "undo" => match self.game.undo(1 + usize::from(self.computer.is_some())) {
                    true => self.draw()?,
                    false => writeln!(self.out, "There is no move of yours to take back.")?,
                },
                _ => match typed::read_move(&self.game.position, line.trim()) {
                    Ok(chosen) => return Ok(Some(chosen)),
                    Err(why) => writeln!(self.out, "Try again: {why}.")?,
                },
            }
        }
    }

    fn hint(&mut self) -> Result<(), Error> {
        let winning = self.game.winning_moves()?.into_iter().next();
        let hint = match (winning, self.game.drawing_move()?) {
            (Some(winning), _) => in_words(&self.game.position, &winning),
            (_, Some(keeping)) => format!(
                "no move wins, but this keeps a draw. {}",
                in_words(&self.game.position, &keeping)
            ),
            _ => "no move wins against perfect play. Take little, and wait for a slip".to_owned(),
        };
        Ok(writeln!(self.out, "Hint: {hint}.")?)
    }

    /// Says who won, and where the game was thrown away.
    fn review(&mut self, winner: usize) -> Result<(), Error> {
        let (name, loser) = (self.name(winner), self.name(1 - winner));
        writeln!(
            self.out,
            "{name} {}.",
            if name == "You" { "win" } else { "wins" }
        )?;
        let turns = &self.game.turns;
        let error = |at: usize| Some((at + 1, &turns[at], turns[at].missed.as_ref()?));
        match self.game.turning_point().and_then(error) {
            None => writeln!(
                self.out,
                "{loser} had a lost game from the start. {name} never erred."
            )?,
            Some((number, turn, missed)) => {
                let (made, missed) = (
                    in_words(&turn.before, &turn.made),
                    in_words(&turn.before, missed),
                );
                let better = if turn.before.rules().iter().any(Rule::has_cycle) {
                    "not have lost"
                } else {
                    "have won"
                };
                writeln!(
                    self.out,
                    "{loser} threw the game away at move {number}: {made}.\nThis would {better}: {missed}."
                )?;
                if turns.iter().filter(|turn| turn.missed.is_some()).count() == 1 {
                    writeln!(self.out, "{name} never erred.")?;
                }
            }
        }
        Ok(())
    }
}

fn in_words(position: &position::Position, changes: &position::Move) -> String {
    Move { position, changes }.with_result().to_string()
}
