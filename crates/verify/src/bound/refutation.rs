//! "Some list of so many tries opens the lock" as clauses, and the check of a SAT solver's
//! refutation of them, in the unit-propagation part of the LRAT format.

use std::collections::{HashMap, HashSet};

use nimlock_limits::Limits;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Rule, Work};
use crate::odometer::digits_of;
use crate::{Flaw, Lock};

/// The most secrets, and the most secrets times tries, in a formula.
const MOST_SECRETS: u32 = 4096;
const MOST_COUNTERS: u32 = 1 << 21;

/// What a short clause takes in the formula and in the index of a check.
const CLAUSE_BYTES: u128 = 128;

/// A SAT solver's proof that the clauses of a shorter list contradict each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refutation {
    /// The bound.
    pub lower: u32,
    /// The clauses derived, of which the last is empty.
    pub lemmas: Vec<Lemma>,
}

impl Rule for Refutation {
    fn bound(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
        let formula = Formula::new(lock, self.lower.saturating_sub(1), work.limits)?;
        formula.refute(&self.lemmas, work)?;
        Ok(self.lower.into())
    }

    fn describe(&self, _: &Lock) -> String {
        format!(
            "a SAT solver's refutation, with {} lemmas",
            self.lemmas.len()
        )
    }
}

/// A clause's number, its literals, and the clauses that yield it by unit propagation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lemma(pub u64, pub Vec<i32>, pub Vec<u64>);

/// Clauses that can all be true exactly when a list of at most so many tries opens the lock.
#[derive(Clone, Debug)]
pub struct Formula {
    /// Variable `i + 1` says that `words[i]` is a try. The rest count the tries.
    pub words: Vec<Vec<u32>>,
    /// The number of variables.
    pub variables: u32,
    /// One clause for each secret comes first. Clauses are numbered from 1.
    pub clauses: Vec<Vec<i32>>,
}

impl Formula {
    /// The formula for lists of at most `tries` tries.
    pub fn new(lock: &Lock, tries: u32, limits: &Limits) -> Result<Self, Flaw> {
        let fits =
            |count: &u32| *count <= MOST_SECRETS && count.saturating_mul(tries) <= MOST_COUNTERS;
        let count = u32::try_from(lock.combinations()).ok().filter(fits);
        let count = count.ok_or_else(|| {
            Flaw::new("it takes at most 4,096 secrets, and 2^21 secrets times tries")
        })?;
        let ball = u128::try_from(lock.opened_by_one_try()).unwrap_or(count.into());
        let each =
            8 * ball + 4 * lock.rings().len() as u128 + 2 * CLAUSE_BYTES * u128::from(tries + 2);
        limits.afford(each * u128::from(count))?;
        let words: Vec<Vec<u32>> = (0..count)
            .map(|n| digits_of(n.into(), lock.rings()).collect())
            .collect();
        let opening = |secret: &Vec<u32>| {
            limits.tick()?;
            let near = (1..).zip(&words).filter(|(_, w)| lock.opens(w, secret));
            Ok(near.map(|(variable, _)| variable).collect())
        };
        let mut clauses: Vec<Vec<i32>> = words.iter().map(opening).collect::<Result<_, Flaw>>()?;
        // Renaming symbols makes any one try all zeros.
        clauses.push(vec![1]);
        // Sinz's counter: `more(i, j)` holds if over `j` of the first `i` words are tries.
        let (count, tries) = (count as i32, tries as i32);
        let more = |i: i32, j: i32| count + (i - 1) * (tries + 1) + j + 1;
        for i in 1..=count {
            limits.tick()?;
            clauses.push(vec![-i, more(i, 0)]);
            for j in (0..=tries).filter(|_| i > 1) {
                clauses.push(vec![-more(i - 1, j), more(i, j)]);
                clauses.extend((j > 0).then(|| vec![-i, -more(i - 1, j - 1), more(i, j)]));
            }
        }
        clauses.push(vec![-more(count, tries)]);
        Ok(Self {
            words,
            variables: more(count, tries) as u32,
            clauses,
        })
    }

    fn refute(&self, lemmas: &[Lemma], work: &mut Work) -> Result<(), Flaw> {
        let count = self.clauses.len() + lemmas.len();
        work.afford(CLAUSE_BYTES * count as u128)?;
        let mut known: HashMap<u64, &[i32]> = HashMap::with_capacity(count);
        for (number, clause) in (1..).zip(&self.clauses) {
            work.spend(20)?;
            known.insert(number, clause);
        }
        for Lemma(number, literals, hints) in lemmas {
            let read = hints.iter().filter_map(|hint| known.get(hint));
            work.spend(5 * (literals.len() + read.map(|clause| clause.len()).sum::<usize>()))?;
            let follows = !literals.iter().any(|&l| l == 0 || l == i32::MIN)
                && follows(&known, literals, hints);
            Flaw::unless(
                follows,
                format_args!("lemma {number} does not follow from its hints"),
            )?;
            if literals.is_empty() {
                return Ok(());
            }
            known.insert(*number, literals);
        }
        Err(Flaw::new("the empty clause is never derived"))
    }
}

/// Whether, with all of `literals` false, each hint forces one literal until one is contradicted.
fn follows(known: &HashMap<u64, &[i32]>, literals: &[i32], hints: &[u64]) -> bool {
    let mut refuted: HashSet<i32> = literals.iter().copied().collect();
    for hint in hints {
        let Some(clause) = known.get(hint) else {
            return false;
        };
        let mut open = clause.iter().filter(|literal| !refuted.contains(literal));
        match (open.next(), open.next()) {
            (None, _) => return true,
            (Some(&forced), None) => _ = refuted.insert(-forced),
            _ => return false,
        }
    }
    false
}
