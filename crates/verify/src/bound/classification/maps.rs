//! The cases that are refuted, and the test of a map that leads to one of them.

use rustc_hash::FxHashSet;

use super::{Part, Tree, Work};
use crate::Flaw;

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

/// The refuted cases of one tree.
pub(super) struct Refuted<'a> {
    rings: &'a [usize],
    /// The tries that are alike before any ring.
    pub(super) classes: Vec<Part>,
    /// The [`pattern`] of each.
    patterns: FxHashSet<Vec<u8>>,
    /// The memory that the check of the tree holds.
    pub(super) bytes: usize,
    steps: &'a mut dyn Steps,
}

impl<'a> Refuted<'a> {
    pub(super) fn new(tree: &'a Tree, steps: &'a mut dyn Steps) -> Self {
        Self {
            rings: &tree.rings,
            classes: tree
                .classes()
                .into_iter()
                .filter(|&class| class != 0)
                .collect(),
            patterns: FxHashSet::default(),
            bytes: 0,
            steps,
        }
    }

    /// Takes the next step, and says whether it maps the case with these symbols to a refuted one.
    pub(super) fn maps(&mut self, symbols: &[Part], work: &mut Work) -> Result<bool, Flaw> {
        work.spend(30 + 6 * symbols.len())?;
        work.afford(self.bytes as u128)?;
        let map = self.steps.step(symbols, work)?;
        if map.is_empty() {
            return Ok(false);
        }
        let image = image(map, symbols, self.rings).map(|image| pattern(&self.classes, &image));
        Flaw::unless(
            image.is_some_and(|image| self.patterns.contains(&image)),
            format_args!("the map {map:.80} leads to no refuted case"),
        )?;
        Ok(true)
    }

    pub(super) fn add(&mut self, symbols: &[Part]) {
        let pattern = pattern(&self.classes, symbols);
        self.bytes += 100 + pattern.capacity();
        self.patterns.insert(pattern);
        self.steps.refuted(symbols);
    }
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
