//! Three figures for a match, and what they can be.

/// A number as it is printed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    pub(super) value: f64,
    pub(super) is_percent: bool,
    /// Whether it is digits alone, as the number of a match is.
    pub(super) is_bare: bool,
}

impl Figure {
    /// Reads `37.5`, `37,5%`, or the odds `5/2` and `evens`.
    pub(super) fn read(word: &str) -> Option<Self> {
        let number = |text: &str| {
            let is_plain = text
                .trim_start_matches(['-', '.'])
                .starts_with(|c: char| c.is_ascii_digit());
            (text.replacen(',', ".", 1).parse::<f64>().ok())
                .filter(|value| is_plain && value.is_finite())
        };
        let value = match word.split_once('/') {
            Some((won, staked)) => {
                1.0 + number(won)? / number(staked).filter(|&staked| staked > 0.0)?
            }
            None if ["evens", "evs"].contains(&&*word.to_lowercase()) => 2.0,
            None => number(word.strip_suffix('%').unwrap_or(word))?,
        };
        Some(Self {
            value,
            is_percent: word.ends_with('%'),
            is_bare: word.bytes().all(|b| b.is_ascii_digit()),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Shares,
    Odds,
}

/// The sum of the inverses of odds: a little under 1 at the best prices of several bookmakers, and
/// well over it where the margin is large.
const BOOK: std::ops::RangeInclusive<f64> = 0.93..=1.4;

/// What three figures can be: shares that add up to 100 or to 1 to within rounding, odds, or both.
pub(super) fn kinds(three: &[Figure; 3]) -> Vec<Kind> {
    let values = three.map(|figure| figure.value);
    let is_percent = three.iter().any(|figure| figure.is_percent);
    let adds_up_to = |whole: f64| (values.iter().sum::<f64>() / whole - 1.0).abs() < 0.025;
    let are_shares = values.iter().all(|&value| value >= 0.0)
        && (adds_up_to(100.0) || !is_percent && adds_up_to(1.0));
    let are_odds = !is_percent
        && values.iter().all(|&value| value > 1.0)
        && BOOK.contains(&values.iter().map(|value| value.recip()).sum());
    let kinds = [
        are_shares.then_some(Kind::Shares),
        are_odds.then_some(Kind::Odds),
    ];
    kinds.into_iter().flatten().collect()
}

/// The sign whose figure stands under this heading or key.
pub(super) fn column_of(name: &str) -> Option<usize> {
    const NAMES: [&[&str]; 3] = [
        &["1", "h", "one", "home", "hemma", "local"],
        &[
            "x", "n", "d", "draw", "tie", "oavgjort", "kryss", "empate", "nul",
        ],
        &["2", "a", "two", "away", "borta", "visitante"],
    ];
    let name = name.to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric());
    let is_filler = |word: &&str| ["", "odds", "odd", "p", "prob", "win", "pct"].contains(word);
    match Vec::from_iter(words.filter(|word| !is_filler(word)))[..] {
        [word] => {
            let word = ["odds", "prob", "p"]
                .iter()
                .find_map(|start| word.strip_prefix(start))
                .unwrap_or(word);
            NAMES.iter().position(|names| names.contains(&word))
        }
        _ => None,
    }
}
