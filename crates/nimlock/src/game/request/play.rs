//! `play`: a game after some moves, for the page.

use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::game::play::Preset;
use crate::game::scene::{self, SceneJob};
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::job::<Play>("play");

options! {
    struct Play {
        /// A well-known game
        preset: Preset = value("NAME").default("classic").conflicts(&["heaps", "rules"]),
        /// The sizes of the heaps at the start
        heaps: Option<String> = value("HEAPS"),
        /// The game
        rules: Option<String> = value("RULES"),
        /// Whoever takes last loses
        misere: bool = switch(),
        /// The moves so far, as they are typed
        moves: Option<Vec<String>> = value("MOVES"),
        /// The computer then makes one more
        reply: Option<scene::Reply> = value("NAME"),
        /// Seed the computer's choices
        seed: u64 = value("N").default("1"),
    }
}

impl Request for Play {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let (heaps, rules, misere) = self.preset.game();
        let job = SceneJob {
            heaps: self.heaps.as_deref().unwrap_or(heaps).to_owned(),
            rules: self.rules.as_deref().unwrap_or(rules).to_owned(),
            misere: self.misere || misere,
            moves: self.moves.clone().unwrap_or_default(),
            reply: self.reply,
            seed: self.seed,
        };
        reply.answer(&job.run(budget)?)
    }
}
