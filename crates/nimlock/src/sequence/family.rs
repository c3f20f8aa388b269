//! Families of games: a code or a subtraction set with some numbers left open.

use crate::budget::Meter;
use crate::error::message;
use crate::wording::{grouped, quoted};
use crate::{Error, number};

const MOST_OPEN_DIGITS: usize = 5;
const MOST_GAMES: usize = 1 << 20;

/// What a string takes beside its letters.
const BYTES_PER_TEXT: u64 = 64;

const TASK: &str = "listing the family";

fn is_wildcard(c: char) -> bool {
    matches!(c, '?' | 'x' | 'X')
}

fn is_open(item: &str) -> bool {
    item.len() == 1 && item.contains(is_wildcard)
}

/// The items of `take:1,x,x`, if that is what `text` is like.
fn takes(text: &str) -> Option<Vec<&str>> {
    let (word, list) = text.trim().split_at_checked("take".len())?;
    let items = list
        .split([':', ',', ' ', '{', '}'])
        .filter(|item| !item.is_empty());
    let items = Vec::from_iter(items);
    let is_item = |item: &&str| is_open(item) || item.starts_with(|c: char| c.is_ascii_digit());
    let is_set = word.eq_ignore_ascii_case("take") && items.iter().all(is_item);
    (is_set && items.iter().any(|item| is_open(item))).then_some(items)
}

/// Whether `text` is a code such as `0.xx7` or a set such as `take:1,x,x`. A `?` is an `x` too.
pub(super) fn is_family(text: &str) -> bool {
    let is_code = |(lead, digits): (&str, &str)| {
        lead.trim_end_matches('!').len() <= 1
            && digits.contains(is_wildcard)
            && !digits.contains("->")
    };
    takes(text).is_some() || text.split_once('.').is_some_and(is_code)
}

/// The rules of each game of a family, in order. Each `x` runs up to `max`.
pub(super) fn members(family: &str, max: Option<u64>, meter: &Meter) -> Result<Vec<String>, Error> {
    match takes(family) {
        Some(items) => sets(family, &items, max, meter),
        None if is_family(family) => codes(family, max.unwrap_or(7), meter),
        None => Err(Error::input(format_args!(
            "{} is one game; leave some numbers open, as in 0.xx7 or take:1,x,x",
            quoted(family)
        ))),
    }
}

fn codes(family: &str, max: u64, meter: &Meter) -> Result<Vec<String>, Error> {
    if max > 15 {
        return Err(Error::input(message!(
            --max,
            " {max} is past the largest digit of a code; choose 7 for octal games, or up to 15"
        )));
    }
    if family.matches(is_wildcard).count() > MOST_OPEN_DIGITS {
        return Err(Error::limit(format_args!(
            "{} has more than {MOST_OPEN_DIGITS} open digits; fix some of them",
            quoted(family)
        )));
    }
    let mut codes = vec![family.to_owned()];
    while codes[0].contains(is_wildcard) {
        meter.afford(
            TASK,
            (max + 2) * codes.len() as u64 * (family.len() as u64 + BYTES_PER_TEXT),
        )?;
        let fill = |code: String| {
            (0..=max).map(move |digit| code.replacen(is_wildcard, &format!("{digit:X}"), 1))
        };
        codes = codes.into_iter().flat_map(fill).collect();
    }
    Ok(codes)
}

/// The whole set rises from left to right, so each is met once.
fn sets(
    family: &str,
    items: &[&str],
    max: Option<u64>,
    meter: &Meter,
) -> Result<Vec<String>, Error> {
    let max = max.ok_or_else(|| {
        Error::input(message!(
            "a survey of subtraction sets needs their largest x; give ",
            --max
        ))
    })?;
    let fixed = |item: &&str| {
        (!is_open(item))
            .then(|| number::whole::<u64>(item))
            .transpose()
    };
    let fixed: Vec<Option<u64>> = items.iter().map(fixed).collect::<Result<_, _>>()?;

    // The most that each take may be, if those after it are to fit. So every choice leads to a set.
    let (mut highest, mut room) = (vec![0; fixed.len()], u64::MAX);
    for (highest, fixed) in highest.iter_mut().zip(&fixed).rev() {
        *highest = room.min(fixed.unwrap_or(max));
        room = highest.saturating_sub(1);
    }
    let mut sets = vec![(String::from("take"), 0u64)];
    for (fixed, highest) in fixed.into_iter().zip(highest) {
        let takes = |last: u64| fixed.unwrap_or(0).max(last.saturating_add(1))..=highest;
        let count = (sets.iter()).fold(0usize, |count, set| {
            count.saturating_add(takes(set.1).size_hint().0)
        });
        if count > MOST_GAMES {
            return Err(Error::limit(message!(
                quoted(family),
                " has more than the limit of ",
                grouped(MOST_GAMES),
                " sets; lower ",
                --max,
                ", or fix some of the numbers"
            )));
        }
        let length = sets.last().map_or(0, |(set, _)| set.len() as u64);
        meter.afford(TASK, 2 * count as u64 * (length + BYTES_PER_TEXT))?;
        meter.tick(TASK)?;
        let longer = |(set, last): (String, u64)| {
            let separator = if last == 0 { ':' } else { ',' };
            takes(last).map(move |take| (format!("{set}{separator}{take}"), take))
        };
        sets = sets.into_iter().flat_map(longer).collect();
    }
    if sets.is_empty() {
        return Err(Error::input(message!(
            "no rising set fits ",
            quoted(family),
            " with ",
            --max,
            " {max}; write its numbers in rising order, or raise ",
            --max
        )));
    }
    Ok(sets.into_iter().map(|(set, _)| set).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rising_set_is_met_once() {
        let budget = crate::Budget::default();
        let members = |family, max| members(family, max, &budget.start(None));
        let sets = |family, max| members(family, Some(max)).map(|sets| sets.join(" "));
        assert_eq!(sets("take:x,x", 3).unwrap(), "take:1,2 take:1,3 take:2,3");
        assert_eq!(
            sets("Take 2, X, 5, ?", 6).unwrap(),
            "take:2,3,5,6 take:2,4,5,6"
        );
        assert_eq!(sets("take:x,9", 2).unwrap(), "take:1,9 take:2,9");
        assert_eq!(members("take:x,x,x", Some(20)).unwrap().len(), 1140);
        for family in ["take:5,x", "take:3,2,x", "take:0,x", "take:x,x,x,x,x"] {
            assert!(sets(family, 4).is_err(), "{family}");
        }
        assert!(!is_family("take-if:x < 3") && !is_family("take:1,2") && !is_family("take 0x10"));
    }
}
