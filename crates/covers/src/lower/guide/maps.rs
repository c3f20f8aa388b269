//! Isomorph rejection: writing the steps of a classification.
//!
//! For each case that the checker comes to, it looks for some of its rings that make a refuted case under
//! other names. A fingerprint that no renaming changes finds the few refuted cases that are worth comparing.

use nimlock_verify::Flaw;
use nimlock_verify::bound::Work;
use nimlock_verify::bound::classification::{Cases, Part, Steps, Tree};
use rustc_hash::FxHashMap;

/// Every choice of rings is tried in a case with at most this many, and in a larger one only a few.
const MOST_FOR_ALL_CHOICES: usize = 8;

/// `tree` with its steps, once `cases` has gone through them.
pub(super) fn refute(cases: &mut Cases, tree: Tree, work: &mut Work) -> Result<Tree, Flaw> {
    let mut writer = Writer {
        rings: &tree.rings,
        classes: tree.classes(),
        refuted: FxHashMap::default(),
        bytes: 0,
        steps: String::new(),
    };
    cases.refute(&tree, &mut writer, work)?;
    let steps = writer.steps;
    Ok(Tree { steps, ..tree })
}

/// A symbol's tries, and a number that no renaming changes.
type Marked = (Part, u64);

struct Writer<'a> {
    rings: &'a [usize],
    /// The tries with each allowance.
    classes: Vec<Part>,
    /// By their fingerprints.
    refuted: FxHashMap<u64, Vec<Vec<Marked>>>,
    bytes: usize,
    steps: String,
}

fn mix(number: u64) -> u64 {
    let number = (number ^ number >> 31)
        .wrapping_add(1)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (number ^ number >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

fn sum(numbers: impl Iterator<Item = u64>) -> u64 {
    mix(numbers.fold(0, u64::wrapping_add))
}

fn tries(mut part: Part) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (part != 0).then(|| part.trailing_zeros() as usize);
        part &= part.wrapping_sub(1);
        first
    })
}

/// The fingerprint of these rings, and their symbols with their marks.
fn mark(classes: &[Part], rings: &[&[Part]]) -> (u64, Vec<Marked>) {
    // A try is known by how many others agree with it on more than 0, 1, … rings.
    let (mut marks, mut agreeing) = ([0; 64], Vec::new());
    for (attempt, allowance) in classes
        .iter()
        .zip(0..)
        .flat_map(|(&class, at)| tries(class).map(move |attempt| (attempt, at)))
    {
        agreeing.clear();
        for ring in rings {
            let own = ring
                .iter()
                .map(|symbol| symbol * (symbol >> attempt & 1))
                .sum::<Part>();
            let mut fewer = Part::MAX;
            agreeing.push(0);
            for others in &mut agreeing {
                (*others, fewer) = (*others | fewer & own, *others);
            }
        }
        let counts = agreeing.iter().map(|others| u64::from(others.count_ones()));
        marks[attempt] = mix(counts.fold(allowance, |all: u64, count| all.rotate_left(7) ^ count));
    }
    let (mut marked, mut all) = (Vec::with_capacity(rings.len() * rings[0].len()), 0u64);
    for ring in rings {
        let first = marked.len();
        marked.extend(
            ring.iter()
                .map(|&symbol| (symbol, sum(tries(symbol).map(|at| marks[at])))),
        );
        let whole = sum(marked[first..].iter().map(|symbol| symbol.1));
        (marked[first..].iter_mut()).for_each(|symbol| symbol.1 = symbol.1.wrapping_add(whole));
        all = all.wrapping_add(whole);
    }
    (all, marked)
}

/// The search for an order of the symbols `from` that makes them the case `to`.
struct Renaming<'a> {
    rings: &'a [usize],
    from: &'a [Marked],
    to: &'a [Marked],
    order: Vec<usize>,
}

