//! A picture of any tries: the cube where there is one, and otherwise a strip of coloured symbols.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use super::board::Placed;
use super::{Cube, Lock, Symbols};
use crate::Budget;
use crate::ask::kind::Kind;
use crate::ask::option::options;
use crate::ask::reply::{Reply, Request};
use crate::json::SCHEMA;
use crate::{Error, svg};

pub(crate) const KIND: Kind = Kind::job::<Drawn>("picture");

options! {
    struct Drawn {
        placed: Placed = group(),
        /// The picture's title
        title: String = value("TITLE").default(""),
    }
}

impl Request for Drawn {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let (lock, tries) = (&self.placed.puzzle.lock, self.placed.tries(budget)?);
        reply.answer(&Picture::new(lock, &tries, &self.title)?)
    }
}

/// A strip shows this many tries in each band, and this many bands.
const ACROSS: usize = 64;
const BANDS: usize = 4;
const MOST_RINGS: usize = 32;
const CELL: usize = 14;

#[derive(Serialize)]
pub(crate) struct Picture {
    schema: u32,
    svg: String,
}

impl Picture {
    pub(crate) fn new(lock: &Lock, tries: &[Vec<u32>], title: &str) -> Result<Self, Error> {
        lock.fitting(tries)?;
        let svg = match Cube::of_tries(lock, tries, &Symbols::default(), title.to_owned()) {
            Ok(cube)
                if (1..=lock.rings().iter().product::<u32>() as usize).contains(&tries.len()) =>
            {
                cube.to_string()
            }
            _ => Strip { lock, tries, title }.to_string(),
        };
        Ok(Self {
            schema: SCHEMA,
            svg,
        })
    }
}

impl Display for Picture {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("A picture of the tries.")
    }
}

struct Strip<'a> {
    lock: &'a Lock,
    tries: &'a [Vec<u32>],
    title: &'a str,
}

impl Display for Strip<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (shown, rings) = (self.tries.len().min(ACROSS * BANDS), self.lock.rings());
        let rings = &rings[..rings.len().min(MOST_RINGS)];
        let band = (rings.len() + 1) * CELL;
        svg::open(
            f,
            [48 + ACROSS * CELL, 86 + shown.div_ceil(ACROSS) * band].map(|length| length as f64),
            self.title,
        )?;
        let mut caption = "A column is a try, and a colour a symbol.".to_owned();
        if shown < self.tries.len() || rings.len() < self.lock.rings().len() {
            caption += &format!(" Shown: {} rings of the first {shown} tries.", rings.len());
        }
        svg::text(f, [24.0, 58.0], "start", 13, &caption)?;
        for (at, attempt) in self.tries[..shown].iter().enumerate() {
            for (ring, (&symbol, &size)) in attempt.iter().zip(rings).enumerate() {
                let (x, y) = (
                    24 + at % ACROSS * CELL,
                    76 + at / ACROSS * band + ring * CELL,
                );
                // Lightness rises with the hue, so that the order shows without colour too.
                let share = f64::from(symbol) / f64::from(size.max(2) - 1);
                let (hue, light) = (255.0 - 205.0 * share, 28.0 + 34.0 * share);
                writeln!(
                    f,
                    r#"<rect x="{x}" y="{y}" width="13" height="13" rx="2" fill="hsl({hue:.0},65%,{light:.0}%)"/>"#
                )?;
            }
        }
        svg::close(f)
    }
}
