//! A position as independent games in machine words, with their moves by definition.
//!
//! This is what the search plays when a misère sum has no theory, such as Wythoff's beside Kayles.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::ControlFlow::{self, Break, Continue};

use nimlock_limits::{Exceeded, Limits};

use super::heaps::Position;
use super::rule::Rule;
use crate::play::big::word;
use crate::play::listing::Listing;
use crate::play::moves::{Change, Move, Visit};
use crate::play::search::{Failure, Game, GameTree};
use crate::typed::{self, Unsolved};

/// Looking up one part costs about as much as examining this many options in a table.
const WORK_PER_PART: u64 = 30;

/// What a part of one heap holds, with its index.
const BYTES_PER_PART: u64 = 160;

/// One independent game: the index of its rule, and its heap, its heads or its state.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Part {
    pub(super) rule: usize,
    pub(super) sizes: Vec<u64>,
}

impl Part {
    /// A part of a typed game is its kind, and then its numbers.
    fn typed(rule: usize, game: &typed::Game, part: &typed::Part) -> Self {
        let (kind, mut part) = (&game.kinds()[part.kind], *part);
        kind.normalise(&mut part);
        let numbers = part.numbers[..kind.numbers]
            .iter()
            .map(|&number| number as u64);
        let sizes = [part.kind as u64].into_iter().chain(numbers).collect();
        Self { rule, sizes }
    }
}

/// The games of a position, each with the indices of its heaps. Those under a rule that `is_whole`
/// make one game.
pub(super) fn parts(
    position: &Position,
    is_whole: fn(&Rule) -> bool,
) -> impl Iterator<Item = (Part, Vec<usize>)> {
    let mut groups = position.groups(is_whole);
    (0..position.heaps().len()).filter_map(move |heap| {
        let rule = position.rule_index(heap);
        if let Rule::Typed(_) = position.rule(heap) {
            let placed = position
                .part(heap)
                .filter(|placed| placed.heaps.start == heap)?;
            return Some((
                Part::typed(rule, placed.game, &placed.part),
                placed.heaps.collect(),
            ));
        }
        let heaps = match is_whole(position.rule(heap)) {
            true => Some(std::mem::take(&mut groups[rule])).filter(|heaps| !heaps.is_empty())?,
            false => vec![heap],
        };
        let sizes = match position.rule(heap) {
            Rule::Joint(game) => game.state(&position.heaps_at(&heaps)),
            _ => Vec::from_iter(heaps.iter().map(|&at| word(&position.heaps()[at]))),
        };
        Some((Part { rule, sizes }, heaps))
    })
}

/// Visits what each move leaves: the pieces of one heap, or the state of a joint game.
pub(super) fn options_alone(rule: &Rule, sizes: &[u64], visit: Visit<u64>) -> ControlFlow<()> {
    match rule {
        Rule::Heap(rule) => rule.options(sizes[0], visit),
        Rule::Graph(graph) => {
            (graph.moves(sizes[0] as usize)).try_for_each(|to| visit(&[to as u64]))
        }
        Rule::Joint(game) => game.options(sizes, visit),
        Rule::Typed(_) => unreachable!("the options of a typed part are parts"),
    }
}

/// The move by which the game on `heaps` goes from `sizes` to `option`.
///
/// Heaps past a machine word change by as much as their stand-ins do.
pub(super) fn shifted_move(
    position: &Position,
    heaps: &[usize],
    sizes: &[u64],
    option: &[u64],
) -> Move {
    let shifted = |at: usize, size: u64| &position.heaps()[heaps[at]] + size - sizes[at];
    if position.rule(heaps[0]).is_joint() {
        let changed = (0..heaps.len()).filter(|&at| option[at] != sizes[at]);
        return Move::new(changed.map(|at| Change::to(heaps[at], shifted(at, option[at]))));
    }
    let (&largest, small) = option.split_last().unwrap_or((&0, &[]));
    let small = small.iter().map(|&piece| piece.into());
    Change::split(heaps[0], small.chain([shifted(0, largest)])).into()
}

/// A position as a game on its parts. A row of coins is one part, since its heads interfere.
pub(super) struct Sum<'a> {
    position: &'a Position,
    pub(super) parts: Vec<Part>,
    heaps: Vec<Vec<usize>>,
    limits: Limits<'a>,
    /// Why the options of a typed part were cut short, which voids what was found from them.
    failure: Cell<Option<Exceeded>>,
}

impl<'a> Sum<'a> {
    pub(super) fn new(position: &'a Position, limits: &Limits<'a>) -> Result<Self, Exceeded> {
        limits.afford(position.heaps().len() as u64 * BYTES_PER_PART)?;
        // A game has about as many positions as its largest heap has objects, or more.
        let is_counted = |&at: &usize| {
            !matches!(position.rule(at), Rule::Graph(_)) && position.part(at).is_none()
        };
        let heaps = (0..position.heaps().len()).filter(is_counted);
        let largest = heaps
            .map(|at| word(&position.heaps()[at]))
            .fold(0, u64::max);
        limits.afford(largest.saturating_mul(size_of::<Part>() as u64))?;
        let (parts, heaps) = parts(position, |rule| rule.is_joint() || rule.turns_coins()).unzip();
        Ok(Self {
            position,
            parts,
            heaps,
            limits: *limits,
            failure: Cell::new(None),
        })
    }

