//! Going through every shorter list, one ring at a time and up to symmetry, after Östergård and Blass
//! (2001) and Kéri and Östergård.
//!
//! Each ring deals the tries to its symbols. A *case* is such a deal for each of the first rings, and
//! it is *refuted* when no list that opens the lock has it. The check goes through the deals of the
//! next ring that `deals.rs` cannot rule out. For each, the certificate has a step: either "go on", or a
//! map that takes some of its rings, with their symbols renamed, to a case that is refuted already. The
//! check only tests the maps that it is given.
//!
//! The same is done first for some positions with fewer rings to go, which `hands.rs` then knows are safe.
//!
//! No symbol need be unused: a ring with such a symbol is of no help, so it may be dealt anew. For the
//! same reason a ring with more symbols than there are tries is left out.

mod deals;
mod hands;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use self::deals::Dealer;
use self::hands::{Hands, Starts};
pub use self::hands::{MOST_MATCHES, Position, is_weaker};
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
            steps: String::new(),
        })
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

/// Where the steps come from: a certificate, or whoever is writing one.
pub trait Steps {
    /// The step for the case with these symbols, ring after ring.
    fn step(&mut self, symbols: &[Part], work: &mut Work) -> Result<&str, Flaw>;

    /// Hears that a case is refuted.
    fn refuted(&mut self, _symbols: &[Part]) {}
}

impl Steps for std::str::SplitTerminator<'_, char> {
    fn step(&mut self, _: &[Part], _: &mut Work) -> Result<&str, Flaw> {
        self.next().ok_or_else(|| Flaw::new("a case is missing"))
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
        let tries: usize = tree.tries.iter().map(|&count| usize::from(count)).sum();
        let fits = tries <= MOST_TRIES
            && rings.len() <= MOST_RINGS
            && (1..=MOST_MATCHES.min(rings.len())).contains(&tree.tries.len())
            && rings.is_sorted_by(|a, b| a >= b)
            && rings.iter().all(|q| (1..=tries).contains(q));
        Flaw::unless(
            fits,
            "a tree has too many rings or tries, or a ring out of order or out of range",
        )?;
        let (mut meeting, mut matched) = (FxHashSet::default(), position);
        matched.rotate_left(1);
        for (rest, sizes) in without_two(rings).into_iter().filter(|_| position[0] == 0) {
            meeting.extend(self.is_safe(&rest, matched, work)?.then_some(sizes));
        }
        let stages = Vec::from_iter((0..rings.len()).map(|ring| self.0.stage(&rings[ring..])));
        let (parts, width, stage) = (tree.classes(), tree.tries.len(), stages[0]);
        let mut walk = Walk {
            tree,
            classes: parts.iter().copied().filter(|&class| class != 0).collect(),
            meeting,
            hands: &mut self.0,
            stages,
            symbols: Vec::new(),
            refuted: FxHashSet::default(),
            bytes: 0,
            steps,
        };
        walk.extend(0, &Starts { parts, width }, work)?;
        self.0.add_refuted(stage, position);
        Ok(())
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
    /// The tries that are alike before any ring.
    classes: Vec<Part>,
    /// The sizes of two rings, the smaller first, whose symbols must all share tries.
    meeting: FxHashSet<[usize; 2]>,
    hands: &'a mut Hands,
    /// For each ring, the stage that it begins.
    stages: Vec<usize>,
    /// The case at hand. Tries that it does not tell apart are neighbours.
    symbols: Vec<Part>,
    /// The [`pattern`] of each refuted case.
    refuted: FxHashSet<Vec<u8>>,
    bytes: usize,
    steps: &'a mut dyn Steps,
}

/// How many tries each symbol takes from each class that those before it leave. Two cases with the
/// same rings have the same pattern exactly if they differ only in the order of the tries.
fn pattern(first: &[Part], symbols: &[Part]) -> Vec<u8> {
    let (mut classes, mut pattern) = (Vec::with_capacity(64), Vec::with_capacity(128));
    classes.extend(first);
    for symbol in symbols {
        for at in 0..classes.len() {
            let taken: Part = classes[at] & symbol;
            pattern.push(taken.count_ones() as u8);
            if taken != 0 && taken != classes[at] {
                classes[at] ^= taken;
                classes.push(taken);
            }
        }
    }
    pattern
}

impl Walk<'_> {
    /// Refutes the case at hand, which has `played` rings and leaves these starts of secrets shut.
    fn extend(&mut self, played: usize, starts: &Starts, work: &mut Work) -> Result<(), Flaw> {
        let tries = self.classes.iter().sum::<Part>().count_ones();
        let opens = format_args!("a list of {tries} tries opens the lock");
        Flaw::unless(!starts.parts.is_empty(), opens)?;
        let deals = Dealer::deals(self, played, starts, None, work)?;
        let (held, before) = (8 * (deals.len() + starts.parts.len()), self.symbols.len());
        self.bytes += held;
        for deal in deals.chunks(self.tree.rings[played]) {
            self.symbols.extend(deal);
            work.spend(30 + 6 * self.symbols.len())?;
            match self.steps.step(&self.symbols, work)? {
                "" => {
                    let longer = starts.lengthen(deal, self.tree.rings.len() - played - 1, work)?;
                    self.extend(played + 1, &longer, work)?;
                    let pattern = pattern(&self.classes, &self.symbols);
                    self.bytes += 100 + pattern.capacity();
                    self.refuted.insert(pattern);
                    self.steps.refuted(&self.symbols);
                }
                map => {
                    let image = image(map, &self.symbols, &self.tree.rings);
                    let image = image.map(|image| pattern(&self.classes, &image));
                    Flaw::unless(
                        image.is_some_and(|image| self.refuted.contains(&image)),
                        format_args!("the map {map:.80} leads to no refuted case"),
                    )?;
                }
            }
            self.symbols.truncate(before);
        }
        self.bytes -= held;
        Ok(())
    }
}

/// The symbols in the order of `map`, if it takes whole rings, each once, to first rings of their size.
fn image(map: &str, symbols: &[Part], rings: &[usize]) -> Option<Vec<Part>> {
    let places = Vec::from_iter(map.chars().map(|c| (c as usize).wrapping_sub('0' as usize)));
    let (mut used, mut rest) = (vec![false; symbols.len()], &places[..]);
    for &size in rings {
        let Some((ring, later)) = rest.split_at_checked(size) else {
            break;
        };
        let first = *ring.iter().min()?;
        let mut starts = rings.iter().scan(0, |end, &q| {
            *end += q;
            Some((*end - q, q))
        });
        starts.find(|&ring| ring == (first, size))?;
        for &place in ring {
            let again = std::mem::replace(used.get_mut(place)?, true);
            (!again && place < first + size).then_some(())?;
        }
        rest = later;
    }
    let image = || places.iter().map(|&place| symbols[place]).collect();
    rest.is_empty().then(image)
}
