//! The cases of a few tries on many small equal rings, where all deals of a ring can be listed.
//!
//! A case keeps some deals, and links between them. What stays true is this: if a list that opens the lock
//! has the case, then its other rings are among those deals, and each two of them are linked. So the case
//! is refuted once there are not enough deals that are all linked.
//!
//! A link is cut when `weights.rs` rules out its two deals. A deal is dropped when it makes a refuted case.
//! The longer case that a deal makes starts with the deals that are linked to it, and with their links.

use nimlock_limits::try_each;
use serde::{Deserialize, Serialize};

use super::hands::Hands;
use super::links::{self, Links, members, ones};
use super::weights::{Deal, LANES, Scales, Start, Weights};
use super::{Part, Refuted, Tree};
use crate::Flaw;
use crate::bound::Work;

/// The most deals of a ring.
const MOST_DEALS: usize = 1 << 15;

/// The lightest starts are the likeliest to cut a link, and so many are handed on to a longer case.
const HANDED_ON: usize = 2 * LANES;

/// So many cases that have no more steps wait, and are then shared out among the threads.
const WAITING: usize = 256;

/// How the cases of a tree are sifted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sieve {
    /// Cases of up to so many rings may be mapped to. Longer ones have no steps.
    pub depth: usize,
    /// With 1, 2, … rings to go, the weight of a try with each allowance.
    pub weights: Vec<Vec<u8>>,
}

impl Sieve {
    /// Every way to deal the tries of `tree` to the symbols of a ring, if it can be sifted.
    pub fn deals(tree: &Tree) -> Option<Vec<[u16; 4]>> {
        let (tries, symbols) = (tree.count(), *tree.rings.first()?);
        let fits = tries <= 16 && tree.tries.len() < 16 && (2..=4).contains(&symbols);
        (fits && tree.rings.len() > 2 && tree.rings.iter().all(|&q| q == symbols)).then_some(())?;
        // Symbols come in the order of their first tries.
        let mut deals = vec![Deal::default()];
        for attempt in 0..tries {
            let longer = |deal: &Deal| {
                let (deal, used) = (*deal, deal.iter().filter(|&&part| part != 0).count());
                (0..symbols.min(used + 1)).map(move |symbol| {
                    let mut deal = deal;
                    deal[symbol] |= 1 << attempt;
                    deal
                })
            };
            deals = deals.iter().flat_map(longer).collect();
            (deals.len() <= MOST_DEALS).then_some(())?;
        }
        deals.retain(|deal| deal[symbols - 1] != 0);
        Some(deals)
    }

    pub(super) fn refute<'a>(
        &self,
        tree: &'a Tree,
        hands: &mut Hands,
        refuted: Refuted<'a>,
        work: &mut Work,
    ) -> Result<(), Flaw> {
        let deals = Self::deals(tree).filter(|_| self.weights.len() + 2 == tree.rings.len());
        let deals = deals.ok_or_else(|| Flaw::new("the sieve does not fit its tree"))?;
        let graphs = tree.rings.len() + work.limits().threads.min(WAITING);
        work.afford((graphs * deals.len() * (deals.len() / 8 + 100)) as u128)?;
        let mut weights = Vec::new();
        let at_the_end = vec![0; tree.tries.len()];
        for (left, own) in [&at_the_end].into_iter().chain(&self.weights).enumerate() {
            let stage = hands.stage(&tree.rings[..left]);
            weights.push(Weights::new(own, tree.count() as u8, (hands, stage), work)?);
        }
        let classes = Vec::from_iter(tree.classes().into_iter().map(|class| class as u16));
        let first = (1..)
            .zip(&classes)
            .map(|(needed, &class)| needed * spread(class));
        let first: Start = first.sum();
        let rules = &Rules {
            tree,
            tries: tree.count(),
            depth: self.depth,
            first,
            weights,
        };
        let (links, starts, symbols) = (Links::all(deals.len()), vec![first], Vec::new());
        let mut sifter = Sifter::new(rules, symbols, Some(refuted));
        sifter.sift(
            Case {
                deals,
                links,
                starts,
                classes,
            },
            work,
        )?;
        sifter.sift_waiting(work)
    }
}

