//! Elements of a finite field, as GAP, Sage, Magma and the literature write them.
//!
//! GAP's `Z(q)`, Sage's `z2`, Magma's `$.1` and any other one name stand for a root of the field's
//! polynomial. An integer is the polynomial in that root whose coefficients are its digits.

use nimlock_verify::Field;

use nimlock_read::is_digits;

/// A sum of terms.
pub(super) struct Element(Vec<Term>);

/// `times × root^exponent`.
struct Term {
    times: u32,
    root: Root,
    exponent: u32,
}

#[derive(Clone, PartialEq)]
enum Root {
    One,
    /// GAP's generator of the field of this size, which may be a subfield.
    OfSize(u32),
    Named(String),
    /// The conjugate of a named root, which is its square in GF(4).
    Conjugate(String),
}

/// Reads `9`, `3^2` or `3**2`.
pub(super) fn field_size(text: &str) -> Option<u32> {
    let (base, exponent) = (text.split_once('^').or(text.split_once("**"))).unwrap_or((text, "1"));
    base.parse::<u32>()
        .ok()?
        .checked_pow(exponent.parse().ok()?)
}

/// Whether `word` can only be a field's element: not a number, nor a letter that may be a label.
pub(super) fn is_element(word: &str) -> bool {
    let is_plain = word.len() == 1 || is_digits(word);
    !is_plain && Element::parse(word).is_some()
}

