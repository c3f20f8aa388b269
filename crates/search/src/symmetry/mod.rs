//! Stage 2: the group that a cover is asked to have, and how one such group leads to another.

pub(crate) mod groups;
pub(crate) mod linear;

use self::groups::Group;
use self::linear::Affine;
use crate::random::CountedRng;
use crate::space::Space;
use crate::space::points::{Permutation, Points};

#[derive(Clone)]
pub(crate) enum Symmetry {
    /// Any group, acting on every secret.
    Plain(Vec<Permutation>),
    /// A group with many translations, acting on syndromes.
    Affine(Affine),
}

/// A way to draw a group from nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// A random action of a random abstract group.
    Action,
    /// A small group, extended again and again.
    Tower,
    /// A random linear code with affine symmetries.
    Linear,
}

/// A way to draw a group from one that did well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// The same group, searched for longer.
    Deepen,
    /// A subgroup, starting from the cover already found. The last of these has no symmetry left.
    Subgroup,
    /// A supergroup.
    Supergroup,
    /// Another supergroup of a subgroup.
    Sibling,
    /// Another action of the same abstract group.
    Action,
}

/// The bounds on a new group.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// The most secrets or syndromes that may be visited.
    pub(crate) most_vectors: f64,
    /// The size of the best cover so far, or a guess at it.
    pub(crate) tries: f64,
}

impl Symmetry {
    pub(crate) fn generators(&self) -> &[Permutation] {
        match self {
            Self::Plain(generators) | Self::Affine(Affine { generators, .. }) => generators,
        }
    }

    /// The secrets or syndromes that it acts on.
    pub(crate) fn vectors(&self, points: &Points) -> f64 {
        match self {
            Self::Plain(_) => points.secrets,
            Self::Affine(Affine { checks, .. }) => checks.syndromes(),
        }
    }

    /// Their space, unless that is too large.
    pub(crate) fn space(&self, points: &Points, scope: Scope) -> Option<Space> {
        (self.vectors(points) <= scope.most_vectors).then(|| match self {
            Self::Plain(_) => Space::whole(points),
            Self::Affine(Affine { checks, .. }) => checks.space(points),
        })
    }

    /// A group with about `orbits` orbits.
    pub(crate) fn fresh(
        family: Family,
        orbits: f64,
        points: &Points,
        scope: Scope,
        rng: &mut CountedRng,
    ) -> Option<Self> {
        let order = points.secrets / orbits;
        let (least, most) = ((order * 0.6) as usize, (order * 2.0) as usize + 1);
        let acting = |least: usize, most: usize, rng: &mut CountedRng| {
            let group = groups::abstract_group(points, least, most, rng)?;
            let faithful = |_| {
                let action = groups::act(&group, points, rng);
                Group::new(points.count(), &action, most, rng)
                    .filter(|image| image.order() >= least)
            };
            (0..3).find_map(faithful)
        };
        match family {
            Family::Linear => {
                let least = points.secrets / scope.tries;
                Some(Self::Affine(Affine::random(
                    points,
                    orbits,
                    least,
                    scope.most_vectors,
                    rng,
                )))
            }
            _ if order < 1.5 => Some(Self::Plain(Vec::new())),
            Family::Action => {
                acting(least.max(2), most, rng).map(|group| Self::Plain(group.generators))
            }
            Family::Tower => {
                let seed = 2 + rng.below(least.clamp(1, 12));
                let mut group = acting(seed, most.min(4 * seed), rng)?;
                while group.order() < least {
                    let generators = groups::extension(&group, points, most / group.order(), rng)?;
                    group = Group::new(points.count(), &generators, most, rng)?;
                }
                Some(Self::Plain(group.generators))
            }
        }
    }

    pub(crate) fn changed(
        &self,
        change: Change,
        points: &Points,
        scope: Scope,
        rng: &mut CountedRng,
    ) -> Option<Self> {
        let list = |generators: &[Permutation], rng: &mut CountedRng| {
            Group::new(points.count(), generators, groups::LARGEST, rng)
        };
        let group = match (self, change) {
            (_, Change::Deepen) => return Some(self.clone()),
            (Self::Plain(generators), _) => list(generators, rng)?,
            (Self::Affine(affine), _) => {
                // Listing the translations opens the code to changes that are not affine, but then
                // every secret is visited.
                let listable =
                    points.secrets <= scope.most_vectors.min(affine.checks.syndromes() * 1024.0);
                match change {
                    _ if listable && rng.one_in(3) => {}
                    Change::Subgroup => return Some(Self::Affine(affine.smaller(points, rng))),
                    _ => return Some(Self::Affine(affine.sibling(points, rng))),
                }
                list(
                    &[
                        affine.checks.translations(points),
                        affine.generators.clone(),
                    ]
                    .concat(),
                    rng,
                )?
            }
        };
        let extend =
            |group: &Group, rng: &mut CountedRng| groups::extension(group, points, 13, rng);
        Some(Self::Plain(match change {
            Change::Supergroup => extend(&group, rng)?,
            _ if group.order() == 1 => return None,
            Change::Sibling => {
                let mut child = list(&group.subgroup(rng), rng)?;
                for _ in 0..3 {
                    if child.order() * 3 <= group.order() * 2 {
                        child = list(&extend(&child, rng)?, rng)?;
                    }
                }
                let is_new = child
                    .generators
                    .iter()
                    .any(|generator| !group.contains(generator));
                is_new.then_some(child.generators)?
            }
            Change::Action => groups::act_again(&group, points, rng),
            Change::Subgroup | Change::Deepen => group.subgroup(rng),
        }))
    }
}
