//! The command's surroundings: standard output, the progress line, and Ctrl-C.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::ask::reply::Terminal;
use crate::wording::{counted, grouped};
use crate::{Budget, Progress};

/// Work that ends sooner than this shows no progress line.
const QUIET_START: Duration = Duration::from_millis(200);

/// The status of a process that a signal ended before it could answer, by the shells' convention.
const INTERRUPTED: i32 = 130;

/// After a signal, a write to standard output is waited for this long.
const LONGEST_STALL: Duration = Duration::from_millis(800);

/// Set by each write to standard output as it begins, and cleared as it ends.
static WRITING: AtomicBool = AtomicBool::new(false);

/// Standard output.
pub(super) struct Screen {
    progress: ProgressBar,
    /// Whether the work goes on when the reader goes away, since it has files to write.
    outlives_reader: bool,
}

impl Screen {
    pub(super) fn new(progress: ProgressBar, outlives_reader: bool) -> Self {
        Self {
            progress,
            outlives_reader,
        }
    }

    fn attempt(&self, write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        WRITING.store(true, Ordering::Relaxed);
        let result = write();
        WRITING.store(false, Ordering::Relaxed);
        match result {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe && self.outlives_reader => {
                Ok(())
            }
            result => result,
        }
    }
}

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|| io::stdout().write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|| io::stdout().flush())
    }
}

impl Terminal for Screen {
    fn settle(&mut self) {
        self.progress.finish_and_clear();
    }

    fn aside(&mut self, words: &dyn Display) {
        self.settle();
        // The output is whole even if this fails.
        let _ = writeln!(io::stderr(), "{words}");
    }
}

/// Gives `budget` a progress line, if standard error is a terminal, and lets signals end it.
///
/// The first Ctrl-C or SIGTERM ends the budget, so that the best so far is kept; the second, the
/// process. Call it once in a process.
pub(super) fn watch(budget: Budget) -> (Budget, ProgressBar) {
    let stop = Arc::new(AtomicBool::new(false));
    let budget = budget.stop_flag(stop.clone());
    let handler = move || {
        if stop.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED);
        }
        let _ = thread::Builder::new().spawn(leave_a_stalled_reader);
    };
    // Where no handler can be set, Ctrl-C keeps its usual meaning.
    keeping_ignored(|| drop(ctrlc::set_handler(handler)));
    let line = ProgressBar::new_spinner().with_style(style("{spinner} {msg} ({elapsed})"));
    if line.is_hidden() {
        return (budget, line);
    }
    let drawn = line.clone();
    (
        budget.on_progress(move |progress| draw(&drawn, progress)),
        line,
    )
}

/// Sets handlers, but leaves ignored any signal that was, as SIGHUP is under `nohup`.
#[cfg(unix)]
#[allow(unsafe_code)]
fn keeping_ignored(set_handlers: impl FnOnce()) {
    use libc::{SIG_IGN, SIGHUP, SIGINT, SIGTERM};

    let is_ignored = |&signal: &i32| {
        // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it in.
        let action = unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action
        };
        action.sa_sigaction == SIG_IGN
    };
    let ignored = Vec::from_iter([SIGHUP, SIGINT, SIGTERM].into_iter().filter(is_ignored));
    set_handlers();
    for signal in ignored {
        // SAFETY: ignoring a signal runs no code.
        unsafe { libc::signal(signal, SIG_IGN) };
    }
}

#[cfg(not(unix))]
fn keeping_ignored(set_handlers: impl FnOnce()) {
    set_handlers();
}

/// A write into a full pipe never looks at the budget, so the process ends from outside it.
fn leave_a_stalled_reader() {
    const LOOKS: u32 = 16;
    let mut stalled = 0;
    while stalled < LOOKS {
        thread::sleep(LONGEST_STALL / LOOKS);
        stalled = if WRITING.load(Ordering::Relaxed) {
            stalled + 1
        } else {
            0
        };
    }
    std::process::exit(INTERRUPTED);
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner())
}

fn draw(line: &ProgressBar, progress: Progress) {
    if line.elapsed() < QUIET_START || line.is_finished() {
        return;
    }
    match progress {
        Progress::Tries { best, lower } => {
            let best = best.map_or("no list yet".to_owned(), |best| {
                format!("best so far {}", counted(best, "try", "tries"))
            });
            line.set_message(format!("searching: {best}, lower bound {}", grouped(lower)));
        }
        Progress::Cells { done, total } => {
            let total = total.map_or(String::new(), |total| format!(" of {}", grouped(total)));
            line.set_message(format!("{}{total} done", grouped(done)));
        }
        Progress::Heaps { done, total: None } => {
            line.set_message(format!("heap {}", grouped(done)))
        }
        Progress::Heaps {
            done,
            total: Some(total),
        } => {
            if line.length() != Some(total) {
                line.set_style(style(
                    "{wide_bar} {human_pos} of {human_len} heaps ({elapsed})",
                ));
                line.set_length(total);
            }
            line.set_position(done);
        }
    }
}