/// One match for each try of `part`, as a [`Start`] counts them.
fn spread(part: u16) -> Start {
    let steps = [
        (24, 0xff_0000_00ff),
        (12, 0xf_000f_000f_000f),
        (6, 0x303_0303_0303_0303),
        (3, u64::MAX / 15),
    ];
    (steps.iter()).fold(part.into(), |bits, (by, kept)| (bits | bits << by) & kept)
}

/// `deal`, with the tries of each of the `classes` and then the symbols put in a fixed order. Deals that
/// are alike in this make the same case.
fn tidied(deal: Deal, classes: &[u16]) -> Deal {
    let mut parts = deal;
    for &class in classes {
        for part in &mut parts {
            let without_first = |rest: u16, _| rest & (rest - 1);
            *part =
                *part & !class | class ^ ones((*part & class).into()).fold(class, without_first);
        }
    }
    parts.sort_unstable();
    parts
}

/// What all cases of a tree have in common.
struct Rules<'a> {
    tree: &'a Tree,
    tries: usize,
    depth: usize,
    /// The start of no rings.
    first: Start,
    weights: Vec<Weights>,
}

/// What a case keeps.
#[derive(Clone)]
struct Case {
    deals: Vec<Deal>,
    links: Links,
    starts: Vec<Start>,
    /// Sets of tries that it does not tell apart.
    classes: Vec<u16>,
}

struct Sifter<'a, 'b> {
    rules: &'a Rules<'a>,
    scales: Scales,
    /// The case at hand.
    symbols: Vec<Part>,
    /// `None` where there are no more steps.
    refuted: Option<Refuted<'b>>,
    /// Cases with their symbols. They count as refuted already, since the tree fails if one is not.
    waiting: Vec<(Vec<Part>, Case)>,
}

impl<'a, 'b> Sifter<'a, 'b> {
    fn new(rules: &'a Rules, symbols: Vec<Part>, refuted: Option<Refuted<'b>>) -> Self {
        let (scales, waiting) = (Scales::new(rules.tries, rules.tree.rings[0]), Vec::new());
        Self {
            rules,
            scales,
            symbols,
            refuted,
            waiting,
        }
    }

    fn sift_waiting(&mut self, work: &mut Work) -> Result<(), Flaw> {
        let (rules, limits) = (self.rules, work.limits());
        let sift = |(symbols, case): &(Vec<Part>, Case)| {
            let work = &mut Work::new(limits);
            Sifter::new(rules, symbols.clone(), None).sift(case.clone(), work)?;
            Ok::<_, Flaw>(work.steps)
        };
        let uncounted = try_each(limits.threads, &std::mem::take(&mut self.waiting), sift)?;
        work.spend(uncounted.iter().sum())
    }

    /// Whether the next step maps the case at hand to a refuted one.
    fn is_mapped(&mut self, work: &mut Work) -> Result<bool, Flaw> {
        (self.refuted.as_mut()).map_or(Ok(false), |refuted| refuted.maps(&self.symbols, work))
    }

    fn left(&self) -> usize {
        self.rules.tree.rings.len() - self.played()
    }

    fn played(&self) -> usize {
        self.symbols.len() / self.rules.tree.rings[0]
    }

    /// Runs `work` on the case at hand with one more ring.
    fn with<T>(&mut self, deal: Deal, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.symbols.len();
        (self.symbols).extend(
            deal[..self.rules.tree.rings[0]]
                .iter()
                .map(|&part| Part::from(part)),
        );
        let outcome = work(self);
        self.symbols.truncate(before);
        outcome
    }

    /// Each of `starts` with each symbol of a ring, but for those that a try then opens.
    fn lengthened(&self, starts: &[Start], ring: &[Part]) -> Vec<Start> {
        let each = spread(u16::MAX >> (16 - self.rules.tries));
        let (mut longer, mut count) = (vec![0; starts.len() * ring.len()], 0);
        for matches in ring.iter().map(|&part| spread(part as u16)) {
            for start in starts.iter().map(|start| start - matches) {
                longer[count] = start;
                count += usize::from((start | start >> 1 | start >> 2 | start >> 3) & each == each);
            }
        }
        longer.truncate(count);
        longer
    }

