//! The polynomial that makes a field, as an option or a file states it.

use std::str::FromStr;

use nimlock_verify::Field;

use crate::Error;
use crate::wording::quoted;

/// No field here has a higher degree, and a longer polynomial is no modulus.
const MOST_TERMS: usize = 17;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Polynomial {
    /// From the constant term up.
    Coefficients(Vec<i64>),
    /// Its digits in base p are the coefficients: 13 is x^3+x^2+1.
    Number(u32),
}

/// The variable and the coefficients of `2*x^2+x-1`, which has no spaces.
fn parse(text: &str) -> Option<(&str, Vec<i64>)> {
    let (mut variable, mut coefficients, mut rest) = ("", Vec::new(), text);
    while !rest.is_empty() {
        let sign = if rest.starts_with('-') { -1 } else { 1 };
        rest = rest.strip_prefix(['+', '-']).unwrap_or(rest);
        let term;
        (term, rest) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let power = term.trim_start_matches(|c: char| c.is_ascii_digit());
        let times: u32 = match &term[..term.len() - power.len()] {
            "" if !power.is_empty() => 1,
            digits => digits.parse().ok()?,
        };
        let power = power.strip_prefix('*').unwrap_or(power);
        let (name, exponent) = power
            .split_once('^')
            .unwrap_or((power, if power.is_empty() { "0" } else { "1" }));
        let is_letter = name.chars().count() == 1 && name.chars().all(char::is_alphabetic);
        if !power.is_empty() {
            let is_name = is_letter || matches!(name, "alpha" | "omega" | "beta");
            (is_name && ["", name].contains(&variable)).then(|| variable = name)?;
        }
        let exponent = exponent
            .parse()
            .ok()
            .filter(|&exponent: &usize| exponent < MOST_TERMS)?;
        coefficients.resize(coefficients.len().max(exponent + 1), 0);
        coefficients[exponent] += sign * i64::from(times);
    }
    (!text.is_empty()).then_some((variable, coefficients))
}

impl Polynomial {
    /// `13`, `0xd` or `0b1101`.
    pub(super) fn of_number(text: &str) -> Option<Self> {
        let (digits, base) = super::words::integer(text)?;
        u32::from_str_radix(digits, base).ok().map(Self::Number)
    }

    /// Those in a line of text that could make a field: `x^3 + x + 1`, or the rule `a^3 = a + 1`.
    pub(super) fn all_in(line: &str) -> Vec<Self> {
        let mut tight = String::new();
        for word in line.split_whitespace() {
            let signs = ['+', '-', '*', '^', '='];
            tight.push_str(if word.starts_with(signs) || tight.ends_with(signs) {
                ""
            } else {
                " "
            });
            tight.push_str(word);
        }
        for (other, usual) in [
            ("**", "^"),
            ("²", "^2"),
            ("³", "^3"),
            ("⁴", "^4"),
            ("⁵", "^5"),
            ("−", "-"),
        ] {
            tight = tight.replace(other, usual);
        }
        let runs = tight.split(|c: char| !c.is_alphanumeric() && !"+-*^=".contains(c));
        let of_run = |run: &str| {
            let mut sides = run.split('=').filter_map(parse);
            let (variable, mut left) = sides.find(|(_, coefficients)| coefficients.len() > 2)?;
            let right = sides
                .next()
                .filter(|(name, _)| ["", variable].contains(name));
            (left.iter_mut().zip(right.unwrap_or_default().1))
                .for_each(|(left, right)| *left -= right);
            // A length such as q^2+q+1 is a number.
            let is_sum = left.iter().filter(|&&times| times != 0).count() > 1;
            (is_sum && !"qnkmpr".contains(variable)).then_some(Self::Coefficients(left))
        };
        runs.filter_map(of_run).collect()
    }

    /// The coefficients modulo `prime`, from the constant term up to the last that is not 0.
    pub(super) fn modulo(&self, prime: u32) -> Vec<u32> {
        let mut coefficients: Vec<u32> = match self {
            Self::Coefficients(all) => all
                .iter()
                .map(|times| times.rem_euclid(prime.into()) as u32)
                .collect(),
            Self::Number(number) => {
                let rests = std::iter::successors(Some(*number), |rest| Some(rest / prime));
                rests.take(32).map(|rest| rest % prime).collect()
            }
        };
        while coefficients.pop_if(|last| *last == 0).is_some() {}
        coefficients
    }

    /// The field of `size` elements that it makes, if it makes one.
    pub(super) fn field(&self, size: u32) -> Option<Field> {
        let (prime, _) = Field::prime_power(size)?;
        Field::modulo(prime, &self.modulo(prime)).filter(|field| field.size() == size)
    }

    /// `x^3+x^2+1`.
    pub(super) fn shown(&self, prime: u32) -> String {
        let term = |(power, times): (usize, u32)| {
            let factor = if times == 1 {
                String::new()
            } else {
                times.to_string()
            };
            (times > 0).then(|| match power {
                0 => times.to_string(),
                1 => format!("{factor}x"),
                _ => format!("{factor}x^{power}"),
            })
        };
        Vec::from_iter(
            self.modulo(prime)
                .into_iter()
                .enumerate()
                .rev()
                .filter_map(term),
        )
        .join("+")
    }

    /// The modulus of `field`.
    pub(super) fn of_field(field: &Field) -> Self {
        let (size, prime) = (field.size(), field.prime());
        Self::Number(size + field.negative(field.multiply(size / prime, prime)))
    }
}

impl FromStr for Polynomial {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_one = |all: &Vec<Self>| all.len() == 1 && !text.contains([',', '(', '/']);
        let written = || Some(Self::all_in(text)).filter(is_one)?.pop();
        Self::of_number(text.trim()).or_else(written).ok_or_else(|| {
            Error::input(format_args!(
                "{} is no polynomial of degree 2 or more; write it as x^3+x^2+1, or as the number 13",
                quoted(text)
            ))
        })
    }
}
