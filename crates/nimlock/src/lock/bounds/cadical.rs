//! Running the SAT solver CaDiCaL, and reading its proof in the LRAT format.
//!
//! The proof comes through a pipe, so it is never on disk. The solver writes to it all the time, and so
//! ends by itself once nobody reads: when the proof is too long, or when nimlock has been killed.

use std::io::{BufRead, BufReader, BufWriter, Read, Seek};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use nimlock_limits::Limits;
use nimlock_verify::Lock;
use nimlock_verify::bound::{Formula, Lemma, Proof, Refutation};

use super::programs::write_dimacs;

/// A longer proof would make a certificate that nobody wants to keep.
const LONGEST_PROOF: u64 = 200_000_000;

/// A running solver, which is stopped when this is dropped.
pub(super) struct Cadical {
    child: Child,
    lemmas: Receiver<Option<Vec<Lemma>>>,
    lower: u32,
}

impl Cadical {
    /// Asks on another core whether fewer than `lower` tries will do, if the lock is small and the
    /// solver is installed.
    pub(super) fn start(lock: &Lock, lower: u32, limits: &Limits) -> Option<Self> {
        let formula = Formula::new(lock, lower - 1, limits).ok()?;
        let mut clauses = BufWriter::new(tempfile::tempfile().ok()?);
        write_dimacs(&formula, &mut clauses).ok()?;
        let mut clauses = clauses.into_inner().ok()?;
        clauses.rewind().ok()?;
        // `--plain` keeps to steps that unit propagation can check.
        let child = Command::new("cadical")
            .args(["--quiet", "--plain", "--lrat", "--no-binary", "-", "-"])
            .stdin(clauses)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        let (sender, lemmas) = mpsc::channel();
        let mut solver = Self {
            child,
            lemmas,
            lower,
        };
        let proof = (solver.child.stdout.take()?).take(LONGEST_PROOF.min(limits.memory / 16));
        let reader =
            std::thread::Builder::new().spawn(move || sender.send(refutation(proof)).is_ok());
        reader.is_ok().then_some(solver)
    }

    /// Waits for a refutation, which the checker has yet to judge.
    pub(super) fn proof(self, limits: &Limits) -> Option<Proof> {
        loop {
            match self.lemmas.recv_timeout(Duration::from_millis(20)) {
                Err(RecvTimeoutError::Timeout) if limits.has_time() => {}
                read => {
                    let (lower, lemmas) = (self.lower, read.ok()??);
                    return Some(Refutation { lower, lemmas }.into());
                }
            }
        }
    }
}

impl Drop for Cadical {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The lemmas up to the empty clause, if it comes. Lines with a `d` delete clauses.
fn refutation(proof: impl Read) -> Option<Vec<Lemma>> {
    let mut lemmas = Vec::<Lemma>::new();
    for line in BufReader::new(proof).lines() {
        let line = line.ok()?;
        if !line.contains('d') {
            lemmas.push(lemma(&line)?);
            if lemmas.last()?.1.is_empty() {
                return Some(lemmas);
            }
        }
    }
    None
}

/// `number literals 0 hints 0`.
fn lemma(line: &str) -> Option<Lemma> {
    let mut words = line.strip_suffix(" 0")?.split_whitespace();
    let number = words.next()?.parse().ok()?;
    let literals = words.by_ref().take_while(|&word| word != "0");
    let literals: Option<_> = literals.map(|word| word.parse().ok()).collect();
    let hints: Option<_> = words.map(|word| word.parse().ok()).collect();
    Some(Lemma(number, literals?, hints?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_counts_only_if_all_of_it_is_within_the_cap() {
        let text = b"5 -1 0 2 3 0\n5 d 2 0\n6 0 5 1 0\ns UNSATISFIABLE\n";
        let lemmas = vec![Lemma(5, vec![-1], vec![2, 3]), Lemma(6, vec![], vec![5, 1])];
        assert_eq!(refutation(&text[..]), Some(lemmas));
        assert_eq!(refutation(text.take(28)), None);
        assert_eq!(refutation(&b"5 -1 0 2 3 0\ns SATISFIABLE\n"[..]), None);
    }

    #[test]
    #[ignore = "needs CaDiCaL on the path"]
    fn the_solver_refutes_only_what_is_impossible() {
        let (lock, limits) = (Lock::new(vec![3, 3, 3], 1).unwrap(), &Limits::NONE);
        let proof = |lower| Cadical::start(&lock, lower, limits).unwrap().proof(limits);
        let bound = nimlock_covers::lower::check(&lock, proof(5).unwrap(), limits);
        assert_eq!(*bound.unwrap().lower(), 5u8.into());
        assert_eq!(proof(6), None);
    }
}