    /// The starts to test the case at hand with, when `shorter` were those before its last ring. For the
    /// last two rings they are all, so that the links that remain make lists that open the lock.
    fn starts(&self, shorter: &[Start], work: &mut Work) -> Result<Vec<Start>, Flaw> {
        let size = self.rules.tree.rings[0];
        if self.left() == 2 {
            let mut starts = vec![self.rules.first];
            for ring in self.symbols.chunks(size) {
                work.afford(50 * starts.len() as u128)?;
                work.spend(2 * size * starts.len())?;
                starts = self.lengthened(&starts, ring);
            }
            return Ok(starts);
        }
        let (weights, ring) = (
            &self.rules.weights[self.left() - 2],
            &self.symbols[self.symbols.len() - size..],
        );
        work.spend(2 * size * shorter.len())?;
        let mut starts = weights.lightest(&self.lengthened(shorter, ring));
        starts.truncate(HANDED_ON);
        Ok(starts)
    }

    /// Refutes the case at hand.
    fn sift(&mut self, mut case: Case, work: &mut Work) -> Result<(), Flaw> {
        let (left, mut open) = (self.left(), links::first(case.deals.len()));
        let (weights, rounds) = (
            &self.rules.weights[left - 2],
            if left == 2 { usize::MAX } else { 1 },
        );
        for starts in case.starts.chunks(LANES).take(rounds) {
            (self.scales).cut(&mut case.links, &case.deals, starts, weights, work)?;
            if !case.links.has_clique(&open, left, work)? {
                return Ok(());
            }
        }
        // The deals with few links go first, and those that make the same case together.
        let degrees = case.links.degrees();
        let rank = |(at, &deal): (usize, &Deal)| (degrees[at], tidied(deal, &case.classes), at);
        let mut order = Vec::from_iter(case.deals.iter().enumerate().map(rank));
        work.spend(10 * order.len())?;
        order.sort_unstable();
        for alike in order.chunk_by(|a, b| a.1 == b.1) {
            let (at, has_steps) = (alike[0].2, self.played() < self.rules.depth);
            let beside = case.links.beside(at, &open);
            work.spend(5 + at / 4)?;
            self.with(case.deals[at], |this| {
                if has_steps && this.is_mapped(work)? {
                    return Ok(());
                }
                if case.links.has_clique(&beside, left - 1, work)? {
                    this.go_on(&case, beside, work)?;
                }
                if let Some(refuted) = this.refuted.as_mut().filter(|_| has_steps) {
                    refuted.add(&this.symbols);
                }
                Ok::<_, Flaw>(())
            })?;
            (alike.iter()).for_each(|&(.., at)| open[at / 64] ^= 1 << (at % 64));
        }
        Ok(())
    }

    /// Refutes the case at hand, which is one ring longer than `shorter`, and has `kept` some of its deals.
    fn go_on(&mut self, shorter: &Case, mut kept: Vec<u64>, work: &mut Work) -> Result<(), Flaw> {
        let opens = format_args!("a list of {} tries opens the lock", self.rules.tries);
        Flaw::unless(self.left() >= 2, opens)?;
        let ring = &self.symbols[self.symbols.len() - self.rules.tree.rings[0]..];
        let split = |&class: &u16| ring.iter().map(move |&part| class & part as u16);
        let mut classes = Vec::from_iter(shorter.classes.iter().flat_map(split));
        classes.retain(|class| class.count_ones() > 1);
        if self.played() <= self.rules.depth {
            let mut order =
                Vec::from_iter(members(&kept).map(|at| (tidied(shorter.deals[at], &classes), at)));
            order.sort_unstable();
            for alike in order.chunk_by(|a, b| a.0 == b.0) {
                if self.with(shorter.deals[alike[0].1], |this| this.is_mapped(work))? {
                    (alike.iter()).for_each(|&(_, at)| kept[at / 64] ^= 1 << (at % 64));
                }
            }
        }
        let deals = Vec::from_iter(members(&kept).map(|at| shorter.deals[at]));
        work.spend(50 + deals.len() * deals.len() / 16)?;
        let (links, starts) = (
            shorter.links.among(&kept),
            self.starts(&shorter.starts, work)?,
        );
        let case = Case {
            deals,
            links,
            starts,
            classes,
        };
        if self.played() != self.rules.depth {
            return self.sift(case, work);
        }
        self.waiting.push((self.symbols.clone(), case));
        let bytes = |(_, case): &(_, Case)| case.deals.len() * (case.deals.len() / 4 + 20);
        match self.waiting.len() < WAITING
            && self.waiting.iter().map(bytes).sum::<usize>() < 1 << 22
        {
            true => Ok(()),
            false => self.sift_waiting(work),
        }
    }
}
