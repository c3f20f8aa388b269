//! Typed rules, read and compiled.

use std::cell::Cell;
use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashSet;

use super::batch::{Memory, Moves};
use super::draft::{Domain, Draft};
use super::parse::parse;
use super::part::{Kind, Part, orders};
use super::plan::{Code, Plan};
use super::source::Source;
use super::syntax::Rule;
use super::terms::Terms;

/// The most characters in some rules, and in a condition.
const LONGEST: [usize; 2] = [10_000, 500];

/// The most tokens that are compiled, where a rule counts once for each order of its numbers.
const MOST_COMPILED: usize = 200_000;

/// The work that proofs about one game may do: some tens of milliseconds.
const FUEL: usize = 400_000;

/// The rules of a game.
#[derive(Debug)]
pub struct Game {
    pub(super) source: Source,
    line: String,
    kinds: Vec<Kind>,
    pub(super) rules: Vec<Rule>,
    /// The compiled rules of each kind.
    pub(super) plans: Vec<Vec<Plan>>,
    /// The first contents of a machine's registers.
    pub(super) registers: Vec<i64>,
    is_on_heaps: bool,
    is_bounded: bool,
}

impl Game {
    /// Reads rules, or says where and why the text is none.
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::compile(text, false)
    }

    /// Reads the condition C of `n -> n-k for k in 1..n if C`.
    pub fn take_if(condition: &str) -> Result<Self, String> {
        Self::compile(condition, true)
    }

    fn compile(text: &str, is_condition: bool) -> Result<Self, String> {
        let longest = LONGEST[usize::from(is_condition)];
        if text.chars().count() > longest {
            let noun = if is_condition {
                "a condition has"
            } else {
                "rules have"
            };
            return Err(format!(
                "{noun} at most {longest} characters; shorten the text"
            ));
        }
        let text = text.to_owned();
        let source = Source { text, is_condition };
        let (kinds, rules) = parse(&source)?;
        let arrangements = |kind: &Kind| match kind.is_free {
            true => orders(kind.numbers),
            false => vec![(0..kind.numbers).collect()],
        };
        let arrangements = Vec::from_iter(kinds.iter().map(arrangements));
        if arrangements.iter().map(Vec::len).fold(1, usize::max) * source.tokens().len()
            > MOST_COMPILED
        {
            return Err(
                "these rules are too long to apply to every order of so many numbers in braces; \
                        shorten them, or use round brackets"
                    .to_owned(),
            );
        }

        let (mut terms, fuel, mut seen) = (Terms::new(), Cell::new(FUEL), FxHashSet::default());
        let mut plans = Vec::from_iter(kinds.iter().map(|_| Vec::new()));
        let mut is_on_heaps =
            matches!(&kinds[..], [kind] if kind.numbers == 1 && kind.name.is_empty());
        let mut is_bounded = true;
        for (index, rule) in rules.iter().enumerate() {
            let mut drafts =
                VecDeque::from_iter(arrangements[rule.kind].iter().map(|order| (order, 0)));
            while let Some((order, choice)) = drafts.pop_front() {
                let mut draft = Draft::new((rule, order, choice), &kinds, &mut terms, &fuel);
                if choice + 1 < draft.choices {
                    drafts.push_front((order, choice + 1));
                }
                let loops = 0..draft.domains.len();
                is_on_heaps &=
                    is_on_heaps && (is_condition || (draft.lowers() && is_modest(&mut draft)));
                is_bounded &= is_on_heaps
                    && loops
                        .into_iter()
                        .all(|at| draft.stays_within(at, 0, 1_000_000));
                let is_steady = (0..order.len())
                    .map(|place| draft.is_steady(place))
                    .collect();
                let ray = draft.ray();
                draft.prune();
                let numbers = order.len();
                let memory =
                    |place| Memory::new(&mut draft, numbers, place).filter(|_| numbers > 1);
                let memories = (0..numbers).map(memory).collect();
                let (unrolled, code) = (Moves::unrolled(&mut draft, numbers), Code::new(draft));
                if seen.insert((rule.kind, code.clone())) {
                    plans[rule.kind].push(Plan {
                        code,
                        rule: index,
                        order: order.clone(),
                        ray,
                        is_steady,
                        memories,
                        unrolled,
                    });
                }
            }
        }
        Ok(Self {
            registers: (0..terms.all.len())
                .map(|id| terms.constant(id).unwrap_or(0))
                .collect(),
            line: source.one_line(),
            source,
            kinds,
            rules,
            plans,
            is_on_heaps,
            is_bounded,
        })
    }

    /// As it was typed.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The text on one line, without its comments.
    pub fn one_line(&self) -> String {
        self.line.clone()
    }

    /// Whether it was read by [`Game::take_if`].
    pub fn is_condition(&self) -> bool {
        self.source.is_condition
    }

    /// The kinds of part. Bare numbers fill parts of the first.
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    fn all_plans(&self) -> impl Iterator<Item = &Plan> {
        self.plans.iter().flatten()
    }

    /// Whether a move may leave several parts.
    pub fn splits(&self) -> bool {
        self.rules.iter().any(|rule| rule.result.len() > 1)
    }

    /// Whether it is proved a game on ordinary heaps: 0 has no move, every move leaves smaller heaps
    /// and adds nothing, and one heap has about as few moves to try as in a hexadecimal game.
    pub fn is_on_heaps(&self) -> bool {
        self.is_on_heaps
    }

    /// Whether it is also proved to allow the same takes from every heap.
    pub fn is_subtraction(&self) -> bool {
        self.is_on_heaps && self.all_plans().all(|plan| plan.is_steady[0])
    }

    /// Whether those are proved to be finitely many.
    pub fn has_finite_takes(&self) -> bool {
        self.is_subtraction() && self.is_bounded
    }

    /// Whether no option can come twice.
    pub fn has_distinct_options(&self) -> bool {
        matches!(&self.plans[..], [plans] if matches!(&plans[..], [Plan { code, .. }]
            if code.loops.is_empty() && code.targets.len() == 1 && !self.kinds[0].is_free
                && code.last.as_ref().is_none_or(|last| last.map.is_none() && !matches!(last.over.domain, Domain::List(_)))))
    }

    pub(super) fn uses_divisors(&self) -> bool {
        let mut loops = self.all_plans().flat_map(|Plan { code, .. }| {
            (code.loops.iter().map(|pair| &pair.0)).chain(code.last.iter().map(|last| &last.over))
        });
        loops.any(|over| matches!(over.domain, Domain::Divisors(_)))
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        (self.text().len() * 100 + self.registers.len() * 50 + self.all_plans().count() * 1000)
            as u64
    }

    /// A part as the language writes it.
    pub fn write(&self, part: &Part) -> String {
        self.kinds[part.kind].write(part.numbers)
    }

    /// Spells a sum so that equal ones are equal.
    pub fn normalise(&self, sum: &mut [Part]) {
        sum.iter_mut()
            .for_each(|part| self.kinds[part.kind].normalise(part));
        sum.sort_unstable();
    }
}

/// Whether at most two loops grow with the heap, and the others are short.
fn is_modest(draft: &mut Draft) -> bool {
    let loops = 0..draft.domains.len();
    let weight = |at| match () {
        () if draft.stays_within(at, 0, 16) => 2,
        () if draft.stays_within(at, 2, 1000) => 3,
        () => 9,
    };
    loops.map(weight).sum::<usize>() <= 8
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (&self.line, self.is_condition()) == (&other.line, other.is_condition())
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.line.hash(state);
    }
}
