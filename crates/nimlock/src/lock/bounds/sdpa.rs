//! The semidefinite program of a lock, for solvers that read the format of SDPA.

use std::io::{self, Write};

use nimlock_sdp::Program;
use num_bigint::BigInt;
use num_traits::float::FloatCore;

use super::programs::refusal;
use crate::Error;
use crate::budget::Meter;
use crate::lock::Lock;

/// The digits of a coefficient in an SDPA file: as many as a double-double holds.
const DIGITS: i32 = 32;

/// The semidefinite program, with every constraint.
pub(crate) fn program(lock: &Lock, meter: &Meter) -> Result<Program, Error> {
    meter
        .checking(|limits| Program::whole(&lock.0, Program::rounds(&lock.0), limits))
        .map_err(|flaw| refusal(flaw, meter))
}

/// The sparse format of SDPA, which asks that `Σ xᵢFᵢ - F₀` be semidefinite.
pub(crate) fn write(program: &Program, out: &mut dyn Write) -> io::Result<()> {
    let sizes = program
        .blocks()
        .map(|(rows, diagonal)| format!("{}{rows}", if diagonal { "-" } else { "" }));
    let (sizes, costs) = (
        Vec::from_iter(sizes),
        Vec::from_iter(program.objective().map(decimal)),
    );
    writeln!(
        out,
        "* The cube root of the least value is a lower bound on the number of tries."
    )?;
    writeln!(out, "{}\n{}", program.unknowns(), sizes.len())?;
    writeln!(out, "{}\n{}", sizes.join(" "), costs.join(" "))?;
    program.entries().try_for_each(|(unknown, place, value)| {
        let (matrix, value) = unknown.map_or((0, value.map(|part| -part)), |at| (at + 1, value));
        let [block, row, column] = place.map(|at| at + 1);
        writeln!(out, "{matrix} {block} {row} {column} {}", decimal(value))
    })
}

/// The sum of a number and a small correction, to [`DIGITS`] digits.
fn decimal(parts: [f64; 2]) -> String {
    let exponent = parts[0].abs().max(f64::MIN_POSITIVE).log10().floor() as i32 - DIGITS;
    let ten = |power: i32| BigInt::from(10).pow(power.max(0).unsigned_abs());
    let digits = |part: f64| {
        let (mantissa, twos, sign) = part.integer_decode();
        ((((ten(-exponent) * mantissa) << twos.max(0)) / ten(exponent)) >> -twos.min(0)) * sign
    };
    let all = (digits(parts[0]) + digits(parts[1])).to_string();
    match all.trim_end_matches('0') {
        "" => "0".into(),
        short => format!("{short}e{}", exponent + (all.len() - short.len()) as i32),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coefficient_keeps_the_digits_of_both_its_parts() {
        assert_eq!(decimal([-0.375, 0.0]), "-375e-3");
        assert_eq!(decimal([2f64.powi(70), -1.0]), "1180591620717411303423e0");
        assert_eq!(decimal([0.0, 0.0]), "0");
    }
}
