//! Going through every shorter list, one ring at a time and up to symmetry, after Östergård and Blass
//! (2001) and Kéri and Östergård.
//!
//! Each ring deals the tries to its symbols. A *case* is such a deal for each of the first rings, and
//! it is *refuted* when no list that opens the lock has it. The check goes through the deals of the
//! next ring that `deals.rs` cannot rule out. For each, the certificate has a step: either "go on", or a
//! map that takes some of its rings, with their symbols renamed, to a case that is refuted already. The
//! check only tests the maps that it is given.
//!
//! For few tries on many small rings, `sieve.rs` goes through the cases in another way.
//!
//! The same is done first for some positions with fewer rings to go, which `hands.rs` then knows are safe.
//!
//! No symbol need be unused: a ring with such a symbol is of no help, so it may be dealt anew. For the
//! same reason a ring with more symbols than there are tries is left out.

mod deals;
mod hands;
mod links;
mod maps;
mod sieve;
mod weights;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use self::deals::Dealer;
use self::hands::{Hands, Starts};
pub use self::hands::{MOST_MATCHES, Position, is_weaker};
use self::maps::Refuted;
pub use self::maps::Steps;
pub use self::sieve::Sieve;
pub use self::weights::UNSAFE;
use super::{Rule, Work};
use crate::{Flaw, Lock};

/// The most tries in a list that is gone through.
pub const MOST_TRIES: usize = 63;

const MOST_RINGS: usize = 40;

const REASON: &str =
    "going through the ways in which the rings can share out fewer tries, up to symmetry";

/// The tries that hold a symbol, one bit each.
pub type Part = u64;

/// Every shorter list leaves a secret shut.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Classification {
    /// The bound.
    pub lower: u32,
    /// The cases of the lock, after those of the positions that help.
    pub trees: Vec<Tree>,
}

/// The cases of one position, which show that it is safe.
///
/// Let it be safe without two of its rings, even if every try has matched once more. Then each symbol of
/// one of those rings shares a try with each symbol of the other: two that did not would match no try twice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    /// The rings, largest first.
    pub rings: Vec<usize>,
    /// How many tries open the lock at their next match, how many at their second, and so on.
    pub tries: Vec<u8>,
    /// The rings, counted from 0, whose symbols are each tested against the ring after.
    pub ahead: Vec<usize>,
    /// How its cases are sifted, if they are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sieve: Option<Sieve>,
    /// The steps, each followed by a space. "Go on" is empty. A map lists symbols in their new order:
    /// `0` is the first symbol of the first ring, and the characters after it are the others.
    pub steps: String,
}

impl Tree {
    /// The tree of the whole lock for lists of `lower - 1` tries, with no steps yet. Those lists stand
    /// for shorter ones, since a try may be repeated.
    pub fn of(lock: &Lock, lower: u32) -> Result<Self, Flaw> {
        let (count, matching) = (lower.saturating_sub(1) as usize, lock.matching());
        let fits = count <= MOST_TRIES
            && (1..=MOST_MATCHES).contains(&matching)
            && lock.rings().len() <= MOST_RINGS;
        Flaw::unless(
            fits,
            "it takes at most 63 tries and 40 rings, of which 1 to 16 must match",
        )?;
        let sizes = lock.rings().iter().map(|&q| q as usize);
        let mut tries = vec![0; matching];
        tries[matching - 1] = count as u8;
        Ok(Self {
            rings: sizes.filter(|&q| q <= count).collect(),
            tries,
            ahead: Vec::new(),
            sieve: None,
            steps: String::new(),
        })
    }

    /// The number of its tries.
    pub fn count(&self) -> usize {
        self.tries.iter().map(|&count| usize::from(count)).sum()
    }

    /// Its tries, as a position.
    pub fn position(&self) -> Position {
        std::array::from_fn(|at| self.tries.get(at).copied().unwrap_or(0))
    }

    /// For each allowance, its tries.
    pub fn classes(&self) -> Vec<Part> {
        let class = |first: &mut u8, &count: &u8| {
            *first += count;
            Some((1 << *first) - (1 << (*first - count)))
        };
        self.tries.iter().scan(0, class).collect()
    }
}

impl Rule for Classification {
    fn bound(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
        if self.lower <= 1 {
            return Ok(self.lower.into());
        }
        let (whole, mut cases) = (Tree::of(lock, self.lower)?, Cases::default());
        for tree in &self.trees {
            let mut steps = tree.steps.split_terminator(' ');
            cases.refute(tree, &mut steps, work)?;
            Flaw::unless(steps.next().is_none(), "there are steps past the last case")?;
        }
        let refuted = cases.is_safe(&whole.rings, whole.position(), work)?;
        Flaw::unless(refuted, "it has no cases for this lock")?;
        Ok(self.lower.into())
    }

    fn describe(&self, _: &Lock) -> String {
        REASON.into()
    }
}

/// The claim of a [`Classification`] without its steps, which the check asks of its guide.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Partitions {
    /// The bound.
    pub lower: u32,
}

