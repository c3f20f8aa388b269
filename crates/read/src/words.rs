//! Names and numbers, as different programs spell the same one.

use std::borrow::Cow;

/// `Lower_Bound` and `lower bound` as `lowerbound`.
pub fn plain_key(key: &str) -> String {
    let letters = key.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// Whether `text` is one or more of `0` to `9`.
#[inline]
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a column of this name numbers the rows.
pub fn is_index_name(name: &str) -> bool {
    let names = ",try,no,nr,nº,num,number,index,idx,id,row,rowid,unnamed0,attempt";
    let name = plain_key(name);
    names.split(',').any(|known| known == name)
}

/// The first of `cells`, if they are 0, 1, 2, … or 1, 2, 3, …
pub fn counts_up<'a>(cells: impl IntoIterator<Item = &'a str>) -> Option<u64> {
    let mut numbers = cells
        .into_iter()
        .map(|cell| whole(cell)?.parse::<u64>().ok());
    let first = numbers.next()?.filter(|&first| first <= 1)?;
    let mut pairs = numbers.zip(first + 1..);
    pairs
        .all(|(found, due)| found == Some(due))
        .then_some(first)
}

/// The integer that `text` is, written as `2`, `+2`, `2.`, `2,00`, `2L` or `2.000e+00`.
///
/// `1,000` may be a thousand, and `1.02E+12` has lost digits. Neither is read.
pub fn whole(text: &str) -> Option<Cow<'_, str>> {
    if let Some(size) = text.strip_prefix(['-', '−']) {
        let size = unsigned(size)?;
        return Some(if size == "0" {
            size
        } else {
            format!("-{size}").into()
        });
    }
    unsigned(text.strip_prefix('+').unwrap_or(text))
}

fn unsigned(text: &str) -> Option<Cow<'_, str>> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let is_zeros = |text: &str| text.bytes().all(|byte| byte == b'0');
    if digits.is_empty() {
        return None;
    }
    if matches!(rest, "" | "L" | "e+00" | "E+00") {
        return Some(digits.into());
    }
    let rest = rest.strip_prefix(['.', ','])?;
    let Some((fraction, exponent)) = rest.split_once(['e', 'E']) else {
        return (is_zeros(rest) && (rest.len() != 3 || digits == "0")).then_some(digits.into());
    };
    let (kept, dropped) = fraction.split_at_checked(exponent.parse().ok()?)?;
    (is_digits(fraction) && is_zeros(dropped)).then(|| match kept {
        "" => digits.into(),
        _ => [digits, kept].concat().into(),
    })
}
