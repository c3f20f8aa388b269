//! The answer in words: the verdict, the time, what to do, and the numbered list.

use std::fmt;
use std::io::{self, Write};

use nimlock_verify::unlock::{Promise, Spindle};

use super::answer::{List, TURNING_ON, UnlockAnswer, buttons};
use super::options::LockKind;
use crate::lock::Order;
use crate::lock::real::checklist;
use crate::svg::Escaped;
use crate::wording::{counted, grouped};

/// A keypad's line has this many groups, each of this many presses.
const GROUPS: usize = 4;
const GROUP: usize = 5;

impl LockKind {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Wheels => "wheels",
            Self::Dial => "a dial",
            Self::Keybox => "a key box",
            Self::Keypad => "a keypad",
        }
    }
}

/// `40 seconds`, `33 minutes`, `5.6 hours`.
fn time(seconds: f64) -> String {
    let units = [(86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
    let (size, unit) =
        (units.into_iter().find(|(size, _)| seconds >= 2.0 * size)).unwrap_or((1.0, "second"));
    match seconds / size {
        count @ 9.95.. => format!("{} {unit}s", grouped(count.round())),
        count => match (count * 10.0).round().max(1.0) / 10.0 {
            1.0 => format!("1 {unit}"),
            count => format!("{count} {unit}s"),
        },
    }
}

fn times(count: u64) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{} times", grouped(count)),
    }
}

impl UnlockAnswer {
    fn write_verdict(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (job, steps) = (&self.job, self.steps());
        let is_narrowed = job.known.is_some()
            || job.tried.is_some()
            || job.digits.is_some()
            || job.keys.is_some()
            || job.kind == LockKind::Keybox && job.length.is_some();
        let codes = match (self.codes(), is_narrowed) {
            (1, _) => "the one code".to_owned(),
            (codes, _) => format!("all {} codes", grouped(codes)),
        } + if is_narrowed {
            " that you have not ruled out"
        } else {
            " of the lock"
        };
        match &self.list {
            List::Presses(presses) => {
                let length = presses.keypad().length;
                write!(
                    f,
                    "{} {codes}, with {length} presses to a code.",
                    counted(steps, "press holds", "presses hold")
                )?;
                if job
                    .length
                    .as_ref()
                    .is_some_and(|lengths| lengths.start() < lengths.end())
                {
                    f.write_str(" Each shorter code is the end of one of those.")?;
                }
            }
            _ => write!(f, "{} {codes}", counted(steps, "try opens", "tries open")).and_then(
                |()| match (job.wrong.unwrap_or(0), job.tolerance.unwrap_or(0)) {
                    (0, 0) => write!(f, "."),
                    (0, steps) => write!(f, ", if each number passes within {steps}."),
                    (wrong, 0) => write!(
                        f,
                        ", if any {} be wrong.",
                        counted(wrong, "wheel may", "wheels may")
                    ),
                    (wrong, steps) => write!(
                        f,
                        ", if any {wrong} may be wrong and the others pass within {steps}."
                    ),
                },
            )?,
        }
        match (self.is_optimal(), self.sequence()) {
            (true, Some(_)) => f.write_str(" This is the shortest run that does."),
            (true, None) => f.write_str(" No shorter list does."),
            (false, _) => write!(
                f,
                " Fewer may do, but it is proved that it takes at least {}.",
                grouped(self.lower())
            ),
        }
    }

    fn write_time(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pace = self.pace.as_secs_f64();
        match (self.diallings(), self.sequence()) {
            (Some(diallings), _) => write!(
                f,
                "You dial from the start {}. At {} for that, and {} to turn on",
                times(diallings),
                time(pace),
                time(pace * TURNING_ON)
            ),
            (_, Some(_)) => write!(f, "At {} a press", time(pace)),
            _ => write!(f, "At {} a try", time(pace)),
        }?;
        write!(f, ", the whole list takes {}.", time(self.seconds()))
    }

    fn write_order(&self, promise: &Promise, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (promise, self.job.order) {
            (Promise::NearestFirst(_), _) => f.write_str(
                "\nThe tries most like your code come first: by how many places differ, and then by how far.",
            ),
            (Promise::FewestDiallings(_), _) => f.write_str(" No order of these tries redials less."),
            (_, Some(Order::Clicks)) => f.write_str("\nThe order keeps the turning short."),
            (_, Some(Order::Chance)) => f.write_str("\nThe tries that open the most come first."),
            _ => Ok(()),
        }?;
        if self.job.popular {
            let among = if self.job.near.is_some() {
                "Among equals, codes"
            } else {
                "Codes"
            };
            write!(
                f,
                "\n{among} that people like come first: repeats, runs, years and dates. No chance is claimed for them."
            )?;
        }
        Ok(())
    }

