//! Linear codes over a field, from a generator or a parity-check matrix, by Gaussian elimination.

use nimlock_limits::Limits;

use super::CosetCode;
use crate::construction::Digit;
use crate::odometer::digits_of;
use crate::{Field, Flaw, Tries};

/// Rows in reduced echelon form, each with the column of its leading 1.
struct Echelon<'a> {
    field: &'a Field,
    /// Every sum and every product, at `a × size + b`.
    sums: Vec<u32>,
    products: Vec<u32>,
    /// Entries past this many are carried along, and never lead a row.
    width: usize,
    rows: Vec<(usize, Vec<u32>)>,
}

impl<'a> Echelon<'a> {
    fn new(field: &'a Field, matrix: &Tries) -> Result<Self, Flaw> {
        let size = field.size();
        Flaw::unless(size <= Field::LARGEST_CONWAY, "the field is too large")?;
        let fits = matrix.iter().flatten().all(|&entry| entry < size);
        Flaw::unless(fits, "an entry is not in the field")?;
        let pairs = || (0..size * size).map(|pair| (pair / size, pair % size));
        Ok(Self {
            field,
            sums: pairs().map(|(a, b)| field.add(a, b)).collect(),
            products: pairs().map(|(a, b)| field.multiply(a, b)).collect(),
            width: matrix.rings(),
            rows: Vec::new(),
        })
    }

    /// Subtracts the multiple of `from` that clears the column where `from` has its leading 1.
    fn clear(&self, row: &mut [u32], (lead, from): &(usize, Vec<u32>)) {
        let (size, times) = (self.field.size(), self.field.negative(row[*lead]));
        if times != 0 {
            for (entry, other) in row.iter_mut().zip(from) {
                let multiple = self.products[(times * size + other) as usize];
                *entry = self.sums[(*entry * size + multiple) as usize];
            }
        }
    }

    /// Takes in `row`. If the others span it, gives back what is left of the entries it carries.
    fn add(&mut self, mut row: Vec<u32>) -> Option<Vec<u32>> {
        self.rows.iter().for_each(|from| self.clear(&mut row, from));
        let leading = |at: usize| Some((at, self.field.inverse(row[at])?));
        let Some((lead, inverse)) = (0..self.width).find_map(leading) else {
            return Some(row.split_off(self.width));
        };
        (row.iter_mut()).for_each(|entry| *entry = self.field.multiply(*entry, inverse));
        let (new, mut rows) = ((lead, row), std::mem::take(&mut self.rows));
        rows.iter_mut().for_each(|(_, row)| self.clear(row, &new));
        rows.push(new);
        self.rows = rows;
        None
    }
}

impl CosetCode {
    /// The linear code that the rows of `generator` span. They need not be independent.
    pub fn spanned(field: &Field, generator: &Tries, limits: &Limits) -> Result<Self, Flaw> {
        let mut echelon = Echelon::new(field, generator)?;
        for row in generator.iter() {
            limits.tick()?;
            echelon.add(row.to_vec());
        }
        // Each column that leads no row is a sum of those that do, which is one check.
        let is_free = |&column: &usize| echelon.rows.iter().all(|(lead, _)| *lead != column);
        let check = |column: usize| {
            let mut check = vec![0; echelon.width];
            check[column] = 1;
            (echelon.rows.iter())
                .for_each(|(lead, row)| check[*lead] = field.negative(row[column]));
            check
        };
        let checks = Vec::from_iter((0..echelon.width).filter(is_free).map(check));
        let zero = vec![0; checks.len()];
        in_digits(field, echelon.width, &checks, &[zero], limits)
    }

    /// The words whose product with `checks` is one of `syndromes`, which have an entry for each
    /// check. The checks need not be independent.
    pub fn checked_by(
        field: &Field,
        checks: &Tries,
        syndromes: &[Vec<u32>],
        limits: &Limits,
    ) -> Result<Self, Flaw> {
        let mut echelon = Echelon::new(field, checks)?;
        let fits = |s: &Vec<u32>| s.len() == checks.len() && s.iter().all(|&e| e < field.size());
        let fit = syndromes.iter().all(fits);
        Flaw::unless(fit, "a syndrome does not fit the checks")?;
        let mut possible = vec![true; syndromes.len()];
        for (at, check) in checks.iter().enumerate() {
            limits.tick()?;
            let carried = syndromes.iter().map(|syndrome| syndrome[at]);
            let left = echelon.add(check.iter().copied().chain(carried).collect());
            (possible.iter_mut().zip(left.iter().flatten())).for_each(|(p, &e)| *p &= e == 0);
        }
        let rows = Vec::from_iter(echelon.rows.into_iter().map(|(_, row)| row));
        let syndrome = |at: usize| rows.iter().map(|row| row[checks.rings() + at]).collect();
        let set = Vec::from_iter((0..possible.len()).filter(|&at| possible[at]).map(syndrome));
        in_digits(field, checks.rings(), &rows, &set, limits)
    }
}

/// The same code over the prime field, with a digit for each coefficient of an element.
fn in_digits(
    field: &Field,
    length: usize,
    checks: &[Vec<u32>],
    set: &[Vec<u32>],
    limits: &Limits,
) -> Result<CosetCode, Flaw> {
    let (prime, degree) = (field.prime(), field.degree());
    let radices = vec![prime; degree as usize];
    let moduli = radices.repeat(checks.len());
    // The code is held twice while it is split into summands.
    limits.afford(8 * moduli.len() as u128 * (length * radices.len() + set.len()) as u128)?;
    let digits = |element: u32| digits_of(element.into(), &radices);
    let ring = |ring: usize| {
        limits.tick()?;
        let digit = |place: u32| Digit {
            modulus: prime,
            column: (checks.iter())
                .flat_map(|check| digits(field.multiply(check[ring], prime.pow(place))))
                .collect(),
        };
        Ok((0..degree).map(digit).collect())
    };
    let rings = (0..length).map(ring).collect::<Result<_, Flaw>>()?;
    let syndrome = |syndrome: &Vec<u32>| syndrome.iter().copied().flat_map(digits).collect();
    CosetCode::new(rings, moduli, set.iter().map(syndrome))
}
