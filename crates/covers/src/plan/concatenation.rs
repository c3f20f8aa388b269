//! Families of long linear codes: each stored short code, concatenated over every field that has
//! enough indicators for its classes.

use nimlock_verify::construction::Concatenation;
use nimlock_verify::{Construction, Flaw, Lock};
use num_bigint::BigUint;

use super::{Plan, Planning, perfect};
use crate::ingredients::{Code, Start};

pub(super) fn plan<'a>(
    planning: &mut Planning<'_, 'a>,
    lock: &Lock,
    _: Option<&BigUint>,
) -> Option<Plan<'a>> {
    let (q, length) = (lock.common_size()?, lock.rings().len());
    let codes = planning.planner.ingredients.codes.iter();
    let mut plans = Vec::new();
    for code in codes.filter(|code| code.wrong == lock.wrong() && code.checks.rings[0] == q) {
        let fields = (1..).map_while(|degree| q.checked_pow(degree));
        for field in fields.take_while(|&field| field as usize * code.checks.rings.len() <= length)
        {
            let members = code
                .starts
                .iter()
                .filter_map(|start| Member::new(code, start, field));
            plans.extend(
                members
                    .filter(|member| member.length() == length)
                    .map(Member::plan),
            );
        }
    }
    Plan::least(plans)
}

/// One code of a family.
struct Member<'a> {
    code: &'a Code,
    start: &'a Start,
    field: u32,
    /// How many Hamming codes it needs.
    guarded: usize,
    /// Whether every element of the field is to be an indicator.
    complete: bool,
}

impl<'a> Member<'a> {
    fn new(code: &'a Code, start: &'a Start, field: u32) -> Option<Self> {
        let classes = start.classes.iter().max()? + 1;
        let complete = code.wrong == 2 && (classes..=start.classes.len() as u32).contains(&field);
        let infinity = [0, code.wrong].contains(&start.fewest);
        (classes <= field + u32::from(infinity)).then_some(Self {
            code,
            start,
            field,
            guarded: (code.wrong - start.fewest).min(if complete { 1 } else { usize::MAX }),
            complete,
        })
    }

    fn hamming_rings(&self) -> Vec<u32> {
        let q = self.code.checks.rings[0];
        vec![q; ((self.field - 1) / (q - 1)) as usize]
    }

    fn length(&self) -> usize {
        self.field as usize * self.start.classes.len() + self.guarded * self.hamming_rings().len()
    }

    /// The classes, cut further where every element must occur.
    fn indicators(&self) -> Vec<u32> {
        let classes = &self.start.classes;
        let unused = (0..self.field).filter(|element| self.complete && !classes.contains(element));
        let mut indicators = classes.clone();
        let spare = (0..classes.len()).filter(|&ring| classes[..ring].contains(&classes[ring]));
        (spare.zip(unused)).for_each(|(ring, element)| indicators[ring] = element);
        indicators
    }

    fn plan(self) -> Plan<'a> {
        let (q, short) = (self.code.checks.rings[0], self.start.classes.len());
        let syndromes = BigUint::from(self.field).pow(self.code.wrong as u32);
        let size =
            self.code.size() * BigUint::from(q).pow((self.length() - short) as u32) / syndromes;
        Plan::new(size, move |_| {
            let hamming =
                Lock::new(self.hamming_rings(), 1).and_then(|lock| perfect::hamming(&lock));
            let hamming =
                hamming.ok_or_else(|| Flaw::False("there is no such Hamming code".into()))?;
            let long = Concatenation::new(
                self.code.cosets()?,
                self.indicators(),
                hamming,
                self.guarded,
            )?;
            let field = self.field;
            let name = format!(
                "a linear code of {short} rings, concatenated over the field of {field} elements"
            );
            Construction::new(long, name)
        })
    }
}

#[cfg(test)]
mod tests {
    use nimlock_limits::Limits;

    use super::*;
    use crate::ingredients::Ingredients;

    #[test]
    fn the_first_members_of_every_family_pass_the_checker() {
        let mut checked = 0;
        for code in &Ingredients::embedded().codes {
            for start in &code.starts {
                let fields = (1..4).map(|degree| code.checks.rings[0].pow(degree));
                let members = fields.filter_map(|field| Member::new(code, start, field));
                for member in members.filter(|member| member.length() <= 1000).take(2) {
                    let (length, plan) = (member.length(), member.plan());
                    let cover = plan.build(&Limits::NONE).unwrap();
                    assert_eq!(cover.check(&Limits::NONE), Ok(()), "{}", code.found);
                    assert_eq!(
                        (cover.lock().rings().len(), cover.size()),
                        (length, plan.size())
                    );
                    checked += 1;
                }
            }
        }
        assert!(checked > 20);
    }
}
