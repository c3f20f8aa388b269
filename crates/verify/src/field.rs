//! Finite fields, as far as constructions and linear codes need them.

/// The field of `prime^degree` elements. An element's digits in base `prime` are a polynomial.
///
/// Up to [`Self::LARGEST_CONWAY`] elements the modulus is the Conway polynomial, and the generator
/// is its root. That is GAP's `Z(q)`, and the default in Sage and Magma.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    prime: u32,
    /// The powers of a generator: every element but 0, once each.
    powers: Vec<u32>,
    logarithms: Vec<u32>,
}

impl Field {
    /// The most elements that a field here may have.
    pub const LARGEST: u32 = 1 << 12;

    /// The most elements for which this field is known to be the one that other programs mean.
    pub const LARGEST_CONWAY: u32 = 32;

    /// The prime and exponent of `size`, if it is a prime power up to [`Self::LARGEST`].
    pub fn prime_power(size: u32) -> Option<(u32, u32)> {
        let prime = (2..=size.min(Self::LARGEST)).find(|p| size.is_multiple_of(*p))?;
        let degree = size.ilog(prime);
        (size <= Self::LARGEST && prime.pow(degree) == size).then_some((prime, degree))
    }

    /// The field of this size, if there is one.
    pub fn new(size: u32) -> Option<Self> {
        let (prime, _) = Self::prime_power(size)?;
        let top = size / prime;
        // Try each rule x^degree = `rule`, with x as the generator.
        (1..size).find_map(|rule| {
            Self::generated(prime, size, |a| {
                add_multiple(prime, a % top * prime, a / top, rule)
            })
        })
    }

    /// The field of the polynomials modulo `modulus`, whose coefficients below `prime` run from the
    /// constant term up, if that is a field.
    pub fn modulo(prime: u32, modulus: &[u32]) -> Option<Self> {
        let (&lead, lower) = modulus.split_last()?;
        let size = prime.checked_pow(lower.len() as u32)?;
        let fits =
            Self::prime_power(size)?.0 == prime && modulus.iter().all(|&times| times < prime);
        // x^degree = `rule`, once the leading coefficient is divided out.
        let scale = (1..prime).find(|scale| fits && (scale * lead + 1) % prime == 0)?;
        let rule = lower
            .iter()
            .rfold(0, |high, times| high * prime + times * scale % prime);
        let top = size / prime;
        let product = |a: u32, b: u32| {
            let places = (0..lower.len() as u32)
                .rev()
                .map(|place| b / prime.pow(place) % prime);
            places.fold(0, |high, digit| {
                let shifted = add_multiple(prime, high % top * prime, high / top, rule);
                add_multiple(prime, shifted, digit, a)
            })
        };
        // x is tried first, so that the Conway polynomial gives the field that `new` does.
        let mut generators = (prime..size).chain(1..prime);
        generators.find_map(|generator| Self::generated(prime, size, |a| product(a, generator)))
    }

    /// The field whose generator multiplies as `times` does. If that has size - 1 distinct powers and
    /// then comes back to 1, every polynomial but 0 has an inverse, and the polynomials form a field.
    fn generated(prime: u32, size: u32, times: impl Fn(u32) -> u32) -> Option<Self> {
        let next = |&a: &u32| Some(times(a)).filter(|&next| next != 1);
        let powers = Vec::from_iter(std::iter::successors(Some(1), next).take(size as usize));
        (powers.len() + 1 == size as usize).then(|| {
            let mut logarithms = vec![0; size as usize];
            (0..)
                .zip(&powers)
                .for_each(|(log, &power)| logarithms[power as usize] = log);
            Self {
                prime,
                powers,
                logarithms,
            }
        })
    }

    /// The number of elements.
    pub fn size(&self) -> u32 {
        self.logarithms.len() as u32
    }

    /// The characteristic.
    pub fn prime(&self) -> u32 {
        self.prime
    }

    /// The digits in an element.
    pub fn degree(&self) -> u32 {
        self.size().ilog(self.prime)
    }

    /// The generator to the power `exponent`.
    pub fn power(&self, exponent: u32) -> u32 {
        self.powers[exponent as usize % self.powers.len()]
    }

    /// The exponent for which [`Self::power`] gives `a`, unless that is 0.
    pub fn logarithm(&self, a: u32) -> Option<u32> {
        (a != 0).then(|| self.logarithms[a as usize])
    }

