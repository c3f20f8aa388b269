//! Rules as they were written, and what they mean.
//!
//! The interpreter here is the definition of the language. It is slow, and runs only where compiled
//! code has met something undefined, to say exactly whether and where that is so.

use super::Halt;
use super::numbers::{Sieve, digits};
use super::operator::{Operator, UNDEFINED};
use super::part::{MOST_NUMBERS, Part};
use super::source::{Place, Source};
use nimlock_limits::Pace;

#[derive(Clone, Debug)]
pub(super) struct Expression {
    pub(super) form: Form,
    pub(super) place: Place,
    pub(super) depth: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Number(i64),
    /// By its place among the rule's names.
    Name(usize),
    Applied(Operator, Box<[Expression; 2]>),
    In(Box<(Expression, Among)>),
}

/// What follows `in`.
#[derive(Clone, Debug)]
pub(super) enum Among {
    Range(Expression, Expression),
    List(Vec<Expression>),
    Divisors(Expression),
    Digits(Expression),
}

#[derive(Clone, Debug)]
pub(super) enum Clause {
    /// Binds the next name.
    For(Among),
    If(Expression),
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub(super) kind: usize,
    /// Those of the part's numbers, and then those of the loops.
    pub(super) names: Vec<String>,
    /// The kind and the numbers of each part that the move leaves.
    pub(super) result: Vec<(usize, Vec<Expression>)>,
    pub(super) clauses: Vec<Clause>,
}

/// The expression that is undefined, and why.
type Flaw<'a> = (&'a Place, &'static str);

impl Expression {
    pub(super) fn is_condition(&self) -> bool {
        match self.form {
            Form::Applied(operator, _) => operator.gives_truth(),
            Form::In(_) => true,
            _ => false,
        }
    }

    pub(super) fn value(&self, names: &[i64]) -> Result<i64, Flaw<'_>> {
        let apply = |operator: Operator, a, b| match operator.apply(a, b) {
            UNDEFINED => Err((&self.place, operator.failure(b))),
            value => Ok(value),
        };
        match &self.form {
            Form::Number(number) => Ok(*number),
            Form::Name(name) => Ok(names[*name]),
            Form::Applied(operator, sides) => match (operator, sides[0].value(names)?) {
                (Operator::And, 0) => Ok(0),
                (Operator::Or, a) if a != 0 => Ok(1),
                (_, a) => apply(*operator, a, sides[1].value(names)?),
            },
            Form::In(sides) => {
                let a = sides.0.value(names)?;
                match &sides.1 {
                    Among::Range(low, high) => {
                        Ok((low.value(names)? <= a && a <= high.value(names)?).into())
                    }
                    Among::List(items) => items.iter().try_fold(0, |found, item| {
                        Ok((found == 1 || item.value(names)? == a).into())
                    }),
                    Among::Divisors(of) => apply(Operator::IsDivisor, a, of.value(names)?),
                    Among::Digits(of) => apply(Operator::IsDigit, a, of.value(names)?),
                }
            }
        }
    }
}

impl Among {
    fn values(&self, names: &[i64]) -> Result<Box<dyn Iterator<Item = i64>>, Flaw<'_>> {
        Ok(match self {
            Self::Range(low, high) => Box::new(low.value(names)?..=high.value(names)?),
            Self::List(items) => {
                let values = items.iter().map(|item| item.value(names));
                Box::new(values.collect::<Result<Vec<_>, _>>()?.into_iter())
            }
            Self::Divisors(of) => {
                let mut list = Vec::new();
                Sieve::default().divisors(of.value(names)?, &mut list);
                Box::new(list.into_iter())
            }
            Self::Digits(of) => match of.value(names)? {
                ..0 => return Err((&of.place, "is negative, and so has no digits,")),
                of => Box::new((0..10).filter(move |digit| digits(of) >> digit & 1 == 1)),
            },
        })
    }
}

/// Hears each option of a part.
pub(super) type Visit<'a> = dyn FnMut(&mut [Part], &mut Pace) -> Result<(), Halt> + 'a;

/// Runs one rule on one arrangement of a part's numbers.
pub(super) struct Interpreter<'a, 'b> {
    pub(super) source: &'a Source,
    pub(super) rule: &'a Rule,
    /// The values of the names that are bound.
    pub(super) names: Vec<i64>,
    pub(super) pace: &'a mut Pace<'b>,
    pub(super) visit: &'a mut Visit<'a>,
    /// The message, after [`Halt::Undefined`].
    pub(super) fault: &'a mut String,
}

impl Interpreter<'_, '_> {
    /// Visits the options that the clauses from this one on allow.
    pub(super) fn run(&mut self, clause: usize) -> Result<(), Halt> {
        let rule = self.rule;
        self.pace.spend(10 + self.source.text.len())?;
        match rule.clauses.get(clause) {
            Some(Clause::If(test)) => match self.checked(test.value(&self.names))? {
                0 => Ok(()),
                _ => self.run(clause + 1),
            },
            Some(Clause::For(among)) => {
                // Factoring may have taken milliseconds.
                self.pace.limits.tick()?;
                self.checked(among.values(&self.names))?
                    .try_for_each(|value| {
                        self.names.push(value);
                        self.run(clause + 1)?;
                        self.names.pop();
                        Ok(())
                    })
            }
            None => {
                let mut option = Vec::new();
                for (kind, expressions) in &rule.result {
                    let mut numbers = [0; MOST_NUMBERS];
                    for (number, expression) in numbers.iter_mut().zip(expressions) {
                        *number = self.checked(expression.value(&self.names))?;
                    }
                    let kind = *kind;
                    option.push(Part { kind, numbers });
                }
                match option
                    .iter()
                    .flat_map(|part| part.numbers)
                    .any(i64::is_negative)
                {
                    true => Ok(()),
                    false => (self.visit)(&mut option, self.pace),
                }
            }
        }
    }

    fn checked<T>(&mut self, result: Result<T, Flaw>) -> Result<T, Halt> {
        result.map_err(|(place, cause)| {
            let bound = self.rule.names.iter().zip(&self.names);
            let bound = Vec::from_iter(bound.map(|(name, value)| format!("{name} is {value}")));
            let (source, bound) = (self.source, bound.join(" and "));
            let cure = match source.is_condition {
                true => "&& or ||".to_owned(),
                false => format!("`if`, in `{}`", source.mark(place)),
            };
            *self.fault = format!(
                "{}, {} {cause} when {bound}; rule that case out first, with {cure}",
                source.locate(place),
                source.excerpt(place),
            );
            Halt::Undefined
        })
    }
}
