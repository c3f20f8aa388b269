//! Three figures for a match, and what they can be.

/// A number as it is printed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    pub(super) value: f64,
    is_percent: bool,
    /// Whether it is digits alone, as the number of a match is.
    pub(super) is_bare: bool,
}

impl Figure {
    /// Reads `37.5` and `37,5%`, or the odds `5/2`, `evens`, `+150` and `-200`.
    pub(super) fn read(word: &str) -> Option<Self> {
        let number = |text: &str| {
            let is_plain = text
                .trim_start_matches('.')
                .starts_with(|c: char| c.is_ascii_digit());
            let value = is_plain.then(|| text.replacen(',', ".", 1).parse::<f64>().ok())?;
            value.filter(|value| value.is_finite())
        };
        let american = |mark| number(word.strip_prefix(mark)?).filter(|&size| size >= 100.0);
        let value = match (word.split_once('/'), american('+'), american('-')) {
            (Some((won, staked)), ..) => {
                1.0 + number(won)? / number(staked).filter(|&staked| staked > 0.0)?
            }
            (_, Some(won), _) => 1.0 + won / 100.0,
            (.., Some(staked)) => 1.0 + 100.0 / staked,
            _ if ["evens", "evs"]
                .iter()
                .any(|own| own.eq_ignore_ascii_case(word)) =>
            {
                2.0
            }
            _ if word.starts_with('-') => -number(&word[1..])?,
            _ => number(word.strip_suffix('%').unwrap_or(word).trim_end())?,
        };
        Some(Self {
            value,
            is_percent: word.ends_with('%'),
            is_bare: nimlock_read::is_digits(word),
        })
    }
}

/// Those of 1, X and 2.
pub(super) type Three = [Figure; 3];

/// The sum of the inverses of odds: a little under 1 at the best prices of several bookmakers, and
/// well over it where the margin is large.
const BOOK: std::ops::RangeInclusive<f64> = 0.93..=1.4;

/// Whether they add up to 100 or to 1, to within rounding.
pub(super) fn are_shares(three: &Three) -> bool {
    let sum: f64 = three.iter().map(|figure| figure.value).sum();
    let adds_up_to = |whole: f64| (sum / whole - 1.0).abs() < 0.025;
    three.iter().all(|figure| figure.value >= 0.0)
        && (adds_up_to(100.0) || adds_up_to(1.0) && !three.iter().any(|figure| figure.is_percent))
}

pub(super) fn are_odds(three: &Three) -> bool {
    three
        .iter()
        .all(|figure| figure.value > 1.0 && figure.value.is_finite() && !figure.is_percent)
        && BOOK.contains(&three.iter().map(|figure| figure.value.recip()).sum())
}

pub(super) fn are_chances(three: &Three) -> bool {
    are_shares(three) || are_odds(three)
}