impl Rule for Partitions {
    fn bound(&self, lock: &Lock, work: &mut Work) -> Result<BigUint, Flaw> {
        let guide = work.guide;
        guide.classify(lock, self.lower, work)?.bound(lock, work)
    }

    fn describe(&self, _: &Lock) -> String {
        REASON.into()
    }
}

/// The positions that are known to be safe.
pub struct Cases(Hands);

impl Default for Cases {
    fn default() -> Self {
        Self(Hands::new())
    }
}

impl Cases {
    /// Whether that follows for `position`, with these rings to go.
    pub fn is_safe(
        &mut self,
        rings: &[usize],
        position: Position,
        work: &mut Work,
    ) -> Result<bool, Flaw> {
        work.spend(10 * self.0.stages())?;
        let stage = self.0.stage(rings);
        self.0.is_safe(stage, position, work)
    }

    /// Goes through the cases of `tree`, with the steps from `steps`.
    pub fn refute(
        &mut self,
        tree: &Tree,
        steps: &mut dyn Steps,
        work: &mut Work,
    ) -> Result<(), Flaw> {
        let (rings, position) = (&tree.rings, tree.position());
        let tries = tree.count();
        let fits = tries <= MOST_TRIES
            && rings.len() <= MOST_RINGS
            && (1..=MOST_MATCHES.min(rings.len())).contains(&tree.tries.len())
            && rings.is_sorted_by(|a, b| a >= b)
            && rings.iter().all(|q| (1..=tries).contains(q));
        Flaw::unless(
            fits,
            "a tree has too many rings or tries, or a ring out of order or out of range",
        )?;
        let refuted = Refuted::new(tree, steps);
        match &tree.sieve {
            Some(sieve) => sieve.refute(tree, &mut self.0, refuted, work)?,
            None => self.walk(tree, refuted, work)?,
        }
        let stage = self.0.stage(rings);
        self.0.add_refuted(stage, position);
        Ok(())
    }

    fn walk<'a>(
        &'a mut self,
        tree: &'a Tree,
        refuted: Refuted<'a>,
        work: &mut Work,
    ) -> Result<(), Flaw> {
        let (rings, position) = (&tree.rings, tree.position());
        let (mut meeting, mut matched) = (FxHashSet::default(), position);
        matched.rotate_left(1);
        for (rest, sizes) in without_two(rings).into_iter().filter(|_| position[0] == 0) {
            meeting.extend(self.is_safe(&rest, matched, work)?.then_some(sizes));
        }
        let stages = Vec::from_iter((0..rings.len()).map(|ring| self.0.stage(&rings[ring..])));
        let (parts, width) = (tree.classes(), tree.tries.len());
        let mut walk = Walk {
            tree,
            meeting,
            hands: &mut self.0,
            stages,
            symbols: Vec::new(),
            refuted,
        };
        walk.extend(0, &Starts { parts, width }, work)
    }
}

/// Each way to take two of these sorted rings away: those that are left, and the two, the smaller first.
pub fn without_two(rings: &[usize]) -> Vec<(Vec<usize>, [usize; 2])> {
    let pairs = (0..rings.len()).flat_map(|second| (0..second).map(move |first| [second, first]));
    let without = |pair: [usize; 2]| {
        let mut rest = rings.to_vec();
        let sizes = pair.map(|ring| rest.remove(ring));
        (rest, sizes)
    };
    let is_first_of_its_size = |ring: usize| ring == 0 || rings[ring - 1] != rings[ring];
    let is_new = |&[second, first]: &[usize; 2]| {
        is_first_of_its_size(first) && (second == first + 1 || is_first_of_its_size(second))
    };
    pairs.filter(is_new).map(without).collect()
}

/// The way through the cases of one tree.
struct Walk<'a> {
    tree: &'a Tree,
    /// The sizes of two rings, the smaller first, whose symbols must all share tries.
    meeting: FxHashSet<[usize; 2]>,
    hands: &'a mut Hands,
    /// For each ring, the stage that it begins.
    stages: Vec<usize>,
    /// The case at hand. Tries that it does not tell apart are neighbours.
    symbols: Vec<Part>,
    refuted: Refuted<'a>,
}

impl Walk<'_> {
    /// Refutes the case at hand, which has `played` rings and leaves these starts of secrets shut.
    fn extend(&mut self, played: usize, starts: &Starts, work: &mut Work) -> Result<(), Flaw> {
        let opens = format_args!("a list of {} tries opens the lock", self.tree.count());
        Flaw::unless(!starts.parts.is_empty(), opens)?;
        let deals = Dealer::deals(self, played, starts, None, work)?;
        let (held, before) = (8 * (deals.len() + starts.parts.len()), self.symbols.len());
        self.refuted.bytes += held;
        for deal in deals.chunks(self.tree.rings[played]) {
            self.symbols.extend(deal);
            if !self.refuted.maps(&self.symbols, work)? {
                let longer = starts.lengthen(deal, self.tree.rings.len() - played - 1, work)?;
                self.extend(played + 1, &longer, work)?;
                self.refuted.add(&self.symbols);
            }
            self.symbols.truncate(before);
        }
        self.refuted.bytes -= held;
        Ok(())
    }
}
