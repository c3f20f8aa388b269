//! Choosing the trees of a classification: which positions are worth refuting before the lock itself.

use nimlock_limits::Exceeded;
use nimlock_verify::bound::classification::{Cases, Position, Sieve, Tree, is_weaker, without_two};
use nimlock_verify::bound::{Classification, Work};
use nimlock_verify::{Flaw, Lock};
use rustc_hash::FxHashSet;

use super::{maps, sieves};

/// The most positions that are listed for one number of rings.
const MOST_POSITIONS: usize = 20_000;

/// How the cases are gone through. No one way is the quickest for all locks.
#[derive(Clone, Debug, Default)]
pub struct Style {
    /// The ticks for each lock with two rings and one match fewer, which may be refuted too.
    pub smaller: u32,
    /// The ticks for each position that the lock may come to, with fewer rings to go.
    pub positions: u32,
    /// Whether each symbol is tested against the ring after. With two matching it always is, since
    /// little else is ruled out.
    pub ahead: bool,
    /// The ticks after which the lock itself is sifted instead, if it can be.
    pub sift_after: Option<u32>,
}

/// The cases that show that `lock` takes at least `lower` tries. A false flaw says why there are none.
pub fn classify(
    lock: &Lock,
    lower: u32,
    style: &Style,
    work: &mut Work,
) -> Result<Classification, Flaw> {
    let mut found = Found::default();
    if lower > 1 {
        let mut whole = Tree::of(&lock.standard(), lower)?;
        if style.ahead || lock.matching() == 2 {
            whole.ahead.extend(1..whole.rings.len());
        }
        for left in (3..whole.rings.len()).filter(|_| style.positions > 0) {
            found.positions(&whole, left, style.positions, work)?;
        }
        found.smaller(&whole, style.smaller, work)?;
        if let Some(ticks) = style.sift_after.filter(|_| Sieve::deals(&whole).is_some())
            && (ticks == 0 || !found.attempt(whole.clone(), ticks, work)?)
        {
            whole.sieve = sieves::sieve(&mut found.cases, &whole, work)?;
        }
        if !found.cases.is_safe(&whole.rings, whole.position(), work)? {
            found
                .trees
                .push(maps::refute(&mut found.cases, whole, work)?);
        }
    }
    let trees = found.trees;
    Ok(Classification { lower, trees })
}

#[derive(Default)]
struct Found {
    cases: Cases,
    trees: Vec<Tree>,
    /// The rings of the smaller locks that have been tried.
    seen: FxHashSet<Vec<usize>>,
}

impl Found {
    /// Whether `tree` is safe, or can be refuted in so many ticks.
    fn attempt(&mut self, tree: Tree, most: u32, work: &mut Work) -> Result<bool, Flaw> {
        if self.cases.is_safe(&tree.rings, tree.position(), work)? {
            return Ok(true);
        }
        work.spend(5000)?;
        let limits = work.limits();
        match limits.for_ticks(most, |limits| {
            maps::refute(&mut self.cases, tree, &mut Work::new(limits))
        }) {
            Ok(tree) => {
                // What the new tree says of its own rings, it says of all that are weaker.
                let position = tree.position();
                self.trees.retain(|old| {
                    old.rings != tree.rings || !is_weaker(&old.position(), &position)
                });
                self.trees.push(tree);
                Ok(true)
            }
            Err(Flaw::Exceeded(cause @ Exceeded::Memory { .. })) => Err(cause.into()),
            Err(_) => Ok(limits.tick().map(|()| false)?),
        }
    }

    fn smaller(&mut self, tree: &Tree, most: u32, work: &mut Work) -> Result<(), Flaw> {
        for (rings, _) in without_two(&tree.rings) {
            if most > 0 && tree.tries.len() > 1 && self.seen.insert(rings.clone()) {
                let tries = tree.tries[1..].to_vec();
                let smaller = Tree {
                    rings,
                    tries,
                    ..tree.clone()
                };
                self.smaller(&smaller, most, work)?;
                self.attempt(smaller, most, work)?;
            }
        }
        Ok(())
    }

    /// Refutes what it can of the positions that `whole` comes to with so many rings `left`.
    fn positions(
        &mut self,
        whole: &Tree,
        left: usize,
        most: u32,
        work: &mut Work,
    ) -> Result<(), Flaw> {
        let (played, matching) = (whole.rings.len() - left, whole.tries.len());
        let mut all = vec![(Vec::new(), whole.tries[matching - 1])];
        // In this order, each comes after all that are weaker.
        for allowance in 0..matching.min(left) {
            let reached = u8::from(allowance + played + 1 >= matching);
            let longer = |(tries, spare): &(Vec<u8>, u8)| {
                Vec::from_iter(
                    (0..=spare * reached)
                        .map(|count| ([tries, &[count][..]].concat(), spare - count)),
                )
            };
            all = all.iter().flat_map(longer).take(MOST_POSITIONS).collect();
        }
        let mut failed = Vec::<Position>::new();
        for (tries, spare) in all {
            work.spend(20 + 3 * failed.len())?;
            let rings = whole.rings[played..].to_vec();
            let tree = Tree {
                rings,
                tries,
                ..whole.clone()
            };
            let position = tree.position();
            let wanted = (spare == 0 || left < matching)
                && !failed.iter().any(|known| is_weaker(known, &position));
            if wanted && !self.attempt(tree, most, work)? {
                failed.push(position);
            }
        }
        Ok(())
    }
}
