//! Code that runs on many values at once, so that choosing an operator costs little for each.
//!
//! Each register knows a range that holds all its lanes. Where that shows that nothing can overflow
//! or be undefined, the loop has no test in it, and the compiler turns it into vector code.

use super::operator::{FAR, Operator, UNDEFINED};
use super::terms::{Id, Terms};

pub(super) const LANES: usize = 128;

/// Sets one register from two others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub(super) operator: Operator,
    pub(super) out: u32,
    pub(super) from: [u32; 2],
}

/// What some code may cost, in the units of a pace.
pub(super) fn work(code: &[Step]) -> usize {
    let cost = |step: &Step| match step.operator {
        Operator::IsPrime => 50,
        Operator::Gcd | Operator::IsDigit | Operator::Digits => 8,
        _ => 1,
    };
    code.iter().map(cost).sum()
}

/// Its first registers are the names that vary. Then come the inputs, and one for each step.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Program {
    names: usize,
    /// The terms that are the same in all lanes, and so come from the machine's own registers.
    pub(super) inputs: Vec<Id>,
    code: Vec<Step>,
    outputs: Vec<u32>,
    work: usize,
}

impl Program {
    /// Computes `outputs` from `names`. If `has_inputs`, what does not use those is computed already.
    pub(super) fn new(terms: &Terms, names: &[Id], outputs: &[Id], has_inputs: bool) -> Self {
        let mut steps = terms.needed(outputs);
        steps.retain(|step| !has_inputs || names.iter().any(|&name| terms.uses(step.0, name)));
        let step_of = |id: Id| steps.binary_search_by_key(&id, |step| step.0).ok();
        let operands = steps
            .iter()
            .flat_map(|step| [step.2, step.3])
            .chain(outputs.iter().copied());
        let mut inputs =
            Vec::from_iter(operands.filter(|id| !names.contains(id) && step_of(*id).is_none()));
        inputs.sort_unstable();
        inputs.dedup();
        let register = |id: Id| match (step_of(id), inputs.binary_search(&id)) {
            (Some(at), _) => (names.len() + inputs.len() + at) as u32,
            (_, Ok(at)) => (names.len() + at) as u32,
            _ => names.iter().take_while(|&&name| name != id).count() as u32,
        };
        let code = Vec::from_iter(steps.iter().map(|&(out, operator, a, b)| Step {
            operator,
            out: register(out),
            from: [a, b].map(register),
        }));
        Self {
            names: names.len(),
            outputs: outputs.iter().copied().map(register).collect(),
            work: 1 + work(&code),
            inputs,
            code,
        }
    }
}

#[derive(Clone)]
pub(super) struct Register {
    pub(super) lanes: [i64; LANES],
    /// It starts at [`UNDEFINED`] if a lane may be that.
    pub(super) range: [i64; 2],
}

#[derive(Default)]
pub(super) struct Lanes(Vec<Register>);

impl Lanes {
    /// The registers of the names, to be filled before a run.
    pub(super) fn names(&mut self, program: &Program) -> &mut [Register] {
        let needed = program.names + program.inputs.len() + program.code.len();
        let (lanes, range) = ([0; LANES], [0; 2]);
        if self.0.len() < needed {
            self.0.resize(needed, Register { lanes, range });
        }
        &mut self.0[..program.names]
    }

    /// Runs the first `count` lanes, and returns the work done.
    pub(super) fn run(&mut self, program: &Program, inputs: &[i64], count: usize) -> usize {
        for (register, &input) in self.0[program.names..].iter_mut().zip(&program.inputs) {
            register.lanes[..count].fill(inputs[input]);
            register.range = [inputs[input]; 2];
        }
        for step in &program.code {
            let (earlier, later) = self.0.split_at_mut(step.out as usize);
            let (out, [a, b]) = (
                &mut later[0],
                step.from.map(|register| &earlier[register as usize]),
            );
            let lanes = &mut out.lanes[..count];
            out.range = unchecked(step.operator, lanes, a, b).unwrap_or_else(|| {
                step.operator.apply_to_all(lanes, &a.lanes, &b.lanes);
                range(lanes)
            });
        }
        count * program.work / 2
    }

    pub(super) fn output(&self, program: &Program, index: usize) -> &Register {
        &self.0[program.outputs[index] as usize]
    }
}

/// The least and the greatest.
#[inline]
pub(super) fn range(values: &[i64]) -> [i64; 2] {
    (values.iter()).fold([FAR, UNDEFINED], |range, &value| {
        [range[0].min(value), range[1].max(value)]
    })
}

