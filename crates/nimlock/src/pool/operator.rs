//! The first line of a file for Svenska Spel, which names the game.

use std::fmt;

/// A game, its matches, and whether its line names the draw and the stake.
const GAMES: [(&str, usize, bool); 4] = [
    ("Stryktipset", 13, false),
    ("Europatipset", 13, false),
    ("Topptipset", 8, true),
    ("Powerplay", 8, true),
];

/// Topptipset may take its matches from one of these other coupons.
const COUPONS: [&str; 2] = ["Stryk", "Europa"];

/// `Europatipset`, or `Topptipset,Stryk,Omg=812,Insats=2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Heading {
    pub(super) game: &'static str,
    pub(super) matches: usize,
    pub(super) names_draw: bool,
    pub(super) coupon: Option<&'static str>,
    pub(super) draw: Option<u32>,
    pub(super) stake: Option<u32>,
}

impl Heading {
    /// The heading that `line` is, if it is nothing else.
    pub(super) fn read(line: &str) -> Option<Self> {
        // Most lines are rows, which start otherwise.
        line.as_bytes()
            .get(2)
            .filter(|c| c.is_ascii_alphabetic() && !b"xXnN".contains(c))?;
        let words = line.split(|c: char| !c.is_alphanumeric());
        let mut words = words.filter(|word| !word.is_empty());
        let name = words.next()?;
        let (game, matches, names_draw) = *GAMES
            .iter()
            .find(|game| game.0.eq_ignore_ascii_case(name))?;
        let (mut coupon, mut draw, mut stake) = (None, None, None);
        while let Some(word) = words.next() {
            match word.to_lowercase().as_str() {
                "omg" => draw = Some(words.next()?.parse().ok()?),
                "insats" => stake = Some(words.next()?.parse().ok()?),
                _ => {
                    coupon = Some(
                        *COUPONS
                            .iter()
                            .find(|name| name.eq_ignore_ascii_case(word))?,
                    )
                }
            }
        }
        Some(Self {
            game,
            matches,
            names_draw,
            coupon,
            draw,
            stake,
        })
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.game)?;
        self.coupon
            .iter()
            .try_for_each(|coupon| write!(f, ",{coupon}"))?;
        self.draw
            .iter()
            .try_for_each(|draw| write!(f, ",Omg={draw}"))?;
        let stake = self
            .stake
            .or(self.draw.filter(|_| self.names_draw).map(|_| 1));
        stake
            .iter()
            .try_for_each(|stake| write!(f, ",Insats={stake}"))
    }
}