impl Term {
    fn parse(text: &str) -> Option<Self> {
        let (times, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let (base, exponent) = match rest.rsplit_once('^') {
            Some((base, exponent)) if is_digits(exponent) => (base, exponent.parse().ok()?),
            _ => (rest.strip_suffix('²')).map_or((rest, 1), |base| (base, 2)),
        };
        let starred = base.strip_prefix('*').filter(|_| !times.is_empty());
        let name = starred.unwrap_or(base);
        let mut letters = name.chars();
        let is_letter = letters.next().is_some_and(char::is_alphabetic) && letters.next().is_none();
        let root = if rest.is_empty() && !times.is_empty() {
            Root::One
        } else if let Some(name @ ("omega" | "w" | "alpha")) =
            name.strip_prefix("bar").or(name.strip_prefix("overline"))
        {
            Root::Conjugate(name.to_owned())
        } else if let Some(size) = name.strip_prefix("Z(") {
            Root::OfSize(field_size(size.strip_suffix(')')?)?)
        } else if (is_letter && (name.is_ascii() || matches!(name, "α" | "β" | "γ" | "ω" | "ζ")))
            || matches!(name, "omega" | "alpha" | "$.1")
            || sage_degree(name).is_some()
            || name.strip_suffix(".1").is_some_and(|field| {
                field.starts_with(char::is_alphabetic) && field.chars().all(char::is_alphanumeric)
            })
        {
            Root::Named(name.to_owned())
        } else {
            return None;
        };
        // `2a` is more often two symbols than one.
        if !times.is_empty()
            && root != Root::One
            && starred.is_none()
            && text.bytes().all(|b| b.is_ascii_alphanumeric())
        {
            return None;
        }
        Some(Self {
            times: if times.is_empty() {
                1
            } else {
                times.parse().ok()?
            },
            root,
            exponent,
        })
    }
}

/// Sage calls the generator of a field of degree 2 `z2`.
fn sage_degree(name: &str) -> Option<u32> {
    match name.strip_prefix('z')?.trim_start_matches('_') {
        degree @ ("2" | "3" | "4" | "5") => degree.parse().ok(),
        _ => None,
    }
}

impl Element {
    pub(super) fn parse(word: &str) -> Option<Self> {
        let word = &*word.replace(['\\', '{', '}', ' '], "");
        // 1E+03 is a number that has lost digits.
        if word.starts_with(|c: char| c.is_ascii_digit())
            && word.contains(['e', 'E'])
            && !word.contains("omega")
        {
            return None;
        }
        let term = |text: &str| {
            // In a sum, `2a` is one term.
            let (times, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
            let juxtaposed = || {
                Some(Term {
                    times: times.parse().ok()?,
                    ..Term::parse(rest)?
                })
            };
            Term::parse(text).or_else(|| juxtaposed().filter(|_| text != word))
        };
        word.split('+').map(term).collect::<Option<_>>().map(Self)
    }

    /// What it calls the field's generator.
    pub(super) fn name(&self) -> Option<&str> {
        self.0.iter().find_map(|term| match &term.root {
            Root::Named(name) | Root::Conjugate(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Whether it is more than an integer.
    pub(super) fn has_root(&self) -> bool {
        self.0.iter().any(|term| term.root != Root::One)
    }

    /// Whether it is written in a way that shows which field is meant.
    pub(super) fn shows_field(&self) -> bool {
        (self.0.iter()).any(|term| matches!(term.root, Root::OfSize(_) | Root::Conjugate(_)))
    }

    /// Its number in `field`, if a program working in that field could have written it.
    pub(super) fn value(&self, field: &Field) -> Option<u32> {
        let (size, prime) = (field.size(), field.prime());
        if let [
            Term {
                times,
                root: Root::One,
                ..
            },
        ] = self.0[..]
        {
            return (times < size).then_some(times);
        }
        let term = |term: &Term| {
            let power = match &term.root {
                Root::One => 1,
                &Root::OfSize(subfield) => {
                    // GAP's is the root of the Conway polynomial, whatever else the file says.
                    (Field::new(size).as_ref() == Some(field)).then_some(())?;
                    let (same, degree) = Field::prime_power(subfield)?;
                    (same == prime && field.degree().is_multiple_of(degree)).then_some(())?;
                    field.power((size - 1) / (subfield - 1) * (term.exponent % (subfield - 1)))
                }
                Root::Conjugate(_) => (size == 4 && term.exponent == 1).then_some(3)?,
                Root::Named(name) => {
                    let degree = field.degree();
                    let is_reduced =
                        term.exponent < if self.0.len() > 1 { degree } else { size - 1 };
                    let fits = degree > 1 && sage_degree(name).is_none_or(|own| own == degree);
                    let times_root = |power, _| field.multiply(power, prime);
                    (fits && is_reduced).then(|| (0..term.exponent).fold(1, times_root))?
                }
            };
            (term.times < prime).then(|| field.multiply(term.times, power))
        };
        (self.0.iter()).try_fold(0, |sum, next| Some(field.add(sum, term(next)?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_gives_the_same_number() {
        for (size, value, words) in [
            (3, 2, "2 Z(3) Z(3)^3 2*Z(3)^0"),
            (4, 0, "0 0*Z(2) 0*Z(4)"),
            (
                4,
                3,
                "3 Z(2^2)^2 Z(4)^2 z2+1 a+1 1+a w^2 $.1^2 F.1^2 ω² z_2+1",
            ),
            (9, 2, "2 Z(3) Z(3^2)^4 a^4"),
            (9, 7, "7 Z(9)^3 2*z2+1 2a+1 z^3"),
            (16, 6, "6 Z(2^2) Z(16)^5 z4^2+z4"),
        ] {
            for word in words.split(' ') {
                let element = Element::parse(word).unwrap();
                assert_eq!(
                    element.value(&Field::new(size).unwrap()),
                    Some(value),
                    "{word}"
                );
            }
        }
        for (size, word) in [
            (4, "4"),
            (4, "a^3"),
            (8, "Z(4)"),
            (8, "z2"),
            (5, "a"),
            (4, "2*a"),
        ] {
            assert_eq!(
                Element::parse(word)
                    .unwrap()
                    .value(&Field::new(size).unwrap()),
                None
            );
        }
        for word in ["", "+", "ab", "2a", "1X2", "1.1", "Z()", "a^", "*a", "é"] {
            assert!(Element::parse(word).is_none(), "{word}");
        }
    }
}