    /// `-a`.
    pub fn negative(&self, a: u32) -> u32 {
        add_multiple(self.prime, 0, self.prime - 1, a)
    }

    /// `1 / a`, unless `a` is 0.
    pub fn inverse(&self, a: u32) -> Option<u32> {
        Some(self.power(self.size() - 1 - self.logarithm(a)?))
    }

    /// `a + b`.
    pub fn add(&self, a: u32, b: u32) -> u32 {
        add_multiple(self.prime, a, 1, b)
    }

    /// `a × b`.
    pub fn multiply(&self, a: u32, b: u32) -> u32 {
        if a == 0 || b == 0 {
            return 0;
        }
        let logarithm = self.logarithms[a as usize] + self.logarithms[b as usize];
        self.powers[logarithm as usize % self.powers.len()]
    }
}

/// `a + times × b`, digit by digit.
fn add_multiple(prime: u32, mut a: u32, times: u32, mut b: u32) -> u32 {
    let (mut sum, mut place) = (0, 1);
    while a > 0 || b > 0 {
        sum += (a % prime + times * (b % prime)) % prime * place;
        (a, b, place) = (a / prime, b / prime, place * prime);
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_exist_for_prime_powers_and_obey_the_laws() {
        let fields: Vec<Field> = (0..28).filter_map(Field::new).collect();
        let sizes: Vec<u32> = fields.iter().map(Field::size).collect();
        assert_eq!(sizes, [2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19, 23, 25, 27]);
        for f in fields {
            for word in crate::odometer::every_word(&[f.size(); 3]) {
                let [a, b, c] = word[..] else { unreachable!() };
                let spread = f.add(f.multiply(a, b), f.multiply(a, c));
                assert_eq!(f.multiply(a, f.add(b, c)), spread);
                assert_eq!(f.multiply(a, b) == 0, a == 0 || b == 0);
                assert_eq!(f.add(a, f.negative(a)), 0);
                assert_eq!(f.inverse(a).map(|b| f.multiply(a, b)), (a > 0).then_some(1));
            }
        }
    }

    /// There are 2, 3, 3 and 10 monic irreducible polynomials of these degrees.
    #[test]
    fn a_modulus_makes_a_field_only_if_it_is_irreducible() {
        for (prime, degree, count) in [(2, 3, 2), (2, 4, 3), (3, 2, 3), (5, 2, 10)] {
            let lowers = crate::odometer::every_word(&vec![prime; degree]);
            let made = lowers.into_iter().filter_map(|lower| {
                Some((Field::modulo(prime, &[&lower[..], &[1]].concat())?, lower))
            });
            let made = Vec::from_iter(made);
            assert_eq!(made.len(), count);
            assert!(
                made.iter()
                    .any(|(field, _)| Some(field) == Field::new(field.size()).as_ref())
            );
            for (f, lower) in made {
                let at_root = lower
                    .iter()
                    .rfold(1, |high, &times| f.add(f.multiply(high, prime), times));
                assert_eq!(at_root, 0);
            }
        }
    }

    /// The coefficients are GAP's `ConwayPolynomial`, from the constant term up.
    #[test]
    fn the_generator_is_a_root_of_the_conway_polynomial() {
        let linear = [
            (2, 1),
            (3, 1),
            (5, 3),
            (7, 4),
            (11, 9),
            (13, 11),
            (17, 14),
            (19, 17),
            (23, 18),
            (29, 27),
            (31, 28),
        ];
        let others = [
            (4, vec![1, 1, 1]),
            (8, vec![1, 1, 0, 1]),
            (9, vec![2, 2, 1]),
            (16, vec![1, 1, 0, 0, 1]),
            (25, vec![2, 4, 1]),
            (27, vec![1, 2, 0, 1]),
            (32, vec![1, 0, 1, 0, 0, 1]),
        ];
        for (size, polynomial) in linear.map(|(p, c)| (p, vec![c, 1])).iter().chain(&others) {
            let f = Field::new(*size).unwrap();
            let terms = (0..)
                .zip(polynomial)
                .map(|(k, &c)| f.multiply(c, f.power(k)));
            assert_eq!(terms.fold(0, |sum, term| f.add(sum, term)), 0, "GF({size})");
            assert!(f.degree() == 1 || f.power(1) == f.prime());
        }
    }
}
