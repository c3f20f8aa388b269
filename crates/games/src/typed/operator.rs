//! The operators and functions of the language, on 64-bit numbers.
//!
//! `/` and `%` round towards zero, and a number counts as true unless it is 0. What is undefined or
//! would overflow is [`UNDEFINED`], which spreads to all that uses it, except where the left side
//! of `&&` or `||` decides. So compiled code needs no jumps.

use super::numbers::{digits, gcd, is_prime};

/// Stands for a value that is undefined.
pub(super) const UNDEFINED: i64 = i64::MIN;

/// The end of a loop that nothing bounds. Its negative is the other end.
pub(super) const FAR: i64 = i64::MAX;

macro_rules! operators {
    ($($(#[$doc:meta])* $name:ident),*) => {
        /// One that takes a single number ignores its second.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(super) enum Operator {
            $($(#[$doc])* $name),*
        }

        impl Operator {
            /// Applies it to many pairs, with a loop of its own for each operator.
            pub(super) fn apply_to_all(self, out: &mut [i64], left: &[i64], right: &[i64]) {
                let lanes = out.iter_mut().zip(left.iter().zip(right));
                match self {
                    $(Self::$name => lanes.for_each(|(out, (&a, &b))| *out = Self::$name.apply(a, b))),*
                }
            }
        }
    };
}

operators! {
    Or, And, Equal, Unequal, Less, AtMost, More, AtLeast, IsPrime, IsSquare,
    /// `a in divisors(b)`.
    IsDivisor,
    /// `a in digits(b)`.
    IsDigit,
    BitOr, BitAnd, Xor, Plus, Minus, Times, Quotient, Remainder, Power, Gcd, Min, Max, Abs, Root,
    Popcount,
    /// The digits, as a set of bits.
    Digits,
    /// The least k that a + b·k ≥ 0 allows.
    Lowest,
    /// The greatest. With b = 0 it allows all or none.
    Highest,
    /// The k at which a + b·k is 0, for b other than 0, or else `-FAR`.
    Zero
}

/// Each function, and the number of its arguments.
pub(super) const FUNCTIONS: [(&str, Operator, usize); 10] = [
    ("gcd", Operator::Gcd, 2),
    ("min", Operator::Min, 2),
    ("max", Operator::Max, 2),
    ("pow", Operator::Power, 2),
    ("xor", Operator::Xor, 2),
    ("abs", Operator::Abs, 1),
    ("isqrt", Operator::Root, 1),
    ("popcount", Operator::Popcount, 1),
    ("is_prime", Operator::IsPrime, 1),
    ("is_square", Operator::IsSquare, 1),
];

impl Operator {
    #[inline(always)]
    pub(super) fn apply(self, a: i64, b: i64) -> i64 {
        if a == UNDEFINED || b == UNDEFINED {
            return match self {
                Self::Or if a != 0 && a != UNDEFINED => 1,
                Self::And if a == 0 => 0,
                _ => UNDEFINED,
            };
        }
        let defined = match self {
            Self::Or => Some((a != 0 || b != 0).into()),
            Self::And => Some((a != 0 && b != 0).into()),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::More => Some((a > b).into()),
            Self::AtLeast => Some((a >= b).into()),
            Self::IsPrime => Some((a > 1 && is_prime(a as u64)).into()),
            Self::IsSquare => Some((a >= 0 && a.isqrt().pow(2) == a).into()),
            Self::IsDivisor => Some((a > 0 && b > 0 && b % a == 0).into()),
            Self::IsDigit => (b >= 0)
                .then(|| (0..10).contains(&a) && digits(b) >> a & 1 == 1)
                .map(i64::from),
            Self::BitOr => Some(a | b),
            Self::BitAnd => Some(a & b),
            Self::Xor => Some(a ^ b),
            Self::Plus => a.checked_add(b),
            Self::Minus => a.checked_sub(b),
            Self::Times => a.checked_mul(b),
            Self::Quotient => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::Power => u32::try_from(b).ok().and_then(|b| a.checked_pow(b)),
            Self::Gcd => Some(gcd(a.unsigned_abs(), b.unsigned_abs()) as i64),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Abs => Some(a.abs()),
            Self::Root => a.checked_isqrt(),
            Self::Popcount => (a >= 0).then(|| a.count_ones().into()),
            Self::Digits => (a >= 0).then(|| digits(a).into()),
            Self::Lowest if b > 0 => Some(-a.div_euclid(b)),
            Self::Lowest => Some(-FAR),
            Self::Highest if b < 0 => Some(a.div_euclid(-b)),
            Self::Highest => Some(if b > 0 || a >= 0 { FAR } else { -FAR }),
            Self::Zero => Some(if a % b == 0 { -a / b } else { -FAR }),
        };
        defined.unwrap_or(UNDEFINED)
    }

    /// Why it is undefined for this right side.
    pub(super) fn failure(self, b: i64) -> &'static str {
        match self {
            Self::Quotient | Self::Remainder => "divides by zero",
            Self::Root => "takes the root of a negative number",
            Self::Popcount | Self::IsDigit => "takes the digits of a negative number",
            Self::Power if b < 0 => "has a negative exponent",
            _ => "is too large for 64 bits",
        }
    }

    pub(super) fn gives_truth(self) -> bool {
        self as u8 <= Self::IsDigit as u8
    }
}
