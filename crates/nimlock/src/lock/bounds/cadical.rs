//! Running the SAT solver CaDiCaL, and reading its proof in the LRAT format.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nimlock_limits::Limits;
use nimlock_verify::Lock;
use nimlock_verify::bound::{Formula, Lemma, Proof, Refutation};
use tempfile::TempDir;

use super::programs::write_dimacs;
use crate::budget::Meter;
use crate::lock::bounds::answer::Pending;

/// A longer proof would make a certificate that nobody wants to keep.
const LONGEST_PROOF: u64 = 200_000_000;

/// Sets the solver to work on another core, if it is installed.
pub(super) fn start(lock: &Lock, lower: u32, meter: &Meter) -> Option<Pending> {
    let solver = Cadical::start(lock, lower, meter)?;
    Some(Box::new(|go_on| solver.proof(go_on)))
}

/// A running solver, which is stopped when this is dropped.
struct Cadical {
    child: Child,
    folder: TempDir,
    lower: u32,
    /// The most bytes of proof that are read.
    longest: u64,
}

impl Cadical {
    /// Asks whether fewer than `lower` tries will do, if the lock is small and the solver is there.
    fn start(lock: &Lock, lower: u32, meter: &Meter) -> Option<Self> {
        let (formula, folder) = (
            meter
                .checking(|limits| Formula::new(lock, lower - 1, limits))
                .ok()?,
            tempfile::tempdir().ok()?,
        );
        let mut clauses = BufWriter::new(File::create(folder.path().join("lock.cnf")).ok()?);
        write_dimacs(&formula, &mut clauses)
            .and_then(|()| clauses.flush())
            .ok()?;
        // `--plain` keeps to steps that unit propagation can check.
        let mut command = Command::new("cadical");
        command.args(["--quiet", "--plain", "--lrat", "--no-binary"]);
        command.args(["lock.cnf", "lock.lrat"].map(|name| folder.path().join(name)));
        let child = command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        Some(Self {
            child,
            folder,
            lower,
            longest: LONGEST_PROOF.min(meter.memory() / 16),
        })
    }

    /// Waits for a refutation, which the checker has yet to judge.
    fn proof(mut self, limits: &Limits) -> Option<Proof> {
        const UNSATISFIABLE: i32 = 20;
        let path = self.folder.path().join("lock.lrat");
        let short = || fs::metadata(&path).map_or(true, |file| file.len() <= self.longest);
        let status = loop {
            match self.child.try_wait().ok()? {
                Some(status) => break status,
                None if limits.has_time() && short() => {
                    std::thread::sleep(Duration::from_millis(20))
                }
                None => return None,
            }
        };
        (status.code() == Some(UNSATISFIABLE) && short()).then_some(())?;
        let text = fs::read_to_string(&path).ok()?;
        let lemmas: Option<_> = text
            .lines()
            .filter(|line| !line.contains('d'))
            .map(|line| lemma(line).filter(|_| limits.has_time()))
            .collect();
        Some(
            Refutation {
                lower: self.lower,
                lemmas: lemmas?,
            }
            .into(),
        )
    }
}

/// `number literals 0 hints 0`.
fn lemma(line: &str) -> Option<Lemma> {
    let mut words = line.split_whitespace();
    let number = words.next()?.parse().ok()?;
    let literals: Option<_> = words
        .by_ref()
        .take_while(|&word| word != "0")
        .map(|word| word.parse().ok())
        .collect();
    let hints: Option<_> = words
        .take_while(|&word| word != "0")
        .map(|word| word.parse().ok())
        .collect();
    Some(Lemma(number, literals?, hints?))
}

impl Drop for Cadical {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs CaDiCaL on the path"]
    fn the_solver_refutes_only_what_is_impossible() {
        let lock = Lock::new(vec![3, 3, 3], 1).unwrap();
        let budget = crate::Budget::default();
        let proof = |lower| start(&lock, lower, &budget.start(None)).unwrap()(&Limits::NONE);
        assert_eq!(
            proof(5)
                .unwrap()
                .check(&lock, &nimlock_limits::Limits::NONE),
            Ok(5u8.into())
        );
        assert_eq!(proof(6), None);
    }
}