impl Renaming<'_> {
    /// For each symbol, where its ring begins and ends.
    fn ring_of(&self, symbol: usize) -> std::ops::Range<usize> {
        let mut ring = 0..0;
        for size in self.rings {
            if ring.end <= symbol {
                ring = ring.end..ring.end + size;
            }
        }
        ring
    }

    /// The order so far makes each of these classes of tries into its partner.
    fn finish(&mut self, classes: &[[Part; 2]], work: &mut Work) -> Result<bool, Flaw> {
        let at = self.order.len();
        let Some(&(to, mark)) = self.to.get(at) else {
            return Ok(true);
        };
        work.spend(20 + 2 * classes.len())?;
        let (ring, is_first) = (self.ring_of(at), self.ring_of(at).start == at);
        let choices = if is_first {
            0..self.from.len()
        } else {
            self.ring_of(self.order[at - 1])
        };
        for choice in choices {
            let from = self.from[choice].0;
            let agrees = |&[a, b]: &[Part; 2]| (a & from).count_ones() == (b & to).count_ones();
            if self.from[choice].1 == mark
                && !self.order.contains(&choice)
                && self.ring_of(choice).len() == ring.len()
                && classes.iter().all(agrees)
            {
                let split = classes
                    .iter()
                    .flat_map(|&[a, b]| [[a & from, b & to], [a & !from, b & !to]]);
                self.order.push(choice);
                if self.finish(&Vec::from_iter(split.filter(|class| class[0] != 0)), work)? {
                    return Ok(true);
                }
                self.order.pop();
            }
        }
        Ok(false)
    }
}

impl Writer<'_> {
    /// The rings of a case, each after the place of its first symbol.
    fn split<'s>(&self, symbols: &'s [Part]) -> Vec<(usize, &'s [Part])> {
        let ring = |end: &mut usize, &size: &usize| {
            *end += size;
            Some((*end - size, symbols.get(*end - size..*end)?))
        };
        self.rings.iter().scan(0, ring).collect()
    }

    /// A map from few of the rings, among them the last, to a refuted case.
    fn map(&self, symbols: &[Part], work: &mut Work) -> Result<Vec<usize>, Flaw> {
        let rings = self.split(symbols);
        let (last, everyone) = (rings.len() - 1, rings[0].1.iter().sum::<Part>());
        let others = (1u64 << last) - 1;
        let mut choices = match rings.len() <= MOST_FOR_ALL_CHOICES {
            true => Vec::from_iter(0..=others),
            false => (0..=last)
                .flat_map(|ring| [(1 << ring) - 1, others & !(1 << ring)])
                .collect(),
        };
        choices.sort_by_key(|choice| choice.count_ones());
        for choice in choices {
            let chosen = Vec::from_iter(tries(choice | 1 << last).map(|ring| rings[ring]));
            if !(chosen.iter().zip(self.rings)).all(|(ring, &size)| ring.1.len() == size) {
                continue;
            }
            work.spend(30 + everyone.count_ones() as usize * 2 * chosen.len())?;
            let (fingerprint, from) = mark(
                &self.classes,
                &Vec::from_iter(chosen.iter().map(|ring| ring.1)),
            );
            let alike = self.refuted.get(&fingerprint).into_iter().flatten();
            for to in alike.filter(|to| to.len() == from.len()) {
                let mut renaming = Renaming {
                    rings: self.rings,
                    from: &from,
                    to,
                    order: Vec::new(),
                };
                if renaming.finish(
                    &Vec::from_iter(self.classes.iter().map(|&class| [class; 2])),
                    work,
                )? {
                    let places = chosen
                        .iter()
                        .flat_map(|&(first, ring)| first..first + ring.len());
                    let places = Vec::from_iter(places);
                    return Ok(renaming.order.iter().map(|&at| places[at]).collect());
                }
            }
        }
        Ok(Vec::new())
    }
}

impl Steps for Writer<'_> {
    fn step(&mut self, symbols: &[Part], work: &mut Work) -> Result<&str, Flaw> {
        work.afford((2 * (self.bytes + self.steps.len())) as u128)?;
        let (map, first) = (self.map(symbols, work)?, self.steps.len());
        let letters = map
            .iter()
            .filter_map(|&place| char::from_u32('0' as u32 + place as u32));
        self.steps.extend(letters.chain([' ']));
        Ok(&self.steps[first..self.steps.len() - 1])
    }

    fn refuted(&mut self, symbols: &[Part]) {
        let rings = Vec::from_iter(self.split(symbols).into_iter().map(|ring| ring.1));
        let (fingerprint, marked) = mark(&self.classes, &rings);
        self.bytes += 150 + 16 * marked.len();
        self.refuted.entry(fingerprint).or_default().push(marked);
    }
}