/// Applies the operator and returns the range of its results, if the operands' ranges make that easy.
fn unchecked(operator: Operator, out: &mut [i64], a: &Register, b: &Register) -> Option<[i64; 2]> {
    const SAFE: i64 = 1 << 61;
    let ([a_low, a_high], [b_low, b_high]) = (a.range, b.range);
    (a_low.min(b_low) > -SAFE && a_high.max(b_high) < SAFE).then_some(())?;
    macro_rules! each {
        ($range:expr, $apply:expr) => {{
            let (range, apply) = ($range, $apply);
            let operands = a.lanes.iter().zip(&b.lanes);
            (out.iter_mut().zip(operands)).for_each(|(out, (&a, &b))| *out = apply(a, b));
            range
        }};
    }
    // Signs stand in for comparisons, which plain vector code lacks for 64 bits.
    let is_negative = |x: i64| (x as u64 >> 63) as i64;
    let is_true = |x: i64| is_negative(x | x.wrapping_neg());
    let lesser = |a: i64, b: i64| b.wrapping_add(a.wrapping_sub(b) & (a.wrapping_sub(b) >> 63));
    let times = |a: i64, b: i64| u64::from(a as u32).wrapping_mul((b as u32).into()) as i64;
    let are_natural = a_low.min(b_low) >= 0;
    let are_short = are_natural && a_high.max(b_high) < 1 << 31;
    Some(match operator {
        Operator::Plus => each!([a_low + b_low, a_high + b_high], i64::wrapping_add),
        Operator::Minus => each!([a_low - b_high, a_high - b_low], i64::wrapping_sub),
        Operator::Times if are_short => each!([a_low * b_low, a_high * b_high], times),
        Operator::Min => each!([a_low.min(b_low), a_high.min(b_high)], lesser),
        Operator::Max => each!([a_low.max(b_low), a_high.max(b_high)], |a: i64, b: i64| a
            ^ b
            ^ lesser(a, b)),
        Operator::Less => each!([0, 1], |a: i64, b| is_negative(a.wrapping_sub(b))),
        Operator::More => each!([0, 1], |a, b: i64| is_negative(b.wrapping_sub(a))),
        Operator::AtLeast => each!([0, 1], |a: i64, b| is_negative(!a.wrapping_sub(b))),
        Operator::AtMost => each!([0, 1], |a, b: i64| is_negative(!b.wrapping_sub(a))),
        Operator::Equal => each!([0, 1], |a: i64, b: i64| is_true(a ^ b) ^ 1),
        Operator::Unequal => each!([0, 1], |a: i64, b: i64| is_true(a ^ b)),
        Operator::And => each!([0, 1], |a, b| is_true(a) & is_true(b)),
        Operator::Or => each!([0, 1], |a: i64, b: i64| is_true(a | b)),
        Operator::BitAnd if are_natural => each!([0, a_high.min(b_high)], |a: i64, b: i64| a & b),
        Operator::BitOr if are_natural => each!([0, a_high + b_high], |a: i64, b: i64| a | b),
        Operator::Xor if are_natural => each!([0, a_high + b_high], |a: i64, b: i64| a ^ b),
        Operator::Quotient | Operator::Remainder if are_short && b_low == b_high && b_low > 0 => {
            // With m just above 2^s / b, the error of a·m / 2^s is below a / 2^s, and so below 1 / b.
            let shift = 31 + (b_low as u64).next_power_of_two().ilog2();
            let inverse = (1 << shift) / b_low + 1;
            let quotient = |a| (times(a, inverse) as u64 >> shift) as i64;
            match operator {
                Operator::Quotient => each!([a_low / b_low, a_high / b_low], |a, _| quotient(a)),
                _ => each!([0, b_low - 1], |a: i64, b| a
                    .wrapping_sub(times(quotient(a), b))),
            }
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn unchecked_lanes_agree_with_the_operators_and_keep_to_their_range() {
        use Operator::*;
        let (mut random, mut compared) = (Xoshiro256PlusPlus::seed_from_u64(5), 0);
        for _ in 0..2000 {
            let [a, b] = [(); 2].map(|()| {
                let high = (1i64 << [1, 3, 20, 31, 32, 61, 62][random.random_range(0..7)])
                    - random.random_range(0..3);
                let low = [0, -high, high, high / 3][random.random_range(0..4)];
                let high = if random.random_ratio(1, 4) { low } else { high };
                let lanes = std::array::from_fn(|lane| {
                    if lane == 0 {
                        high
                    } else {
                        random.random_range(low..=high)
                    }
                });
                let range = range(&lanes);
                Register { lanes, range }
            });
            let arithmetic = [
                Plus, Minus, Times, Min, Max, BitAnd, BitOr, Xor, Quotient, Remainder,
            ];
            for operator in arithmetic
                .into_iter()
                .chain([Less, More, AtLeast, AtMost, Equal, Unequal, And, Or])
            {
                let (mut found, mut expected) = ([0; LANES], [0; LANES]);
                if let Some([low, high]) = unchecked(operator, &mut found, &a, &b) {
                    operator.apply_to_all(&mut expected, &a.lanes, &b.lanes);
                    assert!(
                        found == expected && found.iter().all(|value| (low..=high).contains(value)),
                        "{operator:?}"
                    );
                    compared += usize::from(operator == Remainder);
                }
            }
        }
        assert!(compared > 50, "{compared}");
    }
}