    /// The number of lines in the list.
    fn lines(&self) -> usize {
        self.sequence().map_or(self.size() as usize, |run| {
            run.len().div_ceil(GROUPS * GROUP)
        })
    }

    /// Appends `symbols` in the lock's own labels.
    fn spell(&self, symbols: &[u32], line: &mut String) {
        for (place, &symbol) in symbols.iter().enumerate() {
            line.extend((place > 0 && !self.is_packed).then_some(' '));
            line.push_str(&self.labels[place.min(self.labels.len() - 1)][symbol as usize]);
        }
    }

    /// Appends the line of the list at this place, without its number.
    fn line(&self, at: usize, line: &mut String) {
        match (&self.list, self.dial()) {
            (_, Some((_, tries))) => {
                let (turns, widest) = (
                    self.turns(at),
                    self.labels[0].last().map_or(0, String::len) + 1,
                );
                let blanks = std::iter::repeat_n("", tries.rings() - turns.len());
                let cells = blanks.chain(turns.iter().map(String::as_str));
                let cells = Vec::from_iter(cells.map(|cell| format!("{cell:widest$}")));
                line.push_str(cells.join(" ").trim_end());
            }
            (List::Route(route), _) => self.spell(route.list().list().tries().get(at), line),
            (List::Sets(sets), _) => self.spell(&buttons(sets.sets()[at]), line),
            (List::Presses(presses), _) => {
                let groups = presses.sequence()[at * GROUPS * GROUP..].chunks(GROUP);
                for (place, group) in groups.take(GROUPS).enumerate() {
                    line.push_str(if place > 0 { "  " } else { "" });
                    self.spell(group, line);
                }
            }
        }
    }

    /// Writes the numbered list, in the lock's own labels.
    pub fn write_list(&self, mut out: impl Write) -> io::Result<()> {
        let (mut line, mut digits) = (String::new(), itoa::Buffer::new());
        let width = digits.format(self.lines()).len();
        (0..self.lines()).try_for_each(|at| {
            let number = digits.format(at + 1);
            line.clear();
            line.extend(std::iter::repeat_n(' ', width - number.len()));
            line.extend([number, ". "]);
            self.line(at, &mut line);
            line.push('\n');
            out.write_all(line.as_bytes())
        })
    }

    /// Writes a page of HTML to print and tick off, which needs no other file.
    pub fn write_checklist(&self, mut out: impl Write) -> io::Result<()> {
        let line = |at: usize| {
            let mut line = String::from(" ");
            self.line(at, &mut line);
            line
        };
        // Lines get no shorter along a list, but for those that go on with a turn or a run.
        let width = [0, self.lines() - 1].map(|at| line(at).chars().count() + 1);
        let page = checklist::Page {
            title: &format!("What to try on {}", self.job.kind.noun()),
            words: &self.to_string(),
            width: width[0].max(width[1]),
            lines: self.lines(),
        };
        page.write(&mut out, &|at, out| {
            write!(out, "<code>{}</code>", Escaped(&line(at)))
        })
    }
}

/// How the numbers of a code of this `length` are dialled.
fn write_dialling(spindle: Spindle, length: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let way = |place| {
        if spindle.turns_right(place) {
            "right"
        } else {
            "left"
        }
    };
    write!(
        f,
        "\nR is right (clockwise), and L left. Turn {} at least {}, and stop at the first number.",
        way(0),
        counted(length, "full turn", "full turns")
    )?;
    for place in 1..length {
        let which = if place + 1 == length { "last" } else { "next" };
        match length - 1 - place {
            0 => write!(f, " Turn {} straight to the {which}.", way(place)),
            passes => write!(
                f,
                " Turn {}, pass the {which} number {}, and stop at it.",
                way(place),
                times(passes as u64)
            ),
        }?;
    }
    f.write_str(" Where a line has only its last number, let go of the shackle or handle and turn on to it.")
}

impl fmt::Display for UnlockAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_verdict(f)?;
        f.write_str("\n")?;
        self.write_time(f)?;
        match &self.list {
            List::Route(route) => self.write_order(route.promise(), f),
            List::Sets(_) => f.write_str("\nPush the buttons of a line in any order, and try the latch. Clear the box before the next."),
            List::Presses(_) => f.write_str("\nPress straight on from line to line. After a pause, go back a few presses."),
        }?;
        (self.dial()).map_or(Ok(()), |(spindle, tries)| {
            write_dialling(spindle, tries.rings(), f)
        })
    }
}
