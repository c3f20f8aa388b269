//! The codes that people like. This is a matter of taste, and no chance is claimed for it.

/// The years in which a lock's owner may have been born, or set it.
const YEARS: std::ops::RangeInclusive<u32> = 1930..=2039;

/// Why a code is liked. The first are tried first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Liking {
    /// 7777.
    Same,
    /// 1234, 4321, 7890.
    Run,
    /// 1212, 1122, 123123.
    Repeat,
    /// 1987.
    Year,
    /// 2412 or 1224, with a year if there is room.
    Date,
    /// 1221, 5000, 2468.
    Pattern,
    /// Any other.
    Plain,
}

/// `code` is symbols counted from 0 on wheels of `size`. `digits` are its labels, if all are digits.
pub(super) fn liking(code: &[u32], size: u32, digits: Option<&[u32]>) -> Liking {
    let length = code.len();
    let step = |pair: &[u32]| (u64::from(pair[1]) + u64::from(size - pair[0])) % u64::from(size);
    let steps_by = |by: u64| code.windows(2).all(|pair| step(pair) == by);
    let repeats_in = |part: usize| {
        let is_doubled = || {
            code.chunks(part)
                .all(|same| same.iter().all(|&s| s == same[0]))
        };
        length.is_multiple_of(part) && (code[part..] == code[..length - part] || is_doubled())
    };
    let is_round = |digits: &[u32]| digits[1..].iter().all(|&digit| digit == 0);
    if steps_by(0) {
        Liking::Same
    } else if steps_by(1) || steps_by(u64::from(size) - 1) {
        Liking::Run
    } else if (2..=length / 2).any(repeats_in) {
        Liking::Repeat
    } else if length == 4 && digits.is_some_and(is_year) {
        Liking::Year
    } else if digits.is_some_and(is_date) {
        Liking::Date
    } else if code.iter().eq(code.iter().rev())
        || digits.is_some_and(is_round)
        || (length > 2 && steps_by(2))
    {
        Liking::Pattern
    } else {
        Liking::Plain
    }
}

fn number(digits: &[u32]) -> u32 {
    digits.iter().fold(0, |high, digit| 10 * high + digit)
}

fn is_year(digits: &[u32]) -> bool {
    digits.len() == 2 || YEARS.contains(&number(digits))
}

/// A month and its day, in either order, and then perhaps a year. After a year the month is first.
fn is_date(digits: &[u32]) -> bool {
    const DAYS: [u32; 13] = [0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let is_day = |month: &[u32], day: &[u32]| {
        (DAYS.get(number(month) as usize)).is_some_and(|&days| (1..=days).contains(&number(day)))
    };
    match digits.len() {
        3 => is_day(&digits[..1], &digits[1..]) || is_day(&digits[2..], &digits[..2]),
        4 => is_day(&digits[..2], &digits[2..]) || is_day(&digits[2..], &digits[..2]),
        length @ (6 | 8) => {
            let (year, day) = digits.split_at(length - 4);
            (is_date(&digits[..4]) && is_year(&digits[4..]))
                || (is_year(year) && is_day(&day[..2], &day[2..]))
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::Liking::*;
    use super::*;

    #[test]
    fn tells_repeats_runs_years_and_dates() {
        for (codes, expected) in [
            ("7777 000 5", Same),
            ("1234 4321 7890 987", Run),
            ("1212 1122 123123 111222", Repeat),
            ("1987 2024", Year),
            ("2412 0229 314 241287 19871224 24121987", Date),
            ("5000 2468 7337", Pattern),
            ("3102 0431 4721 1900 24121687", Plain),
        ] {
            for code in codes.split(' ') {
                let digits = Vec::from_iter(code.chars().filter_map(|c| c.to_digit(10)));
                assert_eq!(liking(&digits, 10, Some(&digits)), expected, "{code}");
            }
        }
        assert_eq!(liking(&[1, 9, 8, 7], 26, None), Plain);
    }
}
