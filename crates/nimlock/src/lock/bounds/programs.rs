//! A lock's question in the files that outside solvers read: DIMACS and LP.

use std::io::{self, Write};

use nimlock_limits::Exceeded;
use nimlock_verify::Flaw;
use nimlock_verify::bound::Formula;

use crate::Error;
use crate::budget::Meter;
use crate::lock::{Lock, own_flaw};

pub(super) fn refusal(flaw: Flaw, meter: &Meter) -> Error {
    match flaw {
        Flaw::False(limit) => Error::limit(format_args!(
            "this lock cannot be exported: {limit}; choose another"
        )),
        Flaw::Exceeded(Exceeded::Memory { needed }) => {
            meter.refuse("the export", nimlock_limits::Exceeded::Memory { needed })
        }
        stopped => own_flaw(stopped, meter),
    }
}

/// The clauses for a list of at most `tries` tries.
pub(crate) fn formula(lock: &Lock, tries: u32, meter: &Meter) -> Result<Formula, Error> {
    meter
        .checking(|limits| Formula::new(&lock.0, tries, limits))
        .map_err(|flaw| refusal(flaw, meter))
}

pub(crate) fn write_dimacs(formula: &Formula, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "c Variable i, up to {}, says that combination i - 1 is a try; ring 1 counts fastest.",
        formula.words.len()
    )?;
    writeln!(out, "p cnf {} {}", formula.variables, formula.clauses.len())?;
    formula.clauses.iter().try_for_each(|clause| {
        clause
            .iter()
            .try_for_each(|literal| write!(out, "{literal} "))?;
        writeln!(out, "0")
    })
}

/// The set-cover program, in the LP format of CPLEX. `x0_2_1` says that 0 2 1 is a try.
pub(crate) fn write_lp(formula: &Formula, out: &mut dyn Write) -> io::Result<()> {
    let name = |word: &Vec<u32>| {
        format!(
            "x{}",
            word.iter()
                .map(u32::to_string)
                .collect::<Vec<_>>()
                .join("_")
        )
    };
    let names: Vec<String> = formula.words.iter().map(name).collect();
    // Readers of the format limit the length of a line.
    let joined = |terms: Vec<&str>, sign: &str| {
        terms
            .chunks(6)
            .map(|line| line.join(sign))
            .collect::<Vec<_>>()
            .join(&format!("\n {sign}"))
    };
    let all = || names.iter().map(String::as_str).collect();
    writeln!(
        out,
        "Minimize\n tries: {}\nSubject To",
        joined(all(), " + ")
    )?;
    for (clause, secret) in formula.clauses.iter().zip(&names) {
        let terms = clause
            .iter()
            .map(|&variable| names[variable as usize - 1].as_str())
            .collect();
        writeln!(out, " open_{secret}: {} >= 1", joined(terms, " + "))?;
    }
    writeln!(out, "Binary\n {}\nEnd", joined(all(), " "))
}