    /// Fails if any walk through the options was cut short.
    pub(super) fn check(&self) -> Result<(), Exceeded> {
        self.failure.get().map_or(Ok(()), Err)
    }

    /// Visits each option of a typed part, and the parts that it leaves. All that the position can
    /// reach has been found to be defined.
    fn each_typed_option(
        &self,
        (rule, game, part): (usize, &typed::Game, &typed::Part),
        mut visit: impl FnMut(&[typed::Part], &[Part]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let flow = game.options(part, &self.limits, &mut |option| {
            visit(
                option,
                &Vec::from_iter(option.iter().map(|left| Part::typed(rule, game, left))),
            )
        });
        flow.unwrap_or_else(|cause| {
            self.failure.set(Some(match cause {
                Unsolved::Exceeded(cause) => cause,
                _ => Exceeded::Stopped,
            }));
            Break(())
        })
    }

    /// Visits each move in `part`: the place of the head that it turns, if any, then its option,
    /// and the parts that it leaves, spelt so that equal games are equal.
    fn each_option(
        &self,
        part: &Part,
        mut visit: impl FnMut(usize, &[u64], &[Part]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let rule = &self.position.rules()[part.rule];
        let left = |sizes: Vec<u64>| Part {
            rule: part.rule,
            sizes,
        };
        match rule {
            Rule::Joint(game) => game.options(&part.sizes, &mut |option| {
                let mut state = option.to_vec();
                game.normalise(&mut state);
                visit(0, option, &[left(state)])
            }),
            Rule::Typed(typed) => {
                let from = typed::Part::new(
                    part.sizes[0] as usize,
                    part.sizes[1..].iter().map(|&size| size as i64),
                );
                self.each_typed_option((part.rule, &typed.game, &from), |_, left| {
                    visit(0, &[], left)
                })
            }
            _ if rule.turns_coins() => (0..part.sizes.len()).try_for_each(|head| {
                let mut others = BTreeSet::from_iter(part.sizes.iter().copied());
                others.retain(|&coin| coin != 0 && coin != part.sizes[head]);
                options_alone(rule, &part.sizes[head..], &mut |coins| {
                    let turned = BTreeSet::from_iter(coins.iter().copied());
                    let heads = others.symmetric_difference(&turned).copied();
                    visit(head, coins, &[left(heads.collect())])
                })
            }),
            _ => options_alone(rule, &part.sizes, &mut |pieces| {
                let parts = pieces.iter().map(|&piece| left(vec![piece]));
                visit(0, pieces, &Vec::from_iter(parts))
            }),
        }
    }

    /// Visits each move of the position, with all the parts that it leaves.
    pub(super) fn each_move(
        &self,
        mut visit: impl FnMut(Move, Vec<Part>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let sum = &self.parts;
        sum.iter().enumerate().try_for_each(|(at, part)| {
            if let Rule::Typed(_) = self.position.rules()[part.rule]
                && let Some(placed) = self.position.part(self.heaps[at][0])
            {
                let mut seen = BTreeSet::new();
                return self.each_typed_option(
                    (part.rule, placed.game, &placed.part),
                    |option, left| match seen.insert(placed.spelt(option)) {
                        true => visit(
                            placed.leaving(option),
                            [&sum[..at], &sum[at + 1..], left].concat(),
                        ),
                        false => Continue(()),
                    },
                );
            }
            self.each_option(part, |head, option, left| {
                let (heaps, sizes) = (&self.heaps[at][head..], &part.sizes[head..]);
                let made = shifted_move(self.position, heaps, sizes, option);
                visit(made, [&sum[..at], &sum[at + 1..], left].concat())
            })
        })
    }

    /// Whether the player to move wins, and the Grundy value. No play may go round in circles.
    pub(super) fn search(
        &self,
        search: &mut GameTree<Part>,
        listing: &mut Listing,
    ) -> Result<(bool, u64), Exceeded> {
        let limits = &{ listing.limits };
        let value = search
            .value(self, &self.parts, limits)
            .map_err(Failure::exceeded)?;
        let first_wins = search
            .first_wins(self, &self.parts, limits)
            .map_err(Failure::exceeded)?;
        if first_wins {
            let _ = self.each_move(|made, next| {
                listing.spend(next.len() as u64 * WORK_PER_PART)?;
                match listing.unless(
                    search
                        .first_wins(self, &next, limits)
                        .map_err(Failure::exceeded),
                )? {
                    true => Continue(()),
                    false => listing.push(made),
                }
            });
        }
        self.check().map(|()| (first_wins, value))
    }
}

impl Game for Sum<'_> {
    type Position = Part;

    fn options(&self, part: &Part, visit: Visit<Part>) -> ControlFlow<()> {
        self.each_option(part, |_, _, left| visit(left))
    }

    fn owned_bytes(&self, part: &Part) -> usize {
        // The allocator's smallest block holds three words, and has one of its own.
        (part.sizes.len().max(3) + 1) * size_of::<u64>()
    }
}
